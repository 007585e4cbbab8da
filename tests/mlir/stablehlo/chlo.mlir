// The values of the functions are mpmath's.

func.func @acos() {
  %a = stablehlo.constant dense<[0.75]> : tensor<1xf64>
  %r = chlo.acos %a : tensor<1xf64> -> tensor<1xf64>
  %e = stablehlo.constant dense<[0.7227342478134157]> : tensor<1xf64>
  check.expect_close %r, %e, max_ulp_difference = 1 : tensor<1xf64>, tensor<1xf64>
  return
}

// The value in StableHLO's `testdata` is 4 ULPs above this.
func.func @cosh_f32() {
  %a = stablehlo.constant dense<[9.164727]> : tensor<1xf32>
  %r = chlo.cosh %a : tensor<1xf32> -> tensor<1xf32>
  check.expect_eq_const %r, dense<[4777.05745812]> : tensor<1xf32>
  return
}

func.func @asin() {
  %a = stablehlo.constant dense<[0.75]> : tensor<1xf64>
  %r = chlo.asin %a : tensor<1xf64> -> tensor<1xf64>
  %e = stablehlo.constant dense<[0.848062078981481]> : tensor<1xf64>
  check.expect_close %r, %e, max_ulp_difference = 1 : tensor<1xf64>, tensor<1xf64>
  return
}

func.func @asinh() {
  %a = stablehlo.constant dense<[0.75]> : tensor<1xf64>
  %r = chlo.asinh %a : tensor<1xf64> -> tensor<1xf64>
  %e = stablehlo.constant dense<[0.6931471805599453]> : tensor<1xf64>
  check.expect_close %r, %e, max_ulp_difference = 1 : tensor<1xf64>, tensor<1xf64>
  return
}

func.func @atan() {
  %a = stablehlo.constant dense<[0.75]> : tensor<1xf64>
  %r = chlo.atan %a : tensor<1xf64> -> tensor<1xf64>
  %e = stablehlo.constant dense<[0.6435011087932844]> : tensor<1xf64>
  check.expect_close %r, %e, max_ulp_difference = 1 : tensor<1xf64>, tensor<1xf64>
  return
}

func.func @atanh() {
  %a = stablehlo.constant dense<[0.75]> : tensor<1xf64>
  %r = chlo.atanh %a : tensor<1xf64> -> tensor<1xf64>
  %e = stablehlo.constant dense<[0.9729550745276566]> : tensor<1xf64>
  check.expect_close %r, %e, max_ulp_difference = 1 : tensor<1xf64>, tensor<1xf64>
  return
}

func.func @cosh() {
  %a = stablehlo.constant dense<[0.75]> : tensor<1xf64>
  %r = chlo.cosh %a : tensor<1xf64> -> tensor<1xf64>
  %e = stablehlo.constant dense<[1.2946832846768448]> : tensor<1xf64>
  check.expect_close %r, %e, max_ulp_difference = 1 : tensor<1xf64>, tensor<1xf64>
  return
}

func.func @sinh() {
  %a = stablehlo.constant dense<[0.75]> : tensor<1xf64>
  %r = chlo.sinh %a : tensor<1xf64> -> tensor<1xf64>
  %e = stablehlo.constant dense<[0.82231673193583]> : tensor<1xf64>
  check.expect_close %r, %e, max_ulp_difference = 1 : tensor<1xf64>, tensor<1xf64>
  return
}

func.func @tan() {
  %a = stablehlo.constant dense<[0.75]> : tensor<1xf64>
  %r = chlo.tan %a : tensor<1xf64> -> tensor<1xf64>
  %e = stablehlo.constant dense<[0.9315964599440725]> : tensor<1xf64>
  check.expect_close %r, %e, max_ulp_difference = 1 : tensor<1xf64>, tensor<1xf64>
  return
}

func.func @erf() {
  %a = stablehlo.constant dense<[0.75]> : tensor<1xf64>
  %r = chlo.erf %a : tensor<1xf64> -> tensor<1xf64>
  %e = stablehlo.constant dense<[0.7111556336535151]> : tensor<1xf64>
  check.expect_close %r, %e, max_ulp_difference = 1 : tensor<1xf64>, tensor<1xf64>
  return
}

