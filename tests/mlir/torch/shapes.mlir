// Written by tests/oracle/torch_ops.py. The values are PyTorch's.

func.func @view_1() {
  %0 = torch.vtensor.literal(dense<[[[-1, 0, 5]], [[9, -9, -7]]]> : tensor<2x1x3xsi64>) : !torch.vtensor<[2,1,3],si64>
  %1 = torch.constant.int 3
  %2 = torch.constant.int -1
  %3 = torch.prim.ListConstruct %1, %2 : (!torch.int, !torch.int) -> !torch.list<int>
  %y0 = torch.aten.view %0, %3 : !torch.vtensor<[2,1,3],si64>, !torch.list<int> -> !torch.vtensor<[3,2],si64>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3,2],si64> -> tensor<3x2xi64>
  check.expect_eq_const %4, dense<[[-1, 0], [5, 9], [-9, -7]]> : tensor<3x2xi64>
  return
}

func.func @view_copy_1() {
  %0 = torch.vtensor.literal(dense<[[[-1, 0, 5]], [[9, -9, -7]]]> : tensor<2x1x3xsi64>) : !torch.vtensor<[2,1,3],si64>
  %1 = torch.constant.int 3
  %2 = torch.constant.int -1
  %3 = torch.prim.ListConstruct %1, %2 : (!torch.int, !torch.int) -> !torch.list<int>
  %y0 = torch.aten.view_copy %0, %3 : !torch.vtensor<[2,1,3],si64>, !torch.list<int> -> !torch.vtensor<[3,2],si64>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3,2],si64> -> tensor<3x2xi64>
  check.expect_eq_const %4, dense<[[-1, 0], [5, 9], [-9, -7]]> : tensor<3x2xi64>
  return
}

func.func @reshape_1() {
  %0 = torch.vtensor.literal(dense<[[[-1, 0, 5]], [[9, -9, -7]]]> : tensor<2x1x3xsi64>) : !torch.vtensor<[2,1,3],si64>
  %1 = torch.constant.int 3
  %2 = torch.constant.int -1
  %3 = torch.prim.ListConstruct %1, %2 : (!torch.int, !torch.int) -> !torch.list<int>
  %y0 = torch.aten.reshape %0, %3 : !torch.vtensor<[2,1,3],si64>, !torch.list<int> -> !torch.vtensor<[3,2],si64>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3,2],si64> -> tensor<3x2xi64>
  check.expect_eq_const %4, dense<[[-1, 0], [5, 9], [-9, -7]]> : tensor<3x2xi64>
  return
}

func.func @_unsafe_view_1() {
  %0 = torch.vtensor.literal(dense<[[[-1, 0, 5]], [[9, -9, -7]]]> : tensor<2x1x3xsi64>) : !torch.vtensor<[2,1,3],si64>
  %1 = torch.constant.int 3
  %2 = torch.constant.int -1
  %3 = torch.prim.ListConstruct %1, %2 : (!torch.int, !torch.int) -> !torch.list<int>
  %y0 = torch.aten._unsafe_view %0, %3 : !torch.vtensor<[2,1,3],si64>, !torch.list<int> -> !torch.vtensor<[3,2],si64>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3,2],si64> -> tensor<3x2xi64>
  check.expect_eq_const %4, dense<[[-1, 0], [5, 9], [-9, -7]]> : tensor<3x2xi64>
  return
}

func.func @_reshape_alias_1() {
  %0 = torch.vtensor.literal(dense<[[[-1, 0, 5]], [[9, -9, -7]]]> : tensor<2x1x3xsi64>) : !torch.vtensor<[2,1,3],si64>
  %1 = torch.constant.int 3
  %2 = torch.constant.int 2
  %3 = torch.prim.ListConstruct %1, %2 : (!torch.int, !torch.int) -> !torch.list<int>
  %4 = torch.constant.int 1
  %5 = torch.prim.ListConstruct %2, %4 : (!torch.int, !torch.int) -> !torch.list<int>
  %y0 = torch.aten._reshape_alias %0, %3, %5 : !torch.vtensor<[2,1,3],si64>, !torch.list<int>, !torch.list<int> -> !torch.vtensor<[3,2],si64>
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3,2],si64> -> tensor<3x2xi64>
  check.expect_eq_const %6, dense<[[-1, 0], [5, 9], [-9, -7]]> : tensor<3x2xi64>
  return
}

func.func @_reshape_alias_copy_1() {
  %0 = torch.vtensor.literal(dense<[[[-1, 0, 5]], [[9, -9, -7]]]> : tensor<2x1x3xsi64>) : !torch.vtensor<[2,1,3],si64>
  %1 = torch.constant.int 3
  %2 = torch.constant.int 2
  %3 = torch.prim.ListConstruct %1, %2 : (!torch.int, !torch.int) -> !torch.list<int>
  %4 = torch.constant.int 1
  %5 = torch.prim.ListConstruct %2, %4 : (!torch.int, !torch.int) -> !torch.list<int>
  %y0 = torch.aten._reshape_alias_copy %0, %3, %5 : !torch.vtensor<[2,1,3],si64>, !torch.list<int>, !torch.list<int> -> !torch.vtensor<[3,2],si64>
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3,2],si64> -> tensor<3x2xi64>
  check.expect_eq_const %6, dense<[[-1, 0], [5, 9], [-9, -7]]> : tensor<3x2xi64>
  return
}

func.func @reshape_as_1() {
  %0 = torch.vtensor.literal(dense<[[[-1, 0, 5]], [[9, -9, -7]]]> : tensor<2x1x3xsi64>) : !torch.vtensor<[2,1,3],si64>
  %1 = torch.vtensor.literal(dense<[-8, -9, 7, 5, 6, 1]> : tensor<6xsi64>) : !torch.vtensor<[6],si64>
  %y0 = torch.aten.reshape_as %0, %1 : !torch.vtensor<[2,1,3],si64>, !torch.vtensor<[6],si64> -> !torch.vtensor<[6],si64>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[6],si64> -> tensor<6xi64>
  check.expect_eq_const %2, dense<[-1, 0, 5, 9, -9, -7]> : tensor<6xi64>
  return
}

func.func @flatten.using_ints_1() {
  %0 = torch.vtensor.literal(dense<[[[-1, 0, 5]], [[9, -9, -7]]]> : tensor<2x1x3xsi64>) : !torch.vtensor<[2,1,3],si64>
  %1 = torch.constant.int 0
  %2 = torch.constant.int 2
  %y0 = torch.aten.flatten.using_ints %0, %1, %2 : !torch.vtensor<[2,1,3],si64>, !torch.int, !torch.int -> !torch.vtensor<[6],si64>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[6],si64> -> tensor<6xi64>
  check.expect_eq_const %3, dense<[-1, 0, 5, 9, -9, -7]> : tensor<6xi64>
  return
}

func.func @prims.collapse_1() {
  %0 = torch.vtensor.literal(dense<[[[-1, 0, 5]], [[9, -9, -7]]]> : tensor<2x1x3xsi64>) : !torch.vtensor<[2,1,3],si64>
  %1 = torch.constant.int 0
  %2 = torch.constant.int 2
  %y0 = torch.prims.collapse %0, %1, %2 : !torch.vtensor<[2,1,3],si64>, !torch.int, !torch.int -> !torch.vtensor<[6],si64>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[6],si64> -> tensor<6xi64>
  check.expect_eq_const %3, dense<[-1, 0, 5, 9, -9, -7]> : tensor<6xi64>
  return
}

func.func @transpose.int_1() {
  %0 = torch.vtensor.literal(dense<[[[-1, 0, 5]], [[9, -9, -7]]]> : tensor<2x1x3xsi64>) : !torch.vtensor<[2,1,3],si64>
  %1 = torch.constant.int 0
  %2 = torch.constant.int 2
  %y0 = torch.aten.transpose.int %0, %1, %2 : !torch.vtensor<[2,1,3],si64>, !torch.int, !torch.int -> !torch.vtensor<[3,1,2],si64>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3,1,2],si64> -> tensor<3x1x2xi64>
  check.expect_eq_const %3, dense<[[[-1, 9]], [[0, -9]], [[5, -7]]]> : tensor<3x1x2xi64>
  return
}

func.func @transpose_copy.int_1() {
  %0 = torch.vtensor.literal(dense<[[[-1, 0, 5]], [[9, -9, -7]]]> : tensor<2x1x3xsi64>) : !torch.vtensor<[2,1,3],si64>
  %1 = torch.constant.int 0
  %2 = torch.constant.int 2
  %y0 = torch.aten.transpose_copy.int %0, %1, %2 : !torch.vtensor<[2,1,3],si64>, !torch.int, !torch.int -> !torch.vtensor<[3,1,2],si64>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3,1,2],si64> -> tensor<3x1x2xi64>
  check.expect_eq_const %3, dense<[[[-1, 9]], [[0, -9]], [[5, -7]]]> : tensor<3x1x2xi64>
  return
}

