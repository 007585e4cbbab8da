//! Runs a kernel on a grid of blocks.
//!
//! The race check sees three nested parallel loops: over the blocks, over a block's subgroups, and
//! over a subgroup's lanes. A barrier ends the inner two and starts them afresh, which orders all
//! that the block did before it with all that it does after. A shuffle does that for the lanes.

use std::cell::RefCell;
use std::fmt;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use ulpwise_ir::Type;
use ulpwise_kernel::{Fault, LoopRange, describe_thread};
use ulpwise_tensor::{Origin, element_count};

use super::{Company, Member, Place, release};
use crate::{Body, Host, RegionCaller, Value};

pub const SUBGROUP_SIZE: usize = 32;

/// The most threads in a block. No GPU has more than 1024.
const MAX_THREADS: u64 = 1 << 16;

/// The sizes of a launch along x, y and z.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub blocks: [u64; 3],
    pub threads: [u64; 3],
    pub dynamic_memory_bytes: u64,
}

#[derive(Debug)]
pub struct Block {
    pub grid: Grid,
    pub id: [u64; 3],
    /// Its workgroup memory, by a key of the user's choice.
    memory: RefCell<FxHashMap<(Origin, usize), Value>>,
}

impl Block {
    /// Memory that all its threads share. The first to ask for a `key` makes it.
    pub fn shared(
        &self,
        key: (Origin, usize),
        make: impl FnOnce() -> Result<Value, Fault>,
    ) -> Result<Value, Fault> {
        let mut memory = self.memory.borrow_mut();
        let value = memory.get(&key).cloned().map_or_else(make, Ok)?;
        Ok(memory.entry(key).or_insert(value).clone())
    }
}

#[derive(Clone, Debug)]
pub struct Thread {
    pub block: Rc<Block>,
    /// Its position in the block, where x changes fastest.
    pub number: usize,
}

impl Thread {
    pub fn id(&self) -> [u64; 3] {
        coordinates(self.number as u64, self.block.grid.threads)
    }

    pub fn lane(&self) -> usize {
        self.number % SUBGROUP_SIZE
    }
}

impl fmt::Display for Thread {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&describe_thread(self.block.id, self.id()))
    }
}

pub(super) fn coordinates(number: u64, [x, y, _]: [u64; 3]) -> [u64; 3] {
    [number % x, number / x % y, number / x / y]
}

/// Whether a memref is in the memory that the threads of a block share.
pub fn is_workgroup_memory(ty: &Type) -> bool {
    ty.memory_space().is_some_and(|space| {
        space.as_int() == Some(3) || space.keyword_of("gpu.address_space") == Some("workgroup")
    })
}

impl Host {
    /// The running thread of a kernel.
    pub fn thread(&self) -> Result<Thread, Fault> {
        match &self.threads.place {
            Place::Thread(thread) => Ok(thread.clone()),
            _ => Err(Fault::Unsupported("is evaluated only in a kernel that is launched".into())),
        }
    }
}

impl Grid {
    /// Runs `body` once for each thread, on the arguments that `args` gives it.
    pub async fn launch(
        self,
        run: &RegionCaller,
        body: Body,
        args: impl Fn(&mut Host, &Thread) -> Result<Vec<Value>, Fault>,
    ) -> Result<(), Fault> {
        let (blocks, threads) = (element_count(&self.blocks), element_count(&self.threads));
        if threads > MAX_THREADS {
            return Err(Fault::Limit(format!("has more than {MAX_THREADS} threads in a block")));
        } else if run.with(|host| host.thread().is_ok()) {
            return Err(Fault::Unsupported("launches a kernel from a kernel".into()));
        } else if blocks == 0 || threads == 0 {
            return Ok(());
        }
        run.with(|host| host.cx.parallel.open_launch(host.cx.origin, self.blocks, self.threads));
        for number in 0..blocks {
            run.with(|host| host.cx.parallel.begin_iteration())?;
            let id = coordinates(number, self.blocks);
            let block = Rc::new(Block { grid: self, id, memory: RefCell::default() });
            let member = |number| {
                let thread = Thread { block: block.clone(), number };
                let args = run.with(|host| args(host, &thread))?;
                Ok(Member::new(Place::Thread(thread), body, args))
            };
            let members = (0..threads as usize).map(member).collect::<Result<_, Fault>>()?;
            RunningBlock { run, members, first: number * threads }.finish().await?;
        }
        run.with(|host| host.cx.parallel.close_launch());
        Ok(())
    }
}

