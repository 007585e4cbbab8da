//! Rules on claims that a GPU may have computed.
//!
//! The room of tf32 is thousands of times that of f32, and would excuse real faults on a CPU. So a
//! claim gets that room only if a GPU is named. Otherwise a GPU must give its very bits.

use ulpwise_diag::Result;
use ulpwise_ir::Profile;
use ulpwise_num::{Gpu, Library};

use super::floats::Case;
use super::trials::{LARGE, Trial};
use super::{
    Claim, Class, Judge, Reproduction, Ruling, Way, agreement, first_agreeing, gpus, measure,
    rule_by,
};

/// What is known of where a claim was computed.
#[derive(Clone, Debug, PartialEq)]
pub enum Hardware {
    /// A CPU, so no GPU accounts for a claim unless `--like` names it.
    Cpu,
    /// Nothing. A GPU then accounts for a claim only by giving its bits.
    Unstated,
    /// Perhaps a GPU, but not one that is known to have a rule.
    SomeGpu,
    /// Perhaps a TPU, which has no rule. It reads an f32 factor as bf16 where a GPU reads it as tf32.
    Tpu,
    /// One of these, so a claim has the room of their arithmetic.
    Named(Vec<Gpu>),
}

/// How many times as large a program may be for every library to be tried, if its GPU is named.
const NAMED_REACH: u64 = 16;

/// A claim that is at most this many times as far off as a GPU's result may have come from one.
const LIKE_A_GPU: f64 = 2.0;

/// Likewise for a TPU, whose factors have three bits fewer.
const LIKE_A_TPU: f64 = 8.0 * LIKE_A_GPU;

impl Judge {
    /// Whether there is a sign that a GPU made the claims. A Triton kernel is one.
    fn suspects_a_gpu(&self) -> bool {
        let module = &self.runs.program.module;
        self.hardware != Hardware::Unstated || module.all_ops().any(|op| module[op].is_kernel())
    }

    /// The GPUs that the user or the report names.
    fn named_gpus(&self) -> Vec<Gpu> {
        let mut named = Vec::from_iter(self.runs.program.module.profile.gpu());
        if let Hardware::Named(gpus) = &self.hardware {
            named.extend(gpus);
        }
        named
    }

    /// Looks for a GPU, and a library's way of using it, that gives every claimed value.
    pub(super) async fn on_a_gpu(&mut self, claims: &[Claim]) -> Result<Option<Reproduction>> {
        let (named, is_possible) = (self.named_gpus(), self.hardware != Hardware::Cpu);
        let trials = self.trials().await?;
        if !is_possible || !trials.hazards.contracts {
            return Ok(None);
        }
        let mut groups = gpus::alike(&trials.runs.program.module);
        let is_named = |gpu: &Gpu| named.contains(gpu);
        groups.sort_by_key(|group| !group.iter().any(is_named));
        let (mut plain, mut varied) = (Vec::new(), Vec::new());
        for mut group in groups {
            let is_meant = group.iter().any(is_named);
            group.retain(|gpu| !is_meant || is_named(gpu));
            let way =
                |library| (Trial::OnGpu(group[0], library), Way::OnGpu(group.clone(), library));
            let chain = way(Library::default());
            let run = trials.run(chain.0).await.filter(|it| it.hazards.cores.longest_sum > 0);
            let Some(run) = run else { continue };
            if agreement(trials, chain.0, claims).await?.0 {
                if is_meant {
                    return Ok(Some(Reproduction { way: chain.1, has_bits: true }));
                }
                plain.extend(&group);
            }
            let is_small = run.hazards.work <= if is_meant { LARGE * NAMED_REACH } else { LARGE };
            varied.push(chain);
            if is_small || is_meant {
                varied.extend(gpus::libraries(run.hazards.cores, is_small).into_iter().map(way));
            }
        }
        if plain.is_empty() {
            return first_agreeing(trials, varied, claims).await;
        }
        Ok(Some(Reproduction { way: Way::OnGpu(plain, Library::default()), has_bits: true }))
    }

