//! A target: a version, a level, profiles and extensions, held as one set of parts.

use std::fmt::Write;

use ulpwise_diag::{Diagnostic, Result, closest};
use ulpwise_ir::{Attr, Fields, Param};

/// A set of the constants below. A target without `DRAFT` is 1.0, and without `NO_LEVEL` it is 8K.
pub type Parts = u32;

macro_rules! parts {
    ($($part:ident $name:literal)*) => {
        flags!(Parts: $($part)*);
        const NAMES: &[&str] = &[$($name),*];
    };
}

// Messages list parts in this order.
parts! {
    DRAFT "1.1.draft" NO_LEVEL "none" INT "pro_int" FP "pro_fp"
    BF16 "bf16" CONTROLFLOW "controlflow" DOUBLEROUND "doubleround" DYNAMIC "dynamic" FFT "fft"
    FP8E4M3 "fp8e4m3" FP8E5M2 "fp8e5m2" INEXACTROUND "inexactround" INT16 "int16" INT4 "int4"
    MXFP "mxfp" INT64 "int64" MX_COMMON "mx_common" MX_FP4E2M1 "mx_fp4e2m1" MX_FP6E2M3 "mx_fp6e2m3"
    MX_FP6E3M2 "mx_fp6e3m2" MX_FP8E4M3 "mx_fp8e4m3" MX_FP8E5M2 "mx_fp8e5m2" MX_INT8 "mx_int8"
    MXFP_CONV "mxfp_conv" SHAPE "shape" VARIABLE "variable"
}

pub const EVERYTHING: Parts = (1 << NAMES.len()) - 1;
pub const PROFILES: Parts = INT | FP;
pub const EXTENSIONS: Parts = EVERYTHING & !(DRAFT | NO_LEVEL | PROFILES);
const MX: Parts = MX_COMMON
    | MX_FP4E2M1
    | MX_FP6E2M3
    | MX_FP6E3M2
    | MX_FP8E4M3
    | MX_FP8E5M2
    | MX_INT8
    | MXFP
    | MXFP_CONV;
pub const DRAFT_EXTENSIONS: Parts = MX | INT64 | SHAPE;

/// The target of a module that names none.
pub const DEFAULT: Parts = PROFILES;
/// The name of both the module's attribute and its value.
pub const ATTRIBUTE: &str = "tosa.target_env";

/// Each flag of a set.
pub fn each(set: u32) -> impl DoubleEndedIterator<Item = u32> + Clone {
    (0..u32::BITS).map(|bit| 1 << bit).filter(move |flag| set & flag != 0)
}

pub fn name(part: Parts) -> &'static str {
    NAMES[part.trailing_zeros() as usize]
}

pub fn list(parts: Parts, separator: &str) -> String {
    each(parts).map(name).collect::<Vec<_>>().join(separator)
}

/// The names of all the profiles, and of all the extensions.
pub fn optional_parts() -> [Vec<String>; 2] {
    [PROFILES, EXTENSIONS].map(|kind| each(kind).map(|part| name(part).into()).collect())
}

pub fn version(target: Parts) -> &'static str {
    if target & DRAFT == 0 { "1.0" } else { name(DRAFT) }
}

pub fn level(target: Parts) -> &'static str {
    if target & NO_LEVEL == 0 { "8k" } else { name(NO_LEVEL) }
}

/// The profiles that an extension extends, of which a target must have one.
fn extended_by(extension: Parts) -> Parts {
    if extension & (INT16 | INT4 | DOUBLEROUND | INEXACTROUND) != 0 {
        INT
    } else if extension & (BF16 | FP8E4M3 | FP8E5M2 | FFT | MX) != 0 {
        FP
    } else {
        PROFILES
    }
}

/// The version or the profiles that `extension` requires and `target` lacks.
fn missing_base(target: Parts, extension: Parts) -> Parts {
    let profiles = extended_by(extension);
    let version = if extension & DRAFT_EXTENSIONS == 0 { 0 } else { DRAFT & !target };
    version | if target & profiles == 0 { profiles } else { 0 }
}

/// `target` without `parts`, and without the extensions that require them.
pub fn without(target: Parts, parts: Parts) -> Parts {
    let rest = target & !parts;
    let orphans = each(rest & EXTENSIONS).filter(|&extension| missing_base(rest, extension) != 0);
    rest - orphans.sum::<Parts>()
}

/// `target` with `parts`, and with the version and the profiles that those require.
pub fn with(target: Parts, parts: Parts) -> Parts {
    each(parts & EXTENSIONS).fold(target | parts, |all, part| all | missing_base(all, part))
}