func.func @movedim.int_1() {
  %0 = torch.vtensor.literal(dense<[[[-1, 0, 5]], [[9, -9, -7]]]> : tensor<2x1x3xsi64>) : !torch.vtensor<[2,1,3],si64>
  %1 = torch.constant.int 0
  %2 = torch.constant.int 2
  %y0 = torch.aten.movedim.int %0, %1, %2 : !torch.vtensor<[2,1,3],si64>, !torch.int, !torch.int -> !torch.vtensor<[1,3,2],si64>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,3,2],si64> -> tensor<1x3x2xi64>
  check.expect_eq_const %3, dense<[[[-1, 9], [0, -9], [5, -7]]]> : tensor<1x3x2xi64>
  return
}

func.func @unflatten.int_1() {
  %0 = torch.vtensor.literal(dense<[[6, 9, -5, -4], [7, -1, -4, 6], [-5, -2, 3, 1]]> : tensor<3x4xsi64>) : !torch.vtensor<[3,4],si64>
  %1 = torch.constant.int -1
  %2 = torch.constant.int 2
  %3 = torch.prim.ListConstruct %1, %2 : (!torch.int, !torch.int) -> !torch.list<int>
  %y0 = torch.aten.unflatten.int %0, %1, %3 : !torch.vtensor<[3,4],si64>, !torch.int, !torch.list<int> -> !torch.vtensor<[3,2,2],si64>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3,2,2],si64> -> tensor<3x2x2xi64>
  check.expect_eq_const %4, dense<[[[6, 9], [-5, -4]], [[7, -1], [-4, 6]], [[-5, -2], [3, 1]]]> : tensor<3x2x2xi64>
  return
}

func.func @prims.split_dim_1() {
  %0 = torch.vtensor.literal(dense<[[6, 9, -5, -4], [7, -1, -4, 6], [-5, -2, 3, 1]]> : tensor<3x4xsi64>) : !torch.vtensor<[3,4],si64>
  %1 = torch.constant.int 1
  %2 = torch.constant.int 2
  %y0 = torch.prims.split_dim %0, %1, %2 : !torch.vtensor<[3,4],si64>, !torch.int, !torch.int -> !torch.vtensor<[3,2,2],si64>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3,2,2],si64> -> tensor<3x2x2xi64>
  check.expect_eq_const %3, dense<[[[6, 9], [-5, -4]], [[7, -1], [-4, 6]], [[-5, -2], [3, 1]]]> : tensor<3x2x2xi64>
  return
}

func.func @squeeze_1() {
  %0 = torch.vtensor.literal(dense<[[[-1, 0, 5]], [[9, -9, -7]]]> : tensor<2x1x3xsi64>) : !torch.vtensor<[2,1,3],si64>
  %y0 = torch.aten.squeeze %0 : !torch.vtensor<[2,1,3],si64> -> !torch.vtensor<[2,3],si64>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3],si64> -> tensor<2x3xi64>
  check.expect_eq_const %1, dense<[[-1, 0, 5], [9, -9, -7]]> : tensor<2x3xi64>
  return
}

func.func @squeeze_copy_1() {
  %0 = torch.vtensor.literal(dense<[[[-1, 0, 5]], [[9, -9, -7]]]> : tensor<2x1x3xsi64>) : !torch.vtensor<[2,1,3],si64>
  %y0 = torch.aten.squeeze_copy %0 : !torch.vtensor<[2,1,3],si64> -> !torch.vtensor<[2,3],si64>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3],si64> -> tensor<2x3xi64>
  check.expect_eq_const %1, dense<[[-1, 0, 5], [9, -9, -7]]> : tensor<2x3xi64>
  return
}

func.func @numpy_T_1() {
  %0 = torch.vtensor.literal(dense<[[[-1, 0, 5]], [[9, -9, -7]]]> : tensor<2x1x3xsi64>) : !torch.vtensor<[2,1,3],si64>
  %y0 = torch.aten.numpy_T %0 : !torch.vtensor<[2,1,3],si64> -> !torch.vtensor<[3,1,2],si64>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3,1,2],si64> -> tensor<3x1x2xi64>
  check.expect_eq_const %1, dense<[[[-1, 9]], [[0, -9]], [[5, -7]]]> : tensor<3x1x2xi64>
  return
}

func.func @squeeze.dim_1() {
  %0 = torch.vtensor.literal(dense<[[[-1, 0, 5]], [[9, -9, -7]]]> : tensor<2x1x3xsi64>) : !torch.vtensor<[2,1,3],si64>
  %1 = torch.constant.int -2
  %y0 = torch.aten.squeeze.dim %0, %1 : !torch.vtensor<[2,1,3],si64>, !torch.int -> !torch.vtensor<[2,3],si64>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3],si64> -> tensor<2x3xi64>
  check.expect_eq_const %2, dense<[[-1, 0, 5], [9, -9, -7]]> : tensor<2x3xi64>
  return
}

func.func @squeeze_copy.dim_1() {
  %0 = torch.vtensor.literal(dense<[[[-1, 0, 5]], [[9, -9, -7]]]> : tensor<2x1x3xsi64>) : !torch.vtensor<[2,1,3],si64>
  %1 = torch.constant.int -2
  %y0 = torch.aten.squeeze_copy.dim %0, %1 : !torch.vtensor<[2,1,3],si64>, !torch.int -> !torch.vtensor<[2,3],si64>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3],si64> -> tensor<2x3xi64>
  check.expect_eq_const %2, dense<[[-1, 0, 5], [9, -9, -7]]> : tensor<2x3xi64>
  return
}

func.func @unsqueeze_1() {
  %0 = torch.vtensor.literal(dense<[[[-1, 0, 5]], [[9, -9, -7]]]> : tensor<2x1x3xsi64>) : !torch.vtensor<[2,1,3],si64>
  %1 = torch.constant.int -2
  %y0 = torch.aten.unsqueeze %0, %1 : !torch.vtensor<[2,1,3],si64>, !torch.int -> !torch.vtensor<[2,1,1,3],si64>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,1,1,3],si64> -> tensor<2x1x1x3xi64>
  check.expect_eq_const %2, dense<[[[[-1, 0, 5]]], [[[9, -9, -7]]]]> : tensor<2x1x1x3xi64>
  return
}

func.func @unsqueeze_copy_1() {
  %0 = torch.vtensor.literal(dense<[[[-1, 0, 5]], [[9, -9, -7]]]> : tensor<2x1x3xsi64>) : !torch.vtensor<[2,1,3],si64>
  %1 = torch.constant.int -2
  %y0 = torch.aten.unsqueeze_copy %0, %1 : !torch.vtensor<[2,1,3],si64>, !torch.int -> !torch.vtensor<[2,1,1,3],si64>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,1,1,3],si64> -> tensor<2x1x1x3xi64>
  check.expect_eq_const %2, dense<[[[[-1, 0, 5]]], [[[9, -9, -7]]]]> : tensor<2x1x1x3xi64>
  return
}

func.func @squeeze.dims_1() {
  %0 = torch.vtensor.literal(dense<[[[-1, 0, 5]], [[9, -9, -7]]]> : tensor<2x1x3xsi64>) : !torch.vtensor<[2,1,3],si64>
  %1 = torch.constant.int 0
  %2 = torch.constant.int 1
  %3 = torch.prim.ListConstruct %1, %2 : (!torch.int, !torch.int) -> !torch.list<int>
  %y0 = torch.operator "torch.aten.squeeze.dims"(%0, %3) : (!torch.vtensor<[2,1,3],si64>, !torch.list<int>) -> (!torch.vtensor<[2,3],si64>)
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3],si64> -> tensor<2x3xi64>
  check.expect_eq_const %4, dense<[[-1, 0, 5], [9, -9, -7]]> : tensor<2x3xi64>
  return
}

func.func @flip_1() {
  %0 = torch.vtensor.literal(dense<[[[-1, 0, 5]], [[9, -9, -7]]]> : tensor<2x1x3xsi64>) : !torch.vtensor<[2,1,3],si64>
  %1 = torch.constant.int 0
  %2 = torch.constant.int 1
  %3 = torch.prim.ListConstruct %1, %2 : (!torch.int, !torch.int) -> !torch.list<int>
  %y0 = torch.aten.flip %0, %3 : !torch.vtensor<[2,1,3],si64>, !torch.list<int> -> !torch.vtensor<[2,1,3],si64>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,1,3],si64> -> tensor<2x1x3xi64>
  check.expect_eq_const %4, dense<[[[9, -9, -7]], [[-1, 0, 5]]]> : tensor<2x1x3xi64>
  return
}

func.func @prims.squeeze_1() {
  %0 = torch.vtensor.literal(dense<[[[-1, 0, 5]], [[9, -9, -7]]]> : tensor<2x1x3xsi64>) : !torch.vtensor<[2,1,3],si64>
  %1 = torch.constant.int 1
  %2 = torch.prim.ListConstruct %1 : (!torch.int) -> !torch.list<int>
  %y0 = torch.prims.squeeze %0, %2 : !torch.vtensor<[2,1,3],si64>, !torch.list<int> -> !torch.vtensor<[2,3],si64>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3],si64> -> tensor<2x3xi64>
  check.expect_eq_const %3, dense<[[-1, 0, 5], [9, -9, -7]]> : tensor<2x3xi64>
  return
}

func.func @atleast_1d_1() {
  %0 = torch.vtensor.literal(dense<6> : tensor<si64>) : !torch.vtensor<[],si64>
  %y0 = torch.aten.atleast_1d %0 : !torch.vtensor<[],si64> -> !torch.vtensor<[1],si64>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1],si64> -> tensor<1xi64>
  check.expect_eq_const %1, dense<[6]> : tensor<1xi64>
  return
}

