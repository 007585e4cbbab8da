//! What a dispatch function is launched on: its buffers, its push constants and its workload.
//!
//! One version of the function decides these, and then they serve for every later one, down to the
//! LLVM dialect, where the text no longer says them.
//!
//! A push constant that is an offset, a size or a part of the workload, or of which `util.assume.int`
//! promises something, gets one value that keeps the promise. Any other is an input.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use ulpwise_diag::{Kind, Result};
use ulpwise_ir::{Assumption, Container, Dim, Module, OpId, Type, ValueId};

use super::fold::{ASSUME, ORDINAL, fold, handed_on};

pub const SUBSPAN: &str = "hal.interface.binding.subspan";
pub const CONSTANT: &str = "hal.interface.constant.load";
const CONFIG: &str = "iree_codegen.dispatch_config";
const HINT: &str = "iree_codegen.workgroup_count_hint";

/// What each dynamic size is, by the most that any buffer has. They are odd, so that tiles leave a
/// remainder, and are as large as a quick run allows, so that there are several workgroups.
const SIZES: [u64; 5] = [131, 131, 67, 19, 7];

/// No buffer reaches further into its binding, so sums of sizes and offsets cannot overflow.
const MAX_BYTES: i64 = 1 << 48;

/// The numbers of workgroups along x, y and z.
pub type Workgroups = [i64; 3];

#[derive(Debug, Default)]
pub struct Interface {
    /// In the order of their bindings and offsets. No two overlap.
    pub(super) buffers: Vec<Buffer>,
    /// By ordinal. `None` for those that are inputs.
    pub(super) constants: BTreeMap<i64, Option<i32>>,
    /// The arguments of the region that counts the workgroups, by ordinal.
    workload: BTreeMap<i64, i64>,
}

/// A stretch of one binding, as row-major elements.
#[derive(Clone, Debug)]
pub(super) struct Buffer {
    pub binding: i64,
    /// In bytes.
    pub start: i64,
    pub end: i64,
    pub sizes: Vec<i64>,
    pub element: Type,
}

/// Whether a function takes anything from IREE's runtime.
pub fn is_dispatch(module: &Module, function: OpId) -> bool {
    named(module, function, SUBSPAN).next().is_some()
}

pub(super) fn named<'a>(
    module: &'a Module,
    scope: OpId,
    name: &'a str,
) -> impl Iterator<Item = OpId> + 'a {
    module.walk(scope).filter(move |&op| &*module[op].name == name)
}

pub(super) fn number(module: &Module, op: OpId, name: &str) -> i64 {
    module[op].attrs.get(name).and_then(|it| it.as_int()).unwrap_or_default()
}

/// The tensor or the memref that a subspan gives, its offset if it has one, and its dynamic sizes.
pub(super) fn parts(module: &Module, subspan: OpId) -> Option<(&Type, &[ValueId], &[ValueId])> {
    let ty = module.ty(*module[subspan].results.first()?);
    let ty = ty.dispatch_tensor().map_or(ty, |(_, tensor)| tensor);
    let (operands, dynamic) =
        (&module[subspan].operands, ty.dims()?.iter().filter(|dim| dim.is_dynamic()).count());
    let (offset, sizes) = operands.split_at(operands.len().checked_sub(dynamic)?);
    Some((ty, offset, sizes))
}

impl Interface {
    pub fn of(module: &Module, function: OpId) -> Result<Self> {
        let mut interface = Self::default();
        let subspans = Vec::from_iter(named(module, function, SUBSPAN));
        let parts = Vec::from_iter(subspans.iter().filter_map(|&op| parts(module, op)));
        let ordinals = Vec::from_iter(named(module, function, ORDINAL));

        let most_dynamic = parts.iter().map(|(_, _, sizes)| sizes.len()).max().unwrap_or(0);
        for &size in parts.iter().flat_map(|(_, _, sizes)| *sizes) {
            interface.choose(module, size, SIZES[most_dynamic.min(SIZES.len() - 1)]);
        }
        // Offsets that are left open keep the buffers apart.
        let mut free = 0u64;
        for &(ty, offset, sizes) in &parts {
            offset.iter().for_each(|&offset| interface.choose(module, offset, free));
            let extent = interface.extent(module, function, ty, offset, sizes);
            free = free.max(extent.map_or(0, |(_, end, _)| end as u64).next_multiple_of(64));
        }
        for op in ordinals.iter().copied().chain(named(module, function, ASSUME)) {
            module[op].results.iter().for_each(|&value| interface.choose(module, value, 1));
        }
        for load in named(module, function, CONSTANT) {
            interface.constants.entry(number(module, load, "ordinal")).or_default();
        }

        for op in ordinals {
            let value = interface.fold(module, function, &module[op].operands);
            let ordinal = number(module, op, "ordinal");
            interface.workload.extend(value.into_iter().flatten().map(|it| (ordinal, it)));
        }
        let buffers = subspans.iter().map(|&op| Ok((interface.buffer(module, function, op)?, op)));
        let mut buffers = buffers.collect::<Result<Vec<_>>>()?;
        buffers.sort_by_key(|(it, _)| (it.binding, it.start, -it.end));
        for (buffer, op) in buffers {
            match interface.buffers.last().filter(|last| last.binding == buffer.binding) {
                Some(last) if buffer.end <= last.end => {}
                Some(last) if buffer.start < last.end => {
                    let message = "is not evaluated, since it partly overlaps another buffer";
                    return Err(module.error(op, Kind::Unsupported, message));
                }
                _ => interface.buffers.push(buffer),
            }
        }
        Ok(interface)
    }

