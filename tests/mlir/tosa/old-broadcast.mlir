// RUN: runner opt %s --mlir-print-op-generic | FileCheck %s

// Only the constants further down show that this text is from before ranks had to match.
// CHECK: %[[SHAPE:.*]] = "tosa.const_shape"() <{values = dense<[1, 2]> : tensor<2xindex>}>
// CHECK: %[[ROW:.*]] = "tosa.reshape"(%{{.*}}, %[[SHAPE]]) : (tensor<2xi32>, !tosa.shape<2>) -> tensor<1x2xi32>
// CHECK: "tosa.add"(%{{.*}}, %[[ROW]])
func.func @add(%a: tensor<2x2xi32>, %b: tensor<2xi32>) -> tensor<2x2xi32> {
  %r = "tosa.add"(%a, %b) : (tensor<2x2xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
func.func @main() -> tensor<2x2xi32> {
  %a = "tosa.const"() {value = dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
  %b = "tosa.const"() {value = dense<[10, 20]> : tensor<2xi32>} : () -> tensor<2xi32>
  %r = call @add(%a, %b) : (tensor<2x2xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
