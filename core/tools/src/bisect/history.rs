//! Reads a log of IR dumps, and puts together the whole program as it stood at each of them.
//!
//! A pass on functions dumps one function at a time. So the log is kept as the versions of each
//! symbol, and a program is linked from the entry and the versions of what it refers to.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use ulpwise_diag::{Diagnostic, Kind, Result, Span};
use ulpwise_dialects::registry;
use ulpwise_ir::{Attr, Module, Name, OpId};
use ulpwise_verify::verify;

use crate::job::{Compiled, Function, Options, Program};
use crate::paste::{Excerpt, Found, Origin, Part};

pub struct Dump {
    /// The name of the pass in the header. The original program and the final one have none.
    pub pass: Option<String>,
    /// It shows the work of the pass that started last, and not of the one in its header.
    pub is_before: bool,
    pub span: Span,
    /// The function that it shows, unless it shows a module.
    pub function: Option<Name>,
    module: Module,
    origin: Origin,
    /// Why some of it could not be read.
    error: Option<Diagnostic>,
}

pub struct History {
    pub dumps: Vec<Dump>,
    /// For each symbol, the dumps that have it, in order. The op is `None` if it could not be read.
    versions: FxHashMap<Name, Vec<(usize, Option<OpId>)>>,
    /// The dumps of whole modules, in order.
    modules: Vec<usize>,
    origin: Origin,
}

/// The versions that a program is made of: for each, a dump and an op in it.
pub type Pieces = Vec<(usize, OpId)>;

/// The pass in `After CSE (cse) ('func.func' operation: @f)`, `After CSEPass: cse{…}` or `After CSE`.
fn pass_name(title: &str) -> String {
    let title = title.split_once(' ').map_or(title, |(_, rest)| rest);
    let title = title.split(" ('").next().unwrap_or(title);
    let flag = title.split_once(": ").or_else(|| title.rsplit_once(" (")).map(|(_, flag)| flag);
    let name = flag.and_then(|flag| flag.split([' ', '{', ')']).next());
    name.filter(|name| !name.is_empty()).unwrap_or(title).trim_end_matches(" Failed").to_owned()
}

fn symbols(module: &Module) -> impl Iterator<Item = (&str, OpId)> {
    let ops = module.root.into_iter().flat_map(|root| module.children(root));
    ops.filter_map(|op| Some((module[op].symbol_name()?, op)))
}

fn starts_module(line: &str) -> bool {
    ["module", "builtin.module", "\"builtin.module"].iter().any(|start| line.starts_with(start))
}

/// A dump, and the tool's own output if that follows it with no header, as it does after `2>&1`.
fn split_off_output(part: Part) -> Vec<Part> {
    let is_start = |rest: &str| rest.starts_with(['#', '!']) || starts_module(rest);
    let starts = part.text.match_indices('\n').map(|(at, _)| at + 1);
    let mut gaps = starts.filter(|&at| part.text[..at].ends_with("\n\n"));
    let output =
        gaps.find(|&at| is_start(&part.text[at..]) && first_op(&part.text[..at]).is_some());
    match output.filter(|_| part.dump_title().is_some()) {
        Some(at) => vec![part.slice(0..at), part.slice(at..part.text.len())],
        None => vec![part],
    }
}

/// The first line that is not a comment, a header or an alias.
fn first_op(text: &str) -> Option<&str> {
    let mut lines = text.lines().map(str::trim_ascii_start);
    lines.find(|line| !line.is_empty() && !line.starts_with(['#', '!', '/', '*']))
}

impl History {
    pub fn read(text: &str, found: &Found) -> Self {
        let origin = Excerpt::whole(text).as_part().origin;
        let mut history =
            Self { dumps: Vec::new(), versions: FxHashMap::default(), modules: Vec::new(), origin };
        for (at, part) in found.parts().flat_map(split_off_output).enumerate() {
            let Compiled { module, diagnostics, broken_symbols, .. } =
                Compiled::parse(part.text, &Options::default(), false);
            let read = symbols(&module).map(|(name, op)| (name.into(), Some(op)));
            let named: Vec<(Name, _)> =
                read.chain(broken_symbols.into_iter().map(|name| (name, None))).collect();
            let is_module = first_op(part.text).is_some_and(starts_module);
            let title = part.dump_title();
            let function = match &named[..] {
                [(name, _)] if !is_module && title.is_some() => Some(name.clone()),
                _ => None,
            };
            history.modules.extend(function.is_none().then_some(at));
            for (name, op) in named {
                history.versions.entry(name).or_default().push((at, op));
            }
            let header = part.origin.place(Span::new(0, part.text.find('\n').unwrap_or(0)));
            let error = diagnostics.into_iter().find(|found| found.kind.is_error());
            history.dumps.push(Dump {
                pass: title.map(pass_name),
                is_before: title.is_none_or(|title| title.starts_with("Before")),
                span: header,
                function,
                module,
                error: error.map(|error| part.origin.locate(error)),
                origin: part.origin,
            });
        }
        history
    }

