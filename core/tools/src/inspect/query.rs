//! The questions that an editor or a viewer asks, and their replies, as plain data.

use serde::{Deserialize, Serialize};
use ulpwise_diag::{Diagnostic, Result};
use ulpwise_values::{self as values, Bytes, Form, Output};

use super::{
    Bits, Definition, HeatMap, Held, Vocabulary, Window, bits, detach, layout, lookup, vocabulary,
};
use crate::job::Settings;
use crate::link::Shared;
use crate::paste;

/// A `value` is a position in the list that `KeepResults` or `Watch` last gave.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Query {
    Vocabulary,
    /// `name` has its sigil, and covers the byte `at` of `text`.
    Definition {
        text: String,
        name: String,
        at: u32,
    },
    /// Whether a pasted text is a bug report to triage, and not just IR to run.
    IsBugReport {
        text: String,
    },
    /// Gives the flags with which a draft of release 0.2.0 runs as it did.
    ReleasedFlags(Box<Shared>),
    /// Finds the end of the part of IR that holds the byte `at` of `text`.
    EndOfPart {
        text: String,
        at: u32,
    },
    /// Moves the large constants out of the text in a model's file.
    DetachWeights(Bytes),
    Cells {
        value: usize,
        window: Window,
    },
    HeatMap {
        value: usize,
        window: Window,
        of_errors: bool,
        /// The most rows and columns of pixels that can be shown.
        size: [u64; 2],
    },
    /// Finds the element of greatest magnitude, or of greatest error.
    Extreme {
        value: usize,
        window: Window,
        of_errors: bool,
    },
    Bits {
        value: usize,
        position: u64,
    },
    Npy {
        value: usize,
    },
}

/// The answer to the [`Query`] of the same name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    Vocabulary(Vocabulary),
    Definition(Option<Definition>),
    IsBugReport(bool),
    ReleasedFlags(Vec<String>),
    EndOfPart(Option<u32>),
    /// The rest of the text, and a `.safetensors` file. `None` if the text must stay whole.
    DetachWeights(Option<(String, Bytes)>),
    Cells(Vec<Vec<String>>),
    HeatMap(HeatMap),
    /// Its position.
    Extreme(Option<u64>),
    Bits(Option<Bits>),
    Npy(Output),
}

impl Query {
    pub fn reply(self, value_list: &[Held]) -> Result<Reply> {
        let held = |value: usize| {
            value_list.get(value).ok_or_else(|| Diagnostic::usage("that value is gone: run again"))
        };
        Ok(match self {
            Self::Vocabulary => Reply::Vocabulary(vocabulary()),
            Self::Definition { text, name, at } => {
                Reply::Definition(lookup(&paste::find(&text)?, &name, at))
            }
            Self::IsBugReport { text } => Reply::IsBugReport(layout::is_bug_report(&text)),
            Self::ReleasedFlags(shared) => Reply::ReleasedFlags(shared.released_flags()),
            Self::EndOfPart { text, at } => Reply::EndOfPart(layout::end_of_part(&text, at)),
            Self::DetachWeights(file) => {
                // If the file cannot be decoded, opening it whole gives the reason.
                let decoded = ulpwise_binary::decode(&file).unwrap_or_default();
                let text = decoded.as_deref().or_else(|| str::from_utf8(&file).ok());
                Reply::DetachWeights(text.and_then(detach::detach_weights))
            }
            Self::Cells { value, window } => Reply::Cells(window.cells(&held(value)?.tensor)),
            Self::HeatMap { value, window, of_errors, size } => {
                Reply::HeatMap(window.heat_map(&held(value)?.tensor, of_errors, size))
            }
            Self::Extreme { value, window, of_errors } => {
                Reply::Extreme(window.extreme(&held(value)?.tensor, of_errors))
            }
            Self::Bits { value, position } => Reply::Bits(bits(&held(value)?.tensor, position)),
            Self::Npy { value } => {
                let (Held { ty, tensor, .. }, settings) = (held(value)?, Settings::default());
                if tensor.first_undefined().is_some() {
                    return Err(Diagnostic::usage("a file cannot hold undefined elements"));
                }
                let real = tensor.clone().with_shadow_value(None);
                Reply::Npy(values::output(Form::Npy, ty, &real, &mut settings.context())?)
            }
        })
    }
}
