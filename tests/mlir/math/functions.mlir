// RUN: runner test %s
// RUN: runner opt %s | runner test -

// The expected values are mpmath's, rounded to f64.

func.func @acos() {
  %x = arith.constant dense<[-0.75, 0.125, 0.5]> : tensor<3xf64>
  %result = math.acos %x : tensor<3xf64>
  %expected = arith.constant dense<[2.4188584057763776, 1.4454684956268313, 1.0471975511965979]> : tensor<3xf64>
  check.expect_close %result, %expected, max_ulp_difference = 1 : tensor<3xf64>, tensor<3xf64>
  return
}

func.func @acosh() {
  %x = arith.constant dense<[1.125, 3.0, 1000.0]> : tensor<3xf64>
  %result = math.acosh %x : tensor<3xf64>
  %expected = arith.constant dense<[0.4949329230945269, 1.762747174039086, 7.600902209541989]> : tensor<3xf64>
  check.expect_close %result, %expected, max_ulp_difference = 1 : tensor<3xf64>, tensor<3xf64>
  return
}

func.func @asin() {
  %x = arith.constant dense<[-0.75, 0.125, 0.5]> : tensor<3xf64>
  %result = math.asin %x : tensor<3xf64>
  %expected = arith.constant dense<[-0.848062078981481, 0.1253278311680654, 0.5235987755982989]> : tensor<3xf64>
  check.expect_close %result, %expected, max_ulp_difference = 1 : tensor<3xf64>, tensor<3xf64>
  return
}

func.func @asinh() {
  %x = arith.constant dense<[-2.5, 0.125, 4.0]> : tensor<3xf64>
  %result = math.asinh %x : tensor<3xf64>
  %expected = arith.constant dense<[-1.6472311463710958, 0.12467674692144275, 2.0947125472611012]> : tensor<3xf64>
  check.expect_close %result, %expected, max_ulp_difference = 1 : tensor<3xf64>, tensor<3xf64>
  return
}

func.func @atan() {
  %x = arith.constant dense<[-2.5, 0.125, 4.0]> : tensor<3xf64>
  %result = math.atan %x : tensor<3xf64>
  %expected = arith.constant dense<[-1.1902899496825317, 0.12435499454676144, 1.3258176636680326]> : tensor<3xf64>
  check.expect_close %result, %expected, max_ulp_difference = 1 : tensor<3xf64>, tensor<3xf64>
  return
}

func.func @atanh() {
  %x = arith.constant dense<[-0.75, 0.125, 0.5]> : tensor<3xf64>
  %result = math.atanh %x : tensor<3xf64>
  %expected = arith.constant dense<[-0.9729550745276566, 0.12565721414045303, 0.5493061443340549]> : tensor<3xf64>
  check.expect_close %result, %expected, max_ulp_difference = 1 : tensor<3xf64>, tensor<3xf64>
  return
}

func.func @cbrt() {
  %x = arith.constant dense<[-2.5, 0.125, 4.0]> : tensor<3xf64>
  %result = math.cbrt %x : tensor<3xf64>
  %expected = arith.constant dense<[-1.3572088082974534, 0.5, 1.5874010519681996]> : tensor<3xf64>
  check.expect_close %result, %expected, max_ulp_difference = 1 : tensor<3xf64>, tensor<3xf64>
  return
}

func.func @cos() {
  %x = arith.constant dense<[-2.5, 0.125, 4.0]> : tensor<3xf64>
  %result = math.cos %x : tensor<3xf64>
  %expected = arith.constant dense<[-0.8011436155469337, 0.992197667229329, -0.6536436208636119]> : tensor<3xf64>
  check.expect_close %result, %expected, max_ulp_difference = 1 : tensor<3xf64>, tensor<3xf64>
  return
}

func.func @cosh() {
  %x = arith.constant dense<[-2.5, 0.125, 4.0]> : tensor<3xf64>
  %result = math.cosh %x : tensor<3xf64>
  %expected = arith.constant dense<[6.132289479663686, 1.0078226778257109, 27.308232836016487]> : tensor<3xf64>
  check.expect_close %result, %expected, max_ulp_difference = 1 : tensor<3xf64>, tensor<3xf64>
  return
}

