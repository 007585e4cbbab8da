//! The names that values and blocks are printed under, chosen as MLIR chooses them.

use rustc_hash::FxHashSet;
use ulpwise_ir::{BlockId, Module, Name, OpId, RegionId, ValueId};

use crate::{NameHint, OpSyntax, Table};

#[derive(Clone, Copy, Default)]
pub(super) enum Label {
    /// The value is defined nowhere in the module.
    #[default]
    Unknown,
    Number(u32),
    Argument(u32),
    /// A position in [`Names::hints`].
    Hint(u32),
}

#[derive(Clone, Copy, Default)]
pub(super) struct ValueName {
    pub label: Label,
    /// Its position among the results that share the label, and how many they are.
    pub position: u32,
    pub count: u32,
}

#[derive(Default)]
pub(super) struct Names {
    pub values: Vec<ValueName>,
    pub hints: Vec<Name>,
    /// The position of each block in its region.
    pub blocks: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
struct Counters {
    value: u32,
    argument: u32,
    conflict: u32,
}

struct Namer<'a> {
    module: &'a Module,
    table: &'a dyn Table,
    /// The generic form takes no hints, and never uses a number twice.
    generic: bool,
    names: Names,
    next: Counters,
    taken: FxHashSet<Name>,
}

fn take(counter: &mut u32) -> u32 {
    std::mem::replace(counter, *counter + 1)
}

impl Names {
    pub fn new(module: &Module, table: &dyn Table, root: OpId, generic: bool) -> Self {
        let names = Self {
            values: vec![ValueName::default(); module.value_count()],
            hints: Vec::new(),
            blocks: vec![0; module.block_count()],
        };
        let mut namer = Namer {
            module,
            table,
            generic,
            names,
            next: Counters::default(),
            taken: FxHashSet::default(),
        };
        module[root].regions.iter().for_each(|&region| namer.region(region));
        namer.names
    }

    /// Takes a name for each value, by its index. Results that share one are numbered under it.
    pub fn given(module: &Module, names: &[Name]) -> Self {
        let named = |hint| ValueName { label: Label::Hint(hint), position: 0, count: 1 };
        let mut values: Vec<_> = (0..names.len() as u32).map(named).collect();
        let mut blocks = vec![0; module.block_count()];
        for op in module.all_ops().map(|op| &module[op]) {
            for group in op.results.chunk_by(|a, b| names[a.index()] == names[b.index()]) {
                for (position, value) in (0..).zip(group) {
                    let name = &mut values[value.index()];
                    (name.position, name.count) = (position, group.len() as u32);
                }
            }
            for (position, block) in op.regions.iter().flat_map(|&it| (0..).zip(&module[it].blocks))
            {
                blocks[block.index()] = position;
            }
        }
        Self { values, hints: names.to_vec(), blocks }
    }
}

impl Namer<'_> {
    fn region(&mut self, region: RegionId) {
        let module = self.module;
        let (outer, first_hint) = (self.next, self.names.hints.len());
        for (position, &block) in (0..).zip(&module[region].blocks) {
            self.names.blocks[block.index()] = position;
            self.arguments(block, position == 0);
            module[block].ops.iter().for_each(|&op| self.results(op));
        }
        let hints = first_hint..self.names.hints.len();
        let ops = module[region].blocks.iter().flat_map(|&block| &module[block].ops);
        for &inner in ops.flat_map(|&op| &module[op].regions).rev() {
            self.region(inner);
        }
        self.names.hints[hints].iter().for_each(|hint| _ = self.taken.remove(hint));
        if !self.generic {
            self.next = outer;
        }
    }

    fn hint(
        &mut self,
        op: OpId,
        pick: fn(&OpSyntax) -> Option<NameHint>,
        position: usize,
    ) -> Option<Label> {
        let op = &self.module[op];
        let hint = pick(self.table.syntax(op.kind.filter(|_| !self.generic)?))?;
        let mut stem = hint(self.module, op, position)?
            .replace(|c: char| !c.is_ascii_alphanumeric() && !"$._-".contains(c), "_");
        if stem.chars().next()?.is_ascii_digit() {
            stem.insert(0, '_');
        }
        let mut name = Name::from(&*stem);
        while !self.taken.insert(name.clone()) {
            name = format!("{stem}_{}", take(&mut self.next.conflict)).into();
        }
        self.names.hints.push(name);
        Some(Label::Hint(self.names.hints.len() as u32 - 1))
    }

    fn assign(&mut self, values: &[ValueId], label: Label) {
        for (position, value) in (0..).zip(values) {
            self.names.values[value.index()] =
                ValueName { label, position, count: values.len() as u32 };
        }
    }

    fn arguments(&mut self, block: BlockId, is_entry: bool) {
        let block = &self.module[block];
        let owner = self.module[block.parent].parent.filter(|_| is_entry);
        for (position, &value) in block.args.iter().enumerate() {
            let label =
                match owner.and_then(|op| self.hint(op, |syntax| syntax.argument_name, position)) {
                    Some(label) => label,
                    None if is_entry => Label::Argument(take(&mut self.next.argument)),
                    None => Label::Number(take(&mut self.next.value)),
                };
            self.assign(&[value], label);
        }
    }

    fn results(&mut self, op: OpId) {
        let results = &self.module[op].results;
        let (mut start, mut label) = (0, Label::Unknown);
        for position in 0..results.len() {
            let hinted = self.hint(op, |syntax| syntax.result_name, position);
            if hinted.is_some() || position == 0 {
                self.assign(&results[start..position], label);
                (start, label) =
                    (position, hinted.unwrap_or_else(|| Label::Number(take(&mut self.next.value))));
            }
        }
        self.assign(&results[start..], label);
    }
}
