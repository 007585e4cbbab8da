// Written by tests/oracle/onnx_ops.py. The values are onnxruntime's, unless a comment says otherwise.

func.func @Abs_1() {
  %x0 = onnx.Constant dense<[0xFF800000, -2.5, -0.5, 0.0, 1.5, 2.5, 0x7F800000, 0x7FC00000]> : tensor<8xf32>
  %y0 = "onnx.Abs"(%x0) : (tensor<8xf32>) -> (tensor<8xf32>)
  check.expect_almost_eq_const %y0, dense<[0x7F800000, 2.5, 0.5, 0.0, 1.5, 2.5, 0x7F800000, 0x7FC00000]> : tensor<8xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Neg_1() {
  %x0 = onnx.Constant dense<[0xFF800000, -2.5, -0.5, 0.0, 1.5, 2.5, 0x7F800000, 0x7FC00000]> : tensor<8xf32>
  %y0 = "onnx.Neg"(%x0) : (tensor<8xf32>) -> (tensor<8xf32>)
  check.expect_almost_eq_const %y0, dense<[0x7F800000, 2.5, 0.5, -0.0, -1.5, -2.5, 0xFF800000, 0xFFC00000]> : tensor<8xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Floor_1() {
  %x0 = onnx.Constant dense<[0xFF800000, -2.5, -0.5, 0.0, 1.5, 2.5, 0x7F800000, 0x7FC00000]> : tensor<8xf32>
  %y0 = "onnx.Floor"(%x0) : (tensor<8xf32>) -> (tensor<8xf32>)
  check.expect_almost_eq_const %y0, dense<[0xFF800000, -3.0, -1.0, 0.0, 1.0, 2.0, 0x7F800000, 0x7FC00000]> : tensor<8xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Ceil_1() {
  %x0 = onnx.Constant dense<[0xFF800000, -2.5, -0.5, 0.0, 1.5, 2.5, 0x7F800000, 0x7FC00000]> : tensor<8xf32>
  %y0 = "onnx.Ceil"(%x0) : (tensor<8xf32>) -> (tensor<8xf32>)
  check.expect_almost_eq_const %y0, dense<[0xFF800000, -2.0, -0.0, 0.0, 2.0, 3.0, 0x7F800000, 0x7FC00000]> : tensor<8xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Round_1() {
  %x0 = onnx.Constant dense<[0xFF800000, -2.5, -0.5, 0.0, 1.5, 2.5, 0x7F800000, 0x7FC00000]> : tensor<8xf32>
  %y0 = "onnx.Round"(%x0) : (tensor<8xf32>) -> (tensor<8xf32>)
  check.expect_almost_eq_const %y0, dense<[0xFF800000, -2.0, -0.0, 0.0, 2.0, 2.0, 0x7F800000, 0x7FC00000]> : tensor<8xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @IsNaN_1() {
  %x0 = onnx.Constant dense<[0xFF800000, -2.5, -0.5, 0.0, 1.5, 2.5, 0x7F800000, 0x7FC00000]> : tensor<8xf32>
  %y0 = "onnx.IsNaN"(%x0) : (tensor<8xf32>) -> (tensor<8xi1>)
  check.expect_eq_const %y0, dense<[false, false, false, false, false, false, false, true]> : tensor<8xi1>
  return
}

func.func @IsInf_1() {
  %x0 = onnx.Constant dense<[0xFF800000, -2.5, -0.5, 0.0, 1.5, 2.5, 0x7F800000, 0x7FC00000]> : tensor<8xf32>
  %y0 = "onnx.IsInf"(%x0) : (tensor<8xf32>) -> (tensor<8xi1>)
  check.expect_eq_const %y0, dense<[true, false, false, false, false, false, true, false]> : tensor<8xi1>
  return
}

func.func @IsInf_2() {
  %x0 = onnx.Constant dense<[0xFF800000, -2.5, -0.5, 0.0, 1.5, 2.5, 0x7F800000, 0x7FC00000]> : tensor<8xf32>
  %y0 = "onnx.IsInf"(%x0) {detect_negative = 0 : si64} : (tensor<8xf32>) -> (tensor<8xi1>)
  check.expect_eq_const %y0, dense<[false, false, false, false, false, false, true, false]> : tensor<8xi1>
  return
}

func.func @Sign_1() {
  %x0 = onnx.Constant dense<[-0.125, 0.0, 1.0, 1.75]> : tensor<4xf32>
  %y0 = "onnx.Sign"(%x0) : (tensor<4xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %y0, dense<[-1.0, 0.0, 1.0, 1.0]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Exp_1() {
  %x0 = onnx.Constant dense<[-0.125, 0.0, 1.0, 1.75]> : tensor<4xf32>
  %y0 = "onnx.Exp"(%x0) : (tensor<4xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %y0, dense<[0.8824969, 1.0, 2.7182817, 5.7546024]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Erf_1() {
  %x0 = onnx.Constant dense<[-0.125, 0.0, 1.0, 1.75]> : tensor<4xf32>
  %y0 = "onnx.Erf"(%x0) : (tensor<4xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %y0, dense<[-0.1403162, 0.0, 0.8427008, 0.9866717]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Sin_1() {
  %x0 = onnx.Constant dense<[-0.125, 0.0, 1.0, 1.75]> : tensor<4xf32>
  %y0 = "onnx.Sin"(%x0) : (tensor<4xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %y0, dense<[-0.12467473, 0.0, 0.84147096, 0.98398596]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Cos_1() {
  %x0 = onnx.Constant dense<[-0.125, 0.0, 1.0, 1.75]> : tensor<4xf32>
  %y0 = "onnx.Cos"(%x0) : (tensor<4xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %y0, dense<[0.9921977, 1.0, 0.5403023, -0.17824605]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Tan_1() {
  %x0 = onnx.Constant dense<[-0.125, 0.0, 1.0, 1.75]> : tensor<4xf32>
  %y0 = "onnx.Tan"(%x0) : (tensor<4xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %y0, dense<[-0.12565513, 0.0, 1.5574077, -5.52038]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Atan_1() {
  %x0 = onnx.Constant dense<[-0.125, 0.0, 1.0, 1.75]> : tensor<4xf32>
  %y0 = "onnx.Atan"(%x0) : (tensor<4xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %y0, dense<[-0.12435499, 0.0, 0.7853981, 1.0516502]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Sinh_1() {
  %x0 = onnx.Constant dense<[-0.125, 0.0, 1.0, 1.75]> : tensor<4xf32>
  %y0 = "onnx.Sinh"(%x0) : (tensor<4xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %y0, dense<[-0.12532577, 0.0, 1.1752012, 2.7904143]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Cosh_1() {
  %x0 = onnx.Constant dense<[-0.125, 0.0, 1.0, 1.75]> : tensor<4xf32>
  %y0 = "onnx.Cosh"(%x0) : (tensor<4xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %y0, dense<[1.0078226, 1.0, 1.5430806, 2.9641883]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Tanh_1() {
  %x0 = onnx.Constant dense<[-0.125, 0.0, 1.0, 1.75]> : tensor<4xf32>
  %y0 = "onnx.Tanh"(%x0) : (tensor<4xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %y0, dense<[-0.124353, 0.0, 0.7615942, 0.94137555]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Asinh_1() {
  %x0 = onnx.Constant dense<[-0.125, 0.0, 1.0, 1.75]> : tensor<4xf32>
  %y0 = "onnx.Asinh"(%x0) : (tensor<4xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %y0, dense<[-0.12467675, 0.0, 0.8813736, 1.3258978]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Reciprocal_1() {
  %x0 = onnx.Constant dense<[0.25, 0.5, 1.6875, 1.875]> : tensor<4xf32>
  %y0 = "onnx.Reciprocal"(%x0) : (tensor<4xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %y0, dense<[4.0, 2.0, 0.5925926, 0.53333336]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Sqrt_1() {
  %x0 = onnx.Constant dense<[0.25, 0.5, 1.6875, 1.875]> : tensor<4xf32>
  %y0 = "onnx.Sqrt"(%x0) : (tensor<4xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %y0, dense<[0.5, 0.70710677, 1.299038, 1.3693064]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Log_1() {
  %x0 = onnx.Constant dense<[0.25, 0.5, 1.6875, 1.875]> : tensor<4xf32>
  %y0 = "onnx.Log"(%x0) : (tensor<4xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %y0, dense<[-1.3862944, -0.6931472, 0.52324814, 0.62860864]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Expm1_1() attributes {torch.onnx_meta.opset_version = 29 : si64} {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[0.625, 0.75, 1.75, 0.9375]> : tensor<4xf32>
  %y0 = "onnx.Expm1"(%x0) : (tensor<4xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %y0, dense<[0.86824596, 1.117, 4.754603, 1.5535895]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Log1p_1() attributes {torch.onnx_meta.opset_version = 29 : si64} {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[0.625, 0.75, 1.75, 0.9375]> : tensor<4xf32>
  %y0 = "onnx.Log1p"(%x0) : (tensor<4xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %y0, dense<[0.48550782, 0.5596158, 1.011601, 0.6613985]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Asin_1() {
  %x0 = onnx.Constant dense<[-0.375, 0.625, -0.4375, -0.125]> : tensor<4xf32>
  %y0 = "onnx.Asin"(%x0) : (tensor<4xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %y0, dense<[-0.38439676, 0.67513156, -0.4528166, -0.12532783]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Acos_1() {
  %x0 = onnx.Constant dense<[-0.375, 0.625, -0.4375, -0.125]> : tensor<4xf32>
  %y0 = "onnx.Acos"(%x0) : (tensor<4xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %y0, dense<[1.955193, 0.8956647, 2.023613, 1.6961243]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Atanh_1() {
  %x0 = onnx.Constant dense<[-0.375, 0.625, -0.4375, -0.125]> : tensor<4xf32>
  %y0 = "onnx.Atanh"(%x0) : (tensor<4xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %y0, dense<[-0.3942287, 0.73316854, -0.4691348, -0.12565722]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Acosh_1() {
  %x0 = onnx.Constant dense<[2.375, 2.1875, 1.375, 1.25]> : tensor<4xf32>
  %y0 = "onnx.Acosh"(%x0) : (tensor<4xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %y0, dense<[1.5105478, 1.4190152, 0.84101933, 0.6931472]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Not_1() {
  %x0 = onnx.Constant dense<[true, true, true, true]> : tensor<4xi1>
  %y0 = "onnx.Not"(%x0) : (tensor<4xi1>) -> (tensor<4xi1>)
  check.expect_eq_const %y0, dense<[false, false, false, false]> : tensor<4xi1>
  return
}

func.func @And_1() {
  %x0 = onnx.Constant dense<[[true], [false]]> : tensor<2x1xi1>
  %x1 = onnx.Constant dense<[false, true, false, false]> : tensor<4xi1>
  %y0 = "onnx.And"(%x0, %x1) : (tensor<2x1xi1>, tensor<4xi1>) -> (tensor<2x4xi1>)
  check.expect_eq_const %y0, dense<[[false, true, false, false], [false, false, false, false]]> : tensor<2x4xi1>
  return
}

func.func @Or_1() {
  %x0 = onnx.Constant dense<[[true], [false]]> : tensor<2x1xi1>
  %x1 = onnx.Constant dense<[false, true, false, false]> : tensor<4xi1>
  %y0 = "onnx.Or"(%x0, %x1) : (tensor<2x1xi1>, tensor<4xi1>) -> (tensor<2x4xi1>)
  check.expect_eq_const %y0, dense<[[true, true, true, true], [false, true, false, false]]> : tensor<2x4xi1>
  return
}

func.func @Xor_1() {
  %x0 = onnx.Constant dense<[[true], [false]]> : tensor<2x1xi1>
  %x1 = onnx.Constant dense<[false, true, false, false]> : tensor<4xi1>
  %y0 = "onnx.Xor"(%x0, %x1) : (tensor<2x1xi1>, tensor<4xi1>) -> (tensor<2x4xi1>)
  check.expect_eq_const %y0, dense<[[true, false, true, true], [false, true, false, false]]> : tensor<2x4xi1>
  return
}

func.func @BitwiseNot_1() {
  %x0 = onnx.Constant dense<[31, 116, 250, 34]> : tensor<4xui8>
  %y0 = "onnx.BitwiseNot"(%x0) : (tensor<4xui8>) -> (tensor<4xui8>)
  check.expect_eq_const %y0, dense<[224, 139, 5, 221]> : tensor<4xui8>
  return
}

func.func @BitwiseAnd_1() {
  %x0 = onnx.Constant dense<[[-15], [-12]]> : tensor<2x1xi8>
  %x1 = onnx.Constant dense<[48, -36, 0]> : tensor<3xi8>
  %y0 = "onnx.BitwiseAnd"(%x0, %x1) : (tensor<2x1xi8>, tensor<3xi8>) -> (tensor<2x3xi8>)
  check.expect_eq_const %y0, dense<[[48, -48, 0], [48, -44, 0]]> : tensor<2x3xi8>
  return
}

func.func @BitwiseOr_1() {
  %x0 = onnx.Constant dense<[[-15], [-12]]> : tensor<2x1xi8>
  %x1 = onnx.Constant dense<[48, -36, 0]> : tensor<3xi8>
  %y0 = "onnx.BitwiseOr"(%x0, %x1) : (tensor<2x1xi8>, tensor<3xi8>) -> (tensor<2x3xi8>)
  check.expect_eq_const %y0, dense<[[-15, -3, -15], [-12, -4, -12]]> : tensor<2x3xi8>
  return
}

func.func @BitwiseXor_1() {
  %x0 = onnx.Constant dense<[[-15], [-12]]> : tensor<2x1xi8>
  %x1 = onnx.Constant dense<[48, -36, 0]> : tensor<3xi8>
  %y0 = "onnx.BitwiseXor"(%x0, %x1) : (tensor<2x1xi8>, tensor<3xi8>) -> (tensor<2x3xi8>)
  check.expect_eq_const %y0, dense<[[-63, 45, -15], [-60, 40, -12]]> : tensor<2x3xi8>
  return
}

func.func @BitShift_1() {
  %x0 = onnx.Constant dense<[67, 5, 192, 15]> : tensor<4xui8>
  %x1 = onnx.Constant dense<[0, 1, 3, 7]> : tensor<4xui8>
  %y0 = "onnx.BitShift"(%x0, %x1) {direction = "LEFT"} : (tensor<4xui8>, tensor<4xui8>) -> (tensor<4xui8>)
  check.expect_eq_const %y0, dense<[67, 10, 0, 128]> : tensor<4xui8>
  return
}

func.func @BitShift_2() {
  %x0 = onnx.Constant dense<[71, 127, 124, 29]> : tensor<4xui8>
  %x1 = onnx.Constant dense<[0, 1, 3, 7]> : tensor<4xui8>
  %y0 = "onnx.BitShift"(%x0, %x1) {direction = "RIGHT"} : (tensor<4xui8>, tensor<4xui8>) -> (tensor<4xui8>)
  check.expect_eq_const %y0, dense<[71, 63, 15, 0]> : tensor<4xui8>
  return
}

func.func @Add_1() {
  %x0 = onnx.Constant dense<[[1.9375], [1.5]]> : tensor<2x1xf32>
  %x1 = onnx.Constant dense<[1.875, 0.375, 1.5]> : tensor<3xf32>
  %y0 = "onnx.Add"(%x0, %x1) : (tensor<2x1xf32>, tensor<3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[3.8125, 2.3125, 3.4375], [3.375, 1.875, 3.0]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Sub_1() {
  %x0 = onnx.Constant dense<[[1.9375], [1.5]]> : tensor<2x1xf32>
  %x1 = onnx.Constant dense<[1.875, 0.375, 1.5]> : tensor<3xf32>
  %y0 = "onnx.Sub"(%x0, %x1) : (tensor<2x1xf32>, tensor<3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[0.0625, 1.5625, 0.4375], [-0.375, 1.125, 0.0]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Mul_1() {
  %x0 = onnx.Constant dense<[[1.9375], [1.5]]> : tensor<2x1xf32>
  %x1 = onnx.Constant dense<[1.875, 0.375, 1.5]> : tensor<3xf32>
  %y0 = "onnx.Mul"(%x0, %x1) : (tensor<2x1xf32>, tensor<3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[3.6328125, 0.7265625, 2.90625], [2.8125, 0.5625, 2.25]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Div_1() {
  %x0 = onnx.Constant dense<[[1.9375], [1.5]]> : tensor<2x1xf32>
  %x1 = onnx.Constant dense<[1.875, 0.375, 1.5]> : tensor<3xf32>
  %y0 = "onnx.Div"(%x0, %x1) : (tensor<2x1xf32>, tensor<3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[1.0333333, 5.1666665, 1.2916666], [0.8, 4.0, 1.0]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Pow_1() {
  %x0 = onnx.Constant dense<[[1.9375], [1.5]]> : tensor<2x1xf32>
  %x1 = onnx.Constant dense<[1.875, 0.375, 1.5]> : tensor<3xf32>
  %y0 = "onnx.Pow"(%x0, %x1) : (tensor<2x1xf32>, tensor<3xf32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[3.4560356, 1.2814913, 2.6968858], [2.1388047, 1.1642177, 1.8371173]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Add_2() {
  %x0 = onnx.Constant dense<[0.75, 1.1875, 1.8125, 0.6875]> : tensor<4xf16>
  %x1 = onnx.Constant dense<0.30004883> : tensor<f16>
  %y0 = "onnx.Add"(%x0, %x1) : (tensor<4xf16>, tensor<f16>) -> (tensor<4xf16>)
  check.expect_eq_const %y0, dense<[1.0498047, 1.4873047, 2.1132812, 0.9873047]> : tensor<4xf16>
  return
}

func.func @Mul_2() {
  %x0 = onnx.Constant dense<[0.75, 1.1875, 1.8125, 0.6875]> : tensor<4xf16>
  %x1 = onnx.Constant dense<0.30004883> : tensor<f16>
  %y0 = "onnx.Mul"(%x0, %x1) : (tensor<4xf16>, tensor<f16>) -> (tensor<4xf16>)
  check.expect_eq_const %y0, dense<[0.22509766, 0.35620117, 0.5439453, 0.20629883]> : tensor<4xf16>
  return
}

func.func @Div_2() {
  %x0 = onnx.Constant dense<[0.75, 1.1875, 1.8125, 0.6875]> : tensor<4xf16>
  %x1 = onnx.Constant dense<0.30004883> : tensor<f16>
  %y0 = "onnx.Div"(%x0, %x1) : (tensor<4xf16>, tensor<f16>) -> (tensor<4xf16>)
  check.expect_eq_const %y0, dense<[2.5, 3.9570312, 6.0390625, 2.2910156]> : tensor<4xf16>
  return
}

func.func @Div_3() {
  %x0 = onnx.Constant dense<[7, -7, 7, -7]> : tensor<4xi64>
  %x1 = onnx.Constant dense<[2, 2, -2, -2]> : tensor<4xi64>
  %y0 = "onnx.Div"(%x0, %x1) : (tensor<4xi64>, tensor<4xi64>) -> (tensor<4xi64>)
  check.expect_eq_const %y0, dense<[3, -3, -3, 3]> : tensor<4xi64>
  return
}

func.func @Mod_1() {
  %x0 = onnx.Constant dense<[7, -7, 7, -7]> : tensor<4xi64>
  %x1 = onnx.Constant dense<[2, 2, -2, -2]> : tensor<4xi64>
  %y0 = "onnx.Mod"(%x0, %x1) : (tensor<4xi64>, tensor<4xi64>) -> (tensor<4xi64>)
  check.expect_eq_const %y0, dense<[1, 1, -1, -1]> : tensor<4xi64>
  return
}

func.func @Mod_2() {
  %x0 = onnx.Constant dense<[7.5, -7.5, 7.5, -7.5]> : tensor<4xf32>
  %x1 = onnx.Constant dense<[2.0, 2.0, -2.0, -2.0]> : tensor<4xf32>
  %y0 = "onnx.Mod"(%x0, %x1) {fmod = 1 : si64} : (tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %y0, dense<[1.5, -1.5, 1.5, -1.5]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Pow_2() {
  %x0 = onnx.Constant dense<[0.875, -1.375, -0.75, 1.875]> : tensor<4xf32>
  %x1 = onnx.Constant dense<[0, 1, 2, 3]> : tensor<4xi64>
  %y0 = "onnx.Pow"(%x0, %x1) : (tensor<4xf32>, tensor<4xi64>) -> (tensor<4xf32>)
  check.expect_almost_eq_const %y0, dense<[1.0, -1.375, 0.5625, 6.591797]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Pow_3() {
  %x0 = onnx.Constant dense<[1, 2, 3]> : tensor<3xi64>
  %x1 = onnx.Constant dense<[4.0, 5.0, 6.0]> : tensor<3xf32>
  %y0 = "onnx.Pow"(%x0, %x1) : (tensor<3xi64>, tensor<3xf32>) -> (tensor<3xi64>)
  check.expect_eq_const %y0, dense<[1, 32, 729]> : tensor<3xi64>
  return
}

func.func @Equal_1() {
  %x0 = onnx.Constant dense<[1.0, 2.0, 3.0, 0x7FC00000]> : tensor<4xf32>
  %x1 = onnx.Constant dense<2.0> : tensor<f32>
  %y0 = "onnx.Equal"(%x0, %x1) : (tensor<4xf32>, tensor<f32>) -> (tensor<4xi1>)
  check.expect_eq_const %y0, dense<[false, true, false, false]> : tensor<4xi1>
  return
}

func.func @Less_1() {
  %x0 = onnx.Constant dense<[1.0, 2.0, 3.0, 0x7FC00000]> : tensor<4xf32>
  %x1 = onnx.Constant dense<2.0> : tensor<f32>
  %y0 = "onnx.Less"(%x0, %x1) : (tensor<4xf32>, tensor<f32>) -> (tensor<4xi1>)
  check.expect_eq_const %y0, dense<[true, false, false, false]> : tensor<4xi1>
  return
}

func.func @LessOrEqual_1() {
  %x0 = onnx.Constant dense<[1.0, 2.0, 3.0, 0x7FC00000]> : tensor<4xf32>
  %x1 = onnx.Constant dense<2.0> : tensor<f32>
  %y0 = "onnx.LessOrEqual"(%x0, %x1) : (tensor<4xf32>, tensor<f32>) -> (tensor<4xi1>)
  check.expect_eq_const %y0, dense<[true, true, false, false]> : tensor<4xi1>
  return
}

func.func @Greater_1() {
  %x0 = onnx.Constant dense<[1.0, 2.0, 3.0, 0x7FC00000]> : tensor<4xf32>
  %x1 = onnx.Constant dense<2.0> : tensor<f32>
  %y0 = "onnx.Greater"(%x0, %x1) : (tensor<4xf32>, tensor<f32>) -> (tensor<4xi1>)
  check.expect_eq_const %y0, dense<[false, false, true, false]> : tensor<4xi1>
  return
}

func.func @GreaterOrEqual_1() {
  %x0 = onnx.Constant dense<[1.0, 2.0, 3.0, 0x7FC00000]> : tensor<4xf32>
  %x1 = onnx.Constant dense<2.0> : tensor<f32>
  %y0 = "onnx.GreaterOrEqual"(%x0, %x1) : (tensor<4xf32>, tensor<f32>) -> (tensor<4xi1>)
  check.expect_eq_const %y0, dense<[false, true, true, false]> : tensor<4xi1>
  return
}

func.func @Max_1() {
  %x0 = onnx.Constant dense<[[-0.375], [0.0625]]> : tensor<2x1xf32>
  %x1 = onnx.Constant dense<[-0.875, -1.5625, -0.3125]> : tensor<3xf32>
  %x2 = onnx.Constant dense<0.4375> : tensor<f32>
  %y0 = "onnx.Max"(%x0, %x1, %x2) : (tensor<2x1xf32>, tensor<3xf32>, tensor<f32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[0.4375, 0.4375, 0.4375], [0.4375, 0.4375, 0.4375]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Min_1() {
  %x0 = onnx.Constant dense<[[-0.375], [0.0625]]> : tensor<2x1xf32>
  %x1 = onnx.Constant dense<[-0.875, -1.5625, -0.3125]> : tensor<3xf32>
  %x2 = onnx.Constant dense<0.4375> : tensor<f32>
  %y0 = "onnx.Min"(%x0, %x1, %x2) : (tensor<2x1xf32>, tensor<3xf32>, tensor<f32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[-0.875, -1.5625, -0.375], [-0.875, -1.5625, -0.3125]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Sum_1() {
  %x0 = onnx.Constant dense<[[-0.375], [0.0625]]> : tensor<2x1xf32>
  %x1 = onnx.Constant dense<[-0.875, -1.5625, -0.3125]> : tensor<3xf32>
  %x2 = onnx.Constant dense<0.4375> : tensor<f32>
  %y0 = "onnx.Sum"(%x0, %x1, %x2) : (tensor<2x1xf32>, tensor<3xf32>, tensor<f32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[-0.8125, -1.5, -0.25], [-0.375, -1.0625, 0.1875]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Mean_1() {
  %x0 = onnx.Constant dense<[[-0.375], [0.0625]]> : tensor<2x1xf32>
  %x1 = onnx.Constant dense<[-0.875, -1.5625, -0.3125]> : tensor<3xf32>
  %x2 = onnx.Constant dense<0.4375> : tensor<f32>
  %y0 = "onnx.Mean"(%x0, %x1, %x2) : (tensor<2x1xf32>, tensor<3xf32>, tensor<f32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[-0.27083334, -0.5, -0.083333336], [-0.125, -0.3541667, 0.0625]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Where_1() {
  %x0 = onnx.Constant dense<[[false], [true]]> : tensor<2x1xi1>
  %x1 = onnx.Constant dense<[-0.5625, 0.4375, 1.0625]> : tensor<3xf32>
  %x2 = onnx.Constant dense<1.625> : tensor<f32>
  %y0 = "onnx.Where"(%x0, %x1, %x2) : (tensor<2x1xi1>, tensor<3xf32>, tensor<f32>) -> (tensor<2x3xf32>)
  check.expect_almost_eq_const %y0, dense<[[1.625, 1.625, 1.625], [-0.5625, 0.4375, 1.0625]]> : tensor<2x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Clip_1() {
  %x0 = onnx.Constant dense<[-0.3125, -1.875, 0.8125, 0.0625, 1.4375, -0.1875]> : tensor<6xf32>
  %x1 = onnx.Constant dense<-0.5> : tensor<f32>
  %x2 = onnx.Constant dense<1.0> : tensor<f32>
  %y0 = "onnx.Clip"(%x0, %x1, %x2) : (tensor<6xf32>, tensor<f32>, tensor<f32>) -> (tensor<6xf32>)
  check.expect_almost_eq_const %y0, dense<[-0.3125, -0.5, 0.8125, 0.0625, 1.0, -0.1875]> : tensor<6xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ClipV11_1() {
  %x0 = onnx.Constant dense<[-0.3125, -1.875, 0.8125, 0.0625, 1.4375, -0.1875]> : tensor<6xf32>
  %x1 = onnx.Constant dense<-0.5> : tensor<f32>
  %x2 = onnx.Constant dense<1.0> : tensor<f32>
  %y0 = "onnx.ClipV11"(%x0, %x1, %x2) : (tensor<6xf32>, tensor<f32>, tensor<f32>) -> (tensor<6xf32>)
  check.expect_almost_eq_const %y0, dense<[-0.3125, -0.5, 0.8125, 0.0625, 1.0, -0.1875]> : tensor<6xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ClipV12_1() {
  %x0 = onnx.Constant dense<[-0.3125, -1.875, 0.8125, 0.0625, 1.4375, -0.1875]> : tensor<6xf32>
  %x1 = onnx.Constant dense<-0.5> : tensor<f32>
  %x2 = onnx.Constant dense<1.0> : tensor<f32>
  %y0 = "onnx.ClipV12"(%x0, %x1, %x2) : (tensor<6xf32>, tensor<f32>, tensor<f32>) -> (tensor<6xf32>)
  check.expect_almost_eq_const %y0, dense<[-0.3125, -0.5, 0.8125, 0.0625, 1.0, -0.1875]> : tensor<6xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Clip_2() {
  %x0 = onnx.Constant dense<[-16, -53, -6, 16, 32, 42]> : tensor<6xi8>
  %x2 = onnx.Constant dense<3> : tensor<i8>
  %none = "onnx.NoValue"() {value} : () -> none
  %y0 = "onnx.Clip"(%x0, %none, %x2) : (tensor<6xi8>, none, tensor<i8>) -> (tensor<6xi8>)
  check.expect_eq_const %y0, dense<[-16, -53, -6, 3, 3, 3]> : tensor<6xi8>
  return
}

func.func @Clip_3() {
  %x0 = onnx.Constant dense<[-1.1875, 0.3125, 1.1875]> : tensor<3xf32>
  %x1 = onnx.Constant dense<1.0> : tensor<f32>
  %x2 = onnx.Constant dense<-1.0> : tensor<f32>
  %y0 = "onnx.Clip"(%x0, %x1, %x2) : (tensor<3xf32>, tensor<f32>, tensor<f32>) -> (tensor<3xf32>)
  check.expect_almost_eq_const %y0, dense<[-1.0, -1.0, -1.0]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @ClipV6_1() {
  %x0 = onnx.Constant dense<[-1.0, -0.625, 1.3125, 0.3125, 0.0, 0.6875]> : tensor<6xf32>
  %y0 = "onnx.ClipV6"(%x0) {min = -0.5 : f32, max = 1.0 : f32} : (tensor<6xf32>) -> (tensor<6xf32>)
  check.expect_almost_eq_const %y0, dense<[-0.5, -0.5, 1.0, 0.3125, 0.0, 0.6875]> : tensor<6xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @Cast_1() {
  %x0 = onnx.Constant dense<[-2.75, 0.0, 3.5]> : tensor<3xf32>
  %y0 = "onnx.Cast"(%x0) {to = 6 : si64} : (tensor<3xf32>) -> (tensor<3xi32>)
  check.expect_eq_const %y0, dense<[-2, 0, 3]> : tensor<3xi32>
  return
}

func.func @Cast_2() {
  %x0 = onnx.Constant dense<[-2.75, 0.0, 0x7FC00000]> : tensor<3xf32>
  %y0 = "onnx.Cast"(%x0) {to = 9 : si64} : (tensor<3xf32>) -> (tensor<3xi1>)
  check.expect_eq_const %y0, dense<[true, false, true]> : tensor<3xi1>
  return
}

func.func @Cast_3() {
  %x0 = onnx.Constant dense<[200, -129, 70000]> : tensor<3xi64>
  %y0 = "onnx.Cast"(%x0) {to = 3 : si64} : (tensor<3xi64>) -> (tensor<3xi8>)
  check.expect_eq_const %y0, dense<[-56, 127, 112]> : tensor<3xi8>
  return
}

func.func @CastLike_1() {
  %x0 = onnx.Constant dense<[0.1, 65520.0, 1.0e-08]> : tensor<3xf32>
  %x1 = onnx.Constant dense<[0.0]> : tensor<1xf16>
  %y0 = "onnx.CastLike"(%x0, %x1) : (tensor<3xf32>, tensor<1xf16>) -> (tensor<3xf16>)
  check.expect_eq_const %y0, dense<[0.099975586, 0x7C00, 0.0]> : tensor<3xf16>
  return
}

func.func @Cast_4() {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[0.47, -1.0e+06, 1.0e-07, 1000.0]> : tensor<4xf32>
  %y0 = "onnx.Cast"(%x0) {to = 17 : si64} : (tensor<4xf32>) -> (tensor<4xf8E4M3FN>)
  check.expect_eq_const %y0, dense<[0.46875, -448.0, 0.0, 448.0]> : tensor<4xf8E4M3FN>
  return
}

func.func @Cast_5() {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[0.47, -1.0e+06, 1.0e-07, 1000.0]> : tensor<4xf32>
  %y0 = "onnx.Cast"(%x0) {to = 19 : si64} : (tensor<4xf32>) -> (tensor<4xf8E5M2>)
  check.expect_eq_const %y0, dense<[0.5, -57344.0, 0.0, 1024.0]> : tensor<4xf8E5M2>
  return
}

func.func @Cast_6() {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[0.47, -1.0e+06, 1.0e-07, 1000.0]> : tensor<4xf32>
  %y0 = "onnx.Cast"(%x0) {to = 20 : si64} : (tensor<4xf32>) -> (tensor<4xf8E5M2FNUZ>)
  check.expect_eq_const %y0, dense<[0.5, -57344.0, 0.0, 1024.0]> : tensor<4xf8E5M2FNUZ>
  return
}

func.func @Cast_7() {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[0.47, -1.0e+06]> : tensor<2xf32>
  %y0 = "onnx.Cast"(%x0) {to = 19 : si64, saturate = 0 : si64} : (tensor<2xf32>) -> (tensor<2xf8E5M2>)
  check.expect_eq_const %y0, dense<[0.5, 0xFC]> : tensor<2xf8E5M2>
  return
}

func.func @Cast_8() attributes {torch.onnx_meta.opset_version = 29 : si64} {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[0.47, 3.0, 4.0]> : tensor<3xf32>
  %y0 = "onnx.Cast"(%x0) {to = 24 : si64} : (tensor<3xf32>) -> (tensor<3xf8E8M0FNU>)
  check.expect_eq_const %y0, dense<[0.5, 4.0, 4.0]> : tensor<3xf8E8M0FNU>
  return
}

func.func @BitCast_1() attributes {torch.onnx_meta.opset_version = 29 : si64} {
  // By ONNX's reference evaluator.
  %x0 = onnx.Constant dense<[0.0, 1.875, 1.0]> : tensor<3xf32>
  %y0 = "onnx.BitCast"(%x0) {to = 6 : si64} : (tensor<3xf32>) -> (tensor<3xi32>)
  check.expect_eq_const %y0, dense<[0, 1072693248, 1065353216]> : tensor<3xi32>
  return
}
