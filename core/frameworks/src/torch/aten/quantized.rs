//! Quantized tensors, and the operators that quantize plain ones.
//!
//! A tensor of `!torch.qint8` is held as its stored integers. As in torch-mlir's lowerings, its
//! scale and its zero point are found by going back to the op that made it.

use ulpwise_array::{Array, Granularity, Result, invalid};
use ulpwise_ir::ValueId;
use ulpwise_num::{Elem, Rounding};
use ulpwise_op::OpView;

use super::{Call, Table, gives, gives_all, operators};

/// The operators whose result is quantized as their first operand is.
const KEEPING: &str = "_unsafe_view broadcast_to clone contiguous expand flatten.using_ints max_pool2d \
    permute relu reshape select.int slice.Tensor squeeze squeeze.dim t transpose.int unflatten.int \
    unsqueeze view torch.tensor_static_info_cast";
/// The operators that read the scale or the zero point of an operand.
const READING: &str = "bmm convolution dequantize.self dequantize.tensor matmul mm relu";
/// The operators for which only the stored integers or the sizes matter.
const IGNORING: &str = "dim int_repr size size.int";

/// How many ops may lie between a quantized tensor and the one that made it.
const MAX_DISTANCE: usize = 64;

pub const OPERATORS: Table = operators![
    /// Quantizes floats by one scale and zero point, or by one for each index of an axis.
    gives(
        "quantize_per_tensor(self scale zero_point dtype) quantize_per_channel(self scale zero_point axis dtype)",
        |call| {
            let (x, elem) = (call.wide("self")?, call.dtype(Elem::UInt(8))?);
            scaled(call, &x)?.quantize(&spread(call, "zero_point", &x)?.cast(elem))
        },
    ),
    /// Takes integers for the stored values of a quantized tensor.
    gives(
        "_make_per_tensor_quantized_tensor(self _ _) _make_per_channel_quantized_tensor(self _ _ _)",
        |call| call.array("self"),
    ),
    /// The stored integers of a quantized tensor.
    gives("int_repr(self)", |call| call.array("self")),
    /// The floats that a quantized tensor stands for.
    gives("dequantize.self dequantize.tensor(self)", |call| match call.quantization("self") {
        Some(_) => Ok(call.factor("self")?.cast(Elem::F32) * call.parameter("self", 0)?.cast(Elem::F32)),
        None => Ok(call.array("self")?.cast(Elem::F32)),
    }),
    /// Quantizes floats to plain integers within a range.
    gives(
        "quantized_decomposed.quantize_per_tensor quantized_decomposed.quantize_per_tensor.tensor\
         (self scale zero_point min max dtype) \
         quantized_decomposed.quantize_per_channel(self scale zero_point axis min max dtype) \
         quantized_decomposed.quantize_per_channel_group(self scale zero_point min max dtype group)",
        |call| {
            let levels = levels(call, &call.wide("self")?)?;
            Ok(levels.clamp(call.float("min")?, call.float("max")?).cast(call.dtype(Elem::I8)?))
        },
    ),
    /// `(self - zero_point) * scale`, for plain integers.
    gives(
        "quantized_decomposed.dequantize_per_tensor quantized_decomposed.dequantize_per_tensor.tensor\
         (self scale zero_point _ _ _ | dtype) \
         quantized_decomposed.dequantize_per_channel(self scale zero_point axis _ _ _ | dtype) \
         quantized_decomposed.dequantize_per_channel_group(self scale zero_point _ _ _ group dtype)",
        |call| {
            let elem = call.dtype(Elem::F32)?;
            Ok(real(call, &call.array("self")?.cast(elem).widened())?.cast(elem))
        },
    ),
    /// Rounds floats to what quantizing them would keep. A mask says which were within the range.
    gives_all(
        "fake_quantize_per_tensor_affine fake_quantize_per_tensor_affine.tensor_qparams \
         fake_quantize_per_tensor_affine_cachemask(self scale zero_point min max) \
         fake_quantize_per_channel_affine fake_quantize_per_channel_affine_cachemask\
         (self scale zero_point axis min max)",
        |call| {
            let (levels, least, most) = (levels(call, &call.wide("self")?)?, call.float("min")?, call.float("max")?);
            Ok(vec![real(call, &levels.clamp(least, most))?, levels.within(least, most)])
        },
    ),
];

