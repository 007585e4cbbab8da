// Written by tests/oracle/torch_ops.py. The values are PyTorch's.

func.func @quantized_decomposed.quantize_per_tensor_1() {
  %0 = torch.vtensor.literal(dense<[[0.35, 0.45, 0.65, -0.95], [99.0, -99.0, 0.25, 0.15]]> : tensor<2x4xf32>) : !torch.vtensor<[2,4],f32>
  %1 = torch.constant.float 0.1
  %2 = torch.constant.int 3
  %3 = torch.constant.int -100
  %4 = torch.constant.int 100
  %5 = torch.constant.int 1
  %y0 = torch.quantized_decomposed.quantize_per_tensor %0, %1, %2, %3, %4, %5 : !torch.vtensor<[2,4],f32>, !torch.float, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[2,4],si8>
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,4],si8> -> tensor<2x4xi8>
  check.expect_eq_const %6, dense<[[7, 7, 9, -7], [100, -100, 5, 5]]> : tensor<2x4xi8>
  return
}

func.func @quantized_decomposed.quantize_per_tensor.tensor_1() {
  %0 = torch.vtensor.literal(dense<[[0.35, 0.45, 0.65, -0.95], [99.0, -99.0, 0.25, 0.15]]> : tensor<2x4xf32>) : !torch.vtensor<[2,4],f32>
  %1 = torch.vtensor.literal(dense<0.1> : tensor<f32>) : !torch.vtensor<[],f32>
  %2 = torch.vtensor.literal(dense<3> : tensor<si64>) : !torch.vtensor<[],si64>
  %3 = torch.constant.int -100
  %4 = torch.constant.int 100
  %5 = torch.constant.int 1
  %y0 = torch.operator "torch.quantized_decomposed.quantize_per_tensor.tensor"(%0, %1, %2, %3, %4, %5) : (!torch.vtensor<[2,4],f32>, !torch.vtensor<[],f32>, !torch.vtensor<[],si64>, !torch.int, !torch.int, !torch.int) -> (!torch.vtensor<[2,4],si8>)
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,4],si8> -> tensor<2x4xi8>
  check.expect_eq_const %6, dense<[[7, 7, 9, -7], [100, -100, 5, 5]]> : tensor<2x4xi8>
  return
}

func.func @quantized_decomposed.quantize_per_channel_1() {
  %0 = torch.vtensor.literal(dense<[[0.35, 0.45, 0.65, -0.95], [99.0, -99.0, 0.25, 0.15]]> : tensor<2x4xf32>) : !torch.vtensor<[2,4],f32>
  %1 = torch.vtensor.literal(dense<[0.1, 0.3]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %2 = torch.vtensor.literal(dense<[1, -2]> : tensor<2xsi64>) : !torch.vtensor<[2],si64>
  %3 = torch.constant.int 0
  %4 = torch.constant.int -100
  %5 = torch.constant.int 100
  %6 = torch.constant.int 1
  %y0 = torch.quantized_decomposed.quantize_per_channel %0, %1, %2, %3, %4, %5, %6 : !torch.vtensor<[2,4],f32>, !torch.vtensor<[2],f32>, !torch.vtensor<[2],si64>, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[2,4],si8>
  %7 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,4],si8> -> tensor<2x4xi8>
  check.expect_eq_const %7, dense<[[5, 5, 7, -9], [100, -100, -1, -2]]> : tensor<2x4xi8>
  return
}

