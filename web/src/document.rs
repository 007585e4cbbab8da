//! All that the user controls. A draft stores one, and a link carries one.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use ulpwise_core::api::explain::Choices;
use ulpwise_core::api::{Diagnostic, Input, Shared, file_name};

use crate::flags;

/// The flags that make a run depart from the program as it is written.
pub const WHAT_IFS: &[&str] = &["accumulator", "sum-order", "element-type"];

/// A tab beside the editor.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum View {
    #[default]
    Run,
    Verify,
    Canonicalize,
    Compare,
    Bisect,
    Reduce,
    Test,
}

impl View {
    pub const ALL: [Self; 7] = [
        Self::Run,
        Self::Verify,
        Self::Canonicalize,
        Self::Compare,
        Self::Bisect,
        Self::Reduce,
        Self::Test,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::Run => "Run",
            Self::Verify => "Verify",
            Self::Canonicalize => "Canonicalize",
            Self::Compare => "Compare",
            Self::Bisect => "Bisect",
            Self::Reduce => "Reduce",
            Self::Test => "Test",
        }
    }

    /// The name in links, which must never change.
    pub fn name(self) -> &'static str {
        match self {
            Self::Run => "run",
            Self::Verify => "verify",
            Self::Canonicalize => "canonicalize",
            Self::Compare => "compare",
            Self::Bisect => "bisect",
            Self::Reduce => "reduce",
            Self::Test => "test",
        }
    }

    /// Whether it searches, and so makes many runs.
    pub fn is_tool(self) -> bool {
        matches!(self, Self::Compare | Self::Bisect | Self::Reduce)
    }

    /// The view for text that has just arrived. A file of many tests is not one program to run.
    pub fn suiting(text: &str) -> Self {
        if text.matches("IR Dump ").nth(1).is_some() {
            return Self::Bisect;
        }
        let checks = ["// RUN:", "// CHECK", "// expected-"].iter().any(|mark| text.contains(mark));
        if checks && text.contains("\n// -----") { Self::Test } else { Self::Run }
    }
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Document {
    pub text: Rc<str>,
    pub entry: Option<String>,
    /// An argument with no input, or a blank one, is generated from `seed`.
    pub inputs: Vec<Input>,
    pub seed: u64,
    /// The passes, as typed.
    pub flags: String,
    /// Program B of a comparison.
    pub other: Option<Rc<str>>,
    /// What the user's own compiler gave.
    pub observed: String,
    pub view: View,
}

/// One change that the user makes.
pub enum Edit {
    Text(String),
    Entry(String),
    Input(usize, String),
    Seed(u64),
    File(usize, Input),
    Flags(String),
    /// Puts these flags in place of those with the names.
    Replace(&'static [&'static str], Vec<String>),
    Other(String),
    Observed(String),
}

impl Document {
    pub fn new(text: &str) -> Self {
        // The editor has one kind of line break, and spans must count in the text that it holds.
        Self { text: text.replace("\r\n", "\n").replace('\r', "\n").into(), ..Self::default() }
    }

    pub fn apply(&mut self, edit: Edit) {
        match edit {
            Edit::Text(text) => self.text = text.into(),
            Edit::Entry(name) => (self.entry, self.inputs) = (Some(name), Vec::new()),
            Edit::Input(index, spec) => {
                // A type may be typed before a file's name, and the file then stays.
                let old = self
                    .inputs
                    .get_mut(index)
                    .filter(|old| file_name(&old.spec) == file_name(&spec));
                let file = old.and_then(|old| old.file.take());
                self.apply(Edit::File(index, Input { spec, file }));
            }
            Edit::File(index, input) => {
                self.inputs.resize(self.inputs.len().max(index + 1), Input::default());
                self.inputs[index] = input;
                if self.inputs.iter().all(|input| input.spec.is_empty()) {
                    self.inputs.clear();
                }
            }
            Edit::Replace(names, added) => self.flags = flags::replace(&self.flags, names, added),
            Edit::Other(text) => self.other = Some(text.into()),
            Edit::Observed(text) => self.observed = text,
            Edit::Seed(seed) => self.seed = seed,
            Edit::Flags(flags) => self.flags = flags,
        }
    }

    /// The program, or with `side` 1 the one that it is compared with.
    pub fn side(&self, side: usize) -> Option<&Rc<str>> {
        if side == 0 { Some(&self.text) } else { self.other.as_ref() }
    }

    pub fn show(&mut self, view: View) {
        self.view = view;
        if view == View::Compare {
            self.other.get_or_insert_with(|| self.text.clone());
        }
    }

    pub fn choices(&self) -> Choices {
        Choices::take(&mut flags::split(&self.flags).unwrap_or_default()).unwrap_or_default()
    }

    pub fn to_shared(&self, digest: Option<String>) -> Result<Shared, Diagnostic> {
        Ok(Shared {
            text: self.text.to_string(),
            entry: self.entry.clone(),
            inputs: self.inputs.clone(),
            seed: self.seed,
            flags: match self.view {
                View::Run => flags::split(&self.flags)?,
                // These views neither show the passes nor use them.
                View::Test | View::Compare | View::Bisect => {
                    flags::split(&self.flags).unwrap_or_default()
                }
                _ => flags::split(&self.flags).and(flags::split(&flags::replace(
                    &self.flags,
                    WHAT_IFS,
                    Vec::new(),
                )))?,
            },
            other: self.other.as_deref().map(str::to_owned),
            observed: Some(self.observed.clone()).filter(|text| !text.trim().is_empty()),
            view: Some(self.view.name().into()),
            version: env!("CARGO_PKG_VERSION").into(),
            digest,
        })
    }
}

impl From<Shared> for Document {
    fn from(shared: Shared) -> Self {
        let view = View::ALL.into_iter().find(|view| Some(view.name()) == shared.view.as_deref());
        let mut document = Self {
            entry: shared.entry,
            inputs: shared.inputs,
            seed: shared.seed,
            flags: flags::join(&shared.flags),
            other: shared.other.map(|text| Self::new(&text).text),
            observed: shared.observed.unwrap_or_default(),
            ..Self::new(&shared.text)
        };
        document.show(view.unwrap_or_default());
        document
    }
}
