//! Converting to and from quantized values, and products of quantized tensors that give integers or
//! floats.

use ulpwise_array::{Array, Fault, Granularity, Result, require};
use ulpwise_num::Elem;
use ulpwise_op::{Family, family};

use super::cast::convert;
use super::convolution::{self, convolve};
use super::{Node, operator};

const UINT8: Elem = Elem::UInt(8);

pub fn ops() -> Family {
    family![
        /// `saturate(round(x / scale) + zero_point)`, for a tensor, each index of an axis, or each block.
        operator("onnx.QuantizeLinear", 3, &["axis", "block_size", "output_dtype", "precision", "saturate"])
            .gives(quantize),
        /// `(x - zero_point) * scale`, for a tensor, each index of an axis, or each block.
        operator("onnx.DequantizeLinear", 3, &["axis", "block_size", "output_dtype"]).gives(|node| {
            let (x, scale) = (node.input(0)?, node.input(1)?);
            let zero_point = spread(node, &zero_point(node, 2, x.elem())?, &x)?;
            let real = x.dequantize(&spread(node, &scale.widened(), &x)?, &zero_point)?;
            Ok(real.cast(node.elem("output_dtype")?.unwrap_or(scale.elem())))
        }),
        /// Quantizes to ui8 by the tensor's own range, and also gives the scale and the zero point.
        operator("onnx.DynamicQuantizeLinear", 1, &[]).gives_all(|node| Ok(dynamic(&node.input(0)?)?.into())),
        /// The i32 matrix product of integers less their zero points.
        operator("onnx.MatMulInteger", 4, &[]).gives(|node| integer_product(node, [0, 2], [1, 3])),
        /// The i32 convolution of integers less their zero points.
        operator("onnx.ConvInteger", 4, convolution::ATTRIBUTES).gives(|node| integer_convolution(node, [0, 2], [1, 3])),
        /// onnxruntime's `MatMulInteger` that scales its result and adds a bias.
        operator("onnx.MatMulIntegerToFloat", 7, &[]).in_f32().gives(|node| {
            let scale = per_row(node.input(2)?)? * node.input(3)?;
            let product = integer_product(node, [0, 4], [1, 5])?.cast(scale.elem()) * scale;
            Ok(node.optional(6)?.into_iter().fold(product, |sum, bias| sum + bias))
        }),
        /// onnxruntime's product of floats, which it quantizes first, with quantized weights.
        operator("onnx.DynamicQuantizeMatMul", 5, &[]).gives(|node| {
            let ([a, scale, zero_point], b) = (dynamic(&node.input(0)?)?, centered(node, [1, 3], Ok)?);
            let product = a.centered(&zero_point)?.matmul_in(&b, Elem::I32)?.cast(scale.elem()) * (scale * node.input(2)?);
            Ok(node.optional(4)?.into_iter().fold(product, |sum, bias| sum + bias))
        }),
        /// onnxruntime's product of floats with weights that are quantized to a few bits, in blocks.
        operator("onnx.MatMulNBits", 6, &["K", "N", "accuracy_level", "bits", "block_size"]).in_f32().gives(packed_product),
    ]
}

/// An input that is a zero point, which is 0 if it is absent.
pub fn zero_point(node: &Node, number: usize, elem: Elem) -> Result<Array> {
    Ok(node.item(number).optional()?.cloned().unwrap_or_else(|| node.canvas.int(elem, 0)))
}

/// Arranges scales or zero points to broadcast against `x`.
fn spread(node: &Node, parameters: &Array, x: &Array) -> Result<Array> {
    let block = node.int("block_size", 0)?;
    require!(block >= 0, "has the negative block_size {block}");
    Granularity { axis: node.int("axis", 1)?, block: block as u64 }.spread(parameters, x)
}

/// Stores values that are already divided by their scale, in the type of the zero point.
pub fn store(node: &Node, scaled: &Array, zero_point: &Array) -> Result<Array> {
    if zero_point.elem().is_int() {
        return scaled.quantize(zero_point);
    }
    // Subtracting the negated zero point keeps the sign of a zero.
    let scaled = scaled.widened();
    convert(node, &(&scaled - (0.0 - zero_point.cast(scaled.elem()))), zero_point.elem())
}

fn quantize(node: &Node) -> Result<Array> {
    let (x, scale) = (node.input(0)?, node.input(1)?);
    let zero_point = zero_point(node, 2, node.elem("output_dtype")?.unwrap_or(UINT8))?;
    // Opset 23 divides in the type of the scale. Earlier ones leave that open.
    let is_stated = node.opset >= 23 && scale.elem().bits() >= 16;
    let own = if is_stated { scale.elem() } else { scale.widened().elem() };
    let precision = node.elem("precision")?.unwrap_or(own);
    let precision = if precision.is_int() { Elem::F64 } else { precision };
    let scaled = x.cast(precision) / spread(node, &scale.cast(precision), &x)?;
    store(node, &scaled, &spread(node, &zero_point, &x)?)
}

