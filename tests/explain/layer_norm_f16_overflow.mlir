// Each square fits in f16, but their sum does not.
// INPUT: normal(0,30)
func.func @main(%x: tensor<16x256xf16>) -> tensor<16x256xf16> {
  %shift = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  %share = tosa.const values(dense<0.00390625> : tensor<1x1xf16>) : () -> tensor<1x1xf16>
  %sum = tosa.reduce_sum %x axis(1) : (tensor<16x256xf16>) -> tensor<16x1xf16>
  %mean = tosa.mul %sum, %share, %shift : (tensor<16x1xf16>, tensor<1x1xf16>, tensor<1xi8>) -> tensor<16x1xf16>
  %centred = tosa.sub %x, %mean : (tensor<16x256xf16>, tensor<16x1xf16>) -> tensor<16x256xf16>
  %squares = tosa.mul %centred, %centred, %shift : (tensor<16x256xf16>, tensor<16x256xf16>, tensor<1xi8>) -> tensor<16x256xf16>
  %total = tosa.reduce_sum %squares axis(1) : (tensor<16x256xf16>) -> tensor<16x1xf16> // BLAME overflow
  %variance = tosa.mul %total, %share, %shift : (tensor<16x1xf16>, tensor<1x1xf16>, tensor<1xi8>) -> tensor<16x1xf16>
  %scale = tosa.rsqrt %variance : (tensor<16x1xf16>) -> tensor<16x1xf16>
  %y = tosa.mul %centred, %scale, %shift : (tensor<16x256xf16>, tensor<16x1xf16>, tensor<1xi8>) -> tensor<16x256xf16>
  return %y : tensor<16x256xf16>
}
