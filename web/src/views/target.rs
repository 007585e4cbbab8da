//! The TOSA target: its version, level, profiles and extensions. It lives in the passes' flags.

use yew::prelude::*;

use super::Dispatch;
use super::controls::row;
use super::fields::button;
use crate::app::{Action, App};
use crate::document::Edit;
use crate::flags;

pub const PASSES: &[&str] = &["tosa-attach-target", "tosa-validate"];
const KEYS: [&str; 4] = ["specification_version", "level", "profiles", "extensions"];
const TITLES: [&str; 4] = ["Version", "Level", "Profiles", "Extensions"];
/// A target has one version and one level, and any number of the rest.
const SINGLE: usize = 2;
/// The place of the profiles in [`KEYS`].
const PROFILES: usize = 2;

/// The names that are chosen for each of [`KEYS`].
#[derive(Clone)]
struct TargetChoice([Vec<String>; 4]);

impl TargetChoice {
    fn read(options: &str) -> Self {
        let mut target = KEYS.map(|key| {
            let values = options
                .split_whitespace()
                .filter_map(|option| option.strip_prefix(key)?.strip_prefix('='));
            values.flat_map(|names| names.split(',')).map(str::to_owned).collect::<Vec<_>>()
        });
        for (names, default) in target.iter_mut().zip(["1.0", "8k"]) {
            names.resize(1, default.into());
        }
        Self(target)
    }

    fn toggled(mut self, key: usize, name: &str) -> Self {
        let names = &mut self.0[key];
        let had = names.iter().any(|it| it == name);
        names.retain(|it| key >= SINGLE && it != name);
        names.extend((key < SINGLE || !had).then(|| name.to_owned()));
        self
    }

    fn flag(&self) -> String {
        let given = KEYS.iter().zip(&self.0).filter(|(_, names)| !names.is_empty());
        let options: Vec<_> =
            given.map(|(key, names)| format!("{key}={}", names.join(","))).collect();
        format!("--{}={}", PASSES[0], options.join(" "))
    }
}

pub fn target(app: &App, dispatch: &Dispatch) -> Option<Html> {
    let options = flags::value(&app.document.flags, PASSES[0]);
    if options.is_none() && !app.document.text.contains("tosa.") {
        return None;
    }
    let target = TargetChoice::read(options.as_deref().unwrap_or_default());
    let validate = flags::value(&app.document.flags, PASSES[1]);
    let validate = match validate.as_deref().unwrap_or("strict-op-spec-alignment") {
        "" => format!("--{}", PASSES[1]),
        options => format!("--{}={options}", PASSES[1]),
    };
    let fixed = |names: [&str; 2]| names.map(str::to_owned).to_vec();
    let (versions, levels) = (fixed(["1.0", "1.1.draft"]), fixed(["8k", "none"]));
    let offered = [&versions, &levels, &app.vocabulary.profiles, &app.vocabulary.extensions];
    let group = |key: usize| {
        let choice = |name: &String| {
            let mut clicked = target.clone().toggled(key, name);
            // A target needs a profile. If the first click chooses none, it gets both, even
            // while the engine that lists them is still loading.
            if options.is_none() && key != PROFILES {
                clicked.0[PROFILES] = fixed(["pro_int", "pro_fp"]);
            }
            let flags = vec![clicked.flag(), validate.clone()];
            let onclick =
                dispatch.reform(move |_| Action::Edit(Edit::Replace(PASSES, flags.clone())));
            let is_on = options.is_some() && target.0[key].contains(name);
            html! { <button class="chip" aria-pressed={is_on.to_string()} {onclick}>{ name }</button> }
        };
        html! {
            <div role="group" aria-label={TITLES[key]}>
                <span class="hint">{ TITLES[key] }</span>
                <div>{ for offered[key].iter().map(choice) }</div>
            </div>
        }
    };
    let summary = match &options {
        Some(_) => {
            let [version, level, profiles, extensions] =
                target.0.each_ref().map(|it| it.join(", "));
            let parts = [version, format!("level {level}"), profiles, extensions];
            parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
        }
        None => "None chosen".into(),
    };
    let control = html! {
        <details class="target">
            <summary>{ summary }</summary>
            { for (0..KEYS.len()).map(group) }
            <p class="actions">
                { button("Use the smallest target", "", dispatch, || Action::FindTarget) }
                if options.is_some() {
                    { button("Remove", "quiet", dispatch, || Action::Edit(Edit::Replace(PASSES, Vec::new()))) }
                }
            </p>
        </details>
    };
    Some(row("TOSA target", control))
}
