//! Divides a report into cases: one program, one call of it, and all that is said about that call.

use ulpwise_diag::Span;

use super::Triage;
use crate::paste::Part;
use crate::stated::{Call, Command, Output, Role, Stated, Version};

#[derive(Clone)]
pub struct Case<'a> {
    pub program: &'a Part<'a>,
    pub place: Span,
    /// What passes made of the program, each with its place.
    pub after: Vec<(&'a Part<'a>, Span)>,
    /// The ops that a pass made of its function, if the report shows them without the function.
    pub body_after: Option<&'a Part<'a>>,
    pub call: Call,
    pub commands: Vec<&'a Command>,
    /// Each output, with the command that printed it.
    pub outputs: Vec<(Output, Option<&'a Command>)>,
    /// Arrays that may be the inputs.
    pub arrays: Vec<(Span, &'a str)>,
    /// Whether the report has other programs, which it does not call the result of a pass.
    pub has_rivals: bool,
    /// Whether it is another way to read the first case, which counts only if it shows a miscompile.
    pub is_fallback: bool,
    /// All that the report states, of this case and of others.
    pub stated: &'a Stated,
}

impl Case<'_> {
    pub fn makes_a_claim(&self) -> bool {
        !self.after.is_empty() || self.body_after.is_some() || !self.outputs.is_empty()
    }
}

/// The cases in the order of the text. If the user gave the call or its outputs, there is only one.
pub fn all<'a>(request: &Triage, parts: &'a [Part<'a>], stated: &'a Stated) -> Vec<Case<'a>> {
    let version = |at: usize| match parts[at].dump_title() {
        Some(_) if at > 0 => Version::After,
        _ => stated.parts[at].1,
    };
    let sources = Vec::from_iter((0..parts.len()).filter(|&at| version(at) == Version::Source));
    let mut cases: Vec<Case> = Vec::new();
    for (number, &source) in sources.iter().enumerate().take(super::MAX_CASES) {
        // What is said of a program follows it, except in the report's introduction.
        let next = sources.get(number + 1).copied();
        let start = if number == 0 { 0 } else { stated.parts[source].0.start };
        let region = start..next.map_or(u32::MAX, |next| stated.parts[next].0.start);
        let after =
            (source..next.unwrap_or(parts.len())).filter(|&at| version(at) == Version::After);
        let outputs = stated.outputs.iter().filter(|it| region.contains(&it.span.start));
        let arrays = stated.arrays.iter().filter(|(span, _)| region.contains(&span.start));
        let mut case = Case {
            program: &parts[source],
            place: stated.parts[source].0,
            after: after.map(|at| (&parts[at], stated.parts[at].0)).collect(),
            body_after: (source..next.unwrap_or(parts.len()))
                .find(|&at| version(at) == Version::BodyAfter)
                .map(|at| &parts[at]),
            call: Call::default(),
            commands: stated.commands.iter().filter(|it| region.contains(&it.span.start)).collect(),
            outputs: outputs
                .map(|it| (it.clone(), it.command.map(|at| &stated.commands[at])))
                .collect(),
            arrays: arrays.map(|(span, text)| (*span, text.as_str())).collect(),
            has_rivals: sources.len() > 1,
            is_fallback: false,
            stated,
        };
        // After two programs in a row, an output may be of either.
        if cases.last().is_some_and(|last| last.outputs.is_empty()) {
            let unattached = case.outputs.iter_mut().filter(|(_, command)| command.is_none());
            unattached.for_each(|(output, _)| output.role = Role::Unclear);
        }
        let name = stated.file_names.iter().find(|it| it.0 == source).map(|it| it.1.as_str());
        let follows_a_silent_one = cases.last().is_some_and(|last| last.outputs.is_empty());
        disown_other_files(&mut case, name, follows_a_silent_one);
        cases.extend(by_call(&case));
    }
    if let Some(entry) = &request.entry {
        let name = format!("@{}", entry.trim_start_matches('@'));
        cases.sort_by_key(|case| !case.program.text.contains(&name));
    }
    let Triage { entry, inputs, observed, expected, .. } = request;
    if entry.is_some() || [inputs, observed, expected].iter().any(|given| !given.is_empty()) {
        cases.truncate(1);
        return cases;
    }
    cases.extend(cases.first().map(by_inputs).unwrap_or_default());
    if let Some(first) = cases.first().filter(|it| !it.outputs.is_empty())
        && let Some(&(program, place)) = first.after.first()
    {
        // The result of a pass stands in for a program that may not run.
        cases.push(Case { program, place, after: Vec::new(), is_fallback: true, ..first.clone() });
    }
    cases
}

