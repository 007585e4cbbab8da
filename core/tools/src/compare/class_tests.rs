//! Which differences are legal. The classes follow IEEE 754 and LLVM's LangRef.

use super::tests::{brief, difference, function, run, specs, tally, unary};
use super::*;
use crate::summary::Conclusion;

const FUSED: &str = "%r = math.fma %a, %b, %c : f32";
const UNFUSED: &str = "%p = arith.mulf %a, %b fastmath<contract> : f32; \
                       %r = arith.addf %p, %c fastmath<contract> : f32";

fn ternary(body: &str) -> String {
    function("%a: f32, %b: f32, %c: f32", "f32", &format!("{body}; return %r : f32"))
}

fn verdict(a: &str, b: &str) -> (Option<Class>, Conclusion) {
    let comparison = run(a, b, brief());
    assert_eq!(comparison.exit_status(), 1);
    (comparison.class(), comparison.summary().conclusion)
}

#[test]
fn a_contraction_is_legal() {
    let (class, conclusion) = verdict(&ternary(UNFUSED), &ternary(FUSED));
    assert!(matches!(class, Some(Class::Rounding | Class::Allowed)), "{class:?}");
    assert_eq!(conclusion, Conclusion::Passed);
}

#[test]
fn a_contraction_is_legal_at_the_ends_of_f64_too() {
    // The product of the least number and a half is zero, but keeps its sign in an FMA.
    let [a, b] = [UNFUSED, FUSED].map(|body| ternary(body).replace("f32", "f64"));
    assert_eq!(class_on(&a, &b, ["-5e-324", "0.5", "0"]), Class::Rounding);
    // In units of the least number, 1.5 rounds to 2 and 1 + 2 is 3, but 1 + 1.5 rounds to 2.
    assert_eq!(class_on(&a, &b, ["1.5e-323", "0.5", "5e-324"]), Class::Rounding);
}

fn class_on(a: &str, b: &str, inputs: [&str; 3]) -> Class {
    let inputs = inputs.map(|spec| values::Input { spec: spec.into(), file: None });
    difference(a, b, Search { inputs: inputs.into(), ..brief() }).class
}

#[test]
fn a_product_may_be_fused_in_one_of_its_uses() {
    let product = "%p = arith.mulf %a, %b fastmath<contract> : f32";
    let a = ternary(&format!("{product}; %r = arith.subf %p, %p fastmath<contract> : f32"));
    let b =
        ternary(&format!("{product}; %n = arith.negf %p : f32; %r = math.fma %a, %b, %n : f32"));
    assert_eq!(class_on(&a, &b, ["0.1", "10", "0"]), Class::Rounding);
}

#[test]
fn only_reassoc_lets_an_infinite_factor_be_multiplied_out() {
    let factored = "%s = arith.addf %b, %c FLAGS : f32; %r = arith.mulf %a, %s FLAGS : f32";
    let spread = "%p = arith.mulf %a, %b FLAGS : f32; %q = arith.mulf %a, %c FLAGS : f32; \
                  %r = arith.addf %p, %q FLAGS : f32";
    for (flags, class) in [("fastmath<reassoc>", Class::Allowed), ("", Class::Wrong)] {
        let [a, b] = [factored, spread].map(|body| ternary(&body.replace("FLAGS", flags)));
        assert_eq!(class_on(&a, &b, ["inf", "0", "1"]), class);
        assert_eq!(class_on(&b, &a, ["inf", "0", "1"]), class);
    }
}

#[test]
fn padding_may_be_multiplied_by_an_infinite_weight() {
    let convolution = |input: &str, ty: &str, pad: u8| {
        let body = format!(
            "%z = arith.constant dense<0.0> : tensor<1xf32>; \
             %p = tensor.pad %a low[0, 0, 1, 0] high[0, 0, 0, 0] {{; \
             ^bb0(%i: index, %j: index, %k: index, %l: index):; \
             %o = arith.constant 0.0 : f32; tensor.yield %o : f32; \
             }} : tensor<1x1x1x1xf32> to tensor<1x1x2x1xf32>; \
             %r = tosa.conv2d {input}, %b, %c, %z, %z {{acc_type = f32, dilation = array<i64: 1, 1>, \
             pad = array<i64: 0, 0, {pad}, 0>, stride = array<i64: 1, 1>}} : (tensor<{ty}xf32>, \
             tensor<1x1x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x1xf32>; \
             return %r : tensor<1x1x1x1xf32>"
        );
        let arguments = "%a: tensor<1x1x1x1xf32>, %b: tensor<1x1x2x1xf32>, %c: tensor<1xf32>";
        function(arguments, "tensor<1x1x1x1xf32>", &body)
    };
    let (skips, multiplies) = (convolution("%a", "1x1x1x1", 1), convolution("%p", "1x1x2x1", 0));
    assert_eq!(class_on(&skips, &multiplies, ["1", "inf 2", "0"]), Class::Rounding);
}

