//! Tells from the words above a piece of IR whether a pass made it from the one before.
//!
//! Two unrelated programs always differ, so a mistake here would convict a compiler. "It becomes"
//! is enough by itself. "Gives" and "result" are not, since "this gives the wrong result" may
//! introduce a second program.

use super::command::mentioned_passes;
use super::cue::VARIANTS;
use super::prose::{has, is_in, last_clause, last_sentence, words};

/// What a part of IR is to the report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Version {
    /// A program in its own right.
    Source,
    /// What a pass made of the last source.
    After,
    /// What a pass made of the last source's function, from its first op to its `return`.
    BodyAfter,
    /// What the reporter would have liked a pass to make of it.
    Wanted,
    /// Functions that another part calls, or that define its unknown ops.
    Definitions,
}

const WANTED: &str = "expect* should* want* desired correct ideal* could";
const ANOTHER: &str = "another similar* also second works working workaround instead same tried";
const A_PROGRAM: &str =
    "reproduc* repro example* testcase reduc* minimal smaller simpler before input";
const REWRITTEN: &str = "after into becomes became lowered lowers folded folds canonicalized \
                         canonicalizes optimized optimizes transformed transforms converted \
                         converts rewritten rewrites rewriting replaces";
const MADE: &str = "output* result* produce* generat* yield* give* gave got get gets actual* emit*";
const A_TOOL: &str = "pass passes opt pipeline pattern* compiler canonicaliz* fold* lower*";

/// What a later part of IR is, by the line above it and by whether a tool has just run passes.
pub fn of_label(label: &str, has_transformed: bool) -> Version {
    // "I wanted to check this" wants nothing of a pass.
    let label = without_asides(label).replace("wanted to", "");
    let (sentence, clause) = (words(last_sentence(&label)), last_clause(&label));
    let names_a_tool = has(&sentence, A_TOOL) || last_sentence(&label).contains("`-");
    let is_edit = has(&sentence, "i we you if after by")
        && (has(&sentence, VARIANTS) || has(&sentence, "removing remove"))
        && !(has(&sentence, "after by") && names_a_tool);
    let is_rewritten = has(&sentence, REWRITTEN)
        || has(&sentence, "simplif* replaced")
            && sentence.last().is_some_and(|it| is_in(it, "to by with"));
    // "This gives the wrong result" speaks of running what follows.
    let is_judged = has(&sentence, "give* produce* get gets got")
        && sentence.windows(2).any(|pair| {
            is_in(&pair[0], "wrong incorrect right different")
                && is_in(&pair[1], "result* output* answer*")
        });
    // A label may be little but the pass, as in "-canonicalize today".
    let is_pass_alone = mentioned_passes(&label).next().is_some()
        && label.trim_start_matches([' ', '`', '*']).starts_with('-')
        && sentence.iter().all(|word| is_in(word, "today now currently on trunk main"));
    let is_made = has(&sentence, MADE) && (names_a_tool || !is_judged && sentence.len() <= 5);
    match () {
        _ if has(&clause, WANTED) && !has(&clause, "not isn't") => Version::Wanted,
        _ if has(&sentence, "fix* patch*") => Version::Wanted,
        _ if is_edit || has(&sentence, ANOTHER) => Version::Source,
        _ if has(&sentence, A_PROGRAM)
            && !(has_transformed && has(&clause[clause.len().saturating_sub(2)..], MADE)) =>
        {
            Version::Source
        }
        _ if is_rewritten || is_made || is_pass_alone => Version::After,
        _ if has_transformed && (sentence.len() < 4 || has(&sentence, MADE)) => Version::After,
        _ => Version::Source,
    }
}

/// The label without what it says in parentheses.
fn without_asides(label: &str) -> String {
    let mut pieces = label.split(" (");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |text, piece| text + piece.split_once(')').map_or("", |(_, rest)| rest))
}

/// Whether the IR after this label is what a pass takes, as in "the pattern replaces".
pub fn announces_a_rewrite(label: &str) -> bool {
    let sentence = words(last_sentence(label));
    has(&sentence, "fold* pattern* pass canonicaliz*")
        && !has(&sentence, "i we you if should expect* want*")
}

/// Whether the label only joins two pieces of IR, as "with" does after "replaces".
pub fn only_joins(label: &str) -> bool {
    matches!(&words(label)[..], [word] if is_in(word, "with to by"))
}

/// The file that a label names, if it names just one.
pub fn file_name(label: &str) -> Option<&str> {
    let words = label.split(|c: char| !c.is_alphanumeric() && !"._-".contains(c));
    let mut names = words.map(|it| it.trim_end_matches('.')).filter(|it| it.ends_with(".mlir"));
    names.next().filter(|_| names.next().is_none())
}

pub fn is_arrow(line: &str) -> bool {
    ["->", "-->", "=>", "==>", "→", "⇒", "↓"].contains(&line)
}
