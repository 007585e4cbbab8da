//! Puts a dispatch function behind one that does what IREE's runtime would. That takes the buffers
//! and the open push constants, so every version of a dispatch gets the same signature:
//!
//! ```text
//! func.func @scale(%buffer0: memref<64xf32>, %buffer1: memref<64xf32>, %constant0: i32) {
//!   scf.for %x = 0 to 8 {                          // and so for y and z
//!     call @scale_workgroup(%buffer0, %buffer1, %constant0, %x)
//!   }
//! }
//! ```
//!
//! Each `hal.interface` op of the dispatch becomes an argument. In the LLVM dialect it has none left,
//! and is given the structs of IREE's `executable_library.h`.
//!
//! Each buffer is an allocation of its own, so an access past its end is caught. But a version may
//! see a binding as one stretch of memory, or as another type. That binding's buffers are then
//! copied to their offsets in an allocation of bytes, and back after the last workgroup.

use std::collections::BTreeMap;
use std::sync::Arc;

use ulpwise_diag::{Diagnostic, Kind, Result};
use ulpwise_dialects::registry;
use ulpwise_ir::{Attr, Attrs, Container, Dim, Llvm, Module, OpId, Shaped, Type};
use ulpwise_op::Strided;
use ulpwise_syntax::{self as syntax, ParseOptions, Table};

use super::interface::{Buffer, CONSTANT, Interface, SUBSPAN, Workgroups, number, parts};
use super::stack::privatize;
use crate::job::Program;

const CAST: &str = "builtin.unrealized_conversion_cast";
const ID: &str = "hal.interface.workgroup.id";
const COUNT: &str = "hal.interface.workgroup.count";

/// The sizes of a workgroup, the number of constants, the numbers of workgroups, the concurrency, the
/// number of bindings, and pointers to the constants, the bindings and the bindings' lengths.
const DISPATCH_STATE: [&str; 12] =
    ["i32", "i32", "i16", "i16", "i32", "i32", "i16", "i8", "i8", PTR, PTR, PTR];

/// The workgroup's position, padding, the processor's number, and local memory with its size.
const WORKGROUP_STATE: [&str; 7] = ["i32", "i32", "i16", "i16", "i32", PTR, "i32"];

const PTR: &str = "!llvm.ptr";

/// The runtime allows a dispatch no more bindings and push constants than this.
const MAX_SLOTS: i64 = 256;

/// How a program was made of a dispatch function.
pub struct Launched {
    pub interface: Arc<Interface>,
    /// The function as it was written.
    pub original: Program,
}

/// Whether a function has the signature of a dispatch that was lowered for a CPU.
pub fn has_cpu_signature(module: &Module, function: OpId) -> bool {
    let (takes, gives) = module[function].signature().unwrap_or_default();
    takes.len() == 3 && takes.iter().all(Type::is_pointer) && gives == [Type::int(32)]
}

impl Interface {
    /// A program that runs every workgroup of `dispatch`. A hint in it overrules `workgroups`.
    pub fn launch(
        self: &Arc<Self>,
        dispatch: &Program,
        workgroups: Option<Workgroups>,
    ) -> Result<Program> {
        let mut launcher = Launcher {
            interface: self,
            dispatch,
            module: (*dispatch.module).clone(),
            text: String::new(),
            values: 0,
            packed: BTreeMap::new(),
        };
        let text = launcher.write(self.hinted(&dispatch.module, dispatch.entry).or(workgroups))?;
        let parsed = syntax::parse(&text, registry(), &ParseOptions::default());
        let written = parsed.module.all_ops().nth(1).filter(|_| parsed.diagnostics.is_empty());
        let written = written.ok_or_else(|| launcher.refuse("its types cannot be passed to it"))?;

        let (mut module, name) = (launcher.module, Attr::string(&dispatch.name));
        let (callee, span) = (format!("{}_workgroup", dispatch.name), module[dispatch.entry].span);
        let entry = module.import_op(&parsed.module, written);
        module[entry].attrs.set("sym_name", name);
        module[dispatch.entry].attrs.set("sym_name", Attr::string(&callee));
        module[dispatch.entry].attrs.set("sym_visibility", Attr::string("private"));
        for op in module.walk(entry).collect::<Vec<_>>() {
            module[op].span = span;
            if module[op].attrs.get("callee").is_some() {
                module[op].attrs.set("callee", Attr::Symbol([callee.as_str().into()].into()));
            }
            for value in module.defined_by(op).collect::<Vec<_>>() {
                module.set_value_span(value, span);
            }
        }
        module[dispatch.entry].parent.into_iter().for_each(|block| module.append_op(block, entry));
        let (arguments, results) = module[entry].signature().unwrap_or_default();
        let (arguments, results) = (arguments.to_vec(), Type::flatten(results));
        let launched = Launched { interface: self.clone(), original: dispatch.clone() };
        let (module, launched) = (Arc::new(module), Some(Arc::new(launched)));
        Ok(Program { module, entry, arguments, results, launched, ..dispatch.clone() })
    }
}

