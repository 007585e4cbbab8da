//! Reads `--like`, and chooses the profile of a text for which there is no such flag.
//!
//! A profile is chosen for a whole text, and not for each module in it. That way the dumps of a log
//! share one, also after a pass has dropped the attributes by which JAX's output is known.

use ulpwise_diag::{Diagnostic, Kind, Result};
use ulpwise_ir::Profile;

/// What JAX writes into each module that it exports, in the custom or the generic form.
const JAX_MARKS: [&str; 5] = [
    "module @jit_",
    "sym_name = \"jit_",
    "jax.result_info =",
    "jax.arg_info =",
    "jax.uses_shape_polymorphism =",
];

/// The profile of `text` if none is asked for: `xla` if JAX exported it, and else `reference`.
pub fn default_for(text: &str) -> Profile {
    let is_outside_comments = |mark: &str| {
        let mut before_marks = text.lines().filter_map(|line| Some(line.split_once(mark)?.0));
        before_marks.any(|before| !before.contains("//"))
    };
    // Most texts have no mark, and one search of the whole is faster than one of each line.
    let is_from_jax = JAX_MARKS.iter().any(|mark| text.contains(mark) && is_outside_comments(mark));
    if is_from_jax { Profile::Xla } else { Profile::Reference }
}

/// The profile that was `asked` for, or else the default. A default of `xla` adds a note.
pub fn choose(asked: Option<Profile>, text: &str, notes: &mut Vec<Diagnostic>) -> Profile {
    let profile = asked.unwrap_or_else(|| default_for(text));
    if asked.is_none() && profile == Profile::Xla {
        let message = "JAX exported this module, so it is evaluated with --like=xla: \
            pass --like=reference for the arithmetic of StableHLO's interpreter";
        notes.push(Diagnostic::new(Kind::Note, None, message));
    }
    profile
}

/// The flag that `text` needs to be evaluated with `profile`, unless that is its default.
pub fn flag_for(text: &str, profile: Profile) -> Option<String> {
    (default_for(text) != profile).then(|| profile.flag())
}

/// Reads the value of `--like`.
pub fn parse(name: &str) -> Result<Profile> {
    Profile::ALL.into_iter().find(|profile| profile.name() == name).ok_or_else(|| {
        let names = Profile::ALL.map(|profile| format!("`{}`", profile.name())).join(", ");
        Diagnostic::usage(format!("`--like={name}`: expected one of {names}"))
    })
}
