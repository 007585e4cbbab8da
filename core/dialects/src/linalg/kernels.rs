//! Runs a structured op as whole-tensor kernels on strided views, with the same bits as its loops
//! would give.
//!
//! The loops that index the outputs are independent of each other, so they are moved to the front,
//! in the order of the first output's axes. These are the *kept* loops. The others follow in their
//! original order, and are reduced. In a matmul, `m` and `n` are kept and `k` is reduced.

use ulpwise_ir::AffineMap;
use ulpwise_kernel::{Combine, Fault, GraphBuilder, Program, Reduce, Step, Var};
use ulpwise_num::{Elem, Gpu};
use ulpwise_op::{Lookup, Value};
use ulpwise_tensor::{IndexMap, Linear, LinearIndex, Shape, Tensor};

use super::contraction::MultiplyAdd;
use super::lookup;

pub struct Kernels {
    /// The op's loops in their new order, and how many of them the outputs keep.
    order: Vec<usize>,
    kept: usize,
    /// Each operand's indices, over the loops in their new order.
    indices: Vec<LinearIndex>,
    first_output: usize,
    /// Its inputs are the operands, and then what the region captures or looks up.
    program: Program,
    lookups: Vec<Lookup>,
    multiply_add: Option<MultiplyAdd>,
    /// The GPU whose tensor cores run the multiply-add.
    gpu: Option<Gpu>,
}

