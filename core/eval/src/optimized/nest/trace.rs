//! Follows a nest once with symbolic counters, and plans its jobs.

use rustc_hash::FxHashMap;
use ulpwise_ir::ValueId;
use ulpwise_kernel::{Inst, MemRef, Reg, Step};
use ulpwise_num::{Elem, Scalar};
use ulpwise_op::{Code, Env, Value};
use ulpwise_tensor::{IndexMap, Linear, LinearIndex, Origin, Shape, element_count};

use super::decline::Decline;
use super::job::{Accumulator, Jobs, KernelJob, StoreTarget, lanes};
use super::statement::{ElementAccess, Loop, Statement};
use crate::optimized::storage::{Cell, Slot, Storage};
use crate::trips::trip_count;

type Result<T> = std::result::Result<T, Decline>;

fn require(condition: bool, otherwise: Decline) -> Result<()> {
    if condition { Ok(()) } else { Err(otherwise) }
}

/// With fewer iterations than this, or fewer independent sums than `MIN_LANES`, scalar code is
/// faster.
const MIN_ITERATIONS: u64 = 512;
const MIN_LANES: u64 = 8;
/// With this many terms in memory, even a single sum is faster as a kernel.
const MANY_TERMS: u64 = 2048;

/// Longer programs run as scalar code.
const MAX_INSTS: usize = 4096;

pub fn trace(env: Env, slots: &[Option<Slot>], storage: &Storage, root: &Loop) -> Result<Jobs> {
    let mut tracer = Tracer {
        env,
        slots,
        storage,
        targets: Vec::new(),
        values: FxHashMap::default(),
        trips: Shape::new(),
        is_parallel: Vec::new(),
        accesses: Vec::new(),
        run: StraightLine::default(),
        iterations: 0,
        out: Jobs::default(),
    };
    root.targets(&mut tracer.targets);
    tracer.nest(root)?;
    for &result in &root.results {
        let reg = tracer.reg(result)?;
        let Step::Input(input) = tracer.out.program.insts[reg.index()].step else {
            return Err(Decline::CarriesAroundLoop);
        };
        tracer.out.results.push(input);
    }
    require(tracer.iterations >= MIN_ITERATIONS, Decline::TooFewIterations)?;
    Ok(tracer.out)
}

/// One load or store, over all the iterations of the loops around it.
#[derive(Clone, PartialEq, Eq)]
struct Access {
    memory: ValueId,
    index: LinearIndex,
}

impl Access {
    fn follows(&self, axis: usize) -> bool {
        self.index.follows(axis)
    }

    fn map(&self, trips: &[u64]) -> IndexMap {
        self.index.map(trips)
    }
}

/// A value over all iterations of the enclosing loops: a linear function of their counters, or else
/// a register of the traced program.
#[derive(Clone)]
enum Lane {
    Linear(Linear),
    Reg(Reg),
}

/// The effects of a sequence of statements that has no loop in it. It becomes one job.
#[derive(Default)]
struct StraightLine {
    cells: Vec<Touched>,
    checks: Vec<Reg>,
}

/// The element that one iteration of a [`StraightLine`] accesses in a memref that the nest writes.
struct Touched {
    access: Access,
    /// If the element's old value was loaded: the input that stands for it, and the load op.
    loaded: Option<(usize, Origin)>,
    value: Reg,
    /// The last op that stored to it.
    stored: Option<Origin>,
}

struct Tracer<'a> {
    env: Env<'a>,
    slots: &'a [Option<Slot>],
    storage: &'a Storage,
    /// The memrefs that the nest stores to.
    targets: Vec<ValueId>,
    values: FxHashMap<ValueId, Lane>,
    /// The trip counts of the open loops.
    trips: Shape,
    /// For each of them, whether it is parallel.
    is_parallel: Vec<bool>,
    /// Every access of a target so far, and whether it stores.
    accesses: Vec<(Access, bool)>,
    run: StraightLine,
    iterations: u64,
    out: Jobs,
}

