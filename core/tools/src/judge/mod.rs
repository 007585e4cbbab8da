//! Says whether another party's values are ones that a correct compiler may give for a program.
//!
//! For a sum of 40,000 ones in f16, which is 2048 as it is written and 40000 in real numbers:
//!
//! ```text
//! let mut judge = Judge::new(runs);
//! judge.judge(&[Claim::new(Outlet::Result(0), values)]).await?.class()
//!
//! 2048     Equal
//! 32768    Rounding    it lies between what two orders of summation give
//! -30000   Wrong       it is far past what any order, and any noisy run, gives
//! ```
//!
//! The evidence comes from shadow runs, which [`trials`] makes on demand and keeps. [`floats`] and
//! [`integers`] weigh it for one claim, with the statistics of [`band`].
//!
//! The other question, whether the program's own result is near the exact one, is answered by
//! [`exact`], [`measure`], [`room`] and [`trust`].

mod band;
pub(crate) mod exact;
mod floats;
pub(crate) mod gpus;
mod grants;
mod hardware;
mod integers;
mod map;
pub(crate) mod measure;
pub(crate) mod room;
mod runs;
mod trials;
pub(crate) mod trust;
pub(crate) mod unspecified;
mod verdict;

use floats::Case;
pub use hardware::Hardware;
pub use map::{ErrorMap, MapCell};
pub use runs::{Runs, Shadow};
use rustc_hash::FxHashMap;
use trials::{Trial, Trials};
use ulpwise_diag::Result;
use ulpwise_num::{Elem, Gpu};
use ulpwise_shadow::{Freedoms, MAX_WORK};
use ulpwise_tensor::Tensor;
pub use verdict::*;

use crate::job::{Pace, Runner};

/// If rounding under another `--like` moves the elements by more than this share of their size, its
/// room would excuse real faults. A claim that is this far off must then resemble one of its runs.
const COARSE: f64 = 0.01;

/// Judges claims about one program on one set of arguments. It makes each run only when a claim
/// needs it, and keeps it for later claims.
pub struct Judge {
    runs: Runs,
    /// Whether the claims come from another version of the program, and not from a user's compiler.
    /// Such a version has the same data for elided constants, and may have any `--like` built in.
    judges_versions: bool,
    /// Whether we ran what made the claims, so that it chose as we do where an op leaves a choice.
    shares_choices: bool,
    trials: Option<Trials>,
    /// The trials under the other `--like`, once they have been looked for.
    others: Option<Option<Trials>>,
    hardware: Hardware,
    /// The trials under each GPU whose room has been asked for.
    on_gpus: FxHashMap<Gpu, Option<Trials>>,
}

impl Judge {
    /// A judge of what a user's compiler gave for these runs.
    pub fn new(runs: Runs) -> Self {
        Self {
            runs,
            judges_versions: false,
            shares_choices: false,
            trials: None,
            others: None,
            hardware: Hardware::Unstated,
            on_gpus: FxHashMap::default(),
        }
    }

    /// A judge of what other versions of the program of `runner` give for `arguments`.
    pub fn of(runner: &Runner, arguments: &[Tensor], pace: &Pace) -> Self {
        let runs = Runs::new(
            runner.program.clone(),
            runner.fitted(arguments),
            runner.seed,
            runner.settings,
            pace.clone(),
        );
        Self {
            judges_versions: true,
            shares_choices: true,
            hardware: Hardware::Cpu,
            ..Self::new(runs)
        }
    }

    /// The same judge, for outputs that a report shows and that come from this `hardware`.
    pub fn for_report(self, hardware: Hardware) -> Self {
        Self { shares_choices: false, hardware, ..self }
    }

    /// Rules on each claim. It fails only if the program itself does.
    pub async fn judge(&mut self, claims: &[Claim]) -> Result<Verdict> {
        let open = unspecified::reason(&self.runs.program.module).filter(|_| !self.shares_choices);
        let mut rulings = Vec::new();
        for claim in claims {
            let ruling = self.rule(claim).await?;
            let ruling = self.allow_for_gpus(claim, ruling).await?;
            rulings.push(match open {
                Some(reason) if ruling.class == Class::Wrong => {
                    Ruling { class: Class::Unknown, reason: reason.into(), ..ruling }
                }
                _ => ruling,
            });
        }
        Ok(Verdict { rulings })
    }

