//! The attributes and the opset of an ONNX op, in either spelling.

use ulpwise_array::{Fault, Result, invalid};
use ulpwise_ir::{Attr, Attrs};
use ulpwise_num::{Elem, Float};
use ulpwise_op::OpView;

/// What torch-mlir puts before the name of each attribute.
pub const PREFIX: &str = "torch.onnx.";

/// The opset of an op that states none. It is the one that onnx-mlir's plain names stand for.
const DEFAULT_OPSET: i64 = 23;

/// Attributes that any op may have, and that change no value.
const LABELS: [&str; 3] = ["name", "onnx_node_name", "consumed_inputs"];

#[derive(Clone)]
pub struct Attributes {
    attrs: Attrs,
    pub opset: i64,
    /// Whether the model also imports onnxruntime's operators, some of which share a standard
    /// one's name. The importer does not say which of the two an op is.
    pub has_contrib_ops: bool,
}

impl Attributes {
    /// Refuses an attribute that the op's definition does not list, since it may change the result.
    pub fn of(op: &OpView) -> ulpwise_diag::Result<Self> {
        let mut attrs = Attrs::default();
        for (written, value) in op.op.attrs.iter() {
            let name = written.strip_prefix(PREFIX).unwrap_or(written);
            if op.def.syntax.attr(name).is_some() {
                attrs.set(name, value.clone());
            } else if !name.contains('.') && !name.starts_with('_') && !LABELS.contains(&name) {
                return Err(op.unsupported(format!(
                    "has the attribute '{written}', which may change its result but is not evaluated"
                )));
            }
        }
        let module = op.env.module;
        let around = |name| module.enclosing(op.id).find_map(|outer| module[outer].attrs.get(name));
        let stated =
            op.op.attrs.get("torch.onnx_meta.version").or(around("torch.onnx_meta.opset_version"));
        let opset =
            super::version(op.name()).map(|(_, opset)| opset).or(stated.and_then(Attr::as_int));
        let has_contrib_ops = matches!(
            around("torch.onnx_meta.opset_versions"),
            Some(Attr::Dict(domains)) if domains.get("com.microsoft").is_some()
        );
        Ok(Self { attrs, opset: opset.unwrap_or(DEFAULT_OPSET), has_contrib_ops })
    }

    pub fn get(&self, name: &str) -> Option<&Attr> {
        self.attrs.get(name)
    }

    fn read<'a, T>(
        &'a self,
        name: &str,
        what: &str,
        read: fn(&'a Attr) -> Option<T>,
    ) -> Result<Option<T>> {
        let Some(attr) = self.get(name) else { return Ok(None) };
        read(attr).map(Some).ok_or_else(|| invalid!("needs {what} for '{name}'"))
    }

    pub fn optional_int(&self, name: &str) -> Result<Option<i64>> {
        self.read(name, "an integer", Attr::as_int)
    }

    pub fn int(&self, name: &str, default: i64) -> Result<i64> {
        Ok(self.optional_int(name)?.unwrap_or(default))
    }

    /// An integer that is at least 1, and that is required unless there is a default.
    pub fn count(&self, name: &str, default: Option<i64>) -> Result<u64> {
        let count = self.optional_int(name)?.or(default).filter(|&count| count > 0);
        count.map(|count| count as u64).ok_or_else(|| invalid!("needs a '{name}' of at least 1"))
    }

    /// An integer that stands for a boolean, and is 0 by default.
    pub fn flag(&self, name: &str) -> Result<bool> {
        Ok(self.int(name, 0)? != 0)
    }

    pub fn ints(&self, name: &str) -> Result<Option<Vec<i64>>> {
        self.read(name, "a list of integers", Attr::as_ints)
    }

    pub fn required_ints(&self, name: &str) -> Result<Vec<i64>> {
        self.ints(name)?.ok_or_else(|| invalid!("requires the attribute '{name}'"))
    }

    /// ONNX's float attributes are f32, and so are their defaults.
    pub fn float(&self, name: &str, default: f32) -> Result<f64> {
        Ok(self.read(name, "a number", number)?.unwrap_or(default.into()))
    }

    pub fn floats(&self, name: &str) -> Result<Option<Vec<f64>>> {
        self.read(name, "a list of numbers", |attr| attr.as_array()?.iter().map(number).collect())
    }

    pub fn text(&self, name: &str) -> Result<Option<&str>> {
        self.read(name, "a string", Attr::as_str)
    }

    pub fn texts(&self, name: &str) -> Result<Option<Vec<&str>>> {
        self.read(name, "a list of strings", |attr| {
            attr.as_array()?.iter().map(Attr::as_str).collect()
        })
    }

    /// A string that is one of `cases`. The first is the default.
    pub fn choice(&self, name: &str, cases: &[&'static str]) -> Result<&'static str> {
        let word = self.text(name)?.unwrap_or(cases[0]);
        let case = cases.iter().find(|case| **case == word);
        case.copied()
            .ok_or_else(|| invalid!("needs one of {cases:?} for '{name}', but got {word:?}"))
    }

    /// An element type, given as a type or by its number in `TensorProto`. 0 stands for none.
    pub fn elem(&self, name: &str) -> Result<Option<Elem>> {
        let Some(attr) = self.get(name).filter(|attr| attr.as_int() != Some(0)) else {
            return Ok(None);
        };
        let listed = || DATA_TYPES.iter().find(|row| attr.as_int() == Some(row.0)).map(|row| row.1);
        let elem = attr.as_type().and_then(|ty| ty.elem()).or_else(listed);
        elem.map(Some).ok_or_else(|| {
            Fault::Unsupported(format!("cannot be evaluated with '{name}' = {attr}"))
        })
    }
}

fn number(attr: &Attr) -> Option<f64> {
    let value =
        attr.to_tensor().filter(|value| value.rank() == 0 && value.elem().fits_register())?;
    Some(value.elem().to_f64(value.get(&[]) as u64))
}

/// The number that `TensorProto` gives to each element type.
const DATA_TYPES: [(i64, Elem); 25] = [
    (1, Elem::F32),
    (2, Elem::UInt(8)),
    (3, Elem::I8),
    (4, Elem::UInt(16)),
    (5, Elem::I16),
    (6, Elem::I32),
    (7, Elem::I64),
    (9, Elem::BOOL),
    (10, Elem::F16),
    (11, Elem::F64),
    (12, Elem::UInt(32)),
    (13, Elem::UInt(64)),
    (14, Elem::Complex(Float::F32)),
    (15, Elem::Complex(Float::F64)),
    (16, Elem::BF16),
    (17, Elem::Float(Float::F8E4M3FN)),
    (18, Elem::Float(Float::F8E4M3FNUZ)),
    (19, Elem::Float(Float::F8E5M2)),
    (20, Elem::Float(Float::F8E5M2FNUZ)),
    (21, Elem::UInt(4)),
    (22, Elem::Int(4)),
    (23, Elem::Float(Float::F4E2M1FN)),
    (24, Elem::Float(Float::F8E8M0FNU)),
    (25, Elem::UInt(2)),
    (26, Elem::Int(2)),
];
