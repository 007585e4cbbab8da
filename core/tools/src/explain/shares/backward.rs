//! Carries gradients back through the kernels of a tape, and charges each op for what it rounded.
//!
//! A gradient is stored by buffer, element for element. Adding to it through a view's layout therefore
//! undoes any transpose, slice or broadcast. Terms that are not finite are left out: they come from
//! masked elements, whose infinities are exact.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use ulpwise_kernel::{Accumulator, Context, Fault, Kernel, Program, Reduce, Step, eager};
use ulpwise_num::{Compare, Elem, Scalar};
use ulpwise_tensor::{Buffer, IndexMap, Origin, Tensor, element_count};

use super::maps::{self, Output};
use super::tape::{BufferId, Entry, Tape, buffer_id};
use crate::judge::measure::floats;

pub struct Backward<'a> {
    pub cx: Context,
    tape: &'a Tape,
    /// The type in which the gradients of contractions are summed.
    products: Elem,
    gradients: FxHashMap<BufferId, Buffer>,
    pub charged: FxHashMap<Origin, f64>,
}

pub fn tensor_of(shape: &[u64], values: impl IntoIterator<Item = f64>) -> Tensor {
    let mut buffer = Buffer::zeroed(element_count(shape) as usize * size_of::<f64>());
    buffer.as_mut_slice().iter_mut().zip(values).for_each(|(slot, value)| *slot = value);
    Tensor::new(Elem::F64, shape, buffer)
}

fn finite(value: f64) -> f64 {
    if value.is_finite() { value } else { 0.0 }
}

impl<'a> Backward<'a> {
    pub fn new(cx: Context, tape: &'a Tape, products: Elem) -> Self {
        Self { cx, tape, products, gradients: FxHashMap::default(), charged: FxHashMap::default() }
    }

    /// Adds `gradient`, which has its shape, to the gradient of `value`.
    pub fn accumulate(&mut self, value: &Tensor, gradient: &Tensor) -> Result<(), Fault> {
        if !self.tape.is_inexact(value) {
            return Ok(());
        }
        let gradient = self.dense(gradient)?;
        let (sums, terms) = (self.gradient_of(value)?, floats(&gradient));
        if value.layout().is_dense() {
            let sums = sums.iter_mut().skip(value.layout().offset as usize);
            sums.zip(terms).for_each(|(sum, &term)| *sum += finite(term));
        } else {
            value.layout().positions().zip(terms).for_each(|(at, &term)| sums[at] += finite(term));
        }
        Ok(())
    }

    fn gradient_of(&mut self, value: &Tensor) -> Result<&mut [f64], Fault> {
        let id = buffer_id(value);
        let sums = match self.gradients.remove(&id) {
            Some(sums) => sums,
            None => {
                let length = value.buffer().bytes().len() / value.elem().width();
                self.cx.allocate(Elem::F64, &[length as u64])?
            }
        };
        Ok(self.gradients.entry(id).or_insert(sums).as_mut_slice())
    }

    /// The finished gradient of a kernel's result. Elements that share one place divide it evenly.
    fn take(&mut self, result: &Tensor) -> Option<Tensor> {
        let (mut sums, layout) = (self.gradients.remove(&buffer_id(result))?, result.layout());
        let repeated = layout.shape.iter().zip(&layout.strides).filter(|(_, stride)| **stride == 0);
        let copies: f64 = repeated.map(|(&size, _)| size as f64).product();
        if copies > 1.0 {
            sums.as_mut_slice::<f64>().iter_mut().for_each(|sum| *sum /= copies);
        }
        Some(Tensor::strided(Elem::F64, layout.clone(), Arc::new(sums)))
    }

    pub fn dense(&mut self, tensor: &Tensor) -> Result<Tensor, Fault> {
        let wide = eager::convert(&mut self.cx, tensor, Elem::F64)?;
        eager::dense(&mut self.cx, &wide)
    }

    pub fn dot(&mut self, left: &Tensor, right: &Tensor) -> Result<f64, Fault> {
        let (left, right) = (self.dense(left)?, self.dense(right)?);
        Ok(floats(&left).iter().zip(floats(&right)).map(|(a, b)| finite(a * b)).sum())
    }

    pub fn charge(&mut self, op: Origin, amount: f64) {
        *self.charged.entry(op).or_default() += amount;
    }

