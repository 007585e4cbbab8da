//! The twins of what memory holds, in an allocation of their own with the same positions.

use ulpwise_tensor::{Layout, Tensor};

use super::{MemRef, Memory};
use crate::{AccessKind, Context, Fault, twin_of};

impl MemRef {
    /// The same view of the twins, if any has been written to this allocation.
    pub(super) fn twin(&self) -> Option<Self> {
        let twin = self.allocation.borrow().twin.clone().filter(|_| self.byte_base.is_none())?;
        Some(Self { layout: self.layout.clone(), ..*twin })
    }

    /// Like [`Self::twin`], but if one is `needed`, the present contents become their own twins.
    fn twin_for(&self, cx: &mut Context, needed: bool) -> Result<Option<Self>, Fault> {
        if needed && self.byte_base.is_none() && self.allocation.borrow().twin.is_none() {
            let whole = Layout::dense(&[self.allocation.borrow().cells]);
            let contents = self.allocation.borrow_mut().read(&whole);
            let contents = twin_of(cx, &contents)?;
            let twin = Self::from_tensor(cx, &contents, Memory::Global)?;
            self.allocation.borrow_mut().twin = Some(Box::new(twin));
        }
        Ok(self.twin())
    }

    /// Writes the twin of `source`, if it or the allocation has any.
    pub(super) fn write_twin(&self, cx: &mut Context, source: &Tensor) -> Result<(), Fault> {
        self.allocation.borrow().check_alive()?;
        let Some(twin) = self.twin_for(cx, source.twin().is_some())? else { return Ok(()) };
        let source = twin_of(cx, source)?;
        twin.write(cx, source)
    }

    /// The element at `index` as a tensor of rank 0, with its tag and its twin.
    pub fn pick(&self, cx: &mut Context, index: &[i64]) -> Result<Tensor, Fault> {
        self.track_element(cx, AccessKind::Read, index)?;
        let value = Tensor::tagged(self.elem, self.load_wide(index)?);
        Ok(value.with_twin(self.twin().map(|twin| twin.pick(cx, index)).transpose()?))
    }

    /// Overwrites the element at `index`, its tag and its twin with those of `value`, of rank 0.
    pub fn put(&self, cx: &mut Context, index: &[i64], value: &Tensor) -> Result<(), Fault> {
        let (bits, tag) = crate::element(value, &[])?;
        self.track_element(cx, AccessKind::Write, index)?;
        self.store_wide(cx, index, bits, tag)?;
        let Some(twins) = self.twin_for(cx, value.twin().is_some())? else { return Ok(()) };
        let twin = twin_of(cx, value)?;
        twins.put(cx, index, &twin)
    }

    /// The twin of the element that has just been loaded.
    pub fn load_twin(&self, index: &[i64]) -> Option<f64> {
        Some(f64::from_bits(self.twin()?.load_wide(index).ok()?.0 as u64))
    }

    /// Gives the real element that has just been stored its twin.
    pub fn store_twin(
        &self,
        cx: &mut Context,
        index: &[i64],
        bits: u64,
        twin: Option<f64>,
    ) -> Result<(), Fault> {
        let Some(twins) = self.twin_for(cx, twin.is_some())? else { return Ok(()) };
        twins.store_wide(
            cx,
            index,
            twin.unwrap_or_else(|| self.elem.to_f64(bits)).to_bits().into(),
            0,
        )
    }
}
