use fastrand::Rng;
use ulpwise_num::MxValue;

use super::*;
use crate::eager::contract;
use crate::map::samples::{self, contexts};
use crate::movement::tests::{assert_each, at, poisoned};

const MATMUL: [(usize, usize); 1] = [(2, 1)];

/// A view of mostly ordinary values, so that not every sum is NaN.
pub(crate) fn factor(rng: &mut Rng, elem: Elem, shape: &[u64]) -> Tensor {
    let rarity = [3, 200, 5000][rng.usize(..3)];
    samples::view(rng, elem, shape, &|rng| match elem {
        Elem::Float(format) if rng.u32(..rarity) != 0 => {
            format.from_f64(rng.f64() * 4.0 - 2.0).into()
        }
        _ => samples::element(rng, elem),
    })
}

/// The definition of one sum.
pub(crate) fn naive(
    accumulator: &Accumulator,
    elems: [Elem; 2],
    init: u128,
    terms: impl Iterator<Item = [u128; 2]>,
) -> u128 {
    let elem = accumulator.elem;
    let apply = |op: Scalar, a, b| op.apply_wide(elem, elem, [a, b, 0]);
    let (mul, add) =
        if elem == Elem::BOOL { (Scalar::And, Scalar::Or) } else { (Scalar::Mul, Scalar::Add) };
    terms.fold(init, |sum, term| {
        let [a, b] = [0, 1].map(|side| {
            let value = Scalar::Convert(Rounding::NearestEven).apply_wide(
                elems[side],
                elem,
                [term[side], 0, 0],
            );
            let zero_point = elem.wrap(accumulator.zero_points[side]).into();
            if elem.is_int() { apply(Scalar::Sub, value, zero_point) } else { value }
        });
        apply(add, sum, apply(mul, a, b))
    })
}

fn batched(contracting: &[(usize, usize)]) -> Contraction {
    Contraction { batch: vec![(0, 0)], contracting: contracting.into() }
}

#[test]
fn every_accumulator_matches_the_naive_loop() {
    let float = Elem::Float;
    let (c64, c128) = (Elem::Complex(Float::F32), Elem::Complex(Float::F64));
    let elems = [
        [Elem::F32; 3],
        [Elem::F16, float(Float::F8E5M2), Elem::F32],
        [Elem::BF16, Elem::BF16, Elem::F32],
        [Elem::F16, Elem::F32, Elem::F16],
        [Elem::BF16; 3],
        [Elem::F64, Elem::F32, Elem::F64],
        [float(Float::F8E4M3FN); 3],
        [Elem::Scaled(MxValue::Int8), Elem::I8, Elem::F32],
        [c64; 3],
        [c64, c128, c128],
        [Elem::BOOL; 3],
        [Elem::I8, Elem::I8, Elem::I32],
        [Elem::I16, Elem::I16, Elem::I32],
        [Elem::UInt(8), Elem::Int(4), Elem::Int(48)],
        [Elem::I16, Elem::I16, Elem::Int(48)],
        [Elem::I32, Elem::I64, Elem::UInt(8)],
        [Elem::I64; 3],
    ];
    let shapes = [
        [1, 1, 1, 9, 5],
        [2, 13, 37, 3, 3],
        [1, 7, 16, 1, 25],
        [1, 1, 41, 2, 6],
        [1, 35, 1, 7, 1],
        [19, 1, 2, 2, 3],
        [2, 2, 2, 0, 2],
        [1, 3, 43, 40, 1],
        [1, 37, 1, 1, 50],
        [1, 0, 3, 1, 1],
    ];
    let mut rng = Rng::with_seed(1);
    let deep = [0, 11].map(|at| (elems[at], [1, 7, 13, 23, 31]));
    let broad = [0, 5, 11].map(|at| (elems[at], [1, 8, 300, 3, 3]));
    let cases = elems.into_iter().flat_map(|elems| shapes.map(|shape| (elems, shape)));
    for ([left, right, elem], [b, m, n, j, k]) in cases.chain(deep).chain(broad) {
        let (lhs, rhs) =
            (factor(&mut rng, left, &[b, m, j, k]), factor(&mut rng, right, &[b, k, n, j]));
        let init = rng.bool().then(|| factor(&mut rng, elem, &[b, m, n]));
        let has_offsets = left == Elem::I8 || left == Elem::UInt(8);
        let zero_points = [0; 2].map(|_| if has_offsets { rng.i64(-128..128) } else { 0 });
        let accumulator = Accumulator { zero_points, ..Accumulator::new(elem) };
        let [best, others @ ..] = contexts().map(|mut cx| {
            contract(
                &mut cx,
                [&lhs, &rhs],
                &batched(&[(2, 3), (3, 1)]),
                init.as_ref(),
                &accumulator,
            )
            .unwrap()
        });
        assert!(others.iter().all(|other| best.same_bits(other)), "{left} x {right} in {elem}");
        assert_each(&best, &[b, m, n], |i| {
            let terms = (0..j * k).map(|t| {
                [lhs.get(&[i[0], i[1], t / k, t % k]), rhs.get(&[i[0], t % k, i[2], t / k])]
            });
            (
                naive(
                    &accumulator,
                    [left, right],
                    init.as_ref().map_or(0, |init| init.get(&i)),
                    terms,
                ),
                0,
            )
        });
    }
}

