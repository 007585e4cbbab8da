//! `stablehlo.reduce`.

use super::syntax::{print_function_type, types_or};
use super::types::{self, TENSOR, promotable};
use super::{RETURN, reducer, sizes};
use crate::diag::Result;
use crate::ir::{Attr, Dims, Op, RegionId, Type};
use crate::kernel::{self, Combine, Fault, Reduce};
use crate::num::Elem;
use crate::op::{Code, Coroutine, Meaning, OpDef, OpView, Value, ensure, op};
use crate::syntax::{AttrKind, Directive, OpParser, OpPrinter};
use crate::tensor::{IndexMap, Shape, Tensor, element_count, unravel};

/// The ops that may follow `applies`.
const COMMUTATIVE: [&str; 7] = ["add", "multiply", "minimum", "maximum", "and", "or", "xor"];

pub fn ops() -> Vec<OpDef> {
    vec![
        op("stablehlo.reduce")
            .operands("inputs", TENSOR)
            .operands("init_values", TENSOR)
            .attr("dimensions", AttrKind::IntArray(64))
            .results("outputs", TENSOR)
            .region("body")
            .blocks_end_with(RETURN)
            .with_syntax(|syntax| syntax.equal_groups = true)
            .format("`` custom<Reduce>($dimensions)")
            .directive(Directive { name: "Reduce", parse, print })
            .rule(reduce),
    ]
}

fn parse(p: &mut OpParser) -> Result<()> {
    let mut applied = None;
    while p.eat("(") {
        let input = p.operand()?;
        p.expect("init")?;
        p.expect(":")?;
        let init = p.operand()?;
        p.expect(")")?;
        p.add_operands("inputs", [input]);
        p.add_operands("init_values", [init]);
        p.eat(",");
    }
    if p.eat("applies") {
        let start = p.mark();
        let name = if p.at("\"") { p.string()? } else { p.word()?.into() };
        let short = name.strip_prefix("stablehlo.").or(name.strip_prefix("mhlo."));
        let short = short.filter(|short| COMMUTATIVE.contains(short)).ok_or_else(|| {
            start.expected(&format!("one of stablehlo.{}", COMMUTATIVE.join(", stablehlo.")))
        })?;
        applied = Some(format!("stablehlo.{short}"));
    }
    ["across", "dimensions", "="].into_iter().try_for_each(|word| p.expect(word))?;
    let axes = p.ints()?;
    p.set_attr("dimensions", Attr::int_array(64, &axes));
    p.attr_dict()?;
    p.expect(":")?;
    types_or(p, |p| Err(p.expected("a function type")))?;
    let body = match applied {
        Some(name) => implied_body(p, &name)?,
        None => {
            p.expect("reducer")?;
            let (mut sums, mut elements) = (Vec::new(), Vec::new());
            while p.eat("(") {
                sums.push(p.argument()?);
                p.expect(",")?;
                elements.push(p.argument()?);
                p.expect(")")?;
            }
            sums.append(&mut elements);
            p.region(&sums)?
        }
    };
    p.add_region("body", body);
    Ok(())
}

fn implied_body(p: &mut OpParser, name: &str) -> Result<RegionId> {
    let input =
        p.types_of("operands").first().ok_or_else(|| p.error("the reduction needs an input"))?;
    let ty = Type::tensor(&[], input.element().clone());
    Ok(p.builder().region(&[ty.clone(), ty.clone()], |builder, args| {
        let sum = builder.value(name, args, &[], ty);
        builder.op(RETURN[0], &[sum], &[], &[]);
    }))
}

/// The op that `applies` can stand for.
fn applied<'a>(p: &OpPrinter<'a>) -> Option<&'a Op> {
    let (module, block) = (p.module, &p.module[p.module.entry_block(p.op.regions[0])?]);
    let &[inner, end] = &block.ops[..] else { return None };
    let (inner, end) = (&module[inner], &module[end]);
    let ty = Type::tensor(&[], module.ty(p.op.operands[0]).element().clone());
    let is_implied = COMMUTATIVE.contains(&inner.name.strip_prefix("stablehlo.")?)
        && inner.attrs.is_empty()
        && inner.operands[..] == block.args[..]
        && inner.results[..] == end.operands[..]
        && inner.operands.iter().chain(&inner.results).all(|&value| *module.ty(value) == ty);
    is_implied.then_some(inner)
}

