//! `--tool`, with a shell script for the user's compiler.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use super::{Folder, engines};

/// `--tidy` changes nothing, `--flip` turns a signed maximum into an unsigned one, `--lower` gives
/// ops that cannot be run, and `--crash` fails on a multiplication.
const COMPILER: &str = r#"#!/bin/sh
if [ "$1" = --help ]; then
  printf '    Passes:\n      --tidy -\n        --log=<string> -\n      --flip -\n      --lower -\n'
  exit
fi
echo "$@" >> calls.txt
ir=$(cat)
for flag; do
  case $flag in
    --tidy*) ;;
    --flip) ir=$(echo "$ir" | sed s/maxsi/maxui/) ;;
    --lower) ir=$(echo "$ir" | sed s/arith.m/acme.m/) ;;
    --crash) case $ir in *muli*) echo "Assertion 'no products' failed" >&2; exit 134 ;; esac ;;
    --hang) sleep 60 ;;
    --mlir-*) continue ;;
    *) echo "Unknown command line argument '$flag'" >&2; exit 1 ;;
  esac
  case $* in *after-all*) printf '// -----// IR Dump After P (%s) //----- //\n%s\n\n' "${flag#--}" "$ir" >&2 ;; esac
done
echo "$ir" | grep -v '^//'
"#;

const BUG: &str = "\
func.func @main(%a: i32, %b: i32) -> i32 {
  %sum = arith.addi %a, %b : i32
  %greater = arith.maxsi %sum, %b : i32
  %product = arith.muli %greater, %a : i32
  return %product : i32
}
";

/// The signed maximum of -1 and 2 is 2.
const PRINTS: &str = "\
// CHECK: {{^}}2
func.func @main() {
  %a = arith.constant -1 : i32
  %b = arith.constant 2 : i32
  %greater = arith.maxsi %a, %b : i32
  vector.print %greater : i32
  return
}
";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("acme-opt", COMPILER);
    fs::set_permissions(folder.path("acme-opt"), Permissions::from_mode(0o755)).unwrap();
    folder.write("bug.mlir", BUG);
    folder
}

#[test]
fn one_command_names_the_guilty_pass_and_another_keeps_its_fault() {
    let folder = folder();
    for engine in engines() {
        let call =
            format!("bug.mlir --tool=./acme-opt --tidy --flip --runs=50 --json --engine={engine}");
        assert_eq!(folder.run(&format!("compare {call}"), 1).json()["class"], "wrong");
        assert_eq!(folder.run(&format!("bisect {call}"), 1).json()["pass"], "flip");
        let reduced = folder.run(&format!("reduce {call}"), 0).json();
        assert_eq!((&reduced["pass"], &reduced["class"]), (&json!("flip"), &json!("wrong")));
        let ir = reduced["ir"].as_str().unwrap();
        assert!(ir.contains("maxsi") && !ir.contains("muli") && !ir.contains("addi"), "{ir}");
    }
    folder.run("reduce bug.mlir --tool=./acme-opt --tidy", 2).complains("nothing to keep");
}

#[test]
fn a_tool_that_fails_clears_nothing_and_its_failure_can_be_reduced() {
    let folder = folder();
    let run = |verb: &str, flags: &str, status| {
        folder.run(&format!("{verb} bug.mlir --tool=./acme-opt {flags}"), status)
    };
    run("bisect", "--tidy --crash", 3).prints("the later passes were not run");
    run("compare", "--crash", 3).complains("no products");
    run("reduce", "--tidy --crash", 0).prints("muli").complains("reduced 3 ops to 1");
    run("compare", "--hang --timeout=0.1", 3).complains("stopped after 0.1 s");
    for verb in ["compare", "bisect", "reduce"] {
        run(verb, "--no-such-pass", 2).complains("Unknown command line argument");
        run(verb, "", 2).complains("expected passes");
    }
}

