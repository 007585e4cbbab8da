// A bf16 sum stops growing long before its 2000th term.
func.func @main(%x: tensor<8x2000xbf16>) -> tensor<8x2000xbf16> {
  %low = stablehlo.constant dense<0xFF80> : tensor<bf16>
  %zero = stablehlo.constant dense<0.0> : tensor<bf16>
  %max = stablehlo.reduce(%x init: %low) applies stablehlo.maximum across dimensions = [1] : (tensor<8x2000xbf16>, tensor<bf16>) -> tensor<8xbf16>
  %maxes = stablehlo.broadcast_in_dim %max, dims = [0] : (tensor<8xbf16>) -> tensor<8x2000xbf16>
  %centred = stablehlo.subtract %x, %maxes : tensor<8x2000xbf16>
  %exp = stablehlo.exponential %centred : tensor<8x2000xbf16>
  %sum = stablehlo.reduce(%exp init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<8x2000xbf16>, tensor<bf16>) -> tensor<8xbf16> // BLAME absorption
  %sums = stablehlo.broadcast_in_dim %sum, dims = [0] : (tensor<8xbf16>) -> tensor<8x2000xbf16>
  %p = stablehlo.divide %exp, %sums : tensor<8x2000xbf16>
  return %p : tensor<8x2000xbf16>
}
