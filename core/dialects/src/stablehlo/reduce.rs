//! `stablehlo.reduce`.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Dim, Op, RegionId, Type};
use ulpwise_kernel::{Combine, Fault, GraphBuilder, Reduce, Var};
use ulpwise_op::{Family, OpView, RegionCaller, Semantics, Value, ensure, family, op};
use ulpwise_syntax::{AttrKind, Directive, OpParser, OpPrinter};
use ulpwise_tensor::{IndexMap, Shape, Tensor, element_count, unravel};

use super::syntax::{print_function_type, types_or};
use super::types::{self, TENSOR, promotable};
use super::{RETURN, reducer, sizes};

/// The ops that may follow `applies`.
const COMMUTATIVE: [&str; 7] = ["add", "multiply", "minimum", "maximum", "and", "or", "xor"];

pub fn ops() -> Family {
    family![
        /// Combines elements into fewer, in index order.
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
    let axes = p.take_ints("dimensions");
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

fn reduce(op: &OpView) -> Result<Semantics> {
    // C1 and C3, then C4 and C5.
    let input = types::common_shape(op, op.group_types("inputs"))?;
    let axes = sizes::axes(op, "dimensions", &input)?;
    let dims = sizes::along(&input, &sizes::other_axes(&input, &axes));
    reduction(op, [&dims, &dims], axes, ["C6", "C2", "C3"], |_, input, _| Ok(input.clone()))
}

/// The semantics that `reduce` and `reduce_window` share. `arrange` prepares each input, given its
/// initial value, and the `axes` of what it returns are reduced to results with the sizes `dims`.
/// The region may work on tensors whose sizes are a subsequence of `slice`.
///
/// The three labels name the specification's constraints on the region, on the initial values and
/// on the number of results.
pub fn reduction(
    op: &OpView,
    [dims, slice]: [&[Dim]; 2],
    axes: Vec<usize>,
    [on_region, on_init, on_count]: [&str; 3],
    arrange: impl Fn(&mut GraphBuilder, &Var, &Var) -> Result<Var, Fault> + 'static,
) -> Result<Semantics> {
    let (inputs, inits) = (op.group_types("inputs"), op.group_types("init_values"));
    let sums = reducer::check(op, 0, on_region, &inputs)?;
    let mut results = Vec::new();
    for (number, (init, sum)) in inits.iter().zip(sums).enumerate() {
        let mut outer = slice.iter();
        let is_slice = sum.dims().into_iter().flatten().all(|&d| outer.any(|dim| dim.agrees(d)));
        ensure!(
            op,
            is_slice && init.shape_agrees(sum) && promotable(init, sum),
            "cannot start a reduction to '{sum}' from the initial value '{init}' ({on_init}, {on_region})"
        );
        results.push(types::result(op, number, &Type::tensor(dims, sum.element().clone()))?);
    }
    let (elems, count) = (reducer::elems(op, 0)?, inputs.len());
    ensure!(op, count == op.op.results.len(), "needs one result for each input ({on_count})");
    reducer::require_runnable(op, 0, &[inits, inputs].concat())?;
    let (sums, elements) = (elems[..count].to_vec(), elems[count..].to_vec());
    // The arranged inputs, and then the initial values.
    let prepare = move |graph: &mut GraphBuilder, operands: &[Var]| {
        let (inputs, init) = (&operands[..count], &operands[count..2 * count]);
        let arranged = inputs.iter().zip(init).map(|(input, init)| arrange(graph, input, init));
        let arranged = arranged.collect::<Result<Vec<_>, _>>()?;
        Ok::<_, Fault>([arranged, reducer::promoted(graph, init, &sums)].concat())
    };
    let semantics = match op.body(0) {
        Some(body) => {
            let job = Reduce { axes, combine: Combine::Program(body.program) };
            let semantics = Semantics::graph_all(move |graph, operands| {
                let mut inputs = prepare(graph, operands)?;
                let init = inputs.split_off(count);
                // The values that the region captures become further inputs, broadcast to the same
                // shape.
                let shape = Shape::from_slice(inputs[0].shape());
                inputs.extend(
                    operands[2 * count..].iter().map(|one| graph.broadcast(one, &shape, &[])),
                );
                Ok(graph.reduce_all(job.clone(), &inputs, &init))
            });
            semantics.on(op.operands().iter().copied().chain(body.inputs))
        }
        None => Semantics::coroutine(async move |run, values| {
            let operands = Value::tensors(&values)?;
            let mut inputs = run.with(|host| host.cx.compute_all(operands, &prepare))?;
            let init = inputs.split_off(count);
            let inputs = reducer::promote(&run, inputs, &elements)?;
            one_by_one(run, &inputs, &init, &axes).await
        }),
    };
    Ok(semantics.typed_all(results))
}

async fn one_by_one(
    run: RegionCaller,
    inputs: &[Tensor],
    init: &[Tensor],
    axes: &[usize],
) -> Result<Vec<Value>, Fault> {
    let kept = Vec::from_iter((0..inputs[0].rank()).filter(|axis| !axes.contains(axis)));
    let mut order = axes.to_vec();
    order.sort();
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
