// 1 * 1 + 1e-30 lies between 1 and the next f32. An exact zero is -0 only when rounding down.
func.func @fma_obeys_its_rounding_mode() {
  %a = arith.constant dense<[1.0, -1.0, 1.0]> : tensor<3xf32>
  %b = arith.constant dense<1.0> : tensor<3xf32>
  %c = arith.constant dense<[1.0e-30, 1.0e-30, -1.0]> : tensor<3xf32>
  %up = math.fma %a, %b, %c upward : tensor<3xf32>
  check.expect_eq_const %up, dense<[0x3F800001, 0xBF7FFFFF, 0x00000000]> : tensor<3xf32>
  %down = "math.fma"(%a, %b, %c) <{roundingmode = 1 : i32}> : (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  %bits = arith.bitcast %down : tensor<3xf32> to tensor<3xi32>
  check.expect_eq_const %bits, dense<[0x3F800000, 0xBF800000, 0x80000000]> : tensor<3xi32>
  return
}

// These exponents are too long for f64, and all but the second are odd.
func.func @fpowi_keeps_the_parity_of_a_long_exponent() {
  %base = arith.constant dense<[-1.0, -1.0, -2.0, -1.0]> : tensor<4xf64>
  %long = arith.constant dense<[9223372036854775807, 9007199254740994, 18014398509481985, -9007199254740995]> : tensor<4xi64>
  %0 = math.fpowi %base, %long : tensor<4xf64>, tensor<4xi64>
  check.expect_eq_const %0, dense<[-1.0, 1.0, 0xFFF0000000000000, -1.0]> : tensor<4xf64>
  %wide = arith.constant dense<170141183460469231731687303715884105727> : tensor<4xi128>
  %1 = math.fpowi %base, %wide : tensor<4xf64>, tensor<4xi128>
  check.expect_eq_const %1, dense<[-1.0, -1.0, 0xFFF0000000000000, -1.0]> : tensor<4xf64>
  return
}

// 2^24 + 1 is too long for f32.
func.func @complex_powi_keeps_the_parity_of_its_exponent() {
  %base = complex.constant [-1.0 : f32, 0.0 : f32] : complex<f32>
  %odd = arith.constant 16777217 : i32
  %power = complex.powi %base, %odd : complex<f32>, i32
  %real = complex.re %power : complex<f32>
  %0 = tensor.from_elements %real : tensor<1xf32>
  check.expect_eq_const %0, dense<-1.0> : tensor<1xf32>
  return
}

// In each of these, x^2 + y^2 or the quotient is a negative real, so the sign of a zero picks the
// branch. The expected values are XLA's.
func.func @complex_atan2_on_its_branch_cuts() {
  %y = stablehlo.constant dense<[(0.0, -1.0), (0.0, 1.0), (-0.0, 1.0), (-0.0, 0.0)]> : tensor<4xcomplex<f32>>
  %x = stablehlo.constant dense<[(0.0, -1.0), (0.0, 1.0), (-0.0, 1.0), (-1.0, 0.0)]> : tensor<4xcomplex<f32>>
  %0 = stablehlo.atan2 %y, %x : tensor<4xcomplex<f32>>
  check.expect_almost_eq_const %0, dense<[(0.7853982, 0.0), (0.7853982, 0.0), (-2.3561945, 0.0), (3.1415927, 0.0)]> : tensor<4xcomplex<f32>>
  return
}
