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
fn the_exact_answer_is_as_wide_as_it_needs() {
    let exact = |ty, body, a, b| {
        let report = explain(ty, body, &format!("--input={a} --input={b}"), 0);
        assert_eq!(report["accuracy"], "inaccurate", "{report:#}");
        (report["outputs"][0]["high_precision"].clone(), report["findings"][0]["kind"].clone())
    };
    for (ty, large) in
        [("f32", "1e25"), ("f64", "1e25"), ("f64", "1e300"), ("tensor<3xf64>", "1e90")]
    {
        assert_eq!(exact(ty, THERE_AND_BACK, "2", large), ("2".into(), "absorption".into()));
    }
    let expm1 = "%e = math.exp %a : T\n%r = arith.subf %e, %b : T";
    assert_eq!(exact("f64", expm1, "1e-200", "1").0, "1e-200");
    assert_eq!(accuracy("f32", "%r = arith.addf %a, %b : T", "2", "1e25"), "accurate");
    assert_eq!(accuracy("f64", expm1, "3", "1"), "accurate");
    // The error function is only known in f64, which cannot tell erf(9) from 1.
    assert_eq!(accuracy("f64", &expm1.replace("exp", "erf"), "9", "1"), "unknown");
}

#[test]
fn wide_numbers_pass_through_memory_and_take_their_own_branches() {
    let body = "%m = memref.alloca() : memref<T>\n%s = arith.addf %a, %b : T
                memref.store %s, %m[] : memref<T>\n%l = memref.load %m[] : memref<T>
                %c = arith.cmpf ogt, %l, %b : T
                %r = scf.if %c -> T { scf.yield %a : T } else { scf.yield %b : T }";
    assert_eq!(accuracy("f64", body, "1", "1e30"), "inaccurate");
    assert_eq!(accuracy("f64", body, "1", "1e3"), "accurate");
}

#[test]
fn quantization_is_charged_to_the_outputs() {
    let cast = "%i = arith.fptosi %a : T to i8\n%r = arith.sitofp %i : i8 to T";
    assert_eq!(accuracy("f32", cast, "0.75", "0"), "inaccurate");
    assert_eq!(accuracy("f32", cast, "3", "0"), "accurate");
    let steps =
        "%d = arith.divf %a, %b : T\n%n = math.roundeven %d : T\n%r = arith.mulf %n, %b : T";
    assert_eq!(accuracy("f32", steps, "1.1", "0.25"), "inaccurate");
    // 2.5 * 1.5 is 3.75, and 2 * 1 is 2.
    let product = "%i = arith.fptosi %a : T to i32\n%j = arith.fptosi %b : T to i32
                   %m = memref.alloca() : memref<i32>\nmemref.store %i, %m[] : memref<i32>
                   %l = memref.load %m[] : memref<i32>\n%p = arith.muli %l, %j : i32
                   %r = arith.sitofp %p : i32 to T";
    let report = explain("f32", product, "--input=2.5 --input=1.5", 0);
    assert_eq!(report["outputs"][0]["high_precision"], "3.75");
}

#[test]
fn a_rounding_that_is_meant_is_not_charged() {
    let remainder = "%n = math.roundeven %a : T\n%r = arith.subf %a, %n : T";
    let lookup = "%i = arith.fptosi %a : T to i32\n%at = arith.index_cast %i : i32 to index
                  %t = arith.constant dense<[5.0, 6.0, 7.0]> : tensor<3xT>
                  %r = tensor.extract %t[%at] : tensor<3xT>";
    let floor = "%n = math.floor %a : T\n%r = arith.mulf %n, %b : T";
    for body in [remainder, lookup, floor, "%r = math.roundeven %a : T"] {
        assert_eq!(accuracy("f32", body, "2.25", "3"), "accurate", "{body}");
    }
}

