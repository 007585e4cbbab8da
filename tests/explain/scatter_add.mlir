// A thousand updates meet in one element.
// INPUT: ones
func.func @main(%u: tensor<1000xbf16>) -> tensor<4xbf16> {
  %o = stablehlo.constant dense<0.0> : tensor<4xbf16>
  %i = stablehlo.constant dense<1> : tensor<1000x1xi32>
  %r = "stablehlo.scatter"(%o, %i, %u) ({
  ^bb0(%a: tensor<bf16>, %b: tensor<bf16>):
    %s = stablehlo.add %a, %b : tensor<bf16> // BLAME absorption
    stablehlo.return %s : tensor<bf16>
  }) {scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>} : (tensor<4xbf16>, tensor<1000x1xi32>, tensor<1000xbf16>) -> tensor<4xbf16>
  return %r : tensor<4xbf16>
}
