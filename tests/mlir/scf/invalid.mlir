// RUN: runner opt %s --split-input-file --verify-diagnostics

func.func @f(%x: i32, %c: i1) {
  // expected-error @+1 {{has 0 forwarded values for 1 result}}
  %0 = scf.while (%y = %x) : (i32) -> i32 {
    scf.condition(%c)
  } do {
  ^bb0(%y: i32):
    scf.yield %y : i32
  }
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @+1 {{has two cases for 1}}
  scf.index_switch %i case 1 { scf.yield } case 1 { scf.yield } default { scf.yield }
  return
}

// -----

func.func @f(%n: index) {
  %c0 = arith.constant 0 : index
  // expected-error @+1 {{has the step 0, which must be positive}}
  scf.parallel (%i) = (%c0) to (%n) step (%c0) {}
  return
}

// -----

func.func @f(%t: tensor<2xf32>) {
  %0 = scf.forall (%i) in (2) shared_outs(%out = %t) -> tensor<2xf32> {
    // expected-error @+1 {{may hold only parallel insertions into the loop's shared outputs}}
    scf.forall.in_parallel {
      // expected-note @+1 {{is not one}}
      tensor.parallel_insert_slice %t into %t[0] [2] [1] : tensor<2xf32> into tensor<2xf32>
    }
  }
  return
}
