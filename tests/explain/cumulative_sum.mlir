// A cumulative sum, as JAX writes it.
// INPUT: ones
func.func @main(%x: tensor<600xbf16>) -> tensor<600xbf16> {
  %z = stablehlo.constant dense<0.0> : tensor<bf16>
  %r = "stablehlo.reduce_window"(%x, %z) ({
  ^bb0(%a: tensor<bf16>, %b: tensor<bf16>):
    %s = stablehlo.add %a, %b : tensor<bf16> // BLAME absorption
    stablehlo.return %s : tensor<bf16>
  }) {window_dimensions = array<i64: 600>, padding = dense<[[599, 0]]> : tensor<1x2xi64>} : (tensor<600xbf16>, tensor<bf16>) -> tensor<600xbf16>
  return %r : tensor<600xbf16>
}
