//! The names that an editor can offer: every op with its summary, and the parts of a TOSA target.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::dialect::{registry, validate};
use crate::op::OpDef;
use crate::syntax::{Arity, Slot};

/// Each line is some names, a colon and their summary. A name with no dialect serves every dialect,
/// and also the longer names that go on with `_`.
const SUMMARIES: &str = include_str!("summaries.txt");

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Vocabulary {
    pub ops: Vec<OpHelp>,
    pub profiles: Vec<String>,
    pub extensions: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OpHelp {
    pub name: String,
    pub summary: String,
    /// Its operands, attributes and results by name: `(input) {axis} -> output`.
    pub signature: String,
}

pub fn vocabulary() -> Vocabulary {
    let rows = SUMMARIES.lines().filter_map(|line| line.split_once(": "));
    let summaries: FxHashMap<_, _> = rows
        .flat_map(|(names, summary)| names.split(' ').map(move |name| (name, summary)))
        .collect();
    let help = |def: &OpDef| {
        let name = def.syntax.name;
        let short = name.split_once('.').map_or(name, |(_, short)| short);
        let stems = std::iter::successors(Some(short), |stem| Some(stem.rsplit_once('_')?.0));
        let summary = std::iter::once(name).chain(stems).find_map(|key| summaries.get(key));
        let summary = summary.copied().unwrap_or_default().into();
        OpHelp { name: name.into(), summary, signature: signature(def) }
    };
    let [profiles, extensions] = validate::optional_parts();
    Vocabulary { ops: registry().defs().map(help).collect(), profiles, extensions }
}

fn signature(def: &OpDef) -> String {
    let groups = |slots: &[Slot]| {
        let spell = |slot: &Slot| match slot.arity {
            Arity::One => slot.name.to_owned(),
            Arity::Optional => format!("{}?", slot.name),
            Arity::Variadic => format!("{}…", slot.name),
        };
        slots.iter().map(spell).collect::<Vec<_>>().join(", ")
    };
    let attrs = def.syntax.attrs.iter();
    let attrs: Vec<_> = attrs
        .map(|attr| format!("{}{}", attr.name, if attr.required { "" } else { "?" }))
        .collect();
    let mut text = format!("({})", groups(&def.syntax.operands));
    if !attrs.is_empty() {
        text += &format!(" {{{}}}", attrs.join(", "));
    }
    if !def.syntax.results.is_empty() {
        text += &format!(" -> {}", groups(&def.syntax.results));
    }
    text
}
