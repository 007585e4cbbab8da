//! `tosa.resize`. Floats narrower than f32 are interpolated in f32, and rounded once.

use ulpwise_diag::Result;
use ulpwise_ir::Dim;
use ulpwise_kernel::{GraphBuilder, Indexing, OutOfBounds, Program, Var};
use ulpwise_num::{Elem, Scalar};
use ulpwise_op::steps::resize;
use ulpwise_op::{Edit, Family, OpView, Semantics, ensure, family};
use ulpwise_syntax::{AttrKind, Enum};
use ulpwise_tensor::{Shape, Tensor};

use super::eras::lists_to_operands;
use super::rules::{Domain, list, output_when_run, same_element, unless_checking, when_run};
use super::tosa;
use super::types::{RANK_4, SHAPE, is_block_scaled};

const MODE: Enum =
    Enum::Named { name: "tosa.resize_mode", cases: &["NEAREST_NEIGHBOR", "BILINEAR"] };

/// Heights and widths must be below this.
const SIZE_BOUND: i64 = 16384;

pub fn ops() -> Family {
    family![
        /// Resamples an image.
        tosa("tosa.resize")
            .operand("input", RANK_4)
            .operand("scale", SHAPE)
            .operand("offset", SHAPE)
            .operand("border", SHAPE)
            .attr("mode", AttrKind::Enum(&MODE))
            .result("output", RANK_4)
            .upgrade(|up| lists_to_operands(up, &["scale", "offset", "border"]))
            .rule(rule)
            .simplify("resize-by-one", by_one),
    ]
}

/// Output `i` samples the input at `(i * denominator + offset) / numerator`.
#[derive(Clone, Copy)]
struct Sampling {
    /// 1 for the height, and 2 for the width.
    axis: usize,
    numerator: i64,
    denominator: i64,
    offset: i64,
    border: i64,
}

impl Sampling {
    fn both(op: &OpView) -> Result<Option<[Self; 2]>> {
        let lists = (list(op, "scale", 4)?, list(op, "offset", 2)?, list(op, "border", 2)?);
        let (Some(scale), Some(offset), Some(border)) = lists else { return Ok(None) };
        if scale.iter().any(|&value| value <= 0) {
            let error = op.error(format!("expect all scale values to be > 0, got {scale:?}"));
            return unless_checking(op, Err(error), None);
        }
        Ok(Some([0, 1].map(|at| Self {
            axis: at + 1,
            numerator: scale[2 * at],
            denominator: scale[2 * at + 1],
            offset: offset[at],
            border: border[at],
        })))
    }

    fn name(self) -> &'static str {
        ["height", "width"][self.axis - 1]
    }

    /// The size of the output along the axis.
    fn count(self, op: &OpView) -> Result<Dim> {
        let Self { numerator, denominator, offset, border, .. } = self;
        let (size, name) = (op.operand_type(0).dim(self.axis), self.name());
        let span = (size - 1) * numerator - offset + border;
        ensure!(
            op,
            (span % denominator).agrees(0),
            "needs ({size} - 1) * {numerator} - {offset} + {border}, its span along the {name}, \
             to be wholly divisible by {denominator}"
        );
        Ok(span / denominator + 1)
    }

    fn check_ranges(self, op: &OpView, count: Dim) -> Result<()> {
        let (unit, size) = (self.numerator, op.operand_type(0).dim(self.axis));
        let within = |what: &str, value: i64, least: i64, bound: i64| {
            ensure!(
                op,
                (least..bound).contains(&value),
                "needs {what} of {least} to {} along the {}, but got {value}",
                bound - 1,
                self.name()
            );
            Ok(())
        };
        within("an input size", size.known().unwrap_or(1), 1, SIZE_BOUND)?;
        within("an output size", count.known().unwrap_or(1), 1, SIZE_BOUND)?;
        within("a scale numerator", unit, 1, 2049)?;
        within("a scale denominator", self.denominator, 1, 16 * unit)?;
        within("an offset", self.offset, -unit, 16 * unit)?;
        within("a border", self.border, -16 * unit, unit)
    }

    /// Where each output lies, in units of `1 / numerator`.
    fn positions(self, shape: &[u64]) -> impl Iterator<Item = i64> {
        (0..shape[self.axis] as i64).map(move |at| at * self.denominator + self.offset)
    }

    /// For each output, the slice of `input` at or before its position plus `ahead`. The edges repeat.
    fn take(self, graph: &mut GraphBuilder, input: &Var, shape: &[u64], ahead: i64) -> Var {
        let indices = self.positions(shape).map(|at| (at + ahead).div_euclid(self.numerator));
        let indexing = Indexing {
            window_axes: vec![0, 3 - self.axis, 3],
            collapsed_axes: vec![self.axis],
            batching_axes: Vec::new(),
            indexed_axes: vec![self.axis],
            vector_axis: 1,
            out_of_bounds: OutOfBounds::Clamp,
            ..Indexing::default()
        };
        let mut sizes = Shape::from_slice(input.shape());
        sizes[self.axis] = 1;
        let indices = graph.constant(Tensor::from_ints(Elem::I64, &Vec::from_iter(indices)));
        graph.gather(input, &indices, &indexing, &sizes)
    }

    /// The weights of the input slices before and after each output. For integers they are not
    /// divided by the numerator, so the two add up to it rather than to 1.
    fn weights(self, shape: &[u64], elem: Elem) -> [Tensor; 2] {
        let mut sizes = [1; 4];
        sizes[self.axis] = shape[self.axis];
        let (unit, divisor) = if elem.is_int() { (self.numerator, 1) } else { (1, self.numerator) };
        [false, true].map(|is_after| {
            let weights = self.positions(shape).map(|at| {
                let after = elem.from_f64(at.rem_euclid(self.numerator) as f64 / divisor as f64);
                if is_after { after } else { elem.from_f64(unit as f64 - elem.to_f64(after)) }
            });
            Tensor::from_bits(elem, &sizes, weights.map(u128::from))
        })
    }
}

