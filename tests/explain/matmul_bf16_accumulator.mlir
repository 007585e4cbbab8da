// The products are all positive, and the accumulator is bf16.
// INPUT: uniform
// INPUT: uniform
func.func @main(%a: tensor<24x1024xbf16>, %b: tensor<1024x24xbf16>) -> tensor<24x24xbf16> {
  %zero = arith.constant dense<0.0> : tensor<24x24xbf16>
  %c = linalg.matmul ins(%a, %b : tensor<24x1024xbf16>, tensor<1024x24xbf16>) outs(%zero : tensor<24x24xbf16>) -> tensor<24x24xbf16> // BLAME absorption
  return %c : tensor<24x24xbf16>
}
