// Well conditioned: the maximum is subtracted first.
func.func @main(%x: tensor<8x2000xf32>) -> tensor<8x2000xf32> {
  %low = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %max = stablehlo.reduce(%x init: %low) applies stablehlo.maximum across dimensions = [1] : (tensor<8x2000xf32>, tensor<f32>) -> tensor<8xf32>
  %maxes = stablehlo.broadcast_in_dim %max, dims = [0] : (tensor<8xf32>) -> tensor<8x2000xf32>
  %centred = stablehlo.subtract %x, %maxes : tensor<8x2000xf32>
  %exp = stablehlo.exponential %centred : tensor<8x2000xf32>
  %sum = stablehlo.reduce(%exp init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<8x2000xf32>, tensor<f32>) -> tensor<8xf32>
  %sums = stablehlo.broadcast_in_dim %sum, dims = [0] : (tensor<8xf32>) -> tensor<8x2000xf32>
  %p = stablehlo.divide %exp, %sums : tensor<8x2000xf32>
  return %p : tensor<8x2000xf32>
}
