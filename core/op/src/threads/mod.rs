//! Threads that wait for one another: those of a GPU kernel, and the devices of a sharded program.
//!
//! They take turns, in a fixed order. A thread runs until it returns or comes to a *meeting*, such
//! as a barrier or an all-reduce. It is then parked, with the values that it brought. Once all its
//! company has come, each goes on with the values of all:
//!
//! ```text
//! thread 0   ───▶ meet(a)                      [a, b] ───▶ return
//! thread 1                 ───▶ meet(b)                             [a, b] ───▶ return
//! ```
//!
//! | Module | Job |
//! |---|---|
//! | `grid` | The blocks, subgroups and lanes of a kernel, and what orders their accesses of memory |
//! | `programs` | The programs of a Triton kernel, and the atomics that order them |
//! | `devices` | Replicas and partitions, and their channels |

mod devices;
mod grid;
mod programs;

use std::cell::OnceCell;
use std::fmt;
use std::rc::Rc;

pub use devices::{Device, Devices};
pub use grid::{Block, Grid, SUBGROUP_SIZE, Thread, is_workgroup_memory};
pub use programs::{Launch, Program, describe_program};
use ulpwise_kernel::{Combine, Context, Fault, Reduce, Stack};
use ulpwise_tensor::{Origin, Tensor};

use crate::{Body, Parked, RegionCaller, Turn, Value};

/// What one turn costs, apart from its ops.
const STEPS_PER_TURN: u64 = 32;

/// Who is running.
#[derive(Clone, Debug, Default)]
pub enum Place {
    /// The one thread that a program starts with.
    #[default]
    Main,
    Thread(Thread),
    Program(Rc<Program>),
    Device(Device),
}

/// The end of an error message, such as ", on device 2".
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Main => Ok(()),
            Self::Thread(thread) => write!(f, ", in {thread}"),
            Self::Program(program) => write!(f, ", in {program}"),
            Self::Device(device) => write!(f, ", on device {}", device.number),
        }
    }
}

/// Whom a thread waits for.
#[derive(Clone, Debug, PartialEq)]
pub enum Company {
    /// Every thread of its block.
    Block,
    /// The first lanes of its subgroup, at least.
    Lanes(usize),
    /// The lanes of its subgroup that happen to come.
    ActiveLanes,
    /// These devices, each at an op of this name and channel.
    Devices { group: Vec<usize>, name: &'static str, channel: i64 },
    /// Whoever sends on this channel.
    Sender(i64),
}

#[derive(Debug)]
struct Meeting {
    op: Origin,
    company: Company,
    values: Vec<Value>,
}

/// What came to a meeting.
#[derive(Debug, Default)]
pub struct Gathered {
    /// The number of each thread in its block, or of each device, with the values that it brought.
    pub members: Vec<(usize, Vec<Value>)>,
    shared: OnceCell<Vec<Tensor>>,
}

impl Gathered {
    /// The value at this position of each member. It is a fault if their types differ.
    pub fn column(&self, position: usize) -> Result<Vec<Tensor>, Fault> {
        let own = |(_, values): &(usize, Vec<Value>)| values.get(position)?.tensor().ok().cloned();
        let is_even = |all: &Vec<Tensor>| {
            all.iter().all(|it| (it.elem(), it.shape()) == (all[0].elem(), all[0].shape()))
        };
        let column = self.members.iter().map(own).collect::<Option<_>>().filter(is_even);
        column
            .ok_or_else(|| Fault::Invalid("is given values of different types by its group".into()))
    }

