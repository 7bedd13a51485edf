// libhegel: an engine for property-based testing. Made by cbindgen from src/ffi; do not edit.
//
// A function's first argument is a context, which may be NULL, and its results go through the trailing pointers.
// A NULL handle gives HEGEL_E_INVALID_HANDLE, and any other bad argument HEGEL_E_INVALID_ARG. Any draw may give
// HEGEL_E_STOP_TEST. Each handle is freed once by its own *_free, which accepts NULL, in any order and on any thread.

#ifndef HEGEL_H
#define HEGEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// What `hegel_state_machine_next_rule` gives when the machine is done.
#define HEGEL_STATE_MACHINE_DONE -1

// What every function returns. After any code but `HEGEL_OK` the context holds a message.
typedef enum {
  HEGEL_OK = 0,
  // Complete the case as `HEGEL_STATUS_OVERRUN`.
  HEGEL_E_STOP_TEST = -1,
  // Complete the case as `HEGEL_STATUS_INVALID`.
  HEGEL_E_ASSUME = -2,
  HEGEL_E_BACKEND = -3,
  // A handle was NULL.
  HEGEL_E_INVALID_HANDLE = -4,
  // Another argument was wrong. The case is still usable.
  HEGEL_E_INVALID_ARG = -5,
  HEGEL_E_ALREADY_COMPLETE = -6,
  HEGEL_E_NOT_COMPLETE = -7,
  // A bug in the engine.
  HEGEL_E_INTERNAL = -8,
  // Two threads used one test case handle at once.
  HEGEL_E_CONCURRENT_USE = -9,
} hegel_result_t;

// How a run ended.
typedef enum {
  HEGEL_RUN_STATUS_PASSED = 0,
  HEGEL_RUN_STATUS_FAILED = 1,
  HEGEL_RUN_STATUS_ERROR = 2,
} hegel_run_status_t;

// How a test case ended.
typedef enum {
  HEGEL_STATUS_VALID = 0,
  HEGEL_STATUS_INVALID = 1,
  HEGEL_STATUS_OVERRUN = 2,
  HEGEL_STATUS_INTERESTING = 3,
} hegel_status_t;

typedef enum {
  HEGEL_MODE_TEST_RUN = 0,
  HEGEL_MODE_SINGLE_TEST_CASE = 1,
} hegel_mode_t;

typedef enum {
  HEGEL_BACKEND_AUTO = 0,
  HEGEL_BACKEND_DEFAULT = 1,
  HEGEL_BACKEND_URANDOM = 2,
} hegel_backend_t;

typedef enum {
  HEGEL_VERBOSITY_QUIET = 0,
  HEGEL_VERBOSITY_NORMAL = 1,
  HEGEL_VERBOSITY_VERBOSE = 2,
  HEGEL_VERBOSITY_DEBUG = 3,
} hegel_verbosity_t;

// A bit set.
typedef enum {
  HEGEL_PHASE_EXPLICIT = 1,
  HEGEL_PHASE_REUSE = 2,
  HEGEL_PHASE_GENERATE = 4,
  HEGEL_PHASE_TARGET = 8,
  HEGEL_PHASE_SHRINK = 16,
  HEGEL_PHASE_ALL = 31,
} hegel_phase_t;

// A bit set.
typedef enum {
  HEGEL_HC_FILTER_TOO_MUCH = 1,
  HEGEL_HC_TOO_SLOW = 2,
  HEGEL_HC_TEST_CASES_TOO_LARGE = 4,
  HEGEL_HC_LARGE_INITIAL_TEST_CASE = 8,
} hegel_health_check_t;

