//! The high-precision values that tensors and memory carry in a shadow run.

use ulpwise_num::{Elem, Float};
use ulpwise_tensor::Tensor;

use crate::{Context, Fault, convert};

/// The element type of the twins of `elem`, if it has any.
pub fn twin_kind(elem: Elem) -> Option<Elem> {
    match elem {
        _ if elem.is_any_int() => None,
        Elem::Complex(_) => Some(Elem::Complex(Float::F64)),
        _ => Some(Elem::F64),
    }
}

/// The tensor's twin, or else its own elements in high precision. Integers are their own.
pub fn twin_of(cx: &mut Context, tensor: &Tensor) -> Result<Tensor, Fault> {
    match (tensor.twin(), twin_kind(tensor.elem())) {
        (Some(twin), _) => Ok(twin.clone()),
        (None, Some(kind)) => convert(cx, &tensor.clone().with_tags(None), kind),
        (None, None) => Ok(tensor.clone().with_tags(None)),
    }
}
