//! MLIR text: the lexer, the parser, the printer, and the interpreter of op formats.
//!
//! This layer knows no op. It finds each one's syntax through the [`Table`] that it is given.

mod table;

pub use crate::ir::{print_literal, print_literal_cut};
pub use table::{Arity, AttrKind, AttrSlot, Enum, Era, OpSyntax, Slot, Table, TypeRule};
