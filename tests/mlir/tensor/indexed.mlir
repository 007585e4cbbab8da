// RUN: runner run %s | FileCheck %s
// RUN: runner opt %s | runner run - | FileCheck %s

// Columns 2 and 0, with and without the indexed axis, and then the two put in each other's place.
// CHECK{LITERAL}: dense<[[3, 6], [1, 4]]> : tensor<2x2xi8>
// CHECK{LITERAL}: dense<[[[3], [6]], [[1], [4]]]> : tensor<2x2x1xi8>
// CHECK{LITERAL}: dense<[[3, 2, 1], [6, 5, 4]]> : tensor<2x3xi8>
func.func @main() -> (tensor<2x2xi8>, tensor<2x2x1xi8>, tensor<2x3xi8>) {
  %grid = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
  %from = arith.constant dense<[[2], [0]]> : tensor<2x1xindex>
  %to = arith.constant dense<[[0], [2]]> : tensor<2x1xi32>
  %columns = tensor.gather %grid[%from] gather_dims([1]) : (tensor<2x3xi8>, tensor<2x1xindex>) -> tensor<2x2xi8>
  %tall = tensor.gather %grid[%from] gather_dims([1]) unique : (tensor<2x3xi8>, tensor<2x1xindex>) -> tensor<2x2x1xi8>
  %swapped = tensor.scatter %columns into %grid[%to] scatter_dims([1]) unique : (tensor<2x2xi8>, tensor<2x3xi8>, tensor<2x1xi32>) -> tensor<2x3xi8>
  return %columns, %tall, %swapped : tensor<2x2xi8>, tensor<2x2x1xi8>, tensor<2x3xi8>
}
