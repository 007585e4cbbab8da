// RUN: runner opt %s --split-input-file --verify-diagnostics

// mlir-opt 22 rejects the same ops.

func.func @swapped_tile_counts(%image: tensor<1x6x8x5xf32>, %tiles: tensor<4x4x3x2x1x5xf32>) {
  // expected-error@+1 {{needs the output 'tensor<4x4x2x3x1x5xf32>'}}
  %0 = linalg.winograd_input_transform fmr(F_2_3) ins(%image : tensor<1x6x8x5xf32>)
    outs(%tiles : tensor<4x4x3x2x1x5xf32>) -> tensor<4x4x3x2x1x5xf32>
  return
}

// -----

func.func @tiles_of_another_transform(%tiles: tensor<4x4x2x3x1x5xf32>, %image: tensor<1x8x12x5xf32>) {
  // expected-error@+1 {{needs tiles of size 6 or 1}}
  %0 = linalg.winograd_output_transform fmr(F_4_3) ins(%tiles : tensor<4x4x2x3x1x5xf32>)
    outs(%image : tensor<1x8x12x5xf32>) -> tensor<1x8x12x5xf32>
  return
}
