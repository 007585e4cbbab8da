//! Holds the code for each operation to the operation's definition.

use fastrand::Rng;
use ulpwise_num::{Compare, Elem, Float, Function, NanRule, Rounding, Scalar, ToInt};
use ulpwise_tensor::Buffer;

use crate::{Assembler, Host, Interpreter, Value};

const TYPES: [Elem; 16] = [
    Elem::BOOL,
    Elem::Int(1),
    Elem::I8,
    Elem::UInt(8),
    Elem::Int(13),
    Elem::UInt(16),
    Elem::I32,
    Elem::UInt(32),
    Elem::Int(48),
    Elem::I64,
    Elem::UInt(64),
    Elem::F16,
    Elem::BF16,
    Elem::F32,
    Elem::F64,
    Elem::Float(Float::F8E4M3FN),
];

/// An element that is often at an edge: of its own type, of a narrower one, or of a shift.
fn element(rng: &mut Rng, elem: Elem) -> u64 {
    let power = 1i64 << rng.u32(..elem.bits());
    let floats = [0.0, 0.5, 2.5, 65519.0, 65520.0, 3e-8, 6.1e-5, 2f64.powi(31), f64::INFINITY];
    match rng.u32(..6) {
        0 => elem.wrap(rng.i64(-2..3)),
        1 => elem.wrap(power.wrapping_add(rng.i64(-1..2))),
        2 => elem.from_f64(rng.f64() * 140.0 - 70.0),
        3 => elem.from_f64(floats[rng.usize(..floats.len())] * [1.0, -1.0][rng.usize(..2)]),
        4 => elem.wrap(rng.i64(..) & power.wrapping_neg()),
        _ => elem.wrap(rng.i64(..)),
    }
}

/// Checks the operation on each row of operands, with `count` rows at a time. With `fixed`, the
/// last operand is that constant.
fn check(
    host: &Interpreter,
    (op, input, output): (Scalar, Elem, Elem),
    count: usize,
    fixed: Option<u64>,
    rows: &[[u64; 3]],
) {
    let elem_of = |at: usize| if op == Scalar::Select && at == 0 { Elem::BOOL } else { input };
    let mut asm = Assembler::new(host.target(), &[]);
    let places = [0; 4].map(|_| asm.reserve(8 * count));
    let load = |at: usize| match fixed {
        Some(bits) if at + 1 == op.arity() => Value::Constant(bits),
        _ => asm.load_state(places[at], elem_of(at), count),
    };
    let args = Vec::from_iter((0..op.arity()).map(load));
    let result = asm.apply(op, input, output, &Vec::from_iter(&args));
    asm.store_state(places[3], output, count, &result);
    let mut module = asm.finish();
    let mut state = Buffer::zeroed(module.state_len);
    let mut code = host.compile(&module.wasm).unwrap();
    let position = |at: usize, elem: Elem, lane: usize| places[at] as usize / elem.width() + lane;
    for rows in rows.chunks(count) {
        for (lane, row) in rows.iter().enumerate() {
            for (at, elem) in (0..3).map(|at| (at, elem_of(at))) {
                state.store(elem.width(), position(at, elem, lane), elem.wrap(row[at] as i64));
            }
        }
        let mut callback = |number, state: &mut [u8]| module.helpers.call(number, state);
        code.run(state.bytes_mut(), &mut [], &mut callback).unwrap();
        for (lane, mut row) in rows.iter().copied().enumerate() {
            row[0] = elem_of(0).wrap(row[0] as i64);
            row[op.arity() - 1] = fixed.unwrap_or(row[op.arity() - 1]);
            assert_eq!(
                state.load(output.width(), position(3, output, lane)),
                op.apply(input, output, row),
                "{op:?} from {input} to {output} on {row:x?}, in {count} lanes for {:?}",
                host.0
            );
        }
    }
}

fn operations() -> Vec<Scalar> {
    use Scalar::*;
    let mut all = vec![Add, Sub, Mul, Div, Rem, FloorDiv, CeilDiv, MulHigh, Fma, Neg, Abs, Sign];
    all.extend([AddOverflows, SubOverflows, MulOverflows, CopySign, Select, And, Or, Xor, Not]);
    all.extend([ShiftLeft, ShiftRight, LeadingZeros, TrailingZeros, PopCount, Sqrt, Saturate]);
    all.extend([NanRule::Propagate, NanRule::Ignore].into_iter().flat_map(|it| [Min(it), Max(it)]));
    all.extend(
        [Rounding::NearestEven, Rounding::TowardZero, Rounding::Down, Rounding::Up].map(Round),
    );
    all.extend([Rounding::NearestEven, Rounding::Up].map(Convert));
    all.extend([self::ToInt::Truncate, self::ToInt::NearestEven].map(ToInt));
    all.extend([Bitcast, Function(self::Function::Tanh), Function(self::Function::Atan)]);
    all.extend((0..18).map(|bits: u32| {
        let [less, equal, greater, unordered, total] =
            [0, 1, 2, 3, 4].map(|at| bits >> at & 1 == 1);
        Compare(self::Compare { less, equal, greater, unordered, total })
    }));
    all
}

