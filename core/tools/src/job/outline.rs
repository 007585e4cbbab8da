//! Lets the definition of an unknown op run that op's regions.
//!
//! ```text
//! func.func private @"acme.map.region0"(f32) -> f32          stands for the first region of each use
//! func.func private @"acme.map"(%x: tensor<4xf32>) -> …      calls it for each element
//! ```
//!
//! Each use gets a function for each of its regions, and a copy of the definition that calls those.
//! The values that the regions take from around the op become further arguments of all of them.

use rustc_hash::{FxHashMap, FxHashSet};
use ulpwise_diag::{Diagnostic, Kind, Result};
use ulpwise_dialects::registry;
use ulpwise_ir::{Attr, BlockId, Module, Op, OpId, RegionId, Type, ValueId};

/// The callee by which the definition of the op `name` runs one of its regions.
pub(super) fn region_name(name: &str, number: usize) -> String {
    format!("{name}.region{number}")
}

/// The types that a region of one block takes, and those that its last op gives back.
pub(super) fn signature(module: &Module, region: RegionId) -> Option<(Vec<Type>, Vec<Type>)> {
    let &[block] = &module[region].blocks[..] else { return None };
    let terminator = &module[*module[block].ops.last()?];
    let types = (module.types(&module[block].args), module.types(&terminator.operands));
    terminator.results.is_empty().then_some(types)
}

/// Gives a copy of `definition` that runs the regions of `user`. That op loses its regions, and
/// gains the operands that the copy needs. The error is a warning, and nothing has changed then.
pub(super) fn specialize(module: &mut Module, user: OpId, definition: OpId) -> Result<OpId> {
    let Op { name, regions, span, .. } = module[user].clone();
    let warning = |message: String| Diagnostic::new(Kind::Warning, span, message);
    let mut signatures = Vec::new();
    for (number, &region) in regions.iter().enumerate() {
        let (takes, gives) = signature(module, region).ok_or_else(|| {
            warning(format!(
                "'{name}' can be defined only if each region is one block with a terminator"
            ))
        })?;
        let callee = region_name(&name, number);
        let misfits = |&call: &OpId| {
            module.types(&module[call].operands) != takes
                || module.types(&module[call].results) != gives
        };
        if calls(module, definition, &callee).iter().any(misfits) {
            let ty = Type::function(takes, gives);
            return Err(warning(format!(
                "this region has the type '{ty}', but @\"{callee}\" is called with another"
            )));
        }
        signatures.push((takes, gives));
    }

    let captured = captures(module, user);
    let table = module[definition].parent.expect("a definition stands in a module");
    let unique = |name: &str| format!("{name}#use{}", user.index());
    module[definition].attrs.set("sym_visibility", Attr::string("private"));
    let copy = module.copy_op(definition, &mut FxHashMap::default());
    let (takes, gives) = module[copy].signature().expect("a definition is a function");
    let types = (takes.to_vec(), gives.to_vec());
    let passed = add_function(module, table, copy, &unique(&name), types, &captured);
    for (number, (&region, types)) in regions.iter().zip(signatures).enumerate() {
        let callee = region_name(&name, number);
        for call in calls(module, copy, &callee) {
            module[call]
                .attrs
                .set("callee", Attr::Symbol([unique(&callee).as_str().into()].into()));
            module[call].operands.extend(passed.iter().copied());
        }
        let block = module[region].blocks[0];
        let last = module[block].ops.pop().expect("the region has a terminator");
        let operands = module[last].operands.clone();
        let exit = module.add_op(Op { operands, ..registry().new_op("func.return", span) }, []);
        module.append_op(block, exit);
        let mut function = registry().new_op("func.func", span);
        function.regions.push(region);
        let function = module.add_op(function, []);
        let own = add_function(module, table, function, &unique(&callee), types, &captured);
        module.replace_uses(function, &captured.iter().copied().zip(own).collect());
    }
    module[user].regions.clear();
    module[user].operands.extend(captured);
    Ok(copy)
}

fn calls(module: &Module, function: OpId, callee: &str) -> Vec<OpId> {
    let calls_it =
        |&op: &OpId| module[op].attrs.get("callee").and_then(Attr::as_symbol) == Some(callee);
    module.walk(function).filter(calls_it).collect()
}

/// The values that the regions of `op` use and do not define.
fn captures(module: &Module, op: OpId) -> Vec<ValueId> {
    let mut known = FxHashSet::from_iter(module.walk(op).flat_map(|it| module.defined_by(it)));
    let nested = module.walk(op).filter(|&it| it != op);
    nested
        .flat_map(|it| module[it].operands.iter().copied())
        .filter(|&it| known.insert(it))
        .collect()
}

/// Puts `function` in `table`, with one more argument for each of `captured`, and gives those.
fn add_function(
    module: &mut Module,
    table: BlockId,
    function: OpId,
    name: &str,
    (mut takes, gives): (Vec<Type>, Vec<Type>),
    captured: &[ValueId],
) -> Vec<ValueId> {
    takes.extend(module.types(captured));
    let attrs = &mut module[function].attrs;
    attrs.set("sym_name", Attr::string(name));
    attrs.set("sym_visibility", Attr::string("private"));
    attrs.set("function_type", Attr::Type(Type::function(takes, gives)));
    module.append_op(table, function);
    let body = module[module[function].regions[0]].blocks[0];
    let argument =
        |&it: &ValueId| module.add_block_arg(body, module.ty(it).clone(), module.value_span(it));
    captured.iter().map(argument).collect()
}
