//! Lists of sizes, offsets or strides whose entries are partly static and partly operands.

use std::ops::Range;

use ulpwise_diag::Result;
use ulpwise_ir::{Dim, Dims, Type};
use ulpwise_kernel::{Fault, GraphBuilder, OutOfBounds, Subview, Var};
use ulpwise_syntax::AttrKind;
use ulpwise_syntax::directives::SLICE_LISTS as LISTS;
use ulpwise_tensor::{IndexMap, Point, Shape};

use super::{Constraint, OpDef, OpView, SliceAccess, Start, Value, ensure, shape};

/// A list such as `[%i, 4]`, or the sizes of `tensor<?x4xf32>` together with the operand that gives
/// the `?`.
#[derive(Clone, Debug)]
pub struct Mixed {
    pub dims: Dims,
    /// The numbers of the operands that stand for the dynamic entries.
    operands: Range<usize>,
}

/// The run-time values of an op's operands, from which the dynamic entries of a list are read.
pub trait Operands {
    /// The operand with this number, as an integer that must be defined.
    fn int(&self, number: usize) -> Result<i64, Fault>;
}

impl Operands for [Value] {
    fn int(&self, number: usize) -> Result<i64, Fault> {
        self[number].int()
    }
}

impl Operands for Vec<Value> {
    fn int(&self, number: usize) -> Result<i64, Fault> {
        self[number].int()
    }
}

impl Operands for GraphBuilder<'_> {
    fn int(&self, number: usize) -> Result<i64, Fault> {
        Value::from(self.input_value(number)?.clone()).int()
    }
}

impl Mixed {
    /// The entries of `dims`, with one of the numbered `operands` for each `?`.
    pub fn new(op: &OpView, what: &str, dims: Dims, operands: Range<usize>) -> Result<Self> {
        let (wanted, found) = (dims.iter().filter(|dim| dim.is_dynamic()).count(), operands.len());
        ensure!(
            op,
            wanted == found,
            "needs {wanted} operand(s) for the dynamic entries of its {what} {dims:?}, but has {found}"
        );
        Ok(Self { dims, operands })
    }

    /// The list in `attr`, with the operands of `group`.
    pub fn of(op: &OpView, group: &str, attr: &str) -> Result<Self> {
        Self::new(op, group, op.ints(attr).into_iter().map(Dim::new).collect(), op.group(group))
    }

    /// The sizes of a ranked type, whose `?` the operands of `group` give.
    pub fn sizes_of(op: &OpView, group: &str, ty: &Type) -> Result<Self> {
        Self::new(op, "sizes", ty.dims().unwrap_or_default().into(), op.group(group))
    }

    /// The operands of `group`, which are one for each axis of `ty`.
    pub fn for_each_axis(op: &OpView, group: &str, ty: &Type) -> Result<Self> {
        op.indices(group, ty)?;
        Ok(Self {
            dims: op.group(group).map(|_| Dim::DYNAMIC).collect(),
            operands: op.group(group),
        })
    }

    /// The entries, given the values of all the op's operands.
    pub fn resolve(&self, inputs: &(impl Operands + ?Sized)) -> Result<Point, Fault> {
        let mut operands = self.operands.clone();
        let mut next = || operands.next().map_or(Ok(0), |number| inputs.int(number));
        self.dims.iter().map(|dim| dim.known().map_or_else(&mut next, Ok)).collect()
    }

    fn entries(&self) -> Vec<Start> {
        let mut operands = self.operands.clone();
        let mut next = || Start::Input(operands.next().unwrap_or(0));
        self.dims.iter().map(|dim| dim.known().map_or_else(&mut next, Start::At)).collect()
    }

    /// [`Self::resolve`] for sizes, none of which may be negative.
    pub fn shape(&self, inputs: &(impl Operands + ?Sized)) -> Result<Shape, Fault> {
        as_shape(&self.resolve(inputs)?)
    }

