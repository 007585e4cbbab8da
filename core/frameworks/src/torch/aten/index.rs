//! Gathers, scatters and embeddings.

use ulpwise_array::{Array, Combining, Result, invalid, require, stack};
use ulpwise_num::{Elem, NanRule, Scalar};

use super::binary::floor_divide;
use super::layout::broadcast_all;
use super::{Call, Table, gives, gives_all, operators};
use crate::Item;

const ADD: Combining = Combining::With(Scalar::Add);

pub const OPERATORS: Table = operators![
    /// NumPy's indexing by tensors of integers or of booleans.
    gives("index.Tensor index.Tensor_hacked_twin _unsafe_index.Tensor(self indices)", |call| {
        let selection = Selection::of(call)?;
        selection.source.take_slices(&selection.vectors, 0)?.permute(&selection.result_order())
    }),
    /// Writes or adds values where `index.Tensor` would read.
    gives(
        "index_put index_put.hacked_twin _unsafe_index_put.hacked_twin(self indices values accumulate) \
         _index_put_impl(self indices values accumulate _)",
        index_put,
    ),
    /// The slices at some indices along an axis.
    gives("index_select(self dim index)", |call| {
        let (x, axis) = call.along(call.array("self")?)?;
        x.take(axis, &indices(call)?.ravel()?)
    }),
    /// One element for each index, which replaces that element's own index along an axis.
    gives("gather(self dim index _)", |call| {
        let (x, index) = (call.array("self")?, indices(call)?);
        let x = if x.rank() == 0 { x.ravel()? } else { x };
        let line = if index.rank() == 0 { index.ravel()? } else { index.clone() };
        x.take_along(call.axis("dim", &x)?, &line)?.reshape(index.shape())
    }),
    /// Writes or combines one element for each index along an axis.
    gives(
        "scatter.src scatter.value scatter_add(self dim index src) scatter.reduce(self dim index src reduce) \
         scatter_reduce.two(self dim index src reduce include_self)",
        scatter,
    ),
    /// Adds slices at some indices along an axis.
    gives("index_add(self dim index src alpha)", |call| {
        let (x, axis) = call.along(call.array("self")?)?;
        let terms = call.like("src", &x)? * call.like("alpha", &x)?;
        put_layers(call, &x, axis, &terms, ADD)
    }),
    /// Overwrites the slices at some indices along an axis.
    gives("index_copy(self dim index src)", |call| {
        let (x, axis) = call.along(call.array("self")?)?;
        put_layers(call, &x, axis, &call.array("src")?, Combining::Replace)
    }),
    /// The indices of the elements that are not zero, one to a row.
    gives("nonzero(self)", |call| call.array("self")?.nonzero()?.transposed()),
    /// The elements for which a mask holds.
    gives("masked_select(self mask)", |call| call.array("self")?.masked(&call.array("mask")?)),
    /// Puts the elements of `source`, in order, wherever a mask holds.
    gives("masked_scatter(self mask source)", |call| {
        let both = broadcast_all(&[call.array("self")?, call.array("mask")?])?;
        let mask = both[1].ravel()?;
        let places = (mask.cast(Elem::I64).cumulative(Scalar::Add, 0, 0) - 1).or_else(&mask, 0);
        let source = call.array("source")?.ravel()?;
        if source.count() == 0 {
            return Ok(both[0].fault_if(&both[1], "has too few elements in its source"));
        }
        source.take(0, &places)?.or_else(&mask, both[0].ravel()?).reshape(both[0].shape())
    }),
    /// For each index, a vector that is 1 at that index and 0 elsewhere.
    gives("one_hot(index classes)", |call| {
        let classes = match call.int("classes")? {
            -1 => call.ints("index")?.into_iter().max().unwrap_or(0).saturating_add(1).max(0) as u64,
            _ => call.size("classes")?,
        };
        let index = call.array("index")?.cast(Elem::I64);
        let index = index.fault_if(&!index.within(0, classes as i64 - 1), "has no class {0}");
        Ok(index.unsqueeze(&[-1])?.equal(call.canvas.arange(classes)).cast(Elem::I64))
    }),
    /// The row of a table for each index.
    gives("embedding(weight index _ _ _)", rows),
    /// The sum, the mean or the maximum of each bag of rows of a table.
    gives_all(
        "_embedding_bag _embedding_bag_forward_only embedding_bag.padding_idx\
         (weight index offsets _ mode _ weights include_last_offset padding_idx)",
        |call| Ok(vec![bags(call)?, call.unspecified(1), call.unspecified(2), call.unspecified(3)]),
    ),
    /// The gradient of `embedding` with respect to its table.
    gives("embedding_dense_backward(grad index rows padding_idx by_frequency)", |call| {
        let (grad, index, count) = (call.wide("grad")?, indices(call)?.ravel()?, call.size("rows")?);
        let mut rows = grad.flatten(0..grad.axis(-1)?)?;
        rows = rows.or_else(&!index.equal(call.int("padding_idx")?).unsqueeze(&[1])?, 0);
        if call.flag("by_frequency")? {
            let ones = call.canvas.int(grad.elem(), 1);
            rows = rows / add_rows(&ones.broadcast_to(&[index.count(), 1])?, &index, count)?.take(0, &index)?;
        }
        add_rows(&rows, &index, count)
    }),
];

