//! Stable sorting of several tensors together, by any comparator.

use ulpwise_num::{Compare, Elem, Float, Scalar};
use ulpwise_tensor::{Buffer, IndexMap, Origin, Tensor};

use super::gather::take;
use super::map::plain::{Element, Interpreter};
use super::map::walk::by_width;
use super::{Context, Fault, Program, Step, Tier, dense, map};

/// The longest comparator that is searched for a key, which takes quadratic time.
const MAX_KEY_LEN: usize = 256;
/// The shortest line that is quicker to sort by its digits than by comparisons.
const MIN_RADIX_LEN: usize = 192;

/// Runs a [`Kernel::Sort`](crate::Kernel::Sort).
pub fn sort(
    cx: &mut Context,
    inputs: &[Tensor],
    axis: usize,
    comparator: &Program,
    kept: u64,
) -> Result<Vec<Tensor>, Fault> {
    let (shape, count) = (inputs[0].shape(), inputs[0].count());
    let mut front = IndexMap::identity(shape);
    front.shape[axis] = kept;
    let cut = |sorted: &[Tensor]| sorted.iter().map(|all| all.view(&front)).collect();
    if let Some(other) = inputs.iter().find(|input| input.shape() != shape) {
        let other = other.shape();
        return Err(Fault::Invalid(format!(
            "sorts tensors of the unequal sizes {shape:?} and {other:?}"
        )));
    }
    if count == 0 || kept == 0 || shape[axis] == 1 {
        return Ok(cut(inputs));
    }
    let comparisons = count.saturating_mul(u64::from(shape[axis].ilog2()) + 1);
    cx.charge(comparisons.saturating_mul(8))?;
    let axes: Vec<usize> = (0..shape.len()).filter(|&other| other != axis).chain([axis]).collect();
    let (turned, len) = (IndexMap::transpose(shape, &axes), shape[axis] as usize);
    let lines = inputs
        .iter()
        .map(|input| dense(cx, &input.view(&turned)))
        .collect::<Result<Vec<_>, _>>()?;

    let (shape, kept) = (&front.shape, kept as usize);
    let turned = IndexMap::transpose(shape, &axes);
    // For each place of the result, the row-major position of the element that goes there.
    let mut order = cx.allocate_unfilled(Elem::I64, shape)?;
    let mut spoiled = Vec::new();
    if cx.tier == Tier::Reference
        || !order_by_key(cx, &lines, comparator, (len, kept), order.as_mut_slice())?
    {
        cx.charge_steps(comparisons.saturating_mul(comparator.cost()))?;
        spoiled = order_by_program(cx, &lines, comparator, (len, kept), order.as_mut_slice())?;
    }
    let permute = |cx: &mut Context, tensor: &Tensor| {
        let mut buffer = cx.allocate_unfilled(tensor.elem(), shape)?;
        let source = tensor.dense_bytes().unwrap_or_default();
        by_width!(tensor.elem().width(), take(source, order.as_slice(), buffer.bytes_mut()));
        Ok::<Buffer, Fault>(buffer)
    };
    let sorted = lines.iter().map(|input| {
        let mut poison = match input.poison() {
            Some(poison) => Some(permute(cx, poison)?),
            None => (!spoiled.is_empty())
                .then(|| cx.allocate(Tensor::ORIGIN_ELEM, shape))
                .transpose()?,
        };
        if let Some(poison) = &mut poison {
            spoiled.iter().for_each(|&(first, origin)| {
                poison.as_mut_slice()[first / len * kept..][..kept].fill(origin.get())
            });
        }
        let poison = poison.map(|poison| Tensor::new(Tensor::ORIGIN_ELEM, &turned.shape, poison));
        let values =
            Tensor::new(input.elem(), &turned.shape, permute(cx, input)?).with_poison(poison);
        Ok(values.view(&IndexMap::broadcast(&turned.shape, shape, &axes)))
    });
    sorted.collect()
}

