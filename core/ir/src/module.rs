//! The arenas that hold one module's ops, values, blocks and regions.
//!
//! Everything is named by a typed 32-bit id. Nothing is ever removed from an arena: an op is gone
//! once no block lists it. So ids stay valid, side tables are plain vectors, and dropping a module
//! never recurses.

use std::ops::{Index, IndexMut};

use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use ulpwise_diag::{Diagnostic, Kind, Span};
use ulpwise_tensor::Origin;

use super::{Attr, Attrs, Draws, Location, Name, Profile, Resources, Source, Type};

macro_rules! ids {
    ($($id:ident)*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $id(u32);

        impl $id {
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids!(OpId ValueId BlockId RegionId);

impl OpId {
    /// This op as an [`Origin`], which an undefined value carries so that errors can point to the
    /// op that produced it.
    pub fn origin(self) -> Origin {
        Origin::MIN.saturating_add(self.0)
    }
}

/// Identifies an op's definition in the registry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OpKind(pub u16);

#[derive(Clone, Debug)]
pub struct Op {
    pub name: Name,
    /// `None` if the op is unregistered.
    pub kind: Option<OpKind>,
    pub operands: SmallVec<[ValueId; 4]>,
    pub results: SmallVec<[ValueId; 4]>,
    /// Properties and other attributes alike: the op's definition tells them apart. Where operand
    /// groups need it, `operandSegmentSizes` is one of them. An op with no definition keeps its
    /// properties as one attribute named [`Op::PROPERTIES`].
    pub attrs: Attrs,
    pub regions: SmallVec<[RegionId; 4]>,
    pub successors: SmallVec<[BlockId; 4]>,
    /// The position of the op's name in the source text.
    pub span: Span,
    /// Its `loc(…)`.
    pub location: Option<Location>,
    pub parent: Option<BlockId>,
}

impl Op {
    pub const PROPERTIES: &str = "<properties>";
    /// The name of an attribute that marks an op as printable only in generic form. It is never
    /// printed itself.
    pub const GENERIC_ONLY: &str = "<generic>";
    pub const SEGMENTS: &str = "operandSegmentSizes";

    pub fn new(name: Name, kind: Option<OpKind>, span: Span) -> Self {
        Self {
            name,
            kind,
            operands: SmallVec::new(),
            results: SmallVec::new(),
            attrs: Attrs::default(),
            regions: SmallVec::new(),
            successors: SmallVec::new(),
            span,
            location: None,
            parent: None,
        }
    }

    /// The inputs and the results of a function.
    pub fn signature(&self) -> Option<(&[Type], &[Type])> {
        let ty = self.attrs.get("function_type")?.as_type()?;
        match ty.llvm() {
            Some(crate::Llvm::Function { inputs, results, .. }) => Some((inputs, results)),
            _ => ty.signature(),
        }
    }

    pub fn symbol_name(&self) -> Option<&str> {
        self.attrs.get("sym_name").and_then(Attr::as_str)
    }

    /// `public`, `private` or `nested`, for an op that is a symbol.
    pub fn visibility(&self) -> &str {
        self.attrs.get("sym_visibility").and_then(Attr::as_str).unwrap_or("public")
    }
}

#[derive(Clone, Debug)]
pub struct Block {
    pub args: Vec<ValueId>,
    pub ops: Vec<OpId>,
    pub parent: RegionId,
}

#[derive(Clone, Debug, Default)]
pub struct Region {
    pub blocks: Vec<BlockId>,
    pub parent: Option<OpId>,
}

/// What defines a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Op(OpId),
    Block(BlockId),
}

#[derive(Clone, Debug)]
struct ValueData {
    ty: Type,
    owner: Owner,
    span: Span,
}

/// A `builtin.module` and all that it holds.
#[derive(Clone, Debug, Default)]
pub struct Module {
    ops: Vec<Op>,
    values: Vec<ValueData>,
    blocks: Vec<Block>,
    regions: Vec<Region>,
    /// The outermost op, once there is one.
    pub root: Option<OpId>,
    /// The blobs that `dense_resource` names.
    pub resources: Resources,
    pub draws: Draws,
    /// The arithmetic that its ops are evaluated and folded with.
    pub profile: Profile,
}

macro_rules! arenas {
    ($($arena:ident[$id:ident]: $item:ident;)*) => {$(
        impl Index<$id> for Module {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$arena[id.index()]
            }
        }

        impl IndexMut<$id> for Module {
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$arena[id.index()]
            }
        }
    )*};
}

