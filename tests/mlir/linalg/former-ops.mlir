// RUN: runner test %s
// RUN: runner opt %s | runner test -

// Ops that LLVM has since dropped or renamed. The expected values follow from their definitions.

// The input is cast to the output's type first, and -3 in i8 is 253 as unsigned.
func.func @elemwise_unary() {
  %x = arith.constant dense<[-3, 4]> : tensor<2xi8>
  %empty = tensor.empty() : tensor<2xf32>
  %signed = linalg.elemwise_unary {fun = #linalg.unary_fn<negf>}
    ins(%x : tensor<2xi8>) outs(%empty : tensor<2xf32>) -> tensor<2xf32>
  check.expect_eq_const %signed, dense<[3.0, -4.0]> : tensor<2xf32>
  %unsigned = linalg.elemwise_unary {fun = #linalg.unary_fn<negf>, cast = #linalg.type_fn<cast_unsigned>}
    ins(%x : tensor<2xi8>) outs(%empty : tensor<2xf32>) -> tensor<2xf32>
  check.expect_eq_const %unsigned, dense<[-253.0, -4.0]> : tensor<2xf32>
  return
}

// result[row, column] = tiles[column / 2, row, column % 2]. The zeros are padding, and are dropped.
func.func @unpack() {
  %tiles = arith.constant dense<[[[1, 2], [4, 5]], [[3, 0], [6, 0]]]> : tensor<2x2x2xi32>
  %empty = tensor.empty() : tensor<2x3xi32>
  %result = tensor.unpack %tiles outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2]
    into %empty : tensor<2x2x2xi32> -> tensor<2x3xi32>
  check.expect_eq_const %result, dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  return
}
