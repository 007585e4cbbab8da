//! A program that is being cut down, with the values that it was seen to compute.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};
use ulpwise_dialects::registry;
use ulpwise_ir::{Attr, BlockId, Module, OpId, Type, ValueId};
use ulpwise_kernel::Context;
use ulpwise_num::Elem;
use ulpwise_op::Traits;
use ulpwise_syntax::{self as syntax, Era, PrintOptions};
use ulpwise_tensor::Tensor;
use ulpwise_values::{self as values, Input};
use ulpwise_verify::verify;

use crate::job::Function;

/// How many broken ops are printed in generic form before all ops are.
const MAX_BROKEN: usize = 8;

#[derive(Clone)]
pub struct Draft {
    pub module: Module,
    pub era: Era,
    /// What each argument and result held, where that is known.
    pub values: FxHashMap<ValueId, Tensor>,
    /// Stand-ins must not contain NaN. When the goal is a NaN, one that did would meet the goal
    /// without showing where the NaN comes from.
    pub avoids_nan: bool,
}

/// What replaces a value when the op that defines it is removed.
#[derive(Clone, Copy, PartialEq)]
pub enum StandIn {
    Argument,
    Constant,
}

pub fn holds_nan(tensor: &Tensor) -> bool {
    let (elem, distinct) = (tensor.elem(), if tensor.layout().is_splat() { 1 } else { usize::MAX });
    let is_nan = |bits: u128| match elem {
        Elem::Complex(format) => format.split_complex(bits).iter().any(|&part| format.is_nan(part)),
        _ => elem.to_f64(bits as u64).is_nan(),
    };
    !elem.is_any_int() && tensor.bits().take(distinct).any(is_nan)
}

impl Draft {
    fn traits(&self, op: OpId) -> Traits {
        registry().def_of(&self.module[op]).map(|def| def.traits).unwrap_or_default()
    }

    pub fn is_constant(&self, op: OpId) -> bool {
        self.traits(op).constant.is_some()
    }

    /// Functions, globals and the like.
    pub fn symbols(&self) -> Vec<OpId> {
        let module = &self.module;
        module.all_ops().skip(1).filter(|&op| module[op].symbol_name().is_some()).collect()
    }

    /// The ops that do the work: all but modules, symbols and terminators.
    pub fn ops(&self) -> Vec<OpId> {
        let works = |&op: &OpId| {
            let data = &self.module[op];
            data.symbol_name().is_none()
                && &*data.name != "builtin.module"
                && !self.traits(op).terminator
        };
        self.module.all_ops().filter(works).collect()
    }

    /// The functions of one block that nothing refers to, so that their signatures may change.
    pub fn roots(&self) -> Vec<(OpId, BlockId)> {
        let module = &self.module;
        let named = module.named_symbols();
        let root = |function: Function| match module[module[function.op].regions[0]].blocks[..] {
            [block] if !named.contains(function.name) && self.exit(block).is_some() => {
                Some((function.op, block))
            }
            _ => None,
        };
        Function::all_in(module).filter_map(root).collect()
    }

    pub fn exit(&self, block: BlockId) -> Option<OpId> {
        self.module[block].ops.last().copied().filter(|&op| self.traits(op).terminator)
    }

    pub fn used(&self) -> FxHashSet<ValueId> {
        self.module.all_ops().flat_map(|op| self.module[op].operands.iter().copied()).collect()
    }

    pub fn detach(&mut self, ops: &[OpId]) {
        self.module.detach(&ops.iter().copied().collect());
    }

    pub fn replace(&mut self, replaced: &FxHashMap<ValueId, ValueId>) -> Option<()> {
        self.module.replace_uses(self.module.root?, replaced);
        Some(())
    }

    /// What the value was seen to hold, or else ones.
    pub fn value(&self, value: ValueId, context: &mut Context) -> Option<Tensor> {
        self.values.get(&value).cloned().or_else(|| {
            let ones = Input { spec: "ones".into(), file: None };
            values::arguments(&[ones], std::slice::from_ref(self.module.ty(value)), 0, context)
                .ok()?
                .pop()
        })
    }

