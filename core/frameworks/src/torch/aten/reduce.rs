//! Reductions, running reductions and sorting.

use ulpwise_array::{Array, Result, require};
use ulpwise_num::{Elem, Scalar};

use super::{Call, Table, gives, gives_all, operators};

pub const OPERATORS: Table = operators![
    /// The sum along some axes.
    gives("sum(self dtype) sum.dim_IntList(self dim keepdim dtype) prims.sum(self dim dtype)", |call| {
        reduce(call, &terms(call)?, Array::sum)
    }),
    /// The product along some axes.
    gives("prod(self dtype) prod.dim_int(self dim keepdim dtype)", |call| reduce(call, &terms(call)?, Array::product)),
    /// The mean along some axes.
    gives("mean(self dtype) mean.dim(self dim keepdim dtype)", |call| reduce(call, &terms(call)?, Array::mean)),
    /// The greatest element along some axes.
    gives("amax(self dim keepdim) max(self) prim.max.self_int(self)", |call| extreme(call, Array::max)),
    /// The least element along some axes.
    gives("amin(self dim keepdim) min(self) prim.min.self_int(self)", |call| extreme(call, Array::min)),
    /// The least and the greatest element along an axis.
    gives_all("aminmax(self dim keepdim)", |call| Ok(vec![extreme(call, Array::min)?, extreme(call, Array::max)?])),
    /// The greatest element along an axis, and its index.
    gives_all("max.dim(self dim keepdim)", |call| Ok(vec![extreme(call, Array::max)?, find(call, Array::arg_max)?])),
    /// The least element along an axis, and its index.
    gives_all("min.dim(self dim keepdim)", |call| Ok(vec![extreme(call, Array::min)?, find(call, Array::arg_min)?])),
    /// The index of the first greatest element.
    gives("argmax(self dim keepdim)", |call| find(call, Array::arg_max)),
    /// The index of the first least element.
    gives("argmin(self dim keepdim)", |call| find(call, Array::arg_min)),
    /// Whether any element along some axes is not zero.
    gives("any any.bool(self) any.dim any.dims(self dim keepdim)", |call| truth(call, Scalar::Or, 0)),
    /// Whether no element along some axes is zero.
    gives("all all.bool(self) all.dim all.dims(self dim keepdim)", |call| truth(call, Scalar::And, 1)),
    /// How many elements along some axes are not zero.
    gives("count_nonzero count_nonzero.dim_IntList(self dim)", |call| {
        reduce(call, &call.array("self")?.cast(Elem::BOOL).cast(Elem::I64), Array::sum)
    }),
    /// The logarithm of the sum of exponentials along some axes.
    gives("logsumexp(self dim keepdim)", |call| {
        let x = call.real()?;
        let axes = call.axes("dim", &x)?;
        kept(call, x.log_sum_exp(&axes), &axes)
    }),
    /// The variance along some axes.
    gives(
        "var(self unbiased) var.dim(self dim unbiased keepdim) var.correction(self dim correction keepdim) \
         prims.var(self dim correction dtype)",
        |call| Ok(variance_and_mean(call)?.remove(0)),
    ),
    /// The standard deviation along some axes.
    gives("std(self unbiased) std.dim(self dim unbiased keepdim) std.correction(self dim correction keepdim)", |call| {
        Ok(variance_and_mean(call)?[0].sqrt())
    }),
    /// The variance and the mean along some axes.
    gives_all(
        "var_mean(self unbiased) var_mean.dim(self dim unbiased keepdim) \
         var_mean.correction(self dim correction keepdim)",
        variance_and_mean,
    ),
    /// The p-norm along some axes.
    gives(
        "linalg_vector_norm(self p dim keepdim dtype) norm.Scalar(self p) norm.ScalarOpt_dim(self p dim keepdim) \
         frobenius_norm.dim(self dim keepdim)",
        |call| {
            let x = call.wide("self")?.abs();
            let x = if call.has("dtype") { x.cast(call.dtype(x.elem())?).widened() } else { x };
            let axes = call.axes("dim", &x)?;
            kept(call, norm(&x, call.float_or("p", 2.0)?, &axes)?, &axes)
        },
    ),
    /// The running sum along an axis.
    gives("cumsum(self dim dtype)", |call| cumulative(call, Scalar::Add, 0)),
    /// The running product along an axis.
    gives("cumprod(self dim dtype)", |call| cumulative(call, Scalar::Mul, 1)),
    /// The elements along an axis in order, and their indices. Equal ones keep their order.
    gives_all("sort(self dim descending) sort.stable(self _ dim descending)", |call| Ok(sort(call)?.into())),
    /// The indices that put the elements along an axis in order.
    gives("argsort(self dim descending)", |call| sort(call).map(|[_, indices]| indices)),
    /// The `k` greatest or least elements along an axis, and their indices.
    gives_all("topk(self k dim largest _)", |call| {
        let (x, axis) = call.along(call.array("self")?)?;
        Ok(x.sorted(axis, call.size("k")?, call.flag("largest")?)?.into())
    }),
    /// The `k`th least element along an axis, and its index.
    gives_all("kthvalue(self k dim keepdim)", |call| {
        let ((x, axis), k) = (call.along(call.array("self")?)?, call.size("k")?);
        require!(k > 0, "needs a 'k' of at least 1");
        x.sorted(axis, k, false)?.iter().map(|it| kept(call, it.narrow(axis, k - 1, 1)?, &[axis])).collect()
    }),
    /// For each element, how many of some sorted boundaries lie below it.
    gives("bucketize.Tensor(self other out_int32 right)", |call| {
        let [x, boundaries] = call.pair(Elem::BOOL)?;
        let (x, elem) = (x.unsqueeze(&[-1])?, if call.flag("out_int32")? { Elem::I32 } else { Elem::I64 });
        let is_past = if call.flag("right")? { !x.less(boundaries.ravel()?) } else { x.greater(boundaries.ravel()?) };
        Ok((is_past | x.is_nan()).cast(elem).sum(&[x.rank() - 1], false))
    }),
];

