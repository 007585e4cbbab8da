//! Gives one verdict on a whole bug report.
//!
//! For a report that shows a sum of 5120 ones in f16, and says "expected [5120], but got [2048]":
//!
//! ```text
//! stated::Stated::read    finds the commands and the outputs around the IR
//! case                    puts each with the program and the call that it is about
//! examine                 runs the program, which gives 2048
//! outputs                 has the judge rule on each output: 2048 is equal, and 5120 is rounding
//! passes                  compares the IR after a pass, if the report shows any
//! decide                  weighs all that: the verdict is `rounding`, which `reply` words
//! ```
//!
//! Reading English is guesswork, so no verdict rests on a guess alone. An output that is only
//! probably the program's counts once another output shows that the program was understood.

mod case;
mod checks;
mod decide;
mod examine;
mod excerpts;
mod outputs;
mod passes;
mod reply;
mod report;
#[cfg(test)]
mod tests;
mod wording;

use std::borrow::Cow;

pub use report::*;
use ulpwise_diag::{Result, Span};

use crate::job::{self, Compiled, Options, Pace};
use crate::paste::{self, Found, Part};
pub use crate::stated::Role;
use crate::stated::{Stated, Version};

/// How many programs and calls of one report are examined.
const MAX_CASES: usize = 8;

/// It fails only if the request is wrong, as with an input of the user's that does not fit.
pub async fn triage(request: &Triage, pace: &Pace) -> Result<Triaged> {
    let found = match paste::find(&request.text) {
        Ok(found) => found,
        Err(error) => return Ok(reply::unreadable(&error)),
    };
    let (parts, mut stated) = read(&request.text, &found);
    let mut request = Cow::Borrowed(request);
    // A link records the report's first call. That corrects nothing, so the other calls still count.
    if let Some(call) = stated.first_call(&request.text)
        && call.entry == request.entry
        && call.inputs.iter().eq(request.inputs.iter().map(|it| &it.spec))
        && request.inputs.iter().all(|it| it.file.is_none())
    {
        (request.to_mut().entry, request.to_mut().inputs) = (None, Vec::new());
    }
    for at in definitions_among(&parts) {
        stated.parts[at].1 = Version::Definitions;
        request.to_mut().passes.push(format!("--definitions={}", parts[at].text));
    }
    let request = &*request;
    let mut chosen: Option<Triaged> = None;
    for case in case::all(request, &parts, &stated).iter().take(MAX_CASES) {
        let triaged = examine::examine(request, case, pace).await?;
        // A report often shows a program that works beside the one that does not.
        let is_better = chosen.as_ref().is_none_or(|chosen| {
            let is_harmless = matches!(chosen.verdict, Ruling::Correct | Ruling::Answer);
            triaged.verdict == Ruling::Miscompile
                || is_harmless && !case.is_fallback && case.makes_a_claim()
        });
        if is_better && chosen.insert(triaged).verdict == Ruling::Miscompile {
            break;
        }
    }
    let mut triaged = chosen.unwrap_or_else(reply::no_program);
    triaged.notes.splice(..0, found.notes.iter().cloned());
    Ok(triaged)
}

/// The parts of IR in the order of the text, and what it states. A function's body is a part only if
/// the report says that a pass made it.
fn read<'a>(text: &str, found: &'a Found) -> (Vec<Part<'a>>, Stated) {
    let start = |part: &Part| part.origin.place(Span::default()).start;
    let with = |bodies: &[Part<'a>]| {
        let mut parts = Vec::from_iter(found.parts().chain(bodies.iter().cloned()));
        parts.sort_by_key(start);
        let stated = Stated::read(text, &parts);
        (parts, stated)
    };
    let mut bodies = Vec::from_iter(found.bodies.iter().map(|it| it.excerpt.as_part()));
    let (mut parts, mut stated) = with(&bodies);
    let position =
        |parts: &[Part], body: &Part| parts.partition_point(|it| start(it) < start(body));
    let count = bodies.len();
    bodies.retain(|body| stated.parts[position(&parts, body)].1 == Version::After);
    if bodies.len() < count {
        (parts, stated) = with(&bodies);
    }
    for body in &bodies {
        stated.parts[position(&parts, body)].1 = Version::BodyAfter;
    }
    (parts, stated)
}

/// The positions of the parts that define what another part uses and lacks.
fn definitions_among(parts: &[Part]) -> Vec<usize> {
    // More parts than that are a log of dumps.
    if !(2..=2 * MAX_CASES).contains(&parts.len()) {
        return Vec::new();
    }
    let options = Options::default();
    let parsed = parts.iter().map(|part| Compiled::parse_to_run(part.text, &options));
    let parsed = Vec::from_iter(parsed.map(|it| it.transform(&options)));
    let is_needed = |&at: &usize| {
        parsed[at].is_sound()
            && parsed.iter().any(|it| job::supplies(&parsed[at].module, &it.module))
    };
    (0..parts.len()).filter(is_needed).collect()
}
