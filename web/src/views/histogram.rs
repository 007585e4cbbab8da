//! How many of an output's elements are off by how much.

use ulpwise_core::api::explain::Outcome;
use yew::prelude::*;

use super::{brief, counted};

/// Fewer bars than this would not read as a scale.
const MIN_BARS: usize = 6;

/// `None` for one element, or if every one is correctly rounded.
pub fn histogram(output: &Outcome) -> Option<Html> {
    let bins = &output.histogram;
    let last = bins.iter().rposition(|&count| count > 0.0).filter(|&last| last > 0)?;
    let total = Some(bins.iter().sum::<f64>()).filter(|&total| total > 1.0)?;
    let most = bins.iter().copied().fold(0.0, f64::max);
    let bar = |(bin, &count): (usize, &f64)| {
        let bound = match 1_u64 << bin >> 1 {
            _ if bin + 1 == bins.len() => "more".into(),
            0 => "½".into(),
            ulps @ ..1024 => ulps.to_string(),
            ulps => format!("{}k", ulps >> 10),
        };
        let amount = match (100.0 * count / total).round() as u64 {
            _ if count == 0.0 => String::new(),
            _ if total < 1000.0 => (count as u64).to_string(),
            0 => "<1%".into(),
            percent => format!("{percent}%"),
        };
        // One element among a million must still be seen.
        let height = if count > 0.0 { (36.0 * count / most).max(2.0) } else { 0.0 };
        html! {
            <li class={if bin > 1 { "warning" } else { "passed" }} title={counted(count as u64, "element")}>
                <span>{ amount }</span>
                <svg aria-hidden="true" height={brief(height)} />
                <span>{ bound }</span>
            </li>
        }
    };
    Some(html! {
        <figure class="histogram">
            <ol>{ for bins.iter().enumerate().take(MIN_BARS.max(last + 1)).map(bar) }</ol>
            <figcaption class="hint">{ format!("Elements off by up to this many ULPs, in {}", output.label) }</figcaption>
        </figure>
    })
}
