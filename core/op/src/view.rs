//! [`OpView`], through which a rule reads an op's operands, types and attributes and reports
//! errors.

use std::cell::Cell;
use std::fmt::Display;
use std::ops::Range;

use ulpwise_diag::{Diagnostic, Kind, Result};
use ulpwise_ir::{Attr, BlockId, Module, Op, OpId, Type, ValueId};
use ulpwise_num::Elem;
use ulpwise_syntax::{AttrKind, MAX_RANK};
use ulpwise_tensor::Tensor;

use super::{Action, OpDef, Registry, Semantics, Symbols, Value};

/// Returns the op's error, given as for `format!`, unless the condition holds.
#[macro_export]
macro_rules! ensure {
    ($op:expr, $condition:expr, $($message:tt)+) => {{
        let holds: bool = $condition;
        if !holds {
            return Err($op.error(format_args!($($message)+)));
        }
    }};
}

/// Why an op's rule is being called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Only errors and types are wanted, and the ops in regions may not have been verified yet.
    Check,
    /// The module is valid, and the action will be run.
    Run,
}

/// A module, with all that is needed to interpret its ops.
#[derive(Clone, Copy)]
pub struct Env<'a> {
    pub module: &'a Module,
    pub registry: &'a Registry,
    pub symbols: &'a Symbols,
    pub purpose: Purpose,
}

impl<'a> Env<'a> {
    /// Runs a job that only checks the module.
    pub fn checking<T>(module: &Module, registry: &Registry, job: impl FnOnce(Env) -> T) -> T {
        job(Env { module, registry, symbols: &Symbols::new(module), purpose: Purpose::Check })
    }

    /// `None` if the op is unregistered.
    pub fn view(self, id: OpId) -> Option<OpView<'a>> {
        let op = &self.module[id];
        let def = self.registry.def_of(op)?;
        Some(OpView {
            env: self,
            id,
            op,
            def,
            actual: None,
            wants_values: Cell::new(false),
            attrs_read: Cell::new(0),
        })
    }

    /// The value's elements, if a constant op defines it.
    pub fn constant(self, value: ValueId) -> Option<Tensor> {
        let op = &self.module[self.module.defining_op(value)?];
        op.attrs.get(self.registry.def_of(op)?.traits.constant?)?.to_tensor()
    }
}

/// An op together with its definition and its module.
///
/// Before a rule is called, the verifier has checked that the op has the operands, results, regions
/// and attributes that its definition declares, so the accessors here cannot fail on those.
///
/// A rule may need shapes or values that are known only at run time. It is then called again when
/// the op runs, with a view that gives the actual ones.
pub struct OpView<'a> {
    pub env: Env<'a>,
    pub id: OpId,
    pub op: &'a Op,
    pub def: &'a OpDef,
    actual: Option<&'a [(Type, Value)]>,
    wants_values: Cell<bool>,
    /// Bit `n` is set once the rule has read the definition's attribute number `n`.
    pub(super) attrs_read: Cell<u64>,
}

impl<'a> OpView<'a> {
    /// The same op, with the real type and value of each operand.
    pub fn with_actual(self, actual: &'a [(Type, Value)]) -> Self {
        Self { actual: Some(actual), ..self }
    }

    /// Calls the op's rule. If the op is going to run, it is an error for the rule to leave an
    /// attribute unread, unless that attribute is inert or has its default value.
    pub fn semantics(&self) -> Result<Semantics> {
        let semantics = (self.def.rule)(self)?;
        if self.env.purpose == Purpose::Run && !matches!(semantics.action, Action::Pending) {
            self.require_attrs_read()?;
        }
        Ok(semantics)
    }

    /// Whether the rule asked for the value of an operand that is not a constant.
    pub fn wants_values(&self) -> bool {
        self.wants_values.get()
    }

