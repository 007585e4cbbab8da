//! Checks an op's element types against the table of legal combinations.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use ulpwise_diag::{Diagnostic, Result};
use ulpwise_ir::{Attr, Type};
use ulpwise_op::OpView;

use super::kinds::{self, BLOCK_SCALED, F32, Kinds};
use super::table::{FAMILIES, Family, Row};
use super::target::{DRAFT, DRAFT_EXTENSIONS, EXTENSIONS, PROFILES, Parts, each, list};
use super::{Check, declared_type, short_name};
use crate::tosa::types::shape_rank;

type Tuple = SmallVec<[Kinds; 8]>;

/// The table's entries for each op, each with the version that the op itself needs.
static INDEX: LazyLock<FxHashMap<&str, Vec<(&Family, Parts)>>> = LazyLock::new(|| {
    let mut index = FxHashMap::<_, Vec<_>>::default();
    for family in FAMILIES {
        for op in family.ops.split(' ') {
            let (name, version) = op.strip_prefix('+').map_or((op, 0), |name| (name, DRAFT));
            index.entry(name).or_default().push((family, version));
        }
    }
    index
});

/// A row of the table, as it applies to one op.
struct Candidate {
    pattern: &'static str,
    row: &'static Row,
    version: Parts,
}

impl Candidate {
    /// The types of an op that takes these `choices` from the columns.
    fn tuple(&self, choices: &[Kinds]) -> Tuple {
        let kind = |letter: u8| match choices[usize::from(letter.to_ascii_lowercase() - b'a')] {
            data if letter.is_ascii_uppercase() && data & BLOCK_SCALED != 0 => F32,
            data => data,
        };
        self.letters().map(kind).collect()
    }

    fn letters(&self) -> impl Iterator<Item = u8> + use<> {
        self.pattern.bytes().filter(|&letter| letter != b'_')
    }

    /// The row's combination of types that agrees with `found` in the most positions. The columns
    /// are independent, so each is chosen from the positions that it controls.
    fn nearest(&self, found: &[Kinds]) -> Tuple {
        let choose = |(&column, letter): (&Kinds, u8)| {
            let own = self.letters().zip(found).filter(|&(other, _)| other == letter);
            let seen = own.fold(0, |all, (_, kind)| all | kind) & column;
            let places = |kind: &Kinds| {
                let same = self.letters().zip(found).filter(|&(_, found)| found == kind);
                same.filter(|(other, _)| other.eq_ignore_ascii_case(&letter)).count()
            };
            match seen.is_power_of_two() {
                true => seen,
                false => each(column).rev().max_by_key(places).unwrap_or_default(),
            }
        };
        self.tuple(&self.row.columns.iter().zip(b'a'..).map(choose).collect::<Tuple>())
    }

    fn needs(&self, tuple: &[Kinds]) -> Parts {
        let deduced = kinds::extensions(tuple);
        let version = if deduced & DRAFT_EXTENSIONS == 0 { self.version } else { DRAFT };
        self.row.needs | version | deduced & !self.row.waived
    }
}

