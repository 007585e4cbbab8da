//! How an op is spelled, as data.

use serde::{Deserialize, Serialize};

use crate::ir::{Attr, OpKind, Type};

/// The ops that the parser and the printer know.
pub trait Table {
    /// Finds an op by its name, or by a name that it once had.
    fn find(&self, name: &str) -> Option<OpKind>;
    fn syntax(&self, kind: OpKind) -> &OpSyntax;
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
    Float(crate::num::Float),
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
    /// `#arith.fastmath<nnan,ninf>`: any number of the cases.
    Flags { name: &'static str, cases: &'static [&'static str] },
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
}
