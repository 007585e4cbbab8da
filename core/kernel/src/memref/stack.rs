//! The stack memory that must expire when its function or its scope ends.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use ulpwise_tensor::Origin;

use super::{Allocation, MemRef};

/// The stack allocations, each with its serial number. The references are weak, so an allocation
/// that is made in a loop is freed once its iteration no longer uses it.
#[derive(Debug, Default)]
pub struct Stack {
    entries: Vec<(u64, Weak<RefCell<Allocation>>)>,
    pushed: u64,
}

impl Stack {
    /// A mark to unwind to.
    pub fn height(&self) -> u64 {
        self.pushed
    }

    pub fn push(&mut self, memref: &MemRef) {
        if self.entries.len() == self.entries.capacity() {
            self.entries.retain(|(_, allocation)| allocation.strong_count() > 0);
            self.entries.reserve(self.entries.len());
        }
        self.entries.push((self.pushed, Rc::downgrade(&memref.allocation)));
        self.pushed += 1;
    }

    /// Expires all that was pushed since the stack had this height.
    pub fn unwind(&mut self, height: u64, origin: Origin) {
        while let Some((_, allocation)) = self.entries.pop_if(|(serial, _)| *serial >= height) {
            allocation.upgrade().inspect(|allocation| allocation.borrow_mut().expire(origin));
        }
    }
}
