//! The exports of `engine.wasm`, which has no imports.
//!
//! The host writes an encoded request at `request_buffer(len)`, calls `answer()`, and reads
//! `answer_len()` bytes of encoded response at the address that it gave.

#![expect(unsafe_code, reason = "an export needs an unmangled name")]

use std::cell::RefCell;

use super::{Engine, Response, decode, encode};

#[derive(Default)]
struct Door {
    engine: Engine,
    /// The request until it is answered, and then the response.
    message: Vec<u8>,
}

thread_local! {
    static DOOR: RefCell<Door> = RefCell::default();
}

#[unsafe(no_mangle)]
extern "C" fn request_buffer(len: u32) -> *mut u8 {
    DOOR.with_borrow_mut(|door| {
        door.message = vec![0; len as usize];
        door.message.as_mut_ptr()
    })
}

#[unsafe(no_mangle)]
extern "C" fn answer() -> *const u8 {
    DOOR.with_borrow_mut(|door| {
        // The request's bytes are freed before the work starts.
        let request = decode(&std::mem::take(&mut door.message));
        let response = request.map_or_else(Response::from, |request| door.engine.answer(request));
        door.message = encode(&response);
        door.message.as_ptr()
    })
}

#[unsafe(no_mangle)]
extern "C" fn answer_len() -> u32 {
    DOOR.with_borrow(|door| door.message.len() as u32)
}
