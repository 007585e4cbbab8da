//! The reference tier: the plainest interpreter that could be right.
//!
//! It runs one op at a time, in the order of the text. Every value, even a scalar, is a tensor in a
//! table, and every kernel runs its plain loop. Nothing is fused, inlined or compiled.
//!
//! What is under way is a stack of [`Activation`]s, so a run can stop after any op and recursion
//! needs no native stack. In the second iteration of an `scf.for` in `@main`, the stack holds the block
//! of `@main`, the loop's coroutine, and the block of its body. When the body yields, its block is
//! popped, and the coroutine is resumed with the yielded values.

mod control;
mod threads;

use std::rc::Rc;
use std::task::{self, Poll, Waker};

use rustc_hash::FxHashMap;
use ulpwise_ir::{BlockId, Module, OpId, RegionId, ValueId};
use ulpwise_kernel::{Context, Fault, eager};
use ulpwise_num::Elem;
use ulpwise_op::{
    Action, Cases, Code, Control, RegionCaller, Request, Running, Value, require_defined,
};
use ulpwise_shadow::Observer;
use ulpwise_tensor::Tensor;

use crate::action;
use crate::report::{Position, Stop};
use crate::resolve::{Resolved, resolve, resolve_for};
use crate::session::Session;

/// What one op costs, in the steps of a scalar op of the optimized tier.
const STEPS_PER_OP: u64 = 8;

#[derive(Default)]
pub struct Interpreter {
    /// The calls that are under way. The entry function's comes first.
    calls: Vec<CallFrame>,
    /// What each op that has run so far does.
    resolved: FxHashMap<OpId, Rc<Resolved>>,
    /// How many operands name each value, in the whole module.
    use_counts: FxHashMap<ValueId, usize>,
}

struct CallFrame {
    /// The op that is running, or that waits for the next call to return.
    op: OpId,
    values: FxHashMap<ValueId, Value>,
    /// The innermost comes last.
    activations: Vec<Activation>,
    /// The height of the stack of `alloca`s when the call began.
    stack_height: u64,
}

enum Activation {
    /// A block, and the number of its ops that have been started.
    Block(BlockId, usize),
    /// An op that waits for one of its regions to yield, or for a function to return.
    Coroutine(Coroutine),
}

struct Coroutine {
    op: OpId,
    running: Running,
    caller: RegionCaller,
    /// A loop or a branch. `linalg.index` looks past these, to the op whose region it is in.
    is_control: bool,
}

/// The values that the entry function has returned, if it has.
type Progress = Result<Option<Vec<Value>>, Stop>;

impl Interpreter {
    pub fn stop(&mut self) {
        self.calls.clear();
    }

    /// Starts a call of the function that `callee` defines.
    pub fn call(&mut self, session: &Session, callee: OpId, args: Vec<Value>) -> Result<(), Fault> {
        let module = &*session.module;
        if self.use_counts.is_empty() {
            for &value in module.all_ops().flat_map(|op| &module[op].operands) {
                *self.use_counts.entry(value).or_default() += 1;
            }
        }
        Session::check_depth(self.calls.len())?;
        let stack_height = session.host.borrow().stack.height();
        self.calls.push(CallFrame {
            op: callee,
            values: FxHashMap::default(),
            activations: Vec::new(),
            stack_height,
        });
        self.enter(module, module[module[callee].regions[0]].blocks[0], args);
        Ok(())
    }

    /// Runs the next op.
    pub fn step(&mut self, session: &mut Session) -> Progress {
        let module = &*session.module.clone();
        let call = self.innermost();
        let Some(Activation::Block(block, started)) = call.activations.last_mut() else {
            unreachable!("a coroutine waits only while a block or a call runs");
        };
        let Some(&op) = module[*block].ops.get(*started) else {
            // The block has no terminator.
            return self.leave_region(session, Vec::new());
        };
        (call.op, *started) = (op, *started + 1);
        session.host.borrow_mut().cx.charge_steps(STEPS_PER_OP)?;
        session.host.borrow_mut().cx.origin = op.origin();
        if session.env().is_draw(op) {
            session.choose_random_key(self.calls.iter().map(|call| call.op));
        }
        let resolved = self.resolve(session, op)?;
        self.perform(session, op, &resolved)
    }

