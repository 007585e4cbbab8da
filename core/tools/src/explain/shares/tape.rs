//! Records the kernels of one run, with their operands and results.
//!
//! A value is known by its buffer, which the tape keeps alive. Views share their buffer, so they need
//! no entry, and values are followed through calls and loops alike.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashSet;
use ulpwise_kernel::{Context, Fault, Interceptor, Kernel, Scan, Update};
use ulpwise_num::Float;
use ulpwise_shadow::{Observer, Policy, Precision};
use ulpwise_tensor::{Origin, Tensor};

use super::maps;
use crate::explain::study::with_module;
use crate::judge::Runs;

/// A run with more kernels than this is not traced.
const MAX_ENTRIES: usize = 1 << 17;

/// Identifies a buffer for as long as the tape holds it.
pub type BufferId = usize;

pub fn buffer_id(tensor: &Tensor) -> BufferId {
    Arc::as_ptr(tensor.buffer()).addr()
}

#[derive(Debug)]
pub struct Entry {
    pub origin: Origin,
    pub kernel: Kernel,
    pub operands: Vec<Tensor>,
    /// `None` for a result that is exact, or that is only a view of an earlier value.
    pub results: Vec<Option<Tensor>>,
}

#[derive(Debug, Default)]
pub struct Tape {
    pub entries: Vec<Entry>,
    /// The format to which a what-if run rounded every op.
    pub format: Option<Float>,
    /// The buffers that hold rounded values, or values computed from such.
    inexact: FxHashSet<BufferId>,
    bytes: u64,
    max_bytes: u64,
}

impl Tape {
    /// Runs the program, and also returns its results. `None` if the run is too large to keep.
    pub async fn record(runs: &Runs, what_if: Option<&Policy>) -> Option<(Self, Vec<Tensor>)> {
        let format = match what_if.map(|policy| policy.default) {
            Some(Precision::Format(format)) => Some(format),
            _ => None,
        };
        let max_bytes = runs.settings.limits.memory / 4;
        let tape = Arc::new(Mutex::new(Self { format, max_bytes, ..Self::default() }));
        // A result that is a view, such as a transpose, is copied as it is returned. The tape knows
        // only the view's buffer, so the view is watched.
        let module = &runs.program.module;
        let exit = module.children(runs.program.entry).next_back()?;
        let returned = module[exit].operands.to_vec();
        let runs = &with_module(runs, ulpwise_eval::watching(module, &returned));
        let mut cx = runs.context();
        let what_if = what_if.map(|policy| Observer::new(policy.clone(), false));
        cx.interceptor = Some(Box::new(Recorder { tape: tape.clone(), what_if }));
        let mut evaluation = runs.program.start_in(cx, runs.arguments.clone(), runs.seed).ok()?;
        let mut results = runs.finish(&mut evaluation).await.ok()?;
        let watched = evaluation.machine.take_watched();
        for (result, value) in results.iter_mut().zip(&returned) {
            let view = watched.get(value).and_then(|values| values.last());
            if let Some(view) =
                view.filter(|view| !view.layout().is_dense() && view.same_bits(result))
            {
                *result = view.clone();
            }
        }
        Some((std::mem::take(&mut *lock(&tape)), results))
    }

    pub fn is_inexact(&self, tensor: &Tensor) -> bool {
        self.inexact.contains(&buffer_id(tensor))
    }

    /// Whether a kernel's results may differ from their values in high precision.
    fn adds_or_passes_error(&self, kernel: &Kernel, operands: &[Tensor]) -> bool {
        let rounds = match kernel {
            Kernel::Map { program, .. }
            | Kernel::Scan(Scan { step: program, .. })
            | Kernel::Scatter { update: Update::With(program), .. } => {
                maps::rounds(program, self.format)
            }
            Kernel::Reduce { reduce, count } => {
                let (init, inputs) = operands.split_at(*count);
                maps::rounds(&reduce.combine.program(inputs, init), self.format)
            }
            Kernel::SumProducts { accumulator, .. } => !accumulator.elem.is_any_int(),
            _ => false,
        };
        rounds || operands.iter().any(|operand| self.is_inexact(operand))
    }

    fn push(&mut self, mut entry: Entry) -> Result<(), Fault> {
        for result in &mut entry.results {
            let is_new = result.as_ref().is_some_and(|result| {
                let id = buffer_id(result);
                let is_view = entry.operands.iter().any(|operand| buffer_id(operand) == id);
                !is_view
                    && result.elem().is_int() | result.elem().float().is_some()
                    && self.inexact.insert(id)
            });
            result.take_if(|_| !is_new);
            self.bytes += result.as_ref().map_or(0, |it| it.buffer().bytes().len() as u64);
        }
        if entry.results.iter().any(Option::is_some) {
            self.entries.push(entry);
        }
        if self.entries.len() > MAX_ENTRIES || self.bytes > self.max_bytes {
            return Err(Fault::Limit("is too large to be traced".into()));
        }
        Ok(())
    }
}

fn lock(tape: &Mutex<Tape>) -> MutexGuard<'_, Tape> {
    tape.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Debug)]
struct Recorder {
    tape: Arc<Mutex<Tape>>,
    /// Runs the kernels of a what-if run.
    what_if: Option<Observer>,
}

impl Interceptor for Recorder {
    fn apply(
        &mut self,
        cx: &mut Context,
        kernel: &Kernel,
        operands: Vec<Tensor>,
    ) -> Result<Vec<Tensor>, Fault> {
        if matches!(kernel, Kernel::Convolve { .. } | Kernel::Opaque(_)) {
            // These are made of other kernels, which are recorded in their place.
            let what_if = self.what_if.as_ref().map(|it| Observer::new(it.policy.clone(), false));
            cx.interceptor = Some(Box::new(Self { tape: self.tape.clone(), what_if }));
            let results = kernel.run(cx, operands);
            cx.interceptor = None;
            return results;
        }
        let bare = |tensor: &Tensor| tensor.clone().with_shadow_value(None).with_poison(None);
        let is_recorded = lock(&self.tape).adds_or_passes_error(kernel, &operands);
        let kept = is_recorded.then(|| Vec::from_iter(operands.iter().map(bare)));
        let origin = cx.origin;
        let results = match &mut self.what_if {
            Some(observer) => observer.apply(cx, kernel, operands)?,
            None => kernel.run(cx, operands)?,
        };
        if let Some(operands) = kept {
            let results = results.iter().map(|result| Some(bare(result))).collect();
            lock(&self.tape).push(Entry { origin, kernel: kernel.clone(), operands, results })?;
        }
        Ok(results)
    }
}
