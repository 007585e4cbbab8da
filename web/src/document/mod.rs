//! The document: everything that the user can edit, including the inputs and the flags.
//!
//! A tab has one open, and a draft stores a whole one. A link carries only the fields that the open
//! view shows. For example, a link from the Verify view has the text and the passes, but not the
//! arguments that were entered in the Run view.

mod edit;
mod sharing;
mod upgrade;

use std::rc::Rc;

pub use edit::{Edit, Slot, Typed, values_of};
use serde::{Deserialize, Serialize};
pub use sharing::Field;
use ulpwise_core::api::compare::Tolerance;
use ulpwise_core::api::explain::Choices;
use ulpwise_core::api::inspect::has_many_arrays;
use ulpwise_core::api::{Bytes, Data, Diagnostic, Input, Profile, RunFlags, default_like};
use wasm_bindgen::JsValue;

use crate::flags;
use crate::view::View;

/// The flags that make a run depart from the program as it is written.
pub const WHAT_IFS: &[&str] = &Choices::FLAGS;

/// The most bytes of [`Document::opening`].
pub const OPENING: usize = 2000;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Document {
    pub text: Rc<str>,
    pub entry: Option<String>,
    /// An argument with no input, or a blank one, is generated from `seed`.
    pub inputs: Vec<Input>,
    /// The files that hold the weights which the program names.
    pub weights: Vec<Input>,
    pub seed: Seed,
    /// The passes, as typed.
    pub flags: String,
    /// Program B of a comparison.
    pub other: Option<Rc<str>>,
    /// What the user's own compiler gave. The last item is for the last output, and a blank item
    /// is an output that was not observed.
    #[serde(deserialize_with = "upgrade::observed")]
    pub observed: Vec<Input>,
    /// What the author of a bug report expected, in the same way.
    pub expected: Vec<Input>,
    /// The error budget of a precision plan, as typed.
    pub budget: String,
    /// The two bounds of the tolerance, as typed.
    pub ulps: String,
    pub rtol: String,
    /// What a reduction keeps, as a link spells it.
    pub goal: String,
    pub view: View,
    /// What was entered for other functions, which comes back when one is the entry again.
    pub other_calls: Vec<Call>,
    /// The name and contents of the file that a field last stopped referring to. While the user
    /// types `2x2xf32=` before `@a.bin`, the field briefly names no file, and the file must not be
    /// lost.
    #[serde(skip)]
    pub detached_file: Option<(String, Data)>,
}

/// The values that were entered for one function.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Call {
    function: String,
    inputs: Vec<Input>,
    observed: Vec<Input>,
}

/// The seed as it was typed, so that a mistake in it is reported and never replaced.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Seed(#[serde(deserialize_with = "upgrade::seed")] pub String);

impl Default for Seed {
    fn default() -> Self {
        Self("0".into())
    }
}

impl Seed {
    fn value(&self) -> Result<u64, Diagnostic> {
        let typed = self.0.trim();
        typed.parse().map_err(|_| {
            let found = if typed.is_empty() { "blank".into() } else { format!("`{typed}`") };
            Diagnostic::usage(format!(
                "the seed must be a whole number from 0 to {}, but it is {found}",
                u64::MAX
            ))
        })
    }
}

/// Converts line breaks to LF, as the editor does, so that spans match the editor's text.
pub fn editor_text(text: &str) -> Rc<str> {
    text.replace("\r\n", "\n").replace('\r', "\n").into()
}

impl Document {
    pub fn new(text: &str) -> Self {
        Self { text: editor_text(text), ..Self::default() }
    }

    /// The program, or with `side` 1 the one that it is compared with.
    pub fn side(&self, side: usize) -> Option<&Rc<str>> {
        if side == 0 { Some(&self.text) } else { self.other.as_ref() }
    }

    /// Program B starts as a copy of the program. A copy that is still the same when Compare closes
    /// is dropped, so a mere look at that view leaves no old text in the document.
    pub fn show(&mut self, view: View) {
        self.view = view;
        if view == View::Compare {
            self.other.get_or_insert_with(|| self.text.clone());
        } else if self.other.as_ref() == Some(&self.text) {
            self.other = None;
        }
    }

    /// Whether both give the same run, whatever is asked of its explanation.
    pub fn runs_like(&self, other: &Self) -> bool {
        let run = |it: &Self| Self {
            observed: Vec::new(),
            budget: String::new(),
            detached_file: None,
            ..it.clone()
        };
        run(self) == run(other)
    }

