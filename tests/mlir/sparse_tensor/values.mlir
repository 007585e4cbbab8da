// RUN: runner test %s
// RUN: runner opt %s | runner test -
// An encoding changes no element, so the values are numpy's for the dense tensors.

#csr = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %x = arith.constant 5.0 : f32
  %dense = arith.constant dense<[[0.0, 2.0], [3.0, 0.0]]> : tensor<2x2xf32>
  %a = sparse_tensor.convert %dense : tensor<2x2xf32> to tensor<2x2xf32, #csr>
  // An empty sparse tensor is all zeros.
  %empty = tensor.empty() : tensor<2x2xf32, #csr>
  %square = linalg.matmul ins(%a, %a : tensor<2x2xf32, #csr>, tensor<2x2xf32, #csr>) outs(%empty : tensor<2x2xf32, #csr>) -> tensor<2x2xf32, #csr>
  %inserted = tensor.insert %x into %empty[%c1, %c0] : tensor<2x2xf32, #csr>
  %b = sparse_tensor.load %inserted hasInserts : tensor<2x2xf32, #csr>
  %both = sparse_tensor.concatenate %square, %b {dimension = 1 : index} : tensor<2x2xf32, #csr>, tensor<2x2xf32, #csr> to tensor<2x4xf32>
  check.expect_eq_const(%both, dense<[[6.0, 0.0, 0.0, 0.0], [0.0, 6.0, 5.0, 0.0]]> : tensor<2x4xf32>) : tensor<2x4xf32>
  return
}
