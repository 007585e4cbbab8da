//! The shadow values of a memref's elements. They are kept in a second allocation, at the same
//! positions.

use std::rc::Rc;

use ulpwise_tensor::{Layout, Tensor};

use super::{MemRef, Memory, locate};
use crate::{AccessKind, Context, Fault, stored_shadow_of};

/// One element of one live allocation, or one position in a tensor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ElementAddress(usize, usize);

impl ElementAddress {
    /// A tensor has no identity, since each update makes a new one, so only the position counts.
    pub fn in_tensor(tensor: &Tensor, index: &[i64]) -> Option<Self> {
        Some(Self(0, locate(&Layout::dense(tensor.shape()), index).ok()?))
    }
}

impl MemRef {
    /// The same view of the shadow values, if any has been written to this allocation.
    pub(super) fn shadow_value(&self) -> Option<Self> {
        if self.byte_base.is_some() {
            return None;
        }
        let shadow_value = self.allocation.borrow().shadow_value.clone()?;
        Some(Self { layout: self.layout.clone(), ..*shadow_value })
    }

    /// Like [`Self::shadow_value`], but if `needed` is set and there are no shadow values yet,
    /// creates them from the present contents.
    fn shadow_for(&self, cx: &mut Context, needed: bool) -> Result<Option<Self>, Fault> {
        if needed && self.byte_base.is_none() && self.allocation.borrow().shadow_value.is_none() {
            let whole = Layout::dense(&[self.allocation.borrow().cells]);
            let contents = self.allocation.borrow_mut().read(&whole);
            let contents = stored_shadow_of(cx, &contents)?;
            let shadow_value = Self::from_tensor(cx, &contents, Memory::Global)?;
            self.allocation.borrow_mut().shadow_value = Some(Box::new(shadow_value));
        }
        Ok(self.shadow_value())
    }

    /// Writes the shadow value of `source`, if it or the allocation has any.
    pub(super) fn write_shadow_value(
        &self,
        cx: &mut Context,
        source: &Tensor,
    ) -> Result<(), Fault> {
        self.allocation.borrow().check_alive()?;
        let Some(shadow_value) = self.shadow_for(cx, source.shadow_value().is_some())? else {
            return Ok(());
        };
        let source = stored_shadow_of(cx, source)?;
        shadow_value.write(cx, source)
    }

    /// Identifies the element at `index`, whichever view of the allocation it is seen through.
    pub fn element_address(&self, index: &[i64]) -> Option<ElementAddress> {
        Some(ElementAddress(Rc::as_ptr(&self.allocation).addr(), self.cells(index).ok()?.start))
    }

    /// The element at `index` as a tensor of rank 0, with its poison origin and its shadow value.
    pub fn pick(&self, cx: &mut Context, index: &[i64]) -> Result<Tensor, Fault> {
        self.track_element(cx, AccessKind::Read, index)?;
        let value = Tensor::poisoned(self.elem, self.load_wide(index)?);
        Ok(value.with_shadow_value(
            self.shadow_value().map(|shadow_value| shadow_value.pick(cx, index)).transpose()?,
        ))
    }

    /// Overwrites the element at `index`, its poison origin and its shadow value with those of
    /// `value`, of rank 0.
    pub fn put(&self, cx: &mut Context, index: &[i64], value: &Tensor) -> Result<(), Fault> {
        let (bits, origin) = crate::element(value, &[])?;
        self.track_element(cx, AccessKind::Write, index)?;
        self.store_wide(cx, index, bits, origin)?;
        let Some(shadow_values) = self.shadow_for(cx, value.shadow_value().is_some())? else {
            return Ok(());
        };
        let shadow_value = stored_shadow_of(cx, value)?;
        shadow_values.put(cx, index, &shadow_value)
    }

    /// The shadow value of the element that has just been loaded.
    pub fn load_shadow_value(&self, index: &[i64]) -> Option<f64> {
        Some(f64::from_bits(self.shadow_value()?.load_wide(index).ok()?.0 as u64))
    }

    /// Gives the real element that has just been stored its shadow value.
    pub fn store_shadow_value(
        &self,
        cx: &mut Context,
        index: &[i64],
        bits: u64,
        shadow_value: Option<f64>,
    ) -> Result<(), Fault> {
        let Some(shadow_values) = self.shadow_for(cx, shadow_value.is_some())? else {
            return Ok(());
        };
        let own = if self.elem.is_any_int() { f64::NAN } else { self.elem.to_f64(bits) };
        shadow_values.store_wide(cx, index, shadow_value.unwrap_or(own).to_bits().into(), 0)
    }
}
