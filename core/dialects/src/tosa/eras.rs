//! Helpers for the upgrade hooks, which rewrite ops from older LLVM releases into today's form.
//! Until LLVM 20, much that is now an operand was an attribute.

use ulpwise_diag::{Diagnostic, Result};
use ulpwise_ir::{Attr, Dim, Dims, Fields, Type, TypeKind, ValueId};
use ulpwise_num::Elem;
use ulpwise_syntax::Upgrade;
use ulpwise_tensor::Tensor;

use super::types::{is_block_scaled, storage};

/// A new `tosa.const` of these elements.
pub fn constant(up: &mut Upgrade, values: Tensor) -> ValueId {
    up.saw_old_spelling();
    let ty = Type::of_tensor(&values);
    up.builder.value("tosa.const", &[], &[("values", Attr::dense(ty.clone(), values))], ty)
}

/// A new `tosa.const_shape`.
pub fn constant_shape(up: &mut Upgrade, sizes: &[i64]) -> ValueId {
    up.saw_old_spelling();
    let values = Attr::index_list(sizes);
    let shape = TypeKind::TosaShape(sizes.len() as u32).into();
    up.builder.value("tosa.const_shape", &[], &[("values", values)], shape)
}

/// Appends a constant operand that holds `value` once, as an element of `data`.
pub fn push_scalar(up: &mut Upgrade, data: &Type, value: i64) {
    let Some(elem) = storage(data).elem() else { return };
    let bits = if elem.is_int() { elem.wrap(value) } else { elem.from_f64(value as f64) };
    let operand = constant(up, Tensor::splat(elem, &[1], bits.into()));
    up.op.operands.push(operand);
}

/// Removes the attribute `name` if it is a list of integers in any spelling, and gives them.
pub fn take_ints(up: &mut Upgrade, name: &str) -> Option<Vec<i64>> {
    let values = up.op.attrs.get(name)?.as_ints()?;
    up.op.attrs.remove(name);
    Some(values)
}

/// Removes the zero points with these names, and gives them, with 0 for any that is absent. They
/// were fields of `quantization_info`, and for a short while attributes of their own.
pub fn take_zero_points<const N: usize>(up: &mut Upgrade, names: [&str; N]) -> [i64; N] {
    let info = up.op.attrs.remove("quantization_info");
    names.map(|name| {
        let field = match &info {
            Some(Attr::Dict(fields)) => fields.get(name).and_then(Attr::as_int),
            Some(Attr::Dialect { body: Some(body), .. }) => {
                Fields::new(body.params()).and_then(|fields| fields.int(name))
            }
            _ => None,
        };
        up.op.attrs.remove(name).and_then(|attr| attr.as_int()).or(field).unwrap_or(0)
    })
}

/// Like [`push_scalar`], for a zero point whose old attribute was wide enough to hold any value.
pub fn push_zero_point(up: &mut Upgrade, data: &Type, value: i64, unsigned: bool) -> Result<()> {
    let elem = data.elem().map(|elem| if unsigned { elem.unsigned() } else { elem });
    if let Some(elem) = elem.filter(|&elem| elem.is_int() && elem.to_i64(elem.wrap(value)) != value)
    {
        let message =
            format!("'{}' op has the zero point {value}, which is no '{elem}'", up.written_name);
        return Err(Diagnostic::invalid(up.builder.span, message));
    }
    push_scalar(up, data, value);
    Ok(())
}

/// Reshapes the first `count` operands to one rank. Before LLVM 20 their ranks could differ, and
/// they were aligned at their last axes. Also notes that the input is old if the op was written
/// under a former name.
pub fn align_ranks(up: &mut Upgrade, count: usize) {
    if *up.op.name != *up.written_name {
        up.saw_old_spelling();
    }
    let ranks = up.op.operands.iter().take(count).filter_map(|&x| up.builder.module.ty(x).rank());
    let rank = ranks.max().unwrap_or(0);
    for number in 0..count {
        let Some(ty) = up.operand_type(number) else { return };
        let Some(dims) = ty.dims().filter(|dims| dims.len() < rank) else { continue };
        if !can_reshape(dims) || !up.text_is_old() {
            return;
        }
        let ones = std::iter::repeat_n(Dim::ONE, rank - dims.len());
        let dims: Dims = ones.chain(dims.iter().copied()).collect();
        reshape_to(up, number, &dims);
    }
}

/// Whether a constant shape can stand for these sizes. It has -1 for at most one dynamic size.
pub fn can_reshape(dims: &[Dim]) -> bool {
    dims.iter().filter(|dim| dim.is_dynamic()).count() <= 1
}

/// Reshapes operand `number` to `dims`, of which at most one is dynamic.
pub fn reshape_to(up: &mut Upgrade, number: usize, dims: &[Dim]) {
    let Some(ty) = up.operand_type(number) else { return };
    let sizes: Vec<i64> = dims.iter().map(|dim| dim.known().unwrap_or(-1)).collect();
    let operands = [up.op.operands[number], constant_shape(up, &sizes)];
    up.op.operands[number] = up.builder.value("tosa.reshape", &operands, &[], ty.with_dims(dims));
}

/// Makes shape operands of the attributes with these names, if the op has only its input.
pub fn lists_to_operands(up: &mut Upgrade, names: &[&str]) -> Result<()> {
    for name in if up.op.operands.len() == 1 { names } else { &[] } {
        let Some(values) = take_ints(up, name) else { break };
        let values =
            Vec::from_iter(values.into_iter().map(|value| Dim::new(value).known().unwrap_or(-1)));
        let operand = constant_shape(up, &values);
        up.op.operands.push(operand);
    }
    Ok(())
}

/// Makes operands of the old zero points with these names, each for its data.
pub fn push_zero_points<const N: usize>(up: &mut Upgrade, of: [(&str, &Type); N]) -> Result<()> {
    let values = take_zero_points(up, of.map(|(name, _)| name));
    of.into_iter().zip(values).try_for_each(|((_, data), value)| match is_block_scaled(data) {
        true => Ok(()),
        false => push_zero_point(up, data, value, false),
    })
}

/// An op with no `acc_type` sums in the elements of `ty`, but bf16 in f32.
pub fn push_acc_type(up: &mut Upgrade, ty: &Type) {
    if let (None, Some(elem)) = (up.op.attrs.get("acc_type"), ty.elem()) {
        let elem = if elem == Elem::BF16 { Elem::F32 } else { elem.signed() };
        up.op.attrs.set("acc_type", Attr::Type(elem.into()));
    }
}

/// The value of operand `number`, if a constant op defines it.
pub fn constant_operand<'a>(up: &'a Upgrade, number: usize) -> Option<&'a Attr> {
    let module = &*up.builder.module;
    let op = &module[module.defining_op(*up.op.operands.get(number)?)?];
    match &*op.name {
        "tosa.const" => op.attrs.get("values"),
        "arith.constant" => op.attrs.get("value"),
        _ => None,
    }
}
