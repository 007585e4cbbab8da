//! Suggests a stable formula where a finding has a well-known shape, such as a softmax that overflows.

use ulpwise_ir::OpId;
use ulpwise_num::{Function, Scalar};
use ulpwise_shadow::Cause;

use super::blame::Blamed;
use super::flow::Flow;
use super::study::Study;

/// How many ops away the other parts of a formula may be. JAX puts casts and broadcasts between them.
const REACH: usize = 8;

fn is_exp(op: Scalar) -> bool {
    matches!(op, Scalar::Function(Function::Exp | Function::Exp2))
}

pub fn is_log(op: Scalar) -> bool {
    use Function::{Log, Log1p, Log2, Log10};
    matches!(op, Scalar::Function(Log | Log1p | Log2 | Log10))
}

fn is_square(flow: &Flow, op: OpId) -> bool {
    let operands = &flow.env.module[op].operands;
    let is_one_value = operands.len() == 1 || operands.get(1) == operands.first();
    flow.applies(op, |op| op == Scalar::Mul) && is_one_value
}

/// What a user would call the op: "square" for `x * x`, and else its name without the dialect.
pub fn noun<'a>(flow: &Flow<'a>, op: OpId) -> &'a str {
    let name = &flow.env.module[op].name;
    if is_square(flow, op) { "square" } else { name.rsplit('.').next().unwrap_or(name) }
}

pub fn advice(study: &Study, flow: &Flow, blamed: &Blamed) -> Option<&'static str> {
    let record = study.record(blamed.op)?;
    let event = record.event(blamed.cause)?;
    if let Some(cores) = record.cores_of(event) {
        return super::gpus::advice(cores);
    }
    let leaves_range = matches!(blamed.cause, Cause::Overflow | Cause::Underflow);
    let before =
        |depth, test: &dyn Fn(OpId) -> bool| flow.upstream(blamed.op, depth).into_iter().any(test);
    let has_one = event.operands.iter().any(|operand| operand.abs() == 1.0);
    let is_logged = flow.downstream(blamed.op, 2).into_iter().any(|op| flow.applies(op, is_log));
    Some(match blamed.cause {
        _ if leaves_range && is_exp(event.op) => exponential(study, flow, blamed.op),
        _ if leaves_range && is_square(flow, blamed.op) => {
            "divide by the largest magnitude before squaring, and scale the root back, as `hypot` does"
        }
        Cause::Cancellation if has_one && before(1, &|op| flow.applies(op, is_exp)) => {
            "write exp(x) - 1 as expm1(x)"
        }
        Cause::Cancellation if before(REACH, &|op| is_square(flow, op)) => {
            "subtract before squaring: a variance is mean((x - mean(x))^2), and a^2 - b^2 is (a - b) * (a + b)"
        }
        Cause::Absorption | Cause::Rounding if event.op == Scalar::Add && has_one && is_logged => {
            "write log(1 + x) as log1p(x)"
        }
        _ => return None,
    })
}

fn exponential(study: &Study, flow: &Flow, exp: OpId) -> &'static str {
    let after = flow.downstream(exp, REACH);
    let is_inverse = |op: Scalar| op == Scalar::Div || is_log(op);
    let end = after.iter().copied().find(|&op| flow.applies(op, is_inverse));
    let is_sum = |op: OpId| {
        let records = study.module().walk(op).filter_map(|op| study.record(op));
        records.map(|record| record.longest_sum).any(|length| length > 1)
    };
    match (after.iter().copied().any(is_sum), end.map(|op| flow.applies(op, is_log))) {
        (true, Some(true)) => {
            "subtract the maximum first: log(sum(exp(x))) is m + log(sum(exp(x - m))), with m = max(x)"
        }
        (true, _) => {
            "subtract the maximum first: a softmax of x - max(x) is the same, and its exp is at most 1"
        }
        (false, Some(true)) => "write log(1 + exp(x)) as max(x, 0) + log1p(exp(-abs(x)))",
        (false, _) => {
            "keep the exponent at or below zero: subtract the maximum first, or use `logistic` or `tanh`"
        }
    }
}