#[test]
fn only_flags_allow_a_product_with_zero_to_be_folded() {
    let product = |flags| {
        unary("f32", &format!("%z = arith.constant 0.0 : T; %r = arith.mulf %x, %z {flags} : T"))
    };
    let folded = unary("f32", "%r = arith.constant 0.0 : T");
    assert_eq!(verdict(&product(""), &folded), (Some(Class::Wrong), Conclusion::Failed));
    let allowed = (Some(Class::Allowed), Conclusion::Passed);
    assert_eq!(verdict(&product("fastmath<nnan,nsz>"), &folded), allowed);
}

#[test]
fn the_search_goes_on_past_rounding_to_what_is_wrong() {
    let broken = "%f = math.fma %a, %b, %c : f32; %k = arith.constant 65504.0 : f32; \
                  %is = arith.cmpf oeq, %c, %k : f32; %r = arith.select %is, %a, %f : f32";
    let found = difference(&ternary(UNFUSED), &ternary(broken), Search::default());
    assert_eq!((found.class, specs(&found)[2]), (Class::Wrong, "f32=65504.0"));
}

#[test]
fn a_wrong_result_is_not_hidden_by_an_earlier_one_that_is_rounded() {
    let both = |body: &str, op: &str| {
        let body = format!("{body}; %s = arith.{op} %a, %b : f32; return %r, %s : f32, f32");
        function("%a: f32, %b: f32, %c: f32", "f32, f32", &body)
    };
    // 0.1 * 10 is 1 in f32, but 1 + 2^-26 before it is rounded.
    let inputs = ["0.1", "10", "-1"].map(|spec| values::Input { spec: spec.into(), file: None });
    let search = Search { inputs: inputs.into(), ..brief() };
    let found = difference(&both(UNFUSED, "addf"), &both(FUSED, "subf"), search);
    assert_eq!(found.class, Class::Wrong);
    assert!(matches!(found.mismatch, Mismatch::Element { place, .. } if place == "result 1"));
}

#[test]
fn a_check_that_fails_only_in_b_may_be_rounding() {
    let checked = |value| {
        let body = format!(
            "%c = arith.constant dense<{value}> : tensor<f32>; \
             check.expect_eq_const %c, dense<1.0> : tensor<f32>; return"
        );
        function("", "", &body)
    };
    let unknown = (Some(Class::Unknown), Conclusion::Incomplete);
    assert_eq!(verdict(&checked("1.0"), &checked("1.00000012")), unknown);
}

#[test]
fn an_exhaustive_search_finds_the_one_input_that_no_other_does() {
    // 3 has one inverse in 18 bits, and 3 × 123457 is 108227 there.
    let body = "%c = arith.constant 3 : T; %k = arith.constant 108227 : T; %p = arith.muli %x, %c : T; \
                %is = arith.cmpi eq, %p, %k : T; %r = arith.select %is, %c, %x : T";
    let same = "%r = arith.ori %x, %x : T";
    let search = || Search { exhaustive: true, runs: Some(2), ..Search::default() };
    let (a, b) = (unary("i18", same), unary("i18", body));
    tally(&a, &b, brief());
    assert_eq!(specs(&difference(&a, &b, search())), ["i18=123457"]);
    let a = unary("tensor<2x3xi18>", same);
    let all = tally(&a, &a, search());
    assert_eq!((all.compared, all.complete), (1 << 18, true));
}

#[test]
fn an_exhaustive_search_is_refused_where_it_could_not_be_complete() {
    let reverse = "%r = tosa.reverse %x {axis = 0 : i32} : (T) -> T";
    let cases =
        [("tensor<4xf32>", reverse, "elementwise"), ("f64", "%r = arith.negf %x : T", "32 bits")];
    for (ty, body, reason) in cases {
        let text = unary(ty, body);
        let comparison = run(&text, &text, Search { exhaustive: true, ..brief() });
        assert_eq!(comparison.exit_status(), 2);
        assert!(comparison.messages[0][0].message.contains(reason));
    }
}
