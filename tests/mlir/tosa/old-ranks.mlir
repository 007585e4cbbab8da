// RUN: not runner opt %s 2>&1 | FileCheck %s --check-prefix=REFUSED
// RUN: runner run %s --read-syntax=llvm19 --input=iota --input=iota | FileCheck %s
// LLVM 19 aligned operands of unequal rank at their last axes. Nothing in this text shows its age.
// REFUSED: needs operands of one rank
// REFUSED: --read-syntax=llvm19
// CHECK: dense<{{\[}}[0, 2], [2, 4]]>
func.func @main(%a: tensor<2x2xi32>, %b: tensor<2xi32>) -> tensor<2x2xi32> {
  %sum = tosa.add %a, %b : (tensor<2x2xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  return %sum : tensor<2x2xi32>
}
