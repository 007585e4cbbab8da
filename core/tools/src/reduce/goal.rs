//! Decides whether a candidate still shows what the user is after.

use ulpwise_diag::{Diagnostic, Kind, Result};
use ulpwise_ir::{Profile, Type};
use ulpwise_tensor::Tensor;
use ulpwise_values as values;

use super::draft::holds_nan;
use super::fault::{Compiler, Fault};
use super::{Goal, Reduce, ReducerChannel};
use crate::compare::{self, Class, Pair, Scope, Search, Trial, manner};
use crate::job::{Compiled, Options, Pace, Program, RunOutcome, Runner, Settings, like};
use crate::paste::Found;
use crate::tool;

enum Wanted {
    /// An error that has this text.
    Text(String),
    /// An error with the same [`gist`] as the original one.
    Gist(String),
    Nan,
    /// A result that differs in this class from the one after these reference passes.
    Difference(Options, Class),
    /// The same fault in the user's compiler. As for `Verdict`, a defined program must stay so.
    Fault {
        fault: Fault,
        is_defined: bool,
    },
    /// The user's test command must accept the candidate. If the original ran without an error
    /// (`is_defined`), the candidate must too.
    Verdict {
        is_defined: bool,
    },
}

pub struct Judge<'a> {
    request: &'a Reduce,
    options: Options,
    /// The original's profile. Every candidate has it, even one that no longer looks like JAX's.
    pub profile: Profile,
    wanted: Wanted,
    pub entry: Option<String>,
    pub settings: Settings,
    channel: &'a ReducerChannel,
    pace: &'a Pace,
}

/// A message without its sizes, indices and iterations, which shrinking changes.
fn gist(error: &Diagnostic) -> String {
    without_numbers(error.message.split(", at loop ind").next().unwrap_or_default())
}

pub fn without_numbers(message: &str) -> String {
    message.replace(|c: char| c.is_ascii_digit() || c == '-', "")
}

fn shows_nan(outcome: &RunOutcome) -> bool {
    outcome.results.iter().chain(outcome.buffers.iter().flatten()).any(holds_nan)
        || compare::words(&outcome.printed).any(|word| word.parse().is_ok_and(f64::is_nan))
}

pub fn absent(what: &str) -> Diagnostic {
    Diagnostic::usage(format!("there is nothing to keep: {what}"))
}

fn first(errors: Vec<Diagnostic>) -> Diagnostic {
    errors.into_iter().next().unwrap_or_else(|| absent("the program cannot be loaded"))
}

