//! The definition of one op, and the methods that build it.
//!
//! There are hundreds of definitions, and each is a large struct. The builder methods that most of
//! them call are never inlined, since a copy at every call would bloat the engine.

use std::sync::Arc;

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Module, Op, Type};
use ulpwise_syntax::{
    Arity, AttrKind, AttrSlot, Directive, Enum, Era, NameHint, OpSyntax, Slot, TypeRule, Upgrade,
};

use super::{Constraint, Edit, OpView, Rewrite, Semantics};

type Rule = dyn Fn(&OpView) -> Result<Semantics> + Send + Sync;

#[derive(Clone)]
pub struct OpDef {
    pub syntax: OpSyntax,
    /// A one-sentence description of the op, which its [`Family`](super::Family) fills in.
    pub summary: &'static str,
    /// One for each group of operands, and one for each group of results.
    pub operand_constraints: Vec<Constraint>,
    pub result_constraints: Vec<Constraint>,
    pub traits: Traits,
    pub rule: Arc<Rule>,
    pub rewrites: Vec<Rewrite>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Traits {
    /// The op must be the last one in its block.
    pub terminator: bool,
    /// The ops that may be its direct parent. Empty if any will do.
    pub parents: &'static [&'static str],
    /// Each of its regions has at most one block.
    pub single_block: bool,
    /// The ops that may end the blocks of its regions. Empty if any terminator will do.
    pub terminators: &'static [&'static str],
    /// Its regions are graph regions, as in `builtin.module`: blocks need no terminator, and a
    /// value may be used before it is defined.
    pub graph: bool,
    /// The op is a constant, whose one result is the value of this attribute.
    pub constant: Option<&'static str>,
    /// Passes do not hoist constants out of its regions or share outer values with them, although
    /// the verifier would allow that.
    pub keeps_constants: bool,
    /// The op may require its operands to be valid affine symbols, which do not change in the
    /// enclosing loops. A function that contains it is therefore never inlined into a nested
    /// region.
    pub affine: bool,
    /// Unused results can be removed, as from `scf.if` and `scf.for`. Each region must have one
    /// block that yields exactly the results. In a loop, the last operands and the last block
    /// arguments correspond to the results too.
    pub prunable: bool,
    /// It reads or writes elements of one memref by index, and would work alike on a copy of that
    /// memref with wider elements. An op whose action is a plain load or store need not say so.
    pub accesses_elements: bool,
    /// It gives its operand's bits another type, so widening the operand would change the result.
    pub is_bitcast: bool,
    /// It draws random values with the key that the evaluator puts in `Context::random_key`.
    pub draws: bool,
    /// It may wait for other threads, as a barrier does.
    pub waits: bool,
    /// See [`OpDef::effects`] for what `None` means.
    pub effects: Option<Effects>,
    /// How an error that is traced back to this op describes its part. The text completes the note
    /// "'name' … here".
    pub blame: Option<&'static str>,
}

/// What an op does besides giving results, not counting the ops in its regions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effects {
    /// Its results depend on its operands alone.
    None,
    /// It reads or allocates, so it may be removed if it is unused, but not merged or folded.
    Read,
    Write,
}

/// Starts the definition of an op. Without a [rule](OpDef::rule), the op parses and verifies, but
/// running it is reported as unsupported.
#[inline(never)]
pub fn op(name: &'static str) -> OpDef {
    OpDef {
        syntax: OpSyntax { name, ..OpSyntax::default() },
        summary: "",
        operand_constraints: Vec::new(),
        result_constraints: Vec::new(),
        traits: Traits::default(),
        rule: Arc::new(|op| Err(op.unsupported("is not supported by the evaluator"))),
        rewrites: Vec::new(),
    }
}

impl OpDef {
    /// The side effects of `op`. If the definition does not declare any, an op counts as writing
    /// when it has no results or has a memref operand or result, and as pure otherwise.
    pub fn effects(&self, module: &Module, op: &Op) -> Effects {
        self.traits.effects.unwrap_or_else(|| {
            let touches_memory =
                op.operands.iter().chain(&op.results).any(|&value| module.ty(value).is_memref());
            if touches_memory || op.results.is_empty() { Effects::Write } else { Effects::None }
        })
    }

