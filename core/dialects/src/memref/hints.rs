//! The ops that only give hints or make promises to an optimizer. Promises are checked at run time.

use ulpwise_kernel::Fault;
use ulpwise_op::{Code, Constraint, Family, Host, Semantics, Value, ensure, family, op};
use ulpwise_syntax::{AttrKind, TypeRule};

use super::access::ElementAccess;

pub fn ops() -> Family {
    family![
        /// Promises that a memref's address is a multiple of the alignment.
        op("memref.assume_alignment")
            .operand("memref", Constraint::RANKED_MEMREF)
            .result("result", Constraint::RANKED_MEMREF)
            .attr("alignment", AttrKind::Int(32))
            .same_type(&["memref", "result"])
            .format("$memref `,` $alignment attr-dict `:` type($memref)")
            .result_names(|_, _, _| Some("assume_align".into()))
            .upgrade(|old| {
                // Up to LLVM 20 it had no result.
                if old.results.is_empty() {
                    let ty = old.operand_type(0);
                    old.results.extend(ty);
                }
                Ok(())
            })
            .pure()
            .rule(|op| {
                let aligned = op.aligned_access(op.operand(0), &Code::default())?;
                Ok(Semantics::forward().promising(aligned).for_any_shape())
            }),
        /// Promises that the memrefs do not overlap, and gives them back.
        op("memref.distinct_objects")
            .operands("memrefs", Constraint::RANKED_MEMREF)
            .results("distinct", Constraint::RANKED_MEMREF)
            .with_syntax(|syntax| syntax.type_rules.push(TypeRule::Pairwise("memrefs", "distinct")))
            .format("$memrefs attr-dict `:` type($memrefs)")
            .pure()
            .rule(|op| {
                ensure!(op, !op.operands().is_empty(), "needs at least one operand");
                Ok(Semantics::effect(require_distinct).for_any_shape())
            }),
        /// Hints that an element will soon be read or written. It changes no value.
        op("memref.prefetch")
            .indexed_memref()
            .prefetch(|op| op.indices("indices", op.operand_type(0)))
            .format("$memref `[` $indices `]` `` custom<Prefetch>() attr-dict `:` type($memref)"),
    ]
}

fn require_distinct(host: &mut Host, memrefs: Vec<Value>) -> Result<Vec<Value>, Fault> {
    for (second, memref) in memrefs.iter().enumerate() {
        for (first, other) in memrefs[..second].iter().enumerate() {
            if memref.memref()?.overlaps(&mut host.cx, other.memref()?)? {
                return Err(Fault::Invalid(format!(
                    "promises distinct memrefs, but operands #{first} and #{second} share elements"
                )));
            }
        }
    }
    Ok(memrefs)
}