impl<'a> Judge<'a> {
    /// Works out what to preserve from the original `text`. Returns the judge and the inputs on
    /// which the text meets the goal, or an error if it does not meet it.
    pub async fn new(
        request: &'a Reduce,
        text: &str,
        channel: &'a ReducerChannel,
        pace: &'a Pace,
    ) -> Result<(Self, Option<Vec<Tensor>>)> {
        let Search { entry, inputs: given, seed, settings, .. } = &request.search;
        let options = Options::parse(&request.flags)?;
        let asked = request.search.like.or(options.like);
        let mut judge = Self {
            request,
            options,
            profile: asked.unwrap_or_else(|| like::default_for(&request.text)),
            wanted: Wanted::Nan,
            entry: entry.clone(),
            settings: *settings,
            channel,
            pace,
        };
        let (mut given, mut fault) = (given.clone(), None);
        if let Some(compiler) = judge.compiler() {
            let search = Search { like: Some(judge.profile), ..request.search.clone() };
            if let Fault::Change(change) = fault.insert(compiler.find(text, &search).await?) {
                (judge.entry, given) = (Some(change.entry.clone()), change.inputs.clone());
            }
        }
        let (mut inputs, mut spent) = (None, 0);
        let outcome = match judge.load(text, &judge.options) {
            Ok(program) => {
                judge.entry = Some(program.name.clone());
                // Bufferization may have added arguments for the results.
                if fault.is_some() {
                    given.truncate(program.arguments.len());
                }
                match program.inputs(&given, *seed, *settings, &mut Vec::new()) {
                    Ok(arguments) => {
                        let mut runner = judge.runner(program);
                        let outcome = runner.run(inputs.insert(arguments), pace).await;
                        spent = runner.spent;
                        outcome.map_err(|error| vec![error])
                    }
                    Err(error) if given.is_empty() => Err(vec![error]),
                    Err(error) => return Err(error),
                }
            }
            Err(errors) => Err(errors),
        };
        let step_limit = settings.limits.steps.min(compare::later_step_limit(spent));
        if let Some(fault) = fault {
            judge.wanted = Wanted::Fault { fault, is_defined: outcome.is_ok() };
            judge.settings.limits.steps = step_limit;
            return Ok((judge, inputs));
        }
        judge.wanted = match (&request.goal, outcome) {
            (Goal::Test, outcome) => Wanted::Verdict { is_defined: outcome.is_ok() },
            (Goal::Error(Some(text)), Err(errors))
                if errors.iter().any(|error| error.message.contains(text)) =>
            {
                Wanted::Text(text.clone())
            }
            (Goal::Error(Some(text)), Err(errors)) => {
                let error = first(errors);
                return Err(absent(&format!("no error has `{text}` in it"))
                    .with_note(error.span, format!("the first is: {}", error.message)));
            }
            (Goal::Error(None) | Goal::Whatever, Err(errors)) => match first(errors) {
                error if error.kind == Kind::Usage => return Err(error),
                error => Wanted::Gist(gist(&error)),
            },
            (Goal::Differ(reference), _) => {
                let reference = Options::parse(reference)?;
                let mut pair = judge.pair(text, &reference)?;
                let found = compare::find(&mut pair, &request.search, compare::BUDGET, pace).await;
                let (tally, witness) = found.map_err(|(_, error)| error)?;
                let witness = witness.ok_or_else(|| {
                    let caveat = Vec::from_iter(tool::stand_in_caveat(&judge.stand_ins()));
                    absent(&[vec![tally.sentence()], tally.set_aside(), caveat].concat().join("; "))
                })?;
                inputs = Some(witness.inputs);
                Wanted::Difference(reference, witness.finding.class)
            }
            (_, Err(errors)) => return Err(first(errors)),
            (Goal::Nan | Goal::Whatever, Ok(outcome)) if shows_nan(&outcome) => Wanted::Nan,
            (goal, Ok(_)) => {
                let what = match goal {
                    Goal::Nan => "the program gives no NaN",
                    Goal::Error(_) => "the program gives no error",
                    _ => "the program gives no error and no NaN",
                };
                let advice = "give the inputs that show the fault with --input, or a command that shows it with --test";
                return Err(absent(what).with_note(None, advice));
            }
        };
        if matches!(judge.wanted, Wanted::Verdict { .. }) && !channel.ask(text, pace).await {
            return Err(absent("the test command does not show the fault on the program as it is"));
        }
        judge.settings.limits.steps = step_limit;
        Ok((judge, inputs))
    }

