// Written by tests/oracle/torch_ops.py. The values are PyTorch's.

func.func @add.Tensor_2() {
  %0 = torch.vtensor.literal(dense<[-5, -4]> : tensor<2xsi32>) : !torch.vtensor<[2],si32>
  %1 = torch.vtensor.literal(dense<[7, -1]> : tensor<2xsi64>) : !torch.vtensor<[2],si64>
  %2 = torch.constant.int 1
  %y0 = torch.aten.add.Tensor %0, %1, %2 : !torch.vtensor<[2],si32>, !torch.vtensor<[2],si64>, !torch.int -> !torch.vtensor
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<2xi64>
  check.expect_eq_const %3, dense<[2, -5]> : tensor<2xi64>
  return
}

func.func @mul.Tensor_2() {
  %0 = torch.vtensor.literal(dense<[-5, -4]> : tensor<2xsi32>) : !torch.vtensor<[2],si32>
  %1 = torch.vtensor.literal(dense<[7, -1]> : tensor<2xsi64>) : !torch.vtensor<[2],si64>
  %y0 = torch.aten.mul.Tensor %0, %1 : !torch.vtensor<[2],si32>, !torch.vtensor<[2],si64> -> !torch.vtensor
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<2xi64>
  check.expect_eq_const %2, dense<[-35, 4]> : tensor<2xi64>
  return
}

func.func @add.Tensor_3() {
  %0 = torch.vtensor.literal(dense<[-4, 6]> : tensor<2xsi32>) : !torch.vtensor<[2],si32>
  %1 = torch.vtensor.literal(dense<-5> : tensor<si64>) : !torch.vtensor<[],si64>
  %2 = torch.constant.int 1
  %y0 = torch.aten.add.Tensor %0, %1, %2 : !torch.vtensor<[2],si32>, !torch.vtensor<[],si64>, !torch.int -> !torch.vtensor
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<2xi32>
  check.expect_eq_const %3, dense<[-9, 1]> : tensor<2xi32>
  return
}

func.func @mul.Tensor_3() {
  %0 = torch.vtensor.literal(dense<[-4, 6]> : tensor<2xsi32>) : !torch.vtensor<[2],si32>
  %1 = torch.vtensor.literal(dense<-5> : tensor<si64>) : !torch.vtensor<[],si64>
  %y0 = torch.aten.mul.Tensor %0, %1 : !torch.vtensor<[2],si32>, !torch.vtensor<[],si64> -> !torch.vtensor
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<2xi32>
  check.expect_eq_const %2, dense<[20, -30]> : tensor<2xi32>
  return
}

func.func @add.Tensor_4() {
  %0 = torch.vtensor.literal(dense<[-2, 3]> : tensor<2xsi8>) : !torch.vtensor<[2],si8>
  %1 = torch.vtensor.literal(dense<[140, 21]> : tensor<2xui8>) : !torch.vtensor<[2],ui8>
  %2 = torch.constant.int 1
  %y0 = torch.aten.add.Tensor %0, %1, %2 : !torch.vtensor<[2],si8>, !torch.vtensor<[2],ui8>, !torch.int -> !torch.vtensor
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<2xi16>
  check.expect_eq_const %3, dense<[138, 24]> : tensor<2xi16>
  return
}

func.func @mul.Tensor_4() {
  %0 = torch.vtensor.literal(dense<[-2, 3]> : tensor<2xsi8>) : !torch.vtensor<[2],si8>
  %1 = torch.vtensor.literal(dense<[140, 21]> : tensor<2xui8>) : !torch.vtensor<[2],ui8>
  %y0 = torch.aten.mul.Tensor %0, %1 : !torch.vtensor<[2],si8>, !torch.vtensor<[2],ui8> -> !torch.vtensor
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<2xi16>
  check.expect_eq_const %2, dense<[-280, 63]> : tensor<2xi16>
  return
}

func.func @add.Tensor_5() {
  %0 = torch.vtensor.literal(dense<[-9, 7]> : tensor<2xsi64>) : !torch.vtensor<[2],si64>
  %1 = torch.vtensor.literal(dense<[1.0, 1.3125]> : tensor<2xf16>) : !torch.vtensor<[2],f16>
  %2 = torch.constant.int 1
  %y0 = torch.aten.add.Tensor %0, %1, %2 : !torch.vtensor<[2],si64>, !torch.vtensor<[2],f16>, !torch.int -> !torch.vtensor
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<2xf16>
  check.expect_eq_const %3, dense<[-8.0, 8.3125]> : tensor<2xf16>
  return
}

