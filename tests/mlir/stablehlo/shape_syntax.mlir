// RUN: runner opt %s | FileCheck %s
// RUN: runner opt %s | runner opt - | FileCheck %s
// RUN: runner opt %s --mlir-print-op-generic | runner opt - | FileCheck %s

// CHECK-LABEL: @mhlo
// CHECK-NEXT: stablehlo.slice %arg0 [0:1, 0:4:2, 1:2] :
// CHECK-NEXT: stablehlo.dot_general %arg0, %arg0, batching_dims = [0] x [0], contracting_dims = [2] x [2], precision = [DEFAULT, HIGHEST] :
// CHECK-NEXT: stablehlo.convolution(%arg0, %arg0) dim_numbers = [b, 0, f]x[o, 0, i]->[f, b, 0], window = {stride = [2], pad = {{..}}1, 1]], reverse = [true]} {
// CHECK-NEXT: stablehlo.dynamic_slice %arg0, %arg1, %arg1, %arg1, sizes = [1, 1, 1] :
func.func @mhlo(%a: tensor<1x4x2xf32>, %i: tensor<i32>) {
  %0 = "mhlo.slice"(%a) {start_indices = dense<[0, 0, 1]> : tensor<3xi64>, limit_indices = dense<[1, 4, 2]> : tensor<3xi64>, strides = dense<[1, 2, 1]> : tensor<3xi64>} : (tensor<1x4x2xf32>) -> tensor<1x2x1xf32>
  %1 = "mhlo.dot_general"(%a, %a) {dot_dimension_numbers = {lhs_batching_dimensions = dense<0> : tensor<1xi64>, rhs_batching_dimensions = dense<0> : tensor<1xi64>, lhs_contracting_dimensions = dense<2> : tensor<1xi64>, rhs_contracting_dimensions = dense<2> : tensor<1xi64>}, precision_config = ["DEFAULT", #mhlo<"precision HIGHEST">]} : (tensor<1x4x2xf32>, tensor<1x4x2xf32>) -> tensor<1x4x4xf32>
  %2 = "mhlo.convolution"(%a, %a) {dimension_numbers = #mhlo.conv<raw input_batch_dimension = 0, input_feature_dimension = 2, input_spatial_dimensions = [1], kernel_input_feature_dimension = 2, kernel_output_feature_dimension = 0, kernel_spatial_dimensions = [1], output_batch_dimension = 1, output_feature_dimension = 0, output_spatial_dimensions = [2]>, window_strides = dense<2> : tensor<1xi64>, padding = dense<1> : tensor<1x2xi64>, window_reversal = dense<true> : tensor<1xi1>, feature_group_count = 1, batch_group_count = 1} : (tensor<1x4x2xf32>, tensor<1x4x2xf32>) -> tensor<1x1x2xf32>
  %3 = "mhlo.dynamic-slice"(%a, %i, %i, %i) {slice_sizes = dense<1> : tensor<3xi64>} : (tensor<1x4x2xf32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<1x1x1xf32>
  return
}

// CHECK-LABEL: @bounds(%arg0: tensor<?xf32, #stablehlo.bounds<4>>)
func.func @bounds(%a: tensor<?xf32, #mhlo.type_extensions<bounds = [4]>>) -> tensor<?xf32, #stablehlo.bounds<4>> {
  return %a : tensor<?xf32, #stablehlo.bounds<4>>
}
