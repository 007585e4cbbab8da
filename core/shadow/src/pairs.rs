//! Takes tensors apart into their real elements and their twins, and puts them together again.

use ulpwise_kernel::{Context, Fault, eager, twin_kind, twin_of};
use ulpwise_num::Elem;
use ulpwise_tensor::Tensor;

use crate::Policy;

pub fn real(tensor: &Tensor) -> Tensor {
    tensor.clone().with_twin(None)
}

pub fn reals(tensors: &[Tensor]) -> Vec<Tensor> {
    tensors.iter().map(real).collect()
}

pub fn twins(cx: &mut Context, tensors: &[Tensor]) -> Result<Vec<Tensor>, Fault> {
    tensors.iter().map(|tensor| twin_of(cx, tensor)).collect()
}

/// The real tensors and then their twins, which are undefined where they are.
pub fn reals_and_twins(cx: &mut Context, tensors: &[Tensor]) -> Result<Vec<Tensor>, Fault> {
    let mut both = reals(tensors);
    for tensor in tensors {
        both.push(twin_of(cx, tensor)?.with_tags(tensor.tags().cloned()));
    }
    Ok(both)
}

/// `real` with this twin, unless it holds integers.
pub fn paired(real: Tensor, twin: Tensor) -> Tensor {
    let twin = twin_kind(real.elem()).map(|_| twin.with_tags(None));
    real.with_twin(twin)
}

impl Policy {
    /// The result that the run goes on with, for a real result and a twin that were computed apart.
    pub(crate) fn settle(
        &self,
        cx: &mut Context,
        real: Tensor,
        twin: Tensor,
    ) -> Result<Tensor, Fault> {
        if !self.commits || matches!(real.elem(), Elem::Scaled(_)) {
            return Ok(paired(real, twin));
        }
        let rounded = eager::convert(cx, &twin, real.elem())?;
        Ok(paired(rounded.with_tags(real.tags().cloned()), twin))
    }
}
