// An elementary function.
func.func @main(%x: tensor<512x384xf32>) -> tensor<512x384xf32> {
  %0 = math.tanh %x : tensor<512x384xf32>
  return %0 : tensor<512x384xf32>
}