struct RunningBlock<'r> {
    run: &'r RegionCaller,
    members: Vec<Member>,
    /// The position of its first thread in the whole grid.
    first: u64,
}

impl RunningBlock<'_> {
    async fn finish(&mut self) -> Result<(), Fault> {
        let all = 0..self.members.len();
        loop {
            self.open_loop();
            for first in all.clone().step_by(SUBGROUP_SIZE) {
                self.run.with(|host| host.cx.parallel.begin_iteration())?;
                self.run_subgroup(first..all.end.min(first + SUBGROUP_SIZE)).await?;
            }
            self.run.with(|host| host.cx.parallel.close());
            let Some(waiting) = all.clone().find(|&it| self.members[it].meeting().is_some()) else {
                return Ok(());
            };
            if let Some(missing) = all.clone().find(|&it| !self.are_together(waiting, it)) {
                return Err(self.divergence(waiting, missing));
            }
            release(&mut self.members, &Vec::from_iter(all.clone()));
        }
    }

    /// Runs until each lane has returned or waits for the whole block.
    async fn run_subgroup(&mut self, lanes: Range<usize>) -> Result<(), Fault> {
        loop {
            self.open_loop();
            for lane in lanes.clone() {
                if self.members[lane].is_ready() {
                    self.run
                        .with(|host| host.cx.parallel.begin_thread(self.first + lane as u64))?;
                    self.members[lane].take_turn(self.run).await?;
                }
            }
            self.run.with(|host| host.cx.parallel.close());
            let Some(first) = self.next_meeting(lanes.clone())? else { return Ok(()) };
            let group = Vec::from_iter(lanes.clone().filter(|&it| self.are_together(first, it)));
            release(&mut self.members, &group);
        }
    }

    /// A lane whose meeting within the subgroup can take place. `None` if none waits for one.
    fn next_meeting(&self, lanes: Range<usize>) -> Result<Option<usize>, Fault> {
        let company = |lane: usize| self.members[lane].meeting().map(|it| &it.company);
        let waiting =
            lanes.clone().filter(|&it| company(it).is_some_and(|it| *it != Company::Block));
        let missing = |lane: usize| match company(lane) {
            Some(&Company::Lanes(count)) => {
                lanes.clone().take(count).find(|&it| !self.are_together(lane, it))
            }
            // A lane at another such op might come here next, or might never.
            _ => waiting.clone().find(|&it| !self.are_together(lane, it)),
        };
        if let Some(lane) = waiting.clone().find(|&lane| missing(lane).is_none()) {
            return Ok(Some(lane));
        }
        let is_active = |&lane: &usize| company(lane) == Some(&Company::ActiveLanes);
        let mut stuck = waiting.clone().filter_map(|lane| Some((lane, missing(lane)?)));
        match (waiting.clone().find(is_active), stuck.next()) {
            (Some(lane), _) => {
                let message = "is reached while other lanes wait at another subgroup op, so which \
                               lanes take part depends on the GPU";
                Err(self.at_meeting(lane, Fault::Unsupported(message.into())))
            }
            (None, Some((lane, missing))) => Err(self.divergence(lane, missing)),
            (None, None) => Ok(None),
        }
    }

    /// Its counters are never shown, since a race in a launch names threads.
    fn open_loop(&self) {
        let range = LoopRange { lower: 0, step: 1, trips: self.members.len() as u64 };
        self.run.with(|host| host.cx.parallel.open(host.cx.origin, &[range]));
    }

    fn are_together(&self, a: usize, b: usize) -> bool {
        let op = |number: usize| self.members[number].meeting().map(|it| it.op);
        op(a) == op(b)
    }

    fn at_meeting(&self, waiting: usize, fault: Fault) -> Fault {
        let meeting = self.members[waiting].meeting().expect("the callers have found it waiting");
        Fault::Within(meeting.op, Box::new(fault))
    }

    fn divergence(&self, waiting: usize, missing: usize) -> Fault {
        let [here, elsewhere] =
            [waiting, missing].map(|number| match &self.members[number].place {
                Place::Thread(thread) => thread.to_string(),
                _ => unreachable!("a block holds only threads"),
            });
        let reason = self.members[missing].absence();
        let message = format!("is reached by {here}, but not by {elsewhere}, which {reason}");
        self.at_meeting(waiting, Fault::Invalid(message))
    }
}
