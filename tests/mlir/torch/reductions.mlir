// Written by tests/oracle/torch_ops.py. The values are PyTorch's.

func.func @sum_3() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.constant.none
  %y0 = torch.aten.sum %0, %1 : !torch.vtensor<[2,3,2],f32>, !torch.none -> !torch.vtensor<[],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[],f32> -> tensor<f32>
  check.expect_almost_eq_const %2, dense<1.5625> : tensor<f32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @prod_2() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.constant.none
  %y0 = torch.aten.prod %0, %1 : !torch.vtensor<[2,3,2],f32>, !torch.none -> !torch.vtensor<[],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[],f32> -> tensor<f32>
  check.expect_almost_eq_const %2, dense<0.0> : tensor<f32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @mean_2() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.constant.none
  %y0 = torch.aten.mean %0, %1 : !torch.vtensor<[2,3,2],f32>, !torch.none -> !torch.vtensor<[],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[],f32> -> tensor<f32>
  check.expect_almost_eq_const %2, dense<0.13020833> : tensor<f32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @max_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %y0 = torch.aten.max %0 : !torch.vtensor<[2,3,2],f32> -> !torch.vtensor<[],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[],f32> -> tensor<f32>
  check.expect_almost_eq_const %1, dense<1.75> : tensor<f32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @min_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %y0 = torch.aten.min %0 : !torch.vtensor<[2,3,2],f32> -> !torch.vtensor<[],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[],f32> -> tensor<f32>
  check.expect_almost_eq_const %1, dense<-1.875> : tensor<f32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @argmax_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.constant.none
  %2 = torch.constant.bool false
  %y0 = torch.aten.argmax %0, %1, %2 : !torch.vtensor<[2,3,2],f32>, !torch.none, !torch.bool -> !torch.vtensor<[],si64>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[],si64> -> tensor<i64>
  check.expect_eq_const %3, dense<3> : tensor<i64>
  return
}

func.func @argmin_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.constant.none
  %2 = torch.constant.bool false
  %y0 = torch.aten.argmin %0, %1, %2 : !torch.vtensor<[2,3,2],f32>, !torch.none, !torch.bool -> !torch.vtensor<[],si64>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[],si64> -> tensor<i64>
  check.expect_eq_const %3, dense<4> : tensor<i64>
  return
}

func.func @var_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.constant.bool true
  %y0 = torch.aten.var %0, %1 : !torch.vtensor<[2,3,2],f32>, !torch.bool -> !torch.vtensor<[],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[],f32> -> tensor<f32>
  check.expect_almost_eq_const %2, dense<1.6395301> : tensor<f32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @std_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.constant.bool true
  %y0 = torch.aten.std %0, %1 : !torch.vtensor<[2,3,2],f32>, !torch.bool -> !torch.vtensor<[],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[],f32> -> tensor<f32>
  check.expect_almost_eq_const %2, dense<1.2804414> : tensor<f32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @var_mean_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.constant.bool true
  %y0, %y1 = torch.aten.var_mean %0, %1 : !torch.vtensor<[2,3,2],f32>, !torch.bool -> !torch.vtensor<[],f32>, !torch.vtensor<[],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[],f32> -> tensor<f32>
  check.expect_almost_eq_const %2, dense<1.6395301> : tensor<f32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %3 = torch_c.to_builtin_tensor %y1 : !torch.vtensor<[],f32> -> tensor<f32>
  check.expect_almost_eq_const %3, dense<0.13020833> : tensor<f32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @count_nonzero_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.constant.none
  %y0 = torch.aten.count_nonzero %0, %1 : !torch.vtensor<[2,3,2],f32>, !torch.none -> !torch.vtensor<[],si64>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[],si64> -> tensor<i64>
  check.expect_eq_const %2, dense<11> : tensor<i64>
  return
}

