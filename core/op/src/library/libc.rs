//! C's functions for memory and for printing, and those of the runner that work on pointers alone.

use ulpwise_ir::Type;
use ulpwise_kernel::{Fault, Memory, advance, eager};
use ulpwise_num::Elem;
use ulpwise_tensor::{Shape, Tensor, element_count};

use super::{mismatch, printf};
use crate::{Descriptor, Host, OpView, Semantics, Value};

/// Gives the function's result as an integer or an address. That of a `void` function is ignored.
type Body = fn(&mut Host, &[Value]) -> Result<u64, Fault>;

/// A function's parameters, its result and its body. A type is one letter: `p` for a pointer, `i`
/// for `i32` and `l` for `i64`. A last `.` allows further arguments.
fn named(name: &str) -> Option<(&'static str, &'static str, Body)> {
    Some(match name.trim_start_matches("_mlir_memref_to_llvm_") {
        "malloc" | "alloc" | "mlirAlloc" => ("l", "p", malloc),
        "calloc" => ("ll", "p", calloc),
        "aligned_alloc" | "mlirAlignedAlloc" => ("ll", "p", aligned_alloc),
        "realloc" => ("pl", "p", realloc),
        "free" | "mlirFree" | "mlirAlignedFree" => ("p", "", free),
        "memcpy" => ("ppl", "p", |host, args| copy_bytes(host, args, false)),
        "memmove" => ("ppl", "p", |host, args| copy_bytes(host, args, true)),
        "memset" => ("pil", "p", fill_bytes),
        "memrefCopy" => ("lpp", "", memref_copy),
        "strlen" => ("p", "l", |host, args| Ok(string(host, &args[0])?.len() as u64)),
        "printf" => ("p.", "i", |host, args| {
            let format = string(host, &args[0])?;
            printf(host, &format, &args[1..])
        }),
        "puts" => ("p", "i", |host, args| print_string(host, &args[0], "\n")),
        "printString" => ("p", "", |host, args| print_string(host, &args[0], "")),
        "putchar" => ("i", "i", |host, args| {
            printf(host, "%c", args)?;
            Ok(u64::from(args[0].int()? as u8))
        }),
        "abort" => ("", "", |_, _| Err(Fault::Invalid("aborts the program".into()))),
        _ => return None,
    })
}

/// `None` if `name` is not one of them.
pub fn call(op: &OpView, name: &str) -> Option<Semantics> {
    let (parameters, result, body) = named(name)?;
    let types = |letters: &str| {
        Vec::from_iter(letters.chars().filter_map(|letter| match letter {
            'p' => Some(Type::llvm_pointer(0)),
            'i' => Some(Type::int(32)),
            'l' => Some(Type::int(64)),
            _ => None,
        }))
    };
    let (inputs, results) = (types(parameters), types(result));
    let fixed = if parameters.ends_with('.') { inputs.len() } else { usize::MAX };
    let elems = |types: &mut dyn Iterator<Item = &Type>| Vec::from_iter(types.map(Type::single));
    // A caller may ignore the result, as the lowering of `cf.assert` does that of `puts`.
    let fits = elems(&mut op.operand_types().take(fixed)) == elems(&mut inputs.iter())
        && (op.op.results.is_empty()
            || elems(&mut op.result_types()) == elems(&mut results.iter()));
    if !fits {
        return Some(mismatch(op, name, "the C library", Type::function(inputs, results)));
    }
    let output = op.result_types().find_map(Type::single);
    Some(Semantics::effect(move |host, args| {
        let bits = body(host, &args)?;
        let result = |elem: Elem| Tensor::scalar(elem, elem.wrap(bits as i64));
        Ok(Vec::from_iter(output.map(result).map(Value::from)))
    }))
}

fn malloc(host: &mut Host, args: &[Value]) -> Result<u64, Fault> {
    host.allocate(args[0].unsigned()?, Memory::Heap)
}

