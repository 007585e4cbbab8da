//! `tosa`: the Tensor Operator Set Architecture, version 1.0 and the 1.1 draft.
//!
//! A rule has two halves. The first rejects what LLVM's verifier rejects, so that `opt` agrees with
//! `mlir-opt`. The second, inside [`rules::when_run`], checks the rest of the specification's
//! ERROR_IF conditions and returns the action. For example, a `tosa.conv2d` whose input has 3
//! channels and whose weights expect 4 passes the verifier, and is an error when it runs.
//!
//! A type outside the profiles, such as f64, is evaluated wherever it is clear what the op should
//! do with it. Only [`validate`] rejects it.

mod binary;
mod block_scaled;
mod cast;
mod clamp;
mod compare;
mod constant;
mod control;
mod conv;
mod elementwise;
mod eras;
mod fft;
mod gather;
mod layout;
mod layout_rewrites;
mod matmul;
mod pool;
mod pow;
mod products;
mod reduce;
mod rescale;
mod resize;
mod reverse;
mod rules;
mod shape;
mod table;
mod types;
mod unary;
pub mod validate;
mod variable;
mod window;

pub use variable::hoist_variables;

use ulpwise_op::{Dialect, OpDef, op};
use ulpwise_syntax::Enum;

pub const DIALECT: Dialect = Dialect {
    names: &["tosa"],
    families: &[
        block_scaled::ops,
        cast::ops,
        binary::ops,
        clamp::ops,
        compare::ops,
        rescale::ops,
        table::ops,
        unary::ops,
        constant::ops,
        reduce::ops,
        reverse::ops,
        fft::ops,
        control::ops,
        conv::ops,
        gather::ops,
        layout::ops,
        matmul::ops,
        pool::ops,
        resize::ops,
        shape::ops,
        variable::ops,
    ],
    constant: constant::materialize,
};

const NAN_MODE: Enum = Enum::Named { name: "tosa.nan_mode", cases: &["PROPAGATE", "IGNORE"] };
const ROUNDING_MODE: Enum = Enum::Named {
    name: "tosa.rounding_mode",
    cases: &["SINGLE_ROUND", "INEXACT_ROUND", "DOUBLE_ROUND"],
};
const BLOCK_SIZE: Enum =
    Enum::Named { name: "tosa.block_size", cases: &["BLOCK_SIZE_1", "BLOCK_SIZE_32"] };

/// Starts a definition with the custom form that nearly all of TOSA shares. LLVM 24 prints the
/// attributes in the order in which the definition declares them.
fn tosa(name: &'static str) -> OpDef {
    op(name).format("operands attr-list `:` functional-type(operands, results)")
}

/// Adds the attribute that [`rules::nan_rule`] reads.
fn with_nan_mode(def: OpDef) -> OpDef {
    def.default_case("nan_mode", &NAN_MODE, "PROPAGATE")
}

/// Marks an error as one that LLVM 19 did not give, and says how to run the program all the same.
fn allowed_by_llvm19(error: ulpwise_diag::Diagnostic) -> ulpwise_diag::Diagnostic {
    error
        .classify(ulpwise_diag::ErrorCode::OlderRelease)
        .with_note(None, "LLVM 19 allowed this, and so does --read-syntax=llvm19")
}
