//! `tosa.cond_if`, `tosa.while_loop` and `tosa.custom`.

use ulpwise_diag::Result;
use ulpwise_ir::{Dim, Type, ValueId};
use ulpwise_kernel::Fault;
use ulpwise_num::Elem;
use ulpwise_op::{
    Cases, Code, Control, Edit, Effects, Family, OpDef, OpView, Semantics, Value, ensure, family,
    op, shape,
};
use ulpwise_syntax::{AttrKind, Directive, OpParser, OpPrinter};

use super::tosa;
use super::types::{BOOL_TENSOR, TENSOR};

pub fn ops() -> Family {
    let with_lists = |def: OpDef| def.operands("input_list", TENSOR).results("output_list", TENSOR);
    let with_graphs = |def, [first, second]: [&'static str; 2]| {
        with_lists(def).region(first).region(second).blocks_end_with(&["tosa.yield"]).pure()
    };
    family![
        /// Runs one of two regions, by a condition.
        with_graphs(op("tosa.cond_if").operand("condition", BOOL_TENSOR), ["then", "else"])
            .format("custom<If>()")
            .directive(Directive { name: "If", parse: parse_if, print: print_if })
            .rule(cond_if)
            .simplify("constant-condition", |op| {
                let region = usize::from(op.constant(0)?.splat_bits()? == 0);
                let args = &op.operands()[1..];
                (op.types(args).eq(op.types(op.args(region))))
                    .then(|| Edit::Inline { region, args: args.into() })
            }),
        /// Repeats a region for as long as a condition holds.
        with_graphs(op("tosa.while_loop"), ["cond", "body"])
            .format("custom<While>()")
            .directive(Directive { name: "While", parse: parse_while, print: print_while })
            .rule(while_loop),
        /// Hands values back to the op around it.
        op("tosa.yield")
            .operands("inputs", TENSOR)
            .terminator(&[])
            .format("$inputs attr-dict `:` type($inputs)")
            // LLVM cannot read back the empty list of types that it prints.
            .with_syntax(|syntax| syntax.fits_custom_form = Some(|_, op| !op.operands.is_empty()))
            .rule(|_| Ok(Control::Yield.into())),
        /// An operation that is named by a string.
        with_lists(tosa("tosa.custom"))
            .attr("operator_name", AttrKind::Str)
            .attr("domain_name", AttrKind::Str)
            .attr("implementation_attrs", AttrKind::Str)
            .has_effects(Effects::Write)
            .rule(|op| {
                let (name, domain) = (op.word("operator_name"), op.word("domain_name"));
                Err(op.unsupported(format!(
                    "calls {name:?} of the domain {domain:?}, which only its own backend defines"
                )))
            }),
    ]
}

/// Before LLVM 21 the condition was a `tensor<i1>`, whose type was not written.
fn parse_if(p: &mut OpParser) -> Result<()> {
    let condition = p.operand()?;
    p.add_operands("condition", [condition]);
    let inputs = if p.at("(") { Some(p.assignments()?.1) } else { None };
    if p.eat(":") {
        let ty = p.ty()?;
        p.add_types("condition", [ty]);
    }
    let results = match inputs {
        Some(inputs) => {
            let (types, results) = p.function_type()?;
            p.add_operands("input_list", inputs);
            p.add_types("input_list", types);
            results
        }
        None => p.arrow_types()?,
    };
    p.add_types("output_list", results);
    let then = p.region(&[])?;
    p.add_region("then", then);
    p.expect("else")?;
    let otherwise = p.region(&[])?;
    p.add_region("else", otherwise);
    p.attr_dict()
}

fn print_if(p: &mut OpPrinter) {
    let (condition, inputs) = (p.group("condition"), p.group("input_list"));
    p.values(condition);
    if !inputs.is_empty() {
        p.text(" ");
        p.assignments(p.entry_args(p.op.regions[0]), inputs);
    }
    p.between(" : ", " ", |p| p.types_of(condition));
    if !inputs.is_empty() {
        p.between("(", ") ", |p| p.types_of(inputs));
    }
    p.between("-> ", " ", |p| p.result_types_of(p.group("results")));
    p.region(p.op.regions[0], true);
    p.text(" else ");
    p.region(p.op.regions[1], true);
    p.attr_dict(&[]);
}

