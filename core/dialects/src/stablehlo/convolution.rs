//! `stablehlo.convolution` and `stablehlo.dynamic_conv`.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Dim, Fields, Param, Type};
use ulpwise_kernel::Convolution;
use ulpwise_num::Elem;
use ulpwise_op::{Family, OpView, Semantics, ensure, family, op, shape};
use ulpwise_syntax::{AttrKind, Directive, MAX_RANK, OpParser, OpPrinter};
use ulpwise_tensor::Tensor;

use super::numbers::{self};
use super::products::{self, CONFIG};
use super::quant::{self, real_elem};
use super::sizes::{self, LIST, along, exceeds, rank_of};
use super::summation;
use super::syntax::functional;
use super::types::{self, ANY_TENSOR, INT_TENSOR, TENSOR, quantization};
use super::windows;

const NUMBERS: &str = "dimension_numbers";
const KIND: &str = "stablehlo.conv";

/// For the input, the kernel and the output: the letters of the axes that go before and after the
/// spatial ones in [`kernel::convolve`]'s order, and the fields of all three in the `raw` spelling.
const LAYOUTS: [([&str; 2], [&str; 3]); 3] = [
    (["b", "f"], ["input_batch_dimension", "input_spatial_dimensions", "input_feature_dimension"]),
    (
        ["o", "i"],
        [
            "kernel_output_feature_dimension",
            "kernel_spatial_dimensions",
            "kernel_input_feature_dimension",
        ],
    ),
    (
        ["b", "f"],
        ["output_batch_dimension", "output_spatial_dimensions", "output_feature_dimension"],
    ),
];

/// Each word of the custom form's window, with its attribute.
const WINDOW: [(&str, &str); 5] = [
    ("stride", "window_strides"),
    ("pad", "padding"),
    ("lhs_dilate", "lhs_dilation"),
    ("rhs_dilate", "rhs_dilation"),
    ("reverse", "window_reversal"),
];

pub fn ops() -> Family {
    let conv_op = |name, weights| {
        op(name)
            .operand("lhs", TENSOR)
            .operand("rhs", weights)
            .optional_attr("window_strides", LIST)
            .optional_attr("lhs_dilation", LIST)
            .optional_attr("rhs_dilation", LIST)
            .optional_attr("window_reversal", AttrKind::IntArray(1))
            .attr(NUMBERS, AttrKind::Dialect(KIND))
            .attr("feature_group_count", AttrKind::Int(64))
            .attr("batch_group_count", AttrKind::Int(64))
            .optional_attr(CONFIG, AttrKind::Array)
            .result("result", weights)
            .upgrade(|up| {
                products::upgrade_precision(up);
                numbers::upgrade(up, NUMBERS, KIND, Some("raw"))
            })
            .rule(convolution)
    };
    family![
        /// Sums the products of a kernel and each sliding window.
        conv_op("stablehlo.convolution", ANY_TENSOR)
            .formerly("mhlo.conv")
            .optional_attr("padding", AttrKind::Dense)
            .format(functional!(
                "`` `(` operands `)` `dim_numbers` `=` custom<Layouts>($dimension_numbers) `,` \
                 `window` `=` custom<Window>()"
            ))
            .directive(Directive { name: "Layouts", parse: parse_layouts, print: print_layouts })
            .directive(Directive { name: "Window", parse: parse_window, print: print_window }),
        /// A convolution whose padding is an operand.
        conv_op("stablehlo.dynamic_conv", TENSOR).operand("padding", INT_TENSOR),
    ]
}

/// `[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]`.
fn parse_layouts(p: &mut OpParser) -> Result<()> {
    let mut terms = Vec::new();
    for divider in ["", "x", "->"] {
        if !divider.is_empty() {
            p.expect(divider)?;
            terms.push(Param::keyword(divider));
        }
        let axes = p.list("[", "]", |p| match p.at_number() {
            true => p.int().map(Param::Int),
            false if p.eat("?") => Ok(Param::keyword("?")),
            false => p.word().map(Param::keyword),
        })?;
        terms.push(Param::list(axes));
    }
    p.set_attr(NUMBERS, Attr::dialect(KIND, [Param::Sequence(terms.into())]));
    Ok(())
}

