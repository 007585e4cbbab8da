//! `func`: functions and calls.
//!
//! A call to a function with a body becomes a `Control::Call`. A call to a declaration such as
//! `func.func private @printI64(i64)` goes to `ulpwise_op::library`, which has the functions of
//! C and of `mlir-runner`'s support libraries.

use ulpwise_diag::Result;
use ulpwise_ir::{Name, Op, Type};
use ulpwise_kernel::Fault;
use ulpwise_op::{
    Constraint, Dialect, Effects, Family, OpDef, OpView, Semantics, Value, family, op,
};
use ulpwise_syntax::{AttrKind, Directive};

/// IREE's `util.func`, `util.call` and `util.return` mean the same as these.
pub const DIALECT: Dialect = Dialect::new(&["func", "util"], &[ops]);

const FUNCTION: Constraint = Constraint::new("a function", |ty| ty.signature().is_some());

fn ops() -> Family {
    // IREE's promise that a result reuses an argument's storage.
    let tied = |def: OpDef| def.hint("tied_operands", AttrKind::Array);
    family![
        /// A function.
        tied(OpDef::function("func.func"))
            .hint("inlining_policy", AttrKind::Any)
            .with_syntax(|syntax| syntax.default_dialect = Some("func")),
        /// Hands values back to the op around it.
        OpDef::returning("func.return", &["func.func", Op::INITIALIZER])
            .formerly("util.initializer.return"),
        /// Calls a function.
        tied(OpDef::call("func.call")),
        /// Calls a function that is given as a value.
        op("func.call_indirect")
            .signature_attrs()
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
            .result_names(|_, _, _| Some("f".into()))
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

fn call_indirect(op: &OpView) -> Result<Semantics> {
    op.check_call(op.operand_type(0).signature().unwrap_or_default())?;
    Ok(Semantics::coroutine(async |run, mut values| match values.remove(0) {
        Value::Function(callee) => Ok(run.call(callee, values).await),
        _ => Err(Fault::Invalid("calls a value that names no function".into())),
    }))
}

fn constant(op: &OpView) -> Result<Semantics> {
    let function = op.symbol("value")?;
    let (inputs, results) = op.signature_of(function)?;
    let name: Name = op.env.module[function].symbol_name().unwrap_or_default().into();
    let semantics = Semantics::effect(move |_, _| Ok(vec![Value::Function(name.clone())]));
    Ok(semantics.typed(Type::function(inputs.into(), results.into())))
}
