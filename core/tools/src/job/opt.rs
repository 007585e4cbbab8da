//! What `mlir-opt` does: parse, verify, run passes and print.

use ulpwise_diag::{Diagnostic, Kind};
use ulpwise_dialects::registry;
use ulpwise_ir::Module;
use ulpwise_syntax::{self as syntax, Era, PrintOptions};

use super::{Compiled, Expectations, Options, guess_flags, spell};
use crate::paste::{DIVIDER, Found, Part, Source};

impl Options {
    /// Prints `module` as these flags ask. `era` is the spelling that its text used.
    pub fn print(&self, module: &Module, era: Era) -> String {
        let how = PrintOptions { era: self.era.unwrap_or(era), ..self.print };
        syntax::print(module, registry(), &how)
    }

    /// A message on each op of `module` that the release which these flags ask for does not have.
    pub fn lacking(&self, module: &Module) -> Vec<Diagnostic> {
        self.era.map(|era| syntax::lacking(module, registry(), era)).unwrap_or_default()
    }
}

/// Transforms and prints every part that has no errors. A report or a dump is always split into
/// parts, and plain MLIR only with `--split-input-file`.
pub fn opt(found: &Found, options: &Options, diagnostics: &mut Vec<Diagnostic>) -> String {
    let mut printed = Vec::new();
    for snippet in &found.snippets {
        let whole = snippet.excerpt.as_part();
        let is_plain = snippet.source == Source::Plain;
        let mut parts = whole.split();
        let undivided =
            is_plain && !options.split && parts.iter().all(|part| part.dump_title().is_none());
        let has_dividers = parts.len() > 1;
        if undivided {
            parts = vec![whole];
        }
        for part in parts.iter().filter(|part| is_plain || part.has_code()) {
            let guessed = match &snippet.source {
                Source::Hunk { file }
                    if options.passes.is_empty() && Expectations::any_in(part.text) =>
                {
                    with_guessed_passes(part, file.as_deref(), options, diagnostics)
                }
                _ => None,
            };
            let (text, mut found) =
                opt_part(part.text, guessed.as_ref().unwrap_or(options), !is_plain);
            if undivided && has_dividers && options.verify_diagnostics.is_none() && text.is_none() {
                let advice =
                    format!("`{DIVIDER}` divides the text into parts only with --split-input-file");
                found.push(Diagnostic::new(Kind::Note, None, advice));
            }
            diagnostics.extend(part.origin.locate_all(found));
            printed.extend(text.or_else(|| is_plain.then(String::new)));
        }
    }
    if printed.len() == 1 { printed.remove(0) } else { printed.join(&format!("{DIVIDER}\n")) }
}

fn with_guessed_passes(
    part: &Part,
    file: Option<&str>,
    options: &Options,
    notes: &mut Vec<Diagnostic>,
) -> Option<Options> {
    let flags = guess_flags(part.text, file, true);
    let Options { passes, validates, .. } =
        Options::parse(&flags).ok().filter(|_| !flags.is_empty())?;
    let message = format!("a hunk has no RUN line, so this part was given {}", spell(&flags));
    notes.push(Diagnostic::new(Kind::Note, part.first_code(), message));
    Some(Options { passes, validates, ..options.clone() })
}

/// Returns the printed module if it has no errors, and diagnostics whose spans point into `text`.
pub fn opt_part(text: &str, options: &Options, wrap: bool) -> (Option<String>, Vec<Diagnostic>) {
    let mut parsed = Compiled::parse(text, options, wrap);
    // If passes were requested on loose ops with undefined operands, treat those as arguments.
    if !(wrap
        || parsed.is_sound()
        || options.passes.is_empty()
        || options.verify_diagnostics.is_some())
    {
        parsed =
            Some(Compiled::parse(text, options, true)).filter(Compiled::is_sound).unwrap_or(parsed);
    }
    let mut compiled = parsed.transform(options);
    if compiled.is_sound() {
        compiled.diagnostics.extend(options.lacking(&compiled.module));
    }
    let printed = compiled.is_sound().then(|| compiled.print(options));
    (printed, options.judge(text, compiled.diagnostics))
}
