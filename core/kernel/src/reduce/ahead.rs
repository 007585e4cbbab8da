//! Vectorizes a reduction that has few outputs and seldom changes its accumulators, such as an
//! argmax.
//!
//! It speculates that the accumulators will not change: each lane runs one of the coming steps on
//! the present accumulators. The lanes are correct up to and including the first one that changes
//! them, and the next tile starts after that step.

use smallvec::SmallVec;

use super::ReduceJob;
use super::block::Block;
use super::tiles::Sources;
use crate::Isa;
use crate::map::code::{Code, Scratch, repeat};
use crate::map::machine::Machine;
use crate::map::{Part, Reader};

/// The steps in a tile.
const AHEAD: usize = 256;
/// With more outputs than this, it is better to vectorize across the outputs.
const MAX_OUTPUTS: u64 = 16;
/// The speculation is abandoned once an output's accumulators have changed `FREE_CHANGES` times,
/// plus once for every `STEPS_PER_CHANGE` steps.
const FREE_CHANGES: u64 = 32;
const STEPS_PER_CHANGE: u64 = 16;

/// Computes `part`, where `code` is one whole step of the reduction. Returns false if the caller
/// should use another method.
pub fn run(isa: Isa, code: &Code, job: &ReduceJob, part: &mut Part) -> bool {
    let (mut positions, steps) = (part.positions.clone(), job.steps());
    if positions.end - positions.start > MAX_OUTPUTS || steps < AHEAD as u64 {
        return false;
    }
    let (mut machine, mut sources) = (Machine::new(code, AHEAD), Sources::new(isa, code, job));
    let widths = Vec::from_iter(job.init.iter().map(|init| init.elem().width()));
    let tiles = || Vec::from_iter(widths.iter().map(|width| Scratch::new(AHEAD * width)));
    let (mut before, mut after) = (tiles(), tiles());
    positions.all(|output| {
        for ((tile, init), width) in before.iter_mut().zip(job.init).zip(&widths) {
            let mut init = Reader::of(isa, init, &job.result_shape, 1);
            repeat(init.read(output, 1), &mut tile.bytes_mut()[..AHEAD * width]);
        }
        let (mut step, mut changes) = (0, 0);
        while step < steps {
            let rows = (steps - step).min(AHEAD as u64) as usize;
            let blocks = sources.read(Block { output, lanes: 1, step, rows });
            let feeds = blocks.iter().map(|block| block.unwrap_or_else(|sum| before[sum].bytes()));
            let feeds: SmallVec<[_; 4]> = feeds.collect();
            let mut results = Vec::from_iter(after.iter_mut().map(Scratch::bytes_mut));
            if changes > FREE_CHANGES + step / STEPS_PER_CHANGE
                || !machine.run(rows, &feeds, &mut results)
            {
                return false;
            }
            drop(feeds);
            let changed =
                before.iter().zip(&after).zip(&widths).filter_map(|((old, new), width)| {
                    let [old, new] = [old, new].map(|tile| &tile.bytes()[..rows * width]);
                    let first = || old.iter().zip(new).position(|(old, new)| old != new);
                    Some((old != new).then(first)?? / width)
                });
            let Some(lane) = changed.min() else {
                step += rows as u64;
                continue;
            };
            for ((old, new), &width) in before.iter_mut().zip(&after).zip(&widths) {
                repeat(
                    &new.bytes()[lane * width..][..width],
                    &mut old.bytes_mut()[..AHEAD * width],
                );
            }
            (step, changes) = (step + lane as u64 + 1, changes + 1);
        }
        for (result, tile) in part.outputs(output, 1).into_iter().zip(&before) {
            result.copy_from_slice(&tile.bytes()[..result.len()]);
        }
        true
    })
}
