// The ops whose attributes have encodings of their own, and are spelled apart in VHLO.
func.func private @twice(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %y = stablehlo.add %x, %x : tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

func.func @main() -> (tensor<2x2xf32>, tensor<1x2x1xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2xf32>, tensor<2x3xi1>, tensor<2x3xf32>) {
  %x = stablehlo.constant dense<[[1.0, -2.0, 3.5], [4.0, 0.25, -6.0]]> : tensor<2x3xf32>
  %dot = stablehlo.dot_general %x, %x, contracting_dims = [1] x [1], precision = [HIGHEST, DEFAULT]
    : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x2xf32>
  %twice = call @twice(%dot) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %signal = stablehlo.reshape %x : (tensor<2x3xf32>) -> tensor<1x2x3xf32>
  %kernel = stablehlo.reshape %twice : (tensor<2x2xf32>) -> tensor<2x1x2xf32>
  %conv = stablehlo.convolution(%signal, %kernel) dim_numbers = [b, f, 0]x[i, o, 0]->[b, 0, f],
    window = {stride = [2], pad = [[1, 0]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64}
    : (tensor<1x2x3xf32>, tensor<2x1x2xf32>) -> tensor<1x2x1xf32>
  %rows = stablehlo.constant dense<[[1], [0]]> : tensor<2x1xui8>
  %swapped = "stablehlo.gather"(%x, %rows) {
    dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>,
    slice_sizes = array<i64: 1, 3>
  } : (tensor<2x3xf32>, tensor<2x1xui8>) -> tensor<2x3xf32>
  %scattered = "stablehlo.scatter"(%x, %rows, %x) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %difference = stablehlo.subtract %a, %b : tensor<f32>
    stablehlo.return %difference : tensor<f32>
  }) {
    scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>
  } : (tensor<2x3xf32>, tensor<2x1xui8>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %sums = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [1]
    : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  %exp = stablehlo.exponential %sums : tensor<2xf32>
  %less = stablehlo.compare LT, %x, %swapped : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
  %stored = stablehlo.uniform_quantize %x : (tensor<2x3xf32>) -> tensor<2x3x!quant.uniform<u8:f32, 0.75:9>>
  %rounded = stablehlo.uniform_dequantize %stored : (tensor<2x3x!quant.uniform<u8:f32, 0.75:9>>) -> tensor<2x3xf32>
  return %twice, %conv, %swapped, %scattered, %exp, %less, %rounded
    : tensor<2x2xf32>, tensor<1x2x1xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2xf32>, tensor<2x3xi1>, tensor<2x3xf32>
}
