//! Takes out of a program the work that is the same along some axis, such as the reciprocal of a
//! broadcast sum, and does it once.

use smallvec::SmallVec;
use ulpwise_tensor::Tensor;

use super::{map, varying_axes};
use crate::{Context, Fault, Inst, Program, Reg, Step};

/// How many times a value must be repeated to be worth computing as a separate tensor.
const MIN_REPEATS: u64 = 8;

/// Computes the hoisted values. Returns what is left of `program`, and its inputs: `inputs`
/// followed by those values. Returns `None` if there is nothing to hoist. Checks for faults are
/// never hoisted, so the first fault that is reported does not change.
pub fn hoist(
    cx: &mut Context,
    program: &Program,
    inputs: &[Tensor],
    shape: &[u64],
) -> Result<Option<(Program, Vec<Tensor>)>, Fault> {
    if shape.len() < 2 || shape.len() > u64::BITS as usize {
        return Ok(None);
    }
    // For each value, a bit for each axis along which it changes.
    let mut axes: SmallVec<[u64; 16]> = SmallVec::new();
    for inst in &program.insts {
        let mut own = inst.args.iter().fold(0, |own, arg| own | axes[arg.index()]);
        varying_axes(inst.step, inputs, |axis| own |= 1 << axis);
        axes.push(own);
    }
    let is_hoisted = |reg: Reg| {
        let own = axes[reg.index()];
        let fixed = (0..shape.len()).filter(|axis| own >> axis & 1 == 0);
        matches!(program.insts[reg.index()].step, Step::Apply { .. } | Step::PoisonIf)
            && own != 0
            && fixed.fold(1, |repeats, axis| shape[axis].saturating_mul(repeats)) >= MIN_REPEATS
    };
    let staying = (0..).map(Reg).zip(&program.insts).filter(|(reg, _)| !is_hoisted(*reg));
    let mut is_needed = vec![false; program.insts.len()];
    for &reg in staying.flat_map(|(_, inst)| &inst.args).chain(&program.outputs) {
        is_needed[reg.index()] = is_hoisted(reg);
    }
    let regs = (0..).map(Reg).zip(is_needed);
    let mut needed: Vec<Reg> = regs.filter_map(|(reg, needed)| needed.then_some(reg)).collect();
    if needed.is_empty() {
        return Ok(None);
    }

    let (mut rest, mut extended) = (program.clone(), inputs.to_vec());
    let mut unchecked = program.clone();
    for inst in unchecked.insts.iter_mut().filter(|inst| matches!(inst.step, Step::FaultIf(_))) {
        make_root(inst, Step::Constant(0));
    }
    while let Some(own) = needed.first().map(|reg| axes[reg.index()]) {
        let group: Vec<Reg> = needed.extract_if(.., |reg| axes[reg.index()] == own).collect();
        let part = unchecked.clone().returning(&group).pruned();
        for (reg, value) in group.iter().zip(map(cx, &part, inputs, shape)?) {
            make_root(&mut rest.insts[reg.index()], Step::Input(extended.len()));
            extended.push(value);
        }
    }
    Ok(Some((rest.pruned(), extended)))
}

fn make_root(inst: &mut Inst, step: Step) {
    inst.step = step;
    inst.args.clear();
}
