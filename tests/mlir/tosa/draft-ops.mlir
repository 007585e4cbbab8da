// RUN: runner test %s
// RUN: runner opt %s | runner test -

// The expected values are those of Arm's TOSA reference model, from tosa-tools 2026.11.

// Padding is left out of the count, and both zero points apply.
func.func @avg_pool2d_adaptive() {
  %x = tosa.const values(dense<
    [[[[10], [-20], [33], [4]], [[-50], [61], [7], [-8]], [[90], [-100], [11], [127]]]]
  > : tensor<1x3x4x1xi8>) : () -> tensor<1x3x4x1xi8>
  %input_zp = tosa.const values(dense<3> : tensor<1xi8>) : () -> tensor<1xi8>
  %output_zp = tosa.const values(dense<-7> : tensor<1xi8>) : () -> tensor<1xi8>
  %kernel = tosa.const_shape values(dense<[2, 3]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %stride = tosa.const_shape values(dense<[1, 2]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %pad = tosa.const_shape values(dense<[1, 0, 0, 1]> : tensor<4xindex>) : () -> !tosa.shape<4>
  %result = tosa.avg_pool2d_adaptive %x, %input_zp, %output_zp, %kernel, %stride, %pad acc_type(i32)
    : (tensor<1x3x4x1xi8>, tensor<1xi8>, tensor<1xi8>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<4>)
    -> tensor<1x3x2x1xi8>
  check.expect_eq_const %result, dense<[[[[-2], [9]], [[-3], [-1]], [[-7], [24]]]]> : tensor<1x3x2x1xi8>
  return
}

// The values are splats, so the scales alone tell the pixels and the taps apart.
func.func @conv2d_block_scaled() {
  %x = tosa.const values(dense<1.5> : tensor<1x3x3x32xf8E4M3FN>) : () -> tensor<1x3x3x32xf8E4M3FN>
  %x_scales = tosa.const values(dense<
    [[[[1.0], [2.0], [4.0]], [[8.0], [16.0], [32.0]], [[0.5], [0.25], [64.0]]]]
  > : tensor<1x3x3x1xf8E8M0FNU>) : () -> tensor<1x3x3x1xf8E8M0FNU>
  %weights = tosa.const values(dense<-0.5> : tensor<2x2x2x32xf8E4M3FN>) : () -> tensor<2x2x2x32xf8E4M3FN>
  %weight_scales = tosa.const values(dense<
    [[[[1.0], [2.0]], [[4.0], [8.0]]], [[[0.5], [4.0]], [[1.0], [0.25]]]]
  > : tensor<2x2x2x1xf8E8M0FNU>) : () -> tensor<2x2x2x1xf8E8M0FNU>
  %bias = tosa.const values(dense<[0.5, 1000.0]> : tensor<2xf32>) : () -> tensor<2xf32>
  %pad = tosa.const_shape values(dense<[1, 0, 0, 1]> : tensor<4xindex>) : () -> !tosa.shape<4>
  %stride = tosa.const_shape values(dense<[2, 1]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %dilation = tosa.const_shape values(dense<[1, 2]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %result = tosa.conv2d_block_scaled %x, %x_scales, %weights, %weight_scales, %bias, %pad, %stride, %dilation
    block_size<BLOCK_SIZE_32>
    : (tensor<1x3x3x32xf8E4M3FN>, tensor<1x3x3x1xf8E8M0FNU>, tensor<2x2x2x32xf8E4M3FN>,
       tensor<2x2x2x1xf8E8M0FNU>, tensor<2xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>)
    -> tensor<1x2x2x2xf32>
  check.expect_eq_const %result, dense<[[[[-863.5, 952.0], [-191.5, 952.0]], [[-14063.5, -2564.0], [-407.5, 802.0]]]]> : tensor<1x2x2x2xf32>
  return
}

func.func @row_gather_block_scaled_without_scales() {
  %x = tosa.const values(dense<
    [[[1, 2], [3, 4], [5, 6]], [[-1, -2], [-3, -4], [-5, -6]]]
  > : tensor<2x3x2xi8>) : () -> tensor<2x3x2xi8>
  %starts = tosa.const values(dense<[[1], [0]]> : tensor<2x1xi32>) : () -> tensor<2x1xi32>
  %rows = tosa.const values(dense<2> : tensor<1xi32>) : () -> tensor<1xi32>
  %result = tosa.row_gather_block_scaled %x, %starts, %rows block_size<BLOCK_SIZE_1>
    : (tensor<2x3x2xi8>, tensor<2x1xi32>, tensor<1xi32>) -> tensor<2x2x2xi8>
  check.expect_eq_const %result, dense<[[[3, 4], [5, 6]], [[-1, -2], [-3, -4]]]> : tensor<2x2x2xi8>
  return
}

// Row r holds 32 copies of r + 1, under its own scale. The result has one product for each row.
func.func @row_gather_block_scaled() {
  %column = tosa.const values(dense<
    [[[1.0], [2.0], [3.0]]]
  > : tensor<1x3x1xf8E4M3FN>) : () -> tensor<1x3x1xf8E4M3FN>
  %copies = tosa.const_shape values(dense<[1, 1, 32]> : tensor<3xindex>) : () -> !tosa.shape<3>
  %x = tosa.tile %column, %copies : (tensor<1x3x1xf8E4M3FN>, !tosa.shape<3>) -> tensor<1x3x32xf8E4M3FN>
  %scales = tosa.const values(dense<
    [[[0.5], [4.0], [16.0]]]
  > : tensor<1x3x1xf8E8M0FNU>) : () -> tensor<1x3x1xf8E8M0FNU>
  %starts = tosa.const values(dense<[[1, 0]]> : tensor<1x2xi32>) : () -> tensor<1x2xi32>
  %rows = tosa.const values(dense<2> : tensor<1xi32>) : () -> tensor<1xi32>
  %values, %their_scales = tosa.row_gather_block_scaled %x, %scales, %starts, %rows block_size<BLOCK_SIZE_32>
    : (tensor<1x3x32xf8E4M3FN>, tensor<1x3x1xf8E8M0FNU>, tensor<1x2xi32>, tensor<1xi32>)
    -> (tensor<1x4x32xf8E4M3FN>, tensor<1x4x1xf8E8M0FNU>)
  %products = tosa.cast_from_block_scaled %values, %their_scales block_size<BLOCK_SIZE_32>
    : (tensor<1x4x32xf8E4M3FN>, tensor<1x4x1xf8E8M0FNU>) -> tensor<1x4x32xf32>
  %result = tosa.reduce_max %products axis(2) : (tensor<1x4x32xf32>) -> tensor<1x4x1xf32>
  check.expect_eq_const %result, dense<[[[8.0], [48.0], [0.5], [8.0]]]> : tensor<1x4x1xf32>
  return
}
