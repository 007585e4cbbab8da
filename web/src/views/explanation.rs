//! Why the result is what it is: the findings, what would help, and the user's own output.

use std::rc::Rc;

use ulpwise_core::api::explain::{self, Accuracy, Cause, Choices, Finding, WhatIf, percent};
use ulpwise_core::api::{Conclusion, Explanation, Lines};
use yew::prelude::*;

use super::fields::button;
use super::histogram::histogram;
use super::layers::{Layers, has_layers, share};
use super::messages::{Messages, capitalized, prose, sentence};
use super::observed::{self, Observed};
use super::plan::plan;
use super::plot::plot;
use super::{Dispatch, counted, explain, ulps};
use crate::app::Action;
use crate::document::{Document, Edit, WHAT_IFS};
use crate::outcome::Outcome;

/// Says so if the run departs from the program as it is written.
pub fn what_if_banner(document: &Document, dispatch: &Dispatch) -> Option<Html> {
    let choices = document.choices();
    (choices != Choices::default()).then(|| {
        html! {
            <p class="notice">
                <span>{ format!("This run is a what-if: {choices}.") }</span>
                { button("Run as written", "quiet", dispatch, || Action::Edit(Edit::Replace(WHAT_IFS, Vec::new()))) }
            </p>
        }
    })
}

pub fn explanation(
    outcome: &Outcome,
    document: &Document,
    messages: &Messages,
    dispatch: &Dispatch,
) -> Html {
    let explanation = outcome.explanation.as_deref();
    let of_floats = explanation.filter(|it| !it.outputs.is_empty() || !it.decisions.is_empty());
    let is_hidden = of_floats.is_none() && !outcome.has_observed_field();
    // The plan follows the layers that it names, and otherwise comes after the simpler remedies.
    let plan = plan(outcome, document, dispatch);
    let (plan_of_layers, plan) =
        if explanation.is_some_and(has_layers) { (plan, None) } else { (None, plan) };
    // For a moment after an edit, the explanation is still that of the program before. What is
    // typed then must not go to one of that program's outputs.
    let current = explanation.filter(|_| outcome.asked.runs_like(document));
    let outputs = current.map(|it| observed::outputs(it, &titles(it, &outcome.document.text)));
    let observed = explanation.and_then(|it| it.observed.as_ref());
    let verdict = observed.map(|it| sentence(&it.message));
    let class = explanation.map(|it| match it.conclusion() {
        Conclusion::Passed => "passed",
        _ => "warning",
    });
    html! {
        <>
            if is_hidden && explanation.is_none() && !outcome.unexplained.is_empty() {
                <p class="hint">{ "There is no explanation. " }{ prose(&explain(&outcome.unexplained)) }</p>
            }
            // It stays mounted while it is hidden, so that the layers keep their place.
            <section class={classes!("card", "explanation", class)} aria-label="Explanation" hidden={is_hidden}>
                { of_floats.map(|it| cause(it, messages)).unwrap_or_default() }
                <Layers
                    explanation={outcome.explanation.clone()}
                    value_list={outcome.value_list.clone()}
                    text={outcome.document.text.clone()}
                    dispatch={dispatch.clone()}
                />
                { plan_of_layers.unwrap_or_default() }
                { of_floats.map(|it| details(it, outcome, document, messages, dispatch)).unwrap_or_default() }
                { plan.unwrap_or_default() }
                if outcome.has_observed_field() {
                    <Observed
                        outputs={outputs.unwrap_or_default()}
                        explained={current.and_then(worst)}
                        verdict={verdict.unwrap_or_else(|| explain(&outcome.unexplained))}
                        agreement={observed.map(|it| it.kind)}
                        document={document.clone()}
                        dispatch={dispatch.clone()}
                    />
                }
            </section>
        </>
    }
}