/// The loops that index an output, in the order of its axes. `None` if two points of those loops
/// may map to the same element.
fn moving_loops(index: &LinearIndex, loops: usize) -> Option<Vec<usize>> {
    let moving = (0..loops).filter(|&dim| index.follows(dim));
    let placed = moving.map(|dim| Some((LinearIndex::separating_axis(&[index], dim)?, dim)));
    let mut placed: Vec<_> = placed.collect::<Option<_>>()?;
    placed.sort();
    Some(placed.into_iter().map(|(_, dim)| dim).collect())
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
        let mut order = moving_loops(indices.get(first_output)?, loops)?;
        let kept = order.len();
        let keeps_the_same = |output: &LinearIndex| {
            moving_loops(output, loops)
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
        for index in indices.iter_mut().flat_map(|index| &mut index.0) {
            *index = Linear::new(index.base, order.iter().map(|&dim| index.step(dim)));
        }
        let programs = lookups.iter_mut().map(|lookup| &mut lookup.indices).chain([&mut program]);
        for inst in programs.flat_map(|program| &mut program.insts) {
            if let Step::Index(axis) = &mut inst.step {
                *axis = order.iter().position(|dim| dim == axis)?;
            }
        }
        let multiply_add = MultiplyAdd::of(&program, first_output);
        Some(Self { order, kept, indices, first_output, program, lookups, multiply_add, gpu: None })
    }

    /// Runs the op on the tensor cores of `gpu` if it is a matrix product or a convolution, which
    /// multiplies two operands. A sum of one operand's squares, or of its multiples, is neither.
    pub fn on(self, gpu: Option<Gpu>) -> Self {
        let factors = self.multiply_add.and_then(MultiplyAdd::inputs);
        let has_axes = |input: usize| self.indices.get(input).is_some_and(|it| !it.0.is_empty());
        let is_product = factors.is_some_and(|[a, b]| a != b && has_axes(a) && has_axes(b));
        Self { gpu: gpu.filter(|_| is_product), ..self }
    }

    pub fn outputs(&self) -> std::ops::Range<usize> {
        self.first_output..self.indices.len()
    }

    fn reordered(&self, sizes: &[u64]) -> Shape {
        self.order.iter().map(|&dim| sizes[dim]).collect()
    }

    /// Whether the kernels can run on these operands. They cannot if memrefs overlap so that one
    /// iteration writes what another uses, other than a reduction's own accumulator.
    pub fn suits(&self, sizes: &[u64], values: &[Value]) -> bool {
        let sizes = self.reordered(sizes);
        let is_reduction = sizes[self.kept..].iter().any(|&size| size > 1);
        let view = |number: usize| {
            values[number].memref().ok()?.view(&self.indices.get(number)?.map(&sizes)).ok()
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

    /// The view that broadcasts input `number` over the whole iteration space. A captured scalar
    /// has no indices, and is the same everywhere.
    fn spread(&self, number: usize, sizes: &[u64]) -> IndexMap {
        self.indices.get(number).unwrap_or(&LinearIndex::default()).map(sizes)
    }

    pub fn has_lookups(&self) -> bool {
        !self.lookups.is_empty()
    }

    /// Whether the region or a lookup reads the input with this number.
    pub fn reads(&self, number: usize) -> bool {
        let programs = self.lookups.iter().map(|lookup| &lookup.indices).chain([&self.program]);
        programs.flat_map(Program::inputs_read).any(|input| input == number)
    }

    /// Which element of input `number` each point of the iteration space reads. `None` if the
    /// region reads that input at indices that it computes.
    pub fn read_by_loops(&self, number: usize, sizes: &[u64]) -> Option<IndexMap> {
        let is_looked_up = self.lookups.iter().any(|lookup| lookup.input == number);
        (!is_looked_up).then(|| self.spread(number, &self.reordered(sizes)))
    }

    /// The elements of the output with this number that the loops write.
    pub fn place(&self, output: usize, sizes: &[u64]) -> IndexMap {
        self.indices[output].map(&self.reordered(sizes)[..self.kept])
    }

    /// Adds the op to the graph, and returns its outputs as whole tensors. No loop may be empty.
    pub fn draw_tensors(
        &self,
        graph: &mut GraphBuilder,
        sizes: &[u64],
        inputs: &[Var],
    ) -> Result<Vec<Var>, Fault> {
        let results = self.outputs().zip(self.draw(graph, sizes, inputs)?);
        let whole = |(output, result): (usize, Var)| {
            placed(graph, &inputs[output], self.place(output, sizes), &result)
        };
        Ok(results.map(whole).collect())
    }

    /// Adds the op to the graph, and returns the values to write at each output's
    /// [place](Self::place). No loop may be empty.
    pub fn draw(
        &self,
        graph: &mut GraphBuilder,
        sizes: &[u64],
        inputs: &[Var],
    ) -> Result<Vec<Var>, Fault> {
        let sizes = self.reordered(sizes);
        let mut spread_out = Vec::with_capacity(inputs.len());
        for (number, input) in inputs.iter().enumerate() {
            let view = if let Some(lookup) = self.lookups.iter().find(|it| it.input == number) {
                lookup::draw(graph, lookup, input, &spread_out, &sizes)
            } else if self.reads(number) {
                graph.view(input, self.spread(number, &sizes))
            } else {
                // What is never read may be uninitialized, which would only slow the kernels.
                let output = number.checked_sub(self.first_output);
                let reg = output.and_then(|output| self.program.outputs.get(output));
                let elem = reg.map_or(Elem::BOOL, |&reg| self.program.elem(reg));
                graph.constant(Tensor::splat(elem, &sizes, 0))
            };
            spread_out.push(view);
        }
        let results = self.outputs().zip(self.draw_region(graph, spread_out, &sizes)?);
        Ok(results
            .map(|(output, result)| graph.reinterpret(&result, inputs[output].elem()))
            .collect())
    }

    /// Adds the region's computation to the graph. `inputs` span all the loops, and the results
    /// span the kept ones.
    fn draw_region(
        &self,
        graph: &mut GraphBuilder,
        mut inputs: Vec<Var>,
        sizes: &[u64],
    ) -> Result<Vec<Var>, Fault> {
        let (program, summed) = (&self.program, sizes.len() - self.kept);
        if summed == 0 {
            let moved = program.outputs.iter().map(|reg| match program.insts[reg.index()].step {
                Step::Input(number) => Some(inputs[number].clone()),
                _ => None,
            });
            let only_moves = program.insts.iter().all(|inst| inst.args.is_empty());
            return Ok(match moved.collect::<Option<_>>() {
                Some(views) if only_moves => views,
                _ => graph.map_all(program.clone(), &inputs, sizes),
            });
        }
        let first = IndexMap {
            start: sizes.iter().map(|_| 0).collect(),
            ..IndexMap::identity(&sizes[..self.kept])
        };
        let init =
            Vec::from_iter(inputs[self.outputs()].iter().map(|sum| graph.view(sum, first.clone())));
        if let Some((factors, accumulator)) =
            self.multiply_add.and_then(|it| it.bind(graph, &inputs))
        {
            let factors = factors.each_ref();
            let accumulator = accumulator.on(self.gpu, factors)?;
            return Ok(vec![graph.sum_products(factors, summed, init.first(), &accumulator)]);
        }
        // The reduction kernel expects the accumulators as the first inputs, so renumber them.
        // Their old positions get placeholders, so that all other inputs shift by the same amount.
        let mut program = program.clone();
        for inst in &mut program.insts {
            if let Step::Input(number) = &mut inst.step {
                let is_sum = self.outputs().contains(number);
                *number = if is_sum { *number - self.first_output } else { *number + init.len() };
            }
        }
        inputs[self.outputs()].fill(graph.constant(Tensor::splat(Elem::BOOL, sizes, 0)));
        let axes = (self.kept..sizes.len()).collect();
        Ok(graph.reduce_all(Reduce { axes, combine: Combine::Program(program) }, &inputs, &init))
    }
}

/// Inserts `result` into `old` at `place`. If that covers all of `old`, returns a view of `result`
/// and copies nothing.
fn placed(graph: &mut GraphBuilder, old: &Var, place: IndexMap, result: &Var) -> Var {
    let is_whole = |&(dim, axis, step): &(usize, usize, i64)| {
        step == 1 && place.shape[dim] == old.shape()[axis]
    };
    if result.count() != old.count() || !place.steps.iter().all(is_whole) {
        return graph.insert(old, place, result);
    }
    graph.view(
        result,
        IndexMap {
            shape: old.shape().into(),
            start: place.shape.iter().map(|_| 0).collect(),
            steps: place.steps.iter().map(|&(dim, axis, _)| (axis, dim, 1)).collect(),
        },
    )
}
