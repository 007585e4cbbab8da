//! Runs single kernels immediately. This is for code that cannot build a graph in advance: an op
//! that computes between the runs of its regions, an opaque kernel, or a tool.
//!
//! Each kernel goes through [`Context::apply`], and is documented at the
//! [`GraphBuilder`](crate::GraphBuilder) method of the same name.

use ulpwise_num::{Elem, Scalar};
use ulpwise_tensor::{IndexMap, Tensor};

pub use crate::memref::detached;
pub use crate::movement::{dense, element, pick};
use crate::{Accumulator, Context, Contraction, Fault, Kernel, Program, Reduce, movement};

pub fn map(
    cx: &mut Context,
    program: &Program,
    inputs: &[Tensor],
    shape: &[u64],
) -> Result<Vec<Tensor>, Fault> {
    if cx.interceptor.is_none() {
        // This spares a copy of the program.
        return crate::map(cx, program, inputs, shape);
    }
    cx.apply(&Kernel::Map { program: program.clone(), shape: shape.into() }, inputs.into())
}

pub fn apply(cx: &mut Context, op: Scalar, inputs: &[&Tensor]) -> Result<Tensor, Fault> {
    let inputs = inputs.iter().copied().cloned().collect();
    cx.compute(inputs, |graph, inputs| Ok(graph.apply(op, &Vec::from_iter(inputs))))
}

pub fn convert(cx: &mut Context, input: &Tensor, elem: Elem) -> Result<Tensor, Fault> {
    cx.compute(vec![input.clone()], |graph, inputs| Ok(graph.convert(&inputs[0], elem)))
}

pub fn reduce(
    cx: &mut Context,
    reduce: Reduce,
    inputs: &[Tensor],
    init: &[Tensor],
) -> Result<Vec<Tensor>, Fault> {
    cx.apply(&Kernel::Reduce { reduce, count: init.len() }, [init, inputs].concat())
}

pub fn contract(
    cx: &mut Context,
    factors: [&Tensor; 2],
    axes: &Contraction,
    init: Option<&Tensor>,
    accumulator: &Accumulator,
) -> Result<Tensor, Fault> {
    cx.compute(factors.into_iter().chain(init).cloned().collect(), |graph, inputs| {
        graph.contract([&inputs[0], &inputs[1]], axes, inputs.get(2), accumulator)
    })
}

pub fn reshape(cx: &mut Context, tensor: &Tensor, shape: &[u64]) -> Result<Tensor, Fault> {
    cx.compute(vec![tensor.clone()], |graph, inputs| graph.reshape(&inputs[0], shape))
}

pub fn bitcast(
    cx: &mut Context,
    tensor: &Tensor,
    elem: Elem,
    shape: &[u64],
) -> Result<Tensor, Fault> {
    cx.compute(vec![tensor.clone()], |graph, inputs| graph.bitcast(&inputs[0], elem, shape))
}

pub fn view(cx: &mut Context, tensor: &Tensor, map: &IndexMap) -> Result<Tensor, Fault> {
    Ok(cx.apply(&Kernel::View(map.clone().into()), vec![tensor.clone()])?.remove(0))
}

/// Pass `dest` by move at its last use, so that it can be updated in place.
pub fn insert(
    cx: &mut Context,
    dest: Tensor,
    map: &IndexMap,
    value: &Tensor,
) -> Result<Tensor, Fault> {
    Ok(cx.apply(&Kernel::Insert(map.clone().into()), vec![dest, value.clone()])?.remove(0))
}

/// [`insert`] for the one element at `index`, where `value` has rank 0.
pub fn put(cx: &mut Context, dest: Tensor, index: &[i64], value: &Tensor) -> Result<Tensor, Fault> {
    if cx.interceptor.is_some() {
        return insert(cx, dest, &IndexMap::block(index.len(), index, &[]), value);
    }
    let (bits, origin) = element(value, &[])?;
    movement::set(cx, dest, index, bits, origin)
}
