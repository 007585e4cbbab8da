//! The changes that the user makes to a document.

use std::mem::take;

use ulpwise_core::api::inspect::{arguments_and_weights, with_files};
use ulpwise_core::api::triage::StatedCall;
use ulpwise_core::api::{Input, file_name};

use super::{Call, Document, Field, Seed};
use crate::flags;
use crate::view::View;

/// A field that takes a value or a file.
#[derive(Clone, Copy, PartialEq)]
pub enum Slot {
    Argument(usize),
    Weights(usize),
    /// `from_end` counts back from the last output, which is 0. A value that is entered pads the
    /// list of observed outputs to at least `length`.
    Observed {
        from_end: usize,
        length: usize,
    },
    /// Counts back from the last output.
    Expected(usize),
}

pub enum Edit {
    Text(String),
    Other(String),
    /// `from` is the function whose arguments were shown, even if nobody chose it.
    Entry {
        from: Option<String>,
        to: Option<String>,
    },
    /// The entry's name as it is typed. The arguments stay as they are.
    EntryName(String),
    Value(Slot, String),
    File(Slot, Input),
    /// Replaces all the observed outputs.
    Observed(Vec<Input>),
    Expected(Vec<Input>),
    Inputs(Vec<Input>),
    /// Gives the program these files of arguments and of weights.
    Attach(Vec<Input>),
    Seed(String),
    Flags(String),
    /// Puts these flags in place of those with the names.
    Replace(&'static [&'static str], Vec<String>),
    Ulps(String),
    Rtol(String),
    Goal(String),
    Budget(String),
}

/// What the user types in. Keystrokes that follow each other in one of these are undone together.
#[derive(Clone, Copy, PartialEq)]
pub enum Typed {
    Text,
    Other,
    EntryName,
    Value(Slot),
    Seed,
    Flags,
    Ulps,
    Rtol,
    Goal,
    Budget,
}

impl Edit {
    pub fn typed(&self) -> Option<Typed> {
        match self {
            Self::Text(_) => Some(Typed::Text),
            Self::Other(_) => Some(Typed::Other),
            Self::Value(slot, _) => Some(Typed::Value(*slot)),
            Self::EntryName(_) => Some(Typed::EntryName),
            Self::Budget(_) => Some(Typed::Budget),
            Self::Seed(_) => Some(Typed::Seed),
            Self::Flags(_) => Some(Typed::Flags),
            Self::Ulps(_) => Some(Typed::Ulps),
            Self::Rtol(_) => Some(Typed::Rtol),
            Self::Goal(_) => Some(Typed::Goal),
            Self::Entry { .. }
            | Self::File(..)
            | Self::Replace(..)
            | Self::Attach(_)
            | Self::Expected(_)
            | Self::Inputs(_)
            | Self::Observed(_) => None,
        }
    }
}

impl Document {
    pub fn apply(&mut self, edit: Edit) {
        match edit {
            Edit::Text(text) => self.text = text.into(),
            Edit::Other(text) => self.other = Some(text.into()),
            Edit::Entry { from, to } => self.change_entry(from, to),
            Edit::Value(slot, spec) => self.type_value(slot, spec),
            Edit::File(slot, value) => self.set_value(slot, value),
            Edit::Observed(values) => self.observed = unless_blank(values),
            Edit::Expected(values) => self.expected = unless_blank(values),
            Edit::Inputs(values) => self.inputs = values,
            Edit::EntryName(name) => self.entry = Some(name).filter(|name| !name.is_empty()),
            Edit::Budget(budget) => self.budget = budget,
            Edit::Attach(files) => self.attach(files),
            Edit::Seed(typed) => self.seed = Seed(typed),
            Edit::Flags(flags) => self.flags = flags,
            Edit::Replace(names, added) => self.flags = flags::replace(&self.flags, names, added),
            Edit::Ulps(text) => self.ulps = text,
            Edit::Rtol(text) => self.rtol = text,
            Edit::Goal(goal) => self.goal = goal,
        }
    }

    pub fn value(&self, slot: Slot) -> Option<&Input> {
        match slot {
            Slot::Argument(index) => self.inputs.get(index),
            Slot::Weights(index) => self.weights.get(index),
            Slot::Expected(from_end) => self.expected.iter().nth_back(from_end),
            Slot::Observed { from_end, .. } => self.observed.iter().nth_back(from_end),
        }
    }

