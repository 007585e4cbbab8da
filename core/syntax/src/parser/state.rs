//! The parts of the op that is being read, and how they become an op.

use ulpwise_diag::{Diagnostic, Result, Span};
use ulpwise_ir::{Attr, Attrs, BlockId, Op, RegionId, Type};

use super::attrs::given_twice;
use super::{OpParser, Operand};
use crate::groups::{Group, split};
use crate::{Arity, Builder, OpSyntax, Slot, TypeRule};

pub(super) struct OpState<'a> {
    pub syntax: &'a OpSyntax,
    pub op: Op,
    /// The arguments of the directive at hand.
    pub args: &'a [&'static str],
    /// The operands and the types read so far, indexed by [`Self::place`]: one list for each
    /// operand group, one for each result group, then one for all operands and one for all results.
    pub operands: Vec<Vec<Operand>>,
    pub types: Vec<Vec<Type>>,
    /// Each with its slot.
    pub regions: Vec<(usize, RegionId)>,
    pub successors: Vec<(usize, BlockId)>,
}

impl OpState<'_> {
    /// The place of a group in `operands` and `types`.
    pub fn place(&self, group: Group) -> usize {
        let (operands, results) = (self.syntax.operands.len(), self.syntax.results.len());
        match group {
            Group::Operand(slot) => slot,
            Group::Result(slot) => operands + slot,
            Group::Operands => operands + results,
            Group::Results => operands + results + 1,
        }
    }

    fn known_type(&self, name: &str) -> Option<&Type> {
        match self.syntax.group(name) {
            Some(group) => self.types[self.place(group)].first(),
            None => self.op.attrs.get(name)?.ty(),
        }
    }

    /// Gives each member of a group that has no types yet the type `ty`.
    fn fill(&mut self, name: &str, ty: impl FnOnce() -> Option<Type>) -> bool {
        let Some(group) = self.syntax.group(name) else { return false };
        let place = self.place(group);
        let count = match group {
            Group::Result(slot) if self.types[self.place(Group::Results)].is_empty() => {
                (self.syntax.results[slot].arity == Arity::One).into()
            }
            _ => self.operands[place].len(),
        };
        let ty = (count > 0 && self.types[place].is_empty()).then(ty).flatten();
        ty.map(|ty| self.types[place].resize(count, ty)).is_some()
    }

    /// Applies a rule, and says whether that gave any group its types.
    fn apply(&mut self, rule: &TypeRule) -> bool {
        match *rule {
            TypeRule::Same(names) => {
                let ty = names.iter().find_map(|name| self.known_type(name)).cloned();
                names.iter().filter(|name| self.fill(name, || ty.clone())).count() > 0
            }
            TypeRule::Fixed { target, ty } => self.fill(target, || Some(ty())),
            TypeRule::Derived { target, source, derive } => {
                let source = self.known_type(source).cloned();
                self.fill(target, || derive(&source?))
            }
            TypeRule::Pairwise(a, b) => {
                let [Some(a), Some(b)] =
                    [a, b].map(|name| Some(self.place(self.syntax.group(name)?)))
                else {
                    return false;
                };
                let (from, to) = if self.types[a].is_empty() { (b, a) } else { (a, b) };
                let fills = self.types[to].is_empty() && !self.types[from].is_empty();
                if fills {
                    self.types[to] = self.types[from].clone();
                }
                fills
            }
        }
    }

    fn apply_rules(&mut self) {
        while self.syntax.type_rules.iter().filter(|rule| self.apply(rule)).count() > 0 {}
    }
}

/// Distributes the list at `whole` among the groups that start at `first`, if its length fits their
/// `slots`.
fn deal<T: Clone>(lists: &mut [Vec<T>], whole: usize, first: usize, slots: &[Slot]) {
    let total = lists[whole].len();
    if total > 0 && split(slots, total, None, slots.len()).is_some() {
        let items = std::mem::take(&mut lists[whole]);
        for slot in 0..slots.len() {
            lists[first + slot]
                .extend_from_slice(&items[split(slots, total, None, slot).unwrap_or(0..0)]);
        }
    }
}

