// RUN: runner test %s
// RUN: runner opt %s | runner test -

// The expected values follow from each op's definition, by the arithmetic in its comment.
// LLVM 24 folds every op here to the same values, except `convertf`, which it leaves unfolded.

// The quotient is rounded toward zero, so the remainder has the dividend's sign: 7.5 - 3 * 2.
// IEEE 754's remainder would round the quotient to 4 and give -0.5.
func.func @remf() {
  %a = arith.constant dense<[7.5, -7.5, 7.5, -4.0]> : tensor<4xf32>
  %b = arith.constant dense<[2.0, 2.0, -2.0, 2.0]> : tensor<4xf32>
  %result = arith.remf %a, %b : tensor<4xf32>
  check.expect_eq_const(%result, dense<[1.5, -1.5, 1.5, -0.0]> : tensor<4xf32>) : tensor<4xf32>
  return
}

// IEEE 754's maximumNumber and minimumNumber: a number wins over a quiet NaN (0x7FC00000) and over
// a signalling one (0x7FA00000), and -0 is less than +0.
!floats = tensor<5xf32>
func.func @maximumnumf_and_minimumnumf() {
  %a = arith.constant dense<[-3.0, 0x7FC00000, 5.0, -0.0, 0.0]> : !floats
  %b = arith.constant dense<[2.0, -4.0, 0x7FA00000, 0.0, -0.0]> : !floats
  %greater = arith.maximumnumf %a, %b : !floats
  check.expect_eq_const(%greater, dense<[2.0, -4.0, 5.0, 0.0, 0.0]> : !floats) : !floats
  %lesser = arith.minimumnumf %a, %b : !floats
  check.expect_eq_const(%lesser, dense<[-3.0, -4.0, 5.0, -0.0, -0.0]> : !floats) : !floats
  return
}

// In f16, 0x03FF is the greatest subnormal, 0x8001 the least negative one, and 0x0400 is normal.
// A subnormal becomes the zero of its own sign.
func.func @flush_denormals() {
  %x = arith.constant dense<[0x03FF, 0x8001, 0x0400, -2.0]> : tensor<4xf16>
  %result = arith.flush_denormals %x : tensor<4xf16>
  check.expect_eq_const(%result, dense<[0.0, -0.0, 0x0400, -2.0]> : tensor<4xf16>) : tensor<4xf16>
  return
}

// From 256 to 512, bf16 has only the even numbers. 257 and 259 are ties, which go to the neighbour
// whose last bit is 0. The greatest f16 is 65504, so 65536 overflows to infinity, 0x7C00.
func.func @convertf() {
  %halves = arith.constant dense<[257.0, 259.0, -1.5]> : tensor<3xf16>
  %rounded = arith.convertf %halves : tensor<3xf16> to tensor<3xbf16>
  check.expect_eq_const %rounded, dense<[256.0, 260.0, -1.5]> : tensor<3xbf16>
  %large = arith.constant dense<[32768.0, 65536.0]> : tensor<2xbf16>
  %overflowed = arith.convertf %large : tensor<2xbf16> to tensor<2xf16>
  check.expect_eq_const %overflowed, dense<[32768.0, 0x7C00]> : tensor<2xf16>
  return
}

// As unsigned, the pairs are 5 - 3, 3 - 5, 128 - 1 and 1 - 255. The second and the last borrow.
// Signed overflow would mark the third instead.
func.func @subui_extended() {
  %a = arith.constant dense<[5, 3, -128, 1]> : tensor<4xi8>
  %b = arith.constant dense<[3, 5, 1, -1]> : tensor<4xi8>
  %difference, %borrow = arith.subui_extended %a, %b : tensor<4xi8>, tensor<4xi1>
  check.expect_eq_const %difference, dense<[2, -2, 127, 2]> : tensor<4xi8>
  check.expect_eq_const %borrow, dense<[false, true, false, true]> : tensor<4xi1>
  return
}
