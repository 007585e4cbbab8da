// Written by tests/oracle/torch_ops.py. The values are PyTorch's.

func.func @convolution_1() {
  %0 = torch.vtensor.literal(dense<[[[[-0.125, 0.0, 1.0], [1.75, -1.875, -1.4375], [1.25, 1.75, -1.0625], [-0.8125, 1.4375, -0.3125]], [[-0.9375, 1.25, -1.0], [-0.375, 0.5625, 0.1875], [-1.6875, -1.9375, 1.4375], [1.0, 1.3125, 0.125]]]]> : tensor<1x2x4x3xf32>) : !torch.vtensor<[1,2,4,3],f32>
  %1 = torch.vtensor.literal(dense<[[[[1.25, -0.6875], [-0.25, 1.125]]], [[[-1.5625, -0.8125], [-1.5625, -0.1875]]]]> : tensor<2x1x2x2xf32>) : !torch.vtensor<[2,1,2,2],f32>
  %2 = torch.vtensor.literal(dense<[1.875, -1.5]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %3 = torch.constant.int 2
  %4 = torch.constant.int 1
  %5 = torch.prim.ListConstruct %3, %4 : (!torch.int, !torch.int) -> !torch.list<int>
  %6 = torch.constant.int 0
  %7 = torch.prim.ListConstruct %4, %6 : (!torch.int, !torch.int) -> !torch.list<int>
  %8 = torch.prim.ListConstruct %4, %3 : (!torch.int, !torch.int) -> !torch.list<int>
  %9 = torch.constant.bool false
  %10 = torch.prim.ListConstruct %6, %6 : (!torch.int, !torch.int) -> !torch.list<int>
  %y0 = torch.aten.convolution %0, %1, %2, %5, %7, %8, %9, %10, %3 : !torch.vtensor<[1,2,4,3],f32>, !torch.vtensor<[2,1,2,2],f32>, !torch.vtensor<[2],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool, !torch.list<int>, !torch.int -> !torch.vtensor<[1,2,3,1],f32>
  %11 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,2,3,1],f32> -> tensor<1x2x3x1xf32>
  check.expect_almost_eq_const %11, dense<[[[[3.03125], [3.5429688], [1.0742188]], [[0.15234375], [1.3007812], [-3.1640625]]]]> : tensor<1x2x3x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @convolution_backward_1() {
  %0 = torch.vtensor.literal(dense<[[[[-0.5], [-0.4375], [1.5625]], [[-1.1875], [0.0], [-1.0]]]]> : tensor<1x2x3x1xf32>) : !torch.vtensor<[1,2,3,1],f32>
  %1 = torch.vtensor.literal(dense<[[[[-0.125, 0.0, 1.0], [1.75, -1.875, -1.4375], [1.25, 1.75, -1.0625], [-0.8125, 1.4375, -0.3125]], [[-0.9375, 1.25, -1.0], [-0.375, 0.5625, 0.1875], [-1.6875, -1.9375, 1.4375], [1.0, 1.3125, 0.125]]]]> : tensor<1x2x4x3xf32>) : !torch.vtensor<[1,2,4,3],f32>
  %2 = torch.vtensor.literal(dense<[[[[1.25, -0.6875], [-0.25, 1.125]]], [[[-1.5625, -0.8125], [-1.5625, -0.1875]]]]> : tensor<2x1x2x2xf32>) : !torch.vtensor<[2,1,2,2],f32>
  %3 = torch.constant.int 2
  %4 = torch.prim.ListConstruct %3 : (!torch.int) -> !torch.list<int>
  %5 = torch.constant.int 1
  %6 = torch.prim.ListConstruct %3, %5 : (!torch.int, !torch.int) -> !torch.list<int>
  %7 = torch.constant.int 0
  %8 = torch.prim.ListConstruct %5, %7 : (!torch.int, !torch.int) -> !torch.list<int>
  %9 = torch.prim.ListConstruct %5, %3 : (!torch.int, !torch.int) -> !torch.list<int>
  %10 = torch.constant.bool false
  %11 = torch.prim.ListConstruct %7, %7 : (!torch.int, !torch.int) -> !torch.list<int>
  %12 = torch.constant.bool true
  %13 = torch.prim.ListConstruct %12, %12, %12 : (!torch.bool, !torch.bool, !torch.bool) -> !torch.list<bool>
  %y0, %y1, %y2 = torch.aten.convolution_backward %0, %1, %2, %4, %6, %8, %9, %10, %11, %3, %13 : !torch.vtensor<[1,2,3,1],f32>, !torch.vtensor<[1,2,4,3],f32>, !torch.vtensor<[2,1,2,2],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool, !torch.list<int>, !torch.int, !torch.list<bool> -> !torch.vtensor<[1,2,4,3],f32>, !torch.vtensor<[2,1,2,2],f32>, !torch.vtensor<[2],f32>
  %14 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,2,4,3],f32> -> tensor<1x2x4x3xf32>
  check.expect_almost_eq_const %14, dense<[[[[0.125, 0.0, -0.5625], [-0.546875, 0.0, 0.30078125], [0.109375, 0.0, -0.4921875], [1.953125, 0.0, -1.0742188]], [[1.8554688, 0.0, 0.22265625], [0.0, 0.0, 0.0], [0.0, 0.0, 0.0], [1.5625, 0.0, 0.8125]]]]> : tensor<1x2x4x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %15 = torch_c.to_builtin_tensor %y1 : !torch.vtensor<[2,1,2,2],f32> -> tensor<2x1x2x2xf32>
  check.expect_almost_eq_const %15, dense<[[[[-2.0351562, 0.140625], [-0.484375, -0.03515625]]], [[[-1.0, -0.125], [1.1132812, 1.1875]]]]> : tensor<2x1x2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %16 = torch_c.to_builtin_tensor %y2 : !torch.vtensor<[2],f32> -> tensor<2xf32>
  check.expect_almost_eq_const %16, dense<[0.625, -2.1875]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @convolution_2() {
  %0 = torch.vtensor.literal(dense<[[[[-1.9375, 1.0, -1.8125], [-0.9375, -0.0625, -0.0625], [-1.5625, 1.875, 0.9375], [1.8125, -1.6875, 0.875]], [[-0.875, 0.125, 1.6875], [-0.9375, 0.875, -1.375], [-0.75, 1.875, -0.375], [0.0625, -0.875, -1.5625]]]]> : tensor<1x2x4x3xf32>) : !torch.vtensor<[1,2,4,3],f32>
  %1 = torch.vtensor.literal(dense<[[[[-0.3125, 0.4375], [-0.1875, 1.0625]]], [[[-0.5625, 0.4375], [1.0625, 1.625]]]]> : tensor<2x1x2x2xf32>) : !torch.vtensor<[2,1,2,2],f32>
  %2 = torch.vtensor.literal(dense<[-0.3125, -1.875]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %3 = torch.constant.int 2
  %4 = torch.constant.int 1
  %5 = torch.prim.ListConstruct %3, %4 : (!torch.int, !torch.int) -> !torch.list<int>
  %6 = torch.constant.int 0
  %7 = torch.prim.ListConstruct %4, %6 : (!torch.int, !torch.int) -> !torch.list<int>
  %8 = torch.prim.ListConstruct %4, %3 : (!torch.int, !torch.int) -> !torch.list<int>
  %9 = torch.constant.bool true
  %y0 = torch.aten.convolution %0, %1, %2, %5, %7, %8, %9, %7, %3 : !torch.vtensor<[1,2,4,3],f32>, !torch.vtensor<[2,1,2,2],f32>, !torch.vtensor<[2],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool, !torch.list<int>, !torch.int -> !torch.vtensor<[1,2,7,5],f32>
  %10 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,2,7,5],f32> -> tensor<1x2x7x5xf32>
  check.expect_almost_eq_const %10, dense<[[[[0.05078125, -0.5, -2.03125, 0.75, -2.2382812], [-0.01953125, -0.29296875, -0.703125, -0.33984375, -0.33984375], [-0.13671875, -0.30078125, -1.296875, -0.37890625, -0.37890625], [0.17578125, -0.8984375, -1.2890625, 0.5078125, 0.09765625], [-0.01953125, -0.6640625, -2.1484375, 1.6796875, 0.68359375], [-0.87890625, 0.21484375, 0.20703125, -1.0507812, 0.0703125], [-0.65234375, 0.00390625, 1.4492188, -2.1054688, 0.6171875]], [[-2.8046875, -1.7421875, -1.5039062, -1.671875, 0.8671875], [-1.3476562, -2.3671875, -1.5117188, -1.4921875, -2.4765625], [-2.8710938, -0.9453125, -4.859375, -0.453125, -4.109375], [-1.453125, -2.9296875, -1.9921875, -1.0546875, -2.0390625], [-2.671875, 0.1171875, -3.4921875, 1.171875, -2.484375], [-1.9101562, -1.3828125, -0.96875, -2.2578125, -2.5585938], [-1.8085938, -2.8046875, -3.4335938, -3.296875, -4.4140625]]]]> : tensor<1x2x7x5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @convolution_backward_2() {
  %0 = torch.vtensor.literal(dense<[[[[0.8125, 0.0625, 1.4375, -0.1875, -0.5625], [-1.8125, -0.1875, 0.5625, 1.0625, 1.375], [-1.1875, 0.3125, 1.1875, -1.0, -0.625], [1.3125, 0.3125, 0.0, 0.6875, 0.0], [1.875, 1.0, -1.8125, -1.4375, 0.125], [1.25, -1.75, 0.6875, 1.0, 1.125], [1.4375, -1.25, 0.1875, 1.1875, -0.625]], [[-1.25, -0.125, -1.6875, -1.125, 1.375], [0.625, 1.4375, 1.3125, 1.5, -0.8125], [-0.125, 0.4375, -0.9375, 1.625, -2.0], [1.3125, 0.5625, -1.0, 0.875, -0.375], [1.3125, 1.9375, -0.875, -0.125, -1.1875], [0.75, 0.5, 1.375, 1.1875, 1.875], [1.8125, 1.5625, -1.4375, -1.875, -0.125]]]]> : tensor<1x2x7x5xf32>) : !torch.vtensor<[1,2,7,5],f32>
  %1 = torch.vtensor.literal(dense<[[[[-1.9375, 1.0, -1.8125], [-0.9375, -0.0625, -0.0625], [-1.5625, 1.875, 0.9375], [1.8125, -1.6875, 0.875]], [[-0.875, 0.125, 1.6875], [-0.9375, 0.875, -1.375], [-0.75, 1.875, -0.375], [0.0625, -0.875, -1.5625]]]]> : tensor<1x2x4x3xf32>) : !torch.vtensor<[1,2,4,3],f32>
  %2 = torch.vtensor.literal(dense<[[[[-0.3125, 0.4375], [-0.1875, 1.0625]]], [[[-0.5625, 0.4375], [1.0625, 1.625]]]]> : tensor<2x1x2x2xf32>) : !torch.vtensor<[2,1,2,2],f32>
  %3 = torch.constant.int 2
  %4 = torch.prim.ListConstruct %3 : (!torch.int) -> !torch.list<int>
  %5 = torch.constant.int 1
  %6 = torch.prim.ListConstruct %3, %5 : (!torch.int, !torch.int) -> !torch.list<int>
  %7 = torch.constant.int 0
  %8 = torch.prim.ListConstruct %5, %7 : (!torch.int, !torch.int) -> !torch.list<int>
  %9 = torch.prim.ListConstruct %5, %3 : (!torch.int, !torch.int) -> !torch.list<int>
  %10 = torch.constant.bool true
  %11 = torch.prim.ListConstruct %10, %10, %10 : (!torch.bool, !torch.bool, !torch.bool) -> !torch.list<bool>
  %y0, %y1, %y2 = torch.aten.convolution_backward %0, %1, %2, %4, %6, %8, %9, %10, %8, %3, %11 : !torch.vtensor<[1,2,7,5],f32>, !torch.vtensor<[1,2,4,3],f32>, !torch.vtensor<[2,1,2,2],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool, !torch.list<int>, !torch.int, !torch.list<bool> -> !torch.vtensor<[1,2,4,3],f32>, !torch.vtensor<[2,1,2,2],f32>, !torch.vtensor<[2],f32>
  %12 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,2,4,3],f32> -> tensor<1x2x4x3xf32>
  check.expect_almost_eq_const %12, dense<[[[[1.375, -0.2109375, -0.8671875], [2.296875, -0.59765625, -0.4609375], [-2.6875, -1.5117188, 0.47265625], [-0.16015625, 2.4804688, -0.421875]], [[-4.0703125, -1.9609375, 0.44140625], [-1.4335938, 2.953125, -5.3398438], [-1.203125, 1.921875, -2.4609375], [-0.23046875, -1.1484375, -1.6835938]]]]> : tensor<1x2x4x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %13 = torch_c.to_builtin_tensor %y1 : !torch.vtensor<[2,1,2,2],f32> -> tensor<2x1x2x2xf32>
  check.expect_almost_eq_const %13, dense<[[[[6.03125, 1.1523438], [-0.97265625, -4.921875]]], [[[-3.2265625, -0.15234375], [3.9882812, 11.3203125]]]]> : tensor<2x1x2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %14 = torch_c.to_builtin_tensor %y2 : !torch.vtensor<[2],f32> -> tensor<2xf32>
  check.expect_almost_eq_const %14, dense<[6.5625, 8.3125]> : tensor<2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @_convolution.deprecated_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.625, 1.5625, 1.1875, -0.3125]]]> : tensor<1x1x4xf32>) : !torch.vtensor<[1,1,4],f32>
  %1 = torch.vtensor.literal(dense<[[[0.25, 0.3125]]]> : tensor<1x1x2xf32>) : !torch.vtensor<[1,1,2],f32>
  %2 = torch.constant.none
  %3 = torch.constant.int 1
  %4 = torch.prim.ListConstruct %3 : (!torch.int) -> !torch.list<int>
  %5 = torch.constant.int 0
  %6 = torch.prim.ListConstruct %5 : (!torch.int) -> !torch.list<int>
  %7 = torch.constant.bool false
  %y0 = torch.aten._convolution.deprecated %0, %1, %2, %4, %6, %4, %7, %6, %3, %7, %7, %7 : !torch.vtensor<[1,1,4],f32>, !torch.vtensor<[1,1,2],f32>, !torch.none, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool, !torch.list<int>, !torch.int, !torch.bool, !torch.bool, !torch.bool -> !torch.vtensor<[1,1,3],f32>
  %8 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,3],f32> -> tensor<1x1x3xf32>
  check.expect_almost_eq_const %8, dense<[[[0.33203125, 0.76171875, 0.19921875]]]> : tensor<1x1x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @_convolution_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.625, 1.5625, 1.1875, -0.3125]]]> : tensor<1x1x4xf32>) : !torch.vtensor<[1,1,4],f32>
  %1 = torch.vtensor.literal(dense<[[[0.25, 0.3125]]]> : tensor<1x1x2xf32>) : !torch.vtensor<[1,1,2],f32>
  %2 = torch.constant.none
  %3 = torch.constant.int 1
  %4 = torch.prim.ListConstruct %3 : (!torch.int) -> !torch.list<int>
  %5 = torch.constant.int 0
  %6 = torch.prim.ListConstruct %5 : (!torch.int) -> !torch.list<int>
  %7 = torch.constant.bool false
  %y0 = torch.aten._convolution %0, %1, %2, %4, %6, %4, %7, %6, %3, %7, %7, %7, %7 : !torch.vtensor<[1,1,4],f32>, !torch.vtensor<[1,1,2],f32>, !torch.none, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool, !torch.list<int>, !torch.int, !torch.bool, !torch.bool, !torch.bool, !torch.bool -> !torch.vtensor<[1,1,3],f32>
  %8 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,3],f32> -> tensor<1x1x3xf32>
  check.expect_almost_eq_const %8, dense<[[[0.33203125, 0.76171875, 0.19921875]]]> : tensor<1x1x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @conv1d_1() {
  %0 = torch.vtensor.literal(dense<[[1.5625, -1.9375, -0.0625, 0.6875, -0.25]]> : tensor<1x5xf32>) : !torch.vtensor<[1,5],f32>
  %1 = torch.vtensor.literal(dense<[[[1.625, 1.75]]]> : tensor<1x1x2xf32>) : !torch.vtensor<[1,1,2],f32>
  %2 = torch.vtensor.literal(dense<[1.25]> : tensor<1xf32>) : !torch.vtensor<[1],f32>
  %3 = torch.constant.int 2
  %4 = torch.prim.ListConstruct %3 : (!torch.int) -> !torch.list<int>
  %5 = torch.constant.int 1
  %6 = torch.prim.ListConstruct %5 : (!torch.int) -> !torch.list<int>
  %y0 = torch.aten.conv1d %0, %1, %2, %4, %6, %6, %5 : !torch.vtensor<[1,5],f32>, !torch.vtensor<[1,1,2],f32>, !torch.vtensor<[1],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.int -> !torch.vtensor<[1,3],f32>
  %7 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,3],f32> -> tensor<1x3xf32>
  check.expect_almost_eq_const %7, dense<[[3.984375, -2.0078125, 1.9296875]]> : tensor<1x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @conv1d.padding_1() {
  %0 = torch.vtensor.literal(dense<[[[1.5625, -1.9375, -0.0625, 0.6875, -0.25]]]> : tensor<1x1x5xf32>) : !torch.vtensor<[1,1,5],f32>
  %1 = torch.vtensor.literal(dense<[[[1.625, 1.75]]]> : tensor<1x1x2xf32>) : !torch.vtensor<[1,1,2],f32>
  %2 = torch.constant.none
  %3 = torch.constant.int 1
  %4 = torch.prim.ListConstruct %3 : (!torch.int) -> !torch.list<int>
  %5 = torch.constant.str "same"
  %y0 = torch.aten.conv1d.padding %0, %1, %2, %4, %5, %4, %3 : !torch.vtensor<[1,1,5],f32>, !torch.vtensor<[1,1,2],f32>, !torch.none, !torch.list<int>, !torch.str, !torch.list<int>, !torch.int -> !torch.vtensor<[1,1,5],f32>
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,5],f32> -> tensor<1x1x5xf32>
  check.expect_almost_eq_const %6, dense<[[[-0.8515625, -3.2578125, 1.1015625, 0.6796875, -0.40625]]]> : tensor<1x1x5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @conv_transpose1d_1() {
  %0 = torch.vtensor.literal(dense<[[[1.5625, -1.9375, -0.0625, 0.6875, -0.25]]]> : tensor<1x1x5xf32>) : !torch.vtensor<[1,1,5],f32>
  %1 = torch.vtensor.literal(dense<[[[1.625, 1.75]]]> : tensor<1x1x2xf32>) : !torch.vtensor<[1,1,2],f32>
  %2 = torch.constant.none
  %3 = torch.constant.int 1
  %4 = torch.prim.ListConstruct %3 : (!torch.int) -> !torch.list<int>
  %5 = torch.constant.int 0
  %6 = torch.prim.ListConstruct %5 : (!torch.int) -> !torch.list<int>
  %y0 = torch.aten.conv_transpose1d %0, %1, %2, %4, %4, %6, %3, %4 : !torch.vtensor<[1,1,5],f32>, !torch.vtensor<[1,1,2],f32>, !torch.none, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.int, !torch.list<int> -> !torch.vtensor<[1,1,4],f32>
  %7 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,4],f32> -> tensor<1x1x4xf32>
  check.expect_almost_eq_const %7, dense<[[[-0.4140625, -3.4921875, 1.0078125, 0.796875]]]> : tensor<1x1x4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @max_pool1d_1() {
  %0 = torch.vtensor.literal(dense<[[[1.5625, -1.9375, -0.0625, 0.6875, -0.25]]]> : tensor<1x1x5xf32>) : !torch.vtensor<[1,1,5],f32>
  %1 = torch.constant.int 2
  %2 = torch.prim.ListConstruct %1 : (!torch.int) -> !torch.list<int>
  %3 = torch.prim.ListConstruct  : () -> !torch.list<int>
  %4 = torch.constant.int 1
  %5 = torch.prim.ListConstruct %4 : (!torch.int) -> !torch.list<int>
  %6 = torch.constant.bool true
  %y0 = torch.aten.max_pool1d %0, %2, %3, %5, %5, %6 : !torch.vtensor<[1,1,5],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool -> !torch.vtensor<[1,1,3],f32>
  %7 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,3],f32> -> tensor<1x1x3xf32>
  check.expect_almost_eq_const %7, dense<[[[1.5625, -0.0625, 0.6875]]]> : tensor<1x1x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @max_pool1d_with_indices_1() {
  %0 = torch.vtensor.literal(dense<[[[1.5625, -1.9375, -0.0625, 0.6875, -0.25]]]> : tensor<1x1x5xf32>) : !torch.vtensor<[1,1,5],f32>
  %1 = torch.constant.int 2
  %2 = torch.prim.ListConstruct %1 : (!torch.int) -> !torch.list<int>
  %3 = torch.prim.ListConstruct  : () -> !torch.list<int>
  %4 = torch.constant.int 1
  %5 = torch.prim.ListConstruct %4 : (!torch.int) -> !torch.list<int>
  %6 = torch.constant.bool true
  %y0, %y1 = torch.aten.max_pool1d_with_indices %0, %2, %3, %5, %5, %6 : !torch.vtensor<[1,1,5],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool -> !torch.vtensor<[1,1,3],f32>, !torch.vtensor<[1,1,3],si64>
  %7 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,3],f32> -> tensor<1x1x3xf32>
  check.expect_almost_eq_const %7, dense<[[[1.5625, -0.0625, 0.6875]]]> : tensor<1x1x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %8 = torch_c.to_builtin_tensor %y1 : !torch.vtensor<[1,1,3],si64> -> tensor<1x1x3xi64>
  check.expect_eq_const %8, dense<[[[0, 2, 3]]]> : tensor<1x1x3xi64>
  return
}

