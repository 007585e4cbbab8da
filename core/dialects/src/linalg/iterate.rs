//! Runs a structured op one iteration at a time, and checks its parallel loops for races.

use rustc_hash::FxHashSet;
use ulpwise_ir::AffineMap;
use ulpwise_kernel::{AccessKind, Context, Fault, History, LoopRange, Tracking, eager};
use ulpwise_op::{OpView, RegionCaller, Value};
use ulpwise_tensor::{Layout, LinearIndex, Point, Shape, Tensor, element_count, unravel};

use super::generic::parallel_loops;

/// The loops of a structured op, and what its region does in them.
pub struct Loops {
    pub maps: Vec<AffineMap>,
    pub first_output: usize,
    /// The loops whose iterations the op promises to be independent.
    parallel: Vec<usize>,
    /// The parallel loops along which two iterations may write the same element of an output.
    colliding: Vec<usize>,
    /// For each operand, whether the region uses its element.
    is_read: Vec<bool>,
    /// Whether the region uses a memref itself, or may do so through a call.
    uses_memory: bool,
}

/// Whether one of the map's results is a multiple of this loop's counter, plus a constant.
fn separates(map: &AffineMap, dim: usize) -> bool {
    let index =
        LinearIndex(map.results.iter().filter_map(|result| result.linear(map.dims)).collect());
    LinearIndex::separating_axis(&[&index], dim).is_some()
}

impl Loops {
    pub fn new(op: &OpView, count: usize, maps: Vec<AffineMap>) -> Self {
        let (module, first_output) = (op.env.module, op.group("outputs").start);
        let outputs = &maps[first_output..];
        let is_separated = |&dim: &usize| outputs.iter().all(|map| separates(map, dim));
        // In a named op, the parallel loops are exactly those that index its output.
        let parallel =
            parallel_loops(op).unwrap_or_else(|| (0..count).filter(is_separated).collect());
        let colliding = parallel.iter().copied().filter(|dim| !is_separated(dim)).collect();
        let inside = module.walk(op.id).skip(1);
        let used: FxHashSet<_> = inside.flat_map(|inner| module[inner].operands.clone()).collect();
        let is_read = op.args(0).iter().map(|arg| used.contains(arg)).collect();
        let uses_memory =
            op.env.may_write_memory(op.id) || used.iter().any(|&value| op.ty(value).is_memref());
        Self { maps, first_output, parallel, colliding, is_read, uses_memory }
    }

    /// Whether different parallel iterations always write different elements of every output.
    /// `sizes` are the loops' sizes, or `None` to ask about all sizes.
    pub fn has_separate_outputs(&self, sizes: Option<&[u64]>) -> bool {
        self.colliding.iter().all(|&dim| sizes.is_some_and(|sizes| sizes[dim] <= 1))
    }

    /// Whether the parallel iterations are known not to race, so that the run-time check can be
    /// skipped.
    fn is_race_free(&self, sizes: &[u64], operands: &[Value]) -> bool {
        let stands_alone = |output: usize| {
            let Value::MemRef(target) = &operands[output] else { return true };
            let meets = |other: &Value| other.memref().is_ok_and(|other| other.may_overlap(target));
            target.layout().is_one_to_one()
                && operands.iter().enumerate().all(|(at, other)| at == output || !meets(other))
        };
        self.has_separate_outputs(Some(sizes))
            && !self.uses_memory
            && (self.first_output..self.maps.len()).all(stands_alone)
    }