/// The quantized tensor, its scale and its zero point.
fn dynamic(x: &Array) -> Result<[Array; 3]> {
    let axes = x.axes_from(0);
    let (least, most) = (x.min(&axes, false).minimum(0), x.max(&axes, false).maximum(0));
    let scale = ((&most - &least) / 255).or_else(&!most.equal(&least), 1);
    let zero_point = (-least / &scale).quantize(&x.canvas().int(UINT8, 0))?;
    Ok([(x / &scale).quantize(&zero_point)?, scale, zero_point])
}

/// An input less its zero point, given their numbers. `arrange` makes the zero point broadcast.
pub fn centered(
    node: &Node,
    [input, zero]: [usize; 2],
    arrange: impl FnOnce(Array) -> Result<Array>,
) -> Result<Array> {
    let x = node.raw(input)?;
    x.centered(&arrange(zero_point(node, zero, x.elem())?)?.broadcast_to(x.shape()).or_else(
        |fault| {
            let only = zero_point(node, zero, x.elem())?;
            if only.count() == 1 { only.reshape(&[]) } else { Err(fault) }
        },
    )?)
}

/// A vector of parameters for the left factor of a product has one for each row.
pub fn per_row(parameters: Array) -> Result<Array> {
    match parameters.rank() {
        _ if parameters.count() == 1 => parameters.reshape(&[]),
        1 => parameters.unsqueeze(&[1]),
        _ => Ok(parameters),
    }
}

/// The type in which products of centered values are summed.
pub fn sums_of(centered: &Array) -> Elem {
    if centered.elem().is_int() { Elem::I32 } else { centered.elem() }
}

/// The product of two inputs, each of which is given with the number of its zero point.
pub fn integer_product(node: &Node, left: [usize; 2], right: [usize; 2]) -> Result<Array> {
    let a = centered(node, left, per_row)?;
    a.matmul_in(&centered(node, right, Ok)?, sums_of(&a))
}

/// Like [`integer_product`]. The filters may each have a zero point.
pub fn integer_convolution(node: &Node, image: [usize; 2], filters: [usize; 2]) -> Result<Array> {
    let (x, stored) = (centered(node, image, |zero| zero.reshape(&[]))?, node.raw(filters[0])?);
    convolve(
        node,
        &x,
        &centered(node, filters, |zero| zero.along(stored.axis(0)?, stored))?,
        sums_of(&x),
    )
}

fn packed_product(node: &Node) -> Result<Array> {
    let (bits, block) = (node.count("bits", Some(4))?, node.count("block_size", None)?);
    let (inner, columns) = (node.count("K", None)?, node.count("N", None)?);
    if ![2, 4, 8].contains(&bits) || node.optional(4)?.is_some() {
        return Err(Fault::Unsupported(
            "is evaluated only for 2, 4 or 8 bits, with no 'g_idx'".into(),
        ));
    }
    // The first `count` fields of each column, which lie in bytes with the least significant first.
    let unpack = |bytes: &Array, count: u64| {
        require!(bytes.elem() == UINT8, "needs packed bytes, but got {bytes}");
        let shape = [columns, (bytes.count() / columns).saturating_mul(8 / bits)];
        let fields =
            bytes.try_kernel(|graph, var| graph.bitcast(var, Elem::UInt(bits as u8), &shape))?;
        Ok(fields.narrow(1, 0, count)?.cast(node.input(0)?.elem()))
    };
    let (weights, blocks) = (unpack(node.raw(1)?, inner)?, inner.div_ceil(block));
    let zero_points = match node.optional(3)? {
        Some(packed) if packed.elem() == UINT8 => unpack(&packed, blocks)?,
        Some(floats) => floats.reshape(&[columns, blocks])?,
        None => node.canvas.int(weights.elem(), 1 << (bits - 1)),
    };
    let by_blocks =
        |parameters: &Array| Granularity { axis: 1, block }.spread(parameters, &weights);
    let scales = by_blocks(&node.input(2)?.reshape(&[columns, blocks])?)?;
    let product = node
        .input(0)?
        .matmul(&weights.dequantize(&scales, &by_blocks(&zero_points)?)?.transposed()?)?;
    Ok(node.optional(5)?.into_iter().fold(product, |sum, bias| sum + bias))
}
