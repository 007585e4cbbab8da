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
  %minus = arith.constant -2 : i32

  %old = memref.atomic_rmw maxu %minus, %grid[%c0, %c1] : (i32, memref<3x4xi32>) -> i32
  %0 = memref.atomic_rmw maxs %minus, %grid[%c0, %c2] : (i32, memref<3x4xi32>) -> i32
  %1 = memref.atomic_rmw addi %minus, %grid[%c1, %c1] : (i32, memref<3x4xi32>) -> i32
  %2 = memref.atomic_rmw assign %old, %grid[%c2, %c0] : (i32, memref<3x4xi32>) -> i32
  %3 = memref.generic_atomic_rmw %grid[%c2, %c2] : memref<3x4xi32> {
  ^bb0(%current: i32):
    %next = arith.muli %current, %2 : i32
    memref.atomic_yield %next : i32
  }
  %show1 = memref.cast %grid : memref<3x4xi32> to memref<*xi32>
  call @printMemrefI32(%show1) : (memref<*xi32>) -> ()
  // CHECK: offset = 0 sizes = [3, 4] strides = [4, 1]
  // CHECK-NEXT{LITERAL}: [[0,   -2,   2,   3],
  // CHECK-NEXT:  [4,   3,   6,   7],
  // CHECK-NEXT:  [1,   9,   80,   11]]
  return
}
