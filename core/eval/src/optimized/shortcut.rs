//! Fast paths for tasks on small tensors, which box no scalars and seldom allocate.
//!
//! In a loop, `%v = tensor.extract_slice %t[%i] [4] [1]` would box `%i` as a tensor and run a
//! graph. Its shortcut reads `%i` from its register, checks the bounds and makes the view. A map's
//! shortcut keeps its vector code from one iteration to the next.
//!
//! A shortcut handles only the case in which every element is defined, nothing faults and there are
//! no shadow values. Otherwise it returns `None`, having changed nothing, and the task's ordinary
//! action runs.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use ulpwise_ir::Type;
use ulpwise_kernel::{Context, Operand, Prepared, Program, insert_in_place};
use ulpwise_num::Elem;
use ulpwise_op::{self as op, Action, Start, Value};
use ulpwise_tensor::{Buffer, IndexMap, Layout, Tensor, element_count};

use super::storage::{Place, Read, Slot, Storage, TaskIo};

/// A map's vector code is kept once the map has run this often.
const WARM_UP: u8 = 2;

/// How many lanes the instructions of all prepared maps may have, which bounds their memory.
pub const MAX_PREPARED_LANES: u64 = 1 << 22;

pub enum Shortcut {
    Map(Repeated),
    SliceAccess(Box<SliceAccess>),
}

pub struct Repeated {
    /// How often the map has run without a fault, which shows that its operands fit the static
    /// shapes.
    runs: Cell<u8>,
    /// Which inputs are constants.
    fixed: Vec<bool>,
    prepared: RefCell<Option<Box<Prepared>>>,
}

/// An [`op::SliceAccess`] whose operands have been mapped to slots.
pub struct SliceAccess {
    base: Read,
    written: Option<Read>,
    map: IndexMap,
    /// One for each axis of the base.
    axes: Vec<Axis>,
    /// The row-major layout of the slice's shape.
    dense: Layout,
}

struct Axis {
    /// The register that holds the first index, if that is not the map's own.
    start: Option<(Place, Elem)>,
    /// How far past the first index the last one lies.
    reach: u64,
}

fn is_small(shape: &[u64]) -> bool {
    (1..=Prepared::MAX_ELEMENTS).contains(&element_count(shape))
}

impl Shortcut {
    /// The shortcut for a map of this shape, if it has one. Each input comes with its type, and
    /// whether it is a constant.
    pub fn map<'a>(shape: &[u64], inputs: impl Iterator<Item = (&'a Type, bool)>) -> Option<Self> {
        let mut fixed = Vec::new();
        for (ty, is_constant) in inputs {
            let rank = ty.shape()?.len();
            if rank != 0 && rank != shape.len() {
                return None;
            }
            fixed.push(is_constant);
        }
        let repeated = Repeated { runs: Cell::new(0), fixed, prepared: RefCell::new(None) };
        is_small(shape).then_some(Self::Map(repeated))
    }

    pub fn slice_access(slice_access: &op::SliceAccess, sources: &[Read]) -> Option<Self> {
        let mut map = slice_access.map.clone();
        if !is_small(&map.shape) {
            return None;
        }
        let mut axes = Vec::from_iter(map.start.iter().map(|_| Axis { start: None, reach: 0 }));
        for (axis, &start) in slice_access.starts.iter().enumerate() {
            match start {
                Start::At(index) => *map.start.get_mut(axis)? = index,
                Start::Input(number) => {
                    let Slot::Scalar(place, elem) = sources[number].slot else { return None };
                    axes.get_mut(axis)?.start = Some((place, elem));
                }
            }
        }
        for &(own, axis, step) in &map.steps {
            axes[axis].reach += (map.shape[own] - 1) * u64::from(u32::try_from(step).ok()?);
        }
        let (base, written) =
            (sources[slice_access.base], slice_access.written.map(|number| sources[number]));
        let dense = Layout::dense(&map.shape);
        Some(Self::SliceAccess(Box::new(SliceAccess { base, written, dense, map, axes })))
    }

    /// Records that the task's ordinary action has run instead of the shortcut.
    pub fn count_ordinary_run(&self) {
        if let Self::Map(Repeated { runs, .. }) = self {
            runs.set(runs.get().saturating_add(1));
        }
    }
}

