//! The one way in which ops enter a module, whichever format they were read from.
//!
//! A reader describes each op as its producer wrote it, under any name and with any attributes that
//! the op has ever had. [`Builder::add`] brings it to today's form, so no reader needs to know what
//! changed between releases. The text parser goes through the same code.
//!
//! ```ignore
//! let module = build(registry(), |builder| {
//!     // Old releases called this attribute `value`. The module gets it as `values`.
//!     let constant = builder.draft("tosa.const", &[], &[("value", weights.clone())]);
//!     builder.add(constant, vec![ty.clone()])?;
//!     Ok(())
//! })?;
//! ```

use ulpwise_diag::{Diagnostic, Kind, Result, Span};
use ulpwise_ir::{Attr, BlockId, Module, Op, OpId, RegionId, Type, ValueId};

use super::upgrade::Age;
use super::{Arity, OpSyntax, Table, Upgrade};

/// Appends ops to a block.
pub struct Builder<'a> {
    pub module: &'a mut Module,
    pub table: &'a dyn Table,
    /// The block that gets the ops. A reader may change it, to fill a region of several blocks.
    pub block: BlockId,
    /// The place in the input that new ops and values are blamed on.
    pub span: Span,
    pub(super) age: Age,
}

/// Makes a module whose top level `read` fills. It is not verified yet.
///
/// `read` runs a second time if a late op shows the input to be so old that an earlier one needs
/// another upgrade.
pub fn build(
    table: &dyn Table,
    mut read: impl FnMut(&mut Builder) -> Result<()>,
) -> Result<Module> {
    let mut age = Age::default();
    loop {
        let mut module = Module::default();
        let region = module.add_region();
        let block = module.add_block(region);
        let mut builder =
            Builder { age, ..Builder::new(&mut module, table, block, Span::default()) };
        read(&mut builder)?;
        if !builder.age.needs_second_reading() {
            set_root(&mut module, table, block);
            return Ok(module);
        }
        age = Age { is_old: true, ..Age::default() };
    }
}

/// Makes the ops of the top level the module's contents. Unless they are one `builtin.module`, they
/// are wrapped in one.
pub(super) fn set_root(module: &mut Module, table: &dyn Table, top: BlockId) {
    let root = match module[top].ops[..] {
        [only] if &*module[only].name == OpSyntax::MODULE && module[top].args.is_empty() => only,
        _ => {
            let kind = table.find(OpSyntax::MODULE);
            let mut op = Op::new(OpSyntax::MODULE.into(), kind, Span::default());
            op.regions.push(module[top].parent);
            module.add_op(op, [])
        }
    };
    module[root].parent = None;
    module.root = Some(root);
}

impl<'a> Builder<'a> {
    pub fn new(module: &'a mut Module, table: &'a dyn Table, block: BlockId, span: Span) -> Self {
        Self { module, table, block, span, age: Age::default() }
    }

    /// An op that is not in the module yet, so that it can be given regions, successors or a location.
    pub fn draft(&self, name: &str, operands: &[ValueId], attrs: &[(&str, Attr)]) -> Op {
        let mut op = Op::new(name.into(), self.table.find(name), self.span);
        op.operands = operands.into();
        op.attrs = attrs.iter().cloned().collect();
        op
    }

    /// Appends an op of any release, in today's form. Its upgrade may put other ops before it.
    pub fn add(&mut self, mut op: Op, results: Vec<Type>) -> Result<OpId> {
        let Some(kind) = op.kind else {
            let message = format!("the op '{}' is not supported", op.name);
            return Err(Diagnostic::new(Kind::Unsupported, op.span, message));
        };
        let written_name = std::mem::replace(&mut op.name, self.table.syntax(kind).name.into());
        let op = self.add_detached(op, results, &written_name)?;
        self.module.append_op(self.block, op);
        Ok(op)
    }

