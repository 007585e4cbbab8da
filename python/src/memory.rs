//! Shares elements with numpy, in both directions, without copying them.

use std::sync::Arc;

use pyo3::buffer::PyBuffer;
use pyo3::exceptions::PyBufferError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use ulpwise_core::{Bytes, Lender};

/// A contiguous buffer of Python's.
struct Lent(PyBuffer<u8>);

impl AsRef<[u8]> for Lent {
    #[allow(unsafe_code)]
    fn as_ref(&self) -> &[u8] {
        if self.0.len_bytes() == 0 {
            return &[];
        }
        // SAFETY: `lend` has checked that these bytes are contiguous, and Python neither frees nor
        // moves them while the buffer is held. The engine never writes lent bytes, and reads them
        // only during a call from Python. That no other thread writes to an array during a call
        // that was given it is the rule of all code that releases the GIL, numpy's included.
        unsafe { std::slice::from_raw_parts(self.0.buf_ptr().cast(), self.0.len_bytes()) }
    }
}

impl Lender for Lent {}

pub fn lend(buffer: PyBuffer<u8>) -> PyResult<Bytes> {
    if !buffer.is_c_contiguous() {
        return Err(PyBufferError::new_err("expected contiguous bytes"));
    }
    Ok(Bytes::lent(Arc::new(Lent(buffer))))
}

/// The bytes of a result, which `numpy.asarray` takes over. The array keeps this object alive.
#[pyclass(frozen, module = "ulpwise._native")]
pub struct Elements {
    /// Owns the memory. Rust does not touch it again, since numpy may write to it.
    _bytes: Bytes,
    address: usize,
    size: usize,
}

impl Elements {
    /// A result that shares its bytes with an argument or with another result is copied, so that
    /// writing to it changes nothing else.
    pub fn new(mut bytes: Bytes) -> Self {
        let own = bytes.make_mut();
        let (address, size) = (own.as_mut_ptr().expose_provenance(), own.len());
        Self { _bytes: bytes, address, size }
    }
}

#[pymethods]
impl Elements {
    #[getter]
    fn __array_interface__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (interface, is_read_only) = (PyDict::new(py), false);
        interface.set_item("version", 3)?;
        interface.set_item("typestr", "|u1")?;
        interface.set_item("shape", (self.size,))?;
        interface.set_item("data", (self.address, is_read_only))?;
        Ok(interface)
    }
}
