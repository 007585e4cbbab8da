//! The ops that make a tensor from sizes and scalars.

use ulpwise_op::{Constraint, Family, family, op};

pub fn ops() -> Family {
    let static_tensor =
        Constraint::new("a tensor of static shape", |ty| ty.is_tensor() && ty.shape().is_some());
    family![
        /// A tensor of a given shape, whose elements are not yet set.
        op("tensor.empty")
            .operands("sizes", Constraint::INDEX)
            .result("result", Constraint::RANKED_TENSOR)
            .format("`(` $sizes `)` attr-dict `:` type($result)")
            .blame("left it uninitialized")
            .rule(|op| op.uninitialized("sizes")),
        /// Builds a tensor or a vector from scalars.
        op("tensor.from_elements")
            .operands("elements", Constraint::ANY)
            .result("result", static_tensor)
            .element_of("elements", "result")
            .format("$elements attr-dict `:` type($result)")
            .named_after_op()
            .rule(|op| op.packed_elements()),
        /// Repeats values to fill a larger shape.
        op("tensor.splat")
            .operand("input", Constraint::ANY)
            .operands("sizes", Constraint::INDEX)
            .result("result", Constraint::RANKED_TENSOR)
            .element_of("input", "result")
            .format("$input (`[` $sizes^ `]`)? attr-dict `:` type($result)")
            .named_after_op()
            .rule(|op| op.splat("sizes")),
    ]
}
