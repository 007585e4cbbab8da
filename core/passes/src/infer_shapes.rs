//! `tosa-infer-shapes`: gives each TOSA op's results the shapes that its rule infers.
//!
//! Other ops, `return` among them, go on seeing the old types through a `tensor.cast`.

use rustc_hash::{FxHashMap, FxHashSet};
use ulpwise_diag::{Diagnostic, Result};
use ulpwise_dialects::registry;
use ulpwise_eval as eval;
use ulpwise_ir::{Attr, Attrs, Dim, Dims, Module, Op, OpId, Type, TypeKind, ValueId};
use ulpwise_op::{Env, OpView, Purpose, Symbols, shape};
use ulpwise_syntax::{MAX_RANK, Table};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct InferShapes {
    /// Shape ops whose values become known are replaced by constants.
    folds_shapes: bool,
    /// A function that nothing calls gets the inferred result types.
    converts_boundaries: bool,
}

impl InferShapes {
    pub fn from_options(options: &str) -> Result<Self> {
        let mut pass = Self::default();
        for option in options.split_whitespace() {
            let (name, value) = option.split_once('=').unwrap_or((option, "true"));
            let is_set = matches!(value, "true" | "1");
            match name {
                "fold-shape-expressions" => pass.folds_shapes = is_set,
                "convert-function-boundaries" => pass.converts_boundaries = is_set,
                _ => {
                    return Err(Diagnostic::usage(format!(
                        "tosa-infer-shapes has no option '{name}', only 'fold-shape-expressions' \
                         and 'convert-function-boundaries'"
                    )));
                }
            }
        }
        Ok(pass)
    }

    /// Runs the pass, and returns any verifier errors that the inferred shapes reveal.
    pub fn run(self, module: &mut Module) -> Vec<Diagnostic> {
        let Some(root) = module.root else { return Vec::new() };
        let mut inference = Inference {
            symbols: Symbols::new(module),
            module,
            declared: FxHashMap::default(),
            folded: FxHashMap::default(),
            carried: FxHashMap::default(),
        };
        inference.inside(root);
        let Inference { declared, folded, .. } = inference;
        if !self.folds_shapes {
            folded.into_iter().for_each(|(id, op)| module[id] = op);
        }
        let converted =
            if self.converts_boundaries { convert_boundaries(module) } else { Vec::new() };
        cast_back(module, &declared, &converted);
        ulpwise_verify::verify(module)
    }
}

struct Inference<'a> {
    module: &'a mut Module,
    symbols: Symbols,
    /// The original type of each value whose type has been refined.
    declared: FxHashMap<ValueId, Type>,
    /// The original shape ops that are replaced by constants for now, so that the rules of their
    /// users can read their values.
    folded: FxHashMap<OpId, Op>,
    /// The types of each loop's carried values so far. They only ever become less precise, so
    /// nested loops reach a fixed point quickly.
    carried: FxHashMap<OpId, Vec<Type>>,
}

impl Inference<'_> {
    fn view(&self, op: OpId, purpose: Purpose) -> Option<OpView<'_>> {
        Env { module: self.module, registry: registry(), symbols: &self.symbols, purpose }.view(op)
    }

    /// Sets each value's type to its declared type, refined by the sizes in `known`.
    fn refine(&mut self, values: &[ValueId], known: &[Type]) {
        let fits = |known: &&Type| known.dims().is_none_or(|dims| dims.len() <= MAX_RANK);
        for (at, &value) in values.iter().enumerate() {
            let declared =
                self.declared.remove(&value).unwrap_or_else(|| self.module.ty(value).clone());
            let refined =
                known.get(at).filter(fits).and_then(|known| shape::refined(&declared, known));
            self.module.set_type(value, refined.unwrap_or_else(|| declared.clone()));
            if *self.module.ty(value) != declared {
                self.declared.insert(value, declared);
            }
        }
    }

    fn inside(&mut self, parent: OpId) {
        for op in Vec::from_iter(self.module.children(parent)) {
            // A loop body is visited again when its carried types become less precise, so an
            // earlier fold may no longer hold.
            if let Some(original) = self.folded.remove(&op) {
                self.module[op] = original;
            }
            let (results, inputs) =
                (self.module[op].results.clone(), self.module.types(&self.module[op].operands));
            self.refine(&results, &[]);
            let known = match &*self.module[op].name {
                "tosa.cond_if" => {
                    let [then, otherwise] = self.graphs(op, &inputs[1..]);
                    either(&then, &otherwise)
                }
                "tosa.while_loop" => self.settle(op, inputs),
                _ if is_tosa(&self.module[op]) => {
                    self.fold_shape(op);
                    let semantics =
                        self.view(op, Purpose::Check).and_then(|op| op.semantics().ok());
                    semantics.map(|semantics| semantics.types.to_vec()).unwrap_or_default()
                }
                _ => {
                    self.inside(op);
                    continue;
                }
            };
            self.refine(&results, &known);
        }
    }

    /// Infers shapes in both regions of `op`, given the types of their arguments, and returns the
    /// types that each yields.
    fn graphs(&mut self, op: OpId, inputs: &[Type]) -> [Vec<Type>; 2] {
        for region in 0..2 {
            let args = self.view(op, Purpose::Check).map(|op| op.args(region).to_vec());
            self.refine(&args.unwrap_or_default(), inputs);
        }
        self.inside(op);
        let op = self.view(op, Purpose::Check);
        [0, 1].map(|region| self.module.types(op.as_ref().map_or(&[], |op| op.yields(region))))
    }

    /// The types that hold in every iteration of a loop.
    fn settle(&mut self, op: OpId, inputs: Vec<Type>) -> Vec<Type> {
        let mut carried = self.carried.get(&op).map(|last| either(last, &inputs)).unwrap_or(inputs);
        loop {
            let [_, yielded] = self.graphs(op, &carried);
            let next = either(&carried, &yielded);
            if next == carried {
                self.carried.insert(op, next);
                return carried;
            }
            carried = next;
        }
    }

    fn fold_shape(&mut self, id: OpId) -> Option<()> {
        let op = self.view(id, Purpose::Run).filter(|op| !op.operands().is_empty())?;
        op.result_types().next().filter(|ty| matches!(ty.kind(), TypeKind::TosaShape(_)))?;
        let (kind, value) = (op.op.kind?, eval::fold(&op)?.pop()?);
        let (name, attr) = (registry().dialect(kind).constant)(op.result_type(0), &value)?;
        let constant = Op {
            name: name.into(),
            kind: registry().find(name),
            operands: Default::default(),
            attrs: Attrs::from_iter([("values", attr)]),
            ..op.op.clone()
        };
        self.folded.insert(id, std::mem::replace(&mut self.module[id], constant));
        Some(())
    }
}