// The labels of common spans. Any other number is a label too.
typedef enum {
  HEGEL_LABEL_LIST = 1,
  HEGEL_LABEL_LIST_ELEMENT = 2,
  HEGEL_LABEL_SET = 3,
  HEGEL_LABEL_SET_ELEMENT = 4,
  HEGEL_LABEL_MAP = 5,
  HEGEL_LABEL_MAP_ENTRY = 6,
  HEGEL_LABEL_TUPLE = 7,
  HEGEL_LABEL_ONE_OF = 8,
  HEGEL_LABEL_OPTIONAL = 9,
  HEGEL_LABEL_FIXED_DICT = 10,
  HEGEL_LABEL_FLAT_MAP = 11,
  HEGEL_LABEL_FILTER = 12,
  HEGEL_LABEL_MAPPED = 13,
  HEGEL_LABEL_SAMPLED_FROM = 14,
  HEGEL_LABEL_ENUM_VARIANT = 15,
  HEGEL_LABEL_FEATURE_FLAG = 16,
  HEGEL_LABEL_REGEX = 17,
  HEGEL_LABEL_EMAIL = 18,
  HEGEL_LABEL_URL = 19,
  HEGEL_LABEL_DOMAIN = 20,
  HEGEL_LABEL_DATE = 21,
  HEGEL_LABEL_TIME = 22,
  HEGEL_LABEL_DATETIME = 23,
  HEGEL_LABEL_UUID = 24,
  HEGEL_LABEL_IP_ADDRESS = 25,
  HEGEL_LABEL_INTEGER = 26,
  HEGEL_LABEL_FLOAT = 27,
  HEGEL_LABEL_BOOLEAN = 28,
  HEGEL_LABEL_BYTES = 29,
  HEGEL_LABEL_STRING = 30,
  HEGEL_LABEL_STATEFUL_RULE = 31,
} hegel_label_t;

// What `hegel_ext_run_result_count` counts.
typedef enum {
  HEGEL_EXT_COUNT_VALID = 0,
  HEGEL_EXT_COUNT_INVALID = 1,
  HEGEL_EXT_COUNT_OVERRUN = 2,
  HEGEL_EXT_COUNT_SHRINK_ATTEMPTS = 3,
  HEGEL_EXT_COUNT_SHRINKS = 4,
} hegel_ext_count_t;

// Holds the message of the last call. One thread uses it at a time, and any function accepts NULL for it.
typedef struct hegel_context_t hegel_context_t;

// The simplest case that was found for one origin.
typedef struct hegel_failure_t hegel_failure_t;

// The result of a run.
typedef struct hegel_run_result_t hegel_run_result_t;

// One property's whole life, as a stream of test cases.
//
// Run the body on each case and [`complete`](TestCase::complete) it. When the stream ends, read the
// [`result`](Self::result). No thread runs the engine: it advances only while it is polled, on any executor, and
// it may be dropped at any point.
//
// ```
// use futures::StreamExt;
// use hegel::{Run, Settings, Status, Verdict};
//
// # futures::executor::block_on(async {
// let mut run = Run::new(Settings::new());
// while let Some(case) = run.next().await {
//     let n = case.integer(0, 1000)?;
//     case.complete(if n < 500 { Status::Valid } else { Status::Interesting("too big".into()) })?;
// }
// let result = run.result()?;
// assert_eq!(result.verdict, Verdict::Failed);
// assert_eq!(result.failures[0].replay().integer(0, 1000)?, 500);
// # hegel::Result::<()>::Ok(()) }).unwrap();
// ```
typedef struct hegel_run_t hegel_run_t;

// The settings of a run.
//
// ```
// let settings = hegel::Settings::new().test_cases(1000).seed(Some(7));
// ```
typedef struct hegel_settings_t hegel_settings_t;

// A checked description of strings to draw. It is cheap to build and to clone, and may be shared between threads.
typedef struct hegel_string_generator_t hegel_string_generator_t;

// One execution of a test body: the source of its values.
//
// Draw from it, then [`complete`](Self::complete) it. To draw on several threads, give each a
// [`fork`](Self::fork). If every handle of a run's case is dropped without an outcome, the run ends in an error.
typedef struct hegel_test_case_t hegel_test_case_t;

// Gets one line of output: UTF-8, NUL-terminated, with no newline, and valid during the call.
typedef void (*hegel_output_callback_t)(void *user_data, const char *line, size_t len);

