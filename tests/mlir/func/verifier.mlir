// RUN: runner opt %s --split-input-file --verify-diagnostics

// One broken function does not hide the next.
func.func @first(%x: i32) -> f32 {
  // expected-error@+1 {{has 'i32' for value #0, but 'f32' for function result #0}}
  return %x : i32
}
func.func @second() {
  // expected-error@+1 {{refers to @missing, which this module does not define}}
  call @missing() : () -> ()
  return
}

// -----

func.func @use_before_definition() -> i32 {
  // expected-error@+1 {{does not dominate}}
  %0 = arith.addi %1, %1 : i32
  %1 = arith.constant 1 : i32
  return %0 : i32
}

// -----

// expected-error@+1 {{does not end with a terminator}}
func.func @no_return() {
  %0 = arith.constant 1 : i32
}

// -----

func.func private @twice()
// expected-error@+1 {{defines @twice again}}
func.func private @twice()

// -----

func.func @wrong_kind(%x: f32) {
  // expected-error@+1 {{operand #0 must be signless-integer-like, but got 'f32'}}
  %0 = arith.addi %x, %x : f32
  return
}

// -----

func.func @wrong_direction(%x: f32) {
  // expected-error@+1 {{needs a result that is wider than 'f32', but got 'f16'}}
  %0 = arith.extf %x : f32 to f16
  return
}
