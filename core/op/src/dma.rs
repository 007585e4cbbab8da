//! The DMA transfers of `memref` and `affine`. Each is complete as soon as it has started.

use ulpwise_diag::Result;
use ulpwise_ir::Type;
use ulpwise_kernel::{Context, Fault};
use ulpwise_tensor::IndexMap;

use super::{OpView, Strided, Value, as_shape};

/// The source and the target, each a memref with the index of its first element.
type Ends<'a> = [(&'a Value, Vec<i64>); 2];

impl OpView<'_> {
    /// Returns a function that copies a given number of consecutive elements between memrefs of
    /// these types.
    pub fn transfer(
        &self,
        [source, target]: [&Type; 2],
        is_strided: bool,
    ) -> Result<impl Fn(&mut Context, Ends, &Value) -> Result<Vec<Value>, Fault> + use<>> {
        let cells = self.cells(source)?;
        let has_places = [source, target].iter().all(|ty| Strided::of(ty).is_some());
        if is_strided || !has_places || source.element() != target.element() {
            return Err(self.unsupported(
                "is evaluated only with no stride, between strided memrefs of one element type",
            ));
        }
        Ok(move |cx: &mut Context, ends: Ends, count: &Value| {
            let length = as_shape(&[count.int()?])?[0];
            let [from, to] = ends.map(|(memref, index)| {
                let memref = memref.memref()?;
                let first =
                    memref.view(&IndexMap::block(memref.shape().len(), &index, &cells.lanes))?;
                let offset = cells.describe(&first).offset;
                cells.relayout(&first, &Strided { offset, ..Strided::dense(&[length.into()]) })
            });
            let (from, to) = (from?, to?);
            if from.may_overlap(&to) {
                return Err(Fault::Invalid("copies between places that overlap".into()));
            }
            let contents = from.read(cx)?;
            to.write(cx, contents).map(|()| Vec::new())
        })
    }
}
