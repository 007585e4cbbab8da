//! Runs the program of one case, and gathers the facts that a verdict is drawn from.

use ulpwise_diag::{Diagnostic, ErrorCode, Kind, Result};
use ulpwise_ir::{Attr, Module, print_literal_cut};
use ulpwise_tensor::Tensor;
use ulpwise_values::{self as values, Input};

use super::case::Case;
use super::checks;
use super::outputs::{self, Answer, Fit, Judged};
use super::passes::{self, Checked};
use super::wording::code;
use super::{Role, Triage, Triaged, Understood, decide};
use crate::compare::{Scope, Search};
use crate::explain::{self, Explanation};
use crate::job::{Options, Pace, Program, RunFlags, Runner, like};
use crate::judge::{Class, Judge, Runs};
use crate::stated::Stage;

/// How many outputs of the program the report lists, and how many elements of each.
const MAX_ANSWERS: usize = 32;
const MAX_ANSWER_ELEMENTS: u64 = 64;

/// How many outputs of one case are judged.
const MAX_OUTPUTS: usize = 64;

/// Where the inputs of the run come from.
#[derive(Clone, Debug, PartialEq)]
pub enum Inputs {
    /// The user or a command gives them, or the entry has no arguments.
    Known,
    /// They are arrays of the report that fit the signature, and which reproduce one of its outputs.
    Inferred,
    /// They are generated, because of what this clause says.
    Missing(String),
}

pub struct Facts<'a> {
    pub case: &'a Case<'a>,
    pub inputs: Inputs,
    /// The program's outputs as literals, or the error that ended its run.
    pub run: Result<Vec<String>>,
    pub outputs: Vec<Judged<'a>>,
    /// What the IR after the passes comes to, if the report or the user's own tool shows it.
    pub checked: Option<Checked>,
    pub is_from_tool: bool,
    /// Whether the entry has check ops, which were run.
    pub has_checks: bool,
    /// Whether the entry takes no arguments, so that every run of it is alike.
    pub is_closed: bool,
    /// Whether the reporter's compiler may have computed f64 in f32, as IREE does by default.
    pub may_be_demoted: bool,
    /// The pipeline under suspicion.
    pub stages: Vec<Stage>,
    /// Set if the program computes with floats, and no output of the report is wrong.
    pub explanation: Option<Explanation>,
}

impl<'a> Facts<'a> {
    pub fn observed(&self) -> impl Iterator<Item = &Judged<'a>> {
        self.outputs.iter().filter(|it| it.output.role == Role::Observed)
    }

    pub fn expected(&self) -> impl Iterator<Item = &Judged<'a>> {
        self.outputs.iter().filter(|it| it.output.role == Role::Expected)
    }
}

pub async fn examine(request: &Triage, case: &Case<'_>, pace: &Pace) -> Result<Triaged> {
    let mut notes = Vec::new();
    let stated = RunFlags::or_default(&case.call.flags);
    let profile = like::choose(request.like.or(stated.like), &request.text, &mut notes);
    let mut facts = Facts {
        case,
        inputs: Inputs::Known,
        run: Ok(Vec::new()),
        outputs: unjudged(request, case),
        checked: None,
        is_from_tool: false,
        has_checks: false,
        is_closed: false,
        may_be_demoted: case.program.text.contains("f64") && request.text.contains("iree"),
        stages: Vec::new(),
        explanation: None,
    };
    let mut understood = Understood {
        program: Some(case.place),
        ir: case.program.text.into(),
        flags: case.call.flags.clone(),
        after: case.after.iter().map(|&(_, place)| place).collect(),
        ..Understood::default()
    };
    let (mut reading, given_passes) = divide(&request.passes);
    // Of two grids the last counts, which is then the user's.
    reading.splice(..0, stated.grid_flag());
    let options = Options { like: Some(profile), ..Options::parse(&reading)? };
    let mut search = Search {
        scope: Scope::Everything,
        seed: request.seed,
        like: Some(profile),
        grid: options.grid,
        settings: request.settings,
        ..Search::default()
    };
    let loaded = load(request, case, &options, &mut notes).map(|program| {
        checks::as_results(&program).filter(|_| !facts.outputs.is_empty()).unwrap_or(program)
    });
    match &loaded {
        Ok(program) => {
            facts.has_checks = !checks::of_entry(program).is_empty();
            facts.is_closed = program.arguments.is_empty();
            let inputs = run(request, program, &mut facts, &mut notes, pace).await?;
            understood.entry = Some(program.name.clone());
            understood.arguments = program.arguments.iter().map(ToString::to_string).collect();
            understood.inputs = inputs.iter().map(|it| it.spec.clone()).collect();
            if !inputs.is_empty() {
                (search.entry, search.inputs) = (understood.entry.clone(), inputs);
            }
        }
        Err(error) if error.kind == Kind::Usage && request.entry.is_some() => {
            return Err(error.clone());
        }
        Err(error) => facts.run = Err(error.clone()),
    }
    facts.stages = match &given_passes[..] {
        [] => passes::suspected(case, &facts.outputs),
        flags => vec![Stage { tool: "mlir-opt".into(), flags: flags.into() }],
    };
    if loaded.is_ok() || facts.run.as_ref().is_err_and(|it| it.code == Some(ErrorCode::NoEntry)) {
        check_passes(request, &search, &mut facts, pace).await;
        if let (Ok(program), None) = (&loaded, &facts.checked) {
            facts.checked = passes::shown_body(case, program, &reading, &search, pace).await;
        }
    }
    understood.passes = facts.stages.iter().map(|stage| stage.flags.clone()).collect();
    if given_passes.is_empty() {
        understood.other_passes = passes::others(case, &facts.stages);
    }
    understood.outputs = facts.outputs.iter().map(Judged::report).collect();
    let answer = facts.run.clone().ok().filter(|_| !matches!(facts.inputs, Inputs::Missing(_)));
    Ok(Triaged { answer: answer.unwrap_or_default(), understood, notes, ..decide::decide(&facts) })
}

