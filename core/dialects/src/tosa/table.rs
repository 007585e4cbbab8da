//! `tosa.table`: a lookup for i8, and an interpolated one for i16.

use ulpwise_diag::Result;
use ulpwise_kernel::{Fault, GraphBuilder, Indexing, Program, Var};
use ulpwise_num::{Elem, Scalar};
use ulpwise_op::steps::{resize, with_int};
use ulpwise_op::{Family, OpView, Semantics, ensure, family};
use ulpwise_tensor::IndexMap;

use super::elementwise::outside;
use super::rules::{output, when_run};
use super::tosa;
use super::types::{RANK_1, TENSOR};

/// The low bits of an i16 that give its place between two entries.
const FRACTION_BITS: i64 = 7;

pub fn ops() -> Family {
    family![
        /// Looks each element up in a table.
        tosa("tosa.table")
            .operand("input1", TENSOR)
            .operand("table", RANK_1)
            .result("output", TENSOR)
            .rule(table),
    ]
}

fn table(op: &OpView) -> Result<Semantics> {
    let (input, table) = (op.operand_type(0), op.operand_type(1));
    when_run(op, [output(op, 0, input.dims())?], || {
        let elems = (op.elem(input)?, op.elem(table)?, op.result_elem(0)?);
        let (entries, semantics) = match elems {
            (Elem::I8, Elem::I8, Elem::I8) => (256, Semantics::graph(look_up)),
            (Elem::I16, Elem::I16, Elem::I32) => (513, Semantics::graph(interpolate)),
            (input, table, result) => {
                return Err(op.error(format!(
                    "maps i8 to i8 by a table of i8, or i16 to i32 by a table of i16, \
                     but not {input} to {result} by a table of {table}"
                )));
            }
        };
        ensure!(
            op,
            table.dim(0).agrees(entries),
            "needs a table of {entries} entries for '{}', but got '{table}'",
            input.element()
        );
        Ok(semantics)
    })
}

/// Looks up i8 elements. Swapping the halves of the table lets an element's unsigned bits serve as
/// its index.
fn look_up(graph: &mut GraphBuilder, inputs: &[Var]) -> Result<Var, Fault> {
    let halves =
        [128, 0].map(|first| graph.view(&inputs[1], IndexMap::slice(&[first], &[128], &[1])));
    let table = graph.concat(&halves, 0)?;
    let places = graph.reinterpret(&inputs[0], Elem::UInt(8));
    Ok(entries(graph, &table, &places))
}

/// The table index of each i16 element: its distance from `i16::MIN`, without the fraction bits.
fn places(graph: &mut GraphBuilder, input: &Var) -> Var {
    let mut program = Program::default();
    let value = program.input(0, Elem::UInt(16));
    let place = with_int(&mut program, Scalar::Sub, value, i16::MIN.into());
    let place = with_int(&mut program, Scalar::ShiftRight, place, FRACTION_BITS);
    graph.map(program.returning(&[place]), std::slice::from_ref(input), input.shape())
}

fn entries(graph: &mut GraphBuilder, table: &Var, places: &Var) -> Var {
    let indexing = Indexing {
        collapsed_axes: vec![0],
        indexed_axes: vec![0],
        vector_axis: places.rank(),
        ..Indexing::default()
    };
    graph.gather(table, places, &indexing, &[1])
}

fn interpolate(graph: &mut GraphBuilder, inputs: &[Var]) -> Result<Var, Fault> {
    let (input, table) = (&inputs[0], &inputs[1]);
    let places = places(graph, input);
    let successors = graph.view(table, IndexMap::slice(&[1], &[table.count() - 1], &[1]));
    let inputs =
        [input.clone(), entries(graph, table, &places), entries(graph, &successors, &places)];

    let mut program = Program::default();
    let [value, base, next] = [0, 1, 2].map(|number| {
        let narrow = program.input(number, Elem::I16);
        resize(&mut program, narrow, Elem::I32)
    });
    let slope = program.apply(Scalar::Sub, &[next, base]);
    let too_steep = outside(&mut program, slope, Elem::I16.int_range());
    program.fault_if(
        too_steep,
        "requires the step between two entries to fit i16, but goes from {0} to {1}",
        &[base, next],
    );
    let fraction = with_int(&mut program, Scalar::And, value, (1 << FRACTION_BITS) - 1);
    let rise = program.apply(Scalar::Mul, &[slope, fraction]);
    let start = with_int(&mut program, Scalar::ShiftLeft, base, FRACTION_BITS);
    let result = program.apply(Scalar::Add, &[start, rise]);
    Ok(graph.map(program.returning(&[result]), &inputs, input.shape()))
}
