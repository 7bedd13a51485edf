//! String generators, and draws that give the caller a buffer.

use std::ffi::c_char;
use std::mem::{self, MaybeUninit};
use std::ptr;

use super::boundary::{array, free, give, guard, handle, optional_text, text, texts, utf8};
use super::{Context, hegel_generate_bytes_result_t, hegel_generate_string_result_t, hegel_result_t};
use crate::{StringGenerator, TestCase, TextSpec};

/// Hands a buffer over. An empty one points at real memory, since some collectors reject Rust's dangling pointer.
#[inline]
fn hand_over<T>(bytes: Vec<u8>) -> (*mut T, usize) {
    let len = bytes.len();
    (if len == 0 { c"".as_ptr().cast_mut().cast() } else { Box::into_raw(bytes.into_boxed_slice()).cast() }, len)
}

/// # Safety
/// The two are as `hand_over` gave them, or zero.
#[inline]
unsafe fn reclaim<T>(data: &mut *mut T, len: &mut usize) {
    let (data, len) = (mem::take(data), mem::take(len));
    if !data.is_null() && len > 0 {
        // SAFETY: this is the box that `hand_over` leaked, and the struct no longer points at it.
        drop(unsafe { Box::from_raw(ptr::slice_from_raw_parts_mut(data.cast::<u8>(), len)) });
    }
}

/// Draws `min_size` to `max_size` bytes. Free them with `hegel_generate_bytes_result_free`.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_generate_bytes(
    ctx: Option<&mut Context>,
    tc: Option<&TestCase>,
    min_size: u64,
    max_size: u64,
    out_result: Option<&mut MaybeUninit<hegel_generate_bytes_result_t>>,
) -> hegel_result_t {
    guard(ctx, || {
        let tc = handle(tc, &"tc")?;
        give(out_result, "out_result", || {
            let (data, len) = hand_over(tc.bytes(min_size, max_size)?);
            Ok(hegel_generate_bytes_result_t { data, len })
        })
    })
}

/// Frees the buffer and zeroes the struct. NULL and a zeroed struct do nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hegel_generate_bytes_result_free(
    ctx: Option<&mut Context>,
    result: Option<&mut hegel_generate_bytes_result_t>,
) -> hegel_result_t {
    guard(ctx, || {
        if let Some(result) = result {
            // SAFETY: the struct is zeroed, or as a draw left it.
            unsafe { reclaim(&mut result.data, &mut result.len) }
        }
        Ok(())
    })
}

/// Draws a string. Free it with `hegel_generate_string_result_free`. A regex may give `HEGEL_E_ASSUME`.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_generate_string(
    ctx: Option<&mut Context>,
    tc: Option<&TestCase>,
    generator: Option<&StringGenerator>,
    out_result: Option<&mut MaybeUninit<hegel_generate_string_result_t>>,
) -> hegel_result_t {
    guard(ctx, || {
        let tc = handle(tc, &"tc")?;
        let generator = handle(generator, &"generator")?;
        give(out_result, "out_result", || {
            let (data, len) = hand_over(tc.utf8(generator)?);
            Ok(hegel_generate_string_result_t { data, len })
        })
    })
}

/// Frees the buffer and zeroes the struct. NULL and a zeroed struct do nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hegel_generate_string_result_free(
    ctx: Option<&mut Context>,
    result: Option<&mut hegel_generate_string_result_t>,
) -> hegel_result_t {
    guard(ctx, || {
        if let Some(result) = result {
            // SAFETY: the struct is zeroed, or as a draw left it.
            unsafe { reclaim(&mut result.data, &mut result.len) }
        }
        Ok(())
    })
}

/// Builds a generator of text. Its alphabet is the codec's range (NULL for all of Unicode), cut to the code points and
/// to `categories` (NULL cuts nothing), less `exclude_categories`, plus `include_characters`, less
/// `exclude_characters`. Sizes count code points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hegel_string_generator_text(
    ctx: Option<&mut Context>,
    min_size: u64,
    max_size: u64,
    codec: *const c_char,
    min_codepoint: u32,
    max_codepoint: u32,
    categories: *const *const c_char,
    categories_len: usize,
    exclude_categories: *const *const c_char,
    exclude_categories_len: usize,
    include_characters: *const u8,
    include_characters_len: usize,
    exclude_characters: *const u8,
    exclude_characters_len: usize,
    out_generator: Option<&mut MaybeUninit<Box<StringGenerator>>>,
) -> hegel_result_t {
    guard(ctx, || {
        // SAFETY: the caller passes arrays of C strings with these lengths.
        let (only, without) = unsafe {
            (
                texts(categories, categories_len, "categories")?,
                texts(exclude_categories, exclude_categories_len, "exclude_categories")?,
            )
        };
        // SAFETY: the caller passes null or a C string, and buffers with these lengths.
        let (codec, included, excluded) = unsafe {
            (
                optional_text(codec, "codec")?,
                array(include_characters, include_characters_len, "include_characters")?,
                array(exclude_characters, exclude_characters_len, "exclude_characters")?,
            )
        };
        let spec = TextSpec {
            min_size,
            max_size,
            codec: codec.unwrap_or("utf-8"),
            min_codepoint,
            max_codepoint,
            categories: (!categories.is_null()).then_some(&only),
            exclude_categories: &without,
            include_characters: utf8(included, "include_characters")?,
            exclude_characters: utf8(excluded, "exclude_characters")?,
        };
        give(out_generator, "out_generator", || Ok(StringGenerator::text(&spec)?.into()))
    })
}

/// Builds a generator of strings that a Python 3.11 regex matches: wholly with `fullmatch`, else anywhere. `alphabet`
/// is NULL, or a text generator that limits the characters.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hegel_string_generator_regex(
    ctx: Option<&mut Context>,
    pattern: *const c_char,
    fullmatch: bool,
    alphabet: Option<&StringGenerator>,
    out_generator: Option<&mut MaybeUninit<Box<StringGenerator>>>,
) -> hegel_result_t {
    guard(ctx, || {
        // SAFETY: the caller passes null or a C string.
        let pattern = unsafe { text(pattern, "pattern") }?;
        give(out_generator, "out_generator", || Ok(StringGenerator::regex(pattern, fullmatch, alphabet)?.into()))
    })
}

/// Builds a generator of email addresses.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_string_generator_email(
    ctx: Option<&mut Context>,
    out_generator: Option<&mut MaybeUninit<Box<StringGenerator>>>,
) -> hegel_result_t {
    guard(ctx, || give(out_generator, "out_generator", || Ok(StringGenerator::email().into())))
}

/// Builds a generator of http and https URLs.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_string_generator_url(
    ctx: Option<&mut Context>,
    out_generator: Option<&mut MaybeUninit<Box<StringGenerator>>>,
) -> hegel_result_t {
    guard(ctx, || give(out_generator, "out_generator", || Ok(StringGenerator::url().into())))
}

/// Builds a generator of domain names of at most `max_length` characters, which is from 4 to 255.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_string_generator_domain(
    ctx: Option<&mut Context>,
    max_length: u64,
    out_generator: Option<&mut MaybeUninit<Box<StringGenerator>>>,
) -> hegel_result_t {
    guard(ctx, || give(out_generator, "out_generator", || Ok(StringGenerator::domain(max_length)?.into())))
}

/// Frees a generator. A regex generator that took it as its alphabet is not affected.
#[unsafe(no_mangle)]
pub extern "C" fn hegel_string_generator_free(
    ctx: Option<&mut Context>,
    generator: Option<Box<StringGenerator>>,
) -> hegel_result_t {
    free(ctx, generator)
}
