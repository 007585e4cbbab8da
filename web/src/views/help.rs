//! What the page cannot show by itself: its views, its keys, its marks and how inputs are spelled.

use yew::prelude::*;

use crate::view::View;

const SECTIONS: [(&str, &[(&str, &str)]); 3] = [
    (
        "Arguments",
        &[
            ("1 2.5 nan -inf", "The elements, in row-major order"),
            ("dense<[1, 2]>", "An MLIR literal"),
            ("2x3xf16=ones", "A shape, for a dynamic type"),
            ("zeros ones iota", "Fixed patterns"),
            ("normal uniform edge", "Drawn from the seed"),
        ],
    ),
    (
        "Beside a line number",
        &[
            ("Red bar", "The error of an output enters here"),
            ("Amber bar", "Off by more than 1 ULP"),
            ("Grey bar", "Rounded, but within 1 ULP"),
        ],
    ),
    (
        "Keys (Cmd on a Mac)",
        &[
            ("Ctrl+Enter", "Run again"),
            ("Ctrl+S", "Share"),
            ("Ctrl+Z", "Undo any change; with Shift, redo it"),
            ("F8", "Go to the next error"),
            ("F12", "Go to the definition"),
            ("Ctrl+Space", "Complete an op's name"),
            ("Ctrl+F", "Find and replace"),
        ],
    ),
];

pub fn help() -> Html {
    let row =
        |&(name, meaning): &(&str, &str)| html! { <><dt>{ name }</dt><dd>{ meaning }</dd></> };
    let section = |(title, rows): (&str, &[(&str, &str)])| {
        html! { <><h2>{ title }</h2><dl>{ for rows.iter().map(row) }</dl></> }
    };
    html! {
        <>
            <button class="quiet" popovertarget="help" aria-label="Help" title="Help">{ "?" }</button>
            <section id="help" class="help" popover="auto" aria-label="Help" tabindex="0">
                <p>
                    { "Ulpwise runs MLIR bit-exactly in your browser, and uploads nothing. " }
                    { "Paste IR, a whole bug report or a log of pass dumps. Open two files to compare them, or a model with its .npz or .safetensors files." }
                </p>
                { section(("Views", &View::ALL.map(|view| (view.title(), view.purpose())))) }
                { for SECTIONS.map(section) }
            </section>
        </>
    }
}
