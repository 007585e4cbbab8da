// RUN: runner test %s
// RUN: runner opt %s | runner test -

// The expected values are those of mlir-runner 22. tests/oracle/linalg.py writes this file.
// Each op widens i8 to i32, which shows how it reads the sign, and starts from its `outs`.

func.func @matvec() {
  %input = arith.constant dense<[[5, 1], [-7, -9]]> : tensor<2x2xi8>
  %weights = arith.constant dense<[-7, 0]> : tensor<2xi8>
  %start = arith.constant dense<10> : tensor<2xi32>
  %result = linalg.matvec
    ins(%input, %weights : tensor<2x2xi8>, tensor<2xi8>)
    outs(%start : tensor<2xi32>) -> tensor<2xi32>
  check.expect_eq_const %result, dense<[-25, 59]> : tensor<2xi32>
  return
}

func.func @vecmat() {
  %input = arith.constant dense<[-5, -3]> : tensor<2xi8>
  %weights = arith.constant dense<[[8, -6, -2], [5, -6, -5]]> : tensor<2x3xi8>
  %start = arith.constant dense<10> : tensor<3xi32>
  %result = linalg.vecmat
    ins(%input, %weights : tensor<2xi8>, tensor<2x3xi8>)
    outs(%start : tensor<3xi32>) -> tensor<3xi32>
  check.expect_eq_const %result, dense<[-45, 58, 35]> : tensor<3xi32>
  return
}

func.func @batch_matvec() {
  %input = arith.constant dense<[[[-1, 3], [-8, -3]], [[1, -5], [2, 5]]]> : tensor<2x2x2xi8>
  %weights = arith.constant dense<[[5, -7], [-3, 1]]> : tensor<2x2xi8>
  %start = arith.constant dense<10> : tensor<2x2xi32>
  %result = linalg.batch_matvec
    ins(%input, %weights : tensor<2x2x2xi8>, tensor<2x2xi8>)
    outs(%start : tensor<2x2xi32>) -> tensor<2x2xi32>
  check.expect_eq_const %result, dense<[[-16, -9], [2, 9]]> : tensor<2x2xi32>
  return
}

func.func @batch_vecmat() {
  %input = arith.constant dense<[[-6, 9], [9, -8]]> : tensor<2x2xi8>
  %weights = arith.constant dense<
    [[[4, 6, 9], [2, -6, -9]], [[0, 6, -1], [9, -7, 2]]]
  > : tensor<2x2x3xi8>
  %start = arith.constant dense<10> : tensor<2x3xi32>
  %result = linalg.batch_vecmat
    ins(%input, %weights : tensor<2x2xi8>, tensor<2x2x3xi8>)
    outs(%start : tensor<2x3xi32>) -> tensor<2x3xi32>
  check.expect_eq_const %result, dense<[[4, -80, -125], [-62, 120, -15]]> : tensor<2x3xi32>
  return
}

func.func @batch_matmul() {
  %input = arith.constant dense<[[[-4, -8], [4, -3]], [[5, -8], [2, -2]]]> : tensor<2x2x2xi8>
  %weights = arith.constant dense<
    [[[-8, 0, 7], [-9, 5, 6]], [[-4, 9, -1], [2, 8, -3]]]
  > : tensor<2x2x3xi8>
  %start = arith.constant dense<10> : tensor<2x2x3xi32>
  %result = linalg.batch_matmul
    ins(%input, %weights : tensor<2x2x2xi8>, tensor<2x2x3xi8>)
    outs(%start : tensor<2x2x3xi32>) -> tensor<2x2x3xi32>
  check.expect_eq_const %result, dense<
    [[[114, -30, -66], [5, -5, 20]], [[-26, -9, 29], [-2, 12, 14]]]
  > : tensor<2x2x3xi32>
  return
}

func.func @batch_reduce_matmul() {
  %input = arith.constant dense<[[[-2, -5], [1, 7]], [[4, 7], [2, -8]]]> : tensor<2x2x2xi8>
  %weights = arith.constant dense<
    [[[2, -1, 9], [3, -1, -2]], [[6, -1, -9], [-5, 7, 5]]]
  > : tensor<2x2x3xi8>
  %start = arith.constant dense<10> : tensor<2x3xi32>
  %result = linalg.batch_reduce_matmul
    ins(%input, %weights : tensor<2x2x2xi8>, tensor<2x2x3xi8>)
    outs(%start : tensor<2x3xi32>) -> tensor<2x3xi32>
  check.expect_eq_const %result, dense<[[-20, 62, 1], [85, -56, -53]]> : tensor<2x3xi32>
  return
}

