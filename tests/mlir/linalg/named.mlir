// RUN: runner run %s --split-input-file | FileCheck %s

// -1 is 255 when it is cast as unsigned.
// CHECK{LITERAL}: dense<[[104]]>
// CHECK{LITERAL}: dense<[[616]]>
func.func @main() -> (tensor<1x1xi32>, tensor<1x1xi32>) {
  %a = arith.constant dense<[[-1, 2]]> : tensor<1x2xi8>
  %b = arith.constant dense<[[2], [3]]> : tensor<2x1xi8>
  %c = arith.constant dense<100> : tensor<1x1xi32>
  %s = linalg.matmul ins(%a, %b : tensor<1x2xi8>, tensor<2x1xi8>) outs(%c : tensor<1x1xi32>) -> tensor<1x1xi32>
  %u = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %b : tensor<1x2xi8>, tensor<2x1xi8>) outs(%c : tensor<1x1xi32>) -> tensor<1x1xi32>
  return %s, %u : tensor<1x1xi32>, tensor<1x1xi32>
}

// -----

// (3 - 1) * (5 + 2) + (4 - 1) * (6 + 2)
// CHECK{LITERAL}: dense<[[38]]>
func.func @main() -> tensor<1x1xi32> {
  %a = arith.constant dense<[[3, 4]]> : tensor<1x2xi8>
  %b = arith.constant dense<[[5], [6]]> : tensor<2x1xi8>
  %c = arith.constant dense<0> : tensor<1x1xi32>
  %azp = arith.constant 1 : i32
  %bzp = arith.constant -2 : i32
  %r = linalg.quantized_matmul ins(%a, %b, %azp, %bzp : tensor<1x2xi8>, tensor<2x1xi8>, i32, i32) outs(%c : tensor<1x1xi32>) -> tensor<1x1xi32>
  return %r : tensor<1x1xi32>
}

// -----

// Past 2048, adding 1 in f16 changes nothing.
// CHECK: dense<2048.0>
func.func @main() -> tensor<f16> {
  %ones = arith.constant dense<1.0> : tensor<3000xf16>
  %zero = arith.constant dense<0.0> : tensor<f16>
  %r = linalg.dot ins(%ones, %ones : tensor<3000xf16>, tensor<3000xf16>) outs(%zero : tensor<f16>) -> tensor<f16>
  return %r : tensor<f16>
}

// -----

// The windows are elements 0 and 3, then 2 and 5. A pooling never reads its window operand.
// CHECK{LITERAL}: dense<[[[41, 63]]]>
// CHECK{LITERAL}: dense<[[[4, 6]]]>
func.func @main() -> (tensor<1x1x2xi32>, tensor<1x1x2xi32>) {
  %x = arith.constant dense<[[[1, 2, 3, 4, 5, 6]]]> : tensor<1x1x6xi32>
  %w = arith.constant dense<[[[1, 10]]]> : tensor<1x1x2xi32>
  %zero = arith.constant dense<0> : tensor<1x1x2xi32>
  %window = tensor.empty() : tensor<2xi32>
  %c = linalg.conv_1d_ncw_fcw {strides = dense<2> : tensor<1xi64>, dilations = dense<3> : tensor<1xi64>}
    ins(%x, %w : tensor<1x1x6xi32>, tensor<1x1x2xi32>) outs(%zero : tensor<1x1x2xi32>) -> tensor<1x1x2xi32>
  %p = linalg.pooling_ncw_max {strides = dense<2> : tensor<1xi64>, dilations = dense<3> : tensor<1xi64>}
    ins(%x, %window : tensor<1x1x6xi32>, tensor<2xi32>) outs(%zero : tensor<1x1x2xi32>) -> tensor<1x1x2xi32>
  return %c, %p : tensor<1x1x2xi32>, tensor<1x1x2xi32>
}

// -----

// The short form of a reduction takes the sum first.
// CHECK: dense<[-6, -15]>
// CHECK{LITERAL}: dense<[[1, 4], [2, 5], [3, 6]]>
// CHECK{LITERAL}: dense<[[-6, -6, -6], [-15, -15, -15]]>
// CHECK{LITERAL}: dense<[[7, 8, 9], [19, 20, 21]]>
func.func @main() -> (tensor<2xi32>, tensor<3x2xi32>, tensor<2x3xi32>, tensor<2x3xi32>) {
  %a = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %zero = arith.constant dense<0> : tensor<2xi32>
  %e = tensor.empty() : tensor<3x2xi32>
  %r = linalg.reduce { arith.subi } ins(%a : tensor<2x3xi32>) outs(%zero : tensor<2xi32>) dimensions = [1]
  %t = linalg.transpose ins(%a : tensor<2x3xi32>) outs(%e : tensor<3x2xi32>) permutation = [1, 0]
  %b = linalg.broadcast ins(%r : tensor<2xi32>) outs(%a : tensor<2x3xi32>) dimensions = [1]
  %d = linalg.elementwise <sub> ins(%a, %b : tensor<2x3xi32>, tensor<2x3xi32>) outs(%a : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r, %t, %b, %d : tensor<2xi32>, tensor<3x2xi32>, tensor<2x3xi32>, tensor<2x3xi32>
}

// -----

// The greatest element is taken off first, so nothing overflows.
// CHECK{LITERAL}: dense<[[0.5, 0.5], [0.0, 1.0]]>
func.func @main() -> tensor<2x2xf32> {
  %a = arith.constant dense<[[1000.0, 1000.0], [-500.0, 0.0]]> : tensor<2x2xf32>
  %r = linalg.softmax dimension(1) ins(%a : tensor<2x2xf32>) outs(%a : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// -----

// CHECK{LITERAL}: dense<[[[1, 2], [4, 5]], [[3, 0], [6, 0]]]>
// CHECK{LITERAL}: dense<[[1, 2, 3], [4, 5, 6]]>
func.func @main() -> (tensor<2x2x2xi32>, tensor<2x3xi32>) {
  %a = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %zero = arith.constant 0 : i32
  %packed = tensor.empty() : tensor<2x2x2xi32>
  %plain = tensor.empty() : tensor<2x3xi32>
  %p = linalg.pack %a padding_value(%zero : i32) outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %packed : tensor<2x3xi32> -> tensor<2x2x2xi32>
  %u = linalg.unpack %p outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %plain : tensor<2x2x2xi32> -> tensor<2x3xi32>
  return %p, %u : tensor<2x2x2xi32>, tensor<2x3xi32>
}
