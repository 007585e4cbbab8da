//! The high-precision values that tensors and memory carry in a shadow run.

use ulpwise_num::{Elem, Float};
use ulpwise_tensor::Tensor;

use crate::{Context, Fault, convert};

/// The element type of the shadow values of `elem`, if it has any.
pub fn shadow_elem(elem: Elem) -> Option<Elem> {
    match elem {
        _ if elem.is_any_int() => None,
        Elem::Complex(_) => Some(Elem::Complex(Float::F64)),
        _ => Some(Elem::F64),
    }
}

/// The tensor's shadow value or, if it has none, its elements converted to high precision. An
/// integer tensor is returned as it is, without its poison mask.
pub fn shadow_of(cx: &mut Context, tensor: &Tensor) -> Result<Tensor, Fault> {
    match (tensor.shadow_value(), shadow_elem(tensor.elem())) {
        (Some(shadow_value), _) => Ok(shadow_value.clone()),
        (None, Some(elem)) => convert(cx, &tensor.clone().with_poison(None), elem),
        (None, None) => Ok(tensor.clone().with_poison(None)),
    }
}

/// What to store beside `tensor` in a tensor or an allocation that has shadow values. Integers have
/// them only in some runs, and NaN stands for none.
pub fn stored_shadow_of(cx: &mut Context, tensor: &Tensor) -> Result<Tensor, Fault> {
    if tensor.elem().is_any_int() && tensor.shadow_value().is_none() {
        return Ok(Tensor::splat(Elem::F64, tensor.shape(), f64::NAN.to_bits().into()));
    }
    shadow_of(cx, tensor)
}
