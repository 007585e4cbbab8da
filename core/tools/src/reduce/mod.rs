//! Shrinks a program while it still shows a fault, by delta debugging.
//!
//! Each kind of edit is tried on all its sites at once, then on halves, and so on down to single
//! sites. With eight removable ops, the ranges that are tried are:
//!
//! ```text
//! 0..8,   4..8  0..4,   6..8  4..6  2..4  0..2,   7..8  6..7  ...
//! ```
//!
//! The edits are repeated until none helps. Testing a candidate takes time in proportion to the
//! program's length, so no edit moves on to short ranges while another still helps on long ones.
//! Otherwise, trying in vain to remove each of N functions that are still called would take
//! quadratic time.
//!
//! It is always the printed text that is tested, so the answer is exactly a program that passed.
//! Text that cannot be parsed is reduced line by line.

mod draft;
mod edits;
mod fault;
mod goal;
mod report;
mod shapes;
#[cfg(test)]
mod tests;

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use ulpwise_diag::{Diagnostic, Result};
use ulpwise_syntax::ParseOptions;
use ulpwise_tensor::Tensor;
use ulpwise_values as values;

use self::draft::{Draft, StandIn};
use self::edits::Edit;
use self::goal::Judge;
use crate::job::{Compiled, Options, Pace};
use crate::paste;
use crate::tool::defines;
pub use report::*;

/// What making and reading one byte of a candidate costs, in steps.
const STEPS_PER_BYTE: u64 = 16;

/// The initial limit on how many ranges an edit may divide its sites into. It doubles whenever no
/// edit helps.
const FIRST_MAX_RANGES: usize = 16;

/// Reduces the first part of the text that shows the goal. With an entry, only the parts that have
/// that function are tried.
pub async fn reduce(request: &Reduce, channel: &ReducerChannel, pace: &Pace) -> Result<Reduction> {
    let found = paste::find(&request.text)?;
    let mut refusal = None;
    let mut parts: Vec<_> = found.parts().collect();
    if parts.len() > 1
        && let Some(entry) = request.search.entry_name()
    {
        parts.retain(|part| defines(part.text, entry));
        refusal = parts
            .is_empty()
            .then(|| Diagnostic::usage(format!("no part of the text has a function @{entry}")));
    }
    for part in parts {
        match Judge::new(request, part.text, channel, pace).await {
            Ok((judge, inputs)) => {
                let (pass, class) = judge.difference();
                let best = Reduction {
                    pass,
                    class,
                    stand_ins: judge.stand_ins(),
                    text: part.text.into(),
                    kept: judge.describe(),
                    profile: judge.profile,
                    ..Reduction::default()
                };
                let is_external = judge.is_external();
                let mut reducer = Reducer {
                    judge,
                    best,
                    inputs,
                    draft: None,
                    tried: FxHashSet::default(),
                    is_external,
                    max_ranges: FIRST_MAX_RANGES,
                    has_shorter_ranges: false,
                    channel,
                    pace,
                };
                reducer.run().await?;
                return Ok(reducer.best);
            }
            Err(error) => refusal = refusal.or(Some(part.origin.locate(error))),
        }
    }
    Err(refusal.unwrap_or_else(|| Diagnostic::usage("there is no program to reduce")))
}

struct Reducer<'a> {
    judge: Judge<'a>,
    best: Reduction,
    inputs: Option<Vec<Tensor>>,
    /// The best program as IR, unless it is reduced by lines.
    draft: Option<Draft>,
    /// A hash of each candidate that was judged, with its inputs.
    tried: FxHashSet<u64>,
    /// The user's test command or compiler judges the candidates. It is not given any inputs.
    is_external: bool,
    /// The current limit on how many ranges an edit may divide its sites into.
    max_ranges: usize,
    /// An edit in this round stopped at `max_ranges` before it reached single sites.
    has_shorter_ranges: bool,
    channel: &'a ReducerChannel,
    pace: &'a Pace,
}