func.func @erfc() {
  %a = stablehlo.constant dense<[0.75]> : tensor<1xf64>
  %r = chlo.erfc %a : tensor<1xf64> -> tensor<1xf64>
  %e = stablehlo.constant dense<[0.28884436634648486]> : tensor<1xf64>
  check.expect_close %r, %e, max_ulp_difference = 1 : tensor<1xf64>, tensor<1xf64>
  return
}

func.func @acosh() {
  %a = stablehlo.constant dense<[1.75]> : tensor<1xf64>
  %r = chlo.acosh %a : tensor<1xf64> -> tensor<1xf64>
  %e = stablehlo.constant dense<[1.158810360429947]> : tensor<1xf64>
  check.expect_close %r, %e, max_ulp_difference = 1 : tensor<1xf64>, tensor<1xf64>
  return
}

func.func @lgamma() {
  %a = stablehlo.constant dense<[-2.457, 1.0e-200, 1.001, 2.0000001, 30.5, 1.0e+200]> : tensor<6xf64>
  %r = chlo.lgamma %a : tensor<6xf64> -> tensor<6xf64>
  %e = stablehlo.constant dense<[3.7496305958099786e-05, 460.51701859880916, -0.0005763935982833062, 4.227843666532498e-08, 72.9534711841694, 4.595170185988091e+202]> : tensor<6xf64>
  check.expect_close %r, %e, max_ulp_difference = 1 : tensor<6xf64>, tensor<6xf64>
  return
}

func.func @digamma() {
  %a = stablehlo.constant dense<[-7.25, 1.0e-200, 1.4616, 100.0, 1.0e+200]> : tensor<5xf64>
  %r = chlo.digamma %a : tensor<5xf64> -> tensor<5xf64>
  %e = stablehlo.constant dense<[5.189977214956288, -1.0e+200, -3.110625123034165e-05, 4.600161852738087, 460.51701859880916]> : tensor<5xf64>
  check.expect_close %r, %e, max_ulp_difference = 1 : tensor<5xf64>, tensor<5xf64>
  return
}

func.func @erf_inv() {
  %a = stablehlo.constant dense<[-1.0e-300, 0.04, 0.6, 0.995, 0.9999999999999999]> : tensor<5xf64>
  %r = chlo.erf_inv %a : tensor<5xf64> -> tensor<5xf64>
  %e = stablehlo.constant dense<[-8.86226925452758e-301, 0.03546393896871864, 0.5951160814499948, 1.984872612615532, 5.8635847487551676]> : tensor<5xf64>
  check.expect_close %r, %e, max_ulp_difference = 1 : tensor<5xf64>, tensor<5xf64>
  return
}

func.func @bessel_i1e() {
  %a = stablehlo.constant dense<[-1.0e-09, 2.5, 29.0, 31.0, 1000000000.0]> : tensor<5xf64>
  %r = chlo.bessel_i1e %a : tensor<5xf64> -> tensor<5xf64>
  %e = stablehlo.constant dense<[-4.999999995000001e-10, 0.20658464953126657, 0.07311311793938836, 0.07077639283438568, 1.2615662605369927e-05]> : tensor<5xf64>
  check.expect_close %r, %e, max_ulp_difference = 1 : tensor<5xf64>, tensor<5xf64>
  return
}

func.func @zeta() {
  %a = stablehlo.constant dense<[2.0, 1.001, 3.0, 40.5]> : tensor<4xf64>
  %b = stablehlo.constant dense<[1.0, 50.0, -4.25, 0.5]> : tensor<4xf64>
  %r = chlo.zeta %a, %b : tensor<4xf64>, tensor<4xf64> -> tensor<4xf64>
  %e = stablehlo.constant dense<[1.6449340668482264, 996.1056131794635, -61.99063218366379, 1554944255987.7375]> : tensor<4xf64>
  check.expect_close %r, %e, max_ulp_difference = 1 : tensor<4xf64>, tensor<4xf64>
  return
}

