// RUN: runner test %s
// RUN: runner opt %s | runner test -

// The expected values are numpy's.

func.func @andi() {
  %a = arith.constant dense<[-100, 37, 6, -7]> : tensor<4xi8>
  %b = arith.constant dense<[13, -6, 3, -5]> : tensor<4xi8>
  %result = arith.andi %a, %b : tensor<4xi8>
  check.expect_eq_const %result, dense<[12, 32, 2, -7]> : tensor<4xi8>
  return
}

func.func @ori() {
  %a = arith.constant dense<[-100, 37, 6, -7]> : tensor<4xi8>
  %b = arith.constant dense<[13, -6, 3, -5]> : tensor<4xi8>
  %result = arith.ori %a, %b : tensor<4xi8>
  check.expect_eq_const %result, dense<[-99, -1, 7, -5]> : tensor<4xi8>
  return
}

func.func @maxsi() {
  %a = arith.constant dense<[-100, 37, 6, -7]> : tensor<4xi8>
  %b = arith.constant dense<[13, -6, 3, -5]> : tensor<4xi8>
  %result = arith.maxsi %a, %b : tensor<4xi8>
  check.expect_eq_const %result, dense<[13, 37, 6, -5]> : tensor<4xi8>
  return
}

func.func @minsi() {
  %a = arith.constant dense<[-100, 37, 6, -7]> : tensor<4xi8>
  %b = arith.constant dense<[13, -6, 3, -5]> : tensor<4xi8>
  %result = arith.minsi %a, %b : tensor<4xi8>
  check.expect_eq_const %result, dense<[-100, -6, 3, -7]> : tensor<4xi8>
  return
}

func.func @maxui() {
  %a = arith.constant dense<[-100, 37, 6, -7]> : tensor<4xi8>
  %b = arith.constant dense<[13, -6, 3, -5]> : tensor<4xi8>
  %result = arith.maxui %a, %b : tensor<4xi8>
  check.expect_eq_const %result, dense<[-100, -6, 6, -5]> : tensor<4xi8>
  return
}

func.func @trunci() {
  %x = arith.constant dense<[300, -129, 255, -1]> : tensor<4xi32>
  %result = arith.trunci %x : tensor<4xi32> to tensor<4xi8>
  check.expect_eq_const %result, dense<[44, 127, -1, -1]> : tensor<4xi8>
  return
}

func.func @uitofp() {
  %x = arith.constant dense<[-100, 37, 6, -7]> : tensor<4xi8>
  %result = arith.uitofp %x : tensor<4xi8> to tensor<4xf32>
  check.expect_eq_const(%result, dense<[156.0, 37.0, 6.0, 249.0]> : tensor<4xf32>) : tensor<4xf32>
  return
}

func.func @bitcast() {
  %x = arith.constant dense<[1.0, -2.0, 0.5, -0.0]> : tensor<4xf32>
  %result = arith.bitcast %x : tensor<4xf32> to tensor<4xi32>
  check.expect_eq_const %result, dense<[1065353216, -1073741824, 1056964608, -2147483648]> : tensor<4xi32>
  return
}

// 0x7FC00000 is a NaN.
func.func @maxnumf() {
  %a = arith.constant dense<[-3.0, 0x7FC00000, 5.0, 1.0]> : tensor<4xf32>
  %b = arith.constant dense<[2.0, -4.0, 0x7FC00000, -1.0]> : tensor<4xf32>
  %result = arith.maxnumf %a, %b : tensor<4xf32>
  check.expect_eq_const(%result, dense<[2.0, -4.0, 5.0, 1.0]> : tensor<4xf32>) : tensor<4xf32>
  return
}
