//! How dialects encode their attributes and types.
//!
//! An entry starts with a code, and a row here says what follows it and how that is spelled. The row
//! `(14, "axt", "tensor<$1$2, $0>")` reads an attribute, a shape and a type, in that order.
//!
//! | Letter | Reads | Letter | Reads |
//! |---|---|---|---|
//! | `a` | An attribute | `t` | A type |
//! | `l` | A location | `n` | An entry of a dictionary |
//! | `i` | A signed number | `u` | An unsigned number |
//! | `s` | A string | `b` | A boolean |
//! | `f` | An f64 | `x` | A shape, as `2x?x` |
//! | `d` | A size, a stride or an offset, which may be `?` | `q` | A quantized type's storage |
//! | `#` | A type and one number of it | `*` | A type and the elements of a constant |
//!
//! A capital letter reads a list, and puts commas between its items. If releases differ in what
//! follows a code, it has several rows, and the first that reads the whole entry is used.

pub type Encoding = (u8, &'static str, &'static str);

const DIRECTIONS: &str = "EQ NE GE GT LE LT";
const COMPARISONS: &str = "NOTYPE FLOAT TOTALORDER SIGNED UNSIGNED";

/// StableHLO's enums: the codes in `stablehlo` and in `vhlo`, the text before a case, and the cases.
const HLO_ENUMS: [([u8; 2], &str, &str); 8] = [
    ([2, 3], "#stablehlo<comparison_direction ", DIRECTIONS),
    ([3, 4], "#stablehlo<comparison_type ", COMPARISONS),
    ([6, 7], "#stablehlo<fft_type ", "FFT IFFT RFFT IRFFT"),
    ([8, 11], "#stablehlo<precision ", "DEFAULT HIGH HIGHEST"),
    ([9, 12], "#stablehlo<rng_algorithm ", "DEFAULT THREE_FRY PHILOX"),
    ([10, 13], "#stablehlo<rng_distribution ", "INVALID UNIFORM NORMAL"),
    ([12, 16], "#stablehlo<transpose ", "TRANSPOSE_INVALID NO_TRANSPOSE TRANSPOSE ADJOINT"),
    ([16, 19], "#stablehlo.result_accuracy_mode<", "DEFAULT HIGHEST TOLERANCE"),
];

/// If the attribute is an enum, the text before its case, and its cases from 0 on.
pub fn cases(dialect: &str, code: u64) -> Option<(&'static str, &'static str)> {
    let column = match (dialect, code) {
        ("chlo", 0) => return Some(("#chlo<comparison_direction ", DIRECTIONS)),
        ("chlo", 1) => return Some(("#chlo<comparison_type ", COMPARISONS)),
        ("stablehlo", _) => 0,
        ("vhlo", _) => 1,
        _ => return None,
    };
    let row = HLO_ENUMS.iter().find(|row| u64::from(row.0[column]) == code)?;
    Some((row.1, row.2))
}

const ALIAS: &str = "#stablehlo.output_operand_alias<output_tuple_indices = [$0], \
    operand_index = $1, operand_tuple_indices = [$2]>";
const ACCURACY: &str = "#stablehlo.result_accuracy<atol = $0, rtol = $1, ulps = $2, mode = $3>";
const AXIS: &str = "#stablehlo.axis_ref<name = $0>";
const PART_OF_AXIS: &str = "#stablehlo.axis_ref<name = $0, sub_axis_info = $2>";
const SUB_AXIS: &str = "($0)$1";

