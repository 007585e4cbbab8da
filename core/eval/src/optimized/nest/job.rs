//! The kernel calls, or *jobs*, that replace a traced loop nest.

use ulpwise_kernel::{
    Combine, Context, Fault, MemRef, Program, Reduce, Reg, Step, Tracking, eager,
};
use ulpwise_op::Value;
use ulpwise_tensor::{IndexMap, Origin, Shape, Tensor};

/// The plan for one execution of a nest. A single scalar program describes all of its values, and
/// each job runs the part that it needs. The program's inputs are numbered tensors, which earlier
/// jobs produce. Each has an axis for every loop around the job that produced it.
#[derive(Default)]
pub struct Jobs {
    pub program: Program,
    pub inputs: usize,
    pub jobs: Vec<KernelJob>,
    /// The inputs that are the results of the outermost loop.
    pub results: Vec<usize>,
}

pub enum KernelJob {
    /// Sets an input to a view of a tensor or a memref. With `copy`, for a memref that the nest
    /// also writes, it is a copy.
    Read {
        input: usize,
        source: Value,
        map: Box<IndexMap>,
        copy: bool,
        /// The load that it stands for.
        origin: Origin,
    },
    /// Computes values, and makes the checks, for every iteration.
    Map {
        trips: Shape,
        values: Vec<(Reg, StoreTarget)>,
        checks: Vec<Reg>,
    },
    Reduce {
        trips: Shape,
        axes: Vec<usize>,
        accumulators: Vec<Accumulator>,
        checks: Vec<Reg>,
    },
}

pub struct Accumulator {
    /// The number of the input that holds the initial value. In the program, that input stands for
    /// the current value.
    pub input: usize,
    pub next: Reg,
    pub target: StoreTarget,
}

pub enum StoreTarget {
    /// A view of a memref. `origin` is the store op that this replaces.
    Memory {
        view: MemRef,
        origin: Origin,
    },
    Input(usize),
}

impl Jobs {
    /// Runs the jobs, and returns the nest's results. If a check fails, it restores memory and
    /// returns `None`. The caller then runs the scalar loops, which find the first iteration that
    /// fails.
    pub fn run(self, cx: &mut Context) -> Result<Option<Vec<Tensor>>, Fault> {
        let mut overwritten = Vec::new();
        match self.run_all(cx, &mut overwritten) {
            Ok(results) => Ok(Some(results)),
            Err(Fault::Within(..) | Fault::Invalid(_) | Fault::Traced { .. })
                if self.last_check().is_some() =>
            {
                let mut newest_first = overwritten.into_iter().rev();
                newest_first.try_for_each(|(memref, old)| memref.write(cx, old)).map(|()| None)
            }
            Err(fault) => Err(fault),
        }
    }

    fn last_check(&self) -> Option<usize> {
        self.jobs.iter().rposition(|job| match job {
            KernelJob::Map { checks, .. } | KernelJob::Reduce { checks, .. } => !checks.is_empty(),
            KernelJob::Read { .. } => false,
        })
    }

