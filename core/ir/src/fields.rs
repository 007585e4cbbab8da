//! The body of a dialect attribute that is a struct: `key = [1, 2], key = word, key = 3`.

use std::fmt;

use super::{Attr, separated};

/// Named values, each kept as text, in the order in which they were written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fields(Vec<(String, String)>);

/// Splits at the commas that no bracket or string encloses. A trailing comma is allowed.
fn split_list(text: &str) -> impl Iterator<Item = &str> {
    let (mut depth, mut quoted, mut previous) = (0usize, false, ' ');
    let divides = move |c: char| {
        match (c, std::mem::replace(&mut previous, c)) {
            ('"', before) if before != '\\' => quoted = !quoted,
            _ if quoted => {}
            ('>', '-') => {}
            ('(' | '[' | '{' | '<', _) => depth += 1,
            (')' | ']' | '}' | '>', _) => depth = depth.saturating_sub(1),
            _ => {}
        }
        c == ',' && depth == 0 && !quoted
    };
    text.split(divides).map(str::trim).filter(|item| !item.is_empty())
}

impl Fields {
    /// `None` unless the body is a list of `key = value` with distinct keys.
    pub fn parse(body: &str) -> Option<Self> {
        /// No attribute has this many fields, and the check for repeats is quadratic.
        const MAX_COUNT: usize = 256;
        split_list(body).try_fold(Self::default(), |fields, entry| {
            let (key, value) = entry.split_once('=')?;
            (fields.0.len() < MAX_COUNT && fields.word(key.trim()).is_none())
                .then(|| fields.with(key.trim(), value.trim()))
        })
    }

    /// The fields of `#name<…>`.
    pub fn of(attr: &Attr, name: &str) -> Option<Self> {
        Self::parse(attr.body_of(name)?)
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(key, _)| key.as_str())
    }

    /// The text of a value.
    pub fn word(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(name, _)| name == key).map(|(_, value)| value.as_str())
    }

    /// The items of `[a, b]`. An absent list is empty, and anything else is `None`.
    pub fn words(&self, key: &str) -> Option<Vec<&str>> {
        let list = self.word(key).unwrap_or("[]");
        Some(split_list(list.strip_prefix('[')?.strip_suffix(']')?).collect())
    }

    pub fn int(&self, key: &str) -> Option<i64> {
        self.word(key)?.parse().ok()
    }

    /// The items of `[1, 2]`. An absent list is empty, and anything else is `None`.
    pub fn ints(&self, key: &str) -> Option<Vec<i64>> {
        self.words(key)?.into_iter().map(|word| word.parse().ok()).collect()
    }

    /// Adds a word or a number.
    pub fn with(mut self, key: &str, value: impl ToString) -> Self {
        self.0.push((key.into(), value.to_string()));
        self
    }

    /// Adds a list, unless it is empty.
    pub fn with_ints(self, key: &str, values: &[i64]) -> Self {
        if values.is_empty() { self } else { self.with(key, format!("{values:?}")) }
    }

    /// `#name<…>`.
    pub fn to_attr(&self, name: &str) -> Attr {
        Attr::dialect(name, &self.to_string())
    }
}

impl fmt::Display for Fields {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        separated(", ", &self.0)
            .try_for_each(|(comma, (key, value))| write!(f, "{comma}{key} = {value}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_and_writes_a_struct() {
        let fields = Fields::parse("\n a = [1, -2],b=f<x, y>, c = 3, d = [p, q],").unwrap();
        assert_eq!(fields.ints("a"), Some(vec![1, -2]));
        assert_eq!((fields.word("b"), fields.int("c")), (Some("f<x, y>"), Some(3)));
        assert_eq!((fields.ints("absent"), fields.ints("d")), (Some(vec![]), None));
        assert_eq!(fields.to_string(), "a = [1, -2], b = f<x, y>, c = 3, d = [p, q]");
        assert_eq!(Fields::parse("a = 1, a = 2"), None);
    }
}
