//! The what-if choices: another accumulator type, summation order or element type. `explain` tries
//! them by itself, and `run` takes them as flags.

use std::fmt;
use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use ulpwise_diag::{Diagnostic, Kind, Result};
use ulpwise_ir::{Module, OpId, ValueId};
use ulpwise_num::Float;
use ulpwise_shadow::{Observer, Order, Policy, Precision, RunningSum};
use ulpwise_tensor::Origin;

use crate::job::Program;

/// A set of what-if choices. The default runs the program as it is written.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Choices {
    /// The float type in which every sum is kept, unless its own is wider.
    pub accumulator: Option<String>,
    pub order: Order,
    /// The float type to which every op rounds, in place of its own.
    pub element_type: Option<String>,
}

/// How many lanes a sum may be split into.
const LANES: RangeInclusive<u16> = 1..=1024;

impl Choices {
    /// The names of the flags that make the choices, without their dashes.
    pub const FLAGS: [&str; 3] = ["accumulator", "sum-order", "element-type"];

    /// Takes the choices out of a list of flags, so that links can hold them too.
    pub fn take(flags: &mut Vec<String>) -> Result<Self> {
        let take = |name: &str| {
            let value = |flag: &String| {
                Some(flag.trim_start_matches('-').strip_prefix(name)?.strip_prefix('=')?.to_owned())
            };
            flags.extract_if(.., |flag| value(flag).is_some()).last().as_ref().and_then(value)
        };
        let [accumulator, order, element_type] = Self::FLAGS.map(take);
        let order = match order.as_deref() {
            None | Some("index") => Order::Index,
            Some("pairwise") => Order::Pairwise,
            Some(other) => match other.trim_end_matches("-lanes").parse() {
                Ok(lanes) if LANES.contains(&lanes) => Order::Lanes(lanes),
                _ => return Err(wrong_order(other)),
            },
        };
        Ok(Self { accumulator, order, element_type })
    }

    /// The flags of `runner run` that make these choices.
    pub fn flags(&self) -> Vec<String> {
        let order = match self.order {
            Order::Index => None,
            Order::Pairwise => Some("pairwise".into()),
            Order::Lanes(lanes) => Some(format!("{lanes}-lanes")),
        };
        Self::FLAGS
            .iter()
            .zip([&self.accumulator, &order, &self.element_type])
            .filter_map(|(name, value)| Some(format!("--{name}={}", value.as_ref()?)))
            .collect()
    }

    /// `None` if nothing is chosen.
    pub fn policy(&self, module: &Module) -> Result<Option<Policy>> {
        if *self == Self::default() {
            return Ok(None);
        }
        if let Order::Lanes(lanes) = self.order
            && !LANES.contains(&lanes)
        {
            return Err(wrong_order(&format!("{lanes}-lanes")));
        }
        let format = |name: &String| {
            Float::from_name(name).ok_or_else(|| {
                Diagnostic::usage(format!("'{name}' is not a float type such as f32 or bf16"))
            })
        };
        Ok(Some(Policy {
            default: self
                .element_type
                .as_ref()
                .map(format)
                .transpose()?
                .map_or(Precision::Real, Precision::Format),
            accumulator: self.accumulator.as_ref().map(format).transpose()?,
            order: self.order,
            loops: repeated_ops(module),
            commits: true,
            ..Policy::default()
        }))
    }
}

fn wrong_order(found: &str) -> Diagnostic {
    Diagnostic::usage(format!(
        "--sum-order is index, pairwise, or up to {} lanes as in 8-lanes, not '{found}'",
        LANES.end()
    ))
}

/// Returns a warning for each sum that kept its order in a finished run, despite `--sum-order`.
pub fn unheeded(program: &Program, observer: &Observer) -> Vec<Diagnostic> {
    let ops = program.module.all_ops().filter(|op| observer.kept_order.contains(&op.origin()));
    let warn = |op: OpId| {
        let op = &program.module[op];
        let message =
            format!("--sum-order does not apply to this '{}', which adds in index order", op.name);
        let reason = "it reorders plain additions to one accumulator at a time, \
            and not `fma`, complex sums or sums that run side by side in one op";
        program
            .origin
            .locate(Diagnostic::new(Kind::Warning, op.span, message).with_note(None, reason))
    };
    ops.map(warn).collect()
}

/// The ops that may run many times, each with its operand that holds a running sum, if it has one.
fn repeated_ops(module: &Module) -> FxHashMap<Origin, Option<RunningSum>> {
    let mut users: FxHashMap<ValueId, Vec<OpId>> = FxHashMap::default();
    let ops = Vec::from_iter(module.all_ops().filter(|&op| may_repeat(module, op)));
    for &op in &ops {
        module[op].operands.iter().for_each(|&value| users.entry(value).or_default().push(op));
    }
    let running_sum = |op: OpId| {
        let users = users.get(module[op].results.first()?)?;
        let is_sum = |&operand: &ValueId| match module.defining_op(operand) {
            // It is an element of the memref or the tensor that the result is put into.
            Some(load) => module[load].operands.iter().any(|&source| {
                (module.ty(source).is_memref()
                    || module.ty(operand).shaped().is_none()
                        && module.ty(source).shaped().is_some())
                    && users.iter().any(|&user| module[user].operands.contains(&source))
            }),
            // It is carried by the loop whose body the op is in.
            None => module.defining_block(operand).is_some_and(|block| {
                module[block].ops.last().is_some_and(|last| users.contains(last))
            }),
        };
        let operands = &module[op].operands;
        let mut sums = (0..operands.len()).filter(|&at| is_sum(&operands[at]));
        let (Some(operand), None) = (sums.next(), sums.next()) else { return None };
        Some(RunningSum { operand, load: module.defining_op(operands[operand]).map(OpId::origin) })
    };
    ops.iter().map(|&op| (op.origin(), running_sum(op))).collect()
}

/// Whether an op may run many times in one run: it is in some op's region, in a function that has
/// branches, or in a private function.
pub(super) fn may_repeat(module: &Module, op: OpId) -> bool {
    module.parent_op(op).is_some_and(|parent| {
        let parent = &module[parent];
        let is_private = parent.visibility() == "private";
        parent.symbol_name().is_none_or(|name| is_private && name != "main")
            || parent.regions.iter().any(|&region| module[region].blocks.len() > 1)
    })
}

impl fmt::Display for Choices {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let order = match self.order {
            Order::Index => None,
            Order::Pairwise => Some("summed pairwise".into()),
            Order::Lanes(lanes) => Some(format!("summed in {lanes} lanes")),
        };
        let parts = [
            self.element_type.as_ref().map(|name| format!("with every op in {name}")),
            order,
            self.accumulator.as_ref().map(|name| format!("with an {name} accumulator")),
        ];
        f.write_str(&parts.into_iter().flatten().collect::<Vec<String>>().join(" "))
    }
}