// A test body. It draws from `tc`, which it neither completes nor frees, and returns how the case ended. For an
// interesting case it may set `*out_origin` to a string that stays valid after it returns. `is_final` is set when
// a minimal failure is replayed, so that the body can print its values.
typedef hegel_status_t (*hegel_ext_property_t)(void *user_data,
                                               hegel_test_case_t *tc,
                                               bool is_final,
                                               const char **out_origin);

// A day of the proleptic Gregorian calendar.
typedef struct {
  // From -999,999 to 999,999.
  int32_t year;
  // From 1 to 12.
  uint8_t month;
  // From 1 to the length of the month.
  uint8_t day;
} hegel_date_t;

// A time of day.
typedef struct {
  // From 0 to 23.
  uint8_t hour;
  // From 0 to 59.
  uint8_t minute;
  // From 0 to 59.
  uint8_t second;
  // From 0 to 999,999.
  uint32_t microsecond;
} hegel_time_t;

// A date and a time, with no time zone.
typedef struct {
  // The day.
  hegel_date_t date;
  // The time on that day.
  hegel_time_t time;
} hegel_datetime_t;

// Bytes that the caller owns, until `hegel_generate_bytes_result_free`.
typedef struct {
  uint8_t *data;
  size_t len;
} hegel_generate_bytes_result_t;

// UTF-8 that the caller owns, until `hegel_generate_string_result_free`. It has no terminator and may hold NUL.
typedef struct {
  char *data;
  size_t len;
} hegel_generate_string_result_t;













#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Gives the case a `hegel_status_t`. `origin` names the bug of an interesting case, and may be NULL. The first call on
// any handle of a case decides; a second on the same handle gives `HEGEL_E_ALREADY_COMPLETE`.
hegel_result_t hegel_mark_complete(hegel_context_t *ctx,
                                   const hegel_test_case_t *tc,
                                   uint32_t status,
                                   const char *origin);

// Makes a second stream of the case, for another thread. It shares the outcome, the budget, and the collections, pools
// and machines. Free it with `hegel_test_case_free`.
hegel_result_t hegel_test_case_clone(hegel_context_t *ctx,
                                     const hegel_test_case_t *tc,
                                     hegel_test_case_t **out_test_case);

// Makes a case, with no run, that draws what the blob holds; other draws give `HEGEL_E_STOP_TEST`. A bad blob gives
// `HEGEL_E_INVALID_ARG`. The callback is used during this call only.
hegel_result_t hegel_test_case_from_blob(hegel_context_t *ctx,
                                         const hegel_settings_t *s,
                                         const char *blob,
                                         hegel_output_callback_t callback,
                                         void *user_data,
                                         hegel_test_case_t **out_test_case);

// Frees a handle. This does not complete the case.
hegel_result_t hegel_test_case_free(hegel_context_t *ctx, hegel_test_case_t *tc);

// Steps a whole run, completing and freeing each case, and then replays each minimal failure with `is_final` set. Both
// callbacks get `user_data`. Free the result with `hegel_run_result_free`.
hegel_result_t hegel_ext_check(hegel_context_t *ctx,
                               const hegel_settings_t *settings,
                               hegel_ext_property_t property,
                               hegel_output_callback_t callback,
                               void *user_data,
                               hegel_run_result_t **out_result);

// Makes a context, and never gives NULL. Free it with `hegel_context_free`.
hegel_context_t *hegel_context_new(void);

// Frees a context. NULL does nothing.
hegel_result_t hegel_context_free(hegel_context_t *ctx);

// Why the last call with this context failed, or "" if it did not. Valid until the next call. NULL only for NULL.
const char *hegel_context_last_error(const hegel_context_t *ctx);

// The version of the ABI, "0.30.5". The string is static.
hegel_result_t hegel_version(hegel_context_t *ctx, const char **out_version);

// The version of this library. The string is static.
hegel_result_t hegel_ext_version(hegel_context_t *ctx, const char **out_version);

