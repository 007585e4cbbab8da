// The last of 32 values sets the scale of the block.
func.func @main() -> tensor<1x32xf32> {
  %small = tosa.const values(dense<3.0> : tensor<1x31xf32>) : () -> tensor<1x31xf32>
  %large = tosa.const values(dense<200.0> : tensor<1x1xf32>) : () -> tensor<1x1xf32>
  %row = tosa.concat %small, %large axis(1) : (tensor<1x31xf32>, tensor<1x1xf32>) -> tensor<1x32xf32>
  %mx = tosa.cast %row : (tensor<1x32xf32>) -> tensor<1x32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN>> // BLAME quantization
  %back = tosa.cast %mx : (tensor<1x32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN>>) -> tensor<1x32xf32>
  return %back : tensor<1x32xf32>
}
