//! The `alignment` attribute. On an allocation it is a guarantee. On a load or a store it is a
//! promise by the program, which the evaluator checks.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Type, ValueId};

use crate::{Code, OpView, Semantics, Strided, ensure};

/// The promise that an element of a memref lies at a multiple of `bytes`. The evaluator checks it
/// before it runs the op.
#[derive(Clone, Debug)]
pub struct Aligned {
    pub memref: ValueId,
    /// Computes the element's index. A program with no outputs stands for the first element.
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

    /// The alignment that an access of `base` promises, if it can be checked. Checking needs the
    /// addresses of the elements, which are unknown for a tensor, for a layout that is not strided,
    /// and for vector elements that the target may pad, such as `vector<3xf32>`.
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
