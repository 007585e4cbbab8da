//! The values of a run, kept for a viewer to ask about.

use std::fmt;

use ulpwise_tools::inspect::{Held, Listed, Query, Reply, Role};

use crate::{Error, Result, Tensor};

/// The values that [`Run::values`](crate::Run::values) or
/// [`Call::start_watch`](crate::Call::start_watch) kept. Each is known by its position in the
/// [`list`](Self::list).
#[derive(Default)]
pub struct ValueStore {
    values: Vec<Held>,
}

impl ValueStore {
    pub(crate) fn new(values: Vec<Held>) -> Self {
        Self { values }
    }

    /// Describes each value: its role, its place in the text, its type and its first elements.
    pub fn list(&self) -> Vec<Listed> {
        self.values.iter().map(|held| held.listed.clone()).collect()
    }

    /// The value at `position`, unless there is none or it has an undefined element.
    pub fn tensor(&self, position: usize) -> Option<Tensor> {
        let Held { ty, tensor, .. } = self.values.get(position)?;
        match tensor.first_undefined() {
            None => Some(Tensor::typed(ty, tensor.clone())),
            Some(_) => None,
        }
    }

    /// Each value as text: a literal, which is cut short if it is long, or else its preview.
    pub fn texts(&self) -> Vec<String> {
        let text = |Held { listed, ty, tensor }: &Held| match ty.is_tensor()
            && tensor.first_undefined().is_none()
        {
            true => ulpwise_ir::print_literal_cut(ty, tensor, 256),
            false => format!("{} : {ty}", listed.preview),
        };
        self.values.iter().map(text).collect()
    }

    /// Answers a viewer's question about a value, or an editor's about ops and names.
    pub fn query(&self, query: Query) -> Result<Reply> {
        query.reply(&self.values).map_err(Error::unlocated)
    }

    /// Takes the values of a watched run in place of these. Watching needs more memory and may reach
    /// a limit that the plain run did not, and then the plain run's results stay.
    pub fn update(&mut self, watched: Self) {
        let is_result = |held: &Held| held.listed.role == Role::Result;
        let has_results = watched.values.iter().any(is_result);
        self.values.retain(|held| !has_results && is_result(held));
        self.values.extend(watched.values);
    }
}

impl fmt::Debug for ValueStore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.values.iter().map(|held| &held.listed)).finish()
    }
}
