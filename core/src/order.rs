//! Stable sorting with one copy of the algorithm.
//!
//! The standard sorts are compiled anew for each type and key, at about 4 KB each in `engine.wasm`.
//! They are for the elements of tensors, and these are for every other list.

use std::cmp::Ordering;

pub trait Order<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let swaps = swaps(self.len(), &|a, b| compare(&self[a], &self[b]));
        for (at, other) in swaps.into_iter().enumerate() {
            self.swap(at, other);
        }
    }
}

/// The place that each place in turn must be swapped with. Empty if all are in order already.
#[inline(never)]
fn swaps(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    if (1..len).all(|at| compare(at - 1, at).is_le()) {
        return Vec::new();
    }
    let mut sources = Vec::from_iter(0..len);
    sources.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    let mut targets = vec![0; len];
    for (target, &source) in sources.iter().enumerate() {
        targets[source] = target;
    }
    // A swap moves the item that was in the way, so the place that wants it must look there.
    for at in 0..len {
        let (source, target) = (sources[at], targets[at]);
        (sources[target], targets[source]) = (source, target);
    }
    sources
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_order_is_that_of_the_standard_stable_sort() {
        let mut random = fastrand::Rng::with_seed(1);
        for len in (0..100).flat_map(|len| [len; 10]) {
            let keys = random.u8(1..);
            let mut ours = Vec::from_iter((0..len).map(|at| (random.u8(..keys), at)));
            let mut standard = ours.clone();
            ours.order_by_key(|pair| pair.0);
            standard.sort_by_key(|pair| pair.0);
            assert_eq!(ours, standard);
        }
    }
}
