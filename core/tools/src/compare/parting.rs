//! Finds the earliest pair of corresponding ops whose values differ between two programs.
//!
//! Each program runs twice with all its values recorded: on the failing input, and on an ordinary
//! one. The search starts at the output that differs. It moves to an operand of A's op as long as
//! that operand has a counterpart in B and differs from it.
//!
//! Two values are counterparts if they agree on the ordinary input, or are the same operand of ops
//! with the same name. So the two programs need not use the same dialect. A value that both programs
//! compute alike is its own counterpart, even if a rewrite has moved it to another's place.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHashSet, FxHasher};
use ulpwise_ir::{Module, OpId, ValueId};
use ulpwise_num::Elem;
use ulpwise_op::Watched;
use ulpwise_tensor::Tensor;

use super::matching::show;
use super::pair::Outlet;
use super::{Mismatch, Pair, Parting, Tolerance, Witness};
use crate::job::{Function, Pace, Program};

/// How many elements decide whether two values are roughly alike.
const SAMPLE: usize = 256;

/// A value with more elements than this is not looked at, so that a huge splat costs nothing.
const MAX_ELEMENTS: u64 = 1 << 24;

/// One program, and its values in the two runs.
struct Trace<'a> {
    program: &'a Program,
    module: &'a Module,
    failing: Watched,
    ordinary: Watched,
    /// Two hashes of each value's elements: one for the failing run, and one for the ordinary run.
    fingerprints: FxHashMap<ValueId, [u64; 2]>,
    /// The name and the fingerprint of each result of an op that has operands.
    computed: FxHashSet<(&'a str, [u64; 2])>,
    /// The ops without results that use each memref.
    writers: FxHashMap<ValueId, Vec<OpId>>,
}

fn elements(watched: &Watched, value: ValueId) -> impl Iterator<Item = u128> + '_ {
    watched.get(&value).into_iter().flatten().flat_map(Tensor::bits)
}

impl<'a> Trace<'a> {
    fn new(program: &'a Program, mut failing: Watched, mut ordinary: Watched) -> Self {
        let module = &*program.module;
        for watched in [&mut failing, &mut ordinary] {
            watched.retain(|_, seen| {
                seen.iter().map(Tensor::count).fold(0, u64::saturating_add) <= MAX_ELEMENTS
                    && seen.iter().all(|tensor| tensor.first_undefined().is_none())
            });
        }
        let fingerprint = |watched: &Watched, value: ValueId| {
            let (mut hasher, elem) = (FxHasher::default(), module.ty(value).elem());
            elem.map(Elem::signed).hash(&mut hasher);
            for bits in elements(watched, value) {
                let is_nan =
                    elem.and_then(Elem::float).is_some_and(|format| format.is_nan(bits as u64));
                (!is_nan).then_some(bits).hash(&mut hasher);
            }
            hasher.finish()
        };
        let fingerprints = failing
            .keys()
            .map(|&value| (value, [fingerprint(&failing, value), fingerprint(&ordinary, value)]));
        let fingerprints: FxHashMap<_, _> = fingerprints.collect();
        let computed = fingerprints.iter().filter_map(|(&value, &fingerprint)| {
            let op = &module[module.defining_op(value)?];
            let name: &str = &op.name;
            (!op.operands.is_empty()).then_some((name, fingerprint))
        });
        let computed = computed.collect();
        let mut writers = FxHashMap::<_, Vec<_>>::default();
        for op in
            module.all_ops().filter(|&op| module[op].results.is_empty() && !module.is_last(op))
        {
            for &memref in module[op].operands.iter().filter(|&&value| module.ty(value).is_memref())
            {
                writers.entry(memref).or_default().push(op);
            }
        }
        Self { program, module, failing, ordinary, fingerprints, computed, writers }
    }

    fn name(&self, value: ValueId) -> Option<&str> {
        Some(&self.module[self.module.defining_op(value)?].name)
    }

    /// Whether `other` computes `value` too, by an op of the same name.
    fn shares(&self, value: ValueId, other: &Trace) -> bool {
        let key = self.name(value).zip(self.fingerprints.get(&value).copied());
        key.is_some_and(|key| other.computed.contains(&key))
    }

    /// The operands of `op`, and then what its regions or its callee yield.
    fn inputs(&self, op: OpId) -> Vec<ValueId> {
        let module = self.module;
        let callee = module[op].attrs.get("callee").and_then(|callee| callee.as_symbol());
        let callee =
            callee.and_then(|name| Function::all_in(module).find(|found| found.name == name));
        let ends = module
            .children(callee.map_or(op, |callee| callee.op))
            .filter(|&child| module.is_last(child));
        std::iter::once(op).chain(ends).flat_map(|op| module[op].operands.iter().copied()).collect()
    }

