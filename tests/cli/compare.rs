//! What `compare` finds, and the tolerances.

use super::{ADD, Folder};

#[test]
fn a_difference_at_one_pair_of_edge_values_is_found_with_any_seed() {
    // IEEE 754's minimum puts -0.0 below 0.0. A comparison takes them for equal.
    let function = |body: &str| format!("func.func @main(%a: f64, %b: f64) -> f64 {{ {body} }}");
    let folder = Folder::new();
    folder.write("a.mlir", function("%r = arith.minimumf %a, %b : f64  return %r : f64"));
    folder.write(
        "b.mlir",
        function(
            "%is_less = arith.cmpf ult, %a, %b : f64
             %least = arith.select %is_less, %a, %b : f64
             %is_nan = arith.cmpf uno, %b, %b : f64
             %r = arith.select %is_nan, %b, %least : f64
             return %r : f64",
        ),
    );
    for seed in 0..4 {
        folder.run(&format!("compare a.mlir b.mlir --seed={seed}"), 1).prints("-0.0");
    }
}

#[test]
fn a_file_may_hold_both_programs() {
    let (folder, product) = (Folder::new(), ADD.replace("addf", "mulf"));
    folder.write("parts.mlir", format!("{ADD}// -----\n{product}"));
    folder.write("functions.mlir", format!("{ADD}{}", product.replace("@add", "@after")));
    for (file, line) in [("parts.mlir", 7), ("functions.mlir", 6)] {
        let report = folder.run(&format!("compare {file} --json"), 1).json();
        assert_eq!(report["class"], "wrong");
        assert_eq!(report["difference"]["parting"][1]["line"], line);
    }
    folder.write("three.mlir", [ADD; 3].join("// -----\n"));
    folder.run("compare three.mlir", 2).complains("this has 3 parts");
}

#[test]
fn tolerances_add_up_as_numpys_do_and_are_refused_where_they_mean_nothing() {
    // 1 + 2 is 3, which is 0.25 and 128 ULPs of f16 from 3.25.
    let folder = Folder::new();
    let call = "run add.mlir --input=2xf16=1 --input=2xf16=2";
    for (flags, status) in [
        ("", 1),
        ("--atol=0.25", 0),
        ("--atol=0.2", 1),
        ("--rtol=0.05", 1),
        ("--atol=0.1 --rtol=0.05", 0),
        ("--ulps=128", 0),
        ("--ulps=127", 1),
    ] {
        folder.run(&format!("{call} --expected_output=2xf16=3.25 {flags}"), status);
    }
    folder.run(&format!("{call} --atol=1"), 2).complains("need --expected_output");
    folder.run("reduce add.mlir --nan --ulps=1", 2).complains("--differ or --tool");
    folder.write("mul.mlir", ADD.replace("addf", "mulf"));
    folder.run("compare add.mlir mul.mlir --input=2xf16=1 --input=2xf16=2 --atol=1", 0);
}

#[test]
fn a_function_whose_memref_became_a_descriptor_is_compared_with_its_original() {
    let original = "
        func.func @f(%m: memref<4xf32>, %n: index) {
          %x = memref.load %m[%n] : memref<4xf32>
          %y = arith.addf %x, %x : f32
          memref.store %y, %m[%n] : memref<4xf32>
          return
        }";
    let lowered = "
        llvm.func @f(%allocated: !llvm.ptr, %aligned: !llvm.ptr, %offset: i64, %size: i64,
                     %stride: i64, %n: i64) {
          %p = llvm.getelementptr inbounds|nuw %aligned[%n] : (!llvm.ptr, i64) -> !llvm.ptr, f32
          %x = llvm.load %p : !llvm.ptr -> f32
          %y = llvm.fadd %x, %x : f32
          llvm.store %y, %p : f32, !llvm.ptr
          llvm.return
        }";
    let folder = Folder::new();
    folder.write("a.mlir", original);
    folder.write("right.mlir", lowered);
    folder.write("wrong.mlir", lowered.replace("fadd", "fsub"));
    folder.run("compare a.mlir right.mlir", 0).prints("no difference");
    assert_eq!(folder.run("compare a.mlir wrong.mlir --json", 1).json()["class"], "wrong");
    folder.run("run right.mlir", 3).complains("cannot run by itself");
}
