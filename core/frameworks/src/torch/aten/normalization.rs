//! Normalizations, and their gradients.

use ulpwise_array::{Array, Result, require};

use super::reduce::norm;
use super::{Call, Table, gives, gives_all, operators};

pub const OPERATORS: Table = operators![
    /// Normalizes over the last axes. The native form also gives the mean and the inverse deviation.
    gives_all("layer_norm(self shape weight bias eps _) native_layer_norm(self shape weight bias eps)", |call| {
        let x = call.wide("self")?;
        let [normal, mean, inverse] = normalize(call, &x, &last_axes(call, &x)?)?;
        Ok(vec![rescale(call, normal, &|it| Ok(it))?, mean, inverse])
    }),
    /// Divides by the root mean square over the last axes, and scales.
    gives("rms_norm(self shape weight eps)", |call| {
        let x = call.wide("self")?;
        let epsilon = if x.elem().bits() > 32 { f64::EPSILON } else { f32::EPSILON.into() };
        let inverse = 1.0 / x.root_mean_square(&last_axes(call, &x)?, call.float_or("eps", epsilon)?);
        rescale(call, x * inverse, &|it| Ok(it))
    }),
    /// Normalizes each group of channels of each image.
    gives_all(
        "group_norm(self groups weight bias eps _) native_group_norm(self weight bias _ _ _ groups eps)",
        |call| {
            let x = channels(call)?;
            let [normal, mean, inverse] = normalize(call, &grouped(call, &x)?, &[2])?;
            let result = rescale(call, normal.reshape(x.shape())?, &|it| it.along(1, &x))?;
            Ok(vec![result, mean.squeeze(&[2])?, inverse.squeeze(&[2])?])
        },
    ),
    /// Normalizes each channel by running statistics, or in training by those of the batch.
    gives_all(
        "batch_norm(self weight bias mean var training momentum eps _) \
         native_batch_norm _native_batch_norm_legit _native_batch_norm_legit_functional\
         (self weight bias mean var training momentum eps) \
         _native_batch_norm_legit.no_stats(self weight bias training momentum eps) \
         _native_batch_norm_legit_no_training(self weight bias mean var momentum eps)",
        batch,
    ),
    /// Normalizes each channel of each image.
    gives("instance_norm(self weight bias mean var use_input_stats _ eps _)", |call| {
        if !call.flag("use_input_stats")? {
            return Ok(batch(call)?.remove(0));
        }
        let x = channels(call)?;
        let [normal, ..] = normalize(call, &x, &x.axes_from(2))?;
        rescale(call, normal, &|it| it.along(1, &x))
    }),
    /// Gives each slice along an axis the length in `g`, and also gives the former lengths.
    gives_all("_weight_norm_interface(self g dim)", |call| {
        let (x, axis) = call.along(call.wide("self")?)?;
        let lengths = norm(&x, 2.0, &all_but(&x, axis))?;
        Ok(vec![call.like("g", &x)? / &lengths * x, lengths])
    }),
    /// The gradients of a layer normalization with respect to its input, its weight and its bias.
    gives_all("native_layer_norm_backward(grad self shape mean rstd weight _ _)", |call| {
        let (x, grad) = (call.wide("self")?, call.wide("grad")?);
        grad.require_shape(x.shape())?;
        let (axes, inverse) = (last_axes(call, &x)?, call.like("rstd", &x)?);
        let normal = ((&x - call.like("mean", &x)?) * &inverse).broadcast_to(x.shape())?;
        let scaled = rescale(call, grad.clone(), &|it| Ok(it))?;
        let outer = Vec::from_iter(0..x.rank() - axes.len());
        Ok(gradients(&grad, &normal, input_gradient(&scaled, &normal, &inverse, &axes), &outer))
    }),
    /// The gradients of a group normalization with respect to its input, its weight and its bias.
    gives_all("native_group_norm_backward(grad self mean rstd weight _ _ _ groups _)", |call| {
        let (x, grad) = (channels(call)?, call.wide("grad")?);
        grad.require_shape(x.shape())?;
        let inverse = call.like("rstd", &x)?.unsqueeze(&[-1])?;
        let normal = (grouped(call, &x)? - call.like("mean", &x)?.unsqueeze(&[-1])?) * &inverse;
        let scaled = grouped(call, &rescale(call, grad.clone(), &|it| it.along(1, &x))?)?;
        let of_input = input_gradient(&scaled, &normal, &inverse, &[2]).reshape(x.shape())?;
        Ok(gradients(&grad, &normal.reshape(x.shape())?, of_input, &all_but(&x, 1)))
    }),
];