    /// The running op, and then each call that led to it.
    pub fn stack(&self) -> Vec<Position> {
        let position = |call: &CallFrame| {
            let indices = call.coroutines().flat_map(|coroutine| coroutine.caller.index());
            Position {
                op: call.op,
                loop_indices: indices.map(|at| (at as i64).to_string()).collect(),
            }
        };
        self.calls.iter().rev().map(position).collect()
    }

    fn innermost(&mut self) -> &mut CallFrame {
        self.calls.last_mut().expect("the interpreter runs only during a call")
    }

    /// Resolves the op, and checks any alignment that it promises.
    fn resolve(&mut self, session: &Session, op: OpId) -> Result<Rc<Resolved>, Stop> {
        let resolved = match self.resolved.get(&op) {
            Some(resolved) => resolved.clone(),
            None => self.resolved.entry(op).or_insert(Rc::new(resolve(session.env(), op)?)).clone(),
        };
        let call = self.innermost();
        if let Some(aligned) = &resolved.aligned {
            let index = call.index(&mut session.host.borrow_mut().cx, &aligned.indices)?;
            call.get(aligned.memref).memref()?.check_aligned(&index, aligned.bytes)?;
        }
        if let Action::Pending = resolved.action {
            let operands = session.module[op].operands.iter().map(|&value| call.get(value));
            return Ok(Rc::new(resolve_for(session.env(), op, operands.collect())?.0));
        }
        Ok(resolved)
    }

    fn perform(&mut self, session: &mut Session, op: OpId, resolved: &Resolved) -> Progress {
        let (module, host) = (&*session.module.clone(), &*session.host.clone());
        let results = match &resolved.action {
            Action::Control(control) => {
                return self.control(session, op, control, &resolved.inputs);
            }
            Action::Coroutine(start) => {
                let caller = RegionCaller::new(session.host.clone());
                let running = start(caller.clone(), self.inputs(module, op, &resolved.inputs));
                return self.drive(
                    session,
                    Coroutine { op, running, caller, is_control: false },
                    Vec::new(),
                );
            }
            Action::Nothing => Vec::new(),
            Action::Elided => vec![session.fill_elided(op)?],
            Action::Effect(effect) => {
                session.run_effect(op, &**effect, self.inputs(module, op, &resolved.inputs))?
            }
            Action::Load { source, indices } => {
                let (call, cx) = (self.innermost(), &mut host.borrow_mut().cx);
                let index = call.index(cx, indices)?;
                let source = call.get(*source);
                if let Some(observer) = Observer::of(cx) {
                    observer.note_load(op.origin(), || source.element_address(&index));
                }
                let element = match source {
                    Value::MemRef(memref) => memref.pick(cx, &index)?,
                    other => eager::pick(other.tensor()?, &index)?,
                };
                vec![element.into()]
            }
            Action::Store { value, target, indices } => {
                let (call, cx) = (self.innermost(), &mut host.borrow_mut().cx);
                let index = call.index(cx, indices)?;
                call.get(*target).memref()?.put(cx, &index, call.get(*value).tensor()?)?;
                Vec::new()
            }
            &Action::LoopIndex(axis) => {
                let coroutine =
                    self.innermost().coroutines().rfind(|coroutine| !coroutine.is_control);
                vec![Value::index(action::loop_index(
                    coroutine.map(|coroutine| &coroutine.caller),
                    axis,
                )? as i64)]
            }
            Action::Constant(_) | Action::Map(_) | Action::Graph(_) | Action::Pending => {
                let cx = &mut host.borrow_mut().cx;
                let inputs = self.inputs(module, op, &resolved.inputs).into_iter();
                let inputs = inputs.map(|input| input.into_tensor(cx)).collect::<Result<_, _>>()?;
                let results =
                    action::compute(cx, &resolved.action, inputs, resolved.shape.as_deref())?;
                results.into_iter().map(Value::from).collect()
            }
        };
        self.finish(module, op, results)
    }

