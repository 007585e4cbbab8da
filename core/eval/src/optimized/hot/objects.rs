//! Decides where each value of a loop is while its code runs.
//!
//! A register or a small tensor is *local*: it is copied in, held in wasm locals, and copied out.
//! Any other object is *resident*: it stays in its buffer, which is lent to the code. The objects
//! between which such a value is moved, or updated in place, form one [`Resident`]. What is only a
//! [view](super::views) of a resident needs no place of its own.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use ulpwise_codegen::is_small;
use ulpwise_kernel::Kernel;
use ulpwise_num::Elem;
use ulpwise_op::Data;
use ulpwise_tensor::{Shape, element_count};

use super::Obstacle;
use super::flow::{Flow, Var};
use super::nesting::Nesting;
use super::partial::undefined_in_constant;
use super::pointers::Pointee;
use super::views::{self, View};
use crate::optimized::code::{CompiledFunction, Instr, Other, Pc, Task};
use crate::optimized::storage::{Place, Read, Slot};

const MAX_INSTRS: usize = 4096;
/// Each may need two of the 100 memories that a module can have.
const MAX_RESIDENTS: usize = 48;
/// A tensor of more bytes is resident if it can be, so that it is cheap to index at run time.
const ALWAYS_LOCAL_BYTES: u64 = 64;

pub struct Region {
    pub nesting: Nesting,
    /// Where the code can be entered. The outermost loop's comes first.
    pub headers: Vec<Pc>,
    /// The instructions that continue a basic block: only the one before leads to each.
    pub straight: FxHashSet<Pc>,
    /// The element type and the shape of each local value. Constants are not among them.
    pub locals: BTreeMap<Var, (Elem, Shape)>,
    /// The pointees come last.
    pub residents: Vec<Resident>,
    /// The loads and stores through pointers that had not run when the region was made.
    pub unfollowed: Vec<Pc>,
    pub views: FxHashMap<Place, View>,
    /// The integer registers that are set outside of every loop, such as sizes. The code may be
    /// written for their present values.
    pub settled: Vec<Place>,
    /// The `Enter` instructions, outside the loop, of the counters that it reads.
    pub outer_counters: Vec<Pc>,
    /// The bounds and steps of those counters that are constants.
    pub constant_bounds: Vec<Place>,
    /// For each value that the loop writes, the instructions before which it is live.
    pub live: FxHashMap<Var, FxHashSet<Pc>>,
}

#[derive(Default)]
pub struct Resident {
    /// Those of them that are live at any one time all hold the same value.
    pub objects: Vec<Place>,
    /// Set if it has no objects, and is reached through pointers.
    pub pointee: Option<Pointee>,
    /// Whether its elements are written.
    pub is_written: bool,
    /// How many instructions read a single element from it.
    pub loads: usize,
}

/// The type of an object, if it can be local.
pub fn small_type(function: &CompiledFunction, place: Place) -> Option<(Elem, Shape)> {
    let ty = &function.object_types[place as usize];
    let (elem, shape) =
        if ty.is_aggregate() { Data::of(ty)?.tensor? } else { ty.elem().zip(ty.shape())? };
    (!ty.is_memref() && is_small(elem, &shape)).then_some((elem, shape))
}

/// The object of which a task overwrites a slice, if that is all that it does.
pub fn overwritten(task: &Task) -> Option<Place> {
    let base = match &task.slice_access {
        Some(access) => access.written.map(|_| access.base)?,
        None => {
            let node = task.graph.as_ref()?.single_node()?;
            matches!(node.kernel, Kernel::Scatter { count: 1, .. })
                .then(|| node.operands[0].value)?
        }
    };
    let Slot::Object(base) = task.io.sources[base].slot else { return None };
    Some(base)
}

/// The object that an instruction passes on, and the one that receives it.
pub fn link(function: &CompiledFunction, pc: Pc) -> Option<(Place, Place)> {
    match function.other(pc)? {
        &Other::Move(Read { slot: Slot::Object(from), .. }, Slot::Object(to)) => Some((from, to)),
        Other::Run(task) if let [(Slot::Object(to), _)] = task.io.results[..] => {
            Some((overwritten(task)?, to))
        }
        _ => None,
    }
}

/// Objects that are joined by moves and updates, and what the loop does with them.
#[derive(Default)]
struct Class {
    objects: Vec<Place>,
    /// An instruction that keeps the class from being resident.
    obstacle: Option<Pc>,
    /// The instructions that overwrite elements.
    updates: Vec<Pc>,
    /// A move into the class of a value that stays where it was, too.
    copy: Option<Pc>,
    loads: usize,
}

impl Region {
    pub fn new(function: &CompiledFunction, flow: &Flow, pcs: &[Pc]) -> Result<Self, Obstacle> {
        let mut headers = Vec::new();
        let nesting = Nesting::new(flow, pcs, &mut headers, 0)?;
        if pcs.len() > MAX_INSTRS {
            return Err(Obstacle(headers[0]));
        }
        let accesses = || pcs.iter().map(|&pc| &flow.accesses[pc as usize]);
        let written = FxHashSet::from_iter(accesses().flat_map(|it| &it.writes));
        let mut live = FxHashMap::from_iter(written.iter().map(|&&it| (it, flow.live_range(it))));
        let views = views::find(function, pcs, |place| written.contains(&Var::Object(place)));
        for (&place, view) in &views {
            let range = live[&Var::Object(place)].clone();
            for register in view.windows.iter().flat_map(|window| window.registers()) {
                live.entry(register).and_modify(|own| own.extend(&range));
            }
        }
        let has_one_source = |&pc: &Pc| flow.predecessors[pc as usize].len() == 1;
        let straight = pcs.iter().copied().filter(has_one_source).collect();
        let (locals, residents, settled, outer_counters, constant_bounds) = Default::default();
        let mut region = Self {
            nesting,
            headers,
            straight,
            locals,
            residents,
            unfollowed: Vec::new(),
            views,
            settled,
            outer_counters,
            constant_bounds,
            live,
        };
        for &var in accesses().flat_map(|it| it.reads.iter().chain(&it.writes)) {
            if let (Var::Register(place), true) = (var, flow.written.contains(&var)) {
                region.locals.insert(var, (function.register_types[place as usize], Shape::new()));
            }
        }
        region.find_settled(function, flow, pcs);
        for class in classes(function, flow, pcs, &region.views) {
            region.place(function, class)?;
        }
        region.add_pointees(function, pcs);
        if region.residents.len() > MAX_RESIDENTS {
            return Err(Obstacle(region.headers[0]));
        }
        Ok(region)
    }