#[test]
fn lines_and_wide_rows_match_the_naive_loop() {
    let mut rng = Rng::with_seed(3);
    for elem in [Elem::F32, Elem::F16, Elem::BF16, Elem::F64, Elem::I32] {
        // Whether the terms lie side by side, or else the sums.
        for (shape, along) in
            [([1, 203], true), ([3, 64], true), ([37, 99], true), ([167, 5], false)]
        {
            let (order, accumulator) =
                (if along { [0, 1] } else { [1, 0] }, Accumulator::new(elem));
            let [lhs, rhs] = [0, 1].map(|_| {
                let stored = order.map(|axis| shape[axis]);
                let values = factor(&mut rng, elem, &stored);
                Tensor::from_bits(elem, &stored, values.bits())
                    .view(&IndexMap::transpose(&stored, &order))
            });
            let init = factor(&mut rng, elem, &shape[..1]);
            for mut cx in contexts() {
                let sums = sum_products(&mut cx, [&lhs, &rhs], 1, Some(&init), &accumulator, None)
                    .unwrap();
                assert_each(&sums, &shape[..1], |i| {
                    let terms = (0..shape[1]).map(|t| [lhs.get(&[i[0], t]), rhs.get(&[i[0], t])]);
                    (naive(&accumulator, [elem; 2], init.get(&i), terms), 0)
                });
            }
        }
    }
}

/// Each scale keeps clear of, or reaches, one of the ends that the speculative forms cannot.
#[test]
fn narrow_sums_are_rounded_alike_at_every_scale() {
    let mut rng = Rng::with_seed(4);
    let halves = [-12, -8, 0, 5, 6, 7].map(|power| (Elem::F16, power));
    for (elem, power) in
        halves.into_iter().chain([-66, -59, 0, 54, 56, 63].map(|p| (Elem::BF16, p)))
    {
        let [lhs, rhs] = [[1, 12, 40], [1, 40, 32]].map(|shape| {
            let mut value =
                || libm::scalbn(f64::from(rng.i16(-500..500) >> rng.u8(..9)), power - 8);
            Tensor::from_bits(
                elem,
                &shape,
                (0..element_count(&shape)).map(|_| elem.from_f64(value()).into()),
            )
        });
        let init = Tensor::splat(elem, &[1, 12, 32], elem.from_f64(-0.0).into());
        for mut cx in contexts() {
            let accumulator = Accumulator::new(elem);
            let sums =
                contract(&mut cx, [&lhs, &rhs], &batched(&MATMUL), Some(&init), &accumulator);
            assert_each(&sums.unwrap(), &[1, 12, 32], |i| {
                let terms = (0..40).map(|t| [lhs.get(&[0, i[1], t]), rhs.get(&[0, t, i[2]])]);
                (naive(&accumulator, [elem; 2], init.get(&i), terms), 0)
            });
        }
    }
}