#[test]
fn an_element_that_equals_the_mean_is_accurate() {
    let centre = "%z = stablehlo.constant dense<0.0> : tensor<f32>
        %s = stablehlo.reduce(%a init: %z) applies stablehlo.add across dimensions = [0]
           : (T, tensor<f32>) -> tensor<f32>
        %t = stablehlo.broadcast_in_dim %s, dims = [] : (tensor<f32>) -> T
        %m = stablehlo.divide %t, %b : T\n%r = stablehlo.subtract %a, %m : T";
    for values in ["0.1,0.2,0.3", "1.1,2.3,3.5", "0.7,0.8,0.9"] {
        assert_eq!(accuracy("tensor<3xf32>", centre, values, "3"), "accurate", "{values}");
    }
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
        [("-1e9,2.718282", "plausible"), ("-1e9,40", "unexplained"), ("-1e9,nan", "unexplained")];
    let body = "%e = math.exp %b : T\n%r = arith.addf %a, %e : T";
    assert_observed("tensor<2xf32>", body, "--input=-1e9,0 --input=0,1.0000002", &cases);
    let cases = [("2", "plausible"), ("5000", "unexplained")];
    assert_observed("f32", THERE_AND_BACK, "--input=3 --input=1e8", &cases);
}

#[test]
fn one_basic_operation_has_no_room() {
    let cases = [("0.33333334", "equal"), ("0.3333333134651184", "unexplained")];
    assert_observed("f32", "%r = arith.divf %a, %b : T", "--input=1 --input=3", &cases);
    let cases = [("0", "equal"), ("-0.0", "unexplained")];
    assert_observed("f32", "%r = arith.maximumf %a, %b : T", "--input=0 --input=-0.0", &cases);
}

#[test]
fn a_fast_math_flag_allows_only_what_it_names() {
    let judge = |op: &str, flag: &str, inputs: [&str; 2], value, kind| {
        let body = format!("%r = arith.{op} %a, %b fastmath<{flag}> : T");
        let inputs = format!("--input={} --input={}", inputs[0], inputs[1]);
        assert_observed("f32", &body, &inputs, &[(value, kind)]);
    };
    judge("mulf", "nsz", ["-2", "0"], "0", "plausible");
    judge("mulf", "nnan", ["-2", "0"], "0", "unexplained");
    judge("mulf", "nnan", ["inf", "0"], "0", "plausible");
    judge("mulf", "nsz", ["inf", "0"], "0", "unexplained");
    judge("divf", "arcp", ["1", "3"], "0.3333333134651184", "plausible");
    judge("divf", "fast", ["1", "3"], "0.4", "unexplained");
}

#[test]
fn regrouping_may_overflow_only_with_its_flag() {
    let body = "%d = arith.subf %a, %b FLAGS : T\n%r = arith.addf %d, %a FLAGS : T";
    let inputs = "--input=3e38 --input=3e38";
    let regrouped = body.replace("FLAGS", "fastmath<reassoc>");
    assert_observed("f32", &regrouped, inputs, &[("inf", "plausible")]);
    assert_observed("f32", &body.replace("FLAGS", ""), inputs, &[("inf", "unexplained")]);
}

#[test]
fn a_sum_overflows_only_as_the_signs_of_its_terms_allow() {
    let total = "%z = stablehlo.constant dense<0.0> : tensor<f16>
        %s = stablehlo.reduce(%a init: %z) applies stablehlo.add across dimensions = [0]
           : (T, tensor<f16>) -> tensor<f16>
        %r = stablehlo.broadcast_in_dim %s, dims = [] : (tensor<f16>) -> T";
    let judge = |terms: &str, cases: &[_]| {
        assert_observed("tensor<4xf16>", total, &format!("--input={terms} --input=0"), cases)
    };
    let [no, yes] = ["unexplained", "plausible"];
    judge("5000,5000,5000,5000", &[("nan", no), ("inf", no), ("15000", no)]);
    // The positive terms alone pass 65504, and the negative ones do not.
    judge("40000,-30000,-16,40000", &[("inf", yes), ("-inf", no), ("nan", no), ("20000", no)]);
    judge("40000,-40000,-40000,40000", &[("inf", yes), ("-inf", yes), ("nan", yes)]);
}

#[test]
fn a_mask_of_the_least_number_hides_no_fault() {
    let body = "%p = stablehlo.multiply %a, %a : T\n%s = stablehlo.add %p, %b : T
        %e = stablehlo.exponential %s : T\n%z = stablehlo.constant dense<0.0> : tensor<f16>
        %t = stablehlo.reduce(%e init: %z) applies stablehlo.add across dimensions = [0]
           : (T, tensor<f16>) -> tensor<f16>
        %r = stablehlo.broadcast_in_dim %t, dims = [] : (tensor<f16>) -> T";
    // It is exp(1) + 0.
    let cases = [("2.72265625", "plausible"), ("nan", "unexplained"), ("3", "unexplained")];
    assert_observed("tensor<2xf16>", body, "--input=1,1 --input=0,-65504", &cases);
}

