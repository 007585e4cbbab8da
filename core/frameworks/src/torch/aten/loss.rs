//! Losses.

use ulpwise_array::{Array, Fault, Result, invalid};
use ulpwise_num::{Elem, Function};

use super::binary::times_log;
use super::{Call, Table, gives, gives_all, operators};

pub const OPERATORS: Table = operators![
    /// The squared differences.
    gives("mse_loss(self other reduction)", |call| {
        let [x, target] = call.pair(Elem::F32)?;
        reduced(call, (x - target).square(), None)
    }),
    /// The magnitudes of the differences.
    gives("l1_loss(self other reduction)", |call| {
        let [x, target] = call.pair(Elem::F32)?;
        reduced(call, (x - target).abs(), None)
    }),
    /// The terms of the Kullback-Leibler divergence.
    gives("kl_div(self other reduction log_target)", |call| {
        let [x, target] = call.pair(Elem::F32)?;
        let terms = match call.flag("log_target")? {
            true => target.exp() * (target - x),
            false => times_log(&target, &target) - target * x,
        };
        reduced(call, terms, None)
    }),
    /// The cross entropy of probabilities, with each logarithm kept above -100.
    gives("binary_cross_entropy(self other weight reduction)", |call| {
        let [x, target] = call.pair(Elem::F32)?;
        let (yes, no) = (x.log().maximum(-100), (-x).function(Function::Log1p).maximum(-100));
        weighted(call, (&target - 1) * no - target * yes)
    }),
    /// The cross entropy of the sigmoids of logits.
    gives("binary_cross_entropy_with_logits(self other weight pos_weight reduction)", |call| {
        let [x, target] = call.pair(Elem::F32)?;
        let mut surprise = (-&x).softplus();
        if let Some(weight) = call.optional_like("pos_weight", &x)? {
            surprise = surprise * ((weight - 1) * &target + 1);
        }
        weighted(call, (1.0 - target) * x + surprise)
    }),
    /// The negated log-probability of each target class, and the total weight.
    gives_all("nll_loss_forward nll_loss2d_forward(self target weight reduction ignore_index)", |call| {
        likelihood(call, &call.real()?)
    }),
    /// `nll_loss_forward` of a log-softmax.
    gives_all("cross_entropy_loss(self target weight reduction ignore_index smoothing)", |call| {
        if call.float("smoothing")? != 0.0 || !call.array("target")?.elem().is_int() {
            return Err(Fault::Unsupported("is evaluated only for class indices, with no smoothing".into()));
        }
        let x = call.real()?;
        likelihood(call, &x.log_softmax(&[x.axis((x.rank() > 1).into())?]))
    }),
];

/// The losses, their sum, or their mean, which divides by `total` if that is given.
fn reduced(call: &Call, losses: Array, total: Option<&Array>) -> Result<Array> {
    let axes = losses.axes_from(0);
    match (call.int("reduction")?, total) {
        (0, _) => Ok(losses),
        (1, Some(total)) => Ok(losses.sum(&axes, false) / total),
        (1, None) => Ok(losses.mean(&axes, false)),
        (2, _) => Ok(losses.sum(&axes, false)),
        (other, _) => Err(invalid!("has the unknown reduction {other}")),
    }
}

fn weighted(call: &Call, losses: Array) -> Result<Array> {
    let weight = call.optional_like("weight", &losses)?;
    reduced(call, weight.into_iter().fold(losses, |losses, weight| losses * weight), None)
}

fn likelihood(call: &Call, logarithms: &Array) -> Result<Vec<Array>> {
    let (targets, weights) = (call.array("target")?, call.optional_like("weight", logarithms)?);
    let axis = logarithms.axis((logarithms.rank() > 1).into())?;
    let [losses, weights] =
        logarithms.class_losses(axis, &targets, weights, Some(call.int("ignore_index")?))?;
    let total = weights.sum(&weights.axes_from(0), false);
    // A batch that is not reduced reports no weight.
    let is_unreduced = call.int("reduction")? == 0 && axis == 1;
    let reported = if is_unreduced { call.canvas.int(total.elem(), 0) } else { total.clone() };
    Ok(vec![reduced(call, losses, Some(&total))?, reported])
}
