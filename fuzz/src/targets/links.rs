//! Share links, and the reports and saved pages that carry them.
//!
//! A change to a link fails its checksum, so an input that starts with `{` is the state inside one.

use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use fastrand::Rng;
use miniz_oxide::deflate::compress_to_vec_zlib;
use serde_json::json;
use ulpwise_core::Passes;
use ulpwise_core::api::{Form, Load};
use ulpwise_core::link::{self, Task};
use ulpwise_tools::link::saved_page;

use super::text;
use crate::engine::{load, run};
use crate::seeds::{changed, single_op};

const FLAGS: [&str; 6] = [
    "--pass-pipeline=builtin.module(cse,tosa-attach-target{level=8k})",
    "--tosa-validate=profile=pro_int,pro_fp extension=bf16",
    "--accumulator=f32",
    "--sum-order=pairwise",
    "--like=llvm",
    "--grid=2,1,1",
];

fn link_to(state: &[u8]) -> String {
    let stream = URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(state, 1));
    format!("https://example.org/a%20b/#v1.{stream}")
}

pub fn case(rng: &mut Rng) -> Vec<u8> {
    let input = json!({ "spec": "2xf16=@a.bin", "file": "ADwAQA==", "scales": "fw==" });
    let mut state = json!({
        "inputs": vec![input.clone(); rng.usize(..3)],
        "seed": rng.u64(..),
        "flags": rng.choose_multiple(FLAGS, 2),
        "view": rng.choice(["run", "verify", "canonicalize", "test", "compare", "reduce"]),
        "entry": "main",
        "other": "%0 = math.exp %x : f16",
        "observed": "2xf16=1 2",
        "observed_outputs": [input],
        "expected": [input],
        "weights": [input],
        "goal": "differ=--cse",
        "budget": "1e-3",
        "ulps": "2",
        "version": "0.1.0",
    });
    state.as_object_mut().unwrap().retain(|_, _| rng.u8(..3) == 0);
    state["text"] = single_op(rng).into();
    let state = state.to_string();
    let url = link_to(state.as_bytes());
    let whole = match (rng.u8(..8), link::decode(&url)) {
        (0, _) => url,
        (1, _) => saved_page::write(&url, &[]),
        (2, Ok(shared)) => link::report(&shared, &url, Err(&[]), &[]),
        _ => state,
    };
    changed(&whole, rng).into()
}

/// What opens can be run and reported, and a new link to it opens as the same state.
pub fn open(input: &[u8]) -> bool {
    let url = if input.starts_with(b"{") { link_to(input) } else { text(input).into() };
    link::is_link(&url);
    let Ok(shared) = link::decode(&url) else { return false };
    let fragment = link::encode(&shared).unwrap();
    assert!(link::decode(&fragment).unwrap() == shared, "a new link opens as another state");
    _ = (shared.goal(), Passes::from_flags(shared.flags.clone()));
    // A report runs tests with the usual limits, which are far too large here.
    if shared.task() != Task::Test {
        let report =
            link::report(&shared, &format!("https://example.org/#{fragment}"), Err(&[]), &[]);
        _ = link::decode(&report);
    }
    let loaded = load(&shared.text, &[]);
    let link::Shared { entry, inputs, weights, flags, seed, .. } = shared;
    run(Load { entry, inputs, weights, flags, seed, ..loaded }, Form::Preview);
    true
}
