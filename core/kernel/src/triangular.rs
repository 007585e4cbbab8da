//! Cholesky factors and triangular systems, for batches of float or complex matrices.
//!
//! Each finds one column or row at a time, with sums of products in index order.

use std::ops::Range;

use ulpwise_num::Scalar;
use ulpwise_tensor::{IndexMap, Tensor};

use crate::eager::{apply, contract, convert, insert, map};
use crate::{Accumulator, Context, Contraction, Fault, Program};

/// How [`solve`](crate::GraphBuilder::solve) reads its matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Triangle {
    /// Which triangle is stored. The other is never read.
    pub lower: bool,
    /// The diagonal is taken for ones, and is not read.
    pub unit_diagonal: bool,
    pub transposed: bool,
    pub conjugated: bool,
    /// The system is `a x = b`, and not `x a = b`.
    pub on_left: bool,
}

/// These rows and columns of each matrix.
fn block(matrices: &Tensor, rows: Range<u64>, columns: Range<u64>) -> IndexMap {
    let mut map = IndexMap::identity(matrices.shape());
    for (axis, range) in (matrices.rank() - 2..).zip([rows, columns]) {
        (map.start[axis], map.shape[axis]) = (range.start as i64, range.end - range.start);
    }
    map
}

fn part(matrices: &Tensor, rows: Range<u64>, columns: Range<u64>) -> Tensor {
    matrices.view(&block(matrices, rows, columns))
}

fn transposed_if(condition: bool, matrices: &Tensor) -> Tensor {
    let mut order = Vec::from_iter(0..matrices.rank());
    if condition {
        order.swap(matrices.rank() - 2, matrices.rank() - 1);
    }
    matrices.view(&IndexMap::transpose(matrices.shape(), &order))
}

fn conjugate(cx: &mut Context, values: &Tensor) -> Result<Tensor, Fault> {
    if !values.elem().is_complex() {
        return Ok(values.clone());
    }
    let mut p = Program::default();
    let value = p.input(0, values.elem());
    let [real, imaginary] = [Scalar::Real, Scalar::Imag].map(|part| p.apply(part, &[value]));
    let negated = p.apply(Scalar::Neg, &[imaginary]);
    let result = p.apply(Scalar::MakeComplex, &[real, negated]);
    Ok(map(cx, &p.returning(&[result]), std::slice::from_ref(values), values.shape())?.remove(0))
}

/// `from - left × right`.
fn remainder(cx: &mut Context, from: &Tensor, factors: [&Tensor; 2]) -> Result<Tensor, Fault> {
    let rows = from.rank() - 2;
    let batch = (0..rows).map(|axis| (axis, axis)).collect();
    let axes = Contraction { batch, contracting: vec![(rows + 1, rows)] };
    let product = contract(cx, factors, &axes, None, &Accumulator::new(from.elem()))?;
    apply(cx, Scalar::Sub, &[from, &product])
}

pub fn cholesky(cx: &mut Context, a: &Tensor, lower: bool) -> Result<Tensor, Fault> {
    let (a, elem) = (transposed_if(!lower, a), a.elem());
    let side = if a.count() == 0 { 0 } else { a.shape()[a.rank() - 1] };
    let mut factor = Tensor::splat(elem, a.shape(), 0);
    for at in 0..side {
        let column = {
            let row = conjugate(cx, &transposed_if(true, &part(&factor, at..at + 1, 0..at)))?;
            remainder(cx, &part(&a, at..side, at..at + 1), [&part(&factor, at..side, 0..at), &row])?
        };
        // The root is that of the real part, so a negative one gives NaN for complex matrices too.
        let mut pivot = part(&column, 0..1, 0..1);
        if elem.is_complex() {
            pivot = apply(cx, Scalar::Real, &[&pivot])?;
        }
        let root = apply(cx, Scalar::Sqrt, &[&pivot])?;
        let root = convert(cx, &root, elem)?;
        let below = apply(cx, Scalar::Div, &[&part(&column, 1..side - at, 0..1), &root])?;
        factor = insert(cx, factor, &block(&a, at..at + 1, at..at + 1), &root)?;
        factor = insert(cx, factor, &block(&a, at + 1..side, at..at + 1), &below)?;
    }
    Ok(transposed_if(!lower, &factor))
}

pub fn solve(
    cx: &mut Context,
    a: &Tensor,
    triangle: Triangle,
    b: &Tensor,
) -> Result<Tensor, Fault> {
    // `x a = b` is `aᵀ xᵀ = bᵀ`.
    let flips = triangle.transposed == triangle.on_left;
    let (mut a, b) = (transposed_if(flips, a), transposed_if(!triangle.on_left, b));
    if triangle.conjugated {
        a = conjugate(cx, &a)?;
    }
    let (side, width) = (b.shape()[b.rank() - 2], b.shape()[b.rank() - 1]);
    let mut x = Tensor::splat(b.elem(), b.shape(), 0);
    for step in 0..if b.count() == 0 { 0 } else { side } {
        let (at, solved) = if triangle.lower != flips {
            (step, 0..step)
        } else {
            (side - 1 - step, side - step..side)
        };
        let place = block(&b, at..at + 1, 0..width);
        let mut row = remainder(
            cx,
            &b.view(&place),
            [&part(&a, at..at + 1, solved.clone()), &part(&x, solved, 0..width)],
        )?;
        if !triangle.unit_diagonal {
            row = apply(cx, Scalar::Div, &[&row, &part(&a, at..at + 1, at..at + 1)])?;
        }
        x = insert(cx, x, &place, &row)?;
    }
    Ok(transposed_if(!triangle.on_left, &x))
}
