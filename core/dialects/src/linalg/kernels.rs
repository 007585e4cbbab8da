//! Runs a structured op as kernels on strided views, with the bits that its loops would give.
//!
//! The loops that move along the outputs are independent, so they are put first, in the order of
//! the first output's axes. The others follow in their own order, and are reduced.

use ulpwise_ir::{AffineMap, Linear};
use ulpwise_kernel::{
    self as kernel, Combine, Context, Fault, Indexing, Program, Reduce, Step, Tracking,
};
use ulpwise_num::{Compare, Elem, Scalar};
use ulpwise_op::{Lookup, Value};
use ulpwise_tensor::{IndexMap, Shape, Tensor, element_count};

use super::contraction::MultiplyAdd;
use super::space::spread;

pub struct Kernels {
    /// The op's loops in their new order, and how many of them the outputs keep.
    order: Vec<usize>,
    kept: usize,
    /// Each operand's indices, over the loops in their new order.
    indices: Vec<Vec<Linear>>,
    first_output: usize,
    /// Its inputs are the operands, and then what the region captures or looks up.
    program: Program,
    lookups: Vec<Lookup>,
    multiply_add: Option<MultiplyAdd>,
}

/// The loops that an output moves along, if no two of their points share an element.
fn moving_loops(indices: &[Linear]) -> Option<Vec<usize>> {
    let mut loops = Vec::new();
    for index in indices {
        let mut moving = (0..index.dims.len()).filter(|&dim| index.dims[dim] != 0);
        loops.extend(moving.next().filter(|dim| !loops.contains(dim)));
        if moving.next().is_some() {
            return None;
        }
    }
    Some(loops)
}

impl Kernels {
    /// `None` if the maps are not linear, or the iterations depend on one another in any other way
    /// than a reduction's.
    pub fn new(
        loops: usize,
        maps: &[AffineMap],
        first_output: usize,
        mut program: Program,
        mut lookups: Vec<Lookup>,
    ) -> Option<Self> {
        let mut indices: Vec<_> = maps.iter().map(AffineMap::linear).collect::<Option<_>>()?;
        let mut order = moving_loops(indices.get(first_output)?)?;
        let kept = order.len();
        let keeps_the_same = |output: &Vec<Linear>| {
            moving_loops(output)
                .is_some_and(|own| own.len() == kept && own.iter().all(|dim| order.contains(dim)))
        };
        let follows_a_sum = |lookup: &Lookup| {
            lookup.indices.inputs_read().any(|input| (first_output..maps.len()).contains(&input))
        };
        if !indices[first_output..].iter().all(keeps_the_same)
            || kept < loops && lookups.iter().any(follows_a_sum)
        {
            return None;
        }
        order.extend(Vec::from_iter((0..loops).filter(|dim| !order.contains(dim))));
        for index in indices.iter_mut().flatten() {
            index.dims = order.iter().map(|&dim| index.dims[dim]).collect();
        }
        let programs = lookups.iter_mut().map(|lookup| &mut lookup.indices).chain([&mut program]);
        for inst in programs.flat_map(|program| &mut program.insts) {
            if let Step::Index(axis) = &mut inst.step {
                *axis = order.iter().position(|dim| dim == axis)?;
            }
        }
        let multiply_add = MultiplyAdd::of(&program, first_output);
        Some(Self { order, kept, indices, first_output, program, lookups, multiply_add })
    }

    fn outputs(&self) -> std::ops::Range<usize> {
        self.first_output..self.indices.len()
    }

    fn reordered(&self, sizes: &[u64]) -> Shape {
        self.order.iter().map(|&dim| sizes[dim]).collect()
    }

