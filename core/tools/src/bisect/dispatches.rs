//! Takes the dumps of IREE's dispatches out of a log, so that each dispatch is followed by itself.
//!
//! Code generation shows a dispatch as a function, in a module of its own, in its executable, and in
//! the whole program, whose host code cannot be run by then. All of these are its versions.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use ulpwise_diag::Result;
use ulpwise_ir::{Module, Name, OpId};

use super::dumps::Dump;
use crate::compare::linking;
use crate::job::Function;
use crate::job::iree::{Interface, is_dispatch};

pub struct Dispatch {
    pub name: Name,
    /// That of its first version which has one.
    pub interface: Result<Arc<Interface>>,
}

/// The dumps of the rest of the program, and each dispatch with its own.
pub fn separate(dumps: Vec<Dump>) -> (Vec<Dump>, Vec<(Dispatch, Vec<Dump>)>) {
    let (mut host, mut dispatches) = (Vec::new(), Vec::<(Dispatch, Vec<Dump>)>::new());
    // For each dispatch, and for each symbol that one uses, the position of that dispatch.
    let (mut numbers, mut users) = (FxHashMap::<Name, usize>::default(), FxHashMap::default());
    for mut dump in dumps {
        let module = dump.module.clone();
        let functions = Function::all_in(&module).map(|it| (Name::from(it.name), Some(it.op)));
        let broken = dump.symbols.iter().filter(|(_, op)| op.is_none()).cloned();
        let functions = Vec::from_iter(functions.chain(broken));
        let mut taken = FxHashSet::default();
        for (name, op) in &functions {
            let first = op.filter(|&op| is_dispatch(&module, op));
            let number = match (numbers.get(name), first) {
                _ if taken.contains(name) => continue,
                (Some(&number), _) => number,
                (None, Some(op)) => {
                    let interface = Interface::of(&module, op).map(Arc::new);
                    let interface = interface.map_err(|error| dump.origin.locate(error));
                    numbers.insert(name.clone(), dispatches.len());
                    dispatches.push((Dispatch { name: name.clone(), interface }, Vec::new()));
                    dispatches.len() - 1
                }
                (None, None) => continue,
            };
            let (dispatch, versions) = &mut dispatches[number];
            if let (Err(_), Some(op)) = (&dispatch.interface, first)
                && let Ok(interface) = Interface::of(&module, op)
            {
                dispatch.interface = Ok(Arc::new(interface));
            }
            let counted =
                op.and_then(|op| dispatch.interface.as_ref().ok()?.workgroups(&module, op));
            let symbols = op.map_or_else(|| vec![(name.clone(), None)], |op| needed(&module, op));
            taken.extend(symbols.iter().map(|(name, _)| name.clone()));
            users.extend(symbols.iter().map(|(name, _)| (name.clone(), number)));
            versions.push(Dump {
                function: dump.function.clone().filter(|function| function == name),
                workgroups: counted.or(versions.last().and_then(|last| last.workgroups)),
                ..dump.showing(symbols)
            });
        }
        if taken.is_empty()
            && let Some(&number) = dump.function.as_ref().and_then(|name| users.get(name))
        {
            let versions = &mut dispatches[number].1;
            dump.workgroups = versions.last().and_then(|last| last.workgroups);
            versions.push(dump);
        } else if taken.is_empty() || functions.iter().any(|(name, _)| !taken.contains(name)) {
            dump.symbols.retain(|(name, _)| !taken.contains(name));
            dump.dispatches = taken;
            host.push(dump);
        }
    }
    (host, dispatches)
}

/// A function, and the symbols beside it that it uses, even indirectly.
fn needed(module: &Module, function: OpId) -> Vec<(Name, Option<OpId>)> {
    let siblings = module.parent_op(function).into_iter().flat_map(|it| module.children(it));
    let table =
        FxHashMap::from_iter(siblings.filter_map(|op| Some((module[op].symbol_name()?, op))));
    let ops = linking::needed(module, vec![function], |name| table.get(name).copied());
    ops.into_iter().filter_map(|op| Some((module[op].symbol_name()?.into(), Some(op)))).collect()
}
