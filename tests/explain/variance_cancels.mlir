// The mean of the squares minus the square of the mean, for values far from zero.
// INPUT: normal(30,1)
func.func @main(%x: tensor<4x8xbf16>) -> tensor<4x1xbf16> {
  %shift = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  %share = tosa.const values(dense<0.125> : tensor<1x1xbf16>) : () -> tensor<1x1xbf16>
  %squares = tosa.mul %x, %x, %shift : (tensor<4x8xbf16>, tensor<4x8xbf16>, tensor<1xi8>) -> tensor<4x8xbf16>
  %total = tosa.reduce_sum %squares axis(1) : (tensor<4x8xbf16>) -> tensor<4x1xbf16>
  %sum = tosa.reduce_sum %x axis(1) : (tensor<4x8xbf16>) -> tensor<4x1xbf16>
  %second = tosa.mul %total, %share, %shift : (tensor<4x1xbf16>, tensor<1x1xbf16>, tensor<1xi8>) -> tensor<4x1xbf16>
  %mean = tosa.mul %sum, %share, %shift : (tensor<4x1xbf16>, tensor<1x1xbf16>, tensor<1xi8>) -> tensor<4x1xbf16>
  %square = tosa.mul %mean, %mean, %shift : (tensor<4x1xbf16>, tensor<4x1xbf16>, tensor<1xi8>) -> tensor<4x1xbf16>
  %variance = tosa.sub %second, %square : (tensor<4x1xbf16>, tensor<4x1xbf16>) -> tensor<4x1xbf16> // BLAME cancellation
  return %variance : tensor<4x1xbf16>
}
