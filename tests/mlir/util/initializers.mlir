// RUN: runner run %s | FileCheck %s
// RUN: runner opt %s --inline --cse | runner run - | FileCheck %s
// RUN: runner opt %s --mlir-print-op-generic | runner run - | FileCheck %s

util.global private mutable @count = 3 : i32
util.global private @table : tensor<2xf32>

util.initializer {
  util.call @double() : () -> ()
  %halves = arith.constant dense<[0.5, 1.5]> : tensor<2xf32>
  %table = arith.addf %halves, %halves : tensor<2xf32>
  util.global.store %table, @table : tensor<2xf32>
  util.return
}

util.func private @double() {
  %old = util.global.load @count : i32
  %new = arith.addi %old, %old : i32
  util.global.store %new, @count : i32
  util.return
}

// 3 * 2 + 1. The other order would give 8.
// CHECK: 7 : i32
// CHECK: dense<[1.0, 3.0]> : tensor<2xf32>
util.func public @main() -> (i32, tensor<2xf32>) {
  %count = util.global.load @count : i32
  %table = util.global.load immutable @table : tensor<2xf32>
  util.return %count, %table : i32, tensor<2xf32>
}

// It runs before @main, though it comes after it. Its terminator is that of older releases.
util.initializer attributes {acme.note} {
  %old = util.global.load @count : i32
  %one = arith.constant 1 : i32
  %new = arith.addi %old, %one : i32
  util.global.store %new, @count : i32
  util.initializer.return
}
