//! Reductions that pick the greatest or the least element of each row, along with its index.
//!
//! Frameworks write an argmax as a reduction of two inputs by a region full of comparisons, and each
//! breaks ties in its own way. But an element that is beaten can have no effect. So the extreme of
//! each row is found first, on vectors, and the region then runs only on the elements that equal it.

use std::ops::BitAnd;

use bytemuck::{Pod, cast_slice, pod_read_unaligned};
use ulpwise_num::NanRule::Propagate;
use ulpwise_num::{Elem, Float, Scalar};
use ulpwise_tensor::{Tensor, unravel};

use super::{Combine, Reduce, ReduceJob, reduce};
use crate::map::plain::{Element, Interpreter, Output};
use crate::map::walk::Walk;
use crate::simd::dispatch_wide;
use crate::{Context, Fault, Isa, Program, Step};

/// The shortest row for which a search pays. At most one in so many elements may be a winner.
const MIN_STEPS: u64 = 64;
/// How many elements are tested at once.
const GROUP: usize = 32;

/// The extreme of each line of a tensor along one axis, and a search for the elements that equal it.
pub struct Winners<'a> {
    isa: Isa,
    input: &'a Tensor,
    rows: Walk,
    steps: usize,
    best: Tensor,
}

impl<'a> Winners<'a> {
    /// Whether the lines along `axis` are long, contiguous and defined, and of a suitable type.
    pub fn suits(input: &Tensor, axis: usize) -> bool {
        let is_ordered = match input.elem() {
            Elem::Float(format) => {
                matches!(format, Float::F64 | Float::F32 | Float::F16 | Float::Bf16)
            }
            elem => elem.is_int() && elem.bits() > 2,
        };
        is_ordered
            && input.poison().is_none()
            && input.count() > 0
            && input.shape()[axis] >= MIN_STEPS
            && input.layout().strides[axis] == 1
    }

    /// `best` has the extreme of each line, in row-major order. Gives `None` if one is NaN.
    pub fn new(isa: Isa, input: &'a Tensor, axis: usize, best: Tensor) -> Option<Self> {
        let is_nan = |bits| input.elem().float().is_some_and(|format| format.is_nan(bits as u64));
        let kept = (0..input.rank()).filter(|&other| other != axis);
        let (rows, steps) = (Walk::new(input.layout(), input.shape(), kept), input.shape()[axis]);
        let has_nan = best.bits().any(is_nan);
        (!has_nan).then_some(Self { isa, input, rows, steps: steps as usize, best })
    }

    /// For each line, the places of its elements that equal its extreme. The two zeros are equal.
    pub fn places(&self) -> impl Iterator<Item = impl Iterator<Item = usize>> {
        let (elem, width) = (self.input.elem(), self.input.elem().width());
        let find = match width {
            1 => find::<u8>,
            2 => find::<u16>,
            4 => find::<u32>,
            _ => find::<u64>,
        };
        self.best.bits().zip(0..).map(move |(best, row)| {
            let start = (self.input.layout().offset + self.rows.offset(row)) as usize;
            let line = &self.input.buffer().bytes()[start * width..][..self.steps * width];
            let sign = elem.float().map(Float::sign_bit).filter(|sign| best as u64 & !sign == 0);
            let (mask, mut next) = (!sign.unwrap_or(0), 0);
            std::iter::from_fn(move || {
                next += find(self.isa, &line[next * width..], mask, best as u64 & mask)? + 1;
                Some(next - 1)
            })
        })
    }
}

/// The first element whose bits under `mask` are `wanted`.
fn find<T: Pod + Eq + BitAnd<Output = T>>(
    isa: Isa,
    line: &[u8],
    mask: u64,
    wanted: u64,
) -> Option<usize> {
    let [mask, wanted]: [T; 2] =
        [mask, wanted].map(|bits| pod_read_unaligned(&bits.to_le_bytes()[..size_of::<T>()]));
    let (line, mut skipped): (&[T], _) = (cast_slice(line), 0);
    dispatch_wide!(isa, _ => for group in line.as_chunks::<GROUP>().0 {
        let mut any = false;
        for &element in group {
            any |= element & mask == wanted;
        }
        if any {
            break;
        }
        skipped += GROUP;
    });
    Some(skipped + line[skipped..].iter().position(|&element| element & mask == wanted)?)
}

