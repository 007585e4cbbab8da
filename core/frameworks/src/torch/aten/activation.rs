//! Activation functions, and their gradients.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_2_SQRT_PI};

use ulpwise_array::{Array, Result};
use ulpwise_num::{Compare, Function};

use super::{Call, Table, gives, operators};

pub const OPERATORS: Table = operators![
    /// Zero in place of each negative element.
    gives("relu(self)", |call| {
        let x = call.array("self")?;
        Ok(if call.quantization("self").is_some() { x.maximum(call.zero_point("self")?) } else { x.relu() })
    }),
    /// Limits the elements to lie from 0 to 6.
    gives("relu6(self)", |call| Ok(call.array("self")?.clamp(0, 6))),
    /// Multiplies the negative elements by a slope.
    gives("leaky_relu(self slope)", |call| Ok(call.real()?.leaky_relu(call.float("slope")?))),
    /// Multiplies the negative elements by the slope of their channel.
    gives("prelu(self weight)", |call| {
        let x = call.real()?;
        // torch-mlir hands on ONNX's slope as it is, to be broadcast.
        match call.like("weight", &x)? {
            slope if slope.rank() > 1 => Ok(x.leaky_relu(slope.broadcast_to(x.shape())?)),
            slope => Ok(x.leaky_relu(slope.along(x.rank().min(2) / 2, &x)?)),
        }
    }),
    /// `value` in place of each element that is at most `threshold`.
    gives("threshold(self threshold value)", |call| {
        let x = call.wide("self")?;
        Ok(call.like("value", &x)?.or_else(&x.compare(Compare::LE, call.like("threshold", &x)?), x))
    }),
    /// `alpha * (exp(input_scale * x) - 1)` for the negative elements, and all times `scale`.
    gives("elu(self alpha scale input_scale)", |call| {
        elu(call, call.float("alpha")?, call.float("scale")?, call.float("input_scale")?)
    }),
    /// The self-normalizing `elu`.
    gives("selu(self)", |call| elu(call, 1.673_263_242_354_377_2, 1.050_700_987_355_480_5, 1.0)),
    /// `alpha * (exp(x / alpha) - 1)` for the negative elements.
    gives("celu(self alpha)", |call| elu(call, call.float("alpha")?, 1.0, 1.0 / call.float("alpha")?)),
    /// The Gaussian error linear unit, exact or approximated by `tanh`.
    gives("gelu(self approximate)", |call| {
        Ok(if is_exact(call)? { call.real()?.gelu() } else { call.real()?.gelu_tanh() })
    }),
    /// `x * sigmoid(x)`.
    gives("silu(self)", |call| call.real().map(|x| x.sigmoid() * x)),
    /// `x * tanh(softplus(x))`.
    gives("mish(self)", |call| call.real().map(|x| x.softplus().tanh() * x)),
    /// `(x + 3) / 6`, clamped to lie from 0 to 1.
    gives("hardsigmoid(self)", |call| Ok((call.real()? + 3).clamp(0, 6) / 6)),
    /// `x * hardsigmoid(x)`.
    gives("hardswish(self)", |call| call.real().map(|x| (&x + 3).clamp(0, 6) * x / 6)),
    /// `log(1 + exp(beta * x)) / beta`, or `x` itself past a threshold.
    gives("softplus(self beta threshold)", |call| {
        let (x, beta) = (call.real()?, call.float("beta")?);
        let scaled = &x * beta;
        Ok(x.or_else(&scaled.greater(call.float("threshold")?), scaled.softplus() / beta))
    }),
    /// The logarithm of the sigmoid.
    gives("log_sigmoid(self)", |call| Ok(-(-call.real()?).softplus())),
    /// Zero in place of each element within `lambd` of zero.
    gives("hardshrink(self lambd)", |call| {
        let x = call.real()?;
        Ok(x.or_else(&!x.abs().compare(Compare::LE, call.float("lambd")?), 0))
    }),
    /// Moves each element toward zero by at most `lambd`.
    gives("softshrink(self lambd)", |call| {
        let (x, most) = (call.real()?, call.float("lambd")?);
        Ok(&x - x.clamp(-most, most))
    }),
    /// The first half along an axis, times the sigmoid of the second.
    gives("glu(self dim)", |call| {
        let (x, axis) = call.along(call.real()?)?;
        let halves = x.split_axis(axis, 2)?;
        Ok(halves.pick(axis, 0)? * halves.pick(axis, 1)?.sigmoid())
    }),
    /// Exponentials that are scaled to sum to 1 along an axis.
    gives("softmax.int(self dim dtype) _softmax(self dim _)", |call| {
        scores(call).map(|(x, axis)| x.softmax(&[axis]))
    }),
    /// A softmax that gives zeros where every score is minus infinity.
    gives("_safe_softmax(self dim dtype)", |call| scores(call).map(|(x, axis)| x.safe_softmax(&[axis]))),
    /// The logarithm of the softmax.
    gives("log_softmax.int(self dim dtype) _log_softmax(self dim _)", |call| {
        scores(call).map(|(x, axis)| x.log_softmax(&[axis]))
    }),
    /// The gradient of `threshold` and of `relu`.
    gives("threshold_backward(grad self threshold)", |call| {
        let x = call.wide("self")?;
        Ok(call.wide("grad")?.or_else(&!x.compare(Compare::LE, call.like("threshold", &x)?), 0))
    }),
    /// The gradient of `hardtanh`.
    gives("hardtanh_backward(grad self min max)", |call| {
        let x = call.real()?;
        let is_cut = x.compare(Compare::LE, call.float("min")?) | x.compare(Compare::GE, call.float("max")?);
        Ok(call.wide("grad")?.or_else(&!is_cut, 0))
    }),
    /// The gradient of `leaky_relu`.
    gives("leaky_relu_backward(grad self slope _)", |call| {
        let grad = call.wide("grad")?;
        Ok(grad.or_else(&call.real()?.greater(0), &grad * call.float("slope")?))
    }),
    /// The gradient of `sigmoid`, given its result.
    gives("sigmoid_backward(grad self)", |call| Ok(call.wide("grad")? * (1.0 - call.real()?) * call.real()?)),
    /// The gradient of `tanh`, given its result.
    gives("tanh_backward(grad self)", |call| Ok(call.wide("grad")? * (1.0 - call.real()?.square()))),
    /// The gradient of `gelu`.
    gives("gelu_backward(grad self approximate)", |call| Ok(call.wide("grad")? * gelu_slope(call)?)),
    /// The gradient of the softmax, given its result.
    gives("_softmax_backward_data(grad self dim _)", |call| {
        let (y, grad) = (call.real()?, call.wide("grad")?);
        let terms = &grad * &y;
        Ok((grad - terms.sum(&call.axes("dim", &terms)?, true)) * y)
    }),
    /// The gradient of the log-softmax, given its result.
    gives("_log_softmax_backward_data(grad self dim _)", |call| {
        let grad = call.wide("grad")?;
        Ok(&grad - call.real()?.exp() * grad.sum(&call.axes("dim", &grad)?, true))
    }),
];

