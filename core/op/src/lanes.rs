//! How `arith` treats the lanes of a Triton kernel that a mask has switched off.
//!
//! Such a lane holds an arbitrary number, which is harmless unless it is used. Sound kernels divide
//! by it, and they compute masks from it, as in `in_range & (index >= 0)`.

use ulpwise_ir::OpId;
use ulpwise_kernel::eager;
use ulpwise_num::{Elem, Scalar};
use ulpwise_tensor::{Tensor, merge_origins};

use crate::{OpView, Semantics};

/// Whether the op computes on the lanes of a kernel. A division by zero is then no fault, but gives
/// an undefined lane.
pub fn may_be_masked(op: &OpView) -> bool {
    op.result_type(0).is_tensor() && op.env.module.is_in_kernel(op.id)
}

/// An `and` or an `or` of masks, in which a defined lane that settles the result makes it defined.
pub fn absorbing(op: &OpView, scalar: Scalar) -> Option<Semantics> {
    let settling = match scalar {
        Scalar::And => 0,
        Scalar::Or => 1,
        _ => return None,
    };
    // The scalars in a reduction's region must stay plain arithmetic.
    let module = op.env.module;
    let combines = |outer: OpId| matches!(&*module[outer].name, "tt.reduce" | "tt.scan");
    let is_mask = op.result_type(0).element().is_i(1) && module.is_in_kernel(op.id);
    (is_mask && !module.enclosing(op.id).any(combines)).then(|| {
        Semantics::graph_all(move |graph, masks| {
            let result = [(Elem::BOOL, masks[0].shape())];
            Ok(graph.opaque("mask", masks, &result, move |cx, masks| {
                let [a, b] = [0, 1].map(|side| masks[side].clone().with_poison(None));
                let result = eager::apply(cx, scalar, &[&a, &b])?;
                if masks.iter().all(|mask| mask.poison().is_none()) {
                    return Ok(vec![result]);
                }
                let pairs = masks[0].elements().zip(masks[1].elements());
                let origins = pairs.map(|(a, b)| match [a, b].contains(&(settling, 0)) {
                    true => 0,
                    false => merge_origins(a.1, b.1).into(),
                });
                let origins = Tensor::from_bits(Tensor::ORIGIN_ELEM, result.shape(), origins);
                let is_defined = origins.splat_bits() == Some(0);
                Ok(vec![result.with_poison((!is_defined).then_some(origins))])
            }))
        })
    })
}
