// Each product and each sum rounds to f16.
func.func @main(%a: tensor<96x192xf16>, %b: tensor<192x128xf16>) -> tensor<96x128xf16> {
  %0 = stablehlo.dot_general %a, %b, contracting_dims = [1] x [0]
    : (tensor<96x192xf16>, tensor<192x128xf16>) -> tensor<96x128xf16>
  return %0 : tensor<96x128xf16>
}
