//! Batch normalization. Each step of the specification's decomposition rounds on its own.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Type};
use ulpwise_kernel::{Fault, GraphBuilder, Var};
use ulpwise_num::{Float, Scalar};
use ulpwise_op::{Constraint, Family, OpView, Semantics, ensure, family, op};
use ulpwise_syntax::AttrKind;
use ulpwise_tensor::Shape;

use super::quant;
use super::sizes::{self, other_axes, rank_of};
use super::types::{self, FLOAT_TENSOR};

use Scalar::{Add, Div, Mul, Sqrt, Sub};

const PER_FEATURE: Constraint = Constraint::new("1D tensor of float or quantized values", |ty| {
    (FLOAT_TENSOR.test)(ty) && rank_of(ty) == 1
});

type Steps = fn(&mut Batch, &[Var]) -> Result<Vec<Var>, Fault>;

pub fn ops() -> Family {
    let batch_norm_op = |name, vectors: &[&'static str], results: &[&'static str], steps: Steps| {
        let def = op(name)
            .operand("operand", FLOAT_TENSOR)
            .attr("epsilon", AttrKind::Float(Float::F32))
            .attr("feature_index", AttrKind::Int(64))
            .result("result", FLOAT_TENSOR)
            .rule(move |op| batch_norm(op, steps));
        let def = vectors.iter().fold(def, |def, name| def.operand(name, PER_FEATURE));
        results.iter().fold(def, |def, name| def.result(name, PER_FEATURE))
    };
    family![
        /// Normalizes each feature by a given mean and variance, then scales and offsets it.
        batch_norm_op("stablehlo.batch_norm_inference",
            &["scale", "offset", "mean", "variance"],
            &[],
            inference,
        ),
        /// Normalizes each feature by the batch's own mean and variance, and gives those too.
        batch_norm_op("stablehlo.batch_norm_training",
            &["scale", "offset"],
            &["batch_mean", "batch_var"],
            training,
        ),
        /// The gradients of a batch normalization's operand, scale and offset.
        batch_norm_op("stablehlo.batch_norm_grad",
            &["scale", "mean", "variance"],
            &["grad_scale", "grad_offset"],
            gradient,
        )
        .operand("grad_output", FLOAT_TENSOR),
    ]
}

fn batch_norm(op: &OpView, steps: Steps) -> Result<Semantics> {
    let operand = op.operand_type(0);
    // C1.
    let axis = sizes::axis(op, "feature_index", operand)?;
    types::require_same_element(op, "C2", op.operand_types().chain(op.result_types()))?;
    let vector = Type::tensor(&[operand.dim(axis)], operand.element().clone());
    let is_vector: Vec<bool> = op
        .def
        .syntax
        .operands
        .iter()
        .map(|slot| !["operand", "grad_output"].contains(&slot.name))
        .collect();
    for ((ty, slot), &is_vector) in op.operand_types().zip(&op.def.syntax.operands).zip(&is_vector)
    {
        let wanted = if is_vector { &vector } else { operand };
        ensure!(
            op,
            types::same_shape(ty, wanted),
            "needs '{wanted}' as its {}, but got '{ty}' (C3-C6)",
            slot.name
        );
    }
    let results = ([operand, &vector, &vector].into_iter().zip(0..op.op.results.len()))
        .map(|(like, number)| types::result(op, number, like))
        .collect::<Result<Vec<_>>>()?;
    let epsilon = op.attr("epsilon").and_then(Attr::to_tensor);
    let epsilon = epsilon.map_or(0.0, |value| value.elem().to_f64(value.get(&[]) as u64));
    let others = other_axes(operand, &[axis]);
    let semantics = Semantics::graph_all(move |graph, inputs| {
        let (elem, features) = (inputs[0].elem(), inputs[0].shape()[axis]);
        let count = inputs[0].count().checked_div(features).unwrap_or(0) as f64;
        let [count, epsilon] =
            [count, epsilon].map(|value| graph.scalar(elem, elem.from_f64(value)));
        let mut line = Shape::from_elem(1, inputs[0].rank());
        line[axis] = features;
        let mut inputs = inputs.to_vec();
        for (input, _) in inputs.iter_mut().zip(&is_vector).filter(|pair| *pair.1) {
            *input = graph.broadcast(input, &line, &[axis]);
        }
        let mut results =
            steps(&mut Batch { graph, others: &others, line, epsilon, count }, &inputs)?;
        for result in &mut results[1..] {
            *result = graph.reshape(result, &[features])?;
        }
        Ok(results)
    });
    Ok(quant::wrap(op, semantics)?.typed_all(results))
}

