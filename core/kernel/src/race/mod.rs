//! Finds data races between the iterations of parallel loops, while they run one after another.
//!
//! A clock ticks at the start of each parallel iteration, and a [`History`] stamps each element with
//! the time of its accesses. An open loop knows when it began and when its current iteration began.
//! A stamp between those two times comes from an earlier iteration of that loop, so its access is
//! concurrent with whatever happens now. Any other stamp is ordered before now:
//!
//! ```text
//! time    1 2 3 | 4 5 6 | 7 8
//! outer   i = 0 | i = 1 | i = 2       at time 8, stamps 1 to 6 are concurrent by the outer loop,
//! inner   . a b | . a b | . a         and stamp 7, made before the inner loop, is not
//! ```
//!
//! The verdict does not depend on the order in which the iterations happen to run.

mod history;
mod order;
#[cfg(test)]
mod tests;

pub use history::History;
use smallvec::SmallVec;
use ulpwise_tensor::{Origin, Point, Shape, unravel};

use self::order::Order;
use crate::{Context, Fault};

/// A stamp keeps this many bits for the op that made the access, and the rest for the time.
const OP_BITS: u32 = 24;
const MAX_TIME: u64 = u64::MAX >> OP_BITS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AccessKind {
    Read,
    Write,
    /// An atomic update, which races with reads and writes but not with other atomic updates.
    Atomic,
}

impl AccessKind {
    /// What an op that makes such an access does, as a message says it.
    pub fn verb(self) -> &'static str {
        match self {
            Self::Read => "reads",
            Self::Write => "writes",
            Self::Atomic => "atomically updates",
        }
    }

    fn conflicts_with(self, other: Self) -> bool {
        self != other || self == Self::Write
    }
}

/// Two accesses of one element that nothing orders.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Race {
    /// The op whose iterations they are.
    pub parallel_op: Origin,
    /// Where the element lies in its allocation, or in row-major order in its tensor.
    pub position: u64,
    /// The op is a launch, and the iterations are a block and then a thread, each from z to x.
    pub is_launch: bool,
    pub earlier: RacingAccess,
    pub later: RacingAccess,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RacingAccess {
    pub op: Origin,
    pub kind: AccessKind,
    /// The values of the parallel loop's counters.
    pub iteration: Point,
}

/// "thread 3 of block [0, 1]", given both positions from x to z.
pub fn describe_thread(block: [u64; 3], thread: [u64; 3]) -> String {
    let [block, thread] = [block, thread].map(|position| match position {
        [x, 0, 0] => x.to_string(),
        [x, y, 0] => format!("[{x}, {y}]"),
        _ => format!("{position:?}"),
    });
    format!("thread {thread} of block {block}")
}

/// The values that one counter of a loop takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LoopRange {
    pub lower: i64,
    pub step: i64,
    pub trips: u64,
}

impl LoopRange {
    /// The counters of nested loops in the iteration with this number, in row-major order.
    pub fn counters(ranges: &[Self], iteration: u64) -> Point {
        let trips: Shape = ranges.iter().map(|range| range.trips).collect();
        let counter = |(range, at): (&Self, u64)| {
            range.lower.wrapping_add(range.step.wrapping_mul(at as i64))
        };
        ranges.iter().zip(unravel(iteration, &trips)).map(counter).collect()
    }
}

/// How the reads and writes of memrefs are recorded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tracking {
    #[default]
    Plain,
    /// The read and the write are parts of one atomic update.
    Atomic,
    /// They are not recorded, because they are not the program's own, as when a tool inspects a
    /// buffer.
    Off,
}

/// The parallel loops that are running.
#[derive(Debug, Default)]
pub struct ParallelLoops {
    clock: u64,
    /// The outermost comes first.
    open: Vec<OpenLoop>,
    /// When each thread of the running kernel had its turns. It only names them in a report.
    launch: Option<OpenLoop>,
    order: Order,
    tracking: Tracking,
}

#[derive(Debug)]
struct OpenLoop {
    op: Origin,
    ranges: SmallVec<[LoopRange; 4]>,
    /// The stamps in `start..current` are concurrent with the present.
    start: u64,
    current: u64,
    /// How many iterations have begun.
    iterations: u64,
    /// When each of them began, which a report needs to name the iteration of a stamp.
    schedule: SmallVec<[Stretch; 1]>,
}

/// Consecutive iterations that began at evenly spaced times. Most loops need only one.
#[derive(Debug)]
struct Stretch {
    first_iteration: u64,
    first_time: u64,
    period: u64,
    count: u64,
}

impl OpenLoop {
    fn new(op: Origin, ranges: &[LoopRange], start: u64) -> Self {
        let (ranges, schedule) = (ranges.into(), SmallVec::new());
        Self { op, ranges, start, current: start, iterations: 0, schedule }
    }

    fn begin_iteration(&mut self, time: u64) {
        let is_next = |last: &&mut Stretch| last.first_iteration + last.count == self.iterations;
        match self.schedule.last_mut().filter(is_next) {
            Some(last) if last.count == 1 => {
                (last.period, last.count) = (time - last.first_time, 2)
            }
            Some(last) if last.first_time + last.count * last.period == time => last.count += 1,
            _ => self.schedule.push(Stretch {
                first_iteration: self.iterations,
                first_time: time,
                period: 1,
                count: 1,
            }),
        }
        self.iterations += 1;
        self.current = time;
    }