impl<'a> Tracer<'a> {
    /// Traces a loop, with the loops that are perfectly nested in it.
    fn nest(&mut self, outer: &Loop) -> Result<()> {
        let (first_axis, first_access) = (self.trips.len(), self.accesses.len());
        let mut accumulators = Vec::new();
        let mut starts = Vec::new();
        for &value in &outer.initial {
            let (reg, input) = (self.reg(value)?, self.new_input());
            starts.push((reg, StoreTarget::Input(input)));
            accumulators.push(input);
        }
        if !starts.is_empty() {
            self.out.jobs.push(KernelJob::Map {
                trips: self.trips.clone(),
                values: starts,
                checks: Vec::new(),
            });
        }
        let mut inner = outer;
        self.open(inner)?;
        while let Some((before, next)) = inner.perfectly_nested() {
            self.statements(before)?;
            require(self.run.cells.is_empty(), Decline::Dependent)?;
            inner = next;
            self.open(inner)?;
        }
        for (&value, &input) in inner.carried().iter().zip(&accumulators) {
            let reg = self.out.program.input(input, self.elem(value)?);
            self.values.insert(value, Lane::Reg(reg));
        }
        let is_leaf = !inner.body.iter().any(|statement| matches!(statement, Statement::Loop(_)));
        require(is_leaf || accumulators.is_empty(), Decline::CarriesAroundLoop)?;
        self.statements(&inner.body)?;
        self.iterations = self.iterations.max(element_count(&self.trips));

        let own = first_axis..self.trips.len();
        let stores = || self.run.cells.iter().filter(|cell| cell.stored.is_some());
        let is_reduced = |&axis: &usize| {
            !accumulators.is_empty()
                || is_leaf
                    && self.trips[axis] > 1
                    && stores().any(|cell| !cell.access.follows(axis))
        };
        let reduced: Vec<usize> = own.clone().filter(is_reduced).collect();
        if reduced.iter().any(|&axis| self.is_parallel[axis] && self.trips[axis] > 1) {
            // Its iterations update one element, and running them reports that race.
            return Err(Decline::Faults);
        }
        for axis in own.filter(|axis| self.trips[*axis] > 1 && !reduced.contains(axis)) {
            self.check_independent(first_access, axis)?;
        }
        if reduced.is_empty() {
            self.finish_run()?;
        } else {
            self.finish_reduction(reduced, accumulators, inner, &outer.results)?;
        }
        self.trips.truncate(first_axis);
        self.is_parallel.truncate(first_axis);
        Ok(())
    }

    fn open(&mut self, next: &Loop) -> Result<()> {
        let bounds = self.code(&next.bounds, None)?;
        let elems =
            next.bounds.program.outputs.iter().step_by(3).map(|&reg| next.bounds.program.elem(reg));
        for ((&counter, bounds), elem) in next.counters().iter().zip(bounds.chunks(3)).zip(elems) {
            let [Some(lower), Some(upper), Some(step)] =
                [0, 1, 2].map(|at| bounds[at].as_constant())
            else {
                return Err(Decline::Bounds);
            };
            require(elem.bits() == 64, Decline::NarrowCounter)?;
            let trips = trip_count([lower, upper, step].map(|bits| bits as u64), elem).unwrap_or(0);
            require(trips > 0, Decline::Bounds)?;
            let value = if trips == 1 {
                Linear::constant(lower)
            } else {
                Linear::counter(self.trips.len(), lower, step)
            };
            self.values.insert(counter, Lane::Linear(value));
            self.trips.push(trips);
            self.is_parallel.push(next.is_parallel);
        }
        Ok(())
    }

    /// Requires that no element is written in one iteration along `axis` and touched in another.
    fn check_independent(&self, first_access: usize, axis: usize) -> Result<()> {
        let inside = &self.accesses[first_access..];
        let independent = inside.iter().filter(|(_, stores)| *stores).all(|(store, _)| {
            let same = inside
                .iter()
                .map(|(access, _)| access)
                .filter(|access| access.memory == store.memory);
            LinearIndex::separating_axis(&Vec::from_iter(same.map(|access| &access.index)), axis)
                .is_some()
        });
        require(independent, Decline::Dependent)
    }

