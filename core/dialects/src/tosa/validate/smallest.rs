//! Finds the smallest target that accepts a module.

use std::hash::Hash;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use ulpwise_diag::{Diagnostic, Span};
use ulpwise_ir::{Module, OpId};
use ulpwise_op::{Env, OpView, Registry};

use super::target::{self, DRAFT, EVERYTHING, EXTENSIONS, NO_LEVEL, PROFILES, Parts, each};
use super::{Signatures, Validate};
use crate::tosa::rules::shape_operand;
use crate::tosa::types::shape_rank;

/// A minimal target: without any one of its parts, it would reject the module.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Smallest {
    pub version: String,
    pub level: String,
    pub profiles: Vec<String>,
    pub extensions: Vec<String>,
    pub needs: Vec<Need>,
    /// The flags of `opt` that attach the target and validate a program against it.
    pub flags: Vec<String>,
}

/// The first op that is illegal without one part of a target.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Need {
    /// `version`, `level`, `profile` or `extension`.
    pub kind: String,
    pub name: String,
    pub op: String,
    pub span: Span,
    /// What the validator says when the part is missing.
    pub message: String,
}

/// The smallest target for a verified module, or why there is none. Of several that are as small,
/// it is the one with version 1.0, then with level 8K, then with the integer profile.
pub fn smallest(module: &Module, registry: &Registry) -> Result<Smallest, Vec<Diagnostic>> {
    Env::checking(module, registry, |env| {
        let options = strict_options(has_harness(env));
        // Most ops of a model repeat another in all that the validator looks at, so check just one
        // of each.
        let mut seen = FxHashSet::default();
        let views = module.all_ops().filter_map(|id| env.view(id));
        let distinct: Vec<_> = views
            .filter(|op| {
                op.name().starts_with("tosa.")
                    && (!op.op.regions.is_empty() || seen.insert(likeness(op)))
            })
            .collect();
        let first_error = |options: &Validate, target: Parts| -> Option<(OpId, Diagnostic)> {
            let mut errors = Vec::new();
            let op = distinct.iter().find(|op| {
                options.check_op(op, target, &mut errors);
                !errors.is_empty()
            });
            match op {
                Some(op) => Some((op.id, errors.swap_remove(0))),
                None => options.first_bad_signature(env, |_| target),
            }
        };
        let errors = options.check(env, |_| EVERYTHING);
        if !errors.is_empty() {
            return Err(errors);
        }

        let target = shrink(|target| first_error(&options, target).is_none());
        let needs = each(target).filter_map(|part| {
            // Prefer to blame an op that needs this very profile, rather than one that accepts
            // either.
            let blame = |others| first_error(&options, target::without(target | others, part));
            let (op, error) = blame(PROFILES).or_else(|| blame(0))?;
            let kind = match part {
                DRAFT => "version",
                NO_LEVEL => "level",
                _ if part & PROFILES != 0 => "profile",
                _ => "extension",
            };
            Some(Need {
                kind: kind.to_owned(),
                name: target::name(part).to_owned(),
                op: module[op].name.to_string(),
                span: module[op].span,
                message: error.message,
            })
        });
        let names = |kind| each(target & kind).map(|part| target::name(part).to_owned()).collect();
        Ok(Smallest {
            version: target::version(target).to_owned(),
            level: target::level(target).to_owned(),
            profiles: names(PROFILES),
            extensions: names(EXTENSIONS),
            needs: needs.collect(),
            flags: flags(target, &options),
        })
    })
}

/// The flags of the smallest target that accepts all these modules, each of which has a target.
///
/// This may be less than their own targets together: an i32 addition is valid in either profile.
pub fn smallest_for_all(modules: &[Module], registry: &Registry) -> Vec<String> {
    let options =
        strict_options(modules.iter().any(|module| Env::checking(module, registry, has_harness)));
    let accepts = |module: &Module, target: Parts| {
        Env::checking(module, registry, |env| options.check(env, |_| target).is_empty())
    };
    flags(shrink(|target| modules.iter().all(|module| accepts(module, target))), &options)
}

/// Starts from the target that has everything, and removes each part that `accepts` can do without.
fn shrink(accepts: impl Fn(Parts) -> bool) -> Parts {
    let mut target = EVERYTHING;
    for part in each(DRAFT | NO_LEVEL | EXTENSIONS).chain(each(PROFILES).rev()) {
        let smaller = target::without(target, part);
        if smaller != target && accepts(smaller) {
            target = smaller;
        }
    }
    target
}

/// Whether a function has a signature that no target accepts, as a test's `@main` often does.
fn has_harness(env: Env) -> bool {
    strict_options(false).first_bad_signature(env, |_| EVERYTHING).is_some()
}

/// A test harness around the TOSA ops does not keep those from having a target.
fn strict_options(has_harness: bool) -> Validate {
    let signatures = if has_harness { Signatures::Never } else { Signatures::default() };
    Validate { strict: true, signatures, ..Validate::default() }
}

fn flags(target: Parts, options: &Validate) -> Vec<String> {
    let mut validate = "--tosa-validate=strict-op-spec-alignment".to_owned();
    if options.signatures == Signatures::Never {
        validate += " validate-function-signature=false";
    }
    vec![target::flag(target), validate]
}

/// A key that is equal for two ops without regions only if the same targets accept them, provided
/// that some target accepts each.
fn likeness<'a>(op: &OpView<'a>) -> impl Hash + Eq + use<'a> {
    let operands = op.operand_types().enumerate().map(|(number, ty)| {
        (ty, op.is_constant(number), shape_rank(ty).and_then(|_| shape_operand(op, number)))
    });
    let attrs = if op.def.traits.constant.is_none() { Some(&op.op.attrs) } else { None };
    (op.op.kind, Vec::from_iter(operands), Vec::from_iter(op.result_types()), attrs)
}
