//! What the type of an operand or a result must be.

use ulpwise_ir::Type;

/// A test on a type. The summary completes "operand #0 must be …".
#[derive(Clone, Copy, Debug)]
pub struct Constraint {
    pub summary: &'static str,
    pub test: fn(&Type) -> bool,
    /// The only type that passes, if there is just one. The custom syntax can then leave the type
    /// out.
    pub only: Option<fn() -> Type>,
}

impl Constraint {
    pub const ANY: Self = Self::new("any type", |_| true);
    pub const INDEX: Self = Self::new("index", Type::is_index).only(Type::index);
    pub const BOOL: Self = Self::new("i1", |ty| ty.is_i(1)).only(|| Type::int(1));
    pub const I32: Self = Self::new("i32", |ty| ty.is_i(32)).only(|| Type::int(32));
    pub const I64: Self = Self::new("i64", |ty| ty.is_i(64)).only(|| Type::int(64));
    pub const SIGNLESS_OR_INDEX: Self =
        Self::new("a signless integer or index", |ty| ty.is_signless() || ty.is_index());
    pub const TENSOR: Self = Self::new("a tensor", Type::is_tensor);
    pub const RANKED_TENSOR: Self =
        Self::new("a ranked tensor", |ty| ty.is_tensor() && ty.rank().is_some());
    pub const MEMREF: Self = Self::new("a memref", Type::is_memref);
    pub const RANKED_MEMREF: Self =
        Self::new("a ranked memref", |ty| ty.is_memref() && ty.rank().is_some());
    pub const VECTOR: Self = Self::new("a vector", Type::is_vector);

    pub const fn new(summary: &'static str, test: fn(&Type) -> bool) -> Self {
        Self { summary, test, only: None }
    }

    pub const fn only(self, ty: fn() -> Type) -> Self {
        Self { only: Some(ty), ..self }
    }
}
