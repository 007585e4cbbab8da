//! The ops that compute indices.

use ulpwise_diag::Result;
use ulpwise_ir::{AffineExpr, Attr};
use ulpwise_kernel::{Program, Reg, Step};
use ulpwise_num::{Compare, Elem, Scalar};
use ulpwise_op::{
    Code, Constraint, Edit, Family, Meaning, Mixed, OpDef, OpView, ensure, family, op,
};
use ulpwise_syntax::AttrKind;

use super::maps::{APPLIED, Applied, MAX, MIN, div_mod, extreme, require_positive};

pub fn ops() -> Family {
    let of_map = |name, which: Option<Scalar>| {
        op(name)
            .operands("inputs", Constraint::INDEX)
            .result("result", Constraint::INDEX)
            .attr("map", AttrKind::AffineMap)
            .format("custom<Applied>($inputs, $map) attr-dict")
            .directive(APPLIED)
            .rule(move |op| apply(op, which))
            .simplify("map-to-an-operand", selected_operand)
    };
    let with_basis = |def: OpDef| {
        def.operands("basis", Constraint::INDEX).attr("static_basis", AttrKind::IntArray(64))
    };
    family![
        /// Evaluates an affine map.
        of_map("affine.apply", None),
        /// The least of an affine map's results.
        of_map("affine.min", Some(MIN)),
        /// The greatest of an affine map's results.
        of_map("affine.max", Some(MAX)),
        /// Splits a flat index into one for each axis.
        with_basis(op("affine.delinearize_index").operand("linear", Constraint::INDEX))
            .results("indices", Constraint::INDEX)
            .format(
                "$linear `into` custom<DynamicIndexList>($basis, $static_basis, \"()\") \
                 attr-dict `:` type($indices)",
            )
            // LLVM cannot read back subscripts such as `[%0#1, %0#0]`, so each result has a name.
            .result_named(|_, _, _| Some("index".into()))
            .rule(delinearize),
        /// Joins an index for each axis into a flat one.
        with_basis(op("affine.linearize_index").operands("indices", Constraint::INDEX))
            .result("linear", Constraint::INDEX)
            .optional_attr("disjoint", AttrKind::Unit)
            .format(
                "(`disjoint` $disjoint^)? ` ` `[` $indices `]` `by` \
                 custom<DynamicIndexList>($basis, $static_basis, \"()\") attr-dict `:` type($linear)",
            )
            .upgrade(|old| {
                // The generic form spells out that the flag is absent.
                if old.op.attrs.get("disjoint") == Some(&Attr::bool(false)) {
                    old.op.attrs.remove("disjoint");
                }
                Ok(())
            })
            .blame("made it poison, since an index of a disjoint one was outside its bound")
            .rule(linearize),
    ]
}

fn apply(op: &OpView, which: Option<Scalar>) -> Result<Meaning> {
    let mut code = Code::default();
    let results = Applied::new(op, "map", op.operands())?.emit(&mut code);
    let count = results.len();
    ensure!(op, which.is_some() || count == 1, "needs a map with one result, but got {count}");
    let result = extreme(op, &mut code.program, which.unwrap_or(MIN), &results)?;
    Ok(Meaning::map(code.program.returning(&[result])))
}

fn selected_operand(op: &OpView) -> Option<Edit> {
    let map = op.attr("map")?.as_affine_map()?;
    match map.results[..] {
        [AffineExpr::Dim(position)] => Some(op.operand(position).into()),
        [AffineExpr::Symbol(position)] => Some(op.operand(map.dims + position).into()),
        _ => None,
    }
}

/// The bound of each of `rank` indices. The outermost may have none.
fn basis(op: &OpView, program: &mut Program, rank: usize) -> Result<Vec<Option<Reg>>> {
    let (sizes, mut operands) = (Mixed::of(op, "basis", "static_basis")?.dims, op.group("basis"));
    ensure!(
        op,
        rank > 0 && (rank - 1..=rank).contains(&sizes.len()),
        "has {} size(s) in its basis for {rank} indices, but needs one for each, or for all but the first",
        sizes.len()
    );
    let mut bounds = vec![None; rank - sizes.len()];
    for size in sizes {
        bounds.push(match size.known() {
            Some(size) => Some(program.int(Elem::I64, size)),
            None => operands.next().map(|number| program.input(number, Elem::I64)),
        });
    }
    Ok(bounds)
}

fn delinearize(op: &OpView) -> Result<Meaning> {
    for size in op.ints("static_basis") {
        ensure!(
            op,
            size > 0 || size == i64::MIN,
            "has {size} in its basis, which must be positive"
        );
    }
    let mut program = Program::default();
    let (mut rest, mut indices) = (program.input(0, Elem::I64), Vec::new());
    for &size in basis(op, &mut program, op.op.results.len())?[1..].iter().flatten().rev() {
        if !matches!(program.insts[size.index()].step, Step::Constant(_)) {
            require_positive(&mut program, size);
        }
        let (quotient, remainder) = div_mod(&mut program, rest, size);
        indices.push(remainder);
        rest = quotient;
    }
    indices.push(rest);
    indices.reverse();
    Ok(Meaning::map(program.returning(&indices)))
}

fn linearize(op: &OpView) -> Result<Meaning> {
    let mut program = Program::default();
    let bounds = basis(op, &mut program, op.group("indices").len())?;
    let mut linear = program.int(Elem::I64, 0);
    for (number, bound) in bounds.into_iter().enumerate() {
        let mut index = program.input(number, Elem::I64);
        if let Some(bound) = bound.filter(|_| number > 0) {
            linear = program.apply(Scalar::Mul, &[linear, bound]);
        }
        if let Some(bound) = bound.filter(|_| op.flag("disjoint")) {
            let unsigned = [index, bound].map(|value| program.reinterpret(value, Elem::UInt(64)));
            let is_outside = program.apply(Scalar::Compare(Compare::GE), &unsigned);
            index = program.poison_if(index, is_outside);
        }
        linear = program.apply(Scalar::Add, &[linear, index]);
    }
    Ok(Meaning::map(program.returning(&[linear])))
}
