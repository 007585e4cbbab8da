// Written by tests/oracle/torch_ops.py. The values are PyTorch's.

func.func @abs_1() {
  %0 = torch.vtensor.literal(dense<[0xFF800000, -2.5, -0.5, 0.0, 1.5, 2.5, 0x7F800000, 0x7FC00000]> : tensor<8xf32>) : !torch.vtensor<[8],f32>
  %y0 = torch.aten.abs %0 : !torch.vtensor<[8],f32> -> !torch.vtensor<[8],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[8],f32> -> tensor<8xf32>
  check.expect_almost_eq_const %1, dense<[0x7F800000, 2.5, 0.5, 0.0, 1.5, 2.5, 0x7F800000, 0x7FC00000]> : tensor<8xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @absolute_1() {
  %0 = torch.vtensor.literal(dense<[0xFF800000, -2.5, -0.5, 0.0, 1.5, 2.5, 0x7F800000, 0x7FC00000]> : tensor<8xf32>) : !torch.vtensor<[8],f32>
  %y0 = torch.aten.absolute %0 : !torch.vtensor<[8],f32> -> !torch.vtensor<[8],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[8],f32> -> tensor<8xf32>
  check.expect_almost_eq_const %1, dense<[0x7F800000, 2.5, 0.5, 0.0, 1.5, 2.5, 0x7F800000, 0x7FC00000]> : tensor<8xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @neg_1() {
  %0 = torch.vtensor.literal(dense<[0xFF800000, -2.5, -0.5, 0.0, 1.5, 2.5, 0x7F800000, 0x7FC00000]> : tensor<8xf32>) : !torch.vtensor<[8],f32>
  %y0 = torch.aten.neg %0 : !torch.vtensor<[8],f32> -> !torch.vtensor<[8],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[8],f32> -> tensor<8xf32>
  check.expect_almost_eq_const %1, dense<[0x7F800000, 2.5, 0.5, -0.0, -1.5, -2.5, 0xFF800000, 0xFFC00000]> : tensor<8xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @sign_1() {
  %0 = torch.vtensor.literal(dense<[0xFF800000, -2.5, -0.5, 0.0, 1.5, 2.5, 0x7F800000, 0x7FC00000]> : tensor<8xf32>) : !torch.vtensor<[8],f32>
  %y0 = torch.aten.sign %0 : !torch.vtensor<[8],f32> -> !torch.vtensor<[8],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[8],f32> -> tensor<8xf32>
  check.expect_almost_eq_const %1, dense<[-1.0, -1.0, -1.0, 0.0, 1.0, 1.0, 1.0, 0.0]> : tensor<8xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @sgn_1() {
  %0 = torch.vtensor.literal(dense<[0xFF800000, -2.5, -0.5, 0.0, 1.5, 2.5, 0x7F800000, 0x7FC00000]> : tensor<8xf32>) : !torch.vtensor<[8],f32>
  %y0 = torch.aten.sgn %0 : !torch.vtensor<[8],f32> -> !torch.vtensor<[8],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[8],f32> -> tensor<8xf32>
  check.expect_almost_eq_const %1, dense<[-1.0, -1.0, -1.0, 0.0, 1.0, 1.0, 1.0, 0.0]> : tensor<8xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @signbit_1() {
  %0 = torch.vtensor.literal(dense<[0xFF800000, -2.5, -0.5, 0.0, 1.5, 2.5, 0x7F800000, 0x7FC00000]> : tensor<8xf32>) : !torch.vtensor<[8],f32>
  %y0 = torch.aten.signbit %0 : !torch.vtensor<[8],f32> -> !torch.vtensor<[8],i1>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[8],i1> -> tensor<8xi1>
  check.expect_eq_const %1, dense<[true, true, true, false, false, false, false, false]> : tensor<8xi1>
  return
}

func.func @floor_1() {
  %0 = torch.vtensor.literal(dense<[0xFF800000, -2.5, -0.5, 0.0, 1.5, 2.5, 0x7F800000, 0x7FC00000]> : tensor<8xf32>) : !torch.vtensor<[8],f32>
  %y0 = torch.aten.floor %0 : !torch.vtensor<[8],f32> -> !torch.vtensor<[8],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[8],f32> -> tensor<8xf32>
  check.expect_almost_eq_const %1, dense<[0xFF800000, -3.0, -1.0, 0.0, 1.0, 2.0, 0x7F800000, 0x7FC00000]> : tensor<8xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ceil_1() {
  %0 = torch.vtensor.literal(dense<[0xFF800000, -2.5, -0.5, 0.0, 1.5, 2.5, 0x7F800000, 0x7FC00000]> : tensor<8xf32>) : !torch.vtensor<[8],f32>
  %y0 = torch.aten.ceil %0 : !torch.vtensor<[8],f32> -> !torch.vtensor<[8],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[8],f32> -> tensor<8xf32>
  check.expect_almost_eq_const %1, dense<[0xFF800000, -2.0, -0.0, 0.0, 2.0, 3.0, 0x7F800000, 0x7FC00000]> : tensor<8xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @trunc_1() {
  %0 = torch.vtensor.literal(dense<[0xFF800000, -2.5, -0.5, 0.0, 1.5, 2.5, 0x7F800000, 0x7FC00000]> : tensor<8xf32>) : !torch.vtensor<[8],f32>
  %y0 = torch.aten.trunc %0 : !torch.vtensor<[8],f32> -> !torch.vtensor<[8],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[8],f32> -> tensor<8xf32>
  check.expect_almost_eq_const %1, dense<[0xFF800000, -2.0, -0.0, 0.0, 1.0, 2.0, 0x7F800000, 0x7FC00000]> : tensor<8xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @fix_1() {
  %0 = torch.vtensor.literal(dense<[0xFF800000, -2.5, -0.5, 0.0, 1.5, 2.5, 0x7F800000, 0x7FC00000]> : tensor<8xf32>) : !torch.vtensor<[8],f32>
  %y0 = torch.aten.fix %0 : !torch.vtensor<[8],f32> -> !torch.vtensor<[8],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[8],f32> -> tensor<8xf32>
  check.expect_almost_eq_const %1, dense<[0xFF800000, -2.0, -0.0, 0.0, 1.0, 2.0, 0x7F800000, 0x7FC00000]> : tensor<8xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @round_1() {
  %0 = torch.vtensor.literal(dense<[0xFF800000, -2.5, -0.5, 0.0, 1.5, 2.5, 0x7F800000, 0x7FC00000]> : tensor<8xf32>) : !torch.vtensor<[8],f32>
  %y0 = torch.aten.round %0 : !torch.vtensor<[8],f32> -> !torch.vtensor<[8],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[8],f32> -> tensor<8xf32>
  check.expect_almost_eq_const %1, dense<[0xFF800000, -2.0, -0.0, 0.0, 2.0, 2.0, 0x7F800000, 0x7FC00000]> : tensor<8xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @square_1() {
  %0 = torch.vtensor.literal(dense<[0xFF800000, -2.5, -0.5, 0.0, 1.5, 2.5, 0x7F800000, 0x7FC00000]> : tensor<8xf32>) : !torch.vtensor<[8],f32>
  %y0 = torch.aten.square %0 : !torch.vtensor<[8],f32> -> !torch.vtensor<[8],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[8],f32> -> tensor<8xf32>
  check.expect_almost_eq_const %1, dense<[0x7F800000, 6.25, 0.25, 0.0, 2.25, 6.25, 0x7F800000, 0x7FC00000]> : tensor<8xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @nan_to_num_1() {
  %0 = torch.vtensor.literal(dense<[0xFF800000, -2.5, -0.5, 0.0, 1.5, 2.5, 0x7F800000, 0x7FC00000]> : tensor<8xf32>) : !torch.vtensor<[8],f32>
  %1 = torch.constant.none
  %y0 = torch.aten.nan_to_num %0, %1, %1, %1 : !torch.vtensor<[8],f32>, !torch.none, !torch.none, !torch.none -> !torch.vtensor<[8],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[8],f32> -> tensor<8xf32>
  check.expect_almost_eq_const %2, dense<[-3.4028235e+38, -2.5, -0.5, 0.0, 1.5, 2.5, 3.4028235e+38, 0.0]> : tensor<8xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @logical_not_1() {
  %0 = torch.vtensor.literal(dense<[0xFF800000, -2.5, -0.5, 0.0, 1.5, 2.5, 0x7F800000, 0x7FC00000]> : tensor<8xf32>) : !torch.vtensor<[8],f32>
  %y0 = torch.aten.logical_not %0 : !torch.vtensor<[8],f32> -> !torch.vtensor<[8],i1>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[8],i1> -> tensor<8xi1>
  check.expect_eq_const %1, dense<[false, false, false, true, false, false, false, false]> : tensor<8xi1>
  return
}

func.func @isnan_1() {
  %0 = torch.vtensor.literal(dense<[0xFF800000, -2.5, -0.5, 0.0, 1.5, 2.5, 0x7F800000, 0x7FC00000]> : tensor<8xf32>) : !torch.vtensor<[8],f32>
  %y0 = torch.aten.isnan %0 : !torch.vtensor<[8],f32> -> !torch.vtensor<[8],i1>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[8],i1> -> tensor<8xi1>
  check.expect_eq_const %1, dense<[false, false, false, false, false, false, false, true]> : tensor<8xi1>
  return
}

func.func @isinf_1() {
  %0 = torch.vtensor.literal(dense<[0xFF800000, -2.5, -0.5, 0.0, 1.5, 2.5, 0x7F800000, 0x7FC00000]> : tensor<8xf32>) : !torch.vtensor<[8],f32>
  %y0 = torch.aten.isinf %0 : !torch.vtensor<[8],f32> -> !torch.vtensor<[8],i1>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[8],i1> -> tensor<8xi1>
  check.expect_eq_const %1, dense<[true, false, false, false, false, false, true, false]> : tensor<8xi1>
  return
}

func.func @isposinf_1() {
  %0 = torch.vtensor.literal(dense<[0xFF800000, -2.5, -0.5, 0.0, 1.5, 2.5, 0x7F800000, 0x7FC00000]> : tensor<8xf32>) : !torch.vtensor<[8],f32>
  %y0 = torch.aten.isposinf %0 : !torch.vtensor<[8],f32> -> !torch.vtensor<[8],i1>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[8],i1> -> tensor<8xi1>
  check.expect_eq_const %1, dense<[false, false, false, false, false, false, true, false]> : tensor<8xi1>
  return
}

func.func @isneginf_1() {
  %0 = torch.vtensor.literal(dense<[0xFF800000, -2.5, -0.5, 0.0, 1.5, 2.5, 0x7F800000, 0x7FC00000]> : tensor<8xf32>) : !torch.vtensor<[8],f32>
  %y0 = torch.aten.isneginf %0 : !torch.vtensor<[8],f32> -> !torch.vtensor<[8],i1>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[8],i1> -> tensor<8xi1>
  check.expect_eq_const %1, dense<[true, false, false, false, false, false, false, false]> : tensor<8xi1>
  return
}

func.func @isfinite_1() {
  %0 = torch.vtensor.literal(dense<[0xFF800000, -2.5, -0.5, 0.0, 1.5, 2.5, 0x7F800000, 0x7FC00000]> : tensor<8xf32>) : !torch.vtensor<[8],f32>
  %y0 = torch.aten.isfinite %0 : !torch.vtensor<[8],f32> -> !torch.vtensor<[8],i1>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[8],i1> -> tensor<8xi1>
  check.expect_eq_const %1, dense<[false, true, true, true, true, true, false, false]> : tensor<8xi1>
  return
}

func.func @frac_1() {
  %0 = torch.vtensor.literal(dense<[-0.125, 0.0, 1.0]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.aten.frac %0 : !torch.vtensor<[3],f32> -> !torch.vtensor<[3],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %1, dense<[-0.125, 0.0, 0.0]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @exp_1() {
  %0 = torch.vtensor.literal(dense<[-0.125, 0.0, 1.0]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.aten.exp %0 : !torch.vtensor<[3],f32> -> !torch.vtensor<[3],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %1, dense<[0.8824969, 1.0, 2.7182817]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @exp2_1() {
  %0 = torch.vtensor.literal(dense<[-0.125, 0.0, 1.0]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.aten.exp2 %0 : !torch.vtensor<[3],f32> -> !torch.vtensor<[3],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %1, dense<[0.91700405, 1.0, 2.0]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @expm1_1() {
  %0 = torch.vtensor.literal(dense<[-0.125, 0.0, 1.0]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.aten.expm1 %0 : !torch.vtensor<[3],f32> -> !torch.vtensor<[3],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %1, dense<[-0.1175031, 0.0, 1.7182819]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @special_expm1_1() {
  %0 = torch.vtensor.literal(dense<[-0.125, 0.0, 1.0]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.aten.special_expm1 %0 : !torch.vtensor<[3],f32> -> !torch.vtensor<[3],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %1, dense<[-0.1175031, 0.0, 1.7182819]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @sin_1() {
  %0 = torch.vtensor.literal(dense<[-0.125, 0.0, 1.0]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.aten.sin %0 : !torch.vtensor<[3],f32> -> !torch.vtensor<[3],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %1, dense<[-0.12467473, 0.0, 0.84147096]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @cos_1() {
  %0 = torch.vtensor.literal(dense<[-0.125, 0.0, 1.0]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.aten.cos %0 : !torch.vtensor<[3],f32> -> !torch.vtensor<[3],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %1, dense<[0.99219763, 1.0, 0.5403023]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @tan_1() {
  %0 = torch.vtensor.literal(dense<[-0.125, 0.0, 1.0]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.aten.tan %0 : !torch.vtensor<[3],f32> -> !torch.vtensor<[3],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %1, dense<[-0.12565513, 0.0, 1.5574077]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @atan_1() {
  %0 = torch.vtensor.literal(dense<[-0.125, 0.0, 1.0]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.aten.atan %0 : !torch.vtensor<[3],f32> -> !torch.vtensor<[3],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %1, dense<[-0.124354996, 0.0, 0.7853981]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @sinh_1() {
  %0 = torch.vtensor.literal(dense<[-0.125, 0.0, 1.0]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.aten.sinh %0 : !torch.vtensor<[3],f32> -> !torch.vtensor<[3],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %1, dense<[-0.12532577, 0.0, 1.1752012]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @cosh_1() {
  %0 = torch.vtensor.literal(dense<[-0.125, 0.0, 1.0]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.aten.cosh %0 : !torch.vtensor<[3],f32> -> !torch.vtensor<[3],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %1, dense<[1.0078226, 1.0, 1.5430806]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @tanh_1() {
  %0 = torch.vtensor.literal(dense<[-0.125, 0.0, 1.0]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.aten.tanh %0 : !torch.vtensor<[3],f32> -> !torch.vtensor<[3],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %1, dense<[-0.124353, 0.0, 0.7615942]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @asinh_1() {
  %0 = torch.vtensor.literal(dense<[-0.125, 0.0, 1.0]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.aten.asinh %0 : !torch.vtensor<[3],f32> -> !torch.vtensor<[3],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %1, dense<[-0.12467675, 0.0, 0.8813736]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @sigmoid_1() {
  %0 = torch.vtensor.literal(dense<[-0.125, 0.0, 1.0]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.aten.sigmoid %0 : !torch.vtensor<[3],f32> -> !torch.vtensor<[3],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %1, dense<[0.46879062, 0.5, 0.7310586]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @erf_1() {
  %0 = torch.vtensor.literal(dense<[-0.125, 0.0, 1.0]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.aten.erf %0 : !torch.vtensor<[3],f32> -> !torch.vtensor<[3],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %1, dense<[-0.14031608, 0.0, 0.84270066]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @erfc_1() {
  %0 = torch.vtensor.literal(dense<[-0.125, 0.0, 1.0]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.operator "torch.aten.erfc"(%0) : (!torch.vtensor<[3],f32>) -> (!torch.vtensor<[3],f32>)
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %1, dense<[1.1403162, 1.0, 0.1572992]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @deg2rad_1() {
  %0 = torch.vtensor.literal(dense<[1.75, -1.875, -1.4375]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.aten.deg2rad %0 : !torch.vtensor<[3],f32> -> !torch.vtensor<[3],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %1, dense<[0.030543262, -0.032724924, -0.025089107]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @rad2deg_1() {
  %0 = torch.vtensor.literal(dense<[1.75, -1.875, -1.4375]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.aten.rad2deg %0 : !torch.vtensor<[3],f32> -> !torch.vtensor<[3],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %1, dense<[100.26762, -107.42959, -82.362686]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @reciprocal_1() {
  %0 = torch.vtensor.literal(dense<[1.6875, 1.875, 0.625]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.aten.reciprocal %0 : !torch.vtensor<[3],f32> -> !torch.vtensor<[3],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %1, dense<[0.5925926, 0.53333336, 1.6]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @sqrt_1() {
  %0 = torch.vtensor.literal(dense<[1.6875, 1.875, 0.625]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.aten.sqrt %0 : !torch.vtensor<[3],f32> -> !torch.vtensor<[3],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %1, dense<[1.299038, 1.3693064, 0.7905694]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @prims.sqrt_1() {
  %0 = torch.vtensor.literal(dense<[1.6875, 1.875, 0.625]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.prims.sqrt %0 : !torch.vtensor<[3],f32> -> !torch.vtensor<[3],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %1, dense<[1.299038, 1.3693064, 0.7905694]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @rsqrt_1() {
  %0 = torch.vtensor.literal(dense<[1.6875, 1.875, 0.625]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.aten.rsqrt %0 : !torch.vtensor<[3],f32> -> !torch.vtensor<[3],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %1, dense<[0.76980036, 0.73029673, 1.264911]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @log_1() {
  %0 = torch.vtensor.literal(dense<[1.6875, 1.875, 0.625]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.aten.log %0 : !torch.vtensor<[3],f32> -> !torch.vtensor<[3],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %1, dense<[0.52324814, 0.62860864, -0.47000363]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @log2_1() {
  %0 = torch.vtensor.literal(dense<[1.6875, 1.875, 0.625]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.aten.log2 %0 : !torch.vtensor<[3],f32> -> !torch.vtensor<[3],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %1, dense<[0.7548875, 0.9068906, -0.6780719]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @log10_1() {
  %0 = torch.vtensor.literal(dense<[1.6875, 1.875, 0.625]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.aten.log10 %0 : !torch.vtensor<[3],f32> -> !torch.vtensor<[3],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %1, dense<[0.22724378, 0.27300128, -0.20411998]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @log1p_1() {
  %0 = torch.vtensor.literal(dense<[1.6875, 1.875, 0.625]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.aten.log1p %0 : !torch.vtensor<[3],f32> -> !torch.vtensor<[3],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %1, dense<[0.9886114, 1.0560527, 0.48550782]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @lgamma_1() {
  %0 = torch.vtensor.literal(dense<[1.6875, 1.875, 0.625]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.operator "torch.aten.lgamma"(%0) : (!torch.vtensor<[3],f32>) -> (!torch.vtensor<[3],f32>)
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %1, dense<[-0.09835237, -0.047672685, 0.3608295]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @digamma_1() {
  %0 = torch.vtensor.literal(dense<[1.6875, 1.875, 0.625]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.operator "torch.aten.digamma"(%0) : (!torch.vtensor<[3],f32>) -> (!torch.vtensor<[3],f32>)
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %1, dense<[0.198585, 0.33884016, -1.4527091]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @asin_1() {
  %0 = torch.vtensor.literal(dense<[-0.3125, 0.75, -0.125]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.aten.asin %0 : !torch.vtensor<[3],f32> -> !torch.vtensor<[3],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %1, dense<[-0.3178237, 0.8480621, -0.12532783]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @acos_1() {
  %0 = torch.vtensor.literal(dense<[-0.3125, 0.75, -0.125]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.aten.acos %0 : !torch.vtensor<[3],f32> -> !torch.vtensor<[3],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %1, dense<[1.88862, 0.7227343, 1.6961242]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @atanh_1() {
  %0 = torch.vtensor.literal(dense<[-0.3125, 0.75, -0.125]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.aten.atanh %0 : !torch.vtensor<[3],f32> -> !torch.vtensor<[3],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %1, dense<[-0.32331356, 0.9729551, -0.12565722]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @erfinv_1() {
  %0 = torch.vtensor.literal(dense<[-0.3125, 0.75, -0.125]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.aten.erfinv %0 : !torch.vtensor<[3],f32> -> !torch.vtensor<[3],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %1, dense<[-0.28443375, 0.8134199, -0.111235455]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @acosh_1() {
  %0 = torch.vtensor.literal(dense<[1.6875, 2.6875, 1.6875]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.aten.acosh %0 : !torch.vtensor<[3],f32> -> !torch.vtensor<[3],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %1, dense<[1.1140871, 1.645196, 1.1140871]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @logit_1() {
  %0 = torch.vtensor.literal(dense<[0.0, 0.3, 1.0]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %1 = torch.constant.float 0.01
  %y0 = torch.aten.logit %0, %1 : !torch.vtensor<[3],f32>, !torch.float -> !torch.vtensor<[3],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %2, dense<[-4.59512, -0.8472978, 4.595121]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @round.decimals_1() {
  %0 = torch.vtensor.literal(dense<[-0.375, 0.5625, 0.1875]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %1 = torch.constant.int 1
  %y0 = torch.aten.round.decimals %0, %1 : !torch.vtensor<[3],f32>, !torch.int -> !torch.vtensor<[3],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %2, dense<[-0.4, 0.6, 0.2]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @bitwise_not_1() {
  %0 = torch.vtensor.literal(dense<[-8, -9, 7]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %y0 = torch.aten.bitwise_not %0 : !torch.vtensor<[3],si64> -> !torch.vtensor<[3],si64>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],si64> -> tensor<3xi64>
  check.expect_eq_const %1, dense<[7, 8, -8]> : tensor<3xi64>
  return
}

func.func @div.Tensor_1() {
  %0 = torch.vtensor.literal(dense<[7.5, -7.5, 7.5, -1.0]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %1 = torch.vtensor.literal(dense<[2.0, 2.0, -2.0, -0.1]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %y0 = torch.aten.div.Tensor %0, %1 : !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32> -> !torch.vtensor<[4],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[4],f32> -> tensor<4xf32>
  check.expect_almost_eq_const %2, dense<[3.75, -3.75, -3.75, 10.0]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @remainder.Tensor_1() {
  %0 = torch.vtensor.literal(dense<[7.5, -7.5, 7.5, -1.0]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %1 = torch.vtensor.literal(dense<[2.0, 2.0, -2.0, -0.1]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %y0 = torch.aten.remainder.Tensor %0, %1 : !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32> -> !torch.vtensor<[4],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[4],f32> -> tensor<4xf32>
  check.expect_almost_eq_const %2, dense<[1.5, 0.5, -0.5, -0.09999999]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @fmod.Tensor_1() {
  %0 = torch.vtensor.literal(dense<[7.5, -7.5, 7.5, -1.0]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %1 = torch.vtensor.literal(dense<[2.0, 2.0, -2.0, -0.1]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %y0 = torch.aten.fmod.Tensor %0, %1 : !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32> -> !torch.vtensor<[4],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[4],f32> -> tensor<4xf32>
  check.expect_almost_eq_const %2, dense<[1.5, -1.5, 1.5, -0.09999999]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @floor_divide_1() {
  %0 = torch.vtensor.literal(dense<[7.5, -7.5, 7.5, -1.0]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %1 = torch.vtensor.literal(dense<[2.0, 2.0, -2.0, -0.1]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %y0 = torch.aten.floor_divide %0, %1 : !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32> -> !torch.vtensor<[4],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[4],f32> -> tensor<4xf32>
  check.expect_almost_eq_const %2, dense<[3.0, -4.0, -4.0, 9.0]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @mul.Scalar_1() {
  %0 = torch.vtensor.literal(dense<[7.5, -7.5, 7.5, -1.0]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %1 = torch.constant.int -2
  %y0 = torch.aten.mul.Scalar %0, %1 : !torch.vtensor<[4],f32>, !torch.int -> !torch.vtensor<[4],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[4],f32> -> tensor<4xf32>
  check.expect_almost_eq_const %2, dense<[-15.0, 15.0, -15.0, 2.0]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @div.Scalar_1() {
  %0 = torch.vtensor.literal(dense<[7.5, -7.5, 7.5, -1.0]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %1 = torch.constant.int -2
  %y0 = torch.aten.div.Scalar %0, %1 : !torch.vtensor<[4],f32>, !torch.int -> !torch.vtensor<[4],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[4],f32> -> tensor<4xf32>
  check.expect_almost_eq_const %2, dense<[-3.75, 3.75, -3.75, 0.5]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @remainder.Scalar_1() {
  %0 = torch.vtensor.literal(dense<[7.5, -7.5, 7.5, -1.0]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %1 = torch.constant.int -2
  %y0 = torch.aten.remainder.Scalar %0, %1 : !torch.vtensor<[4],f32>, !torch.int -> !torch.vtensor<[4],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[4],f32> -> tensor<4xf32>
  check.expect_almost_eq_const %2, dense<[-0.5, -1.5, -0.5, -1.0]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @fmod.Scalar_1() {
  %0 = torch.vtensor.literal(dense<[7.5, -7.5, 7.5, -1.0]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %1 = torch.constant.int -2
  %y0 = torch.aten.fmod.Scalar %0, %1 : !torch.vtensor<[4],f32>, !torch.int -> !torch.vtensor<[4],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[4],f32> -> tensor<4xf32>
  check.expect_almost_eq_const %2, dense<[1.5, -1.5, 1.5, -1.0]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @floor_divide.Scalar_1() {
  %0 = torch.vtensor.literal(dense<[7.5, -7.5, 7.5, -1.0]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %1 = torch.constant.int -2
  %y0 = torch.aten.floor_divide.Scalar %0, %1 : !torch.vtensor<[4],f32>, !torch.int -> !torch.vtensor<[4],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[4],f32> -> tensor<4xf32>
  check.expect_almost_eq_const %2, dense<[-4.0, 3.0, -4.0, 0.0]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @div.Tensor_mode_1() {
  %0 = torch.vtensor.literal(dense<[7.5, -7.5, 7.5, -1.0]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %1 = torch.vtensor.literal(dense<[2.0, 2.0, -2.0, -0.1]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %2 = torch.constant.str "trunc"
  %y0 = torch.aten.div.Tensor_mode %0, %1, %2 : !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>, !torch.str -> !torch.vtensor<[4],f32>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[4],f32> -> tensor<4xf32>
  check.expect_almost_eq_const %3, dense<[3.0, -3.0, -3.0, 10.0]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @div.Tensor_mode_2() {
  %0 = torch.vtensor.literal(dense<[7.5, -7.5, 7.5, -1.0]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %1 = torch.vtensor.literal(dense<[2.0, 2.0, -2.0, -0.1]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %2 = torch.constant.str "floor"
  %y0 = torch.aten.div.Tensor_mode %0, %1, %2 : !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>, !torch.str -> !torch.vtensor<[4],f32>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[4],f32> -> tensor<4xf32>
  check.expect_almost_eq_const %3, dense<[3.0, -4.0, -4.0, 9.0]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @div.Tensor_2() {
  %0 = torch.vtensor.literal(dense<[7, -7, 7, -1]> : tensor<4xsi64>) : !torch.vtensor<[4],si64>
  %1 = torch.vtensor.literal(dense<[2, 2, -2, -3]> : tensor<4xsi64>) : !torch.vtensor<[4],si64>
  %y0 = torch.aten.div.Tensor %0, %1 : !torch.vtensor<[4],si64>, !torch.vtensor<[4],si64> -> !torch.vtensor<[4],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[4],f32> -> tensor<4xf32>
  check.expect_almost_eq_const %2, dense<[3.5, -3.5, -3.5, 0.33333334]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @remainder.Tensor_2() {
  %0 = torch.vtensor.literal(dense<[7, -7, 7, -1]> : tensor<4xsi64>) : !torch.vtensor<[4],si64>
  %1 = torch.vtensor.literal(dense<[2, 2, -2, -3]> : tensor<4xsi64>) : !torch.vtensor<[4],si64>
  %y0 = torch.aten.remainder.Tensor %0, %1 : !torch.vtensor<[4],si64>, !torch.vtensor<[4],si64> -> !torch.vtensor<[4],si64>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[4],si64> -> tensor<4xi64>
  check.expect_eq_const %2, dense<[1, 1, -1, -1]> : tensor<4xi64>
  return
}

func.func @fmod.Tensor_2() {
  %0 = torch.vtensor.literal(dense<[7, -7, 7, -1]> : tensor<4xsi64>) : !torch.vtensor<[4],si64>
  %1 = torch.vtensor.literal(dense<[2, 2, -2, -3]> : tensor<4xsi64>) : !torch.vtensor<[4],si64>
  %y0 = torch.aten.fmod.Tensor %0, %1 : !torch.vtensor<[4],si64>, !torch.vtensor<[4],si64> -> !torch.vtensor<[4],si64>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[4],si64> -> tensor<4xi64>
  check.expect_eq_const %2, dense<[1, -1, 1, -1]> : tensor<4xi64>
  return
}

func.func @floor_divide_2() {
  %0 = torch.vtensor.literal(dense<[7, -7, 7, -1]> : tensor<4xsi64>) : !torch.vtensor<[4],si64>
  %1 = torch.vtensor.literal(dense<[2, 2, -2, -3]> : tensor<4xsi64>) : !torch.vtensor<[4],si64>
  %y0 = torch.aten.floor_divide %0, %1 : !torch.vtensor<[4],si64>, !torch.vtensor<[4],si64> -> !torch.vtensor<[4],si64>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[4],si64> -> tensor<4xi64>
  check.expect_eq_const %2, dense<[3, -4, -4, 0]> : tensor<4xi64>
  return
}

func.func @mul.Scalar_2() {
  %0 = torch.vtensor.literal(dense<[7, -7, 7, -1]> : tensor<4xsi64>) : !torch.vtensor<[4],si64>
  %1 = torch.constant.int -2
  %y0 = torch.aten.mul.Scalar %0, %1 : !torch.vtensor<[4],si64>, !torch.int -> !torch.vtensor<[4],si64>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[4],si64> -> tensor<4xi64>
  check.expect_eq_const %2, dense<[-14, 14, -14, 2]> : tensor<4xi64>
  return
}

func.func @div.Scalar_2() {
  %0 = torch.vtensor.literal(dense<[7, -7, 7, -1]> : tensor<4xsi64>) : !torch.vtensor<[4],si64>
  %1 = torch.constant.int -2
  %y0 = torch.aten.div.Scalar %0, %1 : !torch.vtensor<[4],si64>, !torch.int -> !torch.vtensor<[4],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[4],f32> -> tensor<4xf32>
  check.expect_almost_eq_const %2, dense<[-3.5, 3.5, -3.5, 0.5]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @remainder.Scalar_2() {
  %0 = torch.vtensor.literal(dense<[7, -7, 7, -1]> : tensor<4xsi64>) : !torch.vtensor<[4],si64>
  %1 = torch.constant.int -2
  %y0 = torch.aten.remainder.Scalar %0, %1 : !torch.vtensor<[4],si64>, !torch.int -> !torch.vtensor<[4],si64>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[4],si64> -> tensor<4xi64>
  check.expect_eq_const %2, dense<[-1, -1, -1, -1]> : tensor<4xi64>
  return
}

func.func @fmod.Scalar_2() {
  %0 = torch.vtensor.literal(dense<[7, -7, 7, -1]> : tensor<4xsi64>) : !torch.vtensor<[4],si64>
  %1 = torch.constant.int -2
  %y0 = torch.aten.fmod.Scalar %0, %1 : !torch.vtensor<[4],si64>, !torch.int -> !torch.vtensor<[4],si64>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[4],si64> -> tensor<4xi64>
  check.expect_eq_const %2, dense<[1, -1, 1, -1]> : tensor<4xi64>
  return
}

func.func @floor_divide.Scalar_2() {
  %0 = torch.vtensor.literal(dense<[7, -7, 7, -1]> : tensor<4xsi64>) : !torch.vtensor<[4],si64>
  %1 = torch.constant.int -2
  %y0 = torch.aten.floor_divide.Scalar %0, %1 : !torch.vtensor<[4],si64>, !torch.int -> !torch.vtensor<[4],si64>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[4],si64> -> tensor<4xi64>
  check.expect_eq_const %2, dense<[-4, 3, -4, 0]> : tensor<4xi64>
  return
}

func.func @div.Tensor_mode_3() {
  %0 = torch.vtensor.literal(dense<[7, -7, 7, -1]> : tensor<4xsi64>) : !torch.vtensor<[4],si64>
  %1 = torch.vtensor.literal(dense<[2, 2, -2, -3]> : tensor<4xsi64>) : !torch.vtensor<[4],si64>
  %2 = torch.constant.str "trunc"
  %y0 = torch.aten.div.Tensor_mode %0, %1, %2 : !torch.vtensor<[4],si64>, !torch.vtensor<[4],si64>, !torch.str -> !torch.vtensor<[4],si64>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[4],si64> -> tensor<4xi64>
  check.expect_eq_const %3, dense<[3, -3, -3, 0]> : tensor<4xi64>
  return
}

func.func @div.Tensor_mode_4() {
  %0 = torch.vtensor.literal(dense<[7, -7, 7, -1]> : tensor<4xsi64>) : !torch.vtensor<[4],si64>
  %1 = torch.vtensor.literal(dense<[2, 2, -2, -3]> : tensor<4xsi64>) : !torch.vtensor<[4],si64>
  %2 = torch.constant.str "floor"
  %y0 = torch.aten.div.Tensor_mode %0, %1, %2 : !torch.vtensor<[4],si64>, !torch.vtensor<[4],si64>, !torch.str -> !torch.vtensor<[4],si64>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[4],si64> -> tensor<4xi64>
  check.expect_eq_const %3, dense<[3, -4, -4, 0]> : tensor<4xi64>
  return
}

func.func @div.Scalar_mode_1() {
  %0 = torch.vtensor.literal(dense<[7.5, -7.5, 7.5, -1.0]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %1 = torch.constant.int 2
  %2 = torch.constant.str "floor"
  %y0 = torch.aten.div.Scalar_mode %0, %1, %2 : !torch.vtensor<[4],f32>, !torch.int, !torch.str -> !torch.vtensor<[4],f32>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[4],f32> -> tensor<4xf32>
  check.expect_almost_eq_const %3, dense<[3.0, -4.0, 3.0, -1.0]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @add.Tensor_1() {
  %0 = torch.vtensor.literal(dense<[[1.0], [1.3125]]> : tensor<2x1xf32>) : !torch.vtensor<[2,1],f32>
  %1 = torch.vtensor.literal(dense<[0.125, 1.25, -0.6875]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %2 = torch.constant.int 3
  %y0 = torch.aten.add.Tensor %0, %1, %2 : !torch.vtensor<[2,1],f32>, !torch.vtensor<[3],f32>, !torch.int -> !torch.vtensor<[2,3],f32>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3],f32> -> tensor<2x3xf32>
  check.expect_almost_eq_const %3, dense<[[1.375, 4.75, -1.0625], [1.6875, 5.0625, -0.75]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @sub.Tensor_1() {
  %0 = torch.vtensor.literal(dense<[[1.0], [1.3125]]> : tensor<2x1xf32>) : !torch.vtensor<[2,1],f32>
  %1 = torch.vtensor.literal(dense<[0.125, 1.25, -0.6875]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %2 = torch.constant.int 3
  %y0 = torch.aten.sub.Tensor %0, %1, %2 : !torch.vtensor<[2,1],f32>, !torch.vtensor<[3],f32>, !torch.int -> !torch.vtensor<[2,3],f32>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3],f32> -> tensor<2x3xf32>
  check.expect_almost_eq_const %3, dense<[[0.625, -2.75, 3.0625], [0.9375, -2.4375, 3.375]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @rsub.Tensor_1() {
  %0 = torch.vtensor.literal(dense<[[1.0], [1.3125]]> : tensor<2x1xf32>) : !torch.vtensor<[2,1],f32>
  %1 = torch.vtensor.literal(dense<[0.125, 1.25, -0.6875]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %2 = torch.constant.int 3
  %y0 = torch.operator "torch.aten.rsub.Tensor"(%0, %1, %2) : (!torch.vtensor<[2,1],f32>, !torch.vtensor<[3],f32>, !torch.int) -> (!torch.vtensor<[2,3],f32>)
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3],f32> -> tensor<2x3xf32>
  check.expect_almost_eq_const %3, dense<[[-2.875, -1.75, -3.6875], [-3.8125, -2.6875, -4.625]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @add.Scalar_1() {
  %0 = torch.vtensor.literal(dense<[-1, 5, -7]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %1 = torch.constant.int 5
  %2 = torch.constant.int 2
  %y0 = torch.aten.add.Scalar %0, %1, %2 : !torch.vtensor<[3],si64>, !torch.int, !torch.int -> !torch.vtensor<[3],si64>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],si64> -> tensor<3xi64>
  check.expect_eq_const %3, dense<[9, 15, 3]> : tensor<3xi64>
  return
}

func.func @sub.Scalar_1() {
  %0 = torch.vtensor.literal(dense<[-1, 5, -7]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %1 = torch.constant.int 5
  %2 = torch.constant.int 2
  %y0 = torch.aten.sub.Scalar %0, %1, %2 : !torch.vtensor<[3],si64>, !torch.int, !torch.int -> !torch.vtensor<[3],si64>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],si64> -> tensor<3xi64>
  check.expect_eq_const %3, dense<[-11, -5, -17]> : tensor<3xi64>
  return
}

func.func @rsub.Scalar_1() {
  %0 = torch.vtensor.literal(dense<[-1, 5, -7]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %1 = torch.constant.int 5
  %2 = torch.constant.int 2
  %y0 = torch.aten.rsub.Scalar %0, %1, %2 : !torch.vtensor<[3],si64>, !torch.int, !torch.int -> !torch.vtensor<[3],si64>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],si64> -> tensor<3xi64>
  check.expect_eq_const %3, dense<[7, -5, 19]> : tensor<3xi64>
  return
}

func.func @mul.Tensor_1() {
  %0 = torch.vtensor.literal(dense<[[-0.8125], [-1.5625]]> : tensor<2x1xf32>) : !torch.vtensor<[2,1],f32>
  %1 = torch.vtensor.literal(dense<[-0.1875, 1.875, -1.5]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.aten.mul.Tensor %0, %1 : !torch.vtensor<[2,1],f32>, !torch.vtensor<[3],f32> -> !torch.vtensor<[2,3],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3],f32> -> tensor<2x3xf32>
  check.expect_almost_eq_const %2, dense<[[0.15234375, -1.5234375, 1.21875], [0.29296875, -2.9296875, 2.34375]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @atan2_1() {
  %0 = torch.vtensor.literal(dense<[[-0.8125], [-1.5625]]> : tensor<2x1xf32>) : !torch.vtensor<[2,1],f32>
  %1 = torch.vtensor.literal(dense<[-0.1875, 1.875, -1.5]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.aten.atan2 %0, %1 : !torch.vtensor<[2,1],f32>, !torch.vtensor<[3],f32> -> !torch.vtensor<[2,3],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3],f32> -> tensor<2x3xf32>
  check.expect_almost_eq_const %2, dense<[[-1.7975951, -0.40890783, -2.64517], [-1.6902252, -0.69473827, -2.3357892]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @copysign.Tensor_1() {
  %0 = torch.vtensor.literal(dense<[[-0.8125], [-1.5625]]> : tensor<2x1xf32>) : !torch.vtensor<[2,1],f32>
  %1 = torch.vtensor.literal(dense<[-0.1875, 1.875, -1.5]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.aten.copysign.Tensor %0, %1 : !torch.vtensor<[2,1],f32>, !torch.vtensor<[3],f32> -> !torch.vtensor<[2,3],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3],f32> -> tensor<2x3xf32>
  check.expect_almost_eq_const %2, dense<[[-0.8125, 0.8125, -0.8125], [-1.5625, 1.5625, -1.5625]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @logaddexp_1() {
  %0 = torch.vtensor.literal(dense<[[-0.8125], [-1.5625]]> : tensor<2x1xf32>) : !torch.vtensor<[2,1],f32>
  %1 = torch.vtensor.literal(dense<[-0.1875, 1.875, -1.5]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.aten.logaddexp %0, %1 : !torch.vtensor<[2,1],f32>, !torch.vtensor<[3],f32> -> !torch.vtensor<[2,3],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3],f32> -> tensor<2x3xf32>
  check.expect_almost_eq_const %2, dense<[[0.24120069, 1.9408354, -0.40514895], [0.037912652, 1.9066391, -0.8376146]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @logaddexp2_1() {
  %0 = torch.vtensor.literal(dense<[[-0.8125], [-1.5625]]> : tensor<2x1xf32>) : !torch.vtensor<[2,1],f32>
  %1 = torch.vtensor.literal(dense<[-0.1875, 1.875, -1.5]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.aten.logaddexp2 %0, %1 : !torch.vtensor<[2,1],f32>, !torch.vtensor<[3],f32> -> !torch.vtensor<[2,3],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3],f32> -> tensor<2x3xf32>
  check.expect_almost_eq_const %2, dense<[[0.5335837, 2.0831828, -0.11567919], [0.28296158, 2.0023713, -0.53091156]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @heaviside_1() {
  %0 = torch.vtensor.literal(dense<[[-0.8125], [-1.5625]]> : tensor<2x1xf32>) : !torch.vtensor<[2,1],f32>
  %1 = torch.vtensor.literal(dense<[-0.1875, 1.875, -1.5]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.aten.heaviside %0, %1 : !torch.vtensor<[2,1],f32>, !torch.vtensor<[3],f32> -> !torch.vtensor<[2,3],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3],f32> -> tensor<2x3xf32>
  check.expect_almost_eq_const %2, dense<[[0.0, 0.0, 0.0], [0.0, 0.0, 0.0]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @pow.Tensor_Tensor_1() {
  %0 = torch.vtensor.literal(dense<[0.875, 0.9375, 1.8125]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %1 = torch.vtensor.literal(dense<[0.5625, 1.125, 0.6875]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.aten.pow.Tensor_Tensor %0, %1 : !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32> -> !torch.vtensor<[3],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %2, dense<[0.92764014, 0.92996734, 1.5051028]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @float_power.Tensor_Tensor_1() {
  %0 = torch.vtensor.literal(dense<[0.875, 0.9375, 1.8125]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %1 = torch.vtensor.literal(dense<[0.5625, 1.125, 0.6875]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.aten.float_power.Tensor_Tensor %0, %1 : !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32> -> !torch.vtensor<[3],f64>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f64> -> tensor<3xf64>
  check.expect_almost_eq_const %2, dense<[0.9276401337135964, 0.9299673171705101, 1.505102702258471]> : tensor<3xf64>, tolerance = 1.0e-12, rtol = 1.0e-12
  return
}

func.func @xlogy.Tensor_1() {
  %0 = torch.vtensor.literal(dense<[0.875, 0.9375, 1.8125]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %1 = torch.vtensor.literal(dense<[0.5625, 1.125, 0.6875]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.aten.xlogy.Tensor %0, %1 : !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32> -> !torch.vtensor<[3],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %2, dense<[-0.50344366, 0.11042159, -0.67913187]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @pow.Tensor_Scalar_1() {
  %0 = torch.vtensor.literal(dense<[0.25, 1.5625]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %1 = torch.constant.int 2
  %y0 = torch.aten.pow.Tensor_Scalar %0, %1 : !torch.vtensor<[2],f32>, !torch.int -> !torch.vtensor<[2],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2],f32> -> tensor<2xf32>
  check.expect_almost_eq_const %2, dense<[0.0625, 2.4414062]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @pow.Tensor_Scalar_2() {
  %0 = torch.vtensor.literal(dense<[0.3125, 0.6875]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %1 = torch.constant.float 3.0
  %y0 = torch.aten.pow.Tensor_Scalar %0, %1 : !torch.vtensor<[2],f32>, !torch.float -> !torch.vtensor<[2],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2],f32> -> tensor<2xf32>
  check.expect_almost_eq_const %2, dense<[0.030517578, 0.32495117]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @pow.Tensor_Scalar_3() {
  %0 = torch.vtensor.literal(dense<[1.0625, 1.0625]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %1 = torch.constant.float 0.5
  %y0 = torch.aten.pow.Tensor_Scalar %0, %1 : !torch.vtensor<[2],f32>, !torch.float -> !torch.vtensor<[2],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2],f32> -> tensor<2xf32>
  check.expect_almost_eq_const %2, dense<[1.0307764, 1.0307764]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @pow.Tensor_Scalar_4() {
  %0 = torch.vtensor.literal(dense<[0.4375, 1.9375]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %1 = torch.constant.float -0.5
  %y0 = torch.aten.pow.Tensor_Scalar %0, %1 : !torch.vtensor<[2],f32>, !torch.float -> !torch.vtensor<[2],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2],f32> -> tensor<2xf32>
  check.expect_almost_eq_const %2, dense<[1.511858, 0.7184212]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @pow.Tensor_Scalar_5() {
  %0 = torch.vtensor.literal(dense<[1.5, 1.875]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %1 = torch.constant.int -1
  %y0 = torch.aten.pow.Tensor_Scalar %0, %1 : !torch.vtensor<[2],f32>, !torch.int -> !torch.vtensor<[2],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2],f32> -> tensor<2xf32>
  check.expect_almost_eq_const %2, dense<[0.6666667, 0.53333336]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @pow.Tensor_Scalar_6() {
  %0 = torch.vtensor.literal(dense<[0.375, 1.5]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %1 = torch.constant.int -2
  %y0 = torch.aten.pow.Tensor_Scalar %0, %1 : !torch.vtensor<[2],f32>, !torch.int -> !torch.vtensor<[2],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2],f32> -> tensor<2xf32>
  check.expect_almost_eq_const %2, dense<[7.111111, 0.44444445]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @pow.Tensor_Scalar_7() {
  %0 = torch.vtensor.literal(dense<[0.75, 1.1875]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %1 = torch.constant.float 1.5
  %y0 = torch.aten.pow.Tensor_Scalar %0, %1 : !torch.vtensor<[2],f32>, !torch.float -> !torch.vtensor<[2],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2],f32> -> tensor<2xf32>
  check.expect_almost_eq_const %2, dense<[0.649519, 1.2940481]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @pow.Scalar_1() {
  %0 = torch.constant.int 2
  %1 = torch.vtensor.literal(dense<[9, 2, 7]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %y0 = torch.aten.pow.Scalar %0, %1 : !torch.int, !torch.vtensor<[3],si64> -> !torch.vtensor<[3],si64>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],si64> -> tensor<3xi64>
  check.expect_eq_const %2, dense<[512, 4, 128]> : tensor<3xi64>
  return
}

func.func @ldexp.Tensor_1() {
  %0 = torch.vtensor.literal(dense<[-1.375, -0.75, 1.875]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %1 = torch.vtensor.literal(dense<[-1, 0, -4]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %y0 = torch.aten.ldexp.Tensor %0, %1 : !torch.vtensor<[3],f32>, !torch.vtensor<[3],si64> -> !torch.vtensor<[3],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %2, dense<[-0.6875, -0.75, 0.1171875]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @maximum_1() {
  %0 = torch.vtensor.literal(dense<[0xFF800000, -2.5, -0.5, 0.0, 1.5, 2.5, 0x7F800000, 0x7FC00000]> : tensor<8xf32>) : !torch.vtensor<[8],f32>
  %1 = torch.vtensor.literal(dense<1.0> : tensor<f32>) : !torch.vtensor<[],f32>
  %y0 = torch.aten.maximum %0, %1 : !torch.vtensor<[8],f32>, !torch.vtensor<[],f32> -> !torch.vtensor<[8],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[8],f32> -> tensor<8xf32>
  check.expect_almost_eq_const %2, dense<[1.0, 1.0, 1.0, 1.0, 1.5, 2.5, 0x7F800000, 0x7FC00000]> : tensor<8xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @minimum_1() {
  %0 = torch.vtensor.literal(dense<[0xFF800000, -2.5, -0.5, 0.0, 1.5, 2.5, 0x7F800000, 0x7FC00000]> : tensor<8xf32>) : !torch.vtensor<[8],f32>
  %1 = torch.vtensor.literal(dense<1.0> : tensor<f32>) : !torch.vtensor<[],f32>
  %y0 = torch.aten.minimum %0, %1 : !torch.vtensor<[8],f32>, !torch.vtensor<[],f32> -> !torch.vtensor<[8],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[8],f32> -> tensor<8xf32>
  check.expect_almost_eq_const %2, dense<[0xFF800000, -2.5, -0.5, 0.0, 1.0, 1.0, 1.0, 0x7FC00000]> : tensor<8xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @max.other_1() {
  %0 = torch.vtensor.literal(dense<[0xFF800000, -2.5, -0.5, 0.0, 1.5, 2.5, 0x7F800000, 0x7FC00000]> : tensor<8xf32>) : !torch.vtensor<[8],f32>
  %1 = torch.vtensor.literal(dense<1.0> : tensor<f32>) : !torch.vtensor<[],f32>
  %y0 = torch.aten.max.other %0, %1 : !torch.vtensor<[8],f32>, !torch.vtensor<[],f32> -> !torch.vtensor<[8],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[8],f32> -> tensor<8xf32>
  check.expect_almost_eq_const %2, dense<[1.0, 1.0, 1.0, 1.0, 1.5, 2.5, 0x7F800000, 0x7FC00000]> : tensor<8xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @min.other_1() {
  %0 = torch.vtensor.literal(dense<[0xFF800000, -2.5, -0.5, 0.0, 1.5, 2.5, 0x7F800000, 0x7FC00000]> : tensor<8xf32>) : !torch.vtensor<[8],f32>
  %1 = torch.vtensor.literal(dense<1.0> : tensor<f32>) : !torch.vtensor<[],f32>
  %y0 = torch.aten.min.other %0, %1 : !torch.vtensor<[8],f32>, !torch.vtensor<[],f32> -> !torch.vtensor<[8],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[8],f32> -> tensor<8xf32>
  check.expect_almost_eq_const %2, dense<[0xFF800000, -2.5, -0.5, 0.0, 1.0, 1.0, 1.0, 0x7FC00000]> : tensor<8xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @fmax_1() {
  %0 = torch.vtensor.literal(dense<[0xFF800000, -2.5, -0.5, 0.0, 1.5, 2.5, 0x7F800000, 0x7FC00000]> : tensor<8xf32>) : !torch.vtensor<[8],f32>
  %1 = torch.vtensor.literal(dense<1.0> : tensor<f32>) : !torch.vtensor<[],f32>
  %y0 = torch.aten.fmax %0, %1 : !torch.vtensor<[8],f32>, !torch.vtensor<[],f32> -> !torch.vtensor<[8],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[8],f32> -> tensor<8xf32>
  check.expect_almost_eq_const %2, dense<[1.0, 1.0, 1.0, 1.0, 1.5, 2.5, 0x7F800000, 1.0]> : tensor<8xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @fmin_1() {
  %0 = torch.vtensor.literal(dense<[0xFF800000, -2.5, -0.5, 0.0, 1.5, 2.5, 0x7F800000, 0x7FC00000]> : tensor<8xf32>) : !torch.vtensor<[8],f32>
  %1 = torch.vtensor.literal(dense<1.0> : tensor<f32>) : !torch.vtensor<[],f32>
  %y0 = torch.aten.fmin %0, %1 : !torch.vtensor<[8],f32>, !torch.vtensor<[],f32> -> !torch.vtensor<[8],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[8],f32> -> tensor<8xf32>
  check.expect_almost_eq_const %2, dense<[0xFF800000, -2.5, -0.5, 0.0, 1.0, 1.0, 1.0, 1.0]> : tensor<8xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @clamp_1() {
  %0 = torch.vtensor.literal(dense<[0xFF800000, -2.5, -0.5, 0.0, 1.5, 2.5, 0x7F800000, 0x7FC00000]> : tensor<8xf32>) : !torch.vtensor<[8],f32>
  %1 = torch.constant.int -1
  %2 = torch.constant.float 2.0
  %y0 = torch.aten.clamp %0, %1, %2 : !torch.vtensor<[8],f32>, !torch.int, !torch.float -> !torch.vtensor<[8],f32>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[8],f32> -> tensor<8xf32>
  check.expect_almost_eq_const %3, dense<[-1.0, -1.0, -0.5, 0.0, 1.5, 2.0, 2.0, 0x7FC00000]> : tensor<8xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @hardtanh_1() {
  %0 = torch.vtensor.literal(dense<[0xFF800000, -2.5, -0.5, 0.0, 1.5, 2.5, 0x7F800000, 0x7FC00000]> : tensor<8xf32>) : !torch.vtensor<[8],f32>
  %1 = torch.constant.int -1
  %2 = torch.constant.float 2.0
  %y0 = torch.aten.hardtanh %0, %1, %2 : !torch.vtensor<[8],f32>, !torch.int, !torch.float -> !torch.vtensor<[8],f32>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[8],f32> -> tensor<8xf32>
  check.expect_almost_eq_const %3, dense<[-1.0, -1.0, -0.5, 0.0, 1.5, 2.0, 2.0, 0x7FC00000]> : tensor<8xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @clamp.Tensor_1() {
  %0 = torch.vtensor.literal(dense<[-1.5625, -0.3125, 0.4375]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %1 = torch.constant.none
  %2 = torch.vtensor.literal(dense<[[-0.1875], [1.0625]]> : tensor<2x1xf32>) : !torch.vtensor<[2,1],f32>
  %y0 = torch.aten.clamp.Tensor %0, %1, %2 : !torch.vtensor<[3],f32>, !torch.none, !torch.vtensor<[2,1],f32> -> !torch.vtensor<[2,3],f32>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3],f32> -> tensor<2x3xf32>
  check.expect_almost_eq_const %3, dense<[[-1.5625, -0.3125, -0.1875], [-1.5625, -0.3125, 0.4375]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @clamp_min_1() {
  %0 = torch.vtensor.literal(dense<[-3, 2, 5, 8]> : tensor<4xsi64>) : !torch.vtensor<[4],si64>
  %1 = torch.constant.int 2
  %y0 = torch.aten.clamp_min %0, %1 : !torch.vtensor<[4],si64>, !torch.int -> !torch.vtensor<[4],si64>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[4],si64> -> tensor<4xi64>
  check.expect_eq_const %2, dense<[2, 2, 5, 8]> : tensor<4xi64>
  return
}

func.func @clamp_max_1() {
  %0 = torch.vtensor.literal(dense<[-3, 2, 5, 8]> : tensor<4xsi64>) : !torch.vtensor<[4],si64>
  %1 = torch.constant.int 2
  %y0 = torch.aten.clamp_max %0, %1 : !torch.vtensor<[4],si64>, !torch.int -> !torch.vtensor<[4],si64>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[4],si64> -> tensor<4xi64>
  check.expect_eq_const %2, dense<[-3, 2, 2, 2]> : tensor<4xi64>
  return
}

func.func @clamp_min.Tensor_1() {
  %0 = torch.vtensor.literal(dense<[-0.3125, -1.875, 0.8125]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %1 = torch.vtensor.literal(dense<[0.0625, 1.4375, -0.1875]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.aten.clamp_min.Tensor %0, %1 : !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32> -> !torch.vtensor<[3],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %2, dense<[0.0625, 1.4375, 0.8125]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @clamp_max.Tensor_1() {
  %0 = torch.vtensor.literal(dense<[-0.3125, -1.875, 0.8125]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %1 = torch.vtensor.literal(dense<[0.0625, 1.4375, -0.1875]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.aten.clamp_max.Tensor %0, %1 : !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32> -> !torch.vtensor<[3],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %2, dense<[-0.3125, -1.875, -0.1875]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @bitwise_and.Tensor_1() {
  %0 = torch.vtensor.literal(dense<[-3, -8, -1]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %1 = torch.vtensor.literal(dense<[3, 5, 7]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %y0 = torch.aten.bitwise_and.Tensor %0, %1 : !torch.vtensor<[3],si64>, !torch.vtensor<[3],si64> -> !torch.vtensor<[3],si64>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],si64> -> tensor<3xi64>
  check.expect_eq_const %2, dense<[1, 0, 7]> : tensor<3xi64>
  return
}

func.func @bitwise_or.Tensor_1() {
  %0 = torch.vtensor.literal(dense<[-3, -8, -1]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %1 = torch.vtensor.literal(dense<[3, 5, 7]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %y0 = torch.aten.bitwise_or.Tensor %0, %1 : !torch.vtensor<[3],si64>, !torch.vtensor<[3],si64> -> !torch.vtensor<[3],si64>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],si64> -> tensor<3xi64>
  check.expect_eq_const %2, dense<[-1, -3, -1]> : tensor<3xi64>
  return
}

func.func @bitwise_xor.Tensor_1() {
  %0 = torch.vtensor.literal(dense<[-3, -8, -1]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %1 = torch.vtensor.literal(dense<[3, 5, 7]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %y0 = torch.aten.bitwise_xor.Tensor %0, %1 : !torch.vtensor<[3],si64>, !torch.vtensor<[3],si64> -> !torch.vtensor<[3],si64>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],si64> -> tensor<3xi64>
  check.expect_eq_const %2, dense<[-2, -3, -8]> : tensor<3xi64>
  return
}

func.func @__and__.Tensor_1() {
  %0 = torch.vtensor.literal(dense<[-3, -8, -1]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %1 = torch.vtensor.literal(dense<[3, 5, 7]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %y0 = torch.aten.__and__.Tensor %0, %1 : !torch.vtensor<[3],si64>, !torch.vtensor<[3],si64> -> !torch.vtensor<[3],si64>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],si64> -> tensor<3xi64>
  check.expect_eq_const %2, dense<[1, 0, 7]> : tensor<3xi64>
  return
}

func.func @__or__.Tensor_1() {
  %0 = torch.vtensor.literal(dense<[-3, -8, -1]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %1 = torch.vtensor.literal(dense<[3, 5, 7]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %y0 = torch.aten.__or__.Tensor %0, %1 : !torch.vtensor<[3],si64>, !torch.vtensor<[3],si64> -> !torch.vtensor<[3],si64>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],si64> -> tensor<3xi64>
  check.expect_eq_const %2, dense<[-1, -3, -1]> : tensor<3xi64>
  return
}

func.func @bitwise_and.Scalar_1() {
  %0 = torch.vtensor.literal(dense<[-5, 2, 6]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %1 = torch.constant.int 3
  %y0 = torch.aten.bitwise_and.Scalar %0, %1 : !torch.vtensor<[3],si64>, !torch.int -> !torch.vtensor<[3],si64>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],si64> -> tensor<3xi64>
  check.expect_eq_const %2, dense<[3, 2, 2]> : tensor<3xi64>
  return
}

func.func @bitwise_or.Scalar_1() {
  %0 = torch.vtensor.literal(dense<[-5, 2, 6]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %1 = torch.constant.int 3
  %y0 = torch.operator "torch.aten.bitwise_or.Scalar"(%0, %1) : (!torch.vtensor<[3],si64>, !torch.int) -> (!torch.vtensor<[3],si64>)
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],si64> -> tensor<3xi64>
  check.expect_eq_const %2, dense<[-5, 3, 7]> : tensor<3xi64>
  return
}

func.func @bitwise_xor.Scalar_1() {
  %0 = torch.vtensor.literal(dense<[-5, 2, 6]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %1 = torch.constant.int 3
  %y0 = torch.operator "torch.aten.bitwise_xor.Scalar"(%0, %1) : (!torch.vtensor<[3],si64>, !torch.int) -> (!torch.vtensor<[3],si64>)
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],si64> -> tensor<3xi64>
  check.expect_eq_const %2, dense<[-8, 1, 5]> : tensor<3xi64>
  return
}

func.func @__and__.Scalar_1() {
  %0 = torch.vtensor.literal(dense<[-5, 2, 6]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %1 = torch.constant.int 3
  %y0 = torch.aten.__and__.Scalar %0, %1 : !torch.vtensor<[3],si64>, !torch.int -> !torch.vtensor<[3],si64>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],si64> -> tensor<3xi64>
  check.expect_eq_const %2, dense<[3, 2, 2]> : tensor<3xi64>
  return
}

func.func @__lshift__.Scalar_1() {
  %0 = torch.vtensor.literal(dense<[-5, 2, 6]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %1 = torch.constant.int 3
  %y0 = torch.aten.__lshift__.Scalar %0, %1 : !torch.vtensor<[3],si64>, !torch.int -> !torch.vtensor<[3],si64>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],si64> -> tensor<3xi64>
  check.expect_eq_const %2, dense<[-40, 16, 48]> : tensor<3xi64>
  return
}

func.func @__rshift__.Scalar_1() {
  %0 = torch.vtensor.literal(dense<[-5, 2, 6]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %1 = torch.constant.int 3
  %y0 = torch.aten.__rshift__.Scalar %0, %1 : !torch.vtensor<[3],si64>, !torch.int -> !torch.vtensor<[3],si64>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],si64> -> tensor<3xi64>
  check.expect_eq_const %2, dense<[-1, 0, 0]> : tensor<3xi64>
  return
}

func.func @bitwise_left_shift.Tensor_1() {
  %0 = torch.vtensor.literal(dense<[-5, -3, 6]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %1 = torch.vtensor.literal(dense<[0, 1, 3]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %y0 = torch.aten.bitwise_left_shift.Tensor %0, %1 : !torch.vtensor<[3],si64>, !torch.vtensor<[3],si64> -> !torch.vtensor<[3],si64>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],si64> -> tensor<3xi64>
  check.expect_eq_const %2, dense<[-5, -6, 48]> : tensor<3xi64>
  return
}

func.func @bitwise_right_shift.Tensor_1() {
  %0 = torch.vtensor.literal(dense<[-5, -3, 6]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %1 = torch.vtensor.literal(dense<[0, 1, 3]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %y0 = torch.aten.bitwise_right_shift.Tensor %0, %1 : !torch.vtensor<[3],si64>, !torch.vtensor<[3],si64> -> !torch.vtensor<[3],si64>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],si64> -> tensor<3xi64>
  check.expect_eq_const %2, dense<[-5, -2, 0]> : tensor<3xi64>
  return
}

func.func @logical_and_1() {
  %0 = torch.vtensor.literal(dense<[0.0, 0.5]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %1 = torch.vtensor.literal(dense<[[0], [2]]> : tensor<2x1xsi64>) : !torch.vtensor<[2,1],si64>
  %y0 = torch.aten.logical_and %0, %1 : !torch.vtensor<[2],f32>, !torch.vtensor<[2,1],si64> -> !torch.vtensor<[2,2],i1>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,2],i1> -> tensor<2x2xi1>
  check.expect_eq_const %2, dense<[[false, false], [false, true]]> : tensor<2x2xi1>
  return
}

func.func @logical_or_1() {
  %0 = torch.vtensor.literal(dense<[0.0, 0.5]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %1 = torch.vtensor.literal(dense<[[0], [2]]> : tensor<2x1xsi64>) : !torch.vtensor<[2,1],si64>
  %y0 = torch.aten.logical_or %0, %1 : !torch.vtensor<[2],f32>, !torch.vtensor<[2,1],si64> -> !torch.vtensor<[2,2],i1>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,2],i1> -> tensor<2x2xi1>
  check.expect_eq_const %2, dense<[[false, true], [true, true]]> : tensor<2x2xi1>
  return
}

func.func @logical_xor_1() {
  %0 = torch.vtensor.literal(dense<[0.0, 0.5]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %1 = torch.vtensor.literal(dense<[[0], [2]]> : tensor<2x1xsi64>) : !torch.vtensor<[2,1],si64>
  %y0 = torch.aten.logical_xor %0, %1 : !torch.vtensor<[2],f32>, !torch.vtensor<[2,1],si64> -> !torch.vtensor<[2,2],i1>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,2],i1> -> tensor<2x2xi1>
  check.expect_eq_const %2, dense<[[false, true], [true, false]]> : tensor<2x2xi1>
  return
}

func.func @eq.Tensor_1() {
  %0 = torch.vtensor.literal(dense<[0xFF800000, -2.5, -0.5, 0.0, 1.5, 2.5, 0x7F800000, 0x7FC00000]> : tensor<8xf32>) : !torch.vtensor<[8],f32>
  %1 = torch.vtensor.literal(dense<1.5> : tensor<f32>) : !torch.vtensor<[],f32>
  %y0 = torch.aten.eq.Tensor %0, %1 : !torch.vtensor<[8],f32>, !torch.vtensor<[],f32> -> !torch.vtensor<[8],i1>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[8],i1> -> tensor<8xi1>
  check.expect_eq_const %2, dense<[false, false, false, false, true, false, false, false]> : tensor<8xi1>
  return
}

func.func @ne.Tensor_1() {
  %0 = torch.vtensor.literal(dense<[0xFF800000, -2.5, -0.5, 0.0, 1.5, 2.5, 0x7F800000, 0x7FC00000]> : tensor<8xf32>) : !torch.vtensor<[8],f32>
  %1 = torch.vtensor.literal(dense<1.5> : tensor<f32>) : !torch.vtensor<[],f32>
  %y0 = torch.aten.ne.Tensor %0, %1 : !torch.vtensor<[8],f32>, !torch.vtensor<[],f32> -> !torch.vtensor<[8],i1>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[8],i1> -> tensor<8xi1>
  check.expect_eq_const %2, dense<[true, true, true, true, false, true, true, true]> : tensor<8xi1>
  return
}

func.func @lt.Tensor_1() {
  %0 = torch.vtensor.literal(dense<[0xFF800000, -2.5, -0.5, 0.0, 1.5, 2.5, 0x7F800000, 0x7FC00000]> : tensor<8xf32>) : !torch.vtensor<[8],f32>
  %1 = torch.vtensor.literal(dense<1.5> : tensor<f32>) : !torch.vtensor<[],f32>
  %y0 = torch.aten.lt.Tensor %0, %1 : !torch.vtensor<[8],f32>, !torch.vtensor<[],f32> -> !torch.vtensor<[8],i1>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[8],i1> -> tensor<8xi1>
  check.expect_eq_const %2, dense<[true, true, true, true, false, false, false, false]> : tensor<8xi1>
  return
}

func.func @le.Tensor_1() {
  %0 = torch.vtensor.literal(dense<[0xFF800000, -2.5, -0.5, 0.0, 1.5, 2.5, 0x7F800000, 0x7FC00000]> : tensor<8xf32>) : !torch.vtensor<[8],f32>
  %1 = torch.vtensor.literal(dense<1.5> : tensor<f32>) : !torch.vtensor<[],f32>
  %y0 = torch.aten.le.Tensor %0, %1 : !torch.vtensor<[8],f32>, !torch.vtensor<[],f32> -> !torch.vtensor<[8],i1>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[8],i1> -> tensor<8xi1>
  check.expect_eq_const %2, dense<[true, true, true, true, true, false, false, false]> : tensor<8xi1>
  return
}

func.func @gt.Tensor_1() {
  %0 = torch.vtensor.literal(dense<[0xFF800000, -2.5, -0.5, 0.0, 1.5, 2.5, 0x7F800000, 0x7FC00000]> : tensor<8xf32>) : !torch.vtensor<[8],f32>
  %1 = torch.vtensor.literal(dense<1.5> : tensor<f32>) : !torch.vtensor<[],f32>
  %y0 = torch.aten.gt.Tensor %0, %1 : !torch.vtensor<[8],f32>, !torch.vtensor<[],f32> -> !torch.vtensor<[8],i1>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[8],i1> -> tensor<8xi1>
  check.expect_eq_const %2, dense<[false, false, false, false, false, true, true, false]> : tensor<8xi1>
  return
}

func.func @ge.Tensor_1() {
  %0 = torch.vtensor.literal(dense<[0xFF800000, -2.5, -0.5, 0.0, 1.5, 2.5, 0x7F800000, 0x7FC00000]> : tensor<8xf32>) : !torch.vtensor<[8],f32>
  %1 = torch.vtensor.literal(dense<1.5> : tensor<f32>) : !torch.vtensor<[],f32>
  %y0 = torch.aten.ge.Tensor %0, %1 : !torch.vtensor<[8],f32>, !torch.vtensor<[],f32> -> !torch.vtensor<[8],i1>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[8],i1> -> tensor<8xi1>
  check.expect_eq_const %2, dense<[false, false, false, false, true, true, true, false]> : tensor<8xi1>
  return
}

func.func @eq.Scalar_1() {
  %0 = torch.vtensor.literal(dense<[1, 2, 3]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %1 = torch.constant.float 2.0
  %y0 = torch.aten.eq.Scalar %0, %1 : !torch.vtensor<[3],si64>, !torch.float -> !torch.vtensor<[3],i1>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],i1> -> tensor<3xi1>
  check.expect_eq_const %2, dense<[false, true, false]> : tensor<3xi1>
  return
}

func.func @ne.Scalar_1() {
  %0 = torch.vtensor.literal(dense<[1, 2, 3]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %1 = torch.constant.float 2.0
  %y0 = torch.aten.ne.Scalar %0, %1 : !torch.vtensor<[3],si64>, !torch.float -> !torch.vtensor<[3],i1>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],i1> -> tensor<3xi1>
  check.expect_eq_const %2, dense<[true, false, true]> : tensor<3xi1>
  return
}

func.func @lt.Scalar_1() {
  %0 = torch.vtensor.literal(dense<[1, 2, 3]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %1 = torch.constant.float 2.0
  %y0 = torch.aten.lt.Scalar %0, %1 : !torch.vtensor<[3],si64>, !torch.float -> !torch.vtensor<[3],i1>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],i1> -> tensor<3xi1>
  check.expect_eq_const %2, dense<[true, false, false]> : tensor<3xi1>
  return
}

func.func @le.Scalar_1() {
  %0 = torch.vtensor.literal(dense<[1, 2, 3]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %1 = torch.constant.float 2.0
  %y0 = torch.aten.le.Scalar %0, %1 : !torch.vtensor<[3],si64>, !torch.float -> !torch.vtensor<[3],i1>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],i1> -> tensor<3xi1>
  check.expect_eq_const %2, dense<[true, true, false]> : tensor<3xi1>
  return
}

func.func @gt.Scalar_1() {
  %0 = torch.vtensor.literal(dense<[1, 2, 3]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %1 = torch.constant.float 2.0
  %y0 = torch.aten.gt.Scalar %0, %1 : !torch.vtensor<[3],si64>, !torch.float -> !torch.vtensor<[3],i1>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],i1> -> tensor<3xi1>
  check.expect_eq_const %2, dense<[false, false, true]> : tensor<3xi1>
  return
}

func.func @ge.Scalar_1() {
  %0 = torch.vtensor.literal(dense<[1, 2, 3]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %1 = torch.constant.float 2.0
  %y0 = torch.aten.ge.Scalar %0, %1 : !torch.vtensor<[3],si64>, !torch.float -> !torch.vtensor<[3],i1>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],i1> -> tensor<3xi1>
  check.expect_eq_const %2, dense<[false, true, true]> : tensor<3xi1>
  return
}

func.func @isclose_1() {
  %0 = torch.vtensor.literal(dense<[0xFF800000, -2.5, -0.5, 0.0, 1.5, 2.5, 0x7F800000, 0x7FC00000]> : tensor<8xf32>) : !torch.vtensor<[8],f32>
  %1 = torch.vtensor.literal(dense<[0xFF800000, -2.5025, -0.5005, 0.0, 1.5015001, 2.5025, 0x7F800000, 0x7FC00000]> : tensor<8xf32>) : !torch.vtensor<[8],f32>
  %2 = torch.constant.float 0.0001
  %3 = torch.constant.float 0.001
  %4 = torch.constant.bool true
  %y0 = torch.aten.isclose %0, %1, %2, %3, %4 : !torch.vtensor<[8],f32>, !torch.vtensor<[8],f32>, !torch.float, !torch.float, !torch.bool -> !torch.vtensor<[8],i1>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[8],i1> -> tensor<8xi1>
  check.expect_eq_const %5, dense<[true, false, true, true, false, false, true, true]> : tensor<8xi1>
  return
}

func.func @where.self_1() {
  %0 = torch.vtensor.literal(dense<[[true], [true]]> : tensor<2x1xi1>) : !torch.vtensor<[2,1],i1>
  %1 = torch.vtensor.literal(dense<[0.6875, 0.0, 1.875]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %2 = torch.vtensor.literal(dense<1.0> : tensor<f32>) : !torch.vtensor<[],f32>
  %y0 = torch.aten.where.self %0, %1, %2 : !torch.vtensor<[2,1],i1>, !torch.vtensor<[3],f32>, !torch.vtensor<[],f32> -> !torch.vtensor<[2,3],f32>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3],f32> -> tensor<2x3xf32>
  check.expect_almost_eq_const %3, dense<[[0.6875, 0.0, 1.875], [0.6875, 0.0, 1.875]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @where.Scalar_1() {
  %0 = torch.vtensor.literal(dense<[false, false, true]> : tensor<3xi1>) : !torch.vtensor<[3],i1>
  %1 = torch.constant.float 1.5
  %2 = torch.constant.int 2
  %y0 = torch.aten.where.Scalar %0, %1, %2 : !torch.vtensor<[3],i1>, !torch.float, !torch.int -> !torch.vtensor<[3],f32>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %3, dense<[2.0, 2.0, 1.5]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @where.ScalarSelf_1() {
  %0 = torch.vtensor.literal(dense<[true, false, true]> : tensor<3xi1>) : !torch.vtensor<[3],i1>
  %1 = torch.constant.int 1
  %2 = torch.vtensor.literal(dense<[1.0, 1.125, 1.4375]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.aten.where.ScalarSelf %0, %1, %2 : !torch.vtensor<[3],i1>, !torch.int, !torch.vtensor<[3],f32> -> !torch.vtensor<[3],f32>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %3, dense<[1.0, 1.125, 1.0]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @where.ScalarOther_1() {
  %0 = torch.vtensor.literal(dense<[false, true, true]> : tensor<3xi1>) : !torch.vtensor<[3],i1>
  %1 = torch.vtensor.literal(dense<[-3, -6, 0]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %2 = torch.constant.int 7
  %y0 = torch.aten.where.ScalarOther %0, %1, %2 : !torch.vtensor<[3],i1>, !torch.vtensor<[3],si64>, !torch.int -> !torch.vtensor<[3],si64>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],si64> -> tensor<3xi64>
  check.expect_eq_const %3, dense<[7, -6, 0]> : tensor<3xi64>
  return
}

func.func @masked_fill.Scalar_1() {
  %0 = torch.vtensor.literal(dense<[[-1.6875, -1.125, 1.375], [0.625, 1.4375, 1.3125]]> : tensor<2x3xf32>) : !torch.vtensor<[2,3],f32>
  %1 = torch.vtensor.literal(dense<[true, false, false]> : tensor<3xi1>) : !torch.vtensor<[3],i1>
  %2 = torch.constant.float 0xFFF0000000000000
  %y0 = torch.aten.masked_fill.Scalar %0, %1, %2 : !torch.vtensor<[2,3],f32>, !torch.vtensor<[3],i1>, !torch.float -> !torch.vtensor<[2,3],f32>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3],f32> -> tensor<2x3xf32>
  check.expect_almost_eq_const %3, dense<[[0xFF800000, -1.125, 1.375], [0xFF800000, 1.4375, 1.3125]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @masked_fill.Tensor_1() {
  %0 = torch.vtensor.literal(dense<[2, -4, 8, -9]> : tensor<4xsi64>) : !torch.vtensor<[4],si64>
  %1 = torch.vtensor.literal(dense<[true, true, false, true]> : tensor<4xi1>) : !torch.vtensor<[4],i1>
  %2 = torch.vtensor.literal(dense<-2> : tensor<si64>) : !torch.vtensor<[],si64>
  %y0 = torch.aten.masked_fill.Tensor %0, %1, %2 : !torch.vtensor<[4],si64>, !torch.vtensor<[4],i1>, !torch.vtensor<[],si64> -> !torch.vtensor<[4],si64>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[4],si64> -> tensor<4xi64>
  check.expect_eq_const %3, dense<[-2, -2, 8, -2]> : tensor<4xi64>
  return
}

func.func @addcmul_1() {
  %0 = torch.vtensor.literal(dense<[1.3125, 1.9375, -0.875]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %1 = torch.vtensor.literal(dense<[-0.125, -1.1875, 0.75]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %2 = torch.vtensor.literal(dense<[1.3125, 1.6875, 1.625]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %3 = torch.constant.float 0.5
  %y0 = torch.aten.addcmul %0, %1, %2, %3 : !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>, !torch.float -> !torch.vtensor<[3],f32>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %4, dense<[1.2304688, 0.9355469, -0.265625]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @addcdiv_1() {
  %0 = torch.vtensor.literal(dense<[1.3125, 1.9375, -0.875]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %1 = torch.vtensor.literal(dense<[-0.125, -1.1875, 0.75]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %2 = torch.vtensor.literal(dense<[1.3125, 1.6875, 1.625]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %3 = torch.constant.float 0.5
  %y0 = torch.aten.addcdiv %0, %1, %2, %3 : !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>, !torch.float -> !torch.vtensor<[3],f32>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %4, dense<[1.2648809, 1.5856482, -0.6442308]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @lerp.Tensor_1() {
  %0 = torch.vtensor.literal(dense<[1.875, 1.8125, 1.5625, -1.4375]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %1 = torch.vtensor.literal(dense<[-1.875, -0.125, -0.625, 1.5625]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %2 = torch.vtensor.literal(dense<[1.1875, -0.3125, 0.25, 0.3125]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %y0 = torch.aten.lerp.Tensor %0, %1, %2 : !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32> -> !torch.vtensor<[4],f32>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[4],f32> -> tensor<4xf32>
  check.expect_almost_eq_const %3, dense<[-2.578125, 2.4179688, 1.015625, -0.5]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @lerp.Scalar_1() {
  %0 = torch.vtensor.literal(dense<[1.5625, -1.9375, -0.0625]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %1 = torch.vtensor.literal(dense<[0.6875, -0.25, 1.625]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %2 = torch.constant.float 0.75
  %y0 = torch.aten.lerp.Scalar %0, %1, %2 : !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>, !torch.float -> !torch.vtensor<[3],f32>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %3, dense<[0.90625, -0.671875, 1.203125]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}
