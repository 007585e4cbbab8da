// RUN: runner run %s | FileCheck %s --match-full-lines
// RUN: runner opt %s | runner run - | FileCheck %s --match-full-lines

// The expected lines are what mlir-runner 22 prints.

!binary = (i32, i32) -> i32

func.func @main() {
  %true = arith.constant true
  %false = arith.constant false
  %difference = call @choose_and_call(%true) : (i1) -> i32
  vector.print %difference : i32  // CHECK: 17
  %quotient = call @choose_and_call(%false) : (i1) -> i32
  vector.print %quotient : i32  // CHECK-NEXT: 6
  return
}

func.func private @choose_and_call(%subtracts: i1) -> i32 {
  %subtract = func.constant @subtract : !binary
  %divide = func.constant @divide : !binary
  %chosen = arith.select %subtracts, %subtract, %divide : !binary
  %a = arith.constant 20 : i32
  %b = arith.constant 3 : i32
  %result = func.call_indirect %chosen(%a, %b) : !binary
  return %result : i32
}

func.func private @subtract(%a: i32, %b: i32) -> i32 {
  %result = arith.subi %a, %b : i32
  return %result : i32
}

func.func private @divide(%a: i32, %b: i32) -> i32 {
  %result = arith.divsi %a, %b : i32
  return %result : i32
}
