//! Finds generated inputs that a program can run on.
//!
//! A signature does not say that an argument holds indices, or that two dynamic sizes must multiply
//! to a third. So the default inputs get a short trial. If the program faults, other sizes and ranges
//! are tried, first for all arguments and then for each, and a change is kept if the run gets further.
//!
//! ```text
//! %r = tensor.extract %t[%i] : tensor<?xf32>      ones fits, so nothing changes
//! %r = arith.divsi %a, %b : tensor<64xi32>        normal has a zero, so uniform(1,3) is used
//! ```

use ulpwise_diag::{Diagnostic, ErrorCode, Kind, Result};
use ulpwise_ir::{Dim, Op, Type};
use ulpwise_kernel::Limits;
use ulpwise_tensor::Tensor;
use ulpwise_values::{self as values, Input};

use super::{Program, Settings};

/// A trial that takes this many steps without a fault has passed.
pub const TRIAL_STEPS: u64 = 1 << 20;
const MAX_TRIALS: u64 = 300;
/// What all trials together may cost, in generated elements, ops and steps.
const MAX_COST: u64 = 1 << 25;

const INTEGERS: [&str; 6] = ["uniform(1,3)", "uniform(0,1)", "iota", "2", "ones", "zeros"];
const FLOATS: [&str; 2] = ["uniform(0,1)", "ones"];
const SIZES: [u64; 5] = [2, 8, 16, 32, 1];

/// How an argument is generated. What is `None` stays at its default.
#[derive(Clone, Default, PartialEq)]
struct Choice {
    values: Option<String>,
    shape: Option<Vec<u64>>,
}

/// A change to how arguments are generated.
enum Change {
    Integers(String),
    Floats(&'static str),
    /// Gives every dynamic axis this size.
    Size(u64),
    Shape(Vec<u64>),
}

fn is_integer(ty: &Type) -> bool {
    ty.elem().is_some_and(|elem| elem.is_any_int())
}

impl Change {
    fn apply(&self, ty: &Type, choice: &mut Choice) {
        let dims = ty.dims().filter(|dims| dims.contains(&Dim::DYNAMIC));
        match (self, dims) {
            (Self::Integers(values), _) if is_integer(ty) => choice.values = Some(values.clone()),
            (Self::Floats(values), _) if ty.element().is_float() => {
                choice.values = Some((*values).into())
            }
            (&Self::Size(size), Some(dims)) => {
                choice.shape =
                    Some(dims.iter().map(|dim| dim.known().map_or(size, |it| it as u64)).collect());
            }
            (Self::Shape(shape), Some(dims)) if dims.len() == shape.len() => {
                choice.shape = Some(shape.clone())
            }
            _ => {}
        }
    }
}

struct Search<'a> {
    program: &'a Program,
    /// One for each argument. Only the blank ones are generated.
    given: Vec<Input>,
    seed: u64,
    settings: Settings,
    cost: u64,
    trials: u64,
    /// Whether some inputs gave another fault than the default ones did.
    fault_varies: bool,
}

impl<'a> Search<'a> {
    fn new(program: &'a Program, inputs: &[Input], seed: u64, settings: Settings) -> Self {
        let mut given = inputs.to_vec();
        given.resize(program.arguments.len(), Input::default());
        Self { program, given, seed, settings, cost: 0, trials: 0, fault_varies: false }
    }

    fn inputs(&self, choices: &[Choice]) -> Vec<Input> {
        let input = |((given, ty), choice): ((&Input, &Type), &Choice)| {
            if !given.spec.trim().is_empty() {
                return given.clone();
            }
            let values = choice.values.as_deref().unwrap_or(values::default_spec(ty));
            let spec = match (&choice.shape, ty.elem()) {
                (Some(shape), Some(elem)) => {
                    format!(
                        "{}{elem}={values}",
                        String::from_iter(shape.iter().map(|it| format!("{it}x")))
                    )
                }
                _ => values.to_owned(),
            };
            Input { spec, file: None }
        };
        self.given.iter().zip(&self.program.arguments).zip(choices).map(input).collect()
    }

