//! UUIDs and IP addresses.

use std::net::{Ipv4Addr, Ipv6Addr};

use crate::case::TestCase;
use crate::choice::{ByteStrings, Extent, Sizes};
use crate::error::{Result, invalid};
use crate::sample::Random;

/// IANA's special-purpose ranges, and multicast, as leading bytes and a prefix length.
#[rustfmt::skip]
const SPECIAL_V4: &[(&[u8], usize)] = &[
    (&[0], 8), (&[0], 32), (&[10], 8), (&[100, 64], 10), (&[127], 8), (&[127, 0, 0, 1], 32), (&[169, 254], 16), (&[172, 16], 12),
    (&[192, 0, 0], 24), (&[192, 0, 0, 0], 29), (&[192, 0, 2], 24), (&[192, 31, 196], 24), (&[192, 52, 193], 24), (&[192, 88, 99], 24),
    (&[192, 168], 16), (&[192, 175, 48], 24), (&[198, 18], 15), (&[198, 51, 100], 24), (&[203, 0, 113], 24), (&[224], 4),
    (&[240], 4), (&[255; 4], 32),
];
#[rustfmt::skip]
const SPECIAL_V6: &[(&[u8], usize)] = &[
    (&[], 128), (&Ipv6Addr::LOCALHOST.octets(), 128), (&[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff], 96), (&[0, 0x64, 0xff, 0x9b], 96),
    (&[0, 0x64, 0xff, 0x9b, 0, 1], 48), (&[1], 64), (&[0x20, 1], 23), (&[0x20, 1], 32), (&[0x20, 1, 0, 2], 48), (&[0x20, 1, 0, 0x20], 28),
    (&[0x20, 1, 0x0d, 0xb8], 32), (&[0x20, 2], 16), (&[0x26, 0x20, 0, 0x4f, 0x80], 48), (&[0xfc], 7), (&[0xfe, 0x80], 10), (&[0xff], 8),
];

/// Uniform bytes, half of the time under one of the `special` prefixes.
fn address<const N: usize>(random: &mut Random, special: &[(&[u8], usize)]) -> [u8; N] {
    let mut bytes = [0; N];
    random.fill(&mut bytes);
    if !special.is_empty() && random.one_in(2) {
        let (prefix, bits) = random.pick(special);
        for (at, byte) in bytes.iter_mut().enumerate() {
            let free = (0xffu16 >> bits.saturating_sub(8 * at).min(8)) as u8;
            *byte = (*byte & free) | prefix.get(at).unwrap_or(&0);
        }
    }
    bytes
}

impl TestCase {
    fn fixed_bytes<const N: usize>(&self, special: &[(&[u8], usize)]) -> Result<[u8; N]> {
        self.with_stream(|stream| {
            let domain = ByteStrings(Sizes::new(N as u64, N as u64));
            let value = stream.charging_data(N as u64, |stream| {
                stream.choose(domain, |sampler, data| Extent::append(data, &address::<N>(&mut sampler.random, special)))
            })?;
            Ok(stream.tape.bytes(value).try_into().expect("the domain has one size"))
        })
    }

    /// Draws a UUID's 16 big-endian bytes. A version from 0 to 15 sets that nibble and the RFC 4122 variant.
    /// Without one all bits are uniform, and the nil UUID never comes.
    pub fn uuid(&self, version: Option<u8>) -> Result<[u8; 16]> {
        if let Some(version @ 16..) = version {
            return Err(invalid!("version ({version}) must fit one hex nibble, 0 to 15"));
        }
        let mut bytes = self.fixed_bytes(&[])?;
        if let Some(version) = version {
            (bytes[6], bytes[8]) = (version << 4 | bytes[6] & 0x0f, 0x80 | bytes[8] & 0x3f);
        }
        Ok(u128::from_be_bytes(bytes).max(1).to_be_bytes())
    }

    /// Draws an IPv4 address. Half are uniform, and half are from special-purpose ranges.
    pub fn ipv4(&self) -> Result<Ipv4Addr> {
        self.fixed_bytes::<4>(SPECIAL_V4).map(Into::into)
    }

    /// Draws an IPv6 address. Half are uniform, and half are from special-purpose ranges.
    pub fn ipv6(&self) -> Result<Ipv6Addr> {
        self.fixed_bytes::<16>(SPECIAL_V6).map(Into::into)
    }
}
