use fastrand::Rng;
use ulpwise_num::{NanRule, Scalar};
use ulpwise_tensor::Origin;

use super::*;
use crate::Program;
use crate::map::samples;
use crate::movement::tests::{assert_each, at, poisoned};

/// Valid dimension numbers, with the tensors and sizes that go with them.
struct Case {
    indexing: Indexing,
    operand: Shape,
    sizes: Shape,
    indices: Tensor,
    slices: Shape,
}

impl Case {
    fn new(rng: &mut Rng, out_of_bounds: OutOfBounds) -> Self {
        let operand: Shape = (0..rng.usize(1..4)).map(|_| rng.u64(1..5)).collect();
        let mut indexing = Indexing { out_of_bounds, ..Indexing::default() };
        let mut batch: Shape = (0..rng.usize(..3)).map(|_| rng.u64(1..4)).collect();
        let mut sizes: Shape = operand.iter().map(|_| 1).collect();
        for axis in 0..operand.len() {
            match rng.u8(..4) {
                0 => {
                    indexing.batching_axes.push((axis, batch.len()));
                    batch.push(operand[axis]);
                    continue;
                }
                1 => indexing.collapsed_axes.push(axis),
                _ => sizes[axis] = rng.u64(1..=operand[axis]),
            }
            indexing.indexed_axes.extend(rng.bool().then_some(axis));
        }
        rng.shuffle(&mut indexing.indexed_axes);
        let kept = indexing.kept_axes(operand.len());
        let mut places: Vec<usize> = (0..kept.len() + batch.len()).collect();
        rng.shuffle(&mut places);
        indexing.window_axes = places[..kept.len()].into();
        indexing.window_axes.sort_unstable();
        let mut slices = batch.clone();
        kept.iter()
            .zip(&indexing.window_axes)
            .for_each(|(&axis, &place)| slices.insert(place, sizes[axis]));
        let vector_axis = rng.usize(..=batch.len());
        if vector_axis < batch.len() || indexing.indexed_axes.len() != 1 {
            batch.insert(vector_axis, indexing.indexed_axes.len() as u64);
        }
        indexing.vector_axis = vector_axis;
        indexing
            .batching_axes
            .iter_mut()
            .for_each(|pair| pair.1 += usize::from(pair.1 >= vector_axis));
        let elem = [Elem::I8, Elem::I32, Elem::I64, Elem::UInt(64)][rng.usize(..4)];
        let indices = samples::view(rng, elem, &batch, &|rng| elem.wrap(rng.i64(-2..5)).into());
        Self { indexing, operand, sizes, indices, slices }
    }

    /// The number of the window that an index of the slices is in, and its index in the operand if
    /// that is in bounds.
    fn locate(&self, index: &[u64]) -> (Shape, Option<Shape>) {
        let Indexing { window_axes, indexed_axes, batching_axes, vector_axis, .. } = &self.indexing;
        let batch: Shape = (0..index.len())
            .filter(|axis| !window_axes.contains(axis))
            .map(|axis| index[axis])
            .collect();
        let (mut full, mut place) = (vec![0i128; self.operand.len()], batch.clone());
        place.insert(*vector_axis, 0);
        for (component, &axis) in (0..).zip(indexed_axes) {
            place[*vector_axis] = component;
            full[axis] = self.indices.elem().to_i128(self.indices.get(&place) as u64);
            if self.indexing.out_of_bounds == OutOfBounds::Clamp {
                full[axis] = full[axis].clamp(0, (self.operand[axis] - self.sizes[axis]).into());
            }
        }
        batching_axes.iter().for_each(|&(own, other)| full[own] = place[other].into());
        for (axis, &place) in self.indexing.kept_axes(full.len()).into_iter().zip(window_axes) {
            full[axis] += i128::from(index[place]);
        }
        let inside = full
            .iter()
            .zip(&self.operand)
            .map(|(&at, &size)| u64::try_from(at).ok().filter(|&at| at < size));
        (batch, inside.collect())
    }
}

