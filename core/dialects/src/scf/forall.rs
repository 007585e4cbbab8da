//! `scf.forall`, whose iterations each insert slices into shared tensors.
//!
//! Every iteration sees the shared tensors as they were at the start, so no order of the iterations
//! shows in what they read. It is a race for two insertions to write one element.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Op, Type};
use ulpwise_kernel::{AccessKind, Context, Fault, History, eager};
use ulpwise_num::Elem;
use ulpwise_op::{
    Code, Constraint, Control, Edit, Family, Mixed, OpView, ParallelLoop, Purpose, Semantics,
    Slice, Term, Value, ensure, family, op,
};
use ulpwise_syntax::{AttrKind, Directive, OpParser, OpPrinter};
use ulpwise_tensor::{Layout, Origin};

const IN_PARALLEL: &str = "scf.forall.in_parallel";

/// Each list of bounds: the token before it, its operands and its attribute.
const BOUNDS: [(&str, &str, &str); 3] = [
    ("=", "lower", "staticLowerBound"),
    ("to", "upper", "staticUpperBound"),
    ("step", "step", "staticStep"),
];

pub fn ops() -> Family {
    let bounded = BOUNDS.iter().fold(op("scf.forall"), |def, (_, group, attr)| {
        def.operands(group, Constraint::INDEX).attr(attr, AttrKind::IntArray(64))
    });
    family![
        /// A loop of independent iterations, each of which may write a slice of shared tensors.
        bounded
            .operands("initial", Constraint::RANKED_TENSOR)
            .results("values", Constraint::ANY)
            .hint("mapping", AttrKind::Array)
            .region("body")
            .implicit_terminator(&[IN_PARALLEL])
            .format("custom<Forall>()")
            .directive(Directive { name: "Forall", parse: parse_forall, print: print_forall })
            .pure()
            .rule(forall)
            .simplify("loop-of-no-iterations", no_iterations),
        /// Holds the writes that each iteration makes to the shared results.
        op(IN_PARALLEL)
            .region("body")
            .with_traits(|traits| (traits.single_block, traits.graph) = (true, true))
            .format("$body attr-dict")
            .terminator(&["scf.forall"])
            .rule(in_parallel),
    ]
}

fn parse_forall(p: &mut OpParser) -> Result<()> {
    let mut arguments = p.counters()?;
    let is_normal = p.eat("in");
    for ((token, group, attr), usual) in BOUNDS.into_iter().zip([Some(0), None, Some(1)]) {
        if !is_normal {
            p.expect(token)?;
        }
        let (values, list) = match usual {
            Some(usual) if is_normal => (Vec::new(), vec![usual; arguments.len()]),
            _ => p.index_list("(", ")")?,
        };
        p.add_operands(group, values);
        p.set_attr(attr, Attr::int_array(64, &list));
    }
    arguments.extend(p.carried_values("shared_outs")?);
    p.loop_body(&arguments)
}

fn print_forall(p: &mut OpPrinter) {
    let lists = BOUNDS.map(|(.., attr)| p.take_ints(attr));
    let (counters, shared) = p.entry_args(p.op.regions[0]).split_at(lists[0].len());
    p.between("(", ")", |p| p.values(counters));
    if lists[0].iter().all(|&lower| lower == 0) && lists[2].iter().all(|&step| step == 1) {
        p.between(" in (", ")", |p| p.index_list(p.group("upper"), &lists[1]));
    } else {
        for ((token, group, _), list) in BOUNDS.iter().zip(&lists) {
            p.between(&format!(" {token} ("), ")", |p| p.index_list(p.group(group), list));
        }
    }
    p.carried_values("shared_outs", shared);
    p.loop_body();
}

fn bounds(op: &OpView) -> Result<Code> {
    let (rank, mut code) = (op.ints(BOUNDS[0].2).len(), Code::default());
    let mut outputs = vec![Default::default(); 3 * rank];
    for (place, (_, group, attr)) in BOUNDS.into_iter().enumerate() {
        let (dims, mut values) = (Mixed::of(op, group, attr)?.dims, op.group_values(group).iter());
        ensure!(op, dims.len() == rank, "has {} entries in {attr} for {rank} loop(s)", dims.len());
        for (at, dim) in dims.iter().enumerate() {
            outputs[3 * at + place] = match dim.is_dynamic().then(|| values.next()).flatten() {
                Some(&value) => code.index(value),
                None => code.program.int(Elem::I64, dim.raw()),
            };
        }
    }
    Ok(code.returning(&outputs))
}

