//! `runner explain`. Each program in tests/explain marks the line of its first finding with
//! `// BLAME kind`, or has no such mark and no finding. `// INPUT:` lines give its inputs.

use std::fs;

use serde_json::{Value, json};

use crate::{Folder, engines, repository};

const STALLS: &str = "\
func.func @main(%x: tensor<5120xf16>) -> tensor<1xf16> {
  %sum = tosa.reduce_sum %x axis(0) : (tensor<5120xf16>) -> tensor<1xf16>
  return %sum : tensor<1xf16>
}
";

#[test]
fn the_first_finding_is_the_planted_fault_and_the_fix_removes_it() {
    let folder = Folder::new();
    let files: Vec<_> = fs::read_dir(repository().join("tests/explain")).unwrap().collect();
    assert!(files.len() > 10);
    for file in files {
        let text = fs::read_to_string(file.unwrap().path()).unwrap();
        let inputs = text.lines().filter_map(|line| line.strip_prefix("// INPUT: "));
        let inputs: String = inputs.map(|input| format!(" '--input={input}'")).collect();
        let planted = (1..)
            .zip(text.lines())
            .find_map(|(number, line)| Some(json!([number, line.split_once("// BLAME ")?.1])));
        folder.write("program.mlir", &text);
        let report = folder.run(&format!("explain program.mlir --json{inputs}"), 0).json();
        let first = report["findings"].get(0).map(|first| json!([first["line"], first["kind"]]));
        assert_eq!(first, planted, "{text}\n{report:#}");
        if planted.is_some_and(|planted| planted[1] != "invalid") {
            folder.write(
                "fixed.mlir",
                folder.run(&format!("explain program.mlir --fix{inputs}"), 0).out,
            );
            let after = folder.run(&format!("explain fixed.mlir --json{inputs}"), 0).json();
            assert_eq!(after["findings"], json!([]), "{text}\n{after:#}");
        }
    }
}

#[test]
fn a_stalled_sum_is_told_alike_by_every_engine() {
    let folder = Folder::new();
    folder.write("sum.mlir", STALLS);
    for engine in engines() {
        folder
            .run(&format!("explain sum.mlir --input=ones --engine={engine}"), 0)
            .prints("result: 2048, but 5120 in high precision (60% low)")
            .prints("line 2: tosa.reduce_sum, absorption: from iteration 2048 on, adding 1")
            .prints("3072 of 5120 addends")
            .prints("with an f32 accumulator: 5120")
            .prints("summed pairwise: 5120");
    }
}

#[test]
fn run_takes_the_what_if_choices() {
    let folder = Folder::new();
    folder.write("sum.mlir", STALLS);
    // Two lanes each stall at 2048, and bf16 stalls at 256.
    for (flag, sum) in [
        ("accumulator=f32", 5120),
        ("sum-order=2-lanes", 4096),
        ("sum-order=pairwise", 5120),
        ("element-type=bf16", 256),
    ] {
        folder.run(&format!("run sum.mlir --input=ones --{flag}"), 0).prints(&format!("[{sum}.0]"));
    }
    folder.run("run sum.mlir --accumulator=float", 2).complains("'float' is not a float type");
}

#[test]
fn an_observed_output_is_accounted_for() {
    let folder = Folder::new();
    folder.write("sum.mlir", STALLS);
    for (value, kind) in
        [(2048, "equal"), (5120, "reproduced"), (4096, "plausible"), (-7, "unexplained")]
    {
        let line = format!("explain sum.mlir --input=ones --observed=1xf16={value} --json");
        assert_eq!(folder.run(&line, 0).json()["observed"]["kind"], kind);
    }
}

#[test]
fn the_trace_of_a_sum_is_short_and_ends_at_its_result() {
    let folder = Folder::new();
    folder.write("sum.mlir", STALLS);
    let report = folder.run("explain sum.mlir --input=ones --json", 0).json();
    let trace: &Vec<Value> = report["ops"][0]["trace"].as_array().unwrap();
    assert!((64..=257).contains(&trace.len()), "{}", trace.len());
    assert_eq!(trace[trace.len() - 1], json!([5119, 2048.0, 5120.0]));
}

#[test]
fn a_comparison_that_high_precision_decides_otherwise_is_reported() {
    let folder = Folder::new();
    folder.write(
        "test.mlir",
        "func.func @main(%big: f16, %small: f16) -> i1 {
           %sum = arith.addf %big, %small : f16
           %grew = arith.cmpf ogt, %sum, %big : f16
           return %grew : i1
         }",
    );
    folder
        .run("explain test.mlir --input=f16=2048 --input=f16=1", 0)
        .prints("line 3: arith.cmpf, decision: comparing 2048 with 2048 gives false, but true");
}
