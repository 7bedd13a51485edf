//! What the blob and store targets share.

use hegel::{BigInt, Result, StringGenerator, TestCase, TextSpec};

/// Adds the version and checksum that `docs/formats.md` describes, so that the fuzzer gets past them.
pub fn sealed(body: &[u8]) -> Vec<u8> {
    let mut bytes = [&[1], body].concat();
    bytes.extend((xxhash_rust::xxh3::xxh3_64(&bytes) as u32).to_le_bytes());
    bytes
}

/// Lets the case choose among every kind of draw, and checks each value against its bounds.
pub fn draw_anything(case: &TestCase) -> Result<i64> {
    let (steps, pool, mut sum) = (case.new_collection(0, 20)?, case.new_pool()?, 0);
    while case.collection_more(steps)? {
        let kind = case.integer(0, 7)?;
        sum += kind;
        match kind {
            0 => assert!(case.boolean(1.0)?),
            1 => assert!(case.float(&Default::default())?.is_finite()),
            2 => assert!((1..=5).contains(&case.bytes(1, 5)?.len())),
            3 => assert!(
                case.string(&StringGenerator::text(&TextSpec { codec: "ascii", ..Default::default() })?)?.is_ascii()
            ),
            4 => assert!(case.big_integer(&BigInt::ZERO, &(BigInt::from(1) << 200))? >= BigInt::ZERO),
            5 => assert!((3..=9).contains(&case.fork()?.integer(3, 9)?)),
            6 => assert!(case.pool_add(pool)? >= case.pool_pick(pool, false)?),
            _ => assert!(case.string(&StringGenerator::email())?.contains('@')),
        }
    }
    Ok(sum)
}
