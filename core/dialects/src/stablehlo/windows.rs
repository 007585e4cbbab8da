//! Ops that slide a window over every axis, and the window attributes that convolution shares.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Dim, Dims, Type};
use ulpwise_kernel::{
    Combine, Fault, GraphBuilder, Indexing, OutOfBounds, Padding, Program, Reduce, Scan, Update,
    Var, Window, eager,
};
use ulpwise_num::{Compare, Elem, Scalar};
use ulpwise_op::{Family, OpView, RegionCaller, Semantics, Value, ensure, family, op};
use ulpwise_syntax::AttrKind;
use ulpwise_tensor::{Tensor, element_count, unravel};

use super::indexed::scatter_by_region;
use super::sizes::{self, LIST, dims_of, rank_of};
use super::types::{self, TENSOR, promotable};
use super::{RETURN, reduce, reducer, views};

pub fn ops() -> Family {
    let sliding = |name| {
        op(name)
            .optional_attr("window_strides", LIST)
            .optional_attr("padding", AttrKind::Dense)
            .blocks_end_with(RETURN)
    };
    family![
        /// Combines the elements of each sliding window.
        sliding("stablehlo.reduce_window")
            .operands("inputs", TENSOR)
            .operands("init_values", TENSOR)
            .attr("window_dimensions", LIST)
            .optional_attr("base_dilations", LIST)
            .optional_attr("window_dilations", LIST)
            .results("results", TENSOR)
            .region("body")
            .with_syntax(|syntax| syntax.equal_groups = true)
            .rule(reduce_window),
        /// Picks an element of each window, and accumulates a value at its place.
        sliding("stablehlo.select_and_scatter")
            .operand("operand", TENSOR)
            .operand("source", TENSOR)
            .operand("init_value", TENSOR)
            .optional_attr("window_dimensions", LIST)
            .result("result", TENSOR)
            .region("select")
            .region("scatter")
            .rule(select_and_scatter),
    ]
}

/// Reads a list of strides or dilations, which must be positive. An absent or empty list means all
/// ones.
fn factors(op: &OpView, name: &str, count: usize) -> Result<Dims> {
    if op.def.syntax.attr(name).is_none() || op.ints(name).is_empty() {
        return Ok(Dims::from_elem(Dim::ONE, count));
    }
    sizes::entries_from(op, 1, name, count, "one for each axis of the window")
}

/// The low and the high padding of each axis in turn.
fn edges(op: &OpView, count: usize) -> Result<Dims> {
    let ty = match op.def.syntax.attr("padding") {
        Some(_) => op.attr("padding").and_then(Attr::ty),
        None => Some(op.operand_type(op.group("padding").start)),
    };
    let Some(ty) = ty.filter(|ty| dims_of(ty) != [0.into(), 2.into()]) else {
        return Ok(Dims::from_elem(0.into(), 2 * count));
    };
    ensure!(
        op,
        ty.element().is_int() && dims_of(ty) == [Dim::from(count as u64), 2.into()],
        "needs {count}x2 integers as its padding, but got '{ty}'"
    );
    sizes::entries(op, "padding", 2 * count, "two for each axis of the window")
}

/// Builds the windows that have these `sizes` and slide over axes of these `lengths`, and counts
/// how many fit along each axis. `dilations` names the op's attributes for the input's dilation and
/// for the window's.
pub fn slide(
    op: &OpView,
    lengths: &[Dim],
    sizes: &[Dim],
    dilations: [&str; 2],
) -> Result<(Vec<Window>, Dims)> {
    let count = lengths.len();
    let (strides, edges) = (factors(op, "window_strides", count)?, edges(op, count)?);
    let [spread, dilation] = [factors(op, dilations[0], count)?, factors(op, dilations[1], count)?];
    let (mut windows, mut counts) = (Vec::new(), Dims::new());
    for (axis, (&length, &size)) in lengths.iter().zip(sizes).enumerate() {
        let (low, high) = (edges[2 * axis], edges[2 * axis + 1]);
        let interior = spread[axis].raw() as u64 - 1;
        let window = Window {
            stride: strides[axis].raw() as u64,
            dilation: dilation[axis].raw() as u64,
            padding: Padding { low: low.raw(), high: high.raw(), interior },
            ..Window::new(size.raw() as u64)
        };
        counts.push(match [length, size, low, high].iter().any(|dim| dim.is_dynamic()) {
            true => Dim::DYNAMIC,
            false => (window.count(length.raw() as u64).map(Dim::from))
                .map_err(|_| op.error(format!("pads axis {axis} past the greatest size")))?,
        });
        windows.push(window);
    }
    Ok((windows, counts))
}

fn slide_over(op: &OpView, input: &Type) -> Result<(Vec<Window>, Dims)> {
    let sizes = sizes::entries_from(op, 1, "window_dimensions", rank_of(input), "C4, C5")?;
    slide(op, dims_of(input), &sizes, ["base_dilations", "window_dilations"])
}

