// RUN: runner opt %s --split-input-file --canonicalize | FileCheck %s

// One value never changes, and one feeds only itself.
// CHECK-LABEL: @carried
// CHECK: %[[SUM:.*]] = scf.for {{.*}} iter_args(%[[TOTAL:.*]] = %arg1) -> (f32)
// CHECK-NEXT: arith.addf %[[TOTAL]], %arg2
// CHECK-NEXT: scf.yield
// CHECK: return %[[SUM]], %arg2
func.func @carried(%n: index, %x: f32, %y: f32) -> (f32, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0:3 = scf.for %i = %c0 to %n step %c1 iter_args(%total = %x, %same = %y, %unused = %x) -> (f32, f32, f32) {
    %next = arith.addf %total, %same : f32
    %square = arith.mulf %unused, %unused : f32
    scf.yield %next, %same, %square : f32, f32, f32
  }
  return %0#0, %0#1 : f32, f32
}

// Without its unused result, the branch only chooses.
// CHECK-LABEL: @chooses
// CHECK-NEXT: %[[CHOSEN:.*]] = arith.select %arg0, %arg1, %arg2
// CHECK-NEXT: return %[[CHOSEN]]
func.func @chooses(%c: i1, %x: f32, %y: f32) -> f32 {
  %0:2 = scf.if %c -> (f32, f32) {
    %exp = math.exp %x : f32
    scf.yield %x, %exp : f32, f32
  } else {
    scf.yield %y, %y : f32, f32
  }
  return %0#0 : f32
}

// The first region of a loop that never repeats still runs once.
// CHECK-LABEL: @stops
// CHECK-NEXT: %[[EXP:.*]] = math.exp %arg0
// CHECK-NEXT: return %[[EXP]]
func.func @stops(%x: f32) -> f32 {
  %false = arith.constant false
  %0 = scf.while (%a = %x) : (f32) -> f32 {
    %exp = math.exp %a : f32
    scf.condition(%false) %exp : f32
  } do {
  ^bb0(%b: f32):
    scf.yield %b : f32
  }
  return %0 : f32
}

// CHECK-LABEL: @trivial_loops
// CHECK-NEXT: return %arg1, %arg0, %arg2
func.func @trivial_loops(%x: f32, %y: f32, %t: tensor<1xf32>, %n: index) -> (f32, f32, tensor<1xf32>) {
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %0 = scf.for %i = %c1 to %c9 step %c1 iter_args(%a = %x) -> f32 {
    scf.yield %y : f32
  }
  %1 = scf.parallel (%i) = (%n) to (%n) step (%c1) init(%x) -> f32 {
    scf.reduce(%y : f32) {
    ^bb0(%a: f32, %b: f32):
      scf.reduce.return %b : f32
    }
  }
  %2 = scf.forall (%i) = (%c9) to (9) step (1) shared_outs(%out = %t) -> tensor<1xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %t into %out[0] [1] [1] : tensor<1xf32> into tensor<1xf32>
    }
  }
  return %0, %1, %2 : f32, f32, tensor<1xf32>
}

// CHECK-LABEL: @blocks
// CHECK-NEXT: return %arg1
// CHECK-NEXT: }
func.func @blocks(%x: i32, %y: i32) -> i32 {
  %two = arith.constant 2 : i32
  %true = arith.constant true
  cf.switch %two : i32, [default: ^end(%x : i32), 2: ^test(%true : i1)]
^end(%result: i32):
  return %result : i32
^test(%c: i1):
  cf.cond_br %c, ^end(%y : i32), ^end(%x : i32)
}

// CHECK-LABEL: @spins
// CHECK: ^[[LOOP:bb[0-9]+]]:
// CHECK-NEXT: cf.br ^[[LOOP]]
func.func @spins() {
  cf.br ^a
^a:
  cf.br ^b
^b:
  cf.br ^c
^c:
  cf.br ^a
}

// -----

// A module's own ops may form a cycle, which no rule may follow.
// CHECK: vector.print
%0 = arith.negf %1 : f32
%1 = arith.negf %0 : f32
vector.print %1 : f32
