//! `gpu`: kernels and their launches. `ulpwise_op::threads` schedules the threads.
//!
//! The host and the device share one memory. An `async` op runs at once, so its token holds nothing.

mod functions;
mod host;
mod ids;
mod launch;
mod subgroups;

use ulpwise_ir::Type;
use ulpwise_op::{Constraint, Dialect, Effects, OpDef, OpView, Value, op};
use ulpwise_syntax::Directive;

pub const DIALECT: Dialect =
    Dialect::new(&["gpu"], &[functions::ops, host::ops, ids::ops, launch::ops, subgroups::ops]);

const I32: Constraint = Constraint::I32;
const TOKEN: Constraint = Constraint::new("an async token", |ty| *ty == token_type());

fn token_type() -> Type {
    Type::bare("gpu.async.token")
}

/// An op that may wait for tokens. [`with_token`] must follow its other results.
fn asynchronous(name: &'static str) -> OpDef {
    op(name).operands("dependencies", TOKEN).directive(ASYNC).has_effects(Effects::Write)
}

fn with_token(def: OpDef) -> OpDef {
    def.optional_result("token", TOKEN)
}

/// The op's token, if it gives one.
fn token(op: &OpView) -> Vec<Value> {
    op.result_types().filter(|ty| (TOKEN.test)(ty)).map(|_| Value::Token).collect()
}

/// `async [%a, %b]`, either part of which may be absent.
const ASYNC: Directive = Directive {
    name: "Async",
    parse: |p| {
        if p.eat("async") {
            p.add_types("token", [token_type()]);
        }
        if p.at("[") {
            let tokens = p.operands_in("[", "]")?;
            p.add_operands_of_type("dependencies", tokens, &token_type());
        }
        Ok(())
    },
    print: |p| {
        let (is_async, tokens) = (!p.group("token").is_empty(), p.group("dependencies"));
        p.text(if is_async { "async" } else { "" });
        if !tokens.is_empty() {
            p.between(if is_async { " [" } else { "[" }, "]", |p| p.values(tokens));
        }
    },
};