/// Computes the reduction, if it picks winners and there are few. Otherwise returns false.
pub fn run(cx: &mut Context, job: &ReduceJob, outputs: &mut [Output]) -> Result<bool, Fault> {
    let ([values, labels], [first, _], &[axis]) = (job.inputs, job.init, &job.reduced[..]) else {
        return Ok(false);
    };
    let is_defined = job.init.iter().chain([labels]).all(|tensor| tensor.poison().is_none());
    if !is_defined || !Winners::suits(values, axis) || first.elem() != values.elem() {
        return Ok(false);
    }
    let Some(extreme) = extreme_of(cx, &job.program, values.elem()) else { return Ok(false) };
    let search = Reduce { axes: vec![axis], combine: Combine::Op(extreme) };
    let best = reduce(cx, &search, &job.inputs[..1], &job.init[..1])?.remove(0);
    let Some(winners) = Winners::new(cx.isa, values, axis, best) else { return Ok(false) };
    let mut interpreter = Interpreter::new(&job.program, cx.origin);
    let mut room = 2 * values.count() / MIN_STEPS;
    for (position, places) in winners.places().enumerate() {
        let mut index = unravel(position as u64, &job.result_shape);
        let mut held = [0, 1].map(|at| Element::of(&job.init[at], &index));
        index.insert(axis, 0);
        for place in places {
            let Some(left) = room.checked_sub(1) else { return Ok(false) };
            (index[axis], room) = (place as u64, left);
            let read = [held[0], held[1], Element::of(values, &index), Element::of(labels, &index)];
            interpreter.run(&index, &|number| read[number])?;
            held.iter_mut().zip(interpreter.outputs()).for_each(|(held, next)| *held = next);
        }
        for (output, element) in outputs.iter_mut().zip(held) {
            output.set(cx, &job.result_shape, position, element)?;
        }
    }
    Ok(true)
}

/// `Max` if `step` always takes a greater value with its label, and always ignores a lesser one.
/// `Min` for the reverse. Its inputs are the held value and label, and then the new ones.
fn extreme_of(cx: &Context, step: &Program, elem: Elem) -> Option<Scalar> {
    #[derive(Clone, Copy, PartialEq)]
    enum Kind {
        Value,
        Label,
        Test,
    }
    // If the step only compares and chooses, its choices depend on nothing but how the values are
    // ordered and how the labels are. One example of each order then tells all.
    let mut kinds: Vec<Kind> = Vec::with_capacity(step.insts.len());
    for inst in &step.insts {
        let args = Vec::from_iter(inst.args.iter().map(|arg| kinds[arg.index()]));
        let is_as_given = |kind, input| kind != Kind::Value || input == elem;
        kinds.push(match (inst.step, &args[..]) {
            (Step::Input(0 | 2), _) if inst.elem == elem => Kind::Value,
            (Step::Input(1 | 3), _) if inst.elem.is_int() && inst.elem.bits() > 2 => Kind::Label,
            (Step::Apply { op, input }, &[a, b]) if a == b && is_as_given(a, input) => match op {
                // Labels read with both signs would have more orders than are tried.
                _ if a == Kind::Label && input != step.elem(*step.outputs.get(1)?) => return None,
                Scalar::Compare(_) => Kind::Test,
                Scalar::Min(_) | Scalar::Max(_) => a,
                Scalar::And | Scalar::Or | Scalar::Xor if a == Kind::Test => a,
                _ => return None,
            },
            (Step::Apply { op: Scalar::Not, .. }, [Kind::Test]) => Kind::Test,
            (Step::Apply { op: Scalar::Select, .. }, &[Kind::Test, a, b]) if a == b => a,
            _ => return None,
        });
    }
    if !step.outputs.iter().map(|output| kinds[output.index()]).eq([Kind::Value, Kind::Label]) {
        return None;
    }
    let mut interpreter = Interpreter::new(step, cx.origin);
    let mut always_wins = |winner: f64, loser: f64| {
        [(0, 1), (1, 0), (0, 0)].into_iter().all(|(own, other)| {
            let [winner, loser] = [(winner, own), (loser, other)]
                .map(|(value, label)| [elem.from_f64(value).into(), label]);
            [[winner, loser], [loser, winner]].into_iter().all(|read| {
                let read = |number| Element { bits: read.as_flattened()[number], origin: None };
                interpreter.run(&[], &read).is_ok()
                    && interpreter.outputs().map(|element| element.bits).eq(winner)
            })
        })
    };
    let greatest = always_wins(2.0, 1.0).then_some(Scalar::Max(Propagate));
    greatest.or_else(|| always_wins(1.0, 2.0).then_some(Scalar::Min(Propagate)))
}
