//! Functions, returns and calls, which `func` and Triton spell alike.

use ulpwise_diag::Result;
use ulpwise_ir::{OpId, Type};
use ulpwise_syntax::AttrKind;

use crate::{Action, Constraint, Control, Effects, OpDef, OpView, Semantics, ensure, op, shape};

impl OpDef {
    pub fn signature_attrs(self) -> Self {
        self.hint("arg_attrs", AttrKind::Array).hint("res_attrs", AttrKind::Array)
    }

    pub fn function(name: &'static str) -> Self {
        op(name)
            .signature_attrs()
            .attr("sym_name", AttrKind::SymbolName)
            .attr("function_type", AttrKind::Type)
            .optional_attr("sym_visibility", AttrKind::Str)
            .hint("no_inline", AttrKind::Unit)
            .region("body")
            .format("custom<Function>()")
            .with_syntax(|syntax| syntax.isolated = true)
            .rule(function)
    }

    pub fn returning(name: &'static str, functions: &'static [&'static str]) -> Self {
        Self::yielding(name, functions)
            .blame("freed the function's stack memory")
            .rule(return_values)
    }

    pub fn call(name: &'static str) -> Self {
        op(name)
            .signature_attrs()
            .attr("callee", AttrKind::Symbol)
            .hint("no_inline", AttrKind::Unit)
            .operands("args", Constraint::ANY)
            .results("values", Constraint::ANY)
            .format("$callee `(` $args `)` attr-dict `:` functional-type($args, results)")
            .has_effects(Effects::Write)
            .blame("allocated or freed the memory")
            .rule(call)
    }
}

impl<'a> OpView<'a> {
    pub fn signature_of(&self, function: OpId) -> Result<(&'a [Type], &'a [Type])> {
        let signature = self.env.module[function].signature();
        signature.ok_or_else(|| self.error("needs a function, with a function type"))
    }

    /// Requires the group `args` and the results to fit a callee's signature.
    pub fn check_call(&self, (inputs, results): (&[Type], &[Type])) -> Result<()> {
        let args = self.types(self.group_values("args"));
        shape::pairwise(self, ("argument", args), ("callee input", inputs), Type::eq)?;
        shape::pairwise(self, ("result", self.result_types()), ("callee result", results), Type::eq)
    }
}

fn function(op: &OpView) -> Result<Semantics> {
    let (inputs, _) = op.signature_of(op.id)?;
    let visibility = op.word("sym_visibility");
    ensure!(
        op,
        ["", "public", "private", "nested"].contains(&visibility),
        "has the unknown visibility \"{visibility}\""
    );
    let has_bad_grid = op.op.grid() == Some(None);
    ensure!(op, !has_bad_grid, "needs one to three sizes from 0 to 2^31 - 1 as its grid");
    if op.block(0).is_some() {
        shape::pairwise(op, ("block argument", op.types(op.args(0))), ("input", inputs), Type::eq)?;
    } else {
        ensure!(
            op,
            !matches!(visibility, "" | "public"),
            "has no body, so it must be declared `private`"
        );
    }
    Ok(Action::Nothing.into())
}

fn return_values(op: &OpView) -> Result<Semantics> {
    let (_, results) = op.signature_of(op.env.module.parent_op(op.id).unwrap_or(op.id))?;
    shape::pairwise(op, ("value", op.operand_types()), ("function result", results), Type::eq)?;
    Ok(Control::Yield.into())
}

fn call(op: &OpView) -> Result<Semantics> {
    let callee = op.symbol("callee")?;
    op.check_call(op.signature_of(callee)?)?;
    if op.env.module.children(callee).next().is_some() {
        return Ok(Control::Call(callee).into());
    }
    let name = op.env.module[callee].symbol_name().unwrap_or_default();
    crate::library::call(op, name)
}
