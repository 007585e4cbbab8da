//! The convolutions. Each sums in its accumulator, rounds to the result type, and then adds the bias.

use ulpwise_diag::{Diagnostic, Kind, Result};
use ulpwise_ir::{Attr, Dim, Dims, Type};
use ulpwise_kernel::{Convolution, GraphBuilder, Padding, Program, Var, Window};
use ulpwise_num::{Elem, Scalar};
use ulpwise_op::steps::resize;
use ulpwise_op::{Family, OpView, Semantics, ensure, family};
use ulpwise_syntax::{AttrKind, Era, Upgrade};
use ulpwise_tensor::{Shape, Tensor, element_count};

use super::eras::{constant_shape, push_acc_type, push_zero_points, reshape_to};
use super::products::Factors;
use super::rules::{acc_type, list, same_element, when_run};
use super::types::{
    MX_SCALES_4D, MX_VALUES_4D, RANK_1, RANK_4, RANK_5, SHAPE, ZERO_POINT, is_block_scaled,
};
use super::window::{at_least, places, slides, trim_unreached, windowed_output, with_lists};
use super::{BLOCK_SIZE, tosa};

#[derive(Clone, Copy, PartialEq)]
enum Variant {
    /// An ordinary convolution over this many spatial axes.
    Dense(usize),
    Depthwise,
    Transposed,
}

pub fn ops() -> Family {
    let conv_op = |name, data, form: Variant| {
        let def = tosa(name)
            .operand("input", data)
            .operand("weight", data)
            .operand("bias", RANK_1)
            .operand("input_zp", ZERO_POINT)
            .operand("weight_zp", ZERO_POINT);
        let lists: &[_] = match form {
            Variant::Transposed => &["out_pad", "stride"],
            _ => &["pad", "stride", "dilation"],
        };
        with_lists(def, lists)
            .attr("acc_type", AttrKind::Type)
            .default_attr("local_bound", AttrKind::Bool, Attr::bool(false))
            .inert("local_bound")
            .result("output", data)
            .upgrade(upgrade)
            .rule(move |op| convolution(op, form, Factors::Plain(3)))
    };
    family![
        /// Sums the products of a kernel and each 2D window, and adds a bias.
        conv_op("tosa.conv2d", RANK_4, Variant::Dense(2)).formerly(FULLY_CONNECTED),
        /// Sums the products of a kernel and each 3D window, and adds a bias.
        conv_op("tosa.conv3d", RANK_5, Variant::Dense(3)),
        /// A convolution that keeps the channels apart.
        conv_op("tosa.depthwise_conv2d", RANK_4, Variant::Depthwise),
        /// A convolution that spreads each input over a window of the output.
        conv_op("tosa.transpose_conv2d", RANK_4, Variant::Transposed),
        /// A 2D convolution whose input and weights have a scale for each block of channels.
        tosa("tosa.conv2d_block_scaled")
            .operand("input_data", MX_VALUES_4D)
            .operand("input_scale", MX_SCALES_4D)
            .operand("weight_data", MX_VALUES_4D)
            .operand("weight_scale", MX_SCALES_4D)
            .operand("bias", RANK_1)
            .operand("pad", SHAPE)
            .operand("stride", SHAPE)
            .operand("dilation", SHAPE)
            .attr("block_size", AttrKind::Enum(&BLOCK_SIZE))
            .result("output", RANK_4)
            .since(Era::Llvm24)
            .rule(|op| convolution(op, Variant::Dense(2), Factors::Split)),
    ]
}

impl Variant {
    /// The filters' sizes along the axes that they slide over.
    fn taps(self, weight: &Type) -> Dims {
        let axes = match self {
            Self::Dense(count) => 1..count + 1,
            Self::Depthwise => 0..2,
            Self::Transposed => 1..3,
        };
        axes.map(|axis| weight.dim(axis)).collect()
    }

    /// The numbers of input channels and of output channels.
    fn channels(self, weight: &Type) -> (Dim, Dim) {
        match self {
            Self::Dense(count) => (weight.dim(count + 1), weight.dim(0)),
            Self::Depthwise => (weight.dim(2), weight.dim(2) * weight.dim(3)),
            Self::Transposed => (weight.dim(3), weight.dim(0)),
        }
    }
}

