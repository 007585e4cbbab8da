// Each product and each sum rounds to f32.
func.func @main(%a: tensor<96x192xf32>, %b: tensor<192x128xf32>) -> tensor<96x128xf32> {
  %0 = stablehlo.dot_general %a, %b, contracting_dims = [1] x [0]
    : (tensor<96x192xf32>, tensor<192x128xf32>) -> tensor<96x128xf32>
  return %0 : tensor<96x128xf32>
}
