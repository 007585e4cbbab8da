//! Holds reductions to a plain loop over `Scalar::apply_wide`, bit for bit.

use fastrand::Rng;
use ulpwise_num::NanRule;
use ulpwise_tensor::Origin;

use super::*;
use crate::Isa;
use crate::map::compile::Compiler;
use crate::map::samples::{contexts, dense, element, element_types, view};

fn run(
    cx: &mut Context,
    axes: &[usize],
    combine: Combine,
    input: &Tensor,
    init: &Tensor,
) -> Result<Tensor, Fault> {
    let (inputs, init) = (std::slice::from_ref(input), std::slice::from_ref(init));
    Ok(reduce(cx, &Reduce { axes: axes.into(), combine }, inputs, init)?.remove(0))
}

/// The elements that go into each output, in order.
fn groups(input: &Tensor, axes: &[usize]) -> Vec<Vec<u128>> {
    let (reduced, kept): (Vec<usize>, Vec<usize>) =
        (0..input.rank()).partition(|a| axes.contains(a));
    let [steps, count] =
        [&reduced, &kept].map(|axes| axes.iter().map(|&a| input.shape()[a]).product());
    let moved = input.view(&IndexMap::transpose(input.shape(), &[kept, reduced].concat()));
    let mut bits = moved.bits();
    (0u64..count).map(|_| bits.by_ref().take(steps as usize).collect()).collect()
}

/// Mostly tame values, so that a long reduction does not always end in NaN or infinity.
fn sample(rng: &mut Rng, elem: Elem, shape: &[u64]) -> Tensor {
    let rarity = [1, 30, 3000][rng.usize(..3)];
    view(rng, elem, shape, &|rng| match elem {
        Elem::Float(format) if rng.u32(..rarity) != 0 => {
            format.from_f64(rng.f64() * 5.0 - 2.0).into()
        }
        _ => element(rng, elem),
    })
}

const SHAPES: [&[u64]; 10] = [
    &[],
    &[3, 0],
    &[700],
    &[5, 300],
    &[300, 5],
    &[133, 19],
    &[19, 133],
    &[3, 17, 35],
    &[2, 3, 2, 131],
    &[4, 3, 5, 2, 3],
];

#[test]
fn each_operation_on_random_views() {
    use {NanRule::*, Scalar::*};
    let (mut rng, all) = (Rng::with_seed(1), element_types());
    let ops =
        [Add, Mul, Sub, And, Or, Xor, Min(Propagate), Max(Propagate), Min(Ignore), Max(Ignore)];
    let cases = all.iter().flat_map(|&elem| ops.map(|op| (op, elem)));
    let sums = [Elem::F16, Elem::BF16, Elem::F32].map(|elem| [(Add, elem); 40]);
    for (op, elem) in cases.chain(sums.concat()).filter(|&(op, elem)| op.supports(elem, elem)) {
        for _ in 0..2 {
            let shape = SHAPES[rng.usize(..SHAPES.len())];
            let (axes, kept): (Vec<usize>, Vec<usize>) = (0..shape.len()).partition(|_| rng.bool());
            let kept = Vec::from_iter(kept.iter().map(|&axis| shape[axis]));
            let from = if rng.u8(..4) == 0 { all[rng.usize(..all.len())] } else { elem };
            let (input, init) = (sample(&mut rng, from, shape), sample(&mut rng, elem, &kept));
            let expected = Vec::from_iter(groups(&input, &axes).iter().zip(init.bits()).map(
                |(group, init)| {
                    group.iter().fold(init, |sum, &term| {
                        let term = if from == elem {
                            term
                        } else {
                            CONVERT.apply_wide(from, elem, [term, 0, 0])
                        };
                        op.apply_wide(elem, elem, [sum, term, 0])
                    })
                },
            ));
            for mut cx in contexts() {
                let result = run(&mut cx, &axes, Combine::Op(op), &input, &init).unwrap();
                let found = Vec::from_iter(result.bits());
                assert_eq!(
                    found,
                    expected,
                    "{op:?} of {from} in {elem} on {axes:?} of {:?}",
                    input.layout()
                );
                assert_eq!(result.shape(), kept);
            }
        }
    }
}

#[test]
fn f16_ones_stop_at_2048_on_any_number_of_threads() {
    let ones = Tensor::from_bits(Elem::F16, &[130, 5120], std::iter::repeat_n(0x3C00, 130 * 5120));
    let mut cx = Context::default();
    cx.threads = 2;
    let sums = run(&mut cx, &[1], Combine::Op(Scalar::Add), &ones, &Tensor::scalar(Elem::F16, 0));
    assert_eq!(sums.unwrap().splat_bits(), Some(0x6800));
}

