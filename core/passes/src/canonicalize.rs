//! The canonicalizer: constant folding, canonicalization patterns and dead code removal.
//!
//! A pattern looks only at an op and at the ops that define its operands. One pass over each block
//! is therefore enough, from the top and after the blocks that dominate it: an op is simplified
//! once its operands are final, and the ops that a pattern creates go back on the worklist. Equal
//! constants are merged and moved to the start of their function. Another round is needed only
//! after a change to control flow, or when removing dead code has changed a region that a pattern
//! may inspect.

use rustc_hash::FxHashMap;
use ulpwise_diag::Kind;
use ulpwise_dialects::registry;
use ulpwise_eval as eval;
use ulpwise_ir::{Attr, Attrs, BlockId, Module, Op, OpId, OpKind, Type, ValueId};
use ulpwise_op::{Edit, Effects, Env, OpView, Purpose, Symbols, Term};
use ulpwise_syntax::Table;
use ulpwise_tensor::Tensor;
use ulpwise_verify::dominator_preorder;

use super::known::{Knowledge, Known};
use super::{Log, algebra, blocks, dead_code};

/// Bounds the time on inputs where each round enables just one more change to control flow.
const MAX_ROUNDS: usize = 64;

/// A fold may not make a constant with more elements than this, unless it is a splat.
pub const FOLD_ELEMENTS: u64 = 4096;

pub fn canonicalize(module: &mut Module, log: &mut Log) {
    with_large_folds(module, log, |_| false);
}

/// Canonicalizes, and lets the ops whose names pass `folds_large` exceed [`FOLD_ELEMENTS`].
pub fn with_large_folds(module: &mut Module, log: &mut Log, folds_large: fn(&str) -> bool) {
    let Some(root) = module.root else { return };
    let symbols = Symbols::new(module);
    let (replaced, knowledge) = Default::default();
    let mut driver = Canonicalizer {
        module,
        symbols,
        log,
        folds_large,
        replaced,
        knowledge,
        again: false,
        has_early_use: false,
    };
    for _ in 0..MAX_ROUNDS {
        driver.knowledge.reset(driver.module);
        driver.regions(root, &mut Constants::default());
        if driver.has_early_use {
            driver.module.replace_uses(root, &driver.replaced);
        }
        let again = std::mem::take(&mut driver.again);
        if !dead_code::remove(driver.module, driver.log) && !again {
            break;
        }
    }
}

/// The distinct constants of one function, in the order in which they were met.
#[derive(Default)]
struct Constants {
    ops: Vec<OpId>,
    values: FxHashMap<(OpKind, Attrs, Type), ValueId>,
}

struct Canonicalizer<'a> {
    module: &'a mut Module,
    symbols: Symbols,
    log: &'a mut Log,
    folds_large: fn(&str) -> bool,
    replaced: FxHashMap<ValueId, ValueId>,
    knowledge: Knowledge,
    /// This round changed a branch.
    again: bool,
    /// Some value was used before its definition, which a graph region such as a module's body
    /// allows.
    has_early_use: bool,
}

