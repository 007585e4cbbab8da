//! The exports of `engine.wasm`, which has no imports.
//!
//! The host writes an encoded request at `request_buffer(len)`, calls `answer()`, and reads
//! `answer_len()` bytes of encoded response at the address that it gave.

#![expect(
    unsafe_code,
    reason = "an export needs an unmangled name, and compiled code is called by its address"
)]

mod compiler;

use std::cell::RefCell;

use ulpwise_core::api::{Engine, Response, decode, encode};

#[derive(Default)]
struct State {
    engine: Engine,
    /// The request until it is answered, and then the response.
    message: Vec<u8>,
}

thread_local! {
    static STATE: RefCell<State> = RefCell::default();
}

#[unsafe(no_mangle)]
extern "C" fn request_buffer(len: u32) -> *mut u8 {
    STATE.with_borrow_mut(|state| {
        state.message = vec![0; len as usize];
        state.message.as_mut_ptr()
    })
}

#[unsafe(no_mangle)]
extern "C" fn answer() -> *const u8 {
    STATE.with_borrow_mut(|state| {
        // The request's bytes are freed before the work starts.
        let request = decode(&std::mem::take(&mut state.message));
        let response = request.map_or_else(Response::from, |request| state.engine.answer(request));
        state.message = encode(&response);
        state.message.as_ptr()
    })
}

#[unsafe(no_mangle)]
extern "C" fn answer_len() -> u32 {
    STATE.with_borrow(|state| state.message.len() as u32)
}