#[test]
fn every_f16_rounds_to_even_in_a_sum() {
    let format = ulpwise_num::Float::F16;
    // The larger values go apart, since one sum near overflow changes the path of its neighbours.
    for values in [0..0x7700, 0x7700..0x7C01] {
        let shape = [2, values.end - values.start];
        let halves =
            values.clone().map(|bits| format.from_f64(format.ulp(format.to_f64(bits)) / 2.0));
        let input = Tensor::from_bits(Elem::F16, &shape, values.chain(halves).map(u128::from));
        let add =
            |pair: Vec<u128>| Scalar::Add.apply_wide(Elem::F16, Elem::F16, [pair[0], pair[1], 0]);
        let expected = Vec::from_iter(groups(&input, &[0]).into_iter().map(add));
        for mut cx in contexts() {
            let sums =
                run(&mut cx, &[0], Combine::Op(Scalar::Add), &input, &Tensor::scalar(Elem::F16, 0));
            assert!(sums.unwrap().bits().eq(expected.iter().copied()));
        }
    }
}

#[test]
fn a_partial_sum_that_overflows_is_a_fault_though_the_total_fits() {
    for rows in [1, 40] {
        let sum = |peak: i64| {
            let mut values = vec![1; rows * 300];
            values[rows * 300 - 100..][..2].copy_from_slice(&[peak, -peak]);
            let input =
                Tensor::from_ints(Elem::I32, &values).try_reshape(&[rows as u64, 300]).unwrap();
            run(
                &mut Context::default(),
                &[1],
                Combine::CheckedAdd,
                &input,
                &Tensor::scalar(Elem::I32, 0),
            )
        };
        assert_eq!(sum(i64::from(i32::MAX) - 200).unwrap().ints().last(), Some(298));
        let message =
            format!("overflows in the partial sum 200 + 2147483448 at index [{}, 200]", rows - 1);
        assert_eq!(sum(i64::from(i32::MAX) - 199).unwrap_err(), Fault::Invalid(message));
    }
}

#[test]
fn a_program_has_several_accumulators_and_the_index() {
    // Swaps its accumulators at each step: (a, b) becomes (b, a * x + index).
    let mut body = Program::default();
    let [a, b, x] = [0, 1, 2].map(|number| body.input(number, Elem::I64));
    let (product, index) =
        (body.apply(Scalar::Mul, &[a, x]), body.push(Step::Index(0), &[], Elem::I64));
    let next = body.apply(Scalar::Add, &[product, index]);
    let swap = Reduce { axes: vec![0], combine: Combine::Program(body.returning(&[b, next])) };
    let input = dense(&mut Rng::with_seed(2), Elem::I8, &[37, 300]);
    let expected = Vec::from_iter(groups(&input, &[0]).into_iter().map(|group| {
        group.into_iter().zip(0..).fold((1i64, 2), |(a, b), (x, index)| {
            (b, a.wrapping_mul((x as i8).into()).wrapping_add(index))
        })
    }));
    for mut cx in contexts() {
        let init = [1, 2].map(|bits| Tensor::scalar(Elem::I64, bits));
        let results = reduce(&mut cx, &swap, std::slice::from_ref(&input), &init).unwrap();
        assert_eq!(Vec::from_iter(results[0].ints().zip(results[1].ints())), expected);
    }
}

#[test]
fn an_undefined_element_spoils_its_own_output() {
    let poison =
        Tensor::from_bits(Tensor::ORIGIN_ELEM, &[3, 40], (0..120).map(|at| (at == 50).into()));
    let input = Tensor::splat(Elem::I32, &[3, 40], 1).with_poison(Some(poison));
    let zero = Tensor::scalar(Elem::I32, 0);
    let sums = run(&mut Context::default(), &[1], Combine::Op(Scalar::Add), &input, &zero).unwrap();
    assert!(sums.poison().unwrap().ints().eq([0, 1, 0]));
    assert_eq!((sums.get(&[2]), sums.first_undefined()), (40, Some((1, Origin::MIN))));
}

