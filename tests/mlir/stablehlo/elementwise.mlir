// The expected values follow from the specification, or are mpmath's.

func.func @add_wraps() {
  %a = stablehlo.constant dense<[7, -8]> : tensor<2xi4>
  %b = stablehlo.constant dense<[1, -1]> : tensor<2xi4>
  %r = stablehlo.add %a, %b : tensor<2xi4>
  check.expect_eq_const(%r, dense<[-8, 7]> : tensor<2xi4>) : tensor<2xi4>
  return
}

func.func @add_of_booleans_is_or() {
  %a = stablehlo.constant dense<[true, true, false]> : tensor<3xi1>
  %b = stablehlo.constant dense<[true, false, false]> : tensor<3xi1>
  %r = stablehlo.add %a, %b : tensor<3xi1>
  check.expect_eq_const(%r, dense<[true, true, false]> : tensor<3xi1>) : tensor<3xi1>
  return
}

func.func @add_rounds_to_even() {
  %a = stablehlo.constant dense<[2048.0, 2050.0]> : tensor<2xf16>
  %b = stablehlo.constant dense<[1.0, 1.0]> : tensor<2xf16>
  %r = stablehlo.add %a, %b : tensor<2xf16>
  check.expect_eq_const(%r, dense<[2048.0, 2052.0]> : tensor<2xf16>) : tensor<2xf16>
  return
}

func.func @subtract_wraps() {
  %a = stablehlo.constant dense<[0, 3]> : tensor<2xui2>
  %b = stablehlo.constant dense<[1, 1]> : tensor<2xui2>
  %r = stablehlo.subtract %a, %b : tensor<2xui2>
  check.expect_eq_const(%r, dense<[3, 2]> : tensor<2xui2>) : tensor<2xui2>
  return
}

func.func @multiply() {
  %a = stablehlo.constant dense<[(1.0, 2.0)]> : tensor<1xcomplex<f32>>
  %b = stablehlo.constant dense<[(3.0, 4.0)]> : tensor<1xcomplex<f32>>
  %r = stablehlo.multiply %a, %b : tensor<1xcomplex<f32>>
  check.expect_eq_const(%r, dense<[(-5.0, 10.0)]> : tensor<1xcomplex<f32>>) : tensor<1xcomplex<f32>>
  return
}

func.func @divide_truncates() {
  %a = stablehlo.constant dense<[-7, 7, 1, -2147483648]> : tensor<4xi32>
  %b = stablehlo.constant dense<[2, -2, 0, -1]> : tensor<4xi32>
  %r = stablehlo.divide %a, %b : tensor<4xi32>
  check.expect_eq_const(%r, dense<[-3, -3, -1, -2147483648]> : tensor<4xi32>) : tensor<4xi32>
  return
}

func.func @divide_unsigned() {
  %a = stablehlo.constant dense<[250]> : tensor<1xui8>
  %b = stablehlo.constant dense<[7]> : tensor<1xui8>
  %r = stablehlo.divide %a, %b : tensor<1xui8>
  check.expect_eq_const(%r, dense<[35]> : tensor<1xui8>) : tensor<1xui8>
  return
}

func.func @remainder() {
  %a = stablehlo.constant dense<[-7, 7, 5]> : tensor<3xi8>
  %b = stablehlo.constant dense<[3, -3, 0]> : tensor<3xi8>
  %r = stablehlo.remainder %a, %b : tensor<3xi8>
  check.expect_eq_const(%r, dense<[-1, 1, 5]> : tensor<3xi8>) : tensor<3xi8>
  return
}

func.func @power() {
  %a = stablehlo.constant dense<[-2, 2, -1]> : tensor<3xi16>
  %b = stablehlo.constant dense<[3, -1, -3]> : tensor<3xi16>
  %r = stablehlo.power %a, %b : tensor<3xi16>
  check.expect_eq_const(%r, dense<[-8, 0, -1]> : tensor<3xi16>) : tensor<3xi16>
  return
}

