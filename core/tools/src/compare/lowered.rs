//! Lets a function that was lowered to the LLVM dialect be called as its original was.
//!
//! Lowering turns each memref argument into the fields of its descriptor, and several results into
//! one struct. So the lowered function is put behind an adapter that has the original's signature:
//!
//! ```text
//! func.func @f_as_written(%m: memref<4xf32>) -> memref<4xf32> {
//!   %d = builtin.unrealized_conversion_cast %m : memref<4xf32> to !llvm.struct<…>
//!   %0 = llvm.extractvalue %d[0]                      // and so on, for five fields
//!   %r = llvm.call @f(%0, %1, %2, %3, %4)
//!   %y = builtin.unrealized_conversion_cast %r : !llvm.struct<…> to memref<4xf32>
//!   return %y
//! }
//! ```

use std::sync::Arc;

use ulpwise_dialects::registry;
use ulpwise_ir::{Attr, Container, Llvm, Module, Op, OpId, Shaped, Type, ValueId};
use ulpwise_op::Descriptor;
use ulpwise_syntax::Builder;

use super::Failure;
use crate::job::Program;
use crate::job::iree::{Launched, is_dispatch};

pub fn is_lowered(module: &Module, function: OpId) -> bool {
    &*module[function].name == "llvm.func"
}

/// The programs, with the signature of one given to the other if only that other is lowered.
/// Two versions of a dispatch are both launched on the buffers and push constants of the first.
pub fn with_one_signature(programs: &[Program; 2]) -> Result<[Program; 2], Failure> {
    if let [a, b] = programs
        && let Some(Launched { interface, .. }) = a.launched.as_deref()
    {
        let b = b.launched.as_ref().map_or(b, |it| &it.original);
        if is_dispatch(&b.module, b.entry) || is_lowered(&b.module, b.entry) {
            let launched = interface.launch(b, interface.workgroups(&b.module, b.entry));
            return Ok([a.clone(), launched.map_err(|error| (1, b.origin.locate(error)))?]);
        }
    }
    Ok([0, 1].map(|side| {
        let (own, other) = (&programs[side], &programs[1 - side]);
        let is_original = !is_lowered(&other.module, other.entry);
        let adapted = is_original.then(|| adapted(own, &other.arguments, &other.results));
        adapted.flatten().unwrap_or_else(|| own.clone())
    }))
}

/// `program` behind an adapter, if it is a function of this signature that was lowered and needs
/// one. The original's tensors stand for memrefs, and its results may have become arguments.
pub fn adapted(program: &Program, arguments: &[Type], results: &[Type]) -> Option<Program> {
    let is_unchanged = program.arguments == arguments && program.results == results;
    if is_unchanged || !is_lowered(&program.module, program.entry) {
        return None;
    }
    let [mut arguments, mut results] =
        [arguments, results].map(|types| Vec::from_iter(types.iter().map(bufferized)));
    if program.results.is_empty() {
        let with_outputs = [&arguments[..], &results].concat();
        if !results.is_empty() && is_bare(&with_outputs, &program.arguments).is_some() {
            arguments = with_outputs;
        }
        results.clear();
    }
    let is_bare = is_bare(&arguments, &program.arguments)?;
    let returned = match (&program.results[..], results.len()) {
        ([packed], 2..) if let Some(Llvm::Struct { members, .. }) = packed.llvm() => members,
        (returned, _) => returned,
    };
    (returned.len() == results.len()).then_some(())?;

    let mut module = (*program.module).clone();
    let (block, span) = (module[program.entry].parent?, module[program.entry].span);
    let mut builder = Builder::new(&mut module, registry(), block, span);
    let body = builder.region(&arguments, |builder, values| {
        let call = Call { program, is_bare, returned, results: &results };
        call.build(builder, values);
    });
    let name = format!("{}_as_written", program.name);
    let ty = Attr::Type(Type::function(arguments.clone(), results.clone()));
    let attrs = [("sym_name", Attr::string(&name)), ("function_type", ty)];
    let mut adapter = builder.draft("func.func", &[], &attrs);
    adapter.regions.push(body);
    let entry = builder.add(adapter, Vec::new()).ok()?;
    Some(Program { module: Arc::new(module), entry, name, arguments, results, ..program.clone() })
}