/// The operand `index`. Only NumPy's kind of indexing counts from the end.
fn indices(call: &Call) -> Result<Array> {
    let index = call.array("index")?;
    require!(index.elem().is_int(), "needs integers as indices, but got {index}");
    let index = index.cast(Elem::I64);
    Ok(index.fault_if(&index.less(0), "has the negative index {0}"))
}

/// A list of indices, in the terms of [`Array::take_slices`].
struct Selection {
    /// The tensor with its indexed axes first, and where each of its axes came from.
    source: Array,
    order: Vec<usize>,
    vectors: Array,
    /// How many other axes come before those of the indices in the result.
    before: usize,
}

impl Selection {
    fn of(call: &Call) -> Result<Self> {
        let Item::List(items) = call.item("indices") else {
            return Err(invalid!("needs a list of tensors as indices"));
        };
        let (x, mut axis, mut axes, mut indices) = (call.array("self")?, 0, Vec::new(), Vec::new());
        for item in items {
            match item.optional()? {
                None => axis += 1,
                Some(mask) if matches!(mask.elem(), Elem::BOOL | Elem::UInt(8)) => {
                    let fits = x.shape().get(axis..axis + mask.rank()) == Some(mask.shape());
                    require!(fits, "cannot index {x} with the mask {mask}");
                    let found = mask.nonzero()?;
                    for row in 0..found.size(0) {
                        indices.push(found.pick(0, row)?);
                        axes.push(axis);
                        axis += 1;
                    }
                }
                Some(index) => {
                    require!(index.elem().is_int(), "needs integers as indices, but got {index}");
                    indices.push(index.cast(Elem::I64));
                    axes.push(axis);
                    axis += 1;
                }
            }
        }
        require!(axis <= x.rank(), "has {axis} indices for {x}");
        let vectors = stack(&broadcast_all(&indices)?, -1)?;
        let are_adjacent = axes[axes.len() - 1] - axes[0] + 1 == axes.len();
        let before = if are_adjacent { axes[0] } else { 0 };
        let order = Vec::from_iter(
            axes.iter().copied().chain((0..x.rank()).filter(|it| !axes.contains(it))),
        );
        Ok(Self { source: x.permute(&order)?, order, vectors, before })
    }

    /// The sizes of the slices.
    fn shape(&self) -> Vec<u64> {
        let last = self.vectors.rank() - 1;
        [&self.vectors.shape()[..last], &self.source.shape()[self.vectors.size(last) as usize..]]
            .concat()
    }

    /// For each axis of the result, the axis of the slices that it is.
    fn result_order(&self) -> Vec<usize> {
        let (own, mut order) = (self.vectors.rank() - 1, Vec::from_iter(0..self.shape().len()));
        order[..own + self.before].rotate_left(own);
        order
    }
}

fn inverse(order: &[usize]) -> Vec<usize> {
    let mut inverse = order.to_vec();
    order.iter().enumerate().for_each(|(new, &old)| inverse[old] = new);
    inverse
}

fn index_put(call: &Call) -> Result<Array> {
    let selection = Selection::of(call)?;
    let (order, shape) = (selection.result_order(), selection.shape());
    let values = call.like("values", &selection.source)?;
    // Leading axes of size 1 may be in excess.
    let values = values.reshape_axes(0..values.rank().saturating_sub(shape.len()), &[])?;
    let values = values.broadcast_to(&Vec::from_iter(order.iter().map(|&axis| shape[axis])))?;
    let how = if call.flag("accumulate")? {
        Combining::adding(values.elem())
    } else {
        Combining::Replace
    };
    let written =
        selection.source.put_slices(&selection.vectors, &values.permute(&inverse(&order))?, how)?;
    written.permute(&inverse(&selection.order))
}