func.func @minimum() {
  %a = stablehlo.constant dense<[0.0, 0x7FC00000, 1.0]> : tensor<3xf32>
  %b = stablehlo.constant dense<[-0.0, 1.0, 0xFF800000]> : tensor<3xf32>
  %r = stablehlo.minimum %a, %b : tensor<3xf32>
  check.expect_eq_const(%r, dense<[-0.0, 0x7FC00000, 0xFF800000]> : tensor<3xf32>) : tensor<3xf32>
  return
}

func.func @maximum() {
  %a = stablehlo.constant dense<[200, 1]> : tensor<2xui8>
  %b = stablehlo.constant dense<[100, 2]> : tensor<2xui8>
  %r = stablehlo.maximum %a, %b : tensor<2xui8>
  check.expect_eq_const(%r, dense<[200, 2]> : tensor<2xui8>) : tensor<2xui8>
  return
}

func.func @and() {
  %a = stablehlo.constant dense<[12]> : tensor<1xi8>
  %b = stablehlo.constant dense<[10]> : tensor<1xi8>
  %r = stablehlo.and %a, %b : tensor<1xi8>
  check.expect_eq_const(%r, dense<[8]> : tensor<1xi8>) : tensor<1xi8>
  return
}

func.func @or() {
  %a = stablehlo.constant dense<[12]> : tensor<1xi8>
  %b = stablehlo.constant dense<[10]> : tensor<1xi8>
  %r = stablehlo.or %a, %b : tensor<1xi8>
  check.expect_eq_const(%r, dense<[14]> : tensor<1xi8>) : tensor<1xi8>
  return
}

func.func @xor() {
  %a = stablehlo.constant dense<[12]> : tensor<1xi8>
  %b = stablehlo.constant dense<[10]> : tensor<1xi8>
  %r = stablehlo.xor %a, %b : tensor<1xi8>
  check.expect_eq_const(%r, dense<[6]> : tensor<1xi8>) : tensor<1xi8>
  return
}

func.func @not() {
  %a = stablehlo.constant dense<[true, false]> : tensor<2xi1>
  %r = stablehlo.not %a : tensor<2xi1>
  check.expect_eq_const(%r, dense<[false, true]> : tensor<2xi1>) : tensor<2xi1>
  return
}

func.func @shift_left() {
  %a = stablehlo.constant dense<[1, 1, 1]> : tensor<3xi8>
  %b = stablehlo.constant dense<[7, 8, -1]> : tensor<3xi8>
  %r = stablehlo.shift_left %a, %b : tensor<3xi8>
  check.expect_eq_const(%r, dense<[-128, 0, 0]> : tensor<3xi8>) : tensor<3xi8>
  return
}

func.func @arithmetic_shift_of_unsigned() {
  %a = stablehlo.constant dense<[128, 128]> : tensor<2xui8>
  %b = stablehlo.constant dense<[1, 9]> : tensor<2xui8>
  %r = stablehlo.shift_right_arithmetic %a, %b : tensor<2xui8>
  check.expect_eq_const(%r, dense<[192, 255]> : tensor<2xui8>) : tensor<2xui8>
  return
}

func.func @logical_shift_of_signed() {
  %a = stablehlo.constant dense<[-128, -128]> : tensor<2xi8>
  %b = stablehlo.constant dense<[1, 8]> : tensor<2xi8>
  %r = stablehlo.shift_right_logical %a, %b : tensor<2xi8>
  check.expect_eq_const(%r, dense<[64, 0]> : tensor<2xi8>) : tensor<2xi8>
  return
}

func.func @popcnt() {
  %a = stablehlo.constant dense<[-1, 5]> : tensor<2xi4>
  %r = stablehlo.popcnt %a : tensor<2xi4>
  check.expect_eq_const(%r, dense<[4, 2]> : tensor<2xi4>) : tensor<2xi4>
  return
}

