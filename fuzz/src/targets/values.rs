//! Values: literals, generators and printed arrays, and `.npy`, `.npz`, `.safetensors` and raw files.
//!
//! An input is an argument's type, on the next line what is given for it, and then the file's bytes.

use std::collections::BTreeMap;

use fastrand::Rng;
use ulpwise_core::api::{Data, Form, Input, Load, Output};
use ulpwise_values::printed::{self, Digits};
use ulpwise_values::{arguments, output, printed_ranges, untyped, write_safetensors};

use super::{choices, text};
use crate::engine::{load, run, settings};
use crate::mutate::mutate_bytes;
use crate::seeds::changed;

const CASES: [(&str, &str); 16] = [
    ("tensor<2x3x2xi4>", "2x3x2xi4=-8"),
    ("tensor<3xi1>", "3xi1=true false 1"),
    ("tensor<2xbf16>", "dense<\"0x803F0040\"> : tensor<2xbf16>"),
    ("tensor<32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>>", "normal"),
    ("tensor<2x2xf16>", "2x2xf16=1 2.5 -inf 0x7E01"),
    ("tensor<?x2xi8>", "2x2xi8=[1, 2][3, -4]"),
    ("tensor<2xcomplex<f32>>", "dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f32>>"),
    ("memref<0x?xf4E2M1FN>", "0x9223372036854775807xf4E2M1FN"),
    ("i32", "42 : i32"),
    ("memref<?x32xf32>", "3x32xf32=normal(1.0, 2.0)"),
    ("tensor<*xi64>", "5xi64=uniform(-3, 9)"),
    ("vector<4xf8E5M2>", "edge"),
    ("tensor<2x32xf32>", "iota"),
    ("tensor<?x?xf32>", "array([[1.5e-3, nan], [-2., 4.]], dtype=float32)"),
    ("tensor<?xcomplex<f64>>", "tensor([1.+2.j, -3.-4.j])"),
    ("tensor<9xf64>", "[0.1 0.25 ... 7. 8.]"),
];

pub fn case(rng: &mut Rng) -> Vec<u8> {
    let (ty, spec) = rng.choice(CASES).unwrap();
    let (name, file) = in_a_file(ty, spec, rng).unwrap_or((spec, Vec::new()));
    change(&[format!("{ty}\n{name}\n").as_bytes(), &file].concat(), rng)
}

/// The name and the contents of a file that holds the value, half of the time.
fn in_a_file(ty: &str, spec: &str, rng: &mut Rng) -> Option<(&'static str, Vec<u8>)> {
    let (ty, context) = (ulpwise_syntax::parse_type(ty).ok()?, &mut settings().context());
    let input = Input { spec: spec.into(), file: None };
    let value = arguments(&[input], std::slice::from_ref(&ty), 0, context).ok()?.pop()?;
    let mut write = |form| match output(form, &ty, &value, context) {
        Ok(Output::File(data)) => Some(data.bytes.to_vec()),
        _ => None,
    };
    Some(match rng.u8(..10) {
        0 | 1 => ("@a.npy", write(Form::Npy)?),
        2 => ("@a.bin", write(Form::Bin)?),
        3 => ("@a.txt", spec.into()),
        4 => {
            let file = write_safetensors(&BTreeMap::from([("w".into(), value)]), context);
            ("@a.safetensors", file.ok()?.to_vec())
        }
        _ => return None,
    })
}

pub fn change(input: &[u8], rng: &mut Rng) -> Vec<u8> {
    if rng.u8(..4) == 0 {
        return mutate_bytes(input, rng);
    }
    // As Latin-1, a file's header is text and its other bytes stay as they are.
    let text = String::from_iter(input.iter().copied().map(char::from));
    changed(&text, rng).chars().map(|c| c as u8).collect()
}

/// A value is read or refused, and one that is read is written as a literal that gives it back.
pub fn read(input: &[u8]) -> bool {
    let mut fields = input.splitn(3, |&byte| byte == b'\n');
    let [spelling, spec, bytes] = [(); 3].map(|()| fields.next().unwrap_or_default());
    let (spelling, spec, mut rng) = (text(spelling), text(spec), choices(input));
    let context = || settings().context();
    // The file of scales is the same file, or its last byte.
    let scales = rng.choice([bytes, &bytes[bytes.len().saturating_sub(1)..]]);
    let scales = scales.filter(|_| spelling.contains("block_scaled")).map(|it| it.to_vec().into());
    let data = Data { bytes: bytes.to_vec().into(), scales };
    _ = untyped::read_npy(&data, None, &mut context());
    _ = untyped::parse(&spec, &mut context());
    printed::numbers(&spec);

    let Ok(ty) = ulpwise_syntax::parse_type(&spelling) else { return false };
    let given = Input { spec: spec.to_string(), file: spec.contains('@').then_some(data) };
    printed_ranges(&given, &ty);
    if spec.ends_with(".npz") || spec.ends_with(".safetensors") {
        let program = format!("%0 = arith.constant dense_resource<w> : {spelling}");
        run(Load { weights: vec![given.clone()], ..load(&program, &[]) }, Form::Preview);
    }
    let types = std::slice::from_ref(&ty);
    let read = |input| arguments(&[input], types, 0, &mut context()).map(|mut all| all.remove(0));
    if let Ok(own) = read(Input::default()) {
        let digits = rng.choice([Digits::Printer, Digits::Quoted]).unwrap();
        _ = printed::read(&spec, digits, &own, &mut context());
    }
    let Ok(value) = read(given) else { return false };
    let form = rng.choice([Form::Npy, Form::Bin, Form::Preview]).unwrap();
    _ = output(form, &ty, &value, &mut context());
    if value.count() <= 1000
        && let Ok(Output::Text(spec)) = output(Form::Literal, &ty, &value, &mut context())
    {
        let again = read(Input { spec, file: None });
        let again = again.unwrap_or_else(|error| panic!("a written literal is refused: {error}"));
        assert!(again.shape() == value.shape(), "a literal reads back in another shape");
        assert!(again.bits().eq(value.bits()), "a literal reads back as other bits");
    }
    true
}
