//! Tensor computations as data: a short graph of kernels.
//!
//! An op's rule says what to compute with a [`Recipe`], which draws a [`Graph`] for operands of
//! given shapes. This one subtracts from each row of a matrix that row's sum:
//!
//! ```text
//! Recipe::new(|graph, inputs| {
//!     let matrix = &inputs[0];
//!     let sums = graph.sum(matrix, &[1]);
//!     let sums = graph.broadcast(&sums, matrix.shape(), &[0]);
//!     Ok(vec![graph.apply(Scalar::Sub, &[matrix, &sums])])
//! })
//! ```
//!
//! For a 2 by 3 matrix of f32, the graph prints as:
//!
//! ```text
//! t1 = constant f32[]
//! t2 = reduce(t0, t1) over [1] by Add
//! t3 = view(t2) to [2, 3]
//! t4 = map(t0, t3) over [2, 3] { r0 = input 0; r1 = input 1; r2 = Sub.f32 r0 r1; give r2 }
//! ```
//!
//! Everything else reads that graph. The evaluator runs it, folds views of constants, and gives a
//! lone subview a quick path. The shadow run interprets each [`Kernel`] in wider numbers.

mod builder;
mod display;
mod fuse;
mod kernel;
mod recipe;
mod subview;

pub use builder::{GraphBuilder, Var};
pub use fuse::{Fused, Fuser, Traced};
pub use kernel::{Kernel, OpaqueKernel};
pub use recipe::Recipe;
use smallvec::SmallVec;
pub use subview::Subview;
use ulpwise_num::Elem;
use ulpwise_tensor::{Origin, Shape, Tensor};

use crate::{Context, Fault};

/// Kernels in the order in which they run. The values are numbered: first the graph's inputs, and
/// then the results of each node in turn.
#[derive(Debug)]
pub struct Graph {
    input_count: usize,
    nodes: Vec<Node>,
    outputs: SmallVec<[Use; 2]>,
    value_count: usize,
    /// The element type and the shape of each node's results, if a builder drew the graph.
    made: Vec<(Elem, Shape)>,
}

#[derive(Debug)]
pub struct Node {
    pub kernel: Kernel,
    pub operands: SmallVec<[Use; 3]>,
    result_count: usize,
}

/// One use of a value of the graph.
#[derive(Clone, Copy, Debug)]
pub struct Use {
    pub value: usize,
    /// A value is moved at its last use, so that a kernel may update it in place.
    is_last: bool,
}

impl Use {
    fn of(value: usize) -> Self {
        Self { value, is_last: false }
    }
}

impl Graph {
    fn new(input_count: usize) -> Self {
        let (nodes, outputs, made) = Default::default();
        Self { input_count, nodes, outputs, value_count: input_count, made }
    }

    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub fn outputs(&self) -> &[Use] {
        &self.outputs
    }

    /// The graph's one node, if it has just one and gives that node's one result.
    pub fn single_node(&self) -> Option<&Node> {
        match (&self.nodes[..], &self.outputs[..]) {
            ([node], [output]) if output.value == self.input_count => Some(node),
            _ => None,
        }
    }

    /// The graph's one output, if it only takes views of its inputs.
    pub fn as_view(&self, inputs: Vec<Tensor>) -> Option<Tensor> {
        let mut values = inputs;
        for node in &self.nodes {
            let [source] = node.operands[..] else { return None };
            values.push(node.kernel.view_of(&values[source.value])?);
        }
        let [output] = self.outputs[..] else { return None };
        Some(values.swap_remove(output.value))
    }

    /// Runs the graph on inputs of the shapes that it was drawn for.
    pub fn run(&self, cx: &mut Context, inputs: Vec<Tensor>) -> Result<Vec<Tensor>, Fault> {
        self.run_as(cx, inputs, &[])
    }

    /// Like [`Self::run`]. If there are `origins`, each node runs on behalf of its own.
    fn run_as(
        &self,
        cx: &mut Context,
        inputs: Vec<Tensor>,
        origins: &[Origin],
    ) -> Result<Vec<Tensor>, Fault> {
        let mut values = Vec::with_capacity(self.value_count);
        values.extend(inputs.into_iter().map(Some));
        for (at, node) in self.nodes.iter().enumerate() {
            cx.origin = origins.get(at).copied().unwrap_or(cx.origin);
            // Most nodes are views, which need no list of operands.
            if let (Kernel::View(subview), [source]) = (&node.kernel, &node.operands[..]) {
                let view = subview.read(cx, &fetch(&mut values, source), &[])?;
                values.push(Some(view));
                continue;
            }
            let operands = node.operands.iter().map(|used| fetch(&mut values, used)).collect();
            let results = cx.apply(&node.kernel, operands)?;
            debug_assert_eq!(results.len(), node.result_count);
            values.extend(results.into_iter().map(Some));
        }
        Ok(self.outputs.iter().map(|used| fetch(&mut values, used)).collect())
    }

    /// Marks the last use of each value.
    fn find_last_uses(&mut self) {
        let mut is_used_later = vec![false; self.value_count];
        let operands = self.nodes.iter_mut().flat_map(|node| &mut node.operands);
        for used in operands.chain(&mut self.outputs).rev() {
            used.is_last = !std::mem::replace(&mut is_used_later[used.value], true);
        }
    }
}

fn fetch(values: &mut [Option<Tensor>], used: &Use) -> Tensor {
    let slot = &mut values[used.value];
    let value = if used.is_last { slot.take() } else { slot.clone() };
    value.expect("a value is made before its uses, and moved only at the last")
}