#[test]
fn gather_follows_the_specification() {
    let (mut rng, cx) = (Rng::with_seed(1), &mut Context::default());
    for round in 0..500 {
        let case = Case::new(&mut rng, OutOfBounds::Clamp);
        let operand = poisoned(&mut rng, [Elem::I8, Elem::F64][round % 2], &case.operand);
        let slices = gather(cx, &operand, &case.indices, &case.indexing, &case.sizes).unwrap();
        assert_each(&slices, &case.slices, |index| at(&operand, &case.locate(&index).1.unwrap()));
    }
}

#[test]
fn scatter_follows_the_specification() {
    let (mut rng, cx) = (Rng::with_seed(2), &mut Context::default());
    let subtract = Program::single(Scalar::Sub, &[Elem::I16; 2], Elem::I16);
    let mut replace = Program::default();
    let new = replace.input(1, Elem::I16);
    let replace = replace.returning(&[new]);
    let mut crossed = Program::default();
    let [a, b, c, d] = [0, 1, 2, 3].map(|number| crossed.input(number, Elem::I16));
    let outputs = [crossed.apply(Scalar::Sub, &[d, a]), crossed.apply(Scalar::Sub, &[c, b])];
    let crossed = crossed.returning(&outputs);
    let sub = |a: (u128, u128), b: (u128, u128)| (a.0.wrapping_sub(b.0) & 0xFFFF, a.1.max(b.1));
    for round in 0..1200 {
        let case = Case::new(&mut rng, [OutOfBounds::Skip, OutOfBounds::Clamp][round % 2]);
        let (step, count) = [(&replace, 1), (&subtract, 1), (&crossed, 2)][round % 3];
        let update = &Update::With(step.clone());
        let [inputs, updates] = [&case.operand, &case.slices]
            .map(|shape| Vec::from_iter((0..count).map(|_| poisoned(&mut rng, Elem::I16, shape))));
        let results =
            scatter(cx, inputs.clone(), &case.indices, &updates, &case.indexing, update).unwrap();
        let all = (0..element_count(&case.slices)).map(|position| unravel(position, &case.slices));
        let mut schedule: Vec<_> = all.map(|index| (case.locate(&index), index)).collect();
        schedule.sort();
        for (number, result) in results.iter().enumerate() {
            assert_each(result, &case.operand, |index| {
                let hits =
                    schedule.iter().filter(|((_, target), _)| target.as_ref() == Some(&index));
                hits.fold(at(&inputs[number], &index), |old, (_, place)| {
                    let new = at(&updates[count - 1 - number], place);
                    [new, sub(old, new), sub(new, old)][round % 3]
                })
            });
        }
    }
}

/// Rows of a matrix, by more indices than one tile holds.
#[test]
fn many_rows_are_read_and_combined() {
    let mut rng = Rng::with_seed(3);
    let elems = [Elem::F32, Elem::F64, Elem::I32, Elem::I64, Elem::BF16, Elem::I8];
    for (elem, width) in elems.into_iter().flat_map(|elem| [1, 3, 13].map(|width| (elem, width))) {
        let (count, index) =
            (TILE as u64 + 77, [Elem::I8, Elem::UInt(16), Elem::I32][rng.usize(..3)]);
        let mut rows = Vec::from_iter((0..count).map(|_| rng.i64(0..100)));
        rows[rng.usize(..count as usize)] = 120;
        let (table, indices) =
            (samples::dense(&mut rng, elem, &[100, width]), Tensor::from_ints(index, &rows));
        let updates =
            samples::view(&mut rng, elem, &[count, width], &|rng| samples::element(rng, elem));
        let mut indexing = Indexing {
            window_axes: vec![1],
            collapsed_axes: vec![0],
            indexed_axes: vec![0],
            vector_axis: 1,
            ..Indexing::default()
        };
        let extremes = [Scalar::Max(NanRule::Propagate), Scalar::Min(NanRule::Ignore)];
        let ops = [Scalar::Add, Scalar::Sub].into_iter().chain(extremes);
        for (op, mut cx) in ops.zip(std::iter::repeat_with(Context::default)) {
            indexing.out_of_bounds = OutOfBounds::Clamp;
            let read = gather(&mut cx, &table, &indices, &indexing, &[1, width]).unwrap();
            assert_each(&read, &[count, width], |i| {
                at(&table, &[rows[i[0] as usize].min(99) as u64, i[1]])
            });
            indexing.out_of_bounds = OutOfBounds::Skip;
            let (program, updates) =
                (Program::single(op, &[elem; 2], elem), std::slice::from_ref(&updates));
            let combined = scatter(
                &mut cx,
                vec![table.clone()],
                &indices,
                updates,
                &indexing,
                &Update::With(program.clone()),
            );
            assert_each(&combined.unwrap()[0], &[100, width], |i| {
                let hits = (0..count).filter(|&at| rows[at as usize] == i[0] as i64);
                let take =
                    |sum, at| op.apply_wide(elem, elem, [sum, updates[0].get(&[at, i[1]]), 0]);
                (hits.fold(table.get(&i), take), 0)
            });
        }
    }
}

