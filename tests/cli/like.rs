//! `--like`, and its default. XLA sums 1024 bf16 ones to 1024, and the reference stalls at 256.

use ulpwise_core::{Module, Passes, Profile};
use ulpwise_tools::link::decode;

use crate::Folder;

const FROM_JAX: &str = r#"module @jit_dot {
  func.func public @main(%x: tensor<1024xbf16>) -> (tensor<bf16> {jax.result_info = "result"}) {
    %0 = stablehlo.dot_general %x, %x, contracting_dims = [0] x [0] : (tensor<1024xbf16>, tensor<1024xbf16>) -> tensor<bf16>
    return %0 : tensor<bf16>
  }
}
"#;

/// What 0.2.0 gave for `runner share jax.mlir --input=ones`.
const OLD_LINK: &str = "#v1.eNp1UItqhDAQ_JUlcHAHVlT6EGmP-4_zkGhWmyNuJI8SEP-9UUtbKIXdhZ3ZZYaZmcPgWMVGLbxCuNyla4R2MNcE0Hvq0nXA5FslO7iMXNLxECpwSFab1zwrHkPb58_nEzyc4fgFbwjMdx5Sg9Yr10jqNbxBzfa9Zstp1wA4ZJGwjrcK35VOo3ozIKHhCg4h2brT5AzvnKShEXK08eGa3SBss_qW_XGT_GPwt79d3aDzhlYT1R92qSkWS5ikyTvLquvM7IRdzEsTWrbcEvaBxkpNEcrSIs3isZAD2jXTss_KEounAvlLjkKw5RMyEnUFAA";

/// The same program once a pass has dropped all that shows where it came from.
fn plain() -> String {
    FROM_JAX.replace("@jit_dot ", "").replace(r#" {jax.result_info = "result"}"#, "")
}

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("jax.mlir", FROM_JAX);
    folder.write("plain.mlir", plain());
    folder
}

#[test]
fn the_default_is_xla_only_for_what_jax_exported() {
    let folder = folder();
    folder.write("comment.mlir", format!("// It was module @jit_dot.\n{}", plain()));
    for tier in ["optimized", "reference"] {
        let run = |words| folder.run(&format!("run --input=ones --tier={tier} {words}"), 0);
        run("jax.mlir").prints("<1024.0>").complains("--like=reference");
        for (words, sum) in [
            ("jax.mlir --like=reference", "<256.0>"),
            ("plain.mlir", "<256.0>"),
            ("comment.mlir", "<256.0>"),
            ("-like xla plain.mlir", "<1024.0>"),
        ] {
            assert_eq!(run(words).prints(sum).err, "");
        }
    }
    for command in ["run jax.mlir", "compare jax.mlir plain.mlir", "bisect jax.mlir"] {
        folder.run(&format!("{command} --like=tpu"), 2).complains("`reference`, `xla`, `v100`");
    }
}

#[test]
fn explain_follows_the_profile() {
    let folder = folder();
    let explain = |flag| folder.run(&format!("explain jax.mlir --input=ones {flag}"), 0);
    explain("--like=reference").prints("256");
    assert!(!explain("").prints("1024").out.contains("256"));
}

#[test]
fn a_fold_gives_what_a_run_would() {
    let folder = folder();
    let constant = "\n    %x = stablehlo.constant dense<1.0> : tensor<1024xbf16>\n    %0 =";
    let text = FROM_JAX.replace("%x: tensor<1024xbf16>", "").replace("\n    %0 =", constant);
    folder.write("constant.mlir", text);
    folder.run("opt constant.mlir --canonicalize", 0).prints("1.024000e+03");
    folder.run("opt constant.mlir --canonicalize --like=reference", 0).prints("2.560000e+02");
    folder.run("compare constant.mlir --canonicalize", 0);
}

