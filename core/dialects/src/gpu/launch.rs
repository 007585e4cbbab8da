//! The two ways to launch a kernel: as a region, and as an outlined function.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Type};
use ulpwise_kernel::Fault;
use ulpwise_op::threads::Grid;
use ulpwise_op::{
    Body, Constraint, Control, Family, OpDef, OpView, Semantics, Value, as_shape, ensure, family,
    op, shape,
};
use ulpwise_syntax::{Argument, AttrKind, Directive, OpParser, OpPrinter};

use super::functions::{Buffers, KERNEL, WORKGROUP_COUNT, parse_buffers, print_buffers};
use super::{I32, asynchronous, token, with_token};

const BLOCKS: [&str; 3] = ["blocks_x", "blocks_y", "blocks_z"];
const THREADS: [&str; 3] = ["threads_x", "threads_y", "threads_z"];
const CLUSTERS: [&str; 3] = ["clusters_x", "clusters_y", "clusters_z"];

/// Each clause's word and its operands, and where a region's arguments have its ids and its sizes.
const CLAUSES: [(&str, [&str; 3], [usize; 2]); 3] =
    [("clusters", CLUSTERS, [12, 15]), ("blocks", BLOCKS, [0, 6]), ("threads", THREADS, [3, 9])];

pub fn ops() -> Family {
    let launch = |name, size| {
        let def = with_token(asynchronous(name));
        let def = BLOCKS.iter().chain(&THREADS).fold(def, |def, name| def.operand(name, size));
        let def: OpDef = CLUSTERS.iter().fold(def, |def, name| def.optional_operand(name, size));
        def.optional_operand("memory", I32).blame("allocated it uninitialized")
    };
    family![
        /// Runs its region once for each thread of a grid.
        launch("gpu.launch", Constraint::INDEX)
            .hint("module", AttrKind::Symbol)
            .hint("function", AttrKind::Symbol)
            .hint(WORKGROUP_COUNT, AttrKind::Int(64))
            .region("body")
            .format("custom<Async>() custom<Launch>()")
            .directive(Directive { name: "Launch", parse: parse_launch, print: print_launch })
            .with_syntax(|syntax| syntax.late_properties = &[WORKGROUP_COUNT])
            .with_traits(|traits| traits.keeps_constants = true)
            .rule(launch_region),
        /// Ends a thread of the launch around it.
        op("gpu.terminator")
            .format("attr-dict")
            .terminator(&["gpu.launch"])
            .rule(|_| Ok(Control::Yield.into())),
        /// Runs a kernel function once for each thread of a grid.
        launch("gpu.launch_func", Constraint::SIGNLESS_OR_INDEX)
            .attr("kernel", AttrKind::Symbol)
            .operands("args", Constraint::ANY)
            .optional_operand("stream", Constraint::ANY)
            .format(
                "custom<Async>() (`<` $stream^ `:` type($stream) `>`)? $kernel custom<Sizes>() \
                 (`dynamic_shared_memory_size` $memory^)? custom<Arguments>() attr-dict",
            )
            .directive(SIZES)
            .directive(ARGUMENTS)
            .rule(launch_function),
    ]
}

fn three<T>(p: &OpParser, items: Vec<T>) -> Result<[T; 3]> {
    items.try_into().map_err(|_| p.error("a launch needs three values, for x, y and z"))
}

/// Reads a clause's word. That of the clusters may be absent.
fn starts_clause(p: &mut OpParser, word: &str) -> Result<bool> {
    if word == "clusters" { Ok(p.eat(word)) } else { p.expect(word).map(|()| true) }
}

fn parse_launch(p: &mut OpParser) -> Result<()> {
    let mut names = Vec::new();
    for (word, groups, [ids_at, sizes_at]) in CLAUSES {
        if starts_clause(p, word)? {
            let ids = p.operands_in("(", ")")?;
            let (sizes, values) = p.expect("in").and_then(|()| p.assignments())?;
            names.extend([(ids_at, three(p, ids)?), (sizes_at, three(p, sizes)?)]);
            groups
                .into_iter()
                .zip(values)
                .for_each(|(group, value)| p.add_operands(group, [value]));
        }
    }
    if p.eat("dynamic_shared_memory_size") {
        p.operand().map(|bytes| p.add_operands("memory", [bytes]))?;
    }
    for word in ["module", "function"] {
        if p.eat(word) {
            p.between("(", ")", |p| p.symbol()).map(|name| p.set_attr(word, name))?;
        }
    }
    names.sort_by_key(|&(position, _)| position);
    let names = names.into_iter().flat_map(|(_, names)| names);
    let mut arguments = Vec::from_iter(names.map(|name| Argument::new(name, Type::index())));
    arguments.extend(parse_buffers(p)?);
    p.loop_body(&arguments)
}

fn print_launch(p: &mut OpPrinter) {
    let (args, mut count) = (p.entry_args(p.op.regions[0]), 0);
    for (word, groups, [ids_at, sizes_at]) in CLAUSES {
        if let values @ [_, ..] = &groups.map(|group| p.group(group)).concat()[..] {
            p.between(&format!(" {word}("), ") in ", |p| p.values(&args[ids_at..][..3]));
            p.assignments(&args[sizes_at..][..3], values);
            count += 6;
        }
    }
    if let &[bytes] = p.group("memory") {
        p.between(" dynamic_shared_memory_size ", "", |p| p.value(bytes));
    }
    for word in ["module", "function"] {
        if let Some(name) = p.take_attr(word) {
            p.between(&format!(" {word}("), ")", |p| p.attr(name));
        }
    }
    print_buffers(p, &args[count..]);
    p.loop_body();
}

