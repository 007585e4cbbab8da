use super::*;
use crate::job::Sliced;

/// Reduces `text`. `test` stands for the user's command.
fn run(
    text: &str,
    goal: Goal,
    flags: &[&str],
    mut test: impl FnMut(&str) -> bool,
) -> Result<Reduction> {
    let flags = flags.iter().map(|&flag| flag.into()).collect();
    let (request, channel) =
        (Reduce { text: text.into(), goal, flags, ..Reduce::default() }, ReducerChannel::default());
    let own = channel.clone();
    let mut work = Sliced::new(async move |pace| reduce(&request, &own, &pace).await);
    loop {
        if let Some(outcome) = work.resume() {
            return outcome;
        }
        if let Some(candidate) = channel.progress().candidate {
            channel.give_verdict(test(&candidate))?;
        }
    }
}

fn shrunk(text: &str, goal: Goal) -> Reduction {
    run(text, goal, &[], |_| unreachable!()).unwrap()
}

/// 500 ops on `tensor<8x12xf32>` that make no NaN, but that one of them is `fault`.
fn planted(seed: u64, fault: &str) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let (place, mut text) = (random.usize(100..400), "func.func @main(%v0: T) -> T {\n".to_owned());
    for number in 1..=500 {
        let (last, any) = (format!("%v{}", number - 1), random.usize(..number));
        let op = match number % 3 {
            _ if number == place => fault.replace("%x", &last),
            0 => format!("tosa.sin {last} : (T) -> T"),
            1 => format!("tosa.add {last}, %v{any} : (T, T) -> T"),
            _ => format!("tosa.sub {last}, %v{any} : (T, T) -> T"),
        };
        text += &format!("  %v{number} = {op}\n");
    }
    (text + "  return %v500 : T\n}\n").replace('T', "tensor<8x12xf32>")
}

#[test]
fn a_nan_among_500_ops_comes_down_to_its_op_and_one_element() {
    for seed in 0..3 {
        let found = shrunk(&planted(seed, "tosa.log %x : (T) -> T"), Goal::Whatever);
        assert_eq!(found.sizes, [500, 2], "{}", found.text);
        assert!(
            found.text.contains("tosa.log") && found.text.contains("dense<-"),
            "{}",
            found.text
        );
        assert!(found.text.contains("tensor<1x1xf32>") && found.inputs.is_empty());
    }
}

/// The steps that it takes to reduce `text` to the two ops that make its NaN.
fn steps_to_find_the_nan(text: String) -> u64 {
    let request = Reduce { text, goal: Goal::Nan, ..Reduce::default() };
    let mut work =
        Sliced::new(async move |pace| reduce(&request, &ReducerChannel::default(), &pace).await);
    loop {
        if let Some(found) = work.resume() {
            let found = found.unwrap();
            assert!(found.sizes[1] == 2 && found.text.contains("math.sqrt"), "{}", found.text);
            return work.steps();
        }
    }
}

#[test]
fn the_work_grows_in_step_with_the_number_of_functions_or_blocks() {
    let function = |number: usize, body: &str| {
        format!("func.func private @f{number}(%x: f32) -> f32 {{\n{body}\nreturn %r : f32\n}}\n")
    };
    let root = |sign: &str| {
        format!(
            "%c = arith.constant {sign}2.0 : f32\n%s = math.sqrt %c : f32\n%r = arith.addf %x, %s : f32"
        )
    };
    let main = |body: &str, last: usize| {
        format!("func.func @main(%v0: f32) -> f32 {{\n{body}return %v{last} : f32\n}}\n")
    };
    let call = |at: usize| format!("%v{} = call @f{at}(%v{at}) : (f32) -> f32\n", at + 1);
    let all_called_by_main = |count: usize| {
        let functions =
            (0..count).map(|at| function(at, &root(if at == count / 2 { "-" } else { "" })));
        String::from_iter(functions) + &main(&String::from_iter((0..count).map(call)), count)
    };
    let each_calling_the_next = |count: usize| {
        let link =
            |at| format!("%a = math.absf %x : f32\n%r = call @f{}(%a) : (f32) -> f32", at + 1);
        let functions = (0..count).map(|at| function(at, &link(at)));
        String::from_iter(functions) + &function(count, &root("-")) + &main(&call(0), 1)
    };
    let blocks_that_share_an_exit = |count: usize| {
        let block = |at| {
            let (next, value) = (at + 1, format!("%a{at} : f32"));
            format!(
                "^b{at}(%x{at}: f32):\n%a{at} = math.absf %x{at} : f32\ncf.cond_br %no, ^exit({value}), ^b{next}({value})\n"
            )
        };
        let blocks = String::from_iter((0..count).map(block));
        let last = format!("^b{count}(%x: f32):\n{}\ncf.br ^exit(%r : f32)", root("-"));
        main(
            &format!(
                "%no = arith.constant false\ncf.br ^b0(%v0 : f32)\n{blocks}{last}\n^exit(%v1: f32):\n"
            ),
            1,
        )
    };
    let programs: [&dyn Fn(usize) -> String; 3] =
        [&all_called_by_main, &each_calling_the_next, &blocks_that_share_an_exit];
    for program in programs {
        let [small, large] = [40, 200].map(|count| steps_to_find_the_nan(program(count)));
        assert!(large < 8 * small, "{small} steps, and {large} for five times the size");
    }
}