func.func @mul.Tensor_5() {
  %0 = torch.vtensor.literal(dense<[-9, 7]> : tensor<2xsi64>) : !torch.vtensor<[2],si64>
  %1 = torch.vtensor.literal(dense<[1.0, 1.3125]> : tensor<2xf16>) : !torch.vtensor<[2],f16>
  %y0 = torch.aten.mul.Tensor %0, %1 : !torch.vtensor<[2],si64>, !torch.vtensor<[2],f16> -> !torch.vtensor
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<2xf16>
  check.expect_eq_const %2, dense<[-9.0, 9.1875]> : tensor<2xf16>
  return
}

func.func @add.Tensor_6() {
  %0 = torch.vtensor.literal(dense<[1, 6]> : tensor<2xsi64>) : !torch.vtensor<[2],si64>
  %1 = torch.vtensor.literal(dense<-0.6875> : tensor<f64>) : !torch.vtensor<[],f64>
  %2 = torch.constant.int 1
  %y0 = torch.aten.add.Tensor %0, %1, %2 : !torch.vtensor<[2],si64>, !torch.vtensor<[],f64>, !torch.int -> !torch.vtensor
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<2xf64>
  check.expect_almost_eq_const %3, dense<[0.3125, 5.3125]> : tensor<2xf64>, tolerance = 1.0e-12, rtol = 1.0e-12
  return
}

func.func @mul.Tensor_6() {
  %0 = torch.vtensor.literal(dense<[1, 6]> : tensor<2xsi64>) : !torch.vtensor<[2],si64>
  %1 = torch.vtensor.literal(dense<-0.6875> : tensor<f64>) : !torch.vtensor<[],f64>
  %y0 = torch.aten.mul.Tensor %0, %1 : !torch.vtensor<[2],si64>, !torch.vtensor<[],f64> -> !torch.vtensor
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<2xf64>
  check.expect_almost_eq_const %2, dense<[-0.6875, -4.125]> : tensor<2xf64>, tolerance = 1.0e-12, rtol = 1.0e-12
  return
}

