//! Makes programs of IREE's entry functions, whose signatures do not say what they take and give.
//!
//! | Module | Job |
//! |---|---|
//! | `views` | Finds the tensor type behind each `!hal.buffer_view` of a whole program |
//! | `interface` | Finds the buffers of a dispatch function, and chooses its push constants |
//! | `fold` | Computes the sizes, offsets and numbers of workgroups that follow from those |
//! | `launch` | Writes the function that stands in for IREE's runtime |
//! | `stack` | Gives each workgroup its own stack memory |

mod fold;
mod interface;
mod launch;
mod stack;
mod views;

pub use interface::{Interface, Workgroups, is_dispatch};
pub use launch::{Launched, has_cpu_signature};
pub use views::signature;
