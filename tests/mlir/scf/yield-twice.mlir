// RUN: runner run %s | FileCheck %s

// A carried tensor that is yielded to its own place and to another ends up in both.
// CHECK: dense<[1, 2]>
// CHECK-NEXT: dense<[1, 2]>
func.func @main() -> (tensor<2xi32>, tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %x = arith.constant dense<[1, 2]> : tensor<2xi32>
  %y = arith.constant dense<[3, 4]> : tensor<2xi32>
  %0:2 = scf.for %i = %c0 to %c1 step %c1 iter_args(%a = %x, %b = %y) -> (tensor<2xi32>, tensor<2xi32>) {
    scf.yield %a, %a : tensor<2xi32>, tensor<2xi32>
  }
  return %0#0, %0#1 : tensor<2xi32>, tensor<2xi32>
}