func.func @avg_pool1d_1() {
  %0 = torch.vtensor.literal(dense<[[[1.5625, -1.9375, -0.0625, 0.6875, -0.25]]]> : tensor<1x1x5xf32>) : !torch.vtensor<[1,1,5],f32>
  %1 = torch.constant.int 2
  %2 = torch.prim.ListConstruct %1 : (!torch.int) -> !torch.list<int>
  %3 = torch.prim.ListConstruct  : () -> !torch.list<int>
  %4 = torch.constant.int 1
  %5 = torch.prim.ListConstruct %4 : (!torch.int) -> !torch.list<int>
  %6 = torch.constant.bool true
  %7 = torch.constant.bool false
  %y0 = torch.aten.avg_pool1d %0, %2, %3, %5, %6, %7 : !torch.vtensor<[1,1,5],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool, !torch.bool -> !torch.vtensor<[1,1,3],f32>
  %8 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,3],f32> -> tensor<1x1x3xf32>
  check.expect_almost_eq_const %8, dense<[[[1.5625, -1.0, 0.21875]]]> : tensor<1x1x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @adaptive_avg_pool1d_1() {
  %0 = torch.vtensor.literal(dense<[[[1.5625, -1.9375, -0.0625, 0.6875, -0.25]]]> : tensor<1x1x5xf32>) : !torch.vtensor<[1,1,5],f32>
  %1 = torch.constant.int 3
  %2 = torch.prim.ListConstruct %1 : (!torch.int) -> !torch.list<int>
  %y0 = torch.aten.adaptive_avg_pool1d %0, %2 : !torch.vtensor<[1,1,5],f32>, !torch.list<int> -> !torch.vtensor<[1,1,3],f32>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,3],f32> -> tensor<1x1x3xf32>
  check.expect_almost_eq_const %3, dense<[[[-0.1875, -0.4375, 0.21875]]]> : tensor<1x1x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @adaptive_max_pool1d_1() {
  %0 = torch.vtensor.literal(dense<[[[1.5625, -1.9375, -0.0625, 0.6875, -0.25]]]> : tensor<1x1x5xf32>) : !torch.vtensor<[1,1,5],f32>
  %1 = torch.constant.int 3
  %2 = torch.prim.ListConstruct %1 : (!torch.int) -> !torch.list<int>
  %y0, %y1 = torch.aten.adaptive_max_pool1d %0, %2 : !torch.vtensor<[1,1,5],f32>, !torch.list<int> -> !torch.vtensor<[1,1,3],f32>, !torch.vtensor<[1,1,3],si64>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,3],f32> -> tensor<1x1x3xf32>
  check.expect_almost_eq_const %3, dense<[[[1.5625, 0.6875, 0.6875]]]> : tensor<1x1x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %4 = torch_c.to_builtin_tensor %y1 : !torch.vtensor<[1,1,3],si64> -> tensor<1x1x3xi64>
  check.expect_eq_const %4, dense<[[[0, 3, 3]]]> : tensor<1x1x3xi64>
  return
}