    /// The fault that the program meets on `arguments`, if it meets one soon.
    fn trial(&mut self, arguments: Vec<Tensor>) -> Option<Diagnostic> {
        let limits = Limits { steps: TRIAL_STEPS, ..self.settings.limits };
        let elements = arguments.iter().map(Tensor::count).fold(0, u64::saturating_add);
        self.cost = self
            .cost
            .saturating_add(elements)
            .saturating_add(64 * self.program.module.op_count() as u64);
        self.trials += 1;
        let started =
            self.program.start(arguments, self.seed, Settings { limits, ..Settings::default() });
        let outcome = started.and_then(|mut run| {
            let outcome = run.finish(&mut String::new(), &mut Vec::new());
            self.cost = self.cost.saturating_add(run.machine.steps().min(TRIAL_STEPS));
            outcome
        });
        outcome.err().filter(|error| self.program.may_blame_inputs(error))
    }

    /// The changes that might avoid `fault`, the likeliest first.
    fn changes(&self, fault: &Diagnostic) -> Vec<Change> {
        const MAX_SIZE: u64 = 1 << 16;
        let module = &self.program.module;
        let ops = self.program.op_at(fault).into_iter();
        let values = ops.flat_map(|op| op.operands.iter().chain(&op.results));
        let shapes =
            Vec::from_iter(values.filter_map(|&value| Some(module.ty(value).shape()?.to_vec())));
        // The message has the sizes and bounds that the op found at run time.
        let numbers =
            fault.message.split(|c: char| !c.is_ascii_digit()).filter_map(|it| it.parse().ok());
        let mut sizes = Vec::new();
        for size in shapes.iter().flatten().copied().chain(numbers) {
            if (2..=MAX_SIZE).contains(&size) && !sizes.contains(&size) && sizes.len() < 6 {
                sizes.push(size);
            }
        }
        let indices = shapes.iter().flatten().filter(|&&size| size > 4).take(2);
        let indices = indices.map(|size| format!("uniform(0,{})", size - 1));
        let integers =
            indices.chain(INTEGERS.map(Into::into)).chain(sizes.iter().map(u64::to_string));
        let mut changes = Vec::from_iter(integers.map(Change::Integers));
        changes.extend(sizes.into_iter().chain(SIZES).map(Change::Size));
        changes.extend(shapes.into_iter().map(Change::Shape));
        changes.extend(FLOATS.map(Change::Floats));
        changes
    }

    /// Inputs on which the program gets past `first`, and meets no other fault.
    fn avoid(&mut self, first: &Diagnostic) -> Option<(Vec<Input>, Vec<Tensor>)> {
        let types = &self.program.arguments;
        let (mut choices, mut fault) = (vec![Choice::default(); types.len()], first.clone());
        let mut met = vec![first.span];
        loop {
            let changes = self.changes(&fault);
            let scopes =
                std::iter::once(0..types.len()).chain((0..types.len()).map(|at| at..at + 1));
            let mut tried = vec![choices.clone()];
            let mut further = None;
            for (scope, change) in
                scopes.flat_map(|scope| changes.iter().map(move |it| (scope.clone(), it)))
            {
                let mut changed = choices.clone();
                scope.for_each(|at| change.apply(&types[at], &mut changed[at]));
                if self.trials > MAX_TRIALS || self.cost > MAX_COST {
                    return None;
                }
                if tried.contains(&changed) {
                    continue;
                }
                tried.push(changed.clone());
                let inputs = self.inputs(&changed);
                let context = &mut self.settings.context();
                let Ok(arguments) = values::arguments(&inputs, types, self.seed, context) else {
                    continue;
                };
                let Some(next) = self.trial(arguments.clone()) else {
                    return Some((inputs, arguments));
                };
                self.fault_varies |= !self.program.is_same_fault(first, &next);
                let start = |fault: &Diagnostic| fault.span.map(|span| span.start);
                let best = further.as_ref().map(|(_, best)| start(best));
                if !met.contains(&next.span) && best.is_none_or(|best| start(&next) > best) {
                    further = Some((changed, next));
                }
            }
            (choices, fault) = further?;
            met.push(fault.span);
        }
    }
}

impl Program {
    fn op_at(&self, fault: &Diagnostic) -> Option<&Op> {
        let ops = self.module.all_ops().map(|op| &self.module[op]);
        let here = ops.filter(|op| Some(self.origin.place(op.span)) == fault.span);
        // The function that wraps loose ops has the place of the first of them.
        here.min_by_key(|op| op.name.starts_with("func.") || op.name.starts_with("builtin."))
    }

