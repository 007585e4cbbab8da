//! A hash of a run's output. A share link stores it, so that whoever opens the link can tell
//! whether they got the same results. Old links depend on it, so its definition must never change.
//!
//! It is the XXH64 of the printed text, followed for each result by:
//!
//! - a zero byte and the result's type, as in `2x3xf16`;
//! - `*` and one element, if the result is not empty and all its elements are equal;
//! - otherwise `=` and all the elements in row-major order.
//!
//! So a splat is never expanded, and the layout in memory does not affect the hash.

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
    /// Adds text that the program printed to the hash.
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
