//! The verifier: checks each op against its definition, and the module against the rules of SSA
//! form.
//!
//! This file walks the module and checks dominance, isolation and duplicate symbols. `definition`
//! checks a single op, and `dominance` orders the blocks. For example, [`verify`] rejects the first
//! op here, because the definition of operand #1 does not dominate the use:
//!
//! ```text
//! func.func @f(%x: i32) -> i32 {
//!   %a = arith.addi %x, %b : i32
//!   %b = arith.addi %x, %x : i32
//!   return %a : i32
//! }
//! ```

mod definition;
mod dominance;

use ulpwise_diag::{Diagnostic, Kind, Result};
use ulpwise_dialects::registry;
use ulpwise_ir::{BlockId, Module, OpId, RegionId, ValueId};
use ulpwise_op::Env;

pub use definition::{check_inferred, check_operands};
pub use dominance::preorder as dominator_preorder;

/// Verifies a module. Returns the first error in each function, and the first among the ops outside
/// any function, in source order.
pub fn verify(module: &Module) -> Vec<Diagnostic> {
    Env::checking(module, registry(), |env| {
        let mut verifier =
            Verifier { env, visible: vec![None; module.value_count()], errors: Vec::new() };
        if let Some(Err(error)) = module.root.map(|root| verifier.op(root, root, true)) {
            verifier.errors.push(error);
        }
        verifier.errors.sort_by_key(|error| error.span.map(|span| span.start));
        verifier.errors
    })
}

struct Verifier<'a> {
    env: Env<'a>,
    /// For each value that dominates the current op, the nearest isolated op around it.
    visible: Vec<Option<OpId>>,
    errors: Vec<Diagnostic>,
}

impl Verifier<'_> {
    /// Verifies an op and its regions. `scope` is the nearest enclosing op that is isolated from
    /// above. `reached` is false in an unreachable block, where dominance is not checked.
    fn op(&mut self, id: OpId, scope: OpId, reached: bool) -> Result<()> {
        let Env { module, symbols, .. } = self.env;
        let op = &module[id];
        let error = |message: String| module.error(id, Kind::Invalid, message);
        for (number, &value) in op.operands.iter().enumerate() {
            let message = match self.visible[value.index()] {
                Some(owner) if owner != scope => {
                    format!(
                        "uses operand #{number} from outside '{}', which is isolated",
                        module[scope].name
                    )
                }
                None if reached => {
                    format!("uses operand #{number} where its definition does not dominate the use")
                }
                _ => continue,
            };
            return Err(
                error(message).with_note(module.value_span(value), "the operand is defined here")
            );
        }
        if let Some(name) = op.symbol_name()
            && let Some(first) = symbols.find(module, id, name)
            && first != id
            && module[first].parent == op.parent
        {
            return Err(error(format!("defines @{name} again"))
                .with_note(module[first].span, "it was first defined here"));
        }
        for &successor in &op.successors {
            if module.entry_block(module[successor].parent) == Some(successor) {
                return Err(error("branches to the entry block of its region".into()));
            }
        }
        let view = self.env.view(id);
        view.as_ref().map_or(Ok(()), definition::check)?;
        let def = view.map(|view| view.def);
        let scope = if def.is_some_and(|def| def.syntax.isolated) { id } else { scope };
        let ordered = def.is_some_and(|def| !def.traits.graph);
        op.regions.iter().try_for_each(|&region| self.region(region, scope, ordered, reached))
    }

    fn region(
        &mut self,
        region: RegionId,
        scope: OpId,
        ordered: bool,
        reached: bool,
    ) -> Result<()> {
        let module = self.env.module;
        let blocks = &module[region].blocks;
        if !ordered {
            blocks.iter().for_each(|&block| self.set_block(block, Some(scope)));
            let result =
                blocks.iter().try_for_each(|&block| self.graph_block(block, scope, reached));
            blocks.iter().for_each(|&block| self.set_block(block, None));
            return result;
        }
        let mut open: Vec<BlockId> = Vec::new();
        let result =
            dominance::preorder(module, region).into_iter().try_for_each(|(block, depth)| {
                for closed in open.split_off(depth.unwrap_or(0)) {
                    self.set_block(closed, None);
                }
                open.push(block);
                self.set(&module[block].args, Some(scope));
                module[block].ops.iter().try_for_each(|&op| {
                    self.op(op, scope, reached && depth.is_some())?;
                    self.set(&module[op].results, Some(scope));
                    Ok(())
                })
            });
        open.into_iter().for_each(|block| self.set_block(block, None));
        result
    }

    /// An error in one function does not keep the next from being checked.
    fn graph_block(&mut self, block: BlockId, scope: OpId, reached: bool) -> Result<()> {
        for &op in &self.env.module[block].ops {
            match self.op(op, scope, reached) {
                Err(error) if self.env.module[op].symbol_name().is_some() => {
                    self.errors.push(error)
                }
                result => result?,
            }
        }
        Ok(())
    }

    fn set_block(&mut self, block: BlockId, scope: Option<OpId>) {
        let module = self.env.module;
        self.set(&module[block].args, scope);
        module[block].ops.iter().for_each(|&op| self.set(&module[op].results, scope));
    }

    fn set(&mut self, values: &[ValueId], scope: Option<OpId>) {
        values.iter().for_each(|value| self.visible[value.index()] = scope);
    }
}
