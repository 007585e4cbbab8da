//! The numbers that TOSA's schema gives to ops, fields and types, in versions 1.0 and 1.1.

/// The ops, from number 1 on. The table of an op's attributes has the same number.
const OPS: &str = "\
    argmax avg_pool2d conv2d conv3d depthwise_conv2d fft2d matmul max_pool2d rfft2d \
    transpose_conv2d clamp erf sigmoid tanh add arithmetic_right_shift bitwise_and bitwise_or \
    bitwise_xor intdiv logical_and logical_left_shift logical_right_shift logical_or logical_xor \
    maximum minimum mul pow sub table abs bitwise_not ceil clz cos exp floor log logical_not \
    negate reciprocal rsqrt sin select equal greater greater_equal reduce_all reduce_any \
    reduce_max reduce_min reduce_product reduce_sum concat pad reshape reverse slice tile \
    transpose gather scatter resize cast rescale const identity custom cond_if while_loop \
    variable variable_write variable_read const_shape matmul_t_block_scaled \
    cast_from_block_scaled cast_to_block_scaled dim concat_shape add_shape sub_shape mul_shape \
    slice_shape exp2_shape log2_ceil_shape log2_floor_shape max_shape min_shape mod_shape \
    div_ceil_shape div_floor_shape assert_equal_shape conv2d_block_scaled max_pool2d_adaptive \
    avg_pool2d_adaptive reshape_block_scaled row_gather_block_scaled row_gather matmul_t argmin";

pub fn op_name(number: u64) -> Option<&'static str> {
    OPS.split(' ').nth(usize::try_from(number).ok()?.checked_sub(1)?)
}

/// How an attribute is stored.
#[derive(Clone, Copy)]
pub enum Field {
    Int,
    Ints(&'static str),
    Bool,
    /// A boolean that older releases of MLIR lack, and so is left out unless it is set.
    Flag,
    Str,
    Type,
    /// The bytes of one element of the op's first operand.
    Element,
    /// The name of MLIR's attribute, and its cases with their numbers.
    Enum(&'static str, &'static [(u64, &'static str)]),
    /// The name of the graph that is a region of the op.
    Region,
}

/// The fields of an op's table of attributes, in order and under MLIR's names.
pub fn fields(op: &str) -> &'static [(&'static str, Field)] {
    use Field::*;
    type Named = (&'static str, Field);
    const AXIS: Named = ("axis", Int);
    const KERNEL: Named = ("kernel", Ints("i64"));
    const STRIDE: Named = ("stride", Ints("i64"));
    const PAD: Named = ("pad", Ints("i64"));
    const LOCAL_BOUND: Named = ("local_bound", Flag);
    const ACC_TYPE: Named = ("acc_type", Type);
    const NAN_MODE: Named = ("nan_mode", Enum("nan_mode", &[(1, "PROPAGATE"), (2, "IGNORE")]));
    const ROUNDING: Field =
        Enum("rounding_mode", &[(1, "SINGLE_ROUND"), (2, "INEXACT_ROUND"), (3, "DOUBLE_ROUND")]);
    match op {
        "argmax" | "argmin" | "reduce_max" | "reduce_min" => &[AXIS, NAN_MODE],
        "reduce_all" | "reduce_any" | "reduce_product" | "reduce_sum" => &[AXIS],
        "concat" | "reverse" | "dim" => &[AXIS],
        "avg_pool2d" => &[KERNEL, STRIDE, PAD, ACC_TYPE],
        "avg_pool2d_adaptive" => &[ACC_TYPE],
        "max_pool2d" => &[KERNEL, STRIDE, PAD, NAN_MODE],
        "max_pool2d_adaptive" | "maximum" | "minimum" => &[NAN_MODE],
        "conv2d" | "conv3d" | "depthwise_conv2d" => {
            &[PAD, STRIDE, ("dilation", Ints("i64")), LOCAL_BOUND, ACC_TYPE]
        }
        "transpose_conv2d" => &[("out_pad", Ints("i64")), STRIDE, LOCAL_BOUND, ACC_TYPE],
        "fft2d" => &[("inverse", Bool), LOCAL_BOUND],
        "rfft2d" => &[LOCAL_BOUND],
        "clamp" => &[("min_val", Element), ("max_val", Element), NAN_MODE],
        "arithmetic_right_shift" => &[("round", Bool)],
        "transpose" => &[("perms", Ints("i32"))],
        "resize" => &[("mode", Enum("resize_mode", &[(1, "NEAREST_NEIGHBOR"), (2, "BILINEAR")]))],
        "cast" => &[("input_unsigned", Flag)],
        "rescale" => &[
            ("scale32", Bool),
            ("rounding_mode", ROUNDING),
            ("per_channel", Bool),
            ("input_unsigned", Bool),
            ("output_unsigned", Bool),
        ],
        "custom" => &[("operator_name", Str), ("domain_name", Str), ("implementation_attrs", Str)],
        "cond_if" | "while_loop" => &[("", Region), ("", Region)],
        "assert_equal_shape" => &[("allow_broadcast", Bool)],
        _ if op.ends_with("block_scaled") => {
            &[("block_size", Enum("block_size", &[(1, "BLOCK_SIZE_1"), (32, "BLOCK_SIZE_32")]))]
        }
        _ => &[],
    }
}

/// The element types from number 1 on, with the bits that an element takes in a constant.
pub const TYPES: [(&str, u64); 18] = [
    ("i1", 8),
    ("i4", 4),
    ("i8", 8),
    ("i16", 16),
    ("i32", 32),
    ("i48", 48),
    ("f32", 32),
    ("f16", 16),
    ("bf16", 16),
    ("index", 64),
    ("f8E4M3FN", 8),
    ("f8E5M2", 8),
    ("f6E2M3FN", 6),
    ("f6E3M2FN", 6),
    ("f4E2M1FN", 4),
    ("f8E8M0FNU", 8),
    ("i64", 64),
    ("!tosa.mxint8", 8),
];

pub mod graph {
    pub const VERSION: usize = 0;
    pub const REGIONS: usize = 1;
}

/// Regions, blocks, tensors and shapes all start with their name.
pub const NAME: usize = 0;

pub mod region {
    pub const BLOCKS: usize = 1;
}

pub mod block {
    pub const OPERATORS: usize = 1;
    pub const TENSORS: usize = 2;
    pub const INPUTS: usize = 3;
    pub const OUTPUTS: usize = 4;
    pub const SHAPES: usize = 5;
}

pub mod operator {
    pub const OP: usize = 0;
    pub const ATTRIBUTES_KIND: usize = 1;
    pub const ATTRIBUTES: usize = 2;
    pub const INPUTS: usize = 3;
    pub const OUTPUTS: usize = 4;
    pub const LOCATION: usize = 5;
}

pub mod tensor {
    pub const SHAPE: usize = 1;
    pub const TYPE: usize = 2;
    /// The bytes, and the offset and then the size of those that are stored after the flatbuffer.
    pub const DATA: [usize; 2] = [3, 7];
    pub const IS_VARIABLE: usize = 4;
    pub const IS_UNRANKED: usize = 5;
    pub const VARIABLE_NAME: usize = 6;
    pub const SCALE_TYPE: usize = 9;
    pub const SCALE_DATA: [usize; 2] = [10, 12];
    pub const BLOCK_SHAPE: usize = 11;
    pub const FIELDS: usize = 14;
}

pub mod shape {
    pub const RANK: usize = 1;
    pub const DATA: usize = 2;
}
