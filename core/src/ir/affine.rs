//! Affine expressions, maps and sets.

use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AffineExpr {
    Dim(usize),
    Symbol(usize),
    Constant(i64),
    /// `a - b` is `a + b * -1`, as in MLIR.
    Binary(AffineOp, Arc<[AffineExpr; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AffineOp {
    Add,
    Mul,
    Mod,
    FloorDiv,
    CeilDiv,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AffineMap {
    pub dims: usize,
    pub symbols: usize,
    pub results: Vec<AffineExpr>,
}

/// The points at which each expression is 0 (`true`) or at least 0 (`false`).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct IntegerSet {
    pub dims: usize,
    pub symbols: usize,
    pub constraints: Vec<(AffineExpr, bool)>,
}

impl AffineMap {
    pub fn identity(dims: usize) -> Self {
        Self { dims, symbols: 0, results: (0..dims).map(AffineExpr::Dim).collect() }
    }
}