func.func @upsample_nearest1d_1() {
  %0 = torch.vtensor.literal(dense<[[[1.5625, -1.9375, -0.0625, 0.6875, -0.25]]]> : tensor<1x1x5xf32>) : !torch.vtensor<[1,1,5],f32>
  %1 = torch.constant.int 3
  %2 = torch.prim.ListConstruct %1 : (!torch.int) -> !torch.list<int>
  %3 = torch.constant.none
  %y0 = torch.aten.upsample_nearest1d %0, %2, %3 : !torch.vtensor<[1,1,5],f32>, !torch.list<int>, !torch.none -> !torch.vtensor<[1,1,3],f32>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,3],f32> -> tensor<1x1x3xf32>
  check.expect_almost_eq_const %4, dense<[[[1.5625, -1.9375, 0.6875]]]> : tensor<1x1x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @upsample_nearest1d.vec_1() {
  %0 = torch.vtensor.literal(dense<[[[1.5625, -1.9375, -0.0625, 0.6875, -0.25]]]> : tensor<1x1x5xf32>) : !torch.vtensor<[1,1,5],f32>
  %1 = torch.constant.none
  %2 = torch.constant.float 1.5
  %3 = torch.prim.ListConstruct %2 : (!torch.float) -> !torch.list<float>
  %y0 = torch.aten.upsample_nearest1d.vec %0, %1, %3 : !torch.vtensor<[1,1,5],f32>, !torch.none, !torch.list<float> -> !torch.vtensor<[1,1,7],f32>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,7],f32> -> tensor<1x1x7xf32>
  check.expect_almost_eq_const %4, dense<[[[1.5625, 1.5625, -1.9375, -0.0625, -0.0625, 0.6875, -0.25]]]> : tensor<1x1x7xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @upsample_linear1d_1() {
  %0 = torch.vtensor.literal(dense<[[[1.5625, -1.9375, -0.0625, 0.6875, -0.25]]]> : tensor<1x1x5xf32>) : !torch.vtensor<[1,1,5],f32>
  %1 = torch.constant.int 3
  %2 = torch.prim.ListConstruct %1 : (!torch.int) -> !torch.list<int>
  %3 = torch.constant.bool true
  %4 = torch.constant.none
  %y0 = torch.operator "torch.aten.upsample_linear1d"(%0, %2, %3, %4) : (!torch.vtensor<[1,1,5],f32>, !torch.list<int>, !torch.bool, !torch.none) -> (!torch.vtensor<[1,1,3],f32>)
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,3],f32> -> tensor<1x1x3xf32>
  check.expect_almost_eq_const %5, dense<[[[1.5625, -0.0625, -0.25]]]> : tensor<1x1x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @upsample_linear1d.vec_1() {
  %0 = torch.vtensor.literal(dense<[[[1.5625, -1.9375, -0.0625, 0.6875, -0.25]]]> : tensor<1x1x5xf32>) : !torch.vtensor<[1,1,5],f32>
  %1 = torch.constant.none
  %2 = torch.constant.bool false
  %3 = torch.constant.float 1.5
  %4 = torch.prim.ListConstruct %3 : (!torch.float) -> !torch.list<float>
  %y0 = torch.operator "torch.aten.upsample_linear1d.vec"(%0, %1, %2, %4) : (!torch.vtensor<[1,1,5],f32>, !torch.none, !torch.bool, !torch.list<float>) -> (!torch.vtensor<[1,1,7],f32>)
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,7],f32> -> tensor<1x1x7xf32>
  check.expect_almost_eq_const %5, dense<[[[1.5625, -0.1875, -1.6249999, -0.37499994, 0.3125, 0.53124994, -0.09375015]]]> : tensor<1x1x7xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @conv2d_1() {
  %0 = torch.vtensor.literal(dense<[[[-0.1875, 1.5, -1.75], [0.625, -0.9375, -1.0625], [0.6875, 1.0625, 1.5], [-1.1875, 1.4375, 1.3125], [-0.75, -1.75, 1.0625]]]> : tensor<1x5x3xf32>) : !torch.vtensor<[1,5,3],f32>
  %1 = torch.vtensor.literal(dense<[[[[1.25, -0.1875], [-1.375, -1.4375]]]]> : tensor<1x1x2x2xf32>) : !torch.vtensor<[1,1,2,2],f32>
  %2 = torch.vtensor.literal(dense<[-0.5]> : tensor<1xf32>) : !torch.vtensor<[1],f32>
  %3 = torch.constant.int 2
  %4 = torch.prim.ListConstruct %3, %3 : (!torch.int, !torch.int) -> !torch.list<int>
  %5 = torch.constant.int 1
  %6 = torch.prim.ListConstruct %5, %5 : (!torch.int, !torch.int) -> !torch.list<int>
  %y0 = torch.aten.conv2d %0, %1, %2, %4, %6, %6, %5 : !torch.vtensor<[1,5,3],f32>, !torch.vtensor<[1,1,2,2],f32>, !torch.vtensor<[1],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.int -> !torch.vtensor<[1,3,2],f32>
  %7 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,3,2],f32> -> tensor<1x3x2xf32>
  check.expect_almost_eq_const %7, dense<[[[-0.23046875, -0.046875], [-1.6054688, -5.0898438], [0.80078125, 1.9296875]]]> : tensor<1x3x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @conv2d.padding_1() {
  %0 = torch.vtensor.literal(dense<[[[[-0.1875, 1.5, -1.75], [0.625, -0.9375, -1.0625], [0.6875, 1.0625, 1.5], [-1.1875, 1.4375, 1.3125], [-0.75, -1.75, 1.0625]]]]> : tensor<1x1x5x3xf32>) : !torch.vtensor<[1,1,5,3],f32>
  %1 = torch.vtensor.literal(dense<[[[[1.25, -0.1875], [-1.375, -1.4375]]]]> : tensor<1x1x2x2xf32>) : !torch.vtensor<[1,1,2,2],f32>
  %2 = torch.constant.none
  %3 = torch.constant.int 1
  %4 = torch.prim.ListConstruct %3, %3 : (!torch.int, !torch.int) -> !torch.list<int>
  %5 = torch.constant.str "same"
  %y0 = torch.aten.conv2d.padding %0, %1, %2, %4, %5, %4, %3 : !torch.vtensor<[1,1,5,3],f32>, !torch.vtensor<[1,1,2,2],f32>, !torch.none, !torch.list<int>, !torch.str, !torch.list<int>, !torch.int -> !torch.vtensor<[1,1,5,3],f32>
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,5,3],f32> -> tensor<1x1x5x3xf32>
  check.expect_almost_eq_const %6, dense<[[[[-0.02734375, 5.0195312, -0.7265625], [-1.515625, -4.5898438, -3.390625], [0.2265625, -2.8164062, 0.0703125], [1.7929688, 2.4296875, 0.1796875], [-0.609375, -2.3867188, 1.328125]]]]> : tensor<1x1x5x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @conv_transpose2d.input_1() {
  %0 = torch.vtensor.literal(dense<[[[[-0.1875, 1.5, -1.75], [0.625, -0.9375, -1.0625], [0.6875, 1.0625, 1.5], [-1.1875, 1.4375, 1.3125], [-0.75, -1.75, 1.0625]]]]> : tensor<1x1x5x3xf32>) : !torch.vtensor<[1,1,5,3],f32>
  %1 = torch.vtensor.literal(dense<[[[[1.25, -0.1875], [-1.375, -1.4375]]]]> : tensor<1x1x2x2xf32>) : !torch.vtensor<[1,1,2,2],f32>
  %2 = torch.constant.none
  %3 = torch.constant.int 1
  %4 = torch.prim.ListConstruct %3, %3 : (!torch.int, !torch.int) -> !torch.list<int>
  %5 = torch.constant.int 0
  %6 = torch.prim.ListConstruct %5, %5 : (!torch.int, !torch.int) -> !torch.list<int>
  %y0 = torch.aten.conv_transpose2d.input %0, %1, %2, %4, %4, %6, %3, %4 : !torch.vtensor<[1,1,5,3],f32>, !torch.vtensor<[1,1,2,2],f32>, !torch.none, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.int, !torch.list<int> -> !torch.vtensor<[1,1,4,2],f32>
  %7 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,4,2],f32> -> tensor<1x1x4x2xf32>
  check.expect_almost_eq_const %7, dense<[[[[-3.0820312, -0.90234375], [1.5898438, 4.484375], [-0.4296875, -2.21875], [-2.3164062, -2.2148438]]]]> : tensor<1x1x4x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @max_pool2d_1() {
  %0 = torch.vtensor.literal(dense<[[[[-0.1875, 1.5, -1.75], [0.625, -0.9375, -1.0625], [0.6875, 1.0625, 1.5], [-1.1875, 1.4375, 1.3125], [-0.75, -1.75, 1.0625]]]]> : tensor<1x1x5x3xf32>) : !torch.vtensor<[1,1,5,3],f32>
  %1 = torch.constant.int 2
  %2 = torch.prim.ListConstruct %1, %1 : (!torch.int, !torch.int) -> !torch.list<int>
  %3 = torch.prim.ListConstruct  : () -> !torch.list<int>
  %4 = torch.constant.int 1
  %5 = torch.constant.int 0
  %6 = torch.prim.ListConstruct %4, %5 : (!torch.int, !torch.int) -> !torch.list<int>
  %7 = torch.prim.ListConstruct %4, %4 : (!torch.int, !torch.int) -> !torch.list<int>
  %8 = torch.constant.bool true
  %y0 = torch.aten.max_pool2d %0, %2, %3, %6, %7, %8 : !torch.vtensor<[1,1,5,3],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool -> !torch.vtensor<[1,1,3,2],f32>
  %9 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,3,2],f32> -> tensor<1x1x3x2xf32>
  check.expect_almost_eq_const %9, dense<[[[[1.5, -1.75], [1.0625, 1.5], [1.4375, 1.3125]]]]> : tensor<1x1x3x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @max_pool2d_with_indices_1() {
  %0 = torch.vtensor.literal(dense<[[[[-0.1875, 1.5, -1.75], [0.625, -0.9375, -1.0625], [0.6875, 1.0625, 1.5], [-1.1875, 1.4375, 1.3125], [-0.75, -1.75, 1.0625]]]]> : tensor<1x1x5x3xf32>) : !torch.vtensor<[1,1,5,3],f32>
  %1 = torch.constant.int 2
  %2 = torch.prim.ListConstruct %1, %1 : (!torch.int, !torch.int) -> !torch.list<int>
  %3 = torch.prim.ListConstruct  : () -> !torch.list<int>
  %4 = torch.constant.int 1
  %5 = torch.constant.int 0
  %6 = torch.prim.ListConstruct %4, %5 : (!torch.int, !torch.int) -> !torch.list<int>
  %7 = torch.prim.ListConstruct %4, %4 : (!torch.int, !torch.int) -> !torch.list<int>
  %8 = torch.constant.bool true
  %y0, %y1 = torch.aten.max_pool2d_with_indices %0, %2, %3, %6, %7, %8 : !torch.vtensor<[1,1,5,3],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool -> !torch.vtensor<[1,1,3,2],f32>, !torch.vtensor<[1,1,3,2],si64>
  %9 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,3,2],f32> -> tensor<1x1x3x2xf32>
  check.expect_almost_eq_const %9, dense<[[[[1.5, -1.75], [1.0625, 1.5], [1.4375, 1.3125]]]]> : tensor<1x1x3x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %10 = torch_c.to_builtin_tensor %y1 : !torch.vtensor<[1,1,3,2],si64> -> tensor<1x1x3x2xi64>
  check.expect_eq_const %10, dense<[[[[1, 2], [7, 8], [10, 11]]]]> : tensor<1x1x3x2xi64>
  return
}

func.func @avg_pool2d_1() {
  %0 = torch.vtensor.literal(dense<[[[[-0.1875, 1.5, -1.75], [0.625, -0.9375, -1.0625], [0.6875, 1.0625, 1.5], [-1.1875, 1.4375, 1.3125], [-0.75, -1.75, 1.0625]]]]> : tensor<1x1x5x3xf32>) : !torch.vtensor<[1,1,5,3],f32>
  %1 = torch.constant.int 2
  %2 = torch.prim.ListConstruct %1, %1 : (!torch.int, !torch.int) -> !torch.list<int>
  %3 = torch.prim.ListConstruct  : () -> !torch.list<int>
  %4 = torch.constant.int 1
  %5 = torch.constant.int 0
  %6 = torch.prim.ListConstruct %4, %5 : (!torch.int, !torch.int) -> !torch.list<int>
  %7 = torch.constant.bool true
  %8 = torch.constant.none
  %y0 = torch.aten.avg_pool2d %0, %2, %3, %6, %7, %7, %8 : !torch.vtensor<[1,1,5,3],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool, !torch.bool, !torch.none -> !torch.vtensor<[1,1,3,2],f32>
  %9 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,3,2],f32> -> tensor<1x1x3x2xf32>
  check.expect_almost_eq_const %9, dense<[[[[0.328125, -0.875], [0.359375, 0.21875], [-0.5625, 1.1875]]]]> : tensor<1x1x3x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @adaptive_avg_pool2d_1() {
  %0 = torch.vtensor.literal(dense<[[[[-0.1875, 1.5, -1.75], [0.625, -0.9375, -1.0625], [0.6875, 1.0625, 1.5], [-1.1875, 1.4375, 1.3125], [-0.75, -1.75, 1.0625]]]]> : tensor<1x1x5x3xf32>) : !torch.vtensor<[1,1,5,3],f32>
  %1 = torch.constant.int 3
  %2 = torch.constant.int 2
  %3 = torch.prim.ListConstruct %1, %2 : (!torch.int, !torch.int) -> !torch.list<int>
  %y0 = torch.aten.adaptive_avg_pool2d %0, %3 : !torch.vtensor<[1,1,5,3],f32>, !torch.list<int> -> !torch.vtensor<[1,1,3,2],f32>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,3,2],f32> -> tensor<1x1x3x2xf32>
  check.expect_almost_eq_const %4, dense<[[[[0.25, -0.5625], [0.28125, 0.5520833], [-0.5625, 0.515625]]]]> : tensor<1x1x3x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @adaptive_max_pool2d_1() {
  %0 = torch.vtensor.literal(dense<[[[[-0.1875, 1.5, -1.75], [0.625, -0.9375, -1.0625], [0.6875, 1.0625, 1.5], [-1.1875, 1.4375, 1.3125], [-0.75, -1.75, 1.0625]]]]> : tensor<1x1x5x3xf32>) : !torch.vtensor<[1,1,5,3],f32>
  %1 = torch.constant.int 3
  %2 = torch.constant.int 2
  %3 = torch.prim.ListConstruct %1, %2 : (!torch.int, !torch.int) -> !torch.list<int>
  %y0, %y1 = torch.aten.adaptive_max_pool2d %0, %3 : !torch.vtensor<[1,1,5,3],f32>, !torch.list<int> -> !torch.vtensor<[1,1,3,2],f32>, !torch.vtensor<[1,1,3,2],si64>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,3,2],f32> -> tensor<1x1x3x2xf32>
  check.expect_almost_eq_const %4, dense<[[[[1.5, 1.5], [1.4375, 1.5], [1.4375, 1.4375]]]]> : tensor<1x1x3x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %5 = torch_c.to_builtin_tensor %y1 : !torch.vtensor<[1,1,3,2],si64> -> tensor<1x1x3x2xi64>
  check.expect_eq_const %5, dense<[[[[1, 1], [10, 8], [10, 10]]]]> : tensor<1x1x3x2xi64>
  return
}

