// RUN: runner run %s --input=true | FileCheck %s
// RUN: runner run %s --input=false --verify-diagnostics

// By the op's definition, reaching it is undefined behaviour, and passing it by is harmless.
// CHECK: 7 : i32
func.func @main(%is_safe: i1) -> i32 {
  cf.cond_br %is_safe, ^safe, ^never
^safe:
  %seven = arith.constant 7 : i32
  return %seven : i32
^never:
  // expected-error@+1 {{'ub.unreachable' op was reached}}
  ub.unreachable
}
