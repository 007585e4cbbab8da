// RUN: runner opt %s --canonicalize | FileCheck %s

!f = tensor<4xf32>
!i = tensor<4xi32>
!b = tensor<4xi1>

// CHECK-LABEL: @neutral_elements
// CHECK-NEXT: %[[COMPUTED:.*]] = tosa.tanh %arg0
// CHECK-NEXT: return %[[COMPUTED]], %arg1
func.func @neutral_elements(%x: !f, %n: !i) -> (!f, !i) {
  %minus_zero = tosa.const values(dense<-0.0> : !f) : () -> !f
  %zero = tosa.const values(dense<0.0> : !f) : () -> !f
  %one = tosa.const values(dense<1> : !i) : () -> !i
  %eight = tosa.const values(dense<8> : !i) : () -> !i
  %three = tosa.const values(dense<3> : tensor<1xi8>) : () -> tensor<1xi8>
  %computed = tosa.tanh %x : (!f) -> !f
  %0 = tosa.add %minus_zero, %computed : (!f, !f) -> !f
  %1 = tosa.sub %0, %zero : (!f, !f) -> !f
  %2 = tosa.mul %n, %eight, %three : (!i, !i, tensor<1xi8>) -> !i
  %3 = tosa.intdiv %2, %one : (!i, !i) -> !i
  return %1, %3 : !f, !i
}

// Each of these changes -0, an infinity or a NaN.
// CHECK-LABEL: @floats_that_stay
// CHECK: tosa.add
// CHECK: tosa.mul
// CHECK: tosa.equal
// CHECK: tosa.log
// CHECK: tosa.clamp
// CHECK: tosa.clamp
// CHECK: tosa.reduce_sum
func.func @floats_that_stay(%x: !f, %one: tensor<1xf32>) -> (!f, !f, !b, !f, !f, !f, tensor<1xf32>) {
  %zero = tosa.const values(dense<0.0> : !f) : () -> !f
  %shift = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  %0 = tosa.add %x, %zero : (!f, !f) -> !f
  %1 = tosa.mul %x, %zero, %shift : (!f, !f, tensor<1xi8>) -> !f
  %2 = tosa.equal %x, %x : (!f, !f) -> !b
  %exp = tosa.exp %x : (!f) -> !f
  %3 = tosa.log %exp : (!f) -> !f
  %4 = tosa.clamp %x min_val(-3.40282347E+38 : f32) max_val(3.40282347E+38 : f32) : (!f) -> !f
  %5 = tosa.clamp %x min_val(0xFF800000 : f32) max_val(0x7F800000 : f32) nan_mode<IGNORE> : (!f) -> !f
  %6 = tosa.reduce_sum %one axis(0) : (tensor<1xf32>) -> tensor<1xf32>
  return %0, %1, %2, %3, %4, %5, %6 : !f, !f, !b, !f, !f, !f, tensor<1xf32>
}

// If the argument has one element, the sum has four.
// CHECK-LABEL: @broadcast_stays
// CHECK: tosa.add
func.func @broadcast_stays(%n: tensor<?xi32>) -> tensor<?xi32> {
  %zero = tosa.const values(dense<0> : !i) : () -> !i
  %0 = tosa.add %n, %zero : (tensor<?xi32>, !i) -> tensor<?xi32>
  return %0 : tensor<?xi32>
}

// CHECK-LABEL: @known_results
// CHECK-NEXT: %[[ZERO:.*]] = tosa.const values(dense<0> : tensor<4xi32>)
// CHECK-NEXT: %[[TRUE:.*]] = tosa.const values(dense<true> : tensor<4xi1>)
// CHECK-NEXT: return %[[ZERO]], %[[TRUE]], %[[ZERO]]
func.func @known_results(%n: !i, %column: tensor<4x1xf32>) -> (!i, !b, !i) {
  %zero = tosa.const values(dense<0> : !i) : () -> !i
  %shift = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  %0 = tosa.mul %n, %zero, %shift : (!i, !i, tensor<1xi8>) -> !i
  %1 = tosa.greater_equal %n, %n : (!i, !i) -> !b
  %2 = tosa.argmax %column axis(1) : (tensor<4x1xf32>) -> !i
  return %0, %1, %2 : !i, !b, !i
}

