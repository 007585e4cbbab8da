//! Refuses to run an op that has an attribute which could change its result, but which its rule did
//! not read. Ignoring such an attribute would give a wrong value in silence.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Op};
use ulpwise_syntax::{AttrKind, AttrSlot};

use super::OpView;

/// Parts of the names that attributes have when they choose how an op does its arithmetic.
const ARITHMETIC_MODES: &[&str] =
    &["rounding", "overflow", "saturat", "denorm", "nanmode", "isexact", "nonneg", "acctype"];

impl OpView<'_> {
    /// Call this after the rule has run.
    pub(super) fn require_attrs_read(&self) -> Result<()> {
        // The attributes of a symbol are for the ops that refer to it.
        if self.op.symbol_name().is_some() {
            return Ok(());
        }
        let slots = &self.def.syntax.attrs;
        for (name, value) in self.op.attrs.iter() {
            let advice = match slots.iter().position(|slot| slot.name == &**name) {
                Some(number) => {
                    let was_read = self.attrs_read.get() >> number & 1 == 1;
                    let slot = &slots[number];
                    if was_read || slot.inert || slot.default.as_ref() == Some(value) {
                        continue;
                    }
                    "remove it if it does not matter".into()
                }
                None if self.looks_inherent(name, value) => {
                    format!("if it is only a marker, give it a prefix, as in 'my.{name}'")
                }
                None => continue,
            };
            return Err(self.unsupported(format!(
                "has the attribute '{name}', which may change its result but is not evaluated; {advice}"
            )));
        }
        Ok(())
    }

    /// Whether an attribute that the definition does not declare could be an inherent attribute of
    /// this op in another LLVM release. MLIR also lets any op carry a marker with an unprefixed
    /// name, such as `{origin = "hot"}`, so this needs evidence: a value from the op's own dialect,
    /// a name that suggests an arithmetic mode, or a name that another op of the dialect declares.
    fn looks_inherent(&self, name: &str, value: &Attr) -> bool {
        if name.contains('.') || name.starts_with('_') || name == Op::SEGMENTS {
            return false;
        }
        let siblings = self.op.kind.map_or(&[][..], |kind| self.env.registry.siblings(kind));
        let sibling_slots = || siblings.iter().flat_map(|def| &def.syntax.attrs);
        // A pass may copy a hint such as `fastmath` to an op that does not declare it.
        let mut declarations = sibling_slots().filter(|slot| slot.name == name).peekable();
        if declarations.peek().is_some() && declarations.all(|slot| slot.inert) {
            return false;
        }
        let dialect = dialect_of(self.name());
        if matches!(value, Attr::Dialect { name, .. } if dialect_of(name) == dialect) {
            return true;
        }
        // Old TOSA files give the pooling ops a dilation of all ones, which has no effect.
        if name == "dilation" && value.as_ints().is_some_and(|all| all.iter().all(|&by| by == 1)) {
            return false;
        }
        let name = plain(name);
        // A string under a name such as `name` is a label, whatever other ops mean by that name.
        let is_namesake = |slot: &AttrSlot| {
            let is_label =
                matches!(slot.kind, AttrKind::Str | AttrKind::SymbolName | AttrKind::Symbol);
            !slot.inert && !is_label && plain(slot.name) == name
        };
        ARITHMETIC_MODES.iter().any(|mode| name.contains(mode)) || sibling_slots().any(is_namesake)
    }
}

fn dialect_of(name: &str) -> &str {
    name.split_once('.').map_or(name, |(dialect, _)| dialect)
}

/// Normalizes a name, so that `roundingMode` and `rounding_mode` compare equal.
fn plain(name: &str) -> String {
    name.replace('_', "").to_ascii_lowercase()
}

#[cfg(test)]
mod tests {
    use ulpwise_syntax::{ParseOptions, parse};

    use crate::{Action, Dialect, Env, Family, Purpose, Registry, op};

    use super::*;

    fn ops() -> Family {
        crate::family![
            /// Its rule forgets two of its attributes.
            op("test.forgetful")
                .optional_attr("read", AttrKind::Unit)
                .optional_attr("forgotten", AttrKind::Unit)
                .default_attr("forgotten_too", AttrKind::Bool, Attr::bool(false))
                .hint("hint", AttrKind::Unit)
                .rule(|op| Ok(if op.flag("read") { Action::Nothing } else { Action::Elided }.into())),
        ]
    }

    fn is_run(attrs: &str) -> bool {
        const DIALECT: Dialect = Dialect::new(&["test"], &[ops]);
        let registry = Registry::new(&[&DIALECT]);
        let text = format!("\"test.forgetful\"() <{{{attrs}}}> : () -> ()");
        let module = parse(&text, &registry, &ParseOptions::default()).module;
        Env::checking(&module, &registry, |env| {
            let running = Env { purpose: Purpose::Run, ..env };
            module.all_ops().find_map(|op| running.view(op)).unwrap().semantics().is_ok()
        })
    }

    #[test]
    fn an_attribute_must_be_read_or_inert_or_at_its_default() {
        assert!(is_run("read, hint, forgotten_too = false"));
        assert!(!is_run("forgotten"));
        assert!(!is_run("forgotten_too = true"));
    }
}
