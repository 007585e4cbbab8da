// What a pass prints is valid, even for a program that can only fail when it runs.
// RUN: runner opt %s --split-input-file --canonicalize | runner opt - --split-input-file | FileCheck %s

// The inner result has 5 elements, so the outer one cannot have 9.
// CHECK-LABEL: @hidden_size
// CHECK-COUNT-2: tosa.concat
func.func @hidden_size(%a: tensor<2xi8>, %b: tensor<3xi8>) -> tensor<9xi8> {
  %inner = tosa.concat %a, %b {axis = 0 : i32} : (tensor<2xi8>, tensor<3xi8>) -> tensor<?xi8>
  %outer = tosa.concat %inner, %a {axis = 0 : i32} : (tensor<?xi8>, tensor<2xi8>) -> tensor<9xi8>
  return %outer : tensor<9xi8>
}
