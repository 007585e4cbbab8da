//! Runs a reduction that has few outputs and seldom changes its accumulators, such as an arg max.
//!
//! The lanes are the coming steps, and each gets the present accumulators. That is right up to and
//! including the first step that changes them, from where the next tile goes on.

use smallvec::SmallVec;

use super::ReduceJob;
use super::block::Block;
use super::tiles::Sources;
use crate::Isa;
use crate::map::code::{Code, Machine, Scratch, repeat};
use crate::map::{Part, Reader};

/// The steps in a tile.
const AHEAD: usize = 256;
/// With more outputs than this, they make the better lanes.
const MAX_OUTPUTS: u64 = 16;
/// The changes that any output is allowed, and the steps that earn it one more.
const FREE_CHANGES: u64 = 32;
const STEPS_PER_CHANGE: u64 = 16;

/// Computes the part with the code of a whole step. Gives false if another way is the better one.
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
            let mut init = Reader::of(init, &job.result_shape, 1);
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