#[test]
fn bad_indices_are_named() {
    let cx = &mut Context::default();
    let mut indexing = Indexing {
        collapsed_axes: vec![0],
        indexed_axes: vec![0],
        vector_axis: 1,
        ..Indexing::default()
    };
    let ints = |values: &[i64]| Tensor::from_ints(Elem::I32, values);
    let (table, invalid) = (ints(&[5, 6, 7]), |message: &str| Some(Fault::Invalid(message.into())));
    assert_eq!(
        gather(cx, &table, &ints(&[2, 3]), &indexing, &[1]).err(),
        invalid("is out of bounds: the index at [1] is 3, and must be from 0 to 2")
    );
    let mut write = |indices: &Tensor| {
        scatter(
            cx,
            vec![table.clone()],
            indices,
            &[ints(&[1, 2, 3])],
            &indexing,
            &Update::ReplaceOnce,
        )
    };
    assert!(write(&ints(&[2, 0, 1])).unwrap()[0].ints().eq([2, 3, 1]));
    assert_eq!(
        write(&ints(&[1, 0, 1])).err(),
        invalid("has a duplicate index: the update at [2] writes the element at [1] again")
    );
    let undefined =
        ints(&[0, 1, 9]).with_poison(Some(Tensor::from_ints(Tensor::ORIGIN_ELEM, &[0, 1, 0])));
    assert!(matches!(write(&undefined), Err(Fault::Traced { origin: Origin::MIN, .. })));
    indexing.out_of_bounds = OutOfBounds::Skip;
    let slices = gather(cx, &table, &undefined, &indexing, &[1]).unwrap();
    assert_each(&slices, &[3], |index| [(5, 0), (0, 1), (0, u32::MAX.into())][index[0] as usize]);
}

/// Like `take_along_axis`, with rows that are longer than a tile of windows and shorter.
#[test]
fn long_rows_of_indices_are_gathered_whether_or_not_all_fit() {
    let (mut rng, cx) = (Rng::with_seed(9), &mut Context::default());
    let indexing = Indexing {
        collapsed_axes: vec![1],
        batching_axes: vec![(0, 0)],
        indexed_axes: vec![1],
        vector_axis: 2,
        out_of_bounds: OutOfBounds::Clamp,
        ..Indexing::default()
    };
    for (len, range) in [(70, 0..50), (1100, 0..50), (700, -1..51)] {
        let operand = poisoned(&mut rng, Elem::F32, &[5, 50]);
        let bits = (0..5 * len).map(|_| Elem::I32.wrap(rng.i64(range.clone())).into());
        let indices = Tensor::from_bits(Elem::I32, &[5, len], bits);
        let slices = gather(cx, &operand, &indices, &indexing, &[1, 1]).unwrap();
        assert_each(&slices, &[5, len], |index| {
            at(&operand, &[index[0], (indices.get(&index) as i32).clamp(0, 49) as u64])
        });
    }
}