    fn compiler(&self) -> Option<Compiler<'a>> {
        let Goal::Tool(passes) = &self.request.goal else { return None };
        Some(Compiler { passes, channel: self.channel, pace: self.pace })
    }

    pub fn stand_ins(&self) -> Vec<String> {
        let reference = if let Goal::Differ(flags) = &self.request.goal { &flags[..] } else { &[] };
        [tool::stand_ins(reference), tool::stand_ins(&self.request.flags)].concat()
    }

    /// The pass and the class of the difference that is kept.
    pub fn difference(&self) -> (Option<String>, Option<Class>) {
        match &self.wanted {
            Wanted::Difference(_, class) => (None, Some(*class)),
            Wanted::Fault { fault: Fault::Change(it), .. } => (it.pass.clone(), Some(it.class)),
            _ => (None, None),
        }
    }

    /// Whether only another program judges the candidates, which is not given any inputs.
    pub fn is_external(&self) -> bool {
        matches!(
            self.wanted,
            Wanted::Verdict { .. } | Wanted::Fault { fault: Fault::Failure(_), .. }
        )
    }

    pub fn seeks_nan(&self) -> bool {
        matches!(self.wanted, Wanted::Nan)
    }

    /// What is kept, as the end of a sentence that starts "it still".
    pub fn describe(&self) -> String {
        match &self.wanted {
            Wanted::Text(text) => format!("gives an error with `{text}` in it"),
            Wanted::Gist(_) => "gives the same error".into(),
            Wanted::Nan => "gives a NaN".into(),
            Wanted::Difference(_, class) => {
                format!("differs between the two lists of passes, {}", manner(*class))
            }
            Wanted::Fault { fault, .. } => fault.describe(),
            Wanted::Verdict { .. } => "shows the fault to the test command".into(),
        }
    }

    pub fn load(&self, text: &str, options: &Options) -> Result<Program, Vec<Diagnostic>> {
        let options = &Options { like: Some(self.profile), ..options.clone() };
        let (found, mut errors) = (Found::plain(text), Vec::new());
        let parts: Vec<_> = found.parts().collect();
        if let Some(program) =
            Program::load(&parts, self.entry.as_deref(), options, &mut Vec::new(), &mut errors)
        {
            return Ok(program);
        }
        // A file with no entry may still have the error that is wanted.
        if errors.iter().all(|error| error.kind == Kind::Usage) {
            errors.splice(..0, Compiled::parse(text, options, true).transform(options).diagnostics);
        }
        errors.retain(|error| error.kind.is_error());
        Err(errors)
    }

    pub fn runner(&self, program: Program) -> Runner {
        Runner::new(program, self.request.search.seed, self.settings)
    }

    fn pair(&self, text: &str, reference: &Options) -> Result<Pair> {
        let [a, b] =
            [reference, &self.options].map(|options| self.load(text, options).map_err(first));
        Pair::new(
            [a?, b?],
            &Search {
                settings: self.settings,
                inputs: Vec::new(),
                entry: None,
                weights: Vec::new(),
                ..self.request.search
            },
        )
    }

    /// Runs a candidate on `inputs`, or on generated inputs if those do not fit its signature.
    async fn run(
        &self,
        text: &str,
        inputs: Option<&[Tensor]>,
    ) -> Result<RunOutcome, Vec<Diagnostic>> {
        let program = self.load(text, &self.options)?;
        let inputs = match inputs.filter(|inputs| fit(inputs, &program.arguments)) {
            Some(inputs) => inputs.into(),
            None => program
                .inputs(&[], self.request.search.seed, self.settings, &mut Vec::new())
                .map_err(|error| vec![error])?,
        };
        self.runner(program).run(&inputs, self.pace).await.map_err(|error| vec![error])
    }

    pub async fn accepts(&self, text: &str, inputs: Option<&[Tensor]>) -> bool {
        let errors = async || self.run(text, inputs).await.err().unwrap_or_default();
        match &self.wanted {
            Wanted::Text(wanted) => {
                errors().await.iter().any(|error| error.message.contains(wanted))
            }
            Wanted::Gist(wanted) => {
                errors().await.first().is_some_and(|error| gist(error) == *wanted)
            }
            Wanted::Nan => self.run(text, inputs).await.is_ok_and(|outcome| shows_nan(&outcome)),
            Wanted::Difference(reference, class) => match (self.pair(text, reference), inputs) {
                (Ok(mut pair), Some(inputs)) if fit(inputs, &pair.arguments) => {
                    matches!(pair.run(inputs, self.pace).await, Trial::Differs(it) if it.class == *class)
                }
                _ => false,
            },
            Wanted::Fault { fault, is_defined } => {
                let inputs =
                    values::spell(inputs.unwrap_or_default(), &mut self.settings.context());
                let (Some(compiler), Ok(inputs)) = (self.compiler(), inputs) else { return false };
                let search = Search {
                    entry: self.entry.clone(),
                    inputs,
                    scope: Scope::Given,
                    like: Some(self.profile),
                    exhaustive: false,
                    weights: Vec::new(),
                    ..self.request.search
                };
                (!is_defined || errors().await.is_empty())
                    && compiler.shows(fault, text, search).await
            }
            Wanted::Verdict { is_defined } => {
                (!is_defined || errors().await.is_empty())
                    && self.channel.ask(text, self.pace).await
            }
        }
    }
}

pub fn fit(inputs: &[Tensor], types: &[Type]) -> bool {
    let fits = |(input, ty): (&Tensor, &Type)| {
        ty.elem().is_some_and(|elem| elem.signed() == input.elem().signed())
            && ty.shape().is_none_or(|shape| shape[..] == *input.shape())
    };
    inputs.len() == types.len() && inputs.iter().zip(types).all(fits)
}
