//! Compares indices as 32-bit integers, where their values allow it.
//!
//! A mask such as a triangle's compares two broadcast lines of i64. Lanes of half the width are
//! twice as quick to spread, and can join a chain.

use ulpwise_num::{Elem, Scalar};
use ulpwise_tensor::{IndexMap, Tensor};

use crate::movement::unrepeated;
use crate::{Inst, Program, Step};

/// How many times the elements of an input must be repeated to be worth looking through.
const MIN_REPEATS: u64 = 64;

/// The program with each comparison of small, much repeated i64 values done in i32, and its inputs.
/// `None` if there is no such comparison.
pub fn narrow_comparisons(
    program: &Program,
    inputs: &[Tensor],
    count: u64,
) -> Option<(Program, Vec<Tensor>)> {
    let is_candidate =
        |inst: &Inst| matches!(inst.step, Step::Apply { op: Scalar::Compare(_), input: Elem::I64 });
    if !program.insts.iter().any(is_candidate) {
        return None;
    }
    let mut extended = inputs.to_vec();
    let narrowed = program.rewritten(|narrowed, old, mut inst| {
        let side = |at: usize| match program.insts[old.args[at].index()].step {
            Step::Constant(bits) => as_i32(&Tensor::scalar(Elem::I64, bits as u64), count),
            Step::Input(number) => as_i32(&inputs[number], count),
            _ => None,
        };
        if is_candidate(&inst)
            && let (Step::Apply { input, .. }, Some(left)) = (&mut inst.step, side(0))
            && let Some(right) = side(1)
        {
            *input = Elem::I32;
            inst.args = [0, 1].map(|at| narrowed.input(extended.len() + at, Elem::I32))[..].into();
            extended.extend([left, right]);
        }
        narrowed.append(inst)
    });
    (extended.len() > inputs.len()).then(|| (narrowed.pruned(), extended))
}

fn as_i32(tensor: &Tensor, count: u64) -> Option<Tensor> {
    let distinct = unrepeated(tensor);
    if tensor.poison().is_some() || distinct.count() > (count / MIN_REPEATS).min(1 << 20) {
        return None;
    }
    let fits = distinct.bits().all(|bits| i32::try_from(bits as i64).is_ok());
    let axes = Vec::from_iter(0..tensor.rank());
    fits.then(|| {
        Tensor::from_bits(
            Elem::I32,
            distinct.shape(),
            distinct.bits().map(|bits| bits & 0xFFFF_FFFF),
        )
        .view(&IndexMap::broadcast(distinct.shape(), tensor.shape(), &axes))
    })
}
