// Short rows in f16 are as good as f16 allows.
func.func @main(%x: tensor<8x64xf16>) -> tensor<8x64xf16> {
  %low = stablehlo.constant dense<0xFC00> : tensor<f16>
  %zero = stablehlo.constant dense<0.0> : tensor<f16>
  %max = stablehlo.reduce(%x init: %low) applies stablehlo.maximum across dimensions = [1] : (tensor<8x64xf16>, tensor<f16>) -> tensor<8xf16>
  %maxes = stablehlo.broadcast_in_dim %max, dims = [0] : (tensor<8xf16>) -> tensor<8x64xf16>
  %centred = stablehlo.subtract %x, %maxes : tensor<8x64xf16>
  %exp = stablehlo.exponential %centred : tensor<8x64xf16>
  %sum = stablehlo.reduce(%exp init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<8x64xf16>, tensor<f16>) -> tensor<8xf16>
  %sums = stablehlo.broadcast_in_dim %sum, dims = [0] : (tensor<8xf16>) -> tensor<8x64xf16>
  %p = stablehlo.divide %exp, %sums : tensor<8x64xf16>
  return %p : tensor<8x64xf16>
}
