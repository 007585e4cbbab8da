//! What a comparison is asked and what it answers, as plain data, and the sentences that say it.

use serde::{Deserialize, Serialize};
use ulpwise_diag::{Diagnostic, Span, counted};
use ulpwise_values::Input;

use crate::job::Settings;

/// Two programs, and how to look for an input on which they differ.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Compare {
    /// A, which is the reference, and B.
    pub sides: [Subject; 2],
    pub search: Search,
}

/// One of the programs of a comparison.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Subject {
    pub text: String,
    /// Passes to run first, as `mlir-opt`'s flags.
    pub flags: Vec<String>,
}

/// Where to look for a difference, and what counts as one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Search {
    pub entry: Option<String>,
    /// One for each argument. If there are any, no others are tried.
    pub inputs: Vec<Input>,
    pub seed: u64,
    pub tolerance: Tolerance,
    /// How many inputs to try. By default, as many as a fixed number of steps allows.
    pub runs: Option<u64>,
    pub settings: Settings,
}

/// Two floats match if either bound allows it. With neither, their bits must be equal. Any NaN
/// matches any NaN.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tolerance {
    pub ulps: Option<u64>,
    /// A share of A's magnitude.
    pub rtol: Option<f64>,
}

/// What a comparison tried and found.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    /// `None` if the programs could not be compared, and then `messages` says why.
    pub tally: Option<Tally>,
    pub difference: Option<Difference>,
    /// For each side, with spans in its own text.
    pub messages: [Vec<Diagnostic>; 2],
}

/// The inputs that were tried.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    /// Those on which A is defined and both sides ended.
    pub compared: u64,
    /// Those set aside because A is undefined on them.
    pub undefined: u64,
    /// Those set aside because a side reached a limit.
    pub too_long: u64,
    /// The arguments in which every value of the element type was tried.
    pub swept: Vec<usize>,
    /// There is no other input.
    pub complete: bool,
}

/// An input on which the programs differ, and how they do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Difference {
    /// The smallest found. A long one comes as a file.
    pub inputs: Vec<Input>,
    pub mismatch: Mismatch,
    pub parting: Option<Parting>,
    pub nearer: Option<Nearer>,
}

/// The way in which two runs differ.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Mismatch {
    /// The first element that differs in `place`, which is like "result 0".
    Element {
        place: String,
        element: Element,
    },
    Shape {
        place: String,
        shapes: [Vec<u64>; 2],
    },
    /// The first line of output that differs, counted from 1.
    Printed {
        line: u64,
        texts: [String; 2],
    },
    /// Only B is undefined. The error's spans count in B's text.
    Undefined(Diagnostic),
}

/// An element that differs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Element {
    pub index: Vec<u64>,
    pub values: [String; 2],
    /// The same values, if they are floats.
    pub numbers: Option<[f64; 2]>,
    /// For finite floats.
    pub ulps: Option<u64>,
    /// How many elements differ, and how many there are.
    pub differing: u64,
    pub total: u64,
}

/// The earliest two ops that stand for each other and give different values.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Parting {
    pub ops: [String; 2],
    /// Each in its own side's text.
    pub spans: [Span; 2],
    pub values: [String; 2],
}

/// How the element that differs stands to a run of A in high precision.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Nearer {
    pub reference: String,
    /// 0 for A and 1 for B. `None` if they are equally near.
    pub side: Option<usize>,
}

impl Tally {
    /// What was tried, when nothing was found.
    pub fn sentences(&self) -> Vec<String> {
        let mut first = format!("no difference on {}", counted(self.compared, "input"));
        let swept: Vec<_> = self.swept.iter().map(usize::to_string).collect();
        match &swept[..] {
            [] if self.complete => first += ": the programs take no arguments",
            _ if self.complete => first += ", and there are no others to try",
            [] => {}
            [one] => first += &format!(", with every value of argument {one}'s element type"),
            _ => first += &format!(", with every element value in arguments {}", swept.join(", ")),
        }
        std::iter::once(first).chain(self.set_aside("A")).collect()
    }

    /// `reference` is what to call A.
    pub fn set_aside(&self, reference: &str) -> impl Iterator<Item = String> + use<> {
        let reasons = [
            (self.undefined, format!("{reference} is undefined")),
            (self.too_long, "a run goes on too long or needs too much memory".to_owned()),
        ];
        let some = reasons.into_iter().filter(|&(count, _)| count > 0);
        some.map(|(count, reason)| {
            format!("set aside {} on which {reason}", counted(count, "input"))
        })
    }
}

impl Mismatch {
    /// A heading, and what each side gives if that can be put in a few words.
    pub fn describe(&self, names: [&str; 2]) -> (String, Option<[String; 2]>) {
        match self {
            Self::Element { place, element } => {
                let Element { index, values, ulps, differing, total, .. } = element;
                let mut heading = format!("{place} differs");
                if !index.is_empty() {
                    let total = counted(*total, "element");
                    heading += &format!(" in {differing} of {total}, first at {index:?}");
                }
                match ulps {
                    Some(0) => heading += ", in the sign of zero",
                    Some(ulps) => heading += &format!(", by {}", counted(*ulps, "ULP")),
                    None => {}
                }
                (heading, Some(values.clone()))
            }
            Self::Shape { place, shapes } => (
                format!("{place} differs in its shape"),
                Some(shapes.each_ref().map(|shape| format!("{shape:?}"))),
            ),
            Self::Printed { line, texts } => {
                (format!("line {line} of the printed output differs"), Some(texts.clone()))
            }
            Self::Undefined(_) => {
                let [a, b] = names;
                (format!("{b} is undefined or fails a check on an input that {a} accepts"), None)
            }
        }
    }
}

impl Nearer {
    pub fn sentence(&self, names: [&str; 2]) -> String {
        let verdict = self
            .side
            .map_or("neither is nearer".into(), |side| format!("{} is nearer", names[side]));
        format!("{} in high precision gives {}, so {verdict}", names[0], self.reference)
    }
}
