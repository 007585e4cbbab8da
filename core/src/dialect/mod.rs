//! The op tables. A dialect has one file for each family of ops, and never imports another.

mod arith;
mod bufferization;
mod builtin;
mod check;
mod flow;
mod func;
mod memref;
mod scf;
mod stablehlo;
mod tensor;
mod tosa;
mod util;

use std::sync::LazyLock;

use crate::op::{Dialect, Registry};

const DIALECTS: &[&Dialect] = &[
    &arith::DIALECT,
    &builtin::DIALECT,
    &check::DIALECT,
    &bufferization::DIALECT,
    &flow::DIALECT,
    &func::DIALECT,
    &memref::DIALECT,
    &scf::DIALECT,
    &stablehlo::DIALECT,
    &tensor::DIALECT,
    &util::DIALECT,
    &tosa::DIALECT,
];

pub fn registry() -> &'static Registry {
    static REGISTRY: LazyLock<Registry> = LazyLock::new(|| Registry::new(DIALECTS));
    &REGISTRY
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_format_compiles() {
        for def in super::registry().defs() {
            assert_eq!(def.syntax.check_format(), Ok(()), "{}", def.syntax.name);
        }
    }
}
