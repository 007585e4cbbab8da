//! The passes `tosa-attach-target` and `tosa-validate`, and the search for the smallest target.
//!
//! The verifier asks whether an op makes sense. The validator asks whether an implementation of one
//! version, one level and some profiles and extensions has to run it.
//!
//! For example, a `tosa.add` of `bf16` tensors always verifies, but it is valid only for a target
//! with the floating-point profile and the `bf16` extension. The version, the level, the profiles
//! and the extensions are called the target's *parts*.

/// Declares constants that are one bit each, from the lowest up.
macro_rules! flags {
    ($set:ident: $($flag:ident)*) => {
        flags!($set 1, $($flag)*);
    };
    ($set:ident $value:expr, $flag:ident $($rest:ident)*) => {
        pub const $flag: $set = $value;
        flags!($set $flag << 1, $($rest)*);
    };
    ($set:ident $value:expr,) => {};
}

mod conformance;
mod kinds;
mod legal;
mod level;
mod smallest;
mod table;
mod target;

use std::fmt::Display;

use rustc_hash::FxHashMap;
pub use smallest::{Need, Smallest, smallest, smallest_for_all};
use target::{ATTRIBUTE, Parts};
pub use target::{Target, optional_parts};

use ulpwise_diag::{Diagnostic, Kind, Result};
use ulpwise_ir::{Dim, Module, OpId, Type};
use ulpwise_op::{Env, OpView, Registry, ensure};

use super::rules::shape_operand;
use super::variable::variable_type;

/// The options of `tosa-validate`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Validate {
    strict: bool,
    allow_any_types: bool,
    signatures: Signatures,
}

/// When the signatures of functions are checked.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Signatures {
    /// As in LLVM 24, where a bad signature hides the errors of the ops.
    First,
    /// Only if every op is legal. This gives the verdicts of LLVM 24 with the error messages of
    /// earlier releases.
    #[default]
    Last,
    Never,
}

/// One op against one target.
struct Check<'a> {
    op: &'a OpView<'a>,
    target: Parts,
    options: &'a Validate,
}

impl Check<'_> {
    /// An error for the op, with a note that shows the target which adds these `parts` and allows
    /// it.
    fn lacks(&self, parts: Parts, message: impl Display) -> Diagnostic {
        let flag = target::flag(target::with(self.target, parts)).replacen('=', "=\"", 1);
        self.op.error(message).with_note(None, format!("{flag}\" allows this"))
    }

    fn signature(&self) -> Result<()> {
        let op = self.op;
        let signature = op.attr("function_type").and_then(|attr| attr.as_type()?.signature());
        let (arguments, results) = signature.unwrap_or_default();
        for (role, side, types) in
            [("input argument", "argument", arguments), ("return value", "return", results)]
        {
            for (number, ty) in types.iter().enumerate() {
                ensure!(
                    op,
                    ty.is_tensor(),
                    "Function {side} types must be a tensor type, but {role} {number} is '{ty}'"
                );
                ensure!(
                    op,
                    ty.dims().is_none_or(|dims| !dims.contains(&Dim::new(0))),
                    "has '{ty}' as {role} {number}, but TOSA's tensors must not have zero dimensions"
                );
                self.level_of(&format!("{role} {number}"), ty)?;
            }
        }
        Ok(())
    }
}

impl Validate {
    pub fn from_options(text: &str) -> Result<Self> {
        const KEYS: [&str; 3] = [
            "strict-op-spec-alignment",
            "allow-invalid-op-datatype-combinations",
            "validate-function-signature",
        ];
        let wrong = |message| Diagnostic::usage(format!("tosa-validate: {message}"));
        let mut validate = Self::default();
        for (key, value) in options(text) {
            let Some(at) = KEYS.iter().position(|&known| known == key) else {
                let error = wrong(target::unknown("an option", key, &KEYS));
                return Err(error.with_note(None, "the target is set by --tosa-attach-target"));
            };
            let on = match value {
                None | Some("true" | "1") => true,
                Some("false" | "0") => false,
                Some(word) => {
                    return Err(wrong(target::unknown("a switch", word, &["true", "false"])));
                }
            };
            match at {
                0 => validate.strict = on,
                1 => validate.allow_any_types = on,
                _ => validate.signatures = if on { Signatures::First } else { Signatures::Never },
            }
        }
        Ok(validate)
    }

