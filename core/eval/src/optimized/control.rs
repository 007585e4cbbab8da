//! Compiles structured control flow, branches and calls.

use ulpwise_ir::{OpId, ValueId};
use ulpwise_op::{Cases, Code, Combiner, Control};

use super::code::{Counter, Instr, Loop, Other, Parallel, Pc};
use super::compile::{Compiler, Exit};
use super::nest::{Decline, Nest};
use super::plan::Node;
use super::storage::{Read, Slot};

fn sources(slots: &[Slot], moved: bool) -> Vec<Read> {
    slots.iter().map(|&slot| Read { slot, moved }).collect()
}

impl<'a> Compiler<'a> {
    /// Emits the op, and says whether it ends its block.
    pub fn control(&mut self, node: &Node, control: Control, exit: Exit<'_, 'a>) -> bool {
        let inputs = self.sources(&node.inputs, &node.last_uses);
        let results = self.slots(&node.results);
        if matches!(control, Control::Reduce { .. } | Control::While { .. }) {
            self.out.scalar_loops.push((node.op, Decline::NotCounted));
        }
        match control {
            Control::Yield => {
                exit(self, inputs);
                return true;
            }
            Control::Branch(cases, args) => {
                self.branch(node, &cases, &args);
                return true;
            }
            Control::Call(callee) => {
                self.call(node, callee, inputs, results);
                return false;
            }
            Control::For { bounds, is_parallel } => {
                let is_checked = is_parallel && self.env.may_write_memory(node.op);
                self.counted_loop(node, &bounds, is_checked, inputs, &results)
            }
            Control::Reduce { bounds, combiners } => {
                self.reducing_loop(node, &bounds, &combiners, inputs, &results)
            }
            Control::While { forwards } => self.while_loop(node, forwards, inputs, &results),
            Control::Choose(cases) => self.choose(node, &cases, &inputs, &results),
        }
        self.drop_all(node.last_uses.all());
        false
    }

    fn call(&mut self, node: &Node, callee: OpId, args: Vec<Read>, results: Vec<Slot>) {
        let is_inlined = self.inline_call(node, callee, &args, &results);
        // A real call consumes the arguments that are moved into it. An inlined call only borrows
        // one that is passed twice, so that must be freed here.
        let is_left = |value: &&ValueId| {
            is_inlined && node.inputs.iter().filter(|input| input == value).count() > 1
        };
        let left = node.last_uses.direct.iter().filter(is_left);
        if !is_inlined {
            self.other(Other::Call { callee, args, results });
        }
        self.drop_all(left.chain(&node.last_uses.lingering).copied());
    }

    fn counted_loop(
        &mut self,
        node: &Node,
        bounds: &Code,
        is_checked: bool,
        inputs: Vec<Read>,
        results: &[Slot],
    ) {
        let start = self.here();
        let nest = Nest::new(self.env, node.op);
        let is_nest = nest.is_ok();
        match nest {
            Ok(nest) => self.other(Other::Nest(Box::new(nest))),
            Err(reason) => self.out.scalar_loops.push((node.op, reason)),
        }
        let args = self.args(self.env.module[node.op].regions[0]);
        let carried = &args[args.len() - results.len()..];
        self.transfer(inputs, carried);
        self.loops(node, bounds, is_checked, &mut |compiler, values| {
            compiler.hand_over(values, carried)
        });
        self.transfer(sources(carried, true), results);
        if is_nest {
            self.patch(start, self.here());
        }
    }

    fn reducing_loop(
        &mut self,
        node: &Node,
        bounds: &Code,
        combiners: &[Combiner],
        mut inputs: Vec<Read>,
        totals: &[Slot],
    ) {
        let module = self.env.module;
        for combiner in combiners {
            let slot =
                Slot::Scalar(self.cell(combiner.elem, combiner.identity() as u64), combiner.elem);
            inputs.push(Read { slot, moved: false });
        }
        self.transfer(inputs, totals);
        let regions =
            module.children(node.op).next_back().map_or(&[][..], |last| &module[last].regions);
        let is_checked = self.env.may_write_memory(node.op);
        self.loops(node, bounds, is_checked, &mut |compiler, values| {
            if is_checked && !regions.is_empty() {
                compiler.other(Other::Parallel(Parallel::Join));
            }
            for (at, (value, &total)) in values.into_iter().zip(totals).enumerate() {
                let Some(combiner) = combiners.get(at) else {
                    let args = compiler.args(regions[at]);
                    compiler.transfer(vec![Read { slot: total, moved: true }, value], &args);
                    compiler.region(regions[at], &[], &mut |compiler, next| {
                        compiler.hand_over(next, &[total])
                    });
                    continue;
                };
                compiler.origin = node.op;
                let next = compiler.inline(&combiner.program(), &[total, value.slot])[0];
                compiler.transfer(sources(&[Slot::Scalar(next, combiner.elem)], true), &[total]);
            }
        });
    }

