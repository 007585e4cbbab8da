use super::*;

const PROGRAM: &str = "```mlir\nfunc.func @f() {\n  return\n}\n```\n";

fn read(text: &str) -> Stated {
    let text = format!("{PROGRAM}{text}");
    let found = paste::find(&text).unwrap();
    Stated::read(&text, &Vec::from_iter(found.parts()))
}

#[test]
fn a_pipeline_gives_the_passes_of_each_stage_and_the_entry() {
    let stated = read(
        "```make\n\t${MLIR_OPT} $^ -pass-pipeline=\"builtin.module(func.func(cse), \\\n\
         \t  inline{max-iterations=2})\" --mlir-timing | \\\n\
         \t/usr/bin/mlir-opt-19 -lower-affine -o low.mlir\n\
         \t$(MLIR_CPU_RUNNER) low.mlir -O3 -e f -shared-libs=a.so\n```",
    );
    let [command] = &stated.commands[..] else { panic!("{stated:?}") };
    let names = Vec::from_iter(command.stages.iter().map(|stage| pass_names(&stage.flags)));
    assert_eq!(names, [vec!["cse", "inline=max-iterations=2"], vec!["lower-affine"]]);
    assert_eq!(command.call.as_ref().unwrap().entry.as_deref(), Some("f"));
}

#[test]
fn irees_flags_give_the_call_in_every_spelling() {
    for flags in [
        "--function=f --input=\"2xi8=1 2\" --input=i1=1",
        "--entry_function=f --function_input='2xi8=1 2' \\\n  --function_input=i1=1",
        "--function module.f --input “2xi8=1 2” --input i1=1",
    ] {
        let call = Stated::call_in(&format!("{PROGRAM}```\niree-run-module {flags}\n```"));
        let inputs = vec!["2xi8=1 2".into(), "i1=1".into()];
        assert_eq!(
            call,
            Some(Call { entry: Some("f".into()), inputs, flags: Vec::new() }),
            "{flags}"
        );
    }
    assert_eq!(Stated::call_in(&format!("{PROGRAM}Run `mlir-runner -e other`.")), None);
}

#[test]
fn a_tool_that_is_only_mentioned_is_no_command() {
    assert_eq!(read("mlir-opt crashes, and `mlir-runner` hangs with mlir-opt. Why?").commands, []);
}

#[test]
fn each_tools_way_of_printing_is_found() {
    let memref = "Unranked Memref base@ = 0x5f rank = 2 offset = 0 sizes = [2, 1] strides = [1, 1] \
                  data = \n[[1], \n [2]]";
    for (printed, values) in [
        (memref, &["[[1], [2]]"][..]),
        ("( 1, 2 )\n-3\n1.000000e+00", &["( 1, 2 )", "-3", "1.000000e+00"]),
        (
            "EXEC @f\nresult[0]: hal.buffer_view\n2x1xi8=[1][2]\nresult[1]: i32=3",
            &["2x1xi8=[1][2]", "i32=3"],
        ),
        ("Array([nan, -inf],\n      dtype=float16)", &["Array([nan, -inf], dtype=float16)"]),
        ("tensor([1., 2.], device='cuda:0')", &["tensor([1., 2.], device='cuda:0')"]),
        ("[[1 2]\n [3", &["[[1 2] [3 ..."]),
        ("tensor<2xi32> {\n  [1, 2]\n}", &["[1, 2]"]),
        ("dense<[1, 2]> : tensor<2xi32>\n5 : i32", &["dense<[1, 2]> : tensor<2xi32>", "5"]),
    ] {
        let outputs = read(&format!("Actual output:\n```\n{printed}\n```\n")).outputs;
        let found = Vec::from_iter(outputs.iter().map(|it| (it.role, it.values.clone())));
        assert_eq!(found, [(Role::Observed, values.iter().map(|it| it.to_string()).collect())]);
    }
}
