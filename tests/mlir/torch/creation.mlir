// Written by tests/oracle/torch_ops.py. The values are PyTorch's.

func.func @zeros_1() {
  %0 = torch.constant.int 2
  %1 = torch.constant.int 1
  %2 = torch.prim.ListConstruct %0, %1 : (!torch.int, !torch.int) -> !torch.list<int>
  %3 = torch.constant.none
  %y0 = torch.aten.zeros %2, %3, %3, %3, %3 : !torch.list<int>, !torch.none, !torch.none, !torch.none, !torch.none -> !torch.vtensor<[2,1],f32>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,1],f32> -> tensor<2x1xf32>
  check.expect_almost_eq_const %4, dense<[[0.0], [0.0]]> : tensor<2x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ones_1() {
  %0 = torch.constant.int 2
  %1 = torch.constant.int 1
  %2 = torch.prim.ListConstruct %0, %1 : (!torch.int, !torch.int) -> !torch.list<int>
  %3 = torch.constant.none
  %y0 = torch.aten.ones %2, %3, %3, %3, %3 : !torch.list<int>, !torch.none, !torch.none, !torch.none, !torch.none -> !torch.vtensor<[2,1],f32>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,1],f32> -> tensor<2x1xf32>
  check.expect_almost_eq_const %4, dense<[[1.0], [1.0]]> : tensor<2x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @zeros_like_1() {
  %0 = torch.vtensor.literal(dense<[5, 9]> : tensor<2xsi64>) : !torch.vtensor<[2],si64>
  %1 = torch.constant.none
  %y0 = torch.aten.zeros_like %0, %1, %1, %1, %1, %1 : !torch.vtensor<[2],si64>, !torch.none, !torch.none, !torch.none, !torch.none, !torch.none -> !torch.vtensor<[2],si64>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2],si64> -> tensor<2xi64>
  check.expect_eq_const %2, dense<[0, 0]> : tensor<2xi64>
  return
}

func.func @ones_like_1() {
  %0 = torch.vtensor.literal(dense<[5, 9]> : tensor<2xsi64>) : !torch.vtensor<[2],si64>
  %1 = torch.constant.none
  %y0 = torch.aten.ones_like %0, %1, %1, %1, %1, %1 : !torch.vtensor<[2],si64>, !torch.none, !torch.none, !torch.none, !torch.none, !torch.none -> !torch.vtensor<[2],si64>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2],si64> -> tensor<2xi64>
  check.expect_eq_const %2, dense<[1, 1]> : tensor<2xi64>
  return
}

func.func @zero_1() {
  %0 = torch.vtensor.literal(dense<[5, 9]> : tensor<2xsi64>) : !torch.vtensor<[2],si64>
  %y0 = torch.aten.zero %0 : !torch.vtensor<[2],si64> -> !torch.vtensor<[2],si64>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2],si64> -> tensor<2xi64>
  check.expect_eq_const %1, dense<[0, 0]> : tensor<2xi64>
  return
}

func.func @new_zeros_1() {
  %0 = torch.vtensor.literal(dense<[-0.125, 0.0]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %1 = torch.constant.int 3
  %2 = torch.prim.ListConstruct %1 : (!torch.int) -> !torch.list<int>
  %3 = torch.constant.none
  %y0 = torch.aten.new_zeros %0, %2, %1, %3, %3, %3 : !torch.vtensor<[2],f32>, !torch.list<int>, !torch.int, !torch.none, !torch.none, !torch.none -> !torch.vtensor<[3],si32>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],si32> -> tensor<3xi32>
  check.expect_eq_const %4, dense<[0, 0, 0]> : tensor<3xi32>
  return
}

func.func @new_ones_1() {
  %0 = torch.vtensor.literal(dense<[-0.125, 0.0]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %1 = torch.constant.int 3
  %2 = torch.prim.ListConstruct %1 : (!torch.int) -> !torch.list<int>
  %3 = torch.constant.none
  %y0 = torch.aten.new_ones %0, %2, %1, %3, %3, %3 : !torch.vtensor<[2],f32>, !torch.list<int>, !torch.int, !torch.none, !torch.none, !torch.none -> !torch.vtensor<[3],si32>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],si32> -> tensor<3xi32>
  check.expect_eq_const %4, dense<[1, 1, 1]> : tensor<3xi32>
  return
}

