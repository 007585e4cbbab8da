// Without the subtraction, exp overflows.
// INPUT: normal(8,2)
func.func @main(%x: tensor<8x16xf16>) -> tensor<8x16xf16> {
  %zero = stablehlo.constant dense<0.0> : tensor<f16>
  %exp = stablehlo.exponential %x : tensor<8x16xf16> // BLAME overflow
  %sum = stablehlo.reduce(%exp init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<8x16xf16>, tensor<f16>) -> tensor<8xf16>
  %sums = stablehlo.broadcast_in_dim %sum, dims = [0] : (tensor<8xf16>) -> tensor<8x16xf16>
  %p = stablehlo.divide %exp, %sums : tensor<8x16xf16>
  return %p : tensor<8x16xf16>
}
