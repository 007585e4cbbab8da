//! The dialects in which models leave their frameworks: `onnx`, `torch`, and its `tm_tensor`.
//!
//! Their ops are large, so each is defined by a function on [`Array`](ulpwise_array::Array)s, and
//! [`compose`] makes that function the op's action. The op is never lowered, so it takes the blame
//! for every kernel that it draws.
//!
//! ```text
//! op("torch.aten.silu")….rule(|op| {
//!     Ok(compose(op, |_, operands| {
//!         let x = operands[0].array()?;
//!         Ok(vec![(x.widened() * x.widened().sigmoid()).cast(x.elem()).into()])
//!     }))
//! })
//! ```

mod compose;
pub mod onnx;
pub mod tm_tensor;
pub mod torch;

pub use compose::{Item, compose};
