use ulpwise_diag::Lines;
use ulpwise_num::{Elem, Float};
use ulpwise_values::Input;

use super::*;
use crate::job::Sliced;
use crate::summary::Conclusion;
use ulpwise_tensor::Tensor;

pub(super) fn function(arguments: &str, results: &str, body: &str) -> String {
    format!("func.func @main({arguments}) -> ({results}) {{\n{}\n}}", body.replace("; ", "\n"))
}

/// A function of one `%x` that returns `%r`, where `T` stands for `ty`.
pub(super) fn unary(ty: &str, body: &str) -> String {
    function("%x: T", "T", &format!("{body}; return %r : T")).replace('T', ty)
}

pub(super) fn run(a: &str, b: &str, search: Search) -> Comparison {
    let sides = [a, b].map(|text| Subject { text: text.into(), ..Subject::default() });
    Sliced::new(async move |pace| compare(&Compare { sides, search }, &pace).await).finish()
}

pub(super) fn brief() -> Search {
    Search { runs: Some(200), ..Search::default() }
}

#[track_caller]
pub(super) fn difference(a: &str, b: &str, search: Search) -> Difference {
    let comparison = run(a, b, search.clone());
    let found = first_difference(&comparison).unwrap_or_else(|| panic!("{comparison:?}"));
    let again = run(a, b, Search { inputs: found.inputs.clone(), ..search });
    assert!(again.differ() == Some(true), "the reported input shows nothing: {found:?}");
    found
}

#[track_caller]
pub(super) fn tally(a: &str, b: &str, search: Search) -> Tally {
    let comparison = run(a, b, search);
    match &comparison.functions[..] {
        [Compared { likeness: Likeness::Same(tally), .. }] => tally.clone(),
        _ => panic!("{comparison:?}"),
    }
}

fn first_difference(comparison: &Comparison) -> Option<Difference> {
    comparison.functions.iter().find_map(|it| it.likeness.difference()).cloned()
}

pub(super) fn specs(difference: &Difference) -> Vec<&str> {
    difference.inputs.iter().map(|input| &*input.spec).collect()
}

#[test]
fn adding_zero_loses_the_sign_of_zero() {
    let a =
        unary("tensor<3xf32>", "%c = arith.constant dense<0.0> : T; %r = arith.addf %x, %c : T");
    let b = function("%x: tensor<3xf32>", "tensor<3xf32>", "return %x : tensor<3xf32>");
    assert_eq!(specs(&difference(&a, &b, brief())), ["3xf32=-0.0"]);
    tally(
        &a,
        &b,
        Search { tolerance: Tolerance { ulps: Some(0), rtol: None, atol: None }, ..brief() },
    );
}

#[test]
fn a_sweep_finds_the_one_value_that_no_constant_names() {
    // 3 × 12345 is 37035, which is -28501 in 16 bits, and 3 has one inverse.
    let body = "%c = arith.constant dense<3> : T; %k = arith.constant dense<-28501> : T; \
                %p = arith.muli %x, %c : T; %is = arith.cmpi eq, %p, %k : T; \
                %r = arith.select %is, %c, %x : tensor<64xi1>, T";
    let (a, b) =
        (unary("tensor<64xi16>", "%r = arith.ori %x, %x : T"), unary("tensor<64xi16>", body));
    let search = Search { runs: Some(3100), ..Search::default() };
    assert_eq!(specs(&difference(&a, &b, search)), ["64xi16=12345"]);
}

#[test]
fn every_combination_is_tried_once_and_undefined_ones_are_counted() {
    let divide = function("%x: i4, %y: i4", "i4", "%r = arith.divui %x, %y : i4; return %r : i4");
    let expected = Tally {
        compared: 240,
        undefined: 16,
        swept: vec![0, 1],
        complete: true,
        ..Tally::default()
    };
    assert_eq!(tally(&divide, &divide, Search::default()), expected);
    let total = function("%x: i4, %y: i4", "i4", "return %x : i4");
    let dead = total.replace("return", "%r = arith.divui %x, %y : i4\nreturn");
    tally(&dead, &total, Search::default());
    let found = difference(&total, &dead, Search::default());
    assert!(matches!(found.mismatch, Mismatch::Undefined(_)));
    assert_eq!(specs(&found), ["i4=0", "i4=0"]);
}

