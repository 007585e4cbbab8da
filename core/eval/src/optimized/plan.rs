//! Prepares a block for compilation: resolves each op, fuses maps, and finds each value's last use.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use ulpwise_diag::Result;
use ulpwise_ir::{BlockId, OpId, ValueId};
use ulpwise_kernel::{Graph, Program, Reg};
use ulpwise_num::Elem;
use ulpwise_op::{Action, Aligned, Code, Composer, Env, SliceAccess};
use ulpwise_tensor::{Shape, Tensor};

use super::code::LastUses;
use crate::action;
use crate::resolve::{Resolved, resolve};

/// The most instructions and inputs in one fused map. The limits keep its tiles in the L1 cache.
const FUSED_INSTS: usize = 256;
const FUSED_INPUTS: usize = 16;

pub struct Node {
    pub op: OpId,
    /// An error here is reported only if execution reaches the op.
    pub action: Result<Action>,
    pub inputs: Vec<ValueId>,
    pub results: SmallVec<[ValueId; 2]>,
    /// The shape of a map's results, if it is static.
    pub shape: Option<Shape>,
    /// The op's graph, if its input types are enough to build it.
    pub graph: Option<Rc<Graph>>,
    pub slice_access: Option<Rc<SliceAccess>>,
    pub aligned: Option<Box<Aligned>>,
    /// The values that the op reads itself.
    reads: Vec<ValueId>,
    /// The values that its regions read. Only [`plan`] fills this in.
    pub captures: Vec<ValueId>,
    pub last_uses: LastUses,
}

pub struct Plan {
    /// The block's arguments, and the values handed to it, that it never uses.
    pub unused: Vec<ValueId>,
    pub nodes: Vec<Node>,
}

/// Values that must outlive their last use: constants, with their elements if all are defined, and
/// arguments that are borrowed from a caller or from a loop.
pub type Lasting = FxHashMap<ValueId, Option<Tensor>>;

/// Plans a block. It may free its own values and the outer values in `owned`, except for those that
/// are `shared` with other blocks of its region. Its constants are added to `lasting`.
pub fn plan(
    env: Env,
    block: BlockId,
    owned: &[ValueId],
    shared: &FxHashSet<ValueId>,
    lasting: &mut Lasting,
) -> Plan {
    let module = env.module;
    let mut nodes = Vec::from_iter(module[block].ops.iter().map(|&op| node(env, op)));
    for node in &mut nodes {
        let nested = module.children(node.op).flat_map(|child| module.walk(child));
        node.captures.extend(nested.flat_map(|child| &module[child].operands));
    }
    for node in &mut nodes {
        if let Some(value) = constant(env, node, lasting) {
            lasting.insert(node.results[0], Some(value.clone()));
            node.action = Ok(Action::Constant(value));
        } else if is_poison_object(env, node) {
            // The frame holds it from the start too, but nothing is computed from its elements.
            lasting.insert(node.results[0], None);
        }
    }
    let mut nodes = fuse(env, nodes, shared);
    let owned: FxHashSet<ValueId> = owned.iter().copied().collect();
    let mut live = FxHashSet::default();
    let mut dies = |value: &ValueId| {
        let ours = module.defining_block(*value) == Some(block) || owned.contains(value);
        ours && !shared.contains(value) && !lasting.contains_key(value) && live.insert(*value)
    };
    for node in nodes.iter_mut().rev() {
        let lingering =
            node.results.iter().chain(&node.captures).copied().filter(&mut dies).collect();
        let mut direct: SmallVec<_> = node.reads.iter().copied().filter(&mut dies).collect();
        direct.sort();
        node.last_uses = LastUses { direct, lingering };
    }
    let unused = module[block].args.iter().chain(&owned).copied().filter(dies).collect();
    Plan { unused, nodes }
}

/// The op's one result, if that is a constant or a view of one.
fn constant(env: Env, node: &Node, lasting: &Lasting) -> Option<Tensor> {
    let &[result] = &node.results[..] else { return None };
    let value = match (&node.action, &node.graph) {
        (Ok(Action::Constant(value)), _) => value.clone(),
        (_, Some(graph)) => {
            let inputs = node.inputs.iter().map(|input| lasting.get(input)?.clone());
            graph.as_view(inputs.collect::<Option<_>>()?)?
        }
        _ => return None,
    };
    action::as_constant(value, env.module.ty(result))
}

/// Whether the op gives a constant that has undefined elements, and is more than one number.
fn is_poison_object(env: Env, node: &Node) -> bool {
    let (Ok(Action::Constant(value)), &[result]) = (&node.action, &node.results[..]) else {
        return false;
    };
    let ty = env.module.ty(result);
    value.poison().is_some()
        && ty.single().is_none()
        && ty.elem().is_none_or(|elem| elem == value.elem())
        && action::check_shape(value.shape(), ty).is_ok()
}