/// The windows of a transposed convolution, and the output's spatial sizes. It is evaluated as an
/// ordinary convolution with a reversed filter, over an input that is dilated by the stride.
fn transposed(op: &OpView, input: &Type, taps: &[Dim]) -> Result<(Option<Vec<Window>>, Dims)> {
    let stride = at_least(op, "stride", 2, 1)?.unwrap_or_default();
    let pad = list(op, "out_pad", 4)?.unwrap_or_default();
    let (mut windows, mut places) = (Vec::new(), Dims::new());
    for (axis, (edges, stride)) in pad.chunks_exact(2).zip(stride).enumerate() {
        let (size, least) = (taps[axis], edges[0].min(edges[1]));
        ensure!(
            op,
            least > -size.known().unwrap_or(i64::MAX),
            "needs each 'out_pad' to be above minus the kernel's size, {size}, but got {least}"
        );
        let [low, high] = [edges[0], edges[1]].map(|edge| (size - 1 + edge).raw());
        let padding = Padding { low, high, interior: stride as u64 - 1 };
        windows.push(Window { padding, reversed: true, ..Window::new(1) });
        places.push((input.dim(axis + 1) - 1) * stride + edges[0] + edges[1] + size);
    }
    Ok((Some(windows), places))
}

fn check_elements(op: &OpView, factors: Factors, bias: &Type) -> Result<()> {
    let ([input, weight], result) = (factors.types(op), op.result_type(0));
    let is_float = |ty: &Type| ty.element().is_float() || is_block_scaled(ty);
    ensure!(
        op,
        is_float(input) == is_float(weight),
        "expect both input and weight to be float or not together, got '{}' and '{}'",
        input.element(),
        weight.element()
    );
    let is_strict = matches!(factors, Factors::Split) || is_float(bias) && is_float(result);
    ensure!(
        op,
        !is_strict || bias.element() == result.element(),
        "expect both bias and result to have same element type, got '{}' and '{}'",
        bias.element(),
        result.element()
    );
    Ok(())
}

fn convolution(op: &OpView, form: Variant, factors: Factors) -> Result<Semantics> {
    let ([input, weight], bias) = (factors.types(op), op.operand_type(factors.count()));
    check_elements(op, factors, bias)?;
    let zero_points = factors.check(op)?;
    let taps = form.taps(weight);
    let (windows, places) = if form == Variant::Transposed {
        transposed(op, input, &taps)?
    } else {
        let windows = slides(op, taps.len(), true)?;
        let places = places(op, input, &taps, windows.as_deref())?;
        (windows, places)
    };
    let (last, (taken, given)) = (taps.len() + 1, form.channels(weight));
    let check_bias = |channels: Dim| {
        let size = bias.dim(0);
        ensure!(
            op,
            size == Dim::ONE || size.agrees(channels),
            "bias channels expected to be equal to output channels ({channels}) or 1, got {size}"
        );
        Ok(())
    };
    let check_channels = || {
        let found = input.dim(last);
        ensure!(op, found.agrees(taken), "has {found} input channels, but weights for {taken}");
        Ok(())
    };
    check_bias(op.result_type(0).dim(last))?;
    if let Factors::Split = factors {
        check_channels()?;
    }
    let ty = windowed_output(op, input.dim(0), &places, given)?;
    when_run(op, [ty.clone()], || {
        check_channels().and(check_bias(given))?;
        let (result, elem) = (op.result_type(0), op.result_elem(0)?.signed());
        same_element(op, bias, result)?;
        let (Some(zero_points), Some(windows)) = (zero_points, windows) else {
            return Ok(Semantics::pending());
        };
        let accumulator = factors.accumulator(op, acc_type(op).unwrap_or(result), zero_points)?;
        let (sum, shape, gpu) = (accumulator.elem, ty.shape(), op.env.module.profile.gpu());
        ensure!(
            op,
            if sum.is_int() {
                elem.is_int() && elem.bits() >= sum.bits()
            } else {
                result.element().is_float()
            },
            "sums in '{sum}', which a result of '{}' cannot hold",
            result.element()
        );
        Ok(Semantics::graph(move |graph, inputs| {
            let [input, mut filters] = factors.draw(graph, inputs);
            let mut convolution = Convolution::new(windows.clone());
            convolution.skips_padding = true;
            if let (Variant::Depthwise, &[height, width, channels, each]) = (form, filters.shape())
            {
                let merged =
                    graph.reshape(&filters, &[height, width, channels.saturating_mul(each), 1])?;
                filters = graph.transpose(&merged, &[2, 0, 1, 3]);
                convolution.feature_groups = channels;
            }
            for (window, &size) in convolution.windows.iter_mut().zip(&filters.shape()[1..]) {
                window.size = size;
            }
            let (bias, both) = (&inputs[factors.count()], [&input, &filters]);
            if let Some(shape) = &shape
                && sum.is_int()
                && can_start_sums(graph.input_value(factors.count())?, both, sum)
            {
                let start = along_channels(graph, bias, shape);
                return graph.convolve(both, convolution, Some(&start), &accumulator);
            }
            let sums = graph.convolve(both, convolution, None, &accumulator.on(gpu, both)?)?;
            Ok(add_bias(graph, sums, bias))
        }))
    })
}

