// RUN: runner run %s | FileCheck %s --match-full-lines
// Sums of so many terms run as kernels although they have only one accumulator.

func.func @main() {
  %zero = arith.constant 0.0 : f16
  %one = arith.constant 1.0 : f16
  %seven = arith.constant 7 : index
  %ones = memref.alloc() : memref<64x64xf16>
  %counts = memref.alloc() : memref<4096xindex>
  affine.for %i = 0 to 64 {
    affine.for %j = 0 to 64 {
      affine.store %one, %ones[%i, %j] : memref<64x64xf16>
    }
  }
  affine.for %i = 0 to 4096 {
    affine.store %i, %counts[%i] : memref<4096xindex>
  }

  // In f16, 2048 + 1 rounds back to 2048.
  // CHECK: 2048
  %cell = memref.alloc() : memref<f16>
  affine.store %zero, %cell[] : memref<f16>
  affine.for %i = 0 to 64 {
    affine.for %j = 0 to 64 {
      %x = affine.load %ones[%i, %j] : memref<64x64xf16>
      %sum = affine.load %cell[] : memref<f16>
      %next = arith.addf %sum, %x : f16
      affine.store %next, %cell[] : memref<f16>
    }
  }
  %stuck = affine.load %cell[] : memref<f16>
  %wide = arith.extf %stuck : f16 to f32
  vector.print %wide : f32

  // The squares below n sum to (n - 1) n (2n - 1) / 6, and the sum starts at 7.
  // CHECK-NEXT: 22898104327
  %squares = affine.for %i = 0 to 4096 iter_args(%sum = %seven) -> index {
    %x = affine.load %counts[%i] : memref<4096xindex>
    %square = arith.muli %x, %x : index
    %next = arith.addi %sum, %square : index
    affine.yield %next : index
  }
  vector.print %squares : index
  return
}