#[test]
fn blocks_are_summed_before_they_are_scaled() {
    let [fp4, fp6, fp8] = [Float::F4E2M1FN, Float::F6E3M2FN, Float::F8E5M2].map(MxValue::Float);
    let (mut rng, scale) = (Rng::with_seed(2), Elem::Float(Float::F8E8M0FNU));
    let shapes = [(7, 33, 64), (1, 3, 672), (13, 9, 32)];
    for (round, values) in
        [[fp4, fp4], [fp6, fp6], [fp8, fp8], [MxValue::Int8, fp4], [fp4, fp8], [MxValue::Int8; 2]]
            .into_iter()
            .enumerate()
    {
        let (m, n, k) = shapes[round % 3];
        let [lhs, rhs] = [(values[0], m), (values[1], n)].map(|(value, rows)| {
            let scales: Vec<u128> = (0..rows * k / 32)
                .map(|_| if rng.u8(..30) == 0 { rng.u128(..256) } else { rng.u128(120..135) })
                .collect();
            let values = factor(&mut rng, value.elem(), &[rows * k]);
            let bits = values.bits().enumerate().map(|(at, bits)| bits | scales[at / 32] << 8);
            Tensor::from_bits(Elem::Scaled(value), &[1, rows, k], bits)
        });
        let accumulator = Accumulator { by_blocks: true, ..Accumulator::new(Elem::F32) };
        for mut cx in contexts() {
            let sums =
                contract(&mut cx, [&lhs, &rhs], &batched(&[(2, 2)]), None, &accumulator).unwrap();
            assert_each(&sums, &[1, m, n], |index| {
                let term = |at| [lhs.get(&[0, index[1], at]), rhs.get(&[0, index[2], at])];
                let sum = (0..k).step_by(32).fold(0.0, |sum, first| {
                    let terms = (first..first + 32).map(|at| term(at).map(|bits| bits & 0xFF));
                    let block =
                        f32::from_bits(
                            naive(&accumulator, values.map(MxValue::elem), 0, terms) as u32
                        );
                    let [a, b] = term(first).map(|bits| scale.to_f64(bits as u64 >> 8) as f32);
                    sum + block * (a * b)
                });
                (Float::F32.from_f64(sum.into()).into(), 0)
            });
        }
    }
}

#[test]
fn a_checked_sum_faults_even_if_it_comes_back() {
    let cx = &mut Context::default();
    let lhs = Tensor::from_bits(Elem::I16, &[1, 1, 4], [0x7FFF; 4]);
    let rhs =
        |values: [i64; 4]| Tensor::from_ints(Elem::I16, &values).try_reshape(&[1, 4, 1]).unwrap();
    let accumulator = Accumulator { checked: true, ..Accumulator::new(Elem::I32) };
    let mut run =
        |values| contract(cx, [&lhs, &rhs(values)], &batched(&MATMUL), None, &accumulator);
    assert!(run([32767, 32767, -32767, 32767]).unwrap().ints().eq([2 * 32767 * 32767]));
    let message = "overflows its i32 accumulator: the sum reaches 3221028867 at index [0, 0, 0]";
    assert_eq!(run([32767, 32767, 32767, -32767]).err(), Some(Fault::Invalid(message.into())));
}

#[test]
fn exactly_the_sums_with_an_undefined_part_are_undefined() {
    let (mut rng, cx) = (Rng::with_seed(3), &mut Context::default());
    for _ in 0..50 {
        let [lhs, rhs, init] =
            [[2, 3, 2], [2, 2, 4], [2, 3, 4]].map(|shape| poisoned(&mut rng, Elem::F32, &shape));
        let sums = contract(
            cx,
            [&lhs, &rhs],
            &batched(&MATMUL),
            Some(&init),
            &Accumulator::new(Elem::F32),
        )
        .unwrap();
        for i in (0..24).map(|position| ulpwise_tensor::unravel(position, &[2, 3, 4])) {
            let parts =
                (0..2).flat_map(|k| [at(&lhs, &[i[0], i[1], k]), at(&rhs, &[i[0], k, i[2]])]);
            let poison: Vec<u128> = parts
                .chain([at(&init, &i)])
                .map(|part| part.1)
                .filter(|&origin| origin != 0)
                .collect();
            let origin = at(&sums, &i).1;
            assert!(poison.contains(&origin) || origin == 0 && poison.is_empty());
        }
    }
}

#[cfg(feature = "threads")]
#[test]
fn threads_change_no_bit() {
    let mut rng = Rng::with_seed(4);
    for [b, m, n, k] in [[3, 100, 190, 160], [1, 1, 1100, 1000]] {
        let [lhs, rhs] = [[b, m, k], [b, k, n]].map(|shape| {
            Tensor::from_bits(
                Elem::F32,
                &shape,
                std::iter::repeat_with(|| rng.f32().to_bits().into())
                    .take(element_count(&shape) as usize),
            )
        });
        let [one, many] = [1, 2].map(|threads| {
            let mut cx = Context::default();
            cx.threads = threads;
            contract(&mut cx, [&lhs, &rhs], &batched(&MATMUL), None, &Accumulator::new(Elem::F32))
                .unwrap()
        });
        assert!(one.same_bits(&many));
    }
}

