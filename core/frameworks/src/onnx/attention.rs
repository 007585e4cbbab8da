//! Attention, and the rotation of queries and keys by their position.

use ulpwise_array::{Array, Fault, Result, concat, require, stack};
use ulpwise_num::Elem;
use ulpwise_op::{Family, family};

use super::{Node, operator};

const ATTENTION: &[&str] = &[
    "is_causal",
    "kv_num_heads",
    "left_window_size",
    "q_num_heads",
    "qk_matmul_output_mode",
    "right_window_size",
    "scale",
    "softcap",
    "softmax_precision",
];

pub fn ops() -> Family {
    family![
        /// Scaled dot-product attention, with masks, a cache, and heads that share keys.
        operator("onnx.Attention", 7, ATTENTION).in_f32().gives_all(attention),
        /// Rotates pairs of features by angles that depend on their position.
        operator("onnx.RotaryEmbedding", 4, &["interleaved", "num_heads", "rotary_embedding_dim"]).in_f32().gives(rotary),
    ]
}

/// Refuses onnxruntime's operator of the same name, whose inputs differ.
fn require_standard(node: &Node, is_evidently_standard: bool) -> Result<()> {
    if node.opset < 23 || node.has_contrib_ops && !is_evidently_standard {
        return Err(Fault::Unsupported(
            "is evaluated only as opset 23 defines it, and not as com.microsoft does".into(),
        ));
    }
    Ok(())
}

/// An input with the axes `[batch, head, position, feature]`. One of rank 3 has its heads side by
/// side, and the attribute `heads` counts them.
fn by_heads(node: &Node, number: usize, heads: &str) -> Result<Array> {
    let x = node.input(number)?;
    if x.rank() == 3 {
        return Ok(x.split_axis(2, node.count(heads, None)?)?.move_axis(2, 1));
    }
    x.sizes::<4>().map(|_| x)
}

/// The reverse of [`by_heads`], to the rank of the first input.
fn like_input(node: &Node, x: Array) -> Result<Array> {
    if node.raw(0)?.rank() == 3 { x.move_axis(1, 2).flatten(2..4) } else { Ok(x) }
}

fn attention(node: &Node) -> Result<Vec<Array>> {
    require_standard(node, node.raw(1)?.rank() > 2)?;
    let cached = |number| {
        let new = by_heads(node, number, "kv_num_heads")?;
        node.optional(number + 3)?.map_or(Ok(new.clone()), |past| concat(&[past, new], 2))
    };
    let (queries, keys, values) = (by_heads(node, 0, "q_num_heads")?, cached(1)?, cached(2)?);
    // Each head of keys and values serves a group of query heads.
    let product = |left: &Array, right: &Array| {
        left.split_axis(1, right.size(1))?.matmul(&right.unsqueeze(&[2])?)?.flatten(1..3)
    };
    let scale = match node.get("scale") {
        Some(_) => node.float("scale", 0.0)?,
        None => 1.0 / libm::sqrt(queries.size(3) as f64),
    };
    let (scores, cap) =
        (product(&queries, &keys.transposed()?)? * scale, node.float("softcap", 0.0)?);
    let capped = if cap > 0.0 { (&scores / cap).tanh() * cap } else { scores.clone() };
    let bias = bias(node, &scores)?;
    let masked = &capped + bias.broadcast_to(scores.shape())?;
    let precision = node.elem("softmax_precision")?.unwrap_or(masked.elem());
    let weights =
        masked.cast(precision).widened().softmax(&[3]).cast(precision).cast(masked.elem());
    // A query that may see no key gets zeros.
    let weights = weights.or_else(&!masked.max(&[3], true).equal(f64::NEG_INFINITY), 0);
    let output = like_input(node, product(&weights, &values)?)?;
    let (stages, stage) =
        ([scores, capped, masked, weights], node.int("qk_matmul_output_mode", 0)?);
    require!((0..4).contains(&stage), "has the unknown qk_matmul_output_mode {stage}");
    Ok(vec![output, keys, values, stages[stage as usize].clone()])
}

/// What the masks add to the scores, which is minus infinity where a query may not see a key.
fn bias(node: &Node, scores: &Array) -> Result<Array> {
    let ([batch, _, queries, keys], canvas) = (scores.sizes()?, node.canvas);
    let hidden = canvas.float(scores.elem(), f64::NEG_INFINITY);
    let mut bias = canvas.int(scores.elem(), 0);
    if let Some(mask) = node.optional(3)? {
        bias = if mask.elem() == Elem::BOOL {
            bias.or_else(&mask, &hidden)
        } else {
            mask.cast(scores.elem())
        };
        let (last, mut padding) = (mask.axis(-1)?, vec![[0; 2]; mask.rank()]);
        padding[last][1] = keys.saturating_sub(mask.size(last)) as i64;
        bias = bias.pad(&padding, &hidden)?;
    }
    // The first query's position among the keys.
    let mut start = canvas.int(Elem::I64, node.optional(4)?.map_or(0, |past| past.size(2) as i64));
    if let Some(lengths) = node.optional(6)? {
        let lengths = lengths.reshape(&[batch, 1, 1, 1])?;
        bias = bias.or_else(&scores.indices(3).less(&lengths), &hidden);
        start = lengths - queries as i64;
    }
    let ahead = scores.diagonal_offsets()? - start;
    let right = if node.flag("is_causal")? { 0 } else { node.int("right_window_size", -1)? };
    for (distance, most) in [(-&ahead, node.int("left_window_size", -1)?), (ahead, right)] {
        if most >= 0 {
            bias = hidden.or_else(&distance.greater(most), bias);
        }
    }
    Ok(bias)
}

fn rotary(node: &Node) -> Result<Array> {
    require_standard(node, !node.raw(1)?.elem().is_int())?;
    let x = by_heads(node, 0, "num_heads")?;
    let angles = |number| {
        let table = node.input(number)?;
        let rows = node
            .optional(3)?
            .map_or(Ok(table.clone()), |positions| table.take(table.axis(0)?, &positions))?;
        rows.sizes::<3>().and_then(|_| rows.unsqueeze(&[1]))
    };
    let (cosines, sines, is_interleaved) = (angles(1)?, angles(2)?, node.flag("interleaved")?);
    let rotated = match node.int("rotary_embedding_dim", 0)? {
        0 => x.size(3),
        count => count as u64,
    };
    require!(
        rotated.is_multiple_of(2) && rotated <= x.size(3),
        "cannot rotate {rotated} features of {x}"
    );
    let (second, step) = if is_interleaved { (1, 2) } else { (rotated / 2, 1) };
    let (a, b) = (x.strided(3, 0, rotated / 2, step)?, x.strided(3, second, rotated / 2, step)?);
    let pairs = [&cosines * &a - &sines * &b, sines * a + cosines * b];
    let turned = stack(&pairs, if is_interleaved { 4 } else { 3 })?.flatten(3..5)?;
    like_input(node, concat(&[turned, x.narrow(3, rotated, x.size(3) - rotated)?], 3)?)
}
