// Why x + 0.0 is not x.
//
// -0.0 + 0.0 is 0.0, so canonicalizing must keep the float addition, though
// it drops the integer one and folds the constants.
//
// In the Compare tab, make B return %x, and see the input that tells them apart.

// CHECK: arith.constant 42 : i32
// CHECK: arith.addf
// CHECK-NOT: arith.addi
func.func @main(%x: f16, %n: i32) -> (f16, i32, i32) {
  %zero = arith.constant 0.0 : f16
  %none = arith.constant 0 : i32
  %six = arith.constant 6 : i32
  %seven = arith.constant 7 : i32
  %y = arith.addf %x, %zero : f16
  %m = arith.addi %n, %none : i32
  %product = arith.muli %six, %seven : i32
  return %y, %m, %product : f16, i32, i32
}

// RUN: runner opt %s --canonicalize | FileCheck %s
