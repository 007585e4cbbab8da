//! Decides which functions of two texts are compared with each other.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use ulpwise_diag::{Diagnostic, Kind, Result, counted};
use ulpwise_ir::{Grid, Module, OpId, Profile};

use super::{Failure, Subject, linking};
use crate::job::iree::has_cpu_signature;
use crate::job::{Compiled, Function, Options, Program};
use crate::paste::{self, Part};

/// A program, with an index of the top-level symbols of its module.
#[derive(Clone)]
pub struct Indexed {
    program: Program,
    index: Arc<Index>,
}

struct Index {
    symbols: FxHashMap<String, OpId>,
    initializers: Vec<OpId>,
}

fn index(module: &Module) -> Arc<Index> {
    let symbols = linking::symbols(module).map(|(name, op)| (name.to_owned(), op)).collect();
    Arc::new(Index { symbols, initializers: linking::initializers(module).collect() })
}

impl Indexed {
    /// The program in a module of its own, with only the initializers and the symbols that it needs.
    pub fn isolated(&self) -> Program {
        let Program { module, entry, name, .. } = &self.program;
        let Index { symbols, initializers } = &*self.index;
        // A function in a nested module stays where it is, and so does a lowered dispatch,
        // beside the op that counts its workgroups.
        if symbols.get(name) != Some(entry) || has_cpu_signature(module, *entry) {
            return self.program.clone();
        }
        let roots = [&[*entry], &initializers[..]].concat();
        let needed = linking::needed(module, roots, |name| symbols.get(name).copied());
        let (mut isolated, copies) = linking::assemble(needed.iter().map(|&op| (&**module, op)));
        if let Some((root, original)) = isolated.root.zip(module.root) {
            isolated[root].attrs = module[original].attrs.clone();
        }
        Program { module: Arc::new(isolated), entry: copies[0], ..self.program.clone() }
    }
}

/// A function of A and its counterpart in B, or the reason why they cannot be compared.
pub struct Pairing {
    pub name: String,
    pub sides: Result<[Indexed; 2], Failure>,
}

/// One function of one side.
struct Candidate {
    name: String,
    /// How many earlier parts of the text have a function of the same name.
    occurrence: usize,
    /// It is public, or its part has no public function.
    is_exposed: bool,
    program: Result<Indexed>,
}

/// A subject, and the profile and the grid that it is evaluated with whatever its own flags say.
pub struct Side<'a> {
    pub subject: &'a Subject,
    pub profile: Profile,
    pub grid: Option<Grid>,
}

/// Calls `load` on the parts and the options of a subject.
fn read<T>(
    &Side { subject, profile, grid }: &Side,
    messages: &mut Vec<Diagnostic>,
    load: impl FnOnce(&[Part], &Options, &mut Vec<Diagnostic>) -> Option<T>,
) -> Option<T> {
    match Options::parse(&subject.flags).and_then(|it| Ok((it, paste::find(&subject.text)?))) {
        Ok((mut options, mut found)) => {
            (options.like, options.grid) = (Some(profile), grid);
            if subject.skips_passes {
                options.passes.clear();
            }
            messages.append(&mut found.notes);
            let mut parts = Vec::from_iter(found.parts());
            if let Some(which) = subject.which.filter(|_| parts.len() == 2) {
                parts = vec![parts.swap_remove(which.min(1))];
            }
            load(&parts, &options, messages)
        }
        Err(error) => {
            messages.push(error);
            None
        }
    }
}

/// For a text that holds both programs, their names if they are two functions of one part, or
/// `None` if they are two parts.
pub fn both_in(text: &str) -> Result<Option<[String; 2]>> {
    let found = paste::find(text)?;
    let found = match &Vec::from_iter(found.parts())[..] {
        [_, _] => return Ok(None),
        [only] => {
            let compiled = Compiled::parse(only.text, &Options::default(), true);
            if let Some(error) = compiled.diagnostics.iter().find(|it| it.kind.is_error()) {
                return Err(only.origin.locate(error.clone()));
            }
            let module = &compiled.module;
            let used = FxHashSet::from_iter(
                module
                    .root
                    .iter()
                    .flat_map(|&root| linking::references(module, root))
                    .map(|it| &**it),
            );
            match Vec::from_iter(Function::all_in(module).filter(|it| !used.contains(it.name)))[..]
            {
                [a, b] => return Ok(Some([a.name.into(), b.name.into()])),
                ref others => counted(others.len(), "function"),
            }
        }
        parts => counted(parts.len(), "part"),
    };
    let message = "expected a second program, or passes to run on the first, as in --canonicalize";
    Err(Diagnostic::usage(message).with_note(
        None,
        format!("one text can hold both, as two parts or two functions, but this has {found}"),
    ))
}

