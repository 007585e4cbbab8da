// RUN: runner run %s --split-input-file | FileCheck %s
// RUN: runner opt %s --split-input-file --print-syntax=llvm22 | runner run - --split-input-file | FileCheck %s
// RUN: runner opt %s --split-input-file --canonicalize --print-syntax=llvm24 | runner run - --split-input-file | FileCheck %s

// CHECK: dense<[9, -7, 3, 6, 3, 6]>
func.func @main() -> tensor<6xi8> {
  %x = "tosa.const"() {value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>} : () -> tensor<2x3xi8>
  %perms = "tosa.const"() {value = dense<[1, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %turned = "tosa.transpose"(%x, %perms) : (tensor<2x3xi8>, tensor<2xi32>) -> tensor<3x2xi8>
  %flat = "tosa.reshape"(%turned) {new_shape = [6]} : (tensor<3x2xi8>) -> tensor<6xi8>
  %tail = tosa.slice %flat {start = array<i64: 4>, size = array<i64: 2>} : (tensor<6xi8>) -> tensor<2xi8>
  %twice = tosa.tile %tail {multiples = array<i64: 2>} : (tensor<2xi8>) -> tensor<4xi8>
  %edges = "tosa.const"() {value = dense<[[1, 0]]> : tensor<1x2xi32>} : () -> tensor<1x2xi32>
  %once = tosa.pad %twice, %edges {quantization_info = #tosa.pad_quant<input_zp = -7>} : (tensor<4xi8>, tensor<1x2xi32>) -> tensor<5xi8>
  %nine = "tosa.const"() {value = dense<9> : tensor<i8>} : () -> tensor<i8>
  %y = tosa.pad %once, %edges, %nine : (tensor<5xi8>, tensor<1x2xi32>, tensor<i8>) -> tensor<6xi8>
  return %y : tensor<6xi8>
}

// -----

// The last window could stop short of the end.
// CHECK{LITERAL}: dense<[[[[10], [32]]]]>
// CHECK{LITERAL}: dense<[[[[1], [3], [5]]]]>
// CHECK{LITERAL}: dense<[[[[12]]]]>
// CHECK{LITERAL}: dense<[[[[1], [3], [5]]]]>
func.func @main() -> (tensor<1x1x2x1xi32>, tensor<1x1x3x1xi8>, tensor<1x1x1x1xi8>, tensor<1x1x3x1xi8>) {
  %x = "tosa.const"() {value = dense<[[[[1], [2], [3], [4], [5]]]]> : tensor<1x1x5x1xi8>} : () -> tensor<1x1x5x1xi8>
  %w = "tosa.const"() {value = dense<[[[[1], [10]]]]> : tensor<1x1x2x1xi8>} : () -> tensor<1x1x2x1xi8>
  %bias = "tosa.const"() {value = dense<0> : tensor<1xi32>} : () -> tensor<1xi32>
  %conv = tosa.conv2d %x, %w, %bias {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 2>, dilation = array<i64: 1, 1>, quantization_info = #tosa.conv_quant<input_zp = 1, weight_zp = 0>} : (tensor<1x1x5x1xi8>, tensor<1x1x2x1xi8>, tensor<1xi32>) -> tensor<1x1x2x1xi32>
  %most = tosa.max_pool2d %x {kernel = array<i64: 1, 2>, stride = array<i64: 1, 2>, pad = array<i64: 0, 0, 1, 1>} : (tensor<1x1x5x1xi8>) -> tensor<1x1x3x1xi8>
  %mean = "tosa.avg_pool2d"(%x) {kernel = [1, 5], stride = [1, 1], pad = [0, 0, 0, 0], quantization_info = {input_zp = 1 : i32, output_zp = 10 : i32}} : (tensor<1x1x5x1xi8>) -> tensor<1x1x1x1xi8>
  %near = tosa.resize %x {scale = array<i64: 1, 1, 1, 2>, offset = array<i64: 0, 0>, border = array<i64: 0, 0>, mode = "NEAREST_NEIGHBOR"} : (tensor<1x1x5x1xi8>) -> tensor<1x1x3x1xi8>
  return %conv, %most, %mean, %near : tensor<1x1x2x1xi32>, tensor<1x1x3x1xi8>, tensor<1x1x1x1xi8>, tensor<1x1x3x1xi8>
}

// -----

// CHECK{LITERAL}: dense<[[5.5, 11.0], [11.5, 25.0]]>
// CHECK{LITERAL}: dense<[[[7.0, 10.0], [15.0, 22.0]]]>
func.func @main() -> (tensor<2x2xf32>, tensor<1x2x2xf32>) {
  %x = "tosa.const"() {value = dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>} : () -> tensor<2x2xf32>
  %bias = "tosa.const"() {value = dense<[0.5, 0.0]> : tensor<2xf32>} : () -> tensor<2xf32>
  %dense = tosa.fully_connected %x, %x, %bias : (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %m = "tosa.const"() {value = dense<[[[1.0, 2.0], [3.0, 4.0]]]> : tensor<1x2x2xf32>} : () -> tensor<1x2x2xf32>
  %yes = "tosa.const"() {value = dense<true> : tensor<i1>} : () -> tensor<i1>
  %square = tosa.cond_if %yes -> (tensor<1x2x2xf32>) {
    %product = tosa.matmul %m, %m : (tensor<1x2x2xf32>, tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
    tosa.yield %product : tensor<1x2x2xf32>
  } else {
    tosa.yield %m : tensor<1x2x2xf32>
  }
  tosa.variable @kept : tensor<1x2x2xf32>
  tosa.variable.write @kept, %square : tensor<1x2x2xf32>
  %read = tosa.variable.read @kept : tensor<1x2x2xf32>
  return %dense, %read : tensor<2x2xf32>, tensor<1x2x2xf32>
}
