//! Runs a reduction on tiles of outputs.

use std::ops::Range;

use smallvec::SmallVec;
use ulpwise_num::{Elem, Scalar};
use ulpwise_tensor::element_count;

use super::block::{self, Block, BlockReader, LANES, Upcoming};
use super::fold::{Fold, Take};
use super::{ReduceJob, ahead, extreme, rows, speculative};
use crate::map::code::{Code, Feed, Scratch};
use crate::map::compile::{Compiler, lane_width};
use crate::map::machine::Machine;
use crate::map::{Part, Reader};
use crate::{Isa, Program, Step};

/// The most outputs whose accumulators are held at once.
const GROUP: usize = 8192;
/// The bytes of a block that is read or made in the first-level cache.
const BLOCK_BYTES: usize = 16 << 10;
/// The shortest row that is quicker to reduce by itself than transposed with its neighbours.
pub const LONG_ROW: u64 = 256;
/// The fewest neighbouring outputs that are worth a step of their own, with no copy.
pub const LONG_RUN: u64 = 128;
/// How many rows that need no copy are taken at once, so that the accumulators are seldom read.
const ROWS_IN_PLACE: usize = 12;

pub struct Plan {
    isa: Isa,
    /// The code of the terms if there is a fold, or else of the whole step.
    code: Code,
    fold: Option<Fold>,
    /// The type of the terms, if the fold adds them.
    summed: Option<Elem>,
}

impl Plan {
    pub fn new(isa: Isa, job: &ReduceJob, checked: bool) -> Self {
        let compiler = Compiler::new(isa, element_count(job.shape));
        if let Some((op, elem, terms)) = split_off_terms(&job.program, checked)
            && let Some((fold, terms)) = extreme::of_magnitudes(isa, op, &terms)
                .or_else(|| Some((Fold::new(isa, op, elem, checked)?, terms)))
        {
            let compile = if fold.takes_stored { Compiler::stored } else { Compiler::lanes };
            let code = compile(compiler, &terms, job.inputs, 1);
            return Self {
                isa,
                code,
                fold: Some(fold),
                summed: (op == Scalar::Add).then_some(elem),
            };
        }
        let code = compiler.stored(&job.program, job.inputs, job.init.len());
        Self { isa, code, fold: None, summed: None }
    }

    pub fn run(&self, job: &ReduceJob, part: &mut Part) {
        match &self.fold {
            _ if self.summed.is_some_and(|elem| rows::add(&self.code, elem, job, part)) => {}
            Some(fold) if rows::fold(&self.code, fold, job, part) => {}
            Some(fold) => self.run_fold(fold, job, part),
            None if ahead::run(self.isa, &self.code, job, part) => {}
            None => self.run_steps(job, part),
        }
    }

    fn run_fold(&self, fold: &Fold, job: &ReduceJob, part: &mut Part) {
        let Range { start, end } = part.positions;
        let mut terms = Terms::new(self, fold, job, (end - start) as usize);
        let group = GROUP.min((end - start) as usize);
        let mut init = Reader::of(self.isa, &job.init[0], &job.result_shape, group);
        let mut sums = Scratch::new(group * fold.width);
        for first in (start..end).step_by(group) {
            let size = group.min((end - first) as usize);
            let sums = &mut sums.bytes_mut()[..size * fold.width];
            let init = init.read(first, size);
            let mut take_all =
                |take: &Take, sums: &mut [u8]| terms.take_all(take, first, sums, fold.width);
            let is_done = fold.may_speculate && {
                fold.begin(init, sums);
                speculative::sum(self.isa, sums, &mut take_all)
            };
            if !is_done {
                fold.begin(init, sums);
            }
            if is_done || take_all(&fold.take, sums) {
                fold.finish(sums, part.outputs(first, size)[0]);
            } else {
                part.leave(first, size);
            }
        }
    }

