// RUN: runner run %s --split-input-file | FileCheck %s
// RUN: runner opt %s --split-input-file --print-syntax=llvm22 | runner run - --split-input-file | FileCheck %s
// RUN: runner opt %s --split-input-file --canonicalize --print-syntax=llvm24 | runner run - --split-input-file | FileCheck %s

// Less its zero point the row is [0, 1, 2], and padding adds nothing.
// CHECK{LITERAL}: dense<[[[[100], [110], [121], [102]]]]>
// CHECK{LITERAL}: dense<[[[[110], [102], [120], [103], [130], [100]]]]>
func.func @main() -> (tensor<1x1x4x1xi32>, tensor<1x1x6x1xi32>) {
  %x = tosa.const values(dense<[[[[1], [2], [3]]]]> : tensor<1x1x3x1xi8>) : () -> tensor<1x1x3x1xi8>
  %w = tosa.const values(dense<[[[[1], [10]]]]> : tensor<1x1x2x1xi8>) : () -> tensor<1x1x2x1xi8>
  %bias = tosa.const values(dense<100> : tensor<1xi32>) : () -> tensor<1xi32>
  %one = tosa.const values(dense<1> : tensor<1xi8>) : () -> tensor<1xi8>
  %zero = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  %plain = tosa.conv2d %x, %w, %bias, %one, %zero pad([0, 0, 1, 1]) stride([1, 1]) dilation([1, 1]) acc_type(i32) : (tensor<1x1x3x1xi8>, tensor<1x1x2x1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x4x1xi32>
  %spread = tosa.transpose_conv2d %x, %w, %bias, %zero, %zero out_pad([0, 0, -1, 1]) stride([1, 2]) acc_type(i32) : (tensor<1x1x3x1xi8>, tensor<1x1x2x1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x6x1xi32>
  return %plain, %spread : tensor<1x1x4x1xi32>, tensor<1x1x6x1xi32>
}

// -----

// Each channel has its own two filters. An infinite weight on padding is left out.
// CHECK{LITERAL}: dense<[[[[3.0, 4.0, 10.0, 12.0]]]]>
func.func @main() -> tensor<1x1x1x4xf32> {
  %x = tosa.const values(dense<[[[[1.0, 2.0]]]]> : tensor<1x1x1x2xf32>) : () -> tensor<1x1x1x2xf32>
  %w = tosa.const values(dense<[[[[0x7F800000, 1.0], [1.0, 1.0]], [[3.0, 4.0], [5.0, 6.0]]]]> : tensor<1x2x2x2xf32>) : () -> tensor<1x2x2x2xf32>
  %zero = tosa.const values(dense<0.0> : tensor<1xf32>) : () -> tensor<1xf32>
  %y = tosa.depthwise_conv2d %x, %w, %zero, %zero, %zero pad([0, 0, 1, 0]) stride([1, 1]) dilation([1, 1]) acc_type(f32) : (tensor<1x1x1x2xf32>, tensor<1x2x2x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x4xf32>
  return %y : tensor<1x1x1x4xf32>
}

// -----

// Past 2048, adding 1 in f16 changes nothing.
// CHECK{LITERAL}: dense<[[[[[2048.0]]]]]>
// CHECK{LITERAL}: dense<[[[[[3000.0]]]]]>
func.func @main() -> (tensor<1x1x1x1x1xf16>, tensor<1x1x1x1x1xf16>) {
  %x = tosa.const values(dense<1.0> : tensor<1x2x1x1x1500xf16>) : () -> tensor<1x2x1x1x1500xf16>
  %zero = tosa.const values(dense<0.0> : tensor<1xf16>) : () -> tensor<1xf16>
  %narrow = tosa.conv3d %x, %x, %zero, %zero, %zero pad([0, 0, 0, 0, 0, 0]) stride([1, 1, 1]) dilation([1, 1, 1]) acc_type(f16) : (tensor<1x2x1x1x1500xf16>, tensor<1x2x1x1x1500xf16>, tensor<1xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x1x1x1x1xf16>
  %wide = tosa.conv3d %x, %x, %zero, %zero, %zero pad([0, 0, 0, 0, 0, 0]) stride([1, 1, 1]) dilation([1, 1, 1]) acc_type(f32) : (tensor<1x2x1x1x1500xf16>, tensor<1x2x1x1x1500xf16>, tensor<1xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x1x1x1x1xf16>
  return %narrow, %wide : tensor<1x1x1x1x1xf16>, tensor<1x1x1x1x1xf16>
}

// -----

// The batch broadcasts.
// CHECK{LITERAL}: dense<[[[4, 7]], [[8, 15]]]>
// CHECK{LITERAL}: dense<[[[5, 11]], [[11, 25]]]>
func.func @main() -> (tensor<2x1x2xi32>, tensor<2x1x2xi32>) {
  %a = tosa.const values(dense<[[[1, 2]], [[3, 4]]]> : tensor<2x1x2xi8>) : () -> tensor<2x1x2xi8>
  %b = tosa.const values(dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>) : () -> tensor<2x2xi8>
  %zero = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  %one = tosa.const values(dense<1> : tensor<1xi8>) : () -> tensor<1xi8>
  %y = tosa.matmul %a, %b, %zero, %one : (tensor<2x1x2xi8>, tensor<2x2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2x1x2xi32>
  %t = tosa.matmul_t %a, %b, %zero, %zero : (tensor<2x1x2xi8>, tensor<2x2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2x1x2xi32>
  return %y, %t : tensor<2x1x2xi32>, tensor<2x1x2xi32>
}

// -----

// 32 * 1.5 * 1.5 under each of the squared scales 4 and 16.
// CHECK{LITERAL}: dense<[[[1440.0]]]>
func.func @main() -> tensor<1x1x1xf32> {
  %x = tosa.const values(dense<1.5> : tensor<1x1x64xf4E2M1FN>) : () -> tensor<1x1x64xf4E2M1FN>
  %scales = tosa.const values(dense<[[[2.0, 4.0]]]> : tensor<1x1x2xf8E8M0FNU>) : () -> tensor<1x1x2xf8E8M0FNU>
  %y = tosa.matmul_t_block_scaled %x, %scales, %x, %scales block_size<BLOCK_SIZE_32> : (tensor<1x1x64xf4E2M1FN>, tensor<1x1x2xf8E8M0FNU>, tensor<1x1x64xf4E2M1FN>, tensor<1x1x2xf8E8M0FNU>) -> tensor<1x1x1xf32>
  return %y : tensor<1x1x1xf32>
}

// -----

// Quantized elements are their stored integers: (200 - 128) * 2 + (100 - 128) * 3.
// CHECK{LITERAL}: dense<[[[60]]]>
!unsigned = !quant.uniform<u8:f32, 0.5:128>
!signed = !quant.uniform<i8:f32, 0.25>
func.func @main() -> tensor<1x1x1xi32> {
  %a = "tosa.const"() {value = dense<[[[200, 100]]]> : tensor<1x1x2xui8>} : () -> tensor<1x1x2x!unsigned>
  %b = "tosa.const"() {value = dense<[[[2], [3]]]> : tensor<1x2x1xi8>} : () -> tensor<1x2x1x!signed>
  %y = tosa.matmul %a, %b {quantization_info = #tosa.matmul_quant<a_zp = 128, b_zp = 0>} : (tensor<1x1x2x!unsigned>, tensor<1x2x1x!signed>) -> tensor<1x1x1xi32>
  return %y : tensor<1x1x1xi32>
}
