//! Takes tensors apart into their real elements and their shadow values, and puts them together
//! again.

use ulpwise_kernel::{Context, Fault, eager, shadow_elem, shadow_of};
use ulpwise_num::Elem;
use ulpwise_tensor::Tensor;

use crate::Policy;

pub fn real(tensor: &Tensor) -> Tensor {
    tensor.clone().with_shadow_value(None)
}

pub fn reals(tensors: &[Tensor]) -> Vec<Tensor> {
    tensors.iter().map(real).collect()
}

pub fn shadow_values(cx: &mut Context, tensors: &[Tensor]) -> Result<Vec<Tensor>, Fault> {
    // An integer stands for itself here, even if it has a shadow value.
    let of = |tensor: &Tensor| match tensor.elem().is_any_int() {
        true => shadow_of(cx, &real(tensor)),
        false => shadow_of(cx, tensor),
    };
    tensors.iter().map(of).collect()
}

/// The real tensors, followed by their shadow values. Each shadow value gets its tensor's poison
/// mask.
pub fn reals_and_shadows(cx: &mut Context, tensors: &[Tensor]) -> Result<Vec<Tensor>, Fault> {
    let mut both = reals(tensors);
    for tensor in tensors {
        both.push(shadow_of(cx, tensor)?.with_poison(tensor.poison().cloned()));
    }
    Ok(both)
}

/// `real` with this shadow value, unless it holds integers.
pub fn paired(real: Tensor, shadow_value: Tensor) -> Tensor {
    let shadow_value = shadow_elem(real.elem()).map(|_| shadow_value.with_poison(None));
    real.with_shadow_value(shadow_value)
}

impl Policy {
    /// Combines a real result with a shadow value that was computed separately. If the policy
    /// commits, the rounded shadow value replaces the real result.
    pub(crate) fn settle(
        &self,
        cx: &mut Context,
        real: Tensor,
        shadow_value: Tensor,
    ) -> Result<Tensor, Fault> {
        if !self.commits || matches!(real.elem(), Elem::Scaled(_)) {
            return Ok(paired(real, shadow_value));
        }
        let rounded = eager::convert(cx, &shadow_value, real.elem())?;
        Ok(paired(rounded.with_poison(real.poison().cloned()), shadow_value))
    }
}
