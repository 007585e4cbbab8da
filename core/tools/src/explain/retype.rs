//! Changes the element type of some ops, with casts wherever they meet the others.

use rustc_hash::{FxHashMap, FxHashSet};
use ulpwise_dialects::registry;
use ulpwise_ir::{Attr, BlockId, Container, Module, Op, OpId, Shaped, Type, ValueId};
use ulpwise_kernel::{Context, eager};
use ulpwise_num::Elem;
use ulpwise_syntax::Builder;
use ulpwise_tensor::Tensor;

pub struct Plan {
    pub narrow: Type,
    pub wide: Type,
    /// The ops whose narrow operands, results and region arguments become wide.
    pub ops: FxHashSet<OpId>,
    /// The memrefs that have a wide copy while an op runs, and whether that is written back.
    pub copies: FxHashMap<OpId, Vec<(ValueId, bool)>>,
    /// The blocks that branches pass wide values to.
    pub blocks: FxHashSet<BlockId>,
}

impl Plan {
    pub fn new(narrow: Type, wide: Type) -> Self {
        let (ops, copies, blocks) = Default::default();
        Self { narrow, wide, ops, copies, blocks }
    }
}

/// The casts that can be dropped once their operand and their result have the same type.
pub const CASTS: &[&str] = &["arith.extf", "arith.truncf", "stablehlo.convert", "tosa.cast"];

pub fn retype(module: &mut Module, plan: Plan) {
    let Some(root) = module.root else { return };
    let (wide, same, casts) = Default::default();
    Retyper { module, plan, wide, same, casts }.regions(root);
}

struct Retyper<'a> {
    module: &'a mut Module,
    plan: Plan,
    /// The wide form of each value that was narrow and now has one.
    wide: FxHashMap<ValueId, ValueId>,
    /// For each widening cast that was dropped, the value that replaces its result.
    same: FxHashMap<ValueId, ValueId>,
    /// The latest cast that was inserted for each value. Later uses in the same block reuse it.
    casts: FxHashMap<ValueId, ValueId>,
}

