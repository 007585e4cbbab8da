//! All that the user controls. A draft stores one, and a link carries one.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use ulpwise_core::api::compare::Tolerance;
use ulpwise_core::api::explain::Choices;
use ulpwise_core::api::{Data, Diagnostic, Input, Shared, file_name};
use wasm_bindgen::JsValue;

use crate::flags;
use crate::view::View;

/// The flags that make a run depart from the program as it is written.
pub const WHAT_IFS: &[&str] = &["accumulator", "sum-order", "element-type"];

/// The most bytes of [`Document::opening`].
pub const OPENING: usize = 2000;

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
    /// The two bounds of the tolerance, as typed.
    pub ulps: String,
    pub rtol: String,
    /// What a reduction keeps, as a link spells it.
    pub goal: String,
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
    Ulps(String),
    Rtol(String),
    Goal(String),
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
            Edit::Ulps(text) => self.ulps = text,
            Edit::Rtol(text) => self.rtol = text,
            Edit::Goal(goal) => self.goal = goal,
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

    pub fn is_empty(&self) -> bool {
        (0..2).filter_map(|side| self.side(side)).all(|text| text.trim().is_empty())
    }

    /// Enough of the text to name it by.
    pub fn opening(&self) -> &str {
        &self.text[..self.text.floor_char_boundary(OPENING)]
    }

    /// About how many bytes it takes as JSON, where each byte of a file is a number.
    pub fn weight(&self) -> usize {
        let file = |file: &Data| file.bytes.len() + file.scales.as_ref().map_or(0, |it| it.len());
        let input = |input: &Input| input.spec.len() + 4 * input.file.as_ref().map_or(0, file);
        let texts = (0..2).filter_map(|side| self.side(side)).map(|text| text.len());
        texts.chain(self.inputs.iter().map(input)).sum::<usize>()
            + self.observed.len()
            + self.flags.len()
    }

    pub fn takes_tolerance(&self) -> bool {
        matches!(self.view, View::Compare | View::Bisect)
            || self.view == View::Reduce && self.goal.starts_with("differ")
    }

    /// A view that has no fields for it wants equal bits.
    pub fn tolerance(&self) -> Result<Tolerance, Diagnostic> {
        let [ulps, rtol] = [&self.ulps, &self.rtol]
            .map(|bound| given(bound.trim()).filter(|_| self.takes_tolerance()));
        let share = |text: String| {
            let share = JsValue::from(text).unchecked_into_f64();
            Some(share).filter(|share| (0.0..f64::INFINITY).contains(share))
        };
        let refuse = |expected| Diagnostic::usage(format!("the tolerance must be {expected}"));
        let ulps = ulps.map(|it| it.parse().map_err(|_| refuse("a whole number of ULPs")));
        let rtol = rtol.map(|it| share(it).ok_or_else(|| refuse("a share such as 1e-3")));
        Ok(Tolerance { ulps: ulps.transpose()?, rtol: rtol.transpose()? })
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
            observed: given(&self.observed),
            ulps: given(self.ulps.trim()),
            rtol: given(self.rtol.trim()),
            goal: given(&self.goal),
            view: Some(self.view.name().into()),
            version: env!("CARGO_PKG_VERSION").into(),
            digest,
        })
    }
}

fn given(field: &str) -> Option<String> {
    (!field.trim().is_empty()).then(|| field.into())
}

impl From<Shared> for Document {
    fn from(shared: Shared) -> Self {
        let view = shared.view.as_deref().and_then(View::named);
        let mut document = Self {
            entry: shared.entry,
            inputs: shared.inputs,
            seed: shared.seed,
            flags: flags::join(&shared.flags),
            other: shared.other.map(|text| Self::new(&text).text),
            observed: shared.observed.unwrap_or_default(),
            ulps: shared.ulps.unwrap_or_default(),
            rtol: shared.rtol.unwrap_or_default(),
            goal: shared.goal.unwrap_or_default(),
            ..Self::new(&shared.text)
        };
        document.show(view.unwrap_or_default());
        document
    }
}
