// The time to load a libhegel and run a first case. Usage: startup path/to/libhegel.so
#define _POSIX_C_SOURCE 200809L
#include <dlfcn.h>
#include <stdio.h>
#include <time.h>

#include "hegel.h"

#define CALL(name, ...) ((__typeof__(&name))dlsym(library, #name))(NULL, __VA_ARGS__)

static double microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e6 + now.tv_nsec / 1e3;
}

int main(int argc, char **argv) {
    double start = microseconds();
    void *library = argc == 2 ? dlopen(argv[1], RTLD_NOW) : NULL;
    hegel_settings_t *settings;
    hegel_run_t *run;
    hegel_test_case_t *tc;
    int64_t value;
    if (!library || CALL(hegel_settings_new, &settings) || CALL(hegel_settings_set_database_key, settings, "startup") ||
        CALL(hegel_run_start, settings, NULL, NULL, &run) || CALL(hegel_next_test_case, run, &tc) ||
        CALL(hegel_generate_integer, tc, 0, 100, &value) || CALL(hegel_mark_complete, tc, HEGEL_STATUS_VALID, NULL))
        return 1;
    printf("%.0f us\n", microseconds() - start);
    return 0;
}
