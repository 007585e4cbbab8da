//! `check`: the expectations in IREE's and in StableHLO's tests.
//!
//! The two projects give these ops the same names, but IREE puts the operands in parentheses. Its
//! `expect_eq` compares bits, and StableHLO's compares values, so that -0 equals +0. An op that
//! was written in StableHLO's syntax has a `tolerance`, and is printed in that syntax again.

mod parallel;
mod probe;

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Type};
use ulpwise_kernel::Fault;
use ulpwise_num::{Elem, Float, Tolerance};
use ulpwise_op::{
    Constraint, Dialect, Expectation, Family, OpView, Semantics, ensure, family, op,
    require_defined, shape,
};
use ulpwise_syntax::{AttrKind, Directive, OpParser, OpPrinter};
use ulpwise_tensor::{Tensor, unravel};

pub const DIALECT: Dialect =
    Dialect::new(&["check", "interpreter"], &[ops, parallel::ops, probe::ops]);

/// The absolute tolerance that both projects use when none is given.
const ALMOST: f64 = 1e-4;
const TOLERANCES: [(&str, Float); 3] =
    [("tolerance", Float::F64), ("atol", Float::F32), ("rtol", Float::F32)];

const INTEGER: Constraint = Constraint::new("a signless integer", Type::is_signless);
const INEXACT: Constraint = Constraint::new("a tensor of float or complex values", |ty| {
    ty.element().is_float() || ty.element().is_complex()
});

fn ops() -> Family {
    let comparison = |name: &'static str, constraint| {
        let def = op(name).operand("lhs", constraint);
        let def = match name.ends_with("_const") {
            true => def.attr("value", AttrKind::Dense).same_type(&["lhs", "value"]),
            false => def.operand("rhs", constraint).same_type(&["lhs", "rhs"]),
        };
        (TOLERANCES.into_iter())
            .fold(def, |def, (name, format)| def.optional_attr(name, AttrKind::Float(format)))
            .format("`` custom<Comparison>()")
            .directive(Directive { name: "Comparison", parse, print })
            .rule(compare)
    };
    let on_one = |name, constraint| {
        op(name)
            .operand("operand", constraint)
            .format("`(` $operand `)` attr-dict `:` type($operand)")
    };
    family![
        /// Fails the test unless two values match.
        comparison("check.expect_eq", Constraint::ANY),
        /// Fails the test unless a value matches a constant.
        comparison("check.expect_eq_const", Constraint::ANY),
        /// Fails the test unless two values are within a tolerance.
        comparison("check.expect_almost_eq", INEXACT),
        /// Fails the test unless a value is within a tolerance of a constant.
        comparison("check.expect_almost_eq_const", INEXACT),
        /// Fails the test if the value is zero.
        on_one("check.expect_true", INTEGER).rule(|_| Ok(truth(true))),
        /// Fails the test unless the value is zero.
        on_one("check.expect_false", INTEGER).rule(|_| Ok(truth(false))),
        /// Fails the test if any element is zero.
        on_one("check.expect_all_true", Constraint::new("a tensor of integers", |ty| {
            ty.is_tensor() && ty.element().is_int()
        }))
        .rule(|_| Ok(truth(true))),
        /// Fails the test unless two values are within a number of ULPs.
        op("check.expect_close")
            .operand("actual", INEXACT)
            .operand("expected", INEXACT)
            .optional_attr("max_ulp_difference", AttrKind::Any)
            .optional_attr("min_ulp_difference", AttrKind::Any)
            .same_type(&["actual", "expected"])
            .format(
                "$actual `,` $expected `` custom<Count>($max_ulp_difference) \
                 `` custom<Count>($min_ulp_difference) `:` attr-dict type($actual) `,` type($expected)",
            )
            .directive(COUNT)
            .rule(|op| {
                let least = op.int("min_ulp_difference") as u64;
                let most = op.attr("max_ulp_difference").and_then(Attr::as_int).unwrap_or(1) as u64;
                Ok(Expectation(Tolerance::Ulps { least, most }).semantics(None))
            }),
    ]
}

/// `, name = 3` for an unsigned attribute, if it is there.
const COUNT: Directive = Directive {
    name: "Count",
    parse: |p| {
        let name = p.arg(0);
        if p.eat_comma_before(|ahead| ahead.at(name)) {
            [name, "="].into_iter().try_for_each(|token| p.expect(token))?;
            let count = p.attr_of_type(&Elem::UInt(64).into())?;
            p.set_attr(name, count);
        }
        Ok(())
    },
    print: |p| {
        if let Some(count) = p.op.attrs.get(p.arg(0)).and_then(Attr::as_int) {
            let name = p.arg(0);
            p.show(format_args!(", {name} = {}", count as u64));
        }
    },
};

