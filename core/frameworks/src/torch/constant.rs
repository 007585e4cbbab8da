//! Constants and literals.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Container, Dense, Dim, Module, Op, Type};
use ulpwise_num::{Elem, Float};
use ulpwise_op::{Action, Constraint, Family, OpDef, OpView, Semantics, Value, family, op};
use ulpwise_syntax::{AttrKind, Upgrade};
use ulpwise_tensor::Tensor;

use super::{BOOL, FLOAT, INT, TENSOR, is};

const NONE: Constraint =
    Constraint::new("!torch.none", |ty| is(ty, "none")).only(|| Type::torch("none"));
const STR: Constraint =
    Constraint::new("!torch.str", |ty| is(ty, "str")).only(|| Type::torch("str"));
const DEVICE: Constraint =
    Constraint::new("!torch.Device", |ty| is(ty, "Device")).only(|| Type::torch("Device"));
const NUMBER: Constraint =
    Constraint::new("!torch.number", |ty| is(ty, "number")).only(|| Type::torch("number"));

pub fn ops() -> Family {
    family![
        /// Python's `None`.
        op("torch.constant.none")
            .result("result", NONE)
            .format("attr-dict")
            .result_names(name)
            .rule(|_| Ok(Semantics::effect(|_, _| Ok(vec![Value::Token])))),
        /// A Python integer, which has 64 bits.
        number("torch.constant.int", AttrKind::Int(64), INT),
        /// A Python float, which is an f64.
        number("torch.constant.float", AttrKind::Float(Float::F64), FLOAT),
        /// `True` or `False`.
        number("torch.constant.bool", AttrKind::Bool, BOOL),
        /// An integer or a float, whose type does not say which.
        number("torch.constant.number", AttrKind::Any, NUMBER),
        /// A string.
        scalar("torch.constant.str", AttrKind::Str, STR).rule(text),
        /// The name of a device.
        scalar("torch.constant.device", AttrKind::Str, DEVICE).rule(text),
        /// A tensor that is written in the text.
        op("torch.vtensor.literal")
            .constant("value")
            .result("result", TENSOR)
            .format("`(` $value `)` attr-dict `:` type($result)")
            .upgrade(restore_sign)
            .rule(|op| op.literal()),
        /// A mutable tensor that is written in the text.
        op("torch.tensor.literal")
            .attr("value", AttrKind::Any)
            .result("result", TENSOR)
            .format("`(` $value `)` attr-dict `:` type($result)")
            .rule(|op| op.literal_in("value")),
    ]
}

/// torch-mlir's lowerings make a literal's integers signless, even where they leave the op in place.
fn restore_sign(old: &mut Upgrade) -> Result<()> {
    if let (Some(Attr::Dense(dense)), [ty]) = (old.op.attrs.get("value"), &old.results[..])
        && let Some(elem) = ty.elem().filter(|elem| elem.is_any_int())
        && dense.ty.element() != ty.element()
        && dense.ty.element().is_i(elem.bits())
    {
        let elements = dense.elements.clone().map(|elements| elements.reinterpret(elem));
        let (ty, spelling) = (dense.ty.with_element(ty.element().clone()), dense.spelling.clone());
        old.op.attrs.set("value", Attr::Dense(Dense { ty, elements, spelling }.into()));
    }
    Ok(())
}

fn scalar(op_name: &'static str, kind: AttrKind, result: Constraint) -> OpDef {
    op(op_name)
        .attr("value", kind)
        .result("result", result)
        .format("$value attr-dict")
        .result_names(name)
}

fn number(name: &'static str, kind: AttrKind, result: Constraint) -> OpDef {
    scalar(name, kind, result).with_traits(|traits| traits.constant = Some("value")).rule(|op| {
        let value = op.attr("value").and_then(Attr::to_tensor).filter(|value| value.rank() == 0);
        let value =
            value.filter(|value| matches!(value.elem(), Elem::I64 | Elem::F64 | Elem::BOOL));
        Ok(Action::Constant(value.ok_or_else(|| op.error("needs an i64 or an f64"))?).into())
    })
}

fn text(op: &OpView) -> Result<Semantics> {
    let text = Value::Text(op.word("value").into());
    Ok(Semantics::effect(move |_, _| Ok(vec![text.clone()])))
}

/// As torch-mlir names them: `%int3`, `%float5.000000e-01`, `%true`.
fn name(_: &Module, op: &Op, _: usize) -> Option<String> {
    let kind = op.name.rsplit('.').next()?;
    let value = op.attrs.get("value").map(Attr::to_string).unwrap_or_default();
    let value = value.split(' ').next()?;
    match kind {
        "int" | "float" => Some(format!("{kind}{}", value.replace('+', ""))),
        "bool" => Some(value.into()),
        "none" | "str" => Some(kind.into()),
        _ => None,
    }
}

/// The op that holds the result of a fold.
pub fn materialize(ty: &Type, value: &Tensor) -> Option<(&'static str, Attr)> {
    let name = match ty.torch_name() {
        Some("int") => "torch.constant.int",
        Some("float") => "torch.constant.float",
        Some("bool") => "torch.constant.bool",
        // The literal keeps the `si` of an integer type.
        _ if matches!(ty.shaped()?.container, Container::Torch { is_mutable: false, .. })
            && ty.elem().is_some() =>
        {
            let dims = ty.dims().filter(|dims| **dims == *Dim::from_shape(value.shape()))?;
            let literal = Attr::dense(Type::tensor(dims, ty.element().clone()), value.clone());
            return Some(("torch.vtensor.literal", literal));
        }
        _ => return None,
    };
    Some((name, Attr::constant(&ty.builtin(), value)))
}
