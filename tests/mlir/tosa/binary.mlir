// RUN: runner run %s --split-input-file --verify-diagnostics | FileCheck %s

// Both operands broadcast.
// CHECK{LITERAL}: dense<[[11, 21], [12, 22]]> : tensor<2x2xi32>
func.func @main() -> tensor<2x2xi32> {
  %a = tosa.const values(dense<[[1], [2]]> : tensor<2x1xi32>) : () -> tensor<2x1xi32>
  %b = tosa.const values(dense<[[10, 20]]> : tensor<1x2xi32>) : () -> tensor<1x2xi32>
  %r = tosa.add %a, %b : (tensor<2x1xi32>, tensor<1x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// -----

// 2049 lies halfway between two f16 values, and rounds to the even one.
// CHECK: dense<[2048.0, 2052.0]> : tensor<2xf16>
func.func @main() -> tensor<2xf16> {
  %a = tosa.const values(dense<[2048.0, 2050.0]> : tensor<2xf16>) : () -> tensor<2xf16>
  %b = tosa.const values(dense<1.0> : tensor<1xf16>) : () -> tensor<1xf16>
  %r = tosa.add %a, %b : (tensor<2xf16>, tensor<1xf16>) -> tensor<2xf16>
  return %r : tensor<2xf16>
}

// -----

func.func @main() -> tensor<2xi32> {
  %a = tosa.const values(dense<[1, 2147483647]> : tensor<2xi32>) : () -> tensor<2xi32>
  %b = tosa.const values(dense<1> : tensor<1xi32>) : () -> tensor<1xi32>
  // expected-error@+1 {{overflows in 2147483647 + 1 at index [1]}}
  %r = tosa.add %a, %b : (tensor<2xi32>, tensor<1xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

func.func @main() -> tensor<2xi32> {
  %a = tosa.const values(dense<[0, -1]> : tensor<2xi32>) : () -> tensor<2xi32>
  %b = tosa.const values(dense<-2147483648> : tensor<1xi32>) : () -> tensor<1xi32>
  // expected-error@+1 {{overflows in 0 - -2147483648 at index [0]}}
  %r = tosa.sub %a, %b : (tensor<2xi32>, tensor<1xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// Narrow factors give their whole product.
// CHECK: dense<[16384, -254]> : tensor<2xi32>
func.func @main() -> tensor<2xi32> {
  %a = tosa.const values(dense<[-128, 127]> : tensor<2xi8>) : () -> tensor<2xi8>
  %b = tosa.const values(dense<[-128, -2]> : tensor<2xi8>) : () -> tensor<2xi8>
  %c = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  %r = tosa.mul %a, %b, %c : (tensor<2xi8>, tensor<2xi8>, tensor<1xi8>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// With no shift, the low 32 bits are kept.
// CHECK: dense<[0, 65536]> : tensor<2xi32>
func.func @main() -> tensor<2xi32> {
  %a = tosa.const values(dense<[65536, 65537]> : tensor<2xi32>) : () -> tensor<2xi32>
  %b = tosa.const values(dense<65536> : tensor<1xi32>) : () -> tensor<1xi32>
  %c = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  %r = tosa.mul %a, %b, %c : (tensor<2xi32>, tensor<1xi32>, tensor<1xi8>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// A shift rounds halves up: 3.75, -1.5 and 1.5.
// CHECK: dense<[4, -1, 2]> : tensor<3xi32>
func.func @main() -> tensor<3xi32> {
  %a = tosa.const values(dense<[5, -2, 2]> : tensor<3xi32>) : () -> tensor<3xi32>
  %b = tosa.const values(dense<3> : tensor<1xi32>) : () -> tensor<1xi32>
  %c = tosa.const values(dense<2> : tensor<1xi8>) : () -> tensor<1xi8>
  %r = tosa.mul %a, %b, %c : (tensor<3xi32>, tensor<1xi32>, tensor<1xi8>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// -----

// 2^62 / 2^63 is a half.
// CHECK: dense<[1, 0]> : tensor<2xi32>
func.func @main() -> tensor<2xi32> {
  %a = tosa.const values(dense<[-2147483648, 1]> : tensor<2xi32>) : () -> tensor<2xi32>
  %b = tosa.const values(dense<-2147483648> : tensor<1xi32>) : () -> tensor<1xi32>
  %c = tosa.const values(dense<63> : tensor<1xi8>) : () -> tensor<1xi8>
  %r = tosa.mul %a, %b, %c : (tensor<2xi32>, tensor<1xi32>, tensor<1xi8>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

func.func @main() -> tensor<1xi32> {
  %a = tosa.const values(dense<65536> : tensor<1xi32>) : () -> tensor<1xi32>
  %b = tosa.const values(dense<65536> : tensor<1xi32>) : () -> tensor<1xi32>
  %c = tosa.const values(dense<1> : tensor<1xi8>) : () -> tensor<1xi8>
  // expected-error@+1 {{overflows i32, despite the shift, in 65536 * 65536}}
  %r = tosa.mul %a, %b, %c : (tensor<1xi32>, tensor<1xi32>, tensor<1xi8>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}

// -----

func.func @main() -> tensor<1xf32> {
  %a = tosa.const values(dense<1.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %b = tosa.const values(dense<1.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %c = tosa.const values(dense<1> : tensor<1xi8>) : () -> tensor<1xi8>
  // expected-error@+1 {{requires a shift of 0 for 'f32', but got 1}}
  %r = tosa.mul %a, %b, %c : (tensor<1xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}

// -----

// CHECK: dense<[3, -3, -3]> : tensor<3xi32>
func.func @main() -> tensor<3xi32> {
  %a = tosa.const values(dense<[7, -7, 7]> : tensor<3xi32>) : () -> tensor<3xi32>
  %b = tosa.const values(dense<[2, 2, -2]> : tensor<3xi32>) : () -> tensor<3xi32>
  %r = tosa.intdiv %a, %b : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// -----

func.func @main() -> tensor<2xi32> {
  %a = tosa.const values(dense<7> : tensor<2xi32>) : () -> tensor<2xi32>
  %b = tosa.const values(dense<[1, 0]> : tensor<2xi32>) : () -> tensor<2xi32>
  // expected-error@+1 {{divides 7 by zero at index [1]}}
  %r = tosa.intdiv %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

func.func @main() -> tensor<1xi32> {
  %a = tosa.const values(dense<-2147483648> : tensor<1xi32>) : () -> tensor<1xi32>
  %b = tosa.const values(dense<-1> : tensor<1xi32>) : () -> tensor<1xi32>
  // expected-error@+1 {{overflows in -2147483648 / -1}}
  %r = tosa.intdiv %a, %b : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}

// -----

// CHECK: dense<[0.25, 0.0, 3.0]> : tensor<3xf32>
func.func @main() -> tensor<3xf32> {
  %a = tosa.const values(dense<[2.0, 0.0, 9.0]> : tensor<3xf32>) : () -> tensor<3xf32>
  %b = tosa.const values(dense<[-2.0, 3.0, 0.5]> : tensor<3xf32>) : () -> tensor<3xf32>
  %r = tosa.pow %a, %b : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

func.func @main() -> tensor<1xf32> {
  %a = tosa.const values(dense<-2.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %b = tosa.const values(dense<2.5> : tensor<1xf32>) : () -> tensor<1xf32>
  // expected-error@+1 {{requires a base that is not negative, but raises -2.0 to the power 2.5}}
  %r = tosa.pow %a, %b : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}

// -----

func.func @main() {
  %a = tosa.const values(dense<[-2.0, -2.0, -2.0, 4.0]> : tensor<4xf32>) : () -> tensor<4xf32>
  %b = tosa.const values(dense<[2.0, 3.0, -1.0, 0.5]> : tensor<4xf32>) : () -> tensor<4xf32>
  // expected-warning@+1 {{raises a negative base to a whole power}}
  %r = tosa.pow %a, %b : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  check.expect_eq_const %r, dense<[4.0, -8.0, -0.5, 2.0]> : tensor<4xf32>
  return
}

// -----

func.func @main() -> tensor<1xf32> {
  %a = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %b = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  // expected-error@+1 {{requires a positive exponent for a base of 0}}
  %r = tosa.pow %a, %b : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}

// -----

func.func @main() -> tensor<1xf32> {
  %a = tosa.const values(dense<2.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %b = tosa.const values(dense<0x7FC00000> : tensor<1xf32>) : () -> tensor<1xf32>
  // expected-error@+1 {{requires finite operands}}
  %r = tosa.pow %a, %b : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}

// -----

// CHECK: dense<[0x7FC00000, 2.0]> : tensor<2xf32>
func.func @main() -> tensor<2xf32> {
  %a = tosa.const values(dense<[0x7FC00000, 1.0]> : tensor<2xf32>) : () -> tensor<2xf32>
  %b = tosa.const values(dense<2.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %r = tosa.maximum %a, %b : (tensor<2xf32>, tensor<1xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// CHECK: dense<[2.0, 1.0]> : tensor<2xf32>
func.func @main() -> tensor<2xf32> {
  %a = tosa.const values(dense<[0x7FC00000, 1.0]> : tensor<2xf32>) : () -> tensor<2xf32>
  %b = tosa.const values(dense<2.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %r = tosa.minimum %a, %b nan_mode<IGNORE> : (tensor<2xf32>, tensor<1xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// CHECK: dense<[6, -11]> : tensor<2xi8>
func.func @main() -> tensor<2xi8> {
  %a = tosa.const values(dense<[12, -1]> : tensor<2xi8>) : () -> tensor<2xi8>
  %b = tosa.const values(dense<10> : tensor<1xi8>) : () -> tensor<1xi8>
  %r = tosa.bitwise_xor %a, %b : (tensor<2xi8>, tensor<1xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// CHECK: dense<[true, false]> : tensor<2xi1>
func.func @main() -> tensor<2xi1> {
  %a = tosa.const values(dense<[true, false]> : tensor<2xi1>) : () -> tensor<2xi1>
  %b = tosa.const values(dense<false> : tensor<1xi1>) : () -> tensor<1xi1>
  %r = tosa.logical_or %a, %b : (tensor<2xi1>, tensor<1xi1>) -> tensor<2xi1>
  return %r : tensor<2xi1>
}

// -----

// CHECK: dense<[-128, 0]> : tensor<2xi8>
func.func @main() -> tensor<2xi8> {
  %a = tosa.const values(dense<[3, 2]> : tensor<2xi8>) : () -> tensor<2xi8>
  %b = tosa.const values(dense<7> : tensor<1xi8>) : () -> tensor<1xi8>
  %r = tosa.logical_left_shift %a, %b : (tensor<2xi8>, tensor<1xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// CHECK: dense<[32767, 1]> : tensor<2xi16>
func.func @main() -> tensor<2xi16> {
  %a = tosa.const values(dense<[-1, -32768]> : tensor<2xi16>) : () -> tensor<2xi16>
  %b = tosa.const values(dense<[1, 15]> : tensor<2xi16>) : () -> tensor<2xi16>
  %r = tosa.logical_right_shift %a, %b : (tensor<2xi16>, tensor<2xi16>) -> tensor<2xi16>
  return %r : tensor<2xi16>
}

// -----

// CHECK: dense<[-3, 2]> : tensor<2xi8>
func.func @main() -> tensor<2xi8> {
  %a = tosa.const values(dense<[-5, 5]> : tensor<2xi8>) : () -> tensor<2xi8>
  %b = tosa.const values(dense<1> : tensor<1xi8>) : () -> tensor<1xi8>
  %r = tosa.arithmetic_right_shift %a, %b round(false) : (tensor<2xi8>, tensor<1xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// Rounding adds the last bit that was shifted out.
// CHECK: dense<[-2, 3, 5, 1, -1]> : tensor<5xi8>
func.func @main() -> tensor<5xi8> {
  %a = tosa.const values(dense<[-5, 5, 5, 127, -128]> : tensor<5xi8>) : () -> tensor<5xi8>
  %b = tosa.const values(dense<[1, 1, 0, 7, 7]> : tensor<5xi8>) : () -> tensor<5xi8>
  %r = tosa.arithmetic_right_shift %a, %b round(true) : (tensor<5xi8>, tensor<5xi8>) -> tensor<5xi8>
  return %r : tensor<5xi8>
}

// -----

func.func @main() -> tensor<2xi8> {
  %a = tosa.const values(dense<1> : tensor<2xi8>) : () -> tensor<2xi8>
  %b = tosa.const values(dense<[7, -1]> : tensor<2xi8>) : () -> tensor<2xi8>
  // expected-error@+1 {{requires a shift of 0 to 7, but got -1 at index [1]}}
  %r = tosa.logical_left_shift %a, %b : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

func.func @main() -> tensor<1xf32> {
  %a = tosa.const values(dense<1.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %b = tosa.const values(dense<1.0> : tensor<1xf32>) : () -> tensor<1xf32>
  // expected-error@+1 {{is defined only on integers, but got 'f32'}}
  %r = tosa.bitwise_and %a, %b : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}

// -----

// CHECK: dense<[false, true]> : tensor<2xi1>
func.func @main() -> tensor<2xi1> {
  %a = tosa.const values(dense<[0x7FC00000, -0.0]> : tensor<2xf32>) : () -> tensor<2xf32>
  %b = tosa.const values(dense<[0x7FC00000, 0.0]> : tensor<2xf32>) : () -> tensor<2xf32>
  %r = tosa.equal %a, %b : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
  return %r : tensor<2xi1>
}

// -----

// CHECK: dense<[false, false, true]> : tensor<3xi1>
func.func @main() -> tensor<3xi1> {
  %a = tosa.const values(dense<[-1, 1, 2]> : tensor<3xi32>) : () -> tensor<3xi32>
  %b = tosa.const values(dense<1> : tensor<1xi32>) : () -> tensor<1xi32>
  %r = tosa.greater %a, %b : (tensor<3xi32>, tensor<1xi32>) -> tensor<3xi1>
  return %r : tensor<3xi1>
}

// -----

// CHECK: dense<[false, true, true]> : tensor<3xi1>
func.func @main() -> tensor<3xi1> {
  %a = tosa.const values(dense<[-1, 1, 2]> : tensor<3xi32>) : () -> tensor<3xi32>
  %b = tosa.const values(dense<1> : tensor<1xi32>) : () -> tensor<1xi32>
  %r = tosa.greater_equal %a, %b : (tensor<3xi32>, tensor<1xi32>) -> tensor<3xi1>
  return %r : tensor<3xi1>
}

// -----

// CHECK{LITERAL}: dense<[[1, 2], [9, 9]]> : tensor<2x2xi8>
func.func @main() -> tensor<2x2xi8> {
  %a = tosa.const values(dense<[[true], [false]]> : tensor<2x1xi1>) : () -> tensor<2x1xi1>
  %b = tosa.const values(dense<[[1, 2]]> : tensor<1x2xi8>) : () -> tensor<1x2xi8>
  %c = tosa.const values(dense<9> : tensor<1x1xi8>) : () -> tensor<1x1xi8>
  %r = tosa.select %a, %b, %c : (tensor<2x1xi1>, tensor<1x2xi8>, tensor<1x1xi8>) -> tensor<2x2xi8>
  return %r : tensor<2x2xi8>
}

// -----

// Sizes that the types leave open are checked when they are known.
func.func @main() -> tensor<?xi32> {
  %a = tosa.const values(dense<1> : tensor<2xi32>) : () -> tensor<2xi32>
  %b = tosa.const values(dense<1> : tensor<3xi32>) : () -> tensor<3xi32>
  %open = tosa.identity %a : (tensor<2xi32>) -> tensor<*xi32>
  // expected-error@+1 {{cannot broadcast 'tensor<3xi32>'}}
  %r = tosa.add %open, %b : (tensor<*xi32>, tensor<3xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}
