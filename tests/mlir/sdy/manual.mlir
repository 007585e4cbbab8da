// Written by tests/oracle/xla.py. The values are XLA's.
module @jit__lambda attributes {mhlo.num_partitions = 4 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["i"=2, "j"=2]> {stablehlo.mesh = {axes = [{name = "i", size = 2 : i64}, {name = "j", size = 2 : i64}]}}
  func.func private @sum(%arg0: tensor<4x4xf32>) -> (tensor<4x2xf32> {jax.result_info = "result"}) {
    %0 = sdy.manual_computation(%arg0) in_shardings=[<@mesh, [{"i"}, {"j"}]>] out_shardings=[<@mesh, [{"i"}, {}]>] manual_axes={"i", "j"} (%arg1: tensor<2x2xf32>) {
      %1 = "stablehlo.all_reduce"(%arg1) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 1], [2, 3]]> : tensor<2x2xi64>, use_global_device_ids}> ({
      ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
        %2 = stablehlo.add %arg2, %arg3 : tensor<f32>
        stablehlo.return %2 : tensor<f32>
      }) : (tensor<2x2xf32>) -> tensor<2x2xf32>
      sdy.return %1 : tensor<2x2xf32>
    } : (tensor<4x4xf32>) -> tensor<4x2xf32>
    return %0 : tensor<4x2xf32>
  }
  func.func @main() {
    %x = stablehlo.constant dense<[[1.750000e+00, 7.500000e-01, 0.000000e+00, -1.000000e+00], [-1.000000e+00, -2.250000e+00, -2.000000e+00, -2.250000e+00], [-1.500000e+00, 1.500000e+00, 7.500000e-01, 2.000000e+00], [0.000000e+00, 5.000000e-01, 2.250000e+00, 1.000000e+00]]> : tensor<4x4xf32>
    %y:1 = call @sum(%x) : (tensor<4x4xf32>) -> (tensor<4x2xf32>)
    check.expect_almost_eq_const %y#0, dense<[[1.750000e+00, -2.500000e-01], [-3.000000e+00, -4.500000e+00], [-7.500000e-01, 3.500000e+00], [2.250000e+00, 1.500000e+00]]> : tensor<4x2xf32>
    return
  }
}

// -----

module @jit__lambda attributes {mhlo.num_partitions = 4 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["i"=2, "j"=2]> {stablehlo.mesh = {axes = [{name = "i", size = 2 : i64}, {name = "j", size = 2 : i64}]}}
  func.func private @maximum(%arg0: tensor<4x4xf32>) -> (tensor<4x4xf32> {jax.result_info = "result"}) {
    %0 = sdy.manual_computation(%arg0) in_shardings=[<@mesh, [{"j", "i"}, {}]>] out_shardings=[<@mesh, [{"i", "j"}, {}]>] manual_axes={"i", "j"} (%arg1: tensor<1x4xf32>) {
      %1 = "stablehlo.all_reduce"(%arg1) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 2], [1, 3]]> : tensor<2x2xi64>, use_global_device_ids}> ({
      ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
        %3 = stablehlo.maximum %arg2, %arg3 : tensor<f32>
        stablehlo.return %3 : tensor<f32>
      }) : (tensor<1x4xf32>) -> tensor<1x4xf32>
      %2 = stablehlo.subtract %arg1, %1 : tensor<1x4xf32>
      sdy.return %2 : tensor<1x4xf32>
    } : (tensor<4x4xf32>) -> tensor<4x4xf32>
    return %0 : tensor<4x4xf32>
  }
  func.func @main() {
    %x = stablehlo.constant dense<[[7.500000e-01, 2.500000e-01, 2.500000e-01, 2.000000e+00], [-1.000000e+00, 1.500000e+00, 7.500000e-01, -2.250000e+00], [-5.000000e-01, 1.750000e+00, 2.500000e-01, -2.250000e+00], [1.250000e+00, 1.000000e+00, 1.750000e+00, -1.500000e+00]]> : tensor<4x4xf32>
    %y:1 = call @maximum(%x) : (tensor<4x4xf32>) -> (tensor<4x4xf32>)
    check.expect_almost_eq_const %y#0, dense<[[0.000000e+00, -1.250000e+00, -5.000000e-01, 0.000000e+00], [-1.750000e+00, 0.000000e+00, -1.500000e+00, -7.500000e-01], [-1.750000e+00, 0.000000e+00, 0.000000e+00, -4.250000e+00], [0.000000e+00, -7.500000e-01, 0.000000e+00, 0.000000e+00]]> : tensor<4x4xf32>
    return
  }
}

// -----