    /// Whether two runs met one fault. Where a divisor or a shift is constant, the messages may
    /// still differ in the other operand's value.
    fn is_same_fault(&self, a: &Diagnostic, b: &Diagnostic) -> bool {
        let ends_in_constant = |op: &Op| {
            let last = op.operands.last().and_then(|&value| self.module.defining_op(value));
            op.name.starts_with("arith.")
                && last.is_some_and(|op| &*self.module[op].name == "arith.constant")
        };
        a.span == b.span && (a.message == b.message || self.op_at(a).is_some_and(ends_in_constant))
    }

    /// Whether some values or sizes that the signature allows could make the program undefined.
    fn has_preconditions(&self) -> bool {
        let is_free = |ty: &Type| is_integer(ty) || (ty.shaped().is_some() && ty.shape().is_none());
        let restricts_floats = |op: &Op| op.name.contains(".fpto") || op.name.ends_with(".assert");
        !self.arguments.is_empty()
            && (self.arguments.iter().any(is_free)
                || self.module.all_ops().any(|op| restricts_floats(&self.module[op])))
    }

    fn has_blank(&self, inputs: &[Input]) -> bool {
        inputs.is_empty()
            || (inputs.len() == self.arguments.len()
                && inputs.iter().any(|it| it.spec.trim().is_empty()))
    }

    /// Whether `inputs` leave an argument to be generated and fitted.
    pub fn fits(&self, inputs: &[Input]) -> bool {
        self.fits_inputs && self.has_blank(inputs) && self.has_preconditions()
    }

    /// A failed check of results is a finding on any input, and must not be searched away.
    pub fn may_blame_inputs(&self, fault: &Diagnostic) -> bool {
        let is_check = |op: &Op| {
            op.name.starts_with("check.")
                || super::define::wanted_name(op).is_some_and(|it| it.starts_with("check."))
        };
        fault.kind == Kind::Invalid && !self.op_at(fault).is_some_and(is_check)
    }

    /// `arguments` if the program runs on them, and else others on which it does. If every input
    /// gives the same fault, it is the program's own, and the run is left to report it.
    pub(super) fn fit(
        &self,
        inputs: &[Input],
        arguments: Vec<Tensor>,
        seed: u64,
        settings: Settings,
        notes: &mut Vec<Diagnostic>,
    ) -> Result<Vec<Tensor>> {
        let mut search = Search::new(self, inputs, seed, settings);
        let Some(fault) = search.trial(arguments.clone()) else { return Ok(arguments) };
        if let Some((inputs, fitted)) = search.avoid(&fault) {
            let specs = Vec::from_iter(inputs.iter().map(|it| format!("--input='{}'", it.spec)));
            let message = format!(
                "the usual generated inputs do not fit this op, so the run uses {}",
                specs.join(" ")
            );
            notes.push(Diagnostic::new(Kind::Note, fault.span, message));
            return Ok(fitted);
        }
        let is_assertion = self
            .op_at(&fault)
            .is_some_and(|op| op.name.ends_with(".assert") || &*op.name == "stablehlo.custom_call");
        let was_cut_short = search.trials > MAX_TRIALS || search.cost > MAX_COST;
        match search.fault_varies || is_assertion || was_cut_short {
            true => Err(self.ask_for_inputs(&fault)),
            false => Ok(arguments),
        }
    }

    /// Whether fitting has anything to do.
    pub fn faults_on_usual_inputs(&self, inputs: &[Input], seed: u64, settings: Settings) -> bool {
        let arguments =
            || values::arguments(inputs, &self.arguments, seed, &mut settings.context());
        self.has_preconditions()
            && self.has_blank(inputs)
            && arguments()
                .is_ok_and(|it| Search::new(self, inputs, seed, settings).trial(it).is_some())
    }

    /// The error for a `fault` that generated inputs may have caused.
    pub fn ask_for_inputs(&self, fault: &Diagnostic) -> Diagnostic {
        let message = format!(
            "the generated inputs do not fit @{}, which may be valid: give one --input for each argument",
            self.name
        );
        let cause = format!("on the generated inputs, {}", fault.message);
        Diagnostic::usage(message).classify(ErrorCode::Input).with_note(fault.span, cause)
    }
}
