//! Comparisons, and `select`.

use ulpwise_ir::Type;
use ulpwise_num::Scalar;
use ulpwise_op::scalar_ops::{
    BOOL_LIKE, FLOAT_LIKE, INT_LIKE, INT_PREDICATES, booleans, compare_integers, float_predicate,
    select,
};
use ulpwise_op::{Constraint, Edit, Family, OpDef, OpView, Term, family, op};
use ulpwise_syntax::{AttrKind, Directive, Enum};

const INTEGER: Enum = Enum::Int { bits: 64, cases: INT_PREDICATES };
const FLOAT: Enum = Enum::Int {
    bits: 64,
    cases: &[
        "false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult",
        "ule", "une", "uno", "true",
    ],
};

pub fn ops() -> Family {
    family![
        /// Compares two integers by a predicate, which says whether they are signed.
        comparison("arith.cmpi", INT_LIKE, &INTEGER)
            .format("$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)")
            .rule(|op| compare_integers(op, op.word("predicate")))
            .simplify("compare-of-extended", of_extended),
        /// Compares two floats by a predicate, which says what a NaN gives.
        comparison("arith.cmpf", FLOAT_LIKE, &FLOAT)
            .fastmath()
            .format(
                "$predicate `,` $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs)",
            )
            .rule(|op| op.elementwise(Scalar::Compare(float_predicate(op.word("predicate"))))),
        /// Picks the second operand where the first is true, else the third.
        op("arith.select")
            .operand("condition", BOOL_LIKE)
            .operand("true_value", Constraint::ANY)
            .operand("false_value", Constraint::ANY)
            .result("result", Constraint::ANY)
            .same_type(&["true_value", "false_value", "result"])
            .format("operands attr-dict `:` custom<SelectTypes>()")
            .directive(SELECT_TYPES)
            .pure()
            .rule(select)
            // The general identities cover only elementwise selects, not one that picks a whole
            // memref, for example.
            .simplify("known-choice", |op| {
                let first = op.operand(1) == op.operand(2) || op.constant(0)?.splat_bits()? != 0;
                Some(op.operand(if first { 1 } else { 2 }).into())
            }),
    ]
}

fn comparison(name: &'static str, constraint: Constraint, predicates: &'static Enum) -> OpDef {
    op(name)
        .attr("predicate", AttrKind::Enum(predicates))
        .operand("lhs", constraint)
        .operand("rhs", constraint)
        .result("result", BOOL_LIKE)
        .same_type(&["lhs", "rhs"])
        .derived_type("result", "lhs", booleans)
}

/// The result's type, after the condition's if that is not `i1`.
const SELECT_TYPES: Directive = Directive {
    name: "SelectTypes",
    parse: |p| {
        let first = p.ty()?;
        let (condition, result) = if p.eat(",") { (first, p.ty()?) } else { (Type::int(1), first) };
        p.add_types("condition", [condition]);
        p.add_types("result", [result]);
        Ok(())
    },
    print: |p| {
        if p.module.ty(p.op.operands[0]).shaped().is_some() {
            p.between("", ", ", |p| p.types_of(p.group("condition")));
        }
        p.types_of(p.group("result"));
    },
};

/// Compares the operands before their extension, if both were extended in the same way. A signed
/// comparison of zero-extended values is left alone, since their order changed.
fn of_extended(op: &OpView) -> Option<Edit> {
    let (lhs, rhs) = (op.producer(0)?, op.producer(1)?);
    let keeps_order = lhs.name() == "arith.extsi"
        || lhs.name() == "arith.extui" && !op.word("predicate").starts_with('s');
    (keeps_order && lhs.name() == rhs.name() && lhs.operand_type(0) == rhs.operand_type(0))
        .then(|| op.applied_to(Term::values(&[lhs.operand(0), rhs.operand(0)])))
}
