// RUN: runner opt %s --split-input-file --verify-diagnostics

func.func @f(%m: memref<4x4xf32>) {
  // expected-error @+1 {{has 1 subscript(s), but needs 2 for 'memref<4x4xf32>'}}
  %0 = affine.load %m[0] : memref<4x4xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>, %n: index) {
  // expected-note @+1 {{it depends on this value}}
  scf.for %i = %n to %n step %n {
    // expected-error @+1 {{has an index that is neither an affine dim nor a symbol}}
    %0 = affine.load %m[%i] : memref<4xf32>
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{takes 1 dim(s) and 1 symbol(s), but is given 2 and 0}}
  %0 = affine.apply affine_map<(d0)[s0] -> (d0 + s0)>(%n, %n)
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{expected 'min' before a map with several results}}
  affine.for %i = 0 to affine_map<() -> (4, 5)>() {}
  return
}

// -----

func.func @f(%n: i32) {
  // expected-error @+1 {{cannot apply 'addf' to 'i32'}}
  %0 = affine.parallel (%i) = (0) to (4) reduce ("addf") -> i32 {
    affine.yield %n : i32
  }
  return
}

// -----

func.func @f(%n: i32) {
  // expected-error @+1 {{has no reduction number 33}}
  %0:2 = "affine.parallel"() <{reductions = [3, 33], steps = [1],
      lowerBoundsGroups = dense<1> : tensor<1xi32>, lowerBoundsMap = affine_map<() -> (0)>,
      upperBoundsGroups = dense<1> : tensor<1xi32>, upperBoundsMap = affine_map<() -> (4)>}> ({
  ^bb0(%i: index):
    affine.yield %n, %n : i32, i32
  }) : () -> (i32, i32)
  return
}
