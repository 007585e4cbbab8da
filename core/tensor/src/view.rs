//! The tensor: an element type and a layout over a shared buffer.

use std::num::NonZeroU32;
use std::sync::Arc;

use ulpwise_num::Elem;

use super::{Buffer, IndexMap, Layout, element_count};

/// Identifies the op that made a value undefined. This crate only stores and compares the number.
pub type Origin = NonZeroU32;

/// The origin of a value that depends on two others, each of which has an [`Origin`] or is defined
/// (0 or `None`). The op that comes later in the module is blamed. This rule does not depend on the
/// order in which operands are combined, so every way to run an op blames the same one.
#[inline(always)]
pub fn merge_origins<T: Ord>(a: T, b: T) -> T {
    a.max(b)
}

/// An immutable array. Cloning it and taking views of it copy no elements.
#[derive(Clone, Debug)]
pub struct Tensor {
    elem: Elem,
    layout: Layout,
    buffer: Arc<Buffer>,
    /// `None` if no element is undefined.
    poison: Option<Arc<PoisonMask>>,
    /// The same elements in high precision, in a shadow run.
    shadow_value: Option<Box<Tensor>>,
}

/// Which elements of a tensor are undefined.
#[derive(Clone, Debug)]
pub struct PoisonMask {
    /// For each element, its [`Origin`] if it is undefined, and 0 otherwise.
    pub origins: Tensor,
    /// How many elements are undefined, or 0 if they have not been counted. An update in place uses
    /// this to drop the mask once it has overwritten the last of them.
    pub undefined: u64,
}

impl Tensor {
    /// The element type of a tensor of poison origins.
    pub const ORIGIN_ELEM: Elem = Elem::UInt(32);

    /// A tensor over `buffer`, which holds its elements in row-major order.
    pub fn new(elem: Elem, shape: &[u64], buffer: Buffer) -> Self {
        debug_assert_eq!(buffer.bytes().len() as u64, element_count(shape) * elem.width() as u64);
        Self::strided(elem, Layout::dense(shape), Arc::new(buffer))
    }

    /// A tensor whose `layout` stays within `buffer`.
    pub fn strided(elem: Elem, layout: Layout, buffer: Arc<Buffer>) -> Self {
        Self { elem, layout, buffer, poison: None, shadow_value: None }
    }

    pub fn splat(elem: Elem, shape: &[u64], bits: u128) -> Self {
        let mut buffer = Buffer::zeroed(elem.width());
        buffer.store_wide(elem.width(), 0, bits);
        Self::strided(elem, Layout::splat(shape), Arc::new(buffer))
    }

    /// A tensor of rank 0.
    pub fn scalar(elem: Elem, bits: u64) -> Self {
        Self::splat(elem, &[], bits.into())
    }

    /// A tensor of a modest size from the bits of its elements, in row-major order.
    pub fn from_bits(elem: Elem, shape: &[u64], bits: impl IntoIterator<Item = u128>) -> Self {
        let mut buffer = Buffer::zeroed(element_count(shape) as usize * elem.width());
        for (position, bits) in bits.into_iter().enumerate() {
            buffer.store_wide(elem.width(), position, bits);
        }
        Self::new(elem, shape, buffer)
    }

    /// A tensor of rank 1 that holds `values`, each wrapped to the integer type `elem`.
    pub fn from_ints(elem: Elem, values: &[i64]) -> Self {
        Self::from_bits(
            elem,
            &[values.len() as u64],
            values.iter().map(|&value| elem.wrap_wide(value.into())),
        )
    }

    /// A tensor in which every element is undefined.
    pub fn undefined(elem: Elem, shape: &[u64], origin: Origin) -> Self {
        Self::splat(elem, shape, 0).with_poison(Some(Self::splat(
            Self::ORIGIN_ELEM,
            shape,
            origin.get().into(),
        )))
    }

    pub fn elem(&self) -> Elem {
        self.elem
    }

    pub fn shape(&self) -> &[u64] {
        &self.layout.shape
    }

    pub fn rank(&self) -> usize {
        self.layout.shape.len()
    }

    pub fn count(&self) -> u64 {
        self.layout.count()
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn buffer(&self) -> &Arc<Buffer> {
        &self.buffer
    }

    pub fn into_buffer(self) -> Arc<Buffer> {
        self.buffer
    }

    /// The storage, if no other tensor shares it.
    pub fn buffer_mut(&mut self) -> Option<&mut Buffer> {
        self.shadow_value = None;
        Arc::get_mut(&mut self.buffer)
    }

    /// The storage and the layout over it, if no other tensor shares the storage.
    pub fn parts_mut(&mut self) -> Option<(&mut Buffer, &Layout)> {
        self.shadow_value = None;
        Some((Arc::get_mut(&mut self.buffer)?, &self.layout))
    }

    /// The elements' bytes, if they lie in row-major order with no gaps.
    pub fn dense_bytes(&self) -> Option<&[u8]> {
        let width = self.elem.width();
        self.layout.is_dense().then(|| match self.count() as usize {
            0 => &self.buffer.bytes()[..0],
            count => &self.buffer.bytes()[self.layout.offset as usize * width..][..count * width],
        })
    }

    /// The bits of the element at an index that is within the shape.
    pub fn get(&self, index: &[u64]) -> u128 {
        self.buffer.load_wide(self.elem.width(), self.layout.position(index))
    }

    /// The bits of every element, in row-major order.
    pub fn bits(&self) -> impl Iterator<Item = u128> + '_ {
        let width = self.elem.width();
        self.layout.positions().map(move |position| self.buffer.load_wide(width, position))
    }

