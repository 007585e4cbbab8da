//! Writes the wasm for an instruction on tensors or memrefs.
//!
//! A method gives `None` if the instruction cannot be compiled.

use ulpwise_codegen::{Array, Bounds, Slice, Value};
use ulpwise_kernel::{AccessKind, Kernel};
use ulpwise_num::{Elem, Scalar};
use ulpwise_op::{Action, SliceAccess};

use super::flow::Var;
use super::lower::{Bound, Lowering, reserve};
use super::objects::overwritten;
use super::request::{Input, Request};
use super::views::Window;
use crate::optimized::code::{Pc, Task};
use crate::optimized::storage::Slot;

impl<'a> Lowering<'a> {
    /// The resident that a slot holds, or holds a view of.
    pub fn resident(&self, slot: Slot) -> Option<&Bound<'a>> {
        let Slot::Object(place) = slot else { return None };
        self.residents.get(&self.region.views.get(&place).map_or(place, |view| view.root))
    }

    pub fn array(&mut self, slot: Slot) -> Option<Array> {
        self.undefined_lanes(slot).map_or_else(|| self.partial_array(slot), |_| None)
    }

    /// Like [`Self::array`], but any lanes that are known to be undefined have arbitrary bits.
    fn partial_array(&mut self, slot: Slot) -> Option<Array> {
        let place = match slot {
            Slot::Scalar(place, elem) => return Some(Array::of(elem, &[], self.get(place))),
            Slot::Object(place) => place,
        };
        if let Some((elem, shape)) = self.region.locals.get(&slot.into()) {
            return Some(Array::of(*elem, shape, self.variables.get(&mut self.asm, slot.into())));
        }
        if let Some(view) = self.region.views.get(&place) {
            let root = self.array(Slot::Object(view.root))?;
            return view.windows.iter().try_fold(root, |base, window| {
                let slice = Slice { bounds: Bounds::Trust, ..self.slice(window) };
                self.asm.slice(&base, &slice)
            });
        }
        match self.residents.get(&place) {
            Some(resident) => Some(resident.array.clone()),
            None => {
                let constant = self.function.objects[place as usize].tensor().ok()?;
                match self.undefined_lanes(slot) {
                    Some(_) => self.asm.constant(&constant.clone().with_poison(None)),
                    None => self.asm.constant(constant),
                }
            }
        }
    }

    fn slice<'w>(&mut self, window: &'w Window) -> Slice<'w> {
        let mut int = |&(axis, slot): &(usize, Slot)| match slot {
            Slot::Scalar(place, elem) => (axis, self.get(place), elem),
            Slot::Object(_) => unreachable!("`Window::new` takes only registers"),
        };
        Slice {
            map: &window.map,
            starts: window.starts.iter().map(&mut int).collect(),
            sizes: window.sizes.iter().map(int).map(|(axis, size, _)| (axis, size)).collect(),
            bounds: if window.clamps { Bounds::Clamp } else { Bounds::Bail },
        }
    }

    /// Stores results in local slots, once all of them have been read.
    pub fn give(&mut self, slots: &[Slot], results: &[Array]) -> Option<()> {
        (slots.len() == results.len()).then_some(())?;
        let mut values = Vec::new();
        for (&slot, result) in slots.iter().zip(results) {
            let (elem, shape) = self.region.locals.get(&slot.into())?;
            let is_wide_enough = matches!(slot, Slot::Scalar(..)) && *elem == Elem::I64;
            let fits = is_wide_enough || elem.signed() == result.elem().signed();
            (fits && result.layout()?.shape == *shape).then_some(())?;
            values.push((Var::from(slot), self.asm.read(result)?));
        }
        self.variables.pending.extend(values);
        Some(())
    }

    /// Overwrites `part`, which is a view of the resident `base`.
    pub fn write(&mut self, pc: Pc, base: Bound, part: &Array, lanes: &Value) -> Option<()> {
        self.track(pc, Some(base), part, AccessKind::Write)?;
        self.needs_checkpoint = true;
        self.asm.write(part, lanes)
    }

    /// Has an access of `part`, which is a view of `base` if that is a resident, checked for races
    /// if it must be.
    pub fn track(
        &mut self,
        pc: Pc,
        base: Option<Bound>,
        part: &Array,
        kind: AccessKind,
    ) -> Option<()> {
        let bound = base.filter(|bound| bound.view.is_tracked);
        let (Some(bound), Array::Memory { stored, .. }) = (bound, part) else { return Some(()) };
        let layout = part.layout().filter(|_| bound.view.cell_width == stored.elem.width())?;
        let (start, bytes) = (self.asm.reserve(4), self.asm.bytes_from(&bound.buffer, stored));
        self.asm.store_state(start, Elem::I32, 1, &bytes);
        self.request(pc, Request::Track { resident: bound.number, kind, layout, start });
        Some(())
    }

    fn request(&mut self, pc: Pc, request: Request) {
        self.asm.request(self.interface.requests.len());
        self.interface.requests.push((pc, request));
        let is_declined = self.asm.load_state(self.interface.declined, Elem::BOOL, 1);
        self.asm.bail_if(&is_declined);
    }

    pub fn task(&mut self, pc: Pc, task: &Task) -> Option<()> {
        let updated = overwritten(task).filter(|&it| self.resident(Slot::Object(it)).is_some());
        if let Some(base) = updated {
            let ty = &self.function.object_types[base as usize];
            task.io.results.iter().all(|result| result.1.ty == *ty).then_some(())?;
        }
        if let Some(mask) = task.slice_access.as_ref().and_then(|access| access.mask) {
            let mask = self.array(task.io.sources[mask].slot)?;
            let are_on = self.asm.read(&mask)?;
            let are_off = self.asm.unary(Scalar::Not, Elem::BOOL, &are_on);
            self.asm.bail_if(&are_off);
        }
        let results = match &task.slice_access {
            Some(access) if let Some(pointer) = access.pointer => {
                self.pointer_access(pc, task, access, pointer)?
            }
            Some(access) => self.slice_access(pc, task, access)?,
            None if updated.is_some() => self.scatter_in_place(task).map(|()| None)?,
            None => Some(self.pure_task(task).or_else(|| self.delegate(pc, task))?),
        };
        let slots = Vec::from_iter(task.io.results.iter().map(|result| result.0));
        results.map_or(Some(()), |results| self.give(&slots, &results))
    }

    /// Gives the result, unless that is a view, or a resident that has been written in place.
    fn slice_access(
        &mut self,
        pc: Pc,
        task: &Task,
        access: &SliceAccess,
    ) -> Option<Option<Vec<Array>>> {
        let window = Window::new(task, access)?;
        let (base, slice) = (self.partial_array(window.base)?, self.slice(&window));
        let resident = self.resident(window.base).cloned();
        if let Some(undefined) = self.undefined_lanes(window.base) {
            self.pass_on_undefined(pc, task, &window, &base, undefined)?;
        }
        let Some(written) = access.written else {
            let part = self.asm.slice(&base, &slice)?;
            if let [(Slot::Object(result), _)] = task.io.results[..]
                && self.region.views.contains_key(&result)
            {
                return Some(None);
            }
            self.track(pc, resident, &part, AccessKind::Read)?;
            return Some(Some(vec![part]));
        };
        let written = self.array(task.io.sources[written].slot)?;
        let fits = written.layout()?.shape == window.map.shape
            && written.elem().signed() == base.elem().signed();
        let lanes = self.asm.read(&written).filter(|_| fits)?;
        let Some(resident) = resident else {
            return Some(Some(vec![self.asm.insert(&base, &slice, &lanes)?]));
        };
        let part = self.asm.slice(&base, &slice)?;
        self.write(pc, resident, &part, &lanes).map(|()| None)
    }

    /// The inputs of a pure task. A memref is not one, because reading it may be part of a race.
    fn inputs(&mut self, task: &Task) -> Option<Vec<Array>> {
        let input = |slot: Slot| match slot {
            Slot::Object(place) if self.function.object_types[place as usize].is_memref() => None,
            _ => self.array(slot),
        };
        task.io.sources.iter().map(|source| source.slot).map(input).collect()
    }

    fn scatter_in_place(&mut self, task: &Task) -> Option<()> {
        let (node, inputs) = (task.graph.as_ref()?.single_node()?, self.inputs(task)?);
        let Kernel::Scatter { indexing, update, .. } = &node.kernel else { return None };
        let operands = Vec::from_iter(node.operands.iter().map(|used| &inputs[used.value]));
        self.needs_checkpoint = true;
        self.asm.scatter(operands.try_into().ok()?, indexing, update, true).map(drop)
    }

    fn pure_task(&mut self, task: &Task) -> Option<Vec<Array>> {
        let inputs = self.inputs(task)?;
        self.asm.attempt(|asm| {
            let results = match &task.action {
                Action::Map(program) => asm.map(program, &inputs, task.io.shape.as_ref()?)?,
                _ => asm.graph(task.graph.as_ref()?, inputs)?,
            };
            let read = |it: &Array| Some(Array::of(it.elem(), &it.layout()?.shape, asm.read(it)?));
            results.iter().map(read).collect()
        })
    }

    /// Has the machine run the task's kernels, on copies of the local inputs.
    fn delegate(&mut self, pc: Pc, task: &Task) -> Option<Vec<Array>> {
        let (region, mut inputs) = (self.region, Vec::new());
        for slot in task.io.sources.iter().map(|source| source.slot) {
            inputs.push(match (slot, self.resident(slot)) {
                (Slot::Object(place), _) if region.views.contains_key(&place) => return None,
                (Slot::Object(place), _)
                    if self.function.object_types[place as usize].is_memref() =>
                {
                    return None;
                }
                (_, Some(bound)) if region.residents[bound.number].is_written => return None,
                (_, Some(bound)) => Input::Resident(bound.number),
                (Slot::Object(place), _) if !region.locals.contains_key(&slot.into()) => {
                    Input::Constant(place)
                }
                _ => {
                    let array = self.array(slot)?;
                    let local = reserve(&mut self.asm, array.elem(), &array.layout()?.shape);
                    let lanes = self.asm.read(&array)?;
                    self.asm.store_state(local.offset, local.elem, local.count(), &lanes);
                    Input::Local(local)
                }
            });
        }
        let mut results = Vec::new();
        for &(slot, _) in &task.io.results {
            let (elem, shape) = region.locals.get(&slot.into())?;
            results.push(reserve(&mut self.asm, *elem, shape));
        }
        self.request(pc, Request::Compute { inputs, results: results.clone() });
        // Its steps must not be charged again.
        self.needs_checkpoint = true;
        let arrays = results.iter().map(|it| {
            Array::of(it.elem, &it.shape, self.asm.load_state(it.offset, it.elem, it.count()))
        });
        Some(arrays.collect())
    }
}
