//! Reads `--grid`, and says what else a Triton kernel needs in order to run.

use ulpwise_diag::{Diagnostic, ErrorCode, Result};
use ulpwise_ir::{Grid, Type, grid_of};

use super::Program;

/// Reads the value of `--grid`.
pub fn parse(text: &str) -> Result<Grid> {
    let sizes: Option<Vec<i64>> = text.split(',').map(|size| size.trim().parse().ok()).collect();
    sizes.and_then(|sizes| grid_of(&sizes)).ok_or_else(|| {
        Diagnostic::usage(format!(
            "`--grid={text}`: expected one to three sizes from 0 to 2^31 - 1, as in `--grid=4,2`"
        ))
    })
}

impl Program {
    /// The error for inputs that are left to be generated, if this is a kernel that takes buffers.
    /// Nothing tells their sizes, so a fault on guessed ones would not be the kernel's.
    pub fn refuse_generated_inputs(&self) -> Result<()> {
        if !self.module[self.entry].is_kernel() || !self.arguments.iter().any(Type::is_memref) {
            return Ok(());
        }
        let spell = |ty: &Type| match ty.is_memref() {
            true => format!("--input=Nx{}=normal", ty.element()),
            false => format!("--input={ty}=N"),
        };
        let flags = Vec::from_iter(self.arguments.iter().map(spell)).join(" ");
        let message =
            format!("the kernel @{} needs its inputs, since a pointer has no size", self.name);
        Err(Diagnostic::usage(message)
            .with_note(None, format!("give {flags}"))
            .classify(ErrorCode::Input))
    }
}
