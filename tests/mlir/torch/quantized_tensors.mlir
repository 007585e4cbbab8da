// Tensors whose type is quantized. The values follow from `q = clamp(round(x / scale) + zero_point)`,
// with halves rounded to even.

!real = !torch.vtensor<[2,2],f32>
!ints = !torch.vtensor<[2,2],si8>
!quantized = !torch.vtensor<[2,2],!torch.qint8>

func.func @per_tensor() {
  %scale = torch.constant.float 0.5
  %zero = torch.constant.int 3
  %qint8 = torch.constant.int 12
  %x = torch.vtensor.literal(dense<[[0.25, 0.75], [-1.25, 99.0]]> : tensor<2x2xf32>) : !real
  %q = torch.aten.quantize_per_tensor %x, %scale, %zero, %qint8 : !real, !torch.float, !torch.int, !torch.int -> !quantized
  %stored = torch.aten.int_repr %q : !quantized -> !ints
  %0 = torch_c.to_builtin_tensor %stored : !ints -> tensor<2x2xi8>
  check.expect_eq_const %0, dense<[[3, 5], [1, 127]]> : tensor<2x2xi8>

  %turned = torch.aten.t %q : !quantized -> !quantized
  %positive = torch.aten.relu %turned : !quantized -> !quantized
  %y = torch.aten.dequantize.self %positive : !quantized -> !real
  %1 = torch_c.to_builtin_tensor %y : !real -> tensor<2x2xf32>
  check.expect_eq_const %1, dense<[[0.0, 0.0], [1.0, 62.0]]> : tensor<2x2xf32>

  // torch-mlir's fused product sums the stored values, less their zero points, in i32.
  %made = torch.aten._make_per_tensor_quantized_tensor %stored, %scale, %zero : !ints, !torch.float, !torch.int -> !quantized
  %sums = torch.aten.mm %made, %made : !quantized, !quantized -> !torch.vtensor<[2,2],si32>
  %2 = torch_c.to_builtin_tensor %sums : !torch.vtensor<[2,2],si32> -> tensor<2x2xi32>
  check.expect_eq_const %2, dense<[[-4, 248], [-248, 15372]]> : tensor<2x2xi32>
  return
}

!scales = !torch.vtensor<[2],f32>
!zeros = !torch.vtensor<[2],si64>
func.func @per_channel() {
  %scales = torch.vtensor.literal(dense<[0.5, 2.0]> : tensor<2xf32>) : !scales
  %zeros = torch.vtensor.literal(dense<[1, -1]> : tensor<2xsi64>) : !zeros
  %axis = torch.constant.int 0
  %qint8 = torch.constant.int 12
  %x = torch.vtensor.literal(dense<[[1.0, 2.25], [5.0, -7.0]]> : tensor<2x2xf32>) : !real
  %q = torch.aten.quantize_per_channel %x, %scales, %zeros, %axis, %qint8 : !real, !scales, !zeros, !torch.int, !torch.int -> !quantized
  %stored = torch.aten.int_repr %q : !quantized -> !ints
  %0 = torch_c.to_builtin_tensor %stored : !ints -> tensor<2x2xi8>
  check.expect_eq_const %0, dense<[[3, 5], [1, -5]]> : tensor<2x2xi8>
  %made = torch.aten._make_per_channel_quantized_tensor %stored, %scales, %zeros, %axis : !ints, !scales, !zeros, !torch.int -> !quantized
  %y = torch.aten.dequantize.tensor %made : !quantized -> !real
  %1 = torch_c.to_builtin_tensor %y : !real -> tensor<2x2xf32>
  check.expect_eq_const %1, dense<[[1.0, 2.0], [4.0, -8.0]]> : tensor<2x2xf32>
  return
}
