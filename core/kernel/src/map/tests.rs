//! Holds the vector code to `Scalar::apply_wide`, bit for bit.

use fastrand::Rng;
use ulpwise_num::{Compare, Float, Function, NanRule, ToInt};
use ulpwise_tensor::Origin;

use super::samples::{contexts, dense, element, element_types, view};
use super::*;
use crate::{Limits, Reg};

const CONVERT: Scalar = Scalar::Convert(Rounding::NearestEven);

fn operations() -> Vec<Scalar> {
    use Scalar::*;
    let mut ops = vec![Add, Sub, Mul, Div, Rem, FloorDiv, MulHigh, Fma, Neg, Abs, Sign, CopySign];
    ops.extend([AddOverflows, SubOverflows, MulOverflows, Select, And, Or, Xor, Not, Sqrt, Pow]);
    ops.extend([
        ShiftLeft,
        ShiftRight,
        LeadingZeros,
        PopCount,
        Saturate,
        Bitcast,
        Real,
        MakeComplex,
    ]);
    ops.extend([CONVERT, Convert(Rounding::Up)]);
    ops.extend([self::ToInt::Truncate, self::ToInt::NearestEven].map(ToInt));
    ops.extend([NanRule::Propagate, NanRule::Ignore].into_iter().flat_map(|r| [Min(r), Max(r)]));
    let roundings = [Rounding::NearestEven, Rounding::NearestAway, Rounding::TowardZero];
    ops.extend(roundings.into_iter().chain([Rounding::Down, Rounding::Up]).map(Round));
    let total = self::Compare { total: true, ..self::Compare::LT };
    let predicates = [self::Compare::LT, self::Compare::GE, self::Compare::NE, total];
    ops.extend(predicates.into_iter().chain([self::Compare::GT.negated()]).map(Compare));
    use self::Function::*;
    ops.extend([Exp, Log, Tanh, Logistic, Erf, Sin, Cos, Rsqrt].map(Scalar::Function));
    ops.extend([Exp2, Expm1, Log2, Log10, Log1p].map(Scalar::Function));
    ops.extend([Tan, Asin, Acos, Atan, Sinh, Cosh, Erfc, ErfInv].map(Scalar::Function));
    ops.extend([Asinh, Acosh, Atanh, Cbrt].map(Scalar::Function));
    let widths = [(1, 1), (5, 10), (4, 0), (8, 7), (7, 23), (11, 52)];
    ops.extend(widths.map(|(exponent, mantissa)| ReducePrecision { exponent, mantissa }));
    ops.extend([Imag, NextAfter, Atan2, CeilDiv, Scale { twice: false }, Scale { twice: true }]);
    ops
}

/// Every supported operation with its input and output types.
fn signatures(elems: &[Elem]) -> Vec<(Scalar, Elem, Elem)> {
    let pairs = || elems.iter().flat_map(|&from| elems.iter().map(move |&to| (from, to)));
    let all = operations().into_iter().flat_map(|op| pairs().map(move |(from, to)| (op, from, to)));
    all.filter(|&(op, from, to)| op.supports(from, to)).collect()
}

fn operand_types(op: Scalar, input: Elem) -> Vec<Elem> {
    (0..op.arity())
        .map(|at| if (op, at) == (Scalar::Select, 0) { Elem::BOOL } else { input })
        .collect()
}

