// RUN: runner opt %s --inline --split-input-file | FileCheck %s

// Each function of a chain is called once, so its body moves to its caller.
// CHECK-LABEL: func.func @chain(%arg0: f32)
// CHECK-NEXT: %[[EXP:.*]] = math.exp %arg0
// CHECK-NEXT: %[[SIN:.*]] = math.sin %[[EXP]]
// CHECK-NEXT: %[[SUM:.*]] = arith.addf %[[SIN]], %[[EXP]]
// CHECK-NEXT: return %[[SUM]]
// CHECK-NOT: private
func.func @chain(%x: f32) -> f32 {
  %y = call @outer(%x) : (f32) -> f32
  return %y : f32
}
func.func private @outer(%x: f32) -> f32 {
  %exp = math.exp %x : f32
  %sin, %same = call @inner(%exp) : (f32) -> (f32, f32)
  %sum = arith.addf %sin, %same : f32
  return %sum : f32
}
func.func private @inner(%x: f32) -> (f32, f32) {
  %sin = math.sin %x : f32
  return %sin, %x : f32, f32
}

// -----

// A function that an attribute names too is inlined, and stays.
// CHECK-LABEL: func.func @names_its_callee
// CHECK-NEXT: math.exp
// CHECK: func.func private @named
// CHECK-NEXT: math.exp
func.func @names_its_callee(%x: f32) -> f32 attributes {my.helpers = [@named]} {
  %y = call @named(%x) : (f32) -> f32
  return %y : f32
}
func.func private @named(%x: f32) -> f32 {
  %exp = math.exp %x : f32
  return %exp : f32
}

// -----

// Reaching `ub.unreachable` is a fault, which inlining must not remove.
// CHECK-LABEL: func.func @never_returns
// CHECK: ub.unreachable
func.func @never_returns() {
  call @stop() : () -> ()
  return
}
func.func private @stop() {
  ub.unreachable
}
