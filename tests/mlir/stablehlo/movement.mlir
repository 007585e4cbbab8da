func.func @views() {
  %i = stablehlo.iota dim = 0 : tensor<6xui4>
  %a = stablehlo.reshape %i : (tensor<6xui4>) -> tensor<2x3xui4>
  %t = stablehlo.transpose %a, dims = [1, 0] : (tensor<2x3xui4>) -> tensor<3x2xui4>
  %r = stablehlo.reverse %t, dims = [0] : tensor<3x2xui4>
  check.expect_eq_const %r, dense<[[2, 5], [1, 4], [0, 3]]> : tensor<3x2xui4>
  %b = stablehlo.broadcast_in_dim %a, dims = [2, 0] : (tensor<2x3xui4>) -> tensor<3x2x2xui4>
  check.expect_eq_const %b, dense<[[[0, 3], [0, 3]], [[1, 4], [1, 4]], [[2, 5], [2, 5]]]> : tensor<3x2x2xui4>
  %s = stablehlo.slice %i [1:6:3] : (tensor<6xui4>) -> tensor<2xui4>
  %twice = stablehlo.broadcast %s, sizes = [2] : (tensor<2xui4>) -> tensor<2x2xui4>
  %joined = stablehlo.concatenate %a, %twice, dim = 1 : (tensor<2x3xui4>, tensor<2x2xui4>) -> tensor<2x5xui4>
  check.expect_eq_const %joined, dense<[[0, 1, 2, 1, 4], [3, 4, 5, 1, 4]]> : tensor<2x5xui4>
  return
}

func.func @negative_padding_cuts_after_spreading() {
  %a = stablehlo.constant dense<[1, 2, 3]> : tensor<3xi8>
  %nine = stablehlo.constant dense<9> : tensor<i8>
  %r = stablehlo.pad %a, %nine, low = [-1], high = [2], interior = [1] : (tensor<3xi8>, tensor<i8>) -> tensor<6xi8>
  check.expect_eq_const %r, dense<[9, 2, 9, 3, 9, 9]> : tensor<6xi8>
  return
}

func.func @starts_are_clamped() {
  %a = stablehlo.constant dense<[1, 2, 3, 4]> : tensor<4xi8>
  %huge = stablehlo.constant dense<18446744073709551615> : tensor<ui64>
  %negative = stablehlo.constant dense<-1> : tensor<i64>
  %end = stablehlo.dynamic_slice %a, %huge, sizes = [2] : (tensor<4xi8>, tensor<ui64>) -> tensor<2xi8>
  %r = stablehlo.dynamic_update_slice %a, %end, %negative : (tensor<4xi8>, tensor<2xi8>, tensor<i64>) -> tensor<4xi8>
  check.expect_eq_const %r, dense<[3, 4, 3, 4]> : tensor<4xi8>
  return
}

func.func @sizes_that_are_known_only_when_running() {
  %given = stablehlo.constant dense<[[6], [1], [2]]> : tensor<3x1xi32>
  %hidden = stablehlo.optimization_barrier %given : tensor<3x1xi32>
  %first = stablehlo.slice %hidden [0:1, 0:1] : (tensor<3x1xi32>) -> tensor<1x1xi32>
  %six = stablehlo.reshape %first : (tensor<1x1xi32>) -> tensor<1xi32>
  %one = stablehlo.constant dense<1> : tensor<1xi32>
  %two = stablehlo.constant dense<2> : tensor<1xi32>
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %i = stablehlo.dynamic_iota %six, dim = 0 : (tensor<1xi32>) -> tensor<?xi32>
  %odd = stablehlo.real_dynamic_slice %i, %one, %six, %two : (tensor<?xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xi32>
  %padded = stablehlo.dynamic_pad %odd, %zero, %one, %two, %one : (tensor<?xi32>, tensor<i32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xi32>
  %size = stablehlo.get_dimension_size %padded, dim = 0 : (tensor<?xi32>) -> tensor<i32>
  check.expect_eq_const %size, dense<8> : tensor<i32>
  %count = stablehlo.reshape %first : (tensor<1x1xi32>) -> tensor<i32>
  %cut = stablehlo.set_dimension_size %padded, %count, dim = 0 : (tensor<?xi32>, tensor<i32>) -> tensor<?xi32>
  %shape = stablehlo.concatenate %one, %six, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %row = stablehlo.dynamic_broadcast_in_dim %cut, %shape, dims = [1] : (tensor<?xi32>, tensor<2xi32>) -> tensor<?x?xi32>
  %r = stablehlo.dynamic_reshape %row, %six : (tensor<?x?xi32>, tensor<1xi32>) -> tensor<6xi32>
  check.expect_eq_const %r, dense<[0, 1, 0, 3, 0, 5]> : tensor<6xi32>
  return
}

func.func @gathers() {
  %a = stablehlo.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
  %at = stablehlo.constant dense<[7, -2]> : tensor<2xi32>
  %r = "stablehlo.gather"(%a, %at) {dimension_numbers = #stablehlo.gather<offset_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 1>, slice_sizes = array<i64: 1, 2>} : (tensor<2x3xi8>, tensor<2xi32>) -> tensor<2x2xi8>
  check.expect_eq_const %r, dense<[[2, 3], [4, 5]]> : tensor<2x2xi8>
  %columns = stablehlo.constant dense<[2, 0]> : tensor<2xi32>
  %s = "stablehlo.torch_index_select"(%a, %columns) {dim = -1, batch_dims = 0} : (tensor<2x3xi8>, tensor<2xi32>) -> tensor<2x2xi8>
  check.expect_eq_const %s, dense<[[3, 1], [6, 4]]> : tensor<2x2xi8>
  return
}
