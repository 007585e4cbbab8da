//! The functions that `mlir-runner`'s support libraries define, such as `printMemrefF32`. Test
//! programs declare them without a body and call them.
//!
//! Their output matches those libraries', except that a memref's base address is always the same.
//! A buffer is given as a memref or a tensor or, once the call is lowered, by its descriptor.

use std::fmt::Write;

use ulpwise_diag::Result;
use ulpwise_ir::{Dim, Type};
use ulpwise_kernel::Fault;
use ulpwise_num::{Elem, Float};
use ulpwise_tensor::{Shape, Tensor};

use super::mismatch;
use crate::{Cells, Descriptor, Host, OpView, Semantics, Strided, Value, require_defined};

/// The type suffixes of the functions' names, in lower case, and the element type that each reads.
const KINDS: &[(&str, Elem)] = &[
    ("i8", Elem::I8),
    ("i16", Elem::I16),
    ("i32", Elem::I32),
    ("i64", Elem::I64),
    ("u64", Elem::UInt(64)),
    ("ind", Elem::UInt(64)),
    ("f16", Elem::F16),
    ("bf16", Elem::BF16),
    ("f32", Elem::F32),
    ("f64", Elem::F64),
    ("c32", Elem::Complex(Float::F32)),
    ("c64", Elem::Complex(Float::F64)),
];

const PUNCTUATION: &[(&str, &str)] =
    &[("printnewline", "\n"), ("printcomma", ", "), ("printopen", "( "), ("printclose", " )")];

/// Functions that need a clock, files or random numbers from the host, and so are not supported.
const NEED_A_HOST: &[&str] =
    &["rtclock", "nanotime", "printflops", "rtsrand", "rtrand", "rtdrand", "gettensorfilename"];