    /// Upgrades an op that has today's name already, and adds it to the module, but to no block.
    pub(super) fn add_detached(
        &mut self,
        mut op: Op,
        mut results: Vec<Type>,
        written_name: &str,
    ) -> Result<OpId> {
        let table = self.table;
        if let Some(dialect) = table.versioned(written_name).filter(|_| op.kind.is_some()) {
            let builder = Builder { module: self.module, span: op.span, ..*self };
            (dialect.upgrade)(&mut Upgrade {
                op: &mut op,
                results: &mut results,
                written_name,
                builder,
            })?;
        }
        if let Some(syntax) = op.kind.map(|kind| table.syntax(kind)) {
            syntax.upgrade_attrs(&mut op.attrs);
            if let Some(hook) = syntax.upgrade {
                let builder = Builder { module: self.module, span: op.span, ..*self };
                let mut upgrade =
                    Upgrade { op: &mut op, results: &mut results, written_name, builder };
                hook(&mut upgrade)?;
                self.age = upgrade.builder.age;
                // The hook may have made it another op.
                op.kind.map_or(syntax, |kind| table.syntax(kind)).upgrade_attrs(&mut op.attrs);
            }
            op.kind.map_or(syntax, |kind| table.syntax(kind)).drop_newer_groups(&mut op.attrs);
        }
        Ok(self.module.add_op(op, results))
    }

    /// Appends an op that has no regions and needs no upgrade, as the ops that an upgrade makes.
    pub fn op(
        &mut self,
        name: &str,
        operands: &[ValueId],
        attrs: &[(&str, Attr)],
        results: &[Type],
    ) -> OpId {
        let op = self.draft(name, operands, attrs);
        let op = self.module.add_op(op, results.iter().cloned());
        self.module.append_op(self.block, op);
        op
    }

    /// Like [`Self::op`], for an op with one result. Returns that result.
    pub fn value(
        &mut self,
        name: &str,
        operands: &[ValueId],
        attrs: &[(&str, Attr)],
        ty: Type,
    ) -> ValueId {
        let op = self.op(name, operands, attrs, &[ty]);
        self.module[op].results[0]
    }

    /// A new region whose entry block has arguments of these types, and which `body` fills.
    pub fn region(
        &mut self,
        arguments: &[Type],
        body: impl FnOnce(&mut Builder, &[ValueId]),
    ) -> RegionId {
        let region = self.module.add_region();
        let block = self.module.add_block(region);
        let arguments: Vec<_> = arguments
            .iter()
            .map(|ty| self.module.add_block_arg(block, ty.clone(), self.span))
            .collect();
        let mut inner = Builder { module: self.module, block, ..*self };
        body(&mut inner, &arguments);
        self.age = inner.age;
        region
    }

    /// Like [`Self::region`], for a body that can fail.
    pub fn try_region(
        &mut self,
        arguments: &[Type],
        body: impl FnOnce(&mut Builder, &[ValueId]) -> Result<()>,
    ) -> Result<RegionId> {
        let mut outcome = Ok(());
        let region = self.region(arguments, |inner, arguments| outcome = body(inner, arguments));
        outcome.map(|()| region)
    }

    /// Ends the region with `terminator`, unless it does end so.
    pub fn ensure_terminator(&mut self, region: RegionId, terminator: &str) {
        let Some(&block) = self.module[region].blocks.last() else { return };
        if self.module[block].ops.last().is_some_and(|&last| *self.module[last].name == *terminator)
        {
            return;
        }
        let op = Builder { module: self.module, block, ..*self }.op(terminator, &[], &[], &[]);
        let slots = self.module[op].kind.map_or(&[][..], |kind| &self.table.syntax(kind).regions);
        for _ in slots.iter().filter(|slot| slot.arity == Arity::One) {
            let inner = self.region(&[], |_, _| {});
            self.module[inner].parent = Some(op);
            self.module[op].regions.push(inner);
        }
    }
}
