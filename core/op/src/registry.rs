//! The registry, which finds the definition of an op by its name.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use ulpwise_diag::Span;
use ulpwise_ir::{Attr, Op, OpKind, Type};
use ulpwise_syntax::{OpSyntax, Table, Versioned};
use ulpwise_tensor::Tensor;

use super::{Family, OpDef};

/// Given a constant's type and value, returns the name of the op that represents it and that op's
/// value attribute. This is MLIR's `materializeConstant`.
type Materialize = fn(&Type, &Tensor) -> Option<(&'static str, Attr)>;

pub struct Dialect {
    /// The prefixes of its ops' names: the current one first, then those of earlier LLVM releases.
    pub names: &'static [&'static str],
    /// Functions that build its op definitions.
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

struct Definitions {
    defs: Vec<OpDef>,
    by_name: FxHashMap<&'static str, u16>,
}

/// All known dialects. A dialect's definitions are built when one of its ops is first looked up, so
/// unused dialects cost nothing at start-up.
pub struct Registry(Vec<(&'static Dialect, OnceLock<Definitions>)>, Option<Versioned>);

/// An `OpKind` holds the op's index within its dialect in this many low bits, and the dialect's
/// index above them.
const INDEX_BITS: u32 = 10;

impl Registry {
    pub fn new(dialects: &[&'static Dialect]) -> Self {
        Self(dialects.iter().map(|&dialect| (dialect, OnceLock::new())).collect(), None)
    }

    /// Also finds ops by their names in a versioned dialect.
    pub fn with_versioned(self, dialect: Versioned) -> Self {
        Self(self.0, Some(dialect))
    }

    fn definitions(&self, dialect: usize) -> &Definitions {
        let (dialect, definitions) = &self.0[dialect];
        definitions.get_or_init(|| {
            let defs = Family::join(dialect.families, |def| def).into_defs();
            let mut by_name = FxHashMap::default();
            for (index, def) in (0..).zip(&defs) {
                for &name in std::iter::once(&def.syntax.name).chain(&def.syntax.former_names) {
                    let earlier = by_name.insert(name, index);
                    debug_assert_eq!(earlier, None, "{name} has two definitions");
                }
            }
            Definitions { defs, by_name }
        })
    }

    pub fn def(&self, kind: OpKind) -> &OpDef {
        &self.definitions(usize::from(kind.0 >> INDEX_BITS)).defs
            [usize::from(kind.0 % (1 << INDEX_BITS))]
    }

    /// All definitions of the dialect that `kind` belongs to.
    pub(super) fn siblings(&self, kind: OpKind) -> &[OpDef] {
        &self.definitions(usize::from(kind.0 >> INDEX_BITS)).defs
    }

    /// `None` if the op is unregistered.
    pub fn def_of(&self, op: &Op) -> Option<&OpDef> {
        op.kind.map(|kind| self.def(kind))
    }

    /// Creates an op that has only a name and a source span.
    pub fn new_op(&self, name: &str, span: Span) -> Op {
        Op::new(name.into(), self.find(name), span)
    }

    pub fn dialect(&self, kind: OpKind) -> &'static Dialect {
        self.0[usize::from(kind.0 >> INDEX_BITS)].0
    }

    pub fn defs(&self) -> impl Iterator<Item = &OpDef> {
        (0..self.0.len()).flat_map(|dialect| &self.definitions(dialect).defs)
    }
}

impl Table for Registry {
    fn find(&self, name: &str) -> Option<OpKind> {
        if let Some(dialect) = self.versioned(name) {
            return self.find(&(dialect.rename)(&name[dialect.prefix.len()..])?);
        }
        let (prefix, rest) = name.split_once('.')?;
        // The dialect of that name is asked before any that took over some of its ops.
        let owners = |is_own: bool| {
            self.0.iter().enumerate().filter(move |(_, (dialect, _))| {
                dialect.names.contains(&prefix) && (dialect.names[0] == prefix) == is_own
            })
        };
        owners(true).chain(owners(false)).find_map(|(number, (dialect, _))| {
            let by_name = &self.definitions(number).by_name;
            let renamed = || by_name.get(&*format!("{}.{rest}", dialect.names[0]));
            Some(OpKind((number as u16) << INDEX_BITS | by_name.get(name).or_else(renamed)?))
        })
    }

    fn syntax(&self, kind: OpKind) -> &OpSyntax {
        &self.def(kind).syntax
    }

    fn versioned(&self, name: &str) -> Option<&Versioned> {
        self.1.as_ref().filter(|dialect| name.starts_with(dialect.prefix))
    }

    fn names(&self) -> Vec<&'static str> {
        self.defs().map(|def| def.syntax.name).collect()
    }
}
