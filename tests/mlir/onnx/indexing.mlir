// Written by tests/oracle/onnx_ops.py. The values are onnxruntime's, unless a comment says otherwise.

func.func @Gather_1() {
  %x0 = onnx.Constant dense<[[-0.125, 0.0, 1.0], [1.75, -1.875, -1.4375]]> : tensor<2x3xf32>
  %x1 = onnx.Constant dense<[[0, -1], [1, 1]]> : tensor<2x2xi64>
  %y0 = "onnx.Gather"(%x0, %x1) {axis = 1 : si64} : (tensor<2x3xf32>, tensor<2x2xi64>) -> (tensor<2x2x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[[-0.125, 1.0], [0.0, 0.0]], [[1.75, -1.4375], [-1.875, -1.875]]]> : tensor<2x2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @GatherElements_1() {
  %x0 = onnx.Constant dense<[[1.25, 1.75, -1.0625], [-0.8125, 1.4375, -0.3125], [-0.9375, 1.25, -1.0]]> : tensor<3x3xf32>
  %x1 = onnx.Constant dense<[[2, -1], [0, 1]]> : tensor<2x2xi64>
  %y0 = "onnx.GatherElements"(%x0, %x1) {axis = 1 : si64} : (tensor<3x3xf32>, tensor<2x2xi64>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[-1.0625, -1.0625], [-0.8125, 1.4375]]> : tensor<2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @GatherND_1() {
  %x0 = onnx.Constant dense<[[[-0.375, 0.5625], [0.1875, -1.6875]], [[-1.9375, 1.4375], [1.0, 1.3125]]]> : tensor<2x2x2xf32>
  %x1 = onnx.Constant dense<[[1, 0], [0, -1]]> : tensor<2x2xi64>
  %y0 = "onnx.GatherND"(%x0, %x1) : (tensor<2x2x2xf32>, tensor<2x2xi64>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[-1.9375, 1.4375], [0.1875, -1.6875]]> : tensor<2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @GatherND_2() {
  %x0 = onnx.Constant dense<[[[0.125, 1.25], [-0.6875, -0.25]], [[1.125, -1.5625], [-0.8125, -1.5625]]]> : tensor<2x2x2xf32>
  %x1 = onnx.Constant dense<[[1], [0]]> : tensor<2x1xi64>
  %y0 = "onnx.GatherND"(%x0, %x1) {batch_dims = 1 : si64} : (tensor<2x2x2xf32>, tensor<2x1xi64>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[-0.6875, -0.25], [1.125, -1.5625]]> : tensor<2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Scatter_1() attributes {torch.onnx_meta.opset_version = 10 : si64} {
  %x0 = onnx.Constant dense<[[-0.1875, 1.875, -1.5, -0.5]]> : tensor<1x4xf32>
  %x1 = onnx.Constant dense<[[3, 1]]> : tensor<1x2xi64>
  %x2 = onnx.Constant dense<[[-0.4375, 1.5625]]> : tensor<1x2xf32>
  %y0 = "onnx.Scatter"(%x0, %x1, %x2) {axis = 1 : si64} : (tensor<1x4xf32>, tensor<1x2xi64>, tensor<1x2xf32>) -> (tensor<1x4xf32>)
  check.expect_almost_eq_const %y0, dense<[[-0.1875, 1.5625, -1.5, -0.4375]]> : tensor<1x4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ScatterElements_1() {
  %x0 = onnx.Constant dense<[[-1.1875, 0.0, -1.0], [-1.9375, 1.0, -1.8125]]> : tensor<2x3xf32>
  %x1 = onnx.Constant dense<[[1, 1], [0, -1]]> : tensor<2x2xi64>
  %x2 = onnx.Constant dense<[[-0.9375, -0.0625], [-0.0625, -1.5625]]> : tensor<2x2xf32>
  %y0 = "onnx.ScatterElements"(%x0, %x1, %x2) {axis = 1 : si64, reduction = "add"} : (tensor<2x3xf32>, tensor<2x2xi64>, tensor<2x2xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[-1.1875, -1.0, -1.0], [-2.0, 1.0, -3.375]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ScatterND_1() {
  %x0 = onnx.Constant dense<[[1.875, 0.9375], [1.8125, -1.6875], [0.875, -0.875]]> : tensor<3x2xf32>
  %x1 = onnx.Constant dense<[[1], [1]]> : tensor<2x1xi64>
  %x2 = onnx.Constant dense<[[0.125, 1.6875], [-0.9375, 0.875]]> : tensor<2x2xf32>
  %y0 = "onnx.ScatterND"(%x0, %x1, %x2) {reduction = "add"} : (tensor<3x2xf32>, tensor<2x1xi64>, tensor<2x2xf32>) -> (tensor<3x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[1.875, 0.9375], [1.0, 0.875], [0.875, -0.875]]> : tensor<3x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ScatterElements_2() {
  %x0 = onnx.Constant dense<[[-1.375, -0.75, 1.875], [-0.375, 0.0625, -0.875]]> : tensor<2x3xf32>
  %x1 = onnx.Constant dense<[[1, 1], [0, -1]]> : tensor<2x2xi64>
  %x2 = onnx.Constant dense<[[-1.5625, -0.3125], [0.4375, -0.1875]]> : tensor<2x2xf32>
  %y0 = "onnx.ScatterElements"(%x0, %x1, %x2) {axis = 1 : si64, reduction = "mul"} : (tensor<2x3xf32>, tensor<2x2xi64>, tensor<2x2xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[-1.375, -0.36621094, 1.875], [-0.1640625, 0.0625, 0.1640625]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ScatterND_2() {
  %x0 = onnx.Constant dense<[[1.0625, -0.5625], [0.4375, 1.0625], [1.625, -0.3125]]> : tensor<3x2xf32>
  %x1 = onnx.Constant dense<[[1], [1]]> : tensor<2x1xi64>
  %x2 = onnx.Constant dense<[[-1.875, 0.8125], [0.0625, 1.4375]]> : tensor<2x2xf32>
  %y0 = "onnx.ScatterND"(%x0, %x1, %x2) {reduction = "mul"} : (tensor<3x2xf32>, tensor<2x1xi64>, tensor<2x2xf32>) -> (tensor<3x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[1.0625, -0.5625], [-0.05126953, 1.2409668], [1.625, -0.3125]]> : tensor<3x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ScatterElements_3() {
  %x0 = onnx.Constant dense<[[-0.1875, -0.5625, -1.8125], [-0.1875, 0.5625, 1.0625]]> : tensor<2x3xf32>
  %x1 = onnx.Constant dense<[[1, 1], [0, -1]]> : tensor<2x2xi64>
  %x2 = onnx.Constant dense<[[1.375, -1.1875], [0.3125, 1.1875]]> : tensor<2x2xf32>
  %y0 = "onnx.ScatterElements"(%x0, %x1, %x2) {axis = 1 : si64, reduction = "max"} : (tensor<2x3xf32>, tensor<2x2xi64>, tensor<2x2xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[-0.1875, 1.375, -1.8125], [0.3125, 0.5625, 1.1875]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ScatterND_3() {
  %x0 = onnx.Constant dense<[[-1.0, -0.625], [1.3125, 0.3125], [0.0, 0.6875]]> : tensor<3x2xf32>
  %x1 = onnx.Constant dense<[[1], [1]]> : tensor<2x1xi64>
  %x2 = onnx.Constant dense<[[0.0, 1.875], [1.0, -1.8125]]> : tensor<2x2xf32>
  %y0 = "onnx.ScatterND"(%x0, %x1, %x2) {reduction = "max"} : (tensor<3x2xf32>, tensor<2x1xi64>, tensor<2x2xf32>) -> (tensor<3x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[-1.0, -0.625], [1.3125, 1.875], [0.0, 0.6875]]> : tensor<3x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ScatterElements_4() {
  %x0 = onnx.Constant dense<[[-1.4375, 0.125, 1.25], [-1.75, 0.6875, 1.0]]> : tensor<2x3xf32>
  %x1 = onnx.Constant dense<[[1, 1], [0, -1]]> : tensor<2x2xi64>
  %x2 = onnx.Constant dense<[[1.125, 1.4375], [-1.25, 0.1875]]> : tensor<2x2xf32>
  %y0 = "onnx.ScatterElements"(%x0, %x1, %x2) {axis = 1 : si64, reduction = "min"} : (tensor<2x3xf32>, tensor<2x2xi64>, tensor<2x2xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[-1.4375, 0.125, 1.25], [-1.75, 0.6875, 0.1875]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ScatterND_4() {
  %x0 = onnx.Constant dense<[[1.1875, -0.625], [-1.25, -0.125], [-1.6875, -1.125]]> : tensor<3x2xf32>
  %x1 = onnx.Constant dense<[[1], [1]]> : tensor<2x1xi64>
  %x2 = onnx.Constant dense<[[1.375, 0.625], [1.4375, 1.3125]]> : tensor<2x2xf32>
  %y0 = "onnx.ScatterND"(%x0, %x1, %x2) {reduction = "min"} : (tensor<3x2xf32>, tensor<2x1xi64>, tensor<2x2xf32>) -> (tensor<3x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[1.1875, -0.625], [-1.25, -0.125], [-1.6875, -1.125]]> : tensor<3x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ScatterND_5() {
  %x0 = onnx.Constant dense<[[1.5, -0.8125], [-0.125, 0.4375], [-0.9375, 1.625]]> : tensor<3x2xf32>
  %x1 = onnx.Constant dense<[[2, 0], [0, 1]]> : tensor<2x2xi64>
  %x2 = onnx.Constant dense<[-2.0, 1.3125]> : tensor<2xf32>
  %y0 = "onnx.ScatterND"(%x0, %x1, %x2) : (tensor<3x2xf32>, tensor<2x2xi64>, tensor<2xf32>) -> (tensor<3x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[1.5, 1.3125], [-0.125, 0.4375], [-2.0, 1.625]]> : tensor<3x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @TensorScatter_1() attributes {torch.onnx_meta.opset_version = 29 : si64} {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[[[0.5625], [-1.0], [0.875]], [[-0.375], [1.3125], [1.9375]]]> : tensor<2x3x1xf32>
  %x1 = onnx.Constant dense<[[[-0.875], [-0.125]], [[-1.1875], [0.75]]]> : tensor<2x2x1xf32>
  %x2 = onnx.Constant dense<[0, 2]> : tensor<2xi64>
  %y0 = "onnx.TensorScatter"(%x0, %x1, %x2) {mode = "circular"} : (tensor<2x3x1xf32>, tensor<2x2x1xf32>, tensor<2xi64>) -> (tensor<2x3x1xf32>)
  check.expect_almost_eq_const %y0, dense<[[[-0.875], [-0.125], [0.875]], [[0.75], [1.3125], [-1.1875]]]> : tensor<2x3x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @TopK_1() {
  %x0 = onnx.Constant dense<[[3.0, 1.0, 3.0, 2.0, 1.0]]> : tensor<1x5xf32>
  %x1 = onnx.Constant dense<[3]> : tensor<1xi64>
  %y0, %y1 = "onnx.TopK"(%x0, %x1) {largest = 0 : si64} : (tensor<1x5xf32>, tensor<1xi64>) -> (tensor<1x3xf32>, tensor<1x3xi64>)
  check.expect_almost_eq_const %y0, dense<[[1.0, 1.0, 2.0]]> : tensor<1x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  check.expect_eq_const %y1, dense<[[1, 4, 3]]> : tensor<1x3xi64>
  return
}

func.func @TopK_2() {
  %x0 = onnx.Constant dense<[[3.0, 1.0, 3.0, 2.0, 1.0]]> : tensor<1x5xf32>
  %x1 = onnx.Constant dense<[3]> : tensor<1xi64>
  %y0, %y1 = "onnx.TopK"(%x0, %x1) {largest = 1 : si64} : (tensor<1x5xf32>, tensor<1xi64>) -> (tensor<1x3xf32>, tensor<1x3xi64>)
  check.expect_almost_eq_const %y0, dense<[[3.0, 3.0, 2.0]]> : tensor<1x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  check.expect_eq_const %y1, dense<[[0, 2, 3]]> : tensor<1x3xi64>
  return
}

func.func @NonZero_1() {
  %x0 = onnx.Constant dense<[[true, true, true], [true, true, true]]> : tensor<2x3xi1>
  %y0 = "onnx.NonZero"(%x0) : (tensor<2x3xi1>) -> (tensor<2x6xi64>)
  check.expect_eq_const %y0, dense<[[0, 0, 0, 1, 1, 1], [0, 1, 2, 0, 1, 2]]> : tensor<2x6xi64>
  return
}

func.func @Compress_1() {
  %x0 = onnx.Constant dense<[[-1.4375, -1.875], [-0.125, -0.625], [1.5625, 1.1875]]> : tensor<3x2xf32>
  %x1 = onnx.Constant dense<[true, false]> : tensor<2xi1>
  %y0 = "onnx.Compress"(%x0, %x1) {axis = 0 : si64} : (tensor<3x2xf32>, tensor<2xi1>) -> (tensor<1x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[-1.4375, -1.875]]> : tensor<1x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Compress_2() {
  %x0 = onnx.Constant dense<[[-0.3125, 0.25], [0.3125, 1.5625]]> : tensor<2x2xf32>
  %x1 = onnx.Constant dense<[false, true, true]> : tensor<3xi1>
  %y0 = "onnx.Compress"(%x0, %x1) : (tensor<2x2xf32>, tensor<3xi1>) -> (tensor<2xf32>)
  check.expect_almost_eq_const %y0, dense<[0.25, 0.3125]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Unique_1() {
  %x0 = onnx.Constant dense<[2.0, 1.0, 1.0, 3.0, 2.0]> : tensor<5xf32>
  %y0, %y1, %y2, %y3 = "onnx.Unique"(%x0) {sorted = 0 : si64} : (tensor<5xf32>) -> (tensor<3xf32>, tensor<3xi64>, tensor<5xi64>, tensor<3xi64>)
  check.expect_almost_eq_const %y0, dense<[2.0, 1.0, 3.0]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  check.expect_eq_const %y1, dense<[0, 1, 3]> : tensor<3xi64>
  check.expect_eq_const %y2, dense<[0, 1, 1, 2, 0]> : tensor<5xi64>
  check.expect_eq_const %y3, dense<[2, 2, 1]> : tensor<3xi64>
  return
}

func.func @Unique_2() {
  %x0 = onnx.Constant dense<[[1.0, 0.0, 1.0], [2.0, 3.0, 2.0]]> : tensor<2x3xf32>
  %y0, %y1, %y2, %y3 = "onnx.Unique"(%x0) {axis = 1 : si64} : (tensor<2x3xf32>) -> (tensor<2x2xf32>, tensor<2xi64>, tensor<3xi64>, tensor<2xi64>)
  check.expect_almost_eq_const %y0, dense<[[0.0, 1.0], [3.0, 2.0]]> : tensor<2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  check.expect_eq_const %y1, dense<[1, 0]> : tensor<2xi64>
  check.expect_eq_const %y2, dense<[1, 0, 1]> : tensor<3xi64>
  check.expect_eq_const %y3, dense<[1, 2]> : tensor<2xi64>
  return
}

func.func @TfIdfVectorizer_1() {
  %x0 = onnx.Constant dense<[[2, 3, 5, 6, 2]]> : tensor<1x5xi64>
  %y0 = "onnx.TfIdfVectorizer"(%x0) {mode = "TF", min_gram_length = 1 : si64, max_gram_length = 2 : si64, max_skip_count = 1 : si64, ngram_counts = [0 : si64, 2 : si64], ngram_indexes = [0 : si64, 1 : si64, 2 : si64, 3 : si64], pool_int64s = [2 : si64, 3 : si64, 5 : si64, 6 : si64, 2 : si64, 5 : si64]} : (tensor<1x5xi64>) -> (tensor<1x4xf32>)
  check.expect_almost_eq_const %y0, dense<[[2.0, 1.0, 1.0, 1.0]]> : tensor<1x4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}