fn rule(op: &OpView) -> Result<Semantics> {
    let (input, is_bilinear) = (op.operand_type(0), op.word("mode") == "BILINEAR");
    ensure!(
        op,
        !(is_bilinear && is_block_scaled(input)),
        "requires NEAREST_NEIGHBOR mode for block scaled input"
    );
    let samplings = Sampling::both(op)?;
    let mut dims = [input.dim(0), Dim::DYNAMIC, Dim::DYNAMIC, input.dim(3)];
    for sampling in samplings.into_iter().flatten() {
        dims[sampling.axis] = unless_checking(op, sampling.count(op), Dim::DYNAMIC)?;
    }
    let ty = output_when_run(op, &dims)?;
    when_run(op, [ty.clone()], || {
        let Some([y, x]) = samplings else { return Ok(Semantics::pending()) };
        y.check_ranges(op, ty.dim(1)).and(x.check_ranges(op, ty.dim(2)))?;
        let result = op.result_elem(0)?;
        if is_bilinear && Domain::Numbers.elem(op, input)?.is_int() {
            // The weights of each axis take 11 bits.
            let bits = op.elem(input)?.bits() + 22;
            let fits = result.is_int() && result.bits() > bits;
            ensure!(op, fits, "needs a result of more than {bits} bits to interpolate '{input}'");
        } else {
            same_element(op, input, &ty)?;
        }
        let Some(shape) = ty.shape() else { return Ok(Semantics::pending()) };
        Ok(Semantics::graph(move |graph, inputs| {
            if is_bilinear {
                return Ok(bilinear(graph, &inputs[0], [y, x], &shape, result));
            }
            let columns = x.take(graph, &inputs[0], &shape, x.numerator / 2);
            Ok(y.take(graph, &columns, &shape, y.numerator / 2))
        }))
    })
}

fn bilinear(
    graph: &mut GraphBuilder,
    input: &Var,
    [y, x]: [Sampling; 2],
    shape: &[u64],
    integer: Elem,
) -> Var {
    let (working, result) = match input.elem() {
        elem if elem.is_int() => (integer, integer),
        Elem::F64 => (Elem::F64, Elem::F64),
        elem => (Elem::F32, elem),
    };
    let weights = [y, x].into_iter().flat_map(|axis| axis.weights(shape, working));
    let mut inputs = Vec::from_iter(weights.map(|weights| graph.constant(weights)));
    let sides = [x.take(graph, input, shape, 0), x.take(graph, input, shape, x.numerator)];
    let (mut program, mut total) = (Program::default(), None);
    for (row, column) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        let corner = program.input(inputs.len(), input.elem());
        inputs.push(y.take(graph, &sides[column], shape, row as i64 * y.numerator));
        let mut term = resize(&mut program, corner, working);
        for number in [row, 2 + column] {
            let weight = program.input(number, working);
            term = program.apply(Scalar::Mul, &[term, weight]);
        }
        total = Some(total.map_or(term, |total| program.apply(Scalar::Add, &[total, term])));
    }
    let total = resize(&mut program, total.unwrap_or_default(), result);
    graph.map(program.returning(&[total]), &inputs, shape)
}

/// Removes a resize by a factor of 1. A bilinear one stays, because its weight of 0 turns an
/// infinite neighbour into NaN.
fn by_one(op: &OpView) -> Option<Edit> {
    let keeps = |by: &Sampling| by.numerator == by.denominator && (by.offset, by.border) == (0, 0);
    let is_identity = Sampling::both(op).ok()??.iter().all(keeps);
    (is_identity && op.word("mode") != "BILINEAR").then(|| op.operand(0).into())
}