fn scatter(call: &Call) -> Result<Array> {
    let (mut x, axis) = call.along(call.array("self")?)?;
    let line = |array: Array| if array.rank() == 0 { array.ravel() } else { Ok(array) };
    let (index, mut source) = (line(indices(call)?)?, call.like("src", &x)?);
    // The source may be larger than the indices.
    for other in 0..source.rank().min(index.rank()) {
        source = source.narrow(other, 0, index.size(other))?;
    }
    let put = |into: &Array, updates: &Array, how| {
        into.put_along(axis, &index, &updates.broadcast_to(index.shape())?, how)
    };
    if !call.has("reduce") && call.name() != "scatter_add" {
        return put(&x, &source, Combining::Replace);
    }
    let reduce =
        call.choice("reduce", &["sum", "add", "mean", "prod", "multiply", "amax", "amin"])?;
    let (how, identity) = match reduce {
        "prod" | "multiply" => (Combining::With(Scalar::Mul), call.canvas.int(x.elem(), 1)),
        "amax" => (Combining::With(Scalar::Max(NanRule::Propagate)), x.lowest()),
        "amin" => (Combining::With(Scalar::Min(NanRule::Propagate)), x.highest()),
        _ => (Combining::adding(x.elem()), call.canvas.int(x.elem(), 0)),
    };
    let includes_self = call.int_or("include_self", 1)?;
    if includes_self == 0 {
        x = put(&x, &identity, Combining::Replace)?;
    }
    let combined = put(&x, &source, how)?;
    if reduce != "mean" {
        return Ok(combined);
    }
    let counts = call.canvas.int(Elem::I64, includes_self).broadcast_to(x.shape())?;
    let counts = put(&counts, &call.canvas.int(Elem::I64, 1), ADD)?.maximum(1).cast(x.elem());
    Ok(if x.elem().is_int() { floor_divide(&combined, &counts) } else { combined / counts })
}

/// Writes the slices of `layers` along `axis` at the indices that `index` lists.
fn put_layers(
    call: &Call,
    x: &Array,
    axis: usize,
    layers: &Array,
    how: Combining,
) -> Result<Array> {
    require!(layers.rank() == x.rank(), "cannot write {layers} into {x}");
    let index = indices(call)?.ravel()?.along(axis, layers)?;
    x.put_along(axis, &index.broadcast_to(layers.shape())?, layers, how)
}

fn rows(call: &Call) -> Result<Array> {
    let table = call.array("weight")?;
    table.sizes::<2>()?;
    table.take(0, &indices(call)?)
}

/// A matrix of `count` rows, to which each of `rows` is added at its `index`.
fn add_rows(rows: &Array, index: &Array, count: u64) -> Result<Array> {
    let zeros = rows.canvas().zeros(rows.elem(), &[count, rows.size(1)])?;
    zeros.put_slices(&index.unsqueeze(&[1])?, rows, ADD)
}

fn bags(call: &Call) -> Result<Array> {
    let (mut rows, offsets) = (call.widen(&rows(call)?), call.ints("offsets")?);
    let [length, width] = rows.sizes()?;
    let count = offsets.len().saturating_sub(call.flag("include_last_offset")?.into()) as u64;
    // Padding goes to a spare bag at the end.
    let bag = call.canvas.table(Elem::I64, &[length], &|at| {
        offsets
            .partition_point(|&offset| offset <= at as i64)
            .checked_sub(1)
            .map_or(count as f64, |bag| bag as f64)
    })?;
    let bag = bag.or_else(&!indices(call)?.equal(call.int_or("padding_idx", -1)?), count as i64);
    if let Some(weights) = call.optional_like("weights", &rows)? {
        rows = rows * weights.unsqueeze(&[-1])?;
    }
    let sizes =
        add_rows(&call.canvas.int(rows.elem(), 1).broadcast_to(&[length, 1])?, &bag, count + 1)?;
    let all = match call.int("mode")? {
        0 => add_rows(&rows, &bag, count + 1)?,
        1 => add_rows(&rows, &bag, count + 1)? / sizes.maximum(1),
        2 => {
            let (lowest, how) =
                (rows.lowest().broadcast_to(&[count + 1, width])?, Scalar::Max(NanRule::Propagate));
            lowest
                .put_slices(&bag.unsqueeze(&[1])?, &rows, Combining::With(how))?
                .or_else(&sizes.greater(0), 0)
        }
        mode => return Err(invalid!("has the unknown mode {mode}")),
    };
    all.narrow(0, 0, count)
}
