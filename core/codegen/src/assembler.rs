//! The module that is being written: its locals, its state and its control flow.

use ulpwise_num::{Compare, Elem};
use wasm_encoder::{
    BlockType, BranchHint, BranchHints, CodeSection, EntityType, ExportKind, ExportSection,
    Function, FunctionSection, ImportSection, InstructionSink, MemorySection, MemoryType,
    TypeSection, ValType,
};

use crate::apply::U64;
use crate::{Helpers, Target, Value};

/// The most bytes of code in one module. It bounds the time that compiling takes, and keeps the
/// number of locals under the 50,000 that engines accept.
const MAX_CODE_BYTES: usize = 96 << 10;
/// The most bytes of one [attempt](Assembler::attempt).
const MAX_ATTEMPT_BYTES: usize = 24 << 10;

/// The local that holds the address of the state.
pub(crate) const STATE: u32 = 0;

/// Where a branch can go.
#[derive(Clone, Copy, Debug)]
pub enum Label {
    /// The end of the block, or the start of the loop, that is open at this depth.
    Open(u32),
    /// The exit with this number. See [`Assembler::next_exit`].
    Exit(u32),
}

pub struct Assembler {
    pub(crate) target: Target,
    code: Vec<u8>,
    /// The length past which the code is given up.
    max_len: usize,
    locals: Vec<ValType>,
    /// How many blocks are open.
    depth: u32,
    exit_count: u32,
    /// The positions of the branches that are seldom taken.
    unlikely: Vec<usize>,
    loan_lengths: Vec<Option<u64>>,
    state_len: u32,
    pub(crate) helpers: Helpers,
    /// The indices that have been found below a limit, on the one path that leads here.
    checked: Vec<[Value; 2]>,
    /// Where the code goes to bail out.
    pub bail: Label,
    /// Set whenever a jump to `bail` is written.
    pub has_bailed: bool,
    /// How many element operations the code so far does, if it runs straight through.
    pub work: u64,
}

pub struct Module {
    pub wasm: Vec<u8>,
    pub helpers: Helpers,
    pub state_len: usize,
}

impl Assembler {
    /// Starts a module. Each loan comes with its length, if that is the same in every run.
    pub fn new(target: Target, loan_lengths: &[Option<u64>]) -> Self {
        let mut assembler = Self {
            target,
            code: Vec::new(),
            max_len: MAX_CODE_BYTES,
            locals: Vec::new(),
            checked: Vec::new(),
            depth: 0,
            exit_count: 0,
            unlikely: Vec::new(),
            loan_lengths: loan_lengths.into(),
            state_len: 0,
            helpers: Helpers::default(),
            bail: Label::Exit(0),
            has_bailed: false,
            work: 0,
        };
        assembler.reserve(size_of::<u32>() * loan_lengths.len());
        assembler
    }