    /// Passes the gradients of an entry's results on to its operands.
    pub fn reverse(&mut self, entry: &Entry) -> Result<(), Fault> {
        let Entry { origin, kernel, operands, results } = entry;
        let gradients = results.iter().map(|result| self.take(result.as_ref()?));
        let gradients = Vec::from_iter(gradients);
        if let Kernel::Map { program, shape } = kernel {
            return self.map(*origin, program, operands, shape, &gradients);
        }
        if let Kernel::Sort { .. } = kernel {
            return self.sort(entry, &gradients);
        }
        let ([Some(result)], [Some(gradient)]) = (&results[..], &gradients[..]) else {
            return Ok(());
        };
        match kernel {
            Kernel::View(_) | Kernel::Reshape(_) | Kernel::Gather { .. } => {
                self.movement(entry, 1, gradient)
            }
            Kernel::Insert(_) => self.movement(entry, 2, gradient),
            Kernel::Concat { .. } => self.movement(entry, operands.len(), gradient),
            Kernel::Reduce { reduce, .. } => self.reduce(entry, reduce, result, gradient),
            Kernel::SumProducts { accumulator, .. } => {
                self.sum_products(entry, accumulator, result, gradient)
            }
            Kernel::Scatter { indexing, update, .. } => {
                self.scatter(entry, (indexing, update), result, gradient)
            }
            Kernel::Scan(scan) => self.scan(entry, scan, result, gradient),
            // Any error that came through here is missing from the shares, as their sum then shows.
            _ => Ok(()),
        }
    }

    fn map(
        &mut self,
        origin: Origin,
        program: &Program,
        inputs: &[Tensor],
        shape: &[u64],
        gradients: &[Option<Tensor>],
    ) -> Result<(), Fault> {
        let seeded = Vec::from_iter((0..gradients.len()).filter(|&at| gradients[at].is_some()));
        let is_inexact = Vec::from_iter(inputs.iter().map(|input| self.tape.is_inexact(input)));
        let reversed = maps::reverse(program, &is_inexact, &seeded, self.tape.format);
        if reversed.outputs.is_empty() {
            return Ok(());
        }
        let operands = Vec::from_iter(inputs.iter().chain(gradients.iter().flatten()).cloned());
        let values = eager::map(&mut self.cx, &reversed.program, &operands, shape)?;
        for (output, values) in reversed.outputs.into_iter().zip(values) {
            match output {
                Output::Gradient(number) => {
                    let input = &inputs[number];
                    let axes = Vec::from_iter(0..input.rank());
                    let spread = input.view(&IndexMap::broadcast(input.shape(), shape, &axes));
                    self.accumulate(&spread, &values)?;
                }
                Output::Charge(op) => {
                    let amount = floats(&self.dense(&values)?).iter().copied().map(finite).sum();
                    self.charge(op.unwrap_or(origin), amount);
                }
            }
        }
        Ok(())
    }

    /// Reverses a kernel that only moves the elements of its first `moved` operands. Running it on
    /// numbered elements shows where each one went.
    fn movement(&mut self, entry: &Entry, moved: usize, gradient: &Tensor) -> Result<(), Fault> {
        // Number 0 is for elements that come from no operand.
        let (mut numbered, mut next) = (entry.operands.clone(), 1);
        for operand in &mut numbered[..moved] {
            let numbers = (next..next + operand.count()).map(|number| number as f64);
            next += operand.count();
            *operand = tensor_of(operand.shape(), numbers);
        }
        let sources = entry.kernel.run(&mut self.cx, numbered)?.remove(0);
        let (sources, gradient) = (self.dense(&sources)?, self.dense(gradient)?);
        let mut sums = vec![0.0; next as usize];
        for (&source, term) in floats(&sources).iter().zip(floats(&gradient)) {
            sums[source as usize] += term;
        }
        let mut rest = &sums[1..];
        for operand in &entry.operands[..moved] {
            let (own, others) = rest.split_at(operand.count() as usize);
            self.accumulate(operand, &tensor_of(operand.shape(), own.iter().copied()))?;
            rest = others;
        }
        Ok(())
    }

