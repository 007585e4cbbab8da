//! Memref layouts: the strides and the offset that a type declares, and those of a memref at run
//! time.

use ulpwise_ir::{AffineExpr, AffineOp, Attr, Container, Dim, Dims, Shaped, Type};

/// Sizes, strides and an offset, counted in elements of the type, which may be vectors.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strided {
    pub sizes: Dims,
    pub strides: Dims,
    pub offset: Dim,
}

impl Strided {
    /// Row-major order with no gaps.
    pub fn dense(sizes: &[Dim]) -> Self {
        let (mut strides, mut stride) = (Dims::from(sizes), Dim::ONE);
        for slot in strides.iter_mut().rev() {
            stride = stride * std::mem::replace(slot, stride);
        }
        Self { sizes: sizes.into(), strides, offset: Dim::new(0) }
    }

    /// `None` if the type is unranked, or strides cannot express its layout.
    pub fn of(ty: &Type) -> Option<Self> {
        Self::with_symbols(ty, &[])
    }

    /// Like [`Self::of`], given the values of the layout's symbols.
    pub(crate) fn with_symbols(ty: &Type, symbols: &[i64]) -> Option<Self> {
        let mut strided = Self::dense(ty.dims()?);
        match ty.layout() {
            None => {}
            Some(Attr::Strided { strides, offset }) => {
                let mut symbols = symbols.iter();
                let mut filled = [offset].into_iter().chain(strides.iter()).map(|dim| {
                    dim.known().or_else(|| symbols.next().copied()).map_or(*dim, Dim::new)
                });
                strided.offset = filled.next()?;
                strided.strides = filled.collect();
            }
            Some(layout) => {
                let [position] = &layout.as_affine_map()?.results[..] else { return None };
                strided.strides.fill(Dim::new(0));
                strided.add(position, Dim::ONE, symbols)?;
            }
        }
        (strided.strides.len() == strided.sizes.len()).then_some(strided)
    }

    /// Adds `factor * expr` to the position.
    fn add(&mut self, expr: &AffineExpr, factor: Dim, symbols: &[i64]) -> Option<()> {
        let value = |expr: &AffineExpr| expr.eval(&[], symbols).map_or(Dim::DYNAMIC, Dim::new);
        match expr {
            AffineExpr::Dim(axis) => {
                self.strides.get_mut(*axis).map(|stride| *stride = *stride + factor)
            }
            AffineExpr::Binary(AffineOp::Add, terms) => {
                terms.iter().try_for_each(|term| self.add(term, factor, symbols))
            }
            _ if expr.is_symbolic() => {
                self.offset = self.offset + factor * value(expr);
                Some(())
            }
            AffineExpr::Binary(AffineOp::Mul, terms) => {
                let scale = terms.iter().position(AffineExpr::is_symbolic)?;
                self.add(&terms[1 - scale], factor * value(&terms[scale]), symbols)
            }
            _ => None,
        }
    }

    /// The memref type with this layout, and the element type and memory space of `like`.
    pub fn to_type(&self, like: &Type) -> Type {
        let layout = Attr::Strided { strides: self.strides.clone().into(), offset: self.offset };
        let container =
            Container::MemRef { layout: Some(layout), space: like.memory_space().cloned() };
        Shaped { container, dims: Some(self.sizes.clone()), element: like.element().clone() }.into()
    }

    /// Whether both layouts could describe the same memref. A stride is ignored where `other` has
    /// size 1, and the offset and all strides are ignored if it has no elements, since they are
    /// never used.
    pub fn agrees(&self, other: &Self) -> bool {
        let has_size = |axis: usize, size| other.sizes[axis] == Dim::new(size);
        let mut axes = 0..self.sizes.len();
        self.sizes.len() == other.sizes.len()
            && self.sizes.iter().zip(&other.sizes).all(|(a, &b)| a.agrees(b))
            && (axes.clone().any(|axis| has_size(axis, 0))
                || self.offset.agrees(other.offset)
                    && axes.all(|axis| {
                        has_size(axis, 1) || self.strides[axis].agrees(other.strides[axis])
                    }))
    }

    /// Picks values for the dynamic parts: an offset of 0, and strides under which no two elements
    /// overlap. Returns the number of elements that the allocation needs.
    pub(crate) fn settle(&mut self) -> u64 {
        let reach = |size: Dim, stride: Dim| ((size - 1) * stride).known().unwrap_or(0).max(0);
        let mut span = self
            .sizes
            .iter()
            .zip(&self.strides)
            .fold(Dim::ONE, |span, (&size, &stride)| span + reach(size, stride));
        for (stride, &size) in
            self.strides.iter_mut().zip(&self.sizes).rev().filter(|(stride, _)| stride.is_dynamic())
        {
            (*stride, span) = (span, span * size);
        }
        self.offset = self.offset.known().unwrap_or(0).into();
        (span + self.offset).raw().max(0) as u64
    }
}
