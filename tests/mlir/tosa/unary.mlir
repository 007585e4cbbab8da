// RUN: runner run %s --split-input-file --verify-diagnostics | FileCheck %s

// CHECK: dense<[0.0, 1.5]> : tensor<2xf32>
func.func @main() -> tensor<2xf32> {
  %a = tosa.const values(dense<[-0.0, -1.5]> : tensor<2xf32>) : () -> tensor<2xf32>
  %r = tosa.abs %a : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

func.func @main() -> tensor<2xi32> {
  %a = tosa.const values(dense<[0, -2147483648]> : tensor<2xi32>) : () -> tensor<2xi32>
  // expected-error@+1 {{overflows in negating -2147483648 at index [1]}}
  %r = tosa.abs %a : (tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// -(x - 3) + 10, clamped.
// CHECK: dense<[127, 13, -114]> : tensor<3xi8>
func.func @main() -> tensor<3xi8> {
  %a = tosa.const values(dense<[-128, 0, 127]> : tensor<3xi8>) : () -> tensor<3xi8>
  %b = tosa.const values(dense<3> : tensor<1xi8>) : () -> tensor<1xi8>
  %c = tosa.const values(dense<10> : tensor<1xi8>) : () -> tensor<1xi8>
  %r = tosa.negate %a, %b, %c : (tensor<3xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<3xi8>
  return %r : tensor<3xi8>
}

// -----

// CHECK: dense<[-0.0, 2.0]> : tensor<2xf16>
func.func @main() -> tensor<2xf16> {
  %a = tosa.const values(dense<[0.0, -2.0]> : tensor<2xf16>) : () -> tensor<2xf16>
  %b = tosa.const values(dense<0.0> : tensor<1xf16>) : () -> tensor<1xf16>
  %c = tosa.const values(dense<0.0> : tensor<1xf16>) : () -> tensor<1xf16>
  %r = tosa.negate %a, %b, %c : (tensor<2xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<2xf16>
  return %r : tensor<2xf16>
}

// -----

// CHECK: dense<[-1, -6]> : tensor<2xi16>
func.func @main() -> tensor<2xi16> {
  %a = tosa.const values(dense<[0, 5]> : tensor<2xi16>) : () -> tensor<2xi16>
  %r = tosa.bitwise_not %a : (tensor<2xi16>) -> tensor<2xi16>
  return %r : tensor<2xi16>
}

// -----

// CHECK: dense<[false, true]> : tensor<2xi1>
func.func @main() -> tensor<2xi1> {
  %a = tosa.const values(dense<[true, false]> : tensor<2xi1>) : () -> tensor<2xi1>
  %r = tosa.logical_not %a : (tensor<2xi1>) -> tensor<2xi1>
  return %r : tensor<2xi1>
}

// -----

// CHECK: dense<[32, 31, 0, 16]> : tensor<4xi32>
func.func @main() -> tensor<4xi32> {
  %a = tosa.const values(dense<[0, 1, -1, 65535]> : tensor<4xi32>) : () -> tensor<4xi32>
  %r = tosa.clz %a : (tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

// CHECK: dense<[-0.0, 2.0]> : tensor<2xf32>
func.func @main() -> tensor<2xf32> {
  %a = tosa.const values(dense<[-0.5, 1.25]> : tensor<2xf32>) : () -> tensor<2xf32>
  %r = tosa.ceil %a : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// CHECK: dense<[-1.0, 1.0]> : tensor<2xf32>
func.func @main() -> tensor<2xf32> {
  %a = tosa.const values(dense<[-0.5, 1.25]> : tensor<2xf32>) : () -> tensor<2xf32>
  %r = tosa.floor %a : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// CHECK: dense<[0xFF800000, 0.25]> : tensor<2xf32>
func.func @main() -> tensor<2xf32> {
  %a = tosa.const values(dense<[-0.0, 4.0]> : tensor<2xf32>) : () -> tensor<2xf32>
  %r = tosa.reciprocal %a : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// CHECK: dense<[0.5, 0x7F800000, 0x7FC00000]> : tensor<3xf32>
func.func @main() -> tensor<3xf32> {
  %a = tosa.const values(dense<[4.0, 0.0, -1.0]> : tensor<3xf32>) : () -> tensor<3xf32>
  %r = tosa.rsqrt %a : (tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

// bf16 has steps of 1/64 around e.
// CHECK: dense<[1.0, 2.71875]> : tensor<2xbf16>
func.func @main() -> tensor<2xbf16> {
  %a = tosa.const values(dense<[0.0, 1.0]> : tensor<2xbf16>) : () -> tensor<2xbf16>
  %r = tosa.exp %a : (tensor<2xbf16>) -> tensor<2xbf16>
  return %r : tensor<2xbf16>
}

// -----

// CHECK: dense<[0.0, 0xFF800000]> : tensor<2xf32>
func.func @main() -> tensor<2xf32> {
  %a = tosa.const values(dense<[1.0, 0.0]> : tensor<2xf32>) : () -> tensor<2xf32>
  %r = tosa.log %a : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// sin 2 = 0.909, in steps of 1/16.
// CHECK: dense<[-0.0, 0.9375]> : tensor<2xf8E4M3FN>
func.func @main() -> tensor<2xf8E4M3FN> {
  %a = tosa.const values(dense<[-0.0, 2.0]> : tensor<2xf8E4M3FN>) : () -> tensor<2xf8E4M3FN>
  %r = tosa.sin %a : (tensor<2xf8E4M3FN>) -> tensor<2xf8E4M3FN>
  return %r : tensor<2xf8E4M3FN>
}

// -----

// cos 2 = -0.416, in steps of 1/32.
// CHECK: dense<[1.0, -0.40625]> : tensor<2xf8E4M3FN>
func.func @main() -> tensor<2xf8E4M3FN> {
  %a = tosa.const values(dense<[0.0, 2.0]> : tensor<2xf8E4M3FN>) : () -> tensor<2xf8E4M3FN>
  %r = tosa.cos %a : (tensor<2xf8E4M3FN>) -> tensor<2xf8E4M3FN>
  return %r : tensor<2xf8E4M3FN>
}

// -----

// erf 1 = 0.843.
// CHECK: dense<[0.84375, -1.0]> : tensor<2xbf16>
func.func @main() -> tensor<2xbf16> {
  %a = tosa.const values(dense<[1.0, -8.0]> : tensor<2xbf16>) : () -> tensor<2xbf16>
  %r = tosa.erf %a : (tensor<2xbf16>) -> tensor<2xbf16>
  return %r : tensor<2xbf16>
}

// -----

// CHECK: dense<[0.5, 1.0, 0.0]> : tensor<3xf32>
func.func @main() -> tensor<3xf32> {
  %a = tosa.const values(dense<[0.0, 0x7F800000, 0xFF800000]> : tensor<3xf32>) : () -> tensor<3xf32>
  %r = tosa.sigmoid %a : (tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

// tanh 1 = 0.762.
// CHECK: dense<[0.75, -0.0]> : tensor<2xf8E4M3FN>
func.func @main() -> tensor<2xf8E4M3FN> {
  %a = tosa.const values(dense<[1.0, -0.0]> : tensor<2xf8E4M3FN>) : () -> tensor<2xf8E4M3FN>
  %r = tosa.tanh %a : (tensor<2xf8E4M3FN>) -> tensor<2xf8E4M3FN>
  return %r : tensor<2xf8E4M3FN>
}

// -----

func.func @main() -> tensor<1xi32> {
  %a = tosa.const values(dense<1> : tensor<1xi32>) : () -> tensor<1xi32>
  // expected-error@+1 {{is defined only on floats, but got 'i32'}}
  %r = tosa.exp %a : (tensor<1xi32>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}

// -----

// CHECK: dense<[-1, 3, 5]> : tensor<3xi8>
func.func @main() -> tensor<3xi8> {
  %a = tosa.const values(dense<[-128, 3, 127]> : tensor<3xi8>) : () -> tensor<3xi8>
  %r = tosa.clamp %a min_val(-1 : i8) max_val(5 : i8) : (tensor<3xi8>) -> tensor<3xi8>
  return %r : tensor<3xi8>
}

// -----

// CHECK: dense<[0x7FC00000, 6.0]> : tensor<2xf32>
func.func @main() -> tensor<2xf32> {
  %a = tosa.const values(dense<[0x7FC00000, 0x7F800000]> : tensor<2xf32>) : () -> tensor<2xf32>
  %r = tosa.clamp %a min_val(1.0 : f32) max_val(6.0 : f32) : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// A NaN that is ignored becomes the lower bound.
// CHECK: dense<[1.0, 6.0]> : tensor<2xf32>
func.func @main() -> tensor<2xf32> {
  %a = tosa.const values(dense<[0x7FC00000, 0x7F800000]> : tensor<2xf32>) : () -> tensor<2xf32>
  %r = tosa.clamp %a min_val(1.0 : f32) max_val(6.0 : f32) nan_mode<IGNORE> : (tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
