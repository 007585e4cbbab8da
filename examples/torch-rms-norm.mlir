// A PyTorch RMS norm that gives zeros.
//
// 300 squared is past 65504, the largest f16. So the mean is infinite, and every
// output is 0. The ops run as torch-mlir imports them, with no lowering, so the
// blame falls on the op that you wrote.
//
// Change 300 to 200.

func.func @main(%x: !torch.vtensor<[4],f16>) -> !torch.vtensor<[4],f16> {
  %two = torch.constant.int 2
  %none = torch.constant.none
  %squares = torch.aten.pow.Tensor_Scalar %x, %two
      : !torch.vtensor<[4],f16>, !torch.int -> !torch.vtensor<[4],f16>
  %mean = torch.aten.mean %squares, %none
      : !torch.vtensor<[4],f16>, !torch.none -> !torch.vtensor<[],f16>
  %scale = torch.aten.rsqrt %mean : !torch.vtensor<[],f16> -> !torch.vtensor<[],f16>
  %y = torch.aten.mul.Tensor %x, %scale
      : !torch.vtensor<[4],f16>, !torch.vtensor<[],f16> -> !torch.vtensor<[4],f16>
  return %y : !torch.vtensor<[4],f16>
}

// RUN: runner run %s --input="4xf16=300 20 5 1" | FileCheck %s
// CHECK: dense<[0.0, 0.0, 0.0, 0.0]> : tensor<4xf16>
