//! Runs a nest of scalar loops as kernels, when that gives the same bits.
//!
//! Lowered programs are mostly loops that load, compute and store at affine indices. When such a
//! nest is entered, [`trace`] follows it once with symbolic counters. If its iterations turn out to
//! be independent, but for sums and the like that are kept in order, its loads become strided views
//! and its body a map or a reduction. Otherwise nothing has been touched, and the loops just run.
//! A parallel loop that runs as kernels is thereby proved to have no race.

mod access;
mod job;
mod trace;

use std::cell::Cell;

use ulpwise_ir::{OpId, ValueId};
use ulpwise_kernel::{Context, Fault, Program};
use ulpwise_num::Elem;
use ulpwise_op::{Action, Code, Control, Env};
use ulpwise_shadow::Observer;
use ulpwise_tensor::Tag;

use super::code::{Pc, Slot};
use super::frame::Frame;
use super::plan;

/// Deeper loops are left to the registers.
const DEEPEST: usize = 12;
/// Tracing compares each carried value with each other.
const MOST_CARRIED: usize = 64;

/// An outermost loop that holds only what kernels can do.
pub struct Nest {
    root: Loop,
    /// The instruction after the loop.
    pub end: Pc,
    /// How often the loop has been entered, and how often that was in vain.
    entries: Cell<u64>,
    refusals: Cell<u32>,
}

struct Loop {
    bounds: Code,
    is_parallel: bool,
    /// The block's arguments: the counters, then the carried values.
    args: Vec<ValueId>,
    initial: Vec<ValueId>,
    body: Vec<Statement>,
    yields: Vec<ValueId>,
    results: Vec<ValueId>,
    /// Every use of a carried value.
    reads: Vec<ValueId>,
}

enum Statement {
    Compute { code: Code, results: Vec<ValueId>, origin: Tag },
    Load { element: Element, result: ValueId },
    Store { element: Element, value: ValueId },
    Loop(Loop),
}

/// What a load or a store accesses.
struct Element {
    memory: ValueId,
    indices: Code,
    /// The alignment in bytes that the op promises.
    alignment: Option<u64>,
    origin: Tag,
}

impl Nest {
    pub fn new(env: Env, op: OpId) -> Option<Self> {
        let Statement::Loop(root) = statement(env, op, 0)? else { return None };
        Some(Self { root, end: 0, entries: Cell::new(0), refusals: Cell::new(0) })
    }

    /// Runs the whole nest, or says that its loops must be run.
    pub fn run(
        &self,
        env: Env,
        slots: &[Option<Slot>],
        frame: &mut Frame,
        cx: &mut Context,
    ) -> Result<bool, Fault> {
        // Tracing reads the first carried values without their twins.
        if cx.interceptor.is_some() && !self.root.results.is_empty() {
            return Ok(false);
        }
        // Another order of sums is defined on the additions of the loops as they are written.
        if Observer::of(cx).is_some_and(|observer| observer.policy.reorders()) {
            return Ok(false);
        }
        // A small inner loop may be entered millions of times, so each refusal halves the attempts.
        if self.entries.replace(self.entries.get() + 1).trailing_zeros() < self.refusals.get() {
            return Ok(false);
        }
        let Some(jobs) = trace::trace(env, slots, frame, &self.root) else {
            self.refusals.set(self.refusals.get() + 1);
            return Ok(false);
        };
        self.refusals.set(0);
        let Some(results) = jobs.run(cx)? else { return Ok(false) };
        for (value, result) in self.root.results.iter().zip(results) {
            slots[value.index()].map_or(Ok(()), |slot| frame.write(slot, result.into()))?;
        }
        Ok(true)
    }
}

fn statement(env: Env, op: OpId, depth: usize) -> Option<Statement> {
    let module = env.module;
    let is_real =
        |&value: &ValueId| module.ty(value).single().is_some_and(|elem: Elem| elem.fits_register());
    if !module[op].results.iter().all(is_real) {
        return None;
    }
    let plan::Node { action, inputs, aligned, .. } = plan::node(env, op);
    let results = module[op].results.to_vec();
    let compute = |program, inputs| Statement::Compute {
        code: Code { program, inputs },
        results: results.clone(),
        origin: op.tag(),
    };
    let alignment = aligned.map(|aligned| aligned.bytes);
    let element = |memory, indices| Element { memory, indices, alignment, origin: op.tag() };
    Some(match action.ok()? {
        Action::Constant(value) if value.tags().is_none() => {
            let mut program = Program::default();
            let constant = program.constant(value.elem(), value.get(&[]) as u64);
            compute(program.returning(&[constant]), Vec::new())
        }
        Action::Map(program) if program.insts.iter().all(|inst| inst.elem.fits_register()) => {
            compute(program, inputs)
        }
        Action::Load { source, indices } => {
            Statement::Load { element: element(source, indices), result: results[0] }
        }
        Action::Store { value, target, indices } if is_real(&value) => {
            Statement::Store { element: element(target, indices), value }
        }
        Action::Control(Control::For { bounds, is_parallel })
            if depth < DEEPEST && inputs.len() <= MOST_CARRIED =>
        {
            let block = &module[module.entry_block(module[op].regions[0])?];
            let (&terminator, ops) = block.ops.split_last()?;
            let body =
                ops.iter().map(|&op| statement(env, op, depth + 1)).collect::<Option<_>>()?;
            let yields = plan::node(env, terminator).inputs;
            let (args, carried) =
                (block.args.clone(), &block.args[block.args.len() - inputs.len()..]);
            let reads = module.walk(op).flat_map(|op| module[op].operands.iter().copied());
            let reads = reads.filter(|value| carried.contains(value)).collect();
            Statement::Loop(Loop {
                bounds,
                is_parallel,
                args,
                initial: inputs,
                body,
                yields,
                results,
                reads,
            })
        }
        _ => return None,
    })
}

impl Loop {
    fn counters(&self) -> &[ValueId] {
        &self.args[..self.args.len() - self.initial.len()]
    }

    fn carried(&self) -> &[ValueId] {
        &self.args[self.counters().len()..]
    }

    /// The loop that ends the body, with what comes before it, if this loop only passes its carried
    /// values through that one and stores nothing itself.
    fn perfectly_nested(&self) -> Option<(&[Statement], &Self)> {
        let (Statement::Loop(inner), before) = self.body.split_last()? else { return None };
        let is_passive = |statement: &Statement| {
            matches!(statement, Statement::Compute { .. } | Statement::Load { .. })
        };
        let passes_through = inner.initial == self.carried()
            && inner.results == self.yields
            && self
                .carried()
                .iter()
                .all(|value| self.reads.iter().filter(|read| *read == value).count() == 1);
        (before.iter().all(is_passive) && passes_through).then_some((before, inner))
    }

    fn targets(&self, targets: &mut Vec<ValueId>) {
        for statement in &self.body {
            match statement {
                Statement::Store { element, .. } => targets.push(element.memory),
                Statement::Loop(inner) => inner.targets(targets),
                _ => {}
            }
        }
    }
}