func.func @leading_zeros() {
  %a = stablehlo.constant dense<[0, 1, -1]> : tensor<3xi4>
  %r = stablehlo.count_leading_zeros %a : tensor<3xi4>
  check.expect_eq_const(%r, dense<[4, 3, 0]> : tensor<3xi4>) : tensor<3xi4>
  return
}

func.func @negate() {
  %a = stablehlo.constant dense<[1, 0]> : tensor<2xui8>
  %r = stablehlo.negate %a : tensor<2xui8>
  check.expect_eq_const(%r, dense<[255, 0]> : tensor<2xui8>) : tensor<2xui8>
  return
}

func.func @sign() {
  %a = stablehlo.constant dense<[-0.0, -3.0, 0x7FC00000]> : tensor<3xf32>
  %r = stablehlo.sign %a : tensor<3xf32>
  check.expect_eq_const(%r, dense<[-0.0, -1.0, 0x7FC00000]> : tensor<3xf32>) : tensor<3xf32>
  return
}

func.func @ceil() {
  %a = stablehlo.constant dense<[-0.5, 1.25]> : tensor<2xbf16>
  %r = stablehlo.ceil %a : tensor<2xbf16>
  check.expect_eq_const(%r, dense<[-0.0, 2.0]> : tensor<2xbf16>) : tensor<2xbf16>
  return
}

func.func @floor() {
  %a = stablehlo.constant dense<[-0.5, 1.25]> : tensor<2xf8E4M3FN>
  %r = stablehlo.floor %a : tensor<2xf8E4M3FN>
  check.expect_eq_const(%r, dense<[-1.0, 1.0]> : tensor<2xf8E4M3FN>) : tensor<2xf8E4M3FN>
  return
}

func.func @round_away() {
  %a = stablehlo.constant dense<[2.5, -0.5]> : tensor<2xf64>
  %r = stablehlo.round_nearest_afz %a : tensor<2xf64>
  check.expect_eq_const(%r, dense<[3.0, -1.0]> : tensor<2xf64>) : tensor<2xf64>
  return
}

func.func @round_to_even() {
  %a = stablehlo.constant dense<[2.5, -0.5]> : tensor<2xf64>
  %r = stablehlo.round_nearest_even %a : tensor<2xf64>
  check.expect_eq_const(%r, dense<[2.0, -0.0]> : tensor<2xf64>) : tensor<2xf64>
  return
}

func.func @modulus() {
  %a = stablehlo.constant dense<[(3.0, -4.0)]> : tensor<1xcomplex<f32>>
  %r = stablehlo.abs %a : (tensor<1xcomplex<f32>>) -> tensor<1xf32>
  check.expect_eq_const(%r, dense<[5.0]> : tensor<1xf32>) : tensor<1xf32>
  return
}

func.func @real() {
  %a = stablehlo.constant dense<[(3.0, -4.0)]> : tensor<1xcomplex<f32>>
  %r = stablehlo.real %a : (tensor<1xcomplex<f32>>) -> tensor<1xf32>
  check.expect_eq_const(%r, dense<[3.0]> : tensor<1xf32>) : tensor<1xf32>
  return
}

func.func @imag_of_real() {
  %a = stablehlo.constant dense<[3.0]> : tensor<1xf32>
  %r = stablehlo.imag %a : tensor<1xf32>
  check.expect_eq_const(%r, dense<[0.0]> : tensor<1xf32>) : tensor<1xf32>
  return
}

func.func @complex() {
  %a = stablehlo.constant dense<[1.0]> : tensor<1xf32>
  %b = stablehlo.constant dense<[2.0]> : tensor<1xf32>
  %r = stablehlo.complex %a, %b : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xcomplex<f32>>
  check.expect_eq_const(%r, dense<[(1.0, 2.0)]> : tensor<1xcomplex<f32>>) : tensor<1xcomplex<f32>>
  return
}

