//! Has the engine's host compile hot loops.
//!
//! The engine imports nothing, but it exports its table of functions. A host that can compile puts a
//! *linker* there, and passes its position to `set_linker`. The engine calls that with a module,
//! which the host instantiates with the engine's own `memory` and `call_back`. The host puts the
//! module's `run` in the table too, so a loop works on the engine's buffers where they are.

use std::cell::{Cell, RefCell};

use ulpwise_core::host::{self, Callback, Executable, Failure, Host, Loan, Target};

/// Takes a module's bytes, and the position in the table for its function, which is 0 to add one.
/// Returns that position, or 0 if the module cannot be compiled.
type Linker = extern "C" fn(wasm: *const u8, length: usize, position: usize) -> usize;

thread_local! {
    static LINKER: Cell<Option<Linker>> = const { Cell::new(None) };
    /// The positions in the table whose functions are no longer used.
    static FREE_POSITIONS: RefCell<Vec<usize>> = const { RefCell::new(Vec::new()) };
    /// The callback and the state of the code that is running.
    static RUNNING: Cell<Option<(*mut Callback<'static>, *mut [u8])>> = const { Cell::new(None) };
}

/// In wasm, a function pointer is a position in the table.
#[unsafe(no_mangle)]
extern "C" fn set_linker(linker: Option<Linker>) {
    LINKER.set(linker);
    host::install(&Compiler);
}

#[unsafe(no_mangle)]
extern "C" fn call_back(number: u32) {
    if let Some((callback, state)) = RUNNING.get() {
        // SAFETY: `Linked::run` has made both from its own borrows, and is waiting for the code.
        unsafe { (*callback)(number, &mut *state) }
    }
}

struct Compiler;

impl Host for Compiler {
    fn target(&self) -> Target {
        Target { shares_memory: true, has_fma: false }
    }

    fn compile(&self, wasm: &[u8]) -> Option<Box<dyn Executable>> {
        let free = FREE_POSITIONS.with_borrow_mut(Vec::pop).unwrap_or(0);
        let position = LINKER.get()?(wasm.as_ptr(), wasm.len(), free);
        (position != 0).then(|| Box::new(Linked { position }) as _)
    }
}

struct Linked {
    position: usize,
}

impl Executable for Linked {
    fn run(
        &mut self,
        state: &mut [u8],
        loans: &mut [Loan],
        callback: &mut Callback,
    ) -> Result<(), Failure> {
        for (word, loan) in state.chunks_exact_mut(4).zip(loans) {
            word.copy_from_slice(&(loan.as_ptr().expose_provenance() as u32).to_le_bytes());
        }
        // SAFETY: The host has put a function of this type at this position, and wasm checks the
        // type again at the call. The function uses only the state and the loans.
        let run = unsafe { std::mem::transmute::<usize, extern "C" fn(*mut u8)>(self.position) };
        let state = std::ptr::from_mut(state);
        // SAFETY: Only the lifetime changes, and the pointer is taken away before that ends.
        let callback =
            unsafe { std::mem::transmute::<*mut Callback, *mut Callback<'static>>(callback) };
        RUNNING.set(Some((callback, state)));
        run(state.cast());
        RUNNING.set(None);
        Ok(())
    }
}

impl Drop for Linked {
    fn drop(&mut self) {
        FREE_POSITIONS.with_borrow_mut(|free| free.push(self.position));
    }
}
