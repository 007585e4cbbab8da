//! The options that say how to run a program: its entry, its inputs and the passes before it.

use std::path::Path;

use clap::Args;
use ulpwise_core::api::{Diagnostic, Input, Limits, file_name};

use crate::files;
use crate::source::Source;

#[derive(Args)]
pub struct Program {
    /// The function to run [default: @main, or the one that no other calls]
    #[arg(long, short = 'e', value_name = "NAME")]
    function: Option<String>,
    /// One for each argument: '2x2xf16=1 2 3 4', f32=2.5, 'dense<[1, 2]>', an array as numpy,
    /// PyTorch or JAX prints it, @a.npy, 2x2xf16=@a.bin, a text file such as @a.txt, or zeros,
    /// ones, iota, normal, uniform or edge. @all.npz gives each of its arrays in order
    /// [default: generated]
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    input: Vec<String>,
    /// A .safetensors or .npz file with the parameters and resources that the IR names, as in
    /// @model.safetensors, or the original program, as in @model.mlirbc. It may be given several times
    #[arg(long, value_name = "@FILE")]
    weights: Vec<String>,
    /// What generated inputs are drawn from [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Passes to run first, as for `opt`, and --like=reference|xla|v100|a100|ada|h100|b200, which says
    /// whose arithmetic is used [default: xla if JAX exported the program]. --define=FILE gives unknown
    /// ops and callees as functions of their names. --grid=X[,Y[,Z]] launches a Triton kernel, and
    /// --vscale=N gives scalable vectors their length. The `--` may be left out
    #[arg(last = true, value_name = "PASSES")]
    flags: Vec<String>,
}

impl Program {
    /// Whether any of these options was given.
    pub fn is_given(&self) -> bool {
        let Self { function, input, weights, seed, flags } = self;
        function.is_some()
            || !input.is_empty()
            || !weights.is_empty()
            || seed.is_some()
            || !flags.is_empty()
    }

    /// The flags for the engine that the user typed.
    pub fn flags(&self) -> &[String] {
        &self.flags
    }

    /// Whether the function or its inputs were given.
    pub fn chooses_call(&self) -> bool {
        self.function.is_some() || !self.input.is_empty()
    }

    /// Reads FILE and the input files. These options override those of a link.
    pub fn read(&self, file: &Path, limits: Limits) -> Result<Source, Diagnostic> {
        self.apply(Source::read(file)?, limits)
    }

    pub fn apply(&self, mut source: Source, limits: Limits) -> Result<Source, Diagnostic> {
        let shared = &mut source.shared;
        if !self.weights.is_empty() {
            shared.weights = read_inputs(&self.weights, limits)?;
        }
        if let Some(function) = &self.function {
            shared.entry = Some(function.trim_start_matches('@').into());
        }
        if !self.input.is_empty() {
            shared.inputs = read_inputs(&self.input, limits)?;
        }
        shared.seed = self.seed.unwrap_or(shared.seed);
        shared.flags.extend_from_slice(&self.flags);
        if self.is_given() {
            // The link's digest was recorded with other options, so it no longer applies.
            shared.digest = None;
        }
        Ok(source)
    }
}

/// Reads the files that `specs` name. Call it only for specs from the command line: a link carries
/// its own files, and must never cause a local one to be read.
pub fn read_inputs(specs: &[String], limits: Limits) -> Result<Vec<Input>, Diagnostic> {
    /// Allows for a file's header. Near the limit it is then the engine that refuses the input,
    /// with a more helpful message.
    const SLACK: u64 = 1 << 20;
    let read = |spec: &String| {
        let file = file_name(spec)
            .map(|name| files::read_tensor(name.as_ref(), limits.memory.saturating_add(SLACK)));
        Ok(Input { spec: spec.clone(), file: file.transpose()? })
    };
    specs.iter().map(read).collect()
}
