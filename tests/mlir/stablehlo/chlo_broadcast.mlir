// RUN: runner test %s
// RUN: runner opt %s | runner test -

// Each op pairs a 2x2 matrix with a vector. The vector repeats along the rows, as in numpy, unless
// `broadcast_dimensions` makes it a column. The expected values are XLA's, through JAX 0.10, but
// those of atan2, polygamma and zeta are mpmath's.

func.func @and() {
  %a = stablehlo.constant dense<[[-100, 37], [6, -7]]> : tensor<2x2xi8>
  %b = stablehlo.constant dense<[13, -6]> : tensor<2xi8>
  %result = chlo.broadcast_and %a, %b
    : (tensor<2x2xi8>, tensor<2xi8>) -> tensor<2x2xi8>
  check.expect_eq_const %result, dense<[[12, 32], [4, -8]]> : tensor<2x2xi8>
  return
}

func.func @or() {
  %a = stablehlo.constant dense<[[-100, 37], [6, -7]]> : tensor<2x2xi8>
  %b = stablehlo.constant dense<[3, -5]> : tensor<2xi8>
  %result = chlo.broadcast_or %a, %b {broadcast_dimensions = array<i64: 0>}
    : (tensor<2x2xi8>, tensor<2xi8>) -> tensor<2x2xi8>
  check.expect_eq_const %result, dense<[[-97, 39], [-1, -5]]> : tensor<2x2xi8>
  return
}

func.func @xor() {
  %a = stablehlo.constant dense<[3, -5]> : tensor<2xi8>
  %b = stablehlo.constant dense<[[-100, 37], [6, -7]]> : tensor<2x2xi8>
  %result = chlo.broadcast_xor %a, %b
    : (tensor<2xi8>, tensor<2x2xi8>) -> tensor<2x2xi8>
  check.expect_eq_const %result, dense<[[-97, -34], [5, 2]]> : tensor<2x2xi8>
  return
}

func.func @multiply() {
  %a = stablehlo.constant dense<[[-100, 37], [6, -7]]> : tensor<2x2xi8>
  %b = stablehlo.constant dense<[3, -5]> : tensor<2xi8>
  %result = chlo.broadcast_multiply %a, %b {broadcast_dimensions = array<i64: 0>}
    : (tensor<2x2xi8>, tensor<2xi8>) -> tensor<2x2xi8>
  check.expect_eq_const %result, dense<[[-44, 111], [-30, 35]]> : tensor<2x2xi8>
  return
}

func.func @divide() {
  %a = stablehlo.constant dense<[[-100, 37], [6, -7]]> : tensor<2x2xi8>
  %b = stablehlo.constant dense<[3, -5]> : tensor<2xi8>
  %result = chlo.broadcast_divide %a, %b
    : (tensor<2x2xi8>, tensor<2xi8>) -> tensor<2x2xi8>
  check.expect_eq_const %result, dense<[[-33, -7], [2, 1]]> : tensor<2x2xi8>
  return
}

func.func @remainder() {
  %a = stablehlo.constant dense<[[-100, 37], [6, -7]]> : tensor<2x2xi8>
  %b = stablehlo.constant dense<[7, -5]> : tensor<2xi8>
  %result = chlo.broadcast_remainder %a, %b {broadcast_dimensions = array<i64: 0>}
    : (tensor<2x2xi8>, tensor<2xi8>) -> tensor<2x2xi8>
  check.expect_eq_const %result, dense<[[-2, 2], [1, -2]]> : tensor<2x2xi8>
  return
}

func.func @maximum() {
  %a = stablehlo.constant dense<[[-100, 37], [6, -7]]> : tensor<2x2xi8>
  %b = stablehlo.constant dense<[3, -5]> : tensor<2xi8>
  %result = chlo.broadcast_maximum %a, %b
    : (tensor<2x2xi8>, tensor<2xi8>) -> tensor<2x2xi8>
  check.expect_eq_const %result, dense<[[3, 37], [6, -5]]> : tensor<2x2xi8>
  return
}

func.func @minimum() {
  %a = stablehlo.constant dense<[3, -5]> : tensor<2xi8>
  %b = stablehlo.constant dense<[[-100, 37], [6, -7]]> : tensor<2x2xi8>
  %result = chlo.broadcast_minimum %a, %b {broadcast_dimensions = array<i64: 0>}
    : (tensor<2xi8>, tensor<2x2xi8>) -> tensor<2x2xi8>
  check.expect_eq_const %result, dense<[[-100, 3], [-5, -7]]> : tensor<2x2xi8>
  return
}

func.func @shift_left() {
  %a = stablehlo.constant dense<[[-100, 37], [6, -7]]> : tensor<2x2xi8>
  %b = stablehlo.constant dense<[2, 5]> : tensor<2xi8>
  %result = chlo.broadcast_shift_left %a, %b
    : (tensor<2x2xi8>, tensor<2xi8>) -> tensor<2x2xi8>
  check.expect_eq_const %result, dense<[[112, -96], [24, 32]]> : tensor<2x2xi8>
  return
}

