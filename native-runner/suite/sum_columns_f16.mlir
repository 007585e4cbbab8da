// Neighbouring sums are neighbours in memory.
func.func @main(%x: tensor<768x1536xf16>) -> tensor<1x1536xf16> {
  %0 = tosa.reduce_sum %x {axis = 0 : i32} : (tensor<768x1536xf16>) -> tensor<1x1536xf16>
  return %0 : tensor<1x1536xf16>
}
