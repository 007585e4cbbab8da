//! Says whether another party's values are ones that a correct compiler may give for a program.

pub(crate) mod measure;
pub(crate) mod room;
mod runs;
pub(crate) mod trust;
mod verdict;

pub use runs::{Runs, Shadow};
use ulpwise_diag::Result;
use ulpwise_shadow::{Noise, Perturbed, Policy};
use ulpwise_tensor::{Tensor, unravel};
pub use verdict::*;

use crate::job::{Pace, RunOutcome, Runner};

/// How many runs with noise in every rounding estimate the room.
const NOISY_RUNS: u64 = 4;

/// Judges claims about one program on one set of arguments. It makes each run only when a claim
/// needs it, and keeps it for later claims.
pub struct Judge {
    runs: Runs,
    shares_elided: bool,
    /// The shadow run, and then the noisy ones.
    outcomes: Vec<RunOutcome>,
}

impl Judge {
    /// A judge of a user's own run.
    pub fn new(runs: Runs) -> Self {
        Self { runs, shares_elided: false, outcomes: Vec::new() }
    }

    /// A judge of what `runner` gives for `arguments`, with the same data for elided constants.
    pub fn of(runner: &Runner, arguments: &[Tensor], pace: &Pace) -> Self {
        let runs = Runs {
            program: runner.program.clone(),
            arguments: runner.fitted(arguments),
            seed: runner.seed,
            settings: runner.settings,
            pace: pace.clone(),
        };
        Self { shares_elided: true, ..Self::new(runs) }
    }

    /// Rules on each claim. It fails only if the program itself does.
    pub async fn judge(&mut self, claims: &[Claim]) -> Result<Verdict> {
        let mut rulings = Vec::new();
        for claim in claims {
            rulings.push(self.rule(claim).await?);
        }
        Ok(Verdict { rulings })
    }

    async fn elements(&mut self, run: u64, claim: &Claim) -> Result<Vec<Tensor>> {
        while self.outcomes.len() as u64 <= run {
            let target = Perturbed::Roundings { gain: 1.0 };
            let noise = (run > 0).then_some(Noise { seed: run, target });
            let policy = Policy { noise, ..Policy::default() };
            self.outcomes.push(self.runs.outcome(policy, self.shares_elided).await?);
        }
        let outcome = &self.outcomes[run as usize];
        Ok(match claim.outlet {
            Outlet::Result(number) => Vec::from_iter(outcome.results.get(number).cloned()),
            Outlet::Buffer(number) => {
                Vec::from_iter(outcome.buffers.get(number).cloned().flatten())
            }
            Outlet::Printed(_) => outcome.printed_values.clone(),
        })
    }

    async fn rule(&mut self, claim: &Claim) -> Result<Ruling> {
        let first = if let Outlet::Printed(first) = claim.outlet { first as usize } else { 0 };
        let numbers = |tensors: &[Tensor], first: usize| -> Vec<f64> {
            let all =
                tensors.iter().flat_map(|it| it.bits().map(|bits| it.elem().to_f64(bits as u64)));
            all.skip(first).take(claim.values.count() as usize).collect()
        };
        let shadows = |tensors: &[Tensor]| {
            let shadows = tensors.iter().map(|it| it.shadow_value().unwrap_or(it).clone());
            numbers(&Vec::from_iter(shadows), first)
        };
        let ruling = |class, worst, reason: &str| {
            Ok(Ruling { outlet: claim.outlet, class, flag: None, worst, reason: reason.into() })
        };
        let outputs = self.elements(0, claim).await?;
        let (own, exact) = (numbers(&outputs, first), shadows(&outputs));
        let claimed = numbers(std::slice::from_ref(&claim.values), 0);
        if own.len() != claimed.len() {
            return ruling(Class::Wrong, None, "the program gives another number of elements");
        }
        let is_same = |a: f64, b: f64| a.to_bits() == b.to_bits() || a.is_nan() && b.is_nan();
        let differing = Vec::from_iter((0..own.len()).filter(|&at| !is_same(own[at], claimed[at])));
        if differing.is_empty() {
            return ruling(Class::Equal, None, "it is the program's own result");
        }
        let mut rooms = vec![0.0; own.len()];
        for run in 1..=NOISY_RUNS {
            let noisy = shadows(&self.elements(run, claim).await?);
            for (room, (noisy, exact)) in rooms.iter_mut().zip(noisy.iter().zip(&exact)) {
                *room = f64::max(*room, 16.0 * (noisy - exact).abs());
            }
        }
        let excess = |at: usize| ((claimed[at] - exact[at]).abs() / rooms[at]).min(f64::MAX);
        let at =
            differing.into_iter().max_by(|&a, &b| excess(a).total_cmp(&excess(b))).unwrap_or(0);
        let shape = if own.len() > 1 { claim.values.shape() } else { &[] };
        let index = unravel(at as u64, shape).into_vec();
        let (own, exact, room) = (own[at], exact[at], rooms[at]);
        let worst = Some(Element { index, claimed: claimed[at], own, exact, room });
        match excess(at) {
            ..=1.0 => ruling(Class::Rounding, worst, "every element is within its room"),
            ..=4.0 => ruling(Class::Unknown, worst, "an element is just past its estimated room"),
            _ => ruling(Class::Wrong, worst, "an element is far past its room"),
        }
    }
}