    /// `values`, with each memref replaced by the values that are written to it, or to a memref
    /// that it is a view of.
    fn contents(&self, values: Vec<ValueId>) -> Vec<ValueId> {
        let (mut pending, mut seen, mut found) = (values, FxHashSet::default(), Vec::new());
        pending.reverse();
        while let Some(value) = pending.pop() {
            if !self.module.ty(value).is_memref() {
                found.push(value);
            } else if seen.insert(value) {
                let writers = self.writers.get(&value).into_iter().flatten().copied();
                let ops = writers.chain(self.module.defining_op(value));
                pending.extend(ops.flat_map(|op| self.inputs(op)).rev());
            }
        }
        found
    }

    fn feeds(&self, value: ValueId) -> Vec<ValueId> {
        self.contents(self.module.defining_op(value).map_or(Vec::new(), |op| self.inputs(op)))
    }

    /// The values that reach an outlet. Without an outlet, the values that may be printed.
    fn outputs(&self, outlet: Option<Outlet>) -> Vec<ValueId> {
        let (module, entry) = (self.module, self.program.entry);
        let arguments = module
            .entry_block(module[entry].regions[0])
            .map_or(&[][..], |block| &module[block].args);
        let values: Vec<_> = match outlet {
            Some(Outlet::Result(number)) => (module.children(entry))
                .filter(|&op| module.is_last(op) && module[op].successors.is_empty())
                .filter_map(|op| module[op].operands.get(number).copied())
                .collect(),
            Some(Outlet::Buffer(number)) => Vec::from_iter(arguments.get(number).copied()),
            Some(Outlet::SomeBuffer) => arguments.into(),
            None => (module.walk(entry))
                .filter(|&op| module[op].results.is_empty() && !module.is_last(op))
                .flat_map(|op| module[op].operands.iter().copied())
                .collect(),
        };
        self.contents(values)
    }

    /// Follows `value` back through ops that leave its elements unchanged, such as reshapes, to the
    /// value that first held them. It stops short of a value that `other` has too.
    fn source(&self, mut value: ValueId, other: &Trace) -> ValueId {
        let mut seen = FxHashSet::default();
        while let Some(earlier) = self.feeds(value).into_iter().find(|earlier| {
            self.fingerprints
                .get(earlier)
                .is_some_and(|fingerprint| self.fingerprints.get(&value) == Some(fingerprint))
                && !self.feeds(*earlier).is_empty()
                && !self.shares(*earlier, other)
        }) && seen.insert(earlier)
        {
            value = earlier;
        }
        value
    }
}

struct Walk<'a> {
    a: Trace<'a>,
    b: Trace<'a>,
    tolerance: Tolerance,
    /// The fingerprints of all of B's values.
    in_b: FxHashSet<[u64; 2]>,
    /// For each hash from the ordinary run, the first value of B that has it.
    by_ordinary_hash: FxHashMap<u64, ValueId>,
}

/// Two values that differ, and where they first do.
#[derive(Clone, Copy)]
struct Split {
    values: [ValueId; 2],
    elem: Elem,
    bits: [u128; 2],
    /// The execution of A's op, counted from 0, in which they first differ.
    execution: u64,
}

