//! The passes that `opt` runs, under their `mlir-opt` names.
//!
//! [`Pass::parse`] turns a name and its options into a [`Pass`], and [`run`] applies a list of
//! passes to a verified module. For example, `canonicalize` rewrites
//!
//! ```text
//! %one = arith.constant 1 : i32
//! %zero = arith.subi %one, %one : i32
//! %sum = arith.addi %x, %zero : i32
//! return %sum : i32
//! ```
//!
//! to `return %x : i32`. It folds the subtraction by evaluating it, applies the identity `x + 0 =
//! x`, and removes the unused constants. The [`Log`] can record each rewrite by name.

mod algebra;
mod blocks;
mod canonicalize;
mod cse;
mod dead_code;
mod draws;
mod infer_shapes;
mod inline;
mod known;

use serde::{Deserialize, Serialize};
use ulpwise_diag::{Diagnostic, Kind, Result, Span};
use ulpwise_dialects::registry;
use ulpwise_dialects::validate::{self, Target, Validate};
use ulpwise_ir::{Module, Op};

pub use self::blocks::force_branches;
use self::infer_shapes::InferShapes;
pub use self::inline::expand_calls;

#[derive(Clone, Debug, PartialEq)]
pub enum Pass {
    Canonicalize,
    Cse,
    Inline,
    InferShapes(InferShapes),
    LayerwiseFold,
    AttachTarget(Target),
    Validate(Validate),
}

/// What the passes did.
#[derive(Debug, Default)]
pub struct Log {
    /// The rewrites that were applied, in order. `None` turns recording off.
    pub fired: Option<Vec<Fired>>,
}

impl Log {
    fn record(&mut self, rule: &str, op: &Op) {
        if let Some(fired) = &mut self.fired {
            fired.push(Fired { rule: rule.into(), op: op.name.to_string(), span: op.span });
        }
    }
}

/// One application of a fold or a pattern.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fired {
    pub rule: String,
    /// The name of the op that was rewritten. An op that an earlier rewrite created has the span of
    /// the op that it replaced.
    pub op: String,
    pub span: Span,
}

impl Pass {
    /// Every name that [`Self::parse`] knows.
    pub const NAMES: [&str; 7] = [
        "canonicalize",
        "cse",
        "inline",
        "tosa-attach-target",
        "tosa-infer-shapes",
        "tosa-layerwise-constant-fold",
        "tosa-validate",
    ];

    /// `options` are as between the braces in a pipeline: `key=value flag`.
    pub fn parse(name: &str, options: &str) -> Result<Self> {
        match name {
            // Its options tune how far LLVM's driver goes, and ours always reaches a fixed point.
            "canonicalize" => Ok(Self::Canonicalize),
            "inline" => Ok(Self::Inline),
            "tosa-attach-target" => Target::from_options(options).map(Self::AttachTarget),
            "tosa-validate" => Validate::from_options(options).map(Self::Validate),
            "tosa-infer-shapes" => InferShapes::from_options(options).map(Self::InferShapes),
            // Its option asks for folds of shared constants too, which ours always makes.
            "tosa-layerwise-constant-fold" => Ok(Self::LayerwiseFold),
            "cse" => Ok(Self::Cse),
            _ => Err(Diagnostic::new(
                Kind::Unsupported,
                None,
                format!("the pass '{name}' is not supported"),
            )),
        }
    }

    /// How the header of one of LLVM's IR dumps names it.
    pub fn title(&self) -> &'static str {
        match self {
            Self::Canonicalize => "Canonicalizer (canonicalize)",
            Self::Cse => "CSE (cse)",
            Self::Inline => "Inliner (inline)",
            Self::InferShapes(_) => "TosaInferShapesPass (tosa-infer-shapes)",
            Self::LayerwiseFold => "TosaLayerwiseConstantFoldPass (tosa-layerwise-constant-fold)",
            Self::AttachTarget(_) => "TosaAttachTarget (tosa-attach-target)",
            Self::Validate(_) => "TosaValidation (tosa-validate)",
        }
    }

    fn run(&self, module: &mut Module, log: &mut Log) -> Vec<Diagnostic> {
        match self {
            Self::Canonicalize => canonicalize::canonicalize(module, log),
            Self::Inline => inline::inline(module, log),
            Self::AttachTarget(target) => return Vec::from_iter(validate::attach(module, target)),
            Self::Validate(validate) => return validate.run(module, registry()),
            Self::InferShapes(pass) => return pass.run(module),
            Self::LayerwiseFold => canonicalize::with_large_folds(module, log, |name| {
                matches!(name, "tosa.transpose" | "tosa.reciprocal")
                    || name.starts_with("tosa.reduce_")
            }),
            Self::Cse => cse::cse(module, log),
        }
        Vec::new()
    }
}

/// Runs the passes on a verified module, up to the first that reports an error.
pub fn run(module: &mut Module, passes: &[Pass], log: &mut Log) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    if !passes.is_empty() {
        draws::pin(module);
    }
    for pass in passes {
        diagnostics.extend(pass.run(module, log));
        if diagnostics.iter().any(|diagnostic| diagnostic.kind.is_error()) {
            break;
        }
    }
    diagnostics
}