module @jit__lambda attributes {mhlo.num_partitions = 4 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["i"=2, "j"=2]> {stablehlo.mesh = {axes = [{name = "i", size = 2 : i64}, {name = "j", size = 2 : i64}]}}
  func.func private @gather(%arg0: tensor<4x4xf32>) -> (tensor<4x8xf32> {jax.result_info = "result"}) {
    %0 = sdy.manual_computation(%arg0) in_shardings=[<@mesh, [{"i"}, {"j"}]>] out_shardings=[<@mesh, [{"i"}, {"j"}]>] manual_axes={"i", "j"} (%arg1: tensor<2x2xf32>) {
      %1 = "stablehlo.all_gather"(%arg1) <{all_gather_dim = 1 : i64, channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 2], [1, 3]]> : tensor<2x2xi64>, use_global_device_ids}> : (tensor<2x2xf32>) -> tensor<2x4xf32>
      sdy.return %1 : tensor<2x4xf32>
    } : (tensor<4x4xf32>) -> tensor<4x8xf32>
    return %0 : tensor<4x8xf32>
  }
  func.func @main() {
    %x = stablehlo.constant dense<[[-2.000000e+00, 1.750000e+00, -2.250000e+00, 2.500000e-01], [-2.000000e+00, -1.000000e+00, 0.000000e+00, -2.500000e-01], [-5.000000e-01, -2.250000e+00, -2.250000e+00, -1.750000e+00], [-2.250000e+00, 7.500000e-01, 0.000000e+00, 7.500000e-01]]> : tensor<4x4xf32>
    %y:1 = call @gather(%x) : (tensor<4x4xf32>) -> (tensor<4x8xf32>)
    check.expect_almost_eq_const %y#0, dense<[[-2.000000e+00, 1.750000e+00, -5.000000e-01, -2.250000e+00, -2.250000e+00, 2.500000e-01, -2.250000e+00, -1.750000e+00], [-2.000000e+00, -1.000000e+00, -2.250000e+00, 7.500000e-01, 0.000000e+00, -2.500000e-01, 0.000000e+00, 7.500000e-01], [-2.000000e+00, 1.750000e+00, -5.000000e-01, -2.250000e+00, -2.250000e+00, 2.500000e-01, -2.250000e+00, -1.750000e+00], [-2.000000e+00, -1.000000e+00, -2.250000e+00, 7.500000e-01, 0.000000e+00, -2.500000e-01, 0.000000e+00, 7.500000e-01]]> : tensor<4x8xf32>
    return
  }
}

// -----

module @jit__lambda attributes {mhlo.num_partitions = 4 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["i"=2, "j"=2]> {stablehlo.mesh = {axes = [{name = "i", size = 2 : i64}, {name = "j", size = 2 : i64}]}}
  func.func private @scatter(%arg0: tensor<4x4xf32>) -> (tensor<2x4xf32> {jax.result_info = "result"}) {
    %0 = sdy.manual_computation(%arg0) in_shardings=[<@mesh, [{"i"}, {"j"}]>] out_shardings=[<@mesh, [{"i"}, {"j"}]>] manual_axes={"i", "j"} (%arg1: tensor<2x2xf32>) {
      %1 = "stablehlo.reduce_scatter"(%arg1) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 1], [2, 3]]> : tensor<2x2xi64>, scatter_dimension = 0 : i64, use_global_device_ids}> ({
      ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
        %2 = stablehlo.add %arg2, %arg3 : tensor<f32>
        stablehlo.return %2 : tensor<f32>
      }) : (tensor<2x2xf32>) -> tensor<1x2xf32>
      sdy.return %1 : tensor<1x2xf32>
    } : (tensor<4x4xf32>) -> tensor<2x4xf32>
    return %0 : tensor<2x4xf32>
  }
  func.func @main() {
    %x = stablehlo.constant dense<[[-1.250000e+00, 5.000000e-01, 1.250000e+00, -5.000000e-01], [-2.500000e-01, 2.250000e+00, 1.500000e+00, 2.250000e+00], [-5.000000e-01, 1.000000e+00, 2.250000e+00, 7.500000e-01], [1.500000e+00, 1.000000e+00, 1.000000e+00, -5.000000e-01]]> : tensor<4x4xf32>
    %y:1 = call @scatter(%x) : (tensor<4x4xf32>) -> (tensor<2x4xf32>)
    check.expect_almost_eq_const %y#0, dense<[[0.000000e+00, 0.000000e+00, 1.250000e+00, 4.500000e+00], [1.750000e+00, 1.750000e+00, 2.500000e+00, 5.000000e-01]]> : tensor<2x4xf32>
    return
  }
}

// -----

