//! The array, and how a chain of elementwise operations becomes one map kernel.

use std::cell::OnceCell;
use std::fmt;
use std::rc::Rc;

use ulpwise_kernel::{GraphBuilder, Program, Reg, Step, Var};
use ulpwise_num::Elem;
use ulpwise_tensor::{IndexMap, Shape, Tensor, element_count};

use crate::{Canvas, Fault, MAX_TABLE, Result, invalid, limit, require};

/// A longer chain of elementwise operations is cut, so that walking one needs little stack.
const MAX_CHAIN: u32 = 32;

/// A tensor whose element type and shape are known. Cloning one is cheap.
#[derive(Clone)]
pub struct Array(Rc<Node>);

struct Node {
    canvas: Canvas,
    elem: Elem,
    shape: Shape,
    source: Source,
    /// Set once the graph has a kernel that computes this array.
    var: OnceCell<Var>,
}

pub(crate) enum Source {
    Kernel,
    Input {
        number: usize,
        known: Option<Tensor>,
    },
    Constant(Tensor),
    /// One step of a scalar program. A `FaultIf` has one more argument, which it passes on.
    Elementwise {
        step: Step,
        args: Vec<Array>,
        depth: u32,
    },
}

impl Array {
    pub(crate) fn new(canvas: &Canvas, elem: Elem, shape: Shape, source: Source) -> Self {
        Self(Rc::new(Node { canvas: canvas.clone(), elem, shape, source, var: OnceCell::new() }))
    }

    pub(crate) fn from_var(canvas: &Canvas, var: Var, source: Source) -> Self {
        let array = Self::new(canvas, var.elem(), var.shape().into(), source);
        array.0.var.get_or_init(|| var);
        array
    }

    /// `step` at each index of `shape`, to which `args` broadcast. Nothing is drawn yet.
    pub(crate) fn deferred(step: Step, args: &[&Self], elem: Elem, shape: Shape) -> Self {
        let canvas = args[0].canvas();
        let operand = |&arg: &&Self| match arg.0.source {
            // An argument that is repeated by broadcasting is computed only once.
            Source::Elementwise { depth, .. }
                if depth >= MAX_CHAIN || arg.count() != element_count(&shape) =>
            {
                canvas.wrap(arg.var())
            }
            _ => arg.clone(),
        };
        let args = Vec::from_iter(args.iter().map(operand));
        let depths = args.iter().map(|arg| match arg.0.source {
            Source::Elementwise { depth, .. } => depth,
            _ => 0,
        });
        let depth = 1 + depths.max().unwrap_or(0);
        Self::new(canvas, elem, shape, Source::Elementwise { step, args, depth })
    }

    pub fn canvas(&self) -> &Canvas {
        &self.0.canvas
    }

    pub fn elem(&self) -> Elem {
        self.0.elem
    }

    pub fn shape(&self) -> &[u64] {
        &self.0.shape
    }

    /// The size along an axis that the array has.
    pub fn size(&self, axis: usize) -> u64 {
        self.0.shape[axis]
    }

    /// The sizes of an array that must have rank `N`.
    pub fn sizes<const N: usize>(&self) -> Result<[u64; N]> {
        self.shape()
            .try_into()
            .map_err(|_| invalid!("needs an operand of rank {N}, but got {self}"))
    }

    pub fn rank(&self) -> usize {
        self.0.shape.len()
    }

    pub fn count(&self) -> u64 {
        element_count(self.shape())
    }

    /// The array as a value of the graph. This draws any elementwise operations that it waits for.
    pub fn var(&self) -> Var {
        let draw = || match &self.0.source {
            Source::Constant(value) => self.canvas().build(|graph| graph.constant(value.clone())),
            _ => {
                let mut map = Map { rank: self.rank(), ..Map::default() };
                let result = map.reg(self);
                let program = map.program.returning(&[result]);
                self.canvas().build(|graph| graph.map(program, &map.inputs, self.shape()))
            }
        };
        self.0.var.get_or_init(draw).clone()
    }

    /// This array, drawn now, so that each later use reads it and does not compute it again.
    pub fn computed(&self) -> Self {
        self.canvas().wrap(self.var())
    }

