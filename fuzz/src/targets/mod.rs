//! The targets. Each file has the cases and the check of one kind of input.

mod binary;
mod ir;
mod links;
mod pasted;
mod values;

use std::borrow::Cow;

use fastrand::Rng;

use crate::Target;
use crate::mutate::mutate_bytes;
use crate::seeds::changed;

pub const TARGETS: [Target; 7] = [
    Target { name: "bytecode", case: binary::bytecode, change: mutate_bytes, check: binary::read },
    Target {
        name: "flatbuffers",
        case: binary::flatbuffer,
        change: mutate_bytes,
        check: binary::read,
    },
    Target { name: "values", case: values::case, change: values::change, check: values::read },
    Target { name: "ir", case: ir::case, change: change_text, check: ir::transform },
    Target { name: "pasted", case: pasted::case, change: change_text, check: pasted::read },
    Target { name: "links", case: links::case, change: change_text, check: links::open },
    Target { name: "tiers", case: ir::valid_case, change: change_text, check: ir::evaluate },
];

fn text(input: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(input)
}

fn change_text(input: &[u8], rng: &mut Rng) -> Vec<u8> {
    changed(&text(input), rng).into()
}

/// Makes a check's own choices, such as which pass to run. The same input gets the same choices.
fn choices(input: &[u8]) -> Rng {
    Rng::with_seed(input.iter().fold(0, |sum: u64, &byte| sum.wrapping_mul(31) ^ u64::from(byte)))
}
