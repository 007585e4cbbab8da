//! IREE's types.

use crate::{Param, Type, TypeKind};

impl Type {
    /// A dialect's type that has no parameters, such as `!hal.fence`.
    pub fn bare(name: &str) -> Self {
        TypeKind::Dialect { name: name.into(), body: None }.into()
    }

    pub fn is_buffer_view(&self) -> bool {
        matches!(self.kind(), TypeKind::Dialect { name, .. } if &**name == "hal.buffer_view")
    }

    /// The access and the contents of `!iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32>>`.
    pub fn dispatch_tensor(&self) -> Option<(&str, &Self)> {
        let names = ["iree_tensor_ext.dispatch.tensor", "flow.dispatch.tensor"];
        match names.into_iter().find_map(|name| self.params_of(name))?.first()?.terms() {
            [Param::Keyword(access), _, Param::Type(contents)] => Some((access, contents)),
            _ => None,
        }
    }
}