arenas! {
    ops[OpId]: Op;
    blocks[BlockId]: Block;
    regions[RegionId]: Region;
}

impl Module {
    /// Reserves space for `ops` more ops, each with one result.
    pub fn reserve(&mut self, ops: usize) {
        self.ops.reserve(ops);
        self.values.reserve(ops);
    }

    /// Adds an op to the arena, but not to a block. Creates its results, and makes it the parent of
    /// its regions.
    pub fn add_op(&mut self, mut op: Op, result_types: impl IntoIterator<Item = Type>) -> OpId {
        let id = OpId(self.ops.len() as u32);
        op.results =
            result_types.into_iter().map(|ty| self.add_value(ty, Owner::Op(id), op.span)).collect();
        op.regions.iter().for_each(|&region| self[region].parent = Some(id));
        self.ops.push(op);
        id
    }

    pub fn append_op(&mut self, block: BlockId, op: OpId) {
        self[op].parent = Some(block);
        self[block].ops.push(op);
    }

    pub fn add_region(&mut self) -> RegionId {
        self.regions.push(Region::default());
        RegionId(self.regions.len() as u32 - 1)
    }

    /// Adds a block at the end of `region`.
    pub fn add_block(&mut self, region: RegionId) -> BlockId {
        let id = BlockId(self.blocks.len() as u32);
        self.blocks.push(Block { args: Vec::new(), ops: Vec::new(), parent: region });
        self[region].blocks.push(id);
        id
    }

    pub fn add_block_arg(&mut self, block: BlockId, ty: Type, span: Span) -> ValueId {
        let value = self.add_value(ty, Owner::Block(block), span);
        self[block].args.push(value);
        value
    }

    /// Adds a value that its owner does not list yet.
    pub fn add_value(&mut self, ty: Type, owner: Owner, span: Span) -> ValueId {
        self.values.push(ValueData { ty, owner, span });
        ValueId(self.values.len() as u32 - 1)
    }

    pub fn ty(&self, value: ValueId) -> &Type {
        &self.values[value.index()].ty
    }

    pub fn types(&self, values: &[ValueId]) -> Vec<Type> {
        values.iter().map(|&value| self.ty(value).clone()).collect()
    }

    /// The symbols that an attribute of some op names, as a call does its callee.
    pub fn named_symbols(&self) -> FxHashSet<&str> {
        let attrs = self.all_ops().flat_map(|op| self[op].attrs.iter());
        attrs.filter_map(|(_, attr)| attr.as_symbol()).collect()
    }

    /// Whether `op` is the last of its block.
    pub fn is_last(&self, op: OpId) -> bool {
        self[op].parent.is_some_and(|block| self[block].ops.last() == Some(&op))
    }

    pub fn set_type(&mut self, value: ValueId, ty: Type) {
        self.values[value.index()].ty = ty;
    }

    pub fn owner(&self, value: ValueId) -> Owner {
        self.values[value.index()].owner
    }

    pub fn defining_op(&self, value: ValueId) -> Option<OpId> {
        match self.owner(value) {
            Owner::Op(op) => Some(op),
            Owner::Block(_) => None,
        }
    }

    pub fn defining_block(&self, value: ValueId) -> Option<BlockId> {
        match self.owner(value) {
            Owner::Op(op) => self[op].parent,
            Owner::Block(block) => Some(block),
        }
    }

