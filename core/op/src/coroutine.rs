//! Ops that run their regions in an order of their own.
//!
//! Such an op is an `async` closure. It never calls the evaluator: it asks for a region to be run
//! and is suspended until the region yields. So it needs no native stack, and a long one can be
//! paused and stopped like any loop.
//!
//! It may also start a *thread*: a region or a call with frames of its own, which an op inside can
//! set aside. `threads` builds its schedulers on that.

use std::any::Any;
use std::cell::RefCell;
use std::pin::Pin;
use std::rc::Rc;
use std::task::Poll;

use ulpwise_ir::{Name, OpId};
use ulpwise_kernel::Fault;
use ulpwise_tensor::Shape;

use super::{Host, Value};

/// A coroutine that has been started.
pub type Running = Pin<Box<dyn Future<Output = Result<Vec<Value>, Fault>>>>;

/// What a suspended coroutine waits for.
#[derive(Debug)]
pub enum Request {
    Region {
        region: usize,
        args: Vec<Value>,
    },
    Call {
        callee: Name,
        args: Vec<Value>,
    },
    /// Runs a region as a thread, in a copy of the running frame.
    Fork {
        region: usize,
        args: Vec<Value>,
    },
    /// Calls the function that this op defines, which may be as a thread.
    Spawn {
        function: OpId,
        args: Vec<Value>,
    },
    /// Sets the running thread aside, and hands it to the coroutine that started or resumed it.
    Park,
    Resume(Parked),
}

/// What a thread runs.
#[derive(Clone, Copy, Debug)]
pub enum Body {
    Region(usize),
    /// A region in which nothing parks, so that it needs no frame of its own.
    Uninterrupted(usize),
    Function(OpId),
}

/// The frames of a thread that has been set aside, as its tier keeps them.
#[derive(Debug)]
pub struct Parked(pub Box<dyn Any>);

/// How a thread's turn ended.
pub enum Turn {
    Returned(Vec<Value>),
    Parked(Parked),
}

#[derive(Debug, Default)]
struct Mailbox {
    request: Option<Request>,
    reply: Vec<Value>,
    index: Shape,
    runs_thread: bool,
    parked: Option<Parked>,
}

/// A coroutine's handle on the evaluation.
#[derive(Clone, Debug)]
pub struct RegionCaller {
    host: Rc<RefCell<Host>>,
    mailbox: Rc<RefCell<Mailbox>>,
}

impl RegionCaller {
    pub fn new(host: Rc<RefCell<Host>>) -> Self {
        Self { host, mailbox: Rc::default() }
    }

    pub fn with<T>(&self, work: impl FnOnce(&mut Host) -> T) -> T {
        work(&mut self.host.borrow_mut())
    }

    /// Runs one of the op's regions, and gives what it yields. If the op's last terminator has
    /// regions, those are numbered after its own.
    pub async fn run(&self, region: usize, args: Vec<Value>) -> Vec<Value> {
        self.wait_for(Request::Region { region, args }).await
    }

    pub async fn call(&self, callee: Name, args: Vec<Value>) -> Vec<Value> {
        self.wait_for(Request::Call { callee, args }).await
    }

    /// Calls the function that an op defines, in any module.
    pub async fn call_function(&self, function: OpId, args: Vec<Value>) -> Vec<Value> {
        self.wait_for(Request::Spawn { function, args }).await
    }

    pub(crate) async fn start(&self, body: Body, args: Vec<Value>) -> Turn {
        match body {
            Body::Region(region) => self.turn(Request::Fork { region, args }).await,
            Body::Uninterrupted(region) => Turn::Returned(self.run(region, args).await),
            Body::Function(function) => self.turn(Request::Spawn { function, args }).await,
        }
    }

    pub(crate) async fn resume(&self, thread: Parked) -> Turn {
        self.turn(Request::Resume(thread)).await
    }

    pub(crate) async fn park(&self) {
        self.wait_for(Request::Park).await;
    }

    async fn turn(&self, request: Request) -> Turn {
        self.mailbox.borrow_mut().runs_thread = true;
        let values = self.wait_for(request).await;
        let mailbox = &mut *self.mailbox.borrow_mut();
        mailbox.runs_thread = false;
        mailbox.parked.take().map_or(Turn::Returned(values), Turn::Parked)
    }

    /// Whether the frames above this coroutine's are those of a thread that it runs.
    pub fn runs_thread(&self) -> bool {
        self.mailbox.borrow().runs_thread
    }

    /// Hands back the thread that it runs, whose frames these are.
    pub fn hand_back(&self, frames: impl Any) {
        self.mailbox.borrow_mut().parked = Some(Parked(Box::new(frames)));
    }

    /// Records the current iteration's index, for `Action::LoopIndex` and for error messages.
    pub fn set_index(&self, index: &[u64]) {
        self.mailbox.borrow_mut().index = index.into();
    }

    pub fn index(&self) -> Shape {
        self.mailbox.borrow().index.clone()
    }

    pub fn take_request(&self) -> Option<Request> {
        self.mailbox.borrow_mut().request.take()
    }

    pub fn reply(&self, values: Vec<Value>) {
        self.mailbox.borrow_mut().reply = values;
    }

    async fn wait_for(&self, request: Request) -> Vec<Value> {
        let mut request = Some(request);
        std::future::poll_fn(|_| {
            let mut mailbox = self.mailbox.borrow_mut();
            mailbox.request = request.take();
            match mailbox.request {
                Some(_) => Poll::Pending,
                None => Poll::Ready(std::mem::take(&mut mailbox.reply)),
            }
        })
        .await
    }
}
