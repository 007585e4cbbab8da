// RUN: runner opt %s --canonicalize --print-syntax=llvm24 | FileCheck %s

// Nothing is known of what it does, so it stays although its result is unused.
// CHECK: tosa.custom %arg0 operator_name("blur") domain_name("gpu") implementation_attrs("")
func.func @main(%x: tensor<2xi8>) {
  %y = tosa.custom %x {domain_name = "gpu", implementation_attrs = "", operator_name = "blur"} : (tensor<2xi8>) -> tensor<2xi8>
  return
}
