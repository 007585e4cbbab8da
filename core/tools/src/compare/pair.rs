//! Two programs side by side: which of their outputs belong together, and a run of both.

use std::sync::Arc;

use ulpwise_diag::{Diagnostic, Kind, Result};
use ulpwise_ir::{Dims, Type};
use ulpwise_op::require_defined;
use ulpwise_tensor::Tensor;

use super::ruling::{Dispute, Finding};
use super::{Class, Mismatch, Search, Tolerance};
use crate::job::{Pace, Program, RunOutcome, Runner};
use crate::judge::{self, Judge};

/// What judging costs, in the steps of a plain run: for each step of the judge's own runs, and for
/// each op that it has to compile for them.
const JUDGING_PER_STEP: u64 = 16;
const JUDGING_PER_OP: u64 = 2048;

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
    /// The cost of judging so far, in steps.
    judging: u64,
    /// Whether A has had a run in which no output was all NaN.
    pub(super) has_given_numbers: bool,
}

pub enum Trial {
    Same,
    /// The runs differ, and this is the gravest of their differences.
    Differs(Box<Finding>),
    /// The input could not be compared, because of this error on this side: A is undefined on it,
    /// or a side reached a limit or needs something unsupported.
    Stopped(usize, Diagnostic),
}

impl Pair {
    pub fn new(mut programs: [Program; 2], search: &Search) -> Result<Self> {
        // A kernel that has no grid of its own is launched as the other is.
        let grids = programs.each_ref().map(|it| it.module[it.entry].grid().flatten());
        if let [Some(grid), None] | [None, Some(grid)] = grids {
            Arc::make_mut(&mut programs[usize::from(grids[0].is_some())].module).set_grid(grid);
        }
        let Some((arguments, outlets)) = align(&programs) else {
            let [a, b] = programs.map(|program| Type::function(program.arguments, program.results));
            let message = format!("the signatures do not match: '{a}' against '{b}'");
            return Err(Diagnostic::usage(message).with_note(
                None,
                "element types and shapes must agree; a tensor may stand for a memref, and a result \
                 for a memref argument that is written",
            ));
        };
        programs[1].stand_ins = programs[0].stand_ins.clone();
        let sides = programs
            .map(|program| Runner::new(program, search.seed, search.settings).keeping_prints());
        let tolerance = search.tolerance;
        Ok(Self { sides, arguments, outlets, tolerance, judging: 0, has_given_numbers: false })
    }

    /// The cost of all runs so far, in steps.
    pub fn spent(&self) -> u64 {
        self.sides[0].spent.saturating_add(self.sides[1].spent).saturating_add(self.judging)
    }

    pub async fn run(&mut self, inputs: &[Tensor], pace: &Pace) -> Trial {
        let a = match self.sides[0].run(inputs, pace).await {
            Ok(outcome) => outcome,
            Err(error) => return Trial::Stopped(0, error),
        };
        let mut outputs = self.outlets.iter().flat_map(|(_, outlets)| outlets[0].read(&a));
        self.has_given_numbers =
            self.has_given_numbers || !outputs.any(|(_, output)| is_all_nan(output));
        let disputes = match self.sides[1].run(inputs, pace).await {
            Ok(b) => {
                let outlets = (0..self.outlets.len()).filter_map(|it| self.dispute(it, &a, &b));
                outlets.chain(Dispute::printed(self.tolerance, &a, &b)).collect()
            }
            Err(error) if error.kind == Kind::Invalid => {
                let mismatch = Mismatch::Undefined(error);
                vec![Dispute { mismatch, outlet: None, values: Vec::new() }]
            }
            Err(error) => return Trial::Stopped(1, error),
        };
        if disputes.is_empty() {
            return Trial::Same;
        }
        let (mut judge, before) = (Judge::of(&self.sides[0], inputs, pace), pace.steps());
        let mut gravest = None::<Finding>;
        for dispute in disputes {
            let so_far = gravest.as_ref().map_or(Class::Equal, |it| it.class);
            if so_far < Class::Wrong {
                let finding = dispute.settle(&mut judge, self.tolerance).await;
                gravest = Some(finding).filter(|it| it.class > so_far).or(gravest);
            }
        }
        let ops = self.sides[0].program.module.op_count() as u64;
        let steps = (pace.steps() - before).saturating_mul(JUDGING_PER_STEP);
        self.judging = self.judging.saturating_add(steps).saturating_add(ops * JUDGING_PER_OP);
        gravest.map_or(Trial::Same, |finding| Trial::Differs(Box::new(finding)))
    }