module @jit__lambda attributes {mhlo.num_partitions = 4 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["i"=2, "j"=2]> {stablehlo.mesh = {axes = [{name = "i", size = 2 : i64}, {name = "j", size = 2 : i64}]}}
  func.func private @exchange(%arg0: tensor<4x4xf32>) -> (tensor<8x2xf32> {jax.result_info = "result"}) {
    %0 = sdy.manual_computation(%arg0) in_shardings=[<@mesh, [{"i"}, {"j"}]>] out_shardings=[<@mesh, [{"i"}, {"j"}]>] manual_axes={"i", "j"} (%arg1: tensor<2x2xf32>) {
      %1 = "stablehlo.all_to_all"(%arg1) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, concat_dimension = 0 : i64, replica_groups = dense<[[0, 2], [1, 3]]> : tensor<2x2xi64>, split_count = 2 : i64, split_dimension = 1 : i64}> : (tensor<2x2xf32>) -> tensor<4x1xf32>
      sdy.return %1 : tensor<4x1xf32>
    } : (tensor<4x4xf32>) -> tensor<8x2xf32>
    return %0 : tensor<8x2xf32>
  }
  func.func @main() {
    %x = stablehlo.constant dense<[[1.750000e+00, -1.750000e+00, 2.500000e-01, 1.000000e+00], [1.750000e+00, 0.000000e+00, -5.000000e-01, -1.000000e+00], [-2.500000e-01, 0.000000e+00, 1.000000e+00, 1.750000e+00], [-2.000000e+00, 2.000000e+00, 2.500000e-01, -7.500000e-01]]> : tensor<4x4xf32>
    %y:1 = call @exchange(%x) : (tensor<4x4xf32>) -> (tensor<8x2xf32>)
    check.expect_almost_eq_const %y#0, dense<[[1.750000e+00, 2.500000e-01], [1.750000e+00, -5.000000e-01], [-2.500000e-01, 1.000000e+00], [-2.000000e+00, 2.500000e-01], [-1.750000e+00, 1.000000e+00], [0.000000e+00, -1.000000e+00], [0.000000e+00, 1.750000e+00], [2.000000e+00, -7.500000e-01]]> : tensor<8x2xf32>
    return
  }
}

// -----

module @jit__lambda attributes {mhlo.num_partitions = 4 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["i"=2, "j"=2]> {stablehlo.mesh = {axes = [{name = "i", size = 2 : i64}, {name = "j", size = 2 : i64}]}}
  func.func private @permute_in_loop(%arg0: tensor<4x4xf32>) -> (tensor<4x4xf32> {jax.result_info = "result"}) {
    %0 = sdy.manual_computation(%arg0) in_shardings=[<@mesh, [{"i"}, {"j"}]>] out_shardings=[<@mesh, [{"i"}, {"j"}]>] manual_axes={"i", "j"} (%arg1: tensor<2x2xf32>) {
      %c = stablehlo.constant dense<0> : tensor<i32>
      %1:2 = stablehlo.while(%iterArg = %c, %iterArg_0 = %arg1) : tensor<i32>, tensor<2x2xf32>
      cond {
        %c_1 = stablehlo.constant dense<2> : tensor<i32>
        %2 = stablehlo.compare LT, %iterArg, %c_1, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
        stablehlo.return %2 : tensor<i1>
      } do {
        %2 = func.call @closed_call(%iterArg_0) : (tensor<2x2xf32>) -> tensor<2x2xf32>
        %c_1 = stablehlo.constant dense<1> : tensor<i32>
        %3 = stablehlo.add %iterArg, %c_1 : tensor<i32>
        stablehlo.return %3, %2 : tensor<i32>, tensor<2x2xf32>
      }
      sdy.return %1#1 : tensor<2x2xf32>
    } : (tensor<4x4xf32>) -> tensor<4x4xf32>
    return %0 : tensor<4x4xf32>
  }
  func.func private @closed_call(%arg0: tensor<2x2xf32>) -> tensor<2x2xf32> {
    %0 = "stablehlo.collective_permute"(%arg0) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, source_target_pairs = dense<[[0, 2], [2, 1], [1, 0]]> : tensor<3x2xi64>}> : (tensor<2x2xf32>) -> tensor<2x2xf32>
    %c = stablehlo.constant dense<1> : tensor<ui32>
    %c_0 = stablehlo.constant dense<2> : tensor<ui32>
    %1 = stablehlo.partition_id : tensor<ui32>
    %2 = stablehlo.divide %1, %c : tensor<ui32>
    %3 = stablehlo.remainder %2, %c_0 : tensor<ui32>
    %4 = stablehlo.convert %3 : (tensor<ui32>) -> tensor<i32>
    %5 = stablehlo.convert %4 : (tensor<i32>) -> tensor<f32>
    %6 = stablehlo.broadcast_in_dim %5, dims = [] : (tensor<f32>) -> tensor<2x2xf32>
    %7 = stablehlo.add %0, %6 : tensor<2x2xf32>
    return %7 : tensor<2x2xf32>
  }
  func.func @main() {
    %x = stablehlo.constant dense<[[7.500000e-01, 2.500000e-01, -1.250000e+00, -7.500000e-01], [1.000000e+00, 5.000000e-01, 0.000000e+00, -7.500000e-01], [1.250000e+00, -5.000000e-01, -7.500000e-01, 1.750000e+00], [-1.000000e+00, -1.250000e+00, 1.000000e+00, 5.000000e-01]]> : tensor<4x4xf32>
    %y:1 = call @permute_in_loop(%x) : (tensor<4x4xf32>) -> (tensor<4x4xf32>)
    check.expect_almost_eq_const %y#0, dense<[[2.250000e+00, 5.000000e-01, 1.750000e+00, 1.250000e+00], [0.000000e+00, -2.500000e-01, 2.000000e+00, 1.500000e+00], [-1.250000e+00, -7.500000e-01, 1.000000e+00, 1.000000e+00], [0.000000e+00, -7.500000e-01, 1.000000e+00, 1.000000e+00]]> : tensor<4x4xf32>
    return
  }
}

