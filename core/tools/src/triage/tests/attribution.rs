//! Values and IR that stand in a report, and yet are not what a compiler made of its program.

use super::*;

/// It prints 7 * 2 - 10, which is 4.
const PRODUCT: &str = "```mlir
func.func @main() {
  %a = arith.constant 7 : i32
  %b = arith.constant 2 : i32
  %c = arith.constant 10 : i32
  %m = arith.muli %a, %b : i32
  %r = arith.subi %m, %c : i32
  vector.print %r : i32
  return
}
```
";

fn run_of(file: &str, output: &str) -> String {
    format!("```\n$ mlir-opt {file} --convert-to-llvm | mlir-runner -e main\n{output}\n```\n")
}

#[test]
fn a_value_of_one_op_is_not_the_programs() {
    check(
        PRODUCT,
        &[
            ("The multiplication gives 14 instead of 4.", Ruling::Unknown),
            ("If I print the intermediate value I get 14.", Ruling::Unknown),
            ("The division gives 5 instead of 4.", Ruling::Unknown),
            ("The subtraction gives 5 instead of 4.", Ruling::Miscompile),
            ("The function returns 14 instead of 4.", Ruling::Miscompile),
        ],
    );
}

#[test]
fn an_imagined_value_convicts_nobody() {
    check(
        PRODUCT,
        &[
            ("A wrong fold would print 14.", Ruling::Unknown),
            ("Why don't I get 14?", Ruling::Unknown),
            ("It never prints 14.", Ruling::Unknown),
            ("According to the docs the output is 14.", Ruling::Unknown),
            ("I was hoping to get 14, but it prints 4.", Ruling::Correct),
            ("Counting the constants in the output, I get 3.", Ruling::Answer),
            ("Why do I get 14?", Ruling::Miscompile),
            ("Expected behavior: 4\n\nCurrent behavior: 5", Ruling::Miscompile),
        ],
    );
}

#[test]
fn the_output_of_an_edited_program_convicts_nobody() {
    let (good, other) = (run_of("a.mlir", "4"), run_of("a.mlir", "3"));
    check(
        PRODUCT,
        &[
            ("Setting %b to 3, I get 11.", Ruling::Unknown),
            ("I get 11 if I change the factor.", Ruling::Unknown),
            ("With i3 instead of i32 I get -4.", Ruling::Unknown),
            ("The full model prints 77.", Ruling::Unknown),
            (&format!("{good}After changing `%c` to 11:\n{other}"), Ruling::Unknown),
            (&format!("{good}After adding `--sccp`:\n{other}"), Ruling::Miscompile),
            ("I get 11 when I add `--sccp`.", Ruling::Miscompile),
        ],
    );
}

#[test]
fn an_output_belongs_to_the_file_that_was_run() {
    let runs = |a, b| format!("{}{}", run_of("a.mlir", a), run_of("b.mlir", b));
    check(PRODUCT, &[(&runs("4", "9"), Ruling::Unknown), (&runs("9", "4"), Ruling::Miscompile)]);
    check(
        &format!("a.mlir:\n{PRODUCT}b.mlir:\n{FLOOR}"),
        &[(&runs("4", "-4"), Ruling::Unknown), (&runs("4", "-3"), Ruling::Miscompile)],
    );
}

#[test]
fn a_right_output_does_not_clear_a_run_that_is_not_shown() {
    let good = run_of("a.mlir", "4");
    check(
        PRODUCT,
        &[
            (&format!("{good}With `--sccp` the value is off by one."), Ruling::Unknown),
            ("On x86 the output is 4. On RISC-V it is different.", Ruling::Unknown),
            (&format!("The CPU's answer is wrong.\n{good}"), Ruling::Correct),
        ],
    );
}

#[test]
fn a_second_program_below_a_command_is_not_its_result() {
    let command = |file: &str| format!("```\nmlir-opt --canonicalize {file}\n```\n");
    let (first, second) = (command("a.mlir"), command("b.mlir"));
    check(
        PRODUCT,
        &[
            (
                &format!("Run `mlir-opt --cse a.mlir`. The same occurs for\n{FLOOR}"),
                Ruling::Unknown,
            ),
            (&format!("{first}b.mlir:\n{FLOOR}"), Ruling::Unknown),
            (&format!("{first}{FLOOR}{second}"), Ruling::Unknown),
            (&format!("{first}{FLOOR}"), Ruling::Miscompile),
            (&format!("{}b.mlir:\n{FLOOR}", command("a.mlir -o b.mlir")), Ruling::Miscompile),
        ],
    );
}

#[test]
fn an_abridged_program_is_not_called_invalid() {
    let program = PRODUCT.replace("arith.muli %a, %b : i32", "call @g(%a) : (i32) -> i32");
    check(&program, &[("I have omitted g.", Ruling::Unknown), ("It fails.", Ruling::Invalid)]);
}
