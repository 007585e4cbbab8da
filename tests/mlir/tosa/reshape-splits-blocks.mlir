// A reshape that would split MX blocks.
//
// Every 32 values along the last dimension share one scale, so a reshape
// must keep whole blocks in each row. 96 values can become 3x32, not 2x48.

!values = tensor<96xf8E5M2>
!scales = tensor<3xf8E8M0FNU>

func.func @whole_blocks(%values: !values, %scales: !scales) {
  %shape = tosa.const_shape {values = dense<[3, 32]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %rows:2 = "tosa.reshape_block_scaled"(%values, %scales, %shape)
      {block_size = #tosa.block_size<BLOCK_SIZE_32>}
      : (!values, !scales, !tosa.shape<2>) -> (tensor<3x32xf8E5M2>, tensor<3x1xf8E8M0FNU>)
  return
}

func.func @split_blocks(%values: !values, %scales: !scales) {
  %shape = tosa.const_shape {values = dense<[2, 48]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error@+1 {{new shape (48) to be divisible by block_size (32)}}
  %rows:2 = "tosa.reshape_block_scaled"(%values, %scales, %shape)
      {block_size = #tosa.block_size<BLOCK_SIZE_32>}
      : (!values, !scales, !tosa.shape<2>) -> (tensor<2x48xf8E5M2>, tensor<2x1xf8E8M0FNU>)
  return
}

// RUN: runner opt %s --verify-diagnostics
