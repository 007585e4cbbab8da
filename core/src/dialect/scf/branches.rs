//! The ops that run one of their regions.

use super::YIELD;
use crate::diag::Result;
use crate::ir::Type;
use crate::num::Elem;
use crate::op::{
    Cases, Code, Constraint, Control, Edit, Meaning, OpDef, OpView, ensure, op, shape,
};
use crate::syntax::Directive;

pub fn ops() -> Vec<OpDef> {
    vec![
        op("scf.if")
            .operand("condition", Constraint::BOOL)
            .results("values", Constraint::ANY)
            .region("then")
            .region("else")
            .implicit_terminator(YIELD)
            .format("$condition custom<ArrowResults>() $then (`else` $else^)? attr-dict")
            .directive(ARROW_RESULTS)
            .pure()
            .rule(if_else)
            .simplify("constant-condition", |op| {
                let region = usize::from(op.constant(0)?.get(&[]) == 0);
                Some(Edit::Inline { region, args: Vec::new() })
            }),
    ]
}

const ARROW_RESULTS: Directive = Directive {
    name: "ArrowResults",
    parse: |p| p.arrow_types().map(|types| p.add_types("results", types)),
    print: |p| {
        if !p.op.results.is_empty() {
            p.between("-> (", ")", |p| p.types_of(p.group("results")));
        }
    },
};

fn if_else(op: &OpView) -> Result<Meaning> {
    ensure!(op, op.block(0).is_some(), "needs a block in its 'then' region");
    ensure!(
        op,
        op.block(1).is_some() || op.op.results.is_empty(),
        "has results, so it needs an 'else' region"
    );
    for region in 0..2 {
        ensure!(op, op.args(region).is_empty(), "takes no arguments in its regions");
        shape::pairwise(
            op,
            ("yielded value", op.types(op.yields(region))),
            ("result", op.result_types()),
            Type::eq,
        )?;
    }
    Ok(Meaning::from(Control::Choose(Cases::either(Code::values(op.operands(), Elem::BOOL))))
        .on([]))
}
