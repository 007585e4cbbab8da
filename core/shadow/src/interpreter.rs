//! What the shadow run does in place of each kernel. A new kernel does not compile until it has a
//! case here, so none can lose its shadow values unnoticed.

use std::any::Any;

use ulpwise_kernel::{Context, Fault, Interceptor, Kernel, shadow_of};
use ulpwise_tensor::Tensor;

use crate::{Observer, arithmetic, movement, scatter, sums};

impl Interceptor for Observer {
    fn apply(
        &mut self,
        cx: &mut Context,
        kernel: &Kernel,
        operands: Vec<Tensor>,
    ) -> Result<Vec<Tensor>, Fault> {
        self.hazards.escapes_noise |= matches!(kernel, Kernel::Fft { .. } | Kernel::ToMx(_))
            || operands.iter().any(|operand| operand.elem().is_complex());
        self.hazards.decides_unrecorded |=
            matches!(kernel, Kernel::Sort { .. } | Kernel::Bitcast { .. })
                && operands.iter().any(|operand| operand.shadow_value().is_some());
        let result = match kernel {
            // A view keeps its tensor's shadow value, and a bitcast to another type drops it.
            Kernel::Constant(_)
            | Kernel::Undefined { .. }
            | Kernel::View(_)
            | Kernel::Reshape(_)
            | Kernel::Bitcast { .. } => {
                return kernel.run(cx, operands);
            }
            Kernel::Insert(_) => movement::alike(cx, kernel, operands, 2)?,
            Kernel::Gather { .. } => movement::alike(cx, kernel, operands, 1)?,
            Kernel::Concat { .. } => movement::alike(cx, kernel, operands, usize::MAX)?,
            Kernel::Sort { axis, comparator, kept, count } => {
                return movement::sort(cx, operands.split_at(*count), *axis, *kept, comparator);
            }
            Kernel::JoinMx => movement::join_mx(cx, &operands[0], &operands[1])?,
            Kernel::Map { program, shape } => {
                return arithmetic::map(cx, self, program, &operands, shape);
            }
            Kernel::Fft { .. } => arithmetic::fft(cx, self, kernel, &operands[0])?,
            Kernel::ArgExtreme { extreme, .. } => {
                arithmetic::arg_extreme(cx, self, kernel, *extreme, &operands[0])?
            }
            Kernel::ToMx(value) => return arithmetic::to_mx(cx, self, &operands[0], *value),
            Kernel::Reduce { reduce, count } => {
                let (init, inputs) = operands.split_at(*count);
                return sums::reduce(cx, self, reduce, inputs, init);
            }
            Kernel::Scan(scan) => sums::scan(cx, self, scan, &operands[0], &operands[1])?,
            Kernel::SumProducts { summed, accumulator, place } => {
                sums::sum_products(cx, self, &operands, *summed, accumulator, place.as_ref())?
            }
            Kernel::Scatter { indexing, update, count } => {
                return scatter::scatter(cx, self, operands, *count, indexing, update);
            }
            Kernel::Convolve { .. } => {
                // A convolution takes many views of its two factors. Give the factors shadow values
                // now, so that the views share them and do not each make their own.
                let mut operands = operands;
                for factor in operands[..2].iter_mut().filter(|factor| !factor.elem().is_any_int())
                {
                    *factor = factor.clone().with_shadow_value(Some(shadow_of(cx, factor)?));
                }
                return self.intercepting(cx, |cx| kernel.run(cx, operands));
            }
            Kernel::Opaque(_) => return self.intercepting(cx, |cx| kernel.run(cx, operands)),
        };
        Ok(vec![result])
    }
}

impl Observer {
    /// Makes the run that uses `cx` a shadow run.
    pub fn attach(self, cx: &mut Context) {
        cx.interceptor = Some(Box::new(self));
    }

    /// Ends the shadow run that uses `cx`, if it is one.
    pub fn detach(cx: &mut Context) -> Option<Self> {
        let interceptor: Box<dyn Any> = cx.interceptor.take()?;
        interceptor.downcast().ok().map(|observer| *observer)
    }

    /// The observer of the run that uses `cx`, if that is a shadow run.
    pub fn of(cx: &mut Context) -> Option<&mut Self> {
        let interceptor: &mut dyn Any = cx.interceptor.as_deref_mut()?;
        interceptor.downcast_mut()
    }

    /// Runs `work`, which calls other kernels, with this observer intercepting each of them.
    pub(crate) fn intercepting<T>(
        &mut self,
        cx: &mut Context,
        work: impl FnOnce(&mut Context) -> T,
    ) -> T {
        std::mem::take(self).attach(cx);
        let result = work(cx);
        *self = Self::detach(cx).unwrap_or_default();
        result
    }
}
