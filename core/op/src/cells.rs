//! How a memref's elements are stored, and the allocation of memory that has a type's layout.

use rustc_hash::FxHashSet;
use smallvec::smallvec;
use ulpwise_diag::Result;
use ulpwise_ir::{AffineMap, Attr, Container, Dim, Type};
use ulpwise_kernel::{Context, Fault, MemRef, Memory};
use ulpwise_num::Elem;
use ulpwise_tensor::{IndexMap, Layout, Shape, Tensor, element_count, unravel};

use super::OpView;
use super::Strided;

/// How the elements of a memref are stored. Vector elements become trailing axes, so
/// `memref<3xvector<4xf32>>` is stored with the shape `[3, 4]`, and its `lanes` are `[4]`.
#[derive(Clone, Debug)]
pub struct Cells {
    pub elem: Elem,
    pub lanes: Shape,
}

impl OpView<'_> {
    /// Requires an allocation of type `ty` to be given as many symbols as its layout has.
    pub fn check_layout_symbols(&self, ty: &Type, given: usize) -> Result<()> {
        let wanted = match ty.layout() {
            Some(Attr::Strided { strides, offset }) => {
                strides.iter().chain([offset]).filter(|dim| dim.is_dynamic()).count()
            }
            layout => layout.and_then(Attr::as_affine_map).map_or(0, |map| map.symbols),
        };
        crate::ensure!(
            self,
            given == wanted,
            "has {given} symbol operand(s), but the layout of '{ty}' needs {wanted}"
        );
        Ok(())
    }

    /// Like [`Self::elem`], for a memref whose elements may be vectors.
    pub fn cells(&self, ty: &Type) -> Result<Cells> {
        Cells::of(ty)
            .ok_or_else(|| self.unsupported(format!("cannot be evaluated on '{}'", ty.element())))
    }
}

impl Cells {
    pub fn of(ty: &Type) -> Option<Self> {
        let element = ty.element();
        let container = element.shaped().map(|shaped| &shaped.container);
        if !matches!(container, None | Some(Container::Vector { scalable: 0 })) {
            return None;
        }
        Some(Self { elem: element.elem()?, lanes: element.shape()? })
    }

    fn width(&self) -> i64 {
        element_count(&self.lanes).clamp(1, i64::MAX as u64) as i64
    }

    /// The memref's own sizes: the stored `shape` without the axes of its vector elements.
    pub fn sizes<'a>(&self, shape: &'a [u64]) -> &'a [u64] {
        &shape[..shape.len().saturating_sub(self.lanes.len())]
    }

    /// The stored shape of a memref that has these sizes.
    pub fn shape(&self, sizes: &[u64]) -> Shape {
        sizes.iter().chain(&self.lanes).copied().collect()
    }

    /// A map of the type's own axes, extended so that it keeps each vector whole.
    pub fn map(&self, mut map: IndexMap) -> IndexMap {
        for &size in &self.lanes {
            map.steps.push((map.shape.len(), map.start.len(), 1));
            map.shape.push(size);
            map.start.push(0);
        }
        map
    }

    pub fn describe(&self, memref: &MemRef) -> Strided {
        let (layout, sizes) = (memref.layout(), Dim::from_shape(self.sizes(memref.shape())));
        let strides = layout.strides[..sizes.len()]
            .iter()
            .map(|stride| Dim::new(stride / self.width()))
            .collect();
        Strided { sizes, strides, offset: Dim::new(layout.offset / self.width()) }
    }

    /// The same memory under another layout, in which nothing is dynamic.
    pub fn relayout(&self, memref: &MemRef, strided: &Strided) -> Result<MemRef, Fault> {
        let sizes: Shape = strided.sizes.iter().map(|size| size.raw() as u64).collect();
        let strides =
            strided.strides.iter().map(|stride| stride.raw().saturating_mul(self.width()));
        memref.with_layout(Layout {
            shape: self.shape(&sizes),
            strides: strides.chain(Layout::dense(&self.lanes).strides).collect(),
            offset: strided.offset.raw().saturating_mul(self.width()),
        })
    }

    /// New uninitialized memory of these sizes, laid out as `ty` says.
    pub fn allocate(
        &self,
        cx: &mut Context,
        ty: &Type,
        sizes: &[u64],
        symbols: &[i64],
        memory: Memory,
    ) -> Result<MemRef, Fault> {
        let strided = ty
            .layout()
            .and_then(|_| Strided::with_symbols(&ty.with_dims(&Dim::from_shape(sizes)), symbols));
        let Some(mut strided) = strided else {
            ty.layout().map_or(Ok(()), |layout| {
                check_one_to_one(cx, layout.as_affine_map(), sizes, symbols)
            })?;
            return MemRef::alloc(cx, self.elem, &self.shape(sizes), memory);
        };
        let span: Shape = smallvec![strided.settle(), self.width() as u64];
        self.relayout(&MemRef::alloc(cx, self.elem, &span, memory)?, &strided)
    }

    /// New memory that holds `tensor`, laid out as `ty` says.
    pub fn store(
        &self,
        cx: &mut Context,
        ty: &Type,
        tensor: Tensor,
        memory: Memory,
    ) -> Result<MemRef, Fault> {
        if ty.layout().is_none() {
            return MemRef::from_tensor(cx, &tensor, memory);
        }
        let memref = self.allocate(cx, ty, self.sizes(tensor.shape()), &[], Memory::Heap)?;
        memref.write(cx, tensor)?;
        Ok(memref.owned_as(memory))
    }
}

/// Checks that a layout which is not strided maps no two indices to the same position. No op can
/// observe the positions under such a layout, so the memref can then be stored in row-major order.
fn check_one_to_one(
    cx: &mut Context,
    map: Option<&AffineMap>,
    sizes: &[u64],
    symbols: &[i64],
) -> Result<(), Fault> {
    const MAX_COUNT: u64 = 1 << 20;
    let refusal = || {
        Fault::Unsupported(format!(
            "needs a layout that is strided, or that gives each of at most {MAX_COUNT} elements a place of its own"
        ))
    };
    let (map, count) = (map.ok_or_else(refusal)?, element_count(sizes));
    if map.as_permutation().is_some() {
        return Ok(());
    }
    cx.charge_steps(count.min(MAX_COUNT))?;
    let mut places = FxHashSet::default();
    let is_new = |position| {
        let index = unravel(position, sizes).into_iter().map(|at| at as i64);
        let inputs: Vec<i64> = index.chain(symbols.iter().copied()).collect();
        map.eval(&inputs).is_some_and(|place| places.insert(place))
    };
    if count <= MAX_COUNT && (0..count).all(is_new) { Ok(()) } else { Err(refusal()) }
}
