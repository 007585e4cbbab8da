//! The ops that make masks, and `vector.mask`, which puts one on the op inside it.

use ulpwise_diag::Result;
use ulpwise_ir::{Type, ValueId};
use ulpwise_kernel::{
    Combine, Context, Fault, GraphBuilder, Program, Recipe, Reduce, Reg, Step, Var, eager,
};
use ulpwise_num::{Compare, Elem, Scalar};
use ulpwise_op::{
    Cases, Combiner, Constraint, Control, Family, OpDef, OpView, Semantics, Value, ensure, family,
    op,
};
use ulpwise_syntax::{AttrKind, Directive};
use ulpwise_tensor::Tensor;

use super::{MASK, expect, sizes};

const MASKING: &str = "vector.mask";
const YIELD: &str = "vector.yield";

/// The ops that may be inside a `vector.mask`: those whose rules call [`around`], and the
/// terminator.
const OBEDIENT: &[&str] = &[
    "vector.transfer_read",
    "vector.transfer_write",
    "vector.gather",
    "vector.contract",
    "vector.outerproduct",
    "vector.reduction",
    "vector.multi_reduction",
    YIELD,
];

pub fn ops() -> Family {
    family![
        /// A mask that is true up to bounds that are operands.
        op("vector.create_mask")
            .operands("bounds", Constraint::INDEX)
            .result("result", MASK)
            .format("$bounds attr-dict `:` type($result)")
            .rule(|op| corner(op, op.operands().len(), Program::input)),
        /// A mask that is true up to bounds that are written in the text.
        op("vector.constant_mask")
            .attr("mask_dim_sizes", AttrKind::IntArray(64))
            .result("result", MASK)
            .format("$mask_dim_sizes attr-dict `:` type($result)")
            .rule(|op| {
                let (bounds, ty) = (op.ints("mask_dim_sizes"), op.result_type(0));
                let limits = sizes(ty).into_iter().chain([1]);
                let fits = bounds.iter().zip(limits).all(|(&bound, size)| bound as u64 <= size);
                ensure!(op, fits, "has the bounds {bounds:?}, which are not within '{ty}'");
                corner(op, bounds.len(), |program, axis, elem| program.int(elem, bounds[axis]))
            }),
        /// Applies the op in its region only where a mask is true.
        op(MASKING)
            .operand("mask", MASK)
            .optional_operand("passthru", Constraint::ANY)
            .results("values", Constraint::ANY)
            .region("body")
            .blocks_end_with(&[YIELD])
            .with_traits(|traits| traits.keeps_constants = true)
            .format(
                "$mask (`,` $passthru^)? custom<Masked>() attr-dict `:` type($mask) custom<ArrowResults>()",
            )
            .directive(MASKED)
            .pure()
            .rule(masking),
        /// Hands values back to the op around it.
        OpDef::yielding(YIELD, &[MASKING]),
    ]
}

/// The mask that is set where each index is below its axis's `bound`.
fn corner(
    op: &OpView,
    count: usize,
    bound: impl Fn(&mut Program, usize, Elem) -> Reg,
) -> Result<Semantics> {
    let (ty, mut program) = (op.result_type(0), Program::default());
    let (shape, mut inside) = (sizes(ty), program.constant(Elem::BOOL, 1));
    let wanted = shape.len().max(1);
    ensure!(op, count == wanted, "has {count} bound(s), but needs {wanted} for '{ty}'");
    for axis in 0..count {
        let index = if shape.is_empty() { Step::Constant(0) } else { Step::Index(axis) };
        let pair = [program.push(index, &[], Elem::I64), bound(&mut program, axis, Elem::I64)];
        let is_below = program.apply(Scalar::Compare(Compare::LT), &pair);
        inside = program.apply(Scalar::And, &[inside, is_below]);
    }
    let program = program.returning(&[inside]);
    Ok(Semantics::graph(move |graph, inputs| Ok(graph.map(program.clone(), inputs, &shape))))
}

/// `{ op }`, which yields the op's results unless it has a terminator.
const MASKED: Directive = Directive {
    name: "Masked",
    parse: |p| {
        let body = p.region(&[])?;
        p.add_region("body", body);
        let mut builder = p.builder();
        let Some(block) = builder.module.entry_block(body) else { return Ok(()) };
        let written = builder.module[block].ops.len();
        builder.ensure_terminator(body, YIELD);
        if let (1, &[masked, terminator]) = (written, &builder.module[block].ops[..]) {
            builder.module[terminator].operands = builder.module[masked].results.clone();
        }
        Ok(())
    },
    print: |p| p.region(p.op.regions[0], false),
};

