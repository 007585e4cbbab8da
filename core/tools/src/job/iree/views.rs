//! A `!hal.buffer_view` has the type that is imported from it or exported to it.

use ulpwise_ir::{Module, OpId, Type};
use ulpwise_op::Symbols;

use crate::job::Function;

/// How many calls may lie between the entry and an import or an export.
const MAX_DEPTH: usize = 4;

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