    /// The counters of the iteration that was running at `time`, which is not before the first.
    fn counters_at(&self, time: u64) -> Point {
        let stretch = &self.schedule[self.schedule.partition_point(|it| it.first_time <= time) - 1];
        let within = ((time - stretch.first_time) / stretch.period).min(stretch.count - 1);
        LoopRange::counters(&self.ranges, stretch.first_iteration + within)
    }
}

impl ParallelLoops {
    /// Starts the nest of parallel loops that `op` stands for. Its iterations run in row-major order.
    pub fn open(&mut self, op: Origin, ranges: &[LoopRange]) {
        self.open.push(OpenLoop::new(op, ranges, self.clock + 1));
    }

    /// Starts the loop over the blocks of a launch. Its races name threads, as do those of the
    /// loops that `op` opens inside it.
    pub fn open_launch(&mut self, op: Origin, blocks: [u64; 3], threads: [u64; 3]) {
        let sizes = blocks.into_iter().rev().chain(threads.into_iter().rev());
        let ranges = Vec::from_iter(sizes.map(|trips| LoopRange { lower: 0, step: 1, trips }));
        self.open(op, &ranges[..3]);
        self.launch = Some(OpenLoop::new(op, &ranges, self.clock + 1));
    }

    /// Starts an iteration of the innermost loop that is a turn of this thread of the whole grid.
    pub fn begin_thread(&mut self, number: u64) -> Result<(), Fault> {
        self.begin_iteration()?;
        if let Some(launch) = &mut self.launch {
            launch.iterations = number;
            launch.begin_iteration(self.clock);
        }
        Ok(())
    }

    /// Like [`Self::begin_thread`], for a turn that synchronization orders after the `earlier`
    /// times. Gives its own time.
    pub fn begin_thread_after(&mut self, number: u64, earlier: &[u64]) -> Result<u64, Fault> {
        self.begin_thread(number)?;
        self.order.begin(self.clock, earlier);
        Ok(self.clock)
    }

    /// A time that only stands for all the `earlier` ones. A new turn must begin next.
    pub fn time_after(&mut self, earlier: &[u64]) -> Result<u64, Fault> {
        let time = self.tick()?;
        self.order.add(time, earlier);
        Ok(time)
    }

    pub fn close_launch(&mut self) {
        self.close();
        (self.launch, self.order) = (None, Order::default());
    }

    /// Starts the next iteration of the innermost loop.
    pub fn begin_iteration(&mut self) -> Result<(), Fault> {
        let time = self.tick()?;
        if let Some(innermost) = self.open.last_mut() {
            innermost.begin_iteration(time);
        }
        Ok(())
    }

    /// Makes the rest of this iteration concurrent with its own past, as the insertions at the end
    /// of an `scf.forall` are with one another.
    pub fn fork(&mut self) -> Result<(), Fault> {
        let time = self.tick()?;
        if let Some(innermost) = self.open.last_mut() {
            innermost.current = time;
        }
        Ok(())
    }

    /// Orders the rest of this iteration after the earlier ones, as the regions of `scf.reduce` are.
    pub fn join(&mut self) {
        if let Some(innermost) = self.open.last_mut() {
            innermost.current = innermost.start;
        }
    }

    /// Sets how accesses are recorded from now on, and returns how they were.
    pub fn track(&mut self, tracking: Tracking) -> Tracking {
        std::mem::replace(&mut self.tracking, tracking)
    }

    /// Ends the innermost loop.
    pub fn close(&mut self) {
        self.open.pop();
    }

    #[inline]
    pub fn is_running(&self) -> bool {
        !self.open.is_empty()
    }

    pub(crate) fn now(&self) -> u64 {
        self.clock
    }

    /// What to record for an access of memory that was allocated at time `born`. Memory that the
    /// current iteration allocated is private to it, and needs no record.
    #[inline]
    pub(crate) fn tracked(&self, kind: AccessKind, born: u64) -> Option<AccessKind> {
        let is_shared = born < self.open.last()?.current;
        match self.tracking {
            Tracking::Plain if is_shared => Some(kind),
            Tracking::Atomic if is_shared => Some(AccessKind::Atomic),
            _ => None,
        }
    }

    fn tick(&mut self) -> Result<u64, Fault> {
        if self.clock == MAX_TIME {
            return Err(Fault::Limit(format!("goes past {MAX_TIME} parallel iterations")));
        }
        self.clock += 1;
        Ok(self.clock)
    }

    /// Whether the time is before every open loop, so that nothing can be concurrent with it again.
    fn has_passed(&self, time: u64) -> bool {
        self.open.first().is_none_or(|outermost| time < outermost.start)
    }

    /// The loop that makes an access at `time` concurrent with the present.
    #[inline]
    fn separating(&self, time: u64) -> Option<&OpenLoop> {
        self.open.iter().rfind(|open| open.start <= time).filter(|open| time < open.current)
    }
}

impl Context {
    /// Runs `work` with its accesses of memrefs recorded in another way.
    pub fn with_tracking<T>(&mut self, tracking: Tracking, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.parallel.track(tracking);
        let result = work(self);
        self.parallel.tracking = before;
        result
    }
}
