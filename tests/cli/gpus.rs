//! `--like=h100` and the other GPUs, and what `explain` and `triage` make of a GPU's output.

use serde_json::Value;

use crate::Folder;

const NORMAL: &str = "--input=normal --input=normal";

/// A program of two 8 by `terms` matrices, with `body` to compute `%c` from `%a` and `%b`.
fn program(factor: &str, result: &str, terms: u32, body: &str) -> String {
    format!(
        "!in = tensor<8x{terms}x{factor}>\n!out = tensor<8x8x{result}>
         func.func @main(%a: !in, %b: !in) -> !out {{\n{body}\n  return %c : !out\n}}\n"
    )
}

fn product(factor: &str, result: &str, terms: u32) -> String {
    let dot =
        "%c = stablehlo.dot_general %a, %b, contracting_dims = [1] x [1] : (!in, !in) -> !out";
    program(factor, result, terms, dot)
}

/// The product in f32, with its sum cut at each of `ends` and the parts added in order.
fn in_parts(factor: &str, ends: &[u32]) -> String {
    let mut body = "%sum0 = stablehlo.constant dense<0.0> : !out\n".to_owned();
    let starts = [0].into_iter().chain(ends.iter().copied());
    for (start, end) in starts.zip(ends) {
        let ty = format!("tensor<8x{}x{factor}>", end - start);
        let sum = if Some(end) == ends.last() { "c".into() } else { format!("sum{end}") };
        body += &format!(
            "%a{end} = stablehlo.slice %a [0:8, {start}:{end}] : (!in) -> {ty}
             %b{end} = stablehlo.slice %b [0:8, {start}:{end}] : (!in) -> {ty}
             %p{end} = stablehlo.dot_general %a{end}, %b{end}, contracting_dims = [1] x [1] : ({ty}, {ty}) -> !out
             %{sum} = stablehlo.add %sum{start}, %p{end} : !out\n"
        );
    }
    program(factor, "f32", ends[ends.len() - 1], &body)
}

/// Explains `asked`, with what `run` gives under `--like={like}` as the observed output.
fn observe(asked: &str, flags: &str, run: &str, like: &str, status: i32) -> (String, String) {
    let folder = Folder::new();
    folder.write("asked.mlir", asked);
    folder.write("run.mlir", run);
    folder.run(&format!("run run.mlir {NORMAL} --like={like} --output=@out.npy"), 0);
    let line = format!("explain asked.mlir {NORMAL} --observed=@out.npy --json {flags}");
    let observed = &folder.run(&line, status).json()["observed"];
    ["kind", "message"].map(|key| observed[key].as_str().unwrap().to_owned()).into()
}

#[track_caller]
fn assert_says((kind, message): (String, String), wanted: &str, words: &str) {
    assert!(kind == wanted && message.contains(words), "{kind}: {message}");
}

#[test]
fn a_type_with_no_rule_is_refused_by_name() {
    let folder = Folder::new();
    for (gpu, factor) in [("v100", "bf16"), ("v100", "f32"), ("a100", "f8E5M2"), ("h100", "f8E3M4")]
    {
        folder.write("dot.mlir", product(factor, "f32", 4));
        let done = folder.run(&format!("run dot.mlir {NORMAL} --like={gpu}"), 3);
        done.complains(&format!("multiplies {factor} by {factor}, but --like={gpu}"));
    }
    // Integers and f64 keep ordinary arithmetic.
    for elem in ["i32", "f64"] {
        folder.write("dot.mlir", product(elem, elem, 4));
        folder.run("run dot.mlir --input=3 --input=5 --like=v100", 0).prints("60");
    }
}

#[test]
fn explain_shows_each_gpu_and_blames_the_tensor_cores() {
    let folder = Folder::new();
    folder.write("three.mlir", include_str!("../../examples/three-gpus.mlir"));
    let report = folder.run("explain three.mlir --json", 0).json();
    let row = |row: &Value| format!("{} {}", row["value"], row["flag"]).replace('"', "");
    let rows = Vec::from_iter(report["gpus"].as_array().unwrap().iter().map(row));
    assert_eq!(rows, ["0 --like=v100", "1 --like=a100", "1.5 --like=h100"]);
    assert_eq!(report["accuracy"], "accurate");

    for (factor, cause) in [("f32", "to tf32"), ("f8E4M3FN", "accumulate fp8 products")] {
        folder.write("dot.mlir", product(factor, "f32", 512));
        let done = folder.run(&format!("explain dot.mlir {NORMAL} --like=h100"), 0);
        done.prints(cause).prints("confirmed: with this op widened");
    }
    folder.write("dot.mlir", product("f16", "f32", 512));
    folder.run(&format!("explain dot.mlir {NORMAL} --like=h100"), 0).prints("No findings");
}

