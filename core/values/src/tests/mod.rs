//! Inputs, files, comparisons and digests, through the module's public functions.

use ulpwise_kernel::{Context, Limits};
use ulpwise_num::{Elem, Float};
use ulpwise_syntax::parse_type;

use super::expect::difference;
use ulpwise_diag::Kind;

use super::*;

mod archives;
mod files;
mod printed;

const MX: &str = "!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>";

fn ty(text: &str) -> Type {
    parse_type(text).unwrap()
}

fn given(input: Input, of: &str) -> Result<Tensor> {
    let mut context = Context::new(Limits { memory: 1 << 20, ..Limits::default() });
    arguments(&[input], &[ty(of)], 7, &mut context).map(|mut tensors| tensors.remove(0))
}

fn spelled(spec: &str) -> Input {
    Input { spec: spec.into(), file: None }
}

fn file(spec: &str, bytes: &[u8]) -> Input {
    Input { spec: spec.into(), file: Some(Data { bytes: bytes.to_vec().into(), scales: None }) }
}

fn npy_file(descr: &str, fortran: &str, shape: &str, data: &[u8]) -> Input {
    let header =
        format!("{{'descr': '{descr}', 'fortran_order': {fortran}, 'shape': {shape}, }}\n");
    let length = (header.len() as u32).to_le_bytes();
    file("@a.npy", &[b"\x93NUMPY\x02\x00", &length[..], header.as_bytes(), data].concat())
}

#[track_caller]
fn assert_reads(input: Input, of: &str, shape: &[u64], bits: &[u128]) {
    let tensor = given(input, of).unwrap();
    assert_eq!((tensor.shape(), &tensor.bits().collect::<Vec<_>>()[..]), (shape, bits));
}

#[track_caller]
fn assert_misfit(input: Input, of: &str, words: &str) {
    let error = given(input, of).unwrap_err();
    assert!(error.kind == Kind::Usage && error.message.contains(words), "{error:?}");
}

fn written(form: Form, tensor: &Tensor) -> Data {
    match output(form, &tensor.elem().into(), tensor, &mut Context::default()).unwrap() {
        Output::File(data) => data,
        Output::Text(text) => panic!("{text}"),
    }
}

#[test]
fn every_spelling_is_read() {
    let reads =
        |spec, of, shape: &[u64], bits: &[u128]| assert_reads(spelled(spec), of, shape, bits);
    reads("2x2xf16=1 2 3 4", "tensor<2x2xf16>", &[2, 2], &[0x3C00, 0x4000, 0x4200, 0x4400]);
    reads("2x1xsi8=[[-1], [255]]", "memref<?x?xi8>", &[2, 1], &[0xFF, 0xFF]);
    reads("nan -nan -inf 0x7E01", "tensor<?xf16>", &[4], &[0x7E00, 0xFE00, 0xFC00, 0x7E01]);
    reads("f32=2.5", "f32", &[], &[0x4020_0000]);
    reads("-3 : i4", "i4", &[], &[0xD]);
    reads("3xi1=true", "vector<3xi1>", &[3], &[1, 1, 1]);
    reads("2xi32", "tensor<*xi32>", &[2], &[0, 0]);
    reads("[5]", "tensor<?xindex>", &[1], &[5]);
    reads("iota", "tensor<?xi2>", &[4], &[0, 1, 2, 3]);
    reads("2xindex=4 -1", "!tosa.shape<2>", &[2], &[4, u64::MAX as u128]);
    reads("(1, -2)", "tensor<1xcomplex<f32>>", &[1], &[0xC000_0000_3F80_0000]);
    reads("dense<[[1, 2]]> : tensor<1x2xi8>", "memref<?x2xi8>", &[1, 2], &[1, 2]);
    reads("dense<[1.0, 2.0]>", "tensor<2xbf16>", &[2], &[0x3F80, 0x4000]);
    reads("dense<[[1], [2]]>", "tensor<?x?xi8>", &[2, 1], &[1, 2]);
    // 3 is 384 times 2^-7.
    reads("3", &format!("tensor<32x{MX}>"), &[32], &[0x787C; 32]);
}

