//! Finds the function to run.

use std::sync::Arc;

use ulpwise_diag::{Diagnostic, ErrorCode, Kind, Result};
use ulpwise_eval::StandIns;
use ulpwise_ir::{Module, OpId, Type};
use ulpwise_syntax::Era;

use super::entry::{self, Candidate};
use super::iree::{self, Interface, Launched};
use super::{Compiled, Function, Options, define};
use crate::paste::{Part, SourceMap};

/// A verified module, and the function in it that is run.
#[derive(Clone)]
pub struct Program {
    pub module: Arc<Module>,
    /// The spelling that its text used.
    pub era: Era,
    pub entry: OpId,
    pub name: String,
    pub arguments: Vec<Type>,
    pub results: Vec<Type>,
    /// Maps the module's spans to the user's text.
    pub origin: SourceMap,
    /// Whether generated inputs are fitted to it.
    pub fits_inputs: bool,
    /// Set if the entry launches one of IREE's dispatch functions.
    pub launched: Option<Arc<Launched>>,
    /// The data of its elided constants, for the tools that run it many times.
    pub stand_ins: StandIns,
}

impl Program {
    pub fn new(module: &Arc<Module>, entry: Function, origin: &SourceMap) -> Self {
        let program = Self::as_written(module, entry, origin);
        let launched = || {
            let interface = Arc::new(Interface::of(module, entry.op).ok()?);
            interface.launch(&program, interface.workgroups(module, entry.op)).ok()
        };
        iree::is_dispatch(module, entry.op).then(launched).flatten().unwrap_or(program)
    }

    /// Like [`Self::new`], but a dispatch function is not launched.
    pub(crate) fn as_written(module: &Arc<Module>, entry: Function, origin: &SourceMap) -> Self {
        let [arguments, results] = iree::signature(module, entry);
        // Only a kernel's launcher turns buffers into pointers.
        let given = if module[entry.op].is_kernel() { Type::as_kernel_input } else { Type::clone };
        let arguments = Vec::from_iter(arguments.iter().map(given));
        Self {
            module: module.clone(),
            era: Era::default(),
            entry: entry.op,
            name: entry.name.to_owned(),
            arguments: Type::flatten(&arguments),
            results: Type::flatten(&results),
            origin: origin.clone(),
            fits_inputs: true,
            launched: None,
            stand_ins: StandIns::default(),
        }
    }