func.func @erf() {
  %x = arith.constant dense<[-2.5, 0.125, 4.0]> : tensor<3xf64>
  %result = math.erf %x : tensor<3xf64>
  %expected = arith.constant dense<[-0.999593047982555, 0.1403162048013338, 0.9999999845827421]> : tensor<3xf64>
  check.expect_close %result, %expected, max_ulp_difference = 1 : tensor<3xf64>, tensor<3xf64>
  return
}

func.func @erfc() {
  %x = arith.constant dense<[-2.5, 0.125, 10.0]> : tensor<3xf64>
  %result = math.erfc %x : tensor<3xf64>
  %expected = arith.constant dense<[1.999593047982555, 0.8596837951986662, 2.088487583762545e-45]> : tensor<3xf64>
  check.expect_close %result, %expected, max_ulp_difference = 1 : tensor<3xf64>, tensor<3xf64>
  return
}

func.func @exp2() {
  %x = arith.constant dense<[-2.5, 0.125, 4.0]> : tensor<3xf64>
  %result = math.exp2 %x : tensor<3xf64>
  %expected = arith.constant dense<[0.1767766952966369, 1.0905077326652577, 16.0]> : tensor<3xf64>
  check.expect_close %result, %expected, max_ulp_difference = 1 : tensor<3xf64>, tensor<3xf64>
  return
}

func.func @expm1() {
  %x = arith.constant dense<[-2.5, 1.0e-10, 4.0]> : tensor<3xf64>
  %result = math.expm1 %x : tensor<3xf64>
  %expected = arith.constant dense<[-0.9179150013761012, 1.00000000005e-10, 53.598150033144236]> : tensor<3xf64>
  check.expect_close %result, %expected, max_ulp_difference = 1 : tensor<3xf64>, tensor<3xf64>
  return
}

func.func @log10() {
  %x = arith.constant dense<[0.125, 3.0, 1000.0]> : tensor<3xf64>
  %result = math.log10 %x : tensor<3xf64>
  %expected = arith.constant dense<[-0.9030899869919435, 0.47712125471966244, 3.0]> : tensor<3xf64>
  check.expect_close %result, %expected, max_ulp_difference = 1 : tensor<3xf64>, tensor<3xf64>
  return
}

func.func @log1p() {
  %x = arith.constant dense<[-0.75, 1.0e-10, 4.0]> : tensor<3xf64>
  %result = math.log1p %x : tensor<3xf64>
  %expected = arith.constant dense<[-1.3862943611198906, 9.999999999500001e-11, 1.6094379124341003]> : tensor<3xf64>
  check.expect_close %result, %expected, max_ulp_difference = 1 : tensor<3xf64>, tensor<3xf64>
  return
}

func.func @log2() {
  %x = arith.constant dense<[0.125, 3.0, 1000.0]> : tensor<3xf64>
  %result = math.log2 %x : tensor<3xf64>
  %expected = arith.constant dense<[-3.0, 1.584962500721156, 9.965784284662087]> : tensor<3xf64>
  check.expect_close %result, %expected, max_ulp_difference = 1 : tensor<3xf64>, tensor<3xf64>
  return
}

func.func @rsqrt() {
  %x = arith.constant dense<[0.125, 3.0, 1000.0]> : tensor<3xf64>
  %result = math.rsqrt %x : tensor<3xf64>
  %expected = arith.constant dense<[2.8284271247461903, 0.5773502691896257, 0.03162277660168379]> : tensor<3xf64>
  check.expect_close %result, %expected, max_ulp_difference = 1 : tensor<3xf64>, tensor<3xf64>
  return
}

func.func @sin() {
  %x = arith.constant dense<[-2.5, 0.125, 4.0]> : tensor<3xf64>
  %result = math.sin %x : tensor<3xf64>
  %expected = arith.constant dense<[-0.5984721441039565, 0.12467473338522769, -0.7568024953079282]> : tensor<3xf64>
  check.expect_close %result, %expected, max_ulp_difference = 1 : tensor<3xf64>, tensor<3xf64>
  return
}

