// RUN: runner opt %s | runner opt - | FileCheck %s
// RUN: runner opt %s | runner run - --input=5 --input=3 | FileCheck %s --check-prefix=VALUE

// A named op keeps the generic form if its region is not the one that its name implies.
// CHECK-LABEL: @vectors
// CHECK-NEXT: "linalg.add"
func.func private @vectors(%a: tensor<2xvector<4xf32>>) -> tensor<2xvector<4xf32>> {
  %r = "linalg.add"(%a, %a, %a) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: vector<4xf32>, %y: vector<4xf32>, %out: vector<4xf32>):
    %sum = arith.addf %x, %y : vector<4xf32>
    linalg.yield %sum : vector<4xf32>
  }) : (tensor<2xvector<4xf32>>, tensor<2xvector<4xf32>>, tensor<2xvector<4xf32>>) -> tensor<2xvector<4xf32>>
  return %r : tensor<2xvector<4xf32>>
}

// CHECK-LABEL: @main
// CHECK-NEXT: = linalg.sub ins
// CHECK-NEXT: "linalg.sub"
// VALUE: dense<[2.0]>
// VALUE-NEXT: dense<[-2.0]>
func.func @main(%a: tensor<1xf32>, %b: tensor<1xf32>) -> (tensor<1xf32>, tensor<1xf32>) {
  %usual = "linalg.sub"(%a, %b, %a) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: f32, %y: f32, %out: f32):
    %less = "arith.subf"(%x, %y) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
    linalg.yield %less : f32
  }) : (tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
  %swapped = "linalg.sub"(%a, %b, %a) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: f32, %y: f32, %out: f32):
    %less = arith.subf %y, %x : f32
    linalg.yield %less : f32
  }) : (tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
  return %usual, %swapped : tensor<1xf32>, tensor<1xf32>
}