/// `self`, whose second axis is the channels.
fn channels(call: &Call) -> Result<Array> {
    let x = call.wide("self")?;
    x.require_rank_at_least(2).map(|()| x)
}

/// An array of the axes `[batch, group, element]`.
fn grouped(call: &Call, x: &Array) -> Result<Array> {
    x.split_axis(1, call.size("groups")?)?.flatten(2..x.rank() + 1)
}

fn all_but(x: &Array, axis: usize) -> Vec<usize> {
    (0..x.rank()).filter(|&other| other != axis).collect()
}

/// The axes whose sizes `shape` lists.
fn last_axes(call: &Call, x: &Array) -> Result<Vec<usize>> {
    let shape = call.shape("shape")?;
    require!(x.shape().ends_with(&shape), "cannot normalize the sizes {:?} of {x}", &shape[..]);
    Ok(x.axes_from(x.rank() - shape.len()))
}

/// `x` normalized over `axes`, its mean, and the inverse of its deviation.
fn normalize(call: &Call, x: &Array, axes: &[usize]) -> Result<[Array; 3]> {
    let [mean, variance] = x.moments(axes);
    let inverse = 1.0 / (variance + call.float("eps")?).sqrt();
    Ok([(x - &mean) * &inverse, mean, inverse])
}

/// Applies any `weight` and `bias`, which `arrange` makes broadcast.
fn rescale(call: &Call, mut x: Array, arrange: &dyn Fn(Array) -> Result<Array>) -> Result<Array> {
    if let Some(weight) = call.optional_like("weight", &x)? {
        x = arrange(weight)?.broadcast_to(x.shape())? * x;
    }
    if let Some(bias) = call.optional_like("bias", &x)? {
        x = arrange(bias)?.broadcast_to(x.shape())? + x;
    }
    Ok(x)
}

/// The result, the batch's mean and inverse deviation, and the running mean and variance.
fn batch(call: &Call) -> Result<Vec<Array>> {
    let (x, is_training) = (channels(call)?, call.flag("training")?);
    let axes = all_but(&x, 1);
    let running = |name| call.like(name, &x)?.reshape(&[x.size(1)]);
    let [mean, variance] = match is_training {
        true => x.moments(&axes).map(|moment| moment.ravel()),
        false => [running("mean"), running("var")],
    };
    let (mean, variance) = (mean?, variance?);
    // As in PyTorch, the statistics are folded into one scale and one offset.
    let inverse = 1.0 / (&variance + call.float("eps")?).sqrt();
    let scale =
        call.optional_like("weight", &x)?.map_or(inverse.clone(), |weight| &inverse * weight);
    let offset =
        call.optional_like("bias", &x)?.unwrap_or(call.canvas.int(x.elem(), 0)) - &mean * &scale;
    let mut results = vec![&x * scale.along(1, &x)? + offset.along(1, &x)?];
    if !is_training {
        let none = call.canvas.zeros(x.elem(), &[0])?;
        return Ok([results, vec![none.clone(), none, mean, variance]].concat());
    }
    results.extend([mean.clone(), inverse]);
    if call.result_count() > 3 {
        let (count, momentum) = (x.count_along(&axes) as f64, call.float("momentum")?);
        for (name, new) in [("mean", mean), ("var", variance * (count / (count - 1.0)))] {
            results.push(running(name)? * (1.0 - momentum) + new * momentum);
        }
    }
    Ok(results)
}

/// The gradient with respect to what was normalized over `axes`, given that of the `normal` values.
fn input_gradient(grad: &Array, normal: &Array, inverse: &Array, axes: &[usize]) -> Array {
    (grad - grad.mean(axes, true) - normal * (grad * normal).mean(axes, true)) * inverse
}

/// Adds those of the weight and the bias, which are shared along `shared`.
fn gradients(grad: &Array, normal: &Array, of_input: Array, shared: &[usize]) -> Vec<Array> {
    vec![of_input, (grad * normal).sum(shared, false), grad.sum(shared, false)]
}