/// If the comparator is `key(first) < key(second)` or the reverse: the program of the key, the
/// comparison, and the type that it reads the keys as.
fn key_of(comparator: &Program) -> Option<(Program, Compare, Elem)> {
    let (insts, last) = (&comparator.insts, &comparator.insts[comparator.outputs[0].index()]);
    let (Step::Apply { op: Scalar::Compare(mut compare), input }, &[a, b]) =
        (last.step, &last.args[..])
    else {
        return None;
    };
    if insts.len() > MAX_KEY_LEN
        || compare.less == compare.greater
        || compare.equal
        || !input.fits_register()
    {
        return None;
    }
    // Number the instructions so that two get the same number if they compute the same function of
    // either side's elements. `sides` records which sides each one reads.
    let mut key = comparator.clone();
    let (mut numbers, mut sides) = (Vec::new(), Vec::new());
    for at in 0..insts.len() {
        let inst = &mut key.insts[at];
        let mut side = inst.args.iter().fold(0, |side, arg| side | sides[arg.index()]);
        match &mut inst.step {
            Step::Input(number) => (side, *number) = (1 << (*number % 2), *number / 2),
            Step::FaultIf(_) | Step::PoisonIf => return None,
            _ => {}
        }
        inst.args.iter_mut().for_each(|arg| arg.0 = numbers[arg.index()]);
        inst.origin = None;
        sides.push(side);
        numbers.push(key.insts.iter().position(|other| *other == key.insts[at])? as u32);
    }
    match (sides[a.index()], sides[b.index()]) {
        (1, 2) => {}
        (2, 1) => compare.less = !compare.less,
        _ => return None,
    }
    (numbers[a.index()] == numbers[b.index()])
        .then(|| (key.returning(&[a]).pruned(), compare, input))
}

/// The fast path for a comparator that compares keys: sorts integers that combine a key and a
/// position. Returns false for any other comparator, or if a key is undefined or unordered.
fn order_by_key(
    cx: &mut Context,
    lines: &[Tensor],
    comparator: &Program,
    (len, kept): (usize, usize),
    order: &mut [i64],
) -> Result<bool, Fault> {
    let Some((program, compare, elem)) = key_of(comparator) else { return Ok(false) };
    let keys = map(cx, &program, lines, lines[0].shape())?.remove(0);
    let keys = dense(cx, &keys)?;
    if keys.poison().is_some() {
        return Ok(false);
    }
    let is_packed = elem.bits() <= 32 && len <= 1 << 30;
    let mut scratch =
        cx.allocate_unfilled(Elem::I64, &[len as u64, if is_packed { 2 } else { 3 }])?;
    let (line, spare) = scratch.as_mut_slice::<i64>().split_at_mut(len);
    for (first, order) in (0..).step_by(len).zip(order.chunks_exact_mut(kept)) {
        for (position, slot) in ((keys.layout().offset + first) as usize..).zip(&mut *line) {
            let bits = keys.buffer().load(elem.width(), position);
            let key = match elem {
                // The commonest case gets code of its own, in which the format is a constant.
                Elem::F32 if compare.total => Float::F32.total_key(bits),
                // The key of a format's only NaN must leave room for the position.
                Elem::Float(format) if compare.total && is_packed => {
                    format.total_key(bits).min(1 << format.bits())
                }
                Elem::Float(format) if compare.total => format.total_key(bits),
                Elem::Float(format) if !format.is_nan(bits) => format.ordinal(bits),
                Elem::UInt(64) => bits as i64 ^ i64::MIN,
                Elem::Int(_) | Elem::UInt(_) => elem.to_i64(bits),
                _ => return Ok(false),
            };
            *slot = if compare.less { key } else { !key };
        }
        if is_packed {
            line.iter_mut().zip(0..).for_each(|(key, at)| *key = *key << 30 | at);
            match len >= MIN_RADIX_LEN && kept > len / 8 {
                true => radix_sort(line, spare),
                false => sort_least(line, kept),
            }
            order
                .iter_mut()
                .zip(&*line)
                .for_each(|(at, key)| *at = first + (key & ((1 << 30) - 1)));
            continue;
        }
        let (keyed, pairs) = (line.iter().zip(first..), spare.as_chunks_mut::<2>().0);
        pairs.iter_mut().zip(keyed).for_each(|(pair, (&key, at))| *pair = [key, at]);
        pairs.sort_unstable_by_key(|&[key, at]| i128::from(key) << 64 | i128::from(at));
        order.iter_mut().zip(&*pairs).for_each(|(slot, pair)| *slot = pair[1]);
    }
    Ok(true)
}

