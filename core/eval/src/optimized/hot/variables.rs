//! The local values of a loop, while its code is written.
//!
//! Between two jumps, a write to a register or a small tensor needs no code: later instructions just
//! use the new value, with all that is known about it. A value goes into its wasm variable only at a
//! jump after which it is live.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use ulpwise_codegen::{Assembler, Value};
use ulpwise_num::Elem;
use ulpwise_tensor::element_count;

use super::flow::Var;
use super::objects::Region;
use crate::optimized::code::Pc;

/// The values that have been written since the last jump.
pub type Pending = BTreeMap<Var, Value>;

pub struct Variables<'a> {
    region: &'a Region,
    /// The wasm variable of each local that the loop writes, and the value of each other one.
    held: FxHashMap<Var, Value>,
    pub pending: Pending,
    /// The floats that are assumed to get only the results of arithmetic, so that a NaN in them
    /// need not be made canonical at each jump.
    pub loose: FxHashSet<Var>,
    /// Those of them for which that has turned out to be wrong.
    pub spoiled: Vec<Var>,
}

impl<'a> Variables<'a> {
    pub fn new(region: &'a Region, loose: FxHashSet<Var>) -> Self {
        let (held, pending, spoiled) = Default::default();
        Self { region, held, pending, loose, spoiled }
    }

    /// Sets the value of something that the loop does not write.
    pub fn fix(&mut self, var: Var, value: Value) {
        self.held.insert(var, value);
    }

    pub fn fixed(&self, var: Var) -> Option<&Value> {
        self.held.get(&var).filter(|_| !self.region.writes(var))
    }

    /// The value as it was at the last jump.
    pub fn variable(&mut self, asm: &mut Assembler, var: Var) -> &mut Value {
        self.held.entry(var).or_insert_with(|| {
            let (elem, shape) = &self.region.locals[&var];
            match self.loose.contains(&var) {
                true => asm.loose_variable(*elem, element_count(shape) as usize),
                false => asm.variable(*elem, element_count(shape) as usize),
            }
        })
    }

    pub fn get(&mut self, asm: &mut Assembler, var: Var) -> Value {
        self.pending.get(&var).cloned().unwrap_or_else(|| self.variable(asm, var).clone())
    }

    /// Records that an integer stays within an interval.
    pub fn bound(&mut self, asm: &mut Assembler, var: Var, elem: Elem, interval: (i128, i128)) {
        let variable = self.variable(asm, var);
        *variable = variable.clone().within(elem, interval);
    }

    /// The pending values that are needed from the instruction `pc` on.
    pub fn pending_at(&self, pc: Pc) -> Pending {
        let live = self.pending.iter().filter(|(var, _)| self.region.is_live(**var, pc));
        live.map(|(&var, value)| (var, value.clone())).collect()
    }

    /// Writes the assignments that must come before a jump to the instruction `pc`.
    pub fn assign_for(&mut self, asm: &mut Assembler, pc: Pc) {
        let mut all = Vec::new();
        for (var, value) in self.pending_at(pc) {
            let elem = self.region.locals[&var].0;
            if self.loose.contains(&var) && !value.can_be_loose(elem) {
                self.spoiled.push(var);
            }
            all.push((self.variable(asm, var).clone(), elem, value));
        }
        asm.assign_all(&Vec::from_iter(all.iter().map(|(to, elem, value)| (to, *elem, value))));
    }
}
