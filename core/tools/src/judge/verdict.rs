//! What the judge is asked, and what it answers.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use ulpwise_ir::Profile;
use ulpwise_num::{Gpu, Library};
use ulpwise_tensor::{Tensor, unravel};

use crate::explain::Choices;
use crate::job::RunOutcome;

/// Where a program puts out values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outlet {
    Result(usize),
    /// What the memref argument with this number holds at the end.
    Buffer(usize),
    /// The numbers that it prints, counted one by one, from the one at this position on. How they
    /// are grouped does not matter: one party may print a vector, and the other its elements.
    Printed(u64),
    /// The float value with this number, among those that it prints or checks.
    Shown(usize),
}

/// Another party's values for one output.
#[derive(Clone, Debug)]
pub struct Claim {
    pub outlet: Outlet,
    /// The elements in row-major order. Floats may be of any format.
    pub values: Tensor,
    /// For floats that are known only to the digits shown, what each may have been: see
    /// [`ulpwise_values::printed_ranges`]. A short list repeats, and an empty one means exact.
    pub ranges: Vec<Option<RangeInclusive<f64>>>,
}

impl Claim {
    pub fn new(outlet: Outlet, values: Tensor) -> Self {
        Self { outlet, values, ranges: Vec::new() }
    }

    /// The index of the number at a position, where a complex element takes two positions.
    pub(super) fn index(&self, position: usize) -> Vec<u64> {
        let parts = 1 + u64::from(self.values.elem().is_complex());
        match self.values.count() {
            1 => Vec::new(),
            _ => unravel(position as u64 / parts, self.values.shape()).into_vec(),
        }
    }

    /// Everything that a run of another version of the program gave, if its signature is the same.
    pub fn all(outcome: &RunOutcome) -> Vec<Self> {
        let mut claims = Vec::new();
        let mut position = 0;
        for values in &outcome.printed_values {
            claims.push(Self::new(Outlet::Printed(position), values.clone()));
            position += values.count();
        }
        for (number, values) in outcome.results.iter().enumerate() {
            claims.push(Self::new(Outlet::Result(number), values.clone()));
        }
        for (number, values) in outcome.buffers.iter().enumerate() {
            claims.extend(values.clone().map(|values| Self::new(Outlet::Buffer(number), values)));
        }
        claims
    }
}

/// How claimed values stand to the program. The graver class is the greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Class {
    /// They have the bits of the program's own result, or all its digits that they show.
    #[default]
    Equal,
    /// A correct compiler may give them, by rounding in other places.
    Rounding,
    /// A correct compiler may give them only because of a fast-math flag.
    Allowed,
    /// They can neither be shown to be legal, nor ruled out.
    Unknown,
    /// No correct compiler gives them.
    Wrong,
}

/// The answer to a list of claims.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Verdict {
    /// One for each claim, in order.
    pub rulings: Vec<Ruling>,
}

impl Verdict {
    /// The gravest class of any claim.
    pub fn class(&self) -> Class {
        self.gravest().map_or(Class::Equal, |ruling| ruling.class)
    }

    /// The first ruling of the gravest class.
    pub fn gravest(&self) -> Option<&Ruling> {
        self.rulings.iter().rev().max_by_key(|ruling| ruling.class)
    }
}

/// The answer to one claim.
#[derive(Clone, Debug, PartialEq)]
pub struct Ruling {
    pub outlet: Outlet,
    pub class: Class,
    /// For [`Class::Allowed`], the flag, such as `nsz`.
    pub flag: Option<&'static str>,
    /// The GPU whose arithmetic accounts for the values, if one does.
    pub gpu: Option<Gpu>,
    /// The element that decides the class, unless the values are equal or cannot be paired.
    pub worst: Option<Element>,
    /// Why, as a clause with no full stop. For [`Class::Unknown`] it says what is missing.
    pub reason: String,
}

impl Ruling {
    pub(super) fn equal(claim: &Claim) -> Self {
        let reason = "it is the program's own result".into();
        Self {
            outlet: claim.outlet,
            class: Class::Equal,
            flag: None,
            gpu: None,
            worst: None,
            reason,
        }
    }
}

/// A way to run the program that gives the claimed values.
#[derive(Clone, Debug, PartialEq)]
pub struct Reproduction {
    pub way: Way,
    /// Whether it has their bits, and not only the digits that they show.
    pub has_bits: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Way {
    AsWritten,
    Chosen(Choices),
    Like(Profile),
    /// With the sum of a contraction rounded after every so many products, under this profile.
    Tiled(u64, Profile),
    /// On the tensor cores of any of these GPUs.
    OnGpu(Vec<Gpu>, Library),
}

/// One element of a claim.
#[derive(Clone, Debug, PartialEq)]
pub struct Element {
    /// Its index in the claim's values. It is empty if they have one element.
    pub index: Vec<u64>,
    pub claimed: f64,
    /// What the program gives as it is written, and in real numbers.
    pub own: f64,
    pub exact: f64,
    /// How far from `exact` rounding may move it. An integer has no room.
    pub room: f64,
}