    fn statements(&mut self, statements: &[Statement]) -> Result<()> {
        for statement in statements {
            match statement {
                Statement::Compute { code, results, origin } => {
                    let lanes = self.code(code, Some(*origin))?;
                    self.values.extend(results.iter().copied().zip(lanes));
                }
                Statement::Load { element, result } => {
                    let access = self.access(element)?;
                    let reg = self.load(access, self.elem(*result)?, element.origin)?;
                    self.values.insert(*result, Lane::Reg(reg));
                }
                Statement::Store { element, value } => {
                    let (value, access) = (self.reg(*value)?, self.access(element)?);
                    let cell = self.touch(access, true, value)?;
                    (cell.value, cell.stored) = (value, Some(element.origin));
                }
                Statement::Loop(inner) => {
                    self.finish_run()?;
                    self.nest(inner)?;
                }
            }
            require(self.out.program.insts.len() <= MAX_INSTS, Decline::TooLong)?;
        }
        Ok(())
    }

    fn object(&self, value: ValueId) -> Result<&'a Value> {
        let Some(Slot::Object(place)) = self.slots[value.index()] else {
            return Err(Decline::UndefinedValue);
        };
        Ok(&self.storage.objects[place as usize])
    }

    /// Traces an access. It must stay in bounds and aligned, and the nest must not write the same
    /// memory through another value.
    fn access(&mut self, element: &ElementAccess) -> Result<Access> {
        let &ElementAccess { memory, ref indices, alignment, .. } = element;
        let lanes = self.code(indices, None)?;
        let linear =
            lanes.iter().map(|lane| lane.as_linear().cloned().ok_or(Decline::IndexNotLinear));
        let access = Access { memory, index: LinearIndex(linear.collect::<Result<_>>()?) };
        let (object, map) = (self.object(memory)?, access.map(&self.trips));
        require(object.shape().is_some_and(|shape| map.overrun(shape).is_none()), Decline::Faults)?;
        if let Value::MemRef(memref) = object {
            let is_alias = |&target: &ValueId| {
                target != memory && self.memref(target).map_or(true, |other| other.aliases(memref))
            };
            let is_target = self.targets.contains(&memory);
            require(memref.allows(is_target), Decline::Faults)?;
            require(!self.targets.iter().any(is_alias), Decline::Aliases)?;
            require(!is_target || memref.layout().is_one_to_one(), Decline::Aliases)?;
            let is_aligned =
                |bytes| memref.view(&map).is_ok_and(|view| view.is_aligned_throughout(bytes));
            require(alignment.is_none_or(is_aligned), Decline::Faults)?;
        }
        Ok(access)
    }

    fn memref(&self, value: ValueId) -> Result<&'a MemRef> {
        self.object(value)?.memref().map_err(|_| Decline::UndefinedValue)
    }

    fn load(&mut self, access: Access, elem: Elem, origin: Origin) -> Result<Reg> {
        let input = self.new_input();
        let reg = self.out.program.input(input, elem);
        if !self.targets.contains(&access.memory) {
            let source = self.object(access.memory)?.clone();
            self.out.jobs.push(KernelJob::Read {
                input,
                source,
                map: access.map(&self.trips).into(),
                copy: false,
                origin,
            });
            return Ok(reg);
        }
        let cell = self.touch(access, false, reg)?;
        if cell.value == reg {
            cell.loaded = Some((input, origin));
        }
        Ok(cell.value)
    }

    /// The entry of this memref in the current [`StraightLine`], which holds `value` if it is new.
    /// All of that sequence's accesses to the memref must have the same index.
    fn touch(&mut self, access: Access, stores: bool, value: Reg) -> Result<&mut Touched> {
        self.accesses.push((access.clone(), stores));
        let cells = &mut self.run.cells;
        let at = cells.iter().position(|cell| cell.access.memory == access.memory).unwrap_or_else(
            || {
                cells.push(Touched { access: access.clone(), loaded: None, value, stored: None });
                cells.len() - 1
            },
        );
        require(cells[at].access == access, Decline::Dependent)?;
        Ok(&mut cells[at])
    }

    fn read_cell(
        &mut self,
        access: &Access,
        (input, origin): (usize, Origin),
        trips: &[u64],
    ) -> Result<()> {
        let source = self.object(access.memory)?.clone();
        let followed: Shape = trips
            .iter()
            .enumerate()
            .map(|(axis, &size)| if access.follows(axis) { size } else { 1 })
            .collect();
        self.out.jobs.push(KernelJob::Read {
            input,
            source,
            map: access.map(&followed).into(),
            copy: true,
            origin,
        });
        Ok(())
    }

    fn target(&self, access: &Access, trips: &[u64], origin: Origin) -> Result<StoreTarget> {
        let view =
            self.memref(access.memory)?.view(&access.map(trips)).map_err(|_| Decline::Faults)?;
        Ok(StoreTarget::Memory { view, origin })
    }

    fn finish_run(&mut self) -> Result<()> {
        let (StraightLine { cells, checks }, trips) =
            (std::mem::take(&mut self.run), self.trips.clone());
        let mut values = Vec::new();
        for Touched { access, loaded, value, stored } in cells {
            loaded.map_or(Ok(()), |load| self.read_cell(&access, load, &trips))?;
            if let Some(origin) = stored {
                values.push((value, self.target(&access, &trips, origin)?));
            }
        }
        if !values.is_empty() || !checks.is_empty() {
            self.out.jobs.push(KernelJob::Map { trips, values, checks });
        }
        Ok(())
    }

    /// Ends the current [`StraightLine`] as a reduction, in which the carried values and the stored
    /// elements accumulate along `axes`, in order.
    fn finish_reduction(
        &mut self,
        axes: Vec<usize>,
        carried: Vec<usize>,
        inner: &Loop,
        results: &[ValueId],
    ) -> Result<()> {
        let (StraightLine { cells, checks }, trips) =
            (std::mem::take(&mut self.run), self.trips.clone());
        let (kept, once) = lanes(&trips, &axes);
        let mut accumulators = Vec::new();
        for ((input, &next), &result) in carried.into_iter().zip(&inner.yields).zip(results) {
            let (next, last) = (self.reg(next)?, self.new_input());
            accumulators.push(Accumulator { input, next, target: StoreTarget::Input(last) });
            let reg = self.out.program.input(last, self.elem(result)?);
            self.values.insert(result, Lane::Reg(reg));
        }
        for Touched { access, loaded, value, stored } in cells {
            let load @ (input, _) = loaded.ok_or(Decline::Dependent)?;
            self.read_cell(&access, load, if stored.is_some() { &once } else { &trips })?;
            if let Some(origin) = stored {
                require(!axes.iter().any(|&axis| access.follows(axis)), Decline::Dependent)?;
                accumulators.push(Accumulator {
                    input,
                    next: value,
                    target: self.target(&access, &once, origin)?,
                });
            }
        }
        let is_long_sum = || checks.is_empty() && self.is_long_sum(&accumulators);
        require(element_count(&kept) >= MIN_LANES || is_long_sum(), Decline::TooFewSums)?;
        self.out.jobs.push(KernelJob::Reduce { trips, axes, accumulators, checks });
        Ok(())
    }

    /// Whether this is one long sum whose terms do not depend on the accumulator. The terms can
    /// then be computed on vectors, even though they are added one at a time.
    fn is_long_sum(&self, accumulators: &[Accumulator]) -> bool {
        let &[Accumulator { input, next, .. }] = accumulators else { return false };
        let insts = &self.out.program.insts;
        let is_sum = |arg: &&Reg| insts[arg.index()].step == Step::Input(input);
        let is_long = |job: &KernelJob| match job {
            KernelJob::Read { source, .. } => {
                source.shape().is_some_and(|shape| element_count(shape) >= MANY_TERMS)
            }
            _ => false,
        };
        insts.iter().flat_map(|inst| &inst.args).filter(is_sum).count() == 1
            && insts[next.index()].args.iter().any(|arg| is_sum(&arg))
            && element_count(&self.trips) >= MANY_TERMS
            && self.out.jobs.iter().any(is_long)
    }

    fn new_input(&mut self) -> usize {
        self.out.inputs += 1;
        self.out.inputs - 1
    }

    fn elem(&self, value: ValueId) -> Result<Elem> {
        self.env.module.ty(value).single().ok_or(Decline::UndefinedValue)
    }

    fn lane(&self, value: ValueId) -> Result<Lane> {
        if let Some(lane) = self.values.get(&value) {
            return Ok(lane.clone());
        }
        let Some(Slot::Scalar(place, _)) = self.slots[value.index()] else {
            return Err(Decline::UndefinedValue);
        };
        let Cell { bits, origin } = self.storage.cells[place as usize];
        require(origin == 0, Decline::UndefinedValue)?;
        Ok(Lane::Linear(Linear::constant(bits as i64)))
    }

    fn reg(&mut self, value: ValueId) -> Result<Reg> {
        let (lane, elem) = (self.lane(value)?, self.elem(value)?);
        Ok(self.materialize(&lane, elem))
    }

    fn materialize(&mut self, lane: &Lane, elem: Elem) -> Reg {
        let program = &mut self.out.program;
        let reg = match lane {
            Lane::Reg(reg) => *reg,
            Lane::Linear(Linear { base, steps }) if steps.is_empty() => {
                program.constant(elem, *base as u64)
            }
            Lane::Linear(Linear { base, steps }) => {
                let base = program.int(Elem::I64, *base);
                steps.iter().enumerate().filter(|(_, step)| **step != 0).fold(
                    base,
                    |sum, (axis, &step)| {
                        let factors = [
                            program.push(Step::Index(axis), &[], Elem::I64),
                            program.int(Elem::I64, step),
                        ];
                        let term = program.apply(Scalar::Mul, &factors);
                        program.apply(Scalar::Add, &[sum, term])
                    },
                )
            }
        };
        program.reinterpret(reg, elem)
    }

    fn code(&mut self, code: &Code, origin: Option<Origin>) -> Result<Vec<Lane>> {
        let mut lanes: Vec<Lane> = Vec::with_capacity(code.program.insts.len());
        for inst in &code.program.insts {
            let args: Vec<&Lane> = inst.args.iter().map(|arg| &lanes[arg.index()]).collect();
            let lane = match (inst.step, linear(inst, &args)) {
                (Step::Input(number), _) => self.lane(code.inputs[number])?,
                (Step::Index(_), _) => return Err(Decline::IndexNotLinear),
                (_, Some(lane)) => lane,
                (step, None) => {
                    let elems = inst.args.iter().map(|&arg| code.program.elem(arg));
                    let args = args
                        .iter()
                        .zip(elems)
                        .map(|(lane, elem)| self.materialize(lane, elem))
                        .collect();
                    self.out.program.insts.push(Inst {
                        step,
                        args,
                        elem: inst.elem,
                        origin: inst.origin.or(origin),
                    });
                    let reg = Reg(self.out.program.insts.len() as u32 - 1);
                    self.run.checks.extend(matches!(step, Step::FaultIf(_)).then_some(reg));
                    Lane::Reg(reg)
                }
            };
            lanes.push(lane);
        }
        Ok(code.program.outputs.iter().map(|output| lanes[output.index()].clone()).collect())
    }
}