fn is_tosa(op: &Op) -> bool {
    op.kind.is_some() && op.name.starts_with("tosa.")
}

/// For each pair of types, the most precise type that covers both.
fn either(ours: &[Type], theirs: &[Type]) -> Vec<Type> {
    let common = |(a, b): (&Type, &Type)| match a.dims().zip(b.dims()) {
        Some((ours, theirs)) if ours.len() == theirs.len() => {
            let dims =
                ours.iter().zip(theirs).map(|(&a, &b)| if a == b { a } else { Dim::DYNAMIC });
            a.with_dims(&dims.collect::<Dims>())
        }
        _ => Type::unranked_tensor(a.element().clone()),
    };
    ours.iter().zip(theirs).map(common).collect()
}

/// Updates the signature of each single-block function that nothing calls to the types that it now
/// returns. Returns the `return` ops of those functions.
fn convert_boundaries(module: &mut Module) -> Vec<OpId> {
    let called = module.named_symbols();
    let converted = module.all_ops().filter_map(|id| {
        let function = &module[id];
        let (inputs, _) = function.signature()?;
        let &[block] = &module[*function.regions.first()?].blocks[..] else { return None };
        let last = *module[block].ops.last()?;
        let results = module.types(&module[last].operands);
        (!called.contains(function.symbol_name()?))
            .then(|| (id, last, Type::function(inputs.into(), results)))
    });
    let converted = Vec::from_iter(converted).into_iter().map(|(function, last, ty)| {
        module[function].attrs.set("function_type", Attr::Type(ty));
        last
    });
    converted.collect()
}

/// Casts each refined value back for its users outside TOSA, other than the `exempt` ones.
fn cast_back(module: &mut Module, declared: &FxHashMap<ValueId, Type>, exempt: &[OpId]) {
    let exempt: FxHashSet<_> = exempt.iter().collect();
    let users = module.all_ops().filter(|op| !is_tosa(&module[*op]) && !exempt.contains(op));
    let mut casts = FxHashMap::default();
    for user in Vec::from_iter(users) {
        for (at, value) in module[user].operands.clone().into_iter().enumerate() {
            let Some(ty) = declared.get(&value) else { continue };
            let cast = *casts.entry(value).or_insert_with(|| {
                let mut cast = registry().new_op("tensor.cast", module.value_span(value));
                cast.operands.push(value);
                let cast = module.add_op(cast, [ty.clone()]);
                module[cast].parent = module.defining_block(value);
                cast
            });
            module[user].operands[at] = module[cast].results[0];
        }
    }
    let blocks: FxHashSet<_> = casts.values().filter_map(|&cast| module[cast].parent).collect();
    for block in blocks {
        let casts_of = |values: &[ValueId]| {
            Vec::from_iter(values.iter().filter_map(|value| casts.get(value).copied()))
        };
        let with_casts = |&op: &OpId| std::iter::once(op).chain(casts_of(&module[op].results));
        let ops = module[block].ops.iter().flat_map(with_casts);
        module[block].ops = casts_of(&module[block].args).into_iter().chain(ops).collect();
    }
}
