// RUN: runner opt %s --canonicalize | FileCheck %s

!f = tensor<2xf32>
!i = tensor<2xi32>

// CHECK-LABEL: @integers
// CHECK-DAG: %[[ZERO:.*]] = stablehlo.constant dense<0>
// CHECK-DAG: %[[TRUE:.*]] = stablehlo.constant dense<true>
// CHECK: %[[NEGATED:.*]] = stablehlo.subtract %[[ZERO]], %arg0
// CHECK-NEXT: return %[[NEGATED]], %[[ZERO]], %[[TRUE]]
func.func @integers(%n: !i) -> (!i, !i, tensor<2xi1>) {
  %zero = stablehlo.constant dense<0> : !i
  %0 = stablehlo.add %zero, %n : !i
  %1 = stablehlo.subtract %zero, %0 : !i
  %2 = stablehlo.multiply %n, %zero : !i
  %3 = stablehlo.compare LE, %n, %0 : (!i, !i) -> tensor<2xi1>
  return %1, %2, %3 : !i, !i, tensor<2xi1>
}

// -0 + 0 is +0, and NaN is not equal to itself.
// CHECK-LABEL: @floats_stay
// CHECK: stablehlo.add
// CHECK: stablehlo.compare
func.func @floats_stay(%x: !f) -> tensor<2xi1> {
  %zero = stablehlo.constant dense<0.0> : !f
  %0 = stablehlo.add %x, %zero : !f
  %1 = stablehlo.compare EQ, %0, %0 : (!f, !f) -> tensor<2xi1>
  return %1 : tensor<2xi1>
}

// CHECK-LABEL: @known_paths
// CHECK-NEXT: return %arg1, %arg2
func.func @known_paths(%x: !f, %y: !f, %pair: tuple<!f, !f>) -> (!f, tuple<!f, !f>) {
  %no = stablehlo.constant dense<false> : tensor<i1>
  %0 = stablehlo.select %no, %x, %y : tensor<i1>, !f
  %1 = "stablehlo.if"(%no) ({ stablehlo.return %x : !f }, { stablehlo.return %0 : !f }) : (tensor<i1>) -> !f
  %2 = stablehlo.while(%z = %1) : !f cond { stablehlo.return %no : tensor<i1> } do { stablehlo.return %x : !f }
  %3 = stablehlo.complex %x, %2 : tensor<2xcomplex<f32>>
  %4 = stablehlo.imag %3 : (tensor<2xcomplex<f32>>) -> !f
  %5 = stablehlo.convert %4 : !f
  %6 = stablehlo.tuple %x, %5 : tuple<!f, !f>
  %7 = stablehlo.get_tuple_element %6[1] : (tuple<!f, !f>) -> !f
  %8 = stablehlo.get_tuple_element %pair[0] : (tuple<!f, !f>) -> !f
  %9 = stablehlo.get_tuple_element %pair[1] : (tuple<!f, !f>) -> !f
  %10 = stablehlo.tuple %8, %9 : tuple<!f, !f>
  return %7, %10 : !f, tuple<!f, !f>
}

// CHECK-LABEL: @folded
// CHECK-NEXT: stablehlo.constant dense<1.000000e+00> : tensor<2xf32>
// CHECK-NEXT: stablehlo.optimization_barrier
func.func @folded() -> !f {
  %zero = stablehlo.constant dense<0.0> : !f
  %0 = chlo.cosh %zero : !f -> !f
  %1 = stablehlo.optimization_barrier %0 : !f
  return %1 : !f
}

// No constant may have 2^124 elements.
// CHECK-LABEL: @too_large_for_a_constant
// CHECK: stablehlo.iota
!huge = tensor<4611686018427387904x1x4611686018427387904xi8>
func.func @too_large_for_a_constant() -> !huge {
  %0 = stablehlo.iota dim = 1 : !huge
  return %0 : !huge
}
