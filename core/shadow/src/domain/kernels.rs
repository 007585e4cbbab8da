//! Runs kernels one scalar operation at a time, for the domains that vector code cannot serve.
//!
//! The real results, with their faults and undefined elements, still come from the kernel itself.

use ulpwise_kernel::{
    Accumulator, Context, Fault, Kernel, Landings, Program, Step, Update, advance, eager,
};
use ulpwise_num::{Compare, Elem, Scalar};
use ulpwise_tensor::{Shape, Tensor, element_count, unravel};

use super::unrounded::{quantizes, twin};
use super::{Domain, Freedoms};
use crate::arithmetic::element;
use crate::interpreter::program_of;
use crate::pairs::{real, reals};
use crate::products::multiply_add;
use crate::{Observer, Pair};

/// Gives the pairs of every result at one index, which has the given row-major position.
type Compute<'a> = &'a mut dyn FnMut(&mut Observer, u64, &[u64]) -> Vec<Pair>;

impl Observer {
    /// Whether [`Self::replay_kernel`] must stand in for the kernel's version in f64.
    pub(crate) fn replays(&mut self, kernel: &Kernel, operands: &[Tensor]) -> bool {
        let computes = matches!(
            kernel,
            Kernel::Map { .. }
                | Kernel::Reduce { .. }
                | Kernel::Scan(_)
                | Kernel::SumProducts { .. }
                | Kernel::Scatter { .. }
        );
        let is_plain = |elem: Elem| elem.is_int() || matches!(elem, Elem::Float(_));
        let insts = || program_of(kernel).into_iter().flat_map(|it| &it.insts);
        let is_supported = || {
            operands
                .iter()
                .all(|operand| is_plain(operand.elem()) && operand.elem().fits_register())
                && insts().all(|inst| is_plain(inst.elem) && inst.elem.fits_register())
                && !matches!(kernel, Kernel::Fft { .. } | Kernel::ToMx(_) | Kernel::JoinMx)
        };
        match self.policy.domain {
            Domain::F64 => false,
            Domain::Unrounded { .. } => {
                let has_twin = |it: &Tensor| it.elem().is_int() && it.shadow_value().is_some();
                let rounds = insts().any(|inst| {
                    matches!(inst.step, Step::Apply { op, input } if quantizes((op, input, inst.elem)))
                });
                computes && (rounds || operands.iter().any(has_twin)) && is_supported()
            }
            _ => {
                let is_arithmetic = computes
                    || matches!(kernel, Kernel::Fft { .. } | Kernel::ToMx(_) | Kernel::JoinMx);
                self.hazards.has_given_up |= is_arithmetic && !is_supported();
                if matches!(
                    kernel,
                    Kernel::Sort { .. } | Kernel::Bitcast { .. } | Kernel::ArgExtreme { .. }
                ) && let Domain::Freedoms(_) = self.policy.domain
                {
                    let boxes = operands.iter().filter_map(Tensor::shadow_value);
                    let all = boxes.flat_map(Tensor::bits).map(|bits| f64::from_bits(bits as u64));
                    self.hazards.escaped |= all.map(Freedoms::of).collect::<Freedoms>().decided();
                }
                computes || self.hazards.has_given_up
            }
        }
    }