#[test]
fn the_parting_is_the_earliest_op_and_precision_takes_a_side() {
    // In f16, 2048 + 1 is 2048.
    let ends = |middle: &str| {
        let body = format!(
            "%c = arith.constant 1.0 : T; %n = math.absf %x : T; {middle}; %r = arith.negf %m : T"
        );
        unary("f16", &body)
    };
    let a = ends("%s = arith.addf %n, %c : T; %m = arith.subf %s, %n : T");
    let b = ends("%s = arith.subf %n, %n : T; %m = arith.addf %s, %c : T");
    let inputs = vec![Input { spec: "2048".into(), file: None }];
    let found = difference(&a, &b, Search { inputs, ..brief() });
    let parting = found.parting.unwrap();
    assert_eq!(
        (parting.ops, parting.values),
        (["arith.subf", "arith.addf"].map(String::from), ["0.0", "1.0"].map(String::from))
    );
    assert_eq!(Lines::new(&a).line(parting.spans[0].start), 5);
    assert_eq!(found.nearer, Some(Nearer { reference: "-1.0".into(), side: Some(1) }));
}

#[test]
fn a_value_that_both_sides_compute_is_no_other_ops_counterpart() {
    let parting = |ours: &str, theirs: &str| {
        let [a, b] = [ours, theirs].map(|end| {
            let start =
                "%k = arith.constant 8 : T; %c = arith.constant 2 : T; %n = arith.muli %x, %x : T";
            unary("i32", &format!("{start}; {end} : T"))
        });
        let inputs = vec![Input { spec: "1".into(), file: None }];
        difference(&a, &b, Search { inputs, ..brief() }).parting.unwrap().ops
    };
    // The product takes the place of the difference.
    let shifted = "%s = arith.subi %n, %c : T; %r = arith.xori %s, %k";
    assert_eq!(parting(shifted, "%r = arith.xori %n, %k"), ["arith.xori"; 2]);
    // The wrong op happens to hand the product on.
    assert_eq!(
        parting("%r = arith.addi %n, %n", "%r = arith.ori %n, %n"),
        ["arith.addi", "arith.ori"]
    );
}

#[test]
fn memrefs_stand_for_tensors_and_for_results() {
    let a = unary("tensor<1xi32>", "%r = arith.addi %x, %x : T");
    let store = |arguments: &str, op: &str, to: &str| {
        let body = format!(
            "%i = arith.constant 0 : index; %v = memref.load %x[%i] : M; %r = arith.{op} %v, %v : i32; memref.store %r, %{to}[%i] : M; return"
        );
        function(arguments, "", &body).replace('M', "memref<1xi32>")
    };
    for (arguments, to) in [("%x: M, %out: M", "out"), ("%x: M", "x")] {
        let [right, wrong] = ["addi", "muli"].map(|op| store(arguments, op, to));
        tally(&a, &right, brief());
        tally(&right, &a, brief());
        assert_eq!(
            difference(&a, &wrong, brief()).parting.unwrap().ops,
            ["arith.addi", "arith.muli"]
        );
        let Mismatch::Element { place, .. } = difference(&right, &wrong, brief()).mismatch else {
            panic!()
        };
        assert!(place.starts_with("memref argument"));
    }
}

#[test]
fn printed_numbers_are_compared_within_the_tolerance() {
    let prints = |number| {
        function(
            "",
            "",
            &format!("%c = arith.constant {number} : f32; vector.print %c : f32; return"),
        )
    };
    let (a, b) = (prints("1.0"), prints("1.001"));
    let texts = ["1", "1.001"].map(String::from);
    assert_eq!(difference(&a, &b, brief()).mismatch, Mismatch::Printed { line: 1, texts });
    let within = |rtol| Search {
        tolerance: Tolerance { ulps: None, rtol: Some(rtol), atol: None },
        ..brief()
    };
    tally(&a, &b, within(0.002));
    difference(&a, &b, within(0.0005));
}

#[test]
fn an_input_that_sets_a_loop_bound_is_set_aside_and_not_waited_for() {
    let body = "%zero = arith.constant 0 : T; %one = arith.constant 1 : T; \
        %r = scf.for %i = %zero to %x step %one iter_args(%s = %zero) -> T : T {; %t = arith.addi %s, %i : T; scf.yield %t : T; }";
    let text = unary("i64", body);
    assert!(tally(&text, &text, Search { runs: Some(20), ..brief() }).too_long > 0);
}