/// Arithmetic on the operand and on one value for each feature.
struct Batch<'a, 'g> {
    graph: &'a mut GraphBuilder<'g>,
    /// All axes except the feature axis.
    others: &'a [usize],
    /// The shape of the values for each feature, which has a size of 1 along the other axes.
    line: Shape,
    epsilon: Var,
    /// How many elements each feature has.
    count: Var,
}

impl Batch<'_, '_> {
    /// Starts from `first`, and applies each operation in turn with its second operand.
    fn chain(&mut self, first: &Var, steps: &[(Scalar, &Var)]) -> Var {
        steps
            .iter()
            .fold(first.clone(), |value, &(op, other)| self.graph.apply(op, &[&value, other]))
    }

    fn sum(&mut self, terms: &Var) -> Result<Var, Fault> {
        let sums = self.graph.sum(terms, self.others);
        self.graph.reshape(&sums, &self.line)
    }

    fn sum_of_products(&mut self, a: &Var, b: &Var) -> Result<Var, Fault> {
        let products = self.chain(a, &[(Mul, b)]);
        self.sum(&products)
    }

    /// The variance with epsilon added, and the square root of that.
    fn spread(&mut self, variance: &Var) -> [Var; 2] {
        let padded = self.graph.apply(Add, &[variance, &self.epsilon]);
        let deviation = self.graph.apply(Sqrt, &[&padded]);
        [padded, deviation]
    }
}

fn inference(batch: &mut Batch, inputs: &[Var]) -> Result<Vec<Var>, Fault> {
    let [operand, scale, offset, mean, variance] = std::array::from_fn(|at| &inputs[at]);
    let [_, deviation] = batch.spread(variance);
    Ok(vec![batch.chain(operand, &[(Sub, mean), (Div, &deviation), (Mul, scale), (Add, offset)])])
}

fn training(batch: &mut Batch, inputs: &[Var]) -> Result<Vec<Var>, Fault> {
    let (count, total) = (batch.count.clone(), batch.sum(&inputs[0])?);
    let mean = batch.chain(&total, &[(Div, &count)]);
    let centered = batch.chain(&inputs[0], &[(Sub, &mean)]);
    let squares = batch.sum_of_products(&centered, &centered)?;
    let moments = [mean, batch.chain(&squares, &[(Div, &count)])];
    Ok([&inference(batch, &[inputs, &moments].concat())?[..], &moments].concat())
}

fn gradient(batch: &mut Batch, inputs: &[Var]) -> Result<Vec<Var>, Fault> {
    let [operand, scale, mean, variance, incoming] = std::array::from_fn(|at| &inputs[at]);
    let (count, [padded, deviation]) = (batch.count.clone(), batch.spread(variance));
    let centered = batch.chain(operand, &[(Sub, mean)]);
    let normalized = batch.chain(&centered, &[(Div, &deviation)]);
    let (total, moment) = (batch.sum(incoming)?, batch.sum_of_products(incoming, &centered)?);
    let pull = batch.chain(&centered, &[(Mul, &moment), (Div, &padded)]);
    let gain = batch.chain(scale, &[(Div, &deviation), (Div, &count)]);
    let outgoing =
        batch.chain(incoming, &[(Mul, &count), (Sub, &total), (Sub, &pull), (Mul, &gain)]);
    Ok(vec![outgoing, batch.sum_of_products(incoming, &normalized)?, total])
}
