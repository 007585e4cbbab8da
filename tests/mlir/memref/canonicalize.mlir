// RUN: runner opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @same_view
// CHECK-NEXT: %[[SIZE:.*]] = arith.constant 4 : index
// CHECK-NEXT: return %[[SIZE]] :
func.func @same_view(%m: memref<4xf32>) -> index {
  %c0 = arith.constant 0 : index
  %unused = memref.alloc() : memref<8xf32>
  %0 = memref.cast %m : memref<4xf32> to memref<?xf32>
  %1 = memref.cast %0 : memref<?xf32> to memref<4xf32>
  %2 = memref.subview %1[0] [4] [1] : memref<4xf32> to memref<4xf32>
  memref.copy %2, %m : memref<4xf32> to memref<4xf32>
  %size = memref.dim %2, %c0 : memref<4xf32>
  return %size : index
}