    /// Emits the nested loops over the op's region, whose first arguments are the counters. With
    /// `is_checked`, it also emits the check for races between their iterations.
    fn loops(&mut self, node: &Node, bounds: &Code, is_checked: bool, exit: Exit<'_, 'a>) {
        let body = self.env.module[node.op].regions[0];
        let (places, counters) = (self.code(bounds), self.args(body));
        if is_checked {
            let elems =
                bounds.program.outputs.iter().step_by(3).map(|&reg| bounds.program.elem(reg));
            let ranges = places.as_chunks().0.iter().copied().zip(elems).collect();
            self.other(Other::Parallel(Parallel::Open(ranges)));
        }
        let mut loops = Vec::new();
        for ((&slot, bound), regs) in
            counters.iter().zip(places.chunks(3)).zip(bounds.program.outputs.chunks(3))
        {
            let value = self.scalar(Read { slot, moved: false });
            let elem = bounds.program.elem(regs[0]);
            let counter = Counter { value, step: bound[2], end: self.cell(elem, 0) };
            let enter = self.emit(Instr::Enter {
                counter,
                lower: bound[0],
                upper: bound[1],
                elem,
                exit: 0,
            });
            loops.push((counter, elem, enter));
        }
        if is_checked {
            self.emit(Instr::BeginIteration);
        }
        self.open_loops += 1;
        self.region(body, &[], exit);
        self.open_loops -= 1;
        for (counter, elem, enter) in loops.into_iter().rev() {
            let repeat = self.emit(Instr::Repeat { counter, mask: elem.wrap(-1), body: enter + 1 });
            self.patch(enter, self.here());
            self.out.loops.push(Loop { body: enter + 1..repeat + 1, counter: counter.value, elem });
        }
        if is_checked {
            self.other(Other::Parallel(Parallel::Close));
        }
    }

    fn while_loop(&mut self, node: &Node, forwards: bool, inputs: Vec<Read>, results: &[Slot]) {
        let module = self.env.module;
        let regions = &module[node.op].regions;
        let args = |at: usize| {
            module.entry_block(regions[at]).map_or(&[][..], |block| &module[block].args)
        };
        if !forwards {
            args(1).iter().zip(args(0)).for_each(|(&owner, &value)| self.lend(owner, value));
        }
        let carried = &self.slots(args(usize::from(!forwards)));
        self.transfer(inputs, carried);
        let (head, mut leave, before) = (self.here(), 0, self.slots(args(0)));
        self.transfer(sources(carried, false), &before);
        self.open_loops += 1;
        self.region(regions[0], &[], &mut |compiler, mut values| {
            let selector = compiler.scalar(values.remove(0));
            let mut rest = Vec::new();
            for (value, &arg) in values.into_iter().zip(args(1)) {
                match value.slot {
                    // The register stays as it is until the first region runs again.
                    Slot::Scalar(place, elem) => compiler.bind(arg, place, elem),
                    Slot::Object(_) => rest.push((value, compiler.slot(arg))),
                }
            }
            let (values, after): (Vec<_>, Vec<_>) = rest.into_iter().unzip();
            compiler.transfer(values, &after);
            leave = compiler.emit(Instr::JumpIf { selector, bits: 0, target: 0 });
        });
        self.region(regions[1], &[], &mut |compiler, values| {
            compiler.hand_over(values, carried);
            compiler.emit(Instr::Jump(head));
        });
        self.open_loops -= 1;
        self.patch(leave, self.here());
        let after = self.slots(args(1));
        self.transfer(sources(&after, true), results);
    }

    /// Emits the conditional jumps for `cases`. Returns the `count` targets in the order in which
    /// they must be emitted, each with the jumps to patch. The first is the default, reached by
    /// falling through.
    fn dispatch(&mut self, cases: &Cases, count: usize) -> Vec<(usize, Vec<Pc>)> {
        let mut targets: Vec<_> = (0..count).map(|number| (number, Vec::new())).collect();
        if let [selector] = self.code(&cases.selector)[..] {
            for &(bits, number) in &cases.cases {
                targets[number].1.push(self.emit(Instr::JumpIf { selector, bits, target: 0 }));
            }
        }
        targets.swap(0, cases.default);
        targets
    }

    fn choose(&mut self, node: &Node, cases: &Cases, inputs: &[Read], results: &[Slot]) {
        let regions = &self.env.module[node.op].regions;
        let mut ends = Vec::new();
        for (number, jumps) in self.dispatch(cases, regions.len()) {
            jumps.into_iter().for_each(|jump| self.patch(jump, self.here()));
            let args = self.args(regions[number]);
            self.transfer(inputs.to_vec(), &args);
            self.region(regions[number], &node.last_uses.lingering, &mut |compiler, values| {
                compiler.hand_over(values, results);
                ends.push(compiler.emit(Instr::Jump(0)));
            });
        }
        ends.into_iter().for_each(|end| self.patch(end, self.here()));
    }

    fn branch(&mut self, node: &Node, cases: &Cases, args: &[Vec<ValueId>]) {
        let module = self.env.module;
        let successors = &module[node.op].successors;
        for (number, jumps) in self.dispatch(cases, successors.len()) {
            jumps.into_iter().for_each(|jump| self.patch(jump, self.here()));
            let values = self.sources(&args[number], &node.last_uses);
            let slots = self.slots(&module[successors[number]].args);
            self.transfer(values, &slots);
            let jump = self.emit(Instr::Jump(0));
            self.jumps.push((jump, successors[number]));
        }
    }
}