/// Divides the user's flags into those that say how to read the IR, and the passes.
fn divide(flags: &[String]) -> (Vec<String>, Vec<String>) {
    const READING: [&str; 5] = [
        "--definitions=",
        "--grid=",
        "--defaults=",
        "--read-syntax=",
        "--allow-unregistered-dialect",
    ];
    flags.iter().cloned().partition(|flag| READING.iter().any(|start| flag.starts_with(start)))
}

/// The report's outputs, with the user's in place of those of the same role.
fn unjudged<'a>(request: &Triage, case: &Case<'a>) -> Vec<Judged<'a>> {
    let shown = case.outputs.iter().take(MAX_OUTPUTS).cloned();
    let mut all = Vec::from_iter(shown.map(|(output, command)| Judged {
        output,
        command,
        is_given: false,
        fit: Fit::Unmatched,
    }));
    for (role, values) in [(Role::Observed, &request.observed), (Role::Expected, &request.expected)]
    {
        if !values.is_empty() {
            all.retain(|it| it.output.role != role && it.output.role != Role::Unclear);
            let output = outputs::given(role, values);
            all.push(Judged { output, command: None, is_given: true, fit: Fit::Unmatched });
        }
    }
    all
}

fn load(
    request: &Triage,
    case: &Case,
    options: &Options,
    notes: &mut Vec<Diagnostic>,
) -> Result<Program> {
    let entry = request.entry.as_deref().or(case.call.entry.as_deref());
    let mut diagnostics = Vec::new();
    let part = std::slice::from_ref(case.program);
    if let Some(program) = Program::load(part, entry, options, &mut Vec::new(), &mut diagnostics) {
        notes.append(&mut diagnostics);
        return Ok(program);
    }
    diagnostics.retain(|it| it.kind.is_error());
    if !options.parse.is_old
        && diagnostics.iter().any(|it| it.code == Some(ErrorCode::OlderRelease))
    {
        let mut options = options.clone();
        options.parse.is_old = true;
        notes.push(Diagnostic::new(Kind::Note, None, "read the program as LLVM 19 did"));
        return load(request, case, &options, notes);
    }
    // What could not be read may be why the rest does not verify.
    let unread = diagnostics
        .iter()
        .position(|it| it.code != Some(ErrorCode::Verification) || it.kind != Kind::Invalid);
    Err(diagnostics.swap_remove(unread.unwrap_or(0)))
}

