//! Integers beyond 128 bits.

use num_bigint::{BigInt, BigUint};

use super::temperament::Move;
use super::{Sampler, scale};

impl Sampler {
    /// A narrower number, counted from a bound, from zero or from a power of two.
    pub fn big_integer(&mut self, min: &BigInt, max: &BigInt) -> BigInt {
        let width = (max - min).into_parts().1;
        if let Ok(width) = i128::try_from(&width) {
            return min + self.whole(0, width);
        }
        let origin = BigInt::ZERO.clamp(min.clone(), max.clone());
        let word = self.random.word();
        let bits = 1 + scale(word, width.bits());
        let signed = |magnitude: BigUint| match BigInt::from(magnitude) {
            magnitude if *max == origin || (*min < origin && word & 16 == 0) => &origin - magnitude,
            magnitude => &origin + magnitude,
        };
        let gap = self.random.below(3);
        let value = match self.temperament.moves[word as usize % 16] {
            Move::Uniform => None,
            Move::Magnitude | Move::SameMagnitude => Some(signed(self.random_bits(bits))),
            Move::Corner => Some([min, max, &origin][gap as usize].clone()),
            Move::NearBound => Some(if word & 16 == 0 { min + gap + 1 } else { max - gap - 1 }),
            Move::Boundary => Some(signed((BigUint::from(1u8) << (bits & !(word >> 8 & 7))) + gap - 1u8)),
            Move::Small | Move::Echo | Move::Onward => {
                let reach = |bound: &BigInt| i128::from(*bound != origin) * i128::MAX;
                Some(&origin + self.whole(-reach(min), reach(max)))
            }
        };
        value.filter(|value| (min..=max).contains(&value)).unwrap_or_else(|| {
            // At least half of the tries land in range.
            let mut tries = std::iter::repeat_with(|| self.random_bits(width.bits()));
            min + BigInt::from(tries.find(|offset| *offset <= width).unwrap_or_default())
        })
    }

    fn random_bits(&mut self, bits: u64) -> BigUint {
        let words = bits.div_ceil(32);
        BigUint::new((0..words).map(|_| self.random.word() as u32).collect()) >> (words * 32 - bits)
    }
}
