//! `tosa.clamp`.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Type};
use ulpwise_num::{Compare, Elem, NanRule, Rounding, Scalar};
use ulpwise_op::{Edit, Family, OpView, Semantics, Term, ensure, family};
use ulpwise_syntax::{AttrKind, Upgrade};
use ulpwise_tensor::Tensor;

use super::elementwise::{like_input, map};
use super::rules::{Domain, nan_rule};
use super::types::{TENSOR, same_storage, storage};
use super::{NAN_MODE, tosa, with_nan_mode};

const BOUNDS: [&str; 2] = ["min_val", "max_val"];

pub fn ops() -> Family {
    let def = tosa("tosa.clamp")
        .operand("input", TENSOR)
        .attr(BOUNDS[0], AttrKind::Any)
        .attr(BOUNDS[1], AttrKind::Any)
        .result("output", TENSOR)
        .formerly("tosa.reluN")
        .upgrade(upgrade)
        .rule(clamp)
        .simplify("clamp-to-whole-range", to_whole_range)
        .simplify("clamp-of-clamp", of_clamp);
    family![
        /// Holds each element between two bounds.
        with_nan_mode(def),
    ]
}

fn bound_attr(data: &Type, elem: Elem, bits: u64) -> Attr {
    Attr::constant(&storage(data), &Tensor::scalar(elem, bits))
}

/// Older releases had one pair of bounds for integers and one for floats, each in a wide type.
fn upgrade(up: &mut Upgrade) -> Result<()> {
    let Some(data) = up.operand_type(0) else { return Ok(()) };
    let Some(elem) = data.elem() else { return Ok(()) };
    if up.written_name == "tosa.reluN" {
        up.op.attrs.set(BOUNDS[0], bound_attr(&data, elem, 0));
    }
    for (name, old) in BOUNDS.into_iter().zip([["min_int", "min_fp"], ["max_int", "max_fp"]]) {
        let bits = match (elem.float(), old.map(|old| up.op.attrs.remove(old))) {
            (None, [Some(Attr::Int(value, _)), _]) => {
                let (least, greatest) = elem.int_range();
                Some(elem.wrap(value.clamp(least, greatest) as i64))
            }
            (Some(format), [_, Some(Attr::Float(bits, ty))]) => ty.elem().map(|wide| {
                let round = if format.infinity(false).is_some() {
                    Scalar::Convert(Rounding::NearestEven)
                } else {
                    Scalar::Saturate
                };
                round.apply(wide, elem, [bits, 0, 0])
            }),
            _ => None,
        };
        if let Some(bits) = bits {
            up.saw_old_spelling();
            up.op.attrs.set(name, bound_attr(&data, elem, bits));
        }
    }
    Ok(())
}

/// The element type, and the bits of the lower and the upper bound.
fn bounds(op: &OpView) -> Result<(Elem, [u64; 2])> {
    let input = op.operand_type(0);
    let [low, high] = BOUNDS.map(|name| match op.attr(name) {
        Some(Attr::Int(value, ty)) if same_storage(ty, input) => {
            Ok(op.elem(ty)?.wrap(*value as i64))
        }
        Some(Attr::Float(bits, ty)) if ty == input.element() => Ok(*bits),
        found => Err(op.error(format!(
            "needs a number of type '{}' for '{name}', but got {}",
            storage(input),
            found.unwrap_or(&Attr::Unit)
        ))),
    });
    Ok((op.elem(input)?, [low?, high?]))
}

fn clamp(op: &OpView) -> Result<Semantics> {
    let ty = like_input(op)?;
    let (elem, [low, high]) = bounds(op)?;
    ensure!(
        op,
        Compare::LE.holds(elem, low, high),
        "needs min_val <= max_val with neither a NaN, but got {} and {}",
        elem.show(low.into()),
        elem.show(high.into())
    );
    map(op, ty, Domain::Numbers, |program, [value]| {
        let [low, high] = [low, high].map(|bits| program.constant(elem, bits));
        let raised = program.apply(Scalar::Max(nan_rule(op)), &[value, low]);
        Ok(program.apply(Scalar::Min(nan_rule(op)), &[raised, high]))
    })
}

/// Removes a clamp to the whole range of its type. For floats that range includes the infinities,
/// and the clamp must propagate NaNs, since ignoring a NaN replaces it by a bound.
fn to_whole_range(op: &OpView) -> Option<Edit> {
    let (elem, [low, high]) = bounds(op).ok()?;
    let is_whole = match elem.float() {
        Some(format) => {
            nan_rule(op) == NanRule::Propagate
                && [Some(low), Some(high)] == [true, false].map(|sign| format.infinity(sign))
        }
        None => (elem.to_i128(low), elem.to_i128(high)) == elem.int_range(),
    };
    is_whole.then(|| Term::Canonical(op.operand(0)).into())
}

/// Merges two clamps into one, whose bounds are the inner bounds clamped by the outer ones.
fn of_clamp(op: &OpView) -> Option<Edit> {
    let inner = op.inner()?;
    let ((elem, [low, high]), (_, inner_bounds)) = (bounds(op).ok()?, bounds(&inner).ok()?);
    // Bounds that are out of order are an error, which only running the inner clamp reports.
    if !Compare::LE.holds(elem, inner_bounds[0], inner_bounds[1]) {
        return None;
    }
    let merged = inner_bounds.map(|bound| {
        let raised = Scalar::Max(NanRule::Propagate).apply(elem, elem, [bound, low, 0]);
        Scalar::Min(NanRule::Propagate).apply(elem, elem, [raised, high, 0])
    });
    let mut attrs = op.op.attrs.clone();
    // A NaN becomes the lower bound of the first clamp that ignores it.
    match (nan_rule(&inner), nan_rule(op)) {
        (NanRule::Ignore, _) => drop(attrs.set("nan_mode", NAN_MODE.attr("IGNORE")?)),
        (_, NanRule::Ignore) if merged[0] != low && !elem.is_int() => return None,
        _ => {}
    }
    for (name, bits) in BOUNDS.into_iter().zip(merged) {
        attrs.set(name, bound_attr(op.operand_type(0), elem, bits));
    }
    Some(Edit::Update { operands: vec![inner.operand(0).into()], attrs })
}