#[test]
fn the_first_extreme_wins() {
    let mut rng = Rng::with_seed(3);
    for elem in [
        Elem::F32,
        Elem::F16,
        Elem::I8,
        Elem::UInt(16),
        Elem::Float(ulpwise_num::Float::F8E4M3FNUZ),
    ] {
        for (case, shape) in SHAPES[1..].iter().cycle().take(24).enumerate() {
            let rule = [NanRule::Propagate, NanRule::Ignore][case % 2];
            let (extreme, sign) =
                [(Scalar::Min(rule), -1.0), (Scalar::Max(rule), 1.0)][case / 2 % 2];
            let (input, axis) = (sample(&mut rng, elem, shape), rng.usize(..shape.len()));
            let nan_rank = if rule == NanRule::Propagate { 1 } else { -1 };
            let expected = groups(&input, &[axis]).into_iter().map(|group| {
                let rank = |at: usize| match sign * elem.to_f64(group[at] as u64) {
                    value if value.is_nan() => (nan_rank, 0.0),
                    value => (0, value),
                };
                (0..group.len()).fold(0, |best, at| if rank(at) > rank(best) { at } else { best })
                    as i64
            });
            let found =
                arg_extreme(&mut Context::default(), &input, axis, extreme, Elem::I32).unwrap();
            assert!(found.ints().eq(expected), "{extreme:?} of {elem} on {axis} of {shape:?}");
        }
    }
}

#[test]
fn accumulators_that_seldom_or_always_change_come_out_as_step_by_step() {
    // Keeps the greatest element, the index of its last occurrence, and a count of such steps.
    let mut body = Program::default();
    let elems = [Elem::I16, Elem::I64, Elem::I8, Elem::I16];
    let [best, at, count, x] = [0, 1, 2, 3].map(|number| body.input(number, elems[number]));
    let (index, one) = (body.push(Step::Index(1), &[], Elem::I64), body.int(Elem::I8, 1));
    let wins = body.apply(Scalar::Compare(Compare::GE), &[x, best]);
    let more = body.apply(Scalar::Add, &[count, one]);
    let next = [[x, best], [index, at], [more, count]]
        .map(|[new, old]| body.apply(Scalar::Select, &[wins, new, old]));
    let job = Reduce { axes: vec![1], combine: Combine::Program(body.returning(&next)) };
    let init = [0, 1, 2].map(|number| Tensor::scalar(elems[number], 0));
    let mut rng = Rng::with_seed(4);
    for (shape, top) in [([1, 3000], 9000), ([3, 777], 200), ([1, 256], 9000), ([2, 900], 2)] {
        let input = view(&mut rng, Elem::I16, &shape, &|rng| rng.u128(..top));
        let expected = groups(&input, &[1]).into_iter().map(|group| {
            group.into_iter().zip(0..).fold([0; 3], |sums, (x, at)| {
                if x >= sums[0] { [x, at, (sums[2] + 1) % 256] } else { sums }
            })
        });
        let expected = Vec::from_iter(expected);
        for mut cx in contexts() {
            let results = reduce(&mut cx, &job, std::slice::from_ref(&input), &init).unwrap();
            let found = (0..shape[0]).map(|row| [0, 1, 2].map(|at| results[at].get(&[row])));
            assert_eq!(Vec::from_iter(found), expected);
        }
    }
}

#[test]
fn running_reductions_are_those_of_each_stretch() {
    let mut rng = Rng::with_seed(5);
    let greatest = Scalar::Max(NanRule::Propagate);
    let sums = [Elem::F16, Elem::F32, Elem::F64, Elem::I8, Elem::I32, Elem::UInt(64)];
    let cases = sums.map(|elem| (Scalar::Add, elem)).into_iter().chain([(greatest, Elem::F32)]);
    for ((op, elem), length) in cases.flat_map(|case| [(case, 37), (case, 141)]) {
        let (program, zero) = (Program::single(op, &[elem; 2], elem), Tensor::scalar(elem, 0));
        let input = sample(&mut rng, elem, &[length as u64, 6]);
        for (backward, mut cx) in
            [false, true].into_iter().flat_map(|b| contexts().map(|cx| (b, cx)))
        {
            let scan = Scan { step: program.clone(), axis: 0, backward };
            let sums = scan.run(&mut cx, &input, &zero).unwrap();
            for (line, sums) in groups(&input, &[0]).iter().zip(groups(&sums, &[0])) {
                let stretch = |at| if backward { &line[at..] } else { &line[..=at] };
                let take = |sum, &term: &u128| op.apply_wide(elem, elem, [sum, term, 0]);
                let expected = (0..length).map(|at| stretch(at).iter().fold(0, take));
                assert_eq!(sums, Vec::from_iter(expected));
            }
        }
    }
}

