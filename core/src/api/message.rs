//! The requests and their answers. On the wire both directions are `postcard`, so tensors stay raw bytes.

use serde::{Deserialize, Serialize};

use super::bisect::{Bisect, Bisection};
use super::compare::{Compare, Comparison, Tolerance};
use super::reduce::{Progress, Reduce, Reduction};
use super::tool::{ToolCall, ToolOutput, Transcript};
use super::triage::{StatedCall, Triage, Triaged};
use super::{
    Bytes, Diagnostic, Explanation, Fired, Form, Input, Listed, Output, Query, Reply, Settings,
    Shared, Smallest, Verdict,
};

/// What the engine is asked to do.
///
/// Every `text` is as the user gave it: plain MLIR or a whole pasted report.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// Finds the IR in pasted text. The answer is `Text`.
    Extract { text: String },
    /// Gives the text in a file, which may be binary, a `.gz` or a `.zip`. The answer is `Text`.
    Unpack(Bytes),
    /// Parses and verifies every part, and prints nothing. The answer is `None`.
    Check { text: String },
    /// Parses, verifies, runs passes and prints, by `mlir-opt`'s flags. The answer is `Text`.
    Opt { text: String, flags: Vec<String> },
    /// Makes a program and its inputs the ones that `Evaluate` runs. The answer is `Loaded`, which
    /// comes with an error if the inputs do not fit, or else `Functions` or `None` with the errors.
    Load(Box<Load>),
    /// Starts a whole new evaluation and runs its first slice. The answer is `Running` or `Done`.
    Evaluate,
    /// Runs the next slice. The answer is `Running` or `Done`.
    Resume,
    /// Gives the results of the evaluation that is done, and compares them with `expected`.
    /// A result with no entry in `forms` comes as a `Preview`. The answer is `Results`.
    Results { forms: Vec<Form>, expected: Vec<Input>, digest: bool },
    /// Sets how near a float must be to the `expected` of later `Results`. The answer is `None`.
    Tolerate(Tolerance),
    /// Gives what one argument's buffer holds after the evaluation that is done. The answer is `Buffers`.
    Buffer { position: usize, form: Form },
    /// Gives the buffers that the evaluation wrote, as literals. The answer is `Buffers`.
    WrittenBuffers,
    /// Gives the text of each value that `Values` listed. The answer is `Texts`.
    ValueTexts,
    /// Keeps the results of the evaluation that is done for `Inspect`. The answer is `Values`.
    KeepResults,
    /// Runs the loaded program again, and keeps the value of every line too, each with its shadow.
    /// The answer is `Running`, and at last `Values`.
    Watch,
    /// The answer is `Inspected`. It may come between the slices of other work.
    Inspect(Query),
    /// Runs a self-checking file. The answer is `Tested`.
    Test { text: String, settings: Settings },
    /// Like `Test`, with the user's definitions and own compiler. The answer is `Calls` until the
    /// transcript has all that the file needs.
    TestWith {
        text: String,
        settings: Settings,
        definitions: Vec<String>,
        transcript: Option<Transcript>,
    },
    /// The answer is `Text`: the link's fragment, without the `#`.
    EncodeLink(Box<Shared>),
    /// Takes a link, its fragment, or a text that holds one of our reports. The answer is `Shared`.
    DecodeLink(String),
    /// A Markdown bug report on the evaluation that is done or failed, or else on the passes or
    /// tests that the link's view shows. `findings` are the lines of what a tool has said about it.
    /// The answer is `Text`.
    Report { shared: Box<Shared>, link: String, findings: Vec<String> },
    /// Finds the smallest TOSA target, after the passes in `flags`. The answer is `Targets`.
    Target { text: String, flags: Vec<String> },
    /// Explains the loaded program's outputs. `observed` is what the user's own compiler gave for
    /// the last of them, with a blank to skip one, and `fix` asks for the edited program too.
    /// The answer is `Running`, and at last `Explained`.
    Explain { observed: Vec<Input>, fix: bool, budget: Option<f64> },
    /// Says which rule the passes in `flags` fire on which op. The answer is `Rules`.
    Rules { text: String, flags: Vec<String> },
    /// Looks for an input on which two programs differ. The answer is `Running`, and at last
    /// `Compared`, which holds the messages on each text.
    Compare(Box<Compare>),
    /// Finds the pass that changes the answer. The answer is `Running`, and at last `Bisected`.
    Bisect(Box<Bisect>),
    /// Gives the verdict on a whole bug report. The answer is `Running`, and at last `Triaged`.
    Triage(Box<Triage>),
    /// Finds the entry and the inputs in a report's commands. The answer is `StatedCall`.
    StatedCall { text: String },
    /// Shrinks a program. The answer is `Reducing`, and at last `Reduced`.
    Reduce(Box<Reduce>),
    /// Says whether the candidate in `Reducing` still shows the fault, and resumes the reduction.
    Verdict(bool),
    /// Gives the output of the call in `Reducing`, and resumes the reduction.
    Called(ToolOutput),
}

