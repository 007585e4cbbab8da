//! Compiles the loops in which a run spends its time to machine code, by way of wasm.
//!
//! Every few thousand steps the machine notes which loop it is in. Once a loop has taken about as
//! long as compiling it would, the interpreter stops at its header, and the loop is lowered for the
//! buffers that it finds there. In this one, instructions 4 to 6 become one wasm `loop`:
//!
//! ```text
//!  3  for r6 = r1 to r2 step r3, else go to 7
//!  4  r8 = load o0[r6]           if r6 is out of bounds, or the element undefined, exit at 4
//!  5  r5 = Add.f32 r5 r8
//!  6  next r6, go to 4           if the slice is over, exit at 4; if the loop is, exit at 7
//! ```
//!
//! The code never faults, and never holds an undefined value. Where an instruction would, it
//! *exits* before it: it hands back the registers that are live there, and the interpreter runs
//! that instruction. So faults and blame have one implementation. A scalar instruction is charged
//! one step here too, and the last steps before the limit are left to the interpreter.
//!
//! | Module | Job |
//! |---|---|
//! | `flow`, `nesting` | The function's control flow and live values, and its loops |
//! | `objects`, `views` | Decide which tensors are held in locals, and which stay in their buffers |
//! | `lower`, `variables` | Write the wasm for a loop's control flow, and keep track of its values |
//! | `instruction`, `task` | Write the wasm for each scalar instruction, and for each on tensors |
//! | `pointers`, `partial` | Loads and stores through pointers, and values that are built up from poison |
//! | `binding`, `code`, `request` | Lend the frame's buffers, run the code, and answer its calls |

mod binding;
mod code;
mod flow;
mod instruction;
mod lower;
mod nesting;
mod objects;
mod partial;
mod pointers;
mod request;
mod task;
#[cfg(test)]
pub mod tests;
mod variables;
mod views;

use std::cell::{Cell, RefCell};
use std::sync::OnceLock;

use ulpwise_codegen::Host;
use ulpwise_kernel::Fault;

use self::binding::{Binding, Signature};
use self::code::Code;
use self::flow::Flow;
use self::objects::Region;
pub use self::pointers::Followed;
use self::request::Request;
use super::code::{CompiledFunction, Instr, Other, Pc};
use super::frame::Frame;

// Costs are measured in the steps that the interpreter takes in the same time.

/// The steps from one sample to the next.
const SAMPLE: u64 = 1 << 13;
/// A function's loops are looked for once it has had this many samples.
const SAMPLES_BEFORE_ANALYSIS: u32 = 4;
/// What interpreting an instruction on boxed values costs, and what tracing a nest does.
const BOXED_COST: u64 = 100;
const NEST_COST: u64 = 4096;
/// What compiling costs: for any module, and for each byte of it.
const MODULE_COST: u64 = 500_000;
const BYTE_COST: u64 = 500;
/// What it costs to enter the code and leave it again.
const ENTRY_COST: i64 = 200;
/// How much a loop may lose by short runs of its code before it is interpreted again.
const MAX_LOSS: i64 = 100_000;

static HOST: OnceLock<&'static dyn Host> = OnceLock::new();

/// Lets every machine that is made from now on compile its hot loops with `host`. Only the first call
/// has an effect.
pub fn install_host(host: &'static dyn Host) {
    HOST.get_or_init(|| host);
}

/// Decides when a machine compiles.
#[derive(Clone, Copy)]
pub struct Profiler {
    host: &'static dyn Host,
    /// Whether every loop is compiled at once, whatever that costs.
    is_eager: bool,
    /// The step count at which the next sample is due.
    pub next_sample: u64,
}

impl Profiler {
    pub fn installed() -> Option<Self> {
        let host = HOST.get().copied();
        #[cfg(feature = "compiler")]
        let host = host.or(Some(&ulpwise_cranelift::Compiler));
        host.map(|host| Self { host, is_eager: false, next_sample: SAMPLE })
    }

    pub fn eager(host: &'static dyn Host) -> Self {
        Self { host, is_eager: true, next_sample: 0 }
    }

    /// Counts the time that tracing a nest has taken, for which no steps are charged.
    pub fn count_nest(&mut self) {
        self.next_sample = self.next_sample.saturating_sub(NEST_COST);
    }

    /// Makes the next sample due one interval after `steps`.
    pub fn wait_from(&mut self, steps: u64) {
        self.next_sample = steps.saturating_add(if self.is_eager { 1 } else { SAMPLE });
    }
}

/// What is known about the loops of one function.
#[derive(Default)]
pub struct HotLoops {
    /// For each instruction, whether the interpreter must stop there for [`Frame::run_compiled`].
    pub entries: Vec<Cell<bool>>,
    samples: Cell<u32>,
    pointers_followed: Cell<u64>,
    profile: RefCell<Option<Box<Profile>>>,
}

struct Profile {
    flow: Flow,
    /// For each instruction, the position in `loops` of the one that holds it.
    owners: Vec<Option<u32>>,
    loops: Vec<Loop>,
}

