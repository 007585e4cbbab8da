//! Compiled code as text, and the account of how each loop ran.
//!
//! `r3` is a scalar register, and `o3` holds a tensor, a memref or another boxed value.

use std::fmt::{self, Display, Formatter, Write};

use ulpwise_diag::{Diagnostic, Kind};
use ulpwise_ir::{Module, OpId};
use ulpwise_op::Action;

use super::code::{CompiledFunction, Instr, Other, Parallel, Task, operation};
use super::storage::{Place, Read, Slot};
use super::vm::Vm;

impl Vm {
    pub fn describe(&self, module: &Module) -> Vec<Diagnostic> {
        let mut functions = Vec::from_iter(&self.functions);
        functions.sort_by_key(|&(&op, _)| module[op].span.start);
        let mut notes = Vec::new();
        for (&op, (function, _)) in functions {
            let name = module[op].symbol_name().unwrap_or_default();
            let message =
                format!("@{name} was compiled to:\n{}", listing(module, function).trim_end());
            notes.push(Diagnostic::new(Kind::Note, module[op].span, message));
            notes.extend(loop_notes(module, function));
        }
        notes
    }
}

fn loop_notes(module: &Module, function: &CompiledFunction) -> Vec<Diagnostic> {
    let mut accounts: Vec<(OpId, String)> = Vec::new();
    for (op, reason) in &function.scalar_loops {
        accounts.push((
            *op,
            format!("runs one iteration at a time, because {}", reason.explain(module)),
        ));
    }
    for (pc, &op) in (0..).zip(&function.origins) {
        if let Some(Other::Nest(nest)) = function.other(pc) {
            accounts.extend(nest.account(module).map(|account| (op, account)));
        }
    }
    let compiled = function.hot.compiled().into_iter().map(|pc| function.origins[pc as usize]);
    accounts.extend(compiled.map(|op| (op, "ends a loop that ran as machine code".into())));
    accounts.sort_by_key(|(op, _)| module[*op].span.start);
    accounts.into_iter().map(|(op, account)| module.error(op, Kind::Note, account)).collect()
}

fn listing(module: &Module, function: &CompiledFunction) -> String {
    let mut text = format!("      takes {}\n", list(&function.params));
    for (pc, (instr, &op)) in function.instrs.iter().zip(&function.origins).enumerate() {
        let mut lines = describe(instr).lines().map(String::from).collect::<Vec<_>>().into_iter();
        _ = writeln!(
            text,
            "{pc:4}  {:48}  // {}",
            lines.next().unwrap_or_default(),
            module[op].name
        );
        lines.for_each(|line| _ = writeln!(text, "        {line}"));
    }
    text
}

fn describe(instr: &Instr) -> String {
    match instr {
        operation!(operation) => {
            let (op, input, _) = operation.op.operation();
            format!(
                "r{} = {op:?}.{input} {}",
                operation.to,
                registers(&operation.args[..op.arity()])
            )
        }
        Instr::Select { to, args } => format!("r{to} = select {}", registers(args)),
        Instr::PoisonIf { to, value, condition } => {
            format!("r{to} = r{value}, poison if r{condition}")
        }
        Instr::FaultIf { condition, .. } => format!("fault if r{condition}"),
        Instr::Copy { to, from } => format!("r{to} = r{from}"),
        Instr::Load { to, source, indices } => {
            format!("{to} = load o{source}[{}]", registers(indices))
        }
        Instr::Store { value, target, indices } => {
            format!("store {value}, o{target}[{}]", registers(indices))
        }
        Instr::CheckAligned { memref, indices, bytes } => {
            format!("check that o{memref}[{}] is aligned to {bytes}", registers(indices))
        }
        Instr::BeginIteration => "begin a parallel iteration".into(),
        Instr::Jump(target) => format!("go to {target}"),
        Instr::JumpIf { selector, bits, target } => {
            format!("if r{selector} == {bits} go to {target}")
        }
        Instr::Enter { counter, lower, upper, exit, .. } => {
            format!(
                "for r{} = r{lower} to r{upper} step r{}, else go to {exit}",
                counter.value, counter.step
            )
        }
        Instr::Repeat { counter, body, .. } => format!("next r{}, go to {body}", counter.value),
        Instr::Other(other) => describe_other(other),
    }
}

fn describe_other(other: &Other) -> String {
    match other {
        Other::Move(from, to) => format!("{to} = {from}"),
        Other::Drop(place) => format!("free o{place}"),
        Other::LoopIndex { to, axis } => format!("r{to} = loop index {axis}"),
        Other::Run(task) => describe_task(task),
        Other::Nest(nest) => {
            format!("try the loop as kernels, and if that works go to {}", nest.end)
        }
        Other::Stretch(stretch) => {
            let (outputs, end, graph) = (list(&stretch.outputs), stretch.end, &stretch.fused);
            let inputs = list(&Vec::from_iter(stretch.inputs.iter().map(|input| input.0)));
            format!("try ({outputs}) = fused ({inputs}), and if that works go to {end}\n{graph}")
        }
        Other::Parallel(Parallel::Open(_)) => "start checking for races".into(),
        Other::Parallel(Parallel::Join) => "wait for the earlier iterations".into(),
        Other::Parallel(Parallel::Close) => "stop checking for races".into(),
        Other::Call { args, results, .. } => format!("({}) = call ({})", list(results), list(args)),
        Other::Return(values) => format!("return {}", list(values)),
        Other::Reply(values) => format!("yield {}", list(values)),
        Other::Fail(error) => format!("fail: {}", error.message),
    }
}

/// The task on one line, and then its graph or its program.
fn describe_task(task: &Task) -> String {
    let (kind, body) = match &task.action {
        Action::Map(program) => ("map", program.to_string()),
        Action::Graph(recipe) => {
            let unknown = || "drawn each time from the values of its inputs".into();
            ("graph", recipe.last_graph().map_or_else(unknown, |graph| graph.to_string()))
        }
        Action::Pending => ("ask the rule again, and run", String::new()),
        Action::Coroutine(_) => ("run regions with", String::new()),
        Action::Effect(_) => ("effect", String::new()),
        _ => ("constant", String::new()),
    };
    let results = Vec::from_iter(task.io.results.iter().map(|(slot, _)| *slot));

    format!("({}) = {kind} ({})\n{body}", list(&results), list(&task.io.sources))
}

fn registers(places: &[Place]) -> String {
    Vec::from_iter(places.iter().map(|place| format!("r{place}"))).join(" ")
}

fn list(items: &[impl Display]) -> String {
    Vec::from_iter(items.iter().map(ToString::to_string)).join(", ")
}

impl Display for Slot {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Scalar(place, _) => write!(f, "r{place}"),
            Self::Object(place) => write!(f, "o{place}"),
        }
    }
}

impl Display for Read {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let is_moved = self.moved && matches!(self.slot, Slot::Object(_));
        write!(f, "{}{}", if is_moved { "move " } else { "" }, self.slot)
    }
}
