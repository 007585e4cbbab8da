// Products of i8 are summed in i32.
func.func @main(%a: tensor<96x192xi8>, %b: tensor<192x128xi8>) -> tensor<96x128xi32> {
  %0 = stablehlo.dot_general %a, %b, contracting_dims = [1] x [0]
    : (tensor<96x192xi8>, tensor<192x128xi8>) -> tensor<96x128xi32>
  return %0 : tensor<96x128xi32>
}