    /// Looks for a way to run the program that gives every claimed value. One that has their bits
    /// is preferred to one that only has the digits that they show.
    pub async fn reproduce(&mut self, claims: &[Claim]) -> Result<Option<Reproduction>> {
        let has_bits = |found: &Option<Reproduction>| found.as_ref().is_some_and(|it| it.has_bits);
        // Where a GPU and a CPU give the same bits, the one that `--like` names is meant.
        let is_gpu = self.runs.program.module.profile.gpu().is_some();
        let first =
            if is_gpu { self.on_a_gpu(claims).await? } else { self.on_a_cpu(claims).await? };
        if has_bits(&first) {
            return Ok(first);
        }
        let second = match is_gpu {
            true => self.on_a_cpu(claims).await?,
            false => self.on_a_gpu(claims).await?.filter(|it| it.has_bits),
        };
        Ok(if has_bits(&second) { second } else { first.or(second) })
    }

    async fn on_a_cpu(&mut self, claims: &[Claim]) -> Result<Option<Reproduction>> {
        let trials = self.trials().await?;
        let chosen = trials.choices.iter().enumerate();
        let chosen = chosen.map(|(at, choices)| (Trial::Chosen(at), Way::Chosen(choices.clone())));
        let ways = Vec::from_iter([(Trial::Written, Way::AsWritten)].into_iter().chain(chosen));
        let ways = [ways, tiled_ways(trials)].concat();
        let found = first_agreeing(trials, ways, claims).await?;
        if found.as_ref().is_some_and(|it| it.has_bits) {
            return Ok(found);
        }
        let Some(others) = self.others().await? else { return Ok(found) };
        let written = (Trial::Written, Way::Like(others.runs.program.module.profile));
        let ways = [vec![written], tiled_ways(others)].concat();
        let other = first_agreeing(others, ways, claims).await?;
        Ok(if other.as_ref().is_some_and(|it| it.has_bits) { other } else { found.or(other) })
    }

    async fn trials(&mut self) -> Result<&mut Trials> {
        let trials = match self.trials.take() {
            Some(trials) => trials,
            None => Trials::start(self.runs.clone(), self.judges_versions).await?,
        };
        Ok(self.trials.insert(trials))
    }

    async fn others(&mut self) -> Result<Option<&mut Trials>> {
        if self.others.is_none() {
            self.others = Some(self.trials().await?.under_other_profile().await);
        }
        Ok(self.others.as_mut().and_then(Option::as_mut))
    }

    /// The ruling by the arithmetic that `--like` names, and then by that of the other CPU profile.
    async fn rule(&mut self, claim: &Claim) -> Result<Ruling> {
        let (ruling, _) = rule_by(self.trials().await?, claim, false).await?;
        if ruling.class < Class::Unknown {
            return Ok(ruling);
        }
        let judges_versions = self.judges_versions;
        let Some(others) = self.others().await? else { return Ok(ruling) };
        let flag = others.runs.program.module.profile.flag();
        let convolves = others.hazards.convolves;
        let (other, is_telling) = rule_by(others, claim, !judges_versions).await?;
        // A coarse room may settle a doubt, but does not overturn a conviction.
        let is_telling = is_telling || ruling.class == Class::Unknown;
        let hint = format!("If your compiler sums in the narrow type, give {flag}");
        Ok(match other.class {
            class if class >= ruling.class => ruling,
            Class::Unknown if !judges_versions && !is_telling => ruling,
            _ if !judges_versions && !is_telling && convolves => {
                let reason =
                    format!("only a sum in the narrow type would move it that far. {hint}");
                Ruling { class: Class::Unknown, reason, ..ruling }
            }
            _ if !judges_versions && !is_telling => {
                Ruling { reason: format!("{}. {hint}", ruling.reason), ..ruling }
            }
            class => Ruling {
                class: class.max(Class::Rounding),
                reason: format!("with {flag}, {}", other.reason),
                worst: other.worst.or(ruling.worst),
                ..other
            },
        })
    }
}

fn tiled_ways(trials: &Trials) -> Vec<(Trial, Way)> {
    let profile = trials.runs.program.module.profile;
    let tiles = trials.tiles(MAX_WORK).into_iter();
    tiles.map(|tile| (Trial::Tiled(tile), Way::Tiled(tile, profile))).collect()
}