#[test]
fn a_checked_sum_is_unchecked_only_while_no_order_could_overflow() {
    for (term, start, fits) in [
        (1 << 18, -1, true),
        (1 << 18, 0, false),
        (-1 << 18, 0, true),
        (-1 << 18, -1, false),
        (5, 9, true),
    ] {
        let input = Tensor::from_ints(Elem::I32, &[term; 1 << 13]);
        let init = Tensor::scalar(Elem::I32, Elem::I32.wrap(start));
        let sum = run(&mut Context::default(), &[0], Combine::CheckedAdd, &input, &init);
        assert_eq!(
            sum.ok().and_then(|sum| sum.ints().next()),
            fits.then_some(start + (term << 13))
        );
    }
}

#[test]
fn full_tiles_of_rows_keep_their_order() {
    let mut rng = Rng::with_seed(6);
    for elem in [Elem::I8, Elem::I16, Elem::I32] {
        // Each place gets another power of three.
        let mut body = Program::default();
        let [sum, x] = [0, 1].map(|number| body.input(number, elem));
        let three = body.int(elem, 3);
        let scaled = body.apply(Scalar::Mul, &[sum, three]);
        let next = body.apply(Scalar::Sub, &[scaled, x]);
        let (body, input) = (body.returning(&[next]), dense(&mut rng, elem, &[128, 96]));
        let step = |sum: u128, &x: &u128| elem.wrap(3 * sum as i64 - x as i64).into();
        let expected =
            Vec::from_iter(groups(&input, &[1]).iter().map(|row| row.iter().fold(0, step)));
        for mut cx in contexts() {
            let (combine, zero) = (Combine::Program(body.clone()), Tensor::scalar(elem, 0));
            assert_eq!(
                Vec::from_iter(run(&mut cx, &[1], combine, &input, &zero).unwrap().bits()),
                expected
            );
        }
    }
}

#[test]
fn an_argmax_by_a_region_keeps_its_own_rule_for_ties() {
    let mut rng = Rng::with_seed(7);
    let predicates = [Compare::GT, Compare::GE, Compare::LT, Compare::GT.negated()];
    for elem in [Elem::F32, Elem::BF16, Elem::I8, Elem::UInt(32)] {
        for (predicate, rarity) in predicates.into_iter().flat_map(|p| [(p, 3), (p, 300)]) {
            let mut body = Program::default();
            let [best, at, x, label] =
                [0, 1, 2, 3].map(|number| body.input(number, [elem, Elem::I32][number % 2]));
            let wins = body.apply(Scalar::Compare(predicate), &[x, best]);
            let next = [[x, best], [label, at]]
                .map(|[new, old]| body.apply(Scalar::Select, &[wins, new, old]));
            let job = Reduce { axes: vec![1], combine: Combine::Program(body.returning(&next)) };
            let shape = [9, 201];
            let values = (0..9 * 201).map(|_| match rng.u32(..rarity) {
                0 => element(&mut rng, elem),
                _ => elem.from_f64(-f64::from(rng.i8(-100..=0))).into(),
            });
            let inputs =
                [Tensor::from_bits(elem, &shape, values), dense(&mut rng, Elem::I32, &shape)];
            let init = [dense(&mut rng, elem, &[]), Tensor::scalar(Elem::I32, 7)];
            let [all @ .., expected] =
                contexts().map(|mut cx| reduce(&mut cx, &job, &inputs, &init).unwrap());
            for found in all {
                let same = found.iter().zip(&expected).all(|(a, b)| a.same_bits(b));
                assert!(same, "{predicate:?} of {elem}");
            }
        }
    }
}

/// Checks every context against the reference tier, which is the last.
fn check_tiers(axes: &[usize], op: Scalar, input: &Tensor, init: &Tensor) {
    let [results @ .., expected] =
        contexts().map(|mut cx| run(&mut cx, axes, Combine::Op(op), input, init).unwrap());
    for result in results {
        assert!(result.same_bits(&expected), "{op:?} of {} in {:?}", input.elem(), input.layout());
    }
}

#[test]
fn pooling_windows_keep_their_order() {
    let mut rng = Rng::with_seed(7);
    for (elem, op) in [
        (Elem::F32, Scalar::Add),
        (Elem::F32, Scalar::Sub),
        (Elem::UInt(32), Scalar::Max(NanRule::Propagate)),
    ] {
        let steps = [(0, 0, 2), (1, 1, 2), (2, 2, 1), (3, 0, 1), (4, 1, 1)];
        let windows = IndexMap {
            shape: [9, 13, 37, 3, 2][..].into(),
            start: [0; 3][..].into(),
            steps: steps[..].into(),
        };
        let image = sample(&mut rng, elem, &[19, 27, 37]);
        let input = Tensor::from_bits(elem, image.shape(), image.bits()).view(&windows);
        check_tiers(&[3, 4], op, &input, &sample(&mut rng, elem, &[9, 13, 37]));
    }
}