    pub(crate) fn replay_kernel(
        &mut self,
        cx: &mut Context,
        kernel: &Kernel,
        operands: &[Tensor],
    ) -> Result<Vec<Tensor>, Fault> {
        let is_boxed = !matches!(self.policy.domain, Domain::Unrounded { .. });
        let largest = operands.iter().map(Tensor::count).max().unwrap_or(0);
        let is_insertion = matches!(kernel, Kernel::Scatter { .. });
        let ahead = self.state.work.saturating_add(largest);
        if is_boxed && (ahead > super::MAX_WORK || !self.spend(largest * u64::from(is_insertion))) {
            self.hazards.has_given_up = true;
            return Err(too_much());
        }
        let (results, origin) = (kernel.run(cx, reals(operands))?, cx.origin);
        let mut regs = Vec::new();
        self.is_elementwise =
            matches!(kernel, Kernel::Map { .. }) && results.iter().any(|it| it.rank() > 0);
        self.state.is_reducing = !matches!(kernel, Kernel::Map { .. });
        let results = match kernel {
            Kernel::Map { program, .. } => self.fill(cx, results, &mut |observer, _, index| {
                let input = |number| element(&operands[number], index);
                observer.replay(program, origin, index, &input, &mut regs);
                program.outputs.iter().map(|output| regs[output.index()]).collect()
            }),
            Kernel::Reduce { reduce, count } => {
                let (init, inputs) = operands.split_at(*count);
                let program = reduce.combine.program(inputs, init);
                self.reduce(cx, results, &program, [init, inputs], &reduce.axes)
            }
            Kernel::SumProducts { summed, accumulator, .. } if accumulator.elem.is_int() => {
                let twins = self.integer_products(cx, operands, *summed, accumulator)?;
                Ok(vec![results[0].clone().with_shadow_value(twins)])
            }
            Kernel::SumProducts { summed, accumulator, .. } => {
                let (elem, factors, rank) = (accumulator.elem, &operands[..2], operands[0].rank());
                let init = [operands.get(2).cloned().unwrap_or_else(|| Tensor::scalar(elem, 0))];
                let axes = Vec::from_iter(rank - summed..rank);
                self.reduce(cx, results, &multiply_add(elem, factors), [&init, factors], &axes)
            }
            Kernel::Scan(scan) => {
                let (input, init) = (&operands[0], &operands[1]);
                if scan.backward || !scan.ignores_padding(cx, init)? {
                    return Ok(vec![self.intercepting(cx, |cx| scan.by_windows(cx, input, init))?]);
                }
                // The sum so far of each lane, for the step back along the axis.
                let lanes = element_count(&input.shape()[scan.axis + 1..]).max(1);
                let mut sums = vec![Pair::default(); lanes as usize];
                let mut pairs = Vec::new();
                for position in 0..input.count() {
                    let index = unravel(position, input.shape());
                    let sum = &mut sums[(position % lanes) as usize..][..1];
                    if index[scan.axis] == 0 {
                        sum[0] = element(init, &[]);
                    }
                    let next = |_| element(input, &index);
                    self.replay_step(&scan.step, origin, &index, sum, &next, &mut regs);
                    pairs.push(sum[0]);
                }
                self.fill(cx, results, &mut |_, position, _| vec![pairs[position as usize]])
            }
            Kernel::Scatter { indexing, update, count } => {
                let (dests, indices) = (&operands[..*count], real(&operands[*count]));
                let updates = &operands[count + 1..];
                let landings =
                    Landings::new(cx, dests[0].shape(), &indices, &updates[0], indexing)?;
                self.fill(cx, results, &mut |observer, position, place| {
                    let mut sums = Vec::from_iter(dests.iter().map(|dest| element(dest, place)));
                    for landed in landings.on(position) {
                        let index = unravel(landed, updates[0].shape());
                        let next = |number: usize| element(&updates[number], &index);
                        match update {
                            Update::ReplaceOnce => sums = (0..*count).map(next).collect(),
                            Update::With(step) => observer
                                .replay_step(step, origin, &index, &mut sums, &next, &mut regs),
                        }
                    }
                    sums
                })
            }
            _ => Err(too_much()),
        };
        (self.sample, self.is_elementwise, self.state.is_reducing) = (None, false, false);
        results
    }

    fn reduce(
        &mut self,
        cx: &mut Context,
        results: Vec<Tensor>,
        step: &Program,
        [init, inputs]: [&[Tensor]; 2],
        axes: &[usize],
    ) -> Result<Vec<Tensor>, Fault> {
        let (space, origin, mut regs) = (inputs[0].shape(), cx.origin, Vec::new());
        let axes = Vec::from_iter((0..space.len()).filter(|axis| axes.contains(axis)));
        let steps = axes.iter().fold(1u64, |steps, &axis| steps.saturating_mul(space[axis]));
        self.fill(cx, results, &mut |observer, _, place| {
            let mut kept = place.iter();
            let mut index: Shape = (0..space.len())
                .map(|axis| if axes.contains(&axis) { 0 } else { *kept.next().unwrap_or(&0) })
                .collect();
            let mut sums = Vec::from_iter(init.iter().map(|init| element(init, place)));
            observer.end_chains(step, origin);
            let start = observer.state.table.len();
            for _ in 0..steps {
                let input = |number: usize| element(&inputs[number], &index);
                observer.replay_step(step, origin, &index, &mut sums, &input, &mut regs);
                observer.state.table.free_from(start, &mut sums);
                advance(&mut index, space, axes.iter().copied());
            }
            sums
        })
    }

