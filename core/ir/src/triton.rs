//! Triton's pointer type, and the grid on which a kernel is launched.

use super::{Attr, Container, Module, Op, OpId, Shaped, Type};

/// The attribute of a `tt.func` that holds its grid. `--grid` sets it, so the grid stays with the
/// kernel when that is printed, reduced or copied to another module.
const GRID: &str = "ulpwise.grid";

/// How many programs a launch has along x, y and z.
pub type Grid = [u64; 3];

impl Type {
    /// What a `!tt.ptr` points to: a scalar, or for a block pointer a tensor.
    pub fn pointee(&self) -> Option<&Self> {
        self.params_of("tt.ptr")?.first()?.as_type()
    }

    /// Whether this is a `!tt.ptr` to a scalar, whose values are 64-bit addresses.
    pub fn is_triton_pointer(&self) -> bool {
        self.pointee().is_some_and(|pointee| pointee.shaped().is_none())
    }

    /// The block of a `!tt.tensordesc`.
    pub fn described_block(&self) -> Option<&Self> {
        self.params_of("tt.tensordesc")?.first()?.as_type()
    }

    /// What a kernel is given for an argument of this type. A pointer or a descriptor takes a
    /// buffer of any shape.
    pub fn as_kernel_input(&self) -> Self {
        let pointee = self.pointee().filter(|_| self.is_triton_pointer());
        let Some(held) = pointee.or(self.described_block()) else { return self.clone() };
        let container = Container::MemRef { layout: None, space: None };
        Shaped { container, dims: None, element: held.element().clone() }.into()
    }
}

impl Op {
    pub fn is_kernel(&self) -> bool {
        &*self.name == "tt.func"
    }

    /// The grid that a kernel has been given. The inner `None` stands for a malformed one.
    pub fn grid(&self) -> Option<Option<Grid>> {
        self.attrs.get(GRID).map(|sizes| grid_of(&sizes.as_ints()?))
    }
}

/// The grid with these one to three sizes. Program ids are of type i32, which limits each.
pub fn grid_of(sizes: &[i64]) -> Option<Grid> {
    let fits = |size: &i64| (0..=i32::MAX.into()).contains(size);
    ((1..=3).contains(&sizes.len()) && sizes.iter().all(fits))
        .then(|| std::array::from_fn(|axis| sizes.get(axis).map_or(1, |&size| size as u64)))
}

impl Module {
    /// Whether `op` is a part of a Triton kernel, or of a function that one may call.
    pub fn is_in_kernel(&self, op: OpId) -> bool {
        self.enclosing(op).any(|outer| self[outer].is_kernel())
    }

    /// Whether a kernel asks for its place in a grid, and none has been given one.
    pub fn lacks_grid(&self) -> bool {
        self.all_ops().any(|op| &*self[op].name == "tt.get_program_id")
            && self.all_ops().all(|op| self[op].grid().is_none())
    }

    /// Gives every Triton kernel this grid.
    pub fn set_grid(&mut self, grid: Grid) {
        let kernels = Vec::from_iter(self.all_ops().filter(|&op| self[op].is_kernel()));
        for kernel in kernels {
            self[kernel].attrs.set(GRID, Attr::int_array(64, &grid.map(|size| size as i64)));
        }
    }
}
