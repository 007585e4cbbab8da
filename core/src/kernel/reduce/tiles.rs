//! Runs a reduction on tiles of outputs.

use std::ops::Range;

use smallvec::SmallVec;

use super::Job;
use super::block::{Block, BlockReader};
use super::fold::Fold;
use crate::kernel::map::code::{Code, Feed, Kernel, Machine, Scratch};
use crate::kernel::map::compile::{Compiler, lane_width};
use crate::kernel::map::{Part, Reader};
use crate::kernel::{Isa, Program, Step};
use crate::num::{Elem, Scalar};
use crate::tensor::element_count;

/// The most outputs whose accumulators are held at once.
const GROUP: usize = 8192;
/// Enough lanes to keep the vector units busy while each waits for its last sum.
const LANES: usize = 128;
/// The bytes of a block that is read or made in the first-level cache.
const BLOCK_BYTES: usize = 16 << 10;
/// The shortest row that is quicker to reduce by itself than transposed with its neighbours.
const LONG_ROW: u64 = 256;

pub struct Plan {
    isa: Isa,
    /// The code of the terms if there is a fold, or else of the whole step.
    code: Code,
    fold: Option<Fold>,
}

impl Plan {
    pub fn new(isa: Isa, job: &Job, checked: bool) -> Self {
        let compiler = Compiler::new(isa, element_count(job.shape));
        if let Some((op, elem, terms)) = split_off_terms(&job.program, checked)
            && let Some(fold) = Fold::new(isa, op, elem, checked)
        {
            let compile = if fold.takes_stored { Compiler::stored } else { Compiler::lanes };
            return Self { isa, code: compile(compiler, &terms, job.inputs, 1), fold: Some(fold) };
        }
        Self { isa, code: compiler.stored(&job.program, job.inputs, job.init.len()), fold: None }
    }

    pub fn run(&self, job: &Job, part: &mut Part) {
        match &self.fold {
            Some(fold) => self.run_fold(fold, job, part),
            None => self.run_steps(job, part),
        }
    }

    fn run_fold(&self, fold: &Fold, job: &Job, part: &mut Part) {
        let Range { start, end } = part.positions;
        let (steps, count) = (job.steps(), (end - start) as usize);
        let feeds = self.code.feeds.iter();
        let mut readers: Vec<_> =
            feeds.map(|&feed| BlockReader::new(self.isa, job, feed)).collect();
        let elem = job.init[0].elem();
        let term_width = if fold.takes_stored { elem.width() } else { lane_width(elem) };
        let room = if self.code.is_copy { BLOCK_BYTES / term_width } else { self.code.tile() };
        let (most_lanes, in_place) = tile_shape(&readers, fold, count, steps);
        let room = if in_place && self.code.is_copy { 1 << 20 } else { room };
        let room = steps.saturating_mul(count as u64).min(room as u64) as usize;
        let mut machine = Machine::new(&self.code, room);
        let mut terms = Scratch::new(if self.code.is_copy { 0 } else { room * term_width });

        let group = count.min(GROUP);
        let mut init = Reader::of(&job.init[0], &job.result_shape, group);
        let mut sums = Scratch::new(group * fold.width);
        for first in (start..end).step_by(group) {
            let size = group.min((end - first) as usize);
            let sums = &mut sums.bytes_mut()[..size * fold.width];
            run_or_copy(&fold.begin, init.read(first, size), sums);
            let (mut output, mut rest, mut passed) = (first, &mut *sums, true);
            while !rest.is_empty() {
                let mut lanes = (rest.len() / fold.width).min(most_lanes).min(room);
                if in_place && lanes > 1 {
                    lanes =
                        readers.iter().fold(lanes, |lanes, r| r.kept.rest_of_run(output, lanes));
                }
                let sums = rest.split_off_mut(..lanes * fold.width).unwrap_or_default();
                let packed = |r: &BlockReader| r.reduced.is_even(0, steps as usize, lanes as i64);
                let one_row = in_place && !readers.iter().all(packed);
                let most_rows = if one_row { 1 } else { room / lanes };
                for step in (0..steps).step_by(most_rows) {
                    let rows = (steps - step).min(most_rows as u64) as usize;
                    let block = Block { output, lanes, step, rows };
                    if self.code.is_copy {
                        passed &= (fold.take)(sums, readers[0].read(block));
                        continue;
                    }
                    let feeds: SmallVec<[&[u8]; 4]> =
                        readers.iter_mut().map(|r| r.read(block)).collect();
                    let terms = &mut terms.bytes_mut()[..lanes * rows * term_width];
                    passed &=
                        machine.run(lanes * rows, &feeds, &mut [terms]) && (fold.take)(sums, terms);
                }
                output += lanes as u64;
            }
            run_or_copy(&fold.finish, sums, part.outputs(first, size)[0]);
            if !passed {
                part.leave(first, size);
            }
        }
    }