    /// A new value that holds what `old` did: an argument of `block`, or a constant at its start.
    pub fn stand_in(
        &mut self,
        old: ValueId,
        how: StandIn,
        block: BlockId,
        context: &mut Context,
    ) -> Option<ValueId> {
        let (ty, span) = (self.module.ty(old).clone(), self.module.value_span(old));
        let value = self.value(old, context);
        if value.as_ref().is_some_and(|value| {
            value.first_undefined().is_some() || self.avoids_nan && holds_nan(value)
        }) {
            return None;
        }
        let new = match how {
            StandIn::Argument => self.module.add_block_arg(block, ty, span),
            StandIn::Constant => {
                if ty.shape().is_none() || ty.is_memref() {
                    return None;
                }
                let value = value.as_ref()?;
                // The constant is of the dialect that made the value or, for an argument, that uses it.
                let users =
                    self.module.all_ops().filter(|&op| self.module[op].operands.contains(&old));
                let (name, attr) = (self.module.defining_op(old).into_iter().chain(users))
                    .find_map(|op| {
                        (registry().dialect(self.module[op].kind?).constant)(&ty, value)
                    })?;
                let mut op = registry().new_op(name, span);
                op.attrs.set(registry().def_of(&op)?.traits.constant?, attr);
                let op = self.module.add_op(op, [ty]);
                self.module.append_op(block, op);
                self.module[block].ops.rotate_right(1);
                self.module[op].results[0]
            }
        };
        self.values.extend(value.map(|value| (new, value)));
        Some(new)
    }

    /// Updates the function type of each of [`Self::roots`] to match its arguments and its
    /// `return`.
    pub fn update_signatures(&mut self) {
        for (function, block) in self.roots() {
            let types = |values: &[ValueId]| self.module.types(values);
            let results =
                self.exit(block).map_or(Vec::new(), |exit| types(&self.module[exit].operands));
            let ty = Attr::Type(Type::function(types(&self.module[block].args), results));
            let attrs = &mut self.module[function].attrs;
            if attrs.set("function_type", ty.clone()) != Some(ty) {
                attrs.remove("arg_attrs");
                attrs.remove("res_attrs");
            }
        }
    }

    /// The inputs of the function `entry`, if they can all be made.
    pub fn inputs(&self, entry: &str, context: &mut Context) -> Option<Vec<Tensor>> {
        let function = Function::all_in(&self.module).find(|function| function.name == entry)?;
        let block = self.module.entry_block(self.module[function.op].regions[0])?;
        self.module[block].args.iter().map(|&arg| self.value(arg, context)).collect()
    }

    /// The measure that an edit must reduce, compared in order: non-constant ops and branch edges,
    /// all ops and symbols, arguments and results, the sum of all axis sizes, and non-splat
    /// constants.
    pub fn size(&self) -> [u64; 5] {
        let (module, ops) = (&self.module, self.ops());
        let working = ops.iter().filter(|&&op| !self.is_constant(op)).count();
        let edges: usize = module.all_ops().map(|op| module[op].successors.len()).sum();
        let roots = self.roots();
        let arguments = roots.iter().flat_map(|&(_, block)| &module[block].args);
        let returned = roots
            .iter()
            .filter_map(|&(_, block)| self.exit(block))
            .map(|exit| module[exit].operands.len());
        let values = arguments.clone().chain(ops.iter().flat_map(|&op| &module[op].results));
        let dims = values.filter_map(|&value| module.ty(value).dims()).flatten();
        let sizes = dims
            .filter_map(|dim| dim.known())
            .fold(0u64, |sum, size| sum.saturating_add(size as u64));
        let attrs = module.all_ops().flat_map(|op| module[op].attrs.iter());
        let tensors = attrs.filter_map(|(_, attr)| attr.to_tensor());
        let varied = tensors.filter(|tensor| tensor.splat_bits().is_none()).count();
        let ends = arguments.count() + returned.sum::<usize>();
        [
            (working + edges) as u64,
            (ops.len() + self.symbols().len()) as u64,
            ends as u64,
            sizes,
            varied as u64,
        ]
    }

    /// Prints the program. Returns `None` if it does not verify, unless `broken` allows that.
    pub fn print(&self, broken: bool) -> Option<String> {
        let mut how = PrintOptions { era: self.era, ..PrintOptions::default() };
        let mut module = Cow::Borrowed(&self.module);
        // An op that does not verify cannot be printed in its custom form. Clearing its `kind`
        // makes the printer treat it as unregistered, and use the generic form.
        for round in 0.. {
            let spans: Vec<_> = verify(&module).into_iter().map(|error| error.span).collect();
            if spans.is_empty() {
                break;
            }
            if !broken {
                return None;
            }
            let is_blamed =
                |&op: &OpId| module[op].kind.is_some() && spans.contains(&Some(module[op].span));
            let blamed: Vec<_> = module.all_ops().filter(is_blamed).collect();
            if blamed.is_empty() || round == MAX_BROKEN {
                (how.generic, module) = (true, Cow::Borrowed(&self.module));
                break;
            }
            blamed.into_iter().for_each(|op| module.to_mut()[op].kind = None);
        }
        Some(syntax::print(&module, registry(), &how))
    }
}
