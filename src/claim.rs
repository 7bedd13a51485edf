//! The lock on a live case. It takes at most one atomic instruction to claim and a plain store to release, where
//! `std`'s mutex takes two such instructions. Nothing waits on one for longer than a draw.

#[cfg(feature = "ffi")]
pub type Claim<T> = lock_api::Mutex<crate::ffi::RawClaim, T>;

#[cfg(not(feature = "ffi"))]
pub type Claim<T> = spin::mutex::SpinMutex<T, spin::Yield>;
