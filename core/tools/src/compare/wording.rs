//! The sentences that tell what a comparison found.

use ulpwise_diag::{counted, exit_status};

use super::{
    Class, Compared, Comparison, Difference, Element, Likeness, Mismatch, Nearer, Tally, Tolerance,
};
use crate::summary::{Conclusion, Summary, listed};
use crate::tool;

/// What the two programs of a comparison are called.
pub const SIDES: [&str; 2] = ["A", "B"];

pub(crate) const MADE_UP: &str = "elided constants were filled with made-up data, on the \
                                  assumption that both programs hold the same";

/// How a difference of this class comes about, as the end of a sentence that starts "they differ".
pub(crate) fn manner(class: Class) -> &'static str {
    match class {
        Class::Equal | Class::Rounding => "only in rounding",
        Class::Allowed => "only as fast-math flags allow",
        Class::Unknown => "in a way that could not be judged",
        Class::Wrong => "in a way that neither rounding nor a flag allows",
    }
}

impl Comparison {
    /// The class of the gravest difference, if there is a difference.
    pub fn class(&self) -> Option<Class> {
        self.functions.iter().filter_map(|it| Some(it.likeness.difference()?.class)).max()
    }

    pub fn summary(&self) -> Summary {
        let names = |wanted: &dyn Fn(&Likeness) -> bool| -> Vec<String> {
            let functions = self.functions.iter().filter(|it| wanted(&it.likeness));
            functions.map(|it| format!("@{}", it.function)).collect()
        };
        let class = self.class();
        let gravest = names(&|it| it.difference().is_some_and(|it| Some(it.class) == class));
        let unchecked = names(&|it| matches!(it, Likeness::Unchecked { .. }));
        let manner = manner(class.unwrap_or_default());
        let (all, checked) = (self.functions.len(), self.functions.len() - unchecked.len());
        let headline = match &self.functions[..] {
            _ if checked == 0 => "the programs could not be compared".into(),
            [Compared { likeness: Likeness::Same(tally), .. }] => tally.sentence(),
            [_] => format!("the programs differ, {manner}"),
            _ if class.is_some() => format!("the programs differ in {}, {manner}", listed(gravest)),
            _ if checked == all => format!("no difference in {}", counted(all, "function")),
            _ => format!("no difference in {checked} of {}", counted(all, "function")),
        };

        let tallies = || self.functions.iter().filter_map(|it| it.likeness.tally());
        let is_made_up = tallies().any(|tally| tally.made_up);
        let mut caveats = Vec::new();
        if !unchecked.is_empty() {
            caveats.push(format!("not compared: {}", listed(unchecked)));
        }
        caveats.extend(Tally::total(tallies()).set_aside());
        caveats.extend(is_made_up.then(|| MADE_UP.to_owned()));
        caveats.extend(self.tolerance.sentence());
        caveats.extend(tool::stand_in_caveat(&self.stand_ins));

        let conclusion = if class == Some(Class::Wrong) {
            Conclusion::Failed
        } else if checked == 0 || checked < all || is_made_up || class == Some(Class::Unknown) {
            Conclusion::Incomplete
        } else {
            Conclusion::Passed
        };
        Summary { conclusion, headline, caveats }
    }

    /// Whether the programs differ. `None` if no difference was found and a function was left out.
    pub fn differ(&self) -> Option<bool> {
        let is_unchecked = |it: &Compared| matches!(it.likeness, Likeness::Unchecked { .. });
        if self.functions.iter().any(|it| it.likeness.difference().is_some()) {
            Some(true)
        } else if self.functions.is_empty() || self.functions.iter().any(is_unchecked) {
            None
        } else {
            Some(false)
        }
    }

    /// The exit status of the errors, if there are any. Otherwise 1 for a difference, and 3 if a
    /// function could not be compared.
    pub fn exit_status(&self) -> u8 {
        match exit_status(&self.messages.concat()) {
            0 => self.differ().map_or(3, u8::from),
            status => status,
        }
    }

    /// The whole report as lines of text, for a bug report.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = self.summary().lines();
        let errors = self.messages.iter().flatten().filter(|it| it.kind.is_error());
        lines.extend(errors.map(|error| format!("error: {}", error.message)));
        // A bug report keeps only the first lines, so the functions that agree come last.
        let (alike, others): (Vec<_>, Vec<_>) =
            self.functions.iter().partition(|it| it.conclusion() == Conclusion::Passed);
        for compared in others.into_iter().chain(alike) {
            if self.functions.len() > 1 {
                lines.push(format!("@{}: {}", compared.function, compared.sentence()));
            }
            lines.extend(compared.likeness.difference().iter().flat_map(|it| it.lines(SIDES)));
        }
        lines
    }
}

impl Compared {
    pub fn conclusion(&self) -> Conclusion {
        match &self.likeness {
            Likeness::Differs(it, _) if it.class >= Class::Unknown => it.conclusion(),
            Likeness::Same(tally) | Likeness::Differs(_, tally) if tally.made_up => {
                Conclusion::Incomplete
            }
            Likeness::Same(_) | Likeness::Differs(..) | Likeness::ThroughCallers => {
                Conclusion::Passed
            }
            Likeness::Unchecked { .. } => Conclusion::Incomplete,
        }
    }

    /// What to say after the function's name.
    pub fn sentence(&self) -> String {
        match &self.likeness {
            Likeness::Same(tally) => tally.sentence(),
            Likeness::Differs(it, _) => format!("differs, {}", manner(it.class)),
            Likeness::ThroughCallers => "compared only through the functions that call it".into(),
            Likeness::Unchecked { error, .. } => format!("not compared: {}", error.message),
        }
    }
}

