//! Reconstructs the whole program as it was at each dump of a log.
//!
//! A function pass dumps only one function at a time. So the history keeps every version of each
//! symbol, and a program is linked from a version of the entry and of the symbols that it uses.
//!
//! A function pass never looks at another function, so dumps of different functions can be
//! reordered. They are grouped into *rounds*: the first dump of every function, then the second,
//! and so on. A function that calls N others is then run once for each round, and not N times. A
//! dump of a whole module is a round by itself.
//!
//! ```text
//! log:      cse @f, canonicalize @f, cse @g, canonicalize @g, inline (module)
//! rounds:   [cse @f, cse @g]  [canonicalize @f, canonicalize @g]  [inline]
//! ```

use std::cell::Cell;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use ulpwise_diag::{Diagnostic, Kind, Result};
use ulpwise_dialects::registry;
use ulpwise_eval::StandIns;
use ulpwise_ir::{Name, OpId, Type};
use ulpwise_syntax::{self as syntax, PrintOptions};
use ulpwise_verify::verify;

use super::dispatches::Dispatch;
use super::dumps::{Dump, INITIALIZERS};
use crate::compare::{linking, lowered};
use crate::job::{Function, Program};
use crate::paste::{Excerpt, SourceMap};

pub struct History {
    /// The dumps, ordered by round. Every parameter named `at` is an index into this list.
    pub dumps: Vec<Dump>,
    pub rounds: Vec<Range<usize>>,
    /// The passes whose input the log does not show.
    pub without_input: Vec<String>,
    /// The one of IREE's dispatches that the dumps show, unless they show the program.
    pub dispatch: Option<Dispatch>,
    /// For each symbol, the dumps that have it, in order.
    versions: FxHashMap<Name, Vec<Version>>,
    /// The dumps of whole modules, in order.
    modules: Vec<usize>,
    origin: SourceMap,
    stand_ins: StandIns,
    /// How many ops have been looked at since [`Self::take_work`] was last called.
    work: Cell<u64>,
}

#[derive(Clone, Copy)]
struct Version {
    dump: usize,
    /// `None` if it could not be read.
    op: Option<OpId>,
    /// The dump at which the symbol last changed.
    since: usize,
}

/// One symbol of a program, as some dump shows it.
#[derive(Clone, Copy)]
pub struct SymbolVersion<'a> {
    pub name: &'a str,
    pub dump: usize,
    op: OpId,
    /// The dump at which the symbol last changed.
    pub since: usize,
}

/// Whether two programs are the same.
pub fn are_same(a: &[SymbolVersion], b: &[SymbolVersion]) -> bool {
    a.iter().map(|it| (it.name, it.since)).eq(b.iter().map(|it| (it.name, it.since)))
}

/// Sorts the dumps into rounds, and gives the range of each round.
fn sort_into_rounds(dumps: Vec<Dump>) -> (Vec<Dump>, Vec<Range<usize>>) {
    let mut rounds: Vec<Vec<Dump>> = Vec::new();
    // `first` is the first round after the last module dump, and `counts` holds how many times each
    // function has been dumped since.
    let (mut first, mut counts) = (0, FxHashMap::<Name, usize>::default());
    for dump in dumps {
        let Some(function) = &dump.function else {
            rounds.push(vec![dump]);
            (first, counts) = (rounds.len(), FxHashMap::default());
            continue;
        };
        let count = counts.entry(function.clone()).or_default();
        if first + *count == rounds.len() {
            rounds.push(Vec::new());
        }
        rounds[first + *count].push(dump);
        *count += 1;
    }
    let (mut dumps, mut ranges) = (Vec::new(), Vec::new());
    for round in rounds {
        ranges.push(dumps.len()..dumps.len() + round.len());
        dumps.extend(round);
    }
    (dumps, ranges)
}

/// Prints one symbol, to compare it with its other versions. The generic form is used because it
/// can be printed without verifying the op.
fn spelling(dump: &Dump, op: OpId) -> String {
    let options = PrintOptions { generic: true, ..PrintOptions::default() };
    let ops = dump.ops_of(op).into_iter().map(|op| (&*dump.module, op));
    syntax::print(&linking::assemble(ops).0, registry(), &options)
}

