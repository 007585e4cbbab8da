//! Attributes of dimension numbers, such as `#stablehlo.gather<…>`.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Body, Fields, Param};
use ulpwise_op::{OpView, shape};
use ulpwise_syntax::Upgrade;

/// The fields of such an attribute, together with the op that errors are reported on.
pub struct Numbers<'a, 'b> {
    op: &'b OpView<'a>,
    fields: Fields<'a>,
}

impl<'a, 'b> Numbers<'a, 'b> {
    /// Reads an attribute that may have only these `keys`.
    pub fn of(op: &'b OpView<'a>, name: &str, keys: &[&str]) -> Result<Self> {
        let fields = Fields::new(params(op.attr(name))).ok_or_else(|| {
            let body = op.attr(name).and_then(Attr::body).map_or("", |body| body.spelling());
            op.error(format!("needs distinct 'key = value' fields in <{body}>"))
        })?;
        if let Some(key) = fields.keys().find(|key| !keys.contains(key)) {
            return Err(op.error(format!("has '{key}', which is none of {}", keys.join(", "))));
        }
        Ok(Self { op, fields })
    }

    pub fn get(&self, key: &str) -> Option<&'a Param> {
        self.fields.get(key)
    }

    /// A field that is left out is 0.
    pub fn int(&self, key: &str) -> Result<i64> {
        let value = self.fields.int_or_zero(key);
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

/// The parameters of a dialect's attribute. There are none if it is absent.
pub fn params(attr: Option<&Attr>) -> &[Param] {
    attr.and_then(Attr::body).map_or(&[], Body::params)
}

/// `key = [values]`. An empty list is left out.
pub fn list_field(key: &str, values: &[i64]) -> Option<Param> {
    (!values.is_empty()).then(|| Param::field(key, Param::ints(values)))
}

/// Dimension numbers were once a dictionary. They become `#kind<keyword fields>`.
pub fn upgrade(up: &mut Upgrade, name: &str, kind: &str, keyword: Option<&str>) -> Result<()> {
    let Some(Attr::Dict(old)) = up.op.attrs.get(name) else { return Ok(()) };
    let mut fields = Vec::new();
    for (key, value) in old.iter() {
        match (value.as_int(), value.as_ints()) {
            (Some(value), _) => fields.push(Param::field(key, Param::Int(value))),
            (_, Some(values)) => fields.extend(list_field(key, &values)),
            _ => return Ok(()),
        }
    }
    if let (Some(keyword), Some(first)) = (keyword, fields.first_mut()) {
        *first = Param::Sequence([Param::keyword(keyword), first.clone()].into());
    }
    up.op.attrs.set(name, Attr::dialect(kind, fields));
    Ok(())
}