fn default_tolerance(name: &str) -> f64 {
    if name.contains("almost") { ALMOST } else { 0.0 }
}

fn parse(p: &mut OpParser) -> Result<()> {
    let (name, iree) = (p.syntax().name, p.eat("("));
    let lhs = p.operand()?;
    p.add_operands("lhs", [lhs]);
    p.expect(",")?;
    let constant = p.syntax().attr("value").is_some();
    if constant {
        let value = p.attr()?;
        p.set_attr("value", value);
    } else {
        let rhs = p.operand()?;
        p.add_operands("rhs", [rhs]);
    }
    while p.eat(",") {
        let (keyword, format) = TOLERANCES[p.one_of(&TOLERANCES.map(|(keyword, _)| keyword))?];
        p.eat("=");
        let value = p.short_attr(AttrKind::Float(format))?;
        p.set_attr(keyword, value);
    }
    if iree {
        p.expect(")")?;
    }
    p.attr_dict()?;
    if !iree && p.attrs().get("tolerance").is_none() {
        p.set_attr("tolerance", Attr::Float(default_tolerance(name).to_bits(), Elem::F64.into()));
    }
    if iree || !constant {
        let ty = p.colon_type()?;
        p.add_types("lhs", [ty]);
    }
    Ok(())
}

fn print(p: &mut OpPrinter) {
    let iree = p.op.attrs.get("tolerance").is_none();
    p.text(if iree { "(" } else { " " });
    p.values(p.group("operands"));
    let constant = p.op.operands.len() == 1;
    if let Some(value) = constant.then(|| p.take_attr("value")).flatten() {
        p.between(", ", "", |p| p.attr(value));
    }
    for (keyword, format) in TOLERANCES {
        let implied = Attr::Float(default_tolerance(&p.op.name).to_bits(), Elem::F64.into());
        if let Some(value) = p.take_attr(keyword).filter(|&value| *value != implied) {
            p.text(&format!(", {keyword}{}", if iree { " " } else { " = " }));
            p.short_attr(AttrKind::Float(format), value);
        }
    }
    p.text(if iree { ")" } else { "" });
    p.attr_dict(&[]);
    if iree || !constant {
        p.between(" : ", "", |p| p.types_of(p.group("lhs")));
    }
}

fn compare(op: &OpView) -> Result<Semantics> {
    shape::common(op, op.operand_types())?;
    let [tolerance, atol, rtol] = TOLERANCES.map(|(name, format)| match op.attr(name) {
        Some(&Attr::Float(bits, _)) => Some(format.to_f64(bits)),
        _ => None,
    });
    let absolute = tolerance.or(atol).unwrap_or(default_tolerance(op.name()));
    let relative = rtol.unwrap_or(0.0);
    ensure!(op, absolute >= 0.0 && relative >= 0.0, "needs tolerances that are not negative");
    op.operand_elem(0)?;
    let expected: Option<Option<Tensor>> =
        op.def.syntax.attr("value").map(|_| op.attr("value")?.to_tensor());
    if let Some(None) = expected {
        return Err(op.unsupported("expects a constant whose data is not in the text"));
    }
    let exact = tolerance.is_none() && !op.name().contains("almost");
    let tolerance = if exact { Tolerance::Bits } else { Tolerance::Within { absolute, relative } };
    Ok(Expectation(tolerance).semantics(expected.flatten()))
}

/// Expects every element to be nonzero if `wanted` is true, and zero if it is false.
fn truth(wanted: bool) -> Semantics {
    Semantics::effect(move |host, inputs| {
        let tensor = inputs[0].tensor()?;
        require_defined(tensor, "checks")?;
        host.cx.charge(tensor.count())?;
        if let Some(position) = tensor.ints().position(|value| (value != 0) != wanted) {
            let index = unravel(position as u64, tensor.shape());
            let place = if index.is_empty() { String::new() } else { format!(" at {index:?}") };
            return Err(Fault::Invalid(format!("found {}, but expected {wanted}{place}", !wanted)));
        }
        host.checks += 1;
        Ok(Vec::new())
    })
}