// Draws true with probability `p`. With `has_forced` it records `forced`, which is never shrunk.
hegel_result_t hegel_generate_boolean(hegel_context_t *ctx,
                                      const hegel_test_case_t *tc,
                                      double p,
                                      bool forced,
                                      bool has_forced,
                                      bool *out_value);

// Draws an integer between inclusive bounds.
hegel_result_t hegel_generate_integer(hegel_context_t *ctx,
                                      const hegel_test_case_t *tc,
                                      int64_t min_value,
                                      int64_t max_value,
                                      int64_t *out_value);

// Draws an integer of any size. Buffers are little-endian two's complement. `out_value_len` gets the shortest length,
// and the rest of `out_value` is filled with the sign. The longer bound's length is always room enough.
hegel_result_t hegel_generate_integer_big(hegel_context_t *ctx,
                                          const hegel_test_case_t *tc,
                                          const uint8_t *min_value,
                                          size_t min_value_len,
                                          const uint8_t *max_value,
                                          size_t max_value_len,
                                          uint8_t *out_value,
                                          size_t out_value_cap,
                                          size_t *out_value_len);

// Draws a float of `width` 32 or 64. Infinite bounds mean none. No result but zero is smaller in magnitude than
// `smallest_nonzero_magnitude`. A range with no value in it gives `HEGEL_E_INVALID_ARG`.
hegel_result_t hegel_generate_float(hegel_context_t *ctx,
                                    const hegel_test_case_t *tc,
                                    uint32_t width,
                                    double min_value,
                                    double max_value,
                                    bool allow_nan,
                                    bool allow_infinity,
                                    bool exclude_min,
                                    bool exclude_max,
                                    double smallest_nonzero_magnitude,
                                    double *out_value);

// Draws a date between inclusive bounds.
hegel_result_t hegel_generate_date(hegel_context_t *ctx,
                                   const hegel_test_case_t *tc,
                                   hegel_date_t min_value,
                                   hegel_date_t max_value,
                                   hegel_date_t *out_value);

// Draws a time of day between inclusive bounds.
hegel_result_t hegel_generate_time(hegel_context_t *ctx,
                                   const hegel_test_case_t *tc,
                                   hegel_time_t min_value,
                                   hegel_time_t max_value,
                                   hegel_time_t *out_value);

// Draws a date and time between inclusive bounds.
hegel_result_t hegel_generate_datetime(hegel_context_t *ctx,
                                       const hegel_test_case_t *tc,
                                       hegel_datetime_t min_value,
                                       hegel_datetime_t max_value,
                                       hegel_datetime_t *out_value);

// Draws a UUID as 16 big-endian bytes. With `has_version`, `version` (0 to 15) and the RFC 4122 variant are set.
hegel_result_t hegel_generate_uuid(hegel_context_t *ctx,
                                   const hegel_test_case_t *tc,
                                   uint8_t version,
                                   bool has_version,
                                   uint8_t *out_bytes);

// Draws an IPv4 address as 4 bytes in network order.
hegel_result_t hegel_generate_ipv4(hegel_context_t *ctx, const hegel_test_case_t *tc, uint8_t *out_bytes);

// Draws an IPv6 address as 16 bytes in network order.
hegel_result_t hegel_generate_ipv6(hegel_context_t *ctx, const hegel_test_case_t *tc, uint8_t *out_bytes);

// Whether the run passed, failed or ended without a verdict.
hegel_result_t hegel_run_result_status(hegel_context_t *ctx,
                                       const hegel_run_result_t *r,
                                       hegel_run_status_t *out_status);

// Why there is no verdict, or NULL if there is one. The string is borrowed from the result.
hegel_result_t hegel_run_result_error(hegel_context_t *ctx, const hegel_run_result_t *r, const char **out_error);

// How many distinct origins failed.
hegel_result_t hegel_run_result_failure_count(hegel_context_t *ctx, const hegel_run_result_t *r, size_t *out_count);