/// The first of these ways that has the bits of all the claims, or else the first that has their
/// digits.
async fn first_agreeing(
    trials: &mut Trials,
    ways: Vec<(Trial, Way)>,
    claims: &[Claim],
) -> Result<Option<Reproduction>> {
    let mut in_digits = None;
    for (trial, way) in ways {
        match agreement(trials, trial, claims).await? {
            (true, _) => return Ok(Some(Reproduction { way, has_bits: true })),
            (_, true) => _ = in_digits.get_or_insert(Reproduction { way, has_bits: false }),
            _ => {}
        }
    }
    Ok(in_digits)
}

/// The ruling under one profile. If the claim `must_resemble` a run, it also says whether to fit
/// that profile tells much about the claim.
async fn rule_by(
    trials: &mut Trials,
    claim: &Claim,
    must_resemble: bool,
) -> Result<(Ruling, bool)> {
    let Some(output) = trials.output(Trial::Written, claim).await else {
        let (class, reason) = match claim.outlet {
            Outlet::Printed(_) => (Class::Unknown, "the program prints other numbers in its place"),
            _ => (Class::Wrong, "the program gives another number of elements"),
        };
        return Ok((Ruling { class, reason: reason.into(), ..Ruling::equal(claim) }, true));
    };
    let Some(format) = measure::format(output.elem()) else {
        return Ok((integers::rule(trials, claim, &output).await, true));
    };
    let mut case = Case::new(trials, claim, &output, format)?;
    let ruling = case.rule(trials).await?;
    let is_coarse = must_resemble
        && case.band.as_ref().is_some_and(|band| band.relative_spread() > COARSE)
        && case.relative_error() > COARSE;
    Ok((ruling, !is_coarse || case.resembles_a_legal_run(trials).await?))
}

/// Whether a run has the bits of all the claims, and whether it has all their digits.
async fn agreement(trials: &mut Trials, trial: Trial, claims: &[Claim]) -> Result<(bool, bool)> {
    let mut all = (true, true);
    for claim in claims {
        let Some(output) = trials.output(trial, claim).await else { return Ok((false, false)) };
        let (has_bits, has_digits) = match measure::format(output.elem()) {
            _ if plainly_differs(claim, &output) => (false, false),
            Some(format) => Case::new(trials, claim, &output, format)?.agreement(),
            None => [integers::differing(claim, &output).is_empty(); 2].into(),
        };
        all = (all.0 && has_bits, all.1 && has_digits);
    }
    Ok(all)
}

/// Whether a claim that gives its bits has another number than `output` somewhere. This spares
/// widening all of a model's output for each run that does not reproduce it.
fn plainly_differs(claim: &Claim, output: &Tensor) -> bool {
    let Elem::Float(format) = output.elem() else { return false };
    let differ = |(a, b): (u128, u128)| a != b && !format.is_nan(a as u64);
    claim.values.elem() == output.elem()
        && claim.ranges.iter().all(Option::is_none)
        && output.poison().is_none()
        && claim.values.bits().zip(output.bits()).any(differ)
}

/// The freedoms that reach each element of a claimed output, if they can be followed.
async fn freedoms(trials: &mut Trials, claim: &Claim) -> Option<Vec<Freedoms>> {
    let escaped = trials.run(Trial::Freedoms).await?.hazards.escaped;
    let output =
        trials.output(Trial::Freedoms, claim).await.filter(|it| !it.elem().is_complex())?;
    Some(match output.shadow_value() {
        Some(boxes) => {
            boxes.bits().map(|bits| Freedoms::of(f64::from_bits(bits as u64)) | escaped).collect()
        }
        None => vec![escaped; output.count() as usize],
    })
}

/// The positions of an output's defined numbers, where a complex element has two.
fn defined_positions(output: &Tensor) -> Vec<usize> {
    let parts = 1 + usize::from(output.elem().is_complex());
    let origins = output.poison().map(|poison| Vec::from_iter(poison.bits()));
    let is_defined = |at: &usize| origins.as_ref().is_none_or(|origins| origins[at / parts] == 0);
    let mut positions = Vec::from_iter(0..output.count() as usize * parts);
    positions.retain(is_defined);
    positions
}
