// RUN: runner run %s | FileCheck %s
// RUN: runner opt %s | runner run - | FileCheck %s
// RUN: runner opt %s --canonicalize --print-syntax=llvm24 | runner run - | FileCheck %s
// The expected text is what mlir-runner 22 prints.
func.func private @printMemrefI32(memref<*xi32>)
memref.global "private" @grid : memref<3x4xi32> = dense<[[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %grid = memref.get_global @grid : memref<3x4xi32>

  %left = memref.subview %grid[1, 0] [2, 2] [1, 2] : memref<3x4xi32> to memref<2x2xi32, strided<[4, 2], offset: 4>>
  %flat = memref.collapse_shape %left [[0, 1]] : memref<2x2xi32, strided<[4, 2], offset: 4>> into memref<4xi32, strided<[2], offset: 4>>
  %show1 = memref.cast %flat : memref<4xi32, strided<[2], offset: 4>> to memref<*xi32>
  call @printMemrefI32(%show1) : (memref<*xi32>) -> ()
  // CHECK: offset = 4 sizes = [4] strides = [2]
  // CHECK-NEXT: [4,  6,  8,  10]

  %any = memref.cast %flat : memref<4xi32, strided<[2], offset: 4>> to memref<?xi32, strided<[?], offset: ?>>
  %cube = memref.expand_shape %any [[0, 1, 2]] output_shape [%c2, 1, 2] : memref<?xi32, strided<[?], offset: ?>> into memref<?x1x2xi32, strided<[?, ?, ?], offset: ?>>
  %show2 = memref.cast %cube : memref<?x1x2xi32, strided<[?, ?, ?], offset: ?>> to memref<*xi32>
  call @printMemrefI32(%show2) : (memref<*xi32>) -> ()
  // CHECK: offset = 4 sizes = [2, 1, 2] strides = [4, 4, 2]
  // CHECK-NEXT{LITERAL}: [[[4,    6]],
  // CHECK-NEXT{LITERAL}:  [[8,    10]]]

  %c6 = arith.constant 6 : index
  %shape = memref.alloca() : memref<2xindex>
  memref.store %c2, %shape[%c0] : memref<2xindex>
  memref.store %c6, %shape[%c1] : memref<2xindex>
  %wide = memref.reshape %grid(%shape) : (memref<3x4xi32>, memref<2xindex>) -> memref<?x?xi32>
  %show3 = memref.cast %wide : memref<?x?xi32> to memref<*xi32>
  call @printMemrefI32(%show3) : (memref<*xi32>) -> ()
  // CHECK: offset = 0 sizes = [2, 6] strides = [6, 1]
  // CHECK-NEXT{LITERAL}: [[0,   1,   2,   3,   4,   5],
  // CHECK-NEXT:  [6,   7,   8,   9,   10,   11]]
  return
}