    /// A copy of this definition under another name, for ops that share their syntax.
    pub fn named(&self, name: &'static str) -> Self {
        self.clone().with_syntax(|syntax| syntax.name = name)
    }

    /// Sets any field of the syntax that has no method here.
    pub fn with_syntax(mut self, change: impl FnOnce(&mut OpSyntax)) -> Self {
        change(&mut self.syntax);
        self
    }

    /// See [`Traits::accesses_elements`].
    pub fn accessing_elements(self) -> Self {
        self.with_traits(|traits| traits.accesses_elements = true)
    }

    /// See [`Traits::is_bitcast`].
    pub fn bitcasting(self) -> Self {
        self.with_traits(|traits| traits.is_bitcast = true)
    }

    /// Sets any trait that has no method here.
    pub fn with_traits(mut self, change: impl FnOnce(&mut Traits)) -> Self {
        change(&mut self.traits);
        self
    }

    fn group(
        mut self,
        is_result: bool,
        name: &'static str,
        arity: Arity,
        constraint: Constraint,
    ) -> Self {
        let (slots, constraints) = match is_result {
            true => (&mut self.syntax.results, &mut self.result_constraints),
            false => (&mut self.syntax.operands, &mut self.operand_constraints),
        };
        slots.push(Slot { name, arity });
        constraints.push(constraint);
        self.syntax
            .type_rules
            .extend(constraint.only.map(|ty| TypeRule::Fixed { target: name, ty }));
        self
    }

    pub fn operand(self, name: &'static str, constraint: Constraint) -> Self {
        self.group(false, name, Arity::One, constraint)
    }

    pub fn optional_operand(self, name: &'static str, constraint: Constraint) -> Self {
        self.group(false, name, Arity::Optional, constraint)
    }

    /// A group of any number of operands.
    pub fn operands(self, name: &'static str, constraint: Constraint) -> Self {
        self.group(false, name, Arity::Variadic, constraint)
    }

    pub fn result(self, name: &'static str, constraint: Constraint) -> Self {
        self.group(true, name, Arity::One, constraint)
    }

    pub fn optional_result(self, name: &'static str, constraint: Constraint) -> Self {
        self.group(true, name, Arity::Optional, constraint)
    }

    /// A group of any number of results.
    pub fn results(self, name: &'static str, constraint: Constraint) -> Self {
        self.group(true, name, Arity::Variadic, constraint)
    }

    fn attr_slot(
        mut self,
        name: &'static str,
        kind: AttrKind,
        required: bool,
        default: Option<Attr>,
    ) -> Self {
        self.syntax.attrs.push(AttrSlot { name, kind, required, default, inert: false });
        self
    }

    pub fn attr(self, name: &'static str, kind: AttrKind) -> Self {
        self.attr_slot(name, kind, true, None)
    }

    pub fn optional_attr(self, name: &'static str, kind: AttrKind) -> Self {
        self.attr_slot(name, kind, false, None)
    }

    pub fn default_attr(self, name: &'static str, kind: AttrKind, default: Attr) -> Self {
        self.attr_slot(name, kind, false, Some(default))
    }

    pub fn default_case(self, name: &'static str, cases: &'static Enum, default: &str) -> Self {
        self.attr_slot(name, AttrKind::Enum(cases), false, cases.attr(default))
    }

    /// Declares that the attribute `name`, which must already be declared, cannot change the
    /// result. A cache hint is an example. Running the op is refused if it has an attribute that is
    /// not inert and that its rule does not read.
    pub fn inert(mut self, name: &'static str) -> Self {
        let slot = self.syntax.attrs.iter_mut().find(|slot| slot.name == name);
        debug_assert!(slot.is_some(), "{} has no attribute {name}", self.syntax.name);
        if let Some(slot) = slot {
            slot.inert = true;
        }
        self
    }

    /// An optional attribute that is [inert](Self::inert).
    pub fn hint(self, name: &'static str, kind: AttrKind) -> Self {
        self.optional_attr(name, kind).inert(name)
    }

    pub fn region(self, name: &'static str) -> Self {
        self.with_syntax(|syntax| syntax.regions.push(Slot { name, arity: Arity::One }))
    }

    /// A group of any number of regions.
    pub fn regions(self, name: &'static str) -> Self {
        self.with_syntax(|syntax| syntax.regions.push(Slot { name, arity: Arity::Variadic }))
    }

