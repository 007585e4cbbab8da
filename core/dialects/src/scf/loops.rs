//! The sequential loops.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Type};
use ulpwise_num::Elem;
use ulpwise_op::{
    Code, Constraint, Control, Edit, Family, OpView, Semantics, Term, ensure, family, op, shape,
};
use ulpwise_syntax::{Argument, AttrKind, Directive, OpParser, OpPrinter};

use super::YIELD;

pub fn ops() -> Family {
    family![
        /// A counted loop, which may carry values from one iteration to the next.
        op("scf.for")
            .operand("lower", Constraint::SIGNLESS_OR_INDEX)
            .operand("upper", Constraint::SIGNLESS_OR_INDEX)
            .operand("step", Constraint::SIGNLESS_OR_INDEX)
            .operands("initial", Constraint::ANY)
            .results("values", Constraint::ANY)
            .optional_attr("unsignedCmp", AttrKind::Unit)
            .region("body")
            .same_type(&["lower", "upper", "step"])
            .implicit_terminator(YIELD)
            .format("custom<For>()")
            .directive(Directive { name: "For", parse: parse_for, print: print_for })
            .pure()
            .rule(for_loop)
            .prunable()
            .simplify("loop-of-no-iterations", |op| {
                (trip_count(op)? == 0)
                    .then(|| Edit::Replace(Term::values(op.group_values("initial"))))
            })
            .simplify("single-iteration", single_iteration)
            .simplify("unchanging-value", unchanging_values)
            .simplify("loop-that-only-yields", only_yields),
        /// Repeats a region for as long as a condition holds.
        op("scf.while")
            .operands("initial", Constraint::ANY)
            .results("values", Constraint::ANY)
            .region("before")
            .region("after")
            .blocks_end_with(&["scf.condition", "scf.yield"])
            .format("custom<Before>() `do` $after attr-dict-with-keyword")
            .directive(BEFORE)
            .pure()
            .rule(while_loop)
            .simplify("loop-of-no-iterations", |op| {
                let stops = op.env.constant(op.yields(0)[0])?.get(&[]) == 0;
                stops.then(|| Edit::Inline { region: 0, args: op.operands().into() })
            }),
        /// Says whether the loop goes on, and with which values.
        op("scf.condition")
            .operand("condition", Constraint::BOOL)
            .operands("values", Constraint::ANY)
            .format("`(` $condition `)` attr-dict ($values^ `:` type($values))?")
            .terminator(&["scf.while"])
            .rule(|_| Ok(Control::Yield.into())),
    ]
}

fn parse_for(p: &mut OpParser) -> Result<()> {
    if p.eat("unsigned") {
        p.set_attr("unsignedCmp", Attr::Unit);
    }
    let counter = p.operand()?;
    for (keyword, group) in [("=", "lower"), ("to", "upper"), ("step", "step")] {
        p.expect(keyword)?;
        let bound = p.operand()?;
        p.add_operands(group, [bound]);
    }
    let mut arguments = p.carried_values("iter_args")?;
    let ty = if p.eat(":") { p.ty()? } else { Type::index() };
    p.add_types("lower", [ty.clone()]);
    arguments.insert(0, Argument::new(counter, ty));
    p.loop_body(&arguments)
}

fn print_for(p: &mut OpPrinter) {
    let (counter, carried) = p.entry_args(p.op.regions[0]).split_at(1);
    if p.take_attr("unsignedCmp").is_some() {
        p.text("unsigned ");
    }
    p.values(counter);
    for (keyword, group) in [(" = ", "lower"), (" to ", "upper"), (" step ", "step")] {
        p.text(keyword);
        p.values(p.group(group));
    }
    p.carried_values("iter_args", carried);
    if !p.module.ty(counter[0]).is_index() {
        p.between(" : ", "", |p| p.types_of(counter));
    }
    p.loop_body();
}

/// The element type of the counter, which says whether the bounds are signed.
fn counter_elem(op: &OpView) -> Result<Elem> {
    let elem = op.control_elem(op.operand_type(0))?;
    Ok(if op.flag("unsignedCmp") { elem.unsigned() } else { elem.signed() })
}

fn for_loop(op: &OpView) -> Result<Semantics> {
    let (bounds, initial) = op.operands().split_at(3);
    op.check_sequential(op.ty(bounds[0]), initial)?;
    let bounds = Code::values(bounds, counter_elem(op)?);
    Ok(Semantics::from(Control::For { bounds, is_parallel: false }).on(initial.iter().copied()))
}

/// How often the body runs, if the bounds tell.
fn trip_count(op: &OpView) -> Option<u128> {
    if op.operand(0) == op.operand(1) {
        return Some(0);
    }
    let elem = counter_elem(op).ok()?;
    let bound = |number| Some(elem.to_i128(op.constant(number)?.get(&[]) as u64));
    match u128::try_from(bound(1)? - bound(0)?) {
        Ok(span @ 1..) => Some(span.div_ceil(bound(2).filter(|&step| step > 0)? as u128)),
        _ => Some(0),
    }
}

/// Removes each loop-carried value that the body yields unchanged, or resets to its initial value.
fn unchanging_values(op: &OpView) -> Option<Edit> {
    let carried = op.group_values("initial").iter().zip(&op.args(0)[1..]).zip(op.yields(0));
    let values =
        carried.map(|((initial, arg), next)| (next == arg || next == initial).then_some(*initial));
    Some(Edit::Prune(values.collect()))
}

/// Removes a loop that runs at least once and whose body only yields values defined outside it.
fn only_yields(op: &OpView) -> Option<Edit> {
    let module = op.env.module;
    let is_outer = |&value| !op.args(0).contains(&value);
    let is_bare = module.children(op.id).nth(1).is_none() && op.yields(0).iter().all(is_outer);
    (is_bare && trip_count(op)? > 0).then(|| Edit::Replace(Term::values(op.yields(0))))
}

fn single_iteration(op: &OpView) -> Option<Edit> {
    let args = || [&op.operands()[..1], op.group_values("initial")].concat();
    (trip_count(op)? == 1).then(|| Edit::Inline { region: 0, args: args() })
}

/// `(%a = %b) : (types) -> types { … }`.
const BEFORE: Directive = Directive {
    name: "Before",
    parse: |p| p.while_head("initial").map(|region| p.add_region("before", region)),
    print: |p| p.while_head(),
};

fn while_loop(op: &OpView) -> Result<Semantics> {
    for (region, place, name) in [(0, "first", "scf.condition"), (1, "'do'", "scf.yield")] {
        let ends_so = op.terminator(region).is_some_and(|last| *last.name == *name);
        ensure!(op, ends_so, "needs its {place} region to end with '{name}'");
    }
    for (what, values) in [("block argument", op.args(0)), ("yielded value", op.yields(1))] {
        let initial = ("initial value", op.types(op.operands()));
        shape::pairwise(op, (what, op.types(values)), initial, Type::eq)?;
    }
    op.match_results("forwarded value", op.yields(0).get(1..).unwrap_or_default())?;
    op.match_results("'do' argument", op.args(1))?;
    Ok(Control::While { forwards: true }.into())
}
