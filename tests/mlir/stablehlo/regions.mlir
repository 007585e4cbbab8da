// Each region is given twice. The reshape in the second keeps it from being compiled to a flat
// program, so that the evaluator runs it.

// The window that starts at 3 loses its second element, and that at -1 its first.
func.func @scatter_drops_what_lies_outside() {
  %x = stablehlo.constant dense<1> : tensor<4xi32>
  %at = stablehlo.constant dense<[3, 0, -1]> : tensor<3xi32>
  %new = stablehlo.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %given = stablehlo.constant dense<10> : tensor<i32>
  %ten = stablehlo.optimization_barrier %given : tensor<i32>
  %flat = "stablehlo.scatter"(%x, %at, %new) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %shifted = stablehlo.multiply %a, %ten : tensor<i32>
    %y = stablehlo.add %shifted, %b : tensor<i32>
    stablehlo.return %y : tensor<i32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>} : (tensor<4xi32>, tensor<3xi32>, tensor<2x3xi32>) -> tensor<4xi32>
  check.expect_eq_const %flat, dense<[126, 15, 1, 11]> : tensor<4xi32>
  %slow = "stablehlo.scatter"(%x, %at, %new) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %shifted = stablehlo.multiply %a, %ten : tensor<i32>
    %y = stablehlo.add %shifted, %b : tensor<i32>
    %same = stablehlo.reshape %y : (tensor<i32>) -> tensor<i32>
    stablehlo.return %same : tensor<i32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>} : (tensor<4xi32>, tensor<3xi32>, tensor<2x3xi32>) -> tensor<4xi32>
  check.expect_eq_const %slow, dense<[126, 15, 1, 11]> : tensor<4xi32>
  return
}

// Spread and padded with the initial value, the input is 100, 1, 100, 2, 100, 3.
func.func @reduce_window_pads_with_the_initial_value() {
  %x = stablehlo.constant dense<[1, 2, 3]> : tensor<3xi32>
  %init = stablehlo.constant dense<100> : tensor<i32>
  %flat = "stablehlo.reduce_window"(%x, %init) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %y = stablehlo.add %a, %b : tensor<i32>
    stablehlo.return %y : tensor<i32>
  }) {window_dimensions = array<i64: 2>, window_strides = array<i64: 2>, base_dilations = array<i64: 2>, window_dilations = array<i64: 3>, padding = dense<[[1, 0]]> : tensor<1x2xi64>} : (tensor<3xi32>, tensor<i32>) -> tensor<2xi32>
  check.expect_eq_const %flat, dense<[202, 203]> : tensor<2xi32>
  %slow = "stablehlo.reduce_window"(%x, %init) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %y = stablehlo.add %a, %b : tensor<i32>
    %same = stablehlo.reshape %y : (tensor<i32>) -> tensor<i32>
    stablehlo.return %same : tensor<i32>
  }) {window_dimensions = array<i64: 2>, window_strides = array<i64: 2>, base_dilations = array<i64: 2>, window_dilations = array<i64: 3>, padding = dense<[[1, 0]]> : tensor<1x2xi64>} : (tensor<3xi32>, tensor<i32>) -> tensor<2xi32>
  check.expect_eq_const %slow, dense<[202, 203]> : tensor<2xi32>
  return
}

// A window for each prefix would be past the limit on steps. Padding with 1 adds to the sums.
func.func @cumulative_sums() {
  %ones = stablehlo.constant dense<1> : tensor<500000x2xi32>
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %sums = "stablehlo.reduce_window"(%ones, %zero) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %y = stablehlo.add %a, %b : tensor<i32>
    stablehlo.return %y : tensor<i32>
  }) {window_dimensions = array<i64: 500000, 1>, padding = dense<[[499999, 0], [0, 0]]> : tensor<2x2xi64>} : (tensor<500000x2xi32>, tensor<i32>) -> tensor<500000x2xi32>
  %some = stablehlo.slice %sums [0:500000:499999, 0:2] : (tensor<500000x2xi32>) -> tensor<2x2xi32>
  check.expect_eq_const %some, dense<[[1, 1], [500000, 500000]]> : tensor<2x2xi32>
  %few = stablehlo.constant dense<1> : tensor<200xi32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %padded = "stablehlo.reduce_window"(%few, %one) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %y = stablehlo.add %a, %b : tensor<i32>
    stablehlo.return %y : tensor<i32>
  }) {window_dimensions = array<i64: 200>, padding = dense<[[199, 0]]> : tensor<1x2xi64>} : (tensor<200xi32>, tensor<i32>) -> tensor<200xi32>
  check.expect_eq_const %padded, dense<201> : tensor<200xi32>
  return
}

