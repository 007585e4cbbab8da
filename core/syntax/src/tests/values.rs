//! Types, attributes and literals.

use ulpwise_ir::print_literal;
use ulpwise_ir::{AffineExpr, AffineOp, Attr, print_literal_cut};
use ulpwise_num::{Elem, Float};
use ulpwise_tensor::Tensor;

use crate::{parse_attr, parse_type};

/// Each is printed just as it is written.
pub const CANONICAL: &[&str] = &[
    "(tensor<0x4x?xsi8>, vector<2x[4]xbf16>) -> (() -> tuple<none, complex<f80>>)",
    "memref<?x2xf32, strided<[?, 1], offset: 4>, 1>",
    "tensor<*x!quant.uniform<u8<1:200>:f32:1, {5.000000e-01:3,2.500000e-01}>>",
    r#"[1, 1.000000e+00, 2 : i32, true, @a::@"b c", "a\0A\22", "\FF", unit, {a, b = -1 : i8}]"#,
    "[18446744073709551615 : ui64, 0x7FC00000 : f32, 1 : i128, array<i1: true>, array<f32>]",
    "dense<[[1, -2], [3, 4]]> : tensor<2x2xi4>",
    "dense<(1.000000e+00,2.000000e+00)> : tensor<2xcomplex<f32>>",
    "[dense<> : tensor<2x0xf32>, dense<2> : tensor<0xi4>, array<i0: 0>]",
    r#"dense<["a>", "b"]> : tensor<2x!a.string>"#,
    "sparse<[[0, 1]], 2.000000e+00> : tensor<2x2xf32>",
    "dense_resource<__elided__> : tensor<2xf32>",
    "dense<tensor<2x!tosa.mxint8> : [1 : i8, -2 : i8]>",
    "dense<tensor<64x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN, {1.000000e+00, 2.000000e+00}>> : 1.500000e+00 : f4E2M1FN>",
    "affine_set<(d0)[s0] : (d0 - s0 >= 0, d0 mod 2 == 0)>",
    "#a.b<x -> y, \">\"> : !tosa.shape<2>",
];

