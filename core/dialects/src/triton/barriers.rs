//! NVIDIA's barriers in shared memory, by which a program waits for the copy engine.
//!
//! A barrier goes through *phases*. One ends when the set number of arrivals and all the announced
//! bytes have come. Nothing else runs while a program waits, so a wait for a phase that has not
//! ended would last for ever.

use rustc_hash::FxHashMap;
use ulpwise_kernel::{ElementAddress, Fault, MemRef};
use ulpwise_op::{Action, Constraint, Effects, Family, Host, OpDef, Semantics, Value, family, op};
use ulpwise_syntax::{AttrKind, Directive};
use ulpwise_tensor::Tensor;

use super::shared::Transfer;
use super::types::{I32, INT, MEMORY};
use super::with_state;

pub type Barriers = FxHashMap<ElementAddress, Barrier>;

pub struct Barrier {
    /// It keeps the allocation, so that no other takes its address.
    _memory: MemRef,
    count: i64,
    /// What the present phase still waits for.
    arrivals: i64,
    bytes: i64,
    is_odd: bool,
    /// The copies of the present phase, and those of past ones that have not been waited for.
    in_flight: Vec<Transfer>,
    landed: Vec<Transfer>,
}

pub fn ops() -> Family {
    family![
        /// Sets up a barrier, with the number of arrivals that end a phase.
        on_barrier("ttng.init_barrier")
            .attr("count", INT)
            .format("$barrier `,` $count attr-dict `:` type($barrier)")
            .rule(|op| {
                let count = op.int("count");
                Ok(Semantics::effect(move |host, inputs| initialize(host, inputs[0].memref()?, count)))
            }),
        /// Ends the use of memory as a barrier.
        on_barrier("ttng.inval_barrier").format("$barrier attr-dict `:` type($barrier)").rule(|_| {
            Ok(Semantics::effect(|host, inputs| {
                let key = key(inputs[0].memref()?)?;
                with_state(host, |state| state.barriers.remove(&key)).map(|_| Vec::new())
            }))
        }),
        /// Arrives at a barrier, and announces bytes that copies will bring.
        on_barrier("ttng.barrier_expect")
            .attr("size", INT)
            .operand("pred", Constraint::BOOL)
            .format("$barrier `,` $size attr-dict `,` $pred `:` type($barrier)")
            .rule(|op| Ok(arrival(1, op.int("size")))),
        /// Arrives at a barrier.
        on_barrier("ttng.arrive_barrier")
            .attr("count", INT)
            .optional_operand("pred", Constraint::BOOL)
            .format("$barrier `,` $count (`,` $pred^)? attr-dict `:` type($barrier)")
            .rule(|op| Ok(arrival(op.int("count"), 0))),
        /// Waits until the phase of this parity has ended.
        on_barrier("ttng.wait_barrier")
            .operand("phase", I32)
            .optional_operand("pred", Constraint::BOOL)
            .operands("deps", MEMORY)
            .format(
                "$barrier `,` $phase (`,` $pred^)? (`deps` $deps^)? attr-dict `:` type($barrier) \
                 custom<MoreTypes>(type($deps))",
            )
            .directive(MORE_TYPES)
            .rule(|op| {
                let pred = op.group("pred").next();
                Ok(Semantics::effect(move |host, inputs| wait(host, &inputs, pred)))
            }),
        /// Orders the accesses of shared memory by threads and by the copy engine.
        op("ttng.fence_async_shared")
            .hint("bCluster", AttrKind::Bool)
            .format("attr-dict")
            .rule(|_| Ok(Action::Nothing.into())),
    ]
}

/// A comma before each type of a group.
pub const MORE_TYPES: Directive = Directive {
    name: "MoreTypes",
    parse: |p| {
        while p.eat(",") {
            let ty = p.ty()?;
            p.add_types(p.arg(0), [ty]);
        }
        Ok(())
    },
    print: |p| {
        if !p.group(p.arg(0)).is_empty() {
            p.between(" , ", "", |p| p.types_of(p.group(p.arg(0))));
        }
    },
};

fn on_barrier(name: &'static str) -> OpDef {
    op(name).operand("barrier", MEMORY).has_effects(Effects::Write)
}

fn key(memory: &MemRef) -> Result<ElementAddress, Fault> {
    let first = memory.element_address(&vec![0; memory.shape().len()]);
    first.ok_or_else(|| Fault::Invalid("needs memory for a barrier".into()))
}

fn initialize(host: &mut Host, memory: &MemRef, count: i64) -> Result<Vec<Value>, Fault> {
    let (key, _memory, (in_flight, landed)) = (key(memory)?, memory.clone(), Default::default());
    let barrier =
        Barrier { _memory, count, arrivals: count, bytes: 0, is_odd: false, in_flight, landed };
    with_state(host, |state| state.barriers.insert(key, barrier)).map(|_| Vec::new())
}

/// Changes a barrier, and ends its phase if that is due.
fn update<T>(
    host: &Host,
    memory: &MemRef,
    change: impl FnOnce(&mut Barrier) -> T,
) -> Result<T, Fault> {
    let key = key(memory)?;
    let outcome = with_state(host, |state| {
        let barrier = state.barriers.get_mut(&key)?;
        let outcome = change(barrier);
        if (barrier.arrivals, barrier.bytes) == (0, 0) {
            (barrier.arrivals, barrier.is_odd) = (barrier.count, !barrier.is_odd);
            barrier.landed.append(&mut barrier.in_flight);
        }
        Some(outcome)
    });
    outcome?.ok_or_else(|| Fault::Invalid("uses a barrier that has not been initialized".into()))
}

pub fn arrive(host: &Host, barrier: &MemRef, count: i64, bytes: i64) -> Result<(), Fault> {
    update(host, barrier, |barrier| {
        barrier.arrivals = barrier.arrivals.wrapping_sub(count);
        barrier.bytes = barrier.bytes.wrapping_add(bytes);
    })
}

/// The semantics of an op that takes a barrier and perhaps a condition.
pub fn arrival(count: i64, bytes: i64) -> Semantics {
    Semantics::effect(move |host, inputs| {
        if inputs.get(1).map_or(Ok(1), Value::int)? != 0 {
            arrive(host, inputs[0].memref()?, count, bytes)?;
        }
        Ok(Vec::new())
    })
}

/// Starts a copy whose bytes count toward the barrier's present phase.
pub fn copy(
    host: &mut Host,
    barrier: &MemRef,
    target: &MemRef,
    values: Tensor,
) -> Result<(), Fault> {
    let bytes = (values.count() * values.elem().width() as u64) as i64;
    let transfer = Transfer::start(&mut host.cx, target, values)?;
    update(host, barrier, |barrier| {
        barrier.bytes -= bytes;
        barrier.in_flight.push(transfer);
    })
}

fn wait(host: &mut Host, inputs: &[Value], pred: Option<usize>) -> Result<Vec<Value>, Fault> {
    if pred.map_or(Ok(1), |at| inputs[at].int())? == 0 {
        return Ok(Vec::new());
    }
    let is_odd = inputs[1].int()? & 1 == 1;
    let landed = update(host, inputs[0].memref()?, |barrier| match barrier.is_odd == is_odd {
        true => Err(Fault::Invalid(format!(
            "would wait for ever: the phase still lacks {} arrival(s) and {} byte(s)",
            barrier.arrivals, barrier.bytes
        ))),
        false => Ok(std::mem::take(&mut barrier.landed)),
    });
    landed??.into_iter().try_for_each(|transfer| transfer.finish(&mut host.cx))?;
    Ok(Vec::new())
}
