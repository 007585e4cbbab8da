//! The ops whose region gives the element at each index.

use std::iter::repeat_n;

use ulpwise_diag::Result;
use ulpwise_ir::{Dim, Dims, Type};
use ulpwise_kernel::{Fault, GraphBuilder, Program, Step, Var, eager};
use ulpwise_num::Elem;
use ulpwise_op::{
    Code, Constraint, Family, Mixed, OpDef, OpView, Operands, Semantics, Value, as_shape, ensure,
    family, op, shape,
};
use ulpwise_syntax::AttrKind;
use ulpwise_tensor::{IndexMap, Shape, Tensor, element_count, unravel};

pub fn ops() -> Family {
    let generator = |def: OpDef| {
        def.result("result", Constraint::RANKED_TENSOR)
            .region("body")
            .blocks_end_with(&["tensor.yield"])
    };
    family![
        /// Builds a tensor by running its region for each index.
        generator(op("tensor.generate"))
            .operands("sizes", Constraint::INDEX)
            .format("$sizes $body attr-dict `:` type($result)")
            .result_names(|_, _, _| Some("generated".into()))
            .rule(|op| {
                let sizes = Mixed::sizes_of(op, "sizes", op.result_type(0))?;
                generate(op, move |inputs, _| Ok(Canvas { shape: sizes.shape(inputs)?, source: None }))
            }),
        /// Surrounds a tensor with a padding value.
        generator(op("tensor.pad"))
            .operand("source", Constraint::RANKED_TENSOR)
            .operands("low", Constraint::INDEX)
            .operands("high", Constraint::INDEX)
            .attr("static_low", AttrKind::IntArray(64))
            .attr("static_high", AttrKind::IntArray(64))
            .hint("nofold", AttrKind::Unit)
            .format(
                "$source (`nofold` $nofold^)? `low` `` custom<DynamicIndexList>($low, $static_low) \
                 `high` `` custom<DynamicIndexList>($high, $static_high) $body attr-dict \
                 `:` type($source) `to` type($result)",
            )
            .result_names(|_, _, _| Some("padded".into()))
            .rule(pad)
            .simplify("pad-by-nothing", |op| {
                let is_zero =
                    |edge: &Mixed| edge.folded(op).iter().all(|&size| size == Dim::new(0));
                (!op.flag("nofold") && edges(op).ok()?.iter().all(is_zero))
                    .then(|| op.operand(0).into())
            }),
        /// Hands values back to the op around it.
        OpDef::yielding_one("tensor.yield", &["tensor.generate", "tensor.pad"]),
    ]
}

/// The result's shape and, for `tensor.pad`, the part of it that is copied from the source rather
/// than computed by the region.
struct Canvas {
    shape: Shape,
    source: Option<IndexMap>,
}

impl Canvas {
    fn is_covered(&self, index: &[u64]) -> bool {
        self.source.as_ref().is_some_and(|map| {
            let mut axes = index.iter().zip(&map.start).zip(&map.shape);
            axes.all(|((at, &start), &size)| at.wrapping_sub(start as u64) < size)
        })
    }

    /// Puts the source, which is the first of the `inputs`, on the background.
    fn finish(&self, graph: &mut GraphBuilder, background: Var, inputs: &[Var]) -> Var {
        match &self.source {
            Some(map) => graph.insert(&background, map.clone(), &inputs[0]),
            None => background,
        }
    }
}

/// The region as a program of the index, whose inputs are the values that it captures.
fn program_of_index(op: &OpView) -> Option<Code> {
    let (body, mut program) = (op.body(0)?, Program::default());
    // A kernel would also run the region's checks at the indices that the source covers, and could
    // fault there.
    let has_checks = body.program.can_fault();
    if has_checks && op.name() == "tensor.pad" {
        return None;
    }
    let mut regs: Vec<_> =
        (0..op.args(0).len()).map(|axis| program.push(Step::Index(axis), &[], Elem::I64)).collect();
    for (number, &value) in body.inputs.iter().enumerate() {
        regs.push(program.input(number, op.ty(value).elem()?));
    }
    let outputs = program.inline(&body.program, &regs, None);
    Some(Code { program: program.returning(&outputs).pruned(), inputs: body.inputs })
}

