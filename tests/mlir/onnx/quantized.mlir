// Written by tests/oracle/onnx_ops.py. The values are onnxruntime's, unless a comment says otherwise.

func.func @QuantizeLinear_1() {
  %x0 = onnx.Constant dense<[-1000.0, -1.25, -0.75, 0.25, 0.75, 1.25, 1000.0]> : tensor<7xf32>
  %x1 = onnx.Constant dense<0.5> : tensor<f32>
  %x2 = onnx.Constant dense<3> : tensor<ui8>
  %y0 = "onnx.QuantizeLinear"(%x0, %x1, %x2) : (tensor<7xf32>, tensor<f32>, tensor<ui8>) -> (tensor<7xui8>)
  check.expect_eq_const %y0, dense<[0, 1, 1, 3, 5, 5, 255]> : tensor<7xui8>
  return
}

func.func @QuantizeLinear_2() {
  %x0 = onnx.Constant dense<[-1000.0, -1.25, -0.75, 0.25, 0.75, 1.25, 1000.0]> : tensor<7xf32>
  %x1 = onnx.Constant dense<0.5> : tensor<f32>
  %x2 = onnx.Constant dense<3> : tensor<i8>
  %y0 = "onnx.QuantizeLinear"(%x0, %x1, %x2) : (tensor<7xf32>, tensor<f32>, tensor<i8>) -> (tensor<7xi8>)
  check.expect_eq_const %y0, dense<[-128, 1, 1, 3, 5, 5, 127]> : tensor<7xi8>
  return
}

func.func @QuantizeLinear_3() {
  %x0 = onnx.Constant dense<[-1000.0, -1.25, -0.75, 0.25, 0.75, 1.25, 1000.0]> : tensor<7xf32>
  %x1 = onnx.Constant dense<0.5> : tensor<f32>
  %x2 = onnx.Constant dense<3> : tensor<i16>
  %y0 = "onnx.QuantizeLinear"(%x0, %x1, %x2) : (tensor<7xf32>, tensor<f32>, tensor<i16>) -> (tensor<7xi16>)
  check.expect_eq_const %y0, dense<[-1997, 1, 1, 3, 5, 5, 2003]> : tensor<7xi16>
  return
}

func.func @QuantizeLinear_4() {
  %x0 = onnx.Constant dense<[-1000.0, -1.25, -0.75, 0.25, 0.75, 1.25, 1000.0]> : tensor<7xf32>
  %x1 = onnx.Constant dense<0.5> : tensor<f32>
  %y0 = "onnx.QuantizeLinear"(%x0, %x1) : (tensor<7xf32>, tensor<f32>) -> (tensor<7xui8>)
  check.expect_eq_const %y0, dense<[0, 0, 0, 0, 2, 2, 255]> : tensor<7xui8>
  return
}

func.func @QuantizeLinear_5() {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[-1000.0, -1.25, -0.75, 0.25, 0.75, 1.25, 1000.0]> : tensor<7xf32>
  %x1 = onnx.Constant dense<0.5> : tensor<f32>
  %x2 = onnx.Constant dense<0> : tensor<i4>
  %y0 = "onnx.QuantizeLinear"(%x0, %x1, %x2) : (tensor<7xf32>, tensor<f32>, tensor<i4>) -> (tensor<7xi4>)
  check.expect_eq_const %y0, dense<[-8, -2, -2, 0, 2, 2, 7]> : tensor<7xi4>
  return
}