impl History {
    pub fn new(text: &str, dumps: Vec<Dump>, dispatch: Option<Dispatch>) -> Self {
        let (dumps, rounds) = sort_into_rounds(dumps);
        let mut versions = FxHashMap::<Name, Vec<Version>>::default();
        let mut spellings = FxHashMap::<Name, Option<String>>::default();
        let (mut modules, mut without_input) = (Vec::new(), Vec::new());
        for (at, dump) in dumps.iter().enumerate() {
            let mut has_new_function = false;
            for (name, op) in &dump.symbols {
                let new = op.map(|op| format!("{}{:?}", spelling(dump, op), dump.workgroups));
                let versions = versions.entry(name.clone()).or_default();
                let keeps_data = |last: &Version| {
                    let [before, after] = [&dumps[last.dump], dump].map(|it| &it.module.resources);
                    !new.as_ref().is_some_and(|text| text.contains("dense_resource"))
                        || before.is_empty()
                        || after.is_empty()
                        || before == after
                };
                let is_respelled = new.is_none() || spellings.get(name) != Some(&new);
                let same = versions.last().filter(|last| !is_respelled && keeps_data(last));
                let since = same.map_or(at, |last| last.since);
                let has_body = |op: OpId| dump.module.children(op).next().is_some();
                has_new_function |= versions.is_empty() && op.is_none_or(has_body);
                versions.push(Version { dump: at, op: *op, since });
                spellings.insert(name.clone(), new);
            }
            // Record the passes whose input the log lacks. A function that first appears in a later
            // module dump is not such a case, since the pass created it.
            if at == 0 || has_new_function && (dump.function.is_some() || modules.is_empty()) {
                without_input.extend(dump.pass.clone());
            }
            if dump.function.is_none() {
                modules.push(at);
            }
        }
        let (origin, work) = (Excerpt::whole(text).as_part().origin, Cell::new(0));
        let stand_ins = StandIns::default();
        Self { dumps, rounds, without_input, dispatch, versions, modules, origin, stand_ins, work }
    }

    pub fn take_work(&self) -> u64 {
        self.work.take()
    }

    pub fn has(&self, symbol: &str) -> bool {
        self.versions.contains_key(symbol)
    }

    /// Whether a dump before `at` has the symbol.
    pub fn is_known_before(&self, symbol: &str, at: usize) -> bool {
        self.versions.get(symbol).is_some_and(|versions| versions[0].dump < at)
    }

    /// The functions of a dump that callers outside it could run: the public ones, or else all.
    /// A symbol that could not be read may be one too.
    pub fn entries(&self, at: usize) -> Vec<Name> {
        let dump = &self.dumps[at];
        let functions =
            Function::all_in(&dump.module).filter(|it| !dump.dispatches.contains(it.name));
        let functions = Vec::from_iter(functions);
        let any_public = functions.iter().any(|function| function.is_public);
        let chosen = functions.iter().filter(|function| function.is_public || !any_public);
        let unread = dump.symbols.iter().filter(|(_, op)| op.is_none());
        chosen.map(|it| it.name.into()).chain(unread.map(|(name, _)| name.clone())).collect()
    }

