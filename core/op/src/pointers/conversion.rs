//! The casts that stand between a type and its LLVM counterpart in half-converted IR.
//!
//! | Builtin type | LLVM type |
//! |---|---|
//! | a memref | its descriptor, that descriptor's fields, or a bare pointer |
//! | `vector<2x4xf32>`, `vector<f32>` | `!llvm.array<2 x vector<4xf32>>`, `vector<1xf32>` |
//! | `complex<f32>` | `!llvm.struct<(f32, f32)>` |
//! | a float of 8 bits or fewer | an integer as wide |
//!
//! A memref may also stand for a dispatch tensor of IREE's.

use ulpwise_ir::Type;
use ulpwise_kernel::{Fault, eager};
use ulpwise_num::Elem;
use ulpwise_tensor::{Shape, Tensor, element_count};

use super::{Data, Descriptor};
use crate::{Cells, Host, OpView, Semantics, Strided, Value};

/// The semantics of a cast from the op's operands to its result, if it is one of these.
pub fn conversion(op: &OpView) -> Option<Semantics> {
    let (from, &[result]) = (op.env.module.types(op.operands()), &op.op.results[..]) else {
        return None;
    };
    match (&from[..], op.ty(result)) {
        (_, to) if to.is_memref() => raise(&from, to),
        ([from], to)
            if from.is_memref()
                && let Some((_, tensor)) = to.dispatch_tensor() =>
        {
            (from.element() == tensor.element() && from.shape_agrees(tensor))
                .then(Semantics::forward)
        }
        ([from], to) if from.is_memref() => lower(from, to),
        ([from], to) => same_bits(from, to),
        _ => None,
    }
}

/// How a memref's elements are stored, if that is also how LLVM lays them out.
fn cells(memref: &Type) -> Option<Cells> {
    let cells =
        Cells::of(memref).filter(|_| memref.rank().is_none() || Strided::of(memref).is_some())?;
    let is_padded = cells
        .lanes
        .last()
        .is_some_and(|lanes| !lanes.is_power_of_two() || !cells.elem.fills_its_bytes());
    (!is_padded).then_some(cells)
}

/// Whether `ty` is the descriptor of this memref, with 64-bit indices.
fn is_descriptor(ty: &Type, memref: &Type) -> bool {
    let fields = Shape::from_slice(&[Descriptor::fields(memref).len() as u64]);
    ty.is_aggregate() && Data::of(ty).is_some_and(|data| data.tensor == Some((Elem::I64, fields)))
}

fn lower(memref: &Type, to: &Type) -> Option<Semantics> {
    let (cells, is_bare, is_ranked) = (cells(memref)?, to.is_pointer(), memref.rank().is_some());
    (is_bare || is_descriptor(to, memref)).then_some(())?;
    let semantics = Semantics::effect(move |host, inputs| {
        let descriptor = Descriptor::of(host, inputs[0].memref()?, &cells)?;
        Ok(vec![match (is_bare, is_ranked) {
            (true, _) => Value::pointer(descriptor.base),
            (_, true) => descriptor.to_value().into(),
            _ => descriptor.to_unranked(host)?.into(),
        }])
    });
    Some(semantics.for_any_shape())
}

/// Finds the descriptor in a cast's operands.
type Reader = dyn Fn(&mut Host, &[Value]) -> Result<Descriptor, Fault>;

fn raise(from: &[Type], memref: &Type) -> Option<Semantics> {
    let cells = cells(memref)?;
    let raised = |read: Box<Reader>| {
        Semantics::effect(move |host, inputs| {
            Ok(vec![read(host, &inputs)?.to_memref(host, &cells)?.into()])
        })
    };
    if let [only] = from
        && only.is_pointer()
    {
        let layout = Strided::of(memref)?;
        let parts = [&layout.sizes[..], &layout.strides, &[layout.offset]].concat();
        parts.iter().all(|part| !part.is_dynamic()).then_some(())?;
        return Some(raised(Box::new(move |_, inputs| {
            Ok(Descriptor { base: inputs[0].unsigned()?, layout: layout.clone() })
        })));
    }
    let is_whole = matches!(from, [only] if is_descriptor(only, memref));
    (is_whole || from == Descriptor::fields(memref)).then_some(())?;
    let is_ranked = memref.rank().is_some();
    Some(raised(Box::new(move |host, inputs| {
        let fields: Tensor = match inputs {
            [whole] => whole.tensor()?.clone(),
            each => Tensor::from_ints(Elem::I64, &Value::ints(each)?),
        };
        match is_ranked {
            true => Descriptor::from_value(&fields),
            false => Descriptor::from_unranked(host, &fields),
        }
    })))
}

fn same_bits(from: &Type, to: &Type) -> Option<Semantics> {
    let tensor = |ty: &Type| match ty.is_aggregate() {
        true => Data::of(ty)?.tensor,
        false => ty.elem().zip(ty.shape()).filter(|_| !ty.is_tensor()),
    };
    let ((source, count), (elem, shape)) = (tensor(from)?, tensor(to)?);
    let is_held_as = |own: Elem, held: Elem| match own {
        Elem::Complex(part) if held == Elem::Float(part) => true,
        Elem::Float(format) if format.bits() <= 8 && held.is_int() => own.bits() == held.bits(),
        _ => own.signed() == held.signed(),
    };
    let bits = |elem: Elem, shape| u128::from(elem.bits()) * u128::from(element_count(shape));
    let fits = is_held_as(source, elem) || is_held_as(elem, source);
    (fits && bits(source, &count) == bits(elem, &shape)).then(|| {
        Semantics::effect(move |host, inputs| {
            let (cx, value) = (&mut host.cx, inputs[0].tensor()?);
            let cast = match source == elem {
                true => eager::reshape(cx, value, &shape),
                false => eager::bitcast(cx, value, elem, &shape),
            };
            Ok(vec![cast?.into()])
        })
    })
}
