//! Recurrent layers. The graph has one copy of the cell for each time step.

use ulpwise_array::{Array, Result, invalid, limit, require, stack};
use ulpwise_num::Elem;
use ulpwise_op::{Family, family};

use super::{Node, operator};

const MAX_STEPS: u64 = 1 << 14;

macro_rules! attributes {
    ($($own:literal)?) => {
        &["activation_alpha", "activation_beta", "activations", "clip", "direction", "hidden_size", "layout", $($own)?]
    };
}

pub fn ops() -> Family {
    family![
        /// A simple recurrent layer.
        operator("onnx.RNN", 6, attributes!()).in_f32().gives_all(|node| layer(node, &SIMPLE)),
        /// A layer of gated recurrent units.
        operator("onnx.GRU", 6, attributes!("linear_before_reset")).in_f32().gives_all(|node| layer(node, &GRU)),
        /// A long short-term memory layer.
        operator("onnx.LSTM", 8, attributes!("input_forget")).in_f32().gives_all(|node| layer(node, &LSTM)),
    ]
}

/// A kind of recurrent cell.
struct Cell {
    gates: u64,
    /// How many tensors it carries from step to step. The first is its output.
    states: usize,
    default_activations: &'static [&'static str],
    step: Step,
}

/// Gives the next states from the projected input, of axes `[batch, gate, hidden]`, and the last.
type Step = fn(&Node, &Direction, &Array, &[Array]) -> Result<Vec<Array>>;

const SIMPLE: Cell = Cell {
    gates: 1,
    states: 1,
    default_activations: &["Tanh"],
    step: |_, own, input, states| {
        Ok(vec![own.activate(0, &(input.pick(1, 0)? + own.recur(&states[0], 0)?))])
    },
};

const GRU: Cell = Cell {
    gates: 3,
    states: 1,
    default_activations: &["Sigmoid", "Tanh"],
    step: |node, own, input, states| {
        let hidden = &states[0];
        let gate = |gate| {
            own.recur(hidden, gate)
                .and_then(|sum| Ok(own.activate(0, &(input.pick(1, gate)? + sum))))
        };
        let (update, reset) = (gate(0)?, gate(1)?);
        let recalled = match node.flag("linear_before_reset")? {
            true => reset * own.recur(hidden, 2)?,
            false => own.recur(&(reset * hidden), 2)?,
        };
        let candidate = own.activate(1, &(input.pick(1, 2)? + recalled));
        Ok(vec![(1.0 - &update) * candidate + update * hidden])
    },
};

const LSTM: Cell = Cell {
    gates: 4,
    states: 2,
    default_activations: &["Sigmoid", "Tanh", "Tanh"],
    step: |node, own, input, states| {
        let sum =
            |gate| -> Result<Array> { Ok(input.pick(1, gate)? + own.recur(&states[0], gate)?) };
        let gate = |gate, cell: &Array| -> Result<Array> {
            let peeped = own.peepholes.as_ref().map(|weights| weights.pick(0, gate)).transpose()?;
            Ok(own.activate(
                0,
                &peeped.into_iter().fold(sum(gate)?, |sum, weights| sum + weights * cell),
            ))
        };
        let admit = gate(0, &states[1])?;
        let keep = if node.flag("input_forget")? { 1.0 - &admit } else { gate(2, &states[1])? };
        let cell = keep * &states[1] + admit * own.activate(1, &sum(3)?);
        // `clip` bounds the gates, but not the cell.
        Ok(vec![gate(1, &cell)? * own.activations[2].apply(&cell), cell])
    },
};

#[derive(Clone, Copy)]
struct Activation {
    function: fn(&Array, f64, f64) -> Array,
    alpha: f64,
    beta: f64,
}

impl Activation {
    fn apply(&self, x: &Array) -> Array {
        (self.function)(x, self.alpha, self.beta)
    }

    /// Each activation that has an `alpha` or a `beta` takes the next from that attribute's list.
    fn all(node: &Node, names: &[&str]) -> Result<Vec<Self>> {
        let mut alphas = node.floats("activation_alpha")?.unwrap_or_default().into_iter();
        let mut betas = node.floats("activation_beta")?.unwrap_or_default().into_iter();
        let activation = |name: &&str| {
            type Row = (fn(&Array, f64, f64) -> Array, Option<f64>, Option<f64>);
            let (function, alpha, beta): Row = match &*name.to_ascii_lowercase() {
                "relu" => (|x, _, _| x.relu(), None, None),
                "tanh" => (|x, _, _| x.tanh(), None, None),
                "sigmoid" => (|x, _, _| x.sigmoid(), None, None),
                "softsign" => (|x, _, _| x.softsign(), None, None),
                "softplus" => (|x, _, _| x.softplus(), None, None),
                "affine" => (|x, alpha, beta| x * alpha + beta, Some(1.0), Some(0.0)),
                "leakyrelu" => (|x, alpha, _| x.leaky_relu(alpha), Some(0.01), None),
                "thresholdedrelu" => {
                    (|x, alpha, _| x.or_else(&x.greater(alpha), 0), Some(1.0), None)
                }
                "scaledtanh" => (|x, alpha, beta| (x * beta).tanh() * alpha, Some(1.0), Some(1.0)),
                "hardsigmoid" => (Array::hard_sigmoid, Some(0.2), Some(0.5)),
                "elu" => (|x, alpha, _| x.elu(alpha), Some(1.0), None),
                _ => return Err(invalid!("has the unknown activation '{name}'")),
            };
            let alpha = alpha.map_or(0.0, |default| alphas.next().unwrap_or(default));
            Ok(Self {
                function,
                alpha,
                beta: beta.map_or(0.0, |default| betas.next().unwrap_or(default)),
            })
        };
        names.iter().map(activation).collect()
    }
}

