//! The enums and plain structs of the C interface. Enums come in as `uint32_t`, so that a wrong number is an error.

#![allow(missing_docs, reason = "the members' names say what they are")]

use std::ffi::{c_char, c_void};

/// What `hegel_state_machine_next_rule` gives when the machine is done.
pub const HEGEL_STATE_MACHINE_DONE: i64 = -1;

/// What every function returns. After any code but `HEGEL_OK` the context holds a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub enum hegel_result_t {
    HEGEL_OK = 0,
    /// Complete the case as `HEGEL_STATUS_OVERRUN`.
    HEGEL_E_STOP_TEST = -1,
    /// Complete the case as `HEGEL_STATUS_INVALID`.
    HEGEL_E_ASSUME = -2,
    HEGEL_E_BACKEND = -3,
    /// A handle was NULL.
    HEGEL_E_INVALID_HANDLE = -4,
    /// Another argument was wrong. The case is still usable.
    HEGEL_E_INVALID_ARG = -5,
    HEGEL_E_ALREADY_COMPLETE = -6,
    HEGEL_E_NOT_COMPLETE = -7,
    /// A bug in the engine.
    HEGEL_E_INTERNAL = -8,
    /// Two threads used one test case handle at once.
    HEGEL_E_CONCURRENT_USE = -9,
}

/// How a test case ended.
#[repr(C)]
pub enum hegel_status_t {
    HEGEL_STATUS_VALID = 0,
    HEGEL_STATUS_INVALID = 1,
    HEGEL_STATUS_OVERRUN = 2,
    HEGEL_STATUS_INTERESTING = 3,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub enum hegel_run_status_t {
    HEGEL_RUN_STATUS_PASSED = 0,
    HEGEL_RUN_STATUS_FAILED = 1,
    HEGEL_RUN_STATUS_ERROR = 2,
}

#[repr(C)]
pub enum hegel_mode_t {
    HEGEL_MODE_TEST_RUN = 0,
    HEGEL_MODE_SINGLE_TEST_CASE = 1,
}

#[repr(C)]
pub enum hegel_backend_t {
    HEGEL_BACKEND_AUTO = 0,
    HEGEL_BACKEND_DEFAULT = 1,
    HEGEL_BACKEND_URANDOM = 2,
}

#[repr(C)]
pub enum hegel_verbosity_t {
    HEGEL_VERBOSITY_QUIET = 0,
    HEGEL_VERBOSITY_NORMAL = 1,
    HEGEL_VERBOSITY_VERBOSE = 2,
    HEGEL_VERBOSITY_DEBUG = 3,
}

/// A bit set.
#[repr(C)]
pub enum hegel_phase_t {
    HEGEL_PHASE_EXPLICIT = 1,
    HEGEL_PHASE_REUSE = 2,
    HEGEL_PHASE_GENERATE = 4,
    HEGEL_PHASE_TARGET = 8,
    HEGEL_PHASE_SHRINK = 16,
    HEGEL_PHASE_ALL = 31,
}

/// A bit set.
#[repr(C)]
pub enum hegel_health_check_t {
    HEGEL_HC_FILTER_TOO_MUCH = 1,
    HEGEL_HC_TOO_SLOW = 2,
    HEGEL_HC_TEST_CASES_TOO_LARGE = 4,
    HEGEL_HC_LARGE_INITIAL_TEST_CASE = 8,
}

/// The labels of common spans. Any other number is a label too.
#[repr(C)]
pub enum hegel_label_t {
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
}

/// What `hegel_ext_run_result_count` counts.
#[repr(C)]
pub enum hegel_ext_count_t {
    HEGEL_EXT_COUNT_VALID = 0,
    HEGEL_EXT_COUNT_INVALID = 1,
    HEGEL_EXT_COUNT_OVERRUN = 2,
    HEGEL_EXT_COUNT_SHRINK_ATTEMPTS = 3,
    HEGEL_EXT_COUNT_SHRINKS = 4,
}

/// Gets one line of output: UTF-8, NUL-terminated, with no newline, and valid during the call.
pub type hegel_output_callback_t =
    Option<unsafe extern "C" fn(user_data: *mut c_void, line: *const c_char, len: usize)>;

/// Bytes that the caller owns, until `hegel_generate_bytes_result_free`.
#[repr(C)]
pub struct hegel_generate_bytes_result_t {
    pub data: *mut u8,
    pub len: usize,
}

/// UTF-8 that the caller owns, until `hegel_generate_string_result_free`. It has no terminator and may hold NUL.
#[repr(C)]
pub struct hegel_generate_string_result_t {
    pub data: *mut c_char,
    pub len: usize,
}
