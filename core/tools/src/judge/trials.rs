//! The runs that the judge takes its evidence from. Each is made when it is first needed.

use std::cell::OnceCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use ulpwise_diag::Result;
use ulpwise_ir::{Module, Profile, ValueId};
use ulpwise_num::{Elem, Float, Gpu, Library};
use ulpwise_shadow::{
    Domain, Freedoms, Hazards, Leeway, MAX_WORK, Noise, Perturbed, Policy, Precision,
};
use ulpwise_tensor::Tensor;

use super::grants::Grants;
use super::runs::Outputs;
use super::trust::deciding;
use super::{Claim, Runs, gpus};
use crate::explain::{Choices, Order};

/// A program of more scalar operations than this is *large*, and gets as few runs as will do.
pub const LARGE: u64 = 1 << 26;

/// How many times ordinary rounding the noise of [`Trial::Shaken`] is.
pub const SHAKE: f64 = 8.0;

/// A tile of one term is a chain of fused multiply-adds.
const TILES: [u64; 7] = [1, 2, 4, 8, 16, 32, 64];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Trial {
    /// The program as it is written, with shadow values in f64.
    Written,
    /// With every value kept in far more bits than f64 has.
    Wide,
    /// With the freedoms of each element as its shadow value.
    Freedoms,
    /// With noise of this seed wherever a compiler may round otherwise.
    Noisy(u64),
    /// With that same noise, which also reaches comparisons and the like.
    Deciding(u64),
    /// Likewise with far more noise, so that a close decision surely goes both ways. The first two
    /// push every value up and down.
    Shaken(u64),
    /// Under the choices at this position in [`Trials::choices`].
    Chosen(usize),
    /// With contractions summed in tiles of this many terms: see [`Policy::tile`].
    Tiled(u64),
    /// With every subnormal f16 flushed to zero.
    Flushed,
    /// On the tensor cores of this GPU, as this library uses them.
    OnGpu(Gpu, Library),
}

pub struct Trials {
    pub runs: Runs,
    shares_elided: bool,
    pub grants: Grants,
    leeway: Leeway,
    has_contractions: bool,
    has_extreme_arguments: OnceCell<bool>,
    /// What the program does as it is written.
    pub hazards: Hazards,
    /// The orders and the accumulators that are worth a run.
    pub choices: Vec<Choices>,
    /// `None` for a run that failed.
    done: FxHashMap<Trial, Option<Rc<Outputs>>>,
}

impl Trials {
    /// Runs the program as it is written.
    pub async fn start(runs: Runs, shares_elided: bool) -> Result<Self> {
        let runs = Runs { width: None, ..runs };
        let written = runs.outputs(Policy::default(), shares_elided).await?;
        let (grants, hazards) = (Grants::of(&runs.program.module), written.hazards);
        let sums = hazards.sums || grants.any().contains(Freedoms::SUM);
        let choices = choices(&runs.program.module, sums, hazards.work);
        let leeway = grants.leeway(&runs.program.module, &written.contractions);
        let has_contractions = !written.contractions.is_empty();
        let done = [(Trial::Written, Some(Rc::new(written)))].into_iter().collect();
        Ok(Self {
            runs,
            shares_elided,
            grants,
            leeway,
            has_contractions,
            has_extreme_arguments: OnceCell::new(),
            hazards,
            choices,
            done,
        })
    }

    /// The trials of the same program under the other `--like`, if that makes a difference.
    pub async fn under_other_profile(&self) -> Option<Self> {
        let module = &self.runs.program.module;
        let depends = module.all_ops().map(|op| &module[op]).any(|op| {
            let formats = op.operands.iter().chain(&op.results).map(|&it| format_of(module, it));
            let widths = Vec::from_iter(formats.flatten().map(Float::bits));
            op.name.starts_with("stablehlo.")
                && ["dot", "conv"].iter().any(|word| op.name.contains(word))
                && &*op.name != "stablehlo.convert"
                && widths.iter().any(|&bits| bits < 32 || bits != widths[0])
        });
        let other =
            if module.profile == Profile::Reference { Profile::Xla } else { Profile::Reference };
        self.under(depends.then_some(other)?).await
    }

    /// The trials of the same program under `profile`, unless it fails there.
    pub async fn under(&self, profile: Profile) -> Option<Self> {
        Self::start(self.runs.like(profile), self.shares_elided).await.ok()
    }

    /// How many noisy runs the program is small enough for.
    pub fn samples(&self) -> u64 {
        match self.hazards.work {
            ..0x4_0000 => 32,
            0x4_0000..=LARGE => 8,
            _ => 4,
        }
    }

    /// The tiles to try, unless the program has more than this much `work`.
    pub fn tiles(&self, work: u64) -> Vec<u64> {
        if self.has_contractions && self.hazards.work <= work { TILES.into() } else { Vec::new() }
    }

    /// The runs that a correct compiler might make, other than the program as it is written.
    pub fn legal(&self) -> Vec<Trial> {
        let tiled = self.tiles(LARGE).into_iter().map(Trial::Tiled);
        // Shadow values in f64 do not show what a wider intermediate does to an f64 op.
        let has_f64 = formats(&self.runs.program.module).any(|format| format == Float::F64);
        let wide = has_f64.then_some(Trial::Wide);
        let has_f16 = formats(&self.runs.program.module).any(|format| format == Float::F16);
        let flushed = (has_f16 && self.hazards.work <= LARGE).then_some(Trial::Flushed);
        let libraries = gpus::libraries(self.hazards.cores, self.hazards.work <= LARGE);
        let gpu = self.runs.program.module.profile.gpu();
        let on_gpu = libraries.into_iter().filter_map(|it| Some(Trial::OnGpu(gpu?, it)));
        let chosen = (0..self.choices.len()).map(Trial::Chosen);
        chosen.chain(tiled).chain(wide).chain(flushed).chain(on_gpu).collect()
    }