    /// Whose arithmetic the program runs with, unless `--like` is misspelled.
    pub fn profile(&self) -> Option<Profile> {
        let typed = flags::split(&self.flags).ok()?;
        let (asked, _) = RunFlags::split(&flags::without(&typed, &["grid"])).ok()?;
        Some(asked.like.unwrap_or_else(|| default_like(&self.text)))
    }

    pub fn choices(&self) -> Choices {
        Choices::take(&mut flags::split(&self.flags).unwrap_or_default()).unwrap_or_default()
    }

    /// Whether it holds nothing that is worth keeping as a draft.
    pub fn is_empty(&self) -> bool {
        (0..2).filter_map(|side| self.side(side)).all(|text| text.trim().is_empty())
            && self.flags.trim().is_empty()
            && self.values().next().is_none()
    }

    /// The start of the text, from which a draft's title is taken.
    pub fn opening(&self) -> &str {
        &self.text[..self.text.floor_char_boundary(OPENING)]
    }

    /// The arguments and the outputs of every function, and the weights.
    fn values(&self) -> impl Iterator<Item = &Input> {
        let others = self.other_calls.iter().flat_map(|it| it.inputs.iter().chain(&it.observed));
        let later = [&self.weights, &self.expected].into_iter().flatten();
        self.inputs.iter().chain(&self.observed).chain(others).chain(later)
    }

    /// The contents of every file, in an order that stored drafts rely on.
    pub fn files_mut(&mut self) -> impl Iterator<Item = &mut Bytes> {
        let others =
            self.other_calls.iter_mut().flat_map(|it| it.inputs.iter_mut().chain(&mut it.observed));
        let later = [&mut self.weights, &mut self.expected].into_iter().flatten();
        let values = self.inputs.iter_mut().chain(&mut self.observed).chain(others).chain(later);
        let files = values.filter_map(|value| value.file.as_mut());
        files.flat_map(|file| [&mut file.bytes].into_iter().chain(&mut file.scales))
    }

    /// About how many bytes it takes as JSON, where each byte of a file is a number.
    pub fn weight(&self) -> usize {
        let file = |file: &Data| file.bytes.len() + file.scales.as_ref().map_or(0, |it| it.len());
        let value = |value: &Input| {
            value.spec.len() as u64 + 4 * value.file.as_ref().map_or(0, file) as u64
        };
        let texts = (0..2).filter_map(|side| self.side(side)).map(|text| text.len() as u64);
        let bytes = texts.chain(self.values().map(value)).sum::<u64>() + self.flags.len() as u64;
        // Sums of weights must not overflow, and every threshold is far below this.
        bytes.min(1 << 27) as usize
    }

    /// Whether an argument is a `.npz` file, so that there are fewer fields than arguments.
    pub fn has_archive(&self) -> bool {
        self.inputs.iter().any(has_many_arrays)
    }

    /// The tolerance for comparisons. In a view without tolerance fields, the bits must be equal.
    pub fn tolerance(&self) -> Result<Tolerance, Diagnostic> {
        let [ulps, rtol] =
            [&self.ulps, &self.rtol].map(|bound| self.if_shown(Field::Tolerance, bound.trim()));
        let refuse = |expected| Diagnostic::usage(format!("the tolerance must be {expected}"));
        let ulps = ulps.map(|it| it.parse().map_err(|_| refuse("a whole number of ULPs")));
        let rtol = rtol.map(|it| fraction(&it).ok_or_else(|| refuse("a share such as 1e-3")));
        Ok(Tolerance { ulps: ulps.transpose()?, rtol: rtol.transpose()?, atol: None })
    }

    /// The relative error that a precision plan must meet, if one was asked for.
    pub fn error_budget(&self) -> Result<Option<f64>, &'static str> {
        let read = |typed: String| fraction(&typed).filter(|&budget| budget > 0.0);
        let refusal = "The budget must be a relative error above 0, such as 1e-3.";
        self.if_shown(Field::Budget, &self.budget).map(|it| read(it).ok_or(refusal)).transpose()
    }
}

/// Reads a finite number that is not negative.
fn fraction(typed: &str) -> Option<f64> {
    Some(JsValue::from(typed).unchecked_into_f64()).filter(|it| (0.0..f64::INFINITY).contains(it))
}