func.func @quantized_batch_matmul() {
  %input = arith.constant dense<[[[-1, 7], [-1, 3]], [[-4, 4], [-2, 5]]]> : tensor<2x2x2xi8>
  %weights = arith.constant dense<
    [[[-8, 8, 4], [0, -4, 2]], [[2, -9, 9], [3, 4, 4]]]
  > : tensor<2x2x3xi8>
  %input_zp = arith.constant 3 : i32
  %weights_zp = arith.constant -2 : i32
  %start = arith.constant dense<10> : tensor<2x2x3xi32>
  %result = linalg.quantized_batch_matmul
    ins(%input, %weights, %input_zp, %weights_zp : tensor<2x2x2xi8>, tensor<2x2x3xi8>, i32, i32)
    outs(%start : tensor<2x2x3xi32>) -> tensor<2x2x3xi32>
  check.expect_eq_const %result, dense<
    [[[42, -38, 2], [34, -30, -14]], [[-13, 65, -61], [0, 57, -33]]]
  > : tensor<2x2x3xi32>
  return
}

func.func @mmt4d() {
  %input = arith.constant dense<
    [[[[4, 5], [-3, 8]], [[3, -5], [-5, 1]]], [[[0, 3], [6, -1]], [[7, 9], [-2, -5]]]]
  > : tensor<2x2x2x2xi8>
  %weights = arith.constant dense<
    [[[[7, -8], [6, -4], [2, -9]], [[-1, 8], [5, -4], [2, 8]]],
     [[[7, 4], [9, -8], [5, 1]], [[-1, -7], [-1, -7], [0, 1]]]]
  > : tensor<2x2x3x2xi8>
  %start = arith.constant dense<10> : tensor<2x2x2x3xi32>
  %result = linalg.mmt4d
    ins(%input, %weights : tensor<2x2x2x2xi8>, tensor<2x2x3x2xi8>)
    outs(%start : tensor<2x2x2x3xi32>) -> tensor<2x2x2x3xi32>
  check.expect_eq_const %result, dense<
    [[[[-45, 49, -61], [-62, -69, -70]], [[90, 38, 30], [19, -83, 4]]],
     [[[51, -3, 69], [22, 60, -13]], [[-48, -84, 22], [85, 109, 34]]]]
  > : tensor<2x2x2x3xi32>
  return
}

func.func @batch_mmt4d() {
  %input = arith.constant dense<
    [[[[[8, -1], [-8, -7]], [[-5, -8], [-3, -9]]], [[[2, -9], [-6, 3]], [[-3, -4], [9, 0]]]],
     [[[[6, -9], [-9, 9]], [[6, -2], [8, -8]]], [[[8, -7], [-7, -5]], [[7, 8], [7, -2]]]]]
  > : tensor<2x2x2x2x2xi8>
  %weights = arith.constant dense<
    [[[[[6, -2], [9, 5], [-7, -9]], [[-3, 7], [-5, 1], [0, 1]]],
      [[[7, -8], [5, -3], [9, -1]], [[5, 0], [-8, 2], [-4, -3]]]],
     [[[[-2, -8], [-4, -4], [1, -2]], [[-9, -2], [-4, 0], [-8, -1]]],
      [[[-2, -9], [7, 6], [-9, 1]], [[4, 1], [4, 6], [5, 2]]]]]
  > : tensor<2x2x2x3x2xi8>
  %start = arith.constant dense<10> : tensor<2x2x2x2x3xi32>
  %result = linalg.batch_mmt4d
    ins(%input, %weights : tensor<2x2x2x2x2xi8>, tensor<2x2x2x3x2xi8>)
    outs(%start : tensor<2x2x2x2x3xi32>) -> tensor<2x2x2x2x3xi32>
  check.expect_eq_const %result, dense<
    [[[[[19, 94, -45], [-78, -91, 120]], [[49, 77, 127], [-5, -3, -16]]],
      [[[21, -6, 73], [-59, -74, 25]], [[81, 63, 61], [-11, -101, -83]]]],
     [[[[20, -2, -12], [-100, -22, -73]], [[101, 10, -27], [-29, -15, 124]]],
      [[[-29, -22, -32], [5, 30, -41]], [[93, 100, -18], [95, -53, 99]]]]]
  > : tensor<2x2x2x2x3xi32>
  return
}
