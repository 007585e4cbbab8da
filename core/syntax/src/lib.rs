//! MLIR text: the lexer, the parser, the printer, and the interpreter of op formats.
//!
//! This crate knows no particular op. It looks up each op's syntax in the [`Table`] that it is
//! given, where one format string drives both [`parse`] and [`print`]. For example, with the format
//!
//! ```text
//! $lhs `,` $rhs attr-dict `:` type($result)
//! ```
//!
//! it reads and writes `%2 = arith.addi %0, %1 : i32`. The generic form, `"arith.addi"(%0, %1) :
//! (i32, i32) -> i32`, needs no format. To declare an op's syntax, start at [`mod@format`].

mod builder;
pub mod directives;
pub mod format;
mod groups;
mod lexer;
mod parser;
mod patch;
mod printer;
mod release;
mod table;
#[cfg(test)]
mod tests;
mod upgrade;

pub use builder::{Builder, build};
pub use lexer::string_bytes;
pub use parser::{
    AffineOperands, Argument, MAX_NESTING, MAX_RANK, OpParser, Operand, ParseOptions, Parsed,
    Skipped, parse, parse_attr, parse_resources, parse_type, unknown_op,
};
pub use patch::{Grain, Patch, comments};
pub use printer::{OpPrinter, PrintOptions, print};
pub use release::lacking;
pub use table::{
    Arity, AttrKind, AttrSlot, Directive, Enum, Era, NameHint, OpSyntax, Slot, Table, TypeRule,
    Versioned,
};
pub use upgrade::Upgrade;
