//! Finds the stretches of pure ops on large tensors that are worth running as one fused graph.
//!
//! A [`Stretch`] reaches through calls, since frameworks wrap most small functions in one. It is
//! tried before the ordinary code of its ops, and skips that code if it succeeds. After a fault, and
//! in a shadow run, the ordinary code runs. So a stretch never has to say whose fault it was.

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use ulpwise_ir::{OpId, ValueId};
use ulpwise_kernel::{Context, Fault, Fused, Fuser, Traced};
use ulpwise_num::Elem;
use ulpwise_op::{Action, Control, Env, Value};
use ulpwise_tensor::{Shape, element_count};

use super::code::Pc;
use super::plan::{self, Lasting, Node};
use super::storage::{Place, Read, Slot, Storage};

/// A stretch starts at an op on at least this many elements, and must spare this many bytes from
/// being written. On less, fusing takes longer than it saves.
const MIN_ELEMENTS: u64 = 1 << 13;
const MIN_SAVING: u64 = 1 << 16;
/// A stretch ends once it has this many instructions and kernels, since it cannot be interrupted.
const MAX_SIZE: usize = 512;
/// The most ops in a callee, with those of its own callees, and how deep those calls may go.
const MAX_CALLEE_OPS: usize = 256;
const MAX_DEPTH: usize = 8;
/// How many ops of callees are looked at for one function. Compiling is charged no steps.
const BUDGET: usize = 1 << 15;

pub struct Stretch {
    pub fused: Fused,
    pub inputs: Vec<(Slot, Elem, Shape)>,
    pub outputs: Vec<Slot>,
    /// The objects whose last use is in the stretch.
    pub dead: Vec<Place>,
    /// The position of the instruction after its ordinary code.
    pub end: Pc,
    pub has_failed: Cell<bool>,
}

impl Stretch {
    /// Runs the fused graph, or gives `false`, having changed nothing, if the ordinary code must run.
    pub fn run(&self, storage: &mut Storage, cx: &mut Context) -> Result<bool, Fault> {
        if cx.interceptor.is_some() || self.has_failed.get() {
            return Ok(false);
        }
        let input = |(slot, elem, shape): &(Slot, Elem, Shape)| match storage
            .read(Read { slot: *slot, moved: false })
        {
            Value::Tensor(tensor) if tensor.elem() == *elem && *tensor.shape() == **shape => {
                Some(tensor)
            }
            _ => None,
        };
        let inputs = self.inputs.iter().map(input).collect::<Option<_>>();
        let Some(results) = inputs.and_then(|inputs| self.fused.run(cx, inputs)) else {
            self.has_failed.set(true);
            return Ok(false);
        };
        self.dead.iter().for_each(|&place| storage.free(cx, place));
        storage.write_all(&self.outputs, results.into_iter().map(Value::from).collect())?;
        Ok(true)
    }
}

/// A stretch whose values have no slots yet.
pub struct Found {
    /// Its place among the block's nodes.
    pub nodes: Range<usize>,
    pub fused: Fused,
    pub inputs: Vec<(ValueId, Elem, Shape)>,
    pub outputs: Vec<ValueId>,
    pub dead: Vec<ValueId>,
}

/// The ops of a function that has one block of fusable ops.
struct Callee {
    params: Vec<ValueId>,
    nodes: Vec<Node>,
    returned: Vec<ValueId>,
    /// Its ops and those of its callees.
    size: usize,
}

/// Finds the stretches in the blocks of one function.
#[derive(Default)]
pub struct Finder {
    callees: FxHashMap<OpId, Option<Rc<Callee>>>,
    spent: usize,
}

/// The element type and the shape of a value that is no memref and has a static shape with elements.
fn signature(env: Env, value: ValueId) -> Option<(Elem, Shape)> {
    let ty = env.module.ty(value);
    let is_plain = !ty.is_memref() && ty.element().shaped().is_none();
    ty.elem().zip(ty.shape().filter(|shape| is_plain && !shape.contains(&0)))
}

