//! Triton: `tt`, and the `ttg` and `ttng` ops that lowering for a GPU adds.
//!
//! A kernel runs once for each program of its grid, which `ulpwise_op::threads` schedules. A pointer
//! is an address, as in the LLVM dialect, and each element of a tensor is called a *lane*. Layouts
//! only say which GPU thread holds which lane, so they change no value.

mod access;
mod atomics;
mod barriers;
mod blocks;
mod dot;
mod elementwise;
mod libdevice;
mod memory;
mod method;
mod offsets;
mod program;
mod reduce;
mod shapes;
mod shared;
mod tensor_memory;
mod types;
mod window;

pub use atomics::drop_blind_acquires;
pub use offsets::watch_offsets;
use rustc_hash::FxHashMap;
use ulpwise_kernel::Fault;
use ulpwise_op::{Dialect, Host};
use ulpwise_tensor::Origin;
pub use window::TensorView;

pub const DIALECT: Dialect = Dialect::new(
    &["tt"],
    &[
        atomics::ops,
        blocks::ops,
        dot::ops,
        elementwise::ops,
        libdevice::ops,
        memory::ops,
        offsets::ops,
        program::ops,
        reduce::ops,
        shapes::ops,
    ],
);

pub const GPU: Dialect = Dialect::new(&["ttg", "triton_gpu"], &[dot::gpu_ops, shared::ops]);

pub const NVIDIA: Dialect = Dialect::new(
    &["ttng", "triton_nvidia_gpu"],
    &[barriers::ops, blocks::nvidia_ops, dot::nvidia_ops, tensor_memory::ops],
);

/// What a program keeps between its ops.
#[derive(Default)]
struct State {
    /// For each op whose result wrapped around and then spoiled an address, its first exact result.
    wraps: FxHashMap<Origin, i64>,
    copies: shared::Copies,
    barriers: barriers::Barriers,
}

fn with_state<T>(host: &Host, work: impl FnOnce(&mut State) -> T) -> Result<T, Fault> {
    Ok(host.program()?.with_state(work))
}
