use ulpwise_diag::{Kind, exit_status};

use super::*;
use crate::job::Sliced;

const DOUBLE: &str = "arith.addi %x, %x : i32";
const ALSO_DOUBLE: &str = "arith.addi %x, %x {tuned} : i32";
const SQUARE: &str = "arith.muli %x, %x : i32";
const FOREIGN: &str = "llvm.add %x, %x : i32";
const MAIN: &str =
    "func.func @main(%x: i32) -> i32 {\n  %r = call @f(%x) : (i32) -> i32\n  return %r : i32\n}";

fn f(op: &str) -> String {
    format!("func.func @f(%x: i32) -> i32 {{\n  %r = {op}\n  return %r : i32\n}}")
}

fn module(op: &str) -> String {
    format!("module {{\n{}\n{MAIN}\n}}", f(op))
}

/// Each title is like "After a".
fn run(dumps: &[(&str, String)]) -> Bisection {
    let dump = |(title, text): &(&str, String)| match title.split_once(' ') {
        Some((when, pass)) => {
            format!("// -----// IR Dump {when} Pass ({pass}) //----- //\n{text}\n\n\n")
        }
        None => format!("{text}\n"),
    };
    let search = Search { runs: Some(20), ..Search::default() };
    let request = Bisect { text: dumps.iter().map(dump).collect(), search };
    Sliced::new(async move |pace| bisect(&request, &pace).await).finish().unwrap()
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
    assert!(blind.sentences()[1].contains("does not show the input of a"));
}

#[test]
fn a_function_is_run_through_a_caller_that_is_dumped_later() {
    let found = run(&[("After a", f(DOUBLE)), ("After b", f(SQUARE)), ("After a", MAIN.into())]);
    assert_eq!(found.culprit.unwrap().pass.unwrap(), "b");
    assert_eq!(found.steps[1].entry, "main");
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
    assert!(found.sentences()[1].starts_with("from c on"));
    assert_eq!(exit_status(&found.notes), 0);
    assert_eq!(exit_status(&run(&dumps[1..]).notes), Kind::Unsupported.exit_status());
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