func.func @norm.Scalar_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.constant.int 2
  %y0 = torch.aten.norm.Scalar %0, %1 : !torch.vtensor<[2,3,2],f32>, !torch.int -> !torch.vtensor<[],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[],f32> -> tensor<f32>
  check.expect_almost_eq_const %2, dense<4.27063> : tensor<f32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @sum.dim_IntList_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.constant.int 0
  %2 = torch.constant.int -1
  %3 = torch.prim.ListConstruct %1, %2 : (!torch.int, !torch.int) -> !torch.list<int>
  %4 = torch.constant.bool true
  %5 = torch.constant.none
  %y0 = torch.aten.sum.dim_IntList %0, %3, %4, %5 : !torch.vtensor<[2,3,2],f32>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[1,3,1],f32>
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,3,1],f32> -> tensor<1x3x1xf32>
  check.expect_almost_eq_const %6, dense<[[[2.875], [0.875], [-2.1875]]]> : tensor<1x3x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @mean.dim_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.constant.int 0
  %2 = torch.constant.int -1
  %3 = torch.prim.ListConstruct %1, %2 : (!torch.int, !torch.int) -> !torch.list<int>
  %4 = torch.constant.bool true
  %5 = torch.constant.none
  %y0 = torch.aten.mean.dim %0, %3, %4, %5 : !torch.vtensor<[2,3,2],f32>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[1,3,1],f32>
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,3,1],f32> -> tensor<1x3x1xf32>
  check.expect_almost_eq_const %6, dense<[[[0.71875], [0.21875], [-0.546875]]]> : tensor<1x3x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @amax_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.constant.int 0
  %2 = torch.constant.int -1
  %3 = torch.prim.ListConstruct %1, %2 : (!torch.int, !torch.int) -> !torch.list<int>
  %4 = torch.constant.bool true
  %y0 = torch.aten.amax %0, %3, %4 : !torch.vtensor<[2,3,2],f32>, !torch.list<int>, !torch.bool -> !torch.vtensor<[1,3,1],f32>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,3,1],f32> -> tensor<1x3x1xf32>
  check.expect_almost_eq_const %5, dense<[[[1.75], [1.75], [1.4375]]]> : tensor<1x3x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @amin_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.constant.int 0
  %2 = torch.constant.int -1
  %3 = torch.prim.ListConstruct %1, %2 : (!torch.int, !torch.int) -> !torch.list<int>
  %4 = torch.constant.bool true
  %y0 = torch.aten.amin %0, %3, %4 : !torch.vtensor<[2,3,2],f32>, !torch.list<int>, !torch.bool -> !torch.vtensor<[1,3,1],f32>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,3,1],f32> -> tensor<1x3x1xf32>
  check.expect_almost_eq_const %5, dense<[[[-0.125], [-1.0625], [-1.875]]]> : tensor<1x3x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @logsumexp_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.constant.int 0
  %2 = torch.constant.int -1
  %3 = torch.prim.ListConstruct %1, %2 : (!torch.int, !torch.int) -> !torch.list<int>
  %4 = torch.constant.bool true
  %y0 = torch.aten.logsumexp %0, %3, %4 : !torch.vtensor<[2,3,2],f32>, !torch.list<int>, !torch.bool -> !torch.vtensor<[1,3,1],f32>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,3,1],f32> -> tensor<1x3x1xf32>
  check.expect_almost_eq_const %5, dense<[[[2.4094143], [2.225944], [1.6738482]]]> : tensor<1x3x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @frobenius_norm.dim_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.constant.int 0
  %2 = torch.constant.int -1
  %3 = torch.prim.ListConstruct %1, %2 : (!torch.int, !torch.int) -> !torch.list<int>
  %4 = torch.constant.bool true
  %y0 = torch.aten.frobenius_norm.dim %0, %3, %4 : !torch.vtensor<[2,3,2],f32>, !torch.list<int>, !torch.bool -> !torch.vtensor<[1,3,1],f32>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,3,1],f32> -> tensor<1x3x1xf32>
  check.expect_almost_eq_const %5, dense<[[[2.154211], [2.4190004], [2.7831805]]]> : tensor<1x3x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @prims.sum_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.constant.int 1
  %2 = torch.prim.ListConstruct %1 : (!torch.int) -> !torch.list<int>
  %3 = torch.constant.none
  %y0 = torch.prims.sum %0, %2, %3 : !torch.vtensor<[2,3,2],f32>, !torch.list<int>, !torch.none -> !torch.vtensor<[2,2],f32>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,2],f32> -> tensor<2x2xf32>
  check.expect_almost_eq_const %4, dense<[[-1.0, 0.3125], [1.625, 0.625]]> : tensor<2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @count_nonzero.dim_IntList_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.constant.int 1
  %2 = torch.prim.ListConstruct %1 : (!torch.int) -> !torch.list<int>
  %y0 = torch.aten.count_nonzero.dim_IntList %0, %2 : !torch.vtensor<[2,3,2],f32>, !torch.list<int> -> !torch.vtensor<[2,2],si64>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,2],si64> -> tensor<2x2xi64>
  check.expect_eq_const %3, dense<[[3, 2], [3, 3]]> : tensor<2x2xi64>
  return
}

func.func @sum.dim_IntList_2() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.prim.ListConstruct  : () -> !torch.list<int>
  %2 = torch.constant.bool false
  %3 = torch.constant.int 7
  %y0 = torch.aten.sum.dim_IntList %0, %1, %2, %3 : !torch.vtensor<[2,3,2],f32>, !torch.list<int>, !torch.bool, !torch.int -> !torch.vtensor<[],f64>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[],f64> -> tensor<f64>
  check.expect_almost_eq_const %4, dense<1.5625> : tensor<f64>, tolerance = 1.0e-12, rtol = 1.0e-12
  return
}

func.func @prod.dim_int_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.constant.int 1
  %2 = torch.constant.bool false
  %3 = torch.constant.none
  %y0 = torch.aten.prod.dim_int %0, %1, %2, %3 : !torch.vtensor<[2,3,2],f32>, !torch.int, !torch.bool, !torch.none -> !torch.vtensor<[2,2],f32>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,2],f32> -> tensor<2x2xf32>
  check.expect_almost_eq_const %4, dense<[[0.234375, -0.0], [-1.9091797, 0.44433594]]> : tensor<2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @cumsum_4() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.constant.int 1
  %2 = torch.constant.none
  %y0 = torch.aten.cumsum %0, %1, %2 : !torch.vtensor<[2,3,2],f32>, !torch.int, !torch.none -> !torch.vtensor<[2,3,2],f32>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3,2],f32> -> tensor<2x3x2xf32>
  check.expect_almost_eq_const %3, dense<[[[-0.125, 0.0], [0.875, 1.75], [-1.0, 0.3125]], [[1.25, 1.75], [0.1875, 0.9375], [1.625, 0.625]]]> : tensor<2x3x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @cumprod_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.constant.int 1
  %2 = torch.constant.none
  %y0 = torch.aten.cumprod %0, %1, %2 : !torch.vtensor<[2,3,2],f32>, !torch.int, !torch.none -> !torch.vtensor<[2,3,2],f32>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3,2],f32> -> tensor<2x3x2xf32>
  check.expect_almost_eq_const %3, dense<[[[-0.125, 0.0], [-0.125, 0.0], [0.234375, -0.0]], [[1.25, 1.75], [-1.328125, -1.421875], [-1.9091797, 0.44433594]]]> : tensor<2x3x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @max.dim_1() {
  %0 = torch.vtensor.literal(dense<[[1.0, 3.0, 3.0, 1.0], [2.0, 0x7FC00000, 0.0, 5.0]]> : tensor<2x4xf32>) : !torch.vtensor<[2,4],f32>
  %1 = torch.constant.int 1
  %2 = torch.constant.bool true
  %y0, %y1 = torch.aten.max.dim %0, %1, %2 : !torch.vtensor<[2,4],f32>, !torch.int, !torch.bool -> !torch.vtensor<[2,1],f32>, !torch.vtensor<[2,1],si64>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,1],f32> -> tensor<2x1xf32>
  check.expect_almost_eq_const %3, dense<[[3.0], [0x7FC00000]]> : tensor<2x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %4 = torch_c.to_builtin_tensor %y1 : !torch.vtensor<[2,1],si64> -> tensor<2x1xi64>
  check.expect_eq_const %4, dense<[[1], [1]]> : tensor<2x1xi64>
  return
}

