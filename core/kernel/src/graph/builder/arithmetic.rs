//! The kernels that compute with elements.

use ulpwise_num::{Elem, Float, MxValue, Rounding, Scalar};
use ulpwise_tensor::{IndexMap, Shape};

use super::{GraphBuilder, Var};
use crate::{
    Accumulator, Combine, Contraction, Convolution, Fault, Fft, Indexing, Kernel, Program, Reduce,
    Scan, Step, Triangle, Update, mx, triangular, window,
};

impl GraphBuilder<'_> {
    /// Evaluates `program` at every index of `shape`. Each input has that shape, or has rank 0, or
    /// has the same rank and is broadcast along its axes of size 1.
    pub fn map_all(&mut self, program: Program, inputs: &[Var], shape: &[u64]) -> Vec<Var> {
        let elems = Vec::from_iter(program.outputs.iter().map(|&output| program.elem(output)));
        let kernel = Kernel::Map { program, shape: shape.into() };
        self.add_all(kernel, inputs, elems.into_iter().map(|elem| (elem, shape)))
    }

    /// [`Self::map_all`] for a program with one output.
    pub fn map(&mut self, program: Program, inputs: &[Var], shape: &[u64]) -> Var {
        let widened = match (&program.insts[..], inputs) {
            ([_, last], [input]) if last.elem == Elem::F32 && last.elem.holds(input.elem) => {
                matches!(last.step, Step::Apply { op: Scalar::Convert(_), .. }).then_some(input)
            }
            _ => None,
        };
        let result = self.map_all(program, inputs, shape).remove(0);
        Var { narrowest_elem: widened.unwrap_or(&result).narrowest_elem, ..result }
    }

    /// One operation on inputs that are repeated to the first one's shape.
    pub fn apply(&mut self, op: Scalar, inputs: &[&Var]) -> Var {
        let mut program = Program::default();
        let args = Vec::from_iter((0..inputs.len()).map(|at| program.input(at, inputs[at].elem)));
        let result = program.apply(op, &args);
        let inputs = Vec::from_iter(inputs.iter().copied().cloned());
        self.map(program.returning(&[result]), &inputs, &inputs[0].shape)
    }

    /// `input` as elements of type `elem`, rounded to nearest even.
    pub fn convert(&mut self, input: &Var, elem: Elem) -> Var {
        if input.elem == elem {
            return input.clone();
        }
        let program = Program::single(Scalar::Convert(Rounding::NearestEven), &[input.elem], elem);
        self.map(program, std::slice::from_ref(input), &input.shape)
    }

    /// Reduces one or more `inputs` of one shape into as many results as there are in `init`. Each of
    /// those has rank 0 or the results' shape, and gives its result's element type.
    pub fn reduce_all(&mut self, reduce: Reduce, inputs: &[Var], init: &[Var]) -> Vec<Var> {
        let shape = without_axes(&inputs[0].shape, &reduce.axes);
        let results = init.iter().map(|init| (init.elem, &shape[..]));
        self.add_all(
            Kernel::Reduce { reduce, count: init.len() },
            init.iter().chain(inputs),
            results,
        )
    }

    /// [`Self::reduce_all`] for one input.
    pub fn reduce(&mut self, reduce: Reduce, input: &Var, init: &Var) -> Var {
        self.reduce_all(reduce, std::slice::from_ref(input), std::slice::from_ref(init)).remove(0)
    }

    /// The sums along `axes`, in the input's own type. Booleans take the OR.
    pub fn sum(&mut self, input: &Var, axes: &[usize]) -> Var {
        let op = if input.elem == Elem::BOOL { Scalar::Or } else { Scalar::Add };
        let zero = self.scalar(input.elem, 0);
        self.reduce(Reduce { axes: axes.into(), combine: Combine::Op(op) }, input, &zero)
    }

    /// A running reduction from `init`, which has rank 0 and the input's element type.
    pub fn scan(&mut self, scan: Scan, input: &Var, init: &Var) -> Var {
        self.add(Kernel::Scan(scan), [input, init], init.elem, &input.shape)
    }

    /// The first index along `axis` of the least or the greatest element, as an integer of type
    /// `output`. `extreme` is `Scalar::Min` or `Scalar::Max`. The two zeros are equal here. A NaN wins
    /// if it propagates, and if all are NaN or there are none, the index is 0.
    pub fn arg_extreme(&mut self, input: &Var, axis: usize, extreme: Scalar, output: Elem) -> Var {
        let shape = without_axes(&input.shape, &[axis]);
        self.add(Kernel::ArgExtreme { axis, extreme, output }, [input], output, &shape)
    }

    /// `init + Σ lhs * rhs` over the contracting axes, in index order, as StableHLO's `dot_general`.
    ///
    /// The result's axes are the batch axes, then the other axes of `lhs`, then those of `rhs`. `init`
    /// has its shape and the accumulator's type, and is zero if absent. It is a fault if paired axes
    /// differ in size. A result is undefined if its initial value or any of its factors is.
    pub fn contract(
        &mut self,
        [lhs, rhs]: [&Var; 2],
        axes: &Contraction,
        init: Option<&Var>,
        accumulator: &Accumulator,
    ) -> Result<Var, Fault> {
        let paired = || axes.batch.iter().chain(&axes.contracting);
        if let Some(&(left, right)) =
            paired().find(|pair| lhs.shape()[pair.0] != rhs.shape()[pair.1])
        {
            return Err(Fault::Invalid(format!(
                "pairs axis {left} of sizes {:?} with axis {right} of sizes {:?}, but they differ",
                lhs.shape(),
                rhs.shape()
            )));
        }
        let both = |&(left, right): &(usize, usize)| [Some(left), Some(right)];
        let left_free = (0..lhs.rank()).filter(|&axis| paired().all(|pair| pair.0 != axis));
        let right_free = (0..rhs.rank()).filter(|&axis| paired().all(|pair| pair.1 != axis));
        let loops: Vec<[Option<usize>; 2]> = (axes.batch.iter().map(both))
            .chain(left_free.map(|axis| [Some(axis), None]))
            .chain(right_free.map(|axis| [None, Some(axis)]))
            .chain(axes.contracting.iter().map(both))
            .collect();
        let size = |&[left, right]: &[Option<usize>; 2]| {
            left.map_or_else(|| rhs.shape()[right.unwrap_or(0)], |axis| lhs.shape()[axis])
        };
        let shape: Shape = loops.iter().map(size).collect();
        let mut spread = |side: usize, tensor: &Var| {
            let steps =
                loops.iter().enumerate().filter_map(|(new, old)| Some((new, old[side]?, 1)));
            let start = tensor.shape().iter().map(|_| 0).collect();
            self.view(tensor, IndexMap { shape: shape.clone(), start, steps: steps.collect() })
        };
        let factors = [spread(0, lhs), spread(1, rhs)];
        Ok(self.sum_products(factors.each_ref(), axes.contracting.len(), init, accumulator))
    }

    /// `init + Σ lhs * rhs` over the last `summed` axes of two views of one shape, in index order.
    ///
    /// This is [`Self::contract`] for any linear indexing, such as that of a `linalg.generic`. The views'
    /// broadcasts and sliding windows are never expanded. `init` has the shape of the other axes and the
    /// accumulator's type, and is zero if absent.
    pub fn sum_products(
        &mut self,
        factors: [&Var; 2],
        summed: usize,
        init: Option<&Var>,
        accumulator: &Accumulator,
    ) -> Var {
        let shape = &factors[0].shape[..factors[0].rank() - summed];
        let kernel = |accumulator| Kernel::SumProducts { summed, accumulator, place: None };
        // With nothing to sum over, there is no work for a tensor core.
        let cores = accumulator.cores.filter(|_| summed > 0);
        self.add_sums(kernel, factors, init, Accumulator { cores, ..*accumulator }, shape)
    }

    /// Adds a kernel that sums products. If tensor cores cannot sum in the accumulator's type, they
    /// sum in their own, and the result is rounded once.
    fn add_sums(
        &mut self,
        kernel: impl FnOnce(Accumulator) -> Kernel,
        factors: [&Var; 2],
        init: Option<&Var>,
        accumulator: Accumulator,
        shape: &[u64],
    ) -> Var {
        let Some(cores) = accumulator.cores else {
            let operands = factors.into_iter().chain(init);
            return self.add(kernel(accumulator), operands, accumulator.elem, shape);
        };
        let elem = Elem::Float(cores.sum);
        let init = init.map(|init| self.convert(init, elem));
        let kernel = kernel(Accumulator { elem, ..accumulator });
        let sums = self.add(kernel, factors.into_iter().chain(&init), elem, shape);
        self.convert(&sums, accumulator.elem)
    }

    /// Convolves `input`, of axes `[batch, spatial…, channel]`, with `filters`, of axes
    /// `[filter, spatial…, channel of a group]`, to a result of axes `[batch, spatial…, filter]`.
    ///
    /// For any other order of axes pass transposed views, and take one of the result. The sums start
    /// from `init`, which has the result's shape, or else from zero, and are as in [`Self::contract`].
    /// Padding counts as zero after the zero point is taken off. It is a fault if the sizes do not fit
    /// one another or the groups.
    pub fn convolve(
        &mut self,
        [input, filters]: [&Var; 2],
        convolution: Convolution,
        init: Option<&Var>,
        accumulator: &Accumulator,
    ) -> Result<Var, Fault> {
        let shape = window::result_shape(&input.shape, &filters.shape, &convolution)?;
        let kernel = |accumulator| Kernel::Convolve { convolution, accumulator };
        Ok(self.add_sums(kernel, [input, filters], init, *accumulator, &shape))
    }

    /// The `dests`, which share one shape, with windows of `updates` applied at the vectors in
    /// `indices`, as StableHLO's `scatter`.
    ///
    /// There is one tensor of updates for each destination. Windows are applied in the order of the
    /// indices. The scalars in `captured` are further inputs of the update's program. It is a fault for
    /// an index to be undefined, or if the sizes do not fit.
    pub fn scatter(
        &mut self,
        [dests, updates]: [&[Var]; 2],
        indices: &Var,
        indexing: &Indexing,
        update: Update,
        captured: &[Var],
    ) -> Vec<Var> {
        let kernel = Kernel::Scatter { indexing: indexing.clone(), update, count: dests.len() };
        let operands = dests.iter().chain([indices]).chain(updates).chain(captured);
        self.add_all(kernel, operands, dests.iter().map(|dest| (dest.elem, dest.shape())))
    }

    /// The `inputs`, which share one shape, with each line along `axis` reordered in the same way and
    /// then cut to its first `kept` elements.
    ///
    /// `comparator` takes two elements of the first input, then two of the second and so on, and last
    /// the scalars in `captured`. It tells whether the first of each pair goes before the second.
    /// Elements that it does not tell apart keep their order. One that is no ordering gives some
    /// permutation, and the same on every engine. If it gives an undefined answer, the whole line is
    /// undefined.
    pub fn sort(
        &mut self,
        inputs: &[Var],
        axis: usize,
        kept: u64,
        comparator: Program,
        captured: &[Var],
    ) -> Vec<Var> {
        let mut shape = inputs[0].shape.clone();
        shape[axis] = kept;
        let kernel = Kernel::Sort { axis, comparator, kept, count: inputs.len() };
        self.add_all(
            kernel,
            inputs.iter().chain(captured),
            inputs.iter().map(|input| (input.elem, &shape[..])),
        )
    }

    /// Transforms the last `lengths.len()` axes of `input`, of which there is at least one.
    ///
    /// `lengths` are the sizes of the signal, and it is a fault if the input has other sizes than they
    /// imply. The work is done in f64 and rounded once to the input's precision. A result is undefined
    /// if any point of its transform is.
    pub fn fft(&mut self, input: &Var, kind: Fft, lengths: &[u64]) -> Result<Var, Fault> {
        let (elem, shape) = kind.result(input.elem, &input.shape, lengths)?;
        Ok(self.add(Kernel::Fft { kind, lengths: lengths.into() }, [input], elem, &shape))
    }

    /// The MX values and the scales of the floats in `input`, whose blocks lie along the last axis.
    pub fn to_mx(&mut self, input: &Var, value: MxValue) -> Result<Vec<Var>, Fault> {
        let blocks = mx::blocked(&input.shape)?;
        let results = [
            (value.elem(), input.shape()),
            (Elem::Float(Float::F8E8M0FNU), &blocks[..input.rank()]),
        ];
        Ok(self.add_all(Kernel::ToMx(value), [input], results.into_iter()))
    }

    /// The tensor of [`Elem::Scaled`] with these values, which are of an MX format, and these scales.
    pub fn join_mx(&mut self, values: &Var, scales: &Var) -> Var {
        let value = values.elem.float().map_or(MxValue::Int8, MxValue::Float);
        self.add(Kernel::JoinMx, [values, scales], Elem::Scaled(value), &values.shape)
    }

    /// The factor `l` of `a = l lᴴ` from the lower triangle of each square matrix, or `u` of `a = uᴴ u`
    /// from the upper. The other triangle is zero. A matrix that is not positive definite gives NaNs.
    pub fn cholesky(&mut self, a: &Var, lower: bool) -> Var {
        let mut factor = self.opaque(
            "cholesky",
            std::slice::from_ref(a),
            &[(a.elem, &a.shape)],
            move |cx, operands| Ok(vec![triangular::cholesky(cx, &operands[0], lower)?]),
        );
        factor.remove(0)
    }

    /// Solves each triangular system by substitution. The caller knows that the sizes fit.
    pub fn solve(&mut self, a: &Var, triangle: Triangle, b: &Var) -> Var {
        let mut solution = self.opaque(
            "solve",
            &[a.clone(), b.clone()],
            &[(b.elem, &b.shape)],
            move |cx, operands| {
                Ok(vec![triangular::solve(cx, &operands[0], triangle, &operands[1])?])
            },
        );
        solution.remove(0)
    }
}

fn without_axes(shape: &[u64], axes: &[usize]) -> Shape {
    (0..shape.len()).filter(|axis| !axes.contains(axis)).map(|axis| shape[axis]).collect()
}
