//! Lines up the outputs that a report shows with those of the program, and has each judged.

use ulpwise_diag::{Diagnostic, Result, Span, counted};
use ulpwise_ir::{Module, Type, print_literal_cut};
use ulpwise_op::Watched;
use ulpwise_tensor::Tensor;
use ulpwise_values::printed::{self, Digits, Printed};
use ulpwise_values::{self as values, Input};

use super::JudgedOutput;
use crate::job::{RunOutcome, Settings};
use crate::judge::{Claim, Class, Judge, Outlet, Ruling};
use crate::stated::{self, Command, Output, Role};

/// The most elements of an output that is read from a report's text.
const MAX_ELEMENTS: u64 = 1 << 24;

/// The most outputs of a program among which a lone value is looked for.
const MAX_PAIRED: usize = 64;

/// How many executions of an op are searched for a value that the report shows.
const MAX_EXECUTIONS: usize = 1024;

/// An output of the report, and how it stands to the program.
pub struct Judged<'a> {
    pub output: Output,
    pub command: Option<&'a Command>,
    /// Whether the user gave it, in place of the report's.
    pub is_given: bool,
    pub fit: Fit,
}

pub enum Fit {
    /// `is_whole` says that it shows every element of every output. An output that equals the
    /// program's has no ruling.
    Ruled { ruling: Option<Ruling>, is_whole: bool },
    /// It has as many numbers as the program's outputs, but one is not of their type.
    OtherType,
    /// It has this many numbers, and the program's outputs have another count.
    OtherCount(usize),
    /// It cannot be lined up with the program's outputs, or the program was not run.
    Unmatched,
}

impl Fit {
    fn is_wrong(&self) -> bool {
        matches!(self, Self::Ruled { ruling: Some(Ruling { class: Class::Wrong, .. }), .. })
    }
}

impl Judged<'_> {
    pub fn ruling(&self) -> Option<&Ruling> {
        if let Fit::Ruled { ruling, .. } = &self.fit { ruling.as_ref() } else { None }
    }

    pub fn class(&self) -> Option<Class> {
        matches!(self.fit, Fit::Ruled { .. })
            .then(|| self.ruling().map_or(Class::Equal, |it| it.class))
    }

    pub fn is_right(&self) -> bool {
        self.class() == Some(Class::Equal)
    }

    /// Whether a correct compiler may give it.
    pub fn is_legal(&self) -> bool {
        matches!(self.class(), Some(Class::Equal | Class::Rounding | Class::Allowed))
    }

    pub fn is_whole(&self) -> bool {
        matches!(self.fit, Fit::Ruled { is_whole: true, .. })
    }

    pub fn numbers(&self) -> Option<Vec<&str>> {
        numbers(&self.output.values)
    }

    pub fn report(&self) -> JudgedOutput {
        let finding = match (self.class(), &self.fit) {
            (Some(Class::Equal), _) if self.is_whole() => "right",
            (Some(Class::Equal), _) => "right as far as it is shown",
            (Some(Class::Rounding), _) => "differs by rounding",
            (Some(Class::Allowed), _) => "differs as a fast-math flag allows",
            (Some(Class::Unknown), _) => "differs, perhaps by rounding",
            (Some(Class::Wrong), _) => "wrong",
            (None, Fit::OtherType) => "not of the output's type",
            (None, Fit::OtherCount(_)) => "has another number of elements",
            (None, _) => "not compared",
        };
        JudgedOutput {
            role: self.output.role,
            span: (!self.is_given).then_some(self.output.span),
            values: self.output.values.clone(),
            finding: finding.into(),
        }
    }
}

fn numbers(values: &[String]) -> Option<Vec<&str>> {
    let lists: Option<Vec<_>> = values.iter().map(|value| printed::numbers(value)).collect();
    Some(lists?.concat())
}

/// The program's own outputs, against which the others are held.
pub struct Answer {
    /// What it prints, and then what it returns. If it does neither, the buffers that it was given.
    pub outputs: Vec<Claim>,
    printed: String,
    settings: Settings,
}

impl Answer {
    pub fn new(outcome: &RunOutcome, settings: Settings) -> Self {
        let mut outputs = Claim::all(outcome);
        if !outcome.results.is_empty() || !outcome.printed_values.is_empty() {
            outputs.retain(|it| !matches!(it.outlet, Outlet::Buffer(_)));
        }
        Self { outputs, printed: outcome.printed.clone(), settings }
    }

