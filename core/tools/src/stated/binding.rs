//! Finds the numbers that a sentence gives to names.
//!
//! "With b = 3 the output is 7" is about the report's program only if its `%b` is 3. Otherwise the
//! reporter has edited a constant, and 7 proves nothing about the program that is shown.

use super::prose::is_in;

/// The words that introduce a condition, and those that go on with one.
const OPENERS: &str = "with for when if where given setting set using";
const JOINTS: &str = "and , ;";
/// What a sentence may equate with a number, other than a value of the program.
const OTHER_NAMES: &str = "it this that there result* output* answer expect* actual got error* \
                           diff* atol rtol tolerance version level opt*";

#[derive(Clone, Debug, PartialEq)]
pub struct Binding {
    /// It has no `%`.
    name: String,
    number: f64,
}

impl Binding {
    /// Whether the program's value of that name is defined with that number. If it has no such
    /// value, as for "the divisor", any of its constants will do.
    pub fn holds_in(&self, program: &str) -> bool {
        let definitions = || program.lines().filter_map(|line| line.split_once('='));
        let is_named = |left: &str| left.trim().strip_prefix('%') == Some(&self.name);
        let is_defined = definitions().any(|(left, _)| is_named(left));
        definitions().any(|(left, right)| match is_defined {
            // A value that is computed may be anything.
            true => is_named(left) && (!right.contains("const") || self.is_in(right)),
            false => right.contains("const") && self.is_in(right),
        })
    }

    fn is_in(&self, text: &str) -> bool {
        let mut words = text.split(|c: char| !c.is_alphanumeric() && !"+-.".contains(c));
        words.any(|word| word.parse() == Ok(self.number))
    }
}

/// The conditions such as "for x = 5, y = 2" and "when the divisor is 3" in a line of prose.
pub fn find(line: &str) -> Vec<Binding> {
    let spaced = line.replace(['`', '*', '(', ')'], " ").replace("==", "=").replace('=', " = ");
    let spaced = spaced.replace(',', " , ").replace(';', " ; ");
    let words = Vec::from_iter(spaced.split_whitespace().filter(|word| *word != "the"));
    let mut bindings = Vec::new();
    // Where the last condition ended.
    let mut end = None;
    for (at, window) in words.windows(4).enumerate() {
        let &[opener, name, "=" | "is" | "to" | "as", number] = window else { continue };
        let opener = opener.to_lowercase();
        let is_opened = is_in(&opener, OPENERS) || end == Some(at) && is_in(&opener, JOINTS);
        let is_a_value = !name.starts_with('-') && !is_in(&name.to_lowercase(), OTHER_NAMES);
        let number = number.trim_end_matches(['.', ':', '!', '?']).parse::<f64>().ok();
        if let Some(number) = number.filter(|it| is_opened && is_a_value && it.is_finite()) {
            bindings.push(Binding { name: name.trim_start_matches('%').into(), number });
            end = Some(at + 4);
        }
    }
    bindings
}