    /// Compiles the first part that has the entry function. `names` is set to the functions of all
    /// parts.
    ///
    /// If this returns `None`, `diagnostics` says why.
    pub fn load(
        parts: &[Part],
        entry: Option<&str>,
        options: &Options,
        names: &mut Vec<String>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Self> {
        let mut parsed: Vec<_> =
            parts.iter().map(|part| Compiled::parse_to_run(part.text, options)).collect();
        let mut seen = rustc_hash::FxHashSet::default();
        let functions = parsed.iter().flat_map(|compiled| Function::all_in(&compiled.module));
        *names = functions
            .filter(|found| seen.insert(found.name))
            .map(|found| found.name.to_owned())
            .collect();

        let wanted = entry.map(|name| name.trim_start_matches('@'));
        let holders = |name: &str| -> Vec<usize> {
            let holds = |&at: &usize| {
                Function::all_in(&parsed[at].module).any(|function| function.name == name)
                    || parsed[at].broken_symbols.iter().any(|broken| **broken == *name)
            };
            (0..parts.len()).filter(holds).collect()
        };
        let name = match wanted {
            Some(name) => name.to_owned(),
            None => default_entry(&parsed, options, diagnostics),
        };
        let holders = holders(&name);
        let broken = || parsed.iter().position(|compiled| !compiled.is_sound());
        let Some(at) = holders
            .first()
            .copied()
            .or_else(|| broken().filter(|_| parts.len() == 1 || names.len() <= 1))
        else {
            diagnostics.push(no_entry(wanted, names));
            return None;
        };
        if holders.len() > 1 {
            let message = format!("{} parts have @{name}, and the first is run", holders.len());
            diagnostics.push(Diagnostic::new(Kind::Note, None, message));
        }

        let is_needed =
            |&other: &usize| define::supplies(&parsed[other].module, &parsed[at].module);
        let others = (0..parts.len()).filter(is_needed).filter(|_| !options.has_old_defaults);
        let others =
            Vec::from_iter(others.filter_map(|other| define::parse(parts[other].text).ok()));
        if !others.is_empty() {
            let message = "took definitions from another part of the text";
            diagnostics.push(Diagnostic::new(Kind::Note, None, message));
            let definitions = [&options.definitions[..], &others].concat();
            let options = Options { definitions, ..options.clone() };
            parsed[at] = Compiled::parse_to_run(parts[at].text, &options);
        }
        parsed[at].narrow_to(&name);
        let compiled = parsed.swap_remove(at).transform(options).honour_target(options);
        drop(parsed);
        let (is_sound, origin) = (compiled.is_sound(), &parts[at].origin);
        diagnostics.extend(origin.locate_all(compiled.diagnostics));
        let module = is_sound.then(|| Arc::new(compiled.module))?;
        let Some(function) = Function::all_in(&module).find(|function| function.name == name)
        else {
            let message = format!("the passes removed @{name}, which was to be run");
            diagnostics.push(Diagnostic::usage(message).classify(ErrorCode::NoEntry));
            return None;
        };
        if options.grid.is_some() && !module[function.op].is_kernel() {
            let message = format!("--grid is for a Triton kernel, but @{name} is no 'tt.func'");
            diagnostics.push(Diagnostic::usage(message));
            return None;
        }
        let fits_inputs = !options.has_old_defaults;
        Some(Self { era: compiled.era, fits_inputs, ..Self::new(&module, function, origin) })
    }
}

impl<'a> Function<'a> {
    /// The function that is named `wanted`, or with no name the one that is run by default.
    pub fn find(module: &'a Module, wanted: Option<&str>) -> Result<Self> {
        let wanted = wanted.map(|name| name.trim_start_matches('@'));
        let candidates = Vec::from_iter(Candidate::all_in(module));
        let name = wanted.or_else(|| entry::root(&candidates)).unwrap_or("main");
        Self::all_in(module).find(|function| function.name == name).ok_or_else(|| {
            no_entry(wanted, &Vec::from_iter(Self::all_in(module).map(|it| it.name.to_owned())))
        })
    }
}

/// The function to run when none is named, with a note if only the calls tell.
fn default_entry(parsed: &[Compiled], options: &Options, notes: &mut Vec<Diagnostic>) -> String {
    if parsed.iter().flat_map(|it| Function::all_in(&it.module)).any(|it| it.name == "main") {
        return "main".into();
    }
    let candidates = Vec::from_iter(parsed.iter().flat_map(Candidate::all_of));
    let visible = entry::by_visibility(&candidates);
    let chosen = if options.has_old_defaults { visible } else { entry::root(&candidates) };
    if let Some(name) = chosen.filter(|_| chosen != visible) {
        let message = format!("there is no @main, so @{name} is run, which no function calls");
        notes.push(Diagnostic::new(Kind::Note, None, message));
    }
    chosen.unwrap_or("main").into()
}

fn no_entry(wanted: Option<&str>, names: &[String]) -> Diagnostic {
    const LISTED: usize = 12;
    let mut list: Vec<_> = names.iter().take(LISTED).map(|name| format!("@{name}")).collect();
    if names.len() > LISTED {
        list.push(format!("and {} more", names.len() - LISTED));
    }
    let list = list.join(", ");
    Diagnostic::usage(match wanted {
        _ if names.is_empty() => {
            "there is nothing to run: expected a function with a body, or some ops".to_owned()
        }
        Some(name) => format!("there is no function @{name} to run: the text has {list}"),
        None => format!("there is no @main, so choose the function to run with --function: {list}"),
    })
    .classify(ErrorCode::NoEntry)
}
