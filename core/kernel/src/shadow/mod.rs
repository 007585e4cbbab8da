//! The shadow run: a high-precision twin of every float, computed beside the real value.
//!
//! A twin travels with its tensor or its memory, as tags do, and a float with none stands for itself.
//! Integers and decisions follow the real run. When a [`Context`] has an [`Observer`], each
//! arithmetic kernel comes here first: it is run once for the real result and once for the twin, and
//! what happened is recorded under the op's tag. The observer's [`Policy`] says how twins are
//! rounded, so a what-if run is the same run under another policy.

pub(super) mod arithmetic;
mod chains;
pub(super) mod movement;
mod observer;
mod policy;
mod record;
pub(super) mod scatter;
pub(super) mod sums;
mod widen;

pub use observer::{Observer, Pair};
pub use policy::{Order, Policy, Precision};
pub use record::{Cause, Event, HISTOGRAM, IntegerLoss, Record, error_in_ulps, histogram_bin};

use ulpwise_num::{Elem, Float};
use ulpwise_tensor::Tensor;

use super::{Context, Fault, convert};

/// The kind of the twins of `elem`, if it has any.
pub fn twin_kind(elem: Elem) -> Option<Elem> {
    match elem {
        _ if elem.is_any_int() => None,
        Elem::Complex(_) => Some(Elem::Complex(Float::F64)),
        _ => Some(Elem::F64),
    }
}

/// The tensor's twin, or else its own elements in high precision. Integers are their own.
pub fn twin_of(cx: &mut Context, tensor: &Tensor) -> Result<Tensor, Fault> {
    match (tensor.twin(), twin_kind(tensor.elem())) {
        (Some(twin), _) => Ok(twin.clone()),
        (None, Some(kind)) => {
            unobserved(cx, |cx| convert(cx, &tensor.clone().with_tags(None), kind))
        }
        (None, None) => Ok(tensor.clone().with_tags(None)),
    }
}

/// In a shadow run, gives a float tensor a twin, so that the many views of it need not make theirs.
pub(super) fn twinned(cx: &mut Context, tensor: &Tensor) -> Result<Tensor, Fault> {
    let is_needed = cx.observer.is_some() && !tensor.elem().is_any_int();
    Ok(tensor.clone().with_twin(is_needed.then(|| twin_of(cx, tensor)).transpose()?))
}

fn real(tensor: &Tensor) -> Tensor {
    tensor.clone().with_twin(None)
}

fn paired(real: Tensor, twin: Tensor) -> Tensor {
    let twin = twin_kind(real.elem()).map(|_| twin.with_tags(None));
    real.with_twin(twin)
}

fn reals(tensors: &[Tensor]) -> Vec<Tensor> {
    tensors.iter().map(real).collect()
}

fn twins(cx: &mut Context, tensors: &[Tensor]) -> Result<Vec<Tensor>, Fault> {
    tensors.iter().map(|tensor| twin_of(cx, tensor)).collect()
}

pub(super) fn unobserved<T>(cx: &mut Context, work: impl FnOnce(&mut Context) -> T) -> T {
    let observer = cx.observer.take();
    let result = work(cx);
    cx.observer = observer;
    result
}

/// Lends the observer to `work`, whose own kernel calls are then plain ones.
fn observed<T>(cx: &mut Context, work: impl FnOnce(&mut Context, &mut Observer) -> T) -> T {
    let mut observer = cx.observer.take().unwrap_or_default();
    let result = work(cx, &mut observer);
    cx.observer = Some(observer);
    result
}

impl Observer {
    /// The result that the run goes on with.
    fn pair(&self, cx: &mut Context, real: Tensor, twin: Tensor) -> Result<Tensor, Fault> {
        if !self.policy.commits || matches!(real.elem(), Elem::Scaled(_)) {
            return Ok(real.with_twin(Some(twin)));
        }
        let rounded = convert(cx, &twin, real.elem())?;
        Ok(rounded.with_tags(real.tags().cloned()).with_twin(Some(twin)))
    }
}