impl Canonicalizer<'_> {
    fn view(&self, op: OpId) -> Option<OpView<'_>> {
        Env {
            module: self.module,
            registry: registry(),
            symbols: &self.symbols,
            purpose: Purpose::Run,
        }
        .view(op)
    }

    /// Simplifies all that is inside `op`.
    fn regions(&mut self, op: OpId, outer: &mut Constants) {
        let def = registry().def_of(&self.module[op]);
        let own_scope = def.is_none_or(|def| def.syntax.isolated || def.traits.keeps_constants);
        let is_first = self.replaced.is_empty() && def.is_some_and(|def| def.syntax.isolated);
        for region in self.module[op].regions.clone() {
            let has_branches = def.is_some() && self.module[region].blocks.len() > 1;
            if has_branches && blocks::tidy(self.module, region, &mut self.replaced) {
                self.log.record("simplify-blocks", &self.module[op]);
                self.again = true;
            }
            let mut own = Constants::default();
            for (block, _) in dominator_preorder(self.module, region) {
                self.block(block, if own_scope { &mut own } else { outer });
            }
            if let Some(entry) = self.module.entry_block(region) {
                own.ops.iter().for_each(|&op| self.module[op].parent = Some(entry));
                self.module[entry].ops.splice(..0, own.ops);
            }
        }
        // No op outside an isolated op can use its values, so their replacements can be forgotten.
        // A small table stays in the CPU cache.
        if is_first && !self.has_early_use {
            self.replaced.clear();
        }
    }

    fn block(&mut self, block: BlockId, constants: &mut Constants) {
        let mut worklist = std::mem::take(&mut self.module[block].ops);
        worklist.reverse();
        while let Some(op) = worklist.pop() {
            self.module[op].parent = Some(block);
            self.module[op].replace_operands(&self.replaced);
            if !self.module[op].regions.is_empty() {
                self.regions(op, constants);
            }
            // An op that uses a value before its definition may be part of a cycle, which a pattern
            // could follow forever. Leave it as it is.
            let is_early = |&value: &ValueId| self.knowledge.get(self.module, value).is_none();
            if self.module[op].operands.iter().any(is_early) {
                self.has_early_use = true;
                self.module[block].ops.push(op);
                continue;
            }
            let view = self.view(op);
            let known = view.as_ref().map(|view| self.knowledge.study(view)).unwrap_or_default();
            if let Some((rule, edit)) = view.and_then(|view| self.first_edit(&view, known)) {
                self.log.record(rule, &self.module[op]);
                worklist.extend(self.apply(op, edit).into_iter().rev());
                continue;
            }
            self.knowledge.record(op, known);
            if !self.share_constant(op, constants) {
                self.module[block].ops.push(op);
            }
        }
    }

    /// Moves a constant op to its function's list, or replaces it by its duplicate there.
    fn share_constant(&mut self, id: OpId, constants: &mut Constants) -> bool {
        let op = &self.module[id];
        let Some(kind) = op.kind.filter(|&kind| registry().def(kind).traits.constant.is_some())
        else {
            return false;
        };
        let value = op.results[0];
        let first = *constants
            .values
            .entry((kind, op.attrs.clone(), self.module.ty(value).clone()))
            .or_insert(value);
        if first == value {
            constants.ops.push(id);
        } else {
            self.replaced.insert(value, first);
        }
        true
    }

    /// The first fold, identity or pattern that applies to the op, as its name and its edit.
    fn first_edit(&self, op: &OpView, known: Known) -> Option<(&'static str, Edit)> {
        if op.def.traits.constant.is_some() {
            return None;
        }
        let fits = |(_, edit): &(_, Edit)| self.fits(op, edit);
        let mut rules =
            op.def.rewrites.iter().filter_map(|rule| Some((rule.name, (rule.apply)(op)?)));
        let folded = fold(op, (self.folds_large)(op.name())).map(|edit| ("fold", edit));
        let found = folded
            .filter(fits)
            .or_else(|| algebra::edits(op, known.form?, &self.knowledge).find(fits));
        // An op that is sure to be an error when it runs stays, so that the run can say so.
        let is_sound = || {
            !op.op.regions.is_empty()
                || op.semantics().err().is_none_or(|error| error.kind != Kind::Invalid)
        };
        found.or_else(|| rules.find(fits).filter(|_| is_sound()))
    }

    fn fits(&self, op: &OpView, edit: &Edit) -> bool {
        let is_buildable = |terms: &[Term]| terms.iter().all(|term| self.is_buildable(op.op, term));
        match edit {
            Edit::Replace(terms) => {
                terms.iter().map(|term| self.type_of(term)).eq(op.result_types())
                    && is_buildable(terms)
            }
            Edit::Update { operands, .. } => is_buildable(operands),
            Edit::Inline { region, .. } => {
                let yields = op.yields(*region);
                let last = &yields[yields.len().saturating_sub(op.op.results.len())..];
                self.module[op.op.regions[*region]].blocks.len() <= 1
                    && op.types(last).eq(op.result_types())
            }
            Edit::Prune(values) => values.iter().any(Option::is_some),
            Edit::Jump { .. } => true,
        }
    }

    /// Makes the edit, and gives the ops that take the place of `op`.
    fn apply(&mut self, op: OpId, edit: Edit) -> Vec<OpId> {
        let mut new_ops = Vec::new();
        let results = self.module[op].results.clone();
        match edit {
            Edit::Replace(terms) => {
                let values: Vec<_> = self.build_all(op, terms, &mut new_ops);
                self.replaced.extend(results.into_iter().zip(values));
            }
            Edit::Update { operands, attrs } => {
                self.module[op].operands = self.build_all(op, operands, &mut new_ops);
                self.module[op].attrs = attrs;
                new_ops.push(op);
            }
            Edit::Inline { region, args } => {
                if let Some(block) = self.module.entry_block(self.module[op].regions[region]) {
                    self.replaced.extend(self.module[block].args.iter().copied().zip(args));
                    new_ops = std::mem::take(&mut self.module[block].ops);
                    let yields =
                        new_ops.pop().into_iter().flat_map(|last| &self.module[last].operands);
                    self.replaced.extend(results.into_iter().rev().zip(yields.copied().rev()));
                }
            }
            Edit::Prune(values) => {
                for old in [&results, dead_code::carried_args(self.module, op)] {
                    self.replaced.extend(
                        old.iter().zip(&values).filter_map(|(&old, &new)| Some((old, new?))),
                    );
                }
                dead_code::prune(
                    self.module,
                    op,
                    &Vec::from_iter(values.iter().map(Option::is_none)),
                );
                new_ops.push(op);
            }
            Edit::Jump { successor, args } => {
                let successors = [self.module[op].successors[successor]].into_iter().collect();
                let jump =
                    Op { operands: args.into(), successors, ..self.in_place_of(op, blocks::JUMP) };
                new_ops.push(self.module.add_op(jump, []));
                self.again = true;
            }
        }
        new_ops
    }

    fn type_of<'t>(&'t self, term: &'t Term) -> &'t Type {
        match term {
            Term::Value(value) | Term::Canonical(value) => self.module.ty(*value),
            Term::Constant(ty, _) | Term::Op { ty, .. } => ty,
        }
    }

    fn is_buildable(&self, old: &Op, term: &Term) -> bool {
        match term {
            Term::Value(_) => true,
            Term::Canonical(value) => self.knowledge.floats(self.module, *value).canonical,
            Term::Constant(ty, value) => constant_op(old, ty, value).is_some(),
            Term::Op { operands, .. } => {
                operands.iter().all(|operand| self.is_buildable(old, operand))
            }
        }
    }

    /// A new op called `name`, with the source span and the location of `old`.
    fn in_place_of(&self, old: OpId, name: &str) -> Op {
        let Op { span, location, .. } = &self.module[old];
        Op { location: location.clone(), ..registry().new_op(name, *span) }
    }

    fn build_all<T: FromIterator<ValueId>>(
        &mut self,
        old: OpId,
        terms: Vec<Term>,
        new_ops: &mut Vec<OpId>,
    ) -> T {
        terms.into_iter().filter_map(|term| self.build(old, term, new_ops)).collect()
    }

    /// Makes the ops of a term. It is `None` only if the term is not buildable.
    fn build(&mut self, old: OpId, term: Term, new_ops: &mut Vec<OpId>) -> Option<ValueId> {
        let (name, operands, attrs, ty) = match term {
            Term::Value(value) | Term::Canonical(value) => return Some(value),
            Term::Op { name, operands, attrs, ty } => (name, operands, attrs, ty),
            Term::Constant(ty, value) => {
                let (name, attr) = constant_op(&self.module[old], &ty, &value)?;
                let key = registry().def(registry().find(name)?).traits.constant?;
                (name, Vec::new(), Attrs::from_iter([(key, attr)]), ty)
            }
        };
        let operands = self.build_all(old, operands, new_ops);
        let op = Op { operands, attrs, ..self.in_place_of(old, name) };
        let op = self.module.add_op(op, [ty]);
        new_ops.push(op);
        Some(self.module[op].results[0])
    }
}

fn constant_op(old: &Op, ty: &Type, value: &Tensor) -> Option<(&'static str, Attr)> {
    ty.shape().filter(|shape| Attr::can_be_dense(shape))?;
    (registry().dialect(old.kind?).constant)(ty, value)
}

/// The op's results as constants, if it is pure, its operands are constants, and they stay small.
fn fold(op: &OpView, may_be_large: bool) -> Option<Edit> {
    let module = op.env.module;
    if op.op.results.is_empty()
        || !(0..op.operands().len()).all(|number| op.is_constant(number))
        || op.def.effects(module, op.op) != Effects::None
    {
        return None;
    }
    let is_small = |value: &Tensor| value.count() <= FOLD_ELEMENTS || value.layout().is_splat();
    let results = eval::fold(op).filter(|results| may_be_large || results.iter().all(is_small))?;
    let terms = op.result_types().zip(results).map(|(ty, value)| Term::Constant(ty.clone(), value));
    Some(Edit::Replace(terms.collect()))
}
