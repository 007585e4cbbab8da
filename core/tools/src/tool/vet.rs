//! Decides which flags of a report, a link or a RUN line may be handed to the user's compiler.
//!
//! Such text is data, so it must not choose a plug-in, or a file to read or write. A flag is refused
//! unless it is known to be harmless, and the tool's own `--help` says what its passes are:
//!
//! ```text
//!   Compiler passes to run
//!     Passes:
//!       --snapshot-op-locations    - a pass
//!         --filename=<string>      - an option that takes text, which may be a path: refused
//!         --print-debuginfo        - a switch, a number or a choice: allowed
//! ```

use rustc_hash::FxHashMap;
use ulpwise_diag::{Diagnostic, Result};

use crate::job::{Flags, passes_in};

/// The flags of the tool itself that only say how to read and print the IR.
const HARMLESS: [&str; 18] = [
    "allow-unregistered-dialect",
    "mlir-disable-threading",
    "mlir-elide-elementsattrs-if-larger",
    "mlir-print-debuginfo",
    "mlir-print-elementsattrs-with-hex-if-larger",
    "mlir-print-ir-after-all",
    "mlir-print-ir-after-change",
    "mlir-print-ir-after-failure",
    "mlir-print-ir-before-all",
    "mlir-print-ir-module-scope",
    "mlir-print-local-scope",
    "mlir-print-op-generic",
    "mlir-print-op-on-diagnostic",
    "no-implicit-module",
    "split-input-file",
    "verify-diagnostics",
    "verify-each",
    "verify-roundtrip",
];

/// The options that take text which names types, ops, patterns or strategies, and never a file.
const TEXT_OPTIONS: [&str; 22] = [
    "allowed-dialects",
    "analysis-heuristic",
    "anchor-func",
    "anchor-op",
    "debug-payload-root-tag",
    "dialect-filter",
    "disable-patterns",
    "enable-patterns",
    "entry-point",
    "exclude",
    "extension",
    "extensions",
    "extra-types",
    "filter-dialects",
    "loop-type",
    "mapping-policy",
    "no-analysis-func-filter",
    "ops",
    "profile",
    "profiles",
    "source-types",
    "target-type",
];

/// What the other options take, as `--help` spells it. A `value` is one of a list of choices.
const PLAIN_VALUES: [&str; 8] = ["", "int", "uint", "long", "ulong", "number", "value", "bool"];

/// A pass with one of these in its name may touch files or start programs with no option, or where
/// the IR tells it to. So may a pipeline that ends in such a pass.
const RISKY_WORDS: &str = "binary compile dump export graph hal import link linking nvvm parameter \
    parameters preload reproducer serialize snapshot sparsifier substitute vulkan xevm";

/// Whether a pasted pass, such as `inline=max-iterations=2`, may be shown in a command for the user
/// to copy. With no `--help` to ask, an option must be a switch, a number or a known word.
pub(crate) fn looks_harmless(pass: &str) -> bool {
    let (name, options) = pass.split_once('=').unwrap_or((pass, ""));
    let is_plain = |option: &str| match option.split_once('=') {
        None => true,
        Some((key, _)) if TEXT_OPTIONS.contains(&key) => true,
        Some((_, "true" | "false")) => true,
        Some((_, value)) => value.split(',').all(|number| number.parse::<f64>().is_ok()),
    };
    let mut risky = RISKY_WORDS.split(' ').chain(["load", "irdl", "output", "o", "log", "remarks"]);
    !risky.any(|risky| name.split('-').any(|word| word == risky))
        && !pass.contains(['/', '\\', '@'])
        && options.split_whitespace().all(is_plain)
}

/// For each pass and pipeline of the tool, its options and what each takes.
struct Catalog<'a>(FxHashMap<&'a str, FxHashMap<&'a str, &'a str>>);

impl<'a> Catalog<'a> {
    fn read(help: &'a str) -> Self {
        let lines = help.lines().skip_while(|line| line.trim() != "Passes:").skip(1);
        let (mut passes, mut last) = (FxHashMap::<_, FxHashMap<_, _>>::default(), "");
        for line in lines {
            let Some(flag) = line.trim_start().strip_prefix("--") else { continue };
            let word = flag.split(' ').next().unwrap_or_default();
            let (name, takes) = word.split_once('=').unwrap_or((word, ""));
            match line.len() - line.trim_start().len() {
                0..=2 => break,
                6 => {
                    passes.entry(name).or_default();
                    last = name;
                }
                8 => {
                    _ = passes.entry(last).or_default().insert(name, takes.trim_matches(['<', '>']))
                }
                _ => {}
            }
        }
        Self(passes)
    }

