//! The integers at which binary and decimal formats change.

use std::hint::select_unpredictable;

use super::scale;

static POWERS_OF_TEN: [i128; 39] = {
    let (mut powers, mut exponent) = ([1; 39], 1);
    while exponent < 39 {
        powers[exponent] = powers[exponent - 1] * 10;
        exponent += 1;
    }
    powers
};

/// The powers of two and ten at which formats, buffers and counts of digits most often change, in order.
#[rustfmt::skip]
const LANDMARKS: [i128; 24] = [
    10, 1 << 4, 1 << 5, 1 << 6, 100, 1 << 7, 1 << 8, 1_000, 1 << 10, 1 << 12, 10_000, 1 << 14, 1 << 15, 1 << 16,
    1_000_000, 1 << 21, 1 << 24, 1 << 28, 1_000_000_000, 1 << 31, 1 << 32, 1 << 53, 1 << 63, 1 << 64,
];

/// The landmark, or neighbour of one, that lies `fraction` of the way through those within the bounds.
pub fn landmark(min: i128, max: i128, fraction: u64) -> Option<i128> {
    let reach = min.unsigned_abs().max(max.unsigned_abs());
    let count = LANDMARKS.partition_point(|power| power.unsigned_abs() < reach) as u64;
    let place = scale(fraction, 16 * count) as usize;
    let power = LANDMARKS[place / 16];
    let value = match place % 16 {
        0..7 => power,
        7..11 => power - 1,
        11 | 12 => power + 1,
        13 | 14 => -power,
        _ => -power - 1,
    };
    [value, -value].into_iter().find(|value| count > 2 && (min..=max).contains(value))
}

/// A power of two or of ten, or a neighbour of one.
pub fn boundary(min: i128, max: i128, word: u64) -> i128 {
    let bits = u64::from(128 - (min.unsigned_abs() | max.unsigned_abs()).leading_zeros()).min(127);
    let decimal = POWERS_OF_TEN[scale(word, bits * 3 / 10 + 1) as usize];
    let any = select_unpredictable(word & 0x3000 == 0, decimal, 1 << (scale(word, bits) % 128));
    let common = LANDMARKS[scale(word << 24, LANDMARKS.len() as u64) as usize];
    let power = select_unpredictable((word & 0x40 == 0) & (common < max), common, any);
    let near = power + const { [0, 0, 0, 0, -1, -1, -1, 1] }[(word >> 16) as usize % 8];
    select_unpredictable((near > max) | ((word & 0x30 == 0) & (-near >= min)), -near, near)
}
