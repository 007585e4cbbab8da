//! The `alignment` attribute: of an allocation, which guarantees it, or of an access, which
//! promises it.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Type, ValueId};

use crate::{Code, OpView, Semantics, Strided, ensure};

/// The promise that an element of a memref lies at a multiple of `bytes`. The evaluator checks it
/// before it runs the op.
#[derive(Clone, Debug)]
pub struct Aligned {
    pub memref: ValueId,
    /// With no outputs, it is the first element.
    pub indices: Code,
    pub bytes: u64,
}

impl OpView<'_> {
    /// The op's `alignment` in bytes, if it has one.
    pub fn alignment(&self) -> Result<Option<u64>> {
        let Some(bytes) = self.attr("alignment").and_then(Attr::as_int) else { return Ok(None) };
        ensure!(
            self,
            bytes > 0 && bytes.count_ones() == 1,
            "needs an alignment that is a power of 2, but got {bytes}"
        );
        Ok(Some(bytes as u64))
    }

    /// The alignment that an access of `base` promises, if the addresses of its elements are known.
    /// They are not in a tensor, under a layout that is not strided, or among vectors that the
    /// target may pad.
    pub fn promised_alignment(&self, base: &Type) -> Result<Option<u64>> {
        let row = base.element().shape().and_then(|lanes| lanes.last().copied());
        let has_addresses =
            base.is_memref() && Strided::of(base).is_some() && row.is_none_or(u64::is_power_of_two);
        Ok(self.alignment()?.filter(|_| has_addresses))
    }

    /// What the op promises about the element of `memref` at `indices`.
    pub fn aligned_access(&self, memref: ValueId, indices: &Code) -> Result<Option<Aligned>> {
        let bytes = self.promised_alignment(self.ty(memref))?;
        Ok(bytes.map(|bytes| Aligned { memref, indices: indices.clone(), bytes }))
    }
}

impl Semantics {
    pub fn promising(self, aligned: Option<Aligned>) -> Self {
        Self { aligned: aligned.map(Box::new), ..self }
    }
}
