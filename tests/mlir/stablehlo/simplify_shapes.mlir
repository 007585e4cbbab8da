// RUN: runner opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @undone
// CHECK-NEXT: return %arg0
func.func @undone(%a: tensor<2x3xf32>, %v: tensor<f32>) -> tensor<2x3xf32> {
  %0 = stablehlo.reshape %a : (tensor<2x3xf32>) -> tensor<6xf32>
  %1 = stablehlo.reshape %0 : (tensor<6xf32>) -> tensor<2x3xf32>
  %2 = stablehlo.transpose %1, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %3 = stablehlo.transpose %2, dims = [1, 0] : (tensor<3x2xf32>) -> tensor<2x3xf32>
  %4 = stablehlo.pad %3, %v, low = [0, 0], high = [0, 0], interior = [0, 0] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
  %5 = stablehlo.concatenate %4, dim = 0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %5 : tensor<2x3xf32>
}

// CHECK-LABEL: @chains
// CHECK-NEXT: stablehlo.slice %arg0 [13:18:4] :
// CHECK-NEXT: stablehlo.broadcast_in_dim %0, dims = [0] :
func.func @chains(%a: tensor<20xf32>) -> tensor<2x3xf32> {
  %past = stablehlo.constant dense<99> : tensor<i32>
  %0 = stablehlo.dynamic_slice %a, %past, sizes = [10] : (tensor<20xf32>, tensor<i32>) -> tensor<10xf32>
  %1 = stablehlo.slice %0 [1:10:2] : (tensor<10xf32>) -> tensor<5xf32>
  %2 = stablehlo.slice %1 [1:5:2] : (tensor<5xf32>) -> tensor<2xf32>
  %3 = stablehlo.broadcast_in_dim %2, dims = [1] : (tensor<2xf32>) -> tensor<1x2xf32>
  %shape = stablehlo.constant dense<[2, 3]> : tensor<2xi64>
  %4 = stablehlo.dynamic_broadcast_in_dim %3, %shape, dims = [1, 0] : (tensor<1x2xf32>, tensor<2xi64>) -> tensor<2x3xf32>
  return %4 : tensor<2x3xf32>
}

// These keep the type, and still move elements.
// CHECK-LABEL: @kept
// CHECK-NEXT: stablehlo.broadcast_in_dim
// CHECK-NEXT: stablehlo.pad
func.func @kept(%a: tensor<2x2xf32>, %v: tensor<f32>) -> tensor<2x2xf32> {
  %0 = stablehlo.broadcast_in_dim %a, dims = [1, 0] : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %1 = stablehlo.pad %0, %v, low = [1, 0], high = [-1, 0], interior = [0, 0] : (tensor<2x2xf32>, tensor<f32>) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}
