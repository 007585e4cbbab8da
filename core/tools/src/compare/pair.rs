//! Two programs side by side: which of their outputs belong together, and a run of both.

use ulpwise_diag::{Diagnostic, Kind, Result};
use ulpwise_ir::{Dims, Type};
use ulpwise_op::require_defined;
use ulpwise_tensor::Tensor;

use super::{Mismatch, Search, Tolerance};
use crate::job::{Pace, Program, RunOutcome, Runner};

/// Where an output of a program is found: in a result, or in a memref argument after the run.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outlet {
    Result(usize),
    Buffer(usize),
    /// In any one of the memref arguments. Bufferization drops a result that aliases an argument,
    /// and the signature does not say which one.
    SomeBuffer,
}

pub struct Pair {
    pub(super) sides: [Runner; 2],
    /// The types of the inputs, which fit both signatures.
    pub arguments: Vec<Type>,
    pub(super) outlets: Vec<(String, [Outlet; 2])>,
    pub(super) tolerance: Tolerance,
}

pub enum Trial {
    Same,
    /// The runs differ. The number indexes [`Pair::outlets`], and is `None` if the printed output
    /// differs or B is undefined.
    Differs(Mismatch, Option<usize>),
    /// The input could not be compared, because of this error on this side: A is undefined on it,
    /// or a side reached a limit or needs something unsupported.
    Stopped(usize, Diagnostic),
}

impl Pair {
    pub fn new(programs: [Program; 2], search: &Search) -> Result<Self> {
        let Some((arguments, outlets)) = align(&programs) else {
            let [a, b] = programs.map(|program| Type::function(program.arguments, program.results));
            let message = format!("the signatures do not match: '{a}' against '{b}'");
            return Err(Diagnostic::usage(message).with_note(
                None,
                "element types and shapes must agree; a tensor may stand for a memref, and a result \
                 for a memref argument that is written",
            ));
        };
        let sides = programs
            .map(|program| Runner::new(program, search.seed, search.settings).keeping_prints());
        Ok(Self { sides, arguments, outlets, tolerance: search.tolerance })
    }

    /// The cost of all runs so far, in steps.
    pub fn spent(&self) -> u64 {
        self.sides[0].spent.saturating_add(self.sides[1].spent)
    }

    pub async fn run(&mut self, inputs: &[Tensor], pace: &Pace) -> Trial {
        let a = match self.sides[0].run(inputs, pace).await {
            Ok(outcome) => outcome,
            Err(error) => return Trial::Stopped(0, error),
        };
        let b = match self.sides[1].run(inputs, pace).await {
            Ok(outcome) => outcome,
            Err(error) if error.kind == Kind::Invalid => {
                return Trial::Differs(Mismatch::Undefined(error), None);
            }
            Err(error) => return Trial::Stopped(1, error),
        };
        for (number, (place, outlets)) in self.outlets.iter().enumerate() {
            if let Some(mismatch) = self.judge(place, outlets[0].read(&a), outlets[1].read(&b)) {
                return Trial::Differs(mismatch, Some(number));
            }
        }
        let printed = (self.tolerance.printed(&a.printed, &b.printed))
            .or_else(|| self.tolerance.printed_values(&a.printed_values, &b.printed_values));
        printed.map_or(Trial::Same, |mismatch| Trial::Differs(mismatch, None))
    }

    /// Compares one output. [`Outlet::SomeBuffer`] gives several candidates, and it is enough that
    /// any of A's matches any of B's.
    fn judge(&self, place: &str, ours: Vec<&Tensor>, theirs: Vec<&Tensor>) -> Option<Mismatch> {
        let mut found = None;
        for a in ours.into_iter().filter(|a| a.first_undefined().is_none()) {
            for b in theirs.iter().filter(|b| b.elem().signed() == a.elem().signed()) {
                let mismatch = match require_defined(b, "") {
                    Ok(()) => self.tolerance.tensors(place, a, b)?,
                    Err(_) => {
                        let message = format!("{place} is left with undefined elements");
                        Mismatch::Undefined(Diagnostic::new(Kind::Invalid, None, message))
                    }
                };
                if found.is_none() || a.shape() == b.shape() {
                    found = Some(mismatch);
                }
            }
        }
        found
    }
}

impl Outlet {
    fn read(self, outcome: &RunOutcome) -> Vec<&Tensor> {
        match self {
            Self::Result(number) => Vec::from_iter(outcome.results.get(number)),
            Self::Buffer(number) => outcome.buffers.get(number).into_iter().flatten().collect(),
            Self::SomeBuffer => outcome.buffers.iter().flatten().collect(),
        }
    }
}

/// Whether one value could have both types, whatever its container and its signedness.
fn agree(a: &Type, b: &Type) -> bool {
    let elem = |ty: &Type| ty.elem().map(|elem| elem.signed());
    let shapes = a.shape().zip(b.shape());
    elem(a) == elem(b) && a.shape_agrees(b) && shapes.is_none_or(|(a, b)| a == b)
}

fn merged(a: &Type, b: &Type) -> Option<Type> {
    if !agree(a, b) {
        return None;
    }
    Some(match (a.dims(), b.dims()) {
        (Some(ours), Some(theirs)) => {
            let dims = ours.iter().zip(theirs).map(|(ours, &theirs)| ours.merge(theirs));
            a.with_dims(&dims.collect::<Option<Dims>>()?)
        }
        (None, Some(theirs)) => a.with_dims(theirs),
        _ => a.clone(),
    })
}

type Alignment = (Vec<Type>, Vec<(String, [Outlet; 2])>);

fn align(programs: &[Program; 2]) -> Option<Alignment> {
    // The side with fewer results has turned them into memref arguments.
    let is_swapped = programs[0].results.len() < programs[1].results.len();
    let (returns, writes) =
        (&programs[usize::from(is_swapped)], &programs[usize::from(!is_swapped)]);
    let shared = returns.arguments.len();
    let extra = writes.arguments.get(shared..)?;
    let pairs = || programs[0].arguments.iter().zip(&programs[1].arguments);
    let mut arguments: Vec<_> = pairs().map(|(a, b)| merged(a, b)).collect::<Option<_>>()?;
    arguments.extend_from_slice(extra);

    let mut outlets = Vec::new();
    let mut kept = writes.results.iter().enumerate().peekable();
    let mut added = (shared..).zip(extra).peekable();
    for (number, ty) in returns.results.iter().enumerate() {
        let holds = |buffer: &Type| buffer.is_memref() && agree(buffer, ty);
        let is_equal_count = returns.results.len() == writes.results.len();
        let outlet = if let Some((at, _)) = added.next_if(|(_, buffer)| holds(buffer)) {
            Outlet::Buffer(at)
        } else if let Some((at, _)) = kept.next_if(|(_, other)| agree(other, ty)) {
            Outlet::Result(at)
        } else if !is_equal_count && writes.results.is_empty() && writes.arguments.iter().any(holds)
        {
            Outlet::SomeBuffer
        } else {
            return None;
        };
        let mut both = [Outlet::Result(number), outlet];
        both.rotate_left(usize::from(is_swapped));
        outlets.push((format!("result {number}"), both));
    }
    // A memref that stands for a tensor may be overwritten, so only two memrefs are compared.
    for (number, _) in pairs().enumerate().filter(|(_, (a, b))| a.is_memref() && b.is_memref()) {
        outlets.push((format!("memref argument {number}"), [Outlet::Buffer(number); 2]));
    }
    (kept.next().is_none() && added.next().is_none()).then_some((arguments, outlets))
}
