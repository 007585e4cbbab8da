// RUN: runner opt %s --canonicalize | FileCheck %s
// RUN: runner opt %s --cse | FileCheck %s --check-prefix=CSE
// RUN: runner opt %s --inline | FileCheck %s --check-prefix=INLINE

// Folding rounds as a run does: 2048 + 1 is 2048 in f16.
// CHECK-LABEL: @folds
// CHECK-NEXT: %[[SUM:.*]] = arith.constant 2.048000e+03 : f16
// CHECK-NEXT: return %[[SUM]]
func.func @folds() -> f16 {
  %big = arith.constant 2048.0 : f16
  %one = arith.constant 1.0 : f16
  %true = arith.constant true
  %0 = scf.if %true -> f16 {
    %sum = arith.addf %big, %one : f16
    scf.yield %sum : f16
  } else {
    scf.yield %one : f16
  }
  return %0 : f16
}

// -0 + 0 is +0, so the addition must stay, and a fault is not folded into a value.
// CHECK-LABEL: @keeps
// CHECK: arith.addf
// CHECK: arith.divsi
// CHECK-NOT: arith.addi
func.func @keeps(%x: f32) -> (f32, i32) {
  %zero = arith.constant 0.0 : f32
  %c0 = arith.constant 0 : i32
  %0 = arith.addf %x, %zero : f32
  %1 = arith.divsi %c0, %c0 : i32
  %2 = arith.addi %1, %c0 : i32
  return %0, %2 : f32, i32
}

// CSE-LABEL: @square
// CSE-NEXT: %[[SQUARE:.*]] = arith.mulf
// CSE-NEXT: arith.addf %[[SQUARE]], %[[SQUARE]]
// INLINE-NOT: @square
func.func private @square(%x: f32) -> f32 {
  %0 = arith.mulf %x, %x : f32
  %1 = arith.mulf %x, %x : f32
  %2 = arith.addf %0, %1 : f32
  return %2 : f32
}

// 2 * (2 * 3^2)^2 = 648.
// INLINE: @caller
// INLINE-NEXT: arith.constant 6.480000e+02
func.func @caller() -> f32 {
  %three = arith.constant 3.0 : f32
  %0 = call @square(%three) : (f32) -> f32
  %1 = call @square(%0) : (f32) -> f32
  return %1 : f32
}
