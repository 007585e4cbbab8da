//! A host for tests, which interprets the code. It needs no `unsafe`, because it copies the state
//! and the loans into the module's memories and back.

use wasmi::{
    Config, Engine, Error, Extern, Func, Instance, Memory, MemoryType, Module, Store,
    TypedResumableCall,
};

use crate::{Callback, Executable, Failure, Host, Loan, Target};

/// Where the state lies in a shared memory. It is not 0, so that code which ignores it fails.
const SHARED_STATE: usize = 4096;

pub struct Interpreter(pub Target);

impl Interpreter {
    /// One that is like the host of `runner`, and one that is like a browser.
    pub const ALL: &[Self; 2] = &[
        Self(Target { shares_memory: false, has_fma: true }),
        Self(Target { shares_memory: true, has_fma: false }),
    ];
}

impl Host for Interpreter {
    fn target(&self) -> Target {
        self.0
    }

    fn compile(&self, wasm: &[u8]) -> Option<Box<dyn Executable>> {
        let engine = Engine::new(Config::default().wasm_custom_page_sizes(true));
        let module = Module::new(&engine, wasm).expect("the module is valid");
        Some(Box::new(Interpreted { module, shares_memory: self.0.shares_memory }))
    }
}

struct Interpreted {
    module: Module,
    shares_memory: bool,
}

impl Interpreted {
    fn try_run(
        &mut self,
        state: &mut [u8],
        loans: &mut [Loan],
        callback: &mut Callback,
    ) -> Result<(), Error> {
        let mut store = Store::new(self.module.engine(), ());
        let lengths = std::iter::once(state.len()).chain(loans.iter().map(|it| it.bytes().len()));
        // The call is suspended while the callback runs.
        let call_back = |number: i32| Err::<(), _>(Error::i32_exit(number));
        let mut imports = vec![Extern::Func(Func::wrap(&mut store, call_back))];
        let mut places = Vec::new();
        if self.shares_memory {
            let pages = (SHARED_STATE + lengths.clone().sum::<usize>()) / 65536 + 2;
            let memory = Memory::new(&mut store, MemoryType::new(pages as u32, None))?;
            let mut address = SHARED_STATE;
            for length in lengths.clone() {
                places.push((memory, address));
                address += length.next_multiple_of(8);
            }
            imports.push(Extern::Memory(memory));
        }
        let instance = Instance::new(&mut store, &self.module, &imports)?;
        for (number, length) in lengths.enumerate().filter(|_| !self.shares_memory) {
            let memory = instance.get_memory(&store, &number.to_string()).expect("it is exported");
            let missing = length as u64 - memory.size(&store);
            memory.grow(&mut store, missing)?;
            places.push((memory, 0));
        }
        if self.shares_memory {
            for (word, (_, address)) in state.chunks_mut(4).zip(&places[1..]) {
                word.copy_from_slice(&(*address as u32).to_le_bytes());
            }
        }
        let (memory, start) = places[0];

        memory.write(&mut store, start, state)?;
        for (loan, (memory, address)) in loans.iter().zip(&places[1..]) {
            memory.write(&mut store, *address, loan.bytes())?;
        }
        let run = instance.get_typed_func::<u32, ()>(&store, "run")?;
        let mut call = run.call_resumable(&mut store, start as u32)?;
        while let TypedResumableCall::HostTrap(suspended) = call {
            let number = suspended.host_error().i32_exit_status().expect("only `call_back` fails");
            callback(number as u32, &mut memory.data_mut(&mut store)[start..]);
            call = suspended.resume(&mut store, &[])?;
        }
        memory.read(&store, start, state)?;
        for (loan, (memory, address)) in loans.iter_mut().zip(&places[1..]) {
            match loan {
                Loan::Write(bytes) => memory.read(&store, *address, bytes)?,
                Loan::Read(bytes) => assert!(memory.data(&store)[*address..].starts_with(bytes)),
            }
        }
        Ok(())
    }
}

impl Executable for Interpreted {
    fn run(
        &mut self,
        state: &mut [u8],
        loans: &mut [Loan],
        callback: &mut Callback,
    ) -> Result<(), Failure> {
        self.try_run(state, loans, callback).expect("the code runs without a trap");
        Ok(())
    }
}
