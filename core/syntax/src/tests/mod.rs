//! Text in, text out. Where an expected text is MLIR's, it is what `mlir-opt` or `tosa-opt` prints.

mod locations;
mod ops;
mod params;
mod resources;
mod table;
mod values;
