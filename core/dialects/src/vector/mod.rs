//! `vector`: the ops of this dialect that appear in bug reproducers.
//!
//! At run time a vector is a tensor, so most ops use the same kernels as `tensor`'s. For example,
//! `vector.transpose %v, [1, 0]` is a strided view of `%v`. Loads and stores go through `lanes`,
//! which moves a whole block if it can, and one lane at a time under a mask or at the edge of the
//! memory. Scalable vectors are verified here, and given a length before a run, by `--vscale`.

mod contract;
mod elements;
mod lanes;
mod masks;
mod memory;
mod print;
mod reduce;
mod shapes;
mod transfer;

use ulpwise_diag::Result;
use ulpwise_ir::{Dim, Type};
use ulpwise_op::{Constraint, Dialect, Family, OpDef, OpView, ensure};
use ulpwise_syntax::Enum;
use ulpwise_tensor::Shape;

pub const DIALECT: Dialect = Dialect::new(&["vector"], &[ops]);

const VECTOR: Constraint = Constraint::VECTOR;
const MASK: Constraint =
    Constraint::new("a vector of i1", |ty| ty.is_vector() && ty.element().is_i(1));

const KIND: Enum = Enum::Named {
    name: "vector.kind",
    cases: &[
        "add",
        "mul",
        "minui",
        "minsi",
        "minnumf",
        "maxui",
        "maxsi",
        "maxnumf",
        "and",
        "or",
        "xor",
        "minimumf",
        "maximumf",
        "minimumnumf",
        "maximumnumf",
    ],
};

fn ops() -> Family {
    let families = [
        contract::ops,
        elements::ops,
        masks::ops,
        memory::ops,
        print::ops,
        reduce::ops,
        shapes::ops,
        transfer::ops,
    ];
    Family::join(&families, refusing_what_cannot_run)
}

/// Wraps a definition's rule so that, after its own checks, it refuses the types and the masks that
/// cannot be evaluated.
fn refusing_what_cannot_run(def: OpDef) -> OpDef {
    let rule = def.rule.clone();
    def.rule(move |op| {
        let semantics = rule(op)?;
        op.require_fixed_length()?;
        for ty in op.types(op.operands()).chain(op.result_types()) {
            if ty.is_memref() {
                op.cells(ty)?;
            } else {
                op.elem(ty)?;
            }
        }
        masks::require_obeyed(op).map(|()| semantics)
    })
}

/// The sizes of a vector, and none for a scalar.
fn sizes(ty: &Type) -> Shape {
    ty.shape().unwrap_or_default()
}

/// Requires `ty` to have these sizes, and the elements of `like`.
fn expect(op: &OpView, what: &str, ty: &Type, shape: &[u64], like: &Type) -> Result<()> {
    let (dims, element) = (Dim::from_shape(shape), like.element());
    ensure!(
        op,
        *sizes(ty) == *shape
            && ty.element() == element
            && (ty.is_vector() || ty.shaped().is_none()),
        "needs '{}' for its {what}, but got '{ty}'",
        if shape.is_empty() { element.clone() } else { Type::vector(&dims, element.clone()) }
    );
    Ok(())
}
