//! Which operands and results of an op belong to which of its named groups.

use std::ops::Range;

use ulpwise_ir::{Attr, BlockId, Module, Op, RegionId, Type, ValueId};

use super::{Arity, OpSyntax, Slot, TypeRule};

/// Some of an op's operands or results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Group {
    Operand(usize),
    Result(usize),
    Operands,
    Results,
}

/// Splits `total` items among the `slots`, and returns the range of `slots[slot]`, or `None` if
/// they do not fit. Without explicit `sizes`, all optional and variadic slots get the same length.
pub(super) fn split(
    slots: &[Slot],
    total: usize,
    sizes: Option<&[i64]>,
    slot: usize,
) -> Option<Range<usize>> {
    let fixed = slots.iter().filter(|slot| slot.arity == Arity::One).count();
    let share = total.checked_sub(fixed)?.checked_div(slots.len() - fixed).unwrap_or(0);
    let (mut end, mut range) = (0usize, 0..0);
    for (at, Slot { arity, .. }) in slots.iter().enumerate() {
        let size = match sizes {
            Some(sizes) => (*sizes.get(at)?).try_into().ok()?,
            None if *arity == Arity::One => 1,
            None => share,
        };
        if matches!((arity, size), (Arity::One, 0) | (Arity::One | Arity::Optional, 2..)) {
            return None;
        }
        let start = end;
        end = start.checked_add(size)?;
        if at == slot {
            range = start..end;
        }
    }
    (end == total && sizes.is_none_or(|sizes| sizes.len() == slots.len())).then_some(range)
}

fn named<'a, T>(slots: &[Slot], items: &'a [T], name: &str) -> &'a [T] {
    let range = Slot::position(slots, name).and_then(|slot| split(slots, items.len(), None, slot));
    &items[range.unwrap_or(0..0)]
}

impl OpSyntax {
    /// Whether the op needs `operandSegmentSizes` to tell its operand groups apart.
    pub fn has_segments(&self) -> bool {
        !self.equal_groups
            && self.operands.iter().filter(|slot| slot.arity != Arity::One).count() > 1
    }

    pub(super) fn group(&self, name: &str) -> Option<Group> {
        (Slot::position(&self.operands, name).map(Group::Operand))
            .or_else(|| Slot::position(&self.results, name).map(Group::Result))
            .or(match name {
                "operands" => Some(Group::Operands),
                "results" => Some(Group::Results),
                _ => None,
            })
    }

    pub(super) fn arity(&self, group: Group) -> Arity {
        match group {
            Group::Operand(slot) => self.operands[slot].arity,
            Group::Result(slot) => self.results[slot].arity,
            Group::Operands | Group::Results => Arity::Variadic,
        }
    }

    /// The positions of operand group `slot`. `None` if the operands do not fit the groups.
    pub fn operand_range(&self, op: &Op, slot: usize) -> Option<Range<usize>> {
        let sizes = match self.has_segments().then(|| op.attrs.get(Op::SEGMENTS)) {
            Some(Some(Attr::DenseArray(_, sizes))) => Some(&sizes[..]),
            Some(_) => return None,
            None => None,
        };
        split(&self.operands, op.operands.len(), sizes, slot)
    }

    /// The positions of result group `slot`. `None` if the results do not fit the groups.
    pub fn result_range(&self, op: &Op, slot: usize) -> Option<Range<usize>> {
        split(&self.results, op.results.len(), None, slot)
    }

