// RUN: runner opt %s | FileCheck %s
// RUN: runner opt %s | runner opt - | FileCheck %s
// RUN: runner opt %s --mlir-print-op-generic | runner opt - | FileCheck %s

!f = tensor<f32>
!v = tensor<4xf32>

// CHECK-LABEL: @mhlo(%arg0: tensor<4xf32>, %arg1: !stablehlo.token)
// CHECK-NEXT: %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
// CHECK-NEXT: %0 = stablehlo.convert %arg0 : (tensor<4xf32>) -> tensor<4xf16>
// CHECK-NEXT: %1 = stablehlo.compare LT, %arg0, %arg0 : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
// CHECK-NEXT: %2 = stablehlo.compare GE, %arg0, %arg0, TOTALORDER :
// CHECK-NEXT: %3 = stablehlo.select %1, %arg0, %arg0 : tensor<4xi1>, tensor<4xf32>
// CHECK-NEXT: %4 = stablehlo.reduce(%3 init: %cst) applies stablehlo.add across dimensions = [0] :
func.func @mhlo(%a: !v, %token: !mhlo.token) -> !f {
  %zero = mhlo.constant dense<0.0> : !f
  %0 = mhlo.convert(%a) : (!v) -> tensor<4xf16>
  %1 = "mhlo.compare"(%a, %a) {comparison_direction = "LT"} : (!v, !v) -> tensor<4xi1>
  %2 = "mhlo.compare"(%a, %a) {comparison_direction = #mhlo<"comparison_direction GE">, compare_type = #mhlo<comparison_type TOTALORDER>} : (!v, !v) -> tensor<4xi1>
  %3 = "mhlo.select"(%1, %a, %a) : (tensor<4xi1>, !v, !v) -> !v
  %4 = "mhlo.reduce"(%3, %zero) ({
  ^bb0(%x: !f, %y: !f):
    %sum = mhlo.add %x, %y : !f
    "mhlo.return"(%sum) : (!f) -> ()
  }) {dimensions = dense<0> : tensor<1xi64>} : (!v, !f) -> !f
  return %4 : !f
}

// CHECK-LABEL: @bounds(%arg0: tensor<?x?xf32, #stablehlo.bounds<3, ?>>)
func.func @bounds(%a: tensor<?x?xf32, #mhlo.type_extensions<bounds = [3, -1]>>) {
  %0 = stablehlo.abs %a : tensor<?x?xf32, #stablehlo.bounds<3,?>>
  return
}

// CHECK-LABEL: @regions
// CHECK: reducer(%arg3: tensor<f32>, %arg4: tensor<f32>) {
// CHECK: stablehlo.while(%iterArg = %0) : tensor<f32>
// CHECK-NEXT: cond {
// CHECK: } do {
// CHECK-NEXT: stablehlo.return %iterArg : tensor<f32>
func.func @regions(%a: !v, %init: !f, %go: tensor<i1>) -> !f {
  %0 = stablehlo.reduce(%a init: %init) across dimensions = [0] : (!v, !f) -> !f
   reducer(%x: !f loc("x"), %y: !f loc(unknown)) {
    %gap = stablehlo.subtract %x, %y : !f
    stablehlo.return %gap : !f
  }
  %1 = stablehlo.while(%x = %0) : !f cond { stablehlo.return %go : tensor<i1> } do { stablehlo.return %x : !f }
  return %1 : !f
}

// CHECK-LABEL: @short_types
// CHECK-NEXT: stablehlo.constant() <{value = dense<3> : tensor<i8>}> : () -> tensor<!quant.uniform<i8:f32, 5.000000e-01>>
// CHECK-NEXT: stablehlo.complex %arg0, %arg0 : tensor<4xcomplex<f32>>
// CHECK-NEXT: stablehlo.add %arg0, %arg1 : (tensor<4xf32>, tensor<?xf32>) -> tensor<4xf32>
// CHECK-NEXT: stablehlo.reduce_precision %arg0, format = e8m7 : tensor<4xf32>
// CHECK-NEXT: stablehlo.optimization_barrier()
func.func @short_types(%a: !v, %b: tensor<?xf32>) {
  %0 = "stablehlo.constant"() {value = dense<3> : tensor<i8>} : () -> tensor<!quant.uniform<i8:f32, 0.5>>
  %1 = "stablehlo.complex"(%a, %a) : (!v, !v) -> tensor<4xcomplex<f32>>
  %2 = "stablehlo.add"(%a, %b) : (!v, tensor<?xf32>) -> !v
  %3 = "stablehlo.reduce_precision"(%a) {exponent_bits = 8 : i32, mantissa_bits = 7 : i32} : (!v) -> !v
  "stablehlo.optimization_barrier"() : () -> ()
  return
}

// CHECK: sdy.mesh @mesh = <["x"=2]>
// CHECK: sdy.manual_computation(%arg0) in_shardings=[<@mesh, [{"x"}]>] out_shardings=[<@mesh, [{"x"}]>] manual_axes={"x"} (%arg1: tensor<2xf32>) {
sdy.mesh @mesh = <["x"=2]>
func.func @sharded(%a: !v) -> !v {
  %0 = sdy.manual_computation(%a) in_shardings=[<@mesh, [{"x"}]>] out_shardings=[<@mesh, [{"x"}]>] manual_axes={"x"} (%part: tensor<2xf32>) {
    sdy.return %part : tensor<2xf32>
  } : (!v) -> !v
  return %0 : !v
}
