//! `shape`: the ops that lowering CHLO leaves around StableHLO's dynamic ones.
//!
//! They are evaluated on tensors of `index`, which, unlike a `!shape.shape`, cannot hold an error
//! value. A failed constraint is therefore a fault at once, and a witness needs no data: if it
//! exists, its constraint has held.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Dim, Type};
use ulpwise_kernel::Fault;
use ulpwise_num::Elem;
use ulpwise_op::{
    Cases, Constraint, Control, Dialect, Effects, Family, OpDef, OpView, Semantics, Value, ensure,
    family, op, shape,
};
use ulpwise_syntax::{AttrKind, Directive};
use ulpwise_tensor::{Shape, Tensor, element_count};

pub const DIALECT: Dialect = Dialect::new(&["shape"], &[values, constraints]);

const SHAPE: Constraint = Constraint::new("a shape or a 1D tensor of index", |ty| {
    *ty == Type::bare("shape.shape")
        || ty.is_tensor() && ty.rank() == Some(1) && ty.element().is_index()
});
const SIZE: Constraint =
    Constraint::new("a size or index", |ty| *ty == Type::bare("shape.size") || ty.is_index());
const WITNESS: Constraint = Constraint::new("a witness", |ty| *ty == Type::bare("shape.witness"))
    .only(|| Type::bare("shape.witness"));
const YIELD: &[&str] = &["shape.assuming_yield"];

fn values() -> Family {
    let from = |def: OpDef, result| {
        def.result("result", result)
            .format("operands attr-dict `:` type(operands) `->` type($result)")
    };
    let of_one = |name, result| from(op(name).operand("shape", SHAPE), result);
    let of_many = |name| from(op(name).operands("shapes", SHAPE), SHAPE);
    family![
        /// The sizes of a tensor or a memref.
        from(op("shape.shape_of").operand("arg", Constraint::ANY), SHAPE).pure().rule(shape_of),
        /// A shape that is written in the text.
        op("shape.const_shape")
            .attr("shape", AttrKind::Dense)
            .result("result", SHAPE)
            .format("attr-dict custom<Sizes>($shape) `:` type($result)")
            .directive(SIZES)
            .rule(|op| {
                op.limit_rank("shape")?;
                op.result_elem(0).and_then(|_| op.literal_in("shape"))
            }),
        /// The shape to which its operands broadcast.
        of_many("shape.broadcast")
            .hint("error", AttrKind::Str)
            .rule(|op| on_shapes(op, |shapes| Ok(extents(&broadcast(shapes)?).into()))),
        /// One of several shapes that are known to be equal.
        of_many("shape.any").rule(|op| on_shapes(op, |shapes| Ok(extents(&shapes[0]).into()))),
        /// A shape as a tensor of its sizes.
        of_one("shape.to_extent_tensor", SHAPE)
            .rule(|op| on_shapes(op, |shapes| Ok(extents(&shapes[0]).into()))),
        /// The product of a shape's sizes.
        of_one("shape.num_elements", SIZE)
            .rule(|op| on_shapes(op, |shapes| Ok(Value::index(element_count(&shapes[0]) as i64)))),
        /// How many sizes a shape has.
        of_one("shape.rank", SIZE)
            .rule(|op| on_shapes(op, |shapes| Ok(Value::index(shapes[0].len() as i64)))),
        /// One size of a shape.
        of_one("shape.get_extent", SIZE).operand("dim", SIZE).rule(get_extent),
    ]
}

fn constraints() -> Family {
    let witness = |name| op(name).result("result", WITNESS).has_effects(Effects::Write);
    let of_shapes = |name| {
        witness(name).operands("shapes", SHAPE).format("$shapes attr-dict `:` type($shapes)")
    };
    family![
        /// Stops the program unless the shapes broadcast.
        of_shapes("shape.cstr_broadcastable")
            .rule(|op| on_shapes(op, |shapes| broadcast(shapes).map(|_| Value::Token))),
        /// Stops the program unless the shapes are equal.
        of_shapes("shape.cstr_eq").rule(|op| on_shapes(op, require_equal)),
        /// A constraint whose outcome is written in the text.
        witness("shape.const_witness")
            .attr("passing", AttrKind::Bool)
            .format("$passing attr-dict")
            .rule(|op| Ok(passing(op.flag("passing")))),
        /// A witness that several constraints hold.
        witness("shape.assuming_all")
            .operands("inputs", WITNESS)
            .format("$inputs attr-dict")
            .pure()
            .rule(|op| {
                ensure!(op, !op.operands().is_empty(), "needs at least one witness");
                Ok(passing(true))
            }),
        /// Runs its region, which relies on a constraint.
        op("shape.assuming")
            .operand("witness", WITNESS)
            .results("values", Constraint::ANY)
            .region("body")
            .implicit_terminator(YIELD)
            .format("$witness custom<ArrowResults>() $body attr-dict")
            .pure()
            .rule(|op| {
                op.check_arm(0)?;
                Ok(Semantics::from(Control::Choose(Cases::default())).on([]))
            }),
        /// Hands values back to the op around it.
        OpDef::yielding(YIELD[0], &["shape.assuming"]),
    ]
}

