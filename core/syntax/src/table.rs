//! How an op is spelled, as data.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};
use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Module, Op, OpKind, Type};

use super::format::Format;
use super::{OpParser, OpPrinter, Upgrade};

/// The ops that the parser and the printer know.
pub trait Table {
    /// Finds an op by its name, or by a name that it once had.
    fn find(&self, name: &str) -> Option<OpKind>;
    fn syntax(&self, kind: OpKind) -> &OpSyntax;
    /// The name of every op.
    fn names(&self) -> Vec<&'static str>;
    /// If `name` is that of an op in a [`Versioned`] dialect, that dialect.
    fn versioned(&self, _name: &str) -> Option<&Versioned> {
        None
    }
}

/// A dialect that is only a stable spelling of other dialects' ops, as VHLO is of StableHLO's. Its
/// ops are read as those, and never printed.
pub struct Versioned {
    /// What its ops' names start with.
    pub prefix: &'static str,
    /// The op that the rest of a name stands for.
    pub rename: fn(&str) -> Option<String>,
    /// Reads the custom form, into the groups of the op that it stands for.
    pub parse: fn(&mut OpParser) -> Result<()>,
    /// Makes its attributes those of that op. It runs before the op's own upgrades.
    pub upgrade: fn(&mut Upgrade) -> Result<()>,
}

/// A table that is small enough for a linear search.
impl<const N: usize> Table for [OpSyntax; N] {
    fn find(&self, name: &str) -> Option<OpKind> {
        let row = self.iter().position(|op| op.name == name || op.former_names.contains(&name))?;
        Some(OpKind(row as u16))
    }

    fn syntax(&self, kind: OpKind) -> &OpSyntax {
        &self[usize::from(kind.0)]
    }

    fn names(&self) -> Vec<&'static str> {
        self.iter().map(|op| op.name).collect()
    }
}

/// A release whose spelling can be printed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Era {
    #[default]
    Llvm22,
    Llvm24,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arity {
    One,
    Optional,
    Variadic,
}

/// A named group of operands, results, regions or successors.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub name: &'static str,
    pub arity: Arity,
}

/// An inherent attribute.
#[derive(Clone, Debug)]
pub struct AttrSlot {
    pub name: &'static str,
    pub kind: AttrKind,
    pub required: bool,
    /// The value when the attribute is absent.
    pub default: Option<Attr>,
    /// No value of it can change what the op computes, so the op's rule need not read it.
    pub inert: bool,
}

