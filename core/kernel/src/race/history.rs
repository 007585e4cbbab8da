//! Records when each element of a buffer or tensor was accessed, and by which op.
//!
//! One *stamp* for each element and kind of access is enough. A write replaces the previous write,
//! because the check has just shown that the two are ordered. A read replaces the previous read
//! unless that one is concurrent with it: the old read then stays concurrent with everything until
//! its loop ends, so it is the one that could race. Atomic updates are treated like reads.

use std::ops::Range;

use ulpwise_num::Elem;
use ulpwise_tensor::{Buffer, Layout, Origin};

use super::{AccessKind, OP_BITS, ParallelLoops, Race, RacingAccess};
use crate::{Context, Fault};

const KINDS: [AccessKind; 3] = [AccessKind::Write, AccessKind::Atomic, AccessKind::Read];

/// Stamps are allocated for this many elements at a time, when one of them is first accessed.
const PAGE: usize = 4096;

/// A read of at least this many elements may be deferred.
const MIN_DEFERRED: u64 = 16;

/// An access's time in the high bits and its op in the low ones. 0 stands for no access.
type Stamp = u64;

fn time_of(stamp: Stamp) -> u64 {
    stamp >> OP_BITS
}

fn op_of(stamp: Stamp) -> Origin {
    Origin::new(stamp as u32 & ((1 << OP_BITS) - 1)).unwrap_or(Origin::MAX)
}

#[derive(Debug, Default)]
pub struct History {
    elements: u64,
    /// For each page, the stamps of each kind of access.
    pages: Vec<[Option<Buffer>; 3]>,
    /// The time of the last write or atomic update of any element.
    last_change: u64,
    /// Reads whose elements have not been stamped yet. A loop never writes most of the buffers that
    /// it reads, and then these need no more work.
    deferred: Vec<(Layout, Stamp)>,
}

impl History {
    pub fn new(elements: u64) -> Self {
        Self { elements, ..Self::default() }
    }

    /// Records that `op` accesses the elements of `layout` now. It is a fault if that is a race.
    pub fn record(
        &mut self,
        cx: &mut Context,
        op: Origin,
        kind: AccessKind,
        layout: &Layout,
    ) -> Result<(), Fault> {
        let stamp = self.prepare(cx, op, kind)?;
        if self.deferred.last().is_some_and(|last| cx.parallel.has_passed(time_of(last.1))) {
            self.deferred.clear();
        }
        let is_unchanged = kind == AccessKind::Read && cx.parallel.has_passed(self.last_change);
        // Limit the list, so that it takes no more memory than stamping would.
        let has_room = (self.deferred.len() as u64) < self.elements / MIN_DEFERRED;
        if is_unchanged && has_room && layout.count() >= MIN_DEFERRED {
            self.deferred.push((layout.clone(), stamp));
            return Ok(());
        }
        self.stamp_all(cx, kind, stamp, layout)
    }

    /// Like [`Self::record`], for consecutive elements.
    pub fn record_run(
        &mut self,
        cx: &mut Context,
        op: Origin,
        kind: AccessKind,
        run: Range<usize>,
    ) -> Result<(), Fault> {
        let stamp = self.prepare(cx, op, kind)?;
        self.stamp_run(cx, kind, stamp, run)
    }

    /// Requires that no access of any element is concurrent with the present, as freeing does.
    pub fn check_unused(&mut self, cx: &mut Context, op: Origin) -> Result<(), Fault> {
        let stamp = self.prepare(cx, op, AccessKind::Write)?;
        (0..self.pages.len()).try_for_each(|page| {
            self.check(&cx.parallel, AccessKind::Write, stamp, page, 0..self.page_length(page))
        })
    }

    /// Gives the stamp of an access. If that changes elements, the deferred reads are stamped first.
    fn prepare(&mut self, cx: &mut Context, op: Origin, kind: AccessKind) -> Result<Stamp, Fault> {
        if kind != AccessKind::Read {
            while let Some((layout, stamp)) = self.deferred.pop() {
                if !cx.parallel.has_passed(time_of(stamp)) {
                    self.stamp_all(cx, AccessKind::Read, stamp, &layout)?;
                }
            }
            self.last_change = cx.parallel.now();
        }
        let op = if op.get() >> OP_BITS == 0 { op.get() } else { 0 };
        Ok(cx.parallel.now() << OP_BITS | u64::from(op))
    }

