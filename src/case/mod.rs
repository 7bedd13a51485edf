//! A live case: its streams and clones, its budget, and its collections, pools, machines and scores.

mod choose;
mod collection;
mod handle;
mod machine;
mod objects;
mod pool;
mod replay;
mod span;
mod stream;
mod tried;

pub use collection::CollectionId;
pub use handle::{Status, TestCase};
pub use machine::MachineId;
pub use pool::{PoolId, VariableId};
pub use span::Label;

pub(crate) use handle::{Finished, Ticket};
pub(crate) use stream::{Fill, Plan, Stream};
pub(crate) use tried::{Tried, Visit};
