// RUN: runner run %s --split-input-file --verify-diagnostics
// The counters and the results of loops. A part that expects no error is defined.

func.func @main() {
  %zero = arith.constant 0 : i8
  %two = arith.constant 2 : i8
  %even = arith.constant 126 : i8
  %odd = arith.constant 127 : i8
  scf.for %i = %zero to %even step %two : i8 {}
  scf.for unsigned %i = %zero to %odd step %two : i8 {}
  // expected-error@+1 {{overflows its counter: the last step reaches 128, which does not fit in i8}}
  scf.for %i = %zero to %odd step %two : i8 {}
  return
}

// -----

func.func @main(%x: f32) -> f32 {
  %once = affine.parallel (%i) = (0) to (1) reduce ("assign") -> f32 {
    affine.yield %x : f32
  }
  check.expect_eq %once, %x : f32
  // expected-note@+1 {{`assign` needs exactly one iteration}}
  %twice = affine.parallel (%i) = (0) to (2) reduce ("assign") -> f32 {
    affine.yield %x : f32
  }
  // expected-error@+1 {{undefined value}}
  return %twice : f32
}