    /// Revises the `ruling` on a claim by what a GPU may give.
    pub(super) async fn allow_for_gpus(&mut self, claim: &Claim, ruling: Ruling) -> Result<Ruling> {
        let is_legal = ruling.class < Class::Unknown;
        let (named, own) = (self.named_gpus(), self.runs.program.module.profile.gpu());
        if ruling.class == Class::Equal
            || self.hardware == Hardware::Cpu
            || is_legal && named.is_empty()
        {
            return Ok(ruling);
        }
        let legal = |ruling: Ruling, gpu, reason| Ruling {
            class: Class::Rounding,
            flag: None,
            gpu: Some(gpu),
            reason,
            ..ruling
        };
        let mut doubt = None;
        if let Some(Reproduction { way: Way::OnGpu(gpus, library), has_bits }) =
            self.on_a_gpu(std::slice::from_ref(claim)).await?
        {
            let how = if has_bits { "bit for bit" } else { "in every digit that it shows" };
            let reason = format!("it is {}, {how}", gpus::describe(&gpus, library));
            if has_bits || named.contains(&gpus[0]) {
                return Ok(legal(ruling, gpus[0], reason));
            }
            doubt = Some((gpus[0], reason));
        }
        if is_legal || !self.trials().await?.hazards.contracts {
            return Ok(ruling);
        }
        for gpu in named.iter().copied().filter(|&gpu| Some(gpu) != own) {
            let reason =
                format!("it is within the rounding of the tensor cores of {}", gpu.phrase());
            match self.class_on(gpu, claim).await? {
                Class::Wrong => {}
                Class::Unknown => {
                    let reason =
                        format!("the tensor cores of {} may move it that far", gpu.phrase());
                    doubt = Some((gpu, reason));
                }
                _ => return Ok(legal(ruling, gpu, reason)),
            }
        }
        // Of the GPUs with a rule for every type, an Ada loses the most.
        if self.suspects_a_gpu()
            && doubt.is_none()
            && named.is_empty()
            && self.class_on(Gpu::Ada, claim).await? != Class::Wrong
        {
            doubt = Some((Gpu::H100, "a GPU's tensor cores may move it that far".into()));
        }
        if self.hardware == Hardware::Tpu && self.errs_like_a_gpu(claim, LIKE_A_TPU).await? {
            let reason = "a TPU multiplies in bf16, which may move it that far. With the precision \
                          HIGHEST it would not";
            return Ok(Ruling { class: Class::Unknown, reason: reason.into(), ..ruling });
        }
        let hint =
            |gpu| format!("If a GPU gave it, name that, as in {}", Profile::from(gpu).flag());
        Ok(match doubt {
            Some((gpu, reason)) if named.contains(&gpu) => {
                Ruling { class: Class::Unknown, reason, ..ruling }
            }
            Some((gpu, reason)) => Ruling {
                class: Class::Unknown,
                reason: format!("{reason}. {}", hint(gpu)),
                ..ruling
            },
            None if named.is_empty() && self.errs_like_a_gpu(claim, LIKE_A_GPU).await? => {
                Ruling { reason: format!("{}. {}", ruling.reason, hint(Gpu::H100)), ..ruling }
            }
            None => ruling,
        })
    }

    /// The class of a claim in the room of a GPU. It is wrong if that has no rule for the program.
    async fn class_on(&mut self, gpu: Gpu, claim: &Claim) -> Result<Class> {
        if !self.on_gpus.contains_key(&gpu) {
            let trials = self.trials().await?.under(gpu.into()).await;
            self.on_gpus.insert(gpu, trials);
        }
        let Some(Some(trials)) = self.on_gpus.get_mut(&gpu) else { return Ok(Class::Wrong) };
        Ok(rule_by(trials, claim, false).await?.0.class)
    }

    /// Whether a claim is about as far off as tf32 or the short sums of fp8 would put it, and
    /// less than `most` times as far.
    async fn errs_like_a_gpu(&mut self, claim: &Claim, most: f64) -> Result<bool> {
        let (trials, trial) = (self.trials().await?, Trial::OnGpu(Gpu::H100, Library::default()));
        let used = trials.run(trial).await.map(|run| run.hazards.cores).unwrap_or_default();
        let (own, theirs) =
            (trials.output(Trial::Written, claim).await, trials.output(trial, claim).await);
        let (Some(own), Some(theirs), true) = (own, theirs, used.reads_tf32 || used.shortens_sums)
        else {
            return Ok(false);
        };
        let Some(format) = measure::format(own.elem()) else { return Ok(false) };
        let error =
            |claim: &Claim| Case::new(trials, claim, &own, format).map(|it| it.relative_error());
        let (claimed, usual) = (error(claim)?, error(&Claim::new(claim.outlet, theirs))?);
        Ok((usual / 8.0..most * usual).contains(&claimed))
    }
}
