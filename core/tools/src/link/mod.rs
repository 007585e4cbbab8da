//! Share links, and the bug reports that carry them.
//!
//! A link's fragment holds all that it restores, so no server is involved.

mod fragment;
mod report;
mod state;

pub use fragment::{decode, encode, is_link};
pub use report::{Outcome, decode_report, is_report, report};
pub use state::{Shared, Task};