func.func @upsample_nearest2d_1() {
  %0 = torch.vtensor.literal(dense<[[[[-0.1875, 1.5, -1.75], [0.625, -0.9375, -1.0625], [0.6875, 1.0625, 1.5], [-1.1875, 1.4375, 1.3125], [-0.75, -1.75, 1.0625]]]]> : tensor<1x1x5x3xf32>) : !torch.vtensor<[1,1,5,3],f32>
  %1 = torch.constant.int 3
  %2 = torch.constant.int 2
  %3 = torch.prim.ListConstruct %1, %2 : (!torch.int, !torch.int) -> !torch.list<int>
  %4 = torch.constant.none
  %y0 = torch.aten.upsample_nearest2d %0, %3, %4, %4 : !torch.vtensor<[1,1,5,3],f32>, !torch.list<int>, !torch.none, !torch.none -> !torch.vtensor<[1,1,3,2],f32>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,3,2],f32> -> tensor<1x1x3x2xf32>
  check.expect_almost_eq_const %5, dense<[[[[-0.1875, 1.5], [0.625, -0.9375], [-1.1875, 1.4375]]]]> : tensor<1x1x3x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @upsample_nearest2d.vec_1() {
  %0 = torch.vtensor.literal(dense<[[[[-0.1875, 1.5, -1.75], [0.625, -0.9375, -1.0625], [0.6875, 1.0625, 1.5], [-1.1875, 1.4375, 1.3125], [-0.75, -1.75, 1.0625]]]]> : tensor<1x1x5x3xf32>) : !torch.vtensor<[1,1,5,3],f32>
  %1 = torch.constant.none
  %2 = torch.constant.float 1.5
  %3 = torch.constant.float 0.7
  %4 = torch.prim.ListConstruct %2, %3 : (!torch.float, !torch.float) -> !torch.list<float>
  %y0 = torch.aten.upsample_nearest2d.vec %0, %1, %4 : !torch.vtensor<[1,1,5,3],f32>, !torch.none, !torch.list<float> -> !torch.vtensor<[1,1,7,2],f32>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,7,2],f32> -> tensor<1x1x7x2xf32>
  check.expect_almost_eq_const %5, dense<[[[[-0.1875, 1.5], [-0.1875, 1.5], [0.625, -0.9375], [0.6875, 1.0625], [0.6875, 1.0625], [-1.1875, 1.4375], [-0.75, -1.75]]]]> : tensor<1x1x7x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @upsample_bilinear2d_1() {
  %0 = torch.vtensor.literal(dense<[[[[-0.1875, 1.5, -1.75], [0.625, -0.9375, -1.0625], [0.6875, 1.0625, 1.5], [-1.1875, 1.4375, 1.3125], [-0.75, -1.75, 1.0625]]]]> : tensor<1x1x5x3xf32>) : !torch.vtensor<[1,1,5,3],f32>
  %1 = torch.constant.int 3
  %2 = torch.constant.int 2
  %3 = torch.prim.ListConstruct %1, %2 : (!torch.int, !torch.int) -> !torch.list<int>
  %4 = torch.constant.bool true
  %5 = torch.constant.none
  %y0 = torch.aten.upsample_bilinear2d %0, %3, %4, %5, %5 : !torch.vtensor<[1,1,5,3],f32>, !torch.list<int>, !torch.bool, !torch.none, !torch.none -> !torch.vtensor<[1,1,3,2],f32>
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,3,2],f32> -> tensor<1x1x3x2xf32>
  check.expect_almost_eq_const %6, dense<[[[[-0.1875, -1.75], [0.6875, 1.5], [-0.75, 1.0625]]]]> : tensor<1x1x3x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @upsample_bilinear2d.vec_1() {
  %0 = torch.vtensor.literal(dense<[[[[-0.1875, 1.5, -1.75], [0.625, -0.9375, -1.0625], [0.6875, 1.0625, 1.5], [-1.1875, 1.4375, 1.3125], [-0.75, -1.75, 1.0625]]]]> : tensor<1x1x5x3xf32>) : !torch.vtensor<[1,1,5,3],f32>
  %1 = torch.constant.none
  %2 = torch.constant.bool false
  %3 = torch.constant.float 1.5
  %4 = torch.constant.float 0.7
  %5 = torch.prim.ListConstruct %3, %4 : (!torch.float, !torch.float) -> !torch.list<float>
  %y0 = torch.aten.upsample_bilinear2d.vec %0, %1, %2, %5 : !torch.vtensor<[1,1,5,3],f32>, !torch.none, !torch.bool, !torch.list<float> -> !torch.vtensor<[1,1,7,2],f32>
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,7,2],f32> -> tensor<1x1x7x2xf32>
  check.expect_almost_eq_const %6, dense<[[[[0.17410716, -0.5892859], [0.23214287, -0.8035715], [0.36979172, -0.6242558], [0.68824404, 0.9501489], [0.07142858, 1.3504465], [-0.68154764, 1.1406249], [-0.90773815, 0.27455348]]]]> : tensor<1x1x7x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @max_pool2d_with_indices_backward_1() {
  %0 = torch.vtensor.literal(dense<[[[[1.5], [1.0625], [1.4375]]]]> : tensor<1x1x3x1xf32>) : !torch.vtensor<[1,1,3,1],f32>
  %1 = torch.vtensor.literal(dense<[[[[-0.1875, 1.5, -1.75], [0.625, -0.9375, -1.0625], [0.6875, 1.0625, 1.5], [-1.1875, 1.4375, 1.3125], [-0.75, -1.75, 1.0625]]]]> : tensor<1x1x5x3xf32>) : !torch.vtensor<[1,1,5,3],f32>
  %2 = torch.constant.int 2
  %3 = torch.prim.ListConstruct %2, %2 : (!torch.int, !torch.int) -> !torch.list<int>
  %4 = torch.prim.ListConstruct  : () -> !torch.list<int>
  %5 = torch.constant.int 1
  %6 = torch.constant.int 0
  %7 = torch.prim.ListConstruct %5, %6 : (!torch.int, !torch.int) -> !torch.list<int>
  %8 = torch.prim.ListConstruct %5, %5 : (!torch.int, !torch.int) -> !torch.list<int>
  %9 = torch.constant.bool false
  %10 = torch.vtensor.literal(dense<[[[[1], [7], [10]]]]> : tensor<1x1x3x1xsi64>) : !torch.vtensor<[1,1,3,1],si64>
  %y0 = torch.aten.max_pool2d_with_indices_backward %0, %1, %3, %4, %7, %8, %9, %10 : !torch.vtensor<[1,1,3,1],f32>, !torch.vtensor<[1,1,5,3],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool, !torch.vtensor<[1,1,3,1],si64> -> !torch.vtensor<[1,1,5,3],f32>
  %11 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,5,3],f32> -> tensor<1x1x5x3xf32>
  check.expect_almost_eq_const %11, dense<[[[[0.0, 1.5, 0.0], [0.0, 0.0, 0.0], [0.0, 1.0625, 0.0], [0.0, 1.4375, 0.0], [0.0, 0.0, 0.0]]]]> : tensor<1x1x5x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @max_unpool2d_1() {
  %0 = torch.vtensor.literal(dense<[[[[1.5], [1.0625], [1.4375]]]]> : tensor<1x1x3x1xf32>) : !torch.vtensor<[1,1,3,1],f32>
  %1 = torch.vtensor.literal(dense<[[[[1], [7], [10]]]]> : tensor<1x1x3x1xsi64>) : !torch.vtensor<[1,1,3,1],si64>
  %2 = torch.constant.int 5
  %3 = torch.constant.int 3
  %4 = torch.prim.ListConstruct %2, %3 : (!torch.int, !torch.int) -> !torch.list<int>
  %y0 = torch.aten.max_unpool2d %0, %1, %4 : !torch.vtensor<[1,1,3,1],f32>, !torch.vtensor<[1,1,3,1],si64>, !torch.list<int> -> !torch.vtensor<[1,1,5,3],f32>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,5,3],f32> -> tensor<1x1x5x3xf32>
  check.expect_almost_eq_const %5, dense<[[[[0.0, 1.5, 0.0], [0.0, 0.0, 0.0], [0.0, 1.0625, 0.0], [0.0, 1.4375, 0.0], [0.0, 0.0, 0.0]]]]> : tensor<1x1x5x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @avg_pool2d_backward_1() {
  %0 = torch.vtensor.literal(dense<[[[[1.5], [1.0625], [1.4375]]]]> : tensor<1x1x3x1xf32>) : !torch.vtensor<[1,1,3,1],f32>
  %1 = torch.vtensor.literal(dense<[[[[-0.1875, 1.5, -1.75], [0.625, -0.9375, -1.0625], [0.6875, 1.0625, 1.5], [-1.1875, 1.4375, 1.3125], [-0.75, -1.75, 1.0625]]]]> : tensor<1x1x5x3xf32>) : !torch.vtensor<[1,1,5,3],f32>
  %2 = torch.constant.int 2
  %3 = torch.prim.ListConstruct %2, %2 : (!torch.int, !torch.int) -> !torch.list<int>
  %4 = torch.prim.ListConstruct  : () -> !torch.list<int>
  %5 = torch.constant.int 1
  %6 = torch.constant.int 0
  %7 = torch.prim.ListConstruct %5, %6 : (!torch.int, !torch.int) -> !torch.list<int>
  %8 = torch.constant.bool false
  %9 = torch.constant.none
  %y0 = torch.aten.avg_pool2d_backward %0, %1, %3, %4, %7, %8, %8, %9 : !torch.vtensor<[1,1,3,1],f32>, !torch.vtensor<[1,1,5,3],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool, !torch.bool, !torch.none -> !torch.vtensor<[1,1,5,3],f32>
  %10 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,5,3],f32> -> tensor<1x1x5x3xf32>
  check.expect_almost_eq_const %10, dense<[[[[0.75, 0.75, 0.0], [0.265625, 0.265625, 0.0], [0.265625, 0.265625, 0.0], [0.359375, 0.359375, 0.0], [0.359375, 0.359375, 0.0]]]]> : tensor<1x1x5x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @_adaptive_avg_pool2d_1() {
  %0 = torch.vtensor.literal(dense<[[[[-0.1875, 1.5, -1.75], [0.625, -0.9375, -1.0625], [0.6875, 1.0625, 1.5], [-1.1875, 1.4375, 1.3125], [-0.75, -1.75, 1.0625]]]]> : tensor<1x1x5x3xf32>) : !torch.vtensor<[1,1,5,3],f32>
  %1 = torch.constant.int 3
  %2 = torch.constant.int 2
  %3 = torch.prim.ListConstruct %1, %2 : (!torch.int, !torch.int) -> !torch.list<int>
  %y0 = torch.aten._adaptive_avg_pool2d %0, %3 : !torch.vtensor<[1,1,5,3],f32>, !torch.list<int> -> !torch.vtensor<[1,1,3,2],f32>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,3,2],f32> -> tensor<1x1x3x2xf32>
  check.expect_almost_eq_const %4, dense<[[[[0.25, -0.5625], [0.28125, 0.5520833], [-0.5625, 0.515625]]]]> : tensor<1x1x3x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @_adaptive_avg_pool2d_backward_1() {
  %0 = torch.vtensor.literal(dense<[[[[1.0, -0.75], [-1.875, 0.75], [0.9375, -1.3125]]]]> : tensor<1x1x3x2xf32>) : !torch.vtensor<[1,1,3,2],f32>
  %1 = torch.vtensor.literal(dense<[[[[-0.1875, 1.5, -1.75], [0.625, -0.9375, -1.0625], [0.6875, 1.0625, 1.5], [-1.1875, 1.4375, 1.3125], [-0.75, -1.75, 1.0625]]]]> : tensor<1x1x5x3xf32>) : !torch.vtensor<[1,1,5,3],f32>
  %y0 = torch.aten._adaptive_avg_pool2d_backward %0, %1 : !torch.vtensor<[1,1,3,2],f32>, !torch.vtensor<[1,1,5,3],f32> -> !torch.vtensor<[1,1,5,3],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,5,3],f32> -> tensor<1x1x5x3xf32>
  check.expect_almost_eq_const %2, dense<[[[[0.25, 0.0625, -0.1875], [-0.0625, -0.125, -0.0625], [-0.3125, -0.1875, 0.125], [-0.078125, -0.28125, -0.203125], [0.234375, -0.09375, -0.328125]]]]> : tensor<1x1x5x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @conv3d_1() {
  %0 = torch.vtensor.literal(dense<[[[[0.1875, -0.4375], [0.0, -2.0], [0.5, -1.0]], [[0.1875, -0.375], [0.4375, -1.625], [-0.5625, 0.5]], [[1.0625, -0.5], [-1.9375, 0.875], [0.0, 0.5625]], [[-1.375, -0.3125], [1.5, 1.4375], [-0.75, 0.5]], [[-1.6875, 1.1875], [-0.9375, -0.6875], [1.8125, 0.125]]]]> : tensor<1x5x3x2xf32>) : !torch.vtensor<[1,5,3,2],f32>
  %1 = torch.vtensor.literal(dense<[[[[[1.4375, -1.25], [1.0, 1.9375]], [[-1.75, -1.0625], [-1.4375, -1.0]]]]]> : tensor<1x1x2x2x2xf32>) : !torch.vtensor<[1,1,2,2,2],f32>
  %2 = torch.vtensor.literal(dense<[-0.8125]> : tensor<1xf32>) : !torch.vtensor<[1],f32>
  %3 = torch.constant.int 2
  %4 = torch.prim.ListConstruct %3, %3, %3 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %5 = torch.constant.int 1
  %6 = torch.prim.ListConstruct %5, %5, %5 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %y0 = torch.aten.conv3d %0, %1, %2, %4, %6, %6, %5 : !torch.vtensor<[1,5,3,2],f32>, !torch.vtensor<[1,1,2,2,2],f32>, !torch.vtensor<[1],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.int -> !torch.vtensor<[1,3,2,2],f32>
  %7 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,3,2,2],f32> -> tensor<1x3x2x2xf32>
  check.expect_almost_eq_const %7, dense<[[[[-1.0, -0.18359375], [-1.3125, 4.125]], [[-1.5117188, -0.46875], [-0.390625, -4.9882812]], [[-1.7890625, -2.8320312], [-4.9570312, 2.7773438]]]]> : tensor<1x3x2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @conv3d.padding_1() {
  %0 = torch.vtensor.literal(dense<[[[[[0.1875, -0.4375], [0.0, -2.0], [0.5, -1.0]], [[0.1875, -0.375], [0.4375, -1.625], [-0.5625, 0.5]], [[1.0625, -0.5], [-1.9375, 0.875], [0.0, 0.5625]], [[-1.375, -0.3125], [1.5, 1.4375], [-0.75, 0.5]], [[-1.6875, 1.1875], [-0.9375, -0.6875], [1.8125, 0.125]]]]]> : tensor<1x1x5x3x2xf32>) : !torch.vtensor<[1,1,5,3,2],f32>
  %1 = torch.vtensor.literal(dense<[[[[[1.4375, -1.25], [1.0, 1.9375]], [[-1.75, -1.0625], [-1.4375, -1.0]]]]]> : tensor<1x1x2x2x2xf32>) : !torch.vtensor<[1,1,2,2,2],f32>
  %2 = torch.constant.none
  %3 = torch.constant.int 1
  %4 = torch.prim.ListConstruct %3, %3, %3 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %5 = torch.constant.str "same"
  %y0 = torch.aten.conv3d.padding %0, %1, %2, %4, %5, %4, %3 : !torch.vtensor<[1,1,5,3,2],f32>, !torch.vtensor<[1,1,2,2,2],f32>, !torch.none, !torch.list<int>, !torch.str, !torch.list<int>, !torch.int -> !torch.vtensor<[1,1,5,3,2],f32>
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,5,3,2],f32> -> tensor<1x1x5x3x2xf32>
  check.expect_almost_eq_const %6, dense<[[[[[-1.9921875, 0.36328125], [2.3320312, -1.75], [2.421875, -2.3125]], [[-1.390625, -2.546875], [4.9648438, -4.1757812], [-2.03125, -0.265625]], [[1.0546875, -1.3632812], [-6.3632812, -1.4140625], [0.078125, -0.06640625]], [[6.4257812, -0.1015625], [0.21875, 3.5898438], [-5.0078125, 0.5]], [[-6.1796875, 1.0195312], [1.5664062, -0.86328125], [2.4492188, 0.1796875]]]]]> : tensor<1x1x5x3x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @conv_transpose3d.input_1() {
  %0 = torch.vtensor.literal(dense<[[[[[0.1875, -0.4375], [0.0, -2.0], [0.5, -1.0]], [[0.1875, -0.375], [0.4375, -1.625], [-0.5625, 0.5]], [[1.0625, -0.5], [-1.9375, 0.875], [0.0, 0.5625]], [[-1.375, -0.3125], [1.5, 1.4375], [-0.75, 0.5]], [[-1.6875, 1.1875], [-0.9375, -0.6875], [1.8125, 0.125]]]]]> : tensor<1x1x5x3x2xf32>) : !torch.vtensor<[1,1,5,3,2],f32>
  %1 = torch.vtensor.literal(dense<[[[[[1.4375, -1.25], [1.0, 1.9375]], [[-1.75, -1.0625], [-1.4375, -1.0]]]]]> : tensor<1x1x2x2x2xf32>) : !torch.vtensor<[1,1,2,2,2],f32>
  %2 = torch.constant.none
  %3 = torch.constant.int 1
  %4 = torch.prim.ListConstruct %3, %3, %3 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %5 = torch.constant.int 0
  %6 = torch.prim.ListConstruct %5, %5, %5 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %y0 = torch.aten.conv_transpose3d.input %0, %1, %2, %4, %4, %6, %3, %4 : !torch.vtensor<[1,1,5,3,2],f32>, !torch.vtensor<[1,1,2,2,2],f32>, !torch.none, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.int, !torch.list<int> -> !torch.vtensor<[1,1,4,2,1],f32>
  %7 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,4,2,1],f32> -> tensor<1x1x4x2x1xf32>
  check.expect_almost_eq_const %7, dense<[[[[[1.046875], [4.7382812]], [[7.96875], [-0.44921875]], [[-2.6015625], [5.6953125]], [[-4.1835938], [-8.234375]]]]]> : tensor<1x1x4x2x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @max_pool3d_1() {
  %0 = torch.vtensor.literal(dense<[[[[[0.1875, -0.4375], [0.0, -2.0], [0.5, -1.0]], [[0.1875, -0.375], [0.4375, -1.625], [-0.5625, 0.5]], [[1.0625, -0.5], [-1.9375, 0.875], [0.0, 0.5625]], [[-1.375, -0.3125], [1.5, 1.4375], [-0.75, 0.5]], [[-1.6875, 1.1875], [-0.9375, -0.6875], [1.8125, 0.125]]]]]> : tensor<1x1x5x3x2xf32>) : !torch.vtensor<[1,1,5,3,2],f32>
  %1 = torch.constant.int 2
  %2 = torch.prim.ListConstruct %1, %1, %1 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %3 = torch.prim.ListConstruct  : () -> !torch.list<int>
  %4 = torch.constant.int 1
  %5 = torch.constant.int 0
  %6 = torch.prim.ListConstruct %4, %5, %5 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %7 = torch.prim.ListConstruct %4, %4, %4 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %8 = torch.constant.bool true
  %y0 = torch.aten.max_pool3d %0, %2, %3, %6, %7, %8 : !torch.vtensor<[1,1,5,3,2],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool -> !torch.vtensor<[1,1,3,2,1],f32>
  %9 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,3,2,1],f32> -> tensor<1x1x3x2x1xf32>
  check.expect_almost_eq_const %9, dense<[[[[[0.1875], [0.5]], [[1.0625], [0.5625]], [[1.5], [1.8125]]]]]> : tensor<1x1x3x2x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @max_pool3d_with_indices_1() {
  %0 = torch.vtensor.literal(dense<[[[[[0.1875, -0.4375], [0.0, -2.0], [0.5, -1.0]], [[0.1875, -0.375], [0.4375, -1.625], [-0.5625, 0.5]], [[1.0625, -0.5], [-1.9375, 0.875], [0.0, 0.5625]], [[-1.375, -0.3125], [1.5, 1.4375], [-0.75, 0.5]], [[-1.6875, 1.1875], [-0.9375, -0.6875], [1.8125, 0.125]]]]]> : tensor<1x1x5x3x2xf32>) : !torch.vtensor<[1,1,5,3,2],f32>
  %1 = torch.constant.int 2
  %2 = torch.prim.ListConstruct %1, %1, %1 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %3 = torch.prim.ListConstruct  : () -> !torch.list<int>
  %4 = torch.constant.int 1
  %5 = torch.constant.int 0
  %6 = torch.prim.ListConstruct %4, %5, %5 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %7 = torch.prim.ListConstruct %4, %4, %4 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %8 = torch.constant.bool true
  %y0, %y1 = torch.aten.max_pool3d_with_indices %0, %2, %3, %6, %7, %8 : !torch.vtensor<[1,1,5,3,2],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool -> !torch.vtensor<[1,1,3,2,1],f32>, !torch.vtensor<[1,1,3,2,1],si64>
  %9 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,3,2,1],f32> -> tensor<1x1x3x2x1xf32>
  check.expect_almost_eq_const %9, dense<[[[[[0.1875], [0.5]], [[1.0625], [0.5625]], [[1.5], [1.8125]]]]]> : tensor<1x1x3x2x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %10 = torch_c.to_builtin_tensor %y1 : !torch.vtensor<[1,1,3,2,1],si64> -> tensor<1x1x3x2x1xi64>
  check.expect_eq_const %10, dense<[[[[[0], [4]], [[12], [17]], [[20], [28]]]]]> : tensor<1x1x3x2x1xi64>
  return
}

