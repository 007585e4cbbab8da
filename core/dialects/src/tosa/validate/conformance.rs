//! The specification's requirements on operands, attributes and regions that the verifier does not
//! check.

use std::ops::Range;

use rustc_hash::FxHashSet;
use ulpwise_diag::{Kind, Result};
use ulpwise_ir::{Dim, RegionId};
use ulpwise_op::{Env, OpView, Purpose, ensure};

use super::target::{DOUBLEROUND, DRAFT, DYNAMIC, INEXACTROUND, name};
use super::{Check, list_named, short_name};
use crate::tosa::variable::{declaration, variable_type};

/// Besides zero points, the tensor operands that a backend must know when it compiles.
const CONSTANTS: [&str; 7] =
    ["multiplier", "shift", "table", "pad_const", "row_count", "start", "size"];

impl Check<'_> {
    pub(super) fn constants(&self) -> Result<()> {
        let op = self.op;
        if self.target & DYNAMIC != 0 || short_name(op) == "apply_scale" {
            return Ok(());
        }
        let slots = op.def.syntax.operands.iter().map(|slot| slot.name);
        for slot in slots.filter(|slot| slot.ends_with("_zp") || CONSTANTS.contains(slot)) {
            for number in op.group(slot).filter(|&number| op.operand_type(number).is_tensor()) {
                if !op.is_constant(number) {
                    let message = format!(
                        "expected compile time resolvable constant, but got variable value for \
                         operand #{number} ('{slot}')"
                    );
                    return Err(self.lacks(DYNAMIC, message));
                }
            }
        }
        Ok(())
    }

    /// The attributes and the shapes that need an extension or the draft.
    pub(super) fn features(&self) -> Result<()> {
        let op = self.op;
        let is_first = self.target & DRAFT == 0;
        match short_name(op) {
            "rescale" => {
                let mode = op.word("rounding_mode");
                let needs = match mode {
                    "DOUBLE_ROUND" => DOUBLEROUND,
                    "INEXACT_ROUND" => INEXACTROUND,
                    _ => return Ok(()),
                };
                if self.target & needs == 0 {
                    let message = format!(
                        "failed attribute check: rounding_mode = {mode} requires extension [{}]",
                        name(needs)
                    );
                    return Err(self.lacks(needs, message));
                }
            }
            "cast" if is_first && op.flag("input_unsigned") => {
                let message = "failed attribute check: CAST attribute input_unsigned requires \
                               version 1.1.draft (got 1.0)";
                return Err(self.lacks(DRAFT, message));
            }
            "matmul" if is_first => {
                let types = [op.operand_type(0), op.operand_type(1), op.result_type(0)];
                let batch = types.iter().try_fold(Dim::DYNAMIC, |all, ty| all.merge(ty.dim(0)));
                if batch.is_none() || types.iter().any(|ty| ty.rank().is_some_and(|rank| rank != 3))
                {
                    let message = "needs version 1.1.draft for a rank other than 3, or to \
                                   broadcast its batch";
                    return Err(self.lacks(DRAFT, message));
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// The verifier lets a `?` stand for any size of a variable, and the specification does not.
    pub(super) fn variable(&self) -> Result<()> {
        let op = self.op;
        if !matches!(short_name(op), "variable_read" | "variable_write") {
            return Ok(());
        }
        let Some(declared) = variable_type(declaration(op)?) else { return Ok(()) };
        for ty in op.operand_types().chain(op.result_types()) {
            ensure!(op, *ty == declared, "has the type '{ty}', but its variable has '{declared}'");
        }
        Ok(())
    }

    /// The ERROR_IFs that LLVM leaves to its validator.
    pub(super) fn error_ifs(&self) -> Result<()> {
        let op = self.op;
        match short_name(op) {
            "reshape" => no_open_size(op, "shape"),
            "slice" => no_open_size(op, "start").and(no_open_size(op, "size")).and(as_if_run(op)),
            "pad" => {
                let least = list_named(op, "padding").into_iter().min().unwrap_or(0);
                if least < 0 { as_if_run(op) } else { Ok(()) }
            }
            "mul" | "rescale" | "resize" | "table" => as_if_run(op),
            "scatter" => distinct_indices(op),
            "cond_if" => isolated(op, ["then", "else"]).and(self.exact_yields(0..2)),
            "while_loop" => isolated(op, ["cond", "body"]).and(self.exact_yields(1..2)),
            _ => Ok(()),
        }
    }

    /// A graph's declared outputs must have the op's shapes, so a `?` cannot stand for a known size.
    fn exact_yields(&self, regions: Range<usize>) -> Result<()> {
        let op = self.op;
        if !self.options.strict {
            return Ok(());
        }
        for region in regions {
            for (yielded, result) in op.types(op.yields(region)).zip(op.result_types()) {
                ensure!(
                    op,
                    result.shape().is_none() || yielded.dims() == result.dims(),
                    "has a region that yields '{yielded}' for the result '{result}', but the \
                     specification needs the same shape; --tosa-infer-shapes may settle it"
                );
            }
        }
        Ok(())
    }
}

/// Calls the op's rule as if the op were going to run, which makes it check every ERROR_IF.
fn as_if_run(op: &OpView) -> Result<()> {
    let running = Env { purpose: Purpose::Run, ..op.env }.view(op.id);
    match running.map(|op| op.semantics()) {
        Some(Err(error)) if error.kind == Kind::Invalid => Err(error),
        _ => Ok(()),
    }
}

fn no_open_size(op: &OpView, list: &str) -> Result<()> {
    ensure!(
        op,
        !list_named(op, list).contains(&-1),
        "has -1 in '{list}', which LLVM infers but the specification does not; write the size out"
    );
    Ok(())
}

fn distinct_indices(op: &OpView) -> Result<()> {
    let Some(indices) = op.constant(1) else { return Ok(()) };
    let &[batches, width] = indices.shape() else { return Ok(()) };
    // A huge splat takes only a few bytes of text, and all its batches are equal, so check just
    // one.
    let rows = if indices.layout().is_splat() { 1 } else { batches };
    let (mut values, mut seen) = (indices.ints(), FxHashSet::default());
    for batch in 0..rows {
        seen.clear();
        for (_, index) in (0..width).zip(&mut values) {
            ensure!(
                op,
                seen.insert(index),
                "indices values contain duplicates: batch {batch} has {index} twice"
            );
        }
    }
    Ok(())
}

fn isolated(op: &OpView, names: [&str; 2]) -> Result<()> {
    let module = op.env.module;
    for (&region, name) in op.op.regions.iter().zip(names) {
        let blocks = module[region].blocks.iter();
        let ops = blocks.flat_map(|&block| &module[block].ops);
        let inner = || ops.clone().flat_map(|&id| module.walk(id));
        let inside: FxHashSet<RegionId> =
            inner().flat_map(|id| module[id].regions.iter().copied()).chain([region]).collect();
        let outer = inner().flat_map(|id| module[id].operands.iter().copied()).find(|&value| {
            module.defining_block(value).is_none_or(|block| !inside.contains(&module[block].parent))
        });
        if let Some(value) = outer {
            let message = format!(
                "is not conformant to the TOSA specification: its '{name}' region must be \
                 isolated from above"
            );
            let advice = "this value is used inside it; pass it as an operand";
            return Err(op.error(message).with_note(module.value_span(value), advice));
        }
    }
    Ok(())
}
