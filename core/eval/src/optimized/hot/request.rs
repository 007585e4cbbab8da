//! What a loop's code asks the machine to do for it, in the middle of a run.
//!
//! If a request would fault or give an undefined value, it is *declined*. The code then exits, and
//! the interpreter runs the instruction again and meets the same trouble.

use ulpwise_kernel::{AccessKind, Context};
use ulpwise_num::Elem;
use ulpwise_tensor::{Buffer, Layout, Shape, Tensor, element_count};

use super::binding::Binding;
use crate::action;
use crate::optimized::code::{CompiledFunction, Other, Pc};
use crate::optimized::storage::Place;

pub enum Request {
    /// Records an access of a resident for the race check. The state has, at `start`, the byte of
    /// the allocation from which the layout counts.
    Track { resident: usize, kind: AccessKind, layout: Layout, start: u32 },
    /// Runs the kernels of a pure task that has small results, and no code of its own.
    Compute { inputs: Vec<Input>, results: Vec<InState> },
}

pub enum Input {
    Local(InState),
    Resident(usize),
    Constant(Place),
}

/// The place in the state of a small tensor's elements.
#[derive(Clone)]
pub struct InState {
    pub offset: u32,
    pub elem: Elem,
    pub shape: Shape,
}

impl InState {
    pub fn count(&self) -> usize {
        element_count(&self.shape) as usize
    }

    pub fn read(&self, state: &[u8]) -> Tensor {
        let bytes = &state[self.offset as usize..][..self.count() * self.elem.width()];
        Tensor::new(self.elem, &self.shape, Buffer::from_bytes(bytes))
    }

    /// `None` if the tensor has another type, or an undefined element.
    pub fn write(&self, state: &mut [u8], tensor: &Tensor) -> Option<()> {
        let fits = tensor.elem().signed() == self.elem.signed() && *tensor.shape() == *self.shape;
        (fits && tensor.first_undefined().is_none()).then_some(())?;
        let (width, state) = (self.elem.width(), &mut state[self.offset as usize..]);
        match tensor.dense_bytes() {
            Some(bytes) => state[..bytes.len()].copy_from_slice(bytes),
            None => (state.chunks_exact_mut(width).zip(tensor.bits()))
                .for_each(|(to, bits)| to.copy_from_slice(&bits.to_le_bytes()[..width])),
        }
        Some(())
    }
}

impl Request {
    /// Answers it for the instruction `pc`, or gives `None` to decline.
    pub fn answer(
        &self,
        cx: &mut Context,
        function: &CompiledFunction,
        pc: Pc,
        binding: &Binding,
        state: &mut [u8],
    ) -> Option<()> {
        cx.origin = function.origins[pc as usize].origin();
        match self {
            Self::Track { resident, kind, layout, start } => {
                let memref = binding.value(*resident).memref().ok()?;
                let bytes = u32::from_le_bytes(*state[*start as usize..].first_chunk()?);
                let offset = i64::from(bytes) / memref.elem().width() as i64;
                memref.track_slice(cx, *kind, &Layout { offset, ..layout.clone() }).ok()
            }
            Self::Compute { inputs, results } => {
                let Other::Run(task) = function.other(pc)? else { return None };
                let tensor = |input: &Input| match *input {
                    Input::Local(ref local) => Some(local.read(state)),
                    Input::Resident(at) => binding.value(at).tensor().ok().cloned(),
                    Input::Constant(place) => {
                        function.objects[place as usize].tensor().ok().cloned()
                    }
                };
                let inputs = inputs.iter().map(tensor).collect::<Option<_>>()?;
                let values = action::compute(cx, &task.action, inputs, task.io.shape.as_deref());
                (results.iter().zip(values.ok()?)).try_for_each(|(to, it)| to.write(state, &it))
            }
        }
    }
}