/// The rule that `tensor.generate` and `tensor.pad` share. `canvas` gets the operands' values and
/// the shape of the first.
fn generate(
    op: &OpView,
    canvas: impl Fn(&dyn Operands, &[u64]) -> Result<Canvas, Fault> + 'static,
) -> Result<Semantics> {
    let (result, index) = (op.result_type(0), Type::index());
    ensure!(op, op.block(0).is_some(), "needs a block in its region");
    let axes = repeat_n(&index, result.rank().unwrap_or(0));
    shape::pairwise(
        op,
        ("block argument", op.types(op.args(0))),
        ("result dimension", axes),
        Type::eq,
    )?;
    shape::pairwise(
        op,
        ("yielded value", op.types(op.yields(0))),
        ("result element", [result.element()]),
        Type::eq,
    )?;
    let (elem, count) = (op.elem(result)?, op.operands().len());
    if let Some(Code { program, inputs }) = program_of_index(op) {
        let semantics = Semantics::graph(move |graph, inputs| {
            let canvas = canvas(graph, inputs.first().map_or(&[], Var::shape))?;
            let background = graph.map(program.clone(), &inputs[count..], &canvas.shape);
            Ok(canvas.finish(graph, background, inputs))
        });
        return Ok(semantics.on(op.operands().iter().copied().chain(inputs)).for_any_shape());
    }
    let semantics = Semantics::coroutine(async move |run, inputs| {
        let canvas = canvas(&inputs, inputs.first().and_then(Value::shape).unwrap_or_default())?;
        let buffer = run.with(|host| host.cx.allocate(elem, &canvas.shape))?;
        let mut result = Tensor::new(elem, &canvas.shape, buffer);
        let indices =
            (0..element_count(&canvas.shape)).map(|position| unravel(position, &canvas.shape));
        for index in indices.filter(|index| !canvas.is_covered(index)) {
            run.set_index(&index);
            let index: Vec<i64> = index.iter().map(|&at| at as i64).collect();
            let values = run.run(0, index.iter().copied().map(Value::index).collect()).await;
            result =
                run.with(|host| eager::put(&mut host.cx, result, &index, values[0].tensor()?))?;
        }
        let operands = [vec![result], Value::tensors(&inputs)?].concat();
        let finish = |graph: &mut GraphBuilder, operands: &[Var]| {
            Ok(canvas.finish(graph, operands[0].clone(), &operands[1..]))
        };
        Ok(vec![run.with(|host| host.cx.compute(operands, finish))?.into()])
    });
    Ok(semantics.for_any_shape())
}

fn edges(op: &OpView) -> Result<[Mixed; 2]> {
    Ok([Mixed::of(op, "low", "static_low")?, Mixed::of(op, "high", "static_high")?])
}

fn pad(op: &OpView) -> Result<Semantics> {
    let (source, [low, high]) = (op.operand_type(0), edges(op)?);
    let padded = |dims: &[Dim], low: &[Dim], high: &[Dim]| -> Dims {
        dims.iter().zip(low).zip(high).map(|((&size, &low), &high)| size + low + high).collect()
    };
    let dims = source.dims().unwrap_or_default();
    for (what, edge) in [("low", &low), ("high", &high)] {
        ensure!(
            op,
            edge.dims.len() == dims.len(),
            "has {} entries in '{what}', but needs {} for '{source}'",
            edge.dims.len(),
            dims.len()
        );
    }
    let ty = source.with_dims(&padded(dims, &low.dims, &high.dims));
    let semantics = generate(op, move |inputs, sizes| {
        let (low, high) = (low.resolve(inputs)?, high.resolve(inputs)?);
        let (Ok(before), Ok(after)) = (as_shape(&low), as_shape(&high)) else {
            return Err(Fault::Invalid(format!(
                "pads by {low:?} and {high:?}, but none may be negative"
            )));
        };
        let [dims, before, after] = [sizes, &before, &after].map(Dim::from_shape);
        let shape = padded(&dims, &before, &after).iter().map(|size| size.raw() as u64).collect();
        Ok(Canvas { shape, source: Some(IndexMap::slice(&low, sizes, &vec![1; sizes.len()])) })
    });
    Ok(semantics?.typed(ty))
}
