// RUN: runner test %s
// RUN: runner opt %s | runner test -

// The expected values follow from the StableHLO specification, by the arithmetic in each comment.

// scale * (x - mean) / sqrt(variance + epsilon) + offset, where each row is one feature.
// Row 0 is 3 * (x - 1) / 2 + 10, and row 1 is -2 * (x - 4) / 4 + 20.
func.func @batch_norm_inference() {
  %x = stablehlo.constant dense<[[3.0, -1.0], [8.0, 2.0]]> : tensor<2x2xf32>
  %scale = stablehlo.constant dense<[3.0, -2.0]> : tensor<2xf32>
  %offset = stablehlo.constant dense<[10.0, 20.0]> : tensor<2xf32>
  %mean = stablehlo.constant dense<[1.0, 4.0]> : tensor<2xf32>
  %variance = stablehlo.constant dense<[3.5, 15.5]> : tensor<2xf32>
  %result = "stablehlo.batch_norm_inference"(%x, %scale, %offset, %mean, %variance)
    {epsilon = 0.5 : f32, feature_index = 0 : i64}
    : (tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  check.expect_eq_const %result, dense<[[13.0, 7.0], [18.0, 21.0]]> : tensor<2x2xf32>
  return
}

// Each start is (column, row), and takes 1 row of 2 columns. Column 3 is clamped to 2, the last
// from which 2 columns fit.
func.func @dynamic_gather() {
  %x = stablehlo.constant dense<[[0, 1, 2, 3], [10, 11, 12, 13], [20, 21, 22, 23]]> : tensor<3x4xi32>
  %starts = stablehlo.constant dense<[[1, 2], [3, 0], [0, 1]]> : tensor<3x2xi32>
  %sizes = stablehlo.constant dense<[1, 2]> : tensor<2xi32>
  %result = "stablehlo.dynamic_gather"(%x, %starts, %sizes) {
    dimension_numbers = #stablehlo.gather<
      offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [1, 0], index_vector_dim = 1>
  } : (tensor<3x4xi32>, tensor<3x2xi32>, tensor<2xi32>) -> tensor<3x2xi32>
  check.expect_eq_const %result, dense<[[21, 22], [2, 3], [10, 11]]> : tensor<3x2xi32>
  return
}

// Partitions are numbered from 0, and there is one.
func.func @partition_id() {
  %id = stablehlo.partition_id : tensor<ui32>
  check.expect_eq_const %id, dense<0> : tensor<ui32>
  return
}