#[derive(Clone, Copy)]
enum Routine {
    Text(&'static str),
    Scalar(Elem),
    /// Prints a memref. The fields are its element type, the words that start the output, and
    /// whether to print the elements after the sizes and strides.
    MemRef(Elem, &'static str, bool),
    Verify(Elem),
}

impl Routine {
    fn named(name: &str) -> Option<Self> {
        if let Some(&(_, text)) = PUNCTUATION.iter().find(|(known, _)| *known == name) {
            return Some(Self::Text(text));
        }
        KINDS.iter().find_map(|&(ending, elem)| match name.strip_suffix(ending)? {
            "print" if !elem.is_complex() => Some(Self::Scalar(elem)),
            "printmemref" => Some(Self::MemRef(elem, "Unranked Memref", true)),
            "printmemrefshape" => Some(Self::MemRef(elem, "Unranked Memref", false)),
            "printmemref0d"
            | "printmemref1d"
            | "printmemref2d"
            | "printmemref3d"
            | "printmemref4d"
            | "printmemrefvector4x4x" => Some(Self::MemRef(elem, "Memref", true)),
            "verifymemref" => Some(Self::Verify(elem)),
            _ => None,
        })
    }

    /// `None` if the call matches the routine's signature. Otherwise that signature, for the error
    /// message.
    fn wanted_signature(self, op: &OpView, passing: Passing) -> Option<String> {
        let operands: Vec<&Type> = op.operand_types().step_by(passing.operands()).collect();
        let results: Vec<&Type> = op.result_types().collect();
        // As in C, a buffer of any elements of the right width can be read.
        let holds = |ty: &Type, elem: Elem| {
            passing != Passing::Value
                || (ty.is_memref() || ty.is_tensor())
                    && Cells::of(ty).is_some_and(|cells| cells.elem.width() == elem.width())
        };
        let is = |ty: &Type, elem: Elem| {
            ty.shaped().is_none() && ty.elem().map(Elem::signed) == Some(elem.signed())
        };
        match (self, &operands[..], &results[..]) {
            (Self::Text(_), [], []) => None,
            (Self::Scalar(elem), [ty], []) if is(ty, elem) => None,
            (Self::Scalar(elem @ (Elem::F16 | Elem::BF16)), [ty], []) if ty.is_i(elem.bits()) => {
                None
            }
            (Self::MemRef(elem, ..), [ty], []) if holds(ty, elem) => None,
            (Self::Verify(elem), [a, b], [count])
                if holds(a, elem) && holds(b, elem) && count.is_i(64) =>
            {
                None
            }
            (Self::Text(_), ..) => Some("() -> ()".into()),
            (Self::Scalar(elem), ..) => Some(format!("({}) -> ()", elem.signed())),
            (Self::MemRef(elem, ..), ..) => Some(format!("(memref<*x{}>) -> ()", elem.signed())),
            (Self::Verify(elem), ..) => {
                Some(format!("(memref<*x{0}>, memref<*x{0}>) -> i64", elem.signed()))
            }
        }
    }
}

/// How a call passes each buffer.
#[derive(Clone, Copy, PartialEq)]
enum Passing {
    /// As a memref or a tensor.
    Value,
    /// As the two fields of an unranked descriptor.
    Fields,
    /// As a pointer to a descriptor, of this rank or else unranked.
    Pointer(Option<i64>),
}

impl Passing {
    /// `name` is in lower case, as in `printmemref2df32`.
    fn of(op: &OpView, name: &str) -> Self {
        let types = Vec::from_iter(op.operand_types());
        let is_unranked = |pair: &[&Type]| matches!(pair, [a, b] if a.is_i(64) && b.is_pointer());
        if !name.contains("memref") {
            Self::Value
        } else if types.iter().all(|ty| ty.is_pointer()) {
            let rank = (0..=4).find(|rank| name.contains(&format!("memref{rank}d")));
            Self::Pointer(rank.or(name.contains("vector").then_some(2)))
        } else if types.chunks(2).all(is_unranked) {
            Self::Fields
        } else {
            Self::Value
        }
    }

    /// How many operands one buffer takes.
    fn operands(self) -> usize {
        if self == Self::Fields { 2 } else { 1 }
    }

    /// The layout and the elements of the buffer that `operands` start with.
    fn buffer(
        self,
        host: &mut Host,
        operands: &[Value],
        cells: &Cells,
    ) -> Result<(Strided, Value), Fault> {
        let descriptor = match self {
            Self::Value => return Ok((describe(&operands[0], cells), operands[0].clone())),
            Self::Fields => Descriptor::load(host, operands[1].unsigned()?, operands[0].int()?)?,
            Self::Pointer(Some(rank)) => Descriptor::load(host, operands[0].unsigned()?, rank)?,
            Self::Pointer(None) => Descriptor::load_unranked(host, operands[0].unsigned()?)?,
        };
        let contents = descriptor.contents(host, cells)?;
        Ok((descriptor.layout, contents))
    }
}

/// The semantics of a call to one of these functions, or else an error.
pub fn call(op: &OpView, name: &str) -> Result<Semantics> {
    // Up to LLVM 14 the names were spelled like `print_memref_f32`.
    let plain = name.trim_start_matches("_mlir_ciface_").replace('_', "").to_ascii_lowercase();
    let Some(routine) = Routine::named(&plain) else {
        let reason = match NEED_A_HOST.contains(&&*plain) {
            true => "needs a host's clock, files or random numbers",
            false => "has no body",
        };
        return Err(op.unsupported(format!("calls @{name}, which {reason}")));
    };
    let passing = Passing::of(op, &plain);
    if let Some(wanted) = routine.wanted_signature(op, passing) {
        return Ok(mismatch(op, name, "the runner", wanted));
    }
    let cells: Vec<Cells> = match routine {
        Routine::MemRef(elem, ..) | Routine::Verify(elem) if passing != Passing::Value => {
            let lanes = Shape::from_slice(if plain.contains("vector4x4") { &[4, 4] } else { &[] });
            vec![Cells { elem, lanes }; 2]
        }
        _ => op.operand_types().filter_map(Cells::of).collect(),
    };
    let semantics = Semantics::effect(move |host, inputs| {
        match routine {
            Routine::Text(text) => host.print(text)?,
            Routine::Scalar(elem) => {
                let (value, mut text) =
                    (contents(host, &inputs[0], elem, "prints")?, String::new());
                write_number(elem, value.get(&[]), &mut text);
                host.print(&text)?;
                host.shown = Some(vec![value.into()]);
            }
            Routine::MemRef(elem, title, has_data) => {
                let (Strided { sizes, strides, offset }, buffer) =
                    passing.buffer(host, &inputs, &cells[0])?;
                let data = has_data.then(|| contents(host, &buffer, elem, "prints")).transpose()?;
                host.shown = Some(vec![buffer]);
                let (base, rank) = (Host::BASE_ADDRESS, sizes.len());
                host.print(&format!("{title} base@ = {base:#x} rank = {rank} offset = {offset} sizes = {sizes:?} strides = {strides:?}"))?;
                data.map_or(Ok(()), |data| print_data(host, &data, rank))?;
                host.print("\n")?;
            }
            Routine::Verify(elem) => {
                let actual = passing.buffer(host, &inputs, &cells[0])?;
                let expected = passing.buffer(host, &inputs[passing.operands()..], &cells[1])?;
                if actual.0 != expected.0 {
                    return Ok(vec![Value::index(-1)]);
                }
                let actual = contents(host, &actual.1, elem, "compares")?;
                let expected = contents(host, &expected.1, elem, "compares")?;
                let errors =
                    actual.bits().zip(expected.bits()).filter(|&(a, b)| !matches(elem, a, b));
                return Ok(vec![Value::index(errors.count() as i64)]);
            }
        }
        Ok(Vec::new())
    });
    Ok(semantics.for_any_shape())
}

fn describe(value: &Value, cells: &Cells) -> Strided {
    match value {
        Value::MemRef(memref) => cells.describe(memref),
        _ => Strided::dense(&Dim::from_shape(cells.sizes(value.shape().unwrap_or_default()))),
    }
}

fn contents(host: &mut Host, value: &Value, elem: Elem, verb: &str) -> Result<Tensor, Fault> {
    let tensor = value.clone().into_tensor(&mut host.cx)?;
    host.cx.charge_steps(tensor.count())?;
    require_defined(&tensor, verb)?;
    Ok(tensor.reinterpret(elem))
}

fn write_number(elem: Elem, bits: u128, out: &mut String) {
    match elem {
        Elem::Float(format) => format.write_general(bits as u64, out),
        Elem::Complex(format) => {
            for (opening, part) in ['(', ','].into_iter().zip(format.split_complex(bits)) {
                out.push(opening);
                format.write_general(part, out);
            }
            out.push(')');
        }
        // C++ streams take an 8-bit integer for a character.
        Elem::I8 => out.push(char::from(bits as u8)),
        _ => drop(write!(out, "{}", elem.to_i128(bits as u64))),
    }
}

/// Prints nested lists. The axes past `rank` are those of a vector, which is in parentheses.
fn print_data(host: &mut Host, data: &Tensor, rank: usize) -> Result<(), Fault> {
    let shape = data.shape();
    let [open, close] = if rank == 0 { ["[", "]"] } else { ["", ""] };
    let bracket = |axis: usize, pair: [char; 2]| pair[usize::from(axis >= rank)];
    let mut text = format!(" data = \n{open}");
    text.extend((0..shape.len()).map(|axis| bracket(axis, ['[', '('])));
    let mut index = vec![0; shape.len()];
    for bits in data.bits() {
        write_number(data.elem(), bits, &mut text);
        let Some(axis) = (0..shape.len()).rfind(|&axis| index[axis] + 1 < shape[axis]) else {
            break;
        };
        index[axis] += 1;
        index[axis + 1..].fill(0);
        let inner = axis + 1..shape.len();
        let (breaks, indent) = match axis < rank {
            true => (axis + 1 < rank, axis + 1),
            false if index[axis] + 1 == shape[axis] => (inner.len() > 1, inner.len()),
            false => (inner.len() > 1, 2 * inner.len()),
        };
        text.extend(inner.clone().rev().map(|axis| bracket(axis, [']', ')'])));
        text.push_str(if breaks { ", \n" } else { ", " });
        text.extend(std::iter::repeat_n(' ', indent));
        text.extend(inner.map(|axis| bracket(axis, ['[', '('])));
        host.print(&text)?;
        text.clear();
    }
    text.extend((0..shape.len()).rev().map(|axis| bracket(axis, [']', ')'])));
    host.print(&(text + close))
}

/// Compares as `verifyMemRef*` does: f32 and f64 values must be finite and within a relative
/// tolerance, and all other types must be equal.
fn matches(elem: Elem, actual: u128, expected: u128) -> bool {
    let [a, b] = [actual, expected].map(|bits| elem.to_f64(bits as u64));
    match elem {
        Elem::F32 => b.is_finite() && (a as f32 - b as f32).abs() <= 1e-6 * (b as f32).abs(),
        Elem::F64 => b.is_finite() && (a - b).abs() <= 1e-12 * b.abs(),
        Elem::Complex(format) => {
            let [a, b] = [actual, expected]
                .map(|bits| format.split_complex(bits).map(|part| format.to_f64(part)));
            a == b
        }
        _ => actual == expected,
    }
}
