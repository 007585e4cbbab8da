//! How arguments and results cross the boundary of a program. A tuple is passed as its members, in
//! order. A token holds no data, so it is left out.

use ulpwise_ir::{Type, TypeKind};
use ulpwise_kernel::{Context, Fault, Memory};
use ulpwise_tensor::Tensor;

use super::Value;

impl Value {
    /// Refuses a signature with an LLVM pointer or aggregate, whose data could not be given or shown.
    pub fn check_signature((inputs, results): (&[Type], &[Type])) -> Result<(), Fault> {
        let is_opaque = |ty: &&Type| ty.element().is_pointer() || ty.is_aggregate();
        let Some(ty) = inputs.iter().chain(results).find(is_opaque) else { return Ok(()) };
        Err(Fault::Unsupported(format!(
            "has '{ty}' in its signature, so it cannot run by itself: call it from another \
             function, or compare it with the one that it was lowered from"
        )))
    }

    /// Replaces each tuple by its members, recursively, and drops the tokens.
    pub fn flatten(values: Vec<Self>) -> Vec<Self> {
        let leaves = |value| match value {
            Self::Tuple(members) => Self::flatten(members),
            Self::Token => Vec::new(),
            data => vec![data],
        };
        values.into_iter().flat_map(leaves).collect()
    }

    /// Builds an argument of type `ty`, taking as many tensors from `data` as the type needs.
    pub fn argument(
        cx: &mut Context,
        ty: &Type,
        data: &mut dyn Iterator<Item = Tensor>,
    ) -> Result<Self, Fault> {
        let members = match ty.kind() {
            TypeKind::Tuple(members) => Some(members.clone()),
            _ => ty.torch_members("tuple"),
        };
        if let Some(members) = members {
            let members = members.iter().map(|member| Self::argument(cx, member, data));
            return members.collect::<Result<_, _>>().map(Self::Tuple);
        } else if ty.is_token() {
            return Ok(Self::Token);
        }
        let tensor = data.next().ok_or_else(|| Fault::Invalid(format!("is given no '{ty}'")))?;
        Self::of_type(cx, ty, tensor, Memory::Argument)
    }
}
