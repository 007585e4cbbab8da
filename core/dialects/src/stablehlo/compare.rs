//! The elementwise ops that test or choose.

use ulpwise_diag::Result;
use ulpwise_ir::Type;
use ulpwise_num::{Compare, Scalar};
use ulpwise_op::{Family, OpDef, OpView, Semantics, family, op};
use ulpwise_syntax::{AttrKind, Directive, Enum};

use super::elementwise::{MAX, MIN, map};
use super::syntax::{FUNCTIONAL, OPERANDS, SAME_TYPE, print_function_type, types_or};
use super::types::{self, BOOL_TENSOR, FLOAT_TENSOR, TENSOR};

const DIRECTIONS: &[&str] = &["EQ", "NE", "GE", "GT", "LE", "LT"];
const PREDICATES: [Compare; 6] =
    [Compare::EQ, Compare::NE, Compare::GE, Compare::GT, Compare::LE, Compare::LT];

/// A dialect's enums for a comparison's direction and for its type.
pub const fn enums(dialect: &'static str) -> [Enum; 2] {
    let cases = &["NOTYPE", "FLOAT", "TOTALORDER", "SIGNED", "UNSIGNED"];
    [
        Enum::Prefixed { dialect, prefix: "comparison_direction", cases: DIRECTIONS },
        Enum::Prefixed { dialect, prefix: "comparison_type", cases },
    ]
}

pub fn with_comparison(def: OpDef, [direction, kind]: &'static [Enum; 2]) -> OpDef {
    def.attr("comparison_direction", AttrKind::Enum(direction))
        .optional_attr("compare_type", AttrKind::Enum(kind))
}

pub fn ops() -> Family {
    family![
        /// Compares two values by a predicate.
        with_comparison(op("stablehlo.compare"), &const { enums("stablehlo") })
            .operand("lhs", TENSOR)
            .operand("rhs", TENSOR)
            .result("result", BOOL_TENSOR)
            .format(
                "$comparison_direction `,` $lhs `,` $rhs (`,` $compare_type^)? attr-dict \
                 `:` functional-type(operands, results)",
            )
            .rule(|op| {
                types::require_same_element(op, "C1", op.operand_types())?;
                let ty = types::common_shape(op, op.operand_types())?.with_element(Type::int(1));
                map(op, &ty, |program, args| program.apply(Scalar::Compare(predicate(op)), args))
            }),
        /// Whether each element is neither infinite nor NaN.
        op("stablehlo.is_finite")
            .operand("x", FLOAT_TENSOR)
            .result("y", BOOL_TENSOR)
            .format(FUNCTIONAL)
            .rule(|op| against_largest(op, Some(Scalar::Abs), Compare::LE)),
        /// Picks the second operand where the first is true, else the third.
        op("stablehlo.select")
            .operand("pred", BOOL_TENSOR)
            .operand("on_true", TENSOR)
            .operand("on_false", TENSOR)
            .result("result", TENSOR)
            .format("operands attr-dict `:` custom<SelectType>()")
            .directive(SELECT_TYPE)
            .rule(|op| {
                types::require_same_element(op, "C2", op.operand_types().skip(1))?;
                let ty = shape_with_scalars(op, &[1, 2], &[0])?;
                map(op, &ty, |program, args| program.apply(Scalar::Select, args))
            }),
        /// Holds each element between two bounds.
        op("stablehlo.clamp")
            .operand("min", TENSOR)
            .operand("operand", TENSOR)
            .operand("max", TENSOR)
            .result("result", TENSOR)
            .format("custom<Operands>() attr-dict `:` custom<SameType>()")
            .directive(OPERANDS)
            .directive(SAME_TYPE)
            .rule(clamp),
    ]
}

/// `predicate type, value type`, if the values and the result have one type.
const SELECT_TYPE: Directive = Directive {
    name: "SelectType",
    parse: |p| {
        types_or(p, |p| {
            let (pred, ty) = (p.ty()?, p.expect(",").and_then(|()| p.ty())?);
            p.add_types("operands", [pred, ty.clone(), ty.clone()]);
            p.add_types("results", [ty]);
            Ok(())
        })
    },
    print: |p| {
        let (operands, result) = (p.group("operands"), p.module.ty(p.op.results[0]));
        match operands[1..].iter().all(|&value| p.module.ty(value) == result) {
            true => p.types_of(&operands[..2]),
            false => print_function_type(p),
        }
    },
};

/// The comparison that the op asks for. Signedness comes from the element type, not from
/// `compare_type`: StableHLO's own verifier does not enforce that the two agree (C3), so real
/// programs break that constraint.
pub fn predicate(op: &OpView) -> Compare {
    let direction = DIRECTIONS.iter().position(|&word| word == op.word("comparison_direction"));
    Compare { total: op.word("compare_type") == "TOTALORDER", ..PREDICATES[direction.unwrap_or(0)] }
}

/// Applies `first`, if given, to each element, and compares the result with the largest finite
/// float.
pub fn against_largest(
    op: &OpView,
    first: Option<Scalar>,
    predicate: Compare,
) -> Result<Semantics> {
    map(op, &op.operand_type(0).with_element(Type::int(1)), |program, args| {
        let value = first.map_or(args[0], |first| program.apply(first, args));
        let elem = program.elem(value);
        let largest = program.constant(elem, elem.float().map_or(0, |format| format.largest()));
        program.apply(Scalar::Compare(predicate), &[value, largest])
    })
}

/// The common type of the operands numbered `whole`. Each of the `others` must have that shape too,
/// or be a scalar.
fn shape_with_scalars(op: &OpView, whole: &[usize], others: &[usize]) -> Result<Type> {
    for ty in others.iter().map(|&number| op.operand_type(number)).filter(|ty| ty.rank() != Some(0))
    {
        types::common_shape(op, [op.operand_type(whole[0]), ty])?;
    }
    types::common_shape(op, whole.iter().map(|&number| op.operand_type(number)))
}

fn clamp(op: &OpView) -> Result<Semantics> {
    types::require_same_element(op, "C3", op.operand_types())?;
    map(op, &shape_with_scalars(op, &[1], &[0, 2])?, |program, args| {
        let raised = program.apply(MAX, &[args[1], args[0]]);
        program.apply(MIN, &[raised, args[2]])
    })
}
