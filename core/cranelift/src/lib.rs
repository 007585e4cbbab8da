//! Compiles hot loops in a native program, with wasmtime and its code generator Cranelift.
//!
//! Each buffer that a loop uses becomes a wasm memory of exactly its bytes. So nothing is copied,
//! and wasmtime's own bounds checks keep the code inside those buffers even if ours were wrong.

#![expect(unsafe_code, reason = "wasmtime takes a host's memory only as a raw pointer")]

use std::cell::RefCell;
use std::ptr::NonNull;
use std::sync::{Arc, LazyLock};

use ulpwise_codegen::{Callback, Executable, Failure, Host, Loan, Target};
use wasmtime::{
    Caller, Config, Engine, Func, Instance, LinearMemory, Memory, MemoryCreator, MemoryType,
    Module, Result, Store, TypedFunc, ensure, format_err,
};

pub struct Compiler;

/// It is made when the first loop is compiled, so that other runs do not pay for it.
static ENGINE: LazyLock<Result<Engine>> = LazyLock::new(|| {
    let mut config = Config::new();
    config.wasm_custom_page_sizes(true).wasm_branch_hinting(true).relaxed_simd_deterministic(true);
    // No guard pages lie around a buffer, so every access must be checked by an instruction.
    config.with_host_memory(Arc::new(Lender)).signals_based_traps(false).memory_init_cow(false);
    config.memory_reservation(0).memory_guard_size(0).memory_may_move(false);
    config.parallel_compilation(false).native_unwind_info(false).generate_address_map(false);
    Engine::new(&config)
});

impl Host for Compiler {
    fn target(&self) -> Target {
        #[cfg(target_arch = "x86_64")]
        let has_fma = is_x86_feature_detected!("fma");
        #[cfg(not(target_arch = "x86_64"))]
        let has_fma = true;
        Target { shares_memory: false, has_fma }
    }

    fn compile(&self, wasm: &[u8]) -> Option<Box<dyn Executable>> {
        let engine = ENGINE.as_ref().ok()?;
        let module = Module::from_binary(engine, wasm).ok()?;
        Some(Box::new(Compiled {
            module,
            store: Store::new(engine, Running::default()),
            bound: None,
        }))
    }
}

/// The address and the length of a lent buffer.
#[derive(Clone, Copy, PartialEq)]
struct Span(usize, usize);

impl Span {
    fn of(loan: &mut Loan) -> Self {
        let length = loan.bytes().len();
        Self(loan.as_ptr().expose_provenance(), length)
    }
}

// SAFETY: The bytes are used only during `Compiled::run`, which holds a borrow of this very span.
// The engine's settings make the code check each access against the length, and need no guard page.
// The code never writes to a `Loan::Read`.
unsafe impl LinearMemory for Span {
    fn byte_size(&self) -> usize {
        self.1
    }

    fn byte_capacity(&self) -> usize {
        self.1
    }

    fn grow_to(&mut self, _: usize) -> Result<()> {
        Err(format_err!("a lent buffer cannot grow"))
    }

    fn as_ptr(&self) -> *mut u8 {
        std::ptr::with_exposed_provenance_mut(self.0)
    }
}

thread_local! {
    /// The spans that the next instance's memories are made of, the last first.
    static SPANS: RefCell<Vec<Span>> = RefCell::default();
}

struct Lender;

// SAFETY: A memory is never shorter than its type says, and the engine asks for no reservation and
// no guard.
unsafe impl MemoryCreator for Lender {
    fn new_memory(
        &self,
        _: MemoryType,
        minimum: usize,
        _: Option<usize>,
        _: Option<usize>,
        _: usize,
    ) -> Result<Box<dyn LinearMemory>, String> {
        let span = SPANS.with_borrow_mut(Vec::pop).filter(|span| span.1 >= minimum);
        Ok(Box::new(span.ok_or("no buffer of that length was lent")?))
    }
}

#[derive(Default)]
struct Running {
    state: Option<Memory>,
    /// It is set only while a run is under way.
    callback: Option<NonNull<Callback<'static>>>,
}

struct Compiled {
    module: Module,
    store: Store<Running>,
    /// The spans of the last run, and the function of an instance whose memories they are.
    bound: Option<(Vec<Span>, TypedFunc<u32, ()>)>,
}

impl Compiled {
    fn bind(&mut self, spans: &[Span]) -> Result<TypedFunc<u32, ()>> {
        // A store frees its instances only when it is dropped.
        self.store = Store::new(self.module.engine(), Running::default());
        let call_back = |mut caller: Caller<Running>, number: u32| {
            if let Running { state: Some(state), callback: Some(mut callback) } = *caller.data() {
                // SAFETY: `Compiled::run` holds the borrow of it, and is waiting for the code.
                unsafe { callback.as_mut()(number, state.data_mut(&mut caller)) }
            }
        };
        let imports = [Func::wrap(&mut self.store, call_back).into()];
        // Only the memories that a module defines come from the `Lender`, and not imported ones.
        SPANS.set(spans.iter().rev().copied().collect());
        let instance = Instance::new(&mut self.store, &self.module, &imports)?;
        for (number, &span) in spans.iter().enumerate() {
            let memory = instance.get_memory(&mut self.store, &number.to_string());
            let found =
                memory.map(|it| Span(it.data_ptr(&self.store).addr(), it.data_size(&self.store)));
            ensure!(found == Some(span), "a memory is not the buffer that was lent");
        }
        self.store.data_mut().state = instance.get_memory(&mut self.store, "0");
        instance.get_typed_func(&mut self.store, "run")
    }
}

impl Executable for Compiled {
    fn run(
        &mut self,
        state: &mut [u8],
        loans: &mut [Loan],
        callback: &mut Callback,
    ) -> Result<(), Failure> {
        let state = Span::of(&mut Loan::Write(state));
        let spans = Vec::from_iter([state].into_iter().chain(loans.iter_mut().map(Span::of)));
        let run = match self.bound.take() {
            Some((bound, run)) if bound == spans => run,
            _ => self.bind(&spans).map_err(|_| Failure::NotStarted)?,
        };
        let (_, run) = self.bound.insert((spans, run));
        // SAFETY: Only the lifetime changes, and the pointer is taken away before that ends.
        let callback = unsafe {
            std::mem::transmute::<NonNull<Callback>, NonNull<Callback<'static>>>(callback.into())
        };
        self.store.data_mut().callback = Some(callback);
        let outcome = run.call(&mut self.store, 0);
        self.store.data_mut().callback = None;
        outcome.map_err(|trap| Failure::Trapped(trap.root_cause().to_string()))
    }
}