func.func @quantized_decomposed.dequantize_per_tensor_1() {
  %0 = torch.vtensor.literal(dense<[[-6, 2, 51, 90], [-94, -72, 64, 89]]> : tensor<2x4xsi8>) : !torch.vtensor<[2,4],si8>
  %1 = torch.constant.float 0.1
  %2 = torch.constant.int 3
  %3 = torch.constant.int -100
  %4 = torch.constant.int 100
  %5 = torch.constant.int 1
  %6 = torch.constant.none
  %y0 = torch.quantized_decomposed.dequantize_per_tensor %0, %1, %2, %3, %4, %5, %6 : !torch.vtensor<[2,4],si8>, !torch.float, !torch.int, !torch.int, !torch.int, !torch.int, !torch.none -> !torch.vtensor<[2,4],f32>
  %7 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,4],f32> -> tensor<2x4xf32>
  check.expect_almost_eq_const %7, dense<[[-0.90000004, -0.1, 4.8, 8.7], [-9.7, -7.5, 6.1, 8.6]]> : tensor<2x4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @quantized_decomposed.dequantize_per_tensor.tensor_1() {
  %0 = torch.vtensor.literal(dense<[[-6, 2, 51, 90], [-94, -72, 64, 89]]> : tensor<2x4xsi8>) : !torch.vtensor<[2,4],si8>
  %1 = torch.vtensor.literal(dense<0.1> : tensor<f32>) : !torch.vtensor<[],f32>
  %2 = torch.vtensor.literal(dense<3> : tensor<si64>) : !torch.vtensor<[],si64>
  %3 = torch.constant.int -100
  %4 = torch.constant.int 100
  %5 = torch.constant.int 1
  %6 = torch.constant.none
  %y0 = torch.operator "torch.quantized_decomposed.dequantize_per_tensor.tensor"(%0, %1, %2, %3, %4, %5, %6) : (!torch.vtensor<[2,4],si8>, !torch.vtensor<[],f32>, !torch.vtensor<[],si64>, !torch.int, !torch.int, !torch.int, !torch.none) -> (!torch.vtensor<[2,4],f32>)
  %7 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,4],f32> -> tensor<2x4xf32>
  check.expect_almost_eq_const %7, dense<[[-0.90000004, -0.1, 4.8, 8.7], [-9.7, -7.5, 6.1, 8.6]]> : tensor<2x4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @quantized_decomposed.dequantize_per_channel_1() {
  %0 = torch.vtensor.literal(dense<[[-6, 2, 51, 90], [-94, -72, 64, 89]]> : tensor<2x4xsi8>) : !torch.vtensor<[2,4],si8>
  %1 = torch.vtensor.literal(dense<[0.1, 0.3]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %2 = torch.vtensor.literal(dense<[1, -2]> : tensor<2xsi64>) : !torch.vtensor<[2],si64>
  %3 = torch.constant.int 0
  %4 = torch.constant.int -100
  %5 = torch.constant.int 100
  %6 = torch.constant.int 1
  %7 = torch.constant.none
  %y0 = torch.quantized_decomposed.dequantize_per_channel %0, %1, %2, %3, %4, %5, %6, %7 : !torch.vtensor<[2,4],si8>, !torch.vtensor<[2],f32>, !torch.vtensor<[2],si64>, !torch.int, !torch.int, !torch.int, !torch.int, !torch.none -> !torch.vtensor<[2,4],f32>
  %8 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,4],f32> -> tensor<2x4xf32>
  check.expect_almost_eq_const %8, dense<[[-0.7, 0.1, 5.0, 8.900001], [-27.6, -21.0, 19.800001, 27.300001]]> : tensor<2x4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @quantized_decomposed.quantize_per_channel_group_1() {
  %0 = torch.vtensor.literal(dense<[[0.35, 0.45, 0.65, -0.95], [99.0, -99.0, 0.25, 0.15]]> : tensor<2x4xf32>) : !torch.vtensor<[2,4],f32>
  %1 = torch.vtensor.literal(dense<[[0.0390625, 0.046875], [0.109375, 0.05859375]]> : tensor<2x2xf32>) : !torch.vtensor<[2,2],f32>
  %2 = torch.vtensor.literal(dense<[[-4, 6], [-5, -2]]> : tensor<2x2xsi64>) : !torch.vtensor<[2,2],si64>
  %3 = torch.constant.int -100
  %4 = torch.constant.int 100
  %5 = torch.constant.int 1
  %6 = torch.constant.int 2
  %y0 = torch.quantized_decomposed.quantize_per_channel_group %0, %1, %2, %3, %4, %5, %6 : !torch.vtensor<[2,4],f32>, !torch.vtensor<[2,2],f32>, !torch.vtensor<[2,2],si64>, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[2,4],si8>
  %7 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,4],si8> -> tensor<2x4xi8>
  check.expect_eq_const %7, dense<[[5, 8, 20, -14], [100, -100, 2, 1]]> : tensor<2x4xi8>
  return
}

