//! `runner run` and `mlir-runner` within a RUN line.

use ulpwise_diag::{Diagnostic, Result};
use ulpwise_tensor::Tensor;
use ulpwise_values::{self as values, Form, Input, Output};

use crate::compare::Tolerance;
use crate::job::{Flags, Options, Program, Settings};
use crate::paste::{Excerpt, Part};

#[derive(Default)]
struct RunCall<'a> {
    entry: Option<&'a str>,
    inputs: Vec<Input>,
    expected: Vec<Input>,
    tolerance: Tolerance,
    /// `mlir-runner` is asked to print a number that the entry returns, which it does with no type.
    prints_result: bool,
    seed: u64,
    settings: Settings,
    options: Options,
}

/// Gives what the program prints, and then its results. With `--split-input-file`, each part is run.
pub(super) fn run(
    text: &str,
    words: &[String],
    settings: Settings,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<String> {
    let call = RunCall::parse(words, settings)?;
    let mut output = String::new();
    let whole = Excerpt::whole(text);
    let parts: Vec<_> = whole.as_part().split().into_iter().filter(Part::has_code).collect();
    if !call.options.split {
        diagnostics.extend(call.judged(text, &parts, &mut output));
        return Ok(output);
    }
    for part in parts {
        let found = call.judged(part.text, &[Excerpt::whole(part.text).as_part()], &mut output);
        diagnostics.extend(part.origin.locate_all(found));
    }
    Ok(output)
}

impl<'a> RunCall<'a> {
    fn parse(words: &'a [String], settings: Settings) -> Result<Self> {
        let mut call = Self { settings, ..Self::default() };
        let mut flags = Flags::new(words);
        let input = |spec: &str| Input { spec: spec.to_owned(), file: None };
        while let Some(flag) = flags.next()? {
            let limits = &mut call.settings.limits;
            match flag.name {
                "e" | "function" => call.entry = Some(flags.value(flag)?),
                "input" => call.inputs.push(input(flags.value(flag)?)),
                "expected_output" | "expected-output" => {
                    call.expected.push(input(flags.value(flag)?))
                }
                "ulps" => call.tolerance.ulps = Some(flags.number(flag)?),
                "rtol" | "atol" => {
                    let bound = flags.value(flag)?.parse().ok().filter(|&it: &f64| it >= 0.0);
                    let Tolerance { rtol, atol, .. } = &mut call.tolerance;
                    *(if flag.name == "rtol" { rtol } else { atol }) =
                        Some(bound.ok_or_else(|| flag.expected("a number that is 0 or more"))?);
                }
                "seed" => call.seed = flags.number(flag)?,
                // A file can only lower the limits of whoever runs it.
                "max-steps" => limits.steps = limits.steps.min(flags.number(flag)?),
                "max-memory" => limits.memory = limits.memory.min(flags.number(flag)?),
                "entry-point-result" => call.prints_result = flags.value(flag)? != "void",
                "shared-libs" => _ = flags.value(flag)?,
                "O0" | "O1" | "O2" | "O3" => {}
                _ => call.options.take(flag, &mut flags)?,
            }
        }
        Ok(call)
    }

    /// Runs the entry found in `parts`, and checks the diagnostics against any expectations in
    /// `text`.
    fn judged(&self, text: &str, parts: &[Part], output: &mut String) -> Vec<Diagnostic> {
        let mut found = Vec::new();
        if let Some(program) =
            Program::load(parts, self.entry, &self.options, &mut Vec::new(), &mut found)
            && let Err(error) = self.evaluate(&program, output, &mut found)
        {
            found.push(error);
        }
        self.options.judge(text, found)
    }

    fn evaluate(
        &self,
        program: &Program,
        output: &mut String,
        found: &mut Vec<Diagnostic>,
    ) -> Result<()> {
        let arguments = program.inputs(&self.inputs, self.seed, self.settings, found)?;
        let results = program.start(arguments, self.seed, self.settings)?.finish(output, found)?;
        let context = &mut self.settings.context();
        for (ty, result) in program.results.iter().zip(&results) {
            if self.prints_result && ty.shaped().is_none() && result.rank() == 0 {
                *output += &format!("{}\n", as_mlir_runner_prints(result));
            } else if let Output::Text(literal) =
                values::output(Form::Literal, ty, result, context)?
            {
                output.extend([&literal, "\n"]);
            }
        }
        found.extend(values::check_expected(
            &self.expected,
            &program.results,
            &results,
            &self.tolerance.bounds(),
            self.seed,
            context,
        ));
        Ok(())
    }
}

/// An integer in decimal, or a float as C's `%e` gives it.
fn as_mlir_runner_prints(number: &Tensor) -> String {
    let (elem, bits) = (number.elem(), number.get(&[]));
    if elem.float().is_none() {
        return elem.show(bits);
    }
    let shown = format!("{:.6e}", elem.to_f64(bits as u64));
    match shown
        .split_once('e')
        .and_then(|(digits, power)| Some((digits, power.parse::<i32>().ok()?)))
    {
        Some((digits, power)) => format!("{digits}e{power:+03}"),
        None => shown.replace("NaN", "nan").replace("inf", "INF"),
    }
}