    /// Turns `map` into a subview whose offsets are these entries. Also returns the part of
    /// `inputs` that supplies the dynamic offsets.
    pub fn starting<'v>(
        &self,
        mut map: IndexMap,
        out_of_bounds: OutOfBounds,
        inputs: &'v [Var],
    ) -> (Subview, &'v [Var]) {
        for (start, dim) in map.start.iter_mut().zip(&self.dims) {
            *start = dim.known().unwrap_or(0);
        }
        let dynamic_axes =
            (0..self.dims.len()).filter(|&axis| self.dims[axis].is_dynamic()).collect();
        (Subview { map, dynamic_axes, out_of_bounds }, &inputs[self.operands.clone()])
    }

    /// The entries, with those whose operands are constants filled in.
    pub fn folded(&self, op: &OpView) -> Dims {
        let mut operands = self.operands.clone();
        let mut next = || op.constant_int(operands.next()?);
        self.dims.iter().map(|dim| dim.known().or_else(&mut next).map_or(*dim, Dim::new)).collect()
    }
}

/// Sizes that the program computed. It is a fault for one to be negative.
pub fn as_shape(sizes: &[i64]) -> Result<Shape, Fault> {
    let shape: Option<Shape> = sizes.iter().map(|&size| size.try_into().ok()).collect();
    shape.ok_or_else(|| {
        Fault::Invalid(format!("is given the sizes {sizes:?}, but none may be negative"))
    })
}

impl OpDef {
    /// Declares the operands and attributes that [`Slice::of`] reads. In a format they are
    /// `custom<Slice>()`.
    pub fn slice_lists(self) -> Self {
        LISTS.iter().fold(self, |def, (group, attr)| {
            def.operands(group, Constraint::INDEX).attr(attr, AttrKind::IntArray(64))
        })
    }
}

/// `[offsets] [sizes] [strides]`.
#[derive(Clone, Debug)]
pub struct Slice {
    pub offsets: Mixed,
    pub sizes: Mixed,
    pub strides: Mixed,
    /// The axes that remain in the result. A rank-reducing slice drops some axes of size 1.
    pub kept: Vec<usize>,
}

impl Slice {
    /// Reads the three lists, without checking their lengths against a type.
    pub fn lists(op: &OpView) -> Result<Self> {
        let [offsets, sizes, strides] = LISTS.map(|(group, attr)| Mixed::of(op, group, attr));
        let (offsets, sizes, strides) = (offsets?, sizes?, strides?);
        let slice = Self { kept: (0..sizes.dims.len()).collect(), offsets, sizes, strides };
        for (what, list) in [("offsets", &slice.offsets), ("sizes", &slice.sizes)] {
            let is_negative = |dim: &Dim| dim.known().is_some_and(|value| value < 0);
            ensure!(
                op,
                !list.dims.iter().any(is_negative),
                "has a negative entry in its {what} {:?}",
                list.dims
            );
        }
        Ok(slice)
    }

    /// Reads a slice of a value of type `whole`, and checks that its static parts are in bounds.
    pub fn of(op: &OpView, whole: &Type) -> Result<Self> {
        let (slice, dims) = (Self::lists(op)?, whole.dims().unwrap_or_default());
        for ((what, _), list) in LISTS.iter().zip([&slice.offsets, &slice.sizes, &slice.strides]) {
            let (count, rank) = (list.dims.len(), dims.len());
            ensure!(op, count == rank, "has {count} {what}, but needs {rank} for '{whole}'");
        }
        for (axis, dim) in dims.iter().enumerate() {
            let (first, size) = (slice.offsets.dims[axis], slice.sizes.dims[axis]);
            let last = first + (size - 1) * slice.strides.dims[axis];
            let Some(bound) = dim.known().filter(|_| size != Dim::new(0)) else { continue };
            // A size that is not known yet may be 0, and an empty slice may start at the end.
            let first = first.known().filter(|&first| first > bound || !size.is_dynamic());
            if let Some(index) =
                first.into_iter().chain(last.known()).find(|at| !(0..bound).contains(at))
            {
                return Err(op.error(format!(
                    "is out of bounds: it reaches index {index} along axis {axis} of '{whole}'"
                )));
            }
        }
        Ok(slice)
    }

