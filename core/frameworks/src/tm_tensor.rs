//! `tm_tensor`: the ops that torch-mlir lowers to where linalg has none. They are evaluated on
//! tensors, and not on memrefs.

use ulpwise_array::{Array, invalid, require};
use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Type};
use ulpwise_kernel::{Indexing, Program, Update};
use ulpwise_num::{Elem, Float, Scalar};
use ulpwise_op::{
    Constraint, Control, Dialect, Family, OpView, Semantics, ensure, family, op, shape,
};
use ulpwise_syntax::AttrKind;

use crate::{Item, compose};

pub const DIALECT: Dialect = Dialect::new(&["tm_tensor"], &[ops]);

/// The custom form, given what comes before the operands and what comes after.
macro_rules! form {
    ($before:literal, $after:literal) => {
        concat!(
            "attr-dict ",
            $before,
            " (`ins` `(` $inputs^ `:` type($inputs) `)`)? ",
            "`outs` `(` $inits `:` type($inits) `)` ",
            $after,
            " (`->` type($outputs)^)?"
        )
    };
}

fn ops() -> Family {
    let structured = |name| {
        op(name)
            .operands("inputs", Constraint::ANY)
            .operands("inits", Constraint::ANY)
            .results("outputs", Constraint::TENSOR)
    };
    let with_body = |name| structured(name).region("body").blocks_end_with(&["tm_tensor.yield"]);
    family![
        /// A running sum or product along an axis, and its total.
        with_body("tm_tensor.scan")
            .attr("dimension", AttrKind::Int(64))
            .attr("inclusive", AttrKind::Bool)
            .format(form!("`dimension` `(` $dimension `)` `inclusive` `(` $inclusive `)`", "$body"))
            .rule(scan),
        /// Combines slices into a tensor, at vectors of indices.
        with_body("tm_tensor.scatter")
            .attr("dimension_map", AttrKind::Any)
            .default_attr("unique_indices", AttrKind::Bool, Attr::bool(true))
            .inert("unique_indices")
            .format(form!("`unique_indices` `(` $unique_indices `)`", "$body"))
            .rule(scatter),
        /// Sorts tensors together along an axis. The region says whether two neighbours may stay.
        with_body("tm_tensor.sort")
            .attr("dimension", AttrKind::Int(64))
            .format(form!("`dimension` `(` $dimension `)`", "$body"))
            .rule(sort),
        /// `softmax(query @ key.T * scale + mask) @ value`.
        structured("tm_tensor.attention")
            .optional_attr("scale", AttrKind::Float(Float::F64))
            .optional_attr("is_causal", AttrKind::Bool)
            .format(form!("", ""))
            .rule(attention),
        /// Ends the region of a `tm_tensor` op.
        op("tm_tensor.yield")
            .operands("values", Constraint::ANY)
            .format("attr-dict ($values^ `:` type($values))?")
            .terminator(&[])
            .rule(|_| Ok(Control::Yield.into())),
    ]
}

/// Checks that the op has so many inputs and outputs, and a result of each output's type.
fn check(op: &OpView, inputs: usize, outputs: usize) -> Result<()> {
    let fits = op.group("inputs").len() == inputs && op.group("inits").len() == outputs;
    ensure!(op, fits, "needs {inputs} input(s) and {outputs} output(s)");
    if !op.operand_types().all(|ty| ty.is_tensor() && ty.rank().is_some()) {
        return Err(op.unsupported("is evaluated only on ranked tensors"));
    }
    shape::pairwise(
        op,
        ("output", op.types(op.group_values("inits"))),
        ("result", op.result_types()),
        Type::eq,
    )
}

/// The region, which takes two elements of each of `tensors`, and yields one of the type `yields`.
fn body(op: &OpView, tensors: &[&Type], yields: &Type) -> Result<Program> {
    let elements = Vec::from_iter(tensors.iter().flat_map(|ty| [ty.element(); 2]));
    shape::pairwise(op, ("block argument", op.types(op.args(0))), ("element", elements), Type::eq)?;
    ensure!(op, op.types(op.yields(0)).eq([yields]), "needs a region that yields one '{yields}'");
    let code = op.body(0).filter(|code| code.inputs.is_empty());
    code.map(|code| code.program)
        .ok_or_else(|| op.unsupported("needs a region of arithmetic on its arguments"))
}

/// `body` with each two neighbouring inputs swapped, and then `finish` applied to what it yields.
fn swapped(body: &Program, elems: &[Elem], finish: Option<Scalar>) -> Program {
    let mut program = Program::default();
    let inputs =
        Vec::from_iter((0..2 * elems.len()).map(|at| program.input(at ^ 1, elems[at / 2])));
    let yielded = program.inline(body, &inputs, None)[0];
    let result = finish.map_or(yielded, |op| program.apply(op, &[yielded]));
    program.returning(&[result])
}