impl Tolerance {
    /// Describes the tolerance. Returns `None` if the bits must be equal.
    pub fn sentence(self) -> Option<String> {
        let ulps = self.ulps.map(|ulps| counted(ulps, "ULP"));
        let share = self.rtol.map(|rtol| format!("{rtol:?} of their size"));
        let distance = match (self.atol, share) {
            (Some(atol), Some(share)) => Some(format!("{atol:?} plus {share}")),
            (atol, share) => share.or(atol.map(|atol| format!("{atol:?}"))),
        };
        let bounds: Vec<_> = ulps.into_iter().chain(distance).collect();
        (!bounds.is_empty())
            .then(|| format!("floats count as equal within {}", bounds.join(" or ")))
    }
}

impl Tally {
    /// The inputs that were set aside in all these searches.
    pub(crate) fn total<'a>(tallies: impl Iterator<Item = &'a Self>) -> Self {
        tallies.fold(Self::default(), |total, it| Self {
            undefined: total.undefined + it.undefined,
            too_long: total.too_long + it.too_long,
            undecided: total.undecided + it.undecided,
            skipped: total.skipped + it.skipped,
            ..total
        })
    }

    /// What was tried, when nothing was found.
    pub fn sentence(&self) -> String {
        let given = if self.after_given { "the given input or on " } else { "" };
        let mut sentence = format!("no difference on {given}{}", counted(self.compared, "input"));
        let swept: Vec<_> = self.swept.iter().map(usize::to_string).collect();
        match &swept[..] {
            [] if self.complete => sentence += ": the programs take no arguments",
            _ if self.complete => sentence += ", and there are no others to try",
            [] => {}
            [one] => sentence += &format!(", with every value of argument {one}'s element type"),
            _ => {
                sentence +=
                    &format!(", with every element value in arguments {}", swept.join(", "));
            }
        }
        sentence
    }

    /// One sentence for each reason why inputs were set aside, with their number.
    pub fn set_aside(&self) -> Vec<String> {
        let reasons = [
            (self.undefined, "A is undefined"),
            (self.too_long, "a run goes on too long or needs too much memory"),
            (self.undecided, "a difference could not be judged"),
            (self.skipped, "A may be undefined, as it is on one nearby"),
        ];
        let some = reasons.into_iter().filter(|&(count, _)| count > 0);
        some.map(|(count, reason)| {
            format!("set aside {} on which {reason}", counted(count, "input"))
        })
        .collect()
    }
}

impl Difference {
    pub fn conclusion(&self) -> Conclusion {
        match self.class {
            Class::Wrong => Conclusion::Failed,
            Class::Unknown => Conclusion::Incomplete,
            Class::Equal | Class::Rounding | Class::Allowed => Conclusion::Passed,
        }
    }

    /// The class, and the reason for it.
    pub fn ruling(&self) -> String {
        let class = match self.class {
            Class::Equal | Class::Rounding => "this is rounding",
            Class::Allowed => "this is allowed",
            Class::Unknown => "it is unknown whether this is legal",
            Class::Wrong => "this is wrong",
        };
        format!("{class}: {}", self.reason)
    }

    /// As the lines of a bug report, with these `names` for the two programs.
    pub fn lines(&self, names: [&str; 2]) -> Vec<String> {
        let (heading, values) = self.mismatch.describe(names);
        let mut lines = vec![heading];
        let values = names.iter().zip(values.into_iter().flatten());
        lines.extend(values.map(|(name, value)| format!("  {name}: {value}")));
        if let Mismatch::Undefined(error) = &self.mismatch {
            lines.push(format!("  error: {}", error.message));
        }
        lines.extend(self.inputs.iter().map(|input| format!("  input: {}", input.spec)));
        lines.push(self.ruling());
        lines.extend(self.nearer.iter().map(|nearer| nearer.sentence(names)));
        lines
    }
}

impl Mismatch {
    /// A heading, and what each side gives if that can be put in a few words.
    pub fn describe(&self, names: [&str; 2]) -> (String, Option<[String; 2]>) {
        match self {
            Self::Element { place, element } => {
                let Element { index, is_first, values, ulps, differing, total, .. } = element;
                let mut heading = format!("{place} differs");
                if !index.is_empty() {
                    let total = counted(*total, "element");
                    let which = if *is_first { "first" } else { "worst" };
                    heading += &format!(" in {differing} of {total}, {which} at {index:?}");
                }
                match ulps {
                    Some(0) => heading += ", in the sign of zero",
                    Some(ulps) => heading += &format!(", by {}", counted(*ulps, "ULP")),
                    None => {}
                }
                (heading, Some(values.clone()))
            }
            Self::Shape { place, shapes } => (
                format!("{place} differs in its shape"),
                Some(shapes.each_ref().map(|shape| format!("{shape:?}"))),
            ),
            Self::Printed { line, texts } => {
                (format!("line {line} of the printed output differs"), Some(texts.clone()))
            }
            Self::Undefined(_) => {
                let [a, b] = names;
                (format!("{b} is undefined or fails a check on an input that {a} accepts"), None)
            }
        }
    }
}

impl Nearer {
    pub fn sentence(&self, names: [&str; 2]) -> String {
        let verdict = self
            .side
            .map_or("neither is nearer".into(), |side| format!("{} is nearer", names[side]));
        format!("{} in high precision gives {}, so {verdict}", names[0], self.reference)
    }
}