    /// Whether no iteration writes memory that another one uses, but for a reduction's sums.
    pub fn suits(&self, sizes: &[u64], values: &[Value]) -> bool {
        let sizes = self.reordered(sizes);
        let is_reduction = sizes[self.kept..].iter().any(|&size| size > 1);
        let view = |number: usize| {
            values[number].memref().ok()?.view(&spread(self.indices.get(number)?, &sizes)).ok()
        };
        self.outputs().all(|output| {
            let Value::MemRef(target) = &values[output] else { return true };
            let is_harmless = |(number, value): (usize, &Value)| {
                let is_in_place = || {
                    let views = view(number).zip(view(output));
                    number < self.first_output
                        && !is_reduction
                        && views.is_some_and(|(input, output)| input.coincides(&output))
                };
                number == output
                    || !value.memref().is_ok_and(|other| other.may_overlap(target))
                    || is_in_place()
            };
            target.layout().is_one_to_one() && values.iter().enumerate().all(is_harmless)
        })
    }

    /// Updates the outputs among `values`, given loops of which none is empty. It gives `false`,
    /// with nothing changed, if a lookup fails: running the loops then shows where.
    pub fn run(
        &self,
        cx: &mut Context,
        sizes: &[u64],
        values: &mut [Value],
    ) -> Result<bool, Fault> {
        let sizes = self.reordered(sizes);
        let shape = &sizes[..self.kept];
        let programs = self.lookups.iter().map(|lookup| &lookup.indices).chain([&self.program]);
        let mut is_read = vec![false; values.len()];
        programs.flat_map(Program::inputs_read).for_each(|input| is_read[input] = true);
        let mut inputs = Vec::with_capacity(values.len());
        for (number, value) in values.iter().enumerate() {
            inputs.push(if let Some(lookup) = self.lookups.iter().find(|it| it.input == number) {
                let Ok(elements) = look_up(cx, lookup, value, &inputs, &sizes) else {
                    return Ok(false);
                };
                elements
            } else if is_read[number] {
                let indices = self.indices.get(number).map_or(&[][..], Vec::as_slice);
                value.read_view(cx, &spread(indices, &sizes))?
            } else {
                // What is never read may be uninitialized, which would only slow the kernels.
                let output = number.checked_sub(self.first_output);
                let reg = output.and_then(|output| self.program.outputs.get(output));
                Tensor::splat(reg.map_or(Elem::BOOL, |&reg| self.program.elem(reg)), &sizes, 0)
            });
        }
        let results = self.compute(cx, inputs, &sizes)?;
        for (output, result) in self.outputs().zip(results) {
            let place = spread(&self.indices[output], shape);
            if let Value::MemRef(memref) = &values[output] {
                memref.view(&place)?.write(cx, result.reinterpret(memref.elem()))?;
            } else {
                let old = std::mem::take(&mut values[output]).into_tensor(cx)?;
                let result = result.reinterpret(old.elem());
                values[output] = placed(cx, old, &place, &result)?.into();
            }
        }
        Ok(true)
    }

    /// The outputs over the kept loops, from the program's inputs over all the loops.
    fn compute(
        &self,
        cx: &mut Context,
        mut inputs: Vec<Tensor>,
        sizes: &[u64],
    ) -> Result<Vec<Tensor>, Fault> {
        let (program, summed) = (&self.program, sizes.len() - self.kept);
        if summed == 0 {
            let moved = program.outputs.iter().map(|reg| match program.insts[reg.index()].step {
                Step::Input(number) => Some(inputs[number].clone()),
                _ => None,
            });
            let only_moves = program.insts.iter().all(|inst| inst.args.is_empty());
            return match moved.collect::<Option<_>>().filter(|_| only_moves) {
                Some(views) => Ok(views),
                None => kernel::map(cx, program, &inputs, sizes),
            };
        }
        let first = IndexMap {
            start: sizes.iter().map(|_| 0).collect(),
            ..IndexMap::identity(&sizes[..self.kept])
        };
        let init: Vec<Tensor> = inputs[self.outputs()].iter().map(|sum| sum.view(&first)).collect();
        if let Some((factors, accumulator)) = self.multiply_add.and_then(|it| it.bind(&inputs)) {
            let sums =
                kernel::sum_products(cx, factors.each_ref(), summed, init.first(), &accumulator);
            return Ok(vec![sums?]);
        }
        // The kernel takes the sums first. Their old places keep the other inputs' numbers apart.
        let mut program = program.clone();
        for inst in &mut program.insts {
            if let Step::Input(number) = &mut inst.step {
                let is_sum = self.outputs().contains(number);
                *number = if is_sum { *number - self.first_output } else { *number + init.len() };
            }
        }
        inputs[self.outputs()].fill(Tensor::splat(Elem::BOOL, sizes, 0));
        let axes = (self.kept..sizes.len()).collect();
        kernel::reduce(cx, &Reduce { axes, combine: Combine::Program(program) }, &inputs, &init)
    }
}

