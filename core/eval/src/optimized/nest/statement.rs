//! A loop nest as a tree of scalar statements, which is made once, when its function is compiled.

use ulpwise_ir::{OpId, ValueId};
use ulpwise_kernel::Program;
use ulpwise_op::{Action, Code, Control, Env};
use ulpwise_tensor::Origin;

use super::decline::Decline;
use crate::resolve::{Resolved, resolve};

/// Deeper nests run as scalar code.
const MAX_DEPTH: usize = 12;
/// Tracing takes quadratic time in the number of carried values.
const MAX_CARRIED: usize = 64;

pub struct Loop {
    pub bounds: Code,
    pub is_parallel: bool,
    /// The block's arguments: the counters, then the carried values.
    pub args: Vec<ValueId>,
    pub initial: Vec<ValueId>,
    pub body: Vec<Statement>,
    pub yields: Vec<ValueId>,
    pub results: Vec<ValueId>,
    /// Every use of a carried value.
    pub reads: Vec<ValueId>,
}

pub enum Statement {
    Compute { code: Code, results: Vec<ValueId>, origin: Origin },
    Load { element: ElementAccess, result: ValueId },
    Store { element: ElementAccess, value: ValueId },
    Loop(Loop),
}

/// What a load or a store accesses.
pub struct ElementAccess {
    pub memory: ValueId,
    pub indices: Code,
    /// The alignment in bytes that the op promises.
    pub alignment: Option<u64>,
    pub origin: Origin,
}

pub fn statement(env: Env, op: OpId, depth: usize) -> Result<Statement, Decline> {
    let module = env.module;
    let is_real =
        |&value: &ValueId| module.ty(value).single().is_some_and(|elem| elem.fits_register());
    if !module[op].results.iter().all(is_real) {
        return Err(Decline::NotScalar(op));
    }
    let resolved = |op| resolve(env, op).map_err(|_| Decline::NotScalar(op));
    let Resolved { action, inputs, aligned, .. } = resolved(op)?;
    let results = module[op].results.to_vec();
    let compute = |program, inputs| Statement::Compute {
        code: Code { program, inputs },
        results: results.clone(),
        origin: op.origin(),
    };
    let alignment = aligned.map(|aligned| aligned.bytes);
    let element =
        |memory, indices| ElementAccess { memory, indices, alignment, origin: op.origin() };
    Ok(match action {
        Action::Constant(value) if value.poison().is_none() => {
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
        Action::Control(Control::For { bounds, is_parallel }) => {
            if depth >= MAX_DEPTH || inputs.len() > MAX_CARRIED {
                return Err(Decline::TooDeep);
            }
            let block =
                &module[module.entry_block(module[op].regions[0]).ok_or(Decline::NotScalar(op))?];
            let (&terminator, ops) = block.ops.split_last().ok_or(Decline::NotScalar(op))?;
            let body =
                ops.iter().map(|&op| statement(env, op, depth + 1)).collect::<Result<_, _>>()?;
            let yields = resolved(terminator)?.inputs;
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
        _ => return Err(Decline::NotScalar(op)),
    })
}

impl Loop {
    pub fn counters(&self) -> &[ValueId] {
        &self.args[..self.args.len() - self.initial.len()]
    }

    pub fn carried(&self) -> &[ValueId] {
        &self.args[self.counters().len()..]
    }

    /// Matches a perfect nest: the body ends in an inner loop, this loop only passes its carried
    /// values through that one, and it stores nothing itself. Returns the statements before the
    /// inner loop, and that loop.
    pub fn perfectly_nested(&self) -> Option<(&[Statement], &Self)> {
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

    pub fn targets(&self, targets: &mut Vec<ValueId>) {
        for statement in &self.body {
            match statement {
                Statement::Store { element, .. } => targets.push(element.memory),
                Statement::Loop(inner) => inner.targets(targets),
                _ => {}
            }
        }
    }
}
