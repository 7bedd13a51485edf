//! The context, which holds the message of the last call, and the versions.

use std::ffi::{CStr, c_char};
use std::fmt::{Display, Write};
use std::mem::MaybeUninit;

use super::boundary::{free, give, guard};
use super::hegel_result_t;

/// Holds the message of the last call. One thread uses it at a time, and any function accepts NULL for it.
#[derive(Default)]
pub struct Context {
    /// With its terminator. The buffer is kept, since frontends meet some refusals very often.
    message: String,
    pub(super) has_message: bool,
}

impl Context {
    pub(super) fn set_message(&mut self, message: &dyn Display) {
        self.message.clear();
        _ = write!(self.message, "{message}\0");
        self.has_message = true;
    }
}

/// Makes a context, and never gives NULL. Free it with `hegel_context_free`.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_context_new() -> Box<Context> {
    Box::default()
}

/// Frees a context. NULL does nothing.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_context_free(ctx: Option<Box<Context>>) -> hegel_result_t {
    free(None, ctx)
}

/// Why the last call with this context failed, or "" if it did not. Valid until the next call. NULL only for NULL.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_context_last_error(ctx: Option<&Context>) -> *const c_char {
    ctx.map_or(
        std::ptr::null(),
        |context| if context.has_message { context.message.as_ptr().cast() } else { c"".as_ptr() },
    )
}

const ABI_VERSION: &CStr = c"0.30.5";

/// The version of the ABI, "0.30.5". The string is static.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_version(
    ctx: Option<&mut Context>,
    out_version: Option<&mut MaybeUninit<*const c_char>>,
) -> hegel_result_t {
    guard(ctx, || give(out_version, "out_version", || Ok(ABI_VERSION.as_ptr())))
}

/// The version of this library. The string is static.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_ext_version(
    ctx: Option<&mut Context>,
    out_version: Option<&mut MaybeUninit<*const c_char>>,
) -> hegel_result_t {
    guard(ctx, || give(out_version, "out_version", || Ok(concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast())))
}