    fn control(
        &mut self,
        session: &mut Session,
        op: OpId,
        control: &Control,
        inputs: &[ValueId],
    ) -> Progress {
        let module = &*session.module.clone();
        let caller = RegionCaller::new(session.host.clone());
        let running = match control {
            Control::Yield => {
                let values = self.inputs(module, op, inputs);
                return self.leave_region(session, values);
            }
            Control::Branch(cases, args) => {
                let chosen = self.innermost().choose(&mut session.host.borrow_mut().cx, cases)?;
                let args = self.inputs(module, op, &args[chosen]);
                self.innermost().activations.pop();
                self.enter(module, module[op].successors[chosen], args);
                return Ok(None);
            }
            &Control::Call(callee) => {
                let args = self.inputs(module, op, inputs);
                self.call(session, callee, args)?;
                return Ok(None);
            }
            Control::Choose(cases) => {
                let chosen = self.innermost().choose(&mut session.host.borrow_mut().cx, cases)?;
                control::one_region(caller.clone(), chosen, self.inputs(module, op, inputs))
            }
            &Control::While { forwards } => {
                control::while_loop(caller.clone(), forwards, self.inputs(module, op, inputs))
            }
            Control::For { bounds, is_parallel } => {
                let bounds =
                    self.innermost().evaluate(&mut session.host.borrow_mut().cx, bounds)?;
                control::for_loop(
                    caller.clone(),
                    bounds,
                    *is_parallel,
                    self.inputs(module, op, inputs),
                )
            }
            Control::Reduce { bounds, combiners } => {
                let bounds =
                    self.innermost().evaluate(&mut session.host.borrow_mut().cx, bounds)?;
                control::reducing_loop(
                    caller.clone(),
                    bounds,
                    combiners.clone(),
                    self.inputs(module, op, inputs),
                )
            }
        };
        self.drive(session, Coroutine { op, running, caller, is_control: true }, Vec::new())
    }

    /// Resumes a coroutine with `reply`, and starts what it asks for next.
    fn drive(
        &mut self,
        session: &mut Session,
        mut coroutine: Coroutine,
        mut reply: Vec<Value>,
    ) -> Progress {
        let (module, op) = (&*session.module.clone(), coroutine.op);
        self.innermost().op = op;
        session.host.borrow_mut().cx.origin = op.origin();
        loop {
            coroutine.caller.reply(std::mem::take(&mut reply));
            let waiting = &mut task::Context::from_waker(Waker::noop());
            if let Poll::Ready(results) = coroutine.running.as_mut().poll(waiting) {
                return self.finish(module, op, results?);
            }
            match coroutine.caller.take_request().expect("a coroutine waits only for a request") {
                Request::Region { region, args } => {
                    // An empty region yields nothing, at once.
                    let Some(block) = module.entry_block(coroutine_region(module, op, region))
                    else {
                        continue;
                    };
                    self.innermost().activations.push(Activation::Coroutine(coroutine));
                    self.enter(module, block, args);
                }
                Request::Call { callee, args } => {
                    self.innermost().activations.push(Activation::Coroutine(coroutine));
                    self.call(session, session.callee(op, &callee)?, args)?;
                }
                request => {
                    self.innermost().activations.push(Activation::Coroutine(coroutine));
                    return self.switch_thread(session, request);
                }
            }
            return Ok(None);
        }
    }

    fn enter(&mut self, module: &Module, block: BlockId, args: Vec<Value>) {
        let call = self.innermost();
        for (&arg, value) in module[block].args.iter().zip(args) {
            call.define(module, arg, value);
        }
        call.activations.push(Activation::Block(block, 0));
    }

    /// Ends the innermost region, and hands `values` to what waits for it.
    fn leave_region(&mut self, session: &mut Session, values: Vec<Value>) -> Progress {
        let module = &*session.module.clone();
        let call = self.innermost();
        if let Some(Activation::Block(block, _)) = call.activations.pop() {
            for &block in &module[module[block].parent].blocks {
                let results = module[block].ops.iter().flat_map(|&op| &module[op].results);
                module[block]
                    .args
                    .iter()
                    .chain(results)
                    .for_each(|value| _ = call.values.remove(value));
            }
        }
        if call.activations.is_empty() {
            session.host.borrow_mut().stack.unwind(call.stack_height, call.op.origin());
            if self.calls.len() == 1 {
                return Ok(Some(values));
            }
            self.calls.pop();
        }
        let call = self.innermost();
        match call.activations.pop_if(|activation| matches!(activation, Activation::Coroutine(_))) {
            Some(Activation::Coroutine(coroutine)) => self.drive(session, coroutine, values),
            _ => {
                let op = call.op;
                self.finish(module, op, values)
            }
        }
    }