/// How far off the outputs are, and the most serious finding.
fn cause(explanation: &Explanation, messages: &Messages) -> Html {
    let top = explanation.findings.first().or(explanation.decisions.first());
    let worst = worst(explanation).map(|index| &explanation.outputs[index]);
    html! {
        <>
            if let Some(caveat) = &explanation.caveat {
                <p><strong>{ sentence(caveat) }</strong></p>
            }
            if let Some(headline) = &explanation.headline {
                <p><strong>{ sentence(headline) }</strong></p>
            }
            if let Some(top) = top {
                { finding(top, messages) }
            }
            if let Some(output) = worst.filter(|output| output.is_inaccurate()) {
                <p class="hint">{ sentence(&output.message) }</p>
            }
            { top.and_then(|top| trace(explanation, top)).unwrap_or_default() }
            <p class={classes!(top.map(|_| "hint"))}>{ sentence(&explanation.verdict) }</p>
        </>
    }
}

/// The spread of the error, the fix, the other findings, and what other choices would give.
fn details(
    explanation: &Explanation,
    outcome: &Outcome,
    document: &Document,
    messages: &Messages,
    dispatch: &Dispatch,
) -> Html {
    let others = explanation.findings.iter().chain(&explanation.decisions).skip(1);
    let others: Vec<_> = others.map(|it| html! { <li>{ finding(it, messages) }</li> }).collect();
    let titles = titles(explanation, &outcome.document.text);
    html! {
        <>
            { worst(explanation).and_then(|at| histogram(&explanation.outputs[at])).unwrap_or_default() }
            { fix(explanation, document, dispatch).unwrap_or_default() }
            if !others.is_empty() {
                <details>
                    <summary>{ counted(others.len() as u64, "more finding") }</summary>
                    <ul>{ for others }</ul>
                </details>
            }
            { what_ifs(explanation, &titles, document, dispatch) }
            { gpus(explanation, &titles).unwrap_or_default() }
        </>
    }
}

/// The position of the output that is furthest off. Any wrong one comes before all that are accurate.
pub fn worst(explanation: &Explanation) -> Option<usize> {
    let outputs = explanation.outputs.iter().enumerate().rev();
    // The bits of numbers that are not negative are in the same order as the numbers.
    Some(outputs.max_by_key(|(_, it)| (it.accuracy, it.ulps.to_bits()))?.0)
}

/// A name for each output. Printed values are told apart by their lines.
fn titles(explanation: &Explanation, text: &str) -> Vec<String> {
    let lines = Lines::new(text);
    let title = |output: &explain::Outcome| match capitalized(&output.label) {
        label if label.contains('#') || explanation.outputs.len() == 1 => label,
        label => format!("{label} at line {}", lines.line(output.span.start)),
    };
    explanation.outputs.iter().map(title).collect()
}

fn finding(finding: &Finding, messages: &Messages) -> Html {
    let kind = match finding.kind {
        Cause::Invalid => "NaN".into(),
        kind => format!("{kind:?}"),
    };
    html! {
        <div class="finding">
            <p>
                <strong class="kind">{ kind }</strong>
                { " in " }<code>{ &finding.op }</code>{ " " }{ messages.place(Some(finding.span)) }
            </p>
            <p>{ prose(&sentence(&finding.message)) }</p>
            if let Some(subject) = &finding.subject {
                <p>
                    { prose(&sentence(subject)) }
                    { finding.share.map(|it| format!(" It causes {} of the error.", share(it))) }
                </p>
            }
            if let Some(confirmation) = &finding.confirmation {
                <p class="hint">{ "Confirmed: " }{ prose(confirmation) }{ "." }</p>
            }
            if let Some(advice) = &finding.advice {
                <p>{ "Rewrite: " }{ prose(advice) }{ "." }</p>
            }
        </div>
    }
}

fn trace(explanation: &Explanation, finding: &Finding) -> Option<Html> {
    let op = explanation.ops.iter().find(|op| op.span == finding.span && op.op == finding.op)?;
    plot(&op.trace, op.format.as_deref()?, finding.iteration)
}