impl Check<'_> {
    /// Checks that TOSA has the op's element types, that a row of the table lists their combination
    /// and, in strict mode, that the target has what that row needs. Returns `false` if no row
    /// lists them but the options allow that.
    pub(super) fn types(&self) -> Result<bool> {
        let (op, options) = (self.op, self.options);
        let unsigned = !options.strict && short_name(op) == "rescale";
        let kind = |ty: &Type| kinds::of(ty, unsigned).ok_or_else(|| foreign(op, ty));
        let declared = declared_type(op);
        let accumulator = op.attr("acc_type").and_then(Attr::as_type);
        let types = op.operand_types().chain(accumulator).chain(&declared).chain(op.result_types());
        let mut found: Tuple =
            types.filter(|ty| shape_rank(ty).is_none()).map(kind).collect::<Result<_>>()?;
        if short_name(op) == "concat" {
            // The verifier has seen to it that all inputs are alike.
            found.drain(..found.len().saturating_sub(2));
        }

        let arity = found.len();
        let families = INDEX.get(short_name(op)).into_iter().flatten();
        let fitting = families.filter(|(family, _)| [0, arity].contains(&family.pattern.len()));
        if let Some((family, _)) = fitting.clone().next() {
            let mut letters = family.pattern.bytes();
            found.retain(|_| letters.next().is_some_and(|letter| letter != b'_'));
        }
        let candidates = fitting.flat_map(|&(family, version)| {
            family.rows.iter().map(move |row| Candidate { pattern: family.pattern, row, version })
        });
        let mut matches = candidates.clone().filter(|row| row.nearest(&found) == found);
        let accepts = |row: Candidate| !options.strict || self.missing(row.needs(&found)) == 0;
        if matches.clone().any(accepts) {
            return Ok(true);
        }
        // If the target has a row's version and profile and lacks only its extensions, report that
        // row alone.
        if let Some(row) =
            matches.clone().find(|row| self.missing(row.needs(&found)) & !EXTENSIONS == 0)
        {
            return Err(self.unmet(&found, row, std::iter::empty()));
        }
        match matches.next() {
            Some(first) => Err(self.unmet(&found, first, matches)),
            None if options.allow_any_types => Ok(false),
            None => Err(unlisted(op, &found, candidates)),
        }
    }

    /// The parts of `needs` that the target lacks. Either profile will do if both are listed.
    fn missing(&self, needs: Parts) -> Parts {
        let profiles = if needs & self.target & PROFILES == 0 { 0 } else { PROFILES };
        needs & !self.target & !profiles
    }

    /// The error for types that some rows list, when the target supports none of those rows.
    fn unmet(
        &self,
        found: &[Kinds],
        first: Candidate,
        others: impl Iterator<Item = Candidate>,
    ) -> Diagnostic {
        let least = first.needs(found);
        // Leave out a row that needs everything that the first one does, since it offers no
        // alternative.
        let rows = [first].into_iter().chain(others.filter(|row| least & !row.needs(found) != 0));
        let ways: Vec<_> =
            rows.map(|row| self.wanted(row.needs(found), row.row.profile_first)).collect();
        let ways = ways.join(" OR requires ");
        self.lacks(
            self.missing(least),
            format!("illegal: requires {ways} to be specified in the target environment"),
        )
    }

    /// Names the version, and the profiles or the extensions. A note has all that is missing.
    fn wanted(&self, needs: Parts, profile_first: bool) -> String {
        let missing = self.missing(needs);
        let order = if profile_first { [PROFILES, EXTENSIONS] } else { [EXTENSIONS, PROFILES] };
        let mut wanted = Vec::new();
        if missing & DRAFT != 0 {
            wanted.push("specification version compatible with 1.1.draft (got 1.0)".to_owned());
        }
        let named = |&kind: &Parts| needs & kind != 0 && missing & (kind | DRAFT) != 0;
        if let Some(kind) = order.into_iter().find(named).filter(|kind| missing & kind != 0) {
            let parts = needs & kind;
            let how = if kind == PROFILES || parts.is_power_of_two() { "any" } else { "all" };
            wanted.push(format!("{how} of [{}] profiles/extensions", list(parts, ", ")));
        }
        wanted.join(" and requires ")
    }
}

/// The error for types that no row lists. It suggests the nearest legal combination, and prefers
/// one that needs no extension.
fn unlisted(op: &OpView, found: &[Kinds], rows: impl Iterator<Item = Candidate>) -> Diagnostic {
    let suggestions = rows.map(|row| {
        let near = row.nearest(found);
        let differences = near.iter().zip(found).filter(|(a, b)| a != b).count();
        ((differences, row.needs(&near) & EXTENSIONS != 0), near)
    });
    let nearest = suggestions.min_by_key(|&(distance, _)| distance);
    let advice = nearest.map(|(_, near)| format!(", did you mean {}?", kinds::spell(&near)));
    op.error(format!(
        "illegal: operation operand/result data types did not align with any profile or extension, \
         got {}{}",
        kinds::spell(found),
        advice.unwrap_or_default()
    ))
}

fn foreign(op: &OpView, ty: &Type) -> Diagnostic {
    let element = ty.element();
    let error = op.error(format!("is not profile-aligned: element type '{element}' is not legal"));
    if !element.is_signless() && element.elem().is_some_and(|elem| elem.is_int()) {
        let advice = "TOSA's integers are signless; 'tosa.rescale' says which are unsigned, and \
                      takes the scale and the zero point of quantized ones";
        return error.with_note(None, advice);
    }
    error
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::registry;

    #[test]
    fn every_op_has_a_row() {
        for name in registry().defs().filter_map(|def| def.syntax.name.strip_prefix("tosa.")) {
            assert!(INDEX.contains_key(name), "tosa.{name}");
        }
    }

    #[test]
    fn patterns_use_exactly_their_columns() {
        for family in FAMILIES {
            let letters = family.pattern.bytes().filter(u8::is_ascii_lowercase);
            let width = letters.max().map_or(0, |last| usize::from(last - b'a') + 1);
            assert!(family.rows.iter().all(|row| row.columns.len() == width), "{}", family.ops);
        }
    }
}
