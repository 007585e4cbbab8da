//! The names that an editor can offer: every op with its summary, and the parts of a TOSA target.

use serde::{Deserialize, Serialize};
use ulpwise_dialects::{registry, validate};
use ulpwise_op::OpDef;
use ulpwise_syntax::{Arity, Slot};

/// Every op, and the parts of a TOSA target.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Vocabulary {
    pub ops: Vec<OpHelp>,
    pub profiles: Vec<String>,
    pub extensions: Vec<String>,
}

/// What an editor shows for an op.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OpHelp {
    pub name: String,
    pub summary: String,
    /// Its operands, attributes and results by name: `(input) {axis} -> output`.
    pub signature: String,
}

pub fn vocabulary() -> Vocabulary {
    let help = |def: &OpDef| OpHelp {
        name: def.syntax.name.into(),
        summary: def.summary.into(),
        signature: signature(def),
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
