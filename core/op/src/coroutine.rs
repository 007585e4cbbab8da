//! Ops that run their regions in an order of their own.
//!
//! Such an op is an `async` closure. It never calls the evaluator: it asks for a region to be run
//! and is suspended until the region yields. So it needs no native stack, and a long one can be
//! paused and stopped like any loop.

use std::cell::RefCell;
use std::pin::Pin;
use std::rc::Rc;
use std::task::Poll;

use ulpwise_ir::Name;
use ulpwise_kernel::Fault;
use ulpwise_tensor::Shape;

use super::{Host, Value};

/// A coroutine that has been started.
pub type Running = Pin<Box<dyn Future<Output = Result<Vec<Value>, Fault>>>>;

/// What a suspended coroutine waits for.
#[derive(Debug)]
pub enum Request {
    Region { region: usize, args: Vec<Value> },
    Call { callee: Name, args: Vec<Value> },
}

#[derive(Debug, Default)]
struct Mailbox {
    request: Option<Request>,
    reply: Vec<Value>,
    index: Shape,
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
