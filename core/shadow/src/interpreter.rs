//! What the shadow run does in place of each kernel. A new kernel does not compile until it has a
//! case here, so none can lose its shadow values unnoticed.

use std::any::Any;

use ulpwise_kernel::{
    Combine, Context, Fault, Interceptor, Kernel, Program, Step, Update, shadow_of,
};
use ulpwise_num::{Elem, Scalar};
use ulpwise_tensor::{Origin, Tensor, element_count};

use crate::{Observer, arithmetic, movement, products, scatter, sums};

impl Interceptor for Observer {
    fn apply(
        &mut self,
        cx: &mut Context,
        kernel: &Kernel,
        operands: Vec<Tensor>,
    ) -> Result<Vec<Tensor>, Fault> {
        self.note_hazards(kernel, &operands);
        if self.replays(kernel, &operands) {
            return self.replay_kernel(cx, kernel, &operands);
        }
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
                let input = self.decisive(cx, &operands[0])?;
                arithmetic::arg_extreme(cx, self, kernel, *extreme, &input)?
            }
            Kernel::ToMx(value) => return arithmetic::to_mx(cx, self, &operands[0], *value),
            Kernel::Reduce { reduce, count } => {
                let (init, inputs) = operands.split_at(*count);
                return sums::reduce(cx, self, reduce, inputs, init);
            }
            Kernel::Scan(scan) => sums::scan(cx, self, scan, &operands[0], &operands[1])?,
            Kernel::SumProducts { summed, accumulator, place } => {
                let result = products::sum_products(
                    cx,
                    self,
                    &operands,
                    *summed,
                    accumulator,
                    place.as_ref(),
                )?;
                self.note_contraction(cx.origin, operands[0].count(), &result);
                result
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
                let before = self.hazards.work;
                let result = self.intercepting(cx, |cx| kernel.run(cx, operands))?.remove(0);
                self.note_contraction(cx.origin, self.hazards.work - before, &result);
                result
            }
            Kernel::Opaque(_) => return self.intercepting(cx, |cx| kernel.run(cx, operands)),
        };
        Ok(vec![result])
    }
}

/// The scalar program that a kernel is given, if any.
pub fn program_of(kernel: &Kernel) -> Option<&Program> {
    match kernel {
        Kernel::Map { program, .. } | Kernel::Scatter { update: Update::With(program), .. } => {
            Some(program)
        }
        Kernel::Reduce { reduce, .. } => match &reduce.combine {
            Combine::Program(program) => Some(program),
            _ => None,
        },
        Kernel::Scan(scan) => Some(&scan.step),
        _ => None,
    }
}

impl Observer {
    fn note_contraction(&mut self, origin: Origin, products: u64, result: &Tensor) {
        let Some(format) = result.elem().float() else { return };
        let terms = products as f64 / result.count().max(1) as f64;
        let error = self.contractions.entry(origin).or_default();
        *error = error.max(terms.sqrt() * format.ulp(1.0) / 2.0);
    }

    fn note_hazards(&mut self, kernel: &Kernel, operands: &[Tensor]) {
        let hazards = &mut self.hazards;
        hazards.escapes_noise |= matches!(kernel, Kernel::Fft { .. } | Kernel::ToMx(_))
            || operands.iter().any(|operand| operand.elem().is_complex());
        hazards.decides_unrecorded |=
            matches!(kernel, Kernel::Sort { .. } | Kernel::Bitcast { .. })
                && operands.iter().any(|operand| operand.shadow_value().is_some());
        hazards.decides |= matches!(kernel, Kernel::ArgExtreme { .. });
        if let Kernel::Convolve { convolution, .. } = kernel
            && let Some(format) = operands[1].elem().float()
        {
            hazards.convolves = true;
            let mut paddings = convolution.windows.iter().map(|window| window.padding);
            hazards.pads_infinity |= paddings
                .any(|it| it.low > 0 || it.high > 0 || it.interior > 0)
                && operands[1].bits().any(|bits| !format.is_finite(bits as u64));
        }
        if let Kernel::SumProducts { summed, accumulator, .. } = kernel {
            hazards.contracts |= matches!(accumulator.elem, Elem::Float(_));
            let terms = element_count(&operands[0].shape()[operands[0].rank() - summed..]);
            accumulator.cores.inspect(|cores| hazards.cores.note(cores, terms));
        }
        let mut operations = 0;
        for inst in program_of(kernel).iter().flat_map(|program| &program.insts) {
            if let Step::Apply { op, input } = inst.step {
                hazards.note((op, input, inst.elem));
                hazards.decides |= op == Scalar::Bitcast && input.float().is_some();
                operations += 1;
            }
        }
        let largest = operands.iter().map(Tensor::count).max().unwrap_or(0);
        let elements = match kernel {
            Kernel::Map { shape, .. } => element_count(shape),
            Kernel::Reduce { .. }
            | Kernel::Scan(_)
            | Kernel::SumProducts { .. }
            | Kernel::Scatter { .. } => {
                hazards.sums |= operands.iter().any(|operand| !operand.elem().is_any_int());
                largest
            }
            Kernel::Fft { .. } | Kernel::Sort { .. } => largest,
            _ => 0,
        };
        hazards.work = hazards.work.saturating_add(elements.saturating_mul(operations.max(1)));
    }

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