func.func @atleast_2d_1() {
  %0 = torch.vtensor.literal(dense<6> : tensor<si64>) : !torch.vtensor<[],si64>
  %y0 = torch.aten.atleast_2d %0 : !torch.vtensor<[],si64> -> !torch.vtensor<[1,1],si64>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1],si64> -> tensor<1x1xi64>
  check.expect_eq_const %1, dense<[[6]]> : tensor<1x1xi64>
  return
}

func.func @permute_1() {
  %0 = torch.vtensor.literal(dense<[[[-1, 0, 5]], [[9, -9, -7]]]> : tensor<2x1x3xsi64>) : !torch.vtensor<[2,1,3],si64>
  %1 = torch.constant.int 2
  %2 = torch.constant.int 0
  %3 = torch.constant.int 1
  %4 = torch.prim.ListConstruct %1, %2, %3 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %y0 = torch.aten.permute %0, %4 : !torch.vtensor<[2,1,3],si64>, !torch.list<int> -> !torch.vtensor<[3,2,1],si64>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3,2,1],si64> -> tensor<3x2x1xi64>
  check.expect_eq_const %5, dense<[[[-1], [9]], [[0], [-9]], [[5], [-7]]]> : tensor<3x2x1xi64>
  return
}

func.func @permute_copy_1() {
  %0 = torch.vtensor.literal(dense<[[[-1, 0, 5]], [[9, -9, -7]]]> : tensor<2x1x3xsi64>) : !torch.vtensor<[2,1,3],si64>
  %1 = torch.constant.int 2
  %2 = torch.constant.int 0
  %3 = torch.constant.int 1
  %4 = torch.prim.ListConstruct %1, %2, %3 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %y0 = torch.aten.permute_copy %0, %4 : !torch.vtensor<[2,1,3],si64>, !torch.list<int> -> !torch.vtensor<[3,2,1],si64>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3,2,1],si64> -> tensor<3x2x1xi64>
  check.expect_eq_const %5, dense<[[[-1], [9]], [[0], [-9]], [[5], [-7]]]> : tensor<3x2x1xi64>
  return
}

func.func @t_1() {
  %0 = torch.vtensor.literal(dense<[[6, 9, -5, -4], [7, -1, -4, 6], [-5, -2, 3, 1]]> : tensor<3x4xsi64>) : !torch.vtensor<[3,4],si64>
  %y0 = torch.aten.t %0 : !torch.vtensor<[3,4],si64> -> !torch.vtensor<[4,3],si64>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[4,3],si64> -> tensor<4x3xi64>
  check.expect_eq_const %1, dense<[[6, 7, -5], [9, -1, -2], [-5, -4, 3], [-4, 6, 1]]> : tensor<4x3xi64>
  return
}

func.func @t_copy_1() {
  %0 = torch.vtensor.literal(dense<[[6, 9, -5, -4], [7, -1, -4, 6], [-5, -2, 3, 1]]> : tensor<3x4xsi64>) : !torch.vtensor<[3,4],si64>
  %y0 = torch.aten.t_copy %0 : !torch.vtensor<[3,4],si64> -> !torch.vtensor<[4,3],si64>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[4,3],si64> -> tensor<4x3xi64>
  check.expect_eq_const %1, dense<[[6, 7, -5], [9, -1, -2], [-5, -4, 3], [-4, 6, 1]]> : tensor<4x3xi64>
  return
}

func.func @trace_1() {
  %0 = torch.vtensor.literal(dense<[[6, 9, -5, -4], [7, -1, -4, 6], [-5, -2, 3, 1]]> : tensor<3x4xsi64>) : !torch.vtensor<[3,4],si64>
  %y0 = torch.aten.trace %0 : !torch.vtensor<[3,4],si64> -> !torch.vtensor<[],si64>
  %1 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[],si64> -> tensor<i64>
  check.expect_eq_const %1, dense<8> : tensor<i64>
  return
}

func.func @triu_1() {
  %0 = torch.vtensor.literal(dense<[[6, 9, -5, -4], [7, -1, -4, 6], [-5, -2, 3, 1]]> : tensor<3x4xsi64>) : !torch.vtensor<[3,4],si64>
  %1 = torch.constant.int 0
  %y0 = torch.aten.triu %0, %1 : !torch.vtensor<[3,4],si64>, !torch.int -> !torch.vtensor<[3,4],si64>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3,4],si64> -> tensor<3x4xi64>
  check.expect_eq_const %2, dense<[[6, 9, -5, -4], [0, -1, -4, 6], [0, 0, 3, 1]]> : tensor<3x4xi64>
  return
}

func.func @tril_1() {
  %0 = torch.vtensor.literal(dense<[[6, 9, -5, -4], [7, -1, -4, 6], [-5, -2, 3, 1]]> : tensor<3x4xsi64>) : !torch.vtensor<[3,4],si64>
  %1 = torch.constant.int 0
  %y0 = torch.aten.tril %0, %1 : !torch.vtensor<[3,4],si64>, !torch.int -> !torch.vtensor<[3,4],si64>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3,4],si64> -> tensor<3x4xi64>
  check.expect_eq_const %2, dense<[[6, 0, 0, 0], [7, -1, 0, 0], [-5, -2, 3, 0]]> : tensor<3x4xi64>
  return
}

func.func @triu_2() {
  %0 = torch.vtensor.literal(dense<[[6, 9, -5, -4], [7, -1, -4, 6], [-5, -2, 3, 1]]> : tensor<3x4xsi64>) : !torch.vtensor<[3,4],si64>
  %1 = torch.constant.int -1
  %y0 = torch.aten.triu %0, %1 : !torch.vtensor<[3,4],si64>, !torch.int -> !torch.vtensor<[3,4],si64>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3,4],si64> -> tensor<3x4xi64>
  check.expect_eq_const %2, dense<[[6, 9, -5, -4], [7, -1, -4, 6], [0, -2, 3, 1]]> : tensor<3x4xi64>
  return
}

func.func @tril_2() {
  %0 = torch.vtensor.literal(dense<[[6, 9, -5, -4], [7, -1, -4, 6], [-5, -2, 3, 1]]> : tensor<3x4xsi64>) : !torch.vtensor<[3,4],si64>
  %1 = torch.constant.int -1
  %y0 = torch.aten.tril %0, %1 : !torch.vtensor<[3,4],si64>, !torch.int -> !torch.vtensor<[3,4],si64>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3,4],si64> -> tensor<3x4xi64>
  check.expect_eq_const %2, dense<[[0, 0, 0, 0], [7, 0, 0, 0], [-5, -2, 0, 0]]> : tensor<3x4xi64>
  return
}

func.func @expand_1() {
  %0 = torch.vtensor.literal(dense<[[[-1, 0, 5]], [[9, -9, -7]]]> : tensor<2x1x3xsi64>) : !torch.vtensor<[2,1,3],si64>
  %1 = torch.constant.int 1
  %2 = torch.constant.int -1
  %3 = torch.constant.int 2
  %4 = torch.constant.int 3
  %5 = torch.prim.ListConstruct %1, %2, %3, %4 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %6 = torch.constant.bool false
  %y0 = torch.aten.expand %0, %5, %6 : !torch.vtensor<[2,1,3],si64>, !torch.list<int>, !torch.bool -> !torch.vtensor<[1,2,2,3],si64>
  %7 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,2,2,3],si64> -> tensor<1x2x2x3xi64>
  check.expect_eq_const %7, dense<[[[[-1, 0, 5], [-1, 0, 5]], [[9, -9, -7], [9, -9, -7]]]]> : tensor<1x2x2x3xi64>
  return
}

func.func @expand_copy_1() {
  %0 = torch.vtensor.literal(dense<[[[-1, 0, 5]], [[9, -9, -7]]]> : tensor<2x1x3xsi64>) : !torch.vtensor<[2,1,3],si64>
  %1 = torch.constant.int 1
  %2 = torch.constant.int -1
  %3 = torch.constant.int 2
  %4 = torch.constant.int 3
  %5 = torch.prim.ListConstruct %1, %2, %3, %4 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %6 = torch.constant.bool false
  %y0 = torch.aten.expand_copy %0, %5, %6 : !torch.vtensor<[2,1,3],si64>, !torch.list<int>, !torch.bool -> !torch.vtensor<[1,2,2,3],si64>
  %7 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,2,2,3],si64> -> tensor<1x2x2x3xi64>
  check.expect_eq_const %7, dense<[[[[-1, 0, 5], [-1, 0, 5]], [[9, -9, -7], [9, -9, -7]]]]> : tensor<1x2x2x3xi64>
  return
}

func.func @broadcast_to_1() {
  %0 = torch.vtensor.literal(dense<[[[-1, 0, 5]], [[9, -9, -7]]]> : tensor<2x1x3xsi64>) : !torch.vtensor<[2,1,3],si64>
  %1 = torch.constant.int 1
  %2 = torch.constant.int -1
  %3 = torch.constant.int 2
  %4 = torch.constant.int 3
  %5 = torch.prim.ListConstruct %1, %2, %3, %4 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %y0 = torch.aten.broadcast_to %0, %5 : !torch.vtensor<[2,1,3],si64>, !torch.list<int> -> !torch.vtensor<[1,2,2,3],si64>
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,2,2,3],si64> -> tensor<1x2x2x3xi64>
  check.expect_eq_const %6, dense<[[[[-1, 0, 5], [-1, 0, 5]], [[9, -9, -7], [9, -9, -7]]]]> : tensor<1x2x2x3xi64>
  return
}