fn scan(op: &OpView) -> Result<Semantics> {
    check(op, 1, 2)?;
    let (ty, axis) = (op.operand_type(0), op.int("dimension"));
    let step = body(op, &[ty], ty.element())?.single_op().map(|(step, _)| step.operation().0);
    let (step, identity) = match (step, op.flag("inclusive")) {
        (Some(step @ Scalar::Add), true) => (step, -0.0),
        (Some(step @ Scalar::Mul), true) => (step, 1.0),
        _ => return Err(op.unsupported("is evaluated only as an inclusive sum or product")),
    };
    Ok(compose(op, move |_, operands| {
        let x = operands[0].array()?;
        let axis = x.axis(axis)?;
        let running = x.cumulative(step, identity, axis);
        // A line of fewer than two elements never writes the total.
        let total = if x.size(axis) < 2 {
            operands[2].clone()
        } else {
            running.pick(axis, x.size(axis) - 1)?.into()
        };
        Ok(vec![running.into(), total])
    }))
}

fn scatter(op: &OpView) -> Result<Semantics> {
    check(op, 2, 1)?;
    let (ty, listed) = (op.operand_type(2), op.ints("dimension_map"));
    let update = swapped(&body(op, &[ty], ty.element())?, &[op.elem(ty)?], None);
    Ok(compose(op, move |_, operands| {
        let (updates, indices, x) =
            (operands[0].array()?, operands[1].array()?, operands[2].array()?);
        let ([count, depth], indexed_axes) = (indices.sizes()?, x.axes(&listed)?);
        // Each update is a block of the last axes.
        let collapsed = (x.rank() + 1).checked_sub(updates.rank()).filter(|&collapsed| {
            updates.shape().first() == Some(&count)
                && updates.shape()[1..]
                    .iter()
                    .zip(&x.shape()[collapsed..])
                    .all(|(own, most)| own <= most)
        });
        let fits =
            depth == listed.len() as u64 && indices.elem().is_int() && updates.elem() == x.elem();
        let collapsed = collapsed
            .filter(|_| fits)
            .ok_or_else(|| invalid!("cannot write {updates} into {x} at {indices}"))?;
        if updates.count() == 0 {
            return Ok(vec![x.clone().into()]);
        }
        require!(x.count() > 0, "cannot write into the empty {x}");
        let indexing = Indexing {
            window_axes: updates.axes_from(1),
            collapsed_axes: (0..collapsed).collect(),
            indexed_axes,
            vector_axis: 1,
            ..Indexing::default()
        };
        let (indices, updates, update) =
            (indices.var(), [updates.var()], Update::With(update.clone()));
        let written = x.kernel(|graph, var| {
            graph
                .scatter([std::slice::from_ref(var), &updates], &indices, &indexing, update, &[])
                .remove(0)
        });
        Ok(vec![written.into()])
    }))
}

fn sort(op: &OpView) -> Result<Semantics> {
    check(op, 0, op.operands().len().max(1))?;
    let (types, axis) = (Vec::from_iter(op.operand_types()), op.int("dimension"));
    let elems = types.iter().map(|ty| op.elem(ty)).collect::<Result<Vec<_>>>()?;
    // An element goes before another if the two may not stay the other way round.
    let order = swapped(&body(op, &types, &Type::int(1))?, &elems, Some(Scalar::Not));
    Ok(compose(op, move |canvas, operands| {
        let arrays = Item::List(operands.clone()).arrays()?;
        let (first, axis) = (&arrays[0], arrays[0].axis(axis)?);
        arrays.iter().try_for_each(|array| array.require_shape(first.shape()))?;
        if first.count() == 0 {
            return Ok(operands);
        }
        let inputs = Vec::from_iter(arrays.iter().map(Array::var));
        let sorted =
            canvas.build(|graph| graph.sort(&inputs, axis, first.size(axis), order.clone(), &[]));
        Ok(sorted.into_iter().map(|var| canvas.wrap(var).into()).collect())
    }))
}

fn attention(op: &OpView) -> Result<Semantics> {
    let inputs = op.group("inputs").len().clamp(3, 4);
    check(op, inputs, 1)?;
    let elem = op.result_elem(0)?;
    let scale =
        op.attr("scale").and_then(Attr::to_tensor).map(|it| f64::from_bits(it.get(&[]) as u64));
    Ok(compose(op, move |_, operands| {
        let arrays = Vec::from_iter(Item::List(operands).arrays()?.iter().map(Array::widened));
        let mask = (inputs == 4).then(|| &arrays[3]);
        let scores = arrays[0].attention_scores(&arrays[1], scale, mask)?;
        let attended = scores.safe_softmax(&[scores.rank() - 1]).matmul(&arrays[2])?;
        Ok(vec![attended.cast(elem).into()])
    }))
}
