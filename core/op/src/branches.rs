//! The branches between blocks, which `cf` and the LLVM dialect define alike.

use ulpwise_diag::{Diagnostic, Kind, Result};
use ulpwise_ir::{Attr, Dim, Type, ValueId};
use ulpwise_num::Elem;
use ulpwise_syntax::{Arity, AttrKind, OpParser, OpPrinter};
use ulpwise_tensor::Tensor;

use crate::{Cases, Code, Constraint, Control, OpDef, OpView, Semantics, ensure, op, shape};

/// The attributes of a switch: each case's value, and how many operands it passes.
const VALUES: &str = "case_values";
const COUNTS: &str = "case_operand_segments";

impl OpDef {
    pub fn jump(name: &'static str) -> Self {
        op(name)
            .operands("args", Constraint::ANY)
            .successor("dest", Arity::One)
            .format("$dest (`(` $args^ `:` type($args) `)`)? attr-dict")
            .rule(|op| branch(op, vec![op.operands()], || Ok(Cases::default())))
    }

    pub fn conditional_branch(name: &'static str) -> Self {
        op(name)
            .operand("condition", Constraint::BOOL)
            .operands("then_args", Constraint::ANY)
            .operands("else_args", Constraint::ANY)
            .hint("branch_weights", AttrKind::IntArray(32))
            .successor("then", Arity::One)
            .successor("else", Arity::One)
            .format(
                "$condition (`weights` `(` $branch_weights^ `)`)? \
                 `,` $then (`(` $then_args^ `:` type($then_args) `)`)? \
                 `,` $else (`(` $else_args^ `:` type($else_args) `)`)? attr-dict",
            )
            .rule(|op| {
                let args = vec![op.group_values("then_args"), op.group_values("else_args")];
                branch(op, args, || Ok(Cases::either(Code::values(&[op.operand(0)], Elem::BOOL))))
            })
    }

    /// A switch with no format. Build that from [`parse_switch`] and [`print_switch`].
    pub fn switch(name: &'static str) -> Self {
        op(name)
            .operand("flag", Constraint::new("an integer", Type::is_int))
            .operands("default_args", Constraint::ANY)
            .operands("case_args", Constraint::ANY)
            .optional_attr(VALUES, AttrKind::Dense)
            .attr(COUNTS, AttrKind::IntArray(32))
            .successor("default", Arity::One)
            .successor("cases", Arity::Variadic)
            .rule(switch)
    }
}

/// Checks the values that are passed to each successor, and branches as `cases` says.
fn branch(
    op: &OpView,
    args: Vec<&[ValueId]>,
    cases: impl FnOnce() -> Result<Cases>,
) -> Result<Semantics> {
    for (&block, args) in op.op.successors.iter().zip(&args) {
        let (passed, taken) = (op.types(args), op.types(&op.env.module[block].args));
        shape::pairwise(op, ("passed value", passed), ("block argument", taken), Type::eq)?;
    }
    let args = args.into_iter().map(<[ValueId]>::to_vec).collect();
    Ok(Semantics::from(Control::Branch(cases()?, args)).on([]))
}

/// `^block(%a : i32)`. Gives the number of values.
fn parse_target(p: &mut OpParser, slot: &str, group: &str) -> Result<i64> {
    p.successor().map(|block| p.add_successor(slot, block))?;
    if !p.eat("(") {
        return Ok(0);
    }
    let (values, types) = (p.operands()?, p.between(":", ")", |p| p.types())?);
    let count = p.arguments(&values, &types)?.len();
    p.add_operands(group, values);
    p.add_types(group, types);
    Ok(count as i64)
}

/// Reads the default target of a switch, and then its cases, such as `1: ^b(%x : i32)`. Given how
/// many cases it has read, `has_next` reads what comes before another, if there is one.
pub fn parse_switch(
    p: &mut OpParser,
    has_next: fn(&mut OpParser, usize) -> Result<bool>,
) -> Result<()> {
    parse_target(p, "default", "default_args")?;
    let (mut values, mut counts) = (Vec::new(), Vec::new());
    while has_next(p, values.len())? {
        values.push(p.int()?);
        p.expect(":")?;
        counts.push(parse_target(p, "cases", "case_args")?);
    }
    p.set_attr(COUNTS, Attr::int_array(32, &counts));
    let flag = p.types_of("flag")[0].clone();
    if flag.is_int() && !values.is_empty() {
        let message = format!("a switch on '{flag}' is not supported");
        let elem =
            flag.elem().ok_or_else(|| Diagnostic::new(Kind::Unsupported, p.span(), message))?;
        let ty = Type::vector(&[Dim::from(values.len() as u64)], flag);
        p.set_attr(VALUES, Attr::dense(ty, Tensor::from_ints(elem, &values)));
    }
    Ok(())
}

/// Splits the operands among the successors, the default first. `None` unless `counts` adds up to
/// the length of `rest`.
fn targets<'a>(
    default: &'a [ValueId],
    mut rest: &'a [ValueId],
    counts: &[i64],
) -> Option<Vec<&'a [ValueId]>> {
    let cases = counts.iter().map(|&count| rest.split_off(..usize::try_from(count).ok()?));
    let targets = [Some(default)].into_iter().chain(cases).collect::<Option<_>>()?;
    rest.is_empty().then_some(targets)
}

/// Prints the default target of a switch and its cases, each after what `lead` prints for its
/// number.
pub fn print_switch(p: &mut OpPrinter, lead: fn(&mut OpPrinter, usize)) {
    let values = p.take_attr(VALUES).and_then(Attr::to_tensor);
    let counts = p.take_ints(COUNTS);
    let args = targets(p.group("default_args"), p.group("case_args"), &counts).unwrap_or_default();
    let labels = values.iter().flat_map(Tensor::ints).map(|value| format!("{value}: "));
    let cases = std::iter::once(String::new()).chain(labels).zip(p.op.successors.iter().zip(args));
    for (number, (label, (&block, args))) in cases.enumerate() {
        lead(p, number);
        p.text(&label);
        p.successor(block);
        if !args.is_empty() {
            p.between("(", " : ", |p| p.values(args));
            p.between("", ")", |p| p.types_of(args));
        }
    }
}

fn switch(op: &OpView) -> Result<Semantics> {
    let (flag, cases) = (op.operand_type(0), op.op.successors.len() - 1);
    let values = op.attr(VALUES).and_then(Attr::ty);
    let fits = |ty: &Type| ty.element() == flag && ty.dims() == Some(&[Dim::from(cases as u64)]);
    ensure!(op, values.map_or(cases == 0, fits), "needs {cases} case value(s) of type '{flag}'");
    let args =
        targets(op.group_values("default_args"), op.group_values("case_args"), &op.ints(COUNTS))
            .filter(|args| args.len() == cases + 1)
            .ok_or_else(|| {
                op.error(format!("needs {COUNTS} to deal its operands to {cases} case(s)"))
            })?;
    branch(op, args, || {
        let selector = Code::values(&[op.operand(0)], op.control_elem(flag)?);
        let values = op.attr(VALUES).map(|values| {
            values.to_tensor().ok_or_else(|| op.unsupported("has case values that are elided"))
        });
        let values = values.transpose()?;
        let cases = values.iter().flat_map(Tensor::bits).map(|bits| bits as u64).zip(1..).collect();
        Ok(Cases { selector, cases, default: 0 })
    })
}
