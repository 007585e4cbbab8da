//! TOSA flatbuffers, as Arm's tools and ExecuTorch write them.
//!
//! A file is a list of named regions, and the program is the one called `main`. Each has a block,
//! which declares its tensors by name and lists its operators. `cond_if` and `while_loop` name the
//! regions that they run.

mod schema;
mod tensor;

use rustc_hash::{FxHashMap, FxHashSet};
use ulpwise_diag::Result;
use ulpwise_ir::Attr;
use ulpwise_syntax::parse_attr;

use self::schema::{Field, NAME, block, graph, operator, region};
use self::tensor::{Declared, element_type};
use crate::flatbuffer::Table;
use crate::listing::{Budget, OpHead, Values, deeper};
use crate::literal::{self, quoted, shown};
use crate::{Listing, damaged, unsupported};

/// What looking at one entry of a list is charged. Lists can be shared, so without a charge a small
/// file could take a long time and make no text.
const ENTRY_BYTES: u64 = 64;

pub fn read(file: &[u8]) -> Result<Listing> {
    let root = Table::root(file)?;
    let version = root.table(graph::VERSION)?.ok_or_else(|| damaged("it has no version"))?;
    let [major, minor] = [version.number(0, 4)?, version.number(1, 4)?];
    if major != 1 {
        return Err(unsupported(format!("has version {major}.{minor}, and only 1.x is read")));
    }
    let mut reader = Reader {
        file,
        budget: &Budget::for_file(file),
        listing: Listing::default(),
        blocks: FxHashMap::default(),
        scopes: Vec::new(),
        numbers: 0,
    };
    let main = reader.index(root)?;
    reader.function(main)?;
    Ok(reader.listing)
}

struct Reader<'a> {
    file: &'a [u8],
    budget: &'a Budget,
    listing: Listing,
    /// Each block by the name of its region, and also by its own.
    blocks: FxHashMap<&'a [u8], Table<'a>>,
    /// The values of the blocks that are open, outermost first.
    scopes: Vec<FxHashMap<&'a [u8], Value<'a>>>,
    /// How many values and locations have a number.
    numbers: usize,
}

#[derive(Clone, Copy)]
struct Value<'a> {
    declared: Declared<'a>,
    /// `None` until it is computed.
    number: Option<usize>,
}

