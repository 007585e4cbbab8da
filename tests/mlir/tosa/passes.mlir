// RUN: runner opt %s --tosa-infer-shapes | FileCheck %s
// RUN: runner opt %s --tosa-infer-shapes="convert-function-boundaries fold-shape-expressions" | FileCheck %s --check-prefix=ALL
// RUN: runner opt %s --tosa-layerwise-constant-fold | FileCheck %s --check-prefix=FOLD

// CHECK-LABEL: @chain
// CHECK: tosa.dim
// CHECK: %[[TILED:.*]] = tosa.tile {{.*}} -> tensor<9xf32>
// CHECK: %[[CAST:.*]] = tensor.cast %[[TILED]] : tensor<9xf32> to tensor<*xf32>
// CHECK: return %[[CAST]]
// ALL: @chain(%arg0: tensor<3xf32>) -> tensor<9xf32>
// ALL-NOT: tosa.dim
// ALL-NOT: tensor.cast
// ALL: return
func.func @chain(%x: tensor<3xf32>) -> tensor<*xf32> {
  %a = tosa.abs %x : (tensor<3xf32>) -> tensor<*xf32>
  %n = tosa.dim %a axis(0) : (tensor<*xf32>) -> !tosa.shape<1>
  %b = tosa.tile %a, %n : (tensor<*xf32>, !tosa.shape<1>) -> tensor<*xf32>
  return %b : tensor<*xf32>
}

// One value keeps its size from one iteration to the next, and the other grows.
// CHECK-LABEL: @loop
// CHECK: tosa.while_loop {{.*}} -> (tensor<2xi8>, tensor<?xi8>)
// CHECK: tosa.concat {{.*}} : (tensor<2xi8>, tensor<?xi8>) -> tensor<?xi8>
func.func @loop(%more: tensor<i1>, %x: tensor<2xi8>) {
  %a = tosa.identity %x : (tensor<2xi8>) -> tensor<*xi8>
  %b:2 = tosa.while_loop (%kept = %a, %grown = %a) : (tensor<*xi8>, tensor<*xi8>) -> (tensor<*xi8>, tensor<*xi8>) {
    tosa.yield %more : tensor<i1>
  } do {
  ^bb0(%kept: tensor<*xi8>, %grown: tensor<*xi8>):
    %next = tosa.concat %kept, %grown axis(0) : (tensor<*xi8>, tensor<*xi8>) -> tensor<*xi8>
    tosa.yield %kept, %next : tensor<*xi8>, tensor<*xi8>
  }
  return
}

// FOLD-LABEL: @weights
// FOLD-NEXT: tosa.const {{.*}} -> tensor<65x64xi1>
// FOLD-NEXT: return
func.func @weights() -> tensor<65x64xi1> {
  %w = tosa.const values(dense<"0x0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F0F"> : tensor<64x65xi1>) : () -> tensor<64x65xi1>
  %t = tosa.transpose %w perms([1, 0]) : (tensor<64x65xi1>) -> tensor<65x64xi1>
  return %t : tensor<65x64xi1>
}

// No type can have this rank.
// CHECK-LABEL: @too_many_axes
// CHECK: tosa.tile {{.*}} -> tensor<*xi8>
func.func @too_many_axes(%x: tensor<*xi8>) -> tensor<*xi8> {
  %times = tosa.const_shape values(dense<1> : tensor<65xindex>) : () -> !tosa.shape<65>
  %y = tosa.tile %x, %times : (tensor<*xi8>, !tosa.shape<65>) -> tensor<*xi8>
  return %y : tensor<*xi8>
}
