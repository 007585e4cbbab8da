// RUN: runner test %s
// RUN: runner opt %s | runner test -

// The expected values are those of mlir-runner 22. tests/oracle/linalg.py writes this file.
// Each op widens i8 to i32, which shows how it reads the sign, and starts from its `outs`.

func.func @depthwise_conv_1d_nwc_wc() {
  %input = arith.constant dense<
    [[[6, 9], [8, -4], [-2, 3], [1, -9], [3, 8], [2, 8]],
     [[8, 5], [-4, 8], [-8, -7], [5, 1], [-8, -6], [6, 5]]]
  > : tensor<2x6x2xi8>
  %weights = arith.constant dense<[[5, -9], [4, -5]]> : tensor<2x2xi8>
  %start = arith.constant dense<10> : tensor<2x2x2xi32>
  %result = linalg.depthwise_conv_1d_nwc_wc
    {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[3]> : tensor<1xi64>}
    ins(%input, %weights : tensor<2x6x2xi8>, tensor<2x2xi8>)
    outs(%start : tensor<2x2x2xi32>) -> tensor<2x2x2xi32>
  check.expect_eq_const %result, dense<
    [[[44, -26], [8, -57]], [[70, -40], [-6, 48]]]
  > : tensor<2x2x2xi32>
  return
}

func.func @depthwise_conv_1d_ncw_cw() {
  %input = arith.constant dense<
    [[[-6, -2, 4, -6, -5, -4], [9, -6, 8, -2, 1, -6]],
     [[7, 0, -6, -3, -3, 6], [-4, 1, 4, -5, 8, 4]]]
  > : tensor<2x2x6xi8>
  %weights = arith.constant dense<[[-7, 5], [-2, -2]]> : tensor<2x2xi8>
  %start = arith.constant dense<10> : tensor<2x2x2xi32>
  %result = linalg.depthwise_conv_1d_ncw_cw
    {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[3]> : tensor<1xi64>}
    ins(%input, %weights : tensor<2x2x6xi8>, tensor<2x2xi8>)
    outs(%start : tensor<2x2x2xi32>) -> tensor<2x2x2xi32>
  check.expect_eq_const %result, dense<
    [[[22, -38], [-4, 6]], [[-54, 82], [28, -6]]]
  > : tensor<2x2x2xi32>
  return
}

func.func @depthwise_conv_1d_nwc_wcm() {
  %input = arith.constant dense<
    [[[4, -9], [-8, 2], [8, -3], [0, -3], [6, 5], [1, -3]],
     [[-5, 1], [-9, -6], [4, -6], [-8, -3], [-1, 6], [-1, 9]]]
  > : tensor<2x6x2xi8>
  %weights = arith.constant dense<[[[-7, -3], [-3, 9]], [[-2, 5], [-6, -9]]]> : tensor<2x2x2xi8>
  %start = arith.constant dense<10> : tensor<2x2x2x2xi32>
  %result = linalg.depthwise_conv_1d_nwc_wcm
    {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[3]> : tensor<1xi64>}
    ins(%input, %weights : tensor<2x6x2xi8>, tensor<2x2x2xi8>)
    outs(%start : tensor<2x2x2x2xi32>) -> tensor<2x2x2x2xi32>
  check.expect_eq_const %result, dense<
    [[[[-18, -2], [55, -44]], [[-48, -9], [37, 10]]],
     [[[61, -15], [25, 46]], [[-16, -7], [-26, -125]]]]
  > : tensor<2x2x2x2xi32>
  return
}

