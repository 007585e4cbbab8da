//! Evaluates a load in the region of a structured op, such as a `tensor.extract`, as one gather for
//! the whole iteration space.

use ulpwise_kernel::{Context, Fault, GraphBuilder, Indexing, Step, Var, eager};
use ulpwise_num::{Compare, Elem, Scalar};
use ulpwise_op::Lookup;
use ulpwise_tensor::{IndexMap, Shape, Tensor, element_count};

/// The element that `lookup` reads from `source` at each point of the space. `inputs` are those
/// inputs of the region's program that come before the source.
pub fn draw(
    graph: &mut GraphBuilder,
    lookup: &Lookup,
    source: &Var,
    inputs: &[Var],
    sizes: &[u64],
) -> Var {
    let (lookup, space) = (lookup.clone(), Shape::from_slice(sizes));
    let operands = [std::slice::from_ref(source), inputs].concat();
    // Which gather is best depends on the strides that the indices turn out to have.
    let mut found =
        graph.opaque("lookup", &operands, &[(source.elem(), sizes)], move |cx, operands| {
            Ok(vec![look_up(cx, &lookup, &operands[0], &operands[1..], &space)?])
        });
    found.remove(0)
}

fn look_up(
    cx: &mut Context,
    lookup: &Lookup,
    source: &Tensor,
    inputs: &[Tensor],
    sizes: &[u64],
) -> Result<Tensor, Fault> {
    // If the last index is the innermost loop's counter, consecutive points read along a row of the
    // source, so whole rows can be gathered.
    let last = lookup.indices.outputs.last().map(|reg| lookup.indices.insts[reg.index()].step);
    if let (Some(Step::Index(axis)), Some((&length, outer))) = (last, source.shape().split_last())
        && axis + 1 == sizes.len()
        && (2..=length).contains(&sizes[axis])
        && let rows = positions(cx, lookup, outer, inputs, sizes)?
        && rows.shape()[axis] == 1
    {
        let table = eager::reshape(cx, source, &[element_count(outer), length])?;
        return fetch(cx, &table, &rows, sizes);
    }
    let places = positions(cx, lookup, source.shape(), inputs, sizes)?;
    let flat = eager::reshape(cx, source, &[source.count()])?;
    fetch(cx, &flat, &places, sizes)
}

/// Computes the row-major position in `shape` from the leading indices of `lookup`. The result has
/// size 1 along the loops that the position does not depend on.
fn positions(
    cx: &mut Context,
    lookup: &Lookup,
    shape: &[u64],
    inputs: &[Tensor],
    sizes: &[u64],
) -> Result<Tensor, Fault> {
    let mut program = lookup.indices.clone();
    let mut position = program.constant(Elem::I64, 0);
    for (index, &size) in program.outputs.clone().into_iter().zip(shape) {
        // In an unsigned comparison, a negative index is out of bounds too.
        let (bound, size) =
            (program.constant(Elem::UInt(64), size), program.constant(Elem::I64, size));
        let is_outside = program.apply(Scalar::Compare(Compare::GE), &[index, bound]);
        program.fault_if(is_outside, "is out of bounds", &[]);
        position = program.apply(Scalar::Mul, &[position, size]);
        position = program.apply(Scalar::Add, &[index, position]);
    }
    let program = program.returning(&[position]).pruned();
    let positions = eager::map(cx, &program, inputs, sizes)?.remove(0);
    let mut distinct = IndexMap::identity(sizes);
    for (size, &stride) in distinct.shape.iter_mut().zip(&positions.layout().strides) {
        *size = if stride == 0 { 1 } else { *size };
    }
    Ok(positions.view(&distinct))
}

/// The elements of a `table` of rank 1, or the rows of one of rank 2, at each point of the space.
fn fetch(
    cx: &mut Context,
    table: &Tensor,
    places: &Tensor,
    sizes: &[u64],
) -> Result<Tensor, Fault> {
    // When gathering rows, the last axis of `places`, which has size 1, serves as the index vector.
    let vector_axis = sizes.len() + 1 - table.rank();
    let indexing = Indexing {
        window_axes: (vector_axis..sizes.len()).collect(),
        collapsed_axes: vec![0],
        indexed_axes: vec![0],
        vector_axis,
        ..Indexing::default()
    };
    let found = cx.compute(vec![table.clone(), places.clone()], |graph, inputs| {
        Ok(graph.gather(&inputs[0], &inputs[1], &indexing, &[&[1], &sizes[vector_axis..]].concat()))
    })?;
    Ok(found.view(&IndexMap::broadcast(found.shape(), sizes, &Vec::from_iter(0..sizes.len()))))
}