impl Retyper<'_> {
    fn is_narrow(&self, value: ValueId) -> bool {
        *self.module.ty(value).element() == self.plan.narrow
    }

    fn widen(&mut self, values: &[ValueId]) {
        for &value in values {
            if self.is_narrow(value) {
                self.module
                    .set_type(value, self.module.ty(value).with_element(self.plan.wide.clone()));
                self.wide.insert(value, value);
            }
        }
    }

    fn builder(&mut self, block: BlockId, op: OpId) -> Builder<'_> {
        let span = self.module[op].span;
        Builder::new(self.module, registry(), block, span)
    }

    fn regions(&mut self, op: OpId) {
        for region in self.module[op].regions.clone() {
            for block in self.module[region].blocks.clone() {
                if self.plan.ops.contains(&op) || self.plan.blocks.contains(&block) {
                    self.widen(&self.module[block].args.clone());
                }
                std::mem::take(&mut self.module[block].ops)
                    .into_iter()
                    .for_each(|op| self.op(block, op));
            }
        }
    }

    fn op(&mut self, block: BlockId, op: OpId) {
        let copies = self.plan.copies.remove(&op).unwrap_or_default();
        for &(memref, _) in &copies {
            if self.wide.contains_key(&memref) {
                continue;
            }
            let container = Container::MemRef { layout: None, space: None };
            let dims = self.module.ty(memref).dims().map(Into::into);
            let ty = Shaped { container, dims, element: self.plan.wide.clone() }.into();
            let sizes = self.dynamic_sizes(block, op, memref);
            let copy = self.builder(block, op).value(
                "memref.alloc",
                &sizes,
                &[(Op::SEGMENTS, Attr::int_array(32, &[sizes.len() as i64, 0]))],
                ty,
            );
            // The copy takes its name from this span.
            self.module.set_value_span(copy, self.module.value_span(memref));
            self.copy(block, op, [memref, copy], "arith.extf");
            self.wide.insert(memref, copy);
        }
        let is_chosen = self.plan.ops.contains(&op);
        for at in 0..self.module[op].operands.len() {
            self.module[op].operands[at] =
                self.operand(block, op, self.module[op].operands[at], is_chosen);
        }
        let Op { operands, results, name, .. } = self.module[op].clone();
        if is_chosen {
            self.widen(&results);
            let attrs = self.module[op].attrs.iter().map(|(name, attr)| {
                (name.clone(), self.attr(attr).unwrap_or_else(|| attr.clone()))
            });
            self.module[op].attrs = attrs.collect();
        }
        if is_chosen
            && CASTS.contains(&&*name)
            && self.module.ty(operands[0]) == self.module.ty(results[0])
        {
            let forms =
                if self.wide.contains_key(&results[0]) { &mut self.wide } else { &mut self.same };
            forms.insert(results[0], operands[0]);
            return;
        }
        self.module.append_op(block, op);
        self.regions(op);
        for (memref, is_written) in copies {
            let Some(copy) = self.wide.remove(&memref) else { continue };
            if is_written {
                self.copy(block, op, [copy, memref], "arith.truncf");
            }
            self.builder(block, op).op("memref.dealloc", &[copy], &[], &[]);
        }
    }

    fn dynamic_sizes(&mut self, block: BlockId, op: OpId, memref: ValueId) -> Vec<ValueId> {
        let dims = self.module.ty(memref).dims().unwrap_or_default().to_vec();
        let mut builder = self.builder(block, op);
        let size = |axis| {
            let axis = Attr::constant(&Type::index(), &Tensor::scalar(Elem::I64, axis));
            let axis = builder.value("arith.constant", &[], &[("value", axis)], Type::index());
            builder.value("memref.dim", &[memref, axis], &[], Type::index())
        };
        (0..dims.len() as u64).filter(|&axis| dims[axis as usize].is_dynamic()).map(size).collect()
    }

    fn operand(&mut self, block: BlockId, op: OpId, value: ValueId, wants_wide: bool) -> ValueId {
        if let Some(&same) = self.same.get(&value) {
            return same;
        }
        let (value, element, arith) = match self.wide.get(&value) {
            Some(&wide) if wants_wide => return wide,
            _ if self.module.ty(value).is_memref() => return value,
            Some(&wide) => (wide, self.plan.narrow.clone(), "arith.truncf"),
            None if wants_wide && self.is_narrow(value) => {
                (value, self.plan.wide.clone(), "arith.extf")
            }
            None => return value,
        };
        if let Some(&cast) = self.casts.get(&value)
            && self.module.defining_block(cast) == Some(block)
        {
            return cast;
        }
        // Use the cast op of the same dialect as the wide op that needs it.
        let served = if wants_wide { op } else { self.module.defining_op(value).unwrap_or(op) };
        let name = match self.module[served].name.split('.').next() {
            Some("tosa") => "tosa.cast",
            Some("stablehlo" | "chlo") => "stablehlo.convert",
            _ => arith,
        };
        let ty = self.module.ty(value).with_element(element);
        let cast = self.builder(block, op).value(name, &[value], &[], ty);
        self.casts.insert(value, cast);
        cast
    }

    /// The wide form of a narrow constant, an accumulator's type or a function's type.
    fn attr(&self, attr: &Attr) -> Option<Attr> {
        let Plan { narrow, wide, .. } = &self.plan;
        if attr.as_type() == Some(narrow) {
            return Some(Attr::Type(wide.clone()));
        }
        if let Some((inputs, results)) = attr.as_type().and_then(Type::signature) {
            let widened = |ty: &Type| {
                if ty.element() == narrow { ty.with_element(wide.clone()) } else { ty.clone() }
            };
            let [inputs, results] =
                [inputs, results].map(|types| types.iter().map(widened).collect());
            return Some(Attr::Type(Type::function(inputs, results)));
        }
        let ty = attr.ty().filter(|ty| ty.element() == narrow)?.with_element(wide.clone());
        Some(Attr::constant(
            &ty,
            &eager::convert(&mut Context::default(), &attr.to_tensor()?, wide.elem()?).ok()?,
        ))
    }

    fn copy(&mut self, block: BlockId, op: OpId, memrefs: [ValueId; 2], cast: &str) {
        let elements = memrefs.map(|memref| self.module.ty(memref).element().clone());
        let mut builder = self.builder(block, op);
        let body = builder.region(&elements, |builder, args| {
            let value = builder.value(cast, &args[..1], &[], elements[1].clone());
            builder.op("linalg.yield", &[value], &[], &[]);
        });
        let copy = builder.op(
            "linalg.copy",
            &memrefs,
            &[(Op::SEGMENTS, Attr::int_array(32, &[1, 1]))],
            &[],
        );
        self.module[copy].regions.push(body);
        self.module[body].parent = Some(copy);
    }
}