func.func @min.dim_1() {
  %0 = torch.vtensor.literal(dense<[[1.0, 3.0, 3.0, 1.0], [2.0, 0x7FC00000, 0.0, 5.0]]> : tensor<2x4xf32>) : !torch.vtensor<[2,4],f32>
  %1 = torch.constant.int 1
  %2 = torch.constant.bool true
  %y0, %y1 = torch.aten.min.dim %0, %1, %2 : !torch.vtensor<[2,4],f32>, !torch.int, !torch.bool -> !torch.vtensor<[2,1],f32>, !torch.vtensor<[2,1],si64>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,1],f32> -> tensor<2x1xf32>
  check.expect_almost_eq_const %3, dense<[[1.0], [0x7FC00000]]> : tensor<2x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %4 = torch_c.to_builtin_tensor %y1 : !torch.vtensor<[2,1],si64> -> tensor<2x1xi64>
  check.expect_eq_const %4, dense<[[0], [1]]> : tensor<2x1xi64>
  return
}

func.func @argmax_2() {
  %0 = torch.vtensor.literal(dense<[[1.0, 3.0, 3.0, 1.0], [2.0, 0x7FC00000, 0.0, 5.0]]> : tensor<2x4xf32>) : !torch.vtensor<[2,4],f32>
  %1 = torch.constant.int 1
  %2 = torch.constant.bool true
  %y0 = torch.aten.argmax %0, %1, %2 : !torch.vtensor<[2,4],f32>, !torch.int, !torch.bool -> !torch.vtensor<[2,1],si64>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,1],si64> -> tensor<2x1xi64>
  check.expect_eq_const %3, dense<[[1], [1]]> : tensor<2x1xi64>
  return
}

func.func @argmin_2() {
  %0 = torch.vtensor.literal(dense<[[1.0, 3.0, 3.0, 1.0], [2.0, 0x7FC00000, 0.0, 5.0]]> : tensor<2x4xf32>) : !torch.vtensor<[2,4],f32>
  %1 = torch.constant.int 1
  %2 = torch.constant.bool true
  %y0 = torch.aten.argmin %0, %1, %2 : !torch.vtensor<[2,4],f32>, !torch.int, !torch.bool -> !torch.vtensor<[2,1],si64>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,1],si64> -> tensor<2x1xi64>
  check.expect_eq_const %3, dense<[[0], [1]]> : tensor<2x1xi64>
  return
}

func.func @max.dim_2() {
  %0 = torch.vtensor.literal(dense<-0.9375> : tensor<f32>) : !torch.vtensor<[],f32>
  %1 = torch.constant.int 0
  %2 = torch.constant.bool false
  %y0, %y1 = torch.aten.max.dim %0, %1, %2 : !torch.vtensor<[],f32>, !torch.int, !torch.bool -> !torch.vtensor<[],f32>, !torch.vtensor<[],si64>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[],f32> -> tensor<f32>
  check.expect_almost_eq_const %3, dense<-0.9375> : tensor<f32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %4 = torch_c.to_builtin_tensor %y1 : !torch.vtensor<[],si64> -> tensor<i64>
  check.expect_eq_const %4, dense<0> : tensor<i64>
  return
}

func.func @cumsum_5() {
  %0 = torch.vtensor.literal(dense<-0.9375> : tensor<f32>) : !torch.vtensor<[],f32>
  %1 = torch.constant.int 0
  %2 = torch.constant.none
  %y0 = torch.aten.cumsum %0, %1, %2 : !torch.vtensor<[],f32>, !torch.int, !torch.none -> !torch.vtensor<[],f32>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[],f32> -> tensor<f32>
  check.expect_almost_eq_const %3, dense<-0.9375> : tensor<f32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @aminmax_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.constant.int 1
  %2 = torch.constant.bool false
  %y0, %y1 = torch.aten.aminmax %0, %1, %2 : !torch.vtensor<[2,3,2],f32>, !torch.int, !torch.bool -> !torch.vtensor<[2,2],f32>, !torch.vtensor<[2,2],f32>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,2],f32> -> tensor<2x2xf32>
  check.expect_almost_eq_const %3, dense<[[-1.875, -1.4375], [-1.0625, -0.8125]]> : tensor<2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %4 = torch_c.to_builtin_tensor %y1 : !torch.vtensor<[2,2],f32> -> tensor<2x2xf32>
  check.expect_almost_eq_const %4, dense<[[1.0, 1.75], [1.4375, 1.75]]> : tensor<2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @any_1() {
  %0 = torch.vtensor.literal(dense<[[true, false], [false, true]]> : tensor<2x2xi1>) : !torch.vtensor<[2,2],i1>
  %y0 = torch.aten.any %0 : !torch.vtensor<[2,2],i1> -> !torch.vtensor<[],i1>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[],i1> -> tensor<i1>
  check.expect_eq_const %1, dense<true> : tensor<i1>
  return
}

func.func @all_1() {
  %0 = torch.vtensor.literal(dense<[[true, false], [false, true]]> : tensor<2x2xi1>) : !torch.vtensor<[2,2],i1>
  %y0 = torch.aten.all %0 : !torch.vtensor<[2,2],i1> -> !torch.vtensor<[],i1>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[],i1> -> tensor<i1>
  check.expect_eq_const %1, dense<false> : tensor<i1>
  return
}

func.func @any.dim_1() {
  %0 = torch.vtensor.literal(dense<[[1, 0], [0, 1], [1, 1], [1, 1]]> : tensor<4x2xsi64>) : !torch.vtensor<[4,2],si64>
  %1 = torch.constant.int 1
  %2 = torch.constant.bool false
  %y0 = torch.aten.any.dim %0, %1, %2 : !torch.vtensor<[4,2],si64>, !torch.int, !torch.bool -> !torch.vtensor<[4],i1>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[4],i1> -> tensor<4xi1>
  check.expect_eq_const %3, dense<[true, true, true, true]> : tensor<4xi1>
  return
}