fn elu(call: &Call, alpha: f64, scale: f64, input_scale: f64) -> Result<Array> {
    let x = call.real()?;
    let curve = (&x * input_scale).function(Function::Expm1) * (alpha * scale);
    Ok(curve.or_else(&x.less(0), x * scale))
}

fn is_exact(call: &Call) -> Result<bool> {
    Ok(call.choice("approximate", &["none", "tanh"])? == "none")
}

fn gelu_slope(call: &Call) -> Result<Array> {
    let (x, root) = (call.real()?, FRAC_2_SQRT_PI * FRAC_1_SQRT_2);
    if is_exact(call)? {
        let cumulative = ((&x * FRAC_1_SQRT_2).function(Function::Erf) + 1) * 0.5;
        return Ok(cumulative + (x.square() * -0.5).exp() * (root / 2.0) * x);
    }
    let tanh = ((&x + x.square() * &x * 0.044715) * root).tanh();
    let inner_slope = (x.square() * (3.0 * 0.044715) + 1) * root;
    Ok((&tanh + 1) * 0.5 + x * 0.5 * (1.0 - tanh.square()) * inner_slope)
}

fn scores(call: &Call) -> Result<(Array, usize)> {
    call.along(call.promoted("self", call.dtype(call.array("self")?.elem())?)?)
}