/// Checks `map` against each instruction applied by itself.
fn check(program: &Program, inputs: &[Tensor], shape: &[u64]) {
    let elements: Vec<Vec<u128>> = inputs.iter().map(|input| input.bits().collect()).collect();
    let results = contexts().map(|mut cx| {
        let results = map(&mut cx, program, inputs, shape).unwrap();
        assert!(results.iter().all(|result| result.shape() == shape && result.poison().is_none()));
        let bits = Vec::from_iter(results.iter().map(|result| Vec::from_iter(result.bits())));
        if (1..=Prepared::MAX_ELEMENTS).contains(&element_count(shape)) {
            // Every other input is a constant, and the second run finds the registers used.
            let fixed =
                inputs.iter().enumerate().map(|(at, input)| (at % 2 == 1).then(|| input.clone()));
            let mut prepared = Prepared::new(cx.isa, program, fixed.collect(), shape);
            for _ in 0..2 {
                prepared.run(&mut cx, |at| Some(Operand::Tensor(&inputs[at]))).unwrap();
                for result in results.iter().rev() {
                    let (_, layout, buffer) = prepared.take_result().unwrap();
                    let again = Tensor::strided(result.elem(), layout, buffer);
                    assert!(again.same_bits(result), "{program:?}");
                    cx.recycle(again);
                }
            }
        }
        bits
    });
    let mut regs = vec![0; program.insts.len()];
    for position in 0..element_count(shape) as usize {
        for (at, inst) in program.insts.iter().enumerate() {
            let args = [0, 1, 2].map(|arg| inst.args.get(arg).map_or(0, |reg| regs[reg.index()]));
            regs[at] = match inst.step {
                Step::Input(number) => elements[number][position],
                Step::Constant(bits) => bits,
                Step::Index(axis) => unravel(position as u64, shape)[axis].into(),
                Step::Apply { op, input } => op.apply_wide(input, inst.elem, args),
                Step::PoisonIf | Step::FaultIf(_) => args[0],
            };
        }
        for results in &results {
            for (result, output) in results.iter().zip(&program.outputs) {
                let (found, expected) = (result[position], regs[output.index()]);
                assert!(found == expected, "{found:x} for {output:?} of {regs:x?} in {program:?}");
            }
        }
    }
}

#[test]
fn each_operation_on_each_kind() {
    let mut rng = Rng::with_seed(1);
    for (op, input, output) in signatures(&element_types()) {
        let elems = operand_types(op, input);
        let inputs = Vec::from_iter(elems.iter().map(|&elem| dense(&mut rng, elem, &[141])));
        check(&Program::single(op, &elems, output), &inputs, &[141]);
    }
}

#[test]
fn estimates_give_the_bits_of_the_definition() {
    use Function::*;
    let mut rng = Rng::with_seed(7);
    let short = [Tan, Asin, Acos, Atan, Sinh, Cosh, Asinh, Acosh, Atanh, Erfc, ErfInv, Cbrt]
        .map(|f| (f, Float::F32));
    let long = [
        Exp, Expm1, Log, Log2, Log10, Log1p, Rsqrt, Cbrt, Sin, Cos, Tan, Asin, Acos, Atan, Sinh,
        Cosh, Tanh, Asinh, Acosh, Atanh, Logistic,
    ]
    .map(|f| (f, Float::F64));
    let functions = short.into_iter().chain(long).map(|(f, format)| (Scalar::Function(f), format));
    let others = [Scalar::Atan2, Scalar::Fma, Scalar::Pow]
        .map(|op| [Float::F32, Float::F16, Float::Bf16].map(|format| (op, format)));
    for (op, format) in functions.chain(others.concat()).chain([(Scalar::Atan2, Float::F64)]) {
        let (elem, count) = (Elem::Float(format), 20_001);
        let mut value = || {
            let value = match rng.u8(..4) {
                0 => libm::scalbn(rng.f64(), rng.i32(-40..14)),
                // Where an argument reduction changes its multiple.
                1 => {
                    let unit =
                        [std::f64::consts::LN_2, std::f64::consts::FRAC_PI_2][rng.usize(..2)];
                    unit * f64::from(rng.u8(..9)) / 2.0
                        + libm::scalbn(rng.f64() - 0.5, rng.i32(-30..-10))
                }
                2 => rng.f64() * 12.0,
                _ => rng.f64(),
            };
            format.from_f64(if rng.bool() { value } else { -value }).into()
        };
        let mut operand = |_| Tensor::from_bits(elem, &[count], (0..count).map(|_| value()));
        let inputs = Vec::from_iter((0..op.arity()).map(&mut operand));
        check(&Program::single(op, &operand_types(op, elem), elem), &inputs, &[count]);
    }
}

