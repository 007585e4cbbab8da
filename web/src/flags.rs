//! Pass flags as one line of text, quoted as in a shell.

use ulpwise_core::api::Diagnostic;

pub fn split(line: &str) -> Result<Vec<String>, Diagnostic> {
    shlex::split(line).ok_or_else(|| Diagnostic::usage("the passes have a quote that never closes"))
}

/// Quotes only the value of `--name=value`, as people write it.
pub fn join(flags: &[String]) -> String {
    let quote = |word| shlex::try_quote(word).unwrap_or_default();
    let spell = flags.iter().map(|flag| match flag.split_once('=') {
        Some((name, value)) => format!("{}={}", quote(name), quote(value)),
        None => quote(flag).into_owned(),
    });
    spell.collect::<Vec<_>>().join(" ")
}