/// VHLO's attributes and types are spelled as those of `builtin` and `stablehlo` that they stand for.
pub fn attrs(dialect: &str) -> &'static [Encoding] {
    match dialect {
        "builtin" => &[
            (0, "A", "[$0]"),
            (1, "N", "{$0}"),
            (2, "s", "$0"),
            (3, "st", "$0 : $1"),
            (6, "t", "$0"),
            (7, "", "unit"),
            (8, "#", "$0"),
            (9, "#", "$0"),
            (10, "ll", "loc(callsite($0 at $1))"),
            (11, "auu", "loc($0:$1:$2)"),
            (12, "L", "loc(fused[$0])"),
            (13, "La", "loc(fused<$1>[$0])"),
            (15, "", "loc(unknown)"),
            (18, "*", "$0"),
            (25, "dD", "strided<[$1], offset: $0>"),
        ],
        "stablehlo" => &[
            (1, "ii", "#stablehlo.channel_handle<handle = $0, type = $1>"),
            (
                4,
                "iiIiiIiiI",
                "#stablehlo.conv<raw input_batch_dimension = $0, \
                 input_feature_dimension = $1, input_spatial_dimensions = [$2], \
                 kernel_input_feature_dimension = $3, kernel_output_feature_dimension = $4, \
                 kernel_spatial_dimensions = [$5], output_batch_dimension = $6, \
                 output_feature_dimension = $7, output_spatial_dimensions = [$8]>",
            ),
            (
                5,
                "IIII",
                "#stablehlo.dot<lhs_batching_dimensions = [$0], rhs_batching_dimensions = [$1], \
                 lhs_contracting_dimensions = [$2], rhs_contracting_dimensions = [$3]>",
            ),
            (
                7,
                "IIIIIi",
                "#stablehlo.gather<offset_dims = [$0], collapsed_slice_dims = [$1], \
                 operand_batching_dims = [$2], start_indices_batching_dims = [$3], \
                 start_index_map = [$4], index_vector_dim = $5>",
            ),
            (
                7,
                "IIIi",
                "#stablehlo.gather<offset_dims = [$0], collapsed_slice_dims = [$1], \
                 start_index_map = [$2], index_vector_dim = $3>",
            ),
            (
                11,
                "IIIIIi",
                "#stablehlo.scatter<update_window_dims = [$0], inserted_window_dims = [$1], \
                 input_batching_dims = [$2], scatter_indices_batching_dims = [$3], \
                 scatter_dims_to_operand_dims = [$4], index_vector_dim = $5>",
            ),
            (
                11,
                "IIIi",
                "#stablehlo.scatter<update_window_dims = [$0], inserted_window_dims = [$1], \
                 scatter_dims_to_operand_dims = [$2], index_vector_dim = $3>",
            ),
            (13, "D", "#stablehlo.bounds<$0>"),
            (14, "IiI", ALIAS),
            (
                15,
                "tttiiib",
                "#stablehlo.dot_algorithm<lhs_precision_type = $0, rhs_precision_type = $1, \
                 accumulation_type = $2, lhs_component_count = $3, rhs_component_count = $4, \
                 num_primitive_operations = $5, allow_imprecise_accumulation = $6>",
            ),
            (17, "ffia", ACCURACY),
            (18, "aA", "#stablehlo.replica_group_mesh_axes<mesh = $0, axes = [$1]>"),
            (19, "ii", SUB_AXIS),
            (20, "sb", AXIS),
            (20, "sba", PART_OF_AXIS),
        ],
        "vhlo" => &[
            (1, "A", "[$0]"),
            (2, "u", "$0 : i1"),
            (5, "u", "$0 : i32"),
            (6, "N", "{$0}"),
            (8, "#", "$0"),
            (9, "#", "$0"),
            (10, "IiI", ALIAS),
            (14, "s", "$0"),
            (15, "*", "$0"),
            (17, "t", "$0"),
            (18, "D", "#stablehlo.bounds<$0>"),
            (20, "ffia", ACCURACY),
            (21, "ii", SUB_AXIS),
            (22, "au", AXIS),
            (22, "aua", PART_OF_AXIS),
            (23, "aa", "#stablehlo.replica_group_mesh_axes<mesh = $0, axes = $1>"),
        ],
        _ => &[],
    }
}

const FUNCTION: &str = "($0) -> ($1)";

pub fn types(dialect: &str) -> &'static [Encoding] {
    match dialect {
        "builtin" => &[
            (2, "TT", FUNCTION),
            (9, "t", "complex<$0>"),
            (10, "xta", "memref<$0$1, $2>"),
            (11, "axta", "memref<$1$2, $3, $0>"),
            (13, "xt", "tensor<$0$1>"),
            (14, "axt", "tensor<$1$2, $0>"),
            (15, "T", "tuple<$0>"),
            (16, "t", "memref<*x$0>"),
            (17, "at", "memref<*x$1, $0>"),
            (18, "t", "tensor<*x$0>"),
            (19, "xt", "vector<$0$1>"),
        ],
        "stablehlo" => &[(0, "", "!stablehlo.token"), (1, "T", "!stablehlo.future<$0>")],
        "vhlo" => &[
            (1, "t", "complex<$0>"),
            (8, "TT", FUNCTION),
            (20, "xt", "tensor<$0$1>"),
            (21, "axt", "tensor<$1$2, $0>"),
            (23, "T", "tuple<$0>"),
            (24, "qtfiii", UNIFORM),
            (25, "t", "tensor<*x$0>"),
            (41, "xt", "memref<$0$1>"),
            (42, "T", "!stablehlo.future<$0>"),
        ],
        "quant" => &[
            (1, "qii", "!quant.any<$0<$1:$2>>"),
            (2, "qtii", "!quant.any<$0<$2:$3>:$1>"),
            (3, "tff", "!quant.calibrated<$0<$1:$2>>"),
            (4, "qtfiii", UNIFORM),
        ],
        _ => &[],
    }
}

const UNIFORM: &str = "!quant.uniform<$0<$4:$5>:$1, $2:$3>";

/// The name of a type that has no parameters.
pub fn plain_type(dialect: &str, code: u64) -> Option<&'static str> {
    // The names are in the order of their codes, and `-` stands for any other type.
    let names = match dialect {
        "builtin" => {
            "- index - bf16 f16 f32 f64 f80 f128 - - - none - - - - - - - - tf32 f8E5M2 f8E4M3 \
             f8E4M3FN f8E5M2FNUZ f8E4M3FNUZ f8E4M3B11FNUZ f8E3M4 f4E2M1FN f6E2M3FN f6E3M2FN \
             f8E8M0FNU token"
        }
        "vhlo" => {
            "i1 - bf16 f16 f32 f64 f8E4M3FN f8E5M2 - index i4 i8 i16 i32 i64 ui4 ui8 ui16 ui32 ui64 \
             - - !stablehlo.token - - - !shape.witness f8E4M3FNUZ f8E5M2FNUZ f8E4M3B11FNUZ - i2 ui2 \
             none tf32 f8E4M3 f8E3M4 f4E2M1FN f6E2M3FN f6E3M2FN f8E8M0FNU"
        }
        _ => "-",
    };
    names.split(' ').nth(code.try_into().ok()?).filter(|&name| name != "-")
}
