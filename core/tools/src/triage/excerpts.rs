//! Decides whether IR that is less than a whole program can be compared across a pass.
//!
//! People show a few ops with undefined operands, or hand values to a function that they only declare.

use rustc_hash::{FxHashMap, FxHashSet};
use ulpwise_ir::{Attr, Module, OpId, Type};

use crate::job::{Compiled, Function, Options, Program};

/// Why the two texts cannot be held against each other, if either is loose ops and they cannot.
pub fn misfit(texts: [&str; 2]) -> Option<&'static str> {
    // A pass may rely on the value of a constant whose definition is not shown.
    let is_constant = |name: &&str| {
        let rest = name.strip_prefix("%c").unwrap_or_default();
        rest.starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '_')
            || ["%cst", "%const", "%true", "%false", "%zero", "%one"]
                .iter()
                .any(|it| name.starts_with(it))
    };
    match texts.map(loose_ops) {
        [None, None] => None,
        [Some(before), Some(after)] if before != after => {
            Some("its ops do not use the same values and leave as many as those before the pass")
        }
        [Some((names, _)), Some(_)] if names.iter().any(is_constant) => {
            Some("its ops use constants whose values are not shown")
        }
        [Some((_, 0 | 1)), Some(_)] => None,
        _ => Some("it is not a whole function"),
    }
}

/// Whether `after` may be about other functions than `before`: it has some, and none of them has one of
/// their names, a longer form of one, or a name such as `@after`.
pub fn is_renamed(before: &str, after: &str) -> bool {
    const RESULTS: [&str; 6] = ["after", "tgt", "target", "opt", "result", "output"];
    let names = |text: &str| {
        let module = Compiled::parse_to_run(text, &Options::default()).module;
        Vec::from_iter(Function::all_in(&module).map(|it| it.name.to_owned()))
    };
    let (old, new) = (names(before), names(after));
    let is_kin = |name: &String| {
        old.first().is_some_and(|first| name.starts_with(first))
            || RESULTS.iter().any(|word| name.contains(word))
    };
    let old_names = FxHashSet::from_iter(&old);
    !new.is_empty() && !new.iter().any(|name| old_names.contains(name) || is_kin(name))
}

/// The text, ended so that its loose ops do not return the values that they leave unused.
pub fn without_results(text: &str) -> String {
    if loose_ops(text).is_some() { format!("{text}\nfunc.return") } else { text.into() }
}

/// `body` in a function like `program`'s entry, if that has results and no effect that a reporter
/// might leave out.
pub fn with_header(program: &Program, source: &str, body: &str) -> Option<String> {
    let module = &program.module;
    let has_effects = program.arguments.iter().any(Type::is_memref) || source.contains("print");
    if has_effects || program.results.is_empty() || Function::all_in(module).count() > 1 {
        return None;
    }
    let arguments = &module[module.entry_block(*module[program.entry].regions.first()?)?].args;
    // `mlir-opt` renames the arguments.
    let name = |at: usize| match source.get(module.value_span(arguments[at]).range()) {
        Some(name) if !body.contains("%arg") => name.to_owned(),
        _ => format!("%arg{at}"),
    };
    let (takes, gives) = module[program.entry].signature()?;
    let takes =
        Vec::from_iter(takes.iter().enumerate().map(|(at, ty)| format!("{}: {ty}", name(at))));
    let gives = Vec::from_iter(gives.iter().map(Type::to_string));
    let symbol = Attr::string(&program.name);
    Some(format!(
        "func.func @{symbol}({}) -> ({}) {{\n{body}\n}}",
        takes.join(", "),
        gives.join(", ")
    ))
}

/// For ops outside any function: the names that they use undefined, and how many values they leave.
fn loose_ops(text: &str) -> Option<(Vec<&str>, usize)> {
    let module = Compiled::parse_to_run(text, &Options::default()).module;
    // The function that is put around such ops has the place of the first.
    let is_added = |it: &Function| {
        module.children(it.op).next().is_some_and(|first| module[first].span == module[it.op].span)
    };
    let function = Function::all_in(&module).find(is_added)?;
    let arguments = &module[module.entry_block(module[function.op].regions[0])?].args;
    let names = arguments.iter().map(|&it| text.get(module.value_span(it).range()));
    Some((names.collect::<Option<_>>()?, function.results.len()))
}

