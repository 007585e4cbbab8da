//! The engines that answer requests: `core` in this process, or `engine.wasm` in wasmtime.
//!
//! Both take the same `Request` and return the same `Response`. For the wasm engine, `answer`
//! encodes the request, copies it into the module's memory, and decodes the reply.

#[cfg(feature = "wasm")]
mod cache;
#[cfg(feature = "wasm")]
mod wasm;

use clap::ValueEnum;
use ulpwise_core::api::{self, Diagnostic, Kind, Request, Response};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum EngineKind {
    /// In this process, with the best vector instructions that the processor has
    Native,
    /// The same without AVX-512, as on most x86 processors
    Avx2,
    /// In this process, with only the instructions that every processor of its family has
    Portable,
    /// The browser's engine, in wasmtime
    Wasm,
}

impl EngineKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Native => "native",
            Self::Avx2 => "avx2",
            Self::Portable => "portable",
            Self::Wasm => "wasm",
        }
    }

    /// Every engine of this build. A warning tells of one that is missing.
    pub fn available() -> &'static [Self] {
        let Err(missing) = wasm_bytes() else { return &[Self::Native, Self::Portable, Self::Wasm] };
        crate::render::announce(&missing.with_kind(Kind::Warning));
        &[Self::Native, Self::Portable]
    }
}

/// The embedded `engine.wasm`, or how to get a `runner` that has it.
pub fn wasm_bytes() -> Result<&'static [u8], Diagnostic> {
    #[cfg(feature = "wasm")]
    let (bytes, remedy) = (
        wasm::BYTES,
        "run `rustup target add wasm32-unknown-unknown`, and then install it from the repository",
    );
    #[cfg(not(feature = "wasm"))]
    let (bytes, remedy): (&[u8], _) = (&[], "build it with its default feature `wasm`");
    if bytes.is_empty() {
        let message = format!("this runner was built without the wasm engine: {remedy}");
        return Err(Diagnostic::new(Kind::Unsupported, None, message));
    }
    Ok(bytes)
}

pub struct RunningEngine(Box<dyn FnMut(Request) -> Response>);

impl RunningEngine {
    pub fn start(kind: EngineKind) -> Result<Self, Diagnostic> {
        if kind == EngineKind::Wasm {
            wasm_bytes()?;
            #[cfg(feature = "wasm")]
            return wasm::Instance::new()
                .map(|mut instance| Self(Box::new(move |request| instance.answer(request))));
        }
        let mut engine = api::Engine::default();
        Ok(Self(Box::new(move |request| engine.answer(request))))
    }

    pub fn answer(&mut self, request: Request) -> Response {
        (self.0)(request)
    }
}
