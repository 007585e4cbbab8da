//! Copies of small pieces of a memref, for the case in which nothing is amiss.
//!
//! A piece is a layout within the view's bounds. Each copy gives `None`, and changes no element, if
//! the case is one for [`MemRef::read`] or [`MemRef::write`]. Neither knows of shadow values.

use std::sync::Arc;

use ulpwise_tensor::{Buffer, Layout, Tensor};

use super::MemRef;
use super::allocation::{Storage, Undefined};
use crate::movement::{clear_poison, copy};
use crate::{AccessKind, Context};

impl MemRef {
    /// New storage with the elements of `piece`, in the layout `dense`.
    pub fn read_slice(
        &self,
        cx: &mut Context,
        piece: &Layout,
        dense: &Layout,
    ) -> Option<Arc<Buffer>> {
        if self.byte_base.is_some() {
            return None;
        }
        self.track_slice(cx, AccessKind::Read, piece).ok()?;
        let allocation = self.allocation.borrow();
        let is_defined = matches!(allocation.undefined, Undefined::None)
            || piece.positions().all(|position| allocation.origin(position) == 0);
        if !is_defined || allocation.freed_by.is_some() {
            return None;
        }
        let mut buffer = cx.allocate_small(dense.count() as usize * allocation.width)?;
        copy(allocation.width, (allocation.data.get(), piece), (Arc::get_mut(&mut buffer)?, dense));
        Some(buffer)
    }

    /// `source` has the shape of `piece`, and no poison origins.
    pub fn write_slice(&self, cx: &mut Context, piece: &Layout, source: &Tensor) -> Option<()> {
        if self.byte_base.is_some() {
            return None;
        }
        self.track_slice(cx, AccessKind::Write, piece).ok()?;
        let allocation = &mut *self.allocation.borrow_mut();
        allocation.check_writable().ok()?;
        if std::ptr::eq(&**source.buffer(), allocation.data.get()) {
            return None;
        }
        let data = allocation.data.get_mut(cx).ok()?;
        match &mut allocation.undefined {
            Undefined::None => {}
            Undefined::Some { poison: Storage::Owned(poison), count } if *count > piece.count() => {
                *count -= clear_poison(poison, piece);
            }
            _ => return None,
        }
        copy(allocation.width, (source.buffer(), source.layout()), (data, piece));
        Some(())
    }
}
