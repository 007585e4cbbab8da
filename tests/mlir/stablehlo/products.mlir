// Past 2048, adding 1 in f16 changes nothing.
func.func @the_result_type_accumulates() {
  %ones = stablehlo.constant dense<1.0> : tensor<3000xf16>
  %narrow = stablehlo.dot %ones, %ones : (tensor<3000xf16>, tensor<3000xf16>) -> tensor<f16>
  check.expect_eq_const %narrow, dense<2048.0> : tensor<f16>
  %wide = stablehlo.dot %ones, %ones, precision = [HIGH, HIGHEST] : (tensor<3000xf16>, tensor<3000xf16>) -> tensor<f32>
  check.expect_eq_const %wide, dense<3000.0> : tensor<f32>
  return
}

func.func @batches_and_einsums() {
  %a = stablehlo.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>
  %r = stablehlo.dot_general %a, %a, batching_dims = [0] x [1], contracting_dims = [1] x [0] : (tensor<2x2xi8>, tensor<2x2xi8>) -> tensor<2xi32>
  check.expect_eq_const %r, dense<[7, 22]> : tensor<2xi32>
  %e = stablehlo.einsum %a, %a, config = "ij,jk->ki" : (tensor<2x2xi8>, tensor<2x2xi8>) -> tensor<2x2xi8>
  check.expect_eq_const %e, dense<[[7, 15], [10, 22]]> : tensor<2x2xi8>
  %trace = stablehlo.unary_einsum %a, config = "ii->" : (tensor<2x2xi8>) -> tensor<i8>
  check.expect_eq_const %trace, dense<5> : tensor<i8>
  return
}

// In bf16, 257 is 256 + 1. One pass gives 256², three add 2 × 256, and six the last 1.
func.func @an_algorithm_rounds_the_operands() {
  %a = stablehlo.constant dense<257.0> : tensor<1xf32>
  %x1 = stablehlo.dot_general %a, %a, contracting_dims = [0] x [0], algorithm = <lhs_precision_type = bf16, rhs_precision_type = bf16, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 1, allow_imprecise_accumulation = false> : (tensor<1xf32>, tensor<1xf32>) -> tensor<f32>
  check.expect_eq_const %x1, dense<65536.0> : tensor<f32>
  %x3 = stablehlo.dot_general %a, %a, contracting_dims = [0] x [0], algorithm = <lhs_precision_type = bf16, rhs_precision_type = bf16, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 3, allow_imprecise_accumulation = false> : (tensor<1xf32>, tensor<1xf32>) -> tensor<f32>
  check.expect_eq_const %x3, dense<66048.0> : tensor<f32>
  %x6 = stablehlo.dot_general %a, %a, contracting_dims = [0] x [0], algorithm = <lhs_precision_type = bf16, rhs_precision_type = bf16, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 6, allow_imprecise_accumulation = false> : (tensor<1xf32>, tensor<1xf32>) -> tensor<f32>
  check.expect_eq_const %x6, dense<66049.0> : tensor<f32>
  return
}

// The input becomes 0, 1, 0, 2, 0, 3, and the reversed taps are 10 and 1.
func.func @convolution() {
  %x = stablehlo.constant dense<[[[1, 2, 3]]]> : tensor<1x1x3xi32>
  %w = stablehlo.constant dense<[[[1]], [[10]]]> : tensor<2x1x1xi32>
  %r = stablehlo.convolution(%x, %w) dim_numbers = [b, f, 0]x[0, i, o]->[0, b, f], window = {pad = [[1, 0]], lhs_dilate = [2], reverse = [true]} {feature_group_count = 1, batch_group_count = 1} : (tensor<1x1x3xi32>, tensor<2x1x1xi32>) -> tensor<5x1x1xi32>
  check.expect_eq_const %r, dense<[[[1]], [[10]], [[2]], [[20]], [[3]]]> : tensor<5x1x1xi32>
  %edges = stablehlo.constant dense<[[0, 1]]> : tensor<1x2xi64>
  %d = "stablehlo.dynamic_conv"(%x, %w, %edges) {dimension_numbers = #stablehlo.conv<[b, f, 0]x[0, i, o]->[b, f, 0]>, window_strides = array<i64: 2>, feature_group_count = 1, batch_group_count = 1} : (tensor<1x1x3xi32>, tensor<2x1x1xi32>, tensor<1x2xi64>) -> tensor<1x1x2xi32>
  check.expect_eq_const %d, dense<[[[21, 3]]]> : tensor<1x1x2xi32>
  return
}

// The mean is 4 and the variance 9, so with an epsilon of 7 the deviation is 4.
func.func @batch_norm() {
  %x = stablehlo.constant dense<[[1.0], [7.0]]> : tensor<2x1xf32>
  %scale = stablehlo.constant dense<8.0> : tensor<1xf32>
  %offset = stablehlo.constant dense<1.0> : tensor<1xf32>
  %y, %mean, %variance = "stablehlo.batch_norm_training"(%x, %scale, %offset) {epsilon = 7.0 : f32, feature_index = 1} : (tensor<2x1xf32>, tensor<1xf32>, tensor<1xf32>) -> (tensor<2x1xf32>, tensor<1xf32>, tensor<1xf32>)
  check.expect_eq_const %y, dense<[[-5.0], [7.0]]> : tensor<2x1xf32>
  check.expect_eq_const %variance, dense<9.0> : tensor<1xf32>
  %dy = stablehlo.constant dense<[[0.0], [16.0]]> : tensor<2x1xf32>
  %d:3 = "stablehlo.batch_norm_grad"(%x, %scale, %mean, %variance, %dy) {epsilon = 7.0 : f32, feature_index = 1} : (tensor<2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<2x1xf32>) -> (tensor<2x1xf32>, tensor<1xf32>, tensor<1xf32>)
  check.expect_eq_const %d#0, dense<[[-7.0], [7.0]]> : tensor<2x1xf32>
  check.expect_eq_const %d#1, dense<12.0> : tensor<1xf32>
  check.expect_eq_const %d#2, dense<16.0> : tensor<1xf32>
  return
}

func.func @only_one_triangle_is_read() {
  %a = stablehlo.constant dense<[[4.0, 6.0], [0x7FC00000, 25.0]]> : tensor<2x2xf32>
  %u = stablehlo.cholesky %a : tensor<2x2xf32>
  check.expect_eq_const %u, dense<[[2.0, 3.0], [0.0, 4.0]]> : tensor<2x2xf32>
  %b = stablehlo.constant dense<[[16.0, 50.0]]> : tensor<1x2xf32>
  %x = "stablehlo.triangular_solve"(%a, %b) {left_side = false, lower = false, unit_diagonal = false, transpose_a = #stablehlo<transpose TRANSPOSE>} : (tensor<2x2xf32>, tensor<1x2xf32>) -> tensor<1x2xf32>
  check.expect_eq_const %x, dense<[[1.0, 2.0]]> : tensor<1x2xf32>
  return
}

func.func @real_transforms() {
  %x = stablehlo.constant dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>
  %f = stablehlo.fft %x, type = RFFT, length = [4] : (tensor<4xf32>) -> tensor<3xcomplex<f32>>
  check.expect_almost_eq_const %f, dense<[(10.0, 0.0), (-2.0, 2.0), (-2.0, 0.0)]> : tensor<3xcomplex<f32>>
  %back = stablehlo.fft %f, type = IRFFT, length = [4] : (tensor<3xcomplex<f32>>) -> tensor<4xf32>
  check.expect_eq_const %back, dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>
  return
}
