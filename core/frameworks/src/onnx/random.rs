//! Random values. ONNX leaves the generator open, so a `seed` attribute fixes nothing, and these
//! draw from the run's own seed.

use ulpwise_array::{Array, Fault, Result, checked_shape};
use ulpwise_num::{Elem, Random};
use ulpwise_op::{Effects, Family, family};
use ulpwise_tensor::Shape;

use super::{Node, operator};

const UNIFORM: &[&str] = &["dtype", "high", "low", "seed", "shape"];
const NORMAL: &[&str] = &["dtype", "mean", "scale", "seed", "shape"];

pub fn ops() -> Family {
    let random = |name, inputs, attrs, define: fn(&Node) -> Result<Array>| {
        operator(name, inputs, attrs)
            .gives(define)
            .has_effects(Effects::Read)
            .with_traits(|traits| traits.draws = true)
    };
    family![
        /// Uniform random numbers of a given shape.
        random("onnx.RandomUniform", 0, UNIFORM, uniform),
        /// Uniform random numbers in the shape of a tensor.
        random("onnx.RandomUniformLike", 1, UNIFORM, uniform),
        /// Normal random numbers of a given shape.
        random("onnx.RandomNormal", 0, NORMAL, normal),
        /// Normal random numbers in the shape of a tensor.
        random("onnx.RandomNormalLike", 1, NORMAL, normal),
        /// For each probability, 1 with that probability and otherwise 0.
        random("onnx.Bernoulli", 1, &["dtype", "seed"], |node| {
            let (elem, shape) = result_type(node)?;
            Ok(node.canvas.noise(&shape, Random::unit).less(node.input(0)?.cast(Elem::F64)).cast(elem))
        }),
        /// Random classes, given the unnormalized logarithms of their probabilities.
        random("onnx.Multinomial", 1, &["dtype", "sample_size", "seed"], |node| {
            let logits = node.input(0)?.cast(Elem::F64);
            let [batch, classes] = logits.sizes()?;
            let shape = checked_shape(&[batch, node.count("sample_size", Some(1))?, classes])?;
            // The greatest of the logits plus Gumbel noise is a sample.
            let scores = logits.unsqueeze(&[1])? - (-node.canvas.noise(&shape, Random::unit).log()).log();
            Ok(scores.arg_max(2, false)?.cast(node.elem("dtype")?.unwrap_or(Elem::I32)))
        }),
        /// Outside training, its input and a mask that keeps everything.
        operator("onnx.Dropout", 3, &["is_test", "ratio", "seed"]).gives_all(|node| {
            if node.int_input(2)?.unwrap_or(0) != 0 && node.float_input(1)? != Some(0.0) {
                return Err(Fault::Unsupported("is in training mode, whose random mask ONNX leaves open".into()));
            }
            let x = node.input(0)?;
            let mask = node.canvas.int(node.declared_elem(1).unwrap_or(Elem::BOOL), 1).broadcast_to(x.shape())?;
            Ok(vec![x, mask])
        }),
    ]
}

fn result_type(node: &Node) -> Result<(Elem, Shape)> {
    let (elem, shape) = match node.optional(0)? {
        Some(like) => (like.elem(), like.shape().into()),
        None => (Elem::F32, checked_shape(&node.required_ints("shape")?)?),
    };
    Ok((node.elem("dtype")?.unwrap_or(elem), shape))
}

fn uniform(node: &Node) -> Result<Array> {
    let ((elem, shape), low) = (result_type(node)?, node.float("low", 0.0)?);
    Ok((node.canvas.noise(&shape, Random::unit) * (node.float("high", 1.0)? - low) + low)
        .cast(elem))
}

fn normal(node: &Node) -> Result<Array> {
    let (elem, shape) = result_type(node)?;
    Ok((node.canvas.noise(&shape, Random::normal) * node.float("scale", 1.0)?
        + node.float("mean", 0.0)?)
    .cast(elem))
}
