//! Share links, and the Markdown bug reports that contain them.
//!
//! The whole state is in the URL's fragment, so no server stores or sees it:
//!
//! ```text
//! Shared { text, inputs, .. }  ->  JSON  ->  zlib  ->  base64  ->  #v1.eNq…
//! ```
//!
//! `state` defines the JSON, `fragment` encodes it, `report` writes the Markdown, and `saved_page`
//! writes an HTML file that needs no server.

mod defaults;
mod fragment;
mod report;
pub mod saved_page;
mod state;

pub use fragment::{check_files, decode, encode, is_link};
pub use report::{ReportedRun, decode_report, is_report, report};
pub use state::{Shared, Task};
