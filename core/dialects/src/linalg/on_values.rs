//! Runs the graph of a structured op that is not pure: one on memrefs, or one whose region loads.

use std::rc::Rc;

use ulpwise_ir::AffineMap;
use ulpwise_kernel::{Context, Fault, Recipe, Tracking, Var};
use ulpwise_op::Value;
use ulpwise_tensor::Tensor;

use super::kernels::Kernels;
use super::space;

pub struct OnValues {
    pub kernels: Rc<Kernels>,
    recipe: Recipe,
}

impl OnValues {
    pub fn new(kernels: Kernels, loops: usize, maps: Vec<AffineMap>, on_tensors: bool) -> Self {
        let kernels = Rc::new(kernels);
        let drawn = kernels.clone();
        let recipe = Recipe::new(move |graph, inputs| {
            let sizes = space::sizes(loops, &maps, inputs.iter().map(Var::shape))?;
            let draw = if on_tensors { Kernels::draw_tensors } else { Kernels::draw };
            draw(&drawn, graph, &sizes, inputs)
        });
        Self { kernels, recipe }
    }

    /// Updates the outputs among `values`. No loop may be empty. Returns `false`, with nothing
    /// changed, if the caller must run the loops one iteration at a time, for example to find which
    /// lookup failed.
    pub fn run(
        &self,
        cx: &mut Context,
        sizes: &[u64],
        values: &mut [Value],
    ) -> Result<bool, Fault> {
        if cx.parallel.is_running() && !self.track_reads(cx, sizes, values)? {
            return Ok(false);
        }
        let mut inputs = Vec::with_capacity(values.len());
        for (number, value) in values.iter().enumerate() {
            inputs.push(match value {
                Value::MemRef(memref) if !self.kernels.reads(number) => {
                    Ok(Tensor::splat(memref.elem(), memref.shape(), 0))
                }
                _ => cx.with_tracking(Tracking::Off, |cx| value.clone().into_tensor(cx)),
            });
        }
        let inputs = inputs.into_iter().collect::<Result<_, _>>();
        let results = match inputs.and_then(|inputs| self.recipe.run(cx, inputs)) {
            Err(_) if self.kernels.has_lookups() => return Ok(false),
            results => results?,
        };
        for (output, result) in self.kernels.outputs().zip(results) {
            match &mut values[output] {
                Value::MemRef(memref) => {
                    memref.view(&self.kernels.place(output, sizes))?.write(cx, result)?
                }
                tensor => *tensor = result.into(),
            }
        }
        Ok(true)
    }

    /// Reports the memory that the op reads to the race check of an enclosing parallel loop.
    /// Returns `false` if the region loads from a memref, since only running it shows which
    /// elements it reads.
    fn track_reads(
        &self,
        cx: &mut Context,
        sizes: &[u64],
        values: &[Value],
    ) -> Result<bool, Fault> {
        for (number, value) in values.iter().enumerate() {
            if value.memref().is_ok() && self.kernels.reads(number) {
                let Some(map) = self.kernels.read_by_loops(number, sizes) else { return Ok(false) };
                value.read_view(cx, &map)?;
            }
        }
        Ok(true)
    }
}
