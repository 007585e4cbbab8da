//! Small tensors of which some lanes are known to be undefined.
//!
//! The LLVM dialect builds a descriptor or a splat by inserting into poison:
//!
//! ```mlir
//! %one = llvm.insertelement %x, %poison[%zero : i32] : vector<4xf32>
//! %all = llvm.shufflevector %one, %poison [0, 0, 0, 0] : vector<4xf32>
//! ```
//!
//! The code holds such a value with arbitrary bits in those lanes. Only a slice at a fixed place may
//! be read from it or written to it, and it must be dead at each jump and exit.

use ulpwise_codegen::{Array, is_small};
use ulpwise_tensor::Layout;

use super::flow::Var;
use super::lower::Lowering;
use super::views::Window;
use crate::optimized::code::{CompiledFunction, Pc, Task};
use crate::optimized::storage::{Place, Slot};

pub struct Partial {
    made_by: Pc,
    undefined: Vec<bool>,
}

/// For a small constant that has undefined lanes, whether each lane is one.
pub fn undefined_in_constant(function: &CompiledFunction, place: Place) -> Option<Vec<bool>> {
    let constant = function.objects[place as usize].tensor().ok()?;
    let poison = constant.poison().filter(|_| is_small(constant.elem(), constant.shape()))?;
    Some(poison.bits().map(|origin| origin != 0).collect())
}

impl Lowering<'_> {
    /// `None` unless some lanes of the slot's value are known to be undefined.
    pub fn undefined_lanes(&self, slot: Slot) -> Option<Vec<bool>> {
        let (Slot::Object(place), None) = (slot, self.resident(slot)) else { return None };
        let partial = self.partials.get(&place).map(|partial| partial.undefined.clone());
        partial.or_else(|| undefined_in_constant(self.function, place))
    }

    /// Works out which lanes are undefined in the result of a slice access, from those of its `base`.
    /// `None` if they cannot be known.
    pub fn pass_on_undefined(
        &mut self,
        pc: Pc,
        task: &Task,
        Window { map, starts, sizes, .. }: &Window,
        base: &Array,
        mut undefined: Vec<bool>,
    ) -> Option<()> {
        let shape = &base.layout()?.shape;
        let is_fixed = starts.is_empty() && sizes.is_empty() && map.start.len() == shape.len();
        let fits = is_fixed && map.overrun(shape).is_none() && is_small(base.elem(), &map.shape);
        fits.then_some(())?;
        let slice = Layout::dense(shape).view(map);
        match task.slice_access.as_ref()?.written {
            Some(_) => slice.positions().for_each(|position| undefined[position] = false),
            None => undefined = slice.positions().map(|position| undefined[position]).collect(),
        }
        if undefined.contains(&true) {
            let [(Slot::Object(result), _)] = task.io.results[..] else { return None };
            self.partials.insert(result, Partial { made_by: pc, undefined });
        }
        Some(())
    }

    /// Gives the loop up if such a value is needed from the instruction `pc` on.
    pub fn require_none_partial(&mut self, pc: Pc) {
        let live = self.partials.iter().filter(|it| self.region.is_live(Var::Object(*it.0), pc));
        self.obstacle = self.obstacle.or(live.map(|(_, partial)| partial.made_by).min());
    }
}