fn is_large(env: Env, node: &Node) -> bool {
    let shapes = node.inputs.iter().chain(&node.results).map(|&value| env.module.ty(value).shape());
    shapes.flatten().any(|shape| element_count(&shape) >= MIN_ELEMENTS)
}

impl Finder {
    /// The stretches among the planned `nodes` of a block, in order.
    pub fn find(&mut self, env: Env, nodes: &[Node], lasting: &Lasting) -> Vec<Found> {
        let (mut found, mut next) = (Vec::new(), 0);
        while next < nodes.len() {
            let start = next;
            next += 1;
            let is_constant = matches!(nodes[start].action, Ok(Action::Constant(_)));
            if is_constant || !is_large(env, &nodes[start]) || !self.fits(env, &nodes[start], 0) {
                continue;
            }
            let is_call = matches!(nodes[start].action, Ok(Action::Control(_)));
            if !is_call && !nodes.get(next).is_some_and(|node| self.fits(env, node, 0)) {
                continue;
            }
            let mut tracer = Tracer { env, lasting, fuser: Fuser::default(), inputs: Vec::new() };
            let (mut scope, mut is_sound) = (Scope::default(), true);
            next = start;
            while let Some(node) = nodes.get(next)
                && is_sound
                && tracer.fuser.size() < MAX_SIZE
                && self.fits(env, node, 0)
            {
                is_sound = tracer.node(self, node, &mut scope).is_some();
                next += 1;
            }
            next = next.max(start + 1);
            found.extend(is_sound.then(|| tracer.finish(nodes, start..next, &scope)).flatten());
        }
        found
    }

    /// Whether the node can be part of a stretch, when it lies within `depth` calls.
    fn fits(&mut self, env: Env, node: &Node, depth: usize) -> bool {
        let is_pure = match &node.action {
            Ok(Action::Constant(_)) => true,
            Ok(Action::Map(_)) => node.shape.as_ref().is_some_and(|shape| !shape.contains(&0)),
            Ok(Action::Graph(_)) => node.graph.as_deref().is_some_and(Fuser::accepts),
            &Ok(Action::Control(Control::Call(callee))) => {
                self.callee(env, callee, depth).is_some()
            }
            _ => false,
        };
        is_pure
            && node.aligned.is_none()
            && !env.is_draw(node.op)
            && node.inputs.iter().chain(&node.results).all(|&value| signature(env, value).is_some())
    }

    fn callee(&mut self, env: Env, function: OpId, depth: usize) -> Option<Rc<Callee>> {
        if depth >= MAX_DEPTH || self.spent >= BUDGET {
            return None;
        }
        if let Some(known) = self.callees.get(&function) {
            return known.clone();
        }
        // A recursive call finds this entry.
        self.callees.insert(function, None);
        let module = env.module;
        let &[block] = &module[*module[function].regions.first()?].blocks[..] else { return None };
        let (&last, ops) = module[block].ops.split_last()?;
        let (mut nodes, mut size) = (Vec::new(), ops.len());
        if size > MAX_CALLEE_OPS {
            return None;
        }
        for &op in ops {
            let node = plan::node(env, op);
            self.spent += 1;
            if !self.fits(env, &node, depth + 1) {
                return None;
            }
            if let Ok(Action::Control(Control::Call(inner))) = node.action {
                size += self.callees[&inner].as_ref()?.size;
            }
            nodes.push(node);
        }
        let Node { action: Ok(Action::Control(Control::Yield)), inputs: returned, .. } =
            plan::node(env, last)
        else {
            return None;
        };
        let callee = Callee { params: module[block].args.to_vec(), nodes, returned, size };
        let callee = (size <= MAX_CALLEE_OPS).then(|| Rc::new(callee));
        self.callees.insert(function, callee.clone());
        callee
    }
}

/// The values of one function that the fuser has met.
type Scope = FxHashMap<ValueId, Traced>;

