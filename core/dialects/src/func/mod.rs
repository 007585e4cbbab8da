//! `func`: functions and calls.
//!
//! A call to a function with a body becomes a `Control::Call`. A call to a declaration such as
//! `func.func private @printI64(i64)` goes to `ulpwise_op::library`, which has the functions of
//! C and of `mlir-runner`'s support libraries.

use ulpwise_diag::Result;
use ulpwise_ir::{Name, OpId, Type};
use ulpwise_kernel::Fault;
use ulpwise_op::{
    Action, Constraint, Control, Dialect, Effects, Family, OpDef, OpView, Semantics, Value, ensure,
    family, op, shape,
};
use ulpwise_syntax::{AttrKind, Directive};

/// IREE's `util.func`, `util.call` and `util.return` mean the same as these.
pub const DIALECT: Dialect = Dialect::new(&["func", "util"], &[ops]);

const FUNCTION: Constraint = Constraint::new("a function", |ty| ty.signature().is_some());

fn ops() -> Family {
    let signature_attrs =
        |def: OpDef| def.hint("arg_attrs", AttrKind::Array).hint("res_attrs", AttrKind::Array);
    family![
        /// A function.
        signature_attrs(op("func.func"))
            .attr("sym_name", AttrKind::SymbolName)
            .attr("function_type", AttrKind::Type)
            .optional_attr("sym_visibility", AttrKind::Str)
            .hint("no_inline", AttrKind::Unit)
            .region("body")
            .format("custom<Function>()")
            .with_syntax(|syntax| (syntax.isolated, syntax.default_dialect) = (true, Some("func")))
            .rule(function),
        /// Hands values back to the op around it.
        op("func.return")
            .operands("values", Constraint::ANY)
            .format("attr-dict ($values^ `:` type($values))?")
            .terminator(&["func.func"])
            .blame("freed the function's stack memory")
            .rule(return_values),
        /// Calls a function.
        signature_attrs(op("func.call"))
            .attr("callee", AttrKind::Symbol)
            .hint("no_inline", AttrKind::Unit)
            .operands("args", Constraint::ANY)
            .results("values", Constraint::ANY)
            .format("$callee `(` $args `)` attr-dict `:` functional-type($args, results)")
            .has_effects(Effects::Write)
            .blame("allocated or freed the memory")
            .rule(call),
        /// Calls a function that is given as a value.
        signature_attrs(op("func.call_indirect"))
            .operand("callee", FUNCTION)
            .operands("args", Constraint::ANY)
            .results("values", Constraint::ANY)
            .format("$callee `(` $args `)` attr-dict `:` custom<Callee>()")
            .directive(CALLEE)
            .has_effects(Effects::Write)
            .rule(call_indirect),
        /// A function, as a value.
        op("func.constant")
            .attr("value", AttrKind::Symbol)
            .result("function", FUNCTION)
            .format("attr-dict $value `:` type($function)")
            .with_syntax(|syntax| syntax.result_name = Some(|_, _, _| Some("f".into())))
            .rule(constant),
    ]
}

/// The callee's type, which gives those of the arguments and the results too.
const CALLEE: Directive = Directive {
    name: "Callee",
    parse: |p| {
        let (inputs, results) = p.function_type()?;
        p.add_types("callee", [Type::function(inputs.clone(), results.clone())]);
        p.add_types("args", inputs);
        p.add_types("values", results);
        Ok(())
    },
    print: |p| p.types_of(p.group("callee")),
};

fn signature<'a>(op: &OpView<'a>, function: OpId) -> Result<(&'a [Type], &'a [Type])> {
    op.env.module[function]
        .signature()
        .ok_or_else(|| op.error("needs a function, with a function type"))
}

fn function(op: &OpView) -> Result<Semantics> {
    let (inputs, _) = signature(op, op.id)?;
    let visibility = op.word("sym_visibility");
    ensure!(
        op,
        ["", "public", "private", "nested"].contains(&visibility),
        "has the unknown visibility \"{visibility}\""
    );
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
    let (_, results) = signature(op, op.env.module.parent_op(op.id).unwrap_or(op.id))?;
    shape::pairwise(op, ("value", op.operand_types()), ("function result", results), Type::eq)?;
    Ok(Control::Yield.into())
}

fn check_call<'a>(op: &OpView<'a>, (inputs, results): (&[Type], &[Type])) -> Result<()> {
    shape::pairwise(
        op,
        ("argument", op.types(op.group_values("args"))),
        ("callee input", inputs),
        Type::eq,
    )?;
    shape::pairwise(op, ("result", op.result_types()), ("callee result", results), Type::eq)
}

fn call(op: &OpView) -> Result<Semantics> {
    let callee = op.symbol("callee")?;
    check_call(op, signature(op, callee)?)?;
    if op.env.module.children(callee).next().is_some() {
        return Ok(Control::Call(callee).into());
    }
    let name = op.env.module[callee].symbol_name().unwrap_or_default();
    ulpwise_op::library::call(op, name)
}

fn call_indirect(op: &OpView) -> Result<Semantics> {
    check_call(op, op.operand_type(0).signature().unwrap_or_default())?;
    Ok(Semantics::coroutine(async |run, mut values| match values.remove(0) {
        Value::Function(callee) => Ok(run.call(callee, values).await),
        _ => Err(Fault::Invalid("calls a value that names no function".into())),
    }))
}

fn constant(op: &OpView) -> Result<Semantics> {
    let function = op.symbol("value")?;
    let (inputs, results) = signature(op, function)?;
    let name: Name = op.env.module[function].symbol_name().unwrap_or_default().into();
    let semantics = Semantics::effect(move |_, _| Ok(vec![Value::Function(name.clone())]));
    Ok(semantics.typed(Type::function(inputs.into(), results.into())))
}
