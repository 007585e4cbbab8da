// RUN: runner run %s --split-input-file | FileCheck %s
// RUN: runner opt %s --split-input-file --print-syntax=llvm22 | runner run - --split-input-file | FileCheck %s
// RUN: runner opt %s --split-input-file --canonicalize --print-syntax=llvm24 | runner run - --split-input-file | FileCheck %s

// CHECK: dense<[1, 4, 2, 5, 3, 6]>
// CHECK: dense<[9, 3, 6, 3, 6, 9, 9]>
func.func @main() -> (tensor<?xi8>, tensor<7xi8>) {
  %x = tosa.const values(dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>) : () -> tensor<2x3xi8>
  %turned = tosa.transpose %x perms([1, 0]) : (tensor<2x3xi8>) -> tensor<3x2xi8>
  %open = tosa.const_shape values(dense<[-1]> : tensor<1xindex>) : () -> !tosa.shape<1>
  %flat = tosa.reshape %turned, %open : (tensor<3x2xi8>, !tosa.shape<1>) -> tensor<?xi8>
  %four = tosa.const_shape values(dense<[4]> : tensor<1xindex>) : () -> !tosa.shape<1>
  %tail = tosa.slice %flat, %four, %open : (tensor<?xi8>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<*xi8>
  %two = tosa.const_shape values(dense<[2]> : tensor<1xindex>) : () -> !tosa.shape<1>
  %twice = tosa.tile %tail, %two : (tensor<*xi8>, !tosa.shape<1>) -> tensor<?xi8>
  %edges = tosa.const_shape values(dense<[1, 2]> : tensor<2xindex>) : () -> !tosa.shape<2>
  %nine = tosa.const values(dense<9> : tensor<1xi8>) : () -> tensor<1xi8>
  %padded = tosa.pad %twice, %edges, %nine : (tensor<?xi8>, !tosa.shape<2>, tensor<1xi8>) -> tensor<7xi8>
  return %flat, %padded : tensor<?xi8>, tensor<7xi8>
}

// -----

// CHECK{LITERAL}: dense<[[[2], [1]]]>
// CHECK{LITERAL}: dense<[[[2], [3], [1], [2]]]>
// CHECK{LITERAL}: dense<[[[8], [7], [3]]]>
func.func @main() -> (tensor<1x2x1xi8>, tensor<1x4x1xi8>, tensor<1x3x1xi8>) {
  %x = tosa.const values(dense<[[[1], [2], [3]]]> : tensor<1x3x1xi8>) : () -> tensor<1x3x1xi8>
  %at = tosa.const values(dense<[[1, 0]]> : tensor<1x2xi32>) : () -> tensor<1x2xi32>
  %two = tosa.const values(dense<2> : tensor<1xi32>) : () -> tensor<1xi32>
  %picked = tosa.gather %x, %at : (tensor<1x3x1xi8>, tensor<1x2xi32>) -> tensor<1x2x1xi8>
  %rows = tosa.row_gather %x, %at, %two : (tensor<1x3x1xi8>, tensor<1x2xi32>, tensor<1xi32>) -> tensor<1x4x1xi8>
  %new = tosa.const values(dense<[[[7], [8]]]> : tensor<1x2x1xi8>) : () -> tensor<1x2x1xi8>
  %put = tosa.scatter %x, %at, %new : (tensor<1x3x1xi8>, tensor<1x2xi32>, tensor<1x2x1xi8>) -> tensor<1x3x1xi8>
  return %picked, %rows, %put : tensor<1x2x1xi8>, tensor<1x4x1xi8>, tensor<1x3x1xi8>
}

// -----

// The logarithms of 5 are 2 and 3, so the edges are ceil(5 / 2) and 5 % 3.
// CHECK: dense<[0, 0, 0, 1, 1, 1, 1, 1, 0, 0]>
func.func @main() -> tensor<?xi8> {
  %x = tosa.const values(dense<1> : tensor<5xi8>) : () -> tensor<5xi8>
  %n = tosa.dim %x axis(0) : (tensor<5xi8>) -> !tosa.shape<1>
  %floor = tosa.log2_floor_shape %n : (!tosa.shape<1>) -> !tosa.shape<1>
  %ceil = tosa.log2_ceil_shape %n : (!tosa.shape<1>) -> !tosa.shape<1>
  %low = tosa.div_ceil_shape %n, %floor : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %high = tosa.mod_shape %n, %ceil : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  tosa.assert_equal_shape %high, %floor allow_broadcast(false) : (!tosa.shape<1>, !tosa.shape<1>) -> ()
  %edges = tosa.concat_shape %low, %high : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<2>
  %zero = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
  %y = tosa.pad %x, %edges, %zero : (tensor<5xi8>, !tosa.shape<2>, tensor<1xi8>) -> tensor<?xi8>
  return %y : tensor<?xi8>
}
