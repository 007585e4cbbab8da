//! The operators that look for elements, so that their results' sizes may depend on the data.

use std::collections::BTreeMap;

use ulpwise_array::{Array, Fault, MAX_TABLE, Result, checked_shape, invalid, limit, require};
use ulpwise_num::Elem;
use ulpwise_op::{Family, family};
use ulpwise_tensor::IndexMap;

use super::{Node, operator};

const NGRAMS: &[&str] = &[
    "max_gram_length",
    "max_skip_count",
    "min_gram_length",
    "mode",
    "ngram_counts",
    "ngram_indexes",
    "pool_int64s",
    "weights",
];

pub fn ops() -> Family {
    family![
        /// The greatest or the least elements along an axis, in order, and their indices.
        operator("onnx.TopK", 2, &["axis", "k", "largest", "sorted"]).gives_all(|node| {
            let (x, count) = (node.input(0)?, node.int_input(1)?.or(node.optional_int("k")?));
            let count = checked_shape(&[count.ok_or_else(|| invalid!("requires its k"))?])?[0];
            Ok(x.sorted(node.axis_of(&x, -1)?, count, node.int("largest", 1)? != 0)?.into())
        }),
        /// The indices of the elements that are not zero, one to a column.
        operator("onnx.NonZero", 1, &[]).gives(|node| node.raw(0)?.nonzero()),
        /// The slices along an axis, or the elements, for which a condition holds.
        operator("onnx.Compress", 2, &["axis"]).gives(|node| {
            let (x, axis) = slices(node)?;
            x.take(axis, &node.canvas.ints(&node.raw(1)?.nonzero_positions()?))
        }),
        /// The distinct slices or elements, where each first occurs, which each is, and their counts.
        operator("onnx.Unique", 1, &["axis", "sorted"]).gives_all(unique),
        /// Counts or weighs the n-grams of a vocabulary in each sequence of integers.
        operator("onnx.TfIdfVectorizer", 1, NGRAMS).gives(ngrams),
    ]
}

/// The first input and its `axis`, or with no such attribute its elements in one row.
fn slices(node: &Node) -> Result<(Array, usize)> {
    let x = node.input(0)?;
    match node.get("axis") {
        Some(_) => node.axis_of(&x, 0).map(|axis| (x, axis)),
        None => Ok((x.ravel()?, 0)),
    }
}

/// A number that sorts as the element does. The two zeros are equal, and so are all NaNs, which
/// come last.
fn sort_key(elem: Elem, bits: u128) -> i128 {
    match elem.to_f64(bits as u64) {
        _ if elem.is_int() => elem.to_i128(bits as u64),
        value if value.is_nan() => i128::MAX,
        value if value < 0.0 => -i128::from(value.abs().to_bits()),
        value => value.abs().to_bits().into(),
    }
}

fn unique(node: &Node) -> Result<Vec<Array>> {
    let ((x, axis), mut values) = (slices(node)?, node.raw(0)?.value()?);
    if !x.elem().fits_register() {
        return Err(Fault::Unsupported(format!("cannot be evaluated on {}", x.elem())));
    }
    if node.get("axis").is_some() {
        let order =
            Vec::from_iter([axis].into_iter().chain((0..x.rank()).filter(|&other| other != axis)));
        values = values.view(&IndexMap::transpose(x.shape(), &order));
    }
    let count = limit(x.size(axis), MAX_TABLE, "slices")?;
    let keys = Vec::from_iter(values.bits().map(|bits| sort_key(x.elem(), bits)));
    let length = keys.len() / count.max(1);
    let mut places = BTreeMap::<&[i128], Vec<usize>>::new();
    (0..count).for_each(|at| places.entry(&keys[at * length..][..length]).or_default().push(at));
    let mut groups = Vec::from_iter(places.into_values());
    if node.int("sorted", 1)? == 0 {
        groups.sort();
    }
    let (mut firsts, mut numbers, mut counts) = (Vec::new(), vec![0; count], Vec::new());
    for (number, group) in (0..).zip(groups) {
        group.iter().for_each(|&at| numbers[at] = number);
        firsts.push(group[0] as i64);
        counts.push(group.len() as i64);
    }
    let [firsts, numbers, counts] = [firsts, numbers, counts].map(|list| node.canvas.ints(&list));
    Ok(vec![x.take(axis, &firsts)?, firsts, numbers, counts])
}

fn ngrams(node: &Node) -> Result<Array> {
    let (x, pool) = (node.raw(0)?, node.required_ints("pool_int64s")?);
    let (starts, columns) =
        (node.required_ints("ngram_counts")?, node.required_ints("ngram_indexes")?);
    let (last, lengths) =
        (x.axis(-1)?, node.count("min_gram_length", None)?..=node.count("max_gram_length", None)?);
    // The pool lists the 1-grams, then the 2-grams, and so on.
    let (mut vocabulary, mut next_column) = (BTreeMap::new(), columns.iter());
    for (length, &start) in (1..).zip(&starts) {
        let end = starts.get(length).map_or(pool.len(), |&end| end as usize);
        let grams = pool
            .get(start as usize..end)
            .ok_or_else(|| invalid!("has 'ngram_counts' that do not fit its pool"))?;
        vocabulary.extend(grams.chunks_exact(length).zip(&mut next_column));
    }
    require!(columns.iter().all(|&column| column >= 0), "has a negative index in 'ngram_indexes'");
    let width = columns.iter().max().map_or(0, |&column| column as u64 + 1);
    let shape = checked_shape(&[&x.shape()[..last], &[width]].concat())?;
    let mut counts = vec![0u32; limit(shape.iter().product(), MAX_TABLE, "counts")?];
    let steps = (node.int("max_skip_count", 0)?.max(0) as u64 + 1).min(x.size(last));
    let longest = (*lengths.end()).min(starts.len() as u64);
    limit(x.count().saturating_mul(steps).saturating_mul(longest), 4 * MAX_TABLE, "n-grams")?;
    for (row, words) in x.to_ints()?.chunks(x.size(last).max(1) as usize).enumerate() {
        for (step, start) in
            (1..=steps as usize).flat_map(|step| (0..words.len()).map(move |start| (step, start)))
        {
            let run =
                Vec::from_iter(words[start..].iter().step_by(step).take(longest as usize).copied());
            // A 1-gram skips nothing, so it counts only once.
            let wanted = (1..=run.len())
                .filter(|&length| lengths.contains(&(length as u64)) && (length > 1 || step == 1));
            for &&column in wanted.filter_map(|length| vocabulary.get(&run[..length])) {
                counts[row * width as usize + column as usize] += 1;
            }
        }
    }
    let (mode, weights) = (
        node.choice("mode", &["TF", "IDF", "TFIDF"])?,
        node.floats("weights")?.unwrap_or_default(),
    );
    node.canvas.table(Elem::F32, &shape, &|at| {
        let (count, weight) =
            (f64::from(counts[at as usize]), weights.get((at % width) as usize).unwrap_or(&1.0));
        match mode {
            "TF" => count,
            "IDF" => count.min(1.0) * weight,
            _ => count * weight,
        }
    })
}
