//! Asks the judge about the outputs in which two runs differ, and picks the gravest difference.

use ulpwise_tensor::Tensor;

use super::matching::{differ_in_numbers_only, printed_numbers};
use super::{Class, Mismatch, Tolerance};
use crate::job::RunOutcome;
use crate::judge::{Claim, Judge, Outlet, Ruling};

/// A difference between two runs, and how grave it is.
#[derive(Clone)]
pub struct Finding {
    pub mismatch: Mismatch,
    /// It indexes the pair's outlets, and is `None` if the printed output differs or B is undefined.
    pub(super) outlet: Option<usize>,
    pub class: Class,
    pub reason: String,
}

/// An output in which the runs differ, before it is judged.
pub(super) struct Dispute {
    pub mismatch: Mismatch,
    pub outlet: Option<usize>,
    /// Where A puts out the values, and what A and B give there.
    pub values: Vec<(Outlet, [Tensor; 2])>,
}

impl Dispute {
    /// The difference in what two runs printed, if there is one.
    pub fn printed(tolerance: Tolerance, a: &RunOutcome, b: &RunOutcome) -> Option<Self> {
        let mismatch = (tolerance.printed(&a.printed, &b.printed))
            .or_else(|| tolerance.printed_values(&a.printed_values, &b.printed_values))?;
        let mut values = Vec::new();
        if differ_in_numbers_only(&a.printed, &b.printed) {
            let stretches = printed_numbers(&a.printed_values, &b.printed_values).into_iter();
            values.extend(stretches.map(|(first, pair)| (Outlet::Printed(first), pair)));
        }
        Some(Self { mismatch, outlet: None, values })
    }

    fn finding(self, class: Class, reason: &str) -> Finding {
        Finding { mismatch: self.mismatch, outlet: self.outlet, class, reason: reason.into() }
    }

    /// Judges B's values. Those that the user's tolerance accepts count as A's own.
    pub async fn settle(mut self, judge: &mut Judge, tolerance: Tolerance) -> Finding {
        match &self.mismatch {
            Mismatch::Shape { .. } => {
                return self.finding(Class::Wrong, "rounding changes no shape");
            }
            Mismatch::Undefined(error) if is_failed_check(&error.message) => {
                return self.finding(Class::Unknown, "rounding alone can make a check fail");
            }
            Mismatch::Undefined(_) => {
                return self.finding(Class::Wrong, "a pass must keep a defined program defined");
            }
            _ if self.values.is_empty() => {
                return self.finding(Class::Wrong, "more than the printed numbers has changed");
            }
            _ => {}
        }
        let claim = |(outlet, [a, b]): &(Outlet, [Tensor; 2])| {
            Claim::new(*outlet, tolerance.forgiven(a, b))
        };
        let claims = Vec::from_iter(self.values.iter().map(claim));
        let verdict = match judge.judge(&claims).await {
            Ok(verdict) => verdict,
            Err(error) => {
                let reason = format!("it cannot be run in high precision: {}", error.message);
                return self.finding(Class::Unknown, &reason);
            }
        };
        let Some(ruling) = verdict.gravest().filter(|ruling| ruling.class != Class::Equal) else {
            return self
                .finding(Class::Unknown, "the numbers are the same, but are printed otherwise");
        };
        if ruling.class >= Class::Unknown {
            self.point_at_worst(ruling, tolerance);
        }
        self.finding(ruling.class, &ruling.reason)
    }

    /// The first element that differs may only be rounded, so this shows the one that was ruled on.
    fn point_at_worst(&mut self, ruling: &Ruling, tolerance: Tolerance) -> Option<()> {
        let (_, [a, b]) = self.values.iter().find(|(outlet, _)| *outlet == ruling.outlet)?;
        let index = &ruling.worst.as_ref()?.index;
        if index.len() != a.rank() || index.iter().zip(a.shape()).any(|(at, size)| at >= size) {
            return None;
        }
        let [ours, theirs] = [a, b].map(|side| Tensor::splat(side.elem(), &[], side.get(index)));
        if let Outlet::Printed(first) = ruling.outlet {
            let place = format!("printed number {}", first + index[0] + 1);
            let is_alike = a.elem() == b.elem();
            self.mismatch = tolerance.tensors(&place, &ours, &theirs).filter(|_| is_alike)?;
        } else if let Mismatch::Element { element, .. } = &mut self.mismatch
            && element.index != *index
            && let Mismatch::Element { element: worst, .. } =
                tolerance.tensors("", &ours, &theirs)?
        {
            let (differing, total) = (element.differing, element.total);
            let index = index.clone();
            *element = super::Element { index, is_first: false, differing, total, ..worst };
        }
        Some(())
    }
}

/// Whether an error comes from an op that holds a value against an expected one.
fn is_failed_check(message: &str) -> bool {
    message.starts_with("'check.") || message.starts_with("'stablehlo.custom_call'")
}
