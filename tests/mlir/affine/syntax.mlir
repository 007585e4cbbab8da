// RUN: runner opt %s --mlir-print-op-generic | runner opt - | FileCheck %s

func.func @f(%m: memref<8x8xf32>, %tag: memref<1xi32>, %n: index) {
  // CHECK: affine.dma_start %arg0[%arg2, 1], %arg0[0, symbol(%arg2)], %arg1[0], %arg2 : memref<8x8xf32>, memref<8x8xf32>, memref<1xi32>
  affine.dma_start %m[%n, 1], %m[0, symbol(%n)], %tag[0], %n : memref<8x8xf32>, memref<8x8xf32>, memref<1xi32>
  // CHECK: affine.dma_wait %arg1[0], %arg2 : memref<1xi32>
  affine.dma_wait %tag[0], %n : memref<1xi32>
  // CHECK: affine.prefetch %arg0[%arg2 + 1, 0], write, locality<2>, data : memref<8x8xf32>
  affine.prefetch %m[%n + 1, 0], write, locality<2>, data : memref<8x8xf32>
  // CHECK: %[[ROW:[a-z_0-9]+]], %[[COLUMN:[a-z_0-9]+]] = affine.delinearize_index %arg2 into (8) : index, index
  // CHECK: affine.load %arg0[%[[COLUMN]], %[[ROW]]]
  %at:2 = affine.delinearize_index %n into (8) : index, index
  %0 = affine.load %m[%at#1, %at#0] : memref<8x8xf32>
  // CHECK: "affine.load"(%arg0, %arg2)
  %1 = affine.load %m[%n - %n, 0] : memref<8x8xf32>
  // CHECK: affine.load %arg0[%arg2 + -9223372036854775808, %arg2 + (-symbol(%{{.*}}) + symbol(%{{.*}}))]
  %2 = affine.load %m[%n + -9223372036854775808, %n + (-symbol(%at#0) + symbol(%at#1))] : memref<8x8xf32>
  return
}
