//! What users ask for: finding the IR in a report, running it, and explaining, comparing, bisecting,
//! reducing and testing it.
//!
//! [`job`] takes text and flags to a verified module or to a run, and the other tools build on it.

pub mod bisect;
pub mod compare;
pub mod explain;
pub mod inspect;
pub mod job;
pub mod link;
pub mod lit;
pub mod paste;
pub mod reduce;
pub mod summary;
