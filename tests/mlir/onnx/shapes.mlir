// Written by tests/oracle/onnx_ops.py. The values are onnxruntime's, unless a comment says otherwise.

func.func @Identity_1() {
  %x0 = onnx.Constant dense<[[[-1, 0, 5]], [[9, -9, -7]]]> : tensor<2x1x3xi64>
  %y0 = "onnx.Identity"(%x0) : (tensor<2x1x3xi64>) -> (tensor<2x1x3xi64>)
  check.expect_eq_const %y0, dense<[[[-1, 0, 5]], [[9, -9, -7]]]> : tensor<2x1x3xi64>
  return
}

func.func @Size_1() {
  %x0 = onnx.Constant dense<[[[-1, 0, 5]], [[9, -9, -7]]]> : tensor<2x1x3xi64>
  %y0 = "onnx.Size"(%x0) : (tensor<2x1x3xi64>) -> (tensor<i64>)
  check.expect_eq_const %y0, dense<6> : tensor<i64>
  return
}

func.func @Shape_1() {
  %x0 = onnx.Constant dense<[[[-1, 0, 5]], [[9, -9, -7]]]> : tensor<2x1x3xi64>
  %y0 = "onnx.Shape"(%x0) : (tensor<2x1x3xi64>) -> (tensor<3xi64>)
  check.expect_eq_const %y0, dense<[2, 1, 3]> : tensor<3xi64>
  return
}

func.func @Flatten_1() {
  %x0 = onnx.Constant dense<[[[-1, 0, 5]], [[9, -9, -7]]]> : tensor<2x1x3xi64>
  %y0 = "onnx.Flatten"(%x0) : (tensor<2x1x3xi64>) -> (tensor<2x3xi64>)
  check.expect_eq_const %y0, dense<[[-1, 0, 5], [9, -9, -7]]> : tensor<2x3xi64>
  return
}

func.func @Transpose_1() {
  %x0 = onnx.Constant dense<[[[-1, 0, 5]], [[9, -9, -7]]]> : tensor<2x1x3xi64>
  %y0 = "onnx.Transpose"(%x0) : (tensor<2x1x3xi64>) -> (tensor<3x1x2xi64>)
  check.expect_eq_const %y0, dense<[[[-1, 9]], [[0, -9]], [[5, -7]]]> : tensor<3x1x2xi64>
  return
}

func.func @Shape_2() {
  %x0 = onnx.Constant dense<[[[6, 9, -5]], [[-4, 7, -1]]]> : tensor<2x1x3xi64>
  %y0 = "onnx.Shape"(%x0) {start = -2 : si64, end = 9 : si64} : (tensor<2x1x3xi64>) -> (tensor<2xi64>)
  check.expect_eq_const %y0, dense<[1, 3]> : tensor<2xi64>
  return
}

func.func @Reshape_1() {
  %x0 = onnx.Constant dense<[[[-4, 6], [-5, -2], [3, 1]], [[-8, -9], [7, 5], [6, 1]]]> : tensor<2x3x2xi64>
  %x1 = onnx.Constant dense<[0, -1]> : tensor<2xi64>
  %y0 = "onnx.Reshape"(%x0, %x1) : (tensor<2x3x2xi64>, tensor<2xi64>) -> (tensor<2x6xi64>)
  check.expect_eq_const %y0, dense<[[-4, 6, -5, -2, 3, 1], [-8, -9, 7, 5, 6, 1]]> : tensor<2x6xi64>
  return
}

func.func @Reshape_2() {
  %x0 = onnx.Constant dense<> : tensor<0x3xi64>
  %x1 = onnx.Constant dense<[3, 0]> : tensor<2xi64>
  %y0 = "onnx.Reshape"(%x0, %x1) {allowzero = 1 : si64} : (tensor<0x3xi64>, tensor<2xi64>) -> (tensor<3x0xi64>)
  check.expect_eq_const %y0, dense<> : tensor<3x0xi64>
  return
}