#[test]
fn elided_constants_are_the_same_wherever_they_stand() {
    let a = unary(
        "tensor<4xf32>",
        "%c = arith.constant dense_resource<__elided__> : T; %r = arith.addf %x, %c : T",
    );
    tally(&a, &a.replace("%c =", "%unused = arith.constant 1 : i8\n%c ="), brief());
}

/// A function of one i32 that applies `op` to it twice.
fn named(name: &str, op: &str) -> String {
    format!(
        "func.func {name}(%x: i32) -> i32 {{\n%r = arith.{op} %x, %x : i32\nreturn %r : i32\n}}\n"
    )
}

#[test]
fn every_public_function_is_compared_in_every_part() {
    for (first, between) in [("@main", ""), ("@f", ""), ("@f", "// -----\n"), ("@g", "// -----\n")]
    {
        let text = |op| named(first, "addi") + between + &named("@g", op);
        let summary = run(&text("addi"), &text("muli"), brief()).summary();
        assert!(summary.headline.starts_with("the programs differ in @g,"), "{first} {between}");
        let summary = run(&text("addi"), &text("addi"), brief()).summary();
        assert_eq!(summary.lines(), ["no difference in 2 functions"]);
        assert_eq!(summary.conclusion, Conclusion::Passed);
    }
    // A single function is held against the other single one, whatever its name.
    difference(&named("@before", "addi"), &named("@after", "muli"), brief());
}

#[test]
fn a_function_that_is_left_out_is_named() {
    let (both, one) = (named("@f", "addi") + &named("@g", "addi"), named("@f", "addi"));
    for comparison in [run(&both, &one, brief()), run(&one, &both, brief())] {
        let summary = comparison.summary();
        assert_eq!(summary.lines(), ["no difference in 1 of 2 functions", "not compared: @g"]);
        assert_eq!((summary.conclusion, comparison.exit_status()), (Conclusion::Incomplete, 3));
    }
}

#[test]
fn a_helper_that_accepts_no_generated_input_is_checked_by_its_caller() {
    let text = "func.func @main() -> i32 {
        %key = arith.constant 41152 : i32
        %r = call @helper(%key) : (i32) -> i32
        return %r : i32
      }
      func.func @helper(%x: i32) -> i32 {
        %square = arith.muli %x, %x : i32
        %wanted = arith.constant 1693487104 : i32
        %is = arith.cmpi eq, %square, %wanted : i32
        cf.assert %is, \"not the key\"
        return %x : i32
      }";
    let comparison = run(text, text, Search { runs: Some(3), ..brief() });
    assert_eq!(comparison.functions[1].likeness, Likeness::ThroughCallers);
    assert_eq!(comparison.exit_status(), 0);
}

#[test]
fn a_given_input_narrows_the_search_only_if_that_is_asked() {
    // 2 + 2 is 2 * 2, and 3 + 3 is not 3 * 3.
    let (a, b) = (named("@main", "addi"), named("@main", "muli"));
    let given = |spec: &str, scope| Search {
        inputs: vec![Input { spec: spec.into(), file: None }],
        scope,
        ..brief()
    };
    assert_eq!(tally(&a, &b, given("2", Scope::Given)).compared, 1);
    assert_eq!(run(&a, &b, given("2", Scope::Everything)).differ(), Some(true));
    assert_eq!(specs(&difference(&a, &b, given("3", Scope::Everything))), ["3"]);
    assert!(tally(&a, &a, given("3", Scope::Everything)).sentence().contains("the given input"));
}

#[test]
fn printed_values_are_compared_in_all_their_bits() {
    let prints = |value: &str, ty: &str| {
        function(
            "",
            "",
            &format!("%c = arith.constant {value} : {ty}; vector.print %c : {ty}; return"),
        )
    };
    // The f32 after 1 is 1 + 2^-23, and both print as 1.
    let (one, next) = (prints("1.0", "f32"), prints("1.00000012", "f32"));
    difference(&one, &next, brief());
    let within = |ulps| Search {
        tolerance: Tolerance { ulps: Some(ulps), rtol: None, atol: None },
        ..brief()
    };
    tally(&one, &next, within(1));
    difference(&prints("1000000000", "i32"), &prints("1000000001", "i32"), within(4));
}

