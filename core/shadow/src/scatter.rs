//! The shadow run's version of a scatter. Updates that are added to the same element are treated as
//! one sum.

use ulpwise_kernel::{Context, Fault, Indexing, Kernel, Landings, Program, Update, eager};
use ulpwise_num::Elem;
use ulpwise_tensor::{Origin, Tensor, unravel};

use crate::arithmetic::{SAMPLES, element, samples};
use crate::pairs::{paired, real, reals, reals_and_shadows};
use crate::sums::reordering;
use crate::widen::widen;
use crate::{Observer, Policy};

/// Scatters the `count` destinations and their shadow values together.
pub fn scatter(
    cx: &mut Context,
    observer: &mut Observer,
    mut dests: Vec<Tensor>,
    count: usize,
    indexing: &Indexing,
    update: &Update,
) -> Result<Vec<Tensor>, Fault> {
    let rest = dests.split_off(count);
    let (indices, (updates, captured)) = (&rest[0], rest[1..].split_at(count));
    let mut operands = reals_and_shadows(cx, &dests)?;
    operands.push(indices.clone());
    operands.extend(reals_and_shadows(cx, updates)?);
    operands.extend(reals_and_shadows(cx, captured)?);
    // Keep the destinations only if they are needed below. Otherwise drop them, so that the kernel
    // can update them in place.
    let needs_dests = observer.policy.reorders() || observer.records.is_some();
    let dests = needs_dests.then_some(dests);
    let doubled = match update {
        Update::With(step) => {
            Update::With(doubled(step, &observer.policy, cx.origin, count, captured.len()))
        }
        Update::ReplaceOnce => Update::ReplaceOnce,
    };
    let kernel = Kernel::Scatter { indexing: indexing.clone(), update: doubled, count: 2 * count };
    let mut results = kernel.run(cx, operands)?;
    let shadow_values = results.split_off(count);
    let mut results = Vec::from_iter(
        results
            .into_iter()
            .zip(shadow_values)
            .map(|(result, shadow_value)| paired(result, shadow_value)),
    );

    if let (Update::With(step), Some(inputs)) = (update, &dests)
        && updates[0].count() > 0
        && step.insts.iter().any(|inst| !inst.elem.is_any_int())
    {
        let landings = Landings::new(cx, inputs[0].shape(), indices, &updates[0], indexing)?;
        let sums = Sums { step, inputs, updates: &rest[1..], landings };
        if let Some(shadow_value) = sums.in_another_order(cx, observer)? {
            results[0] = observer.policy.settle(cx, real(&results[0]), shadow_value)?;
        }
        sums.examine(cx, observer, &results)?;
    }
    Ok(results)
}

/// Rewrites a scatter's update program to work on `count` tensors followed by their shadow values.
fn doubled(
    step: &Program,
    policy: &Policy,
    origin: Origin,
    count: usize,
    captured: usize,
) -> Program {
    let inputs = 2 * count + captured;
    let mut widened = widen(step, policy, origin, true, &vec![true; inputs]);
    let shadow_values = widened.all_shadow_values();
    let mut program = widened.program;
    program.outputs.extend(shadow_values);
    // The kernel passes three groups of inputs: the destinations' elements, the updates and the
    // captured values. Each group is followed by its shadow values.
    let groups = [0..count, count..2 * count, 2 * count..inputs];
    let with_shadow_values =
        |group: std::ops::Range<usize>| group.clone().chain(group.map(|at| at + inputs));
    program.renumber_inputs(groups.into_iter().flat_map(with_shadow_values).collect());
    program.pruned()
}

struct Sums<'a> {
    step: &'a Program,
    inputs: &'a [Tensor],
    /// The updates, and then the scalars that the step captures.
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
        let addends = eager::map(cx, &addend, &reals(self.updates), space)?.remove(0);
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
        let mut samples = samples(cx, results, count, SAMPLES)?;
        samples.dedup_by_key(|sample| sample.0);
        for (position, weight) in samples {
            let (place, landed) =
                (unravel(position, results[0].shape()), self.landings.on(position));
            cx.charge_steps((landed.len() as u64).saturating_mul(self.step.insts.len() as u64))?;
            let mut sums = Vec::from_iter(self.inputs.iter().map(|input| element(input, &place)));
            observer.end_chains(self.step, cx.origin);
            // A single element may receive most of the updates, so the elements that were chosen
            // for their large errors get a weight too.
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
