//! The graph that arrays draw on, and the arrays that are made from nothing.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use ulpwise_kernel::{Accumulator, GraphBuilder, Program, Step, Var, require_defined};
use ulpwise_num::{Elem, Gpu, Random};
use ulpwise_tensor::{Shape, Tensor, element_count};

use crate::array::Source;
use crate::{Array, Fault, MAX_TABLE, Result, checked_shape, limit};

/// A shared handle on the graph of one op.
#[derive(Clone)]
pub struct Canvas(Rc<State>);

struct State {
    builder: RefCell<GraphBuilder<'static>>,
    inputs: Vec<Var>,
    /// The inputs' values, if the op is about to run.
    values: Option<Vec<Tensor>>,
    has_read_values: Cell<bool>,
    gpu: Cell<Option<Gpu>>,
    fault: RefCell<Option<Fault>>,
}

impl Canvas {
    /// Adds to `graph` the kernels that compute the arrays that `draw` gives.
    pub fn draw(
        graph: &mut GraphBuilder,
        inputs: &[Var],
        draw: &mut dyn FnMut(&Self) -> Result<Vec<Array>>,
    ) -> Result<Vec<Var>> {
        let (builder, values) = graph.detach();
        let canvas = Self(Rc::new(State {
            builder: RefCell::new(builder),
            inputs: inputs.into(),
            values: values.map(Into::into),
            has_read_values: Cell::new(false),
            gpu: Cell::new(None),
            fault: RefCell::new(None),
        }));
        let outputs = draw(&canvas).map(|outputs| outputs.iter().map(Array::var).collect());
        graph.attach(&mut canvas.0.builder.borrow_mut(), canvas.0.has_read_values.get());
        canvas.0.fault.take().map_or(outputs, Err)
    }

    /// Makes matrix products and convolutions run on the tensor cores of `gpu`.
    pub fn multiply_on(&self, gpu: Option<Gpu>) {
        self.0.gpu.set(gpu);
    }

    /// How the products of these factors are summed in the type `sums`.
    pub(crate) fn accumulator(&self, sums: Elem, factors: [&Var; 2]) -> Result<Accumulator> {
        let accumulator = Accumulator::new(sums).on(self.0.gpu.get(), factors)?;
        // A framework sums 16-bit floats in f32, and gives the result in their own type.
        Ok(match factors.map(Var::narrowest_elem) {
            [left, right] if left == right && left.bits() == 16 => accumulator.rounded_to(left),
            _ => accumulator,
        })
    }

    /// The graph's input `number`. If it is a constant, `known` is its value, and reading that
    /// does not make the graph be drawn again for each run.
    pub fn input(&self, number: usize, known: Option<Tensor>) -> Array {
        Array::from_var(self, self.0.inputs[number].clone(), Source::Input { number, known })
    }

    pub(crate) fn input_value(&self, number: usize) -> Result<Tensor> {
        self.0.has_read_values.set(true);
        let unknown = || Fault::Unsupported("needs the values of its operands".into());
        let value = &self.0.values.as_ref().ok_or_else(unknown)?[number];
        require_defined(value, "depends on").map(|()| value.clone())
    }

    /// Makes the op fail, unless it already has.
    pub fn fail(&self, fault: Fault) {
        self.0.fault.borrow_mut().get_or_insert(fault);
    }

    /// Adds kernels directly. Get each operand's [`Array::var`] before calling this.
    pub fn build<T>(&self, work: impl FnOnce(&mut GraphBuilder) -> T) -> T {
        work(&mut self.0.builder.borrow_mut())
    }

    /// The result of a kernel that [`Self::build`] has added.
    pub fn wrap(&self, var: Var) -> Array {
        Array::from_var(self, var, Source::Kernel)
    }

    pub fn constant(&self, value: Tensor) -> Array {
        Array::new(self, value.elem(), value.shape().into(), Source::Constant(value))
    }

    /// `value` rounded to `elem`, with rank 0. An integer type clamps it.
    pub fn float(&self, elem: Elem, value: f64) -> Array {
        self.constant(Tensor::scalar(elem, elem.from_f64(value)))
    }

    /// `value` as an `elem`, with rank 0. An integer type wraps it.
    pub fn int(&self, elem: Elem, value: i64) -> Array {
        match elem.is_int() {
            true => self.constant(Tensor::scalar(elem, elem.wrap(value))),
            false => self.float(elem, value as f64),
        }
    }

    /// An i64 array of rank 1.
    pub fn ints(&self, values: &[i64]) -> Array {
        self.constant(Tensor::from_ints(Elem::I64, values))
    }

    pub fn zeros(&self, elem: Elem, shape: &[u64]) -> Result<Array> {
        self.int(elem, 0).broadcast_to(shape)
    }

    /// The i64 values from 0 to `count - 1`.
    pub fn arange(&self, count: u64) -> Array {
        let mut program = Program::default();
        let index = program.push(Step::Index(0), &[], Elem::I64);
        self.wrap(self.build(|graph| graph.map(program.returning(&[index]), &[], &[count])))
    }

    /// A constant whose element at each row-major position is `element(position)`, rounded.
    pub fn table(&self, elem: Elem, shape: &[u64], element: &dyn Fn(u64) -> f64) -> Result<Array> {
        let count = element_count(&checked_shape(shape)?);
        limit(count, MAX_TABLE, "elements in a table")?;
        let bits = (0..count).map(|position| elem.from_f64(element(position)).into());
        Ok(self.constant(Tensor::from_bits(elem, shape, bits)))
    }

    /// An array whose elements are undefined.
    pub fn undefined(&self, elem: Elem, shape: &[u64]) -> Array {
        self.wrap(self.build(|graph| graph.undefined(elem, shape)))
    }

    /// An f64 array of random samples. The op must have the trait `draws`.
    pub fn noise(&self, shape: &[u64], sample: fn(&mut Random) -> f64) -> Array {
        let sizes = Shape::from_slice(shape);
        let mut results = self.build(|graph| {
            graph.opaque("random", &[], &[(Elem::F64, shape)], move |cx, _| {
                cx.warn(
                    "draws random values from the run's seed, so its framework would give others",
                );
                cx.charge(element_count(&sizes))?;
                let (mut random, mut buffer) =
                    (Random::new(cx.random_key, 0), cx.allocate(Elem::F64, &sizes)?);
                for position in 0..element_count(&sizes) as usize {
                    buffer.store_wide(
                        Elem::F64.width(),
                        position,
                        sample(&mut random).to_bits().into(),
                    );
                }
                Ok(vec![Tensor::new(Elem::F64, &sizes, buffer)])
            })
        });
        self.wrap(results.remove(0))
    }
}