type Reduction = fn(&Array, &[usize], bool) -> Array;

/// `self` in the type that it is summed in. Integers and booleans are summed as i64.
fn terms(call: &Call) -> Result<Array> {
    let own = call.array("self")?.elem();
    call.promoted("self", call.dtype(if own.is_int() { Elem::I64 } else { own })?)
}

fn reduce(call: &Call, x: &Array, reduction: Reduction) -> Result<Array> {
    Ok(reduction(x, &call.axes("dim", x)?, call.flag("keepdim")?))
}

/// Removes the reduced axes, unless `keepdim` is set.
fn kept(call: &Call, reduced: Array, axes: &[usize]) -> Result<Array> {
    if call.flag("keepdim")? { Ok(reduced) } else { reduced.squeeze(axes) }
}

fn extreme(call: &Call, reduction: Reduction) -> Result<Array> {
    let x = call.array("self")?;
    require!(x.count_along(&call.axes("dim", &x)?) > 0, "reduces an empty axis of {x}");
    reduce(call, &x, reduction)
}

fn find(call: &Call, search: fn(&Array, usize, bool) -> Result<Array>) -> Result<Array> {
    let (x, keep) = (call.array("self")?, call.flag("keepdim")?);
    if !call.has("dim") {
        return search(&x.ravel()?, 0, false)?.reshape(&vec![1; if keep { x.rank() } else { 0 }]);
    }
    let (x, axis) = call.along(x)?;
    search(&x, axis, keep)
}

fn truth(call: &Call, op: Scalar, identity: i64) -> Result<Array> {
    let x = call.array("self")?;
    // Unlike the other reductions, these take an empty list to mean no axes.
    let is_none = call.has("dim") && call.ints("dim")?.is_empty();
    let axes = if is_none { Vec::new() } else { call.axes("dim", &x)? };
    let result = x.cast(Elem::BOOL).reduce(op, identity, &axes, call.flag("keepdim")?);
    let own = if x.elem() == Elem::UInt(8) { x.elem() } else { Elem::BOOL };
    Ok(result.cast(call.declared(0).unwrap_or(own)))
}

/// PyTorch computes these in f64.
fn variance_and_mean(call: &Call) -> Result<Vec<Array>> {
    let x = call.wide("self")?;
    require!(x.elem().float().is_some(), "needs floats, but got {x}");
    let (x, axes) = (x.cast(Elem::F64), call.axes("dim", &x)?);
    let correction = call.float_or("correction", call.float_or("unbiased", 1.0)?)?;
    let mean = x.mean(&axes, true);
    let freedom = (x.count_along(&axes) as f64 - correction).max(0.0);
    let variance = (x - &mean).square().sum(&axes, true) / freedom;
    Ok(vec![kept(call, variance, &axes)?, kept(call, mean, &axes)?])
}

/// The p-norm along `axes`, which stay.
pub fn norm(x: &Array, p: f64, axes: &[usize]) -> Result<Array> {
    match p {
        0.0 => Ok(x.cast(Elem::BOOL).cast(x.elem()).sum(axes, true)),
        f64::INFINITY => Ok(x.abs().max(axes, true)),
        f64::NEG_INFINITY => Ok(x.abs().min(axes, true)),
        _ => x.norm_by(p, |terms| Ok(terms.sum(axes, true))),
    }
}

/// PyTorch carries the total of f32 elements in f64.
fn cumulative(call: &Call, op: Scalar, identity: i64) -> Result<Array> {
    let (x, axis) = call.along(terms(call)?)?;
    let is_f32 = call.dtype(call.array("self")?.elem())? == Elem::F32;
    Ok(if is_f32 { x.cast(Elem::F64) } else { x }.cumulative(op, identity, axis))
}

fn sort(call: &Call) -> Result<[Array; 2]> {
    let (x, axis) = call.along(call.array("self")?)?;
    x.sorted(axis, x.size(axis), call.flag("descending")?)
}
