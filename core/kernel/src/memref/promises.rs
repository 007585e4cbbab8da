//! Checks what ops promise about where a view lies: its alignment, and that it shares no element.

use ulpwise_num::Elem;

use super::MemRef;
use crate::{Context, Fault};

impl MemRef {
    /// Records the alignment that the allocation was asked to have, if it was.
    pub fn aligned_to(self, bytes: Option<u64>) -> Self {
        self.allocation.borrow_mut().alignment = bytes;
        self
    }

    /// Requires the address of the element at `index` to be a multiple of `bytes`, a power of 2.
    /// Indices that are left out at the end are 0.
    ///
    /// An allocation that states an alignment guarantees only that much. One that states none is
    /// taken to start on any boundary that the program needs.
    pub fn check_aligned(&self, index: &[i64], bytes: u64) -> Result<(), Fault> {
        let steps = index.iter().zip(&self.layout.strides).map(|(at, &by)| at.wrapping_mul(by));
        let position = steps.fold(self.layout.offset, i64::wrapping_add) as u64;
        let offset = position.wrapping_mul(self.elem.width() as u64);
        let excess = offset.wrapping_add(self.byte_base.unwrap_or(0)) & (bytes - 1);
        let reason = match self.allocation.borrow().alignment {
            Some(stated) if stated < bytes => format!("its allocation is aligned only to {stated}"),
            _ if excess != 0 => format!("the address is {excess} byte(s) past such a boundary"),
            _ => return Ok(()),
        };
        Err(Fault::Invalid(format!("promises an alignment of {bytes} bytes, but {reason}")))
    }

    /// Whether every element of the view passes [`Self::check_aligned`].
    pub fn is_aligned_throughout(&self, bytes: u64) -> bool {
        let width = self.elem.width() as u64;
        let mut axes = self.shape().iter().zip(&self.layout.strides);
        self.check_aligned(&[], bytes).is_ok()
            && axes.all(|(&size, &stride)| {
                size <= 1 || (stride as u64).wrapping_mul(width).is_multiple_of(bytes)
            })
    }

    /// Whether the two views have a byte in common.
    pub fn overlaps(&self, cx: &mut Context, other: &Self) -> Result<bool, Fault> {
        if !self.may_overlap(other) {
            return Ok(false);
        }
        let (ours, theirs) = (self.cell_layout(), other.cell_layout());
        cx.charge(ours.count().saturating_add(theirs.count()))?;
        let mut marks = cx.allocate(Elem::BOOL, &[self.allocation.borrow().cells])?;
        let marks = marks.bytes_mut();
        ours.positions().for_each(|position| marks[position] = 1);
        Ok(theirs.positions().any(|position| marks[position] == 1))
    }
}