func.func @full_2() {
  %0 = torch.constant.int 2
  %1 = torch.prim.ListConstruct %0 : (!torch.int) -> !torch.list<int>
  %2 = torch.constant.int 7
  %3 = torch.constant.none
  %y0 = torch.aten.full %1, %2, %3, %3, %3, %3 : !torch.list<int>, !torch.int, !torch.none, !torch.none, !torch.none, !torch.none -> !torch.vtensor<[2],si64>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2],si64> -> tensor<2xi64>
  check.expect_eq_const %4, dense<[7, 7]> : tensor<2xi64>
  return
}

func.func @full_like_1() {
  %0 = torch.vtensor.literal(dense<[-9, -7]> : tensor<2xsi64>) : !torch.vtensor<[2],si64>
  %1 = torch.constant.float 2.5
  %2 = torch.constant.none
  %y0 = torch.aten.full_like %0, %1, %2, %2, %2, %2, %2 : !torch.vtensor<[2],si64>, !torch.float, !torch.none, !torch.none, !torch.none, !torch.none, !torch.none -> !torch.vtensor<[2],si64>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2],si64> -> tensor<2xi64>
  check.expect_eq_const %3, dense<[2, 2]> : tensor<2xi64>
  return
}

func.func @fill.Scalar_1() {
  %0 = torch.vtensor.literal(dense<[-9, -7]> : tensor<2xsi64>) : !torch.vtensor<[2],si64>
  %1 = torch.constant.float 2.5
  %y0 = torch.aten.fill.Scalar %0, %1 : !torch.vtensor<[2],si64>, !torch.float -> !torch.vtensor<[2],si64>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2],si64> -> tensor<2xi64>
  check.expect_eq_const %2, dense<[2, 2]> : tensor<2xi64>
  return
}

