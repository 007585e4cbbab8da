//! The comparisons, and `tosa.select`.

use super::elementwise::{broadcast, filled, map, pair, pass_through, same_operands, splat};
use super::eras::align_ranks;
use super::rules::{Domain, same_element};
use super::tosa;
use super::types::{BOOL_TENSOR, TENSOR};
use crate::diag::Result;
use crate::num::{Compare, Scalar};
use crate::op::{Edit, Meaning, OpDef, OpView, Term};

pub fn ops() -> Vec<OpDef> {
    let comparison = |name, predicate| {
        pair(name, TENSOR, BOOL_TENSOR)
            .rule(move |op| compare(op, predicate))
            .simplify("compare-with-itself", with_itself)
    };
    vec![
        comparison("tosa.equal", Compare::EQ),
        comparison("tosa.greater", Compare::GT),
        comparison("tosa.greater_equal", Compare::GE),
        tosa("tosa.select")
            .operand("input1", BOOL_TENSOR)
            .operand("input2", TENSOR)
            .operand("input3", TENSOR)
            .result("output", TENSOR)
            .upgrade(|up| {
                align_ranks(up, 3);
                Ok(())
            })
            .rule(select)
            .simplify("select-of-equal-sides", |op| {
                pass_through(op, 1).filter(|_| op.operand(1) == op.operand(2))
            })
            .simplify("select-by-constant", |op| pass_through(op, 2 - splat(op, 0)?.1 as usize))
            .simplify("select-by-not", by_not),
    ]
}

fn compare(op: &OpView, predicate: Compare) -> Result<Meaning> {
    same_operands(op)?;
    map(op, broadcast(op, 2)?, Domain::Numbers, |program, args: [_; 2]| {
        Ok(program.apply(Scalar::Compare(predicate), &args))
    })
}

fn select(op: &OpView) -> Result<Meaning> {
    (1..3).try_for_each(|side| same_element(op, op.operand_type(side), op.result_type(0)))?;
    map(op, broadcast(op, 3)?, Domain::Numbers, |program, args: [_; 3]| {
        Ok(program.apply(Scalar::Select, &args))
    })
}

/// A float is never greater than itself, but a NaN is not equal to itself either.
fn with_itself(op: &OpView) -> Option<Edit> {
    let is_strict = op.name() == "tosa.greater";
    let is_known =
        op.operand(0) == op.operand(1) && (is_strict || op.operand_elem(0).ok()?.is_int());
    is_known.then(|| filled(op, (!is_strict).into()))?
}

fn by_not(op: &OpView) -> Option<Edit> {
    let not = op.producer(0).filter(|not| not.name() == "tosa.logical_not")?;
    let operands = [not.operand(0), op.operand(2), op.operand(1)].map(Term::Value).into();
    let (attrs, ty) = (op.op.attrs.clone(), op.result_type(0).clone());
    Some(Term::Op { name: op.name(), operands, attrs, ty }.into())
}