/// Callees without a body and unknown ops that only take values, such as `@use` and `"test.use"`.
/// A pass must leave what they are given, so each gets a definition that prints it.
pub struct Sinks {
    pub names: Vec<String>,
    pub definitions: String,
}

pub fn sinks(text: &str) -> Option<Sinks> {
    // The iterations of such loops may come in any order.
    if text.contains("parallel") || text.contains("forall") {
        return None;
    }
    let module = Compiled::parse_to_run(text, &Options::default()).module;
    let (mut counts, mut seen) = (FxHashMap::<&str, usize>::default(), Vec::new());
    let mut sinks = Sinks { names: Vec::new(), definitions: String::new() };
    for (name, types) in module.all_ops().filter_map(|op| sink(&module, op)).take(MAX_SINKS) {
        if seen.contains(&(name, types.clone())) {
            continue;
        }
        let count = counts.entry(name).or_default();
        *count += 1;
        sinks.names.extend((*count == 1).then(|| name.into()));
        let symbol =
            Attr::string(&if *count == 1 { name.into() } else { format!("{name}#{count}") });
        let typed =
            Vec::from_iter(types.iter().enumerate().map(|(at, ty)| format!("%arg{at} : {ty}")));
        let mut prints = String::new();
        for (at, ty) in types.iter().enumerate() {
            let Some((callee, unranked)) = printer(ty) else {
                prints += &format!("vector.print {}\n", typed[at]);
                continue;
            };
            let dialect = if ty.is_tensor() { "tensor" } else { "memref" };
            prints += &format!(
                "%any{at} = {dialect}.cast {} to {unranked}\nfunc.call @{callee}(%any{at}) : ({unranked}) -> ()\n",
                typed[at]
            );
            let declaration = format!("func.func private @{callee}({unranked})\n");
            if !sinks.definitions.contains(&declaration) {
                sinks.definitions += &declaration;
            }
        }
        sinks.definitions +=
            &format!("func.func private @{symbol}({}) {{\n{prints}return\n}}\n", typed.join(", "));
        seen.push((name, types));
    }
    (!seen.is_empty()).then_some(sinks)
}

const MAX_SINKS: usize = 64;

/// The function of `mlir-runner`'s that prints a tensor or a memref of this type, and what it takes.
fn printer(ty: &Type) -> Option<(String, String)> {
    let container = match ty {
        _ if ty.is_tensor() => "tensor",
        _ if ty.is_memref() => "memref",
        _ => return None,
    };
    let element = ty.element().to_string();
    let is_known = ["i8", "i16", "i32", "i64", "f16", "bf16", "f32", "f64"].contains(&&*element);
    is_known.then(|| {
        (format!("printMemref{}", element.to_uppercase()), format!("{container}<*x{element}>"))
    })
}

fn sink(module: &Module, id: OpId) -> Option<(&str, Vec<Type>)> {
    let op = &module[id];
    let (name, types) = match op.signature() {
        Some((takes, [])) if module.children(id).next().is_none() => {
            (op.symbol_name()?, takes.to_vec())
        }
        None if op.kind.is_none() && op.results.is_empty() && op.regions.is_empty() => {
            let is_terminator = module.is_last(id);
            (Some(&*op.name).filter(|_| !is_terminator)?, module.types(&op.operands))
        }
        _ => return None,
    };
    // An unknown op that takes a buffer is likely to write it, and a pass may know how.
    let is_printable = |ty: &Type| match ty.is_tensor() || ty.is_memref() {
        true => op.signature().is_some() && printer(ty).is_some(),
        false => ty.elem().is_some(),
    };
    (!name.starts_with("print") && !types.is_empty() && types.iter().all(is_printable))
        .then_some((name, types))
}