/// Runs the program and judges the outputs. Gives the reporter's inputs, if they are known.
async fn run(
    request: &Triage,
    program: &Program,
    facts: &mut Facts<'_>,
    notes: &mut Vec<Diagnostic>,
    pace: &Pace,
) -> Result<Vec<Input>> {
    let (mut inputs, arguments);
    (facts.inputs, inputs, arguments) = choose_inputs(request, facts.case, program)?;
    let Some(arguments) = arguments else {
        facts.run = program.refuse_generated_inputs().map(|()| Vec::new());
        return Ok(Vec::new());
    };
    if let Some(reason) = unrepeatable(&program.module) {
        facts.inputs = Inputs::Missing(reason.into());
    }
    let mut runner = Runner::new(program.clone(), request.seed, request.settings).keeping_prints();
    let outcome = runner.run(&arguments, pace).await;
    let is_known = facts.inputs == Inputs::Known;
    let answer = outcome.map(|outcome| Answer::new(&outcome, request.settings));
    facts.run = answer.as_ref().map(literals).map_err(Clone::clone);
    if let (Ok(answer), false) = (&answer, matches!(facts.inputs, Inputs::Missing(_))) {
        let hardware = crate::stated::hardware(&request.text);
        let mut judge = Judge::of(&runner, &arguments, pace).for_report(hardware);
        for judged in &mut facts.outputs {
            judged.fit = match (judged.is_given, judged.output.role) {
                (true, Role::Observed) => answer.fit_given(&request.observed, &mut judge).await?,
                (true, _) => answer.fit_given(&request.expected, &mut judge).await?,
                (false, _) => {
                    answer.fit(&judged.output, &mut judge).await.unwrap_or(Fit::Unmatched)
                }
            };
        }
        if let [first, second] = &mut facts.outputs[..] {
            let [observed, expected] =
                if first.output.role == Role::Observed { [first, second] } else { [second, first] };
            let pair = [&observed.output, &expected.output];
            if pair.map(|it| it.role) == [Role::Observed, Role::Expected]
                && observed.class().or(expected.class()).is_none()
                && let Some(fits) = answer.fit_pair(pair, &mut judge).await
            {
                [observed.fit, expected.fit] = fits;
            }
        }
    }
    let is_suspect = |it: &Judged| {
        it.output.role == Role::Observed
            && !it.output.is_of_the_program
            && it.class() == Some(Class::Wrong)
    };
    if facts.outputs.iter().any(is_suspect) {
        let (module, values) = (&*program.module, runner.watch_all(&arguments, pace).await);
        for judged in facts.outputs.iter_mut().filter(|it| is_suspect(it)) {
            let is_absent = judged
                .output
                .operation
                .is_some_and(|kind| !module.all_ops().any(|op| module[op].name.contains(kind)));
            if is_absent || outputs::is_intermediate(&judged.output, module, &values) {
                judged.output.role = Role::Unclear;
            }
        }
    }
    // Inputs that are all one number give the likes of 0 too easily, and a broken kernel does too.
    let is_one_number = facts.case.call.inputs.is_empty() && inputs.len() > facts.case.arrays.len();
    let confirms = |it: &Judged| !is_one_number || it.output.role == Role::Expected;
    let is_confirmed =
        facts.outputs.iter().any(|it| it.is_whole() && it.is_right() && confirms(it));
    if facts.inputs == Inputs::Inferred && !is_confirmed {
        facts.inputs = Inputs::Missing(no_inputs(program));
        facts.outputs.iter_mut().for_each(|judged| judged.fit = Fit::Unmatched);
        inputs.clear();
    }
    if is_known {
        notes.append(&mut runner.notes);
    }
    let is_wrong =
        |it: &Judged| it.output.role == Role::Observed && it.class() == Some(Class::Wrong);
    let has_floats =
        answer.is_ok_and(|it| it.outputs.iter().any(|it| !it.values.elem().is_any_int()));
    if has_floats
        && facts.outputs.iter().any(|it| it.class().is_some())
        && !facts.outputs.iter().any(is_wrong)
    {
        let (seed, settings, pace) = (request.seed, request.settings, pace.clone());
        let mut runs = Runs::new(program.clone(), arguments, seed, settings, pace);
        // The surprise is then in what the GPU computes.
        if let Some(gpu) = facts.observed().find_map(|it| it.ruling()?.gpu) {
            runs = runs.like(gpu.into());
        }
        facts.explanation = explain::explain(&runs, &explain::Question::default()).await.ok();
    }
    Ok(inputs)
}

fn no_inputs(program: &Program) -> String {
    format!("the report does not give the inputs of {}", code(&format!("@{}", program.name)))
}