impl SliceAccess {
    /// The layout of the slice within `base`, or `None` if it is out of bounds or its start is
    /// undefined.
    fn place(&self, storage: &Storage, base: &Layout) -> Option<Layout> {
        let (sizes, strides) = (&base.shape[..], &base.strides[..]);
        if sizes.len() != self.axes.len() {
            return None;
        }
        let mut placed = self.dense.clone();
        placed.offset = base.offset;
        for (at, axis) in self.axes.iter().enumerate() {
            let start = match axis.start {
                Some((place, elem)) => elem.to_i64(*storage.defined(place)?),
                None => self.map.start[at],
            };
            if (start as u64).checked_add(axis.reach)? >= sizes[at] {
                return None;
            }
            placed.offset = placed.offset.wrapping_add(start.wrapping_mul(strides[at]));
        }
        let own = &mut placed.strides[..];
        own.fill(0);
        for &(new, old, step) in &self.map.steps {
            own[new] = own[new].wrapping_add(strides[old].wrapping_mul(step));
        }
        Some(placed)
    }
}

impl Storage {
    /// Tries to run `action` by its shortcut. `room` is what is left of [`MAX_PREPARED_LANES`].
    pub fn take_shortcut(
        &mut self,
        cx: &mut Context,
        shortcut: &Shortcut,
        action: &Action,
        task: &TaskIo,
        room: &mut u64,
    ) -> Option<()> {
        if cx.interceptor.is_some() {
            return None;
        }
        match (shortcut, action) {
            (Shortcut::Map(repeated), Action::Map(program)) => {
                let prepared = &mut *repeated.prepared.borrow_mut();
                if prepared.is_none() {
                    *prepared = Some(self.prepare(cx, task, program, repeated, room)?);
                }
                self.run_prepared(cx, task, prepared.as_mut()?)
            }
            (Shortcut::SliceAccess(slice_access), _) => match slice_access.written {
                Some(value) => self.write_slice(cx, task, slice_access, value.slot),
                None => self.read_slice(cx, task, slice_access),
            },
            _ => None,
        }
    }

    fn defined(&self, place: Place) -> Option<&u64> {
        let cell = &self.cells[place as usize];
        (cell.origin == 0).then_some(&cell.bits)
    }

    /// The tensor in an object slot, if all of its elements are defined.
    fn plain(&self, place: Place) -> Option<&Tensor> {
        match &self.objects[place as usize] {
            Value::Tensor(tensor) if tensor.poison().is_none() => Some(tensor),
            _ => None,
        }
    }

    /// A register's value as a tensor that repeats it.
    fn splat(&self, cx: &mut Context, place: Place, elem: Elem, shape: &[u64]) -> Option<Tensor> {
        let mut buffer = cx.allocate_small(elem.width())?;
        Arc::get_mut(&mut buffer)?.store(elem.width(), 0, *self.defined(place)?);
        Some(Tensor::strided(elem, Layout::splat(shape), buffer))
    }

    /// Stores these elements as the task's result `number`.
    #[inline]
    fn give(
        &mut self,
        task: &TaskIo,
        number: usize,
        layout: Layout,
        buffer: Arc<Buffer>,
    ) -> Option<()> {
        let (slot, ty) = &task.results[number];
        match *slot {
            Slot::Scalar(place, elem) => {
                self.cells[place as usize] =
                    buffer.load(elem.width(), layout.offset as usize).into();
            }
            Slot::Object(place) => {
                self.objects[place as usize] = Tensor::strided(ty.elem?, layout, buffer).into();
            }
        }
        Some(())
    }