#[test]
fn panels_of_a_large_factor_give_the_same_sums() {
    let mut rng = Rng::with_seed(2);
    let (k, n) = (601, 907);
    for (narrow, elem) in [(Elem::BF16, Elem::F32), (Elem::F16, Elem::F16), (Elem::I8, Elem::I32)] {
        let mut dense = |elem: Elem, shape: &[u64]| {
            let values = (0..element_count(shape)).map(|_| match elem.float() {
                Some(format) => format.from_f64(rng.f64() - 0.5).into(),
                None => rng.u128(..100),
            });
            Tensor::from_bits(elem, shape, Vec::from_iter(values))
        };
        let (lhs, init) = (dense(narrow, &[2, k]), dense(elem, &[2, n]));
        // The outermost axis of the weights is summed over in one case, and kept in the other.
        for (axis, rhs) in [dense(narrow, &[k, n]), dense(narrow, &[n, k])].iter().enumerate() {
            let axes = Contraction { batch: Vec::new(), contracting: vec![(1, axis)] };
            // The memory does not hold a wide copy of the weights.
            let memory = k * n * 4 * 3 / 4;
            let mut cx = Context::new(crate::Limits { memory, ..Default::default() });
            let accumulator = Accumulator::new(elem);
            let sums = contract(&mut cx, [&lhs, rhs], &axes, Some(&init), &accumulator).unwrap();
            for (row, column) in [(0, 0), (1, n / 2), (0, n / 2 + 1), (1, n - 1)] {
                let weight = |t| rhs.get(&if axis == 0 { [t, column] } else { [column, t] });
                let terms = (0..k).map(|t| [lhs.get(&[row, t]), weight(t)]);
                let wanted = naive(&accumulator, [narrow; 2], init.get(&[row, column]), terms);
                assert_eq!(sums.get(&[row, column]), wanted, "{narrow}, axis {axis}");
            }
        }
    }
}

#[test]
fn a_memo_recalls_only_a_contraction_of_the_same_elements() {
    let (mut cx, shape) = (Context::default(), [104, 104]);
    cx.memo = Some(Memo::default());
    let mut square = |last: f32| {
        let values = (1..104 * 104).map(|_| 1.0).chain([last]).map(|it| it.to_bits().into());
        let matrix = Tensor::from_bits(Elem::F32, &shape, values);
        let axes = Contraction { batch: Vec::new(), contracting: vec![(1, 0)] };
        contract(&mut cx, [&matrix; 2], &axes, None, &Accumulator::new(Elem::F32)).unwrap()
    };
    let [first, other, again] = [2.0, 3.0, 2.0].map(&mut square);
    let corner = |sums: &Tensor| f32::from_bits(sums.get(&[103, 103]) as u32);
    assert_eq!([&first, &other, &again].map(corner), [107.0, 112.0, 107.0]);
    assert!(std::sync::Arc::ptr_eq(first.buffer(), again.buffer()));
}

fn check_matmul(lhs: &Tensor, rhs: &Tensor) {
    let (accumulator, elem) = (Accumulator::new(lhs.elem()), lhs.elem());
    let [results @ .., expected] = contexts().map(|mut cx| {
        contract(&mut cx, [lhs, rhs], &batched(&MATMUL), None, &accumulator).unwrap()
    });
    for result in results {
        assert!(result.same_bits(&expected), "{elem} {:?} x {:?}", lhs.shape(), rhs.shape());
    }
}

/// A fused multiply-add would change the sums of all but the first case.
#[test]
fn products_are_fused_only_if_they_are_exact() {
    let mut rng = Rng::with_seed(6);
    for (bits, power) in [(12, 0), (13, 0), (12, -70), (12, 64)] {
        let [lhs, rhs] = [[1, 70, 9], [1, 9, 70]].map(|shape| {
            let mut value =
                || libm::scalbn(f64::from(rng.i32(-1 << bits..1 << bits) | 1), power + 1 - bits);
            Tensor::from_bits(
                Elem::F32,
                &shape,
                (0..630).map(|_| Elem::F32.from_f64(value()).into()),
            )
        });
        check_matmul(&lhs, &rhs);
    }
}

#[test]
fn dense_batches_and_matrices_times_vectors() {
    let mut rng = Rng::with_seed(7);
    let shapes = [
        [9, 8, 8, 8],
        [9, 16, 5, 7],
        [30, 4, 4, 4],
        [7, 6, 9, 13],
        [2, 21, 1024, 1],
        [1, 13, 341, 20],
    ];
    for [batch, rows, terms, columns] in shapes {
        for elem in [Elem::F32, Elem::F64, Elem::I32] {
            let [lhs, rhs] = [[batch, rows, terms], [batch, terms, columns]].map(|shape| {
                Tensor::from_bits(elem, &shape, factor(&mut rng, elem, &shape).bits())
            });
            check_matmul(&lhs, &rhs);
        }
    }
}
