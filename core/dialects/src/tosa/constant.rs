//! `tosa.const` and `tosa.const_shape`.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Dense, Dim, Type};
use ulpwise_op::{Action, Family, OpView, Semantics, ensure, family};
use ulpwise_syntax::{Era, Upgrade};
use ulpwise_tensor::Tensor;

use super::types::{SHAPE, TENSOR, is_block_scaled, same_storage, shape_rank, storage};
use super::{tosa, types};

pub fn ops() -> Family {
    let constant = |name| tosa(name).constant("values").upgrade(upgrade);
    family![
        /// A value that is written in the text.
        constant("tosa.const")
            .result("output", TENSOR)
            .with_syntax(|syntax| syntax.custom_since = Era::Llvm24)
            .rule(tensor),
        /// A shape that is written in the text.
        constant("tosa.const_shape").result("output", SHAPE).rule(shape),
    ]
}

/// The constant that a fold gives. A block-scaled one is never made: its scales would have to be
/// spelled in its type, and LLVM's tests expect the ops on such constants to stay.
pub fn materialize(ty: &Type, value: &Tensor) -> Option<(&'static str, Attr)> {
    if shape_rank(ty).is_some() {
        let list = Type::tensor(&Dim::from_shape(value.shape()), Type::index());
        return Some(("tosa.const_shape", Attr::dense(list, value.clone())));
    }
    if !ty.is_tensor() && types::is_integer(ty.element()) {
        return Some(("arith.constant", Attr::constant(ty, value)));
    }
    ((TENSOR.test)(ty) && !is_block_scaled(ty))
        .then(|| ("tosa.const", Attr::dense(ty.with_element(storage(ty)), value.clone())))
}

fn upgrade(up: &mut Upgrade) -> Result<()> {
    if up.op.attrs.get("value").is_some() {
        up.saw_old_spelling();
        up.rename_attr("value", "values");
    }
    // The values of a constant with unsigned quantized elements were once signless.
    if let (Some(Attr::Dense(dense)), [result]) = (up.op.attrs.get("values"), &up.results[..])
        && dense.ty.element() != result.element()
        && same_storage(&dense.ty, result)
        && let Some(elem) = result.elem()
    {
        let dense = Dense {
            ty: dense.ty.with_element(storage(result)),
            elements: dense.elements.clone().map(|values| values.reinterpret(elem)),
            spelling: dense.spelling.clone(),
        };
        up.op.attrs.set("values", Attr::Dense(dense.into()));
    }
    Ok(())
}

fn values_type<'a>(op: &OpView<'a>) -> Result<&'a Type> {
    let ty = op.attr("values").and_then(Attr::ty).filter(|ty| ty.is_tensor());
    ty.ok_or_else(|| op.error("needs a dense<…> tensor for 'values'"))
}

fn tensor(op: &OpView) -> Result<Semantics> {
    let (values, declared) = (values_type(op)?, op.result_type(0));
    ensure!(
        op,
        values.dims() == declared.dims() && same_storage(values, declared),
        "holds values of type '{values}', but its result is declared as '{declared}'"
    );
    Ok(Semantics::from(op.literal()?.action).typed(declared.clone()))
}

fn shape(op: &OpView) -> Result<Semantics> {
    let (values, declared) = (values_type(op)?, op.result_type(0));
    let rank = shape_rank(declared).unwrap_or_default() as i64;
    let length = values.dim(0).known();
    ensure!(
        op,
        values.element().is_index()
            && values.rank() == Some(1)
            && (length == Some(rank) || (length, rank) == (Some(1), 0)),
        "needs values of type 'tensor<{rank}xindex>' for '{declared}', but got '{values}'"
    );
    Ok(match rank {
        0 => Action::Constant(Tensor::from_ints(op.result_elem(0)?, &[])),
        _ => op.literal()?.action,
    }
    .into())
}