/// One op of the terminator, whose operands the body yields.
struct Insertion {
    slice: Slice,
    /// The number of the shared tensor that it writes.
    target: usize,
    operands: usize,
    origin: Origin,
}

impl Insertion {
    /// Inserts the slice into `dest`. `history` records which of its elements have been written, to
    /// detect two insertions that overlap.
    fn apply(
        &self,
        cx: &mut Context,
        dest: Value,
        history: &mut History,
        operands: &[Value],
    ) -> Result<Value, Fault> {
        let (dest, map) = (dest.into_tensor(cx)?, self.slice.map(operands)?);
        let result = eager::insert(cx, dest, &map, operands[0].tensor()?)?;
        cx.parallel.fork()?;
        let written = Layout::dense(result.shape()).view(&map);
        history.record(cx, self.origin, AccessKind::Write, &written)?;
        Ok(result.into())
    }
}

fn forall(op: &OpView) -> Result<Semantics> {
    let (bounds, initial, module) = (bounds(op)?, op.group_values("initial"), op.env.module);
    let rank = bounds.program.outputs.len() / 3;
    op.check_loop_body(rank, &Type::index(), initial)?;
    op.match_results("shared output", initial)?;
    if initial.is_empty() || op.env.purpose == Purpose::Check {
        return Ok(Semantics::from(Control::For { bounds, is_parallel: true }).on([]));
    }
    let mut insertions = Vec::new();
    for id in module.children(op.id).next_back().into_iter().flat_map(|last| module.children(last))
    {
        let unknown =
            || op.unsupported(format!("cannot combine its results by '{}'", module[id].name));
        let insert = op.env.view(id).ok_or_else(unknown)?;
        let target = op.args(0)[rank..].iter().position(|&shared| shared == insert.operand(1));
        insertions.push(Insertion {
            slice: Slice::of(&insert, insert.operand_type(1))?
                .holding(&insert, insert.operand_type(0))?,
            target: target.ok_or_else(unknown)?,
            operands: insert.operands().len(),
            origin: id.origin(),
        });
    }
    let inputs = [&bounds.inputs, initial].concat();
    let semantics = Semantics::coroutine(async move |caller, inputs| {
        let shared = &inputs[bounds.inputs.len()..];
        let mut results = shared.to_vec();
        let mut histories =
            Vec::from_iter(Value::tensors(shared)?.iter().map(|it| History::new(it.count())));
        let mut iterations = ParallelLoop::start(&caller, &bounds, &inputs)?;
        while let Some(mut args) = iterations.advance()? {
            args.extend_from_slice(shared);
            let mut yielded = caller.run(0, args).await.into_iter();
            for insertion in &insertions {
                let operands: Vec<Value> = yielded.by_ref().take(insertion.operands).collect();
                let (result, history) =
                    (&mut results[insertion.target], &mut histories[insertion.target]);
                *result = caller.with(|host| {
                    insertion.apply(&mut host.cx, std::mem::take(result), history, &operands)
                })?;
            }
        }
        Ok(results)
    });
    Ok(semantics.on(inputs).for_any_shape())
}

fn in_parallel(op: &OpView) -> Result<Semantics> {
    let (module, shared) = (op.env.module, op.parent().map_or(&[][..], |forall| forall.args(0)));
    ensure!(op, op.args(0).is_empty(), "takes no arguments in its region");
    let children = || module.children(op.id).map(|child| &module[child]);
    let belongs_here = |child: &Op| {
        op.env.registry.def_of(child).is_none_or(|def| {
            def.traits.parents.contains(&op.name())
                && child.operands.get(1).is_some_and(|dest| shared.contains(dest))
        })
    };
    if let Some(stray) = children().find(|child| !belongs_here(child)) {
        let error = op.error("may hold only parallel insertions into the loop's shared outputs");
        return Err(error.with_note(stray.span, format!("this '{}' is not one", stray.name)));
    }
    Ok(Semantics::from(Control::Yield)
        .on(children().flat_map(|child| child.operands.iter().copied())))
}

fn no_iterations(op: &OpView) -> Option<Edit> {
    let [lower, upper, _] =
        BOUNDS.map(|(_, group, attr)| Some(Mixed::of(op, group, attr).ok()?.folded(op)));
    let mut spans = lower?
        .into_iter()
        .zip(upper?)
        .filter_map(|(lower, upper)| lower.known().zip(upper.known()));
    spans
        .any(|(lower, upper)| lower >= upper)
        .then(|| Edit::Replace(Term::values(op.group_values("initial"))))
}
