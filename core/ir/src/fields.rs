//! The parameters of a dialect attribute that is a struct, looked up by name.
//!
//! For `#stablehlo.gather<offset_dims = [1, 2], index_vector_dim = 1>`, `ints("offset_dims")` is
//! `[1, 2]` and `int("index_vector_dim")` is 1.

use rustc_hash::FxHashSet;

use super::{Attr, Param};

/// Named parameters, in the order in which they were written.
#[derive(Clone, Debug, Default)]
pub struct Fields<'a>(Vec<(&'a str, &'a Param)>);

impl<'a> Fields<'a> {
    /// `None` unless every parameter is a `key = value`, and the keys are distinct.
    pub fn new(params: impl IntoIterator<Item = &'a Param>) -> Option<Self> {
        let (mut fields, mut keys) = (Vec::new(), FxHashSet::default());
        for param in params {
            match param {
                Param::Field(key, value) if keys.insert(&**key) => fields.push((&**key, &**value)),
                _ => return None,
            }
        }
        Some(Self(fields))
    }

    /// The fields of `#name<…>`.
    pub fn of(attr: &'a Attr, name: &str) -> Option<Self> {
        Self::new(attr.params_of(name)?)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'a str, &'a Param)> {
        self.0.iter().copied()
    }

    pub fn keys(&self) -> impl Iterator<Item = &'a str> {
        self.iter().map(|(key, _)| key)
    }

    pub fn get(&self, key: &str) -> Option<&'a Param> {
        self.iter().find(|&(name, _)| name == key).map(|(_, value)| value)
    }

    pub fn int(&self, key: &str) -> Option<i64> {
        self.get(key)?.as_int()
    }

    /// Like [`Self::int`], for the structs whose printers leave out a field that is 0.
    pub fn int_or_zero(&self, key: &str) -> Option<i64> {
        self.get(key).map_or(Some(0), Param::as_int)
    }

    /// The items of `[1, 2]`. An absent list is empty, and anything else is `None`.
    pub fn ints(&self, key: &str) -> Option<Vec<i64>> {
        let items = self.get(key).map_or(Some(&[][..]), Param::as_list)?;
        items.iter().map(Param::as_int).collect()
    }
}