impl Buffer {
    fn memref(&self) -> Type {
        memref(&self.sizes, &self.element)
    }

    fn count(&self) -> i64 {
        self.sizes.iter().product()
    }

    /// Whether its elements fill their bytes. Narrower ones are packed in IREE's memory, and not in ours.
    fn has_whole_bytes(&self) -> bool {
        self.element.elem().is_some_and(|elem| elem.fills_its_bytes())
    }
}

fn memref(sizes: &[i64], element: &Type) -> Type {
    let container = Container::MemRef { layout: None, space: None };
    let dims = Some(sizes.iter().map(|&size| Dim::new(size)).collect());
    Shaped { container, dims, element: element.clone() }.into()
}

fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    Vec::from_iter(items.into_iter().map(|it| it.to_string())).join(", ")
}

/// A subspan, as a layout over a buffer.
struct View {
    op: OpId,
    buffer: Buffer,
    layout: Strided,
}

/// Writes the launching function as text.
struct Launcher<'a> {
    interface: &'a Interface,
    dispatch: &'a Program,
    /// A copy of the dispatch's module, to change.
    module: Module,
    text: String,
    /// How many values have been named.
    values: usize,
    /// For each binding that is one allocation: its name, its type, and the offset of its first byte.
    packed: BTreeMap<i64, (String, Type, i64)>,
}