#[test]
fn both_sides_of_a_comparison_have_the_first_programs_profile() {
    let folder = folder();
    let widened = plain().replace("%0 = stablehlo.dot", "%wide = stablehlo.dot").replace(
        "-> tensor<bf16>\n",
        "-> tensor<f32>\n    %0 = stablehlo.convert %wide : (tensor<f32>) -> tensor<bf16>\n",
    );
    folder.write("widened.mlir", &widened);
    let dump = |pass, text: &str| format!("// -----// IR Dump After {pass} //----- //\n{text}\n");
    let dumps = [dump("A (a)", FROM_JAX), dump("B (b)", &plain()), dump("Widen (widen)", &widened)];
    folder.write("log.txt", dumps.concat());
    for (words, status) in [
        ("compare jax.mlir plain.mlir", 0),
        ("compare plain.mlir jax.mlir", 0),
        ("compare jax.mlir widened.mlir", 0),
        ("compare jax.mlir widened.mlir --like=reference", 1),
        ("compare plain.mlir widened.mlir", 1),
        ("compare plain.mlir widened.mlir --like=xla", 0),
        ("compare jax.mlir --like=xla", 2),
        ("bisect log.txt", 0),
        ("bisect log.txt --exact", 0),
        ("bisect log.txt --like=reference", 0),
        ("bisect log.txt --like=reference --exact", 1),
    ] {
        folder.run(&format!("{words} --input=ones"), status);
    }
}

#[test]
fn reduce_keeps_the_profile_and_names_it() {
    let folder = folder();
    // Only under XLA is the product finite: the reference rounds 1e5 to f16 first, and 0 * inf is NaN.
    let text = "module @jit_f {
      func.func @main(%a: tensor<1xf32>, %b: tensor<1xf32>) -> tensor<f16> {
        %0 = stablehlo.dot %a, %b : (tensor<1xf32>, tensor<1xf32>) -> tensor<f16>
        return %0 : tensor<f16>
      }
    }";
    folder.write("narrow.mlir", text);
    let line = "reduce narrow.mlir --nan --input=1e5 --input=0";
    folder.run(line, 2).complains("gives no NaN");
    folder.run(&format!("{line} --like=reference"), 0).complains("  --like=reference");
}

#[test]
fn a_link_runs_as_it_did_for_its_maker() {
    let folder = folder();
    folder.write("old.txt", OLD_LINK);
    folder.run("run old.txt", 0).prints("<256.0>");
    folder.run("diff old.txt", 0).prints("and the link give the same bits");
    folder.run("run old.txt --like=xla", 0).prints("<1024.0>");
    for (words, flag, sum) in [
        ("jax.mlir --input=ones", "--like=xla", "<1024.0>"),
        ("jax.mlir --input=ones --markdown", "--like=xla", "<1024.0>"),
        ("plain.mlir --input=ones --like=xla", "--like=xla", "<1024.0>"),
        ("old.txt", "--like=reference", "<256.0>"),
    ] {
        let link = folder.run(&format!("share {words}"), 0).out;
        assert_eq!(decode(&link).unwrap().flags, [flag]);
        folder.write("new.txt", link);
        folder.run("run new.txt", 0).prints(sum);
        folder.run("diff new.txt", 0).prints("and the link give the same bits");
    }
}

#[test]
fn a_self_checking_file_keeps_the_reference() {
    let folder = folder();
    for (flag, sum) in [("", "256.0"), ("--like=xla", "1024.0")] {
        let head = format!("// RUN: runner run %s --input=ones {flag} | FileCheck %s");
        folder.write("test.mlir", format!("{head}\n// CHECK: <{sum}>\n{FROM_JAX}"));
        folder.run("test test.mlir", 0);
    }
}

#[test]
fn the_library_has_the_same_default_and_keeps_a_profile_through_passes() {
    let module = Module::parse(FROM_JAX).unwrap();
    assert_eq!(module.transform(&"cse".parse().unwrap()).unwrap().profile(), Profile::Xla);
    let reference = Passes::default().like(Profile::Reference);
    assert_eq!(Module::parse_with(FROM_JAX, &reference).unwrap().profile(), Profile::Reference);
    assert_eq!(module.transform(&reference).unwrap().profile(), Profile::Reference);
}