/// Sorts stably by the keys above bit 30, which must be less than 2^32 apart. `spare` is as long as
/// `line`.
fn radix_sort(line: &mut [i64], spare: &mut [i64]) {
    let least = line.iter().min().map_or(0, |least| least >> 30);
    let digits = |entry: i64| (((entry >> 30) - least) as u32).to_le_bytes().map(usize::from);
    let mut counts = [[0u32; 256]; 4];
    for &entry in &*line {
        counts.iter_mut().zip(digits(entry)).for_each(|(counts, digit)| counts[digit] += 1);
    }
    let (mut from, mut to, mut is_in_spare) = (line, spare, false);
    for (place, starts) in counts.iter_mut().enumerate() {
        if starts[digits(from[0])[place]] as usize == from.len() {
            continue;
        }
        starts.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        for &entry in &*from {
            let next = &mut starts[usize::from((((entry >> 30) - least) >> (8 * place)) as u8)];
            to[*next as usize] = entry;
            *next += 1;
        }
        (from, to, is_in_spare) = (to, from, !is_in_spare);
    }
    if is_in_spare {
        to.copy_from_slice(from);
    }
}

/// Moves the `kept` smallest of the distinct `keys` to the front, in order. A key is held only if
/// it is below the current threshold, which few keys of a long line are.
fn sort_least(keys: &mut [i64], kept: usize) {
    // Take the first threshold from the end of the line. Otherwise a descending line would pass it
    // with every key.
    let last = keys[keys.len() - kept..].iter().max();
    let (mut held, mut bar) = (0, last.map_or(i64::MAX, |key| key + 1));
    for at in 0..keys.len() {
        if keys[at] < bar {
            (keys[held], held) = (keys[at], held + 1);
            if held == 2 * kept + 8 {
                keys[..held].sort_unstable();
                (held, bar) = (kept, keys[kept - 1]);
            }
        }
    }
    keys[..held].sort_unstable();
}

