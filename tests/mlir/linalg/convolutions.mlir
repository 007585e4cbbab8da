// RUN: runner test %s
// RUN: runner opt %s | runner test -

// The expected values are those of mlir-runner 22. tests/oracle/linalg.py writes this file.
// Each op widens i8 to i32, which shows how it reads the sign, and starts from its `outs`.

func.func @conv_2d() {
  %input = arith.constant dense<[[6, 9, 8], [0, -9, -3], [1, 2, 0]]> : tensor<3x3xi8>
  %weights = arith.constant dense<[[7, 9], [4, 3]]> : tensor<2x2xi8>
  %start = arith.constant dense<10> : tensor<2x2xi32>
  %result = linalg.conv_2d
    ins(%input, %weights : tensor<3x3xi8>, tensor<2x2xi8>)
    outs(%start : tensor<2x2xi32>) -> tensor<2x2xi32>
  check.expect_eq_const %result, dense<[[106, 100], [-61, -72]]> : tensor<2x2xi32>
  return
}

func.func @conv_3d() {
  %input = arith.constant dense<
    [[[-4, -6, 2], [0, -6, -7], [-9, 0, 2]],
     [[-8, -4, -5], [-1, 9, -7], [0, 8, -4]],
     [[-4, -7, -1], [8, 5, -8], [-1, 9, 4]]]
  > : tensor<3x3x3xi8>
  %weights = arith.constant dense<[[[-4, -7], [-4, -4]], [[6, 0], [6, 9]]]> : tensor<2x2x2xi8>
  %start = arith.constant dense<10> : tensor<2x2x2xi32>
  %result = linalg.conv_3d
    ins(%input, %weights : tensor<3x3x3xi8>, tensor<2x2x2xi8>)
    outs(%start : tensor<2x2x2xi32>) -> tensor<2x2x2xi32>
  check.expect_eq_const %result, dense<
    [[[119, 39], [154, 141]], [[107, -31], [42, 127]]]
  > : tensor<2x2x2xi32>
  return
}

func.func @conv_1d_nwc_wcf() {
  %input = arith.constant dense<
    [[[2, 5], [-7, -9], [-9, 8], [-3, -9], [-4, 9], [-1, 0]],
     [[1, 0], [6, 5], [6, -6], [-5, 8], [7, 0], [9, -9]]]
  > : tensor<2x6x2xi8>
  %weights = arith.constant dense<[[[4, 4], [-6, 2]], [[9, -5], [-4, -7]]]> : tensor<2x2x2xi8>
  %start = arith.constant dense<10> : tensor<2x2x2xi32>
  %result = linalg.conv_1d_nwc_wcf
    {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[3]> : tensor<1xi64>}
    ins(%input, %weights : tensor<2x6x2xi8>, tensor<2x2x2xi8>)
    outs(%start : tensor<2x2x2xi32>) -> tensor<2x2x2xi32>
  check.expect_eq_const %result, dense<
    [[[-3, 106], [-83, -5]], [[-63, -17], [187, 40]]]
  > : tensor<2x2x2xi32>
  return
}

