// RUN: runner opt %s --print-syntax=llvm22 | FileCheck %s --check-prefixes=CHECK,OLD
// RUN: runner opt %s --print-syntax=llvm24 | FileCheck %s --check-prefixes=CHECK,NEW

// OLD: = uninitialized {alignment = 16 : i64}
// NEW: = uninitialized alignment = 16
memref.global @g : memref<2xf32> = uninitialized alignment = 16

func.func @f(%m: memref<?xf32>, %i: index) {
  // OLD: memref.alloc() {alignment = 64 : i64} : memref<2xf32>
  // NEW: memref.alloc() alignment = 64 : memref<2xf32>
  %0 = memref.alloc() {alignment = 64} : memref<2xf32>
  // OLD: memref.load %arg0[%arg1] {alignment = 4 : i64, nontemporal = true} :
  // NEW: memref.load %arg0[%arg1] alignment(4) nontemporal(true) :
  %1 = memref.load %m[%i] alignment(4) nontemporal(true) : memref<?xf32>
  // OLD: alloc_tensor() {memory_space = 1 : i64} :
  // NEW: alloc_tensor() <{memory_space = 1 : i64}> :
  %2 = bufferization.alloc_tensor() <{memory_space = 1}> : tensor<2xf32>

  // CHECK: %[[SIZE:.*]] = memref.dim %arg0
  // CHECK: %[[ROWS:.*]] = arith.divsi %[[SIZE]], %c4
  // CHECK: output_shape [%[[ROWS]], 4]
  %3 = memref.expand_shape %m [[0, 1]] : memref<?xf32> into memref<?x4xf32>
  // CHECK: bufferization.to_tensor %arg0 restrict : memref<?xf32> to tensor<?xf32>
  %4 = bufferization.to_tensor %m restrict : memref<?xf32>
  // CHECK: bufferization.to_buffer %{{.*}} : tensor<?xf32> to memref<?xf32>
  %5 = bufferization.to_memref %4 : memref<?xf32>
  // CHECK: = memref.assume_alignment %arg0, 64
  memref.assume_alignment %m, 64 : memref<?xf32>
  return
}
