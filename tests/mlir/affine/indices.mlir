// RUN: runner run %s --split-input-file --verify-diagnostics

func.func @main() {
  %c3 = arith.constant 3 : index
  %flat = arith.constant dense<[0, 5, 11, -1]> : vector<4xindex>
  %row, %column = affine.delinearize_index %flat into (%c3) : vector<4xindex>, vector<4xindex>
  check.expect_eq_const %row, dense<[0, 1, 3, -1]> : vector<4xindex>
  check.expect_eq_const %column, dense<[0, 2, 2, 2]> : vector<4xindex>
  // The outermost index of a disjoint one may be negative.
  %back = affine.linearize_index disjoint [%row, %column] by (4, %c3) : vector<4xindex>
  check.expect_eq %back, %flat : vector<4xindex>
  return
}

// -----

func.func @main() -> index {
  %greatest = arith.constant 0x7FFFFFFFFFFFFFFF : index
  %c1 = arith.constant 1 : index
  // expected-error@+1 {{overflows: 2 + 9223372036854775807 does not fit in an index}}
  %0 = affine.linearize_index [%c1, %greatest] by (2) : index
  return %0 : index
}

// -----

func.func @main() -> vector<2xindex> {
  %rows = arith.constant dense<[1, 0x100000000]> : vector<2xindex>
  // expected-error@+1 {{overflows: 4294967296 * 2147483648 does not fit in an index}}
  %0 = affine.linearize_index [%rows, %rows] by (0x80000000) : vector<2xindex>
  return %0 : vector<2xindex>
}

// -----

func.func @main() -> index {
  %c3 = arith.constant 3 : index
  %0 = affine.linearize_index disjoint [%c3, %c3] by (4, 3) : index
  // expected-error@+1 {{undefined value}}
  return %0 : index
}

// -----

func.func @main() -> index {
  %size = arith.constant 0x100000000 : index
  // expected-error@+1 {{overflows: 4294967296 * 4294967296 does not fit in an index}}
  %0:2 = affine.delinearize_index %size into (%size, 0x100000000) : index, index
  return %0#0 : index
}

// -----

func.func @main() -> index {
  %c0 = arith.constant 0 : index
  // expected-error@+1 {{must be positive}}
  %0:2 = affine.delinearize_index %c0 into (%c0, 4) : index, index
  return %0#0 : index
}