func.func @new_full_1() {
  %0 = torch.vtensor.literal(dense<[-0.125, 0.0]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %1 = torch.constant.int 1
  %2 = torch.prim.ListConstruct %1 : (!torch.int) -> !torch.list<int>
  %3 = torch.constant.float 0.1
  %4 = torch.constant.none
  %y0 = torch.aten.new_full %0, %2, %3, %4, %4, %4, %4 : !torch.vtensor<[2],f32>, !torch.list<int>, !torch.float, !torch.none, !torch.none, !torch.none, !torch.none -> !torch.vtensor<[1],f32>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1],f32> -> tensor<1xf32>
  check.expect_almost_eq_const %5, dense<[0.1]> : tensor<1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @fill.Tensor_1() {
  %0 = torch.vtensor.literal(dense<[-0.125, 0.0]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %1 = torch.vtensor.literal(dense<6> : tensor<si64>) : !torch.vtensor<[],si64>
  %y0 = torch.aten.fill.Tensor %0, %1 : !torch.vtensor<[2],f32>, !torch.vtensor<[],si64> -> !torch.vtensor<[2],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2],f32> -> tensor<2xf32>
  check.expect_almost_eq_const %2, dense<[6.0, 6.0]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @empty.memory_format_1() {
  %0 = torch.constant.int 0
  %1 = torch.constant.int 2
  %2 = torch.prim.ListConstruct %0, %1 : (!torch.int, !torch.int) -> !torch.list<int>
  %3 = torch.constant.none
  %y0 = torch.aten.empty.memory_format %2, %3, %3, %3, %3, %3 : !torch.list<int>, !torch.none, !torch.none, !torch.none, !torch.none, !torch.none -> !torch.vtensor<[0,2],f32>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[0,2],f32> -> tensor<0x2xf32>
  check.expect_almost_eq_const %4, dense<> : tensor<0x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @empty_strided_1() {
  %0 = torch.constant.int 0
  %1 = torch.constant.int 2
  %2 = torch.prim.ListConstruct %0, %1 : (!torch.int, !torch.int) -> !torch.list<int>
  %3 = torch.constant.int 1
  %4 = torch.prim.ListConstruct %1, %3 : (!torch.int, !torch.int) -> !torch.list<int>
  %5 = torch.constant.none
  %y0 = torch.aten.empty_strided %2, %4, %5, %5, %5, %5 : !torch.list<int>, !torch.list<int>, !torch.none, !torch.none, !torch.none, !torch.none -> !torch.vtensor<[0,2],f32>
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[0,2],f32> -> tensor<0x2xf32>
  check.expect_almost_eq_const %6, dense<> : tensor<0x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @empty_like_1() {
  %0 = torch.vtensor.literal(dense<> : tensor<0xf32>) : !torch.vtensor<[0],f32>
  %1 = torch.constant.none
  %y0 = torch.aten.empty_like %0, %1, %1, %1, %1, %1 : !torch.vtensor<[0],f32>, !torch.none, !torch.none, !torch.none, !torch.none, !torch.none -> !torch.vtensor<[0],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[0],f32> -> tensor<0xf32>
  check.expect_almost_eq_const %2, dense<> : tensor<0xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @new_empty_1() {
  %0 = torch.vtensor.literal(dense<[-0.125, 0.0]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %1 = torch.constant.int 0
  %2 = torch.prim.ListConstruct %1 : (!torch.int) -> !torch.list<int>
  %3 = torch.constant.none
  %y0 = torch.aten.new_empty %0, %2, %3, %3, %3, %3 : !torch.vtensor<[2],f32>, !torch.list<int>, !torch.none, !torch.none, !torch.none, !torch.none -> !torch.vtensor<[0],f32>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[0],f32> -> tensor<0xf32>
  check.expect_almost_eq_const %4, dense<> : tensor<0xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @new_empty_strided_1() {
  %0 = torch.vtensor.literal(dense<[-0.125, 0.0]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %1 = torch.constant.int 0
  %2 = torch.prim.ListConstruct %1 : (!torch.int) -> !torch.list<int>
  %3 = torch.constant.int 1
  %4 = torch.prim.ListConstruct %3 : (!torch.int) -> !torch.list<int>
  %5 = torch.constant.none
  %y0 = torch.aten.new_empty_strided %0, %2, %4, %5, %5, %5, %5 : !torch.vtensor<[2],f32>, !torch.list<int>, !torch.list<int>, !torch.none, !torch.none, !torch.none, !torch.none -> !torch.vtensor<[0],f32>
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[0],f32> -> tensor<0xf32>
  check.expect_almost_eq_const %6, dense<> : tensor<0xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @scalar_tensor_1() {
  %0 = torch.constant.float 0.1
  %1 = torch.constant.none
  %y0 = torch.aten.scalar_tensor %0, %1, %1, %1, %1 : !torch.float, !torch.none, !torch.none, !torch.none, !torch.none -> !torch.vtensor<[],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[],f32> -> tensor<f32>
  check.expect_almost_eq_const %2, dense<0.1> : tensor<f32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @prim.NumToTensor.Scalar_1() {
  %0 = torch.constant.float 0.1
  %y0 = torch.prim.NumToTensor.Scalar %0 : !torch.float -> !torch.vtensor<[],f64>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[],f64> -> tensor<f64>
  check.expect_almost_eq_const %1, dense<0.1> : tensor<f64>, tolerance = 1.0e-12, rtol = 1.0e-12
  return
}

func.func @arange_2() {
  %0 = torch.constant.float 2.5
  %1 = torch.constant.none
  %y0 = torch.aten.arange %0, %1, %1, %1, %1 : !torch.float, !torch.none, !torch.none, !torch.none, !torch.none -> !torch.vtensor<[3],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %2, dense<[0.0, 1.0, 2.0]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @arange.start_1() {
  %0 = torch.constant.int -1
  %1 = torch.constant.int 2
  %2 = torch.constant.none
  %y0 = torch.aten.arange.start %0, %1, %2, %2, %2, %2 : !torch.int, !torch.int, !torch.none, !torch.none, !torch.none, !torch.none -> !torch.vtensor<[3],si64>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],si64> -> tensor<3xi64>
  check.expect_eq_const %3, dense<[-1, 0, 1]> : tensor<3xi64>
  return
}

func.func @arange.start_step_1() {
  %0 = torch.constant.int 10
  %1 = torch.constant.int 3
  %2 = torch.constant.int -3
  %3 = torch.constant.none
  %y0 = torch.aten.arange.start_step %0, %1, %2, %3, %3, %3, %3 : !torch.int, !torch.int, !torch.int, !torch.none, !torch.none, !torch.none, !torch.none -> !torch.vtensor<[3],si64>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],si64> -> tensor<3xi64>
  check.expect_eq_const %4, dense<[10, 7, 4]> : tensor<3xi64>
  return
}

func.func @arange.start_step_2() {
  %0 = torch.constant.float 0.5
  %1 = torch.constant.int 1
  %2 = torch.constant.float 0.125
  %3 = torch.constant.int 5
  %4 = torch.constant.none
  %y0 = torch.aten.arange.start_step %0, %1, %2, %3, %4, %4, %4 : !torch.float, !torch.int, !torch.float, !torch.int, !torch.none, !torch.none, !torch.none -> !torch.vtensor<[4],f16>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[4],f16> -> tensor<4xf16>
  check.expect_eq_const %5, dense<[0.5, 0.625, 0.75, 0.875]> : tensor<4xf16>
  return
}

func.func @prims.iota_1() {
  %0 = torch.constant.int 3
  %1 = torch.constant.int 1
  %2 = torch.constant.int 2
  %3 = torch.constant.device "cpu"
  %4 = torch.constant.bool false
  %y0 = torch.prims.iota %0, %1, %2, %0, %3, %4 : !torch.int, !torch.int, !torch.int, !torch.int, !torch.Device, !torch.bool -> !torch.vtensor<[3],si32>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],si32> -> tensor<3xi32>
  check.expect_eq_const %5, dense<[1, 3, 5]> : tensor<3xi32>
  return
}

func.func @linspace_1() {
  %0 = torch.constant.int -1
  %1 = torch.constant.float 2.5
  %2 = torch.constant.int 5
  %3 = torch.constant.none
  %y0 = torch.aten.linspace %0, %1, %2, %3, %3, %3, %3 : !torch.int, !torch.float, !torch.int, !torch.none, !torch.none, !torch.none, !torch.none -> !torch.vtensor<[5],f32>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[5],f32> -> tensor<5xf32>
  check.expect_almost_eq_const %4, dense<[-1.0, -0.125, 0.75, 1.625, 2.5]> : tensor<5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @eye_1() {
  %0 = torch.constant.int 2
  %1 = torch.constant.none
  %y0 = torch.aten.eye %0, %1, %1, %1, %1 : !torch.int, !torch.none, !torch.none, !torch.none, !torch.none -> !torch.vtensor<[2,2],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,2],f32> -> tensor<2x2xf32>
  check.expect_almost_eq_const %2, dense<[[1.0, 0.0], [0.0, 1.0]]> : tensor<2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @eye.m_1() {
  %0 = torch.constant.int 2
  %1 = torch.constant.int 3
  %2 = torch.constant.int 4
  %3 = torch.constant.none
  %y0 = torch.aten.eye.m %0, %1, %2, %3, %3, %3 : !torch.int, !torch.int, !torch.int, !torch.none, !torch.none, !torch.none -> !torch.vtensor<[2,3],si64>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3],si64> -> tensor<2x3xi64>
  check.expect_eq_const %4, dense<[[1, 0, 0], [0, 1, 0]]> : tensor<2x3xi64>
  return
}

func.func @hann_window.periodic_1() {
  %0 = torch.constant.int 5
  %1 = torch.constant.bool false
  %2 = torch.constant.none
  %y0 = torch.aten.hann_window.periodic %0, %1, %2, %2, %2, %2 : !torch.int, !torch.bool, !torch.none, !torch.none, !torch.none, !torch.none -> !torch.vtensor<[5],f32>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[5],f32> -> tensor<5xf32>
  check.expect_almost_eq_const %3, dense<[0.0, 0.5, 1.0, 0.5, 2.9802322e-08]> : tensor<5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @alias_1() {
  %0 = torch.vtensor.literal(dense<[-0.125, 0.0]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %y0 = torch.aten.alias %0 : !torch.vtensor<[2],f32> -> !torch.vtensor<[2],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2],f32> -> tensor<2xf32>
  check.expect_almost_eq_const %1, dense<[-0.125, 0.0]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @alias_copy_1() {
  %0 = torch.vtensor.literal(dense<[-0.125, 0.0]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %y0 = torch.aten.alias_copy %0 : !torch.vtensor<[2],f32> -> !torch.vtensor<[2],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2],f32> -> tensor<2xf32>
  check.expect_almost_eq_const %1, dense<[-0.125, 0.0]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @detach_1() {
  %0 = torch.vtensor.literal(dense<[-0.125, 0.0]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %y0 = torch.aten.detach %0 : !torch.vtensor<[2],f32> -> !torch.vtensor<[2],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2],f32> -> tensor<2xf32>
  check.expect_almost_eq_const %1, dense<[-0.125, 0.0]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @detach_copy_1() {
  %0 = torch.vtensor.literal(dense<[-0.125, 0.0]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %y0 = torch.aten.detach_copy %0 : !torch.vtensor<[2],f32> -> !torch.vtensor<[2],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2],f32> -> tensor<2xf32>
  check.expect_almost_eq_const %1, dense<[-0.125, 0.0]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @lift_fresh_copy_1() {
  %0 = torch.vtensor.literal(dense<[-0.125, 0.0]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %y0 = torch.aten.lift_fresh_copy %0 : !torch.vtensor<[2],f32> -> !torch.vtensor<[2],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2],f32> -> tensor<2xf32>
  check.expect_almost_eq_const %1, dense<[-0.125, 0.0]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @cpu_1() {
  %0 = torch.vtensor.literal(dense<[-0.125, 0.0]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %y0 = torch.aten.cpu %0 : !torch.vtensor<[2],f32> -> !torch.vtensor<[2],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2],f32> -> tensor<2xf32>
  check.expect_almost_eq_const %1, dense<[-0.125, 0.0]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @prims.view_of_1() {
  %0 = torch.vtensor.literal(dense<[-0.125, 0.0]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %y0 = torch.prims.view_of %0 : !torch.vtensor<[2],f32> -> !torch.vtensor<[2],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2],f32> -> tensor<2xf32>
  check.expect_almost_eq_const %1, dense<[-0.125, 0.0]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @clone_1() {
  %0 = torch.vtensor.literal(dense<[-0.125, 0.0]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %1 = torch.constant.none
  %y0 = torch.aten.clone %0, %1 : !torch.vtensor<[2],f32>, !torch.none -> !torch.vtensor<[2],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2],f32> -> tensor<2xf32>
  check.expect_almost_eq_const %2, dense<[-0.125, 0.0]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @contiguous_1() {
  %0 = torch.vtensor.literal(dense<[-0.125, 0.0]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %1 = torch.constant.int 0
  %y0 = torch.aten.contiguous %0, %1 : !torch.vtensor<[2],f32>, !torch.int -> !torch.vtensor<[2],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2],f32> -> tensor<2xf32>
  check.expect_almost_eq_const %2, dense<[-0.125, 0.0]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @to.dtype_1() {
  %0 = torch.vtensor.literal(dense<[-2.75, 0.5, 3.5]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %1 = torch.constant.int 3
  %2 = torch.constant.bool false
  %3 = torch.constant.none
  %y0 = torch.aten.to.dtype %0, %1, %2, %2, %3 : !torch.vtensor<[3],f32>, !torch.int, !torch.bool, !torch.bool, !torch.none -> !torch.vtensor<[3],si32>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],si32> -> tensor<3xi32>
  check.expect_eq_const %4, dense<[-2, 0, 3]> : tensor<3xi32>
  return
}

func.func @prims.convert_element_type_1() {
  %0 = torch.vtensor.literal(dense<[-2.75, 0.5, 3.5]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %1 = torch.constant.int 3
  %y0 = torch.prims.convert_element_type %0, %1 : !torch.vtensor<[3],f32>, !torch.int -> !torch.vtensor<[3],si32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],si32> -> tensor<3xi32>
  check.expect_eq_const %2, dense<[-2, 0, 3]> : tensor<3xi32>
  return
}

func.func @to.dtype_layout_1() {
  %0 = torch.vtensor.literal(dense<[0.1, 65520.0]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %1 = torch.constant.int 5
  %2 = torch.constant.none
  %3 = torch.constant.bool false
  %y0 = torch.aten.to.dtype_layout %0, %1, %2, %2, %2, %3, %3, %2 : !torch.vtensor<[2],f32>, !torch.int, !torch.none, !torch.none, !torch.none, !torch.bool, !torch.bool, !torch.none -> !torch.vtensor<[2],f16>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2],f16> -> tensor<2xf16>
  check.expect_eq_const %4, dense<[0.099975586, 0x7C00]> : tensor<2xf16>
  return
}

func.func @_to_copy_1() {
  %0 = torch.vtensor.literal(dense<[0.1, 65520.0]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %1 = torch.constant.int 5
  %2 = torch.constant.none
  %3 = torch.constant.bool false
  %y0 = torch.aten._to_copy %0, %1, %2, %2, %2, %3, %2 : !torch.vtensor<[2],f32>, !torch.int, !torch.none, !torch.none, !torch.none, !torch.bool, !torch.none -> !torch.vtensor<[2],f16>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2],f16> -> tensor<2xf16>
  check.expect_eq_const %4, dense<[0.099975586, 0x7C00]> : tensor<2xf16>
  return
}

func.func @to.device_1() {
  %0 = torch.vtensor.literal(dense<[9, -5, -4]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %1 = torch.constant.device "cpu"
  %2 = torch.constant.int 11
  %3 = torch.constant.bool false
  %4 = torch.constant.none
  %y0 = torch.aten.to.device %0, %1, %2, %3, %3, %4 : !torch.vtensor<[3],si64>, !torch.Device, !torch.int, !torch.bool, !torch.bool, !torch.none -> !torch.vtensor<[3],i1>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],i1> -> tensor<3xi1>
  check.expect_eq_const %5, dense<[true, true, true]> : tensor<3xi1>
  return
}

func.func @to.prim_Device_1() {
  %0 = torch.vtensor.literal(dense<[9, -5, -4]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %1 = torch.constant.device "cpu"
  %2 = torch.constant.int 11
  %3 = torch.constant.bool false
  %y0 = torch.aten.to.prim_Device %0, %1, %2, %3, %3 : !torch.vtensor<[3],si64>, !torch.Device, !torch.int, !torch.bool, !torch.bool -> !torch.vtensor<[3],i1>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],i1> -> tensor<3xi1>
  check.expect_eq_const %4, dense<[true, true, true]> : tensor<3xi1>
  return
}

func.func @type_as_1() {
  %0 = torch.vtensor.literal(dense<[-0.125, 0.0]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %1 = torch.vtensor.literal(dense<[7, -1]> : tensor<2xsi64>) : !torch.vtensor<[2],si64>
  %y0 = torch.aten.type_as %0, %1 : !torch.vtensor<[2],f32>, !torch.vtensor<[2],si64> -> !torch.vtensor<[2],si64>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2],si64> -> tensor<2xi64>
  check.expect_eq_const %2, dense<[0, 0]> : tensor<2xi64>
  return
}

func.func @to.other_1() {
  %0 = torch.vtensor.literal(dense<[-0.125, 0.0]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %1 = torch.vtensor.literal(dense<[7, -1]> : tensor<2xsi64>) : !torch.vtensor<[2],si64>
  %2 = torch.constant.bool false
  %3 = torch.constant.none
  %y0 = torch.aten.to.other %0, %1, %2, %2, %3 : !torch.vtensor<[2],f32>, !torch.vtensor<[2],si64>, !torch.bool, !torch.bool, !torch.none -> !torch.vtensor<[2],si64>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2],si64> -> tensor<2xi64>
  check.expect_eq_const %4, dense<[0, 0]> : tensor<2xi64>
  return
}

func.func @copy_1() {
  %0 = torch.vtensor.literal(dense<[-0.125, 0.0]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %1 = torch.vtensor.literal(dense<[7, -1]> : tensor<2xsi64>) : !torch.vtensor<[2],si64>
  %2 = torch.constant.bool false
  %y0 = torch.aten.copy %0, %1, %2 : !torch.vtensor<[2],f32>, !torch.vtensor<[2],si64>, !torch.bool -> !torch.vtensor<[2],f32>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2],f32> -> tensor<2xf32>
  check.expect_almost_eq_const %3, dense<[7.0, -1.0]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @view.dtype_1() {
  %0 = torch.vtensor.literal(dense<[-0.125, 0.0]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %1 = torch.constant.int 2
  %y0 = torch.aten.view.dtype %0, %1 : !torch.vtensor<[2],f32>, !torch.int -> !torch.vtensor<[4],si16>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[4],si16> -> tensor<4xi16>
  check.expect_eq_const %2, dense<[0, -16896, 0, 0]> : tensor<4xi16>
  return
}

func.func @view_copy.dtype_1() {
  %0 = torch.vtensor.literal(dense<[-0.125, 0.0]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %1 = torch.constant.int 2
  %y0 = torch.aten.view_copy.dtype %0, %1 : !torch.vtensor<[2],f32>, !torch.int -> !torch.vtensor<[4],si16>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[4],si16> -> tensor<4xi16>
  check.expect_eq_const %2, dense<[0, -16896, 0, 0]> : tensor<4xi16>
  return
}

func.func @_assert_tensor_metadata_1() {
  %0 = torch.vtensor.literal(dense<[-0.125, 0.0]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %1 = torch.constant.int 2
  %2 = torch.prim.ListConstruct %1 : (!torch.int) -> !torch.list<int>
  %3 = torch.constant.none
  %4 = torch.constant.int 6
  torch.aten._assert_tensor_metadata %0, %2, %3, %4, %3, %3 : !torch.vtensor<[2],f32>, !torch.list<int>, !torch.none, !torch.int, !torch.none, !torch.none
  return
}
