//! Loads and stores through pointers.
//!
//! Such an instruction nearly always uses the allocation that it used the last time. So those that
//! have used one allocation form a [`Pointee`], which is lent to the code like a memref. The code
//! subtracts the allocation's address from the pointer, and checks the bounds. Any other pointer
//! fails that check, and is left to the interpreter, which notes it for the next run of the code.

use std::cmp::Reverse;

use ulpwise_codegen::{Array, Slice, Value};
use ulpwise_kernel::{AccessKind, MemRef, Memory};
use ulpwise_num::{Compare, Elem, Scalar};
use ulpwise_op::pointers::allocation_start;
use ulpwise_op::{Host, PointerAccess, SliceAccess};

use super::lower::Lowering;
use super::objects::{Region, Resident};
use crate::optimized::code::{CompiledFunction, Other, Pc, Task};
use crate::optimized::frame::Frame;
use crate::optimized::storage::Slot;

const U64: Elem = Elem::UInt(64);

/// The last pointer that the interpreter has followed at an instruction.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Followed {
    /// How many pointers the function had followed by then.
    time: u64,
    address: u64,
}

/// The instructions that have used one allocation as elements of one type.
pub struct Pointee {
    elem: Elem,
    pub pcs: Vec<Pc>,
}

fn pointer_access(function: &CompiledFunction, pc: Pc) -> Option<(&Task, &SliceAccess, Elem)> {
    let Other::Run(task) = function.other(pc)? else { return None };
    let access = task.slice_access.as_deref()?;
    Some((task, access, access.pointer?.elem))
}

fn followed(function: &CompiledFunction, pc: Pc) -> Option<Followed> {
    pointer_access(function, pc)?.0.followed.get()
}

impl Frame {
    /// Notes the pointer, if any, that the task is about to follow.
    pub fn note_pointer(&self, task: &Task) {
        if let Some(access) = task.slice_access.as_ref().filter(|it| it.pointer.is_some())
            && let Slot::Scalar(place, _) = task.io.sources[access.base].slot
        {
            let clock = &self.function.hot.pointers_followed;
            let time = clock.replace(clock.get() + 1);
            let address = self.storage.cells[place as usize].bits;
            task.followed.set(Some(Followed { time, address }));
        }
    }
}

impl Region {
    /// Adds a resident for each allocation that the instructions `pcs` last used through pointers.
    pub fn add_pointees(&mut self, function: &CompiledFunction, pcs: &[Pc]) {
        let (first, mut keys) = (self.residents.len(), Vec::new());
        for &pc in pcs {
            let Some((task, access, elem)) = pointer_access(function, pc) else { continue };
            let Some(Followed { address, .. }) = task.followed.get() else {
                self.unfollowed.push(pc);
                continue;
            };
            let key = (allocation_start(address), elem.signed());
            let at = keys.iter().position(|&it| it == key).unwrap_or_else(|| {
                let pointee = Some(Pointee { elem, pcs: Vec::new() });
                self.residents.push(Resident { pointee, ..Resident::default() });
                keys.push(key);
                keys.len() - 1
            });
            let resident = &mut self.residents[first + at];
            resident.is_written |= access.written.is_some();
            resident.loads += usize::from(access.written.is_none() && access.map.shape.is_empty());
            resident.pointee.iter_mut().for_each(|pointee| pointee.pcs.push(pc));
        }
    }

    /// Whether an instruction that belongs to no pointee has run since the region was made.
    pub fn has_new_pointer(&self, function: &CompiledFunction) -> bool {
        self.unfollowed.iter().any(|&pc| followed(function, pc).is_some())
    }

    /// For each pointee, the allocation that it last used, and the address of that. If that is gone,
    /// or another pointee has used it since, it gets an empty one. So two that trade their
    /// allocations, as the buffers of a stencil do, are never taken for aliases.
    pub fn find_pointees(
        &self,
        function: &CompiledFunction,
        host: &mut Host,
    ) -> Option<Vec<(MemRef, u64)>> {
        let pointees = self.residents.iter().filter_map(|resident| resident.pointee.as_ref());
        let last = |it: &Pointee| it.pcs.iter().filter_map(|&pc| followed(function, pc)).max();
        let mut order = Vec::from_iter(pointees.map(|it| (last(it), it.elem)).enumerate());
        order.sort_unstable_by_key(|&(_, (last, _))| Reverse(last));
        let mut found = vec![None::<(MemRef, u64)>; order.len()];
        for (at, (last, elem)) in order {
            let live = host.pointers.elements_around(last?.address, elem);
            let is_free = |it: &(MemRef, u64)| found.iter().flatten().all(|taken| taken.1 != it.1);
            found[at] = Some(match live.filter(is_free) {
                Some(allocation) => allocation,
                None => (MemRef::alloc(&mut host.cx, elem, &[0], Memory::Heap).ok()?, 0),
            });
        }
        found.into_iter().collect()
    }
}

impl Lowering<'_> {
    /// Gives the result of a load.
    pub fn pointer_access(
        &mut self,
        pc: Pc,
        task: &Task,
        access: &SliceAccess,
        PointerAccess { elem, alignment }: PointerAccess,
    ) -> Option<Option<Vec<Array>>> {
        let Slot::Scalar(pointer, _) = task.io.sources[access.base].slot else { return None };
        let Some((bound, start)) = self.pointees.get(&pc).cloned() else {
            self.asm.bail_if(&Value::Constant(1));
            let unused = Array::of(elem, &access.map.shape, Value::Constant(0));
            return Some(access.written.is_none().then(|| vec![unused]));
        };
        let (pointer, width, asm) = (self.get(pointer), elem.width() as u64, &mut self.asm);
        let excess = asm.with_int(Scalar::And, U64, &pointer, alignment.max(width) as i64 - 1);
        let is_misaligned = asm.compare_int(Compare::NE, U64, &excess, 0);
        asm.bail_if(&is_misaligned);
        let offset = asm.binary(Scalar::Sub, U64, &pointer, &start);
        let index = asm.with_int(Scalar::ShiftRight, U64, &offset, width.ilog2().into());
        let part = asm.slice(&bound.array, &Slice::new(&access.map, vec![(0, index, U64)]))?;
        let Some(written) = access.written else {
            self.track(pc, Some(bound), &part, AccessKind::Read)?;
            return Some(Some(vec![part]));
        };
        let written = self.array(task.io.sources[written].slot)?;
        let lanes = self.asm.read(&written)?;
        self.write(pc, bound, &part, &lanes).map(|()| None)
    }
}
