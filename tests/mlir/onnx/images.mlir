// Written by tests/oracle/onnx_ops.py. The values are onnxruntime's, unless a comment says otherwise.

func.func @Conv_1() {
  %x0 = onnx.Constant dense<[[[[-0.125, 0.0, 1.0, 1.75], [-1.875, -1.4375, 1.25, 1.75], [-1.0625, -0.8125, 1.4375, -0.3125]], [[-0.9375, 1.25, -1.0, -0.375], [0.5625, 0.1875, -1.6875, -1.9375], [1.4375, 1.0, 1.3125, 0.125]]]]> : tensor<1x2x3x4xf32>
  %x1 = onnx.Constant dense<[[[[1.25, -0.6875], [-0.25, 1.125]]], [[[-1.5625, -0.8125], [-1.5625, -0.1875]]]]> : tensor<2x1x2x2xf32>
  %x2 = onnx.Constant dense<[1.875, -1.5]> : tensor<2xf32>
  %y0 = "onnx.Conv"(%x0, %x1, %x2) {group = 2 : si64, pads = [1 : si64, 0 : si64, 0 : si64, 1 : si64], strides = [2 : si64, 1 : si64], dilations = [1 : si64, 2 : si64]} : (tensor<1x2x3x4xf32>, tensor<2x1x2x2xf32>, tensor<2xf32>) -> (tensor<1x2x2x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[[[3.03125, 3.84375, 1.625], [0.5546875, -1.2734375, 3.078125]], [[0.15234375, -3.3828125, 0.0625], [-3.5, -1.8046875, -0.9140625]]]]> : tensor<1x2x2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Conv_2() {
  %x0 = onnx.Constant dense<[[[-0.5, -0.4375, 1.5625, -1.1875]]]> : tensor<1x1x4xf32>
  %x1 = onnx.Constant dense<[[[0.0, -1.0, -1.9375]]]> : tensor<1x1x3xf32>
  %y0 = "onnx.Conv"(%x0, %x1) {strides = [2 : si64], auto_pad = "SAME_UPPER"} : (tensor<1x1x4xf32>, tensor<1x1x3xf32>) -> (tensor<1x1x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[[-2.5898438, 1.1875]]]> : tensor<1x1x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ConvTranspose_1() {
  %x0 = onnx.Constant dense<[[[-0.5, -0.4375, 1.5625, -1.1875]]]> : tensor<1x1x4xf32>
  %x1 = onnx.Constant dense<[[[0.0, -1.0, -1.9375]]]> : tensor<1x1x3xf32>
  %y0 = "onnx.ConvTranspose"(%x0, %x1) {strides = [2 : si64], auto_pad = "SAME_UPPER"} : (tensor<1x1x4xf32>, tensor<1x1x3xf32>) -> (tensor<1x1x8xf32>)
  check.expect_almost_eq_const %y0, dense<[[[0.0, 0.5, 0.96875, 0.4375, 0.84765625, -1.5625, -3.0273438, 1.1875]]]> : tensor<1x1x8xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @MaxPool_1() {
  %x0 = onnx.Constant dense<[[[1.0, -1.8125, -0.9375, -0.0625, -0.0625]]]> : tensor<1x1x5xf32>
  %y0 = "onnx.MaxPool"(%x0) {kernel_shape = [2 : si64], strides = [2 : si64], auto_pad = "SAME_UPPER"} : (tensor<1x1x5xf32>) -> (tensor<1x1x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[[1.0, -0.0625, -0.0625]]]> : tensor<1x1x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @AveragePool_1() {
  %x0 = onnx.Constant dense<[[[1.0, -1.8125, -0.9375, -0.0625, -0.0625]]]> : tensor<1x1x5xf32>
  %y0 = "onnx.AveragePool"(%x0) {kernel_shape = [2 : si64], strides = [2 : si64], auto_pad = "SAME_UPPER"} : (tensor<1x1x5xf32>) -> (tensor<1x1x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[[-0.40625, -0.5, -0.0625]]]> : tensor<1x1x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @LpPool_1() {
  %x0 = onnx.Constant dense<[[[1.0, -1.8125, -0.9375, -0.0625, -0.0625]]]> : tensor<1x1x5xf32>
  %y0 = "onnx.LpPool"(%x0) {kernel_shape = [2 : si64], strides = [2 : si64], auto_pad = "SAME_UPPER"} : (tensor<1x1x5xf32>) -> (tensor<1x1x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[[2.070062, 0.93958104, 0.0625]]]> : tensor<1x1x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Conv_3() {
  %x0 = onnx.Constant dense<[[[-1.5625, 1.875, 0.9375, 1.8125]]]> : tensor<1x1x4xf32>
  %x1 = onnx.Constant dense<[[[-1.6875, 0.875, -0.875]]]> : tensor<1x1x3xf32>
  %y0 = "onnx.Conv"(%x0, %x1) {strides = [2 : si64], auto_pad = "SAME_LOWER"} : (tensor<1x1x4xf32>, tensor<1x1x3xf32>) -> (tensor<1x1x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[[-3.0078125, -3.9296875]]]> : tensor<1x1x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ConvTranspose_2() {
  %x0 = onnx.Constant dense<[[[-1.5625, 1.875, 0.9375, 1.8125]]]> : tensor<1x1x4xf32>
  %x1 = onnx.Constant dense<[[[-1.6875, 0.875, -0.875]]]> : tensor<1x1x3xf32>
  %y0 = "onnx.ConvTranspose"(%x0, %x1) {strides = [2 : si64], auto_pad = "SAME_LOWER"} : (tensor<1x1x4xf32>, tensor<1x1x3xf32>) -> (tensor<1x1x8xf32>)
  check.expect_almost_eq_const %y0, dense<[[[-1.3671875, -1.796875, 1.640625, -3.2226562, 0.8203125, -3.8789062, 1.5859375, -1.5859375]]]> : tensor<1x1x8xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @MaxPool_2() {
  %x0 = onnx.Constant dense<[[[0.125, 1.6875, -0.9375, 0.875, -1.375]]]> : tensor<1x1x5xf32>
  %y0 = "onnx.MaxPool"(%x0) {kernel_shape = [2 : si64], strides = [2 : si64], auto_pad = "SAME_LOWER"} : (tensor<1x1x5xf32>) -> (tensor<1x1x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[[0.125, 1.6875, 0.875]]]> : tensor<1x1x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @AveragePool_2() {
  %x0 = onnx.Constant dense<[[[0.125, 1.6875, -0.9375, 0.875, -1.375]]]> : tensor<1x1x5xf32>
  %y0 = "onnx.AveragePool"(%x0) {kernel_shape = [2 : si64], strides = [2 : si64], auto_pad = "SAME_LOWER"} : (tensor<1x1x5xf32>) -> (tensor<1x1x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[[0.125, 0.375, -0.25]]]> : tensor<1x1x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @LpPool_2() {
  %x0 = onnx.Constant dense<[[[0.125, 1.6875, -0.9375, 0.875, -1.375]]]> : tensor<1x1x5xf32>
  %y0 = "onnx.LpPool"(%x0) {kernel_shape = [2 : si64], strides = [2 : si64], auto_pad = "SAME_LOWER"} : (tensor<1x1x5xf32>) -> (tensor<1x1x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[[0.125, 1.9304307, 1.6298006]]]> : tensor<1x1x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Conv_4() {
  %x0 = onnx.Constant dense<[[[-0.75, 1.875, -0.375, 0.0625]]]> : tensor<1x1x4xf32>
  %x1 = onnx.Constant dense<[[[-0.875, -1.5625, -0.3125]]]> : tensor<1x1x3xf32>
  %y0 = "onnx.Conv"(%x0, %x1) {strides = [2 : si64], auto_pad = "VALID"} : (tensor<1x1x4xf32>, tensor<1x1x3xf32>) -> (tensor<1x1x1xf32>)
  check.expect_almost_eq_const %y0, dense<[[[-2.15625]]]> : tensor<1x1x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ConvTranspose_3() {
  %x0 = onnx.Constant dense<[[[-0.75, 1.875, -0.375, 0.0625]]]> : tensor<1x1x4xf32>
  %x1 = onnx.Constant dense<[[[-0.875, -1.5625, -0.3125]]]> : tensor<1x1x3xf32>
  %y0 = "onnx.ConvTranspose"(%x0, %x1) {strides = [2 : si64], auto_pad = "VALID"} : (tensor<1x1x4xf32>, tensor<1x1x3xf32>) -> (tensor<1x1x9xf32>)
  check.expect_almost_eq_const %y0, dense<[[[0.65625, 1.171875, -1.40625, -2.9296875, -0.2578125, 0.5859375, 0.0625, -0.09765625, -0.01953125]]]> : tensor<1x1x9xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @MaxPool_3() {
  %x0 = onnx.Constant dense<[[[0.4375, -0.1875, 1.0625, -0.5625, 0.4375]]]> : tensor<1x1x5xf32>
  %y0 = "onnx.MaxPool"(%x0) {kernel_shape = [2 : si64], strides = [2 : si64], auto_pad = "VALID"} : (tensor<1x1x5xf32>) -> (tensor<1x1x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[[0.4375, 1.0625]]]> : tensor<1x1x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @AveragePool_3() {
  %x0 = onnx.Constant dense<[[[0.4375, -0.1875, 1.0625, -0.5625, 0.4375]]]> : tensor<1x1x5xf32>
  %y0 = "onnx.AveragePool"(%x0) {kernel_shape = [2 : si64], strides = [2 : si64], auto_pad = "VALID"} : (tensor<1x1x5xf32>) -> (tensor<1x1x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[[0.125, 0.25]]]> : tensor<1x1x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @LpPool_3() {
  %x0 = onnx.Constant dense<[[[0.4375, -0.1875, 1.0625, -0.5625, 0.4375]]]> : tensor<1x1x5xf32>
  %y0 = "onnx.LpPool"(%x0) {kernel_shape = [2 : si64], strides = [2 : si64], auto_pad = "VALID"} : (tensor<1x1x5xf32>) -> (tensor<1x1x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[[0.47598583, 1.2022115]]]> : tensor<1x1x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ConvTranspose_4() {
  %x0 = onnx.Constant dense<[[[1.0625, 1.625, -0.3125], [-1.875, 0.8125, 0.0625]]]> : tensor<1x2x3xf32>
  %x1 = onnx.Constant dense<[[[1.4375, -0.1875], [-0.5625, -1.8125]], [[-0.1875, 0.5625], [1.0625, 1.375]]]> : tensor<2x2x2xf32>
  %x2 = onnx.Constant dense<[-1.1875, 0.3125, 1.1875, -1.0]> : tensor<4xf32>
  %y0 = "onnx.ConvTranspose"(%x0, %x1, %x2) {group = 2 : si64, strides = [2 : si64], pads = [1 : si64, 0 : si64], output_padding = [1 : si64]} : (tensor<1x2x3xf32>, tensor<2x2x2xf32>, tensor<4xf32>) -> (tensor<1x4x6xf32>)
  check.expect_almost_eq_const %y0, dense<[[[-1.3867188, 1.1484375, -1.4921875, -1.6367188, -1.1289062, -1.1875], [-1.6132812, -0.6015625, -2.6328125, 0.48828125, 0.87890625, 0.3125], [0.1328125, 1.0351562, 1.6445312, 1.1757812, 1.2226562, 1.1875], [-3.578125, -0.13671875, 0.1171875, -0.93359375, -0.9140625, -1.0]]]> : tensor<1x4x6xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ConvTranspose_5() {
  %x0 = onnx.Constant dense<[[[-0.625, 1.3125, 0.3125]]]> : tensor<1x1x3xf32>
  %x1 = onnx.Constant dense<[[[0.0, 0.6875, 0.0]]]> : tensor<1x1x3xf32>
  %y0 = "onnx.ConvTranspose"(%x0, %x1) {strides = [3 : si64], output_shape = [10 : si64]} : (tensor<1x1x3xf32>, tensor<1x1x3xf32>) -> (tensor<1x1x10xf32>)
  check.expect_almost_eq_const %y0, dense<[[[0.0, -0.4296875, 0.0, 0.0, 0.90234375, 0.0, 0.0, 0.21484375, 0.0, 0.0]]]> : tensor<1x1x10xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @DeformConv_1() {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[[[[1.875, 1.0, -1.8125], [-1.4375, 0.125, 1.25], [-1.75, 0.6875, 1.0]]]]> : tensor<1x1x3x3xf32>
  %x1 = onnx.Constant dense<[[[[1.125, 1.4375], [-1.25, 0.1875]]]]> : tensor<1x1x2x2xf32>
  %x2 = onnx.Constant dense<[[[[1.1875, -0.625], [-1.25, -0.125]], [[-1.6875, -1.125], [1.375, 0.625]], [[1.4375, 1.3125], [1.5, -0.8125]], [[-0.125, 0.4375], [-0.9375, 1.625]], [[-2.0, 1.3125], [0.5625, -1.0]], [[0.875, -0.375], [1.3125, 1.9375]], [[-0.875, -0.125], [-1.1875, 0.75]], [[0.5, 1.375], [1.1875, 1.875]]]]> : tensor<1x8x2x2xf32>
  %x3 = onnx.Constant dense<[1.8125]> : tensor<1xf32>
  %x4 = onnx.Constant dense<[[[[1.8125, 0.5], [0.3125, 1.0625]], [[0.8125, 1.8125], [1.625, 0.9375]], [[1.25, 1.25], [1.75, 0.25]], [[1.0625, 1.375], [1.0, 1.8125]]]]> : tensor<1x4x2x2xf32>
  %y0 = "onnx.DeformConv"(%x0, %x1, %x2, %x3, %x4) : (tensor<1x1x3x3xf32>, tensor<1x1x2x2xf32>, tensor<1x8x2x2xf32>, tensor<1xf32>, tensor<1x4x2x2xf32>) -> (tensor<1x1x2x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[[[1.9082222, 4.119419], [-0.71640015, 2.5409927]]]]> : tensor<1x1x2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Col2Im_1() {
  %x0 = onnx.Constant dense<[[[1.75, 1.25, -0.1875, 1.5], [-1.75, 0.625, -0.9375, -1.0625], [0.6875, 1.0625, 1.5, -1.1875], [1.4375, 1.3125, -0.75, -1.75]]]> : tensor<1x4x4xf32>
  %x1 = onnx.Constant dense<[3, 3]> : tensor<2xi64>
  %x2 = onnx.Constant dense<[2, 2]> : tensor<2xi64>
  %y0 = "onnx.Col2Im"(%x0, %x1, %x2) : (tensor<1x4x4xf32>, tensor<2xi64>, tensor<2xi64>) -> (tensor<1x1x3x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[[[1.75, -0.5, 0.625], [0.5, 3.0625, 0.25], [1.5, -1.9375, -1.75]]]]> : tensor<1x1x3x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @MaxPoolSingleOut_1() {
  %x0 = onnx.Constant dense<[[[[1.0625, 1.25, -0.1875, -1.375], [-1.4375, -0.5, 1.0, -0.75], [-1.875, 0.75, 0.9375, -1.3125], [0.1875, -0.4375, 0.0, -2.0]]]]> : tensor<1x1x4x4xf32>
  %y0 = "onnx.MaxPoolSingleOut"(%x0) {kernel_shape = [2 : si64, 3 : si64], strides = [2 : si64, 2 : si64], pads = [1 : si64, 1 : si64, 0 : si64, 1 : si64], ceil_mode = 1 : si64} : (tensor<1x1x4x4xf32>) -> (tensor<1x1x3x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[[[1.25, 1.25, -1.375], [0.75, 1.0, -0.75], [0.1875, 0.0, -2.0]]]]> : tensor<1x1x3x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @AveragePool_4() {
  %x0 = onnx.Constant dense<[[[[1.0625, 1.25, -0.1875, -1.375], [-1.4375, -0.5, 1.0, -0.75], [-1.875, 0.75, 0.9375, -1.3125], [0.1875, -0.4375, 0.0, -2.0]]]]> : tensor<1x1x4x4xf32>
  %y0 = "onnx.AveragePool"(%x0) {kernel_shape = [2 : si64, 3 : si64], strides = [2 : si64, 2 : si64], pads = [1 : si64, 1 : si64, 0 : si64, 1 : si64], ceil_mode = 1 : si64} : (tensor<1x1x4x4xf32>) -> (tensor<1x1x3x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[[[1.15625, -0.104166664, -1.375], [-0.765625, 0.020833334, -1.03125], [-0.125, -0.8125, -2.0]]]]> : tensor<1x1x3x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @LpPool_4() {
  %x0 = onnx.Constant dense<[[[[1.0625, 1.25, -0.1875, -1.375], [-1.4375, -0.5, 1.0, -0.75], [-1.875, 0.75, 0.9375, -1.3125], [0.1875, -0.4375, 0.0, -2.0]]]]> : tensor<1x1x4x4xf32>
  %y0 = "onnx.LpPool"(%x0) {kernel_shape = [2 : si64, 3 : si64], strides = [2 : si64, 2 : si64], pads = [1 : si64, 1 : si64, 0 : si64, 1 : si64], ceil_mode = 1 : si64} : (tensor<1x1x4x4xf32>) -> (tensor<1x1x3x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[[[1.6405506, 1.8676941, 1.375], [2.5287411, 2.2308211, 1.5116733], [0.47598583, 2.0472925, 2.0]]]]> : tensor<1x1x3x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @AveragePool_5() {
  %x0 = onnx.Constant dense<[[[[0.5, -1.0, 0.1875, -0.375], [0.4375, -1.625, -0.5625, 0.5], [1.0625, -0.5, -1.9375, 0.875], [0.0, 0.5625, -1.375, -0.3125]]]]> : tensor<1x1x4x4xf32>
  %y0 = "onnx.AveragePool"(%x0) {count_include_pad = 1 : si64, kernel_shape = [2 : si64, 3 : si64], strides = [2 : si64, 2 : si64], pads = [1 : si64, 1 : si64, 0 : si64, 1 : si64], ceil_mode = 1 : si64} : (tensor<1x1x4x4xf32>) -> (tensor<1x1x3x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[[[-0.083333336, -0.19791667, -0.09375], [-0.104166664, -0.5416667, 0.34375], [0.1875, -0.375, -0.15625]]]]> : tensor<1x1x3x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @MaxPool_4() {
  %x0 = onnx.Constant dense<[[[[1.5, 1.4375, -0.75], [0.5, -1.6875, 1.1875], [-0.9375, -0.6875, 1.8125]], [[0.125, 1.4375, -1.25], [1.0, 1.9375, -1.75], [-1.0625, -1.4375, -1.0]]]]> : tensor<1x2x3x3xf32>
  %y0, %y1 = "onnx.MaxPool"(%x0) {kernel_shape = [2 : si64, 2 : si64], storage_order = 0 : si64} : (tensor<1x2x3x3xf32>) -> (tensor<1x2x2x2xf32>, tensor<1x2x2x2xi64>)
  check.expect_almost_eq_const %y0, dense<[[[[1.5, 1.4375], [0.5, 1.8125]], [[1.9375, 1.9375], [1.9375, 1.9375]]]]> : tensor<1x2x2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  check.expect_eq_const %y1, dense<[[[[0, 1], [3, 8]], [[13, 13], [13, 13]]]]> : tensor<1x2x2x2xi64>
  return
}

func.func @MaxPool_5() {
  %x0 = onnx.Constant dense<[[[[-0.8125, -1.75, 1.5625], [-1.0, 1.625, 1.0], [-1.3125, 0.75, 1.0625]], [[-1.5, -1.5, -0.5], [-1.75, -0.375, -0.125], [0.625, 0.25, -0.1875]]]]> : tensor<1x2x3x3xf32>
  %y0, %y1 = "onnx.MaxPool"(%x0) {kernel_shape = [2 : si64, 2 : si64], storage_order = 1 : si64} : (tensor<1x2x3x3xf32>) -> (tensor<1x2x2x2xf32>, tensor<1x2x2x2xi64>)
  check.expect_almost_eq_const %y0, dense<[[[[1.625, 1.625], [1.625, 1.625]], [[-0.375, -0.125], [0.625, 0.25]]]]> : tensor<1x2x2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  check.expect_eq_const %y1, dense<[[[[4, 4], [4, 4]], [[13, 16], [11, 14]]]]> : tensor<1x2x2x2xi64>
  return
}

func.func @MaxPool_6() {
  %x0 = onnx.Constant dense<[[[-1.125, 0.3125, -0.1875, 1.3125, 0.75, 0.875]]]> : tensor<1x1x6xf32>
  %y0 = "onnx.MaxPool"(%x0) {kernel_shape = [2 : si64], dilations = [3 : si64]} : (tensor<1x1x6xf32>) -> (tensor<1x1x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[[1.3125, 0.75, 0.875]]]> : tensor<1x1x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @AveragePool_6() {
  %x0 = onnx.Constant dense<[[[-1.125, 0.3125, -0.1875, 1.3125, 0.75, 0.875]]]> : tensor<1x1x6xf32>
  %y0 = "onnx.AveragePool"(%x0) {kernel_shape = [2 : si64], dilations = [3 : si64]} : (tensor<1x1x6xf32>) -> (tensor<1x1x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[[0.09375, 0.53125, 0.34375]]]> : tensor<1x1x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @GlobalMaxPool_1() attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %x0 = onnx.Constant dense<[[[[0.25, -0.5625], [-0.875, -0.25]], [[0.25, -0.5625], [-1.4375, -1.5625]]]]> : tensor<1x2x2x2xf32>
  %y0 = "onnx.GlobalMaxPool"(%x0) : (tensor<1x2x2x2xf32>) -> (tensor<1x2x1x1xf32>)
  check.expect_almost_eq_const %y0, dense<[[[[0.25]], [[0.25]]]]> : tensor<1x2x1x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @GlobalAveragePool_1() attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %x0 = onnx.Constant dense<[[[[0.25, -0.5625], [-0.875, -0.25]], [[0.25, -0.5625], [-1.4375, -1.5625]]]]> : tensor<1x2x2x2xf32>
  %y0 = "onnx.GlobalAveragePool"(%x0) : (tensor<1x2x2x2xf32>) -> (tensor<1x2x1x1xf32>)
  check.expect_almost_eq_const %y0, dense<[[[[-0.359375]], [[-0.828125]]]]> : tensor<1x2x1x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @GlobalLpPool_1() attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %x0 = onnx.Constant dense<[[[[0.25, -0.5625], [-0.875, -0.25]], [[0.25, -0.5625], [-1.4375, -1.5625]]]]> : tensor<1x2x2x2xf32>
  %y0 = "onnx.GlobalLpPool"(%x0) : (tensor<1x2x2x2xf32>) -> (tensor<1x2x1x1xf32>)
  check.expect_almost_eq_const %y0, dense<[[[[1.0986497]], [[2.2105925]]]]> : tensor<1x2x1x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @MaxUnpool_1() {
  %x0 = onnx.Constant dense<[[[-1.875, -1.1875]]]> : tensor<1x1x2xf32>
  %x1 = onnx.Constant dense<[[[1, 2]]]> : tensor<1x1x2xi64>
  %y0 = "onnx.MaxUnpool"(%x0, %x1) {kernel_shape = [2 : si64], strides = [2 : si64]} : (tensor<1x1x2xf32>, tensor<1x1x2xi64>) -> (tensor<1x1x4xf32>)
  check.expect_almost_eq_const %y0, dense<[[[0.0, -1.875, -1.1875, 0.0]]]> : tensor<1x1x4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Resize_1() {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[[-0.375, -0.875], [-1.3125, -0.75], [0.8125, -0.75]]> : tensor<3x2xf32>
  %x2 = onnx.Constant dense<[0.7, 2.5]> : tensor<2xf32>
  %none = "onnx.NoValue"() {value} : () -> none
  %y0 = "onnx.Resize"(%x0, %none, %x2) {mode = "nearest", coordinate_transformation_mode = "half_pixel"} : (tensor<3x2xf32>, none, tensor<2xf32>) -> (tensor<2x5xf32>)
  check.expect_almost_eq_const %y0, dense<[[-0.375, -0.375, -0.375, -0.875, -0.875], [0.8125, 0.8125, 0.8125, -0.75, -0.75]]> : tensor<2x5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Resize_2() {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[[1.625, 0.25], [-1.5, 1.875], [1.5, 1.0625]]> : tensor<3x2xf32>
  %x2 = onnx.Constant dense<[0.7, 2.5]> : tensor<2xf32>
  %none = "onnx.NoValue"() {value} : () -> none
  %y0 = "onnx.Resize"(%x0, %none, %x2) {mode = "linear", coordinate_transformation_mode = "half_pixel"} : (tensor<3x2xf32>, none, tensor<2xf32>) -> (tensor<2x5xf32>)
  check.expect_almost_eq_const %y0, dense<[[0.95535713, 0.9196428, 0.77678573, 0.6339286, 0.5982143], [0.42857155, 0.52098227, 0.89062506, 1.2602679, 1.3526785]]> : tensor<2x5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Resize_3() {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[[-1.375, 1.125], [0.75, 1.0], [0.8125, 0.375]]> : tensor<3x2xf32>
  %x2 = onnx.Constant dense<[0.7, 2.5]> : tensor<2xf32>
  %none = "onnx.NoValue"() {value} : () -> none
  %y0 = "onnx.Resize"(%x0, %none, %x2) {mode = "cubic", coordinate_transformation_mode = "half_pixel"} : (tensor<3x2xf32>, none, tensor<2xf32>) -> (tensor<2x5xf32>)
  check.expect_almost_eq_const %y0, dense<[[-1.2029322, -0.8010184, 0.07284337, 0.9467052, 1.348619], [0.9595494, 0.8938749, 0.7510819, 0.6082891, 0.5426147]]> : tensor<2x5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Resize_4() {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[[-0.6875, 1.625], [1.875, 0.75], [-0.625, 0.0]]> : tensor<3x2xf32>
  %x2 = onnx.Constant dense<[0.7, 2.5]> : tensor<2xf32>
  %none = "onnx.NoValue"() {value} : () -> none
  %y0 = "onnx.Resize"(%x0, %none, %x2) {mode = "nearest", coordinate_transformation_mode = "half_pixel_symmetric"} : (tensor<3x2xf32>, none, tensor<2xf32>) -> (tensor<2x5xf32>)
  check.expect_almost_eq_const %y0, dense<[[-0.6875, -0.6875, -0.6875, 1.625, 1.625], [-0.625, -0.625, -0.625, 0.0, 0.0]]> : tensor<2x5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Resize_5() {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[[0.1875, -1.75], [-1.6875, -0.0625], [0.1875, -1.1875]]> : tensor<3x2xf32>
  %x2 = onnx.Constant dense<[0.7, 2.5]> : tensor<2xf32>
  %none = "onnx.NoValue"() {value} : () -> none
  %y0 = "onnx.Resize"(%x0, %none, %x2) {mode = "linear", coordinate_transformation_mode = "half_pixel_symmetric"} : (tensor<3x2xf32>, none, tensor<2xf32>) -> (tensor<2x5xf32>)
  check.expect_almost_eq_const %y0, dense<[[-0.34821427, -0.44017854, -0.80803573, -1.1758928, -1.2678572], [-0.34821427, -0.39999998, -0.60714287, -0.8142857, -0.86607146]]> : tensor<2x5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Resize_6() {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[[-1.0, -1.5], [1.625, 0.0], [-0.9375, 1.125]]> : tensor<3x2xf32>
  %x2 = onnx.Constant dense<[0.7, 2.5]> : tensor<2xf32>
  %none = "onnx.NoValue"() {value} : () -> none
  %y0 = "onnx.Resize"(%x0, %none, %x2) {mode = "cubic", coordinate_transformation_mode = "half_pixel_symmetric"} : (tensor<3x2xf32>, none, tensor<2xf32>) -> (tensor<2x5xf32>)
  check.expect_almost_eq_const %y0, dense<[[-0.0897065, -0.27389908, -0.67438006, -1.0748613, -1.259054], [-0.26129237, -0.06128319, 0.3735871, 0.8084575, 1.0084667]]> : tensor<2x5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Resize_7() {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[[1.8125, -0.875], [1.5625, 1.0625], [1.125, 0.0625]]> : tensor<3x2xf32>
  %x2 = onnx.Constant dense<[0.7, 2.5]> : tensor<2xf32>
  %none = "onnx.NoValue"() {value} : () -> none
  %y0 = "onnx.Resize"(%x0, %none, %x2) {mode = "nearest", coordinate_transformation_mode = "pytorch_half_pixel"} : (tensor<3x2xf32>, none, tensor<2xf32>) -> (tensor<2x5xf32>)
  check.expect_almost_eq_const %y0, dense<[[1.8125, 1.8125, 1.8125, -0.875, -0.875], [1.125, 1.125, 1.125, 0.0625, 0.0625]]> : tensor<2x5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Resize_8() {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[[1.625, -1.4375], [-1.6875, 1.8125], [-0.0625, -0.4375]]> : tensor<3x2xf32>
  %x2 = onnx.Constant dense<[0.7, 2.5]> : tensor<2xf32>
  %none = "onnx.NoValue"() {value} : () -> none
  %y0 = "onnx.Resize"(%x0, %none, %x2) {mode = "linear", coordinate_transformation_mode = "pytorch_half_pixel"} : (tensor<3x2xf32>, none, tensor<2xf32>) -> (tensor<2x5xf32>)
  check.expect_almost_eq_const %y0, dense<[[0.91517854, 0.74955356, 0.087053575, -0.57544637, -0.7410714], [-0.6428571, -0.54196423, -0.13839287, 0.2651785, 0.36607134]]> : tensor<2x5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Resize_9() {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[[0.875, -0.875], [0.5, 1.375], [1.1875, -1.5625]]> : tensor<3x2xf32>
  %x2 = onnx.Constant dense<[0.7, 2.5]> : tensor<2xf32>
  %none = "onnx.NoValue"() {value} : () -> none
  %y0 = "onnx.Resize"(%x0, %none, %x2) {mode = "cubic", coordinate_transformation_mode = "pytorch_half_pixel"} : (tensor<3x2xf32>, none, tensor<2xf32>) -> (tensor<2x5xf32>)
  check.expect_almost_eq_const %y0, dense<[[0.9121277, 0.69055027, 0.2087851, -0.27297997, -0.49455738], [1.0793861, 0.8192002, 0.25349048, -0.31221914, -0.57240504]]> : tensor<2x5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Resize_10() {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[[1.875, 0.875], [0.75, -1.25], [1.6875, -0.4375]]> : tensor<3x2xf32>
  %x2 = onnx.Constant dense<[0.7, 2.5]> : tensor<2xf32>
  %none = "onnx.NoValue"() {value} : () -> none
  %y0 = "onnx.Resize"(%x0, %none, %x2) {mode = "nearest", coordinate_transformation_mode = "align_corners"} : (tensor<3x2xf32>, none, tensor<2xf32>) -> (tensor<2x5xf32>)
  check.expect_almost_eq_const %y0, dense<[[1.875, 1.875, 1.875, 0.875, 0.875], [1.6875, 1.6875, 1.6875, -0.4375, -0.4375]]> : tensor<2x5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Resize_11() {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[[1.75, -1.125], [-1.6875, 1.3125], [0.3125, -0.5]]> : tensor<3x2xf32>
  %x2 = onnx.Constant dense<[0.7, 2.5]> : tensor<2xf32>
  %none = "onnx.NoValue"() {value} : () -> none
  %y0 = "onnx.Resize"(%x0, %none, %x2) {mode = "linear", coordinate_transformation_mode = "align_corners"} : (tensor<3x2xf32>, none, tensor<2xf32>) -> (tensor<2x5xf32>)
  check.expect_almost_eq_const %y0, dense<[[1.75, 1.03125, 0.3125, -0.40625, -1.125], [0.3125, 0.109375, -0.09375, -0.296875, -0.5]]> : tensor<2x5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Resize_12() {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[[1.875, 1.875], [-2.0, 0.5], [1.1875, 0.75]]> : tensor<3x2xf32>
  %x2 = onnx.Constant dense<[0.7, 2.5]> : tensor<2xf32>
  %none = "onnx.NoValue"() {value} : () -> none
  %y0 = "onnx.Resize"(%x0, %none, %x2) {mode = "cubic", coordinate_transformation_mode = "align_corners"} : (tensor<3x2xf32>, none, tensor<2xf32>) -> (tensor<2x5xf32>)
  check.expect_almost_eq_const %y0, dense<[[1.875, 1.875, 1.875, 1.875, 1.875], [1.1875, 1.0883789, 0.96875, 0.8491211, 0.75]]> : tensor<2x5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Resize_13() {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[[0.375, 0.0625], [0.125, -0.8125], [-1.4375, -0.4375]]> : tensor<3x2xf32>
  %x2 = onnx.Constant dense<[0.7, 2.5]> : tensor<2xf32>
  %none = "onnx.NoValue"() {value} : () -> none
  %y0 = "onnx.Resize"(%x0, %none, %x2) {mode = "nearest", coordinate_transformation_mode = "asymmetric"} : (tensor<3x2xf32>, none, tensor<2xf32>) -> (tensor<2x5xf32>)
  check.expect_almost_eq_const %y0, dense<[[0.375, 0.375, 0.0625, 0.0625, 0.0625], [0.125, 0.125, -0.8125, -0.8125, -0.8125]]> : tensor<2x5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Resize_14() {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[[0.75, 1.75], [1.8125, -1.25], [-1.9375, 1.9375]]> : tensor<3x2xf32>
  %x2 = onnx.Constant dense<[0.7, 2.5]> : tensor<2xf32>
  %none = "onnx.NoValue"() {value} : () -> none
  %y0 = "onnx.Resize"(%x0, %none, %x2) {mode = "linear", coordinate_transformation_mode = "asymmetric"} : (tensor<3x2xf32>, none, tensor<2xf32>) -> (tensor<2x5xf32>)
  check.expect_almost_eq_const %y0, dense<[[0.75, 1.15, 1.55, 1.75, 1.75], [0.20535704, 0.16964284, 0.13392861, 0.11607151, 0.11607151]]> : tensor<2x5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Resize_15() {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[[0.625, 1.0], [1.25, -0.5625], [1.4375, 0.5625]]> : tensor<3x2xf32>
  %x2 = onnx.Constant dense<[0.7, 2.5]> : tensor<2xf32>
  %none = "onnx.NoValue"() {value} : () -> none
  %y0 = "onnx.Resize"(%x0, %none, %x2) {mode = "cubic", coordinate_transformation_mode = "asymmetric"} : (tensor<3x2xf32>, none, tensor<2xf32>) -> (tensor<2x5xf32>)
  check.expect_almost_eq_const %y0, dense<[[0.625, 0.7704997, 0.93400025, 1.0360004, 1.0269998], [1.394315, 0.75469476, 0.035946578, -0.41244742, -0.37288362]]> : tensor<2x5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Resize_16() {
  %x0 = onnx.Constant dense<[0.5625, -0.5, -0.6875, -0.5]> : tensor<4xf32>
  %x3 = onnx.Constant dense<[8]> : tensor<1xi64>
  %none = "onnx.NoValue"() {value} : () -> none
  %y0 = "onnx.Resize"(%x0, %none, %none, %x3) {nearest_mode = "round_prefer_ceil", coordinate_transformation_mode = "asymmetric"} : (tensor<4xf32>, none, none, tensor<1xi64>) -> (tensor<8xf32>)
  check.expect_almost_eq_const %y0, dense<[0.5625, -0.5, -0.5, -0.6875, -0.6875, -0.5, -0.5, -0.5]> : tensor<8xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Resize_17() {
  %x0 = onnx.Constant dense<[0.8125, 0.0, -1.9375, -1.9375]> : tensor<4xf32>
  %x3 = onnx.Constant dense<[8]> : tensor<1xi64>
  %none = "onnx.NoValue"() {value} : () -> none
  %y0 = "onnx.Resize"(%x0, %none, %none, %x3) {nearest_mode = "floor", coordinate_transformation_mode = "asymmetric"} : (tensor<4xf32>, none, none, tensor<1xi64>) -> (tensor<8xf32>)
  check.expect_almost_eq_const %y0, dense<[0.8125, 0.8125, 0.0, 0.0, -1.9375, -1.9375, -1.9375, -1.9375]> : tensor<8xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Resize_18() {
  %x0 = onnx.Constant dense<[-1.25, -0.0625, 0.375, 1.875]> : tensor<4xf32>
  %x3 = onnx.Constant dense<[8]> : tensor<1xi64>
  %none = "onnx.NoValue"() {value} : () -> none
  %y0 = "onnx.Resize"(%x0, %none, %none, %x3) {nearest_mode = "ceil", coordinate_transformation_mode = "asymmetric"} : (tensor<4xf32>, none, none, tensor<1xi64>) -> (tensor<8xf32>)
  check.expect_almost_eq_const %y0, dense<[-1.25, -0.0625, -0.0625, 0.375, 0.375, 1.875, 1.875, 1.875]> : tensor<8xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Resize_19() {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[[1.0625, -0.875, 0.0, 0.9375, 1.5, -0.25, 0.8125]]> : tensor<1x7xf32>
  %x3 = onnx.Constant dense<[1, 3]> : tensor<2xi64>
  %none = "onnx.NoValue"() {value} : () -> none
  %y0 = "onnx.Resize"(%x0, %none, %none, %x3) {mode = "linear", antialias = 1 : si64} : (tensor<1x7xf32>, none, none, tensor<2xi64>) -> (tensor<1x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[0.13671875, 0.6727941, 0.54296875]]> : tensor<1x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Resize_20() {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[[-1.1875, -0.1875, 1.5625, -0.5, -1.9375, 1.125, -0.8125]]> : tensor<1x7xf32>
  %x3 = onnx.Constant dense<[1, 3]> : tensor<2xi64>
  %none = "onnx.NoValue"() {value} : () -> none
  %y0 = "onnx.Resize"(%x0, %none, %none, %x3) {mode = "cubic", antialias = 1 : si64} : (tensor<1x7xf32>, none, none, tensor<2xi64>) -> (tensor<1x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[-0.16895589, -0.13937561, -0.3680514]]> : tensor<1x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Resize_21() {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[[-0.25, 1.9375, -0.5, -1.0], [-1.125, 1.375, -1.1875, 0.375]]> : tensor<2x4xf32>
  %x3 = onnx.Constant dense<[3, 3]> : tensor<2xi64>
  %none = "onnx.NoValue"() {value} : () -> none
  %y0 = "onnx.Resize"(%x0, %none, %none, %x3) {keep_aspect_ratio_policy = "not_larger"} : (tensor<2x4xf32>, none, none, tensor<2xi64>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[-0.25, 1.9375, -1.0], [-1.125, 1.375, 0.375]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Resize_22() {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[[-1.0625, 1.1875, 0.8125, 0.5], [-0.3125, -0.5625, 1.75, 1.0]]> : tensor<2x4xf32>
  %x1 = onnx.Constant dense<[0.25, 1.5]> : tensor<2xf32>
  %x3 = onnx.Constant dense<[4]> : tensor<1xi64>
  %none = "onnx.NoValue"() {value} : () -> none
  %y0 = "onnx.Resize"(%x0, %x1, %none, %x3) {mode = "linear", axes = [1 : si64], coordinate_transformation_mode = "tf_crop_and_resize", extrapolation_value = 9.0 : f32} : (tensor<2x4xf32>, tensor<2xf32>, none, tensor<1xi64>) -> (tensor<2x4xf32>)
  check.expect_almost_eq_const %y0, dense<[[0.625, 0.8125, 9.0, 9.0], [-0.5, 1.75, 9.0, 9.0]]> : tensor<2x4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ResizeV13_1() {
  %x0 = onnx.Constant dense<[[-0.4375, -1.9375], [-1.5, -0.25]]> : tensor<2x2xf32>
  %x2 = onnx.Constant dense<[1.0, 2.0]> : tensor<2xf32>
  %none = "onnx.NoValue"() {value} : () -> none
  %y0 = "onnx.ResizeV13"(%x0, %none, %x2) {mode = "cubic", exclude_outside = 1 : si64, cubic_coeff_a = -0.5 : f32} : (tensor<2x2xf32>, none, tensor<2xf32>) -> (tensor<2x4xf32>)
  check.expect_almost_eq_const %y0, dense<[[-0.30514705, -0.7482143, -1.6267858, -2.069853], [-1.610294, -1.2410715, -0.5089286, -0.13970587]]> : tensor<2x4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ResizeV18_1() {
  %x0 = onnx.Constant dense<[[-0.4375, -1.9375], [-1.5, -0.25]]> : tensor<2x2xf32>
  %x2 = onnx.Constant dense<[1.0, 2.0]> : tensor<2xf32>
  %none = "onnx.NoValue"() {value} : () -> none
  %y0 = "onnx.ResizeV18"(%x0, %none, %x2) {mode = "cubic", exclude_outside = 1 : si64, cubic_coeff_a = -0.5 : f32} : (tensor<2x2xf32>, none, tensor<2xf32>) -> (tensor<2x4xf32>)
  check.expect_almost_eq_const %y0, dense<[[-0.30514705, -0.7482143, -1.6267858, -2.069853], [-1.610294, -1.2410715, -0.5089286, -0.13970587]]> : tensor<2x4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ResizeV11_1() {
  %x0 = onnx.Constant dense<[[-0.1875, -0.5625], [1.875, -0.125]]> : tensor<2x2xf32>
  %x1 = onnx.Constant dense<> : tensor<0xf32>
  %x2 = onnx.Constant dense<[1.0, 2.0]> : tensor<2xf32>
  %y0 = "onnx.ResizeV11"(%x0, %x1, %x2) {mode = "linear"} : (tensor<2x2xf32>, tensor<0xf32>, tensor<2xf32>) -> (tensor<2x4xf32>)
  check.expect_almost_eq_const %y0, dense<[[-0.1875, -0.28125, -0.46875, -0.5625], [1.875, 1.375, 0.375, -0.125]]> : tensor<2x4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ResizeV10_1() {
  %x0 = onnx.Constant dense<[[1.125, -1.5, -0.5625, -1.125], [-1.4375, 0.1875, -1.4375, -0.5]]> : tensor<2x4xf32>
  %x1 = onnx.Constant dense<[1.5, 0.75]> : tensor<2xf32>
  %y0 = "onnx.ResizeV10"(%x0, %x1) : (tensor<2x4xf32>, tensor<2xf32>) -> (tensor<3x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[1.125, -0.5625, -1.125], [1.125, -0.5625, -1.125], [-1.4375, -1.4375, -0.5]]> : tensor<3x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Upsample_1() attributes {torch.onnx_meta.opset_version = 9 : si64} {
  %x0 = onnx.Constant dense<[[0.6875, 1.125], [0.1875, 0.375]]> : tensor<2x2xf32>
  %x1 = onnx.Constant dense<[1.0, 2.0]> : tensor<2xf32>
  %y0 = "onnx.Upsample"(%x0, %x1) {mode = "linear"} : (tensor<2x2xf32>, tensor<2xf32>) -> (tensor<2x4xf32>)
  check.expect_almost_eq_const %y0, dense<[[0.6875, 0.90625, 1.125, 1.125], [0.1875, 0.28125, 0.375, 0.375]]> : tensor<2x4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @UpsampleV7_1() {
  %x0 = onnx.Constant dense<[[-0.875, 1.4375], [-1.3125, 0.875]]> : tensor<2x2xf32>
  %y0 = "onnx.UpsampleV7"(%x0) {scales = [1.0 : f32, 2.0 : f32]} : (tensor<2x2xf32>) -> (tensor<2x4xf32>)
  check.expect_almost_eq_const %y0, dense<[[-0.875, -0.875, 1.4375, 1.4375], [-1.3125, -1.3125, 0.875, 0.875]]> : tensor<2x4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @GridSample_1() {
  %x0 = onnx.Constant dense<[[[[1.125, -1.0, 0.125], [-1.75, 1.5, 1.8125], [-0.5625, 0.125, 0.125]]]]> : tensor<1x1x3x3xf32>
  %x1 = onnx.Constant dense<[[[[-1.0625, 0.25], [-0.625, -0.5625], [-0.4375, 0.6875]]]]> : tensor<1x1x3x2xf32>
  %y0 = "onnx.GridSample"(%x0, %x1) {mode = "linear", padding_mode = "zeros", align_corners = 0 : si64} : (tensor<1x1x3x3xf32>, tensor<1x1x3x2xf32>) -> (tensor<1x1x1x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[[[-0.5300293, 0.595459, -0.315979]]]]> : tensor<1x1x1x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @GridSample_2() {
  %x0 = onnx.Constant dense<[[[[-1.875, 1.6875, -1.3125], [-0.625, 0.6875, -0.1875], [0.25, 0.3125, -1.375]]]]> : tensor<1x1x3x3xf32>
  %x1 = onnx.Constant dense<[[[[0.625, -1.125], [0.0625, 0.8125], [0.25, 0.125]]]]> : tensor<1x1x3x2xf32>
  %y0 = "onnx.GridSample"(%x0, %x1) {mode = "linear", padding_mode = "border", align_corners = 1 : si64} : (tensor<1x1x3x3xf32>, tensor<1x1x3x2xf32>) -> (tensor<1x1x1x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[[[-0.1875, 0.28686523, 0.39648438]]]]> : tensor<1x1x1x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @GridSample_3() {
  %x0 = onnx.Constant dense<[[[[0.9375, -1.4375, 0.75], [0.8125, 1.9375, -0.9375], [-0.3125, -1.5, -2.0]]]]> : tensor<1x1x3x3xf32>
  %x1 = onnx.Constant dense<[[[[-1.25, 1.125], [0.75, -0.875], [0.375, 0.0]]]]> : tensor<1x1x3x2xf32>
  %y0 = "onnx.GridSample"(%x0, %x1) {mode = "linear", padding_mode = "reflection", align_corners = 0 : si64} : (tensor<1x1x3x3xf32>, tensor<1x1x3x2xf32>) -> (tensor<1x1x1x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[[[-0.3125, 0.75, 0.3203125]]]]> : tensor<1x1x1x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @GridSample_4() {
  %x0 = onnx.Constant dense<[[[[0.125, -0.6875, -0.25], [1.9375, 1.8125, -0.9375], [1.8125, -1.1875, 1.125]]]]> : tensor<1x1x3x3xf32>
  %x1 = onnx.Constant dense<[[[[-1.1875, -0.1875], [-0.875, 0.5625], [-0.8125, 0.3125]]]]> : tensor<1x1x3x2xf32>
  %y0 = "onnx.GridSample"(%x0, %x1) {mode = "linear", padding_mode = "reflection", align_corners = 1 : si64} : (tensor<1x1x3x3xf32>, tensor<1x1x3x2xf32>) -> (tensor<1x1x1x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[[[1.5500488, 1.6494141, 1.706543]]]]> : tensor<1x1x1x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @GridSample_5() {
  %x0 = onnx.Constant dense<[[[[1.5, -1.9375, -1.625], [-1.5625, 0.5625, -0.5625], [-1.4375, -1.6875, 1.625]]]]> : tensor<1x1x3x3xf32>
  %x1 = onnx.Constant dense<[[[[-0.4375, 0.375], [0.375, 0.8125], [-0.3125, 1.0625]]]]> : tensor<1x1x3x2xf32>
  %y0 = "onnx.GridSample"(%x0, %x1) {mode = "nearest", padding_mode = "zeros", align_corners = 0 : si64} : (tensor<1x1x3x3xf32>, tensor<1x1x3x2xf32>) -> (tensor<1x1x1x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[[[-1.4375, 1.625, 0.0]]]]> : tensor<1x1x1x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @GridSample_6() {
  %x0 = onnx.Constant dense<[[[[-0.875, 0.5, -1.625], [1.1875, 0.9375, 0.125], [0.5625, -1.75, 0.375]]]]> : tensor<1x1x3x3xf32>
  %x1 = onnx.Constant dense<[[[[0.1875, -1.1875], [-0.625, 0.375], [-0.625, 0.625]]]]> : tensor<1x1x3x2xf32>
  %y0 = "onnx.GridSample"(%x0, %x1) {mode = "nearest", padding_mode = "border", align_corners = 1 : si64} : (tensor<1x1x3x3xf32>, tensor<1x1x3x2xf32>) -> (tensor<1x1x1x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[[[0.5, 1.1875, 0.5625]]]]> : tensor<1x1x1x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @GridSample_7() {
  %x0 = onnx.Constant dense<[[[[-1.3125, -1.375, -1.0], [-0.5, -1.5, -1.9375], [-0.5625, -1.6875, -1.25]]]]> : tensor<1x1x3x3xf32>
  %x1 = onnx.Constant dense<[[[[-0.125, -1.1875], [-1.1875, -0.1875], [0.5, 0.4375]]]]> : tensor<1x1x3x2xf32>
  %y0 = "onnx.GridSample"(%x0, %x1) {mode = "nearest", padding_mode = "reflection", align_corners = 0 : si64} : (tensor<1x1x3x3xf32>, tensor<1x1x3x2xf32>) -> (tensor<1x1x1x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[[[-1.375, -0.5, -1.25]]]]> : tensor<1x1x1x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @GridSample_8() {
  %x0 = onnx.Constant dense<[[[[1.5, -1.5, -0.75], [0.5625, -1.9375, 0.25], [1.25, 1.125, -1.8125]]]]> : tensor<1x1x3x3xf32>
  %x1 = onnx.Constant dense<[[[[-0.75, -0.3125], [-0.25, -1.125], [-0.125, 1.0]]]]> : tensor<1x1x3x2xf32>
  %y0 = "onnx.GridSample"(%x0, %x1) {mode = "nearest", padding_mode = "reflection", align_corners = 1 : si64} : (tensor<1x1x3x3xf32>, tensor<1x1x3x2xf32>) -> (tensor<1x1x1x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[[[0.5625, -1.5, 1.125]]]]> : tensor<1x1x1x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @GridSample_9() {
  %x0 = onnx.Constant dense<[[[[1.0, -0.6875, 1.875], [-1.5, -1.5, -0.5], [-0.1875, -0.6875, -0.125]]]]> : tensor<1x1x3x3xf32>
  %x1 = onnx.Constant dense<[[[[-0.625, -1.0625], [0.0, 1.125], [0.6875, 0.625]]]]> : tensor<1x1x3x2xf32>
  %y0 = "onnx.GridSample"(%x0, %x1) {mode = "cubic", padding_mode = "zeros", align_corners = 0 : si64} : (tensor<1x1x3x3xf32>, tensor<1x1x3x2xf32>) -> (tensor<1x1x1x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[[[0.5601504, -0.16008377, -0.13828671]]]]> : tensor<1x1x1x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @GridSample_10() {
  %x0 = onnx.Constant dense<[[[[1.6875, -1.9375, 0.4375], [1.9375, -1.5625, -1.4375], [-1.5625, 1.625, -0.1875]]]]> : tensor<1x1x3x3xf32>
  %x1 = onnx.Constant dense<[[[[0.875, -0.125], [-0.25, 0.3125], [-1.0625, 0.9375]]]]> : tensor<1x1x3x2xf32>
  %y0 = "onnx.GridSample"(%x0, %x1) {mode = "cubic", padding_mode = "border", align_corners = 1 : si64} : (tensor<1x1x3x3xf32>, tensor<1x1x3x2xf32>) -> (tensor<1x1x1x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[[[-1.4244033, -0.16935013, -1.5055709]]]]> : tensor<1x1x1x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @GridSample_11() {
  %x0 = onnx.Constant dense<[[[[-1.5, -1.875, 0.4375], [1.1875, 1.5625, 1.125], [-0.1875, 1.625, -1.875]]]]> : tensor<1x1x3x3xf32>
  %x1 = onnx.Constant dense<[[[[1.125, -1.0625], [0.4375, 0.3125], [0.0625, 0.25]]]]> : tensor<1x1x3x2xf32>
  %y0 = "onnx.GridSample"(%x0, %x1) {mode = "cubic", padding_mode = "reflection", align_corners = 0 : si64} : (tensor<1x1x3x3xf32>, tensor<1x1x3x2xf32>) -> (tensor<1x1x1x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[[[0.7659084, 0.5595868, 1.8780128]]]]> : tensor<1x1x1x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @GridSample_12() {
  %x0 = onnx.Constant dense<[[[[-1.9375, -0.1875, -1.75], [-1.0625, 1.8125, -0.375], [0.5625, 1.8125, 1.75]]]]> : tensor<1x1x3x3xf32>
  %x1 = onnx.Constant dense<[[[[0.375, 0.0], [0.4375, 0.875], [-0.875, 0.6875]]]]> : tensor<1x1x3x2xf32>
  %y0 = "onnx.GridSample"(%x0, %x1) {mode = "cubic", padding_mode = "reflection", align_corners = 1 : si64} : (tensor<1x1x3x3xf32>, tensor<1x1x3x2xf32>) -> (tensor<1x1x1x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[[[1.1958923, 1.8988252, 0.3688129]]]]> : tensor<1x1x1x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @GridSampleV16_1() {
  %x0 = onnx.Constant dense<[[[[-1.6875, -0.625], [1.9375, 1.0]]]]> : tensor<1x1x2x2xf32>
  %x1 = onnx.Constant dense<[[[[-0.1875, -0.875], [0.25, -0.6875]]]]> : tensor<1x1x2x2xf32>
  %y0 = "onnx.GridSampleV16"(%x0, %x1) {mode = "bilinear"} : (tensor<1x1x2x2xf32>, tensor<1x1x2x2xf32>) -> (tensor<1x1x1x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[[[-0.84716797, -0.7236328]]]]> : tensor<1x1x1x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @AffineGrid_1() {
  %x0 = onnx.Constant dense<[[[1.625, -0.9375, -0.25], [0.1875, -0.0625, 0.1875]]]> : tensor<1x2x3xf32>
  %x1 = onnx.Constant dense<[1, 1, 2, 3]> : tensor<4xi64>
  %y0 = "onnx.AffineGrid"(%x0, %x1) {align_corners = 1 : si64} : (tensor<1x2x3xf32>, tensor<4xi64>) -> (tensor<1x2x3x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[[[-0.9375, 0.0625], [0.6875, 0.25], [2.3125, 0.4375]], [[-2.8125, -0.0625], [-1.1875, 0.125], [0.4375, 0.3125]]]]> : tensor<1x2x3x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @RoiAlign_1() {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[[[[1.1875, -0.0625, -0.6875, -0.3125], [1.125, 0.25, -0.1875, 1.8125], [-1.0, -0.1875, 1.8125, 1.3125], [0.25, -1.8125, 0.1875, -0.5]]]]> : tensor<1x1x4x4xf32>
  %x1 = onnx.Constant dense<[[0.5, 0.0, 3.0, 3.5]]> : tensor<1x4xf32>
  %x2 = onnx.Constant dense<[0]> : tensor<1xi64>
  %y0 = "onnx.RoiAlign"(%x0, %x1, %x2) {mode = "avg", output_height = 2 : si64} : (tensor<1x1x4x4xf32>, tensor<1x4xf32>, tensor<1xi64>) -> (tensor<1x1x2x1xf32>)
  check.expect_almost_eq_const %y0, dense<[[[[0.07796224], [0.14447697]]]]> : tensor<1x1x2x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @RoiAlign_2() {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[[[[1.8125, 0.1875, 0.25, 0.4375], [-0.375, -1.0, 0.0, -0.4375], [1.3125, 1.75, -0.1875, 0.5625], [-1.25, 0.3125, -1.4375, -1.75]]]]> : tensor<1x1x4x4xf32>
  %x1 = onnx.Constant dense<[[0.5, 0.0, 3.0, 3.5]]> : tensor<1x4xf32>
  %x2 = onnx.Constant dense<[0]> : tensor<1xi64>
  %y0 = "onnx.RoiAlign"(%x0, %x1, %x2) {mode = "max", output_height = 2 : si64} : (tensor<1x1x4x4xf32>, tensor<1x4xf32>, tensor<1xi64>) -> (tensor<1x1x2x1xf32>)
  check.expect_almost_eq_const %y0, dense<[[[[1.0572917], [0.90234375]]]]> : tensor<1x1x2x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @MaxRoiPool_1() attributes {torch.onnx_meta.opset_version = 21 : si64} {
  %x0 = onnx.Constant dense<[[[[-1.1875, -1.8125, 1.4375, -1.1875], [1.625, -1.5, 0.625, 1.875], [-1.5625, -2.0, -0.875, -0.5625], [-0.0625, -1.8125, -1.75, 0.5]]]]> : tensor<1x1x4x4xf32>
  %x1 = onnx.Constant dense<[[0.0, 0.0, 1.0, 3.0, 3.0]]> : tensor<1x5xf32>
  %y0 = "onnx.MaxRoiPool"(%x0, %x1) {pooled_shape = [2 : si64, 2 : si64]} : (tensor<1x1x4x4xf32>, tensor<1x5xf32>) -> (tensor<1x1x2x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[[[1.625, 1.875], [-0.0625, 0.5]]]]> : tensor<1x1x2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @NonMaxSuppression_1() {
  %x0 = onnx.Constant dense<[[[0.0, 0.0, 1.0, 1.0], [0.0, 0.1, 1.0, 1.1], [1.0, 6.0, 0.0, 5.0], [0.0, 9.0, 1.0, 10.0]]]> : tensor<1x4x4xf32>
  %x1 = onnx.Constant dense<[[[0.5, 0.9, 0.7, 0.1], [0.9, 0.3, 0.1, 0.6]]]> : tensor<1x2x4xf32>
  %x2 = onnx.Constant dense<[3]> : tensor<1xi64>
  %x3 = onnx.Constant dense<[0.5]> : tensor<1xf32>
  %x4 = onnx.Constant dense<[0.2]> : tensor<1xf32>
  %y0 = "onnx.NonMaxSuppression"(%x0, %x1, %x2, %x3, %x4) : (tensor<1x4x4xf32>, tensor<1x2x4xf32>, tensor<1xi64>, tensor<1xf32>, tensor<1xf32>) -> (tensor<4x3xi64>)
  check.expect_eq_const %y0, dense<[[0, 0, 1], [0, 0, 2], [0, 1, 0], [0, 1, 3]]> : tensor<4x3xi64>
  return
}
