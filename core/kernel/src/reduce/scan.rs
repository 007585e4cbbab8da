//! A reduction of each prefix of a line, as a cumulative sum is.

use ulpwise_num::Scalar;
use ulpwise_tensor::{IndexMap, Tensor};

use super::prefixes::prefixes;
use crate::map::plain::{Element, Interpreter};
use crate::{Combine, Context, Fault, Kernel, Padding, Program, Reduce, Window};

/// For each element, the reduction of a window as long as its line that ends at the element, and
/// is padded with the initial value.
#[derive(Clone, Debug)]
pub struct Scan {
    /// Takes the accumulator and an element, both of the type of the initial value.
    pub step: Program,
    pub axis: usize,
    /// Each window starts at its element instead.
    pub backward: bool,
}

impl Scan {
    pub(crate) fn run(
        &self,
        cx: &mut Context,
        input: &Tensor,
        init: &Tensor,
    ) -> Result<Tensor, Fault> {
        if let Some(result) = self.flipped(cx, input, init)? {
            return Ok(result);
        }
        if self.ignores_padding(cx, init)?
            && let Some(result) = prefixes(cx, &self.step, input, init, self.axis, self.backward)?
        {
            return Ok(result);
        }
        self.by_windows(cx, input, init)
    }

    /// Whether `step(init, init)` is `init`, so that padding has no effect. Only then can each
    /// result be computed from the one before.
    pub fn ignores_padding(&self, cx: &Context, init: &Tensor) -> Result<bool, Fault> {
        let (mut interpreter, start) =
            (Interpreter::new(&self.step, cx.origin), Element::of(init, &[]));
        interpreter.run(&[], &|_| start)?;
        Ok(interpreter
            .outputs()
            .all(|again| (again.bits, again.origin) == (start.bits, start.origin)))
    }

    /// A backward scan as a forward one of the reversed input, if the order cannot matter.
    pub fn flipped(
        &self,
        cx: &mut Context,
        input: &Tensor,
        init: &Tensor,
    ) -> Result<Option<Tensor>, Fault> {
        let is_any_order = self.step.single_op().is_some_and(|(op, _)| match op.operation() {
            (Scalar::Min(_) | Scalar::Max(_), elem, _) => !elem.is_complex(),
            (Scalar::Add | Scalar::Mul | Scalar::And | Scalar::Or | Scalar::Xor, elem, _) => {
                elem.is_int()
            }
            _ => false,
        });
        if !self.backward || !is_any_order || input.count() == 0 {
            return Ok(None);
        }
        let flip = IndexMap::reverse(input.shape(), &[self.axis]);
        let forward = Kernel::Scan(Self { backward: false, ..self.clone() });
        Ok(Some(cx.apply(&forward, vec![input.view(&flip), init.clone()])?[0].view(&flip)))
    }

    /// The definition, which takes quadratic time.
    pub fn by_windows(
        &self,
        cx: &mut Context,
        input: &Tensor,
        init: &Tensor,
    ) -> Result<Tensor, Fault> {
        let (rank, length) = (input.rank(), input.shape()[self.axis]);
        let (low, high) =
            if self.backward { (0, length as i64 - 1) } else { (length as i64 - 1, 0) };
        let mut windows = vec![Window::new(1); rank];
        windows[self.axis] =
            Window { padding: Padding { low, high, interior: 0 }, ..Window::new(length) };
        cx.compute(vec![input.clone(), init.clone()], |graph, inputs| {
            let all = graph.windows(&inputs[0], &inputs[1], &windows)?;
            let combine = Combine::Program(self.step.clone());
            Ok(graph.reduce(Reduce { axes: (rank..2 * rank).collect(), combine }, &all, &inputs[1]))
        })
    }
}
