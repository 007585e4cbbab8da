// RUN: runner run %s --split-input-file --verify-diagnostics
// Promises of unique and of sorted indices. A part that expects no error keeps its promise.

func.func @main(%base: tensor<4xf32>, %values: vector<3xf32>) -> tensor<4xf32> {
  %c1 = arith.constant 1 : index
  %offsets = arith.constant dense<[2, 0, 2]> : vector<3xi32>
  %mask = arith.constant dense<true> : vector<3xi1>
  // expected-error@+1 {{lanes [0] and [2] both write the element at [3]}}
  %0 = vector.scatter %base[%c1] [%offsets], %mask, %values : tensor<4xf32>, vector<3xi32>, vector<3xi1>, vector<3xf32> -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

// A lane that is masked off may repeat an index.
func.func @main(%base: tensor<4xf32>, %values: vector<3xf32>) -> tensor<4xf32> {
  %c1 = arith.constant 1 : index
  %offsets = arith.constant dense<[2, 0, 2]> : vector<3xi32>
  %mask = arith.constant dense<[true, true, false]> : vector<3xi1>
  %0 = vector.scatter %base[%c1] [%offsets], %mask, %values : tensor<4xf32>, vector<3xi32>, vector<3xi1>, vector<3xf32> -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

func.func @main(%base: tensor<4xf32>) -> tensor<3xf32> {
  %at = arith.constant dense<[[2], [0], [2]]> : tensor<3x1xindex>
  // expected-error@+1 {{promises unique indices, but has the duplicate index [2]}}
  %0 = tensor.gather %base[%at] gather_dims([0]) unique : (tensor<4xf32>, tensor<3x1xindex>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// -----

func.func @main(%base: tensor<8xi32>, %updates: tensor<3xi32>) -> tensor<8xi32> {
  %at = stablehlo.constant dense<[5, 1, 5]> : tensor<3xi32>
  // expected-error@+1 {{has the duplicate index [5]}}
  %0 = "stablehlo.scatter"(%base, %at, %updates) ({
  ^bb0(%old: tensor<i32>, %new: tensor<i32>):
    stablehlo.return %new : tensor<i32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>,
      unique_indices = true} : (tensor<8xi32>, tensor<3xi32>, tensor<3xi32>) -> tensor<8xi32>
  return %0 : tensor<8xi32>
}

// -----

// Updates that are dropped land on no element.
func.func @main(%base: tensor<8xi32>, %updates: tensor<3xi32>) -> tensor<8xi32> {
  %at = stablehlo.constant dense<[9, 1, 9]> : tensor<3xi32>
  %0 = "stablehlo.scatter"(%base, %at, %updates) ({
  ^bb0(%old: tensor<i32>, %new: tensor<i32>):
    stablehlo.return %new : tensor<i32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>,
      unique_indices = true, indices_are_sorted = true} : (tensor<8xi32>, tensor<3xi32>, tensor<3xi32>) -> tensor<8xi32>
  return %0 : tensor<8xi32>
}

// -----

// The windows start apart, but overlap.
func.func @main(%base: tensor<8xi32>, %updates: tensor<3x2xi32>) -> tensor<8xi32> {
  %at = stablehlo.constant dense<[0, 4, 5]> : tensor<3xi32>
  // expected-error@+1 {{writes the element at [5] again}}
  %0 = "stablehlo.scatter"(%base, %at, %updates) ({
  ^bb0(%old: tensor<i32>, %new: tensor<i32>):
    stablehlo.return %new : tensor<i32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>,
      unique_indices = true} : (tensor<8xi32>, tensor<3xi32>, tensor<3x2xi32>) -> tensor<8xi32>
  return %0 : tensor<8xi32>
}

// -----

func.func @main(%base: tensor<8xi32>, %updates: tensor<3xi32>) -> tensor<8xi32> {
  %at = stablehlo.constant dense<[1, 5, 4]> : tensor<3xi32>
  // expected-error@+1 {{promises sorted indices, but [4] comes after [5]}}
  %0 = "stablehlo.scatter"(%base, %at, %updates) ({
  ^bb0(%old: tensor<i32>, %new: tensor<i32>):
    stablehlo.return %new : tensor<i32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>,
      indices_are_sorted = true} : (tensor<8xi32>, tensor<3xi32>, tensor<3xi32>) -> tensor<8xi32>
  return %0 : tensor<8xi32>
}

// -----

// This region is no flat program, so it runs for each update.
func.func @main(%base: tensor<8xi32>, %updates: tensor<3xi32>) -> tensor<8xi32> {
  %at = stablehlo.constant dense<[5, 1, 5]> : tensor<3xi32>
  // expected-error@+1 {{has the duplicate index [5]}}
  %0 = "stablehlo.scatter"(%base, %at, %updates) ({
  ^bb0(%old: tensor<i32>, %new: tensor<i32>):
    %same = "stablehlo.case"(%old) ({ stablehlo.return %new : tensor<i32> }) : (tensor<i32>) -> tensor<i32>
    stablehlo.return %same : tensor<i32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>,
      unique_indices = true} : (tensor<8xi32>, tensor<3xi32>, tensor<3xi32>) -> tensor<8xi32>
  return %0 : tensor<8xi32>
}

// -----

func.func @main(%base: tensor<8xi32>) -> tensor<3xi32> {
  %at = stablehlo.constant dense<[3, 3, 2]> : tensor<3xi32>
  // expected-error@+1 {{promises sorted indices, but [2] comes after [3]}}
  %0 = "stablehlo.gather"(%base, %at) {
    dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>,
    slice_sizes = array<i64: 1>, indices_are_sorted = true
  } : (tensor<8xi32>, tensor<3xi32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}