    pub(super) fn members<'o>(&self, op: &'o Op, group: Group) -> &'o [ValueId] {
        match group {
            Group::Operand(slot) => &op.operands[self.operand_range(op, slot).unwrap_or(0..0)],
            Group::Result(slot) => &op.results[self.result_range(op, slot).unwrap_or(0..0)],
            Group::Operands => &op.operands,
            Group::Results => &op.results,
        }
    }

    /// The operands or the results of the named group, or all `"operands"` or `"results"`.
    pub fn values<'o>(&self, op: &'o Op, group: &str) -> &'o [ValueId] {
        self.group(group).map_or(&[], |group| self.members(op, group))
    }

    pub fn regions_of<'o>(&self, op: &'o Op, slot: &str) -> &'o [RegionId] {
        named(&self.regions, &op.regions, slot)
    }

    pub fn successors_of<'o>(&self, op: &'o Op, slot: &str) -> &'o [BlockId] {
        named(&self.successors, &op.successors, slot)
    }

    /// Checks the numbers of operands, results, regions and successors. The message is to follow
    /// "'name' op ".
    pub fn check_counts(&self, op: &Op) -> Result<(), String> {
        if self.has_segments() && self.operand_range(op, 0).is_none() {
            let names: Vec<_> = self.operands.iter().map(|slot| slot.name).collect();
            let (count, names) = (op.operands.len(), names.join(", "));
            return Err(format!(
                "needs an '{}' that divides its {count} operand(s) among: {names}",
                Op::SEGMENTS
            ));
        }
        let parts = [
            ("operand", &self.operands, op.operands.len()),
            ("result", &self.results, op.results.len()),
            ("region", &self.regions, op.regions.len()),
            ("successor", &self.successors, op.successors.len()),
        ];
        for (what, slots, found) in &parts[self.has_segments().into()..] {
            if split(slots, *found, None, 0).is_none() {
                let count = |arity| slots.iter().filter(|slot| slot.arity == arity).count();
                let expected =
                    match (count(Arity::One), count(Arity::Optional), count(Arity::Variadic)) {
                        (fixed, 0, 0) => fixed.to_string(),
                        (fixed, optional, 0) => format!("{fixed} or {}", fixed + optional),
                        (fixed, ..) if *found < fixed => format!("at least {fixed}"),
                        _ => "equally long groups of".into(),
                    };
                return Err(format!("expects {expected} {what}(s), but has {found}"));
            }
        }
        Ok(())
    }

    /// Checks the [`TypeRule`]s. The message is to follow "'name' op ".
    pub fn check_types(&self, module: &Module, op: &Op) -> Result<(), String> {
        let types = |name: &'static str| {
            let attr = self.attr(name).and_then(|_| op.attrs.get(name)?.ty());
            self.values(op, name).iter().map(|&value| module.ty(value)).chain(attr)
        };
        let require = |name, wanted: &Type, source: Option<&str>| match types(name)
            .find(|&ty| ty != wanted)
        {
            Some(found) => {
                let reason =
                    source.map(|source| format!(" to match '{source}'")).unwrap_or_default();
                Err(format!(
                    "expects '{name}' to have type '{wanted}'{reason}, but it has '{found}'"
                ))
            }
            None => Ok(()),
        };
        self.type_rules.iter().try_for_each(|rule| match *rule {
            TypeRule::Same(names) => match names.iter().find_map(|&name| Some((name, types(name).next()?))) {
                Some((source, ty)) => names.iter().try_for_each(|name| require(name, ty, Some(source))),
                None => Ok(()),
            },
            TypeRule::Fixed { target, ty } => require(target, &ty(), None),
            TypeRule::Derived { target, source, derive } => match types(source).next().map(|ty| (ty, derive(ty))) {
                Some((_, Some(wanted))) => require(target, &wanted, Some(source)),
                Some((ty, None)) if types(target).next().is_some() => {
                    Err(format!("cannot take '{ty}' as the type of '{source}'"))
                }
                _ => Ok(()),
            },
            TypeRule::Pairwise(a, b) if types(a).eq(types(b)) => Ok(()),
            TypeRule::Pairwise(a, b) => {
                let [left, right] = [a, b].map(|name| types(name).map(Type::to_string).collect::<Vec<_>>().join(", "));
                Err(format!("expects '{a}' and '{b}' to have the same types, but they have ({left}) and ({right})"))
            }
        })
    }
}
