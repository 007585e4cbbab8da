//! The kernels that move elements and compute nothing.

use ulpwise_num::Elem;
use ulpwise_tensor::{IndexMap, Shape, Tensor, element_count};

use super::{GraphBuilder, Var};
use crate::movement::checked_size;
use crate::{Fault, Indexing, Kernel, Padding, Subview, Window};

impl GraphBuilder<'_> {
    /// A transpose, broadcast, slice or reversal, with no copy. It is a fault to leave the tensor.
    pub fn view(&mut self, tensor: &Var, map: IndexMap) -> Var {
        self.view_at(tensor, map.into(), &[])
    }

    /// Like [`Self::view`], with a scalar in `starts` for each of the subview's dynamic axes.
    pub fn view_at(&mut self, tensor: &Var, subview: Subview, starts: &[Var]) -> Var {
        let shape = subview.map.shape.clone();
        self.add(Kernel::View(subview), [tensor].into_iter().chain(starts), tensor.elem, &shape)
    }

    /// The view of this `shape` whose axis `axes[d]` is the tensor's axis `d`. The tensor is repeated
    /// along the other axes, and along its own of size 1.
    pub fn broadcast(&mut self, tensor: &Var, shape: &[u64], axes: &[usize]) -> Var {
        self.view(tensor, IndexMap::broadcast(&tensor.shape, shape, axes))
    }

    /// The view whose axis `d` is the tensor's axis `order[d]`.
    pub fn transpose(&mut self, tensor: &Var, order: &[usize]) -> Var {
        self.view(tensor, IndexMap::transpose(&tensor.shape, order))
    }

    /// `dest` with the elements that `map` selects replaced by those of `value`. If nothing else needs
    /// `dest`, it is updated in place. It is a fault if `map` leaves `dest`, or has another shape than
    /// `value`.
    pub fn insert(&mut self, dest: &Var, map: IndexMap, value: &Var) -> Var {
        self.insert_at(dest, map.into(), &[], value)
    }

    /// Like [`Self::insert`], with a scalar in `starts` for each of the subview's dynamic axes.
    pub fn insert_at(&mut self, dest: &Var, subview: Subview, starts: &[Var], value: &Var) -> Var {
        let operands = [dest, value].into_iter().chain(starts);
        self.add(Kernel::Insert(subview), operands, dest.elem, &dest.shape)
    }

    /// The same elements in the same order under another shape. It is a fault if the counts differ.
    pub fn reshape(&mut self, tensor: &Var, shape: &[u64]) -> Result<Var, Fault> {
        let (from, to) = (tensor.count(), element_count(shape));
        if from != to {
            return Err(Fault::Invalid(format!(
                "cannot reshape the {from} elements of {:?} to the {to} of {shape:?}",
                tensor.shape()
            )));
        }
        Ok(self.add(Kernel::Reshape(shape.into()), [tensor], tensor.elem, shape))
    }

    /// The bits of the elements, in row-major order and least significant first, cut into elements of
    /// type `elem` that fill `shape`. A result is undefined if any of its bits is. It is a fault if the
    /// two sides differ in their number of bits.
    pub fn bitcast(&mut self, tensor: &Var, elem: Elem, shape: &[u64]) -> Result<Var, Fault> {
        let (from, to) = (u64::from(tensor.elem.bits()), u64::from(elem.bits()));
        let (count, wanted) = (tensor.count(), element_count(shape));
        if count.saturating_mul(from) != wanted.saturating_mul(to) {
            return Err(Fault::Invalid(format!(
                "cannot read {count} elements of {from} bits as {wanted} of {to} bits"
            )));
        }
        Ok(self.add(Kernel::Bitcast { elem, shape: shape.into() }, [tensor], elem, shape))
    }

    /// The same bits as another element type of the same size, such as `i8` as `ui8`.
    pub fn reinterpret(&mut self, tensor: &Var, elem: Elem) -> Var {
        if tensor.elem == elem {
            return tensor.clone();
        }
        self.add(
            Kernel::Bitcast { elem, shape: tensor.shape.clone() },
            [tensor],
            elem,
            &tensor.shape,
        )
    }

    /// The `parts`, of which there is at least one, joined along `axis`. It is a fault if their other
    /// sizes differ.
    pub fn concat(&mut self, parts: &[Var], axis: usize) -> Result<Var, Fault> {
        let first = &parts[0];
        let mut shape = Shape::from_slice(first.shape());
        for part in &parts[1..] {
            let (mut sizes, total) = (Shape::from_slice(part.shape()), shape[axis]);
            let size = sizes.get_mut(axis).map_or(0, |size| std::mem::replace(size, total));
            if sizes != shape {
                return Err(Fault::Invalid(format!(
                    "joins the sizes {:?} and {:?}, which may differ only along axis {axis}",
                    first.shape(),
                    part.shape()
                )));
            }
            shape[axis] = checked_size(i128::from(total) + i128::from(size))?;
        }
        Ok(self.add(Kernel::Concat { axis, shape: shape.clone() }, parts, first.elem, &shape))
    }

    /// The tensor with copies of `value`, a tensor of one element, put around and between its elements.
    /// `padding` has an entry for each axis. It is a fault for a size to come out negative.
    pub fn pad(&mut self, tensor: &Var, value: &Var, padding: &[Padding]) -> Result<Var, Fault> {
        let mut kept = IndexMap::identity(tensor.shape());
        let (mut placed, mut shape) = (kept.clone(), Shape::new());
        for (axis, (padding, &size)) in padding.iter().zip(tensor.shape()).enumerate() {
            shape.push(checked_size(padding.padded(size))?);
            let step = i128::from(padding.interior) + 1;
            let cut = |edge: i64| ((-i128::from(edge)).max(0) + step - 1) / step;
            let (skipped, dropped) = (cut(padding.low), cut(padding.high));
            kept.shape[axis] = (i128::from(size) - skipped - dropped).max(0) as u64;
            kept.start[axis] = skipped as i64;
            placed.start[axis] = (i128::from(padding.low) + skipped * step) as i64;
            placed.steps[axis].2 = step as i64;
        }
        placed.shape = kept.shape.clone();
        let repeat = IndexMap {
            shape,
            start: value.shape().iter().map(|_| 0).collect(),
            steps: [].into_iter().collect(),
        };
        let value = self.reinterpret(value, tensor.elem());
        let (background, inside) = (self.view(&value, repeat), self.view(tensor, kept));
        Ok(self.insert(&background, placed, &inside))
    }

    /// The tensor repeated `multiples[d]` times along each axis `d`.
    pub fn tile(&mut self, tensor: &Var, multiples: &[u64]) -> Result<Var, Fault> {
        let pairs = || multiples.iter().zip(tensor.shape());
        let split: Shape = pairs().flat_map(|(&times, &size)| [times, size]).collect();
        let shape = pairs()
            .map(|(&times, &size)| checked_size(i128::from(times).saturating_mul(size.into())))
            .collect::<Result<Shape, _>>()?;
        let axes: Vec<usize> = (0..tensor.rank()).map(|axis| 2 * axis + 1).collect();
        let repeated = self.broadcast(tensor, &split, &axes);
        self.reshape(&repeated, &shape)
    }

    /// Every window of `input`, which is padded with the one element of `value`.
    ///
    /// `windows` has an entry for each axis. The result is a view with twice as many: first those that
    /// count the windows, then those within one. Pooling is a `reduce` over the second half.
    pub fn windows(&mut self, input: &Var, value: &Var, windows: &[Window]) -> Result<Var, Fault> {
        let counts = windows.iter().zip(input.shape()).map(|(window, &len)| window.count(len));
        let mut shape = counts.collect::<Result<Shape, _>>()?;
        shape.extend(windows.iter().map(|window| window.size));
        if shape.contains(&0) {
            return Ok(self.constant(Tensor::splat(input.elem(), &shape, 0)));
        }
        let padding: Vec<Padding> = windows.iter().map(|window| window.padding).collect();
        let steps = windows.iter().enumerate().flat_map(|(axis, window)| {
            [(axis, axis, window.stride as i64), (windows.len() + axis, axis, window.taps().1)]
        });
        let start = windows.iter().map(|window| window.taps().0).collect();
        let padded = self.pad(input, value, &padding)?;
        Ok(self.view(&padded, IndexMap { shape, start, steps: steps.collect() }))
    }

    /// The windows of `operand` that start at the vectors in `indices`, as StableHLO's `gather`.
    ///
    /// `slice_sizes` has a window's size along each axis of the operand. The indices are integers of any
    /// type, and a window is undefined if its index is. It is a fault if the sizes do not fit.
    ///
    /// TOSA's `gather` of `[N, K, C]` by `[N, W]` has window axes `[2]`, collapsed and indexed axes
    /// `[1]`, batching axes `[(0, 0)]`, vector axis 2 and slice sizes `[1, 1, C]`.
    pub fn gather(
        &mut self,
        operand: &Var,
        indices: &Var,
        indexing: &Indexing,
        slice_sizes: &[u64],
    ) -> Var {
        let shape = indexing.slices_shape(indices.shape(), &indexing.extents(slice_sizes));
        let kernel = Kernel::Gather { indexing: indexing.clone(), slice_sizes: slice_sizes.into() };
        self.add(kernel, [operand, indices], operand.elem, &shape)
    }
}
