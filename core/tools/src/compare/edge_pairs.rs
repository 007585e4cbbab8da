//! Inputs that give two arguments every combination of their edge values.
//!
//! Random draws can miss a single bad pair, such as `0.0` with `-0.0` for a maximum, when the
//! arguments are scalars. Two f32 arguments have 21 edge values each, so 441 runs try every pair.

use ulpwise_tensor::Tensor;
use ulpwise_values::edges;

use super::inputs::is_plain;

/// The inputs of each run, for one pair of arguments after another. Every element position holds a
/// case of its own, so tensors need fewer runs. The other arguments keep their values in `ordinary`.
/// An argument that has no partner goes through its edge values alone.
pub fn edge_pairs(ordinary: &[Tensor]) -> impl Iterator<Item = Vec<Tensor>> {
    let is_varied = |&at: &usize| is_plain(ordinary[at].elem()) && ordinary[at].count() > 0;
    let varied = Vec::from_iter((0..ordinary.len()).filter(is_varied));
    let count = varied.len();
    let pairs = (1..count).flat_map(|second| (0..second).map(move |first| vec![first, second]));
    let groups = pairs.chain((count == 1).then(|| vec![0]));
    groups.flat_map(move |group| runs_for(ordinary, group.iter().map(|&at| varied[at]).collect()))
}

fn runs_for(ordinary: &[Tensor], pair: Vec<usize>) -> impl Iterator<Item = Vec<Tensor>> {
    let values = Vec::from_iter(pair.iter().map(|&at| edges(ordinary[at].elem())));
    let cases = values.iter().map(Vec::len).product::<usize>() as u64;
    let lanes = pair.iter().map(|&at| ordinary[at].count()).fold(cases, u64::min);
    (0..cases.div_ceil(lanes)).map(move |run| {
        let mut inputs = ordinary.to_vec();
        // A case is a number of two digits, each of which picks one argument's value.
        let mut place_value = 1;
        for (&at, values) in pair.iter().zip(&values) {
            let like = &ordinary[at];
            let bits = (0..like.count()).map(|position| {
                let case = (run * lanes + position % lanes) as usize;
                values[case / place_value % values.len()].into()
            });
            inputs[at] = Tensor::from_bits(like.elem(), like.shape(), bits);
            place_value *= values.len();
        }
        inputs
    })
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use ulpwise_num::Elem;

    use super::*;

    #[test]
    fn every_two_arguments_meet_in_every_pair_of_edge_values() {
        let elems = [Elem::F32, Elem::I32, Elem::F64];
        for shape in [&[][..], &[5], &[30, 30]] {
            let ordinary = elems.map(|elem| Tensor::splat(elem, shape, 12_345));
            for [a, b] in [[0, 1], [0, 2], [1, 2]] {
                let mut met = BTreeSet::new();
                edge_pairs(&ordinary).for_each(|run| met.extend(run[a].bits().zip(run[b].bits())));
                for first in edges(elems[a]) {
                    for second in edges(elems[b]) {
                        assert!(met.contains(&(first.into(), second.into())), "{shape:?}");
                    }
                }
            }
        }
    }
}