/// A merge sort, which works even if the comparator is not a consistent order. For each line in
/// which a comparison was undefined, it returns the line's first position and that comparison's
/// origin.
fn order_by_program(
    cx: &mut Context,
    lines: &[Tensor],
    comparator: &Program,
    (len, kept): (usize, usize),
    order: &mut [i64],
) -> Result<Vec<(usize, Origin)>, Fault> {
    let mut interpreter = Interpreter::new(comparator, cx.origin);
    let (mut scratch, mut spoiled) = (cx.allocate(Elem::I64, &[2, len as u64])?, Vec::new());
    let (line, scratch) = scratch.as_mut_slice::<i64>().split_at_mut(len);
    let load = |tensor: &Tensor, at: i64| {
        tensor.buffer().load_wide(tensor.elem().width(), (tensor.layout().offset + at) as usize)
    };
    for (first, order) in (0..).step_by(len).zip(order.chunks_exact_mut(kept)) {
        line.iter_mut().zip(first as i64..).for_each(|(slot, at)| *slot = at);
        let mut undefined = None;
        for run in (0..usize::BITS).map(|power| 1 << power).take_while(|&run| run < len) {
            scratch.copy_from_slice(line);
            for (out, source) in line.chunks_mut(2 * run).zip(scratch.chunks(2 * run)) {
                let (mut left, mut right) = source.split_at(run.min(source.len()));
                for slot in out {
                    let mut takes_right = left.is_empty();
                    if let ([left, ..], [right, ..]) = (left, right) {
                        interpreter.run(&[], &|number| {
                            let (input, at) = (&lines[number / 2], [*right, *left][number % 2]);
                            let origin = input
                                .poison()
                                .and_then(|poison| Origin::new(load(poison, at) as u32));
                            Element { bits: load(input, at), origin }
                        })?;
                        let answer = interpreter.outputs().next().unwrap_or_default();
                        (takes_right, undefined) = (answer.bits != 0, undefined.or(answer.origin));
                    }
                    let side = if takes_right { &mut right } else { &mut left };
                    (*slot, *side) = (side[0], &side[1..]);
                }
            }
        }
        order.copy_from_slice(&line[..kept]);
        spoiled.extend(undefined.map(|origin| (first, origin)));
    }
    Ok(spoiled)
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::map::samples;

    /// Compares the first input, or `key` of it, and ignores a second of type i32.
    fn comparator(elem: Elem, key: Option<Scalar>, compare: Compare) -> Program {
        let mut program = Program::default();
        let keys = [0, 1].map(|number| {
            let input = program.input(number, elem);
            key.map_or(input, |op| program.apply(op, &[input]))
        });
        let answer = program.apply(Scalar::Compare(compare), &keys);
        program.returning(&[answer])
    }

    #[test]
    fn lines_come_out_ordered_and_stable() {
        let (mut rng, cx) = (Rng::with_seed(1), &mut Context::default());
        for round in 0..240 {
            let elem = [Elem::I8, Elem::F16, Elem::F64, Elem::UInt(64), Elem::UInt(32)][round % 5];
            let compare = Compare { total: round % 4 < 2, ..[Compare::LT, Compare::GT][round % 2] };
            let key = (round % 3 == 0).then_some(Scalar::Neg);
            let mut program = comparator(elem, key, compare);
            assert!(key_of(&program).is_some());
            if rng.bool() {
                let same = program.apply(Scalar::And, &[program.outputs[0]; 2]);
                program = program.returning(&[same]);
            }
            let shape = [rng.u64(1..60), 2];
            let values = samples::view(&mut rng, elem, &shape, &|rng| samples::element(rng, elem));
            let places =
                Tensor::from_bits(Elem::I32, &shape, (0..2 * shape[0]).map(|at| (at / 2).into()));
            let (inputs, kept) = ([values.clone(), places], rng.u64(..=shape[0].min(9)));
            let sorted = sort(cx, &inputs, 0, &program, shape[0]).unwrap();
            for (all, first) in sorted.iter().zip(sort(cx, &inputs, 0, &program, kept).unwrap()) {
                assert!(first.same_bits(&all.view(&IndexMap::identity(&[kept, 2]))));
            }
            for column in 0..2 {
                let order: Vec<u64> =
                    (0..shape[0]).map(|row| sorted[1].get(&[row, column]) as u64).collect();
                let value = |row: u64| values.get(&[row, column]);
                assert!(
                    (0..)
                        .zip(&order)
                        .all(|(row, &from)| sorted[0].get(&[row, column]) == value(from))
                );
                assert!((0..shape[0]).all(|row| order.contains(&row)));
                let key = |row| {
                    key.map_or(value(row) as u64, |op| op.apply(elem, elem, [value(row) as u64; 3]))
                };
                if compare.total || order.iter().all(|&row| !elem.to_f64(key(row)).is_nan()) {
                    let before = |a, b| compare.holds(elem, key(a), key(b));
                    assert!(order.is_sorted_by(|&a, &b| before(a, b) || !before(b, a) && a < b));
                }
            }
        }
    }

    #[test]
    fn long_lines_are_sorted_as_the_comparator_would() {
        let mut rng = Rng::with_seed(2);
        for elem in [Elem::F32, Elem::Float(Float::F8E4M3FNUZ), Elem::I8, Elem::I32, Elem::UInt(32)]
        {
            for compare in [Compare::LT, Compare::GT] {
                let program = comparator(elem, None, Compare { total: true, ..compare });
                let places = Tensor::from_bits(Elem::I32, &[2, 301], 0..602);
                let inputs = [samples::dense(&mut rng, elem, &[2, 301]), places];
                let [found, .., expected] =
                    samples::contexts().map(|mut cx| sort(&mut cx, &inputs, 1, &program, 301));
                assert!(found.unwrap()[1].same_bits(&expected.unwrap()[1]), "{elem}");
            }
        }
    }

    #[test]
    fn an_undefined_key_spoils_its_line_and_an_undefined_companion_moves() {
        let poison = |poison| Some(Tensor::from_bits(Tensor::ORIGIN_ELEM, &[2, 2], poison));
        let values = Tensor::from_bits(Elem::I32, &[2, 2], [2, 1, 4, 3]);
        let inputs = [
            values.clone().with_poison(poison([0, 0, 0, 7])),
            values.with_poison(poison([5, 0, 0, 0])),
        ];
        let sorted =
            sort(&mut Context::default(), &inputs, 1, &comparator(Elem::I32, None, Compare::LT), 2)
                .unwrap();
        assert!(sorted[0].poison().unwrap().ints().eq([0, 0, 7, 7]));
        assert!(sorted[1].poison().unwrap().ints().eq([0, 5, 7, 7]));
    }
}
