//! `affine.parallel`. The iterations run in row-major order, as LLVM lowers them.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Dim, Type};
use ulpwise_kernel::{Reg, eager};
use ulpwise_num::{Elem, Scalar};
use ulpwise_op::{
    Code, Combiner, Constraint, Control, Family, OpView, ParallelLoop, Semantics, Value, ensure,
    family, op,
};
use ulpwise_syntax::{AffineOperands, AttrKind, Directive, OpParser, OpPrinter};
use ulpwise_tensor::Tensor;

use super::YIELD;
use super::maps::{Applied, MAX, MIN, extreme, map_attr};

/// The lower or the upper bounds of all the loops.
struct Bounds {
    token: &'static str,
    extreme: (&'static str, Scalar),
    map: &'static str,
    /// The attribute that says how many of the map's results belong to each loop.
    groups: &'static str,
}

const BOUNDS: [Bounds; 2] = [
    Bounds {
        token: "=",
        extreme: ("max", MAX),
        map: "lowerBoundsMap",
        groups: "lowerBoundsGroups",
    },
    Bounds {
        token: "to",
        extreme: ("min", MIN),
        map: "upperBoundsMap",
        groups: "upperBoundsGroups",
    },
];

pub fn ops() -> Family {
    let bounded = BOUNDS.iter().fold(op("affine.parallel"), |def, bounds| {
        def.attr(bounds.map, AttrKind::AffineMap).attr(bounds.groups, AttrKind::Dense)
    });
    family![
        /// A loop whose iterations do not depend on one another.
        bounded
            .operands("inputs", Constraint::INDEX)
            .results("values", Constraint::ANY)
            .attr("steps", AttrKind::Array)
            .attr("reductions", AttrKind::Array)
            .region("body")
            .implicit_terminator(YIELD)
            .format("custom<Parallel>()")
            .directive(Directive { name: "Parallel", parse: parse_parallel, print: print_parallel })
            .pure()
            .blame("left it undefined, since `assign` needs exactly one iteration")
            .rule(parallel),
    ]
}

/// `(0, max(%i, 4))`.
fn parse_bounds(p: &mut OpParser, bounds: &Bounds) -> Result<()> {
    p.expect(bounds.token)?;
    let mut operands = AffineOperands::default();
    let groups = p.list("(", ")", |p| match p.eat(bounds.extreme.0) {
        true => p.list("(", ")", |p| p.affine_expr(&mut operands)),
        false => Ok(vec![p.affine_expr(&mut operands)?]),
    })?;
    let sizes: Vec<i64> = groups.iter().map(|group| group.len() as i64).collect();
    let (map, values) = operands.into_map(groups.concat());
    let ty = Type::tensor(&[Dim::from(sizes.len() as u64)], Type::int(32));
    p.add_operands("inputs", values);
    p.set_attr(bounds.map, map_attr(map));
    p.set_attr(bounds.groups, Attr::dense(ty, Tensor::from_ints(Elem::I32, &sizes)));
    Ok(())
}

fn parse_kind(p: &mut OpParser) -> Result<i64> {
    let (start, name) = (p.mark(), p.string()?);
    let kind = Combiner::ATOMIC_KINDS.iter().position(|&kind| kind == name);
    let expected = || start.expected(&format!("one of {}", Combiner::ATOMIC_KINDS.join(", ")));
    kind.map(|kind| kind as i64).ok_or_else(expected)
}

fn parse_parallel(p: &mut OpParser) -> Result<()> {
    let counters = p.counters()?;
    BOUNDS.iter().try_for_each(|bounds| parse_bounds(p, bounds))?;
    let steps =
        if p.eat("step") { p.list("(", ")", |p| p.int())? } else { vec![1; counters.len()] };
    let kinds = if p.eat("reduce") { p.list("(", ")", parse_kind)? } else { Vec::new() };
    for (name, list) in [("steps", steps), ("reductions", kinds)] {
        p.set_attr(name, Attr::Array(list.into_iter().map(Attr::i64).collect()));
    }
    p.arrow_types().map(|types| p.add_types("values", types))?;
    p.loop_body(&counters)
}

fn print_parallel(p: &mut OpPrinter) {
    p.between("(", ")", |p| p.values(p.entry_args(p.op.regions[0])));
    let mut operands = p.group("inputs");
    for bounds in BOUNDS {
        let Some(map) = p.take_attr(bounds.map).and_then(Attr::as_affine_map) else { continue };
        let (sizes, mut rest) = (p.take_ints(bounds.groups), &map.results[..]);
        p.out.extend([" ", bounds.token, " ("]);
        p.list(sizes, |p, size| {
            let group = rest.split_off(..size as usize).unwrap_or_default();
            let (open, close) = if size == 1 { ("", "") } else { ("(", ")") };
            p.text(if size == 1 { "" } else { bounds.extreme.0 });
            p.between(open, close, |p| p.affine_exprs(group, map.dims, operands));
        });
        p.text(")");
        operands = &operands[map.dims + map.symbols..];
    }
    let (steps, kinds) = (p.take_ints("steps"), p.take_ints("reductions"));
    if steps.iter().any(|&step| step != 1) {
        p.between(" step (", ")", |p| p.list(steps, |p, step| p.show(step)));
    }
    if !kinds.is_empty() {
        let names = kinds.into_iter().filter_map(kind_name);
        p.between(" reduce (", ")", |p| p.list(names, |p, name| p.out.extend(["\"", name, "\""])));
    }
    p.arrow_results();
    p.loop_body();
}

fn kind_name(number: i64) -> Option<&'static str> {
    Combiner::ATOMIC_KINDS.get(usize::try_from(number).ok()?).copied()
}