fn print_layouts(p: &mut OpPrinter) {
    let layouts = layouts(numbers::params(p.op.attrs.get(NUMBERS))).unwrap_or_default();
    for ((order, (letters, _)), divider) in layouts.iter().zip(LAYOUTS).zip(["", "x", "->"]) {
        let name = |axis: i64| match order.iter().position(|&other| other == axis) {
            Some(0) => letters[0].into(),
            Some(at) if at + 1 < order.len() => (at - 1).to_string(),
            _ => String::from(letters[1]),
        };
        let names = Vec::from_iter((0..order.len() as i64).map(name));
        p.show(format_args!("{divider}[{}]", names.join(", ")));
    }
}

/// The axes of the input, the kernel and the output, in the order of [`LAYOUTS`].
fn layouts(params: &[Param]) -> Option<Vec<Vec<i64>>> {
    let (first, others) = params.split_first()?;
    match first.terms() {
        [keyword, field @ ..] if keyword.as_keyword() == Some("raw") => {
            raw_layouts(&Fields::new(field.iter().chain(others))?)
        }
        [input, times, kernel, arrow, output]
            if others.is_empty()
                && [times, arrow].map(Param::as_keyword) == [Some("x"), Some("->")] =>
        {
            let lists = [input, kernel, output].into_iter().zip(LAYOUTS);
            lists.map(|(list, (letters, _))| axis_order(list.as_list()?, letters)).collect()
        }
        _ => None,
    }
}

/// `raw input_batch_dimension = 0, input_spatial_dimensions = [1, 2], …`.
fn raw_layouts(fields: &Fields) -> Option<Vec<Vec<i64>>> {
    if !fields.keys().all(|key| LAYOUTS.iter().any(|layout| layout.1.contains(&key))) {
        return None;
    }
    let order = |(_, [first, spatial, last]): (_, [&str; 3])| {
        let [first, last] = [fields.int_or_zero(first)?, fields.int_or_zero(last)?];
        Some([vec![first], fields.ints(spatial)?, vec![last]].concat())
    };
    LAYOUTS.into_iter().map(order).collect()
}

/// Where `names` has the first letter, each spatial axis, and the last letter. For `[b, f, 0, 1]`
/// and the letters `b` and `f`, that is 0, 2, 3, 1.
fn axis_order(names: &[Param], [first, last]: [&str; 2]) -> Option<Vec<i64>> {
    let names = &names[..names.len().min(MAX_RANK + 1)];
    let spatial = (0..names.len().checked_sub(2)? as i64).map(Param::Int);
    let wanted = [Param::keyword(first)].into_iter().chain(spatial).chain([Param::keyword(last)]);
    wanted.map(|name| Some(names.iter().position(|own| *own == name)? as i64)).collect()
}

/// `{stride = [1, 1], pad = [[0, 1], [0, 1]], reverse = [false, true]}`.
fn parse_window(p: &mut OpParser) -> Result<()> {
    p.expect("{")?;
    while !p.eat("}") {
        let start = p.mark();
        let (word, name) = WINDOW[p.one_of(&WINDOW.map(|entry| entry.0))?];
        p.expect("=")?;
        let attr = match word {
            "pad" => {
                let pair = |p: &mut OpParser| Ok([p.int()?, p.expect(",").and_then(|()| p.int())?]);
                let pairs = p.list("[", "]", |p| p.between("[", "]", pair))?;
                let shape = [pairs.len() as u64, 2];
                let bits = pairs.iter().flatten().map(|&edge| u128::from(edge as u64));
                let ty = Type::tensor(&Dim::from_shape(&shape), Type::int(64));
                Attr::dense(ty, Tensor::from_bits(Elem::I64, &shape, bits))
            }
            "reverse" => {
                let flag =
                    |p: &mut OpParser| if p.at_number() { Ok(p.int()? != 0) } else { p.bool() };
                Attr::int_array(1, &p.list("[", "]", |p| flag(p).map(i64::from))?)
            }
            _ => Attr::int_array(64, &p.ints()?),
        };
        if p.attrs().set(name, attr).is_some() {
            return Err(p.error_since(start, format!("the window has '{word}' twice")));
        }
        p.eat(",");
    }
    Ok(())
}

