// A small frontend that steps a run. `step` looks for the bug, and `step BLOB` replays one case.
// It exits 0 once it has shown the bug.
#include "mailbox.h"

static bool replay(hegel_context_t *ctx, const hegel_settings_t *settings, const char *blob) {
    hegel_test_case_t *tc;
    must(ctx, hegel_test_case_from_blob(ctx, settings, blob, NULL, NULL, &tc));
    bool fails = round_trip(ctx, tc, true) == HEGEL_STATUS_INTERESTING;
    hegel_test_case_free(ctx, tc);
    puts(fails ? "the header does not survive the round trip" : "this case does not fail");
    return fails;
}

static bool search(hegel_context_t *ctx, const hegel_settings_t *settings) {
    hegel_run_t *run;
    hegel_test_case_t *tc;
    must(ctx, hegel_run_start(ctx, settings, NULL, NULL, &run));
    while (must(ctx, hegel_next_test_case(ctx, run, &tc)), tc) {
        must(ctx, hegel_mark_complete(ctx, tc, round_trip(ctx, tc, false), "round trip"));
        hegel_test_case_free(ctx, tc);
    }

    hegel_run_result_t *result;
    const char *error, *blob;
    size_t failures;
    bool shown = false;
    must(ctx, hegel_run_result(ctx, run, &result));
    must(ctx, hegel_run_result_error(ctx, result, &error));
    must(ctx, hegel_run_result_failure_count(ctx, result, &failures));
    if (failures == 0) puts(error ? error : "the property held");
    for (size_t index = 0; index < failures; index++) {
        hegel_failure_t *failure;
        must(ctx, hegel_run_result_failure(ctx, result, index, &failure));
        must(ctx, hegel_failure_reproduction_blob(ctx, failure, &blob));
        shown = replay(ctx, settings, blob);
        printf("blob = %s\n", blob);
        hegel_failure_free(ctx, failure);
    }
    hegel_run_result_free(ctx, result);
    hegel_run_free(ctx, run);
    return shown;
}

int main(int argc, char **argv) {
    hegel_context_t *ctx = hegel_context_new();
    hegel_settings_t *settings;
    must(ctx, hegel_settings_new(ctx, &settings));
    must(ctx, hegel_settings_set_test_cases(ctx, settings, 1000));
    bool shown = argc > 1 ? replay(ctx, settings, argv[1]) : search(ctx, settings);
    hegel_settings_free(ctx, settings);
    hegel_context_free(ctx);
    return shown ? 0 : 1;
}