// CHECK-LABEL: @undone
// CHECK-NEXT: %[[COMPUTED:.*]] = tosa.tanh %arg0
// CHECK-NEXT: return %[[COMPUTED]]
func.func @undone(%x: tensor<4xf16>) -> tensor<4xf16> {
  %zero = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %computed = tosa.tanh %x : (tensor<4xf16>) -> tensor<4xf16>
  %0 = tosa.cast %computed : (tensor<4xf16>) -> !f
  %1 = tosa.negate %0, %zero, %zero : (!f, tensor<1xf32>, tensor<1xf32>) -> !f
  %2 = tosa.negate %1, %zero, %zero : (!f, tensor<1xf32>, tensor<1xf32>) -> !f
  %3 = tosa.reverse %2 axis(0) : (!f) -> !f
  %4 = tosa.reverse %3 axis(0) : (!f) -> !f
  %5 = tosa.identity %4 : (!f) -> !f
  %6 = tosa.cast %5 : (!f) -> tensor<4xf16>
  return %6 : tensor<4xf16>
}

// CHECK-LABEL: @lossy_cast_stays
// CHECK-COUNT-2: tosa.cast
func.func @lossy_cast_stays(%x: tensor<4xf16>) -> tensor<4xf16> {
  %0 = tosa.cast %x : (tensor<4xf16>) -> tensor<4xbf16>
  %1 = tosa.cast %0 : (tensor<4xbf16>) -> tensor<4xf16>
  return %1 : tensor<4xf16>
}

// CHECK-LABEL: @clamps_merge
// CHECK-NEXT: tosa.clamp %arg0 min_val(2.000000e+00 : f32) max_val(6.000000e+00 : f32) nan_mode<IGNORE>
// CHECK-NEXT: return
func.func @clamps_merge(%x: !f) -> !f {
  %0 = tosa.clamp %x min_val(0.0 : f32) max_val(6.0 : f32) nan_mode<IGNORE> : (!f) -> !f
  %1 = tosa.clamp %0 min_val(2.0 : f32) max_val(9.0 : f32) : (!f) -> !f
  return %1 : !f
}

// A NaN becomes 0 here, but one clamp from 2 would make it 2.
// CHECK-LABEL: @clamps_stay
// CHECK-COUNT-2: tosa.clamp
func.func @clamps_stay(%x: !f) -> !f {
  %0 = tosa.clamp %x min_val(2.0 : f32) max_val(9.0 : f32) : (!f) -> !f
  %1 = tosa.clamp %0 min_val(0.0 : f32) max_val(6.0 : f32) nan_mode<IGNORE> : (!f) -> !f
  return %1 : !f
}

// CHECK-LABEL: @selects
// CHECK-NEXT: %[[SWAPPED:.*]] = tosa.select %arg0, %arg2, %arg1
// CHECK-NEXT: return %[[SWAPPED]], %arg2
func.func @selects(%c: !b, %x: !f, %y: !f) -> (!f, !f) {
  %false = tosa.const values(dense<false> : !b) : () -> !b
  %not = tosa.logical_not %c : (!b) -> !b
  %0 = tosa.select %not, %x, %y : (!b, !f, !f) -> !f
  %1 = tosa.select %false, %x, %y : (!b, !f, !f) -> !f
  return %0, %1 : !f, !f
}

// A fold that would break a REQUIRE is left for the run to report.
// CHECK-LABEL: @folds
// CHECK: tosa.const values(dense<[2, 4, 6, 8]> : tensor<4xi32>)
// CHECK: tosa.logical_left_shift
func.func @folds() -> (!i, !i) {
  %n = tosa.const values(dense<[1, 2, 3, 4]> : !i) : () -> !i
  %far = tosa.const values(dense<32> : !i) : () -> !i
  %0 = tosa.add %n, %n : (!i, !i) -> !i
  %1 = tosa.logical_left_shift %n, %far : (!i, !i) -> !i
  return %0, %1 : !i, !i
}