    /// Runs the whole program once for each step.
    fn run_steps(&self, job: &ReduceJob, part: &mut Part) {
        let Range { start, end } = part.positions;
        let tile = (end - start).min(4 * LANES as u64) as usize;
        if tile == 1 {
            return part.leave(start, 1);
        }
        let mut machine = Machine::new(&self.code, tile);
        let mut sources = Sources::new(self.isa, &self.code, job);
        let mut sums: Vec<_> =
            job.init.iter().map(|i| Scratch::new(tile * i.elem().width())).collect();
        for output in (start..end).step_by(tile) {
            let lanes = tile.min((end - output) as usize);
            let mut results = part.outputs(output, lanes);
            for (result, init) in results.iter_mut().zip(job.init) {
                result.copy_from_slice(
                    Reader::of(self.isa, init, &job.result_shape, lanes).read(output, lanes),
                );
            }
            let (steps, max_rows) = (job.steps(), BLOCK_BYTES / 4 / lanes);
            let passed = (0..steps).step_by(max_rows).all(|step| {
                let rows = (steps - step).min(max_rows as u64) as usize;
                let blocks = sources.read(Block { output, lanes, step, rows });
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

/// For each feed of the step's code: `Ok` with its reader, or `Err` with the number of the
/// accumulator that it stands for.
pub struct Sources<'a>(Vec<Result<BlockReader<'a>, usize>>);

impl<'a> Sources<'a> {
    pub fn new(isa: Isa, code: &Code, job: &ReduceJob<'a>) -> Self {
        let source = |&feed: &Feed| match feed {
            Feed::Input(number) if number < job.init.len() => Err(number),
            _ => Ok(BlockReader::new(isa, job, feed)),
        };
        Self(code.feeds.iter().map(source).collect())
    }

    pub fn read(&mut self, block: Block) -> SmallVec<[Result<&[u8], usize>; 4]> {
        let sources = self.0.iter_mut();
        sources.map(|source| source.as_mut().map(|it| it.read(block)).map_err(|n| *n)).collect()
    }
}

/// Makes the terms of a fold, block by block.
struct Terms<'a> {
    readers: Vec<BlockReader<'a>>,
    /// Computes the terms into its scratch, unless they are the elements as they stand.
    machine: Option<(Machine<'a>, Scratch)>,
    width: usize,
    steps: u64,
    /// The most lanes, and the most terms, in a block.
    max_lanes: usize,
    room: usize,
    /// Whether blocks are cut so that they can be read where they lie.
    in_place: bool,
}

impl<'a> Terms<'a> {
    fn new(plan: &'a Plan, fold: &Fold, job: &ReduceJob<'a>, outputs: usize) -> Self {
        let Plan { isa, code, .. } = plan;
        let readers =
            Vec::from_iter(code.feeds.iter().map(|&feed| BlockReader::new(*isa, job, feed)));
        let (elem, steps) = (job.init[0].elem(), job.steps());
        let width = if fold.takes_stored { elem.width() } else { lane_width(elem) };
        let all = |test: &dyn Fn(&BlockReader) -> bool| readers.iter().all(test);
        let long_rows = all(&|r| r.reduced.stride.abs() <= 1 && r.reduced.run >= LONG_ROW);
        let (max_lanes, in_place) = if all(&|r| r.kept.stride.abs() <= 1 && r.kept.run >= LONG_RUN)
        {
            (GROUP, true)
        } else if long_rows && fold.any_order || outputs < 4 {
            (1, false)
        } else {
            (if steps < 16 { 8 * LANES } else { block::lanes(*isa) }, false)
        };
        let bytes = if max_lanes == LANES { BLOCK_BYTES } else { 2 * BLOCK_BYTES };
        let room = if code.is_copy { bytes / width } else { code.tile() };
        let room = steps.saturating_mul(outputs as u64).min(room as u64) as usize;
        let machine =
            (!code.is_copy).then(|| (Machine::new(code, room), Scratch::new(room * width)));
        Self { readers, machine, width, steps, max_lanes, room, in_place }
    }

    /// Takes every term of the outputs from `output` on into `sums`, whose lanes have `width` bytes.
    /// Gives false if a check fails.
    fn take_all(
        &mut self,
        take: &Take,
        mut output: u64,
        mut sums: &mut [u8],
        width: usize,
    ) -> bool {
        while !sums.is_empty() {
            let mut lanes = (sums.len() / width).min(self.max_lanes).min(self.room);
            let mut max_rows = self.room / lanes;
            if self.in_place {
                lanes =
                    self.readers.iter().fold(lanes, |lanes, r| r.kept.rest_of_run(output, lanes));
                if self.readers.iter().any(|r| r.reduced.stride != lanes as i64) {
                    max_rows = 1;
                } else if self.machine.is_none() {
                    max_rows = max_rows.max(ROWS_IN_PLACE);
                }
            }
            let (tile, rest) = sums.split_at_mut(lanes * width);
            for step in (0..self.steps).step_by(max_rows) {
                let rows = (self.steps - step).min(max_rows as u64) as usize;
                if !self
                    .make(Block { output, lanes, step, rows })
                    .is_some_and(|(terms, upcoming)| take(tile, terms, upcoming))
                {
                    return false;
                }
            }
            (output, sums) = (output + lanes as u64, rest);
        }
        true
    }

    fn make(&mut self, block: Block) -> Option<(&[u8], Upcoming<'_>)> {
        let Some((machine, scratch)) = &mut self.machine else {
            return Some(self.readers[0].read_ahead(block));
        };
        let feeds: SmallVec<[&[u8]; 4]> = self.readers.iter_mut().map(|r| r.read(block)).collect();
        let count = block.lanes * block.rows;
        let terms = &mut scratch.bytes_mut()[..count * self.width];
        machine.run(count, &feeds, &mut [terms]).then_some((terms, Upcoming::default()))
    }
}

/// Matches a step of the form `op(accumulator, term)`, where the term does not depend on the
/// accumulator. Returns `op`, its input type, and a program for the term. With `checked`, the
/// overflow check is dropped from that program, because the fold does it.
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