/// `old` with `result` at `place`. If that is all of it, the answer is a view of `result`.
fn placed(
    cx: &mut Context,
    old: Tensor,
    place: &IndexMap,
    result: &Tensor,
) -> Result<Tensor, Fault> {
    let is_whole = |&(dim, axis, step): &(usize, usize, i64)| {
        step == 1 && place.shape[dim] == old.shape()[axis]
    };
    if result.count() != old.count() || !place.steps.iter().all(is_whole) {
        return kernel::insert(cx, old, place, result);
    }
    Ok(result.view(&IndexMap {
        shape: old.shape().into(),
        start: place.shape.iter().map(|_| 0).collect(),
        steps: place.steps.iter().map(|&(dim, axis, _)| (axis, dim, 1)).collect(),
    }))
}

/// The element that `lookup` reads from `source` at each point of the space.
fn look_up(
    cx: &mut Context,
    lookup: &Lookup,
    source: &Value,
    inputs: &[Tensor],
    sizes: &[u64],
) -> Result<Tensor, Fault> {
    if let Value::MemRef(memref) = source
        && cx.parallel.is_running()
    {
        let places = positions(cx, lookup, memref.shape(), inputs, sizes)?;
        memref.track_reads(cx, &places)?;
    }
    let source = cx.with_tracking(Tracking::Off, |cx| source.clone().into_tensor(cx))?;
    // A last index that is the last loop's own counter runs along a row, which is fetched whole.
    let last = lookup.indices.outputs.last().map(|reg| lookup.indices.insts[reg.index()].step);
    if let (Some(Step::Index(axis)), Some((&length, outer))) = (last, source.shape().split_last())
        && axis + 1 == sizes.len()
        && (2..=length).contains(&sizes[axis])
        && let rows = positions(cx, lookup, outer, inputs, sizes)?
        && rows.shape()[axis] == 1
    {
        let table = kernel::reshape(cx, &source, &[element_count(outer), length])?;
        return fetch(cx, &table, &rows, sizes);
    }
    let places = positions(cx, lookup, source.shape(), inputs, sizes)?;
    let flat = kernel::reshape(cx, &source, &[source.count()])?;
    fetch(cx, &flat, &places, sizes)
}

/// The row-major position within `shape` that the first indices of `lookup` give. It has a size of
/// 1 along the loops that do not move it.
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
        // Read as unsigned, a negative index is too great as well.
        let (bound, size) =
            (program.constant(Elem::UInt(64), size), program.constant(Elem::I64, size));
        let is_outside = program.apply(Scalar::Compare(Compare::GE), &[index, bound]);
        program.fault_if(is_outside, "is out of bounds", &[]);
        position = program.apply(Scalar::Mul, &[position, size]);
        position = program.apply(Scalar::Add, &[index, position]);
    }
    let program = program.returning(&[position]).pruned();
    let positions = kernel::map(cx, &program, inputs, sizes)?.remove(0);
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
    // For rows, the last axis of the places is that of their vectors.
    let vector_axis = sizes.len() + 1 - table.rank();
    let indexing = Indexing {
        window_axes: (vector_axis..sizes.len()).collect(),
        collapsed_axes: vec![0],
        indexed_axes: vec![0],
        vector_axis,
        ..Indexing::default()
    };
    let found =
        kernel::gather(cx, table, places, &indexing, &[&[1], &sizes[vector_axis..]].concat())?;
    Ok(found.view(&IndexMap::broadcast(found.shape(), sizes, &Vec::from_iter(0..sizes.len()))))
}
