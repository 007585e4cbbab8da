// RUN: runner test %s
// RUN: runner opt %s | runner test -

// The expected values are those of mlir-runner 22. tests/oracle/linalg.py writes this file.
// Each op widens i8 to i32, which shows how it reads the sign, and starts from its `outs`.

func.func @pooling_nwc_sum() {
  %input = arith.constant dense<
    [[[74, -74], [23, 97], [-44, 36], [84, -51], [32, 20], [-97, 49]],
     [[6, 67], [55, 13], [3, -80], [-57, 14], [85, 44], [-63, 26]]]
  > : tensor<2x6x2xi8>
  %window = tensor.empty() : tensor<2xi8>
  %start = arith.constant dense<10> : tensor<2x2x2xi32>
  %result = linalg.pooling_nwc_sum
    {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[3]> : tensor<1xi64>}
    ins(%input, %window : tensor<2x6x2xi8>, tensor<2xi8>)
    outs(%start : tensor<2x2x2xi32>) -> tensor<2x2x2xi32>
  check.expect_eq_const %result, dense<
    [[[168, -115], [-131, 95]], [[-41, 91], [-50, -44]]]
  > : tensor<2x2x2xi32>
  return
}

func.func @pooling_nwc_max() {
  %input = arith.constant dense<
    [[[13, 72], [-80, 58], [-44, 29], [-48, -61], [53, 85], [-93, 71]],
     [[-8, -98], [64, 35], [-57, 39], [64, -76], [84, 40], [-97, 68]]]
  > : tensor<2x6x2xi8>
  %window = tensor.empty() : tensor<2xi8>
  %start = arith.constant dense<-70> : tensor<2x2x2xi32>
  %result = linalg.pooling_nwc_max
    {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[3]> : tensor<1xi64>}
    ins(%input, %window : tensor<2x6x2xi8>, tensor<2xi8>)
    outs(%start : tensor<2x2x2xi32>) -> tensor<2x2x2xi32>
  check.expect_eq_const %result, dense<
    [[[13, 72], [-44, 71]], [[64, -70], [-57, 68]]]
  > : tensor<2x2x2xi32>
  return
}

func.func @pooling_nwc_min() {
  %input = arith.constant dense<
    [[[-55, -67], [15, 86], [-19, -19], [49, -73], [52, 13], [9, -77]],
     [[-52, -94], [-18, -86], [-97, 60], [-11, -20], [-24, 47], [-17, -61]]]
  > : tensor<2x6x2xi8>
  %window = tensor.empty() : tensor<2xi8>
  %start = arith.constant dense<70> : tensor<2x2x2xi32>
  %result = linalg.pooling_nwc_min
    {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[3]> : tensor<1xi64>}
    ins(%input, %window : tensor<2x6x2xi8>, tensor<2xi8>)
    outs(%start : tensor<2x2x2xi32>) -> tensor<2x2x2xi32>
  check.expect_eq_const %result, dense<
    [[[-55, -73], [-19, -77]], [[-52, -94], [-97, -61]]]
  > : tensor<2x2x2xi32>
  return
}

func.func @pooling_nwc_max_unsigned() {
  %input = arith.constant dense<
    [[[-83, -56], [-58, 17], [-72, 66], [-95, -92], [3, 55], [40, 44]],
     [[-67, -27], [-16, -31], [-51, -47], [31, -95], [-27, -68], [-6, -24]]]
  > : tensor<2x6x2xi8>
  %window = tensor.empty() : tensor<2xi8>
  %start = arith.constant dense<10> : tensor<2x2x2xi32>
  %result = linalg.pooling_nwc_max_unsigned
    {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[3]> : tensor<1xi64>}
    ins(%input, %window : tensor<2x6x2xi8>, tensor<2xi8>)
    outs(%start : tensor<2x2x2xi32>) -> tensor<2x2x2xi32>
  check.expect_eq_const %result, dense<
    [[[173, 200], [184, 66]], [[189, 229], [250, 232]]]
  > : tensor<2x2x2xi32>
  return
}

func.func @pooling_nwc_min_unsigned() {
  %input = arith.constant dense<
    [[[-85, 31], [-95, -85], [-42, 28], [-5, 93], [85, 22], [50, 9]],
     [[-29, 98], [17, 64], [32, 26], [-24, -94], [75, -34], [51, -43]]]
  > : tensor<2x6x2xi8>
  %window = tensor.empty() : tensor<2xi8>
  %start = arith.constant dense<200> : tensor<2x2x2xi32>
  %result = linalg.pooling_nwc_min_unsigned
    {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[3]> : tensor<1xi64>}
    ins(%input, %window : tensor<2x6x2xi8>, tensor<2xi8>)
    outs(%start : tensor<2x2x2xi32>) -> tensor<2x2x2xi32>
  check.expect_eq_const %result, dense<
    [[[171, 31], [50, 9]], [[200, 98], [32, 26]]]
  > : tensor<2x2x2xi32>
  return
}