    /// The bits of every element, with its [`Origin`] if it is undefined and else 0.
    pub fn elements(&self) -> impl Iterator<Item = (u128, u32)> + '_ {
        let origins = self.poison().into_iter().flat_map(Self::bits).map(|origin| origin as u32);
        self.bits().zip(origins.chain(std::iter::repeat(0)))
    }

    /// Every element of an integer tensor, in row-major order.
    pub fn ints(&self) -> impl Iterator<Item = i64> + '_ {
        self.bits().map(|bits| self.elem.to_i64(bits as u64))
    }

    /// The bits that every element has, if there are elements and they are all the same.
    pub fn splat_bits(&self) -> Option<u128> {
        // A broadcast may have far more elements than could be visited.
        let mut stored = self.layout.clone();
        let repeated =
            stored.shape.iter_mut().zip(&stored.strides).filter(|(_, stride)| **stride == 0);
        repeated.for_each(|(size, _)| *size = 1.min(*size));
        let width = self.elem.width();
        let mut bits = stored.positions().map(|position| self.buffer.load_wide(width, position));
        let first = bits.next()?;
        bits.all(|other| other == first).then_some(first)
    }

    /// Whether both have the same type, shape and bits.
    pub fn same_bits(&self, other: &Self) -> bool {
        self.elem == other.elem
            && self.shape() == other.shape()
            && if self.layout.is_splat() {
                self.splat_bits() == other.splat_bits()
            } else {
                self.bits().eq(other.bits())
            }
    }

    /// The poison mask: a tensor of the same shape whose elements are 0 or an [`Origin`]. `None` if
    /// all elements are defined.
    pub fn poison(&self) -> Option<&Self> {
        self.poison.as_ref().map(|poison| &poison.origins)
    }

    pub fn poison_mut(&mut self) -> Option<&mut PoisonMask> {
        self.poison.as_mut().map(Arc::make_mut)
    }

    pub fn with_poison(mut self, poison: Option<Self>) -> Self {
        self.poison = poison.map(|origins| Arc::new(PoisonMask { origins, undefined: 0 }));
        self
    }

    pub fn shadow_value(&self) -> Option<&Self> {
        self.shadow_value.as_deref()
    }

    /// A tensor of rank 0, which is undefined unless `origin` is 0.
    pub fn poisoned(elem: Elem, (bits, origin): (u128, u32)) -> Self {
        let poison = (origin != 0).then(|| Self::scalar(Self::ORIGIN_ELEM, origin.into()));
        Self::splat(elem, &[], bits).with_poison(poison)
    }

    pub fn take_shadow_value(&mut self) -> Option<Self> {
        self.shadow_value.take().map(|shadow_value| *shadow_value)
    }

    #[inline]
    pub fn with_shadow_value(self, shadow_value: Option<Self>) -> Self {
        Self { shadow_value: shadow_value.map(Box::new), ..self }
    }

    /// The row-major position and the origin of the first undefined element.
    pub fn first_undefined(&self) -> Option<(u64, Origin)> {
        let poison = self.poison()?;
        let distinct = if poison.layout.is_splat() { 1 } else { usize::MAX };
        (0..)
            .zip(poison.bits().take(distinct))
            .find_map(|(at, origin)| Some((at, Origin::new(origin as u32)?)))
    }

    /// The same bits read as another type of the same width.
    pub fn reinterpret(self, elem: Elem) -> Self {
        debug_assert_eq!(elem.width(), self.elem.width());
        let shadow_value = if elem == self.elem { self.shadow_value } else { None };
        Self { shadow_value, elem, ..self }
    }

    /// A view through a map that stays in bounds: see [`IndexMap::overrun`].
    pub fn view(&self, map: &IndexMap) -> Self {
        debug_assert_eq!(map.overrun(self.shape()), None);
        let view = Self::strided(self.elem, self.layout.view(map), self.buffer.clone());
        if self.poison.is_none() && self.shadow_value.is_none() {
            return view;
        }
        view.with_poison(self.poison().map(|poison| poison.view(map)))
            .with_shadow_value(self.shadow_value().map(|shadow_value| shadow_value.view(map)))
    }

    /// The same elements under a shape of equal count, if that needs no copy.
    pub fn try_reshape(&self, shape: &[u64]) -> Option<Self> {
        let view = Self::strided(self.elem, self.layout.reshape(shape)?, self.buffer.clone());
        if self.poison.is_none() && self.shadow_value.is_none() {
            return Some(view);
        }
        let poison = match self.poison() {
            Some(poison) => Some(poison.try_reshape(shape)?),
            None => None,
        };
        let shadow_value = match self.shadow_value() {
            Some(shadow_value) => Some(shadow_value.try_reshape(shape)?),
            None => None,
        };
        Some(view.with_poison(poison).with_shadow_value(shadow_value))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_huge_broadcast_is_told_from_a_splat_at_once() {
        let rows = |values: &[i64], width| {
            let layout =
                Layout { shape: [2, width][..].into(), strides: [1, 0][..].into(), offset: 0 };
            Tensor::strided(Elem::I64, layout, Tensor::from_ints(Elem::I64, values).buffer)
                .splat_bits()
        };
        assert_eq!(
            [rows(&[7, 7], 1 << 60), rows(&[7, 8], 1 << 60), rows(&[7, 7], 0)],
            [Some(7), None, None]
        );
    }
}