func.func @expand_as_1() {
  %0 = torch.vtensor.literal(dense<[-3, -1, 5]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %1 = torch.vtensor.literal(dense<[[[-1, 0, 5]], [[9, -9, -7]]]> : tensor<2x1x3xsi64>) : !torch.vtensor<[2,1,3],si64>
  %y0 = torch.aten.expand_as %0, %1 : !torch.vtensor<[3],si64>, !torch.vtensor<[2,1,3],si64> -> !torch.vtensor<[2,1,3],si64>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,1,3],si64> -> tensor<2x1x3xi64>
  check.expect_eq_const %2, dense<[[[-3, -1, 5]], [[-3, -1, 5]]]> : tensor<2x1x3xi64>
  return
}

func.func @broadcast_tensors_1() {
  %0 = torch.vtensor.literal(dense<[[-7], [-4]]> : tensor<2x1xsi64>) : !torch.vtensor<[2,1],si64>
  %1 = torch.vtensor.literal(dense<[-7, -1, 9]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %2 = torch.prim.ListConstruct %0, %1 : (!torch.vtensor<[2,1],si64>, !torch.vtensor<[3],si64>) -> !torch.list<vtensor>
  %y0 = torch.aten.broadcast_tensors %2 : !torch.list<vtensor> -> !torch.list<vtensor>
  %y0_0, %y0_1 = torch.prim.ListUnpack %y0 : !torch.list<vtensor> -> !torch.vtensor<[2,3],si64>, !torch.vtensor<[2,3],si64>
  %3 = torch_c.to_builtin_tensor %y0_0 : !torch.vtensor<[2,3],si64> -> tensor<2x3xi64>
  check.expect_eq_const %3, dense<[[-7, -7, -7], [-4, -4, -4]]> : tensor<2x3xi64>
  %4 = torch_c.to_builtin_tensor %y0_1 : !torch.vtensor<[2,3],si64> -> tensor<2x3xi64>
  check.expect_eq_const %4, dense<[[-7, -1, 9], [-7, -1, 9]]> : tensor<2x3xi64>
  return
}

func.func @meshgrid_1() {
  %0 = torch.vtensor.literal(dense<[-7, -2]> : tensor<2xsi64>) : !torch.vtensor<[2],si64>
  %1 = torch.vtensor.literal(dense<[-2, 8, -6]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %2 = torch.prim.ListConstruct %0, %1 : (!torch.vtensor<[2],si64>, !torch.vtensor<[3],si64>) -> !torch.list<vtensor>
  %y0 = torch.aten.meshgrid %2 : !torch.list<vtensor> -> !torch.list<vtensor>
  %y0_0, %y0_1 = torch.prim.ListUnpack %y0 : !torch.list<vtensor> -> !torch.vtensor<[2,3],si64>, !torch.vtensor<[2,3],si64>
  %3 = torch_c.to_builtin_tensor %y0_0 : !torch.vtensor<[2,3],si64> -> tensor<2x3xi64>
  check.expect_eq_const %3, dense<[[-7, -7, -7], [-2, -2, -2]]> : tensor<2x3xi64>
  %4 = torch_c.to_builtin_tensor %y0_1 : !torch.vtensor<[2,3],si64> -> tensor<2x3xi64>
  check.expect_eq_const %4, dense<[[-2, 8, -6], [-2, 8, -6]]> : tensor<2x3xi64>
  return
}

func.func @meshgrid.indexing_1() {
  %0 = torch.vtensor.literal(dense<[0, -5]> : tensor<2xsi64>) : !torch.vtensor<[2],si64>
  %1 = torch.vtensor.literal(dense<[-9, 5, -8]> : tensor<3xsi64>) : !torch.vtensor<[3],si64>
  %2 = torch.prim.ListConstruct %0, %1 : (!torch.vtensor<[2],si64>, !torch.vtensor<[3],si64>) -> !torch.list<vtensor>
  %3 = torch.constant.str "xy"
  %y0 = torch.aten.meshgrid.indexing %2, %3 : !torch.list<vtensor>, !torch.str -> !torch.list<vtensor>
  %y0_0, %y0_1 = torch.prim.ListUnpack %y0 : !torch.list<vtensor> -> !torch.vtensor<[3,2],si64>, !torch.vtensor<[3,2],si64>
  %4 = torch_c.to_builtin_tensor %y0_0 : !torch.vtensor<[3,2],si64> -> tensor<3x2xi64>
  check.expect_eq_const %4, dense<[[0, -5], [0, -5], [0, -5]]> : tensor<3x2xi64>
  %5 = torch_c.to_builtin_tensor %y0_1 : !torch.vtensor<[3,2],si64> -> tensor<3x2xi64>
  check.expect_eq_const %5, dense<[[-9, -9], [5, 5], [-8, -8]]> : tensor<3x2xi64>
  return
}

func.func @repeat_1() {
  %0 = torch.vtensor.literal(dense<[-4, 0]> : tensor<2xsi64>) : !torch.vtensor<[2],si64>
  %1 = torch.constant.int 2
  %2 = torch.prim.ListConstruct %1, %1 : (!torch.int, !torch.int) -> !torch.list<int>
  %y0 = torch.aten.repeat %0, %2 : !torch.vtensor<[2],si64>, !torch.list<int> -> !torch.vtensor<[2,4],si64>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,4],si64> -> tensor<2x4xi64>
  check.expect_eq_const %3, dense<[[-4, 0, -4, 0], [-4, 0, -4, 0]]> : tensor<2x4xi64>
  return
}

func.func @tile_1() {
  %0 = torch.vtensor.literal(dense<[[0, -7], [9, 5]]> : tensor<2x2xsi64>) : !torch.vtensor<[2,2],si64>
  %1 = torch.constant.int 2
  %2 = torch.prim.ListConstruct %1 : (!torch.int) -> !torch.list<int>
  %y0 = torch.aten.tile %0, %2 : !torch.vtensor<[2,2],si64>, !torch.list<int> -> !torch.vtensor<[2,4],si64>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,4],si64> -> tensor<2x4xi64>
  check.expect_eq_const %3, dense<[[0, -7, 0, -7], [9, 5, 9, 5]]> : tensor<2x4xi64>
  return
}

func.func @repeat_interleave.self_int_1() {
  %0 = torch.vtensor.literal(dense<[[9, -8], [4, -4]]> : tensor<2x2xsi64>) : !torch.vtensor<[2,2],si64>
  %1 = torch.constant.int 2
  %2 = torch.constant.int 0
  %3 = torch.constant.none
  %y0 = torch.aten.repeat_interleave.self_int %0, %1, %2, %3 : !torch.vtensor<[2,2],si64>, !torch.int, !torch.int, !torch.none -> !torch.vtensor<[4,2],si64>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[4,2],si64> -> tensor<4x2xi64>
  check.expect_eq_const %4, dense<[[9, -8], [9, -8], [4, -4], [4, -4]]> : tensor<4x2xi64>
  return
}

func.func @cat_2() {
  %0 = torch.vtensor.literal(dense<[[1], [8]]> : tensor<2x1xsi64>) : !torch.vtensor<[2,1],si64>
  %1 = torch.vtensor.literal(dense<> : tensor<0xsi64>) : !torch.vtensor<[0],si64>
  %2 = torch.vtensor.literal(dense<[[-4, 4], [-6, -3]]> : tensor<2x2xsi64>) : !torch.vtensor<[2,2],si64>
  %3 = torch.prim.ListConstruct %0, %1, %2 : (!torch.vtensor<[2,1],si64>, !torch.vtensor<[0],si64>, !torch.vtensor<[2,2],si64>) -> !torch.list<vtensor>
  %4 = torch.constant.int 1
  %y0 = torch.aten.cat %3, %4 : !torch.list<vtensor>, !torch.int -> !torch.vtensor<[2,3],si64>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3],si64> -> tensor<2x3xi64>
  check.expect_eq_const %5, dense<[[1, -4, 4], [8, -6, -3]]> : tensor<2x3xi64>
  return
}

func.func @stack_1() {
  %0 = torch.vtensor.literal(dense<[9, -1]> : tensor<2xsi64>) : !torch.vtensor<[2],si64>
  %1 = torch.vtensor.literal(dense<[0, -4]> : tensor<2xsi64>) : !torch.vtensor<[2],si64>
  %2 = torch.prim.ListConstruct %0, %1 : (!torch.vtensor<[2],si64>, !torch.vtensor<[2],si64>) -> !torch.list<vtensor>
  %3 = torch.constant.int -1
  %y0 = torch.aten.stack %2, %3 : !torch.list<vtensor>, !torch.int -> !torch.vtensor<[2,2],si64>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,2],si64> -> tensor<2x2xi64>
  check.expect_eq_const %4, dense<[[9, 0], [-1, -4]]> : tensor<2x2xi64>
  return
}