    #[cold]
    fn prepare(
        &mut self,
        cx: &Context,
        task: &TaskIo,
        program: &Program,
        repeated: &Repeated,
        room: &mut u64,
    ) -> Option<Box<Prepared>> {
        if repeated.runs.get() < WARM_UP {
            return None;
        }
        let shape = task.shape.as_ref()?;
        *room = room.checked_sub(element_count(shape).max(16) * program.insts.len() as u64)?;
        let mut fixed = Vec::new();
        for (source, &is_fixed) in task.sources.iter().zip(&repeated.fixed) {
            let value = is_fixed.then(|| self.read(Read { moved: false, ..*source }));
            fixed.push(value.and_then(|value| value.tensor().ok().cloned()));
        }
        Some(Box::new(Prepared::new(cx.isa, program, fixed, shape)))
    }

    fn run_prepared(&mut self, cx: &mut Context, task: &TaskIo, map: &mut Prepared) -> Option<()> {
        let input = |number: usize| match task.sources[number].slot {
            Slot::Scalar(place, elem) => Some(Operand::Scalar(self.defined(place)?, elem.width())),
            Slot::Object(place) => self.plain(place).map(Operand::Tensor),
        };
        if map.repeats_work(input) {
            return None;
        }
        map.run(cx, input)?;
        while let Some((number, layout, buffer)) = map.take_result() {
            self.give(task, number, layout, buffer)?;
        }
        Some(())
    }

    fn read_slice(
        &mut self,
        cx: &mut Context,
        task: &TaskIo,
        slice_access: &SliceAccess,
    ) -> Option<()> {
        let (layout, buffer) = match slice_access.base.slot {
            Slot::Scalar(place, elem) => {
                let splat = self.splat(cx, place, elem, &slice_access.map.shape)?;
                (splat.layout().clone(), splat.into_buffer())
            }
            Slot::Object(place) if let Value::MemRef(memref) = &self.objects[place as usize] => {
                let placed = slice_access.place(self, memref.layout())?;
                cx.charge(placed.count()).ok()?;
                (slice_access.dense.clone(), memref.read_slice(cx, &placed, &slice_access.dense)?)
            }
            Slot::Object(place) => {
                let tensor = self.plain(place)?;
                (slice_access.place(self, tensor.layout())?, tensor.buffer().clone())
            }
        };
        self.give(task, 0, layout, buffer)
    }

    fn write_slice(
        &mut self,
        cx: &mut Context,
        task: &TaskIo,
        slice_access: &SliceAccess,
        value: Slot,
    ) -> Option<()> {
        let Slot::Object(base) = slice_access.base.slot else { return None };
        let placed = match &self.objects[base as usize] {
            Value::MemRef(memref) => slice_access.place(self, memref.layout())?,
            Value::Tensor(tensor) if slice_access.base.moved && tensor.layout().is_dense() => {
                slice_access.place(self, tensor.layout())?
            }
            _ => return None,
        };
        cx.charge(placed.count()).ok()?;
        match value {
            Slot::Scalar(place, elem) => {
                let splat = self.splat(cx, place, elem, &placed.shape)?;
                paste(cx, &mut self.objects[base as usize], &placed, &splat)?;
                cx.recycle(splat);
            }
            Slot::Object(place) => {
                if *self.plain(place)?.shape() != *placed.shape {
                    return None;
                }
                let [dest, value] =
                    self.objects.get_disjoint_mut([base as usize, place as usize]).ok()?;
                paste(cx, dest, &placed, value.tensor().ok()?)?;
            }
        }
        if let [(Slot::Object(result), _)] = task.results[..] {
            self.objects[result as usize] = std::mem::take(&mut self.objects[base as usize]);
        }
        Some(())
    }
}

fn paste(cx: &mut Context, dest: &mut Value, slice: &Layout, value: &Tensor) -> Option<()> {
    match dest {
        Value::MemRef(memref) => memref.write_slice(cx, slice, value),
        Value::Tensor(tensor) => insert_in_place(tensor, slice, value),
        _ => None,
    }
}