    /// Each region has at most one block, which ends with one of these ops.
    #[inline(never)]
    pub fn blocks_end_with(self, terminators: &'static [&'static str]) -> Self {
        self.with_traits(|traits| (traits.single_block, traits.terminators) = (true, terminators))
    }

    /// Like [`Self::blocks_end_with`], and the custom form may leave the first of them out.
    pub fn implicit_terminator(self, terminators: &'static [&'static str]) -> Self {
        self.blocks_end_with(terminators)
            .with_syntax(|syntax| syntax.terminator = terminators.first().copied())
    }

    pub fn successor(self, name: &'static str, arity: Arity) -> Self {
        self.with_syntax(|syntax| syntax.successors.push(Slot { name, arity })).terminator(&[])
    }

    /// Makes the op a terminator. Its parent must be one of `parents`, or any op if that is empty.
    #[inline(never)]
    pub fn terminator(self, parents: &'static [&'static str]) -> Self {
        self.with_traits(|traits| (traits.terminator, traits.parents) = (true, parents)).pure()
    }

    /// These groups and typed attributes all have one type.
    pub fn same_type(self, names: &'static [&'static str]) -> Self {
        self.with_syntax(|syntax| syntax.type_rules.push(TypeRule::Same(names)))
    }

    pub fn derived_type(
        self,
        target: &'static str,
        source: &'static str,
        derive: fn(&Type) -> Option<Type>,
    ) -> Self {
        self.with_syntax(|syntax| {
            syntax.type_rules.push(TypeRule::Derived { target, source, derive })
        })
    }

    /// The custom form, in the language of [`ulpwise_syntax::format`].
    #[inline(never)]
    pub fn format(mut self, format: &'static str) -> Self {
        self.syntax.format = Some(format);
        self
    }

    pub fn directive(mut self, directive: Directive) -> Self {
        self.syntax.directives.push(directive);
        self
    }

    /// How the printer names each result.
    pub fn result_names(self, names: NameHint) -> Self {
        self.with_syntax(|syntax| syntax.result_name = Some(names))
    }

    pub fn formerly(mut self, name: &'static str) -> Self {
        self.syntax.former_names.push(name);
        self
    }

    /// Sets the first LLVM release that has the op. Printing it for an earlier one gives a warning.
    pub fn since(self, era: Era) -> Self {
        self.with_syntax(|syntax| syntax.since = era)
    }

    /// The attributes that came after LLVM 22. Printing one of them for that release gives a warning.
    pub fn new_attrs(self, names: &'static [&'static str]) -> Self {
        self.with_syntax(|syntax| syntax.new_attrs = names)
    }

    pub fn upgrade(mut self, upgrade: fn(&mut Upgrade) -> Result<()>) -> Self {
        self.syntax.upgrade = Some(upgrade);
        self
    }

    #[inline(never)]
    pub fn has_effects(mut self, effects: Effects) -> Self {
        self.traits.effects = Some(effects);
        self
    }

    /// See [`Traits::prunable`].
    pub fn prunable(self) -> Self {
        self.with_traits(|traits| traits.prunable = true)
    }

    pub fn pure(self) -> Self {
        self.has_effects(Effects::None)
    }

    /// Its one result is the value of the attribute `name`. Its rule ends with [`OpView::literal`].
    pub fn constant(self, name: &'static str) -> Self {
        self.attr(name, AttrKind::Any).with_traits(|traits| traits.constant = Some(name)).pure()
    }

    /// Sets [`Traits::blame`], for example to "left the value uninitialized".
    pub fn blame(self, deed: &'static str) -> Self {
        self.with_traits(|traits| traits.blame = Some(deed))
    }

    pub fn rule(self, rule: impl Fn(&OpView) -> Result<Semantics> + Send + Sync + 'static) -> Self {
        self.shared_rule(Arc::new(rule))
    }

    #[inline(never)]
    fn shared_rule(self, rule: Arc<Rule>) -> Self {
        Self { rule, ..self }
    }

    /// Adds a canonicalization pattern. Its name says what it matches, as in
    /// `reverse-of-unit-axis`.
    pub fn simplify(mut self, name: &'static str, apply: fn(&OpView) -> Option<Edit>) -> Self {
        self.rewrites.push(Rewrite { name, apply });
        self
    }
}