func.func @shift_right_arithmetic() {
  %a = stablehlo.constant dense<[[-100, 37], [6, -7]]> : tensor<2x2xi8>
  %b = stablehlo.constant dense<[2, 5]> : tensor<2xi8>
  %result = chlo.broadcast_shift_right_arithmetic %a, %b {broadcast_dimensions = array<i64: 0>}
    : (tensor<2x2xi8>, tensor<2xi8>) -> tensor<2x2xi8>
  check.expect_eq_const %result, dense<[[-25, 9], [0, -1]]> : tensor<2x2xi8>
  return
}

func.func @shift_right_logical() {
  %a = stablehlo.constant dense<[[-100, 37], [6, -7]]> : tensor<2x2xi8>
  %b = stablehlo.constant dense<[2, 5]> : tensor<2xi8>
  %result = chlo.broadcast_shift_right_logical %a, %b
    : (tensor<2x2xi8>, tensor<2xi8>) -> tensor<2x2xi8>
  check.expect_eq_const %result, dense<[[39, 1], [1, 7]]> : tensor<2x2xi8>
  return
}

func.func @power() {
  %a = stablehlo.constant dense<[[4.0, 9.0], [0.25, -2.0]]> : tensor<2x2xf32>
  %b = stablehlo.constant dense<[0.5, 3.0]> : tensor<2xf32>
  %result = chlo.broadcast_power %a, %b
    : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  check.expect_eq_const %result, dense<[[2.0, 729.0], [0.5, -8.0]]> : tensor<2x2xf32>
  return
}

func.func @complex() {
  %a = stablehlo.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %b = stablehlo.constant dense<[-5.0, 6.0]> : tensor<2xf32>
  %result = chlo.broadcast_complex %a, %b {broadcast_dimensions = array<i64: 0>}
    : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xcomplex<f32>>
  check.expect_eq_const %result, dense<[[(1.0, -5.0), (2.0, -5.0)], [(3.0, 6.0), (4.0, 6.0)]]> : tensor<2x2xcomplex<f32>>
  return
}

// In f16, 1 is 0x3C00 and 4 is 0x4400.
func.func @next_after() {
  %a = stablehlo.constant dense<[[1.0, 1.0], [0.0, 4.0]]> : tensor<2x2xf16>
  %b = stablehlo.constant dense<[-1.0, 2.0]> : tensor<2xf16>
  %result = chlo.broadcast_next_after %a, %b
    : (tensor<2x2xf16>, tensor<2xf16>) -> tensor<2x2xf16>
  check.expect_eq_const %result, dense<[[0x3BFF, 0x3C01], [0x8001, 0x43FF]]> : tensor<2x2xf16>
  return
}

func.func @atan2() {
  %a = stablehlo.constant dense<[[1.0, 2.0], [-3.0, 0.5]]> : tensor<2x2xf64>
  %b = stablehlo.constant dense<[4.0, -1.0]> : tensor<2xf64>
  %result = chlo.broadcast_atan2 %a, %b
    : (tensor<2x2xf64>, tensor<2xf64>) -> tensor<2x2xf64>
  check.expect_almost_eq_const %result, dense<
    [[0.24497866312686414, 2.0344439357957027], [-0.6435011087932844, 2.677945044588987]]
  > : tensor<2x2xf64>, tolerance = 1.0e-14
  return
}

func.func @polygamma() {
  %a = stablehlo.constant dense<[1.0, 2.0]> : tensor<2xf64>
  %b = stablehlo.constant dense<[[0.5, 3.0], [1.5, 4.0]]> : tensor<2x2xf64>
  %result = chlo.broadcast_polygamma %a, %b {broadcast_dimensions = array<i64: 0>}
    : (tensor<2xf64>, tensor<2x2xf64>) -> tensor<2x2xf64>
  check.expect_almost_eq_const %result, dense<
    [[4.934802200544679, 0.39493406684822646], [-0.82879664423432, -0.0800397322451145]]
  > : tensor<2x2xf64>, tolerance = 1.0e-14
  return
}

func.func @zeta() {
  %a = stablehlo.constant dense<[[2.0, 3.0], [1.5, 4.0]]> : tensor<2x2xf64>
  %b = stablehlo.constant dense<[1.0, 2.5]> : tensor<2xf64>
  %result = chlo.broadcast_zeta %a, %b
    : (tensor<2x2xf64>, tensor<2xf64>) -> tensor<2x2xf64>
  check.expect_almost_eq_const %result, dense<
    [[1.6449340668482264, 0.1181020258208637], [2.612375348685488, 0.03731764146954201]]
  > : tensor<2x2xf64>, tolerance = 1.0e-14
  return
}
