//! Compiles a region into one flat scalar program.

use ulpwise_ir::{RegionId, Type, ValueId};
use ulpwise_kernel::{Program, Reg, Step};
use ulpwise_num::Elem;

use super::{Action, Code, Composer, Control, Env, OpView, Purpose};

/// Limits on inlining the calls in a body: how deep they may nest, and how many instructions the
/// program may grow to.
const CALL_DEPTH: usize = 8;
const MAX_LEN: usize = 1 << 16;
/// Each lookup keeps a program of its own, so their number is bounded too.
const MAX_LOOKUPS: usize = 64;

/// An element that a body reads from a tensor or a memref outside it.
#[derive(Clone, Debug)]
pub struct Lookup {
    /// The number of the program input that stands for the element. The matching entry of
    /// `Code::inputs` is the whole tensor or memref that the element is read from.
    pub input: usize,
    /// Computes the element's index from the body's earlier inputs.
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
        let mut flattener =
            Flattener { env: self.env, composer: Composer::default(), lookups: Vec::new() };
        let mut regs = Vec::new();
        for ty in self.types(args) {
            regs.push(flattener.composer.argument(ty.single()?));
        }
        let outputs = flattener.region(self.op.regions[region], &regs, 0)?;
        Some((flattener.composer.finish(&outputs), flattener.lookups))
    }
}

struct Flattener<'a> {
    env: Env<'a>,
    composer: Composer,
    lookups: Vec<Lookup>,
}

impl Flattener<'_> {
    fn region(&mut self, region: RegionId, args: &[Reg], depth: usize) -> Option<Vec<Reg>> {
        let module = self.env.module;
        let &[block] = &module[region].blocks[..] else { return None };
        for (&value, &reg) in module[block].args.iter().zip(args) {
            self.composer.bind(value, reg);
        }
        for &id in &module[block].ops {
            let op = self.env.view(id)?;
            if !op.op.regions.is_empty() || self.composer.code.program.insts.len() > MAX_LEN {
                return None;
            }
            let semantics = op.semantics().ok().filter(|semantics| semantics.aligned.is_none())?;
            if let Action::Load { source, indices } = &semantics.action {
                let element = self.lookup(*source, indices, op.result_type(0))?;
                self.composer.bind(op.op.results[0], element);
                continue;
            }
            let inputs = semantics.inputs.as_deref().unwrap_or(op.operands());
            let inputs: Vec<Reg> =
                inputs.iter().map(|&value| self.reg(value)).collect::<Option<_>>()?;
            let elems: Vec<Elem> = op.result_types().map(Type::single).collect::<Option<_>>()?;
            let program = &mut self.composer.code.program;
            let results = match semantics.action {
                Action::Nothing => continue,
                Action::Constant(value) if value.poison().is_none() => {
                    vec![program.push(Step::Constant(value.get(&[])), &[], elems[0])]
                }
                Action::LoopIndex(axis) => vec![program.push(Step::Index(axis), &[], Elem::I64)],
                Action::Map(map) => self.composer.append(id, &map, &inputs),
                Action::Control(Control::Yield) => return Some(inputs),
                Action::Control(Control::Call(callee)) if depth < CALL_DEPTH => {
                    self.region(module[callee].regions[0], &inputs, depth + 1)?
                }
                _ => return None,
            };
            // An op may compute on a signless integer as unsigned. Later ops expect the element
            // type that the result declares.
            for ((&value, reg), elem) in op.op.results.iter().zip(results).zip(elems) {
                let reg = self.composer.code.program.reinterpret(reg, elem);
                self.composer.bind(value, reg);
            }
        }
        None
    }

    fn lookup(&mut self, source: ValueId, indices: &Code, element: &Type) -> Option<Reg> {
        if self.env.module.ty(source).single().is_some() {
            return self.reg(source);
        }
        if element.shaped().is_some() || self.lookups.len() == MAX_LOOKUPS {
            return None;
        }
        let inputs: Vec<Reg> =
            indices.inputs.iter().map(|&value| self.reg(value)).collect::<Option<_>>()?;
        let mut program = self.composer.code.program.clone();
        let outputs = program.inline(&indices.program, &inputs, None);
        let input = self.composer.next_input();
        self.lookups.push(Lookup { input, indices: program.returning(&outputs).pruned() });
        Some(self.composer.capture(source, element.elem()?))
    }

    /// The register of a value. One from outside the region is inlined if it is a constant, and
    /// otherwise becomes an input.
    fn reg(&mut self, value: ValueId) -> Option<Reg> {
        let elem = self.env.module.ty(value).single()?;
        if self.composer.get(value).is_none()
            && let Some(constant) = self.env.constant(value)
        {
            let reg = self.composer.code.program.push(Step::Constant(constant.get(&[])), &[], elem);
            self.composer.bind(value, reg);
        }
        Some(self.composer.get_or_capture(value, elem))
    }
}