    /// Gives each of `results`, which have one shape, the shadow values that `compute` finds.
    fn fill(
        &mut self,
        cx: &mut Context,
        results: Vec<Tensor>,
        compute: Compute,
    ) -> Result<Vec<Tensor>, Fault> {
        let Some(first) = results.first() else { return Ok(results) };
        let (shape, count) = (Shape::from_slice(first.shape()), first.count());
        cx.charge_steps(count)?;
        let mut columns = vec![Vec::new(); results.len()];
        let mut index = Shape::from_elem(0, shape.len());
        for position in 0..count {
            if self.hazards.has_given_up {
                return Err(too_much());
            }
            if self.records.is_some() && !shape.is_empty() {
                self.sample = Some((if count > 1 { index.clone() } else { Shape::new() }, 1.0));
            }
            let start = self.state.table.len();
            let mut pairs = compute(self, position, &index);
            self.state.table.free_from(start, &mut pairs);
            columns.iter_mut().zip(pairs).for_each(|(column, pair)| column.push(pair));
            advance(&mut index, &shape, 0..shape.len());
        }
        let assemble = |(result, pairs): (Tensor, Vec<Pair>)| {
            let elem = result.elem();
            let shadow_value = |pair: &Pair| {
                let own = if elem.is_int() { f64::NAN } else { elem.to_f64(pair.bits) };
                pair.shadow_value.unwrap_or(own).to_bits().into()
            };
            let has_any = |pair: &Pair| match self.policy.domain {
                Domain::Unrounded { .. } if elem.is_int() => twin(*pair).is_some(),
                _ => pair.shadow_value.is_some(),
            };
            let shadow_values = pairs.iter().any(has_any);
            let shadow_values = shadow_values
                .then(|| Tensor::from_bits(Elem::F64, &shape, pairs.iter().map(shadow_value)));
            let result = match self.policy.commits {
                true => Tensor::from_bits(elem, &shape, pairs.iter().map(|pair| pair.bits.into()))
                    .with_poison(result.poison().cloned()),
                false => result,
            };
            result.with_shadow_value(shadow_values)
        };
        Ok(results.into_iter().zip(columns).map(assemble).collect())
    }

    /// The shadow values of an integer contraction, which the f64 kernel computes.
    fn integer_products(
        &mut self,
        cx: &mut Context,
        operands: &[Tensor],
        summed: usize,
        accumulator: &Accumulator,
    ) -> Result<Option<Tensor>, Fault> {
        // In the other domains, integers have no shadow values or have let theirs escape.
        if !matches!(self.policy.domain, Domain::Unrounded { .. }) {
            return Ok(None);
        }
        let mut unrounded = Vec::new();
        for (operand, zero) in operands.iter().zip(accumulator.zero_points.into_iter().chain([0])) {
            let whole = eager::convert(cx, &real(operand).with_poison(None), Elem::F64)?;
            let twins = operand.shadow_value().unwrap_or(&whole).clone();
            let mut program = Program::default();
            let [twin, own] = [0, 1].map(|number| program.input(number, Elem::F64));
            let has_none = program.apply(Scalar::Compare(Compare::UNORDERED), &[twin, twin]);
            let value = program.apply(Scalar::Select, &[has_none, own, twin]);
            let zero = program.constant(Elem::F64, (zero as f64).to_bits());
            let value = program.apply(Scalar::Sub, &[value, zero]);
            unrounded.push(
                eager::map(cx, &program.returning(&[value]), &[twins, whole], operand.shape())?
                    .remove(0),
            );
        }
        let accumulator = Accumulator::new(Elem::F64);
        let kernel = Kernel::SumProducts { summed, accumulator, place: None };
        Ok(Some(kernel.run(cx, unrounded)?.remove(0)))
    }

    /// The tensor's shadow values as the numbers that decide an argmax.
    pub(crate) fn decisive(&self, cx: &mut Context, tensor: &Tensor) -> Result<Tensor, Fault> {
        match self.policy.domain {
            _ if tensor.elem().is_any_int() => Ok(real(tensor)),
            Domain::Freedoms(_) => Ok(real(tensor)),
            _ => Ok(self.unbox(cx, tensor)?.0),
        }
    }
}

fn too_much() -> Fault {
    Fault::Limit("cannot be followed one operation at a time".into())
}
