// A maximum may be taken in any order, but must mind NaN and the sign of zero.
func.func @main(%x: tensor<768x1536xbf16>) -> tensor<768x1xbf16> {
  %0 = tosa.reduce_max %x {axis = 1 : i32} : (tensor<768x1536xbf16>) -> tensor<768x1xbf16>
  return %0 : tensor<768x1xbf16>
}
