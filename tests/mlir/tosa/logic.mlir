// RUN: runner test %s
// RUN: runner opt %s | runner test -

// The expected values are numpy's.

func.func @bitwise_or() {
  %a = tosa.const values(dense<[-100, 37, 6, -7]> : tensor<4xi8>) : () -> tensor<4xi8>
  %b = tosa.const values(dense<[13, -6, 3, -5]> : tensor<4xi8>) : () -> tensor<4xi8>
  %result = tosa.bitwise_or %a, %b : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi8>
  check.expect_eq_const %result, dense<[-99, -1, 7, -5]> : tensor<4xi8>
  return
}

func.func @logical_and() {
  %a = tosa.const values(dense<[false, false, true, true]> : tensor<4xi1>) : () -> tensor<4xi1>
  %b = tosa.const values(dense<[false, true, false, true]> : tensor<4xi1>) : () -> tensor<4xi1>
  %result = tosa.logical_and %a, %b : (tensor<4xi1>, tensor<4xi1>) -> tensor<4xi1>
  check.expect_eq_const %result, dense<[false, false, false, true]> : tensor<4xi1>
  return
}

func.func @logical_xor() {
  %a = tosa.const values(dense<[false, false, true, true]> : tensor<4xi1>) : () -> tensor<4xi1>
  %b = tosa.const values(dense<[false, true, false, true]> : tensor<4xi1>) : () -> tensor<4xi1>
  %result = tosa.logical_xor %a, %b : (tensor<4xi1>, tensor<4xi1>) -> tensor<4xi1>
  check.expect_eq_const %result, dense<[false, true, true, false]> : tensor<4xi1>
  return
}