    /// The result of kernels that take this array.
    pub fn kernel(&self, add: impl FnOnce(&mut GraphBuilder, &Var) -> Var) -> Self {
        let var = self.var();
        self.canvas().wrap(self.canvas().build(|graph| add(graph, &var)))
    }

    /// Like [`Self::kernel`], for kernels that check sizes.
    pub fn try_kernel(
        &self,
        add: impl FnOnce(&mut GraphBuilder, &Var) -> Result<Var>,
    ) -> Result<Self> {
        let var = self.var();
        Ok(self.canvas().wrap(self.canvas().build(|graph| add(graph, &var))?))
    }

    /// The elements of an input or of a constant, for an op whose shapes depend on them.
    pub fn value(&self) -> Result<Tensor> {
        limit(self.count(), MAX_TABLE, "elements of an operand")?;
        match &self.0.source {
            Source::Constant(value) | Source::Input { known: Some(value), .. } => Ok(value.clone()),
            &Source::Input { number, .. } => self.canvas().input_value(number),
            _ => Err(Fault::Unsupported("needs a value that it computes itself".into())),
        }
    }

    /// The [value](Self::value) of an array of integers or booleans, in row-major order.
    pub fn to_ints(&self) -> Result<Vec<i64>> {
        require!(self.elem().is_int(), "needs integers, but got {self}");
        Ok(self.value()?.ints().collect())
    }

    /// The [value](Self::value) of an array of real numbers, in row-major order.
    pub fn to_floats(&self) -> Result<Vec<f64>> {
        require!(self.elem().fits_register(), "needs real numbers, but got {self}");
        Ok(self.value()?.bits().map(|bits| self.elem().to_f64(bits as u64)).collect())
    }

    pub fn to_int(&self) -> Result<i64> {
        require!(self.count() == 1, "needs one integer, but got {self}");
        Ok(self.to_ints()?[0])
    }

    pub fn to_float(&self) -> Result<f64> {
        require!(self.count() == 1, "needs one number, but got {self}");
        Ok(self.to_floats()?[0])
    }
}

/// As in `2x3xf32`.
impl fmt::Display for Array {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.shape().iter().try_for_each(|size| write!(f, "{size}x"))?;
        self.elem().fmt(f)
    }
}

/// A map kernel that is being put together.
#[derive(Default)]
struct Map {
    rank: usize,
    program: Program,
    inputs: Vec<Var>,
    regs: Vec<(*const Node, Reg)>,
}

impl Map {
    fn reg(&mut self, array: &Array) -> Reg {
        let key = Rc::as_ptr(&array.0);
        if let Some(&(_, reg)) = self.regs.iter().find(|known| known.0 == key) {
            return reg;
        }
        let reg = match &array.0.source {
            Source::Constant(value) if value.rank() == 0 => {
                self.program.push(Step::Constant(value.get(&[])), &[], array.elem())
            }
            Source::Elementwise { step, args, .. } if array.0.var.get().is_none() => {
                let regs = Vec::from_iter(args.iter().map(|arg| self.reg(arg)));
                if let Step::FaultIf(message) = step {
                    self.program.fault_if(regs[0], message, &regs[1..]);
                    regs[1]
                } else {
                    self.program.push(*step, &regs, array.elem())
                }
            }
            _ => self.input(array),
        };
        self.regs.push((key, reg));
        reg
    }

    /// An input of a map has rank 0, or else the rank of the map.
    fn input(&mut self, array: &Array) -> Reg {
        let mut var = array.var();
        if array.rank() != 0 && array.rank() != self.rank {
            let missing = self.rank - array.rank();
            let shape =
                Shape::from_iter(std::iter::repeat_n(1, missing).chain(array.0.shape.clone()));
            let map =
                IndexMap::broadcast(array.shape(), &shape, &Vec::from_iter(missing..self.rank));
            var = array.canvas().build(|graph| graph.view(&var, map));
        }
        self.inputs.push(var);
        self.program.input(self.inputs.len() - 1, array.elem())
    }
}
