//! The comparisons, and `tosa.select`.

use ulpwise_diag::Result;
use ulpwise_num::{Compare, Scalar};
use ulpwise_op::{Family, OpView, Semantics, family};

use super::elementwise::{broadcast, map, pair, same_operands};
use super::eras::align_ranks;
use super::rules::{Domain, same_element};
use super::tosa;
use super::types::{BOOL_TENSOR, TENSOR};

pub fn ops() -> Family {
    let comparison =
        |name, predicate| pair(name, TENSOR, BOOL_TENSOR).rule(move |op| compare(op, predicate));
    family![
        /// Whether two values are equal.
        comparison("tosa.equal", Compare::EQ),
        /// Whether the first operand is greater than the second.
        comparison("tosa.greater", Compare::GT),
        /// Whether the first operand is at least the second.
        comparison("tosa.greater_equal", Compare::GE),
        /// Picks the second operand where the first is true, else the third.
        tosa("tosa.select")
            .operand("input1", BOOL_TENSOR)
            .operand("input2", TENSOR)
            .operand("input3", TENSOR)
            .result("output", TENSOR)
            .upgrade(|up| {
                align_ranks(up, 3);
                Ok(())
            })
            .rule(select),
    ]
}

fn compare(op: &OpView, predicate: Compare) -> Result<Semantics> {
    same_operands(op)?;
    map(op, broadcast(op, 2)?, Domain::Numbers, |program, args: [_; 2]| {
        Ok(program.apply(Scalar::Compare(predicate), &args))
    })
}

fn select(op: &OpView) -> Result<Semantics> {
    (1..3).try_for_each(|side| same_element(op, op.operand_type(side), op.result_type(0)))?;
    map(op, broadcast(op, 3)?, Domain::Numbers, |program, args: [_; 3]| {
        Ok(program.apply(Scalar::Select, &args))
    })
}