impl Lane {
    fn as_linear(&self) -> Option<&Linear> {
        if let Self::Linear(linear) = self { Some(linear) } else { None }
    }

    fn as_constant(&self) -> Option<i64> {
        self.as_linear()?.as_constant()
    }
}

/// The instruction's value, if that is known without running it.
fn linear(inst: &Inst, args: &[&Lane]) -> Option<Lane> {
    let arg = |at: usize| args[at].as_linear();
    let zero = Linear::default();
    Some(Lane::Linear(match inst.step {
        Step::Constant(bits) => Linear::constant(bits as i64),
        Step::FaultIf(_) if args[0].as_constant() == Some(0) => zero,
        Step::PoisonIf if args[1].as_constant() == Some(0) => return Some(args[0].clone()),
        Step::Apply { op, input } if input.is_int() && inst.elem.is_int() => match op {
            _ if args.iter().all(|arg| arg.as_constant().is_some()) => {
                let bits = std::array::from_fn(|at| {
                    args.get(at).and_then(|arg| arg.as_constant()).unwrap_or(0) as u64
                });
                Linear::constant(op.apply(input, inst.elem, bits) as i64)
            }
            _ if input.bits() != 64 || inst.elem.bits() != 64 => return None,
            Scalar::Bitcast | Scalar::Convert(_) => arg(0)?.clone(),
            Scalar::Add => arg(0)?.plus(1, arg(1)?),
            Scalar::Sub => arg(0)?.plus(-1, arg(1)?),
            Scalar::Mul => match arg(0)?.as_constant() {
                Some(factor) => zero.plus(factor, arg(1)?),
                None => zero.plus(arg(1)?.as_constant()?, arg(0)?),
            },
            _ => return None,
        },
        _ => return None,
    }))
}
