use fastrand::Rng;
use ulpwise_num::Float;
use ulpwise_tensor::{Origin, Shape, unravel};

use super::*;
use crate::eager::view;
use crate::map::samples;

fn tile(cx: &mut Context, tensor: &Tensor, multiples: &[u64]) -> Result<Tensor, Fault> {
    cx.compute(vec![tensor.clone()], |graph, inputs| graph.tile(&inputs[0], multiples))
}

const WIDTHS: [Elem; 5] = [Elem::I8, Elem::F16, Elem::I32, Elem::F64, Elem::Complex(Float::F64)];

/// A view of random elements, of which a third are undefined half of the time.
pub(crate) fn poisoned(rng: &mut Rng, elem: Elem, shape: &[u64]) -> Tensor {
    let poison = rng.bool().then(|| {
        samples::view(rng, Tensor::ORIGIN_ELEM, shape, &|rng| rng.u128(..9).saturating_sub(5))
    });
    samples::view(rng, elem, shape, &|rng| samples::element(rng, elem)).with_poison(poison)
}

pub(crate) fn at(tensor: &Tensor, index: &[u64]) -> (u128, u128) {
    (tensor.get(index), tensor.poison().map_or(0, |poison| poison.get(index)))
}

/// Checks the bits and the poison origin of every element.
#[track_caller]
pub(crate) fn assert_each(
    tensor: &Tensor,
    shape: &[u64],
    mut expected: impl FnMut(Shape) -> (u128, u128),
) {
    assert_eq!(tensor.shape(), shape);
    for position in 0..tensor.count() {
        let index = unravel(position, shape);
        assert_eq!(at(tensor, &index), expected(index.clone()), "at {index:?} of {shape:?}");
    }
}

fn shape(rng: &mut Rng, rank: usize, limit: u64) -> Shape {
    (0..rank).map(|_| rng.u64(..limit)).collect()
}

#[test]
fn dense_copies_any_view() {
    let (mut rng, cx) = (Rng::with_seed(1), &mut Context::default());
    for round in 0..300 {
        let (rank, limit) = [(0, 1), (1, 50), (2, 150), (3, 20), (5, 5), (2, 40)][round % 6];
        let shape = shape(&mut rng, rank, limit);
        let source = poisoned(&mut rng, WIDTHS[round % 5], &shape);
        let copy = dense(cx, &source).unwrap();
        assert!(copy.dense_bytes().is_some());
        assert_each(&copy, &shape, |index| at(&source, &index));
    }
}

#[test]
fn pad_tile_and_concat_follow_their_definitions() {
    let (mut rng, cx) = (Rng::with_seed(2), &mut Context::default());
    for round in 0..600 {
        let (elem, sizes) = (WIDTHS[round % 5], shape(&mut rng, 1 + round % 3, 6));
        let (source, value) = (poisoned(&mut rng, elem, &sizes), poisoned(&mut rng, elem, &[]));
        let edges =
            |_| Padding { low: rng.i64(-4..4), high: rng.i64(-4..4), interior: rng.u64(..3) };
        let padding: Vec<Padding> = sizes.iter().map(edges).collect();
        let lengths =
            padding.iter().zip(&sizes).map(|(padding, &size)| u64::try_from(padding.padded(size)));
        let operands = vec![source.clone(), value.clone()];
        let padded =
            cx.compute(operands, |graph, inputs| graph.pad(&inputs[0], &inputs[1], &padding));
        match (padded, lengths.collect::<Result<Shape, _>>()) {
            (Ok(padded), Ok(lengths)) => assert_each(&padded, &lengths, |index| {
                let own = (0..sizes.len()).map(|axis| {
                    let place = u64::try_from(index[axis] as i64 - padding[axis].low).ok()?;
                    let step = padding[axis].interior + 1;
                    (place % step == 0 && place / step < sizes[axis]).then_some(place / step)
                });
                own.collect::<Option<Shape>>().map_or(at(&value, &[]), |own| at(&source, &own))
            }),
            (padded, lengths) => assert!(padded.is_err() && lengths.is_err()),
        }

        let multiples = shape(&mut rng, sizes.len(), 4);
        let tiled: Shape = sizes.iter().zip(&multiples).map(|(size, times)| size * times).collect();
        assert_each(&tile(cx, &source, &multiples).unwrap(), &tiled, |index| {
            at(&source, &index.iter().zip(&sizes).map(|(at, size)| at % size).collect::<Shape>())
        });

        let (axis, mut other) = (rng.usize(..sizes.len()), sizes.clone());
        other[axis] = rng.u64(..4);
        let parts = [source, poisoned(&mut rng, elem, &other)];
        other[axis] += sizes[axis];
        assert_each(&concat(cx, &parts, axis, &other).unwrap(), &other, |mut index| {
            let second = index[axis] >= sizes[axis];
            index[axis] -= if second { sizes[axis] } else { 0 };
            at(&parts[usize::from(second)], &index)
        });
    }
}

