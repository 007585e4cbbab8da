//! Passes to run on a module, and the ways to print one.

use std::str::FromStr;

use ulpwise_syntax::Era;
use ulpwise_tools::job::Options;

use crate::{Error, Profile, Result};

/// A list of passes, with any other flags of `runner opt`. The default is none.
///
/// ```
/// use ulpwise_core::Passes;
///
/// let pipeline: Passes = "canonicalize,cse".parse()?;
/// let flags = Passes::from_flags(["--tosa-infer-shapes", "--allow-unregistered-dialect"])?;
/// # Ok::<(), ulpwise_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Passes {
    flags: Vec<String>,
    pub(crate) options: Options,
}

impl Passes {
    /// Reads flags as `mlir-opt` spells them.
    pub fn from_flags(flags: impl IntoIterator<Item = impl Into<String>>) -> Result<Self> {
        let flags: Vec<String> = flags.into_iter().map(Into::into).collect();
        let options = Options::parse(&flags).map_err(Error::unlocated)?;
        Ok(Self { flags, options })
    }

    /// Evaluates and folds with this arithmetic, as `--like` does. The default is [`Profile::Xla`]
    /// for a text that JAX exported, and else [`Profile::Reference`].
    pub fn like(mut self, profile: Profile) -> Self {
        self.flags.push(profile.flag());
        self.options.like = Some(profile);
        self
    }

    /// Launches each Triton kernel on this many programs along x, y and z, as `--grid` does.
    pub fn grid(mut self, sizes: [u32; 3]) -> Self {
        let grid = sizes.map(u64::from);
        self.flags
            .extend(ulpwise_tools::job::RunFlags { like: None, grid: Some(grid) }.grid_flag());
        self.options.grid = Some(grid);
        self
    }

    /// The same as flags, for a link or for [`Goal::Differ`](crate::reduce::Goal::Differ).
    pub fn flags(&self) -> &[String] {
        &self.flags
    }
}

/// Reads a pipeline, such as `builtin.module(func.func(canonicalize,cse))` or just `canonicalize`.
impl FromStr for Passes {
    type Err = Error;

    fn from_str(pipeline: &str) -> Result<Self> {
        Self::from_flags([format!("--pass-pipeline={pipeline}")])
    }
}

/// The spelling in which [`Module::print`](crate::Module::print) writes ops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Syntax {
    /// That of the release which the module's text was written for.
    #[default]
    AsWritten,
    /// What LLVM 22 reads.
    Llvm22,
    /// What LLVM 24 reads.
    Llvm24,
    /// The generic form, as in `"arith.addi"(%a, %b)`.
    Generic,
}

impl Syntax {
    pub(crate) fn options(self) -> Options {
        let mut options = Options::default();
        match self {
            Self::AsWritten => {}
            Self::Llvm22 => options.era = Some(Era::Llvm22),
            Self::Llvm24 => options.era = Some(Era::Llvm24),
            Self::Generic => options.print.generic = true,
        }
        options
    }
}