    /// Whether some float argument is so large that its square overflows.
    pub fn has_extreme_arguments(&self) -> bool {
        let is_extreme = |argument: &Tensor| {
            let Elem::Float(format) = argument.elem() else { return false };
            let bound = format.to_f64(format.largest()).sqrt();
            argument.bits().any(|bits| format.to_f64(bits as u64).abs() > bound)
        };
        *self.has_extreme_arguments.get_or_init(|| self.runs.arguments.iter().any(is_extreme))
    }

    pub fn decides(&self) -> bool {
        self.hazards.decides || self.hazards.decides_unrecorded
    }

    fn policy(&self, trial: Trial) -> Option<Policy> {
        let noise = |seed, gain| {
            Some(Noise { seed, target: Perturbed::Compilers { gain, ops: self.leeway.clone() } })
        };
        let within = |domain| {
            (self.hazards.work <= MAX_WORK).then(|| Policy { domain, ..Policy::default() })
        };
        match trial {
            Trial::Written => Some(Policy::default()),
            Trial::Wide => within(Domain::Wide(512)).map(|it| Policy { commits: true, ..it }),
            Trial::Freedoms => {
                let mut grants = self.grants.0.clone();
                for &op in self.leeway.joined.keys() {
                    *grants.entry(op).or_default() |= Freedoms::SUM;
                }
                within(Domain::Freedoms(grants))
            }
            Trial::Noisy(seed) => Some(Policy { noise: noise(seed, 1.0), ..Policy::default() }),
            Trial::Deciding(seed) => Some(deciding(noise(seed, 1.0))),
            Trial::Shaken(seed @ 0..2) => {
                let gain = if seed == 0 { SHAKE } else { -SHAKE };
                Some(deciding(Some(Noise { seed, target: Perturbed::Bias { gain } })))
            }
            Trial::Shaken(seed) => Some(deciding(noise(seed << 8, SHAKE))),
            Trial::Tiled(tile) => Some(Policy {
                default: Precision::Real,
                tile: Some(tile),
                commits: true,
                ..Policy::default()
            }),
            Trial::Flushed => {
                Some(Policy { default: Precision::Flushed, commits: true, ..Policy::default() })
            }
            Trial::OnGpu(_, library) => {
                Some(Policy { default: Precision::Real, library, ..Policy::default() })
            }
            Trial::Chosen(at) => self.choices[at].policy(&self.runs.program.module).ok()?,
        }
    }

    /// `None` if the run fails, as it may under other rounding, or cannot be afforded.
    pub async fn run(&mut self, trial: Trial) -> Option<Rc<Outputs>> {
        if !self.done.contains_key(&trial) {
            let on_gpu = match trial {
                Trial::OnGpu(gpu, _) => Some(self.runs.like(gpu.into())),
                _ => None,
            };
            let runs = on_gpu.as_ref().unwrap_or(&self.runs);
            let outputs = match self.policy(trial) {
                Some(policy) => runs.outputs(policy, self.shares_elided).await.ok(),
                None => None,
            };
            let outputs = outputs.filter(|it| it.has_converged && !it.hazards.has_given_up);
            self.done.insert(trial, outputs.map(Rc::new));
        }
        self.done[&trial].clone()
    }

    /// What a run gives where the claim is made.
    pub async fn output(&mut self, trial: Trial, claim: &Claim) -> Option<Tensor> {
        self.run(trial).await?.at(claim.outlet, claim.values.count())
    }
}

fn format_of(module: &Module, value: ValueId) -> Option<Float> {
    match module.ty(value).element().elem()? {
        Elem::Float(format) => Some(format),
        _ => None,
    }
}

/// The format of every float that an op takes or gives.
pub fn formats(module: &Module) -> impl Iterator<Item = Float> {
    let ops = module.all_ops().map(|op| &module[op]);
    let values = ops.flat_map(|op| op.operands.iter().chain(&op.results));
    values.filter_map(|&value| format_of(module, value))
}

fn choices(module: &Module, has_sums: bool, work: u64) -> Vec<Choices> {
    let wider = match formats(module).map(Float::bits).min() {
        Some(..32) => Some("f32".to_owned()),
        Some(32) if work <= LARGE => Some("f64".to_owned()),
        _ => None,
    };
    let mut accumulators = vec![None];
    accumulators.extend(wider.clone().map(Some));
    let mut all = Vec::new();
    if has_sums {
        all.push(Choices { accumulator: wider.clone(), ..Choices::default() });
        // Another order is summed one term at a time.
        for accumulator in accumulators.iter().filter(|_| work <= MAX_WORK) {
            let choose =
                |order| Choices { order, accumulator: accumulator.clone(), ..Choices::default() };
            all.extend(Order::COMMON.map(choose));
        }
    }
    if work <= LARGE {
        all.push(Choices { element_type: wider, ..Choices::default() });
    }
    all.retain(|choices| *choices != Choices::default());
    all
}
