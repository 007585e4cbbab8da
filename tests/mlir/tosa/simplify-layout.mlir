// RUN: runner opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @round_trips
// CHECK-NEXT: return %arg0
func.func @round_trips(%x: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %a = tosa.transpose %x perms([1, 2, 0]) : (tensor<2x3x4xf32>) -> tensor<3x4x2xf32>
  %b = tosa.transpose %a perms([2, 0, 1]) : (tensor<3x4x2xf32>) -> tensor<2x3x4xf32>
  %flat = tosa.const_shape values(dense<[24]> : tensor<1xindex>) : () -> !tosa.shape<1>
  %whole = tosa.const_shape values(dense<[2, 3, 4]> : tensor<3xindex>) : () -> !tosa.shape<3>
  %c = tosa.reshape %b, %flat : (tensor<2x3x4xf32>, !tosa.shape<1>) -> tensor<24xf32>
  %d = tosa.reshape %c, %whole : (tensor<24xf32>, !tosa.shape<3>) -> tensor<2x3x4xf32>
  %once = tosa.const_shape values(dense<[1, 1, 1]> : tensor<3xindex>) : () -> !tosa.shape<3>
  %e = tosa.tile %d, %once : (tensor<2x3x4xf32>, !tosa.shape<3>) -> tensor<2x3x4xf32>
  return %e : tensor<2x3x4xf32>
}

// CHECK-LABEL: @slice_of_one_part
// CHECK-NEXT: return %arg1
func.func @slice_of_one_part(%x: tensor<2xi8>, %y: tensor<3xi8>) -> tensor<3xi8> {
  %a = tosa.concat %x, %y axis(0) : (tensor<2xi8>, tensor<3xi8>) -> tensor<5xi8>
  %b = tosa.concat %a, %x axis(0) : (tensor<5xi8>, tensor<2xi8>) -> tensor<7xi8>
  %one = tosa.const_shape values(dense<[1]> : tensor<1xindex>) : () -> !tosa.shape<1>
  %three = tosa.const_shape values(dense<[3]> : tensor<1xindex>) : () -> !tosa.shape<1>
  %five = tosa.const_shape values(dense<[5]> : tensor<1xindex>) : () -> !tosa.shape<1>
  %c = tosa.slice %b, %one, %five : (tensor<7xi8>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<5xi8>
  %d = tosa.slice %c, %one, %three : (tensor<5xi8>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<3xi8>
  return %d : tensor<3xi8>
}

// CHECK-LABEL: @unit_axes
// CHECK: tosa.reshape %arg0
// CHECK: tosa.transpose %arg0
func.func @unit_axes(%x: tensor<2x1x3xi8>) -> (tensor<1x2x3xi8>, tensor<3x1x2xi8>) {
  %a = tosa.transpose %x perms([1, 0, 2]) : (tensor<2x1x3xi8>) -> tensor<1x2x3xi8>
  %b = tosa.transpose %x perms([2, 1, 0]) : (tensor<2x1x3xi8>) -> tensor<3x1x2xi8>
  return %a, %b : tensor<1x2x3xi8>, tensor<3x1x2xi8>
}