/// A largest set of instructions that can all reach one another, and may all be compilable.
#[derive(Default)]
struct Loop {
    pcs: Vec<Pc>,
    /// What interpreting it costs, for each step that is charged.
    slowness: u64,
    /// How long it has been interpreted since it was last entered or compiled.
    heat: u64,
    /// The heat at which it is tried again.
    threshold: u64,
    /// The steps that its code has saved lately, less the cost of entering that.
    gain: i64,
    region: Option<Region>,
    /// What has held for its buffers each time so far.
    signature: Option<Signature>,
    code: Option<Code>,
    has_run: bool,
}

/// This instruction keeps its loop from being compiled.
struct Obstacle(Pc);

impl HotLoops {
    pub fn new(instr_count: usize) -> Self {
        Self { entries: vec![Cell::new(false); instr_count], ..Self::default() }
    }

    /// The last instruction of each loop that has run as machine code.
    pub fn compiled(&self) -> Vec<Pc> {
        let profile = self.profile.borrow();
        let loops = profile.iter().flat_map(|profile| &profile.loops).filter(|it| it.has_run);
        loops.filter_map(|it| it.pcs.iter().copied().max()).collect()
    }

    fn stop_at_headers(&self, hot: &Loop, stops: bool) {
        let headers = hot.region.iter().flat_map(|region| &region.headers);
        headers.for_each(|&pc| self.entries[pc as usize].set(stops));
    }

    /// Drops a loop's code, so that the next is written for the pointers that are followed by then.
    fn forget(&self, hot: &mut Loop) {
        self.stop_at_headers(hot, false);
        (hot.region, hot.signature, hot.code) = (None, None, None);
    }
}

impl Profile {
    fn new(function: &CompiledFunction) -> Self {
        let count = function.instrs.len();
        let mut profile =
            Self { flow: Flow::new(function), owners: vec![None; count], loops: Vec::new() };
        let candidates = (0..count as Pc).filter(|&pc| instruction::may_compile(function, pc));
        profile.add_loops(function, &Vec::from_iter(candidates), 0);
        profile
    }

    fn add_loops(&mut self, function: &CompiledFunction, pcs: &[Pc], heat: u64) {
        for pcs in nesting::loops(&self.flow, pcs) {
            let (mut cost, mut steps) = (0, 0);
            for &pc in &pcs {
                self.owners[pc as usize] = Some(self.loops.len() as u32);
                steps += function.steps(pc);
                cost += match function.other(pc) {
                    Some(Other::Run(_)) => BOXED_COST,
                    _ => function.steps(pc),
                };
            }
            let slowness = cost / steps;
            self.loops.push(Loop {
                pcs,
                slowness,
                heat,
                threshold: MODULE_COST,
                ..Loop::default()
            });
        }
    }

    /// Replaces a loop by those that are left of it without the obstacle.
    fn split(&mut self, function: &CompiledFunction, number: usize, Obstacle(obstacle): Obstacle) {
        function.hot.stop_at_headers(&self.loops[number], false);
        let Loop { mut pcs, heat, .. } = std::mem::take(&mut self.loops[number]);
        pcs.iter().for_each(|&pc| self.owners[pc as usize] = None);
        pcs.retain(|&pc| pc != obstacle);
        self.add_loops(function, &pcs, heat / 2);
    }
}

impl Frame {
    /// Notes that the machine has spent a while near the current instruction.
    pub fn sample(&self, profiler: &Profiler) {
        let (function, hot) = (&*self.function, &self.function.hot);
        hot.samples.set(hot.samples.get().saturating_add(1));
        if hot.samples.get() < SAMPLES_BEFORE_ANALYSIS && !profiler.is_eager {
            return;
        }
        let mut profile = hot.profile.borrow_mut();
        let profile = profile.get_or_insert_with(|| Box::new(Profile::new(function)));
        let Some(number) = profile.owners[self.pc as usize] else { return };
        let sampled = &mut profile.loops[number as usize];
        sampled.heat += sampled.slowness * SAMPLE;
        if self.expected_work(sampled) < sampled.threshold && !profiler.is_eager {
            return;
        }
        if sampled.region.is_none() {
            match Region::new(function, &profile.flow, &sampled.pcs) {
                Ok(region) => sampled.region = Some(region),
                Err(obstacle) => return profile.split(function, number as usize, obstacle),
            }
        }
        hot.stop_at_headers(sampled, true);
    }

    /// How long the loop will still be interpreted. The guess is as long again as so far, unless a
    /// counter shows more.
    fn expected_work(&self, hot: &Loop) -> u64 {
        let counted = hot.pcs.iter().map(|&pc| match self.function.instrs[pc as usize] {
            Instr::Repeat { counter, body, mask } if (body..=pc).contains(&self.pc) => {
                let [value, step, end] = [counter.value, counter.step, counter.end]
                    .map(|place| self.storage.cells[place as usize].bits);
                let left = (end.wrapping_sub(value) & mask) / step.max(1);
                left.saturating_mul(u64::from(pc + 1 - body) * hot.slowness)
            }
            _ => 0,
        });
        // Any loop that is given up must wait for its heat, or it would be tried at each sample.
        let is_first_try = hot.code.is_none() && hot.signature.is_none();
        counted.filter(|_| is_first_try).fold(hot.heat, u64::max)
    }

