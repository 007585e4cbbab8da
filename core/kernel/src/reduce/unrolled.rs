//! Runs a reduction of a few steps as one map, which has a view of the input for each step. For a
//! pooling window, machine code then reads each of those views in place.

use ulpwise_tensor::{IndexMap, Tensor, element_count, unravel};

use super::ReduceJob;
use crate::map::walk::Walk;
use crate::map::{MANY, is_read_in_place, map};
use crate::{Context, Fault, Program, Step};

/// The views of a window of 3 by 3, with the result and the initial values, take every register that
/// machine code has for pointers.
const MAX_STEPS: u64 = 9;

/// `None` if the job is better done another way.
pub fn reduce(cx: &mut Context, job: &ReduceJob) -> Result<Option<Tensor>, Fault> {
    let ([input], [init], steps) = (job.inputs, job.init, job.steps()) else { return Ok(None) };
    let is_plain =
        |step: Step| matches!(step, Step::Input(_) | Step::Constant(_) | Step::Apply { .. });
    let kept = Walk::new(input.layout(), job.shape, job.kept.iter().copied());
    if !(2..=MAX_STEPS).contains(&steps)
        || element_count(&job.result_shape) < MANY
        || input.elem().width() != 4
        || !is_read_in_place(cx.isa, &kept)
        || input.poison().or(init.poison()).is_some()
        || !job.program.insts.iter().all(|inst| is_plain(inst.step))
    {
        return Ok(None);
    }
    let (mut program, mut inputs) = (Program::default(), vec![init.clone()]);
    let mut total = program.input(0, init.elem());
    let sizes = Vec::from_iter(job.reduced.iter().map(|&axis| job.shape[axis]));
    for step in 0..steps {
        let mut view = IndexMap::transpose(job.shape, &job.kept);
        for (&axis, at) in job.reduced.iter().zip(unravel(step, &sizes)) {
            view.start[axis] = at as i64;
        }
        let term = program.input(inputs.len(), input.elem());
        inputs.push(input.view(&view));
        total = program.inline(&job.program, &[total, term], None)[0];
    }
    let result = map(cx, &program.returning(&[total]), &inputs, &job.result_shape)?.remove(0);
    Ok(Some(result.reinterpret(init.elem())))
}
