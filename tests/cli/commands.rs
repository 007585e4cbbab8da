//! What each command does when all is well.

use std::fs::{self, File};

use serde_json::json;

use crate::{ADD, Folder, finish};

/// In f16, 2048 + 1 rounds back to 2048.
const SUM: &str = "dense<[2048.0, 3.5]> : tensor<2xf16>\n";
const INPUTS: &str = "--input='2xf16=2048 1' --input='1 2.5'";

#[test]
fn run_prints_results_as_literals() {
    let folder = Folder::new();
    assert_eq!(folder.run(&format!("run add.mlir {INPUTS}"), 0).out, SUM);
    let piped = File::open(folder.path("add.mlir")).unwrap();
    assert_eq!(finish(folder.command(&format!("run - {INPUTS}")).stdin(piped), 0).out, SUM);
    let report = folder.run(&format!("run add.mlir {INPUTS} --json"), 0).json();
    assert_eq!(report["results"], json!([{ "type": "tensor<2xf16>", "value": SUM.trim() }]));
}

#[test]
fn run_takes_the_flags_of_mlir_runner() {
    let flags =
        "-e add -O3 -entry-point-result=void -shared-libs=a.so -shared-libs b.so -canonicalize";
    assert_eq!(Folder::new().run(&format!("run {flags} add.mlir {INPUTS}"), 0).out, SUM);
}

#[test]
fn generated_inputs_follow_the_seed() {
    let folder = Folder::new();
    let [first, again, other] =
        [1, 1, 2].map(|seed| folder.run(&format!("run add.mlir --seed={seed}"), 0));
    first.complains("note:").complains("seed");
    assert!(first.out == again.out && first.out != other.out);
}

#[test]
fn results_go_to_files_and_come_back() {
    let folder = Folder::new();
    assert_eq!(folder.run(&format!("run add.mlir {INPUTS} --output=@sum.bin"), 0).out, "");
    assert_eq!(folder.read("sum.bin"), [0x00, 0x68, 0x00, 0x43]);
    folder.run("run add.mlir --input=2xf16=@sum.bin --input=zeros --output=@süm.npy", 0);
    assert_eq!(folder.run("run add.mlir --input=@süm.npy --input=0", 0).out, SUM);
    folder.run(&format!("run add.mlir {INPUTS} --expected_output=@süm.npy"), 0);
    let wrong = folder.run(&format!("run add.mlir {INPUTS} --expected_output='2050 3.5'"), 1);
    wrong.complains("first at [0]: it is 2048.0, but 2050.0 was expected (1 ULP away)");
}

#[test]
fn a_block_scaled_tensor_is_two_files() {
    let folder = Folder::new();
    let ty = "tensor<64x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E5M2>>";
    folder.write("mx.mlir", format!("func.func @f(%x: {ty}) -> {ty} {{ return %x : {ty} }}"));
    folder.write("a.bin", [0x3C; 64]);
    folder.write("a_scale.bin", [127, 130]);
    folder.run("run mx.mlir --input=@a.bin --output=@b.npy", 0);
    assert!(folder.read("b.npy").ends_with(&[0x3C; 64]));
    assert!(folder.read("b_scale.npy").ends_with(b"\n\x7F\x82"));
}

#[test]
fn opt_runs_passes_in_either_spelling() {
    let folder = Folder::new();
    folder.write("dead.mlir", ADD.replace("return %sum", "return %a"));
    folder.run("opt dead.mlir", 0).prints("arith.addf");
    for flags in [
        "-canonicalize",
        "--pass-pipeline 'builtin.module(func.func(canonicalize))'",
        "-p 'builtin.module(canonicalize)'",
    ] {
        assert_eq!(folder.run(&format!("opt {flags} dead.mlir -o out.mlir"), 0).out, "");
        let ir = String::from_utf8(folder.read("out.mlir")).unwrap();
        assert!(ir.contains("func.func @add") && !ir.contains("arith.addf"), "{ir}");
    }
}

#[test]
fn a_pasted_report_is_a_program() {
    let folder = Folder::new();
    let report =
        format!("\u{FEFF}This is wrong:\r\n\r\n```mlir\r\n{}```\r\n", ADD.replace('\n', "\r\n"));
    folder.write("report.txt", &report);
    folder.write("wide.txt", report.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    for file in ["report.txt", "wide.txt"] {
        assert_eq!(folder.run(&format!("extract {file}"), 0).out.replace('\r', ""), ADD);
        assert_eq!(folder.run(&format!("run {file} {INPUTS}"), 0).out, SUM);
    }
}

#[test]
fn test_searches_folders_and_counts() {
    let folder = Folder::new();
    fs::create_dir_all(folder.path("tests/inner")).unwrap();
    let file = |op| format!("// RUN: runner opt %s | FileCheck %s\n// CHECK: arith.{op}\n{ADD}");
    folder.write("tests/good.mlir", file("addf"));
    folder.write("tests/inner/bad.mlir", file("mulf"));
    folder.write("tests/notes.txt", "not a test");
    assert_eq!(folder.run("test tests/good.mlir", 0).out, "1 passed, 0 failed\n");
    folder.run("test tests", 1).prints("bad.mlir:1:").prints("\n1 passed, 1 failed\n");
    let report = folder.run("test tests --json", 1).json();
    assert_eq!((&report["passed"], &report["tests"][1]["passed"]), (&json!(1), &json!(false)));
}

#[test]
fn every_command_has_help_and_completions() {
    let folder = Folder::new();
    let [script, zsh, fish] =
        ["bash", "zsh", "fish"].map(|shell| folder.run(&format!("completions {shell}"), 0));
    let help = folder.run("--help", 0).out;
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let commands = Vec::from_iter(listed.map_while(|line| line.split_whitespace().next()));
    assert!(commands.contains(&"explain"), "{help}");
    for command in commands.into_iter().filter(|&command| command != "help") {
        folder
            .run(&format!("{command} -help"), 0)
            .prints("Examples:\n")
            .prints(&format!("\n  runner {command}"));
        script.prints(&format!("runner,{command}"));
        zsh.prints(&format!("'{command}:"));
        fish.prints(&format!("-a \"{command}\""));
    }
}

#[test]
fn an_unknown_flag_lists_passes_that_exist() {
    let folder = Folder::new();
    let done = folder.run("opt add.mlir --nonsense", 2);
    let (_, rest) = done.complains("--help").err.split_once("the passes are ").unwrap();
    for pass in rest.lines().next().unwrap().split(", ") {
        folder.run(&format!("opt add.mlir {pass}"), 0);
    }
}
