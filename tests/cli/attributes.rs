//! An attribute that could change a result is evaluated or refused, and never ignored.

use super::{Done, Folder};

/// Runs a function of `%x = 9.0` and `%i = [9, 9]`, whose body gives `%0` of type f32.
#[track_caller]
fn run(op: &str, status: i32) -> Done {
    let folder = Folder::new();
    let text =
        format!("func.func @f(%x: f32, %i: tensor<2xi32>) -> f32 {{\n{op}\nreturn %0 : f32\n}}");
    folder.write("op.mlir", text);
    folder.run("run op.mlir --input=9 --input=9", status)
}

#[test]
fn markers_and_hints_change_nothing() {
    let markers = r#"{my.rounding = "up", tag = "hot", index = 3, __stage__ = 0, debug}"#;
    let hint = "<{fastmath = #arith.fastmath<fast>}>";
    let done = run(&format!(r#"%0 = "math.sqrt"(%x) {hint} {markers} : (f32) -> f32"#), 0);
    assert_eq!((&*done.out, &*done.err), ("3.0 : f32\n", ""));
}

#[test]
fn a_hint_changes_nothing_on_an_op_that_does_not_declare_it() {
    let select = "%true = arith.constant true
                  %0 = arith.select %true, %x, %x {fastmath = #arith.fastmath<fast>} : f32";
    run(select, 0).prints("9.0 : f32");
}

#[test]
fn an_unknown_property_is_refused() {
    run(r#"%0 = "math.sqrt"(%x) <{precise}> : (f32) -> f32"#, 3)
        .complains("op.mlir:2:6: error: 'math.sqrt' op has the unknown property 'precise'")
        .complains("it takes 'fastmath'");
    run(r#"%0 = "arith.addf"(%x, %x) <{roundingmod = 2 : i32}> : (f32, f32) -> f32"#, 3)
        .complains("did you mean 'roundingmode'?");
}

#[test]
fn a_plain_name_that_looks_inherent_is_refused() {
    let shift = "%1 = tosa.logical_right_shift %i, %i {round = true} \
                 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>\n%0 = math.absf %x : f32";
    for (op, name) in [
        ("%0 = math.sqrt %x {roundingmode = 2 : i32} : f32", "roundingmode"),
        ("%0 = arith.addf %x, %x {rounding_mode = 2 : i32} : f32", "rounding_mode"),
        ("%0 = arith.mulf %x, %x {mode = #arith.flush<all>} : f32", "mode"),
        (shift, "round"),
    ] {
        run(op, 3).complains("op.mlir:2:6: error:").complains(&format!("the attribute '{name}'"));
    }
}
