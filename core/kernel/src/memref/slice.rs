//! Fast paths that copy a small slice of a memref.
//!
//! The slice is a layout within the view's bounds. In any unusual case, such as freed memory or
//! undefined elements, these return `None` and change no element, and the caller falls back to
//! [`MemRef::read`] or [`MemRef::write`]. They ignore shadow values.

use std::sync::Arc;

use ulpwise_tensor::{Buffer, Layout, Tensor};

use super::MemRef;
use super::allocation::{Storage, Undefined};
use crate::movement::{clear_poison, copy};
use crate::{AccessKind, Context};

impl MemRef {
    /// New storage with the elements of `slice`, in the layout `dense`.
    pub fn read_slice(
        &self,
        cx: &mut Context,
        slice: &Layout,
        dense: &Layout,
    ) -> Option<Arc<Buffer>> {
        if self.byte_base.is_some() {
            return None;
        }
        self.track_slice(cx, AccessKind::Read, slice).ok()?;
        let allocation = self.allocation.borrow();
        let is_defined = matches!(allocation.undefined, Undefined::None)
            || slice.positions().all(|position| allocation.origin(position) == 0);
        if !is_defined || allocation.freed_by.is_some() {
            return None;
        }
        let mut buffer = cx.allocate_small(dense.count() as usize * allocation.width)?;
        copy(allocation.width, (allocation.data.get(), slice), (Arc::get_mut(&mut buffer)?, dense));
        Some(buffer)
    }

    /// Overwrites `slice` with `source`, which has the same shape and no undefined elements.
    pub fn write_slice(&self, cx: &mut Context, slice: &Layout, source: &Tensor) -> Option<()> {
        if self.byte_base.is_some() {
            return None;
        }
        self.track_slice(cx, AccessKind::Write, slice).ok()?;
        let allocation = &mut *self.allocation.borrow_mut();
        allocation.check_writable().ok()?;
        if std::ptr::eq(&**source.buffer(), allocation.data.get()) {
            return None;
        }
        let data = allocation.data.get_mut(cx).ok()?;
        match &mut allocation.undefined {
            Undefined::None => {}
            Undefined::Some { poison: Storage::Owned(poison), count } if *count > slice.count() => {
                *count -= clear_poison(poison, slice);
            }
            _ => return None,
        }
        copy(allocation.width, (source.buffer(), source.layout()), (data, slice));
        Some(())
    }
}