func.func @roll_1() {
  %0 = torch.vtensor.literal(dense<[[6, 9, -5, -4], [7, -1, -4, 6], [-5, -2, 3, 1]]> : tensor<3x4xsi64>) : !torch.vtensor<[3,4],si64>
  %1 = torch.constant.int 1
  %2 = torch.constant.int -5
  %3 = torch.prim.ListConstruct %1, %2 : (!torch.int, !torch.int) -> !torch.list<int>
  %4 = torch.constant.int 0
  %5 = torch.prim.ListConstruct %4, %1 : (!torch.int, !torch.int) -> !torch.list<int>
  %y0 = torch.aten.roll %0, %3, %5 : !torch.vtensor<[3,4],si64>, !torch.list<int>, !torch.list<int> -> !torch.vtensor<[3,4],si64>
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3,4],si64> -> tensor<3x4xi64>
  check.expect_eq_const %6, dense<[[-2, 3, 1, -5], [9, -5, -4, 6], [-1, -4, 6, 7]]> : tensor<3x4xi64>
  return
}

func.func @roll_2() {
  %0 = torch.vtensor.literal(dense<[[6, 9, -5, -4], [7, -1, -4, 6], [-5, -2, 3, 1]]> : tensor<3x4xsi64>) : !torch.vtensor<[3,4],si64>
  %1 = torch.constant.int 2
  %2 = torch.prim.ListConstruct %1 : (!torch.int) -> !torch.list<int>
  %3 = torch.prim.ListConstruct  : () -> !torch.list<int>
  %y0 = torch.aten.roll %0, %2, %3 : !torch.vtensor<[3,4],si64>, !torch.list<int>, !torch.list<int> -> !torch.vtensor<[3,4],si64>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3,4],si64> -> tensor<3x4xi64>
  check.expect_eq_const %4, dense<[[3, 1, 6, 9], [-5, -4, 7, -1], [-4, 6, -5, -2]]> : tensor<3x4xi64>
  return
}

func.func @pixel_shuffle_1() {
  %0 = torch.vtensor.literal(dense<[[[-7, -1]], [[2, -1]], [[5, -3]], [[2, 5]], [[8, -1]], [[-9, 4]], [[1, 7]], [[-1, -3]]]> : tensor<8x1x2xsi64>) : !torch.vtensor<[8,1,2],si64>
  %1 = torch.constant.int 2
  %y0 = torch.aten.pixel_shuffle %0, %1 : !torch.vtensor<[8,1,2],si64>, !torch.int -> !torch.vtensor<[2,2,4],si64>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,2,4],si64> -> tensor<2x2x4xi64>
  check.expect_eq_const %2, dense<[[[-7, 2, -1, -1], [5, 2, -3, 5]], [[8, -9, -1, 4], [1, -1, 7, -3]]]> : tensor<2x2x4xi64>
  return
}

func.func @pixel_unshuffle_1() {
  %0 = torch.vtensor.literal(dense<[[[-8, -1, 3, 5], [7, -5, 2, 6]], [[-5, -3, 6, 2], [0, 3, 0, 9]]]> : tensor<2x2x4xsi64>) : !torch.vtensor<[2,2,4],si64>
  %1 = torch.constant.int 2
  %y0 = torch.aten.pixel_unshuffle %0, %1 : !torch.vtensor<[2,2,4],si64>, !torch.int -> !torch.vtensor<[8,1,2],si64>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[8,1,2],si64> -> tensor<8x1x2xi64>
  check.expect_eq_const %2, dense<[[[-8, 3]], [[-1, 5]], [[7, 2]], [[-5, 6]], [[-5, 6]], [[-3, 2]], [[0, 0]], [[3, 9]]]> : tensor<8x1x2xi64>
  return
}

func.func @channel_shuffle_1() {
  %0 = torch.vtensor.literal(dense<[[[5], [-8], [-7], [1], [6], [-8]]]> : tensor<1x6x1xsi64>) : !torch.vtensor<[1,6,1],si64>
  %1 = torch.constant.int 2
  %y0 = torch.aten.channel_shuffle %0, %1 : !torch.vtensor<[1,6,1],si64>, !torch.int -> !torch.vtensor<[1,6,1],si64>
  %2 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,6,1],si64> -> tensor<1x6x1xi64>
  check.expect_eq_const %2, dense<[[[5], [1], [-8], [6], [-7], [-8]]]> : tensor<1x6x1xi64>
  return
}

func.func @slice.Tensor_1() {
  %0 = torch.vtensor.literal(dense<[[6, 9, -5, -4], [7, -1, -4, 6], [-5, -2, 3, 1]]> : tensor<3x4xsi64>) : !torch.vtensor<[3,4],si64>
  %1 = torch.constant.int 1
  %2 = torch.constant.int -3
  %3 = torch.constant.int 99
  %4 = torch.constant.int 2
  %y0 = torch.aten.slice.Tensor %0, %1, %2, %3, %4 : !torch.vtensor<[3,4],si64>, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[3,2],si64>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3,2],si64> -> tensor<3x2xi64>
  check.expect_eq_const %5, dense<[[9, -4], [-1, 6], [-2, 1]]> : tensor<3x2xi64>
  return
}

func.func @slice_copy.Tensor_1() {
  %0 = torch.vtensor.literal(dense<[[6, 9, -5, -4], [7, -1, -4, 6], [-5, -2, 3, 1]]> : tensor<3x4xsi64>) : !torch.vtensor<[3,4],si64>
  %1 = torch.constant.int 1
  %2 = torch.constant.int -3
  %3 = torch.constant.int 99
  %4 = torch.constant.int 2
  %y0 = torch.aten.slice_copy.Tensor %0, %1, %2, %3, %4 : !torch.vtensor<[3,4],si64>, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[3,2],si64>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3,2],si64> -> tensor<3x2xi64>
  check.expect_eq_const %5, dense<[[9, -4], [-1, 6], [-2, 1]]> : tensor<3x2xi64>
  return
}

func.func @slice_scatter_1() {
  %0 = torch.vtensor.literal(dense<[[6, 9, -5, -4], [7, -1, -4, 6], [-5, -2, 3, 1]]> : tensor<3x4xsi64>) : !torch.vtensor<[3,4],si64>
  %1 = torch.vtensor.literal(dense<[[3, 5], [5, 7], [-6, 1]]> : tensor<3x2xsi64>) : !torch.vtensor<[3,2],si64>
  %2 = torch.constant.int 1
  %3 = torch.constant.none
  %4 = torch.constant.int 2
  %y0 = torch.aten.slice_scatter %0, %1, %2, %3, %3, %4 : !torch.vtensor<[3,4],si64>, !torch.vtensor<[3,2],si64>, !torch.int, !torch.none, !torch.none, !torch.int -> !torch.vtensor<[3,4],si64>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3,4],si64> -> tensor<3x4xi64>
  check.expect_eq_const %5, dense<[[3, 9, 5, -4], [5, -1, 7, 6], [-6, -2, 1, 1]]> : tensor<3x4xi64>
  return
}

func.func @narrow_1() {
  %0 = torch.vtensor.literal(dense<[[6, 9, -5, -4], [7, -1, -4, 6], [-5, -2, 3, 1]]> : tensor<3x4xsi64>) : !torch.vtensor<[3,4],si64>
  %1 = torch.constant.int 1
  %2 = torch.constant.int -3
  %3 = torch.constant.int 2
  %y0 = torch.aten.narrow %0, %1, %2, %3 : !torch.vtensor<[3,4],si64>, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[3,2],si64>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3,2],si64> -> tensor<3x2xi64>
  check.expect_eq_const %4, dense<[[9, -5], [-1, -4], [-2, 3]]> : tensor<3x2xi64>
  return
}

func.func @narrow.Tensor_1() {
  %0 = torch.vtensor.literal(dense<[[6, 9, -5, -4], [7, -1, -4, 6], [-5, -2, 3, 1]]> : tensor<3x4xsi64>) : !torch.vtensor<[3,4],si64>
  %1 = torch.constant.int 0
  %2 = torch.vtensor.literal(dense<1> : tensor<si64>) : !torch.vtensor<[],si64>
  %3 = torch.constant.int 2
  %y0 = torch.aten.narrow.Tensor %0, %1, %2, %3 : !torch.vtensor<[3,4],si64>, !torch.int, !torch.vtensor<[],si64>, !torch.int -> !torch.vtensor<[2,4],si64>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,4],si64> -> tensor<2x4xi64>
  check.expect_eq_const %4, dense<[[7, -1, -4, 6], [-5, -2, 3, 1]]> : tensor<2x4xi64>
  return
}

func.func @select.int_1() {
  %0 = torch.vtensor.literal(dense<[[6, 9, -5, -4], [7, -1, -4, 6], [-5, -2, 3, 1]]> : tensor<3x4xsi64>) : !torch.vtensor<[3,4],si64>
  %1 = torch.constant.int 1
  %2 = torch.constant.int -1
  %y0 = torch.aten.select.int %0, %1, %2 : !torch.vtensor<[3,4],si64>, !torch.int, !torch.int -> !torch.vtensor<[3],si64>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],si64> -> tensor<3xi64>
  check.expect_eq_const %3, dense<[-4, 6, 1]> : tensor<3xi64>
  return
}