    pub(crate) fn ins(&mut self) -> InstructionSink<'_> {
        InstructionSink::new(&mut self.code)
    }

    pub(crate) fn local(&mut self, ty: ValType) -> u32 {
        self.locals.push(ty);
        self.locals.len() as u32
    }

    /// Sets aside bytes of the state, and gives their offset.
    pub fn reserve(&mut self, bytes: usize) -> u32 {
        let offset = self.state_len;
        self.state_len += bytes.next_multiple_of(16) as u32;
        offset
    }

    /// `None` once the code is too long to be compiled.
    pub fn check_size(&self) -> Option<()> {
        (self.code.len() <= self.max_len).then_some(())
    }

    /// Lets `write` add a limited amount of code. If it gives `None`, that is taken out again.
    pub fn attempt<T>(&mut self, write: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (len, locals, helpers) = (self.code.len(), self.locals.len(), self.helpers.count());
        let before = (self.depth, self.state_len, self.work);
        self.max_len = MAX_CODE_BYTES.min(len + MAX_ATTEMPT_BYTES);
        let result = write(self);
        self.max_len = MAX_CODE_BYTES;
        if result.is_none() {
            self.code.truncate(len);
            self.locals.truncate(locals);
            self.helpers.truncate(helpers);
            self.unlikely.retain(|&at| at < len);
            self.checked.clear();
            (self.depth, self.state_len, self.work) = before;
        }
        result
    }

    pub fn begin_block(&mut self) -> Label {
        self.ins().block(BlockType::Empty);
        self.open()
    }

    pub fn begin_loop(&mut self) -> Label {
        self.checked.clear();
        self.ins().loop_(BlockType::Empty);
        self.open()
    }

    /// Begins a block that runs only if the boolean `condition` holds.
    pub fn begin_if(&mut self, condition: &Value) {
        self.push(condition, Elem::BOOL);
        self.ins().if_(BlockType::Empty);
        self.open();
    }

    /// Like [`Self::begin_if`], for a condition that seldom holds.
    pub fn begin_unlikely_if(&mut self, condition: &Value) {
        self.push(condition, Elem::BOOL);
        self.begin_unlikely();
    }

    /// The same for a condition that is on the stack.
    pub(crate) fn begin_unlikely(&mut self) {
        self.unlikely.push(self.code.len());
        self.ins().if_(BlockType::Empty);
        self.open();
    }

    fn open(&mut self) -> Label {
        self.depth += 1;
        Label::Open(self.depth - 1)
    }

    /// Ends a block or a loop.
    pub fn end(&mut self) {
        self.checked.clear();
        self.end_if();
    }

    /// Ends an `if`, in which no index has been checked.
    pub fn end_if(&mut self) {
        self.depth -= 1;
        self.ins().end();
    }

    fn distance(&self, label: Label) -> u32 {
        match label {
            Label::Open(depth) => self.depth - 1 - depth,
            Label::Exit(number) => self.depth + number,
        }
    }

    pub fn jump(&mut self, label: Label) {
        let distance = self.distance(label);
        self.ins().br(distance);
    }

    /// Jumps if the boolean `condition` holds, in any lane.
    pub fn jump_if(&mut self, condition: &Value, label: Label) {
        if let Value::Constant(0) = condition {
            return;
        }
        self.push_any(condition);
        if let Label::Exit(_) = label {
            self.unlikely.push(self.code.len());
        }
        let distance = self.distance(label);
        self.ins().br_if(distance);
    }

    pub fn bail_if(&mut self, condition: &Value) {
        self.has_bailed |= !matches!(condition, Value::Constant(0));
        self.jump_if(condition, self.bail);
    }

    /// Bails out unless `index` is below `limit`. Both are u64, so a negative index is too large.
    pub fn require_below(&mut self, index: &Value, limit: &Value) {
        let pair = [index.clone(), limit.clone()];
        if !self.checked.contains(&pair) {
            let is_outside = self.compare(Compare::GE, U64, index, limit);
            self.bail_if(&is_outside);
            self.checked.push(pair);
        }
    }

    /// Returns from the code so far, and starts that of the next exit, from number 0 on. Exits come
    /// last, when no block is open, and do not jump to one another.
    pub fn next_exit(&mut self) {
        self.ins().return_().end();
        self.exit_count += 1;
    }

    pub fn finish(self) -> Module {
        let mut function = Function::new_with_locals_types(self.locals.iter().copied());
        for _ in 0..self.exit_count {
            function.instructions().block(BlockType::Empty);
        }
        let start = function.byte_len();
        function.raw(self.code.iter().copied()).instructions().end();
        let hint = |at: &usize| BranchHint {
            branch_func_offset: (start + at) as u32,
            branch_hint_value: 0,
        };
        // The imported function has the number 0, and ours 1. Both take an i32.
        let mut hints = BranchHints::new();
        hints.function_hints(1, self.unlikely.iter().map(hint));
        let mut types = TypeSection::new();
        types.ty().function([ValType::I32], []);
        let (imports, memories, exports) = self.linkage();
        let mut module = wasm_encoder::Module::new();
        module
            .section(&types)
            .section(&imports)
            .section(FunctionSection::new().function(0))
            .section(&memories)
            .section(&exports)
            .section(&hints)
            .section(CodeSection::new().function(&function));
        Module { wasm: module.finish(), helpers: self.helpers, state_len: self.state_len as usize }
    }

    fn linkage(&self) -> (ImportSection, MemorySection, ExportSection) {
        let memory = |pages: Option<u64>, page_size_log2| MemoryType {
            minimum: pages.unwrap_or(0),
            maximum: pages,
            memory64: false,
            shared: false,
            page_size_log2,
        };
        let (mut imports, mut memories, mut exports) =
            (ImportSection::new(), MemorySection::new(), ExportSection::new());
        imports.import("engine", "call_back", EntityType::Function(0));
        exports.export("run", ExportKind::Func, 1);
        if self.target.shares_memory {
            imports.import("engine", "memory", memory(None, None));
            return (imports, memories, exports);
        }
        let state = Some(self.state_len.into());
        for (number, &length) in (0..).zip([state].iter().chain(&self.loan_lengths)) {
            memories.memory(memory(length, Some(0)));
            exports.export(&number.to_string(), ExportKind::Memory, number);
        }
        (imports, memories, exports)
    }
}