impl Walk<'_> {
    fn split(&self, x: ValueId, y: ValueId) -> Option<Split> {
        self.a.name(x).and(self.b.name(y))?;
        let (ours, theirs) = (self.a.failing.get(&x)?.first()?, self.b.failing.get(&y)?.first()?);
        let elem = Some(ours.elem()).filter(|elem| elem.signed() == theirs.elem().signed())?;
        let mut pairs = (0..).zip(elements(&self.a.failing, x).zip(elements(&self.b.failing, y)));
        let (at, (a, b)) = pairs.find(|&(_, (a, b))| !self.tolerance.accepts(elem, a, b))?;
        Some(Split { values: [x, y], elem, bits: [a, b], execution: at / ours.count().max(1) })
    }

    /// Whether most elements of the two values are close in the ordinary run.
    fn are_similar(&self, x: ValueId, y: ValueId) -> bool {
        let rough = Tolerance { ulps: Some(4), rtol: Some(0.01), atol: None };
        let count = |ordinary: &Watched, value| {
            ordinary.get(&value).map(|seen| seen.iter().map(Tensor::count).sum::<u64>())
        };
        let Some(elem) = self.a.module.ty(x).elem() else { return false };
        let pairs = elements(&self.a.ordinary, x).zip(elements(&self.b.ordinary, y)).take(SAMPLE);
        let votes: i32 = pairs.map(|(a, b)| if rough.accepts(elem, a, b) { 1 } else { -1 }).sum();
        votes > 0 && count(&self.a.ordinary, x) == count(&self.b.ordinary, y)
    }

    /// The values of `ours` that differ from their counterparts in B. `in_step` says that `ours`
    /// and `theirs` correspond position by position.
    fn splits(&self, ours: &[ValueId], theirs: &[ValueId], in_step: bool) -> Vec<Split> {
        let split = |(place, &x): (usize, &ValueId)| {
            let fingerprint = self
                .a
                .fingerprints
                .get(&x)
                .filter(|fingerprint| !self.in_b.contains(*fingerprint))?;
            let placed = theirs.get(place).filter(|_| in_step && ours.len() == theirs.len());
            let placed = placed.filter(|&&y| !self.b.shares(y, &self.a));
            let similar = theirs.iter().filter(|&&y| self.are_similar(x, y));
            let mut counterparts =
                self.by_ordinary_hash.get(&fingerprint[1]).into_iter().chain(placed).chain(similar);
            counterparts.find_map(|&y| self.split(x, y))
        };
        ours.iter().enumerate().filter_map(split).collect()
    }

    fn earliest(&self, outlets: [Option<Outlet>; 2]) -> Option<Split> {
        let (mut ours, mut theirs) = (self.a.outputs(outlets[0]), self.b.outputs(outlets[1]));
        // Keep only the element types that both sides have. The operands of a store include its
        // indices, which the other side may lack.
        let elem = |trace: &Trace, value| trace.module.ty(value).elem().map(Elem::signed);
        let elems = |trace: &Trace, values: &[ValueId]| -> FxHashSet<_> {
            values.iter().map(|&value| elem(trace, value)).collect()
        };
        let common = &elems(&self.a, &ours) & &elems(&self.b, &theirs);
        ours.retain(|&x| common.contains(&elem(&self.a, x)));
        theirs.retain(|&y| common.contains(&elem(&self.b, y)));
        let mut found = match (&ours[..], &theirs[..]) {
            (&[x], &[y]) => self.split(x, y)?,
            _ => *self.splits(&ours, &theirs, true).first()?,
        };
        let mut seen = FxHashSet::default();
        loop {
            let [x, y] = found.values;
            found =
                self.split(self.a.source(x, &self.b), self.b.source(y, &self.a)).unwrap_or(found);
            let [x, y] = found.values;
            let in_step = self.a.name(x) == self.b.name(y);
            let block = |value| self.a.module.defining_block(value);
            // In a loop, an operand may differ only because this op differed in an earlier
            // iteration. Such an operand is an effect and not the cause.
            let is_earlier = |split: &Split| {
                block(split.values[0]) != block(x) || split.execution <= found.execution
            };
            let splits = self.splits(&self.a.feeds(x), &self.b.feeds(y), in_step).into_iter();
            match splits
                .filter(is_earlier)
                .min_by_key(|split| self.a.module.value_span(split.values[0]).start)
            {
                Some(earlier) if seen.insert(earlier.values) => found = earlier,
                _ => return Some(found),
            }
        }
    }
}

pub async fn parting(
    pair: &Pair,
    witness: &Witness,
    ordinary: &[Tensor],
    pace: &Pace,
) -> Option<Parting> {
    if !matches!(witness.finding.mismatch, Mismatch::Element { .. } | Mismatch::Printed { .. }) {
        return None;
    }
    let trace = async |side: usize| {
        let runner = &pair.sides[side];
        let failing = runner.watch_all(&witness.inputs, pace).await;
        Trace::new(&runner.program, failing, runner.watch_all(ordinary, pace).await)
    };
    let (a, b) = (trace(0).await, trace(1).await);
    let results = b.module.all_ops().flat_map(|op| &b.module[op].results);
    let mut by_ordinary_hash = FxHashMap::default();
    // Skip splats, since unrelated values are often the same splat.
    for &value in results
        .filter(|&&value| elements(&b.ordinary, value).max() != elements(&b.ordinary, value).min())
    {
        by_ordinary_hash
            .entry(b.fingerprints.get(&value).map_or(0, |fingerprint| fingerprint[1]))
            .or_insert(value);
    }
    let in_b = b.fingerprints.values().copied().collect();
    let walk = Walk { a, b, tolerance: pair.tolerance, in_b, by_ordinary_hash };
    let outlets =
        witness.finding.outlet.map_or([None; 2], |number| pair.outlets[number].1.map(Some));
    let Split { values, elem, bits, .. } = walk.earliest(outlets)?;
    let place = |trace: &Trace, value| {
        let op = &trace.module[trace.module.defining_op(value)?];
        Some((op.name.to_string(), trace.program.origin.place(op.span)))
    };
    let (ours, theirs) = (place(&walk.a, values[0])?, place(&walk.b, values[1])?);
    Some(Parting {
        ops: [ours.0, theirs.0],
        spans: [ours.1, theirs.1],
        values: bits.map(|bits| show(elem, bits)),
    })
}
