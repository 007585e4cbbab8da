//! The ops that tell a thread where it is in its grid.

use ulpwise_kernel::Fault;
use ulpwise_op::threads::{SUBGROUP_SIZE, Thread};
use ulpwise_op::{Constraint, Family, OpDef, Semantics, Value, family, op};
use ulpwise_syntax::{AttrKind, Enum};

const AXES: [&str; 3] = ["x", "y", "z"];
const AXIS: Enum = Enum::Prefixed { dialect: "gpu", prefix: "dim", cases: &AXES };
const LANES: u64 = SUBGROUP_SIZE as u64;

/// Reads a number, given the thread and an axis.
type Query = fn(&Thread, usize) -> u64;

pub fn ops() -> Family {
    let along_axis = |name, read| {
        query(name, read)
            .attr("dimension", AttrKind::Enum(&AXIS))
            .format("$dimension (`upper_bound` $upper_bound^)? attr-dict")
    };
    let typed = |name, read| {
        query(name, read).format("(`upper_bound` $upper_bound^)? attr-dict `:` type($result)")
    };
    family![
        /// The thread's position in its block, along an axis.
        along_axis("gpu.thread_id", |thread, axis| thread.id()[axis]),
        /// The block's position in the grid, along an axis.
        along_axis("gpu.block_id", |thread, axis| thread.block.id[axis]),
        /// The thread's position in the whole grid, along an axis.
        along_axis("gpu.global_id", |thread, axis| {
            thread.block.id[axis] * thread.block.grid.threads[axis] + thread.id()[axis]
        }),
        /// The number of threads in a block, along an axis.
        along_axis("gpu.block_dim", |thread, axis| thread.block.grid.threads[axis]),
        /// The number of blocks in the grid, along an axis.
        along_axis("gpu.grid_dim", |thread, axis| thread.block.grid.blocks[axis]),
        /// The thread's position in its subgroup.
        query("gpu.lane_id", |thread, _| thread.lane() as u64)
            .format("(`upper_bound` $upper_bound^)? attr-dict"),
        /// The subgroup's position in its block.
        typed("gpu.subgroup_id", |thread, _| thread.number as u64 / LANES),
        /// The number of subgroups in a block.
        typed("gpu.num_subgroups", |thread, _| {
            thread.block.grid.threads.iter().product::<u64>().div_ceil(LANES)
        }),
        /// The number of lanes in a subgroup, which here is 32.
        typed("gpu.subgroup_size", |_, _| LANES),
    ]
}

/// A position must be below its `upper_bound`, and a size may equal it.
fn query(name: &'static str, read: Query) -> OpDef {
    let def = op(name).optional_attr("upper_bound", AttrKind::Index);
    def.result("result", Constraint::INDEX).rule(move |op| {
        let axis = AXES.iter().position(|&axis| axis == op.word("dimension")).unwrap_or(0);
        let bound = op.attr("upper_bound").map_or(u64::MAX, |_| op.int("upper_bound") as u64);
        Ok(Semantics::effect(move |host, _| match read(&host.thread()?, axis) {
            value if value + u64::from(name.ends_with("_id")) <= bound => {
                Ok(vec![Value::index(value as i64)])
            }
            value => Err(Fault::Invalid(format!("gives {value}, but has the upper bound {bound}"))),
        }))
    })
}