    /// The view that the slice selects, given the values of all the op's operands.
    pub fn map(&self, inputs: &(impl Operands + ?Sized)) -> Result<IndexMap, Fault> {
        let map = self.map_from_origin(inputs)?;
        Ok(IndexMap { start: self.offsets.resolve(inputs)?, ..map })
    }

    /// The slice as a subview, with those of the `inputs` that give its dynamic offsets.
    pub fn subview<'v>(
        &self,
        graph: &GraphBuilder,
        inputs: &'v [Var],
    ) -> Result<(Subview, &'v [Var]), Fault> {
        Ok(self.offsets.starting(self.map_from_origin(graph)?, OutOfBounds::Fault, inputs))
    }

    /// The slice as a read of the first operand, unless a stride is dynamic.
    pub fn access(&self) -> Option<SliceAccess> {
        let (starts, own_sizes) = (self.offsets.entries(), self.sizes.entries());
        let (mut map, mut sizes) = (IndexMap::block(starts.len(), &[], &[]), Vec::new());
        for (new, &axis) in self.kept.iter().enumerate() {
            map.steps.push((new, axis, self.strides.dims[axis].known()?));
            map.shape.push(match own_sizes[axis] {
                Start::At(size) => size as u64,
                Start::Input(number) => {
                    sizes.push((new, number));
                    1
                }
            });
        }
        Some(SliceAccess { starts, sizes, ..SliceAccess::at(0, 0..0, map) })
    }

    fn map_from_origin(&self, inputs: &(impl Operands + ?Sized)) -> Result<IndexMap, Fault> {
        let (sizes, strides) = (self.sizes.shape(inputs)?, self.strides.resolve(inputs)?);
        let steps = self.kept.iter().enumerate().map(|(new, &axis)| (new, axis, strides[axis]));
        Ok(IndexMap {
            shape: self.kept.iter().map(|&axis| sizes[axis]).collect(),
            start: sizes.iter().map(|_| 0).collect(),
            steps: steps.collect(),
        })
    }

    /// Checks that the slice can have the type `part`, and works out which axes it keeps. `part`
    /// must have the slice's sizes, except that sizes of 1 may be left out.
    pub fn holding(self, op: &OpView, part: &Type) -> Result<Self> {
        let (dims, sizes) = (part.dims().unwrap_or_default(), &self.sizes.dims);
        let whole = op.operand_type(self.offsets.operands.start - 1);
        shape::same_element(op, part, whole)?;
        self.keeping(dims.len(), |place, axis| dims[place] == sizes[axis]).ok_or_else(|| {
            op.error(format!(
                "has the sizes {sizes:?}, which are not those of '{part}' even with 1s left out"
            ))
        })
    }

    /// Chooses `rank` axes to keep, in order. `fits(position, axis)` says whether `axis` can become
    /// the result's axis `position`. Only axes of size 1 may be dropped, and where there is a
    /// choice the outermost ones are, as in MLIR.
    pub fn keeping(&self, rank: usize, fits: impl Fn(usize, usize) -> bool) -> Option<Self> {
        let mut kept = Vec::with_capacity(rank);
        for (axis, &size) in self.sizes.dims.iter().enumerate().rev() {
            if kept.len() < rank && fits(rank - 1 - kept.len(), axis) {
                kept.push(axis);
            } else if size != Dim::ONE {
                return None;
            }
        }
        kept.reverse();
        (kept.len() == rank).then(|| Self { kept, ..self.clone() })
    }

    /// Whether it is sure to select every element of a value of type `whole`, in order.
    pub fn is_whole(&self, op: &OpView, whole: &Type) -> bool {
        let all = |list: &Mixed, value| list.folded(op).iter().all(|&dim| dim == Dim::new(value));
        whole.shape().is_some()
            && whole.dims() == Some(&self.sizes.folded(op))
            && all(&self.offsets, 0)
            && all(&self.strides, 1)
    }
}
