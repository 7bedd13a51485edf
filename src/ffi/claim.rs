//! The claim on a test case, without an atomic instruction while the process has only one thread.
//!
//! That instruction is more than half of a scalar draw. glibc says whether a second thread was ever started, and its
//! own `malloc` skips its locks on the same grounds. Elsewhere the instruction is always used.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicU8};

static UNKNOWN: AtomicU8 = AtomicU8::new(0);
/// Points at a byte that is not zero only while this is the only thread.
static IS_ALONE: AtomicPtr<AtomicU8> = AtomicPtr::new((&raw const UNKNOWN).cast_mut());

/// Looks for glibc's flag by name, since versions before 2.32 lack it.
pub(super) fn notice_a_single_thread() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        static ONCE: AtomicBool = AtomicBool::new(false);
        if !ONCE.swap(true, Relaxed) {
            // SAFETY: the name is a C string, and `RTLD_DEFAULT` is always a valid handle.
            let flag = unsafe { libc::dlsym(libc::RTLD_DEFAULT, c"__libc_single_threaded".as_ptr()) };
            if !flag.is_null() {
                IS_ALONE.store(flag.cast(), Relaxed);
            }
        }
    }
}

pub(crate) struct RawClaim(AtomicBool);

// SAFETY: with other threads about, the swap lets one claimant through. With none, nothing can come between the
// load and the store, and a thread that is started later sees the store.
unsafe impl lock_api::RawMutex for RawClaim {
    const INIT: Self = RawClaim(AtomicBool::new(false));
    type GuardMarker = lock_api::GuardSend;

    #[inline(always)]
    fn try_lock(&self) -> bool {
        // SAFETY: it points at one of two static bytes, which glibc documents as safe to read from any thread.
        if unsafe { &*IS_ALONE.load(Relaxed) }.load(Relaxed) == 0 {
            return !self.0.swap(true, Acquire);
        }
        let was_free = !self.0.load(Acquire);
        self.0.store(true, Relaxed);
        was_free
    }

    #[inline(always)]
    fn lock(&self) {
        while !self.try_lock() {
            std::thread::yield_now();
        }
    }

    #[inline(always)]
    unsafe fn unlock(&self) {
        self.0.store(false, Release);
    }
}