fn bounds(op: &OpView) -> Result<Code> {
    let (steps, mut code, mut operands) = (op.ints("steps"), Code::default(), op.operands());
    let mut outputs = vec![Reg::default(); 3 * steps.len()];
    for (place, bounds) in BOUNDS.iter().enumerate() {
        let results =
            Applied::taking(op, bounds.map, &mut operands)?.analyzable(op)?.emit(&mut code);
        let (sizes, mut rest) = (op.ints(bounds.groups), &results[..]);
        let mismatch = || {
            let (Bounds { map, groups, .. }, rank) = (bounds, steps.len());
            op.error(format!("needs {groups} to deal the results of {map} to its {rank} loop(s)"))
        };
        for (at, size) in sizes.iter().enumerate().take(steps.len()) {
            let group = usize::try_from(*size).ok().and_then(|size| rest.split_off(..size));
            outputs[3 * at + place] =
                extreme(op, &mut code.program, bounds.extreme.1, group.ok_or_else(mismatch)?)?;
        }
        if sizes.len() != steps.len() || !rest.is_empty() {
            return Err(mismatch());
        }
    }
    ensure!(op, operands.is_empty(), "has {} more operand(s) than its maps take", operands.len());
    for (at, &step) in steps.iter().enumerate() {
        ensure!(op, step > 0, "has the step {step}, which must be positive");
        outputs[3 * at + 2] = code.program.int(Elem::I64, step);
    }
    Ok(code.returning(&outputs))
}

fn parallel(op: &OpView) -> Result<Semantics> {
    let (bounds, kinds) = (bounds(op)?, op.ints("reductions"));
    op.check_loop_body(op.ints("steps").len(), &Type::index(), &[])?;
    op.match_results("yielded value", op.yields(0))?;
    let (count, results) = (kinds.len(), op.op.results.len());
    ensure!(op, count == results, "has {count} reduction(s) for {results} result(s)");
    if kinds.is_empty() {
        return Ok(Semantics::from(Control::For { bounds, is_parallel: true }).on([]));
    }
    let name =
        |kind| kind_name(kind).ok_or_else(|| op.error(format!("has no reduction number {kind}")));
    let kinds: Vec<_> = kinds.into_iter().map(name).collect::<Result<_>>()?;
    // For each result: its combiner (none for `assign`), its element type and its shape.
    let mut reductions = Vec::new();
    for (kind, ty) in kinds.into_iter().zip(op.result_types()) {
        ensure!(op, !ty.is_index(), "reduces integers and floats, but not 'index'");
        let shape = ty
            .shape()
            .ok_or_else(|| op.unsupported(format!("cannot reduce '{ty}' by '{kind}'")))?;
        let combiner = (kind != "assign").then(|| Combiner::named(op, kind, ty.element()));
        reductions.push((combiner.transpose()?, op.elem(ty)?, shape));
    }
    if op.result_types().all(|ty| ty.single().is_some_and(|elem| elem.fits_register()))
        && let Some(combiners) = reductions.iter().map(|reduction| reduction.0).collect()
    {
        return Ok(Semantics::from(Control::Reduce { bounds, combiners }).on([]));
    }
    let programs = Vec::from_iter(reductions.iter().map(|it| it.0.map(Combiner::program)));
    let inputs = bounds.inputs.clone();
    let semantics = Semantics::coroutine(async move |caller, inputs| {
        let origin = caller.with(|host| host.cx.origin);
        let mut totals =
            Vec::from_iter(reductions.iter().map(|(combiner, elem, shape)| match combiner {
                Some(combiner) => Tensor::splat(combiner.elem, shape, combiner.identity()),
                None => Tensor::undefined(*elem, shape, origin),
            }));
        let mut iterations = ParallelLoop::start(&caller, &bounds, &inputs)?;
        while let Some(point) = iterations.advance()? {
            let values = Value::tensors(&caller.run(0, point).await)?;
            for ((total, value), program) in totals.iter_mut().zip(values).zip(&programs) {
                if let Some(program) = program {
                    let pair = [total.clone(), value];
                    let next =
                        caller.with(|host| eager::map(&mut host.cx, program, &pair, total.shape()));
                    *total = next?.swap_remove(0);
                } else if iterations.trips() == 1 {
                    *total = value;
                }
            }
        }
        Ok(totals.into_iter().map(Value::from).collect())
    });
    Ok(semantics.on(inputs))
}
