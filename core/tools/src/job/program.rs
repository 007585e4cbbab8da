//! Finds the function to run.

use std::sync::Arc;

use ulpwise_diag::{Diagnostic, Kind};
use ulpwise_ir::{Module, OpId, Type};
use ulpwise_syntax::Era;

use super::{Compiled, Function, Options};
use crate::paste::{Origin, Part};

/// A sound module and the function in it that is run.
#[derive(Clone)]
pub struct Program {
    pub module: Arc<Module>,
    /// The spelling that its text used.
    pub era: Era,
    pub entry: OpId,
    pub name: String,
    pub arguments: Vec<Type>,
    pub results: Vec<Type>,
    /// Leads from the module's spans to the user's text.
    pub origin: Origin,
}

impl Program {
    pub fn new(module: &Arc<Module>, entry: Function, origin: &Origin) -> Self {
        Self {
            module: module.clone(),
            era: Era::default(),
            entry: entry.op,
            name: entry.name.to_owned(),
            arguments: Type::flatten(entry.arguments),
            results: Type::flatten(entry.results),
            origin: origin.clone(),
        }
    }

    /// Compiles the first part that has the entry. `names` gets those of the functions of all parts.
    ///
    /// If there is no program, `diagnostics` says why.
    pub fn load(
        parts: &[Part],
        entry: Option<&str>,
        options: &Options,
        names: &mut Vec<String>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Self> {
        let mut parsed: Vec<_> =
            parts.iter().map(|part| Compiled::parse(part.text, options, true)).collect();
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
            None if holders("main").is_empty() => sole_function(&parsed).unwrap_or("main"),
            _ => wanted.unwrap_or("main"),
        }
        .to_owned();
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

        let compiled = parsed.swap_remove(at).transform(options).honour_target(options);
        drop(parsed);
        let (is_sound, origin) = (compiled.is_sound(), &parts[at].origin);
        diagnostics.extend(origin.locate_all(compiled.diagnostics));
        let module = is_sound.then(|| Arc::new(compiled.module))?;
        let Some(function) = Function::all_in(&module).find(|function| function.name == name)
        else {
            diagnostics.push(Diagnostic::usage(format!(
                "the passes removed @{name}, which was to be run"
            )));
            return None;
        };
        Some(Self { era: compiled.era, ..Self::new(&module, function, origin) })
    }
}

/// The only function, or else the only public one. Parts may be versions of one program.
fn sole_function(parsed: &[Compiled]) -> Option<&str> {
    let sole = |public_only: bool| {
        let functions = parsed.iter().flat_map(|compiled| Function::all_in(&compiled.module));
        let sound =
            functions.filter(|found| found.is_public || !public_only).map(|found| found.name);
        let mut names = sound
            .chain(parsed.iter().flat_map(|compiled| &compiled.broken_symbols).map(|name| &**name));
        names.next().filter(|&first| names.all(|name| name == first))
    };
    sole(false).or_else(|| sole(true))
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
}