#[test]
fn complex_estimates_give_the_bits_of_the_definition() {
    let (mut rng, elem) = (Rng::with_seed(9), Elem::Complex(Float::F32));
    let inputs = [0, 1].map(|_| dense(&mut rng, elem, &[30_000]));
    check(&Program::single(Scalar::Div, &[elem; 2], elem), &inputs, &[30_000]);
    check(&Program::single(Scalar::Abs, &[elem], Elem::F32), &inputs, &[30_000]);
}

#[test]
fn division_by_a_constant() {
    let mut rng = Rng::with_seed(8);
    for elem in element_types().into_iter().filter(|elem| elem.is_int()) {
        let input = dense(&mut rng, elem, &[70]);
        for _ in 0..40 {
            let mut program = Program::default();
            let divisor = element(&mut rng, elem) as u64;
            let args = [program.input(0, elem), program.constant(elem, divisor)];
            let results = [Scalar::Div, Scalar::Rem, Scalar::FloorDiv, Scalar::CeilDiv]
                .map(|op| program.apply(op, &args));
            check(&program.returning(&results), std::slice::from_ref(&input), &[70]);
        }
    }
}

#[test]
fn every_narrow_value_and_tie_converts() {
    for format in Float::ALL.into_iter().filter(|format| format.bits() <= 16) {
        let (elem, count) = (Elem::Float(format), 1u64 << format.bits());
        let all = Tensor::from_bits(elem, &[count], 0..count.into());
        check(&Program::single(CONVERT, &[elem], Elem::F32), &[all], &[count]);
        let ties = (0..count).flat_map(|bits| {
            let value = format.to_f64(bits);
            let tie = Float::F32.from_f64(value + format.ulp(value).copysign(value) / 2.0);
            [tie.saturating_sub(1), tie, tie + 1].map(u128::from)
        });
        let ties = Tensor::from_bits(Elem::F32, &[3 * count], ties);
        check(&Program::single(CONVERT, &[Elem::F32], elem), &[ties], &[3 * count]);
    }
}

#[test]
fn every_16_bit_value_meets_others() {
    let mut rng = Rng::with_seed(4);
    let extremes = [Scalar::Min(NanRule::Propagate), Scalar::Max(NanRule::Propagate)];
    for elem in [Elem::BF16, Elem::F16] {
        let all = Tensor::from_bits(elem, &[1 << 16], 0..1 << 16);
        // Near values cancel and tie, and far ones overflow and underflow.
        let others = (0..1 << 16).map(|bits: u128| {
            bits ^ rng.u128(..1 << [1, 10, 16][bits as usize % 3]) ^ rng.u128(..2) << 15
        });
        let others = Tensor::from_bits(elem, &[1 << 16], others);
        let mut program = Program::default();
        let args = [program.input(0, elem), program.input(1, elem)];
        let ops = [Scalar::Add, Scalar::Sub, Scalar::Mul].into_iter().chain(extremes);
        let mut results = Vec::from_iter(ops.map(|op| program.apply(op, &args)));
        let negated = program.apply(Scalar::Neg, &[results[2]]);
        let size = program.apply(Scalar::Abs, &[results[0]]);
        results.push(program.apply(extremes[1], &[args[1], size]));
        results.extend([negated, program.apply(extremes[1], &[negated, args[1]])]);
        check(&program.returning(&results), &[all, others], &[1 << 16]);
    }
}

