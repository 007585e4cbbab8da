//! Atomic updates of one element. Threads take turns, so each is a load and a store.

use ulpwise_diag::Result;
use ulpwise_ir::Type;
use ulpwise_kernel::{Context, Fault, Tracking, eager};
use ulpwise_op::{
    Combiner, Constraint, Family, OpDef, OpView, Semantics, Value, family, op, shape,
};
use ulpwise_syntax::{AttrKind, Enum};
use ulpwise_tensor::Tensor;

use super::access::{ElementAccess, element_at};

const NUMBER: Constraint =
    Constraint::new("a signless integer or a float", |ty| ty.is_signless() || ty.is_float());

const KIND: Enum = Enum::Int { bits: 64, cases: Combiner::ATOMIC_KINDS };

pub fn ops() -> Family {
    let update =
        |def: OpDef| def.indexed_memref().result("result", NUMBER).element_of("result", "memref");
    family![
        /// Combines one element of memory with a value, in a single step.
        update(op("memref.atomic_rmw").operand("value", NUMBER)).accessing_elements()
            .attr("kind", AttrKind::Enum(&KIND))
            .same_type(&["value", "result"])
            .format(
                "$kind $value `,` $memref `[` $indices `]` attr-dict \
                 `:` `(` type($value) `,` type($memref) `)` `->` type($result)",
            )
            .rule(atomic_rmw),
        /// Replaces one element of memory with what its region computes, in a single step.
        update(op("memref.generic_atomic_rmw"))
            .region("body")
            .blocks_end_with(&["memref.atomic_yield"])
            .format("$memref `[` $indices `]` `:` type($memref) $body attr-dict")
            .rule(generic_atomic_rmw),
        /// Gives the value that the atomic update around it stores.
        OpDef::yielding_one("memref.atomic_yield", &["memref.generic_atomic_rmw"]),
    ]
}

/// Stores a scalar at `place`, which is a memref and then its indices.
fn store(cx: &mut Context, place: &[Value], value: &Tensor) -> Result<(), Fault> {
    cx.with_tracking(Tracking::Atomic, |cx| {
        place[0].memref()?.put(cx, &Value::ints(&place[1..])?, value)
    })
}

fn load(cx: &mut Context, place: &[Value]) -> Result<Tensor, Fault> {
    cx.with_tracking(Tracking::Atomic, |cx| element_at(&place[0], &place[1..])?.snapshot(cx))
}

fn atomic_rmw(op: &OpView) -> Result<Semantics> {
    op.indices("indices", op.operand_type(1))?;
    let (kind, ty) = (op.word("kind"), op.result_type(0));
    let program = (kind != "assign").then(|| Combiner::named(op, kind, ty)).transpose()?;
    let program = program.map(Combiner::program);
    op.elem(ty)?;
    let semantics = Semantics::effect(move |host, inputs| {
        let (cx, place) = (&mut host.cx, &inputs[1..]);
        let (old, mut new) = (load(cx, place)?, inputs[0].tensor()?.clone());
        if let Some(program) = &program {
            new = eager::map(cx, program, &[old.clone(), new], &[])?.swap_remove(0);
        }
        store(cx, place, &new).map(|()| vec![old.into()])
    });
    Ok(semantics.for_any_shape())
}

fn generic_atomic_rmw(op: &OpView) -> Result<Semantics> {
    op.indices("indices", op.operand_type(0))?;
    for (what, values) in [("block argument", op.args(0)), ("yielded value", op.yields(0))] {
        shape::pairwise(op, (what, op.types(values)), ("result", op.result_types()), Type::eq)?;
    }
    op.result_elem(0)?;
    let semantics = Semantics::coroutine(async |run, place| {
        let old = Value::from(run.with(|host| load(&mut host.cx, &place))?);
        let new = run.run(0, vec![old.clone()]).await;
        run.with(|host| store(&mut host.cx, &place, new[0].tensor()?))?;
        Ok(vec![old])
    });
    Ok(semantics.for_any_shape())
}