func.func @select_copy.int_1() {
  %0 = torch.vtensor.literal(dense<[[6, 9, -5, -4], [7, -1, -4, 6], [-5, -2, 3, 1]]> : tensor<3x4xsi64>) : !torch.vtensor<[3,4],si64>
  %1 = torch.constant.int 1
  %2 = torch.constant.int -1
  %y0 = torch.aten.select_copy.int %0, %1, %2 : !torch.vtensor<[3,4],si64>, !torch.int, !torch.int -> !torch.vtensor<[3],si64>
  %3 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3],si64> -> tensor<3xi64>
  check.expect_eq_const %3, dense<[-4, 6, 1]> : tensor<3xi64>
  return
}

func.func @select_scatter_1() {
  %0 = torch.vtensor.literal(dense<[[6, 9, -5, -4], [7, -1, -4, 6], [-5, -2, 3, 1]]> : tensor<3x4xsi64>) : !torch.vtensor<[3,4],si64>
  %1 = torch.vtensor.literal(dense<[6, -3, -6, 0]> : tensor<4xsi64>) : !torch.vtensor<[4],si64>
  %2 = torch.constant.int 0
  %3 = torch.constant.int 1
  %y0 = torch.aten.select_scatter %0, %1, %2, %3 : !torch.vtensor<[3,4],si64>, !torch.vtensor<[4],si64>, !torch.int, !torch.int -> !torch.vtensor<[3,4],si64>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3,4],si64> -> tensor<3x4xi64>
  check.expect_eq_const %4, dense<[[6, 9, -5, -4], [6, -3, -6, 0], [-5, -2, 3, 1]]> : tensor<3x4xi64>
  return
}

func.func @diagonal_1() {
  %0 = torch.vtensor.literal(dense<[[[-8, -5, 7], [3, 7, 6]], [[7, -4, -1], [2, -4, 8]]]> : tensor<2x2x3xsi64>) : !torch.vtensor<[2,2,3],si64>
  %1 = torch.constant.int -1
  %2 = torch.constant.int 2
  %3 = torch.constant.int 0
  %y0 = torch.aten.diagonal %0, %1, %2, %3 : !torch.vtensor<[2,2,3],si64>, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[2,2],si64>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,2],si64> -> tensor<2x2xi64>
  check.expect_eq_const %4, dense<[[-5, -1], [7, 8]]> : tensor<2x2xi64>
  return
}

func.func @diagonal_copy_1() {
  %0 = torch.vtensor.literal(dense<[[[-8, -5, 7], [3, 7, 6]], [[7, -4, -1], [2, -4, 8]]]> : tensor<2x2x3xsi64>) : !torch.vtensor<[2,2,3],si64>
  %1 = torch.constant.int -1
  %2 = torch.constant.int 2
  %3 = torch.constant.int 0
  %y0 = torch.aten.diagonal_copy %0, %1, %2, %3 : !torch.vtensor<[2,2,3],si64>, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[2,2],si64>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,2],si64> -> tensor<2x2xi64>
  check.expect_eq_const %4, dense<[[-5, -1], [7, 8]]> : tensor<2x2xi64>
  return
}

func.func @diag_embed_1() {
  %0 = torch.vtensor.literal(dense<[[[-8, -5, 7], [3, 7, 6]], [[7, -4, -1], [2, -4, 8]]]> : tensor<2x2x3xsi64>) : !torch.vtensor<[2,2,3],si64>
  %1 = torch.constant.int -1
  %2 = torch.constant.int 2
  %3 = torch.constant.int 0
  %y0 = torch.aten.diag_embed %0, %1, %2, %3 : !torch.vtensor<[2,2,3],si64>, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[4,2,4,2],si64>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[4,2,4,2],si64> -> tensor<4x2x4x2xi64>
  check.expect_eq_const %4, dense<[[[[0, 0], [-8, 3], [0, 0], [0, 0]], [[0, 0], [7, 2], [0, 0], [0, 0]]], [[[0, 0], [0, 0], [-5, 7], [0, 0]], [[0, 0], [0, 0], [-4, -4], [0, 0]]], [[[0, 0], [0, 0], [0, 0], [7, 6]], [[0, 0], [0, 0], [0, 0], [-1, 8]]], [[[0, 0], [0, 0], [0, 0], [0, 0]], [[0, 0], [0, 0], [0, 0], [0, 0]]]]> : tensor<4x2x4x2xi64>
  return
}

func.func @diagonal_scatter_1() {
  %0 = torch.vtensor.literal(dense<[[6, 9, -5, -4], [7, -1, -4, 6], [-5, -2, 3, 1]]> : tensor<3x4xsi64>) : !torch.vtensor<[3,4],si64>
  %1 = torch.vtensor.literal(dense<[-9, 6]> : tensor<2xsi64>) : !torch.vtensor<[2],si64>
  %2 = torch.constant.int 2
  %3 = torch.constant.int 0
  %4 = torch.constant.int 1
  %y0 = torch.aten.diagonal_scatter %0, %1, %2, %3, %4 : !torch.vtensor<[3,4],si64>, !torch.vtensor<[2],si64>, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[3,4],si64>
  %5 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3,4],si64> -> tensor<3x4xi64>
  check.expect_eq_const %5, dense<[[6, 9, -9, -4], [7, -1, -4, 6], [-5, -2, 3, 1]]> : tensor<3x4xi64>
  return
}

func.func @as_strided_1() {
  %0 = torch.vtensor.literal(dense<[[6, 9, -5, -4], [7, -1, -4, 6], [-5, -2, 3, 1]]> : tensor<3x4xsi64>) : !torch.vtensor<[3,4],si64>
  %1 = torch.constant.int 2
  %2 = torch.constant.int 3
  %3 = torch.prim.ListConstruct %1, %2 : (!torch.int, !torch.int) -> !torch.list<int>
  %4 = torch.constant.int 1
  %5 = torch.prim.ListConstruct %4, %1 : (!torch.int, !torch.int) -> !torch.list<int>
  %y0 = torch.aten.as_strided %0, %3, %5, %4 : !torch.vtensor<[3,4],si64>, !torch.list<int>, !torch.list<int>, !torch.int -> !torch.vtensor<[2,3],si64>
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3],si64> -> tensor<2x3xi64>
  check.expect_eq_const %6, dense<[[9, -4, -1], [-5, 7, -4]]> : tensor<2x3xi64>
  return
}

func.func @as_strided_copy_1() {
  %0 = torch.vtensor.literal(dense<[[6, 9, -5, -4], [7, -1, -4, 6], [-5, -2, 3, 1]]> : tensor<3x4xsi64>) : !torch.vtensor<[3,4],si64>
  %1 = torch.constant.int 2
  %2 = torch.constant.int 3
  %3 = torch.prim.ListConstruct %1, %2 : (!torch.int, !torch.int) -> !torch.list<int>
  %4 = torch.constant.int 1
  %5 = torch.prim.ListConstruct %4, %1 : (!torch.int, !torch.int) -> !torch.list<int>
  %y0 = torch.aten.as_strided_copy %0, %3, %5, %4 : !torch.vtensor<[3,4],si64>, !torch.list<int>, !torch.list<int>, !torch.int -> !torch.vtensor<[2,3],si64>
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,3],si64> -> tensor<2x3xi64>
  check.expect_eq_const %6, dense<[[9, -4, -1], [-5, 7, -4]]> : tensor<2x3xi64>
  return
}

func.func @as_strided_scatter_1() {
  %0 = torch.vtensor.literal(dense<[[6, 9, -5, -4], [7, -1, -4, 6], [-5, -2, 3, 1]]> : tensor<3x4xsi64>) : !torch.vtensor<[3,4],si64>
  %1 = torch.vtensor.literal(dense<[[3, -5], [4, -2]]> : tensor<2x2xsi64>) : !torch.vtensor<[2,2],si64>
  %2 = torch.constant.int 2
  %3 = torch.prim.ListConstruct %2, %2 : (!torch.int, !torch.int) -> !torch.list<int>
  %4 = torch.constant.int 1
  %5 = torch.constant.int 4
  %6 = torch.prim.ListConstruct %4, %5 : (!torch.int, !torch.int) -> !torch.list<int>
  %y0 = torch.aten.as_strided_scatter %0, %1, %3, %6, %4 : !torch.vtensor<[3,4],si64>, !torch.vtensor<[2,2],si64>, !torch.list<int>, !torch.list<int>, !torch.int -> !torch.vtensor<[3,4],si64>
  %7 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3,4],si64> -> tensor<3x4xi64>
  check.expect_eq_const %7, dense<[[6, 3, 4, -4], [7, -5, -2, 6], [-5, -2, 3, 1]]> : tensor<3x4xi64>
  return
}

func.func @unfold_1() {
  %0 = torch.vtensor.literal(dense<[[6, 9], [-4, -1], [-5, 4], [3, 7], [6, 9]]> : tensor<5x2xsi64>) : !torch.vtensor<[5,2],si64>
  %1 = torch.constant.int 0
  %2 = torch.constant.int 3
  %3 = torch.constant.int 2
  %y0 = torch.aten.unfold %0, %1, %2, %3 : !torch.vtensor<[5,2],si64>, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[2,2,3],si64>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,2,3],si64> -> tensor<2x2x3xi64>
  check.expect_eq_const %4, dense<[[[6, -4, -5], [9, -1, 4]], [[-5, 3, 6], [4, 7, 9]]]> : tensor<2x2x3xi64>
  return
}