fn parse_while(p: &mut OpParser) -> Result<()> {
    let test = p.while_head("input_list")?;
    p.add_region("cond", test);
    p.expect("do")?;
    let body = p.region(&[])?;
    p.add_region("body", body);
    p.attr_dict_with_keyword()
}

fn print_while(p: &mut OpPrinter) {
    p.while_head();
    p.text(" do ");
    p.region(p.op.regions[1], true);
    p.attr_dict_with_keyword(&[]);
}

/// Checks that the two lists of each pair have compatible types. Returns whether all the types are
/// exactly equal.
fn agree<'a>(op: &OpView<'a>, pairs: &[[(&str, &'a [ValueId]); 2]]) -> Result<bool> {
    ensure!(op, op.block(0).and(op.block(1)).is_some(), "needs a block in each of its regions");
    pairs.iter().try_fold(true, |same, &[(ours, a), (theirs, b)]| {
        shape::pairwise(op, (ours, op.types(a)), (theirs, op.types(b)), shape::compatible)?;
        Ok(same && op.types(a).eq(op.types(b)))
    })
}

fn check_condition(op: &OpView, ty: &Type) -> Result<()> {
    let count = ty.dims().map_or(Dim::DYNAMIC, Dim::product);
    ensure!(
        op,
        ty.element().is_i(1) && count.agrees(1),
        "needs a condition that holds one i1, but got '{ty}'"
    );
    Ok(())
}

fn holds(condition: &Value) -> Result<bool, Fault> {
    match condition.tensor()?.count() {
        1 => Ok(condition.int()? != 0),
        count => Err(Fault::Invalid(format!("needs a condition of one element, but got {count}"))),
    }
}

// Both ops become jumps when the condition has rank 0 and no value changes its type on the way.
// Otherwise shapes must be checked as they run, which a coroutine does.

fn cond_if(op: &OpView) -> Result<Semantics> {
    let (condition, inputs) = op.operands().split_at(1);
    let (given, results) = (("input", inputs), ("result", &op.op.results[..]));
    let is_exact = agree(
        op,
        &[
            [("'then' argument", op.args(0)), given],
            [("'else' argument", op.args(1)), given],
            [("'then' value", op.yields(0)), results],
            [("'else' value", op.yields(1)), results],
        ],
    )?;
    check_condition(op, op.operand_type(0))?;
    if is_exact && op.ty(condition[0]).rank() == Some(0) {
        let cases = Cases::either(Code::values(condition, Elem::BOOL));
        return Ok(Semantics::from(Control::Choose(cases)).on(inputs.iter().copied()));
    }
    let coroutine = Semantics::coroutine(async |run, mut inputs| {
        let region = usize::from(!holds(&inputs.remove(0))?);
        Ok(run.run(region, inputs).await)
    });
    Ok(coroutine.for_any_shape())
}

fn while_loop(op: &OpView) -> Result<Semantics> {
    let given = ("input", op.operands());
    let is_exact = agree(
        op,
        &[
            [("result", &op.op.results), given],
            [("'cond' argument", op.args(0)), given],
            [("'body' argument", op.args(1)), given],
            [("'body' value", op.yields(1)), given],
        ],
    )?;
    let &[condition] = op.yields(0) else {
        return Err(op.error("needs its 'cond' region to yield one value"));
    };
    check_condition(op, op.ty(condition))?;
    if is_exact && op.ty(condition).rank() == Some(0) {
        return Ok(Control::While { forwards: false }.into());
    }
    let coroutine = Semantics::coroutine(async |run, mut carried| {
        while holds(&run.run(0, carried.clone()).await[0])? {
            carried = run.run(1, carried).await;
        }
        Ok(carried)
    });
    Ok(coroutine.for_any_shape())
}
