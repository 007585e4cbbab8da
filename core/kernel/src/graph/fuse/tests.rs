//! Holds a fused graph to its ops run one by one on the reference tier.

use std::rc::Rc;

use fastrand::Rng;
use ulpwise_num::{Compare, Function, NanRule, Rounding, Scalar};

use super::*;
use crate::map::samples::{contexts, element, view};
use crate::{Combine, Fault, GraphBuilder, Recipe, Var};

const ELEMS: [Elem; 6] = [Elem::F32, Elem::F32, Elem::F64, Elem::BF16, Elem::I32, Elem::I8];
const SHAPES: [&[u64]; 5] = [&[5, 37], &[19, 1, 33], &[140, 3], &[2, 4, 35], &[70]];
const MAX: Scalar = Scalar::Max(NanRule::Propagate);

/// A graph, and the numbers of the values that it takes. Its one result is the next value.
type Op = (Rc<Graph>, Vec<usize>);

/// Draws one op on `x`. `other` has the same element type and shape.
fn draw(graph: &mut GraphBuilder, mut rng: Rng, x: &Var, other: &Var) -> Result<Var, Fault> {
    let (elem, shape, is_int) = (x.elem(), x.shape(), x.elem().is_int());
    let axis = rng.usize(..x.rank());
    let binary = [Scalar::Add, Scalar::Sub, Scalar::Mul, Scalar::Div, MAX][rng.usize(..5)];
    let mut program = Program::default();
    let [a, b] = [0, 1].map(|number| program.input(number, elem));
    let result = match rng.u8(..16) {
        0..=2 => program.apply(binary, &[a, b]),
        3 if is_int => program.apply(Scalar::PopCount, &[a]),
        3 => program.apply(Scalar::Function(Function::Tanh), &[a]),
        4 => return Ok(graph.convert(x, ELEMS[rng.usize(..ELEMS.len())])),
        5 => {
            let index = program.push(Step::Index(axis), &[], Elem::I64);
            let index = program.apply_to(Scalar::Convert(Rounding::NearestEven), &[index], elem);
            program.apply(binary, &[a, index])
        }
        6 => {
            let constant = graph.scalar(elem, elem.from_f64(3.0));
            let constant = graph.broadcast(&constant, shape, &[]);
            return Ok(graph.apply(binary, &[x, &constant]));
        }
        7 => {
            let limit = program.constant(elem, elem.from_f64(100.0));
            let is_large = program.apply(Scalar::Compare(Compare::GT), &[b, limit]);
            if rng.u8(..3) == 0 {
                program.fault_if(is_large, "is too large", &[]);
            }
            program.poison_if(a, is_large)
        }
        8 => return Ok(graph.transpose(x, &Vec::from_iter((0..x.rank()).rev()))),
        9 if rng.bool() => return graph.reshape(x, &Vec::from_iter(shape.iter().rev().copied())),
        9 => {
            let mut shape = squeezed(shape);
            shape.insert(rng.usize(..=shape.len()), 1);
            return graph.reshape(x, &shape);
        }
        10 => {
            let both = graph.concat(&[x.clone(), other.clone()], axis)?;
            let mut middle = IndexMap::identity(shape);
            middle.start[axis] = 1;
            return Ok(graph.view(&both, middle));
        }
        choice => {
            let combine = Combine::Op([Scalar::Add, Scalar::Add, MAX][rng.usize(..3)]);
            let axis = if rng.bool() { axis } else { x.rank() - 1 };
            let init = graph.scalar(elem, elem.from_f64(rng.u8(..2).into()));
            let reduced = graph.reduce(Reduce { axes: vec![axis], combine }, x, &init);
            if choice == 11 && x.rank() > 1 {
                return Ok(reduced);
            }
            let kept = Vec::from_iter((0..x.rank()).filter(|&other| other != axis));
            let spread = graph.broadcast(&reduced, shape, &kept);
            return Ok(if choice == 12 { spread } else { graph.apply(binary, &[other, &spread]) });
        }
    };
    Ok(graph.map(program.returning(&[result]), &[x.clone(), other.clone()], shape))
}

/// Adds an op to `types`, which has the element type and the shape of each value.
fn next_op(rng: &mut Rng, types: &mut Vec<(Elem, Shape)>) -> Op {
    let x = types.len() - 1 - rng.usize(..types.len().min(3)) * rng.usize(..2);
    let alike = Vec::from_iter((0..types.len()).filter(|&other| types[other] == types[x]));
    let seed = rng.u64(..);
    let recipe = Recipe::new(move |graph, inputs| {
        Ok(vec![draw(graph, Rng::with_seed(seed), &inputs[0], &inputs[1])?])
    });
    let graph = recipe.graph_for(vec![types[x].clone(); 2]).unwrap();
    assert!(Fuser::accepts(&graph));
    let made = graph.outputs[0].value.checked_sub(graph.input_count);
    types.push(made.map_or(&types[x], |at| &graph.made[at]).clone());
    (graph, vec![x, alike[rng.usize(..alike.len())]])
}

