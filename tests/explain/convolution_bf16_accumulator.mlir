// Each result is a sum of 576 ones.
// INPUT: ones
// INPUT: ones
func.func @main(%x: tensor<1x4x4x64xbf16>, %w: tensor<3x3x64x2xbf16>) -> tensor<1x2x2x2xbf16> {
  %r = stablehlo.convolution(%x, %w) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x4x4x64xbf16>, tensor<3x3x64x2xbf16>) -> tensor<1x2x2x2xbf16> // BLAME absorption
  return %r : tensor<1x2x2x2xbf16>
}