#[test]
fn a_narrow_sum_in_tiles_is_reproduced() {
    // Past 512 a bf16 ULP is 4, so each of the 19 pairs of 1.5 adds 4.
    let dot = "%d = stablehlo.dot %a, %b : (T, T) -> tensor<bf16>
               %r = stablehlo.broadcast_in_dim %d, dims = [] : (tensor<bf16>) -> T";
    let inputs = format!("--input=512,0{} --input=1 --like=xla", ",1.5".repeat(38));
    let flags = format!("{inputs} --observed=588.000");
    let observed = &explain("tensor<40xbf16>", dot, &flags, 0)["observed"];
    assert!(observed["message"].as_str().unwrap().contains("every 2 products"), "{observed}");
}

#[test]
fn a_subnormal_f16_may_be_flushed_on_the_way() {
    // The square is 2^-16, and the least normal f16 is 2^-14.
    let body = "%p = stablehlo.multiply %a, %a : T\n%r = stablehlo.add %p, %b : T";
    let cases = [("0.0001220703125", "plausible"), ("0.00010000", "unexplained")];
    assert_observed("tensor<f16>", body, "--input=0.00390625 --input=0.0001220703125", &cases);
}

#[test]
fn a_bias_is_noticed_where_each_element_has_the_room() {
    // Each result is what is left of a rounded sum near 9, whose bf16 ULP is 1/16.
    let list = |scale: f64| {
        let values = (0..64).map(|at| scale * (1.0 + f64::from(2 * at + 1) / 128.0));
        Vec::from_iter(values.map(|value| value.to_string())).join(",")
    };
    let observe = |scale, status| {
        let flags = format!("--input={} --input=8 --observed={}", list(1.0), list(scale));
        explain("tensor<64xbf16>", THERE_AND_BACK, &flags, status)["observed"].clone()
    };
    assert_eq!(observe(1.005, 0)["kind"], "plausible");
    assert!(observe(1.04, 1)["message"].as_str().unwrap().contains("too large"));
}

#[test]
fn integers_have_room_only_after_a_close_decision() {
    let cases = [("-1", "equal"), ("2", "unexplained")];
    assert_observed("i64", "%r = arith.remsi %a, %b : T", "--input=-7 --input=3", &cases);
    let body = "%x = arith.sitofp %a : T to f32\n%y = arith.sitofp %b : T to f32
                %q = arith.divf %x, %y fastmath<arcp> : f32\n%r = arith.fptosi %q : f32 to T";
    assert_observed("i32", body, "--input=21 --input=7", &[("2", "plausible")]);
    assert_observed("i32", body, "--input=24 --input=7", &[("2", "unexplained")]);
    let strict = body.replace("fastmath<arcp>", "");
    assert_observed("i32", &strict, "--input=21 --input=7", &[("2", "unexplained")]);
}

#[test]
fn an_output_that_is_left_open_is_not_called_wrong() {
    let kind = |text: &str, observed: &str| {
        let folder = Folder::new();
        folder.write("a.mlir", text);
        let report = folder.run(&format!("explain a.mlir --json --observed={observed}"), 0).json();
        report["observed"]["kind"].clone()
    };
    // The columns of the identity, each with either sign, are eigenvectors of a diagonal matrix.
    let eigenvectors = "func.func @main() -> tensor<2x2xf32> {
        %a = stablehlo.constant dense<[[1.0, 0.0], [0.0, 2.0]]> : tensor<2x2xf32>
        %r:3 = stablehlo.custom_call @lapack_ssyevd_ffi(%a)
            {mhlo.backend_config = {mode = 86 : ui8, uplo = 76 : ui8}}
            : (tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<2xf32>, tensor<i32>)
        return %r#0 : tensor<2x2xf32>
    }";
    assert_ne!(kind(eigenvectors, "1,0,0,-1"), "unexplained");
    assert_eq!(kind(eigenvectors, "-1,0,0,-1"), "unknown");
    let random = r#"func.func @main() -> tensor<2xf32> {
        %r = "onnx.RandomUniform"() {shape = [2]} : () -> tensor<2xf32>
        return %r : tensor<2xf32>
    }"#;
    assert_eq!(kind(random, "0.25,0.75"), "unknown");
}
