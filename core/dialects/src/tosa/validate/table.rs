//! The table of the element types on which each op is legal, and what a target needs for them.
//!
//! For example, `ops("argmax", "ab", &[row(&[I8, I32], INT)])` says that `tosa.argmax` may take i8
//! and give i32 in the integer profile. A combination that no row lists is illegal.

use super::kinds::*;
use super::target::*;

/// Ops that are legal on the same types.
pub struct Family {
    /// The ops' names without `tosa.`, separated by spaces. A leading `+` marks an op that is new
    /// in the draft.
    pub ops: &'static str,
    /// A letter for each operand that is no shape, for `acc_type`, and for each result that is no
    /// shape. `a` takes its type from a row's first column, `b` from the second, and so on. `A` is
    /// a zero point for `a`, and `_` is left to the verifier. An empty pattern fits any types.
    pub pattern: &'static str,
    pub rows: &'static [Row],
}

/// A row stands for every combination of one element type from each of its columns.
pub struct Row {
    pub columns: &'static [Kinds],
    /// The target needs any one of these profiles, and all of the other parts. It also needs the
    /// extensions that provide the combination's types, and the version that those extensions need.
    pub needs: Parts,
    /// Extensions that this row does not need, although they provide one of its types.
    pub waived: Parts,
    /// If the target lacks both a profile and an extension, whether the error names the profile.
    pub profile_first: bool,
}

const fn row(columns: &'static [Kinds], needs: Parts) -> Row {
    Row { columns, needs, waived: 0, profile_first: false }
}

impl Row {
    const fn waiving(self, waived: Parts) -> Self {
        Self { waived: self.waived | waived, ..self }
    }

    const fn profile_first(self) -> Self {
        Self { profile_first: true, ..self }
    }
}

/// A row for values with a separate tensor of scales, where fp8 is only an MX format.
const fn mx(columns: &'static [Kinds]) -> Row {
    row(columns, FP | DRAFT | MXFP).waiving(FP8E4M3 | FP8E5M2)
}

/// Like [`mx`], but with the extension for a single format. The specification has since split
/// `mxfp` into such extensions.
const fn mx_format(columns: &'static [Kinds], format: Parts) -> Row {
    Row { needs: FP | DRAFT | MX_COMMON | format, ..mx(columns).waiving(MXFP) }
}

const fn ops(ops: &'static str, pattern: &'static str, rows: &'static [Row]) -> Family {
    Family { ops, pattern, rows }
}

const EITHER: Parts = PROFILES;

const INTS: Kinds = I8 | I16 | I32;
const FLOATS: Kinds = F16 | F32 | B16;
const FP8: Kinds = E4M3 | E5M2;
const MX_FLOATS: Kinds = E2M1 | E2M3 | E3M2 | FP8;
const MX_VALUES: Kinds = MX_FLOATS | MXI8;
/// The types that the operands of a matmul or a convolution may have when they need not be equal.
const MIXED: Kinds = F16 | B16 | FP8 | BLOCK_SCALED;

const ON_BOOL: Row = row(&[I1], EITHER);
const ON_INTS: Row = row(&[INTS], INT);
const ON_I64: Row = row(&[I64], EITHER);
const ON_FLOATS: Row = row(&[FLOATS], FP);
const ON_FP8: Row = row(&[FLOATS | FP8], FP);
const ON_MX: Row = row(&[FLOATS | FP8 | BLOCK_SCALED], FP);
const ON_I8: Row = row(&[I8], INT);
const ON_I16: Row = row(&[I16], INT | INT16);
const DRAFT_INTS: Row = row(&[INTS], FP | DRAFT);
const ON_I32: Row = row(&[I32], INT);

