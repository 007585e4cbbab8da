//! Runs a Triton kernel once for each point of a grid.
//!
//! A *program* is one thread here, whatever number of GPU threads it would be spread over. Programs
//! run one after another, with x changing fastest. One that polls memory is set aside, and has
//! another turn once the others have had theirs.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::fmt;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use ulpwise_ir::{Grid, OpId};
use ulpwise_kernel::{Context, Fault, Tracking};
use ulpwise_tensor::element_count;

use super::grid::coordinates;
use super::{Company, Member, Place, State, release};
use crate::pointers::allocation_start;
use crate::{Body, Host, RegionCaller, Value};

/// How many times in a row a program may poll before it is set aside.
const POLLS_PER_TURN: u64 = 8;
/// After this many turns of each remaining program with no change to memory, the launch is stuck.
const MAX_IDLE_ROUNDS: u64 = 1 << 10;

/// What the programs of a launch share.
#[derive(Debug, Default)]
pub struct Launch {
    pub grid: Grid,
    /// The address of each buffer, with the number of its argument.
    pub buffers: Vec<(u64, usize)>,
    /// For each address, the time of the last release that an acquire of it would follow.
    releases: RefCell<FxHashMap<u64, u64>>,
    /// The turns that have ended in polling since memory last changed.
    idle_turns: Cell<u64>,
    /// How many programs have started and not returned.
    under_way: Cell<u64>,
}

#[derive(Debug)]
pub struct Program {
    pub launch: Rc<Launch>,
    number: u64,
    /// When its last synchronization was, on the clock of the race check.
    time: Cell<Option<u64>>,
    polls: Cell<u64>,
    /// What its dialect keeps for it, such as the copies that are in flight.
    state: RefCell<Option<Box<dyn Any>>>,
}

/// "program 3" or "program [0, 1]".
pub fn describe_program(id: [u64; 3]) -> String {
    match id {
        [x, 0, 0] => format!("program {x}"),
        [x, y, 0] => format!("program [{x}, {y}]"),
        _ => format!("program {id:?}"),
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&describe_program(self.id()))
    }
}

impl Host {
    /// The running program of a Triton kernel.
    pub fn program(&self) -> Result<Rc<Program>, Fault> {
        match &self.threads.place {
            Place::Program(program) => Ok(program.clone()),
            _ => Err(Fault::Unsupported("is evaluated only if a 'tt.func' is the entry".into())),
        }
    }
}

impl Program {
    pub fn id(&self) -> [u64; 3] {
        coordinates(self.number, self.launch.grid)
    }

    /// Lends the state of its dialect, which starts as the default.
    pub fn with_state<S: Any + Default, T>(&self, work: impl FnOnce(&mut S) -> T) -> T {
        let mut state = self.state.borrow_mut();
        let state = state.get_or_insert_with(|| Box::new(S::default()));
        work(state.downcast_mut().expect("one dialect keeps state in a program"))
    }

    /// Orders all that it does from now on after its own past and after these times.
    fn follow(&self, cx: &mut Context, mut times: Vec<u64>) -> Result<(), Fault> {
        times.extend(self.time.get());
        cx.hold(64 + 8 * times.len() as u64)?;
        self.time.set(Some(cx.parallel.begin_thread_after(self.number, &times)?));
        Ok(())
    }

    fn releases_of(&self, addresses: &[u64]) -> Vec<u64> {
        let releases = self.launch.releases.borrow();
        let mut times = Vec::from_iter(addresses.iter().filter_map(|it| releases.get(it).copied()));
        times.sort_unstable();
        times.dedup();
        times
    }

    /// Orders its later accesses after all that has been released through these addresses.
    pub fn acquire(&self, cx: &mut Context, addresses: &[u64]) -> Result<(), Fault> {
        let times = self.releases_of(addresses);
        if times.is_empty() { Ok(()) } else { self.follow(cx, times) }
    }

