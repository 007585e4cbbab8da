//! The digest of an evaluation. Links store it, so its definition is fixed for good.
//!
//! It is the XXH64 of what was printed, and then for each result: a zero byte, its type as in
//! `2x3xf16`, and either `*` and one element if there are some and all are the same, or `=` and all
//! of them in row-major order. So a splat is never expanded, and layout plays no part.

use ulpwise_diag::Result;
use ulpwise_kernel::Context;
use ulpwise_kernel::eager::dense;
use ulpwise_tensor::Tensor;
use xxhash_rust::xxh64::Xxh64;

use super::wanted::Wanted;
use super::{blame, raw};

#[derive(Clone, Default)]
pub struct Digest(Xxh64);

impl Digest {
    /// Takes in the next piece of what the program printed.
    pub fn print(&mut self, text: &str) {
        self.0.update(text.as_bytes());
    }

    /// The digest of all that was printed and of `results`, as 16 hex digits.
    pub fn finish(&self, results: &[Tensor], context: &mut Context) -> Result<String> {
        let mut hash = self.0.clone();
        for result in results {
            hash.update(format!("\0{}", Wanted::exactly(result.elem(), result.shape())).as_bytes());
            if let Some(bits) = result.splat_bits() {
                hash.update(b"*");
                hash.update(&bits.to_le_bytes()[..result.elem().width()]);
            } else {
                let dense = dense(context, result).map_err(|fault| blame("a result", fault))?;
                hash.update(b"=");
                hash.update(raw::bytes(&dense));
            }
        }
        Ok(format!("{:016x}", hash.digest()))
    }
}
