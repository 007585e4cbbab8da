// A rounding for which many processors have an instruction.
func.func @main(%x: tensor<768x1536xf32>) -> tensor<768x1536xf16> {
  %0 = tosa.cast %x : (tensor<768x1536xf32>) -> tensor<768x1536xf16>
  return %0 : tensor<768x1536xf16>
}