func.func @is_finite() {
  %a = stablehlo.constant dense<[1.0, 0x7FC00000, 0xFF800000]> : tensor<3xf32>
  %r = stablehlo.is_finite %a : (tensor<3xf32>) -> tensor<3xi1>
  check.expect_eq_const(%r, dense<[true, false, false]> : tensor<3xi1>) : tensor<3xi1>
  return
}

func.func @convert_to_boolean() {
  %a = stablehlo.constant dense<[0.5, -0.0, 0x7FC00000]> : tensor<3xf32>
  %r = stablehlo.convert %a : (tensor<3xf32>) -> tensor<3xi1>
  check.expect_eq_const(%r, dense<[true, false, true]> : tensor<3xi1>) : tensor<3xi1>
  return
}

func.func @convert_even_to_boolean() {
  %a = stablehlo.constant dense<[2, 0]> : tensor<2xi32>
  %r = stablehlo.convert %a : (tensor<2xi32>) -> tensor<2xi1>
  check.expect_eq_const(%r, dense<[true, false]> : tensor<2xi1>) : tensor<2xi1>
  return
}

func.func @convert_boolean() {
  %a = stablehlo.constant dense<[true, false]> : tensor<2xi1>
  %r = stablehlo.convert %a : (tensor<2xi1>) -> tensor<2xf16>
  check.expect_eq_const(%r, dense<[1.0, 0.0]> : tensor<2xf16>) : tensor<2xf16>
  return
}

func.func @convert_saturates() {
  %a = stablehlo.constant dense<[-1.9, 300.0, 0x7FC00000]> : tensor<3xf32>
  %r = stablehlo.convert %a : (tensor<3xf32>) -> tensor<3xi8>
  check.expect_eq_const(%r, dense<[-1, 127, 0]> : tensor<3xi8>) : tensor<3xi8>
  return
}

func.func @bitcast() {
  %a = stablehlo.constant dense<[1.0]> : tensor<1xf32>
  %r = stablehlo.bitcast_convert %a : (tensor<1xf32>) -> tensor<1xi32>
  check.expect_eq_const(%r, dense<[1065353216]> : tensor<1xi32>) : tensor<1xi32>
  return
}

func.func @clamp() {
  %a = stablehlo.constant dense<[0, 0, 5]> : tensor<3xi32>
  %b = stablehlo.constant dense<[-1, 9, 3]> : tensor<3xi32>
  %c = stablehlo.constant dense<[4, 4, 4]> : tensor<3xi32>
  %r = stablehlo.clamp %a, %b, %c : tensor<3xi32>
  check.expect_eq_const(%r, dense<[0, 4, 4]> : tensor<3xi32>) : tensor<3xi32>
  return
}

func.func @unordered() {
  %a = stablehlo.constant dense<[0x7FC00000, -0.0]> : tensor<2xf32>
  %b = stablehlo.constant dense<[0x7FC00000, 0.0]> : tensor<2xf32>
  %r = stablehlo.compare NE, %a, %b : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
  check.expect_eq_const(%r, dense<[true, false]> : tensor<2xi1>) : tensor<2xi1>
  return
}

func.func @total_order() {
  %a = stablehlo.constant dense<[0x7F800000, -0.0]> : tensor<2xf32>
  %b = stablehlo.constant dense<[0x7FC00000, 0.0]> : tensor<2xf32>
  %r = stablehlo.compare LT, %a, %b, TOTALORDER : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
  check.expect_eq_const(%r, dense<[true, true]> : tensor<2xi1>) : tensor<2xi1>
  return
}

func.func @reduce_precision() {
  %a = stablehlo.constant dense<[2049.0, 65520.0, 1.0e-6]> : tensor<3xf32>
  %r = stablehlo.reduce_precision %a, format = e5m10 : tensor<3xf32>
  check.expect_eq_const(%r, dense<[2048.0, 0x7F800000, 0.0]> : tensor<3xf32>) : tensor<3xf32>
  return
}