/// What an attribute must be. It also decides the short spelling in a custom format.
#[derive(Clone, Copy, Debug)]
pub enum AttrKind {
    Any,
    Unit,
    Bool,
    /// A signless integer of this width.
    Int(u32),
    Index,
    Float(ulpwise_num::Float),
    Str,
    /// A string that is spelled `@name` in a custom format.
    SymbolName,
    Symbol,
    Type,
    Array,
    AffineMap,
    /// A shaped constant.
    Dense,
    /// `array<iN: …>`. The older `[…]` and `dense<[…]>` are upgraded to it.
    IntArray(u32),
    Enum(&'static Enum),
    /// `#name<…>`, spelled `<…>` in a custom format.
    Dialect(&'static str),
}

/// An attribute that is one of a few words.
#[derive(Clone, Copy, Debug)]
pub enum Enum {
    /// `#tosa.nan_mode<IGNORE>`. A bare word and the older string are upgraded to it.
    Named { name: &'static str, cases: &'static [&'static str] },
    /// `#stablehlo<precision HIGH>`.
    Prefixed { dialect: &'static str, prefix: &'static str, cases: &'static [&'static str] },
    /// `#arith.fastmath<nnan,ninf>`: any number of the cases, which are printed in this order with
    /// `separator` between them. `none` stands for no flag, and the case `all` for every flag.
    Flags {
        name: &'static str,
        cases: &'static [&'static str],
        separator: &'static str,
        all: Option<&'static str>,
    },
    /// An integer of this width, which is the case's position.
    Int { bits: u32, cases: &'static [&'static str] },
}

/// Gives the type of one group from the type of another, for formats that leave it out.
///
/// The verifier holds an op in generic form to the same rules.
#[derive(Clone, Copy, Debug)]
pub enum TypeRule {
    /// These operand groups, result groups and typed attributes all have one type.
    Same(&'static [&'static str]),
    /// Every member of the group has this type.
    Fixed { target: &'static str, ty: fn() -> Type },
    /// Every member of `target` has the type derived from that of `source`.
    Derived { target: &'static str, source: &'static str, derive: fn(&Type) -> Option<Type> },
    /// Two variadic groups have the same types, one by one.
    Pairwise(&'static str, &'static str),
}

/// Hand-written syntax, which a format calls as `custom<Name>($a, type($b))`.
#[derive(Clone, Copy, Debug)]
pub struct Directive {
    pub name: &'static str,
    pub parse: fn(&mut OpParser) -> Result<()>,
    pub print: fn(&mut OpPrinter),
}

/// The name, without `%`, for an op's result or region argument at a position.
pub type NameHint = fn(&Module, &Op, usize) -> Option<String>;

#[derive(Clone, Debug, Default)]
pub struct OpSyntax {
    pub name: &'static str,
    pub operands: Vec<Slot>,
    pub results: Vec<Slot>,
    pub attrs: Vec<AttrSlot>,
    pub regions: Vec<Slot>,
    pub successors: Vec<Slot>,
    pub type_rules: Vec<TypeRule>,
    /// Its regions cannot see the values around it.
    pub isolated: bool,
    /// Its variadic operand groups are equally long, so it needs no `operandSegmentSizes`.
    pub equal_groups: bool,
    /// The custom form, in the language of [`format`](super::format). `None` is generic only.
    pub format: Option<&'static str>,
    /// What the format's `custom<…>` may name, beside the [shared ones](super::directives).
    pub directives: Vec<Directive>,
    /// The first era that has the op at all.
    pub since: Era,
    /// The attributes that the op gained after LLVM 22.
    pub new_attrs: &'static [&'static str],
    /// Attributes that LLVM 24 writes as properties, but that LLVM 22 reads only from the dictionary.
    pub late_properties: &'static [&'static str],
    /// Eras before this one print the generic form.
    pub custom_since: Era,
    /// For an op that LLVM 24 merged into another, what its custom form has in place of its name.
    pub llvm24_name: Option<fn(&str) -> String>,
    /// Says whether the custom form can express this op. If not, the generic form is printed.
    pub fits_custom_form: Option<fn(&Module, &Op) -> bool>,
    /// The op that ends its regions, which the custom form leaves out when it has no operands.
    pub terminator: Option<&'static str>,
    /// The dialect whose prefix the ops directly inside it leave out.
    pub default_dialect: Option<&'static str>,
    /// A result with no name of its own shares that of the one before it, as in `%sizes:2`.
    pub result_name: Option<NameHint>,
    /// Names the arguments of each region's entry block.
    pub argument_name: Option<NameHint>,
    /// An op that can stand for this one by naming it in an attribute `name`, as `torch.operator`
    /// does. An op that has that attribute is printed as its wrapper.
    pub wrapper: Option<&'static str>,
    /// Names that the table also finds it by.
    pub former_names: Vec<&'static str>,
    /// Runs on each parsed op, generic or custom, to bring older forms up to date.
    pub upgrade: Option<fn(&mut Upgrade) -> Result<()>>,
    /// The format, compiled on first use. Leave it at its default.
    pub cache: OnceLock<Result<Format, String>>,
}

impl OpSyntax {
    /// The op at the root of every module.
    pub const MODULE: &str = "builtin.module";

    pub fn attr(&self, name: &str) -> Option<&AttrSlot> {
        self.attrs.iter().find(|slot| slot.name == name)
    }

    /// Whether `<{…}>` may hold this name. One with a dialect's prefix is never inherent, so it
    /// means nothing there.
    pub(super) fn allows_property(&self, name: &str) -> bool {
        self.attr(name).is_some()
            || self.late_properties.contains(&name)
            || name == Op::SEGMENTS
            || name.contains('.')
    }
}

impl Slot {
    pub(super) fn position(slots: &[Self], name: &str) -> Option<usize> {
        slots.iter().position(|slot| slot.name == name)
    }
}
