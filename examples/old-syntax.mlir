// A 2024 report in today's syntax.
//
// LLVM 19 wrote TOSA's shapes and bounds as attributes, which LLVM 22
// refuses. Every era is read here, and "Syntax" chooses the one to print.

func.func @main(%x: tensor<6xf32>) -> tensor<2x3xf32> {
  %rows = tosa.reshape %x {new_shape = array<i64: 2, 3>} : (tensor<6xf32>) -> tensor<2x3xf32>
  %relu6 = tosa.clamp %rows {min_fp = 0.0 : f32, max_fp = 6.0 : f32, min_int = 0 : i64, max_int = 6 : i64}
      : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %relu6 : tensor<2x3xf32>
}

// RUN: runner opt %s --print-syntax=llvm24 | FileCheck %s
// CHECK: tosa.const_shape values(
// CHECK: max_val