#[test]
fn a_misfit_says_what_was_expected() {
    for (spec, of, words) in [
        ("2x3xf16=1", "tensor<2x2xf16>", "is `2x3xf16`, but `2x2xf16` was expected"),
        ("2xf32=1", "tensor<2xf16>", "`2xf16` was expected"),
        ("dense<1.0> : tensor<2xf32>", "tensor<2xf16>", "`2xf16` was expected"),
        ("1 2 3", "tensor<?x2xf16>", "has 3 elements, but `?x2xf16` needs a multiple of 2"),
        ("1 2", "tensor<?x?xf16>", "a size for each `?`"),
        ("256", "i8", "from -128 to 255"),
        ("-1", "ui8", "from 0 to 255"),
        ("65520", "f16", "from -65504.0 to 65504.0"),
        ("100", "f4E2M1FN", "from -6.0 to 6.0"),
        ("inf", "f8E4M3FN", "no infinity"),
        ("0x10000", "f16", "at most 16 bits"),
        ("random", "f32", "the generators are"),
        ("a.npy", "f32", "needs `@`"),
        ("uniform(2, 1)", "f32", "(LOW, HIGH)"),
        ("dense<[1, 2", "tensor<2xi8>", "not a valid literal"),
    ] {
        assert_misfit(spelled(spec), of, words);
    }
    assert_misfit(file("@a.bin", &[0; 6]), "tensor<2xf16>", "needs 2");
    assert_misfit(file("@a.bin", &[0x10]), "f4E2M1FN", "0x10");
    assert_misfit(file("@a.bin", &[0; 32]), &format!("tensor<32x{MX}>"), "_scale");
    assert_misfit(npy_file("<f8", "False", "()", &[0; 8]), "f32", "`<f4`");
    assert_misfit(npy_file("<f2", "False", "()", &[0; 2]), "bf16", "`<V2`");
    assert_misfit(npy_file("<f4", "False", "(99999999999,)", &[0; 4]), "tensor<?xf32>", "cut off");
}

#[test]
fn only_a_splat_may_be_larger_than_memory() {
    let huge = "tensor<1000000x1000000xf32>";
    assert_eq!(given(spelled("normal"), huge).unwrap_err().kind, Kind::Limit);
    let ones = given(spelled("ones"), huge).unwrap();
    let context = &mut Context::default();
    assert_eq!(
        difference(
            &ones,
            &given(spelled("1"), huge).unwrap(),
            &[ulpwise_num::Tolerance::Bits],
            context
        ),
        Ok(None)
    );
    assert_eq!(output(Form::Npy, &ty(huge), &ones, context).unwrap_err().kind, Kind::Limit);
}

/// Links store only a seed, so these may never change. The digests come from a model of the
/// generators in Python, with numpy's and gfloat's rounding and the reference xxHash.
#[test]
fn the_generators_are_frozen() {
    for (spec, element, digest) in [
        ("normal", "f64", "0db8deff7c44d050"),
        ("normal", "f16", "00bfa8c8d2d30767"),
        ("normal(3, 0.5)", "f32", "7af694b40e8f9cd1"),
        ("normal", "i32", "306e099ab03c65df"),
        ("normal", "ui8", "c0fc52f6c01ed8b7"),
        ("normal", "i1", "89ee29c8e90d3b0b"),
        ("normal", "f8E8M0FNU", "d39f2e1ff5e84a92"),
        ("normal", MX, "76d5d03e64eeb174"),
        ("uniform", "f32", "584b2ef678f8b5e8"),
        ("uniform", "i16", "83b7f51075a8a43a"),
        ("uniform(-5, 5)", "i64", "895486c0ef450419"),
        ("edge", "f16", "573864cdeaddff98"),
        ("edge", "i8", "7fb68eca9b21951c"),
    ] {
        let tensor = given(spelled(spec), &format!("tensor<1024x{element}>")).unwrap();
        let found = Digest::default().finish(&[tensor], &mut Context::default()).unwrap();
        assert_eq!(found, digest, "{spec} {element}");
    }
    let (inputs, types) = ([spelled(""), spelled("uniform")], [ty("index"), ty("tensor<3xui8>")]);
    let tensors = arguments(&inputs, &types, 7, &mut Context::default()).unwrap();
    assert_eq!(tensors.iter().flat_map(Tensor::ints).collect::<Vec<_>>(), [1, 112, 40, 23]);
}

#[test]
fn the_digest_is_frozen() {
    let mut digest = Digest::default();
    digest.print("h");
    digest.print("i\n");
    let results = [Tensor::scalar(Elem::F16, 0x3C00), Tensor::from_ints(Elem::I8, &[1, 2])];
    assert_eq!(digest.finish(&results, &mut Context::default()).unwrap(), "79ddf9f7857293c4");
}

#[test]
fn npy_files_are_read_in_every_layout() {
    let columns = npy_file(">i2", "True", "(2, 3)", &[0, 1, 0, 4, 0, 2, 0, 5, 0, 3, 0, 6]);
    assert_reads(columns, "tensor<?x3xi16>", &[2, 3], &[1, 2, 3, 4, 5, 6]);
    let complex = npy_file(">c8", "False", "()", &[0x3F, 0x80, 0, 0, 0xC0, 0, 0, 0]);
    assert_reads(complex, "tensor<complex<f32>>", &[], &[0xC000_0000_3F80_0000]);
    assert_reads(npy_file("<f1", "False", "(1,)", &[0x3C]), "tensor<1xf8E5M2>", &[1], &[0x3C]);
    assert_reads(npy_file("|i1", "False", "(2,)", &[0xFE, 0x0E]), "tensor<2xi4>", &[2], &[14, 14]);
    for of in ["tensor<2xf4E2M1FN>", "tensor<?xf4E2M1FN>"] {
        assert_reads(npy_file("<V1", "False", "(2,)", &[0x2, 0xC]), of, &[2], &[0x2, 0xC]);
        assert_reads(npy_file("|u1", "False", "(1,)", &[0xC2]), of, &[2], &[0x2, 0xC]);
    }
}

