//! Parses, verifies, canonicalizes and evaluates MLIR bit-exactly.
//!
//! [`api::Engine`] is the whole interface: it answers each [`api::Request`] with an
//! [`api::Response`], and everything that those hold is plain data in [`api`]. It uses no files,
//! clock or network. The `threads` feature lets large kernels use several cores.
//!
//! ```
#![doc = include_str!("../examples/sum.rs")]
//! ```

pub mod api;
