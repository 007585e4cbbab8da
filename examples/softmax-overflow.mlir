// A softmax that overflows to NaN.
//
// exp(12) is past 65504, the largest f16, and infinity / infinity is NaN.
// Subtracting the greatest score first would keep every exponential at most 1.
//
// The Reduce tab finds the fewest ops that still give a NaN.

!scores = tensor<4xf16>

func.func @main(%scores: !scores) -> !scores {
  %zero = stablehlo.constant dense<0.0> : tensor<f16>
  %powers = stablehlo.exponential %scores : !scores
  %total = stablehlo.reduce(%powers init: %zero)
      applies stablehlo.add across dimensions = [0]
      : (!scores, tensor<f16>) -> tensor<f16>
  %totals = stablehlo.broadcast_in_dim %total, dims = [] : (tensor<f16>) -> !scores
  %shares = stablehlo.divide %powers, %totals : !scores
  return %shares : !scores
}

// RUN: runner run %s --input="4xf16=2 12 7 -1" | FileCheck %s
// CHECK: dense<[0.0, 0x7E00, 0.0, 0.0]> : tensor<4xf16>
