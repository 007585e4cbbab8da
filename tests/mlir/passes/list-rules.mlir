// RUN: runner opt %s --canonicalize --cse --list-rules --verify-diagnostics

func.func @main(%x: i32) -> (i32, i32) {
  %one = arith.constant 1 : i32
  // expected-remark @+1 {{fold fired on 'arith.subi'}}
  %zero = arith.subi %one, %one : i32
  // expected-remark @+1 {{neutral-operand fired on 'arith.addi'}}
  %same = arith.addi %x, %zero : i32
  // expected-remark @+1 {{dead-code fired on 'arith.xori'}}
  %unused = arith.xori %x, %one : i32
  %0 = arith.muli %same, %same : i32
  // expected-remark @+1 {{common-subexpression fired on 'arith.muli'}}
  %1 = arith.muli %x, %x : i32
  return %0, %1 : i32, i32
}