/// The flag that attaches `target`.
pub fn flag(target: Parts) -> String {
    let (version, level) = (version(target), level(target));
    let mut flag = format!("--tosa-attach-target=specification_version={version} level={level}");
    for (key, kind) in [("profiles", PROFILES), ("extensions", EXTENSIONS)] {
        if target & kind != 0 {
            let _ = write!(flag, " {key}={}", list(target & kind, ","));
        }
    }
    flag
}

/// A target as it was written, in a pass's options or in a module's attribute.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Target {
    /// In the order of the text, which the attribute keeps.
    parts: Vec<Parts>,
}

impl Target {
    pub fn from_options(options: &str) -> Result<Self> {
        let mut target = Self::default();
        for (key, value) in super::options(options) {
            let names = value.unwrap_or_default().split(',').map(str::trim);
            let added = target.add(key, names.filter(|name| !name.is_empty()));
            added.map_err(|message| Diagnostic::usage(format!("tosa-attach-target: {message}")))?;
        }
        Ok(target)
    }

    pub fn from_attr(attr: &Attr) -> Result<Self, String> {
        let fields = Fields::of(attr, ATTRIBUTE).ok_or_else(|| {
            format!("expected {} or the like, but found {attr}", Self::default().to_attr())
        })?;
        let mut target = Self::default();
        let name = |item: &Param| match item {
            // A version that was left unquoted, such as 1.0.
            Param::Attr(Attr::Float(..)) => format!("{:?}", item.as_f64().unwrap_or_default()),
            _ => item.as_keyword_or_str().map_or_else(|| item.to_string(), String::from),
        };
        for (key, value) in fields.iter() {
            let items = value.as_list().unwrap_or(std::slice::from_ref(value));
            let names = Vec::from_iter(items.iter().map(name));
            target.add(key, names.iter().map(String::as_str))?;
        }
        Ok(target)
    }

    fn add<'a>(&mut self, key: &str, names: impl Iterator<Item = &'a str>) -> Result<(), String> {
        let (kind, default) = match key {
            "specification_version" => (DRAFT, Some(version(0))),
            "level" => (NO_LEVEL, Some(level(0))),
            "profiles" => (PROFILES, None),
            "extensions" => (EXTENSIONS, None),
            _ => {
                let keys = ["specification_version", "level", "profiles", "extensions"];
                return Err(unknown("an option", key, &keys));
            }
        };
        for word in names {
            match each(kind).find(|&part| name(part) == word) {
                Some(part) => self.parts.push(part),
                None if default == Some(word) => self.parts.retain(|&part| part != kind),
                None => {
                    let known = Vec::from_iter(default.into_iter().chain(each(kind).map(name)));
                    return Err(unknown(&format!("a name for '{key}'"), word, &known));
                }
            }
        }
        Ok(())
    }

    pub fn to_attr(&self) -> Attr {
        let all = self.all();
        let listed = |kind: Parts| {
            let names = self.parts.iter().filter(|&part| part & kind != 0).map(|&part| name(part));
            Param::list(names.map(Param::keyword))
        };
        // What is not an identifier is quoted.
        let quoted = |text| Param::Attr(Attr::string(text));
        let level =
            if all & NO_LEVEL == 0 { quoted(level(all)) } else { Param::keyword(level(all)) };
        let fields = [
            Param::field("specification_version", quoted(version(all))),
            Param::field("level", level),
            Param::field("profiles", listed(PROFILES)),
            Param::field("extensions", listed(EXTENSIONS)),
        ];
        Attr::dialect(ATTRIBUTE, fields)
    }

    fn all(&self) -> Parts {
        self.parts.iter().fold(0, |all, part| all | part)
    }

    /// The parts, if each extension has its version and its profile.
    pub fn consistent(&self) -> Result<Parts, String> {
        let all = self.all();
        for &part in self.parts.iter().filter(|&part| part & EXTENSIONS != 0) {
            let (extension, missing) = (name(part), missing_base(all, part));
            if missing & DRAFT != 0 {
                return Err(format!(
                    "extension '{extension}' is not compatible with the target version 1.0; \
                     it needs specification_version=1.1.draft"
                ));
            } else if missing != 0 {
                let profiles = list(missing, " or ");
                return Err(format!("extension '{extension}' needs the profile {profiles}"));
            }
        }
        Ok(all)
    }
}

/// The message for a word that is none of the `known` ones.
pub fn unknown(wanted: &str, word: &str, known: &[&str]) -> String {
    let advice = match closest(word, known.iter().copied()) {
        Some(near) => format!("did you mean '{near}'?"),
        None => format!("the choices are {}", known.join(", ")),
    };
    format!("expected {wanted}, but found '{word}'; {advice}")
}
