//! The canonicalizer: folding by evaluation, the ops' named rules, and dead code removal.
//!
//! Rules look only at an op and at what defines its operands. So each block is worked through once
//! from the top: an op is simplified after its operands are final, and the ops that a rule makes go
//! back on the worklist. Constants are shared, at the start of their function.

use rustc_hash::FxHashMap;

use super::{Fired, Log, dead_code};
use crate::dialect::registry;
use crate::eval;
use crate::ir::{Attr, Attrs, BlockId, Module, Op, OpId, OpKind, Type, ValueId};
use crate::op::{Edit, Effects, Env, OpView, Purpose, Symbols, Term};
use crate::syntax::Table;
use crate::tensor::Tensor;

/// A fold may not make a constant with more elements than this, unless it is a splat.
pub const FOLD_ELEMENTS: u64 = 4096;

pub fn canonicalize(module: &mut Module, log: &mut Log) {
    with_large_folds(module, log, |_| false);
}

/// Canonicalizes, and lets the ops whose names pass `folds_large` exceed [`FOLD_ELEMENTS`].
pub fn with_large_folds(module: &mut Module, log: &mut Log, folds_large: fn(&str) -> bool) {
    let Some(root) = module.root else { return };
    let symbols = Symbols::new(module);
    let mut driver = Driver { module, symbols, log, folds_large, replaced: FxHashMap::default() };
    // Only a block that comes before the one that dominates it needs a second round.
    loop {
        let fired = driver.log.fired.len();
        let has_branches = driver.regions(root, &mut Constants::default());
        if driver.log.fired.len() == fired || !has_branches {
            break;
        }
    }
    dead_code::remove(module);
}

/// The distinct constants of one function, in the order in which they were met.
#[derive(Default)]
struct Constants {
    ops: Vec<OpId>,
    values: FxHashMap<(OpKind, Attrs, Type), ValueId>,
}

struct Driver<'a> {
    module: &'a mut Module,
    symbols: Symbols,
    log: &'a mut Log,
    folds_large: fn(&str) -> bool,
    replaced: FxHashMap<ValueId, ValueId>,
}