// Input, weight, output, accumulator. Each family of convolutions has these and more.
const CONV_I8: Row = row(&[I8, I8 | I4, I32, I32], INT);
const CONV_I16: Row = row(&[I16, I8, I48, I48], INT);
const CONV_F16: Row = row(&[F16, F16, F16, F16 | F32], FP);
const CONV_F32: Row = row(&[F32, F32, F32, F32], FP);
const CONV_B16: Row = row(&[B16, B16, B16, F32], FP);
const CONV_E4M3: Row = row(&[E4M3, E4M3, F16, F16], FP);
const CONV_E5M2: Row = row(&[E5M2, E5M2, F16, F16], FP);

// Values, indices.
const INDEXED: &[Row] = &[
    row(&[INTS, I32], INT),
    row(&[INTS, I32], FP | DRAFT),
    row(&[FLOATS | FP8 | BLOCK_SCALED, I32 | I64], FP),
    row(&[INTS, I64], EITHER).profile_first(),
    row(&[I1, I32 | I64], EITHER | DRAFT),
    row(&[I64, I64], EITHER),
];

#[rustfmt::skip]
pub const FAMILIES: &[Family] = &[
    ops("argmax", "ab", &[
        row(&[I8, I32], INT), row(&[I16, I32], INT | INT16), row(&[INTS | I64, I64], EITHER),
        row(&[FLOATS | FP8, I32 | I64], FP),
    ]),
    ops("+argmin", "ab", &[
        row(&[I8, I32], INT), row(&[F16 | F32, I32 | I64], FP).profile_first(),
        row(&[I16, I32], INT | INT16), row(&[INTS | I64, I64], EITHER),
        row(&[B16 | FP8, I32 | I64], FP),
    ]),
    ops("avg_pool2d +avg_pool2d_adaptive", "aaaba", &[
        row(&[I8, I32], INT), row(&[I16, I32], INT | INT16), row(&[F16 | FP8, F16], FP),
        row(&[FLOATS, F32], FP),
    ]),
    ops("max_pool2d +max_pool2d_adaptive", "aa", &[ON_I8, ON_I16, ON_FP8]),
    ops("conv2d conv3d transpose_conv2d", "abcABdc", &[
        CONV_I8, CONV_I16, CONV_F16, CONV_F32, CONV_B16, CONV_E4M3, CONV_E5M2,
        row(&[MIXED & !B16, MIXED & !B16, F16, F16 | F32], FP | DRAFT),
        row(&[MIXED & !F16, MIXED & !F16, B16, B16 | F32], FP | DRAFT),
        row(&[MIXED | F32, MIXED | F32, F32, F32], FP | DRAFT),
    ]),
    ops("depthwise_conv2d", "abcABdc", &[
        CONV_I8, CONV_I16, CONV_F16, CONV_F32, CONV_B16, CONV_E4M3, CONV_E5M2,
        row(&[E4M3, E4M3, F32, F32], FP | DRAFT), row(&[E5M2, E5M2, F32, F32], FP | DRAFT),
    ]),
    ops("+conv2d_block_scaled", "ababcc", &[
        row(&[MX_FLOATS, E8M0, F32], FP | MXFP_CONV).waiving(FP8E4M3 | FP8E5M2 | MXFP),
    ]),
    ops("matmul", "ababc", &[
        row(&[I8, I8, I32], INT), row(&[I16, I16, I48], INT), row(&[F16, F16, F16 | F32], FP),
        row(&[F32, F32, F32], FP), row(&[B16, B16, F32], FP), row(&[E4M3, E4M3, F16], FP),
        row(&[E5M2, E5M2, F16], FP), row(&[FP8, FP8, F16 | F32], FP | DRAFT),
    ]),
    ops("+matmul_t", "abABc", &[
        row(&[I8, I8, I32], INT), row(&[I16, I16, I48], INT), row(&[F16, F16, F16], FP),
        row(&[MIXED | F32, MIXED | F32, F32], FP), row(&[MIXED & !F16, MIXED, B16], FP),
        row(&[F16, MIXED & !F16, B16], FP),
    ]),
    ops("matmul_t_block_scaled", "ababc", &[mx(&[MX_VALUES, E8M0, F32])]),
    ops("fft2d", "aaaa", &[row(&[F32], FP | FFT)]),
    ops("rfft2d", "aaa", &[row(&[F32], FP | FFT)]),

    ops("clamp", "aa", &[ON_I8, ON_I16, ON_FLOATS]),
    ops("ceil cos erf exp floor log reciprocal reduce_product rsqrt sigmoid sin tanh", "aa", &[ON_FLOATS]),
    ops("abs reduce_sum", "aa", &[ON_I32, ON_I64, ON_FLOATS]),
    ops("bitwise_not", "aa", &[ON_INTS, ON_I64]),
    ops("clz", "aa", &[ON_I32, ON_I64]),
    ops("logical_not reduce_all reduce_any", "aa", &[ON_BOOL]),
    ops("reduce_max reduce_min", "aa", &[ON_INTS, ON_I64, ON_FLOATS]),
    ops("negate", "aaaa", &[ON_INTS, ON_I64, ON_FLOATS]),
    ops("add sub", "aaa", &[row(&[I32 | I64], EITHER), ON_FLOATS]),
    ops("intdiv", "aaa", &[row(&[I32 | I64], EITHER)]),
    ops("arithmetic_right_shift bitwise_and bitwise_or bitwise_xor", "aaa", &[ON_INTS, ON_I64]),
    ops("logical_left_shift logical_right_shift", "aaa", &[row(&[INTS | I64], EITHER)]),
    ops("logical_and logical_or logical_xor", "aaa", &[ON_BOOL]),
    ops("maximum minimum", "aaa", &[ON_I32, ON_I64, ON_FLOATS]),
    ops("pow", "aaa", &[ON_FLOATS]),
    ops("mul", "aa_b", &[
        row(&[I8 | I16, I32], INT), row(&[I32, I32], EITHER), row(&[I64, I64], EITHER),
        row(&[F16, F16], FP), row(&[F32, F32], FP), row(&[B16, B16], FP),
    ]),
    ops("table", "aab", &[row(&[I8, I8], INT), row(&[I16, I32], INT | INT16)]),
    ops("select", "_aaa", &[ON_BOOL, ON_INTS, ON_I64, ON_FLOATS]),
    ops("equal greater greater_equal", "aab", &[
        row(&[I32, I1], INT), row(&[I64, I1], EITHER), row(&[FLOATS, I1], FP),
    ]),

    ops("concat", "aa", &[
        ON_BOOL, row(&[I8 | I32], INT), row(&[I8 | I32], FP | DRAFT), ON_I16, ON_I64, ON_MX,
    ]),
    ops("pad", "aaa", &[ON_BOOL, ON_INTS, DRAFT_INTS, ON_I64, ON_FP8]),
    ops("reshape reverse slice tile transpose", "aa", &[ON_BOOL, ON_INTS, DRAFT_INTS, ON_I64, ON_MX]),
    ops("+reshape_block_scaled", "aa", &[ON_BOOL, ON_INTS, DRAFT_INTS, ON_I64, ON_FP8]),
    ops("reshape_block_scaled", "abab", &[
        mx_format(&[E2M1, E8M0], MX_FP4E2M1), mx_format(&[E2M3, E8M0], MX_FP6E2M3),
        mx_format(&[E3M2, E8M0], MX_FP6E3M2), mx_format(&[E4M3, E8M0], MX_FP8E4M3),
        mx_format(&[E5M2, E8M0], MX_FP8E5M2), mx_format(&[MXI8, E8M0], MX_INT8),
        mx(&[MX_VALUES, E8M0]),
    ]),
    ops("gather", "aba", INDEXED),
    ops("scatter", "abaa", INDEXED),
    ops("+row_gather", "ab_a", &[
        row(&[I1 | I8 | I32 | I64, I32 | I64], INT).profile_first(),
        row(&[I1 | I8 | I32 | I64 | F16 | F32, I32 | I64], FP).profile_first(),
        row(&[I16, I32 | I64], INT | INT16).profile_first(),
        row(&[I16, I32 | I64], FP | INT16).profile_first(),
        row(&[B16 | FP8 | BLOCK_SCALED, I32 | I64], FP),
    ]),
    ops("+row_gather_block_scaled", "abca", &[
        row(&[INTS, I32, I32], INT), row(&[INTS, I32, I32], FP), row(&[I1, I32, I32], EITHER),
        row(&[I1 | INTS | I64, I64, I32], EITHER).profile_first(),
        row(&[FLOATS | FP8, I32 | I64, I32], FP),
    ]),
    ops("row_gather_block_scaled", "abcdab", &[mx(&[MX_VALUES, E8M0, I32 | I64, I32])]),
    ops("resize", "ab", &[row(&[I8, I32], INT), row(&[I16, I48], INT)]),
    ops("resize", "aa", &[ON_I8, ON_I16, ON_FLOATS, row(&[FP8 | BLOCK_SCALED], FP | DRAFT)]),

    ops("cast", "ab", &[
        row(&[I1, INTS], INT), row(&[I8, I1 | I16 | I32], INT), row(&[I16, I1 | I8 | I32], INT),
        row(&[I32, I1 | I8 | I16], INT), row(&[INTS, FLOATS], FP), row(&[FLOATS, INTS], FP),
        row(&[F16 | B16, F32], FP), row(&[F32, F16 | B16], FP),
        row(&[I1, F32], FP | DRAFT), row(&[F32, I1], FP | DRAFT),
        row(&[I1 | I32, I64], EITHER), row(&[I64, I1 | I32], EITHER),
        row(&[FLOATS, FP8], FP), row(&[FP8, FLOATS], FP),
        row(&[FLOATS | FP8, BLOCK_SCALED], FP), row(&[BLOCK_SCALED, FLOATS | FP8], FP),
    ]),
    ops("cast_from_block_scaled", "abc", &[mx(&[MX_VALUES, E8M0, F32 | B16])]),
    ops("cast_to_block_scaled", "abc", &[
        mx(&[F32 | B16, E2M1, E8M0]).waiving(BF16), mx(&[F32 | B16, MX_VALUES & !E2M1, E8M0]),
    ]),
    ops("rescale", "a__abb", &[row(&[INTS | I48, INTS], INT)]),

    ops("const", "a", &[row(&[I1 | INTS | I4 | I48 | I64], EITHER), ON_MX, row(&[MX_VALUES | E8M0], FP)]),
    ops("identity", "aa", &[row(&[I1 | INTS | I4 | I48 | I64], EITHER), ON_MX]),
    ops("variable variable_read variable_write", "a", &[
        row(&[I8], INT | VARIABLE).profile_first(), row(&[F16 | F32], FP | VARIABLE).profile_first(),
    ]),
    ops("+dim", "a", &[
        row(&[I1 | I64], EITHER | SHAPE), row(&[INTS], INT | SHAPE),
        row(&[FLOATS | MX_VALUES | E8M0 | BLOCK_SCALED], FP | SHAPE),
    ]),
    ops("const_shape custom", "", &[row(&[], EITHER)]),
    ops("cond_if while_loop", "", &[row(&[], EITHER | CONTROLFLOW)]),
    ops("add_shape assert_equal_shape concat_shape div_ceil_shape div_floor_shape exp2_shape \
         log2_ceil_shape log2_floor_shape max_shape min_shape mod_shape mul_shape slice_shape \
         sub_shape", "", &[row(&[], EITHER | SHAPE)]),
    // These two ops exist only in LLVM, not in the specification.
    ops("apply_scale yield", "", &[row(&[], 0)]),
];
