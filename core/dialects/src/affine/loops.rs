//! `affine.for` and `affine.if`.

use ulpwise_diag::Result;
use ulpwise_ir::{AffineExpr, AffineMap, Attr, IntegerSet, Type};
use ulpwise_num::{Compare, Elem, Scalar};
use ulpwise_op::{
    Code, Constraint, Control, Edit, Family, OpDef, OpView, Semantics, ensure, family, op,
};
use ulpwise_syntax::{Argument, AttrKind, Directive, OpParser, OpPrinter};

use super::YIELD;
use super::maps::{
    APPLIED, Applied, MAX, MIN, compare_with_zero, extreme, map_attr, parse_applied, print_applied,
};

struct Bound {
    /// The token before it.
    token: &'static str,
    /// The keyword that must precede a map with several results, and the operation that it stands
    /// for.
    extreme: (&'static str, Scalar),
    group: &'static str,
    attr: &'static str,
}

const BOUNDS: [Bound; 2] = [
    Bound { token: "=", extreme: ("max", MAX), group: "lower", attr: "lowerBoundMap" },
    Bound { token: "to", extreme: ("min", MIN), group: "upper", attr: "upperBoundMap" },
];

pub fn ops() -> Family {
    let bounded = BOUNDS.iter().fold(op("affine.for"), |def, bound| {
        def.operands(bound.group, Constraint::INDEX).attr(bound.attr, AttrKind::AffineMap)
    });
    family![
        /// A counted loop, which may carry values from one iteration to the next.
        bounded
            .operands("initial", Constraint::ANY)
            .results("values", Constraint::ANY)
            .attr("step", AttrKind::Index)
            .region("body")
            .implicit_terminator(YIELD)
            .format("custom<For>()")
            .directive(Directive { name: "For", parse: parse_for, print: print_for })
            .pure()
            .rule(for_loop)
            .simplify("loop-of-no-iterations", no_iterations),
        /// Runs one of two regions, by a condition.
        op("affine.if")
            .operands("inputs", Constraint::INDEX)
            .attr("condition", AttrKind::Any)
            .then_else(YIELD)
            .format(
                "custom<Applied>($inputs, $condition) custom<ArrowTypes>() \
                 $then (`else` $else^)? attr-dict",
            )
            .directive(APPLIED)
            .rule(if_else)
            .simplify("constant-condition", |op| {
                let holds = condition(op)?.contains(&constants(op, "inputs")?)?;
                Some(Edit::Inline { region: usize::from(!holds), args: Vec::new() })
            }),
        /// Hands values back to the op around it.
        OpDef::yielding(YIELD[0], &["affine.for", "affine.if", "affine.parallel"]),
    ]
}

fn parse_bound(p: &mut OpParser, bound: &Bound) -> Result<()> {
    p.expect(bound.token)?;
    let (start, has_word) = (p.mark(), p.eat(bound.extreme.0));
    let (symbols, result) =
        if p.at_operand() {
            p.operand().map(|value| p.add_operands(bound.group, [value]))?;
            (1, AffineExpr::Symbol(0))
        } else if p.at_number() {
            (0, p.int()?.into())
        } else {
            parse_applied(p, bound.group, bound.attr)?;
            let map = p.attrs().get(bound.attr).and_then(Attr::as_affine_map);
            return match map.is_some_and(|map| map.results.len() > 1) && !has_word {
                true => Err(start
                    .expected(&format!("'{}' before a map with several results", bound.extreme.0))),
                false => Ok(()),
            };
        };
    p.set_attr(bound.attr, map_attr(AffineMap { dims: 0, symbols, results: vec![result] }));
    Ok(())
}

fn parse_for(p: &mut OpParser) -> Result<()> {
    let counter = Argument::new(p.operand()?, Type::index());
    BOUNDS.iter().try_for_each(|bound| parse_bound(p, bound))?;
    let step = if p.eat("step") { p.int()? } else { 1 };
    p.set_attr("step", Attr::Int(step.into(), Type::index()));
    let mut arguments = p.carried_values("iter_args")?;
    arguments.insert(0, counter);
    p.loop_body(&arguments)
}

fn print_for(p: &mut OpPrinter) {
    let (counter, carried) = p.entry_args(p.op.regions[0]).split_at(1);
    p.values(counter);
    for Bound { token, extreme, group, attr } in BOUNDS {
        let Some(map) = p.take_attr(attr).and_then(Attr::as_affine_map) else { continue };
        p.out.extend([" ", token, " "]);
        match (map.dims, map.symbols, &map.results[..]) {
            (0, 0, [AffineExpr::Constant(value)]) => p.show(value),
            (0, 1, [AffineExpr::Symbol(_)]) => p.values(p.group(group)),
            (.., results) => {
                if results.len() > 1 {
                    p.out.extend([extreme.0, " "]);
                }
                print_applied(p, group, attr);
            }
        }
    }
    if let Some(step) = p.take_attr("step").and_then(Attr::as_int).filter(|&step| step != 1) {
        p.show(format_args!(" step {step}"));
    }
    p.carried_values("iter_args", carried);
    p.loop_body();
}

fn for_loop(op: &OpView) -> Result<Semantics> {
    let (step, initial) = (op.int("step"), op.group_values("initial"));
    ensure!(op, step > 0, "has the step {step}, which must be positive");
    op.check_sequential(&Type::index(), initial)?;
    let (mut code, mut outputs) = (Code::default(), Vec::new());
    for bound in BOUNDS {
        let map = Applied::new(op, bound.attr, op.group_values(bound.group))?.analyzable(op)?;
        let results = map.emit(&mut code);
        outputs.push(extreme(op, &mut code.program, bound.extreme.1, &results)?);
    }
    outputs.push(code.program.int(Elem::I64, step));
    Ok(Semantics::from(Control::For { bounds: code.returning(&outputs), is_parallel: false })
        .on(initial.iter().copied()))
}

/// The operands of a group, if all are constants.
fn constants(op: &OpView, group: &str) -> Option<Vec<i64>> {
    op.group(group).map(|number| op.constant_int(number)).collect()
}

fn no_iterations(op: &OpView) -> Option<Edit> {
    let [lower, upper] = BOUNDS
        .map(|bound| op.attr(bound.attr)?.as_affine_map()?.eval(&constants(op, bound.group)?));
    let initial = op.group_values("initial").iter().map(|&value| value.into());
    (lower?.iter().max() >= upper?.iter().min()).then(|| Edit::Replace(initial.collect()))
}

fn condition<'a>(op: &OpView<'a>) -> Option<&'a IntegerSet> {
    if let Attr::IntegerSet(set) = op.attr("condition")? { Some(set) } else { None }
}

fn if_else(op: &OpView) -> Result<Semantics> {
    let set = condition(op).ok_or_else(|| op.error("needs an affine_set<…> for its condition"))?;
    let mut code = Code::default();
    let values = Applied::new(op, "condition", op.operands())?.analyzable(op)?.emit(&mut code);
    let mut all = code.program.constant(Elem::BOOL, 1);
    for (value, &(_, is_equality)) in values.into_iter().zip(&set.constraints) {
        let compare = if is_equality { Compare::EQ } else { Compare::GE };
        let holds = compare_with_zero(&mut code.program, compare, value);
        all = code.program.apply(Scalar::And, &[all, holds]);
    }
    op.if_else(code.returning(&[all]))
}
