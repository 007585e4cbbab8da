//! The library as a protocol: a serializable [`Request`] in, and a [`Response`] out.
//!
//! It is for a host that cannot call the library, as the page cannot call into `engine.wasm`. An
//! [`Engine`] answers each request with a library call, and keeps the loaded program and any
//! unfinished work for the next. This module also names every type that the messages hold.

mod engine;
mod message;
#[cfg(test)]
mod tests;
mod wire;

pub use engine::Engine;
pub use message::*;
pub use wire::{decode, encode};

pub use crate::{bisect, compare, explain, inspect, reduce, tool, triage};
pub use ulpwise_diag::{Diagnostic, ErrorCode, Kind, Lines, Note, Span, counted, exit_status};
pub use ulpwise_dialects::validate::{Need, Smallest};
pub use ulpwise_ir::Profile;
pub use ulpwise_kernel::{Isa, Limits, Tier, byte_size};
pub use ulpwise_passes::Fired;
pub use ulpwise_tools::explain::Explanation;
pub use ulpwise_tools::inspect::{Listed, Query, Reply};
pub use ulpwise_tools::job::like::{default_for as default_like, flag_for as like_flag_for};
pub use ulpwise_tools::job::{RunFlags, Settings, spell as spell_flags};
pub use ulpwise_tools::link::{Shared, Task, check_files, is_link, is_report, saved_page};
pub use ulpwise_tools::lit::{Verdict, summary as test_summary};
pub use ulpwise_tools::paste::{DIVIDER, DUMP_MARK, MAX_TEXT, unpack};
pub use ulpwise_tools::summary::{Conclusion, Summary};
pub use ulpwise_values::{Bytes, Data, Form, Input, Lender, Output, file_name};