    /// Validates each op of a verified module against the target of the nearest enclosing module
    /// that has one.
    pub fn run(&self, module: &Module, registry: &Registry) -> Vec<Diagnostic> {
        let mut targets = FxHashMap::default();
        for id in module.all_ops() {
            if let Some(attr) = module[id].attrs.get(ATTRIBUTE) {
                match Target::from_attr(attr).and_then(|target| target.consistent()) {
                    Ok(target) => targets.insert(id, target),
                    Err(why) => return vec![bad_target(module, id, &why)],
                };
            }
        }
        let target_of = |id| {
            let mut around = module.enclosing(id);
            around.find_map(|outer| targets.get(&outer).copied()).unwrap_or(target::DEFAULT)
        };
        Env::checking(module, registry, |env| self.check(env, target_of))
    }

    fn check(&self, env: Env, target_of: impl Fn(OpId) -> Parts + Copy) -> Vec<Diagnostic> {
        let signature = self.first_bad_signature(env, target_of).map(|(_, error)| error);
        let mut errors = Vec::new();
        if self.signatures != Signatures::First || signature.is_none() {
            for op in env.module.all_ops().filter_map(|id| env.view(id)) {
                self.check_op(&op, target_of(op.id), &mut errors);
            }
        }
        if errors.is_empty() { Vec::from_iter(signature) } else { errors }
    }

    fn check_op(&self, op: &OpView, target: Parts, errors: &mut Vec<Diagnostic>) {
        if !op.name().starts_with("tosa.") {
            return;
        }
        let check = Check { op, target, options: self };
        let error_ifs = match check.types() {
            Ok(true) => check.error_ifs(),
            // The specification says nothing of an op on types that it does not list.
            Ok(false) => Ok(()),
            Err(error) => return errors.push(error),
        };
        let verdicts =
            [check.constants(), check.level(), check.features(), check.variable(), error_ifs];
        errors.extend(verdicts.into_iter().filter_map(Result::err));
    }

    fn first_bad_signature(
        &self,
        env: Env,
        target_of: impl Fn(OpId) -> Parts,
    ) -> Option<(OpId, Diagnostic)> {
        if self.signatures == Signatures::Never {
            return None;
        }
        let root = env.module.root?;
        let children = env.module.children(root).filter_map(|id| env.view(id));
        children.filter(|op| op.name() == "func.func").find_map(|op| {
            let error =
                Check { op: &op, target: target_of(op.id), options: self }.signature().err()?;
            let advice = "the option validate-function-signature=false skips this check";
            Some((op.id, error.with_note(None, advice)))
        })
    }
}

/// The pass `tosa-attach-target`.
pub fn attach(module: &mut Module, target: &Target) -> Option<Diagnostic> {
    let root = module.root?;
    module[root].attrs.set(ATTRIBUTE, target.to_attr());
    target.consistent().err().map(|why| bad_target(module, root, &why))
}

fn bad_target(module: &Module, op: OpId, why: &str) -> Diagnostic {
    module.error(op, Kind::Invalid, format!("has a wrong TOSA target: {why}"))
}

/// Splits a pass's options, `key=value flag key={a, b}`, at the spaces outside braces and quotes.
fn options(text: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    let mut enclosed = false;
    let words = text.split(move |next: char| {
        enclosed ^= matches!(next, '{' | '}' | '"' | '\'');
        next.is_whitespace() && !enclosed
    });
    words.filter(|word| !word.is_empty()).map(|word| match word.split_once('=') {
        Some((key, value)) => (key, Some(value.trim_matches(['{', '}', '"', '\'']))),
        None => (word, None),
    })
}

fn short_name(op: &OpView) -> &'static str {
    op.name().trim_start_matches("tosa.")
}

/// The list of this name, be it an attribute or a constant shape. Empty if it is not known.
fn list_named(op: &OpView, name: &str) -> Vec<i64> {
    match op.def.syntax.operands.iter().position(|slot| slot.name == name) {
        Some(number) => shape_operand(op, number).unwrap_or_default(),
        None => op.ints(name),
    }
}

/// The type that `op` declares, if it is a `tosa.variable`.
fn declared_type(op: &OpView) -> Option<Type> {
    if short_name(op) == "variable" { variable_type(&op.op.attrs) } else { None }
}