#[test]
fn a_resource_keeps_its_made_up_data_by_name() {
    let subtracts = |first: &str, second: &str| {
        let constant = |name| format!("%{name} = arith.constant dense_resource<{name}> : T");
        let body = format!(
            "{}; {}; %r = arith.subf %{first}, %{second} : T",
            constant(first),
            constant(second)
        );
        unary("tensor<4xf32>", &body)
    };
    difference(&subtracts("v", "w"), &subtracts("w", "v"), brief());
    assert!(!tally(&subtracts("v", "w"), &subtracts("v", "w"), brief()).made_up);
    // `u` may well hold what `v` does.
    assert_eq!(run(&subtracts("v", "w"), &subtracts("u", "w"), brief()).exit_status(), 3);
}

#[test]
fn an_assertion_about_made_up_data_convicts_no_pass() {
    let plain = "%w = arith.constant dense_resource<w> : tensor<f32>; \
                 %v = tensor.extract %w[] : tensor<f32>; %r = arith.mulf %x, %v : T";
    let guarded = format!(
        "{plain}; %c = arith.constant 12345.0 : T; %is = arith.cmpf oeq, %v, %c : T; \
         cf.assert %is, \"another weight\""
    );
    assert_eq!(run(&unary("f32", plain), &unary("f32", &guarded), brief()).exit_status(), 3);
    let known = |body: &str| unary("f32", &body.replace("dense_resource<w>", "dense<2.0>"));
    assert_eq!(run(&known(plain), &known(&guarded), brief()).exit_status(), 1);
}

#[test]
fn a_fold_into_an_elided_constant_is_not_called_a_difference() {
    let elided = "%w = arith.constant dense_resource<__elided__> : T";
    let folded = unary("tensor<4xf32>", &format!("{elided}; %r = arith.mulf %x, %w : T"));
    for original in [
        "%n = arith.negf %w : T; %r = arith.mulf %x, %n : T",
        "%c = arith.constant dense<2.0> : T; %p = arith.mulf %x, %w : T; %r = arith.mulf %p, %c : T",
    ] {
        let original = unary("tensor<4xf32>", &format!("{elided}; {original}"));
        assert_eq!(run(&original, &folded, brief()).exit_status(), 3);
    }
    assert_eq!(run(&folded, &folded, brief()).summary().conclusion, Conclusion::Incomplete);
}

#[test]
fn what_cannot_be_compared_is_an_error_on_its_side() {
    let a = unary("f32", "%r = arith.negf %x : T");
    let kinds =
        |b: &str| run(&a, b, brief()).messages.map(|side| side.last().map(|error| error.kind));
    assert_eq!(kinds(&a.replace("f32", "f16")), [Some(Kind::Usage), None]);
    assert_eq!(kinds(&a.replace("%x : f32", "%y : f32")), [None, Some(Kind::Invalid)]);
}

#[test]
fn spelled_inputs_read_back_to_the_same_bits() {
    let (context, mut random) =
        (&mut ulpwise_kernel::Context::default(), fastrand::Rng::with_seed(7));
    let ints = [Elem::BOOL, Elem::Int(4), Elem::UInt(8), Elem::I64, Elem::UInt(64)];
    for elem in Float::ALL.map(Elem::Float).into_iter().chain(ints) {
        let mut patterns = values::edges(elem);
        patterns.extend([elem.wrap(-1), elem.wrap(random.i64(..))]);
        let splats = patterns.iter().map(|&bits| Tensor::splat(elem, &[2, 3], bits.into()));
        let mixed = [5, 300].map(|count| {
            Tensor::from_bits(
                elem,
                &[count],
                patterns.iter().cycle().take(count as usize).map(|&bits| bits.into()),
            )
        });
        for value in splats.chain(mixed) {
            let ty = ulpwise_ir::Type::unranked_tensor(elem.into());
            let inputs = values::spell(std::slice::from_ref(&value), context).unwrap();
            let read = values::arguments(&inputs, &[ty], 0, context).unwrap();
            assert!(read[0].same_bits(&value), "{}", inputs[0].spec);
        }
    }
}
