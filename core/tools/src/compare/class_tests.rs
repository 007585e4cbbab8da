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