fn bufferized(ty: &Type) -> Type {
    match ty.shaped() {
        Some(shaped) if ty.is_tensor() => {
            let container = Container::MemRef { layout: None, space: None };
            Shaped { container, ..shaped.clone() }.into()
        }
        _ => ty.clone(),
    }
}

/// Whether each memref is passed as one pointer, and not as its descriptor's fields. `None` if
/// neither convention turns `original` into `lowered`.
fn is_bare(original: &[Type], lowered: &[Type]) -> Option<bool> {
    [false, true].into_iter().find(|&is_bare| {
        let pointers = original.iter().flat_map(|ty| match (ty.is_memref(), is_bare) {
            (true, false) => Descriptor::fields(ty).iter().map(Type::is_pointer).collect(),
            (is_memref, _) => vec![is_memref || ty.is_pointer()],
        });
        pointers.eq(lowered.iter().map(Type::is_pointer))
    })
}

/// The body of an adapter.
struct Call<'a> {
    program: &'a Program,
    is_bare: bool,
    /// The lowered type of each of the `results`.
    returned: &'a [Type],
    results: &'a [Type],
}

impl Call<'_> {
    fn build(&self, builder: &mut Builder, arguments: &[ValueId]) {
        let mut passed = Vec::new();
        for &value in arguments {
            let (ty, lowered) =
                (builder.module.ty(value).clone(), &self.program.arguments[passed.len()..]);
            match ty.is_memref() && !self.is_bare {
                true => passed.extend(fields(builder, value, ty.rank(), lowered)),
                false => passed.push(cast(builder, value, &lowered[0])),
            }
        }
        let attrs = [
            ("callee", Attr::Symbol([self.program.name.as_str().into()].into())),
            (Op::SEGMENTS, Attr::int_array(32, &[passed.len() as i64, 0])),
        ];
        let call = builder.op("llvm.call", &passed, &attrs, &self.program.results);
        let mut results = Vec::new();
        for (number, (lowered, ty)) in (0..).zip(self.returned.iter().zip(self.results)) {
            let mut value = builder.module[call].results[0];
            if self.results.len() > 1 {
                value = member(builder, value, &[number], lowered);
            }
            results.push(cast(builder, value, ty));
        }
        builder.op("func.return", &results, &[], &[]);
    }
}

/// The fields of a memref's descriptor. `types` starts with theirs.
fn fields(
    builder: &mut Builder,
    memref: ValueId,
    rank: Option<usize>,
    types: &[Type],
) -> Vec<ValueId> {
    let mut members = types[..if rank.is_some() { 3 } else { 2 }].to_vec();
    let mut paths = Vec::from_iter((0..members.len() as i64).map(|number| vec![number]));
    if let Some(rank @ 1..) = rank.map(|rank| rank as i64) {
        for list in [3, 4] {
            members.push(Type::llvm_array(rank, types[2].clone()));
            paths.extend((0..rank).map(|axis| vec![list, axis]));
        }
    }
    let descriptor = cast(builder, memref, &Type::llvm_struct(None, members, false));
    paths.iter().zip(types).map(|(path, ty)| member(builder, descriptor, path, ty)).collect()
}

fn member(builder: &mut Builder, aggregate: ValueId, path: &[i64], ty: &Type) -> ValueId {
    let position = [("position", Attr::int_array(64, path))];
    builder.value("llvm.extractvalue", &[aggregate], &position, ty.clone())
}

fn cast(builder: &mut Builder, value: ValueId, ty: &Type) -> ValueId {
    match builder.module.ty(value) == ty {
        true => value,
        false => builder.value("builtin.unrealized_conversion_cast", &[value], &[], ty.clone()),
    }
}