// Gives a failure, which outlives the result; free it with `hegel_failure_free`. The least simple comes first.
hegel_result_t hegel_run_result_failure(hegel_context_t *ctx,
                                        const hegel_run_result_t *r,
                                        size_t index,
                                        hegel_failure_t **out_failure);

// The seed that gives this run again.
hegel_result_t hegel_ext_run_result_seed(hegel_context_t *ctx, const hegel_run_result_t *r, uint64_t *out_seed);

// One of the run's counts. `what` is a `hegel_ext_count_t`.
hegel_result_t hegel_ext_run_result_count(hegel_context_t *ctx,
                                          const hegel_run_result_t *r,
                                          uint32_t what,
                                          uint64_t *out_count);

// Frees a result.
hegel_result_t hegel_run_result_free(hegel_context_t *ctx, hegel_run_result_t *r);

// The origin that the failure was reported with. The string is borrowed from the failure.
hegel_result_t hegel_failure_origin(hegel_context_t *ctx, const hegel_failure_t *f, const char **out_origin);

// The blob for `hegel_test_case_from_blob`, or NULL if there is none. The string is borrowed from the failure.
hegel_result_t hegel_failure_reproduction_blob(hegel_context_t *ctx, const hegel_failure_t *f, const char **out_blob);

// Frees a failure.
hegel_result_t hegel_failure_free(hegel_context_t *ctx, hegel_failure_t *f);

// Copies the settings and builds a suspended run. Lines go to `callback`, or to stderr if that is NULL. The callback
// and `user_data` must last until `hegel_run_free`.
hegel_result_t hegel_run_start(hegel_context_t *ctx,
                               const hegel_settings_t *settings,
                               hegel_output_callback_t callback,
                               void *user_data,
                               hegel_run_t **out_run);

// Resumes the run until it offers a case, which the caller completes and frees. A finished run gives NULL. Gives
// `HEGEL_E_NOT_COMPLETE` while the run must wait for an open case.
hegel_result_t hegel_next_test_case(hegel_context_t *ctx, hegel_run_t *run, hegel_test_case_t **out_test_case);

// Gives a new snapshot of the result, which outlives the run; free it with `hegel_run_result_free`. Gives
// `HEGEL_E_NOT_COMPLETE` until `hegel_next_test_case` has given NULL.
hegel_result_t hegel_run_result(hegel_context_t *ctx, hegel_run_t *run, hegel_run_result_t **out_result);

// Frees a run at any point. Its open cases are completed, and their handles stay safe to use and to free.
hegel_result_t hegel_run_free(hegel_context_t *ctx, hegel_run_t *run);

// Makes the default settings. In CI they derandomize, and turn the store off. Free them with `hegel_settings_free`.
hegel_result_t hegel_settings_new(hegel_context_t *ctx, hegel_settings_t **out_settings);

// Frees settings. Runs that were started from them are not affected.
hegel_result_t hegel_settings_free(hegel_context_t *ctx, hegel_settings_t *s);

// Sets a `hegel_mode_t`.
hegel_result_t hegel_settings_set_mode(hegel_context_t *ctx, hegel_settings_t *s, uint32_t mode);

// Sets a `hegel_backend_t`. `HEGEL_BACKEND_AUTO` does not undo an explicit choice.
hegel_result_t hegel_settings_set_backend(hegel_context_t *ctx, hegel_settings_t *s, uint32_t backend);

// Sets how many valid cases must pass. The default is 100.
hegel_result_t hegel_settings_set_test_cases(hegel_context_t *ctx, hegel_settings_t *s, uint64_t n);

// Sets the most steps that a state machine runs: at least 1, and 50 by default.
hegel_result_t hegel_settings_set_stateful_step_count(hegel_context_t *ctx, hegel_settings_t *s, int64_t n);

// Sets a `hegel_verbosity_t`.
hegel_result_t hegel_settings_set_verbosity(hegel_context_t *ctx, hegel_settings_t *s, uint32_t v);

// Fixes the seed, or clears it if `has_seed` is false.
hegel_result_t hegel_settings_set_seed(hegel_context_t *ctx, hegel_settings_t *s, uint64_t seed, bool has_seed);