    pub async fn fit(&self, output: &Output, judge: &mut Judge) -> Result<Fit> {
        let words = numbers(&output.values);
        if let (Some([number]), [own]) = (words.as_deref(), &self.outputs[..])
            && (output.is_uniform || output.role == Role::Expected && is_uniform(&own.values))
            && let Some(claim) = self.read_splat(number, output.digits, own)
        {
            return rule(&[claim], true, judge).await;
        }
        let prints = self.outputs.partition_point(|it| matches!(it.outlet, Outlet::Printed(_)));
        // A program may print a buffer as another type than it has, so the text is compared first.
        if let Some(words) = words.as_ref().filter(|_| prints > 0)
            && *words == stated::printed_numbers(&self.printed)
        {
            return Ok(Fit::Ruled { ruling: None, is_whole: true });
        }
        // A tool shows what is printed, what is returned, or both.
        let groups = [&self.outputs[..], &self.outputs[..prints], &self.outputs[prints..]];
        let groups = Vec::from_iter(groups.into_iter().filter(|group| !group.is_empty()));
        let lined_up = groups.iter().find_map(|group| self.line_up(output, group));
        let Some((claims, is_whole)) =
            lined_up.or_else(|| self.captioned(output)).or_else(|| self.only_match(output))
        else {
            let count = |group: &[Claim]| group.iter().map(|it| it.values.count()).sum::<u64>();
            return Ok(match words.map(|words| words.len()) {
                Some(len) if groups.iter().any(|it| count(it) == len as u64) => Fit::OtherType,
                Some(len) => Fit::OtherCount(len),
                None => Fit::Unmatched,
            });
        };
        rule(&claims, is_whole, judge).await
    }

    /// Judges values that the user gave. They are those of the last outputs, and a blank skips one.
    pub async fn fit_given(&self, given: &[Input], judge: &mut Judge) -> Result<Fit> {
        let Some(first) = self.outputs.len().checked_sub(given.len()) else {
            let (found, has) =
                (counted(given.len(), "value"), counted(self.outputs.len(), "output"));
            return Err(Diagnostic::usage(format!("got {found}, but the program has {has}")));
        };
        let fit = self.fit_from(first, given, judge).await?;
        if !fit.is_wrong() {
            return Ok(fit);
        }
        // No one is convicted on values that may have been meant for other outputs.
        for earlier in (0..first).take(MAX_PAIRED) {
            if self.fit_from(earlier, given, judge).await.is_ok_and(|fit| !fit.is_wrong()) {
                let (found, has) = (counted(given.len(), "value"), self.outputs.len());
                return Err(Diagnostic::usage(format!(
                    "got {found} for {has} outputs, which would fit from output {earlier} on but \
                     not at the end: give one for each output, and an empty one to skip it"
                )));
            }
        }
        Ok(fit)
    }

    /// Judges the user's values as those of the outputs from `first` on.
    async fn fit_from(&self, first: usize, given: &[Input], judge: &mut Judge) -> Result<Fit> {
        let (mut claims, mut is_whole) = (Vec::new(), given.len() == self.outputs.len());
        for (input, own) in given.iter().zip(&self.outputs[first..]) {
            if input.spec.trim().is_empty() {
                is_whole = false;
            } else if let Some((claim, whole)) = self.read(&input.spec, Digits::Printer, own) {
                claims.push(claim);
                is_whole &= whole;
            } else {
                let ty = Type::of_tensor(&own.values);
                let (input, context) = (std::slice::from_ref(input), &mut self.settings.context());
                let read = values::arguments(input, std::slice::from_ref(&ty), 0, context)?;
                let ranges = values::printed_ranges(&input[0], &ty);
                claims.push(Claim { outlet: own.outlet, values: read[0].clone(), ranges });
            }
        }
        rule(&claims, is_whole, judge).await
    }

    fn read(&self, text: &str, digits: Digits, own: &Claim) -> Option<(Claim, bool)> {
        if own.values.count() > MAX_ELEMENTS {
            return None;
        }
        let read = printed::read(text, digits, &own.values, &mut self.settings.context());
        let Printed { values, ranges, is_whole } = read.ok()?;
        Some((Claim { outlet: own.outlet, values, ranges }, is_whole))
    }

    /// Reads one number as every element of `own`.
    fn read_splat(&self, number: &str, digits: Digits, own: &Claim) -> Option<Claim> {
        let (elem, count) = (own.values.elem(), own.values.count());
        let scalar = Claim::new(own.outlet, Tensor::splat(elem, &[], 0));
        let (one, _) = self.read(number, digits, &scalar).filter(|_| count <= MAX_ELEMENTS)?;
        let values = Tensor::splat(elem, own.values.shape(), one.values.get(&[]));
        let ranges = one.ranges.iter().cycle().take(count as usize).cloned().collect();
        Some(Claim { values, ranges, ..one })
    }