func.func @quantized_decomposed.dequantize_per_channel_group_1() {
  %0 = torch.vtensor.literal(dense<[[-6, 2, 51, 90], [-94, -72, 64, 89]]> : tensor<2x4xsi8>) : !torch.vtensor<[2,4],si8>
  %1 = torch.vtensor.literal(dense<[[0.0390625, 0.046875], [0.109375, 0.05859375]]> : tensor<2x2xf32>) : !torch.vtensor<[2,2],f32>
  %2 = torch.vtensor.literal(dense<[[-4, 6], [-5, -2]]> : tensor<2x2xsi64>) : !torch.vtensor<[2,2],si64>
  %3 = torch.constant.int -100
  %4 = torch.constant.int 100
  %5 = torch.constant.int 1
  %6 = torch.constant.int 2
  %7 = torch.constant.int 6
  %y0 = torch.quantized_decomposed.dequantize_per_channel_group %0, %1, %2, %3, %4, %5, %6, %7 : !torch.vtensor<[2,4],si8>, !torch.vtensor<[2,2],f32>, !torch.vtensor<[2,2],si64>, !torch.int, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[2,4],f32>
  %8 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,4],f32> -> tensor<2x4xf32>
  check.expect_almost_eq_const %8, dense<[[-0.078125, 0.234375, 2.109375, 3.9375], [-9.734375, -7.328125, 3.8671875, 5.3320312]]> : tensor<2x4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @fake_quantize_per_tensor_affine_1() {
  %0 = torch.vtensor.literal(dense<[[0.35, 0.45, 0.65, -0.95], [99.0, -99.0, 0.25, 0.15]]> : tensor<2x4xf32>) : !torch.vtensor<[2,4],f32>
  %1 = torch.constant.float 0.1
  %2 = torch.constant.int 3
  %3 = torch.constant.int -100
  %4 = torch.constant.int 100
  %y0 = torch.aten.fake_quantize_per_tensor_affine %0, %1, %2, %3, %4 : !torch.vtensor<[2,4],f32>, !torch.float, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[2,4],f32>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,4],f32> -> tensor<2x4xf32>
  check.expect_almost_eq_const %5, dense<[[0.4, 0.4, 0.6, -1.0], [9.7, -10.3, 0.2, 0.2]]> : tensor<2x4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @fake_quantize_per_tensor_affine_cachemask_1() {
  %0 = torch.vtensor.literal(dense<[[0.35, 0.45, 0.65, -0.95], [99.0, -99.0, 0.25, 0.15]]> : tensor<2x4xf32>) : !torch.vtensor<[2,4],f32>
  %1 = torch.constant.float 0.1
  %2 = torch.constant.int 3
  %3 = torch.constant.int -100
  %4 = torch.constant.int 100
  %y0, %y1 = torch.aten.fake_quantize_per_tensor_affine_cachemask %0, %1, %2, %3, %4 : !torch.vtensor<[2,4],f32>, !torch.float, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[2,4],f32>, !torch.vtensor<[2,4],i1>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,4],f32> -> tensor<2x4xf32>
  check.expect_almost_eq_const %5, dense<[[0.4, 0.4, 0.6, -1.0], [9.7, -10.3, 0.2, 0.2]]> : tensor<2x4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %6 = torch_c.to_builtin_tensor %y1 : !torch.vtensor<[2,4],i1> -> tensor<2x4xi1>
  check.expect_eq_const %6, dense<[[true, true, true, true], [false, false, true, true]]> : tensor<2x4xi1>
  return
}

