//! `iree_linalg_ext`: the structured ops that `linalg` lacks, on tensors.

mod attention;
mod indexed;
mod ordered;
mod winograd;

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Op, Type};
use ulpwise_kernel::Program;
use ulpwise_op::{Constraint, Family, OpDef, OpView, Purpose, op, shape};
use ulpwise_syntax::Upgrade;

pub const FAMILIES: &[fn() -> Family] =
    &[attention::ops, indexed::ops, ordered::ops, winograd::ops];

const YIELD: &str = "iree_linalg_ext.yield";

/// An op whose results are new values of its `outs`.
fn structured(name: &'static str) -> OpDef {
    let def = op(name).operands("inputs", Constraint::ANY).operands("outputs", Constraint::ANY);
    def.results("values", Constraint::RANKED_TENSOR).upgrade(regroup)
}

/// In the generic form, each of IREE's ops groups its operands in a way of its own.
fn regroup(old: &mut Upgrade) -> Result<()> {
    let has_base = old.op.name.ends_with("arg_compare");
    let given = old.op.attrs.get(Op::SEGMENTS).and_then(Attr::as_ints).unwrap_or_default();
    if given.len() != 2 + usize::from(has_base) {
        let base = Vec::from_iter(has_base.then(|| given.last().copied().unwrap_or(0)));
        let outputs = old.results.len().max(1) as i64;
        let inputs = (old.op.operands.len() as i64 - outputs).saturating_sub(base.iter().sum());
        old.op
            .attrs
            .set(Op::SEGMENTS, Attr::int_array(32, &[vec![inputs, outputs], base].concat()));
    }
    Ok(())
}

fn with_region(def: OpDef) -> OpDef {
    def.region("body").blocks_end_with(&[YIELD])
}

/// The format of a [`structured`] op, with what comes before its operands and after them.
macro_rules! ins_outs {
    ($before:literal, $after:literal) => {
        concat!(
            "attr-dict ",
            $before,
            " (`ins` `(` $inputs^ `:` type($inputs) `)`)? `outs` `(` $outputs `:` type($outputs) `)` ",
            $after,
            " (`->` type($values)^)?"
        )
    };
}
use ins_outs;

/// The types of the `ins` and of the `outs`, which must be those of the results.
fn operands<'a>(op: &OpView<'a>) -> Result<[Vec<&'a Type>; 2]> {
    if op.operand_types().any(Type::is_memref) {
        return Err(op.unsupported("is evaluated only on tensors"));
    }
    let [inputs, outputs] = ["inputs", "outputs"].map(|group| op.group_types(group));
    shape::pairwise(
        op,
        ("result", op.result_types()),
        ("output", outputs.clone()),
        shape::compatible,
    )?;
    op.operand_types().try_for_each(|ty| op.elem(ty).map(drop))?;
    Ok([inputs, outputs])
}

/// Refuses operands that may be right in another release of IREE.
fn require_known(op: &OpView, is_known: bool) -> Result<()> {
    if is_known {
        Ok(())
    } else {
        Err(op.unsupported("is not evaluated on operands of these types"))
    }
}

/// Requires the region to take and to yield values of these types.
fn require_region(op: &OpView, takes: &[&Type], yields: &[&Type]) -> Result<()> {
    let matches = |values, types: &[&Type]| op.types(values).eq(types.iter().copied());
    require_known(
        op,
        op.block(0).is_some() && matches(op.args(0), takes) && matches(op.yields(0), yields),
    )
}

/// The region as a program, which takes and yields values of these types.
fn program(op: &OpView, takes: &[&Type], yields: &[&Type]) -> Result<Program> {
    require_region(op, takes, yields)?;
    if op.env.purpose == Purpose::Check {
        // A region is compiled only to be run, so until then one of its type stands in.
        let mut stand_in = Program::default();
        let zeros = yields.iter().map(|ty| op.elem(ty).map(|elem| stand_in.int(elem, 0)));
        let zeros = zeros.collect::<Result<Vec<_>>>()?;
        return Ok(stand_in.returning(&zeros));
    }
    let body = op.body(0).filter(|body| body.inputs.is_empty());
    body.map(|it| it.program).ok_or_else(|| op.unsupported("needs a region of plain arithmetic"))
}
