//! How values enter and leave a program. A tuple passes as its members, in order, and a token, which
//! holds no data, not at all.

use ulpwise_ir::{Type, TypeKind};
use ulpwise_kernel::{Context, Fault, Memory};
use ulpwise_tensor::Tensor;

use super::Value;

impl Value {
    /// The data that these values pass as.
    pub fn flatten(values: Vec<Self>) -> Vec<Self> {
        let leaves = |value| match value {
            Self::Tuple(members) => Self::flatten(members),
            Self::Token => Vec::new(),
            data => vec![data],
        };
        values.into_iter().flat_map(leaves).collect()
    }

    /// An argument of type `ty`, made from as much of `data` as it needs.
    pub fn argument(
        cx: &mut Context,
        ty: &Type,
        data: &mut dyn Iterator<Item = Tensor>,
    ) -> Result<Self, Fault> {
        if let TypeKind::Tuple(members) = ty.kind() {
            let members = members.iter().map(|member| Self::argument(cx, member, data));
            return members.collect::<Result<_, _>>().map(Self::Tuple);
        } else if ty.is_token() {
            return Ok(Self::Token);
        }
        let tensor = data.next().ok_or_else(|| Fault::Invalid(format!("is given no '{ty}'")))?;
        Self::of_type(cx, ty, tensor, Memory::Argument)
    }
}
