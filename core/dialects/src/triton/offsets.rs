//! `tt.addptr`, which also finds offsets that have wrapped around 32 bits.
//!
//! Triton's integers wrap, and hashes rely on that, so an overflow is no fault in itself. But an
//! offset is meant as a whole number. So the op follows its offset back through sums, products and
//! broadcasts, and redoes those in 64 bits. A lane in which the two differ gets an undefined
//! address, which is a fault only if a load or a store uses it.
//!
//! Nearly always, the ranges of the formula's leaves show that nothing can have wrapped.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Module, Op, ValueId};
use ulpwise_kernel::{Fault, Program, eager};
use ulpwise_num::{Elem, Scalar};
use ulpwise_op::steps::{resize, with_int};
use ulpwise_op::{Family, Host, OpView, Semantics, Value, ensure, family, op};
use ulpwise_tensor::{IndexMap, Origin, Tensor, merge_origins};

use super::types::{INTEGERS, POINTERS, shape_of};
use super::with_state;

/// How many ops are followed back from an offset. Any further value is a leaf.
const MAX_OPS: usize = 96;

pub fn ops() -> Family {
    family![
        /// Moves each pointer by a number of elements.
        op("tt.addptr")
            .operand("ptr", POINTERS)
            .operand("offset", INTEGERS)
            .result("result", POINTERS)
            .same_type(&["ptr", "result"])
            .format("$ptr `,` $offset attr-dict `:` type($result) `,` type($offset)")
            .rule(add_pointer),
    ]
}

fn add_pointer(op: &OpView) -> Result<Semantics> {
    let (pointers, offsets) = (op.operand_type(0), op.operand_type(1));
    let shape = shape_of(pointers);
    ensure!(op, shape == shape_of(offsets), "needs offsets of the shape of '{pointers}'");
    let width = op.elem(pointers.element().pointee().unwrap_or(pointers))?.width();
    let mut program = Program::default();
    let (base, offset) = (program.input(0, Elem::I64), program.input(1, op.operand_elem(1)?));
    let offset = resize(&mut program, offset, Elem::I64);
    let bytes = with_int(&mut program, Scalar::Mul, offset, width as i64);
    let address = program.apply(Scalar::Add, &[base, bytes]);
    let program = program.returning(&[address]);

    if op.operands().len() == 2 {
        return Ok(Semantics::map(program));
    }
    let formula = Formula::of(op.env.module, op.operand(1));
    Ok(Semantics::effect(move |host, inputs| {
        let inputs = Value::tensors(&inputs)?;
        let offsets = formula.checked(host, &inputs[1], &inputs[2..])?;
        let moved = eager::map(&mut host.cx, &program, &[inputs[0].clone(), offsets], &shape)?;
        Ok(moved.into_iter().map(Value::from).collect())
    }))
}

/// Gives each `tt.addptr` whose offset could wrap the leaves of its formula as further operands. The
/// module no longer verifies, so this is for the copy that is about to run.
pub fn watch_offsets(module: &mut Module) {
    for op in Vec::from_iter(module.all_ops().filter(|&op| &*module[op].name == "tt.addptr")) {
        let Formula { nodes, leaves, .. } = Formula::of(module, module[op].operands[1]);
        if nodes.iter().any(|node| matches!(node, Node::Apply { narrow: Some(_), .. })) {
            module[op].operands.extend(leaves);
        }
    }
}

/// How an offset is computed. Each node comes after those that it uses.
#[derive(Default)]
struct Formula {
    nodes: Vec<Node>,
    leaves: Vec<ValueId>,
    followed: usize,
}

enum Node {
    /// A leaf by its number, with the axis of the offset that each of its own becomes.
    Leaf(usize, Vec<usize>),
    /// `narrow` is the op, if it computes in 32 bits.
    Apply { apply: fn(i128, i128) -> i128, args: [usize; 2], narrow: Option<Origin> },
}

impl Formula {
    fn of(module: &Module, offset: ValueId) -> Self {
        let mut formula = Self::default();
        formula.add(module, offset, &Vec::from_iter(0..module.ty(offset).rank().unwrap_or(0)));
        formula
    }

    /// Adds the node for `value`, and gives its position.
    fn add(&mut self, module: &Module, value: ValueId, axes: &[usize]) -> usize {
        self.followed += 1;
        let traced = (self.followed <= MAX_OPS).then(|| self.follow(module, value, axes));
        traced.flatten().unwrap_or_else(|| {
            self.nodes.push(Node::Leaf(self.leaves.len(), axes.into()));
            self.leaves.push(value);
            self.nodes.len() - 1
        })
    }

