//! `ulpwise._native`: runs a command of `runner` in the Python process.
//!
//! The Python files turn a call into words and lent bytes, and the answer into objects:
//!
//! ```text
//! ulpwise.run(text, x, like="xla")
//! invoke(["run", "<program>", "--input=2xfloat32=@input0.raw", "--like=xla"], files)
//! ```
//!
//! `ulpwise/_native.pyi` has the types of all that is here.

mod memory;

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use pyo3::buffer::PyBuffer;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use ulpwise_core::link::{self, Shared};
use ulpwise_runner::embed::{Array, Running};

use memory::{Elements, lend};

/// How often Python gets to handle its signals, such as Ctrl-C, while a command runs.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// What a command gave. See [`ulpwise_runner::embed::Outcome`].
#[pyclass(frozen, get_all, module = "ulpwise._native")]
struct Outcome {
    text: String,
    messages: String,
    json: String,
    result_count: Option<usize>,
    results: Vec<(Vec<u64>, Option<String>, Py<Elements>)>,
    question: Option<Py<Question>>,
}

/// A program with its inputs and flags, from which a link can be made.
#[pyclass(frozen, module = "ulpwise._native")]
struct Question(Shared);

#[pymethods]
impl Question {
    /// The part of the link after its `#`.
    fn fragment(&self, py: Python) -> PyResult<String> {
        let fragment = py.detach(|| link::encode(&self.0));
        fragment.map_err(|error| PyValueError::new_err(error.message().to_owned()))
    }
}

/// Runs a command with the GIL released. `files` are read in place of files of those names.
#[pyfunction]
fn invoke(
    py: Python,
    words: Vec<OsString>,
    files: HashMap<PathBuf, PyBuffer<u8>>,
) -> PyResult<Outcome> {
    let files = files.into_iter().map(|(name, buffer)| Ok((name, lend(buffer)?)));
    let mut running = Running::start(words, files.collect::<PyResult<_>>()?)?;
    let mut signals = Ok(());
    while signals.is_ok() && !py.detach(|| running.wait(SIGNAL_INTERVAL)) {
        signals = py.check_signals();
    }
    running.stop();
    // Wait even after an interrupt, so that nothing reads the caller's arrays once this returns.
    let outcome = py.detach(|| running.finish());
    signals?;
    let outcome = outcome.map_err(|_| {
        PyRuntimeError::new_err("this is a bug in Ulpwise: standard error says where it failed")
    })?;
    let result =
        |Array { shape, dtype, bytes }| Ok((shape, dtype, Py::new(py, Elements::new(bytes))?));
    Ok(Outcome {
        text: outcome.text,
        messages: outcome.messages,
        json: outcome.json,
        result_count: outcome.result_count,
        results: outcome.results.into_iter().map(result).collect::<PyResult<_>>()?,
        question: outcome.shared.map(|shared| Py::new(py, Question(shared))).transpose()?,
    })
}

/// Runs a command line as `runner` does, with the process's own streams and signals.
#[pyfunction]
#[pyo3(name = "main")]
fn run_as_process(py: Python, words: Vec<OsString>) -> u8 {
    py.detach(|| ulpwise_runner::main(words))
}

#[pymodule(name = "_native")]
fn define(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<Elements>()?;
    module.add_class::<Outcome>()?;
    module.add_class::<Question>()?;
    module.add_function(wrap_pyfunction!(invoke, module)?)?;
    module.add_function(wrap_pyfunction!(run_as_process, module)?)
}
