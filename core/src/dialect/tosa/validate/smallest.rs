//! Finds the smallest target that accepts a module.

use serde::{Deserialize, Serialize};

use super::target::{self, DRAFT, EVERYTHING, EXTENSIONS, NO_LEVEL, PROFILES, Parts, each};
use super::{Signatures, Validate, with_env};
use crate::diag::{Diagnostic, Span};
use crate::ir::{Module, OpId};

/// A target from which no part can be taken.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Smallest {
    pub version: String,
    pub level: String,
    pub profiles: Vec<String>,
    pub extensions: Vec<String>,
    pub needs: Vec<Need>,
    /// The flags of `opt` that attach the target and hold a program to it.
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
pub fn smallest(module: &Module) -> Result<Smallest, Vec<Diagnostic>> {
    with_env(module, |env| {
        let mut options = Validate { strict: true, ..Validate::default() };
        let first_error = |options: &Validate, target: Parts| -> Option<(OpId, Diagnostic)> {
            let mut views = module.all_ops().filter_map(|id| env.view(id));
            let mut errors = Vec::new();
            let op = views.find(|op| {
                options.check_op(op, target, &mut errors);
                !errors.is_empty()
            });
            match op {
                Some(op) => Some((op.id, errors.swap_remove(0))),
                None => options.first_bad_signature(env, |_| target),
            }
        };
        let mut validate = "--tosa-validate=strict-op-spec-alignment".to_owned();
        // A test harness around the TOSA ops does not keep those from having a target.
        if options.first_bad_signature(env, |_| EVERYTHING).is_some() {
            options.signatures = Signatures::Never;
            validate += " validate-function-signature=false";
        }
        let errors = options.check(env, |_| EVERYTHING);
        if !errors.is_empty() {
            return Err(errors);
        }

        let mut target = EVERYTHING;
        for part in each(DRAFT | NO_LEVEL | EXTENSIONS).chain(each(PROFILES).rev()) {
            let smaller = target::without(target, part);
            if smaller != target && first_error(&options, smaller).is_none() {
                target = smaller;
            }
        }
        let needs = each(target).filter_map(|part| {
            let (op, error) = first_error(&options, target::without(target, part))?;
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
            flags: vec![target::flag(target), validate],
        })
    })
}