func.func @all.dim_1() {
  %0 = torch.vtensor.literal(dense<[[1, 0], [0, 1], [1, 1], [1, 1]]> : tensor<4x2xsi64>) : !torch.vtensor<[4,2],si64>
  %1 = torch.constant.int 1
  %2 = torch.constant.bool false
  %y0 = torch.aten.all.dim %0, %1, %2 : !torch.vtensor<[4,2],si64>, !torch.int, !torch.bool -> !torch.vtensor<[4],i1>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[4],i1> -> tensor<4xi1>
  check.expect_eq_const %3, dense<[false, false, true, true]> : tensor<4xi1>
  return
}

func.func @any.dims_1() {
  %0 = torch.vtensor.literal(dense<[[[false], [false], [true]], [[false], [false], [false]]]> : tensor<2x3x1xi1>) : !torch.vtensor<[2,3,1],i1>
  %1 = torch.constant.int 0
  %2 = torch.constant.int 2
  %3 = torch.prim.ListConstruct %1, %2 : (!torch.int, !torch.int) -> !torch.list<int>
  %4 = torch.constant.bool true
  %y0 = torch.aten.any.dims %0, %3, %4 : !torch.vtensor<[2,3,1],i1>, !torch.list<int>, !torch.bool -> !torch.vtensor<[1,3,1],i1>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,3,1],i1> -> tensor<1x3x1xi1>
  check.expect_eq_const %5, dense<[[[false], [false], [true]]]> : tensor<1x3x1xi1>
  return
}

func.func @all.dims_1() {
  %0 = torch.vtensor.literal(dense<[[[false], [false], [true]], [[false], [false], [false]]]> : tensor<2x3x1xi1>) : !torch.vtensor<[2,3,1],i1>
  %1 = torch.constant.int 0
  %2 = torch.constant.int 2
  %3 = torch.prim.ListConstruct %1, %2 : (!torch.int, !torch.int) -> !torch.list<int>
  %4 = torch.constant.bool true
  %y0 = torch.operator "torch.aten.all.dims"(%0, %3, %4) : (!torch.vtensor<[2,3,1],i1>, !torch.list<int>, !torch.bool) -> (!torch.vtensor<[1,3,1],i1>)
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,3,1],i1> -> tensor<1x3x1xi1>
  check.expect_eq_const %5, dense<[[[false], [false], [false]]]> : tensor<1x3x1xi1>
  return
}