    /// Orders its accesses so far before whatever acquires one of these addresses later.
    pub fn release(&self, cx: &mut Context, addresses: &[u64]) -> Result<(), Fault> {
        if addresses.is_empty() || !cx.parallel.is_running() {
            return Ok(());
        }
        let mut times = self.releases_of(addresses);
        times.extend(self.time.get());
        let time = cx.parallel.time_after(&times)?;
        let mut releases = self.launch.releases.borrow_mut();
        let before = releases.len();
        releases.extend(addresses.iter().map(|&address| (address, time)));
        cx.hold(32 * (releases.len() - before) as u64 + 8 * times.len() as u64)?;
        self.follow(cx, Vec::new())
    }

    /// Notes that it has changed memory, which is what a polling program waits for.
    pub fn has_progressed(&self) {
        self.polls.set(0);
        self.launch.idle_turns.set(0);
    }

    /// Notes that it has looked at memory in a loop, and now and then lets the others run.
    pub async fn poll(&self, run: &RegionCaller) -> Result<(), Fault> {
        self.polls.update(|polls| (polls + 1) % POLLS_PER_TURN);
        if self.polls.get() != 0 {
            return Ok(());
        }
        let Launch { idle_turns, under_way, .. } = &*self.launch;
        idle_turns.update(|turns| turns + 1);
        if idle_turns.get() > MAX_IDLE_ROUNDS * under_way.get() {
            return Err(Fault::Limit(format!(
                "has polled {} times while no program changed memory, so it may wait for ever",
                MAX_IDLE_ROUNDS * POLLS_PER_TURN
            )));
        }
        run.meet(Company::Block, Vec::new()).await;
        Ok(())
    }
}

impl Launch {
    pub fn new(grid: Grid, buffers: Vec<(u64, usize)>) -> Self {
        Self { grid, buffers, ..Self::default() }
    }

    /// "argument 2", or "a buffer" if the address is in none of them.
    pub fn describe_buffer(&self, address: u64) -> String {
        let buffer = self.buffers.iter().find(|buffer| buffer.0 == allocation_start(address));
        buffer.map_or("a buffer".into(), |buffer| format!("argument {}", buffer.1))
    }

    /// Calls `kernel` in each program, and gives what the first to return has returned.
    ///
    /// Only the accesses that an op reports with [`Tracking::Plain`] or [`Tracking::Atomic`] are
    /// checked for races, since an op may read a whole buffer to pick a few elements from it.
    pub async fn run(
        self,
        run: &RegionCaller,
        kernel: OpId,
        args: Vec<Value>,
    ) -> Result<Option<Vec<Value>>, Fault> {
        let (count, launch) = (element_count(&self.grid), Rc::new(self));
        let tracking = run.with(|host| {
            if count > 1 {
                host.cx.parallel.open_launch(kernel.origin(), launch.grid, [1; 3]);
            }
            host.cx.parallel.track(Tracking::Off)
        });
        let mut new = (0..count).map(|number| {
            let (time, polls, state) = Default::default();
            let program = Rc::new(Program { launch: launch.clone(), number, time, polls, state });
            launch.under_way.update(|count| count + 1);
            let place = Place::Program(program.clone());
            (program, Member::new(place, Body::Function(kernel), args.clone()))
        });
        let (mut waiting, mut results) = (VecDeque::new(), None);
        while let Some((program, mut member)) = new.next().or_else(|| waiting.pop_front()) {
            run.with(|host| program.follow(&mut host.cx, Vec::new()))?;
            member.take_turn(run).await?;
            if let State::Returned(values) = &mut member.state {
                results.get_or_insert(std::mem::take(values));
                launch.under_way.update(|count| count - 1);
                program.has_progressed();
            } else {
                release(std::slice::from_mut(&mut member), &[0]);
                waiting.push_back((program, member));
            }
        }
        run.with(|host| {
            host.cx.parallel.track(tracking);
            host.cx.parallel.close_launch();
        });
        Ok(results)
    }
}
