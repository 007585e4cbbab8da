// RUN: runner opt %s --canonicalize | FileCheck %s

// An argument may hold any NaN, and arithmetic would make it the canonical one.
// CHECK-LABEL: @payloads_matter
// CHECK: arith.mulf
// CHECK: arith.addf
// CHECK: arith.maximumf
// CHECK: arith.extf
// CHECK: arith.truncf
// CHECK: tosa.reduce_max
func.func @payloads_matter(%x: f32, %t: tensor<1xf32>) -> (f32, f32, f32, f32, tensor<1xf32>) {
  %one = arith.constant 1.0 : f32
  %minus_zero = arith.constant -0.0 : f32
  %0 = arith.mulf %x, %one : f32
  %1 = arith.addf %x, %minus_zero : f32
  %2 = arith.maximumf %x, %x : f32
  %wide = arith.extf %x : f32 to f64
  %3 = arith.truncf %wide : f64 to f32
  %4 = tosa.reduce_max %t {axis = 0 : i32} : (tensor<1xf32>) -> tensor<1xf32>
  return %0, %1, %2, %3, %4 : f32, f32, f32, f32, tensor<1xf32>
}

// A product can be -0, which adding +0 changes. An exponential cannot.
// CHECK-LABEL: @computed_values
// CHECK: %[[PRODUCT:.*]] = arith.mulf %arg0, %arg1
// CHECK-NEXT: %[[SUM:.*]] = arith.addf %[[PRODUCT]]
// CHECK-NEXT: %[[EXP:.*]] = math.exp
// CHECK-NEXT: return %[[PRODUCT]], %[[SUM]], %[[EXP]]
func.func @computed_values(%x: f32, %y: f32) -> (f32, f32, f32) {
  %one = arith.constant 1.0 : f32
  %zero = arith.constant 0.0 : f32
  %minus_x = arith.negf %x : f32
  %minus_y = arith.negf %y : f32
  %product = arith.mulf %minus_x, %minus_y : f32
  %0 = arith.divf %product, %one : f32
  %1 = arith.addf %product, %zero : f32
  %exp = math.exp %x : f32
  %2 = arith.addf %exp, %zero : f32
  return %0, %1, %2 : f32, f32, f32
}

// (x + 17) - 20 is x - 3, and no unsigned number is below 0.
// CHECK-LABEL: @integers
// CHECK-DAG: %[[THREE:.*]] = arith.constant 3 : i32
// CHECK: %[[LESS:.*]] = arith.subi %arg0, %[[THREE]]
// CHECK-NEXT: return %[[LESS]], %arg1, %false
func.func @integers(%x: i32, %y: i32) -> (i32, i32, i1) {
  %c0 = arith.constant 0 : i32
  %c17 = arith.constant 17 : i32
  %c20 = arith.constant 20 : i32
  %sum = arith.addi %c17, %x : i32
  %0 = arith.subi %sum, %c20 : i32
  %mixed = arith.xori %x, %y : i32
  %1 = arith.xori %x, %mixed : i32
  %2 = arith.cmpi ult, %x, %c0 : i32
  return %0, %1, %2 : i32, i32, i1
}

// Neither division has a value, so neither may become 0.
// CHECK-LABEL: @faults_stay
// CHECK: tosa.intdiv
// CHECK: arith.remsi
func.func @faults_stay(%x: i32) -> (tensor<i32>, i32) {
  %zeros = "tosa.const"() {values = dense<0> : tensor<i32>} : () -> tensor<i32>
  %c0 = arith.constant 0 : i32
  %0 = tosa.intdiv %zeros, %zeros : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %1 = arith.remsi %x, %c0 : i32
  return %0, %1 : tensor<i32>, i32
}

// CHECK-LABEL: @chains
// CHECK-NEXT: %[[FLAT:.*]] = tensor.collapse_shape %arg0 {{\[}}[0, 1, 2]]
// CHECK-NEXT: %[[CAST:.*]] = tensor.cast %arg1 : tensor<?x?xf32> to tensor<2x3xf32>
// CHECK-NEXT: return %[[FLAT]], %[[CAST]], %arg2
func.func @chains(%x: tensor<2x3x4xf32>, %y: tensor<?x?xf32>, %n: index) -> (tensor<24xf32>, tensor<2x3xf32>, index) {
  %c0 = arith.constant 0 : index
  %0 = tensor.collapse_shape %x [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<6x4xf32> into tensor<24xf32>
  %2 = tensor.cast %y : tensor<?x?xf32> to tensor<2x?xf32>
  %3 = tensor.cast %2 : tensor<2x?xf32> to tensor<2x3xf32>
  %buffer = memref.alloc(%n) : memref<?x4xf32>
  %loose = memref.cast %buffer : memref<?x4xf32> to memref<?x?xf32>
  %size = memref.dim %loose, %c0 : memref<?x?xf32>
  return %1, %3, %size : tensor<24xf32>, tensor<2x3xf32>, index
}
