//! Kernels on small tensors, unrolled. As in the kernels themselves, each lane computes a different
//! output, so no sum changes its order.
//!
//! Each method gives `None` for a kernel that it does not handle, or that would take too much code.

use ulpwise_kernel::{
    Accumulator, Graph, Indexing, Kernel, Program, Reduce, Step, Subview, Update,
};
use ulpwise_num::{Compare, Elem, Scalar};
use ulpwise_tensor::{IndexMap, Layout, Shape, Tensor, element_count, unravel};

use crate::{Array, Assembler, Bounds, Slice, Value, is_small};

/// The most terms in one unrolled sum or reduction.
const MAX_TERMS: u64 = 1024;
/// A sum of products that has more bytes of products than this is a loop over its terms.
const MAX_UNROLLED_BYTES: u64 = 1024;

/// Gives an input or an index of a program, with its type.
type Fetch<'a> = dyn FnMut(&mut Assembler, Step) -> Option<(Value, Elem)> + 'a;

impl Assembler {
    pub fn graph(&mut self, graph: &Graph, inputs: Vec<Array>) -> Option<Vec<Array>> {
        let mut values = inputs;
        for node in graph.nodes() {
            let operands = node.operands.iter().map(|used| values[used.value].clone());
            let results = self.kernel(&node.kernel, &Vec::from_iter(operands))?;
            values.extend(results);
        }
        Some(graph.outputs().iter().map(|used| values[used.value].clone()).collect())
    }

    fn kernel(&mut self, kernel: &Kernel, operands: &[Array]) -> Option<Vec<Array>> {
        Some(vec![match (kernel, operands) {
            (Kernel::Constant(tensor), _) => self.constant(tensor)?,
            (Kernel::View(subview), [source, starts @ ..]) => {
                let slice = self.slice_of(subview, starts)?;
                self.slice(source, &slice)?
            }
            (Kernel::Insert(subview), [dest, value, starts @ ..]) => {
                let (slice, lanes) = (self.slice_of(subview, starts)?, self.read(value)?);
                (value.layout()?.shape == subview.map.shape).then_some(())?;
                self.insert(dest, &slice, &lanes)?
            }
            (Kernel::Reshape(shape), [source]) => self.relabel(source, source.elem(), shape)?,
            (Kernel::Bitcast { elem, shape }, [source]) => self.relabel(source, *elem, shape)?,
            (Kernel::Concat { axis, shape }, _) => self.concat(operands, *axis, shape)?,
            (Kernel::Scatter { indexing, update, .. }, [dest, indices, updates]) => {
                self.scatter([dest, indices, updates], indexing, update, false)?
            }
            (Kernel::Map { program, shape }, _) => return self.map(program, operands, shape),
            (Kernel::Reduce { reduce, count }, _) => {
                return self.reduce(reduce, &operands[*count..], &operands[..*count]);
            }
            (Kernel::SumProducts { summed, accumulator, .. }, [lhs, rhs, init @ ..]) => {
                self.sum_products([lhs, rhs], init.first(), *summed, accumulator)?
            }
            _ => return None,
        }])
    }

