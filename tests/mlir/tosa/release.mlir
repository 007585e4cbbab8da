// RUN: runner opt %s --print-syntax=llvm22 --verify-diagnostics | FileCheck %s

// CHECK: tosa.argmin %arg0 {axis = 0 : i32}
!mx = !tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>
func.func @main(%a: tensor<32xi8>) -> tensor<32x!mx> {
  // expected-warning@+1 {{LLVM 22 does not have the op 'tosa.argmin'}}
  %least = tosa.argmin %a axis(0) : (tensor<32xi8>) -> tensor<i32>
  %signed = tosa.cast %a input_unsigned(false) : (tensor<32xi8>) -> tensor<32xf32>
  // expected-warning@+1 {{LLVM 22 does not have the attribute 'input_unsigned'}}
  %unsigned = tosa.cast %a input_unsigned(true) : (tensor<32xi8>) -> tensor<32xf32>
  // expected-warning@+1 {{LLVM 22 does not have the type '!tosa.block_scaled'}}
  %r = tosa.cast %unsigned : (tensor<32xf32>) -> tensor<32x!mx>
  return %r : tensor<32x!mx>
}
