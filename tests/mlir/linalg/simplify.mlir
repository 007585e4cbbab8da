// RUN: runner opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @undone
// CHECK-NEXT: return %arg0
func.func @undone(%a: tensor<2x3x4xf32>, %b: tensor<3x4x2xf32>, %p: tensor<2x3x2x2xf32>) -> tensor<2x3x4xf32> {
  %0 = linalg.transpose ins(%a : tensor<2x3x4xf32>) outs(%b : tensor<3x4x2xf32>) permutation = [1, 2, 0]
  %1 = linalg.transpose ins(%0 : tensor<3x4x2xf32>) outs(%a : tensor<2x3x4xf32>) permutation = [2, 0, 1]
  %2 = linalg.copy ins(%1 : tensor<2x3x4xf32>) outs(%a : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  %3 = linalg.pack %2 inner_dims_pos = [2] inner_tiles = [2] into %p : tensor<2x3x4xf32> -> tensor<2x3x2x2xf32>
  %4 = linalg.unpack %3 inner_dims_pos = [2] inner_tiles = [2] into %a : tensor<2x3x2x2xf32> -> tensor<2x3x4xf32>
  return %4 : tensor<2x3x4xf32>
}

// Two rotations are not the identity, although the type stays.
// CHECK-LABEL: @rotated
// CHECK: linalg.transpose
func.func @rotated(%a: tensor<2x2x2xf32>) -> tensor<2x2x2xf32> {
  %0 = linalg.transpose ins(%a : tensor<2x2x2xf32>) outs(%a : tensor<2x2x2xf32>) permutation = [1, 2, 0]
  %1 = linalg.transpose ins(%0 : tensor<2x2x2xf32>) outs(%a : tensor<2x2x2xf32>) permutation = [1, 2, 0]
  return %1 : tensor<2x2x2xf32>
}

// An index has no operands, but is not a constant.
// CHECK-LABEL: @counted
// CHECK: linalg.map
// CHECK-NEXT: linalg.index 0
func.func @counted(%e: tensor<2xindex>) -> tensor<2xindex> {
  %0 = linalg.map outs(%e : tensor<2xindex>) (%out: index) {
    %i = linalg.index 0 : index
    linalg.yield %i : index
  }
  return %0 : tensor<2xindex>
}

// CHECK-LABEL: @copied
// CHECK-NEXT: linalg.copy ins(%arg0 : memref<2xf32>) outs(%arg1
// CHECK-NEXT: return
func.func @copied(%a: memref<2xf32>, %b: memref<2xf32>) {
  linalg.copy ins(%a : memref<2xf32>) outs(%a : memref<2xf32>)
  linalg.copy ins(%a : memref<2xf32>) outs(%b : memref<2xf32>)
  return
}
