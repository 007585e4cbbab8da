//! What a host must supply to run generated code.

/// A compiler for the modules that an [`Assembler`](crate::Assembler) writes.
///
/// A module exports the function `run`, which takes the address of the state. It imports, from
/// `engine`, first the function `call_back`, which must pass its number to the run's [`Callback`],
/// and then `memory` if the target [shares](Target::shares_memory) one.
pub trait Host: Sync {
    fn target(&self) -> Target;

    /// `None` if the module cannot be compiled here. The caller then goes on without it.
    fn compile(&self, wasm: &[u8]) -> Option<Box<dyn Executable>>;
}

#[derive(Clone, Copy, Debug)]
pub struct Target {
    /// Whether the state and the loans lie in one memory, as they do where the caller is itself a
    /// wasm module. Before each run the host then writes the address of each loan, as a `u32`, at
    /// the start of the state.
    ///
    /// Otherwise the state and then each loan is a memory of its own, with pages of one byte, so
    /// that the code can reach nothing else. The module defines those, and exports them as `0`, `1`
    /// and so on. One whose length varies starts empty.
    pub shares_memory: bool,
    /// Whether `relaxed_madd` is there, and is sure to round only once.
    pub has_fma: bool,
}

/// Bytes that the code may use during one run.
pub enum Loan<'a> {
    Read(&'a [u8]),
    Write(&'a mut [u8]),
}

impl Loan<'_> {
    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::Read(bytes) => bytes,
            Self::Write(bytes) => bytes,
        }
    }

    /// The address of the bytes, through which those of a [`Loan::Write`] may be written.
    pub fn as_ptr(&mut self) -> *mut u8 {
        match self {
            Self::Read(bytes) => bytes.as_ptr().cast_mut(),
            Self::Write(bytes) => bytes.as_mut_ptr(),
        }
    }
}

/// Does what the code asks for by this number. It takes its operands from the state, and leaves its
/// results there.
pub type Callback<'a> = dyn FnMut(u32, &mut [u8]) + 'a;

pub trait Executable {
    fn run(
        &mut self,
        state: &mut [u8],
        loans: &mut [Loan],
        callback: &mut Callback,
    ) -> Result<(), Failure>;
}

#[derive(Debug)]
pub enum Failure {
    /// The code did not start, and nothing has changed.
    NotStarted,
    /// The code trapped, which it is written never to do.
    Trapped(String),
}
