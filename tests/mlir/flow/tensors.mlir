// RUN: runner run %s | FileCheck %s
// RUN: runner opt %s | runner run - | FileCheck %s
// RUN: not runner run %s -e mistied 2>&1 | FileCheck %s --check-prefix=MISTIED

// CHECK{LITERAL}: dense<[[4, 2], [3, 4], [1, 1]]> : tensor<3x2xi8>
// The low half of a byte comes first.
// CHECK: dense<[4, 0, 2, 0]> : tensor<4xi4>
func.func @main() -> (tensor<?x2xi8>, tensor<4xi4>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %list = flow.tensor.dynamic_constant dense<[1, 2, 3, 4]> : tensor<4xi8> -> tensor<?xi8>
  %one = flow.tensor.load %list[%c0] : tensor<?xi8>{%c4}
  %four = flow.tensor.load %list[%c3] : tensor<?xi8>{%c4}
  %changed = flow.tensor.store %four, %list[%c0] : tensor<?xi8>{%c4}
  %square = flow.tensor.reshape %changed : tensor<?xi8>{%c4} -> tensor<2x2xi8>
  %ones = flow.tensor.splat %one : tensor<?x2xi8>{%c3}
  %all = flow.tensor.update %square, %ones[%c0, %c0] : tensor<2x2xi8> -> %ones as tensor<?x2xi8>{%c3}
  %row = flow.tensor.slice %all[%c0, %c0 for %c1, %c2] : tensor<?x2xi8>{%c3} -> tensor<1x2xi8>
  %nibbles = flow.tensor.bitcast %row : tensor<1x2xi8> -> tensor<4xi4>
  return %all, %nibbles : tensor<?x2xi8>, tensor<4xi4>
}

// MISTIED: says that a tensor has the sizes [2], but it has [3]
func.func @mistied() {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %three = flow.tensor.empty : tensor<?xi8>{%c3}
  %two = flow.tensor.tie_shape %three : tensor<?xi8>{%c2}
  return
}