    fn stamp_all(
        &mut self,
        cx: &mut Context,
        kind: AccessKind,
        stamp: Stamp,
        layout: &Layout,
    ) -> Result<(), Fault> {
        if layout.count() == 0 {
            return Ok(());
        }
        // Split the layout into contiguous runs of `length` elements, ignoring broadcast axes.
        let (mut starts, mut length) = (layout.clone(), 1);
        for (size, &stride) in starts.shape.iter_mut().zip(&layout.strides).rev() {
            if stride == length as i64 {
                length *= std::mem::replace(size, 1);
            } else if stride == 0 {
                *size = 1;
            }
        }
        cx.charge(starts.count().saturating_mul(length))?;
        starts
            .positions()
            .try_for_each(|start| self.stamp_run(cx, kind, stamp, start..start + length as usize))
    }

    fn stamp_run(
        &mut self,
        cx: &mut Context,
        kind: AccessKind,
        stamp: Stamp,
        mut run: Range<usize>,
    ) -> Result<(), Fault> {
        while !run.is_empty() {
            let (page, first) = (run.start / PAGE, run.start % PAGE);
            let within = first..PAGE.min(first + run.len());
            run.start += within.len();
            if page >= self.pages.len() {
                self.pages.resize_with(page + 1, Default::default);
            }
            self.check(&cx.parallel, kind, stamp, page, within.clone())?;
            if kind == AccessKind::Write && cx.parallel.order.is_in_use() {
                // The check has ordered these before the write. They would pass for concurrent, and
                // so keep later reads from being stamped.
                for stamps in self.pages[page].iter_mut().flatten() {
                    stamps.as_mut_slice::<Stamp>()[within.clone()].fill(0);
                }
            }
            let length = self.page_length(page) as u64;
            let stamps = match &mut self.pages[page][kind as usize] {
                Some(stamps) => stamps,
                vacant => vacant.insert(cx.allocate(Elem::I64, &[length])?),
            };
            let stamps = &mut stamps.as_mut_slice::<Stamp>()[within];
            let is_concurrent = |stamp| cx.parallel.separating(time_of(stamp)).is_some();
            // A new stamp is itself concurrent with the present only if it belongs to a deferred
            // read.
            if kind == AccessKind::Write || is_concurrent(stamp) {
                stamps.fill(stamp);
                continue;
            }
            for old in stamps.iter_mut().filter(|old| !is_concurrent(**old)) {
                *old = stamp.max(*old);
            }
        }
        Ok(())
    }

    fn page_length(&self, page: usize) -> usize {
        (self.elements - (page * PAGE) as u64).min(PAGE as u64) as usize
    }

    /// Looks for a concurrent access of these elements of a page that conflicts with a new one.
    fn check(
        &self,
        loops: &ParallelLoops,
        kind: AccessKind,
        stamp: Stamp,
        page: usize,
        within: Range<usize>,
    ) -> Result<(), Fault> {
        for other in KINDS.into_iter().filter(|&other| kind.conflicts_with(other)) {
            let Some(stamps) = &self.pages[page][other as usize] else { continue };
            for (at, &old) in within.clone().zip(&stamps.as_slice::<Stamp>()[within.clone()]) {
                let Some(open) = loops.separating(time_of(old)) else { continue };
                if loops.order.is_before_present(time_of(old)) {
                    continue;
                }
                let launch = loops.launch.as_ref().filter(|launch| launch.op == open.op);
                let access = |kind, stamp| RacingAccess {
                    op: op_of(stamp),
                    kind,
                    iteration: launch.unwrap_or(open).counters_at(time_of(stamp)),
                };
                return Err(Fault::Race(Box::new(Race {
                    parallel_op: open.op,
                    is_launch: launch.is_some(),
                    position: (page * PAGE + at) as u64,
                    earlier: access(other, old),
                    later: access(kind, stamp),
                })));
            }
        }
        Ok(())
    }
}