// -----

module @jit__lambda attributes {mhlo.num_partitions = 4 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["i"=2, "j"=2]> {stablehlo.mesh = {axes = [{name = "i", size = 2 : i64}, {name = "j", size = 2 : i64}]}}
  func.func private @nested(%arg0: tensor<4x4xf32>) -> (tensor<4x4xf32> {jax.result_info = "result"}) {
    %0 = sdy.manual_computation(%arg0) in_shardings=[<@mesh, [{"i", ?}, {?}]>] out_shardings=[<@mesh, [{"i", ?}, {?}]>] manual_axes={"i"} (%arg1: tensor<2x4xf32>) {
      %1 = sdy.manual_computation(%arg1) in_shardings=[<@mesh, [{?}, {"j", ?}]>] out_shardings=[<@mesh, [{?}, {"j", ?}]>] manual_axes={"j"} (%arg2: tensor<2x2xf32>) {
        %5 = "stablehlo.all_reduce"(%arg2) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 1], [2, 3]]> : tensor<2x2xi64>, use_global_device_ids}> ({
        ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
          %7 = stablehlo.add %arg3, %arg4 : tensor<f32>
          stablehlo.return %7 : tensor<f32>
        }) : (tensor<2x2xf32>) -> tensor<2x2xf32>
        %6 = stablehlo.subtract %arg2, %5 : tensor<2x2xf32>
        sdy.return %6 : tensor<2x2xf32>
      } : (tensor<2x4xf32>) -> tensor<2x4xf32>
      %2 = "stablehlo.all_reduce"(%arg1) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 2], [1, 3]]> : tensor<2x2xi64>, use_global_device_ids}> ({
      ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
        %5 = stablehlo.add %arg2, %arg3 : tensor<f32>
        %6 = sdy.sharding_constraint %5 <@mesh, []> : tensor<f32>
        stablehlo.return %6 : tensor<f32>
      }) : (tensor<2x4xf32>) -> tensor<2x4xf32>
      %3 = stablehlo.add %1, %2 : tensor<2x4xf32>
      %4 = sdy.sharding_constraint %3 <@mesh, [{?}, {?}]> : tensor<2x4xf32>
      sdy.return %4 : tensor<2x4xf32>
    } : (tensor<4x4xf32>) -> tensor<4x4xf32>
    return %0 : tensor<4x4xf32>
  }
  func.func @main() {
    %x = stablehlo.constant dense<[[-2.250000e+00, -2.000000e+00, -5.000000e-01, 1.500000e+00], [-5.000000e-01, 1.250000e+00, -7.500000e-01, -1.250000e+00], [1.500000e+00, 1.750000e+00, -2.000000e+00, -2.000000e+00], [7.500000e-01, -7.500000e-01, 2.500000e-01, -1.750000e+00]]> : tensor<4x4xf32>
    %y:1 = call @nested(%x) : (tensor<4x4xf32>) -> (tensor<4x4xf32>)
    check.expect_almost_eq_const %y#0, dense<[[-2.500000e-01, -1.750000e+00, -2.500000e-01, 1.500000e+00], [1.000000e+00, 1.750000e+00, 0.000000e+00, -4.250000e+00], [1.250000e+00, 1.750000e+00, -4.000000e+00, -2.250000e+00], [0.000000e+00, 2.250000e+00, -1.250000e+00, -2.250000e+00]]> : tensor<4x4xf32>
    return
  }
}
