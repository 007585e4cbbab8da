// What torch-mlir lowers to where linalg has no op. The values are those of the PyTorch in each comment.

// x.cumsum(1)
func.func @scan() {
  %x = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi64>
  %zeros = arith.constant dense<0> : tensor<2xi64>
  %y:2 = tm_tensor.scan dimension(1) inclusive(true) ins(%x : tensor<2x3xi64>) outs(%x, %zeros : tensor<2x3xi64>, tensor<2xi64>) {
  ^bb0(%a: i64, %b: i64):
    %sum = arith.addi %a, %b : i64
    tm_tensor.yield %sum : i64
  } -> tensor<2x3xi64>, tensor<2xi64>
  check.expect_eq_const %y#0, dense<[[1, 3, 6], [4, 9, 15]]> : tensor<2x3xi64>
  check.expect_eq_const %y#1, dense<[6, 15]> : tensor<2xi64>
  return
}

// x.index_put((tensor([1, 0, 1]), tensor([0, 1, 0])), -updates, accumulate=True)
func.func @scatter() {
  %x = arith.constant dense<100> : tensor<2x2xi32>
  %updates = arith.constant dense<[1, 2, 4]> : tensor<3xi32>
  %indices = arith.constant dense<[[1, 0], [0, 1], [1, 0]]> : tensor<3x2xi64>
  %y = tm_tensor.scatter {dimension_map = array<i64: 0, 1>} unique_indices(false) ins(%updates, %indices : tensor<3xi32>, tensor<3x2xi64>) outs(%x : tensor<2x2xi32>) {
  ^bb0(%update: i32, %old: i32):
    %new = arith.subi %old, %update : i32
    tm_tensor.yield %new : i32
  } -> tensor<2x2xi32>
  check.expect_eq_const %y, dense<[[100, 98], [95, 100]]> : tensor<2x2xi32>
  return
}

// x.sort(stable=True)
func.func @sort() {
  %x = arith.constant dense<[2.0, 1.0, 2.0, -1.0]> : tensor<4xf32>
  %places = arith.constant dense<[0, 1, 2, 3]> : tensor<4xi64>
  %y:2 = tm_tensor.sort dimension(0) outs(%x, %places : tensor<4xf32>, tensor<4xi64>) {
  ^bb0(%a: f32, %b: f32, %i: i64, %j: i64):
    %stays = arith.cmpf ole, %a, %b : f32
    tm_tensor.yield %stays : i1
  } -> tensor<4xf32>, tensor<4xi64>
  check.expect_eq_const %y#0, dense<[-1.0, 1.0, 2.0, 2.0]> : tensor<4xf32>
  check.expect_eq_const %y#1, dense<[3, 1, 0, 2]> : tensor<4xi64>
  return
}

// scaled_dot_product_attention(q, k, v, mask, scale=log(3)), whose weights are 1/4 and 3/4, then 1 and 0.
func.func @attention() {
  %q = arith.constant dense<1.0> : tensor<1x2x1xf32>
  %k = arith.constant dense<[[[0.0], [1.0]]]> : tensor<1x2x1xf32>
  %v = arith.constant dense<[[[4.0], [8.0]]]> : tensor<1x2x1xf32>
  %mask = arith.constant dense<[[[true, true], [true, false]]]> : tensor<1x2x2xi1>
  %y = tm_tensor.attention {scale = 1.0986122886681098 : f64} ins(%q, %k, %v, %mask : tensor<1x2x1xf32>, tensor<1x2x1xf32>, tensor<1x2x1xf32>, tensor<1x2x2xi1>) outs(%q : tensor<1x2x1xf32>) -> tensor<1x2x1xf32>
  check.expect_almost_eq_const %y, dense<[[[7.0], [4.0]]]> : tensor<1x2x1xf32>
  return
}