func.func @conv_2d_nhwc_hwcf() {
  %input = arith.constant dense<
    [[[[-6, -7], [-7, 8], [0, -7], [1, 0]],
      [[-8, -1], [-9, 1], [5, -3], [6, 6]],
      [[-8, -3], [-4, 0], [-3, -1], [-3, 8]],
      [[2, -3], [7, 0], [7, 2], [-2, -5]]]]
  > : tensor<1x4x4x2xi8>
  %weights = arith.constant dense<
    [[[[-4, 7], [-7, -4]], [[8, -6], [0, 0]]], [[[-6, -3], [-6, 5]], [[-7, -7], [3, 6]]]]
  > : tensor<2x2x2x2xi8>
  %start = arith.constant dense<10> : tensor<1x2x2x2xi32>
  %result = linalg.conv_2d_nhwc_hwcf
    {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>}
    ins(%input, %weights : tensor<1x4x4x2xi8>, tensor<2x2x2x2xi8>)
    outs(%start : tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32>
  check.expect_eq_const %result, dense<
    [[[[93, -38], [14, -51]], [[2, -74], [-41, -37]]]]
  > : tensor<1x2x2x2xi32>
  return
}

func.func @conv_2d_nhwc_hwcf_q() {
  %input = arith.constant dense<
    [[[[-7, -4], [7, -7], [-5, -2], [-3, 5]],
      [[-9, -9], [9, -1], [1, 9], [0, -3]],
      [[5, -9], [-5, 5], [2, -7], [2, 1]],
      [[3, 0], [-3, 1], [9, 7], [-5, 2]]]]
  > : tensor<1x4x4x2xi8>
  %weights = arith.constant dense<
    [[[[-9, -7], [-1, -2]], [[5, 6], [5, 9]]], [[[1, -7], [8, -8]], [[-2, -3], [5, 8]]]]
  > : tensor<2x2x2x2xi8>
  %input_zp = arith.constant 3 : i32
  %weights_zp = arith.constant -2 : i32
  %start = arith.constant dense<10> : tensor<1x2x2x2xi32>
  %result = linalg.conv_2d_nhwc_hwcf_q
    {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>}
    ins(%input, %weights, %input_zp, %weights_zp : tensor<1x4x4x2xi8>, tensor<2x2x2x2xi8>, i32, i32)
    outs(%start : tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32>
  check.expect_eq_const %result, dense<
    [[[[-132, 135], [-120, -99]], [[-95, -66], [2, 60]]]]
  > : tensor<1x2x2x2xi32>
  return
}

func.func @conv_2d_nhwc_fhwc() {
  %input = arith.constant dense<
    [[[[6, 9], [-6, -9], [-6, -3], [9, -6]],
      [[-7, 4], [8, 1], [0, 8], [5, -5]],
      [[1, 0], [9, 4], [4, -6], [-3, -3]],
      [[8, -9], [4, -1], [9, 5], [6, -5]]]]
  > : tensor<1x4x4x2xi8>
  %weights = arith.constant dense<
    [[[[-3, 9], [9, 6]], [[7, 7], [3, -4]]], [[[-1, -3], [2, 8]], [[2, 0], [-9, -1]]]]
  > : tensor<2x2x2x2xi8>
  %start = arith.constant dense<10> : tensor<1x2x2x2xi32>
  %result = linalg.conv_2d_nhwc_fhwc
    {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>}
    ins(%input, %weights : tensor<1x4x4x2xi8>, tensor<2x2x2x2xi8>)
    outs(%start : tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32>
  check.expect_eq_const %result, dense<
    [[[[-52, -81], [90, -11]], [[7, -101], [33, -82]]]]
  > : tensor<1x2x2x2xi32>
  return
}

func.func @conv_2d_nhwc_fhwc_q() {
  %input = arith.constant dense<
    [[[[-8, -1], [-4, -6], [-6, -8], [1, -6]],
      [[-1, -5], [-6, -1], [-8, -6], [-3, -9]],
      [[9, 4], [8, 8], [0, 9], [-8, 5]],
      [[2, 7], [-9, 7], [0, 7], [-4, -8]]]]
  > : tensor<1x4x4x2xi8>
  %weights = arith.constant dense<
    [[[[-4, 6], [-1, 7]], [[0, -9], [8, 8]]], [[[5, -9], [2, 6]], [[-1, 8], [2, -2]]]]
  > : tensor<2x2x2x2xi8>
  %input_zp = arith.constant 3 : i32
  %weights_zp = arith.constant -2 : i32
  %start = arith.constant dense<10> : tensor<1x2x2x2xi32>
  %result = linalg.conv_2d_nhwc_fhwc_q
    {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>}
    ins(%input, %weights, %input_zp, %weights_zp : tensor<1x4x4x2xi8>, tensor<2x2x2x2xi8>, i32, i32)
    outs(%start : tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32>
  check.expect_eq_const %result, dense<
    [[[[-260, -291], [-301, -129]], [[37, 108], [-185, -18]]]]
  > : tensor<1x2x2x2xi32>
  return
}

func.func @conv_2d_nchw_fchw() {
  %input = arith.constant dense<
    [[[[7, 6, -6, 6], [3, 4, 7, 4], [8, 4, -4, -2], [-1, 1, 9, -3]],
      [[4, 2, 5, -3], [0, 1, -5, 6], [1, 4, 4, 2], [8, 9, 6, 3]]],
     [[[7, 8, -7, -1], [-3, -6, -1, -6], [3, 8, 3, -4], [-8, -1, -4, 1]],
      [[-7, 6, 0, -1], [-7, -4, -4, -1], [8, 0, 2, 7], [9, -9, 1, 7]]]]
  > : tensor<2x2x4x4xi8>
  %weights = arith.constant dense<
    [[[[0, 1], [0, -8]], [[-7, 1], [-8, 2]]], [[[8, 0], [-2, -8]], [[0, 8], [-8, -1]]]]
  > : tensor<2x2x2x2xi8>
  %start = arith.constant dense<10> : tensor<2x2x2x2xi32>
  %result = linalg.conv_2d_nchw_fchw
    {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>}
    ins(%input, %weights : tensor<2x2x4x4xi8>, tensor<2x2x2x2xi8>)
    outs(%start : tensor<2x2x2x2xi32>) -> tensor<2x2x2x2xi32>
  check.expect_eq_const %result, dense<
    [[[[-85, -29], [-121, -60]], [[49, -20], [-34, 5]]],
     [[[108, 44], [-79, 91]], [[140, 159], [25, 189]]]]
  > : tensor<2x2x2x2xi32>
  return
}

func.func @conv_2d_nchw_fchw_q() {
  %input = arith.constant dense<
    [[[[9, -8, -8, -1], [8, 4, 4, 6], [-2, 4, 9, -7], [-9, -8, 2, 8]],
      [[0, 1, -6, 9], [3, 6, 2, 4], [5, -7, -3, -1], [-6, 4, 3, -2]]]]
  > : tensor<1x2x4x4xi8>
  %weights = arith.constant dense<
    [[[[3, 5], [0, 1]], [[-1, 0], [-8, -4]]], [[[-4, 3], [8, 9]], [[5, -8], [-8, 0]]]]
  > : tensor<2x2x2x2xi8>
  %input_zp = arith.constant 3 : i32
  %weights_zp = arith.constant -2 : i32
  %start = arith.constant dense<10> : tensor<1x2x2x2xi32>
  %result = linalg.conv_2d_nchw_fchw_q
    {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>}
    ins(%input, %weights, %input_zp, %weights_zp : tensor<1x2x4x4xi8>, tensor<2x2x2x2xi8>, i32, i32)
    outs(%start : tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32>
  check.expect_eq_const %result, dense<
    [[[[-43, -72], [44, -76]], [[35, -11], [23, -159]]]]
  > : tensor<1x2x2x2xi32>
  return
}

func.func @conv_2d_ngchw_fgchw() {
  %input = arith.constant dense<
    [[[[[-8, 3, 8, -8], [0, 9, 5, 2], [0, -8, -6, -6], [7, 4, -9, 6]],
       [[-7, 6, -1, 4], [-3, -5, -3, 0], [-5, 5, 1, -7], [-4, -2, -1, -6]]],
      [[[-3, -1, 3, 6], [0, 5, -3, -5], [-5, -6, -1, 2], [0, -8, 3, 8]],
       [[1, -2, 3, 5], [6, 9, 5, 2], [8, -2, 4, 3], [-3, -2, 0, -7]]]]]
  > : tensor<1x2x2x4x4xi8>
  %weights = arith.constant dense<
    [[[[[-8, 1], [6, -9]], [[-7, 8], [7, 1]]], [[[-6, 4], [3, 4]], [[3, 1], [-8, -1]]]],
     [[[[3, 2], [-5, 1]], [[4, -8], [7, -5]]], [[[-3, -2], [-1, -5]], [[1, -9], [8, 5]]]]]
  > : tensor<2x2x2x2x2xi8>
  %start = arith.constant dense<10> : tensor<1x2x2x2x2xi32>
  %result = linalg.conv_2d_ngchw_fgchw
    {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>}
    ins(%input, %weights : tensor<1x2x2x4x4xi8>, tensor<2x2x2x2x2xi8>)
    outs(%start : tensor<1x2x2x2x2xi32>) -> tensor<1x2x2x2x2xi32>
  check.expect_eq_const %result, dense<
    [[[[[54, -31], [141, -73]], [[-19, -83], [-97, 52]]],
      [[[-19, -40], [100, 82]], [[75, 56], [-40, -88]]]]]
  > : tensor<1x2x2x2x2xi32>
  return
}

func.func @conv_2d_ngchw_gfchw() {
  %input = arith.constant dense<
    [[[[[-1, 1, 5, -2], [2, -7, -6, -8], [-4, -6, -3, -8], [5, -3, -4, 5]],
       [[6, -8, 4, 7], [-4, -6, 6, -2], [4, -4, -1, 2], [9, 1, 8, 8]]],
      [[[-5, -8, -4, -9], [3, -1, 0, -2], [9, 0, -7, 7], [3, 3, 2, -7]],
       [[4, 4, -1, -1], [-6, 2, 5, -3], [-2, 1, -6, 8], [1, 1, -5, -7]]]]]
  > : tensor<1x2x2x4x4xi8>
  %weights = arith.constant dense<
    [[[[[-1, 3], [-5, -3]], [[-6, -2], [5, -9]]], [[[-1, -5], [6, -1]], [[-4, 1], [8, -1]]]],
     [[[[3, -8], [6, 8]], [[8, 1], [1, -1]]], [[[-3, -6], [8, -4]], [[-9, 6], [1, 8]]]]]
  > : tensor<2x2x2x2x2xi8>
  %start = arith.constant dense<10> : tensor<1x2x2x2x2xi32>
  %result = linalg.conv_2d_ngchw_gfchw
    {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>}
    ins(%input, %weights : tensor<1x2x2x4x4xi8>, tensor<2x2x2x2x2xi8>)
    outs(%start : tensor<1x2x2x2x2xi32>) -> tensor<1x2x2x2x2xi32>
  check.expect_eq_const %result, dense<
    [[[[[-84, 84], [-57, -55]], [[-54, -22], [110, 51]]],
      [[[65, 72], [111, -60]], [[65, 24], [-16, 4]]]]]
  > : tensor<1x2x2x2x2xi32>
  return
}

func.func @conv_2d_ngchw_gfchw_q() {
  %input = arith.constant dense<
    [[[[[3, -3, 6, -9], [9, -6, -5, 8], [-6, -4, -2, 8], [4, 5, 7, 2]],
       [[5, -1, -6, 1], [-9, -3, -8, -1], [8, 0, -1, 0], [9, -2, 3, 8]]],
      [[[6, 5, 7, -6], [-8, -5, 9, 9], [3, -2, -2, 6], [-3, -8, -1, -3]],
       [[1, 1, 6, -1], [-6, 6, -4, -2], [9, -2, 6, 3], [-1, -7, 4, 6]]]]]
  > : tensor<1x2x2x4x4xi8>
  %weights = arith.constant dense<
    [[[[[-1, 5], [-5, 6]], [[-7, 9], [-9, 2]]], [[[-2, 0], [2, -8]], [[4, 2], [8, -3]]]],
     [[[[0, -2], [0, -4]], [[4, -3], [-1, -9]]], [[[-5, -8], [5, -6]], [[3, 5], [-1, 5]]]]]
  > : tensor<2x2x2x2x2xi8>
  %input_zp = arith.constant 3 : i32
  %weights_zp = arith.constant -2 : i32
  %start = arith.constant dense<10> : tensor<1x2x2x2x2xi32>
  %result = linalg.conv_2d_ngchw_gfchw_q
    {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>}
    ins(%input, %weights, %input_zp, %weights_zp : tensor<1x2x2x4x4xi8>, tensor<2x2x2x2x2xi8>, i32, i32)
    outs(%start : tensor<1x2x2x2x2xi32>) -> tensor<1x2x2x2x2xi32>
  check.expect_eq_const %result, dense<
    [[[[[-120, 11], [-116, 61]], [[-45, -168], [54, -51]]],
      [[[7, 16], [28, -71]], [[-171, -92], [68, -60]]]]]
  > : tensor<1x2x2x2x2xi32>
  return
}

func.func @conv_2d_nhwgc_gfhwc() {
  %input = arith.constant dense<
    [[[[[4, -5], [1, -4]], [[6, 2], [-1, 5]], [[-6, -1], [7, -1]], [[5, 8], [2, -6]]],
      [[[4, -9], [9, 3]], [[4, -1], [7, -6]], [[3, 9], [6, -3]], [[-1, 5], [-4, -7]]],
      [[[-4, -3], [-3, -6]], [[3, -2], [-1, 1]], [[4, 6], [7, -3]], [[-2, -3], [-8, 7]]],
      [[[4, 2], [-3, -5]], [[2, 0], [0, 7]], [[-7, 2], [6, 3]], [[-4, 6], [9, 6]]]]]
  > : tensor<1x4x4x2x2xi8>
  %weights = arith.constant dense<
    [[[[[6, 1], [1, -1]], [[-8, -8], [-9, 6]]], [[[1, 7], [8, -2]], [[8, 3], [-7, -4]]]],
     [[[[0, -3], [2, -3]], [[1, -9], [-4, -1]]], [[[-7, 6], [5, -4]], [[-9, 8], [4, 0]]]]]
  > : tensor<2x2x2x2x2xi8>
  %start = arith.constant dense<10> : tensor<1x2x2x2x2xi32>
  %result = linalg.conv_2d_nhwgc_gfhwc
    {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>}
    ins(%input, %weights : tensor<1x4x4x2x2xi8>, tensor<2x2x2x2x2xi8>)
    outs(%start : tensor<1x2x2x2x2xi32>) -> tensor<1x2x2x2x2xi32>
  check.expect_eq_const %result, dense<
    [[[[[91, -119], [0, -15]], [[60, 70], [101, -46]]],
      [[[8, 84], [66, 53]], [[83, 9], [-135, 47]]]]]
  > : tensor<1x2x2x2x2xi32>
  return
}

func.func @conv_2d_nhwgc_gfhwc_q() {
  %input = arith.constant dense<
    [[[[[3, -5], [-3, 3]], [[-7, -6], [3, -4]], [[9, -8], [-6, 1]], [[-5, 0], [-3, 3]]],
      [[[-3, 8], [9, 2]], [[9, -1], [-5, -2]], [[-9, -4], [4, -6]], [[6, -4], [-4, 3]]],
      [[[5, -9], [4, 8]], [[1, 0], [7, 1]], [[0, -4], [-6, 4]], [[4, -1], [-3, 3]]],
      [[[7, -6], [4, 7]], [[-7, 7], [5, 5]], [[-4, -6], [1, -8]], [[0, 3], [-7, 9]]]]]
  > : tensor<1x4x4x2x2xi8>
  %weights = arith.constant dense<
    [[[[[-7, 9], [-1, 0]], [[9, -3], [-6, 1]]], [[[5, 6], [-5, -7]], [[6, 7], [1, -8]]]],
     [[[[-1, 9], [1, -6]], [[4, -2], [-6, -8]]], [[[8, -4], [-5, -2]], [[1, -1], [4, 8]]]]]
  > : tensor<2x2x2x2x2xi8>
  %input_zp = arith.constant 3 : i32
  %weights_zp = arith.constant -2 : i32
  %start = arith.constant dense<10> : tensor<1x2x2x2x2xi32>
  %result = linalg.conv_2d_nhwgc_gfhwc_q
    {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>}
    ins(%input, %weights, %input_zp, %weights_zp : tensor<1x4x4x2x2xi8>, tensor<2x2x2x2x2xi8>, i32, i32)
    outs(%start : tensor<1x2x2x2x2xi32>) -> tensor<1x2x2x2x2xi32>
  check.expect_eq_const %result, dense<
    [[[[[-138, -14], [71, -90]], [[-16, -30], [-105, -29]]],
      [[[-95, -44], [115, -78]], [[-122, -64], [-10, 80]]]]]
  > : tensor<1x2x2x2x2xi32>
  return
}

func.func @conv_3d_ndhwc_dhwcf() {
  %input = arith.constant dense<
    [[[[[3, 0], [-7, -7], [2, 3]],
       [[-7, 8], [-8, 9], [-1, -4]],
       [[8, 4], [-8, 0], [2, 8]],
       [[-1, -4], [-1, -4], [-1, -6]]],
      [[[0, 8], [-4, -3], [7, 1]],
       [[6, -1], [-2, -7], [-5, -8]],
       [[5, 6], [4, -7], [-7, -5]],
       [[-9, 0], [8, -1], [7, -4]]],
      [[[9, 5], [-9, -8], [6, 4]],
       [[1, 8], [5, -9], [-5, 2]],
       [[7, -3], [-4, -4], [-3, -1]],
       [[8, 2], [-2, -5], [2, 5]]],
      [[[-9, -8], [-4, 2], [1, -5]],
       [[5, 8], [2, -8], [-5, -3]],
       [[2, -6], [-9, 2], [0, -9]],
       [[5, -3], [-9, 6], [-6, 2]]]]]
  > : tensor<1x4x4x3x2xi8>
  %weights = arith.constant dense<
    [[[[[-6, -5], [-2, -5]], [[4, -8], [-6, -8]]], [[[-9, -8], [4, 1]], [[-1, -2], [-5, 8]]]],
     [[[[2, 1], [-6, 4]], [[2, -3], [4, -7]]], [[[-2, 5], [-3, 0]], [[-6, 2], [-3, -5]]]]]
  > : tensor<2x2x2x2x2xi8>
  %start = arith.constant dense<10> : tensor<1x2x2x2x2xi32>
  %result = linalg.conv_3d_ndhwc_dhwcf
    {strides = dense<[1, 2, 1]> : tensor<3xi64>, dilations = dense<[2, 1, 1]> : tensor<3xi64>}
    ins(%input, %weights : tensor<1x4x4x3x2xi8>, tensor<2x2x2x2x2xi8>)
    outs(%start : tensor<1x2x2x2x2xi32>) -> tensor<1x2x2x2x2xi32>
  check.expect_eq_const %result, dense<
    [[[[[-27, 431], [284, 1]], [[-51, 84], [40, -107]]],
      [[[-17, -49], [118, -13]], [[169, -5], [-97, 5]]]]]
  > : tensor<1x2x2x2x2xi32>
  return
}

func.func @conv_3d_ndhwc_dhwcf_q() {
  %input = arith.constant dense<
    [[[[[-9, -9], [4, 8], [-5, -2]],
       [[-8, 9], [-7, 5], [-9, -9]],
       [[2, -7], [5, -8], [-1, 0]],
       [[7, 5], [8, 1], [-9, 4]]],
      [[[9, -1], [7, 9], [9, 0]],
       [[7, 2], [-2, -5], [2, -5]],
       [[1, 1], [-3, 7], [-7, 8]],
       [[3, 8], [-2, 4], [-4, -5]]],
      [[[-7, 3], [-7, -5], [5, 2]],
       [[-3, 5], [3, 0], [8, -2]],
       [[-4, -9], [-8, 6], [4, 5]],
       [[6, 2], [5, 8], [-8, 0]]],
      [[[5, 2], [2, -4], [1, 3]],
       [[-8, 6], [7, 1], [5, 2]],
       [[-6, 3], [-7, -4], [-3, 7]],
       [[-5, 2], [8, 9], [2, 2]]]]]
  > : tensor<1x4x4x3x2xi8>
  %weights = arith.constant dense<
    [[[[[-3, -1], [1, 4]], [[-3, 0], [-3, -5]]], [[[1, -7], [-5, -3]], [[0, -1], [2, 1]]]],
     [[[[7, -1], [-5, -5]], [[-7, -7], [-9, 9]]], [[[2, -7], [2, -3]], [[0, -8], [-9, 2]]]]]
  > : tensor<2x2x2x2x2xi8>
  %input_zp = arith.constant 3 : i32
  %weights_zp = arith.constant -2 : i32
  %start = arith.constant dense<10> : tensor<1x2x2x2x2xi32>
  %result = linalg.conv_3d_ndhwc_dhwcf_q
    {strides = dense<[1, 2, 1]> : tensor<3xi64>, dilations = dense<[2, 1, 1]> : tensor<3xi64>}
    ins(%input, %weights, %input_zp, %weights_zp : tensor<1x4x4x3x2xi8>, tensor<2x2x2x2x2xi8>, i32, i32)
    outs(%start : tensor<1x2x2x2x2xi32>) -> tensor<1x2x2x2x2xi32>
  check.expect_eq_const %result, dense<
    [[[[[-62, -74], [-107, -14]], [[-18, 74], [-117, -49]]],
      [[[20, -113], [37, 75]], [[-63, -36], [-49, 42]]]]]
  > : tensor<1x2x2x2x2xi32>
  return
}

func.func @conv_3d_ncdhw_fcdhw() {
  %input = arith.constant dense<
    [[[[[-4, -2, -3], [-6, 3, 6], [4, -9, -2], [-1, 6, 3]],
       [[2, 6, -3], [-7, 7, 3], [-8, 9, -1], [-4, -6, -1]],
       [[-3, -6, 4], [2, -5, -6], [-7, 9, 3], [-8, 0, -4]],
       [[-4, 7, 2], [-6, 3, -1], [-6, -7, 4], [4, 2, 5]]],
      [[[-1, -1, 8], [5, 1, -2], [-4, -9, -3], [3, 0, -2]],
       [[-7, 9, 3], [0, -5, -3], [4, 7, 2], [-7, -4, 7]],
       [[-4, 0, -2], [-5, 7, -1], [-6, -5, -6], [6, 4, -5]],
       [[-4, -9, -5], [-2, -9, 8], [8, -5, 2], [3, -3, -2]]]]]
  > : tensor<1x2x4x4x3xi8>
  %weights = arith.constant dense<
    [[[[[0, 0], [9, -2]], [[-9, -6], [1, -6]]], [[[3, -8], [0, 6]], [[5, 6], [1, -9]]]],
     [[[[-5, 9], [-5, 7]], [[2, 8], [-7, -3]]], [[[-7, -1], [3, 3]], [[-2, -5], [-6, -1]]]]]
  > : tensor<2x2x2x2x2xi8>
  %start = arith.constant dense<10> : tensor<1x2x2x2x2xi32>
  %result = linalg.conv_3d_ncdhw_fcdhw
    {strides = dense<[1, 2, 1]> : tensor<3xi64>, dilations = dense<[2, 1, 1]> : tensor<3xi64>}
    ins(%input, %weights : tensor<1x2x4x4x3xi8>, tensor<2x2x2x2x2xi8>)
    outs(%start : tensor<1x2x2x2x2xi32>) -> tensor<1x2x2x2x2xi32>
  check.expect_eq_const %result, dense<
    [[[[[-32, 11], [-40, -44]], [[-215, -170], [46, 18]]],
      [[[67, 58], [113, 163]], [[318, -50], [-67, -54]]]]]
  > : tensor<1x2x2x2x2xi32>
  return
}
