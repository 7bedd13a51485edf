// The same property in one call, with hegel_ext_check. It exits 0 once it has shown the bug.
#include <inttypes.h>

#include "mailbox.h"

static hegel_status_t property(void *ctx, hegel_test_case_t *tc, bool is_final, const char **origin) {
    *origin = "round trip";
    return round_trip(ctx, tc, is_final);
}

int main(void) {
    hegel_context_t *ctx = hegel_context_new();
    hegel_settings_t *settings;
    hegel_run_result_t *result;
    hegel_run_status_t status;
    uint64_t seed, attempts;

    must(ctx, hegel_settings_new(ctx, &settings));
    must(ctx, hegel_settings_set_test_cases(ctx, settings, 1000));
    must(ctx, hegel_ext_settings_set_time_limit(ctx, settings, 10000));
    must(ctx, hegel_ext_check(ctx, settings, property, NULL, ctx, &result));

    must(ctx, hegel_run_result_status(ctx, result, &status));
    must(ctx, hegel_ext_run_result_seed(ctx, result, &seed));
    must(ctx, hegel_ext_run_result_count(ctx, result, HEGEL_EXT_COUNT_SHRINK_ATTEMPTS, &attempts));
    printf("seed %" PRIu64 ", %" PRIu64 " attempts to shrink\n", seed, attempts);

    hegel_run_result_free(ctx, result);
    hegel_settings_free(ctx, settings);
    hegel_context_free(ctx);
    return status == HEGEL_RUN_STATUS_FAILED ? 0 : 1;
}