/// The inputs as they were written, and as tensors unless none can be generated.
fn choose_inputs(
    request: &Triage,
    case: &Case,
    program: &Program,
) -> Result<(Inputs, Vec<Input>, Option<Vec<Tensor>>)> {
    let build =
        |inputs: &[Input]| program.inputs(inputs, request.seed, request.settings, &mut Vec::new());
    let spelled = |spec: &str| Input { spec: spec.into(), file: None };
    if !request.inputs.is_empty() || program.arguments.is_empty() {
        // The report's outputs cannot have come from our random numbers, though the user's may have.
        let is_random = |input: &Input| {
            let value = input.spec.rsplit('=').next().unwrap_or_default().trim();
            input.spec.trim().is_empty()
                || ["normal", "uniform", "edge"].iter().any(|it| value.starts_with(it))
        };
        let source = match request.inputs.iter().any(is_random) && request.observed.is_empty() {
            true => Inputs::Missing("some of the inputs are generated".into()),
            false => Inputs::Known,
        };
        return Ok((source, request.inputs.clone(), Some(build(&request.inputs)?)));
    }
    let stated = Vec::from_iter(case.call.inputs.iter().map(|spec| spelled(spec)));
    let files =
        Vec::from_iter(stated.iter().filter_map(|it| values::file_name(&it.spec)).map(code));
    let reason = if !files.is_empty() {
        if let Some(saved) = case.stated.with_saved_arrays(&case.call.inputs)
            && let saved = Vec::from_iter(saved.iter().map(|spec| spelled(spec)))
            && let Ok(arguments) = build(&saved)
        {
            return Ok((Inputs::Inferred, saved, Some(arguments)));
        }
        format!("the inputs are in {}, which the report does not hold", files.join(", "))
    } else if !stated.is_empty() {
        match build(&stated) {
            Ok(arguments) => return Ok((Inputs::Known, stated, Some(arguments))),
            Err(error) => {
                format!("the inputs of the report's command do not fit: {}", error.message)
            }
        }
    } else {
        let arrays = match case.arrays[..] {
            [(_, number)] if number.parse().is_ok_and(|it: f64| it != 0.0) => {
                vec![spelled(number); program.arguments.len()]
            }
            _ => Vec::from_iter(case.arrays.iter().map(|it| spelled(it.1))),
        };
        if let Some(arguments) = build(&arrays).ok().filter(|_| !arrays.is_empty()) {
            return Ok((Inputs::Inferred, arrays, Some(arguments)));
        }
        no_inputs(program)
    };
    Ok((Inputs::Missing(reason), Vec::new(), build(&[]).ok()))
}

/// Why no run here can be held against the reporter's, if none can.
fn unrepeatable(module: &Module) -> Option<&'static str> {
    let is_elided = |attr: &Attr| matches!(attr, Attr::Dense(dense) if dense.elements.is_none());
    if module.all_ops().any(|op| module[op].attrs.iter().any(|(_, attr)| is_elided(attr))) {
        return Some("the program's constants are elided");
    }
    crate::judge::unspecified::draws_random_numbers(module)
        .then_some("the program draws random numbers")
}

fn literals(answer: &Answer) -> Vec<String> {
    let literal = |value: &Tensor| match value.rank() {
        0 => print_literal_cut(&value.elem().into(), value, 1),
        _ => print_literal_cut(&ulpwise_ir::Type::of_tensor(value), value, MAX_ANSWER_ELEMENTS),
    };
    let mut literals =
        Vec::from_iter(answer.outputs.iter().take(MAX_ANSWERS).map(|it| literal(&it.values)));
    if let rest @ 1.. = answer.outputs.len() - literals.len() {
        literals.push(format!("and {rest} more"));
    }
    literals
}

/// The user's own tool can name the pass, so its log comes before the report's IR if it finds one.
async fn check_passes(request: &Triage, search: &Search, facts: &mut Facts<'_>, pace: &Pace) {
    let from_tool = match &request.log {
        Some(log) => Some(match (passes::log(&log.text, search, pace).await, &log.cut_short) {
            (checked @ Checked::Differs(_), _) | (checked, None) => checked,
            (_, Some(reason)) => Checked::Unchecked(reason.clone()),
        }),
        None => None,
    };
    if from_tool.as_ref().is_none_or(|it| it.change(Class::Wrong).is_none()) {
        facts.checked = passes::shown(facts.case, &divide(&request.passes).0, search, pace).await;
    }
    if facts.checked.is_none() && from_tool.is_some() {
        (facts.checked, facts.is_from_tool) = (from_tool, true);
    }
}