fn reduce_window(op: &OpView) -> Result<Semantics> {
    // C1 and C2.
    let input = types::common_shape(op, op.group_types("inputs"))?;
    let (windows, dims) = slide_over(op, &input)?;
    let within = (dims.len()..2 * dims.len()).collect();
    let taps: Dims = windows.iter().map(|window| window.size.into()).collect();
    let running = running_axis(&input, &windows);
    let semantics = reduce::reduction(
        op,
        [&dims, &taps],
        within,
        ["C13", "C3", "C1"],
        move |graph, input, init| {
            // Either may have been promoted already, and neither may lose bits to the other.
            let elems = [std::cmp::max_by_key(init.elem(), input.elem(), |elem| elem.bits()); 2];
            let both = reducer::promoted(graph, &[input.clone(), init.clone()], &elems);
            graph.windows(&both[0], &both[1], &windows)
        },
    )?;
    let is_plain = op.operand_types().all(|ty| ty.element() == input.element())
        && op.types(op.args(0)).map(Type::element).eq([input.element(); 2]);
    let body = || op.body(0).filter(|body| is_plain && body.inputs.is_empty());
    let Some(((axis, backward), body)) = running.and_then(|axis| Some((axis, body()?))) else {
        return Ok(semantics);
    };
    let scan = Scan { step: body.program, axis, backward };
    let scanning =
        Semantics::graph(move |graph, inputs| Ok(graph.scan(scan.clone(), &inputs[0], &inputs[1])));
    Ok(scanning.typed_all(semantics.types))
}

/// Recognizes a cumulative reduction, which JAX writes as a `reduce_window` whose windows are the
/// prefixes of one axis. Returns that axis, and whether the windows are its suffixes instead.
fn running_axis(input: &Type, windows: &[Window]) -> Option<(usize, bool)> {
    /// Up to this length, reducing every window with SIMD is faster than a scan.
    const SHORT: u64 = 128;
    let mut sliding = windows.iter().enumerate().filter(|(_, window)| **window != Window::new(1));
    let (axis, window) = sliding.next()?;
    let length = input.shape()?[axis];
    let (backward, reach) = (window.padding.low == 0, length as i64 - 1);
    let (low, high) = if backward { (0, reach) } else { (reach, 0) };
    let padding = Padding { low, high, interior: 0 };
    let is_prefix = *window == Window { padding, ..Window::new(length) };
    (length > SHORT && is_prefix && sliding.next().is_none()).then_some((axis, backward))
}

fn select_and_scatter(op: &OpView) -> Result<Semantics> {
    let [operand, source, init] = [0, 1, 2].map(|number| op.operand_type(number));
    let (windows, dims) = slide_over(op, operand)?;
    types::require_same_element(op, "C1", [operand, source])?;
    ensure!(
        op,
        source.shape_agrees(&source.with_dims(&dims)),
        "needs a source of sizes {dims:?}, one element for each window, but got '{source}' (C2)"
    );
    reducer::check_predicate(op, 0, "C9", &[operand])?;
    let sum = reducer::check(op, 1, "C10", &[source])?[0];
    ensure!(
        op,
        rank_of(init) == 0 && rank_of(sum) == 0 && promotable(init, sum),
        "cannot scatter into '{sum}' from the initial value '{init}' (C3, C10)"
    );
    // C11 and C12.
    let ty = types::result(op, 0, &operand.with_element(sum.element().clone()))?;
    reducer::require_runnable(op, 1, &[init, source])?;
    let job = Selection { windows, elems: reducer::elems(op, 1)? };
    let semantics = match op.body(0).zip(op.body(1)) {
        Some((select, scatter)) => {
            let split = 3 + select.inputs.len();
            let semantics = Semantics::graph(move |graph, inputs| {
                let select = (&select.program, &inputs[3..split]);
                job.draw(graph, inputs, select, (&scatter.program, &inputs[split..]))
            });
            semantics.on([op.operands(), &select.inputs, &scatter.inputs].concat())
        }
        None => Semantics::coroutine(async move |run, values| {
            Ok(vec![job.by_regions(&run, &Value::tensors(&values)?).await?.into()])
        }),
    };
    Ok(semantics.typed(ty))
}

/// Each window selects a row-major position in the operand, and the source is scattered to those.
struct Selection {
    windows: Vec<Window>,
    /// The element types of the scatter region's arguments.
    elems: Vec<Elem>,
}

impl Selection {
    /// The position of padding, which is never selected.
    const NOWHERE: u64 = u64::MAX;