    /// Where the value is defined in the text.
    pub fn value_span(&self, value: ValueId) -> Span {
        self.values[value.index()].span
    }

    pub fn set_value_span(&mut self, value: ValueId, span: Span) {
        self.values[value.index()].span = span;
    }

    /// The length of a side table that is indexed by op.
    pub fn op_count(&self) -> usize {
        self.ops.len()
    }

    pub fn value_count(&self) -> usize {
        self.values.len()
    }

    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    /// The inverse of [`OpId::origin`].
    pub fn op_at_origin(&self, origin: Origin) -> Option<OpId> {
        Some(OpId(origin.get() - 1)).filter(|op| op.index() < self.ops.len())
    }

    /// An error whose message completes the sentence "'name' op …". If the op's `loc` names a place
    /// in the source that it was compiled from, a note gives that too.
    pub fn error(&self, op: OpId, kind: Kind, message: impl std::fmt::Display) -> Diagnostic {
        let Op { name, span, .. } = &self[op];
        let error = Diagnostic::new(kind, *span, format!("'{name}' op {message}"));
        match self.source(op) {
            Some(source) => error.with_note(None, format!("it was compiled from {source}")),
            None => error,
        }
    }

    /// Where an op came from. An op in a region, such as a reducer's addition, takes what its own
    /// `loc` lacks from the op around it.
    pub fn source(&self, op: OpId) -> Option<Source> {
        let is_inner = |&outer: &OpId| outer == op || self[outer].symbol_name().is_none();
        let around = self.enclosing(op).take_while(is_inner);
        let sources = around.filter_map(|op| self[op].location.as_ref()?.source());
        sources.reduce(|inner, outer| {
            let scope = inner.scope.clone().or(outer.scope.clone());
            Source { scope, ..if inner.file.is_some() { inner } else { outer } }
        })
    }

    /// " (model.py:4:9)" for a note that points at an op, or nothing if its source is unknown.
    pub fn cite(&self, op: OpId) -> String {
        self.source(op).map(|source| format!(" ({source})")).unwrap_or_default()
    }

    pub fn parent_op(&self, op: OpId) -> Option<OpId> {
        self[self[self[op].parent?].parent].parent
    }

    /// `op` and then each op around it, from the inside out.
    pub fn enclosing(&self, op: OpId) -> impl Iterator<Item = OpId> + '_ {
        std::iter::successors(Some(op), |&inner| self.parent_op(inner))
    }

    pub fn entry_block(&self, region: RegionId) -> Option<BlockId> {
        self[region].blocks.first().copied()
    }

    /// The results of `op`, and the arguments of its blocks.
    pub fn defined_by(&self, op: OpId) -> impl Iterator<Item = ValueId> + '_ {
        let blocks = self[op].regions.iter().flat_map(|&region| &self[region].blocks);
        self[op].results.iter().chain(blocks.flat_map(|&block| &self[block].args)).copied()
    }

    /// The ops directly inside `op`.
    pub fn children(&self, op: OpId) -> impl DoubleEndedIterator<Item = OpId> + '_ {
        let blocks = self[op].regions.iter().flat_map(|&region| &self[region].blocks);
        blocks.flat_map(|&block| self[block].ops.iter().copied())
    }

    /// `op` and every op inside it, in the order of the text.
    pub fn walk(&self, op: OpId) -> impl Iterator<Item = OpId> + '_ {
        let mut stack = vec![op];
        std::iter::from_fn(move || {
            let op = stack.pop()?;
            if !self[op].regions.is_empty() {
                stack.extend(self.children(op).rev());
            }
            Some(op)
        })
    }

    /// Every op of the module, in the order of the text.
    pub fn all_ops(&self) -> impl Iterator<Item = OpId> + '_ {
        self.root.into_iter().flat_map(|root| self.walk(root))
    }
}