func.func @polygamma() {
  %a = stablehlo.constant dense<[0.0, 1.0, 2.0, 200.0]> : tensor<4xf64>
  %b = stablehlo.constant dense<[3.0, 0.5, -1.25, 150.0]> : tensor<4xf64>
  %r = chlo.polygamma %a, %b : tensor<4xf64>, tensor<4xf64> -> tensor<4xf64>
  %e = stablehlo.constant dense<[0.9227843350984671, 4.934802200544679, 123.72136678366236, -4.3209480046542493e-63]> : tensor<4xf64>
  check.expect_close %r, %e, max_ulp_difference = 1 : tensor<4xf64>, tensor<4xf64>
  return
}

func.func @poles_of_lgamma() {
  %a = stablehlo.constant dense<[0.0, -3.0, 1.0]> : tensor<3xf32>
  %r = chlo.lgamma %a : tensor<3xf32> -> tensor<3xf32>
  check.expect_eq_const(%r, dense<[0x7F800000, 0x7F800000, 0.0]> : tensor<3xf32>) : tensor<3xf32>
  return
}

func.func @poles_of_digamma() {
  %a = stablehlo.constant dense<[0.0, -3.0]> : tensor<2xf32>
  %r = chlo.digamma %a : tensor<2xf32> -> tensor<2xf32>
  check.expect_eq_const(%r, dense<[0x7FC00000, 0x7FC00000]> : tensor<2xf32>) : tensor<2xf32>
  return
}

func.func @ends_of_erf_inv() {
  %a = stablehlo.constant dense<[-1.0, -0.0, 1.5]> : tensor<3xf32>
  %r = chlo.erf_inv %a : tensor<3xf32> -> tensor<3xf32>
  check.expect_eq_const(%r, dense<[0xFF800000, -0.0, 0x7FC00000]> : tensor<3xf32>) : tensor<3xf32>
  return
}

func.func @poles_of_zeta() {
  %a = stablehlo.constant dense<[1.0, 0.5, 2.0, 3.0]> : tensor<4xf32>
  %b = stablehlo.constant dense<[2.0, 2.0, -1.0, -1.0]> : tensor<4xf32>
  %r = chlo.zeta %a, %b : tensor<4xf32>, tensor<4xf32> -> tensor<4xf32>
  check.expect_eq_const(%r, dense<[0x7F800000, 0x7FC00000, 0x7F800000, 0x7FC00000]> : tensor<4xf32>) : tensor<4xf32>
  return
}

func.func @next_after() {
  %a = stablehlo.constant dense<[1.0, 0.0, 0.0, 65504.0]> : tensor<4xf16>
  %b = stablehlo.constant dense<[0.0, -1.0, -0.0, 0x7C00]> : tensor<4xf16>
  %r = chlo.next_after %a, %b : tensor<4xf16>, tensor<4xf16> -> tensor<4xf16>
  check.expect_eq_const(%r, dense<[0x3BFF, 0x8001, -0.0, 0x7C00]> : tensor<4xf16>) : tensor<4xf16>
  return
}

func.func @mulhi() {
  %a = stablehlo.constant dense<[-128, 100]> : tensor<2xi8>
  %b = stablehlo.constant dense<[3, 100]> : tensor<2xi8>
  %r = chlo.mulhi %a, %b : tensor<2xi8>, tensor<2xi8> -> tensor<2xi8>
  check.expect_eq_const(%r, dense<[-2, 39]> : tensor<2xi8>) : tensor<2xi8>
  return
}

func.func @conj() {
  %a = stablehlo.constant dense<[(1.0, 2.0)]> : tensor<1xcomplex<f32>>
  %r = chlo.conj %a : tensor<1xcomplex<f32>> -> tensor<1xcomplex<f32>>
  check.expect_eq_const(%r, dense<[(1.0, -2.0)]> : tensor<1xcomplex<f32>>) : tensor<1xcomplex<f32>>
  return
}

