//! Compiles a region into one flat scalar program.

use rustc_hash::FxHashMap;

use super::{Action, Code, Control, Env, OpView, Purpose};
use crate::ir::{RegionId, Type, ValueId};
use crate::kernel::{Reg, Step};
use crate::num::Elem;

/// Calls are inlined this deep, and into this many instructions.
const CALL_DEPTH: usize = 8;
const LONGEST: usize = 1 << 16;

impl OpView<'_> {
    /// A region as a program whose inputs are the block's arguments and then `Code::inputs`, the
    /// values that it captures. Its outputs are what the region yields.
    ///
    /// `None` if the region is not straight-line arithmetic on single elements, and whenever the op
    /// is only being checked. The rule then answers with a script that runs the region.
    pub fn body(&self, region: usize) -> Option<Code> {
        if self.env.purpose == Purpose::Check {
            return None;
        }
        let args = self.args(region);
        let mut flattener =
            Flattener { env: self.env, code: Code::default(), arg_count: args.len() };
        let mut regs = Vec::new();
        for (number, ty) in self.types(args).enumerate() {
            regs.push(flattener.code.program.input(number, ty.single()?));
        }
        let outputs = flattener.region(self.op.regions[region], &regs, 0)?;
        let Code { program, inputs } = flattener.code;
        Some(Code { program: program.returning(&outputs).pruned(), inputs })
    }
}

struct Flattener<'a> {
    env: Env<'a>,
    code: Code,
    arg_count: usize,
}

impl Flattener<'_> {
    fn region(&mut self, region: RegionId, args: &[Reg], depth: usize) -> Option<Vec<Reg>> {
        let module = self.env.module;
        let &[block] = &module[region].blocks[..] else { return None };
        let mut regs: FxHashMap<_, _> =
            module[block].args.iter().copied().zip(args.iter().copied()).collect();
        for &id in &module[block].ops {
            let op = self.env.view(id)?;
            if !op.op.regions.is_empty() || self.code.program.insts.len() > LONGEST {
                return None;
            }
            let meaning = op.meaning().ok()?;
            let inputs = meaning.inputs.as_deref().unwrap_or(op.operands());
            let inputs: Vec<Reg> =
                inputs.iter().map(|&value| self.reg(&mut regs, value)).collect::<Option<_>>()?;
            let kinds: Vec<Elem> = op.result_types().map(Type::single).collect::<Option<_>>()?;
            let program = &mut self.code.program;
            let results = match meaning.action {
                Action::Nothing => continue,
                Action::Constant(value) if value.tags().is_none() => {
                    vec![program.push(Step::Constant(value.get(&[])), &[], kinds[0])]
                }
                Action::LoopIndex(axis) => vec![program.push(Step::Index(axis), &[], Elem::I64)],
                Action::Map(map) => program.inline(&map, &inputs, Some(id.tag())).into_vec(),
                Action::Control(Control::Yield) => return Some(inputs),
                Action::Control(Control::Call(callee)) if depth < CALL_DEPTH => {
                    self.region(module[callee].regions[0], &inputs, depth + 1)?
                }
                _ => return None,
            };
            // An op may read a signless integer as unsigned, but its result has its type's kind.
            for ((&value, reg), kind) in op.op.results.iter().zip(results).zip(kinds) {
                regs.insert(value, self.code.program.reinterpret(reg, kind));
            }
        }
        None
    }

    fn reg(&mut self, regs: &mut FxHashMap<ValueId, Reg>, value: ValueId) -> Option<Reg> {
        if let Some(&reg) = regs.get(&value) {
            return Some(reg);
        }
        let elem = self.env.module.ty(value).single()?;
        let reg = match self.env.constant(value) {
            Some(constant) => self.code.program.push(Step::Constant(constant.get(&[])), &[], elem),
            None => {
                self.code.inputs.push(value);
                self.code.program.input(self.arg_count + self.code.inputs.len() - 1, elem)
            }
        };
        regs.insert(value, reg);
        Some(reg)
    }
}