func.func @var.dim_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.constant.int 1
  %2 = torch.prim.ListConstruct %1 : (!torch.int) -> !torch.list<int>
  %3 = torch.constant.bool false
  %4 = torch.constant.bool true
  %y0 = torch.aten.var.dim %0, %2, %3, %4 : !torch.vtensor<[2,3,2],f32>, !torch.list<int>, !torch.bool, !torch.bool -> !torch.vtensor<[2,1,2],f32>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,1,2],f32> -> tensor<2x1x2xf32>
  check.expect_almost_eq_const %5, dense<[[[1.3993056, 1.6987847]], [[1.2925347, 1.2300347]]]> : tensor<2x1x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @std.dim_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.constant.int 1
  %2 = torch.prim.ListConstruct %1 : (!torch.int) -> !torch.list<int>
  %3 = torch.constant.bool false
  %4 = torch.constant.bool true
  %y0 = torch.aten.std.dim %0, %2, %3, %4 : !torch.vtensor<[2,3,2],f32>, !torch.list<int>, !torch.bool, !torch.bool -> !torch.vtensor<[2,1,2],f32>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,1,2],f32> -> tensor<2x1x2xf32>
  check.expect_almost_eq_const %5, dense<[[[1.1829225, 1.3033744]], [[1.136897, 1.1090693]]]> : tensor<2x1x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @var_mean.dim_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.constant.int 1
  %2 = torch.prim.ListConstruct %1 : (!torch.int) -> !torch.list<int>
  %3 = torch.constant.bool false
  %4 = torch.constant.bool true
  %y0, %y1 = torch.aten.var_mean.dim %0, %2, %3, %4 : !torch.vtensor<[2,3,2],f32>, !torch.list<int>, !torch.bool, !torch.bool -> !torch.vtensor<[2,1,2],f32>, !torch.vtensor<[2,1,2],f32>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,1,2],f32> -> tensor<2x1x2xf32>
  check.expect_almost_eq_const %5, dense<[[[1.3993056, 1.6987847]], [[1.2925347, 1.2300347]]]> : tensor<2x1x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %6 = torch_c.to_builtin_tensor %y1 : !torch.vtensor<[2,1,2],f32> -> tensor<2x1x2xf32>
  check.expect_almost_eq_const %6, dense<[[[-0.33333334, 0.104166664]], [[0.5416667, 0.20833333]]]> : tensor<2x1x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @var.correction_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.constant.int 0
  %2 = torch.constant.int 1
  %3 = torch.prim.ListConstruct %1, %2 : (!torch.int, !torch.int) -> !torch.list<int>
  %4 = torch.constant.int 2
  %5 = torch.constant.bool false
  %y0 = torch.aten.var.correction %0, %3, %4, %5 : !torch.vtensor<[2,3,2],f32>, !torch.list<int>, !torch.int, !torch.bool -> !torch.vtensor<[2],f32>
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2],f32> -> tensor<2xf32>
  check.expect_almost_eq_const %6, dense<[2.3059895, 2.2006836]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @std.correction_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.constant.int 0
  %2 = torch.constant.int 1
  %3 = torch.prim.ListConstruct %1, %2 : (!torch.int, !torch.int) -> !torch.list<int>
  %4 = torch.constant.int 2
  %5 = torch.constant.bool false
  %y0 = torch.aten.std.correction %0, %3, %4, %5 : !torch.vtensor<[2,3,2],f32>, !torch.list<int>, !torch.int, !torch.bool -> !torch.vtensor<[2],f32>
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2],f32> -> tensor<2xf32>
  check.expect_almost_eq_const %6, dense<[1.5185485, 1.4834701]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @var_mean.correction_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.constant.int 0
  %2 = torch.constant.int 1
  %3 = torch.prim.ListConstruct %1, %2 : (!torch.int, !torch.int) -> !torch.list<int>
  %4 = torch.constant.int 2
  %5 = torch.constant.bool false
  %y0, %y1 = torch.aten.var_mean.correction %0, %3, %4, %5 : !torch.vtensor<[2,3,2],f32>, !torch.list<int>, !torch.int, !torch.bool -> !torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2],f32> -> tensor<2xf32>
  check.expect_almost_eq_const %6, dense<[2.3059895, 2.2006836]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %7 = torch_c.to_builtin_tensor %y1 : !torch.vtensor<[2],f32> -> tensor<2xf32>
  check.expect_almost_eq_const %7, dense<[0.104166664, 0.15625]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @prims.var_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.constant.int 1
  %2 = torch.prim.ListConstruct %1 : (!torch.int) -> !torch.list<int>
  %3 = torch.constant.float 1.0
  %4 = torch.constant.none
  %y0 = torch.prims.var %0, %2, %3, %4 : !torch.vtensor<[2,3,2],f32>, !torch.list<int>, !torch.float, !torch.none -> !torch.vtensor<[2,2],f32>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,2],f32> -> tensor<2x2xf32>
  check.expect_almost_eq_const %5, dense<[[2.0989583, 2.548177], [1.9388021, 1.8450521]]> : tensor<2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @linalg_vector_norm_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.constant.int 0
  %2 = torch.constant.int 1
  %3 = torch.prim.ListConstruct %2 : (!torch.int) -> !torch.list<int>
  %4 = torch.constant.bool false
  %5 = torch.constant.none
  %y0 = torch.aten.linalg_vector_norm %0, %1, %3, %4, %5 : !torch.vtensor<[2,3,2],f32>, !torch.int, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[2,2],f32>
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,2],f32> -> tensor<2x2xf32>
  check.expect_almost_eq_const %6, dense<[[3.0, 2.0], [3.0, 3.0]]> : tensor<2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @linalg_vector_norm_2() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.constant.int 1
  %2 = torch.prim.ListConstruct %1 : (!torch.int) -> !torch.list<int>
  %3 = torch.constant.bool false
  %4 = torch.constant.none
  %y0 = torch.aten.linalg_vector_norm %0, %1, %2, %3, %4 : !torch.vtensor<[2,3,2],f32>, !torch.int, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[2,2],f32>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,2],f32> -> tensor<2x2xf32>
  check.expect_almost_eq_const %5, dense<[[3.0, 3.1875], [3.75, 2.875]]> : tensor<2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @linalg_vector_norm_3() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.constant.float 2.5
  %2 = torch.constant.int 1
  %3 = torch.prim.ListConstruct %2 : (!torch.int) -> !torch.list<int>
  %4 = torch.constant.bool false
  %5 = torch.constant.none
  %y0 = torch.aten.linalg_vector_norm %0, %1, %3, %4, %5 : !torch.vtensor<[2,3,2],f32>, !torch.float, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[2,2],f32>
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,2],f32> -> tensor<2x2xf32>
  check.expect_almost_eq_const %6, dense<[[2.022805, 2.1180413], [1.9614383, 1.8572675]]> : tensor<2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @linalg_vector_norm_4() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.constant.float 0x7FF0000000000000
  %2 = torch.constant.int 1
  %3 = torch.prim.ListConstruct %2 : (!torch.int) -> !torch.list<int>
  %4 = torch.constant.bool false
  %5 = torch.constant.none
  %y0 = torch.aten.linalg_vector_norm %0, %1, %3, %4, %5 : !torch.vtensor<[2,3,2],f32>, !torch.float, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[2,2],f32>
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,2],f32> -> tensor<2x2xf32>
  check.expect_almost_eq_const %6, dense<[[1.875, 1.75], [1.4375, 1.75]]> : tensor<2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @linalg_vector_norm_5() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.constant.float 0xFFF0000000000000
  %2 = torch.constant.int 1
  %3 = torch.prim.ListConstruct %2 : (!torch.int) -> !torch.list<int>
  %4 = torch.constant.bool false
  %5 = torch.constant.none
  %y0 = torch.aten.linalg_vector_norm %0, %1, %3, %4, %5 : !torch.vtensor<[2,3,2],f32>, !torch.float, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[2,2],f32>
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,2],f32> -> tensor<2x2xf32>
  check.expect_almost_eq_const %6, dense<[[0.125, 0.0], [1.0625, 0.3125]]> : tensor<2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @norm.ScalarOpt_dim_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.constant.int 3
  %2 = torch.constant.int 0
  %3 = torch.prim.ListConstruct %2 : (!torch.int) -> !torch.list<int>
  %4 = torch.constant.bool true
  %y0 = torch.aten.norm.ScalarOpt_dim %0, %1, %3, %4 : !torch.vtensor<[2,3,2],f32>, !torch.int, !torch.list<int>, !torch.bool -> !torch.vtensor<[1,3,2],f32>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,3,2],f32> -> tensor<1x3x2xf32>
  check.expect_almost_eq_const %5, dense<[[[1.2504165, 1.75], [1.3004856, 1.8065351], [2.122528, 1.442406]]]> : tensor<1x3x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @sort_1() {
  %0 = torch.vtensor.literal(dense<[[1.0, 3.0, 3.0, 1.0], [2.0, 0x7FC00000, 0.0, 5.0]]> : tensor<2x4xf32>) : !torch.vtensor<[2,4],f32>
  %1 = torch.constant.int 1
  %2 = torch.constant.bool false
  %y0, %y1 = torch.aten.sort %0, %1, %2 : !torch.vtensor<[2,4],f32>, !torch.int, !torch.bool -> !torch.vtensor<[2,4],f32>, !torch.vtensor<[2,4],si64>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,4],f32> -> tensor<2x4xf32>
  check.expect_almost_eq_const %3, dense<[[1.0, 1.0, 3.0, 3.0], [0.0, 2.0, 5.0, 0x7FC00000]]> : tensor<2x4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %4 = torch_c.to_builtin_tensor %y1 : !torch.vtensor<[2,4],si64> -> tensor<2x4xi64>
  check.expect_eq_const %4, dense<[[0, 3, 1, 2], [2, 0, 3, 1]]> : tensor<2x4xi64>
  return
}

