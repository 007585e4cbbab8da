//! The table of all ops.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use ulpwise_diag::Span;
use ulpwise_ir::{Attr, Op, OpKind, Type};
use ulpwise_syntax::{OpSyntax, Table};
use ulpwise_tensor::Tensor;

use super::{Family, OpDef};

/// The name of the op that holds a constant of this type, and the attribute that it holds.
type Materialize = fn(&Type, &Tensor) -> Option<(&'static str, Attr)>;

pub struct Dialect {
    /// The prefixes of its ops' names, past ones included.
    pub names: &'static [&'static str],
    /// Each family's rows.
    pub families: &'static [fn() -> Family],
    /// Makes the constants that folding its ops gives.
    pub constant: Materialize,
}

impl Dialect {
    /// A dialect that folds to `arith.constant`.
    pub const fn new(names: &'static [&'static str], families: &'static [fn() -> Family]) -> Self {
        Self { names, families, constant: Self::arith_constant }
    }

    fn arith_constant(ty: &Type, value: &Tensor) -> Option<(&'static str, Attr)> {
        let element = ty.element();
        let is_number = element.is_signless() || element.is_index() || element.is_float();
        is_number.then(|| ("arith.constant", Attr::constant(ty, value)))
    }
}

struct Rows {
    defs: Vec<OpDef>,
    by_name: FxHashMap<&'static str, u16>,
}

/// A dialect's rows are built when one of its ops is first named, so start-up costs nothing.
pub struct Registry(Vec<(&'static Dialect, OnceLock<Rows>)>);

/// An `OpKind` is a dialect's number and then a row's, in this many bits.
const ROW_BITS: u32 = 10;

impl Registry {
    pub fn new(dialects: &[&'static Dialect]) -> Self {
        Self(dialects.iter().map(|&dialect| (dialect, OnceLock::new())).collect())
    }

    fn rows(&self, dialect: usize) -> &Rows {
        let (dialect, rows) = &self.0[dialect];
        rows.get_or_init(|| {
            let defs = Family::join(dialect.families, |row| row).into_rows();
            let mut by_name = FxHashMap::default();
            for (row, def) in (0..).zip(&defs) {
                for &name in std::iter::once(&def.syntax.name).chain(&def.syntax.former_names) {
                    let earlier = by_name.insert(name, row);
                    debug_assert_eq!(earlier, None, "{name} has two rows");
                }
            }
            Rows { defs, by_name }
        })
    }

    pub fn def(&self, kind: OpKind) -> &OpDef {
        &self.rows(usize::from(kind.0 >> ROW_BITS)).defs[usize::from(kind.0 % (1 << ROW_BITS))]
    }

    /// Every row of the dialect that `kind` belongs to.
    pub(super) fn siblings(&self, kind: OpKind) -> &[OpDef] {
        &self.rows(usize::from(kind.0 >> ROW_BITS)).defs
    }

    /// `None` if the table has no row for the op.
    pub fn def_of(&self, op: &Op) -> Option<&OpDef> {
        op.kind.map(|kind| self.def(kind))
    }

    /// An op with nothing but a name and a place.
    pub fn new_op(&self, name: &str, span: Span) -> Op {
        Op::new(name.into(), self.find(name), span)
    }

    pub fn dialect(&self, kind: OpKind) -> &'static Dialect {
        self.0[usize::from(kind.0 >> ROW_BITS)].0
    }

    pub fn defs(&self) -> impl Iterator<Item = &OpDef> {
        (0..self.0.len()).flat_map(|dialect| &self.rows(dialect).defs)
    }
}

impl Table for Registry {
    fn find(&self, name: &str) -> Option<OpKind> {
        let (prefix, rest) = name.split_once('.')?;
        // The dialect of that name is asked before any that took over some of its ops.
        let owners = |is_own: bool| {
            self.0.iter().enumerate().filter(move |(_, (dialect, _))| {
                dialect.names.contains(&prefix) && (dialect.names[0] == prefix) == is_own
            })
        };
        owners(true).chain(owners(false)).find_map(|(number, (dialect, _))| {
            let rows = &self.rows(number).by_name;
            let renamed = || rows.get(&*format!("{}.{rest}", dialect.names[0]));
            Some(OpKind((number as u16) << ROW_BITS | rows.get(name).or_else(renamed)?))
        })
    }

    fn syntax(&self, kind: OpKind) -> &OpSyntax {
        &self.def(kind).syntax
    }

    fn names(&self) -> Vec<&'static str> {
        self.defs().map(|def| def.syntax.name).collect()
    }
}
