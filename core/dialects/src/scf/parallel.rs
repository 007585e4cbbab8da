//! `scf.parallel` and its reductions. The iterations run in row-major order, as LLVM lowers them.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, OpId, Type};
use ulpwise_num::Elem;
use ulpwise_op::{
    Code, Constraint, Control, Edit, Family, OpDef, OpView, Semantics, Term, ensure, family, op,
};
use ulpwise_syntax::{AttrKind, Directive, Era, OpParser, OpPrinter, Upgrade};

use super::parse_body;

const REDUCE: &str = "scf.reduce";

/// Each group of bounds, with the token before it.
const BOUNDS: [(&str, &str); 3] = [("=", "lower"), ("to", "upper"), ("step", "step")];

pub fn ops() -> Family {
    let bounded = BOUNDS
        .iter()
        .fold(op("scf.parallel"), |def, (_, group)| def.operands(group, Constraint::INDEX));
    family![
        /// A loop of independent iterations, whose values may be reduced.
        bounded
            .operands("initial", Constraint::ANY)
            .results("values", Constraint::ANY)
            .optional_attr("unsignedCmp", AttrKind::Unit)
            .region("body")
            .blocks_end_with(&[REDUCE])
            .format("custom<Parallel>()")
            .directive(Directive { name: "Parallel", parse: parse_parallel, print: print_parallel })
            .upgrade(join_reductions)
            .pure()
            .rule(parallel)
            .simplify("loop-of-no-iterations", no_iterations),
        /// Combines a value from each iteration into the loop's results.
        op(REDUCE)
            .operands("values", Constraint::ANY)
            .regions("reductions")
            .blocks_end_with(&["scf.reduce.return"])
            .format("`` custom<Reduced>() $reductions attr-dict")
            .directive(REDUCED)
            .terminator(&["scf.parallel"])
            .rule(reduce),
        /// Gives the combination of two values to the reduction around it.
        OpDef::yielding_one("scf.reduce.return", &[REDUCE]),
    ]
}

fn parse_parallel(p: &mut OpParser) -> Result<()> {
    if p.eat("unsigned") {
        p.set_attr("unsignedCmp", Attr::Unit);
        p.saw_era(Era::Llvm24);
    }
    let counters = p.counters()?;
    for (token, group) in BOUNDS {
        p.expect(token)?;
        p.operands_in("(", ")").map(|bounds| p.add_operands(group, bounds))?;
    }
    if p.eat("init") {
        p.operands_in("(", ")").map(|initial| p.add_operands("initial", initial))?;
    }
    let types = p.arrow_types()?;
    p.add_types("initial", types.clone());
    p.add_types("values", types);
    parse_body(p, &counters, REDUCE).map(|body| p.add_region("body", body))?;
    p.attr_dict()
}

fn print_parallel(p: &mut OpPrinter) {
    if p.take_attr("unsignedCmp").is_some() {
        p.text("unsigned ");
    }
    p.between("(", ")", |p| p.values(p.entry_args(p.op.regions[0])));
    for (token, group) in BOUNDS.into_iter().chain([("init", "initial")]) {
        if !p.group(group).is_empty() {
            p.between(&format!(" {token} ("), ")", |p| p.values(p.group(group)));
        }
    }
    p.arrow_types_of(p.group("values"));
    p.loop_body();
}

/// `(%a, %b : f32, i32)`, or up to LLVM 17, `(%a) : f32`.
const REDUCED: Directive = Directive {
    name: "Reduced",
    parse: |p| {
        if !p.eat("(") {
            return Ok(());
        }
        p.operands().map(|values| p.add_operands("values", values))?;
        let is_old = p.eat(")");
        p.expect(":")?;
        p.types().map(|types| p.add_types("values", types))?;
        if is_old { Ok(()) } else { p.expect(")") }
    },
    print: |p| {
        if !p.op.operands.is_empty() {
            p.between("(", " : ", |p| p.values(p.group("values")));
            p.between("", ")", |p| p.types_of(p.group("values")));
        }
    },
};

