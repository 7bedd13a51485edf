// What a host process may do to the library and its store. Usage: host LIBRARY SCENARIO
#define _DEFAULT_SOURCE
#include <dlfcn.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "hegel.h"
#include "require.h"

static void *library;

#define CALL(name, ...) REQUIRE((__extension__(__typeof__(name) *) dlsym(library, #name))(NULL, __VA_ARGS__) == HEGEL_OK)

static hegel_status_t below_500(void *calls, hegel_test_case_t *tc, bool is_final, const char **origin) {
    int64_t value = 0;
    CALL(hegel_generate_integer, tc, 0, 1000, &value);
    REQUIRE(!is_final || value == 500);
    *(int *)calls += !is_final;
    *origin = "too large";
    return value < 500 ? HEGEL_STATUS_VALID : HEGEL_STATUS_INTERESTING;
}

// Runs a failing property, and says whether its failure came from the store.
static bool is_stored(const char *key) {
    hegel_settings_t *settings = NULL;
    hegel_run_result_t *result = NULL;
    hegel_run_status_t status = HEGEL_RUN_STATUS_ERROR;
    int calls = 0;
    CALL(hegel_settings_new, &settings);
    CALL(hegel_settings_set_database, settings, "store");
    CALL(hegel_settings_set_database_key, settings, key);
    CALL(hegel_ext_check, settings, below_500, NULL, &calls, &result);
    CALL(hegel_run_result_status, result, &status);
    CALL(hegel_run_result_free, result);
    CALL(hegel_settings_free, settings);
    REQUIRE(status == HEGEL_RUN_STATUS_FAILED);
    return calls == 1;
}

static void after_a_fork(void) {
    int status;
    if (fork() == 0) _exit(is_stored("first") && !is_stored("second") ? 0 : 1);
    REQUIRE(wait(&status) > 0 && status == 0 && is_stored("second"));
}

// No file may grow, which a writer cannot tell from a full disk.
static void on_a_full_disk(void) {
    struct rlimit limit = {0, RLIM_INFINITY};
    signal(SIGXFSZ, SIG_IGN);
    REQUIRE(setrlimit(RLIMIT_FSIZE, &limit) == 0 && !is_stored("second"));
    limit.rlim_cur = RLIM_INFINITY;
    REQUIRE(setrlimit(RLIMIT_FSIZE, &limit) == 0 && is_stored("first"));
}

static void in_a_read_only_folder(void) {
    bool is_root = geteuid() == 0;
    REQUIRE(system("chmod a+rx . && chmod -R a+rX,a-w store") == 0 && (!is_root || seteuid(65534) == 0));
    REQUIRE(is_stored("first"));
    REQUIRE((!is_root || seteuid(0) == 0) && system("chmod -R u+w store") == 0);
}

int main(int argc, char **argv) {
    alarm(60);
    REQUIRE(argc == 3 && (library = dlopen(argv[1], RTLD_NOW)) && !is_stored("first"));
    if (strcmp(argv[2], "fork") == 0) after_a_fork();
    if (strcmp(argv[2], "full") == 0) on_a_full_disk();
    if (strcmp(argv[2], "read-only") == 0) in_a_read_only_folder();
    if (strcmp(argv[2], "dlclose") == 0) {
        // Long enough for sled's idle threads to wake up.
        REQUIRE(dlclose(library) == 0 && sleep(2) == 0);
        REQUIRE((library = dlopen(argv[1], RTLD_NOW)) && is_stored("first"));
    }
    return 0;
}
