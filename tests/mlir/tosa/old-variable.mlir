// RUN: runner opt %s --print-syntax=llvm22 | FileCheck %s
// RUN: runner run %s | FileCheck %s --check-prefix=VALUE

// CHECK: tosa.variable @v = dense<7>
// CHECK-NEXT: func.func @main
// CHECK-NEXT: tosa.variable_read @v
// VALUE: dense<[7]> : tensor<1xi32>
func.func @main() -> tensor<1xi32> {
  tosa.variable @v = dense<7> : tensor<1xi32>
  %0 = tosa.variable.read @v : tensor<1xi32>
  return %0 : tensor<1xi32>
}