func.func @unfold_copy_1() {
  %0 = torch.vtensor.literal(dense<[[6, 9], [-4, -1], [-5, 4], [3, 7], [6, 9]]> : tensor<5x2xsi64>) : !torch.vtensor<[5,2],si64>
  %1 = torch.constant.int 0
  %2 = torch.constant.int 3
  %3 = torch.constant.int 2
  %y0 = torch.aten.unfold_copy %0, %1, %2, %3 : !torch.vtensor<[5,2],si64>, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[2,2,3],si64>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[2,2,3],si64> -> tensor<2x2x3xi64>
  check.expect_eq_const %4, dense<[[[6, -4, -5], [9, -1, 4]], [[-5, 3, 6], [4, 7, 9]]]> : tensor<2x2x3xi64>
  return
}

func.func @split_with_sizes_1() {
  %0 = torch.vtensor.literal(dense<[[6, 9, -5, -4], [7, -1, -4, 6], [-5, -2, 3, 1]]> : tensor<3x4xsi64>) : !torch.vtensor<[3,4],si64>
  %1 = torch.constant.int 1
  %2 = torch.constant.int 3
  %3 = torch.prim.ListConstruct %1, %2 : (!torch.int, !torch.int) -> !torch.list<int>
  %y0 = torch.aten.split_with_sizes %0, %3, %1 : !torch.vtensor<[3,4],si64>, !torch.list<int>, !torch.int -> !torch.list<vtensor>
  %y0_0, %y0_1 = torch.prim.ListUnpack %y0 : !torch.list<vtensor> -> !torch.vtensor<[3,1],si64>, !torch.vtensor<[3,3],si64>
  %4 = torch_c.to_builtin_tensor %y0_0 : !torch.vtensor<[3,1],si64> -> tensor<3x1xi64>
  check.expect_eq_const %4, dense<[[6], [7], [-5]]> : tensor<3x1xi64>
  %5 = torch_c.to_builtin_tensor %y0_1 : !torch.vtensor<[3,3],si64> -> tensor<3x3xi64>
  check.expect_eq_const %5, dense<[[9, -5, -4], [-1, -4, 6], [-2, 3, 1]]> : tensor<3x3xi64>
  return
}

func.func @split_with_sizes_copy_1() {
  %0 = torch.vtensor.literal(dense<[[6, 9, -5, -4], [7, -1, -4, 6], [-5, -2, 3, 1]]> : tensor<3x4xsi64>) : !torch.vtensor<[3,4],si64>
  %1 = torch.constant.int 1
  %2 = torch.constant.int 3
  %3 = torch.prim.ListConstruct %1, %2 : (!torch.int, !torch.int) -> !torch.list<int>
  %y0 = torch.aten.split_with_sizes_copy %0, %3, %1 : !torch.vtensor<[3,4],si64>, !torch.list<int>, !torch.int -> !torch.list<vtensor>
  %y0_0, %y0_1 = torch.prim.ListUnpack %y0 : !torch.list<vtensor> -> !torch.vtensor<[3,1],si64>, !torch.vtensor<[3,3],si64>
  %4 = torch_c.to_builtin_tensor %y0_0 : !torch.vtensor<[3,1],si64> -> tensor<3x1xi64>
  check.expect_eq_const %4, dense<[[6], [7], [-5]]> : tensor<3x1xi64>
  %5 = torch_c.to_builtin_tensor %y0_1 : !torch.vtensor<[3,3],si64> -> tensor<3x3xi64>
  check.expect_eq_const %5, dense<[[9, -5, -4], [-1, -4, 6], [-2, 3, 1]]> : tensor<3x3xi64>
  return
}

func.func @split.sizes_1() {
  %0 = torch.vtensor.literal(dense<[[6, 9, -5, -4], [7, -1, -4, 6], [-5, -2, 3, 1]]> : tensor<3x4xsi64>) : !torch.vtensor<[3,4],si64>
  %1 = torch.constant.int 1
  %2 = torch.constant.int 3
  %3 = torch.prim.ListConstruct %1, %2 : (!torch.int, !torch.int) -> !torch.list<int>
  %y0 = torch.aten.split.sizes %0, %3, %1 : !torch.vtensor<[3,4],si64>, !torch.list<int>, !torch.int -> !torch.list<vtensor>
  %y0_0, %y0_1 = torch.prim.ListUnpack %y0 : !torch.list<vtensor> -> !torch.vtensor<[3,1],si64>, !torch.vtensor<[3,3],si64>
  %4 = torch_c.to_builtin_tensor %y0_0 : !torch.vtensor<[3,1],si64> -> tensor<3x1xi64>
  check.expect_eq_const %4, dense<[[6], [7], [-5]]> : tensor<3x1xi64>
  %5 = torch_c.to_builtin_tensor %y0_1 : !torch.vtensor<[3,3],si64> -> tensor<3x3xi64>
  check.expect_eq_const %5, dense<[[9, -5, -4], [-1, -4, 6], [-2, 3, 1]]> : tensor<3x3xi64>
  return
}

func.func @split.Tensor_1() {
  %0 = torch.vtensor.literal(dense<[[6, 9, -5, -4], [7, -1, -4, 6], [-5, -2, 3, 1]]> : tensor<3x4xsi64>) : !torch.vtensor<[3,4],si64>
  %1 = torch.constant.int 2
  %2 = torch.constant.int 0
  %y0 = torch.aten.split.Tensor %0, %1, %2 : !torch.vtensor<[3,4],si64>, !torch.int, !torch.int -> !torch.list<vtensor>
  %y0_0, %y0_1 = torch.prim.ListUnpack %y0 : !torch.list<vtensor> -> !torch.vtensor<[2,4],si64>, !torch.vtensor<[1,4],si64>
  %3 = torch_c.to_builtin_tensor %y0_0 : !torch.vtensor<[2,4],si64> -> tensor<2x4xi64>
  check.expect_eq_const %3, dense<[[6, 9, -5, -4], [7, -1, -4, 6]]> : tensor<2x4xi64>
  %4 = torch_c.to_builtin_tensor %y0_1 : !torch.vtensor<[1,4],si64> -> tensor<1x4xi64>
  check.expect_eq_const %4, dense<[[-5, -2, 3, 1]]> : tensor<1x4xi64>
  return
}

func.func @split_copy.Tensor_1() {
  %0 = torch.vtensor.literal(dense<[[6, 9, -5, -4], [7, -1, -4, 6], [-5, -2, 3, 1]]> : tensor<3x4xsi64>) : !torch.vtensor<[3,4],si64>
  %1 = torch.constant.int 2
  %2 = torch.constant.int 0
  %y0 = torch.aten.split_copy.Tensor %0, %1, %2 : !torch.vtensor<[3,4],si64>, !torch.int, !torch.int -> !torch.list<vtensor>
  %y0_0, %y0_1 = torch.prim.ListUnpack %y0 : !torch.list<vtensor> -> !torch.vtensor<[2,4],si64>, !torch.vtensor<[1,4],si64>
  %3 = torch_c.to_builtin_tensor %y0_0 : !torch.vtensor<[2,4],si64> -> tensor<2x4xi64>
  check.expect_eq_const %3, dense<[[6, 9, -5, -4], [7, -1, -4, 6]]> : tensor<2x4xi64>
  %4 = torch_c.to_builtin_tensor %y0_1 : !torch.vtensor<[1,4],si64> -> tensor<1x4xi64>
  check.expect_eq_const %4, dense<[[-5, -2, 3, 1]]> : tensor<1x4xi64>
  return
}

func.func @chunk_1() {
  %0 = torch.vtensor.literal(dense<[[6, 9, -5, -4], [7, -1, -4, 6], [-5, -2, 3, 1]]> : tensor<3x4xsi64>) : !torch.vtensor<[3,4],si64>
  %1 = torch.constant.int 2
  %2 = torch.constant.int 0
  %y0 = torch.aten.chunk %0, %1, %2 : !torch.vtensor<[3,4],si64>, !torch.int, !torch.int -> !torch.list<vtensor>
  %y0_0, %y0_1 = torch.prim.ListUnpack %y0 : !torch.list<vtensor> -> !torch.vtensor<[2,4],si64>, !torch.vtensor<[1,4],si64>
  %3 = torch_c.to_builtin_tensor %y0_0 : !torch.vtensor<[2,4],si64> -> tensor<2x4xi64>
  check.expect_eq_const %3, dense<[[6, 9, -5, -4], [7, -1, -4, 6]]> : tensor<2x4xi64>
  %4 = torch_c.to_builtin_tensor %y0_1 : !torch.vtensor<[1,4],si64> -> tensor<1x4xi64>
  check.expect_eq_const %4, dense<[[-5, -2, 3, 1]]> : tensor<1x4xi64>
  return
}