#[test]
fn a_product_is_rounded_before_its_sum() {
    let mut rng = Rng::with_seed(5);
    for elem in [Elem::BF16, Elem::F32] {
        let inputs = [(); 3].map(|()| dense(&mut rng, elem, &[5003]));
        for (op, order) in [Scalar::Add, Scalar::Sub].into_iter().flat_map(|op| [(op, 0), (op, 1)])
        {
            let mut program = Program::default();
            let [a, b, c] = [0, 1, 2].map(|number| program.input(number, elem));
            let mut args = [program.apply(Scalar::Mul, &[a, b]), c];
            args.rotate_left(order);
            let sum = program.apply(op, &args);
            check(&program.returning(&[sum]), &inputs, &[5003]);
        }
    }
}

#[test]
fn random_programs_on_random_views() {
    let mut rng = Rng::with_seed(2);
    let all = element_types();
    for _ in 0..400 {
        let common = [Elem::F32, Elem::F16, Elem::BF16, Elem::I32, Elem::I16][rng.usize(..5)];
        let elems = [Elem::BOOL, common, all[rng.usize(..all.len())], Elem::I64];
        let shape = Vec::from_iter(
            (0..rng.usize(0..4)).map(|_| [0, 1, 2, 3, 5, 9, 11, 17][rng.usize(..8)]),
        );
        let (mut program, mut inputs) = (Program::default(), Vec::new());
        for elem in elems.into_iter().chain([common]) {
            program.input(inputs.len(), elem);
            inputs.push(view(&mut rng, elem, &shape, &|rng| element(rng, elem)));
            program.push(Step::Constant(element(&mut rng, elem)), &[], elem);
        }
        (0..shape.len()).for_each(|axis| _ = program.push(Step::Index(axis), &[], Elem::I64));
        let signatures = signatures(&elems);
        for _ in 0..24 {
            let (op, input, output) = signatures[rng.usize(..signatures.len())];
            let args = Vec::from_iter(operand_types(op, input).into_iter().map(|elem| {
                let regs = (0..program.insts.len() as u32).rev().map(Reg);
                let regs =
                    Vec::from_iter(regs.filter(|&reg| program.elem(reg).signed() == elem.signed()));
                regs[rng.usize(..regs.len().min(4))]
            }));
            program.push(Step::Apply { op, input }, &args, output);
        }
        let outputs = [(); 6].map(|()| Reg(rng.u32(..program.insts.len() as u32)));
        check(&program.returning(&outputs), &inputs, &shape);
    }
}

#[test]
fn chains_round_after_each_step_over_many_tiles() {
    let mut rng = Rng::with_seed(3);
    for elem in [Elem::F16, Elem::BF16, Elem::F32, Elem::Float(Float::F8E4M3FN)] {
        let shape = [33, 2003];
        let mut program = Program::default();
        let [a, b] = [0, 1].map(|number| program.input(number, elem));
        let mut last = program.apply(Scalar::Function(Function::Exp), &[a]);
        for (op, other) in [(Scalar::Mul, b), (Scalar::Sub, a), (Scalar::Div, b), (Scalar::Add, a)]
        {
            last = program.apply(op, &[last, other]);
        }
        let column = dense(&mut rng, elem, &[33]).view(&IndexMap::broadcast(&[33], &shape, &[0]));
        check(&program.returning(&[last]), &[dense(&mut rng, elem, &shape), column], &shape);
    }
}

#[test]
fn work_on_repeated_operands_is_done_once() {
    let (mut rng, shape) = (Rng::with_seed(4), [130, 140]);
    let [rows, columns] = [0, 1].map(|axis| {
        let size = &shape[axis..=axis];
        dense(&mut rng, Elem::F32, size).view(&IndexMap::broadcast(size, &shape, &[axis]))
    });
    let turned =
        dense(&mut rng, Elem::F32, &[140, 130]).view(&IndexMap::transpose(&[140, 130], &[1, 0]));
    let mut program = Program::default();
    let [row, column, element] = [0, 1, 2].map(|number| program.input(number, Elem::F32));
    let [row, column] =
        [row, column].map(|x| (0..20).fold(x, |x, _| program.apply(Scalar::Sqrt, &[x])));
    let result = program.apply(Scalar::Fma, &[row, column, element]);
    let (program, inputs) = (program.returning(&[result, column]), [rows, columns, turned]);
    check(&program, &inputs, &shape);
    let mut cx = Context::default();
    map(&mut cx, &program, &inputs, &shape).unwrap();
    assert!(cx.steps() < 3 * 130 * 140 / Context::ELEMENTS_PER_STEP);
}

