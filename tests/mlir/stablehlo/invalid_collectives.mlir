// RUN: runner opt %s --split-input-file --verify-diagnostics

// Each part breaks one constraint on an op that is verified but not evaluated. StableHLO's own
// verifier, in JAX 0.10, rejects each for the same reason, except `collective_reduce`, which it lacks.

func.func @broadcast_to_a_device_twice(%x: tensor<2xf32>) {
  // expected-error@+1 {{has device 1 twice in 'replica_groups'}}
  %0 = "stablehlo.collective_broadcast"(%x) {replica_groups = dense<[[1, 0, 1]]> : tensor<1x3xi64>}
    : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @permute_two_sources_to_one_target(%x: tensor<2xf32>) {
  // expected-error@+1 {{has device 2 twice in 'source_target_pairs'}}
  %0 = "stablehlo.collective_permute"(%x)
    {source_target_pairs = dense<[[0, 2], [1, 2]]> : tensor<2x2xi64>} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @reduce_without_device_1(%x: tensor<2xf32>) {
  // expected-error@+1 {{has device 2 in 'replica_groups', but not all before it}}
  %0 = "stablehlo.collective_reduce"(%x) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    stablehlo.return %a : tensor<f32>
  }) {replica_groups = dense<[[0, 2]]> : tensor<1x2xi64>} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @scatter_five_columns_in_pairs(%x: tensor<3x5xf32>) {
  // expected-error@+1 {{cannot divide 'tensor<3x5xf32>' into parts of type 'tensor<3x2xf32>' along axis 1}}
  %0 = "stablehlo.reduce_scatter"(%x) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    stablehlo.return %a : tensor<f32>
  }) {replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, scatter_dimension = 1 : i64}
    : (tensor<3x5xf32>) -> tensor<3x2xf32>
  return
}

// -----

func.func @sum_to_another_shape(%x: tensor<2xf32>) {
  // expected-error@+1 {{'tensor<3xf32>'}}
  %0 = "stablehlo.cross-replica-sum"(%x) {replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}
    : (tensor<2xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @infeed_with_the_token_first(%token: !stablehlo.token) {
  // expected-error@+1 {{tensors and then one token}}
  %0:2 = "stablehlo.infeed"(%token) : (!stablehlo.token) -> (!stablehlo.token, tensor<2xi32>)
  return
}

// -----

func.func @outfeed_without_a_token(%x: tensor<2xi32>) {
  // expected-error@+1 {{token}}
  %0 = "stablehlo.outfeed"(%x, %x) : (tensor<2xi32>, tensor<2xi32>) -> !stablehlo.token
  return
}

// -----

func.func @receive_from_the_host_on_a_channel_to_it(%token: !stablehlo.token) {
  // expected-error@+1 {{has a channel of type 2, but 'is_host_transfer' implies 3}}
  %0:2 = "stablehlo.recv"(%token)
    {channel_handle = #stablehlo.channel_handle<handle = 5, type = 2>, is_host_transfer = true}
    : (!stablehlo.token) -> (tensor<2xi32>, !stablehlo.token)
  return
}

// -----

func.func @start_arithmetic(%x: tensor<2xf32>) {
  // expected-error@+1 {{needs a region of one collective or slice}}
  %0 = "stablehlo.async_start"(%x) ({
  ^bb0(%a: tensor<2xf32>):
    %negated = stablehlo.negate %a : tensor<2xf32>
    stablehlo.return %negated : tensor<2xf32>
  }) : (tensor<2xf32>) -> !stablehlo.future<tensor<2xf32>>
  return
}

// -----

func.func @wait_for_another_type(%future: !stablehlo.future<tensor<2xf32>>) {
  // expected-error@+1 {{for a value of type 'tensor<2xi32>'}}
  %0 = "stablehlo.async_done"(%future) : (!stablehlo.future<tensor<2xf32>>) -> tensor<2xi32>
  return
}

// -----

func.func @kernel_of_real_numbers(%x: tensor<2xf32>) {
  // expected-error@+1 {{must be tensor of complex values}}
  %0 = chlo._asin_acos_kernel %x : tensor<2xf32> -> tensor<2xf32>
  return
}
