//! Parses, verifies, canonicalizes and evaluates MLIR bit-exactly.
//!
//! [`api::Engine`] is the library's interface: it answers each [`api::Request`] with an
//! [`api::Response`]. The other modules are what it is built from, and change freely.
//!
//! ```
#![doc = include_str!("../examples/sum.rs")]
//! ```
//!
//! The modules are layers, listed here from the bottom up. Each imports only from those before it.
//!
//! `engine.wasm` is compiled in two parts, since one crate has one level of optimization: the first
//! block for speed, and the second for size. Every other build takes both at once.

cfg_if::cfg_if! {
    if #[cfg(engine_part = "rest")] {
        pub use arithmetic::{kernel, num, order, tensor};
    } else {
        // Arithmetic: knows nothing of the IR.
        pub mod order;
        pub mod num;
        pub mod tensor;
        pub mod kernel;
    }
}

cfg_if::cfg_if! {
    if #[cfg(not(engine_part = "arithmetic"))] {
        // Data.
        pub mod diag;
        pub mod ir;

        // Text.
        pub mod syntax;

        // Definitions.
        pub mod op;

        // Dialects.
        pub mod dialect;

        // Drivers.
        pub mod verify;
        pub mod eval;
        pub mod passes;

        // Tools.
        pub mod values;
        pub mod link;
        pub mod paste;
        pub mod job;
        pub mod explain;
        pub mod compare;
        pub mod bisect;
        pub mod reduce;
        pub mod inspect;
        pub mod lit;

        // The door.
        pub mod api;
    }
}
