// RUN: runner run %s --split-input-file | FileCheck %s
// RUN: runner opt %s --split-input-file --print-syntax=llvm22 | runner run - --split-input-file | FileCheck %s
// RUN: runner opt %s --split-input-file --canonicalize --print-syntax=llvm24 | runner run - --split-input-file | FileCheck %s

// Padding is not counted, and halves round away from zero.
// CHECK{LITERAL}: dense<[[[[1], [2], [-2], [-5]]]]>
// CHECK{LITERAL}: dense<[[[[2], [2], [-5]]]]>
func.func @main() -> (tensor<1x1x4x1xi8>, tensor<1x1x3x1xi8>) {
  %x = tosa.const values(dense<[[[[1], [2], [-5]]]]> : tensor<1x1x3x1xi8>) : () -> tensor<1x1x3x1xi8>
  %zero = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  %mean = tosa.avg_pool2d %x, %zero, %zero kernel([1, 2]) stride([1, 1]) pad([0, 0, 1, 1]) acc_type(i32) : (tensor<1x1x3x1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x4x1xi8>
  %kernel = tosa.const_shape values(dense<[1, 2]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %stride = tosa.const_shape values(dense<[1, 1]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %pad = tosa.const_shape values(dense<[0, 0, 0, 1]> : tensor<4xindex>) : () -> !tosa.shape<4>
  %most = tosa.max_pool2d_adaptive %x, %kernel, %stride, %pad : (tensor<1x1x3x1xi8>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<4>) -> tensor<1x1x3x1xi8>
  return %mean, %most : tensor<1x1x4x1xi8>, tensor<1x1x3x1xi8>
}

// -----

// CHECK{LITERAL}: dense<[[[[0x7FC00000], [-2.0]]]]>
// CHECK{LITERAL}: dense<[[[[0x7FC00000], [-2.0]]]]>
func.func @main() -> (tensor<1x1x2x1xf32>, tensor<1x1x2x1xf32>) {
  %x = tosa.const values(dense<[[[[0x7FC00000], [-2.0]]]]> : tensor<1x1x2x1xf32>) : () -> tensor<1x1x2x1xf32>
  %kept = tosa.max_pool2d %x kernel([1, 2]) stride([1, 1]) pad([0, 0, 0, 1]) : (tensor<1x1x2x1xf32>) -> tensor<1x1x2x1xf32>
  %ignored = tosa.max_pool2d %x kernel([1, 2]) stride([1, 1]) pad([0, 0, 1, 0]) nan_mode<IGNORE> : (tensor<1x1x2x1xf32>) -> tensor<1x1x2x1xf32>
  return %kept, %ignored : tensor<1x1x2x1xf32>, tensor<1x1x2x1xf32>
}

// -----

// The samples lie at -1/4, 1/4, 3/4 and 5/4. An integer result is not divided by the scale.
// CHECK{LITERAL}: dense<[[[[16], [20], [28], [32]]]]>
// CHECK{LITERAL}: dense<[[[[4], [4], [8], [8]]]]>
func.func @main() -> (tensor<1x1x4x1xi32>, tensor<1x1x4x1xi8>) {
  %x = tosa.const values(dense<[[[[4], [8]]]]> : tensor<1x1x2x1xi8>) : () -> tensor<1x1x2x1xi8>
  %scale = tosa.const_shape values(dense<[1, 1, 4, 2]> : tensor<4xindex>) : () -> !tosa.shape<4>
  %offset = tosa.const_shape values(dense<[0, -1]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %border = tosa.const_shape values(dense<[0, 1]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %blend = tosa.resize %x, %scale, %offset, %border mode<BILINEAR> : (tensor<1x1x2x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x4x1xi32>
  %near = tosa.resize %x, %scale, %offset, %border mode<NEAREST_NEIGHBOR> : (tensor<1x1x2x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x4x1xi8>
  return %blend, %near : tensor<1x1x4x1xi32>, tensor<1x1x4x1xi8>
}

// -----

// The inverse transform is not divided by the number of points.
// CHECK{LITERAL}: dense<[[[3.0, -1.0, 8.0, -2.0]]]>
func.func @main() -> tensor<1x1x4xf32> {
  %re = tosa.const values(dense<[[[1.0, 2.0]]]> : tensor<1x1x2xf32>) : () -> tensor<1x1x2xf32>
  %im = tosa.const values(dense<[[[3.0, 5.0]]]> : tensor<1x1x2xf32>) : () -> tensor<1x1x2xf32>
  %y:2 = tosa.fft2d %re, %im inverse(true) : (tensor<1x1x2xf32>, tensor<1x1x2xf32>) -> (tensor<1x1x2xf32>, tensor<1x1x2xf32>)
  %both = tosa.concat %y#0, %y#1 axis(2) : (tensor<1x1x2xf32>, tensor<1x1x2xf32>) -> tensor<1x1x4xf32>
  return %both : tensor<1x1x4xf32>
}