#[test]
fn an_op_before_the_tensor_cores_keeps_its_own_blame() {
    let body = "%n = stablehlo.convert %a : (!in) -> tensor<8x64xf8E5M2>
        %m = stablehlo.constant dense<1.0> : tensor<8x64xf8E5M2>
        %c = stablehlo.dot_general %n, %m, contracting_dims = [1] x [1]
          : (tensor<8x64xf8E5M2>, tensor<8x64xf8E5M2>) -> !out";
    let folder = Folder::new();
    folder.write("cast.mlir", program("f32", "f32", 64, body));
    let report = folder.run(&format!("explain cast.mlir {NORMAL} --like=h100 --json"), 0).json();
    assert_eq!(report["findings"][0]["op"], "stablehlo.convert", "{report:#}");
}

#[test]
fn a_gpu_is_recognized_by_its_bits() {
    let (tf32, fp8) = (product("f32", "f32", 256), product("f8E4M3FN", "f32", 384));
    assert_says(observe(&tf32, "", &tf32, "h100", 0), "reproduced", "an H100 or a B200 gives, bit");
    assert_says(observe(&tf32, "--like=h100", &tf32, "h100", 0), "equal", "an H100 gives, bit");
    assert_says(observe(&fp8, "--like=h100", &fp8, "ada", 0), "reproduced", "an Ada GPU gives");
    let split = in_parts("f32", &[64, 128, 192, 256]);
    assert_says(observe(&tf32, "", &split, "a100", 0), "reproduced", "split into 4 parts");
    let promoted = in_parts("f8E4M3FN", &[128, 256, 384]);
    assert_says(observe(&fp8, "", &promoted, "h100", 0), "reproduced", "every 128 products");
}

#[test]
fn only_a_named_gpu_has_its_room() {
    for factor in ["f32", "f8E4M3FN"] {
        // No library that is tried cuts a sum there.
        let (whole, uneven) = (product(factor, "f32", 256), in_parts(factor, &[40, 256]));
        assert_says(observe(&whole, "--like=h100", &uneven, "h100", 0), "plausible", "room");
        assert_says(observe(&whole, "", &uneven, "h100", 1), "unexplained", "--like=h100");
        // A dropped term is wrong on any hardware.
        let short = in_parts(factor, &[255]).replace("!in = tensor<8x255", "!in = tensor<8x256");
        assert_says(observe(&whole, "--like=h100", &short, "h100", 1), "unexplained", "");
    }
}

#[test]
fn triage_gives_a_gpu_its_room_if_the_report_names_it() {
    // As tf32, the factors are 1 and 3.
    let ir = "```mlir\nfunc.func @main() -> tensor<f32> {
        %a = stablehlo.constant dense<[1.0007, 3.0014]> : tensor<2xf32>
        %c = stablehlo.dot_general %a, %a, contracting_dims = [0] x [0]
          : (tensor<2xf32>, tensor<2xf32>) -> tensor<f32>
        return %c : tensor<f32>\n}\n```\n";
    let folder = Folder::new();
    for (place, observed, status, words) in [
        ("on an H100", "10", 0, "what an H100 gives, bit for bit"),
        ("on an H100", "10.004", 0, "tf32"),
        ("on an H100", "10.5", 1, "miscompile"),
        ("here", "10", 0, "bit for bit"),
        ("here", "10.004", 1, "miscompile"),
        ("with CUDA", "10.004", 3, "--like=h100"),
        ("with mlir-runner", "10", 1, "miscompile"),
        ("on our H100s", "10.004", 0, "tf32"),
        ("on an RTX 3060, but the CPU is right", "10.004", 0, "tf32"),
        ("on an NVIDIA L4", "10.004", 0, "tf32"),
        ("with --iree-cuda-target=sm_80 and right with llvm-cpu", "10.004", 0, "tf32"),
        ("on an RTX 5090", "10.004", 3, "--like=h100"),
        ("on gfx942", "10.004", 3, "--like=h100"),
        ("with jax_cuda12_plugin", "10.004", 3, "--like=h100"),
        ("on the CPU and right on an H100", "10.004", 3, "--like=h100"),
        ("with JAX_PLATFORMS=cpu. The machine has an A100", "10.004", 3, "--like=h100"),
        ("on a TPU", "10.094", 3, "bf16"),
        ("on a TPU", "10.5", 1, "miscompile"),
    ] {
        folder.write("report.md", format!("This is wrong {place}.\n\n{ir}"));
        folder.run(&format!("triage report.md --observed={observed}"), status).prints(words);
    }
}
