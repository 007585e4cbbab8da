//! The causes that `explain` names, the fixes that it offers, and the run that it judges.

use serde_json::{Value, json};

use crate::Folder;

fn explain(program: &str, flags: &str) -> Value {
    let folder = Folder::new();
    folder.write("a.mlir", program);
    folder.run(&format!("explain a.mlir --json {flags}"), 0).json()
}

/// `exp(x)` over its sum, as JAX writes it for a type `ty` that it sums in `wide`.
fn softmax(ty: &str, wide: &str) -> String {
    format!(
        "func.func @main(%x: tensor<4x{ty}>) -> tensor<4x{ty}> {{
           %e = stablehlo.exponential %x : tensor<4x{ty}>
           %sum = call @total(%e) : (tensor<4x{ty}>) -> tensor<{wide}>
           %narrow = stablehlo.convert %sum : (tensor<{wide}>) -> tensor<{ty}>
           %all = stablehlo.broadcast_in_dim %narrow, dims = [] : (tensor<{ty}>) -> tensor<4x{ty}>
           %p = stablehlo.divide %e, %all : tensor<4x{ty}>
           %twice = stablehlo.add %p, %p : tensor<4x{ty}>
           return %twice : tensor<4x{ty}>
         }}
         func.func private @total(%e: tensor<4x{ty}>) -> tensor<{wide}> {{
           %wide = stablehlo.convert %e : (tensor<4x{ty}>) -> tensor<4x{wide}>
           %zero = stablehlo.constant dense<0.0> : tensor<{wide}>
           %sum = stablehlo.reduce(%wide init: %zero) applies stablehlo.add across dimensions = [0]
             : (tensor<4x{wide}>, tensor<{wide}>) -> tensor<{wide}>
           return %sum : tensor<{wide}>
         }}"
    )
}

#[test]
fn a_fix_keeps_a_value_wide_across_casts_and_calls_until_it_is_back_in_range() {
    let report = explain(&softmax("f16", "f32"), "--input=13,13,13,13 --fix");
    let fixed = report["fix"]["ir"].as_str().unwrap();
    let type_of =
        |op: &str| fixed.lines().find(|line| line.contains(op)).unwrap().rsplit('x').next();
    assert_eq!(type_of("stablehlo.divide"), Some("f32>"), "{fixed}");
    assert_eq!(type_of("%twice ="), Some("f16>"), "{fixed}");
    assert_eq!(explain(fixed, "--input=13,13,13,13")["accuracy"], "accurate");
}

#[test]
fn where_no_type_is_wide_enough_a_rewrite_is_suggested() {
    // exp(710) is past the largest f64.
    let report = explain(&softmax("f32", "f32"), "--input=800,801,802,803");
    assert_eq!(report["findings"][0]["kind"], "overflow");
    let folder = Folder::new();
    folder.write("a.mlir", softmax("f32", "f32"));
    folder
        .run("explain a.mlir --input=800,801,802,803 --fix", 3)
        .complains("no edit was found: ")
        .complains("Instead, subtract the maximum first");
}

#[test]
fn the_first_overflow_that_matters_is_named_among_many() {
    // The first square is dropped, and each of the next six spoils the sum by itself.
    let squares: String = (1..=6)
        .map(|at| {
            let before = at - 1;
            format!(
                "%q{at} = arith.mulf %x, %x : f16\n%r{at} = arith.divf %q{at}, %x : f16\n\
                 %s{at} = arith.addf %s{before}, %r{at} : f16\n"
            )
        })
        .collect();
    let program = format!(
        "func.func @main(%x: f16) -> f16 {{\n%q = arith.mulf %x, %x : f16\n\
         %s0 = arith.minimumf %q, %x : f16\n{squares}return %s6 : f16\n}}"
    );
    let first = &explain(&program, "--input=300")["findings"][0];
    assert_eq!(json!([first["line"], first["kind"]]), json!([4, "overflow"]));
}

#[test]
fn the_first_nan_is_named_although_another_spoils_the_same_element() {
    let program = "func.func @main(%x: f32) -> f32 {
        %a = math.sqrt %x : f32
        %b = math.log %x : f32
        %c = arith.addf %a, %b : f32
        return %c : f32
      }";
    let first = &explain(program, "--input=-1")["findings"][0];
    assert_eq!(json!([first["line"], first["kind"]]), json!([2, "invalid"]));
}

#[test]
fn a_nan_that_only_rounding_makes_is_named_with_its_cause() {
    // In f16, 2048 + 1 is 2048, so the root is of -0.5 and not of 0.5.
    let program = "func.func @main(%big: f16, %one: f16, %half: f16) -> f16 {
        %sum = arith.addf %big, %one : f16
        %back = arith.subf %sum, %big : f16
        %less = arith.subf %back, %half : f16
        %root = math.sqrt %less : f16
        return %root : f16
      }";
    let report = explain(program, "--input=2048 --input=1 --input=0.5");
    let found = report["findings"].as_array().unwrap().iter();
    let found = Vec::from_iter(found.map(|it| json!([it["line"], it["kind"]])));
    assert_eq!(found, [json!([2, "absorption"]), json!([5, "invalid"])]);
}

#[test]
fn the_run_that_the_what_if_flags_ask_for_is_the_one_explained() {
    let sum = "func.func @main(%x: tensor<5120xf32>) -> tensor<1xf32> {
        %sum = tosa.reduce_sum %x axis(0) : (tensor<5120xf32>) -> tensor<1xf32>
        return %sum : tensor<1xf32>
      }";
    // A sum of ones stalls at 2^8 in bf16, and at 2^11 in each lane of f16.
    let narrow = explain(sum, "--input=ones --element-type=bf16");
    assert_eq!(narrow["outputs"][0]["value"], "256");
    assert_eq!(narrow["findings"][0]["iteration"], 256);
    assert!(narrow["findings"][0]["message"].to_string().contains("bf16 values are 2 apart"));
    let half = sum.replace("f32", "f16");
    let lanes = explain(&half, "--input=ones --sum-order=2-lanes");
    assert_eq!(
        json!([lanes["outputs"][0]["value"], lanes["accuracy"]]),
        json!(["4096", "inaccurate"])
    );
    assert_eq!(lanes["findings"][0]["line"], 2);
    let wide = explain(&half, "--input=ones --accumulator=f32");
    assert_eq!(json!([wide["accuracy"], wide["findings"]]), json!(["accurate", []]));
}
