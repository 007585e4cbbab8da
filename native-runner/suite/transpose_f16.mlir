// Moves elements and computes nothing.
func.func @main(%x: tensor<512x384xf16>) -> tensor<384x512xf16> {
  %0 = stablehlo.transpose %x, dims = [1, 0] : (tensor<512x384xf16>) -> tensor<384x512xf16>
  return %0 : tensor<384x512xf16>
}