#[test]
fn each_operation_gives_the_bits_of_its_definition() {
    let mut rng = Rng::with_seed(1);
    for op in operations() {
        for (input, output) in TYPES.into_iter().flat_map(|input| TYPES.map(|it| (input, it))) {
            let converts = matches!(op, Scalar::Convert(_) | Scalar::ToInt(_) | Scalar::Bitcast);
            let is_usual = converts || input == output || output == Elem::BOOL;
            if !is_usual || !op.supports(input, output) {
                continue;
            }
            let rows = Vec::from_iter((0..95).map(|_| [0; 3].map(|_| element(&mut rng, input))));
            let fixed = (op.arity() > 1).then(|| element(&mut rng, input));
            for (count, fixed, rows) in [(1, None, 30), (19, None, 95), (5, fixed, 10)]
                .map(|(count, fixed, length)| (count, fixed, &rows[..length]))
            {
                check(&Interpreter::ALL[rng.usize(..2)], (op, input, output), count, fixed, rows);
            }
        }
    }
}

#[test]
fn what_is_deduced_from_the_bounds_of_integers_holds_for_every_value_between_them() {
    let mut rng = Rng::with_seed(2);
    let ints = Vec::from_iter(TYPES.into_iter().filter(|elem| elem.is_int()));
    let mut deduced = 0;
    for op in operations().repeat(400) {
        let [input, other] = [0; 2].map(|_| ints[rng.usize(..ints.len())]);
        let Some(output) =
            [other, input, Elem::BOOL].into_iter().find(|&it| op.supports(input, it))
        else {
            continue;
        };
        let (mut asm, mut row) = (Assembler::new(Interpreter::ALL[0].target(), &[]), [0; 3]);
        let args = Vec::from_iter((0..op.arity()).map(|at| {
            let elem = if op == Scalar::Select && at == 0 { Elem::BOOL } else { input };
            let mut values = [0; 3].map(|_| elem.to_i128(element(&mut rng, elem)));
            row[at] = elem.wrap(values[0] as i64);
            values.sort_unstable();
            asm.variable(elem, 1).within(elem, (values[0], values[2]))
        }));
        let (low, high) = asm.apply(op, input, output, &Vec::from_iter(&args)).interval(output);
        let result = output.to_i128(op.apply(input, output, row));
        assert!((low..=high).contains(&result), "{op:?} from {input} to {output} on {args:?}");
        deduced += usize::from((low, high) != output.int_range());
    }
    assert!(deduced > 2000, "{deduced}");
}

#[test]
fn every_half_float_widens_and_every_tie_between_two_rounds() {
    let (host, convert) = (&Interpreter::ALL[0], Scalar::Convert(Rounding::NearestEven));
    for (elem, half_place) in [(Elem::F16, 1 << 12), (Elem::BF16, 1 << 15)] {
        let halves = Vec::from_iter((0..1 << 16).map(|bits| [bits, 0, 0]));
        check(host, (convert, elem, Elem::F32), 256, None, &halves);
        let near_tie = |(at, &row): (u64, &[u64; 3])| {
            [
                Elem::F32
                    .wrap((convert.apply(elem, Elem::F32, row) + half_place + at % 3 - 1) as i64),
                0,
                0,
            ]
        };
        let ties = Vec::from_iter((0..).zip(&halves).map(near_tie));
        check(host, (convert, Elem::F32, elem), 256, None, &ties);
    }
}

#[test]
fn a_product_with_a_constant_overflows_just_past_each_end_of_its_range() {
    for elem in [Elem::Int(48), Elem::I64, Elem::UInt(64)] {
        for factor in [1, 2, 3, 96, 1 << 40] {
            let (least, greatest) = elem.int_range();
            let near =
                |end: i128| (-1..2).map(move |by| [elem.wrap((end / factor + by) as i64), 0, 0]);
            let rows = Vec::from_iter(near(least).chain(near(greatest)));
            let operation = (Scalar::MulOverflows, elem, Elem::BOOL);
            check(&Interpreter::ALL[0], operation, 1, Some(factor as u64), &rows);
        }
    }
}
