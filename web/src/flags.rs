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

fn name_and_value(flag: &str) -> (&str, &str) {
    let flag = flag.trim_start_matches('-');
    flag.split_once('=').unwrap_or((flag, ""))
}

/// The value of the last flag called `name`, which is empty if it has none.
pub fn value(line: &str, name: &str) -> Option<String> {
    let flags = split(line).ok()?;
    let found = flags.iter().map(|flag| name_and_value(flag)).rfind(|flag| flag.0 == name)?;
    Some(found.1.into())
}

/// `line` with `added` in place of the flags that have one of `names`.
pub fn replace(line: &str, names: &[&str], added: Vec<String>) -> String {
    // What cannot be read yet stays as it was typed.
    let Ok(mut flags) = split(line) else { return format!("{} {line}", join(&added)) };
    flags.retain(|flag| !names.contains(&name_and_value(flag).0));
    flags.extend(added);
    join(&flags)
}
