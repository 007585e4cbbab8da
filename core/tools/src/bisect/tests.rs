use super::*;
use crate::compare::{Scope, Search};
use crate::job::Sliced;
use crate::summary::Conclusion;
use ulpwise_values::Input;

const DOUBLE: &str = "arith.addi %x, %x : i32";
const ALSO_DOUBLE: &str = "arith.addi %x, %x {tuned} : i32";
const SQUARE: &str = "arith.muli %x, %x : i32";
const FOREIGN: &str = "spirv.IAdd %x, %x : i32";
const MAIN: &str =
    "func.func @main(%x: i32) -> i32 {\n  %r = call @f(%x) : (i32) -> i32\n  return %r : i32\n}";

fn f(op: &str) -> String {
    format!("func.func @f(%x: i32) -> i32 {{\n  %r = {op}\n  return %r : i32\n}}")
}

fn module(op: &str) -> String {
    format!("module {{\n{}\n{MAIN}\n}}", f(op))
}

/// Each title is like "After a".
pub(super) fn log(dumps: &[(&str, String)]) -> String {
    let dump = |(title, text): &(&str, String)| match title.split_once(' ') {
        Some((when, pass)) => {
            format!("// -----// IR Dump {when} Pass ({pass}) //----- //\n{text}\n\n\n")
        }
        None => format!("{text}\n"),
    };
    dumps.iter().map(dump).collect()
}

fn brief() -> Search {
    Search { runs: Some(20), ..Search::default() }
}

/// The bisection, and the steps that it took.
pub(super) fn search(text: String, search: Search) -> (Bisection, u64) {
    let mut work = Sliced::new(async move |pace| bisect(&Bisect { text, search }, &pace).await);
    let bisection = std::iter::repeat_with(|| work.resume()).flatten().next().unwrap();
    (bisection.unwrap(), work.steps())
}

pub(super) fn run(dumps: &[(&str, String)]) -> Bisection {
    search(log(dumps), brief()).0
}

fn blamed(dumps: &[(&str, String)]) -> Option<String> {
    run(dumps).culprit?.pass
}

#[test]
fn the_first_change_is_named_even_if_a_later_pass_undoes_it() {
    let dumps =
        [("After a", DOUBLE), ("After b", ALSO_DOUBLE), ("After c", SQUARE), ("After d", DOUBLE)];
    assert_eq!(blamed(&dumps.map(|(title, op)| (title, module(op)))).unwrap(), "c");
}

#[test]
fn the_original_program_lets_the_first_pass_be_checked() {
    assert_eq!(blamed(&[("", module(DOUBLE)), ("After a", f(SQUARE))]).unwrap(), "a");
    let blind = run(&[("After a", module(SQUARE)), ("After b", module(SQUARE))]);
    assert!(blind.summary().caveats[0].contains("does not show the input of a"));
    assert_eq!((blind.summary().conclusion, blind.exit_status()), (Conclusion::Incomplete, 0));
    let whole = run(&[("", module(DOUBLE)), ("After a", module(ALSO_DOUBLE))]).summary();
    assert_eq!((whole.conclusion, whole.caveats.len()), (Conclusion::Passed, 0));
}

#[test]
fn a_function_is_run_through_a_caller_that_is_dumped_later() {
    let found = run(&[("After a", f(DOUBLE)), ("After b", f(SQUARE)), ("After a", MAIN.into())]);
    assert_eq!(found.culprit.unwrap().pass.unwrap(), "b");
    assert_eq!(found.steps.last().unwrap().sentence(), "@main differs");
    assert_eq!(blamed(&[("After a", f(DOUBLE)), ("After b", f(SQUARE))]).unwrap(), "b");
}

#[test]
fn a_dump_before_a_pass_shows_the_work_of_the_last_pass_on_that_function() {
    let dumps = [("Before a", f(DOUBLE)), ("Before z", MAIN.into()), ("Before b", f(SQUARE))];
    assert_eq!(blamed(&dumps).unwrap(), "a");
    assert_eq!(blamed(&[("Before a", module(DOUBLE)), ("Before b", f(SQUARE))]).unwrap(), "a");
}

#[test]
fn passes_whose_output_cannot_be_run_are_not_cleared() {
    let mut dumps =
        [("After a", DOUBLE), ("After b", ALSO_DOUBLE), ("After c", FOREIGN), ("After d", SQUARE)]
            .map(|(title, op)| (title, module(op)));
    assert_eq!(run(&dumps).culprit.unwrap().suspects, ["c"]);
    dumps[3].1 = module(FOREIGN);
    let found = run(&dumps);
    assert_eq!(
        found.summary().caveats[0],
        "2 dumps could not be checked, which leaves c, d not cleared"
    );
    assert_eq!(found.exit_status(), 3);
    // The first dump is held against nothing, so it does not count.
    assert_eq!(run(&dumps[2..]).unchecked(), 1);
}

