//! Tells an allocation's [`History`] of the accesses that parallel loops make through its views.

use ulpwise_tensor::{Layout, Origin};

use super::{MemRef, Memory};
use crate::movement::locate;
use crate::{AccessKind, Context, Fault, History};

impl MemRef {
    /// The kind under which an access must be recorded, if it could be part of a race.
    #[inline]
    fn tracked(&self, cx: &Context, kind: AccessKind) -> Option<AccessKind> {
        let allocation = self.allocation.borrow();
        let born = match allocation.memory {
            Memory::ReadOnly => return None,
            // A global is made when it is first used, which may be inside an iteration.
            Memory::Global => 0,
            _ => allocation.born,
        };
        cx.parallel.tracked(kind, born)
    }

    /// Whether its accesses must be recorded now.
    pub fn is_tracked(&self, cx: &Context) -> bool {
        self.tracked(cx, AccessKind::Read).is_some()
    }

    /// Runs `record` on the allocation's history, if this access could be part of a race.
    #[inline]
    fn track(
        &self,
        cx: &mut Context,
        kind: AccessKind,
        record: impl FnOnce(&mut History, &mut Context, AccessKind) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        if !cx.parallel.is_running() {
            return Ok(());
        }
        let Some(kind) = self.tracked(cx, kind) else { return Ok(()) };
        let allocation = &mut *self.allocation.borrow_mut();
        let cells = allocation.cells;
        record(allocation.history.get_or_insert_with(|| Box::new(History::new(cells))), cx, kind)
    }

    /// Records that the running op accesses every element of the view.
    pub(super) fn track_all(&self, cx: &mut Context, kind: AccessKind) -> Result<(), Fault> {
        self.track(cx, kind, |history, cx, kind| {
            history.record(cx, cx.origin, kind, &self.cell_layout())
        })
    }

    /// Records that the running op accesses a slice of a view that is not reinterpreted.
    pub fn track_slice(
        &self,
        cx: &mut Context,
        kind: AccessKind,
        slice: &Layout,
    ) -> Result<(), Fault> {
        self.track(cx, kind, |history, cx, kind| history.record(cx, cx.origin, kind, slice))
    }

    /// Records that `op` accesses the element that the view's layout puts at `position`.
    pub fn track_at(
        &self,
        cx: &mut Context,
        op: Origin,
        kind: AccessKind,
        position: usize,
    ) -> Result<(), Fault> {
        self.track(cx, kind, |history, cx, kind| {
            history.record_run(cx, op, kind, self.cells_at(position))
        })
    }

    /// Records that the running op accesses the element at `index`.
    pub(super) fn track_element(
        &self,
        cx: &mut Context,
        kind: AccessKind,
        index: &[i64],
    ) -> Result<(), Fault> {
        if !cx.parallel.is_running() {
            return Ok(());
        }
        self.track_at(cx, cx.origin, kind, locate(&self.layout, index)?)
    }

    /// Freeing memory races with every concurrent use of it.
    pub(super) fn track_free(&self, cx: &mut Context) -> Result<(), Fault> {
        self.track(cx, AccessKind::Write, |history, cx, _| history.check_unused(cx, cx.origin))
    }
}