    /// Whether a value that the loop uses is needed before the instruction `pc`.
    pub fn is_live(&self, var: Var, pc: Pc) -> bool {
        self.live.get(&var).is_none_or(|range| range.contains(&pc))
    }

    pub fn writes(&self, var: Var) -> bool {
        self.live.contains_key(&var)
    }

    fn find_settled(&mut self, function: &CompiledFunction, flow: &Flow, pcs: &[Pc]) {
        let mut read = Vec::from_iter(self.locals.keys().copied());
        for enter in function.loops.iter().map(|counted| counted.body.start - 1) {
            if let Instr::Enter { counter, lower, upper, .. } = function.instrs[enter as usize]
                && self.locals.contains_key(&Var::Register(counter.value))
                && !pcs.contains(&enter)
            {
                self.outer_counters.push(enter);
                for place in [lower, upper, counter.step] {
                    match flow.written.contains(&Var::Register(place)) {
                        true => read.push(Var::Register(place)),
                        false => self.constant_bounds.push(place),
                    }
                }
            }
        }
        for var in read {
            if let Var::Register(place) = var
                && function.register_types[place as usize].is_int()
                && !flow.changing.contains(&var)
            {
                self.settled.push(place);
            }
        }
    }

    fn place(&mut self, function: &CompiledFunction, class: Class) -> Result<(), Obstacle> {
        let Class { objects, obstacle, updates, copy, loads } = class;
        if let [only] = objects[..]
            && let Ok(constant) = function.objects[only as usize].tensor()
            && constant.splat_bits().is_some()
            && updates.is_empty()
        {
            return Ok(());
        }
        // An update in place must not change a value that is still needed.
        let destroys = |&pc: &Pc| match function.other(pc) {
            Some(Other::Run(task)) if let [(result, _)] = task.io.results[..] => (objects.iter())
                .any(|&it| Slot::Object(it) != result && self.is_live(Var::Object(it), pc + 1)),
            _ => false,
        };
        let obstacle =
            obstacle.or(updates.iter().copied().find(destroys).map(|pc| copy.unwrap_or(pc)));
        let types: Option<Vec<_>> = objects.iter().map(|&it| small_type(function, it)).collect();
        let is_tiny = |(elem, shape): &(Elem, Shape)| {
            element_count(shape) * elem.width() as u64 <= ALWAYS_LOCAL_BYTES
        };
        match (types, obstacle) {
            (Some(types), _) if obstacle.or(copy).is_some() || is_tiny(&types[0]) => {
                let typed = objects.into_iter().zip(types);
                let defined = typed.filter(|it| undefined_in_constant(function, it.0).is_none());
                self.locals.extend(defined.map(|(place, ty)| (Var::Object(place), ty)));
            }
            (_, Some(pc)) => return Err(Obstacle(pc)),
            (_, None) => self.residents.push(Resident {
                objects,
                pointee: None,
                is_written: !updates.is_empty(),
                loads,
            }),
        }
        Ok(())
    }
}

fn classes(
    function: &CompiledFunction,
    flow: &Flow,
    pcs: &[Pc],
    views: &FxHashMap<Place, View>,
) -> Vec<Class> {
    let link = |pc: Pc| link(function, pc);
    let mut parents = FxHashMap::<Place, Place>::default();
    let root = |parents: &FxHashMap<Place, Place>, place| {
        std::iter::successors(Some(place), |it| parents.get(it).copied()).last().unwrap_or(place)
    };
    for (from, to) in pcs.iter().filter_map(|&pc| link(pc)) {
        let (from, to) = (root(&parents, from), root(&parents, to));
        if from != to {
            parents.insert(to, from);
        }
    }
    let (mut classes, mut seen) = (BTreeMap::<Place, Class>::new(), FxHashSet::default());
    for &pc in pcs {
        let (accesses, other) = (&flow.accesses[pc as usize], function.other(pc));
        let target = match (&function.instrs[pc as usize], other) {
            (&Instr::Store { target, .. }, _) => Some(target),
            (_, Some(Other::Run(task))) => overwritten(task),
            _ => None,
        };
        for &var in accesses.reads.iter().chain(&accesses.writes) {
            let Var::Object(place) = var else { continue };
            let held = views.get(&place).map_or(place, |view| view.root);
            let class = classes.entry(root(&parents, held)).or_default();
            class.objects.extend(seen.insert(held).then_some(held));
            class.loads += usize::from(matches!(function.instrs[pc as usize], Instr::Load { .. }));
            class.updates.extend((target == Some(place)).then_some(pc));
            if held == place && accesses.writes.contains(&var) && link(pc).is_none() {
                class.obstacle.get_or_insert(pc);
            }
            if let Some(Other::Move(Read { moved: false, .. }, _)) = other {
                class.copy.get_or_insert(pc);
            }
        }
    }
    classes.into_values().collect()
}
