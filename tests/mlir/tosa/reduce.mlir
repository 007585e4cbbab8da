// RUN: runner run %s --split-input-file --verify-diagnostics | FileCheck %s

// Past 2048, adding 1 in f16 changes nothing.
// CHECK: dense<[2048.0]> : tensor<1xf16>
func.func @main() -> tensor<1xf16> {
  %a = tosa.const values(dense<1.0> : tensor<5120xf16>) : () -> tensor<5120xf16>
  %r = tosa.reduce_sum %a axis(0) : (tensor<5120xf16>) -> tensor<1xf16>
  return %r : tensor<1xf16>
}

// -----

// bf16 is summed in f32, so it gets past 256.
// CHECK: dense<[512.0]> : tensor<1xbf16>
func.func @main() -> tensor<1xbf16> {
  %a = tosa.const values(dense<1.0> : tensor<512xbf16>) : () -> tensor<512xbf16>
  %r = tosa.reduce_sum %a axis(0) : (tensor<512xbf16>) -> tensor<1xbf16>
  return %r : tensor<1xbf16>
}

// -----

// CHECK{LITERAL}: dense<[[3], [7]]> : tensor<2x1xi32>
func.func @main() -> tensor<2x1xi32> {
  %a = tosa.const values(dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>) : () -> tensor<2x2xi32>
  %r = tosa.reduce_sum %a axis(1) : (tensor<2x2xi32>) -> tensor<2x1xi32>
  return %r : tensor<2x1xi32>
}

// -----

