// Each sum runs along memory, in order.
func.func @main(%x: tensor<768x1536xf32>) -> tensor<768x1xf32> {
  %0 = tosa.reduce_sum %x {axis = 1 : i32} : (tensor<768x1536xf32>) -> tensor<768x1xf32>
  return %0 : tensor<768x1xf32>
}