/// `[2, 3]`.
const SIZES: Directive = Directive {
    name: "Sizes",
    parse: |p| {
        let sizes = p.ints()?;
        p.set_attr("shape", Attr::index_list(&sizes));
        Ok(())
    },
    print: |p| {
        let sizes = p.take_ints("shape");
        p.ints(&sizes);
    },
};

fn extents(shape: &[u64]) -> Tensor {
    Tensor::from_bits(Elem::I64, &[shape.len() as u64], shape.iter().map(|&size| size.into()))
}

/// Refuses `!shape.shape` and `!shape.size`.
fn require_extents(op: &OpView) -> Result<()> {
    let mut types = op.operand_types().chain(op.result_types());
    types.try_for_each(|ty| if (WITNESS.test)(ty) { Ok(()) } else { op.elem(ty).map(drop) })
}

/// The semantics of an op that takes one or more shapes and has one result.
fn on_shapes(op: &OpView, work: fn(&[Shape]) -> Result<Value, Fault>) -> Result<Semantics> {
    ensure!(op, !op.operands().is_empty(), "needs at least one shape");
    require_extents(op)?;
    let declared = op.result_type(0).clone();
    let semantics = Semantics::effect(move |_, inputs| {
        let shapes = inputs.iter().map(|input| shape::held_by(input.tensor()?));
        fitting(&declared, work(&shapes.collect::<Result<Vec<_>, _>>()?)?)
    });
    Ok(semantics.for_any_shape())
}

/// `value` as the only result, if it has as many sizes as its type declares.
fn fitting(declared: &Type, value: Value) -> Result<Vec<Value>, Fault> {
    match value.shape() {
        Some(&[count]) if !declared.dim(0).agrees(count) => {
            Err(Fault::Invalid(format!("gives {count} size(s), but declares '{declared}'")))
        }
        _ => Ok(vec![value]),
    }
}

fn shape_of(op: &OpView) -> Result<Semantics> {
    let (ty, declared) = (op.operand_type(0), op.result_type(0).clone());
    require_extents(op)?;
    ensure!(op, ty.shaped().is_some(), "needs a shaped operand, but got '{ty}'");
    let cells = op.cells(ty)?;
    let inferred = |rank| Type::tensor(&[Dim::from(rank as u64)], Type::index());
    let semantics = Semantics::effect(move |_, inputs| {
        fitting(&declared, extents(cells.sizes(inputs[0].shape().unwrap_or_default())).into())
    });
    Ok(semantics.for_any_shape().typed_all(ty.rank().map(inferred)))
}

fn get_extent(op: &OpView) -> Result<Semantics> {
    require_extents(op)?;
    let semantics = Semantics::effect(|_, inputs| {
        let sizes = shape::held_by(inputs[0].tensor()?)?;
        Ok(vec![Value::size(&sizes, inputs[1].int()?)?])
    });
    Ok(semantics.for_any_shape())
}

fn broadcast(shapes: &[Shape]) -> Result<Shape, Fault> {
    let mut dims = Default::default();
    for sizes in shapes {
        shape::broadcast_with(&mut dims, &Dim::from_shape(sizes))
            .map_err(|_| Fault::Invalid(format!("cannot broadcast the shapes {shapes:?}")))?;
    }
    Ok(dims.iter().map(|dim| dim.raw() as u64).collect())
}

fn require_equal(shapes: &[Shape]) -> Result<Value, Fault> {
    match shapes.iter().all(|shape| *shape == shapes[0]) {
        true => Ok(Value::Token),
        false => Err(Fault::Invalid(format!("needs equal shapes, but got {shapes:?}"))),
    }
}

fn passing(holds: bool) -> Semantics {
    Semantics::effect(move |_, _| match holds {
        true => Ok(vec![Value::Token]),
        false => Err(Fault::Invalid("stands for a constraint that failed".into())),
    })
}
