// RUN: runner opt %s | runner opt - | FileCheck %s
// RUN: runner opt %s --print-syntax=generic | runner opt - | FileCheck %s

// Valid ops that Ulpwise reads and prints, but does not evaluate here. tests/cli/refusals.rs runs each
// function, and expects a refusal of the op that it is named after.

// CHECK: "stablehlo.collective_broadcast"(%arg0)
// CHECK-SAME: replica_groups = dense<{{\[\[}}2, 0, 1]]> : tensor<1x3xi64>
func.func @stablehlo.collective_broadcast(%x: tensor<2xf32>) -> tensor<2xf32> {
  %result = "stablehlo.collective_broadcast"(%x) {replica_groups = dense<[[2, 0, 1]]> : tensor<1x3xi64>}
    : (tensor<2xf32>) -> tensor<2xf32>
  return %result : tensor<2xf32>
}

// CHECK: "stablehlo.collective_permute"(%arg0)
// CHECK-SAME: source_target_pairs = dense<{{\[\[}}0, 1], [1, 2]]> : tensor<2x2xi64>
func.func @stablehlo.collective_permute(%x: tensor<2xf32>) -> tensor<2xf32> {
  %result = "stablehlo.collective_permute"(%x)
    {source_target_pairs = dense<[[0, 1], [1, 2]]> : tensor<2x2xi64>} : (tensor<2xf32>) -> tensor<2xf32>
  return %result : tensor<2xf32>
}

// CHECK: "stablehlo.collective_reduce"(%arg0)
// CHECK-SAME: replica_groups = dense<{{\[\[}}1, 0]]> : tensor<1x2xi64>
// CHECK: stablehlo.maximum
func.func @stablehlo.collective_reduce(%x: tensor<2xf32>) -> tensor<2xf32> {
  %result = "stablehlo.collective_reduce"(%x) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %greater = stablehlo.maximum %a, %b : tensor<f32>
    stablehlo.return %greater : tensor<f32>
  }) {replica_groups = dense<[[1, 0]]> : tensor<1x2xi64>} : (tensor<2xf32>) -> tensor<2xf32>
  return %result : tensor<2xf32>
}

// CHECK: "stablehlo.reduce_scatter"(%arg0)
// CHECK-SAME: scatter_dimension = 1 : i64
// CHECK: stablehlo.add
// CHECK: (tensor<3x4xf32>) -> tensor<3x2xf32>
func.func @stablehlo.reduce_scatter(%x: tensor<3x4xf32>) -> tensor<3x2xf32> {
  %result = "stablehlo.reduce_scatter"(%x) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %sum = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %sum : tensor<f32>
  }) {replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, scatter_dimension = 1 : i64}
    : (tensor<3x4xf32>) -> tensor<3x2xf32>
  return %result : tensor<3x2xf32>
}

// CHECK: "stablehlo.cross-replica-sum"(%arg0)
// CHECK-SAME: replica_groups = dense<{{\[\[}}0], [1]]> : tensor<2x1xi64>
func.func @"stablehlo.cross-replica-sum"(%x: tensor<2xf32>) -> tensor<2xf32> {
  %result = "stablehlo.cross-replica-sum"(%x) {replica_groups = dense<[[0], [1]]> : tensor<2x1xi64>}
    : (tensor<2xf32>) -> tensor<2xf32>
  return %result : tensor<2xf32>
}

// CHECK: "stablehlo.infeed"(%{{.*}}) <{infeed_config = "queue"
// CHECK-SAME: (!stablehlo.token) -> (tensor<2xi32>, !stablehlo.token)
func.func @stablehlo.infeed() -> tensor<2xi32> {
  %token = stablehlo.after_all : !stablehlo.token
  %data, %done = "stablehlo.infeed"(%token) {infeed_config = "queue"}
    : (!stablehlo.token) -> (tensor<2xi32>, !stablehlo.token)
  return %data : tensor<2xi32>
}

// CHECK: "stablehlo.outfeed"(%arg0, %{{.*}}) <{outfeed_config = "queue"}>
// CHECK-SAME: (tensor<2xi32>, !stablehlo.token) -> !stablehlo.token
func.func @stablehlo.outfeed(%x: tensor<2xi32>) {
  %token = stablehlo.after_all : !stablehlo.token
  %done = "stablehlo.outfeed"(%x, %token) {outfeed_config = "queue"}
    : (tensor<2xi32>, !stablehlo.token) -> !stablehlo.token
  return
}

// CHECK: "stablehlo.recv"
// CHECK-SAME: channel_handle = #stablehlo.channel_handle<handle = 5, type = 3>, is_host_transfer = true
func.func @stablehlo.recv() -> tensor<2xi32> {
  %token = stablehlo.after_all : !stablehlo.token
  %data, %done = "stablehlo.recv"(%token)
    {channel_handle = #stablehlo.channel_handle<handle = 5, type = 3>, is_host_transfer = true}
    : (!stablehlo.token) -> (tensor<2xi32>, !stablehlo.token)
  return %data : tensor<2xi32>
}

// No run gets as far as `async_done`, since only `async_start` makes a future.
// CHECK: %[[FUTURE:.*]] = "stablehlo.async_start"(%arg0)
// CHECK: stablehlo.slice
// CHECK: "stablehlo.async_done"(%[[FUTURE]]) : (!stablehlo.future<tensor<2xf32>>) -> tensor<2xf32>
func.func @stablehlo.async_start(%x: tensor<4xf32>) -> tensor<2xf32> {
  %future = "stablehlo.async_start"(%x) ({
  ^bb0(%whole: tensor<4xf32>):
    %part = stablehlo.slice %whole [1:3] : (tensor<4xf32>) -> tensor<2xf32>
    stablehlo.return %part : tensor<2xf32>
  }) : (tensor<4xf32>) -> !stablehlo.future<tensor<2xf32>>
  %result = "stablehlo.async_done"(%future) : (!stablehlo.future<tensor<2xf32>>) -> tensor<2xf32>
  return %result : tensor<2xf32>
}

// CHECK: chlo._asin_acos_kernel %arg0 : tensor<2xcomplex<f32>> -> tensor<2xcomplex<f32>>
func.func @chlo._asin_acos_kernel(%z: tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>> {
  %result = chlo._asin_acos_kernel %z : tensor<2xcomplex<f32>> -> tensor<2xcomplex<f32>>
  return %result : tensor<2xcomplex<f32>>
}