func.func @add.Tensor_7() {
  %0 = torch.vtensor.literal(dense<[-0.25, 1.125]> : tensor<2xf16>) : !torch.vtensor<[2],f16>
  %1 = torch.vtensor.literal(dense<[-1.5625, -0.8125]> : tensor<2xbf16>) : !torch.vtensor<[2],bf16>
  %2 = torch.constant.int 1
  %y0 = torch.aten.add.Tensor %0, %1, %2 : !torch.vtensor<[2],f16>, !torch.vtensor<[2],bf16>, !torch.int -> !torch.vtensor
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<2xf32>
  check.expect_almost_eq_const %3, dense<[-1.8125, 0.3125]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @mul.Tensor_7() {
  %0 = torch.vtensor.literal(dense<[-0.25, 1.125]> : tensor<2xf16>) : !torch.vtensor<[2],f16>
  %1 = torch.vtensor.literal(dense<[-1.5625, -0.8125]> : tensor<2xbf16>) : !torch.vtensor<[2],bf16>
  %y0 = torch.aten.mul.Tensor %0, %1 : !torch.vtensor<[2],f16>, !torch.vtensor<[2],bf16> -> !torch.vtensor
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<2xf32>
  check.expect_almost_eq_const %2, dense<[0.390625, -0.9140625]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @add.Tensor_8() {
  %0 = torch.vtensor.literal(dense<[-1.5625, -0.1875]> : tensor<2xf16>) : !torch.vtensor<[2],f16>
  %1 = torch.vtensor.literal(dense<1.875> : tensor<f64>) : !torch.vtensor<[],f64>
  %2 = torch.constant.int 1
  %y0 = torch.aten.add.Tensor %0, %1, %2 : !torch.vtensor<[2],f16>, !torch.vtensor<[],f64>, !torch.int -> !torch.vtensor
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<2xf16>
  check.expect_eq_const %3, dense<[0.3125, 1.6875]> : tensor<2xf16>
  return
}

func.func @mul.Tensor_8() {
  %0 = torch.vtensor.literal(dense<[-1.5625, -0.1875]> : tensor<2xf16>) : !torch.vtensor<[2],f16>
  %1 = torch.vtensor.literal(dense<1.875> : tensor<f64>) : !torch.vtensor<[],f64>
  %y0 = torch.aten.mul.Tensor %0, %1 : !torch.vtensor<[2],f16>, !torch.vtensor<[],f64> -> !torch.vtensor
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<2xf16>
  check.expect_eq_const %2, dense<[-2.9296875, -0.3515625]> : tensor<2xf16>
  return
}

func.func @add.Tensor_9() {
  %0 = torch.vtensor.literal(dense<[false, false, false, true]> : tensor<4xi1>) : !torch.vtensor<[4],i1>
  %1 = torch.vtensor.literal(dense<[false, true, false, false]> : tensor<4xi1>) : !torch.vtensor<[4],i1>
  %2 = torch.constant.int 1
  %y0 = torch.aten.add.Tensor %0, %1, %2 : !torch.vtensor<[4],i1>, !torch.vtensor<[4],i1>, !torch.int -> !torch.vtensor
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<4xi1>
  check.expect_eq_const %3, dense<[false, true, false, true]> : tensor<4xi1>
  return
}

func.func @mul.Tensor_9() {
  %0 = torch.vtensor.literal(dense<[false, false, false, true]> : tensor<4xi1>) : !torch.vtensor<[4],i1>
  %1 = torch.vtensor.literal(dense<[false, true, false, false]> : tensor<4xi1>) : !torch.vtensor<[4],i1>
  %y0 = torch.aten.mul.Tensor %0, %1 : !torch.vtensor<[4],i1>, !torch.vtensor<[4],i1> -> !torch.vtensor
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<4xi1>
  check.expect_eq_const %2, dense<[false, false, false, false]> : tensor<4xi1>
  return
}

func.func @add.Tensor_10() {
  %0 = torch.vtensor.literal(dense<[true, false]> : tensor<2xi1>) : !torch.vtensor<[2],i1>
  %1 = torch.vtensor.literal(dense<[-4, 0]> : tensor<2xsi16>) : !torch.vtensor<[2],si16>
  %2 = torch.constant.int 1
  %y0 = torch.aten.add.Tensor %0, %1, %2 : !torch.vtensor<[2],i1>, !torch.vtensor<[2],si16>, !torch.int -> !torch.vtensor
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<2xi16>
  check.expect_eq_const %3, dense<[-3, 0]> : tensor<2xi16>
  return
}

func.func @mul.Tensor_10() {
  %0 = torch.vtensor.literal(dense<[true, false]> : tensor<2xi1>) : !torch.vtensor<[2],i1>
  %1 = torch.vtensor.literal(dense<[-4, 0]> : tensor<2xsi16>) : !torch.vtensor<[2],si16>
  %y0 = torch.aten.mul.Tensor %0, %1 : !torch.vtensor<[2],i1>, !torch.vtensor<[2],si16> -> !torch.vtensor
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<2xi16>
  check.expect_eq_const %2, dense<[-4, 0]> : tensor<2xi16>
  return
}

func.func @add.Tensor_11() {
  %0 = torch.vtensor.literal(dense<[-0.0625, -1.5625]> : tensor<2xf64>) : !torch.vtensor<[2],f64>
  %1 = torch.vtensor.literal(dense<[(1.875, 1.8125), (0.9375, -1.6875)]> : tensor<2xcomplex<f32>>) : !torch.vtensor<[2],complex<f32>>
  %2 = torch.constant.int 1
  %y0 = torch.aten.add.Tensor %0, %1, %2 : !torch.vtensor<[2],f64>, !torch.vtensor<[2],complex<f32>>, !torch.int -> !torch.vtensor
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<2xcomplex<f64>>
  check.expect_eq_const %3, dense<[(1.8125, 1.8125), (-0.625, -1.6875)]> : tensor<2xcomplex<f64>>
  return
}

func.func @mul.Tensor_11() {
  %0 = torch.vtensor.literal(dense<[-0.0625, -1.5625]> : tensor<2xf64>) : !torch.vtensor<[2],f64>
  %1 = torch.vtensor.literal(dense<[(1.875, 1.8125), (0.9375, -1.6875)]> : tensor<2xcomplex<f32>>) : !torch.vtensor<[2],complex<f32>>
  %y0 = torch.aten.mul.Tensor %0, %1 : !torch.vtensor<[2],f64>, !torch.vtensor<[2],complex<f32>> -> !torch.vtensor
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<2xcomplex<f64>>
  check.expect_eq_const %2, dense<[(-0.1171875, -0.11328125), (-1.46484375, 2.63671875)]> : tensor<2xcomplex<f64>>
  return
}

func.func @add.Scalar_2() {
  %0 = torch.vtensor.literal(dense<[-0.17126465, 0.0, 1.3701172, 2.3984375, -2.5683594, -1.9697266, 1.7128906, 2.3984375]> : tensor<8xf16>) : !torch.vtensor<[8],f16>
  %1 = torch.constant.float 0.3333333333333333
  %2 = torch.constant.int 1
  %y0 = torch.aten.add.Scalar %0, %1, %2 : !torch.vtensor<[8],f16>, !torch.float, !torch.int -> !torch.vtensor
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<8xf16>
  check.expect_eq_const %3, dense<[0.1619873, 0.33325195, 1.703125, 2.7324219, -2.234375, -1.6367188, 2.046875, 2.7324219]> : tensor<8xf16>
  return
}

func.func @mul.Scalar_3() {
  %0 = torch.vtensor.literal(dense<[-0.17126465, 0.0, 1.3701172, 2.3984375, -2.5683594, -1.9697266, 1.7128906, 2.3984375]> : tensor<8xf16>) : !torch.vtensor<[8],f16>
  %1 = torch.constant.float 0.3333333333333333
  %y0 = torch.aten.mul.Scalar %0, %1 : !torch.vtensor<[8],f16>, !torch.float -> !torch.vtensor
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<8xf16>
  check.expect_eq_const %2, dense<[-0.05709839, 0.0, 0.4567871, 0.7993164, -0.85595703, -0.6567383, 0.5708008, 0.7993164]> : tensor<8xf16>
  return
}

func.func @div.Scalar_3() {
  %0 = torch.vtensor.literal(dense<[-0.17126465, 0.0, 1.3701172, 2.3984375, -2.5683594, -1.9697266, 1.7128906, 2.3984375]> : tensor<8xf16>) : !torch.vtensor<[8],f16>
  %1 = torch.constant.float 0.3333333333333333
  %y0 = torch.aten.div.Scalar %0, %1 : !torch.vtensor<[8],f16>, !torch.float -> !torch.vtensor
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<8xf16>
  check.expect_eq_const %2, dense<[-0.5136719, 0.0, 4.109375, 7.1953125, -7.703125, -5.9101562, 5.140625, 7.1953125]> : tensor<8xf16>
  return
}

func.func @exp_2() {
  %0 = torch.vtensor.literal(dense<[-0.17126465, 0.0, 1.3701172, 2.3984375, -2.5683594, -1.9697266, 1.7128906, 2.3984375]> : tensor<8xf16>) : !torch.vtensor<[8],f16>
  %y0 = torch.aten.exp %0 : !torch.vtensor<[8],f16> -> !torch.vtensor
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<8xf16>
  check.expect_eq_const %1, dense<[0.84277344, 1.0, 3.9355469, 11.0078125, 0.076660156, 0.13952637, 5.546875, 11.0078125]> : tensor<8xf16>
  return
}

func.func @gelu_1() {
  %0 = torch.vtensor.literal(dense<[-0.17126465, 0.0, 1.3701172, 2.3984375, -2.5683594, -1.9697266, 1.7128906, 2.3984375]> : tensor<8xf16>) : !torch.vtensor<[8],f16>
  %1 = torch.constant.str "none"
  %y0 = torch.aten.gelu %0, %1 : !torch.vtensor<[8],f16>, !torch.str -> !torch.vtensor
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<8xf16>
  check.expect_eq_const %2, dense<[-0.07397461, 0.0, 1.2529297, 2.3789062, -0.013122559, -0.04812622, 1.6386719, 2.3789062]> : tensor<8xf16>
  return
}

func.func @silu_1() {
  %0 = torch.vtensor.literal(dense<[-0.17126465, 0.0, 1.3701172, 2.3984375, -2.5683594, -1.9697266, 1.7128906, 2.3984375]> : tensor<8xf16>) : !torch.vtensor<[8],f16>
  %y0 = torch.aten.silu %0 : !torch.vtensor<[8],f16> -> !torch.vtensor
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<8xf16>
  check.expect_eq_const %1, dense<[-0.078308105, 0.0, 1.0927734, 2.1992188, -0.18286133, -0.24108887, 1.4511719, 2.1992188]> : tensor<8xf16>
  return
}

func.func @softmax.int_1() {
  %0 = torch.vtensor.literal(dense<[-0.17126465, 0.0, 1.3701172, 2.3984375, -2.5683594, -1.9697266, 1.7128906, 2.3984375]> : tensor<8xf16>) : !torch.vtensor<[8],f16>
  %1 = torch.constant.int 0
  %2 = torch.constant.none
  %y0 = torch.aten.softmax.int %0, %1, %2 : !torch.vtensor<[8],f16>, !torch.int, !torch.none -> !torch.vtensor
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<8xf16>
  check.expect_eq_const %3, dense<[0.025115967, 0.029800415, 0.11730957, 0.328125, 0.0022850037, 0.00415802, 0.1652832, 0.328125]> : tensor<8xf16>
  return
}

func.func @cumsum_1() {
  %0 = torch.vtensor.literal(dense<[-0.17126465, 0.0, 1.3701172, 2.3984375, -2.5683594, -1.9697266, 1.7128906, 2.3984375]> : tensor<8xf16>) : !torch.vtensor<[8],f16>
  %1 = torch.constant.int 0
  %2 = torch.constant.none
  %y0 = torch.aten.cumsum %0, %1, %2 : !torch.vtensor<[8],f16>, !torch.int, !torch.none -> !torch.vtensor
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<8xf16>
  check.expect_eq_const %3, dense<[-0.17126465, -0.17126465, 1.1992188, 3.5976562, 1.0292969, -0.94091797, 0.77197266, 3.1699219]> : tensor<8xf16>
  return
}

func.func @add.Scalar_3() {
  %0 = torch.vtensor.literal(dense<[-0.17089844, 0.0, 1.3671875, 2.40625, -2.5625, -1.96875, 1.7109375, 2.40625]> : tensor<8xbf16>) : !torch.vtensor<[8],bf16>
  %1 = torch.constant.float 0.3333333333333333
  %2 = torch.constant.int 1
  %y0 = torch.aten.add.Scalar %0, %1, %2 : !torch.vtensor<[8],bf16>, !torch.float, !torch.int -> !torch.vtensor
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<8xbf16>
  check.expect_eq_const %3, dense<[0.16308594, 0.33398438, 1.703125, 2.734375, -2.234375, -1.6328125, 2.046875, 2.734375]> : tensor<8xbf16>
  return
}

func.func @mul.Scalar_4() {
  %0 = torch.vtensor.literal(dense<[-0.17089844, 0.0, 1.3671875, 2.40625, -2.5625, -1.96875, 1.7109375, 2.40625]> : tensor<8xbf16>) : !torch.vtensor<[8],bf16>
  %1 = torch.constant.float 0.3333333333333333
  %y0 = torch.aten.mul.Scalar %0, %1 : !torch.vtensor<[8],bf16>, !torch.float -> !torch.vtensor
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<8xbf16>
  check.expect_eq_const %2, dense<[-0.056884766, 0.0, 0.45507812, 0.80078125, -0.85546875, -0.65625, 0.5703125, 0.80078125]> : tensor<8xbf16>
  return
}

func.func @div.Scalar_4() {
  %0 = torch.vtensor.literal(dense<[-0.17089844, 0.0, 1.3671875, 2.40625, -2.5625, -1.96875, 1.7109375, 2.40625]> : tensor<8xbf16>) : !torch.vtensor<[8],bf16>
  %1 = torch.constant.float 0.3333333333333333
  %y0 = torch.aten.div.Scalar %0, %1 : !torch.vtensor<[8],bf16>, !torch.float -> !torch.vtensor
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<8xbf16>
  check.expect_eq_const %2, dense<[-0.51171875, 0.0, 4.09375, 7.21875, -7.6875, -5.90625, 5.125, 7.21875]> : tensor<8xbf16>
  return
}

func.func @exp_3() {
  %0 = torch.vtensor.literal(dense<[-0.17089844, 0.0, 1.3671875, 2.40625, -2.5625, -1.96875, 1.7109375, 2.40625]> : tensor<8xbf16>) : !torch.vtensor<[8],bf16>
  %y0 = torch.aten.exp %0 : !torch.vtensor<[8],bf16> -> !torch.vtensor
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<8xbf16>
  check.expect_eq_const %1, dense<[0.84375, 1.0, 3.921875, 11.0625, 0.07714844, 0.13964844, 5.53125, 11.0625]> : tensor<8xbf16>
  return
}

func.func @gelu_2() {
  %0 = torch.vtensor.literal(dense<[-0.17089844, 0.0, 1.3671875, 2.40625, -2.5625, -1.96875, 1.7109375, 2.40625]> : tensor<8xbf16>) : !torch.vtensor<[8],bf16>
  %1 = torch.constant.str "none"
  %y0 = torch.aten.gelu %0, %1 : !torch.vtensor<[8],bf16>, !torch.str -> !torch.vtensor
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<8xbf16>
  check.expect_eq_const %2, dense<[-0.07373047, 0.0, 1.25, 2.390625, -0.013305664, -0.048095703, 1.6328125, 2.390625]> : tensor<8xbf16>
  return
}

func.func @silu_2() {
  %0 = torch.vtensor.literal(dense<[-0.17089844, 0.0, 1.3671875, 2.40625, -2.5625, -1.96875, 1.7109375, 2.40625]> : tensor<8xbf16>) : !torch.vtensor<[8],bf16>
  %y0 = torch.aten.silu %0 : !torch.vtensor<[8],bf16> -> !torch.vtensor
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<8xbf16>
  check.expect_eq_const %1, dense<[-0.078125, 0.0, 1.0859375, 2.203125, -0.18359375, -0.24121094, 1.4453125, 2.203125]> : tensor<8xbf16>
  return
}

func.func @softmax.int_2() {
  %0 = torch.vtensor.literal(dense<[-0.17089844, 0.0, 1.3671875, 2.40625, -2.5625, -1.96875, 1.7109375, 2.40625]> : tensor<8xbf16>) : !torch.vtensor<[8],bf16>
  %1 = torch.constant.int 0
  %2 = torch.constant.none
  %y0 = torch.aten.softmax.int %0, %1, %2 : !torch.vtensor<[8],bf16>, !torch.int, !torch.none -> !torch.vtensor
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<8xbf16>
  check.expect_eq_const %3, dense<[0.025024414, 0.029663086, 0.11621094, 0.33007812, 0.0022888184, 0.0041503906, 0.1640625, 0.33007812]> : tensor<8xbf16>
  return
}

func.func @cumsum_2() {
  %0 = torch.vtensor.literal(dense<[-0.17089844, 0.0, 1.3671875, 2.40625, -2.5625, -1.96875, 1.7109375, 2.40625]> : tensor<8xbf16>) : !torch.vtensor<[8],bf16>
  %1 = torch.constant.int 0
  %2 = torch.constant.none
  %y0 = torch.aten.cumsum %0, %1, %2 : !torch.vtensor<[8],bf16>, !torch.int, !torch.none -> !torch.vtensor
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<8xbf16>
  check.expect_eq_const %3, dense<[-0.17089844, -0.17089844, 1.1953125, 3.609375, 1.0390625, -0.9296875, 0.78125, 3.1875]> : tensor<8xbf16>
  return
}

func.func @eq.Scalar_2() {
  %0 = torch.vtensor.literal(dense<[0.33325195]> : tensor<1xf16>) : !torch.vtensor<[1],f16>
  %1 = torch.constant.float 0.3333333333333333
  %y0 = torch.aten.eq.Scalar %0, %1 : !torch.vtensor<[1],f16>, !torch.float -> !torch.vtensor
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<1xi1>
  check.expect_eq_const %2, dense<[true]> : tensor<1xi1>
  return
}

func.func @add.Scalar_4() {
  %0 = torch.vtensor.literal(dense<[true, false, true]> : tensor<3xi1>) : !torch.vtensor<[3],i1>
  %1 = torch.constant.int 2
  %2 = torch.constant.int 1
  %y0 = torch.aten.add.Scalar %0, %1, %2 : !torch.vtensor<[3],i1>, !torch.int, !torch.int -> !torch.vtensor
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<3xi64>
  check.expect_eq_const %3, dense<[3, 2, 3]> : tensor<3xi64>
  return
}

func.func @mul.Scalar_5() {
  %0 = torch.vtensor.literal(dense<[true, false, true]> : tensor<3xi1>) : !torch.vtensor<[3],i1>
  %1 = torch.constant.int 2
  %y0 = torch.aten.mul.Scalar %0, %1 : !torch.vtensor<[3],i1>, !torch.int -> !torch.vtensor
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<3xi64>
  check.expect_eq_const %2, dense<[2, 0, 2]> : tensor<3xi64>
  return
}

func.func @add.Scalar_5() {
  %0 = torch.vtensor.literal(dense<[9, 3, 7]> : tensor<3xsi32>) : !torch.vtensor<[3],si32>
  %1 = torch.constant.float 2.5
  %2 = torch.constant.int 1
  %y0 = torch.aten.add.Scalar %0, %1, %2 : !torch.vtensor<[3],si32>, !torch.float, !torch.int -> !torch.vtensor
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<3xf32>
  check.expect_almost_eq_const %3, dense<[11.5, 5.5, 9.5]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @clamp_min_2() {
  %0 = torch.vtensor.literal(dense<[9, 3, 7]> : tensor<3xsi32>) : !torch.vtensor<[3],si32>
  %1 = torch.constant.float 2.5
  %y0 = torch.aten.clamp_min %0, %1 : !torch.vtensor<[3],si32>, !torch.float -> !torch.vtensor
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<3xf32>
  check.expect_almost_eq_const %2, dense<[9.0, 3.0, 7.0]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @pow.Tensor_Scalar_8() {
  %0 = torch.vtensor.literal(dense<[9, 3, 7]> : tensor<3xsi32>) : !torch.vtensor<[3],si32>
  %1 = torch.constant.float 2.5
  %y0 = torch.aten.pow.Tensor_Scalar %0, %1 : !torch.vtensor<[3],si32>, !torch.float -> !torch.vtensor
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<3xf32>
  check.expect_almost_eq_const %2, dense<[243.0, 15.588457, 129.64182]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @div.Tensor_3() {
  %0 = torch.vtensor.literal(dense<[-6, -3]> : tensor<2xsi64>) : !torch.vtensor<[2],si64>
  %1 = torch.vtensor.literal(dense<[9, 4]> : tensor<2xsi64>) : !torch.vtensor<[2],si64>
  %y0 = torch.aten.div.Tensor %0, %1 : !torch.vtensor<[2],si64>, !torch.vtensor<[2],si64> -> !torch.vtensor
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<2xf32>
  check.expect_almost_eq_const %2, dense<[-0.6666667, -0.75]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @sqrt_2() {
  %0 = torch.vtensor.literal(dense<[5, 3, 2]> : tensor<3xsi8>) : !torch.vtensor<[3],si8>
  %y0 = torch.aten.sqrt %0 : !torch.vtensor<[3],si8> -> !torch.vtensor
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<3xf32>
  check.expect_almost_eq_const %1, dense<[2.236068, 1.7320508, 1.4142135]> : tensor<3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @sum_1() {
  %0 = torch.vtensor.literal(dense<[5, 3, 2]> : tensor<3xsi8>) : !torch.vtensor<[3],si8>
  %1 = torch.constant.none
  %y0 = torch.aten.sum %0, %1 : !torch.vtensor<[3],si8>, !torch.none -> !torch.vtensor
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<i64>
  check.expect_eq_const %2, dense<10> : tensor<i64>
  return
}

func.func @prod_1() {
  %0 = torch.vtensor.literal(dense<[5, 3, 2]> : tensor<3xsi8>) : !torch.vtensor<[3],si8>
  %1 = torch.constant.none
  %y0 = torch.aten.prod %0, %1 : !torch.vtensor<[3],si8>, !torch.none -> !torch.vtensor
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<i64>
  check.expect_eq_const %2, dense<30> : tensor<i64>
  return
}

func.func @sum_2() {
  %0 = torch.vtensor.literal(dense<[2048.0, 1.0, 1.0, 1.0, 1.0]> : tensor<5xf16>) : !torch.vtensor<[5],f16>
  %1 = torch.constant.none
  %y0 = torch.aten.sum %0, %1 : !torch.vtensor<[5],f16>, !torch.none -> !torch.vtensor
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<f16>
  check.expect_eq_const %2, dense<2052.0> : tensor<f16>
  return
}

func.func @mean_1() {
  %0 = torch.vtensor.literal(dense<[2048.0, 1.0, 1.0, 1.0, 1.0]> : tensor<5xf16>) : !torch.vtensor<[5],f16>
  %1 = torch.constant.none
  %y0 = torch.aten.mean %0, %1 : !torch.vtensor<[5],f16>, !torch.none -> !torch.vtensor
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<f16>
  check.expect_eq_const %2, dense<410.5> : tensor<f16>
  return
}

func.func @cumsum_3() {
  %0 = torch.vtensor.literal(dense<[1.6777216e+07, 1.0, 1.0, -1.6777216e+07]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %1 = torch.constant.int 0
  %2 = torch.constant.none
  %y0 = torch.aten.cumsum %0, %1, %2 : !torch.vtensor<[4],f32>, !torch.int, !torch.none -> !torch.vtensor
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<4xf32>
  check.expect_almost_eq_const %3, dense<[1.6777216e+07, 1.6777216e+07, 1.6777218e+07, 2.0]> : tensor<4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @mm_1() {
  %0 = torch.vtensor.literal(dense<[[2048.0, 1.0, 1.0]]> : tensor<1x3xf16>) : !torch.vtensor<[1,3],f16>
  %1 = torch.vtensor.literal(dense<[[1.0], [1.0], [1.0]]> : tensor<3x1xf16>) : !torch.vtensor<[3,1],f16>
  %y0 = torch.aten.mm %0, %1 : !torch.vtensor<[1,3],f16>, !torch.vtensor<[3,1],f16> -> !torch.vtensor
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<1x1xf16>
  check.expect_eq_const %2, dense<[[2050.0]]> : tensor<1x1xf16>
  return
}

func.func @layer_norm_1() {
  %0 = torch.vtensor.literal(dense<[-0.17126465, 0.0, 1.3701172, 2.3984375, -2.5683594, -1.9697266, 1.7128906, 2.3984375]> : tensor<8xf16>) : !torch.vtensor<[8],f16>
  %1 = torch.constant.int 8
  %2 = torch.prim.ListConstruct %1 : (!torch.int) -> !torch.list<int>
  %3 = torch.constant.none
  %4 = torch.constant.float 1.0e-05
  %5 = torch.constant.bool true
  %y0 = torch.aten.layer_norm %0, %2, %3, %3, %4, %5 : !torch.vtensor<[8],f16>, !torch.list<int>, !torch.none, !torch.none, !torch.float, !torch.bool -> !torch.vtensor
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<8xf16>
  check.expect_eq_const %6, dense<[-0.3173828, -0.22167969, 0.5449219, 1.1201172, -1.6582031, -1.3232422, 0.7363281, 1.1201172]> : tensor<8xf16>
  return
}

func.func @cat_1() {
  %0 = torch.vtensor.literal(dense<[-1, 2]> : tensor<2xsi32>) : !torch.vtensor<[2],si32>
  %1 = torch.vtensor.literal(dense<[-0.1875]> : tensor<1xf16>) : !torch.vtensor<[1],f16>
  %2 = torch.prim.ListConstruct %0, %1 : (!torch.vtensor<[2],si32>, !torch.vtensor<[1],f16>) -> !torch.list<vtensor>
  %3 = torch.constant.int 0
  %y0 = torch.aten.cat %2, %3 : !torch.list<vtensor>, !torch.int -> !torch.vtensor
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<3xf16>
  check.expect_eq_const %4, dense<[-1.0, 2.0, -0.1875]> : tensor<3xf16>
  return
}

func.func @full_1() {
  %0 = torch.constant.int 2
  %1 = torch.prim.ListConstruct %0 : (!torch.int) -> !torch.list<int>
  %2 = torch.constant.float 1.5
  %3 = torch.constant.none
  %y0 = torch.aten.full %1, %2, %3, %3, %3, %3 : !torch.list<int>, !torch.float, !torch.none, !torch.none, !torch.none, !torch.none -> !torch.vtensor
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<2xf32>
  check.expect_almost_eq_const %4, dense<[1.5, 1.5]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @arange_1() {
  %0 = torch.constant.int 3
  %1 = torch.constant.none
  %y0 = torch.aten.arange %0, %1, %1, %1, %1 : !torch.int, !torch.none, !torch.none, !torch.none, !torch.none -> !torch.vtensor
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor -> tensor<3xi64>
  check.expect_eq_const %2, dense<[0, 1, 2]> : tensor<3xi64>
  return
}
