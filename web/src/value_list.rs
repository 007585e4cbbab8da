//! The list of values that the engine holds after a run, and a way to find one again after an edit.

use std::rc::Rc;

use ulpwise_core::api::inspect::Role;
use ulpwise_core::api::{Listed, Span};

use crate::marks;

/// The values of one run. Lists are compared by identity, since two runs may have equal summaries
/// but different elements.
#[derive(Clone, Default)]
pub struct ValueList(pub Rc<[Listed]>);

impl PartialEq for ValueList {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

/// Identifies a value across edits, as in "the second `%sum`" or "the first result". A position in
/// the list would refer to another value as soon as a line was added above it.
#[derive(Clone, PartialEq)]
pub struct ValueName {
    role: Role,
    name: Option<String>,
    occurrence: usize,
}

impl ValueList {
    /// The positions of the values that have this role and this name in `text`.
    fn namesakes(&self, text: &str, role: Role, name: Option<&str>) -> impl Iterator<Item = usize> {
        let is_namesake = move |it: &Listed| it.role == role && marks::name(text, it.span) == name;
        (0..self.0.len()).filter(move |&index| is_namesake(&self.0[index]))
    }

    pub fn name_of(&self, text: &str, index: usize) -> Option<ValueName> {
        let Listed { role, span, .. } = *self.0.get(index)?;
        let name = marks::name(text, span);
        let occurrence = self.namesakes(text, role, name).position(|it| it == index)?;
        Some(ValueName { role, name: name.map(str::to_owned), occurrence })
    }

    /// The position of the first result of the op at `span`.
    pub fn result_of(&self, span: Span) -> Option<usize> {
        self.0.iter().position(|it| it.op == Some(span))
    }

    /// The position of the last floats that a named scope computes. Those of a function that is
    /// called several times are passed over, since only its first call's are kept.
    pub fn output_of(&self, scope: &str) -> Option<usize> {
        self.0.iter().rposition(|it| {
            let own = it.source.as_ref().and_then(|source| source.scope.as_deref());
            own == Some(scope) && it.has_shadow && !it.is_first_of_many
        })
    }

    pub fn find(&self, text: &str, value: &ValueName) -> Option<usize> {
        self.namesakes(text, value.role, value.name.as_deref()).nth(value.occurrence)
    }
}