func.func @DequantizeLinear_1() {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[0, 1, 3, 6]> : tensor<4xi4>
  %x1 = onnx.Constant dense<0.5> : tensor<f32>
  %y0 = "onnx.DequantizeLinear"(%x0, %x1) : (tensor<4xi4>, tensor<f32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %y0, dense<[0.0, 0.5, 1.5, 3.0]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @QuantizeLinear_6() {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[-1000.0, -1.25, -0.75, 0.25, 0.75, 1.25, 1000.0]> : tensor<7xf32>
  %x1 = onnx.Constant dense<0.5> : tensor<f32>
  %x2 = onnx.Constant dense<0> : tensor<ui4>
  %y0 = "onnx.QuantizeLinear"(%x0, %x1, %x2) : (tensor<7xf32>, tensor<f32>, tensor<ui4>) -> (tensor<7xui4>)
  check.expect_eq_const %y0, dense<[0, 0, 0, 0, 2, 2, 15]> : tensor<7xui4>
  return
}

func.func @DequantizeLinear_2() {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[0, 1, 3, 6]> : tensor<4xui4>
  %x1 = onnx.Constant dense<0.5> : tensor<f32>
  %y0 = "onnx.DequantizeLinear"(%x0, %x1) : (tensor<4xui4>, tensor<f32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %y0, dense<[0.0, 0.5, 1.5, 3.0]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @QuantizeLinear_7() {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[-1000.0, -1.25, -0.75, 0.25, 0.75, 1.25, 1000.0]> : tensor<7xf32>
  %x1 = onnx.Constant dense<0.5> : tensor<f32>
  %x2 = onnx.Constant dense<0.0> : tensor<f8E4M3FN>
  %y0 = "onnx.QuantizeLinear"(%x0, %x1, %x2) : (tensor<7xf32>, tensor<f32>, tensor<f8E4M3FN>) -> (tensor<7xf8E4M3FN>)
  check.expect_eq_const %y0, dense<[-448.0, -2.5, -1.5, 0.5, 1.5, 2.5, 448.0]> : tensor<7xf8E4M3FN>
  return
}

func.func @DequantizeLinear_3() {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[0.0, 1.0, 3.0, 6.0]> : tensor<4xf8E4M3FN>
  %x1 = onnx.Constant dense<0.5> : tensor<f32>
  %y0 = "onnx.DequantizeLinear"(%x0, %x1) : (tensor<4xf8E4M3FN>, tensor<f32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %y0, dense<[0.0, 0.5, 1.5, 3.0]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @QuantizeLinear_8() {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[-1000.0, -1.25, -0.75, 0.25, 0.75, 1.25, 1000.0]> : tensor<7xf32>
  %x1 = onnx.Constant dense<0.5> : tensor<f32>
  %x2 = onnx.Constant dense<0.0> : tensor<f4E2M1FN>
  %y0 = "onnx.QuantizeLinear"(%x0, %x1, %x2) : (tensor<7xf32>, tensor<f32>, tensor<f4E2M1FN>) -> (tensor<7xf4E2M1FN>)
  check.expect_eq_const %y0, dense<[-6.0, -2.0, -1.5, 0.5, 1.5, 2.0, 6.0]> : tensor<7xf4E2M1FN>
  return
}

func.func @DequantizeLinear_4() {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[0.0, 1.0, 3.0, 6.0]> : tensor<4xf4E2M1FN>
  %x1 = onnx.Constant dense<0.5> : tensor<f32>
  %y0 = "onnx.DequantizeLinear"(%x0, %x1) : (tensor<4xf4E2M1FN>, tensor<f32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %y0, dense<[0.0, 0.5, 1.5, 3.0]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @QuantizeLinear_9() {
  %x0 = onnx.Constant dense<[[-0.125, 0.0, 1.0], [1.75, -1.875, -1.4375]]> : tensor<2x3xf32>
  %x1 = onnx.Constant dense<[0.1, 0.02]> : tensor<2xf32>
  %x2 = onnx.Constant dense<[210, 242]> : tensor<2xui8>
  %y0 = "onnx.QuantizeLinear"(%x0, %x1, %x2) {axis = 0 : si64} : (tensor<2x3xf32>, tensor<2xf32>, tensor<2xui8>) -> (tensor<2x3xui8>)
  check.expect_eq_const %y0, dense<[[209, 210, 220], [255, 148, 170]]> : tensor<2x3xui8>
  return
}

func.func @QuantizeLinear_10() {
  %x0 = onnx.Constant dense<[[-1.0625, -0.8125, 1.4375], [-0.3125, -0.9375, 1.25]]> : tensor<2x3xf32>
  %x1 = onnx.Constant dense<[[0.04296875, 0.05859375], [0.0859375, 0.07421875]]> : tensor<2x2xf32>
  %x2 = onnx.Constant dense<[[-50, -57], [43, 30]]> : tensor<2x2xi8>
  %y0 = "onnx.QuantizeLinear"(%x0, %x1, %x2) {block_size = 2 : si64} : (tensor<2x3xf32>, tensor<2x2xf32>, tensor<2x2xi8>) -> (tensor<2x3xi8>)
  check.expect_eq_const %y0, dense<[[-75, -69, -32], [39, 32, 47]]> : tensor<2x3xi8>
  return
}

func.func @DequantizeLinear_5() {
  %x0 = onnx.Constant dense<[[214, 137, 209], [84, 115, 201]]> : tensor<2x3xui8>
  %x1 = onnx.Constant dense<[0.4375, 0.75, 0.4375]> : tensor<3xf32>
  %x2 = onnx.Constant dense<[116, 250, 34]> : tensor<3xui8>
  %y0 = "onnx.DequantizeLinear"(%x0, %x1, %x2) : (tensor<2x3xui8>, tensor<3xf32>, tensor<3xui8>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[42.875, -84.75, 76.5625], [-14.0, -101.25, 73.0625]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @DequantizeLinear_6() {
  %x0 = onnx.Constant dense<[[-15, -12, 48], [-36, 0, -29]]> : tensor<2x3xi8>
  %x1 = onnx.Constant dense<[[0.25, 1.5625], [0.3125, 0.6875]]> : tensor<2x2xf32>
  %x2 = onnx.Constant dense<[[-1, -2], [-46, 57]]> : tensor<2x2xi8>
  %y0 = "onnx.DequantizeLinear"(%x0, %x1, %x2) {block_size = 2 : si64} : (tensor<2x3xi8>, tensor<2x2xf32>, tensor<2x2xi8>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[-3.5, -2.75, 78.125], [3.125, 14.375, -59.125]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @DequantizeLinear_7() {
  %x0 = onnx.Constant dense<[-70000, 16777217]> : tensor<2xi32>
  %x1 = onnx.Constant dense<0.5> : tensor<f32>
  %y0 = "onnx.DequantizeLinear"(%x0, %x1) : (tensor<2xi32>, tensor<f32>) -> (tensor<2xf32>)
  check.expect_almost_eq_const %y0, dense<[-35000.0, 8.388608e+06]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @DynamicQuantizeLinear_1() {
  %x0 = onnx.Constant dense<[0.9375, 1.8125, -1.6875, 0.875, -0.875, 0.125]> : tensor<6xf32>
  %y0, %y1, %y2 = "onnx.DynamicQuantizeLinear"(%x0) : (tensor<6xf32>) -> (tensor<6xui8>, tensor<f32>, tensor<ui8>)
  check.expect_eq_const %y0, dense<[191, 255, 0, 187, 59, 132]> : tensor<6xui8>
  check.expect_almost_eq_const %y1, dense<0.01372549> : tensor<f32>, tolerance = 1.0e-5, rtol = 1.0e-5
  check.expect_eq_const %y2, dense<123> : tensor<ui8>
  return
}

func.func @DynamicQuantizeLinear_2() {
  %x0 = onnx.Constant dense<[1.8125, 0.6875, 1.5, 0.5]> : tensor<4xf32>
  %y0, %y1, %y2 = "onnx.DynamicQuantizeLinear"(%x0) : (tensor<4xf32>) -> (tensor<4xui8>, tensor<f32>, tensor<ui8>)
  check.expect_eq_const %y0, dense<[255, 97, 211, 70]> : tensor<4xui8>
  check.expect_almost_eq_const %y1, dense<0.007107843> : tensor<f32>, tolerance = 1.0e-5, rtol = 1.0e-5
  check.expect_eq_const %y2, dense<0> : tensor<ui8>
  return
}

func.func @DynamicQuantizeLinear_3() {
  %x0 = onnx.Constant dense<[0.0, 0.0]> : tensor<2xf32>
  %y0, %y1, %y2 = "onnx.DynamicQuantizeLinear"(%x0) : (tensor<2xf32>) -> (tensor<2xui8>, tensor<f32>, tensor<ui8>)
  check.expect_eq_const %y0, dense<[0, 0]> : tensor<2xui8>
  check.expect_almost_eq_const %y1, dense<1.0> : tensor<f32>, tolerance = 1.0e-5, rtol = 1.0e-5
  check.expect_eq_const %y2, dense<0> : tensor<ui8>
  return
}

func.func @MatMulInteger_1() {
  %x0 = onnx.Constant dense<[[82, 248, 107], [132, 74, 29]]> : tensor<2x3xui8>
  %x1 = onnx.Constant dense<[[108, 159], [116, 198], [92, 156]]> : tensor<3x2xui8>
  %x2 = onnx.Constant dense<197> : tensor<ui8>
  %x3 = onnx.Constant dense<[234, 109]> : tensor<2xui8>
  %y0 = "onnx.MatMulInteger"(%x0, %x1, %x2, %x3) : (tensor<2x3xui8>, tensor<3x2xui8>, tensor<ui8>, tensor<2xui8>) -> (tensor<2x2xi32>)
  check.expect_eq_const %y0, dense<[[21252, -5441], [46560, -22093]]> : tensor<2x2xi32>
  return
}

func.func @ConvInteger_1() {
  %x0 = onnx.Constant dense<[[[[10, 183, 135], [223, 117, 94]]]]> : tensor<1x1x2x3xui8>
  %x1 = onnx.Constant dense<[[[[15, 117], [164, 197]]]]> : tensor<1x1x2x2xui8>
  %x2 = onnx.Constant dense<218> : tensor<ui8>
  %x3 = onnx.Constant dense<55> : tensor<ui8>
  %y0 = "onnx.ConvInteger"(%x0, %x1, %x2, %x3) {pads = [1 : si64, 0 : si64, 0 : si64, 1 : si64]} : (tensor<1x1x2x3xui8>, tensor<1x1x2x2xui8>, tensor<ui8>, tensor<ui8>) -> (tensor<1x1x2x3xi32>)
  check.expect_eq_const %y0, dense<[[[[-27642, -15601, -9047], [-7647, -32363, -10196]]]]> : tensor<1x1x2x3xi32>
  return
}

func.func @QLinearMatMul_1() {
  %x0 = onnx.Constant dense<[[151, 205, 66], [88, 215, 148]]> : tensor<2x3xui8>
  %x1 = onnx.Constant dense<0.02> : tensor<f32>
  %x2 = onnx.Constant dense<130> : tensor<ui8>
  %x3 = onnx.Constant dense<[[38, -52], [21, 31], [34, 44]]> : tensor<3x2xi8>
  %x4 = onnx.Constant dense<[0.01, 0.02]> : tensor<2xf32>
  %x5 = onnx.Constant dense<[0, 0]> : tensor<2xi8>
  %x6 = onnx.Constant dense<0.07> : tensor<f32>
  %x7 = onnx.Constant dense<120> : tensor<ui8>
  %y0 = "onnx.QLinearMatMul"(%x0, %x1, %x2, %x3, %x4, %x5, %x6, %x7) : (tensor<2x3xui8>, tensor<f32>, tensor<ui8>, tensor<3x2xi8>, tensor<2xf32>, tensor<2xi8>, tensor<f32>, tensor<ui8>) -> (tensor<2x2xui8>)
  check.expect_eq_const %y0, dense<[[121, 111], [122, 152]]> : tensor<2x2xui8>
  return
}

func.func @QLinearConv_1() {
  %x0 = onnx.Constant dense<[[[[49, 142, 205], [91, 48, 122]], [[20, 56, 218], [170, 220, 215]]]]> : tensor<1x2x2x3xui8>
  %x1 = onnx.Constant dense<0.02> : tensor<f32>
  %x2 = onnx.Constant dense<224> : tensor<ui8>
  %x3 = onnx.Constant dense<[[[[-23, -4], [14, -28]], [[50, -60], [40, 17]]], [[[-30, 26], [-11, 40]], [[59, -27], [-4, -35]]]]> : tensor<2x2x2x2xi8>
  %x4 = onnx.Constant dense<[0.01, 0.02]> : tensor<2xf32>
  %x5 = onnx.Constant dense<[0, 0]> : tensor<2xi8>
  %x6 = onnx.Constant dense<0.07> : tensor<f32>
  %x7 = onnx.Constant dense<120> : tensor<ui8>
  %x8 = onnx.Constant dense<[900, -4000]> : tensor<2xi32>
  %y0 = "onnx.QLinearConv"(%x0, %x1, %x2, %x3, %x4, %x5, %x6, %x7, %x8) {pads = [1 : si64, 0 : si64, 0 : si64, 0 : si64]} : (tensor<1x2x2x3xui8>, tensor<f32>, tensor<ui8>, tensor<2x2x2x2xi8>, tensor<2xf32>, tensor<2xi8>, tensor<f32>, tensor<ui8>, tensor<2xi32>) -> (tensor<1x2x2x2xui8>)
  check.expect_eq_const %y0, dense<[[[[91, 101], [137, 105]], [[128, 103], [42, 42]]]]> : tensor<1x2x2x2xui8>
  return
}

func.func @QLinearAdd_1() {
  %x0 = onnx.Constant dense<[[151, 205, 66], [88, 215, 148]]> : tensor<2x3xui8>
  %x1 = onnx.Constant dense<0.02> : tensor<f32>
  %x2 = onnx.Constant dense<130> : tensor<ui8>
  %x3 = onnx.Constant dense<[[172, 130, 251], [192, 13, 37]]> : tensor<2x3xui8>
  %x4 = onnx.Constant dense<0.03> : tensor<f32>
  %x5 = onnx.Constant dense<139> : tensor<ui8>
  %x6 = onnx.Constant dense<0.07> : tensor<f32>
  %x7 = onnx.Constant dense<120> : tensor<ui8>
  %y0 = "onnx.QLinearAdd"(%x0, %x1, %x2, %x3, %x4, %x5, %x6, %x7) : (tensor<2x3xui8>, tensor<f32>, tensor<ui8>, tensor<2x3xui8>, tensor<f32>, tensor<ui8>, tensor<f32>, tensor<ui8>) -> (tensor<2x3xui8>)
  check.expect_eq_const %y0, dense<[[140, 138, 150], [131, 90, 81]]> : tensor<2x3xui8>
  return
}

func.func @QLinearMul_1() {
  %x0 = onnx.Constant dense<[[151, 205, 66], [88, 215, 148]]> : tensor<2x3xui8>
  %x1 = onnx.Constant dense<0.02> : tensor<f32>
  %x2 = onnx.Constant dense<130> : tensor<ui8>
  %x3 = onnx.Constant dense<[[172, 130, 251], [192, 13, 37]]> : tensor<2x3xui8>
  %x4 = onnx.Constant dense<0.03> : tensor<f32>
  %x5 = onnx.Constant dense<139> : tensor<ui8>
  %x6 = onnx.Constant dense<0.07> : tensor<f32>
  %x7 = onnx.Constant dense<120> : tensor<ui8>
  %y0 = "onnx.QLinearMul"(%x0, %x1, %x2, %x3, %x4, %x5, %x6, %x7) : (tensor<2x3xui8>, tensor<f32>, tensor<ui8>, tensor<2x3xui8>, tensor<f32>, tensor<ui8>, tensor<f32>, tensor<ui8>) -> (tensor<2x3xui8>)
  check.expect_eq_const %y0, dense<[[126, 114, 59], [101, 28, 104]]> : tensor<2x3xui8>
  return
}

func.func @QLinearWhere_1() {
  %x0 = onnx.Constant dense<[[true, true, true], [true, true, true]]> : tensor<2x3xi1>
  %x1 = onnx.Constant dense<[[151, 205, 66], [88, 215, 148]]> : tensor<2x3xui8>
  %x2 = onnx.Constant dense<0.02> : tensor<f32>
  %x3 = onnx.Constant dense<130> : tensor<ui8>
  %x4 = onnx.Constant dense<[[172, 130, 251], [192, 13, 37]]> : tensor<2x3xui8>
  %x5 = onnx.Constant dense<0.03> : tensor<f32>
  %x6 = onnx.Constant dense<139> : tensor<ui8>
  %x7 = onnx.Constant dense<0.07> : tensor<f32>
  %x8 = onnx.Constant dense<120> : tensor<ui8>
  %y0 = "onnx.QLinearWhere"(%x0, %x1, %x2, %x3, %x4, %x5, %x6, %x7, %x8) : (tensor<2x3xi1>, tensor<2x3xui8>, tensor<f32>, tensor<ui8>, tensor<2x3xui8>, tensor<f32>, tensor<ui8>, tensor<f32>, tensor<ui8>) -> (tensor<2x3xui8>)
  check.expect_eq_const %y0, dense<[[126, 141, 102], [108, 144, 125]]> : tensor<2x3xui8>
  return
}

func.func @QLinearConcat_1() {
  %x0 = onnx.Constant dense<0.07> : tensor<f32>
  %x1 = onnx.Constant dense<120> : tensor<ui8>
  %x2 = onnx.Constant dense<[[151, 205, 66], [88, 215, 148]]> : tensor<2x3xui8>
  %x3 = onnx.Constant dense<0.02> : tensor<f32>
  %x4 = onnx.Constant dense<130> : tensor<ui8>
  %x5 = onnx.Constant dense<[[172, 130, 251], [192, 13, 37]]> : tensor<2x3xui8>
  %x6 = onnx.Constant dense<0.03> : tensor<f32>
  %x7 = onnx.Constant dense<139> : tensor<ui8>
  %y0 = "onnx.QLinearConcat"(%x0, %x1, %x2, %x3, %x4, %x5, %x6, %x7) {axis = 0 : si64} : (tensor<f32>, tensor<ui8>, tensor<2x3xui8>, tensor<f32>, tensor<ui8>, tensor<2x3xui8>, tensor<f32>, tensor<ui8>) -> (tensor<4x3xui8>)
  check.expect_eq_const %y0, dense<[[126, 141, 102], [108, 144, 125], [134, 116, 168], [143, 66, 76]]> : tensor<4x3xui8>
  return
}

func.func @QLinearSigmoid_1() {
  %x0 = onnx.Constant dense<[[151, 205, 66], [88, 215, 148]]> : tensor<2x3xui8>
  %x1 = onnx.Constant dense<0.02> : tensor<f32>
  %x2 = onnx.Constant dense<130> : tensor<ui8>
  %x3 = onnx.Constant dense<0.07> : tensor<f32>
  %x4 = onnx.Constant dense<120> : tensor<ui8>
  %y0 = "onnx.QLinearSigmoid"(%x0, %x1, %x2, %x3, %x4) : (tensor<2x3xui8>, tensor<f32>, tensor<ui8>, tensor<f32>, tensor<ui8>) -> (tensor<2x3xui8>)
  check.expect_eq_const %y0, dense<[[129, 132, 123], [124, 132, 128]]> : tensor<2x3xui8>
  return
}

func.func @QLinearLeakyRelu_1() {
  %x0 = onnx.Constant dense<[[151, 205, 66], [88, 215, 148]]> : tensor<2x3xui8>
  %x1 = onnx.Constant dense<0.02> : tensor<f32>
  %x2 = onnx.Constant dense<130> : tensor<ui8>
  %x3 = onnx.Constant dense<0.07> : tensor<f32>
  %x4 = onnx.Constant dense<120> : tensor<ui8>
  %y0 = "onnx.QLinearLeakyRelu"(%x0, %x1, %x2, %x3, %x4) : (tensor<2x3xui8>, tensor<f32>, tensor<ui8>, tensor<f32>, tensor<ui8>) -> (tensor<2x3xui8>)
  check.expect_eq_const %y0, dense<[[126, 141, 120], [120, 144, 125]]> : tensor<2x3xui8>
  return
}

func.func @QLinearGlobalAveragePool_1() {
  %x0 = onnx.Constant dense<[[[[49, 142, 205], [91, 48, 122]], [[20, 56, 218], [170, 220, 215]]]]> : tensor<1x2x2x3xui8>
  %x1 = onnx.Constant dense<0.02> : tensor<f32>
  %x2 = onnx.Constant dense<224> : tensor<ui8>
  %x3 = onnx.Constant dense<0.07> : tensor<f32>
  %x4 = onnx.Constant dense<120> : tensor<ui8>
  %y0 = "onnx.QLinearGlobalAveragePool"(%x0, %x1, %x2, %x3, %x4) : (tensor<1x2x2x3xui8>, tensor<f32>, tensor<ui8>, tensor<f32>, tensor<ui8>) -> (tensor<1x2x1x1xui8>)
  check.expect_eq_const %y0, dense<[[[[87]], [[99]]]]> : tensor<1x2x1x1xui8>
  return
}

func.func @QLinearAveragePool_1() {
  %x0 = onnx.Constant dense<[[[[49, 142, 205], [91, 48, 122]], [[20, 56, 218], [170, 220, 215]]]]> : tensor<1x2x2x3xui8>
  %x1 = onnx.Constant dense<0.02> : tensor<f32>
  %x2 = onnx.Constant dense<224> : tensor<ui8>
  %x3 = onnx.Constant dense<0.07> : tensor<f32>
  %x4 = onnx.Constant dense<120> : tensor<ui8>
  %y0 = "onnx.QLinearAveragePool"(%x0, %x1, %x2, %x3, %x4) {kernel_shape = [2 : si64, 2 : si64]} : (tensor<1x2x2x3xui8>, tensor<f32>, tensor<ui8>, tensor<f32>, tensor<ui8>) -> (tensor<1x2x1x2xui8>)
  check.expect_eq_const %y0, dense<[[[[80, 93]], [[89, 107]]]]> : tensor<1x2x1x2xui8>
  return
}

func.func @QGemm_1() {
  %x0 = onnx.Constant dense<[[151, 205, 66], [88, 215, 148]]> : tensor<2x3xui8>
  %x1 = onnx.Constant dense<0.02> : tensor<f32>
  %x2 = onnx.Constant dense<130> : tensor<ui8>
  %x3 = onnx.Constant dense<[[172, 130, 251], [192, 13, 37]]> : tensor<2x3xui8>
  %x4 = onnx.Constant dense<0.03> : tensor<f32>
  %x5 = onnx.Constant dense<139> : tensor<ui8>
  %x6 = onnx.Constant dense<[5, -900]> : tensor<2xi32>
  %x7 = onnx.Constant dense<0.07> : tensor<f32>
  %x8 = onnx.Constant dense<120> : tensor<ui8>
  %y0 = "onnx.QGemm"(%x0, %x1, %x2, %x3, %x4, %x5, %x6, %x7, %x8) {transB = 1 : si64} : (tensor<2x3xui8>, tensor<f32>, tensor<ui8>, tensor<2x3xui8>, tensor<f32>, tensor<ui8>, tensor<2xi32>, tensor<f32>, tensor<ui8>) -> (tensor<2x2xui8>)
  check.expect_eq_const %y0, dense<[[59, 97], [119, 0]]> : tensor<2x2xui8>
  return
}

func.func @MatMulIntegerToFloat_1() {
  %x0 = onnx.Constant dense<[[229, 38, 10], [123, 88, 229]]> : tensor<2x3xui8>
  %x1 = onnx.Constant dense<[[35, -10], [9, 10], [46, -58]]> : tensor<3x2xi8>
  %x2 = onnx.Constant dense<0.02> : tensor<f32>
  %x3 = onnx.Constant dense<[0.01, 0.03]> : tensor<2xf32>
  %x4 = onnx.Constant dense<125> : tensor<ui8>
  %x6 = onnx.Constant dense<[0.6875, -0.25]> : tensor<2xf32>
  %none = "onnx.NoValue"() {value} : () -> none
  %y0 = "onnx.MatMulIntegerToFloat"(%x0, %x1, %x2, %x3, %x4, %none, %x6) : (tensor<2x3xui8>, tensor<3x2xi8>, tensor<f32>, tensor<2xf32>, tensor<ui8>, none, tensor<2xf32>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[0.20090002, 2.606], [1.5637, -4.0792]]> : tensor<2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @DynamicQuantizeMatMul_1() {
  %x0 = onnx.Constant dense<[[1.625, 1.75, 1.25], [-0.1875, 1.5, -1.75]]> : tensor<2x3xf32>
  %x1 = onnx.Constant dense<[[19, -28], [-31, 21], [32, 46]]> : tensor<3x2xi8>
  %x2 = onnx.Constant dense<0.01> : tensor<f32>
  %x3 = onnx.Constant dense<2> : tensor<i8>
  %y0 = "onnx.DynamicQuantizeMatMul"(%x0, %x1, %x2, %x3) : (tensor<2x3xf32>, tensor<3x2xi8>, tensor<f32>, tensor<i8>) -> (tensor<2x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[0.07480392, 0.39488235], [-1.0534314, -0.43111765]]> : tensor<2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @MatMulNBits_1() {
  %x0 = onnx.Constant dense<[[-1.1875, 1.4375, 1.3125, -0.75, -1.75, 1.0625, 1.25, -0.1875, -1.375, -1.4375, -0.5, 1.0, -0.75, -1.875, 0.75, 0.9375]]> : tensor<1x16xf32>
  %x1 = onnx.Constant dense<[[[45, 143, 101, 128, 1, 162, 67, 141]], [[107, 156, 27, 93, 162, 196, 97, 6]]]> : tensor<2x1x8xui8>
  %x2 = onnx.Constant dense<[1.5, 1.125]> : tensor<2xf32>
  %y0 = "onnx.MatMulNBits"(%x0, %x1, %x2) {K = 16 : si64, N = 2 : si64, bits = 4 : si64, block_size = 16 : si64} : (tensor<1x16xf32>, tensor<2x1x8xui8>, tensor<2xf32>) -> (tensor<1x2xf32>)
  check.expect_almost_eq_const %y0, dense<[[43.3125, 4.0078125]]> : tensor<1x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}
