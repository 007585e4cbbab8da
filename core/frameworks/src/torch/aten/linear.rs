//! Matrix products, and other sums of products.

use ulpwise_array::{Array, Fault, Result, concat, einsum, limit, require};
use ulpwise_num::Elem;

use super::reduce::norm;
use super::{Call, Table, gives, operators};

/// The graph of `_pdist_forward` has a kernel for each row.
const MAX_ROWS: u64 = 1 << 14;

pub const OPERATORS: Table = operators![
    /// NumPy's matrix product.
    gives("matmul mm bmm mv dot _int_mm(a b)", product),
    /// `beta * self + alpha * (a @ b)`.
    gives("addmm addmv baddbmm(self a b beta alpha)", |call| add_to(call, product(call)?)),
    /// `beta * self`, plus `alpha` times the sum of a batch of products.
    gives("addbmm(self a b beta alpha)", |call| {
        add_to(call, einsum("bij,bjk->ik", &[call.wide("a")?, call.wide("b")?])?)
    }),
    /// `input @ weight.T + bias`.
    gives("linear(self weight bias)", |call| {
        let (x, weight) = (call.wide("self")?, call.wide("weight")?);
        let product = x.matmul(&if weight.rank() > 1 { weight.transposed()? } else { weight })?;
        Ok(call.optional_like("bias", &x)?.into_iter().fold(product, |sum, bias| sum + bias))
    }),
    /// A product of 8-bit floats, times their scales for the tensor or for each row and column.
    gives("_scaled_mm(a b scale_a scale_b bias scale_result dtype _)", |call| {
        let (a, b) = (call.array("a")?, call.array("b")?);
        let scales = [call.array("scale_a")?, call.array("scale_b")?];
        if scales.iter().any(|scale| scale.elem() != Elem::F32) || call.has("scale_result") {
            return Err(Fault::Unsupported("is evaluated only with f32 scales, and none for its result".into()));
        }
        let scaled = a.widened().matmul(&b.widened())? * &scales[0] * &scales[1];
        let sum = call.optional_like("bias", &scaled)?.into_iter().fold(scaled, |sum, bias| sum + bias);
        Ok(sum.cast(call.dtype(a.elem())?))
    }),
    /// The product of each element of one vector with each of another.
    gives("outer(self other)", |call| {
        let [a, b] = call.pair(Elem::BOOL)?;
        Ok(a.ravel()?.unsqueeze(&[1])? * b.ravel()?)
    }),
    /// A sum of products, in Einstein's notation.
    gives("einsum(equation tensors | _)", |call| {
        let operands = Vec::from_iter(call.item("tensors").arrays()?.iter().map(|it| call.widen(it)));
        einsum(call.item("equation").text()?, &operands)
    }),
    /// The cross product of vectors of three elements.
    gives("linalg_cross(self other dim)", |call| {
        let [a, b] = call.pair(Elem::BOOL)?;
        let axis = call.axis("dim", &a)?;
        require!(a.rank() == b.rank() && a.size(axis) == 3 && b.size(axis) == 3, "cannot cross {a} with {b}");
        let (next, last) = (call.canvas.ints(&[1, 2, 0]), call.canvas.ints(&[2, 0, 1]));
        Ok(a.take(axis, &next)? * b.take(axis, &last)? - a.take(axis, &last)? * b.take(axis, &next)?)
    }),
    /// The determinant of each matrix.
    gives("linalg_det(self)", |call| call.real()?.determinant()),
    /// The cosine of the angle between vectors along an axis.
    gives("cosine_similarity(self other dim eps)", |call| {
        let both = super::layout::broadcast_all(&call.pair(Elem::F32)?)?;
        let (axes, least) = (call.axes("dim", &both[0])?, call.float("eps")?);
        let unit = |x: &Array| norm(x, 2.0, &axes).map(|length| x / length.maximum(least));
        Ok((unit(&both[0])? * unit(&both[1])?).sum(&axes, false))
    }),
    /// The distance between each row of one matrix and each of another.
    gives("_cdist_forward(self other p _)", |call| {
        let [a, b] = call.pair(Elem::F32)?;
        distances(call, &(a.unsqueeze(&[-2])? - b.unsqueeze(&[-3])?))
    }),
    /// The distance between each two rows of a matrix.
    gives("_pdist_forward(self p)", |call| {
        let x = call.real()?;
        let [rows, _] = x.sizes()?;
        limit(rows, MAX_ROWS, "rows")?;
        let mut differences = vec![x.narrow(0, 0, 0)?];
        for row in 1..rows {
            differences.push(x.narrow(0, row, rows - row)? - x.pick(0, row - 1)?);
        }
        distances(call, &concat(&differences, 0)?)
    }),
];

/// The type in which products of `x` are summed. torch-mlir declares a wider result than PyTorch's
/// for a product of quantized or narrow integers.
pub fn sums_of(call: &Call, x: &Array) -> Elem {
    let declared = call.declared(0).filter(|elem| elem.is_int() && x.elem().is_int());
    declared.unwrap_or(if call.name() == "_int_mm" { Elem::I32 } else { x.elem() })
}

fn product(call: &Call) -> Result<Array> {
    let (a, b) = (call.factor("a")?, call.factor("b")?);
    let ranks = match call.name() {
        "matmul" => [a.rank(), b.rank()],
        "dot" => [1, 1],
        "mv" | "addmv" => [2, 1],
        "bmm" | "baddbmm" => [3, 3],
        _ => [2, 2],
    };
    require!(
        [a.rank(), b.rank()] == ranks,
        "needs operands of the ranks {ranks:?}, but got {a} and {b}"
    );
    let sums = sums_of(call, &a);
    a.cast(sums).matmul(&if sums.is_int() { b.cast(sums) } else { b })
}

/// With a `beta` of 0, even a NaN in `self` is ignored.
fn add_to(call: &Call, product: Array) -> Result<Array> {
    let scaled = |x: Array, name| -> Result<Array> {
        Ok(if call.float(name)? == 1.0 { x } else { call.like(name, &x)? * x })
    };
    let addend = call.like("self", &product)?.broadcast_to(product.shape())?;
    let product = scaled(product, "alpha")?;
    Ok(if call.float("beta")? == 0.0 { product } else { scaled(addend, "beta")? + product })
}

fn distances(call: &Call, differences: &Array) -> Result<Array> {
    let last = [differences.axis(-1)?];
    norm(differences, call.float("p")?, &last)?.squeeze(&last)
}