func.func @avg_pool3d_1() {
  %0 = torch.vtensor.literal(dense<[[[[[0.1875, -0.4375], [0.0, -2.0], [0.5, -1.0]], [[0.1875, -0.375], [0.4375, -1.625], [-0.5625, 0.5]], [[1.0625, -0.5], [-1.9375, 0.875], [0.0, 0.5625]], [[-1.375, -0.3125], [1.5, 1.4375], [-0.75, 0.5]], [[-1.6875, 1.1875], [-0.9375, -0.6875], [1.8125, 0.125]]]]]> : tensor<1x1x5x3x2xf32>) : !torch.vtensor<[1,1,5,3,2],f32>
  %1 = torch.constant.int 2
  %2 = torch.prim.ListConstruct %1, %1, %1 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %3 = torch.prim.ListConstruct  : () -> !torch.list<int>
  %4 = torch.constant.int 1
  %5 = torch.constant.int 0
  %6 = torch.prim.ListConstruct %4, %5, %5 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %7 = torch.constant.bool true
  %8 = torch.constant.none
  %y0 = torch.aten.avg_pool3d %0, %2, %3, %6, %7, %7, %8 : !torch.vtensor<[1,1,5,3,2],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool, !torch.bool, !torch.none -> !torch.vtensor<[1,1,3,2,1],f32>
  %9 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,3,2,1],f32> -> tensor<1x1x3x2x1xf32>
  check.expect_almost_eq_const %9, dense<[[[[[-0.28125], [-0.125]], [[-0.234375], [0.125]], [[-0.109375], [0.421875]]]]]> : tensor<1x1x3x2x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @adaptive_avg_pool3d_1() {
  %0 = torch.vtensor.literal(dense<[[[[[0.1875, -0.4375], [0.0, -2.0], [0.5, -1.0]], [[0.1875, -0.375], [0.4375, -1.625], [-0.5625, 0.5]], [[1.0625, -0.5], [-1.9375, 0.875], [0.0, 0.5625]], [[-1.375, -0.3125], [1.5, 1.4375], [-0.75, 0.5]], [[-1.6875, 1.1875], [-0.9375, -0.6875], [1.8125, 0.125]]]]]> : tensor<1x1x5x3x2xf32>) : !torch.vtensor<[1,1,5,3,2],f32>
  %1 = torch.constant.int 3
  %2 = torch.constant.int 2
  %3 = torch.constant.int 1
  %4 = torch.prim.ListConstruct %1, %2, %3 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %y0 = torch.aten.adaptive_avg_pool3d %0, %4 : !torch.vtensor<[1,1,5,3,2],f32>, !torch.list<int> -> !torch.vtensor<[1,1,3,2,1],f32>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,3,2,1],f32> -> tensor<1x1x3x2x1xf32>
  check.expect_almost_eq_const %5, dense<[[[[[-0.453125], [-0.46875]], [[-0.052083332], [0.078125]], [[-0.109375], [0.375]]]]]> : tensor<1x1x3x2x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @adaptive_max_pool3d_1() {
  %0 = torch.vtensor.literal(dense<[[[[[0.1875, -0.4375], [0.0, -2.0], [0.5, -1.0]], [[0.1875, -0.375], [0.4375, -1.625], [-0.5625, 0.5]], [[1.0625, -0.5], [-1.9375, 0.875], [0.0, 0.5625]], [[-1.375, -0.3125], [1.5, 1.4375], [-0.75, 0.5]], [[-1.6875, 1.1875], [-0.9375, -0.6875], [1.8125, 0.125]]]]]> : tensor<1x1x5x3x2xf32>) : !torch.vtensor<[1,1,5,3,2],f32>
  %1 = torch.constant.int 3
  %2 = torch.constant.int 2
  %3 = torch.constant.int 1
  %4 = torch.prim.ListConstruct %1, %2, %3 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %y0, %y1 = torch.aten.adaptive_max_pool3d %0, %4 : !torch.vtensor<[1,1,5,3,2],f32>, !torch.list<int> -> !torch.vtensor<[1,1,3,2,1],f32>, !torch.vtensor<[1,1,3,2,1],si64>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,3,2,1],f32> -> tensor<1x1x3x2x1xf32>
  check.expect_almost_eq_const %5, dense<[[[[[0.4375], [0.5]], [[1.5], [1.5]], [[1.5], [1.8125]]]]]> : tensor<1x1x3x2x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  %6 = torch_c.to_builtin_tensor %y1 : !torch.vtensor<[1,1,3,2,1],si64> -> tensor<1x1x3x2x1xi64>
  check.expect_eq_const %6, dense<[[[[[8], [4]], [[20], [20]], [[20], [28]]]]]> : tensor<1x1x3x2x1xi64>
  return
}

