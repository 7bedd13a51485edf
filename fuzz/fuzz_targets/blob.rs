//! Any blob is refused, or gives values within their bounds.

#![no_main]

use base64::prelude::*;
use hegel::{Output, Settings, TestCase};
use libhegel_fuzz::{draw_anything, sealed};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for blob in [BASE64_STANDARD.encode(sealed(bytes)), String::from_utf8_lossy(bytes).into()] {
        if let Ok(case) = TestCase::from_blob(&Settings::new(), &blob, Output::default()) {
            _ = draw_anything(&case);
        }
    }
});