func.func @Flatten_2() {
  %x0 = onnx.Constant dense<[[6, -3, -1], [5, -7, -4]]> : tensor<2x3xi64>
  %y0 = "onnx.Flatten"(%x0) {axis = 0 : si64} : (tensor<2x3xi64>) -> (tensor<1x6xi64>)
  check.expect_eq_const %y0, dense<[[6, -3, -1, 5, -7, -4]]> : tensor<1x6xi64>
  return
}

func.func @Squeeze_1() {
  %x0 = onnx.Constant dense<[[[-7], [-1], [9]]]> : tensor<1x3x1xi64>
  %y0 = "onnx.Squeeze"(%x0) : (tensor<1x3x1xi64>) -> (tensor<3xi64>)
  check.expect_eq_const %y0, dense<[-7, -1, 9]> : tensor<3xi64>
  return
}

func.func @Squeeze_2() {
  %x0 = onnx.Constant dense<[[[-7], [-2], [-2]]]> : tensor<1x3x1xi64>
  %x1 = onnx.Constant dense<[-1]> : tensor<1xi64>
  %y0 = "onnx.Squeeze"(%x0, %x1) : (tensor<1x3x1xi64>, tensor<1xi64>) -> (tensor<1x3xi64>)
  check.expect_eq_const %y0, dense<[[-7, -2, -2]]> : tensor<1x3xi64>
  return
}

func.func @Unsqueeze_1() {
  %x0 = onnx.Constant dense<[[[-7], [-2], [-2]]]> : tensor<1x3x1xi64>
  %x1 = onnx.Constant dense<[-1]> : tensor<1xi64>
  %y0 = "onnx.Unsqueeze"(%x0, %x1) : (tensor<1x3x1xi64>, tensor<1xi64>) -> (tensor<1x3x1x1xi64>)
  check.expect_eq_const %y0, dense<[[[[-7]], [[-2]], [[-2]]]]> : tensor<1x3x1x1xi64>
  return
}

func.func @SqueezeV11_1() {
  %x0 = onnx.Constant dense<[[[8], [-6], [0]]]> : tensor<1x3x1xi64>
  %y0 = "onnx.SqueezeV11"(%x0) {axes = [2 : si64, 0 : si64]} : (tensor<1x3x1xi64>) -> (tensor<3xi64>)
  check.expect_eq_const %y0, dense<[8, -6, 0]> : tensor<3xi64>
  return
}

func.func @UnsqueezeV11_1() {
  %x0 = onnx.Constant dense<[[[8], [-6], [0]]]> : tensor<1x3x1xi64>
  %y0 = "onnx.UnsqueezeV11"(%x0) {axes = [2 : si64, 0 : si64]} : (tensor<1x3x1xi64>) -> (tensor<1x1x1x3x1xi64>)
  check.expect_eq_const %y0, dense<[[[[[8], [-6], [0]]]]]> : tensor<1x1x1x3x1xi64>
  return
}

func.func @Transpose_2() {
  %x0 = onnx.Constant dense<[[[-5, -9], [5, -8], [-4, 0]], [[0, -7], [9, 5], [9, -8]]]> : tensor<2x3x2xi64>
  %y0 = "onnx.Transpose"(%x0) {perm = [1 : si64, 2 : si64, 0 : si64]} : (tensor<2x3x2xi64>) -> (tensor<3x2x2xi64>)
  check.expect_eq_const %y0, dense<[[[-5, 0], [-9, -7]], [[5, 9], [-8, 5]], [[-4, 9], [0, -8]]]> : tensor<3x2x2xi64>
  return
}