/// `blocks in (%x, %y, %z) threads in (%x, %y, %z)`, and their type unless it is `index`.
const SIZES: Directive = Directive {
    name: "Sizes",
    parse: |p| {
        let mut sizes = Vec::new();
        for (word, groups, _) in CLAUSES {
            if starts_clause(p, word)? {
                let values = p.expect("in").and_then(|()| p.operands_in("(", ")"))?;
                sizes.extend(groups.into_iter().zip(three(p, values)?));
            }
        }
        let ty = if p.at(":") { p.colon_type()? } else { Type::index() };
        sizes.into_iter().for_each(|(group, size)| p.add_operands_of_type(group, [size], &ty));
        Ok(())
    },
    print: |p| {
        for (word, groups, _) in CLAUSES {
            if let values @ [_, ..] = &groups.map(|group| p.group(group)).concat()[..] {
                p.between(&format!(" {word} in ("), ")", |p| p.values(values));
            }
        }
        let first = p.group(BLOCKS[0]);
        if !p.module.ty(first[0]).is_index() {
            p.between(" : ", "", |p| p.types_of(first));
        }
    },
};

/// `args(%a : i32, %b : f32)`, or nothing.
const ARGUMENTS: Directive = Directive {
    name: "Arguments",
    parse: |p| {
        if p.eat("args") {
            for Argument { name, ty, .. } in p.list("(", ")", OpParser::argument)? {
                p.add_operands_of_type("args", [name], &ty);
            }
        }
        Ok(())
    },
    print: |p| {
        if let args @ [_, ..] = p.group("args") {
            p.between("args(", ")", |p| p.arguments(args));
        }
    },
};

/// Whether the launch has clusters.
fn has_clusters(op: &OpView) -> Result<bool> {
    let count: usize = CLUSTERS.iter().map(|group| op.group(group).len()).sum();
    ensure!(op, count == 0 || count == 3, "needs a cluster size for all three axes, or for none");
    Ok(count == 3)
}

/// A function that reads the grid from the op's operands.
fn grid(op: &OpView) -> Result<impl Fn(&[Value]) -> Result<Grid, Fault> + use<>> {
    if has_clusters(op)? {
        return Err(op.unsupported("has clusters of blocks, which are not evaluated"));
    }
    let (first, memory) = (op.group(BLOCKS[0]).start, op.group("memory"));
    Ok(move |args: &[Value]| {
        let sizes = as_shape(&Value::ints(&args[first..][..6])?)?;
        let [blocks, threads] = [0, 3].map(|at| [sizes[at], sizes[at + 1], sizes[at + 2]]);
        let dynamic_memory_bytes = args[memory.clone()].first().map_or(Ok(0), Value::unsigned)?;
        Ok(Grid { blocks, threads, dynamic_memory_bytes })
    })
}

fn launch_region(op: &OpView) -> Result<Semantics> {
    let count = if has_clusters(op)? { 18 } else { 12 };
    let fits = op.args(0).len() >= count && op.types(&op.args(0)[..count]).all(Type::is_index);
    ensure!(op, fits, "needs a body whose first {count} arguments are of type index");
    let (buffers, grid, token) = (Buffers::of(op, count)?, grid(op)?, token(op));
    let body = if op.env.may_wait(op.id) { Body::Region(0) } else { Body::Uninterrupted(0) };
    Ok(Semantics::coroutine(async move |run, args| {
        let grid = grid(&args)?;
        let launched = grid.launch(&run, body, |host, thread| {
            let ids = [thread.block.id, thread.id(), grid.blocks, grid.threads].concat();
            let ids = ids.into_iter().map(|it| Value::index(it as i64));
            Ok(ids.chain(buffers.for_thread(host, thread)?).collect())
        });
        launched.await.map(|()| token.clone())
    }))
}

fn launch_function(op: &OpView) -> Result<Semantics> {
    has_clusters(op)?;
    let (module, name) = (op.env.module, op.attr("kernel").unwrap_or(&Attr::Unit));
    let kernel = op.nested_symbol(name).and_then(|id| op.env.view(id));
    let Some(kernel) = kernel.filter(|it| module.children(it.id).next().is_some()) else {
        return Err(op.unsupported(format!("launches {name}, whose body is not in the text")));
    };
    ensure!(op, kernel.flag(KERNEL), "launches {name}, which is not a kernel");
    let (inputs, own) = (kernel.op.signature().unwrap_or_default().0, op.group("args"));
    let given = op.types(op.group_values("args"));
    if kernel.name() != "gpu.func" && !given.clone().eq(inputs) {
        return Err(op.unsupported(format!("launches {name}, whose arguments have been lowered")));
    }
    shape::pairwise(op, ("argument", given), ("kernel input", inputs), Type::eq)?;
    let (buffers, grid, token) = (Buffers::of(&kernel, inputs.len())?, grid(op)?, token(op));
    let promises = ["known_grid_size", "known_block_size"].map(|name| (name, kernel.ints(name)));
    let body = Body::Function(kernel.id);
    let semantics = Semantics::coroutine(async move |run, args| {
        let grid = grid(&args)?;
        for ((name, promised), sizes) in promises.iter().zip([grid.blocks, grid.threads]) {
            if promised.iter().zip(sizes).any(|(&promised, size)| promised as u64 != size) {
                let message =
                    format!("has sizes {sizes:?}, but its kernel's '{name}' is {promised:?}");
                return Err(Fault::Invalid(message));
            }
        }
        let launched = grid.launch(&run, body, |host, thread| {
            Ok([&args[own.clone()], &buffers.for_thread(host, thread)?[..]].concat())
        });
        launched.await.map(|()| token.clone())
    });
    Ok(semantics.for_any_shape())
}
