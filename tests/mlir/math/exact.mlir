// RUN: runner test %s
// RUN: runner opt %s | runner test -

// The expected values are numpy's, except where a comment derives them.

func.func @absi() {
  %x = arith.constant dense<[-100, 37, 6, -7]> : tensor<4xi8>
  %result = math.absi %x : tensor<4xi8>
  check.expect_eq_const %result, dense<[100, 37, 6, 7]> : tensor<4xi8>
  return
}

func.func @ctpop() {
  %x = arith.constant dense<[-100, 37, 6, -7]> : tensor<4xi8>
  %result = math.ctpop %x : tensor<4xi8>
  check.expect_eq_const %result, dense<[4, 3, 2, 6]> : tensor<4xi8>
  return
}

func.func @floor() {
  %x = arith.constant dense<[-2.5, -0.25, 0.5, 1.75]> : tensor<4xf32>
  %result = math.floor %x : tensor<4xf32>
  check.expect_eq_const(%result, dense<[-3.0, -1.0, 0.0, 1.0]> : tensor<4xf32>) : tensor<4xf32>
  return
}

func.func @trunc() {
  %x = arith.constant dense<[-2.5, -0.25, 0.5, 1.75]> : tensor<4xf32>
  %result = math.trunc %x : tensor<4xf32>
  check.expect_eq_const(%result, dense<[-2.0, -0.0, 0.0, 1.0]> : tensor<4xf32>) : tensor<4xf32>
  return
}

func.func @copysign() {
  %a = arith.constant dense<[-2.5, -0.25, 0.5, 1.75]> : tensor<4xf32>
  %b = arith.constant dense<[3.0, -1.0, -0.0, 2.0]> : tensor<4xf32>
  %result = math.copysign %a, %b : tensor<4xf32>
  check.expect_eq_const(%result, dense<[2.5, -0.25, -0.5, 1.75]> : tensor<4xf32>) : tensor<4xf32>
  return
}

// The bits are +infinity, -infinity and a NaN.
func.func @isfinite() {
  %x = arith.constant dense<[0x7F800000, 0xFF800000, 0x7FC00000, -1.5]> : tensor<4xf32>
  %result = math.isfinite %x : tensor<4xf32>
  check.expect_eq_const %result, dense<[false, false, false, true]> : tensor<4xi1>
  return
}

func.func @isnan() {
  %x = arith.constant dense<[0x7F800000, 0xFF800000, 0x7FC00000, -1.5]> : tensor<4xf32>
  %result = math.isnan %x : tensor<4xf32>
  check.expect_eq_const %result, dense<[false, false, true, false]> : tensor<4xi1>
  return
}

// By the op's definition, a * b + c is rounded once. In f16, 47 * 47 = 2209 alone would round to 2208.
func.func @fma() {
  %a = arith.constant dense<[47.0, 2.0]> : tensor<2xf16>
  %b = arith.constant dense<[47.0, -3.0]> : tensor<2xf16>
  %c = arith.constant dense<[-2200.0, 5.0]> : tensor<2xf16>
  %result = math.fma %a, %b, %c : tensor<2xf16>
  check.expect_eq_const %result, dense<[9.0, -1.0]> : tensor<2xf16>
  return
}
