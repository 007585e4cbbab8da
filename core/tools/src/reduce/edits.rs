//! The edits that make a program smaller. Each has a list of sites, such as the ops that it could
//! remove, and is applied to a range of that list at once.
//!
//! An edit need not keep the program valid or preserve its fault, since every candidate is tested.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use ulpwise_ir::{Attr, BlockId, Name, OpId, RegionId, ValueId};
use ulpwise_kernel::Context;
use ulpwise_passes as passes;
use ulpwise_tensor::Tensor;

use super::draft::{Draft, StandIn};
use super::shapes;

/// An argument with more elements than this is not turned into a constant, unless it is a splat.
const MAX_INLINED: u64 = 256;

#[derive(Clone, Copy)]
pub enum Edit {
    RemoveSymbols,
    /// With `keeps`, values that only the removed ops used become results of the function, so that
    /// a fault in them is still observable.
    RemoveOps {
        stand_in: StandIn,
        keeps: bool,
    },
    DropResults,
    DropArguments,
    /// Uses an op's operand in place of its result.
    Bypass,
    /// Puts the ops of a loop's or a branch's region in its place, to run once.
    Unwrap,
    /// Makes a branch always go one way, and drops the blocks that are then not reached.
    ForceBranches,
    InlineCalls,
    ShrinkShapes,
    /// Gives a constant one value throughout.
    FlattenConstants,
    /// Turns arguments into constants, so that the program needs no inputs.
    InlineArguments,
}

impl Draft {
    fn arguments(&self) -> Vec<(BlockId, ValueId)> {
        let of = |(_, block): (OpId, BlockId)| {
            self.module[block].args.iter().map(move |&arg| (block, arg))
        };
        self.roots().into_iter().flat_map(of).collect()
    }

    fn drop_arguments(&mut self, dropped: &FxHashSet<ValueId>) {
        for (_, block) in self.roots() {
            self.module[block].args.retain(|arg| !dropped.contains(arg));
        }
    }

    fn returned(&self) -> Vec<(OpId, usize)> {
        let exits = self.roots().into_iter().filter_map(|(_, block)| self.exit(block));
        exits
            .flat_map(|exit| (0..self.module[exit].operands.len()).map(move |at| (exit, at)))
            .collect()
    }

    /// Each op with each choice of an operand to stand for its results.
    fn bypasses(&self) -> Vec<Vec<(ValueId, ValueId)>> {
        let module = &self.module;
        let bypass = |op: OpId, choice: usize| -> Option<Vec<_>> {
            let like = |&result: &ValueId| {
                // In a broken program an op may use a later result, and replacements must not cycle.
                let is_earlier =
                    |value| module.value_span(value).start < module.value_span(result).start;
                let mut alike = module[op].operands.iter().filter(|&&operand| {
                    module.ty(operand) == module.ty(result) && is_earlier(operand)
                });
                Some((result, *alike.nth(choice)?))
            };
            module[op].results.iter().map(like).collect()
        };
        let ops = self.ops();
        let all = (0..3).flat_map(|choice| ops.iter().filter_map(move |&op| bypass(op, choice)));
        all.filter(|pairs| !pairs.is_empty()).collect()
    }

    /// Each branch with its first successor, and then each with its last.
    fn branches(&self) -> Vec<(OpId, usize)> {
        let module = &self.module;
        let branches = || module.all_ops().filter(|&op| !module[op].successors.is_empty());
        let lasts = branches().map(|op| (op, module[op].successors.len() - 1));
        branches().map(|op| (op, 0)).chain(lasts).collect()
    }

    fn bodies(&self) -> Vec<(OpId, BlockId)> {
        let module = &self.module;
        let regions = self
            .ops()
            .into_iter()
            .flat_map(|op| module[op].regions.iter().map(move |&region| (op, region)));
        let single = |(op, region): (OpId, RegionId)| match module[region].blocks[..] {
            [block] => Some((op, block)),
            _ => None,
        };
        regions.filter_map(single).collect()
    }

    fn varied_constants(&self) -> Vec<(OpId, Name)> {
        let is_varied = |attr: &Attr| {
            attr.to_tensor().is_some_and(|value| value.count() > 1 && value.splat_bits().is_none())
        };
        let of = |op: OpId| {
            self.module[op]
                .attrs
                .iter()
                .filter(move |(_, attr)| is_varied(attr))
                .map(move |(key, _)| (op, key.clone()))
        };
        self.module.all_ops().flat_map(of).collect()
    }

    fn remove_ops(
        &mut self,
        ops: &[OpId],
        how: StandIn,
        keeps: bool,
        context: &mut Context,
    ) -> Option<()> {
        let roots: FxHashSet<_> = self.roots().into_iter().map(|(_, block)| block).collect();
        let inside = || ops.iter().flat_map(|&op| self.module.walk(op)).map(|op| &self.module[op]);
        let mut feeders: Vec<_> = inside().flat_map(|op| op.operands.iter().copied()).collect();
        let gone: FxHashSet<_> = inside().flat_map(|op| op.results.iter().copied()).collect();
        self.detach(ops);
        for &block in &roots {
            let exit = self.exit(block)?;
            self.module[exit].operands.retain(|value| !gone.contains(value));
        }
        let (used, mut replaced) = (self.used(), FxHashMap::default());
        for &op in ops {
            let block = self.module[op].parent?;
            let how = if roots.contains(&block) { how } else { StandIn::Constant };
            for result in
                self.module[op].results.clone().into_iter().filter(|result| used.contains(result))
            {
                replaced.insert(result, self.stand_in(result, how, block, context)?);
            }
        }
        self.replace(&replaced)?;
        feeders.sort();
        feeders.dedup();
        let mut unused = Vec::new();
        for value in
            feeders.into_iter().filter(|value| !used.contains(value) && !gone.contains(value))
        {
            let Some(op) = self.module.defining_op(value) else { continue };
            let root = self.module[op].parent.filter(|block| roots.contains(block));
            if self.is_constant(op) {
                unused.push(op);
            } else if let Some(block) = root
                && keeps
                && self.module.ty(value).elem().is_some()
            {
                let exit = self.exit(block)?;
                self.module[exit].operands.push(value);
            }
        }
        self.detach(&unused);
        Some(())
    }