func.func @argsort_1() {
  %0 = torch.vtensor.literal(dense<[[1.0, 3.0, 3.0, 1.0], [2.0, 0x7FC00000, 0.0, 5.0]]> : tensor<2x4xf32>) : !torch.vtensor<[2,4],f32>
  %1 = torch.constant.int 1
  %2 = torch.constant.bool false
  %y0 = torch.aten.argsort %0, %1, %2 : !torch.vtensor<[2,4],f32>, !torch.int, !torch.bool -> !torch.vtensor<[2,4],si64>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,4],si64> -> tensor<2x4xi64>
  check.expect_eq_const %3, dense<[[0, 3, 1, 2], [2, 0, 3, 1]]> : tensor<2x4xi64>
  return
}

func.func @topk_1() {
  %0 = torch.vtensor.literal(dense<[[1.0, 4.0, -2.0, 3.0]]> : tensor<1x4xf32>) : !torch.vtensor<[1,4],f32>
  %1 = torch.constant.int 2
  %2 = torch.constant.int -1
  %3 = torch.constant.bool false
  %4 = torch.constant.bool true
  %y0, %y1 = torch.aten.topk %0, %1, %2, %3, %4 : !torch.vtensor<[1,4],f32>, !torch.int, !torch.int, !torch.bool, !torch.bool -> !torch.vtensor<[1,2],f32>, !torch.vtensor<[1,2],si64>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,2],f32> -> tensor<1x2xf32>
  check.expect_almost_eq_const %5, dense<[[-2.0, 1.0]]> : tensor<1x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %6 = torch_c.to_builtin_tensor %y1 : !torch.vtensor<[1,2],si64> -> tensor<1x2xi64>
  check.expect_eq_const %6, dense<[[2, 0]]> : tensor<1x2xi64>
  return
}

func.func @bucketize.Tensor_1() {
  %0 = torch.vtensor.literal(dense<[0, 3, 4, 9]> : tensor<4xsi64>) : !torch.vtensor<[4],si64>
  %1 = torch.vtensor.literal(dense<[1, 3, 5]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %2 = torch.constant.bool false
  %y0 = torch.aten.bucketize.Tensor %0, %1, %2, %2 : !torch.vtensor<[4],si64>, !torch.vtensor<[3],si64>, !torch.bool, !torch.bool -> !torch.vtensor<[4],si64>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[4],si64> -> tensor<4xi64>
  check.expect_eq_const %3, dense<[0, 1, 2, 3]> : tensor<4xi64>
  return
}

func.func @sort_2() {
  %0 = torch.vtensor.literal(dense<[[1.0, 3.0, 3.0, 1.0], [2.0, 0x7FC00000, 0.0, 5.0]]> : tensor<2x4xf32>) : !torch.vtensor<[2,4],f32>
  %1 = torch.constant.int 1
  %2 = torch.constant.bool true
  %y0, %y1 = torch.aten.sort %0, %1, %2 : !torch.vtensor<[2,4],f32>, !torch.int, !torch.bool -> !torch.vtensor<[2,4],f32>, !torch.vtensor<[2,4],si64>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,4],f32> -> tensor<2x4xf32>
  check.expect_almost_eq_const %3, dense<[[3.0, 3.0, 1.0, 1.0], [0x7FC00000, 5.0, 2.0, 0.0]]> : tensor<2x4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %4 = torch_c.to_builtin_tensor %y1 : !torch.vtensor<[2,4],si64> -> tensor<2x4xi64>
  check.expect_eq_const %4, dense<[[1, 2, 0, 3], [1, 3, 0, 2]]> : tensor<2x4xi64>
  return
}

func.func @argsort_2() {
  %0 = torch.vtensor.literal(dense<[[1.0, 3.0, 3.0, 1.0], [2.0, 0x7FC00000, 0.0, 5.0]]> : tensor<2x4xf32>) : !torch.vtensor<[2,4],f32>
  %1 = torch.constant.int 1
  %2 = torch.constant.bool true
  %y0 = torch.aten.argsort %0, %1, %2 : !torch.vtensor<[2,4],f32>, !torch.int, !torch.bool -> !torch.vtensor<[2,4],si64>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,4],si64> -> tensor<2x4xi64>
  check.expect_eq_const %3, dense<[[1, 2, 0, 3], [1, 3, 0, 2]]> : tensor<2x4xi64>
  return
}

func.func @topk_2() {
  %0 = torch.vtensor.literal(dense<[[1.0, 4.0, -2.0, 3.0]]> : tensor<1x4xf32>) : !torch.vtensor<[1,4],f32>
  %1 = torch.constant.int 2
  %2 = torch.constant.int -1
  %3 = torch.constant.bool true
  %y0, %y1 = torch.aten.topk %0, %1, %2, %3, %3 : !torch.vtensor<[1,4],f32>, !torch.int, !torch.int, !torch.bool, !torch.bool -> !torch.vtensor<[1,2],f32>, !torch.vtensor<[1,2],si64>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,2],f32> -> tensor<1x2xf32>
  check.expect_almost_eq_const %4, dense<[[4.0, 3.0]]> : tensor<1x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %5 = torch_c.to_builtin_tensor %y1 : !torch.vtensor<[1,2],si64> -> tensor<1x2xi64>
  check.expect_eq_const %5, dense<[[1, 3]]> : tensor<1x2xi64>
  return
}