    fn set_value(&mut self, slot: Slot, value: Input) {
        match slot {
            Slot::Argument(index) => set_item(&mut self.inputs, index, value),
            Slot::Weights(index) => set_item(&mut self.weights, index, value),
            Slot::Observed { from_end, length } => {
                set_output(&mut self.observed, from_end, length, value);
            }
            Slot::Expected(from_end) => set_output(&mut self.expected, from_end, 0, value),
        }
    }

    /// Enters the call that a text states, unless the user has entered one. Their own flags stay.
    pub fn adopt(&mut self, StatedCall { entry, inputs, flags: stated }: StatedCall) {
        if self.entry.is_some() || !self.inputs.is_empty() {
            return;
        }
        (self.entry, self.inputs) = (entry, values_of(&inputs));
        for flag in stated {
            let name = flag.trim_start_matches('-').split('=').next().unwrap_or_default();
            if flags::value(&self.flags, name).is_none() {
                self.flags = flags::replace(&self.flags, &[name], vec![flag.clone()]);
            }
        }
    }

    /// A value holds a file only while its text names that file.
    fn type_value(&mut self, slot: Slot, spec: String) {
        let held = self.value(slot).and_then(|old| {
            let name = file_name(&old.spec)?;
            Some((name.to_owned(), old.file.clone()?))
        });
        let mut known = held.iter().chain(&self.detached_file);
        let named = known.find(|(name, _)| file_name(&spec) == Some(name));
        let file = named.map(|(_, file)| file.clone());
        if file.is_none() && held.is_some() {
            self.detached_file = held;
        }
        self.set_value(slot, Input { spec, file });
    }

    /// Files of arguments go to the fields that name them, or else replace all arguments. A file of
    /// weights replaces its namesake.
    fn attach(&mut self, files: Vec<Input>) {
        let (arguments, weights) =
            arguments_and_weights(&self.text, !self.weights.is_empty(), files);
        let field = if weights.is_empty() { Field::Call } else { Field::Weights };
        self.inputs = with_files(take(&mut self.inputs), arguments);
        self.weights.retain(|old| weights.iter().all(|new| new.spec != old.spec));
        self.weights.extend(weights);
        if !self.shows(field) {
            self.show(View::Run);
        }
    }

    fn change_entry(&mut self, from: Option<String>, to: Option<String>) {
        if let Some(function) = from
            && !(self.inputs.is_empty() && self.observed.is_empty())
        {
            self.other_calls.retain(|call| call.function != function);
            let (inputs, observed) = (take(&mut self.inputs), take(&mut self.observed));
            self.other_calls.push(Call { function, inputs, observed });
        }
        let earlier = self.other_calls.iter().position(|call| Some(&call.function) == to.as_ref());
        if let Some(index) = earlier {
            Call { inputs: self.inputs, observed: self.observed, .. } =
                self.other_calls.remove(index);
        }
        self.entry = to;
    }
}

/// Pads the list with blank values as needed, and leaves none at its end.
fn set_item(values: &mut Vec<Input>, index: usize, value: Input) {
    values.resize(values.len().max(index + 1), Input::default());
    values[index] = value;
    while values.last().is_some_and(|last| last.spec.is_empty()) {
        values.pop();
    }
}

/// Sets an item of a list that is aligned with the last outputs, and pads it to at least `length`.
fn set_output(values: &mut Vec<Input>, from_end: usize, length: usize, value: Input) {
    values.reverse();
    values.resize(values.len().max(length).max(from_end + 1), Input::default());
    values[from_end] = value;
    values.reverse();
    *values = unless_blank(take(values));
}

/// Blanks at the start are kept, since the list's length says whether integer outputs count.
fn unless_blank(values: Vec<Input>) -> Vec<Input> {
    if values.iter().any(|value| !value.spec.is_empty()) { values } else { Vec::new() }
}

/// Values that have these texts, and no files.
pub fn values_of(specs: &[String]) -> Vec<Input> {
    specs.iter().map(|spec| Input { spec: spec.clone(), file: None }).collect()
}