func.func @main() -> tensor<1xi32> {
  %a = tosa.const values(dense<[2147483647, 1, -1]> : tensor<3xi32>) : () -> tensor<3xi32>
  // expected-error@+1 {{overflows in the partial sum 2147483647 + 1}}
  %r = tosa.reduce_sum %a axis(0) : (tensor<3xi32>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}

// -----

// CHECK{LITERAL}: dense<[[4.5, -8.0]]> : tensor<1x2xf32>
func.func @main() -> tensor<1x2xf32> {
  %a = tosa.const values(dense<[[1.5, 2.0], [3.0, -4.0]]> : tensor<2x2xf32>) : () -> tensor<2x2xf32>
  %r = tosa.reduce_product %a axis(0) : (tensor<2x2xf32>) -> tensor<1x2xf32>
  return %r : tensor<1x2xf32>
}

// -----

// CHECK{LITERAL}: dense<[[0xFF800000], [0x7FC00000]]> : tensor<2x1xf32>
func.func @main() -> tensor<2x1xf32> {
  %a = tosa.const values(dense<[[0xFF800000, 0xFF800000], [1.0, 0x7FC00000]]> : tensor<2x2xf32>) : () -> tensor<2x2xf32>
  %r = tosa.reduce_max %a axis(1) : (tensor<2x2xf32>) -> tensor<2x1xf32>
  return %r : tensor<2x1xf32>
}

// -----

// CHECK{LITERAL}: dense<[[0x7FC00000], [1.0]]> : tensor<2x1xf32>
func.func @main() -> tensor<2x1xf32> {
  %a = tosa.const values(dense<[[0x7FC00000, 0x7FC00000], [0x7FC00000, 1.0]]> : tensor<2x2xf32>) : () -> tensor<2x2xf32>
  %r = tosa.reduce_min %a axis(1) nan_mode<IGNORE> : (tensor<2x2xf32>) -> tensor<2x1xf32>
  return %r : tensor<2x1xf32>
}

// -----

// CHECK: dense<[-100]> : tensor<1xi8>
func.func @main() -> tensor<1xi8> {
  %a = tosa.const values(dense<[-128, -100]> : tensor<2xi8>) : () -> tensor<2xi8>
  %r = tosa.reduce_max %a axis(0) : (tensor<2xi8>) -> tensor<1xi8>
  return %r : tensor<1xi8>
}

// -----

// CHECK{LITERAL}: dense<[[true], [false]]> : tensor<2x1xi1>
func.func @main() -> tensor<2x1xi1> {
  %a = tosa.const values(dense<[[true, true], [true, false]]> : tensor<2x2xi1>) : () -> tensor<2x2xi1>
  %r = tosa.reduce_all %a axis(1) : (tensor<2x2xi1>) -> tensor<2x1xi1>
  return %r : tensor<2x1xi1>
}

// -----

// CHECK{LITERAL}: dense<[[false], [true]]> : tensor<2x1xi1>
func.func @main() -> tensor<2x1xi1> {
  %a = tosa.const values(dense<[[false, false], [true, false]]> : tensor<2x2xi1>) : () -> tensor<2x2xi1>
  %r = tosa.reduce_any %a axis(1) : (tensor<2x2xi1>) -> tensor<2x1xi1>
  return %r : tensor<2x1xi1>
}

// -----

// The first of equal elements wins, and so does a NaN.
// CHECK: dense<[1, 2]> : tensor<2xi32>
func.func @main() -> tensor<2xi32> {
  %a = tosa.const values(dense<[[1.0, 5.0, 5.0], [9.0, 1.0, 0x7FC00000]]> : tensor<2x3xf32>) : () -> tensor<2x3xf32>
  %r = tosa.argmax %a axis(1) : (tensor<2x3xf32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// CHECK: dense<[2, 0]> : tensor<2xi32>
func.func @main() -> tensor<2xi32> {
  %a = tosa.const values(dense<[[0x7FC00000, 5.0, 2.0], [0x7FC00000, 0x7FC00000, 0x7FC00000]]> : tensor<2x3xf32>) : () -> tensor<2x3xf32>
  %r = tosa.argmin %a axis(1) nan_mode<IGNORE> : (tensor<2x3xf32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

func.func @main() -> tensor<i2> {
  %a = tosa.const values(dense<[0, 0, 1]> : tensor<3xi8>) : () -> tensor<3xi8>
  // expected-error@+1 {{can give no position past 1, but finds 2}}
  %r = tosa.argmax %a axis(0) : (tensor<3xi8>) -> tensor<i2>
  return %r : tensor<i2>
}

// -----

// CHECK{LITERAL}: dense<[[3, 2, 1], [6, 5, 4]]> : tensor<2x3xi8>
func.func @main() -> tensor<2x3xi8> {
  %a = tosa.const values(dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>) : () -> tensor<2x3xi8>
  %r = tosa.reverse %a axis(1) : (tensor<2x3xi8>) -> tensor<2x3xi8>
  return %r : tensor<2x3xi8>
}

// -----

// The spectrum of 1, 2, 3, 4 is 10, -2 + 2i, -2.
// CHECK{LITERAL}: dense<[[[10.0, -2.0, -2.0]]]> : tensor<1x1x3xf32>
// CHECK{LITERAL}: dense<[[[0.0, 2.0, 0.0]]]> : tensor<1x1x3xf32>
func.func @main() -> (tensor<1x1x3xf32>, tensor<1x1x3xf32>) {
  %a = tosa.const values(dense<[[[1.0, 2.0, 3.0, 4.0]]]> : tensor<1x1x4xf32>) : () -> tensor<1x1x4xf32>
  %r, %s = tosa.rfft2d %a : (tensor<1x1x4xf32>) -> (tensor<1x1x3xf32>, tensor<1x1x3xf32>)
  return %r, %s : tensor<1x1x3xf32>, tensor<1x1x3xf32>
}

// -----

// A rank that the type leaves open is checked when it is known.
func.func @main() -> tensor<*xf32> {
  %a = tosa.const values(dense<1.0> : tensor<f32>) : () -> tensor<f32>
  %open = tosa.identity %a : (tensor<f32>) -> tensor<*xf32>
  // expected-error@+1 {{operand #0 must be 3D tosa-conformant tensor of number values, but got 'tensor<f32>'}}
  %r, %s = tosa.rfft2d %open : (tensor<*xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  return %r : tensor<*xf32>
}
