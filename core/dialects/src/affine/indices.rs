//! The ops that compute indices.

use ulpwise_diag::Result;
use ulpwise_ir::{AffineExpr, Attr};
use ulpwise_kernel::{Program, Reg, Step};
use ulpwise_num::{Compare, Elem, Scalar};
use ulpwise_op::{
    Code, Constraint, Edit, Family, Mixed, OpDef, OpView, Semantics, ensure, family, op,
};
use ulpwise_syntax::AttrKind;

use super::maps::{
    APPLIED, Applied, MAX, MIN, compare_with_zero, div_mod, extreme, require_positive,
};

const INDICES: Constraint = Constraint::new("index or a vector of indices", |ty| {
    ty.is_index() || ty.is_vector() && ty.element().is_index()
});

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
        def.operands("basis", Constraint::INDEX)
            .attr("static_basis", AttrKind::IntArray(64))
            .same_type(&["linear", "indices"])
    };
    family![
        /// Evaluates an affine map.
        of_map("affine.apply", None),
        /// The least of an affine map's results.
        of_map("affine.min", Some(MIN)),
        /// The greatest of an affine map's results.
        of_map("affine.max", Some(MAX)),
        /// Splits a flat index into one for each axis.
        with_basis(op("affine.delinearize_index").operand("linear", INDICES))
            .results("indices", INDICES)
            .format(
                "$linear `into` custom<DynamicIndexList>($basis, $static_basis, \"()\") \
                 attr-dict `:` type($indices)",
            )
            // LLVM cannot parse subscripts such as `[%0#1, %0#0]`, so each result gets its own
            // name.
            .result_names(|_, _, _| Some("index".into()))
            .rule(delinearize),
        /// Joins an index for each axis into a flat one.
        with_basis(op("affine.linearize_index").operands("indices", INDICES))
            .result("linear", INDICES)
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

fn apply(op: &OpView, which: Option<Scalar>) -> Result<Semantics> {
    let mut code = Code::default();
    let results = Applied::new(op, "map", op.operands())?.emit(&mut code);
    let count = results.len();
    ensure!(op, which.is_some() || count == 1, "needs a map with one result, but got {count}");
    let result = extreme(op, &mut code.program, which.unwrap_or(MIN), &results)?;
    Ok(Semantics::map(code.program.returning(&[result])))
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

fn delinearize(op: &OpView) -> Result<Semantics> {
    for size in op.ints("static_basis") {
        ensure!(
            op,
            size > 0 || size == i64::MIN,
            "has {size} in its basis, which must be positive"
        );
    }
    let mut program = Program::default();
    let (mut rest, mut indices) = (program.input(0, Elem::I64), Vec::new());
    let sizes = basis(op, &mut program, op.op.results.len())?;
    check_basis(&mut program, &sizes);
    for &size in sizes[1..].iter().flatten().rev() {
        let (quotient, remainder) = div_mod(&mut program, rest, size);
        indices.push(remainder);
        rest = quotient;
    }
    indices.push(rest);
    indices.reverse();
    Ok(Semantics::map(program.returning(&indices)))
}

/// Adds run-time checks that the sizes are positive and that their product fits in an index.
/// Constant sizes are multiplied here, so they cost nothing at run time.
fn check_basis(program: &mut Program, sizes: &[Option<Reg>]) {
    let (mut known, mut unknown) = (1i64, Vec::new());
    for &size in sizes.iter().flatten() {
        match program.insts[size.index()].step {
            Step::Constant(bits) if known.checked_mul(bits as i64).is_some() => {
                known *= bits as i64
            }
            _ => unknown.push(size),
        }
    }
    let mut product = program.int(Elem::I64, known);
    for size in unknown {
        require_positive(program, size);
        product = checked(program, Scalar::Mul, [product, size]);
    }
}

/// A sum or a product of indices, whose overflow is undefined behaviour.
fn checked(program: &mut Program, scalar: Scalar, args: [Reg; 2]) -> Reg {
    let (test, message) = match scalar {
        Scalar::Mul => (Scalar::MulOverflows, "overflows: {0} * {1} does not fit in an index"),
        _ => (Scalar::AddOverflows, "overflows: {0} + {1} does not fit in an index"),
    };
    let overflows = program.apply(test, &args);
    program.fault_if(overflows, message, &args);
    program.apply(scalar, &args)
}

fn linearize(op: &OpView) -> Result<Semantics> {
    let mut program = Program::default();
    let bounds = basis(op, &mut program, op.group("indices").len())?;
    let indices = Vec::from_iter((0..bounds.len()).map(|number| program.input(number, Elem::I64)));
    let mut linear = indices[0];
    for (&index, &bound) in indices[1..].iter().zip(bounds[1..].iter().flatten()) {
        linear = checked(&mut program, Scalar::Mul, [linear, bound]);
        linear = checked(&mut program, Scalar::Add, [linear, index]);
    }
    if op.flag("disjoint") {
        for (number, (&index, bound)) in indices.iter().zip(bounds).enumerate() {
            let Some(bound) = bound else { continue };
            let is_past = program.apply(Scalar::Compare(Compare::GE), &[index, bound]);
            // The outermost index may be negative, but no bound may.
            let signed = if number == 0 { bound } else { index };
            let is_negative = compare_with_zero(&mut program, Compare::LT, signed);
            let is_outside = program.apply(Scalar::Or, &[is_past, is_negative]);
            linear = program.poison_if(linear, is_outside);
        }
    }
    Ok(Semantics::map(program.returning(&[linear])))
}
