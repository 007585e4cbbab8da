//! How StableHLO's interpreter runs a test on many devices.

use std::cell::RefCell;
use std::collections::VecDeque;

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, OpId, Type};
use ulpwise_op::threads::Devices;
use ulpwise_op::{Body, Constraint, Effects, Family, OpView, Semantics, ensure, family, op, shape};
use ulpwise_syntax::AttrKind;

pub fn ops() -> Family {
    family![
        /// Runs a function on each device. A row of its table is the partitions of one replica.
        op("interpreter.run_parallel")
            .operands("inputs", Constraint::ANY)
            .attr("programs", AttrKind::Array)
            .optional_attr("infeed", AttrKind::Array)
            .results("outputs", Constraint::ANY)
            .has_effects(Effects::Write)
            .rule(run_parallel),
    ]
}

fn function<'a>(op: &OpView<'a>, name: &Attr) -> Result<(OpId, &'a [Type], &'a [Type])> {
    let module = op.env.module;
    let found = op.nested_symbol(name).filter(|&id| module.children(id).next().is_some());
    let found =
        found.and_then(|id| module[id].signature().map(|(takes, gives)| (id, takes, gives)));
    found.ok_or_else(|| op.error(format!("needs {name} to be a function with a body")))
}

fn run_parallel(op: &OpView) -> Result<Semantics> {
    let list = |name| op.attr(name).and_then(Attr::as_array).unwrap_or_default();
    let rows =
        Vec::from_iter(list("programs").iter().map(|row| row.as_array().unwrap_or_default()));
    let (replicas, partitions) = (rows.len(), rows.first().map_or(0, |row| row.len()));
    let is_table = partitions > 0 && rows.iter().all(|row| row.len() == partitions);
    ensure!(op, is_table, "needs rows of one length in 'programs'");
    let programs =
        rows.concat().iter().map(|name| function(op, name)).collect::<Result<Vec<_>>>()?;
    let inputs = Vec::from_iter(programs.iter().flat_map(|it| it.1));
    let outputs = Vec::from_iter(programs.iter().flat_map(|it| it.2));
    shape::pairwise(op, ("operand", op.types(op.operands())), ("program input", inputs), Type::eq)?;
    shape::pairwise(op, ("result", op.result_types()), ("program result", outputs), Type::eq)?;
    let programs = Vec::from_iter(programs.iter().map(|it| (Body::Function(it.0), it.1.len())));
    let mut feeders = Vec::new();
    for name in list("infeed") {
        ensure!(op, function(op, name)?.1.is_empty(), "needs {name} to take no arguments");
        feeders.extend(name.as_symbol().map(ulpwise_ir::Name::from));
    }
    Ok(Semantics::coroutine(async move |run, values| {
        let (mut infeed, mut values) = (VecDeque::new(), values.into_iter());
        for feeder in &feeders {
            infeed.extend(run.call(feeder.clone(), Vec::new()).await);
        }
        let programs =
            programs.iter().map(|&(body, count)| (body, values.by_ref().take(count).collect()));
        let infeed = Some(RefCell::new(infeed));
        let devices = Devices { replicas, partitions, infeed, ..Devices::default() };
        Ok(devices.run(&run, programs.collect()).await?.concat())
    }))
}