impl<'a> Reader<'a> {
    fn name(&self, name: Result<&'a [u8]>) -> Result<&'a [u8]> {
        let name = name?;
        self.budget.charge(ENTRY_BYTES + name.len() as u64).map(|()| name)
    }

    fn write(&mut self, pieces: &[&str]) -> Result<()> {
        self.listing.write(self.budget, pieces)
    }

    fn next_number(&mut self) -> usize {
        self.numbers += 1;
        self.numbers - 1
    }

    /// Finds the blocks, declares their variables, and returns the main block.
    fn index(&mut self, root: Table<'a>) -> Result<Table<'a>> {
        let (mut first, mut variables) = (None, FxHashSet::default());
        for region in root.tables(graph::REGIONS)? {
            let region = region?;
            let region_name = self.name(region.bytes(NAME))?;
            for (position, block) in region.tables(region::BLOCKS)?.enumerate() {
                let block = block?;
                first.get_or_insert(block);
                let name = self.name(block.bytes(NAME))?;
                self.blocks.entry(name).or_insert(block);
                if position == 0 {
                    self.blocks.insert(region_name, block);
                }
                for tensor in block.tables(block::TENSORS)? {
                    let tensor = Declared::Tensor(tensor?);
                    let name = tensor.variable()?;
                    self.name(Ok(name.unwrap_or_default()))?;
                    if let Some(name) = name.filter(|&name| variables.insert(name)) {
                        self.declare_variable(name, tensor)?;
                    }
                }
            }
        }
        self.blocks.get(&b"main"[..]).copied().or(first).ok_or_else(|| damaged("it has no graph"))
    }

    fn declare_variable(&mut self, name: &[u8], tensor: Declared<'a>) -> Result<()> {
        let contents = match tensor.data(self.file)? {
            [[], _] => [" : ", &tensor.ty()?].concat(),
            _ => [" = ", &tensor.constant(self.file)?].concat(),
        };
        self.listing.line(self.budget, 0)?;
        self.write(&["tosa.variable @", &quoted(name), &contents])
    }

    fn function(&mut self, main: Table<'a>) -> Result<()> {
        let head = OpHead { quoted_name: quoted(b"func.func"), ..OpHead::default() };
        self.listing.open_op(self.budget, 0, &head)?;
        self.write(&[" ("])?;
        let [inputs, outputs] = self.region(main, "func.return", 0)?;
        self.write(&[
            ") {sym_name = \"main\", function_type = (",
            &inputs,
            ") -> (",
            &outputs,
            ")}",
        ])?;
        self.listing.close_op(self.budget, &head)
    }

    /// Writes a block as a region, and returns the types of its inputs and of its outputs.
    fn region(&mut self, block: Table<'a>, terminator: &str, depth: usize) -> Result<[String; 2]> {
        let inner = deeper(depth, "regions")?;
        let mut scope = FxHashMap::default();
        for field in [block::TENSORS, block::SHAPES] {
            for table in block.tables(field)? {
                let table = table?;
                let is_shape = field == block::SHAPES;
                let declared =
                    if is_shape { Declared::Shape(table) } else { Declared::Tensor(table) };
                scope.insert(self.name(table.bytes(NAME))?, Value { declared, number: None });
            }
        }
        self.scopes.push(scope);
        self.write(&["{"])?;
        self.listing.line(self.budget, depth)?;
        self.write(&["^bb0("])?;
        let mut inputs = Values::default();
        for name in block.strings(block::INPUTS)? {
            let comma = if inputs.types.is_empty() { "" } else { ", " };
            let (declared, number) = self.define(name, None)?;
            let ty = declared.ty()?;
            inputs.push(number, &ty);
            self.write(&[comma, &format!("%{number}: {ty}")])?;
        }
        self.write(&["):"])?;
        for operator in block.tables(block::OPERATORS)? {
            self.operator(operator?, inner)?;
        }
        let mut head = OpHead { quoted_name: quoted(terminator.as_bytes()), ..OpHead::default() };
        for name in block.strings(block::OUTPUTS)? {
            let (declared, number) = self.operand(name, inner)?;
            head.operands.push(number, &declared.ty()?);
        }
        self.plain_op(&head, "", inner)?;
        self.scopes.pop();
        self.listing.line(self.budget, depth)?;
        self.write(&["}"])?;
        Ok([inputs.types, head.operands.types])
    }

    fn plain_op(&mut self, head: &OpHead, attributes: &str, depth: usize) -> Result<()> {
        self.listing.open_op(self.budget, depth, head)?;
        self.write(&[attributes])?;
        self.listing.close_op(self.budget, head)
    }

    fn find(&mut self, name: &'a [u8]) -> Result<&mut Value<'a>> {
        let found = self.scopes.iter_mut().rev().find_map(|scope| scope.get_mut(name));
        found.ok_or_else(|| damaged(format_args!("the tensor {} is not declared", shown(name))))
    }

    /// Gives a tensor its value: that of `number`, or else a new one.
    fn define(
        &mut self,
        name: Result<&'a [u8]>,
        number: Option<usize>,
    ) -> Result<(Declared<'a>, usize)> {
        let (name, number) = (self.name(name)?, number.unwrap_or_else(|| self.next_number()));
        let value = self.find(name)?;
        value.number = Some(number);
        Ok((value.declared, number))
    }

    /// The value of a tensor. That of a variable is read first.
    fn operand(&mut self, name: Result<&'a [u8]>, depth: usize) -> Result<(Declared<'a>, usize)> {
        let name = self.name(name)?;
        let Value { declared, mut number } = *self.find(name)?;
        if declared.variable()?.is_some() {
            let read = *number.insert(self.next_number());
            self.access_variable(declared, read, false, depth)?;
        }
        let early = || damaged(format_args!("the tensor {} is used before it is set", shown(name)));
        Ok((declared, number.ok_or_else(early)?))
    }

    /// Does nothing for a tensor that is not a variable.
    fn access_variable(
        &mut self,
        tensor: Declared,
        number: usize,
        writes: bool,
        depth: usize,
    ) -> Result<()> {
        let Some(name) = tensor.variable()? else { return Ok(()) };
        let op: &[u8] = if writes { b"tosa.variable_write" } else { b"tosa.variable_read" };
        let mut head = OpHead { quoted_name: quoted(op), ..OpHead::default() };
        if writes { &mut head.operands } else { &mut head.results }.push(number, &tensor.ty()?);
        self.plain_op(&head, &format!(" <{{name = {}}}>", quoted(name)), depth)
    }

    fn operator(&mut self, table: Table<'a>, depth: usize) -> Result<()> {
        self.budget.charge(ENTRY_BYTES)?;
        let (code, kind) =
            (table.number(operator::OP, 4)?, table.number(operator::ATTRIBUTES_KIND, 1)?);
        let op = schema::op_name(code)
            .ok_or_else(|| unsupported(format!("has the unknown op {code}")))?;
        if op == "variable" {
            return Ok(());
        }
        let mut head = OpHead { quoted_name: format!("\"tosa.{op}\""), ..OpHead::default() };
        let mut first = None;
        for name in table.strings(operator::INPUTS)? {
            let (declared, number) = self.operand(name, depth)?;
            head.operands.push(number, &declared.ty()?);
            first.get_or_insert((declared, number));
        }
        // A copy from or to a variable is only the read or the write.
        let is_access = |op: Option<&str>| op.is_some_and(|op| op.starts_with("variable_"));
        let is_copy = is_access(Some(op)) || op == "identity" && is_access(schema::op_name(kind));
        let copied = first.filter(|_| is_copy).map(|(_, number)| number);
        let mut outputs = Vec::new();
        for name in table.strings(operator::OUTPUTS)? {
            let (declared, number) = self.define(name, copied)?;
            head.results.push(number, &declared.ty()?);
            outputs.push((declared, number));
        }
        if copied.is_none() {
            if kind != code && kind != 0 {
                return Err(damaged(format_args!("'tosa.{op}' has the attributes of another op")));
            }
            head.location = self.location(table)?;
            self.listing.open_op(self.budget, depth, &head)?;
            if let ("const" | "const_shape", [(tensor, _)]) = (op, &outputs[..]) {
                self.write(&[" <{values = ", &tensor.constant(self.file)?, "}>"])?;
            } else if let Some(attributes) = table.table(operator::ATTRIBUTES)? {
                self.attributes(op, attributes, first.map(|(declared, _)| declared), depth)?;
            }
            self.listing.close_op(self.budget, &head)?;
        }
        outputs
            .into_iter()
            .try_for_each(|(tensor, number)| self.access_variable(tensor, number, true, depth))
    }

    /// Writes the op's properties, or its regions.
    fn attributes(
        &mut self,
        op: &str,
        table: Table<'a>,
        input: Option<Declared>,
        depth: usize,
    ) -> Result<()> {
        let fields = schema::fields(op);
        if table.has_more_than(fields.len()) {
            return Err(unsupported(format!("gives 'tosa.{op}' an attribute from a newer schema")));
        }
        let mut entries = Vec::new();
        for (at, &(name, field)) in fields.iter().enumerate() {
            let value = match field {
                Field::Int => format!("{} : i32", table.number(at, 4)? as i32),
                Field::Ints(ty) => literal::array(ty, &literal::joined(table.ints(at)?)),
                Field::Flag if table.number(at, 1)? == 0 => continue,
                Field::Bool | Field::Flag => (table.number(at, 1)? != 0).to_string(),
                Field::Str => quoted(table.bytes(at)?),
                Field::Type => element_type(table.number(at, 4)?)?.0.into(),
                Field::Element => {
                    let (ty, bits) =
                        input.ok_or_else(|| damaged("an op has no input"))?.element()?;
                    let bytes = crate::flatbuffer::slice(table.bytes(at)?, 0, bits.div_ceil(8))?;
                    literal::typed_number(bytes, ty)?
                }
                Field::Enum(kind, cases) => match table.number(at, 4)? {
                    0 => continue,
                    number => match cases.iter().find(|case| case.0 == number) {
                        Some((_, case)) => format!("#tosa.{kind}<{case}>"),
                        None => {
                            return Err(unsupported(format!("has the unknown {kind} {number}")));
                        }
                    },
                },
                Field::Region => {
                    let name = self.name(table.bytes(at))?;
                    let missing = || damaged(format_args!("it has no graph {}", shown(name)));
                    let block = *self.blocks.get(name).ok_or_else(missing)?;
                    self.write(&[if at == 0 { " (" } else { ", " }])?;
                    self.region(block, "tosa.yield", depth)?;
                    self.write(&[if at == 0 { "" } else { ")" }])?;
                    continue;
                }
            };
            entries.push(format!("{name} = {value}"));
        }
        if entries.is_empty() { Ok(()) } else { self.write(&[" <{", &entries.join(", "), "}>"]) }
    }

    /// Defines an alias for the op's location. MLIR writes one of its own, and others any text.
    fn location(&mut self, op: Table<'a>) -> Result<Option<usize>> {
        let Some(table) = op.table(operator::LOCATION)? else { return Ok(None) };
        let text = self.name(table.bytes(0))?;
        let location = match str::from_utf8(text).map(parse_attr) {
            Ok(Ok(Attr::Location(location))) => location.to_string(),
            _ if text.is_empty() => return Ok(None),
            _ => quoted(text),
        };
        if location == "unknown" {
            return Ok(None);
        }
        let number = self.next_number();
        self.budget.charge(location.len() as u64)?;
        self.listing.locations += &format!("#loc{number} = loc({location})\n");
        Ok(Some(number))
    }
}