    pub fn name(&self) -> &'static str {
        self.def.syntax.name
    }

    /// An error whose message completes the sentence "'name' op …".
    pub fn error(&self, message: impl Display) -> Diagnostic {
        self.env.module.error(self.id, Kind::Invalid, message)
    }

    /// An error for an op that is valid as far as the rule has checked, but cannot be evaluated.
    /// The verifier ignores it, so it is reported only if the op runs.
    pub fn unsupported(&self, message: impl Display) -> Diagnostic {
        self.env.module.error(self.id, Kind::Unsupported, message)
    }

    /// Refuses a dense attribute that lists more sizes than a shape may have.
    pub fn limit_rank(&self, name: &str) -> Result<()> {
        let sizes = self.attr(name).and_then(Attr::to_tensor);
        if sizes.is_some_and(|sizes| sizes.count() > MAX_RANK as u64) {
            let message = format!("has a '{name}' whose rank is past the limit of {MAX_RANK}");
            return Err(self.env.module.error(self.id, Kind::Limit, message));
        }
        Ok(())
    }

    pub fn operands(&self) -> &'a [ValueId] {
        &self.op.operands
    }

    pub fn operand(&self, number: usize) -> ValueId {
        self.op.operands[number]
    }

    pub fn operand_type(&self, number: usize) -> &'a Type {
        match self.actual {
            Some(actual) => &actual[number].0,
            None => self.ty(self.operand(number)),
        }
    }

    pub fn operand_types(&self) -> impl ExactSizeIterator<Item = &'a Type> + Clone {
        (0..self.op.operands.len()).map(|number| self.operand_type(number))
    }

    /// The numbers of the operands in a named group.
    pub fn group(&self, name: &str) -> Range<usize> {
        let slots = &self.def.syntax.operands;
        let slot = slots.iter().position(|slot| slot.name == name);
        debug_assert!(slot.is_some(), "{} has no operand group {name}", self.name());
        slot.and_then(|slot| self.def.syntax.operand_range(self.op, slot)).unwrap_or_default()
    }

    pub fn group_values(&self, name: &str) -> &'a [ValueId] {
        &self.op.operands[self.group(name)]
    }

    pub fn group_types(&self, name: &str) -> Vec<&'a Type> {
        self.group(name).map(|number| self.operand_type(number)).collect()
    }

    /// The declared type, which may be less precise than the operands' real ones imply.
    pub fn result_type(&self, number: usize) -> &'a Type {
        self.ty(self.op.results[number])
    }

    pub fn result_types(&self) -> impl ExactSizeIterator<Item = &'a Type> + Clone + use<'a> {
        self.types(&self.op.results)
    }

    /// The declared type of any value.
    pub fn ty(&self, value: ValueId) -> &'a Type {
        self.env.module.ty(value)
    }

    pub fn types(
        &self,
        values: &'a [ValueId],
    ) -> impl ExactSizeIterator<Item = &'a Type> + Clone + use<'a> {
        let module = self.env.module;
        values.iter().map(|&value| module.ty(value))
    }

    /// The element type that the evaluator uses for `ty`, or an "unsupported" error. Call this
    /// after the rule's checks: the verifier ignores that error, so it would skip any checks that
    /// follow.
    pub fn elem(&self, ty: &Type) -> Result<Elem> {
        ty.elem()
            .ok_or_else(|| self.unsupported(format!("cannot be evaluated on '{}'", ty.element())))
    }

    /// [`Self::elem`] for a loop's counter or a branch's selector, which must fit a register.
    pub fn control_elem(&self, ty: &Type) -> Result<Elem> {
        match self.elem(ty)? {
            elem if elem.fits_register() => Ok(elem),
            _ => {
                Err(self
                    .unsupported(format!("cannot count or branch on '{ty}': use 64 bits or fewer")))
            }
        }
    }

    /// Refuses scalable vectors, whose length depends on the machine.
    pub fn require_fixed_length(&self) -> Result<()> {
        match self.types(self.operands()).chain(self.result_types()).find(|ty| ty.is_scalable()) {
            Some(ty) => Err(self
                .unsupported(format!("is evaluated on the scalable '{ty}' only with --vscale=N"))),
            None => Ok(()),
        }
    }

    pub fn operand_elem(&self, number: usize) -> Result<Elem> {
        self.elem(self.operand_type(number))
    }

    pub fn result_elem(&self, number: usize) -> Result<Elem> {
        self.elem(self.result_type(number))
    }

    /// An operand's elements, if a constant op defines it.
    pub fn constant(&self, number: usize) -> Option<Tensor> {
        self.env.constant(self.operand(number))
    }

    /// The first element of [`Self::constant`], as an integer.
    pub fn constant_int(&self, number: usize) -> Option<i64> {
        self.constant(number)?.ints().next()
    }

    /// An operand's elements, if it is a constant or the op is running. On `None` the rule checks
    /// what it can, and answers [`Semantics::pending`].
    pub fn value(&self, number: usize) -> Option<Tensor> {
        let constant = self.constant(number);
        self.wants_values.set(self.wants_values.get() || constant.is_none());
        let value = match self.actual.map(|actual| &actual[number].1) {
            Some(Value::Tensor(tensor)) => Some(tensor.clone()),
            _ => constant,
        };
        value.filter(|tensor| tensor.first_undefined().is_none())
    }

    /// [`Self::value`] as a list of sizes, axes or the like.
    pub fn int_values(&self, number: usize) -> Option<Vec<i64>> {
        let value = self.value(number)?;
        (value.count() <= u16::MAX.into()).then(|| value.ints().collect())
    }

    /// The op that defines an operand.
    pub fn producer(&self, number: usize) -> Option<Self> {
        self.env.view(self.env.module.defining_op(self.operand(number))?)
    }

    pub fn parent(&self) -> Option<Self> {
        self.env.view(self.env.module.parent_op(self.id)?)
    }

    /// The op that the symbol in this attribute names.
    pub fn symbol(&self, attr: &str) -> Result<OpId> {
        let name = self.attr(attr).and_then(|attr| attr.as_symbol().or(attr.as_str()));
        let name = name
            .ok_or_else(|| self.error(format!("needs a plain symbol such as @f for '{attr}'")))?;
        let found = self.env.symbols.find(self.env.module, self.id, name);
        found.ok_or_else(|| {
            self.error(format!("refers to @{name}, which this module does not define"))
        })
    }

    /// The op that a symbol such as `@module::@function` names.
    pub fn nested_symbol(&self, symbol: &Attr) -> Option<OpId> {
        let (Attr::Symbol(path), symbols) = (symbol, self.env.symbols) else { return None };
        let outer = symbols.find(self.env.module, self.id, path.first()?)?;
        path[1..].iter().try_fold(outer, |owner, name| symbols.find_in(owner, name))
    }

    /// An attribute, or its default.
    pub fn attr(&self, name: &str) -> Option<&'a Attr> {
        let slots = &self.def.syntax.attrs;
        let Some(number) = slots.iter().position(|slot| slot.name == name) else {
            return self.op.attrs.get(name);
        };
        self.attrs_read.set(self.attrs_read.get() | 1 << number);
        self.op.attrs.get(name).or(slots[number].default.as_ref())
    }

    /// An integer attribute, or 0 if it is absent.
    pub fn int(&self, name: &str) -> i64 {
        self.attr(name).and_then(Attr::as_int).unwrap_or(0)
    }

    /// A list of integers, which is empty if it is absent.
    pub fn ints(&self, name: &str) -> Vec<i64> {
        self.attr(name).and_then(Attr::as_ints).unwrap_or_default()
    }

    /// Whether a unit attribute is there, or a boolean one is true.
    pub fn flag(&self, name: &str) -> bool {
        self.attr(name).is_some_and(|attr| attr.as_int() != Some(0))
    }

    /// The case of an enum attribute, or the text of a string. Empty if it is absent.
    pub fn word(&self, name: &str) -> &'a str {
        let word = self.attr(name).and_then(|attr| {
            match self.def.syntax.attr(name).map(|slot| slot.kind) {
                Some(AttrKind::Enum(cases)) => cases.word(attr),
                _ => attr.as_str(),
            }
        });
        word.unwrap_or_default()
    }

    /// Whether an attribute that is a set of flags has this one.
    pub fn has_flag(&self, name: &str, flag: &str) -> bool {
        let flags = self.attr(name).and_then(Attr::body).map_or(&[][..], |body| body.params());
        flags.iter().any(|case| case.as_keyword() == Some(flag))
    }

    /// A region's first block, if it is not empty.
    pub fn block(&self, region: usize) -> Option<BlockId> {
        self.env.module.entry_block(self.op.regions[region])
    }

    /// The arguments of a region's first block.
    pub fn args(&self, region: usize) -> &'a [ValueId] {
        self.block(region).map_or(&[], |block| &self.env.module[block].args)
    }

    /// The last op of a region's first block.
    pub fn terminator(&self, region: usize) -> Option<&'a Op> {
        let module = self.env.module;
        Some(&module[*module[self.block(region)?].ops.last()?])
    }

    /// The operands of [`Self::terminator`].
    pub fn yields(&self, region: usize) -> &'a [ValueId] {
        self.terminator(region).map_or(&[], |op| &op.operands)
    }
}