func.func @fake_quantize_per_tensor_affine.tensor_qparams_1() {
  %0 = torch.vtensor.literal(dense<[[0.35, 0.45, 0.65, -0.95], [99.0, -99.0, 0.25, 0.15]]> : tensor<2x4xf32>) : !torch.vtensor<[2,4],f32>
  %1 = torch.vtensor.literal(dense<[0.1]> : tensor<1xf32>) : !torch.vtensor<[1],f32>
  %2 = torch.vtensor.literal(dense<[1]> : tensor<1xsi32>) : !torch.vtensor<[1],si32>
  %3 = torch.constant.int -100
  %4 = torch.constant.int 100
  %y0 = torch.aten.fake_quantize_per_tensor_affine.tensor_qparams %0, %1, %2, %3, %4 : !torch.vtensor<[2,4],f32>, !torch.vtensor<[1],f32>, !torch.vtensor<[1],si32>, !torch.int, !torch.int -> !torch.vtensor<[2,4],f32>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,4],f32> -> tensor<2x4xf32>
  check.expect_almost_eq_const %5, dense<[[0.4, 0.4, 0.6, -1.0], [9.900001, -10.1, 0.2, 0.2]]> : tensor<2x4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @fake_quantize_per_channel_affine_1() {
  %0 = torch.vtensor.literal(dense<[[0.35, 0.45, 0.65, -0.95], [99.0, -99.0, 0.25, 0.15]]> : tensor<2x4xf32>) : !torch.vtensor<[2,4],f32>
  %1 = torch.vtensor.literal(dense<[0.1, 0.3]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %2 = torch.vtensor.literal(dense<[1, -2]> : tensor<2xsi32>) : !torch.vtensor<[2],si32>
  %3 = torch.constant.int 0
  %4 = torch.constant.int -100
  %5 = torch.constant.int 100
  %y0 = torch.aten.fake_quantize_per_channel_affine %0, %1, %2, %3, %4, %5 : !torch.vtensor<[2,4],f32>, !torch.vtensor<[2],f32>, !torch.vtensor<[2],si32>, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[2,4],f32>
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,4],f32> -> tensor<2x4xf32>
  check.expect_almost_eq_const %6, dense<[[0.4, 0.4, 0.6, -1.0], [30.6, -29.400002, 0.3, 0.0]]> : tensor<2x4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @fake_quantize_per_channel_affine_cachemask_1() {
  %0 = torch.vtensor.literal(dense<[[0.35, 0.45, 0.65, -0.95], [99.0, -99.0, 0.25, 0.15]]> : tensor<2x4xf32>) : !torch.vtensor<[2,4],f32>
  %1 = torch.vtensor.literal(dense<[0.1, 0.3]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %2 = torch.vtensor.literal(dense<[1, -2]> : tensor<2xsi32>) : !torch.vtensor<[2],si32>
  %3 = torch.constant.int 0
  %4 = torch.constant.int -100
  %5 = torch.constant.int 100
  %y0, %y1 = torch.aten.fake_quantize_per_channel_affine_cachemask %0, %1, %2, %3, %4, %5 : !torch.vtensor<[2,4],f32>, !torch.vtensor<[2],f32>, !torch.vtensor<[2],si32>, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[2,4],f32>, !torch.vtensor<[2,4],i1>
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,4],f32> -> tensor<2x4xf32>
  check.expect_almost_eq_const %6, dense<[[0.4, 0.4, 0.6, -1.0], [30.6, -29.400002, 0.3, 0.0]]> : tensor<2x4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %7 = torch_c.to_builtin_tensor %y1 : !torch.vtensor<[2,4],i1> -> tensor<2x4xi1>
  check.expect_eq_const %7, dense<[[true, true, true, true], [false, false, true, true]]> : tensor<2x4xi1>
  return
}