    /// Gives values to the push constants that `value` is made of, unless they have some, so that it
    /// comes near `wanted`.
    fn choose(&mut self, module: &Module, value: ValueId, wanted: u64) {
        let (mut pending, mut seen) = (vec![(value, wanted)], FxHashSet::default());
        while let Some((value, wanted)) = pending.pop() {
            let Some(id) = module.defining_op(value).filter(|_| seen.insert(value)) else {
                continue;
            };
            if let Some((op, position)) = handed_on(module, value) {
                // Each call of the dispatch has its own alternative. This is the first call's.
                let promise = Assumption::of_operand(op, position).first().copied();
                let wanted = promise.unwrap_or(Assumption::NONE).value_near(wanted);
                pending.push((op.operands[position], wanted));
            } else if &*module[id].name == CONSTANT {
                self.constants.entry(number(module, id, "ordinal")).or_insert(Some(wanted as i32));
            } else {
                // Two constants make one index: `low | high << 32`.
                let wanted = if &*module[id].name == "arith.shli" { wanted >> 32 } else { wanted };
                pending.extend(module[id].operands.iter().map(|&operand| (operand, wanted)));
            }
        }
    }

    fn fold(&self, module: &Module, function: OpId, values: &[ValueId]) -> Option<Vec<i64>> {
        fold(module, function, values, &|value| {
            let load = module.defining_op(value).filter(|&op| &*module[op].name == CONSTANT)?;
            self.constants.get(&number(module, load, "ordinal"))?.map(i64::from)
        })
    }

    /// The first byte of a subspan, the byte after its last, and its sizes.
    fn extent(
        &self,
        module: &Module,
        function: OpId,
        ty: &Type,
        offset: &[ValueId],
        sizes: &[ValueId],
    ) -> Option<(i64, i64, Vec<i64>)> {
        let start = self.fold(module, function, offset)?.first().copied().unwrap_or(0);
        let mut dynamic = self.fold(module, function, sizes)?.into_iter();
        let sizes = ty.dims()?.iter().map(|dim| dim.known().or_else(|| dynamic.next()));
        let sizes = sizes.collect::<Option<Vec<_>>>()?;
        let fits = |bytes: &i64| (0..MAX_BYTES).contains(bytes);
        let width = ty.elem()?.width() as i64;
        let bytes =
            sizes.iter().try_fold(width, |all, &size| all.checked_mul(size).filter(fits))?;
        fits(&start).then(|| (start, start + bytes, sizes))
    }

    /// What a subspan of any version of the function gives.
    pub(super) fn buffer(&self, module: &Module, function: OpId, subspan: OpId) -> Result<Buffer> {
        let refuse = |why: &str| {
            module.error(subspan, Kind::Unsupported, format!("is not evaluated, since {why}"))
        };
        let is_plain = |ty: &Type| ty.elem().is_some() && ty.element().shaped().is_none();
        let (ty, offset, sizes) = parts(module, subspan)
            .filter(|(ty, ..)| is_plain(ty))
            .ok_or_else(|| refuse("it is no tensor or memref of numbers"))?;
        if ty
            .shaped()
            .is_some_and(|it| matches!(it.container, Container::Tensor { encoding: Some(_) }))
        {
            return Err(refuse("its encoding leaves the layout of its elements open"));
        }
        let (start, end, sizes) = self
            .extent(module, function, ty, offset, sizes)
            .ok_or_else(|| refuse("its offset and sizes do not follow from the push constants"))?;
        let (binding, element) = (number(module, subspan, "binding"), ty.element().clone());
        Ok(Buffer { binding, start, end, sizes, element })
    }

    /// The workgroups that the function's own hints ask for.
    pub(super) fn hinted(&self, module: &Module, function: OpId) -> Option<Workgroups> {
        let mut most = None;
        for hint in named(module, function, HINT) {
            let mut dynamic = self.fold(module, function, &module[hint].operands)?.into_iter();
            let sizes = module[hint].attrs.get("static_sizes")?.as_ints()?;
            for (count, size) in most.get_or_insert([1; 3]).iter_mut().zip(sizes) {
                *count = Dim::new(size).known().or_else(|| dynamic.next())?.max(*count);
            }
        }
        most
    }

    /// The workgroups that an op beside the function, or beside its module, gives it.
    pub fn workgroups(&self, module: &Module, function: OpId) -> Option<Workgroups> {
        let name = module[function].symbol_name()?;
        let is_counter = |&op: &OpId| match &*module[op].name {
            "hal.executable.export" => module[op].symbol_name() == Some(name),
            CONFIG => {
                module[op].attrs.get("function_ref").and_then(|it| it.as_symbol()) == Some(name)
            }
            _ => false,
        };
        let around = module.enclosing(function).skip(1).take(2);
        around.flat_map(|op| module.children(op)).filter(is_counter).find_map(|counter| {
            let block = &module[module.entry_block(*module[counter].regions.first()?)?];
            let workload = || block.args.iter().filter(|&&it| module.ty(it).is_index());
            let known = |value| {
                self.workload.get(&(workload().position(|&it| it == value)? as i64)).copied()
            };
            fold(module, counter, &module[*block.ops.last()?].operands, &known)?.try_into().ok()
        })
    }
}