func.func @square() {
  %a = stablehlo.constant dense<[(3.0, 2.0)]> : tensor<1xcomplex<f32>>
  %r = chlo.square %a : tensor<1xcomplex<f32>> -> tensor<1xcomplex<f32>>
  check.expect_eq_const(%r, dense<[(5.0, 12.0)]> : tensor<1xcomplex<f32>>) : tensor<1xcomplex<f32>>
  return
}

func.func @is_inf() {
  %a = stablehlo.constant dense<[0x7F800000, 0xFF800000, 0x7FC00000]> : tensor<3xf32>
  %r = chlo.is_inf %a : tensor<3xf32> -> tensor<3xi1>
  check.expect_eq_const(%r, dense<[true, true, false]> : tensor<3xi1>) : tensor<3xi1>
  return
}

func.func @is_pos_inf() {
  %a = stablehlo.constant dense<[0x7F800000, 0xFF800000]> : tensor<2xf32>
  %r = chlo.is_pos_inf %a : tensor<2xf32> -> tensor<2xi1>
  check.expect_eq_const(%r, dense<[true, false]> : tensor<2xi1>) : tensor<2xi1>
  return
}

func.func @is_neg_inf() {
  %a = stablehlo.constant dense<[0x7F800000, 0xFF800000]> : tensor<2xf32>
  %r = chlo.is_neg_inf %a : tensor<2xf32> -> tensor<2xi1>
  check.expect_eq_const(%r, dense<[false, true]> : tensor<2xi1>) : tensor<2xi1>
  return
}

!row = tensor<2xi32>
!square = tensor<2x2xi32>

func.func @broadcasting() {
  %a = chlo.constant dense<[[1, 2], [3, 4]]> : !square
  %b = chlo.constant dense<[10, 20]> : !row
  %last = chlo.broadcast_add %a, %b : (!square, !row) -> !square
  check.expect_eq_const %last, dense<[[11, 22], [13, 24]]> : !square
  %first = chlo.broadcast_subtract %b, %a {broadcast_dimensions = array<i64: 0>} : (!row, !square) -> !square
  check.expect_eq_const %first, dense<[[9, 8], [17, 16]]> : !square
  %limit = "chlo.constant_like"(%b) {value = 12 : i32} : (!row) -> !row
  %less = chlo.broadcast_compare %last, %limit {comparison_direction = #chlo<comparison_direction LT>} : (!square, !row) -> tensor<2x2xi1>
  %r = chlo.broadcast_select %less, %a, %limit : (tensor<2x2xi1>, !square, !row) -> !square
  check.expect_eq_const %r, dense<[[1, 12], [12, 12]]> : !square
  return
}

func.func @scan_from_the_end() {
  %a = chlo.constant dense<[[1, 2], [3, 4]]> : !square
  %init = chlo.constant dense<[10, 20]> : !row
  %r:2 = chlo.scan(%a) inits (%init) dimension=1 attributes {is_reverse = true} {
  ^bb0(%column: !row, %carry: !row):
    %sum = stablehlo.add %column, %carry : !row
    stablehlo.return %carry, %sum : !row, !row
  } : (!square, !row) -> (!square, !row)
  check.expect_eq_const %r#0, dense<[[12, 10], [24, 20]]> : !square
  check.expect_eq_const %r#1, dense<[13, 27]> : !row
  return
}

func.func @ragged_dot() {
  %a = chlo.constant dense<[[1, 2], [3, 4]]> : !square
  %sizes = chlo.constant dense<[1, 1]> : !row
  %rows = "chlo.ragged_dot"(%a, %a, %sizes) {ragged_dot_dimension_numbers = #chlo.ragged_dot<
    lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1],
    lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>} : (!square, !square, !row) -> !row
  check.expect_eq_const %rows, dense<[5, 25]> : !row
  %terms = "chlo.ragged_dot"(%a, %a, %sizes) {ragged_dot_dimension_numbers = #chlo.ragged_dot<
    lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0],
    lhs_ragged_dimensions = [1]>} : (!square, !square, !row) -> tensor<2x2x2xi32>
  check.expect_eq_const %terms, dense<[[[1, 2], [3, 6]], [[6, 8], [12, 16]]]> : tensor<2x2x2xi32>
  return
}