/// Rows of one sign or of both, of which some have a NaN of either sign.
#[test]
fn the_extremes_of_long_and_short_rows() {
    use {NanRule::*, Scalar::*};
    let mut rng = Rng::with_seed(8);
    for elem in [Elem::F16, Elem::F32, Elem::F64, Elem::I8, Elem::UInt(16), Elem::Int(19)] {
        for len in [32, 45, 301] {
            let top = 1 << (elem.bits() - 1);
            let mut bits = Vec::from_iter((0..12 * len).map(|at| {
                let size = rng.u128(..top / 2 + top / 4);
                size | [0, top, rng.u128(..2) * top][at / len % 3]
            }));
            for row in 6..12 {
                bits[row * len + rng.usize(..len)] = [top - 1, 2 * top - 1][row % 2];
            }
            let input = Tensor::from_bits(elem, &[12, len as u64], bits);
            for op in [Min(Propagate), Max(Propagate), Min(Ignore), Max(Ignore)] {
                let first = input.view(&IndexMap::transpose(input.shape(), &[0]));
                check_tiers(&[1], op, &input, &first);
            }
        }
    }
}

#[test]
fn rows_a_page_apart_and_negative_zeros_are_summed_alike() {
    let mut rng = Rng::with_seed(9);
    for (elem, shape) in [(Elem::F32, [19, 1024]), (Elem::F64, [9, 512]), (Elem::F16, [70, 300])] {
        let zero = u128::from(elem.from_f64(-0.0));
        let bits = (0..shape[0] * shape[1]).map(|at| {
            if at < shape[1] { zero } else { elem.from_f64(rng.f64() * 8.0 - 4.0).into() }
        });
        let input = Tensor::from_bits(elem, &shape, bits);
        for start in [0.0, -0.0] {
            check_tiers(&[1], Scalar::Add, &input, &Tensor::scalar(elem, elem.from_f64(start)));
        }
    }
}

#[test]
fn the_greatest_magnitude_along_either_axis() {
    let mut rng = Rng::with_seed(10);
    for elem in element_types().into_iter().filter(|&elem| elem.float().is_some()) {
        let mut step = Program::default();
        let [greatest, term] = [0, 1].map(|number| step.input(number, elem));
        let size = step.apply(Scalar::Abs, &[term]);
        let next = step.apply(Scalar::Max(NanRule::Propagate), &[greatest, size]);
        let combine = Combine::Program(step.returning(&[next]));
        let input = Tensor::from_bits(elem, &[45, 45], sample(&mut rng, elem, &[45, 45]).bits());
        let init = sample(&mut rng, elem, &[45]);
        for axis in 0..2 {
            let [results @ .., expected] = contexts()
                .map(|mut cx| run(&mut cx, &[axis], combine.clone(), &input, &init).unwrap());
            assert!(
                results.iter().all(|result| result.same_bits(&expected)),
                "{elem} along {axis}"
            );
        }
    }
}

#[test]
fn the_greatest_index_of_a_long_row_is_found_in_tiles() {
    let mut step = Program::default();
    let (greatest, index) = (step.input(0, Elem::I64), step.push(Step::Index(0), &[], Elem::I64));
    let next = step.apply(Scalar::Max(NanRule::Propagate), &[greatest, index]);
    let reduce = Reduce { axes: vec![0], combine: Combine::Program(step.returning(&[next])) };
    let (inputs, init) = ([Tensor::splat(Elem::I64, &[5000], 0)], [Tensor::scalar(Elem::I64, 0)]);
    let job = ReduceJob::new(&reduce, &inputs, &init);
    let fold =
        fold::Fold::new(Isa::Best, Scalar::Max(NanRule::Propagate), Elem::I64, false).unwrap();
    let mut terms = Program::default();
    let index = terms.push(Step::Index(0), &[], Elem::I64);
    let code = Compiler::new(Isa::Best, 5000).stored(&terms.returning(&[index]), &inputs, 1);
    Part::run_all(1, 1, &mut [], &|part| assert!(!rows::fold(&code, &fold, &job, part)));
    let found = super::reduce(&mut Context::default(), &reduce, &inputs, &init).unwrap();
    assert_eq!(found[0].get(&[]), 4999);
}