impl Launcher<'_> {
    fn refuse(&self, why: &str) -> Diagnostic {
        let message = format!("is not launched as a dispatch, since {why}");
        self.module.error(self.dispatch.entry, Kind::Unsupported, message)
    }

    fn line(&mut self, line: String) {
        self.text.extend([&line, "\n"]);
    }

    /// Writes an op, and gives the name of its result.
    fn value(&mut self, op: String) -> String {
        self.values += 1;
        self.line(format!("%{} = {op}", self.values));
        format!("%{}", self.values)
    }

    fn constant(&mut self, number: i64, ty: &str) -> String {
        self.value(format!("arith.constant {number} : {ty}"))
    }

    fn push_constant(&mut self, ordinal: i64) -> String {
        match self.interface.constants.get(&ordinal) {
            Some(None) => format!("%constant{ordinal}"),
            // The first version did not read it, so no value may matter.
            value => self.constant(value.copied().flatten().unwrap_or(0).into(), "i32"),
        }
    }

    fn write(&mut self, workgroups: Option<Workgroups>) -> Result<String> {
        let Self { interface, dispatch, .. } = *self;
        let slots =
            interface.buffers.iter().map(|it| &it.binding).chain(interface.constants.keys());
        if !slots.into_iter().all(|slot| (0..MAX_SLOTS).contains(slot)) {
            return Err(
                self.refuse("it has more bindings or push constants than the runtime allows")
            );
        }
        let ops = Vec::from_iter(self.module.walk(dispatch.entry));
        if ops.iter().any(|&op| self.module[op].name.starts_with("gpu.")) {
            return Err(self.refuse("its workgroups have threads"));
        }
        let is_lowered = &*self.module[dispatch.entry].name == "llvm.func";
        // Until it is distributed, a dispatch does all its work in one call.
        let is_distributed = is_lowered || ops.iter().any(|&op| &*self.module[op].name == ID);
        let workgroups = if is_distributed { workgroups } else { Some([1; 3]) };
        let workgroups =
            workgroups.ok_or_else(|| self.refuse("the number of its workgroups is not known"))?;

        let results = if is_distributed { "".into() } else { listed(self.results()) };
        let buffers = interface.buffers.iter().enumerate();
        let open = interface.constants.iter().filter(|(_, value)| value.is_none());
        let arguments = (buffers.map(|(at, it)| format!("%buffer{at}: {}", it.memref())))
            .chain(open.map(|(ordinal, _)| format!("%constant{ordinal}: i32")));
        self.line(format!("func.func @launch({}) -> ({results}) {{", listed(arguments)));
        let call = match is_lowered {
            true => self.lowered_call(&ops, workgroups)?,
            false => self.call(&ops, workgroups)?,
        };
        let returned = Vec::from_iter((0..self.results().len()).map(|it| format!("%result{it}")));
        let call = match returned.is_empty() || is_lowered {
            true => call,
            false => format!("{} = {call}", listed(&returned)),
        };
        if is_distributed {
            let [zero, one] = [0, 1].map(|it| self.constant(it, "index"));
            let counts = workgroups.map(|it| self.constant(it, "index"));
            for (axis, count) in counts.iter().enumerate().rev() {
                self.line(format!("scf.for %id{axis} = {zero} to {count} step {one} {{"));
            }
            self.line(format!("{call}\n}}\n}}\n}}"));
        } else {
            self.line(call);
        }
        self.copy_packed(false);
        self.line(match results.is_empty() {
            true => "return\n}".into(),
            false => format!("return {} : {results}\n}}", listed(returned)),
        });
        Ok(std::mem::take(&mut self.text))
    }

    fn results(&self) -> &[Type] {
        self.dispatch.module[self.dispatch.entry].signature().unwrap_or_default().1
    }

    /// Makes one allocation of a binding, which also has room for the buffers `seen`.
    fn pack<'a>(&mut self, binding: i64, seen: impl Iterator<Item = &'a Buffer>) -> Result<()> {
        let own = self.interface.buffers.iter().filter(|it| it.binding == binding).cloned();
        let all = Vec::from_iter(own.chain(seen.filter(|it| it.binding == binding).cloned()));
        if !all.iter().all(Buffer::has_whole_bytes) {
            return Err(self.refuse("it packs several elements into a byte"));
        }
        // This keeps the alignment that a dispatch may assume of an offset.
        let start = all.iter().map(|it| it.start).min().unwrap_or(0) & !4095;
        let ty = memref(&[all.iter().map(|it| it.end - start).max().unwrap_or(0)], &Type::int(8));
        let name = self.value(format!("memref.alloc() {{alignment = 4096}} : {ty}"));
        self.packed.insert(binding, (name, ty, start));
        Ok(())
    }

    /// A buffer in the allocation of its binding, if there is one.
    fn packed_view(&mut self, buffer: &Buffer) -> Option<String> {
        let (bytes, ty, start) = self.packed.get(&buffer.binding)?.clone();
        let offset = self.constant(buffer.start - start, "index");
        Some(self.value(format!("memref.view {bytes}[{offset}][] : {ty} to {}", buffer.memref())))
    }

    fn copy_packed(&mut self, is_inward: bool) {
        for (at, buffer) in self.interface.buffers.iter().enumerate() {
            if let Some(view) = self.packed_view(buffer) {
                let (own, ty) = (format!("%buffer{at}"), buffer.memref());
                let (from, to) = if is_inward { (own, view) } else { (view, own) };
                self.line(format!("memref.copy {from}, {to} : {ty} to {ty}"));
            }
        }
    }

    /// The layout of a subspan. If that has an offset, the buffer is extended back to its base.
    fn view(&self, op: OpId) -> Result<View> {
        let mut buffer = self.interface.buffer(&self.module, self.dispatch.entry, op)?;
        let mut layout = Strided::dense(buffer.memref().dims().unwrap_or_default());
        if let Some((ty, ..)) = parts(&self.module, op).filter(|(ty, ..)| ty.is_memref()) {
            let own = Strided::of(ty);
            let offset = own.as_ref().and_then(|it| it.offset.known()).unwrap_or(0);
            let skipped = offset.saturating_mul(ty.elem().map_or(0, |it| it.width() as i64));
            layout.offset = Dim::new(offset);
            if !own.is_some_and(|own| own.agrees(&layout)) || !(0..=buffer.start).contains(&skipped)
            {
                return Err(self.refuse(&format!("a '{ty}' is not laid out as its binding is")));
            }
            if offset > 0 {
                (buffer.start, buffer.sizes) =
                    (buffer.start - skipped, vec![offset + buffer.count()]);
            }
        }
        Ok(View { op, buffer, layout })
    }

    /// The argument that holds `seen` from its first element on.
    fn holder(&self, seen: &Buffer) -> Option<usize> {
        self.interface.buffers.iter().position(|it| {
            (it.binding, it.start, &it.element) == (seen.binding, seen.start, &seen.element)
                && seen.end <= it.end
        })
    }

    /// Turns the `hal.interface` ops among `ops` into arguments, and gives the call that passes them.
    fn call(&mut self, ops: &[OpId], workgroups: Workgroups) -> Result<String> {
        if !self.dispatch.arguments.is_empty() {
            return Err(self.refuse("it has arguments of its own"));
        }
        privatize(&mut self.module, self.dispatch.entry);
        let subspans = ops.iter().filter(|&&op| &*self.module[op].name == SUBSPAN);
        let views = subspans.map(|&op| self.view(op)).collect::<Result<Vec<_>>>()?;
        for View { buffer, .. } in &views {
            if self.holder(buffer).is_none() && !self.packed.contains_key(&buffer.binding) {
                self.pack(buffer.binding, views.iter().map(|it| &it.buffer))?;
            }
        }
        self.copy_packed(true);

        let mut passed = Vec::new();
        for View { op, buffer, layout } in &views {
            let (source, from) = match (self.packed_view(buffer), self.holder(buffer)) {
                (None, Some(at)) => (format!("%buffer{at}"), self.interface.buffers[at].memref()),
                (view, _) => (view.unwrap_or_default(), buffer.memref()),
            };
            let (ty, offset) = (layout.to_type(&from), layout.offset.raw());
            let [sizes, strides] =
                [&layout.sizes, &layout.strides].map(|dims| listed(dims.iter().map(|it| it.raw())));
            let view = self.value(format!(
                "memref.reinterpret_cast {source} to offset: [{offset}], sizes: [{sizes}], \
                 strides: [{strides}] : {from} to {ty}"
            ));
            passed.push((*op, view, ty));
        }
        for &op in ops {
            let axis = number(&self.module, op, "dimension").clamp(0, 2) as usize;
            passed.push(match &*self.module[op].name {
                ID => (op, format!("%id{axis}"), Type::index()),
                COUNT => (op, self.constant(workgroups[axis], "index"), Type::index()),
                CONSTANT => {
                    (op, self.push_constant(number(&self.module, op, "ordinal")), Type::int(32))
                }
                _ => continue,
            });
        }

        let (entry, results) = (self.dispatch.entry, self.results().to_vec());
        let block = self.module[self.module[entry].regions[0]].blocks[0];
        for (op, _, ty) in &passed {
            let argument = self.module.add_block_arg(block, ty.clone(), self.module[*op].span);
            let cast = &mut self.module[*op];
            (cast.name, cast.kind) = (CAST.into(), registry().find(CAST));
            (cast.attrs, cast.operands) = (Attrs::default(), [argument].into_iter().collect());
        }
        let ty = Type::function(passed.iter().map(|(.., ty)| ty.clone()).collect(), results);
        self.module[entry].attrs.set("function_type", Attr::Type(ty.clone()));
        Ok(format!("func.call @workgroup({}) : {ty}", listed(passed.iter().map(|it| &it.1))))
    }

    /// Builds what a dispatch in the LLVM dialect is given on a CPU, and gives the ops that call it.
    fn lowered_call(&mut self, ops: &[OpId], workgroups: Workgroups) -> Result<String> {
        let (module, interface) = (&self.module, self.interface);
        let takes = &module[module[module[self.dispatch.entry].regions[0]].blocks[0]].args;
        if takes.len() != 3 || !has_cpu_signature(module, self.dispatch.entry) {
            return Err(self.refuse("it is not for a CPU"));
        }
        let needs_more = |&op: &OpId| {
            let op = &module[op];
            let state = op.operands.first().and_then(|&it| module.ty(it).llvm());
            let member = op.attrs.get("position").and_then(Attr::as_ints).unwrap_or_default();
            op.operands.contains(&takes[0])
                || matches!(state, Some(Llvm::Struct { members, .. })
                    if members.len() == WORKGROUP_STATE.len() && member == [5]
                        || members.len() == DISPATCH_STATE.len() && member == [11])
        };
        if ops.iter().any(needs_more) {
            return Err(
                self.refuse("it needs imports, local memory or the lengths of its bindings")
            );
        }

        let mut pointers = Vec::new();
        for (at, buffer) in interface.buffers.iter().enumerate() {
            let is_shared = |other: usize| {
                interface.buffers.get(other).is_some_and(|it| it.binding == buffer.binding)
            };
            if is_shared(at.wrapping_sub(1)) {
                continue;
            }
            if is_shared(at + 1) || !buffer.has_whole_bytes() {
                self.pack(buffer.binding, std::iter::empty())?;
            }
            let own = || (format!("%buffer{at}"), buffer.memref(), buffer.start);
            let (name, ty, start) = self.packed.get(&buffer.binding).cloned().unwrap_or_else(own);
            let address = self.value(format!("{CAST} {name} : {ty} to {PTR}"));
            let back = self.constant(-start, "i64");
            let base = format!("llvm.getelementptr {address}[{back}] : ({PTR}, i64) -> {PTR}, i8");
            pointers.push((buffer.binding, self.value(base)));
        }
        self.copy_packed(true);
        let constants = interface.constants.keys().map(|&it| (it, self.push_constant(it)));
        let constants = Vec::from_iter(constants);
        let [constant_count, binding_count] =
            [&constants, &pointers].map(|table| table.last().map_or(0, |(slot, _)| slot + 1));
        let tables = [self.table("i32", constants), self.table(PTR, pointers)];

        let [x, y, z] = workgroups;
        let numbers = [1, 1, 1, constant_count, x, y, z, 1, binding_count];
        let numbers = numbers.into_iter().zip(DISPATCH_STATE).map(|(number, ty)| {
            let wide = self.constant(number, "i64");
            self.value(format!("arith.trunci {wide} : i64 to {ty}"))
        });
        let members = Vec::from_iter(numbers.chain(tables));
        let one = self.constant(1, "i64");
        let [dispatch, workgroup] = [&DISPATCH_STATE[..], &WORKGROUP_STATE].map(|members| {
            let ty = listed(members);
            self.value(format!("llvm.alloca {one} x !llvm.struct<({ty})> : (i64) -> {PTR}"))
        });
        self.store_struct(&dispatch, &DISPATCH_STATE, &members);
        let environment = self.value(format!("llvm.mlir.zero : {PTR}"));

        // What follows is for each workgroup.
        let before = std::mem::take(&mut self.text);
        let ids = [0, 1, 2].map(|axis| {
            self.value(format!("arith.index_cast %id{axis} : index to {}", WORKGROUP_STATE[axis]))
        });
        self.store_struct(&workgroup, &WORKGROUP_STATE, &ids);
        self.value(format!(
            "llvm.call @workgroup({environment}, {dispatch}, {workgroup}) : ({PTR}, {PTR}, {PTR}) -> i32"
        ));
        Ok(std::mem::replace(&mut self.text, before))
    }

    /// A pointer to an array that has these values at these positions.
    fn table(&mut self, ty: &str, entries: Vec<(i64, String)>) -> String {
        let count = self.constant(entries.last().map_or(0, |(slot, _)| slot + 1), "i64");
        let table = self.value(format!("llvm.alloca {count} x {ty} : (i64) -> {PTR}"));
        for (slot, value) in entries {
            let place =
                self.value(format!("llvm.getelementptr {table}[{slot}] : ({PTR}) -> {PTR}, {ty}"));
            self.line(format!("llvm.store {value}, {place} : {ty}, {PTR}"));
        }
        table
    }

    /// Stores a struct whose first members are `values`, and whose others are zero.
    fn store_struct(&mut self, place: &str, members: &[&str], values: &[String]) {
        let ty = format!("!llvm.struct<({})>", listed(members));
        let mut whole = self.value(format!("llvm.mlir.zero : {ty}"));
        for (position, value) in values.iter().enumerate() {
            whole = self.value(format!("llvm.insertvalue {value}, {whole}[{position}] : {ty}"));
        }
        self.line(format!("llvm.store {whole}, {place} : {ty}, {PTR}"));
    }
}