impl<'a> OpParser<'a> {
    pub(super) fn state(&mut self) -> &mut OpState<'a> {
        &mut self.states[self.open_ops - 1]
    }

    pub(super) fn open_op(&mut self, syntax: &'a OpSyntax, op: Op) {
        self.open_ops += 1;
        if self.states.len() < self.open_ops {
            let (operands, types, regions, successors) = Default::default();
            self.states.push(OpState {
                syntax,
                op,
                args: &[],
                operands,
                types,
                regions,
                successors,
            });
        } else {
            (self.state().syntax, self.state().op) = (syntax, op);
        }
        let state = self.state();
        let groups = state.operands.len().max(state.place(Group::Results) + 1);
        state.operands.resize(groups, Vec::new());
        state.types.resize(groups, Vec::new());
        state.operands.iter_mut().for_each(Vec::clear);
        state.types.iter_mut().for_each(Vec::clear);
        state.regions.clear();
        state.successors.clear();
    }

    /// The syntax of the op that is being read.
    pub fn syntax(&self) -> &'a OpSyntax {
        self.states[self.open_ops - 1].syntax
    }

    /// The name that the format gives as this directive's argument at `position`, else `""`.
    pub fn arg(&self, position: usize) -> &'static str {
        self.states[self.open_ops - 1].args.get(position).copied().unwrap_or_default()
    }

    /// The attributes that the op has so far.
    pub fn attrs(&mut self) -> &mut Attrs {
        &mut self.state().op.attrs
    }

    pub fn set_attr(&mut self, name: &str, mut value: Attr) {
        // A directive makes its attribute anew for each op, but most are equal to an earlier one.
        if let Attr::Dialect { body: Some(body), .. } = &mut value {
            let known = self.bodies.entry(body.spelling().clone());
            *body = known.or_insert_with(|| (body.clone(), 0)).0.clone();
        }
        let name = self.intern(name);
        self.attrs().set(name, value);
    }

    pub(super) fn add_attrs(&mut self, attrs: Attrs, span: Span) -> Result<()> {
        if self.attrs().is_empty() {
            *self.attrs() = attrs;
            return Ok(());
        }
        attrs.iter().try_for_each(|(name, value)| {
            match self.attrs().set(name.clone(), value.clone()) {
                Some(_) => Err(given_twice(name, span)),
                None => Ok(()),
            }
        })
    }

    fn place_of(&self, group: &str) -> usize {
        let state = &self.states[self.open_ops - 1];
        let found = state.syntax.group(group);
        debug_assert!(found.is_some(), "{} has no group '{group}'", state.syntax.name);
        state.place(found.unwrap_or(Group::Operands))
    }

    /// Adds operands to a group, or to `"operands"` for all groups at once. If neither the text
    /// nor a rule gives their types, they have those of their definitions.
    pub fn add_operands(&mut self, group: &str, operands: impl IntoIterator<Item = Operand>) {
        let place = self.place_of(group);
        self.state().operands[place].extend(operands);
    }

    /// Adds types to a group of operands or results, or to `"operands"` or `"results"`.
    pub fn add_types(&mut self, group: &str, types: impl IntoIterator<Item = Type>) {
        let place = self.place_of(group);
        self.state().types[place].extend(types);
    }

    /// Adds operands that all have type `ty`.
    pub fn add_operands_of_type(
        &mut self,
        group: &str,
        operands: impl IntoIterator<Item = Operand>,
        ty: &Type,
    ) {
        for operand in operands {
            self.add_operands(group, [operand]);
            self.add_types(group, [ty.clone()]);
        }
    }

    /// The operands that a group has so far.
    pub fn operands_of(&self, group: &str) -> &[Operand] {
        &self.states[self.open_ops - 1].operands[self.place_of(group)]
    }

    /// The types that a group has been given so far.
    pub fn types_of(&self, group: &str) -> &[Type] {
        &self.states[self.open_ops - 1].types[self.place_of(group)]
    }

    /// Adds a region to the named slot. A slot of one region that gets none has an empty one.
    pub fn add_region(&mut self, slot: &str, region: RegionId) {
        let slot = Slot::position(&self.syntax().regions, slot).unwrap_or(usize::MAX);
        self.state().regions.push((slot, region));
    }

    pub fn add_successor(&mut self, slot: &str, block: BlockId) {
        let slot = Slot::position(&self.syntax().successors, slot).unwrap_or(usize::MAX);
        self.state().successors.push((slot, block));
    }

    /// Makes regions, and ops just before the one that is being read.
    pub fn builder(&mut self) -> Builder<'_> {
        let (block, span) = (self.current_block(), self.state().op.span);
        Builder { module: &mut self.parsed.module, table: self.table, block, span, age: self.age }
    }

    /// Works out the types that the custom form leaves out.
    fn infer_types(&mut self) -> Result<()> {
        let state = self.state();
        let syntax = state.syntax;
        let [operands, results] = [Group::Operands, Group::Results].map(|group| state.place(group));
        let spelled_out = !state.types[operands].is_empty();
        if spelled_out && (!state.types[results].is_empty() || syntax.results.is_empty()) {
            return Ok(());
        }
        if !syntax.has_segments() {
            deal(&mut state.operands, operands, 0, &syntax.operands);
            deal(&mut state.types, operands, 0, &syntax.operands);
        }
        deal(&mut state.types, results, syntax.operands.len(), &syntax.results);
        if !state.types[operands].is_empty() {
            return Ok(());
        }
        state.apply_rules();
        for place in (0..syntax.operands.len()).chain([operands]) {
            let state = &self.states[self.open_ops - 1];
            if state.types[place].is_empty() && !state.operands[place].is_empty() {
                let types = state.operands[place].iter().map(|&operand| self.type_of(operand));
                self.state().types[place] = types.collect::<Result<_>>()?;
                self.state().apply_rules();
            }
        }
        Ok(())
    }

    /// Fills in what an op's custom form leaves implicit: types, operand segment sizes and empty
    /// regions.
    pub(super) fn complete_custom(&mut self) -> Result<()> {
        self.infer_types()?;
        let syntax = self.syntax();
        let state = &mut self.states[self.open_ops - 1];
        let [operands, results] = [Group::Operands, Group::Results].map(|group| state.place(group));
        let groups = syntax.operands.len();
        if state.operands[operands].is_empty() {
            let sizes = state.operands[..groups].iter().map(Vec::len);
            if state.types[operands].is_empty() {
                for ((slot, size), types) in
                    syntax.operands.iter().zip(sizes.clone()).zip(&state.types)
                {
                    check_count(
                        size,
                        types.len(),
                        &format_args!(" for '{}'", slot.name),
                        state.op.span,
                    )?;
                }
            }
            if syntax.has_segments() && state.op.attrs.get(Op::SEGMENTS).is_none() {
                let sizes: Vec<_> = sizes.map(|size| size as i64).collect();
                state.op.attrs.set(Op::SEGMENTS, Attr::int_array(32, &sizes));
            }
        }
        gather(&mut state.operands, 0..groups, operands);
        gather(&mut state.types, 0..groups, operands);
        gather(&mut state.types, groups..operands, results);
        for (at, slot) in syntax.regions.iter().enumerate() {
            if slot.arity == Arity::One && state.regions.iter().all(|&(filled, _)| filled != at) {
                state.regions.push((at, self.parsed.module.add_region()));
            }
        }
        state.regions.sort_by_key(|&(slot, _)| slot);
        state.successors.sort_by_key(|&(slot, _)| slot);
        Ok(())
    }

    /// Resolves the operands, and gives the op with the types of its results.
    pub(super) fn take_op(&mut self) -> Result<(Op, Vec<Type>)> {
        let state = self.state();
        let [operands, results] = [Group::Operands, Group::Results].map(|group| state.place(group));
        let blank = Op::new(state.op.name.clone(), None, state.op.span);
        let mut op = std::mem::replace(&mut state.op, blank);
        op.regions.extend(state.regions.iter().map(|&(_, region)| region));
        op.successors.extend(state.successors.iter().map(|&(_, block)| block));
        let (names, types) = (
            std::mem::take(&mut state.operands[operands]),
            std::mem::take(&mut state.types[operands]),
        );
        check_count(names.len(), types.len(), &"", op.span)?;
        for (&name, ty) in names.iter().zip(&types) {
            op.operands.push(self.resolve(name, ty)?);
        }
        let state = self.state();
        (state.operands[operands], state.types[operands]) = (names, types);
        Ok((op, std::mem::take(&mut state.types[results])))
    }
}

/// Moves the items of `groups`, in order, to the front of the list at `whole`.
fn gather<T>(lists: &mut [Vec<T>], groups: std::ops::Range<usize>, whole: usize) {
    let (parts, rest) = lists.split_at_mut(whole);
    let own = rest[0].len();
    parts[groups].iter_mut().for_each(|part| rest[0].append(part));
    rest[0].rotate_left(own);
}

fn check_count(
    operands: usize,
    types: usize,
    place: &dyn std::fmt::Display,
    span: Span,
) -> Result<()> {
    let message =
        || format!("the op has {operands} operand(s){place}, but {types} operand type(s)");
    if operands == types { Ok(()) } else { Err(Diagnostic::invalid(span, message())) }
}
