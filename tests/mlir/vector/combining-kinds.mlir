// IEEE 754's minimumNumber and maximumNumber pass over a NaN, and put -0 below +0.
func.func @numbers_win_over_nan() {
  %v = arith.constant dense<[[0x7FC00000, 3.0, -1.0], [-0.0, 0x7FC00000, 0.0]]> : vector<2x3xf32>
  %nan = arith.constant dense<0x7FC00000> : vector<2xf32>
  %least = vector.multi_reduction <minimumnumf>, %v, %nan [1] : vector<2x3xf32> to vector<2xf32>
  %least_bits = vector.bitcast %least : vector<2xf32> to vector<2xi32>
  check.expect_eq_const %least_bits, dense<[0xBF800000, 0x80000000]> : vector<2xi32>
  %greatest = vector.multi_reduction <maximumnumf>, %v, %nan fastmath<contract> [1] : vector<2x3xf32> to vector<2xf32>
  %greatest_bits = vector.bitcast %greatest : vector<2xf32> to vector<2xi32>
  check.expect_eq_const %greatest_bits, dense<[0x40400000, 0]> : vector<2xi32>
  %prefixes, %last = vector.scan <maximumnumf>, %v, %nan reduction_dim = 1, inclusive = true : vector<2x3xf32>, vector<2xf32>
  check.expect_eq %last, %greatest : vector<2xf32>
  return
}
