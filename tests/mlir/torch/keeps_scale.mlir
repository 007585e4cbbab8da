// A constant with no scale would be left if the op that gives it one were folded.
// RUN: runner run %s --canonicalize | FileCheck %s
// CHECK: dense<[-6.0, 2.0]>
func.func @main() -> !torch.vtensor<[2],f32> {
  %x = torch.vtensor.literal(dense<[7, 11]> : tensor<2xui16>) : !torch.vtensor<[2],ui16>
  %scale = torch.constant.float 2.0
  %zero = torch.constant.int 10
  %q = torch.aten._make_per_tensor_quantized_tensor %x, %scale, %zero : !torch.vtensor<[2],ui16>, !torch.float, !torch.int -> !torch.vtensor<[2],ui16>
  %y = torch.aten.dequantize.self %q : !torch.vtensor<[2],ui16> -> !torch.vtensor<[2],f32>
  return %y : !torch.vtensor<[2],f32>
}
