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
//! `engine.wasm` is compiled in two parts, since one crate has one level of optimization: the
//! arithmetic for speed, and the rest for size. So each module names the part that leaves it out.

// Arithmetic: knows nothing of the IR.
#[cfg(not(engine_part = "rest"))]
pub mod num;

#[cfg(not(engine_part = "rest"))]
pub mod tensor;

#[cfg(not(engine_part = "rest"))]
pub mod kernel;

#[cfg(engine_part = "rest")]
pub use arithmetic::{kernel, num, tensor};

// Data.
#[cfg(not(engine_part = "arithmetic"))]
pub mod diag;

#[cfg(not(engine_part = "arithmetic"))]
pub mod ir;

// Text.
#[cfg(not(engine_part = "arithmetic"))]
pub mod syntax;

// Definitions.
#[cfg(not(engine_part = "arithmetic"))]
pub mod op;

// Dialects.
#[cfg(not(engine_part = "arithmetic"))]
pub mod dialect;

// Drivers.
#[cfg(not(engine_part = "arithmetic"))]
pub mod verify;

#[cfg(not(engine_part = "arithmetic"))]
pub mod eval;

#[cfg(not(engine_part = "arithmetic"))]
pub mod passes;

// Tools.
#[cfg(not(engine_part = "arithmetic"))]
pub mod values;

#[cfg(not(engine_part = "arithmetic"))]
pub mod link;

#[cfg(not(engine_part = "arithmetic"))]
pub mod paste;

#[cfg(not(engine_part = "arithmetic"))]
pub mod job;

#[cfg(not(engine_part = "arithmetic"))]
pub mod explain;

#[cfg(not(engine_part = "arithmetic"))]
pub mod compare;

#[cfg(not(engine_part = "arithmetic"))]
pub mod bisect;

#[cfg(not(engine_part = "arithmetic"))]
pub mod reduce;

#[cfg(not(engine_part = "arithmetic"))]
pub mod inspect;

#[cfg(not(engine_part = "arithmetic"))]
pub mod lit;

// The door.
#[cfg(not(engine_part = "arithmetic"))]
pub mod api;
