// Written by tests/oracle/torch_ops.py. The values are PyTorch's.

func.func @relu_1() {
  %0 = torch.vtensor.literal(dense<[-0.4375, 0.125, 3.5625, 6.25, -6.5625]> : tensor<5xf32>) : !torch.vtensor<[5],f32>
  %y0 = torch.aten.relu %0 : !torch.vtensor<[5],f32> -> !torch.vtensor<[5],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[5],f32> -> tensor<5xf32>
  check.expect_almost_eq_const %1, dense<[0.0, 0.125, 3.5625, 6.25, 0.0]> : tensor<5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @relu6_1() {
  %0 = torch.vtensor.literal(dense<[-0.4375, 0.125, 3.5625, 6.25, -6.5625]> : tensor<5xf32>) : !torch.vtensor<[5],f32>
  %y0 = torch.aten.relu6 %0 : !torch.vtensor<[5],f32> -> !torch.vtensor<[5],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[5],f32> -> tensor<5xf32>
  check.expect_almost_eq_const %1, dense<[0.0, 0.125, 3.5625, 6.0, 0.0]> : tensor<5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @leaky_relu_1() {
  %0 = torch.vtensor.literal(dense<[-0.4375, 0.125, 3.5625, 6.25, -6.5625]> : tensor<5xf32>) : !torch.vtensor<[5],f32>
  %1 = torch.constant.float 0.01
  %y0 = torch.aten.leaky_relu %0, %1 : !torch.vtensor<[5],f32>, !torch.float -> !torch.vtensor<[5],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[5],f32> -> tensor<5xf32>
  check.expect_almost_eq_const %2, dense<[-0.004375, 0.125, 3.5625, 6.25, -0.065625]> : tensor<5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @selu_1() {
  %0 = torch.vtensor.literal(dense<[-0.4375, 0.125, 3.5625, 6.25, -6.5625]> : tensor<5xf32>) : !torch.vtensor<[5],f32>
  %y0 = torch.aten.selu %0 : !torch.vtensor<[5],f32> -> !torch.vtensor<[5],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[5],f32> -> tensor<5xf32>
  check.expect_almost_eq_const %1, dense<[-0.62298506, 0.13133763, 3.7431223, 6.566881, -1.7556163]> : tensor<5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @gelu_3() {
  %0 = torch.vtensor.literal(dense<[-0.4375, 0.125, 3.5625, 6.25, -6.5625]> : tensor<5xf32>) : !torch.vtensor<[5],f32>
  %1 = torch.constant.str "none"
  %y0 = torch.aten.gelu %0, %1 : !torch.vtensor<[5],f32>, !torch.str -> !torch.vtensor<[5],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[5],f32> -> tensor<5xf32>
  check.expect_almost_eq_const %2, dense<[-0.14475754, 0.06871728, 3.561846, 6.25, -0.0]> : tensor<5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @silu_3() {
  %0 = torch.vtensor.literal(dense<[-0.4375, 0.125, 3.5625, 6.25, -6.5625]> : tensor<5xf32>) : !torch.vtensor<[5],f32>
  %y0 = torch.aten.silu %0 : !torch.vtensor<[5],f32> -> !torch.vtensor<[5],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[5],f32> -> tensor<5xf32>
  check.expect_almost_eq_const %1, dense<[-0.17164737, 0.066401176, 3.4642277, 6.237958, -0.009255477]> : tensor<5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @mish_1() {
  %0 = torch.vtensor.literal(dense<[-0.4375, 0.125, 3.5625, 6.25, -6.5625]> : tensor<5xf32>) : !torch.vtensor<[5],f32>
  %y0 = torch.aten.mish %0 : !torch.vtensor<[5],f32> -> !torch.vtensor<[5],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[5],f32> -> tensor<5xf32>
  check.expect_almost_eq_const %1, dense<[-0.20153385, 0.07995757, 3.5570824, 6.2499533, -0.009262005]> : tensor<5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @hardsigmoid_1() {
  %0 = torch.vtensor.literal(dense<[-0.4375, 0.125, 3.5625, 6.25, -6.5625]> : tensor<5xf32>) : !torch.vtensor<[5],f32>
  %y0 = torch.aten.hardsigmoid %0 : !torch.vtensor<[5],f32> -> !torch.vtensor<[5],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[5],f32> -> tensor<5xf32>
  check.expect_almost_eq_const %1, dense<[0.42708334, 0.5208333, 1.0, 1.0, 0.0]> : tensor<5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @hardswish_1() {
  %0 = torch.vtensor.literal(dense<[-0.4375, 0.125, 3.5625, 6.25, -6.5625]> : tensor<5xf32>) : !torch.vtensor<[5],f32>
  %y0 = torch.aten.hardswish %0 : !torch.vtensor<[5],f32> -> !torch.vtensor<[5],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[5],f32> -> tensor<5xf32>
  check.expect_almost_eq_const %1, dense<[-0.18684895, 0.065104164, 3.5625, 6.25, -0.0]> : tensor<5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @log_sigmoid_1() {
  %0 = torch.vtensor.literal(dense<[-0.4375, 0.125, 3.5625, 6.25, -6.5625]> : tensor<5xf32>) : !torch.vtensor<[5],f32>
  %y0 = torch.aten.log_sigmoid %0 : !torch.vtensor<[5],f32> -> !torch.vtensor<[5],f32>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[5],f32> -> tensor<5xf32>
  check.expect_almost_eq_const %1, dense<[-0.93563455, -0.63259906, -0.027972901, -0.0019285933, -6.5639114]> : tensor<5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @celu_1() {
  %0 = torch.vtensor.literal(dense<[-0.4375, 0.125, 3.5625, 6.25, -6.5625]> : tensor<5xf32>) : !torch.vtensor<[5],f32>
  %1 = torch.constant.float 1.5
  %y0 = torch.aten.celu %0, %1 : !torch.vtensor<[5],f32>, !torch.float -> !torch.vtensor<[5],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[5],f32> -> tensor<5xf32>
  check.expect_almost_eq_const %2, dense<[-0.3794738, 0.125, 3.5625, 6.25, -1.4811177]> : tensor<5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @hardshrink_1() {
  %0 = torch.vtensor.literal(dense<[-0.4375, 0.125, 3.5625, 6.25, -6.5625]> : tensor<5xf32>) : !torch.vtensor<[5],f32>
  %1 = torch.constant.float 1.5
  %y0 = torch.aten.hardshrink %0, %1 : !torch.vtensor<[5],f32>, !torch.float -> !torch.vtensor<[5],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[5],f32> -> tensor<5xf32>
  check.expect_almost_eq_const %2, dense<[0.0, 0.0, 3.5625, 6.25, -6.5625]> : tensor<5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @softshrink_1() {
  %0 = torch.vtensor.literal(dense<[-0.4375, 0.125, 3.5625, 6.25, -6.5625]> : tensor<5xf32>) : !torch.vtensor<[5],f32>
  %1 = torch.constant.float 1.5
  %y0 = torch.aten.softshrink %0, %1 : !torch.vtensor<[5],f32>, !torch.float -> !torch.vtensor<[5],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[5],f32> -> tensor<5xf32>
  check.expect_almost_eq_const %2, dense<[-0.0, 0.0, 2.0625, 4.75, -5.0625]> : tensor<5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @elu_1() {
  %0 = torch.vtensor.literal(dense<[-0.4375, 0.125, 3.5625, 6.25, -6.5625]> : tensor<5xf32>) : !torch.vtensor<[5],f32>
  %1 = torch.constant.float 0.5
  %2 = torch.constant.int 2
  %3 = torch.constant.float 1.5
  %y0 = torch.aten.elu %0, %1, %2, %3 : !torch.vtensor<[5],f32>, !torch.float, !torch.int, !torch.float -> !torch.vtensor<[5],f32>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[5],f32> -> tensor<5xf32>
  check.expect_almost_eq_const %4, dense<[-0.48120683, 0.25, 7.125, 12.5, -0.99994695]> : tensor<5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @gelu_4() {
  %0 = torch.vtensor.literal(dense<[-0.4375, 0.125, 3.5625, 6.25, -6.5625]> : tensor<5xf32>) : !torch.vtensor<[5],f32>
  %1 = torch.constant.str "tanh"
  %y0 = torch.aten.gelu %0, %1 : !torch.vtensor<[5],f32>, !torch.str -> !torch.vtensor<[5],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[5],f32> -> tensor<5xf32>
  check.expect_almost_eq_const %2, dense<[-0.14476807, 0.0687172, 3.5620196, 6.25, -0.0]> : tensor<5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @softplus_1() {
  %0 = torch.vtensor.literal(dense<[-0.4375, 0.125, 3.5625, 6.25, -6.5625]> : tensor<5xf32>) : !torch.vtensor<[5],f32>
  %1 = torch.constant.int 2
  %2 = torch.constant.int 5
  %y0 = torch.aten.softplus %0, %1, %2 : !torch.vtensor<[5],f32>, !torch.int, !torch.int -> !torch.vtensor<[5],f32>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[5],f32> -> tensor<5xf32>
  check.expect_almost_eq_const %3, dense<[0.17422229, 0.4129697, 3.5625, 6.25, 9.973659e-07]> : tensor<5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @threshold_1() {
  %0 = torch.vtensor.literal(dense<[-0.4375, 0.125, 3.5625, 6.25, -6.5625]> : tensor<5xf32>) : !torch.vtensor<[5],f32>
  %1 = torch.constant.int 2
  %2 = torch.constant.int 5
  %y0 = torch.aten.threshold %0, %1, %2 : !torch.vtensor<[5],f32>, !torch.int, !torch.int -> !torch.vtensor<[5],f32>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[5],f32> -> tensor<5xf32>
  check.expect_almost_eq_const %3, dense<[5.0, 5.0, 3.5625, 6.25, 5.0]> : tensor<5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @prelu_1() {
  %0 = torch.vtensor.literal(dense<[[[1.4375, -0.3125, -0.9375], [1.25, -1.0, -0.375]]]> : tensor<1x2x3xf32>) : !torch.vtensor<[1,2,3],f32>
  %1 = torch.vtensor.literal(dense<[0.5625, 0.1875]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %y0 = torch.aten.prelu %0, %1 : !torch.vtensor<[1,2,3],f32>, !torch.vtensor<[2],f32> -> !torch.vtensor<[1,2,3],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,2,3],f32> -> tensor<1x2x3xf32>
  check.expect_almost_eq_const %2, dense<[[[1.4375, -0.17578125, -0.52734375], [1.25, -0.1875, -0.0703125]]]> : tensor<1x2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @glu_1() {
  %0 = torch.vtensor.literal(dense<[[-1.6875, -1.9375], [1.4375, 1.0], [1.3125, 0.125], [1.25, -0.6875]]> : tensor<4x2xf32>) : !torch.vtensor<[4,2],f32>
  %1 = torch.constant.int 0
  %y0 = torch.aten.glu %0, %1 : !torch.vtensor<[4,2],f32>, !torch.int -> !torch.vtensor<[2,2],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,2],f32> -> tensor<2x2xf32>
  check.expect_almost_eq_const %2, dense<[[-1.329634, -1.0292182], [1.1173686, 0.33458942]]> : tensor<2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @softmax.int_3() {
  %0 = torch.vtensor.literal(dense<[[-0.25, 1.125, -1.5625], [-0.8125, -1.5625, -0.1875]]> : tensor<2x3xf32>) : !torch.vtensor<[2,3],f32>
  %1 = torch.constant.int 0
  %2 = torch.constant.int 7
  %y0 = torch.aten.softmax.int %0, %1, %2 : !torch.vtensor<[2,3],f32>, !torch.int, !torch.int -> !torch.vtensor<[2,3],f64>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3],f64> -> tensor<2x3xf64>
  check.expect_almost_eq_const %3, dense<[[0.6370307944803831, 0.9362850057480346, 0.20181322226037882], [0.3629692055196168, 0.06371499425196533, 0.7981867777396212]]> : tensor<2x3xf64>, tolerance = 1.0e-12, rtol = 1.0e-12
  return
}

func.func @log_softmax.int_1() {
  %0 = torch.vtensor.literal(dense<[[-0.25, 1.125, -1.5625], [-0.8125, -1.5625, -0.1875]]> : tensor<2x3xf32>) : !torch.vtensor<[2,3],f32>
  %1 = torch.constant.int 0
  %2 = torch.constant.int 7
  %y0 = torch.aten.log_softmax.int %0, %1, %2 : !torch.vtensor<[2,3],f32>, !torch.int, !torch.int -> !torch.vtensor<[2,3],f64>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3],f64> -> tensor<2x3xf64>
  check.expect_almost_eq_const %3, dense<[[-0.45093728159512503, -0.06583535553267796, -1.600412651601648], [-1.0134372815951251, -2.753335355532678, -0.22541265160164792]]> : tensor<2x3xf64>, tolerance = 1.0e-12, rtol = 1.0e-12
  return
}

func.func @_softmax_1() {
  %0 = torch.vtensor.literal(dense<[[1.875, -1.5, -0.5], [-0.4375, 1.5625, -1.1875]]> : tensor<2x3xf32>) : !torch.vtensor<[2,3],f32>
  %1 = torch.constant.int -1
  %2 = torch.constant.bool false
  %y0 = torch.aten._softmax %0, %1, %2 : !torch.vtensor<[2,3],f32>, !torch.int, !torch.bool -> !torch.vtensor<[2,3],f32>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3],f32> -> tensor<2x3xf32>
  check.expect_almost_eq_const %3, dense<[[0.8871284, 0.030355865, 0.0825158], [0.11284869, 0.8338453, 0.053305946]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @_log_softmax_1() {
  %0 = torch.vtensor.literal(dense<[[1.875, -1.5, -0.5], [-0.4375, 1.5625, -1.1875]]> : tensor<2x3xf32>) : !torch.vtensor<[2,3],f32>
  %1 = torch.constant.int -1
  %2 = torch.constant.bool false
  %y0 = torch.aten._log_softmax %0, %1, %2 : !torch.vtensor<[2,3],f32>, !torch.int, !torch.bool -> !torch.vtensor<[2,3],f32>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3],f32> -> tensor<2x3xf32>
  check.expect_almost_eq_const %3, dense<[[-0.11976556, -3.4947655, -2.4947655], [-2.1817074, -0.18170738, -2.9317074]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @softmax.int_4() {
  %0 = torch.vtensor.literal(dense<0.0> : tensor<f32>) : !torch.vtensor<[],f32>
  %1 = torch.constant.int 0
  %2 = torch.constant.none
  %y0 = torch.aten.softmax.int %0, %1, %2 : !torch.vtensor<[],f32>, !torch.int, !torch.none -> !torch.vtensor<[],f32>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[],f32> -> tensor<f32>
  check.expect_almost_eq_const %3, dense<1.0> : tensor<f32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @_safe_softmax_1() {
  %0 = torch.vtensor.literal(dense<[[1.0, 0xFF800000], [0xFF800000, 0xFF800000]]> : tensor<2x2xf32>) : !torch.vtensor<[2,2],f32>
  %1 = torch.constant.int 1
  %2 = torch.constant.none
  %y0 = torch.aten._safe_softmax %0, %1, %2 : !torch.vtensor<[2,2],f32>, !torch.int, !torch.none -> !torch.vtensor<[2,2],f32>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,2],f32> -> tensor<2x2xf32>
  check.expect_almost_eq_const %3, dense<[[1.0, 0.0], [0.0, 0.0]]> : tensor<2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @threshold_backward_1() {
  %0 = torch.vtensor.literal(dense<[-1.4375, 1.25, 1.75, -1.0625, -0.8125]> : tensor<5xf32>) : !torch.vtensor<[5],f32>
  %1 = torch.vtensor.literal(dense<[-0.4375, 0.125, 3.5625, 6.25, -6.5625]> : tensor<5xf32>) : !torch.vtensor<[5],f32>
  %2 = torch.constant.int 0
  %y0 = torch.aten.threshold_backward %0, %1, %2 : !torch.vtensor<[5],f32>, !torch.vtensor<[5],f32>, !torch.int -> !torch.vtensor<[5],f32>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[5],f32> -> tensor<5xf32>
  check.expect_almost_eq_const %3, dense<[0.0, 1.25, 1.75, -1.0625, 0.0]> : tensor<5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @hardtanh_backward_1() {
  %0 = torch.vtensor.literal(dense<[-1.4375, 1.25, 1.75, -1.0625, -0.8125]> : tensor<5xf32>) : !torch.vtensor<[5],f32>
  %1 = torch.vtensor.literal(dense<[-0.4375, 0.125, 3.5625, 6.25, -6.5625]> : tensor<5xf32>) : !torch.vtensor<[5],f32>
  %2 = torch.constant.int -3
  %3 = torch.constant.int 3
  %y0 = torch.aten.hardtanh_backward %0, %1, %2, %3 : !torch.vtensor<[5],f32>, !torch.vtensor<[5],f32>, !torch.int, !torch.int -> !torch.vtensor<[5],f32>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[5],f32> -> tensor<5xf32>
  check.expect_almost_eq_const %4, dense<[-1.4375, 1.25, 0.0, 0.0, 0.0]> : tensor<5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @leaky_relu_backward_1() {
  %0 = torch.vtensor.literal(dense<[-1.4375, 1.25, 1.75, -1.0625, -0.8125]> : tensor<5xf32>) : !torch.vtensor<[5],f32>
  %1 = torch.vtensor.literal(dense<[-0.4375, 0.125, 3.5625, 6.25, -6.5625]> : tensor<5xf32>) : !torch.vtensor<[5],f32>
  %2 = torch.constant.float 0.25
  %3 = torch.constant.bool false
  %y0 = torch.aten.leaky_relu_backward %0, %1, %2, %3 : !torch.vtensor<[5],f32>, !torch.vtensor<[5],f32>, !torch.float, !torch.bool -> !torch.vtensor<[5],f32>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[5],f32> -> tensor<5xf32>
  check.expect_almost_eq_const %4, dense<[-0.359375, 1.25, 1.75, -1.0625, -0.203125]> : tensor<5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @sigmoid_backward_1() {
  %0 = torch.vtensor.literal(dense<[-1.4375, 1.25, 1.75, -1.0625, -0.8125]> : tensor<5xf32>) : !torch.vtensor<[5],f32>
  %1 = torch.vtensor.literal(dense<[-1.0, -1.9375, 1.0, -1.8125, -0.9375]> : tensor<5xf32>) : !torch.vtensor<[5],f32>
  %y0 = torch.aten.sigmoid_backward %0, %1 : !torch.vtensor<[5],f32>, !torch.vtensor<[5],f32> -> !torch.vtensor<[5],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[5],f32> -> tensor<5xf32>
  check.expect_almost_eq_const %2, dense<[2.875, -7.114258, 0.0, 5.41626, 1.4758301]> : tensor<5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @tanh_backward_1() {
  %0 = torch.vtensor.literal(dense<[-1.4375, 1.25, 1.75, -1.0625, -0.8125]> : tensor<5xf32>) : !torch.vtensor<[5],f32>
  %1 = torch.vtensor.literal(dense<[-1.0, -1.9375, 1.0, -1.8125, -0.9375]> : tensor<5xf32>) : !torch.vtensor<[5],f32>
  %y0 = torch.aten.tanh_backward %0, %1 : !torch.vtensor<[5],f32>, !torch.vtensor<[5],f32> -> !torch.vtensor<[5],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[5],f32> -> tensor<5xf32>
  check.expect_almost_eq_const %2, dense<[-0.0, -3.4423828, 0.0, 2.4279785, -0.09838867]> : tensor<5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @gelu_backward_1() {
  %0 = torch.vtensor.literal(dense<[-1.4375, 1.25, 1.75, -1.0625, -0.8125]> : tensor<5xf32>) : !torch.vtensor<[5],f32>
  %1 = torch.vtensor.literal(dense<[-1.0, -1.9375, 1.0, -1.8125, -0.9375]> : tensor<5xf32>) : !torch.vtensor<[5],f32>
  %2 = torch.constant.str "none"
  %y0 = torch.aten.gelu_backward %0, %1, %2 : !torch.vtensor<[5],f32>, !torch.vtensor<[5],f32>, !torch.str -> !torch.vtensor<[5],f32>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[5],f32> -> tensor<5xf32>
  check.expect_almost_eq_const %3, dense<[0.11976594, -0.11495311, 1.8958019, 0.11150733, 0.054239333]> : tensor<5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @gelu_backward_2() {
  %0 = torch.vtensor.literal(dense<[-1.4375, 1.25, 1.75, -1.0625, -0.8125]> : tensor<5xf32>) : !torch.vtensor<[5],f32>
  %1 = torch.vtensor.literal(dense<[-0.0625, -0.0625, -1.5625, 1.875, 0.9375]> : tensor<5xf32>) : !torch.vtensor<[5],f32>
  %2 = torch.constant.str "tanh"
  %y0 = torch.aten.gelu_backward %0, %1, %2 : !torch.vtensor<[5],f32>, !torch.vtensor<[5],f32>, !torch.str -> !torch.vtensor<[5],f32>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[5],f32> -> tensor<5xf32>
  check.expect_almost_eq_const %3, dense<[-0.64715874, 0.56274676, -0.21905513, -1.1680995, -0.8664512]> : tensor<5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @_softmax_backward_data_1() {
  %0 = torch.vtensor.literal(dense<[-1.4375, 1.25, 1.75, -1.0625, -0.8125]> : tensor<5xf32>) : !torch.vtensor<[5],f32>
  %1 = torch.vtensor.literal(dense<[1.8125, -1.6875, 0.875, -0.875, 0.125]> : tensor<5xf32>) : !torch.vtensor<[5],f32>
  %2 = torch.constant.int 0
  %3 = torch.constant.int 6
  %y0 = torch.aten._softmax_backward_data %0, %1, %2, %3 : !torch.vtensor<[5],f32>, !torch.vtensor<[5],f32>, !torch.int, !torch.int -> !torch.vtensor<[5],f32>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[5],f32> -> tensor<5xf32>
  check.expect_almost_eq_const %4, dense<[1.6638184, -6.0842285, 3.5922852, -1.1313477, 0.1928711]> : tensor<5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @_log_softmax_backward_data_1() {
  %0 = torch.vtensor.literal(dense<[-1.4375, 1.25, 1.75, -1.0625, -0.8125]> : tensor<5xf32>) : !torch.vtensor<[5],f32>
  %1 = torch.vtensor.literal(dense<[1.8125, -1.6875, 0.875, -0.875, 0.125]> : tensor<5xf32>) : !torch.vtensor<[5],f32>
  %2 = torch.constant.int 0
  %3 = torch.constant.int 6
  %y0 = torch.aten._log_softmax_backward_data %0, %1, %2, %3 : !torch.vtensor<[5],f32>, !torch.vtensor<[5],f32>, !torch.int, !torch.int -> !torch.vtensor<[5],f32>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[5],f32> -> tensor<5xf32>
  check.expect_almost_eq_const %4, dense<[0.47679466, 1.3078067, 2.4996486, -0.9322306, -0.45839113]> : tensor<5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @dropout_1() {
  %0 = torch.vtensor.literal(dense<[-0.4375, 0.125, 3.5625, 6.25, -6.5625]> : tensor<5xf32>) : !torch.vtensor<[5],f32>
  %1 = torch.constant.float 0.5
  %2 = torch.constant.bool false
  %y0 = torch.aten.dropout %0, %1, %2 : !torch.vtensor<[5],f32>, !torch.float, !torch.bool -> !torch.vtensor<[5],f32>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[5],f32> -> tensor<5xf32>
  check.expect_almost_eq_const %3, dense<[-0.4375, 0.125, 3.5625, 6.25, -6.5625]> : tensor<5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @native_dropout_1() {
  %0 = torch.vtensor.literal(dense<[-0.4375, 0.125, 3.5625, 6.25, -6.5625]> : tensor<5xf32>) : !torch.vtensor<[5],f32>
  %1 = torch.constant.float 0.5
  %2 = torch.constant.bool false
  %y0, %y1 = torch.aten.native_dropout %0, %1, %2 : !torch.vtensor<[5],f32>, !torch.float, !torch.bool -> !torch.vtensor<[5],f32>, !torch.vtensor<[5],i1>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[5],f32> -> tensor<5xf32>
  check.expect_almost_eq_const %3, dense<[-0.4375, 0.125, 3.5625, 6.25, -6.5625]> : tensor<5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %4 = torch_c.to_builtin_tensor %y1 : !torch.vtensor<[5],i1> -> tensor<5xi1>
  check.expect_eq_const %4, dense<[true, true, true, true, true]> : tensor<5xi1>
  return
}