    /// Why a pass with these options may not be run on `ir`.
    fn objection(&self, pass: &str, options: &str, ir: &str) -> Option<String> {
        let Some(known) = self.0.get(pass) else {
            return Some(format!("the tool's --help lists no pass `{pass}`"));
        };
        if pass.split('-').any(|word| RISKY_WORDS.split_whitespace().any(|risky| risky == word)) {
            return Some(format!("`{pass}` may read or write files"));
        }
        // A transform script can run any pass with any options, and an escape can hide that it does.
        if pass.contains("interpreter") && (ir.contains("apply_registered_pass") || has_escapes(ir))
        {
            return Some(format!("`{pass}` would let the IR choose passes of its own"));
        }
        options.split_whitespace().find_map(|option| {
            let (name, value) = option.split_once('=').unwrap_or((option, ""));
            let is_plain = |takes| PLAIN_VALUES.contains(takes) || TEXT_OPTIONS.contains(&name);
            let is_word = |c: char| c.is_ascii_alphanumeric() || "_-+.,:".contains(c);
            match known.get(name) {
                None => Some(format!("`{pass}` has no option `{name}`")),
                Some(takes) if is_plain(takes) && value.chars().all(is_word) => None,
                Some(_) => Some(format!("the option `{name}` of `{pass}` may name a file")),
            }
        })
    }
}

/// Whether a line that is not a comment has a backslash.
fn has_escapes(ir: &str) -> bool {
    ir.split(['\n', '\r']).any(|line| !line.trim_start().starts_with("//") && line.contains('\\'))
}

/// Checks flags that the user did not type, for a run on `ir` of the tool that printed `help`. It
/// gives each as one word that starts with `--`, so that none can be taken for a path.
pub fn vet(pasted: &[String], ir: &str, help: &str) -> Result<Vec<String>> {
    let catalog = Catalog::read(help);
    let (mut flags, mut vetted) = (Flags::new(pasted), Vec::new());
    while let Some(flag) = flags.next()? {
        let (name, value, objection) = match flag.name {
            "pass-pipeline" | "p" => {
                let pipeline = flags.value(flag)?;
                let mut passes = passes_in(pipeline)?.into_iter();
                let objection =
                    passes.find_map(|(pass, options)| catalog.objection(pass, options, ir));
                ("pass-pipeline", Some(pipeline), objection)
            }
            name if HARMLESS.contains(&name) => (name, flag.value, None),
            name => (name, flag.value, catalog.objection(name, flag.value.unwrap_or_default(), ir)),
        };
        if let Some(objection) = objection {
            let message = format!("`{}` is not handed to the tool: {objection}", flag.word);
            return Err(Diagnostic::usage(message).with_note(
                None,
                "pasted text and links supply only passes that touch no file; flags that you type \
                 on the command line are handed on as they are",
            ));
        }
        vetted.push(value.map_or(format!("--{name}"), |value| format!("--{name}={value}")));
    }
    Ok(vetted)
}

#[cfg(test)]
mod tests {
    use super::*;

    const HELP: &str = "OPTIONS:
  --load-pass-plugin=<string> - Load passes
  Compiler passes to run
    Passes:
      --cse                    - Eliminate
      --tile                   - Tile
        --size=<ulong>         - Size
        --mode=<value>         - Mode
    =fast                      -   fast
        --ops=<string>         - Ops
        --plan=<string>        - Where the plan is
      --acme-dump-module       - Dump
      --transform-interpreter  - Interpret
    Pass Pipelines:
      --tidy                   - Tidy
  --run-reproducer             - Run
      --later                  - Not a pass
";

    fn vetted(line: &str, ir: &str) -> Result<Vec<String>> {
        vet(&shlex::split(line).unwrap(), ir, HELP)
    }

    #[test]
    fn passes_with_plain_options_are_handed_on() {
        let line = "-cse -tile='size=4 mode=fast ops=a,b' -p 'builtin.module(func.func(tile{size=2}),tidy)'";
        assert_eq!(
            vetted(line, "").unwrap(),
            [
                "--cse",
                "--tile=size=4 mode=fast ops=a,b",
                "--pass-pipeline=builtin.module(func.func(tile{size=2}),tidy)"
            ]
        );
        assert!(vetted("--transform-interpreter --split-input-file", "// RUN: a \\").is_ok());
    }

    #[test]
    fn whatever_may_name_a_file_is_refused() {
        for line in [
            "-o out.mlir",
            "other.mlir",
            "@flags.txt",
            "--load-pass-plugin=a.so",
            "--run-reproducer",
            "--later",
            "--mlir-print-ir-tree-dir=out",
            "--tile=plan=a",
            "--tile='size=1 plan=a'",
            "--tile=ops=../a",
            "--tile='ops=\"a\"'",
            "--acme-dump-module",
            "--pass-pipeline='any(cse,tile{plan=a})'",
            "--pass-pipeline='any(acme-dump-module)'",
            "--pass-pipeline='any(tile{size=1}{plan=a})'",
        ] {
            assert!(vetted(line, "").is_err(), "{line}");
        }
        for ir in
            ["transform.apply_registered_pass \"cse\"", "\"transform.apply\\5Fregistered_pass\""]
        {
            assert!(vetted("--transform-interpreter", ir).is_err(), "{ir}");
        }
    }
}
