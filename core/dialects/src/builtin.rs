//! `builtin`: modules, and the casts that a partial conversion leaves behind.

use ulpwise_diag::Result;
use ulpwise_ir::Type;
use ulpwise_op::{
    Action, Constraint, Dialect, Family, OpView, Semantics, ensure, family, op, shape,
};
use ulpwise_syntax::AttrKind;

pub const DIALECT: Dialect = Dialect::new(&["builtin"], &[ops]);

fn ops() -> Family {
    family![
        /// Holds functions and globals.
        op("builtin.module")
            .optional_attr("sym_name", AttrKind::SymbolName)
            .optional_attr("sym_visibility", AttrKind::Str)
            .region("body")
            .format("($sym_name^)? attr-dict-with-keyword $body")
            .with_syntax(|syntax| {
                (syntax.isolated, syntax.default_dialect) = (true, Some("builtin"))
            })
            .with_traits(|traits| (traits.graph, traits.single_block) = (true, true))
            .rule(module),
        /// Stands for a change of type in half-converted IR.
        op("builtin.unrealized_conversion_cast")
            .operands("inputs", Constraint::ANY)
            .results("outputs", Constraint::ANY)
            .format("($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict")
            .pure()
            .rule(conversion),
    ]
}

fn module(op: &OpView) -> Result<Semantics> {
    ensure!(op, op.block(0).is_some(), "needs one block in its region");
    Ok(Action::Nothing.into())
}

/// The cast can be evaluated if both types have the same representation, as `index` and `i64` do,
/// or if one is what the other becomes in the LLVM dialect.
fn conversion(op: &OpView) -> Result<Semantics> {
    ensure!(op, !op.op.results.is_empty(), "needs at least one result");
    let same_bits = |a: &Type, b: &Type| {
        a.elem().is_some_and(|elem| Some(elem.signed()) == b.elem().map(|elem| elem.signed()))
            && shape::compatible(&a.with_element(b.element().clone()), b)
    };
    match shape::pairwise(
        op,
        ("operand", op.operand_types()),
        ("result", op.result_types()),
        same_bits,
    ) {
        // As a map, a cast of one scalar costs nothing in a loop.
        Ok(())
            if op.operands().len() == 1
                && op.result_type(0).single().is_some()
                && !op.result_type(0).is_tensor() =>
        {
            op.elementwise(ulpwise_num::Scalar::Bitcast)
        }
        Ok(()) => Ok(Semantics::forward()),
        Err(_) => ulpwise_op::pointers::conversion(op)
            .ok_or_else(|| op.unsupported("has no meaning between these types")),
    }
}