func.func @Expand_1() {
  %x0 = onnx.Constant dense<[[4], [-4], [1]]> : tensor<3x1xi64>
  %x1 = onnx.Constant dense<[2, 1, 2]> : tensor<3xi64>
  %y0 = "onnx.Expand"(%x0, %x1) : (tensor<3x1xi64>, tensor<3xi64>) -> (tensor<2x3x2xi64>)
  check.expect_eq_const %y0, dense<[[[4, 4], [-4, -4], [1, 1]], [[4, 4], [-4, -4], [1, 1]]]> : tensor<2x3x2xi64>
  return
}

func.func @Tile_1() {
  %x0 = onnx.Constant dense<[[8, -4], [4, -6]]> : tensor<2x2xi64>
  %x1 = onnx.Constant dense<[2, 3]> : tensor<2xi64>
  %y0 = "onnx.Tile"(%x0, %x1) : (tensor<2x2xi64>, tensor<2xi64>) -> (tensor<4x6xi64>)
  check.expect_eq_const %y0, dense<[[8, -4, 8, -4, 8, -4], [4, -6, 4, -6, 4, -6], [8, -4, 8, -4, 8, -4], [4, -6, 4, -6, 4, -6]]> : tensor<4x6xi64>
  return
}

func.func @Concat_1() {
  %x0 = onnx.Constant dense<[[-3], [9]]> : tensor<2x1xi64>
  %x1 = onnx.Constant dense<> : tensor<2x0xi64>
  %x2 = onnx.Constant dense<[[-1, 0], [-4, -7]]> : tensor<2x2xi64>
  %y0 = "onnx.Concat"(%x0, %x1, %x2) {axis = -1 : si64} : (tensor<2x1xi64>, tensor<2x0xi64>, tensor<2x2xi64>) -> (tensor<2x3xi64>)
  check.expect_eq_const %y0, dense<[[-3, -1, 0], [9, -4, -7]]> : tensor<2x3xi64>
  return
}

