// A loop that reads past its buffer.
//
// Compiled, this would read whatever lies after the four elements.
// Here undefined behaviour is an error, with its line and its iteration.
//
// Change the 5 to 4.

func.func @main(%numbers: memref<4xi32>) -> i32 {
  %start = arith.constant 0 : index
  %end = arith.constant 5 : index
  %step = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %sum = scf.for %i = %start to %end step %step iter_args(%total = %zero) -> i32 {
    %number = memref.load %numbers[%i] : memref<4xi32>
    %next = arith.addi %total, %number : i32
    scf.yield %next : i32
  }
  return %sum : i32
}

// RUN: not runner run %s --input="4xi32=10 20 30 40" 2>&1 | FileCheck %s
// CHECK: at loop index 4