    pub fn has(&self, symbol: &str) -> bool {
        self.versions.contains_key(symbol)
    }

    /// Whether no dump before this one has the symbol.
    pub fn is_first(&self, symbol: &str, at: usize) -> bool {
        self.versions.get(symbol).is_some_and(|versions| versions[0].0 == at)
    }

    /// The functions of a dump that callers outside it could run: the public ones, or else all.
    pub fn entries(&self, at: usize) -> Vec<Name> {
        let functions: Vec<_> = Function::all_in(&self.dumps[at].module).collect();
        let any_public = functions.iter().any(|function| function.is_public);
        let chosen = functions.iter().filter(|function| function.is_public || !any_public);
        chosen.map(|function| function.name.into()).collect()
    }

    /// A symbol as it stood at a dump. One that has not been dumped yet stands as it first will be.
    fn version(&self, symbol: &str, at: usize) -> Result<(usize, OpId)> {
        let versions = self.versions.get(symbol).map_or(&[][..], Vec::as_slice);
        let seen = versions.partition_point(|&(dump, _)| dump <= at);
        let whole =
            self.modules[..self.modules.partition_point(|&dump| dump <= at)].last().copied();
        let version = versions
            .get(seen.saturating_sub(1))
            .filter(|&&(dump, _)| whole.is_none_or(|whole| (whole..=at).contains(&dump)));
        if let Some(&(dump, Some(op))) = version {
            return Ok((dump, op));
        }
        let dump = &self.dumps[version.map(|&(dump, _)| dump).or(whole).unwrap_or(at)];
        let missing =
            || Diagnostic::new(Kind::Unsupported, dump.span, format!("this dump has no @{symbol}"));
        Err(dump.error.clone().unwrap_or_else(missing))
    }

    /// The entry as it stood at a dump, and all that it refers to.
    pub fn pieces(&self, entry: &str, at: usize) -> Result<Pieces> {
        let mut pieces = vec![self.version(entry, at)?];
        let (mut seen, mut done) = (FxHashSet::from_iter([entry]), 0);
        while let Some(&(dump, op)) = pieces.get(done) {
            let module = &self.dumps[dump].module;
            let mut attrs: Vec<_> =
                module.walk(op).flat_map(|op| module[op].attrs.iter()).collect();
            while let Some((key, attr)) = attrs.pop() {
                let name = match attr {
                    Attr::Array(items) => {
                        attrs.extend(items.iter().map(|item| (key, item)));
                        continue;
                    }
                    Attr::Symbol(path) => path.first(),
                    // TOSA names its variables by strings.
                    Attr::Str(name) if &**key == "name" => Some(name),
                    _ => None,
                };
                if let Some(name) = name.filter(|name| self.has(name) && seen.insert(name)) {
                    pieces.push(self.version(name, at)?);
                }
            }
            done += 1;
        }
        Ok(pieces)
    }

    /// A verified program whose spans count in the user's text. The first piece is its entry.
    pub fn link(&self, pieces: &Pieces) -> Result<Program> {
        let mut module = Module::default();
        let region = module.add_region();
        let block = module.add_block(region);
        for &(dump, op) in pieces {
            let Dump { module: source, origin, .. } = &self.dumps[dump];
            let copy = module.import_op(source, op);
            module.append_op(block, copy);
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
        let mut root = registry().new_op("builtin.module", Span::default());
        root.regions.push(region);
        module.root = Some(module.add_op(root, []));
        verify(&module).into_iter().next().map_or(Ok(()), Err)?;
        let (entry, module) = (module[block].ops[0], Rc::new(module));
        let function = Function::all_in(&module).find(|function| function.op == entry);
        let function = function.ok_or_else(|| {
            module.error(entry, Kind::Unsupported, "is not a function that can be run")
        })?;
        Ok(Program::new(&module, function, &self.origin))
    }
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
