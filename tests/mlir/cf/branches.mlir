// RUN: runner run %s | FileCheck %s --match-full-lines
// RUN: runner opt %s | runner run - | FileCheck %s --match-full-lines
// RUN: not runner run %s -e failing 2>&1 | FileCheck %s --check-prefix=FAILING
// RUN: not runner run %s -e on_poison 2>&1 | FileCheck %s --check-prefix=POISON

// The counter goes from -2 to 1. At -1 the two values swap, and at 1 the loop ends.
// CHECK: 10
// CHECK-NEXT: 10
// CHECK-NEXT: 20
// CHECK-NEXT: 20
func.func @main() {
  %start = arith.constant -2 : i8
  %one = arith.constant 1 : i8
  %ten = arith.constant 10 : i32
  %twenty = arith.constant 20 : i32
  cf.br ^head(%start, %ten, %twenty : i8, i32, i32)
^head(%i: i8, %a: i32, %b: i32):
  vector.print %a : i32
  %next = arith.addi %i, %one : i8
  cf.switch %i : i8, [
    default: ^head(%next, %a, %b : i8, i32, i32),
    -1: ^head(%next, %b, %a : i8, i32, i32),
    1: ^exit
  ]
^exit:
  return
}

func.func @failing() {
  %no = arith.constant false
  // FAILING: error: 'cf.assert' op failed: sizes differ
  cf.assert %no, "sizes differ"
  return
}

func.func @on_poison() {
  %condition = ub.poison : i1
  // POISON: error: 'cf.cond_br' op
  // POISON: note: 'ub.poison'
  cf.cond_br %condition, ^exit, ^exit
^exit:
  return
}
