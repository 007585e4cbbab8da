// The minimum of NaN and of signed zeros.
//
// stablehlo.minimum is not C's fminf. One NaN makes the minimum of its
// row NaN (0x7E00 in f16), and -0.0 counts as less than 0.0.
//
// Edit the rows beside "Argument 0", or type "edge" there.

func.func @main(%rows: tensor<3x3xf16>) -> tensor<3xf16> {
  %infinity = stablehlo.constant dense<0x7C00> : tensor<f16>
  %least = stablehlo.reduce(%rows init: %infinity)
      applies stablehlo.minimum across dimensions = [1]
      : (tensor<3x3xf16>, tensor<f16>) -> tensor<3xf16>
  return %least : tensor<3xf16>
}

// RUN: runner run %s --input="3x3xf16=6 -2.5 1  8 nan -4  0 -0.0 5" | FileCheck %s
// CHECK: dense<[-2.5, 0x7E00, -0.0]> : tensor<3xf16>
