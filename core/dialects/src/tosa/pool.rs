//! Average and maximum pooling. The adaptive forms take their lists as operands.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Dim, Dims, Type};
use ulpwise_kernel::{Combine, Fault, GraphBuilder, Program, Reduce, Reg, Var, Window};
use ulpwise_num::{Elem, Scalar};
use ulpwise_op::steps::{resize, with_int};
use ulpwise_op::{Edit, Family, OpDef, OpView, Semantics, Term, ensure, family};
use ulpwise_syntax::{AttrKind, Era, Upgrade};
use ulpwise_tensor::{Shape, Tensor};

use super::elementwise::ceil_log2;
use super::eras::{push_acc_type, push_zero_points};
use super::reduce::accumulation;
use super::rescale::scale_32;
use super::rules::{Domain, acc_type, nan_rule, same_element, when_run, zero_point};
use super::types::{RANK_4, SHAPE, ZERO_POINT, storage};
use super::window::{at_least, places, slides, trim_unreached, windowed_output, with_lists};
use super::{tosa, with_nan_mode};

const LISTS: [&str; 3] = ["kernel", "stride", "pad"];

pub fn ops() -> Family {
    let pool = |name| tosa(name).operand("input", RANK_4).result("output", RANK_4);
    let mean = |name| {
        pool(name).operand("input_zp", ZERO_POINT).operand("output_zp", ZERO_POINT).rule(average)
    };
    let greatest = |name| pool(name).rule(maximum).simplify("pool-of-one-element", of_one_element);
    let fixed = |def| with_lists(def, &LISTS).upgrade(upgrade);
    let adaptive = |def: OpDef| {
        LISTS.iter().fold(def, |def, name| def.operand(name, SHAPE)).since(Era::Llvm24)
    };
    family![
        /// The mean of each sliding window.
        fixed(mean("tosa.avg_pool2d")).attr("acc_type", AttrKind::Type),
        /// The mean of each sliding window, whose size, stride and padding are operands.
        adaptive(mean("tosa.avg_pool2d_adaptive")).attr("acc_type", AttrKind::Type),
        /// The greatest element of each sliding window.
        with_nan_mode(fixed(greatest("tosa.max_pool2d"))),
        /// The greatest element of each window, whose size, stride and padding are operands.
        with_nan_mode(adaptive(greatest("tosa.max_pool2d_adaptive"))),
    ]
}

fn upgrade(up: &mut Upgrade) -> Result<()> {
    if let ("tosa.avg_pool2d", 1, Some(input), Some(result)) =
        (up.written_name, up.op.operands.len(), up.operand_type(0), up.results.first().cloned())
    {
        push_zero_points(up, [("input_zp", &input), ("output_zp", &result)])?;
        push_acc_type(up, &if storage(&input).is_int() { Type::int(32) } else { input });
    }
    if let Some(kernel) = up.op.attrs.get("kernel").and_then(Attr::as_ints) {
        trim_unreached(up, &kernel.into_iter().map(Dim::new).collect::<Dims>());
    }
    Ok(())
}

/// The result type, and once they are known the windows along the height and the width.
fn geometry(op: &OpView) -> Result<(Type, Option<Vec<Window>>)> {
    let input = op.operand_type(0);
    same_element(op, input, op.result_type(0))?;
    let (mut windows, mut taps) = (None, [Dim::DYNAMIC; 2]);
    if let Some((kernel, mut slides)) = at_least(op, "kernel", 2, 1)?.zip(slides(op, 2, false)?) {
        for (axis, (window, size)) in slides.iter_mut().zip(kernel).enumerate() {
            let (pad, name) =
                (window.padding.low.max(window.padding.high), ["height", "width"][axis]);
            ensure!(
                op,
                pad < size,
                "needs padding below the kernel's {name}, {size}, but got {pad}"
            );
            (window.size, taps[axis]) = (size as u64, size.into());
        }
        windows = Some(slides);
    }
    let places = places(op, input, &taps, windows.as_deref())?;
    Ok((windowed_output(op, input.dim(0), &places, input.dim(3))?, windows))
}

/// Reduces each window of `input`. `start` is both the initial value and the padding, so it must be
/// an identity of the reduction.
fn pooled(
    graph: &mut GraphBuilder,
    input: &Var,
    windows: &[Window],
    (combine, start): (Combine, Tensor),
) -> Result<Var, Fault> {
    let start = graph.constant(start);
    let padding = graph.convert(&start, input.elem());
    let all = [Window::new(1), windows[0], windows[1], Window::new(1)];
    let view = graph.windows(input, &padding, &all)?;
    let reduce = Reduce { axes: vec![4, 5, 6, 7], combine };
    Ok(graph.reduce(reduce, &view, &start))
}

