// RUN: runner run %s --input=2xi32=iota --input=i32=5 | FileCheck %s
// Tuples enter and leave as their members, tokens need no input, and `?` takes the input's size.

!pair = tuple<tensor<?xi32>, tensor<i32>>

// CHECK: dense<[5, 6]> : tensor<2xi32>
// CHECK-NEXT: dense<[0, 1]> : tensor<2xi32>
// CHECK-NEXT: dense<5> : tensor<i32>
func.func @main(%token: !stablehlo.token, %pair: !pair) -> tuple<tensor<?xi32>, !stablehlo.token, !pair> {
  %a = stablehlo.get_tuple_element %pair[0] : (!pair) -> tensor<?xi32>
  %b = stablehlo.get_tuple_element %pair[1] : (!pair) -> tensor<i32>
  %sum = chlo.broadcast_add %a, %b : (tensor<?xi32>, tensor<i32>) -> tensor<?xi32>
  %r = stablehlo.tuple %sum, %token, %pair : tuple<tensor<?xi32>, !stablehlo.token, !pair>
  return %r : tuple<tensor<?xi32>, !stablehlo.token, !pair>
}