#[test]
fn pasted_text_supplies_passes_and_nothing_else() {
    let folder = folder();
    folder.write("a.mlir", format!("// RUN: ./other-opt %s --flip -o out.mlir\n{BUG}"));
    folder.run("bisect a.mlir --tool=./acme-opt", 1).prints("is flip");
    assert!(!String::from_utf8(folder.read("calls.txt")).unwrap().contains("out.mlir"));
    fs::remove_file(folder.path("calls.txt")).unwrap();

    for flag in ["--tidy=log=out.txt", "--load-pass-plugin=a.so", "--o=out.txt", "@flags.txt"] {
        folder.write("a.mlir", format!("// RUN: mlir-opt %s {flag}\n{BUG}"));
        folder.run("bisect a.mlir --tool=./acme-opt", 2);
        folder.run("test a.mlir --tool=./acme-opt", 1);
    }
    let link = folder.run("share bug.mlir --cse", 0).out;
    folder.write("link.txt", link);
    folder.run("compare link.txt --tool=./acme-opt", 2).complains("lists no pass `cse`");
    assert!(!folder.path("calls.txt").exists());
    folder.run("compare bug.mlir --tool=./acme-opt --tidy=log=out.txt --runs=1", 0);
}

#[test]
fn a_run_line_that_ends_in_mlir_runner_says_what_was_evaluated() {
    let folder = folder();
    let with = |pass: &str| {
        let line = format!("// RUN: mlir-opt %s {pass} | mlir-runner -e main | FileCheck %s");
        folder.write("t.mlir", format!("{line}\n{PRINTS}"));
    };
    with("--flip");
    folder.run("test t.mlir", 0).prints("the source was evaluated");
    folder.run("test t.mlir --tool=./acme-opt", 1);
    with("--tidy");
    assert_eq!(folder.run("test t.mlir --tool=./acme-opt", 0).out, "1 passed, 0 failed\n");
    with("--lower");
    folder.run("test t.mlir --tool=./acme-opt", 0).prints("the source was evaluated");

    let lines = "// RUN: mlir-opt %s --flip -o %t\n// RUN: mlir-runner %t | FileCheck %s\n";
    folder.write("t.mlir", format!("{lines}{PRINTS}"));
    folder.run("test t.mlir", 0).prints("the source was evaluated");
    folder.write("t.mlir", format!("{lines}// RUN: FileCheck %s < %t\n{PRINTS}"));
    folder.run("test t.mlir", 1).complains("--flip");
}

#[test]
fn every_verdict_says_when_our_pass_stood_in_for_llvms() {
    let folder = folder();
    let caveat = "Ulpwise's own canonicalize stood in for LLVM's";
    folder.run("compare bug.mlir --canonicalize --runs=5", 0).prints(caveat);
    folder.run("reduce bug.mlir --differ --canonicalize --runs=5", 2).complains(caveat);
    folder.write("t.mlir", format!("// RUN: mlir-opt %s --canonicalize\n{BUG}"));
    folder.run("test t.mlir", 0).prints(caveat);
}

#[test]
fn an_integration_test_of_llvms_runs_with_its_substitutions() {
    // mlir-runner 22 prints 4.200000e+02 for this function.
    let test = "// DEFINE: %{entry} = other
                // DEFINE: %{run} = mlir-runner -e %{entry} \\
                // DEFINE:   -entry-point-result=f32 -shared-libs=%mlir_c_runner_utils
                // REDEFINE: %{entry} = answer
                // RUN: mlir-opt %s -test-lower-to-llvm | %{run} | FileCheck %s
                // CHECK: {{^}}4.200000e+02{{$}}
                func.func @answer() -> f32 {
                  %c = arith.constant 420.0 : f32
                  return %c : f32
                }";
    let folder = Folder::new();
    folder.write("t.mlir", test);
    folder.run("test t.mlir", 0).prints("the source was evaluated");
}