fn fix(explanation: &Explanation, document: &Document, dispatch: &Dispatch) -> Option<Html> {
    let Some(fix) = &explanation.fix else {
        let reason = explanation.no_fix.as_ref().filter(|_| !explanation.findings.is_empty())?;
        return Some(
            html! { <p class="hint">{ "There is no fix to apply: " }{ prose(reason) }{ "." }</p> },
        );
    };
    let (ir, inputs) = (Rc::<str>::from(&*fix.ir), document.inputs.clone());
    Some(html! {
        <p class="fix">
            <span>{ sentence(&fix.message) }</span>
            { button("Apply the fix", "primary", dispatch, move || Action::Rewrite(ir.clone(), inputs.clone())) }
        </p>
    })
}

/// What each GPU would give.
fn gpus(explanation: &Explanation, titles: &[String]) -> Option<Html> {
    let first = explanation.gpus.first()?;
    let at =
        if first.element.is_empty() { String::new() } else { format!(" at {:?}", first.element) };
    let row = |row: &explain::OnGpu| {
        html! {
            <tr>
                <td>{ &row.label }</td>
                <td><code>{ &row.value }</code></td>
                <td>{ percent(row.relative_error) }</td>
            </tr>
        }
    };
    Some(html! {
        <table class="what-ifs" aria-label="On each GPU">
            <tr><th>{ "Tensor cores" }</th><th>{ &titles[first.output] }{ at }</th><th>{ "L2 error" }</th></tr>
            { for explanation.gpus.iter().map(row) }
        </table>
    })
}

/// For each output that is off, what it becomes under other choices.
fn what_ifs(
    explanation: &Explanation,
    titles: &[String],
    document: &Document,
    dispatch: &Dispatch,
) -> Html {
    let chosen = document.choices();
    let row = |what_if: &WhatIf| {
        let (flags, is_on) = (what_if.choices.flags(), what_if.choices == chosen);
        let flags = if is_on { Vec::new() } else { flags };
        let onclick =
            dispatch.reform(move |_| Action::Edit(Edit::Replace(WHAT_IFS, flags.clone())));
        let tone = match what_if.accuracy {
            Accuracy::Accurate => "passed",
            Accuracy::Unknown => "halted",
            Accuracy::Inaccurate => "failed",
        };
        let has_many_elements = !explanation.outputs[what_if.output].element.is_empty();
        html! {
            <tr>
                <td>{ &what_if.label }</td>
                <td><code>{ &what_if.value }</code></td>
                <td class={classes!("toned", tone)}>{ ulps(what_if.ulps) }</td>
                <td>{ has_many_elements.then(|| percent(what_if.relative_error)) }</td>
                <td>
                    <button class="chip" aria-label={format!("Run {}", what_if.label)} aria-pressed={is_on.to_string()} {onclick}>
                        { "Run" }
                    </button>
                </td>
            </tr>
        }
    };
    let table = |(index, (output, title)): (usize, (&explain::Outcome, &String))| {
        let rows: Vec<_> =
            explanation.what_ifs.iter().filter(|it| it.output == index).map(row).collect();
        let at = if output.element.is_empty() {
            String::new()
        } else {
            format!(" at {:?}", output.element)
        };
        html! {
            if !rows.is_empty() {
                <tbody aria-label={title.clone()}>
                    <tr>
                        <th>{ "What if" }</th>
                        <th>{ title }{ &at }</th>
                        <th>{ "Worst error" }</th>
                        if at.is_empty() { <td /> } else { <th>{ "L2 error" }</th> }
                        <td />
                    </tr>
                    { for rows }
                </tbody>
            }
        }
    };
    html! {
        if !explanation.what_ifs.is_empty() {
            <table class="what-ifs">{ for explanation.outputs.iter().zip(titles).enumerate().map(table) }</table>
        }
    }
}
