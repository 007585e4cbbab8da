//! Turns a division by repeated powers of two, such as the scales of MX blocks, into a multiplication.
//! The reciprocals are exact, so the bits are the same.

use bytemuck::cast_slice;
use ulpwise_num::{Elem, Scalar};
use ulpwise_tensor::Tensor;

use crate::movement::unrepeated;
use crate::{Inst, Program, Step};

/// How many times a divisor must be repeated to be worth looking at.
const MIN_REPEATS: u64 = 16;

/// The program with each such `x / y` as `x * (1 / y)`, from which the reciprocal can be hoisted.
/// `None` if it has none.
pub fn multiply_instead(program: &Program, inputs: &[Tensor], count: u64) -> Option<Program> {
    let suits = |inst: &Inst| {
        inst.step == Step::Apply { op: Scalar::Div, input: Elem::F32 }
            && matches!(program.insts[inst.args[1].index()].step,
                Step::Input(number) if has_powers_of_two(&inputs[number], count))
    };
    program.insts.iter().any(suits).then_some(())?;
    Some(program.rewritten(|changed, old, mut inst| {
        if suits(old) {
            let one = changed.constant(Elem::F32, 1f32.to_bits().into());
            inst.args[1] = changed.apply(Scalar::Div, &[one, inst.args[1]]);
            inst.step = Step::Apply { op: Scalar::Mul, input: Elem::F32 };
        }
        changed.append(inst)
    }))
}

fn has_powers_of_two(divisors: &Tensor, count: u64) -> bool {
    // The reciprocal of 2^127 is subnormal, but still exact.
    let is_power = |bits: u32| (bits << 9 == 0) & (bits << 1 != 0) & (bits << 1 != 0xFF << 24);
    let distinct = unrepeated(divisors);
    (2..=count / MIN_REPEATS).contains(&distinct.count())
        && distinct.dense_bytes().is_some_and(|bytes| {
            let mut groups = cast_slice(bytes).chunks(256);
            groups.all(|group| group.iter().fold(true, |all, &bits| all & is_power(bits)))
        })
}