func.func @bucketize.Tensor_2() {
  %0 = torch.vtensor.literal(dense<[0, 3, 4, 9]> : tensor<4xsi64>) : !torch.vtensor<[4],si64>
  %1 = torch.vtensor.literal(dense<[1, 3, 5]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %2 = torch.constant.bool false
  %3 = torch.constant.bool true
  %y0 = torch.aten.bucketize.Tensor %0, %1, %2, %3 : !torch.vtensor<[4],si64>, !torch.vtensor<[3],si64>, !torch.bool, !torch.bool -> !torch.vtensor<[4],si64>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[4],si64> -> tensor<4xi64>
  check.expect_eq_const %4, dense<[0, 2, 2, 3]> : tensor<4xi64>
  return
}

func.func @sort.stable_1() {
  %0 = torch.vtensor.literal(dense<[[1.0, 3.0, 3.0, 1.0], [2.0, 0x7FC00000, 0.0, 5.0]]> : tensor<2x4xf32>) : !torch.vtensor<[2,4],f32>
  %1 = torch.constant.bool true
  %2 = torch.constant.int 0
  %3 = torch.constant.bool false
  %y0, %y1 = torch.operator "torch.aten.sort.stable"(%0, %1, %2, %3) : (!torch.vtensor<[2,4],f32>, !torch.bool, !torch.int, !torch.bool) -> (!torch.vtensor<[2,4],f32>, !torch.vtensor<[2,4],si64>)
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,4],f32> -> tensor<2x4xf32>
  check.expect_almost_eq_const %4, dense<[[1.0, 3.0, 0.0, 1.0], [2.0, 0x7FC00000, 3.0, 5.0]]> : tensor<2x4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %5 = torch_c.to_builtin_tensor %y1 : !torch.vtensor<[2,4],si64> -> tensor<2x4xi64>
  check.expect_eq_const %5, dense<[[0, 0, 1, 0], [1, 1, 0, 1]]> : tensor<2x4xi64>
  return
}

func.func @kthvalue_1() {
  %0 = torch.vtensor.literal(dense<[[1.0, 4.0, -2.0, 3.0]]> : tensor<1x4xf32>) : !torch.vtensor<[1,4],f32>
  %1 = torch.constant.int 2
  %2 = torch.constant.int -1
  %3 = torch.constant.bool false
  %y0, %y1 = torch.aten.kthvalue %0, %1, %2, %3 : !torch.vtensor<[1,4],f32>, !torch.int, !torch.int, !torch.bool -> !torch.vtensor<[1],f32>, !torch.vtensor<[1],si64>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1],f32> -> tensor<1xf32>
  check.expect_almost_eq_const %4, dense<[1.0]> : tensor<1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %5 = torch_c.to_builtin_tensor %y1 : !torch.vtensor<[1],si64> -> tensor<1xi64>
  check.expect_eq_const %5, dense<[0]> : tensor<1xi64>
  return
}