#[test]
fn sizes_of_one_and_rank_zero_repeat() {
    let mut program = Program::default();
    let [a, b, c] = [0, 1, 3].map(|number| program.input(number, Elem::I32));
    let sum = program.apply(Scalar::Fma, &[a, b, c]);
    let program = program.returning(&[sum]);
    for size in [2, 40] {
        let iota = |shape: &[u64]| Tensor::from_bits(Elem::I32, shape, 0..size.into());
        let unread = Tensor::undefined(Elem::F32, &[7], Origin::MIN);
        let inputs = [iota(&[size, 1]), iota(&[1, size]), unread, Tensor::scalar(Elem::I32, 5)];
        let result = map(&mut Context::default(), &program, &inputs, &[size, size]).unwrap();
        let expected = (0..size as i64).flat_map(|a| (0..size as i64).map(move |b| a * b + 5));
        assert!(result[0].ints().eq(expected) && result[0].poison().is_none());
    }
}

#[test]
fn splats_are_not_expanded_and_limits_hold() {
    let mut cx = Context::new(Limits { steps: 100, memory: 1000 });
    let huge = Tensor::splat(Elem::I8, &[1 << 40, 1 << 20], 3);
    let wide = convert(&mut cx, &huge, Elem::F32).unwrap();
    assert_eq!((wide.shape(), wide.splat_bits()), (huge.shape(), Some(3f32.to_bits().into())));
    for count in [300, 3000] {
        let input = Tensor::from_bits(Elem::I8, &[count], []);
        let refused = convert(&mut cx, &input, Elem::F32);
        assert!(matches!(refused, Err(Fault::StepLimit(_) | Fault::MemoryLimit(_))));
    }
}

/// A program on 9000 counting numbers, with a test for those from 5000 on.
fn past_5000() -> (Program, Reg, Reg, Tensor) {
    let mut program = Program::default();
    let (number, limit) = (program.input(0, Elem::I32), program.int(Elem::I32, 5000));
    let past = program.apply(Scalar::Compare(Compare::GE), &[number, limit]);
    (program, number, past, Tensor::from_bits(Elem::I32, &[90, 100], 0..9000))
}

#[test]
fn the_first_fault_is_reported() {
    let (mut program, number, past, input) = past_5000();
    program.fault_if(past, "meets {0}", &[number]);
    let run = |program: &Program, input: &Tensor| {
        map(&mut Context::default(), program, std::slice::from_ref(input), &[90, 100]).unwrap_err()
    };
    let fault = Fault::Invalid("meets 5000 at index [50, 0]".into());
    assert_eq!(run(&program, &input), fault);
    let poison =
        Tensor::from_bits(Tensor::ORIGIN_ELEM, &[90, 100], (0..9000).map(|at| (at == 4999).into()));
    let traced = run(&program, &input.clone().with_poison(Some(poison)));
    assert!(matches!(traced, Fault::Traced { origin: Origin::MIN, .. }));
    program.insts.last_mut().unwrap().origin = Some(Origin::MIN);
    assert_eq!(run(&program, &input), Fault::Within(Origin::MIN, Box::new(fault)));
}

