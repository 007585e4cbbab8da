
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