    /// Runs the jobs in order. While a later job has a check, the old contents of each write are
    /// saved in `overwritten`.
    fn run_all<'j>(
        &'j self,
        cx: &mut Context,
        overwritten: &mut Vec<(&'j MemRef, Tensor)>,
    ) -> Result<Vec<Tensor>, Fault> {
        let last_check = self.last_check();
        let mut inputs: Vec<Option<Tensor>> = vec![None; self.inputs];
        for (number, job) in self.jobs.iter().enumerate() {
            let (targets, results): (Vec<&StoreTarget>, Vec<Tensor>) = match job {
                KernelJob::Read { input, source, map, copy, origin } => {
                    let view = blaming(cx, *origin, |cx| source.read_view(cx, map))?;
                    inputs[*input] = Some(if *copy { eager::detached(cx, &view)? } else { view });
                    continue;
                }
                KernelJob::Map { trips, values, checks } => {
                    let outputs: Vec<Reg> = values.iter().map(|&(reg, _)| reg).collect();
                    let (program, used) = self.extract(&outputs, checks, Vec::new());
                    let used: Vec<Tensor> =
                        used.iter().filter_map(|&input| spread(&inputs[input], trips)).collect();
                    (
                        values.iter().map(|(_, target)| target).collect(),
                        eager::map(cx, &program, &used, trips)?,
                    )
                }
                KernelJob::Reduce { trips, axes, accumulators, checks } => {
                    let outputs: Vec<Reg> =
                        accumulators.iter().map(|accumulator| accumulator.next).collect();
                    let first = accumulators.iter().map(|accumulator| accumulator.input).collect();
                    let (program, used) = self.extract(&outputs, checks, first);
                    let (kept, once) = lanes(trips, axes);
                    let (first, elements) = used.split_at(accumulators.len());
                    let first = first.iter().filter_map(|&input| spread(&inputs[input], &once));
                    let first: Vec<Tensor> = first
                        .map(|tensor| eager::reshape(cx, &tensor, &kept))
                        .collect::<Result<_, _>>()?;
                    let mut elements: Vec<Tensor> = elements
                        .iter()
                        .filter_map(|&input| spread(&inputs[input], trips))
                        .collect();
                    if elements.is_empty() {
                        // The kernel takes its extent from an input, even if the program reads none.
                        elements.push(Tensor::splat(Tensor::ORIGIN_ELEM, trips, 0));
                    }
                    let reduce = Reduce { axes: axes.clone(), combine: Combine::Program(program) };
                    let targets =
                        accumulators.iter().map(|accumulator| &accumulator.target).collect();
                    (targets, eager::reduce(cx, reduce, &elements, &first)?)
                }
            };
            for (target, result) in targets.into_iter().zip(results) {
                match target {
                    StoreTarget::Input(input) => inputs[*input] = Some(result),
                    StoreTarget::Memory { view: memref, origin } => {
                        if last_check > Some(number) {
                            let old = cx.with_tracking(Tracking::Off, |cx| memref.snapshot(cx))?;
                            overwritten.push((memref, old));
                        }
                        let result = eager::reshape(cx, &result, memref.shape())?;
                        blaming(cx, *origin, |cx| {
                            memref.write(cx, result.reinterpret(memref.elem()))
                        })?;
                    }
                }
            }
        }
        Ok(self.results.iter().filter_map(|&input| inputs[input].take()).collect())
    }

    /// The part of the program that `outputs` and `checks` need, and the inputs that it reads, which
    /// start with those in `used`.
    fn extract(&self, outputs: &[Reg], checks: &[Reg], used: Vec<usize>) -> (Program, Vec<usize>) {
        let mut program = self.program.clone().returning(outputs);
        for (at, inst) in (0..).zip(&mut program.insts) {
            if matches!(inst.step, Step::FaultIf(_)) && !checks.contains(&Reg(at)) {
                inst.step = Step::Constant(0);
            }
        }
        let mut program = program.pruned();
        let used = program.renumber_inputs(used);
        (program, used)
    }
}

/// Runs `work` on behalf of the op `origin`, so that a race in a parallel loop around the nest is
/// reported at that op.
fn blaming<T>(cx: &mut Context, origin: Origin, work: impl FnOnce(&mut Context) -> T) -> T {
    let running = std::mem::replace(&mut cx.origin, origin);
    let result = work(cx);
    cx.origin = running;
    result
}

/// The trip counts without the reduced axes, and with 1 in their places.
pub fn lanes(trips: &[u64], reduced: &[usize]) -> (Shape, Shape) {
    let sizes =
        || trips.iter().enumerate().map(|(axis, &size)| (!reduced.contains(&axis)).then_some(size));
    (sizes().flatten().collect(), sizes().map(|size| size.unwrap_or(1)).collect())
}

/// An input, repeated over the loops that were opened after it was made.
fn spread(input: &Option<Tensor>, trips: &[u64]) -> Option<Tensor> {
    let input = input.as_ref()?;
    let axes: Vec<usize> = (0..input.rank()).collect();
    Some(input.view(&IndexMap::broadcast(input.shape(), trips, &axes)))
}
