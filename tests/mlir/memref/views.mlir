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

  %corners = memref.subview %grid[0, %c1] [2, %c2] [2, %c2] : memref<3x4xi32> to memref<2x?xi32, strided<[8, ?], offset: ?>>
  %show1 = memref.cast %corners : memref<2x?xi32, strided<[8, ?], offset: ?>> to memref<*xi32>
  call @printMemrefI32(%show1) : (memref<*xi32>) -> ()
  // CHECK: offset = 1 sizes = [2, 2] strides = [8, 2]
  // CHECK-NEXT{LITERAL}: [[1,   3],
  // CHECK-NEXT:  [9,   11]]

  // Of two axes of size 1, the stride tells which is kept.
  %one = memref.subview %grid[2, 1] [1, 1] [1, 1] : memref<3x4xi32> to memref<1xi32, strided<[1], offset: 9>>
  %show2 = memref.cast %one : memref<1xi32, strided<[1], offset: 9>> to memref<*xi32>
  call @printMemrefI32(%show2) : (memref<*xi32>) -> ()
  // CHECK: offset = 9 sizes = [1] strides = [1]
  // CHECK-NEXT: [9]

  %backward = memref.subview %grid[2, 3] [3, 1] [-1, 1] : memref<3x4xi32> to memref<3xi32, strided<[-4], offset: 11>>
  %show3 = memref.cast %backward : memref<3xi32, strided<[-4], offset: 11>> to memref<*xi32>
  call @printMemrefI32(%show3) : (memref<*xi32>) -> ()
  // CHECK: offset = 11 sizes = [3] strides = [-4]
  // CHECK-NEXT: [11,  7,  3]

  %turned = memref.transpose %corners (i, j) -> (j, i) : memref<2x?xi32, strided<[8, ?], offset: ?>> to memref<?x2xi32, strided<[?, 8], offset: ?>>
  %show4 = memref.cast %turned : memref<?x2xi32, strided<[?, 8], offset: ?>> to memref<*xi32>
  call @printMemrefI32(%show4) : (memref<*xi32>) -> ()
  // CHECK: offset = 1 sizes = [2, 2] strides = [2, 8]
  // CHECK-NEXT{LITERAL}: [[1,   9],
  // CHECK-NEXT:  [3,   11]]

  // The offset of a reinterpret_cast counts from the base, not from its source's offset.
  %diagonal = memref.reinterpret_cast %one to offset: [%c1], sizes: [3], strides: [5] : memref<1xi32, strided<[1], offset: 9>> to memref<3xi32, strided<[5], offset: ?>>
  %show5 = memref.cast %diagonal : memref<3xi32, strided<[5], offset: ?>> to memref<*xi32>
  call @printMemrefI32(%show5) : (memref<*xi32>) -> ()
  // CHECK: offset = 1 sizes = [3] strides = [5]
  // CHECK-NEXT: [1,  6,  11]

  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %turned : memref<?x2xi32, strided<[?, 8], offset: ?>> -> memref<i32>, index, index, index, index, index
  %again = memref.reinterpret_cast %base to offset: [%offset], sizes: [%sizes#0], strides: [%strides#1] : memref<i32> to memref<?xi32, strided<[?], offset: ?>>
  %show6 = memref.cast %again : memref<?xi32, strided<[?], offset: ?>> to memref<*xi32>
  call @printMemrefI32(%show6) : (memref<*xi32>) -> ()
  // CHECK: offset = 1 sizes = [2] strides = [8]
  // CHECK-NEXT: [1,  9]

  // Words that are written through one view of bytes are read through another, one byte on.
  %bytes = memref.alloc() : memref<12xi8>
  %words = memref.view %bytes[%c0][] : memref<12xi8> to memref<3xi32>
  memref.copy %backward, %words : memref<3xi32, strided<[-4], offset: 11>> to memref<3xi32>
  %shifted = memref.view %bytes[%c1][%c2] : memref<12xi8> to memref<?xi32>
  %show7 = memref.cast %shifted : memref<?xi32> to memref<*xi32>
  call @printMemrefI32(%show7) : (memref<*xi32>) -> ()
  // CHECK: offset = 0 sizes = [2] strides = [1]
  // CHECK-NEXT: [117440512,  50331648]
  return
}