func.func @select_and_scatter_never_selects_padding() {
  %x = stablehlo.constant dense<[-5, -1, -1, -7]> : tensor<4xi32>
  %source = stablehlo.constant dense<[1, 2, 4, 8, 16]> : tensor<5xi32>
  %init = stablehlo.constant dense<0> : tensor<i32>
  %flat = "stablehlo.select_and_scatter"(%x, %source, %init) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %y = stablehlo.compare GE, %a, %b : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %y : tensor<i1>
  }, {
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %sum = stablehlo.add %a, %b : tensor<i32>
    stablehlo.return %sum : tensor<i32>
  }) {window_dimensions = array<i64: 2>, padding = dense<1> : tensor<1x2xi64>} : (tensor<4xi32>, tensor<5xi32>, tensor<i32>) -> tensor<4xi32>
  check.expect_eq_const %flat, dense<[1, 6, 8, 16]> : tensor<4xi32>
  %slow = "stablehlo.select_and_scatter"(%x, %source, %init) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %y = stablehlo.compare GE, %a, %b : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %same = stablehlo.reshape %y : (tensor<i1>) -> tensor<i1>
    stablehlo.return %same : tensor<i1>
  }, {
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %sum = stablehlo.add %a, %b : tensor<i32>
    stablehlo.return %sum : tensor<i32>
  }) {window_dimensions = array<i64: 2>, padding = dense<1> : tensor<1x2xi64>} : (tensor<4xi32>, tensor<5xi32>, tensor<i32>) -> tensor<4xi32>
  check.expect_eq_const %slow, dense<[1, 6, 8, 16]> : tensor<4xi32>
  return
}

func.func @sort_is_stable() {
  %keys = stablehlo.constant dense<[[2, 1, 2, 0, 1], [4, 3, 2, 1, 0]]> : tensor<2x5xi32>
  %places = stablehlo.iota dim = 1 : tensor<2x5xi32>
  %flat:2 = "stablehlo.sort"(%keys, %places) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>, %c: tensor<i32>, %d: tensor<i32>):
    %y = stablehlo.compare LT, %a, %b : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %y : tensor<i1>
  }) : (tensor<2x5xi32>, tensor<2x5xi32>) -> (tensor<2x5xi32>, tensor<2x5xi32>)
  check.expect_eq_const %flat#1, dense<[[3, 1, 4, 0, 2], [4, 3, 2, 1, 0]]> : tensor<2x5xi32>
  %slow:2 = "stablehlo.sort"(%keys, %places) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>, %c: tensor<i32>, %d: tensor<i32>):
    %y = stablehlo.compare LT, %a, %b : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %same = stablehlo.reshape %y : (tensor<i1>) -> tensor<i1>
    stablehlo.return %same : tensor<i1>
  }) : (tensor<2x5xi32>, tensor<2x5xi32>) -> (tensor<2x5xi32>, tensor<2x5xi32>)
  check.expect_eq_const %slow#1, dense<[[3, 1, 4, 0, 2], [4, 3, 2, 1, 0]]> : tensor<2x5xi32>
  return
}

func.func @top_k_is_in_total_order() {
  %x = stablehlo.constant dense<[-0.0, 1.0, 0x7FC00000, 0.0, 1.0]> : tensor<5xf32>
  %values, %places = chlo.top_k(%x, k = 4) : tensor<5xf32> -> (tensor<4xf32>, tensor<4xi32>)
  check.expect_eq_const %places, dense<[2, 1, 4, 3]> : tensor<4xi32>
  return
}
