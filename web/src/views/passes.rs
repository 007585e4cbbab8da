//! The Verify and Canonicalize views: the IR after the passes.

use yew::prelude::*;

use super::editor::Editor;
use crate::job::Outcome;

pub fn passes(outcome: &Outcome) -> Html {
    // Of a file in many parts, only the dividers are left if every part failed.
    let ir =
        outcome.ir.as_deref().map(str::trim_end).filter(|ir| ir.contains(char::is_alphanumeric));
    html! {
        if let Some(ir) = ir {
            <section>
                <h2>{ if outcome.failed() { "The parts that passed" } else { "Output" } }</h2>
                <Editor label="Output IR" text={std::rc::Rc::from(ir)} />
            </section>
        }
    }
}
