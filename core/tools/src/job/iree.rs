//! Finds the inputs and the results of an entry function of IREE's, whose signature does not say.
//!
//! A `!hal.buffer_view` has the type that is imported from it or exported to it. A dispatch function
//! takes nothing, and gets its buffers from `hal.interface.binding.subspan`.

use std::collections::BTreeMap;
use std::sync::Arc;

use ulpwise_dialects::registry;
use ulpwise_ir::{Attr, Attrs, Container, Module, OpId, Shaped, Type, ValueId};
use ulpwise_op::Symbols;
use ulpwise_syntax::Table;

use super::Function;

/// How many calls may lie between the entry and an import or an export.
const MAX_DEPTH: usize = 4;

const CAST: &str = "builtin.unrealized_conversion_cast";

/// The function's arguments and results, with a tensor type for each buffer view that has one.
pub fn signature(module: &Module, function: Function) -> [Vec<Type>; 2] {
    let mut types = [function.arguments.to_vec(), function.results.to_vec()];
    if types.iter().flatten().any(Type::is_buffer_view) {
        let finder = Finder { module, symbols: Symbols::new(module) };
        for (list, find) in types.iter_mut().zip([Finder::imported, Finder::exported]) {
            for (number, ty) in list.iter_mut().enumerate().filter(|(_, ty)| ty.is_buffer_view()) {
                *ty = find(&finder, function.op, number, MAX_DEPTH).unwrap_or(ty).clone();
            }
        }
    }
    types
}

struct Finder<'a> {
    module: &'a Module,
    symbols: Symbols,
}

impl<'a> Finder<'a> {
    fn callee(&self, call: OpId) -> Option<OpId> {
        self.symbols.find(self.module, call, self.module[call].attrs.get("callee")?.as_symbol()?)
    }

    fn imported(&self, function: OpId, number: usize, depth: usize) -> Option<&'a Type> {
        let module = self.module;
        let view =
            *module[module.entry_block(*module[function].regions.first()?)?].args.get(number)?;
        module.walk(function).find_map(|op| {
            let position = module[op].operands.iter().position(|&it| it == view)?;
            match module[op].attrs.get("target_encoding") {
                Some(encoding) => encoding.as_type(),
                None => self.imported(self.callee(op)?, position, depth.checked_sub(1)?),
            }
        })
    }

    fn exported(&self, function: OpId, number: usize, depth: usize) -> Option<&'a Type> {
        let module = self.module;
        let last = module.children(function).rfind(|&op| &*module[op].name == "func.return")?;
        let view = *module[last].operands.get(number)?;
        let op = module.defining_op(view)?;
        let position = module[op].results.iter().position(|&it| it == view)?;
        match module[op].attrs.get("source_encoding") {
            Some(encoding) => encoding.as_type(),
            None => self.exported(self.callee(op)?, position, depth.checked_sub(1)?),
        }
    }
}

/// The binding and the offset of a subspan, and the memref that stands for it.
fn binding(module: &Module, op: OpId) -> Option<((i64, i64), Type)> {
    let (subspan, constant) = (&module[op], |&value: &ValueId| {
        module[module.defining_op(value)?].attrs.get("value")?.as_int()
    });
    let ty = module.ty(*subspan.results.first()?);
    let memref = match ty.dispatch_tensor() {
        Some((_, tensor)) => {
            let container = Container::MemRef { layout: None, space: None };
            Shaped { container, ..tensor.shaped()?.clone() }.into()
        }
        None => ty.clone(),
    };
    let offset = subspan.operands.first().map_or(Some(0), constant)?;
    let place = (subspan.attrs.get("binding")?.as_int()?, offset);
    (memref.is_memref() && memref.shape().is_some()).then_some((place, memref))
}

/// A module in which a dispatch function takes its buffers as arguments, in the order of their
/// bindings and offsets, and those arguments' types. `None` if it is no such function.
pub fn with_bindings(module: &Module, function: Function) -> Option<(Arc<Module>, Vec<Type>)> {
    let is_subspan = |&op: &OpId| &*module[op].name == "hal.interface.binding.subspan";
    let subspans =
        module.walk(function.op).filter(is_subspan).map(|op| Some((op, binding(module, op)?)));
    let subspans: Vec<_> = subspans.collect::<Option<_>>()?;
    let types = BTreeMap::from_iter(subspans.iter().map(|(_, binding)| binding.clone()));
    let agree = subspans.iter().all(|(_, (place, ty))| types[place] == *ty);
    if subspans.is_empty() || !agree || !function.arguments.is_empty() {
        return None;
    }
    let mut module = module.clone();
    let (block, span) =
        (module.entry_block(module[function.op].regions[0])?, module[function.op].span);
    let arguments =
        types.iter().map(|(place, ty)| (place, module.add_block_arg(block, ty.clone(), span)));
    let arguments = BTreeMap::from_iter(arguments);
    for (op, (place, _)) in &subspans {
        let cast = &mut module[*op];
        (cast.name, cast.kind, cast.attrs) = (CAST.into(), registry().find(CAST), Attrs::default());
        cast.operands = [arguments[place]].into_iter().collect();
    }
    let types = Vec::from_iter(types.values().cloned());
    let signature = Type::function(types.clone(), function.results.into());
    module[function.op].attrs.set("function_type", Attr::Type(signature));
    Some((Arc::new(module), types))
}