    /// The values of an op's inputs. One that nothing else can need is moved, so that a loop which
    /// updates a tensor takes linear time. An input of another element type than the results stays:
    /// it cannot be updated, and a later op may read it, as one reads a quantized tensor's scale.
    fn inputs(&mut self, module: &Module, op: OpId, inputs: &[ValueId]) -> Vec<Value> {
        let call = self.calls.last_mut().expect("an op runs only during a call");
        let input = |&value: &ValueId| {
            let is_only_use = self.use_counts.get(&value) == Some(&1)
                && module[op].operands.contains(&value)
                && module.defining_block(value) == module[op].parent
                && inputs.iter().filter(|&&other| other == value).count() == 1;
            let results = &module[op].results;
            let is_alike = |&it: &ValueId| module.ty(it).element() == module.ty(value).element();
            if is_only_use && (results.is_empty() || results.iter().any(is_alike)) {
                call.values.remove(&value).unwrap_or_default()
            } else {
                call.get(value)
            }
        };
        inputs.iter().map(input).collect()
    }

    fn finish(&mut self, module: &Module, op: OpId, results: Vec<Value>) -> Progress {
        for (&result, value) in module[op].results.iter().zip(results) {
            if let Some(shape) = value.shape() {
                action::check_shape(shape, module.ty(result))?;
            }
            self.innermost().define(module, result, value);
        }
        Ok(None)
    }
}

impl CallFrame {
    fn get(&self, value: ValueId) -> Value {
        self.values.get(&value).cloned().unwrap_or_default()
    }

    /// Defines a value, reinterpreted as its declared element type. That may differ because an op
    /// can treat a signless integer as unsigned.
    fn define(&mut self, module: &Module, id: ValueId, value: Value) {
        let value = match (value, module.ty(id).elem()) {
            (Value::Tensor(tensor), Some(elem)) => tensor.reinterpret(elem).into(),
            (value, _) => value,
        };
        self.values.insert(id, value);
    }

    fn coroutines(&self) -> impl DoubleEndedIterator<Item = &Coroutine> {
        self.activations.iter().filter_map(|activation| match activation {
            Activation::Coroutine(coroutine) => Some(coroutine),
            Activation::Block(..) => None,
        })
    }

    /// The outputs of a scalar program on the first element of each of its inputs.
    fn evaluate(&self, cx: &mut Context, code: &Code) -> Result<Vec<Tensor>, Fault> {
        let inputs = code.inputs.iter().map(|&input| control::first_element(&self.get(input)));
        eager::map(cx, &code.program, &inputs.collect::<Result<Vec<_>, _>>()?, &[])
    }

    fn index(&self, cx: &mut Context, indices: &Code) -> Result<Vec<i64>, Fault> {
        let defined = |index: Tensor| {
            require_defined(&index, "is indexed by")?;
            Ok(Elem::I64.to_i64(index.get(&[]) as u64))
        };
        self.evaluate(cx, indices)?.into_iter().map(defined).collect()
    }

    /// The number of the region or the successor that `cases` picks.
    fn choose(&self, cx: &mut Context, cases: &Cases) -> Result<usize, Fault> {
        let selectors = self.evaluate(cx, &cases.selector)?;
        for &(bits, number) in &cases.cases {
            require_defined(&selectors[0], "branches on")?;
            if selectors[0].get(&[]) == bits.into() {
                return Ok(number);
            }
        }
        Ok(cases.default)
    }
}

/// The op's region with this number. The regions of its terminator are numbered after its own.
fn coroutine_region(module: &Module, op: OpId, number: usize) -> RegionId {
    let terminator = module.children(op).next_back();
    let of_terminator = terminator.into_iter().flat_map(|last| &module[last].regions);
    *module[op]
        .regions
        .iter()
        .chain(of_terminator)
        .nth(number)
        .expect("a coroutine runs its own regions")
}