func.func @sqrt() {
  %a = stablehlo.constant dense<[0.75]> : tensor<1xf64>
  %r = stablehlo.sqrt %a : tensor<1xf64>
  %e = stablehlo.constant dense<[0.8660254037844386]> : tensor<1xf64>
  check.expect_close %r, %e, max_ulp_difference = 1 : tensor<1xf64>, tensor<1xf64>
  return
}

func.func @rsqrt() {
  %a = stablehlo.constant dense<[0.75]> : tensor<1xf64>
  %r = stablehlo.rsqrt %a : tensor<1xf64>
  %e = stablehlo.constant dense<[1.1547005383792515]> : tensor<1xf64>
  check.expect_close %r, %e, max_ulp_difference = 1 : tensor<1xf64>, tensor<1xf64>
  return
}

func.func @cbrt() {
  %a = stablehlo.constant dense<[0.75]> : tensor<1xf64>
  %r = stablehlo.cbrt %a : tensor<1xf64>
  %e = stablehlo.constant dense<[0.9085602964160698]> : tensor<1xf64>
  check.expect_close %r, %e, max_ulp_difference = 1 : tensor<1xf64>, tensor<1xf64>
  return
}

func.func @exponential() {
  %a = stablehlo.constant dense<[0.75]> : tensor<1xf64>
  %r = stablehlo.exponential %a : tensor<1xf64>
  %e = stablehlo.constant dense<[2.117000016612675]> : tensor<1xf64>
  check.expect_close %r, %e, max_ulp_difference = 1 : tensor<1xf64>, tensor<1xf64>
  return
}

func.func @exponential_minus_one() {
  %a = stablehlo.constant dense<[0.75]> : tensor<1xf64>
  %r = stablehlo.exponential_minus_one %a : tensor<1xf64>
  %e = stablehlo.constant dense<[1.1170000166126746]> : tensor<1xf64>
  check.expect_close %r, %e, max_ulp_difference = 1 : tensor<1xf64>, tensor<1xf64>
  return
}

func.func @log() {
  %a = stablehlo.constant dense<[0.75]> : tensor<1xf64>
  %r = stablehlo.log %a : tensor<1xf64>
  %e = stablehlo.constant dense<[-0.2876820724517809]> : tensor<1xf64>
  check.expect_close %r, %e, max_ulp_difference = 1 : tensor<1xf64>, tensor<1xf64>
  return
}

func.func @log_plus_one() {
  %a = stablehlo.constant dense<[0.75]> : tensor<1xf64>
  %r = stablehlo.log_plus_one %a : tensor<1xf64>
  %e = stablehlo.constant dense<[0.5596157879354227]> : tensor<1xf64>
  check.expect_close %r, %e, max_ulp_difference = 1 : tensor<1xf64>, tensor<1xf64>
  return
}

func.func @logistic() {
  %a = stablehlo.constant dense<[0.75]> : tensor<1xf64>
  %r = stablehlo.logistic %a : tensor<1xf64>
  %e = stablehlo.constant dense<[0.679178699175393]> : tensor<1xf64>
  check.expect_close %r, %e, max_ulp_difference = 1 : tensor<1xf64>, tensor<1xf64>
  return
}

func.func @sine() {
  %a = stablehlo.constant dense<[0.75]> : tensor<1xf64>
  %r = stablehlo.sine %a : tensor<1xf64>
  %e = stablehlo.constant dense<[0.6816387600233341]> : tensor<1xf64>
  check.expect_close %r, %e, max_ulp_difference = 1 : tensor<1xf64>, tensor<1xf64>
  return
}

