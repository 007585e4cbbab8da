//! `mlir-opt`'s flags and pass pipelines.

use std::sync::Arc;

use ulpwise_diag::{Diagnostic, ErrorCode, Kind, Result};
use ulpwise_ir::{Grid, Module, Profile};
use ulpwise_passes::Pass;
use ulpwise_syntax::{Era, ParseOptions, PrintOptions};

use super::flags::{Flag, Flags};
use super::vscale::MAX_VSCALE;
use super::{Expectations, Strictness, define, grid, like};

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub split: bool,
    /// How `expected-error` comments are checked, if they are.
    pub verify_diagnostics: Option<Strictness>,
    pub parse: ParseOptions,
    pub print: PrintOptions,
    /// The spelling to print, if one was asked for.
    pub era: Option<Era>,
    pub passes: Vec<Pass>,
    /// Whether the module is shown before and after each pass.
    pub dump_before: bool,
    pub dump_after: bool,
    /// Whether a note tells of each rule that fires.
    pub list_rules: bool,
    /// Whether one of the passes is the TOSA validator.
    pub validates: bool,
    /// The profile that the module is given. With none it keeps its own, which is `reference` for a
    /// module that has just been parsed. See [`Self::for_text`].
    pub like: Option<Profile>,
    /// The grid that each Triton kernel is given. With none it keeps its own.
    pub grid: Option<Grid>,
    /// The factor by which scalable vectors are longer than their types say, when they are run.
    pub vscale: Option<i64>,
    /// The functions that give unknown ops and callees their meaning, from each `--definitions=TEXT`.
    pub definitions: Vec<Arc<Module>>,
    /// Whether the entry and the generated inputs are chosen as in 0.2.0, for its links.
    pub has_old_defaults: bool,
}

pub(super) const VALIDATE: &str = "tosa-validate";

/// Flags that change how LLVM works or reports, but not what it answers.
const WITHOUT_EFFECT: [&str; 8] = [
    "mlir-disable-threading",
    "mlir-print-op-on-diagnostic",
    "mlir-print-stacktrace-on-diagnostic",
    "mlir-print-ir-after-failure",
    "mlir-print-ir-module-scope",
    "mlir-timing",
    "verify-each",
    "verify-roundtrip",
];

impl Options {
    pub fn parse(words: &[String]) -> Result<Self> {
        let mut options = Self::default();
        let mut flags = Flags::new(words);
        while let Some(flag) = flags.next()? {
            options.take(flag, &mut flags)?;
        }
        Ok(options)
    }

    /// These options with the default profile of `text`, unless they already have a profile.
    pub fn for_text(&self, text: &str, notes: &mut Vec<Diagnostic>) -> Self {
        Self { like: Some(like::choose(self.like, text, notes)), ..self.clone() }
    }

    pub(crate) fn take<'a>(&mut self, flag: Flag<'a>, flags: &mut Flags<'a>) -> Result<()> {
        match flag.name {
            "split-input-file" => self.split = flag.switch()?,
            "allow-unregistered-dialect" => self.parse.allow_unregistered = flag.switch()?,
            "list-rules" => self.list_rules = flag.switch()?,
            "mlir-print-ir-before-all" => self.dump_before = flag.switch()?,
            "mlir-print-ir-after-all" => self.dump_after = flag.switch()?,
            "mlir-print-op-generic" => self.print.generic = flag.switch()?,
            "mlir-print-local-scope" => self.print.local_scope = flag.switch()?,
            "mlir-print-debuginfo" => self.print.debug_info = flag.switch()?,
            "verify-diagnostics" => {
                self.verify_diagnostics = Some(match flag.value {
                    None | Some("all") => Strictness::Words,
                    Some("only-expected") => Strictness::OnlyExpected,
                    Some("lines") => Strictness::Lines,
                    Some(_) => return Err(flag.expected("no value, `lines` or `only-expected`")),
                });
            }
            "read-syntax" => match flags.value(flag)? {
                "llvm19" => self.parse.is_old = true,
                _ => return Err(flag.expected("`llvm19`")),
            },
            "print-syntax" => match flags.value(flag)? {
                "llvm22" => self.era = Some(Era::Llvm22),
                "llvm24" => self.era = Some(Era::Llvm24),
                "generic" => self.print.generic = true,
                _ => return Err(flag.expected("`llvm22`, `llvm24` or `generic`")),
            },
            "definitions" => self.definitions.push(define::parse(flags.value(flag)?)?),
            "defaults" => match flags.value(flag)? {
                release @ ("0.2" | "0.3") => self.has_old_defaults = release == "0.2",
                _ => return Err(flag.expected("`0.2` or `0.3`")),
            },
            "like" => self.like = Some(like::parse(flags.value(flag)?)?),
            "grid" => self.grid = Some(grid::parse(flags.value(flag)?)?),
            "vscale" => match flags.value(flag)?.parse() {
                Ok(vscale @ 1..=MAX_VSCALE) => self.vscale = Some(vscale),
                _ => return Err(flag.expected(&format!("a number from 1 to {MAX_VSCALE}"))),
            },
            "pass-pipeline" | "p" => self.add_pipeline(flags.value(flag)?)?,
            name if WITHOUT_EFFECT.contains(&name) => _ = flag.switch()?,
            name => match self.add_pass(name, flag.value.unwrap_or_default()) {
                Err(error) if error.kind == Kind::Unsupported && !sounds_like_a_pass(name) => {
                    let message = format!("there is no flag or pass `{}`", flag.word);
                    return Err(Diagnostic::usage(message)
                        .with_note(None, format!("the passes are --{}", Pass::NAMES.join(", --")))
                        .classify(ErrorCode::UnknownFlag));
                }
                added => added?,
            },
        }
        Ok(())
    }

    /// With `--verify-diagnostics`, replaces `found` with the mismatches between it and the
    /// expectations in `text`. Otherwise returns it unchanged.
    pub fn judge(&self, text: &str, found: Vec<Diagnostic>) -> Vec<Diagnostic> {
        let Some(strictness) = self.verify_diagnostics else { return found };
        Expectations::read(text)
            .map_or_else(|error| vec![error], |expected| expected.judge(found, strictness))
    }

    fn add_pass(&mut self, name: &str, options: &str) -> Result<()> {
        self.passes.push(Pass::parse(name, options)?);
        self.validates |= name == VALIDATE;
        Ok(())
    }

    /// Every pass of the pipeline sees the whole module.
    fn add_pipeline(&mut self, pipeline: &str) -> Result<()> {
        passes_in(pipeline)?
            .into_iter()
            .try_for_each(|(name, options)| self.add_pass(name, options))
    }
}

