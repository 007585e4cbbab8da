//! Builds a graph one kernel at a time, and infers the shape of each result.
//!
//! The caller checks the ranks and the element types of operands. Sizes are checked here, because
//! they may be known only at run time. The `graph` module has a full example.
//!
//! ```text
//! let rows = graph.reshape(&inputs[0], &[2, 3])?;   // a fault unless it has 6 elements
//! let sums = graph.sum(&rows, &[1]);                // sums.shape() is [2]
//! ```

mod arithmetic;
mod movement;

use std::cell::Cell;
use std::sync::Arc;

use ulpwise_num::Elem;
use ulpwise_tensor::{Shape, Tensor, element_count};

use super::{Graph, Kernel, Node, OpaqueKernel, Use};
use crate::{Context, Fault};

/// A tensor in a graph that is being drawn: its element type and its shape are known, and its
/// elements are not.
#[derive(Clone, Debug)]
pub struct Var {
    value: usize,
    elem: Elem,
    narrowest_elem: Elem,
    shape: Shape,
}

impl Var {
    fn new(value: usize, elem: Elem, shape: &[u64]) -> Self {
        Self { value, elem, narrowest_elem: elem, shape: Shape::from_slice(shape) }
    }

    pub fn elem(&self) -> Elem {
        self.elem
    }

    /// The type that its elements had, if the graph has only moved them and widened them to f32.
    pub fn narrowest_elem(&self) -> Elem {
        self.narrowest_elem
    }

    pub fn shape(&self) -> &[u64] {
        &self.shape
    }

    pub fn rank(&self) -> usize {
        self.shape.len()
    }

    pub fn count(&self) -> u64 {
        element_count(&self.shape)
    }
}

pub struct GraphBuilder<'a> {
    graph: Graph,
    /// The inputs, if the op is about to run on them.
    inputs: Option<&'a [Tensor]>,
    reads_values: Cell<bool>,
}

impl<'a> GraphBuilder<'a> {
    /// Gives the graph, and whether `draw` has read the value of an input.
    pub(super) fn build<'s>(
        signature: impl Iterator<Item = (Elem, &'s [u64])>,
        inputs: Option<&'a [Tensor]>,
        draw: impl FnOnce(&mut GraphBuilder, &[Var]) -> Result<Vec<Var>, Fault>,
    ) -> Result<(Graph, bool), Fault> {
        let var = |(value, (elem, shape))| Var::new(value, elem, shape);
        let vars = Vec::from_iter(signature.enumerate().map(var));
        let graph = Graph::new(vars.len());
        let mut builder = Self { graph, inputs, reads_values: Cell::new(false) };
        builder.graph.outputs = draw(&mut builder, &vars)?.iter().map(use_of).collect();
        builder.graph.find_last_uses();
        Ok((builder.graph, builder.reads_values.get()))
    }

    /// The value of input `number`, for an op that takes a size or a stride from an operand.
    /// Calling this means that the graph is rebuilt each time the op runs.
    pub fn input_value(&self, number: usize) -> Result<&'a Tensor, Fault> {
        self.reads_values.set(true);
        let unknown = || Fault::Unsupported("needs the values of its operands".into());
        Ok(&self.inputs.ok_or_else(unknown)?[number])
    }

    /// Moves the graph so far into a builder that borrows nothing, and so can be shared. Also gives
    /// the inputs, if the op is about to run on them. [`Self::attach`] must follow.
    pub fn detach(&mut self) -> (GraphBuilder<'static>, Option<&'a [Tensor]>) {
        let graph = std::mem::replace(&mut self.graph, Graph::new(0));
        (GraphBuilder { graph, inputs: None, reads_values: Cell::new(false) }, self.inputs)
    }

    /// Takes the graph back from a detached builder, and is told whether an input's value was read.
    pub fn attach(&mut self, detached: &mut GraphBuilder, has_read_values: bool) {
        std::mem::swap(&mut self.graph, &mut detached.graph);
        self.reads_values.set(self.reads_values.get() || has_read_values);
    }

    pub fn constant(&mut self, value: Tensor) -> Var {
        let (elem, shape) = (value.elem(), Shape::from_slice(value.shape()));
        self.add(Kernel::Constant(value), [], elem, &shape)
    }

    /// A constant of rank 0.
    pub fn scalar(&mut self, elem: Elem, bits: u64) -> Var {
        self.constant(Tensor::scalar(elem, bits))
    }

    /// A tensor of undefined elements, whose origin is the op.
    pub fn undefined(&mut self, elem: Elem, shape: &[u64]) -> Var {
        self.add(Kernel::Undefined { elem, shape: shape.into() }, [], elem, shape)
    }

    /// An [`OpaqueKernel`] whose results have the types and the shapes in `results`.
    pub fn opaque(
        &mut self,
        name: &'static str,
        operands: &[Var],
        results: &[(Elem, &[u64])],
        work: impl Fn(&mut Context, Vec<Tensor>) -> Result<Vec<Tensor>, Fault> + Send + Sync + 'static,
    ) -> Vec<Var> {
        let kernel = Kernel::Opaque(OpaqueKernel { name, work: Arc::new(work) });
        self.add_all(kernel, operands, results.iter().copied())
    }

    fn add<'v>(
        &mut self,
        kernel: Kernel,
        operands: impl IntoIterator<Item = &'v Var>,
        elem: Elem,
        shape: &[u64],
    ) -> Var {
        self.graph.made.push((elem, shape.into()));
        let mut operands = operands.into_iter().peekable();
        let narrowest_elem = match (&kernel, operands.peek()) {
            (Kernel::View(_) | Kernel::Reshape(_), Some(source)) => source.narrowest_elem,
            _ => elem,
        };
        Var { narrowest_elem, ..Var::new(self.push(kernel, operands, 1), elem, shape) }
    }

    fn add_all<'v, 's>(
        &mut self,
        kernel: Kernel,
        operands: impl IntoIterator<Item = &'v Var>,
        results: impl ExactSizeIterator<Item = (Elem, &'s [u64])>,
    ) -> Vec<Var> {
        let first = self.push(kernel, operands, results.len());
        let var = |(value, (elem, shape))| Var::new(value, elem, shape);
        let vars = Vec::from_iter((first..).zip(results).map(var));
        self.graph.made.extend(vars.iter().map(|var| (var.elem, var.shape.clone())));
        vars
    }

    /// Appends a node, and gives the number of its first result.
    fn push<'v>(
        &mut self,
        kernel: Kernel,
        operands: impl IntoIterator<Item = &'v Var>,
        result_count: usize,
    ) -> usize {
        let operands = operands.into_iter().map(use_of).collect();
        self.graph.nodes.push(Node { kernel, operands, result_count });
        self.graph.value_count += result_count;
        self.graph.value_count - result_count
    }
}

fn use_of(var: &Var) -> Use {
    Use::of(var.value)
}
