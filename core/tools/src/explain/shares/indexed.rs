//! Reverses the kernels that find their terms by position: scatters, running sums and sorts.

use ulpwise_kernel::{Fault, Indexing, Kernel, Landings, Program, Scan, Step, Update};
use ulpwise_num::Scalar;
use ulpwise_tensor::{Origin, Tensor, element_count};

use super::backward::{Backward, tensor_of};
use super::tape::Entry;
use crate::judge::measure::floats;

/// The op that adds, if a step only adds its two inputs, perhaps in a wider type.
fn addition(step: &Program, within: Origin) -> Option<Origin> {
    let mut others = step.insts.iter().filter(|inst| {
        !matches!(inst.step, Step::Input(0 | 1) | Step::Apply { op: Scalar::Convert(_), .. })
    });
    let (only, None) = (others.next()?, others.next()) else { return None };
    let adds = matches!(only.step, Step::Apply { op: Scalar::Add, .. });
    (adds && only.args[0] != only.args[1]).then(|| only.origin.unwrap_or(within))
}

impl Backward<'_> {
    /// Reverses a scatter of one tensor that replaces elements or adds to them.
    pub fn scatter(
        &mut self,
        entry: &Entry,
        (indexing, update): (&Indexing, &Update),
        result: &Tensor,
        gradient: &Tensor,
    ) -> Result<(), Fault> {
        let [dest, indices, updates, ..] = &entry.operands[..] else { return Ok(()) };
        let adder = match update {
            Update::ReplaceOnce => None,
            Update::With(step) if step.insts[step.outputs[0].index()].step == Step::Input(1) => {
                None
            }
            Update::With(step) => match addition(step, entry.origin) {
                None => return Ok(()),
                adder => adder,
            },
        };
        let landings = Landings::new(&mut self.cx, dest.shape(), indices, updates, indexing)?;
        let mut of_dest = floats(&self.dense(gradient)?).to_vec();
        let mut of_updates = vec![0.0; updates.count() as usize];
        for (position, term) in (0..).zip(&mut of_dest) {
            let landed = landings.on(position);
            if adder.is_some() {
                landed.into_iter().for_each(|at| of_updates[at as usize] = *term);
            } else if let Some(&last) = landed.last() {
                of_updates[last as usize] = std::mem::take(term);
            }
        }
        let exact = self.pass(dest, of_dest)? + self.pass(updates, of_updates)?;
        if let Some(adder) = adder {
            let error = self.dot(gradient, result)? - exact;
            self.charge(adder, error);
        }
        Ok(())
    }

    /// Reverses a running sum from zero. A term's gradient is that of all the sums that it is in.
    pub fn scan(
        &mut self,
        entry: &Entry,
        scan: &Scan,
        result: &Tensor,
        gradient: &Tensor,
    ) -> Result<(), Fault> {
        let [input, init] = &entry.operands[..] else { return Ok(()) };
        let from_zero = init.bits().all(|bits| init.elem().to_f64(bits as u64) == 0.0);
        let Some(adder) = addition(&scan.step, entry.origin).filter(|_| from_zero) else {
            return Ok(());
        };
        let mut terms = floats(&self.dense(gradient)?).to_vec();
        let stride = element_count(&input.shape()[scan.axis + 1..]) as usize;
        let block = element_count(&input.shape()[scan.axis..]) as usize;
        for block in terms.chunks_mut(block.max(1)) {
            let earlier = 0..block.len() - stride;
            match scan.backward {
                true => earlier.for_each(|at| block[at + stride] += block[at]),
                false => earlier.rev().for_each(|at| block[at] += block[at + stride]),
            }
        }
        let error = self.dot(gradient, result)? - self.pass(input, terms)?;
        self.charge(adder, error);
        Ok(())
    }

    /// Reverses a sort. Sorting numbered elements along with the others shows where each one went.
    pub fn sort(&mut self, entry: &Entry, gradients: &[Option<Tensor>]) -> Result<(), Fault> {
        let Kernel::Sort { axis, mut comparator, kept, count } = entry.kernel.clone() else {
            return Ok(());
        };
        for inst in &mut comparator.insts {
            // The comparator gets two numbers too, before the scalars that it captures.
            if let Step::Input(number) = &mut inst.step
                && *number >= 2 * count
            {
                *number += 2;
            }
        }
        let (mut operands, shape) = (entry.operands.clone(), entry.operands[0].shape());
        operands.insert(count, tensor_of(shape, (0u64..).map(|number| number as f64)));
        let kernel = Kernel::Sort { axis, comparator, kept, count: count + 1 };
        let sources = kernel.run(&mut self.cx, operands)?.remove(count);
        let sources = self.dense(&sources)?;
        for (input, gradient) in entry.operands.iter().zip(gradients) {
            let Some(gradient) = gradient else { continue };
            let (gradient, mut terms) = (self.dense(gradient)?, vec![0.0; input.count() as usize]);
            for (&source, &term) in floats(&sources).iter().zip(floats(&gradient)) {
                terms[source as usize] = term;
            }
            self.accumulate(input, &tensor_of(shape, terms))?;
        }
        Ok(())
    }

    /// Gives an operand its gradient, and returns the product of the two.
    fn pass(&mut self, operand: &Tensor, gradient: Vec<f64>) -> Result<f64, Fault> {
        let gradient = tensor_of(operand.shape(), gradient);
        self.accumulate(operand, &gradient)?;
        self.dot(&gradient, operand)
    }
}