/// Yields the ranges of sites to try, and halves their length after each pass. A pass goes from the
/// end, so that removing sites does not renumber those still to be tried.
struct Ranges {
    length: usize,
    end: usize,
}

impl Ranges {
    fn new(longest: usize) -> Self {
        Self { length: longest, end: usize::MAX }
    }

    fn next(&mut self, sites: usize) -> Option<Range<usize>> {
        if self.end == 0 && self.length > 1 {
            *self = Self::new(self.length.min(sites).div_ceil(2));
        }
        let end = self.end.min(sites);
        self.end = end.saturating_sub(self.length);
        Some(self.end..end).filter(|run| !run.is_empty())
    }
}

impl Reducer<'_> {
    async fn run(&mut self) -> Result<()> {
        let original = self.best.text.clone();
        let draft = self.read(&original).await;
        let is_broken = draft.as_ref().is_some_and(|draft| draft.print(false).is_none());
        // Reduce as IR only if the reprinted text still shows the fault. It may depend on how the
        // original was written, which printing does not preserve.
        let is_ir = match draft.as_ref().and_then(|draft| draft.print(is_broken)) {
            Some(text) => {
                text == original || self.judge.accepts(&text, self.inputs.as_deref()).await
            }
            None => false,
        };
        self.draft = draft.filter(|_| is_ir);
        self.best.unit = if is_ir { "op" } else { "line" }.into();
        self.best.sizes[0] = self.size();
        self.publish()?;
        if !is_ir {
            while self.remove_lines().await? {}
            return Ok(());
        }
        let [mut first, mut second] = [(StandIn::Argument, true), (StandIn::Constant, false)]
            .map(|(stand_in, keeps)| Edit::RemoveOps { stand_in, keeps });
        // A command that runs the program has no way to pass it arguments.
        if self.is_external && self.inputs.as_ref().is_some_and(Vec::is_empty) {
            (first, second) = (second, first);
        }
        let edits = [
            Edit::RemoveSymbols,
            Edit::ForceBranches,
            first,
            Edit::DropArguments,
            Edit::DropResults,
            second,
            Edit::Bypass,
            Edit::Unwrap,
            Edit::InlineCalls,
            Edit::ShrinkShapes,
            Edit::FlattenConstants,
        ];
        loop {
            let mut has_shrunk = false;
            self.has_shorter_ranges = false;
            for edit in edits {
                has_shrunk |= self.sweep(edit, is_broken).await?;
            }
            match (has_shrunk, self.has_shorter_ranges) {
                (true, _) => {}
                (false, true) => self.max_ranges *= 2,
                (false, false) => break,
            }
        }
        if !self.is_external && !is_broken {
            self.max_ranges = usize::MAX;
            self.sweep(Edit::InlineArguments, is_broken).await?;
        }
        Ok(())
    }

    /// The text as IR, with the values that it computes from the current inputs.
    async fn read(&self, text: &str) -> Option<Draft> {
        let lenient = Options {
            parse: ParseOptions { allow_unregistered: true, ..ParseOptions::default() },
            ..Options::default()
        };
        let Compiled { module, era, .. } =
            Some(Compiled::parse(text, &lenient, true)).filter(Compiled::is_sound)?;
        let mut draft =
            Draft { module, era, values: FxHashMap::default(), avoids_nan: self.judge.seeks_nan() };
        // Parsing the same text again gives the same value ids, so the program's fit the draft.
        if let (Ok(program), Some(inputs)) = (self.judge.load(text, &lenient), &self.inputs)
            && goal::fit(inputs, &program.arguments)
        {
            let block = draft.module.entry_block(draft.module[program.entry].regions[0])?;
            let watched = self.judge.runner(program).watch_all(inputs, self.pace).await;
            // A value in a loop is seen many times. Take the last one, since an error ends the loop
            // in the iteration that causes it. When looking for a NaN, take the last that has none.
            let is_fit = |seen: &&Tensor| !draft.avoids_nan || !draft::holds_nan(seen);
            let chosen = watched.iter().filter_map(|(&value, seen)| {
                Some((value, seen.iter().rfind(is_fit).or(seen.first())?.clone()))
            });
            draft.values.extend(chosen);
            let args = Some(&draft.module[block].args).filter(|args| args.len() == inputs.len());
            draft.values.extend(args.into_iter().flatten().copied().zip(inputs.iter().cloned()));
        }
        Some(draft)
    }

    fn size(&self) -> u64 {
        self.draft
            .as_ref()
            .map_or_else(|| self.best.text.lines().count(), |draft| draft.ops().len())
            as u64
    }

    fn publish(&mut self) -> Result<()> {
        self.best.sizes[1] = self.size();
        let inputs = self.inputs.as_deref().filter(|_| !self.is_external).unwrap_or_default();
        self.best.inputs = values::spell(inputs, &mut self.judge.settings.context())?;
        self.channel.post(self.best.tests, Some(&self.best));
        Ok(())
    }

    /// Judges a candidate, and takes it as the best if it passes.
    async fn offer(&mut self, text: String, inputs: Option<Vec<Tensor>>) -> Result<bool> {
        self.pace.spend(text.len() as u64 * STEPS_PER_BYTE).await;
        let bits = inputs
            .iter()
            .flatten()
            .filter(|_| !self.is_external)
            .flat_map(|input| input.bits().take(256));
        if !self.tried.insert(FxBuildHasher.hash_one((&text, bits.collect::<Vec<_>>()))) {
            return Ok(false);
        }
        self.best.tests += 1;
        self.channel.post(self.best.tests, None);
        if !self.judge.accepts(&text, inputs.as_deref()).await {
            return Ok(false);
        }
        let old_inputs = std::mem::replace(&mut self.inputs, inputs);
        if self.draft.is_some() {
            let Some(draft) = self.read(&text).await else {
                self.inputs = old_inputs;
                return Ok(false);
            };
            self.draft = Some(draft);
        }
        self.best.text = text;
        self.publish().map(|()| true)
    }

    /// Tries one edit everywhere, and says whether it helped.
    async fn sweep(&mut self, edit: Edit, is_broken: bool) -> Result<bool> {
        let mut ranges = Ranges::new(if edit.takes_ranges() { usize::MAX } else { 1 });
        let (mut has_shrunk, context) = (false, &mut self.judge.settings.context());
        while let Some(best) = &self.draft
            && let count = edit.sites(best)
            && let Some(sites) = ranges.next(count)
        {
            if count.div_ceil(ranges.length) > self.max_ranges {
                self.has_shorter_ranges = true;
                break;
            }
            let is_smaller =
                |draft: &Draft| matches!(edit, Edit::InlineArguments) || draft.size() < best.size();
            let candidate = edit.apply(best, sites, context).filter(is_smaller).and_then(|draft| {
                let inputs =
                    self.judge.entry.as_ref().and_then(|entry| draft.inputs(entry, context));
                Some((draft.print(is_broken)?, inputs))
            });
            match candidate {
                Some((text, inputs)) => has_shrunk |= self.offer(text, inputs).await?,
                None => self.pace.spend(self.best.text.len() as u64).await,
            }
        }
        Ok(has_shrunk)
    }

    /// Removes runs of lines, each with the lines that close the braces that it opens.
    async fn remove_lines(&mut self) -> Result<bool> {
        let (mut ranges, mut has_shrunk) = (Ranges::new(usize::MAX), false);
        loop {
            let lines: Vec<_> = self.best.text.split_inclusive('\n').collect();
            let Some(run) = ranges.next(lines.len()) else { return Ok(has_shrunk) };
            let (mut text, mut depth) = (String::new(), 0);
            for (at, line) in lines.into_iter().enumerate() {
                let change = line.matches('{').count() as i64 - line.matches('}').count() as i64;
                if depth > 0 || run.contains(&at) && change >= 0 {
                    depth += change;
                } else {
                    text += line;
                }
            }
            if text.len() < self.best.text.len() {
                has_shrunk |= self.offer(text, self.inputs.clone()).await?;
            }
        }
    }
}
