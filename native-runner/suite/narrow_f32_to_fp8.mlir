// A rounding that is done with integer arithmetic.
func.func @main(%x: tensor<768x1536xf32>) -> tensor<768x1536xf8E4M3FN> {
  %0 = tosa.cast %x : (tensor<768x1536xf32>) -> tensor<768x1536xf8E4M3FN>
  return %0 : tensor<768x1536xf8E4M3FN>
}
