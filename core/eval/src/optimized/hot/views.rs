//! The views that a loop takes of a buffer, such as the tiles that `memref.subview` gives.
//!
//! The code keeps nothing for such a view. It checks the bounds where the view is made, and works
//! out its place again at each use, from the registers that hold its offsets and sizes. So those
//! stay live for as long as the view does. At an exit, the view is made from them too.

use rustc_hash::{FxHashMap, FxHashSet};
use ulpwise_kernel::{Fault, Kernel};
use ulpwise_op::{SliceAccess, Start, Value};
use ulpwise_tensor::IndexMap;

use super::flow::Var;
use super::objects::{link, small_type};
use crate::optimized::code::{CompiledFunction, Other, Pc, Task};
use crate::optimized::storage::{Place, Slot, Storage};

/// How many views may be taken of one another.
const MAX_DEPTH: usize = 8;

/// A slice access whose inputs have been found among the registers and objects.
#[derive(Clone)]
pub struct Window {
    pub map: IndexMap,
    /// The registers that take the place of the map's start on some axes of the base, and of its
    /// size on some axes of the slice.
    pub starts: Vec<(usize, Slot)>,
    pub sizes: Vec<(usize, Slot)>,
    pub base: Slot,
    pub clamps: bool,
}

impl Window {
    pub fn new(task: &Task, access: &SliceAccess) -> Option<Self> {
        let register = |(axis, number): (usize, usize)| {
            let slot = task.io.sources[number].slot;
            matches!(slot, Slot::Scalar(..)).then_some((axis, slot))
        };
        let (mut map, mut starts) = (access.map.clone(), Vec::new());
        for (axis, &start) in access.starts.iter().enumerate() {
            match start {
                Start::At(index) => *map.start.get_mut(axis)? = index,
                Start::Input(number) => starts.push(register((axis, number))?),
            }
        }
        let sizes = access.sizes.iter().copied().map(register).collect::<Option<_>>()?;
        let clamps = task.graph.as_ref().and_then(|graph| graph.single_node()).is_some_and(
            |node| matches!(&node.kernel, Kernel::View(it) | Kernel::Insert(it) if it.clamps()),
        );
        Some(Self { map, starts, sizes, base: task.io.sources[access.base].slot, clamps })
    }

    pub fn registers(&self) -> impl Iterator<Item = Var> {
        self.starts.iter().chain(&self.sizes).map(|&(_, slot)| slot.into())
    }

    fn view(&self, base: &Value, storage: &Storage) -> Result<Value, Fault> {
        let mut map = self.map.clone();
        let int = |slot| match slot {
            Slot::Scalar(place, elem) => elem.to_i64(storage.cells[place as usize].bits),
            Slot::Object(_) => unreachable!("`Window::new` takes only registers"),
        };
        self.starts.iter().for_each(|&(axis, slot)| map.start[axis] = int(slot));
        self.sizes.iter().for_each(|&(axis, slot)| map.shape[axis] = int(slot) as u64);
        Ok(match base {
            Value::MemRef(memref) => memref.view(&map)?.into(),
            _ => base.tensor()?.view(&map).into(),
        })
    }
}

#[derive(Clone)]
pub struct View {
    /// An object that stays the same throughout the loop.
    pub root: Place,
    /// The windows that lead from there to the view.
    pub windows: Vec<Window>,
}

impl View {
    /// The view as the interpreter holds it.
    pub fn value(&self, storage: &Storage) -> Result<Value, Fault> {
        let root = storage.objects[self.root as usize].clone();
        self.windows.iter().try_fold(root, |base, window| window.view(&base, storage))
    }
}

/// The object that an instruction makes as a view of another, unless that is small enough to copy.
pub fn made_by(function: &CompiledFunction, pc: Pc) -> Option<(Place, Window)> {
    let Other::Run(task) = function.other(pc)? else { return None };
    let access = task.slice_access.as_ref().filter(|access| access.written.is_none())?;
    let window = Window::new(task, access).filter(|window| !window.clamps)?;
    let (&[(Slot::Object(view), _)], Slot::Object(base)) = (&task.io.results[..], window.base)
    else {
        return None;
    };
    let [ours, theirs] = [view, base].map(|place| &function.object_types[place as usize]);
    let is_alike = ours.is_memref() == theirs.is_memref() && ours.element() == theirs.element();
    (is_alike && small_type(function, view).is_none()).then_some((view, window))
}

/// The views that the loop `pcs` makes and only reads or writes through.
pub fn find(
    function: &CompiledFunction,
    pcs: &[Pc],
    is_written: impl Fn(Place) -> bool,
) -> FxHashMap<Place, View> {
    let passed_on = FxHashSet::from_iter(pcs.iter().filter_map(|&pc| Some(link(function, pc)?.0)));
    let made = pcs.iter().filter_map(|&pc| made_by(function, pc));
    let made = FxHashMap::from_iter(made.filter(|(view, _)| !passed_on.contains(view)));
    let trace = |&view: &Place| {
        let (mut root, mut windows) = (view, Vec::new());
        while is_written(root) {
            let window = made.get(&root).filter(|_| windows.len() < MAX_DEPTH)?;
            let Slot::Object(base) = window.base else { return None };
            windows.insert(0, window.clone());
            root = base;
        }
        Some((view, View { root, windows }))
    };
    made.keys().filter_map(trace).collect()
}
