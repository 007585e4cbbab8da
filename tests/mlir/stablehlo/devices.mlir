// RUN: runner test %s
// RUN: runner opt %s | runner test -
// The values follow from StableHLO's specification. sdy/manual.mlir has those that JAX can make.

func.func @device(%x: tensor<i32>) -> (tensor<i32>, tensor<i32>, tensor<ui32>) {
  %sum = "stablehlo.cross-replica-sum"(%x) {replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>} : (tensor<i32>) -> tensor<i32>
  %second = "stablehlo.collective_broadcast"(%x) {
    replica_groups = dense<[[1, 0]]> : tensor<1x2xi64>,
    channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>
  } : (tensor<i32>) -> tensor<i32>
  %replica = stablehlo.replica_id : tensor<ui32>
  return %sum, %second, %replica : tensor<i32>, tensor<i32>, tensor<ui32>
}

// The sum is over the replicas of a partition, and the broadcast over the partitions of a replica.
func.func @two_by_two() {
  %a = stablehlo.constant dense<1> : tensor<i32>
  %b = stablehlo.constant dense<20> : tensor<i32>
  %c = stablehlo.constant dense<300> : tensor<i32>
  %d = stablehlo.constant dense<4000> : tensor<i32>
  %r:12 = "interpreter.run_parallel"(%a, %b, %c, %d) {programs = [[@device, @device], [@device, @device]]}
    : (tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>)
    -> (tensor<i32>, tensor<i32>, tensor<ui32>, tensor<i32>, tensor<i32>, tensor<ui32>,
        tensor<i32>, tensor<i32>, tensor<ui32>, tensor<i32>, tensor<i32>, tensor<ui32>)
  check.expect_eq_const %r#0, dense<301> : tensor<i32>
  check.expect_eq_const %r#1, dense<20> : tensor<i32>
  check.expect_eq_const %r#3, dense<4020> : tensor<i32>
  check.expect_eq_const %r#5, dense<0> : tensor<ui32>
  check.expect_eq_const %r#7, dense<4000> : tensor<i32>
  check.expect_eq_const %r#8, dense<1> : tensor<ui32>
  return
}

func.func private @food() -> tensor<2xi32> {
  %x = stablehlo.constant dense<[7, -8]> : tensor<2xi32>
  return %x : tensor<2xi32>
}

func.func private @receiver() -> tensor<2xi32> {
  %token = stablehlo.after_all : !stablehlo.token
  %x, %done = "stablehlo.recv"(%token) {channel_handle = #stablehlo.channel_handle<handle = 4, type = 1>}
    : (!stablehlo.token) -> (tensor<2xi32>, !stablehlo.token)
  return %x : tensor<2xi32>
}

func.func private @sender() {
  %token = stablehlo.after_all : !stablehlo.token
  %x, %fed = "stablehlo.infeed"(%token) : (!stablehlo.token) -> (tensor<2xi32>, !stablehlo.token)
  %sent = "stablehlo.send"(%x, %fed) {channel_handle = #stablehlo.channel_handle<handle = 4, type = 1>}
    : (tensor<2xi32>, !stablehlo.token) -> !stablehlo.token
  return
}

func.func @a_receiver_waits_for_its_sender() {
  %x = "interpreter.run_parallel"() {programs = [[@receiver], [@sender]], infeed = [@food]} : () -> tensor<2xi32>
  check.expect_eq_const %x, dense<[7, -8]> : tensor<2xi32>
  return
}
