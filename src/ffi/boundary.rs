//! The one panic guard, and the checked forms in which pointers come in.
//!
//! Handles and out pointers are declared as `Option<&T>` and `Option<&mut MaybeUninit<T>>`, which C sees as plain
//! pointers, so that only strings and arrays need `unsafe` to be read.

use std::ffi::{CStr, CString, c_char};
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::{Context, hegel_result_t};
use crate::error::{Error, invalid};
use crate::run::panic_message;

pub enum Refusal {
    Engine(Error),
    /// The name of a handle that was null.
    NullHandle(&'static &'static str),
}

impl From<Error> for Refusal {
    #[inline]
    fn from(error: Error) -> Self {
        Refusal::Engine(error)
    }
}

pub type Outcome<T = ()> = Result<T, Refusal>;

/// Runs a call, leaves its message in the context, and keeps a panic from reaching the caller.
#[inline(always)]
pub fn guard(context: Option<&mut Context>, call: impl FnOnce() -> Outcome) -> hegel_result_t {
    match catch_unwind(AssertUnwindSafe(call)) {
        Ok(Ok(())) => {
            if let Some(context) = context {
                context.has_message = false;
            }
            hegel_result_t::HEGEL_OK
        }
        Ok(Err(refusal)) => refuse(context, refusal),
        Err(panic) => leave(
            context,
            hegel_result_t::HEGEL_E_INTERNAL,
            &format_args!("the engine panicked: {}", panic_message(&*panic)),
        ),
    }
}

#[cold]
fn refuse(context: Option<&mut Context>, refusal: Refusal) -> hegel_result_t {
    use hegel_result_t::*;
    let error = match refusal {
        Refusal::NullHandle(name) => return leave(context, HEGEL_E_INVALID_HANDLE, &format_args!("{name} is NULL")),
        Refusal::Engine(error) => error,
    };
    let code = match error {
        Error::StopTest => HEGEL_E_STOP_TEST,
        Error::Assume => HEGEL_E_ASSUME,
        Error::InvalidArgument(_) => HEGEL_E_INVALID_ARG,
        Error::AlreadyComplete => HEGEL_E_ALREADY_COMPLETE,
        Error::NotComplete | Error::NotFinished => HEGEL_E_NOT_COMPLETE,
        Error::ConcurrentUse => HEGEL_E_CONCURRENT_USE,
    };
    leave(context, code, &error)
}

#[cold]
fn leave(context: Option<&mut Context>, code: hegel_result_t, message: &dyn std::fmt::Display) -> hegel_result_t {
    if let Some(context) = context {
        context.set_message(message);
    }
    code
}

/// The pointer check for a handle.
#[inline(always)]
pub fn handle<T>(pointer: Option<T>, name: &'static &'static str) -> Outcome<T> {
    pointer.ok_or(Refusal::NullHandle(name))
}

/// The pointer check for anything else.
#[inline(always)]
pub fn given<T>(pointer: Option<T>, name: &str) -> Outcome<T> {
    #[cold]
    fn null(name: &str) -> Refusal {
        invalid!("{name} is NULL").into()
    }
    pointer.ok_or_else(|| null(name))
}

/// Checks an out pointer, and only then makes the value for it.
#[inline(always)]
pub fn give<T>(out: Option<&mut MaybeUninit<T>>, name: &str, make: impl FnOnce() -> Outcome<T>) -> Outcome {
    given(out, name)?.write(make()?);
    Ok(())
}

/// Drops an owned handle. Null is nothing to drop.
#[inline]
pub fn free<T>(context: Option<&mut Context>, owned: Option<Box<T>>) -> hegel_result_t {
    guard(context, || {
        drop(owned);
        Ok(())
    })
}

/// The member of a C enum that has this number.
#[inline]
pub fn member<T: Clone>(members: &[T], number: u32, name: &str) -> Outcome<T> {
    Ok(members
        .get(number as usize)
        .cloned()
        .ok_or_else(|| invalid!("{name} ({number}) is not from 0 to {}", members.len() - 1))?)
}

#[inline]
pub fn utf8<'a>(bytes: &'a [u8], name: &str) -> Outcome<&'a str> {
    // Frontends pass short names for each draw, and this is a fraction of the full check.
    if bytes.is_ascii() {
        // SAFETY: ASCII is UTF-8.
        return Ok(unsafe { str::from_utf8_unchecked(bytes) });
    }
    Ok(str::from_utf8(bytes).map_err(|why| invalid!("{name} is not valid UTF-8: {why}"))?)
}

/// Text for C, which cannot hold a NUL.
pub fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\\0")).unwrap_or_default()
}

/// # Safety
/// `pointer` is null or a NUL-terminated string that outlives `'a`.
pub unsafe fn optional_text<'a>(pointer: *const c_char, name: &str) -> Outcome<Option<&'a str>> {
    // SAFETY: the pointer is not null, so the caller vouches for it.
    (!pointer.is_null()).then(|| utf8(unsafe { CStr::from_ptr(pointer) }.to_bytes(), name)).transpose()
}

/// # Safety
/// As for [`optional_text`].
pub unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Outcome<&'a str> {
    // SAFETY: the contract is the same.
    given(unsafe { optional_text(pointer, name) }?, name)
}

/// Null is an empty array.
///
/// # Safety
/// `pointer` is null or points at `len` values that outlive `'a`.
#[inline]
pub unsafe fn array<'a, T>(pointer: *const T, len: usize, name: &str) -> Outcome<&'a [T]> {
    if len == 0 {
        return Ok(&[]);
    }
    given((!pointer.is_null()).then_some(()), name)?;
    if len > isize::MAX as usize / size_of::<T>() {
        return Err(invalid!("{name} cannot be {len} long").into());
    }
    // SAFETY: the pointer is not null and the length is possible, so the caller vouches for the rest.
    Ok(unsafe { std::slice::from_raw_parts(pointer, len) })
}

/// # Safety
/// As for [`array`], and each element as for [`optional_text`].
pub unsafe fn texts(pointer: *const *const c_char, len: usize, name: &str) -> Outcome<Vec<&str>> {
    // SAFETY: the contract is the same.
    let pointers: &[*const c_char] = unsafe { array(pointer, len, name) }?;
    let mut texts = Vec::with_capacity(len.min(64));
    for (index, &pointer) in pointers.iter().enumerate() {
        // SAFETY: the caller vouches for each element.
        texts.push(unsafe { optional_text(pointer, name) }?.ok_or_else(|| invalid!("{name}[{index}] is NULL"))?);
    }
    Ok(texts)
}
