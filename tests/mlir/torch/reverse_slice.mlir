// torch-mlir lowers ONNX's Slice to a slice with a negative step. The values are numpy's `x[3:0:-2]`.
func.func @main() {
  %x = torch.vtensor.literal(dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>) : !torch.vtensor<[4],f32>
  %zero = torch.constant.int 0
  %start = torch.constant.int 3
  %step = torch.constant.int -2
  %y = torch.aten.slice.Tensor %x, %zero, %start, %zero, %step : !torch.vtensor<[4],f32>, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[2],f32>
  %t = torch_c.to_builtin_tensor %y : !torch.vtensor<[2],f32> -> tensor<2xf32>
  check.expect_eq_const %t, dense<[4.0, 2.0]> : tensor<2xf32>
  return
}
