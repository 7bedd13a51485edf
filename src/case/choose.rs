//! How a stream comes by one value: from its script, as an echo, at random or at its simplest.

use std::io::Read;

use super::replay::Replay;
use super::stream::{Fill, Stream};
use super::tried::Visit;
use crate::choice::{Domain, Token};
use crate::error::Result;
use crate::sample::{Random, Repeats, Sampler};

/// Primes above any exhaustible domain's size. Stepping by one of them visits each rank once.
const STRIDES: [u64; 4] = [1_048_583, 15_485_863, 179_424_673, 2_038_074_743];

/// A first case this long, outside any collection, is likely a recursion whose first option never ends.
const ENDLESS_OPENING: usize = 1 << 16;

impl Stream {
    /// Draws and records one value. `sample` gives a random one.
    #[inline(always)]
    pub fn choose<D: Domain<Value: Default>>(
        &mut self,
        domain: D,
        sample: impl Fn(&mut Sampler, &mut Vec<u8>) -> D::Value,
    ) -> Result<D::Value> {
        self.choose_with(domain, sample, |replay, domain| replay.value(&domain.token(Default::default())))
    }

    /// As `choose`, where `find` picks the draw's token out of the script.
    #[inline(always)]
    pub(super) fn choose_with<D: Domain>(
        &mut self,
        domain: D,
        sample: impl Fn(&mut Sampler, &mut Vec<u8>) -> D::Value,
        find: impl FnOnce(&mut Replay, &D) -> Option<Token>,
    ) -> Result<D::Value> {
        if self.tape.choices >= self.quick_until {
            return self.choose_carefully(domain, sample, find);
        }
        let value = sample(&mut self.sampler, &mut self.tape.data);
        self.tape.push(domain.token(value));
        Ok(value)
    }

    #[inline(never)]
    fn choose_carefully<D: Domain>(
        &mut self,
        domain: D,
        sample: impl Fn(&mut Sampler, &mut Vec<u8>) -> D::Value,
        find: impl FnOnce(&mut Replay, &D) -> Option<Token>,
    ) -> Result<D::Value> {
        self.charge_draw()?;
        let scripted = self.replay.as_mut().and_then(|replay| find(replay, &domain));
        let value = match scripted.and_then(|token| self.adopt_scripted(&domain, token)) {
            Some(value) => value,
            None if self.plan.fill == Fill::Nothing => return Err(self.stop()),
            None => self.invent(&domain, sample),
        };
        self.tape.push(domain.token(value));
        self.steering = false;
        self.review_quick_path();
        Ok(value)
    }

    #[inline]
    fn adopt_scripted<D: Domain>(&mut self, domain: &D, token: Token) -> Option<D::Value> {
        let (script, data) = (self.replay.as_ref()?.script(), &mut self.tape.data);
        let adopted = domain.adopt(token, script.payload(&token), data);
        match self.plan.fill {
            Fill::Nothing => adopted.filter(|&value| {
                let drawn = domain.token(value);
                let is_forced = matches!(drawn, Token::Boolean { fixed: true, .. } | Token::More { fixed: true, .. });
                is_forced || (drawn.bits() == token.bits() && self.tape.payload(&drawn) == script.payload(&token))
            }),
            // Across a change of kind a value at least keeps whether it was the simplest.
            Fill::Simplest => adopted.or_else(|| Some(domain.nth((!script.is_simplest(&token)).into(), data))),
            Fill::Random | Fill::Opening => adopted,
        }
    }

    fn invent<D: Domain>(&mut self, domain: &D, sample: impl Fn(&mut Sampler, &mut Vec<u8>) -> D::Value) -> D::Value {
        let (is_random, mark) = (self.plan.fill == Fill::Random, self.tape.data.len());
        let mut value = if is_random {
            self.reseed_from_urandom();
            self.next_echo(domain).unwrap_or_else(|| sample(&mut self.sampler, &mut self.tape.data))
        } else {
            let value = domain.nth(self.fill_rank, &mut self.tape.data);
            let is_endless =
                self.plan.fill == Fill::Opening && self.tape.choices >= ENDLESS_OPENING && self.sampler.crowd == 1;
            match is_endless.then(|| self.tape.domain_size(&domain.token(value))) {
                Some(options @ ..=16) => domain.nth(options - 1, &mut self.tape.data),
                _ => value,
            }
        };
        if self.accepts(&domain.token(value)) {
            return value;
        }
        let size = self.tape.domain_size(&domain.token(value));
        let resamples = if is_random && size > 2 { 4 } else { 0 };
        let random = &mut self.sampler.random;
        // In a large domain only the simplest values are scanned: a high rank may be a huge string, and some floats
        // count as many where few can be reached.
        let scanned = if size < STRIDES[0] { size } else { 256 };
        let (start, stride) =
            if is_random && size < STRIDES[0] { (random.below(size), random.pick(&STRIDES)) } else { (0, 1) };
        for attempt in 0..resamples + scanned {
            self.tape.data.truncate(mark);
            value = if attempt < resamples {
                match attempt {
                    0 if size > 16 => self.sampler.move_on(),
                    2 if size > 16 => self.sampler.temperament.relax(),
                    _ => {}
                }
                sample(&mut self.sampler, &mut self.tape.data)
            } else {
                domain.nth(start + attempt * stride, &mut self.tape.data)
            };
            if self.accepts(&domain.token(value)) {
                return value;
            }
        }
        self.path = None;
        value
    }

    /// Whether a new value neither feeds a runaway recursion nor leads only to cases that were tried.
    #[inline(always)]
    fn accepts(&mut self, token: &Token) -> bool {
        (!self.steering && self.path.is_none()) || self.judge(token)
    }

    #[inline(never)]
    fn judge(&mut self, token: &Token) -> bool {
        if self.steering && self.made_it_this_deep(token) {
            return false;
        }
        if let (Some(path), Some(tried)) = (self.path, &self.plan.tried) {
            let next = self.tape.extend_fingerprint(path, token);
            match tried.visit(next) {
                Visit::Spent => return false,
                Visit::Begun => self.path = Some(next),
                Visit::New => self.path = None,
            }
        }
        true
    }

    #[inline(always)]
    fn next_echo<D: Domain>(&mut self, domain: &D) -> Option<D::Value> {
        let token = self.echo.by_ref().filter_map(|at| self.tape.tokens.get(at).copied()).find(Token::is_choice)?;
        // A record that differs in one field is as telling as an exact repeat.
        if self.sampler.temperament.repeats == Repeats::Sometimes && token.is_value() && self.sampler.random.one_in(8) {
            return None;
        }
        self.echoed.clear();
        if token.extent().len > 0 {
            self.echoed.extend_from_slice(self.tape.payload(&token));
        }
        let value = domain.adopt(token, &self.echoed, &mut self.tape.data);
        if value.is_none() {
            self.echo = 0..0;
        }
        value
    }

    #[inline]
    fn reseed_from_urandom(&mut self) {
        let mut seed = [0; 8];
        if self.plan.urandom.as_deref().is_some_and(|mut file| file.read_exact(&mut seed).is_ok()) {
            self.sampler.random = Random::new(u64::from_le_bytes(seed));
        }
    }
}