    /// At a loop's header, runs its code until that exits or the step count reaches `until`. It may
    /// also do nothing.
    pub fn run_compiled(
        &mut self,
        host: &mut ulpwise_op::Host,
        profiler: &Profiler,
        until: u64,
    ) -> Result<(), Fault> {
        let function = self.function.clone();
        let mut profile = function.hot.profile.borrow_mut();
        let Some(profile) = profile.as_mut() else { return Ok(()) };
        let Some(number) = profile.owners[self.pc as usize] else { return Ok(()) };
        let hot = &mut profile.loops[number as usize];
        if hot.region.as_ref().is_some_and(|region| region.has_new_pointer(&function)) {
            function.hot.forget(hot);
        }
        match self.enter(host, profiler, hot, until)? {
            Err(obstacle) => profile.split(&function, number as usize, obstacle),
            Ok(Some(gain)) if hot.gain + gain >= -MAX_LOSS || profiler.is_eager => {
                hot.gain = (hot.gain + gain).min(MAX_LOSS);
            }
            Ok(Some(_)) => {
                (hot.gain, hot.heat, hot.threshold) = (0, 0, hot.threshold.saturating_mul(2));
                let mut residents = hot.region.iter().flat_map(|region| &region.residents);
                match residents.any(|resident| resident.pointee.is_some()) {
                    true => function.hot.forget(hot),
                    false => function.hot.stop_at_headers(hot, false),
                }
            }
            Ok(None) => function.hot.stop_at_headers(hot, false),
        }
        Ok(())
    }

    /// Gives the steps that were gained or lost, or `None` if the loop must first get hotter.
    fn enter(
        &mut self,
        host: &mut ulpwise_op::Host,
        profiler: &Profiler,
        hot: &mut Loop,
        until: u64,
    ) -> Result<Result<Option<i64>, Obstacle>, Fault> {
        let Some(region) = hot.region.take() else { return Ok(Ok(None)) };
        let pointees = region.find_pointees(&self.function, host);
        let cx = &mut host.cx;
        let taken = pointees.and_then(|it| Binding::take(&region, &mut self.storage, it, self.pc));
        let outcome = match taken {
            None => Ok(Err(Obstacle(region.headers[0]))),
            Some(mut binding) => {
                let outcome = match binding.prepare(cx, &self.storage) {
                    None => Ok(Ok(Some(-ENTRY_COST))),
                    Some(found) => {
                        match self.specialize(profiler, hot, &region, &found, cx.steps_left()) {
                            Err(obstacle) => Ok(Err(obstacle)),
                            Ok(None) => Ok(Ok(None)),
                            Ok(Some(code)) => {
                                let steps = code.run(cx, self, &mut binding, &found, until);
                                hot.has_run |= steps.as_ref().is_ok_and(|&steps| steps != 0);
                                let saved = |steps: i64| steps.max(steps * hot.slowness as i64);
                                steps.map(|steps| Ok(Some(saved(steps) - ENTRY_COST)))
                            }
                        }
                    }
                };
                binding.put_back(&mut self.storage, self.pc);
                outcome
            }
        };
        hot.region = Some(region);
        outcome
    }

    /// Code for the loop that suits the buffers that were `found`, unless compiling it would not pay
    /// yet. New code assumes only what has never changed, so it is soon general enough.
    fn specialize<'a>(
        &self,
        profiler: &Profiler,
        hot: &'a mut Loop,
        region: &Region,
        found: &Signature,
        steps_left: u64,
    ) -> Result<Option<&'a mut Code>, Obstacle> {
        if hot.code.is_some() && hot.signature.as_ref().is_some_and(|it| it.admits(found)) {
            return Ok(hot.code.as_mut());
        }
        let expected = self.expected_work(hot).min(steps_left.saturating_mul(hot.slowness));
        let expected = if profiler.is_eager { u64::MAX } else { expected };
        let signature = hot.signature.as_ref().map_or_else(|| found.clone(), |it| it.meet(found));
        let signature = &*hot.signature.insert(signature);
        hot.code = None;
        if expected < hot.threshold {
            return Ok(None);
        }
        let (module, interface) =
            lower::lower(&self.function, region, signature, profiler.host.target())?;
        // Calling back takes as long as several steps do.
        let tracked = interface.requests.iter().filter(|it| matches!(it.1, Request::Track { .. }));
        if 4 * (module.helpers.count() + tracked.count()) as u64 > interface.max_steps
            && !profiler.is_eager
        {
            return Err(Obstacle(region.headers[0]));
        }
        hot.threshold = hot.threshold.max(MODULE_COST + BYTE_COST * module.wasm.len() as u64);
        if expected < hot.threshold {
            return Ok(None);
        }
        let code =
            Code::new(profiler.host, module, interface).ok_or(Obstacle(region.headers[0]))?;
        hot.heat = 0;
        Ok(Some(hot.code.insert(code)))
    }
}