func.func @sinh() {
  %x = arith.constant dense<[-2.5, 0.125, 4.0]> : tensor<3xf64>
  %result = math.sinh %x : tensor<3xf64>
  %expected = arith.constant dense<[-6.0502044810397875, 0.12532577524111546, 27.289917197127753]> : tensor<3xf64>
  check.expect_close %result, %expected, max_ulp_difference = 1 : tensor<3xf64>, tensor<3xf64>
  return
}

func.func @tan() {
  %x = arith.constant dense<[-2.5, 0.125, 4.0]> : tensor<3xf64>
  %result = math.tan %x : tensor<3xf64>
  %expected = arith.constant dense<[0.7470222972386603, 0.12565513657513097, 1.1578212823495775]> : tensor<3xf64>
  check.expect_close %result, %expected, max_ulp_difference = 1 : tensor<3xf64>, tensor<3xf64>
  return
}

func.func @tanh() {
  %x = arith.constant dense<[-2.5, 0.125, 4.0]> : tensor<3xf64>
  %result = math.tanh %x : tensor<3xf64>
  %expected = arith.constant dense<[-0.9866142981514303, 0.12435300177159621, 0.999329299739067]> : tensor<3xf64>
  check.expect_close %result, %expected, max_ulp_difference = 1 : tensor<3xf64>, tensor<3xf64>
  return
}

func.func @atan2() {
  %y = arith.constant dense<[1.0, 2.0, -3.0]> : tensor<3xf64>
  %x = arith.constant dense<[4.0, -0.5, -1.0]> : tensor<3xf64>
  %result = math.atan2 %y, %x : tensor<3xf64>
  %expected = arith.constant dense<[0.24497866312686414, 1.8157749899217608, -1.892546881191539]> : tensor<3xf64>
  check.expect_close %result, %expected, max_ulp_difference = 1 : tensor<3xf64>, tensor<3xf64>
  return
}

func.func @powf() {
  %base = arith.constant dense<[2.0, -1.5, 9.0]> : tensor<3xf64>
  %exponent = arith.constant dense<[0.5, 3.0, -2.0]> : tensor<3xf64>
  %result = math.powf %base, %exponent : tensor<3xf64>
  %expected = arith.constant dense<[1.4142135623730951, -3.375, 0.012345679012345678]> : tensor<3xf64>
  check.expect_close %result, %expected, max_ulp_difference = 1 : tensor<3xf64>, tensor<3xf64>
  return
}

func.func @sincos() {
  %x = arith.constant dense<[-2.5, 0.125, 4.0]> : tensor<3xf64>
  %sin, %cos = math.sincos %x : tensor<3xf64>
  %sines = arith.constant dense<[-0.5984721441039565, 0.12467473338522769, -0.7568024953079282]> : tensor<3xf64>
  check.expect_close %sin, %sines, max_ulp_difference = 1 : tensor<3xf64>, tensor<3xf64>
  %cosines = arith.constant dense<[-0.8011436155469337, 0.992197667229329, -0.6536436208636119]> : tensor<3xf64>
  check.expect_close %cos, %cosines, max_ulp_difference = 1 : tensor<3xf64>, tensor<3xf64>
  return
}

// By the op's definition: an element outside its range becomes the nearer bound.
func.func @clampf() {
  %x = arith.constant dense<[-5.0, 0.5, 7.0]> : tensor<3xf32>
  %min = arith.constant dense<[-1.0, -2.0, -3.0]> : tensor<3xf32>
  %max = arith.constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %result = math.clampf %x to [%min, %max] : tensor<3xf32>
  check.expect_eq_const %result, dense<[-1.0, 0.5, 3.0]> : tensor<3xf32>
  return
}

// By IEEE 754, the bits are +infinity, -infinity, a NaN and the greatest finite f32.
func.func @isinf() {
  %x = arith.constant dense<[0x7F800000, 0xFF800000, 0x7FC00000, 0x7F7FFFFF]> : tensor<4xf32>
  %result = math.isinf %x : tensor<4xf32>
  check.expect_eq_const %result, dense<[true, true, false, false]> : tensor<4xi1>
  return
}
