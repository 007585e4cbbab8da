// RUN: runner opt %s --cse --canonicalize --mlir-print-ir-before-all --mlir-print-ir-after-all -o %t 2>&1 | FileCheck %s

// CHECK: {{^}}// -----// IR Dump Before CSE (cse) //----- //
// CHECK-COUNT-2: arith.constant 2
// CHECK: IR Dump After CSE (cse)
// CHECK: arith.constant 2
// CHECK-NEXT: arith.addi
// CHECK: IR Dump After Canonicalizer (canonicalize)
// CHECK: arith.constant 4
func.func @main() -> i32 {
  %a = arith.constant 2 : i32
  %b = arith.constant 2 : i32
  %sum = arith.addi %a, %b : i32
  return %sum : i32
}
