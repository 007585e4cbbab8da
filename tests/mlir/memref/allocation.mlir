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
  %seven = arith.constant 7 : i32

  %row = memref.subview %grid[2, 0] [1, 2] [1, 1] : memref<3x4xi32> to memref<2xi32, strided<[1], offset: 8>>
  %short = memref.alloc() {alignment = 64 : i64} : memref<2xi32>
  memref.copy %row, %short : memref<2xi32, strided<[1], offset: 8>> to memref<2xi32>
  %long = memref.realloc %short : memref<2xi32> to memref<3xi32>
  memref.store %seven, %long[%c2] : memref<3xi32>
  %show1 = memref.cast %long : memref<3xi32> to memref<*xi32>
  call @printMemrefI32(%show1) : (memref<*xi32>) -> ()
  // CHECK: offset = 0 sizes = [3] strides = [1]
  // CHECK-NEXT: [8,  9,  7]
  memref.dealloc %long : memref<3xi32>

  // A global keeps what is stored in it.
  %kept = memref.alloca_scope -> i32 {
    %cell = memref.alloca() : memref<i32>
    memref.store %seven, %cell[] : memref<i32>
    %value = memref.load %cell[] : memref<i32>
    memref.alloca_scope.return %value : i32
  }
  %last = memref.dim %grid, %c1 : memref<3x4xi32>
  %column = arith.subi %last, %c1 : index
  memref.store %kept, %grid[%c0, %column] : memref<3x4xi32>
  %same = memref.get_global @grid : memref<3x4xi32>
  %show2 = memref.cast %same : memref<3x4xi32> to memref<*xi32>
  call @printMemrefI32(%show2) : (memref<*xi32>) -> ()
  // CHECK: offset = 0 sizes = [3, 4] strides = [4, 1]
  // CHECK-NEXT{LITERAL}: [[0,   1,   2,   7],
  // CHECK-NEXT:  [4,   5,   6,   7],
  // CHECK-NEXT:  [8,   9,   10,   11]]
  return
}
