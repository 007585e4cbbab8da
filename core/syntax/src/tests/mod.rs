//! Text in, text out. Where an expected text is MLIR's, it is what `mlir-opt` or `tosa-opt` prints.

mod ops;
mod table;
mod values;