func.func @upsample_nearest3d_1() {
  %0 = torch.vtensor.literal(dense<[[[[[0.1875, -0.4375], [0.0, -2.0], [0.5, -1.0]], [[0.1875, -0.375], [0.4375, -1.625], [-0.5625, 0.5]], [[1.0625, -0.5], [-1.9375, 0.875], [0.0, 0.5625]], [[-1.375, -0.3125], [1.5, 1.4375], [-0.75, 0.5]], [[-1.6875, 1.1875], [-0.9375, -0.6875], [1.8125, 0.125]]]]]> : tensor<1x1x5x3x2xf32>) : !torch.vtensor<[1,1,5,3,2],f32>
  %1 = torch.constant.int 3
  %2 = torch.constant.int 2
  %3 = torch.constant.int 1
  %4 = torch.prim.ListConstruct %1, %2, %3 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %5 = torch.constant.none
  %y0 = torch.operator "torch.aten.upsample_nearest3d"(%0, %4, %5, %5, %5) : (!torch.vtensor<[1,1,5,3,2],f32>, !torch.list<int>, !torch.none, !torch.none, !torch.none) -> (!torch.vtensor<[1,1,3,2,1],f32>)
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,3,2,1],f32> -> tensor<1x1x3x2x1xf32>
  check.expect_almost_eq_const %6, dense<[[[[[0.1875], [0.0]], [[0.1875], [0.4375]], [[-1.375], [1.5]]]]]> : tensor<1x1x3x2x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @upsample_nearest3d.vec_1() {
  %0 = torch.vtensor.literal(dense<[[[[[0.1875, -0.4375], [0.0, -2.0], [0.5, -1.0]], [[0.1875, -0.375], [0.4375, -1.625], [-0.5625, 0.5]], [[1.0625, -0.5], [-1.9375, 0.875], [0.0, 0.5625]], [[-1.375, -0.3125], [1.5, 1.4375], [-0.75, 0.5]], [[-1.6875, 1.1875], [-0.9375, -0.6875], [1.8125, 0.125]]]]]> : tensor<1x1x5x3x2xf32>) : !torch.vtensor<[1,1,5,3,2],f32>
  %1 = torch.constant.none
  %2 = torch.constant.float 1.5
  %3 = torch.constant.float 0.7
  %4 = torch.constant.float 1.0
  %5 = torch.prim.ListConstruct %2, %3, %4 : (!torch.float, !torch.float, !torch.float) -> !torch.list<float>
  %y0 = torch.operator "torch.aten.upsample_nearest3d.vec"(%0, %1, %5) : (!torch.vtensor<[1,1,5,3,2],f32>, !torch.none, !torch.list<float>) -> (!torch.vtensor<[1,1,7,2,2],f32>)
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,7,2,2],f32> -> tensor<1x1x7x2x2xf32>
  check.expect_almost_eq_const %6, dense<[[[[[0.1875, -0.4375], [0.0, -2.0]], [[0.1875, -0.4375], [0.0, -2.0]], [[0.1875, -0.375], [0.4375, -1.625]], [[1.0625, -0.5], [-1.9375, 0.875]], [[1.0625, -0.5], [-1.9375, 0.875]], [[-1.375, -0.3125], [1.5, 1.4375]], [[-1.6875, 1.1875], [-0.9375, -0.6875]]]]]> : tensor<1x1x7x2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @upsample_trilinear3d_1() {
  %0 = torch.vtensor.literal(dense<[[[[[0.1875, -0.4375], [0.0, -2.0], [0.5, -1.0]], [[0.1875, -0.375], [0.4375, -1.625], [-0.5625, 0.5]], [[1.0625, -0.5], [-1.9375, 0.875], [0.0, 0.5625]], [[-1.375, -0.3125], [1.5, 1.4375], [-0.75, 0.5]], [[-1.6875, 1.1875], [-0.9375, -0.6875], [1.8125, 0.125]]]]]> : tensor<1x1x5x3x2xf32>) : !torch.vtensor<[1,1,5,3,2],f32>
  %1 = torch.constant.int 3
  %2 = torch.constant.int 2
  %3 = torch.constant.int 1
  %4 = torch.prim.ListConstruct %1, %2, %3 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %5 = torch.constant.bool true
  %6 = torch.constant.none
  %y0 = torch.operator "torch.aten.upsample_trilinear3d"(%0, %4, %5, %6, %6, %6) : (!torch.vtensor<[1,1,5,3,2],f32>, !torch.list<int>, !torch.bool, !torch.none, !torch.none, !torch.none) -> (!torch.vtensor<[1,1,3,2,1],f32>)
  %7 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,3,2,1],f32> -> tensor<1x1x3x2x1xf32>
  check.expect_almost_eq_const %7, dense<[[[[[0.1875], [0.5]], [[1.0625], [0.0]], [[-1.6875], [1.8125]]]]]> : tensor<1x1x3x2x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @upsample_trilinear3d.vec_1() {
  %0 = torch.vtensor.literal(dense<[[[[[0.1875, -0.4375], [0.0, -2.0], [0.5, -1.0]], [[0.1875, -0.375], [0.4375, -1.625], [-0.5625, 0.5]], [[1.0625, -0.5], [-1.9375, 0.875], [0.0, 0.5625]], [[-1.375, -0.3125], [1.5, 1.4375], [-0.75, 0.5]], [[-1.6875, 1.1875], [-0.9375, -0.6875], [1.8125, 0.125]]]]]> : tensor<1x1x5x3x2xf32>) : !torch.vtensor<[1,1,5,3,2],f32>
  %1 = torch.constant.none
  %2 = torch.constant.bool false
  %3 = torch.constant.float 1.5
  %4 = torch.constant.float 0.7
  %5 = torch.constant.float 1.0
  %6 = torch.prim.ListConstruct %3, %4, %5 : (!torch.float, !torch.float, !torch.float) -> !torch.list<float>
  %y0 = torch.operator "torch.aten.upsample_trilinear3d.vec"(%0, %1, %2, %6) : (!torch.vtensor<[1,1,5,3,2],f32>, !torch.none, !torch.bool, !torch.list<float>) -> (!torch.vtensor<[1,1,7,2,2],f32>)
  %7 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,7,2,2],f32> -> tensor<1x1x7x2x2xf32>
  check.expect_almost_eq_const %7, dense<[[[[[0.14732143, -0.77232146], [0.3214286, -1.3571428]], [[0.19419643, -0.7075893], [0.0580357, -0.8080356]], [[0.27083334, -0.5699405], [-0.2864584, -0.10342246]], [[0.38988093, -0.2782738], [-0.61086303, 0.51860124]], [[-0.16964287, -0.07142855], [-0.31919646, 0.75446427]], [[-0.8869048, 0.18303579], [0.1830357, 0.66815466]], [[-1.3988097, 0.6651787], [0.70089304, 0.0014879619]]]]]> : tensor<1x1x7x2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @max_pool3d_with_indices_backward_1() {
  %0 = torch.vtensor.literal(dense<[[[[[0.1875]], [[1.0625]], [[1.5]]]]]> : tensor<1x1x3x1x1xf32>) : !torch.vtensor<[1,1,3,1,1],f32>
  %1 = torch.vtensor.literal(dense<[[[[[0.1875, -0.4375], [0.0, -2.0], [0.5, -1.0]], [[0.1875, -0.375], [0.4375, -1.625], [-0.5625, 0.5]], [[1.0625, -0.5], [-1.9375, 0.875], [0.0, 0.5625]], [[-1.375, -0.3125], [1.5, 1.4375], [-0.75, 0.5]], [[-1.6875, 1.1875], [-0.9375, -0.6875], [1.8125, 0.125]]]]]> : tensor<1x1x5x3x2xf32>) : !torch.vtensor<[1,1,5,3,2],f32>
  %2 = torch.constant.int 2
  %3 = torch.prim.ListConstruct %2, %2, %2 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %4 = torch.prim.ListConstruct  : () -> !torch.list<int>
  %5 = torch.constant.int 1
  %6 = torch.constant.int 0
  %7 = torch.prim.ListConstruct %5, %6, %6 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %8 = torch.prim.ListConstruct %5, %5, %5 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %9 = torch.constant.bool false
  %10 = torch.vtensor.literal(dense<[[[[[0]], [[12]], [[20]]]]]> : tensor<1x1x3x1x1xsi64>) : !torch.vtensor<[1,1,3,1,1],si64>
  %y0 = torch.aten.max_pool3d_with_indices_backward %0, %1, %3, %4, %7, %8, %9, %10 : !torch.vtensor<[1,1,3,1,1],f32>, !torch.vtensor<[1,1,5,3,2],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool, !torch.vtensor<[1,1,3,1,1],si64> -> !torch.vtensor<[1,1,5,3,2],f32>
  %11 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,5,3,2],f32> -> tensor<1x1x5x3x2xf32>
  check.expect_almost_eq_const %11, dense<[[[[[0.1875, 0.0], [0.0, 0.0], [0.0, 0.0]], [[0.0, 0.0], [0.0, 0.0], [0.0, 0.0]], [[1.0625, 0.0], [0.0, 0.0], [0.0, 0.0]], [[0.0, 0.0], [1.5, 0.0], [0.0, 0.0]], [[0.0, 0.0], [0.0, 0.0], [0.0, 0.0]]]]]> : tensor<1x1x5x3x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @max_unpool3d_1() {
  %0 = torch.vtensor.literal(dense<[[[[[0.1875]], [[1.0625]], [[1.5]]]]]> : tensor<1x1x3x1x1xf32>) : !torch.vtensor<[1,1,3,1,1],f32>
  %1 = torch.vtensor.literal(dense<[[[[[0]], [[12]], [[20]]]]]> : tensor<1x1x3x1x1xsi64>) : !torch.vtensor<[1,1,3,1,1],si64>
  %2 = torch.constant.int 5
  %3 = torch.constant.int 3
  %4 = torch.constant.int 2
  %5 = torch.prim.ListConstruct %2, %3, %4 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %6 = torch.prim.ListConstruct %4, %4, %4 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %7 = torch.constant.int 1
  %8 = torch.constant.int 0
  %9 = torch.prim.ListConstruct %7, %8, %8 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %y0 = torch.aten.max_unpool3d %0, %1, %5, %6, %9 : !torch.vtensor<[1,1,3,1,1],f32>, !torch.vtensor<[1,1,3,1,1],si64>, !torch.list<int>, !torch.list<int>, !torch.list<int> -> !torch.vtensor<[1,1,5,3,2],f32>
  %10 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,5,3,2],f32> -> tensor<1x1x5x3x2xf32>
  check.expect_almost_eq_const %10, dense<[[[[[0.1875, 0.0], [0.0, 0.0], [0.0, 0.0]], [[0.0, 0.0], [0.0, 0.0], [0.0, 0.0]], [[1.0625, 0.0], [0.0, 0.0], [0.0, 0.0]], [[0.0, 0.0], [1.5, 0.0], [0.0, 0.0]], [[0.0, 0.0], [0.0, 0.0], [0.0, 0.0]]]]]> : tensor<1x1x5x3x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @avg_pool3d_backward_1() {
  %0 = torch.vtensor.literal(dense<[[[[[0.1875]], [[1.0625]], [[1.5]]]]]> : tensor<1x1x3x1x1xf32>) : !torch.vtensor<[1,1,3,1,1],f32>
  %1 = torch.vtensor.literal(dense<[[[[[0.1875, -0.4375], [0.0, -2.0], [0.5, -1.0]], [[0.1875, -0.375], [0.4375, -1.625], [-0.5625, 0.5]], [[1.0625, -0.5], [-1.9375, 0.875], [0.0, 0.5625]], [[-1.375, -0.3125], [1.5, 1.4375], [-0.75, 0.5]], [[-1.6875, 1.1875], [-0.9375, -0.6875], [1.8125, 0.125]]]]]> : tensor<1x1x5x3x2xf32>) : !torch.vtensor<[1,1,5,3,2],f32>
  %2 = torch.constant.int 2
  %3 = torch.prim.ListConstruct %2, %2, %2 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %4 = torch.prim.ListConstruct  : () -> !torch.list<int>
  %5 = torch.constant.int 1
  %6 = torch.constant.int 0
  %7 = torch.prim.ListConstruct %5, %6, %6 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %8 = torch.constant.bool false
  %9 = torch.constant.none
  %y0 = torch.aten.avg_pool3d_backward %0, %1, %3, %4, %7, %8, %8, %9 : !torch.vtensor<[1,1,3,1,1],f32>, !torch.vtensor<[1,1,5,3,2],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool, !torch.bool, !torch.none -> !torch.vtensor<[1,1,5,3,2],f32>
  %10 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,5,3,2],f32> -> tensor<1x1x5x3x2xf32>
  check.expect_almost_eq_const %10, dense<[[[[[0.046875, 0.046875], [0.046875, 0.046875], [0.0, 0.0]], [[0.1328125, 0.1328125], [0.1328125, 0.1328125], [0.0, 0.0]], [[0.1328125, 0.1328125], [0.1328125, 0.1328125], [0.0, 0.0]], [[0.1875, 0.1875], [0.1875, 0.1875], [0.0, 0.0]], [[0.1875, 0.1875], [0.1875, 0.1875], [0.0, 0.0]]]]]> : tensor<1x1x5x3x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @_adaptive_avg_pool3d_1() {
  %0 = torch.vtensor.literal(dense<[[[[[0.1875, -0.4375], [0.0, -2.0], [0.5, -1.0]], [[0.1875, -0.375], [0.4375, -1.625], [-0.5625, 0.5]], [[1.0625, -0.5], [-1.9375, 0.875], [0.0, 0.5625]], [[-1.375, -0.3125], [1.5, 1.4375], [-0.75, 0.5]], [[-1.6875, 1.1875], [-0.9375, -0.6875], [1.8125, 0.125]]]]]> : tensor<1x1x5x3x2xf32>) : !torch.vtensor<[1,1,5,3,2],f32>
  %1 = torch.constant.int 3
  %2 = torch.constant.int 2
  %3 = torch.constant.int 1
  %4 = torch.prim.ListConstruct %1, %2, %3 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %y0 = torch.aten._adaptive_avg_pool3d %0, %4 : !torch.vtensor<[1,1,5,3,2],f32>, !torch.list<int> -> !torch.vtensor<[1,1,3,2,1],f32>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,3,2,1],f32> -> tensor<1x1x3x2x1xf32>
  check.expect_almost_eq_const %5, dense<[[[[[-0.453125], [-0.46875]], [[-0.052083332], [0.078125]], [[-0.109375], [0.375]]]]]> : tensor<1x1x3x2x1xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @_adaptive_avg_pool3d_backward_1() {
  %0 = torch.vtensor.literal(dense<[[[[[-1.75], [1.5625]], [[-1.0], [1.625]], [[1.0], [-1.3125]]]]]> : tensor<1x1x3x2x1xf32>) : !torch.vtensor<[1,1,3,2,1],f32>
  %1 = torch.vtensor.literal(dense<[[[[[0.1875, -0.4375], [0.0, -2.0], [0.5, -1.0]], [[0.1875, -0.375], [0.4375, -1.625], [-0.5625, 0.5]], [[1.0625, -0.5], [-1.9375, 0.875], [0.0, 0.5625]], [[-1.375, -0.3125], [1.5, 1.4375], [-0.75, 0.5]], [[-1.6875, 1.1875], [-0.9375, -0.6875], [1.8125, 0.125]]]]]> : tensor<1x1x5x3x2xf32>) : !torch.vtensor<[1,1,5,3,2],f32>
  %y0 = torch.aten._adaptive_avg_pool3d_backward %0, %1 : !torch.vtensor<[1,1,3,2,1],f32>, !torch.vtensor<[1,1,5,3,2],f32> -> !torch.vtensor<[1,1,5,3,2],f32>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,5,3,2],f32> -> tensor<1x1x5x3x2xf32>
  check.expect_almost_eq_const %2, dense<[[[[[-0.21875, -0.21875], [-0.0234375, -0.0234375], [0.1953125, 0.1953125]], [[-0.30208334, -0.30208334], [0.028645836, 0.028645836], [0.3307292, 0.3307292]], [[-0.083333336, -0.083333336], [0.052083336, 0.052083336], [0.13541667, 0.13541667]], [[0.041666664, 0.041666664], [0.013020843, 0.013020843], [-0.028645828, -0.028645828]], [[0.125, 0.125], [-0.0390625, -0.0390625], [-0.1640625, -0.1640625]]]]]> : tensor<1x1x5x3x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @avg_pool2d_2() {
  %0 = torch.vtensor.literal(dense<[[[[0.75, 1.0625, -1.5, -1.5], [-0.5, -1.75, -0.375, -0.125], [0.625, 0.25, -0.1875, -1.125]]]]> : tensor<1x1x3x4xf32>) : !torch.vtensor<[1,1,3,4],f32>
  %1 = torch.constant.int 2
  %2 = torch.prim.ListConstruct %1, %1 : (!torch.int, !torch.int) -> !torch.list<int>
  %3 = torch.constant.int 1
  %4 = torch.prim.ListConstruct %3, %1 : (!torch.int, !torch.int) -> !torch.list<int>
  %5 = torch.constant.int 0
  %6 = torch.prim.ListConstruct %5, %5 : (!torch.int, !torch.int) -> !torch.list<int>
  %7 = torch.constant.bool false
  %8 = torch.constant.bool true
  %9 = torch.constant.int 3
  %y0 = torch.aten.avg_pool2d %0, %2, %4, %6, %7, %8, %9 : !torch.vtensor<[1,1,3,4],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool, !torch.bool, !torch.int -> !torch.vtensor<[1,1,2,2],f32>
  %10 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,2,2],f32> -> tensor<1x1x2x2xf32>
  check.expect_almost_eq_const %10, dense<[[[[-0.14583333, -1.1666666], [-0.45833334, -0.6041667]]]]> : tensor<1x1x2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @im2col_1() {
  %0 = torch.vtensor.literal(dense<[[[[0.3125, -0.1875, 1.3125], [0.75, 0.875, 0.25]], [[-0.5625, -0.875, -0.25], [0.25, -0.5625, -1.4375]]]]> : tensor<1x2x2x3xf32>) : !torch.vtensor<[1,2,2,3],f32>
  %1 = torch.constant.int 2
  %2 = torch.prim.ListConstruct %1, %1 : (!torch.int, !torch.int) -> !torch.list<int>
  %3 = torch.constant.int 1
  %4 = torch.prim.ListConstruct %3, %3 : (!torch.int, !torch.int) -> !torch.list<int>
  %5 = torch.constant.int 0
  %6 = torch.prim.ListConstruct %5, %3 : (!torch.int, !torch.int) -> !torch.list<int>
  %7 = torch.prim.ListConstruct %3, %1 : (!torch.int, !torch.int) -> !torch.list<int>
  %y0 = torch.aten.im2col %0, %2, %4, %6, %7 : !torch.vtensor<[1,2,2,3],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.list<int> -> !torch.vtensor<[1,8,2],f32>
  %8 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,8,2],f32> -> tensor<1x8x2xf32>
  check.expect_almost_eq_const %8, dense<[[[0.0, -0.1875], [0.3125, 1.3125], [0.0, 0.875], [0.75, 0.25], [0.0, -0.875], [-0.5625, -0.25], [0.0, -0.5625], [0.25, -1.4375]]]> : tensor<1x8x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @col2im_1() {
  %0 = torch.vtensor.literal(dense<[[[-1.5625, -1.875, -1.1875, -0.375], [-0.875, -1.3125, -0.75, 0.8125], [-0.75, 1.625, 0.25, -1.5], [1.875, 1.5, 1.0625, -1.375]]]> : tensor<1x4x4xf32>) : !torch.vtensor<[1,4,4],f32>
  %1 = torch.constant.int 3
  %2 = torch.prim.ListConstruct %1, %1 : (!torch.int, !torch.int) -> !torch.list<int>
  %3 = torch.constant.int 2
  %4 = torch.prim.ListConstruct %3, %3 : (!torch.int, !torch.int) -> !torch.list<int>
  %5 = torch.constant.int 1
  %6 = torch.prim.ListConstruct %5, %5 : (!torch.int, !torch.int) -> !torch.list<int>
  %7 = torch.constant.int 0
  %8 = torch.prim.ListConstruct %7, %7 : (!torch.int, !torch.int) -> !torch.list<int>
  %y0 = torch.aten.col2im %0, %2, %4, %6, %8, %6 : !torch.vtensor<[1,4,4],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.list<int> -> !torch.vtensor<[1,1,3,3],f32>
  %9 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,3,3],f32> -> tensor<1x1x3x3xf32>
  check.expect_almost_eq_const %9, dense<[[[[-1.5625, -2.75, -1.3125], [-1.9375, 2.375, 2.3125], [0.25, -0.4375, -1.375]]]]> : tensor<1x1x3x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @upsample_bicubic2d_1() {
  %0 = torch.vtensor.literal(dense<[[[[0.75, 1.0625, -1.5, -1.5], [-0.5, -1.75, -0.375, -0.125], [0.625, 0.25, -0.1875, -1.125]]]]> : tensor<1x1x3x4xf32>) : !torch.vtensor<[1,1,3,4],f32>
  %1 = torch.constant.int 2
  %2 = torch.constant.int 5
  %3 = torch.prim.ListConstruct %1, %2 : (!torch.int, !torch.int) -> !torch.list<int>
  %4 = torch.constant.bool false
  %5 = torch.constant.none
  %y0 = torch.operator "torch.aten.upsample_bicubic2d"(%0, %3, %4, %5, %5) : (!torch.vtensor<[1,1,3,4],f32>, !torch.list<int>, !torch.bool, !torch.none, !torch.none) -> (!torch.vtensor<[1,1,2,5],f32>)
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,2,5],f32> -> tensor<1x1x2x5xf32>
  check.expect_almost_eq_const %6, dense<[[[[0.4316363, 0.5522797, -0.4643631, -1.4013959, -1.147343], [0.3643335, -0.13904238, -0.24326324, -0.36217615, -0.8901724]]]]> : tensor<1x1x2x5xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @upsample_bicubic2d.vec_1() {
  %0 = torch.vtensor.literal(dense<[[[[0.75, 1.0625, -1.5, -1.5], [-0.5, -1.75, -0.375, -0.125], [0.625, 0.25, -0.1875, -1.125]]]]> : tensor<1x1x3x4xf32>) : !torch.vtensor<[1,1,3,4],f32>
  %1 = torch.constant.int 4
  %2 = torch.constant.int 2
  %3 = torch.prim.ListConstruct %1, %2 : (!torch.int, !torch.int) -> !torch.list<int>
  %4 = torch.constant.bool true
  %5 = torch.constant.none
  %y0 = torch.operator "torch.aten.upsample_bicubic2d.vec"(%0, %3, %4, %5) : (!torch.vtensor<[1,1,3,4],f32>, !torch.list<int>, !torch.bool, !torch.none) -> (!torch.vtensor<[1,1,4,2],f32>)
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,4,2],f32> -> tensor<1x1x4x2xf32>
  check.expect_almost_eq_const %6, dense<[[[[0.75, -1.5], [-0.23148134, -0.44675952], [-0.28472236, -0.28703675], [0.625, -1.125]]]]> : tensor<1x1x4x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @__interpolate.size_list_scale_list_1() {
  %0 = torch.vtensor.literal(dense<[[[[0.75, 1.0625, -1.5, -1.5], [-0.5, -1.75, -0.375, -0.125], [0.625, 0.25, -0.1875, -1.125]]]]> : tensor<1x1x3x4xf32>) : !torch.vtensor<[1,1,3,4],f32>
  %1 = torch.constant.int 2
  %2 = torch.constant.int 6
  %3 = torch.prim.ListConstruct %1, %2 : (!torch.int, !torch.int) -> !torch.list<int>
  %4 = torch.constant.none
  %5 = torch.constant.str "bilinear"
  %6 = torch.constant.bool false
  %y0 = torch.aten.__interpolate.size_list_scale_list %0, %3, %4, %5, %6, %4, %6 : !torch.vtensor<[1,1,3,4],f32>, !torch.list<int>, !torch.none, !torch.str, !torch.bool, !torch.none, !torch.bool -> !torch.vtensor<[1,1,2,6],f32>
  %7 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,2,6],f32> -> tensor<1x1x2x6xf32>
  check.expect_almost_eq_const %7, dense<[[[[0.4375, 0.3984375, 0.096354045, -0.9557292, -1.1875, -1.15625], [0.34375, 0.046875, -0.24739584, -0.23697916, -0.5546875, -0.875]]]]> : tensor<1x1x2x6xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @grid_sampler_2d_1() {
  %0 = torch.vtensor.literal(dense<[[[[0.75, 1.0625, -1.5, -1.5], [-0.5, -1.75, -0.375, -0.125], [0.625, 0.25, -0.1875, -1.125]]]]> : tensor<1x1x3x4xf32>) : !torch.vtensor<[1,1,3,4],f32>
  %1 = torch.vtensor.literal(dense<[[[[0.6875, 0.5], [0.625, 0.5], [0.1875, -0.4375]]]]> : tensor<1x1x3x2xf32>) : !torch.vtensor<[1,1,3,2],f32>
  %2 = torch.constant.int 0
  %3 = torch.constant.bool true
  %y0 = torch.operator "torch.aten.grid_sampler_2d"(%0, %1, %2, %2, %3) : (!torch.vtensor<[1,1,3,4],f32>, !torch.vtensor<[1,1,3,2],f32>, !torch.int, !torch.int, !torch.bool) -> (!torch.vtensor<[1,1,1,3],f32>)
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,1,3],f32> -> tensor<1x1x1x3xf32>
  check.expect_almost_eq_const %4, dense<[[[[-0.4638672, -0.43164062, -0.7911377]]]]> : tensor<1x1x1x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @grid_sampler_2d_2() {
  %0 = torch.vtensor.literal(dense<[[[[0.75, 1.0625, -1.5, -1.5], [-0.5, -1.75, -0.375, -0.125], [0.625, 0.25, -0.1875, -1.125]]]]> : tensor<1x1x3x4xf32>) : !torch.vtensor<[1,1,3,4],f32>
  %1 = torch.vtensor.literal(dense<[[[[1.0, 1.1875], [0.4375, -0.375], [0.0, 0.125]]]]> : tensor<1x1x3x2xf32>) : !torch.vtensor<[1,1,3,2],f32>
  %2 = torch.constant.int 0
  %3 = torch.constant.int 1
  %4 = torch.constant.bool false
  %y0 = torch.operator "torch.aten.grid_sampler_2d"(%0, %1, %2, %3, %4) : (!torch.vtensor<[1,1,3,4],f32>, !torch.vtensor<[1,1,3,2],f32>, !torch.int, !torch.int, !torch.bool) -> (!torch.vtensor<[1,1,1,3],f32>)
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,1,3],f32> -> tensor<1x1x1x3xf32>
  check.expect_almost_eq_const %5, dense<[[[[-1.125, -0.9667969, -0.8574219]]]]> : tensor<1x1x1x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @grid_sampler_2d_3() {
  %0 = torch.vtensor.literal(dense<[[[[0.75, 1.0625, -1.5, -1.5], [-0.5, -1.75, -0.375, -0.125], [0.625, 0.25, -0.1875, -1.125]]]]> : tensor<1x1x3x4xf32>) : !torch.vtensor<[1,1,3,4],f32>
  %1 = torch.vtensor.literal(dense<[[[[-1.0625, -1.0625], [-0.0625, 0.125], [-0.75, -0.625]]]]> : tensor<1x1x3x2xf32>) : !torch.vtensor<[1,1,3,2],f32>
  %2 = torch.constant.int 0
  %3 = torch.constant.int 2
  %4 = torch.constant.bool false
  %y0 = torch.operator "torch.aten.grid_sampler_2d"(%0, %1, %2, %3, %4) : (!torch.vtensor<[1,1,3,4],f32>, !torch.vtensor<[1,1,3,2],f32>, !torch.int, !torch.int, !torch.bool) -> (!torch.vtensor<[1,1,1,3],f32>)
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,1,3],f32> -> tensor<1x1x1x3xf32>
  check.expect_almost_eq_const %5, dense<[[[[0.75, -0.9868164, 0.671875]]]]> : tensor<1x1x1x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @grid_sampler_2d_4() {
  %0 = torch.vtensor.literal(dense<[[[[0.75, 1.0625, -1.5, -1.5], [-0.5, -1.75, -0.375, -0.125], [0.625, 0.25, -0.1875, -1.125]]]]> : tensor<1x1x3x4xf32>) : !torch.vtensor<[1,1,3,4],f32>
  %1 = torch.vtensor.literal(dense<[[[[-0.9375, 1.0], [0.0, -0.625], [0.6875, 1.125]]]]> : tensor<1x1x3x2xf32>) : !torch.vtensor<[1,1,3,2],f32>
  %2 = torch.constant.int 1
  %3 = torch.constant.int 0
  %4 = torch.constant.bool false
  %y0 = torch.operator "torch.aten.grid_sampler_2d"(%0, %1, %2, %3, %4) : (!torch.vtensor<[1,1,3,4],f32>, !torch.vtensor<[1,1,3,2],f32>, !torch.int, !torch.int, !torch.bool) -> (!torch.vtensor<[1,1,1,3],f32>)
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,1,3],f32> -> tensor<1x1x1x3xf32>
  check.expect_almost_eq_const %5, dense<[[[[0.625, -1.5, 0.0]]]]> : tensor<1x1x1x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @grid_sampler_2d_5() {
  %0 = torch.vtensor.literal(dense<[[[[0.75, 1.0625, -1.5, -1.5], [-0.5, -1.75, -0.375, -0.125], [0.625, 0.25, -0.1875, -1.125]]]]> : tensor<1x1x3x4xf32>) : !torch.vtensor<[1,1,3,4],f32>
  %1 = torch.vtensor.literal(dense<[[[[-0.5625, 0.9375], [0.625, 0.6875], [0.0625, 1.0]]]]> : tensor<1x1x3x2xf32>) : !torch.vtensor<[1,1,3,2],f32>
  %2 = torch.constant.int 1
  %3 = torch.constant.bool true
  %y0 = torch.operator "torch.aten.grid_sampler_2d"(%0, %1, %2, %2, %3) : (!torch.vtensor<[1,1,3,4],f32>, !torch.vtensor<[1,1,3,2],f32>, !torch.int, !torch.int, !torch.bool) -> (!torch.vtensor<[1,1,1,3],f32>)
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,1,3],f32> -> tensor<1x1x1x3xf32>
  check.expect_almost_eq_const %4, dense<[[[[0.25, -0.1875, -0.1875]]]]> : tensor<1x1x1x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @grid_sampler_2d_6() {
  %0 = torch.vtensor.literal(dense<[[[[0.75, 1.0625, -1.5, -1.5], [-0.5, -1.75, -0.375, -0.125], [0.625, 0.25, -0.1875, -1.125]]]]> : tensor<1x1x3x4xf32>) : !torch.vtensor<[1,1,3,4],f32>
  %1 = torch.vtensor.literal(dense<[[[[-0.9375, -1.0625], [1.125, -0.0625], [-0.25, 0.5625]]]]> : tensor<1x1x3x2xf32>) : !torch.vtensor<[1,1,3,2],f32>
  %2 = torch.constant.int 1
  %3 = torch.constant.int 2
  %4 = torch.constant.bool false
  %y0 = torch.operator "torch.aten.grid_sampler_2d"(%0, %1, %2, %3, %4) : (!torch.vtensor<[1,1,3,4],f32>, !torch.vtensor<[1,1,3,2],f32>, !torch.int, !torch.int, !torch.bool) -> (!torch.vtensor<[1,1,1,3],f32>)
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,1,3],f32> -> tensor<1x1x1x3xf32>
  check.expect_almost_eq_const %5, dense<[[[[0.75, -0.125, 0.25]]]]> : tensor<1x1x1x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @grid_sampler_2d_7() {
  %0 = torch.vtensor.literal(dense<[[[[0.75, 1.0625, -1.5, -1.5], [-0.5, -1.75, -0.375, -0.125], [0.625, 0.25, -0.1875, -1.125]]]]> : tensor<1x1x3x4xf32>) : !torch.vtensor<[1,1,3,4],f32>
  %1 = torch.vtensor.literal(dense<[[[[-0.5625, 0.3125], [0.8125, 0.75], [-1.0, 1.125]]]]> : tensor<1x1x3x2xf32>) : !torch.vtensor<[1,1,3,2],f32>
  %2 = torch.constant.int 2
  %3 = torch.constant.int 0
  %4 = torch.constant.bool false
  %y0 = torch.operator "torch.aten.grid_sampler_2d"(%0, %1, %2, %3, %4) : (!torch.vtensor<[1,1,3,4],f32>, !torch.vtensor<[1,1,3,2],f32>, !torch.int, !torch.int, !torch.bool) -> (!torch.vtensor<[1,1,1,3],f32>)
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,1,3],f32> -> tensor<1x1x1x3xf32>
  check.expect_almost_eq_const %5, dense<[[[[-0.48132098, -1.0328311, 0.12583375]]]]> : tensor<1x1x1x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @grid_sampler_2d_8() {
  %0 = torch.vtensor.literal(dense<[[[[0.75, 1.0625, -1.5, -1.5], [-0.5, -1.75, -0.375, -0.125], [0.625, 0.25, -0.1875, -1.125]]]]> : tensor<1x1x3x4xf32>) : !torch.vtensor<[1,1,3,4],f32>
  %1 = torch.vtensor.literal(dense<[[[[0.5625, 0.4375], [-0.8125, 1.0], [-0.3125, 1.0625]]]]> : tensor<1x1x3x2xf32>) : !torch.vtensor<[1,1,3,2],f32>
  %2 = torch.constant.int 2
  %3 = torch.constant.int 1
  %4 = torch.constant.bool false
  %y0 = torch.operator "torch.aten.grid_sampler_2d"(%0, %1, %2, %3, %4) : (!torch.vtensor<[1,1,3,4],f32>, !torch.vtensor<[1,1,3,2],f32>, !torch.int, !torch.int, !torch.bool) -> (!torch.vtensor<[1,1,1,3],f32>)
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,1,3],f32> -> tensor<1x1x1x3xf32>
  check.expect_almost_eq_const %5, dense<[[[[-0.50064987, 0.75149727, 0.47041678]]]]> : tensor<1x1x1x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @grid_sampler_2d_9() {
  %0 = torch.vtensor.literal(dense<[[[[0.75, 1.0625, -1.5, -1.5], [-0.5, -1.75, -0.375, -0.125], [0.625, 0.25, -0.1875, -1.125]]]]> : tensor<1x1x3x4xf32>) : !torch.vtensor<[1,1,3,4],f32>
  %1 = torch.vtensor.literal(dense<[[[[-0.6875, -1.0625], [0.8125, 0.1875], [-0.3125, 1.1875]]]]> : tensor<1x1x3x2xf32>) : !torch.vtensor<[1,1,3,2],f32>
  %2 = torch.constant.int 2
  %3 = torch.constant.bool true
  %y0 = torch.operator "torch.aten.grid_sampler_2d"(%0, %1, %2, %2, %3) : (!torch.vtensor<[1,1,3,4],f32>, !torch.vtensor<[1,1,3,2],f32>, !torch.int, !torch.int, !torch.bool) -> (!torch.vtensor<[1,1,1,3],f32>)
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,1,3],f32> -> tensor<1x1x1x3xf32>
  check.expect_almost_eq_const %4, dense<[[[[1.0658212, -0.13057768, 0.03284873]]]]> : tensor<1x1x1x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @grid_sampler_1() {
  %0 = torch.vtensor.literal(dense<[[[[[1.875, -2.0], [0.5, 1.1875]], [[0.75, 0.375], [0.0625, 0.125]]]]]> : tensor<1x1x2x2x2xf32>) : !torch.vtensor<[1,1,2,2,2],f32>
  %1 = torch.vtensor.literal(dense<[[[[[-0.4375, -0.75, -0.25], [0.375, 0.875, 0.875]]]]]> : tensor<1x1x1x2x3xf32>) : !torch.vtensor<[1,1,1,2,3],f32>
  %2 = torch.constant.int 0
  %3 = torch.constant.bool false
  %y0 = torch.aten.grid_sampler %0, %1, %2, %2, %3 : !torch.vtensor<[1,1,2,2,2],f32>, !torch.vtensor<[1,1,1,2,3],f32>, !torch.int, !torch.int, !torch.bool -> !torch.vtensor<[1,1,1,1,2],f32>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,1,1,2],f32> -> tensor<1x1x1x1x2xf32>
  check.expect_almost_eq_const %4, dense<[[[[[1.0546875, 0.045776367]]]]]> : tensor<1x1x1x1x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @grid_sampler_3d_1() {
  %0 = torch.vtensor.literal(dense<[[[[[1.875, -2.0], [0.5, 1.1875]], [[0.75, 0.375], [0.0625, 0.125]]]]]> : tensor<1x1x2x2x2xf32>) : !torch.vtensor<[1,1,2,2,2],f32>
  %1 = torch.vtensor.literal(dense<[[[[[-0.4375, -0.75, -0.25], [0.375, 0.875, 0.875]]]]]> : tensor<1x1x1x2x3xf32>) : !torch.vtensor<[1,1,1,2,3],f32>
  %2 = torch.constant.int 0
  %3 = torch.constant.bool false
  %y0 = torch.operator "torch.aten.grid_sampler_3d"(%0, %1, %2, %2, %3) : (!torch.vtensor<[1,1,2,2,2],f32>, !torch.vtensor<[1,1,1,2,3],f32>, !torch.int, !torch.int, !torch.bool) -> (!torch.vtensor<[1,1,1,1,2],f32>)
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,1,1,2],f32> -> tensor<1x1x1x1x2xf32>
  check.expect_almost_eq_const %4, dense<[[[[[1.0546875, 0.045776367]]]]]> : tensor<1x1x1x1x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @_upsample_bilinear2d_aa_1() {
  %0 = torch.vtensor.literal(dense<[[[[-1.25, -1.9375, 1.9375], [0.625, 1.0, 1.25], [-0.5625, 1.4375, 0.5625], [0.5625, -0.5, -0.6875], [-0.5, 0.8125, 0.0], [-1.9375, -1.9375, -1.25], [-0.0625, 0.375, 1.875]]]]> : tensor<1x1x7x3xf32>) : !torch.vtensor<[1,1,7,3],f32>
  %1 = torch.constant.int 3
  %2 = torch.constant.int 4
  %3 = torch.prim.ListConstruct %1, %2 : (!torch.int, !torch.int) -> !torch.list<int>
  %4 = torch.constant.bool false
  %5 = torch.constant.none
  %y0 = torch.operator "torch.aten._upsample_bilinear2d_aa"(%0, %3, %4, %5, %5) : (!torch.vtensor<[1,1,7,3],f32>, !torch.list<int>, !torch.bool, !torch.none, !torch.none) -> (!torch.vtensor<[1,1,3,4],f32>)
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,3,4],f32> -> tensor<1x1x3x4xf32>
  check.expect_almost_eq_const %6, dense<[[[[-0.29910716, -0.084263414, 0.5334821, 1.3482143], [-0.09558822, 0.1318934, 0.11121322, -0.15073532], [-0.9598214, -0.68638396, -0.27622777, 0.13392837]]]]> : tensor<1x1x3x4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @_upsample_bicubic2d_aa_1() {
  %0 = torch.vtensor.literal(dense<[[[[-1.25, -1.9375, 1.9375], [0.625, 1.0, 1.25], [-0.5625, 1.4375, 0.5625], [0.5625, -0.5, -0.6875], [-0.5, 0.8125, 0.0], [-1.9375, -1.9375, -1.25], [-0.0625, 0.375, 1.875]]]]> : tensor<1x1x7x3xf32>) : !torch.vtensor<[1,1,7,3],f32>
  %1 = torch.constant.int 3
  %2 = torch.constant.int 4
  %3 = torch.prim.ListConstruct %1, %2 : (!torch.int, !torch.int) -> !torch.list<int>
  %4 = torch.constant.bool false
  %5 = torch.constant.none
  %y0 = torch.operator "torch.aten._upsample_bicubic2d_aa"(%0, %3, %4, %5, %5) : (!torch.vtensor<[1,1,7,3],f32>, !torch.list<int>, !torch.bool, !torch.none, !torch.none) -> (!torch.vtensor<[1,1,3,4],f32>)
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,3,4],f32> -> tensor<1x1x3x4xf32>
  check.expect_almost_eq_const %6, dense<[[[[-0.3153719, -0.22118798, 0.5402441, 1.4915725], [-0.10263535, 0.27927944, 0.20290862, -0.28387004], [-0.9866921, -0.7785185, -0.28527516, 0.18381746]]]]> : tensor<1x1x3x4xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @_upsample_bilinear2d_aa_2() {
  %0 = torch.vtensor.literal(dense<[[[[1.0625, -0.875, 0.0, 0.9375, 1.5, -0.25, 0.8125], [-1.1875, -0.1875, 1.5625, -0.5, -1.9375, 1.125, -0.8125]]]]> : tensor<1x1x2x7xf32>) : !torch.vtensor<[1,1,2,7],f32>
  %1 = torch.constant.int 2
  %2 = torch.prim.ListConstruct %1, %1 : (!torch.int, !torch.int) -> !torch.list<int>
  %3 = torch.constant.bool false
  %4 = torch.constant.float 1.0
  %5 = torch.constant.float 0.4
  %y0 = torch.operator "torch.aten._upsample_bilinear2d_aa"(%0, %2, %3, %4, %5) : (!torch.vtensor<[1,1,2,7],f32>, !torch.list<int>, !torch.bool, !torch.float, !torch.float) -> (!torch.vtensor<[1,1,2,2],f32>)
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,2,2],f32> -> tensor<1x1x2x2xf32>
  check.expect_almost_eq_const %6, dense<[[[[0.022727272, 0.6925], [-0.12215909, -0.28250003]]]]> : tensor<1x1x2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @_upsample_bicubic2d_aa_2() {
  %0 = torch.vtensor.literal(dense<[[[[1.0625, -0.875, 0.0, 0.9375, 1.5, -0.25, 0.8125], [-1.1875, -0.1875, 1.5625, -0.5, -1.9375, 1.125, -0.8125]]]]> : tensor<1x1x2x7xf32>) : !torch.vtensor<[1,1,2,7],f32>
  %1 = torch.constant.int 2
  %2 = torch.prim.ListConstruct %1, %1 : (!torch.int, !torch.int) -> !torch.list<int>
  %3 = torch.constant.bool false
  %4 = torch.constant.float 1.0
  %5 = torch.constant.float 0.4
  %y0 = torch.operator "torch.aten._upsample_bicubic2d_aa"(%0, %2, %3, %4, %5) : (!torch.vtensor<[1,1,2,7],f32>, !torch.list<int>, !torch.bool, !torch.float, !torch.float) -> (!torch.vtensor<[1,1,2,2],f32>)
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,2,2],f32> -> tensor<1x1x2x2xf32>
  check.expect_almost_eq_const %6, dense<[[[[-0.011270583, 0.72942317], [-0.08622716, -0.29106924]]]]> : tensor<1x1x2x2xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}
