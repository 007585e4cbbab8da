//! One dispatch that doubles four numbers, at the stages of IREE's code generation.

use super::tests::{log, run, search};
use super::*;

const LAYOUT: &str = "layout(<constants = 1, bindings = [#hal.pipeline.binding<storage_buffer>]>)";

/// The input is at the start of the only binding, and the output at the offset in the push constant.
fn dispatch(types: [&str; 2], body: &str) -> String {
    format!(
        "func.func @double() {{
           %0 = hal.interface.constant.load {LAYOUT} ordinal(0) : i32
           %1 = arith.index_castui %0 : i32 to index
           %offset = util.assume.int %1<umin = 0, umax = 4096, udiv = 64> : index
           %in = hal.interface.binding.subspan {LAYOUT} binding(0) : {}
           %out = hal.interface.binding.subspan {LAYOUT} binding(0) offset(%offset) : {}
           {body}
           return
         }}",
        types[0], types[1]
    )
}

fn whole() -> String {
    let body = "%x = iree_codegen.load_from_buffer %in : memref<4xf32> -> tensor<4xf32>
        %y = arith.addf %x, %x : tensor<4xf32>
        iree_codegen.store_to_buffer %y, %out : tensor<4xf32> into memref<4xf32>";
    dispatch(["memref<4xf32>"; 2], body)
}

fn distributed(hint: &str) -> String {
    let body = "%id = hal.interface.workgroup.id[0] : index
        %x = memref.load %in[%id] : memref<4xf32>
        %y = arith.addf %x, %x : f32
        memref.store %y, %out[%id] : memref<4xf32>";
    dispatch(["memref<4xf32>"; 2], &format!("{body}\n{hint}"))
}

fn with_count(function: &str, count: i64) -> String {
    format!(
        "module {{
           {function}
           iree_codegen.dispatch_config @double {{
             %x = arith.constant {count} : index
             %one = arith.constant 1 : index
             iree_codegen.yield %x, %one, %one : index, index, index
           }}
         }}"
    )
}

fn lowered() -> String {
    let state = "!llvm.struct<(i32, i32, i16, i16, i32, i32, i16, i8, i8, ptr, ptr, ptr)>";
    format!(
        "llvm.func @double(%environment: !llvm.ptr, %dispatch: !llvm.ptr, %workgroup: !llvm.ptr) -> i32 {{
           %state = llvm.load %dispatch : !llvm.ptr -> {state}
           %constants = llvm.extractvalue %state[9] : {state}
           %bindings = llvm.extractvalue %state[10] : {state}
           %offset = llvm.load %constants : !llvm.ptr -> i32
           %in = llvm.load %bindings : !llvm.ptr -> !llvm.ptr
           %out = llvm.getelementptr %in[%offset] : (!llvm.ptr, i32) -> !llvm.ptr, i8
           %id = llvm.load %workgroup : !llvm.ptr -> i32
           %from = llvm.getelementptr %in[%id] : (!llvm.ptr, i32) -> !llvm.ptr, f32
           %to = llvm.getelementptr %out[%id] : (!llvm.ptr, i32) -> !llvm.ptr, f32
           %x = llvm.load %from : !llvm.ptr -> f32
           %y = llvm.fadd %x, %x : f32
           llvm.store %y, %to : f32, !llvm.ptr
           %ok = llvm.mlir.constant(0 : i32) : i32
           llvm.return %ok : i32
         }}"
    )
}

fn stages() -> Vec<(&'static str, String)> {
    let host = "module {\n  util.func @main() {\n    stream.unknown\n    util.return\n  }\n}";
    vec![
        ("After stream", host.into()),
        ("After outline", whole()),
        ("After distribute", distributed("iree_codegen.workgroup_count_hint(4)")),
        ("After count", with_count(&distributed(""), 4)),
        ("After lower", with_count(&lowered(), 4)),
        ("After tune", lowered().replace("fadd %x, %x", "fadd %x, %x {tuned}")),
        ("After vm", host.into()),
    ]
}

#[test]
fn a_dispatch_is_followed_down_to_the_llvm_dialect() {
    let found = run(&stages());
    let same = found.steps.iter().filter(|step| matches!(step.status, Status::Same(_)));
    let same = Vec::from_iter(same.filter_map(|step| step.pass.as_deref()));
    assert_eq!(same, ["distribute", "count", "lower", "tune"]);
    assert_eq!((found.unchecked(), found.culprit), (1, None));
}