/// Up to LLVM 17 each reduction was an op of its own, and the body ended with `scf.yield`.
fn join_reductions(old: &mut Upgrade) -> Result<()> {
    let module = &mut *old.builder.module;
    let Some(block) = old.op.regions.first().and_then(|&body| module.entry_block(body)) else {
        return Ok(());
    };
    let is_part = |&id: &OpId| {
        *module[id].name == *REDUCE
            || *module[id].name == *"scf.yield" && module[id].operands.is_empty()
    };
    let (parts, mut rest): (Vec<OpId>, Vec<OpId>) =
        module[block].ops.iter().copied().partition(is_part);
    let Some((&last, earlier)) = parts.split_last() else { return Ok(()) };
    if earlier.is_empty() && *module[last].name == *REDUCE {
        return Ok(());
    }
    let operands = parts.iter().flat_map(|&part| module[part].operands.clone()).collect();
    let regions: Vec<_> = parts.iter().flat_map(|&part| module[part].regions.clone()).collect();
    regions.iter().for_each(|&region| module[region].parent = Some(last));
    rest.push(last);
    module[block].ops = rest;
    let joined = &mut module[last];
    (joined.name, joined.kind) = (REDUCE.into(), old.builder.table.find(REDUCE));
    (joined.operands, joined.regions) = (operands, regions.into());
    Ok(())
}

/// The element type of the counters, which says whether the bounds are signed.
fn counter_elem(op: &OpView) -> Elem {
    if op.flag("unsignedCmp") { Elem::UInt(64) } else { Elem::I64 }
}

/// The bound or the step that is this operand, if it is a constant.
fn bound(op: &OpView, number: usize) -> Option<i128> {
    Some(counter_elem(op).to_i128(op.constant_int(number)? as u64))
}

fn parallel(op: &OpView) -> Result<Semantics> {
    let [lower, upper, step] = BOUNDS.map(|(_, group)| op.group_values(group));
    let (rank, initial) = (step.len(), op.group_values("initial"));
    ensure!(
        op,
        rank > 0 && lower.len() == rank && upper.len() == rank,
        "needs at least one loop, each with a lower bound, an upper bound and a step"
    );
    let elem = counter_elem(op);
    for step in op.group("step").filter_map(|number| bound(op, number)) {
        ensure!(op, step > 0, "has the step {step}, which must be positive");
    }
    op.check_loop_body(rank, &Type::index(), &[])?;
    op.match_results("initial value", initial)?;
    op.match_results("reduced value", op.yields(0))?;
    let bounds: Vec<_> = (0..rank).flat_map(|at| [lower[at], upper[at], step[at]]).collect();
    let bounds = Code::values(&bounds, elem);
    if initial.is_empty() {
        return Ok(Semantics::from(Control::For { bounds, is_parallel: true }).on([]));
    }
    Ok(Semantics::from(Control::Reduce { bounds, combiners: Vec::new() })
        .on(initial.iter().copied()))
}

fn reduce(op: &OpView) -> Result<Semantics> {
    let (values, regions) = (op.operands().len(), op.op.regions.len());
    ensure!(op, values == regions, "has {regions} region(s) for {values} value(s)");
    for (region, ty) in op.types(op.operands()).enumerate() {
        ensure!(
            op,
            op.types(op.args(region)).eq([ty, ty]) && op.types(op.yields(region)).eq([ty]),
            "needs region #{region} to take two values of type '{ty}', and to return one"
        );
    }
    Ok(Control::Yield.into())
}

fn no_iterations(op: &OpView) -> Option<Edit> {
    let is_empty = |(lower, upper)| {
        op.operand(lower) == op.operand(upper)
            || bound(op, lower).zip(bound(op, upper)).is_some_and(|(lower, upper)| lower >= upper)
    };
    op.group("lower")
        .zip(op.group("upper"))
        .any(is_empty)
        .then(|| Edit::Replace(Term::values(op.group_values("initial"))))
}
