//! The reductions along one axis, and the searches for an extreme element.

use ulpwise_diag::Result;
use ulpwise_ir::{Dim, Dims};
use ulpwise_kernel::{Combine, GraphBuilder, Program, Reduce, Var};
use ulpwise_num::{Compare, Elem, NanRule, Scalar};
use ulpwise_op::{Constraint, Edit, Family, OpDef, OpView, Semantics, Term, ensure, family};
use ulpwise_syntax::{AttrKind, Era};
use ulpwise_tensor::{Shape, Tensor};

use super::rules::{Domain, axis, nan_rule, output, same_element, when_run};
use super::types::{RANK_1_UP, TENSOR};
use super::{tosa, with_nan_mode};

pub fn ops() -> Family {
    let reduction = |name, domain, scalar: fn(NanRule) -> Scalar| {
        along_axis(name, RANK_1_UP)
            .rule(move |op| reduce(op, domain, scalar(nan_rule(op))))
            .simplify("reduce-of-unit-axis", of_unit_axis)
    };
    let search = |name, extreme: fn(NanRule) -> Scalar| {
        with_nan_mode(along_axis(name, TENSOR))
            .rule(move |op| search(op, extreme(nan_rule(op))))
            .simplify("index-on-unit-axis", index_on_unit_axis)
    };
    family![
        /// Whether every element along an axis is true.
        reduction("tosa.reduce_all", Domain::Bools, |_| Scalar::And),
        /// Whether some element along an axis is true.
        reduction("tosa.reduce_any", Domain::Bools, |_| Scalar::Or),
        /// The greatest element along an axis.
        with_nan_mode(reduction("tosa.reduce_max", Domain::Numbers, Scalar::Max)),
        /// The least element along an axis.
        with_nan_mode(reduction("tosa.reduce_min", Domain::Numbers, Scalar::Min)),
        /// Multiplies along an axis, in index order.
        reduction("tosa.reduce_product", Domain::Numbers, |_| Scalar::Mul)
            .formerly("tosa.reduce_prod"),
        /// Sums along an axis in index order, rounding at every step.
        reduction("tosa.reduce_sum", Domain::Numbers, |_| Scalar::Add),
        /// The index of the greatest element along an axis.
        search("tosa.argmax", Scalar::Max),
        /// The index of the least element along an axis.
        search("tosa.argmin", Scalar::Min).since(Era::Llvm24),
    ]
}

fn along_axis(name: &'static str, result: Constraint) -> OpDef {
    tosa(name).operand("input", RANK_1_UP).attr("axis", AttrKind::Int(32)).result("output", result)
}

fn reduce(op: &OpView, domain: Domain, scalar: Scalar) -> Result<Semantics> {
    let (input, declared) = (op.operand_type(0), op.result_type(0));
    same_element(op, input, declared)?;
    let known = if input.rank().is_some() { input } else { declared };
    let axis = axis(op, known)?;
    let dims = known.dims().map(|dims| {
        let mut dims = Dims::from_slice(dims);
        dims[axis] = Dim::ONE;
        dims
    });
    when_run(op, [output(op, 0, dims.as_deref())?], || {
        domain.elem(op, input)?;
        Ok(Semantics::graph(move |graph, inputs| {
            let elem = inputs[0].elem();
            let (combine, start) = accumulation(scalar, elem);
            let mut shape = Shape::from_slice(inputs[0].shape());
            shape[axis] = 1;
            let start = graph.constant(start);
            let sums = graph.reduce(Reduce { axes: vec![axis], combine }, &inputs[0], &start);
            let sums = graph.convert(&sums, elem);
            graph.reshape(&sums, &shape)
        }))
    })
}

/// How a reduction combines elements of type `elem`, and the initial value of its accumulator.
pub fn accumulation(scalar: Scalar, elem: Elem) -> (Combine, Tensor) {
    let (accumulator, start) = match (scalar, elem.float()) {
        (Scalar::Add, None) => return (Combine::CheckedAdd, Tensor::scalar(elem, 0)),
        (Scalar::Add, _) if elem == Elem::BF16 => (Elem::F32, 0),
        (Scalar::Add | Scalar::Or, _) => (elem, elem.from_f64(0.0)),
        (Scalar::Min(NanRule::Ignore) | Scalar::Max(NanRule::Ignore), Some(format))
            if format.has_nan() =>
        {
            (elem, format.nan())
        }
        (Scalar::Min(_) | Scalar::Max(_), float) => {
            let negative = matches!(scalar, Scalar::Max(_));
            let far = if negative { f64::NEG_INFINITY } else { f64::INFINITY };
            let of_float =
                float.map(|format| format.infinity(negative).unwrap_or(format.saturate(far)));
            (elem, of_float.unwrap_or(elem.from_f64(far)))
        }
        _ => (elem, elem.from_f64(1.0)),
    };
    (Combine::Op(scalar), Tensor::scalar(accumulator, start))
}

fn search(op: &OpView, extreme: Scalar) -> Result<Semantics> {
    let (input, element) = (op.operand_type(0), op.result_type(0).element());
    ensure!(op, element.is_int(), "gives indices, so its result cannot have '{element}' elements");
    let axis = axis(op, input)?;
    let dims = input.dims().map(|dims| [&dims[..axis], &dims[axis + 1..]].concat());
    when_run(op, [output(op, 0, dims.as_deref())?], || {
        Domain::Numbers.elem(op, input)?;
        let index = op.result_elem(0)?;
        Ok(Semantics::graph(move |graph, inputs| {
            if i128::from(inputs[0].shape()[axis]) <= index.int_range().1 + 1 {
                return Ok(graph.arg_extreme(&inputs[0], axis, extreme, index));
            }
            let wide = graph.arg_extreme(&inputs[0], axis, extreme, Elem::I64);
            Ok(narrow_indices(graph, wide, index))
        }))
    })
}

fn narrow_indices(graph: &mut GraphBuilder, wide: Var, index: Elem) -> Var {
    let mut program = Program::default();
    let found = program.input(0, Elem::I64);
    let greatest = program.int(Elem::I64, index.int_range().1 as i64);
    let too_far = program.apply(Scalar::Compare(Compare::GT), &[found, greatest]);
    program.fault_if(too_far, "can give no position past {1}, but finds {0}", &[found, greatest]);
    let narrow = program.apply_to(Scalar::Saturate, &[found], index);
    let shape = Shape::from_slice(wide.shape());
    graph.map(program.returning(&[narrow]), &[wide], &shape)
}

pub fn has_unit_axis(op: &OpView) -> bool {
    op.operand_type(0).dim(op.int("axis") as usize) == Dim::ONE
}

/// A float sum stays: it starts from +0, and so turns -0 into +0.
fn of_unit_axis(op: &OpView) -> Option<Edit> {
    let sums_floats = op.name() == "tosa.reduce_sum" && op.operand_type(0).element().is_float();
    (has_unit_axis(op) && !sums_floats).then(|| Term::Canonical(op.operand(0)).into())
}

fn index_on_unit_axis(op: &OpView) -> Option<Edit> {
    if has_unit_axis(op) { op.filled(0) } else { None }
}
