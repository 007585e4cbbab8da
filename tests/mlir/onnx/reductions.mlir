// Written by tests/oracle/onnx_ops.py. The values are onnxruntime's, unless a comment says otherwise.

func.func @ReduceMean_1() {
  %x0 = onnx.Constant dense<[[[1.0625, 1.125], [1.5625, 1.875]], [[0.25, 0.5], [1.6875, 1.875]]]> : tensor<2x2x2xf32>
  %x1 = onnx.Constant dense<[0, -1]> : tensor<2xi64>
  %y0 = "onnx.ReduceMean"(%x0, %x1) {keepdims = 0 : si64} : (tensor<2x2x2xf32>, tensor<2xi64>) -> (tensor<2xf32>)
  check.expect_almost_eq_const %y0, dense<[0.734375, 1.75]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ReduceProd_1() {
  %x0 = onnx.Constant dense<[[[1.0625, 1.125], [1.5625, 1.875]], [[0.25, 0.5], [1.6875, 1.875]]]> : tensor<2x2x2xf32>
  %x1 = onnx.Constant dense<[0, -1]> : tensor<2xi64>
  %y0 = "onnx.ReduceProd"(%x0, %x1) {keepdims = 0 : si64} : (tensor<2x2x2xf32>, tensor<2xi64>) -> (tensor<2xf32>)
  check.expect_almost_eq_const %y0, dense<[0.14941406, 9.269714]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ReduceMax_1() {
  %x0 = onnx.Constant dense<[[[1.0625, 1.125], [1.5625, 1.875]], [[0.25, 0.5], [1.6875, 1.875]]]> : tensor<2x2x2xf32>
  %x1 = onnx.Constant dense<[0, -1]> : tensor<2xi64>
  %y0 = "onnx.ReduceMax"(%x0, %x1) {keepdims = 0 : si64} : (tensor<2x2x2xf32>, tensor<2xi64>) -> (tensor<2xf32>)
  check.expect_almost_eq_const %y0, dense<[1.125, 1.875]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ReduceMin_1() {
  %x0 = onnx.Constant dense<[[[1.0625, 1.125], [1.5625, 1.875]], [[0.25, 0.5], [1.6875, 1.875]]]> : tensor<2x2x2xf32>
  %x1 = onnx.Constant dense<[0, -1]> : tensor<2xi64>
  %y0 = "onnx.ReduceMin"(%x0, %x1) {keepdims = 0 : si64} : (tensor<2x2x2xf32>, tensor<2xi64>) -> (tensor<2xf32>)
  check.expect_almost_eq_const %y0, dense<[0.25, 1.5625]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ReduceL1_1() {
  %x0 = onnx.Constant dense<[[[1.0625, 1.125], [1.5625, 1.875]], [[0.25, 0.5], [1.6875, 1.875]]]> : tensor<2x2x2xf32>
  %x1 = onnx.Constant dense<[0, -1]> : tensor<2xi64>
  %y0 = "onnx.ReduceL1"(%x0, %x1) {keepdims = 0 : si64} : (tensor<2x2x2xf32>, tensor<2xi64>) -> (tensor<2xf32>)
  check.expect_almost_eq_const %y0, dense<[2.9375, 7.0]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ReduceL2_1() {
  %x0 = onnx.Constant dense<[[[1.0625, 1.125], [1.5625, 1.875]], [[0.25, 0.5], [1.6875, 1.875]]]> : tensor<2x2x2xf32>
  %x1 = onnx.Constant dense<[0, -1]> : tensor<2xi64>
  %y0 = "onnx.ReduceL2"(%x0, %x1) {keepdims = 0 : si64} : (tensor<2x2x2xf32>, tensor<2xi64>) -> (tensor<2xf32>)
  check.expect_almost_eq_const %y0, dense<[1.6453059, 3.5100303]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ReduceSumSquare_1() {
  %x0 = onnx.Constant dense<[[[1.0625, 1.125], [1.5625, 1.875]], [[0.25, 0.5], [1.6875, 1.875]]]> : tensor<2x2x2xf32>
  %x1 = onnx.Constant dense<[0, -1]> : tensor<2xi64>
  %y0 = "onnx.ReduceSumSquare"(%x0, %x1) {keepdims = 0 : si64} : (tensor<2x2x2xf32>, tensor<2xi64>) -> (tensor<2xf32>)
  check.expect_almost_eq_const %y0, dense<[2.7070312, 12.3203125]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ReduceLogSum_1() {
  %x0 = onnx.Constant dense<[[[1.0625, 1.125], [1.5625, 1.875]], [[0.25, 0.5], [1.6875, 1.875]]]> : tensor<2x2x2xf32>
  %x1 = onnx.Constant dense<[0, -1]> : tensor<2xi64>
  %y0 = "onnx.ReduceLogSum"(%x0, %x1) {keepdims = 0 : si64} : (tensor<2x2x2xf32>, tensor<2xi64>) -> (tensor<2xf32>)
  check.expect_almost_eq_const %y0, dense<[1.0775589, 1.9459101]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ReduceLogSumExp_1() {
  %x0 = onnx.Constant dense<[[[1.0625, 1.125], [1.5625, 1.875]], [[0.25, 0.5], [1.6875, 1.875]]]> : tensor<2x2x2xf32>
  %x1 = onnx.Constant dense<[0, -1]> : tensor<2xi64>
  %y0 = "onnx.ReduceLogSumExp"(%x0, %x1) {keepdims = 0 : si64} : (tensor<2x2x2xf32>, tensor<2xi64>) -> (tensor<2xf32>)
  check.expect_almost_eq_const %y0, dense<[2.186788, 3.1449416]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ReduceSum_1() {
  %x0 = onnx.Constant dense<[[[1.0625, 1.125], [1.5625, 1.875]], [[0.25, 0.5], [1.6875, 1.875]]]> : tensor<2x2x2xf32>
  %x1 = onnx.Constant dense<[0, -1]> : tensor<2xi64>
  %y0 = "onnx.ReduceSum"(%x0, %x1) {keepdims = 0 : si64} : (tensor<2x2x2xf32>, tensor<2xi64>) -> (tensor<2xf32>)
  check.expect_almost_eq_const %y0, dense<[2.9375, 7.0]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ReduceMaxV18_1() {
  %x0 = onnx.Constant dense<[[[1.0625, 1.125], [1.5625, 1.875]], [[0.25, 0.5], [1.6875, 1.875]]]> : tensor<2x2x2xf32>
  %x1 = onnx.Constant dense<[0, -1]> : tensor<2xi64>
  %y0 = "onnx.ReduceMaxV18"(%x0, %x1) {keepdims = 0 : si64} : (tensor<2x2x2xf32>, tensor<2xi64>) -> (tensor<2xf32>)
  check.expect_almost_eq_const %y0, dense<[1.125, 1.875]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ReduceMinV18_1() {
  %x0 = onnx.Constant dense<[[[1.0625, 1.125], [1.5625, 1.875]], [[0.25, 0.5], [1.6875, 1.875]]]> : tensor<2x2x2xf32>
  %x1 = onnx.Constant dense<[0, -1]> : tensor<2xi64>
  %y0 = "onnx.ReduceMinV18"(%x0, %x1) {keepdims = 0 : si64} : (tensor<2x2x2xf32>, tensor<2xi64>) -> (tensor<2xf32>)
  check.expect_almost_eq_const %y0, dense<[0.25, 1.5625]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ReduceMeanV13_1() {
  %x0 = onnx.Constant dense<[[0.625, 0.75, 1.75], [0.9375, 0.6875, 1.6875]]> : tensor<2x3xf32>
  %y0 = "onnx.ReduceMeanV13"(%x0) {axes = [1 : si64]} : (tensor<2x3xf32>) -> (tensor<2x1xf32>)
  check.expect_almost_eq_const %y0, dense<[[1.0416666], [1.1041666]]> : tensor<2x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ReduceProdV13_1() {
  %x0 = onnx.Constant dense<[[0.625, 0.75, 1.75], [0.9375, 0.6875, 1.6875]]> : tensor<2x3xf32>
  %y0 = "onnx.ReduceProdV13"(%x0) {axes = [1 : si64]} : (tensor<2x3xf32>) -> (tensor<2x1xf32>)
  check.expect_almost_eq_const %y0, dense<[[0.8203125], [1.0876465]]> : tensor<2x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ReduceMaxV13_1() {
  %x0 = onnx.Constant dense<[[0.625, 0.75, 1.75], [0.9375, 0.6875, 1.6875]]> : tensor<2x3xf32>
  %y0 = "onnx.ReduceMaxV13"(%x0) {axes = [1 : si64]} : (tensor<2x3xf32>) -> (tensor<2x1xf32>)
  check.expect_almost_eq_const %y0, dense<[[1.75], [1.6875]]> : tensor<2x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ReduceMinV13_1() {
  %x0 = onnx.Constant dense<[[0.625, 0.75, 1.75], [0.9375, 0.6875, 1.6875]]> : tensor<2x3xf32>
  %y0 = "onnx.ReduceMinV13"(%x0) {axes = [1 : si64]} : (tensor<2x3xf32>) -> (tensor<2x1xf32>)
  check.expect_almost_eq_const %y0, dense<[[0.625], [0.6875]]> : tensor<2x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ReduceL1V13_1() {
  %x0 = onnx.Constant dense<[[0.625, 0.75, 1.75], [0.9375, 0.6875, 1.6875]]> : tensor<2x3xf32>
  %y0 = "onnx.ReduceL1V13"(%x0) {axes = [1 : si64]} : (tensor<2x3xf32>) -> (tensor<2x1xf32>)
  check.expect_almost_eq_const %y0, dense<[[3.125], [3.3125]]> : tensor<2x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ReduceL2V13_1() {
  %x0 = onnx.Constant dense<[[0.625, 0.75, 1.75], [0.9375, 0.6875, 1.6875]]> : tensor<2x3xf32>
  %y0 = "onnx.ReduceL2V13"(%x0) {axes = [1 : si64]} : (tensor<2x3xf32>) -> (tensor<2x1xf32>)
  check.expect_almost_eq_const %y0, dense<[[2.0039024], [2.0491996]]> : tensor<2x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ReduceSumSquareV13_1() {
  %x0 = onnx.Constant dense<[[0.625, 0.75, 1.75], [0.9375, 0.6875, 1.6875]]> : tensor<2x3xf32>
  %y0 = "onnx.ReduceSumSquareV13"(%x0) {axes = [1 : si64]} : (tensor<2x3xf32>) -> (tensor<2x1xf32>)
  check.expect_almost_eq_const %y0, dense<[[4.015625], [4.1992188]]> : tensor<2x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ReduceLogSumV13_1() {
  %x0 = onnx.Constant dense<[[0.625, 0.75, 1.75], [0.9375, 0.6875, 1.6875]]> : tensor<2x3xf32>
  %y0 = "onnx.ReduceLogSumV13"(%x0) {axes = [1 : si64]} : (tensor<2x3xf32>) -> (tensor<2x1xf32>)
  check.expect_almost_eq_const %y0, dense<[[1.1394343], [1.1977032]]> : tensor<2x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ReduceLogSumExpV13_1() {
  %x0 = onnx.Constant dense<[[0.625, 0.75, 1.75], [0.9375, 0.6875, 1.6875]]> : tensor<2x3xf32>
  %y0 = "onnx.ReduceLogSumExpV13"(%x0) {axes = [1 : si64]} : (tensor<2x3xf32>) -> (tensor<2x1xf32>)
  check.expect_almost_eq_const %y0, dense<[[2.2762256], [2.2973993]]> : tensor<2x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ReduceSumV11_1() {
  %x0 = onnx.Constant dense<[[0.625, 0.75, 1.75], [0.9375, 0.6875, 1.6875]]> : tensor<2x3xf32>
  %y0 = "onnx.ReduceSumV11"(%x0) {axes = [1 : si64]} : (tensor<2x3xf32>) -> (tensor<2x1xf32>)
  check.expect_almost_eq_const %y0, dense<[[3.125], [3.3125]]> : tensor<2x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ReduceSum_2() {
  %x0 = onnx.Constant dense<> : tensor<2x0xf32>
  %x1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %y0 = "onnx.ReduceSum"(%x0, %x1) : (tensor<2x0xf32>, tensor<1xi64>) -> (tensor<2x1xf32>)
  check.expect_almost_eq_const %y0, dense<[[0.0], [0.0]]> : tensor<2x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ReduceProd_2() {
  %x0 = onnx.Constant dense<> : tensor<2x0xf32>
  %x1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %y0 = "onnx.ReduceProd"(%x0, %x1) : (tensor<2x0xf32>, tensor<1xi64>) -> (tensor<2x1xf32>)
  check.expect_almost_eq_const %y0, dense<[[1.0], [1.0]]> : tensor<2x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ReduceMax_2() {
  %x0 = onnx.Constant dense<> : tensor<2x0xf32>
  %x1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %y0 = "onnx.ReduceMax"(%x0, %x1) : (tensor<2x0xf32>, tensor<1xi64>) -> (tensor<2x1xf32>)
  check.expect_almost_eq_const %y0, dense<[[0xFF800000], [0xFF800000]]> : tensor<2x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ReduceMin_2() {
  %x0 = onnx.Constant dense<> : tensor<2x0xf32>
  %x1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %y0 = "onnx.ReduceMin"(%x0, %x1) : (tensor<2x0xf32>, tensor<1xi64>) -> (tensor<2x1xf32>)
  check.expect_almost_eq_const %y0, dense<[[0x7F800000], [0x7F800000]]> : tensor<2x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ReduceLogSumExp_2() {
  %x0 = onnx.Constant dense<> : tensor<2x0xf32>
  %x1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %y0 = "onnx.ReduceLogSumExp"(%x0, %x1) : (tensor<2x0xf32>, tensor<1xi64>) -> (tensor<2x1xf32>)
  check.expect_almost_eq_const %y0, dense<[[0xFF800000], [0xFF800000]]> : tensor<2x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ReduceSum_3() {
  %x0 = onnx.Constant dense<[[-5, -2, 3], [1, -8, -9]]> : tensor<2x3xi64>
  %y0 = "onnx.ReduceSum"(%x0) : (tensor<2x3xi64>) -> (tensor<1x1xi64>)
  check.expect_eq_const %y0, dense<[[-20]]> : tensor<1x1xi64>
  return
}

func.func @ReduceMean_2() {
  %x0 = onnx.Constant dense<[[-5, -2, 3], [1, -8, -9]]> : tensor<2x3xi64>
  %y0 = "onnx.ReduceMean"(%x0) : (tensor<2x3xi64>) -> (tensor<1x1xi64>)
  check.expect_eq_const %y0, dense<[[-3]]> : tensor<1x1xi64>
  return
}

func.func @ReduceSum_4() {
  %x0 = onnx.Constant dense<[1.4375, 1.0, 1.3125]> : tensor<3xf32>
  %y0 = "onnx.ReduceSum"(%x0) {noop_with_empty_axes = 1 : si64} : (tensor<3xf32>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %y0, dense<[1.4375, 1.0, 1.3125]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ReduceMax_3() {
  %x0 = onnx.Constant dense<[[true, true], [false, false], [true, false]]> : tensor<3x2xi1>
  %x1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %y0 = "onnx.ReduceMax"(%x0, %x1) : (tensor<3x2xi1>, tensor<1xi64>) -> (tensor<3x1xi1>)
  check.expect_eq_const %y0, dense<[[true], [false], [true]]> : tensor<3x1xi1>
  return
}

func.func @ReduceMin_3() {
  %x0 = onnx.Constant dense<[[true, true], [false, false], [true, false]]> : tensor<3x2xi1>
  %x1 = onnx.Constant dense<[1]> : tensor<1xi64>
  %y0 = "onnx.ReduceMin"(%x0, %x1) : (tensor<3x2xi1>, tensor<1xi64>) -> (tensor<3x1xi1>)
  check.expect_eq_const %y0, dense<[[true], [false], [false]]> : tensor<3x1xi1>
  return
}

func.func @ReduceSum_5() {
  %x0 = onnx.Constant dense<[2048.0, 1.0, 1.0, 1.0, 1.0]> : tensor<5xf16>
  %y0 = "onnx.ReduceSum"(%x0) : (tensor<5xf16>) -> (tensor<1xf16>)
  check.expect_eq_const %y0, dense<[2052.0]> : tensor<1xf16>
  return
}

func.func @ArgMax_1() {
  %x0 = onnx.Constant dense<[[1.0, 3.0, 3.0, 1.0]]> : tensor<1x4xf32>
  %y0 = "onnx.ArgMax"(%x0) {axis = -1 : si64, select_last_index = 0 : si64} : (tensor<1x4xf32>) -> (tensor<1x1xi64>)
  check.expect_eq_const %y0, dense<[[1]]> : tensor<1x1xi64>
  return
}

func.func @ArgMin_1() {
  %x0 = onnx.Constant dense<[[1.0, 3.0, 3.0, 1.0]]> : tensor<1x4xf32>
  %y0 = "onnx.ArgMin"(%x0) {axis = -1 : si64, select_last_index = 0 : si64} : (tensor<1x4xf32>) -> (tensor<1x1xi64>)
  check.expect_eq_const %y0, dense<[[0]]> : tensor<1x1xi64>
  return
}

func.func @ArgMax_2() {
  %x0 = onnx.Constant dense<[[1.0, 3.0, 3.0, 1.0]]> : tensor<1x4xf32>
  %y0 = "onnx.ArgMax"(%x0) {axis = -1 : si64, select_last_index = 1 : si64} : (tensor<1x4xf32>) -> (tensor<1x1xi64>)
  check.expect_eq_const %y0, dense<[[2]]> : tensor<1x1xi64>
  return
}

func.func @ArgMin_2() {
  %x0 = onnx.Constant dense<[[1.0, 3.0, 3.0, 1.0]]> : tensor<1x4xf32>
  %y0 = "onnx.ArgMin"(%x0) {axis = -1 : si64, select_last_index = 1 : si64} : (tensor<1x4xf32>) -> (tensor<1x1xi64>)
  check.expect_eq_const %y0, dense<[[3]]> : tensor<1x1xi64>
  return
}

func.func @CumSum_1() {
  %x0 = onnx.Constant dense<[[-0.8125, -1.5625, -0.1875], [1.875, -1.5, -0.5]]> : tensor<2x3xf32>
  %x1 = onnx.Constant dense<1> : tensor<i64>
  %y0 = "onnx.CumSum"(%x0, %x1) {exclusive = 1 : si64, reverse = 1 : si64} : (tensor<2x3xf32>, tensor<i64>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[-1.75, -0.1875, 0.0], [-2.0, -0.5, 0.0]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @CumProd_1() attributes {torch.onnx_meta.opset_version = 29 : si64} {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[[-0.4375, 1.5625, -1.1875], [0.0, -1.0, -1.9375]]> : tensor<2x3xf32>
  %x1 = onnx.Constant dense<0> : tensor<i64>
  %y0 = "onnx.CumProd"(%x0, %x1) : (tensor<2x3xf32>, tensor<i64>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[-0.4375, 1.5625, -1.1875], [-0.0, -1.5625, 2.3007812]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @NegativeLogLikelihoodLoss_1() {
  %x0 = onnx.Constant dense<[[[1.0, -1.8125], [-0.9375, -0.0625], [-0.0625, -1.5625]], [[1.875, 0.9375], [1.8125, -1.6875], [0.875, -0.875]]]> : tensor<2x3x2xf32>
  %x1 = onnx.Constant dense<[[0, 2], [1, 2]]> : tensor<2x2xi64>
  %x2 = onnx.Constant dense<[1.1875, 1.8125, 0.6875]> : tensor<3xf32>
  %y0 = "onnx.NegativeLogLikelihoodLoss"(%x0, %x1, %x2) {reduction = "mean", ignore_index = 1 : si64} : (tensor<2x3x2xf32>, tensor<2x2xi64>, tensor<3xf32>) -> (tensor<f32>)
  check.expect_almost_eq_const %y0, dense<0.19054878> : tensor<f32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @SoftmaxCrossEntropyLoss_1() {
  %x0 = onnx.Constant dense<[[[1.0, -1.8125], [-0.9375, -0.0625], [-0.0625, -1.5625]], [[1.875, 0.9375], [1.8125, -1.6875], [0.875, -0.875]]]> : tensor<2x3x2xf32>
  %x1 = onnx.Constant dense<[[0, 2], [1, 2]]> : tensor<2x2xi64>
  %x2 = onnx.Constant dense<[1.1875, 1.8125, 0.6875]> : tensor<3xf32>
  %y0 = "onnx.SoftmaxCrossEntropyLoss"(%x0, %x1, %x2) {reduction = "mean", ignore_index = 1 : si64} : (tensor<2x3x2xf32>, tensor<2x2xi64>, tensor<3xf32>) -> (tensor<f32>)
  check.expect_almost_eq_const %y0, dense<1.2198675> : tensor<f32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @NegativeLogLikelihoodLoss_2() {
  %x0 = onnx.Constant dense<[[[0.875, -1.375], [-0.75, 1.875], [-0.375, 0.0625]], [[-0.875, -1.5625], [-0.3125, 0.4375], [-0.1875, 1.0625]]]> : tensor<2x3x2xf32>
  %x1 = onnx.Constant dense<[[0, 2], [1, 2]]> : tensor<2x2xi64>
  %x2 = onnx.Constant dense<[0.875, 1.3125, 1.5625]> : tensor<3xf32>
  %y0 = "onnx.NegativeLogLikelihoodLoss"(%x0, %x1, %x2) {reduction = "sum", ignore_index = 1 : si64} : (tensor<2x3x2xf32>, tensor<2x2xi64>, tensor<3xf32>) -> (tensor<f32>)
  check.expect_almost_eq_const %y0, dense<-2.5234375> : tensor<f32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @SoftmaxCrossEntropyLoss_2() {
  %x0 = onnx.Constant dense<[[[0.875, -1.375], [-0.75, 1.875], [-0.375, 0.0625]], [[-0.875, -1.5625], [-0.3125, 0.4375], [-0.1875, 1.0625]]]> : tensor<2x3x2xf32>
  %x1 = onnx.Constant dense<[[0, 2], [1, 2]]> : tensor<2x2xi64>
  %x2 = onnx.Constant dense<[0.875, 1.3125, 1.5625]> : tensor<3xf32>
  %y0 = "onnx.SoftmaxCrossEntropyLoss"(%x0, %x1, %x2) {reduction = "sum", ignore_index = 1 : si64} : (tensor<2x3x2xf32>, tensor<2x2xi64>, tensor<3xf32>) -> (tensor<f32>)
  check.expect_almost_eq_const %y0, dense<4.2064743> : tensor<f32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @NegativeLogLikelihoodLoss_3() {
  %x0 = onnx.Constant dense<[[[1.625, -0.3125], [-1.875, 0.8125], [0.0625, 1.4375]], [[-0.1875, -0.5625], [-1.8125, -0.1875], [0.5625, 1.0625]]]> : tensor<2x3x2xf32>
  %x1 = onnx.Constant dense<[[0, 2], [1, 2]]> : tensor<2x2xi64>
  %x2 = onnx.Constant dense<[1.6875, 0.625, 1.25]> : tensor<3xf32>
  %y0 = "onnx.NegativeLogLikelihoodLoss"(%x0, %x1, %x2) {reduction = "none", ignore_index = 1 : si64} : (tensor<2x3x2xf32>, tensor<2x2xi64>, tensor<3xf32>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[-2.7421875, -1.796875], [-0.0, -1.328125]]> : tensor<2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @SoftmaxCrossEntropyLoss_3() {
  %x0 = onnx.Constant dense<[[[1.625, -0.3125], [-1.875, 0.8125], [0.0625, 1.4375]], [[-0.1875, -0.5625], [-1.8125, -0.1875], [0.5625, 1.0625]]]> : tensor<2x3x2xf32>
  %x1 = onnx.Constant dense<[[0, 2], [1, 2]]> : tensor<2x2xi64>
  %x2 = onnx.Constant dense<[1.6875, 0.625, 1.25]> : tensor<3xf32>
  %y0 = "onnx.SoftmaxCrossEntropyLoss"(%x0, %x1, %x2) {reduction = "none", ignore_index = 1 : si64} : (tensor<2x3x2xf32>, tensor<2x2xi64>, tensor<3xf32>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[0.36274025, 0.66991144], [-0.0, 0.49293488]]> : tensor<2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}
