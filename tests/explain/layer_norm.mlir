// Well conditioned: the variance is taken of the centred values.
func.func @main(%x: tensor<16x256xf32>) -> tensor<16x256xf32> {
  %shift = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  %share = tosa.const values(dense<0.00390625> : tensor<1x1xf32>) : () -> tensor<1x1xf32>
  %sum = tosa.reduce_sum %x axis(1) : (tensor<16x256xf32>) -> tensor<16x1xf32>
  %mean = tosa.mul %sum, %share, %shift : (tensor<16x1xf32>, tensor<1x1xf32>, tensor<1xi8>) -> tensor<16x1xf32>
  %centred = tosa.sub %x, %mean : (tensor<16x256xf32>, tensor<16x1xf32>) -> tensor<16x256xf32>
  %squares = tosa.mul %centred, %centred, %shift : (tensor<16x256xf32>, tensor<16x256xf32>, tensor<1xi8>) -> tensor<16x256xf32>
  %total = tosa.reduce_sum %squares axis(1) : (tensor<16x256xf32>) -> tensor<16x1xf32>
  %variance = tosa.mul %total, %share, %shift : (tensor<16x1xf32>, tensor<1x1xf32>, tensor<1xi8>) -> tensor<16x1xf32>
  %scale = tosa.rsqrt %variance : (tensor<16x1xf32>) -> tensor<16x1xf32>
  %y = tosa.mul %centred, %scale, %shift : (tensor<16x256xf32>, tensor<16x1xf32>, tensor<1xi8>) -> tensor<16x256xf32>
  return %y : tensor<16x256xf32>
}