/// Whether the operator gives a quantized tensor its scale and zero point.
pub fn is_maker(name: &str) -> bool {
    name.starts_with("quantize_per_") || name.starts_with("_make_per_")
}

/// The values that hold the scale, the zero point and any axis of `operand`, if it is quantized
/// and the operator `name` reads them.
pub fn parameters<'a>(
    op: &OpView<'a>,
    name: &str,
    operand: ValueId,
) -> ulpwise_diag::Result<&'a [ValueId]> {
    let is_in = |list: &str, name: &str| list.split(' ').any(|listed| listed == name);
    let ty = op.ty(operand);
    // A quantized tensor of 16 bits is declared with its plain integers.
    let is_quantized =
        ty.is_torch_quantized() || name.starts_with("dequantize") && ty.element().is_int();
    let is_read = is_in(READING, name);
    if !is_quantized || !is_read && (is_in(KEEPING, name) || is_in(IGNORING, name)) {
        return Ok(&[]);
    } else if !is_read {
        return Err(op.unsupported(format!("cannot be evaluated on the quantized '{ty}'")));
    }
    let (module, mut value) = (op.env.module, operand);
    for distance in 0..MAX_DISTANCE {
        let Some(maker) = module.defining_op(value).map(|maker| &module[maker]) else { break };
        match (maker.name.trim_start_matches("torch.aten."), &maker.operands[..]) {
            ("quantize_per_tensor" | "_make_per_tensor_quantized_tensor", [_, _, _, ..]) => {
                return Ok(&maker.operands[1..3]);
            }
            ("quantize_per_channel" | "_make_per_channel_quantized_tensor", [_, _, _, _, ..])
                if distance == 0 =>
            {
                return Ok(&maker.operands[1..4]);
            }
            (name, [source, ..]) if is_in(KEEPING, name) => value = *source,
            _ => break,
        }
    }
    Err(op.unsupported(format!("cannot find the scale and the zero point of its '{ty}'")))
}

impl Call<'_> {
    /// The scale or the zero point of a quantized operand, arranged to broadcast against it.
    fn parameter(&self, name: &str, number: usize) -> Result<Array> {
        let parameters =
            self.quantization(name).ok_or_else(|| invalid!("needs a quantized '{name}'"))?;
        let axis = parameters.get(2).map_or(Ok(0), |axis| axis.array()?.to_int())?;
        Granularity { axis, block: 0 }.spread(parameters[number].array()?, &self.array(name)?)
    }

    pub fn zero_point(&self, name: &str) -> Result<Array> {
        Ok(self.parameter(name, 1)?.cast(self.array(name)?.elem()))
    }

    /// An operand of a product: widened floats, or quantized values less their zero point.
    pub fn factor(&self, name: &str) -> Result<Array> {
        match self.quantization(name) {
            Some(_) => {
                Ok(self.array(name)?.cast(Elem::I64) - self.parameter(name, 1)?.cast(Elem::I64))
            }
            None => self.wide(name),
        }
    }
}

/// The op's scales or zero points, arranged to broadcast against `x`.
fn spread(call: &Call, name: &str, x: &Array) -> Result<Array> {
    let block = if call.has("group") { call.size("group")? } else { 0 };
    let parameters = call.optional(name)?.unwrap_or(call.canvas.int(x.elem(), 0));
    Granularity { axis: call.int_or("axis", -1)?, block }.spread(&parameters, x)
}

/// PyTorch multiplies by the rounded inverse of the scale, where ONNX divides by the scale.
fn scaled(call: &Call, x: &Array) -> Result<Array> {
    let scale = spread(call, "scale", x)?;
    // In Python, the inverse of a number or of an f64 tensor is an f64.
    let is_python = call.name().starts_with("quantized_decomposed");
    Ok(x * (1.0 / if is_python { scale.widened() } else { scale.cast(x.elem()) }).cast(x.elem()))
}

/// The stored values as floats, before they are clamped.
fn levels(call: &Call, x: &Array) -> Result<Array> {
    Ok(scaled(call, x)?.round(Rounding::NearestEven)
        + spread(call, "zero_point", x)?.cast(x.elem()))
}

fn real(call: &Call, levels: &Array) -> Result<Array> {
    let parameter = |name| spread(call, name, levels).map(|it| it.cast(levels.elem()));
    Ok((levels - parameter("zero_point")?) * parameter("scale")?)
}
