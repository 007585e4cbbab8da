//! The functions that a program may declare without a body and call: those of C's library and of
//! `mlir-runner`'s support libraries. `func.call` and `llvm.call` both come here.

mod libc;
mod libm;
mod printf;
mod runner;

pub use libc::{copy_bytes, fill_bytes};
pub use libm::named as libm_function;
pub use printf::printf;
use ulpwise_diag::Result;
use ulpwise_ir::Type;
use ulpwise_kernel::Fault;

use crate::{OpView, Semantics};

/// The semantics of a call to a function that has no body.
pub fn call(op: &OpView, name: &str) -> Result<Semantics> {
    let known = libm::call(op, name).or_else(|| libc::call(op, name).map(Ok));
    known.unwrap_or_else(|| runner::call(op, name))
}

/// A call that is a fault if it runs, because the library's function has the type `wanted`.
fn mismatch(op: &OpView, name: &str, library: &str, wanted: impl std::fmt::Display) -> Semantics {
    let found =
        Type::function(op.operand_types().cloned().collect(), op.result_types().cloned().collect());
    let message = format!("calls @{name} as '{found}', but {library} defines it as '{wanted}'");
    Semantics::effect(move |_, _| Err(Fault::Invalid(message.clone())))
}
