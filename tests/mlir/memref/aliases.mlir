// RUN: runner run %s | FileCheck %s --match-full-lines
// RUN: runner opt %s | runner run - | FileCheck %s --match-full-lines

// The expected lines are what mlir-runner 22 prints.

func.func @main() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %five = arith.constant 5 : i32
  %seven = arith.constant 7 : i32
  %matrix = memref.alloca() : memref<2x3xi32>
  %row = memref.alloca() : memref<3xi32>

  // Each result is its own operand, so a store to one shows in the other.
  %same_matrix, %same_row = memref.distinct_objects %matrix, %row : memref<2x3xi32>, memref<3xi32>
  memref.store %five, %same_matrix[%c1, %c2] : memref<2x3xi32>
  memref.store %seven, %same_row[%c2] : memref<3xi32>
  %from_matrix = memref.load %matrix[%c1, %c2] : memref<2x3xi32>
  vector.print %from_matrix : i32  // CHECK: 5
  %from_row = memref.load %row[%c2] : memref<3xi32>
  vector.print %from_row : i32  // CHECK-NEXT: 7

  // A cast to another memory space copies nothing.
  %elsewhere = memref.memory_space_cast %row : memref<3xi32> to memref<3xi32, 1>
  memref.store %five, %elsewhere[%c2] : memref<3xi32, 1>
  %overwritten = memref.load %row[%c2] : memref<3xi32>
  vector.print %overwritten : i32  // CHECK-NEXT: 5

  %unranked = memref.cast %matrix : memref<2x3xi32> to memref<*xi32>
  %rank = memref.rank %unranked : memref<*xi32>
  vector.print %rank : index  // CHECK-NEXT: 2
  return
}
