//! The request and the report of a comparison, as plain data.

use serde::{Deserialize, Serialize};
use ulpwise_diag::{Diagnostic, Span};
use ulpwise_ir::{Grid, Profile};
use ulpwise_values::Input;

use crate::job::{Options, Settings};
pub use crate::judge::Class;

/// Two programs, and how to look for an input on which they differ.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Compare {
    /// A, which is the reference, and B.
    pub sides: [Subject; 2],
    pub search: Search,
}

impl Compare {
    /// Compares `text` before and after the passes among `flags`. With no passes, it compares the
    /// two programs that `text` holds.
    pub fn within(text: &str, flags: &[String], search: Search) -> Self {
        let is_pair = Options::parse(flags).is_ok_and(|options| options.passes.is_empty());
        let sides = [0, 1].map(|side| Subject {
            text: text.into(),
            flags: flags.into(),
            skips_passes: side == 0,
            which: is_pair.then_some(side),
        });
        Self { sides, search }
    }
}

/// One of the programs of a comparison.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Subject {
    pub text: String,
    /// Passes to run first, as `mlir-opt`'s flags.
    pub flags: Vec<String>,
    /// Leaves out the passes, and follows only the flags that say how to read the text.
    pub skips_passes: bool,
    /// The text holds both programs, as two parts or two functions, and this is the first (0) or
    /// the second (1).
    pub which: Option<usize>,
}

/// Where to look for a difference, and what counts as one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Search {
    pub entry: Option<String>,
    /// One for each argument of the entry.
    pub inputs: Vec<Input>,
    /// Files with the data of the constants that the programs name, as after `--weights=`.
    pub weights: Vec<Input>,
    pub scope: Scope,
    pub seed: u64,
    pub tolerance: Tolerance,
    /// How many inputs to try. By default, as many as a fixed number of steps allows.
    pub runs: Option<u64>,
    /// Stops at the first changed bit, even if the change is legal.
    pub exact: bool,
    /// Goes on to every input, if the programs are elementwise and their arguments have at most 32
    /// bits in total. For other programs it is an error.
    pub exhaustive: bool,
    /// The one profile that every program is evaluated with. By default it is the first program's.
    pub like: Option<Profile>,
    /// The grid on which every Triton kernel is launched, in place of its own.
    pub grid: Option<Grid>,
    pub settings: Settings,
}

/// What is searched when a [`Search`] has an entry or inputs. Without them, everything is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Scope {
    /// That function alone, and those inputs alone.
    #[default]
    Given,
    /// They are tried first, and then every function on generated inputs.
    Everything,
}

impl Search {
    pub(crate) fn entry_name(&self) -> Option<&str> {
        self.entry.as_deref().map(|name| name.trim_start_matches('@'))
    }

    /// Whether it is confined to the given entry or the given inputs.
    pub(crate) fn is_narrow(&self) -> bool {
        self.scope == Scope::Given && (self.entry.is_some() || !self.inputs.is_empty())
    }

    /// The same search, with no entry and no inputs.
    pub(crate) fn generated_only(&self) -> Self {
        Self { entry: None, inputs: Vec::new(), weights: self.weights.clone(), ..*self }
    }
}

/// Two floats match if they are within `ulps`, or within `atol + rtol * |A|`. With no bound, their
/// bits must be equal. Any NaN matches any NaN.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tolerance {
    pub ulps: Option<u64>,
    /// The relative tolerance, as a fraction of the magnitude of A's value.
    pub rtol: Option<f64>,
    pub atol: Option<f64>,
}

/// What a comparison tried and found.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Comparison {
    /// Empty if the programs could not be compared, and then `messages` says why.
    pub functions: Vec<Compared>,
    pub tolerance: Tolerance,
    /// The passes that were Ulpwise's own, in place of LLVM's of the same name.
    pub stand_ins: Vec<String>,
    /// For each side, with spans in its own text.
    pub messages: [Vec<Diagnostic>; 2],
}

/// One function of a [`Comparison`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Compared {
    pub function: String,
    pub likeness: Likeness,
}

/// How the two versions of a function compare.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Likeness {
    Same(Tally),
    Differs(Box<Difference>, Tally),
    /// It could not be compared by itself, but a function that calls it was.
    ThroughCallers,
    /// It could not be compared. The error points into the text of `side`: 0 for A and 1 for B.
    Unchecked {
        side: usize,
        error: Diagnostic,
    },
}

impl Likeness {
    pub fn tally(&self) -> Option<&Tally> {
        match self {
            Self::Same(tally) | Self::Differs(_, tally) => Some(tally),
            Self::ThroughCallers | Self::Unchecked { .. } => None,
        }
    }

    pub fn difference(&self) -> Option<&Difference> {
        if let Self::Differs(difference, _) = self { Some(difference) } else { None }
    }
}

/// Counts the inputs that were tried.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    /// Those on which A is defined and both sides ended.
    pub compared: u64,
    /// Those set aside because A is undefined on them.
    pub undefined: u64,
    /// Those set aside because a side reached a limit.
    pub too_long: u64,
    /// Those that differ in a way that could not be judged. In an exhaustive search, it counts
    /// all the inputs of such a run.
    pub undecided: u64,
    /// Those that an exhaustive search left out, because A is undefined on one in the same run.
    pub skipped: u64,
    /// The arguments in which every value of the element type was tried.
    pub swept: Vec<usize>,
    /// Every possible input was tried.
    pub complete: bool,
    /// The user's own input was tried before these.
    pub after_given: bool,
    /// The programs have elided constants with no name, so they ran on placeholder data.
    pub made_up: bool,
}

/// An input on which the programs differ, and how they do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Difference {
    /// The simplest such input that was found. A long tensor comes as a `.npy` file.
    pub inputs: Vec<Input>,
    pub mismatch: Mismatch,
    /// Whether a correct compiler may make B of A, going by this input. It is never `Equal`.
    pub class: Class,
    /// Why, as a clause. If the class is `Unknown`, it says what is missing.
    pub reason: String,
    pub parting: Option<Parting>,
    pub nearer: Option<Nearer>,
}

/// The way in which two runs differ.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Mismatch {
    /// An element that differs in `place`, which is like "result 0".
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
    /// Only B is undefined. The error's spans point into B's text.
    Undefined(Diagnostic),
}

/// An element that differs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Element {
    pub index: Vec<u64>,
    /// It is the first that differs. Otherwise it is the one that is furthest from being legal.
    pub is_first: bool,
    pub values: [String; 2],
    /// The same values, if they are floats.
    pub numbers: Option<[f64; 2]>,
    /// The distance in units in the last place, if both values are finite floats.
    pub ulps: Option<u64>,
    /// How many elements differ, and how many there are.
    pub differing: u64,
    pub total: u64,
}

/// The earliest pair of corresponding ops that give different values.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Parting {
    pub ops: [String; 2],
    /// Each in its own side's text.
    pub spans: [Span; 2],
    pub values: [String; 2],
}

/// Which of the two differing elements is closer to the result of running A in high precision.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Nearer {
    pub reference: String,
    /// 0 for A and 1 for B. `None` if they are equally near.
    pub side: Option<usize>,
}
