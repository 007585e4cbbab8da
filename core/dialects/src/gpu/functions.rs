//! Modules and functions for the device, and the memory that a kernel declares in its header.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Op, Type, ValueId};
use ulpwise_kernel::{Fault, Memory};
use ulpwise_op::threads::Thread;
use ulpwise_op::{
    Action, Cells, Control, Family, Host, OpDef, OpView, Semantics, Value, ensure, family, op,
    shape,
};
use ulpwise_syntax::{Argument, AttrKind, Directive, OpParser, OpPrinter};
use ulpwise_tensor::Origin;

/// How many of the buffers are workgroup memory. The rest are private.
pub const WORKGROUP_COUNT: &str = "workgroup_attributions";
pub const KERNEL: &str = "gpu.kernel";

pub fn ops() -> Family {
    let hints = ["arg_attrs", "res_attrs", "workgroup_attrib_attrs", "private_attrib_attrs"];
    let sizes = ["known_block_size", "known_grid_size", "known_cluster_size"];
    let function = hints.iter().fold(op("gpu.func"), |def, name| def.hint(name, AttrKind::Array));
    family![
        /// Holds the functions that run on a device.
        op("gpu.module")
            .attr("sym_name", AttrKind::SymbolName)
            .hint("targets", AttrKind::Array)
            .hint("offloadingHandler", AttrKind::Any)
            .region("body")
            .format("$sym_name (`<` $offloadingHandler^ `>`)? ($targets^)? attr-dict-with-keyword $body")
            .with_syntax(|syntax| syntax.isolated = true)
            .with_traits(|traits| (traits.graph, traits.single_block) = (true, true))
            .rule(|_| Ok(Action::Nothing.into())),
        /// A function that runs on a device. A kernel is one that the host may launch.
        (sizes.iter().fold(function, |def, name| def.optional_attr(name, AttrKind::IntArray(32))))
            .attr("sym_name", AttrKind::SymbolName)
            .attr("function_type", AttrKind::Type)
            .optional_attr(WORKGROUP_COUNT, AttrKind::Int(64))
            .region("body")
            .format("$sym_name `` custom<Kernel>()")
            .directive(Directive { name: "Kernel", parse: parse_function, print: print_function })
            .with_syntax(|syntax| syntax.isolated = true)
            .with_syntax(|syntax| syntax.late_properties = &["sym_name", WORKGROUP_COUNT])
            .with_traits(|traits| traits.parents = &["gpu.module"])
            .blame("allocated it uninitialized")
            .rule(check_function),
        /// Returns from a function on a device.
        OpDef::yielding("gpu.return", &["gpu.func"]).rule(|op| {
            let results = op.parent().and_then(|it| it.op.signature()).unwrap_or_default().1;
            shape::pairwise(op, ("value", op.operand_types()), ("result", results), Type::eq)?;
            Ok(Control::Yield.into())
        }),
    ]
}

fn check_function(op: &OpView) -> Result<Semantics> {
    let (inputs, results) = op.op.signature().ok_or_else(|| op.error("needs a function type"))?;
    ensure!(op, op.block(0).is_some(), "needs a body");
    ensure!(op, results.is_empty() || !op.flag(KERNEL), "is a kernel, so it cannot have results");
    let own = op.types(op.args(0)).take(inputs.len());
    shape::pairwise(op, ("block argument", own), ("input", inputs), Type::eq)?;
    Buffers::of(op, inputs.len()).map(|_| Action::Nothing.into())
}

fn parse_function(p: &mut OpParser) -> Result<()> {
    let (mut arguments, ty) = p.signature()?;
    p.set_attr("function_type", Attr::Type(ty));
    arguments.extend(parse_buffers(p)?);
    if p.eat("kernel") {
        p.set_attr(KERNEL, Attr::Unit);
    }
    p.attr_dict_with_keyword()?;
    p.region(&arguments).map(|body| p.add_region("body", body))
}

fn print_function(p: &mut OpPrinter) {
    p.take_attr("function_type");
    let (body, (inputs, results)) = (p.op.regions[0], p.op.signature().unwrap_or_default());
    let (own, buffers) = p.entry_args(body).split_at(inputs.len());
    p.signature(own, inputs, results);
    print_buffers(p, buffers);
    if p.take_attr(KERNEL).is_some() {
        p.text(" kernel");
    }
    p.attr_dict_with_keyword(&[]);
    p.text(" ");
    p.region(body, false);
}

/// `workgroup(%a : memref<…>) private(%b : memref<…>)`, either of which may be absent.
pub fn parse_buffers(p: &mut OpParser) -> Result<Vec<Argument>> {
    let mut list =
        |word| if p.eat(word) { p.list("(", ")", OpParser::argument) } else { Ok(vec![]) };
    let (shared, private) = (list("workgroup")?, list("private")?);
    p.set_attr(WORKGROUP_COUNT, Attr::i64(shared.len() as i64));
    Ok([shared, private].concat())
}

pub fn print_buffers(p: &mut OpPrinter, buffers: &[ValueId]) {
    p.take_attr(WORKGROUP_COUNT);
    let (shared, private) = buffers.split_at(workgroup_count(p.op));
    for (open, list) in [(" workgroup(", shared), (" private(", private)] {
        if !list.is_empty() {
            p.between(open, ")", |p| p.arguments(list));
        }
    }
}

fn workgroup_count(op: &Op) -> usize {
    let count = op.attrs.get(WORKGROUP_COUNT).and_then(Attr::as_int).unwrap_or(0);
    count.try_into().unwrap_or(usize::MAX)
}

/// The memrefs that a kernel's body takes after its other arguments.
pub struct Buffers {
    origin: Origin,
    types: Vec<(Type, Cells)>,
    shared: usize,
}

impl Buffers {
    /// Those of a kernel whose body has `first` other arguments.
    pub fn of(kernel: &OpView, first: usize) -> Result<Self> {
        let (args, shared) =
            (kernel.args(0).get(first..).unwrap_or_default(), workgroup_count(kernel.op));
        ensure!(kernel, shared <= args.len(), "has fewer buffers than '{WORKGROUP_COUNT}' says");
        let mut types = Vec::new();
        for ty in kernel.types(args) {
            ensure!(kernel, ty.is_memref(), "needs a memref as a buffer, but got '{ty}'");
            if ty.shape().is_none() {
                return Err(kernel.unsupported(format!("has a buffer '{ty}' of unknown size")));
            }
            types.push((ty.clone(), kernel.cells(ty)?));
        }
        Ok(Self { origin: kernel.id.origin(), types, shared })
    }

    pub fn for_thread(&self, host: &mut Host, thread: &Thread) -> Result<Vec<Value>, Fault> {
        let origin = self.origin;
        let launch = std::mem::replace(&mut host.cx.origin, origin);
        let buffer = |(number, (ty, cells)): (usize, &(Type, Cells))| {
            let sizes = ty.shape().unwrap_or_default();
            let mut make =
                || cells.allocate(&mut host.cx, ty, &sizes, &[], Memory::Stack).map(Value::from);
            if number < self.shared { thread.block.shared((origin, number), make) } else { make() }
        };
        let buffers = self.types.iter().enumerate().map(buffer).collect();
        host.cx.origin = launch;
        buffers
    }
}
