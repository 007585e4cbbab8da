// RUN: runner run %s --input="2x2xi8=1 2 3 4" | FileCheck %s
// RUN: runner opt %s | runner run - --input="2x2xi8=1 2 3 4" | FileCheck %s

#tiled = affine_map<(i, j) -> (i floordiv 2, j, i mod 2)>

// The argument lies as its type says, so element [1, 0] is at 3 + 5.
// CHECK: 3 : i8
// CHECK{LITERAL}: dense<[[1, 2], [3, 4]]>
// The transfer puts elements 1 and 2 of the row-major order over 2 and 3.
// CHECK{LITERAL}: dense<[[1, 2], [2, 3]]>
// CHECK: false
func.func @main(%m: memref<2x2xi8, strided<[5, 2], offset: 3>>) -> (i8, memref<2x2xi8, #tiled>, memref<2x2xi8>, i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %cell = memref.reinterpret_cast %m to offset: [8], sizes: [], strides: [] : memref<2x2xi8, strided<[5, 2], offset: 3>> to memref<i8, strided<[], offset: 8>>
  %three = memref.load %cell[] : memref<i8, strided<[], offset: 8>>

  %tiles = memref.alloc() : memref<2x2xi8, #tiled>
  memref.copy %m, %tiles : memref<2x2xi8, strided<[5, 2], offset: 3>> to memref<2x2xi8, #tiled>

  %dense = memref.alloc() : memref<2x2xi8>
  %tag = memref.alloc() : memref<1xi32>
  memref.copy %tiles, %dense : memref<2x2xi8, #tiled> to memref<2x2xi8>
  memref.prefetch %dense[%c0, %c0], write, locality<2>, data : memref<2x2xi8>
  %source = bufferization.clone %dense : memref<2x2xi8> to memref<2x2xi8>
  memref.dma_start %source[%c0, %c1], %dense[%c1, %c0], %c2, %tag[%c0] : memref<2x2xi8>, memref<2x2xi8>, memref<1xi32>
  memref.dma_wait %tag[%c0], %c2 : memref<1xi32>

  %here = memref.extract_aligned_pointer_as_index %dense : memref<2x2xi8> -> index
  %there = memref.extract_aligned_pointer_as_index %tag : memref<1xi32> -> index
  %same = arith.cmpi eq, %here, %there : index
  return %three, %tiles, %dense, %same : i8, memref<2x2xi8, #tiled>, memref<2x2xi8>, i1
}
