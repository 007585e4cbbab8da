//! All that the user controls. A draft stores one, and a link carries one.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use ulpwise_core::api::{Diagnostic, Input, Shared};

use crate::flags;

/// A tab beside the editor.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum View {
    #[default]
    Run,
    Verify,
    Canonicalize,
    Test,
}

impl View {
    pub const ALL: [Self; 4] = [Self::Run, Self::Verify, Self::Canonicalize, Self::Test];

    pub fn title(self) -> &'static str {
        match self {
            Self::Run => "Run",
            Self::Verify => "Verify",
            Self::Canonicalize => "Canonicalize",
            Self::Test => "Test",
        }
    }

    /// The name in links, which must never change.
    pub fn name(self) -> &'static str {
        match self {
            Self::Run => "run",
            Self::Verify => "verify",
            Self::Canonicalize => "canonicalize",
            Self::Test => "test",
        }
    }

    /// The view for text that has just arrived. A file of many tests is not one program to run.
    pub fn suiting(text: &str) -> Self {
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
    pub view: View,
}

/// One change that the user makes.
pub enum Edit {
    Text(String),
    Entry(String),
    Input(usize, String),
    Seed(u64),
    Flags(String),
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
                self.inputs.resize(self.inputs.len().max(index + 1), Input::default());
                self.inputs[index] = Input { spec, file: None };
                if self.inputs.iter().all(|input| input.spec.is_empty()) {
                    self.inputs.clear();
                }
            }
            Edit::Seed(seed) => self.seed = seed,
            Edit::Flags(flags) => self.flags = flags,
        }
    }

    pub fn to_shared(&self, digest: Option<String>) -> Result<Shared, Diagnostic> {
        Ok(Shared {
            text: self.text.to_string(),
            entry: self.entry.clone(),
            inputs: self.inputs.clone(),
            seed: self.seed,
            flags: match self.view {
                // This view neither shows the passes nor uses them.
                View::Test => flags::split(&self.flags).unwrap_or_default(),
                _ => flags::split(&self.flags)?,
            },
            view: Some(self.view.name().into()),
            version: env!("CARGO_PKG_VERSION").into(),
            digest,
        })
    }
}

impl From<Shared> for Document {
    fn from(shared: Shared) -> Self {
        let view = View::ALL.into_iter().find(|view| Some(view.name()) == shared.view.as_deref());
        Self {
            entry: shared.entry,
            inputs: shared.inputs,
            seed: shared.seed,
            flags: flags::join(&shared.flags),
            view: view.unwrap_or_default(),
            ..Self::new(&shared.text)
        }
    }
}
