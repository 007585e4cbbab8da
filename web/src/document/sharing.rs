//! Selects the fields of a document that the open view shows. Only those affect the answer or go
//! into a link, so a hidden field can neither change a result nor leak.

use ulpwise_core::api::{Diagnostic, Input, RunFlags, Shared, file_name};

use super::{Document, Seed, WHAT_IFS, editor_text};
use crate::flags;
use crate::view::View;

/// A part of a document that only some views show.
#[derive(Clone, Copy, PartialEq)]
pub enum Field {
    Passes,
    /// The entry and its arguments.
    Call,
    Weights,
    Seed,
    Other,
    Observed,
    Budget,
    Expected,
    Tolerance,
    Goal,
}

impl Document {
    /// Whether the open view has this field. The controls and [`Self::to_shared`] both follow it.
    pub fn shows(&self, field: Field) -> bool {
        use View::{Bisect, Canonicalize, Compare, Reduce, Run, Triage, Verify};
        match field {
            Field::Passes => matches!(self.view, Triage | Run | Verify | Canonicalize | Reduce),
            Field::Call => matches!(self.view, Triage | Run | Compare | Bisect | Reduce),
            Field::Seed => {
                matches!(self.view, Triage | Run | Canonicalize | Compare | Bisect | Reduce)
            }
            Field::Other => self.view == Compare,
            Field::Weights | Field::Budget => self.view == Run,
            Field::Observed => matches!(self.view, Triage | Run),
            Field::Expected => self.view == Triage,
            Field::Tolerance => {
                matches!(self.view, Compare | Bisect)
                    || self.view == Reduce && self.goal.starts_with("differ")
            }
            Field::Goal => self.view == Reduce,
        }
    }

    /// The text of a field, unless that is blank or out of sight.
    pub(super) fn if_shown(&self, field: Field, text: &str) -> Option<String> {
        (self.shows(field) && !text.trim().is_empty()).then(|| text.into())
    }

    pub fn to_shared(&self, digest: Option<String>) -> Result<Shared, Diagnostic> {
        let is_given = |value: &Input| !value.spec.trim().is_empty();
        let values = |field, values: &[Input]| {
            if values.iter().any(is_given) && self.shows(field) {
                values.to_vec()
            } else {
                Vec::new()
            }
        };
        let other = self.other.as_deref().filter(|_| self.shows(Field::Other));
        Ok(Shared {
            text: self.text.to_string(),
            entry: self.entry.clone().filter(|_| self.shows(Field::Call)),
            inputs: values(Field::Call, &self.inputs),
            weights: Vec::from_iter(
                values(Field::Weights, &self.weights).into_iter().filter(is_given),
            ),
            seed: if self.shows(Field::Seed) { self.seed.value()? } else { 0 },
            flags: self.passes()?,
            other: other.map(str::to_owned),
            observed: values(Field::Observed, &self.observed),
            expected: values(Field::Expected, &self.expected),
            budget: self.if_shown(Field::Budget, self.budget.trim()),
            ulps: self.if_shown(Field::Tolerance, self.ulps.trim()),
            rtol: self.if_shown(Field::Tolerance, self.rtol.trim()),
            goal: self.if_shown(Field::Goal, &self.goal),
            view: Some(self.view.name().into()),
            version: env!("CARGO_PKG_VERSION").into(),
            digest,
        })
    }

    /// The flags that the open view uses. Only Run follows a what-if. Compare and Bisect have no
    /// passes, but follow `--like` and `--grid`, so that a link to them runs as it did for its maker.
    fn passes(&self) -> Result<Vec<String>, Diagnostic> {
        if !self.shows(Field::Passes) {
            let typed = flags::split(&self.flags).unwrap_or_default();
            let typed = if self.shows(Field::Call) { typed } else { Vec::new() };
            return Ok(RunFlags::split(&typed)?.0.to_flags());
        }
        let typed = flags::split(&self.flags)?;
        Ok(if self.view == View::Run { typed } else { flags::without(&typed, WHAT_IFS) })
    }

    /// The names of the fields that are filled in, but that the open view does not show.
    pub fn hidden_fields(&self) -> Vec<&'static str> {
        let fields = [
            (Field::Other, "program B", self.other.is_some()),
            (Field::Call, "the entry", self.entry.is_some()),
            (Field::Call, "the arguments", !self.inputs.is_empty()),
            (Field::Weights, "the weights", !self.weights.is_empty()),
            (Field::Seed, "the seed", self.seed != Seed::default()),
            (Field::Passes, "the passes", !self.flags.trim().is_empty()),
            (Field::Observed, "the observed outputs", !self.observed.is_empty()),
            (Field::Budget, "the error budget", !self.budget.is_empty()),
            (Field::Expected, "the expected outputs", !self.expected.is_empty()),
            (Field::Tolerance, "the tolerance", !(self.ulps.is_empty() && self.rtol.is_empty())),
            (Field::Goal, "the fault to keep", !self.goal.is_empty()),
        ];
        let hidden = fields.into_iter().filter(|&(field, _, is_set)| is_set && !self.shows(field));
        hidden.map(|(_, name, _)| name).collect()
    }
}

/// Drops any file that its value's text does not name. A link can be crafted by anyone, and such a
/// file would be invisible to the user.
fn without_unnamed_files(mut values: Vec<Input>) -> Vec<Input> {
    for value in values.iter_mut().filter(|value| file_name(&value.spec).is_none()) {
        value.file = None;
    }
    values
}

impl From<Shared> for Document {
    fn from(shared: Shared) -> Self {
        let view = shared.view.as_deref().and_then(View::named);
        let mut document = Self {
            entry: shared.entry,
            inputs: without_unnamed_files(shared.inputs),
            weights: without_unnamed_files(shared.weights),
            seed: Seed(shared.seed.to_string()),
            flags: flags::join(&shared.flags),
            other: shared.other.as_deref().map(editor_text),
            observed: without_unnamed_files(shared.observed),
            expected: without_unnamed_files(shared.expected),
            budget: shared.budget.unwrap_or_default(),
            ulps: shared.ulps.unwrap_or_default(),
            rtol: shared.rtol.unwrap_or_default(),
            goal: shared.goal.unwrap_or_default(),
            ..Self::new(&shared.text)
        };
        document.show(view.unwrap_or_default());
        document
    }
}
