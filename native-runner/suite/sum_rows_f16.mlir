// Each sum runs along memory, in order, and rounds to f16 at every step.
func.func @main(%x: tensor<768x1536xf16>) -> tensor<768x1xf16> {
  %0 = tosa.reduce_sum %x {axis = 1 : i32} : (tensor<768x1536xf16>) -> tensor<768x1xf16>
  return %0 : tensor<768x1xf16>
}