#[test]
fn the_tools_own_output_may_follow_the_last_dump() {
    let output = |op| format!("#map = affine_map<(d0) -> (d0)>\n{}", module(op));
    assert_eq!(blamed(&[("Before a", output(DOUBLE)), ("", output(SQUARE))]).unwrap(), "a");
    let found = run(&[
        ("After a", output(DOUBLE)),
        ("After b", output(ALSO_DOUBLE)),
        ("", output(ALSO_DOUBLE)),
    ]);
    assert!(matches!(found.steps[..], [_, Step { status: Status::Same(_), .. }]));
}

#[test]
fn a_log_that_is_cut_short_anywhere_in_its_last_dump_has_not_passed() {
    let two = |op| format!("module {{\n{}\n{}\n}}", f(op).replace("@f", "@g"), f(op));
    let whole = log(&[("", two(DOUBLE)), ("Before a", two(DOUBLE)), ("After a", two(ALSO_DOUBLE))]);
    assert_eq!(search(whole.clone(), brief()).0.summary().conclusion, Conclusion::Passed);
    for end in whole.find("// -----// IR Dump After").unwrap()..whole.rfind("return").unwrap() {
        let found = search(whole[..end].into(), Search { runs: Some(1), ..brief() }).0;
        assert_eq!(found.summary().conclusion, Conclusion::Incomplete, "{}", &whole[..end]);
    }
}

#[test]
fn a_public_function_beside_main_is_checked_and_named() {
    let text = |op| {
        module(DOUBLE).replace("module {", &format!("module {{\n{}", f(op).replace("@f", "@g")))
    };
    for dump in [text(SQUARE), f(SQUARE).replace("@f", "@g")] {
        let text = log(&[("", text(DOUBLE)), ("After a", dump)]);
        let with = |scope| Search { entry: Some("main".into()), scope, ..brief() };
        assert_eq!(search(text.clone(), with(Scope::Everything)).0.culprit.unwrap().entry, "g");
        assert_eq!(search(text, with(Scope::Given)).0.summary().caveats, ["only @main was run"]);
    }
}

#[test]
fn the_given_input_is_tried_on_every_dump_before_any_other() {
    // On 2, adding and multiplying agree, and subtracting does not.
    let dumps = [("", DOUBLE), ("After a", SQUARE), ("After b", "arith.subi %x, %x : i32")];
    let dumps = dumps.map(|(title, op)| (title, module(op)));
    let inputs = vec![Input { spec: "2".into(), file: None }];
    let given = Search { inputs, scope: Scope::Everything, ..brief() };
    let blamed = |dumps| search(log(dumps), given.clone()).0.culprit.unwrap().pass.unwrap();
    assert_eq!([blamed(&dumps), blamed(&dumps[..2])], ["b", "a"]);
}

#[test]
fn no_pass_is_blamed_for_made_up_data() {
    let constant = "%w = arith.constant dense_resource<__elided__> : tensor<2xf32>";
    let main = |body: &str| {
        format!("func.func @main() -> tensor<2xf32> {{\n{constant}\n{body} : tensor<2xf32>\n}}")
    };
    let negated = main("%n = arith.negf %w : tensor<2xf32>\nreturn %n");
    let found = run(&[("", negated), ("After fold", main("return %w"))]);
    assert_eq!((found.unchecked(), found.exit_status()), (1, 3));
    assert!(found.steps[1].sentence().contains("made-up data"));
}

/// A `@main` that calls `count` functions, and two passes on each. The second breaks `guilty`.
fn many_functions(count: usize, guilty: Option<usize>) -> String {
    let function = |number, op| f(op).replace("@f", &format!("@f{number}"));
    let call = |n| {
        format!(
            "%c{n} = call @f{n}(%x) : (i32) -> i32\n%s{} = arith.addi %s{n}, %c{n} : i32\n",
            n + 1
        )
    };
    let calls: String = (0..count).map(call).collect();
    let main = format!(
        "func.func @main(%x: i32) -> i32 {{\n%s0 = arith.constant 0 : i32\n{calls}return %s{count} : i32\n}}"
    );
    let mut dumps = vec![("After a", main)];
    for number in 0..count {
        let changed = if guilty == Some(number) { SQUARE } else { ALSO_DOUBLE };
        dumps.extend([
            ("After a", function(number, DOUBLE)),
            ("After b", function(number, changed)),
        ]);
    }
    log(&dumps)
}

#[test]
fn the_guilty_one_of_many_functions_is_found() {
    for guilty in 0..7 {
        let found = search(many_functions(7, Some(guilty)), brief()).0;
        assert_eq!(found.steps.last().unwrap().title(), format!("b on @f{guilty}"));
    }
}

#[test]
fn ten_times_the_dumps_take_ten_times_the_steps() {
    let [few, many] = [30, 300].map(|count| search(many_functions(count, None), brief()));
    assert!(many.0.summary().headline.starts_with("no difference across the 300 changes"));
    assert!(many.1 < 12 * few.1, "{} steps against {}", many.1, few.1);
}