    /// The slice that a subview selects, given the operands that hold its dynamic starts.
    fn slice_of<'a>(&mut self, subview: &'a Subview, starts: &[Array]) -> Option<Slice<'a>> {
        let Subview { map, dynamic_axes, .. } = subview;
        let start = |(&axis, start): (&usize, &Array)| {
            let value = self.read(start).filter(|value| value.count() == 1)?;
            Some((axis, value, start.elem()))
        };
        let starts = dynamic_axes.iter().zip(starts).map(start).collect::<Option<_>>()?;
        let bounds = if subview.clamps() { Bounds::Clamp } else { Bounds::Bail };
        Some(Slice { bounds, ..Slice::new(map, starts) })
    }

    /// A scatter of one window, as JAX writes `x.at[i].add(y)`. If it is `in_place`, the destination
    /// is overwritten in its memory. It bails out unless the whole window fits.
    pub fn scatter(
        &mut self,
        [dest, indices, updates]: [&Array; 3],
        indexing: &Indexing,
        update: &Update,
        in_place: bool,
    ) -> Option<Array> {
        let Indexing { window_axes, batching_axes, indexed_axes, .. } = indexing;
        let (rank, shape) = (dest.layout()?.shape.len(), updates.layout()?.shape);
        let is_one_window = indices.layout()?.count() == indexed_axes.len() as u64;
        (is_one_window && batching_axes.is_empty()).then_some(())?;
        let steps =
            window_axes.iter().zip(indexing.kept_axes(rank)).map(|(&own, axis)| (own, axis, 1));
        let map = IndexMap {
            shape: shape.clone(),
            steps: steps.collect(),
            ..IndexMap::block(rank, &[], &[])
        };
        let (vector, elem) = (self.read(indices)?, indices.elem());
        let start = |(lane, &axis)| (axis, self.pick(&vector, elem, &[lane]), elem);
        let slice = Slice::new(&map, indexed_axes.iter().enumerate().map(start).collect());
        let window = self.slice(dest, &slice)?;
        let new = match update {
            Update::ReplaceOnce => updates.clone(),
            Update::With(program) => {
                self.map(program, &[window.clone(), updates.clone()], &shape)?.pop()?
            }
        };
        let lanes = self.read(&new).filter(|_| new.elem().signed() == dest.elem().signed())?;
        match in_place {
            true => self.write(&window, &lanes).map(|()| dest.clone()),
            false => self.insert(dest, &slice, &lanes),
        }
    }

    /// The same elements under another shape, and as another type of the same size.
    fn relabel(&mut self, source: &Array, elem: Elem, shape: &[u64]) -> Option<Array> {
        let is_alike = source.layout()?.count() == element_count(shape)
            && elem.bits() == source.elem().bits()
            && elem.fits_register();
        let lanes = self.read(source).filter(|_| is_alike)?;
        Some(Array::of(elem, shape, if elem == source.elem() { lanes } else { self.exact(&lanes) }))
    }

    fn concat(&mut self, operands: &[Array], axis: usize, shape: &[u64]) -> Option<Array> {
        let elem = operands.first().map(Array::elem).filter(|&elem| is_small(elem, shape))?;
        let (whole, mut start) = (Layout::dense(shape), vec![0; shape.len()]);
        let (mut parts, mut sources) = (Vec::new(), vec![(0, 0); whole.count() as usize]);
        for operand in operands {
            let own = operand.layout()?.shape;
            let map = IndexMap::block(shape.len(), &start, &own);
            map.overrun(shape).is_none().then_some(())?;
            for (lane, position) in whole.view(&map).positions().enumerate() {
                sources[position] = (parts.len(), lane);
            }
            start[axis] += own[axis] as i64;
            parts.push((self.read(operand)?, element_count(&own) as usize));
        }
        Some(Array::of(elem, shape, self.merge(elem, &parts, &sources)))
    }

    /// The elements of an array that is broadcast to `shape`, by the rules of NumPy.
    fn read_as(&mut self, array: &Array, shape: &[u64]) -> Option<Value> {
        let own = array.layout()?.shape;
        let axes = Vec::from_iter(shape.len().checked_sub(own.len())?..shape.len());
        own.iter()
            .zip(&axes)
            .all(|(&size, &axis)| size == 1 || size == shape[axis])
            .then_some(())?;
        if element_count(&own) == 1 {
            return self.read(array);
        }
        let view = self.view(array, &IndexMap::broadcast(&own, shape, &axes))?;
        self.read(&view)
    }

    /// The index along `axis` of each element of `shape`.
    fn iota(&mut self, shape: &[u64], axis: usize) -> Option<Value> {
        let index = |position| Value::Constant(unravel(position, shape)[axis]);
        (axis < shape.len()).then_some(())?;
        Some(self.pack(&Vec::from_iter((0..element_count(shape)).map(index)), Elem::I64))
    }

    pub fn map(
        &mut self,
        program: &Program,
        inputs: &[Array],
        shape: &[u64],
    ) -> Option<Vec<Array>> {
        let outputs = self.program(program, shape, &mut |asm, step| match step {
            Step::Input(number) => {
                Some((asm.read_as(&inputs[number], shape)?, inputs[number].elem()))
            }
            Step::Index(axis) => Some((asm.iota(shape, axis)?, Elem::I64)),
            _ => None,
        })?;
        let typed = outputs.into_iter().zip(&program.outputs);
        Some(typed.map(|(lanes, &reg)| Array::of(program.elem(reg), shape, lanes)).collect())
    }

    /// Runs a program on the lanes of `shape`.
    fn program(
        &mut self,
        program: &Program,
        shape: &[u64],
        fetch: &mut Fetch,
    ) -> Option<Vec<Value>> {
        let mut values: Vec<Value> = Vec::new();
        for inst in &program.insts {
            (is_small(Elem::I8, shape) && inst.elem.fits_register()).then_some(())?;
            self.check_size()?;
            let args = Vec::from_iter(inst.args.iter().map(|arg| &values[arg.index()]));
            values.push(match inst.step {
                Step::Constant(bits) => Value::Constant(bits as u64),
                Step::Input(_) | Step::Index(_) => match fetch(self, inst.step)? {
                    (value, elem) if elem == inst.elem => value,
                    (value, elem) if elem.bits() == inst.elem.bits() => self.exact(&value),
                    _ => return None,
                },
                Step::Apply { op, input } => {
                    self.work += element_count(shape);
                    self.apply(op, input, inst.elem, args.get(..op.arity())?)
                }
                Step::PoisonIf => {
                    self.bail_if(args[1]);
                    args[0].clone()
                }
                Step::FaultIf(_) => {
                    self.bail_if(args[0]);
                    Value::Constant(0)
                }
            });
        }
        Some(program.outputs.iter().map(|output| values[output.index()].clone()).collect())
    }

    /// The elements that have the index `term` on the axes that are not `kept`.
    fn read_term(&mut self, array: &Array, kept: &[usize], term: &[u64]) -> Option<Value> {
        let mut map = IndexMap::transpose(&array.layout()?.shape, kept);
        map.start = term.iter().map(|&at| at as i64).collect();
        let view = self.view(array, &map)?;
        self.read(&view)
    }

    fn reduce(&mut self, reduce: &Reduce, inputs: &[Array], init: &[Array]) -> Option<Vec<Array>> {
        let Reduce { axes, combine } = reduce;
        let (kept, shape, terms) = split(inputs, |axis| axes.contains(&axis))?;
        let types =
            |all: &[Array]| Vec::from_iter(all.iter().map(|it| Tensor::splat(it.elem(), &[], 0)));
        let program = combine.program(&types(inputs), &types(init));
        let mut totals =
            init.iter().map(|it| self.read_as(it, &shape)).collect::<Option<Vec<_>>>()?;
        for term in terms {
            totals = self.program(&program, &shape, &mut |asm, step| match step {
                Step::Input(number) => match number.checked_sub(init.len()) {
                    Some(at) => {
                        Some((asm.read_term(&inputs[at], &kept, &term)?, inputs[at].elem()))
                    }
                    None => Some((totals[number].clone(), init[number].elem())),
                },
                Step::Index(axis) => match kept.iter().position(|&own| own == axis) {
                    Some(own) => Some((asm.iota(&shape, own)?, Elem::I64)),
                    None => Some((Value::Constant(term[axis]), Elem::I64)),
                },
                _ => None,
            })?;
        }
        Some(
            totals
                .into_iter()
                .zip(init)
                .map(|(it, init)| Array::of(init.elem(), &shape, it))
                .collect(),
        )
    }

    fn sum_products(
        &mut self,
        factors: [&Array; 2],
        init: Option<&Array>,
        summed: usize,
        accumulator: &Accumulator,
    ) -> Option<Array> {
        let &Accumulator { elem, by_blocks, cores: None, .. } = accumulator else { return None };
        let rank = factors[0].layout()?.shape.len().checked_sub(summed)?;
        let (kept, shape, terms) = split(&factors.map(Array::clone), |axis| axis >= rank)?;
        (!by_blocks && elem != Elem::BOOL && is_small(elem, &shape)).then_some(())?;
        let mut sums = match init {
            Some(init) if init.layout()?.shape == shape && init.elem() == elem => {
                self.read(init)?
            }
            Some(_) => return None,
            None => Value::Constant(0),
        };
        let (count, length) = (element_count(&shape), terms.len() as u64);
        self.work += count * length;
        if summed != 1 || count * length * elem.width() as u64 <= MAX_UNROLLED_BYTES {
            for term in terms {
                let [a, b] = factors.map(|it| Some((self.read_term(it, &kept, &term)?, it.elem())));
                sums = self.add_product(&sums, [a?, b?], accumulator);
            }
            return Some(Array::of(elem, &shape, sums));
        }
        let factors = factors.map(|factor| self.spill(factor));
        let totals = match elem {
            Elem::F32 | Elem::F64 => self.loose_variable(elem, count as usize),
            _ => self.variable(elem, count as usize),
        };
        let term = self.variable(Elem::I64, 1);
        self.assign_all(&[(&totals, elem, &sums), (&term, Elem::I64, &Value::Constant(0))]);
        let next_term = self.begin_loop();
        let map = IndexMap::transpose(&factors[0].layout()?.shape, &kept);
        let starts = vec![(rank, term.clone(), Elem::I64)];
        let slice = Slice { bounds: Bounds::Trust, ..Slice::new(&map, starts) };
        let [a, b] = factors.map(|factor| {
            let view = self.slice(&factor, &slice)?;
            Some((self.read(&view)?, factor.elem()))
        });
        let sums = self.add_product(&totals, [a?, b?], accumulator);
        let next = self.with_int(Scalar::Add, Elem::I64, &term, 1);
        self.assign_all(&[(&totals, elem, &sums), (&term, Elem::I64, &next)]);
        let has_more = self.compare_int(Compare::LT, Elem::I64, &next, length as i64);
        self.jump_if(&has_more, next_term);
        self.end();
        Some(Array::of(elem, &shape, totals))
    }

    fn add_product(
        &mut self,
        sums: &Value,
        factors: [(Value, Elem); 2],
        &Accumulator { elem, zero_points, checked, .. }: &Accumulator,
    ) -> Value {
        let [a, b] = [0, 1].map(|side| {
            let lanes = self.convert(factors[side].1, elem, &factors[side].0);
            match elem.is_int() {
                true => self.with_int(Scalar::Sub, elem, &lanes, zero_points[side]),
                false => lanes,
            }
        });
        let product = self.binary(Scalar::Mul, elem, &a, &b);
        if checked && elem.is_int() {
            let overflows = self.apply(Scalar::AddOverflows, elem, Elem::BOOL, &[sums, &product]);
            self.bail_if(&overflows);
        }
        self.binary(Scalar::Add, elem, sums, &product)
    }
}

/// Splits the common shape of a reduction's inputs. It gives the axes that are kept, their sizes,
/// and in order the index of each term, which is 0 on those axes.
fn split(
    inputs: &[Array],
    is_reduced: impl Fn(usize) -> bool,
) -> Option<(Vec<usize>, Shape, Vec<Shape>)> {
    let mut space = inputs.first()?.layout()?.shape;
    inputs.iter().try_for_each(|input| (input.layout()?.shape == space).then_some(()))?;
    let kept = Vec::from_iter((0..space.len()).filter(|&axis| !is_reduced(axis)));
    let shape = kept.iter().map(|&axis| std::mem::replace(&mut space[axis], 1)).collect();
    let count = Some(element_count(&space)).filter(|count| (1..=MAX_TERMS).contains(count))?;
    Some((kept, shape, (0..count).map(|position| unravel(position, &space)).collect()))
}
