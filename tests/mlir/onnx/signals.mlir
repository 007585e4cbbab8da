// Written by tests/oracle/onnx_ops.py. The values are onnxruntime's, unless a comment says otherwise.

func.func @HannWindow_1() {
  %x0 = onnx.Constant dense<5> : tensor<i64>
  %y0 = "onnx.HannWindow"(%x0) : (tensor<i64>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %y0, dense<[0.0, 0.3454915, 0.9045085, 0.9045085, 0.3454915]> : tensor<5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @HammingWindow_1() {
  %x0 = onnx.Constant dense<5> : tensor<i64>
  %y0 = "onnx.HammingWindow"(%x0) : (tensor<i64>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %y0, dense<[0.0869565, 0.40240526, 0.9128121, 0.9128121, 0.40240526]> : tensor<5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @BlackmanWindow_1() {
  %x0 = onnx.Constant dense<5> : tensor<i64>
  %y0 = "onnx.BlackmanWindow"(%x0) : (tensor<i64>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %y0, dense<[1.4901161e-08, 0.20077015, 0.8492299, 0.8492299, 0.20077015]> : tensor<5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @HannWindow_2() {
  %x0 = onnx.Constant dense<5> : tensor<i64>
  %y0 = "onnx.HannWindow"(%x0) {periodic = 0 : si64} : (tensor<i64>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %y0, dense<[0.0, 0.5, 1.0, 0.5, 0.0]> : tensor<5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @DFT_1() {
  %x0 = onnx.Constant dense<[[[-0.125], [0.0], [1.0], [1.75], [-1.875]]]> : tensor<1x5x1xf32>
  %y0 = "onnx.DFT"(%x0) {onesided = 1 : si64} : (tensor<1x5x1xf32>) -> (tensor<1x3x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[[0.75000006, -1.4901161e-07], [-2.929205, -1.3423898], [2.2417023, -1.8153917]]]> : tensor<1x3x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @DFT_2() {
  %x0 = onnx.Constant dense<[[[-1.4375, 1.25], [1.75, -1.0625], [-0.8125, 1.4375]]]> : tensor<1x3x2xf32>
  %x1 = onnx.Constant dense<4> : tensor<i64>
  %x2 = onnx.Constant dense<1> : tensor<i64>
  %y0 = "onnx.DFT"(%x0, %x1, %x2) {inverse = 1 : si64} : (tensor<1x3x2xf32>, tensor<i64>, tensor<i64>) -> (tensor<1x4x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[[-0.125, 0.40625], [0.109375, 0.39062503], [-1.0, 0.9375], [-0.42187497, -0.48437497]]]> : tensor<1x4x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @DFTV17_1() {
  %x0 = onnx.Constant dense<[[[[-0.3125, -0.9375], [1.25, -1.0], [-0.375, 0.5625]], [[0.1875, -1.6875], [-1.9375, 1.4375], [1.0, 1.3125]]]]> : tensor<1x2x3x2xf32>
  %y0 = "onnx.DFTV17"(%x0) {axis = 2 : si64} : (tensor<1x2x3x2xf32>) -> (tensor<1x2x3x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[[[0.5624999, -1.3750005], [-2.1031656, -2.1260405], [0.60316503, 0.6885409]], [[-0.74999964, 1.0625002], [0.76450324, -0.51855046], [0.54799557, -5.6064496]]]]> : tensor<1x2x3x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @STFT_1() {
  %x0 = onnx.Constant dense<[[[0.125], [1.25], [-0.6875], [-0.25], [1.125], [-1.5625], [-0.8125], [-1.5625]]]> : tensor<1x8x1xf32>
  %x1 = onnx.Constant dense<2> : tensor<i64>
  %x2 = onnx.Constant dense<[-0.1875, 1.875, -1.5, -0.5]> : tensor<4xf32>
  %y0 = "onnx.STFT"(%x0, %x1, %x2) : (tensor<1x8x1xf32>, tensor<i64>, tensor<4xf32>) -> (tensor<1x3x3x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[[[3.4765625, 0.0], [-1.0546876, -2.21875], [-1.4609375, 2.1582498e-07]], [[-1.2460938, 0.0], [1.8164064, 1.2499999], [-1.8710938, 2.7319619e-08]], [[-1.140625, 0.0], [-1.4296873, 3.7109375], [3.15625, -1.8782237e-07]]]]> : tensor<1x3x3x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @MelWeightMatrix_1() {
  %x0 = onnx.Constant dense<4> : tensor<i64>
  %x1 = onnx.Constant dense<16> : tensor<i64>
  %x2 = onnx.Constant dense<8192> : tensor<i64>
  %x3 = onnx.Constant dense<0.0> : tensor<f32>
  %x4 = onnx.Constant dense<4096.0> : tensor<f32>
  %y0 = "onnx.MelWeightMatrix"(%x0, %x1, %x2, %x3, %x4) : (tensor<i64>, tensor<i64>, tensor<i64>, tensor<f32>, tensor<f32>) -> (tensor<9x4xf32>)
  check.expect_almost_eq_const %y0, dense<[[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0], [0.0, 0.0, 0.0, 1.0], [0.0, 0.0, 0.0, 0.5], [0.0, 0.0, 0.0, 0.0], [0.0, 0.0, 0.0, 0.0], [0.0, 0.0, 0.0, 0.0], [0.0, 0.0, 0.0, 0.0]]> : tensor<9x4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}
