//! The order that atomic operations add to the iterations of a launch.
//!
//! Each stretch of an iteration between two synchronizations has a time of its own. An acquire makes
//! the new stretch follow those that released, so the stretches form a graph whose edges lead back
//! in time. It is searched only when two accesses conflict, and only as far back as the earlier one.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

#[derive(Debug, Default)]
pub(super) struct Order {
    /// For each time, those that it directly follows.
    edges: BTreeMap<u64, Vec<u64>>,
    /// The time for which `search` has begun.
    present: u64,
    search: RefCell<Search>,
}

#[derive(Debug, Default)]
struct Search {
    reached: BTreeSet<u64>,
    /// The reached times whose edges have not been followed.
    frontier: BinaryHeap<u64>,
}

impl Search {
    fn reach(&mut self, times: &[u64]) {
        self.frontier.extend(times.iter().filter(|&&time| self.reached.insert(time)));
    }
}

impl Order {
    /// Records that `time` follows each of `earlier`.
    pub fn add(&mut self, time: u64, earlier: &[u64]) {
        if !earlier.is_empty() {
            self.edges.insert(time, earlier.into());
        }
    }

    /// Like [`Self::add`], and makes `time` the present.
    pub fn begin(&mut self, time: u64, earlier: &[u64]) {
        self.add(time, earlier);
        let search = self.search.get_mut();
        if !earlier.contains(&self.present) {
            *search = Search::default();
        }
        search.reach(earlier);
        self.present = time;
    }

    pub fn is_in_use(&self) -> bool {
        !self.edges.is_empty()
    }

    pub fn is_before_present(&self, time: u64) -> bool {
        let search = &mut *self.search.borrow_mut();
        while !search.reached.contains(&time) {
            let Some(&latest) = search.frontier.peek().filter(|&&latest| latest > time) else {
                return false;
            };
            search.frontier.pop();
            search.reach(self.edges.get(&latest).map_or(&[], Vec::as_slice));
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::Order;

    #[test]
    fn the_search_agrees_with_the_transitive_closure() {
        let mut random = fastrand::Rng::with_seed(22);
        for _ in 0..200 {
            // Bit `t` of `before[n]` says that `t` is before `n`.
            let (mut order, mut before) = (Order::default(), vec![0u64]);
            for time in 1..40 {
                let earlier = Vec::from_iter(
                    (1..time)
                        .filter(|&it| random.u64(..if it + 1 == time { 2 } else { time }) == 0),
                );
                before.push(earlier.iter().fold(0, |all, &it| all | 1 << it | before[it as usize]));
                order.begin(time, &earlier);
                for asked in [random.u64(1..=time), random.u64(1..=time)] {
                    let expected = before[time as usize] >> asked & 1 == 1;
                    assert_eq!(order.is_before_present(asked), expected);
                }
            }
        }
    }
}
