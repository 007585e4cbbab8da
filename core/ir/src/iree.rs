//! IREE's types, attributes and initializers.

use crate::{Attr, Module, Op, OpId, Param, Type, TypeKind};

impl Type {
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

impl Op {
    /// The name of the op that sets globals before any function runs. It is a function that takes and
    /// gives nothing, and that has no symbol.
    pub const INITIALIZER: &str = "util.initializer";

    pub fn is_initializer(&self) -> bool {
        *self.name == *Self::INITIALIZER
    }
}

impl Module {
    /// The initializers of the module that `op` is directly in, in the order in which they run.
    pub fn initializers_beside(&self, op: OpId) -> impl Iterator<Item = OpId> {
        let siblings = self.parent_op(op).into_iter().flat_map(|parent| self.children(parent));
        siblings.filter(|&sibling| self[sibling].is_initializer())
    }
}

/// What `util.assume.int` promises of an unsigned integer.
#[derive(Clone, Copy, Debug)]
pub struct Assumption {
    pub least: u64,
    pub most: u64,
    pub divisor: u64,
}

impl Assumption {
    pub const NAME: &str = "util.int.assumption";
    pub const NONE: Self = Self { least: 0, most: u64::MAX, divisor: 1 };

    /// The alternatives for one operand of a `util.assume.int`. A bound that does not fit an `i64`
    /// is left out.
    pub fn of_operand(assume: &Op, operand: usize) -> Vec<Self> {
        let all = || assume.attrs.get("assumptions")?.as_array()?.get(operand)?.as_array();
        let read = |attr: &Attr| {
            let mut found = Self::NONE;
            for param in attr.params_of(Self::NAME).unwrap_or_default() {
                let Param::Field(key, value) = param else { continue };
                match (&**key, value.as_int().and_then(|it| u64::try_from(it).ok())) {
                    ("umin", Some(value)) => found.least = value,
                    ("umax", Some(value)) => found.most = value,
                    ("udiv", Some(value)) => found.divisor = value.max(1),
                    _ => {}
                }
            }
            found
        };
        all().unwrap_or_default().iter().map(read).collect()
    }

    pub fn holds_for(self, value: u64) -> bool {
        (self.least..=self.most).contains(&value) && value.is_multiple_of(self.divisor)
    }

    /// The first value from `wanted` on for which it holds, or else the last before that.
    pub fn value_near(self, wanted: u64) -> u64 {
        let above = wanted.max(self.least).checked_next_multiple_of(self.divisor);
        above.filter(|&it| it <= self.most).unwrap_or(self.most - self.most % self.divisor)
    }
}
