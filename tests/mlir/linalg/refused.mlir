// RUN: runner opt %s | runner opt - | FileCheck %s
// RUN: runner opt %s --print-syntax=generic | runner opt - | FileCheck %s

// Valid ops that Ulpwise reads and prints, but does not evaluate. tests/cli/refusals.rs runs each
// function, and expects a refusal of the op that it is named after.
// The CHECK lines also match what mlir-opt 22 prints.

// F(2, 3) takes 4x4 tiles, 2 apart: 2 of them fit in 6 rows, and 3 in 8 columns.
// CHECK: linalg.winograd_input_transform fmr(F_2_3) ins(%arg0 : tensor<1x6x8x5xf32>)
// CHECK-SAME: outs(%0 : tensor<4x4x2x3x1x5xf32>) -> tensor<4x4x2x3x1x5xf32>
func.func @linalg.winograd_input_transform(%image: tensor<1x6x8x5xf32>) -> tensor<4x4x2x3x1x5xf32> {
  %empty = tensor.empty() : tensor<4x4x2x3x1x5xf32>
  %tiles = linalg.winograd_input_transform fmr(F_2_3) ins(%image : tensor<1x6x8x5xf32>)
    outs(%empty : tensor<4x4x2x3x1x5xf32>) -> tensor<4x4x2x3x1x5xf32>
  return %tiles : tensor<4x4x2x3x1x5xf32>
}

// F(4, 3) makes 4x4 outputs of each 6x6 tile, so 2x3 tiles give 8x12.
// CHECK: linalg.winograd_output_transform fmr(F_4_3) ins(%arg0 : tensor<6x6x2x3x1x5xf32>)
// CHECK-SAME: outs(%0 : tensor<1x8x12x5xf32>) -> tensor<1x8x12x5xf32>
func.func @linalg.winograd_output_transform(%tiles: tensor<6x6x2x3x1x5xf32>) -> tensor<1x8x12x5xf32> {
  %empty = tensor.empty() : tensor<1x8x12x5xf32>
  %image = linalg.winograd_output_transform fmr(F_4_3) ins(%tiles : tensor<6x6x2x3x1x5xf32>)
    outs(%empty : tensor<1x8x12x5xf32>) -> tensor<1x8x12x5xf32>
  return %image : tensor<1x8x12x5xf32>
}