/// The name and the options of each pass in `builtin.module(func.func(canonicalize{…},cse))`.
pub(crate) fn passes_in(pipeline: &str) -> Result<Vec<(&str, &str)>> {
    let wrong = |wanted: &str| {
        Diagnostic::usage(format!("--pass-pipeline: expected {wanted} in `{pipeline}`"))
    };
    let (mut rest, mut depth, mut passes) = (pipeline, 0usize, Vec::new());
    while !rest.trim_ascii().is_empty() {
        let (name, after) = rest.split_at(rest.find(['(', ')', '{', ',']).unwrap_or(rest.len()));
        let name = name.trim_ascii();
        if let Some(inner) = after.strip_prefix('(') {
            (rest, depth) = (inner, depth + 1);
            continue;
        }
        let (options, after) = match after.strip_prefix('{') {
            Some(inner) => {
                split_at_closing_brace(inner).ok_or_else(|| wrong("`}` after a pass's options"))?
            }
            None => ("", after),
        };
        if !name.is_empty() {
            passes.push((name, options));
        }
        rest = after.trim_ascii_start();
        while let Some(outer) = rest.strip_prefix(')') {
            depth = depth.checked_sub(1).ok_or_else(|| wrong("a `(` for each `)`"))?;
            rest = outer.trim_ascii_start();
        }
        if !rest.is_empty() {
            rest = rest.strip_prefix(',').ok_or_else(|| wrong("`,` between passes"))?;
        }
    }
    if depth == 0 { Ok(passes) } else { Err(wrong("a `)` for each `(`")) }
}

fn split_at_closing_brace(text: &str) -> Option<(&str, &str)> {
    let mut depth = 1;
    let end = text.bytes().position(|byte| {
        depth += isize::from(byte == b'{') - isize::from(byte == b'}');
        depth == 0
    })?;
    Some((&text[..end], &text[end + 1..]))
}

/// Guesses whether an unknown flag is one of MLIR's hundreds of passes, which is reported as
/// unsupported, or a typo, which is a usage error. Passes are named after a dialect or an action.
pub(crate) fn sounds_like_a_pass(name: &str) -> bool {
    const DIALECTS: &str = "affine amdgpu arith arm async bufferization cf chlo complex emitc func gpu index \
        iree linalg llvm math memref mhlo nvvm quant scf shape sparse spirv stablehlo tensor torch tosa \
        transform vector vhlo xla";
    const STEMS: &str = "buffer canonicaliz control conver dce dealloc decompos drop elimin expand fold \
        fus hoist inlin legaliz loop lower mem2reg optimiz outlin pass pipeline promot reconcil remove \
        resolve sccp simplif sparsif sroa strip symbol test til topolog unroll";
    !name.starts_with("mlir-")
        && name.split('-').any(|word| {
            DIALECTS.split(' ').any(|dialect| word == dialect)
                || STEMS.split(' ').any(|stem| word.starts_with(stem))
        })
}
