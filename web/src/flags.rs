//! Pass flags as one line of text, quoted as in a shell.
//!
//! A pass is a flag of its own, as in `--tosa-validate=strict`, or stands in a pipeline, as in
//! `--pass-pipeline='builtin.module(tosa-validate{strict})'`. Both are found and replaced.

use std::ops::Range;

use ulpwise_core::api::Diagnostic;

const PIPELINE_FLAGS: [&str; 2] = ["pass-pipeline", "p"];

/// The words of a command that may have been copied from a script, with the backslashes that join
/// its lines. Those may also be left in a command whose line breaks were lost.
pub fn split(line: &str) -> Result<Vec<String>, Diagnostic> {
    let continued = |line: &str| match line.trim_end().strip_suffix('\\') {
        Some(start) => start.to_owned(),
        None => format!("{line}\n"),
    };
    let joined: String = line.lines().map(continued).collect();
    let words = shlex::split(&joined.replace("\\ -", " -"))
        .ok_or_else(|| Diagnostic::usage("the passes have a quote that never closes"))?;
    let words = words.iter().map(|word| word.trim()).filter(|word| !word.is_empty());
    Ok(words.map(str::to_owned).collect())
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

/// The value of the last flag or pass called `name`, which is empty if it has none.
pub fn value(line: &str, name: &str) -> Option<String> {
    let mut found = None;
    for flag in &with_values(&split(line).ok()?) {
        match name_and_value(flag) {
            (own, value) if own == name => found = Some(value.into()),
            (own, pipeline) if PIPELINE_FLAGS.contains(&own) => {
                let pass = passes(pipeline).into_iter().rfind(|pass| pass.name == name);
                found = pass.map(|pass| pass.options.into()).or(found);
            }
            _ => {}
        }
    }
    found
}

/// The flags but for those that have one of `names`.
pub fn without(words: &[String], names: &[&str]) -> Vec<String> {
    let mut flags = with_values(words);
    flags.retain(|flag| !names.contains(&name_and_value(flag).0));
    flags
}

/// `line` with `added` in place of the flags and the passes that have one of `names`.
pub fn replace(line: &str, names: &[&str], mut added: Vec<String>) -> String {
    // What cannot be read yet stays as it was typed.
    let Ok(words) = split(line) else { return format!("{} {line}", join(&added)) };
    let mut flags = without(&words, names);
    for flag in &mut flags {
        let (name, pipeline) = name_and_value(flag);
        if PIPELINE_FLAGS.contains(&name) {
            let replaced = replace_in_pipeline(pipeline, names, &mut added);
            flag.replace_range(flag.len() - pipeline.len().., &replaced);
        }
    }
    flags.extend(added);
    join(&flags)
}

/// Joins each `--name value` into `--name=value`.
fn with_values(words: &[String]) -> Vec<String> {
    let mut flags: Vec<String> = Vec::new();
    for word in words {
        match flags.last_mut() {
            Some(last)
                if last.starts_with('-') && !last.contains('=') && !word.starts_with('-') =>
            {
                *last = format!("{last}={word}");
            }
            _ => flags.push(word.clone()),
        }
    }
    flags
}

fn name_and_value(flag: &str) -> (&str, &str) {
    let flag = flag.trim_start_matches('-');
    flag.split_once('=').unwrap_or((flag, ""))
}

/// `name{options}` in a pipeline.
struct Pass<'a> {
    range: Range<usize>,
    name: &'a str,
    options: &'a str,
}

/// The passes of a pipeline, and the names of the ops that they are nested in.
fn passes(pipeline: &str) -> Vec<Pass<'_>> {
    let mut depth = 0;
    let is_separator = |c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth == 0 && matches!(c, '(' | ')' | ',')
    };
    let (mut passes, mut start) = (Vec::new(), 0);
    for item in pipeline.split(is_separator) {
        let (name, options) = item.split_once('{').unwrap_or((item, ""));
        let options = options.trim_end().strip_suffix('}').unwrap_or(options);
        passes.push(Pass { range: start..start + item.len(), name: name.trim(), options });
        start += item.len() + 1;
    }
    passes
}

/// Each pass keeps its place, since order matters. The added flags that replace no pass follow the
/// last one that is replaced. `added` is left as it is if the pipeline has none of `names`.
fn replace_in_pipeline(pipeline: &str, names: &[&str], added: &mut Vec<String>) -> String {
    let mut old = passes(pipeline);
    old.retain(|pass| names.contains(&pass.name));
    let spell = |flag: String| match name_and_value(&flag) {
        (name, "") => name.to_owned(),
        (name, options) => format!("{name}{{{options}}}"),
    };
    let (mut text, mut copied) = (String::new(), 0);
    for (index, pass) in old.iter().enumerate() {
        let is_last = index + 1 == old.len();
        let new = added.extract_if(.., |flag| is_last || name_and_value(flag).0 == pass.name);
        let new = new.map(spell).collect::<Vec<_>>().join(",");
        text += &pipeline[copied..pass.range.start];
        copied = pass.range.end;
        // A pass that is removed takes one of the commas beside it along.
        if new.is_empty() && pipeline[copied..].starts_with(',') {
            copied += 1;
        } else if new.is_empty() && text.ends_with(',') {
            text.pop();
        }
        text += &new;
    }
    text + &pipeline[copied..]
}