func.func @depthwise_conv_2d_nchw_chw() {
  %input = arith.constant dense<
    [[[[-6, -7, -6, -9], [7, -7, 4, 0], [-3, -2, 1, 3], [8, 9, 4, 7]],
      [[8, -9, 5, -2], [2, 5, -1, 7], [-1, 0, -3, 8], [1, -6, 3, 6]]]]
  > : tensor<1x2x4x4xi8>
  %weights = arith.constant dense<[[[-6, 8], [-3, -9]], [[0, 8], [-8, -4]]]> : tensor<2x2x2xi8>
  %start = arith.constant dense<10> : tensor<1x2x2x2xi32>
  %result = linalg.depthwise_conv_2d_nchw_chw
    {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>}
    ins(%input, %weights : tensor<1x2x4x4xi8>, tensor<2x2x2xi8>)
    outs(%start : tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32>
  check.expect_eq_const %result, dense<
    [[[[-59, 1], [-24, -44]], [[38, -74], [-34, 98]]]]
  > : tensor<1x2x2x2xi32>
  return
}

func.func @depthwise_conv_2d_nhwc_hwc() {
  %input = arith.constant dense<
    [[[[4, -7], [1, 6], [-7, 8], [6, -6]],
      [[9, 6], [7, 5], [2, 3], [-9, -3]],
      [[5, 5], [-1, -4], [-6, 9], [1, -6]],
      [[-2, 9], [-6, -8], [1, -7], [6, -2]]]]
  > : tensor<1x4x4x2xi8>
  %weights = arith.constant dense<[[[2, 3], [8, 3]], [[8, -4], [-6, -6]]]> : tensor<2x2x2xi8>
  %start = arith.constant dense<10> : tensor<1x2x2x2xi32>
  %result = linalg.depthwise_conv_2d_nhwc_hwc
    {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>}
    ins(%input, %weights : tensor<1x4x4x2xi8>, tensor<2x2x2xi8>)
    outs(%start : tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32>
  check.expect_eq_const %result, dense<
    [[[[22, -29], [170, 8]], [[-50, 58], [-68, 24]]]]
  > : tensor<1x2x2x2xi32>
  return
}

func.func @depthwise_conv_2d_nhwc_hwc_q() {
  %input = arith.constant dense<
    [[[[9, -4], [7, 2], [8, 5], [-6, -7]],
      [[-4, 9], [8, -6], [-6, 8], [-2, 7]],
      [[4, -1], [7, 5], [4, 6], [3, 1]],
      [[-7, -5], [-9, 9], [8, -6], [4, -5]]]]
  > : tensor<1x4x4x2xi8>
  %weights = arith.constant dense<[[[8, 7], [3, 5]], [[-3, 0], [5, 6]]]> : tensor<2x2x2xi8>
  %input_zp = arith.constant 3 : i32
  %weights_zp = arith.constant -2 : i32
  %start = arith.constant dense<10> : tensor<1x2x2x2xi32>
  %result = linalg.depthwise_conv_2d_nhwc_hwc_q
    {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>}
    ins(%input, %weights, %input_zp, %weights_zp : tensor<1x4x4x2xi8>, tensor<2x2x2xi8>, i32, i32)
    outs(%start : tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32>
  check.expect_eq_const %result, dense<
    [[[[39, 13], [-35, -55]], [[70, -93], [69, -38]]]]
  > : tensor<1x2x2x2xi32>
  return
}

func.func @depthwise_conv_2d_nhwc_hwcm() {
  %input = arith.constant dense<
    [[[[8, -1], [4, 9], [5, -5], [-7, -3]],
      [[-4, -8], [-9, -9], [8, -5], [-4, 9]],
      [[-5, 7], [9, 8], [3, 6], [3, -5]],
      [[5, 4], [-6, 2], [-1, 9], [-9, 5]]]]
  > : tensor<1x4x4x2xi8>
  %weights = arith.constant dense<
    [[[[7, 7], [7, 4]], [[-5, 6], [7, 7]]], [[[-6, 8], [-3, 6]], [[4, -6], [-8, 1]]]]
  > : tensor<2x2x2x2xi8>
  %start = arith.constant dense<10> : tensor<1x2x2x2x2xi32>
  %result = linalg.depthwise_conv_2d_nhwc_hwcm
    {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>}
    ins(%input, %weights : tensor<1x4x4x2xi8>, tensor<2x2x2x2xi8>)
    outs(%start : tensor<1x2x2x2x2xi32>) -> tensor<1x2x2x2x2xi32>
  check.expect_eq_const %result, dense<
    [[[[[97, 16], [32, -82]], [[111, -52], [7, -20]]],
      [[[-74, 39], [17, 113]], [[58, 97], [-15, 24]]]]]
  > : tensor<1x2x2x2x2xi32>
  return
}

func.func @depthwise_conv_2d_nhwc_hwcm_q() {
  %input = arith.constant dense<
    [[[[2, -8], [1, -2], [3, 0], [-2, -7]],
      [[-6, 1], [1, 6], [9, 5], [7, -9]],
      [[8, 3], [-7, -6], [-1, 8], [-4, 6]],
      [[-1, -6], [2, 4], [1, 5], [2, -9]]]]
  > : tensor<1x4x4x2xi8>
  %weights = arith.constant dense<
    [[[[-2, 7], [-2, 3]], [[6, 8], [3, -4]]], [[[8, -1], [2, 3]], [[9, -8], [5, 7]]]]
  > : tensor<2x2x2x2xi8>
  %input_zp = arith.constant 3 : i32
  %weights_zp = arith.constant -2 : i32
  %start = arith.constant dense<10> : tensor<1x2x2x2x2xi32>
  %result = linalg.depthwise_conv_2d_nhwc_hwcm_q
    {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>}
    ins(%input, %weights, %input_zp, %weights_zp : tensor<1x4x4x2xi8>, tensor<2x2x2x2xi8>, i32, i32)
    outs(%start : tensor<1x2x2x2x2xi32>) -> tensor<1x2x2x2x2xi32>
  check.expect_eq_const %result, dense<
    [[[[[-14, -44], [1, -31]], [[-6, -84], [-112, -88]]],
      [[[-84, 23], [13, -27]], [[-67, -145], [-55, -144]]]]]
  > : tensor<1x2x2x2x2xi32>
  return
}

func.func @depthwise_conv_3d_ndhwc_dhwc() {
  %input = arith.constant dense<
    [[[[[-6, 4], [5, 2], [3, 4]],
       [[-3, -2], [-5, 3], [-2, -6]],
       [[-9, -8], [-7, -5], [1, 1]],
       [[0, 0], [-4, -5], [0, -2]]],
      [[[6, -2], [8, -9], [7, -1]],
       [[-3, 1], [1, -9], [5, -2]],
       [[1, -5], [2, -5], [9, 6]],
       [[-2, -5], [7, 8], [-9, -3]]],
      [[[-8, 0], [8, -7], [-6, -2]],
       [[-4, -1], [-4, -2], [-2, 7]],
       [[5, 3], [4, -5], [-7, 9]],
       [[7, 2], [-4, -1], [-2, -4]]],
      [[[-1, 0], [-2, 8], [9, 4]],
       [[-8, 4], [-9, 6], [4, -5]],
       [[-7, 2], [4, 9], [-4, 5]],
       [[0, 3], [6, 4], [-8, 5]]]]]
  > : tensor<1x4x4x3x2xi8>
  %weights = arith.constant dense<
    [[[[8, 9], [-2, 8]], [[-3, 6], [2, -7]]], [[[6, -1], [-1, -7]], [[-6, 1], [8, -5]]]]
  > : tensor<2x2x2x2xi8>
  %start = arith.constant dense<10> : tensor<1x2x2x2x2xi32>
  %result = linalg.depthwise_conv_3d_ndhwc_dhwc
    {strides = dense<[1, 2, 1]> : tensor<3xi64>, dilations = dense<[2, 1, 1]> : tensor<3xi64>}
    ins(%input, %weights : tensor<1x4x4x3x2xi8>, tensor<2x2x2x2xi8>)
    outs(%start : tensor<1x2x2x2x2xi32>) -> tensor<1x2x2x2x2xi32>
  check.expect_eq_const %result, dense<
    [[[[[-113, 87], [117, 104]], [[-104, -28], [3, -82]]],
      [[[25, -93], [132, -124]], [[36, -243], [-103, 17]]]]]
  > : tensor<1x2x2x2x2xi32>
  return
}

func.func @depthwise_conv_3d_ncdhw_cdhw() {
  %input = arith.constant dense<
    [[[[[0, 6, 1], [8, 9, -5], [7, 5, -6], [2, -2, 0]],
       [[-8, 6, -7], [2, 6, 4], [-6, 4, 0], [-8, 8, 8]],
       [[-9, 2, -3], [0, 7, 0], [8, -8, -1], [-3, 9, 0]],
       [[-3, 3, 4], [7, -2, -4], [-6, 2, 1], [3, 1, 9]]],
      [[[8, -1, 1], [7, 7, -8], [6, -8, 6], [0, -9, 3]],
       [[1, 0, -6], [-5, 6, 0], [9, -3, -6], [-6, -6, 1]],
       [[-9, -2, -5], [7, 2, -2], [9, -6, 0], [8, 2, 9]],
       [[8, -6, 1], [6, -9, -5], [6, -1, -4], [-7, -5, -7]]]]]
  > : tensor<1x2x4x4x3xi8>
  %weights = arith.constant dense<
    [[[[-6, -6], [3, -8]], [[-3, -5], [6, -2]]], [[[-9, 8], [-3, -5]], [[-7, 9], [9, -4]]]]
  > : tensor<2x2x2x2xi8>
  %start = arith.constant dense<10> : tensor<1x2x2x2x2xi32>
  %result = linalg.depthwise_conv_3d_ncdhw_cdhw
    {strides = dense<[1, 2, 1]> : tensor<3xi64>, dilations = dense<[2, 1, 1]> : tensor<3xi64>}
    ins(%input, %weights : tensor<1x2x4x4x3xi8>, tensor<2x2x2x2xi8>)
    outs(%start : tensor<1x2x2x2x2xi32>) -> tensor<1x2x2x2x2xi32>
  check.expect_eq_const %result, dense<
    [[[[[-71, 86], [-60, 93]], [[20, -31], [-42, -77]]],
      [[[-26, 41], [-116, 166]], [[-34, -66], [-141, -44]]]]]
  > : tensor<1x2x2x2x2xi32>
  return
}

func.func @depthwise_conv_3d_ndhwc_dhwcm() {
  %input = arith.constant dense<
    [[[[[-6, -4], [-3, 3], [-4, 2]],
       [[3, 0], [-1, -8], [9, 8]],
       [[4, -3], [-7, 9], [0, -5]],
       [[-4, -1], [-9, -1], [-4, 0]]],
      [[[-4, -5], [-4, 4], [6, 9]],
       [[2, 9], [-9, 4], [2, 4]],
       [[1, -8], [-1, 8], [-8, 4]],
       [[-2, 7], [3, 9], [-7, -6]]],
      [[[5, 3], [-3, 8], [-1, 5]],
       [[1, -6], [1, 7], [2, -8]],
       [[9, 7], [9, 7], [-9, 9]],
       [[1, 1], [4, -5], [5, -6]]],
      [[[6, -6], [6, -1], [1, 7]],
       [[-4, -5], [2, -2], [-3, 8]],
       [[7, -5], [1, -4], [-2, 4]],
       [[6, -4], [-6, 5], [5, 4]]]]]
  > : tensor<1x4x4x3x2xi8>
  %weights = arith.constant dense<
    [[[[[4, -2], [-9, 7]], [[-8, 8], [-7, -7]]], [[[-6, -1], [-5, 4]], [[-4, 7], [-7, -5]]]],
     [[[[-6, 7], [-4, -9]], [[-2, -4], [6, 2]]], [[[-9, -9], [-4, 9]], [[5, 7], [-1, -7]]]]]
  > : tensor<2x2x2x2x2xi8>
  %start = arith.constant dense<10> : tensor<1x2x2x2x2x2xi32>
  %result = linalg.depthwise_conv_3d_ndhwc_dhwcm
    {strides = dense<[1, 2, 1]> : tensor<3xi64>, dilations = dense<[2, 1, 1]> : tensor<3xi64>}
    ins(%input, %weights : tensor<1x4x4x3x2xi8>, tensor<2x2x2x2x2xi8>)
    outs(%start : tensor<1x2x2x2x2x2xi32>) -> tensor<1x2x2x2x2x2xi32>
  check.expect_eq_const %result, dense<
    [[[[[[-32, 33], [134, -113]], [[21, 36], [-69, 2]]],
       [[[81, -67], [1, -78]], [[5, 103], [21, 56]]]],
      [[[[48, -11], [-6, -16]], [[-79, 88], [-91, -80]]],
       [[[-106, -28], [-65, -153]], [[157, 0], [-77, 165]]]]]]
  > : tensor<1x2x2x2x2x2xi32>
  return
}