fn maximum(op: &OpView) -> Result<Semantics> {
    let (ty, windows) = geometry(op)?;
    when_run(op, [ty], || {
        Domain::Numbers.elem(op, op.operand_type(0))?;
        let Some(windows) = windows else { return Ok(Semantics::pending()) };
        let scalar = Scalar::Max(nan_rule(op));
        Ok(Semantics::graph(move |graph, inputs| {
            pooled(graph, &inputs[0], &windows, accumulation(scalar, inputs[0].elem()))
        }))
    })
}

fn of_one_element(op: &OpView) -> Option<Edit> {
    let windows = geometry(op).ok()?.1?;
    windows
        .iter()
        .all(|window| *window == Window::new(1))
        .then(|| Term::Canonical(op.operand(0)).into())
}

fn check_accumulator(op: &OpView, input: &Type, sum: &Type) -> Result<()> {
    let (allowed, name): (&[_], _) = match input.elem() {
        Some(elem) if elem.is_int() => (&[Elem::I32], "i32"),
        Some(Elem::F16) => (&[Elem::F16, Elem::F32], "f16/f32"),
        Some(Elem::BF16 | Elem::F32) => (&[Elem::F32], "f32"),
        _ => return Ok(()),
    };
    let kind = if input.is_int() { "integer".into() } else { input.to_string() };
    let fits = sum.elem().is_some_and(|elem| allowed.contains(&elem));
    ensure!(op, fits, "accumulator type for {kind} tensor is not {name}");
    Ok(())
}

fn average(op: &OpView) -> Result<Semantics> {
    let ((ty, windows), input) = (geometry(op)?, op.operand_type(0));
    let sum = acc_type(op).unwrap_or(input);
    check_accumulator(op, &storage(input), sum)?;
    let zero_points = zero_point(op, 1, input)?.zip(zero_point(op, 2, op.result_type(0))?);
    when_run(op, [ty], || {
        let (elem, sum) = (Domain::Numbers.elem(op, input)?, Domain::Numbers.elem(op, sum)?);
        let fits = if elem.is_int() { elem.bits() <= sum.bits() } else { !sum.is_int() };
        ensure!(op, fits, "cannot sum '{elem}' in '{sum}'");
        let (Some(windows), Some(zero_points)) = (windows, zero_points) else {
            return Ok(Semantics::pending());
        };
        let result = op.result_elem(0)?;
        let area = windows[0].size.saturating_mul(windows[1].size);
        let may_overflow = sum.is_int() && area.ilog2() + 2 + elem.bits() > sum.bits();
        Ok(Semantics::graph(move |graph, inputs| {
            let (add, shape) = (Combine::Op(Scalar::Add), inputs[0].shape());
            let combine = if may_overflow { Combine::CheckedAdd } else { add.clone() };
            let sums = pooled(graph, &inputs[0], &windows, (combine, Tensor::scalar(sum, 0)))?;
            let ones = graph.constant(Tensor::splat(Elem::I64, &[1, shape[1], shape[2], 1], 1));
            let counts = pooled(graph, &ones, &windows, (add, Tensor::scalar(Elem::I64, 0)))?;
            let mut program = Program::default();
            let args = [program.input(0, sum), program.input(1, Elem::I64)];
            let mean = match sum.is_int() {
                true => {
                    let working = if may_overflow { Elem::I64 } else { sum };
                    let sum = resize(&mut program, args[0], working);
                    integer_mean(&mut program, [sum, args[1]], zero_points, result)
                }
                false => {
                    let count = resize(&mut program, args[1], sum);
                    let mean = program.apply(Scalar::Div, &[args[0], count]);
                    resize(&mut program, mean, inputs[0].elem())
                }
            };
            let shape = Shape::from_slice(sums.shape());
            Ok(graph.map(program.returning(&[mean]), &[sums, counts], &shape))
        }))
    })
}

/// Divides by multiplying with a 31-bit reciprocal, which is made a little too large so that
/// halves round away from zero.
fn integer_mean(
    program: &mut Program,
    [sum, count]: [Reg; 2],
    (input_zp, output_zp): (i64, i64),
    result: Elem,
) -> Reg {
    let bits = ceil_log2(program, count);
    let one = program.int(Elem::I64, (1 << 30) + 1);
    let numerator = program.apply(Scalar::ShiftLeft, &[one, bits]);
    let multiplier = program.apply(Scalar::Div, &[numerator, count]);
    let shift = with_int(program, Scalar::Add, bits, 30);
    let offset = with_int(program, Scalar::Mul, count, input_zp);
    let offset = resize(program, offset, program.elem(sum));
    let centred = program.apply(Scalar::Sub, &[sum, offset]);
    let mean = scale_32(program, [centred, multiplier, shift]);
    let mean = with_int(program, Scalar::Add, mean, output_zp);
    program.apply_to(Scalar::Saturate, &[mean], result)
}
