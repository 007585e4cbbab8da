//! Lends the bytes of an allocation to compiled code, which reads and writes them in place.

use std::sync::Arc;

use ulpwise_tensor::Buffer;

use super::MemRef;
use super::allocation::{Storage, Undefined};
use crate::{Context, Fault};

/// The storage of an allocation or a tensor, while that is lent.
pub struct Contents {
    pub data: Arc<Buffer>,
    /// The poison origin of each cell, unless all are defined.
    pub origins: Option<Arc<Buffer>>,
}

impl MemRef {
    /// The bytes in a cell of the allocation, and the cell at which this view's offset lies.
    pub fn placement(&self) -> (usize, i64) {
        (self.allocation.borrow().width, self.cell_layout().offset)
    }

    /// The alignment in bytes that the allocation was asked to have.
    pub fn alignment(&self) -> Option<u64> {
        self.allocation.borrow().alignment
    }

    /// Makes the allocation ready to be [lent](Self::lend): if it `is_written`, no tensor shares its
    /// storage afterwards. Returns the bytes in it and whether it has a poison mask, or `None` if
    /// an access would fault.
    pub fn prepare_loan(&self, cx: &mut Context, is_written: bool) -> Option<(usize, bool)> {
        if !self.allows(is_written) {
            return None;
        }
        let allocation = &mut *self.allocation.borrow_mut();
        if let Undefined::All(_) = allocation.undefined {
            allocation.set_origin(cx, |_, _| ()).ok()?;
        }
        if is_written {
            allocation.data.get_mut(cx).ok()?;
            if let Undefined::Some { poison, .. } = &mut allocation.undefined {
                poison.get_mut(cx).ok()?;
            }
        }
        let has_mask = matches!(allocation.undefined, Undefined::Some { .. });
        Some((allocation.data.get().bytes().len(), has_mask))
    }

    /// Takes the storage out of the allocation, which must not be used until it is
    /// [given back](Self::take_back).
    pub fn lend(&self) -> Contents {
        let allocation = &mut *self.allocation.borrow_mut();
        let origins = match &mut allocation.undefined {
            Undefined::Some { poison, .. } => Some(poison.take()),
            _ => None,
        };
        Contents { data: allocation.data.take(), origins }
    }

    /// Ends a loan, in which `cleared` cells became defined.
    pub fn take_back(
        &self,
        cx: &mut Context,
        contents: Contents,
        cleared: u64,
    ) -> Result<(), Fault> {
        let allocation = &mut *self.allocation.borrow_mut();
        let storage = |buffer| Arc::try_unwrap(buffer).map_or_else(Storage::Shared, Storage::Owned);
        allocation.data = storage(contents.data);
        if let (Undefined::Some { poison, .. }, Some(origins)) =
            (&mut allocation.undefined, contents.origins)
        {
            *poison = storage(origins);
        }
        if cleared == 0 {
            return Ok(());
        }
        allocation.set_origin(cx, |_, count| *count = count.saturating_sub(cleared))
    }
}
