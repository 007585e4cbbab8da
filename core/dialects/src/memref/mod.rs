//! `memref`: memory, and strided views of it.
//!
//! A view shares its source's allocation under other sizes, strides and an offset. For example,
//!
//! ```text
//! %v = memref.subview %m[1, 2] [2, 2] [1, 1]
//!     : memref<4x8xf32> to memref<2x2xf32, strided<[8, 1], offset: 10>>
//! ```
//!
//! starts at element 1 * 8 + 2 = 10 of `%m`. The rule of such an op computes the layout from the
//! types and checks the declared one against it. At run time it derives the actual view.

mod access;
mod allocation;
mod atomics;
mod dma;
mod globals;
mod hints;
mod reshape;
mod views;

use ulpwise_diag::Result;
use ulpwise_ir::Type;
use ulpwise_kernel::{Context, Fault, MemRef};
use ulpwise_op::{Cells, Constraint, Dialect, OpView, Semantics, Strided, Value, ensure, shape};

pub const DIALECT: Dialect = Dialect::new(
    &["memref"],
    &[
        access::ops,
        allocation::ops,
        atomics::ops,
        dma::ops,
        globals::ops,
        hints::ops,
        reshape::ops,
        views::ops,
    ],
);

const STRIDED: Constraint =
    Constraint::new("a strided memref", |ty| ty.is_memref() && Strided::of(ty).is_some());

/// The layout of a type that must be strided.
fn strided(op: &OpView, ty: &Type) -> Result<Strided> {
    Strided::of(ty).ok_or_else(|| op.error(format!("needs a strided layout, but got '{ty}'")))
}

/// Refuses a memref whose layout is not strided. Its elements are stored in row-major order
/// regardless of the layout, so an op that can observe their positions would give a wrong result.
fn require_true_places(op: &OpView, ty: &Type) -> Result<()> {
    match ty.rank().is_some() && Strided::of(ty).is_none() {
        true => Err(op.unsupported(format!(
            "depends on where the elements of '{ty}' lie, and its layout is not strided"
        ))),
        false => Ok(()),
    }
}

/// Requires the first operand and the result to have one memory space.
fn check_space(op: &OpView) -> Result<()> {
    let (source, result) = (op.operand_type(0), op.result_type(0));
    ensure!(
        op,
        source.memory_space() == result.memory_space(),
        "needs one memory space in '{source}' and '{result}'"
    );
    Ok(())
}

/// Requires the first operand and the result to have one element type and one memory space.
fn check_same_memory(op: &OpView) -> Result<()> {
    let (source, result) = (op.operand_type(0), op.result_type(0));
    shape::same_element(op, source, result)?;
    check_space(op)
}

/// Requires the result to have the layout that the op gives it.
fn check_layout(op: &OpView, wanted: &Strided) -> Result<()> {
    let result = op.result_type(0);
    let declared = strided(op, result)?;
    let is_empty = declared.sizes.contains(&0.into()) && declared.sizes == wanted.sizes;
    ensure!(
        op,
        declared == *wanted || is_empty,
        "gives '{}', but its result is declared as '{result}'",
        wanted.to_type(result)
    );
    Ok(())
}

/// The semantics of an op whose result is another view of its first operand's memory. `make` builds
/// that view, and gets all the operands.
fn derived_view(
    op: &OpView,
    make: impl Fn(&mut Context, &Cells, &MemRef, &[Value]) -> Result<MemRef, Fault> + 'static,
) -> Result<Semantics> {
    let cells = op.cells(op.result_type(0))?;
    let semantics = Semantics::effect(move |host, inputs| {
        Ok(vec![make(&mut host.cx, &cells, inputs[0].memref()?, &inputs)?.into()])
    });
    Ok(semantics.for_any_shape())
}