func.func @mse_loss_1() {
  %0 = torch.vtensor.literal(dense<[-0.1875, 1.875, -1.5]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %1 = torch.vtensor.literal(dense<[0.875, 0.9375, 1.8125]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %2 = torch.constant.int 0
  %y0 = torch.aten.mse_loss %0, %1, %2 : !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>, !torch.int -> !torch.vtensor<[3],f32>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %3, dense<[1.1289062, 0.87890625, 10.972656]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @l1_loss_1() {
  %0 = torch.vtensor.literal(dense<[-0.1875, 1.875, -1.5]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %1 = torch.vtensor.literal(dense<[0.875, 0.9375, 1.8125]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %2 = torch.constant.int 0
  %y0 = torch.aten.l1_loss %0, %1, %2 : !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>, !torch.int -> !torch.vtensor<[3],f32>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %3, dense<[1.0625, 0.9375, 3.3125]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @kl_div_1() {
  %0 = torch.vtensor.literal(dense<[-0.1875, 1.875, -1.5]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %1 = torch.vtensor.literal(dense<[0.875, 0.9375, 1.8125]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %2 = torch.constant.int 0
  %3 = torch.constant.bool false
  %y0 = torch.aten.kl_div %0, %1, %2, %3 : !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>, !torch.int, !torch.bool -> !torch.vtensor<[3],f32>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %4, dense<[0.047222532, -1.8183174, 3.7966566]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @nll_loss_forward_1() {
  %0 = torch.vtensor.literal(dense<[[-1.1875, 0.0, -1.0], [-1.9375, 1.0, -1.8125], [-0.9375, -0.0625, -0.0625]]> : tensor<3x3xf32>) : !torch.vtensor<[3,3],f32>
  %1 = torch.vtensor.literal(dense<[2, 1, 0]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %2 = torch.vtensor.literal(dense<[0.4375, 1.9375, 1.5]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %3 = torch.constant.int 0
  %4 = torch.constant.int 1
  %y0, %y1 = torch.aten.nll_loss_forward %0, %1, %2, %3, %4 : !torch.vtensor<[3,3],f32>, !torch.vtensor<[3],si64>, !torch.vtensor<[3],f32>, !torch.int, !torch.int -> !torch.vtensor<[3],f32>, !torch.vtensor<[],f32>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %5, dense<[1.5, 0.0, 0.41015625]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %6 = torch_c.to_builtin_tensor %y1 : !torch.vtensor<[],f32> -> tensor<f32>
  check.expect_almost_eq_const %6, dense<0.0> : tensor<f32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @cross_entropy_loss_1() {
  %0 = torch.vtensor.literal(dense<[[-1.1875, 0.0, -1.0], [-1.9375, 1.0, -1.8125], [-0.9375, -0.0625, -0.0625]]> : tensor<3x3xf32>) : !torch.vtensor<[3,3],f32>
  %1 = torch.vtensor.literal(dense<[2, 1, 0]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %2 = torch.vtensor.literal(dense<[0.4375, 1.9375, 1.5]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %3 = torch.constant.int 0
  %4 = torch.constant.int 1
  %5 = torch.constant.float 0.0
  %y0 = torch.aten.cross_entropy_loss %0, %1, %2, %3, %4, %5 : !torch.vtensor<[3,3],f32>, !torch.vtensor<[3],si64>, !torch.vtensor<[3],f32>, !torch.int, !torch.int, !torch.float -> !torch.vtensor<[3],f32>
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %6, dense<[2.2718043, 0.0, 0.7688931]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @mse_loss_2() {
  %0 = torch.vtensor.literal(dense<[1.8125, -1.6875, 0.875]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %1 = torch.vtensor.literal(dense<[0.75, 1.1875, 1.8125]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %2 = torch.constant.int 1
  %y0 = torch.aten.mse_loss %0, %1, %2 : !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>, !torch.int -> !torch.vtensor<[],f32>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[],f32> -> tensor<f32>
  check.expect_almost_eq_const %3, dense<3.4244792> : tensor<f32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @l1_loss_2() {
  %0 = torch.vtensor.literal(dense<[1.8125, -1.6875, 0.875]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %1 = torch.vtensor.literal(dense<[0.75, 1.1875, 1.8125]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %2 = torch.constant.int 1
  %y0 = torch.aten.l1_loss %0, %1, %2 : !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>, !torch.int -> !torch.vtensor<[],f32>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[],f32> -> tensor<f32>
  check.expect_almost_eq_const %3, dense<1.625> : tensor<f32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @kl_div_2() {
  %0 = torch.vtensor.literal(dense<[1.8125, -1.6875, 0.875]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %1 = torch.vtensor.literal(dense<[0.75, 1.1875, 1.8125]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %2 = torch.constant.int 1
  %3 = torch.constant.bool false
  %y0 = torch.aten.kl_div %0, %1, %2, %3 : !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>, !torch.int, !torch.bool -> !torch.vtensor<[],f32>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[],f32> -> tensor<f32>
  check.expect_almost_eq_const %4, dense<0.041603725> : tensor<f32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @nll_loss_forward_2() {
  %0 = torch.vtensor.literal(dense<[[-0.9375, 0.875, -1.375], [-0.75, 1.875, -0.375], [0.0625, -0.875, -1.5625]]> : tensor<3x3xf32>) : !torch.vtensor<[3,3],f32>
  %1 = torch.vtensor.literal(dense<[2, 1, 0]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %2 = torch.vtensor.literal(dense<[0.9375, 1.3125, 1.0]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %3 = torch.constant.int 1
  %y0, %y1 = torch.aten.nll_loss_forward %0, %1, %2, %3, %3 : !torch.vtensor<[3,3],f32>, !torch.vtensor<[3],si64>, !torch.vtensor<[3],f32>, !torch.int, !torch.int -> !torch.vtensor<[],f32>, !torch.vtensor<[],f32>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[],f32> -> tensor<f32>
  check.expect_almost_eq_const %4, dense<0.6794355> : tensor<f32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %5 = torch_c.to_builtin_tensor %y1 : !torch.vtensor<[],f32> -> tensor<f32>
  check.expect_almost_eq_const %5, dense<1.9375> : tensor<f32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @cross_entropy_loss_2() {
  %0 = torch.vtensor.literal(dense<[[-0.9375, 0.875, -1.375], [-0.75, 1.875, -0.375], [0.0625, -0.875, -1.5625]]> : tensor<3x3xf32>) : !torch.vtensor<[3,3],f32>
  %1 = torch.vtensor.literal(dense<[2, 1, 0]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %2 = torch.vtensor.literal(dense<[0.9375, 1.3125, 1.0]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %3 = torch.constant.int 1
  %4 = torch.constant.float 0.0
  %y0 = torch.aten.cross_entropy_loss %0, %1, %2, %3, %3, %4 : !torch.vtensor<[3,3],f32>, !torch.vtensor<[3],si64>, !torch.vtensor<[3],f32>, !torch.int, !torch.int, !torch.float -> !torch.vtensor<[],f32>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[],f32> -> tensor<f32>
  check.expect_almost_eq_const %5, dense<1.5080389> : tensor<f32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @nll_loss2d_forward_1() {
  %0 = torch.vtensor.literal(dense<[[[[1.0625, -0.5625]], [[0.4375, 1.0625]]]]> : tensor<1x2x1x2xf32>) : !torch.vtensor<[1,2,1,2],f32>
  %1 = torch.vtensor.literal(dense<[[[1, 0]]]> : tensor<1x1x2xsi64>) : !torch.vtensor<[1,1,2],si64>
  %2 = torch.constant.none
  %3 = torch.constant.int 2
  %4 = torch.constant.int -100
  %y0, %y1 = torch.aten.nll_loss2d_forward %0, %1, %2, %3, %4 : !torch.vtensor<[1,2,1,2],f32>, !torch.vtensor<[1,1,2],si64>, !torch.none, !torch.int, !torch.int -> !torch.vtensor<[],f32>, !torch.vtensor<[],f32>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[],f32> -> tensor<f32>
  check.expect_almost_eq_const %5, dense<0.125> : tensor<f32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %6 = torch_c.to_builtin_tensor %y1 : !torch.vtensor<[],f32> -> tensor<f32>
  check.expect_almost_eq_const %6, dense<2.0> : tensor<f32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @binary_cross_entropy_1() {
  %0 = torch.vtensor.literal(dense<[0.0, 0.25, 0.5]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %1 = torch.vtensor.literal(dense<[1.0, 0.0, 0.5]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %2 = torch.vtensor.literal(dense<[1.8125, 0.9375, 0.3125]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %3 = torch.constant.int 1
  %y0 = torch.aten.binary_cross_entropy %0, %1, %2, %3 : !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>, !torch.int -> !torch.vtensor<[],f32>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[],f32> -> tensor<f32>
  check.expect_almost_eq_const %4, dense<60.57877> : tensor<f32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @binary_cross_entropy_with_logits_1() {
  %0 = torch.vtensor.literal(dense<[0.8125, 0.0625, 1.4375]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %1 = torch.vtensor.literal(dense<[1.0, 0.0, 0.5]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %2 = torch.vtensor.literal(dense<[1.0, 0.875, 0.3125]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %3 = torch.vtensor.literal(dense<[1.0, 1.3125, 1.5625]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %4 = torch.constant.int 1
  %y0 = torch.aten.binary_cross_entropy_with_logits %0, %1, %2, %3, %4 : !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>, !torch.int -> !torch.vtensor<[],f32>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[],f32> -> tensor<f32>
  check.expect_almost_eq_const %5, dense<0.43715116> : tensor<f32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}