fn calloc(host: &mut Host, args: &[Value]) -> Result<u64, Fault> {
    let bytes = args[0].unsigned()?.saturating_mul(args[1].unsigned()?);
    let address = host.allocate(bytes, Memory::Heap)?;
    host.fill(address, &Tensor::scalar(Elem::I8, 0), bytes).map(|()| address)
}

fn aligned_alloc(host: &mut Host, args: &[Value]) -> Result<u64, Fault> {
    match args[0].unsigned()? {
        alignment if alignment.is_power_of_two() => malloc(host, &args[1..]),
        other => Err(Fault::Invalid(format!("asks for the alignment {other}, not a power of 2"))),
    }
}

fn realloc(host: &mut Host, args: &[Value]) -> Result<u64, Fault> {
    let (old, new) = (args[0].unsigned()?, malloc(host, &args[1..])?);
    if old != 0 {
        let kept = host.size_to_free(old)?.min(args[1].unsigned()?);
        host.copy(new, old, kept)?;
        host.free(old)?;
    }
    Ok(new)
}

fn free(host: &mut Host, args: &[Value]) -> Result<u64, Fault> {
    match args[0].unsigned()? {
        0 => Ok(0),
        address => host.free(address).map(|()| 0),
    }
}

/// `memcpy` or `memmove`, given the destination, the source and the length. Returns the first.
pub fn copy_bytes(host: &mut Host, args: &[Value], may_overlap: bool) -> Result<u64, Fault> {
    let (to, from, bytes) = (args[0].unsigned()?, args[1].unsigned()?, args[2].unsigned()?);
    host.copy(to, from, bytes)?;
    if !may_overlap && (1..bytes).contains(&to.abs_diff(from)) {
        return Err(Fault::Invalid(format!("copies {bytes} bytes between ranges that overlap")));
    }
    Ok(to)
}

/// `memset`, given the destination, the value and the length. Returns the first.
pub fn fill_bytes(host: &mut Host, args: &[Value]) -> Result<u64, Fault> {
    let (to, byte) =
        (args[0].unsigned()?, eager::convert(&mut host.cx, args[1].tensor()?, Elem::I8)?);
    host.fill(to, &byte, args[2].unsigned()?).map(|()| to)
}

/// Copies between two unranked descriptors in memory, given the size of an element.
fn memref_copy(host: &mut Host, args: &[Value]) -> Result<u64, Fault> {
    let width = args[0].unsigned()?;
    let from = Descriptor::load_unranked(host, args[1].unsigned()?)?;
    let to = Descriptor::load_unranked(host, args[2].unsigned()?)?;
    if from.layout.sizes.len() != to.layout.sizes.len() {
        return Err(Fault::Invalid("copies between memrefs of different ranks".into()));
    }
    let mut sizes = Shape::from_iter(from.layout.sizes.iter().map(|size| size.raw() as u64));
    let has_rows = |side: &Descriptor| side.layout.strides.last().is_some_and(|it| it.raw() == 1);
    let row = if has_rows(&from) && has_rows(&to) { sizes.pop().unwrap_or(1) } else { 1 };
    let mut index = Shape::from_elem(0, sizes.len());
    for _ in 0..element_count(&sizes) {
        host.cx.charge_steps(16)?;
        let [to, from] = [&to, &from].map(|Descriptor { base, layout }| {
            let steps = index.iter().zip(&layout.strides);
            let steps = steps.map(|(&at, stride)| at.wrapping_mul(stride.raw() as u64));
            let position = steps.fold(layout.offset.raw() as u64, u64::wrapping_add);
            base.wrapping_add(position.wrapping_mul(width))
        });
        host.copy(to, from, row.saturating_mul(width))?;
        advance(&mut index, &sizes, 0..sizes.len());
    }
    Ok(0)
}

fn string(host: &mut Host, pointer: &Value) -> Result<String, Fault> {
    host.c_string(pointer.unsigned()?, u64::MAX)
}

fn print_string(host: &mut Host, pointer: &Value, ending: &str) -> Result<u64, Fault> {
    let text = string(host, pointer)? + ending;
    host.shown = Some(Vec::new());
    host.print(&text).map(|()| text.len() as u64)
}
