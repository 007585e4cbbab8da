// Some of these sums land near zero, which is no fault of the program.
func.func @main(%a: tensor<24x1024xf32>, %b: tensor<1024x24xf32>) -> tensor<24x24xf32> {
  %zero = arith.constant dense<0.0> : tensor<24x24xf32>
  %c = linalg.matmul ins(%a, %b : tensor<24x1024xf32>, tensor<1024x24xf32>) outs(%zero : tensor<24x24xf32>) -> tensor<24x24xf32>
  return %c : tensor<24x24xf32>
}
