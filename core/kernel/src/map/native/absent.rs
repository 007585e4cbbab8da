//! Stands for `native` on processors other than x86-64, where every chain is interpreted.

use std::sync::Arc;

use super::chain::Chain;
use crate::Isa;

pub const BLOCK: usize = 4;

#[expect(dead_code, reason = "only machine code reads rows")]
pub struct Lines<'a> {
    pub bytes: &'a [u8],
    pub pitch: usize,
}

pub enum Loop {}

impl Loop {
    pub fn run(&self, _: usize, _: usize, _: &[Lines], _: &mut [&mut [u8]]) -> bool {
        match *self {}
    }
}

pub fn is_used(_: Isa) -> bool {
    false
}

pub fn is_likely(_: Isa, _: u64) -> bool {
    false
}

pub fn is_forced(_: Isa) -> bool {
    false
}

pub fn find(_: Isa, _: &Chain, _: u64, _: u64) -> Option<Arc<Loop>> {
    None
}