#[test]
fn errors_of_the_verifier_and_of_the_parser_are_kept() {
    let found =
        shrunk(&planted(3, "tosa.reverse %x {axis = 3 : i32} : (T) -> T"), Goal::Error(None));
    assert!(found.sizes[1] == 1 && found.text.contains("axis = 3"), "{}", found.text);
    let found = shrunk(&planted(4, "tosa.abs %x : (T -> T"), Goal::Error(None));
    assert!(
        found.unit == "line" && found.sizes[1] == 3 && found.text.contains("tosa.abs"),
        "{}",
        found.text
    );
}

#[test]
fn a_fault_comes_out_of_its_callee_its_loop_and_its_branch() {
    let text = "
        func.func private @unused() { return }
        func.func private @f(%x: i32) -> i32 {
          %c = arith.constant 100 : i32
          %r = arith.divsi %c, %x : i32
          return %r : i32
        }
        func.func @main() -> i32 {
          %zero = arith.constant 0 : i32
          %one = arith.constant 1 : i32
          %five = arith.constant 5 : i32
          %sum = scf.for %i = %zero to %five step %one iter_args(%s = %zero) -> i32 : i32 {
            %small = arith.cmpi slt, %i, %five : i32
            %r = scf.if %small -> i32 {
              %q = func.call @f(%i) : (i32) -> i32
              scf.yield %q : i32
            } else {
              scf.yield %s : i32
            }
            scf.yield %r : i32
          }
          return %sum : i32
        }";
    let found = shrunk(text, Goal::Error(Some("by zero".into())));
    assert!(
        found.sizes[1] <= 3 && !found.text.contains("scf.") && !found.text.contains("@f"),
        "{}",
        found.text
    );
    let refusal = run(text, Goal::Error(Some("out of bounds".into())), &[], |_| true).unwrap_err();
    assert!(refusal.notes[0].message.contains("by zero"));
}

#[test]
fn the_callers_test_sees_only_valid_programs() {
    let test = |candidate: &str| {
        assert_eq!(crate::job::check(&paste::Found::plain(candidate)), []);
        candidate.contains("tosa.ceil") && candidate.contains("tosa.sin")
    };
    let text = planted(5, "tosa.ceil %x : (T) -> T");
    assert_eq!(run(&text, Goal::Test, &[], test).unwrap().sizes, [500, 2]);
    assert!(run(&text, Goal::Test, &[], |_| false).is_err());
}

#[test]
fn a_difference_between_two_lists_of_passes_is_kept() {
    // Addresses are given out as they are asked for, so removing the unused one changes the other.
    let text = "
        func.func @main(%x: f32) -> (f32, index) {
          %a = memref.alloc() : memref<4xf32>
          %b = memref.alloc() : memref<4xf32>
          %unused = memref.extract_aligned_pointer_as_index %a : memref<4xf32> -> index
          %p = memref.extract_aligned_pointer_as_index %b : memref<4xf32> -> index
          %y = math.exp %x : f32
          return %y, %p : f32, index
        }";
    let found = run(text, Goal::Differ(Vec::new()), &["--canonicalize"], |_| true).unwrap();
    assert!(
        !found.text.contains("math.exp") && found.text.matches("extract_aligned").count() == 2,
        "{}",
        found.text
    );
    assert!(run(&planted(6, "tosa.abs %x : (T) -> T"), Goal::Nan, &[], |_| true).is_err());
}
