//! What the ops with parallel iterations have in common.

use ulpwise_ir::{OpId, ValueId};
use ulpwise_kernel::{Context, Fault, LoopRange};
use ulpwise_tensor::{IndexMap, Shape, Tensor, element_count};

use crate::{Code, Effects, Env, RegionCaller, Value};

impl Env<'_> {
    /// Whether an op in the regions of `op` may wait for other threads, itself or through a call.
    pub fn may_wait(self, op: OpId) -> bool {
        self.module.walk(op).skip(1).map(|inner| &self.module[inner]).any(|inner| {
            self.registry.def_of(inner).is_none_or(|def| def.traits.waits)
                || inner.name.contains("call")
                || inner.attrs.iter().any(|(_, attr)| attr.as_symbol().is_some())
        })
    }

    /// Whether an op in the regions of `op` may write to a memref, itself or through a call. If none
    /// does, the iterations of `op` cannot race in memory.
    pub fn may_write_memory(self, op: OpId) -> bool {
        let module = self.module;
        let leads_to_memory = |&value: &ValueId| {
            let ty = module.ty(value);
            ty.is_memref() || ty.element().is_pointer() || ty.signature().is_some()
        };
        module.walk(op).skip(1).map(|inner| &module[inner]).any(|inner| {
            let def = self.registry.def_of(inner);
            def.is_some_and(|def| def.effects(module, inner) == Effects::Write)
                && (inner.operands.iter().any(leads_to_memory)
                    || inner.attrs.iter().any(|(_, attr)| attr.as_symbol().is_some()))
        })
    }
}

impl Value {
    /// A view of the tensor, or of what the memref holds now. The race check sees a read of just
    /// those elements. The caller knows that the map stays in bounds.
    pub fn read_view(&self, cx: &mut Context, map: &IndexMap) -> Result<Tensor, Fault> {
        match self {
            Self::MemRef(memref) => memref.view(map)?.read(cx),
            _ => Ok(self.tensor()?.view(map)),
        }
    }
}

/// A parallel loop that a coroutine runs, whose iterations are checked for races.
pub struct ParallelLoop<'c> {
    caller: &'c RegionCaller,
    ranges: Vec<LoopRange>,
    trips: u64,
    next: u64,
}

impl<'c> ParallelLoop<'c> {
    /// Starts loops with these bounds, as in [`Control::For`](crate::Control::For). `values` starts
    /// with the inputs of `bounds`.
    pub fn start(caller: &'c RegionCaller, bounds: &Code, values: &[Value]) -> Result<Self, Fault> {
        let bounds = caller.with(|host| bounds.eval(&mut host.cx, values))?;
        let mut ranges = Vec::new();
        for &[lower, upper, step] in bounds.as_chunks().0 {
            if step <= 0 {
                return Err(Fault::Invalid(format!("has the step {step}, which must be positive")));
            }
            let trips = upper.max(lower).abs_diff(lower).div_ceil(step as u64);
            ranges.push(LoopRange { lower, step, trips });
        }
        caller.with(|host| host.cx.parallel.open(host.cx.origin, &ranges));
        let trips = element_count(&ranges.iter().map(|range| range.trips).collect::<Shape>());
        Ok(Self { caller, ranges, trips, next: 0 })
    }

    pub fn trips(&self) -> u64 {
        self.trips
    }

    /// Begins the next iteration and gives its counters, or else ends the loop.
    pub fn advance(&mut self) -> Result<Option<Vec<Value>>, Fault> {
        if self.next == self.trips {
            self.caller.with(|host| host.cx.parallel.close());
            return Ok(None);
        }
        self.caller.with(|host| host.cx.parallel.begin_iteration())?;
        let counters = LoopRange::counters(&self.ranges, self.next);
        self.next += 1;
        self.caller.set_index(&counters.iter().map(|&at| at as u64).collect::<Shape>());
        Ok(Some(counters.into_iter().map(Value::index).collect()))
    }
}
