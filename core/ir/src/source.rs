//! Reads a [`Location`] as a user thinks of it: a line of their own code, and a layer of their model.
//!
//! ```text
//! JAX         "jit(f)/block0/ffn/mul"(callsite("norm"("model.py":41:18) at …))
//!             model.py:41, in the function `norm` and the scope block0/ffn
//! torch-mlir  "__module.bert/__module.bert.pooler/aten::tanh"("bert.py":7:0)
//!             bert.py:7, in the scope bert.pooler
//! Triton      "acc"(callsite("site-packages/triton/standard.py":2:1 at "kernel.py":9:4))
//!             kernel.py:9. The name is that of a variable, and the inner frame is a library's.
//! ```

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{FilePosition, Location, LocationKind};

/// Where an op came from, as far as its `loc(…)` tells.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Source {
    /// The innermost frame that is not in an installed Python package, or else the innermost.
    pub file: Option<String>,
    pub line: Option<u32>,
    pub column: Option<u32>,
    pub function: Option<String>,
    /// The named scopes around the op, from the outside in, as in `block0/ffn`.
    pub scope: Option<String>,
}

/// What JAX adds to the scopes that the user named, besides `jit(…)` and the subscripts of einsums.
const JAX_SCOPES: [&str; 9] = [
    "body",
    "body_pred",
    "checkpoint",
    "closed_call",
    "cond",
    "rematted_computation",
    "scan",
    "shard_map",
    "while",
];

/// What TorchScript puts before the path of a module.
const TORCH_MODULE: &str = "__module.";

impl Location {
    /// `None` if it names neither a file nor a scope.
    pub fn source(&self) -> Option<Source> {
        let (mut frames, mut scopes) = (Vec::new(), Vec::new());
        self.collect_frames(false, &mut frames);
        self.collect_scopes(&mut scopes);
        let is_installed =
            |file: &str| file.contains("site-packages") || file.contains("dist-packages");
        let frame = frames.iter().find(|frame| !is_installed(&frame.0.file)).or(frames.first());
        let source = Source {
            file: frame.map(|frame| one_line(&frame.0.file)),
            line: frame.map(|frame| frame.0.line),
            column: frame.and_then(|frame| frame.0.column),
            function: frame.and_then(|frame| frame.1).map(one_line),
            scope: (!scopes.is_empty()).then(|| one_line(&scopes.join("/"))),
        };
        (source != Source::default()).then_some(source)
    }

    /// Lists the call stack from the inside out, each frame with the name of its function.
    /// `is_traceback` says that this lies inside a location that is named after an operation.
    fn collect_frames<'a>(
        &'a self,
        is_traceback: bool,
        frames: &mut Vec<(&'a FilePosition, Option<&'a str>)>,
    ) {
        match self.kind() {
            LocationKind::File { start, .. } => frames.push((start, None)),
            LocationKind::Named { name, child: Some(child) } => match child.kind() {
                LocationKind::File { start, .. } if is_traceback => {
                    frames.push((start, Some(name)))
                }
                _ => child.collect_frames(is_traceback || name.contains('/'), frames),
            },
            LocationKind::CallSite { callee, caller } => {
                callee.collect_frames(is_traceback, frames);
                caller.collect_frames(is_traceback, frames);
            }
            LocationKind::Fused { parts, .. } => {
                parts.iter().for_each(|part| part.collect_frames(is_traceback, frames));
            }
            _ => {}
        }
    }

    fn collect_scopes<'a>(&'a self, scopes: &mut Vec<&'a str>) {
        match self.kind() {
            // The last part of a path names the operation itself.
            LocationKind::Named { name, child } => match (name.rsplit_once('/'), child) {
                (Some((path, _)), _) => path.split('/').for_each(|part| add_scope(part, scopes)),
                (None, Some(child)) => child.collect_scopes(scopes),
                (None, None) => {}
            },
            LocationKind::CallSite { callee, caller } => {
                caller.collect_scopes(scopes);
                callee.collect_scopes(scopes);
            }
            LocationKind::Fused { parts, .. } => {
                let before = scopes.len();
                for part in parts {
                    if scopes.len() == before {
                        part.collect_scopes(scopes);
                    }
                }
            }
            _ => {}
        }
    }

    /// Whether the tree has at most `limit` nodes, with its shared parts written out.
    pub fn is_within(&self, limit: usize) -> bool {
        let mut pending = vec![self];
        for _ in 0..limit {
            match pending.pop().map(Self::kind) {
                None => break,
                Some(LocationKind::Named { child, .. }) => pending.extend(child),
                Some(LocationKind::CallSite { callee, caller }) => pending.extend([callee, caller]),
                Some(LocationKind::Fused { parts, .. }) => pending.extend(parts),
                Some(_) => {}
            }
        }
        pending.is_empty()
    }
}

/// Adds one part of a path, unless the framework made it up.
fn add_scope<'a>(mut part: &'a str, scopes: &mut Vec<&'a str>) {
    if let Some(module) = part.strip_prefix(TORCH_MODULE) {
        // Each of these repeats the path of the one before.
        scopes.pop_if(|outer| module.starts_with(*outer));
        return scopes.push(module);
    }
    // JAX wraps a scope in the transformations that it went through: `transpose(jvp(block0))`.
    while let Some((wrapper, inner)) = part.strip_suffix(')').and_then(|it| it.split_once('(')) {
        match wrapper {
            "jit" | "pjit" | "pmap" => return,
            "jvp" | "transpose" | "vmap" => part = inner,
            _ => break,
        }
    }
    let is_branch = part.starts_with("branch_") && part.ends_with("_fun");
    if !(part.is_empty() || part.contains("->") || is_branch || JAX_SCOPES.contains(&part)) {
        scopes.push(part);
    }
}

/// A message stays on one line, whatever a file or a scope is called.
fn one_line(name: &str) -> String {
    name.replace(char::is_control, "\u{FFFD}")
}

impl Source {
    /// The line without the file's folders, as in `model.py:41`.
    pub fn short_line(&self) -> Option<String> {
        let file = self.file.as_ref()?.rsplit(['/', '\\']).next()?;
        Some(format!("{file}:{}", self.line?))
    }
}

/// Writes what is known of "model.py:41:18, in `norm`, in scope block0/ffn".
impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let column = self.column.map(|column| format!(":{column}")).unwrap_or_default();
        let place = self.file.as_ref().zip(self.line);
        let within = if place.is_some() { "in " } else { "" };
        let parts = [
            place.map(|(file, line)| format!("{file}:{line}{column}")),
            self.function.as_ref().map(|function| format!("in `{function}`")),
            self.scope.as_ref().map(|scope| format!("{within}scope {scope}")),
        ];
        f.write_str(&Vec::from_iter(parts.into_iter().flatten()).join(", "))
    }
}
