// The row [1, 2, 3, 4] has a scale for each two elements, and the column of ones has one scale:
// 100 + (2 * (1 + 2) + 0.5 * (3 + 4)) * 3 = 128.5.
func.func @block_and_tensor_scales() {
  %a = arith.constant dense<[[1.0, 2.0, 3.0, 4.0]]> : tensor<1x4xf8E4M3FN>
  %a_scales = arith.constant dense<[[2.0, 0.5]]> : tensor<1x2xf8E8M0FNU>
  %b = arith.constant dense<1> : tensor<4x1xi8>
  %b_scale = arith.constant 3.0 : f16
  %c = arith.constant dense<100.0> : tensor<1x1xf32>
  %0 = linalg.scaled_contract
      indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (m, k floordiv 2)>,
                       affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> ()>,
                       affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %a_scales, %b, %b_scale : tensor<1x4xf8E4M3FN>, tensor<1x2xf8E8M0FNU>, tensor<4x1xi8>, f16)
      outs(%c : tensor<1x1xf32>) -> tensor<1x1xf32>
  check.expect_eq_const %0, dense<128.5> : tensor<1x1xf32>
  return
}
