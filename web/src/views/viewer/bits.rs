//! The bit inspector: one element's fields, exact value, neighbours and shadow.

use ulpwise_core::api::inspect::{Field, Number};
use ulpwise_core::api::{Query, Reply};
use yew::prelude::*;

use super::{ViewedValue, use_reply};
use crate::views::{term, ulps};

#[derive(Properties, PartialEq)]
pub(super) struct BitsProps {
    pub source: ViewedValue,
    pub position: u64,
}

#[component]
pub(super) fn Inspector(BitsProps { source, position }: &BitsProps) -> Html {
    let reply = use_reply(source, Query::Bits { value: source.value, position: *position });
    let Some((_, Reply::Bits(Some(bits)))) = reply.as_deref() else { return Html::default() };
    let shadow = bits.shadow.as_ref().map(|shadow| match bits.ulps {
        Some(error) if error > 0.0 => format!("{shadow} (off by {})", ulps(error)),
        _ => shadow.clone(),
    });
    html! {
        <section class="inspector" aria-label="Bit inspector" aria-live="polite">
            <dl>
                if !bits.index.is_empty() {
                    { term("Element", &format!("{:?}", bits.index)) }
                }
                { term("Value", &bits.value) }
                { shadow.map(|shadow| term("In high precision", &shadow)) }
            </dl>
            { for bits.numbers.iter().map(number) }
        </section>
    }
}

fn number(number: &Number) -> Html {
    let field = |Field { name, digits, meaning }: &Field| {
        // An integer's bits stand in bytes, counted from the right.
        let groups = digits.as_bytes().rchunks(if name == "bits" { 8 } else { 64 }).rev();
        let groups =
            groups.map(|it| html! { <span>{ str::from_utf8(it).unwrap_or_default() }</span> });
        html! {
            <p class={name}>
                <span class="hint">{ name }</span><code>{ for groups }</code><span class="hint">{ meaning }</span>
            </p>
        }
    };
    let neighbours = ["Next below", "Next above"].into_iter().zip(&number.neighbours);
    html! {
        <>
            <h2>{ &number.title }{ " " }{ &number.hex }</h2>
            <div class="fields">{ for number.fields.iter().map(field) }</div>
            <dl>
                { term("Exactly", &number.exact) }
                { for neighbours.filter_map(|(name, value)| Some(term(name, value.as_ref()?))) }
            </dl>
        </>
    }
}
