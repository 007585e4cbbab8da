//! Branches and loops.

use ulpwise_diag::Result;
use ulpwise_ir::Type;
use ulpwise_num::Elem;
use ulpwise_op::{
    Cases, Code, Control, Edit, Family, OpDef, OpView, Semantics, Term, ensure, family, op, shape,
};
use ulpwise_syntax::{Directive, OpParser, OpPrinter};

use super::RETURN;
use super::types::{BOOL_TENSOR, SCALAR_I32, VALUE, compatible};

pub fn ops() -> Family {
    let branching = |def: OpDef| {
        def.results("outputs", VALUE).blocks_end_with(RETURN).pure().simplify(
            "constant-branch",
            |op| {
                let (selector, last) = (op.constant_int(0)?, op.op.regions.len() - 1);
                let region = match op.name() {
                    "stablehlo.if" => usize::from(selector == 0),
                    _ => usize::try_from(selector).map_or(last, |index| index.min(last)),
                };
                Some(Edit::Inline { region, args: Vec::new() })
            },
        )
    };
    family![
        /// Hands values back to the op around it.
        op("stablehlo.return")
            .operands("values", VALUE)
            .format("$values attr-dict (`:` type($values)^)?")
            .terminator(&[])
            .rule(return_values),
        /// Runs one of two regions, by a condition.
        branching(op("stablehlo.if"))
            .operand("pred", BOOL_TENSOR)
            .region("true_branch")
            .region("false_branch")
            .rule(|op| {
                let ty = op.operand_type(0);
                ensure!(
                    op,
                    ty.rank() == Some(0),
                    "needs a predicate of rank 0, but got '{ty}' (I1)"
                );
                choose(op, Cases::either(Code::values(op.operands(), Elem::BOOL)))
            }),
        /// Chooses what runs next by a number.
        branching(op("stablehlo.case")).operand("index", SCALAR_I32).regions("branches").rule(|op| {
            let last = op.op.regions.len().checked_sub(1);
            let default = last.ok_or_else(|| op.error("needs at least one branch (C1)"))?;
            let cases = (0..).zip(0..default).collect();
            choose(op, Cases { selector: Code::values(op.operands(), Elem::I32), cases, default })
        }),
        /// Repeats a region for as long as a condition holds.
        op("stablehlo.while")
            .operands("initial", VALUE)
            .results("outputs", VALUE)
            .region("cond")
            .region("body")
            .blocks_end_with(RETURN)
            .format("`` custom<While>()")
            .directive(Directive { name: "While", parse: parse_while, print: print_while })
            .with_syntax(|syntax| {
                syntax.argument_name = Some(|_, _, _| Some("iterArg".into()));
                // The custom form has one list of types, and one of names for both regions.
                syntax.fits_custom_form = Some(|module, op| {
                    let blocks = op.regions.iter().filter_map(|&region| module.entry_block(region));
                    let mut lists =
                        blocks.map(|block| &module[block].args[..]).chain([&op.results[..]]);
                    lists.all(|list| {
                        list.iter().zip(&op.operands).all(|(&a, &b)| module.ty(a) == module.ty(b))
                    })
                });
            })
            .pure()
            .rule(while_loop)
            .simplify("loop-that-never-runs", |op| {
                let alone = op.env.module[op.block(0)?].ops.len() == 1;
                (alone && op.env.constant(op.yields(0)[0])?.get(&[]) == 0)
                    .then(|| Edit::Replace(Term::values(op.operands())))
            }),
    ]
}

/// StableHLO also allows `stablehlo.return` to end a function, and does not check its values then.
fn return_values(op: &OpView) -> Result<Semantics> {
    let signature = op.parent().and_then(|parent| parent.op.signature());
    if signature.is_some_and(|(_, results)| !op.types(op.operands()).eq(results)) {
        return Err(op.unsupported("does not return what its function declares"));
    }
    Ok(Control::Yield.into())
}

fn choose(op: &OpView, cases: Cases) -> Result<Semantics> {
    for region in 0..op.op.regions.len() {
        ensure!(op, op.block(region).is_some(), "needs a block in branch #{region}");
        ensure!(op, op.args(region).is_empty(), "takes no arguments in its branches");
        let returned = || ("returned value", op.types(op.yields(region)));
        shape::pairwise(
            op,
            returned(),
            ("first branch's value", op.types(op.yields(0))),
            compatible,
        )?;
        shape::pairwise(op, returned(), ("result", op.result_types()), compatible)?;
    }
    Ok(Semantics::from(Control::Choose(cases)).on([]))
}

fn parse_while(p: &mut OpParser) -> Result<()> {
    let (names, initial) = p.assignments()?;
    let types =
        if initial.is_empty() { Vec::new() } else { p.expect(":").and_then(|()| p.types())? };
    let arguments = p.arguments(&names, &types)?;
    p.add_operands("initial", initial);
    p.add_types("initial", types.clone());
    p.add_types("outputs", types);
    p.attr_dict_with_keyword()?;
    for (keyword, slot) in [("cond", "cond"), ("do", "body")] {
        p.expect(keyword)?;
        let region = p.region(&arguments)?;
        p.add_region(slot, region);
    }
    Ok(())
}

fn print_while(p: &mut OpPrinter) {
    let (initial, regions) = (p.group("initial"), &p.op.regions);
    p.assignments(p.entry_args(regions[0]), initial);
    if !initial.is_empty() {
        p.between(" : ", "", |p| p.types_of(initial));
    }
    p.attr_dict_with_keyword(&[]);
    p.newline();
    p.between("cond ", " do ", |p| p.region(regions[0], false));
    p.region(regions[1], false);
}

fn while_loop(op: &OpView) -> Result<Semantics> {
    ensure!(op, op.block(0).is_some() && op.block(1).is_some(), "needs a block in each region");
    // C1, C2 and C3.
    for (what, values) in [
        ("condition argument", op.args(0)),
        ("body argument", op.args(1)),
        ("returned value", op.yields(1)),
        ("result", &op.op.results[..]),
    ] {
        shape::pairwise(op, (what, op.types(values)), ("operand", op.operand_types()), compatible)?;
    }
    let (condition, wanted) = (op.types(op.yields(0)), [Type::tensor(&[], Type::int(1))]);
    shape::pairwise(op, ("condition", condition), ("predicate", &wanted), Type::eq)?;
    Ok(Control::While { forwards: false }.into())
}