pub fn node(env: Env, id: OpId) -> Node {
    let op = &env.module[id];
    let mut node = Node {
        op: id,
        action: Ok(Action::Pending),
        inputs: op.operands.to_vec(),
        results: op.results[..].into(),
        shape: None,
        graph: None,
        slice_access: None,
        aligned: None,
        reads: op.operands.to_vec(),
        captures: Vec::new(),
        last_uses: LastUses::default(),
    };
    let Resolved { action, inputs, shape, mut slice_access, aligned } = match resolve(env, id) {
        Ok(resolved) => resolved,
        Err(error) => return Node { action: Err(error), ..node },
    };
    if let Action::Graph(recipe) = &action {
        let types = inputs.iter().map(|&input| env.module.ty(input));
        let signature = types.map(|ty| ty.elem().zip(ty.shape())).collect::<Option<_>>();
        node.graph = signature.and_then(|signature| recipe.graph_for(signature));
        slice_access = node.graph.as_deref().and_then(SliceAccess::of).map(Rc::new);
    }
    Node { action: Ok(action), inputs, shape, slice_access, aligned, ..node }
}

/// Consecutive maps of one shape that are being fused into one program.
struct Chain {
    node: Node,
    composer: Composer,
    /// Whether one of the maps can stop the program, as a division by zero does.
    can_fault: bool,
}

impl Chain {
    fn new(first: &Node) -> Self {
        let node = Node {
            action: Ok(Action::Nothing),
            inputs: Vec::new(),
            results: SmallVec::new(),
            shape: first.shape.clone(),
            graph: None,
            slice_access: None,
            aligned: None,
            reads: Vec::new(),
            captures: Vec::new(),
            last_uses: LastUses::default(),
            ..*first
        };
        Self { node, composer: Composer::default(), can_fault: false }
    }

    fn has_room_for(&self, node: &Node) -> bool {
        self.node.shape == node.shape
            && self.composer.code.program.insts.len() < FUSED_INSTS
            && self.composer.code.inputs.len() < FUSED_INPUTS
    }

    fn push(&mut self, env: Env, node: &Node, map: &Program) {
        let mut inputs = Vec::new();
        for &value in &node.inputs {
            // An input with no element type is one that the program does not read.
            let elem = env.module.ty(value).elem().unwrap_or(Elem::BOOL);
            inputs.push(self.composer.get_or_capture(value, elem));
        }
        let outputs = self.composer.append(node.op, map, &inputs);
        node.results.iter().zip(outputs).for_each(|(&value, reg)| self.composer.bind(value, reg));
        self.can_fault |= map.can_fault();
        self.node.results.extend_from_slice(&node.results);
        self.node.reads.extend(node.reads.iter().chain(&node.captures));
    }

    /// Only the results with a use outside the chain are written to memory.
    fn finish(mut self, uses: &FxHashMap<ValueId, usize>, shared: &FxHashSet<ValueId>) -> Node {
        let Node { results, reads, .. } = &mut self.node;
        let inner: Vec<ValueId> = reads.extract_if(.., |value| results.contains(value)).collect();
        results.retain(|value| {
            let inside = inner.iter().filter(|&inner| inner == value).count();
            shared.contains(value) || uses.get(value).is_some_and(|&count| count > inside)
        });
        let outputs: Vec<Reg> =
            results.iter().filter_map(|&value| self.composer.get(value)).collect();
        let Code { program, inputs } = self.composer.finish(&outputs);
        Node { action: Ok(Action::Map(program)), inputs, ..self.node }
    }
}

/// Fuses maps into chains. A pure op that does not depend on the current chain is moved ahead of
/// it, so that it does not end the chain.
fn fuse(env: Env, nodes: Vec<Node>, shared: &FxHashSet<ValueId>) -> Vec<Node> {
    let is_link = |node: &Node| node.shape.as_ref().is_some_and(|shape| !shape.is_empty());
    if nodes.iter().filter(|node| is_link(node)).count() < 2 {
        return nodes;
    }
    let mut uses = FxHashMap::default();
    for &value in nodes.iter().flat_map(|node| node.reads.iter().chain(&node.captures)) {
        *uses.entry(value).or_insert(0) += 1;
    }
    let (mut fused, mut open) = (Vec::with_capacity(nodes.len()), None::<Chain>);
    for node in nodes {
        let depends = |chain: &Chain| {
            node.reads.iter().chain(&node.captures).any(|value| chain.node.results.contains(value))
        };
        let ends = |chain: &mut Chain| match &node.action {
            Ok(Action::Map(_)) if is_link(&node) => !chain.has_room_for(&node),
            Ok(Action::Constant(_)) => depends(chain),
            // Of two faults, that of the earlier op must be reported.
            Ok(Action::Map(map)) => depends(chain) || chain.can_fault && map.can_fault(),
            Ok(Action::Graph(_)) => depends(chain) || chain.can_fault,
            _ => true,
        };
        fused.extend(open.take_if(ends).map(|chain| chain.finish(&uses, shared)));
        match &node.action {
            Ok(Action::Map(map)) if is_link(&node) => {
                open.get_or_insert_with(|| Chain::new(&node)).push(env, &node, map);
            }
            _ => fused.push(node),
        }
    }
    fused.extend(open.map(|chain| chain.finish(&uses, shared)));
    fused
}
