// Written by tests/oracle/torch_ops.py. The values are PyTorch's.

func.func @index.Tensor_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.vtensor.literal(dense<[[1], [-2]]> : tensor<2x1xsi64>) : !torch.vtensor<[2,1],si64>
  %2 = torch.vtensor.literal(dense<[1, 0, 1]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %3 = torch.prim.ListConstruct %1, %2 : (!torch.vtensor<[2,1],si64>, !torch.vtensor<[3],si64>) -> !torch.list<vtensor>
  %y0 = torch.aten.index.Tensor %0, %3 : !torch.vtensor<[2,3,2],f32>, !torch.list<vtensor> -> !torch.vtensor<[2,3,2],f32>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3,2],f32> -> tensor<2x3x2xf32>
  check.expect_almost_eq_const %4, dense<[[[-1.0625, -0.8125], [1.25, 1.75], [-1.0625, -0.8125]], [[1.0, 1.75], [-0.125, 0.0], [1.0, 1.75]]]> : tensor<2x3x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @index_put_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.vtensor.literal(dense<[[1], [-2]]> : tensor<2x1xsi64>) : !torch.vtensor<[2,1],si64>
  %2 = torch.vtensor.literal(dense<[1, 0, 1]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %3 = torch.prim.ListConstruct %1, %2 : (!torch.vtensor<[2,1],si64>, !torch.vtensor<[3],si64>) -> !torch.list<vtensor>
  %4 = torch.vtensor.literal(dense<[[[-0.9375, 1.25], [-1.0, -0.375], [0.5625, 0.1875]], [[-1.6875, -1.9375], [1.4375, 1.0], [1.3125, 0.125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %5 = torch.constant.bool true
  %y0 = torch.aten.index_put %0, %3, %4, %5 : !torch.vtensor<[2,3,2],f32>, !torch.list<vtensor>, !torch.vtensor<[2,3,2],f32>, !torch.bool -> !torch.vtensor<[2,3,2],f32>
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3,2],f32> -> tensor<2x3x2xf32>
  check.expect_almost_eq_const %6, dense<[[[1.3125, 1.0], [0.625, -0.0625], [-1.875, -1.4375]], [[0.25, 1.375], [-1.4375, 0.625], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @index.Tensor_2() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.constant.none
  %2 = torch.vtensor.literal(dense<[[1], [-2]]> : tensor<2x1xsi64>) : !torch.vtensor<[2,1],si64>
  %3 = torch.vtensor.literal(dense<[1, 0, 1]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %4 = torch.prim.ListConstruct %1, %2, %3 : (!torch.none, !torch.vtensor<[2,1],si64>, !torch.vtensor<[3],si64>) -> !torch.list<optional<vtensor>>
  %y0 = torch.aten.index.Tensor %0, %4 : !torch.vtensor<[2,3,2],f32>, !torch.list<optional<vtensor>> -> !torch.vtensor<[2,2,3],f32>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,2,3],f32> -> tensor<2x2x3xf32>
  check.expect_almost_eq_const %5, dense<[[[1.75, 1.0, 1.75], [1.75, 1.0, 1.75]], [[-0.8125, -1.0625, -0.8125], [-0.8125, -1.0625, -0.8125]]]> : tensor<2x2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @index_put_2() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.constant.none
  %2 = torch.vtensor.literal(dense<[[1], [-2]]> : tensor<2x1xsi64>) : !torch.vtensor<[2,1],si64>
  %3 = torch.vtensor.literal(dense<[1, 0, 1]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %4 = torch.prim.ListConstruct %1, %2, %3 : (!torch.none, !torch.vtensor<[2,1],si64>, !torch.vtensor<[3],si64>) -> !torch.list<optional<vtensor>>
  %5 = torch.vtensor.literal(dense<[[[1.25, -0.6875, -0.25], [1.125, -1.5625, -0.8125]], [[-1.5625, -0.1875, 1.875], [-1.5, -0.5, -0.4375]]]> : tensor<2x2x3xf32>) : !torch.vtensor<[2,2,3],f32>
  %6 = torch.constant.bool true
  %y0 = torch.aten.index_put %0, %4, %5, %6 : !torch.vtensor<[2,3,2],f32>, !torch.list<optional<vtensor>>, !torch.vtensor<[2,2,3],f32>, !torch.bool -> !torch.vtensor<[2,3,2],f32>
  %7 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3,2],f32> -> tensor<2x3x2xf32>
  check.expect_almost_eq_const %7, dense<[[[-0.125, 0.0], [-1.25, 3.0625], [-1.875, -1.4375]], [[1.25, 1.75], [-1.75, -2.4375], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @index.Tensor_3() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.vtensor.literal(dense<[[1], [-2]]> : tensor<2x1xsi64>) : !torch.vtensor<[2,1],si64>
  %2 = torch.constant.none
  %3 = torch.vtensor.literal(dense<[1, 0, 1]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %4 = torch.prim.ListConstruct %1, %2, %3 : (!torch.vtensor<[2,1],si64>, !torch.none, !torch.vtensor<[3],si64>) -> !torch.list<optional<vtensor>>
  %y0 = torch.aten.index.Tensor %0, %4 : !torch.vtensor<[2,3,2],f32>, !torch.list<optional<vtensor>> -> !torch.vtensor<[2,3,3],f32>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3,3],f32> -> tensor<2x3x3xf32>
  check.expect_almost_eq_const %5, dense<[[[1.75, -0.8125, -0.3125], [1.25, -1.0625, 1.4375], [1.75, -0.8125, -0.3125]], [[0.0, 1.75, -1.4375], [-0.125, 1.0, -1.875], [0.0, 1.75, -1.4375]]]> : tensor<2x3x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @index_put_3() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.vtensor.literal(dense<[[1], [-2]]> : tensor<2x1xsi64>) : !torch.vtensor<[2,1],si64>
  %2 = torch.constant.none
  %3 = torch.vtensor.literal(dense<[1, 0, 1]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %4 = torch.prim.ListConstruct %1, %2, %3 : (!torch.vtensor<[2,1],si64>, !torch.none, !torch.vtensor<[3],si64>) -> !torch.list<optional<vtensor>>
  %5 = torch.vtensor.literal(dense<[[[1.5625, -1.1875, 0.0], [-1.0, -1.9375, 1.0], [-1.8125, -0.9375, -0.0625]], [[-0.0625, -1.5625, 1.875], [0.9375, 1.8125, -1.6875], [0.875, -0.875, 0.125]]]> : tensor<2x3x3xf32>) : !torch.vtensor<[2,3,3],f32>
  %6 = torch.constant.bool true
  %y0 = torch.aten.index_put %0, %4, %5, %6 : !torch.vtensor<[2,3,2],f32>, !torch.list<optional<vtensor>>, !torch.vtensor<[2,3,3],f32>, !torch.bool -> !torch.vtensor<[2,3,2],f32>
  %7 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3,2],f32> -> tensor<2x3x2xf32>
  check.expect_almost_eq_const %7, dense<[[[0.8125, 0.8125], [2.8125, -0.6875], [-3.5625, 0.5625]], [[0.25, 1.5], [-3.0, -2.9375], [2.4375, -0.375]]]> : tensor<2x3x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @index.Tensor_4() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.vtensor.literal(dense<[[true, false, true], [false, false, true]]> : tensor<2x3xi1>) : !torch.vtensor<[2,3],i1>
  %2 = torch.prim.ListConstruct %1 : (!torch.vtensor<[2,3],i1>) -> !torch.list<vtensor>
  %y0 = torch.aten.index.Tensor %0, %2 : !torch.vtensor<[2,3,2],f32>, !torch.list<vtensor> -> !torch.vtensor<[3,2],f32>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3,2],f32> -> tensor<3x2xf32>
  check.expect_almost_eq_const %3, dense<[[-0.125, 0.0], [-1.875, -1.4375], [1.4375, -0.3125]]> : tensor<3x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @index_put_4() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.vtensor.literal(dense<[[true, false, true], [false, false, true]]> : tensor<2x3xi1>) : !torch.vtensor<[2,3],i1>
  %2 = torch.prim.ListConstruct %1 : (!torch.vtensor<[2,3],i1>) -> !torch.list<vtensor>
  %3 = torch.vtensor.literal(dense<[[1.6875, -0.9375], [0.875, -1.375], [-0.75, 1.875]]> : tensor<3x2xf32>) : !torch.vtensor<[3,2],f32>
  %4 = torch.constant.bool true
  %y0 = torch.aten.index_put %0, %2, %3, %4 : !torch.vtensor<[2,3,2],f32>, !torch.list<vtensor>, !torch.vtensor<[3,2],f32>, !torch.bool -> !torch.vtensor<[2,3,2],f32>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3,2],f32> -> tensor<2x3x2xf32>
  check.expect_almost_eq_const %5, dense<[[[1.5625, -0.9375], [1.0, 1.75], [-1.0, -2.8125]], [[1.25, 1.75], [-1.0625, -0.8125], [0.6875, 1.5625]]]> : tensor<2x3x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @index.Tensor_hacked_twin_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.vtensor.literal(dense<[1, 0, 1]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %2 = torch.prim.ListConstruct %1 : (!torch.vtensor<[3],si64>) -> !torch.list<vtensor>
  %y0 = torch.aten.index.Tensor_hacked_twin %0, %2 : !torch.vtensor<[2,3,2],f32>, !torch.list<vtensor> -> !torch.vtensor<[3,3,2],f32>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3,3,2],f32> -> tensor<3x3x2xf32>
  check.expect_almost_eq_const %3, dense<[[[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]], [[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<3x3x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @_unsafe_index.Tensor_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.vtensor.literal(dense<[1, 0, 1]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %2 = torch.prim.ListConstruct %1 : (!torch.vtensor<[3],si64>) -> !torch.list<vtensor>
  %y0 = torch.operator "torch.aten._unsafe_index.Tensor"(%0, %2) : (!torch.vtensor<[2,3,2],f32>, !torch.list<vtensor>) -> (!torch.vtensor<[3,3,2],f32>)
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3,3,2],f32> -> tensor<3x3x2xf32>
  check.expect_almost_eq_const %3, dense<[[[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]], [[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<3x3x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @index_put.hacked_twin_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.vtensor.literal(dense<[[1], [-2]]> : tensor<2x1xsi64>) : !torch.vtensor<[2,1],si64>
  %2 = torch.prim.ListConstruct %1 : (!torch.vtensor<[2,1],si64>) -> !torch.list<vtensor>
  %3 = torch.vtensor.literal(dense<[-0.375, 0.0625]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %4 = torch.constant.bool false
  %y0 = torch.aten.index_put.hacked_twin %0, %2, %3, %4 : !torch.vtensor<[2,3,2],f32>, !torch.list<vtensor>, !torch.vtensor<[2],f32>, !torch.bool -> !torch.vtensor<[2,3,2],f32>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3,2],f32> -> tensor<2x3x2xf32>
  check.expect_almost_eq_const %5, dense<[[[-0.375, 0.0625], [-0.375, 0.0625], [-0.375, 0.0625]], [[-0.375, 0.0625], [-0.375, 0.0625], [-0.375, 0.0625]]]> : tensor<2x3x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @_unsafe_index_put.hacked_twin_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.vtensor.literal(dense<[[1], [-2]]> : tensor<2x1xsi64>) : !torch.vtensor<[2,1],si64>
  %2 = torch.prim.ListConstruct %1 : (!torch.vtensor<[2,1],si64>) -> !torch.list<vtensor>
  %3 = torch.vtensor.literal(dense<[-0.375, 0.0625]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %4 = torch.constant.bool false
  %y0 = torch.aten._unsafe_index_put.hacked_twin %0, %2, %3, %4 : !torch.vtensor<[2,3,2],f32>, !torch.list<vtensor>, !torch.vtensor<[2],f32>, !torch.bool -> !torch.vtensor<[2,3,2],f32>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3,2],f32> -> tensor<2x3x2xf32>
  check.expect_almost_eq_const %5, dense<[[[-0.375, 0.0625], [-0.375, 0.0625], [-0.375, 0.0625]], [[-0.375, 0.0625], [-0.375, 0.0625], [-0.375, 0.0625]]]> : tensor<2x3x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @_index_put_impl_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.vtensor.literal(dense<[[1], [-2]]> : tensor<2x1xsi64>) : !torch.vtensor<[2,1],si64>
  %2 = torch.prim.ListConstruct %1 : (!torch.vtensor<[2,1],si64>) -> !torch.list<vtensor>
  %3 = torch.vtensor.literal(dense<[-0.375, 0.0625]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %4 = torch.constant.bool false
  %y0 = torch.aten._index_put_impl %0, %2, %3, %4, %4 : !torch.vtensor<[2,3,2],f32>, !torch.list<vtensor>, !torch.vtensor<[2],f32>, !torch.bool, !torch.bool -> !torch.vtensor<[2,3,2],f32>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3,2],f32> -> tensor<2x3x2xf32>
  check.expect_almost_eq_const %5, dense<[[[-0.375, 0.0625], [-0.375, 0.0625], [-0.375, 0.0625]], [[-0.375, 0.0625], [-0.375, 0.0625], [-0.375, 0.0625]]]> : tensor<2x3x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @index_select_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.125, 0.0], [1.0, 1.75], [-1.875, -1.4375]], [[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %1 = torch.constant.int 1
  %2 = torch.vtensor.literal(dense<[1, 0, 1]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %y0 = torch.aten.index_select %0, %1, %2 : !torch.vtensor<[2,3,2],f32>, !torch.int, !torch.vtensor<[3],si64> -> !torch.vtensor<[2,3,2],f32>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3,2],f32> -> tensor<2x3x2xf32>
  check.expect_almost_eq_const %3, dense<[[[1.0, 1.75], [-0.125, 0.0], [1.0, 1.75]], [[-1.0625, -0.8125], [1.25, 1.75], [-1.0625, -0.8125]]]> : tensor<2x3x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @gather_1() {
  %0 = torch.vtensor.literal(dense<[[-0.875, -1.5625, -0.3125], [0.4375, -0.1875, 1.0625]]> : tensor<2x3xf32>) : !torch.vtensor<[2,3],f32>
  %1 = torch.constant.int 1
  %2 = torch.vtensor.literal(dense<[[2, 2], [0, 1]]> : tensor<2x2xsi64>) : !torch.vtensor<[2,2],si64>
  %3 = torch.constant.bool false
  %y0 = torch.aten.gather %0, %1, %2, %3 : !torch.vtensor<[2,3],f32>, !torch.int, !torch.vtensor<[2,2],si64>, !torch.bool -> !torch.vtensor<[2,2],f32>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,2],f32> -> tensor<2x2xf32>
  check.expect_almost_eq_const %4, dense<[[-0.3125, -0.3125], [0.4375, -0.1875]]> : tensor<2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @scatter.src_1() {
  %0 = torch.vtensor.literal(dense<[[-0.875, -1.5625, -0.3125], [0.4375, -0.1875, 1.0625]]> : tensor<2x3xf32>) : !torch.vtensor<[2,3],f32>
  %1 = torch.constant.int 0
  %2 = torch.vtensor.literal(dense<[[1, 0]]> : tensor<1x2xsi64>) : !torch.vtensor<[1,2],si64>
  %3 = torch.vtensor.literal(dense<[[-0.5625, 0.4375, 1.0625], [1.625, -0.3125, -1.875]]> : tensor<2x3xf32>) : !torch.vtensor<[2,3],f32>
  %y0 = torch.aten.scatter.src %0, %1, %2, %3 : !torch.vtensor<[2,3],f32>, !torch.int, !torch.vtensor<[1,2],si64>, !torch.vtensor<[2,3],f32> -> !torch.vtensor<[2,3],f32>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3],f32> -> tensor<2x3xf32>
  check.expect_almost_eq_const %4, dense<[[-0.875, 0.4375, -0.3125], [-0.5625, -0.1875, 1.0625]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @scatter.value_1() {
  %0 = torch.vtensor.literal(dense<[[-0.875, -1.5625, -0.3125], [0.4375, -0.1875, 1.0625]]> : tensor<2x3xf32>) : !torch.vtensor<[2,3],f32>
  %1 = torch.constant.int 1
  %2 = torch.vtensor.literal(dense<[[2, 2], [0, 1]]> : tensor<2x2xsi64>) : !torch.vtensor<[2,2],si64>
  %3 = torch.constant.int 7
  %y0 = torch.aten.scatter.value %0, %1, %2, %3 : !torch.vtensor<[2,3],f32>, !torch.int, !torch.vtensor<[2,2],si64>, !torch.int -> !torch.vtensor<[2,3],f32>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3],f32> -> tensor<2x3xf32>
  check.expect_almost_eq_const %4, dense<[[-0.875, -1.5625, 7.0], [7.0, 7.0, 1.0625]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @scatter_add_1() {
  %0 = torch.vtensor.literal(dense<[[-0.875, -1.5625, -0.3125], [0.4375, -0.1875, 1.0625]]> : tensor<2x3xf32>) : !torch.vtensor<[2,3],f32>
  %1 = torch.constant.int 1
  %2 = torch.vtensor.literal(dense<[[2, 2], [0, 1]]> : tensor<2x2xsi64>) : !torch.vtensor<[2,2],si64>
  %3 = torch.vtensor.literal(dense<[[0.8125, 0.0625], [1.4375, -0.1875]]> : tensor<2x2xf32>) : !torch.vtensor<[2,2],f32>
  %y0 = torch.aten.scatter_add %0, %1, %2, %3 : !torch.vtensor<[2,3],f32>, !torch.int, !torch.vtensor<[2,2],si64>, !torch.vtensor<[2,2],f32> -> !torch.vtensor<[2,3],f32>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3],f32> -> tensor<2x3xf32>
  check.expect_almost_eq_const %4, dense<[[-0.875, -1.5625, 0.5625], [1.875, -0.375, 1.0625]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @scatter.reduce_1() {
  %0 = torch.vtensor.literal(dense<[[-0.875, -1.5625, -0.3125], [0.4375, -0.1875, 1.0625]]> : tensor<2x3xf32>) : !torch.vtensor<[2,3],f32>
  %1 = torch.constant.int 1
  %2 = torch.vtensor.literal(dense<[[2, 2], [0, 1]]> : tensor<2x2xsi64>) : !torch.vtensor<[2,2],si64>
  %3 = torch.vtensor.literal(dense<[[-0.5625, -1.8125], [-0.1875, 0.5625]]> : tensor<2x2xf32>) : !torch.vtensor<[2,2],f32>
  %4 = torch.constant.str "multiply"
  %y0 = torch.aten.scatter.reduce %0, %1, %2, %3, %4 : !torch.vtensor<[2,3],f32>, !torch.int, !torch.vtensor<[2,2],si64>, !torch.vtensor<[2,2],f32>, !torch.str -> !torch.vtensor<[2,3],f32>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3],f32> -> tensor<2x3xf32>
  check.expect_almost_eq_const %5, dense<[[-0.875, -1.5625, -0.31860352], [-0.08203125, -0.10546875, 1.0625]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @scatter_reduce.two_1() {
  %0 = torch.vtensor.literal(dense<[[-0.875, -1.5625, -0.3125], [0.4375, -0.1875, 1.0625]]> : tensor<2x3xf32>) : !torch.vtensor<[2,3],f32>
  %1 = torch.constant.int 1
  %2 = torch.vtensor.literal(dense<[[2, 2], [0, 1]]> : tensor<2x2xsi64>) : !torch.vtensor<[2,2],si64>
  %3 = torch.vtensor.literal(dense<[[1.0625, 1.375], [-1.1875, 0.3125]]> : tensor<2x2xf32>) : !torch.vtensor<[2,2],f32>
  %4 = torch.constant.str "sum"
  %5 = torch.constant.bool false
  %y0 = torch.aten.scatter_reduce.two %0, %1, %2, %3, %4, %5 : !torch.vtensor<[2,3],f32>, !torch.int, !torch.vtensor<[2,2],si64>, !torch.vtensor<[2,2],f32>, !torch.str, !torch.bool -> !torch.vtensor<[2,3],f32>
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3],f32> -> tensor<2x3xf32>
  check.expect_almost_eq_const %6, dense<[[-0.875, -1.5625, 2.4375], [-1.1875, 0.3125, 1.0625]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @scatter_reduce.two_2() {
  %0 = torch.vtensor.literal(dense<[[-0.875, -1.5625, -0.3125], [0.4375, -0.1875, 1.0625]]> : tensor<2x3xf32>) : !torch.vtensor<[2,3],f32>
  %1 = torch.constant.int 1
  %2 = torch.vtensor.literal(dense<[[2, 2], [0, 1]]> : tensor<2x2xsi64>) : !torch.vtensor<[2,2],si64>
  %3 = torch.vtensor.literal(dense<[[1.1875, -1.0], [-0.625, 1.3125]]> : tensor<2x2xf32>) : !torch.vtensor<[2,2],f32>
  %4 = torch.constant.str "prod"
  %5 = torch.constant.bool false
  %y0 = torch.aten.scatter_reduce.two %0, %1, %2, %3, %4, %5 : !torch.vtensor<[2,3],f32>, !torch.int, !torch.vtensor<[2,2],si64>, !torch.vtensor<[2,2],f32>, !torch.str, !torch.bool -> !torch.vtensor<[2,3],f32>
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3],f32> -> tensor<2x3xf32>
  check.expect_almost_eq_const %6, dense<[[-0.875, -1.5625, -1.1875], [-0.625, 1.3125, 1.0625]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @scatter_reduce.two_3() {
  %0 = torch.vtensor.literal(dense<[[-0.875, -1.5625, -0.3125], [0.4375, -0.1875, 1.0625]]> : tensor<2x3xf32>) : !torch.vtensor<[2,3],f32>
  %1 = torch.constant.int 1
  %2 = torch.vtensor.literal(dense<[[2, 2], [0, 1]]> : tensor<2x2xsi64>) : !torch.vtensor<[2,2],si64>
  %3 = torch.vtensor.literal(dense<[[0.3125, 0.0], [0.6875, 0.0]]> : tensor<2x2xf32>) : !torch.vtensor<[2,2],f32>
  %4 = torch.constant.str "amax"
  %5 = torch.constant.bool false
  %y0 = torch.aten.scatter_reduce.two %0, %1, %2, %3, %4, %5 : !torch.vtensor<[2,3],f32>, !torch.int, !torch.vtensor<[2,2],si64>, !torch.vtensor<[2,2],f32>, !torch.str, !torch.bool -> !torch.vtensor<[2,3],f32>
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3],f32> -> tensor<2x3xf32>
  check.expect_almost_eq_const %6, dense<[[-0.875, -1.5625, 0.3125], [0.6875, 0.0, 1.0625]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @scatter_reduce.two_4() {
  %0 = torch.vtensor.literal(dense<[[-0.875, -1.5625, -0.3125], [0.4375, -0.1875, 1.0625]]> : tensor<2x3xf32>) : !torch.vtensor<[2,3],f32>
  %1 = torch.constant.int 1
  %2 = torch.vtensor.literal(dense<[[2, 2], [0, 1]]> : tensor<2x2xsi64>) : !torch.vtensor<[2,2],si64>
  %3 = torch.vtensor.literal(dense<[[1.875, 1.0], [-1.8125, -1.4375]]> : tensor<2x2xf32>) : !torch.vtensor<[2,2],f32>
  %4 = torch.constant.str "amin"
  %5 = torch.constant.bool true
  %y0 = torch.aten.scatter_reduce.two %0, %1, %2, %3, %4, %5 : !torch.vtensor<[2,3],f32>, !torch.int, !torch.vtensor<[2,2],si64>, !torch.vtensor<[2,2],f32>, !torch.str, !torch.bool -> !torch.vtensor<[2,3],f32>
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3],f32> -> tensor<2x3xf32>
  check.expect_almost_eq_const %6, dense<[[-0.875, -1.5625, -0.3125], [-1.8125, -1.4375, 1.0625]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @scatter_reduce.two_5() {
  %0 = torch.vtensor.literal(dense<[[-0.875, -1.5625, -0.3125], [0.4375, -0.1875, 1.0625]]> : tensor<2x3xf32>) : !torch.vtensor<[2,3],f32>
  %1 = torch.constant.int 1
  %2 = torch.vtensor.literal(dense<[[2, 2], [0, 1]]> : tensor<2x2xsi64>) : !torch.vtensor<[2,2],si64>
  %3 = torch.vtensor.literal(dense<[[0.125, 1.25], [-1.75, 0.6875]]> : tensor<2x2xf32>) : !torch.vtensor<[2,2],f32>
  %4 = torch.constant.str "mean"
  %5 = torch.constant.bool true
  %y0 = torch.aten.scatter_reduce.two %0, %1, %2, %3, %4, %5 : !torch.vtensor<[2,3],f32>, !torch.int, !torch.vtensor<[2,2],si64>, !torch.vtensor<[2,2],f32>, !torch.str, !torch.bool -> !torch.vtensor<[2,3],f32>
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3],f32> -> tensor<2x3xf32>
  check.expect_almost_eq_const %6, dense<[[-0.875, -1.5625, 0.35416666], [-0.65625, 0.25, 1.0625]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @scatter_reduce.two_6() {
  %0 = torch.vtensor.literal(dense<[[-0.875, -1.5625, -0.3125], [0.4375, -0.1875, 1.0625]]> : tensor<2x3xf32>) : !torch.vtensor<[2,3],f32>
  %1 = torch.constant.int 1
  %2 = torch.vtensor.literal(dense<[[2, 2], [0, 1]]> : tensor<2x2xsi64>) : !torch.vtensor<[2,2],si64>
  %3 = torch.vtensor.literal(dense<[[1.0, 1.125], [1.4375, -1.25]]> : tensor<2x2xf32>) : !torch.vtensor<[2,2],f32>
  %4 = torch.constant.str "mean"
  %5 = torch.constant.bool false
  %y0 = torch.aten.scatter_reduce.two %0, %1, %2, %3, %4, %5 : !torch.vtensor<[2,3],f32>, !torch.int, !torch.vtensor<[2,2],si64>, !torch.vtensor<[2,2],f32>, !torch.str, !torch.bool -> !torch.vtensor<[2,3],f32>
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3],f32> -> tensor<2x3xf32>
  check.expect_almost_eq_const %6, dense<[[-0.875, -1.5625, 1.0625], [1.4375, -1.25, 1.0625]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @index_add_1() {
  %0 = torch.vtensor.literal(dense<[[-0.875, -1.5625, -0.3125], [0.4375, -0.1875, 1.0625]]> : tensor<2x3xf32>) : !torch.vtensor<[2,3],f32>
  %1 = torch.constant.int 0
  %2 = torch.vtensor.literal(dense<[1, 0, 1]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %3 = torch.vtensor.literal(dense<[[0.1875, 1.1875, -0.625], [-1.25, -0.125, -1.6875], [-1.125, 1.375, 0.625]]> : tensor<3x3xf32>) : !torch.vtensor<[3,3],f32>
  %4 = torch.constant.int 2
  %y0 = torch.operator "torch.aten.index_add"(%0, %1, %2, %3, %4) : (!torch.vtensor<[2,3],f32>, !torch.int, !torch.vtensor<[3],si64>, !torch.vtensor<[3,3],f32>, !torch.int) -> (!torch.vtensor<[2,3],f32>)
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3],f32> -> tensor<2x3xf32>
  check.expect_almost_eq_const %5, dense<[[-3.375, -1.8125, -3.6875], [-1.4375, 4.9375, 1.0625]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @index_copy_1() {
  %0 = torch.vtensor.literal(dense<[[-0.875, -1.5625, -0.3125], [0.4375, -0.1875, 1.0625]]> : tensor<2x3xf32>) : !torch.vtensor<[2,3],f32>
  %1 = torch.constant.int 1
  %2 = torch.vtensor.literal(dense<[2, 0]> : tensor<2xsi64>) : !torch.vtensor<[2],si64>
  %3 = torch.vtensor.literal(dense<[[1.4375, 1.3125], [1.5, -0.8125]]> : tensor<2x2xf32>) : !torch.vtensor<[2,2],f32>
  %y0 = torch.operator "torch.aten.index_copy"(%0, %1, %2, %3) : (!torch.vtensor<[2,3],f32>, !torch.int, !torch.vtensor<[2],si64>, !torch.vtensor<[2,2],f32>) -> (!torch.vtensor<[2,3],f32>)
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3],f32> -> tensor<2x3xf32>
  check.expect_almost_eq_const %4, dense<[[1.3125, -1.5625, 1.4375], [-0.8125, -0.1875, 1.5]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @nonzero_1() {
  %0 = torch.vtensor.literal(dense<[[true, false, true], [false, false, true]]> : tensor<2x3xi1>) : !torch.vtensor<[2,3],i1>
  %y0 = torch.aten.nonzero %0 : !torch.vtensor<[2,3],i1> -> !torch.vtensor<[3,2],si64>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3,2],si64> -> tensor<3x2xi64>
  check.expect_eq_const %1, dense<[[0, 0], [0, 2], [1, 2]]> : tensor<3x2xi64>
  return
}

func.func @masked_select_1() {
  %0 = torch.vtensor.literal(dense<[[-0.875, -1.5625, -0.3125], [0.4375, -0.1875, 1.0625]]> : tensor<2x3xf32>) : !torch.vtensor<[2,3],f32>
  %1 = torch.vtensor.literal(dense<[true, false, true]> : tensor<3xi1>) : !torch.vtensor<[3],i1>
  %y0 = torch.aten.masked_select %0, %1 : !torch.vtensor<[2,3],f32>, !torch.vtensor<[3],i1> -> !torch.vtensor<[4],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[4],f32> -> tensor<4xf32>
  check.expect_almost_eq_const %2, dense<[-0.875, -0.3125, 0.4375, 1.0625]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @masked_scatter_1() {
  %0 = torch.vtensor.literal(dense<[[-0.875, -1.5625, -0.3125], [0.4375, -0.1875, 1.0625]]> : tensor<2x3xf32>) : !torch.vtensor<[2,3],f32>
  %1 = torch.vtensor.literal(dense<[[true, false, true], [false, false, true]]> : tensor<2x3xi1>) : !torch.vtensor<[2,3],i1>
  %2 = torch.vtensor.literal(dense<[-0.125, 0.4375, -0.9375, 1.625]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %y0 = torch.aten.masked_scatter %0, %1, %2 : !torch.vtensor<[2,3],f32>, !torch.vtensor<[2,3],i1>, !torch.vtensor<[4],f32> -> !torch.vtensor<[2,3],f32>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3],f32> -> tensor<2x3xf32>
  check.expect_almost_eq_const %3, dense<[[-0.125, -1.5625, 0.4375], [0.4375, -0.1875, -0.9375]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @one_hot_1() {
  %0 = torch.vtensor.literal(dense<[[2, 2], [0, 1]]> : tensor<2x2xsi64>) : !torch.vtensor<[2,2],si64>
  %1 = torch.constant.int -1
  %y0 = torch.aten.one_hot %0, %1 : !torch.vtensor<[2,2],si64>, !torch.int -> !torch.vtensor<[2,2,3],si64>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,2,3],si64> -> tensor<2x2x3xi64>
  check.expect_eq_const %2, dense<[[[0, 0, 1], [0, 0, 1]], [[1, 0, 0], [0, 1, 0]]]> : tensor<2x2x3xi64>
  return
}

func.func @embedding_1() {
  %0 = torch.vtensor.literal(dense<[[-2.0, 1.3125], [0.5625, -1.0], [0.875, -0.375]]> : tensor<3x2xf32>) : !torch.vtensor<[3,2],f32>
  %1 = torch.vtensor.literal(dense<[[2, 2], [0, 1]]> : tensor<2x2xsi64>) : !torch.vtensor<[2,2],si64>
  %2 = torch.constant.int -1
  %3 = torch.constant.bool false
  %y0 = torch.aten.embedding %0, %1, %2, %3, %3 : !torch.vtensor<[3,2],f32>, !torch.vtensor<[2,2],si64>, !torch.int, !torch.bool, !torch.bool -> !torch.vtensor<[2,2,2],f32>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,2,2],f32> -> tensor<2x2x2xf32>
  check.expect_almost_eq_const %4, dense<[[[0.875, -0.375], [0.875, -0.375]], [[-2.0, 1.3125], [0.5625, -1.0]]]> : tensor<2x2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @_embedding_bag_1() {
  %0 = torch.vtensor.literal(dense<[[-2.0, 1.3125], [0.5625, -1.0], [0.875, -0.375]]> : tensor<3x2xf32>) : !torch.vtensor<[3,2],f32>
  %1 = torch.vtensor.literal(dense<[0, 2, 1, 2, 0]> : tensor<5xsi64>) : !torch.vtensor<[5],si64>
  %2 = torch.vtensor.literal(dense<[0, 2, 2]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %3 = torch.constant.bool false
  %4 = torch.constant.int 0
  %5 = torch.constant.none
  %6 = torch.constant.int 1
  %y0, %y1, %y2, %y3 = torch.aten._embedding_bag %0, %1, %2, %3, %4, %3, %5, %3, %6 : !torch.vtensor<[3,2],f32>, !torch.vtensor<[5],si64>, !torch.vtensor<[3],si64>, !torch.bool, !torch.int, !torch.bool, !torch.none, !torch.bool, !torch.int -> !torch.vtensor<[3,2],f32>, !torch.vtensor<[5],si64>, !torch.vtensor<[3],si64>, !torch.vtensor<[3],si64>
  %7 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3,2],f32> -> tensor<3x2xf32>
  check.expect_almost_eq_const %7, dense<[[-1.125, 0.9375], [0.0, 0.0], [-1.125, 0.9375]]> : tensor<3x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @_embedding_bag_2() {
  %0 = torch.vtensor.literal(dense<[[-2.0, 1.3125], [0.5625, -1.0], [0.875, -0.375]]> : tensor<3x2xf32>) : !torch.vtensor<[3,2],f32>
  %1 = torch.vtensor.literal(dense<[0, 2, 1, 2, 0]> : tensor<5xsi64>) : !torch.vtensor<[5],si64>
  %2 = torch.vtensor.literal(dense<[0, 2, 2]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %3 = torch.constant.bool false
  %4 = torch.constant.int 1
  %5 = torch.constant.none
  %y0, %y1, %y2, %y3 = torch.aten._embedding_bag %0, %1, %2, %3, %4, %3, %5, %3, %4 : !torch.vtensor<[3,2],f32>, !torch.vtensor<[5],si64>, !torch.vtensor<[3],si64>, !torch.bool, !torch.int, !torch.bool, !torch.none, !torch.bool, !torch.int -> !torch.vtensor<[3,2],f32>, !torch.vtensor<[5],si64>, !torch.vtensor<[3],si64>, !torch.vtensor<[3],si64>
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3,2],f32> -> tensor<3x2xf32>
  check.expect_almost_eq_const %6, dense<[[-0.5625, 0.46875], [0.0, 0.0], [-0.5625, 0.46875]]> : tensor<3x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @_embedding_bag_3() {
  %0 = torch.vtensor.literal(dense<[[-2.0, 1.3125], [0.5625, -1.0], [0.875, -0.375]]> : tensor<3x2xf32>) : !torch.vtensor<[3,2],f32>
  %1 = torch.vtensor.literal(dense<[0, 2, 1, 2, 0]> : tensor<5xsi64>) : !torch.vtensor<[5],si64>
  %2 = torch.vtensor.literal(dense<[0, 2, 2]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %3 = torch.constant.bool false
  %4 = torch.constant.int 2
  %5 = torch.constant.none
  %6 = torch.constant.int 1
  %y0, %y1, %y2, %y3 = torch.aten._embedding_bag %0, %1, %2, %3, %4, %3, %5, %3, %6 : !torch.vtensor<[3,2],f32>, !torch.vtensor<[5],si64>, !torch.vtensor<[3],si64>, !torch.bool, !torch.int, !torch.bool, !torch.none, !torch.bool, !torch.int -> !torch.vtensor<[3,2],f32>, !torch.vtensor<[5],si64>, !torch.vtensor<[3],si64>, !torch.vtensor<[3,2],si64>
  %7 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3,2],f32> -> tensor<3x2xf32>
  check.expect_almost_eq_const %7, dense<[[0.875, 1.3125], [0.0, 0.0], [0.875, 1.3125]]> : tensor<3x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @_embedding_bag_forward_only_1() {
  %0 = torch.vtensor.literal(dense<[[-2.0, 1.3125], [0.5625, -1.0], [0.875, -0.375]]> : tensor<3x2xf32>) : !torch.vtensor<[3,2],f32>
  %1 = torch.vtensor.literal(dense<[0, 2, 1, 2, 0]> : tensor<5xsi64>) : !torch.vtensor<[5],si64>
  %2 = torch.vtensor.literal(dense<[0, 3, 5]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %3 = torch.constant.bool false
  %4 = torch.constant.int 0
  %5 = torch.vtensor.literal(dense<[1.3125, 1.9375, -0.875, -0.125, -1.1875]> : tensor<5xf32>) : !torch.vtensor<[5],f32>
  %6 = torch.constant.bool true
  %7 = torch.constant.int 1
  %y0, %y1, %y2, %y3 = torch.operator "torch.aten._embedding_bag_forward_only"(%0, %1, %2, %3, %4, %3, %5, %6, %7) : (!torch.vtensor<[3,2],f32>, !torch.vtensor<[5],si64>, !torch.vtensor<[3],si64>, !torch.bool, !torch.int, !torch.bool, !torch.vtensor<[5],f32>, !torch.bool, !torch.int) -> (!torch.vtensor<[2,2],f32>, !torch.vtensor<[5],si64>, !torch.vtensor<[3],si64>, !torch.vtensor<[3],si64>)
  %8 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,2],f32> -> tensor<2x2xf32>
  check.expect_almost_eq_const %8, dense<[[-0.9296875, 0.99609375], [2.265625, -1.5117188]]> : tensor<2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @embedding_bag.padding_idx_1() {
  %0 = torch.vtensor.literal(dense<[[-2.0, 1.3125], [0.5625, -1.0], [0.875, -0.375]]> : tensor<3x2xf32>) : !torch.vtensor<[3,2],f32>
  %1 = torch.vtensor.literal(dense<[0, 2, 1, 2, 0]> : tensor<5xsi64>) : !torch.vtensor<[5],si64>
  %2 = torch.vtensor.literal(dense<[0, 3, 5]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %3 = torch.constant.bool false
  %4 = torch.constant.int 0
  %5 = torch.vtensor.literal(dense<[1.3125, 1.9375, -0.875, -0.125, -1.1875]> : tensor<5xf32>) : !torch.vtensor<[5],f32>
  %6 = torch.constant.bool true
  %7 = torch.constant.int 1
  %y0, %y1, %y2, %y3 = torch.aten.embedding_bag.padding_idx %0, %1, %2, %3, %4, %3, %5, %6, %7 : !torch.vtensor<[3,2],f32>, !torch.vtensor<[5],si64>, !torch.vtensor<[3],si64>, !torch.bool, !torch.int, !torch.bool, !torch.vtensor<[5],f32>, !torch.bool, !torch.int -> !torch.vtensor<[2,2],f32>, !torch.vtensor<[5],si64>, !torch.vtensor<[3],si64>, !torch.vtensor<[3],si64>
  %8 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,2],f32> -> tensor<2x2xf32>
  check.expect_almost_eq_const %8, dense<[[-0.9296875, 0.99609375], [2.265625, -1.5117188]]> : tensor<2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @embedding_dense_backward_1() {
  %0 = torch.vtensor.literal(dense<[[[0.75, 0.5], [1.375, 1.1875]], [[1.875, 1.8125], [1.5625, -1.4375]]]> : tensor<2x2x2xf32>) : !torch.vtensor<[2,2,2],f32>
  %1 = torch.vtensor.literal(dense<[[2, 2], [0, 1]]> : tensor<2x2xsi64>) : !torch.vtensor<[2,2],si64>
  %2 = torch.constant.int 3
  %3 = torch.constant.int 0
  %4 = torch.constant.bool true
  %y0 = torch.aten.embedding_dense_backward %0, %1, %2, %3, %4 : !torch.vtensor<[2,2,2],f32>, !torch.vtensor<[2,2],si64>, !torch.int, !torch.int, !torch.bool -> !torch.vtensor<[3,2],f32>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3,2],f32> -> tensor<3x2xf32>
  check.expect_almost_eq_const %5, dense<[[0.0, 0.0], [1.5625, -1.4375], [1.0625, 0.84375]]> : tensor<3x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}
