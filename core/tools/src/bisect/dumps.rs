//! Splits a log into its dumps, and works out which pass made each.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use ulpwise_diag::{Diagnostic, Kind, Result, Span};
use ulpwise_ir::{Grid, Module, Name, Op, OpId, Profile};
use ulpwise_values::Weights;

use super::calculations::{has_calculations, library_function, without_calculations};
use crate::compare::{Search, linking};
use crate::job::iree::Workgroups;
use crate::job::{Compiled, Options};
use crate::paste::{Found, Part, SourceMap};

/// The symbol under which a dump lists all its initializers, with the first of them as its op.
pub const INITIALIZERS: &str = Op::INITIALIZER;

pub struct Dump {
    /// The pass that produced this IR, if the log names it.
    pub pass: Option<String>,
    /// The span of the dump's header line.
    pub span: Span,
    /// The function that it shows, unless it shows a module.
    pub function: Option<Name>,
    /// The top-level symbols. The op is `None` for a symbol that could not be parsed.
    pub symbols: Vec<(Name, Option<OpId>)>,
    pub module: Arc<Module>,
    pub origin: SourceMap,
    /// The first parse error, if there was one.
    pub error: Option<Diagnostic>,
    /// The functions in it that belong to IREE's dispatches, which are followed by themselves.
    pub dispatches: FxHashSet<Name>,
    /// In a dump of a dispatch, the latest numbers of its workgroups that the log has given.
    pub workgroups: Option<Workgroups>,
}

impl Dump {
    /// The ops that the op of a symbol stands for.
    pub fn ops_of(&self, op: OpId) -> Vec<OpId> {
        match self.module[op].is_initializer() {
            true => self.module.initializers_beside(op).collect(),
            false => vec![op],
        }
    }

    /// The same dump, as if it had only these symbols.
    pub fn showing(&self, symbols: Vec<(Name, Option<OpId>)>) -> Self {
        Self {
            pass: self.pass.clone(),
            function: self.function.clone(),
            symbols,
            module: self.module.clone(),
            origin: self.origin.clone(),
            error: self.error.clone(),
            dispatches: FxHashSet::default(),
            ..*self
        }
    }
}

/// Returns the dumps in log order, and the passes that have a "Before" dump but no dump of their
/// output.
///
/// The dump of a function never holds the data of resources, and that of a module may not. Such a
/// dump takes it from the user's files, or else from the last dump that had it.
pub fn read(found: &Found, profile: Profile, search: &Search) -> Result<(Vec<Dump>, Vec<String>)> {
    let (mut weights, context) = (Weights::open(&search.weights)?, &mut search.settings.context());
    let mut parts: Vec<_> = found.parts().flat_map(split_off_output).collect();
    // The functions of torch-mlir's calculations also get dumps of their own.
    let modules = parts.iter().filter(|part| has_calculations(part.text));
    let library =
        FxHashSet::from_iter(modules.flat_map(|it| it.text.lines()).filter_map(library_function));
    parts.retain(|part| {
        !first_op(part.text).and_then(library_function).is_some_and(|name| library.contains(name))
    });
    // A log may be cut short just after a header.
    let last = found.snippets.last().and_then(|snippet| snippet.excerpt.as_part().split().pop());
    parts.extend(last.filter(|part| !part.has_code() && part.dump_title().is_some()));

    let mut dumps: Vec<Dump> = Vec::new();
    // For each function, and under `None` for the module, the pass that has started and not ended.
    let mut running = FxHashMap::<Option<Name>, Option<String>>::default();
    let mut initializer_count = 0;
    for part in parts {
        let title = part.dump_title();
        let mut dump = parse(part, profile, search.grid);
        let lent = weights.lend(Arc::make_mut(&mut dump.module), context);
        lent.map_err(|error| dump.origin.locate(error))?;
        match dump.function.as_deref() {
            None => initializer_count = linking::initializers(&dump.module).count(),
            Some(INITIALIZERS) if initializer_count != 1 => {
                let message = "this dump does not tell which of the module's initializers it shows";
                dump.symbols[0].1 = None;
                dump.error.get_or_insert(Diagnostic::new(Kind::Unsupported, dump.span, message));
            }
            Some(_) => {}
        }
        let started = match &dump.function {
            Some(_) => running.get(&dump.function).or(running.get(&None)),
            None => dumps.last().and_then(|last| running.get(&last.function)),
        };
        // A "Before" dump shows the output of the previous pass, which is the last that started.
        let is_before = title.is_none_or(|title| title.starts_with("Before"));
        dump.pass = if is_before { started.cloned().flatten() } else { title.map(pass_name) };
        if dump.function.is_none() {
            running = FxHashMap::default();
        }
        running.insert(dump.function.clone(), title.filter(|_| is_before).map(pass_name));
        dumps.push(dump);
    }
    if dumps.last().is_some_and(|last| last.function.is_some()) {
        running.remove(&None);
    }
    let mut unfinished: Vec<_> = running.into_values().flatten().collect();
    unfinished.sort();
    weights.require_use()?;
    Ok((dumps, unfinished))
}