impl Driver<'_> {
    fn view(&self, op: OpId) -> Option<OpView<'_>> {
        Env {
            module: self.module,
            registry: registry(),
            symbols: &self.symbols,
            purpose: Purpose::Run,
        }
        .view(op)
    }

    /// Simplifies all that is inside `op`, and says whether that has a region of several blocks.
    fn regions(&mut self, op: OpId, outer: &mut Constants) -> bool {
        let def = self.module[op].kind.map(|kind| registry().def(kind));
        let own_scope = def.is_none_or(|def| def.syntax.isolated || def.traits.keeps_constants);
        let mut has_branches = false;
        for region in self.module[op].regions.clone() {
            let mut own = Constants::default();
            let blocks = self.module[region].blocks.clone();
            has_branches |= blocks.len() > 1;
            for &block in &blocks {
                has_branches |= self.block(block, if own_scope { &mut own } else { outer });
            }
            if let Some(&entry) = blocks.first() {
                own.ops.iter().for_each(|&op| self.module[op].parent = Some(entry));
                self.module[entry].ops.splice(..0, own.ops);
            }
        }
        // A use may come in the text before the value that it names was replaced.
        if own_scope && (has_branches || def.is_none_or(|def| def.traits.graph)) {
            self.module.replace_uses(op, &self.replaced);
        }
        has_branches
    }

    fn block(&mut self, block: BlockId, constants: &mut Constants) -> bool {
        let mut worklist = std::mem::take(&mut self.module[block].ops);
        worklist.reverse();
        let mut has_branches = false;
        while let Some(op) = worklist.pop() {
            self.module[op].parent = Some(block);
            self.module[op].replace_operands(&self.replaced);
            has_branches |= self.regions(op, constants);
            if self.share_constant(op, constants) {
                continue;
            }
            match self.simplify(op) {
                Some(new_ops) => worklist.extend(new_ops.into_iter().rev()),
                None => self.module[block].ops.push(op),
            }
        }
        has_branches
    }

    /// Moves a constant op to its function's list, or replaces it by its twin there.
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

    /// Applies the first rule that fits, and gives the ops that take the place of `op`.
    fn simplify(&mut self, op: OpId) -> Option<Vec<OpId>> {
        let view = self.view(op)?;
        let kind = view.op.kind?;
        let rules =
            view.def.rewrites.iter().filter_map(|rule| Some((rule.name, (rule.apply)(&view)?)));
        let fits = |(_, edit): &(_, Edit)| match edit {
            Edit::Replace(terms) => {
                terms.len() == view.op.results.len()
                    && terms
                        .iter()
                        .zip(view.result_types())
                        .all(|(term, ty)| self.is_buildable(kind, term) && self.type_of(term) == ty)
            }
            Edit::Inline { region, .. } => {
                self.module[view.op.regions[*region]].blocks.len() <= 1
                    && view.types(view.yields(*region)).eq(view.result_types())
            }
        };
        let (rule, edit) = fold(&view, (self.folds_large)(view.name()))
            .map(|edit| ("fold", edit))
            .into_iter()
            .chain(rules)
            .find(fits)?;
        self.log.fired.push(Fired {
            rule,
            op: self.module[op].name.clone(),
            span: self.module[op].span,
        });
        let mut new_ops = Vec::new();
        let values: Vec<ValueId> = match edit {
            Edit::Replace(terms) => terms
                .into_iter()
                .map(|term| self.build(op, term, &mut new_ops))
                .collect::<Option<_>>()?,
            Edit::Inline { region, args } => {
                match self.module.entry_block(self.module[op].regions[region]) {
                    Some(block) => {
                        self.replaced.extend(self.module[block].args.iter().copied().zip(args));
                        new_ops = std::mem::take(&mut self.module[block].ops);
                        new_ops.pop().map_or_else(Vec::new, |terminator| {
                            self.module[terminator].operands.to_vec()
                        })
                    }
                    None => Vec::new(),
                }
            }
        };
        self.replaced.extend(
            self.module[op].results.iter().copied().zip(values).filter(|(old, new)| old != new),
        );
        Some(new_ops)
    }

    fn type_of<'t>(&'t self, term: &'t Term) -> &'t Type {
        match term {
            Term::Value(value) => self.module.ty(*value),
            Term::Constant(ty, _) | Term::Op { ty, .. } => ty,
        }
    }

    fn is_buildable(&self, kind: OpKind, term: &Term) -> bool {
        match term {
            Term::Value(_) => true,
            Term::Constant(ty, value) => constant_op(kind, ty, value).is_some(),
            Term::Op { operands, .. } => {
                operands.iter().all(|operand| self.is_buildable(kind, operand))
            }
        }
    }

    /// Makes the ops of a term. They stand in the text where `old` did.
    fn build(&mut self, old: OpId, term: Term, new_ops: &mut Vec<OpId>) -> Option<ValueId> {
        let (name, operands, attrs, ty) = match term {
            Term::Value(value) => return Some(value),
            Term::Op { name, operands, attrs, ty } => (name, operands, attrs, ty),
            Term::Constant(ty, value) => {
                let (name, attr) = constant_op(self.module[old].kind?, &ty, &value)?;
                let key = registry().def(registry().find(name)?).traits.constant?;
                (name, Vec::new(), Attrs::from_iter([(key, attr)]), ty)
            }
        };
        let operands = operands
            .into_iter()
            .map(|term| self.build(old, term, new_ops))
            .collect::<Option<_>>()?;
        let Op { span, location, .. } = &self.module[old];
        let op = Op {
            operands,
            attrs,
            location: location.clone(),
            ..Op::new(name.into(), registry().find(name), *span)
        };
        let op = self.module.add_op(op, [ty]);
        new_ops.push(op);
        Some(self.module[op].results[0])
    }
}

fn constant_op(kind: OpKind, ty: &Type, value: &Tensor) -> Option<(&'static str, Attr)> {
    ty.shape().and_then(|_| (registry().dialect(kind).constant)(ty, value))
}

/// The op's results as constants, if it is pure, its operands are constants, and they stay small.
fn fold(op: &OpView, may_be_large: bool) -> Option<Edit> {
    let module = op.env.module;
    let is_constant =
        |number| op.producer(number).is_some_and(|producer| producer.def.traits.constant.is_some());
    if op.op.results.is_empty()
        || !(0..op.operands().len()).all(is_constant)
        || op.def.effects(module, op.op) != Effects::None
    {
        return None;
    }
    let is_small = |value: &Tensor| value.count() <= FOLD_ELEMENTS || value.layout().is_splat();
    let results = eval::fold(op).filter(|results| may_be_large || results.iter().all(is_small))?;
    let terms = op.result_types().zip(results).map(|(ty, value)| Term::Constant(ty.clone(), value));
    Some(Edit::Replace(terms.collect()))
}