#[test]
fn filling_an_undefined_tensor_works_in_place_and_drops_its_poison() {
    let cx = &mut Context::default();
    let mut tensor = Tensor::undefined(Elem::I32, &[20_000], Origin::MIN);
    for index in 0..20_000 {
        assert_eq!(element(&tensor, &[index]), Ok((0, 1)));
        tensor = set(cx, tensor, &[index], index as u128, 0).unwrap();
    }
    assert!(tensor.poison().is_none() && tensor.ints().eq(0..20_000));
    assert!(cx.steps() < 20_000);
    let changed = set(cx, tensor.clone(), &[3], 9, 5).unwrap();
    assert_eq!((element(&tensor, &[3]), element(&changed, &[3])), (Ok((3, 0)), Ok((9, 5))));
}

#[test]
fn bitcast_regroups_bits_from_the_least_significant() {
    let cx = &mut Context::default();
    let poison = Tensor::from_ints(Tensor::ORIGIN_ELEM, &[0, 0, 0, 4]);
    let nibbles = Tensor::from_ints(Elem::Int(4), &[1, 2, 3, 15]).with_poison(Some(poison));
    let bytes = bitcast(cx, &nibbles, Elem::I8, &[2]).unwrap();
    assert_each(&bytes, &[2], |index| [(0x21, 0), (0xF3, 4)][index[0] as usize]);
    let word = bitcast(cx, &bytes, Elem::I16, &[]).unwrap();
    assert_eq!(at(&word, &[]), (0xF321, 4));
    let pairs = bitcast(cx, &word, Elem::UInt(2), &[8]).unwrap();
    assert!(pairs.ints().eq([1, 0, 2, 0, 3, 0, 3, 3]));
    assert!(crate::eager::bitcast(cx, &word, Elem::I32, &[]).is_err());
}

#[test]
fn leaving_the_tensor_is_a_fault() {
    let (cx, tensor) = (&mut Context::default(), Tensor::splat(Elem::I8, &[2, 3], 0));
    let message = "is out of bounds: the index is [1, -1], and the sizes are [2, 3]";
    assert_eq!(element(&tensor, &[1, -1]), Err(Fault::Invalid(message.into())));
    assert!(view(cx, &tensor, &IndexMap::slice(&[0, 1], &[2, 2], &[1, 2])).is_err());
    assert!(crate::eager::reshape(cx, &tensor, &[5]).is_err());
    assert!(matches!(tile(cx, &tensor, &[1 << 62, 1]), Err(Fault::Limit(_))));
}

#[test]
fn a_copy_is_the_same_on_three_threads() {
    let (mut cx, shape) = (Context::default(), [1, 1201, 1400]);
    cx.threads = 3;
    let source = Tensor::from_bits(Elem::I16, &shape, (0..1201 * 1400).map(|at| at % 65_521));
    let turned = source.view(&IndexMap::transpose(&shape, &[0, 2, 1]));
    assert!(dense(&mut cx, &turned).unwrap().same_bits(&turned));
}

#[test]
fn planes_of_every_size_are_transposed() {
    let (mut rng, cx) = (Rng::with_seed(9), &mut Context::default());
    for elem in WIDTHS {
        for shape in [[300, 35], [16, 130], [9, 70], [70, 9]] {
            let turned =
                samples::dense(&mut rng, elem, &shape).view(&IndexMap::transpose(&shape, &[1, 0]));
            assert_each(&dense(cx, &turned).unwrap(), turned.shape(), |index| at(&turned, &index));
        }
    }
}