    /// Pairs the values with `group` one to one, or else number by number.
    fn line_up(&self, output: &Output, group: &[Claim]) -> Option<(Vec<Claim>, bool)> {
        let mut values = output.values.clone();
        if values.len() != group.len() {
            let mut words = numbers(&output.values)?.into_iter();
            let take =
                |own: &Claim| Vec::from_iter(words.by_ref().take(own.values.count() as usize));
            values = group.iter().map(take).map(|words| words.join(" ")).collect();
            if words.next().is_some() {
                return None;
            }
        }
        let read = values.iter().zip(group).map(|(text, own)| self.read(text, output.digits, own));
        let (claims, whole): (Vec<_>, Vec<_>) = read.collect::<Option<_>>()?;
        Some((claims, whole.into_iter().all(|it| it)))
    }

    /// Finds a value by the words that the program prints before it.
    fn captioned(&self, output: &Output) -> Option<(Vec<Claim>, bool)> {
        let (caption, [text]) = (output.caption.as_deref()?, &output.values[..]) else {
            return None;
        };
        let (before, _) = self.printed.split_once(caption).filter(|it| !it.1.contains(caption))?;
        let outlet = Outlet::Printed(stated::printed_numbers(before).len() as u64);
        let own = self.outputs.iter().find(|own| own.outlet == outlet)?;
        Some((vec![self.read(text, output.digits, own)?.0], false))
    }

    /// Judges "it prints 3 instead of 4" for a program with several outputs. The expected value shows
    /// which one is meant, if it is one of them and the observed value is none.
    pub async fn fit_pair(&self, pair: [&Output; 2], judge: &mut Judge) -> Option<[Fit; 2]> {
        let ([observed], [expected]) = (&pair[0].values[..], &pair[1].values[..]) else {
            return None;
        };
        let mut meant = None;
        for own in self.outputs.iter().take_while(|_| self.outputs.len() <= MAX_PAIRED) {
            let Some((claim, _)) = self.read(observed, pair[0].digits, own) else { continue };
            let fit = rule(&[claim], false, judge).await.ok()?;
            if !fit.is_wrong() {
                return None;
            }
            if let Some((claim, _)) = self.read(expected, pair[1].digits, own)
                && let right @ Fit::Ruled { ruling: None, .. } =
                    rule(&[claim], false, judge).await.ok()?
            {
                meant.get_or_insert([fit, right]);
            }
        }
        meant
    }

    /// A report may show only the output that is wrong. That is clear if no other has its shape.
    fn only_match(&self, output: &Output) -> Option<(Vec<Claim>, bool)> {
        let [text] = &output.values[..] else { return None };
        let mut matches = self.outputs.iter().filter_map(|own| self.read(text, output.digits, own));
        let (claim, _) = matches.next()?;
        matches.next().is_none().then(|| (vec![claim], false))
    }
}

/// Whether some op of `module` computes about what `output` shows. Constants do not count.
pub fn is_intermediate(output: &Output, module: &Module, values: &Watched) -> bool {
    let floats = |texts: &[String]| -> Option<Vec<f64>> {
        numbers(texts)?.iter().map(|word| word.parse().ok()).collect()
    };
    let Some(shown) = floats(&output.values) else { return false };
    let is_near = |(a, b): (&f64, &f64)| a == b || (a - b).abs() < 1e-3 * a.abs();
    let is_shown = |value: &Tensor| {
        let own = floats(&[print_literal_cut(&Type::of_tensor(value), value, value.count())]);
        own.is_some_and(|own| shown.iter().zip(own.iter().cycle()).all(is_near))
    };
    let is_computed =
        |value| module.defining_op(value).is_some_and(|op| !module[op].operands.is_empty());
    let computed = values.iter().filter(|it| is_computed(*it.0));
    let computed = computed.flat_map(|it| it.1.iter().take(MAX_EXECUTIONS));
    computed.filter(|value| value.count() == shown.len() as u64).any(is_shown)
}

/// Whether a tensor has several elements, and they are all the same.
fn is_uniform(values: &Tensor) -> bool {
    let first = values.bits().next();
    (2..=MAX_ELEMENTS).contains(&values.count()) && values.bits().all(|it| Some(it) == first)
}

async fn rule(claims: &[Claim], is_whole: bool, judge: &mut Judge) -> Result<Fit> {
    let verdict = judge.judge(claims).await?;
    let ruling = verdict.gravest().filter(|it| it.class != Class::Equal).cloned();
    Ok(Fit::Ruled { ruling, is_whole })
}

/// The values that the user gave, as an output of the report.
pub fn given(role: Role, values: &[Input]) -> Output {
    Output::certain(role, Span::default(), values.iter().map(|it| it.spec.clone()).collect())
}
