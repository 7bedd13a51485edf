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

/// The powers of two at which the integer types end, in order.
const TYPE_LIMITS: [i128; 8] = [1 << 7, 1 << 8, 1 << 15, 1 << 16, 1 << 31, 1 << 32, 1 << 63, 1 << 64];

/// Other powers at which buffers, varints, floats and counts of digits often change, in order.
#[rustfmt::skip]
const LANDMARKS: [i128; 16] = [
    10, 1 << 4, 1 << 5, 1 << 6, 100, 1_000, 1 << 10, 1 << 12, 10_000, 1 << 14, 1_000_000, 1 << 21, 1 << 24, 1 << 28,
    1_000_000_000, 1 << 53,
];

/// The landmark, or neighbour of one, that lies `fraction` of the way through those within the bounds.
pub fn landmark(min: i128, max: i128, fraction: u64) -> Option<i128> {
    let reach = min.unsigned_abs().max(max.unsigned_abs());
    let within = |powers: &'static [i128]| &powers[..powers.partition_point(|power| power.unsigned_abs() < reach)];
    let (limits, others) = (within(&TYPE_LIMITS), within(&LANDMARKS));
    // Each limit of a type has three times the share of another landmark.
    let place = scale(fraction, 24 * limits.len() as u64 + 8 * others.len() as u64) as usize;
    let value = match limits.get(place / 24) {
        // The limit of a signed type.
        Some(&power) if power.ilog2() % 8 == 7 => {
            [power - 1, power, -power, power - 1, power, -power, -power - 1, power + 1][place / 3 % 8]
        }
        Some(&power) => power + [-1, -1, -1, 0, 0, 0, 0, 1][place / 3 % 8],
        None => others.get(place / 8 - 3 * limits.len())? + [0, 0, 0, 0, 0, -1, -1, 1][place % 8],
    };
    [value, -value].into_iter().find(|value| others.len() > 2 && (min..=max).contains(value))
}

/// A power of two or of ten, or a neighbour of one.
pub fn boundary(min: i128, max: i128, word: u64) -> i128 {
    let bits = u64::from(128 - (min.unsigned_abs() | max.unsigned_abs()).leading_zeros()).min(127);
    let decimal = POWERS_OF_TEN[scale(word, bits * 3 / 10 + 1) as usize];
    let any = select_unpredictable(word & 0x3000 == 0, decimal, 1 << (scale(word, bits) % 128));
    let common = select_unpredictable(
        word & 0x80 == 0,
        TYPE_LIMITS[(word >> 24) as usize % 8],
        LANDMARKS[(word >> 24) as usize % 16],
    );
    let power = select_unpredictable((word & 0x40 == 0) & (common < max), common, any);
    let near = power + const { [0, 0, 0, 0, -1, -1, -1, 1] }[(word >> 16) as usize % 8];
    select_unpredictable((near > max) | ((word & 0x30 == 0) & (-near >= min)), -near, near)
}