/// The ops whose masked-off lanes may come from a pass-through value.
const PASSING_THROUGH: &[&str] = &["vector.transfer_read", "vector.gather", YIELD];

fn masking(op: &OpView) -> Result<Semantics> {
    op.check_arm(0)?;
    let inside = op.env.module.children(op.id).count();
    ensure!(op, inside <= 2, "masks one op, but holds {}", inside - 1);
    let module = op.env.module;
    let foreign = module.children(op.id).find(|&child| !module[child].name.starts_with("vector."));
    if let Some(foreign) = foreign {
        return Err(op.unsupported(format!("cannot be evaluated on '{}'", module[foreign].name)));
    }
    if let (Some(&passthru), Some(first)) = (op.operands().get(1), module.children(op.id).next()) {
        let name = &*module[first].name;
        ensure!(op, PASSING_THROUGH.contains(&name), "takes no pass-through value for '{name}'");
        let ty = op.ty(passthru);
        ensure!(op, op.result_types().eq([ty]), "needs one result, like its pass-through '{ty}'");
        if name == YIELD {
            check(op, op.operand(0), &sizes(ty))?;
            let inputs = [op.operand(0), op.yields(0)[0], passthru];
            return Ok(Semantics::map(selection(op.elem(ty)?)).on(inputs));
        }
    }
    Ok(Semantics::from(Control::Choose(Cases::default())).on([]))
}

fn masking_parent<'a>(op: &OpView<'a>) -> Option<OpView<'a>> {
    op.parent().filter(|parent| parent.name() == MASKING)
}

/// The mask of the `vector.mask` that holds the op, which must have this shape.
pub fn around(op: &OpView, shape: &[u64]) -> Result<Option<ValueId>> {
    let mask = masking_parent(op).and_then(|parent| parent.operands().first().copied());
    mask.map(|mask| check(op, mask, shape).map(|()| mask)).transpose()
}

/// The value from which the `vector.mask` that holds the op takes the lanes that it masks off.
pub fn passthru(op: &OpView) -> Option<ValueId> {
    masking_parent(op)?.operands().get(1).copied()
}

/// The scalar program `select(mask, a, b)`.
pub fn selection(elem: Elem) -> Program {
    Program::single(Scalar::Select, &[Elem::BOOL, elem, elem], elem)
}

/// `chosen` where `mask` is set, and `other` elsewhere.
pub fn select(
    cx: &mut Context,
    mask: &Tensor,
    chosen: Tensor,
    other: Tensor,
) -> Result<Tensor, Fault> {
    let (program, shape) = (selection(chosen.elem()), chosen.shape().to_vec());
    Ok(eager::map(cx, &program, &[mask.clone(), chosen, other], &shape)?.remove(0))
}

pub fn check(op: &OpView, mask: ValueId, shape: &[u64]) -> Result<()> {
    expect(op, "mask", op.ty(mask), shape, &Type::int(1))
}

/// A reduction whose second input, if there is a mask, says which elements count.
pub fn reduction(axes: Vec<usize>, combiner: Combiner, mask: Option<ValueId>) -> Reduce {
    if mask.is_none() {
        return Reduce { axes, combine: Combine::Op(combiner.scalar) };
    }
    let mut program = Program::default();
    let [total, element] = [0, 1].map(|number| program.input(number, combiner.elem));
    let (counts, next) =
        (program.input(2, Elem::BOOL), combiner.apply(&mut program, total, element));
    let chosen = program.apply(Scalar::Select, &[counts, next, total]);
    Reduce { axes, combine: Combine::Program(program.returning(&[chosen])) }
}

/// The semantics of a maskable op. `draw` gets the operands, and then the mask if there is one.
pub fn computing(
    op: &OpView,
    mask: Option<ValueId>,
    draw: impl Fn(&mut GraphBuilder, &[Var]) -> Result<Vec<Var>, Fault> + 'static,
) -> Semantics {
    let Some(mask) = mask else { return Semantics::graph_all(draw) };
    // Run it as an effect, which is never folded. Folding would leave a constant inside the
    // `vector.mask`.
    let recipe = Recipe::new(draw);
    let semantics = Semantics::effect(move |host, inputs| {
        Ok(recipe
            .run(&mut host.cx, Value::tensors(&inputs)?)?
            .into_iter()
            .map(Value::from)
            .collect())
    });
    semantics.on(op.operands().iter().copied().chain([mask]))
}

/// Refuses an op that would ignore the mask around it.
pub fn require_obeyed(op: &OpView) -> Result<()> {
    match masking_parent(op).is_some() && !OBEDIENT.contains(&op.name()) {
        true => Err(op.unsupported(format!("cannot be evaluated inside '{MASKING}'"))),
        false => Ok(()),
    }
}
