//! The ops that run one of their regions.

use rustc_hash::FxHashSet;
use ulpwise_diag::Result;
use ulpwise_ir::Attr;
use ulpwise_num::Elem;
use ulpwise_op::{
    Cases, Code, Constraint, Control, Edit, Family, OpView, Semantics, Term, ensure, family, op,
};
use ulpwise_syntax::{AttrKind, Directive};

use super::{YIELD, parse_body};

pub fn ops() -> Family {
    family![
        /// Runs one of two regions, by a condition.
        op("scf.if")
            .operand("condition", Constraint::BOOL)
            .then_else(YIELD)
            .format("$condition custom<ArrowResults>() $then (`else` $else^)? attr-dict")
            .rule(|op| op.if_else(Code::values(op.operands(), Elem::BOOL)))
            .simplify("constant-condition", |op| inline(usize::from(op.constant(0)?.get(&[]) == 0)))
            .prunable()
            .simplify("equal-yields", equal_yields)
            .simplify("if-to-select", to_select),
        /// Chooses what runs next by a number.
        op("scf.index_switch")
            .operand("selector", Constraint::INDEX)
            .results("values", Constraint::ANY)
            .attr("cases", AttrKind::IntArray(64))
            .region("default")
            .regions("arms")
            .blocks_end_with(YIELD)
            .format("$selector attr-dict (`->` type($values)^)? custom<Arms>($cases)")
            .directive(ARMS)
            .pure()
            .rule(index_switch)
            .prunable()
            .simplify("equal-yields", equal_yields)
            .simplify("constant-selector", |op| {
                let selector = op.constant_int(0)?;
                inline(
                    op.ints("cases")
                        .iter()
                        .position(|&case| case == selector)
                        .map_or(0, |at| at + 1),
                )
            }),
        /// Runs its region once.
        op("scf.execute_region")
            .results("values", Constraint::ANY)
            .hint("no_inline", AttrKind::Unit)
            .region("body")
            .format("custom<ArrowResults>() (`no_inline` $no_inline^)? $body attr-dict")
            .pure()
            .rule(execute_region)
            .simplify("region-of-one-block", |op| {
                let yields = *op.terminator(0)?.name == *YIELD[0];
                if yields && !op.flag("no_inline") { inline(0) } else { None }
            }),
    ]
}

fn inline(region: usize) -> Option<Edit> {
    Some(Edit::Inline { region, args: Vec::new() })
}

/// Replaces a result if every region yields the same value for it. Such a value must be defined
/// outside the regions.
fn equal_yields(op: &OpView) -> Option<Edit> {
    let others = Some(1..op.op.regions.len()).filter(|others| !others.is_empty())?;
    let common = |(at, value)| {
        others.clone().all(|region| op.yields(region).get(at) == Some(value)).then_some(*value)
    };
    Some(Edit::Prune(op.yields(0).iter().enumerate().map(common).collect()))
}

fn to_select(op: &OpView) -> Option<Edit> {
    let only_yields = !op.op.results.is_empty() && op.env.module.children(op.id).nth(2).is_none();
    let select = |(&yes, &no)| Term::Op {
        name: "arith.select",
        operands: Term::values(&[op.operand(0), yes, no]),
        attrs: Default::default(),
        ty: op.ty(yes).clone(),
    };
    only_yields.then(|| Edit::Replace(op.yields(0).iter().zip(op.yields(1)).map(select).collect()))
}

/// `case 2 { … } case 5 { … } default { … }`.
const ARMS: Directive = Directive {
    name: "Arms",
    parse: |p| {
        let mut cases = Vec::new();
        loop {
            let is_case = p.one_of(&["default", "case"])? == 1;
            cases.extend(is_case.then(|| p.int()).transpose()?);
            let region = parse_body(p, &[], YIELD[0])?;
            p.add_region(if is_case { "arms" } else { "default" }, region);
            if !is_case {
                p.set_attr("cases", Attr::int_array(64, &cases));
                return Ok(());
            }
        }
    },
    print: |p| {
        let cases = p.take_ints("cases");
        let labels = cases.iter().map(|case| format!("case {case} ")).chain(["default ".into()]);
        for (label, &region) in labels.zip(p.op.regions.iter().cycle().skip(1)) {
            p.newline();
            p.text(&label);
            p.region(region, false);
        }
    },
};

fn index_switch(op: &OpView) -> Result<Semantics> {
    let (cases, arms) = (op.ints("cases"), op.op.regions.len() - 1);
    ensure!(op, cases.len() == arms, "has {} case value(s) for {arms} case region(s)", cases.len());
    let mut seen = FxHashSet::default();
    for case in &cases {
        ensure!(op, seen.insert(case), "has two cases for {case}");
    }
    (0..=arms).try_for_each(|region| op.check_arm(region))?;
    let cases = cases.iter().map(|&case| case as u64).zip(1..).collect();
    let selector = Code::values(op.operands(), Elem::I64);
    Ok(Semantics::from(Control::Choose(Cases { selector, cases, default: 0 })).on([]))
}

fn execute_region(op: &OpView) -> Result<Semantics> {
    ensure!(op, op.block(0).is_some(), "needs a block in its region");
    ensure!(op, op.args(0).is_empty(), "takes no arguments in its region");
    let module = op.env.module;
    for exit in module.children(op.id).filter(|&child| *module[child].name == *YIELD[0]) {
        op.match_results("yielded value", &module[exit].operands)?;
    }
    Ok(Control::Choose(Cases::default()).into())
}
