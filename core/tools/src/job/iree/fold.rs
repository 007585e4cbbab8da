//! Computes integers that depend only on a dispatch's push constants, without running the dispatch.

use rustc_hash::{FxHashMap, FxHashSet};
use ulpwise_dialects::registry;
use ulpwise_ir::{Attr, Module, Op, OpId, Type, ValueId};
use ulpwise_passes::{self as passes, Log, Pass};
use ulpwise_syntax::{Builder, build};
use ulpwise_verify::verify;

pub const ASSUME: &str = "util.assume.int";
pub const ORDINAL: &str = "iree_tensor_ext.dispatch.workload.ordinal";

/// If an op only hands `value` on, that op and the position of the operand.
pub fn handed_on(module: &Module, value: ValueId) -> Option<(&Op, usize)> {
    let op = &module[module.defining_op(value)?];
    let position = op.results.iter().position(|&it| it == value)?;
    (matches!(&*op.name, ASSUME | ORDINAL) && position < op.operands.len())
        .then_some((op, position))
}

/// The integers that `values` hold, inside `scope`. `known` gives those that arithmetic does not
/// compute. The ops that lead to the values are copied to a function, which is then folded.
pub fn fold(
    module: &Module,
    scope: OpId,
    values: &[ValueId],
    known: &dyn Fn(ValueId) -> Option<i64>,
) -> Option<Vec<i64>> {
    if let Some(constants) = values.iter().map(|&it| constant(module, it)).collect() {
        return Some(constants);
    }
    let (mut needed, mut given, mut pending) = (FxHashSet::default(), Vec::new(), values.to_vec());
    while let Some(value) = pending.pop() {
        if let Some(number) = known(value) {
            given.push((value, number));
        } else if let Some((op, position)) = handed_on(module, value) {
            pending.push(op.operands[position]);
        } else {
            let op = module.defining_op(value)?;
            let dialect = module[op].name.split('.').next()?;
            (matches!(dialect, "arith" | "affine" | "index") && module[op].regions.is_empty())
                .then_some(())?;
            if needed.insert(op) {
                pending.extend(&module[op].operands);
            }
        }
    }

    let copy_ops = |builder: &mut Builder| {
        let mut copies = FxHashMap::default();
        for &(value, number) in &given {
            let ty = module.ty(value);
            let attrs = [("value", Attr::Int(number.into(), ty.clone()))];
            copies.insert(value, builder.value("arith.constant", &[], &attrs, ty.clone()));
        }
        for id in module.walk(scope) {
            let op = &module[id];
            if matches!(&*op.name, ASSUME | ORDINAL) {
                for (&result, operand) in op.results.iter().zip(&op.operands) {
                    copies.extend(copies.get(operand).map(|&copy| (result, copy)));
                }
            } else if needed.contains(&id) {
                let operands = op.operands.iter().map(|it| copies.get(it).copied());
                let copy = Op { operands: operands.collect::<Option<_>>()?, ..op.clone() };
                let copy = builder.module.add_op(copy, module.types(&op.results));
                builder.module.append_op(builder.block, copy);
                copies.extend(op.results.iter().copied().zip(builder.module[copy].results.clone()));
            }
        }
        let results =
            values.iter().map(|it| copies.get(it).copied()).collect::<Option<Vec<_>>>()?;
        Some(builder.op("func.return", &results, &[], &[]))
    };
    let mut returned = None;
    let mut slice = build(registry(), |builder| {
        let body = builder.region(&[], |builder, _| returned = copy_ops(builder));
        let ty = Attr::Type(Type::function(Vec::new(), module.types(values)));
        let attrs = [("sym_name", Attr::string("main")), ("function_type", ty)];
        let mut function = builder.draft("func.func", &[], &attrs);
        function.regions.push(body);
        builder.add(function, Vec::new()).map(drop)
    })
    .ok()?;
    let returned = returned.filter(|_| verify(&slice).is_empty())?;
    passes::run(&mut slice, &[Pass::Canonicalize], &mut Log::default());
    slice[returned].operands.iter().map(|&it| constant(&slice, it)).collect()
}

fn constant(module: &Module, value: ValueId) -> Option<i64> {
    let op = &module[module.defining_op(value)?];
    op.attrs.get("value").filter(|_| op.name.ends_with(".constant"))?.as_int()
}