/// `a * b + c`, with two roundings or with one.
fn multiply_add(is_fused: bool, last: &str) -> String {
    let body = match is_fused {
        true => "%s = math.fma %a, %b, %c fastmath<contract> : f32",
        false => {
            "%p = arith.mulf %a, %b fastmath<contract> : f32
                  %s = arith.addf %p, %c fastmath<contract> : f32"
        }
    };
    format!(
        "func.func @main(%a: f32, %b: f32, %c: f32) -> f32 {{\n{body}\nreturn %{last} : f32\n}}"
    )
}

#[test]
fn a_legal_change_is_passed_over_unless_the_search_is_exact() {
    let dumps = [
        ("", multiply_add(false, "s")),
        ("After fuse", multiply_add(true, "s")),
        ("After drop", multiply_add(true, "c")),
    ];
    // Few edge values round, so it takes more inputs than usual to tell the two apart.
    let thorough = || Search { runs: Some(200), ..Search::default() };
    let run = |dumps| search(log(dumps), thorough()).0;
    let legal = run(&dumps[..2]);
    assert_eq!((legal.exit_status(), legal.summary().conclusion), (0, Conclusion::Passed));
    let found = run(&dumps);
    assert_eq!(found.passed_over(), ["fuse"]);
    assert_eq!(found.summary().headline, "the first pass that makes the answer wrong is drop");
    let exact = search(log(&dumps), Search { exact: true, ..thorough() }).0;
    assert_eq!(exact.culprit.unwrap().pass.unwrap(), "fuse");
}

#[test]
fn changes_that_are_each_legal_may_add_up_to_a_wrong_one() {
    // Each pass moves the sum by one ULP, which another order of its four terms could do too.
    let sum = |ulps: u32| {
        let first = f32::from_bits(1.1f32.to_bits() + 4 * ulps);
        format!(
            "func.func @main() -> tensor<1xf32> {{
               %x = arith.constant dense<[{first:?}, 1.2, 1.3, 1.4]> : tensor<4xf32>
               %s = tosa.reduce_sum %x {{axis = 0 : i32}} : (tensor<4xf32>) -> tensor<1xf32>
               return %s : tensor<1xf32>
             }}"
        )
    };
    let dumps = Vec::from_iter((0..300).map(|ulps| ("After nudge", sum(ulps))));
    assert_eq!(run(&dumps[..2]).passed_over(), ["nudge"]);
    assert!(!run(&dumps).culprit.unwrap().drifted_through.is_empty());
}

#[test]
fn a_transform_script_is_not_part_of_the_program() {
    let script = "transform.named_sequence @__transform_main(%root: !transform.any_op) {\n\
                  transform.yield\n}";
    let scripted = |op| format!("module {{\n{}\n{script}\n}}", f(op));
    let dumps = [("", DOUBLE), ("After a", DOUBLE), ("After b", ALSO_DOUBLE)];
    let summary = run(&dumps.map(|(title, op)| (title, scripted(op)))).summary();
    assert_eq!(summary.conclusion, Conclusion::Passed, "{summary:?}");
}

const CONSTANT: &str = "%c = arith.constant 7 : i32";

fn returning(definition: &str) -> String {
    format!("util.func public @main() -> i32 {{\n  {definition}\n  util.return %c : i32\n}}")
}

fn initializer(definition: &str) -> String {
    format!(
        "util.initializer {{\n  {definition}\n  util.global.store %c, @g : i32\n  util.return\n}}"
    )
}

fn hoisted(definitions: &[&str]) -> String {
    let initializers = Vec::from_iter(definitions.iter().map(|it| initializer(it))).join("\n");
    let main = returning("%c = util.global.load immutable @g : i32");
    format!("module {{\nutil.global private @g : i32\n{initializers}\n{main}\n}}")
}

#[test]
fn a_constant_that_moves_into_an_initializer_is_followed() {
    let wrong = "%c = arith.constant 8 : i32";
    let before = ("", format!("module {{\n{}\n}}", returning(CONSTANT)));
    let after = |all: &[&str]| run(&[before.clone(), ("After hoist", hoisted(all))]);
    assert_eq!(after(&[CONSTANT]).summary().conclusion, Conclusion::Passed);
    assert_eq!(after(&[wrong, CONSTANT]).summary().conclusion, Conclusion::Passed);
    assert_eq!(after(&[CONSTANT, wrong]).culprit.unwrap().pass.unwrap(), "hoist");
    let unread = after(&[wrong, "%c = spirv.Constant 7 : i32"]);
    assert_eq!(unread.summary().conclusion, Conclusion::Incomplete);
}

#[test]
fn a_dump_of_one_initializer_is_placed_only_if_the_module_has_no_other() {
    let pass = ("After fold", initializer("%c = arith.constant 8 : i32"));
    assert_eq!(blamed(&[("", hoisted(&[CONSTANT])), pass.clone()]).unwrap(), "fold");
    let two = run(&[("", hoisted(&[CONSTANT; 2])), pass]);
    assert_eq!(two.summary().conclusion, Conclusion::Incomplete);
}