#[test]
fn attributes_print_as_mlir_prints_them() {
    let respelled = [
        ("255 : i8", "-1 : i8"),
        ("memref<2xf32, affine_map<(i) -> (i)>, 0>", "memref<2xf32>"),
        ("dense<[7, 7]> : vector<2xindex>", "dense<7> : vector<2xindex>"),
        (r#"dense<"0x05"> : tensor<3xi1>"#, "dense<[true, false, true]> : tensor<3xi1>"),
        (r#"dense<"0x010001"> : tensor<3xi1>"#, "dense<[true, false, true]> : tensor<3xi1>"),
        (
            r#"dense<"0x010000000000feFFFFFFFFFF"> : tensor<2xi48>"#,
            "dense<[1, -2]> : tensor<2xi48>",
        ),
        (
            "affine_map<(i, j)[s] -> (s + i - j * 2 - 3, -i, (i + j) floordiv 2 * 3, 2 * s + i * s, i - (i + s) mod 4, j + i)>",
            "affine_map<(d0, d1)[s0] -> (d0 + s0 - d1 * 2 - 3, -d0, ((d0 + d1) floordiv 2) * 3, d0 * s0 + s0 * 2, d0 - (d0 + s0) mod 4, d0 + d1)>",
        ),
    ];
    for (text, printed) in CANONICAL.iter().map(|&text| (text, text)).chain(respelled) {
        assert_eq!(parse_attr(text).unwrap().to_string(), printed);
    }
}

#[test]
fn bad_attributes_say_what_is_wrong() {
    for (text, message) in [
        ("256 : i8", "from -128 to 255"),
        ("1 : f32", "write '1.0'"),
        ("dense<[1, 2, 3]> : tensor<2xi8>", "more than 2 items"),
        ("dense<[1]> : tensor<1000000000000xi8>", "has 1 items"),
        ("dense<[1, 2]> : tensor<2x1xi8>", "rank 2"),
        ("dense<1> : tensor<?xi8>", "static shape"),
        (r#"dense<"0x0g"> : tensor<1xi8>"#, "hex digits"),
        ("affine_map<(i, j) -> (i * j)>", "not affine"),
        ("{a, a}", "given twice"),
    ] {
        let error = parse_attr(text).unwrap_err().message;
        assert!(error.contains(message), "{text}: {error}");
    }
}

#[test]
fn results_are_listed_exactly() {
    let literal = |text: &str, most| {
        let attr = parse_attr(text).unwrap();
        print_literal_cut(attr.ty().unwrap(), &attr.to_tensor().unwrap(), most)
    };
    for text in [
        "dense<[2048.0]> : tensor<1xf16>",
        "42 : i32",
        "dense<[1, 1]> : tensor<2xi8>",
        "dense<0.5> : tensor<999xf32>",
    ] {
        assert_eq!(literal(text, u64::MAX), text);
    }
    assert_eq!(
        literal("dense<1> : tensor<2x2xi8>", 3),
        "dense<[[1, 1], [1, ...]]> : tensor<2x2xi8>"
    );
    assert_eq!(literal("dense<1> : tensor<2x2xi8>", 2), "dense<[[1, 1], ...]> : tensor<2x2xi8>");
}

#[test]
fn random_constants_read_back_to_the_same_bits() {
    let mut random = fastrand::Rng::with_seed(2);
    let others = [
        Elem::BOOL,
        Elem::Int(4),
        Elem::Int(48),
        Elem::UInt(64),
        Elem::MxInt8,
        Elem::Complex(Float::F64),
    ];
    for elem in Float::ALL.map(Elem::Float).into_iter().chain(others) {
        for rows in [1, 60] {
            let bits = (0..3 * rows).map(|_| random.u128(..) >> (128 - elem.bits()));
            let value = Tensor::from_bits(elem, &[rows, 3], bits);
            let ty = parse_type(&format!("tensor<{rows}x3x{elem}>")).unwrap();
            let attr = Attr::dense(ty.clone(), value.clone());
            for text in [attr.to_string(), print_literal(&ty, &value)] {
                assert!(parse_attr(&text).unwrap() == attr, "{text}");
            }
        }
    }
}

#[test]
fn simplifying_an_affine_expression_keeps_its_value() {
    const POINT: [i64; 2] = [-7, 12];
    fn expression(random: &mut fastrand::Rng, depth: u32) -> (AffineExpr, i64) {
        let (dim, constant) = (random.usize(..2), random.i64(1..7));
        if depth == 0 {
            return (AffineExpr::Dim(dim), POINT[dim]);
        }
        let (left, a) = expression(random, depth - 1);
        let (right, b) = expression(random, depth / 2);
        let quotient = a as f64 / constant as f64;
        match random.u8(..7) {
            0 => (left + right, a + b),
            1 => (left - right, a - b),
            2 => (left + (constant - 3), a + constant - 3),
            3 => (AffineExpr::binary(AffineOp::Mul, constant.into(), left), a * constant),
            4 => (
                AffineExpr::binary(AffineOp::FloorDiv, left, constant.into()),
                quotient.floor() as i64,
            ),
            5 => (
                AffineExpr::binary(AffineOp::CeilDiv, left, constant.into()),
                quotient.ceil() as i64,
            ),
            _ => (left.modulo(constant), a.rem_euclid(constant)),
        }
    }
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..3000 {
        let (expr, value) = expression(&mut random, 5);
        let reread = parse_attr(&format!("affine_map<(d0, d1) -> ({expr})>")).unwrap();
        assert_eq!(reread.as_affine_map().unwrap().eval(&POINT), Some(vec![value]), "{expr}");
        if let Some(linear) = expr.linear(2) {
            assert_eq!(linear.step(0) * POINT[0] + linear.step(1) * POINT[1] + linear.base, value);
        }
    }
}