func.func @unbind.int_1() {
  %0 = torch.vtensor.literal(dense<[[9, 8], [-7, -9]]> : tensor<2x2xsi64>) : !torch.vtensor<[2,2],si64>
  %1 = torch.constant.int 1
  %y0 = torch.aten.unbind.int %0, %1 : !torch.vtensor<[2,2],si64>, !torch.int -> !torch.list<vtensor>
  %y0_0, %y0_1 = torch.prim.ListUnpack %y0 : !torch.list<vtensor> -> !torch.vtensor<[2],si64>, !torch.vtensor<[2],si64>
  %2 = torch_c.to_builtin_tensor %y0_0 : !torch.vtensor<[2],si64> -> tensor<2xi64>
  check.expect_eq_const %2, dense<[9, -7]> : tensor<2xi64>
  %3 = torch_c.to_builtin_tensor %y0_1 : !torch.vtensor<[2],si64> -> tensor<2xi64>
  check.expect_eq_const %3, dense<[8, -9]> : tensor<2xi64>
  return
}

func.func @unbind_copy.int_1() {
  %0 = torch.vtensor.literal(dense<[[9, 8], [-7, -9]]> : tensor<2x2xsi64>) : !torch.vtensor<[2,2],si64>
  %1 = torch.constant.int 1
  %y0 = torch.aten.unbind_copy.int %0, %1 : !torch.vtensor<[2,2],si64>, !torch.int -> !torch.list<vtensor>
  %y0_0, %y0_1 = torch.prim.ListUnpack %y0 : !torch.list<vtensor> -> !torch.vtensor<[2],si64>, !torch.vtensor<[2],si64>
  %2 = torch_c.to_builtin_tensor %y0_0 : !torch.vtensor<[2],si64> -> tensor<2xi64>
  check.expect_eq_const %2, dense<[9, -7]> : tensor<2xi64>
  %3 = torch_c.to_builtin_tensor %y0_1 : !torch.vtensor<[2],si64> -> tensor<2xi64>
  check.expect_eq_const %3, dense<[8, -9]> : tensor<2xi64>
  return
}

func.func @constant_pad_nd_1() {
  %0 = torch.vtensor.literal(dense<[[-0.125, -0.625, 1.5625], [1.1875, -0.3125, 0.25]]> : tensor<2x3xf32>) : !torch.vtensor<[2,3],f32>
  %1 = torch.constant.int 1
  %2 = torch.constant.int -1
  %3 = torch.constant.int 0
  %4 = torch.prim.ListConstruct %1, %2, %3, %1 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %5 = torch.constant.float 0.5
  %y0 = torch.aten.constant_pad_nd %0, %4, %5 : !torch.vtensor<[2,3],f32>, !torch.list<int>, !torch.float -> !torch.vtensor<[3,3],f32>
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[3,3],f32> -> tensor<3x3xf32>
  check.expect_almost_eq_const %6, dense<[[0.5, -0.125, -0.625], [0.5, 1.1875, -0.3125], [0.5, 0.5, 0.5]]> : tensor<3x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @pad_1() {
  %0 = torch.vtensor.literal(dense<[[[0.3125, 1.5625, -1.9375]]]> : tensor<1x1x3xf32>) : !torch.vtensor<[1,1,3],f32>
  %1 = torch.constant.int 2
  %2 = torch.constant.int 1
  %3 = torch.prim.ListConstruct %1, %2 : (!torch.int, !torch.int) -> !torch.list<int>
  %4 = torch.constant.str "circular"
  %5 = torch.constant.none
  %y0 = torch.aten.pad %0, %3, %4, %5 : !torch.vtensor<[1,1,3],f32>, !torch.list<int>, !torch.str, !torch.none -> !torch.vtensor<[1,1,6],f32>
  %6 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,1,6],f32> -> tensor<1x1x6xf32>
  check.expect_almost_eq_const %6, dense<[[[1.5625, -1.9375, 0.3125, 1.5625, -1.9375, 0.3125]]]> : tensor<1x1x6xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @reflection_pad1d_1() {
  %0 = torch.vtensor.literal(dense<[[0.0, 3.0]]> : tensor<1x2xf32>) : !torch.vtensor<[1,2],f32>
  %1 = torch.constant.int 1
  %2 = torch.constant.int 0
  %3 = torch.prim.ListConstruct %1, %2 : (!torch.int, !torch.int) -> !torch.list<int>
  %y0 = torch.aten.reflection_pad1d %0, %3 : !torch.vtensor<[1,2],f32>, !torch.list<int> -> !torch.vtensor<[1,3],f32>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,3],f32> -> tensor<1x3xf32>
  check.expect_almost_eq_const %4, dense<[[3.0, 0.0, 3.0]]> : tensor<1x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @replication_pad1d_1() {
  %0 = torch.vtensor.literal(dense<[[0.0, 3.0]]> : tensor<1x2xf32>) : !torch.vtensor<[1,2],f32>
  %1 = torch.constant.int 1
  %2 = torch.constant.int 0
  %3 = torch.prim.ListConstruct %1, %2 : (!torch.int, !torch.int) -> !torch.list<int>
  %y0 = torch.aten.replication_pad1d %0, %3 : !torch.vtensor<[1,2],f32>, !torch.list<int> -> !torch.vtensor<[1,3],f32>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,3],f32> -> tensor<1x3xf32>
  check.expect_almost_eq_const %4, dense<[[0.0, 0.0, 3.0]]> : tensor<1x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @reflection_pad2d_1() {
  %0 = torch.vtensor.literal(dense<[[[-1.0, 8.0], [9.0, 6.0]]]> : tensor<1x2x2xf32>) : !torch.vtensor<[1,2,2],f32>
  %1 = torch.constant.int 1
  %2 = torch.constant.int 0
  %3 = torch.prim.ListConstruct %1, %2, %2, %1 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %y0 = torch.aten.reflection_pad2d %0, %3 : !torch.vtensor<[1,2,2],f32>, !torch.list<int> -> !torch.vtensor<[1,3,3],f32>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,3,3],f32> -> tensor<1x3x3xf32>
  check.expect_almost_eq_const %4, dense<[[[8.0, -1.0, 8.0], [6.0, 9.0, 6.0], [8.0, -1.0, 8.0]]]> : tensor<1x3x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @replication_pad2d_1() {
  %0 = torch.vtensor.literal(dense<[[[-1.0, 8.0], [9.0, 6.0]]]> : tensor<1x2x2xf32>) : !torch.vtensor<[1,2,2],f32>
  %1 = torch.constant.int 1
  %2 = torch.constant.int 0
  %3 = torch.prim.ListConstruct %1, %2, %2, %1 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %y0 = torch.aten.replication_pad2d %0, %3 : !torch.vtensor<[1,2,2],f32>, !torch.list<int> -> !torch.vtensor<[1,3,3],f32>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,3,3],f32> -> tensor<1x3x3xf32>
  check.expect_almost_eq_const %4, dense<[[[-1.0, -1.0, 8.0], [9.0, 9.0, 6.0], [9.0, 9.0, 6.0]]]> : tensor<1x3x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @reflection_pad3d_1() {
  %0 = torch.vtensor.literal(dense<[[[[-1.0, 7.0], [-8.0, 3.0]], [[-4.0, -5.0], [3.0, 5.0]]]]> : tensor<1x2x2x2xf32>) : !torch.vtensor<[1,2,2,2],f32>
  %1 = torch.constant.int 1
  %2 = torch.constant.int 0
  %3 = torch.prim.ListConstruct %1, %2, %2, %1, %1, %2 : (!torch.int, !torch.int, !torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %y0 = torch.aten.reflection_pad3d %0, %3 : !torch.vtensor<[1,2,2,2],f32>, !torch.list<int> -> !torch.vtensor<[1,3,3,3],f32>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,3,3,3],f32> -> tensor<1x3x3x3xf32>
  check.expect_almost_eq_const %4, dense<[[[[-5.0, -4.0, -5.0], [5.0, 3.0, 5.0], [-5.0, -4.0, -5.0]], [[7.0, -1.0, 7.0], [3.0, -8.0, 3.0], [7.0, -1.0, 7.0]], [[-5.0, -4.0, -5.0], [5.0, 3.0, 5.0], [-5.0, -4.0, -5.0]]]]> : tensor<1x3x3x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}

func.func @replication_pad3d_1() {
  %0 = torch.vtensor.literal(dense<[[[[-1.0, 7.0], [-8.0, 3.0]], [[-4.0, -5.0], [3.0, 5.0]]]]> : tensor<1x2x2x2xf32>) : !torch.vtensor<[1,2,2,2],f32>
  %1 = torch.constant.int 1
  %2 = torch.constant.int 0
  %3 = torch.prim.ListConstruct %1, %2, %2, %1, %1, %2 : (!torch.int, !torch.int, !torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %y0 = torch.aten.replication_pad3d %0, %3 : !torch.vtensor<[1,2,2,2],f32>, !torch.list<int> -> !torch.vtensor<[1,3,3,3],f32>
  %4 = torch_c.to_builtin_tensor %y0 : !torch.vtensor<[1,3,3,3],f32> -> tensor<1x3x3x3xf32>
  check.expect_almost_eq_const %4, dense<[[[[-1.0, -1.0, 7.0], [-8.0, -8.0, 3.0], [-8.0, -8.0, 3.0]], [[-1.0, -1.0, 7.0], [-8.0, -8.0, 3.0], [-8.0, -8.0, 3.0]], [[-4.0, -4.0, -5.0], [3.0, 3.0, 5.0], [3.0, 3.0, 5.0]]]]> : tensor<1x3x3x3xf32>, tolerance = 1.0e-5, rtol = 1.0e-5
  return
}
