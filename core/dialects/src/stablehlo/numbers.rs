//! Attributes of dimension numbers, such as `#stablehlo.gather<…>`.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Fields};
use ulpwise_op::{OpView, shape};
use ulpwise_syntax::Upgrade;

/// The fields of one, with the op to blame for them.
pub struct Numbers<'a, 'b> {
    op: &'b OpView<'a>,
    fields: Fields,
}

impl<'a, 'b> Numbers<'a, 'b> {
    /// Reads an attribute that may have only these `keys`.
    pub fn of(op: &'b OpView<'a>, name: &str, keys: &[&str]) -> Result<Self> {
        let body = body(op.attr(name));
        let fields = Fields::parse(body)
            .ok_or_else(|| op.error(format!("needs distinct 'key = value' fields in <{body}>")))?;
        if let Some(key) = fields.keys().find(|key| !keys.contains(key)) {
            return Err(op.error(format!("has '{key}', which is none of {}", keys.join(", "))));
        }
        Ok(Self { op, fields })
    }

    pub fn word(&self, key: &str) -> &str {
        self.fields.word(key).unwrap_or_default()
    }

    /// A field that is left out is 0.
    pub fn int(&self, key: &str) -> Result<i64> {
        let value = self.fields.word(key).map_or(Some(0), |_| self.fields.int(key));
        value.ok_or_else(|| self.op.error(format!("needs an integer for '{key}'")))
    }

    pub fn ints(&self, key: &str) -> Result<Vec<i64>> {
        let values = self.fields.ints(key);
        values.ok_or_else(|| self.op.error(format!("needs a list of integers for '{key}'")))
    }

    /// Two lists of axes of a value of this rank, which have none in common.
    pub fn disjoint(&self, keys: [&str; 2], rank: usize) -> Result<[Vec<usize>; 2]> {
        let [first, second] = [self.axes(keys[0], rank)?, self.axes(keys[1], rank)?];
        match first.iter().find(|axis| second.contains(axis)) {
            Some(axis) => Err(self.op.error(format!("has {axis} in both of {keys:?}"))),
            None => Ok([first, second]),
        }
    }

    pub fn axes(&self, key: &str, rank: usize) -> Result<Vec<usize>> {
        shape::axes(self.op, &format!("'{key}'"), &self.ints(key)?, Some(rank))
    }
}

/// What stands between the angle brackets of a dialect's attribute.
pub fn body(attr: Option<&Attr>) -> &str {
    match attr {
        Some(Attr::Dialect { body: Some(body), .. }) => body,
        _ => "",
    }
}

/// Dimension numbers were once a dictionary. They become `#kind<prefix fields>`.
pub fn upgrade(up: &mut Upgrade, name: &str, kind: &str, prefix: &str) -> Result<()> {
    let Some(Attr::Dict(old)) = up.op.attrs.get(name) else { return Ok(()) };
    let fields = old.iter().try_fold(Fields::default(), |fields, (key, value)| {
        Some(match value.as_int() {
            Some(value) => fields.with(key, value),
            None => fields.with_ints(key, &value.as_ints()?),
        })
    });
    if let Some(fields) = fields {
        up.op.attrs.set(name, Attr::dialect(kind, &format!("{prefix}{fields}")));
    }
    Ok(())
}
