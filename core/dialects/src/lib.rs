//! The definitions of all ops, with one module for each dialect.
//!
//! A large dialect is a folder with one file for each family of related ops. A dialect never
//! imports another; what several of them need is in `ulpwise_op`. A family lists its definitions,
//! each under the sentence that the editor shows on hover:
//!
//! ```text
//! family![
//!     /// The square root.
//!     unary("math.sqrt", FLOAT_LIKE).fastmath().applies(Scalar::Sqrt),
//! ]
//! ```
//!
//! That one entry parses, prints, verifies, folds and evaluates `math.sqrt`. [`registry`] collects
//! all the dialects. `tosa/reverse.rs` is a short example of an op that has a rule of its own.

mod affine;
mod arith;
mod bufferization;
mod builtin;
mod cf;
mod check;
mod complex;
mod func;
mod gpu;
mod index;
mod iree;
mod linalg;
mod llvm;
mod math;
mod memref;
mod quant;
mod scf;
mod sdy;
mod shape;
mod sparse;
mod stablehlo;
mod tensor;
mod tosa;
mod triton;
mod ub;
mod util;
mod vector;

use std::sync::LazyLock;

pub use tosa::{hoist_variables, validate};
pub use triton::{TensorView, drop_blind_acquires, watch_offsets};

use ulpwise_op::{Dialect, Registry};

const DIALECTS: &[&Dialect] = &[
    &affine::DIALECT,
    &arith::DIALECT,
    &bufferization::DIALECT,
    &builtin::DIALECT,
    &cf::DIALECT,
    &check::DIALECT,
    &complex::DIALECT,
    &func::DIALECT,
    &gpu::DIALECT,
    &index::DIALECT,
    &iree::CODEGEN,
    &iree::ENCODING,
    &iree::FLOW,
    &iree::HAL,
    &iree::LINALG_EXT,
    &iree::TENSOR_EXT,
    &linalg::DIALECT,
    &linalg::MOVED_FROM_TENSOR,
    &llvm::DIALECT,
    &math::DIALECT,
    &memref::DIALECT,
    &quant::DIALECT,
    &scf::DIALECT,
    &sdy::DIALECT,
    &shape::DIALECT,
    &sparse::DIALECT,
    &stablehlo::DIALECT,
    &stablehlo::chlo::DIALECT,
    &tensor::DIALECT,
    &tosa::DIALECT,
    &triton::DIALECT,
    &triton::GPU,
    &triton::NVIDIA,
    &ub::DIALECT,
    &ulpwise_frameworks::onnx::DIALECT,
    &ulpwise_frameworks::tm_tensor::DIALECT,
    &ulpwise_frameworks::torch::CONVERSIONS,
    &ulpwise_frameworks::torch::DIALECT,
    &util::DIALECT,
    &util::ML_PROGRAM,
    &vector::DIALECT,
];

pub fn registry() -> &'static Registry {
    static REGISTRY: LazyLock<Registry> =
        LazyLock::new(|| Registry::new(DIALECTS).with_versioned(stablehlo::vhlo::DIALECT));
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