    /// Runs the whole program once for each step.
    fn run_steps(&self, job: &Job, part: &mut Part) {
        let Range { start, end } = part.positions;
        let tile = (end - start).min(2 * LANES as u64) as usize;
        if tile == 1 {
            return part.leave(start, 1);
        }
        let mut machine = Machine::new(&self.code, tile);
        let mut sources: Vec<Result<BlockReader, usize>> = (self.code.feeds.iter())
            .map(|&feed| match feed {
                Feed::Input(number) if number < job.init.len() => Err(number),
                _ => Ok(BlockReader::new(self.isa, job, feed)),
            })
            .collect();
        let mut sums: Vec<_> =
            job.init.iter().map(|i| Scratch::new(tile * i.elem().width())).collect();
        for output in (start..end).step_by(tile) {
            let lanes = tile.min((end - output) as usize);
            let mut results = part.outputs(output, lanes);
            for (result, init) in results.iter_mut().zip(job.init) {
                result.copy_from_slice(
                    Reader::of(init, &job.result_shape, lanes).read(output, lanes),
                );
            }
            let (steps, most_rows) = (job.steps(), BLOCK_BYTES / 4 / lanes);
            let passed = (0..steps).step_by(most_rows).all(|step| {
                let rows = (steps - step).min(most_rows as u64) as usize;
                let block = Block { output, lanes, step, rows };
                let blocks: SmallVec<[Result<&[u8], usize>; 4]> = (sources.iter_mut())
                    .map(|source| source.as_mut().map(|reader| reader.read(block)).map_err(|n| *n))
                    .collect();
                (0..rows).all(|row| {
                    for (sum, result) in sums.iter_mut().zip(&results) {
                        sum.bytes_mut()[..result.len()].copy_from_slice(result);
                    }
                    let feeds = blocks.iter().map(|block| match *block {
                        Ok(block) => &block[row * (block.len() / rows)..],
                        Err(number) => sums[number].bytes(),
                    });
                    machine.run(lanes, &feeds.collect::<SmallVec<[_; 4]>>(), &mut results)
                })
            });
            drop(results);
            if !passed {
                part.leave(output, lanes);
            }
        }
    }
}

/// The most lanes in a tile, and whether its blocks are best read where they lie.
fn tile_shape(readers: &[BlockReader], fold: &Fold, outputs: usize, steps: u64) -> (usize, bool) {
    let all = |test: &dyn Fn(&BlockReader) -> bool| readers.iter().all(test);
    if all(&|r| r.kept.stride.abs() <= 1 && r.kept.run >= LANES as u64) {
        return (GROUP, true);
    }
    let long_rows = steps >= LONG_ROW && all(&|r| r.reduced.stride.abs() <= 1);
    if long_rows && fold.any_order || outputs < 4 {
        return (1, all(&|r| r.reduced.stride == 1 && r.reduced.run == steps));
    }
    (LANES * (32 / steps).max(1) as usize, false)
}

fn run_or_copy(kernel: &Option<Kernel>, source: &[u8], out: &mut [u8]) {
    match kernel {
        Some(kernel) => kernel(out, [source; 3]),
        None => out.copy_from_slice(source),
    }
}

/// If a step is `op(accumulator, term)` with a term that does not depend on the accumulator: `op`,
/// the kind that it reads, and the term's program. With `checked`, the fold does the step's check.
fn split_off_terms(step: &Program, checked: bool) -> Option<(Scalar, Elem, Program)> {
    let &[output] = &step.outputs[..] else { return None };
    let last = &step.insts[output.index()];
    let (Step::Apply { op, input }, &[a, b]) = (last.step, &last.args[..]) else { return None };
    // Every operation that has a fold is commutative.
    let (sum, term) = if step.insts[a.index()].step == Step::Input(0) { (a, b) } else { (b, a) };
    let mut terms = step.clone().returning(&[term]);
    if checked {
        terms.insts.truncate(term.index() + 1);
    }
    let terms = terms.pruned();
    let fits = step.insts[sum.index()].step == Step::Input(0)
        && step.elem(term).signed() == input.signed()
        && terms.inputs_read().all(|number| number != 0);
    fits.then_some((op, input, terms))
}