fn print_window(p: &mut OpPrinter) {
    let mut clauses = Vec::new();
    for (word, name) in WINDOW {
        let Some(values) = p.take_attr(name).and_then(Attr::as_ints) else { continue };
        clauses.push(match word {
            "pad" => format!("{word} = {:?}", Vec::from_iter(values.chunks(2))),
            "reverse" => format!("{word} = {:?}", Vec::from_iter(values.iter().map(|&v| v != 0))),
            _ => format!("{word} = {values:?}"),
        });
    }
    p.show(format_args!("{{{}}}", clauses.join(", ")));
}

fn convolution(op: &OpView) -> Result<Semantics> {
    let (lhs, rhs, result) = (op.operand_type(0), op.operand_type(1), op.result_type(0));
    let rank = rank_of(lhs);
    ensure!(
        op,
        rank >= 2 && rank_of(rhs) == rank,
        "needs operands of one rank, and at least 2, but got '{lhs}' and '{rhs}' (C1)"
    );
    let layouts = layouts(numbers::params(op.attr(NUMBERS))).ok_or_else(|| {
        op.error("needs dimension numbers that name each axis once, as in [b, 0, f]x[0, i, o]->[b, 0, f]")
    })?;
    let order = |at: usize, what| shape::permutation(op, what, &layouts[at], Some(rank));
    let input_order = order(0, "the input's dimensions (C12, C13)")?;
    let filter_order = order(1, "the kernel's dimensions (C17, C18)")?;
    let output_order = order(2, "the output's dimensions (C19, C20)")?;
    let (input, filter, last) = (along(lhs, &input_order), along(rhs, &filter_order), rank - 1);

    let (features, batches) = (op.int("feature_group_count"), op.int("batch_group_count"));
    ensure!(
        op,
        features.min(batches) == 1,
        "needs positive group counts of which one is 1, but got {features} and {batches} (C21-C23)"
    );
    for (what, size, groups, label) in [
        ("batch", input[0], batches, "C10"),
        ("input features", input[last], features, "C11"),
        ("output features", filter[0], features.max(batches), "C15, C16"),
    ] {
        ensure!(
            op,
            (size % groups).agrees(0),
            "cannot cut its {what}, of size {size}, into {groups} groups ({label})"
        );
    }
    let depth = input[last] / features;
    ensure!(
        op,
        depth.agrees(filter[last]),
        "needs a kernel with {depth} input features, but got '{rhs}' (C14)"
    );
    ensure!(
        op,
        !filter[1..last].iter().any(|&size| exceeds(Dim::ONE, size)),
        "needs a window of at least one element, but got the kernel '{rhs}'"
    );

    // C2 to C8.
    let (mut windows, mut ordered) =
        windows::slide(op, &input[1..last], &filter[1..last], ["lhs_dilation", "rhs_dilation"])?;
    if !op.ints("window_reversal").is_empty() {
        let reversal = sizes::entries(op, "window_reversal", windows.len(), "C9")?;
        windows
            .iter_mut()
            .zip(reversal)
            .for_each(|(window, flag)| window.reversed = flag.raw() != 0);
    }
    // C25 and C26.
    ordered.insert(0, input[0] / batches);
    ordered.push(filter[0]);
    let mut dims = ordered.clone();
    output_order.iter().zip(ordered).for_each(|(&axis, size)| dims[axis] = size);

    products::precisions(op)?;
    products::check_quantization(op, "C28, C31-C34")?;
    if quantization(rhs).is_none() {
        types::require_same_element(op, "C27", [lhs, rhs])?;
    }
    for (ty, feature) in [(rhs, filter_order[0]), (result, output_order[last])] {
        let follows = quantization(ty).and_then(|q| q.axis).is_none_or(|axis| axis == feature);
        ensure!(op, follows, "needs '{ty}' quantized along its output features (C29, C30)");
    }
    let sums = summation::Summation::of(op, real_elem(op, result)?);
    let geometry = Convolution {
        feature_groups: features as u64,
        batch_groups: batches as u64,
        ..Convolution::new(windows)
    };
    let semantics = sizes::shaped(op, &dims, move |graph, inputs, shape| {
        let input = graph.transpose(&inputs[0], &input_order);
        let filter = graph.transpose(&inputs[1], &filter_order);
        let output = summation::draw(sums, graph, [&input, &filter], |graph, factors, sum| {
            graph.convolve(factors, geometry.clone(), None, sum)
        })?;
        Ok(graph.broadcast(&output, shape, &output_order))
    });
    quant::wrap(op, semantics?)
}
