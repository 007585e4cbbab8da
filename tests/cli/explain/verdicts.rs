//! A verdict is true, or it is `unknown`. The expected ones follow from exact arithmetic.

use serde_json::Value;

use crate::Folder;

/// Explains a function of `%a` and `%b` that returns `%r`, on both tiers. In `body`, `T` stands for
/// `ty`, which is the type of all three.
fn explain(ty: &str, body: &str, flags: &str, status: i32) -> Value {
    let folder = Folder::new();
    let text = format!("func.func @main(%a: T, %b: T) -> T {{\n{body}\nreturn %r : T\n}}");
    folder.write("a.mlir", text.replace('T', ty));
    let [reference, optimized] = ["reference", "optimized"].map(|tier| {
        folder.run(&format!("explain a.mlir --json --tier={tier} {flags}"), status).json()
    });
    assert_eq!(reference["accuracy"], optimized["accuracy"], "{body}");
    assert_eq!(reference["observed"], optimized["observed"], "{body}");
    optimized
}

fn accuracy(ty: &str, body: &str, a: &str, b: &str) -> Value {
    explain(ty, body, &format!("--input={a} --input={b}"), 0)["accuracy"].clone()
}

const THERE_AND_BACK: &str = "%s = arith.addf %a, %b : T\n%r = arith.subf %s, %b : T";

#[test]
fn a_large_element_excuses_no_other() {
    let large = "-1e9,-1e9,-1e9";
    let of = |ty, a: &str, b| accuracy(ty, THERE_AND_BACK, a, b);
    assert_eq!(of("tensor<4xf32>", &format!("{large},5"), "0.5,0,0,3e8"), "inaccurate");
    assert_eq!(of("tensor<4xf32>", &format!("{large},5"), "0.5,0,0,0.3"), "accurate");
    assert_eq!(of("tensor<3xf16>", "-30000,-30000,1.5", "0,0,4096"), "inaccurate");
}

#[test]
fn the_relative_error_is_in_the_l2_norm() {
    // [3, 4] comes back as [0, 4].
    let report = explain("tensor<2xf32>", THERE_AND_BACK, "--input=3,4 --input=1e8,0", 0);
    assert!((report["outputs"][0]["relative_error"].as_f64().unwrap() - 0.6).abs() < 1e-12);
}

#[test]
fn sums_that_land_near_zero_are_accurate() {
    let dot = "%r = stablehlo.dot_general %a, %b, contracting_dims = [1] x [0] : (T, T) -> T";
    for seed in 0..6 {
        let report = explain("tensor<24x24xf32>", dot, &format!("--seed={seed}"), 0);
        assert_eq!(report["accuracy"], "accurate", "{report:#}");
    }
}

#[test]
fn a_decision_matters_only_if_it_changes_an_output() {
    let choose = |otherwise: &str| {
        format!(
            "%s = arith.addf %a, %b : T\n%c = arith.cmpf ogt, %s, %a : T
             %r = arith.select %c, %s, {otherwise} : T"
        )
    };
    // In bf16, 256 + 0.5 is 256.
    assert_eq!(accuracy("bf16", &choose("%b"), "256", "0.5"), "inaccurate");
    assert_eq!(accuracy("bf16", &choose("%a"), "256", "0.5"), "accurate");
    assert_eq!(accuracy("bf16", &choose("%b"), "2", "0.5"), "accurate");
    let tensors = choose("%b").replace("%s, %b : T", "%s, %b : tensor<5000xi1>, T");
    assert_eq!(accuracy("tensor<5000xbf16>", &tensors, "256", "0.5"), "inaccurate");
}

#[test]
fn what_f64_loses_too_is_unknown() {
    assert_eq!(accuracy("f32", THERE_AND_BACK, "2", "1e25"), "unknown");
    assert_eq!(accuracy("f64", THERE_AND_BACK, "2", "1e25"), "unknown");
    assert_eq!(accuracy("f32", "%r = arith.addf %a, %b : T", "2", "1e25"), "accurate");
    let expm1 = "%e = math.exp %a : T\n%r = arith.subf %e, %b : T";
    assert_eq!(accuracy("f32", expm1, "1e-20", "1"), "unknown");
}

#[test]
fn a_quantized_value_is_never_accurate() {
    let cast = "%i = arith.fptosi %a : T to i8\n%r = arith.sitofp %i : i8 to T";
    assert_eq!(accuracy("f32", cast, "0.75", "0"), "unknown");
    assert_eq!(accuracy("f32", cast, "3", "0"), "accurate");
    let steps =
        "%d = arith.divf %a, %b : T\n%n = math.roundeven %d : T\n%r = arith.mulf %n, %b : T";
    assert_eq!(accuracy("f32", steps, "1.1", "0.25"), "unknown");
    assert_eq!(accuracy("f32", "%r = math.floor %a : T", "2.5", "0"), "accurate");
}

#[test]
fn the_first_of_many_overflows_is_named() {
    // Each step takes the root of a square, which is past 65504.
    let step = |n: usize| {
        format!(
            "%s{n} = arith.mulf %a, %a : T\n%q{n} = math.sqrt %s{n} : T
             %t{} = arith.addf %t{n}, %q{n} : T\n",
            n + 1
        )
    };
    let steps: String = (0..6).map(step).collect();
    let body = format!("%t0 = arith.negf %b : T\n{steps}%r = arith.negf %t6 : T");
    let first = &explain("f16", &body, "--input=300 --input=0", 0)["findings"][0];
    assert_eq!((&first["kind"], &first["line"]), (&"overflow".into(), &3.into()));
}

fn assert_observed(ty: &str, body: &str, inputs: &str, cases: &[(&str, &str)]) {
    for &(value, kind) in cases {
        let flags = format!("{inputs} --observed={value}");
        let report = explain(ty, body, &flags, (kind == "unexplained").into());
        assert_eq!(report["observed"]["kind"], kind, "{value}");
    }
}

#[test]
fn each_observed_element_is_judged_by_itself() {
    let cases =
        [("-1e9,2.0000002", "plausible"), ("-1e9,40", "unexplained"), ("-1e9,nan", "unexplained")];
    let inputs = "--input=-1e9,1 --input=0,1";
    assert_observed("tensor<2xf32>", "%r = arith.addf %a, %b : T", inputs, &cases);
    // Near 1e8, f32 values are 8 apart, so rounding the other way gives 8.
    let cases = [("2", "plausible"), ("8", "unknown"), ("5000", "unexplained")];
    assert_observed("f32", THERE_AND_BACK, "--input=3 --input=1e8", &cases);
}

#[test]
fn integers_have_room_only_after_a_close_decision() {
    let cases = [("-1", "equal"), ("2", "unexplained")];
    assert_observed("i64", "%r = arith.remsi %a, %b : T", "--input=-7 --input=3", &cases);
    let body = "%x = arith.sitofp %a : T to f32\n%y = arith.sitofp %b : T to f32
                %q = arith.divf %x, %y : f32\n%r = arith.fptosi %q : f32 to T";
    assert_observed("i32", body, "--input=21 --input=7", &[("2", "unknown")]);
    assert_observed("i32", body, "--input=24 --input=7", &[("2", "unexplained")]);
}
