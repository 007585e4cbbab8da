// Written by tests/oracle/onnx_ops.py. The values are onnxruntime's, unless a comment says otherwise.

func.func @MatMul_1() {
  %x0 = onnx.Constant dense<[[[[-0.125, 0.0, 1.0], [1.75, -1.875, -1.4375]]], [[[1.25, 1.75, -1.0625], [-0.8125, 1.4375, -0.3125]]]]> : tensor<2x1x2x3xf32>
  %x1 = onnx.Constant dense<[[[-0.9375], [1.25], [-1.0]], [[-0.375], [0.5625], [0.1875]]]> : tensor<2x3x1xf32>
  %y0 = "onnx.MatMul"(%x0, %x1) : (tensor<2x1x2x3xf32>, tensor<2x3x1xf32>) -> (tensor<2x2x2x1xf32>)
  check.expect_almost_eq_const %y0, dense<[[[[-0.8828125], [-2.546875]], [[0.234375], [-1.9804688]]], [[[2.078125], [2.8710938]], [[0.31640625], [1.0546875]]]]> : tensor<2x2x2x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @MatMul_2() {
  %x0 = onnx.Constant dense<[-1.6875, -1.9375, 1.4375]> : tensor<3xf32>
  %x1 = onnx.Constant dense<[[[1.0, 1.3125], [0.125, 1.25], [-0.6875, -0.25]], [[1.125, -1.5625], [-0.8125, -1.5625], [-0.1875, 1.875]]]> : tensor<2x3x2xf32>
  %y0 = "onnx.MatMul"(%x0, %x1) : (tensor<3xf32>, tensor<2x3x2xf32>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[-2.9179688, -4.9960938], [-0.59375, 8.359375]]> : tensor<2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @MatMul_3() {
  %x0 = onnx.Constant dense<[[2048.0, 1.0, 1.0]]> : tensor<1x3xf16>
  %x1 = onnx.Constant dense<[[1.0], [1.0], [1.0]]> : tensor<3x1xf16>
  %y0 = "onnx.MatMul"(%x0, %x1) : (tensor<1x3xf16>, tensor<3x1xf16>) -> (tensor<1x1xf16>)
  check.expect_eq_const %y0, dense<[[2050.0]]> : tensor<1x1xf16>
  return
}

func.func @Gemm_1() {
  %x0 = onnx.Constant dense<[[-1.5, -0.5], [-0.4375, 1.5625], [-1.1875, 0.0]]> : tensor<3x2xf32>
  %x1 = onnx.Constant dense<[[-1.0, -1.9375, 1.0], [-1.8125, -0.9375, -0.0625]]> : tensor<2x3xf32>
  %x2 = onnx.Constant dense<[-0.0625, -1.5625]> : tensor<2xf32>
  %y0 = "onnx.Gemm"(%x0, %x1, %x2) {alpha = 0.5 : f32, beta = 2.0 : f32, transA = 1 : si64, transB = 1 : si64} : (tensor<3x2xf32>, tensor<2x3xf32>, tensor<2xf32>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[0.45507812, -1.5234375], [-1.3886719, -3.4042969]]> : tensor<2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @FusedMatMul_1() {
  %x0 = onnx.Constant dense<[[[1.875, 0.9375, 1.8125], [-1.6875, 0.875, -0.875]], [[0.125, 1.6875, -0.9375], [0.875, -1.375, -0.75]]]> : tensor<2x2x3xf32>
  %x1 = onnx.Constant dense<[[[1.875, -0.375, 0.0625], [-0.875, -1.5625, -0.3125]], [[0.4375, -0.1875, 1.0625], [-0.5625, 0.4375, 1.0625]]]> : tensor<2x2x3xf32>
  %y0 = "onnx.FusedMatMul"(%x0, %x1) {alpha = 0.5 : f32, transB = 1 : si64} : (tensor<2x2x3xf32>, tensor<2x2x3xf32>) -> (tensor<2x2x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[[1.6386719, -1.8359375], [-1.7734375, 0.19140625]], [[-0.62890625, -0.1640625], [-0.078125, -0.9453125]]]> : tensor<2x2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Einsum_1() {
  %x0 = onnx.Constant dense<[[[1.625, -0.3125, -1.875], [0.8125, 0.0625, 1.4375]], [[-0.1875, -0.5625, -1.8125], [-0.1875, 0.5625, 1.0625]]]> : tensor<2x2x3xf32>
  %x1 = onnx.Constant dense<[[1.375, -1.1875, 0.3125], [1.1875, -1.0, -0.625]]> : tensor<2x3xf32>
  %y0 = "onnx.Einsum"(%x0, %x1) {equation = "...ij,...j->...i"} : (tensor<2x2x3xf32>, tensor<2x3xf32>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[2.0195312, 1.4921875], [1.4726562, -1.4492188]]> : tensor<2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Einsum_2() {
  %x0 = onnx.Constant dense<[[1.3125, 0.3125, 0.0], [0.6875, 0.0, 1.875], [1.0, -1.8125, -1.4375]]> : tensor<3x3xf32>
  %y0 = "onnx.Einsum"(%x0) {equation = "ii"} : (tensor<3x3xf32>) -> (tensor<f32>)
  check.expect_almost_eq_const %y0, dense<-0.125> : tensor<f32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Det_1() {
  %x0 = onnx.Constant dense<[[[0.125, 1.25, -1.75], [0.6875, 1.0, 1.125], [1.4375, -1.25, 0.1875]], [[1.1875, -0.625, -1.25], [-0.125, -1.6875, -1.125], [1.375, 0.625, 1.4375]]]> : tensor<2x3x3xf32>
  %y0 = "onnx.Det"(%x0) : (tensor<2x3x3xf32>) -> (tensor<2xf32>)
  check.expect_almost_eq_const %y0, dense<[6.0791016, -3.9938965]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @BatchNormalization_1() {
  %x0 = onnx.Constant dense<[[[1.3125, 1.5], [-0.8125, -0.125]], [[0.4375, -0.9375], [1.625, -2.0]]]> : tensor<2x2x2xf32>
  %x1 = onnx.Constant dense<[1.3125, 0.5625]> : tensor<2xf32>
  %x2 = onnx.Constant dense<[-1.0, 0.875]> : tensor<2xf32>
  %x3 = onnx.Constant dense<[-0.375, 1.3125]> : tensor<2xf32>
  %x4 = onnx.Constant dense<[1.9375, 0.6875]> : tensor<2xf32>
  %y0 = "onnx.BatchNormalization"(%x0, %x1, %x2, %x3, %x4) {epsilon = 0.01 : f32} : (tensor<2x2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<2x2x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[[0.58710015, 0.76344466], [-0.5562297, -0.0931848]], [[-0.23584068, -1.5290334], [1.085475, -1.3560345]]]> : tensor<2x2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @BatchNormalizationInferenceMode_1() {
  %x0 = onnx.Constant dense<[[[1.3125, 1.5], [-0.8125, -0.125]], [[0.4375, -0.9375], [1.625, -2.0]]]> : tensor<2x2x2xf32>
  %x1 = onnx.Constant dense<[1.3125, 0.5625]> : tensor<2xf32>
  %x2 = onnx.Constant dense<[-1.0, 0.875]> : tensor<2xf32>
  %x3 = onnx.Constant dense<[-0.375, 1.3125]> : tensor<2xf32>
  %x4 = onnx.Constant dense<[1.9375, 0.6875]> : tensor<2xf32>
  %y0 = "onnx.BatchNormalizationInferenceMode"(%x0, %x1, %x2, %x3, %x4) {epsilon = 0.01 : f32} : (tensor<2x2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<2x2x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[[0.58710015, 0.76344466], [-0.5562297, -0.0931848]], [[-0.23584068, -1.5290334], [1.085475, -1.3560345]]]> : tensor<2x2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @BatchNormalization_2() {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[[[1.3125, 1.5], [-0.8125, -0.125]], [[0.4375, -0.9375], [1.625, -2.0]]]> : tensor<2x2x2xf32>
  %x1 = onnx.Constant dense<[1.3125, 0.5625]> : tensor<2xf32>
  %x2 = onnx.Constant dense<[-1.0, 0.875]> : tensor<2xf32>
  %x3 = onnx.Constant dense<[-0.375, 1.3125]> : tensor<2xf32>
  %x4 = onnx.Constant dense<[1.9375, 0.6875]> : tensor<2xf32>
  %y0, %y1, %y2 = "onnx.BatchNormalization"(%x0, %x1, %x2, %x3, %x4) {training_mode = 1 : si64} : (tensor<2x2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<2x2x2xf32>, tensor<2xf32>, tensor<2xf32>)
  check.expect_almost_eq_const %y0, dense<[[[0.0013569593, 0.25702262], [0.6673377, 0.9620842]], [[-1.1917492, -3.0666304], [1.712348, 0.15823019]]]> : tensor<2x2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  check.expect_almost_eq_const %y1, dense<[-0.27968746, 1.1484375]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  check.expect_almost_eq_const %y2, dense<[1.8364013, 0.79089355]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @InstanceNormalization_1() {
  %x0 = onnx.Constant dense<[[[-0.125, -1.1875, 0.75], [0.5, 1.375, 1.1875]]]> : tensor<1x2x3xf32>
  %x1 = onnx.Constant dense<[1.875, 1.8125]> : tensor<2xf32>
  %x2 = onnx.Constant dense<[1.5625, -1.4375]> : tensor<2xf32>
  %y0 = "onnx.InstanceNormalization"(%x0, %x1, %x2) : (tensor<1x2x3xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<1x2x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[[1.7104228, -0.8042636, 3.781341], [-3.947039, 0.26898575, -0.63444805]]]> : tensor<1x2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @GroupNormalization_1() {
  %x0 = onnx.Constant dense<[[[-1.875, -0.125], [-0.625, 1.5625], [1.1875, -0.3125], [0.25, 0.3125]]]> : tensor<1x4x2xf32>
  %x1 = onnx.Constant dense<[1.5625, -1.9375, -0.0625, 0.6875]> : tensor<4xf32>
  %x2 = onnx.Constant dense<[-0.25, 1.625, 1.75, 1.25]> : tensor<4xf32>
  %y0 = "onnx.GroupNormalization"(%x0, %x1, %x2) {num_groups = 2 : si64} : (tensor<1x4x2xf32>, tensor<4xf32>, tensor<4xf32>) -> (tensor<1x4x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[[-2.2894654, -0.07179427], [2.1897142, -1.2476764], [1.6535302, 1.8282679], [1.1098458, 1.1899339]]]> : tensor<1x4x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @GroupNormalizationV18_1() {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[[[-0.1875, 1.5], [-1.75, 0.625], [-0.9375, -1.0625], [0.6875, 1.0625]]]> : tensor<1x4x2xf32>
  %x1 = onnx.Constant dense<[1.5, -1.1875]> : tensor<2xf32>
  %x2 = onnx.Constant dense<[1.4375, 1.3125]> : tensor<2xf32>
  %y0 = "onnx.GroupNormalizationV18"(%x0, %x1, %x2) {num_groups = 2 : si64} : (tensor<1x4x2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<1x4x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[[1.1437533, 3.2587295], [-0.8145578, 2.162075], [2.4087138, 2.565316], [0.3728881, -0.09691787]]]> : tensor<1x4x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @LayerNormalization_1() {
  %x0 = onnx.Constant dense<[[[-0.75, -1.75], [1.0625, 1.25]], [[-0.1875, -1.375], [-1.4375, -0.5]]]> : tensor<2x2x2xf32>
  %x1 = onnx.Constant dense<[[1.0, -0.75], [-1.875, 0.75]]> : tensor<2x2xf32>
  %x2 = onnx.Constant dense<[[0.9375, -1.3125], [0.1875, -0.4375]]> : tensor<2x2xf32>
  %y0, %y1, %y2 = "onnx.LayerNormalization"(%x0, %x1, %x2) {axis = 1 : si64} : (tensor<2x2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>) -> (tensor<2x2x2xf32>, tensor<2x1x1xf32>, tensor<2x1x1xf32>)
  check.expect_almost_eq_const %y0, dense<[[[0.37757677, -0.2953062], [-1.4689395, 0.33706045]], [[2.2034364, -0.62198937], [2.1295614, 0.080383]]]> : tensor<2x2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  check.expect_almost_eq_const %y1, dense<[[[-0.046875]], [[-0.875]]]> : tensor<2x1x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  check.expect_almost_eq_const %y2, dense<[[[0.7963352]], [[1.8413618]]]> : tensor<2x1x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @RMSNormalization_1() {
  %x0 = onnx.Constant dense<[[0.0, -2.0, 0.5], [-1.0, 0.1875, -0.375]]> : tensor<2x3xf32>
  %x1 = onnx.Constant dense<[0.4375, -1.625, -0.5625]> : tensor<3xf32>
  %y0 = "onnx.RMSNormalization"(%x0, %x1) {epsilon = 0.01 : f32} : (tensor<2x3xf32>, tensor<3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[0.0, 2.7209597, -0.23546766], [-0.6900879, -0.48059693, 0.33272097]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @SimplifiedLayerNormalization_1() {
  %x0 = onnx.Constant dense<[[0.0, -2.0, 0.5], [-1.0, 0.1875, -0.375]]> : tensor<2x3xf32>
  %x1 = onnx.Constant dense<[0.4375, -1.625, -0.5625]> : tensor<3xf32>
  %y0 = "onnx.SimplifiedLayerNormalization"(%x0, %x1) {epsilon = 0.01 : f32} : (tensor<2x3xf32>, tensor<3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[0.0, 2.7209597, -0.23546766], [-0.6900879, -0.48059693, 0.33272097]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @SkipLayerNormalization_1() {
  %x0 = onnx.Constant dense<[[[0.5, 1.0625, -0.5], [-1.9375, 0.875, 0.0]]]> : tensor<1x2x3xf32>
  %x1 = onnx.Constant dense<[[[0.5625, -1.375, -0.3125], [1.5, 1.4375, -0.75]]]> : tensor<1x2x3xf32>
  %x2 = onnx.Constant dense<[0.5, -1.6875, 1.1875]> : tensor<3xf32>
  %x3 = onnx.Constant dense<[-0.9375, -0.6875, 1.8125]> : tensor<3xf32>
  %x4 = onnx.Constant dense<[0.125, 1.4375, -1.25]> : tensor<3xf32>
  %y0 = "onnx.SkipLayerNormalization"(%x0, %x1, %x2, %x3, %x4) : (tensor<1x2x3xf32>, tensor<1x2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<1x2x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[[-0.5737004, -1.8458242, 0.13335872], [-1.1015248, -2.974676, 0.59256506]]]> : tensor<1x2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @SkipSimplifiedLayerNormalization_1() {
  %x0 = onnx.Constant dense<[[[1.0, 1.9375, -1.75], [-1.0625, -1.4375, -1.0]]]> : tensor<1x2x3xf32>
  %x1 = onnx.Constant dense<[[[-0.8125, -1.75, 1.5625], [-1.0, 1.625, 1.0]]]> : tensor<1x2x3xf32>
  %x2 = onnx.Constant dense<[-1.3125, 0.75, 1.0625]> : tensor<3xf32>
  %y0 = "onnx.SkipSimplifiedLayerNormalization"(%x0, %x1, %x2) : (tensor<1x2x3xf32>, tensor<1x2x3xf32>, tensor<3xf32>) -> (tensor<1x2x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[[-1.3125, 0.75, -1.0625], [2.2639806, 0.11760939, 0.0]]]> : tensor<1x2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @MeanVarianceNormalization_1() {
  %x0 = onnx.Constant dense<[[[[-1.5, -1.5]], [[-0.5, -1.75]]], [[[-0.375, -0.125]], [[0.625, 0.25]]]]> : tensor<2x2x1x2xf32>
  %y0 = "onnx.MeanVarianceNormalization"(%x0) : (tensor<2x2x1x2xf32>) -> (tensor<2x2x1x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[[[-0.9901476, -0.9901476]], [[-0.17220914, -1.5498823]]], [[[0.7921181, 1.1881771]], [[1.0676967, 0.65439475]]]]> : tensor<2x2x1x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @LpNormalization_1() {
  %x0 = onnx.Constant dense<[[-0.1875, -1.125, 0.3125], [-0.1875, 1.3125, 0.75]]> : tensor<2x3xf32>
  %y0 = "onnx.LpNormalization"(%x0) {p = 1 : si64, axis = 0 : si64} : (tensor<2x3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[-0.5, -0.46153846, 0.29411766], [-0.5, 0.53846157, 0.7058824]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @LRN_1() {
  %x0 = onnx.Constant dense<[[[[0.875, 0.25]], [[-0.5625, -0.875]], [[-0.25, 0.25]], [[-0.5625, -1.4375]]]]> : tensor<1x4x1x2xf32>
  %y0 = "onnx.LRN"(%x0) {size = 3 : si64, alpha = 0.5 : f32} : (tensor<1x4x1x2xf32>) -> (tensor<1x4x1x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[[[0.7726861, 0.22689627]], [[-0.49346423, -0.7887286]], [[-0.23026362, 0.18608491]], [[-0.53724986, -1.1447147]]]]> : tensor<1x4x1x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Attention_1() {
  %x0 = onnx.Constant dense<[[[[-1.5625, -1.875], [-1.1875, -0.375]], [[-0.875, -1.3125], [-0.75, 0.8125]]]]> : tensor<1x2x2x2xf32>
  %x1 = onnx.Constant dense<[[[[-0.75, 1.625], [0.25, -1.5], [1.875, 1.5]]]]> : tensor<1x1x3x2xf32>
  %x2 = onnx.Constant dense<[[[[1.0625, -1.375], [1.125, 0.75], [1.0, 0.8125]]]]> : tensor<1x1x3x2xf32>
  %x3 = onnx.Constant dense<[[0.375, -0.6875, 1.625], [1.875, 0.75, -0.625]]> : tensor<2x3xf32>
  %y0 = "onnx.Attention"(%x0, %x1, %x2, %x3) {softcap = 2.0 : f32} : (tensor<1x2x2x2xf32>, tensor<1x1x3x2xf32>, tensor<1x1x3x2xf32>, tensor<2x3xf32>) -> (tensor<1x2x2x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[[[1.0874531, 0.4623221], [1.076828, -0.8399092]], [[1.074921, 0.37228197], [1.0635554, -1.2480386]]]]> : tensor<1x2x2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Attention_2() {
  %x0 = onnx.Constant dense<[[[-1.5, 1.625, 0.0, -0.9375], [1.125, 1.8125, -0.875, 1.5625]]]> : tensor<1x2x4xf32>
  %x1 = onnx.Constant dense<[[[1.0625, 1.125, 0.0625, 1.625], [-1.4375, -1.6875, 1.8125, -0.0625]]]> : tensor<1x2x4xf32>
  %x2 = onnx.Constant dense<[[[-0.4375, 0.875, -0.875, 0.5], [1.375, 1.1875, -1.5625, 1.875]]]> : tensor<1x2x4xf32>
  %x4 = onnx.Constant dense<[[[[0.0, 0.1875]], [[-1.75, -1.6875]]]]> : tensor<1x2x1x2xf32>
  %x5 = onnx.Constant dense<[[[[-0.0625, 0.1875]], [[-1.1875, -1.0]]]]> : tensor<1x2x1x2xf32>
  %none = "onnx.NoValue"() {value} : () -> none
  %y0, %y1, %y2 = "onnx.Attention"(%x0, %x1, %x2, %none, %x4, %x5) {is_causal = 1 : si64, q_num_heads = 2 : si64, kv_num_heads = 2 : si64} : (tensor<1x2x4xf32>, tensor<1x2x4xf32>, tensor<1x2x4xf32>, none, tensor<1x2x1x2xf32>, tensor<1x2x1x2xf32>) -> (tensor<1x2x4xf32>, tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[[-0.24533986, 0.5227064, -1.1562127, -0.8498208], [-0.38879183, 0.7976477, -0.9287081, 0.45906264]]]> : tensor<1x2x4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  check.expect_almost_eq_const %y1, dense<[[[[0.0, 0.1875], [1.0625, 1.125], [-1.4375, -1.6875]], [[-1.75, -1.6875], [0.0625, 1.625], [1.8125, -0.0625]]]]> : tensor<1x2x3x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  check.expect_almost_eq_const %y2, dense<[[[[-0.0625, 0.1875], [-0.4375, 0.875], [1.375, 1.1875]], [[-1.1875, -1.0], [-0.875, 0.5], [-1.5625, 1.875]]]]> : tensor<1x2x3x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @RotaryEmbedding_1() {
  %x0 = onnx.Constant dense<[[[[0.875, 0.75, -1.25, 1.6875], [-0.4375, 1.75, -1.125, -1.6875]]]]> : tensor<1x1x2x4xf32>
  %x1 = onnx.Constant dense<[[1.3125, 0.3125], [-0.5, 1.875], [1.875, -2.0]]> : tensor<3x2xf32>
  %x2 = onnx.Constant dense<[[0.5, 1.1875], [0.75, 0.375], [0.0625, 0.125]]> : tensor<3x2xf32>
  %x3 = onnx.Constant dense<[[2, 0]]> : tensor<1x2xi64>
  %y0 = "onnx.RotaryEmbedding"(%x0, %x1, %x2, %x3) {interleaved = 0 : si64} : (tensor<1x1x2x4xf32>, tensor<3x2xf32>, tensor<3x2xf32>, tensor<1x2xi64>) -> (tensor<1x1x2x4xf32>)
  check.expect_almost_eq_const %y0, dense<[[[[1.71875, -1.7109375, -2.2890625, -3.28125], [-0.01171875, 2.5507812, -1.6953125, 1.5507812]]]]> : tensor<1x1x2x4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @RotaryEmbedding_2() {
  %x0 = onnx.Constant dense<[[[[-0.8125, -1.4375, -0.4375, 0.75], [1.75, 1.8125, -1.25, -1.9375]]]]> : tensor<1x1x2x4xf32>
  %x1 = onnx.Constant dense<[[1.9375, 0.625], [1.0, 1.25], [-0.5625, 1.4375]]> : tensor<3x2xf32>
  %x2 = onnx.Constant dense<[[0.5625, 0.5625], [-0.5, -0.6875], [-0.5, 0.8125]]> : tensor<3x2xf32>
  %x3 = onnx.Constant dense<[[2, 0]]> : tensor<1x2xi64>
  %y0 = "onnx.RotaryEmbedding"(%x0, %x1, %x2, %x3) {interleaved = 1 : si64} : (tensor<1x1x2x4xf32>, tensor<3x2xf32>, tensor<3x2xf32>, tensor<1x2xi64>) -> (tensor<1x1x2x4xf32>)
  check.expect_almost_eq_const %y0, dense<[[[[-0.26171875, 1.2148438, -1.2382812, 0.72265625], [2.3710938, 4.4960938, 0.30859375, -1.9140625]]]]> : tensor<1x1x2x4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @RNN_1() {
  %x0 = onnx.Constant dense<[[[-0.8125], [-0.25]], [[1.9375], [-0.5]], [[-1.0], [-1.125]]]> : tensor<3x2x1xf32>
  %x1 = onnx.Constant dense<[[[0.0], [-1.9375]], [[-1.9375], [-1.25]]]> : tensor<2x2x1xf32>
  %x2 = onnx.Constant dense<[[[-0.0625, 0.375], [1.875, 1.0625]], [[-0.875, 0.0], [0.9375, 1.5]]]> : tensor<2x2x2xf32>
  %x3 = onnx.Constant dense<[[-0.25, 0.8125, -1.1875, -0.1875], [1.5625, -0.5, -1.9375, 1.125]]> : tensor<2x4xf32>
  %x4 = onnx.Constant dense<[3, 2]> : tensor<2xi32>
  %x5 = onnx.Constant dense<[[[1.375, -1.1875], [0.375, -1.0625]], [[1.1875, 0.8125], [0.5, -0.3125]]]> : tensor<2x2x2xf32>
  %y0, %y1 = "onnx.RNN"(%x0, %x1, %x2, %x3, %x4, %x5) {direction = "bidirectional", hidden_size = 2 : si64} : (tensor<3x2x1xf32>, tensor<2x2x1xf32>, tensor<2x2x2xf32>, tensor<2x4xf32>, tensor<2xi32>, tensor<2x2x2xf32>) -> (tensor<3x2x2x2xf32>, tensor<2x2x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[[[-0.96175194, 0.9982339], [-0.95262104, 0.59385073]], [[0.9689008, 0.7309425], [-0.026235938, 0.98215926]]], [[[-0.76287323, -0.99913293], [-0.81949145, 0.41244352]], [[-0.99977636, 0.15160906], [0.15499079, 0.84828365]]], [[[-0.94300294, 0.070417285], [0.0, 0.0]], [[0.48034883, 0.99955666], [0.0, 0.0]]]]> : tensor<3x2x2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  check.expect_almost_eq_const %y1, dense<[[[-0.94300294, 0.070417285], [-0.81949145, 0.41244352]], [[0.9689008, 0.7309425], [-0.026235938, 0.98215926]]]> : tensor<2x2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @RNN_2() {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[[[-0.5625], [1.75], [1.0]]]> : tensor<1x3x1xf32>
  %x1 = onnx.Constant dense<[[[0.0], [-1.9375]]]> : tensor<1x2x1xf32>
  %x2 = onnx.Constant dense<[[[-0.0625, 0.375], [1.875, 1.0625]]]> : tensor<1x2x2xf32>
  %x3 = onnx.Constant dense<[[-0.25, 0.8125, -1.1875, -0.1875]]> : tensor<1x4xf32>
  %y0, %y1 = "onnx.RNN"(%x0, %x1, %x2, %x3) {layout = 1 : si64, hidden_size = 2 : si64} : (tensor<1x3x1xf32>, tensor<1x2x1xf32>, tensor<1x2x2xf32>, tensor<1x4xf32>) -> (tensor<1x3x1x2xf32>, tensor<1x1x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[[[-0.89319336, 0.9372391]], [[-0.77399284, -0.99796444]], [[-0.9428773, -0.9990466]]]]> : tensor<1x3x1x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  check.expect_almost_eq_const %y1, dense<[[[-0.9428773, -0.9990466]]]> : tensor<1x1x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @GRU_1() {
  %x0 = onnx.Constant dense<[[[0.9375], [-1.4375]], [[0.75], [0.8125]], [[1.9375], [-0.9375]]]> : tensor<3x2x1xf32>
  %x1 = onnx.Constant dense<[[[-0.4375], [-1.9375], [-1.5], [-0.25], [-0.1875], [-0.5625]], [[1.875], [-0.125], [1.125], [-1.5], [-0.5625], [-1.125]]]> : tensor<2x6x1xf32>
  %x2 = onnx.Constant dense<[[[-1.4375, 0.1875], [-1.4375, -0.5], [0.6875, 1.125], [0.1875, 0.375], [-0.875, 1.4375], [-1.3125, 0.875]], [[-1.6875, 0.375], [-1.0, -0.875], [-0.625, 1.125], [1.125, -1.0], [0.125, -1.75], [1.5, 1.8125]]]> : tensor<2x6x2xf32>
  %x3 = onnx.Constant dense<[[-0.5625, 0.125, 0.125, 1.0625, -1.75, 0.0625, 1.3125, 0.4375, 0.1875, -1.875, 1.6875, -1.3125], [-0.625, 0.6875, -0.1875, 0.25, 0.3125, -1.375, -2.0, 1.75, 1.1875, -1.4375, 0.625, 0.0]]> : tensor<2x12xf32>
  %x4 = onnx.Constant dense<[3, 2]> : tensor<2xi32>
  %x5 = onnx.Constant dense<[[[-0.3125, -1.5], [-2.0, -1.875]], [[-0.25, -1.3125], [0.9375, -1.25]]]> : tensor<2x2x2xf32>
  %y0, %y1 = "onnx.GRU"(%x0, %x1, %x2, %x3, %x4, %x5) {direction = "bidirectional", hidden_size = 2 : si64} : (tensor<3x2x1xf32>, tensor<2x6x1xf32>, tensor<2x6x2xf32>, tensor<2x12xf32>, tensor<2xi32>, tensor<2x2x2xf32>) -> (tensor<3x2x2x2xf32>, tensor<2x2x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[[[-0.3880114, -1.2234168], [-1.9566355, -1.8735718]], [[0.8171007, -1.2804124], [0.9989963, -1.2135956]]], [[[-0.40897515, -1.1052287], [-1.8749804, -1.8175734]], [[0.5709628, -1.2965448], [0.918629, -1.2301954]]], [[[-0.4782349, -0.99939984], [0.0, 0.0]], [[-0.20120575, -1.3041192], [0.0, 0.0]]]]> : tensor<3x2x2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  check.expect_almost_eq_const %y1, dense<[[[-0.4782349, -0.99939984], [-1.8749804, -1.8175734]], [[0.8171007, -1.2804124], [0.9989963, -1.2135956]]]> : tensor<2x2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @GRU_2() {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[[[0.5], [0.125], [-0.6875]]]> : tensor<1x3x1xf32>
  %x1 = onnx.Constant dense<[[[-0.4375], [-1.9375], [-1.5], [-0.25], [-0.1875], [-0.5625]]]> : tensor<1x6x1xf32>
  %x2 = onnx.Constant dense<[[[-1.4375, 0.1875], [-1.4375, -0.5], [0.6875, 1.125], [0.1875, 0.375], [-0.875, 1.4375], [-1.3125, 0.875]]]> : tensor<1x6x2xf32>
  %x3 = onnx.Constant dense<[[-0.5625, 0.125, 0.125, 1.0625, -1.75, 0.0625, 1.3125, 0.4375, 0.1875, -1.875, 1.6875, -1.3125]]> : tensor<1x12xf32>
  %y0, %y1 = "onnx.GRU"(%x0, %x1, %x2, %x3) {layout = 1 : si64, hidden_size = 2 : si64} : (tensor<1x3x1xf32>, tensor<1x6x1xf32>, tensor<1x6x2xf32>, tensor<1x12xf32>) -> (tensor<1x3x1x2xf32>, tensor<1x1x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[[[-0.0573815, -0.54655445]], [[-0.12681293, -0.66188985]], [[-0.12907453, -0.66737497]]]]> : tensor<1x3x1x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  check.expect_almost_eq_const %y1, dense<[[[-0.12907453, -0.66737497]]]> : tensor<1x1x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @LSTM_1() {
  %x0 = onnx.Constant dense<[[[-0.6875], [-0.125]], [[1.4375], [-0.1875]], [[-0.375], [0.5]]]> : tensor<3x2x1xf32>
  %x1 = onnx.Constant dense<[[[-0.25], [1.9375], [1.8125], [-0.9375], [1.8125], [-1.1875], [1.125], [-0.625]], [[0.625], [0.5625], [1.375], [-0.5], [1.75], [1.5], [-1.9375], [-1.625]]]> : tensor<2x8x1xf32>
  %x2 = onnx.Constant dense<[[[-1.5625, 0.5625], [-0.5625, -1.4375], [-1.6875, 1.625], [0.375, -1.875], [-1.0, 0.625], [-1.0, 1.0], [-0.875, 0.5], [-1.625, 1.1875]], [[0.9375, 0.125], [0.5625, -1.75], [0.375, -0.1875], [-1.875, -1.9375], [-0.3125, 0.875], [0.6875, -1.3125], [-1.375, -1.0], [-0.5, -1.5]]]> : tensor<2x8x2xf32>
  %x3 = onnx.Constant dense<[[-1.9375, -0.5625, -1.6875, -1.25, -1.1875, -0.5, -0.375, -1.8125, -0.1875, 1.625, 1.5, -1.5, -0.75, 0.5625, -1.9375, 0.25], [1.25, 1.125, -1.8125, -0.9375, -1.6875, 0.0, 1.8125, 1.1875, 1.0, 1.0, -0.6875, 1.875, -1.5, -1.5, -0.5, -0.1875]]> : tensor<2x16xf32>
  %x4 = onnx.Constant dense<[3, 2]> : tensor<2xi32>
  %x5 = onnx.Constant dense<[[[-1.6875, 1.5625], [1.6875, -1.9375]], [[0.4375, 1.9375], [-1.5625, -1.4375]]]> : tensor<2x2x2xf32>
  %y0, %y1, %y2 = "onnx.LSTM"(%x0, %x1, %x2, %x3, %x4, %x5) {direction = "bidirectional", hidden_size = 2 : si64} : (tensor<3x2x1xf32>, tensor<2x8x1xf32>, tensor<2x8x2xf32>, tensor<2x16xf32>, tensor<2xi32>, tensor<2x2x2xf32>) -> (tensor<3x2x2x2xf32>, tensor<2x2x2xf32>, tensor<2x2x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[[[-0.4996647, 0.00058772904], [-4.8566044e-06, -0.6128889]], [[0.020103103, 0.62264514], [0.03169586, 0.041062422]]], [[[-0.41995072, -0.009534111], [-0.014478716, -0.16158229]], [[-0.28302786, -0.4197511], [0.024340453, 0.74975824]]], [[[-0.109231114, -0.05557857], [0.0, 0.0]], [[-0.015718516, -0.006233787], [0.0, 0.0]]]]> : tensor<3x2x2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  check.expect_almost_eq_const %y1, dense<[[[-0.109231114, -0.05557857], [-0.014478716, -0.16158229]], [[0.020103103, 0.62264514], [0.03169586, 0.041062422]]]> : tensor<2x2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  check.expect_almost_eq_const %y2, dense<[[[-0.24395081, -0.99365985], [-0.08107333, -1.199345]], [[0.806991, 0.8066546], [0.62508744, 0.109078124]]]> : tensor<2x2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @LSTM_2() {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[[[-1.5625], [1.625], [-0.1875]]]> : tensor<1x3x1xf32>
  %x1 = onnx.Constant dense<[[[-0.25], [1.9375], [1.8125], [-0.9375], [1.8125], [-1.1875], [1.125], [-0.625]]]> : tensor<1x8x1xf32>
  %x2 = onnx.Constant dense<[[[-1.5625, 0.5625], [-0.5625, -1.4375], [-1.6875, 1.625], [0.375, -1.875], [-1.0, 0.625], [-1.0, 1.0], [-0.875, 0.5], [-1.625, 1.1875]]]> : tensor<1x8x2xf32>
  %x3 = onnx.Constant dense<[[-1.9375, -0.5625, -1.6875, -1.25, -1.1875, -0.5, -0.375, -1.8125, -0.1875, 1.625, 1.5, -1.5, -0.75, 0.5625, -1.9375, 0.25]]> : tensor<1x16xf32>
  %y0, %y1, %y2 = "onnx.LSTM"(%x0, %x1, %x2, %x3) {layout = 1 : si64, hidden_size = 2 : si64} : (tensor<1x3x1xf32>, tensor<1x8x1xf32>, tensor<1x8x2xf32>, tensor<1x16xf32>) -> (tensor<1x3x1x2xf32>, tensor<1x1x2xf32>, tensor<1x1x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[[[-0.0069281203, -0.014018124]], [[-0.1335484, -0.010612689]], [[-0.060897164, -0.05680336]]]]> : tensor<1x3x1x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  check.expect_almost_eq_const %y1, dense<[[[-0.060897164, -0.05680336]]]> : tensor<1x1x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  check.expect_almost_eq_const %y2, dense<[[[-0.14571819, -1.1721553]]]> : tensor<1x1x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @GRU_3() {
  %x0 = onnx.Constant dense<[[[1.8125]], [[-1.6875]]]> : tensor<2x1x1xf32>
  %x1 = onnx.Constant dense<[[[0.6875], [0.5], [0.125], [0.4375], [-1.5], [-1.875]]]> : tensor<1x6x1xf32>
  %x2 = onnx.Constant dense<[[[0.4375, 1.1875], [1.5625, 1.125], [-0.1875, 1.625], [-1.875, 0.625], [0.0, 0.75], [1.4375, -1.375]]]> : tensor<1x6x2xf32>
  %x3 = onnx.Constant dense<[[1.0625, -1.9375, -0.1875, -1.75, -1.0625, 1.8125, -0.375, 0.5625, 1.8125, 1.75, -1.6875, -0.625]]> : tensor<1x12xf32>
  %y0 = "onnx.GRU"(%x0, %x1, %x2, %x3) {hidden_size = 2 : si64, linear_before_reset = 1 : si64} : (tensor<2x1x1xf32>, tensor<1x6x1xf32>, tensor<1x6x2xf32>, tensor<1x12xf32>) -> (tensor<2x1x1x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[[[-0.12634622, -0.59365606]]], [[[0.09036668, 0.93015397]]]]> : tensor<2x1x1x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @LSTM_3() {
  %x0 = onnx.Constant dense<[[[1.9375]], [[1.0]]]> : tensor<2x1x1xf32>
  %x1 = onnx.Constant dense<[[[-0.375], [-1.75], [0.5625], [-1.375], [1.625], [-0.9375], [-0.25], [0.1875]]]> : tensor<1x8x1xf32>
  %x2 = onnx.Constant dense<[[[-0.0625, 0.1875], [1.1875, -0.0625], [-0.6875, -0.3125], [1.125, 0.25], [-0.1875, 1.8125], [-1.0, -0.1875], [1.8125, 1.3125], [0.25, -1.8125]]]> : tensor<1x8x2xf32>
  %x6 = onnx.Constant dense<[[[0.1875, -0.5]]]> : tensor<1x1x2xf32>
  %x7 = onnx.Constant dense<[[1.8125, 0.1875, 0.25, 0.4375, -0.375, -1.0]]> : tensor<1x6xf32>
  %none = "onnx.NoValue"() {value} : () -> none
  %y0 = "onnx.LSTM"(%x0, %x1, %x2, %none, %none, %none, %x6, %x7) {hidden_size = 2 : si64} : (tensor<2x1x1xf32>, tensor<1x8x1xf32>, tensor<1x8x2xf32>, none, none, none, tensor<1x1x2xf32>, tensor<1x6xf32>) -> (tensor<2x1x1x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[[[-0.0020029137, -0.005953983]]], [[[-0.06670736, -7.047792e-05]]]]> : tensor<2x1x1x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}
