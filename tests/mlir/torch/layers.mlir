// Written by tests/oracle/torch_ops.py. The values are PyTorch's.

func.func @mm_2() {
  %0 = torch.vtensor.literal(dense<[[-0.125, 0.0, 1.0], [1.75, -1.875, -1.4375]]> : tensor<2x3xf32>) : !torch.vtensor<[2,3],f32>
  %1 = torch.vtensor.literal(dense<[[1.25, 1.75], [-1.0625, -0.8125], [1.4375, -0.3125]]> : tensor<3x2xf32>) : !torch.vtensor<[3,2],f32>
  %y0 = torch.aten.mm %0, %1 : !torch.vtensor<[2,3],f32>, !torch.vtensor<[3,2],f32> -> !torch.vtensor<[2,2],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,2],f32> -> tensor<2x2xf32>
  check.expect_almost_eq_const %2, dense<[[1.28125, -0.53125], [2.1132812, 5.0351562]]> : tensor<2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @bmm_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.9375, 1.25, -1.0]], [[-0.375, 0.5625, 0.1875]]]> : tensor<2x1x3xf32>) : !torch.vtensor<[2,1,3],f32>
  %1 = torch.vtensor.literal(dense<[[[-1.6875, -1.9375], [1.4375, 1.0], [1.3125, 0.125]], [[1.25, -0.6875], [-0.25, 1.125], [-1.5625, -0.8125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %y0 = torch.aten.bmm %0, %1 : !torch.vtensor<[2,1,3],f32>, !torch.vtensor<[2,3,2],f32> -> !torch.vtensor<[2,1,2],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,1,2],f32> -> tensor<2x1x2xf32>
  check.expect_almost_eq_const %2, dense<[[[2.0664062, 2.9414062]], [[-0.90234375, 0.73828125]]]> : tensor<2x1x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @matmul_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.9375, 1.25, -1.0]], [[-0.375, 0.5625, 0.1875]]]> : tensor<2x1x3xf32>) : !torch.vtensor<[2,1,3],f32>
  %1 = torch.vtensor.literal(dense<[[[-1.6875, -1.9375], [1.4375, 1.0], [1.3125, 0.125]], [[1.25, -0.6875], [-0.25, 1.125], [-1.5625, -0.8125]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %y0 = torch.aten.matmul %0, %1 : !torch.vtensor<[2,1,3],f32>, !torch.vtensor<[2,3,2],f32> -> !torch.vtensor<[2,1,2],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,1,2],f32> -> tensor<2x1x2xf32>
  check.expect_almost_eq_const %2, dense<[[[2.0664062, 2.9414062]], [[-0.90234375, 0.73828125]]]> : tensor<2x1x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @mv_1() {
  %0 = torch.vtensor.literal(dense<[[-1.5625, -0.1875, 1.875], [-1.5, -0.5, -0.4375]]> : tensor<2x3xf32>) : !torch.vtensor<[2,3],f32>
  %1 = torch.vtensor.literal(dense<[1.5625, -1.1875, 0.0]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.aten.mv %0, %1 : !torch.vtensor<[2,3],f32>, !torch.vtensor<[3],f32> -> !torch.vtensor<[2],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2],f32> -> tensor<2xf32>
  check.expect_almost_eq_const %2, dense<[-2.21875, -1.75]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @matmul_2() {
  %0 = torch.vtensor.literal(dense<[[-1.5625, -0.1875, 1.875], [-1.5, -0.5, -0.4375]]> : tensor<2x3xf32>) : !torch.vtensor<[2,3],f32>
  %1 = torch.vtensor.literal(dense<[1.5625, -1.1875, 0.0]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.aten.matmul %0, %1 : !torch.vtensor<[2,3],f32>, !torch.vtensor<[3],f32> -> !torch.vtensor<[2],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2],f32> -> tensor<2xf32>
  check.expect_almost_eq_const %2, dense<[-2.21875, -1.75]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @dot_1() {
  %0 = torch.vtensor.literal(dense<[-1.0, -1.9375, 1.0]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %1 = torch.vtensor.literal(dense<[-1.8125, -0.9375, -0.0625]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.aten.dot %0, %1 : !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32> -> !torch.vtensor<[],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[],f32> -> tensor<f32>
  check.expect_almost_eq_const %2, dense<3.5664062> : tensor<f32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @outer_1() {
  %0 = torch.vtensor.literal(dense<[-1.0, -1.9375, 1.0]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %1 = torch.vtensor.literal(dense<[-1.8125, -0.9375, -0.0625]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %y0 = torch.aten.outer %0, %1 : !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32> -> !torch.vtensor<[3,3],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3,3],f32> -> tensor<3x3xf32>
  check.expect_almost_eq_const %2, dense<[[1.8125, 0.9375, 0.0625], [3.5117188, 1.8164062, 0.12109375], [-1.8125, -0.9375, -0.0625]]> : tensor<3x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @linalg_cross_1() {
  %0 = torch.vtensor.literal(dense<[-1.0, -1.9375, 1.0]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %1 = torch.vtensor.literal(dense<[-1.8125, -0.9375, -0.0625]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %2 = torch.constant.int -1
  %y0 = torch.aten.linalg_cross %0, %1, %2 : !torch.vtensor<[3],f32>, !torch.vtensor<[3],f32>, !torch.int -> !torch.vtensor<[3],f32>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %3, dense<[1.0585938, -1.875, -2.5742188]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @_int_mm_1() {
  %0 = torch.vtensor.literal(dense<[[113, 103, 127], [120, 126, 102]]> : tensor<2x3xsi8>) : !torch.vtensor<[2,3],si8>
  %1 = torch.vtensor.literal(dense<[[-108, -120], [-113, -103], [-121, -108]]> : tensor<3x2xsi8>) : !torch.vtensor<[3,2],si8>
  %y0 = torch.aten._int_mm %0, %1 : !torch.vtensor<[2,3],si8>, !torch.vtensor<[3,2],si8> -> !torch.vtensor<[2,2],si32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,2],si32> -> tensor<2x2xi32>
  check.expect_eq_const %2, dense<[[-39210, -37885], [-39540, -38394]]> : tensor<2x2xi32>
  return
}

func.func @addmm_1() {
  %0 = torch.vtensor.literal(dense<[-1.375, -0.75]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %1 = torch.vtensor.literal(dense<[[1.875, -0.375, 0.0625], [-0.875, -1.5625, -0.3125]]> : tensor<2x3xf32>) : !torch.vtensor<[2,3],f32>
  %2 = torch.vtensor.literal(dense<[[0.4375, -0.1875], [1.0625, -0.5625], [0.4375, 1.0625]]> : tensor<3x2xf32>) : !torch.vtensor<[3,2],f32>
  %3 = torch.constant.float 0.5
  %4 = torch.constant.int 2
  %y0 = torch.aten.addmm %0, %1, %2, %3, %4 : !torch.vtensor<[2],f32>, !torch.vtensor<[2,3],f32>, !torch.vtensor<[3,2],f32>, !torch.float, !torch.int -> !torch.vtensor<[2,2],f32>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,2],f32> -> tensor<2x2xf32>
  check.expect_almost_eq_const %5, dense<[[0.2109375, -0.5234375], [-5.046875, 1.046875]]> : tensor<2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @addmm_2() {
  %0 = torch.vtensor.literal(dense<[0x7FC00000]> : tensor<1xf32>) : !torch.vtensor<[1],f32>
  %1 = torch.vtensor.literal(dense<[[1.625, -0.3125]]> : tensor<1x2xf32>) : !torch.vtensor<[1,2],f32>
  %2 = torch.vtensor.literal(dense<[[-1.875], [0.8125]]> : tensor<2x1xf32>) : !torch.vtensor<[2,1],f32>
  %3 = torch.constant.int 0
  %4 = torch.constant.int 1
  %y0 = torch.aten.addmm %0, %1, %2, %3, %4 : !torch.vtensor<[1],f32>, !torch.vtensor<[1,2],f32>, !torch.vtensor<[2,1],f32>, !torch.int, !torch.int -> !torch.vtensor<[1,1],f32>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1],f32> -> tensor<1x1xf32>
  check.expect_almost_eq_const %5, dense<[[-3.3007812]]> : tensor<1x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @addmv_1() {
  %0 = torch.vtensor.literal(dense<[0.0625, 1.4375]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %1 = torch.vtensor.literal(dense<[[-0.1875, -0.5625, -1.8125], [-0.1875, 0.5625, 1.0625]]> : tensor<2x3xf32>) : !torch.vtensor<[2,3],f32>
  %2 = torch.vtensor.literal(dense<[1.375, -1.1875, 0.3125]> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %3 = torch.constant.int 1
  %y0 = torch.operator "torch.aten.addmv"(%0, %1, %2, %3, %3) : (!torch.vtensor<[2],f32>, !torch.vtensor<[2,3],f32>, !torch.vtensor<[3],f32>, !torch.int, !torch.int) -> (!torch.vtensor<[2],f32>)
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2],f32> -> tensor<2xf32>
  check.expect_almost_eq_const %4, dense<[-0.09375, 0.84375]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @baddbmm_1() {
  %0 = torch.vtensor.literal(dense<[1.1875, -1.0]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %1 = torch.vtensor.literal(dense<[[[-0.625, 1.3125, 0.3125]], [[0.0, 0.6875, 0.0]]]> : tensor<2x1x3xf32>) : !torch.vtensor<[2,1,3],f32>
  %2 = torch.vtensor.literal(dense<[[[1.875, 1.0], [-1.8125, -1.4375], [0.125, 1.25]], [[-1.75, 0.6875], [1.0, 1.125], [1.4375, -1.25]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %3 = torch.constant.int 2
  %4 = torch.constant.int 1
  %y0 = torch.aten.baddbmm %0, %1, %2, %3, %4 : !torch.vtensor<[2],f32>, !torch.vtensor<[2,1,3],f32>, !torch.vtensor<[2,3,2],f32>, !torch.int, !torch.int -> !torch.vtensor<[2,1,2],f32>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,1,2],f32> -> tensor<2x1x2xf32>
  check.expect_almost_eq_const %5, dense<[[[-1.1367188, -4.1210938]], [[3.0625, -1.2265625]]]> : tensor<2x1x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @addbmm_1() {
  %0 = torch.vtensor.literal(dense<[1.1875, -1.0]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %1 = torch.vtensor.literal(dense<[[[-0.625, 1.3125, 0.3125]], [[0.0, 0.6875, 0.0]]]> : tensor<2x1x3xf32>) : !torch.vtensor<[2,1,3],f32>
  %2 = torch.vtensor.literal(dense<[[[1.875, 1.0], [-1.8125, -1.4375], [0.125, 1.25]], [[-1.75, 0.6875], [1.0, 1.125], [1.4375, -1.25]]]> : tensor<2x3x2xf32>) : !torch.vtensor<[2,3,2],f32>
  %3 = torch.constant.int 2
  %4 = torch.constant.int 1
  %y0 = torch.aten.addbmm %0, %1, %2, %3, %4 : !torch.vtensor<[2],f32>, !torch.vtensor<[2,1,3],f32>, !torch.vtensor<[2,3,2],f32>, !torch.int, !torch.int -> !torch.vtensor<[1,2],f32>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,2],f32> -> tensor<1x2xf32>
  check.expect_almost_eq_const %5, dense<[[-0.44921875, -3.3476562]]> : tensor<1x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @linear_1() {
  %0 = torch.vtensor.literal(dense<[[[0.1875, 1.1875, -0.625], [-1.25, -0.125, -1.6875]]]> : tensor<1x2x3xf32>) : !torch.vtensor<[1,2,3],f32>
  %1 = torch.vtensor.literal(dense<[[-1.125, 1.375, 0.625], [1.4375, 1.3125, 1.5]]> : tensor<2x3xf32>) : !torch.vtensor<[2,3],f32>
  %2 = torch.vtensor.literal(dense<[-0.8125, -0.125]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %y0 = torch.aten.linear %0, %1, %2 : !torch.vtensor<[1,2,3],f32>, !torch.vtensor<[2,3],f32>, !torch.vtensor<[2],f32> -> !torch.vtensor<[1,2,2],f32>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,2,2],f32> -> tensor<1x2x2xf32>
  check.expect_almost_eq_const %3, dense<[[[0.21875, 0.765625], [-0.6328125, -4.6171875]]]> : tensor<1x2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @_scaled_mm_1() {
  %0 = torch.vtensor.literal(dense<[[0.4375, -0.9375, 1.625, -2.0, 1.25, 0.5625, -1.0, 0.875, -0.375, 1.25, 2.0, -0.875, -0.125, -1.25, 0.75, 0.5]]> : tensor<1x16xf8E4M3FN>) : !torch.vtensor<[1,16],f8E4M3FN>
  %1 = torch.vtensor.literal(dense<[[1.375, 1.25, 1.875, 1.75, 1.5, -1.5, -1.875, -0.125, -0.625, 1.5, 1.25, -0.3125, 0.25, 0.3125, 1.5, -2.0], [-0.0625, 0.6875, -0.25, 1.625, 1.75, 1.25, -0.1875, 1.5, -1.75, 0.625, -0.9375, -1.0, 0.6875, 1.0, 1.5, -1.25], [1.5, 1.25, -0.75, -1.75, 1.0, 1.25, -0.1875, -1.375, -1.5, -0.5, 1.0, -0.75, -1.875, 0.75, 0.9375, -1.25], [0.1875, -0.4375, 0.0, -2.0, 0.5, -1.0, 0.1875, -0.375, 0.4375, -1.625, -0.5625, 0.5, 1.0, -0.5, -2.0, 0.875], [0.0, 0.5625, -1.375, -0.3125, 1.5, 1.5, -0.75, 0.5, -1.75, 1.25, -0.9375, -0.6875, 1.75, 0.125, 1.5, -1.25], [1.0, 2.0, -1.75, -1.0, -1.5, -1.0, -0.8125, -1.75, 1.5, -1.0, 1.625, 1.0, -1.25, 0.75, 1.0, -1.5], [-1.5, -0.5, -1.75, -0.375, -0.125, 0.625, 0.25, -0.1875, -1.125, 0.3125, -0.1875, 1.25, 0.75, 0.875, 0.25, -0.5625], [-0.875, -0.25, 0.25, -0.5625, -1.5, -1.5, -1.875, -1.25, -0.375, -0.875, -1.25, -0.75, 0.8125, -0.75, 1.625, 0.25], [-1.5, 1.875, 1.5, 1.0, -1.375, 1.125, 0.75, 1.0, 0.8125, 0.375, -0.6875, 1.625, 1.875, 0.75, -0.625, 0.0], [0.1875, -1.75, -1.75, -0.0625, 0.1875, -1.25, -1.0, -1.5, 1.625, 0.0, -0.9375, 1.125, 1.75, -0.875, 1.5, 1.0], [1.125, 0.0625, 1.625, -1.5, -1.75, 1.75, -0.0625, -0.4375, 0.875, -0.875, 0.5, 1.375, 1.25, -1.5, 1.875, 0.875], [0.75, -1.25, 1.75, -0.4375, 1.75, -1.125, -1.75, 1.25, 0.3125, -0.5, 1.875, 1.875, -2.0, 0.5, 1.25, 0.75], [0.375, 0.0625, 0.125, -0.8125, -1.5, -0.4375, 0.75, 1.75, 1.75, -1.25, -2.0, 2.0, 0.625, 1.0, 1.25, -0.5625], [1.5, 0.5625, 0.5625, -0.5, -0.6875, -0.5, 0.8125, 0.0, -2.0, -2.0, -1.25, -0.0625, 0.375, 1.875, 1.0, -0.875], [0.0, 0.9375, 1.5, -0.25, 0.8125, -1.25, -0.1875, 1.5, -0.5, -2.0, 1.125, -0.8125, -0.25, 2.0, -0.5, -1.0], [-1.125, 1.375, -1.25, 0.375, -1.0, 1.25, 0.8125, 0.5, -0.3125, -0.5625, 1.75, 1.0, -0.4375, -2.0, -1.5, -0.25]]> : tensor<16x16xf8E4M3FN>) : !torch.vtensor<[16,16],f8E4M3FN>
  %2 = torch.vtensor.literal(dense<0.5> : tensor<f32>) : !torch.vtensor<[],f32>
  %3 = torch.vtensor.literal(dense<3.0> : tensor<f32>) : !torch.vtensor<[],f32>
  %4 = torch.constant.none
  %5 = torch.constant.int 6
  %6 = torch.constant.bool false
  %y0 = torch.aten._scaled_mm %0, %1, %2, %3, %4, %4, %5, %6 : !torch.vtensor<[1,16],f8E4M3FN>, !torch.vtensor<[16,16],f8E4M3FN>, !torch.vtensor<[],f32>, !torch.vtensor<[],f32>, !torch.none, !torch.none, !torch.int, !torch.bool -> !torch.vtensor<[1,16],f32>
  %7 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,16],f32> -> tensor<1x16xf32>
  check.expect_almost_eq_const %7, dense<[[5.888672, 5.888672, -3.2226562, -4.5234375, -5.4609375, 6.6679688, -8.3671875, -10.910156, 3.6914062, 2.7773438, 7.482422, -2.9941406, 0.9667969, -9.474609, 15.925781, -3.7148438]]> : tensor<1x16xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @einsum_1() {
  %0 = torch.constant.str "bij,bj->bi"
  %1 = torch.vtensor.literal(dense<[[[-0.1875, -0.5625, 1.875], [-0.125, 1.125, -1.5]], [[-0.5625, -1.125, -1.4375], [0.1875, -1.4375, -0.5]]]> : tensor<2x2x3xf32>) : !torch.vtensor<[2,2,3],f32>
  %2 = torch.vtensor.literal(dense<[[0.6875, 1.125, 0.1875], [0.375, -0.875, 1.4375]]> : tensor<2x3xf32>) : !torch.vtensor<[2,3],f32>
  %3 = torch.prim.ListConstruct %1, %2 : (!torch.vtensor<[2,2,3],f32>, !torch.vtensor<[2,3],f32>) -> !torch.list<vtensor>
  %4 = torch.constant.none
  %y0 = torch.aten.einsum %0, %3, %4 : !torch.str, !torch.list<vtensor>, !torch.none -> !torch.vtensor<[2,2],f32>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,2],f32> -> tensor<2x2xf32>
  check.expect_almost_eq_const %5, dense<[[-0.41015625, 0.8984375], [-1.2929688, 0.609375]]> : tensor<2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @linalg_det_1() {
  %0 = torch.vtensor.literal(dense<[[-1.3125, 0.875, -1.6875], [0.375, -1.0, -0.875], [-0.625, 1.125, 1.125]]> : tensor<3x3xf32>) : !torch.vtensor<[3,3],f32>
  %y0 = torch.aten.linalg_det %0 : !torch.vtensor<[3,3],f32> -> !torch.vtensor<[],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[],f32> -> tensor<f32>
  check.expect_almost_eq_const %1, dense<0.63671875> : tensor<f32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @cosine_similarity_1() {
  %0 = torch.vtensor.literal(dense<[[-1.0, 0.125, -1.75], [1.5, 1.8125, -0.5625]]> : tensor<2x3xf32>) : !torch.vtensor<[2,3],f32>
  %1 = torch.vtensor.literal(dense<[[0.125, 0.125, 1.0625]]> : tensor<1x3xf32>) : !torch.vtensor<[1,3],f32>
  %2 = torch.constant.int 1
  %3 = torch.constant.float 1.0e-08
  %y0 = torch.aten.cosine_similarity %0, %1, %2, %3 : !torch.vtensor<[2,3],f32>, !torch.vtensor<[1,3],f32>, !torch.int, !torch.float -> !torch.vtensor<[2],f32>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2],f32> -> tensor<2xf32>
  check.expect_almost_eq_const %4, dense<[-0.9051114, -0.070463404]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @_cdist_forward_1() {
  %0 = torch.vtensor.literal(dense<[[-1.75, 0.0625, 1.3125], [0.4375, 0.1875, -1.875]]> : tensor<2x3xf32>) : !torch.vtensor<[2,3],f32>
  %1 = torch.vtensor.literal(dense<[[1.6875, -1.3125, -0.625], [0.6875, -0.1875, 0.25]]> : tensor<2x3xf32>) : !torch.vtensor<[2,3],f32>
  %2 = torch.constant.float 1.5
  %3 = torch.constant.none
  %y0 = torch.operator "torch.aten._cdist_forward"(%0, %1, %2, %3) : (!torch.vtensor<[2,3],f32>, !torch.vtensor<[2,3],f32>, !torch.float, !torch.none) -> (!torch.vtensor<[2,2],f32>)
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,2],f32> -> tensor<2x2xf32>
  check.expect_almost_eq_const %4, dense<[[4.8504524, 2.9340465], [2.7788067, 2.2842402]]> : tensor<2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @_pdist_forward_1() {
  %0 = torch.vtensor.literal(dense<[[0.3125, -1.375], [-2.0, 1.75], [1.1875, -1.4375]]> : tensor<3x2xf32>) : !torch.vtensor<[3,2],f32>
  %1 = torch.constant.float 2.0
  %y0 = torch.operator "torch.aten._pdist_forward"(%0, %1) : (!torch.vtensor<[3,2],f32>, !torch.float) -> (!torch.vtensor<[3],f32>)
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],f32> -> tensor<3xf32>
  check.expect_almost_eq_const %2, dense<[3.8875804, 0.8772293, 4.507806]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @scaled_dot_product_attention_1() {
  %0 = torch.vtensor.literal(dense<[[[[0.625, 0.0], [0.9375, -1.4375]], [[0.75, 0.8125], [1.9375, -0.9375]]]]> : tensor<1x2x2x2xf32>) : !torch.vtensor<[1,2,2,2],f32>
  %1 = torch.vtensor.literal(dense<[[[[-0.3125, -1.5], [-2.0, -1.875], [-0.25, -1.3125]], [[0.9375, -1.25], [0.5, 0.125], [-0.6875, -0.25]]]]> : tensor<1x2x3x2xf32>) : !torch.vtensor<[1,2,3,2],f32>
  %2 = torch.vtensor.literal(dense<[[[[1.9375, 1.8125], [-0.9375, 1.8125], [-1.1875, 1.125]], [[-0.625, 0.625], [0.5625, 1.375], [-0.5, 1.75]]]]> : tensor<1x2x3x2xf32>) : !torch.vtensor<[1,2,3,2],f32>
  %3 = torch.vtensor.literal(dense<[[true, false, true], [false, false, false]]> : tensor<2x3xi1>) : !torch.vtensor<[2,3],i1>
  %4 = torch.constant.float 0.0
  %5 = torch.constant.bool false
  %6 = torch.constant.none
  %y0 = torch.aten.scaled_dot_product_attention %0, %1, %2, %3, %4, %5, %6, %5 : !torch.vtensor<[1,2,2,2],f32>, !torch.vtensor<[1,2,3,2],f32>, !torch.vtensor<[1,2,3,2],f32>, !torch.vtensor<[2,3],i1>, !torch.float, !torch.bool, !torch.none, !torch.bool -> !torch.vtensor<[1,2,2,2],f32>
  %7 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,2,2,2],f32> -> tensor<1x2x2x2xf32>
  check.expect_almost_eq_const %7, dense<[[[[0.35342216, 1.4640028], [0.0, 0.0]], [[-0.57141566, 1.1072586], [0.0, 0.0]]]]> : tensor<1x2x2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @scaled_dot_product_attention_2() {
  %0 = torch.vtensor.literal(dense<[[[[1.5, -1.9375], [-1.625, -1.5625]], [[0.5625, -0.5625], [-1.4375, -1.6875]], [[1.625, 0.375], [-1.875, -1.0]], [[0.625, -1.0], [1.0, -0.875]]]]> : tensor<1x4x2x2xf32>) : !torch.vtensor<[1,4,2,2],f32>
  %1 = torch.vtensor.literal(dense<[[[[-0.3125, -1.5], [-2.0, -1.875], [-0.25, -1.3125]], [[0.9375, -1.25], [0.5, 0.125], [-0.6875, -0.25]]]]> : tensor<1x2x3x2xf32>) : !torch.vtensor<[1,2,3,2],f32>
  %2 = torch.vtensor.literal(dense<[[[[1.9375, 1.8125], [-0.9375, 1.8125], [-1.1875, 1.125]], [[-0.625, 0.625], [0.5625, 1.375], [-0.5, 1.75]]]]> : tensor<1x2x3x2xf32>) : !torch.vtensor<[1,2,3,2],f32>
  %3 = torch.constant.none
  %4 = torch.constant.float 0.0
  %5 = torch.constant.bool true
  %y0 = torch.aten.scaled_dot_product_attention %0, %1, %2, %3, %4, %5, %3, %5 : !torch.vtensor<[1,4,2,2],f32>, !torch.vtensor<[1,2,3,2],f32>, !torch.vtensor<[1,2,3,2],f32>, !torch.none, !torch.float, !torch.bool, !torch.none, !torch.bool -> !torch.vtensor<[1,4,2,2],f32>
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,4,2,2],f32> -> tensor<1x4x2x2xf32>
  check.expect_almost_eq_const %6, dense<[[[[1.9375, 1.8125], [-0.68794805, 1.8125]], [[1.9375, 1.8125], [-0.64095646, 1.8125]], [[-0.625, 0.625], [-0.14622113, 0.92738664]], [[-0.625, 0.625], [-0.34160358, 0.80398726]]]]> : tensor<1x4x2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @scaled_dot_product_attention_3() {
  %0 = torch.vtensor.literal(dense<[[[[0.625, 0.0], [0.9375, -1.4375]], [[0.75, 0.8125], [1.9375, -0.9375]]]]> : tensor<1x2x2x2xf32>) : !torch.vtensor<[1,2,2,2],f32>
  %1 = torch.vtensor.literal(dense<[[[[-0.3125, -1.5], [-2.0, -1.875], [-0.25, -1.3125]], [[0.9375, -1.25], [0.5, 0.125], [-0.6875, -0.25]]]]> : tensor<1x2x3x2xf32>) : !torch.vtensor<[1,2,3,2],f32>
  %2 = torch.vtensor.literal(dense<[[[[1.9375, 1.8125], [-0.9375, 1.8125], [-1.1875, 1.125]], [[-0.625, 0.625], [0.5625, 1.375], [-0.5, 1.75]]]]> : tensor<1x2x3x2xf32>) : !torch.vtensor<[1,2,3,2],f32>
  %3 = torch.vtensor.literal(dense<[[0.5, -1.625, 1.1875], [0.9375, 0.125, 0.5625]]> : tensor<2x3xf32>) : !torch.vtensor<[2,3],f32>
  %4 = torch.constant.float 0.0
  %5 = torch.constant.bool false
  %6 = torch.constant.float 0.5
  %y0 = torch.aten.scaled_dot_product_attention %0, %1, %2, %3, %4, %5, %6, %5 : !torch.vtensor<[1,2,2,2],f32>, !torch.vtensor<[1,2,3,2],f32>, !torch.vtensor<[1,2,3,2],f32>, !torch.vtensor<[2,3],f32>, !torch.float, !torch.bool, !torch.float, !torch.bool -> !torch.vtensor<[1,2,2,2],f32>
  %7 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,2,2,2],f32> -> tensor<1x2x2x2xf32>
  check.expect_almost_eq_const %7, dense<[[[[-0.17324322, 1.3625251], [0.5080334, 1.586553]], [[-0.47740418, 1.324537], [-0.4702087, 0.7978344]]]]> : tensor<1x2x2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @_scaled_dot_product_flash_attention_for_cpu_1() {
  %0 = torch.vtensor.literal(dense<[[[[0.625, 0.0], [0.9375, -1.4375]], [[0.75, 0.8125], [1.9375, -0.9375]]]]> : tensor<1x2x2x2xf32>) : !torch.vtensor<[1,2,2,2],f32>
  %1 = torch.vtensor.literal(dense<[[[[-0.3125, -1.5], [-2.0, -1.875], [-0.25, -1.3125]], [[0.9375, -1.25], [0.5, 0.125], [-0.6875, -0.25]]]]> : tensor<1x2x3x2xf32>) : !torch.vtensor<[1,2,3,2],f32>
  %2 = torch.vtensor.literal(dense<[[[[1.9375, 1.8125], [-0.9375, 1.8125], [-1.1875, 1.125]], [[-0.625, 0.625], [0.5625, 1.375], [-0.5, 1.75]]]]> : tensor<1x2x3x2xf32>) : !torch.vtensor<[1,2,3,2],f32>
  %3 = torch.constant.float 0.0
  %4 = torch.constant.bool false
  %5 = torch.vtensor.literal(dense<[[0.5, -1.625, 1.1875], [0.9375, 0.125, 0.5625]]> : tensor<2x3xf32>) : !torch.vtensor<[2,3],f32>
  %6 = torch.constant.float 0.5
  %y0, %y1 = torch.operator "torch.aten._scaled_dot_product_flash_attention_for_cpu"(%0, %1, %2, %3, %4, %5, %6) : (!torch.vtensor<[1,2,2,2],f32>, !torch.vtensor<[1,2,3,2],f32>, !torch.vtensor<[1,2,3,2],f32>, !torch.float, !torch.bool, !torch.vtensor<[2,3],f32>, !torch.float) -> (!torch.vtensor<[1,2,2,2],f32>, !torch.vtensor<[1,2,2],f32>)
  %7 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,2,2,2],f32> -> tensor<1x2x2x2xf32>
  check.expect_almost_eq_const %7, dense<[[[[-0.17324322, 1.3625251], [0.5080334, 1.586553]], [[-0.47740418, 1.324537], [-0.4702087, 0.7978344]]]]> : tensor<1x2x2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %8 = torch_c.to_builtin_tensor %y1 : !torch.vtensor<[1,2,2],f32> -> tensor<1x2x2xf32>
  check.expect_almost_eq_const %8, dense<[[[1.533245, 2.5014327], [1.3734984, 2.6480105]]]> : tensor<1x2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @layer_norm_2() {
  %0 = torch.vtensor.literal(dense<[[[-1.75, 0.375], [-0.1875, -1.875], [-1.9375, -0.3125], [0.875, 0.6875]], [[-1.3125, -1.375], [-1.0, -0.5], [-1.5, -1.9375], [-0.5625, -1.6875]]]> : tensor<2x4x2xf32>) : !torch.vtensor<[2,4,2],f32>
  %1 = torch.constant.int 4
  %2 = torch.constant.int 2
  %3 = torch.prim.ListConstruct %1, %2 : (!torch.int, !torch.int) -> !torch.list<int>
  %4 = torch.vtensor.literal(dense<[[-0.9375, -1.6875], [0.0, 1.8125], [1.1875, 1.0], [1.0, -0.6875]]> : tensor<4x2xf32>) : !torch.vtensor<[4,2],f32>
  %5 = torch.vtensor.literal(dense<[[1.875, -1.5], [-1.5, -0.5], [-0.1875, -0.6875], [-0.125, 1.4375]]> : tensor<4x2xf32>) : !torch.vtensor<[4,2],f32>
  %6 = torch.constant.float 1.0e-05
  %7 = torch.constant.bool true
  %y0 = torch.aten.layer_norm %0, %3, %4, %5, %6, %7 : !torch.vtensor<[2,4,2],f32>, !torch.list<int>, !torch.vtensor<[4,2],f32>, !torch.vtensor<[4,2],f32>, !torch.float, !torch.bool -> !torch.vtensor<[2,4,2],f32>
  %8 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,4,2],f32> -> tensor<2x4x2xf32>
  check.expect_almost_eq_const %8, dense<[[[2.925026, -2.8637044], [-1.5, -2.7356248], [-1.7195632, -0.50319165], [1.1368033, 0.6869751]], [[2.0276427, -1.0054376], [-1.5, 2.2740266], [-0.84488124, -2.15287], [1.2752423, 2.0867403]]]> : tensor<2x4x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @native_layer_norm_1() {
  %0 = torch.vtensor.literal(dense<[[[-1.75, 0.375], [-0.1875, -1.875], [-1.9375, -0.3125], [0.875, 0.6875]], [[-1.3125, -1.375], [-1.0, -0.5], [-1.5, -1.9375], [-0.5625, -1.6875]]]> : tensor<2x4x2xf32>) : !torch.vtensor<[2,4,2],f32>
  %1 = torch.constant.int 4
  %2 = torch.constant.int 2
  %3 = torch.prim.ListConstruct %1, %2 : (!torch.int, !torch.int) -> !torch.list<int>
  %4 = torch.vtensor.literal(dense<[[-0.9375, -1.6875], [0.0, 1.8125], [1.1875, 1.0], [1.0, -0.6875]]> : tensor<4x2xf32>) : !torch.vtensor<[4,2],f32>
  %5 = torch.vtensor.literal(dense<[[1.875, -1.5], [-1.5, -0.5], [-0.1875, -0.6875], [-0.125, 1.4375]]> : tensor<4x2xf32>) : !torch.vtensor<[4,2],f32>
  %6 = torch.constant.float 1.0e-05
  %y0, %y1, %y2 = torch.aten.native_layer_norm %0, %3, %4, %5, %6 : !torch.vtensor<[2,4,2],f32>, !torch.list<int>, !torch.vtensor<[4,2],f32>, !torch.vtensor<[4,2],f32>, !torch.float -> !torch.vtensor<[2,4,2],f32>, !torch.vtensor<[2,1,1],f32>, !torch.vtensor<[2,1,1],f32>
  %7 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,4,2],f32> -> tensor<2x4x2xf32>
  check.expect_almost_eq_const %7, dense<[[[2.925026, -2.8637044], [-1.5, -2.7356248], [-1.7195632, -0.50319165], [1.1368033, 0.6869751]], [[2.0276427, -1.0054376], [-1.5, 2.2740266], [-0.84488124, -2.15287], [1.2752423, 2.0867403]]]> : tensor<2x4x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %8 = torch_c.to_builtin_tensor %y1 : !torch.vtensor<[2,1,1],f32> -> tensor<2x1x1xf32>
  check.expect_almost_eq_const %8, dense<[[[-0.515625]], [[-1.234375]]]> : tensor<2x1x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %9 = torch_c.to_builtin_tensor %y2 : !torch.vtensor<[2,1,1],f32> -> tensor<2x1x1xf32>
  check.expect_almost_eq_const %9, dense<[[[0.9073642]], [[2.0840816]]]> : tensor<2x1x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @rms_norm_1() {
  %0 = torch.vtensor.literal(dense<[[[-1.75, 0.375], [-0.1875, -1.875], [-1.9375, -0.3125], [0.875, 0.6875]], [[-1.3125, -1.375], [-1.0, -0.5], [-1.5, -1.9375], [-0.5625, -1.6875]]]> : tensor<2x4x2xf32>) : !torch.vtensor<[2,4,2],f32>
  %1 = torch.constant.int 2
  %2 = torch.prim.ListConstruct %1 : (!torch.int) -> !torch.list<int>
  %3 = torch.vtensor.literal(dense<[-0.1875, -0.375]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %4 = torch.constant.none
  %y0 = torch.aten.rms_norm %0, %2, %3, %4 : !torch.vtensor<[2,4,2],f32>, !torch.list<int>, !torch.vtensor<[2],f32>, !torch.none -> !torch.vtensor<[2,4,2],f32>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,4,2],f32> -> tensor<2x4x2xf32>
  check.expect_almost_eq_const %5, dense<[[[0.259279, -0.11111958], [0.026384907, 0.52769816], [0.26178184, 0.08444575], [-0.20850411, -0.32764933]], [[0.18309003, 0.38361722], [0.2371708, 0.2371708], [0.16232693, 0.4193446], [0.083852544, 0.5031153]]]> : tensor<2x4x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @group_norm_1() {
  %0 = torch.vtensor.literal(dense<[[[-1.75, 0.375], [-0.1875, -1.875], [-1.9375, -0.3125], [0.875, 0.6875]], [[-1.3125, -1.375], [-1.0, -0.5], [-1.5, -1.9375], [-0.5625, -1.6875]]]> : tensor<2x4x2xf32>) : !torch.vtensor<[2,4,2],f32>
  %1 = torch.constant.int 2
  %2 = torch.vtensor.literal(dense<[-1.25, -1.1875, -0.5, -0.375]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %3 = torch.vtensor.literal(dense<[-1.8125, -0.1875, 1.625, 1.5]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %4 = torch.constant.float 1.0e-05
  %5 = torch.constant.bool true
  %y0 = torch.aten.group_norm %0, %1, %2, %3, %4, %5 : !torch.vtensor<[2,4,2],f32>, !torch.int, !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>, !torch.float, !torch.bool -> !torch.vtensor<[2,4,2],f32>
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,4,2],f32> -> tensor<2x4x2xf32>
  check.expect_almost_eq_const %6, dense<[[[-0.6702742, -3.3955848], [-1.006095, 1.0499113], [2.4168541, 1.688068], [1.1478702, 1.2109382]], [[-0.8535409, -0.62790346], [-0.3482666, -2.0631113], [1.7001377, 2.1209092], [0.8801136, 1.6916013]]]> : tensor<2x4x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @native_group_norm_1() {
  %0 = torch.vtensor.literal(dense<[[[-1.75, 0.375], [-0.1875, -1.875], [-1.9375, -0.3125], [0.875, 0.6875]], [[-1.3125, -1.375], [-1.0, -0.5], [-1.5, -1.9375], [-0.5625, -1.6875]]]> : tensor<2x4x2xf32>) : !torch.vtensor<[2,4,2],f32>
  %1 = torch.vtensor.literal(dense<[-1.25, -1.1875, -0.5, -0.375]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %2 = torch.constant.none
  %3 = torch.constant.int 2
  %4 = torch.constant.int 4
  %5 = torch.constant.float 1.0e-05
  %y0, %y1, %y2 = torch.aten.native_group_norm %0, %1, %2, %3, %4, %3, %3, %5 : !torch.vtensor<[2,4,2],f32>, !torch.vtensor<[4],f32>, !torch.none, !torch.int, !torch.int, !torch.int, !torch.int, !torch.float -> !torch.vtensor<[2,4,2],f32>, !torch.vtensor<[2,2],f32>, !torch.vtensor<[2,2],f32>
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,4,2],f32> -> tensor<2x4x2xf32>
  check.expect_almost_eq_const %6, dense<[[[1.1422257, -1.5830848], [-0.81859505, 1.2374113], [0.791854, 0.06306802], [-0.3521298, -0.28906175]], [[0.9589591, 1.1845965], [-0.1607666, -1.8756112], [0.075137734, 0.4959091], [-0.6198864, 0.19160125]]]> : tensor<2x4x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %7 = torch_c.to_builtin_tensor %y1 : !torch.vtensor<[2,2],f32> -> tensor<2x2xf32>
  check.expect_almost_eq_const %7, dense<[[-0.859375, -0.171875], [-1.046875, -1.421875]]> : tensor<2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %8 = torch_c.to_builtin_tensor %y2 : !torch.vtensor<[2,2],f32> -> tensor<2x2xf32>
  check.expect_almost_eq_const %8, dense<[[1.0259993, 0.8969674], [2.8881593, 1.9235263]]> : tensor<2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @native_batch_norm_1() {
  %0 = torch.vtensor.literal(dense<[[[-1.75, 0.375], [-0.1875, -1.875], [-1.9375, -0.3125], [0.875, 0.6875]], [[-1.3125, -1.375], [-1.0, -0.5], [-1.5, -1.9375], [-0.5625, -1.6875]]]> : tensor<2x4x2xf32>) : !torch.vtensor<[2,4,2],f32>
  %1 = torch.vtensor.literal(dense<[-1.25, -1.1875, -0.5, -0.375]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %2 = torch.vtensor.literal(dense<[-1.8125, -0.1875, 1.625, 1.5]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %3 = torch.vtensor.literal(dense<[-1.5, -0.75, 0.5625, -1.9375]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %4 = torch.vtensor.literal(dense<[1.25, 1.6875, 1.625, 0.3125]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %5 = torch.constant.bool false
  %6 = torch.constant.float 0.25
  %7 = torch.constant.float 1.0e-05
  %y0, %y1, %y2 = torch.aten.native_batch_norm %0, %1, %2, %3, %4, %5, %6, %7 : !torch.vtensor<[2,4,2],f32>, !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>, !torch.bool, !torch.float, !torch.float -> !torch.vtensor<[2,4,2],f32>, !torch.vtensor<[0],f32>, !torch.vtensor<[0],f32>
  %8 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,4,2],f32> -> tensor<2x4x2xf32>
  check.expect_almost_eq_const %8, dense<[[[-1.5329926, -3.9088054], [-0.701701, 0.8409021], [2.6055775, 1.9682021], [-0.38665205, -0.26087525]], [[-2.0221305, -1.9522537], [0.041033804, -0.41603377], [2.4339764, 2.6055775], [0.5776368, 1.3322976]]]> : tensor<2x4x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %9 = torch_c.to_builtin_tensor %y1 : !torch.vtensor<[0],f32> -> tensor<0xf32>
  check.expect_almost_eq_const %9, dense<> : tensor<0xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %10 = torch_c.to_builtin_tensor %y2 : !torch.vtensor<[0],f32> -> tensor<0xf32>
  check.expect_almost_eq_const %10, dense<> : tensor<0xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @_native_batch_norm_legit_1() {
  %0 = torch.vtensor.literal(dense<[[[-1.75, 0.375], [-0.1875, -1.875], [-1.9375, -0.3125], [0.875, 0.6875]], [[-1.3125, -1.375], [-1.0, -0.5], [-1.5, -1.9375], [-0.5625, -1.6875]]]> : tensor<2x4x2xf32>) : !torch.vtensor<[2,4,2],f32>
  %1 = torch.vtensor.literal(dense<[-1.25, -1.1875, -0.5, -0.375]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %2 = torch.vtensor.literal(dense<[-1.8125, -0.1875, 1.625, 1.5]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %3 = torch.vtensor.literal(dense<[-1.5, -0.75, 0.5625, -1.9375]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %4 = torch.vtensor.literal(dense<[1.25, 1.6875, 1.625, 0.3125]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %5 = torch.constant.bool false
  %6 = torch.constant.float 0.25
  %7 = torch.constant.float 1.0e-05
  %y0, %y1, %y2 = torch.operator "torch.aten._native_batch_norm_legit"(%0, %1, %2, %3, %4, %5, %6, %7) : (!torch.vtensor<[2,4,2],f32>, !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>, !torch.bool, !torch.float, !torch.float) -> (!torch.vtensor<[2,4,2],f32>, !torch.vtensor<[0],f32>, !torch.vtensor<[0],f32>)
  %8 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,4,2],f32> -> tensor<2x4x2xf32>
  check.expect_almost_eq_const %8, dense<[[[-1.5329926, -3.9088054], [-0.701701, 0.8409021], [2.6055775, 1.9682021], [-0.38665205, -0.26087525]], [[-2.0221305, -1.9522537], [0.041033804, -0.41603377], [2.4339764, 2.6055775], [0.5776368, 1.3322976]]]> : tensor<2x4x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %9 = torch_c.to_builtin_tensor %y1 : !torch.vtensor<[0],f32> -> tensor<0xf32>
  check.expect_almost_eq_const %9, dense<> : tensor<0xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %10 = torch_c.to_builtin_tensor %y2 : !torch.vtensor<[0],f32> -> tensor<0xf32>
  check.expect_almost_eq_const %10, dense<> : tensor<0xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @_native_batch_norm_legit_functional_1() {
  %0 = torch.vtensor.literal(dense<[[[-1.75, 0.375], [-0.1875, -1.875], [-1.9375, -0.3125], [0.875, 0.6875]], [[-1.3125, -1.375], [-1.0, -0.5], [-1.5, -1.9375], [-0.5625, -1.6875]]]> : tensor<2x4x2xf32>) : !torch.vtensor<[2,4,2],f32>
  %1 = torch.vtensor.literal(dense<[-1.25, -1.1875, -0.5, -0.375]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %2 = torch.vtensor.literal(dense<[-1.8125, -0.1875, 1.625, 1.5]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %3 = torch.vtensor.literal(dense<[-1.5, -0.75, 0.5625, -1.9375]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %4 = torch.vtensor.literal(dense<[1.25, 1.6875, 1.625, 0.3125]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %5 = torch.constant.bool false
  %6 = torch.constant.float 0.25
  %7 = torch.constant.float 1.0e-05
  %y0, %y1, %y2, %y3, %y4 = torch.operator "torch.aten._native_batch_norm_legit_functional"(%0, %1, %2, %3, %4, %5, %6, %7) : (!torch.vtensor<[2,4,2],f32>, !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>, !torch.bool, !torch.float, !torch.float) -> (!torch.vtensor<[2,4,2],f32>, !torch.vtensor<[0],f32>, !torch.vtensor<[0],f32>, !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>)
  %8 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,4,2],f32> -> tensor<2x4x2xf32>
  check.expect_almost_eq_const %8, dense<[[[-1.5329926, -3.9088054], [-0.701701, 0.8409021], [2.6055775, 1.9682021], [-0.38665205, -0.26087525]], [[-2.0221305, -1.9522537], [0.041033804, -0.41603377], [2.4339764, 2.6055775], [0.5776368, 1.3322976]]]> : tensor<2x4x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %9 = torch_c.to_builtin_tensor %y1 : !torch.vtensor<[0],f32> -> tensor<0xf32>
  check.expect_almost_eq_const %9, dense<> : tensor<0xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %10 = torch_c.to_builtin_tensor %y2 : !torch.vtensor<[0],f32> -> tensor<0xf32>
  check.expect_almost_eq_const %10, dense<> : tensor<0xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %11 = torch_c.to_builtin_tensor %y3 : !torch.vtensor<[4],f32> -> tensor<4xf32>
  check.expect_almost_eq_const %11, dense<[-1.5, -0.75, 0.5625, -1.9375]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %12 = torch_c.to_builtin_tensor %y4 : !torch.vtensor<[4],f32> -> tensor<4xf32>
  check.expect_almost_eq_const %12, dense<[1.25, 1.6875, 1.625, 0.3125]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @batch_norm_1() {
  %0 = torch.vtensor.literal(dense<[[[-1.75, 0.375], [-0.1875, -1.875], [-1.9375, -0.3125], [0.875, 0.6875]], [[-1.3125, -1.375], [-1.0, -0.5], [-1.5, -1.9375], [-0.5625, -1.6875]]]> : tensor<2x4x2xf32>) : !torch.vtensor<[2,4,2],f32>
  %1 = torch.vtensor.literal(dense<[-1.25, -1.1875, -0.5, -0.375]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %2 = torch.vtensor.literal(dense<[-1.8125, -0.1875, 1.625, 1.5]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %3 = torch.vtensor.literal(dense<[-1.5, -0.75, 0.5625, -1.9375]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %4 = torch.vtensor.literal(dense<[1.25, 1.6875, 1.625, 0.3125]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %5 = torch.constant.bool false
  %6 = torch.constant.float 0.25
  %7 = torch.constant.float 1.0e-05
  %y0 = torch.aten.batch_norm %0, %1, %2, %3, %4, %5, %6, %7, %5 : !torch.vtensor<[2,4,2],f32>, !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>, !torch.bool, !torch.float, !torch.float, !torch.bool -> !torch.vtensor<[2,4,2],f32>
  %8 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,4,2],f32> -> tensor<2x4x2xf32>
  check.expect_almost_eq_const %8, dense<[[[-1.5329926, -3.9088054], [-0.701701, 0.8409021], [2.6055775, 1.9682021], [-0.38665205, -0.26087525]], [[-2.0221305, -1.9522537], [0.041033804, -0.41603377], [2.4339764, 2.6055775], [0.5776368, 1.3322976]]]> : tensor<2x4x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @instance_norm_1() {
  %0 = torch.vtensor.literal(dense<[[[-1.75, 0.375], [-0.1875, -1.875], [-1.9375, -0.3125], [0.875, 0.6875]], [[-1.3125, -1.375], [-1.0, -0.5], [-1.5, -1.9375], [-0.5625, -1.6875]]]> : tensor<2x4x2xf32>) : !torch.vtensor<[2,4,2],f32>
  %1 = torch.vtensor.literal(dense<[-1.25, -1.1875, -0.5, -0.375]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %2 = torch.vtensor.literal(dense<[-1.8125, -0.1875, 1.625, 1.5]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %3 = torch.vtensor.literal(dense<[-1.5, -0.75, 0.5625, -1.9375]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %4 = torch.vtensor.literal(dense<[1.25, 1.6875, 1.625, 0.3125]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %5 = torch.constant.bool false
  %6 = torch.constant.float 0.25
  %7 = torch.constant.float 1.0e-05
  %y0 = torch.aten.instance_norm %0, %1, %2, %3, %4, %5, %6, %7, %5 : !torch.vtensor<[2,4,2],f32>, !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>, !torch.bool, !torch.float, !torch.float, !torch.bool -> !torch.vtensor<[2,4,2],f32>
  %8 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,4,2],f32> -> tensor<2x4x2xf32>
  check.expect_almost_eq_const %8, dense<[[[-1.5329926, -3.9088054], [-0.701701, 0.8409021], [2.6055775, 1.9682021], [-0.38665205, -0.26087525]], [[-2.0221305, -1.9522537], [0.041033804, -0.41603377], [2.4339764, 2.6055775], [0.5776368, 1.3322976]]]> : tensor<2x4x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @native_batch_norm_2() {
  %0 = torch.vtensor.literal(dense<[[[-1.75, 0.375], [-0.1875, -1.875], [-1.9375, -0.3125], [0.875, 0.6875]], [[-1.3125, -1.375], [-1.0, -0.5], [-1.5, -1.9375], [-0.5625, -1.6875]]]> : tensor<2x4x2xf32>) : !torch.vtensor<[2,4,2],f32>
  %1 = torch.vtensor.literal(dense<[-1.25, -1.1875, -0.5, -0.375]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %2 = torch.vtensor.literal(dense<[-1.8125, -0.1875, 1.625, 1.5]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %3 = torch.vtensor.literal(dense<[-1.5, -0.75, 0.5625, -1.9375]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %4 = torch.vtensor.literal(dense<[1.25, 1.6875, 1.625, 0.3125]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %5 = torch.constant.bool true
  %6 = torch.constant.float 0.25
  %7 = torch.constant.float 1.0e-05
  %y0, %y1, %y2 = torch.aten.native_batch_norm %0, %1, %2, %3, %4, %5, %6, %7 : !torch.vtensor<[2,4,2],f32>, !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>, !torch.bool, !torch.float, !torch.float -> !torch.vtensor<[2,4,2],f32>, !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>
  %8 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,4,2],f32> -> tensor<2x4x2xf32>
  check.expect_almost_eq_const %8, dense<[[[-0.6932069, -3.9320126], [-1.4962991, 1.6448188], [2.0127213, 0.7908114], [1.1206673, 1.1886075]], [[-1.3600198, -1.2647609], [0.01609099, -0.9146106], [1.6837456, 2.0127213], [1.641542, 2.0491831]]]> : tensor<2x4x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %9 = torch_c.to_builtin_tensor %y1 : !torch.vtensor<[4],f32> -> tensor<4xf32>
  check.expect_almost_eq_const %9, dense<[-1.015625, -0.890625, -1.421875, -0.171875]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %10 = torch_c.to_builtin_tensor %y2 : !torch.vtensor<[4],f32> -> tensor<4xf32>
  check.expect_almost_eq_const %10, dense<[1.219315, 1.5674975, 1.5038892, 0.9662603]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @_native_batch_norm_legit_2() {
  %0 = torch.vtensor.literal(dense<[[[-1.75, 0.375], [-0.1875, -1.875], [-1.9375, -0.3125], [0.875, 0.6875]], [[-1.3125, -1.375], [-1.0, -0.5], [-1.5, -1.9375], [-0.5625, -1.6875]]]> : tensor<2x4x2xf32>) : !torch.vtensor<[2,4,2],f32>
  %1 = torch.vtensor.literal(dense<[-1.25, -1.1875, -0.5, -0.375]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %2 = torch.vtensor.literal(dense<[-1.8125, -0.1875, 1.625, 1.5]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %3 = torch.vtensor.literal(dense<[-1.5, -0.75, 0.5625, -1.9375]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %4 = torch.vtensor.literal(dense<[1.25, 1.6875, 1.625, 0.3125]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %5 = torch.constant.bool true
  %6 = torch.constant.float 0.25
  %7 = torch.constant.float 1.0e-05
  %y0, %y1, %y2 = torch.operator "torch.aten._native_batch_norm_legit"(%0, %1, %2, %3, %4, %5, %6, %7) : (!torch.vtensor<[2,4,2],f32>, !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>, !torch.bool, !torch.float, !torch.float) -> (!torch.vtensor<[2,4,2],f32>, !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>)
  %8 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,4,2],f32> -> tensor<2x4x2xf32>
  check.expect_almost_eq_const %8, dense<[[[-0.6932069, -3.9320126], [-1.4962991, 1.6448188], [2.0127213, 0.7908114], [1.1206673, 1.1886075]], [[-1.3600198, -1.2647609], [0.01609099, -0.9146106], [1.6837456, 2.0127213], [1.641542, 2.0491831]]]> : tensor<2x4x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %9 = torch_c.to_builtin_tensor %y1 : !torch.vtensor<[4],f32> -> tensor<4xf32>
  check.expect_almost_eq_const %9, dense<[-1.015625, -0.890625, -1.421875, -0.171875]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %10 = torch_c.to_builtin_tensor %y2 : !torch.vtensor<[4],f32> -> tensor<4xf32>
  check.expect_almost_eq_const %10, dense<[1.219315, 1.5674975, 1.5038892, 0.9662603]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @_native_batch_norm_legit_functional_2() {
  %0 = torch.vtensor.literal(dense<[[[-1.75, 0.375], [-0.1875, -1.875], [-1.9375, -0.3125], [0.875, 0.6875]], [[-1.3125, -1.375], [-1.0, -0.5], [-1.5, -1.9375], [-0.5625, -1.6875]]]> : tensor<2x4x2xf32>) : !torch.vtensor<[2,4,2],f32>
  %1 = torch.vtensor.literal(dense<[-1.25, -1.1875, -0.5, -0.375]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %2 = torch.vtensor.literal(dense<[-1.8125, -0.1875, 1.625, 1.5]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %3 = torch.vtensor.literal(dense<[-1.5, -0.75, 0.5625, -1.9375]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %4 = torch.vtensor.literal(dense<[1.25, 1.6875, 1.625, 0.3125]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %5 = torch.constant.bool true
  %6 = torch.constant.float 0.25
  %7 = torch.constant.float 1.0e-05
  %y0, %y1, %y2, %y3, %y4 = torch.operator "torch.aten._native_batch_norm_legit_functional"(%0, %1, %2, %3, %4, %5, %6, %7) : (!torch.vtensor<[2,4,2],f32>, !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>, !torch.bool, !torch.float, !torch.float) -> (!torch.vtensor<[2,4,2],f32>, !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>)
  %8 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,4,2],f32> -> tensor<2x4x2xf32>
  check.expect_almost_eq_const %8, dense<[[[-0.6932069, -3.9320126], [-1.4962991, 1.6448188], [2.0127213, 0.7908114], [1.1206673, 1.1886075]], [[-1.3600198, -1.2647609], [0.01609099, -0.9146106], [1.6837456, 2.0127213], [1.641542, 2.0491831]]]> : tensor<2x4x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %9 = torch_c.to_builtin_tensor %y1 : !torch.vtensor<[4],f32> -> tensor<4xf32>
  check.expect_almost_eq_const %9, dense<[-1.015625, -0.890625, -1.421875, -0.171875]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %10 = torch_c.to_builtin_tensor %y2 : !torch.vtensor<[4],f32> -> tensor<4xf32>
  check.expect_almost_eq_const %10, dense<[1.219315, 1.5674975, 1.5038892, 0.9662603]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %11 = torch_c.to_builtin_tensor %y3 : !torch.vtensor<[4],f32> -> tensor<4xf32>
  check.expect_almost_eq_const %11, dense<[-1.3789062, -0.78515625, 0.06640625, -1.4960938]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %12 = torch_c.to_builtin_tensor %y4 : !torch.vtensor<[4],f32> -> tensor<4xf32>
  check.expect_almost_eq_const %12, dense<[1.1617025, 1.4012858, 1.3661295, 0.59139]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @batch_norm_2() {
  %0 = torch.vtensor.literal(dense<[[[-1.75, 0.375], [-0.1875, -1.875], [-1.9375, -0.3125], [0.875, 0.6875]], [[-1.3125, -1.375], [-1.0, -0.5], [-1.5, -1.9375], [-0.5625, -1.6875]]]> : tensor<2x4x2xf32>) : !torch.vtensor<[2,4,2],f32>
  %1 = torch.vtensor.literal(dense<[-1.25, -1.1875, -0.5, -0.375]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %2 = torch.vtensor.literal(dense<[-1.8125, -0.1875, 1.625, 1.5]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %3 = torch.vtensor.literal(dense<[-1.5, -0.75, 0.5625, -1.9375]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %4 = torch.vtensor.literal(dense<[1.25, 1.6875, 1.625, 0.3125]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %5 = torch.constant.bool true
  %6 = torch.constant.float 0.25
  %7 = torch.constant.float 1.0e-05
  %8 = torch.constant.bool false
  %y0 = torch.aten.batch_norm %0, %1, %2, %3, %4, %5, %6, %7, %8 : !torch.vtensor<[2,4,2],f32>, !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>, !torch.bool, !torch.float, !torch.float, !torch.bool -> !torch.vtensor<[2,4,2],f32>
  %9 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,4,2],f32> -> tensor<2x4x2xf32>
  check.expect_almost_eq_const %9, dense<[[[-0.6932069, -3.9320126], [-1.4962991, 1.6448188], [2.0127213, 0.7908114], [1.1206673, 1.1886075]], [[-1.3600198, -1.2647609], [0.01609099, -0.9146106], [1.6837456, 2.0127213], [1.641542, 2.0491831]]]> : tensor<2x4x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @instance_norm_2() {
  %0 = torch.vtensor.literal(dense<[[[-1.75, 0.375], [-0.1875, -1.875], [-1.9375, -0.3125], [0.875, 0.6875]], [[-1.3125, -1.375], [-1.0, -0.5], [-1.5, -1.9375], [-0.5625, -1.6875]]]> : tensor<2x4x2xf32>) : !torch.vtensor<[2,4,2],f32>
  %1 = torch.vtensor.literal(dense<[-1.25, -1.1875, -0.5, -0.375]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %2 = torch.vtensor.literal(dense<[-1.8125, -0.1875, 1.625, 1.5]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %3 = torch.vtensor.literal(dense<[-1.5, -0.75, 0.5625, -1.9375]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %4 = torch.vtensor.literal(dense<[1.25, 1.6875, 1.625, 0.3125]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %5 = torch.constant.bool true
  %6 = torch.constant.float 0.25
  %7 = torch.constant.float 1.0e-05
  %8 = torch.constant.bool false
  %y0 = torch.aten.instance_norm %0, %1, %2, %3, %4, %5, %6, %7, %8 : !torch.vtensor<[2,4,2],f32>, !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>, !torch.bool, !torch.float, !torch.float, !torch.bool -> !torch.vtensor<[2,4,2],f32>
  %9 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,4,2],f32> -> tensor<2x4x2xf32>
  check.expect_almost_eq_const %9, dense<[[[-0.5625056, -3.0624945], [-1.3749917, 0.99999166], [2.1249962, 1.1250038], [1.1252131, 1.8747869]], [[-3.05615, -0.5688524], [0.9999051, -1.3749049], [1.1250523, 2.1249478], [1.125006, 1.874994]]]> : tensor<2x4x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @_native_batch_norm_legit.no_stats_1() {
  %0 = torch.vtensor.literal(dense<[[[-1.75, 0.375], [-0.1875, -1.875], [-1.9375, -0.3125], [0.875, 0.6875]], [[-1.3125, -1.375], [-1.0, -0.5], [-1.5, -1.9375], [-0.5625, -1.6875]]]> : tensor<2x4x2xf32>) : !torch.vtensor<[2,4,2],f32>
  %1 = torch.constant.none
  %2 = torch.constant.bool true
  %3 = torch.constant.float 0.1
  %4 = torch.constant.float 1.0e-05
  %y0, %y1, %y2 = torch.operator "torch.aten._native_batch_norm_legit.no_stats"(%0, %1, %1, %2, %3, %4) : (!torch.vtensor<[2,4,2],f32>, !torch.none, !torch.none, !torch.bool, !torch.float, !torch.float) -> (!torch.vtensor<[2,4,2],f32>, !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>)
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,4,2],f32> -> tensor<2x4x2xf32>
  check.expect_almost_eq_const %5, dense<[[[-0.8954345, 1.69561], [1.1021467, -1.5430053], [-0.77544296, 1.668377], [1.0115538, 0.83037996]], [[-0.36198416, -0.43819135], [-0.17144501, 0.61230373], [-0.117491424, -0.77544296], [-0.37744543, -1.4644883]]]> : tensor<2x4x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %6 = torch_c.to_builtin_tensor %y1 : !torch.vtensor<[4],f32> -> tensor<4xf32>
  check.expect_almost_eq_const %6, dense<[-1.015625, -0.890625, -1.421875, -0.171875]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %7 = torch_c.to_builtin_tensor %y2 : !torch.vtensor<[4],f32> -> tensor<4xf32>
  check.expect_almost_eq_const %7, dense<[1.219315, 1.5674975, 1.5038892, 0.9662603]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @_native_batch_norm_legit_no_training_1() {
  %0 = torch.vtensor.literal(dense<[[[-1.75, 0.375], [-0.1875, -1.875], [-1.9375, -0.3125], [0.875, 0.6875]], [[-1.3125, -1.375], [-1.0, -0.5], [-1.5, -1.9375], [-0.5625, -1.6875]]]> : tensor<2x4x2xf32>) : !torch.vtensor<[2,4,2],f32>
  %1 = torch.vtensor.literal(dense<[-1.25, -1.1875, -0.5, -0.375]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %2 = torch.vtensor.literal(dense<[-1.8125, -0.1875, 1.625, 1.5]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %3 = torch.vtensor.literal(dense<[-1.5, -0.75, 0.5625, -1.9375]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %4 = torch.vtensor.literal(dense<[1.25, 1.6875, 1.625, 0.3125]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %5 = torch.constant.float 0.1
  %6 = torch.constant.float 1.0e-05
  %y0, %y1, %y2 = torch.operator "torch.aten._native_batch_norm_legit_no_training"(%0, %1, %2, %3, %4, %5, %6) : (!torch.vtensor<[2,4,2],f32>, !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>, !torch.float, !torch.float) -> (!torch.vtensor<[2,4,2],f32>, !torch.vtensor<[0],f32>, !torch.vtensor<[0],f32>)
  %7 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,4,2],f32> -> tensor<2x4x2xf32>
  check.expect_almost_eq_const %7, dense<[[[-1.5329926, -3.9088054], [-0.701701, 0.8409021], [2.6055775, 1.9682021], [-0.38665205, -0.26087525]], [[-2.0221305, -1.9522537], [0.041033804, -0.41603377], [2.4339764, 2.6055775], [0.5776368, 1.3322976]]]> : tensor<2x4x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %8 = torch_c.to_builtin_tensor %y1 : !torch.vtensor<[0],f32> -> tensor<0xf32>
  check.expect_almost_eq_const %8, dense<> : tensor<0xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %9 = torch_c.to_builtin_tensor %y2 : !torch.vtensor<[0],f32> -> tensor<0xf32>
  check.expect_almost_eq_const %9, dense<> : tensor<0xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @_weight_norm_interface_1() {
  %0 = torch.vtensor.literal(dense<[[0.5, -1.6875, 1.5625], [1.6875, -1.9375, 0.4375]]> : tensor<2x3xf32>) : !torch.vtensor<[2,3],f32>
  %1 = torch.vtensor.literal(dense<[[1.9375], [-1.5625]]> : tensor<2x1xf32>) : !torch.vtensor<[2,1],f32>
  %2 = torch.constant.int 0
  %y0, %y1 = torch.aten._weight_norm_interface %0, %1, %2 : !torch.vtensor<[2,3],f32>, !torch.vtensor<[2,1],f32>, !torch.int -> !torch.vtensor<[2,3],f32>, !torch.vtensor<[2,1],f32>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3],f32> -> tensor<2x3xf32>
  check.expect_almost_eq_const %3, dense<[[0.41161725, -1.3892082, 1.2863039], [-1.0116585, 1.161534, -0.26228184]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %4 = torch_c.to_builtin_tensor %y1 : !torch.vtensor<[2,1],f32> -> tensor<2x1xf32>
  check.expect_almost_eq_const %4, dense<[[2.3535213], [2.6063325]]> : tensor<2x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @native_layer_norm_backward_1() {
  %0 = torch.vtensor.literal(dense<[[[-1.4375, -1.5625], [1.625, -0.1875], [1.8125, -1.6875], [0.6875, 0.5]], [[0.125, 0.4375], [-1.5, -1.875], [0.4375, 1.1875], [1.5625, 1.125]]]> : tensor<2x4x2xf32>) : !torch.vtensor<[2,4,2],f32>
  %1 = torch.vtensor.literal(dense<[[[-1.75, 0.375], [-0.1875, -1.875], [-1.9375, -0.3125], [0.875, 0.6875]], [[-1.3125, -1.375], [-1.0, -0.5], [-1.5, -1.9375], [-0.5625, -1.6875]]]> : tensor<2x4x2xf32>) : !torch.vtensor<[2,4,2],f32>
  %2 = torch.constant.int 4
  %3 = torch.constant.int 2
  %4 = torch.prim.ListConstruct %2, %3 : (!torch.int, !torch.int) -> !torch.list<int>
  %5 = torch.vtensor.literal(dense<[[[-0.515625]], [[-1.234375]]]> : tensor<2x1x1xf32>) : !torch.vtensor<[2,1,1],f32>
  %6 = torch.vtensor.literal(dense<[[[0.9073642]], [[2.0840816]]]> : tensor<2x1x1xf32>) : !torch.vtensor<[2,1,1],f32>
  %7 = torch.vtensor.literal(dense<[[-0.1875, 1.625], [-1.875, 0.625], [0.0, 0.75], [1.4375, -1.375]]> : tensor<4x2xf32>) : !torch.vtensor<[4,2],f32>
  %8 = torch.vtensor.literal(dense<[[1.0625, -1.9375], [-0.1875, -1.75], [-1.0625, 1.8125], [-0.375, 0.5625]]> : tensor<4x2xf32>) : !torch.vtensor<[4,2],f32>
  %9 = torch.constant.bool true
  %10 = torch.prim.ListConstruct %9, %9, %9 : (!torch.bool, !torch.bool, !torch.bool) -> !torch.list<bool>
  %y0, %y1, %y2 = torch.aten.native_layer_norm_backward %0, %1, %4, %5, %6, %7, %8, %10 : !torch.vtensor<[2,4,2],f32>, !torch.vtensor<[2,4,2],f32>, !torch.list<int>, !torch.vtensor<[2,1,1],f32>, !torch.vtensor<[2,1,1],f32>, !torch.vtensor<[4,2],f32>, !torch.vtensor<[4,2],f32>, !torch.list<bool> -> !torch.vtensor<[2,4,2],f32>, !torch.vtensor<[4,2],f32>, !torch.vtensor<[4,2],f32>
  %11 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,4,2],f32> -> tensor<2x4x2xf32>
  check.expect_almost_eq_const %11, dense<[[[0.607833, -1.31663], [-1.9425653, 0.22023505], [0.3082152, -0.3630259], [2.0307684, 0.45516968]], [[-0.95599174, 0.66532564], [4.5002346, -4.530087], [-0.6346867, 1.8571875], [2.6840594, -3.586041]]]> : tensor<2x4x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %12 = torch_c.to_builtin_tensor %y1 : !torch.vtensor<[4,2],f32> -> tensor<4x2xf32>
  check.expect_almost_eq_const %12, dense<[[1.5896873, -1.3909092], [-0.24887568, -2.6384113], [-2.5806053, -2.051147], [3.0553687, -0.5165568]]> : tensor<4x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %13 = torch_c.to_builtin_tensor %y2 : !torch.vtensor<[4,2],f32> -> tensor<4x2xf32>
  check.expect_almost_eq_const %13, dense<[[-1.3125, -1.125], [0.125, -2.0625], [2.25, -0.5], [2.25, 1.625]]> : tensor<4x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @native_group_norm_backward_1() {
  %0 = torch.vtensor.literal(dense<[[[1.8125, 1.75], [-1.6875, -0.625], [1.9375, 1.0], [-0.375, -1.75]], [[0.5625, -1.375], [1.625, -0.9375], [-0.25, 0.1875], [-0.0625, 0.1875]]]> : tensor<2x4x2xf32>) : !torch.vtensor<[2,4,2],f32>
  %1 = torch.vtensor.literal(dense<[[[-1.75, 0.375], [-0.1875, -1.875], [-1.9375, -0.3125], [0.875, 0.6875]], [[-1.3125, -1.375], [-1.0, -0.5], [-1.5, -1.9375], [-0.5625, -1.6875]]]> : tensor<2x4x2xf32>) : !torch.vtensor<[2,4,2],f32>
  %2 = torch.vtensor.literal(dense<[[-0.859375, -0.171875], [-1.046875, -1.421875]]> : tensor<2x2xf32>) : !torch.vtensor<[2,2],f32>
  %3 = torch.vtensor.literal(dense<[[1.0259993, 0.8969674], [2.8881593, 1.9235263]]> : tensor<2x2xf32>) : !torch.vtensor<[2,2],f32>
  %4 = torch.vtensor.literal(dense<[-1.25, -1.1875, -0.5, -0.375]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %5 = torch.constant.int 2
  %6 = torch.constant.int 4
  %7 = torch.constant.bool true
  %8 = torch.prim.ListConstruct %7, %7, %7 : (!torch.bool, !torch.bool, !torch.bool) -> !torch.list<bool>
  %y0, %y1, %y2 = torch.aten.native_group_norm_backward %0, %1, %2, %3, %4, %5, %6, %5, %5, %8 : !torch.vtensor<[2,4,2],f32>, !torch.vtensor<[2,4,2],f32>, !torch.vtensor<[2,2],f32>, !torch.vtensor<[2,2],f32>, !torch.vtensor<[4],f32>, !torch.int, !torch.int, !torch.int, !torch.int, !torch.list<bool> -> !torch.vtensor<[2,4,2],f32>, !torch.vtensor<[4],f32>, !torch.vtensor<[4],f32>
  %9 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,4,2],f32> -> tensor<2x4x2xf32>
  check.expect_almost_eq_const %9, dense<[[[-1.9082671, -1.776596], [2.5101473, 1.174716], [0.075517245, -0.23459885], [-0.19385687, 0.35293847]], [[-1.9487267, 5.0991764], [-5.7569456, 2.6064959], [0.25871238, -0.1018153], [-0.06573944, -0.09115763]]]> : tensor<2x4x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %10 = torch_c.to_builtin_tensor %y1 : !torch.vtensor<[4],f32> -> tensor<4xf32>
  check.expect_almost_eq_const %10, dense<[1.4316161, -1.7727469, -3.3429675, -1.9001998]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %11 = torch_c.to_builtin_tensor %y2 : !torch.vtensor<[4],f32> -> tensor<4xf32>
  check.expect_almost_eq_const %11, dense<[2.75, -1.625, 2.875, -2.0]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @complex_1() {
  %0 = torch.vtensor.literal(dense<[1.25, 0.3125]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %1 = torch.vtensor.literal(dense<[0.1875, -0.5]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %y0 = torch.aten.complex %0, %1 : !torch.vtensor<[2],f32>, !torch.vtensor<[2],f32> -> !torch.vtensor<[2],complex<f32>>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2],complex<f32>> -> tensor<2xcomplex<f32>>
  check.expect_almost_eq_const %2, dense<[(1.25, 0.1875), (0.3125, -0.5)]> : tensor<2xcomplex<f32>>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @polar_1() {
  %0 = torch.vtensor.literal(dense<[1.25, 0.3125]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %1 = torch.vtensor.literal(dense<[0.1875, -0.5]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %y0 = torch.aten.polar %0, %1 : !torch.vtensor<[2],f32>, !torch.vtensor<[2],f32> -> !torch.vtensor<[2],complex<f32>>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2],complex<f32>> -> tensor<2xcomplex<f32>>
  check.expect_almost_eq_const %2, dense<[(1.2280916, 0.23300412), (0.27424455, -0.14982048)]> : tensor<2xcomplex<f32>>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @real_1() {
  %0 = torch.vtensor.literal(dense<[[(1.1875, -0.1875), (-0.0625, 1.8125), (-0.6875, -1.0)], [(-0.3125, -0.1875), (1.125, 1.8125), (0.25, 1.3125)]]> : tensor<2x3xcomplex<f32>>) : !torch.vtensor<[2,3],complex<f32>>
  %y0 = torch.aten.real %0 : !torch.vtensor<[2,3],complex<f32>> -> !torch.vtensor<[2,3],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3],f32> -> tensor<2x3xf32>
  check.expect_almost_eq_const %1, dense<[[1.1875, -0.0625, -0.6875], [-0.3125, 1.125, 0.25]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @imag_1() {
  %0 = torch.vtensor.literal(dense<[[(1.1875, -0.1875), (-0.0625, 1.8125), (-0.6875, -1.0)], [(-0.3125, -0.1875), (1.125, 1.8125), (0.25, 1.3125)]]> : tensor<2x3xcomplex<f32>>) : !torch.vtensor<[2,3],complex<f32>>
  %y0 = torch.aten.imag %0 : !torch.vtensor<[2,3],complex<f32>> -> !torch.vtensor<[2,3],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3],f32> -> tensor<2x3xf32>
  check.expect_almost_eq_const %1, dense<[[-0.1875, 1.8125, -1.0], [-0.1875, 1.8125, 1.3125]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @view_as_real_1() {
  %0 = torch.vtensor.literal(dense<[[(1.1875, -0.1875), (-0.0625, 1.8125), (-0.6875, -1.0)], [(-0.3125, -0.1875), (1.125, 1.8125), (0.25, 1.3125)]]> : tensor<2x3xcomplex<f32>>) : !torch.vtensor<[2,3],complex<f32>>
  %y0 = torch.aten.view_as_real %0 : !torch.vtensor<[2,3],complex<f32>> -> !torch.vtensor<[2,3,2],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3,2],f32> -> tensor<2x3x2xf32>
  check.expect_almost_eq_const %1, dense<[[[1.1875, -0.1875], [-0.0625, 1.8125], [-0.6875, -1.0]], [[-0.3125, -0.1875], [1.125, 1.8125], [0.25, 1.3125]]]> : tensor<2x3x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @abs_2() {
  %0 = torch.vtensor.literal(dense<[[(1.1875, -0.1875), (-0.0625, 1.8125), (-0.6875, -1.0)], [(-0.3125, -0.1875), (1.125, 1.8125), (0.25, 1.3125)]]> : tensor<2x3xcomplex<f32>>) : !torch.vtensor<[2,3],complex<f32>>
  %y0 = torch.aten.abs %0 : !torch.vtensor<[2,3],complex<f32>> -> !torch.vtensor<[2,3],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3],f32> -> tensor<2x3xf32>
  check.expect_almost_eq_const %1, dense<[[1.2022115, 1.8135773, 1.2135305], [0.36443448, 2.133256, 1.3360974]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @view_as_complex_1() {
  %0 = torch.vtensor.literal(dense<[[1.8125, 0.1875], [0.25, 0.4375]]> : tensor<2x2xf32>) : !torch.vtensor<[2,2],f32>
  %y0 = torch.aten.view_as_complex %0 : !torch.vtensor<[2,2],f32> -> !torch.vtensor<[2],complex<f32>>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2],complex<f32>> -> tensor<2xcomplex<f32>>
  check.expect_almost_eq_const %1, dense<[(1.8125, 0.1875), (0.25, 0.4375)]> : tensor<2xcomplex<f32>>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @fft_fft_1() {
  %0 = torch.vtensor.literal(dense<[[(1.1875, -0.1875), (-0.0625, 1.8125), (-0.6875, -1.0)], [(-0.3125, -0.1875), (1.125, 1.8125), (0.25, 1.3125)]]> : tensor<2x3xcomplex<f32>>) : !torch.vtensor<[2,3],complex<f32>>
  %1 = torch.constant.int 4
  %2 = torch.constant.int 0
  %3 = torch.constant.none
  %y0 = torch.aten.fft_fft %0, %1, %2, %3 : !torch.vtensor<[2,3],complex<f32>>, !torch.int, !torch.int, !torch.none -> !torch.vtensor<[4,3],complex<f32>>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[4,3],complex<f32>> -> tensor<4x3xcomplex<f32>>
  check.expect_almost_eq_const %4, dense<[[(0.875, -0.375), (1.0625, 3.625), (-0.4375, 0.3125)], [(1.0, 0.125), (1.75, 0.6875), (0.625, -1.25)], [(1.5, 0.0), (-1.1875, 0.0), (-0.9375, -2.3125)], [(1.375, -0.5), (-1.875, 2.9375), (-2.0, -0.75)]]> : tensor<4x3xcomplex<f32>>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @fft_ifft_1() {
  %0 = torch.vtensor.literal(dense<[[(1.1875, -0.1875), (-0.0625, 1.8125), (-0.6875, -1.0)], [(-0.3125, -0.1875), (1.125, 1.8125), (0.25, 1.3125)]]> : tensor<2x3xcomplex<f32>>) : !torch.vtensor<[2,3],complex<f32>>
  %1 = torch.constant.int 4
  %2 = torch.constant.int 0
  %3 = torch.constant.none
  %y0 = torch.aten.fft_ifft %0, %1, %2, %3 : !torch.vtensor<[2,3],complex<f32>>, !torch.int, !torch.int, !torch.none -> !torch.vtensor<[4,3],complex<f32>>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[4,3],complex<f32>> -> tensor<4x3xcomplex<f32>>
  check.expect_almost_eq_const %4, dense<[[(0.21875, -0.09375), (0.265625, 0.90625), (-0.109375, 0.078125)], [(0.34375, -0.125), (-0.46875, 0.734375), (-0.5, -0.1875)], [(0.375, 0.0), (-0.296875, 0.0), (-0.234375, -0.578125)], [(0.25, 0.03125), (0.4375, 0.171875), (0.15625, -0.3125)]]> : tensor<4x3xcomplex<f32>>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @fft_fft_2() {
  %0 = torch.vtensor.literal(dense<[[(1.1875, -0.1875), (-0.0625, 1.8125), (-0.6875, -1.0)], [(-0.3125, -0.1875), (1.125, 1.8125), (0.25, 1.3125)]]> : tensor<2x3xcomplex<f32>>) : !torch.vtensor<[2,3],complex<f32>>
  %1 = torch.constant.int 4
  %2 = torch.constant.int 0
  %3 = torch.constant.str "ortho"
  %y0 = torch.aten.fft_fft %0, %1, %2, %3 : !torch.vtensor<[2,3],complex<f32>>, !torch.int, !torch.int, !torch.str -> !torch.vtensor<[4,3],complex<f32>>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[4,3],complex<f32>> -> tensor<4x3xcomplex<f32>>
  check.expect_almost_eq_const %4, dense<[[(0.4375, -0.1875), (0.53125, 1.8125), (-0.21875, 0.15625)], [(0.5, 0.0625), (0.875, 0.34375), (0.3125, -0.625)], [(0.75, 0.0), (-0.59375, 0.0), (-0.46875, -1.15625)], [(0.6875, -0.25), (-0.9375, 1.46875), (-1.0, -0.375)]]> : tensor<4x3xcomplex<f32>>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @fft_ifft_2() {
  %0 = torch.vtensor.literal(dense<[[(1.1875, -0.1875), (-0.0625, 1.8125), (-0.6875, -1.0)], [(-0.3125, -0.1875), (1.125, 1.8125), (0.25, 1.3125)]]> : tensor<2x3xcomplex<f32>>) : !torch.vtensor<[2,3],complex<f32>>
  %1 = torch.constant.int 4
  %2 = torch.constant.int 0
  %3 = torch.constant.str "ortho"
  %y0 = torch.aten.fft_ifft %0, %1, %2, %3 : !torch.vtensor<[2,3],complex<f32>>, !torch.int, !torch.int, !torch.str -> !torch.vtensor<[4,3],complex<f32>>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[4,3],complex<f32>> -> tensor<4x3xcomplex<f32>>
  check.expect_almost_eq_const %4, dense<[[(0.4375, -0.1875), (0.53125, 1.8125), (-0.21875, 0.15625)], [(0.6875, -0.25), (-0.9375, 1.46875), (-1.0, -0.375)], [(0.75, 0.0), (-0.59375, 0.0), (-0.46875, -1.15625)], [(0.5, 0.0625), (0.875, 0.34375), (0.3125, -0.625)]]> : tensor<4x3xcomplex<f32>>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @fft_fft_3() {
  %0 = torch.vtensor.literal(dense<[[(1.1875, -0.1875), (-0.0625, 1.8125), (-0.6875, -1.0)], [(-0.3125, -0.1875), (1.125, 1.8125), (0.25, 1.3125)]]> : tensor<2x3xcomplex<f32>>) : !torch.vtensor<[2,3],complex<f32>>
  %1 = torch.constant.int 4
  %2 = torch.constant.int 0
  %3 = torch.constant.str "forward"
  %y0 = torch.aten.fft_fft %0, %1, %2, %3 : !torch.vtensor<[2,3],complex<f32>>, !torch.int, !torch.int, !torch.str -> !torch.vtensor<[4,3],complex<f32>>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[4,3],complex<f32>> -> tensor<4x3xcomplex<f32>>
  check.expect_almost_eq_const %4, dense<[[(0.21875, -0.09375), (0.265625, 0.90625), (-0.109375, 0.078125)], [(0.25, 0.03125), (0.4375, 0.171875), (0.15625, -0.3125)], [(0.375, 0.0), (-0.296875, 0.0), (-0.234375, -0.578125)], [(0.34375, -0.125), (-0.46875, 0.734375), (-0.5, -0.1875)]]> : tensor<4x3xcomplex<f32>>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @fft_ifft_3() {
  %0 = torch.vtensor.literal(dense<[[(1.1875, -0.1875), (-0.0625, 1.8125), (-0.6875, -1.0)], [(-0.3125, -0.1875), (1.125, 1.8125), (0.25, 1.3125)]]> : tensor<2x3xcomplex<f32>>) : !torch.vtensor<[2,3],complex<f32>>
  %1 = torch.constant.int 4
  %2 = torch.constant.int 0
  %3 = torch.constant.str "forward"
  %y0 = torch.aten.fft_ifft %0, %1, %2, %3 : !torch.vtensor<[2,3],complex<f32>>, !torch.int, !torch.int, !torch.str -> !torch.vtensor<[4,3],complex<f32>>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[4,3],complex<f32>> -> tensor<4x3xcomplex<f32>>
  check.expect_almost_eq_const %4, dense<[[(0.875, -0.375), (1.0625, 3.625), (-0.4375, 0.3125)], [(1.375, -0.5), (-1.875, 2.9375), (-2.0, -0.75)], [(1.5, 0.0), (-1.1875, 0.0), (-0.9375, -2.3125)], [(1.0, 0.125), (1.75, 0.6875), (0.625, -1.25)]]> : tensor<4x3xcomplex<f32>>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @fft_rfft_1() {
  %0 = torch.vtensor.literal(dense<[-0.375, -1.0, 0.0, -0.4375, 1.3125]> : tensor<5xf32>) : !torch.vtensor<[5],f32>
  %1 = torch.constant.none
  %2 = torch.constant.int -1
  %y0 = torch.aten.fft_rfft %0, %1, %2, %1 : !torch.vtensor<[5],f32>, !torch.none, !torch.int, !torch.none -> !torch.vtensor<[3],complex<f32>>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],complex<f32>> -> tensor<3xcomplex<f32>>
  check.expect_almost_eq_const %3, dense<[(-0.5, 0.0), (0.07551274, 1.9421622), (-0.76301277, 1.7753407)]> : tensor<3xcomplex<f32>>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @_fft_r2c_1() {
  %0 = torch.vtensor.literal(dense<[[1.75, -0.1875, 0.5625, -1.25], [0.3125, -1.4375, -1.75, -1.1875]]> : tensor<2x4xf32>) : !torch.vtensor<[2,4],f32>
  %1 = torch.constant.int 0
  %2 = torch.constant.int 1
  %3 = torch.prim.ListConstruct %1, %2 : (!torch.int, !torch.int) -> !torch.list<int>
  %4 = torch.constant.bool true
  %y0 = torch.operator "torch.aten._fft_r2c"(%0, %3, %2, %4) : (!torch.vtensor<[2,4],f32>, !torch.list<int>, !torch.int, !torch.bool) -> (!torch.vtensor<[2,3],complex<f32>>)
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3],complex<f32>> -> tensor<2x3xcomplex<f32>>
  check.expect_almost_eq_const %5, dense<[[(-1.1269515, 0.0), (1.1490486, -0.2872621), (1.7456698, 0.0)], [(1.7456698, 0.0), (-0.30935922, -0.46403882), (0.9059806, 0.0)]]> : tensor<2x3xcomplex<f32>>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}