fn origin_of(number: usize) -> Origin {
    Origin::new(number as u32 + 1).unwrap()
}

fn fused(inputs: &[Tensor], ops: &[Op], outputs: &[usize]) -> Fused {
    let mut fuser = Fuser::default();
    let mut values = Vec::from_iter(inputs.iter().map(|x| fuser.input(x.elem(), x.shape().into())));
    for (number, (graph, operands)) in ops.iter().enumerate() {
        let operands = operands.iter().map(|&at| values[at].clone()).collect();
        values.extend(fuser.graph(graph, operands, origin_of(number)));
    }
    fuser.finish(&Vec::from_iter(outputs.iter().map(|&at| values[at].clone())), 0).unwrap()
}

/// Each element's origin, and its bits if it is defined.
fn contents(tensor: &Tensor) -> Vec<(u128, u128)> {
    let origins = tensor.poison().into_iter().flat_map(Tensor::bits).chain(std::iter::repeat(0));
    let pairs = tensor.bits().zip(origins);
    pairs.map(|(bits, origin)| (origin, if origin == 0 { bits } else { 0 })).collect()
}

#[test]
fn random_ops_keep_their_bits_faults_and_blame() {
    let (mut faults, mut undefined) = (0, 0);
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let (elem, shape) = (ELEMS[rng.usize(..ELEMS.len())], SHAPES[rng.usize(..SHAPES.len())]);
        let bits = |rng: &mut Rng| match rng.u8(..) {
            0 => element(rng, elem),
            _ => elem.from_f64(rng.f64() * 8.0 - 3.0).into(),
        };
        let inputs = [(); 2].map(|()| view(rng, elem, shape, &bits));
        let mut types = vec![(elem, Shape::from_slice(shape)); 2];
        let ops = Vec::from_iter((0..rng.usize(2..14)).map(|_| next_op(rng, &mut types)));
        let mut outputs = Vec::from_iter((0..types.len()).filter(|_| rng.u8(..8) == 0));
        outputs.push(types.len() - 1);

        let [optimized @ .., mut reference] = contexts();
        let mut values = inputs.to_vec();
        let passed = ops.iter().enumerate().all(|(number, (graph, operands))| {
            reference.origin = origin_of(number);
            let operands = operands.iter().map(|&at| values[at].clone()).collect();
            graph.run(&mut reference, operands).map(|results| values.extend(results)).is_ok()
        });
        let describe = |x: &Tensor| (x.elem(), x.shape().to_vec(), contents(x));
        let expected =
            passed.then(|| Vec::from_iter(outputs.iter().map(|&at| describe(&values[at]))));
        let fused = fused(&inputs, &ops, &outputs);
        for mut cx in optimized {
            let found = fused.run(&mut cx, inputs.to_vec());
            let found = found.map(|results| Vec::from_iter(results.iter().map(describe)));
            assert!(found == expected, "seed {seed}:\n{fused}");
        }
        faults += u32::from(!passed);
        undefined += u32::from(passed && values.iter().any(|value| value.poison().is_some()));
    }
    assert!((1..100).contains(&faults) && undefined > 0, "{faults} faults, {undefined} undefined");
}

#[test]
fn a_log_softmax_stores_only_its_result() {
    let signature = (Elem::F32, Shape::from_slice(&[50, 64]));
    let recipe = Recipe::new(|graph, inputs| {
        let (x, least) = (&inputs[0], graph.scalar(Elem::F32, 0xFF80_0000));
        let top = graph.reduce(Reduce { axes: vec![1], combine: Combine::Op(MAX) }, x, &least);
        let top = graph.broadcast(&top, x.shape(), &[0]);
        let shifted = graph.apply(Scalar::Sub, &[x, &top]);
        let terms = graph.apply(Scalar::Function(Function::Exp), &[&shifted]);
        let sums = graph.sum(&terms, &[1]);
        let logs = graph.apply(Scalar::Function(Function::Log), &[&sums]);
        let logs = graph.broadcast(&logs, x.shape(), &[0]);
        Ok(vec![graph.apply(Scalar::Sub, &[&shifted, &logs])])
    });
    let op = (recipe.graph_for(vec![signature]).unwrap(), vec![0]);
    let fused = fused(&[Tensor::splat(Elem::F32, &[50, 64], 0)], &[op], &[1]);
    let stored = fused.graph.nodes.iter().map(|node| match &node.kernel {
        Kernel::Map { program, shape } if shape.len() == 2 => program.outputs.len(),
        _ => 0,
    });
    assert_eq!(stored.sum::<usize>(), 1, "{fused}");
}