    /// Runs the region at each point of the space.
    ///
    /// The loops run in their own order, unless they must be checked for races. Then the parallel
    /// ones go outside the others, which changes no result of an op that has no race.
    pub async fn run(
        &self,
        run: &RegionCaller,
        sizes: &[u64],
        operands: &mut [Value],
    ) -> Result<(), Fault> {
        let count = element_count(sizes);
        run.with(|host| host.cx.charge_steps(count))?;
        let is_checked = !self.parallel.is_empty() && !self.is_race_free(sizes, operands);
        let mut order = if is_checked { self.parallel.clone() } else { Vec::new() };
        let inner = Vec::from_iter((0..sizes.len()).filter(|dim| !order.contains(dim)));
        let points_per_iteration =
            element_count(&Shape::from_iter(inner.iter().map(|&dim| sizes[dim])));
        if is_checked {
            let range = |&dim: &usize| LoopRange { lower: 0, step: 1, trips: sizes[dim] };
            let ranges = Vec::from_iter(order.iter().map(range));
            run.with(|host| host.cx.parallel.open(host.cx.origin, &ranges));
        }
        order.extend(inner);
        let ordered_sizes: Shape = order.iter().map(|&dim| sizes[dim]).collect();

        let tensor_history = |output: &Value| {
            output.tensor().ok().filter(|_| is_checked).map(|tensor| History::new(tensor.count()))
        };
        let mut histories =
            Vec::from_iter(operands[self.first_output..].iter().map(tensor_history));
        let mut indices = Vec::from_iter(self.maps.iter().map(|map| vec![0; map.results.len()]));
        let mut point = Shape::from_slice(sizes);
        for position in 0..count {
            if is_checked && position.is_multiple_of(points_per_iteration) {
                run.with(|host| host.cx.parallel.begin_iteration())?;
            }
            for (&dim, at) in order.iter().zip(unravel(position, &ordered_sizes)) {
                point[dim] = at;
            }
            run.set_index(&point);
            self.locate(&point, &mut indices)?;
            let args = run.with(|host| self.load_all(&mut host.cx, operands, &indices))?;
            let yielded = run.run(0, args).await;
            let outputs = operands.iter_mut().zip(&indices).skip(self.first_output);
            for (((output, index), history), value) in outputs.zip(&mut histories).zip(yielded) {
                run.with(|host| store(&mut host.cx, output, history, index, value.tensor()?))?;
            }
        }
        if is_checked {
            run.with(|host| host.cx.parallel.close());
        }
        Ok(())
    }

    /// Sets each operand's index at this point of the space.
    fn locate(&self, point: &[u64], indices: &mut [Vec<i64>]) -> Result<(), Fault> {
        let counters: Point = point.iter().map(|&at| at as i64).collect();
        for (map, index) in self.maps.iter().zip(indices) {
            for (at, result) in index.iter_mut().zip(&map.results) {
                *at = result.eval(&counters, &[]).ok_or_else(|| {
                    Fault::Invalid(format!("overflows or divides by zero in the index {result}"))
                })?;
            }
        }
        Ok(())
    }

    fn load_all(
        &self,
        cx: &mut Context,
        operands: &[Value],
        indices: &[Vec<i64>],
    ) -> Result<Vec<Value>, Fault> {
        let mut args = Vec::with_capacity(operands.len());
        for ((operand, index), &is_read) in operands.iter().zip(indices).zip(&self.is_read) {
            args.push(match operand {
                Value::MemRef(memref) => {
                    // An operand that only gives the loops their sizes is not really read.
                    let tracking = if is_read { Tracking::Plain } else { Tracking::Off };
                    cx.with_tracking(tracking, |cx| memref.pick(cx, index))?.into()
                }
                Value::Tensor(tensor) if !index.is_empty() => eager::pick(tensor, index)?.into(),
                _ => operand.clone(),
            });
        }
        Ok(args)
    }
}

/// Writes one element of an output. `history` records the writes to a tensor output for the race
/// check; a memref records its own.
fn store(
    cx: &mut Context,
    output: &mut Value,
    history: &mut Option<History>,
    index: &[i64],
    value: &Tensor,
) -> Result<(), Fault> {
    if let Value::MemRef(memref) = output {
        return memref.put(cx, index, value);
    }
    let tensor = std::mem::take(output).into_tensor(cx)?;
    let tensor = eager::put(cx, tensor, index, value)?;
    if let Some(history) = history {
        let index: Shape = index.iter().map(|&at| at as u64).collect();
        let position = Layout::dense(tensor.shape()).position(&index);
        history.record_run(cx, cx.origin, AccessKind::Write, position..position + 1)?;
    }
    *output = tensor.into();
    Ok(())
}