#[test]
fn poison_reaches_only_what_depends_on_it() {
    let (mut program, number, past, input) = past_5000();
    let poisoned = program.poison_if(number, past);
    let doubled = program.apply(Scalar::Add, &[poisoned, number]);
    let avoided = program.apply(Scalar::Select, &[past, number, doubled]);
    let mut cx = Context::default();
    let results =
        map(&mut cx, &program.returning(&[doubled, avoided]), &[input], &[90, 100]).unwrap();
    let expected = (0..9000).map(|at| if at < 5000 { 0 } else { cx.origin.get().into() });
    assert!(results[0].poison().unwrap().ints().eq(expected));
    assert!(results[1].poison().is_none());
    assert!(results[1].ints().eq((0..9000).map(|at| if at < 5000 { 2 * at } else { at })));
}

#[test]
fn threads_give_the_same_bits() {
    let count = 800_003;
    let input = Tensor::from_bits(Elem::I32, &[count], 0..count.into());
    let mut cx = Context::default();
    cx.threads = 3;
    let result = convert(&mut cx, &input, Elem::F32).unwrap();
    assert!(result.bits().eq((0..count).map(|at| (at as f32).to_bits().into())));
}

#[test]
fn repeated_indices_compare_alike_in_narrower_lanes() {
    let shape = [70, 90];
    // The second offset does not fit in 32 bits.
    for offset in [-30, 1 << 32] {
        let inputs = [0, 1].map(|axis| {
            let line = Vec::from_iter((0..shape[axis] as i64).map(|at| at + axis as i64 * offset));
            let spread = IndexMap::broadcast(&shape[axis..=axis], &shape, &[axis]);
            Tensor::from_ints(Elem::I64, &line).view(&spread)
        });
        let below = Program::single(Scalar::Compare(Compare::GE), &[Elem::I64; 2], Elem::BOOL);
        check(&below, &inputs, &shape);
    }
}

#[test]
fn long_rows_of_a_slice_are_divided_by_constants() {
    let (mut rng, shape) = (Rng::with_seed(10), [3, 530]);
    for elem in [Elem::F32, Elem::BF16, Elem::F16] {
        let slice = dense(&mut rng, elem, &[3, 541]).view(&IndexMap::identity(&shape));
        let mut program = Program::default();
        let input = program.input(0, elem);
        let divisors = [8.0, -0.25, 3.0, 0.0, libm::scalbn(1.0, 127), libm::scalbn(1.0, -126)];
        let results = divisors.map(|divisor| {
            let divisor = program.constant(elem, elem.from_f64(divisor));
            let sum = program.apply(Scalar::Add, &[input, divisor]);
            program.apply(Scalar::Div, &[sum, divisor])
        });
        check(&program.returning(&results), &[slice], &shape);
    }
}

/// Slices, rows and columns with ragged lengths, and more values and inputs than there are registers.
#[test]
fn wide_programs_on_rows_of_every_kind() {
    use Scalar::*;
    let mut rng = Rng::with_seed(11);
    let (min, max) = (Min(NanRule::Propagate), Max(NanRule::Propagate));
    for round in 0..60 {
        let elem =
            [Elem::F32, Elem::F16, Elem::BF16, Elem::I32, Elem::I16, Elem::UInt(8)][round % 6];
        let shape = [rng.u64(1..3), rng.u64(1..4), rng.u64(30..150)];
        let (mut program, mut inputs) = (Program::default(), Vec::new());
        for number in 0..rng.usize(1..14) {
            let stored = shape.map(|size| [1, size, size, size + 3][rng.usize(..4)]);
            inputs.push(dense(&mut rng, elem, &stored).view(&IndexMap::broadcast(
                &stored,
                &shape,
                &[0, 1, 2],
            )));
            program.input(number, elem);
        }
        program.push(Step::Constant(element(&mut rng, elem)), &[], elem);
        for _ in 0..rng.usize(1..50) {
            let mut args = [(); 3].map(|()| Reg(rng.u32(..program.insts.len() as u32)));
            args = args.map(|arg| if program.elem(arg) == elem { arg } else { Reg(0) });
            match [Add, Sub, Mul, min, max, Select][rng.usize(..6)] {
                Select => {
                    let test = program.apply(Compare(self::Compare::LT), &args[..2]);
                    program.apply(Select, &[test, args[2], args[0]])
                }
                op => program.apply(op, &args[..2]),
            };
        }
        let last = program.insts.len() as u32 - 1;
        let outputs = [Reg(last), Reg(rng.u32(..=last)), Reg(rng.u32(last / 2..=last))];
        check(&program.returning(&outputs), &inputs, &shape);
    }
}