// Sets whether a run without a seed derives one from its key.
hegel_result_t hegel_settings_set_derandomize(hegel_context_t *ctx, hegel_settings_t *s, bool derandomize);

// Sets whether to go on for a while after a failure, and report each origin. On by default.
hegel_result_t hegel_settings_set_report_multiple_failures(hegel_context_t *ctx, hegel_settings_t *s, bool yes);

// Sets the folder of the example store. "" turns the store off, and NULL restores ./.hegel/examples.
hegel_result_t hegel_settings_set_database(hegel_context_t *ctx, hegel_settings_t *s, const char *database);

// Names the property in the store. Without a key nothing is stored or replayed. NULL clears it.
hegel_result_t hegel_settings_set_database_key(hegel_context_t *ctx, hegel_settings_t *s, const char *key);

// Sets which phases run, as a set of `hegel_phase_t` bits. Other bits are ignored.
hegel_result_t hegel_settings_set_phases(hegel_context_t *ctx, hegel_settings_t *s, uint32_t phases);

// Sets which health checks are off, as a set of `hegel_health_check_t` bits. Other bits are ignored.
hegel_result_t hegel_settings_set_suppress_health_check(hegel_context_t *ctx, hegel_settings_t *s, uint32_t checks);

// Sets how many cases may be open at once: from 1, the default, to 4,096.
hegel_result_t hegel_ext_settings_set_max_in_flight(hegel_context_t *ctx, hegel_settings_t *s, uint32_t n);

// Ends generation after this long. A failure found in time is still shrunk. 0, the default, is no limit.
hegel_result_t hegel_ext_settings_set_time_limit(hegel_context_t *ctx, hegel_settings_t *s, uint64_t milliseconds);

// Draws `min_size` to `max_size` bytes. Free them with `hegel_generate_bytes_result_free`.
hegel_result_t hegel_generate_bytes(hegel_context_t *ctx,
                                    const hegel_test_case_t *tc,
                                    uint64_t min_size,
                                    uint64_t max_size,
                                    hegel_generate_bytes_result_t *out_result);

// Frees the buffer and zeroes the struct. NULL and a zeroed struct do nothing.
hegel_result_t hegel_generate_bytes_result_free(hegel_context_t *ctx, hegel_generate_bytes_result_t *result);

// Draws a string. Free it with `hegel_generate_string_result_free`. A regex may give `HEGEL_E_ASSUME`.
hegel_result_t hegel_generate_string(hegel_context_t *ctx,
                                     const hegel_test_case_t *tc,
                                     const hegel_string_generator_t *generator,
                                     hegel_generate_string_result_t *out_result);

// Frees the buffer and zeroes the struct. NULL and a zeroed struct do nothing.
hegel_result_t hegel_generate_string_result_free(hegel_context_t *ctx, hegel_generate_string_result_t *result);

// Builds a generator of text. Its alphabet is the codec's range (NULL for all of Unicode), cut to the code points and
// to `categories` (NULL cuts nothing), less `exclude_categories`, plus `include_characters`, less
// `exclude_characters`. Sizes count code points.
hegel_result_t hegel_string_generator_text(hegel_context_t *ctx,
                                           uint64_t min_size,
                                           uint64_t max_size,
                                           const char *codec,
                                           uint32_t min_codepoint,
                                           uint32_t max_codepoint,
                                           const char *const *categories,
                                           size_t categories_len,
                                           const char *const *exclude_categories,
                                           size_t exclude_categories_len,
                                           const uint8_t *include_characters,
                                           size_t include_characters_len,
                                           const uint8_t *exclude_characters,
                                           size_t exclude_characters_len,
                                           hegel_string_generator_t **out_generator);

// Builds a generator of strings that a Python 3.11 regex matches: wholly with `fullmatch`, else anywhere. `alphabet`
// is NULL, or a text generator that limits the characters.
hegel_result_t hegel_string_generator_regex(hegel_context_t *ctx,
                                            const char *pattern,
                                            bool fullmatch,
                                            const hegel_string_generator_t *alphabet,
                                            hegel_string_generator_t **out_generator);