#[test]
fn a_fault_names_its_pass_and_its_dispatch() {
    for (at, right, wrong) in [
        (2, "addf", "subf"),
        (2, "hint(4)", "hint(3)"),
        (3, "constant 4", "constant 5"),
        (4, "%out[%id]", "%in[%id]"),
        (5, "fadd", "fmul"),
    ] {
        let mut dumps = stages();
        dumps[at..].iter_mut().for_each(|(_, text)| *text = text.replace(right, wrong));
        let found = run(&dumps);
        let blamed = format!("is {} on the dispatch @double", &dumps[at].0["After ".len()..]);
        assert!(found.summary().headline.ends_with(&blamed), "{wrong}: {:?}", found.lines());
        assert_eq!(found.steps.last().map(|step| &step.status), Some(&Status::Differs));
    }
}

#[test]
fn workgroups_that_the_log_does_not_count_leave_a_dump_unchecked() {
    let found = run(&[("After outline", whole()), ("After distribute", distributed(""))]);
    assert_eq!((found.unchecked(), found.culprit), (1, None));
}

/// In the second version the judge sees only integers, and would take any change for a fault.
#[test]
fn rounding_is_judged_against_the_source_once_floats_are_kept_as_integers() {
    let version = |element: &str, third: &str| {
        let body = format!(
            "%c0 = arith.constant 0 : index
             %bits = memref.load %in[%c0] : memref<1x{element}>
             %x = arith.bitcast %bits : {element} to f32
             %three = arith.constant 3.0 : f32
             %third = arith.constant 0.333333343 : f32
             %y = {third} : f32
             %stored = arith.bitcast %y : f32 to {element}
             memref.store %stored, %out[%c0] : memref<1x{element}>"
        );
        dispatch([&format!("memref<1x{element}>"); 2].map(String::as_str), &body)
    };
    let [divided, multiplied] = ["arith.divf %x, %three", "arith.mulf %x, %third"];
    let found = run(&[
        ("After outline", version("f32", divided)),
        ("After emulate", version("i32", divided)),
        ("After reciprocal", version("i32", multiplied)),
    ]);
    assert_eq!((found.passed_over(), found.culprit), (vec!["reciprocal".to_owned()], None));
}

#[test]
fn a_dispatch_can_be_chosen_by_name() {
    let chosen = Search { entry: Some("double".into()), runs: Some(4), ..Search::default() };
    assert_eq!(search(log(&stages()), chosen).0.exit_status(), 0);
}

#[test]
fn undefined_behaviour_that_does_not_last_is_not_blamed() {
    let mut dumps = stages();
    dumps[3].1 = with_count(&distributed(""), 5);
    let found = run(&dumps);
    assert_eq!((found.unchecked(), found.culprit), (2, None));
}

#[test]
fn each_workgroup_has_its_own_stack() {
    let body = "%slot = memref.alloca() : memref<f32>
        scf.forall (%id) in (4) {
          %x = memref.load %in[%id] : memref<4xf32>
          memref.store %x, %slot[] : memref<f32>
          %kept = memref.load %slot[] : memref<f32>
          %y = arith.addf %kept, %kept : f32
          memref.store %y, %out[%id] : memref<4xf32>
        } {mapping = [#iree_codegen.workgroup_mapping<x>]}";
    let hoisted = dispatch(["memref<4xf32>"; 2], body);
    assert_eq!(run(&[("After outline", whole()), ("After hoist", hoisted)]).exit_status(), 0);
}

#[test]
fn poison_is_forgiven_only_in_the_place_of_a_nan() {
    for (predicate, status) in [("uno", 0), ("oeq", 1)] {
        let poisoned = format!(
            "%sum = arith.addf %x, %x : f32
             %poison = ub.poison : f32
             %test = arith.cmpf {predicate}, %x, %x : f32
             %y = arith.select %test, %poison, %sum : f32"
        );
        let after =
            with_count(&distributed(""), 4).replace("%y = arith.addf %x, %x : f32", &poisoned);
        assert_eq!(
            run(&[("After outline", whole()), ("After expand", after)]).exit_status(),
            status
        );
    }
}
