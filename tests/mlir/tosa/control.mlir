// RUN: runner run %s --split-input-file | FileCheck %s
// RUN: runner opt %s --split-input-file --print-syntax=llvm22 | runner run - --split-input-file | FileCheck %s
// RUN: runner opt %s --split-input-file --canonicalize --print-syntax=llvm24 | runner run - --split-input-file | FileCheck %s

// CHECK: dense<[16, 8]>
func.func @main() -> tensor<2xi32> {
  %one = tosa.const values(dense<1> : tensor<1xi32>) : () -> tensor<1xi32>
  %ten = tosa.const values(dense<10> : tensor<1xi32>) : () -> tensor<1xi32>
  %loop:2 = tosa.while_loop (%n = %one, %seen = %one) : (tensor<1xi32>, tensor<1xi32>) -> (tensor<1xi32>, tensor<?xi32>) {
    %more = tosa.greater %ten, %n : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi1>
    tosa.yield %more : tensor<1xi1>
  } do {
  ^bb0(%n: tensor<1xi32>, %seen: tensor<1xi32>):
    %next = tosa.add %n, %n : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
    tosa.yield %next, %n : tensor<1xi32>, tensor<1xi32>
  }
  %y = tosa.concat %loop#0, %loop#1 axis(0) : (tensor<1xi32>, tensor<?xi32>) -> tensor<2xi32>
  return %y : tensor<2xi32>
}

// -----

// CHECK: dense<[2, 4]>
func.func @main() -> tensor<2xi32> {
  %no = tosa.const values(dense<false> : tensor<i1>) : () -> tensor<i1>
  %x = tosa.const values(dense<[1, 2]> : tensor<2xi32>) : () -> tensor<2xi32>
  %y = tosa.cond_if %no (%a = %x) : tensor<i1> (tensor<2xi32>) -> tensor<2xi32> {
  ^bb0(%a: tensor<2xi32>):
    tosa.yield %a : tensor<2xi32>
  } else {
  ^bb0(%a: tensor<2xi32>):
    %sum = tosa.add %a, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
    tosa.yield %sum : tensor<2xi32>
  }
  return %y : tensor<2xi32>
}

// -----

tosa.variable @state = dense<3> : tensor<2xi8>
// CHECK: dense<[3, 3]>
// CHECK: dense<[4, 5]>
func.func @main() -> (tensor<2xi8>, tensor<2xi8>) {
  %before = tosa.variable_read @state : tensor<2xi8>
  %x = tosa.const values(dense<[4, 5]> : tensor<2xi8>) : () -> tensor<2xi8>
  tosa.variable_write @state, %x : tensor<2xi8>
  %after = tosa.variable_read @state : tensor<2xi8>
  return %before, %after : tensor<2xi8>, tensor<2xi8>
}
