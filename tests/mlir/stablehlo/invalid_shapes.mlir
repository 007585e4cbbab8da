// RUN: runner opt %s --split-input-file --verify-diagnostics

func.func @f(%a: tensor<2x3xf32>) {
  // expected-error@+1 {{cannot broadcast axis 1 of 'tensor<2x3xf32>', of size 3, to size 4 (C5)}}
  %r = stablehlo.broadcast_in_dim %a, dims = [0, 1] : (tensor<2x3xf32>) -> tensor<2x4xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  // expected-error@+1 {{cannot reshape the 6 elements}}
  %r = stablehlo.reshape %a : (tensor<2x3xf32>) -> tensor<7xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  // expected-error@+1 {{cannot take 1:4 from axis 1}}
  %r = stablehlo.slice %a [0:2, 1:4] : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %v: tensor<f32>) {
  // expected-error@+1 {{leaves axis 0 a size of -1 (C4)}}
  %r = stablehlo.pad %a, %v, low = [-3, 0], high = [0, 0], interior = [0, 0] : (tensor<2x3xf32>, tensor<f32>) -> tensor<0x3xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  // expected-error@+1 {{pairs contracting dimensions of sizes [3] with ones of sizes [2]}}
  %r = stablehlo.dot %a, %a : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  // expected-error@+1 {{has an algorithm that no hardware is known to support}}
  %r = stablehlo.dot_general %a, %a, contracting_dims = [1] x [1], algorithm = <lhs_precision_type = bf16, rhs_precision_type = bf16, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 2, allow_imprecise_accumulation = false> : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x2xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  // expected-error@+1 {{needs dimension numbers that name each axis once}}
  %r = stablehlo.convolution(%a, %a) dim_numbers = [b, b]x[o, i]->[b, f], window = {} {feature_group_count = 1, batch_group_count = 1} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x2xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %i: tensor<1xi32>) {
  // expected-error@+1 {{drops axis 0 of its slices, so needs a size of at most 1 there, not 2}}
  %r = "stablehlo.gather"(%a, %i) {dimension_numbers = #stablehlo.gather<offset_dims = [0], collapsed_slice_dims = [0], start_index_map = [0]>, slice_sizes = array<i64: 2, 3>} : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  // expected-error@+1 {{needs square matrices}}
  %r = stablehlo.cholesky %a : tensor<2x3xf32>
  return
}