/// What the cell of one direction uses at every step.
struct Direction<'a> {
    /// Of axes `[gate, hidden, hidden]` and `[gate, hidden]`.
    weights: Array,
    biases: Array,
    peepholes: Option<Array>,
    activations: &'a [Activation],
    clip: f64,
}

impl Direction<'_> {
    /// What a hidden state contributes to a gate.
    fn recur(&self, hidden: &Array, gate: u64) -> Result<Array> {
        Ok(hidden.matmul(&self.weights.pick(0, gate)?.transposed()?)?
            + self.biases.pick(0, gate)?)
    }

    fn activate(&self, number: usize, x: &Array) -> Array {
        let clipped =
            if self.clip.is_finite() { x.clamp(-self.clip, self.clip) } else { x.clone() };
        self.activations[number].apply(&clipped)
    }
}

/// The output of every step, and then the last states.
fn layer(node: &Node, cell: &Cell) -> Result<Vec<Array>> {
    let backward: &[bool] =
        match node.choice("direction", &["forward", "reverse", "bidirectional"])? {
            "forward" => &[false],
            "reverse" => &[true],
            _ => &[false, true],
        };
    let per_direction = cell.default_activations.len();
    let names = node
        .texts("activations")?
        .unwrap_or_else(|| cell.default_activations.repeat(backward.len()));
    require!(
        names.len() >= per_direction * backward.len(),
        "needs {per_direction} activations for each direction"
    );
    let activations = Activation::all(node, &names)?;
    let mut outputs = vec![Vec::new(); 1 + cell.states];
    for ((number, &is_backward), activations) in
        (0..).zip(backward).zip(activations.chunks(per_direction))
    {
        let own = sweep(node, cell, number, is_backward, activations)?;
        outputs.iter_mut().zip(own).for_each(|(all, own)| all.push(own));
    }
    let is_batch_first = node.flag("layout")?;
    let joined = |directions: &Vec<Array>| {
        let output = stack(directions, -3)?;
        Ok(if is_batch_first { output.move_axis(output.rank() - 2, 0) } else { output })
    };
    outputs.iter().map(joined).collect()
}

/// Runs one direction. Gives its outputs, of axes `[time, batch, hidden]`, and then its last states.
fn sweep(
    node: &Node,
    cell: &Cell,
    number: u64,
    is_backward: bool,
    activations: &[Activation],
) -> Result<Vec<Array>> {
    let time_first = |x: Array| -> Result<Array> {
        x.sizes::<3>()?;
        Ok(x.move_axis(usize::from(node.flag("layout")?), 0))
    };
    let own = |x: Array| x.pick(x.axis(0)?, number);
    let x = time_first(node.input(0)?)?;
    let ([steps, batch, _], [_, _, hidden]) = (x.sizes()?, node.raw(2)?.sizes()?);
    require!(
        node.int("hidden_size", hidden as i64)? == hidden as i64,
        "has weights for the hidden size {hidden}"
    );
    limit(steps, MAX_STEPS, "time steps")?;
    let biases = match node.optional(3)? {
        Some(biases) => own(biases)?.reshape(&[2, cell.gates, hidden])?,
        None => node.canvas.zeros(x.elem(), &[2, cell.gates, hidden])?,
    };
    let direction = Direction {
        weights: own(node.input(2)?)?.reshape(&[cell.gates, hidden, hidden])?,
        biases: biases.pick(0, 1)?,
        peepholes: node
            .optional(7)?
            .map(|weights| own(weights)?.reshape(&[3, hidden]))
            .transpose()?,
        activations,
        clip: node.float("clip", f32::INFINITY)?,
    };
    let projected = x.matmul(&own(node.input(1)?)?.transposed()?)?;
    let projected = projected.reshape(&[steps, batch, cell.gates, hidden])? + biases.pick(0, 0)?;
    let initial = |state| match node.optional(5 + state)? {
        Some(given) => own(time_first(given)?)?.reshape(&[batch, hidden]),
        None => node.canvas.zeros(x.elem(), &[batch, hidden]),
    };
    let mut states = (0..cell.states).map(initial).collect::<Result<Vec<_>>>()?;
    let lengths =
        node.optional(4)?.map(|it| it.cast(Elem::I64).reshape(&[batch, 1])).transpose()?;
    let mut outputs = vec![states[0].clone(); steps as usize];
    for step in 0..steps {
        let time = if is_backward { steps - 1 - step } else { step };
        let mut next = (cell.step)(node, &direction, &projected.pick(0, time)?, &states)?;
        outputs[time as usize] = next[0].clone();
        // Past the end of its sequence, a cell keeps its states and outputs zero.
        if let Some(is_live) = lengths.as_ref().map(|lengths| lengths.greater(time as i64)) {
            outputs[time as usize] = next[0].or_else(&is_live, 0);
            next = next.iter().zip(&states).map(|(new, old)| new.or_else(&is_live, old)).collect();
        }
        states = next.iter().map(Array::computed).collect();
    }
    let outputs = if steps == 0 {
        node.canvas.zeros(x.elem(), &[0, batch, hidden])
    } else {
        stack(&outputs, 0)
    };
    Ok([vec![outputs?], states].concat())
}