func.func @DepthToSpace_1() {
  %x0 = onnx.Constant dense<[[[[-0.3125, 0.4375]], [[-0.1875, 1.0625]], [[-0.5625, 0.4375]], [[1.0625, 1.625]], [[-0.3125, -1.875]], [[0.8125, 0.0625]], [[1.4375, -0.1875]], [[-0.5625, -1.8125]]]]> : tensor<1x8x1x2xf32>
  %y0 = "onnx.DepthToSpace"(%x0) {blocksize = 2 : si64, mode = "DCR"} : (tensor<1x8x1x2xf32>) -> (tensor<1x2x2x4xf32>)
  check.expect_almost_eq_const %y0, dense<[[[[-0.3125, -0.5625, 0.4375, 0.4375], [-0.3125, 1.4375, -1.875, -0.1875]], [[-0.1875, 1.0625, 1.0625, 1.625], [0.8125, -0.5625, 0.0625, -1.8125]]]]> : tensor<1x2x2x4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @DepthToSpace_2() {
  %x0 = onnx.Constant dense<[[[[-0.1875, 0.5625]], [[1.0625, 1.375]], [[-1.1875, 0.3125]], [[1.1875, -1.0]], [[-0.625, 1.3125]], [[0.3125, 0.0]], [[0.6875, 0.0]], [[1.875, 1.0]]]]> : tensor<1x8x1x2xf32>
  %y0 = "onnx.DepthToSpace"(%x0) {blocksize = 2 : si64, mode = "CRD"} : (tensor<1x8x1x2xf32>) -> (tensor<1x2x2x4xf32>)
  check.expect_almost_eq_const %y0, dense<[[[[-0.1875, 1.0625, 0.5625, 1.375], [-1.1875, 1.1875, 0.3125, -1.0]], [[-0.625, 0.3125, 1.3125, 0.0], [0.6875, 1.875, 0.0, 1.0]]]]> : tensor<1x2x2x4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @SpaceToDepth_1() {
  %x0 = onnx.Constant dense<[[[[-1.8125, -1.4375, 0.125, 1.25], [-1.75, 0.6875, 1.0, 1.125]], [[1.4375, -1.25, 0.1875, 1.1875], [-0.625, -1.25, -0.125, -1.6875]]]]> : tensor<1x2x2x4xf32>
  %y0 = "onnx.SpaceToDepth"(%x0) {blocksize = 2 : si64} : (tensor<1x2x2x4xf32>) -> (tensor<1x8x1x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[[[-1.8125, 0.125]], [[1.4375, 0.1875]], [[-1.4375, 1.25]], [[-1.25, 1.1875]], [[-1.75, 1.0]], [[-0.625, -0.125]], [[0.6875, 1.125]], [[-1.25, -1.6875]]]]> : tensor<1x8x1x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ReverseSequence_1() {
  %x0 = onnx.Constant dense<[[-5, 7, 3], [7, 6, 7], [-4, -1, 2]]> : tensor<3x3xi64>
  %x1 = onnx.Constant dense<[1, 3, 2]> : tensor<3xi64>
  %y0 = "onnx.ReverseSequence"(%x0, %x1) {batch_axis = 0 : si64, time_axis = 1 : si64} : (tensor<3x3xi64>, tensor<3xi64>) -> (tensor<3x3xi64>)
  check.expect_eq_const %y0, dense<[[-5, 7, 3], [7, 6, 7], [-1, -4, 2]]> : tensor<3x3xi64>
  return
}

func.func @Slice_1() {
  %x0 = onnx.Constant dense<[[-4, 8, -9, 6, 3], [-5, 4, -2, 6, 9], [-4, -1, -5, 4, 3]]> : tensor<3x5xi64>
  %x1 = onnx.Constant dense<[-1, 1]> : tensor<2xi64>
  %x2 = onnx.Constant dense<[-9, 99]> : tensor<2xi64>
  %x3 = onnx.Constant dense<[1, 0]> : tensor<2xi64>
  %x4 = onnx.Constant dense<[-2, 1]> : tensor<2xi64>
  %y0 = "onnx.Slice"(%x0, %x1, %x2, %x3, %x4) : (tensor<3x5xi64>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> (tensor<2x3xi64>)
  check.expect_eq_const %y0, dense<[[9, -2, -5], [3, -5, -4]]> : tensor<2x3xi64>
  return
}

func.func @Slice_2() attributes {torch.onnx_meta.opset_version = 9 : si64} {
  %x0 = onnx.Constant dense<[[7, 6, 9, 9], [8, -7, -9, 0], [-3, 7, 6, -1]]> : tensor<3x4xi64>
  %y0 = "onnx.Slice"(%x0) {starts = [1 : si64], ends = [-1 : si64], axes = [1 : si64]} : (tensor<3x4xi64>) -> (tensor<3x2xi64>)
  check.expect_eq_const %y0, dense<[[6, 9], [-7, -9], [7, 6]]> : tensor<3x2xi64>
  return
}

func.func @Split_1() {
  %x0 = onnx.Constant dense<[1, 2, 7, -9, 0, 3, -1]> : tensor<7xi64>
  %y0, %y1, %y2 = "onnx.Split"(%x0) {num_outputs = 3 : si64} : (tensor<7xi64>) -> (tensor<3xi64>, tensor<3xi64>, tensor<1xi64>)
  check.expect_eq_const %y0, dense<[1, 2, 7]> : tensor<3xi64>
  check.expect_eq_const %y1, dense<[-9, 0, 3]> : tensor<3xi64>
  check.expect_eq_const %y2, dense<[-1]> : tensor<1xi64>
  return
}

func.func @Split_2() {
  %x0 = onnx.Constant dense<[[8, 9, 6], [-1, 7, -8]]> : tensor<2x3xi64>
  %x1 = onnx.Constant dense<[1, 2]> : tensor<2xi64>
  %y0, %y1 = "onnx.Split"(%x0, %x1) {axis = 1 : si64} : (tensor<2x3xi64>, tensor<2xi64>) -> (tensor<2x1xi64>, tensor<2x2xi64>)
  check.expect_eq_const %y0, dense<[[8], [-1]]> : tensor<2x1xi64>
  check.expect_eq_const %y1, dense<[[9, 6], [7, -8]]> : tensor<2x2xi64>
  return
}

func.func @SplitV13_1() {
  %x0 = onnx.Constant dense<[[8, 9, 6], [-1, 7, -8]]> : tensor<2x3xi64>
  %x1 = onnx.Constant dense<[1, 2]> : tensor<2xi64>
  %y0, %y1 = "onnx.SplitV13"(%x0, %x1) {axis = 1 : si64} : (tensor<2x3xi64>, tensor<2xi64>) -> (tensor<2x1xi64>, tensor<2x2xi64>)
  check.expect_eq_const %y0, dense<[[8], [-1]]> : tensor<2x1xi64>
  check.expect_eq_const %y1, dense<[[9, 6], [7, -8]]> : tensor<2x2xi64>
  return
}

func.func @SplitV11_1() {
  %x0 = onnx.Constant dense<[3, -4, -5]> : tensor<3xi64>
  %y0, %y1 = "onnx.SplitV11"(%x0) {split = [2 : si64, 1 : si64]} : (tensor<3xi64>) -> (tensor<2xi64>, tensor<1xi64>)
  check.expect_eq_const %y0, dense<[3, -4]> : tensor<2xi64>
  check.expect_eq_const %y1, dense<[-5]> : tensor<1xi64>
  return
}

func.func @Pad_1() {
  %x0 = onnx.Constant dense<[[0.6875, 1.0625, 1.5], [-1.1875, 1.4375, 1.3125]]> : tensor<2x3xf32>
  %x1 = onnx.Constant dense<[1, 2, 0, 1]> : tensor<4xi64>
  %y0 = "onnx.Pad"(%x0, %x1) {mode = "constant"} : (tensor<2x3xf32>, tensor<4xi64>) -> (tensor<3x6xf32>)
  check.expect_almost_eq_const %y0, dense<[[0.0, 0.0, 0.0, 0.0, 0.0, 0.0], [0.0, 0.0, 0.6875, 1.0625, 1.5, 0.0], [0.0, 0.0, -1.1875, 1.4375, 1.3125, 0.0]]> : tensor<3x6xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Pad_2() {
  %x0 = onnx.Constant dense<[[-0.75, -1.75, 1.0625], [1.25, -0.1875, -1.375]]> : tensor<2x3xf32>
  %x1 = onnx.Constant dense<[1, 2, 0, 1]> : tensor<4xi64>
  %y0 = "onnx.Pad"(%x0, %x1) {mode = "reflect"} : (tensor<2x3xf32>, tensor<4xi64>) -> (tensor<3x6xf32>)
  check.expect_almost_eq_const %y0, dense<[[-1.375, -0.1875, 1.25, -0.1875, -1.375, -0.1875], [1.0625, -1.75, -0.75, -1.75, 1.0625, -1.75], [-1.375, -0.1875, 1.25, -0.1875, -1.375, -0.1875]]> : tensor<3x6xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Pad_3() {
  %x0 = onnx.Constant dense<[[-1.4375, -0.5, 1.0], [-0.75, -1.875, 0.75]]> : tensor<2x3xf32>
  %x1 = onnx.Constant dense<[1, 2, 0, 1]> : tensor<4xi64>
  %y0 = "onnx.Pad"(%x0, %x1) {mode = "edge"} : (tensor<2x3xf32>, tensor<4xi64>) -> (tensor<3x6xf32>)
  check.expect_almost_eq_const %y0, dense<[[-1.4375, -1.4375, -1.4375, -0.5, 1.0, 1.0], [-1.4375, -1.4375, -1.4375, -0.5, 1.0, 1.0], [-0.75, -0.75, -0.75, -1.875, 0.75, 0.75]]> : tensor<3x6xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Pad_4() {
  %x0 = onnx.Constant dense<[[0.9375, -1.3125, 0.1875], [-0.4375, 0.0, -2.0]]> : tensor<2x3xf32>
  %x1 = onnx.Constant dense<[1, 2, 0, 1]> : tensor<4xi64>
  %y0 = "onnx.Pad"(%x0, %x1) {mode = "wrap"} : (tensor<2x3xf32>, tensor<4xi64>) -> (tensor<3x6xf32>)
  check.expect_almost_eq_const %y0, dense<[[0.0, -2.0, -0.4375, 0.0, -2.0, -0.4375], [-1.3125, 0.1875, 0.9375, -1.3125, 0.1875, 0.9375], [0.0, -2.0, -0.4375, 0.0, -2.0, -0.4375]]> : tensor<3x6xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @PadV11_1() {
  %x0 = onnx.Constant dense<[[0.5, -1.0, 0.1875], [-0.375, 0.4375, -1.625]]> : tensor<2x3xf32>
  %x1 = onnx.Constant dense<[0, -1, 1, 1]> : tensor<4xi64>
  %x2 = onnx.Constant dense<0.5> : tensor<f32>
  %y0 = "onnx.PadV11"(%x0, %x1, %x2) : (tensor<2x3xf32>, tensor<4xi64>, tensor<f32>) -> (tensor<3x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[-1.0, 0.1875, 0.5], [0.4375, -1.625, 0.5], [0.5, 0.5, 0.5]]> : tensor<3x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @PadV13_1() {
  %x0 = onnx.Constant dense<[[0.5, -1.0, 0.1875], [-0.375, 0.4375, -1.625]]> : tensor<2x3xf32>
  %x1 = onnx.Constant dense<[0, -1, 1, 1]> : tensor<4xi64>
  %x2 = onnx.Constant dense<0.5> : tensor<f32>
  %y0 = "onnx.PadV13"(%x0, %x1, %x2) : (tensor<2x3xf32>, tensor<4xi64>, tensor<f32>) -> (tensor<3x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[-1.0, 0.1875, 0.5], [0.4375, -1.625, 0.5], [0.5, 0.5, 0.5]]> : tensor<3x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @PadV18_1() {
  %x0 = onnx.Constant dense<[[-0.5625, 0.5], [1.0625, -0.5]]> : tensor<2x2xf32>
  %x1 = onnx.Constant dense<[1, 2]> : tensor<2xi64>
  %x2 = onnx.Constant dense<0.5> : tensor<f32>
  %x3 = onnx.Constant dense<[-1]> : tensor<1xi64>
  %y0 = "onnx.PadV18"(%x0, %x1, %x2, %x3) : (tensor<2x2xf32>, tensor<2xi64>, tensor<f32>, tensor<1xi64>) -> (tensor<2x5xf32>)
  check.expect_almost_eq_const %y0, dense<[[0.5, -0.5625, 0.5, 0.5, 0.5], [0.5, 1.0625, -0.5, 0.5, 0.5]]> : tensor<2x5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @PadV2_1() {
  %x0 = onnx.Constant dense<[-1.9375, 0.875]> : tensor<2xf32>
  %y0 = "onnx.PadV2"(%x0) {pads = [1 : si64, 2 : si64], value = 0.5 : f32} : (tensor<2xf32>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %y0, dense<[0.5, -1.9375, 0.875, 0.5, 0.5]> : tensor<5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @CenterCropPad_1() {
  %x0 = onnx.Constant dense<[[0, 3], [-6, -1], [7, 7], [-3, 3], [-8, 6]]> : tensor<5x2xi64>
  %x1 = onnx.Constant dense<[2, 5]> : tensor<2xi64>
  %y0 = "onnx.CenterCropPad"(%x0, %x1) : (tensor<5x2xi64>, tensor<2xi64>) -> (tensor<2x5xi64>)
  check.expect_eq_const %y0, dense<[[0, -6, -1, 0, 0], [0, 7, 7, 0, 0]]> : tensor<2x5xi64>
  return
}

func.func @Trilu_1() {
  %x0 = onnx.Constant dense<[[-4, -3, 9, 1], [7, -6, 5, 9], [-8, -5, -7, -5]]> : tensor<3x4xi64>
  %x1 = onnx.Constant dense<1> : tensor<i64>
  %y0 = "onnx.Trilu"(%x0, %x1) : (tensor<3x4xi64>, tensor<i64>) -> (tensor<3x4xi64>)
  check.expect_eq_const %y0, dense<[[0, -3, 9, 1], [0, 0, 5, 9], [0, 0, 0, -5]]> : tensor<3x4xi64>
  return
}

func.func @Trilu_2() {
  %x0 = onnx.Constant dense<[[[-4, -8, 8], [-5, 8, 5]], [[-6, 4, 5], [-7, -7, -2]]]> : tensor<2x2x3xi64>
  %y0 = "onnx.Trilu"(%x0) {upper = 0 : si64} : (tensor<2x2x3xi64>) -> (tensor<2x2x3xi64>)
  check.expect_eq_const %y0, dense<[[[-4, 0, 0], [-5, 8, 0]], [[-6, 0, 0], [-7, -7, 0]]]> : tensor<2x2x3xi64>
  return
}

func.func @ConstantOfShape_1() {
  %x0 = onnx.Constant dense<[2, 1]> : tensor<2xi64>
  %y0 = "onnx.ConstantOfShape"(%x0) {value = dense<[7]> : tensor<1xi32>} : (tensor<2xi64>) -> (tensor<2x1xi32>)
  check.expect_eq_const %y0, dense<[[7], [7]]> : tensor<2x1xi32>
  return
}

func.func @Range_1() {
  %x0 = onnx.Constant dense<10> : tensor<i64>
  %x1 = onnx.Constant dense<3> : tensor<i64>
  %x2 = onnx.Constant dense<-3> : tensor<i64>
  %y0 = "onnx.Range"(%x0, %x1, %x2) : (tensor<i64>, tensor<i64>, tensor<i64>) -> (tensor<3xi64>)
  check.expect_eq_const %y0, dense<[10, 7, 4]> : tensor<3xi64>
  return
}

func.func @Range_2() {
  %x0 = onnx.Constant dense<1.0> : tensor<f32>
  %x1 = onnx.Constant dense<2.1> : tensor<f32>
  %x2 = onnx.Constant dense<0.25> : tensor<f32>
  %y0 = "onnx.Range"(%x0, %x1, %x2) : (tensor<f32>, tensor<f32>, tensor<f32>) -> (tensor<5xf32>)
  check.expect_almost_eq_const %y0, dense<[1.0, 1.25, 1.5, 1.75, 2.0]> : tensor<5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @EyeLike_1() {
  %x0 = onnx.Constant dense<[[-8, -2, 0], [3, 1, -1]]> : tensor<2x3xi64>
  %y0 = "onnx.EyeLike"(%x0) {k = 1 : si64, dtype = 1 : si64} : (tensor<2x3xi64>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @OneHot_1() {
  %x0 = onnx.Constant dense<[[0, -1], [2, 5]]> : tensor<2x2xi64>
  %x1 = onnx.Constant dense<3> : tensor<i64>
  %x2 = onnx.Constant dense<[0.5, 2.0]> : tensor<2xf32>
  %y0 = "onnx.OneHot"(%x0, %x1, %x2) {axis = 1 : si64} : (tensor<2x2xi64>, tensor<i64>, tensor<2xf32>) -> (tensor<2x3x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[[2.0, 0.5], [0.5, 0.5], [0.5, 2.0]], [[0.5, 0.5], [0.5, 0.5], [2.0, 0.5]]]> : tensor<2x3x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}
