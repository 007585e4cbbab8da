//! How to draw an op's graph, and the graph that was drawn last.

use std::cell::RefCell;
use std::rc::Rc;

use ulpwise_num::Elem;
use ulpwise_tensor::{Shape, Tensor};

use super::{Graph, GraphBuilder, Var};
use crate::{Context, Fault};

type Draw = dyn Fn(&mut GraphBuilder, &[Var]) -> Result<Vec<Var>, Fault>;

/// The element type and the shape of each input of a graph.
type Signature = Vec<(Elem, Shape)>;

/// Draws the graph of an op for inputs of given shapes. With static shapes that happens once. With
/// dynamic ones it happens whenever they change, and each time if the drawing reads an input's value.
pub struct Recipe {
    draw: Box<Draw>,
    last: RefCell<Option<(Signature, Rc<Graph>)>>,
}

impl Recipe {
    pub fn new(
        draw: impl Fn(&mut GraphBuilder, &[Var]) -> Result<Vec<Var>, Fault> + 'static,
    ) -> Self {
        Self { draw: Box::new(draw), last: RefCell::new(None) }
    }

    /// Adds the recipe's kernels to a larger graph.
    pub fn draw(&self, graph: &mut GraphBuilder, inputs: &[Var]) -> Result<Vec<Var>, Fault> {
        (self.draw)(graph, inputs)
    }

    /// The graph for any inputs of these types and shapes. `None` if it depends on their values, or
    /// if the shapes do not fit, which is a fault only once the op runs.
    pub fn graph_for(&self, signature: Signature) -> Option<Rc<Graph>> {
        let inputs = signature.iter().map(|(elem, shape)| (*elem, &shape[..]));
        let Ok((graph, false)) = GraphBuilder::build(inputs, None, &*self.draw) else {
            return None;
        };
        let graph = Rc::new(graph);
        self.last.replace(Some((signature, graph.clone())));
        Some(graph)
    }

    /// The graph that was drawn last, unless each is drawn from the values of its inputs.
    pub fn last_graph(&self) -> Option<Rc<Graph>> {
        self.last.borrow().as_ref().map(|(_, graph)| graph.clone())
    }

    pub fn run(&self, cx: &mut Context, inputs: Vec<Tensor>) -> Result<Vec<Tensor>, Fault> {
        let graph = self.graph_of(&inputs)?;
        graph.run(cx, inputs)
    }

    fn graph_of(&self, inputs: &[Tensor]) -> Result<Rc<Graph>, Fault> {
        let given = || inputs.iter().map(|input| (input.elem(), input.shape()));
        let fits = |(input, (elem, shape)): (&Tensor, &(Elem, Shape))| {
            input.elem() == *elem && *input.shape() == **shape
        };
        if let Some((signature, graph)) = &*self.last.borrow()
            && inputs.iter().zip(signature).all(fits)
        {
            return Ok(graph.clone());
        }
        let (graph, reads_values) = GraphBuilder::build(given(), Some(inputs), &*self.draw)?;
        let graph = Rc::new(graph);
        if !reads_values {
            let signature = given().map(|(elem, shape)| (elem, shape.into())).collect();
            self.last.replace(Some((signature, graph.clone())));
        }
        Ok(graph)
    }
}

impl Context {
    /// Draws a graph with one output and runs it at once, for an op that computes between the runs
    /// of its regions.
    pub fn compute(
        &mut self,
        inputs: Vec<Tensor>,
        draw: impl FnOnce(&mut GraphBuilder, &[Var]) -> Result<Var, Fault>,
    ) -> Result<Tensor, Fault> {
        Ok(self.compute_all(inputs, |graph, inputs| Ok(vec![draw(graph, inputs)?]))?.remove(0))
    }

    /// Like [`Self::compute`], with any number of outputs.
    pub fn compute_all(
        &mut self,
        inputs: Vec<Tensor>,
        draw: impl FnOnce(&mut GraphBuilder, &[Var]) -> Result<Vec<Var>, Fault>,
    ) -> Result<Vec<Tensor>, Fault> {
        let given = inputs.iter().map(|input| (input.elem(), input.shape()));
        GraphBuilder::build(given, Some(&inputs), draw)?.0.run(self, inputs)
    }
}
