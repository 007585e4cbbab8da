// An f16 sum that stalls at 2048.
//
// Why do 5120 ones add up to 2048? From 2048 on, f16 values are 2 apart.
// So 2048 + 1 is a tie, and it rounds back to 2048 every time.
// Summing in f32 and rounding once at the end gives 5120.
//
// Change 1.0 to 0.1, click a value at the end of a line, or paste your own.

!ones = tensor<5120xf16>

func.func @main() -> (tensor<1xf16>, tensor<1xf16>) {
  %ones = tosa.const values(dense<1.0> : !ones) : () -> !ones
  %stalled = tosa.reduce_sum %ones axis(0) : (!ones) -> tensor<1xf16>

  %wide = tosa.cast %ones : (!ones) -> tensor<5120xf32>
  %sum = tosa.reduce_sum %wide axis(0) : (tensor<5120xf32>) -> tensor<1xf32>
  %exact = tosa.cast %sum : (tensor<1xf32>) -> tensor<1xf16>

  return %stalled, %exact : tensor<1xf16>, tensor<1xf16>
}

// RUN: runner run %s | FileCheck %s
// CHECK: dense<[2048.0]> : tensor<1xf16>
// CHECK: dense<[5120.0]> : tensor<1xf16>
