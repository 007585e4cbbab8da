// RUN: runner test %s
// RUN: runner opt %s | runner test -

// The expected values are numpy's.

func.func @bitcast() {
  %x = arith.constant dense<[1.0, -2.0, 0.5, -0.0]> : tensor<4xf32>
  %result = tensor.bitcast %x : tensor<4xf32> to tensor<4xi32>
  check.expect_eq_const %result, dense<[1065353216, -1073741824, 1056964608, -2147483648]> : tensor<4xi32>
  return
}
