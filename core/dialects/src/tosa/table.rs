//! `tosa.table`: a lookup for i8, and an interpolated one for i16.

use ulpwise_diag::Result;
use ulpwise_kernel::{self as kernel, Context, Fault, Indexing, Program};
use ulpwise_num::{Elem, Scalar};
use ulpwise_op::steps::{resize, with_int};
use ulpwise_op::{Family, Meaning, OpView, ensure, family};
use ulpwise_tensor::{IndexMap, Tensor};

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

fn table(op: &OpView) -> Result<Meaning> {
    let (input, table) = (op.operand_type(0), op.operand_type(1));
    when_run(op, [output(op, 0, input.dims())?], || {
        let elems = (op.elem(input)?, op.elem(table)?, op.result_elem(0)?);
        let (entries, meaning) = match elems {
            (Elem::I8, Elem::I8, Elem::I8) => (256, Meaning::compute(look_up)),
            (Elem::I16, Elem::I16, Elem::I32) => (513, Meaning::compute(interpolate)),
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
        Ok(meaning)
    })
}

/// With the halves of the table exchanged, an element's own bits are its place.
fn look_up(cx: &mut Context, inputs: Vec<Tensor>) -> Result<Tensor, Fault> {
    let halves = [128, 0].map(|first| inputs[1].view(&IndexMap::slice(&[first], &[128], &[1])));
    let table = kernel::concat(cx, &halves, 0)?;
    entries(cx, &table, &inputs[0].clone().reinterpret(Elem::UInt(8)))
}

/// How far each element is above the least i16, without its fraction.
fn places(cx: &mut Context, input: &Tensor) -> Result<Tensor, Fault> {
    let mut program = Program::default();
    let value = program.input(0, Elem::UInt(16));
    let place = with_int(&mut program, Scalar::Sub, value, i16::MIN.into());
    let place = with_int(&mut program, Scalar::ShiftRight, place, FRACTION_BITS);
    let places =
        kernel::map(cx, &program.returning(&[place]), std::slice::from_ref(input), input.shape());
    Ok(places?.remove(0))
}

fn entries(cx: &mut Context, table: &Tensor, places: &Tensor) -> Result<Tensor, Fault> {
    let indexing = Indexing {
        collapsed_axes: vec![0],
        indexed_axes: vec![0],
        vector_axis: places.rank(),
        ..Indexing::default()
    };
    kernel::gather(cx, table, places, &indexing, &[1])
}

fn interpolate(cx: &mut Context, inputs: Vec<Tensor>) -> Result<Tensor, Fault> {
    let (input, table) = (&inputs[0], &inputs[1]);
    let places = places(cx, input)?;
    let successors = table.view(&IndexMap::slice(&[1], &[table.count() - 1], &[1]));
    let inputs = [input.clone(), entries(cx, table, &places)?, entries(cx, &successors, &places)?];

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
    Ok(kernel::map(cx, &program.returning(&[result]), &inputs, input.shape())?.remove(0))
}