/// Whether the integer sums cannot overflow even with the bias added. The bias can then be the
/// initial value of each sum, which saves a pass over the output.
fn can_start_sums(bias: &Tensor, [input, filters]: [&Var; 2], sum: Elem) -> bool {
    if bias.elem() != sum || bias.poison().is_some() {
        return false;
    }
    // After subtracting its zero point, an n-bit factor has a magnitude below 2^n.
    let product = 2i128.saturating_pow(input.elem().bits() + filters.elem().bits());
    let bound = product.saturating_mul(element_count(&filters.shape()[1..]).into());
    let distinct = if bias.layout().is_splat() { 1 } else { usize::MAX };
    let greatest = bias.ints().take(distinct).map(i64::unsigned_abs).max().unwrap_or(0);
    bound.saturating_add(greatest.into()) <= sum.int_range().1
}

fn along_channels(graph: &mut GraphBuilder, bias: &Var, shape: &[u64]) -> Var {
    graph.broadcast(bias, shape, &[shape.len() - 1])
}

fn add_bias(graph: &mut GraphBuilder, sums: Var, bias: &Var) -> Var {
    let (mut program, elem) = (Program::default(), bias.elem().signed());
    let sum = program.input(0, sums.elem());
    let terms = [resize(&mut program, sum, elem), program.input(1, elem)];
    if elem.is_int() {
        let overflows = program.apply(Scalar::AddOverflows, &terms);
        program.fault_if(overflows, "overflows in adding the bias {1} to the sum {0}", &terms);
    }
    let total = program.apply(Scalar::Add, &terms);
    let shape = Shape::from_slice(sums.shape());
    let bias = along_channels(graph, bias, &shape);
    graph.map(program.returning(&[total]), &[sums, bias], &shape)
}

const FULLY_CONNECTED: &str = "tosa.fully_connected";

fn upgrade(up: &mut Upgrade) -> Result<()> {
    up.op.attrs.remove("out_shape");
    let (Some(input), Some(weight), 3) =
        (up.operand_type(0), up.operand_type(1), up.op.operands.len())
    else {
        return Ok(());
    };
    push_zero_points(up, [("input_zp", &input), ("weight_zp", &weight)])?;
    if let Some(result) = up.results.first().cloned() {
        push_acc_type(up, &result);
    }
    let form = match up.written_name {
        FULLY_CONNECTED => return upgrade_fully_connected(up, &input, &weight),
        "tosa.conv3d" => Variant::Dense(3),
        "tosa.depthwise_conv2d" => Variant::Depthwise,
        _ => Variant::Dense(2),
    };
    trim_unreached(up, &form.taps(&weight));
    Ok(())
}

/// Rewrites `tosa.fully_connected` as a 1x1 convolution between reshapes.
fn upgrade_fully_connected(up: &mut Upgrade, input: &Type, weight: &Type) -> Result<()> {
    let Some(result) = up.results.first().cloned() else { return Ok(()) };
    let known = |a: Dim, b: Dim| if a.is_dynamic() { b } else { a };
    let (taken, given) = (known(weight.dim(1), input.dim(1)), known(weight.dim(0), result.dim(1)));
    if taken.is_dynamic() || given.is_dynamic() {
        let message = format!("'{FULLY_CONNECTED}' op is read only if its channels are static");
        return Err(Diagnostic::new(Kind::Unsupported, up.builder.span, message));
    }
    let pixels = |count, channels| [count, Dim::ONE, Dim::ONE, channels];
    reshape_to(up, 0, &pixels(input.dim(0), known(input.dim(1), taken)));
    reshape_to(up, 1, &pixels(given, taken));
    let list = |name, values: &[i64]| (name, Attr::int_array(64, values));
    let lists = [list("pad", &[0; 4]), list("stride", &[1; 2]), list("dilation", &[1; 2])];
    let sum = up.op.attrs.remove("acc_type").map(|ty| ("acc_type", ty));
    let attrs = Vec::from_iter(lists.into_iter().chain(sum));
    let ty = result.with_dims(&pixels(input.dim(0), given));
    let sums = up.builder.value("tosa.conv2d", &up.op.operands, &attrs, ty);
    let sizes = constant_shape(up, &[input.dim(0).known().unwrap_or(-1), given.raw()]);
    up.op.operands = [sums, sizes][..].into();
    up.rename_op("tosa.reshape");
    Ok(())
}
