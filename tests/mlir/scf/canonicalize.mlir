// RUN: runner opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @trivial_loops
// CHECK-NEXT: %[[SQUARE:.*]] = arith.mulf %arg0, %arg0
// CHECK-NEXT: return %arg0, %[[SQUARE]] :
func.func @trivial_loops(%x: f32, %n: index) -> (f32, f32) {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %never = scf.for %i = %n to %n step %c2 iter_args(%y = %x) -> f32 {
    %0 = arith.addf %y, %y : f32
    scf.yield %0 : f32
  }
  %once = scf.for %i = %c2 to %c3 step %c2 iter_args(%y = %x) -> f32 {
    %0 = arith.mulf %y, %y : f32
    scf.yield %0 : f32
  }
  return %never, %once : f32, f32
}

// Read as unsigned, -1 is 255, so this loop runs.
// CHECK-LABEL: @unsigned_bounds
// CHECK: scf.for unsigned
func.func @unsigned_bounds() {
  %one = arith.constant 1 : i8
  %last = arith.constant -1 : i8
  scf.for unsigned %i = %one to %last step %one : i8 {
    vector.print %i : i8
  }
  return
}

// CHECK-LABEL: @known_branches
// CHECK-NEXT: return %arg1 :
func.func @known_branches(%a: i32, %b: i32, %c: i1) -> i32 {
  %c7 = arith.constant 7 : index
  %0 = scf.index_switch %c7 -> i32
  case 7 {
    %1 = scf.execute_region -> i32 {
      %2 = scf.if %c -> i32 { scf.yield %b : i32 } else { scf.yield %b : i32 }
      scf.yield %2 : i32
    }
    scf.yield %1 : i32
  }
  default { scf.yield %a : i32 }
  return %0 : i32
}
