// Looks up rows. An index out of range is clamped.
func.func @main(%table: tensor<1024x256xf32>, %rows: tensor<1024xi32>) -> tensor<1024x256xf32> {
  %0 = "stablehlo.gather"(%table, %rows) {
    dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0],
      start_index_map = [0], index_vector_dim = 1>,
    slice_sizes = array<i64: 1, 256>
  } : (tensor<1024x256xf32>, tensor<1024xi32>) -> tensor<1024x256xf32>
  return %0 : tensor<1024x256xf32>
}