#[test]
fn npy_files_are_written_as_arms_tools_store_them() {
    for (spec, of, descr, shape, data) in [
        ("0x01 0x02 0x03 0x3F", "tensor<4xf6E2M3FN>", "|u1", "(3,)", &[0x81, 0x30, 0xFC][..]),
        ("1 -2", "tensor<1x2xf4E2M1FN>", "|u1", "(1, 1)", &[0xC2]),
        ("-2", "tensor<i4>", "|i1", "()", &[0xFE]),
        ("-1", "tensor<1xi48>", "<i8", "(1,)", &[0xFF; 8]),
        ("1", "bf16", "<V2", "()", &[0x80, 0x3F]),
        ("1", "tf32", "<f4", "()", &[0, 0, 0x80, 0x3F]),
        ("1", "f8E4M3FN", "<V1", "()", &[0x38]),
        ("1", "f8E5M2", "|u1", "()", &[0x3C]),
        ("1", "i1", "|b1", "()", &[1]),
    ] {
        let file = written(Form::Npy, &given(spelled(spec), of).unwrap()).bytes;
        let header = format!("{{'descr': '{descr}', 'fortran_order': False, 'shape': {shape}, }}");
        let padded = format!("{header:117}\n");
        assert_eq!(*file, [b"\x93NUMPY\x01\x00\x76\x00", padded.as_bytes(), data].concat(), "{of}");
    }
}

#[test]
fn every_form_reads_back_to_the_same_bits() {
    let others =
        ["i1", "i3", "ui4", "i24", "i48", "ui64", "index", "complex<f64>", "!tosa.mxint8", MX];
    let mx4 = MX.replace("f8E4M3FN", "f4E2M1FN");
    for element in Float::ALL.map(Float::name).into_iter().chain(others).chain([mx4.as_str()]) {
        let shapes: &[&str] = if element.contains("block") {
            &["2x64x", "32x0x", "0x32x"]
        } else {
            &["", "3x", "2x0x", "2x12x", "5x1x"]
        };
        for (shape, spec) in shapes.iter().flat_map(|shape| [(shape, "edge"), (shape, "normal")]) {
            let of = format!("tensor<{shape}{element}>");
            let tensor = given(spelled(spec), &of).unwrap();
            let stored =
                |spec: &str, form| Input { spec: spec.into(), file: Some(written(form, &tensor)) };
            let literal = spelled(&print_literal(&ty(&of), &tensor));
            for input in [stored("@a.npy", Form::Npy), stored("@a.bin", Form::Bin), literal] {
                let spec = input.spec.clone();
                assert!(given(input, &of).unwrap().same_bits(&tensor), "{of} {spec}");
            }
        }
    }
}

#[test]
fn a_failed_expectation_names_the_first_element_that_differs() {
    let of = "tensor<?x2xf16>";
    let results = [given(spelled("0x7E01 2048 0 4"), of).unwrap()];
    let check = |spec| {
        let errors = check_expected(
            &[spelled(spec)],
            &[ty(of)],
            &results,
            &[ulpwise_num::Tolerance::Bits],
            0,
            &mut Context::default(),
        );
        errors.into_iter().map(|error| (error.kind, error.message)).next()
    };
    assert_eq!(check("nan 2048 0 4"), None);
    assert_eq!(check("(ignored)"), None);
    let message = "result 0 differs in 2 of 4 elements, first at [0, 1]: \
                   it is 2048.0, but 2052.0 was expected (2 ULPs away)";
    assert_eq!(check("nan 2052 -0 4"), Some((Kind::Invalid, message.into())));
    assert_eq!(check("1x2xf16=1").unwrap().0, Kind::Invalid);
    assert_eq!(check("4xf16=1").unwrap().0, Kind::Usage);
}

#[test]
fn a_shape_that_no_literal_could_have_is_refused() {
    let past_limit = [
        (spelled("[]"), "tensor<4611686018427387904x3x?xi32>"),
        (spelled("4611686018427387904x2xf32=1"), "tensor<*xf32>"),
        (spelled("normal"), "tensor<65536x9223372036854775807x0xf32>"),
        (npy_file("|u1", "True", "(0, 2, 9223372036854775807)", &[]), "tensor<*xi8>"),
    ];
    for (input, of) in past_limit {
        let error = given(input, of).unwrap_err();
        assert!(error.kind == Kind::Limit && error.message.contains("2^63 elements"), "{error}");
    }
    let widest = npy_file("|u1", "True", "(0, 9223372036854775807)", &[]);
    assert_reads(widest, "tensor<*xi8>", &[0, i64::MAX as u64], &[]);
}