// Builds a generator of email addresses.
hegel_result_t hegel_string_generator_email(hegel_context_t *ctx, hegel_string_generator_t **out_generator);

// Builds a generator of http and https URLs.
hegel_result_t hegel_string_generator_url(hegel_context_t *ctx, hegel_string_generator_t **out_generator);

// Builds a generator of domain names of at most `max_length` characters, which is from 4 to 255.
hegel_result_t hegel_string_generator_domain(hegel_context_t *ctx,
                                             uint64_t max_length,
                                             hegel_string_generator_t **out_generator);

// Frees a generator. A regex generator that took it as its alphabet is not affected.
hegel_result_t hegel_string_generator_free(hegel_context_t *ctx, hegel_string_generator_t *generator);

// Opens a span: a group of draws that shrinks as one unit. Past a depth of 1,000 it gives `HEGEL_E_ASSUME`.
hegel_result_t hegel_start_span(hegel_context_t *ctx, const hegel_test_case_t *tc, uint64_t label);

// Closes the innermost span, if there is one. `discard` says that its value was thrown away, as by a filter.
hegel_result_t hegel_stop_span(hegel_context_t *ctx, const hegel_test_case_t *tc, bool discard);

// Begins a collection whose length the engine chooses. A `max_size` of `UINT64_MAX` means no bound.
hegel_result_t hegel_new_collection(hegel_context_t *ctx,
                                    const hegel_test_case_t *tc,
                                    uint64_t min_size,
                                    uint64_t max_size,
                                    int64_t *out_collection_id);

// Whether to draw another element. Gives `HEGEL_E_ASSUME` if too many were rejected to reach `min_size`.
hegel_result_t hegel_collection_more(hegel_context_t *ctx,
                                     const hegel_test_case_t *tc,
                                     int64_t collection_id,
                                     bool *out_more);

// Takes back the last element, such as a duplicate in a set. `why` may be NULL.
hegel_result_t hegel_collection_reject(hegel_context_t *ctx,
                                       const hegel_test_case_t *tc,
                                       int64_t collection_id,
                                       const char *why);

// Begins an empty pool of variables.
hegel_result_t hegel_new_pool(hegel_context_t *ctx, const hegel_test_case_t *tc, int64_t *out_pool_id);

// Adds a fresh variable to a pool.
hegel_result_t hegel_pool_add(hegel_context_t *ctx,
                              const hegel_test_case_t *tc,
                              int64_t pool_id,
                              int64_t *out_variable_id);

// Picks a live variable, and removes it if `consume` is set. An empty pool gives `HEGEL_E_ASSUME`, after which the
// case may go on.
hegel_result_t hegel_pool_generate(hegel_context_t *ctx,
                                   const hegel_test_case_t *tc,
                                   int64_t pool_id,
                                   bool consume,
                                   int64_t *out_variable_id);

// Begins a state machine with at least one rule. Each case enables a random, non-empty subset of the rules.
hegel_result_t hegel_new_state_machine(hegel_context_t *ctx,
                                       const hegel_test_case_t *tc,
                                       const char *const *rule_names,
                                       size_t num_rules,
                                       const char *const *invariant_names,
                                       size_t num_invariants,
                                       int64_t *out_state_machine_id);

// The index of the next rule, or `HEGEL_STATE_MACHINE_DONE`. Open a `HEGEL_LABEL_STATEFUL_RULE` span first, and
// discard it if the rule's precondition fails.
hegel_result_t hegel_state_machine_next_rule(hegel_context_t *ctx,
                                             const hegel_test_case_t *tc,
                                             int64_t state_machine_id,
                                             int64_t *out_rule_index);

// Records a finite score, at most once for each label in a case. Later cases climb toward higher ones.
hegel_result_t hegel_target(hegel_context_t *ctx, const hegel_test_case_t *tc, double value, const char *label);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* HEGEL_H */