fn parse(part: Part, profile: Profile, grid: Option<Grid>) -> Dump {
    let Compiled { mut module, mut diagnostics, mut broken_symbols, .. } =
        Compiled::parse(&without_calculations(part.text), &Options::default(), false);
    // A transform script rides along in the module, but is no part of the program.
    let scripts: Vec<_> = part.text.split(SCRIPT).skip(1).filter_map(first_symbol).collect();
    broken_symbols.retain(|name| !scripts.contains(&&**name));
    diagnostics.retain(|it| !it.message.contains(SCRIPT));
    let read = linking::symbols(&module).map(|(name, op)| (name.into(), Some(op)));
    let mut symbols: Vec<(Name, _)> =
        read.chain(broken_symbols.into_iter().map(|name| (name, None))).collect();
    if part.text.contains(INITIALIZERS) {
        // An initializer has no name by which the parser could list it as broken.
        let is_whole = !diagnostics.iter().any(|it| it.kind.is_error());
        let first = linking::initializers(&module).next().filter(|_| is_whole);
        symbols.extend((first.is_some() || !is_whole).then(|| (INITIALIZERS.into(), first)));
    }
    let is_module = first_op(part.text).is_some_and(starts_module);
    let function = match &symbols[..] {
        [(name, _)] if !is_module && part.dump_title().is_some() => Some(name.clone()),
        _ => None,
    };
    let header = part.text.lines().next().unwrap_or_default();
    let span = part.origin.place(Span::new(0, header.len()));
    let error = if part.has_code() {
        diagnostics.into_iter().find(|it| it.kind.is_error()).map(|it| part.origin.locate(it))
    } else {
        Some(Diagnostic::new(Kind::Unsupported, span, "the log ends before the IR of this dump"))
    };
    module.profile = profile;
    grid.inspect(|&grid| module.set_grid(grid));
    let (module, origin, dispatches) = (Arc::new(module), part.origin, FxHashSet::default());
    Dump {
        pass: None,
        span,
        function,
        symbols,
        module,
        error,
        origin,
        dispatches,
        workgroups: None,
    }
}

const SCRIPT: &str = "transform.named_sequence";

/// The `f` in ` private @f(…`.
fn first_symbol(text: &str) -> Option<&str> {
    Some(text.lines().next()?.split_once('@')?.1.split_once('(')?.0)
}

/// The pass in `After CSE (cse) ('func.func' operation: @f)`, `After CSEPass: cse{…}` or `After CSE`.
fn pass_name(title: &str) -> String {
    let title = title.split_once(' ').map_or(title, |(_, rest)| rest);
    let title = title.split(" ('").next().unwrap_or(title);
    let flag = title.split_once(": ").or_else(|| title.rsplit_once(" (")).map(|(_, flag)| flag);
    let name = flag.and_then(|flag| flag.split([' ', '{', ')']).next());
    name.filter(|name| !name.is_empty()).unwrap_or(title).trim_end_matches(" Failed").to_owned()
}

fn starts_module(line: &str) -> bool {
    ["module", "builtin.module", "\"builtin.module"].iter().any(|start| line.starts_with(start))
}

/// Separates a dump from the tool's final output, which follows the last dump without a header when
/// the log was captured with `2>&1`.
fn split_off_output(part: Part) -> Vec<Part> {
    // Triton's pipeliner also shows its work half done, which need not be a sound program.
    let internal = part.text.find("\n// -----// SoftwarePipeliner internal IR Dump");
    let part = part.slice(0..internal.unwrap_or(part.text.len()));
    // `#-}` is no alias, but the end of the dump's resources.
    let is_start = |rest: &str| {
        rest.starts_with(['#', '!']) && !rest.starts_with("#-}") || starts_module(rest)
    };
    let starts = part.text.match_indices('\n').map(|(at, _)| at + 1);
    let mut gaps = starts.filter(|&at| part.text[..at].ends_with("\n\n"));
    let output =
        gaps.find(|&at| is_start(&part.text[at..]) && first_op(&part.text[..at]).is_some());
    match output {
        Some(at) if part.dump_title().is_some() => {
            vec![part.slice(0..at), part.slice(at..part.text.len())]
        }
        _ => vec![part],
    }
}

/// The first line that is not a comment, a header or an alias.
fn first_op(text: &str) -> Option<&str> {
    let mut lines = text.lines().map(str::trim_ascii_start);
    lines.find(|line| !line.is_empty() && !line.starts_with(['#', '!', '/', '*']))
}

#[cfg(test)]
mod tests {
    use super::pass_name;

    #[test]
    fn every_style_of_header_names_its_pass() {
        for title in [
            "After CSE (cse)",
            "Before CSE (cse) ('func.func' operation: @f)",
            "After CSE Failed (cse)",
            "After CSEPass: cse",
            "After CSEPass: cse{a=1 b=(2)} ('builtin.module' operation)",
        ] {
            assert_eq!(pass_name(title), "cse", "{title}");
        }
        assert_eq!(pass_name("After Inliner"), "Inliner");
    }
}
