// Random values have the means of their distributions. The tolerance is over six standard errors.

!samples = !torch.vtensor<[4000],f32>
func.func private @expect_mean(%x: !samples, %expected: f32) {
  %none = torch.constant.none
  %mean = torch.aten.mean %x, %none : !samples, !torch.none -> !torch.vtensor<[],f32>
  %got = torch_c.to_builtin_tensor %mean : !torch.vtensor<[],f32> -> tensor<f32>
  %wanted = tensor.from_elements %expected : tensor<f32>
  check.expect_almost_eq %got, %wanted, tolerance = 0.1 : tensor<f32>
  return
}

func.func @distributions() {
  %none = torch.constant.none
  %int1 = torch.constant.int 1
  %int3 = torch.constant.int 3
  %f32 = torch.constant.int 6
  %count = torch.constant.int 4000
  %half = torch.constant.float 0.5
  %three = torch.constant.float 3.0
  %size = torch.prim.ListConstruct %count : (!torch.int) -> !torch.list<int>
  %quarters = torch.vtensor.literal(dense<0.25> : tensor<4000xf32>) : !samples

  %x0 = torch.aten.rand %size, %none, %none, %none, %none : !torch.list<int>, !torch.none, !torch.none, !torch.none, !torch.none -> !samples
  %mean0 = arith.constant 0.5 : f32
  call @expect_mean(%x0, %mean0) : (!samples, f32) -> ()

  %x1 = torch.aten.rand_like %quarters, %none, %none, %none, %none, %none : !samples, !torch.none, !torch.none, !torch.none, !torch.none, !torch.none -> !samples
  %mean1 = arith.constant 0.5 : f32
  call @expect_mean(%x1, %mean1) : (!samples, f32) -> ()

  %x2 = torch.aten.uniform %quarters, %half, %three, %none : !samples, !torch.float, !torch.float, !torch.none -> !samples
  %mean2 = arith.constant 1.75 : f32
  call @expect_mean(%x2, %mean2) : (!samples, f32) -> ()

  %x3 = torch.aten.randn %size, %none, %none, %none, %none : !torch.list<int>, !torch.none, !torch.none, !torch.none, !torch.none -> !samples
  %mean3 = arith.constant 0.0 : f32
  call @expect_mean(%x3, %mean3) : (!samples, f32) -> ()

  %x4 = torch.aten.randn.generator %size, %none, %none, %none, %none, %none : !torch.list<int>, !torch.none, !torch.none, !torch.none, !torch.none, !torch.none -> !samples
  %mean4 = arith.constant 0.0 : f32
  call @expect_mean(%x4, %mean4) : (!samples, f32) -> ()

  %x5 = torch.aten.randn_like %quarters, %none, %none, %none, %none, %none : !samples, !torch.none, !torch.none, !torch.none, !torch.none, !torch.none -> !samples
  %mean5 = arith.constant 0.0 : f32
  call @expect_mean(%x5, %mean5) : (!samples, f32) -> ()

  %x6 = torch.aten.normal_functional %quarters, %three, %half, %none : !samples, !torch.float, !torch.float, !torch.none -> !samples
  %mean6 = arith.constant 3.0 : f32
  call @expect_mean(%x6, %mean6) : (!samples, f32) -> ()

  %x7 = torch.aten.randint %int3, %size, %f32, %none, %none, %none : !torch.int, !torch.list<int>, !torch.int, !torch.none, !torch.none, !torch.none -> !samples
  %mean7 = arith.constant 1.0 : f32
  call @expect_mean(%x7, %mean7) : (!samples, f32) -> ()

  %x8 = torch.aten.randint.low %int1, %int3, %size, %f32, %none, %none, %none : !torch.int, !torch.int, !torch.list<int>, !torch.int, !torch.none, !torch.none, !torch.none -> !samples
  %mean8 = arith.constant 1.5 : f32
  call @expect_mean(%x8, %mean8) : (!samples, f32) -> ()

  %x9 = torch.aten.bernoulli %quarters, %none : !samples, !torch.none -> !samples
  %mean9 = arith.constant 0.25 : f32
  call @expect_mean(%x9, %mean9) : (!samples, f32) -> ()

  %x10 = torch.aten.bernoulli.p %quarters, %half, %none : !samples, !torch.float, !torch.none -> !samples
  %mean10 = arith.constant 0.5 : f32
  call @expect_mean(%x10, %mean10) : (!samples, f32) -> ()

  %x11 = torch.aten.bernoulli.Tensor %quarters, %quarters, %none : !samples, !samples, !torch.none -> !samples
  %mean11 = arith.constant 0.25 : f32
  call @expect_mean(%x11, %mean11) : (!samples, f32) -> ()
  return
}

!order = !torch.vtensor<[5],si64>
func.func @permutation() {
  %none = torch.constant.none
  %false = torch.constant.bool false
  %int0 = torch.constant.int 0
  %int5 = torch.constant.int 5
  %x = torch.operator "torch.aten.randperm"(%int5, %none, %none, %none, %none) : (!torch.int, !torch.none, !torch.none, !torch.none, !torch.none) -> !order
  %sorted, %places = torch.aten.sort %x, %int0, %false : !order, !torch.int, !torch.bool -> !order, !order
  %got = torch_c.to_builtin_tensor %sorted : !order -> tensor<5xi64>
  check.expect_eq_const %got, dense<[0, 1, 2, 3, 4]> : tensor<5xi64>
  return
}

// Each draw has a stream of its own, so no two of these 2^24 values are likely to be equal.
func.func @two_draws_differ() {
  %none = torch.constant.none
  %like = torch.vtensor.literal(dense<0.0> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %a = torch.aten.rand_like %like, %none, %none, %none, %none, %none : !torch.vtensor<[4],f32>, !torch.none, !torch.none, !torch.none, !torch.none, !torch.none -> !torch.vtensor<[4],f32>
  %b = torch.aten.rand_like %like, %none, %none, %none, %none, %none : !torch.vtensor<[4],f32>, !torch.none, !torch.none, !torch.none, !torch.none, !torch.none -> !torch.vtensor<[4],f32>
  %x = torch_c.to_builtin_tensor %a : !torch.vtensor<[4],f32> -> tensor<4xf32>
  %y = torch_c.to_builtin_tensor %b : !torch.vtensor<[4],f32> -> tensor<4xf32>
  %equal = arith.cmpf oeq, %x, %y : tensor<4xf32>
  check.expect_eq_const %equal, dense<false> : tensor<4xi1>
  return
}
