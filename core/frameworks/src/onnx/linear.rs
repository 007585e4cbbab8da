//! Matrix products and determinants.

use ulpwise_array::{Array, Result, einsum, invalid};
use ulpwise_op::{Family, family};

use super::node::{ANY, as_real};
use super::{Node, operator};

pub fn ops() -> Family {
    family![
        /// NumPy's matrix product, with broadcasting.
        operator("onnx.MatMul", 2, &[]).in_f32().gives(|node| node.input(0)?.matmul(&node.input(1)?)),
        /// `alpha * A * B + beta * C`, with either matrix transposed.
        operator("onnx.Gemm", 3, &["alpha", "beta", "transA", "transB", "broadcast"]).in_f32().gives(gemm),
        /// onnxruntime's scaled product of batches of matrices, with either transposed.
        operator("onnx.FusedMatMul", 2, &["alpha", "transA", "transB", "transBatchA", "transBatchB"]).in_f32().gives(|node| {
            let factor = |number, batch_flag, flag| {
                let mut x = node.input(number)?;
                if node.flag(batch_flag)? {
                    x.require_rank_at_least(3)?;
                    x = x.move_axis(0, x.rank() - 2);
                }
                if node.flag(flag)? && x.rank() > 1 { x.transposed() } else { Ok(x) }
            };
            let product = factor(0, "transBatchA", "transA")?.matmul(&factor(1, "transBatchB", "transB")?)?;
            scaled(product, node.float("alpha", 1.0)?)
        }),
        /// A sum of products, in Einstein's notation.
        operator("onnx.Einsum", ANY, &["equation"]).in_f32().gives(|node| {
            let equation = node.text("equation")?.ok_or_else(|| invalid!("requires an 'equation'"))?;
            einsum(equation, &node.all_inputs()?)
        }),
        /// The determinant of each matrix.
        operator("onnx.Det", 1, &[]).in_f32().gives(|node| as_real(&node.input(0)?, Array::determinant)),
    ]
}

/// `x`, which must be a matrix, transposed if the attribute `flag` says so.
pub fn matrix(node: &Node, x: &Array, flag: &str) -> Result<Array> {
    x.sizes::<2>()?;
    if node.flag(flag)? { x.transposed() } else { Ok(x.clone()) }
}

fn scaled(x: Array, factor: f64) -> Result<Array> {
    if factor == 1.0 { Ok(x) } else { as_real(&x, |x| Ok(x * factor)) }
}

fn gemm(node: &Node) -> Result<Array> {
    let (a, b) =
        (matrix(node, &node.input(0)?, "transA")?, matrix(node, &node.input(1)?, "transB")?);
    let (product, beta) =
        (scaled(a.matmul(&b)?, node.float("alpha", 1.0)?)?, node.float("beta", 1.0)?);
    match node.optional(2)? {
        Some(c) if beta != 0.0 => Ok(scaled(c, beta)?.broadcast_to(product.shape())? + product),
        _ => Ok(product),
    }
}