    fn unwrap(&mut self, op: OpId, body: BlockId, context: &mut Context) -> Option<()> {
        let (outer, mut replaced) = (self.module[op].parent?, FxHashMap::default());
        let yielded = self.module[self.exit(body)?].operands.clone();
        let used = self.used();
        for arg in self.module[body].args.clone().into_iter().filter(|arg| used.contains(arg)) {
            replaced.insert(arg, self.stand_in(arg, StandIn::Constant, outer, context)?);
        }
        // An elementwise body yields scalars where its op gave tensors. That is still valid if only
        // the `return` uses them, since the signature is updated afterwards.
        for (at, result) in self.module[op].results.clone().into_iter().enumerate() {
            replaced.insert(result, *yielded.get(at)?);
        }
        let mut inner = std::mem::take(&mut self.module[body].ops);
        inner.pop();
        inner.iter().for_each(|&op| self.module[op].parent = Some(outer));
        let at = self.module[outer].ops.iter().position(|&other| other == op)?;
        self.module[outer].ops.splice(at..=at, inner);
        self.replace(&replaced)
    }
}

impl Edit {
    pub fn sites(self, draft: &Draft) -> usize {
        match self {
            Self::RemoveSymbols => draft.symbols().len(),
            Self::RemoveOps { .. } => draft.ops().len(),
            Self::DropResults => draft.returned().len(),
            Self::DropArguments | Self::InlineArguments => draft.arguments().len(),
            Self::Bypass => draft.bypasses().len(),
            Self::Unwrap => draft.bodies().len(),
            Self::ForceBranches => draft.branches().len(),
            Self::InlineCalls => usize::from(draft.symbols().len() > 1),
            Self::ShrinkShapes => shapes::cuts(draft).len(),
            Self::FlattenConstants => draft.varied_constants().len(),
        }
    }

    /// Whether it can edit several sites at once.
    pub fn takes_ranges(self) -> bool {
        !matches!(self, Self::Unwrap | Self::ShrinkShapes)
    }

    pub fn apply(self, from: &Draft, sites: Range<usize>, context: &mut Context) -> Option<Draft> {
        let mut draft = from.clone();
        match self {
            Self::RemoveSymbols => draft.detach(from.symbols().get(sites)?),
            Self::RemoveOps { stand_in, keeps } => {
                draft.remove_ops(from.ops().get(sites)?, stand_in, keeps, context)?
            }
            Self::DropResults => {
                for &(exit, at) in from.returned().get(sites)?.iter().rev() {
                    draft.module[exit].operands.remove(at);
                }
            }
            Self::DropArguments => {
                let used = from.used();
                let chosen = from.arguments().get(sites)?.to_vec();
                draft.drop_arguments(
                    &chosen
                        .into_iter()
                        .map(|(_, arg)| arg)
                        .filter(|arg| !used.contains(arg))
                        .collect(),
                );
            }
            Self::InlineArguments => {
                let mut replaced = FxHashMap::default();
                for &(block, arg) in from.arguments().get(sites)? {
                    from.values.get(&arg).filter(|value| {
                        value.count() <= MAX_INLINED || value.splat_bits().is_some()
                    })?;
                    let constant = draft.stand_in(arg, StandIn::Constant, block, context)?;
                    replaced.insert(arg, constant);
                }
                draft.replace(&replaced)?;
                draft.drop_arguments(&replaced.into_keys().collect());
            }
            Self::Bypass => {
                let replaced: FxHashMap<_, _> =
                    from.bypasses().get(sites)?.iter().flatten().copied().collect();
                draft.detach(
                    &replaced
                        .keys()
                        .filter_map(|&old| from.module.defining_op(old))
                        .collect::<Vec<_>>(),
                );
                draft.replace(&replaced)?;
            }
            Self::Unwrap | Self::ForceBranches | Self::InlineCalls
                if !ulpwise_verify::verify(&from.module).is_empty() =>
            {
                return None;
            }
            Self::Unwrap => {
                let &(op, body) = from.bodies().get(sites.start)?;
                draft.unwrap(op, body, context)?;
            }
            Self::ForceBranches => {
                passes::force_branches(&mut draft.module, from.branches().get(sites)?)
            }
            Self::InlineCalls => passes::expand_calls(&mut draft.module),
            Self::ShrinkShapes => shapes::cuts(from).get(sites.start)?.apply(&mut draft),
            Self::FlattenConstants => {
                for (op, key) in from.varied_constants().get(sites)? {
                    let attr = from.module[*op].attrs.get(key)?;
                    let (ty, old) = (attr.ty()?, attr.to_tensor()?);
                    let flat = Tensor::splat(old.elem(), old.shape(), old.bits().next()?);
                    draft.module[*op].attrs.set(key.clone(), Attr::constant(ty, &flat));
                }
            }
        }
        draft.update_signatures();
        Some(draft)
    }
}
