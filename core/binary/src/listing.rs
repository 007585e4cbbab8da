//! The text that a reader writes, and the limits on it.

use std::cell::Cell;

use ulpwise_diag::Result;
use ulpwise_dialects::registry;
use ulpwise_ir::{LocationKind, Module, Resources, Writer};
use ulpwise_syntax::{self as syntax, Era, MAX_NESTING, ParseOptions, PrintOptions};
use ulpwise_verify::verify;

use crate::past_limit;

/// A few bytes can refer to a large attribute many times over, and so stand for any amount of text.
/// Decoding a file may make this much, and [`BYTES_PER_BYTE`] for each of its own.
const BASE_BYTES: u64 = 32 << 20;
const BYTES_PER_BYTE: u64 = 64;
/// A piece of text is charged when it is decoded and again when it is copied into the listing, so
/// this allows a listing of about 1 GiB, which is the limit on any text.
const MAX_BYTES: u64 = 2 << 30;

/// How much text may still be made.
pub struct Budget {
    total: u64,
    spent: Cell<u64>,
}

impl Budget {
    pub fn for_file(file: &[u8]) -> Self {
        let total = (BASE_BYTES + BYTES_PER_BYTE * file.len() as u64).min(MAX_BYTES);
        Self { total, spent: Cell::new(0) }
    }

    pub fn charge(&self, bytes: u64) -> Result<()> {
        self.spent.set(self.spent.get().saturating_add(bytes));
        if self.spent.get() <= self.total {
            return Ok(());
        }
        let limit = self.total >> 20;
        Err(past_limit(format!("expands past the limit of {limit} MiB for a file of its size")))
    }
}

/// The depth of what is inside something at `depth`.
pub fn deeper(depth: usize, what: &str) -> Result<usize> {
    if depth < MAX_NESTING {
        return Ok(depth + 1);
    }
    Err(past_limit(format!("has {what} that nest deeper than the limit of {MAX_NESTING}")))
}

/// A module in generic form.
#[derive(Default)]
pub struct Listing {
    ops: String,
    /// Where each op starts in `ops`, with the number in its `#loc` alias if it has one.
    starts: Vec<(usize, Option<usize>)>,
    /// The definitions of the `#loc` aliases.
    pub locations: String,
    pub resources: Resources,
}

impl Listing {
    pub fn write(&mut self, budget: &Budget, pieces: &[&str]) -> Result<()> {
        budget.charge(pieces.iter().map(|piece| piece.len() as u64).sum())?;
        self.ops.extend(pieces.iter().copied());
        Ok(())
    }

    /// Starts a line inside `depth` regions.
    pub fn line(&mut self, budget: &Budget, depth: usize) -> Result<()> {
        let newline = if self.ops.is_empty() { "" } else { "\n" };
        self.write(budget, &[newline, &"  ".repeat(depth)])
    }

    /// Writes `results = "name"(operands)` on a new line.
    pub fn open_op(&mut self, budget: &Budget, depth: usize, op: &OpHead) -> Result<()> {
        self.line(budget, depth)?;
        self.starts.push((self.ops.len(), op.location));
        let [results, operands] = [&op.results, &op.operands].map(|it| it.names.as_str());
        let equals = if results.is_empty() { "" } else { " = " };
        self.write(budget, &[results, equals, &op.quoted_name, "(", operands, ")"])
    }

    /// Writes the op's type and its location.
    pub fn close_op(&mut self, budget: &Budget, op: &OpHead) -> Result<()> {
        let location = op.location.map(|number| format!(" loc(#loc{number})")).unwrap_or_default();
        self.write(
            budget,
            &[" : (", &op.operands.types, ") -> (", &op.results.types, ")", &location],
        )
    }

    /// The module as `mlir-opt` would print it. One that is not sound cannot be printed so, and
    /// stays in generic form for its errors to point into.
    pub fn finish(self) -> String {
        let mut writer = Writer { out: self.ops, ..Writer::default() };
        writer.out.extend(["\n", &self.locations]);
        writer.resources(&self.resources);
        drop(self.resources);
        let parsed = syntax::parse(&writer.out, registry(), &ParseOptions::default());
        let mut module = parsed.module;
        let mut problems = parsed.diagnostics;
        if problems.is_empty() {
            problems = verify(&module);
        }
        if problems.iter().any(|problem| problem.kind.is_error()) {
            return writer.out;
        }
        drop(writer);
        restore_aliases(&mut module, &self.starts);
        let is_new = !syntax::lacking(&module, registry(), Era::Llvm22).is_empty();
        let era = if is_new { Era::Llvm24 } else { parsed.era };
        let options = PrintOptions { era, known_locations: true, ..PrintOptions::default() };
        syntax::print(&module, registry(), &options) + &self.locations
    }
}

/// Makes each op's location its alias again. Written out, call stacks would hide the program.
fn restore_aliases(module: &mut Module, starts: &[(usize, Option<usize>)]) {
    for op in Vec::from_iter(module.all_ops()) {
        let op = &mut module[op];
        let later = starts.partition_point(|&(start, _)| start <= op.span.start as usize);
        let number = later.checked_sub(1).and_then(|own| starts[own].1);
        op.location = number.map(|it| LocationKind::Verbatim(format!("#loc{it}").into()).into());
    }
}

/// The parts that every op has.
#[derive(Default)]
pub struct OpHead {
    pub quoted_name: String,
    pub operands: Values,
    pub results: Values,
    pub location: Option<usize>,
}

/// `%1, %2` and `f32, i8`.
#[derive(Default)]
pub struct Values {
    names: String,
    pub types: String,
}

impl Values {
    pub fn push(&mut self, number: usize, ty: &str) {
        let comma = if self.names.is_empty() { "" } else { ", " };
        self.names.extend([comma, "%", &number.to_string()]);
        self.types.extend([comma, ty]);
    }
}