struct Tracer<'a> {
    env: Env<'a>,
    lasting: &'a Lasting,
    fuser: Fuser,
    inputs: Vec<(ValueId, Elem, Shape)>,
}

impl Tracer<'_> {
    /// Adds a node that [fits](Finder::fits). Gives `None` if its shapes disagree, which the ordinary
    /// code reports.
    fn node(&mut self, finder: &mut Finder, node: &Node, scope: &mut Scope) -> Option<()> {
        let inputs = node.inputs.iter().map(|&value| self.value(value, scope));
        let (inputs, origin) = (inputs.collect::<Option<Vec<_>>>()?, node.op.origin());
        let results = match node.action.as_ref().ok()? {
            Action::Constant(value) => vec![Traced::constant(value.clone())],
            Action::Map(program) => {
                let shape = node.shape.as_ref()?;
                inputs.iter().all(|input| broadcasts(input.shape(), shape)).then_some(())?;
                self.fuser.map(program, &inputs, shape, origin)
            }
            Action::Control(Control::Call(function)) => {
                let callee = finder.callees.get(function)?.clone()?;
                finder.spent += callee.nodes.len();
                let mut inner = Scope::default();
                self.define(&callee.params, inputs, node, &mut inner)?;
                callee.nodes.iter().try_for_each(|node| self.node(finder, node, &mut inner))?;
                callee
                    .returned
                    .iter()
                    .map(|value| inner.get(value).cloned())
                    .collect::<Option<_>>()?
            }
            _ => self.fuser.graph(node.graph.as_ref()?, inputs, origin),
        };
        self.define(&node.results, results, node, scope)
    }

    /// Gives `values` their contents, as their declared types.
    fn define(
        &mut self,
        values: &[ValueId],
        contents: Vec<Traced>,
        node: &Node,
        scope: &mut Scope,
    ) -> Option<()> {
        if values.len() != contents.len() {
            return None;
        }
        for (&value, traced) in values.iter().zip(contents) {
            let (elem, _) =
                signature(self.env, value).filter(|(_, shape)| **shape == *traced.shape())?;
            scope.insert(value, self.fuser.reinterpret(traced, elem, node.op.origin()));
        }
        Some(())
    }

    /// A value that the scope lacks is a constant or an input of the stretch.
    fn value(&mut self, value: ValueId, scope: &mut Scope) -> Option<Traced> {
        if let Some(known) = scope.get(&value) {
            return Some(known.clone());
        }
        if let Some(Some(constant)) = self.lasting.get(&value) {
            return Some(Traced::constant(constant.clone()));
        }
        let (elem, shape) = signature(self.env, value)?;
        let input = self.fuser.input(elem, shape.clone());
        self.inputs.push((value, elem, shape));
        scope.insert(value, input.clone());
        Some(input)
    }

    fn finish(self, block: &[Node], nodes: Range<usize>, scope: &Scope) -> Option<Found> {
        let own = &block[nodes.clone()];
        let mut dead = FxHashSet::from_iter(own.iter().flat_map(|node| node.last_uses.all()));
        let mut outputs = Vec::new();
        for node in own {
            // The frame already holds a constant.
            let is_held = |value| {
                matches!(node.action, Ok(Action::Constant(_))) && self.lasting.contains_key(value)
            };
            outputs.extend(node.results.iter().filter(|it| !dead.remove(it) && !is_held(*it)));
        }
        let traced = Vec::from_iter(outputs.iter().map(|value| scope[value].clone()));
        let fused = self.fuser.finish(&traced, MIN_SAVING)?;
        Some(Found { nodes, fused, inputs: self.inputs, outputs, dead: dead.into_iter().collect() })
    }
}

/// Whether NumPy's rules repeat a tensor of the shape `own` to `shape`.
fn broadcasts(own: &[u64], shape: &[u64]) -> bool {
    own.len() <= shape.len()
        && own.iter().rev().zip(shape.iter().rev()).all(|(&own, &size)| own == 1 || own == size)
}