/// A program, and how to call it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Load {
    pub text: String,
    pub entry: Option<String>,
    /// One for each argument. If there are none, they are generated from `seed`.
    pub inputs: Vec<Input>,
    /// `.safetensors` or `.npz` files with the parameters and resources that the text names.
    pub weights: Vec<Input>,
    pub seed: u64,
    /// Passes to run first, as `mlir-opt`'s flags.
    pub flags: Vec<String>,
    pub settings: Settings,
}

/// What a [`Request`] gives.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Response {
    pub answer: Answer,
    /// Spans count bytes in the request's text. For an evaluation, that is the loaded text.
    pub diagnostics: Vec<Diagnostic>,
}

impl Response {
    /// The status that `runner` would exit with: 0 unless there is an error.
    pub fn exit_status(&self) -> u8 {
        ulpwise_diag::exit_status(&self.diagnostics)
    }
}

impl From<Answer> for Response {
    fn from(answer: Answer) -> Self {
        Self { answer, diagnostics: Vec::new() }
    }
}

impl From<Diagnostic> for Response {
    fn from(error: Diagnostic) -> Self {
        Self { answer: Answer::None, diagnostics: vec![error] }
    }
}

/// The data of a [`Response`]. Each [`Request`] says which it gets.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    /// There is nothing to give but the diagnostics.
    #[default]
    None,
    Text(String),
    Loaded(Signature),
    /// The slice is used up. `printed` is what the program printed during it.
    Running {
        steps: u64,
        printed: String,
    },
    /// The evaluation has ended: well, unless the diagnostics hold an error.
    Done {
        steps: u64,
        printed: String,
    },
    Results(Results),
    /// Each with the position of its argument.
    Buffers(Vec<(usize, Output)>),
    Texts(Vec<String>),
    Explained(Box<Explanation>),
    Compared(Box<Comparison>),
    Bisected(Box<Bisection>),
    Triaged(Box<Triaged>),
    StatedCall(Option<StatedCall>),
    /// The slice is used up. Go on with `Verdict` if there is a candidate, with `Called` if there
    /// is a call, and else with `Resume`.
    Reducing(Box<Progress>),
    Reduced(Box<Reduction>),
    Values(Vec<Listed>),
    Inspected(Reply),
    Tested(Vec<Verdict>),
    /// The runs of the user's compiler that are missing from the transcript.
    Calls(Vec<ToolCall>),
    Shared(Box<Shared>),
    /// No program was loaded, but these functions could be tried as the entry.
    Functions(Vec<String>),
    Targets {
        /// One for each part that has TOSA ops and that some target accepts.
        parts: Vec<Smallest>,
        /// Those of the smallest target that accepts all these parts.
        flags: Vec<String>,
    },
    /// `before` is the text as `Opt` prints it, but with no pass run.
    Rules {
        before: String,
        fired: Vec<Fired>,
    },
}

/// The entry of the loaded program, with its types as MLIR spells them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Signature {
    pub entry: String,
    /// The names of all the functions that could be the entry.
    pub functions: Vec<String>,
    pub arguments: Vec<String>,
    pub results: Vec<String>,
    /// The vector instructions that the kernels will use.
    pub isa: String,
}

/// What an evaluation gave.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Results {
    pub values: Vec<Output>,
    /// The shape of each value, and the numpy dtype that reads its `Form::Bin`, if there is one.
    pub arrays: Vec<(Vec<u64>, Option<String>)>,
    /// A hash of what was printed and of every result's type and bits, if it was asked for.
    pub digest: String,
    /// How many bytes the elements of the arguments and the results take, for rates.
    pub bytes: u64,
}
