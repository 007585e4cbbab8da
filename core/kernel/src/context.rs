//! What a kernel may use: memory, steps, threads and vector instructions.

use std::any::Any;
use std::collections::BTreeSet;
use std::fmt::Debug;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use ulpwise_num::Elem;
use ulpwise_tensor::{Buffer, Meter, Origin, Tensor, element_count};

use crate::{Fault, Kernel, Memo, ParallelLoops};

/// The most that one evaluation may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    /// One step is one scalar op, or [`Context::ELEMENTS_PER_STEP`] element operations of a kernel.
    pub steps: u64,
    /// Bytes of tensors and memrefs that are alive at once.
    pub memory: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { steps: 10_000_000_000, memory: 4 << 30 }
    }
}

/// Which vector instructions the kernels use. The results are bit-identical with each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Isa {
    /// The best that this processor has.
    #[default]
    Best,
    /// Only what every processor of the build's target has.
    Portable,
    /// The best short of AVX-512. It lets a machine that has AVX-512 test and time the AVX2 code.
    Avx2,
}

/// Which implementation runs a program. The choice affects only the running time and the step
/// count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tier {
    /// Plain loops over single elements. They define the values, the faults and the blame.
    Reference,
    /// Fused, tiled and vectorized code.
    #[default]
    Optimized,
}

/// Another interpreter of kernels, which takes the place of [`Kernel::run`]. The shadow run is one.
pub trait Interceptor: Any + Debug + Send {
    /// Runs `kernel`. The interceptor is removed from `cx` during the call, so the kernels that it
    /// runs in turn are not intercepted.
    fn apply(
        &mut self,
        cx: &mut Context,
        kernel: &Kernel,
        operands: Vec<Tensor>,
    ) -> Result<Vec<Tensor>, Fault>;
}

/// The resources of one evaluation.
#[derive(Debug)]
pub struct Context {
    pub tier: Tier,
    pub isa: Isa,
    /// How many threads a large kernel may use.
    pub threads: usize,
    /// The origin given to undefined values that the running kernel makes.
    pub origin: Origin,
    /// The [warnings](Self::warn) that have not been taken yet. `warned` holds every op that has
    /// ever warned, so that none warns twice.
    warnings: Vec<(Origin, &'static str)>,
    warned: BTreeSet<Origin>,
    /// The key of the generator, while an op that draws random values runs.
    pub random_key: u64,
    pub parallel: ParallelLoops,
    pub interceptor: Option<Box<dyn Interceptor>>,
    pub memo: Option<Memo>,
    limits: Limits,
    steps: u64,
    /// The bytes that count against the limit but not on the meter: printed text and input files.
    held: u64,
    meter: Meter,
    /// The buffers of small tensors that were recently freed, kept for reuse.
    recycled: Vec<Arc<Buffer>>,
}

/// How many buffers are kept for reuse. The next constant limits the size of each.
const MAX_RECYCLED: usize = 16;
const RECYCLED_BYTES: usize = 16 << 10;

impl Context {
    pub const ELEMENTS_PER_STEP: u64 = 16;

    pub fn new(limits: Limits) -> Self {
        Self {
            tier: Tier::Optimized,
            isa: Isa::Best,
            threads: 1,
            origin: Origin::MAX,
            random_key: 0,
            parallel: ParallelLoops::default(),
            warnings: Vec::new(),
            warned: BTreeSet::new(),
            interceptor: None,
            memo: None,
            limits,
            steps: 0,
            held: 0,
            meter: Meter::default(),
            recycled: Vec::new(),
        }
    }

    /// Reports a warning about the running op, at most once for each op. The message completes a
    /// sentence that starts with the op's name.
    pub fn warn(&mut self, message: &'static str) {
        if self.warned.insert(self.origin) {
            self.warnings.push((self.origin, message));
        }
    }

    /// The warnings since this was last called.
    pub fn take_warnings(&mut self) -> Vec<(Origin, &'static str)> {
        std::mem::take(&mut self.warnings)
    }

    /// Runs a kernel, through the interceptor if there is one.
    pub fn apply(&mut self, kernel: &Kernel, operands: Vec<Tensor>) -> Result<Vec<Tensor>, Fault> {
        let Some(mut interceptor) = self.interceptor.take() else {
            return kernel.run(self, operands);
        };
        let results = interceptor.apply(self, kernel, operands);
        self.interceptor = Some(interceptor);
        results
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub fn steps_left(&self) -> u64 {
        self.limits.steps.saturating_sub(self.steps)
    }

    #[inline]
    pub fn charge_steps(&mut self, steps: u64) -> Result<(), Fault> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > self.limits.steps { Err(self.out_of_steps()) } else { Ok(()) }
    }

    /// Takes back the steps of an attempt that is given up.
    pub(crate) fn rewind_steps(&mut self, steps: u64) {
        self.steps = steps;
    }

    #[cold]
    fn out_of_steps(&self) -> Fault {
        Fault::StepLimit(format!(
            "goes past the limit of {} steps (--max-steps)",
            self.limits.steps
        ))
    }

    /// Counts element operations against the step limit. Call it before doing the work, so that a
    /// job that cannot finish fails at once.
    pub fn charge(&mut self, operations: u64) -> Result<(), Fault> {
        self.charge_steps(operations / Self::ELEMENTS_PER_STEP)
    }

