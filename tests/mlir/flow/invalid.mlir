// RUN: runner opt %s --split-input-file --verify-diagnostics

func.func @sizes_of_a_static_tensor(%x: tensor<4xf80>, %n: index) {
  // expected-error@+1 {{dynamic}}
  %0 = "flow.tensor.reshape"(%x, %n) <{operandSegmentSizes = array<i32: 1, 1, 0>}> : (tensor<4xf80>, index) -> tensor<2x2xf80>
  return
}
