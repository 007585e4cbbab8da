//! Runs the embedded `engine.wasm`, the same bytes that the page runs, in wasmtime.

use std::sync::LazyLock;

use ulpwise_core::api::{self, Diagnostic, Kind, Request, Response};
use wasmtime::{
    Caller, Config, Engine, Func, Memory, Module, Ref, Result, Store, TypedFunc, format_err,
};

use super::cache;

/// Empty if the build found no compiler for wasm32.
pub const BYTES: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/engine.wasm"));

/// How much of this thread's stack the compiled code may use.
const STACK: usize = 2 << 20;

static MODULE: LazyLock<Result<Module>> = LazyLock::new(|| {
    let mut config = Config::new();
    // Nothing unwinds through the engine, and these tables would slow every start.
    config.max_wasm_stack(STACK).native_unwind_info(false).generate_address_map(false);
    config.wasm_backtrace_max_frames(None).wasm_branch_hinting(true);
    // By default wasmtime reserves gigabytes of address space to avoid bounds checks, which may be
    // more than `ulimit -v` allows.
    #[cfg(target_os = "linux")]
    if rustix::process::getrlimit(rustix::process::Resource::As).current.is_some() {
        config.memory_reservation(0).memory_guard_size(0).memory_reservation_for_growth(128 << 20);
    }
    cache::module(&Engine::new(&config)?, BYTES, env!("ULPWISE_ENGINE_HASH"))
});

pub struct Instance {
    store: Store<()>,
    memory: Memory,
    request_buffer: TypedFunc<u32, u32>,
    answer: TypedFunc<(), u32>,
    answer_len: TypedFunc<(), u32>,
    /// After a trap the engine's state is unknown, so every later request gets this.
    failure: Option<Diagnostic>,
}

impl Instance {
    pub fn new() -> Result<Self, Diagnostic> {
        let refusal = |error: &wasmtime::Error| {
            Diagnostic::new(Kind::Limit, None, format!("the wasm engine cannot start: {error:#}"))
        };
        Self::of(MODULE.as_ref().map_err(refusal)?).map_err(|error| refusal(&error))
    }

    fn of(module: &Module) -> Result<Self> {
        let mut store = Store::new(module.engine(), ());
        let instance = wasmtime::Instance::new(&mut store, module, &[])?;
        offer_linker(&mut store, instance)?;
        Ok(Self {
            memory: (instance.get_memory(&mut store, "memory"))
                .ok_or_else(|| format_err!("it exports no memory"))?,
            request_buffer: instance.get_typed_func(&mut store, "request_buffer")?,
            answer: instance.get_typed_func(&mut store, "answer")?,
            answer_len: instance.get_typed_func(&mut store, "answer_len")?,
            failure: None,
            store,
        })
    }

    pub fn answer(&mut self, request: Request) -> Response {
        if let Some(failure) = &self.failure {
            return failure.clone().into();
        }
        self.exchange(request).unwrap_or_else(|error| {
            let message =
                format!("the wasm engine stopped, most likely for lack of memory: {error}");
            let failure = Diagnostic::new(Kind::Limit, None, message)
                .with_note(None, "wasm32 has 4 GiB at most: try --engine=native");
            self.failure.insert(failure).clone().into()
        })
    }

    fn exchange(&mut self, request: Request) -> Result<Response> {
        let bytes = api::encode(&request);
        drop(request);
        let address = self.request_buffer.call(&mut self.store, bytes.len().try_into()?)?;
        self.memory.write(&mut self.store, address as usize, &bytes)?;
        drop(bytes);
        let address = self.answer.call(&mut self.store, ())? as usize;
        let length = self.answer_len.call(&mut self.store, ())? as usize;
        let bytes = &self.memory.data(&self.store)[address..][..length];
        Ok(api::decode(bytes).unwrap_or_else(Response::from))
    }
}

/// Lets the engine have its hot loops compiled, as `web/ts/worker.ts` does in the page.
fn offer_linker(store: &mut Store<()>, engine: wasmtime::Instance) -> Result<()> {
    let exports = (
        engine.get_table(&mut *store, "__indirect_function_table"),
        engine.get_memory(&mut *store, "memory"),
        engine.get_func(&mut *store, "call_back"),
    );
    let (Some(table), Some(memory), Some(call_back)) = exports else {
        return Err(format_err!("it lacks an export"));
    };
    let link = move |caller: &mut Caller<()>, address: u32, length: u32, position: u32| {
        let wasm = &memory.data(&caller)[address as usize..][..length as usize];
        let module = Module::from_binary(caller.engine(), wasm)?;
        let imports = [call_back.into(), memory.into()];
        let instance = wasmtime::Instance::new(&mut *caller, &module, &imports)?;
        let run = Ref::Func(instance.get_func(&mut *caller, "run"));
        match position {
            0 => table.grow(caller, 1, run),
            _ => table.set(caller, position.into(), run).map(|()| position.into()),
        }
    };
    let linker =
        Func::wrap(&mut *store, move |mut caller: Caller<()>, address, length, position| {
            link(&mut caller, address, length, position).unwrap_or(0) as u32
        });
    let position = table.grow(&mut *store, 1, linker.into())?;
    engine.get_typed_func::<u32, ()>(&mut *store, "set_linker")?.call(store, position as u32)
}