/// Where the commands run several files, only the outputs of the program's own file are its outputs.
/// That is the file that its label names, or else the first, unless the program is the second in a row.
fn disown_other_files(case: &mut Case, name: Option<&str>, is_second: bool) {
    let runs = case.commands.iter().filter(|command| command.call.is_some());
    let files = Vec::from_iter(runs.filter_map(|command| command.file.as_deref()));
    let Some(&first) = files.first() else { return };
    let own = name.filter(|name| files.contains(name)).or((!is_second).then_some(first));
    if files.iter().any(|&file| file != first) {
        for (output, command) in &mut case.outputs {
            let file = command.and_then(|command| command.file.as_deref());
            if output.role == Role::Observed && file.is_some() && file != own {
                output.role = Role::Unclear;
            }
        }
    }
}

/// One case for each run of inputs and the outputs after it, as in "f(1) = 2, but f(3) = 4".
fn by_inputs<'a>(case: &Case<'a>) -> Vec<Case<'a>> {
    let outputs_before =
        |span: Span| case.outputs.partition_point(|it| it.0.span.start < span.start);
    let groups =
        Vec::from_iter(case.arrays.chunk_by(|a, b| outputs_before(a.0) == outputs_before(b.0)));
    if groups.len() < 2 || !case.call.inputs.is_empty() || outputs_before(groups[0][0].0) > 0 {
        return Vec::new();
    }
    let of_group = |(at, arrays): (usize, &&[(Span, &'a str)])| {
        let range = arrays[0].0.start..groups.get(at + 1).map_or(u32::MAX, |next| next[0].0.start);
        let mut outputs = case.outputs.clone();
        outputs.retain(|(output, _)| range.contains(&output.span.start));
        Case {
            arrays: arrays.to_vec(),
            outputs,
            after: Vec::new(),
            is_fallback: true,
            ..case.clone()
        }
    };
    groups.iter().enumerate().take(super::MAX_CASES).map(of_group).collect()
}

/// One case for each different call that the commands make.
fn by_call<'a>(case: &Case<'a>) -> Vec<Case<'a>> {
    // `mlir-runner` runs `@main` whether or not it is named.
    let key = |call: &'a Call| (call.entry.as_deref().unwrap_or("main"), &call.inputs, &call.flags);
    let mut calls: Vec<&Call> = Vec::new();
    for call in case.commands.iter().filter_map(|command| command.call.as_ref()) {
        if calls.len() < super::MAX_CASES && !calls.iter().any(|&known| key(known) == key(call)) {
            calls.push(call);
        }
    }
    if calls.len() <= 1 {
        return vec![Case { call: calls.pop().cloned().unwrap_or_default(), ..case.clone() }];
    }
    let of_call = |call: &'a Call| {
        let makes_it = |command: &'a Command| command.call.as_ref().map(key) == Some(key(call));
        let mut outputs = case.outputs.clone();
        outputs.retain(|(_, command)| command.is_none_or(makes_it));
        for (output, _) in outputs.iter_mut().filter(|(_, command)| command.is_none()) {
            output.role = if output.role == Role::Observed { Role::Unclear } else { output.role };
        }
        let mut commands = case.commands.clone();
        commands.retain(|command| command.call.is_none() || makes_it(command));
        Case { call: call.clone(), outputs, commands, ..case.clone() }
    };
    calls.into_iter().map(of_call).collect()
}