#[test]
fn a_guard_in_machine_code_finds_the_first_fault() {
    let (mut program, number, past, input) = past_5000();
    program.fault_if(past, "meets {0}", &[number]);
    let slice = input.view(&IndexMap::identity(&[90, 41]));
    for mut cx in contexts() {
        let fault = map(&mut cx, &program, std::slice::from_ref(&slice), &[90, 41]).unwrap_err();
        assert_eq!(fault, Fault::Invalid("meets 5000 at index [50, 0]".into()));
    }
}

#[test]
fn a_clamp_keeps_nan_and_orders_the_zeros() {
    let mut rng = Rng::with_seed(12);
    for elem in [Elem::F32, Elem::F16, Elem::BF16, Elem::Float(Float::F8E5M2)] {
        let input = dense(&mut rng, elem, &[500]);
        for bound in [0.0, -0.0, 1.0, -6.0, f64::INFINITY, f64::NAN] {
            let mut program = Program::default();
            let (input_reg, bound) =
                (program.input(0, elem), program.constant(elem, elem.from_f64(bound)));
            // A quotient is in lanes, even of bf16.
            let one = program.constant(elem, elem.from_f64(1.0));
            let value = program.apply(Scalar::Div, &[input_reg, one]);
            let results = [
                program.apply(Scalar::Max(NanRule::Propagate), &[bound, value]),
                program.apply(Scalar::Min(NanRule::Propagate), &[value, bound]),
            ];
            check(&program.returning(&results), std::slice::from_ref(&input), &[500]);
        }
    }
}

#[test]
fn scales_divide_alike_whether_or_not_all_are_powers_of_two() {
    let (mut rng, shape) = (Rng::with_seed(13), [254, 32]);
    let values = dense(&mut rng, Elem::F32, &shape);
    for last in [f32::MIN_POSITIVE, 3.0, 0.0, f32::INFINITY, f32::from_bits(1 << 20)] {
        let powers = (2..255u32).map(|field| field << 23 | field << 31).chain([last.to_bits()]);
        let scales = Tensor::from_bits(Elem::F32, &shape[..1], powers.map(u128::from));
        let inputs = [values.clone(), scales.view(&IndexMap::broadcast(&shape[..1], &shape, &[0]))];
        check(&Program::single(Scalar::Div, &[Elem::F32; 2], Elem::F32), &inputs, &shape);
    }
}

/// A long run with no NaN and no overflow takes a shorter way.
#[test]
fn finite_ties_convert_to_every_format_of_one_byte() {
    for format in Float::ALL.into_iter().filter(|format| format.bits() <= 8) {
        let ties = (0..=format.largest()).flat_map(|bits| {
            let value = format.to_f64(bits);
            let tie = Float::F32.from_f64(value + format.ulp(value) / 2.0);
            [Float::F32.from_f64(value), tie - 1, tie, tie + 1].map(|bits| [bits, bits | 1 << 31])
        });
        let ties = Vec::from_iter(ties.flatten().map(u128::from));
        // The last four lie at the edge of overflow.
        for len in [0, 2, 4].map(|dropped| ties.len() - dropped) {
            let input = Tensor::from_bits(
                Elem::F32,
                &[1024],
                ties[..len].iter().copied().cycle().take(1024),
            );
            check(&Program::single(CONVERT, &[Elem::F32], Elem::Float(format)), &[input], &[1024]);
        }
    }
}
