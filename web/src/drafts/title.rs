//! What the list calls each draft.

use wasm_bindgen::JsValue;

use super::Draft;

/// Each draft's name and when it was begun. Those that would be alike are numbered by their age.
pub fn titles(drafts: &[Draft]) -> Vec<String> {
    let format = r#"{"month": "short", "day": "numeric", "hour": "numeric", "minute": "2-digit"}"#;
    let format = js_sys::JSON::parse(format).unwrap_or_default();
    let plain = |draft: &Draft| {
        let begun = js_sys::Date::new(&JsValue::from(draft.id as f64));
        let name = name(draft.document.opening()).trim_end_matches('.');
        format!("Draft: {name:.48} · {}", begun.to_locale_string("en", &format))
    };
    let plain: Vec<_> = drafts.iter().map(plain).collect();
    let numbered = drafts.iter().zip(&plain).map(|(draft, title)| {
        let all = drafts.iter().zip(&plain);
        match all.filter(|(other, alike)| other.id < draft.id && *alike == title).count() {
            0 => title.clone(),
            older => format!("{title} ({})", older + 1),
        }
    });
    numbered.collect()
}

/// The comment or the Markdown heading that a text starts with, or else its first symbol, or else its first line.
fn name(text: &str) -> &str {
    // The header of a diff's hunk names the function before the change, if any.
    let mut lines = text.lines().map(str::trim).filter(|it| !it.is_empty() && !it.contains("@@"));
    let first = lines.clone().next().unwrap_or("No program");
    let is_prose = |comment: &&str| {
        !comment.is_empty()
            && !["RUN:", "CHECK", "-", "expected-"].iter().any(|it| comment.starts_with(it))
    };
    let comment = first.strip_prefix("//").map(str::trim).filter(is_prose);
    let heading =
        first.strip_prefix('#').and_then(|it| it.trim_start_matches('#').strip_prefix(' '));
    comment.or(heading).or_else(|| lines.find_map(symbol)).unwrap_or(first)
}

fn symbol(line: &str) -> Option<&str> {
    let symbol = line[line.find(" @")? + 1..].split(['(', ' ']).next()?;
    Some(symbol).filter(|symbol| {
        symbol[1..].starts_with(|c: char| c.is_alphanumeric() || "_\"".contains(c))
    })
}