fn print(p: &mut OpPrinter) {
    p.list(p.group("inputs").iter().zip(p.group("init_values")), |p, (&input, &init)| {
        p.between("(", " init: ", |p| p.value(input));
        p.between("", ")", |p| p.value(init));
    });
    let applied = applied(p);
    if let Some(inner) = applied {
        p.between(" applies ", "", |p| p.text(&inner.name));
    }
    let axes = p.take_attr("dimensions").and_then(Attr::as_ints).unwrap_or_default();
    p.text(&format!(" across dimensions = {axes:?}"));
    p.attr_dict(&[]);
    p.between(" : ", "", print_function_type);
    if applied.is_none() {
        p.newline();
        p.text(" reducer");
        let args = p.entry_args(p.op.regions[0]);
        for (&sum, &element) in args.iter().zip(&args[args.len() / 2..]) {
            p.between("(", ", ", |p| p.argument(sum));
            p.between("", ") ", |p| p.argument(element));
        }
        p.text(" ");
        p.region(p.op.regions[0], false);
    }
}

fn reduce(op: &OpView) -> Result<Meaning> {
    let (inputs, inits) = (op.group_types("inputs"), op.group_types("init_values"));
    // C1 and C3, then C4 and C5.
    let input = types::common_shape(op, inputs.iter().copied())?;
    let axes = sizes::axes(op, "dimensions", &input)?;
    let kept = sizes::other_axes(&input, &axes);
    let dims: Dims = kept.iter().map(|&axis| input.dim(axis)).collect();
    let sums = reducer::check(op, 0, "C6", &inputs)?;
    let mut results = Vec::new();
    for (number, (init, sum)) in inits.iter().zip(sums).enumerate() {
        let mut outer = dims.iter();
        let is_slice = sum.dims().into_iter().flatten().all(|&d| outer.any(|dim| dim.agrees(d)));
        ensure!(
            op,
            is_slice && init.shape_agrees(sum) && promotable(init, sum),
            "cannot start a reduction to '{sum}' from the initial value '{init}' (C2, C6)"
        );
        // C7 and C8.
        results.push(types::result(op, number, &Type::tensor(&dims, sum.element().clone()))?);
    }
    let kinds: Vec<Elem> = op.types(op.args(0)).map(|ty| op.elem(ty)).collect::<Result<_>>()?;
    ensure!(op, results.len() == op.op.results.len(), "needs one result for each input (C3)");
    reducer::require_runnable(op, 0, &[inits, inputs].concat())?;
    let meaning = match op.body(0) {
        Some(body) => compiled(op, body, axes, kinds),
        None => Meaning::script(async move |run, values| {
            one_by_one(run, values, [&kept, &axes], &kinds).await
        }),
    };
    Ok(meaning.typed_all(results))
}

/// The values that the region captures are further inputs, which are the same everywhere.
fn compiled(op: &OpView, body: Code, axes: Vec<usize>, kinds: Vec<Elem>) -> Meaning {
    let (count, job) = (kinds.len() / 2, Reduce { axes, combine: Combine::Program(body.program) });
    let meaning = Meaning::compute_all(move |cx, mut inputs| {
        let shape = Shape::from_slice(inputs[0].shape());
        for captured in &mut inputs[2 * count..] {
            *captured = captured.view(&IndexMap::broadcast(&[], &shape, &[]));
        }
        let init: Vec<Tensor> = inputs.drain(count..2 * count).collect();
        let init = reducer::promoted(cx, &init, &kinds)?;
        kernel::reduce(cx, &job, &inputs, &init)
    });
    meaning.on(op.operands().iter().copied().chain(body.inputs))
}

async fn one_by_one(
    run: Coroutine,
    values: Vec<Value>,
    [kept, axes]: [&[usize]; 2],
    kinds: &[Elem],
) -> Result<Vec<Value>, Fault> {
    let mut tensors = Value::tensors(&values)?;
    tensors.rotate_left(kinds.len() / 2);
    let tensors = run.with(|host| reducer::promoted(&mut host.cx, &tensors, kinds))?;
    let (init, inputs) = tensors.split_at(kinds.len() / 2);
    let mut order = axes.to_vec();
    order.sort_unstable();
    order.splice(..0, kept.iter().copied());
    let moved = IndexMap::transpose(inputs[0].shape(), &order);
    let inputs: Vec<Tensor> = inputs.iter().map(|input| input.view(&moved)).collect();
    let (outer, inner) = moved.shape.split_at(kept.len());
    let mut results: Vec<Tensor> =
        init.iter().map(|init| Tensor::splat(init.elem(), outer, 0)).collect();
    for position in 0..element_count(outer) {
        let place = unravel(position, outer);
        let mut sums: Vec<Value> = init.iter().cloned().map(Value::from).collect();
        for step in 0..element_count(inner) {
            let index = [&place[..], &unravel(step, inner)].concat();
            sums.extend(inputs.iter().map(|input| reducer::element(input, &index)));
            sums = run.run(0, sums).await;
        }
        results = reducer::store(&run, results, &place, &sums)?;
    }
    Ok(results.into_iter().map(Value::from).collect())
}