    fn follow(&mut self, module: &Module, value: ValueId, axes: &[usize]) -> Option<usize> {
        let (id, element) = (module.defining_op(value)?, module.ty(value).element());
        let Op { name, operands, attrs, .. } = &module[id];
        let (first, mut inner) = (*operands.first()?, axes.to_vec());
        let apply: fn(i128, i128) -> i128 = match &**name {
            _ if !element.is_i(32) && !element.is_i(64) => return None,
            "arith.addi" => |a, b| a + b,
            "arith.subi" => |a, b| a - b,
            "arith.muli" => |a, b| a * b,
            _ => {
                match &**name {
                    "arith.extsi" | "tt.broadcast" | "ttg.convert_layout" => {}
                    "tt.splat" => inner.clear(),
                    "tt.expand_dims" => {
                        inner.remove(attrs.get("axis").and_then(Attr::as_int)? as usize);
                    }
                    _ => return None,
                }
                return Some(self.add(module, first, &inner));
            }
        };
        let args = [first, operands[1]].map(|operand| self.add(module, operand, axes));
        self.nodes.push(Node::Apply { apply, args, narrow: element.is_i(32).then(|| id.origin()) });
        Some(self.nodes.len() - 1)
    }

    /// Whether the ranges of the leaves keep every op within its width.
    fn is_safe(&self, leaves: &[Tensor]) -> bool {
        let mut ranges: Vec<[i128; 2]> = Vec::with_capacity(self.nodes.len());
        let span = |[low, high]: [i128; 2], value: i128| [low.min(value), high.max(value)];
        for node in &self.nodes {
            let empty = [i128::MAX, i128::MIN];
            let (range, bits) = match *node {
                Node::Leaf(leaf, _) => {
                    (signed(&leaves[leaf]).map(i128::from).fold(empty, span), 64)
                }
                Node::Apply { apply, args: [a, b], narrow } => {
                    let corners = ranges[a].map(|a| ranges[b].map(|b| apply(a, b)));
                    (corners.into_iter().flatten().fold(empty, span), narrow.map_or(64, |_| 32))
                }
            };
            if range.iter().any(|end| !matches!(end >> (bits - 1), 0 | -1)) {
                return false;
            }
            ranges.push(range);
        }
        true
    }

    /// `offsets`, with each lane that has wrapped made undefined by the first op that did.
    fn checked(
        &self,
        host: &mut Host,
        offsets: &Tensor,
        leaves: &[Tensor],
    ) -> Result<Tensor, Fault> {
        host.cx.charge(leaves.iter().map(Tensor::count).sum())?;
        if self.is_safe(leaves) {
            return Ok(offsets.clone());
        }
        host.cx.charge_steps(offsets.count() * self.nodes.len() as u64 / 4)?;
        let views = Vec::from_iter(self.nodes.iter().filter_map(|node| match node {
            Node::Leaf(leaf, axes) => {
                let leaf = &leaves[*leaf];
                Some(leaf.view(&IndexMap::broadcast(leaf.shape(), offsets.shape(), axes)))
            }
            Node::Apply { .. } => None,
        }));
        let mut columns = Vec::from_iter(views.iter().map(signed));
        let (mut exact, mut origins) = (Vec::new(), Vec::new());
        for (offset, (_, origin)) in signed(offsets).zip(offsets.elements()) {
            let mut wrap = None;
            exact.clear();
            for node in &self.nodes {
                exact.push(match *node {
                    Node::Leaf(leaf, _) => columns[leaf].next().unwrap_or_default(),
                    Node::Apply { apply, args, narrow } => {
                        let [a, b] = args.map(|arg| i128::from(exact[arg]));
                        let value = apply(a, b) as i64;
                        let wraps = narrow.filter(|_| i32::try_from(value).is_err());
                        wrap = wrap.or(wraps.map(|op| (op, value)));
                        value
                    }
                });
            }
            let wrap = wrap.filter(|_| origin == 0 && exact.last() != Some(&offset));
            if let Some((op, value)) = wrap {
                with_state(host, |state| _ = state.wraps.entry(op).or_insert(value))?;
            }
            origins.push(merge_origins(origin, wrap.map_or(0, |(op, _)| op.get())).into());
        }
        let origins = Tensor::from_bits(Tensor::ORIGIN_ELEM, offsets.shape(), origins);
        Ok(offsets.clone().with_poison(Some(origins)))
    }
}

/// The lanes, extended by their sign.
fn signed(integers: &Tensor) -> impl Iterator<Item = i64> + '_ {
    let elem = integers.elem().signed();
    integers.bits().map(move |bits| elem.to_i64(bits as u64))
}
