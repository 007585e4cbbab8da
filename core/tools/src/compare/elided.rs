//! Decides whether a difference can be trusted when constants are elided, so that both programs run
//! on placeholder data.
//!
//! A constant that names its resource gets the same data wherever that name appears. One that is
//! `__elided__` is known only by its type, so a pass may have changed its data without a trace.

use rustc_hash::FxHashMap;
use ulpwise_diag::{Diagnostic, Kind};
use ulpwise_ir::{Attr, Module, ValueId};

use super::Mismatch;

/// The constants of one program that have no data.
pub struct Elided {
    /// A sorted description of each: its resource name, shape and element type. For a constant with
    /// no name, it also lists the ops that use it.
    descriptions: Vec<String>,
    pub has_unnamed: bool,
    /// How many constants there are, with or without data.
    constants: usize,
}

impl Elided {
    pub fn of(module: &Module) -> Self {
        let mut elided = Self { descriptions: Vec::new(), has_unnamed: false, constants: 0 };
        let mut users = FxHashMap::<ValueId, usize>::default();
        for op in module.all_ops().map(|op| &module[op]) {
            elided.constants += usize::from(op.operands.is_empty() && op.results.len() == 1);
            for &description in op.operands.iter().filter_map(|operand| users.get(operand)) {
                elided.descriptions[description] += &format!(" {}", op.name);
            }
            for (_, attr) in op.attrs.iter() {
                let Attr::Dense(dense) = attr else { continue };
                if dense.elements.is_some() {
                    continue;
                }
                let name = dense.spelling.as_deref().filter(|it| !it.contains("<__elided__>"));
                if name.is_none() {
                    elided.has_unnamed = true;
                    users.extend(op.results.iter().map(|&it| (it, elided.descriptions.len())));
                }
                // Leave out whether it is a tensor or a memref, since bufferization changes that.
                let (shape, elem) = (dense.ty.shape(), dense.ty.element());
                elided.descriptions.push(format!("{name:?} {shape:?} {elem}"));
            }
        }
        elided.descriptions.sort();
        if !elided.has_unnamed {
            elided.descriptions.dedup();
        }
        elided
    }

    /// Returns an error if a difference could be caused by the placeholder data alone. For example,
    /// folding the transpose of an elided weight gives a new constant with unrelated placeholder
    /// data.
    pub fn doubt(&self, after: &Self, mismatch: &Mismatch) -> Option<Diagnostic> {
        let may_be_folded = self.has_unnamed && after.constants < self.constants;
        let fails_an_assertion = matches!(mismatch, Mismatch::Undefined(error) if error.message.starts_with("'cf.assert'"));
        let reason = if self.descriptions != after.descriptions || may_be_folded {
            "the two programs may not hold the same ones"
        } else if fails_an_assertion && !self.descriptions.is_empty() {
            // Real weights have properties that made-up ones lack: a variance is positive.
            "an assertion fails that the real ones may pass"
        } else {
            return None;
        };
        let message = format!(
            "the answers differ, but only on made-up data: constants are elided, and {reason}"
        );
        Some(Diagnostic::new(Kind::Unsupported, None, message).with_note(None, self.advice()))
    }

    /// The error for a program that had an output of NaN alone on every input, if placeholder data
    /// may be the cause, as a negative variance is. Any fault would be hidden in such an output.
    pub fn doubt_nans(&self) -> Option<Diagnostic> {
        let message = "an output is all NaN on the made-up data of elided constants";
        let error = Diagnostic::new(Kind::Unsupported, None, message);
        (!self.descriptions.is_empty()).then(|| error.with_note(None, self.advice()))
    }

    fn advice(&self) -> &'static str {
        if self.has_unnamed {
            "print the IR with its constants: leave out --mlir-elide-elementsattrs-if-larger"
        } else {
            "give the real constants with --weights=@FILE, where FILE is the original program"
        }
    }
}