    /// Two views of all the windows: one of the operand's values, and one of their row-major
    /// positions.
    fn candidates(&self, graph: &mut GraphBuilder, operand: &Var) -> Result<Vec<Var>, Fault> {
        let positions = views::indices(graph, Elem::I64, &[operand.count()], 0);
        let positions = graph.reshape(&positions, operand.shape())?;
        let (zero, nowhere) =
            (graph.scalar(operand.elem(), 0), graph.scalar(Elem::I64, Self::NOWHERE));
        Ok(vec![
            graph.windows(operand, &zero, &self.windows)?,
            graph.windows(&positions, &nowhere, &self.windows)?,
        ])
    }

    /// The flat result before any update, and the source.
    fn start_and_source(&self, graph: &mut GraphBuilder, inputs: &[Var]) -> Vec<Var> {
        let start = graph.broadcast(&inputs[2], &[inputs[0].count()], &[]);
        reducer::promoted(graph, &[start, inputs[1].clone()], &self.elems)
    }

    /// How the chosen positions index the flat result.
    fn indexing(&self) -> Indexing {
        Indexing {
            collapsed_axes: vec![0],
            indexed_axes: vec![0],
            vector_axis: self.windows.len(),
            out_of_bounds: OutOfBounds::Skip,
            ..Indexing::default()
        }
    }

    /// Adds the op to the graph. Each region is given as its program and the values that it
    /// captures.
    fn draw(
        &self,
        graph: &mut GraphBuilder,
        inputs: &[Var],
        (select, select_captures): (&Program, &[Var]),
        (scatter, scatter_captures): (&Program, &[Var]),
    ) -> Result<Var, Fault> {
        let (elem, rank, mut p) = (inputs[0].elem(), self.windows.len(), Program::default());
        let mut candidates = self.candidates(graph, &inputs[0])?;
        let [best, best_at, value, at] = [0, 1, 2, 3].map(|n| p.input(n, [elem, Elem::I64][n % 2]));
        let mut args = vec![best, value];
        for captured in select_captures {
            args.push(p.input(2 + candidates.len(), captured.elem()));
            candidates.push(graph.broadcast(captured, candidates[0].shape(), &[]));
        }
        let (stays, zero) = (p.inline(select, &args, None)[0], p.int(Elem::I64, 0));
        let has_best = p.apply(Scalar::Compare(Compare::GE), &[best_at, zero]);
        let is_padding = p.apply(Scalar::Compare(Compare::LT), &[at, zero]);
        let stays = p.apply(Scalar::And, &[stays, has_best]);
        let stays = p.apply(Scalar::Or, &[stays, is_padding]);
        let next =
            [[best, value], [best_at, at]].map(|[a, b]| p.apply(Scalar::Select, &[stays, a, b]));
        let job = Reduce {
            axes: (rank..2 * rank).collect(),
            combine: Combine::Program(p.returning(&next)),
        };
        let none = [graph.scalar(elem, 0), graph.scalar(Elem::I64, Self::NOWHERE)];
        let chosen = graph.reduce_all(job, &candidates, &none);
        let (tensors, update) =
            (self.start_and_source(graph, inputs), Update::With(scatter.clone()));
        let flat = graph.scatter(
            tensors.split_at(1).into(),
            &chosen[1],
            &self.indexing(),
            update,
            scatter_captures,
        );
        graph.reshape(&flat[0], inputs[0].shape())
    }

    async fn by_regions(&self, run: &RegionCaller, inputs: &[Tensor]) -> Result<Tensor, Fault> {
        let prepare = |graph: &mut GraphBuilder, inputs: &[Var]| {
            Ok([self.candidates(graph, &inputs[0])?, self.start_and_source(graph, inputs)].concat())
        };
        let mut candidates = run.with(|host| host.cx.compute_all(inputs.into(), prepare))?;
        let (tensors, values, positions) =
            (candidates.split_off(2), &candidates[0], &candidates[1]);
        let (outer, inner) = values.shape().split_at(self.windows.len());
        run.with(|host| host.cx.charge_steps(values.count()))?;
        let mut chosen = run.with(|host| host.cx.allocate(Elem::I64, outer))?;
        for (number, slot) in (0..).zip(chosen.as_mut_slice::<i64>()) {
            let (place, mut best) = (unravel(number, outer), Value::Token);
            *slot = -1;
            for tap in 0..element_count(inner) {
                let index = [&place[..], &unravel(tap, inner)].concat();
                let (value, at) = (reducer::element(values, &index), positions.get(&index) as i64);
                let pair = vec![best.clone(), value.clone()];
                if at >= 0 && (*slot < 0 || run.run(0, pair).await[0].int()? == 0) {
                    (best, *slot) = (value, at);
                }
            }
        }
        let chosen = Tensor::new(Elem::I64, outer, chosen);
        let flat = scatter_by_region(run, 1, tensors, &chosen, &self.indexing()).await?;
        run.with(|host| eager::reshape(&mut host.cx, &flat[0], inputs[0].shape()))
    }
}
