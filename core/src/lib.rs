//! Parses, verifies, canonicalizes and evaluates MLIR bit-exactly.
//!
//! [`api::Engine`] is the whole interface: it answers each [`api::Request`] with an
//! [`api::Response`], and everything that those hold is plain data in [`api`]. It uses no files,
//! clock or network. The `threads` feature lets large kernels use several cores.
//!
//! ```
#![doc = include_str!("../examples/sum.rs")]
//! ```

// The modules are layers, listed from the bottom up. Each imports only from those before it. The
// hidden ones are public for the engine's two-part build and for tests, and change freely.
//
// `engine.wasm` is compiled in two parts, since one crate has one level of optimization: the first
// block for speed, and the second for size. Every other build takes both at once.

cfg_if::cfg_if! {
    if #[cfg(engine_part = "rest")] {
        pub use arithmetic::{kernel, num, order, tensor};
    } else {
        // Arithmetic: knows nothing of the IR.
        #[doc(hidden)]
        pub mod order;
        #[doc(hidden)]
        pub mod num;
        #[doc(hidden)]
        pub mod tensor;
        #[doc(hidden)]
        pub mod kernel;
    }
}

cfg_if::cfg_if! {
    if #[cfg(not(engine_part = "arithmetic"))] {
        // Data.
        #[doc(hidden)]
        pub mod diag;
        mod ir;

        // Text.
        mod syntax;

        // Definitions.
        mod op;

        // Dialects.
        mod dialect;

        // Drivers.
        mod verify;
        mod eval;
        mod passes;

        // Tools.
        #[doc(hidden)]
        pub mod values;
        #[doc(hidden)]
        pub mod link;
        #[doc(hidden)]
        pub mod paste;
        mod job;
        #[doc(hidden)]
        pub mod explain;
        #[doc(hidden)]
        pub mod compare;
        #[doc(hidden)]
        pub mod bisect;
        #[doc(hidden)]
        pub mod reduce;
        #[doc(hidden)]
        pub mod inspect;
        #[doc(hidden)]
        pub mod lit;

        // The door.
        pub mod api;
    }
}
