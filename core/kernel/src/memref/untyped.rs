//! Allocations that are made as `malloc` makes them, before the type of their elements is known.

use ulpwise_num::Elem;
use ulpwise_tensor::{Layout, Origin};

use super::MemRef;
use super::allocation::{Storage, Undefined};
use crate::{Context, Fault};

impl MemRef {
    /// Gives an allocation that was made empty its `cells` elements, and makes this a view of them.
    /// They are zero, or else undefined with the op that allocated as their origin.
    pub fn settle(
        &mut self,
        cx: &mut Context,
        elem: Elem,
        cells: u64,
        is_zeroed: bool,
    ) -> Result<(), Fault> {
        let data = Storage::Owned(cx.allocate(elem, &[cells])?);
        cx.charge(cells)?;
        let allocation = &mut *self.allocation.borrow_mut();
        (allocation.cell, allocation.width) = (elem, elem.width());
        (allocation.cells, allocation.data) = (cells, data);
        if is_zeroed {
            allocation.undefined = Undefined::None;
        }
        (self.elem, self.layout) = (elem, Layout::dense(&[cells]));
        Ok(())
    }

    /// A view of rank 1 of the whole allocation, with the element type that it was made with.
    pub fn whole(&self) -> Self {
        let allocation = self.allocation.borrow();
        let (elem, layout) = (allocation.cell, Layout::dense(&[allocation.cells]));
        Self { elem, layout, byte_base: None, allocation: self.allocation.clone() }
    }

    /// The op that ended the allocation's life, if one has.
    pub fn freed_by(&self) -> Option<Origin> {
        self.allocation.borrow().freed_by
    }
}
