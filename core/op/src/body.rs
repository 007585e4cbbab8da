//! Compiles a region into one flat scalar program.

use rustc_hash::FxHashMap;
use ulpwise_ir::{RegionId, Type, ValueId};
use ulpwise_kernel::{Program, Reg, Step};
use ulpwise_num::Elem;

use super::{Action, Code, Control, Env, OpView, Purpose};

/// Calls are inlined this deep, and into this many instructions.
const CALL_DEPTH: usize = 8;
const MAX_LEN: usize = 1 << 16;
/// Each lookup keeps a program of its own, so their number is bounded too.
const MAX_LOOKUPS: usize = 64;

/// An element that a body reads from a tensor or a memref outside it.
#[derive(Clone, Debug)]
pub struct Lookup {
    /// The number of the body's input that stands for the element. The value that `Code::inputs`
    /// has for it is the whole tensor or memref.
    pub input: usize,
    /// Gives the element's index, from the body's earlier inputs.
    pub indices: Program,
}

impl OpView<'_> {
    /// A region as a program whose inputs are the block's arguments and then `Code::inputs`, the
    /// values that it captures. Its outputs are what the region yields.
    ///
    /// `None` if the region is not straight-line arithmetic on single elements, and whenever the op
    /// is only being checked. The rule then answers with a coroutine that runs the region.
    pub fn body(&self, region: usize) -> Option<Code> {
        self.body_with_lookups(region).filter(|(_, lookups)| lookups.is_empty()).map(|body| body.0)
    }

    /// Like [`Self::body`], for a region that may also read elements at computed indices.
    pub fn body_with_lookups(&self, region: usize) -> Option<(Code, Vec<Lookup>)> {
        if self.env.purpose == Purpose::Check {
            return None;
        }
        let args = self.args(region);
        let mut flattener = Flattener {
            env: self.env,
            code: Code::default(),
            arg_count: args.len(),
            lookups: Vec::new(),
        };
        let mut regs = Vec::new();
        for (number, ty) in self.types(args).enumerate() {
            regs.push(flattener.code.program.input(number, ty.single()?));
        }
        let outputs = flattener.region(self.op.regions[region], &regs, 0)?;
        let Code { program, inputs } = flattener.code;
        Some((Code { program: program.returning(&outputs).pruned(), inputs }, flattener.lookups))
    }
}

struct Flattener<'a> {
    env: Env<'a>,
    code: Code,
    arg_count: usize,
    lookups: Vec<Lookup>,
}

impl Flattener<'_> {
    fn region(&mut self, region: RegionId, args: &[Reg], depth: usize) -> Option<Vec<Reg>> {
        let module = self.env.module;
        let &[block] = &module[region].blocks[..] else { return None };
        let mut regs: FxHashMap<_, _> =
            module[block].args.iter().copied().zip(args.iter().copied()).collect();
        for &id in &module[block].ops {
            let op = self.env.view(id)?;
            if !op.op.regions.is_empty() || self.code.program.insts.len() > MAX_LEN {
                return None;
            }
            let semantics = op.semantics().ok().filter(|semantics| semantics.aligned.is_none())?;
            if let Action::Load { source, indices } = &semantics.action {
                let element = self.lookup(&mut regs, *source, indices, op.result_type(0))?;
                regs.insert(op.op.results[0], element);
                continue;
            }
            let inputs = semantics.inputs.as_deref().unwrap_or(op.operands());
            let inputs: Vec<Reg> =
                inputs.iter().map(|&value| self.reg(&mut regs, value)).collect::<Option<_>>()?;
            let kinds: Vec<Elem> = op.result_types().map(Type::single).collect::<Option<_>>()?;
            let program = &mut self.code.program;
            let results = match semantics.action {
                Action::Nothing => continue,
                Action::Constant(value) if value.poison().is_none() => {
                    vec![program.push(Step::Constant(value.get(&[])), &[], kinds[0])]
                }
                Action::LoopIndex(axis) => vec![program.push(Step::Index(axis), &[], Elem::I64)],
                Action::Map(map) => program.inline(&map, &inputs, Some(id.origin())).into_vec(),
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

    fn lookup(
        &mut self,
        regs: &mut FxHashMap<ValueId, Reg>,
        source: ValueId,
        indices: &Code,
        element: &Type,
    ) -> Option<Reg> {
        if self.env.module.ty(source).single().is_some() {
            return self.reg(regs, source);
        }
        if element.shaped().is_some() || self.lookups.len() == MAX_LOOKUPS {
            return None;
        }
        let inputs: Vec<Reg> =
            indices.inputs.iter().map(|&value| self.reg(regs, value)).collect::<Option<_>>()?;
        let mut program = self.code.program.clone();
        let outputs = program.inline(&indices.program, &inputs, None);
        let input = self.arg_count + self.code.inputs.len();
        self.lookups.push(Lookup { input, indices: program.returning(&outputs).pruned() });
        self.code.inputs.push(source);
        Some(self.code.program.input(input, element.elem()?))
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