func.func @cosine() {
  %a = stablehlo.constant dense<[0.75]> : tensor<1xf64>
  %r = stablehlo.cosine %a : tensor<1xf64>
  %e = stablehlo.constant dense<[0.7316888688738209]> : tensor<1xf64>
  check.expect_close %r, %e, max_ulp_difference = 1 : tensor<1xf64>, tensor<1xf64>
  return
}

func.func @tan() {
  %a = stablehlo.constant dense<[0.75]> : tensor<1xf64>
  %r = stablehlo.tan %a : tensor<1xf64>
  %e = stablehlo.constant dense<[0.9315964599440725]> : tensor<1xf64>
  check.expect_close %r, %e, max_ulp_difference = 1 : tensor<1xf64>, tensor<1xf64>
  return
}

func.func @tanh() {
  %a = stablehlo.constant dense<[0.75]> : tensor<1xf64>
  %r = stablehlo.tanh %a : tensor<1xf64>
  %e = stablehlo.constant dense<[0.6351489523872873]> : tensor<1xf64>
  check.expect_close %r, %e, max_ulp_difference = 1 : tensor<1xf64>, tensor<1xf64>
  return
}

func.func @atan2() {
  %a = stablehlo.constant dense<[1.0]> : tensor<1xf64>
  %b = stablehlo.constant dense<[-2.0]> : tensor<1xf64>
  %r = stablehlo.atan2 %a, %b : tensor<1xf64>
  %e = stablehlo.constant dense<[2.677945044588987]> : tensor<1xf64>
  check.expect_close %r, %e, max_ulp_difference = 1 : tensor<1xf64>, tensor<1xf64>
  return
}

func.func @select_and_clamp_by_scalars() {
  %yes = stablehlo.constant dense<true> : tensor<i1>
  %two = stablehlo.constant dense<2> : tensor<i8>
  %a = stablehlo.constant dense<[1, 5]> : tensor<2xi8>
  %b = stablehlo.clamp %two, %a, %a : (tensor<i8>, tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  %c = stablehlo.negate %b : tensor<2xi8>
  %r = stablehlo.select %yes, %c, %a : tensor<i1>, tensor<2xi8>
  check.expect_eq_const %r, dense<[-1, -5]> : tensor<2xi8>
  return
}

func.func @bitcast_regroups() {
  %a = stablehlo.constant dense<0x1234> : tensor<ui16>
  %r = stablehlo.bitcast_convert %a : (tensor<ui16>) -> tensor<4xui4>
  check.expect_eq_const %r, dense<[4, 3, 2, 1]> : tensor<4xui4>
  %back = stablehlo.bitcast_convert %r : (tensor<4xui4>) -> tensor<ui16>
  check.expect_eq %back, %a : tensor<ui16>
  return
}

!halves = tensor<3x!quant.uniform<i8:f32, 0.5:-10>>
!twos = tensor<3x!quant.uniform<i8:f32, 2.0:1>>
!by_axis = tensor<3x!quant.uniform<i8<-5:5>:f32:0, {1.0, 4.0:1, 0.5}>>

func.func @quantized() {
  %a = stablehlo.constant dense<[1.25, 3.0, 100.0]> : tensor<3xf32>
  %q = stablehlo.uniform_quantize %a : (tensor<3xf32>) -> !halves
  %stored = stablehlo.bitcast_convert %q : (!halves) -> tensor<3xi8>
  check.expect_eq_const %stored, dense<[-8, -4, 127]> : tensor<3xi8>
  %sum = stablehlo.add %q, %q : (!halves, !halves) -> !twos
  %r = stablehlo.uniform_dequantize %sum : (!twos) -> tensor<3xf32>
  check.expect_eq_const %r, dense<[2.0, 6.0, 138.0]> : tensor<3xf32>
  %each = stablehlo.uniform_quantize %q : (!halves) -> !by_axis
  %s = stablehlo.uniform_dequantize %each : (!by_axis) -> tensor<3xf32>
  check.expect_eq_const %s, dense<[1.0, 4.0, 2.5]> : tensor<3xf32>
  return
}