    /// Compares one output. [`Outlet::SomeBuffer`] gives several candidates, and it is enough that
    /// any of A's matches any of B's. If none does, the pair with the fewest differing elements is
    /// taken to be the output.
    fn dispute(&self, number: usize, a: &RunOutcome, b: &RunOutcome) -> Option<Dispute> {
        let (place, outlets) = &self.outlets[number];
        let (ours, theirs) = (outlets[0].read(a), outlets[1].read(b));
        let mut disputes = Vec::new();
        for (outlet, a) in ours.into_iter().filter(|(_, a)| a.first_undefined().is_none()) {
            for &(_, b) in theirs.iter().filter(|(_, b)| b.elem().signed() == a.elem().signed()) {
                let is_dispatch = self.sides[0].program.launched.is_some();
                let filled = is_dispatch.then(|| with_nans_of(a, b)).flatten();
                let b = filled.as_ref().unwrap_or(b);
                let mismatch = match require_defined(b, "") {
                    Ok(()) => self.tolerance.tensors(place, a, b)?,
                    Err(_) => {
                        let message = format!("{place} is left with undefined elements");
                        Mismatch::Undefined(Diagnostic::new(Kind::Invalid, None, message))
                    }
                };
                let values = vec![(outlet, [a.clone(), b.clone()])];
                disputes.push(Dispute { mismatch, outlet: Some(number), values });
            }
        }
        disputes.into_iter().rev().min_by_key(|dispute| match &dispute.mismatch {
            Mismatch::Element { element, .. } => element.differing,
            Mismatch::Shape { .. } => u64::MAX,
            _ => u64::MAX - 1,
        })
    }
}

fn is_all_nan(tensor: &Tensor) -> bool {
    let format = tensor.elem().float().filter(|_| tensor.count() > 0);
    format.is_some_and(|format| tensor.bits().all(|bits| format.to_f64(bits as u64).is_nan()))
}

/// `b` with the elements of `a` in the place of its undefined ones, if all of those are NaN.
///
/// IREE's polynomials for `exp` and its kin convert a NaN to an integer, which is poison, and multiply
/// by it. Any integer gives NaN there, so in a dispatch this is no reason to blame a pass.
fn with_nans_of(a: &Tensor, b: &Tensor) -> Option<Tensor> {
    let format = a.elem().float().filter(|_| a.shape() == b.shape() && b.poison().is_some())?;
    let choose = |(ours, (theirs, origin)): (u128, (u128, u32))| match origin {
        0 => Some(theirs),
        _ => format.to_f64(ours as u64).is_nan().then_some(ours),
    };
    let bits = a.bits().zip(b.elements()).map(choose).collect::<Option<Vec<_>>>()?;
    Some(Tensor::from_bits(b.elem(), b.shape(), bits))
}

impl Outlet {
    /// The values that may be this output, each with where the judge finds it.
    fn read(self, outcome: &RunOutcome) -> Vec<(judge::Outlet, &Tensor)> {
        let buffer = |number: usize| {
            Some((judge::Outlet::Buffer(number), outcome.buffers.get(number)?.as_ref()?))
        };
        match self {
            Self::Result(number) => {
                let result = outcome.results.get(number);
                Vec::from_iter(result.map(|value| (judge::Outlet::Result(number), value)))
            }
            Self::Buffer(number) => Vec::from_iter(buffer(number)),
            Self::SomeBuffer => (0..outcome.buffers.len()).filter_map(buffer).collect(),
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
