// Three ops share each tile, and each rounds to bf16.
func.func @main(%a: tensor<512x384xbf16>, %b: tensor<512x384xbf16>) -> tensor<512x384xbf16> {
  %product = stablehlo.multiply %a, %b : tensor<512x384xbf16>
  %sum = stablehlo.add %product, %a : tensor<512x384xbf16>
  %0 = stablehlo.maximum %sum, %b : tensor<512x384xbf16>
  return %0 : tensor<512x384xbf16>
}