func.func @pooling_ncw_sum() {
  %input = arith.constant dense<
    [[[-18, 48, -16, 82, 46, -36], [34, -78, -37, -62, -18, -7]],
     [[12, 92, 55, -53, -14, -17], [-76, 89, -27, 29, -71, -85]]]
  > : tensor<2x2x6xi8>
  %window = tensor.empty() : tensor<2xi8>
  %start = arith.constant dense<10> : tensor<2x2x2xi32>
  %result = linalg.pooling_ncw_sum
    {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[3]> : tensor<1xi64>}
    ins(%input, %window : tensor<2x2x6xi8>, tensor<2xi8>)
    outs(%start : tensor<2x2x2xi32>) -> tensor<2x2x2xi32>
  check.expect_eq_const %result, dense<
    [[[74, -42], [-18, -34]], [[-31, 48], [-37, -102]]]
  > : tensor<2x2x2xi32>
  return
}

func.func @pooling_nhwc_sum() {
  %input = arith.constant dense<
    [[[[5, 37], [17, 28], [-20, 10], [65, 85]],
      [[64, -33], [73, -42], [-81, 64], [-23, 36]],
      [[42, -21], [11, -71], [-58, -64], [-13, 1]],
      [[-33, 46], [66, 35], [-43, 59], [43, 4]]]]
  > : tensor<1x4x4x2xi8>
  %window = tensor.empty() : tensor<2x2xi8>
  %start = arith.constant dense<10> : tensor<1x2x2x2xi32>
  %result = linalg.pooling_nhwc_sum
    {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>}
    ins(%input, %window : tensor<1x4x4x2xi8>, tensor<2x2xi8>)
    outs(%start : tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32>
  check.expect_eq_const %result, dense<
    [[[[-22, 88], [142, 117]], [[-82, 30], [117, -21]]]]
  > : tensor<1x2x2x2xi32>
  return
}

func.func @pooling_nhwc_max() {
  %input = arith.constant dense<
    [[[[74, -35], [-35, -53], [-31, 69], [-34, 46]],
      [[-78, 47], [-42, 21], [-69, -78], [-59, 27]],
      [[-65, -43], [-40, -30], [-19, -91], [41, 91]],
      [[-81, 7], [-78, 12], [-86, -24], [-95, 23]]]]
  > : tensor<1x4x4x2xi8>
  %window = tensor.empty() : tensor<2x2xi8>
  %start = arith.constant dense<-70> : tensor<1x2x2x2xi32>
  %result = linalg.pooling_nhwc_max
    {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>}
    ins(%input, %window : tensor<1x4x4x2xi8>, tensor<2x2xi8>)
    outs(%start : tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32>
  check.expect_eq_const %result, dense<
    [[[[74, 69], [-34, 46]], [[-19, 7], [41, 91]]]]
  > : tensor<1x2x2x2xi32>
  return
}

func.func @pooling_nhwc_min() {
  %input = arith.constant dense<
    [[[[76, -35], [68, 84], [56, -49], [-28, 76]],
      [[-97, -55], [90, 5], [5, 71], [-13, 53]],
      [[5, 30], [-61, -91], [41, 0], [15, 27]],
      [[-75, -11], [-16, 73], [96, -18], [48, 57]]]]
  > : tensor<1x4x4x2xi8>
  %window = tensor.empty() : tensor<2x2xi8>
  %start = arith.constant dense<70> : tensor<1x2x2x2xi32>
  %result = linalg.pooling_nhwc_min
    {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>}
    ins(%input, %window : tensor<1x4x4x2xi8>, tensor<2x2xi8>)
    outs(%start : tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32>
  check.expect_eq_const %result, dense<
    [[[[-97, -55], [-28, 5]], [[-75, -18], [-61, -91]]]]
  > : tensor<1x2x2x2xi32>
  return
}

func.func @pooling_nhwc_max_unsigned() {
  %input = arith.constant dense<
    [[[[99, -73], [87, 3], [12, 75], [-71, 19]],
      [[26, -84], [-42, -32], [-83, 9], [69, -87]],
      [[-78, 10], [-93, 0], [53, 46], [7, 20]],
      [[-90, -65], [-78, -60], [-71, 54], [-79, -29]]]]
  > : tensor<1x4x4x2xi8>
  %window = tensor.empty() : tensor<2x2xi8>
  %start = arith.constant dense<10> : tensor<1x2x2x2xi32>
  %result = linalg.pooling_nhwc_max_unsigned
    {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>}
    ins(%input, %window : tensor<1x4x4x2xi8>, tensor<2x2xi8>)
    outs(%start : tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32>
  check.expect_eq_const %result, dense<
    [[[[173, 183], [214, 224]], [[185, 191], [178, 227]]]]
  > : tensor<1x2x2x2xi32>
  return
}

func.func @pooling_nhwc_min_unsigned() {
  %input = arith.constant dense<
    [[[[97, -99], [7, 94], [-38, 18], [84, -64]],
      [[-17, -63], [9, 69], [-21, 18], [-17, -56]],
      [[99, -95], [-72, 80], [-28, -98], [86, -3]],
      [[-49, -22], [77, -28], [-50, -88], [-44, -75]]]]
  > : tensor<1x4x4x2xi8>
  %window = tensor.empty() : tensor<2x2xi8>
  %start = arith.constant dense<200> : tensor<1x2x2x2xi32>
  %result = linalg.pooling_nhwc_min_unsigned
    {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>}
    ins(%input, %window : tensor<1x4x4x2xi8>, tensor<2x2xi8>)
    outs(%start : tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32>
  check.expect_eq_const %result, dense<
    [[[[97, 18], [7, 69]], [[99, 158], [77, 80]]]]
  > : tensor<1x2x2x2xi32>
  return
}

func.func @pooling_nchw_sum() {
  %input = arith.constant dense<
    [[[[-54, 22, 97, 86], [-43, 46, -26, 73], [-7, 10, -48, 11], [15, 44, -31, 72]],
      [[-15, 7, -86, 36], [-98, -20, 52, 87], [-74, 14, 4, 69], [92, 21, -95, 16]]]]
  > : tensor<1x2x4x4xi8>
  %window = tensor.empty() : tensor<2x2xi8>
  %start = arith.constant dense<10> : tensor<1x2x2x2xi32>
  %result = linalg.pooling_nchw_sum
    {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>}
    ins(%input, %window : tensor<1x2x4x4xi8>, tensor<2x2xi8>)
    outs(%start : tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32>
  check.expect_eq_const %result, dense<
    [[[[-16, 237], [-61, 147]], [[-137, 120], [-63, 130]]]]
  > : tensor<1x2x2x2xi32>
  return
}

func.func @pooling_nchw_max() {
  %input = arith.constant dense<
    [[[[53, -46, 70, 33], [-73, -84, -41, -29], [12, -44, -83, -34], [25, 84, 5, -37]],
      [[-12, 6, 83, -18], [86, 19, 55, 40], [-70, -22, 94, -51], [71, 94, -3, -52]]]]
  > : tensor<1x2x4x4xi8>
  %window = tensor.empty() : tensor<2x2xi8>
  %start = arith.constant dense<-70> : tensor<1x2x2x2xi32>
  %result = linalg.pooling_nchw_max
    {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>}
    ins(%input, %window : tensor<1x2x4x4xi8>, tensor<2x2xi8>)
    outs(%start : tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32>
  check.expect_eq_const %result, dense<
    [[[[70, 33], [25, 84]], [[86, 40], [94, 94]]]]
  > : tensor<1x2x2x2xi32>
  return
}

func.func @pooling_ndhwc_sum() {
  %input = arith.constant dense<
    [[[[[35, -90], [-54, -51], [0, 61]],
       [[50, 49], [34, 92], [-5, 57]],
       [[0, -49], [-98, -72], [75, -28]],
       [[24, 51], [57, 0], [6, -58]]],
      [[[-78, 23], [-1, -46], [49, 86]],
       [[-94, 55], [70, 51], [-97, 19]],
       [[-29, 39], [70, -46], [-12, -83]],
       [[47, 32], [-60, -63], [57, -30]]],
      [[[96, -26], [51, 83], [73, 27]],
       [[55, 3], [-77, -93], [34, 82]],
       [[-46, 15], [-46, 25], [69, 61]],
       [[-43, 87], [17, 89], [2, 52]]],
      [[[94, -36], [50, 64], [0, -71]],
       [[-29, -93], [-25, 87], [-90, -47]],
       [[85, -32], [-45, 88], [-91, -15]],
       [[-6, 59], [86, 16], [-44, -91]]]]]
  > : tensor<1x4x4x3x2xi8>
  %window = tensor.empty() : tensor<2x2x2xi8>
  %start = arith.constant dense<10> : tensor<1x2x2x2x2xi32>
  %result = linalg.pooling_ndhwc_sum
    {strides = dense<[1, 2, 1]> : tensor<3xi64>, dilations = dense<[2, 1, 1]> : tensor<3xi64>}
    ins(%input, %window : tensor<1x4x4x3x2xi8>, tensor<2x2x2xi8>)
    outs(%start : tensor<1x2x2x2x2xi32>) -> tensor<1x2x2x2x2xi32>
  check.expect_eq_const %result, dense<
    [[[[[200, -23], [66, 268]], [[-125, 156], [92, 79]]],
      [[[-3, 115], [-34, 153]], [[158, 103], [-29, -214]]]]]
  > : tensor<1x2x2x2x2xi32>
  return
}

func.func @pooling_ndhwc_max() {
  %input = arith.constant dense<
    [[[[[-52, -33], [10, -34], [67, 13]],
       [[-2, -89], [24, 65], [24, 14]],
       [[12, -99], [-92, 52], [28, 88]],
       [[-22, 8], [68, 87], [4, -23]]],
      [[[60, 42], [17, 34], [-62, 19]],
       [[98, 30], [-98, -68], [-75, 58]],
       [[47, -51], [37, 81], [23, 16]],
       [[-55, 41], [2, 57], [17, -85]]],
      [[[-24, -79], [97, 32], [16, -67]],
       [[72, -21], [54, -66], [-31, 18]],
       [[33, -71], [-3, 54], [-59, -58]],
       [[22, -96], [-99, 40], [-62, 42]]],
      [[[98, -32], [39, -91], [11, -90]],
       [[-68, -87], [-60, -36], [-81, 43]],
       [[-4, 30], [63, -78], [27, 98]],
       [[-35, -96], [-75, 23], [-32, -71]]]]]
  > : tensor<1x4x4x3x2xi8>
  %window = tensor.empty() : tensor<2x2x2xi8>
  %start = arith.constant dense<-70> : tensor<1x2x2x2x2xi32>
  %result = linalg.pooling_ndhwc_max
    {strides = dense<[1, 2, 1]> : tensor<3xi64>, dilations = dense<[2, 1, 1]> : tensor<3xi64>}
    ins(%input, %window : tensor<1x4x4x3x2xi8>, tensor<2x2x2xi8>)
    outs(%start : tensor<1x2x2x2x2xi32>) -> tensor<1x2x2x2x2xi32>
  check.expect_eq_const %result, dense<
    [[[[[97, 65], [97, 65]], [[68, 87], [68, 88]]], [[[98, 42], [39, 58]], [[63, 81], [63, 98]]]]]
  > : tensor<1x2x2x2x2xi32>
  return
}

func.func @pooling_ndhwc_min() {
  %input = arith.constant dense<
    [[[[[-68, 13], [42, -48], [36, -87]],
       [[-1, -13], [5, -40], [72, 84]],
       [[-89, -69], [-57, -3], [12, 44]],
       [[-77, -84], [-94, 16], [75, 18]]],
      [[[23, -72], [23, 38], [46, -84]],
       [[-17, 55], [88, -11], [89, -15]],
       [[-37, 29], [15, 59], [64, -25]],
       [[-13, 98], [-27, 1], [-3, -5]]],
      [[[52, 32], [19, -77], [-77, -87]],
       [[-71, 65], [-16, -67], [-11, -27]],
       [[86, 24], [26, 97], [-52, 77]],
       [[-19, -45], [-79, 2], [43, 16]]],
      [[[-91, 38], [19, 43], [66, 87]],
       [[32, 54], [-44, 77], [-74, 67]],
       [[12, 25], [44, 92], [-32, 47]],
       [[-70, 46], [-73, 90], [-2, 73]]]]]
  > : tensor<1x4x4x3x2xi8>
  %window = tensor.empty() : tensor<2x2x2xi8>
  %start = arith.constant dense<70> : tensor<1x2x2x2x2xi32>
  %result = linalg.pooling_ndhwc_min
    {strides = dense<[1, 2, 1]> : tensor<3xi64>, dilations = dense<[2, 1, 1]> : tensor<3xi64>}
    ins(%input, %window : tensor<1x4x4x3x2xi8>, tensor<2x2x2xi8>)
    outs(%start : tensor<1x2x2x2x2xi32>) -> tensor<1x2x2x2x2xi32>
  check.expect_eq_const %result, dense<
    [[[[[-71, -77], [-77, -87]], [[-94, -84], [-94, -3]]],
      [[[-91, -72], [-74, -84]], [[-73, 1], [-73, -25]]]]]
  > : tensor<1x2x2x2x2xi32>
  return
}