/// The function that `run` would choose on each side. If there is none, `messages` says why.
pub fn one(
    subjects: &[Side; 2],
    entries: [Option<&str>; 2],
    messages: &mut [Vec<Diagnostic>; 2],
) -> Option<Pairing> {
    let [a, b] = [0, 1].map(|side| {
        read(&subjects[side], &mut messages[side], |parts, options, messages| {
            let program = Program::load(parts, entries[side], options, &mut Vec::new(), messages)?;
            Some(Indexed { index: index(&program.module), program })
        })
    });
    let (a, b) = a.zip(b)?;
    Some(Pairing { name: a.program.name.clone(), sides: Ok([a, b]) })
}

/// Pairs every exposed function by name: `first`, then `@main`, then the others. If the texts have
/// no such function in common, they are paired by [`one`].
pub fn all(
    subjects: &[Side; 2],
    first: Option<&str>,
    messages: &mut [Vec<Diagnostic>; 2],
) -> Vec<Pairing> {
    let [a, b] = [0, 1].map(|side| {
        read(&subjects[side], &mut messages[side], |parts, options, messages| {
            Some(candidates(parts, options, messages))
        })
    });
    let Some((mut a, b)) = a.zip(b) else { return Vec::new() };
    a.retain(|it| it.is_exposed || it.name == "main" || Some(&*it.name) == first);
    a.sort_by_key(|it| (Some(&*it.name) != first, it.name != "main"));
    // A single function is compared with B's single one, whatever that is called.
    let fallback = a.first().filter(|_| a.len() > 1).map(|it| it.name.clone());

    let pairings = pair_up(a, &b);
    if pairings.iter().any(|pairing| pairing.sides.is_ok()) {
        return pairings;
    }
    *messages = Default::default();
    Vec::from_iter(one(subjects, [fallback.as_deref(); 2], messages))
}

fn pair_up(a: Vec<Candidate>, b: &[Candidate]) -> Vec<Pairing> {
    let key = |it: &Candidate| (it.name.clone(), it.occurrence);
    let mut unpaired: FxHashMap<_, _> = b.iter().map(|it| (key(it), it)).collect();
    let lone = |side: usize, it: &Candidate| {
        let more = if it.occurrence > 0 { "another " } else { "" };
        let message = format!("only {} has {more}@{}", super::SIDES[side], it.name);
        Err((side, Diagnostic::new(Kind::Unsupported, None, message)))
    };
    let mut pairings = Vec::new();
    for ours in a {
        let sides = match (&ours.program, unpaired.remove(&key(&ours)).map(|it| &it.program)) {
            (Err(error), _) => Err((0, error.clone())),
            (_, Some(Err(error))) => Err((1, error.clone())),
            (Ok(ours), Some(Ok(theirs))) => Ok([ours.clone(), theirs.clone()]),
            (Ok(_), None) => lone(0, &ours),
        };
        pairings.push(Pairing { name: ours.name, sides });
    }
    let added = b.iter().filter(|it| it.is_exposed && unpaired.contains_key(&key(it)));
    pairings.extend(added.map(|it| Pairing { name: it.name.clone(), sides: lone(1, it) }));
    pairings
}

/// The functions of all parts, after the passes. Those of a part with an error carry that error.
fn candidates(parts: &[Part], options: &Options, messages: &mut Vec<Diagnostic>) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    let mut occurrences = FxHashMap::<String, usize>::default();
    let mut add = |name: &str, is_exposed: bool, program: Result<Indexed>| {
        let count = occurrences.entry(name.to_owned()).or_default();
        candidates.push(Candidate { name: name.into(), occurrence: *count, is_exposed, program });
        *count += 1;
    };
    for part in parts {
        let Compiled { module, era, diagnostics, broken_symbols, .. } =
            Compiled::parse_to_run(part.text, options).transform(options).honour_target(options);
        let diagnostics = part.origin.locate_all(diagnostics);
        let error = diagnostics.iter().find(|it| it.kind.is_error()).cloned();
        let (index, module) = (index(&module), Arc::new(module));
        let any_public = Function::all_in(&module).any(|function| function.is_public);
        for function in Function::all_in(&module) {
            let program = Program { era, ..Program::new(&module, function, &part.origin) };
            let program = Indexed { program, index: index.clone() };
            let is_exposed = function.is_public || !any_public;
            add(function.name, is_exposed, error.clone().map_or(Ok(program), Err));
        }
        match error {
            Some(error) => {
                broken_symbols.iter().for_each(|name| add(name, true, Err(error.clone())));
            }
            None => messages.extend(diagnostics),
        }
    }
    candidates
}