    /// A result that is the same for all members, so that only the first to ask computes it.
    pub fn once(
        &self,
        work: impl FnOnce() -> Result<Vec<Tensor>, Fault>,
    ) -> Result<&[Tensor], Fault> {
        if let Some(known) = self.shared.get() {
            return Ok(known);
        }
        let result = work()?;
        Ok(self.shared.get_or_init(|| result))
    }
}

/// Combines tensors of one type element by element, in order, as one reduction.
pub fn combine(cx: &mut Context, mut parts: Vec<Tensor>, how: &Combine) -> Result<Tensor, Fault> {
    if parts.len() == 1 {
        return Ok(parts.remove(0));
    }
    cx.compute(parts, |graph, parts| {
        let (shape, axes) =
            ([&[1], parts[0].shape()].concat(), Vec::from_iter(1..=parts[0].rank()));
        let layers = Vec::from_iter(parts[1..].iter().map(|it| graph.broadcast(it, &shape, &axes)));
        let stacked = graph.concat(&layers, 0)?;
        Ok(graph.reduce(Reduce { axes: vec![0], combine: how.clone() }, &stacked, &parts[0]))
    })
}

/// The running thread, and what passes between it and its scheduler.
#[derive(Debug, Default)]
pub struct Threads {
    pub place: Place,
    meeting: Option<Meeting>,
    gathered: Rc<Gathered>,
}

impl RegionCaller {
    /// Parks the running thread until its company has come. The caller knows that its [`Place`] is
    /// one that has such company.
    pub async fn meet(&self, company: Company, values: Vec<Value>) -> Rc<Gathered> {
        self.with(|host| {
            host.threads.meeting = Some(Meeting { op: host.cx.origin, company, values })
        });
        self.park().await;
        self.with(|host| std::mem::take(&mut host.threads.gathered))
    }
}

enum State {
    New(Body, Vec<Value>),
    Waiting(Parked, Meeting),
    Released(Parked, Rc<Gathered>),
    Returned(Vec<Value>),
}

struct Member {
    place: Place,
    stack: Stack,
    state: State,
}

impl Member {
    fn new(place: Place, body: Body, args: Vec<Value>) -> Self {
        Self { place, stack: Stack::default(), state: State::New(body, args) }
    }

    fn is_ready(&self) -> bool {
        matches!(self.state, State::New(..) | State::Released(..))
    }

    fn meeting(&self) -> Option<&Meeting> {
        match &self.state {
            State::Waiting(_, meeting) => Some(meeting),
            _ => None,
        }
    }

    fn take_state(&mut self) -> State {
        std::mem::replace(&mut self.state, State::Returned(Vec::new()))
    }

    /// Runs it until it returns or waits. It must be ready.
    async fn take_turn(&mut self, run: &RegionCaller) -> Result<(), Fault> {
        run.with(|host| host.cx.charge_steps(STEPS_PER_TURN))?;
        self.swap_with_host(run);
        let turn = match self.take_state() {
            State::New(body, args) => run.start(body, args).await,
            State::Released(parked, gathered) => {
                run.with(|host| host.threads.gathered = gathered);
                run.resume(parked).await
            }
            _ => unreachable!("only a member that is ready takes a turn"),
        };
        self.swap_with_host(run);
        self.state = run.with(|host| match turn {
            Turn::Parked(parked) => {
                State::Waiting(parked, host.threads.meeting.take().expect("only `meet` parks"))
            }
            Turn::Returned(values) => {
                self.stack.unwind(0, host.cx.origin);
                State::Returned(values)
            }
        });
        Ok(())
    }

    fn swap_with_host(&mut self, run: &RegionCaller) {
        run.with(|host| {
            std::mem::swap(&mut host.threads.place, &mut self.place);
            std::mem::swap(&mut host.stack, &mut self.stack);
        });
    }

    /// Says why it is missing from a meeting.
    fn absence(&self) -> &'static str {
        if self.meeting().is_some() { "waits at another op" } else { "has returned" }
    }
}

/// Ends the meeting of a group of members, all of which wait.
fn release(members: &mut [Member], group: &[usize]) {
    let (mut gathered, mut threads) = (Gathered::default(), Vec::new());
    for &number in group {
        if let State::Waiting(parked, meeting) = members[number].take_state() {
            gathered.members.push((number, meeting.values));
            threads.push((number, parked));
        }
    }
    let gathered = Rc::new(gathered);
    for (number, parked) in threads {
        members[number].state = State::Released(parked, gathered.clone());
    }
}
