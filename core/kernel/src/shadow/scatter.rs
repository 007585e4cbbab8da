//! The observed form of a scatter. The updates that meet in one element are a sum like any other.

use ulpwise_num::Elem;
use ulpwise_tensor::{Tag, Tensor, unravel};

use super::arithmetic::{element, samples};
use super::sums::reordering;
use super::widen::{wide, widen};
use super::{Observer, Policy, observed, paired, real, reals, twins};
use crate::gather::Landings;
use crate::{self as kernel, Context, Fault, Indexing, Program, Step, Update};

pub fn scatter(
    cx: &mut Context,
    inputs: Vec<Tensor>,
    indices: &Tensor,
    updates: &[Tensor],
    indexing: &Indexing,
    update: Update,
) -> Result<Vec<Tensor>, Fault> {
    observed(cx, |cx, observer| {
        let both = |cx: &mut Context, tensors: &[Tensor]| {
            Ok::<_, Fault>([reals(tensors), twins(cx, tensors)?].concat())
        };
        let (count, targets, sources) = (inputs.len(), both(cx, &inputs)?, both(cx, updates)?);
        let is_reordered = observer.policy.reorders();
        // With no other holder, the inputs are updated in place.
        let inputs = Some(inputs).filter(|_| is_reordered || observer.records.is_some());
        let step = match update {
            Update::With(step) => Some(doubled(step, &observer.policy, cx.origin, count)),
            _ => None,
        };
        let doubled = step.as_ref().map_or(update, Update::With);
        let mut results = kernel::scatter(cx, targets, indices, &sources, indexing, doubled)?;
        let mut twins = results.split_off(count);
        let mut sums = None;
        if let (Update::With(step), Some(inputs)) = (update, &inputs)
            && updates[0].count() > 0
            && step.insts.iter().any(|inst| !inst.elem.is_any_int())
        {
            let landings = Landings::new(cx, inputs[0].shape(), indices, &updates[0], indexing)?;
            let sums = sums.insert(Sums { step, inputs, updates, landings });
            if let Some(twin) = sums.in_another_order(cx, observer)? {
                twins[0] = twin;
            }
        }
        for (result, twin) in results.iter_mut().zip(twins) {
            *result = paired(result.clone(), twin);
            if let Some(twin) = result.twin().filter(|_| step.is_some()).cloned() {
                *result = observer.pair(cx, real(result), twin)?;
            }
        }
        sums.map_or(Ok(()), |sums| sums.examine(cx, observer, &results))?;
        Ok(results)
    })
}

/// A scatter's step for `count` tensors and then their twins.
fn doubled(step: &Program, policy: &Policy, origin: Tag, count: usize) -> Program {
    let mut widened = widen(step, policy, origin, true, &vec![true; 2 * count]);
    let twins: Vec<_> = step
        .outputs
        .iter()
        .zip(&widened.outputs)
        .map(|(&real, twin)| twin.unwrap_or_else(|| wide(&mut widened.program, real)))
        .collect();
    for inst in &mut widened.program.insts {
        if let Step::Input(number) = &mut inst.step {
            // From elements, updates, twin elements, twin updates to the order that scatter wants.
            *number = [0, 2, 1, 3][*number / count] * count + *number % count;
        }
    }
    widened.program.returning(&[&step.outputs[..], &twins].concat())
}

struct Sums<'a> {
    step: &'a Program,
    inputs: &'a [Tensor],
    updates: &'a [Tensor],
    landings: Landings,
}

impl Sums<'_> {
    fn in_another_order(
        &self,
        cx: &mut Context,
        observer: &mut Observer,
    ) -> Result<Option<Tensor>, Fault> {
        let Some((addend, empty)) = reordering(observer, self.step, cx.origin) else {
            return Ok(None);
        };
        let (input, space) = (&self.inputs[0], self.updates[0].shape());
        let addends = kernel::map(cx, &addend, &reals(self.updates), space)?.remove(0);
        cx.charge_steps(addends.count().saturating_add(input.count()))?;
        let mut totals = cx.allocate(Elem::F64, input.shape())?;
        let value = |bits| input.elem().to_f64(bits as u64);
        for (position, (total, first)) in
            (0..).zip(totals.as_mut_slice::<f64>().iter_mut().zip(input.bits()))
        {
            let mut summer = empty.clone();
            for update in self.landings.on(position) {
                summer.push(value(addends.get(&unravel(update, space))));
            }
            *total = summer.total(value(first));
        }
        Ok(Some(Tensor::new(Elem::F64, input.shape(), totals)))
    }

    /// Replays the updates of some elements, among them the worst.
    fn examine(
        &self,
        cx: &mut Context,
        observer: &mut Observer,
        results: &[Tensor],
    ) -> Result<(), Fault> {
        if observer.records.is_none()
            || self.step.insts.iter().any(|inst| !inst.elem.fits_register())
        {
            return Ok(());
        }
        let (count, mut regs) = (results[0].count(), Vec::new());
        let mut samples = samples(cx, results, count)?;
        samples.dedup_by_key(|sample| sample.0);
        for (position, weight) in samples {
            let (place, landed) =
                (unravel(position, results[0].shape()), self.landings.on(position));
            cx.charge_steps((landed.len() as u64).saturating_mul(self.step.insts.len() as u64))?;
            let mut sums = Vec::from_iter(self.inputs.iter().map(|input| element(input, &place)));
            observer.end_chains(self.step, cx.origin);
            // One element may take most of the updates, so the worst ones count too.
            observer.sample =
                Some((if count > 1 { place } else { [][..].into() }, weight.max(1.0)));
            for update in landed {
                let index = unravel(update, self.updates[0].shape());
                let update = |number: usize| element(&self.updates[number], &index);
                observer.replay_step(self.step, cx.origin, &index, &mut sums, &update, &mut regs);
            }
        }
        observer.sample = None;
        Ok(())
    }
}
