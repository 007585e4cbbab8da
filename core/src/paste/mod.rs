//! Finds the IR in whatever a user pasted.

use crate::diag::{Diagnostic, Result};

/// The IR in a text.
pub struct Found<'a> {
    text: &'a str,
    /// What was repaired.
    pub notes: Vec<Diagnostic>,
}

impl Found<'_> {
    pub fn joined(&self) -> String {
        self.text.to_owned()
    }
}

pub fn find(text: &str) -> Result<Found<'_>> {
    Ok(Found { text: text.trim_start_matches('\u{feff}'), notes: Vec::new() })
}
