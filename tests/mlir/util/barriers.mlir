// RUN: runner run %s | FileCheck %s
// RUN: runner opt %s --canonicalize | runner run - | FileCheck %s
// RUN: runner opt %s --canonicalize | FileCheck %s --check-prefix=KEPT

util.global private mutable @total = 10 : i32

util.func private @add(%amount: i32) -> i32 {
  %old = util.global.load @total : i32
  %new = arith.addi %old, %amount : i32
  util.global.store %new, @total : i32
  util.return %new : i32
}

// 10 + 2 * 2 + 3 * 3.
// CHECK: 23 : i32
// KEPT-COUNT-2: arith.muli
util.func public @main() -> i32 {
  %two = util.unfoldable_constant 2 : i32
  %constant = arith.constant 3 : i32
  %three = util.optimization_barrier %constant : i32
  %four = arith.muli %two, %two : i32
  %nine = arith.muli %three, %three : i32
  %0 = util.call @add(%four) : (i32) -> i32
  %1 = util.call @add(%nine) : (i32) -> i32
  util.return %1 : i32
}
