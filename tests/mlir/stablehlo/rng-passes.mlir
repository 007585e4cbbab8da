// No pass changes what is drawn, whether it runs before the program or its output is read back.
// RUN: runner run %s > %t
// RUN: runner run %s --inline --cse --canonicalize > %t.passes && diff %t %t.passes
// RUN: runner opt %s --inline --cse --canonicalize | runner run - > %t.text && diff %t %t.text
// RUN: runner run %s -e reordered > %t.reordered && diff %t %t.reordered
// RUN: runner run %s --seed=1 > %t.seed && not diff %t %t.seed
// A fold that makes one draw dead leaves the others alone.
// RUN: runner run %s -e folded > %t
// RUN: runner run %s -e folded --inline > %t.passes && diff %t %t.passes

func.func private @draw() -> tensor<2xf32> {
  %shape = stablehlo.constant dense<2> : tensor<1xi64>
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %one = stablehlo.constant dense<1.0> : tensor<f32>
  %dead = stablehlo.rng %zero, %one, %shape, distribution = UNIFORM : (tensor<f32>, tensor<f32>, tensor<1xi64>) -> tensor<2xf32>
  %live = stablehlo.rng %zero, %one, %shape, distribution = UNIFORM : (tensor<f32>, tensor<f32>, tensor<1xi64>) -> tensor<2xf32>
  return %live : tensor<2xf32>
}

func.func private @draw_minus(%x: tensor<2xf32>) -> tensor<2xf32> {
  %own = func.call @draw() : () -> tensor<2xf32>
  %difference = stablehlo.subtract %own, %x : tensor<2xf32>
  return %difference : tensor<2xf32>
}

func.func @main() -> (tensor<2xf32>, tensor<2xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %unused = func.call @draw() : () -> tensor<2xf32>
  %a = func.call @draw() : () -> tensor<2xf32>
  %b = func.call @draw() : () -> tensor<2xf32>
  %c = func.call @draw_minus(%a) : (tensor<2xf32>) -> tensor<2xf32>
  %d = scf.for %i = %c0 to %c3 step %c1 iter_args(%x = %b) -> tensor<2xf32> {
    %next = func.call @draw_minus(%x) : (tensor<2xf32>) -> tensor<2xf32>
    scf.yield %next : tensor<2xf32>
  }
  return %c, %d : tensor<2xf32>, tensor<2xf32>
}

// The same data flow, in another order.
func.func @reordered() -> (tensor<2xf32>, tensor<2xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %b = func.call @draw() : () -> tensor<2xf32>
  %d = scf.for %i = %c0 to %c3 step %c1 iter_args(%x = %b) -> tensor<2xf32> {
    %next = func.call @draw_minus(%x) : (tensor<2xf32>) -> tensor<2xf32>
    scf.yield %next : tensor<2xf32>
  }
  %a = func.call @draw() : () -> tensor<2xf32>
  %c = func.call @draw_minus(%a) : (tensor<2xf32>) -> tensor<2xf32>
  return %c, %d : tensor<2xf32>, tensor<2xf32>
}

// The inliner moves this body rather than copying it.
func.func private @called_once() -> tensor<2xf32> {
  %x = func.call @draw() : () -> tensor<2xf32>
  return %x : tensor<2xf32>
}

func.func @folded() -> tensor<2xf32> {
  %false = arith.constant false
  %a = func.call @draw() : () -> tensor<2xf32>
  %b = func.call @called_once() : () -> tensor<2xf32>
  %chosen = arith.select %false, %a, %b : tensor<2xf32>
  return %chosen : tensor<2xf32>
}
