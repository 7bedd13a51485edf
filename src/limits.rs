//! What one test case may use. `docs/c.md` lists these for users.

/// Draws in a case, over all of its streams.
pub const DRAWS: usize = 1_000_000;
/// Bytes of text, binary data and big integers in a case.
pub const DATA: usize = 64 << 20;
/// Open spans in a stream.
pub const DEPTH: usize = 1_000;
/// Collections, pools, variables and machines in a case. They are not draws, but they take memory.
pub const OBJECTS: usize = 2 * DRAWS;
/// Bytes in a regex, or in a bound of a big integer.
pub const ARGUMENT: usize = 1 << 20;
/// Nested groups in a regex.
pub const REGEX_DEPTH: usize = 250;
/// Cases in flight.
pub const WINDOW: usize = 4_096;
