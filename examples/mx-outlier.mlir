// One outlier that flushes its MX block.
//
// 32 values share a scale, and the largest sets it. Beside 384, the scale is
// 64, and a 4-bit float under that scale holds nothing between 0 and 32.
//
// Click the value of %packed to see an element's bits and its block's scale.

!mx = tensor<32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN>>

func.func @main() -> tensor<31xf32> {
  %threes = arith.constant dense<3.0> : tensor<32xf32>
  %outlier = arith.constant 384.0 : f32
  %first = arith.constant 0 : index
  %weights = tensor.insert %outlier into %threes[%first] : tensor<32xf32>
  %packed = tosa.cast %weights : (tensor<32xf32>) -> !mx
  %unpacked = tosa.cast %packed : (!mx) -> tensor<32xf32>
  %others = tensor.extract_slice %unpacked[1] [31] [1] : tensor<32xf32> to tensor<31xf32>
  return %others : tensor<31xf32>
}

// RUN: runner run %s | FileCheck %s
// CHECK: dense<[0.0, 0.0, 0.0,
