// RUN: runner opt %s --split-input-file --verify-diagnostics

func.func @f(%x: i32) {
  // expected-error @+1 {{has 'i32' for passed value #0, but 'f32' for block argument #0}}
  cf.br ^next(%x : i32)
^next(%y: f32):
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @+1 {{needs 1 case value(s) of type 'i32'}}
  "cf.switch"(%x)[^exit, ^exit] <{case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^exit:
  return
}
