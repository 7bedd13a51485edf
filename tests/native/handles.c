// Uses each kind of handle, frees them in odd orders, and leaves a run midway. CI runs it under valgrind.
#include <string.h>

#include "hegel.h"
#include "require.h"

#define OK(call) REQUIRE((call) == HEGEL_OK)

static hegel_context_t *ctx;

static hegel_run_t *start(void) {
    hegel_settings_t *settings;
    hegel_run_t *run;
    OK(hegel_settings_new(ctx, &settings));
    OK(hegel_settings_set_seed(ctx, settings, 1, true));
    OK(hegel_run_start(ctx, settings, NULL, NULL, &run));
    OK(hegel_settings_free(ctx, settings));
    return run;
}

// Draws a list of words through a clone, and gives its length.
static int count_words(hegel_test_case_t *tc) {
    hegel_test_case_t *clone;
    hegel_string_generator_t *words;
    int64_t list;
    int count = 0;
    bool more;
    OK(hegel_test_case_clone(ctx, tc, &clone));
    OK(hegel_string_generator_regex(ctx, "[a-z]+", true, NULL, &words));
    OK(hegel_new_collection(ctx, clone, 0, 9, &list));
    for (; hegel_collection_more(ctx, clone, list, &more) == HEGEL_OK && more; count++) {
        hegel_generate_string_result_t word;
        OK(hegel_generate_string(ctx, clone, words, &word));
        OK(hegel_generate_string_result_free(ctx, &word));
        OK(hegel_generate_string_result_free(ctx, &word));
    }
    OK(hegel_string_generator_free(ctx, words));
    OK(hegel_test_case_free(ctx, clone));
    return count;
}

static void a_failure_outlives_its_result_and_cases_outlive_their_run(void) {
    hegel_run_t *run = start();
    hegel_test_case_t *cases[1000], *replay;
    size_t count = 0;
    for (; OK(hegel_next_test_case(ctx, run, &cases[count])), cases[count]; REQUIRE(++count < 1000)) {
        hegel_status_t status = count_words(cases[count]) >= 3 ? HEGEL_STATUS_INTERESTING : HEGEL_STATUS_VALID;
        OK(hegel_mark_complete(ctx, cases[count], status, "three words"));
    }

    hegel_run_result_t *result;
    hegel_failure_t *failure;
    hegel_settings_t *settings;
    const char *origin, *blob;
    OK(hegel_run_result(ctx, run, &result));
    OK(hegel_run_free(ctx, run));
    OK(hegel_run_result_failure(ctx, result, 0, &failure));
    OK(hegel_run_result_free(ctx, result));
    OK(hegel_failure_origin(ctx, failure, &origin));
    REQUIRE(strcmp(origin, "three words") == 0);
    OK(hegel_failure_reproduction_blob(ctx, failure, &blob));
    OK(hegel_settings_new(ctx, &settings));
    OK(hegel_test_case_from_blob(ctx, settings, blob, NULL, NULL, &replay));
    OK(hegel_failure_free(ctx, failure));
    OK(hegel_settings_free(ctx, settings));
    REQUIRE(count_words(replay) == 3);
    OK(hegel_test_case_free(ctx, replay));
    while (count > 0) OK(hegel_test_case_free(ctx, cases[--count]));
}

static void a_run_is_left_with_an_open_case(void) {
    hegel_run_t *run = start();
    hegel_test_case_t *tc, *next, *clone, *grandchild;
    int64_t value;
    OK(hegel_next_test_case(ctx, run, &tc));
    REQUIRE(hegel_next_test_case(ctx, run, &next) == HEGEL_E_NOT_COMPLETE);
    REQUIRE(hegel_generate_integer(ctx, tc, 10, 3, &value) == HEGEL_E_INVALID_ARG);
    REQUIRE(strstr(hegel_context_last_error(ctx), "min_value (10) is greater than max_value (3)"));
    OK(hegel_test_case_clone(ctx, tc, &clone));
    OK(hegel_test_case_clone(ctx, clone, &grandchild));
    OK(hegel_test_case_free(ctx, tc));
    OK(hegel_generate_integer(ctx, grandchild, 3, 10, &value));
    OK(hegel_run_free(ctx, run));
    REQUIRE(hegel_generate_integer(ctx, grandchild, 3, 10, &value) == HEGEL_E_ALREADY_COMPLETE);
    OK(hegel_test_case_free(ctx, clone));
    OK(hegel_test_case_free(NULL, grandchild));
}

int main(void) {
    ctx = hegel_context_new();
    a_failure_outlives_its_result_and_cases_outlive_their_run();
    a_run_is_left_with_an_open_case();
    OK(hegel_run_free(ctx, start()));
    OK(hegel_run_free(ctx, NULL));
    return hegel_context_free(ctx);
}