    /// Reverses a sum, a maximum or a minimum of terms. One step from the neutral value gives a term.
    fn reduce(
        &mut self,
        entry: &Entry,
        reduce: &Reduce,
        result: &Tensor,
        gradient: &Tensor,
    ) -> Result<(), Fault> {
        let (init, inputs) = entry.operands.split_at(1);
        let (step, space) = (reduce.combine.program(inputs, init), inputs[0].shape());
        let last = &step.insts[step.outputs[0].index()];
        let takes_total = last.args.iter().any(|it| step.insts[it.index()].step == Step::Input(0));
        let (is_sum, neutral) = match last.step {
            Step::Apply { op: Scalar::Add, .. } if takes_total => (true, 0.0),
            Step::Apply { op: Scalar::Max(_), .. } if takes_total => (false, f64::NEG_INFINITY),
            Step::Apply { op: Scalar::Min(_), .. } if takes_total => (false, f64::INFINITY),
            _ => return Ok(()),
        };
        let neutral = Tensor::splat(result.elem(), space, result.elem().from_f64(neutral).into());
        let operands = [&[neutral], inputs].concat();
        let terms = eager::map(&mut self.cx, &step, &operands, space)?.remove(0);
        let kept = Vec::from_iter((0..space.len()).filter(|axis| !reduce.axes.contains(axis)));
        let spread = IndexMap::broadcast(result.shape(), space, &kept);
        let mut each = gradient.view(&spread);
        if is_sum {
            let exact = self.dot(&each, &terms)? + self.initial(&init[0], gradient)?;
            let error = self.dot(gradient, result)? - exact;
            self.charge(last.origin.unwrap_or(entry.origin), error);
        } else {
            let (cx, zero) = (&mut self.cx, Tensor::splat(Elem::F64, space, 0));
            let equal = Scalar::Compare(Compare::EQ);
            let is_chosen = eager::apply(cx, equal, &[&terms, &result.view(&spread)])?;
            each = eager::apply(cx, Scalar::Select, &[&is_chosen, &each, &zero])?;
        }
        self.map(entry.origin, &step, &operands, space, &[Some(each)])
    }

    /// Gives a sum's initial value its gradient, and returns the product of the two.
    fn initial(&mut self, init: &Tensor, gradient: &Tensor) -> Result<f64, Fault> {
        let axes = Vec::from_iter(0..init.rank());
        let init = init.view(&IndexMap::broadcast(init.shape(), gradient.shape(), &axes));
        self.accumulate(&init, gradient)?;
        self.dot(gradient, &init)
    }

    /// The exact sums are linear in each factor. So their product with `gradient` is the product of
    /// either factor with its own gradient, and they need not be computed.
    fn sum_products(
        &mut self,
        entry: &Entry,
        accumulator: &Accumulator,
        result: &Tensor,
        gradient: &Tensor,
    ) -> Result<(), Fault> {
        let (factors, space) = (&entry.operands[..2], entry.operands[0].shape());
        if accumulator.by_blocks || space.contains(&0) {
            return Ok(());
        }
        let gradient = eager::convert(&mut self.cx, gradient, self.products)?;
        let kept = Vec::from_iter(0..result.rank());
        let spread = gradient.view(&IndexMap::broadcast(result.shape(), space, &kept));
        let mut exact = None;
        for side in 0..2 {
            let (factor, other) = (&factors[side], &factors[1 - side]);
            if !self.tape.is_inexact(factor) && (exact.is_some() || self.tape.is_inexact(other)) {
                continue;
            }
            let (own, summed): (Vec<usize>, Vec<usize>) =
                (0..space.len()).partition(|&axis| factor.layout().strides[axis] != 0);
            let order = IndexMap::transpose(space, &[&own[..], &summed].concat());
            let other = self.centered(other, accumulator.zero_points[1 - side])?;
            let accumulator = Accumulator::new(self.products);
            let kernel = Kernel::SumProducts { summed: summed.len(), accumulator, place: None };
            let operands = vec![spread.view(&order), other.view(&order)];
            let sums = kernel.run(&mut self.cx, operands)?.remove(0);
            let first = IndexMap::block(space.len(), &vec![0; space.len()], &[]);
            let steps = own.iter().enumerate().map(|(new, &old)| (new, old, 1)).collect();
            let factor = factor.view(&IndexMap { shape: sums.shape().into(), steps, ..first });
            self.accumulate(&factor, &sums)?;
            if exact.is_none() {
                exact = Some(self.dot(&sums, &factor)?);
            }
        }
        let init = entry.operands.get(2).map(|init| self.initial(init, &gradient)).transpose()?;
        if !result.elem().is_int() {
            let error = self.dot(&gradient, result)? - exact.unwrap_or(0.0) - init.unwrap_or(0.0);
            self.charge(entry.origin, error);
        }
        Ok(())
    }

    fn centered(&mut self, factor: &Tensor, zero_point: i64) -> Result<Tensor, Fault> {
        if zero_point == 0 {
            return Ok(factor.clone());
        }
        let (cx, elem) = (&mut self.cx, self.products);
        let zero = Tensor::splat(elem, factor.shape(), elem.from_f64(zero_point as f64).into());
        let factor = eager::convert(cx, factor, elem)?;
        eager::apply(cx, Scalar::Sub, &[&factor, &zero])
    }
}