    /// The version of a symbol at the dump `at`. If no dump has shown the symbol yet, this is its
    /// first later version. It is an error if the symbol is unreadable or missing from the module.
    pub fn symbol_at<'a>(&self, name: &'a str, at: usize) -> Result<SymbolVersion<'a>> {
        let versions = self.versions.get(name).map_or(&[][..], Vec::as_slice);
        let seen = versions.partition_point(|version| version.dump <= at);
        let whole =
            self.modules[..self.modules.partition_point(|&dump| dump <= at)].last().copied();
        let version = versions
            .get(seen.saturating_sub(1))
            .filter(|version| whole.is_none_or(|whole| (whole..=at).contains(&version.dump)));
        if let Some(&Version { dump, op: Some(op), since }) = version {
            return Ok(SymbolVersion { name, dump, op, since });
        }
        let dump = &self.dumps[version.map(|version| version.dump).or(whole).unwrap_or(at)];
        let missing =
            || Diagnostic::new(Kind::Unsupported, dump.span, format!("this dump has no @{name}"));
        Err(dump.error.clone().unwrap_or_else(missing))
    }

    /// The versions at the dump `at` of the entry, of the initializers, and of every symbol that
    /// they use, even indirectly.
    pub fn symbols_at<'a>(&'a self, entry: &'a str, at: usize) -> Result<Vec<SymbolVersion<'a>>> {
        let mut symbols = vec![self.symbol_at(entry, at)?];
        let (mut seen, mut next) = (FxHashSet::from_iter([entry]), 0);
        if self.has_initializers(at) && seen.insert(INITIALIZERS) {
            symbols.push(self.symbol_at(INITIALIZERS, at)?);
        }
        while let Some(&SymbolVersion { dump, op, .. }) = symbols.get(next) {
            let (module, ops) = (&self.dumps[dump].module, self.dumps[dump].ops_of(op));
            let size = ops.iter().flat_map(|&op| module.walk(op)).count();
            self.work.update(|work| work + size as u64);
            for name in ops.iter().flat_map(|&op| linking::references(module, op)) {
                if self.has(name) && seen.insert(name) {
                    symbols.push(self.symbol_at(name, at)?);
                }
            }
            next += 1;
        }
        Ok(symbols)
    }

    /// Whether the module that the dump `at` belongs to has initializers. Before the first dump of a
    /// module, that one stands in for it.
    fn has_initializers(&self, at: usize) -> bool {
        let seen = self.modules.partition_point(|&dump| dump <= at);
        let (whole, all) =
            (self.modules.get(seen.saturating_sub(1)), self.versions.get(INITIALIZERS));
        whole
            .zip(all)
            .is_some_and(|(whole, all)| all.binary_search_by_key(whole, |it| it.dump).is_ok())
    }

    /// Links symbols into a verified program whose spans point into the log. The first is the
    /// entry.
    pub fn link(&self, symbols: &[SymbolVersion]) -> Result<Program> {
        let ops = Vec::from_iter(symbols.iter().flat_map(|symbol| {
            let dump = &self.dumps[symbol.dump];
            dump.ops_of(symbol.op).into_iter().map(move |op| (dump, op))
        }));
        let (mut module, copies) =
            linking::assemble(ops.iter().map(|(dump, op)| (&*dump.module, *op)));
        for ((Dump { origin, module: source, .. }, _), &copy) in ops.iter().zip(&copies) {
            if module.resources.is_empty() {
                module.resources = source.resources.clone();
            }
            for op in module.walk(copy).collect::<Vec<_>>() {
                module[op].span = origin.place(module[op].span);
                for value in module.defined_by(op).collect::<Vec<_>>() {
                    let span = match module.defining_op(value) {
                        Some(_) => module[op].span,
                        None => origin.place(module.value_span(value)),
                    };
                    module.set_value_span(value, span);
                }
            }
        }
        self.work.update(|work| work + module.op_count() as u64);
        verify(&module).into_iter().next().map_or(Ok(()), Err)?;
        let (entry, module) = (copies[0], Arc::new(module));
        let function = Function::all_in(&module).find(|function| function.op == entry);
        let function = function.ok_or_else(|| {
            module.error(entry, Kind::Unsupported, "is not a function that can be run")
        })?;
        if let Some(Dispatch { interface, .. }) = &self.dispatch {
            let program = Program::as_written(&module, function, &self.origin);
            return interface.clone()?.launch(&program, self.dumps[symbols[0].dump].workgroups);
        }
        let program = Program::new(&module, function, &self.origin);
        let original = self.signature_before_lowering(symbols[0]);
        let adapted = original.and_then(|(takes, gives)| lowered::adapted(&program, takes, gives));
        Ok(Program { stand_ins: self.stand_ins.clone(), ..adapted.unwrap_or(program) })
    }

    /// The last signature that a function had outside the LLVM dialect.
    fn signature_before_lowering(&self, function: SymbolVersion) -> Option<(&[Type], &[Type])> {
        let earlier = self.versions[function.name].iter().filter(|it| it.dump < function.dump);
        let mut ops = earlier.filter_map(|it| Some((&*self.dumps[it.dump].module, it.op?)));
        let (module, op) = ops.rfind(|&(module, op)| !lowered::is_lowered(module, op))?;
        module[op].signature()
    }
}
