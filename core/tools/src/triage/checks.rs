//! Turns a test's checks into its results, so that a report's outputs can be held against them.
//!
//! ```text
//! check.expect_eq_const %y, dense<[1, 2]> : tensor<2xi32>
//! return                                                      becomes  return %y : tensor<2xi32>
//! ```

use std::sync::Arc;

use ulpwise_ir::{Attr, Module, OpId, Type};

use crate::job::Program;

/// The checks that stand directly in the entry.
pub fn of_entry(program: &Program) -> Vec<OpId> {
    let module = &program.module;
    let is_check = |&op: &OpId| {
        module[op].name.starts_with("check.expect_") && !module[op].operands.is_empty()
    };
    module.children(program.entry).filter(is_check).collect()
}

/// The program with the checked values as its results, if it has checks and no results of its own.
pub fn as_results(program: &Program) -> Option<Program> {
    let checks = of_entry(program);
    let body = &program.module[*program.module[program.entry].regions.first()?];
    if checks.is_empty() || !program.results.is_empty() || body.blocks.len() > 1 {
        return None;
    }
    let mut module = Module::clone(&program.module);
    let values = Vec::from_iter(checks.iter().map(|&op| module[op].operands[0]));
    let results = module.types(&values);
    let (terminator, arguments) = (
        module.children(program.entry).next_back()?,
        module[program.entry].signature()?.0.to_vec(),
    );
    module[terminator].operands = values.into_iter().collect();
    let signature = Attr::Type(Type::function(arguments, results.clone()));
    module[program.entry].attrs.set("function_type", signature);
    module.detach(&checks.into_iter().collect());
    Some(Program { module: Arc::new(module), results: Type::flatten(&results), ..program.clone() })
}
