// The code under test: writing and reading a mail header, with a planted bug. Both examples check it.
#ifndef MAILBOX_H
#define MAILBOX_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hegel.h"

enum { LONGEST_NAME = 40, LONGEST_HEADER = 2 * LONGEST_NAME + 64 };

// Quotes the display name. The bug: CR LF ends a header, even inside quotes.
static void write_header(const char *name, char *header) {
    header += sprintf(header, "From: \"");
    for (; *name; name++) {
        if (*name == '"' || *name == '\\') *header++ = '\\';
        *header++ = *name;
    }
    sprintf(header, "\" <someone@example.com>\r\n");
}

static bool read_header(const char *header, char *name) {
    const char *end = strstr(header, "\r\n"), *at = strchr(header, '"') + 1;
    for (; at < end && *at != '"'; at++) {
        if (*at == '\\') at++;
        *name++ = *at;
    }
    *name = '\0';
    return at < end;
}

static bool survives_round_trip(const char *name) {
    char header[LONGEST_HEADER], read[LONGEST_HEADER];
    write_header(name, header);
    return read_header(header, read) && strcmp(name, read) == 0;
}

static void print_name(const char *name) {
    printf("name = \"");
    for (; *name; name++) {
        if (*name == '\r' || *name == '\n') printf(*name == '\r' ? "\\r" : "\\n");
        else printf(*name < ' ' || *name == '"' || *name == '\\' || *name > '~' ? "\\x%02x" : "%c", *name);
    }
    printf("\"\n");
}

// Any other result is a misuse of the engine, and the context says which.
static void must(hegel_context_t *ctx, hegel_result_t result) {
    if (result == HEGEL_OK) return;
    fprintf(stderr, "%s\n", hegel_context_last_error(ctx));
    exit(2);
}

// The property: any ASCII name comes back as it was written.
static hegel_status_t round_trip(hegel_context_t *ctx, hegel_test_case_t *tc, bool print) {
    hegel_string_generator_t *names;
    hegel_generate_string_result_t drawn;
    char name[LONGEST_NAME + 1] = {0};

    must(ctx, hegel_string_generator_text(ctx, 0, LONGEST_NAME, "ascii", 1, 127, NULL, 0, NULL, 0, NULL, 0, NULL, 0, &names));
    hegel_result_t result = hegel_generate_string(ctx, tc, names, &drawn);
    hegel_string_generator_free(NULL, names);
    if (result == HEGEL_E_STOP_TEST) return HEGEL_STATUS_OVERRUN;
    if (result == HEGEL_E_ASSUME) return HEGEL_STATUS_INVALID;
    must(ctx, result);
    memcpy(name, drawn.data, drawn.len);
    hegel_generate_string_result_free(ctx, &drawn);

    if (print) print_name(name);
    return survives_round_trip(name) ? HEGEL_STATUS_VALID : HEGEL_STATUS_INTERESTING;
}

#endif
