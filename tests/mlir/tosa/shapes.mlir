// RUN: runner run %s | FileCheck %s
// RUN: runner opt %s | runner run - | FileCheck %s

// The expected values follow from the TOSA specification, by the arithmetic in each comment.
!shape = !tosa.shape<3>

func.func @main() -> (!shape, !shape, !shape, !shape, !shape, !shape, !tosa.shape<2>) {
  %a = tosa.const_shape values(dense<[7, 9, 20]> : tensor<3xindex>) : () -> !shape
  %b = tosa.const_shape values(dense<[2, 5, 3]> : tensor<3xindex>) : () -> !shape

  // 7 - 2, 9 - 5, 20 - 3
  // CHECK: [5, 4, 17]
  %difference = tosa.sub_shape %a, %b : (!shape, !shape) -> !shape

  // 7 * 2, 9 * 5, 20 * 3
  // CHECK-NEXT: [14, 45, 60]
  %product = tosa.mul_shape %a, %b : (!shape, !shape) -> !shape

  // 3.5, 1.8 and 6.67, rounded down
  // CHECK-NEXT: [3, 1, 6]
  %quotient = tosa.div_floor_shape %a, %b : (!shape, !shape) -> !shape

  // 2^2, 2^5, 2^3
  // CHECK-NEXT: [4, 32, 8]
  %power = tosa.exp2_shape %b : (!shape) -> !shape

  // Of the pairs (7, 4), (9, 32) and (20, 8)
  // CHECK-NEXT: [7, 32, 20]
  %greater = tosa.max_shape %a, %power : (!shape, !shape) -> !shape
  // CHECK-NEXT: [4, 9, 8]
  %lesser = tosa.min_shape %a, %power : (!shape, !shape) -> !shape

  // Two sizes of %a, from position 1
  // CHECK-NEXT: [9, 20]
  %start = tosa.const values(dense<1> : tensor<1xi32>) : () -> tensor<1xi32>
  %size = tosa.const values(dense<2> : tensor<1xi32>) : () -> tensor<1xi32>
  %slice = tosa.slice_shape %a, %start, %size : (!shape, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<2>

  return %difference, %product, %quotient, %power, %greater, %lesser, %slice
    : !shape, !shape, !shape, !shape, !shape, !shape, !tosa.shape<2>
}
