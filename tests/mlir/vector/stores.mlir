// RUN: runner run %s | FileCheck %s --match-full-lines
// RUN: runner opt %s | runner run - | FileCheck %s --match-full-lines

// The expected lines are what mlir-runner 22 prints.

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %buffer = memref.alloca() : memref<2x4xi32>
  %zeros = arith.constant dense<0> : vector<2x4xi32>
  vector.transfer_write %zeros, %buffer[%c0, %c0] : vector<2x4xi32>, memref<2x4xi32>

  %pair = arith.constant dense<[8, 9]> : vector<2xi32>
  affine.vector_store %pair, %buffer[%c1 - 1, %c1 * 2] : memref<2x4xi32>, vector<2xi32>
  call @print(%buffer) : (memref<2x4xi32>) -> ()  // CHECK: ( ( 0, 0, 8, 9 ), ( 0, 0, 0, 0 ) )

  // A lane that is off leaves a gap. The last lane is off, so it may lie past the end.
  %mask = arith.constant dense<[true, false, true, false]> : vector<4xi1>
  %values = arith.constant dense<[1, 2, 3, 4]> : vector<4xi32>
  vector.maskedstore %buffer[%c1, %c1], %mask, %values : memref<2x4xi32>, vector<4xi1>, vector<4xi32>
  call @print(%buffer) : (memref<2x4xi32>) -> ()  // CHECK-NEXT: ( ( 0, 0, 8, 9 ), ( 0, 1, 0, 3 ) )

  // The region is written with its terminator, which the custom form may leave out.
  %sum = vector.mask %mask {
    %partial = vector.reduction <add>, %values : vector<4xi32> into i32
    vector.yield %partial : i32
  } : vector<4xi1> -> i32
  vector.print %sum : i32  // CHECK-NEXT: 4
  return
}

func.func private @print(%buffer: memref<2x4xi32>) {
  %c0 = arith.constant 0 : index
  %padding = arith.constant 0 : i32
  %all = vector.transfer_read %buffer[%c0, %c0], %padding : memref<2x4xi32>, vector<2x4xi32>
  vector.print %all : vector<2x4xi32>
  return
}