    /// Counts printed text against the memory limit and the step limit.
    pub fn hold_output(&mut self, bytes: u64) -> Result<(), Fault> {
        self.held += bytes;
        self.recycled.clear();
        let limit = self.limits.memory;
        // A string that doubles as it grows must still fit a 32-bit address space.
        if self.held + self.meter.live_bytes() > limit || self.held > 1 << 29 {
            return Err(Fault::MemoryLimit(format!(
                "brings the output to {}, which is past 512 MiB or the memory limit of {} (--max-memory)",
                byte_size(self.held),
                byte_size(limit)
            )));
        }
        // Charging steps makes the evaluator pause sooner, so the caller can pass the text on
        // before much of it piles up.
        self.charge(bytes)
    }

    /// Zeroed storage for the elements of `shape`, within the memory limit.
    pub fn allocate(&mut self, elem: Elem, shape: &[u64]) -> Result<Buffer, Fault> {
        self.storage(elem, shape, true)
    }

    /// Like `allocate`, but the contents are arbitrary. It is for a kernel that writes every
    /// element.
    pub fn allocate_unfilled(&mut self, elem: Elem, shape: &[u64]) -> Result<Buffer, Fault> {
        self.storage(elem, shape, false)
    }

    /// An unshared buffer with arbitrary contents, which may have been [recycled](Self::recycle).
    /// Returns `None` if memory has run out.
    #[inline]
    pub fn allocate_small(&mut self, bytes: usize) -> Option<Arc<Buffer>> {
        match self.recycled.iter().rposition(|buffer| buffer.bytes().len() == bytes) {
            Some(at) => Some(self.recycled.swap_remove(at)),
            None => self.storage(Elem::I8, &[bytes as u64], false).ok().map(Arc::new),
        }
    }

    /// Frees a tensor, but keeps its buffer for reuse if that is small and not shared.
    pub fn recycle(&mut self, tensor: Tensor) {
        let buffer = tensor.into_buffer();
        if Arc::strong_count(&buffer) == 1 && buffer.bytes().len() <= RECYCLED_BYTES {
            if self.recycled.len() == MAX_RECYCLED {
                self.recycled.clear();
            }
            self.recycled.push(buffer);
        }
    }

    /// Counts storage that was made elsewhere against the memory limit, from now on.
    pub fn hold(&mut self, bytes: u64) -> Result<(), Fault> {
        self.room_after(bytes)?;
        self.held += bytes;
        Ok(())
    }

    /// Whether less than one part in `parts` of the memory limit is in use.
    pub(crate) fn uses_less_than(&self, parts: u64) -> bool {
        self.meter.live_bytes() + self.held < self.limits.memory / parts
    }

    /// What the memory limit leaves once `bytes` more are in use.
    pub fn room_after(&mut self, bytes: u64) -> Result<u64, Fault> {
        let (live, limit) = (self.meter.live_bytes() + self.held, self.limits.memory);
        if live > limit || bytes > limit - live {
            if !self.recycled.is_empty() {
                self.recycled.clear();
                return self.room_after(bytes);
            }
            let used = if live == 0 {
                String::new()
            } else {
                format!(" on top of {} in use", byte_size(live))
            };
            let [bytes, limit] = [bytes, limit].map(byte_size);
            return Err(Fault::MemoryLimit(format!(
                "needs {bytes}{used}, which is past the memory limit of {limit} (--max-memory)"
            )));
        }
        Ok(limit - live - bytes)
    }

    fn storage(&mut self, elem: Elem, shape: &[u64], zeroed: bool) -> Result<Buffer, Fault> {
        let bytes = element_count(shape).saturating_mul(elem.width() as u64);
        let room = self.room_after(bytes)?;
        let buffer = usize::try_from(bytes)
            .ok()
            .and_then(|len| Buffer::try_new(len, zeroed, room, &self.meter));
        buffer.ok_or_else(|| {
            Fault::Limit(format!("needs {}, and memory has run out", byte_size(bytes)))
        })
    }
}

/// A size as people read it: "12 bytes", "4 GiB", "3.73 GiB". It is rounded up, so that a size just
/// past a round limit does not read as that limit.
pub fn byte_size(bytes: u64) -> String {
    let power = bytes.max(1).ilog2() / 10;
    let hundredths = (u128::from(bytes) * 100).div_ceil(1 << (10 * power)) as u64;
    let number = format!("{}.{:02}", hundredths / 100, hundredths % 100);
    let units = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
    let unit = if bytes == 1 { "byte" } else { units[power as usize] };
    format!("{} {unit}", number.trim_end_matches('0').trim_end_matches('.'))
}

impl Default for Context {
    fn default() -> Self {
        Self::new(Limits::default())
    }
}

#[cfg(test)]
mod tests {
    use super::byte_size;

    #[test]
    fn sizes_are_written_as_people_read_them() {
        let sizes = [0, 1, 1000, 1536, 100 << 20, 4_000_000_000, 1 << 32, (1 << 32) + 1, u64::MAX];
        let read =
            "0 bytes, 1 byte, 1000 bytes, 1.5 KiB, 100 MiB, 3.73 GiB, 4 GiB, 4.01 GiB, 16 EiB";
        assert_eq!(sizes.map(byte_size).join(", "), read);
    }
}
