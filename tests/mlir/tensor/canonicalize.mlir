// RUN: runner opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @round_trips
// CHECK-NEXT: return %arg0 :
func.func @round_trips(%t: tensor<4x6xf32>, %i: index) -> tensor<4x6xf32> {
  %0 = tensor.cast %t : tensor<4x6xf32> to tensor<?x?xf32>
  %1 = tensor.cast %0 : tensor<?x?xf32> to tensor<4x6xf32>
  %2 = tensor.collapse_shape %1 [[0, 1]] : tensor<4x6xf32> into tensor<24xf32>
  %3 = tensor.expand_shape %2 [[0, 1]] output_shape [4, 6] : tensor<24xf32> into tensor<4x6xf32>
  %4 = tensor.extract_slice %3[0, 0] [4, 6] [1, 1] : tensor<4x6xf32> to tensor<4x6xf32>
  %5 = tensor.extract_slice %4[%i, 0] [1, 6] [1, 1] : tensor<4x6xf32> to tensor<6xf32>
  %6 = tensor.insert_slice %5 into %4[%i, 0] [1, 6] [1, 1] : tensor<6xf32> into tensor<4x6xf32>
  %7 = tensor.concat dim(1) %6 : (tensor<4x6xf32>) -> tensor<4x6xf32>
  return %7 : tensor<4x6xf32>
}

// Equal types with two dynamic sizes need not have equal shapes.
// CHECK-LABEL: @other_shape
// CHECK: tensor.expand_shape
func.func @other_shape(%t: tensor<?x?xf32>, %i: index) -> tensor<?x?xf32> {
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [%i, %i] : tensor<?xf32> into tensor<?x?xf32>
  return %1 : tensor<?x?xf32>
}

// CHECK-LABEL: @known
// CHECK-NEXT: %[[FIVE:.*]] = arith.constant 5 : index
// CHECK-NEXT: return %arg1, %[[FIVE]], %arg1 :
func.func @known(%a: index, %b: index) -> (index, index, index) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %empty = tensor.empty(%a, %b) : tensor<?x5x?xf32>
  %last = tensor.dim %empty, %c2 : tensor<?x5x?xf32>
  %middle = tensor.dim %empty, %c1 : tensor<?x5x?xf32>
  %pair = tensor.from_elements %a, %b : tensor<2xindex>
  %second = tensor.extract %pair[%c1] : tensor<2xindex>
  return %last, %middle, %second : index, index, index
}
