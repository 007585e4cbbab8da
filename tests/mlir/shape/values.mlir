// RUN: runner run %s --input="2x1xf32=1 2" --input="3xf32=10 20 30" | FileCheck %s
// RUN: runner opt %s --canonicalize --cse | runner run - --input="2x1xf32=1 2" --input="3xf32=10 20 30" | FileCheck %s
// RUN: runner opt %s --mlir-print-op-generic | runner run - --input="2x1xf32=1 2" --input="3xf32=10 20 30" | FileCheck %s
// RUN: not runner run %s --input=2x1xf32=1 --input=4xf32=1 2>&1 | FileCheck %s --check-prefix=UNEQUAL

// CHECK: dense<{{\[}}[11.0, 21.0, 31.0], [12.0, 22.0, 32.0]]> : tensor<2x3xf32>
// CHECK-NEXT: 6 : index
// CHECK-NEXT: 2 : index
// CHECK-NEXT: 3 : index
// UNEQUAL: 'shape.cstr_eq' op needs equal shapes, but got {{\[}}[4], [3]]
func.func @main(%column: tensor<?x1xf32>, %row: tensor<?xf32>) -> (tensor<?x?xf32>, index, index, index) {
  %tall = shape.shape_of %column : tensor<?x1xf32> -> tensor<2xindex>
  %wide = shape.shape_of %row : tensor<?xf32> -> tensor<?xindex>
  %three = shape.const_shape [3] : tensor<1xindex>
  %fit = shape.cstr_broadcastable %tall, %wide : tensor<2xindex>, tensor<?xindex>
  %equal = shape.cstr_eq %wide, %three : tensor<?xindex>, tensor<1xindex>
  %true = shape.const_witness true
  %all = shape.assuming_all %fit, %equal, %true
  %either = shape.any %wide, %three : tensor<?xindex>, tensor<1xindex> -> tensor<?xindex>
  %both = shape.broadcast %tall, %either : tensor<2xindex>, tensor<?xindex> -> tensor<?xindex>
  %sizes = shape.to_extent_tensor %both : tensor<?xindex> -> tensor<2xindex>
  %sum = shape.assuming %all -> (tensor<?x?xf32>) {
    %a = stablehlo.dynamic_broadcast_in_dim %column, %sizes, dims = [0, 1] : (tensor<?x1xf32>, tensor<2xindex>) -> tensor<?x?xf32>
    %b = stablehlo.dynamic_broadcast_in_dim %row, %sizes, dims = [1] : (tensor<?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
    %c = stablehlo.add %a, %b : tensor<?x?xf32>
    shape.assuming_yield %c : tensor<?x?xf32>
  }
  %count = shape.num_elements %sizes : tensor<2xindex> -> index
  %rank = shape.rank %both : tensor<?xindex> -> index
  %one = arith.constant 1 : index
  %width = shape.get_extent %both, %one : tensor<?xindex>, index -> index
  return %sum, %count, %rank, %width : tensor<?x?xf32>, index, index, index
}
